#include "daemon/users.h"

#include <openssl/crypto.h>
#include <openssl/sha.h>

#include "conf/values.h"

bool password_matches(const PasswordHash *hash, Str password) {
    unsigned char given[SHA256_DIGEST_LENGTH];
    SHA256((const unsigned char *)password.ptr, password.len, given);
    return CRYPTO_memcmp(given, hash->sha256, sizeof given) == 0 && hash->is_set;
}

static bool may_connect_from(const User *user, const struct in6_addr *peer) {
    if (!user->password.is_set && !host_is_loopback(peer)) return false;
    vec_each (network, user->networks)
        if (network_contains(network, peer)) return true;
    return !user->networks.count;
}

const User *user_log_in(const Config *config, const char *name, Str password, const struct in6_addr *peer,
                        Error *error) {
    static const PasswordHash nobody; /* an unknown name takes as long as a known one */
    if (!*name) name = "default";
    const User *user = config_user(config, name);
    bool matches = user && !user->password.is_set
                       ? !password.len
                       : password_matches(user ? &user->password : &nobody, password);
    if (user && matches && may_connect_from(user, peer)) return user;
    error_set(error, CH_AUTHENTICATION_FAILED,
              "%s: Authentication failed: password is incorrect, or there is no user with such name", name);
    return NULL;
}

bool user_is_restricted(const User *user) {
    return user->databases.count || user->settings.readonly;
}

bool user_may_run(const User *user, const Plan *plan, Error *error) {
    if (plan->is_write && (plan->settings.readonly || user->settings.readonly))
        return error_set(
            error, CH_READONLY, "%s: Cannot execute query in readonly mode%s", user->name,
            user->settings.readonly ? "" : ". Over HTTP, method GET implies readonly: use POST to write");
    if (plan->is_write && plan->steps.count && !plan->writes.count && user->databases.count)
        return error_set(error, CH_ACCESS_DENIED, "%s: Not enough privileges for this statement", user->name);
    return true;
}
