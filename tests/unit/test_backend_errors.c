/* Citus's refusals of MERGE, as versions 11.3 and 13.2 word them. */
#include <string.h>

#include "rewrite/backend_errors.h"
#include "tests/unit/unit.h"

static const struct {
    const char *sqlstate, *message, *advice;
} refusals[] = {
    {"0A000", "MERGE command is not supported on reference tables yet", "use distributed or local tables"},
    {"0A000", "For MERGE command, all the distributed tables must be colocated", "colocate_with"},
    {"0A000",
     "MERGE command is only supported when all distributed tables are co-located and joined on their "
     "distribution columns",
     "by the same key"},
    {"0A000", "updating the distribution column is not allowed in MERGE actions", "delete the row"},
    {"0A000", "Reference table as target is not allowed in MERGE command", "UPDATE, DELETE and INSERT"},
    {"XX000", "MERGE involving repartition of rows is supported only if the target is distributed",
     "distribute the target"},
    {"XX000", "MERGE INTO an distributed table from Postgres table is not yet supported",
     "distributed or reference table"},
    {"XX000", "To MERGE into a distributed table, source must be Citus table(s)",
     "distributed or reference table"},
    {"XX000",
     "The required join operation is missing between the target's distribution column and any expression "
     "originating from the source. The issue may arise from a non-equi-join.",
     "with ="},
    {"XX000", "MERGE INSERT must use the source's joining column for target's distribution column",
     "unchanged"},
    {"21000", "MERGE command cannot affect row a second time", "one row for each key"},
};

START_TEST(a_refusal_keeps_its_text_and_says_what_to_change) {
    Error error = {0};
    ck_assert(explain_backend_error(refusals[_i].sqlstate, refusals[_i].message, &error));
    ck_assert_ptr_nonnull(strstr(error.message, refusals[_i].message));
    ck_assert_ptr_nonnull(strstr(error.message + strlen(refusals[_i].message), refusals[_i].advice));
}
END_TEST

START_TEST(a_value_that_reads_like_a_refusal_is_not_one) {
    Error error = {0};
    ck_assert(!explain_backend_error("22P02", "invalid input syntax for type integer: \"MERGE INSERT must\"",
                                     &error));
    ck_assert_int_eq(error.code, 0);
}
END_TEST

UNIT_MAIN("backend errors") {
    ADD_TABLE_TEST(a_refusal_keeps_its_text_and_says_what_to_change, refusals);
    ADD_TEST(a_value_that_reads_like_a_refusal_is_not_one);
}
