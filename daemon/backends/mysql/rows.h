/* Blocks as text to load: lines of JSON for Stream Load, or the rows of an INSERT. */
#pragma once

#include "daemon/backends/backend.h"
#include "daemon/backends/mysql/target.h"
#include "rewrite/dialects/dialect.h"

typedef struct {
    const Target *target;
    const Dialect *dialect;
    const Step *step;
    NameList columns; /* the backend's, quoted, in the order that each row has them */
    bool is_json;     /* in which those are c0, c1… */
    Buf text;         /* the rows that are yet to be sent */
    uint64_t written; /* rows, since the load began */
    int64_t sequence; /* the next row's number, if the step numbers them */
} LoadRows;

/* Keeps the memory of `text`. The rows are for INSERT until `is_json` is set. */
void load_rows_start(LoadRows *rows, const Target *target, const BackendJob *job, const Step *step);
/* Refuses a value that the backend cannot hold exactly, with its row and column. */
MUST_CHECK bool load_rows_add(LoadRows *rows, const Block *block, Error *error);
