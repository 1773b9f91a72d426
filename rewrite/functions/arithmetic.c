/* The operators on numbers: their result types, their values for constants, and their SQL. */
#include <math.h>

#include "rewrite/lower/lower.h"

typedef enum { PLUS, MINUS, MULTIPLY, DIVIDE, INT_DIV, MODULO } Operation;

static Operation operation_of(const Call *call) {
    return (Operation)call->function->variant;
}

static bool has_kind(const Call *call, TypeKind kind) {
    return call->args[0]->type->kind == kind || call->args[1]->type->kind == kind;
}

static bool has_float(const Call *call) {
    return has_kind(call, TYPE_FLOAT32) || has_kind(call, TYPE_FLOAT64);
}

static bool is_signed(const Type *type) {
    return type_is_number(type) && !type_is_unsigned(type);
}

static unsigned scale_of(const Expr *number) {
    return number->type->kind == TYPE_DECIMAL ? number->type->scale : 0;
}

static size_t next_width(size_t bytes) {
    return bytes < 8 ? 2 * bytes : bytes;
}

/* ---- Types ---- */

static const Type *decimal_result(Compiler *c, Operation operation, const Type *a, const Type *b) {
    if (a->kind != b->kind) return a->kind == TYPE_DECIMAL ? a : b;
    size_t width = type_width(a) > type_width(b) ? type_width(a) : type_width(b);
    unsigned precision = width == 4 ? 9 : width == 8 ? 18 : width == 16 ? 38 : 76;
    unsigned scale = operation == MULTIPLY ? a->scale + b->scale : a->scale > b->scale ? a->scale : b->scale;
    if (operation >= DIVIDE && b->scale > a->scale)
        return fail(c, CH_ARGUMENT_OUT_OF_BOUND, "Decimal result's scale is less than argument's one")->type;
    if (scale > precision) return fail(c, CH_ARGUMENT_OUT_OF_BOUND, "Scale %u is out of bounds", scale)->type;
    return type_decimal(c->arena, precision, scale);
}

static const Type *operator_type(Compiler *c, Call *call) {
    const Type *a = call->args[0]->type, *b = call->args[1]->type;
    Operation operation = operation_of(call);
    bool any_signed = is_signed(a) || is_signed(b);
    if (has_kind(call, TYPE_UNKNOWN)) return type_of(operation == DIVIDE ? TYPE_FLOAT64 : TYPE_UNKNOWN);
    if (operation == INT_DIV) return type_integer(any_signed, type_width(a));
    if (has_float(call)) return type_of(TYPE_FLOAT64);
    if (has_kind(call, TYPE_DECIMAL)) return decimal_result(c, operation, a, b);
    if (operation == DIVIDE) return type_of(TYPE_FLOAT64);
    if (operation == MODULO)
        return type_integer(is_signed(a), is_signed(a) ? next_width(type_width(b)) : type_width(b));
    return type_integer(any_signed || operation == MINUS,
                        next_width(type_width(a) > type_width(b) ? type_width(a) : type_width(b)));
}

/* The type that an operand of a division takes first. C++ converts them for %, and intDiv makes them signed.
 */
static const Type *division_operand_type(const Call *call, size_t index) {
    const Type *own = call->args[index]->type, *other = call->args[1 - index]->type;
    if (is_signed(own) == is_signed(other)) return own;
    size_t width = type_width(own), other_width = type_width(other);
    if (operation_of(call) == INT_DIV)
        return !is_signed(own) && (index == 0 || width >= other_width) ? type_integer(true, width) : own;
    bool becomes_unsigned = is_signed(own) && other_width >= 4 && other_width >= width && other_width <= 8;
    return becomes_unsigned ? other : own;
}

/* ---- Constants ---- */

/* False if the result is more than an Int128. */
static bool compute(Operation operation, Int128 a, Int128 b, Int128 *result) {
    if (operation == PLUS) return !__builtin_add_overflow(a, b, result);
    if (operation == MINUS) return !__builtin_sub_overflow(a, b, result);
    if (operation == MULTIPLY) return !__builtin_mul_overflow(a, b, result);
    if (a == INT128_LOWEST && b == -1) return false;
    *result = operation == MODULO ? a % b : a / b;
    return true;
}

