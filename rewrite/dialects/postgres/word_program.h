/* Small programs over 64-bit words, as one scalar subquery each. Postgres has no arithmetic that wraps, and
 * no variables, and the hashes that it lacks need both.
 *
 * A program is a list of statements, in ClickHouse's syntax for expressions. The last one is its result.
 *   name = value          +, - and * wrap; word_program.c lists the other operations
 *   while(a < b, …)       repeats the statements, which may change only the names that were set before
 * It starts with `len`, the length of its input's bytes, or with its integers `x` and `y`. */
#pragma once

#include "rewrite/lower/lower.h"

/* A result that is an integer has no sign. With `is_narrow`, +, - and * keep only their low 32 bits right. */
Expr *run_word_program(Compiler *c, const Type *type, const char *program, bool is_narrow,
                       Expr *const *inputs, size_t count);
