#include "proto/formats/reader.h"

typedef struct {
    Str text;
    bool is_quoted;
} CsvField;

static char delimiter(const FormatReader *r) {
    return *r->settings->format_csv_delimiter;
}

static bool is_blank(const FormatReader *r, char c) {
    return (c == ' ' || c == '\t') && c != delimiter(r);
}

static void skip_blanks(const FormatReader *r, Scanner *s) {
    while (is_blank(r, scan_peek(s))) s->at++;
}

static bool at_line_end(const Scanner *s) {
    return scan_at_end(s) || *s->at == '\n' || *s->at == '\r';
}

static bool take_quoted(FormatReader *r, Scanner *s, CsvField *field) {
    char quote = *s->at++;
    r->field.len = 0;
    for (;;) {
        const char *end = memchr(s->at, quote, scan_rest(s).len);
        if (!end) {
            s->at = s->end;
            return scan_fail(s, CH_INCORRECT_DATA, "the quote that closes a field");
        }
        buf_append(&r->field, s->at, (size_t)(end - s->at));
        s->at = end + 1;
        if (!scan_accept(s, quote)) break;
        buf_byte(&r->field, quote);
    }
    skip_blanks(r, s);
    *field = (CsvField){buf_view(&r->field), true};
    return true;
}

static bool take_field(FormatReader *r, Scanner *s, bool trims, CsvField *field) {
    if (trims) skip_blanks(r, s);
    if ((scan_peek(s) == '"' && r->settings->format_csv_allow_double_quotes) ||
        (scan_peek(s) == '\'' && r->settings->format_csv_allow_single_quotes))
        return take_quoted(r, s, field);
    const char *start = s->at, *end = start;
    for (char stop = delimiter(r); end < s->end && *end != stop && *end != '\n' && *end != '\r';) end++;
    s->at = end;
    while (trims && end > start && is_blank(r, end[-1])) end--;
    *field = (CsvField){{start, (size_t)(end - start)}, false};
    return true;
}

static bool end_line(const FormatReader *r, Scanner *s) {
    if (scan_accept(s, '\n'))
        scan_accept(s, '\r');
    else if (scan_accept(s, '\r'))
        return scan_accept(s, '\n') || r->settings->input_format_csv_allow_cr_end_of_line ||
               error_set(s->error, CH_INCORRECT_DATA,
                         "Cannot parse CSV format: found a carriage return without a line "
                         "feed. If lines end that way, set input_format_csv_allow_cr_end_of_line = 1");
    else if (!scan_at_end(s))
        return scan_fail(s, CH_INCORRECT_DATA, "the end of the line");
    return true;
}

static bool read_heading(FormatReader *r, Scanner *s, NameList *texts) {
    do {
        CsvField field = {0};
        if (!take_field(r, s, true, &field)) return false;
        vec_push(&r->arena, texts, arena_cstring(&r->arena, field.text));
    } while (scan_accept(s, delimiter(r)));
    return end_line(r, s);
}

static bool expect_delimiter(const FormatReader *r, Scanner *s) {
    return scan_accept(s, delimiter(r)) ||
           scan_fail(s, CH_CANNOT_PARSE_INPUT_ASSERTION_FAILED, (char[]){'\'', delimiter(r), '\'', 0});
}

/* A Tuple takes a field for each element. */
static bool read_value(FormatReader *r, Scanner *s, Column *column) {
    const Type *type = column->type;
    bool is_whole_column = column == &r->block.columns[r->column];
    if (type->kind == TYPE_TUPLE) {
        for (size_t i = 0; i < type->count; i++)
            if ((i && !expect_delimiter(r, s)) || !read_value(r, s, &column->children[i])) return false;
        column_end_row(column);
        return true;
    }
    CsvField field;
    if (!take_field(r, s, r->settings->input_format_csv_trim_whitespaces || !type_is_string(type), &field))
        return false;
    if (!field.is_quoted && !field.text.len && is_whole_column &&
        r->settings->input_format_csv_empty_as_default)
        return true;
    const char *null = r->settings->format_csv_null_representation;
    if (!field.is_quoted && (!field.text.len || *field.text.ptr == *null) && str_is(field.text, null)) {
        if (is_whole_column && reader_take_null(r)) return true;
        if (!is_whole_column && (type->nullable || r->settings->input_format_null_as_default)) {
            column_append_default(column);
            return true;
        }
    }
    bool ends_line = at_line_end(s) && !field.is_quoted && r->column == r->place.targets[r->place.fields - 1];
    return text_read(&r->text, column, field.text,
                     ends_line ? CH_INCORRECT_DATA : CH_CANNOT_PARSE_INPUT_ASSERTION_FAILED, s->error);
}

static bool read_row(FormatReader *r, Scanner *s) {
    bool varies = r->settings->input_format_csv_allow_variable_number_of_columns;
    CsvField skipped;
    for (size_t i = 0; i < r->place.fields && !(i && varies && at_line_end(s)); i++) {
        r->column = r->place.targets[i];
        if (i && !expect_delimiter(r, s)) return false;
        if (!(r->column == NO_COLUMN ? take_field(r, s, true, &skipped)
                                     : read_value(r, s, &r->block.columns[r->column])))
            return false;
    }
    while (varies && scan_accept(s, delimiter(r)))
        if (!take_field(r, s, true, &skipped)) return false;
    if (scan_accept(s, delimiter(r))) skip_blanks(r, s); /* a line may end in a delimiter */
    if (!end_line(r, s)) return false;
    reader_end_row(r);
    return true;
}

static bool csv_step(FormatReader *r, Scanner *s) {
    if (r->place.stage == AT_START) {
        reader_skip_preamble(r, s, r->settings->input_format_csv_skip_first_lines);
        return reader_headings(r, s, read_heading, r->settings->input_format_csv_detect_header);
    }
    Scanner rest = *s;
    while (r->settings->input_format_csv_skip_trailing_empty_lines && !scan_at_end(&rest) &&
           at_line_end(&rest))
        rest.at++;
    if (!scan_at_end(&rest)) return read_row(r, s);
    *s = rest;
    r->place.stage = AT_END;
    return true;
}

const ReaderFamily csv_reader = {csv_step};
