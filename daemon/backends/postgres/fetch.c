#include "daemon/backends/postgres/fetch.h"

#include <math.h>

#include "daemon/backends/cells.h"
#include "daemon/backends/postgres/binary.h"

static int numeric_digit(Str numeric, int index) {
    return get16(numeric.ptr + NUMERIC_HEADER + 2 * (size_t)index);
}

/* Through text, so that the float is the nearest one. */
static bool append_numeric_as_float(Column *column, Str numeric, int count, int weight, unsigned sign) {
    enum { DIGITS_ENOUGH = 64 };
    if (sign == NUMERIC_NAN) return append_real(column, NAN);
    if (sign == NUMERIC_INFINITY) return append_real(column, INFINITY);
    if (sign == NUMERIC_MINUS_INFINITY) return append_real(column, -INFINITY);
    Buf text = {0};
    buf_text(&text, sign ? "-0." : "0.");
    for (int i = 0; i < count && i < DIGITS_ENOUGH; i++) buf_printf(&text, "%04d", numeric_digit(numeric, i));
    buf_printf(&text, "e%d", (weight + 1) * NUMERIC_BASE_DIGITS);
    bool ok = append_text(column, buf_view(&text));
    buf_free(&text);
    return ok;
}

static bool append_numeric(Column *column, Str numeric) {
    static const int powers[] = {1, 10, 100, 1000, NUMERIC_BASE};
    int count = (int)(numeric.len - NUMERIC_HEADER) / 2, weight = get16(numeric.ptr + 2);
    unsigned sign = (uint16_t)get16(numeric.ptr + 4);
    if (type_is_float(column->type)) return append_numeric_as_float(column, numeric, count, weight, sign);
    if (sign && sign != NUMERIC_NEGATIVE) return false;

    Exact number = {.is_negative = sign};
    int places = (weight + 1) * NUMERIC_BASE_DIGITS + (int)decimal_scale(column->type); /* still to fill */
    for (int i = 0; i < count; i++, places -= NUMERIC_BASE_DIGITS) {
        int digit = numeric_digit(numeric, i), kept = NUMERIC_BASE_DIGITS;
        if (places < NUMERIC_BASE_DIGITS) {
            kept = places < 0 ? 0 : places;
            if (digit % powers[NUMERIC_BASE_DIGITS - kept]) return false;
            digit /= powers[NUMERIC_BASE_DIGITS - kept];
        }
        exact_multiply_add(&number, (uint64_t)powers[kept], (uint64_t)digit);
    }
    if (count && places > 0) exact_shift_decimal(&number, (unsigned)places);
    return append_scaled(column, number);
}

static bool append_float4(Column *column, int32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return append_real(column, value);
}

static bool append_float8(Column *column, int64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return append_real(column, value);
}

static bool append_timestamp(Column *column, int64_t micros) {
    return micros != INT64_MIN && !__builtin_add_overflow(micros, EPOCH_MICROS, &micros) &&
           append_micros(column, micros);
}

static bool append_inet(Column *column, Str inet) {
    Str address = {inet.ptr + INET_HEADER, inet.len - INET_HEADER};
    bool is_one_host = (uint8_t)inet.ptr[1] == address.len * 8;
    return is_one_host && !type_is_string(column->type) && append_bytes(column, address);
}

static bool is_text(Oid oid) {
    return oid == OID_TEXT || oid == OID_VARCHAR || oid == OID_NAME || oid == OID_BPCHAR || oid == OID_JSON ||
           oid == OID_CHAR;
}

static bool append_scalar(Column *column, Oid oid, Str value) {
    switch (oid) {
    case OID_BOOL: return append_integer(column, value.ptr[0]);
    case OID_INT2: return append_integer(column, get16(value.ptr));
    case OID_INT4: return append_integer(column, get32(value.ptr));
    case OID_OID: return append_integer(column, (uint32_t)get32(value.ptr));
    case OID_INT8: return append_integer(column, get64(value.ptr));
    case OID_NUMERIC: return append_numeric(column, value);
    case OID_FLOAT4: return append_float4(column, get32(value.ptr));
    case OID_FLOAT8: return append_float8(column, get64(value.ptr));
    case OID_BYTEA: return append_bytes(column, value);
    case OID_DATE: return append_days(column, (int64_t)get32(value.ptr) + EPOCH_DAYS);
    case OID_TIMESTAMP:
    case OID_TIMESTAMPTZ: return append_timestamp(column, get64(value.ptr));
    case OID_UUID: return column->type->kind == TYPE_UUID && append_bytes(column, value);
    case OID_INET: return append_inet(column, value);
    default: return is_text(oid) && append_text(column, value);
    }
}

/* ---- Arrays inside arrays, which are literals in text ---- */

static bool append_hex(Column *column, Str text) {
    if (text.len < 2 || text.ptr[0] != '\\') return false;
    Buf bytes = {0};
    for (size_t i = 2; i + 1 < text.len; i += 2)
        buf_byte(&bytes, (char)strtol((char[]){text.ptr[i], text.ptr[i + 1], 0}, NULL, 16));
    bool ok = append_bytes(column, buf_view(&bytes));
    buf_free(&bytes);
    return ok;
}

