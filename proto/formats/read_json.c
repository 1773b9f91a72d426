/* The JSON input formats: rows as objects or arrays, alone or inside a document; or an array for each column.
 */
#include "proto/formats/reader.h"

static bool read_from_string(FormatReader *r, Scanner *s) {
    Column *column = &r->block.columns[r->column];
    r->field.len = 0;
    if (!json_read_string(s, &r->field)) return false;
    Str text = buf_view(&r->field);
    if ((str_is(text, "ᴺᵁᴸᴸ") || str_is(text, "NULL")) && reader_take_null(r)) return true;
    return text_read(&r->text, column, text, CH_UNEXPECTED_DATA_AFTER_PARSED_VALUE, s->error);
}

/* A column that this leaves without a value takes its default. */
static bool read_field(FormatReader *r, Scanner *s, size_t column) {
    if (column == NO_COLUMN) return json_skip_value(s);
    if (!reader_start_column(r, column, s->error)) return false;
    if (r->traits & AS_STRINGS) return read_from_string(r, s);
    Column *values = &r->block.columns[column];
    if (!values->type->nullable && r->settings->input_format_null_as_default && scan_peek(s) == 'n' &&
        scan_accept_text(s, "null"))
        return reader_take_null(r);
    if (r->settings->input_format_json_empty_as_default && scan_accept_text(s, "\"\"")) return true;
    return json_read_value(r, s, values);
}

/* The start of the names of a Nested column's parts, "n.", if `name` is one. */
static Str nested_prefix(const FormatReader *r, Str name) {
    for (size_t i = 0; r->settings->input_format_import_nested_json && i < r->header.count; i++) {
        Str part = r->names[i];
        if (part.len > name.len && part.ptr[name.len] == '.' && memcmp(part.ptr, name.ptr, name.len) == 0)
            return (Str){part.ptr, name.len + 1};
    }
    return STR("");
}

static bool read_object(FormatReader *r, Scanner *s, Str prefix) {
    if (!scan_expect(s, '{')) return false;
    size_t column = NO_COLUMN;
    for (size_t i = 0; json_next_member(s, '}', i); i++) {
        Str name;
        if (!json_read_key(r, s, &name)) return false;
        if (prefix.len) {
            r->field.len = 0;
            buf_str(&r->field, prefix);
            buf_str(&r->field, name);
            name = buf_view(&r->field);
        }
        Str nested = scan_peek(s) == '{' && reader_column_named(r, name, column + 1) == NO_COLUMN
                         ? nested_prefix(r, name)
                         : STR("");
        if (nested.len
                ? !read_object(r, s, nested)
                : !reader_find_column(r, name, column + 1, &column, s->error) || !read_field(r, s, column))
            return false;
    }
    return !s->error->code;
}

static bool read_array(FormatReader *r, Scanner *s) {
    if (!scan_expect(s, '[')) return false;
    bool varies = r->settings->input_format_json_compact_allow_variable_number_of_columns;
    size_t count = 0;
    for (; json_next_member(s, ']', count); count++) {
        if (count >= r->place.fields && !varies)
            return scan_fail(s, CH_CANNOT_PARSE_INPUT_ASSERTION_FAILED, "the end of the row");
        if (!read_field(r, s, count < r->place.fields ? r->place.targets[count] : NO_COLUMN)) return false;
    }
    if (count < r->place.fields && !varies)
        error_set(s->error, CH_CANNOT_PARSE_INPUT_ASSERTION_FAILED, "The row has %zu values, not %zu", count,
                  r->place.fields);
    return !s->error->code;
}

static bool read_heading(FormatReader *r, Scanner *s, NameList *texts) {
    scan_spaces(s);
    if (!scan_expect(s, '[')) return false;
    for (size_t i = 0; json_next_member(s, ']', i); i++) {
        r->field.len = 0;
        if (!json_read_string(s, &r->field)) return false;
        vec_push(&r->arena, texts, arena_cstring(&r->arena, buf_view(&r->field)));
    }
    scan_spaces(s);
    scan_accept(s, ',');
    return !s->error->code;
}

static bool read_row(FormatReader *r, Scanner *s) {
    Str key;
    if (r->traits & AS_NUMBERED && !json_read_key(r, s, &key)) return false;
    if (r->family->needs_one_string) {
        const char *start = s->at;
        if (scan_peek(s) != '{') return scan_fail(s, CH_INCORRECT_DATA, "a JSON object");
        if (!json_skip_value(s)) return false;
        column_append_value(r->block.columns, &(Value){.bytes = {start, (size_t)(s->at - start)}});
    } else if (!(r->traits & AS_COMPACT ? read_array(r, s) : read_object(r, s, STR("")))) {
        return false;
    }
    reader_end_row(r);
    return true;
}

/* Reads the next row, or finds that the rows have ended. */
static bool step_in_rows(FormatReader *r, Scanner *s) {
    scan_spaces(s);
    if (r->place.rows && scan_accept(s, ',')) scan_spaces(s);
    if (r->place.closing ? !scan_accept(s, r->place.closing) : !scan_at_end(s) && scan_peek(s) != ';')
        return read_row(r, s);
    r->place.stage = AFTER_ROWS;
    return true;
}

