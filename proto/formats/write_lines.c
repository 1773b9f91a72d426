/* The formats with a line of separated fields for each row: TabSeparated, TSKV, CSV, Markdown; and Values. */
#include "core/quote.h"
#include "proto/formats/writer.h"

static void end_line(bool with_return, Buf *out) {
    if (with_return) buf_byte(out, '\r');
    buf_byte(out, '\n');
}

/* Totals and extremes each follow an empty line. */
static void write_trailer(FormatWriter *w, const Block *block, Buf *out) {
    buf_byte(out, '\n');
    for (size_t row = 0; row < block->rows; row++) w->family->row(w, block, row, out);
}

static void tsv_heading(FormatWriter *w, bool of_types, Buf *out) {
    vec_each (field, w->header) {
        if (field != w->header.items) buf_byte(out, '\t');
        Str text = str_of(of_types ? type_name(&w->arena, field->type) : field->name);
        if (w->traits & AS_RAW)
            buf_str(out, text);
        else
            escape_string(out, text, '\'');
    }
    end_line(w->settings->output_format_tsv_crlf_end_of_line, out);
}

static void tsv_begin(FormatWriter *w, Buf *out) {
    if (w->traits & WITH_NAMES) tsv_heading(w, false, out);
    if (w->traits & WITH_TYPES) tsv_heading(w, true, out);
}

static void tsv_row(FormatWriter *w, const Block *block, size_t row, Buf *out) {
    for (size_t i = 0; i < w->header.count; i++) {
        const Column *column = &block->columns[i];
        if (i) buf_byte(out, '\t');
        text_write(&w->text, out, column, row,
                   w->traits & AS_RAW && !column_is_null(column, row) ? TEXT_RAW : TEXT_ESCAPED);
    }
    end_line(w->settings->output_format_tsv_crlf_end_of_line, out);
}

const WriterFamily tsv_writer = {.begin = tsv_begin, .row = tsv_row, .trailer = write_trailer};

static void tskv_label(FormatWriter *w, Str name, Buf *out) {
    (void)w;
    escape_string(out, name, '=');
    buf_byte(out, '=');
}

static void tskv_begin(FormatWriter *w, Buf *out) {
    (void)out;
    writer_make_labels(w, tskv_label);
}

static void tskv_row(FormatWriter *w, const Block *block, size_t row, Buf *out) {
    for (size_t i = 0; i < w->header.count; i++) {
        if (i) buf_byte(out, '\t');
        buf_str(out, w->labels[i]);
        text_write(&w->text, out, &block->columns[i], row, TEXT_ESCAPED);
    }
    buf_byte(out, '\n');
}

const WriterFamily tskv_writer = {.begin = tskv_begin, .row = tskv_row};

static void csv_string(Str text, Buf *out) {
    char *start = buf_reserve(out, text.len * 2 + 2), *to = start;
    *to++ = '"';
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] == '"') *to++ = '"';
        *to++ = text.ptr[i];
    }
    *to++ = '"';
    out->len += (size_t)(to - start);
}

/* Each element of a Tuple is a field of its own. */
static void csv_heading_field(FormatWriter *w, const char *name, const Type *type, bool of_types, Buf *out) {
    if (type->kind != TYPE_TUPLE) {
        csv_string(str_of(of_types ? type_name(&w->arena, type) : name), out);
        return;
    }
    for (size_t i = 0; i < type->count; i++) {
        if (i) buf_byte(out, *w->settings->format_csv_delimiter);
        const char *path = type->names ? arena_printf(&w->arena, "%s.%s", name, type->names[i])
                                       : arena_printf(&w->arena, "%s.%zu", name, i + 1);
        csv_heading_field(w, path, type->items[i], of_types, out);
    }
}

static void csv_heading(FormatWriter *w, bool of_types, Buf *out) {
    vec_each (field, w->header) {
        if (field != w->header.items) buf_byte(out, *w->settings->format_csv_delimiter);
        csv_heading_field(w, field->name, field->type, of_types, out);
    }
    end_line(w->settings->output_format_csv_crlf_end_of_line, out);
}

static void csv_begin(FormatWriter *w, Buf *out) {
    if (w->traits & WITH_NAMES) csv_heading(w, false, out);
    if (w->traits & WITH_TYPES) csv_heading(w, true, out);
}

static void csv_fields(FormatWriter *w, const Column *columns, size_t count, size_t row, Buf *out) {
    for (const Column *column = columns; column < columns + count; column++) {
        const Type *type = column->type;
        if (column != columns) buf_byte(out, *w->settings->format_csv_delimiter);
        if (column_is_null(column, row)) {
            buf_text(out, w->settings->format_csv_null_representation);
        } else if (type_is_number(type) || type->kind == TYPE_INTERVAL) {
            text_write(&w->text, out, column, row, TEXT_RAW);
        } else if (type_is_string(type)) {
            csv_string(column_bytes(column, row), out);
        } else if (type->kind == TYPE_TUPLE) {
            csv_fields(w, column->children, type->count, row, out);
        } else {
            w->cell.len = 0;
            text_write(&w->text, &w->cell, column, row, TEXT_RAW);
            csv_string(buf_view(&w->cell), out);
        }
    }
}

static void csv_row(FormatWriter *w, const Block *block, size_t row, Buf *out) {
    csv_fields(w, block->columns, w->header.count, row, out);
    end_line(w->settings->output_format_csv_crlf_end_of_line, out);
}

const WriterFamily csv_writer = {.begin = csv_begin, .row = csv_row, .trailer = write_trailer};

static void values_row(FormatWriter *w, const Block *block, size_t row, Buf *out) {
    buf_text(out, w->rows ? ",(" : "(");
    for (size_t i = 0; i < w->header.count; i++) {
        if (i) buf_byte(out, ',');
        text_write(&w->text, out, &block->columns[i], row, TEXT_QUOTED);
    }
    buf_byte(out, ')');
}

const WriterFamily values_writer = {.row = values_row};

static void markdown_begin(FormatWriter *w, Buf *out) {
    vec_each (field, w->header) {
        buf_text(out, "| ");
        escape_string(out, str_of(field->name), '\'');
        buf_byte(out, ' ');
    }
    buf_text(out, "|\n");
    vec_each (field, w->header) buf_text(out, type_aligns_right(field->type) ? "|-:" : "|:-");
    buf_text(out, "|\n");
}

static void markdown_row(FormatWriter *w, const Block *block, size_t row, Buf *out) {
    for (size_t i = 0; i < w->header.count; i++) {
        buf_text(out, "| ");
        text_write(&w->text, out, &block->columns[i], row, TEXT_ESCAPED);
        buf_byte(out, ' ');
    }
    buf_text(out, "|\n");
}

const WriterFamily markdown_writer = {.begin = markdown_begin, .row = markdown_row};
