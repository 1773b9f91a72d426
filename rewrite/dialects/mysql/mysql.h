/* What StarRocks and Doris share. */
#pragma once

#include "rewrite/lower/lower.h"

void mysql_write_name(Buf *out, const char *name);
void mysql_write_text(Buf *out, Str text);
void mysql_write_type(Buf *out, const Type *part, Held held, const char *text_type, const char *time_type);
bool mysql_write_constant(Buf *out, const Dialect *dialect, const Type *part, Held held, const Value *value,
                          Error *error);
Expr *mysql_comprehend(Compiler *c, const Comprehension *loop, const char *positions, bool sorts_by_several);
const char *mysql_bound_name(Arena *arena, const char *name);

extern const Conversion mysql_conversions[];
extern const Spelling mysql_core_spellings[];
