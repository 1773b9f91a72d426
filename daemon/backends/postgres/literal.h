/* An array inside an array is stored as its literal. It is printed exactly as Postgres prints it, so that
 * it equals the same array built in SQL. */
#pragma once

#include "daemon/backends/parts.h"

/* Writes row `row` of the part's array at `level`. Fails at a value that cannot be held exactly. */
MUST_CHECK bool literal_write_array(Buf *out, const Part *part, unsigned level, size_t row);

bool is_storable_text(Str bytes); /* UTF-8 without zero bytes */
