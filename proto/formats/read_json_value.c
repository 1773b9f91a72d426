/* JSON values, read straight into columns of known types. ClickHouse's JSON is not quite the standard's: it
 * takes any bytes in a string, nan and inf, and a lone surrogate. */
#include "core/ascii.h"
#include "core/quote.h"
#include "core/utf8.h"
#include "proto/formats/reader.h"

enum { JSON_DEPTH_MAX = 1000 };

static bool scan_code_unit(Scanner *s, uint32_t *unit) {
    *unit = 0;
    for (int i = 0; i < 4; i++, s->at++) {
        int digit = hex_digit(scan_peek(s));
        if (digit < 0) return scan_fail(s, CH_CANNOT_PARSE_ESCAPE_SEQUENCE, "four hexadecimal digits");
        *unit = *unit << 4 | (uint32_t)digit;
    }
    return true;
}

static bool read_escape(Scanner *s, Buf *out) {
    static const char letters[] = "bfnrt", bytes[] = "\b\f\n\r\t";
    if (scan_at_end(s)) return scan_fail(s, CH_CANNOT_PARSE_ESCAPE_SEQUENCE, "an escape");
    char c = *s->at++;
    if (c != 'u') {
        const char *letter = c ? strchr(letters, c) : NULL;
        buf_byte(out, (char)(letter ? bytes[letter - letters] : c));
        return true;
    }
    uint32_t unit, low;
    if (!scan_code_unit(s, &unit)) return false;
    if (unit >= 0xD800 && unit < 0xDC00) {
        if (!scan_accept_text(s, "\\u") || !scan_code_unit(s, &low) || low < 0xDC00 || low > 0xDFFF)
            return scan_fail(s, CH_CANNOT_PARSE_ESCAPE_SEQUENCE, "the second half of a surrogate pair");
        unit = 0x10000 + ((unit - 0xD800) << 10) + (low - 0xDC00);
    }
    utf8_encode(out, unit);
    return true;
}

static Str take_plain_run(Scanner *s) {
    const char *start = s->at, *at = start;
    while (at < s->end && *at != '"' && *at != '\\') at++;
    s->at = at;
    return (Str){start, (size_t)(at - start)};
}

bool json_read_string(Scanner *s, Buf *out) {
    if (!scan_accept(s, '"')) return scan_fail(s, CH_CANNOT_PARSE_QUOTED_STRING, "a string");
    for (;;) {
        buf_str(out, take_plain_run(s));
        if (scan_accept(s, '"')) return true;
        if (!scan_accept(s, '\\')) return scan_fail(s, CH_CANNOT_PARSE_QUOTED_STRING, "a closing quote");
        if (!read_escape(s, out)) return false;
    }
}

/* The text is in the input if it has no escapes, and otherwise in `room`. */
static bool view_string(Scanner *s, Buf *room, Str *text) {
    const char *start = s->at;
    if (scan_accept(s, '"')) {
        *text = take_plain_run(s);
        if (scan_accept(s, '"')) return true;
    }
    s->at = start;
    room->len = 0;
    bool ok = json_read_string(s, room);
    *text = buf_view(room);
    return ok;
}

static bool expect_colon(Scanner *s) {
    scan_spaces(s);
    bool ok = scan_expect(s, ':');
    scan_spaces(s);
    return ok;
}

bool json_read_key(FormatReader *r, Scanner *s, Str *key) {
    return view_string(s, &r->key, key) && expect_colon(s);
}

bool json_next_member(Scanner *s, char closing, size_t index) {
    scan_spaces(s);
    if (scan_at_end(s)) return scan_fail(s, CH_CANNOT_READ_ALL_DATA, "a closing bracket");
    if (scan_accept(s, closing) || (index && !scan_expect(s, ','))) return false;
    scan_spaces(s);
    return closing != ']' || !scan_accept(s, closing); /* an array may end in a comma */
}

static bool skip_string(Scanner *s) {
    s->context->scratch.len = 0;
    return json_read_string(s, &s->context->scratch);
}

static bool skip_value(Scanner *s, unsigned depth) {
    char c = scan_peek(s);
    if (c == '"') return skip_string(s);
    if (c == '[' || c == '{') {
        if (depth > JSON_DEPTH_MAX)
            return error_set(s->error, CH_TOO_DEEP_RECURSION, "JSON is nested more than %d deep",
                             JSON_DEPTH_MAX);
        s->at++;
        for (size_t i = 0; json_next_member(s, c == '[' ? ']' : '}', i); i++)
            if ((c == '{' && !(skip_string(s) && expect_colon(s))) || !skip_value(s, depth + 1)) return false;
        return !s->error->code;
    }
    if (scan_accept_text(s, "null") || scan_accept_text(s, "true") || scan_accept_text(s, "false"))
        return true;
    const char *start = s->at;
    if (is_digit(c) || c == '-' || c == '+' || c == '.')
        while (is_digit(scan_peek(s)) || (scan_peek(s) && strchr("+-.eE", *s->at))) s->at++;
    return s->at != start || scan_fail(s, CH_INCORRECT_DATA, "a JSON value");
}

bool json_skip_value(Scanner *s) {
    return skip_value(s, 1);
}

