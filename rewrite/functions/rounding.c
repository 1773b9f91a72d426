/* Rounding to decimal places, and to other steps. */
#include <math.h>

#include "rewrite/functions/calendar.h"

typedef enum { NEAREST, NEAREST_EVEN, DOWN, UP, TOWARD_ZERO } Rounding;

static Expr *fold_whole(Compiler *c, const Call *call) {
    static double (*const functions[])(double) = {
        [NEAREST_EVEN] = nearbyint, [DOWN] = floor, [UP] = ceil, [TOWARD_ZERO] = trunc};
    return constant_float(c, functions[call->function->variant](call->args[0]->value.real));
}

/* In the float's own precision, as ClickHouse scales, rounds and scales back. A float's tie goes to even. */
static Expr *round_float(Compiler *c, Expr *number, Expr *places, Rounding rounding) {
    static const char *const primitives[] = {"__roundEven", "__roundEven", "__floor", "__ceil", "__trunc"};
    const Type *type = number->type;
    bool is_whole = is_constant(places) && !places->value.integer;
    Expr *result;
    if (is_whole) {
        result = CALL(c, primitives[rounding], convert(c, number, type_of(TYPE_FLOAT64), NULL));
    } else {
        /* ClickHouse's powers of ten are integers of 64 bits, and stop growing there. */
        Expr *scale = convert(c, DEFINE(c, "least(exp10(least(abs($0), 20)), 18446744073709551615.)", places),
                              type, NULL);
        Expr *is_fine = DEFINE(c, "$0 > 0", places);
        Expr *scaled = convert(c, DEFINE(c, "if($2, $0 * $1, $0 / $1)", number, scale, is_fine), type, NULL);
        Expr *whole = CALL(c, primitives[rounding], convert(c, scaled, type_of(TYPE_FLOAT64), NULL));
        result = DEFINE(c, "if($2, $0 / $1, $0 * $1)", whole, scale, is_fine);
    }
    result = convert(c, result, type, NULL);
    if (result->kind == EXPR_SQL) result->maybe_nan = number->maybe_nan;
    return result;
}

/* The number is first moved so that division toward zero rounds it. An integer wraps as it moves. */
static Expr *round_integer(Compiler *c, Expr *number, const Type *type, Int128 step, Rounding rounding) {
    static const char *const moves[] = {[NEAREST] = "if($0 < 0, $0 - $1, $0)",
                                        [NEAREST_EVEN] = "if($0 < 0, $0 - $1, $0)",
                                        [DOWN] = "if($0 < 0, $0 - $1 + 1, $0)",
                                        [UP] = "if($0 < 0, $0, $0 + $1 - 1)",
                                        [TOWARD_ZERO] = "$0"};
    const Type *wide = type_of(step > INT64_MAX ? TYPE_INT128 : TYPE_INT64);
    Expr *size = constant_of(c, wide, step), *moved = number;
    if (number->range.low < 0 || rounding == UP) moved = DEFINE(c, moves[rounding], number, size);
    if (type_is_integer(type)) moved = number_of(c, wrapped(c, moved, type));
    if (rounding <= NEAREST_EVEN) moved = CALL(c, "plus", moved, constant_of(c, wide, step / 2));
    if (type_is_integer(type) && type_width(type) >= 4) moved = number_of(c, wrapped(c, moved, type));
    return DEFINE(c,
                  rounding == NEAREST_EVEN ? "((intDiv($0, $1) AS q) - if($0 % $1 = 0, q % 2, 0)) * $1"
                                           : "intDiv($0, $1) * $1",
                  moved, size);
}

static Expr *lower_round(Compiler *c, const Call *call) {
    Expr *number = lower(c, call->args[0]), *places = lower(c, call->args[1]);
    const Type *type = number->type;
    Rounding rounding = (Rounding)call->function->variant;
    if (type->kind == TYPE_UNKNOWN) return refuse_unknown(c, number);
    if (is_constant(places) && places->value.integer != (int16_t)places->value.integer)
        return fail(c, CH_ARGUMENT_OUT_OF_BOUND, "Scale argument for rounding function is too large");
    if (type_is_float(type)) return round_float(c, number, places, rounding);
    if (type_is_integer(type) && !is_constant(number) && places->range.low > 19)
        return fail(c, CH_BAD_ARGUMENTS, "Unexpected 'scale' parameter passed to function");
    if (places->range.low >= type->scale) return number;
    if (!is_constant(places))
        return refuse(c, "Function %s of %s needs a literal number of places", c->function,
                      name_of_type(c, type));
    Int128 dropped = type->scale - places->value.integer;
    if (dropped > 37)
        return type_width(type) > 8 ? refuse(c, "Too many digits to round") : constant_default(c, type);
    Int128 step = power_of_ten((unsigned)dropped);
    if (step > type_range(type).high) return constant_default(c, type);
    Expr *rounded = round_integer(c, number_of(c, number), type, step, rounding);
    return type->kind == TYPE_DECIMAL ? from_number(c, rounded, type) : wrapped(c, rounded, type);
}

