/* Postgres's operators and aggregates. */
#include <math.h>

#include "rewrite/lower/lower.h"

static bool is_machine_integer(const Expr *number) {
    return number->held >= HELD_INT16 && number->held <= HELD_INT64;
}

/* A numeric's `/` keeps a fraction. */
static Expr *divide_integers(Compiler *c, const Call *call) {
    Expr *a = hold_usual(c, call->args[0]), *b = hold_usual(c, call->args[1]);
    bool is_remainder = call->function->name[2] == 'r',
         is_machine = is_machine_integer(a) && is_machine_integer(b);
    Held held = is_machine ? (a->held > b->held ? a->held : b->held) : HELD_NONE;
    if (is_remainder) return strict(SPELL(c, call->type, held, "$0:raw % $1:raw", a, b));
    return strict(SPELL(c, call->type, is_machine ? held : HELD_WIDE,
                        is_machine ? "$0:raw / $1:raw" : "div($0:raw, $1:raw)", a, b));
}

/* A UInt64 is a numeric, which sorts several times slower than the bigint that a shift makes of it. */
static Expr *count_distinct_wide(Compiler *c, const Call *call) {
    static const Spelling shifted = {.sql = "count(DISTINCT CAST($0:raw - 9223372036854775808 AS bigint))",
                                     .held = HELD_INT64,
                                     .strict = true};
    return call->args[0]->held == HELD_WIDE ? place_aggregate(c, call, &shifted) : NULL;
}

static Expr *divide_decimals(Compiler *c, const Call *call) {
    unsigned scale = call->type->scale;
    if (!scale)
        return strict(SPELL(c, call->type, HELD_DECIMAL, "div($0, $1)", call->args[0], call->args[1]));
    if (scale > 37) return NULL;
    return strict(SPELL(c, call->type, HELD_DECIMAL, "div($0:decimal * $2, $1) * $3", call->args[0],
                        call->args[1], constant_integer(c, power_of_ten(scale)),
                        constant_of(c, type_decimal(c->arena, 38, scale), 1)));
}

/* Postgres refuses to divide by zero. Only the text of a zero shows its sign. */
static Expr *divide_floats(Compiler *c, const Call *call) {
    Expr *b = call->args[1];
    if (is_constant(b))
        return strict(SPELL(c, call->type, HELD_FLOAT64, "$0 * $1", call->args[0],
                            constant_float(c, copysign(INFINITY, b->value.real))));
    const char *sql = strcmp(call->function->name, "__divideByWhole") == 0
                          ? "CASE WHEN $1 = 0 THEN $0 * $2 ELSE $0 / $1 END"
                          : "CASE WHEN $1 = 0 THEN $0 * CAST(rtrim(CAST($1 AS text), '0') || 'Infinity' AS "
                            "float8) ELSE $0 / $1 END";
    return strict(SPELL(c, call->type, HELD_FLOAT64, sql, call->args[0], b, constant_float(c, INFINITY)));
}

/* ICU's collations are named in BCP 47, and each Postgres build has them. */
static Expr *collate(Compiler *c, const Call *call) {
    char *locale = arena_printf(c->arena, "%.*s", STR_ARG(call->args[1]->value.bytes));
    if (!*locale || locale[strspn(locale, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-")])
        return fail(c, CH_UNSUPPORTED_COLLATION_LOCALE, "Unsupported collation locale: %s", locale);
    for (char *at = locale; (at = strchr(at, '_'));) *at = '-';
    Expr *key = SPELL(c, call->type, HELD_TEXT,
                      arena_printf(c->arena, "$0:text COLLATE \"%s-x-icu\"", locale), call->args[0]);
    key->byte_ordered = true;
    return strict(key);
}

/* The bit operators stop at bigint, so a UInt64 goes through its signed twin. */
#define BITS(name, aggregate) \
    {name, "Bool", .means = name "(toUInt8($0))"}, \
        {name, "UInt64", .means = "toUInt64(" name "(toInt64($0)))"}, { \
        name, "UInt8|UInt16|UInt32|Int8|Int16|Int32|Int64", .sql = aggregate "($0:stored)", .strict = true \
    }

/* Before version 18, a key that WHERE equates with a constant is left out of a later sort, though grouping
 * sets have made some of its values NULL. An expression around the key hides it from the planner. */
static Expr *hide_grouped_key(Compiler *c, const Call *call) {
    Expr *key = call->args[0], *hidden = SPELL(c, call->type, key->held, "COALESCE($0:raw)", key);
    describe_as_any_of(hidden, &key, 1);
    hidden->byte_ordered = key->byte_ordered;
    return hidden;
}

const Spelling postgres_core_spellings[] = {
    {"__groupedKey", "Scalar", .lower = hide_grouped_key},
    {"__quotient", .lower = divide_integers},
    {"__remainder", .lower = divide_integers},
    {"__divideDecimals", .lower = divide_decimals},
    {"__divideFloats", .lower = divide_floats},
    {"__divideByWhole", .lower = divide_floats},
    {"__uuidOrder", .sql = "substr(uuid_send($0), 9) || uuid_send($0)", .held = HELD_BYTES, .strict = true},
    {"__isNegativeZero", .sql = "$0 = 0 AND CAST($0 AS text) = '-0'", .held = HELD_BOOL, .strict = true},
    {"__collated", .lower = collate},
    /* The witness keeps the planner from folding the cast. daemon/backends/postgres/errors.c reads the text.
     */
    {"__fail",
     .sql = "CAST(CAST(CAST(concat($1, left(CAST($2:raw AS text), 0)) AS integer) AS text) AS $type)"},

    {"__collect", .sql = "array_agg($0:element$order)"},
    {"__countDistinct", "String", .sql = "count(DISTINCT $0:key)", .held = HELD_INT64, .strict = true},
    {"__countDistinct", "Float", .sql = "count(DISTINCT float8send($0:float))", .held = HELD_INT64,
     .strict = true},
    {"__countDistinct", "UInt64", .lower = count_distinct_wide},
    {"__countDistinctRows", .sql = "count(DISTINCT ROW($*:raw))", .held = HELD_INT64},
    {"groupUniqArray", "Int|VarString|Temporal|Enum|UUID", .sql = "array_agg(DISTINCT $0:element)"},
    {"__nthValue", .sql = "nth_value($0:element, $1:int)", .element = true},
    BITS("groupBitAnd", "bit_and"),
    BITS("groupBitOr", "bit_or"),
    BITS("groupBitXor", "bit_xor"),
    {0},
};
