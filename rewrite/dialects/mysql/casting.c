/* The primitives of conversion. A cast that fails gives NULL here, so whatever may fail is checked. */
#include <math.h>

#include "rewrite/dialects/mysql/mysql.h"
#include "rewrite/lower/nonfinite.h"

static Expr *lower_to_float(Compiler *c, const Call *call) {
    Expr *number = call->args[0];
    if (call->type->kind == TYPE_FLOAT32 && number->type->kind == TYPE_FLOAT64) {
        Expr *overflow = constant_float(c, 0x1.ffffffp127);
        return with_nonfinite(c,
                              SPELL(c, call->type, HELD_NONE,
                                    "CASE WHEN abs($0) < $1 THEN CAST($0 AS $type) END", number, overflow),
                              hold(c, number, HELD_FLOAT64));
    }
    Expr *result = strict(SPELL(c, call->type, HELD_NONE, "CAST($0 AS $type)", number));
    result->maybe_nan = number->maybe_nan;
    return result;
}

static Expr *lower_truncate(Compiler *c, const Call *call) {
    Expr *number = call->args[0];
    Held held = stored_held(c, call->type);
    if (!type_is_float(number->type) && held == HELD_WIDE)
        return strict(SPELL(c, call->type, held, "CAST(truncate($0, 0) AS $type)", number));
    Expr *whole = SPELL(c, call->type, held, "CAST(truncate($0, 0) AS $type)", number);
    Expr *limit = type_is_float(number->type) ? constant_float(c, -(double)type_range(call->type).low)
                                              : constant_integer(c, -type_range(call->type).low);
    if (!type_is_float(number->type) && number->type->scale <= 38 &&
        number->range.high / power_of_ten(number->type->scale) < limit->value.integer)
        return strict(whole);
    const char *fits = type_is_float(number->type) ? "coalesce($0 >= - $1 AND $0 < $1, true)"
                                                   : "coalesce(abs(truncate($0, 0)) < $1, true)";
    return asserted(c, whole, PREDICATE(c, fits, number, limit), CH_VALUE_IS_OUT_OF_RANGE_OF_DATA_TYPE,
                    "The number is too large for an integer");
}

/* A cast to fewer decimals would round. */
static Expr *lower_to_decimal(Compiler *c, const Call *call) {
    bool is_cut = call->args[0]->type->scale > call->type->scale;
    return strict(SPELL(c, call->type, HELD_DECIMAL,
                        is_cut ? "CAST(truncate($0, $1) AS $type)" : "CAST($0 AS $type)", call->args[0],
                        constant_integer(c, call->type->scale)));
}

/* A product has the scales of both factors, which leaves a long number no room: it goes in two pieces. */
static Expr *lower_digits(Compiler *c, const Call *call) {
    Expr *number = call->args[0];
    unsigned scale = number->type->scale;
    const char *sql = !scale ? "CAST($0 AS $type)"
                      : number->type->precision + scale < 36
                          ? "CAST($0 * $1 AS $type)"
                          : "CAST(truncate($0, 0) AS $type) * $1 + CAST($0 % 1 * $1 AS $type)";
    return strict(SPELL(c, call->type, stored_held(c, call->type), sql, number,
                        constant_integer(c, power_of_ten(scale))));
}

static Expr *lower_from_digits(Compiler *c, const Call *call) {
    unsigned scale = call->type->scale;
    if (!scale) return strict(SPELL(c, call->type, HELD_DECIMAL, "CAST($0 AS $type)", call->args[0]));
    if (scale > 37) return NULL;
    const char *sql = arena_printf(c->arena, "CAST($0 AS DECIMAL(%u, 0)) * 0.%0*d",
                                   scale > 6 ? 38 - scale : 38, (int)scale, 1);
    return strict(SPELL(c, call->type, HELD_DECIMAL, sql, call->args[0]));
}

/* The engines find the same shortest digits, but turn to an exponent sooner, and write it otherwise. */
static Expr *lower_float_text(Compiler *c, const Call *call) {
    Expr *number = call->args[0], *text = SPELL(c, call->type, HELD_TEXT, "CAST($0 AS $type)", number);
    Expr *is_alike = PREDICATE(c, "coalesce(locate('e', $0) = 0 OR abs($1) < $2 OR abs($1) >= $3, true)",
                               text, number, constant_float(c, 1e-6), constant_float(c, 1e21));
    return asserted(c, SPELL(c, call->type, HELD_TEXT, "replace(replace($0, 'e+', 'e'), 'e-0', 'e-')", text),
                    is_alike, CH_NOT_IMPLEMENTED, "A float that the backend writes only with an exponent");
}

static Expr *lower_decimal_text(Compiler *c, const Call *call) {
    Expr *scaled = strict(SPELL(c, call->args[0]->type, HELD_DECIMAL, "CAST($0 AS $type)", call->args[0]));
    Expr *text = strict(SPELL(c, call->type, HELD_TEXT, "CAST($0 AS $type)", scaled));
    return call->args[0]->type->scale ? DEFINE(c, "__trimRight(__trimRight($0, '0'), '.')", text) : text;
}

static Expr *read_float(Compiler *c, const Call *call) {
    Expr *text = call->args[0];
    Expr *value = SPELL(c, call->type, HELD_NONE, "CASE WHEN $0:bool THEN CAST($1:text AS $type) END",
                        DEFINE(c, "__fits($0, '[0-9]')", text), text);
    return with_nonfinite(
        c, value, lower(c, DEFINE(c, "multiIf(__fits($0, '[aA]'), 0, startsWith($0, '-'), -1, 1)", text)));
}

