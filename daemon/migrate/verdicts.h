/* What came of each read: counted in memory, and moved to verdicts.db in state_dir a few times a second. */
#pragma once

#include "conf/config.h"
#include "daemon/migrate/compare.h"
#include "daemon/migrate/store.h"

typedef struct {
    const char *place; /* of the first cell that differs */
    const char *clickhouse_sql, *backend_sql, *settings;
    const char *query_id, *recheck_id;
    uint64_t lag_ms;
} Evidence;

typedef enum {
    READING_QUERY,
    READING_LOOK,
    READING_WRITE
} ReadingKind; /* the last is no read, and has no verdict */

typedef struct {
    const char *group, *shape_text;
    uint64_t shape;
    ReadingKind kind;
    Side served_by;
    bool is_replay; /* nobody was served */

    Verdict verdict;
    const char *cause;      /* for a difference, its column. May be NULL */
    uint64_t elapsed_ns[2]; /* by Side; 0 where unknown */
    uint64_t digest;        /* of the whole query, literals and all */
    const Evidence *evidence;
} Reading;

typedef struct Verdicts Verdicts;

MUST_CHECK bool verdicts_open_store(Store *store, const char *state_dir, Error *error);

/* The daemon's counts what an earlier run left pending as not compared. */
Verdicts *verdicts_open(const char *state_dir, bool is_daemons, Error *error);
void verdicts_close(Verdicts *verdicts);

/* Any thread may call these. A reading that was announced as pending is added with `was_pending`. */
void verdicts_expect(Verdicts *verdicts);
void verdicts_add(Verdicts *verdicts, const Reading *reading, bool was_pending);
MUST_CHECK bool verdicts_flush(Verdicts *verdicts, const MigrationConfig *config, Error *error); /* blocks */
void verdicts_counted(Verdicts *verdicts, uint64_t counts[VERDICT_COUNT],
                      uint64_t *pending); /* since the start */

/* Readiness as of the last verdicts_review, which blocks, less the groups that have had a difference since.
 */
bool verdicts_is_ready(Verdicts *verdicts, const char *group);
void verdicts_review(Verdicts *verdicts, const Config *config);

/* Latencies are counted in buckets that are 9% wide. */
int64_t latency_bucket(uint64_t nanoseconds);
double bucket_milliseconds(int64_t bucket);
