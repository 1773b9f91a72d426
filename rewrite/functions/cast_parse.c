/* Reading values from text. The backend's own cast sees only what a pattern has found to be well formed. */
#include <math.h>

#include "core/ascii.h"
#include "rewrite/functions/calendar.h"

#define OCTET "(25[0-5]|2[0-4][0-9]|1?[0-9]?[0-9])"
#define IPV4 OCTET "([.]" OCTET "){3}"
#define PADDED_IPV4 "0*" OCTET "([.]0*" OCTET "){3}"
#define MANTISSA "([0-9]+[.]?[0-9]*|[.][0-9]+)"
#define HEX "[0-9a-fA-F]"
#define GROUP HEX "{1,4}"

Expr *text_fits(Compiler *c, Expr *text, const char *pattern) {
    return CALL(c, "__fits", text, constant_text(c, pattern));
}

Expr *read_as(Compiler *c, Expr *text, const Type *type) {
    return lower(c, CALL(c, "__read", text, sample_of(c, type)));
}

Expr *group_number(Compiler *c, Expr *text, const char *pattern, Range range) {
    return narrowed(
        c, DEFINE(c, "__read(concat('0', __group($0, $1)), toInt64(0))", text, constant_text(c, pattern)),
        range);
}

Expr *only_where(Compiler *c, Expr *condition, Expr *value) {
    Expr *null = constant_null(c, value->type);
    return either(c, null->type, condition, value, null);
}

static bool is_exact_integer(Str text, Int128 value) {
    Int128 written;
    return int128_parse(text, &written) && written == value;
}

static Expr *parse_constant(Compiler *c, Str text, const Type *type, const char *mode) {
    Settings settings = *c->settings;
    settings.cast_string_to_date_time_mode = mode;
    Error error = {0};
    Value value;
    bool ok = value_read(c->arena, type, text, TEXT_RAW, &settings, &value, &error);
    if (error.code == CH_NOT_IMPLEMENTED) return refuse(c, "%s", error.message);
    if (ok && type_is_integer(type) && type->kind != TYPE_BOOL) ok = is_exact_integer(text, value.integer);
    if (type->kind == TYPE_DATETIME64 && strcmp(mode, "basic") == 0) {
        /* Here ClickHouse takes no count of seconds below 10000, and yet an empty text. */
        size_t digits = 0;
        while (digits < text.len && is_digit(text.ptr[digits])) digits++;
        if (digits < 4 && (!text.len || text.ptr[0] != '-')) ok = !text.len;
        if (!text.len) value = (Value){0};
    }
    Expr *null = constant_null(c, type);
    return ok ? constant(c, null->type, value) : null;
}

/* Short numbers, which are nearly all, need no check of their range. */
static Expr *parse_integer(Compiler *c, Expr *text, const Type *type) {
    static const int safe_digits[] = {[1] = 2, [2] = 4, [4] = 9, [8] = 18, [16] = 38, [32] = 38};
    const char *sign = type_is_unsigned(type) ? "[+]?" : "[+-]?";
    const Type *nullable = type_with_nullable(c->arena, type, true);
    size_t width = type_width(type);
    Expr *wide = read_as(c, text, type_of(TYPE_INT128));
    Expr *checked_value =
        only_where(c, is_within(c, wide, type_range(type)), hold_stored(c, relabel(c, wide, type)));

    Expr *is_short = DEFINE(c, "__trimLeft($0, '0123456789') = '' AND length($0) BETWEEN 1 AND $1", text,
                            constant_integer(c, safe_digits[width]));
    Expr *conditions[] = {
        is_short, text_fits(c, text, arena_printf(c->arena, "^%s0*[0-9]{1,%d}$", sign, width > 8 ? 38 : 20)),
        width > 8 ? text_fits(c, text, "^[+-]?[0-9]+$") : constant_integer(c, 0)};
    Expr *values[] = {
        narrowed(c, read_as(c, text, width == 8 ? type_of(TYPE_INT64) : type), type_range(type)),
        checked_value,
        lower_failure(c, type, CH_NOT_IMPLEMENTED, "An integer of more than 38 digits is not supported",
                      text),
        constant_null(c, type)};
    return choose(c, nullable, conditions, values, 3);
}

