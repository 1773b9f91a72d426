/* Judging one read: the comparer behind shadowing and `replay`.
 *
 * The first pass compares the reply that the client got with the backend's answer for the same instant.
 * Without such a reply, both sides are asked. A mismatch is only a suspicion: it is judged again later,
 * between two runs on ClickHouse that must agree with each other. */
#pragma once

#include "daemon/migrate/capture.h"
#include "daemon/migrate/mirror.h"
#include "daemon/migrate/verdicts.h"

typedef struct {
    Arena arena;
    Ask ask;
    Reading reading; /* the judge fills in its outcome */
    Capture capture;
    ErrorCode clickhouse_code; /* of the client's own query */
    unsigned passes;
} Trial;

/* Returns false if the trial is to be judged again after compare.recheck_after. `mirror` may be NULL. */
bool judge(Task *task, Ledger *ledger, Mirror *mirror, Trial *trial);
void trial_free(Trial *trial);

/* The verdict on a read that ClickHouse answers and the backend does not. */
void blame_backend(Arena *arena, const MigrationConfig *config, const Error *error, Reading *reading);