static bool expect_end(FormatReader *r, Scanner *s) {
    scan_spaces(s);
    if (scan_accept(s, ';')) scan_spaces(s);
    r->place.stage = AT_END;
    return scan_at_end(s) || scan_fail(s, CH_CANNOT_PARSE_INPUT_ASSERTION_FAILED, "the end of the input");
}

static bool lines_step(FormatReader *r, Scanner *s) {
    if (r->place.stage != AT_START) return r->place.stage == IN_ROWS ? step_in_rows(r, s) : expect_end(r, s);
    scan_byte_order_mark(s);
    scan_spaces(s);
    if (r->traits & AS_NUMBERED && !scan_at_end(s)) {
        if (!scan_expect(s, '{')) return false;
        r->place.closing = '}';
    } else if (!(r->traits & AS_COMPACT) && scan_accept(s, '[')) {
        r->place.closing = ']';
    }
    return reader_headings(r, s, read_heading, false);
}

const ReaderFamily json_lines_reader = {lines_step};
const ReaderFamily json_as_string_reader = {lines_step, .needs_one_string = true};

/* `*rows` is the length of the columns before this one, or SIZE_MAX. */
static bool read_column(FormatReader *r, Scanner *s, size_t column, size_t *rows) {
    if (column == NO_COLUMN) return json_skip_value(s);
    if (!reader_start_column(r, column, s->error) || !scan_expect(s, '[')) return false;
    size_t count = 0;
    for (; json_next_member(s, ']', count); count++)
        if (!json_read_value(r, s, &r->block.columns[column])) return false;
    if (*rows != SIZE_MAX && count != *rows)
        error_set(s->error, CH_INCORRECT_DATA, "Number of rows differs in different columns: %zu != %zu",
                  *rows, count);
    *rows = count;
    return !s->error->code;
}

static bool read_columns(FormatReader *r, Scanner *s) {
    bool by_position = r->traits & AS_COMPACT;
    size_t rows = SIZE_MAX;
    if (!scan_expect(s, by_position ? '[' : '{')) return false;
    for (size_t i = 0; json_next_member(s, by_position ? ']' : '}', i); i++) {
        Str name;
        size_t column = i;
        if (by_position && i >= r->header.count) return scan_fail(s, CH_INCORRECT_DATA, "no more columns");
        if (!by_position &&
            !(json_read_key(r, s, &name) && reader_find_column(r, name, i, &column, s->error)))
            return false;
        if (!read_column(r, s, column, &rows)) return false;
    }
    if (s->error->code) return false;
    while (rows != SIZE_MAX && rows--) reader_end_row(r);
    r->place.stage = AFTER_ROWS;
    return true;
}

static bool columns_step(FormatReader *r, Scanner *s) {
    scan_byte_order_mark(s);
    scan_spaces(s);
    return r->place.stage == AT_START && !scan_at_end(s) ? read_columns(r, s) : expect_end(r, s);
}

const ReaderFamily json_columns_reader = {columns_step};

static bool read_metadata(FormatReader *r, Scanner *s) {
    NameList names = {0}, types = {0};
    if (!scan_expect(s, '[')) return false;
    for (size_t i = 0; json_next_member(s, ']', i) && scan_expect(s, '{'); i++) {
        Str key;
        for (size_t k = 0; json_next_member(s, '}', k); k++) {
            r->field.len = 0;
            if (!json_read_key(r, s, &key) || !json_read_string(s, &r->field)) return false;
            vec_push(&r->arena, str_is(key, "name") ? &names : &types,
                     arena_cstring(&r->arena, buf_view(&r->field)));
        }
    }
    return !s->error->code && reader_use_headings(r, names, types, s->error);
}

/* A document that does not start with "meta" is itself the first of a run of rows. */
static bool document_start(FormatReader *r, Scanner *s) {
    scan_byte_order_mark(s);
    scan_spaces(s);
    Scanner first = *s;
    bool is_document = scan_accept(&first, '{');
    scan_spaces(&first);
    if (!is_document || !scan_accept_text(&first, "\"meta\"")) {
        if (!(r->traits & (AS_COMPACT | WITH_METADATA)) || scan_at_end(s)) return lines_step(r, s);
    }
    Str key;
    if (!scan_expect(s, '{')) return false;
    for (size_t i = 0; json_next_member(s, '}', i) && json_read_key(r, s, &key); i++) {
        if (str_is(key, "data")) {
            r->place.stage = IN_ROWS;
            r->place.closing = ']';
            r->place.is_in_document = true;
            return r->traits & WITH_METADATA ? read_columns(r, s) : scan_expect(s, '[');
        }
        if (!(str_is(key, "meta") ? read_metadata(r, s) : json_skip_value(s))) return false;
    }
    return scan_fail(s, CH_INCORRECT_DATA, "a member named \"data\"");
}

static bool document_step(FormatReader *r, Scanner *s) {
    if (r->place.stage == AT_START) return document_start(r, s);
    Str key;
    if (r->place.stage == AFTER_ROWS && r->place.is_in_document)
        while (json_next_member(s, '}', 1) && json_read_key(r, s, &key) && json_skip_value(s)) continue;
    return !s->error->code && lines_step(r, s);
}

const ReaderFamily json_document_reader = {document_step};
