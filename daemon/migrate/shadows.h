/* The queue of reads to judge, and the threads that judge them. They run at a low priority, under fixed caps.
 */
#pragma once

#include "daemon/migrate/judge.h"

typedef struct Shadows Shadows;

Shadows *shadows_start(Server *server, Ledger *ledger, Mirror *mirror, Verdicts *verdicts);
void shadows_stop(Shadows *shadows);

/* A capture's bytes count against compare.max_queued_size from when they are taken. */
MUST_CHECK bool shadows_reserve(Shadows *shadows, size_t bytes);
void shadows_unreserve(Shadows *shadows, size_t bytes);

/* Copies the ask and the reading, and takes the capture's bytes. A full queue counts the read as not
 * compared. */
void shadows_add(Shadows *shadows, const Ask *ask, const Reading *reading, Capture *capture,
                 ErrorCode clickhouse_code);
