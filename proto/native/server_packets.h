/* Writes what a server sends. A packet without a body is just its kind, as one byte. */
#pragma once

#include "proto/native/protocol.h"

typedef struct {
    uint64_t read_rows, read_bytes, written_rows, written_bytes, elapsed_ns;
} NativeProgress; /* each counts since the last Progress packet */

/* `version` is as version() gives it. */
void send_hello(Buf *out, NativeTerms terms, unsigned revision, const char *version, const char *zone,
                const char *display_name);
/* Data, Totals or Extremes, by the block's kind. */
void send_block(Buf *out, NativeTerms terms, const Block *block, const Settings *settings);
void send_exception(Buf *out, ErrorCode code, Str message);
void send_progress(Buf *out, NativeTerms terms, NativeProgress progress);
void send_profile_info(Buf *out, uint64_t blocks, const ResultSummary *summary);
/* What a client waits for after each block that it inserts. */
void send_insert_events(Buf *out, NativeTerms terms);
/* `description` is in ClickHouse's "columns format version: 1". */
void send_table_columns(Buf *out, NativeTerms terms, Str description);
/* Says that none of the tables in a request is replicated. */
void send_tables_status(Buf *out, Str tables);
