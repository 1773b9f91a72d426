/* TabSeparated and its relatives: TSKV and LineAsString. */
#include "core/quote.h"
#include "proto/formats/reader.h"

/* The text up to the next tab, line end or `stop`, with its escapes. */
static Str take_field(const FormatReader *r, Scanner *s, char stop) {
    const char *start = s->at, *at = start;
    bool has_escapes = !(r->traits & AS_RAW);
    while (at < s->end && *at != '\t' && *at != '\n' && *at != stop)
        at += 1 + (*at == '\\' && has_escapes && at + 1 < s->end);
    s->at = at;
    if (r->settings->input_format_tsv_crlf_end_of_line && at > start && at[-1] == '\r' &&
        scan_peek(s) == '\n')
        at--;
    return (Str){start, (size_t)(at - start)};
}

static Str unescaped(FormatReader *r, Str text) {
    if (r->traits & AS_RAW) return text;
    r->key.len = 0;
    for (const char *at = text.ptr, *end = at + text.len; at && at < end;) {
        if (*at == '\\')
            at = unescape_one(&r->key, at, end);
        else
            buf_byte(&r->key, *at++);
    }
    return buf_view(&r->key);
}

/* A file with Windows line ends would put a carriage return into every row's last value. */
static bool check_line_end(const FormatReader *r, Scanner *s, Str field) {
    if (r->place.rows || !field.len || field.ptr[field.len - 1] != '\r' || scan_peek(s) != '\n') return true;
    return error_set(s->error, CH_INCORRECT_DATA,
                     "The first row ends in a carriage return, so the file seems to have Windows line ends. "
                     "Convert them, or set input_format_tsv_crlf_end_of_line = 1");
}

static bool read_heading(FormatReader *r, Scanner *s, NameList *texts) {
    Str field;
    do {
        field = take_field(r, s, '\t');
        vec_push(&r->arena, texts, arena_cstring(&r->arena, unescaped(r, field)));
    } while (scan_accept(s, '\t'));
    return check_line_end(r, s, field) && (scan_at_end(s) || scan_expect(s, '\n'));
}

static bool read_field(FormatReader *r, Str field, Error *error) {
    const char *null = r->settings->format_tsv_null_representation;
    if (!field.len && r->settings->input_format_tsv_empty_as_default) return true;
    if ((!field.len || *field.ptr == *null) && str_is(field, null) && reader_take_null(r)) return true;
    return (r->traits & AS_RAW ? text_read : text_read_escaped)(
        &r->text, &r->block.columns[r->column], field, CH_CANNOT_PARSE_INPUT_ASSERTION_FAILED, error);
}

static bool at_line_end(const Scanner *s) {
    return scan_at_end(s) || *s->at == '\n';
}

static bool read_row(FormatReader *r, Scanner *s) {
    bool varies = r->settings->input_format_tsv_allow_variable_number_of_columns;
    for (size_t i = 0; i < r->place.fields; i++) {
        r->column = r->place.targets[i];
        if (i && varies && at_line_end(s)) break;
        if (i && !scan_accept(s, '\t'))
            return scan_fail(s, CH_CANNOT_PARSE_INPUT_ASSERTION_FAILED, "a tab and another field");
        Str field = take_field(r, s, '\t');
        if (!check_line_end(r, s, field) || (r->column != NO_COLUMN && !read_field(r, field, s->error)))
            return false;
    }
    while (varies && scan_accept(s, '\t')) take_field(r, s, '\t');
    if (!at_line_end(s)) return scan_fail(s, CH_CANNOT_PARSE_INPUT_ASSERTION_FAILED, "the end of the line");
    scan_accept(s, '\n');
    reader_end_row(r);
    return true;
}

static bool tsv_step(FormatReader *r, Scanner *s) {
    if (r->place.stage == AT_START) {
        reader_skip_preamble(r, s, r->settings->input_format_tsv_skip_first_lines);
        return reader_headings(r, s, read_heading, r->settings->input_format_tsv_detect_header);
    }
    Scanner rest = *s;
    while (r->settings->input_format_tsv_skip_trailing_empty_lines && scan_accept(&rest, '\n')) continue;
    if (!scan_at_end(&rest)) return read_row(r, s);
    *s = rest;
    r->place.stage = AT_END;
    return true;
}

const ReaderFamily tsv_reader = {tsv_step};

static bool read_pair(FormatReader *r, Scanner *s, size_t guess) {
    Str name = unescaped(r, take_field(r, s, '='));
    if (!scan_accept(s, '='))
        return str_is(name, "tskv") ||
               error_set(s->error, CH_INCORRECT_DATA,
                         "Found field without value while parsing TSKV format: %.*s", STR_ARG(name));
    size_t column;
    if (!reader_find_column(r, name, guess, &column, s->error)) return false;
    Str field = take_field(r, s, '\t');
    return column == NO_COLUMN ||
           (reader_start_column(r, column, s->error) && read_field(r, field, s->error));
}

static bool tskv_step(FormatReader *r, Scanner *s) {
    if (!r->place.rows) scan_byte_order_mark(s);
    if (scan_at_end(s)) {
        r->place.stage = AT_END;
        return true;
    }
    for (size_t i = 0; i ? scan_accept(s, '\t') : !at_line_end(s); i++)
        if (!read_pair(r, s, i)) return false;
    scan_accept(s, '\n');
    reader_end_row(r);
    return true;
}

const ReaderFamily tskv_reader = {tskv_step};

static bool line_step(FormatReader *r, Scanner *s) {
    if (scan_at_end(s)) {
        r->place.stage = AT_END;
        return true;
    }
    const char *end = memchr(s->at, '\n', scan_rest(s).len);
    Str line = {s->at, (size_t)((end ? end : s->end) - s->at)};
    s->at = end ? end + 1 : s->end;
    column_append_value(r->block.columns, &(Value){.bytes = line});
    reader_end_row(r);
    return true;
}

const ReaderFamily line_reader = {line_step, .needs_one_string = true};
