/* Lowering: from ClickHouse's functions and types to the backend's SQL over parts. */
#pragma once

#include "rewrite/functions/function.h"
#include "rewrite/lower/sql.h"

/* ---- Expressions. Every function here takes expressions lowered or not, and gives lowered ones. ---- */

Expr *lower(Compiler *c, Expr *expr);
/* A boolean for WHERE, ON or CASE WHEN, where NULL counts as false. */
Expr *lower_condition(Compiler *c, Expr *expr);
/* The same backend value under another type. Its range is kept, as far as the type allows. */
Expr *relabel(Compiler *c, Expr *expr, const Type *type);
/* The value as `type`, which is known to hold it: no wrapping and no check for NULL. */
Expr *coerce(Compiler *c, Expr *expr, const Type *type);
/* The same value, known to be within `range`. */
Expr *narrowed(Compiler *c, Expr *expr, Range range);
/* Whether `expr` is NULL in the backend whenever `operand` is. */
bool is_strict_in(const Expr *expr, const Expr *operand);
/* SQL that raises a ClickHouse error for any row that reaches it. `witness` is a value that varies by row,
 * which keeps the backend from raising it while planning. */
Expr *lower_failure(Compiler *c, const Type *type, ErrorCode code, const char *message, Expr *witness);
/* The value, after a run-time check of `condition`, which must be true and not NULL. */
Expr *asserted(Compiler *c, Expr *value, Expr *condition, ErrorCode code, const char *message);

/* ---- How values are held ---- */

Expr *hold(Compiler *c, Expr *expr, Held held);
Held stored_held(Compiler *c, const Type *part);
Expr *hold_stored(Compiler *c, Expr *expr);  /* as tables and arrays hold it */
Expr *hold_usual(Compiler *c, Expr *expr);   /* as a bare $0 in a template is */
Expr *hold_integer(Compiler *c, Expr *expr); /* its number, in whichever integer type it has */
Held held_for_range(Range range);            /* the narrowest integer that has the range */
Held common_held(Compiler *c, Expr *const *parts, size_t count);
/* Gives `result` the range and other knowledge that holds for any of the parts. */
void describe_as_any_of(Expr *result, Expr *const *parts, size_t count);

static inline bool held_is_integer(Held held) {
    return held == HELD_NONE || (held >= HELD_INT16 && held <= HELD_WIDE);
}

/* ---- Parts ---- */

bool has_several_parts(const Type *type); /* it has a Tuple or a Map in it, even one of a single part */
Expr *part_of(Compiler *c, Expr *expr, size_t index);
ExprList parts_of(Compiler *c, Expr *expr);
Expr *from_parts(Compiler *c, const Type *type, Expr *const *parts);
/* Of a Tuple, an element; of an Array of them, the array of that element; of a Map, its keys or values. */
Expr *member_of(Compiler *c, Expr *expr, size_t index);
/* CASE over values of one type. There is one value more than there are conditions. */
Expr *choose(Compiler *c, const Type *type, Expr *const *conditions, Expr *const *values, size_t count);

/* coalesce over values of one part. Whatever their types say, any may be NULL. */
Expr *first_not_null(Compiler *c, const Type *type, Expr *const *values, size_t count);

/* ---- Arrays ---- */

Expr *to_element(Compiler *c, Expr *part);                    /* as an array holds it */
Expr *from_element(Compiler *c, Expr *raw, const Type *part); /* the reverse */

/* A pass over arrays of equal length. Between loop_open and the last loop_collect, build on `elements` and
 * loop_index; then call loop_close. */
typedef struct ArrayLoop {
    ExprList elements;  /* one for each array */
    Expr *keep;         /* optional: a condition */
    SortKeys order;     /* optional: ties keep their places */
    bool ties_are_free; /* or need not */

    const char *alias;
    unsigned depth;
    ExprList array_parts;
    NameList locals;
    Expr *index;
} Loop;

