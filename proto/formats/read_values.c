/* Values, as far as it holds literals. */
#include "core/ascii.h"
#include "core/number.h"
#include "core/quote.h"
#include "proto/formats/reader.h"

static void skip_until(Scanner *s, const char *closing) {
    const char *found = memmem(s->at, scan_rest(s).len, closing, strlen(closing));
    s->at = found ? found + strlen(closing) : s->end;
}

static void skip_spaces_and_comments(Scanner *s) {
    for (scan_spaces(s); scan_peek(s) == '-' || scan_peek(s) == '/'; scan_spaces(s)) {
        if (scan_accept_text(s, "--"))
            skip_until(s, "\n");
        else if (scan_accept_text(s, "/*"))
            skip_until(s, "*/");
        else
            break;
    }
}

static bool at_value_end(Scanner *s) {
    skip_spaces_and_comments(s);
    return scan_peek(s) == ',' || scan_peek(s) == ')';
}

static bool accept_keyword(Scanner *s, const char *word) {
    Scanner attempt = *s;
    if ((scan_peek(s) | 0x20) != *word || !scan_accept_nocase(&attempt, word) || !at_value_end(&attempt))
        return false;
    *s = attempt;
    return true;
}

static bool read_as_cast(FormatReader *r, Scanner *s, Column *column, Str text) {
    r->text.is_cast = true;
    bool ok = text_read(&r->text, column, text, CH_CANNOT_PARSE_TEXT, s->error);
    r->text.is_cast = false;
    return ok;
}

static bool is_whole_number(Str text, const Type *type) {
    Int128 number;
    if (!int128_parse(text, &number) || number < INT64_MIN || number > UINT64_MAX) return false;
    if (type_is_date(type)) return number >= 0 && number <= UINT16_MAX;
    return text.len == 1 || (*text.ptr != '0' && *text.ptr != '+');
}

/* A literal of another type than the column's, which ClickHouse converts: '1' for a number, 1 for a String.
 */
static bool read_other_literal(FormatReader *r, Scanner *s, Column *column) {
    const Type *type = column->type;
    Scanner start = *s;
    if (scan_peek(s) == '\'') {
        r->field.len = 0;
        const char *after = unquote_string(&r->field, s->at, s->end);
        s->at = after ? after : s->end;
        if (!after) return scan_fail(s, CH_CANNOT_PARSE_QUOTED_STRING, "a closing quote");
        if (at_value_end(s) && r->field.len) return read_as_cast(r, s, column, buf_view(&r->field));
    } else {
        scan_accept(s, '-');
        while (is_word_char(scan_peek(s))) s->at++;
        Str word = {start.at, (size_t)(s->at - start.at)};
        bool is_flag = str_is_nocase(word, "true") || str_is_nocase(word, "false");
        if (at_value_end(s) && is_flag && type_is_number(type))
            return read_as_cast(r, s, column, word.len == 4 ? STR("1") : STR("0"));
        if (at_value_end(s) && is_whole_number(word, type)) {
            if (type_is_date(type)) return scan_ticks(&start, column);
            if (type->kind == TYPE_STRING || type_is_enum(type)) return read_as_cast(r, s, column, word);
        }
    }
    if (scan_at_end(s)) return scan_fail(s, CH_SYNTAX_ERROR, "the rest of the row");
    return scan_fail(&start, CH_NOT_IMPLEMENTED,
                     "a literal of the column's type (chshift takes no expressions in streamed Values)");
}

static bool read_value(FormatReader *r, Scanner *s) {
    Column *column = &r->block.columns[r->column];
    if (accept_keyword(s, "default")) return true;
    if (accept_keyword(s, "null"))
        return reader_take_null(r) ||
               error_set(s->error, CH_TYPE_MISMATCH, "Cannot insert NULL into a column that is not Nullable");
    const char *start = s->at;
    if (!at_value_end(s) && scan_literal(s, column) && at_value_end(s)) return true;
    const char *furthest = s->at;
    s->error->code = 0;
    s->at = start;
    column_truncate(column, r->block.rows);
    if (read_other_literal(r, s, column)) return true;
    if (s->at < furthest) s->at = furthest;
    return false;
}

static bool read_row(FormatReader *r, Scanner *s) {
    if (!scan_expect(s, '(')) return false;
    for (size_t i = 0; i < r->header.count; i++) {
        r->column = i;
        if (i && !scan_accept(s, ',')) return scan_fail(s, CH_SYNTAX_ERROR, "a comma and another value");
        skip_spaces_and_comments(s);
        if (!read_value(r, s)) return false;
    }
    scan_accept(s, ',');
    skip_spaces_and_comments(s);
    if (!scan_accept(s, ')')) return scan_fail(s, CH_SYNTAX_ERROR, "the end of the row");
    reader_end_row(r);
    skip_spaces_and_comments(s);
    scan_accept(s, ',');
    return true;
}

static bool values_step(FormatReader *r, Scanner *s) {
    if (!r->place.rows) scan_byte_order_mark(s);
    skip_spaces_and_comments(s);
    if (!scan_at_end(s) && scan_peek(s) != ';') return read_row(r, s);
    while (scan_accept(s, ';')) skip_spaces_and_comments(s);
    r->place.stage = AT_END;
    return scan_at_end(s) || scan_fail(s, CH_CANNOT_READ_ALL_DATA, "nothing after the semicolon");
}

const ReaderFamily values_reader = {values_step};