static Expr *division_by_zero(Compiler *c) {
    return fail(c, CH_ILLEGAL_DIVISION, "Division by zero");
}

static Expr *fold_floats(Compiler *c, const Call *call) {
    double a = cast_to(c, call->args[0], type_of(TYPE_FLOAT64))->value.real;
    double b = cast_to(c, call->args[1], type_of(TYPE_FLOAT64))->value.real;
    switch (operation_of(call)) {
    case PLUS: return constant_float(c, a + b);
    case MINUS: return constant_float(c, a - b);
    case MULTIPLY: return constant_float(c, a * b);
    case DIVIDE: return constant_float(c, a / b);
    case MODULO: return constant_float(c, a - trunc(a / b) * b);
    case INT_DIV: break;
    }
    Range range = type_range(call->type);
    if (b == 0) return division_by_zero(c);
    if (!(a / b > (double)range.low && a / b < (double)range.high) || !isfinite(b))
        return fail(c, CH_ILLEGAL_DIVISION, "Cannot perform integer division: the result is out of range");
    return constant_of(c, call->type, (Int128)(a / b));
}

static bool scale_up(Int128 *value, unsigned digits) {
    return digits <= 38 && !__builtin_mul_overflow(*value, power_of_ten(digits), value);
}

/* Digits that the dividend gains. ClickHouse does not scale the divisor, even for a remainder. */
static unsigned dividend_shift(const Call *call) {
    unsigned a = scale_of(call->args[0]), b = scale_of(call->args[1]);
    if (operation_of(call) == MODULO) return a > b ? 0 : b - a;
    return call->args[0]->type->kind == TYPE_DECIMAL ? b : 2 * b;
}

static Expr *fold_decimals(Compiler *c, const Call *call) {
    Operation operation = operation_of(call);
    Int128 a = call->args[0]->value.integer, b = call->args[1]->value.integer, result = 0;
    if (operation == INT_DIV) return NULL;
    if (operation >= DIVIDE && !b) return division_by_zero(c);
    bool fits = operation >= DIVIDE
                    ? scale_up(&a, dividend_shift(call))
                    : operation == MULTIPLY || (scale_up(&a, call->type->scale - scale_of(call->args[0])) &&
                                                scale_up(&b, call->type->scale - scale_of(call->args[1])));
    Range range = type_range(call->type);
    if (fits && range_has(range, a) && compute(operation, a, b, &result) && range_has(range, result))
        return constant_of(c, call->type, result);
    return type_width(call->type) > 16 ? NULL : fail(c, CH_DECIMAL_OVERFLOW, "Decimal math overflow");
}

static Expr *fold_integers(Compiler *c, const Call *call) {
    Operation operation = operation_of(call);
    Int128 a = call->args[0]->value.integer, b = call->args[1]->value.integer, result = 0;
    if (operation >= INT_DIV) {
        if (!b) return division_by_zero(c);
        if (b == -1 && a < 0 && a == type_range(call->args[0]->type).low)
            return fail(c, CH_ILLEGAL_DIVISION, "Division of minimal signed number by minus one");
        a = cast_to(c, call->args[0], division_operand_type(call, 0))->value.integer;
        b = cast_to(c, call->args[1], division_operand_type(call, 1))->value.integer;
    }
    if (failed(c)) return failure(c);
    bool is_exact = compute(operation, a, b, &result);
    if (!is_exact && type_width(call->type) > 8 && call->type->kind != TYPE_INT128)
        return refuse(c, "A constant of more than 127 bits is not supported");
    return cast_to(c, constant_of(c, type_of(TYPE_INT128), result), call->type);
}

static Expr *fold_operator(Compiler *c, const Call *call) {
    if (has_float(call) || call->type->kind == TYPE_FLOAT64) return fold_floats(c, call);
    return has_kind(call, TYPE_DECIMAL) ? fold_decimals(c, call) : fold_integers(c, call);
}

/* ---- SQL ---- */

static const char *const infix[] = {
    [PLUS] = "$0:raw + $1:raw", [MINUS] = "$0:raw - $1:raw", [MULTIPLY] = "$0:raw * $1:raw"};