/* One part of a loop's result, for the dialect to write. Everything is lowered. */
struct Comprehension {
    const Type *type;
    const char *alias;
    unsigned depth;
    ExprList arrays;
    NameList locals;   /* a name for each array's element */
    const char *index; /* the name of the position from 1 */
    bool reads_index, ties_are_free;
    Expr *value, *keep;
    SortKeys order;
};

Loop loop_open(Compiler *c, Expr *const *arrays, size_t count);
Expr *loop_index(Compiler *c, Loop *loop);
Expr *loop_collect(Compiler *c, const Loop *loop, Expr *value); /* an Array of the value's type */
void loop_close(Compiler *c);
/* The first array, after a run-time check that the others are as long. */
Expr *check_equal_lengths(Compiler *c, Expr *const *arrays, size_t count);

/* ---- Order ---- */

/* A part in a form that the backend orders as ClickHouse does, NaN and NULL aside. */
Expr *order_key(Compiler *c, Expr *part);
SortKeys lower_order(Compiler *c, SortKeys keys);
/* The sort that gives an operator's rows their order; none if they come that way by themselves. */
SortKeys lower_order_of(Compiler *c, Rel *rel);
const char *direction_text(const SortKey *key); /* " DESC NULLS LAST" */
void sql_add_order(SqlBuilder *sql, SortKeys lowered);

/* ---- Aggregates and windows ---- */

/* The rows that the aggregates being lowered see. */
typedef struct Aggregation {
    Rel *owner;
    const Loop *loop;  /* instead, where the rows are the elements of arrays */
    Expr *over;        /* the EXPR_OVER, in a window */
    Expr *filter;      /* lowered, or NULL */
    ExprList not_null; /* rows where one of these is NULL are skipped */
    SortKeys order;    /* the order in which they arrive */
    bool reordered;    /* an aggregate has chosen that order */
    bool may_be_empty;
    ExprList *null_if_empty; /* collects the backend's aggregates that are NULL for no rows */
    bool *needs_arrays;      /* set when a window meets an aggregate that the backend has only for groups */
} Aggregation;

Expr *lower_aggregate(Compiler *c, Expr *call);
/* What the rows in hand must meet, less the tests for NULL that a strict spelling makes by itself. Or NULL.
 */
Expr *row_condition(Compiler *c, const Call *call, const Spelling *spelling);
/* Makes a spelled aggregate or window function a column of the operator in hand. */
Expr *place_aggregate(Compiler *c, const Call *call, const Spelling *spelling);
/* An aggregate call, lowered over the rows in hand taken in this order. */
Expr *lower_in_order(Compiler *c, Expr *call, SortKeys order);
/* An aggregate over the elements of arrays, as arrayReduce is. */
Expr *reduce_arrays(Compiler *c, Str aggregate, ExprList arrays);
/* Aggregates rows that depend on the lowered `arrays`, in a subquery for each part of the result. */
Expr *reduce_elements(Compiler *c, Rel *rows, Expr *call, ExprList arrays);
/* The same for each value of the first array, as an ordered array of pairs. */
Expr *reduce_by_key(Compiler *c, Str aggregate, ExprList arrays);
/* The first way of lowering that fits a call whose arguments are lowered. */
Expr *lower_overload(Compiler *c, const Overload *overload, const Call *call);
/* The column of a window: `over` lowered as a part of `owner`. */
Expr *lower_window(Compiler *c, Rel *owner, Expr *over);
void sql_add_window(SqlBuilder *sql, const Function *function, bool order_matters);

/* ---- Operators ---- */

Expr *lower_var(Compiler *c, Var *var);
/* Lowers what the operators themselves need. Lower whatever reads their columns first. */
void lower_rel(Compiler *c, Rel *rel);
/* A new part of `owner` that holds `definition`, or that has only its type and held form. */
Expr *add_part(Compiler *c, Rel *owner, const char *name, Expr *definition);
/* A subquery over lowered columns. */
Expr *lower_subquery(Compiler *c, SubqueryKind kind, const Type *type, Rel *rel, ExprList columns);

/* gather.c */
void note_gathered_filters(Compiler *c, const Rel *filter);
