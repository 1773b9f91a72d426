/* Postgres's types and literals. */
#pragma once

#include "rewrite/dialects/dialect.h"

void postgres_write_name(Buf *out, const char *name);
void postgres_write_text(Buf *out, Str text);
bool postgres_write_constant(Buf *out, const Type *part, Held held, const Value *value, Error *error);
Held postgres_stored_as(const Type *scalar);
void postgres_write_type(Buf *out, const Type *part, Held held);

extern const Conversion postgres_conversions[];
