/* One value of RowBinary, for callers that write rows by themselves. */
#pragma once

#include "core/column.h"

void row_binary_write_value(Buf *out, const Column *column, size_t row);
