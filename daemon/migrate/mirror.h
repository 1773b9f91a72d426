/* Writes that go to ClickHouse. Each either reaches the backend too, through the spool and in the order of
 * ClickHouse's answers, or makes its tables stale. Any thread may call. */
#pragma once

#include "daemon/migrate/ask.h"
#include "daemon/migrate/ledger.h"
#include "daemon/migrate/spool.h"
#include "proto/compression/stream.h"

typedef struct Mirror Mirror;

Mirror *mirror_open(Server *server, Ledger *ledger, Error *error);
void mirror_close(Mirror *mirror);

/* How a write's payload is packed: an HTTP body as it was sent, or a native client's Data packets. */
typedef struct {
    uint32_t encoding;    /* the body's Content-Encoding, an Encoding */
    uint32_t uses_frames; /* decompress=1, or compressed blocks */
    uint32_t revision;    /* not 0 for packets */
} Packing;

typedef enum { WRITE_TAKEN, WRITE_REJECTED, WRITE_UNKNOWN } WriteOutcome; /* on ClickHouse */

/* One on its way to ClickHouse. It belongs to the caller, from a zeroed one to write_end. */
typedef struct Write {
    /* Set before write_begin. */
    Arena *arena;
    Waker *waker;
    const Ask *ask;
    const Outline *outline;
    Str prefix; /* the text that comes before the payload */
    Packing packing;
    const char *problem; /* why it cannot reach the backend; NULL if it is to */

    /* Private. */
    PlanTables tables;
    bool is_spread, is_listed, has_begun;
    const char *clash; /* set by others, under the lock */
    uint64_t id, batch_key, bytes, patience_ends;
    VEC(SpoolPlace) places; /* of its BEGIN and DATA records */
    SpoolWait wait;
    TAILQ_ENTRY(Write) link;
} Write;

/* True once the write may be sent to ClickHouse. Until then, ask again when woken. */
bool write_begin(Mirror *mirror, Write *write);
void write_give_up(Mirror *mirror, Write *write, const char *problem); /* on reaching the backend */
void write_add(Mirror *mirror, Write *write, Str payload);
/* True once all that was added is on disk, so that the client may hear of success. */
bool write_is_safe(Mirror *mirror, Write *write);
void write_end(Mirror *mirror, Write *write, WriteOutcome outcome);
/* What an answer with that code says about a write of that size. */
WriteOutcome write_outcome(const Write *write, ErrorCode code);

/* For how long the backend has lacked an acknowledged write to the table, in milliseconds; 0 if it has all.
 */
uint64_t mirror_lag(Mirror *mirror, PlanTable table);

typedef struct {
    PlanTable table;
    uint64_t waiting, lag_ms;
} TableLag;

typedef VEC(TableLag) TableLags;

TableLags mirror_lags(Mirror *mirror, Arena *arena); /* of the tables that have had dual writes */
bool mirror_has_changes(Mirror *mirror);             /* DDL or mutations that the backend has yet to get */
uint64_t mirror_spool_bytes(Mirror *mirror);

/* ---- Meeting a copy. These block for a few seconds at most, and then return false. ----
 *
 * mirror_hold stops new writes to the tables and waits for those on their way, so that ClickHouse's rows
 * stand still. mirror_release lets writes go on. The applier then stays at that point, once it has reached
 * it, until mirror_resume. */
bool mirror_hold(Mirror *mirror, PlanTables tables); /* which must last until mirror_resume */
bool mirror_release(Mirror *mirror);                 /* false if the hold had run out */
bool mirror_has_reached_hold(Mirror *mirror);
void mirror_resume(Mirror *mirror);
