/* Conversions between types, and the pieces that they are built from.
 *
 * Everything here builds on primitives that fold, so that one piece of code gives a constant for constant
 * arguments and SQL for any others. Results are lowered. Only `convert` takes Nullable values. */
#pragma once

#include "rewrite/lower/lower.h"

/* The `fold` of a row whose `lower` hook builds only on what folds. */
Expr *fold_by_lowering(Compiler *c, const Call *call);
#define BUILT_BY(hook) .fold = fold_by_lowering, .lower = (hook)

/* CAST. Where neither type has a zone, the days and the text are those of `zone`. */
Expr *convert(Compiler *c, Expr *value, const Type *type, const char *zone);
/* NULL where `convert` would fail or change the value. */
Expr *convert_exactly(Compiler *c, Expr *value, const Type *type);

/* As toString writes it. */
Expr *text_of(Compiler *c, Expr *value, const char *zone);
/* NULL for a text that is not such a value. `mode` is a value of cast_string_to_date_time_mode. */
Expr *parse_or_null(Compiler *c, Expr *text, const Type *type, const char *zone, const char *mode);
/* `error` for such a text, which is not constant. */
Expr *parse_or_fail(Compiler *c, Expr *text, const Type *type, const char *zone, const char *mode,
                    Expr *error);
/* Their parts for dates and times. */
Expr *parse_temporal(Compiler *c, Expr *text, const Type *type, const char *zone, const char *mode);
Expr *parse_temporal_quickly(Compiler *c, Expr *text, const Type *type, const char *zone, const char *mode,
                             Expr *otherwise);

/* The primitives __fits and __read, and an integer from the first group of a pattern, or 0. */
Expr *text_fits(Compiler *c, Expr *text, const char *pattern);
Expr *read_as(Compiler *c, Expr *text, const Type *type);
Expr *group_number(Compiler *c, Expr *text, const char *pattern, Range range);
Expr *or_else(Compiler *c, Expr *nullable, Expr *fallback, const Type *type);
/* NULL where the condition fails. */
Expr *only_where(Compiler *c, Expr *condition, Expr *value);

/* The integer behind a value: its days, seconds, ticks or scaled digits. And the reverse, which trusts that
 * the type holds it. */
Expr *number_of(Compiler *c, Expr *value);
Expr *from_number(Compiler *c, Expr *number, const Type *type);
/* An integer as a narrower type, without its high bits. */
Expr *wrapped(Compiler *c, Expr *integer, const Type *type);
/* The nearest value within a range. */
Expr *clamped(Compiler *c, Expr *value, Range range);
/* A condition, which leaves out the ends that the value's own range settles. */
Expr *is_within(Compiler *c, Expr *value, Range range);
/* The same backend value as another type, with a range that need not be within the old one. */
Expr *retyped(Compiler *c, Expr *value, const Type *type, Range range);

/* A constant that stands for a type, as the last argument of many primitives. */
static inline Expr *sample_of(Compiler *c, const Type *type) {
    return constant_default(c, type);
}

static inline Expr *constant_text(Compiler *c, const char *text) {
    return constant_string(c, str_of(text));
}

Expr *either(Compiler *c, const Type *type, Expr *condition, Expr *then, Expr *otherwise);
/* `value` where the condition holds. Elsewhere an error: at once if the condition is constant. */
Expr *checked(Compiler *c, Expr *value, Expr *condition, ErrorCode code, const char *message);
/* Refuses a value whose type no schema gives, and names the hint that would give it. */
Expr *refuse_unknown(Compiler *c, const Expr *value);
