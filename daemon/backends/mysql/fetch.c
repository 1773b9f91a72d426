#include "daemon/backends/mysql/fetch.h"

#include <math.h>

#include "core/number.h"
#include "core/quote.h"
#include "daemon/backends/cells.h"

static bool append_scalar(const Part *part, Str text) {
    Column *column = part->leaf;
    const Type *type = column->type;
    Int128 number;
    bool is_number = type_is_integer(type) || (type_is_enum(type) && part->held < HELD_TEXT);
    if (is_number && text.len < 19 && int128_parse(text, &number))
        return append_integer(column, (int64_t)number);
    return append_text(column, text);
}

/* Reads a quoted element, and stops after it. Bytes come as hexadecimal digits (Dialect.for_fetch). */
static bool append_quoted(const Part *part, const char **next, const char *end, Buf *scratch) {
    const char *at = *next + 1;
    bool is_hex = part->held == HELD_BYTES;
    for (scratch->len = 0; at + 1 < end && *at != '"'; at++) {
        if (is_hex && (hex_digit(at[0]) < 0 || hex_digit(at[1]) < 0)) return false;
        if (is_hex)
            buf_byte(scratch, (char)(hex_digit(at[0]) * 16 + hex_digit(at[1])));
        else
            buf_byte(scratch, at[*at == '\\']);
        at += is_hex || *at == '\\';
    }
    *next = at + 1;
    return at < end && *at == '"' && append_scalar(part, buf_view(scratch));
}

static bool append_element(const Part *part, const char **next, const char *end, Buf *scratch) {
    if (**next == '"') return append_quoted(part, next, end, scratch);
    Str bare = {*next, 0};
    for (; *next < end && **next != ',' && **next != ']'; ++*next) bare.len++;
    return str_is_nocase(bare, "null") ? append_null(part->leaf) : append_scalar(part, bare);
}

/* [1,null], or with a space after each comma. */
static bool append_array(Part *part, unsigned level, const char **next, const char *end, Buf *scratch) {
    if (*next == end || *(*next)++ != '[') return false;
    uint64_t count = 0;
    for (; *next < end && **next != ']'; count++) {
        if (count && *(*next)++ != ',') return false;
        *next += *next < end && **next == ' ';
        if (*next == end || !(level + 1 < part->depth ? append_array(part, level + 1, next, end, scratch)
                                                      : append_element(part, next, end, scratch)))
            return false;
    }
    return (*next)++ < end && part_end_array(&part->levels[level], count);
}

static bool append_value(Part *part, Str value) {
    if (!value.ptr) return !part->depth && append_null(part->leaf);
    if (!part->depth) return append_scalar(part, value);
    Buf scratch = {0};
    const char *next = value.ptr, *end = next + value.len;
    bool ok = append_array(part, 0, &next, end, &scratch) && next == end;
    buf_free(&scratch);
    return ok;
}

/* Cells end in a zero byte. */
static bool append_nonfinite(Part *part, Str sign) {
    double number = strtod(sign.ptr, NULL);
    return append_real(part->leaf, number > 0 ? INFINITY : number < 0 ? -INFINITY : NAN);
}

static uint64_t extra(Str cell) {
    return cell.ptr ? strtoull(cell.ptr, NULL, 10) : 0;
}

bool mysql_fetch_cells(Fetch *fetch, const Str *cells, size_t count) {
    if (!fetch_expects(fetch, count)) return false;
    const Step *step = fetch->step;
    size_t extras = count - step->has_row_kind - step->has_rows_before_limit;
    Parts *parts = fetch_start_row(fetch, step->has_row_kind ? extra(cells[extras]) : ROWS_DATA,
                                   step->has_rows_before_limit ? extra(cells[count - 1]) : 0);
    for (size_t i = 0; i < parts->count; i++) {
        Part *part = &parts->items[i];
        Str value = *cells++, sign = step->has_sign && step->has_sign[i] ? *cells++ : (Str){0};
        if (!(!value.ptr && sign.ptr ? append_nonfinite(part, sign) : append_value(part, value)))
            return fetch_refuse(fetch, part, !value.ptr);
        fetch->job->block_bytes += value.len + sizeof(uint64_t);
    }
    return true;
}
