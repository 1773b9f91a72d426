/* Rows of the text protocol into blocks. */
#pragma once

#include "daemon/backends/fetch.h"

/* Appends one row to the job's block or totals. A NULL cell has no pointer. */
MUST_CHECK bool mysql_fetch_cells(Fetch *fetch, const Str *cells, size_t count);
