/* The tables that a statement reads, with those that it names only in arguments: dictGet('d', …), merge(),
 * remote(). Like an outline, this needs only tokens, and so works on any SQL. */
#pragma once

#include "rewrite/rewrite.h"

typedef struct {
    const char *text; /* NULL stands for any name: the argument is no literal */
    bool is_pattern;
} NameMatch;

typedef struct {
    NameMatch database, table;
    bool is_guess; /* it counts only if there is such a table: it is more likely a function */
} Reach;

typedef VEC(Reach) Reaches;

Reaches reaches_of_statement(Arena *arena, Str text, const char *database, QueryParameters parameters);
/* What a SELECT from the object that this CREATE statement defines goes on to read. */
Reaches reaches_of_definition(Arena *arena, Str ddl, const char *database);
