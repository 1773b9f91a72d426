/* Scalars on their way between a backend and a column, apart from any backend's encoding.
 * Each `append` adds one value exactly, or returns false because the column's type does not have it. */
#pragma once

#include "core/column.h"
#include "core/layout.h"
#include "daemon/backends/exact.h"

enum { MICROS_PER_SECOND = 1000000, SECONDS_PER_DAY = 86400, UUID_BYTES = 16 };

MUST_CHECK bool append_null(Column *column);
MUST_CHECK bool append_scaled(Column *column, Exact value); /* already at the column's scale */
MUST_CHECK bool append_real(Column *column, double value);
MUST_CHECK bool append_bytes(Column *column, Str bytes); /* a string; a UUID or an address in network order */
MUST_CHECK bool append_days(Column *column, int64_t days);
MUST_CHECK bool append_micros(Column *column, int64_t micros); /* since 1970 */
/* The text that SQL engines print: digits, ISO dates and times, addresses, an Enum's name. */
MUST_CHECK bool append_text(Column *column, Str text);

/* Most of a result's values take the next three, so they are inline. */

/* Counts a value that has been written just past the column's data. */
static inline bool keep_cell(Column *column, size_t size) {
    column->data.len += size;
    if (column->type->nullable) buf_byte(&column->nulls, 0);
    column->rows++;
    return true;
}

static inline bool append_string(Column *column, Str bytes) { /* to a String */
    uint64_t end = column->data.len + bytes.len;
    buf_append(&column->offsets, &end, sizeof end);
    memcpy(buf_reserve(&column->data, bytes.len), bytes.ptr, bytes.len);
    return keep_cell(column, bytes.len);
}

/* The kinds that are whole numbers, by TypeKind. A Decimal's width varies, and is not given here. */
typedef struct {
    uint8_t width;
    bool is_signed;
    int64_t least, most; /* both 0 for the kinds that need more than this check */
} Integral;
extern const Integral integrals[TYPE_UNKNOWN + 1];

MUST_CHECK bool append_other_integer(Column *column, int64_t value);

/* Also days, seconds or ticks since 1970, an Enum's value, an IPv4. */
MUST_CHECK static inline bool append_integer(Column *column, int64_t value) {
    const Integral *kind = &integrals[column->type->kind];
    if (!kind->most) return append_other_integer(column, value);
    if (value < kind->least || value > kind->most) return false;
    memcpy(buf_reserve(&column->data, sizeof value), &value, sizeof value);
    return keep_cell(column, kind->width);
}

static inline unsigned decimal_scale(const Type *type) {
    return type->kind == TYPE_DECIMAL ? type->scale : 0;
}

/* Reading a row of a column. Those that return bool fail where the value has no such exact form. */
static inline bool cell_is_null(const Column *column, size_t row) {
    return column->type->kind == TYPE_NOTHING || (column->type->nullable && column->nulls.data[row]);
}

bool cell_is_integral(const Type *type); /* held as a whole number, scaled or not */
Exact cell_scaled(const Column *column, size_t row);
MUST_CHECK bool cell_integer(const Column *column, size_t row, int64_t *value);
MUST_CHECK bool cell_real(const Column *column, size_t row, double *value);
MUST_CHECK bool cell_micros(const Column *column, size_t row, int64_t *micros);
/* A FixedString has no padding, an Enum gives its name, and a UUID or an address is in network order. */
MUST_CHECK bool cell_bytes(const Column *column, size_t row, char spare[UUID_BYTES], Str *bytes);

static inline bool cell_was_omitted(const Block *block, size_t column, size_t row) {
    return block->omitted && row < block->omitted[column].len && block->omitted[column].data[row];
}

/* The text that SQL engines read. */
void write_cell_number(Buf *out, const Column *column, size_t row); /* of an integral type */
MUST_CHECK bool write_iso_time(Buf *out, int64_t micros, Held held);
