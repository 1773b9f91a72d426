/* Between mirror.c and applier.c: the writes that ClickHouse has and the backend does not yet. */
#pragma once

#include "daemon/migrate/mirror.h"
#include "daemon/migrate/task.h"

typedef struct {
    PlanTable table;
    uint64_t waiting;
    int64_t behind_since; /* microseconds */
} Backlog;

typedef struct Entry {
    uint64_t id, number; /* the second is its place in the order */
    uint64_t batch_key;  /* equal for inserts that may be loaded as one; 0 for other statements */
    uint64_t batch_end;  /* on a backend without transactions: the last number of a load that it has begun */
    uint64_t bytes, marks_before; /* the second is ledger_count, or 0 after a restart */
    int64_t taken_at;
    bool is_spread, goes_alone;
    size_t table_count, place_count;
    Backlog **tables; /* the one that it names comes first */
    SpoolPlace *places;
    TAILQ_ENTRY(Entry) link;
} Entry;

enum { BATCH_ENTRIES_MAX = 1000 };

typedef struct {
    Entry *entries[BATCH_ENTRIES_MAX];
    size_t count;
} Batch;

/* What a BEGIN record holds. The ask's text is the write's prefix. */
typedef struct {
    PlanTables tables;
    uint64_t is_spread, is_mirrored, batch_key;
    uint64_t has_profile; /* the ask's settings begin with those of its user's profile */
    Packing packing;
    Ask ask;
} Intent;

MUST_CHECK bool read_intent(Spool *spool, SpoolPlace place, Arena *arena, Intent *intent, Error *error);

/* The next entries to apply, all to one table. They stay in the backlog. */
void mirror_next_batch(Mirror *mirror, Batch *batch);
/* Takes an entry out. With a problem, its tables become stale. */
void mirror_settle(Mirror *mirror, Entry *entry, const char *problem);

typedef struct Applier Applier;

Applier *applier_start(Server *server, Mirror *mirror, Spool *spool, Ledger *ledger);
void applier_wake(Applier *applier);
void applier_stop(Applier *applier);
