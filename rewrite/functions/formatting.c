/* Values as text for people: format, printf, formatReadable… and bar. */
#include <stdlib.h>

#include "core/ascii.h"
#include "core/quantity.h"
#include "rewrite/functions/text.h"

/* The pieces of a result, with the literal text that has not yet become one. */
typedef struct {
    ExprList pieces;
    Buf literal;
} Pieces;

static void add_piece(Compiler *c, Pieces *all, Expr *piece) {
    vec_push(c->arena, &all->pieces, constant_from_buf(c, &all->literal));
    all->literal = (Buf){0};
    vec_push(c->arena, &all->pieces, piece);
}

static Expr *finish(Compiler *c, Pieces *all) {
    vec_push(c->arena, &all->pieces, constant_from_buf(c, &all->literal));
    return concatenated(c, all->pieces);
}

static Expr *build_format(Compiler *c, const Call *call) {
    Str format = bytes_of(call, 0);
    const char *at = arena_cstring(c->arena, format), *end = at + format.len;
    Pieces all = {0};
    size_t automatic = 0, numbered = 0;
    for (; at < end && !failed(c); at++) {
        bool is_brace = *at == '{' || *at == '}';
        if (!is_brace || at[1] == *at) {
            buf_byte(&all.literal, *at);
            at += is_brace;
            continue;
        }
        size_t digits = strspn(at + 1, "0123456789"),
               index = digits ? strtoul(at + 1, NULL, 10) : automatic++;
        numbered += digits;
        if (*at == '}' || at[digits + 1] != '}' || (numbered && automatic) || index >= call->count - 1)
            fail(c, CH_BAD_ARGUMENTS, "The braces in the format string do not fit its arguments");
        else
            add_piece(c, &all, as_string(c, call->args[index + 1]));
        at += digits + 1;
    }
    return finish(c, &all);
}

/* ---- printf ---- */

typedef struct {
    bool to_left, with_zeros, with_plus;
    long width, precision; /* the precision is -1 if none is given */
    char letter;
} Directive;

enum { FIXED_POINT_DIGITS_MAX = 14, WIDTH_MAX = 1000 };

static const char *read_directive(const char *at, Directive *directive) {
    *directive = (Directive){.precision = -1};
    for (; *at && strchr("-0+", *at); at++)
        *(*at == '-'   ? &directive->to_left
          : *at == '0' ? &directive->with_zeros
                       : &directive->with_plus) = true;
    char *end = (char *)at;
    if (is_digit(*end)) directive->width = strtol(end, &end, 10);
    if (*end == '.' && is_digit(end[1])) directive->precision = strtol(end + 1, &end, 10);
    directive->letter = *end;
    return end;
}

static const char *conversion_for(const Directive *directive, const Type *type) {
    char letter = directive->letter;
    if (directive->width > WIDTH_MAX || directive->precision > FIXED_POINT_DIGITS_MAX || !letter) return NULL;
    if (letter == 'f') return type_is_float(type) ? "__printedFloat(toFloat64($0), $1)" : NULL;
    if (directive->precision >= 0) return NULL;
    if (letter == 's')
        return type->kind == TYPE_STRING && !directive->with_zeros && !directive->with_plus ? "$0" : NULL;
    if (!type_is_integer(type) || type_width(type) > 8) return NULL;
    if (letter == 'd' || letter == 'i' || (letter == 'u' && type_is_unsigned(type)))
        return "toString($0 + 0)";
    if (!type_is_unsigned(type) || directive->with_plus) return NULL;
    return letter == 'X' ? "__hexNumber($0)" : letter == 'x' ? "lower(__hexNumber($0))" : NULL;
}

