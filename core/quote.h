/* Strings and names in ClickHouse's quotes and backslash escapes. */
#pragma once

#include "core/buffer.h"

/* Escapes control bytes, backslashes and `quote`, without the quotes around them. */
void escape_string(Buf *out, Str text, char quote);
void quote_string(Buf *out, Str text); /* 'it\'s' */
void quote_name(Buf *out, Str name);   /* always in back quotes */
bool is_identifier(Str name);          /* ClickHouse prints such a name bare */
void quote_name_if_needed(Buf *out, Str name);

/* Decodes the escape whose backslash is at `at`. Returns the place after it, or NULL if the text ends first.
 */
const char *unescape_one(Buf *out, const char *at, const char *end);
/* Decodes the string whose opening quote is at `at`; a doubled quote stands for one. Returns the place after
 * the closing quote, or NULL if there is none. */
const char *unquote_string(Buf *out, const char *at, const char *end);

int hex_digit(char c); /* 0 to 15, or -1 */
