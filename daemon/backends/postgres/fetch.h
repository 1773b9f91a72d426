/* Postgres's binary rows into blocks. */
#pragma once

#include <libpq-fe.h>

#include "daemon/backends/fetch.h"

/* Appends the result's one row to the job's block or totals. */
MUST_CHECK bool fetch_row(Fetch *fetch, const PGresult *result);

/* Appends one value in the binary format of the type `oid`. NULL has no pointer. */
MUST_CHECK bool fetch_value(Part *part, Oid oid, Str value);
