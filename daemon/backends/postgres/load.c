#include "daemon/backends/postgres/load.h"

#include <math.h>

#include "daemon/backends/cells.h"
#include "daemon/backends/postgres/binary.h"
#include "daemon/backends/postgres/literal.h"

static const unsigned element_oids[] = {
    [HELD_BOOL] = OID_BOOL,
    [HELD_INT16] = OID_INT2,
    [HELD_INT32] = OID_INT4,
    [HELD_INT64] = OID_INT8,
    [HELD_WIDE] = OID_NUMERIC,
    [HELD_FLOAT32] = OID_FLOAT4,
    [HELD_FLOAT64] = OID_FLOAT8,
    [HELD_DECIMAL] = OID_NUMERIC,
    [HELD_TEXT] = OID_TEXT,
    [HELD_BYTES] = OID_BYTEA,
    [HELD_DATE] = OID_DATE,
    [HELD_TIMESTAMP] = OID_TIMESTAMP,
    [HELD_TIMESTAMPTZ] = OID_TIMESTAMPTZ,
    [HELD_UUID] = OID_UUID,
    [HELD_INET] = OID_INET,
};

static bool put_integer(Buf *out, int64_t value, Held held) {
    if (held == HELD_BOOL) {
        buf_byte(out, (char)value);
        return (uint64_t)value <= 1;
    }
    if (held == HELD_INT16) {
        put16(out, value);
        return value == (int16_t)value;
    }
    if (held == HELD_INT32) {
        put32(out, value);
        return value == (int32_t)value;
    }
    put64(out, value);
    return true;
}

static bool put_numeric(Buf *out, Exact number, unsigned scale) {
    static const uint64_t powers[] = {1, 10, 100, 1000};
    enum { DIGITS_MAX = 21 };
    uint64_t digits[DIGITS_MAX]; /* the lowest first */
    int count = 0;
    unsigned odd = scale % NUMERIC_BASE_DIGITS; /* the point must fall between two digits */
    if (odd) digits[count++] = exact_divide(&number, powers[odd]) * powers[NUMERIC_BASE_DIGITS - odd];
    while (!exact_is_zero(&number)) digits[count++] = exact_divide(&number, NUMERIC_BASE);
    put16(out, count);
    put16(out, count - 1 - (int)(scale + NUMERIC_BASE_DIGITS - 1) / NUMERIC_BASE_DIGITS);
    put16(out, number.is_negative ? NUMERIC_NEGATIVE : 0);
    put16(out, scale);
    while (count) put16(out, (int64_t)digits[--count]);
    return true;
}

static bool put_float(Buf *out, double value, Held held) {
    union {
        double wide;
        float narrow;
        int64_t wide_bits;
        int32_t narrow_bits;
    } pun = {value};
    if (held == HELD_FLOAT64) {
        put64(out, pun.wide_bits);
        return true;
    }
    pun.narrow = (float)value;
    put32(out, pun.narrow_bits);
    return pun.narrow == value || isnan(value);
}

static bool put_time(Buf *out, int64_t micros, Held held) {
    const int64_t day = (int64_t)SECONDS_PER_DAY * MICROS_PER_SECOND;
    if (held == HELD_DATE) {
        put32(out, micros / day - EPOCH_DAYS);
        return micros % day == 0;
    }
    if (micros <= INT64_MIN + EPOCH_MICROS) return false;
    put64(out, micros - EPOCH_MICROS);
    return true;
}

static bool put_bytes(Buf *out, const Type *type, Str bytes, Held held) {
    bool is_address = type->kind == TYPE_IPV4 || type->kind == TYPE_IPV6;
    if (held == HELD_TEXT && (is_address || type->kind == TYPE_UUID || !is_storable_text(bytes)))
        return false;
    if ((held == HELD_UUID && type->kind != TYPE_UUID) || (held == HELD_INET && !is_address)) return false;
    if (held == HELD_INET) {
        uint8_t family = type->kind == TYPE_IPV4 ? INET_FAMILY_V4 : INET_FAMILY_V6;
        buf_append(out, (uint8_t[]){family, (uint8_t)(bytes.len * 8), 0, (uint8_t)bytes.len}, INET_HEADER);
    }
    buf_str(out, bytes);
    return true;
}

