#include "rewrite/lower/nonfinite.h"

#include <float.h>
#include <math.h>

#include "rewrite/lower/lower.h"

#define FLOAT(c, template, ...) SPELL((c), type_of(TYPE_FLOAT64), HELD_FLOAT64, (template), __VA_ARGS__)

static Expr *whole(Compiler *c, int number) {
    return lower(c, constant_integer(c, number));
}

static Expr *finiteness(Compiler *c, Nonfinite both) {
    if (both.test) return both.test;
    if (!is_constant(both.sign))
        return PREDICATE(c, "$0:raw IS NOT NULL OR $1:raw IS NULL", both.value, both.sign);
    return is_constant(both.value) ? whole(c, 0) : PREDICATE(c, "$0:raw IS NOT NULL", both.value);
}

Expr *nonfinite_checked(Compiler *c, Nonfinite both) {
    Expr *checked = asserted(c, both.value, finiteness(c, both), CH_NOT_IMPLEMENTED, "NaN or infinity");
    if (failed(c)) return checked;
    checked->nonfinite = arena_copy(c->arena, &both, sizeof both);
    checked->maybe_nan = true;
    return checked;
}

Expr *with_nonfinite(Compiler *c, Expr *value, Expr *sign) {
    return nonfinite_checked(c, (Nonfinite){value, sign});
}

/* A result that is finite where its operand is. */
static Expr *as_finite_as(Compiler *c, const Expr *operand, Expr *value, Expr *sign) {
    return nonfinite_checked(c, (Nonfinite){value, sign, operand->nonfinite->test});
}

void mark_nonfinite_constant(Compiler *c, Expr *number) {
    double real = number->value.real;
    Nonfinite both = {lower(c, constant(c, number->type, (Value){.is_null = true})),
                      whole(c, (real > 0) - (real < 0))};
    number->nonfinite = arena_copy(c->arena, &both, sizeof both);
}

Nonfinite nonfinite_of(Compiler *c, Expr *lowered) {
    if (lowered->nonfinite) return *lowered->nonfinite;
    return (Nonfinite){lowered, lowered->type->nullable || is_null_constant(lowered) ? lowered : whole(c, 0)};
}

bool any_nonfinite(Expr *const *lowered, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (lowered[i]->nonfinite) return true;
    return false;
}

/* ---- Arithmetic. The backend gives NULL for a division by zero, and for any operand that is NULL. ---- */

static Nonfinite as_double(Compiler *c, Expr *number) {
    Nonfinite both = nonfinite_of(c, number);
    both.value = hold(c, coerce(c, both.value, type_of(TYPE_FLOAT64)), HELD_FLOAT64);
    return both;
}

/* A number with the sign of any value, and zero for NaN. */
static Expr *signed_like(Compiler *c, Expr *number) {
    Nonfinite both = as_double(c, number);
    return number->nonfinite ? FLOAT(c, "coalesce($0:raw, $1:raw)", both.value, both.sign) : both.value;
}

/* Only atan2 tells the two zeros apart. */
static Expr *sign_of_quotient(Compiler *c, Expr *dividend, Expr *divisor, bool may_be_negative_zero) {
    if (!may_be_negative_zero) return dividend;
    return FLOAT(c, "$0:raw * cos(atan2(0, $1:raw))", dividend, divisor);
}

Expr *divide_to_nonfinite(Compiler *c, Expr *a, Expr *b, bool may_be_negative_zero) {
    return nonfinite_checked(c, (Nonfinite){strict(FLOAT(c, "$0:raw / $1:raw", a, b)),
                                            sign_of_quotient(c, a, b, may_be_negative_zero),
                                            PREDICATE(c, "NOT ($0:raw <=> 0)", b)});
}

