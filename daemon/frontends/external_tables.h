/* Tables that a client sends along with a query. They become temporary tables of its session for as long as
 * the query runs, by ordinary statements. */
#pragma once

#include "daemon/query.h"
#include "proto/formats/format.h"

enum { EXTERNAL_BYTES_MAX = 64 << 20 }; /* they are held whole until the query starts */

typedef struct {
    const char *name, *structure, *format; /* the structure is "a UInt8, b String" */
    Buf data;
} ExternalTable;

/* A zeroed one is empty. */
typedef struct {
    Arena arena;
    VEC(ExternalTable) tables;
    size_t bytes, created, filled, dropped;
    Query *statement;
    FormatReader *reader;
} ExternalTables;

/* Adds bytes in `format` to the table of that name. It copies all of its arguments. */
MUST_CHECK bool external_tables_add(ExternalTables *external, ExternalTable table, Str bytes, Error *error);

/* Each returns false while it must wait. Creating leaves a failure in the query's error. */
bool external_tables_create(ExternalTables *external, Connection *connection, Query *query);
bool external_tables_drop(ExternalTables *external, Connection *connection, const Query *query);

void external_tables_free(ExternalTables *external);
