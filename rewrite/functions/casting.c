/* The primitives of conversion (cast.h), which each dialect spells, and the helpers over them. */
#include <math.h>

#include "rewrite/functions/cast.h"

Expr *fold_by_lowering(Compiler *c, const Call *call) {
    const char *outer = c->function;
    if (!outer) c->function = call->function->name;
    Expr *result = call->function->lower(c, call);
    if (result) result = lower(c, result);
    c->function = outer;
    return result && is_constant(result) ? result : NULL;
}

Expr *retyped(Compiler *c, Expr *value, const Type *type, Range range) {
    value = lower(c, value);
    if (failed(c)) return value;
    if (is_constant(value)) return lower(c, constant(c, type, value->value));
    if (type_equal(value->type, type) && range_within(range, value->range)) return narrowed(c, value, range);
    /* By way of another type, relabel gives a node of its own. */
    Expr *alias = relabel(c, value, type_of(TYPE_UNKNOWN));
    if (alias == value) alias = relabel(c, value, type);
    alias->type = type;
    alias->range = range;
    return alias;
}

static const Type *integer_for(Range range) {
    return type_of(range_within(range, type_range(type_of(TYPE_INT64))) ? TYPE_INT64 : TYPE_INT128);
}

Expr *number_of(Compiler *c, Expr *value) {
    value = lower(c, value);
    const Type *type = integer_for(value->range);
    if (is_constant(value)) return retyped(c, value, type, value->range);
    if (value->type->kind == TYPE_DECIMAL)
        return narrowed(c, CALL(c, "__digits", value, sample_of(c, type)), value->range);
    return retyped(c, hold_integer(c, value), type, value->range);
}

Expr *from_number(Compiler *c, Expr *number, const Type *type) {
    number = lower(c, number);
    Range range = range_overlap(number->range, type_range(type));
    if (range.low > range.high) range = number->range;
    if (is_constant(number)) return retyped(c, number, type, range);
    if (type->kind == TYPE_DECIMAL)
        return narrowed(c, CALL(c, "__fromDigits", number, sample_of(c, type)), range);
    number = hold_integer(c, number);
    if (!type_is_integer(type) && (!number->held || number->held == HELD_WIDE))
        number = hold(c, number, HELD_INT64);
    return retyped(c, number, type, range);
}

Expr *wrapped(Compiler *c, Expr *integer, const Type *type) {
    integer = lower(c, integer);
    bool is_unbounded = type_width(type) >= 16 && (!type_is_unsigned(type) || integer->range.low >= 0);
    if (is_unbounded || range_within(integer->range, type_range(type))) return relabel(c, integer, type);
    if (type_width(type) < 16) return lower(c, CALL(c, "__wrap", integer, sample_of(c, type)));
    return checked(c, relabel(c, integer, type), is_within(c, integer, type_range(type)), CH_NOT_IMPLEMENTED,
                   "A negative number cannot become an unsigned integer of 128 or 256 bits");
}

Expr *clamped(Compiler *c, Expr *value, Range range) {
    value = lower(c, value);
    const Type *type = value->type;
    Range own = value->range;
    if (failed(c) || range_within(own, range)) return value;
    if (own.high <= range.low || own.low >= range.high)
        return lower(c, constant_of(c, type, own.high <= range.low ? range.low : range.high));
    if (own.low < range.low) value = CALL(c, "greatest", value, constant_of(c, type, range.low));
    if (own.high > range.high) value = CALL(c, "least", value, constant_of(c, type, range.high));
    return retyped(c, value, type, range_overlap(own, range));
}

Expr *is_within(Compiler *c, Expr *value, Range range) {
    value = lower(c, value);
    Range own = value->range;
    if (failed(c) || range_within(own, range) || own.high < range.low || own.low > range.high)
        return constant_integer(c, range_within(own, range));
    ExprList ends = {0};
    if (own.low < range.low)
        vec_push(c->arena, &ends, CALL(c, "greaterOrEquals", value, constant_of(c, value->type, range.low)));
    if (own.high > range.high)
        vec_push(c->arena, &ends, CALL(c, "lessOrEquals", value, constant_of(c, value->type, range.high)));
    return ends.count == 1 ? ends.items[0] : call_with(c, "and", ends.items, ends.count);
}

