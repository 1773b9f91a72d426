/* The base emitter: lowered operators and expressions to the text of one statement. */
#pragma once

#include "rewrite/compiler.h"

/* The outputs and the order are lowered. These return NULL on failure. */
const char *emit_query(Compiler *c, Rel *rel, Outputs outputs, SortKeys order);
const char *emit_expression(Compiler *c, Expr *lowered);

/* For dialects: a string between `quote`s, with each of those doubled, and each backslash too if asked. */
void write_doubled(Buf *out, Str text, char quote, bool backslashes);
void write_hex(Buf *out, Str bytes);
/* A number, date or time as plain text without quotes, as it is held. */
void write_plain_value(Buf *out, const Type *scalar, Held held, const Value *value);
/* A String's bytes, a FixedString's without its padding, or an Enum's name. */
Str text_of_value(const Type *scalar, const Value *value);
/* The usual way for tables to hold a scalar, which a dialect's stored_as amends. */
Held usually_stored_as(const Type *scalar);
