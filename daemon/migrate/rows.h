/* A query's rows as a stream of blocks, from either side, for a Task. */
#pragma once

#include "daemon/migrate/ask.h"
#include "daemon/migrate/task.h"
#include "daemon/net/http_call.h"
#include "proto/formats/native_block.h"

typedef struct {
    Task *task;
    Query *query;
    HttpCall *call;
    NativeDecoder *decoder;
    size_t used; /* of the call's body */
} Rows;

/* Each sends the query; rows_next waits. The text for ClickHouse has no FORMAT clause. */
Rows rows_from_clickhouse(Task *task, const Ask *ask, const char *format);
Rows rows_from_backend(Task *task, Query *query); /* which it then owns */
/* NULL at the end, or with an error. The block lasts until the next call. ClickHouse's format must be Native.
 */
Block *rows_next(Rows *rows, Error *error);
/* In place of rows_next, for any other format: adds ClickHouse's next bytes to `out`. False at the end. */
bool rows_next_bytes(Rows *rows, Buf *out, Error *error);
void rows_close(Rows *rows);

/* A statement under chshift's own login. */
Ask own_ask(const Config *config, const char *sql);

typedef VEC(const char **) TextRows;

/* Runs a statement on ClickHouse whose columns, if it has any, are all Strings. */
MUST_CHECK bool clickhouse_texts(Task *task, const Ask *ask, Arena *arena, TextRows *rows, Error *error);

/* A whole result. A zeroed one is empty and has no header. */
typedef struct {
    Arena arena;
    Block rows, totals;
    uint64_t elapsed_ns;
} Result;

void result_set_header(Result *result, Header header); /* the first call counts; it copies the header */
/* Fails with TOO_MANY_BYTES past `limit`. */
MUST_CHECK bool result_add(Result *result, const Block *block, size_t limit, Error *error);
MUST_CHECK bool result_read(Result *result, Rows *rows, size_t limit, Error *error);
void result_free(Result *result); /* and zeroes it */
