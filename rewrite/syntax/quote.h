/* Names and strings in ClickHouse's SQL. */
#pragma once

#include "core/buffer.h"

void write_quoted_string(Buf *out, Str text);
void write_backquoted(Buf *out, const char *name);
void write_quoted_name(Buf *out, const char *name); /* in backquotes only where ClickHouse puts them */
