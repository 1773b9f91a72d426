/* Blocks as text to load: lines of JSON for Stream Load, or the rows of an INSERT. */
#pragma once

#include "daemon/backends/backend.h"
#include "daemon/backends/mysql/target.h"

typedef struct {
    const Target *target;
    const Step *step;
    Buf text;         /* the rows that are yet to be sent */
    uint64_t written; /* rows, since the load began */
    int64_t sequence; /* the next row's number, if the step numbers them */
} LoadRows;

/* The backend's columns, quoted, in the order that each row has them. In JSON they are c0, c1… */
NameList load_rows_columns(Arena *arena, const Step *step, Header header);
/* Refuses a value that the backend cannot hold exactly, with its row and column. */
MUST_CHECK bool load_rows_add(LoadRows *rows, const Block *block, Error *error);
