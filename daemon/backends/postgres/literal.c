#include "daemon/backends/postgres/literal.h"

#include <arpa/inet.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/utf8.h"
#include "daemon/backends/cells.h"

bool is_storable_text(Str bytes) {
    return !memchr(bytes.ptr, 0, bytes.len) && utf8_is_valid(bytes);
}

/* The fewest digits that read back, with an exponent where Postgres uses one. */
static void write_float(Buf *out, double value, bool is_single) {
    if (!isfinite(value)) {
        buf_text(out, isnan(value) ? "NaN" : value < 0 ? "-Infinity" : "Infinity");
        return;
    }
    char text[32];
    int decimals = 0;
    for (;; decimals++) {
        snprintf(text, sizeof text, "%.*e", decimals, value);
        if (decimals == 16 || (is_single ? strtof(text, NULL) : strtod(text, NULL)) == value) break;
    }
    int exponent = (int)strtol(strrchr(text, 'e') + 1, NULL, 10);
    if (exponent < -4 || exponent >= (is_single ? 6 : 15))
        buf_text(out, text);
    else
        buf_printf(out, "%.*f", decimals > exponent ? decimals - exponent : 0, value);
}

static bool write_bytes(Buf *out, Str bytes, Held held) {
    char address[INET6_ADDRSTRLEN];
    if (held == HELD_TEXT) {
        buf_str(out, bytes);
        return is_storable_text(bytes);
    }
    if (held == HELD_INET) {
        if (bytes.len != 4 && bytes.len != UUID_BYTES) return false;
        buf_text(out, inet_ntop(bytes.len == 4 ? AF_INET : AF_INET6, bytes.ptr, address, sizeof address));
        return true;
    }
    if (held == HELD_BYTES) buf_text(out, "\\x");
    for (size_t i = 0; i < bytes.len; i++) {
        if (held == HELD_UUID && (i == 4 || i == 6 || i == 8 || i == 10)) buf_byte(out, '-');
        buf_printf(out, "%02x", (unsigned char)bytes.ptr[i]);
    }
    return true;
}

static bool write_scalar(Buf *out, const Column *column, size_t row, Held held) {
    char spare[UUID_BYTES];
    int64_t integer;
    double real;
    Str bytes;
    switch (held) {
    case HELD_BOOL:
        if (!cell_integer(column, row, &integer) || (uint64_t)integer > 1) return false;
        buf_byte(out, integer ? 't' : 'f');
        return true;
    case HELD_INT16:
    case HELD_INT32:
    case HELD_INT64:
    case HELD_WIDE:
    case HELD_DECIMAL:
        if (!cell_is_integral(column->type)) return false;
        write_cell_number(out, column, row);
        return true;
    case HELD_FLOAT32:
    case HELD_FLOAT64:
        if (!cell_real(column, row, &real)) return false;
        write_float(out, real, held == HELD_FLOAT32);
        return true;
    case HELD_DATE:
    case HELD_TIMESTAMP:
    case HELD_TIMESTAMPTZ: return cell_micros(column, row, &integer) && write_iso_time(out, integer, held);
    case HELD_TEXT:
    case HELD_BYTES:
    case HELD_UUID:
    case HELD_INET: return cell_bytes(column, row, spare, &bytes) && write_bytes(out, bytes, held);
    case HELD_NONE: break;
    }
    return false;
}

static void write_element(Buf *out, Str text) {
    bool needs_quotes = !text.len || str_is_nocase(text, "NULL");
    for (size_t i = 0; i < text.len && !needs_quotes; i++)
        needs_quotes = strchr("{},\"\\ \t\n\r\v\f", text.ptr[i]);
    if (!needs_quotes) {
        buf_str(out, text);
        return;
    }
    buf_byte(out, '"');
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] == '"' || text.ptr[i] == '\\') buf_byte(out, '\\');
        buf_byte(out, text.ptr[i]);
    }
    buf_byte(out, '"');
}

bool literal_write_array(Buf *out, const Part *part, unsigned level, size_t row) {
    enum { LITERAL_BYTES_MAX = 256 << 20 }; /* each level doubles the backslashes of those inside it */
    const Column *array = part->levels[level].column;
    bool holds_scalars = level + 1 == part->depth, ok = true;
    Buf element = {0};
    size_t began = out->len;
    buf_byte(out, '{');
    for (size_t first = column_offset(array, row), i = first; ok && i < column_offset(array, row + 1); i++) {
        if (i > first) buf_byte(out, ',');
        if (holds_scalars && cell_is_null(part->leaf, i)) {
            buf_text(out, "NULL");
            continue;
        }
        element.len = 0;
        ok = holds_scalars ? write_scalar(&element, part->leaf, i, part->held)
                           : literal_write_array(&element, part, level + 1, i);
        if (ok) write_element(out, buf_view(&element));
        ok = ok && out->len - began < LITERAL_BYTES_MAX;
    }
    buf_byte(out, '}');
    buf_free(&element);
    return ok;
}
