/* Whether two results are the same answer, by the rules for noise in docs/migration.md. */
#pragma once

#include "core/column.h"
#include "rewrite/noise.h"

/* What came of one read. The store keeps these names. */
#define VERDICTS(X) \
    X(SAME, "same") \
    X(SAME_WITHIN_RULE, "same_within_rule") \
    X(BOTH_EMPTY, "both_empty") \
    X(DIFFERENT, "different") \
    X(HEADER_DIFFERS, "header_differs") \
    X(REFUSED, "refused") \
    X(BACKEND_ERROR, "backend_error") \
    X(BOTH_FAILED, "both_failed") \
    X(INCONCLUSIVE, "inconclusive") \
    X(ACCEPTED, "accepted") \
    X(NOT_COMPARED, "not_compared")

typedef enum {
#define X(name, text) VERDICT_##name,
    VERDICTS(X)
#undef X
        VERDICT_COUNT
} Verdict;

extern const char *const verdict_names[VERDICT_COUNT];

static inline bool is_match(Verdict verdict) {
    return verdict == VERDICT_SAME || verdict == VERDICT_SAME_WITHIN_RULE;
}

static inline bool is_difference(Verdict verdict) {
    return verdict == VERDICT_DIFFERENT || verdict == VERDICT_HEADER_DIFFERS;
}

#define CAUSE_ORDER "ClickHouse's rows came sorted without ORDER BY, and the backend's did not"

typedef struct {
    Verdict verdict;
    const char *cause; /* holds no values; or NULL */
    /* Of a difference: its first cell. A row that only one side has is SIZE_MAX on the other. */
    size_t column; /* SIZE_MAX if whole rows differ */
    size_t expected_row, actual_row;
} Comparison;

/* The blocks have the same types. `tolerance` is for approximate columns, and `masked` may flag columns to
 * skip. */
Comparison compare_rows(const Block *expected, const Block *actual, const Noise *noise, double tolerance,
                        const bool *masked);
