/* Writing JSON. Each function adds a member, or with a NULL name an element, with the comma that it needs.
 * The caller appends the closing brackets. */
#pragma once

#include <stdint.h>

#include "core/buffer.h"

void json_open(Buf *out, const char *name, char bracket);
void json_text(Buf *out, const char *name, const char *text); /* NULL gives null */
void json_number(Buf *out, const char *name, double number);
void json_flag(Buf *out, const char *name, bool flag);
void json_time(Buf *out, const char *name, int64_t micros); /* as 2027-01-31T12:00:00Z */
void json_names(Buf *out, const char *name, NameList names);