/* Digits with at most one point among them, which is quicker to find than any pattern. */
static Expr *is_plain_number(Compiler *c, Expr *text) {
    return DEFINE(
        c, "__trimRight(__trimLeft($0, '0123456789' AS digits), digits) IN ('', '.') AND $0 NOT IN ('', '.')",
        text);
}

/* The backends fail on an exponent that leads out of range, such as a hash's 12e45678. */
static Expr *parse_float(Compiler *c, Expr *text, const Type *type) {
    static const char usual[] =
        "^[+-]?(" MANTISSA "([eE][+-]?[0-9])?|[iI][nN][fF]([iI][nN][iI][tT][yY])?|[nN][aA][nN])$";
    bool is_single = type->kind == TYPE_FLOAT32;
    Expr *value = read_as(c, text, type);
    Expr *far = DEFINE(c,
                       "multiIf((__read(__group($0, '^([^eE]*)'), 0.) AS digits) = 0, digits, "
                       "(log10(abs(digits)) + __read(__group($0, '[eE](.*)'), 0.) AS size) > $2, digits * "
                       "inf, size < $3, digits * 0, $1)",
                       text, value, constant_float(c, is_single ? 38.53183942 : 308.25471556),
                       constant_float(c, is_single ? -45.16 : -323.61));
    Expr *conditions[] = {CALL(c, "or", is_plain_number(c, text), text_fits(c, text, usual)),
                          text_fits(c, text, "^[+-]?" MANTISSA "[eE][+-]?[0-9]+$")};
    Expr *values[] = {value, convert(c, far, type, NULL), constant_null(c, type)};
    return choose(c, values[2]->type, conditions, values, 2);
}

static Expr *parse_decimal(Compiler *c, Expr *text, const Type *type) {
    static const int digits[] = {[4] = 9, [8] = 18, [16] = 38, [32] = 76};
    int whole = digits[type_width(type)] - type->scale;
    const Type *nullable = type_with_nullable(c->arena, type, true);
    /* ClickHouse skips any point after the first. */
    Expr *loose =
        DEFINE(c, "concat(__group($0, '^([^.]*[.]?)'), replaceAll(__group($0, '[.](.*)'), '.', ''))", text);
    Expr *is_small = DEFINE(c, "abs(__read($0, 0.)) < $1", loose, constant_float(c, pow(10, whole)));
    const char *usual =
        whole ? arena_printf(c->arena, "^[+-]?[0-9]{1,%d}([.][0-9]+)?$", whole) : "^0[.][0-9]+$";
    Expr *conditions[] = {text_fits(c, text, usual),
                          text_fits(c, text, "^[+-]?[.]*[0-9][0-9.]*([eE][+-]?[0-9]{1,2})?$")};
    Expr *values[] = {read_as(c, text, type), only_where(c, is_small, read_as(c, loose, type)),
                      constant_null(c, type)};
    return choose(c, nullable, conditions, values, 2);
}

static Expr *parse_bool(Compiler *c, Expr *text) {
    return DEFINE(c,
                  "multiIf(__fits(lower($0) AS word, '^(1|t|true|y|yes|on|enable|enabled)$'), true, "
                  "__fits(word, '^(0|f|false|n|no|off|disable|disabled)$'), false, NULL)",
                  text);
}

/* A name, or else a number. */
static Expr *parse_enum(Compiler *c, Expr *text, const Type *type) {
    return relabel(c, hold_integer(c, relabel(c, hold(c, text, HELD_TEXT), type)),
                   type_with_nullable(c->arena, type, true));
}

