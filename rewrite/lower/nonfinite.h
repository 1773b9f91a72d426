/* NaN and the infinities on a backend whose floats have neither (Dialect.has_nan).
 *
 * A float that may be one of them has two more forms in Expr.nonfinite. What knows of those carries the value
 * on: arithmetic, comparisons, rounding, conditionals, columns, sorting and the result. Anything else reads
 * the Expr itself, which raises an error at such a value. */
#pragma once

#include "rewrite/functions/function.h"

typedef struct Nonfinite {
    Expr *value; /* NULL in the backend unless it is finite */
    Expr *sign;  /* NULL only for NULL. Where `value` is NULL: zero for NaN, or else the infinity's sign */
    Expr *test;  /* optional: a shorter way to say that it is finite, which is never NULL */
} Nonfinite;

Expr *with_nonfinite(Compiler *c, Expr *value, Expr *sign);
Expr *nonfinite_checked(Compiler *c, Nonfinite both); /* the same, from the struct */
Nonfinite nonfinite_of(Compiler *c, Expr *lowered);   /* of any float */
bool any_nonfinite(Expr *const *lowered, size_t count);
void mark_nonfinite_constant(Compiler *c, Expr *number);
/* A value that is NULL in the backend exactly where this one is NULL in ClickHouse. */
static inline Expr *null_witness(Expr *lowered) {
    return lowered->nonfinite ? lowered->nonfinite->sign : lowered;
}

/* a / b of lowered Float64s, where b may be zero. */
Expr *divide_to_nonfinite(Compiler *c, Expr *a, Expr *b, bool may_be_negative_zero);
/* A call with such an argument, or NULL if the function knows nothing of them. */
Expr *lower_on_nonfinite(Compiler *c, const Overload *overload, const Call *call);
Expr *nonfinite_sort_key(Compiler *c, Expr *number); /* NULL for NaN, which sorts beside NULL */
