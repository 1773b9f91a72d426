/* The disk log of dual writes: numbered files of checksummed records, in state_dir/spool. Any thread may
 * call. A file is removed once nothing keeps it or an earlier one. */
#pragma once

#include "core/buffer.h"
#include "core/error.h"
#include "daemon/loop.h"

typedef struct Spool Spool;

/* A record's `id` is its write's. */
typedef enum {
    RECORD_BEGIN = 1, /* the statement, before ClickHouse has any of it */
    RECORD_DATA,      /* more of its rows */
    RECORD_TAKEN,     /* ClickHouse took it; `value` is its place in the order of applying */
    RECORD_BATCH,     /* it is being applied, with later writes up to the place `value` */
    RECORD_SETTLED,   /* nothing is left to do */
} RecordKind;

/* Where a record is. Later records have greater places. */
typedef uint64_t SpoolPlace;

typedef struct {
    RecordKind kind;
    uint64_t id, value;
    SpoolPlace place;
} Record;

/* Reads what an earlier run left, and hands each record to `recall`. A last record that was cut short is
 * dropped; any other damage sets `is_damaged`. */
Spool *spool_open(const char *state_dir, void (*recall)(void *context, Spool *spool, const Record *record),
                  void *context, bool *is_damaged, Error *error);
void spool_close(Spool *spool);
bool spool_has_files(const char *state_dir);

const char *spool_name(const Spool *spool); /* no other spool has it. Numbers start anew under a new name */
uint64_t spool_next_number(Spool *spool);   /* for ids and for places in the order */
uint64_t spool_bytes(Spool *spool);

/* Sets the record's place. Fails if the spool would pass `limit` bytes. A BEGIN is kept from the start. */
MUST_CHECK bool spool_append(Spool *spool, Record *record, Str payload, uint64_t limit, Error *error);
MUST_CHECK bool spool_read(Spool *spool, SpoolPlace place, Buf *payload, Error *error); /* replaces it */
void spool_keep(Spool *spool, SpoolPlace place);
void spool_let_go(Spool *spool, SpoolPlace place);

/* A zeroed one waits for nothing. */
typedef struct SpoolWait {
    Waker *waker;
    LIST_ENTRY(SpoolWait) link;
} SpoolWait;

/* True once the records from `first` to `last` are on disk, or with an error. Until then, ask again when
 * woken. */
bool spool_sync(Spool *spool, SpoolPlace first, SpoolPlace last, SpoolWait *wait, Waker *waker, Error *error);
void spool_stop_waiting(Spool *spool, SpoolWait *wait);