static bool put_scalar(Buf *out, const Column *column, size_t row, Held held) {
    char spare[UUID_BYTES];
    int64_t integer;
    double real;
    Str bytes;
    switch (held) {
    case HELD_BOOL:
    case HELD_INT16:
    case HELD_INT32:
    case HELD_INT64: return cell_integer(column, row, &integer) && put_integer(out, integer, held);
    case HELD_WIDE:
    case HELD_DECIMAL:
        return cell_is_integral(column->type) &&
               put_numeric(out, cell_scaled(column, row), decimal_scale(column->type));
    case HELD_FLOAT32:
    case HELD_FLOAT64: return cell_real(column, row, &real) && put_float(out, real, held);
    case HELD_DATE:
    case HELD_TIMESTAMP:
    case HELD_TIMESTAMPTZ: return cell_micros(column, row, &integer) && put_time(out, integer, held);
    case HELD_TEXT:
    case HELD_BYTES:
    case HELD_UUID:
    case HELD_INET:
        return cell_bytes(column, row, spare, &bytes) && put_bytes(out, column->type, bytes, held);
    case HELD_NONE: break;
    }
    return false;
}

static bool put_field(Buf *out, const Part *part, unsigned level, size_t row);

static bool put_array(Buf *out, const Part *part, size_t row) {
    uint64_t first = column_offset(part->levels->column, row),
             end = column_offset(part->levels->column, row + 1);
    put32(out, end > first);
    put32(out, 0); /* Postgres finds the NULLs itself */
    put32(out, part->depth > 1 ? OID_TEXT : element_oids[part->held]);
    if (end == first) return true;
    put32(out, (int64_t)(end - first));
    put32(out, 1);
    for (size_t i = first; i < end; i++)
        if (!put_field(out, part, 1, i)) return false;
    return true;
}

/* A value after its length: a column's at level 0, or an element's at level 1. */
static bool put_field(Buf *out, const Part *part, unsigned level, size_t row) {
    put32(out, -1);
    if (level == part->depth && cell_is_null(part->leaf, row)) return true;
    size_t start = out->len;
    bool ok = level == part->depth ? put_scalar(out, part->leaf, row, part->held)
              : level              ? literal_write_array(out, part, level, row)
                                   : put_array(out, part, row);
    uint32_t length = htobe32((uint32_t)(out->len - start));
    memcpy(out->data + start - sizeof length, &length, sizeof length);
    return ok && out->len - start <= INT32_MAX;
}

static bool refuse_value(const Block *block, const Part *part, uint64_t row, Error *error) {
    const char *name = block->header.items[part->field].name;
    if (type_is_string(part->leaf->type) && part->held == HELD_TEXT)
        return error_set(
            error, CH_NOT_IMPLEMENTED,
            "Cannot store the value at row %lu, column `%s`: Postgres text holds only UTF-8 without zero "
            "bytes. To store any bytes, hold the column as bytea",
            row, name);
    return error_set(
        error, CH_NOT_IMPLEMENTED,
        "Cannot store the value at row %lu, column `%s`: the Postgres column cannot hold it exactly", row,
        name);
}

void load_write_start(Buf *out) {
    buf_str(out, STR("PGCOPY\n\xff\r\n\0"));
    put64(out, 0); /* no flags, no header extension */
}

void load_write_end(Buf *out) {
    put16(out, -1);
}

static bool write_row(Buf *out, const Step *step, const Block *block, const Parts *parts, size_t row,
                      const Part **part) {
    for (size_t i = 0; i < block->header.count; i++) {
        for (; *part < parts->items + parts->count && (*part)->field == i; ++*part)
            if (!put_field(out, *part, 0, row)) return false;
        if (!step->load_columns[i].omitted_name) continue;
        put32(out, 1);
        buf_byte(out, (char)cell_was_omitted(block, i, row));
    }
    return true;
}

bool load_write_block(Buf *out, const Step *step, const Block *block, uint64_t rows_before, Error *error) {
    Arena arena = {0};
    Parts parts = parts_to_load(&arena, block, step->load_columns);
    size_t fields = parts.count;
    for (size_t i = 0; i < block->header.count; i++) fields += step->load_columns[i].omitted_name != NULL;
    bool ok = true;
    for (size_t row = 0; ok && row < block->rows; row++) {
        const Part *part = parts.items;
        put16(out, (int64_t)fields);
        ok = write_row(out, step, block, &parts, row, &part) ||
             refuse_value(block, part, rows_before + row + 1, error);
    }
    arena_free(&arena);
    return ok;
}