static const char *ipv6_pattern(Compiler *c) {
    Buf pattern = {0};
    buf_text(&pattern, "^((" GROUP ":){6}(" GROUP ":" GROUP "|" IPV4 ")");
    for (int before = 0; before <= 7; before++) {
        buf_text(&pattern, before ? "|" : "|:");
        if (before) buf_printf(&pattern, "(" GROUP ":){%d}", before);
        buf_text(&pattern, ":");
        if (before <= 6) buf_printf(&pattern, "((" GROUP ":){0,%d}" GROUP, 6 - before);
        if (before <= 5) buf_printf(&pattern, "|(" GROUP ":){0,%d}" IPV4, 5 - before);
        if (before <= 6) buf_text(&pattern, ")?");
    }
    buf_text(&pattern, ")$");
    return buf_finish(&pattern, c->arena);
}

static Expr *parse_ipv6(Compiler *c, Expr *text, const Type *type) {
    Expr *conditions[] = {text_fits(c, text, "^" IPV4 "$"), text_fits(c, text, ipv6_pattern(c))};
    Expr *values[] = {read_as(c, DEFINE(c, "concat('::ffff:', $0)", text), type), read_as(c, text, type),
                      constant_null(c, type)};
    return choose(c, values[2]->type, conditions, values, 2);
}

static Expr *parse_uuid(Compiler *c, Expr *text, const Type *type) {
    Expr *dashed = DEFINE(
        c,
        "concat(__characters($0, 1, 8), '-', __characters($0, 9, 4), '-', __characters($0, 13, 4), '-', "
        "__characters($0, 17, 4), '-', __characters($0, 21, 12))",
        text);
    Expr *conditions[] = {text_fits(c, text, "^" HEX "{8}(-" HEX "{4}){3}-" HEX "{12}$"),
                          text_fits(c, text, "^" HEX "{32}$")};
    Expr *values[] = {read_as(c, text, type), read_as(c, dashed, type), constant_null(c, type)};
    return choose(c, values[2]->type, conditions, values, 2);
}

static Expr *parse_any(Compiler *c, Expr *text, const Type *type, const char *zone, const char *mode) {

    if (is_constant(text)) return parse_constant(c, text->value.bytes, type, mode);
    if (type->kind == TYPE_BOOL) return parse_bool(c, text);
    if (type_is_integer(type)) return parse_integer(c, text, type);
    if (type_is_float(type)) return parse_float(c, text, type);
    if (type->kind == TYPE_DECIMAL) return parse_decimal(c, text, type);
    if (type_is_date(type) || type_is_time(type)) return parse_temporal(c, text, type, zone, mode);
    if (type_is_enum(type)) return parse_enum(c, text, type);
    if (type->kind == TYPE_UUID) return parse_uuid(c, text, type);
    if (type->kind == TYPE_IPV4)
        return only_where(c, text_fits(c, text, "^" PADDED_IPV4 "$"), read_as(c, text, type));
    if (type->kind == TYPE_IPV6) return parse_ipv6(c, text, type);
    if (type->kind != TYPE_INTERVAL)
        return refuse(c, "Only a constant String can be read as %s", name_of_type(c, type));
    return relabel(c, parse_integer(c, text, type_of(TYPE_INT64)), type);
}

/* Where a bad text is an error anyway, a text of the right shape can go straight to the backend's cast. */
Expr *parse_or_fail(Compiler *c, Expr *text, const Type *type, const char *zone, const char *mode,
                    Expr *error) {
    Expr *careful = first_not_null(c, type, EXPRS(parse_or_null(c, text, type, zone, mode), error));
    if (type_is_date(type) || type_is_time(type))
        return parse_temporal_quickly(c, text, type, zone, mode, careful);
    const char *shape =
        type->kind == TYPE_UUID ? "$0 LIKE '________-____-____-____-____________'"
        : type->kind == TYPE_IPV4
            ? "__trimLeft($0, '0123456789.') = '' AND $0 LIKE '_%._%._%._%' AND NOT endsWith($0, '.')"
            : "0";
    return either(c, type, DEFINE(c, shape, text), read_as(c, text, type), careful);
}

Expr *parse_or_null(Compiler *c, Expr *text, const Type *type, const char *zone, const char *mode) {
    text = lower(c, text);
    if (failed(c)) return text;
    return relabel(c, parse_any(c, text, type, zone, mode), type_with_nullable(c->arena, type, true));
}
