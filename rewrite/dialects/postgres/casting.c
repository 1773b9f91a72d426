/* The primitives of conversion on Postgres. */
#include "rewrite/functions/cast.h"

static Expr *lower_wrap(Compiler *c, const Call *call) {
    Expr *number = call->args[0];
    Range limits = type_range(call->type);
    if (type_width(call->type) == 8 || held_for_range(number->range) == HELD_WIDE) return NULL;
    Expr *mask = constant_integer(c, limits.high - limits.low), *sign = constant_integer(c, -limits.low);
    return strict(SPELL(c, call->type, HELD_INT64,
                        limits.low ? "(($0:bigint & $1) # $2) - $2" : "$0:bigint & $1", number, mask, sign));
}

/* A float's cast to numeric keeps only 15 digits, so a wide integer is taken in two halves. */
static Expr *lower_truncate(Compiler *c, const Call *call) {
    Held held = stored_held(c, call->type);
    const char *sql = held != HELD_WIDE ? "CAST(trunc($0) AS $type)" : "trunc($0)";
    if (held == HELD_WIDE && type_is_float(call->args[0]->type))
        sql = "CAST(CAST(trunc($0 / 2 ^ 63) AS bigint) AS numeric) * 9223372036854775808 + "
              "CAST(trunc($0 - trunc($0 / 2 ^ 63) * 2 ^ 63) AS bigint)";
    return strict(SPELL(c, call->type, held, sql, call->args[0]));
}

static Expr *lower_to_decimal(Compiler *c, const Call *call) {
    Expr *number = hold(c, hold_usual(c, call->args[0]), HELD_DECIMAL);
    bool is_cut = number->type->scale > call->type->scale;
    return strict(SPELL(c, call->type, HELD_DECIMAL, is_cut ? "trunc($0:raw, $1)" : "$0:raw", number,
                        constant_integer(c, call->type->scale)));
}

/* A numeric keeps its zeros after the point, which would show in an integer's text. */
static Expr *lower_digits(Compiler *c, const Call *call) {
    Held held = stored_held(c, call->type);
    const char *sql =
        arena_printf(c->arena, held == HELD_WIDE ? "trunc($0 * 1e%u)" : "CAST($0 * 1e%u AS $type)",
                     call->args[0]->type->scale);
    return strict(SPELL(c, call->type, held, sql, call->args[0]));
}

static Expr *lower_from_digits(Compiler *c, const Call *call) {
    const char *sql = arena_printf(c->arena, "$0:wide * 1e-%u", call->type->scale);
    return strict(SPELL(c, call->type, HELD_DECIMAL, sql, call->args[0]));
}

static Expr *lower_read(Compiler *c, const Call *call) {
    const Type *type = call->type;
    const char *sql = "CAST($0:text AS $type)";
    if (type->kind == TYPE_DECIMAL) sql = "trunc(CAST($0:text AS numeric), $1)";
    return strict(SPELL(c, type, type_is_time(type) ? HELD_TIMESTAMP : stored_held(c, type), sql,
                        call->args[0], constant_integer(c, type->scale)));
}

/* Where floats are two or more apart, Postgres passes over a shorter number that lies just halfway to the
 * next one. This gives a float's shortest digits there, as a numeric. */
static Expr *shortest_digits(Compiler *c, Expr *number) {
    static const char own[] = "CAST(CAST($0 AS text) AS numeric)";
    const char *shorter = arena_printf(
        c->arena, "round(%s, length(rtrim(CAST(%s AS text), '0')) - length(CAST(%s AS text)) - 1)", own, own,
        own);
    const char *sql = arena_printf(c->arena, "CASE WHEN CAST(%s AS %s) = $0 THEN %s ELSE %s END", shorter,
                                   backend_type(c, number->type, HELD_NONE), shorter, own);
    return SPELL(c, number->type, HELD_DECIMAL, sql, number);
}

/* Postgres also turns to an exponent sooner than ClickHouse, and writes it differently. */
static Expr *lower_float_text(Compiler *c, const Call *call) {
    Expr *number = hold_usual(c, call->args[0]);
    bool is_single = number->type->kind == TYPE_FLOAT32;
    const char *sql = arena_printf(
        c->arena,
        "CASE WHEN abs($0) >= CAST(1e-6 AS %s) AND abs($0) < %s THEN CAST(CAST(CAST($0 AS text) AS numeric) "
        "AS text) "
        "WHEN abs($0) > 1 AND abs($0) < %s THEN replace(regexp_replace(to_char($1:raw, CASE WHEN abs($0) < "
        "CAST(1e21 AS %s) "
        "THEN repeat('9', 21) ELSE '9.9999999999999999EEEE' END), '[.]?0*e[+]', 'e'), ' ', '') "
        "ELSE replace(replace(replace(lower(CAST($0 AS text)), 'e+', 'e'), 'e-0', 'e-'), 'inity', '') END",
        is_single ? "real" : "float8", is_single ? "16777216" : "9007199254740992",
        is_single ? "3e38" : "1e308", is_single ? "real" : "float8");
    return strict(SPELL(c, call->type, HELD_TEXT, sql, number, shortest_digits(c, number)));
}

const Spelling postgres_casting_spellings[] = {
    {"__wrap", .lower = lower_wrap},
    {"__toFloat", NULL, "CAST($0 AS $type)", .strict = true},
    {"__truncate", .lower = lower_truncate},
    {"__toDecimal", .lower = lower_to_decimal},
    {"__digits", .lower = lower_digits},
    {"__fromDigits", .lower = lower_from_digits},

    {"__text", "Float", .lower = lower_float_text},
    {"__text", "Decimal", "CAST(trim_scale($0) AS text)", .strict = true},
    {"__text", "IPv4|IPv6", "host($0)", .strict = true},
    {"__text", NULL, "CAST($0 AS text)", .strict = true},
    {"__read", .lower = lower_read},
    {"__fits", NULL, "$0:text ~ $1", .held = HELD_BOOL, .strict = true},
    {"__group", NULL, "coalesce(substring($0:text, $1), '')"},
    {0},
};