/* The digits past the scale are taken off first, as the cast would round. */
static Expr *read_decimal(Compiler *c, const Call *call) {
    Expr *text = call->args[0];
    const char *kept = call->type->scale
                           ? arena_printf(c->arena, "^([^.]*(?:[.][0-9]{1,%u})?)", call->type->scale)
                           : "^([^.]*)";
    Expr *cut = DEFINE(c, "if(__fits($0, '[0-9]') AND NOT __fits($1, '[0-9]'), '0', $1)", text,
                       CALL(c, "__group", text, constant_string(c, str_of(kept))));
    Expr *is_plain = PREDICATE(c, "NOT coalesce($0:bool, false)", DEFINE(c, "__fits($0, '[eE]')", text));
    return asserted(c, SPELL(c, call->type, HELD_DECIMAL, "CAST($0:text AS $type)", cut), is_plain,
                    CH_NOT_IMPLEMENTED, "A Decimal that is written with an exponent");
}

static Expr *lower_read(Compiler *c, const Call *call) {
    const Type *type = call->type;
    Expr *text = call->args[0];
    if (text->type->kind != TYPE_UNKNOWN && type_is_float(type)) return read_float(c, call);
    if (text->type->kind != TYPE_UNKNOWN && type->kind == TYPE_DECIMAL) return read_decimal(c, call);
    if (type->kind == TYPE_IPV6) return NULL;
    if (type->kind == TYPE_UUID) return strict(SPELL(c, type, HELD_TEXT, "lower($0:text)", text));
    const char *sql =
        type->kind != TYPE_IPV4
            ? "CAST($0:text AS $type)"
            : "CAST(substring_index($0:text, '.', 1) AS $type) * 16777216 + "
              "CAST(substring_index(substring_index($0:text, '.', 2), '.', -1) AS $type) * 65536 + "
              "CAST(substring_index(substring_index($0:text, '.', 3), '.', -1) AS $type) * 256 + "
              "CAST(substring_index($0:text, '.', -1) AS $type)";
    Expr *value = SPELL(c, type, type_is_time(type) ? HELD_TIMESTAMP : stored_held(c, type), sql, text);
    if (text->type->kind == TYPE_UNKNOWN || !(type_is_time(type) || type_is_date(type))) return strict(value);
    /* StarRocks makes a date of nearly any three numbers. */
    const char *is_read =
        "$1:raw IS NULL OR $0:raw IS NOT NULL AND $1:raw REGEXP '^[0-9]+-[0-9]+-[0-9]+([ T][0-9:.]+)?$$'";
    return asserted(c, value, PREDICATE(c, is_read, value, text), CH_CANNOT_PARSE_DATETIME,
                    "There is no such date or time");
}

/* A cast would take a number for the digits of a date, so the value's text decides what it is. */
static Expr *lower_any_time(Compiler *c, const Call *call) {
    Expr *text = strict(SPELL(c, type_of(TYPE_STRING), HELD_TEXT, "CAST($0:raw AS $type)", call->args[0]));
    Expr *seconds = SPELL(c, call->type, HELD_INT64, "CAST($0 AS $type)", text);
    Expr *time = SPELL(c, call->type, HELD_TIMESTAMP,
                       "if(locate('-', $0) = 0, $1, CAST(substr($0, 1, 19) AS $type))", text, seconds);
    Expr *is_known = PREDICATE(
        c, "coalesce($0 REGEXP '^([0-9]{9,10}|[0-9]{4}-..-..( ..:..:..([.][0-9]+)?)?)$$', true)", text);
    return asserted(c, time, is_known, CH_NOT_IMPLEMENTED, "Not a time: give the type of this column");
}

/* To Hyperscan and PCRE, $ also matches before a last line break. */
static Expr *lower_fits(Compiler *c, const Call *call) {
    Str pattern = call->args[1]->value.bytes;
    Buf exact = {0};
    for (size_t i = 0; i < pattern.len; i++)
        buf_str(&exact, pattern.ptr[i] == '$' ? STR("\\z") : (Str){pattern.ptr + i, 1});
    return strict(PREDICATE(c, "$0:text REGEXP $1", call->args[0],
                            constant_string(c, str_of(buf_finish(&exact, c->arena)))));
}

#define OCTET(divisor) "CAST($0:bigint DIV " divisor " % 256 AS $type)"

const Spelling mysql_casting_spellings[] = {
    {"__toFloat", .lower = lower_to_float},
    {"__truncate", .lower = lower_truncate},
    {"__toDecimal", .lower = lower_to_decimal},
    {"__digits", .lower = lower_digits},
    {"__fromDigits", .lower = lower_from_digits},
    {"__text", "Float", .lower = lower_float_text},
    {"__text", "Decimal", .lower = lower_decimal_text},
    STRICT("__text", "AnyTime", "date_format($0, '%Y-%m-%d %H:%i:%s')", HELD_TEXT),
    STRICT("__text", "UUID|IPv6", "$0", HELD_TEXT),
    STRICT(
        "__text", "IPv4",
        "concat(" OCTET("16777216") ", '.', " OCTET("65536") ", '.', " OCTET("256") ", '.', " OCTET("1") ")",
        HELD_TEXT),
    STRICT("__text", NULL, "CAST($0 AS $type)", HELD_TEXT),
    {"__read", .lower = lower_read},
    {"__anyTime", .lower = lower_any_time},
    {"__fits", .lower = lower_fits},
    {0},
};