static Expr *printed(Compiler *c, const Directive *directive, Expr *value) {
    const char *conversion = conversion_for(directive, value->type);
    if (!conversion)
        return refuse(c, "printf cannot write %s with this directive", name_of_type(c, value->type));
    Expr *text = DEFINE(c, conversion, value,
                        constant_integer(c, directive->precision < 0 ? 6 : directive->precision));
    if (directive->with_plus && directive->letter != 'u')
        text = DEFINE(c, "if(startsWith($0, '-'), $0, concat('+', $0))", text);
    if (!directive->width) return text;
    Expr *missing = DEFINE(c, "$1 - lengthUTF8($0)", text, constant_integer(c, directive->width));
    if (directive->to_left) return DEFINE(c, "concat($0, space($1))", text, missing);
    if (!directive->with_zeros) return DEFINE(c, "concat(space($1), $0)", text, missing);
    return DEFINE(c,
                  "if(match($0, 'inf|nan'), concat(space($1), $0), "
                  "concat(extract($0, '^[-+]'), repeat('0', $1), trimLeft($0, '-+')))",
                  text, missing);
}

static Expr *build_printf(Compiler *c, const Call *call) {
    Str format = bytes_of(call, 0);
    const char *at = arena_cstring(c->arena, format), *end = at + format.len;
    Pieces all = {0};
    size_t next = 1;
    for (; at < end && !failed(c); at++) {
        if (*at != '%' || *++at == '%') {
            buf_byte(&all.literal, *at);
            continue;
        }
        Directive directive;
        at = read_directive(at, &directive);
        if (next < call->count) add_piece(c, &all, printed(c, &directive, call->args[next]));
        next++;
    }
    if (next != call->count)
        fail(c, CH_NUMBER_OF_ARGUMENTS_DOESNT_MATCH, "The format string does not fit its arguments");
    return finish(c, &all);
}

/* ---- Sizes, quantities and durations ---- */

enum { BINARY_SIZE, DECIMAL_SIZE, QUANTITY };

static Expr *lower_readable(Compiler *c, const Call *call) {
    static const char *const units[][23] = {
        [BINARY_SIZE] = {" B", " KiB", " MiB", " GiB", " TiB", " PiB", " EiB", " ZiB", " YiB"},
        [DECIMAL_SIZE] = {" B", " KB", " MB", " GB", " TB", " PB", " EB", " ZB", " YB"},
        [QUANTITY] = QUANTITY_UNITS};
    const char *const *unit = units[call->function->variant];
    double step = call->function->variant == BINARY_SIZE ? 1024 : 1000, reach = step;
    Range range = call->args[0]->range;
    bool is_bounded = type_is_integer(call->args[0]->type) && type_width(call->args[0]->type) <= 8;
    /* Step by step, because each division rounds. */
    Expr *value = CALL(c, "toFloat64", call->args[0]);
    ExprList values = {0}, names = {0};
    for (; unit[1] && !(is_bounded && (double)range.high < reach && (double)-range.low < reach);
         unit++, reach *= step) {
        Expr *fits = DEFINE(c, "NOT abs($0) >= $1", value, constant_float(c, step));
        vec_push(c->arena, &values, fits);
        vec_push(c->arena, &values, value);
        vec_push(c->arena, &names, fits);
        vec_push(c->arena, &names, constant_text(c, *unit));
        value = CALL(c, "divide", value, constant_float(c, step));
    }
    vec_push(c->arena, &values, value);
    vec_push(c->arena, &names, constant_text(c, *unit));
    /* Only an odd number of eighths lies halfway between two hundredths, and ClickHouse rounds that away from
     * zero. */
    return DEFINE(c,
                  "concat(__printedFloat(if(modulo(abs($0) * 8, 2) = 1, $0 + sign($0) / 1024, $0), 2), $1)",
                  values.count > 1 ? call_with(c, "multiIf", values.items, values.count) : value,
                  names.count > 1 ? call_with(c, "multiIf", names.items, names.count) : names.items[0]);
}

