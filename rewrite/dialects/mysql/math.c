/* Real functions and rounding. Outside a function's domain one engine gives NULL and another NaN, so none is
 * asked there. */
#include "rewrite/dialects/mysql/mysql.h"
#include "rewrite/lower/nonfinite.h"

#define X "$0:float"
#define Y "$1:float"

static Expr *real(Compiler *c, const Call *call, const char *sql) {
    return spell_with(c, call->type, HELD_FLOAT64, sql, call->args, call->count);
}

/* Where each function is finite, and elsewhere the sign of its infinity, or zero for NaN. */
static const struct {
    const char *name, *sql, *domain, *sign;
    int least; /* an integer of at least this is in the domain; -1 if none is sure to be */
} partial[] = {
    {"sqrt", "sqrt(" X ")", X " >= 0", "0", 0},
    {"log", "ln(" X ")", X " > 0", "if(" X " = 0, -1, 0)", 1},
    {"log10", "log10(" X ")", X " > 0", "if(" X " = 0, -1, 0)", 1},
    {"log2", "log2(" X ")", X " > 0", "if(" X " = 0, -1, 0)", 1},
    {"exp", "exp(" X ")", X " < 709.7827", "1", -1},
    {"cosh", "(exp(" X ") + exp(- " X ")) / 2", "abs(" X ") < 709.7827", "1", -1},
    {"sinh", "tanh(" X ") * (exp(" X ") + exp(- " X ")) / 2", "abs(" X ") < 709.7827", X, -1},
    {"asin", "asin(" X ")", "abs(" X ") <= 1", "0", -1},
    {"acos", "acos(" X ")", "abs(" X ") <= 1", "0", -1},
};

static Expr *lower_partial(Compiler *c, const Call *call) {
    size_t row = 0;
    while (strcmp(partial[row].name, call->function->name) != 0) row++;
    Expr *number = call->args[0];
    if (type_is_integer(number->type) && partial[row].least >= 0 && number->range.low >= partial[row].least)
        return strict(real(c, call, partial[row].sql));
    const char *sql =
        arena_printf(c->arena, "CASE WHEN %s THEN %s END", partial[row].domain, partial[row].sql);
    const char *sign = partial[row].sign;
    return with_nonfinite(c, real(c, call, sql),
                          sign[1] ? real(c, call, sign) : lower(c, constant_integer(c, sign[0] - '0')));
}

static Expr *lower_pow(Compiler *c, const Call *call) {
    Expr *base = call->args[0], *exponent = call->args[1];
    if (is_constant(exponent) && type_is_integer(exponent->type) && exponent->value.integer == 2)
        return DEFINE(c, "toFloat64($0) * toFloat64($0)", base);
    if (type_is_integer(base->type) && type_is_integer(exponent->type) &&
        range_within(exponent->range, (Range){0, 7}))
        return strict(real(c, call, "pow(" X ", " Y ")"));
    return with_nonfinite(
        c,
        real(c, call,
             "CASE WHEN if(" X " = 0, " Y " >= 0, (" X " > 0 OR " Y " % 1 = 0) AND " Y " * ln(abs(" X
             ")) < 709.7827) "
             "THEN pow(" X ", " Y ") END"),
        real(c, call, "CASE WHEN " X " >= 0 OR " Y " % 2 = 0 THEN 1 WHEN " Y " % 1 = 0 THEN -1 ELSE 0 END"));
}

/* A Decimal's tie goes away from zero, as the engines' does. */
static Expr *lower_decimal_places(Compiler *c, const Call *call) {
    Int128 places = call->args[1]->value.integer;
    if (places < 0 || places >= call->type->scale) return NULL;
    bool rounds = strcmp(call->function->name, "round") == 0;
    return strict(spell_with(c, call->type, HELD_DECIMAL,
                             rounds ? "CAST(round($0, $1) AS $type)" : "CAST(truncate($0, $1) AS $type)",
                             call->args, 2));
}

/* C rounds the exact value. Where the scaled one is a tie, the product's rounding error decides, which the
 * halves of the number's digits give exactly. */
static Expr *lower_fixed_point(Compiler *c, const Call *call) {
    unsigned places = (unsigned)call->args[1]->value.integer;
    if (places > 11) return NULL;
    Expr *number = call->args[0], *power = constant_integer(c, power_of_ten(places));
    Expr *digits = DEFINE(
        c,
        "toString(__truncate(if(($0 * $1 AS scaled) - __floor(scaled) = 0.5 AND "
        "((($0 * 134217729 - ($0 * 134217729 - $0) AS high) * $1 - scaled) + ($0 - high) * $1 AS lost) != 0, "
        "__floor(scaled) + (lost > 0), __roundEven(scaled)), toInt128(0)))",
        number, power);
    if (!places) return digits;
    digits = asserted(c, digits, PREDICATE(c, "coalesce($0 * $1 < 9007199254740992, true)", number, power),
                      CH_NOT_IMPLEMENTED, "A number with too many digits to print");
    return SPELL(
        c, call->type, HELD_TEXT,
        "concat(if(length($0) > $1, substr($0, 1, length($0) - $1), '0'), '.', right(concat($2, $0), $1))",
        digits, call->args[1], constant_string(c, (Str){"00000000000", places}));
}

#define PLAIN(name, sql) STRICT(name, NULL, sql, HELD_FLOAT64)
#define SAME(name) PLAIN(name, name "(" X ")")
#define PARTIAL(name) \
    { name, .lower = lower_partial }
#define DIGEST(name, sql) STRICT(name, NULL, "unhex(" sql ")", HELD_BYTES)

const Spelling mysql_math_spellings[] = {
    PLAIN("__trunc", "truncate($0, 0)"),
    PLAIN("__floor", "floor($0)"),
    PLAIN("__ceil", "ceil($0)"),
    {"round", "Decimal, const Int", .lower = lower_decimal_places},
    {"trunc", "Decimal, const Int", .lower = lower_decimal_places},
    {"__fixedPoint", .lower = lower_fixed_point},
    PARTIAL("sqrt"),
    PARTIAL("log"),
    PARTIAL("log10"),
    PARTIAL("log2"),
    PARTIAL("exp"),
    PARTIAL("cosh"),
    PARTIAL("sinh"),
    PARTIAL("asin"),
    PARTIAL("acos"),
    {"pow", .lower = lower_pow},
    SAME("sin"),
    SAME("cos"),
    SAME("tan"),
    SAME("atan"),
    SAME("cbrt"),
    PLAIN("atan2", "atan2(" X ", " Y ")"),
    {"asinh", .means = "if((toFloat64($0) AS x) = 0, x, sign(x) * if(abs(x) > 1e9, log(abs(x)) + log(2), "
                       "log1p(abs(x) + x * x / (1 + sqrt(x * x + 1)))))"},
    {"acosh", .means = "log((toFloat64($0) AS x) + sqrt(x - 1) * sqrt(x + 1))"},
    {"atanh", .means = "(log1p(toFloat64($0) AS x) - log1p(-x)) / 2"},
    {"__random", NULL, "rand()"},
    STRICT("__bitCount", NULL, "length(replace(bin(CAST($0 AS BIGINT)), '0', ''))", HELD_INT32),
    DIGEST("__MD5", "md5($0:raw)"),
    DIGEST("__SHA224", "sha2($0:raw, 224)"),
    DIGEST("__SHA256", "sha2($0:raw, 256)"),
    DIGEST("__SHA384", "sha2($0:raw, 384)"),
    DIGEST("__SHA512", "sha2($0:raw, 512)"),
    STRICT("CRC32", NULL, "crc32($0:raw)", HELD_INT64),
    {0},
};
