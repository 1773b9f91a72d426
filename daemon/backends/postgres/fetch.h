/* Postgres's binary rows into blocks. */
#pragma once

#include <libpq-fe.h>

#include "daemon/backends/fetch.h"

typedef struct {
    Fetch *fetch;
    size_t count;
    Oid *types;
    Str *cells; /* of the row in hand */
} PostgresRows;

/* These take the bodies of the server's messages (wire.h). A row goes to the job's block or totals. */
MUST_CHECK bool fetch_description(PostgresRows *rows, Str description);
MUST_CHECK bool fetch_row(PostgresRows *rows, Str row);