static Range exact_range(Operation operation, Range a, Range b) {
    const Int128 corners[4][2] = {{a.low, b.low}, {a.low, b.high}, {a.high, b.low}, {a.high, b.high}};
    Range range = {INT128_HIGHEST, INT128_LOWEST};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        Int128 value = 0;
        if (!compute(operation, corners[i][0], corners[i][1], &value))
            return (Range){a.low >= 0 && b.low >= 0 && operation != MINUS ? 0 : INT128_LOWEST,
                           INT128_HIGHEST};
        range = range_union(range, (Range){value, value});
    }
    return range;
}

/* Makes sure that one operand is held at least this widely. A constant is the cheaper one to widen. */
static void widen_one(Compiler *c, Expr **operands, Held held) {
    for (size_t i = 0; i < 2; i++) operands[i] = hold_integer(c, operands[i]);
    if (operands[0]->held >= held || operands[1]->held >= held) return;
    size_t chosen = is_constant(operands[1]);
    operands[chosen] = hold(c, operands[chosen], held);
}

static Expr *wrapped(Compiler *c, Expr *exact, Range range, const Type *type) {
    exact = narrowed(c, exact, range);
    return range_within(exact->range, type_range(type)) ? relabel(c, exact, type) : cast_to(c, exact, type);
}

static Expr *lower_integers(Compiler *c, const Call *call) {
    Expr *operands[] = {call->args[0], call->args[1]};
    Range range = exact_range(operation_of(call), operands[0]->range, operands[1]->range),
          int64 = {INT64_MIN, INT64_MAX};
    /* In the backend's own Int64 an overflow either wraps or is an error, and the rest is five times faster.
     */
    if (call->type->kind == TYPE_INT64 &&
        range_within(range_union(operands[0]->range, operands[1]->range), int64)) {
        for (size_t i = 0; i < 2; i++)
            if (hold_integer(c, operands[i])->held == HELD_WIDE)
                operands[i] = hold(c, operands[i], HELD_INT64);
        if (!range_within(range, int64)) range = int64;
    }
    if (range.high == INT128_HIGHEST && c->dialect->wide_wraps) range.low = INT128_LOWEST;
    Held held = held_for_range(range);
    widen_one(c, operands, held);
    for (size_t i = 0; i < 2; i++)
        if (operands[i]->held > held) held = operands[i]->held;
    if (held != HELD_WIDE && (!operands[0]->held || !operands[1]->held)) held = HELD_NONE;
    Expr *exact = strict(spell_with(c, type_of(TYPE_INT128), held, infix[operation_of(call)], operands, 2));
    return type_width(call->type) > 16 ? relabel(c, exact, call->type) : wrapped(c, exact, range, call->type);
}

static Int128 magnitude(Range range) {
    if (range.low == INT128_LOWEST) return INT128_HIGHEST;
    return -range.low > range.high ? -range.low : range.high;
}

static Expr *lower_integer_division(Compiler *c, const Call *call) {
    Expr *operands[2];
    for (size_t i = 0; i < 2; i++)
        operands[i] = lower(c, cast_to(c, call->args[i], division_operand_type(call, i)));
    if (is_constant(operands[1]) && !operands[1]->value.integer) return division_by_zero(c);
    Range a = operands[0]->range, b = operands[1]->range;
    Int128 most = magnitude(a);
    Range range = {a.low < 0 || b.low < 0 ? -most : 0, most};
    if (operation_of(call) == MODULO) {
        if (magnitude(b) - 1 < most) most = magnitude(b) - 1;
        range = (Range){a.low < 0 ? -most : 0, most};
    } else if (b.low > 0) {
        range = exact_range(INT_DIV, a, b);
    }
    widen_one(c, operands, HELD_INT16);
    Expr *exact = call_with(c, operation_of(call) == MODULO ? "__remainder" : "__quotient", operands, 2);
    return type_width(call->type) > 16 ? relabel(c, exact, call->type) : wrapped(c, exact, range, call->type);
}

/* Whether a float operand may be infinite or NaN. */
static bool is_unbounded(const Expr *number) {
    return type_is_float(number->type) && (!is_constant(number) || !isfinite(number->value.real));
}

static bool may_be_zero(const Expr *number) {
    if (!type_is_float(number->type)) return range_has(number->range, 0);
    return !is_constant(number) || number->value.real == 0;
}