/* The greatest of the steps that is not above the number, or else the least of them. */
static Expr *lower_round_down(Compiler *c, const Call *call) {
    return DEFINE(c, "if($0 != $0, $0, arrayMax(arrayPushBack(arrayFilter(s -> s <= $0, $1), arrayMin($1))))",
                  call->args[0], call->args[1]);
}

/* A float's fraction is taken in units of 2^-62, which is exact wherever a tie is possible. */
static Expr *lower_decimal_string(Compiler *c, const Call *call) {
    enum { PLACES_MAX = 17 };
    Expr *number = call->args[0], *places = call->args[1], *digits;
    if (number->type->scale > 38) return refuse(c, "toDecimalString is supported up to a scale of 38");
    if (places->value.integer > PLACES_MAX)
        return refuse(c, "toDecimalString is supported up to %d places", PLACES_MAX);
    unsigned count = (unsigned)places->value.integer, scale = number->type->scale;
    if (scale > 38) return refuse(c, "toDecimalString is not supported for a scale of %u", scale);
    const Type *wide = type_of(TYPE_INT128);
    Expr *unit = constant_of(c, wide, power_of_ten(count));
    if (type_is_float(number->type))
        digits = DEFINE(c,
                        "__truncate(abs(toFloat64($0)) AS x, toInt128(0)) * $1 + "
                        "intDiv(toInt64((x - trunc(x)) * 4611686018427387904.) * $1 + 2305843009213693952, "
                        "4611686018427387904)",
                        number, unit);
    else if (scale > count)
        digits = DEFINE(c, "intDiv(toInt128(abs($0)) + intDiv($1, 2), $1)", number_of(c, number),
                        constant_of(c, wide, power_of_ten(scale - count)));
    else
        digits = DEFINE(c, "toInt128(abs($0)) * $1", number_of(c, number),
                        constant_of(c, wide, power_of_ten(count - scale)));
    Expr *is_negative = DEFINE(
        c, type_is_float(number->type) ? "$0 < 0 OR ($0 = 0 AND __text($0) = '-0')" : "$0 < 0", number);
    /* A Decimal always has its point, and loses what rounding would carry across it. */
    bool is_decimal = number->type->kind == TYPE_DECIMAL;
    Expr *whole = is_decimal ? DEFINE(c, "abs(toInt128($0))", number) : CALL(c, "intDiv", digits, unit);
    return DEFINE(c,
                  "concat(if($0, '-', ''), __text($1), $4, "
                  "__characters(__text($2 % $3 + $3), 2))",
                  is_negative, whole, digits, unit, constant_text(c, count || is_decimal ? "." : ""));
}

#define WHOLE(name, rounding) \
    { name, "Float64", .result = "Float64", .fold = fold_whole, .variant = (rounding) }
#define ROUND(name, rounding) \
    { name, "Number|Unknown, Int = 0", .result = "$0", BUILT_BY(lower_round), .variant = (rounding) }

const Function rounding_functions[] = {
    /* A whole Float64. */
    WHOLE("__roundEven", NEAREST_EVEN),
    WHOLE("__floor", DOWN),
    WHOLE("__ceil", UP),
    WHOLE("__trunc", TOWARD_ZERO),

    ROUND("round", NEAREST),
    ROUND("roundBankers", NEAREST_EVEN),
    ROUND("floor", DOWN),
    ROUND("ceil", UP),
    ROUND("trunc", TOWARD_ZERO),

    {"roundDown", "Number, const Array(Number)", .result = "common($0, element($1))",
     .lower = lower_round_down},
    {"roundAge", "Int|Float", .result = "UInt8",
     .means = "multiIf($0 < 1, 0, $0 < 18, 17, $0 < 25, 18, $0 < 35, 25, $0 < 45, 35, $0 < 55, 45, 55)"},
    {"roundDuration", "Int|Float", .result = "UInt16",
     .means =
         "multiIf($0 < 1, 0, $0 < 10, 1, $0 < 30, 10, $0 < 60, 30, $0 < 120, 60, $0 < 180, 120, $0 < 240, "
         "180, "
         "$0 < 300, 240, $0 < 600, 300, $0 < 1200, 600, $0 < 1800, 1200, $0 < 3600, 1800, $0 < 7200, 3600, "
         "$0 < 18000, 7200, $0 < 36000, 18000, 36000)"},
    {"roundToExp2", "Bool", .means = "toUInt8($0)"},
    {"roundToExp2", "Int", .result = "$0",
     .means = "if($0 <= 0, 0, intExp2((toUInt8(round(log2(greatest($0, 1)))) AS n) - (n > 63 OR intExp2(n) > "
              "$0)))"},
    {"roundToExp2", "Float", .result = "$0",
     .means = "multiIf(isNaN($0), inf, $0 = 0 OR isInfinite($0), $0, sign($0) * exp2((round(log2(abs($0))) "
              "AS n) - (exp2(n) "
              "> abs($0))))"},
    {"toDecimalString", "Number, const UInt", .result = "String", BUILT_BY(lower_decimal_string)},
    {0},
};
