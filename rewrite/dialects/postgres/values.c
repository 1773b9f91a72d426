#include "rewrite/dialects/postgres/values.h"

#include <math.h>

#include "core/utf8.h"
#include "rewrite/dialects/base/emit.h"
#include "rewrite/lower/lower.h"

void postgres_write_name(Buf *out, const char *name) {
    write_doubled(out, str_of(name), '"', false);
}

/* With a backslash it is an E'' string, which means the same whatever standard_conforming_strings is. */
void postgres_write_text(Buf *out, Str text) {
    bool has_backslash = text.len && memchr(text.ptr, '\\', text.len);
    if (has_backslash) buf_byte(out, 'E');
    write_doubled(out, text, '\'', has_backslash);
}

Held postgres_stored_as(const Type *scalar) {
    if (scalar->kind == TYPE_UUID) return HELD_UUID;
    if (scalar->kind == TYPE_IPV4 || scalar->kind == TYPE_IPV6) return HELD_INET;
    if (scalar->kind == TYPE_DECIMAL) return HELD_DECIMAL;
    return type_is_integer(scalar) && type_width(scalar) > 8 ? HELD_WIDE : usually_stored_as(scalar);
}

void postgres_write_type(Buf *out, const Type *part, Held held) {
    static const char *const names[] = {[HELD_NONE] = "bigint",         [HELD_BOOL] = "boolean",
                                        [HELD_INT16] = "smallint",      [HELD_INT32] = "integer",
                                        [HELD_INT64] = "bigint",        [HELD_WIDE] = "numeric",
                                        [HELD_FLOAT32] = "real",        [HELD_FLOAT64] = "float8",
                                        [HELD_DECIMAL] = "numeric",     [HELD_TEXT] = "text",
                                        [HELD_BYTES] = "bytea",         [HELD_DATE] = "date",
                                        [HELD_TIMESTAMP] = "timestamp", [HELD_TIMESTAMPTZ] = "timestamptz",
                                        [HELD_UUID] = "uuid",           [HELD_INET] = "inet"};
    unsigned depth = part_depth(part);
    buf_text(out, depth > 1 ? "text" : names[held]);
    if (depth) buf_text(out, "[]");
}

static bool write_input(Buf *out, const Type *part, Held held, const Value *value, Error *error);

static bool write_array_input(Buf *out, const Type *element, Held held, const Value *array, Error *error) {
    Buf item = {0};
    bool ok = true;
    buf_byte(out, '{');
    for (size_t i = 0; ok && i < array->list.count; i++) {
        const Value *value = &array->list.items[i];
        if (i) buf_byte(out, ',');
        if (value->is_null) {
            buf_text(out, "NULL");
            continue;
        }
        item.len = 0;
        ok = write_input(&item, element, held, value, error);
        /* Quoted only where Postgres would quote it, because arrays inside arrays are compared as text. */
        bool needs_quotes = !item.len || str_is_nocase(buf_view(&item), "NULL");
        for (size_t k = 0; k < item.len; k++)
            needs_quotes |= strchr("\"\\{}, \t\n\r\v\f", item.data[k]) != NULL;
        if (needs_quotes) buf_byte(out, '"');
        for (size_t k = 0; k < item.len; k++) {
            if (item.data[k] == '"' || item.data[k] == '\\') buf_byte(out, '\\');
            buf_byte(out, item.data[k]);
        }
        if (needs_quotes) buf_byte(out, '"');
    }
    buf_byte(out, '}');
    buf_free(&item);
    return ok;
}

/* The text that the type's input function reads. */
static bool write_input(Buf *out, const Type *part, Held held, const Value *value, Error *error) {
    if (part->kind == TYPE_ARRAY) return write_array_input(out, part->items[0], held, value, error);
    if (held == HELD_BYTES) {
        buf_text(out, "\\x");
        write_hex(out, text_of_value(part, value));
    } else if (held == HELD_TEXT) {
        Str text = text_of_value(part, value);
        if (text.len && (memchr(text.ptr, 0, text.len) || !utf8_is_valid(text)))
            return error_set(error, CH_NOT_IMPLEMENTED,
                             "On Postgres a string in an array must be UTF-8 without zero bytes");
        buf_str(out, text);
    } else if (held == HELD_BOOL) {
        buf_text(out, (type_is_float(part) ? value->real != 0 : value->integer != 0) ? "t" : "f");
    } else if (type_is_float(part) && !isfinite(value->real)) {
        buf_text(out, isnan(value->real) ? "NaN" : value->real > 0 ? "Infinity" : "-Infinity");
    } else {
        write_plain_value(out, part, held, value);
        if (held == HELD_TIMESTAMPTZ) buf_text(out, "+00");
    }
    return true;
}

