/* Counters in Prometheus's text format. Each worker counts for itself; a scrape adds them up. */
#pragma once

#include <stdatomic.h>

#include "core/buffer.h"
#include "core/error.h"

typedef enum {
    OUTCOME_OK,
    OUTCOME_REFUSED,
    OUTCOME_CANCELLED,
    OUTCOME_OVERLOADED,
    OUTCOME_BACKEND_DOWN,
    OUTCOME_ERROR,
    OUTCOME_COUNT
} Outcome;

enum { DURATION_BUCKETS = 12 };

typedef struct {
    _Atomic uint64_t queries[OUTCOME_COUNT];
    _Atomic uint64_t durations[DURATION_BUCKETS], duration_ns;
    _Atomic uint64_t result_rows, written_rows;
    _Atomic uint64_t cache_hits, cache_misses;
    _Atomic uint64_t relayed, fallbacks;
} Metrics;

typedef struct Server Server;

void metrics_count_query(Metrics *metrics, ErrorCode code, uint64_t elapsed_ns, uint64_t result_rows,
                         uint64_t written_rows);
void metrics_count_relayed(Metrics *metrics, bool is_fallback);
void metrics_write(Server *server, Buf *out);
