/* One spooled write, read back: its statement, and then its rows as blocks. */
#pragma once

#include "daemon/migrate/backlog.h"
#include "proto/http/coding.h"
#include "proto/native/client_packets.h"

typedef struct {
    Arena arena;
    Spool *spool;
    const Entry *entry;
    Intent intent; /* its ask has the whole statement, and the start of any rows */
    bool continues;

    size_t next_place;
    Buf record, raw, decoded;
    BodyDecoder decoder;
    FormatReader *reader;
    PacketReader packets;
} Feed;

MUST_CHECK bool feed_open(Feed *feed, Spool *spool, const Entry *entry, Error *error);
/* For a query that wants rows. NULL at the end, or with the query's error. */
const Block *feed_next(Feed *feed, Query *query);
/* Call it before that query is freed: the reader of its rows has types that belong to its catalog. */
void feed_end_rows(Feed *feed);
void feed_close(Feed *feed); /* and zeroes it */