static Expr *divide(Compiler *c, Expr *dividend, Expr *divisor) {
    Nonfinite a = as_double(c, dividend), b = as_double(c, divisor);
    Expr *value = strict(FLOAT(c, "$0:raw / $1:raw", a.value, b.value));
    if (is_constant(b.value) && !b.value->value.is_null && b.value->value.real > 0)
        return as_finite_as(c, dividend, value, a.sign);
    bool is_positive = type_is_float(divisor->type) ? is_constant(divisor) && !signbit(divisor->value.real)
                                                    : divisor->range.low >= 0;
    Expr *sign = sign_of_quotient(c, signed_like(c, dividend), b.value, !is_positive);
    if (!divisor->nonfinite) return with_nonfinite(c, value, sign);
    return with_nonfinite(
        c,
        FLOAT(c, "CASE WHEN $1:raw IS NULL AND $2:raw <> 0 THEN $0:raw * 0 * $2:raw ELSE $3:raw END", a.value,
              b.value, b.sign, value),
        FLOAT(c, "CASE WHEN $0:raw IS NULL THEN 0 ELSE $1:raw END", b.value, sign));
}

static Expr *multiply(Compiler *c, Expr *left, Expr *right) {
    Expr *value = strict(FLOAT(c, "$0:raw * $1:raw", as_double(c, left).value, as_double(c, right).value));
    for (int turn = 0; turn < 2; turn++) {
        Expr *factor = as_double(c, turn ? left : right).value, *other = turn ? right : left;
        if (is_constant(factor) && !factor->value.is_null && factor->value.real > 0)
            return as_finite_as(c, other, value, other->nonfinite->sign);
    }
    return with_nonfinite(c, value, FLOAT(c, "$0:raw * $1:raw", signed_like(c, left), signed_like(c, right)));
}

static Expr *add(Compiler *c, Expr *left, Expr *right, bool subtracts) {
    Nonfinite a = as_double(c, left), b = as_double(c, right);
    Expr *value = strict(FLOAT(c, subtracts ? "$0:raw - $1:raw" : "$0:raw + $1:raw", a.value, b.value));
    if (!right->nonfinite) return as_finite_as(c, left, value, a.sign);
    if (subtracts) b.sign = FLOAT(c, "0 - $0:raw", b.sign);
    if (!left->nonfinite) return as_finite_as(c, right, value, b.sign);
    return with_nonfinite(c, value,
                          FLOAT(c,
                                "CASE WHEN $0:raw IS NOT NULL THEN $3:raw "
                                "WHEN $2:raw IS NOT NULL OR $1:raw * $3:raw > 0 THEN $1:raw ELSE 0 END",
                                a.value, a.sign, b.value, b.sign));
}

/* ---- Comparing ---- */

/* -1 or 1 for the infinities, 0 for what is finite, and NULL for NaN. */
static Expr *rank_of(Compiler *c, Expr *number) {
    if (!number->nonfinite) return whole(c, 0);
    return SPELL(c, type_of(TYPE_INT8), HELD_INT32,
                 "CASE WHEN $0:raw IS NOT NULL THEN 0 WHEN $1:raw > 0 THEN 1 WHEN $1:raw < 0 THEN -1 END",
                 number->nonfinite->value, number->nonfinite->sign);
}

static Expr *compare(Compiler *c, const Call *call, const char *symbol) {
    Expr *left = call->args[0], *right = call->args[1];
    const char *finite = arena_printf(c->arena, "$0:raw %s $1:raw", symbol);
    Expr *result = PREDICATE(c, finite, as_double(c, left).value, as_double(c, right).value);
    bool differs = strcmp(symbol, "<>") == 0;
    if (left->nonfinite && right->nonfinite)
        return PREDICATE(c, differs ? "coalesce($0:raw, $1:raw, true)" : "coalesce($0:raw, $1:raw, false)",
                         result, PREDICATE(c, finite, rank_of(c, left), rank_of(c, right)));
    if (differs || *symbol == '=')
        return PREDICATE(c, differs ? "coalesce($0:raw, true)" : "coalesce($0:raw, false)", result);
    bool wants_high = (*symbol == '>') == (left->nonfinite != NULL);
    return PREDICATE(c, wants_high ? "coalesce($0:raw, $1:raw > 0)" : "coalesce($0:raw, $1:raw < 0)", result,
                     null_witness(left->nonfinite ? left : right));
}

Expr *nonfinite_sort_key(Compiler *c, Expr *number) {
    return SPELL(c, type_with_nullable(c->arena, type_of(TYPE_FLOAT64), true), HELD_FLOAT64,
                 "coalesce($0:raw, sign(nullif($1:raw, 0)) * $2:raw)", number->nonfinite->value,
                 number->nonfinite->sign, constant_float(c, DBL_MAX));
}

