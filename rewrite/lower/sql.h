/* Lowered SQL: the backend's text around lowered arguments. The text comes only from chshift's source;
 * whatever a user wrote is an argument, and is printed as a literal. The emitter adds the parentheses that
 * an argument needs, so operators are written with a space on each side.
 *
 * In a template:
 *   $0         an argument in its usual form: an integer (Bool and Enum too), float, decimal, text, date or
 *              timestamp in UTC; anything else as tables hold it
 *   $0:FORM    bool, int, bigint, wide, real, float, decimal, text, bytes, date, timestamp; number (its
 *              integer, days, seconds or ticks); stored; element (as arrays hold it); key (ordered as in
 *              ClickHouse); raw (as it is)
 *   $*  $*:FORM  every argument, with commas between
 *   $type      the result's backend type
 *   $order     in an aggregate: " ORDER BY …" if the rows have an order
 *   $$         a dollar sign
 * Names that a template makes up for its own subqueries start with an underscore. */
#pragma once

#include "rewrite/compiler.h"

typedef struct {
    Compiler *c;
    VEC(Str) pieces;
    ExprList args;
} SqlBuilder;

void sql_add(SqlBuilder *sql, const char *text); /* `text` must outlive the statement */
void sql_add_expr(SqlBuilder *sql, Expr *lowered);
void sql_add_template(SqlBuilder *sql, const Type *type, Held held, const char *template, Expr *const *args,
                      size_t count);
/* HELD_NONE means as tables hold the type, or, for an integer, in a type that is not known. */
Expr *sql_finish(SqlBuilder *sql, const Type *type, Held held);

Expr *spell_with(Compiler *c, const Type *type, Held held, const char *template, Expr *const *args,
                 size_t count);
#define SPELL(c, type, held, template, ...) spell_with((c), (type), (held), (template), EXPRS(__VA_ARGS__))

/* Marks new SQL as NULL whenever one of its arguments is. */
Expr *strict(Expr *sql);
/* A UInt8 held as a boolean. */
#define PREDICATE(c, template, ...) SPELL((c), type_of(TYPE_UINT8), HELD_BOOL, (template), __VA_ARGS__)

const char *backend_type(Compiler *c, const Type *part, Held held);
/* Whether the argument after this text is the whole condition of a Dialect.assertion. */
bool starts_assertion(const Dialect *dialect, Str piece);
/* What the text on either side of an argument demands of it. */
Precedence precedence_between(Str before, Str after);

/* SQL heavier than this is computed once where it is used twice. */
enum { BINDING_WEIGHT = 400 };