Expr *either(Compiler *c, const Type *type, Expr *condition, Expr *then, Expr *otherwise) {
    return choose(c, type, &condition, (Expr *[]){then, otherwise}, 1);
}

Expr *checked(Compiler *c, Expr *value, Expr *condition, ErrorCode code, const char *message) {
    Expr *test = lower_condition(c, condition);
    if (failed(c)) return test;
    if (is_constant(test)) return test->value.integer ? lower(c, value) : fail(c, code, "%s", message);
    value = lower(c, value);
    Expr *error = lower_failure(c, value->type, code, message, test);
    if (has_several_parts(value->type)) return either(c, value->type, test, value, error);
    Expr *guarded = either(c, value->type, test, value, hold(c, error, value->held));
    return retyped(c, guarded, value->type, value->range);
}

Expr *refuse_unknown(Compiler *c, const Expr *value) {
    while (value->count) value = value->args[0];
    const char *name = value->kind == EXPR_VAR ? value->var->name : "COLUMN";
    if (strncmp(c->function, "__", 2) == 0)
        return refuse(c, "The answer depends on the type of `%s`: give a schema, or the hint %s=TYPE", name,
                      name);
    return refuse(c, "Function %s depends on the type of `%s`: give a schema, or the hint %s=TYPE",
                  c->function, name, name);
}

/* ---- The primitives ---- */

static Expr *fold_same_number(Compiler *c, const Call *call) {
    return constant(c, call->type, call->args[0]->value);
}

static Expr *fold_wrap(Compiler *c, const Call *call) {
    Range limits = type_range(call->type);
    UInt128 offset = (UInt128)call->args[0]->value.integer - (UInt128)limits.low;
    return constant_of(c, call->type, (Int128)(offset & (UInt128)(limits.high - limits.low)) + limits.low);
}

static Expr *lower_wrap(Compiler *c, const Call *call) {
    Range limits = type_range(call->type), own = call->args[0]->range;
    const Type *wide = type_of(TYPE_INT128);
    Int128 size = limits.high - limits.low + 1;
    const char *formula = own.low >= 0 && !limits.low ? "$0 % $1" : "(($0 % $1 + $1 - $2) % $1) + $2";
    if (range_within(own, (Range){limits.low - size, limits.high})) formula = "if($0 < $2, $0 + $1, $0)";
    if (range_within(own, (Range){limits.low, limits.high + size})) formula = "if($0 > $3, $0 - $1, $0)";
    Expr *result = DEFINE(c, formula, retyped(c, call->args[0], wide, own), constant_of(c, wide, size),
                          constant_of(c, wide, limits.low), constant_of(c, wide, limits.high));
    return hold(c, retyped(c, result, call->type, limits), held_for_range(limits));
}

static Expr *fold_to_float(Compiler *c, const Call *call) {
    const Expr *number = call->args[0];
    bool is_real = type_is_float(number->type);
    double value = is_real ? number->value.real : (double)number->value.integer;
    if (call->type->kind == TYPE_FLOAT32) value = is_real ? (float)value : (float)number->value.integer;
    return constant(c, call->type, (Value){.real = value});
}