/* ---- Functions ---- */

/* Names, each between spaces, with a template over the first argument's value and sign. */
typedef struct {
    const char *names, *sql;
} Rule;

static const Rule operators[] = {{" equals ", "="},  {" notEquals ", "<>"},    {" less ", "<"},
                                 {" greater ", ">"}, {" lessOrEquals ", "<="}, {" greaterOrEquals ", ">="}};
static const Rule tests[] = {
    {" isNaN ", "$0:raw IS NULL AND $1:raw = 0"}, {" isInfinite ", "$0:raw IS NULL AND $1:raw <> 0"},
    {" isFinite ", "$0:raw IS NOT NULL"},         {" isNull ", "$1:raw IS NULL"},
    {" isNotNull ", "$1:raw IS NOT NULL"},
};
/* The sign of the function's own value. */
static const Rule signs[] = {
    {" round roundBankers floor ceil trunc cbrt degrees radians __toFloat ", "$1:raw"},
    {" negate ", "0 - $1:raw"},
    {" abs ", "abs($1:raw)"},
    {" sqrt log log2 log10 log1p ", "greatest($1:raw, 0)"},
};

static const char *rule_for(const Rule *rules, size_t count, const char *spaced_name) {
    for (size_t i = 0; i < count; i++)
        if (strstr(rules[i].names, spaced_name)) return rules[i].sql;
    return NULL;
}

static Expr *apply_to_finite(Compiler *c, const Overload *overload, const Call *call, const char *sign) {
    Nonfinite both = *call->args[0]->nonfinite;
    Call finite = *call;
    finite.args = arena_copy(c->arena, call->args, call->count * sizeof *call->args);
    finite.args[0] = relabel(c, both.value, call->args[0]->type);
    Expr *result = lower_overload(c, overload, &finite), *is_finite = PREDICATE(c, tests[2].sql, both.value);
    Expr *own_sign = FLOAT(c, sign, both.value, both.sign);
    if (!result->nonfinite && is_strict_in(result, finite.args[0]))
        return as_finite_as(c, call->args[0], result, own_sign);
    Expr *null = lower(c, constant(c, call->type, (Value){.is_null = true}));
    return choose(c, call->type, &is_finite, (Expr *[]){result, with_nonfinite(c, null, own_sign)}, 1);
}

static Expr *text_of(Compiler *c, const Overload *overload, const Call *call) {
    Nonfinite both = *call->args[0]->nonfinite;
    Call finite = {call->function, &both.value, 1, call->type, call->original};
    Expr *is_finite = PREDICATE(c, tests[2].sql, both.value);
    Expr *name =
        SPELL(c, call->type, HELD_TEXT,
              "CASE WHEN $0:raw > 0 THEN 'inf' WHEN $0:raw < 0 THEN '-inf' ELSE 'nan' END", both.sign);
    return choose(c, call->type, &is_finite, (Expr *[]){lower_overload(c, overload, &finite), name}, 1);
}

Expr *lower_on_nonfinite(Compiler *c, const Overload *overload, const Call *call) {
    const char *name = call->function->name, *spaced = arena_printf(c->arena, " %s ", name), *sql;
    Expr *first = call->args[0], *last = call->args[call->count - 1];
    if (call->count == 2 && type_is_number(first->type) && type_is_number(last->type)) {
        if (strstr(" plus minus ", spaced)) return add(c, first, last, name[0] == 'm');
        if (strcmp(name, "multiply") == 0) return multiply(c, first, last);
        if (strcmp(name, "divide") == 0) return divide(c, first, last);
        if ((sql = rule_for(operators, COUNT_OF(operators), spaced))) return compare(c, call, sql);
    }
    if (!first->nonfinite || any_nonfinite(call->args + 1, call->count - 1)) return NULL;
    if ((sql = rule_for(tests, COUNT_OF(tests), spaced)))
        return PREDICATE(c, sql, first->nonfinite->value, first->nonfinite->sign);
    if ((sql = rule_for(signs, COUNT_OF(signs), spaced))) return apply_to_finite(c, overload, call, sql);
    return strcmp(name, "__text") == 0 ? text_of(c, overload, call) : NULL;
}
