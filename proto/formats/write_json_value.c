#include <math.h>

#include "core/utf8.h"
#include "proto/formats/writer.h"

/* Takes the character at `text` that is not ASCII. `*mended` is where the last replacement ended in the
 * output: a run of ill-formed bytes becomes one replacement character. */
static size_t write_wide_character(FormatWriter *w, Str text, size_t *mended, Buf *out) {
    uint32_t code_point;
    size_t length = utf8_decode(text, &code_point);
    if (length && (code_point == 0x2028 || code_point == 0x2029)) { /* line ends to JavaScript */
        buf_printf(out, "\\u%04X", code_point);
    } else if (length || !w->mends_utf8) {
        buf_append(out, text.ptr, length ? length : 1);
    } else if (out->len != *mended) {
        buf_text(out, "\xEF\xBF\xBD");
        *mended = out->len;
    }
    return length ? length : 1;
}

static void write_escape(const Settings *settings, char c, Buf *out) {
    static const char letters[] = {['\b'] = 'b', ['\f'] = 'f', ['\n'] = 'n', ['\r'] = 'r',
                                   ['\t'] = 't', ['"'] = '"',  ['/'] = '/',  ['\\'] = '\\'};
    if (!letters[(int)c]) {
        buf_printf(out, "\\u%04X", c);
        return;
    }
    if (c != '/' || settings->output_format_json_escape_forward_slashes) buf_byte(out, '\\');
    buf_byte(out, letters[(int)c]);
}

void json_write_string(FormatWriter *w, Str text, Buf *out) {
    static const bool is_special[256] = {
        [0 ... 31] = true, ['"'] = true, ['/'] = true, ['\\'] = true, [128 ... 255] = true};
    size_t mended = 0;
    buf_byte(out, '"');
    for (size_t i = 0; i < text.len;) {
        size_t start = i;
        while (i < text.len && !is_special[(unsigned char)text.ptr[i]]) i++;
        buf_append(out, text.ptr + start, i - start);
        if (i == text.len) break;
        if (text.ptr[i] & 0x80)
            i += write_wide_character(w, (Str){text.ptr + i, text.len - i}, &mended, out);
        else
            write_escape(w->settings, text.ptr[i++], out);
    }
    buf_byte(out, '"');
}

static void write_text_as_string(FormatWriter *w, const Column *column, size_t row, Buf *out) {
    if (column_is_null(column, row)) {
        json_write_string(w, STR("ᴺᵁᴸᴸ"), out);
    } else if (type_is_string(column->type) || type_is_enum(column->type)) {
        json_write_string(w, text_of_string(column, row), out);
    } else {
        w->cell.len = 0;
        text_write(&w->text, &w->cell, column, row, TEXT_RAW);
        json_write_string(w, buf_view(&w->cell), out);
    }
}

static void start_member(JsonIndent indent, bool is_first, Buf *out) {
    if (!is_first) buf_byte(out, ',');
    if (!indent.step) return;
    buf_byte(out, '\n');
    buf_repeat(out, indent.step, indent.depth);
}

static void end_key(JsonIndent indent, Buf *out) {
    buf_text(out, indent.step ? ": " : ":");
}

static void write_tuple(FormatWriter *w, const Column *column, size_t row, JsonIndent indent, Buf *out) {
    const Type *type = column->type;
    bool is_object = type->names && w->settings->output_format_json_named_tuples_as_objects;
    JsonIndent inner = {indent.step, indent.depth + 1};
    buf_byte(out, is_object ? '{' : '[');
    for (size_t i = 0; i < type->count; i++) {
        start_member(inner, i == 0, out);
        if (is_object) {
            json_write_string(w, str_of(type->names[i]), out);
            end_key(indent, out);
        }
        json_write_value(w, &column->children[i], row, inner, out);
    }
    start_member(indent, true, out);
    buf_byte(out, is_object ? '}' : ']');
}

/* An array of scalars stays on one line. */
static void write_list(FormatWriter *w, const Column *column, size_t row, JsonIndent indent, Buf *out) {
    bool is_map = column->type->kind == TYPE_MAP;
    size_t first = column_offset(column, row), end = column_offset(column, row + 1);
    if (first == end || (!is_map && !type_is_container(column->type->items[0]))) indent.step = NULL;
    JsonIndent inner = {indent.step, indent.depth + 1};
    buf_byte(out, is_map ? '{' : '[');
    for (size_t at = first; at < end; at++) {
        start_member(inner, at == first, out);
        if (is_map) {
            write_text_as_string(w, &column->children[0], at, out);
            end_key(indent, out);
        }
        json_write_value(w, &column->children[is_map], at, inner, out);
    }
    start_member(indent, true, out);
    buf_byte(out, is_map ? '}' : ']');
}

static bool is_finite(const Column *column, size_t row) {
    const void *data = column->data.data;
    if (column->type->kind == TYPE_FLOAT32) return isfinite(((const float *)data)[row]);
    return column->type->kind != TYPE_FLOAT64 || isfinite(((const double *)data)[row]);
}

static bool is_quoted(const Settings *settings, const Type *type) {
    if (type->kind == TYPE_DECIMAL) return settings->output_format_json_quote_decimals;
    if (type_is_float(type))
        return type->kind == TYPE_FLOAT64 && settings->output_format_json_quote_64bit_floats;
    if (!type_is_integer(type) && type->kind != TYPE_INTERVAL) return true;
    return type_width(type) >= 8 && settings->output_format_json_quote_64bit_integers;
}

void json_write_value(FormatWriter *w, const Column *column, size_t row, JsonIndent indent, Buf *out) {
    const Type *type = column->type;
    if (w->traits & AS_STRINGS) {
        write_text_as_string(w, column, row, out);
    } else if (column_is_null(column, row) || type->kind == TYPE_NOTHING) {
        buf_text(out, "null");
    } else if (!is_finite(column, row) && !w->settings->output_format_json_quote_denormals) {
        buf_text(out, is_quoted(w->settings, type) ? "\"null\"" : "null");
    } else if (type_is_string(type) || type_is_enum(type)) {
        json_write_string(w, text_of_string(column, row), out);
    } else if (type_is_container(type)) {
        (type->kind == TYPE_TUPLE ? write_tuple : write_list)(w, column, row, indent, out);
    } else if (is_quoted(w->settings, type) || !is_finite(column, row)) {
        buf_byte(out, '"');
        text_write(&w->text, out, column, row, TEXT_RAW);
        buf_byte(out, '"');
    } else {
        text_write(&w->text, out, column, row, TEXT_QUOTED);
    }
}
