/* Trees back to ClickHouse's SQL, laid out as ClickHouse lays it out. The text parses to the same tree. */
#pragma once

#include "rewrite/syntax/definition.h"

typedef struct {
    bool multiline;
    const char *database; /* if set, it is put before each table's name that has none */
} PrintStyle;

const char *expression_text(Arena *arena, const Ast *expr);
const char *list_text(Arena *arena, AstList list);
const char *query_text(Arena *arena, const AstQuery *query, PrintStyle style);
const char *definition_text(Arena *arena, const Definition *definition, PrintStyle style);
const char *storage_text(Arena *arena, const Definition *definition);  /* the engine and its clauses */
const char *type_text(Arena *arena, const Type *type, bool multiline); /* a line for each named element */
const char *quoted_name(Arena *arena, const char *name);
const char *quoted_string(Arena *arena, const char *text);
const char *qualified_name(Arena *arena, const char *database, const char *name);
