/* Logins from other hosts, which the end-to-end tests cannot make. */
#include <check.h>
#include <stdlib.h>

#include "conf/values.h"
#include "daemon/users.h"

#define SHA256_OF_SECRET "2bb80d537b1da3e38bd30361aa855686bde0eacd7162fef6a25fe97bf527a25b"

static const struct {
    const char *network, *peer, *password;
    bool has_password, is_let_in;
} logins[] = {
    {NULL, "127.0.0.1", "", false, true},
    {NULL, "::1", "", false, true},
    {NULL, "127.0.0.1", "secret", false, false},
    {NULL, "192.0.2.1", "", false, false},
    {NULL, "2001:db8::7f00:1", "", false, false},
    {"192.0.2.0/24", "192.0.2.1", "", false, false},
    {NULL, "192.0.2.1", "secret", true, true},
    {NULL, "127.0.0.1", "", true, false},
    {NULL, "192.0.2.1", "Secret", true, false},
    {"192.0.2.128/25", "192.0.2.128", "secret", true, true},
    {"192.0.2.128/25", "::ffff:192.0.2.255", "secret", true, true},
    {"192.0.2.128/25", "192.0.2.127", "secret", true, false},
    {"0.0.0.0/0", "2001:db8::1", "secret", true, false},
    {"2001:db8::/33", "2001:db8:7fff::1", "secret", true, true},
    {"2001:db8::/33", "2001:db8:8000::1", "secret", true, false},
};

START_TEST(a_login_needs_the_password_and_the_network) {
    User user = {.name = "default"};
    Network network, peer;
    Error error = {0};
    if (logins[_i].has_password) ck_assert(read_password_hash(SHA256_OF_SECRET, &user.password));
    if (logins[_i].network) {
        ck_assert(read_network(logins[_i].network, &network));
        user.networks = (Networks){&network, 1};
    }
    ck_assert(read_network(logins[_i].peer, &peer));
    Config config = {.users = {&user, 1}};
    const User *found = user_log_in(&config, "", str_of(logins[_i].password), &peer.base, &error);
    ck_assert_int_eq(found != NULL, logins[_i].is_let_in);
    ck_assert_int_eq(error.code, found ? CH_OK : CH_AUTHENTICATION_FAILED);
}
END_TEST

int main(void) {
    Suite *suite = suite_create("logins");
    TCase *cases = tcase_create("logins");
    tcase_add_loop_test(cases, a_login_needs_the_password_and_the_network, 0, COUNT_OF(logins));
    suite_add_tcase(suite, cases);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
