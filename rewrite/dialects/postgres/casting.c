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

static Expr *lower_digits(Compiler *c, const Call *call) {
    const char *sql = arena_printf(c->arena, "CAST($0 * 1e%u AS $type)", call->args[0]->type->scale);
    return strict(SPELL(c, call->type, stored_held(c, call->type), sql, call->args[0]));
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

/* Postgres finds the same shortest digits, but turns to an exponent sooner and writes it differently. */
#define FLOAT_TEXT(type) \
    "CASE WHEN abs($0) >= CAST(1e-6 AS " type ") AND abs($0) < CAST(1e21 AS " type ") " \
    "THEN CAST(CAST(CAST($0 AS text) AS numeric) AS text) " \
    "ELSE replace(replace(replace(lower(CAST($0 AS text)), 'e+', 'e'), 'e-0', 'e-'), 'inity', '') END"

const Spelling postgres_casting_spellings[] = {
    {"__wrap", .lower = lower_wrap},
    {"__toFloat", NULL, "CAST($0 AS $type)", .strict = true},
    {"__truncate", .lower = lower_truncate},
    {"__toDecimal", .lower = lower_to_decimal},
    {"__digits", .lower = lower_digits},
    {"__fromDigits", .lower = lower_from_digits},

    {"__text", "Float32", FLOAT_TEXT("real"), .strict = true},
    {"__text", "Float64", FLOAT_TEXT("float8"), .strict = true},
    {"__text", "Decimal", "CAST(trim_scale($0) AS text)", .strict = true},
    {"__text", "IPv4|IPv6", "host($0)", .strict = true},
    {"__text", NULL, "CAST($0 AS text)", .strict = true},
    {"__read", .lower = lower_read},
    {"__fits", NULL, "$0:text ~ $1", .held = HELD_BOOL, .strict = true},
    {"__group", NULL, "coalesce(substring($0:text, $1), '')"},
    {0},
};
