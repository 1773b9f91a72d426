/* Where each dashboard stands, from verdicts.db: what routes and the report both go by. */
#pragma once

#include "daemon/migrate/verdicts.h"

/* Reads with one verdict and one cause. */
typedef struct {
    Verdict verdict;
    const char *cause;
    int64_t runs;
} Cause;

typedef struct {
    const char *name, *text;
    ReadingKind kind;
    int64_t runs, counts[VERDICT_COUNT];
    VEC(Cause) causes;
    int64_t last_match, last_failure;
    const char *failure; /* the latest refusal or error */
    bool has_difference;
} ShapeStanding;

typedef struct {
    const char *name;
    const char *obstacle; /* NULL if it is ready */
    int severity;         /* of the obstacle */
    VEC(ShapeStanding) shapes;
    int64_t runs, counts[VERDICT_COUNT], days, last_seen;
    int64_t last_on_clickhouse;  /* a read or a write */
    double p50_ms[2], p95_ms[2]; /* by Side; 0 where unknown */
} Standing;

typedef struct {
    VEC(Standing) groups; /* the worst first */
    int64_t reads, ready_reads, counts[VERDICT_COUNT];
} Standings;

/* Of what was seen after `since`, in microseconds; counts go by whole days. Call it within a transaction. */
Standings standings_read(Store *store, const MigrationConfig *config, int64_t since, Arena *arena);
Verdict verdict_named(const char *name); /* VERDICT_COUNT for none */
