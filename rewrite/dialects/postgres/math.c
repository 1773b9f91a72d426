/* Rounding, real functions, bits and addresses on Postgres, which raises an error where C gives an infinity
 * or NaN. Its NaN is above every number. */
#include "rewrite/functions/cast.h"

#define X "$0:float"
#define Y "$1:float"
#define NOT_A_NUMBER "'NaN'"
#define INFINITE "CAST('Infinity' AS float8)"

static Expr *real(Compiler *c, const Call *call, const char *sql) {
    return strict(spell_with(c, call->type, HELD_FLOAT64, sql, call->args, call->count));
}

static bool is_at_least(const Expr *number, Int128 least) {
    return !type_is_float(number->type) && number->type->kind != TYPE_UNKNOWN && number->range.low >= least;
}

static Expr *lower_sqrt(Compiler *c, const Call *call) {
    if (!is_at_least(call->args[0], 0)) return NULL;
    Expr *root = real(c, call, "sqrt(" X ")");
    root->maybe_nan = false;
    return root;
}

/* Only the faults that the operands leave possible are tested for. */
static Expr *lower_pow(Compiler *c, const Call *call) {
    Expr *base = convert(c, call->args[0], type_of(TYPE_FLOAT64), NULL), *exponent = call->args[1];
    bool is_whole = type_is_integer(exponent->type), is_positive = is_constant(base) && base->value.real > 0;
    bool is_small = is_whole && range_within(exponent->range, (Range){0, 4});
    if (is_small) return real(c, call, "power(" X ", " Y ")");
    const char *sql = arena_printf(
        c->arena,
        "CASE%s%s WHEN " Y " * ln(abs(" X ")) NOT BETWEEN -745 AND 709.78 AND abs(" X ") < " INFINITE
        " AND abs(" Y ") < " INFINITE " THEN power(sign(" X "), " Y ") * CASE WHEN " Y " * ln(abs(" X
        ")) > 0 THEN " INFINITE " ELSE 0 END"
        "%s ELSE power(" X ", " Y ") END",
        is_positive ? ""
                    : " WHEN " X " = 0 THEN CASE WHEN " Y " < 0 THEN " INFINITE " ELSE power(" X ", " Y
                      ") END",
        is_positive || is_whole ? ""
                                : " WHEN " X " < 0 AND " X " > -" INFINITE " AND " Y " <> trunc(" Y
                                  ") THEN " NOT_A_NUMBER,
        is_positive || is_whole ? "" : " WHEN " Y " <> trunc(" Y ") THEN power(abs(" X "), " Y ")");
    return real(c, call, sql);
}

/* Postgres's own, for a Decimal that loses digits. */
static Expr *lower_decimal_places(Compiler *c, const Call *call) {
    Int128 places = call->args[1]->value.integer;
    if (places < 0 || places >= call->type->scale) return NULL;
    const char *name = call->function->name;
    bool takes_places = !strcmp(name, "round") || !strcmp(name, "trunc");
    const char *sql = takes_places ? arena_printf(c->arena, "%s($0, $1:int)", name)
                      : places
                          ? arena_printf(c->arena, "%s($0 * 1e%d) * 1e-%d", name, (int)places, (int)places)
                          : arena_printf(c->arena, "%s($0)", name);
    return strict(spell_with(c, call->type, HELD_DECIMAL, sql, call->args, 2));
}

#define PLAIN(name, sql) \
    { name, NULL, sql, .strict = true }
#define SAME(name) PLAIN(name, name "(" X ")")
#define UNLESS(condition, value, name) \
    PLAIN(name, "CASE WHEN " condition " THEN " value " ELSE " name "(" X ") END")
#define LOGARITHM(name, sql) \
    PLAIN(name, "CASE WHEN " X " > 0 THEN " sql "(" X ") WHEN " X " = 0 THEN -" INFINITE " WHEN " X \
                " < 0 THEN " NOT_A_NUMBER " END")
#define BITS(name, sql) \
    { name, NULL, sql, .held = HELD_INT64, .strict = true }

const Spelling postgres_math_spellings[] = {
    PLAIN("__roundEven", "round($0)"),
    PLAIN("__floor", "floor($0)"),
    PLAIN("__ceil", "ceil($0)"),
    PLAIN("__trunc", "trunc($0)"),
    {"round", "Decimal, const Int", .lower = lower_decimal_places},
    {"trunc", "Decimal, const Int", .lower = lower_decimal_places},
    {"floor", "Decimal, const Int", .lower = lower_decimal_places},
    {"ceil", "Decimal, const Int", .lower = lower_decimal_places},

    {"sqrt", .lower = lower_sqrt},
    UNLESS(X " < 0", NOT_A_NUMBER, "sqrt"),
    SAME("cbrt"),
    PLAIN("exp", "CASE WHEN " X " > 709.782712893384 THEN (" X " - 709) * " INFINITE " WHEN " X
                 " < -745.133219101941 THEN 0 ELSE exp(" X ") END"),
    LOGARITHM("log", "ln"),
    LOGARITHM("log10", "log10"),
    {"pow", .lower = lower_pow},
    UNLESS("abs(" X ") = " INFINITE, NOT_A_NUMBER, "sin"),
    UNLESS("abs(" X ") = " INFINITE, NOT_A_NUMBER, "cos"),
    UNLESS("abs(" X ") = " INFINITE, NOT_A_NUMBER, "tan"),
    UNLESS("abs(" X ") > 1", NOT_A_NUMBER, "asin"),
    UNLESS("abs(" X ") > 1", NOT_A_NUMBER, "acos"),
    UNLESS("abs(" X ") > 1", NOT_A_NUMBER, "atanh"),
    UNLESS(X " < 1", NOT_A_NUMBER, "acosh"),
    SAME("atan"),
    SAME("sinh"),
    SAME("cosh"),

    SAME("asinh"),
    PLAIN("atan2", "atan2(" X ", " Y ")"),
    {"erf", NULL, "erf(" X ")", .strict = true, .since = 160000},
    {"erfc", NULL, "erfc(" X ")", .strict = true, .since = 160000},
    {"__gcd", NULL, "gcd($0:wide, $1:wide)", .held = HELD_WIDE, .strict = true},
    {"__random", NULL, "random()"},

    BITS("__bitAnd", "$0:bigint & $1:bigint"),
    BITS("__bitOr", "$0:bigint | $1:bigint"),
    BITS("__bitXor", "$0:bigint # $1:bigint"),
    BITS("__shiftLeft", "$0:bigint << $1:int"),
    BITS("__shiftRight", "$0:bigint >> $1:int"),
    BITS("__bitCount", "bit_count(CAST($0:bigint AS bit(64)))"),

    {"__ipv6Bytes", NULL, "substr(inet_send($0), 5)", .held = HELD_BYTES, .strict = true},
    {"__isInNetwork", NULL, "CAST($0 AS inet) <<= CAST($1 AS inet)", .held = HELD_BOOL, .strict = true},
    {"generateUUIDv4", NULL, "gen_random_uuid()"},
    {0},
};
