/* What every unit test program shares. A file ends with UNIT_MAIN, whose block adds the tests to `tests`. */
#pragma once

#include <check.h>
#include <stdint.h>

#include "core/arena.h"

/* Freed after each test. */
static Arena test_arena;

static void free_test_arena(void) {
    arena_free(&test_arena);
}

/* The same numbers on every run, from a seed that is not zero. */
static inline uint64_t next_random(uint64_t *state) {
    *state ^= *state << 13;
    *state ^= *state >> 7;
    return *state ^= *state << 17;
}

#define ADD_TEST(test) tcase_add_test(tests, test)
#define ADD_TABLE_TEST(test, table) tcase_add_loop_test(tests, test, 0, (int)COUNT_OF(table))

#define UNIT_MAIN(name) \
    static void add_tests(TCase *tests); \
    int main(void) { \
        Suite *suite = suite_create(name); \
        TCase *tests = tcase_create(name); \
        tcase_set_timeout(tests, 120); \
        tcase_add_checked_fixture(tests, NULL, free_test_arena); \
        add_tests(tests); \
        suite_add_tcase(suite, tests); \
        SRunner *runner = srunner_create(suite); \
        srunner_run_all(runner, CK_NORMAL); \
        int failed = srunner_ntests_failed(runner); \
        srunner_free(runner); \
        return failed != 0; \
    } \
    static void add_tests(TCase *tests)