static Expr *as_float(Compiler *c, Expr *number) {
    if (number->type->kind == TYPE_UNKNOWN)
        return SPELL(c, type_of(TYPE_FLOAT64), HELD_FLOAT64, "CAST($0:raw AS $type)", number);
    return hold(c, cast_to(c, number, type_of(TYPE_FLOAT64)), HELD_FLOAT64);
}

static Expr *lower_floats(Compiler *c, const Call *call) {
    Operation operation = operation_of(call);
    Expr *a = as_float(c, call->args[0]), *b = as_float(c, call->args[1]);
    if (operation == MODULO) return DEFINE(c, "$0 - trunc($0 / $1) * $1", a, b);
    if (operation == INT_DIV) {
        Expr *quotient = lower(c, DEFINE(c, "$0 / $1", a, b));
        Range range = type_range(call->type);
        Expr *fits = DEFINE(c, "$0 > $1 AND $0 < $2", quotient, constant_float(c, (double)range.low),
                            constant_float(c, (double)range.high));
        Expr *error =
            lower_failure(c, call->type, CH_ILLEGAL_DIVISION, "Cannot perform integer division", quotient);
        return choose(c, call->type, &fits, (Expr *[]){cast_to(c, quotient, call->type), error}, 1);
    }
    if (operation == DIVIDE && (call->args[1]->type->kind == TYPE_UNKNOWN || may_be_zero(call->args[1])))
        return CALL(c, type_is_float(call->args[1]->type) ? "__divideFloats" : "__divideByWhole", a, b);
    Expr *result = strict(
        SPELL(c, call->type, HELD_FLOAT64, operation == DIVIDE ? "$0:raw / $1:raw" : infix[operation], a, b));
    bool left = is_unbounded(call->args[0]), right = is_unbounded(call->args[1]);
    result->maybe_nan = a->maybe_nan || b->maybe_nan || (left && right) ||
                        (operation == MULTIPLY &&
                         ((left && may_be_zero(call->args[1])) || (right && may_be_zero(call->args[0]))));
    return result;
}

/* Ten to the power `digits`, or to minus that. */
static Expr *decimal_power(Compiler *c, unsigned digits, bool is_negative) {
    if (digits > 37) return refuse(c, "Function %s is not supported for a scale of %u", c->function, digits);
    return is_negative && digits ? constant_of(c, type_decimal(c->arena, 38, digits), 1)
                                 : constant_integer(c, power_of_ten(digits));
}

static Expr *shifted(Compiler *c, Expr *number, unsigned digits, bool is_negative, const Type *type) {
    if (!digits) return strict(SPELL(c, type, HELD_DECIMAL, "$0:decimal", number));
    return strict(
        SPELL(c, type, HELD_DECIMAL, "$0:decimal * $1", number, decimal_power(c, digits, is_negative)));
}

static Expr *lower_decimals(Compiler *c, const Call *call) {
    Operation operation = operation_of(call);
    Expr *a = hold_usual(c, call->args[0]), *b = hold_usual(c, call->args[1]);
    if (operation < DIVIDE) return strict(SPELL(c, call->type, HELD_DECIMAL, infix[operation], a, b));
    if (is_constant(b) && !b->value.integer) return division_by_zero(c);
    if (operation == DIVIDE)
        return relabel(
            c, CALL(c, "__divideDecimals", a, b, constant_default(c, type_bare(c->arena, call->type))),
            call->type);
    const Type *whole = type_decimal(c->arena, 38, 0);
    if (operation == INT_DIV)
        return cast_to(c, CALL(c, "__divideDecimals", a, b, constant_default(c, whole)), call->type);
    Expr *remainder = CALL(c, "__remainder", shifted(c, a, call->type->scale, false, whole),
                           shifted(c, b, scale_of(b), false, whole));
    return shifted(c, remainder, call->type->scale, true, call->type);
}

static Expr *lower_operator(Compiler *c, const Call *call) {
    Operation operation = operation_of(call);
    if (call->type->kind == TYPE_UNKNOWN && operation > DIVIDE)
        return relabel(c, call_with(c, operation == MODULO ? "__remainder" : "__quotient", call->args, 2),
                       call->type);
    if (call->type->kind == TYPE_UNKNOWN)
        return strict(SPELL(c, call->type, HELD_NONE, infix[operation], hold_usual(c, call->args[0]),
                            hold_usual(c, call->args[1])));
    if (has_float(call) || call->type->kind == TYPE_FLOAT64) return lower_floats(c, call);
    if (has_kind(call, TYPE_DECIMAL)) return lower_decimals(c, call);
    return operation < DIVIDE ? lower_integers(c, call) : lower_integer_division(c, call);
}