/* Any other value goes into a String as its text. */
static bool read_string(FormatReader *r, Scanner *s, Column *column) {
    const Settings *settings = r->settings;
    char c = scan_peek(s);
    bool as_text = c == '{'               ? settings->input_format_json_read_objects_as_strings
                   : c == '['             ? settings->input_format_json_read_arrays_as_strings
                   : c == 't' || c == 'f' ? settings->input_format_json_read_bools_as_strings
                                          : c != '"' && settings->input_format_json_read_numbers_as_strings;
    const char *start = s->at;
    if (!as_text || column->type->kind != TYPE_STRING)
        return json_read_string(s, &column->data) && text_end_string(column, s->error);
    if (!json_skip_value(s)) return false;
    column_append_value(column, &(Value){.bytes = {start, (size_t)(s->at - start)}});
    return true;
}

static bool read_text(FormatReader *r, Scanner *s, Column *column, Str text) {
    return text_read(&r->text, column, text, CH_CANNOT_PARSE_INPUT_ASSERTION_FAILED, s->error);
}

static bool read_scalar(FormatReader *r, Scanner *s, Column *column) {
    const Type *type = column->type;
    Str text;
    if (scan_peek(s) == '"') return view_string(s, &r->field, &text) && read_text(r, s, column, text);
    if (type_is_date(type) || type_is_time(type)) return scan_ticks(s, column);
    if (type->kind == TYPE_BOOL || type_is_enum(type)) {
        for (text = (Str){s->at, 0}; is_word_char(scan_peek(s)) || scan_peek(s) == '-'; s->at++) text.len++;
        return read_text(r, s, column, text);
    }
    if (!type_is_number(type) && type->kind != TYPE_INTERVAL) return scan_expect(s, '"');
    if (is_letter(scan_peek(s)) && r->settings->input_format_json_read_bools_as_numbers) {
        if (scan_accept_text(s, "true")) return read_text(r, s, column, STR("1"));
        if (scan_accept_text(s, "false")) return read_text(r, s, column, STR("0"));
    }
    const char *start = s->at;
    return scan_number(s, column) &&
           (s->at != start || scan_fail(s, CH_CANNOT_PARSE_INPUT_ASSERTION_FAILED, "a number"));
}

static bool read_array(FormatReader *r, Scanner *s, Column *column) {
    if (!scan_accept(s, '[')) return scan_fail(s, CH_CANNOT_READ_ARRAY_FROM_TEXT, "'['");
    for (size_t i = 0; json_next_member(s, ']', i); i++)
        if (!json_read_value(r, s, column->children)) return false;
    return !s->error->code;
}

static bool read_map(FormatReader *r, Scanner *s, Column *column) {
    if (!scan_expect(s, '{')) return false;
    for (size_t i = 0; json_next_member(s, '}', i); i++)
        if (!json_read_value(r, s, &column->children[0]) || !expect_colon(s) ||
            !json_read_value(r, s, &column->children[1]))
            return false;
    return !s->error->code;
}

static bool read_named_tuple(FormatReader *r, Scanner *s, Column *column) {
    const Type *type = column->type;
    for (size_t i = 0; json_next_member(s, '}', i); i++) {
        Str key;
        if (!json_read_key(r, s, &key)) return false;
        size_t found = i < type->count && str_is(key, type->names[i]) ? i : 0;
        while (found < type->count && !str_is(key, type->names[found])) found++;
        if (found == type->count && !r->settings->input_format_json_ignore_unknown_keys_in_named_tuple)
            return error_set(s->error, CH_NOT_FOUND_COLUMN_IN_BLOCK,
                             "Tuple doesn't have element with name '%.*s'", STR_ARG(key));
        if (found < type->count && column->children[found].rows > column->rows)
            return error_set(s->error, CH_INCORRECT_DATA, "JSON object contains duplicate key '%.*s'",
                             STR_ARG(key));
        if (!(found == type->count ? json_skip_value(s) : json_read_value(r, s, &column->children[found])))
            return false;
    }
    for (size_t i = 0; i < type->count; i++)
        if (column->children[i].rows == column->rows) column_append_default(&column->children[i]);
    return !s->error->code;
}

static bool read_tuple(FormatReader *r, Scanner *s, Column *column) {
    if (column->type->names && r->settings->input_format_json_named_tuples_as_objects && scan_accept(s, '{'))
        return read_named_tuple(r, s, column);
    if (!scan_expect(s, '[')) return false;
    for (size_t i = 0; i < column->type->count; i++) {
        if (i && !scan_expect(s, ',')) return false;
        scan_spaces(s);
        if (!json_read_value(r, s, &column->children[i])) return false;
        scan_spaces(s);
    }
    return scan_expect(s, ']');
}

bool json_read_value(FormatReader *r, Scanner *s, Column *column) {
    const Type *type = column->type;
    if (scan_peek(s) == 'n' && scan_accept_text(s, "null")) {
        column_append_default(column);
        return type->nullable || r->settings->input_format_null_as_default || type_is_number(type) ||
               error_set(s->error, CH_CANNOT_PARSE_INPUT_ASSERTION_FAILED,
                         "Cannot insert NULL into a column that is not Nullable");
    }
    if (type_is_string(type)) return read_string(r, s, column);
    if (!type_is_container(type)) return read_scalar(r, s, column);
    if (!(type->kind == TYPE_ARRAY ? read_array
          : type->kind == TYPE_MAP ? read_map
                                   : read_tuple)(r, s, column))
        return false;
    column_end_row(column);
    return true;
}