static bool is_bare_number(const Type *part, Held held, const Value *value) {
    if (type_is_float(part) || part->kind == TYPE_ARRAY) return false;
    if (part->kind == TYPE_DECIMAL)
        return held == HELD_DECIMAL &&
               (part->scale > 38 ? value->integer : value->integer % power_of_ten(part->scale));
    /* A literal has the narrowest type from integer up that holds it. */
    Held literal = held_for_range((Range){value->integer, value->integer});
    return held == (literal == HELD_INT16 ? HELD_INT32 : literal);
}

bool postgres_write_constant(Buf *out, const Type *part, Held held, const Value *value, Error *error) {
    Buf input = {0};
    bool ok = write_input(&input, part, held, value, error), is_scalar = part->kind != TYPE_ARRAY;
    if (is_scalar && held == HELD_BOOL) {
        buf_text(out, input.data[0] == 't' ? "true" : "false");
    } else if ((held_is_integer(held) || held == HELD_DECIMAL) && is_bare_number(part, held, value)) {
        buf_str(out, buf_view(&input));
    } else {
        bool is_plain = is_scalar && held >= HELD_INT16 && held <= HELD_DECIMAL && input.data[0] >= '0' &&
                        input.data[0] <= '9';
        if (is_plain)
            buf_str(out, buf_view(&input));
        else
            postgres_write_text(out, buf_view(&input));
        if (!is_scalar || held != HELD_TEXT) {
            buf_text(out, "::");
            postgres_write_type(out, part, held);
        }
    }
    buf_free(&input);
    return ok;
}

/* Seconds and their fraction are added apart, because an interval is multiplied in floating point. */
const Conversion postgres_conversions[] = {
    {"Any", HELD_BOOL, HELD_INT32, "CAST($0:raw AS integer)"},
    {"Any", HELD_TEXT, HELD_BYTES, "convert_to($0:raw, 'UTF8')"},
    {"Any", HELD_BYTES, HELD_TEXT, "convert_from($0:raw, 'UTF8')"},
    {"AnyDate", HELD_DATE, HELD_INT32, "$0:raw - DATE '1970-01-01'"},
    {"AnyDate", HELD_INT64, HELD_DATE, "DATE '1970-01-01' + $0:int"},
    {"AnyTime", HELD_TIMESTAMPTZ, HELD_TIMESTAMP, "$0:raw AT TIME ZONE 'UTC'"},
    {"AnyTime", HELD_TIMESTAMP, HELD_TIMESTAMPTZ, "$0:raw AT TIME ZONE 'UTC'"},
    {"SecondTime", HELD_TIMESTAMP, HELD_INT64, "CAST(date_part('epoch', $0:raw) AS bigint)"},
    {"SecondTime", HELD_INT64, HELD_TIMESTAMP, "TIMESTAMP 'epoch' + $0:raw * INTERVAL '1 second'"},
    {"MilliTime", HELD_TIMESTAMP, HELD_INT64, "CAST(date_part('epoch', $0:raw) * $1 AS bigint)"},
    {"DateTime64", HELD_TIMESTAMP, HELD_INT64, "CAST(extract(epoch FROM $0:raw) * $1 AS bigint)"},
    {"NanoTime", HELD_INT64, HELD_TIMESTAMP,
     "TIMESTAMP 'epoch' + $0:bigint / $1 * INTERVAL '1 second' + floor($0:bigint % $1 / $2:float) * INTERVAL "
     "'1 microsecond'"},
    {"DateTime64", HELD_INT64, HELD_TIMESTAMP,
     "TIMESTAMP 'epoch' + $0:bigint / $1 * INTERVAL '1 second' + $0:bigint % $1 * $2 * INTERVAL '1 "
     "microsecond'"},
    {"IPv4", HELD_INET, HELD_INT64, "$0:raw - inet('0.0.0.0')"},
    {"IPv4", HELD_INT64, HELD_INET, "inet('0.0.0.0') + $0:bigint"},
    {0},
};