/* ---- Of one operand ---- */

static const Type *negated_type(Compiler *c, Call *call) {
    (void)c;
    const Type *type = call->args[0]->type;
    return type_is_unsigned(type) ? type_integer(true, next_width(type_width(type))) : type;
}

static Expr *fold_negate(Compiler *c, const Call *call) {
    Value value = call->args[0]->value;
    if (type_is_float(call->type)) return constant(c, call->type, (Value){.real = -value.real});
    Int128 negated = (Int128) - (UInt128)value.integer;
    if (!type_is_integer(call->type)) return constant_of(c, call->type, negated);
    return cast_to(c, constant_of(c, type_of(TYPE_INT128), negated), call->type);
}

/* A sign or abs of an integer, computed where the result has room. */
static Expr *lower_with_room(Compiler *c, const Call *call, const char *template, Range range) {
    Expr *number = hold_usual(c, call->args[0]);
    if (!type_is_integer(number->type)) {
        Expr *result = strict(SPELL(c, call->type, number->held, template, number));
        result->maybe_nan = number->maybe_nan;
        return result;
    }
    if (number->held < held_for_range(range)) number = hold(c, number, held_for_range(range));
    return wrapped(c, strict(SPELL(c, type_of(TYPE_INT128), number->held, template, number)), range,
                   call->type);
}

static Expr *lower_negate(Compiler *c, const Call *call) {
    Range range = exact_range(MINUS, (Range){0, 0}, call->args[0]->range);
    if (call->args[0]->type->kind == TYPE_INT64) range = range_overlap(range, type_range(call->type));
    return lower_with_room(c, call, "- $0:raw", range);
}

static const Type *absolute_type(Compiler *c, Call *call) {
    (void)c;
    const Type *type = call->args[0]->type;
    return type_is_integer(type) ? type_integer(false, type_width(type)) : type;
}

static Expr *fold_abs(Compiler *c, const Call *call) {
    Value value = call->args[0]->value;
    if (type_is_float(call->type)) return constant(c, call->type, (Value){.real = fabs(value.real)});
    return value.integer == INT128_LOWEST
               ? NULL
               : constant_of(c, call->type, value.integer < 0 ? -value.integer : value.integer);
}

static Expr *lower_abs(Compiler *c, const Call *call) {
    Expr *number = call->args[0];
    if (type_is_integer(number->type) && number->range.low >= 0) return number;
    return lower_with_room(c, call, "abs($0:raw)", (Range){0, magnitude(number->range)});
}

static Expr *fold_is_nan(Compiler *c, const Call *call) {
    return constant_integer(c, type_is_float(call->args[0]->type) && isnan(call->args[0]->value.real));
}

static Expr *lower_is_nan(Compiler *c, const Call *call) {
    Expr *number = call->args[0];
    if (!type_is_float(number->type) || !number->maybe_nan || !c->dialect->has_nan)
        return constant_integer(c, 0);
    return strict(PREDICATE(c, "$0:raw = $1:raw", number, constant_float(c, NAN)));
}

static Expr *lower_is_infinite(Compiler *c, const Call *call) {
    bool can_be = type_is_float(call->args[0]->type) && c->dialect->has_nan;
    return can_be ? DEFINE(c, "abs($0) = inf", call->args[0]) : constant_integer(c, 0);
}

static const Type *positive_modulo_type(Compiler *c, Call *call) {
    const Type *type = CALL(c, "modulo", expr_parameter(c, "", call->args[0]->type),
                            expr_parameter(c, "", call->args[1]->type))
                           ->type;
    return type_is_integer(type) ? type_integer(false, type_width(call->args[1]->type)) : type;
}

#define NUMBERS "Number|Unknown, Number|Unknown"
#define OPERATOR(name, operation) \
    { \
        name, NUMBERS, .resolve = operator_type, .fold = fold_operator, .lower = lower_operator, \
                       .variant = (operation) \
    }