static bool append_literal_scalar(const Part *part, Str text) {
    Column *column = part->leaf;
    Exact number;
    if (part->held == HELD_BYTES) return append_hex(column, text);
    if (type_is_enum(column->type) && part->held != HELD_NONE && part->held != HELD_TEXT)
        return exact_parse(text, 0, &number) && append_scaled(column, number);
    if (type_is_number(column->type) && (str_is(text, "t") || str_is(text, "f")))
        return append_integer(column, text.ptr[0] == 't');
    return append_text(column, text);
}

/* Reads the element at `*next` and stops at what follows it. A quoted one is unescaped into `scratch`. */
static Str read_element(const char **next, const char *end, Buf *scratch) {
    const char *start = *next, *at = start;
    if (*at != '"') {
        while (at < end && *at != ',') at++;
        *next = at;
        Str bare = {start, (size_t)(at - start)};
        return str_is(bare, "NULL") ? (Str){0} : bare;
    }
    scratch->len = 0;
    for (at++; at < end && *at != '"'; at++) buf_byte(scratch, *(at += *at == '\\'));
    *next = at + 1;
    return buf_view(scratch);
}

static bool append_literal(Part *part, unsigned level, Str text) {
    if (!text.ptr) return level == part->depth && append_null(part->leaf);
    if (level == part->depth) return append_literal_scalar(part, text);
    const char *next = memchr(text.ptr, '{', text.len); /* bounds may come first: [0:1]={…} */
    const char *end = memrchr(text.ptr, '}', text.len);
    if (!next || !end) return false;
    Buf scratch = {0};
    uint64_t count = 0;
    bool ok = true;
    for (next++; ok && next < end; next++, count++)
        ok = *next != '{' && append_literal(part, level + 1, read_element(&next, end, &scratch));
    buf_free(&scratch);
    return ok && part_end_array(&part->levels[level], count);
}

/* ---- Values and rows ---- */

static bool append_element(Part *part, Oid oid, Str value) {
    if (part->depth > 1) return is_text(oid) && append_literal(part, 1, value);
    return value.ptr ? append_scalar(part->leaf, oid, value) : append_null(part->leaf);
}

/* The type is known to be an array only by its shape, so no length is taken on trust. */
static bool append_array(Part *part, Str array) {
    if (array.len == ARRAY_HEADER && get32(array.ptr) == 0) return part_end_array(part->levels, 0);
    if (array.len < ARRAY_HEADER + ARRAY_DIMENSION || get32(array.ptr) != 1) return false;
    Oid oid = (Oid)get32(array.ptr + 8);
    const char *next = array.ptr + ARRAY_HEADER + ARRAY_DIMENSION, *end = array.ptr + array.len;
    uint64_t count = 0;
    for (; end - next >= 4; count++) {
        int32_t length = get32(next);
        next += 4;
        if (length > end - next) return false;
        Str element = length < 0 ? (Str){0} : (Str){next, (size_t)length};
        if (!append_element(part, oid, element)) return false;
        next += element.len;
    }
    return part_end_array(part->levels, count);
}

bool fetch_value(Part *part, Oid oid, Str value) {
    if (!value.ptr) return !part->depth && append_null(part->leaf);
    if (!part->depth) return append_scalar(part->leaf, oid, value);
    if (is_text(oid)) return append_literal(part, 0, value);
    return oid != OID_BYTEA && oid != OID_NUMERIC && append_array(part, value);
}

static Str value_at(const PGresult *result, int index) {
    int length = PQgetlength(result, 0, index);
    if (!length && PQgetisnull(result, 0, index)) return (Str){0};
    return (Str){PQgetvalue(result, 0, index), (size_t)length};
}

/* One of the integers after the parts. NULL counts as zero. */
static uint64_t extra_at(const PGresult *result, int index) {
    Str value = value_at(result, index);
    uint64_t number = 0;
    Column column;
    column_init(&column, type_of(TYPE_UINT64));
    if (value.ptr && append_scalar(&column, PQftype(result, index), value))
        memcpy(&number, column.data.data, sizeof number);
    column_free(&column);
    return number;
}

bool fetch_row(Fetch *fetch, const PGresult *result) {
    const Step *step = fetch->step;
    int count = (int)fetch->data.count, cells = PQnfields(result);
    if (!fetch_expects(fetch, (size_t)cells)) return false;
    Parts *parts = fetch_start_row(fetch, step->has_row_kind ? extra_at(result, count) : ROWS_DATA,
                                   step->has_rows_before_limit ? extra_at(result, cells - 1) : 0);
    for (int i = 0; i < count; i++) {
        Str value = value_at(result, i);
        if (!fetch_value(&parts->items[i], PQftype(result, i), value))
            return fetch_refuse(fetch, &parts->items[i], !value.ptr);
        fetch->job->block_bytes += value.len + sizeof(uint64_t);
    }
    return true;
}
