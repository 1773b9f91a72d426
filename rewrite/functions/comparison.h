/* Comparing values as ClickHouse does. */
#pragma once

#include "rewrite/functions/function.h"

/* An operator is the set of outcomes for which it holds. */
typedef enum {
    IS_LESS = 1,
    IS_EQUAL = 2,
    IS_GREATER = 4,
    IS_UNORDERED = 8, /* a NaN, or a name that the Enum does not have */
    IS_AT_MOST = IS_LESS | IS_EQUAL,
    IS_AT_LEAST = IS_GREATER | IS_EQUAL,
    IS_DIFFERENT = IS_LESS | IS_GREATER | IS_UNORDERED,
} Relation;

Expr *compare(Compiler *c, Relation relation, Expr *a, Expr *b);
/* How two constants of comparable types stand. NULL and NaN are unordered. */
Relation compare_constants(Compiler *c, Expr *a, Expr *b);
/* The same inside a container, where NULL and NaN equal themselves and come last. Both have this type. */
Relation compare_values(const Type *type, const Value *a, const Value *b);

/* A string constant as a value to compare with `type`; NULL if it is outside an integer type or an Enum. */
Expr *read_for_comparison(Compiler *c, Expr *text, const Type *type);

/* Where a constant lies among the values of a type that counts units: at `floor`, or between it and the next.
 */
typedef struct {
    Int128 floor;
    bool is_exact;
} Place;

/* False if the two do not count the same thing, or the constant is beyond an Int128. */
bool place_among(const Type *type, const Expr *value, Place *place);

/* Whether two values of one type are the same, NULL and NaN included. Never NULL. */
Expr *are_identical(Compiler *c, Expr *a, Expr *b);

/* bounds.c: `monotonic(x) relation constant` as bounds on x, or NULL. `operand` is not lowered. */
Expr *as_bounds(Compiler *c, Relation relation, Expr *operand, Expr *limit);
/* The same for a `column` that is cast to the limit's type in order to be compared. */
Expr *as_bounds_before_cast(Compiler *c, Relation relation, Expr *column, Expr *limit);
