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

static const int powers[] = {1, 10, 100, 1000, NUMERIC_BASE};

/* The usual case, without wide arithmetic: `places` digits fit 63 bits, and only the last word is cut. */
static bool append_short_numeric(Column *column, Str numeric, int count, int places, bool is_negative) {
    uint64_t number = 0;
    for (int i = 0; places > 0; i++, places -= NUMERIC_BASE_DIGITS) {
        unsigned digit = i < count ? (unsigned)numeric_digit(numeric, i) : 0, kept = digit,
                 factor = NUMERIC_BASE;
        if (places < NUMERIC_BASE_DIGITS) {
            factor = (unsigned)powers[places];
            kept = digit * factor / NUMERIC_BASE;
            if (kept * NUMERIC_BASE != digit * factor) return false;
        }
        number = number * factor + kept;
    }
    return append_scaled(column, (Exact){{number}, is_negative});
}

static bool append_numeric(Column *column, Str numeric) {
    enum { SHORT_PLACES = 18 };
    int count = (int)(numeric.len - NUMERIC_HEADER) / 2, weight = get16(numeric.ptr + 2);
    unsigned sign = (uint16_t)get16(numeric.ptr + 4);
    if (type_is_float(column->type)) return append_numeric_as_float(column, numeric, count, weight, sign);
    if (sign && sign != NUMERIC_NEGATIVE) return false;

    int places = (weight + 1) * NUMERIC_BASE_DIGITS + (int)decimal_scale(column->type); /* still to fill */
    if (places <= SHORT_PLACES && (count - 1) * NUMERIC_BASE_DIGITS < places)
        return append_short_numeric(column, numeric, count, places, sign);
    Exact number = {.is_negative = sign};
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

__attribute__((always_inline)) static inline bool append_scalar(Column *column, Oid oid, Str value) {
    switch (oid) {
    case OID_BOOL: return append_integer(column, value.ptr[0]);
    case OID_INT2: return append_integer(column, get16(value.ptr));
    case OID_INT4: return append_integer(column, get32(value.ptr));
    case OID_OID: return append_integer(column, (uint32_t)get32(value.ptr));
    case OID_INT8: return append_integer(column, get64(value.ptr));
    case OID_NUMERIC: return append_numeric(column, value);
    case OID_FLOAT4: return append_float4(column, get32(value.ptr));
    case OID_FLOAT8: return append_float8(column, get64(value.ptr));
    case OID_TEXT:
        return column->type->kind == TYPE_STRING ? append_string(column, value) : append_text(column, value);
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

__attribute__((always_inline)) static inline bool append_value(Part *part, Oid oid, Str value) {
    if (!value.ptr) return !part->depth && append_null(part->leaf);
    if (!part->depth) return append_scalar(part->leaf, oid, value);
    if (is_text(oid)) return append_literal(part, 0, value);
    return oid != OID_BYTEA && oid != OID_NUMERIC && append_array(part, value);
}

static bool report_malformed(const Fetch *fetch) {
    return error_set(fetch->job->error, CH_NETWORK_ERROR, "Postgres sent a malformed result");
}

bool fetch_description(PostgresRows *rows, Str description) {
    enum { TYPE_AT = 6, FACTS_BYTES = 18 }; /* of what follows each column's name */
    if (description.len < sizeof(int16_t)) return report_malformed(rows->fetch);
    rows->count = (uint16_t)get16(description.ptr);
    rows->types = arena_array(rows->fetch->job->arena, Oid, rows->count);
    rows->cells = arena_array(rows->fetch->job->arena, Str, rows->count);
    const char *at = description.ptr + sizeof(int16_t), *end = description.ptr + description.len;
    for (size_t i = 0; i < rows->count; i++, at += FACTS_BYTES) {
        at = memchr(at, 0, (size_t)(end - at));
        if (!at || end - ++at < FACTS_BYTES) return report_malformed(rows->fetch);
        rows->types[i] = (Oid)get32(at + TYPE_AT);
    }
    return fetch_expects(rows->fetch, rows->count);
}

static bool split_row(PostgresRows *rows, Str row) {
    if (!rows->cells || row.len < sizeof(int16_t) || (uint16_t)get16(row.ptr) != rows->count) return false;
    const char *at = row.ptr + sizeof(int16_t), *end = row.ptr + row.len;
    for (Str *cell = rows->cells, *last = cell + rows->count; cell < last; at += cell++->len) {
        if ((size_t)(end - at) < sizeof(int32_t)) return false;
        int32_t length = get32(at);
        at += sizeof length;
        if (length > end - at) return false;
        *cell = length < 0 ? (Str){0} : (Str){at, (size_t)length};
    }
    return true;
}

/* One of the integers after the parts. NULL counts as zero. */
static uint64_t extra_at(const PostgresRows *rows, size_t index) {
    uint64_t number = 0;
    Column column;
    column_init(&column, type_of(TYPE_UINT64));
    if (rows->cells[index].ptr && append_scalar(&column, rows->types[index], rows->cells[index]))
        memcpy(&number, column.data.data, sizeof number);
    column_free(&column);
    return number;
}

bool fetch_row(PostgresRows *rows, Str row) {
    Fetch *fetch = rows->fetch;
    const Step *step = fetch->step;
    if (!split_row(rows, row)) return report_malformed(fetch);
    size_t count = fetch->data.count;
    Parts *parts = fetch_start_row(fetch, step->has_row_kind ? extra_at(rows, count) : ROWS_DATA,
                                   step->has_rows_before_limit ? extra_at(rows, rows->count - 1) : 0);
    for (size_t i = 0; i < count; i++)
        if (!append_value(&parts->items[i], rows->types[i], rows->cells[i]))
            return fetch_refuse(fetch, &parts->items[i], !rows->cells[i].ptr);
    fetch->job->block_bytes += row.len + count * sizeof(uint32_t);
    return true;
}