/* What the integer cannot hold becomes its lowest value, as on the processors that ClickHouse runs on. */
static Expr *fold_truncate(Compiler *c, const Call *call) {
    const Expr *number = call->args[0];
    if (number->type->scale > 38) return constant_of(c, call->type, 0);
    if (!type_is_float(number->type))
        return constant_of(c, call->type, number->value.integer / power_of_ten(number->type->scale));
    double whole = trunc(number->value.real), lowest = (double)type_range(call->type).low;
    if (!isfinite(whole))
        return fail(c, CH_CANNOT_CONVERT_TYPE, "Unexpected inf or nan to integer conversion");
    bool fits = whole >= lowest && whole < -lowest;
    if (!fits && type_width(call->type) > 8)
        return refuse(c, "A constant of more than 128 bits is not supported");
    return constant_of(c, call->type, (Int128)(fits ? whole : lowest));
}

static Expr *fold_to_decimal(Compiler *c, const Call *call) {
    unsigned from = call->args[0]->type->scale, to = call->type->scale;
    Int128 digits = call->args[0]->value.integer;
    if (from > 38 || to > 38) return NULL;
    if (to < from) return constant_of(c, call->type, digits / power_of_ten(from - to));
    if (__builtin_mul_overflow(digits, power_of_ten(to - from), &digits)) return NULL;
    return constant_of(c, call->type, digits);
}

static Expr *fold_text(Compiler *c, const Call *call) {
    Type type = *call->args[0]->type;
    if (type_is_time(&type)) type.zone = "UTC";
    Buf text = {0};
    value_write(&text, &type, &call->args[0]->value, TEXT_RAW, &default_settings);
    return constant_text(c, buf_finish(&text, c->arena));
}

static Expr *lower_number_of(Compiler *c, const Call *call) {
    return number_of(c, call->args[0]);
}

static Expr *lower_from_number(Compiler *c, const Call *call) {
    return from_number(c, call->args[0], call->args[1]->type);
}

/* A last argument of any type is a sample of the result's type. */
const Function casting_functions[] = {
    /* The low bits of an integer, for a result of up to 64. */
    {"__wrap", "Int, const Int", .result = "$1", .fold = fold_wrap, .lower = lower_wrap},
    /* The nearest float. */
    {"__toFloat", "Int|Float|Unknown, const Float", .result = "$1", .fold = fold_to_float},
    /* The whole part, as Int32, Int64 or Int128. It must raise an error for what that type cannot hold. */
    {"__truncate", "Float|Decimal, const Int", .result = "$1", .fold = fold_truncate},
    /* The same number, without the digits past the new scale. It is known to fit. */
    {"__toDecimal", "Int|Decimal, const Decimal", .result = "$1", .fold = fold_to_decimal},
    /* A Decimal times ten to the power of its scale, and the reverse. */
    {"__digits", "Decimal, const Int", .result = "$1", .fold = fold_same_number},
    {"__fromDigits", "Int, const Decimal", .result = "$1", .fold = fold_same_number},

    /* As ClickHouse writes it. A Decimal has no trailing zeros. A time is whole seconds, in UTC. */
    {"__text", "Number|Temporal|UUID|IPv4|IPv6", .result = "String", .fold = fold_text},
    /* The backend's own reading of a text that is known to be well formed: an integer or Decimal in plain
     * digits (an exponent too for Decimal and Float), inf or nan, an ISO date or time in UTC, a UUID with
     * dashes, or an address. A Decimal loses the digits past its scale. */
    {"__read", "String|Unknown, const Any", .result = "$1"},
    /* A column that may hold times, their text, or seconds since 1970. It must fail for what it cannot read.
     */
    {"__anyTime", "Unknown", .result = "DateTime", .means = "__read($0, toDateTime(0))"},
    /* Whether a pattern matches, and its first group ('' if none). The patterns are chshift's own,
     * with nothing but anchors, groups, |, classes of ASCII, and greedy counts: they need no translation. */
    {"__fits", "String, const String", .result = "UInt8", .range = "0..1"},
    {"__group", "String, const String", .result = "String"},

    /* number_of and from_number, for definitions. */
    {"__number", "Scalar", .result = "Int64", BUILT_BY(lower_number_of)},
    {"__fromNumber", "Int, const Scalar", .result = "$1", BUILT_BY(lower_from_number)},
    {0},
};
