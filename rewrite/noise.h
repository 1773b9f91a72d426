/* Where two right answers to a query may differ. A comparer needs this to tell noise from a difference. */
#pragma once

#include "core/arena.h"

#include <stdint.h>

/* Of one result column. */
enum {
    NOISE_APPROXIMATE = 1 << 0, /* derived from an estimate: quantile, uniq */
    NOISE_UNORDERED = 1 << 1,   /* an array whose elements may come in any order */
    NOISE_ARBITRARY = 1 << 2,   /* any of several values is right: any, rand, a tied argMax */
    NOISE_TIED = 1 << 3,        /* it depends on the order among rows that tie */
};

typedef struct Noise {
    const unsigned *columns;
    VEC(size_t) sort_columns; /* the leading sort keys, as far as they are exact columns of the result */
    bool is_sorted;
    bool has_other_keys; /* more keys follow those */
    bool has_no_ties;
    uint64_t limit; /* UINT64_MAX for none */
    bool has_offset;
    const char *doubt; /* why the rows themselves may differ; or NULL */
} Noise;

typedef struct Compiler Compiler;
typedef struct Query Query;

/* Of a query that is analyzed and not yet lowered. */
const Noise *noise_of(Compiler *c, const Query *query);