#define ON_ADDRESSES(name) \
    {name, "IPv4, Number", .means = name "(toUInt32($0), $1)"}, { \
        name, "Number, IPv4", .means = name "($0, toUInt32($1))" \
    }
/* Whether an integer division fails: by zero, or of the lowest integer by -1. */
#define CANNOT_DIVIDE \
    "if(toTypeName($0) IN ('Int8', 'Int16', 'Int32', 'Int64'), $1 = 0 OR ($1 = -1 AND $0 = __lowest($0)), " \
    "$1 = 0)"
#define DIVISOR_OR_NULL "if(" CANNOT_DIVIDE ", __defaultOf(toNullable($1)), toNullable($1))"

static Expr *fold_lowest(Compiler *c, const Call *call) {
    return constant_of(c, call->type, type_range(call->type).low);
}

const Function arithmetic_functions[] = {
    OPERATOR("plus", PLUS),
    OPERATOR("minus", MINUS),
    OPERATOR("multiply", MULTIPLY),
    OPERATOR("divide", DIVIDE),
    OPERATOR("intDiv", INT_DIV),
    OPERATOR("modulo", MODULO),
    ON_ADDRESSES("plus"),
    ON_ADDRESSES("minus"),
    ON_ADDRESSES("intDiv"),
    ON_ADDRESSES("modulo"),
    {"modulo", "Date, Int|Float", .means = "toUInt16($0) % $1"},
    {"modulo", "DateTime, Int|Float", .means = "toUInt32($0) % $1"},
    {"negate", "Number|Unknown", .resolve = negated_type, .fold = fold_negate, .lower = lower_negate},
    {"negate", "Interval", .resolve = negated_type, .fold = fold_negate, .lower = lower_negate},
    {"abs", "Number|Unknown", .resolve = absolute_type, .fold = fold_abs, .lower = lower_abs},

    {"intDivOrZero", "Number, Number",
     .means = "if(" CANNOT_DIVIDE ", __defaultOf(intDiv($0, __column($1))), intDiv($0, $1))"},
    {"intDivOrNull", "Number, Number",
     .means = "if(" CANNOT_DIVIDE
              ", __defaultOf(toNullable(intDiv($0, __column($1)))), toNullable(intDiv($0, $1)))"},
    {"moduloOrZero", "Int|Decimal, Int|Decimal",
     .means = "if($1 = 0, __defaultOf($0 % __column($1)), $0 % $1)"},
    {"moduloOrZero", "Number, Number", .means = "$0 % $1"},
    {"moduloOrNull", "Number, Number", .means = "$0 % " DIVISOR_OR_NULL},
    {"divideOrNull", "Number, Number", .means = "$0 / nullIf($1, 0)"},
    {"positiveModulo", "Int|Float, Int|Float", .resolve = positive_modulo_type,
     .means = "if(($0 % $1 AS r) < 0, r + abs($1), r)"},
    {"positiveModuloOrNull", "Int|Float, Int|Float", .means = "positiveModulo($0, " DIVISOR_OR_NULL ")"},

    {"isNaN", "Int|Float", .result = "UInt8", .fold = fold_is_nan, .lower = lower_is_nan},
    {"isInfinite", "Int|Float", .result = "UInt8", .means = "abs($0) = inf", .lower = lower_is_infinite},
    {"isFinite", "Int|Float", .result = "UInt8", .means = "NOT (isInfinite($0) OR isNaN($0))"},
    {"ifNotFinite", "Int|Float, Any", .result = "common($0, $1)", .means = "if(isFinite($0), $0, $1)",
     .flags = SEES_NULLS},

    {"__lowest", "Int", .result = "$0", .flags = OF_TYPES, .fold = fold_lowest},
    /* Toward zero, and what that leaves. Both fail on zero. A remainder is also taken of whole Decimals. */
    {"__quotient", "Any, Any", .result = "Int128"},
    {"__remainder", "Any, Any", .result = "Int128"},
    /* Cut to the scale of $2. It fails on zero. */
    {"__divideDecimals", "Int|Decimal, Int|Decimal, Decimal", .result = "$2"},
    /* By zero they give an infinity or NaN. A whole divisor is never -0. */
    {"__divideFloats", "Float, Float", .result = "Float64"},
    {"__divideByWhole", "Float, Float", .result = "Float64", .means = "__divideFloats($0, $1)"},
    {0},
};