static Expr *lower_time_delta(Compiler *c, const Call *call) {
    static const struct {
        const char *plural;
        int seconds;
    } units[] = {{"years", 31536000}, {"months", 2635200}, {"days", 86400},
                 {"hours", 3600},     {"minutes", 60},     {"seconds", 1}};
    size_t first = 0;
    while (first < COUNT_OF(units) && bytes_of(call, 1).len &&
           !str_is(bytes_of(call, 1), units[first].plural))
        first++;
    if (first == COUNT_OF(units) || (bytes_of(call, 2).len && !str_is(bytes_of(call, 2), "seconds")))
        return refuse(
            c, "Function %s supports a largest unit from 'seconds' to 'years', and no other smallest unit",
            c->function);
    Expr *size = DEFINE(c, "abs(toFloat64($0))", call->args[0]);
    Expr *rest = DEFINE(
        c, "__truncate(__required($0, $0 < 9007199254740992.0, 48, 'The duration is too long'), toInt64(0))",
        size);
    ExprList amounts = {0};
    for (size_t i = first; i < COUNT_OF(units); i++) {
        Expr *seconds = constant_integer(c, units[i].seconds), *plural = constant_text(c, units[i].plural);
        vec_push(c->arena, &amounts,
                 DEFINE(c,
                        "multiIf((intDiv($0, $1) AS n) = 0, '', n = 1, concat(', 1 ', trimRight($2, 's')), "
                        "concat(', ', toString(n), ' ', $2))",
                        rest, seconds, plural));
        rest = CALL(c, "modulo", rest, seconds);
    }
    return DEFINE(c,
                  "concat(if($0 < 0, '-', ''), if($1 < 1, '0 seconds', replaceRegexpOne(substringUTF8($2, "
                  "3), ', ([^,]*)$', ' and \\\\1')))",
                  call->args[0], size, concatenated(c, amounts));
}

static Expr *lower_bar(Compiler *c, const Call *call) {
    Expr *width = DEFINE(c, "toFloat64($0)", call->args[3]);
    width = checked(c, width, DEFINE(c, "$0 >= 1 AND $0 <= 1000", width), CH_ARGUMENT_OUT_OF_BOUND,
                    "The width of a bar must be from 1 to 1000");
    Expr *eighths = DEFINE(
        c,
        "multiIf(NOT (toFloat64($0) AS x) > (toFloat64($1) AS low), 0.0, x >= (toFloat64($2) AS high), $3, "
        "(x - low) / (high - low) * $3) * 8",
        call->args[0], call->args[1], call->args[2], width);
    eighths = narrowed(c, DEFINE(c, "__truncate($0, toInt32(0))", eighths), (Range){0, 8000});
    return DEFINE(c, "concat(repeat('█', intDiv($0, 8)), __characters('▏▎▍▌▋▊▉', modulo($0 + 7, 8) + 1, 1))",
                  eighths);
}

const Function formatting_functions[] = {
    /* A primitive: C's %.*f for a finite value that is not negative, with at most 14 digits after the point.
     */
    {"__fixedPoint", "Float64, const Int", .result = "String"},
    /* The angle tells the sign of a zero too. */
    {"__printedFloat", "Float64, const Int", .result = "String",
     .means =
         "if(isFinite($0), concat(if(atan2($0, -1) < 0, '-', ''), __fixedPoint(abs($0), $1)), toString($0))"},

    {"format", "const String, Any...", .result = "String", .build = build_format},
    {"printf", "const String, Any...?", .result = "String", .build = build_printf},
    {"formatReadableSize", "Number", .result = "String", .lower = lower_readable, .variant = BINARY_SIZE},
    {"formatReadableDecimalSize", "Number", .result = "String", .lower = lower_readable,
     .variant = DECIMAL_SIZE},
    {"formatReadableQuantity", "Number", .result = "String", .lower = lower_readable, .variant = QUANTITY},
    {"formatReadableTimeDelta", "Number, const String = '', const String = ''", .result = "String",
     .lower = lower_time_delta},
    {"bar", "Number, Number, Number, Number = 80", .result = "String", .lower = lower_bar},
    {0},
};
