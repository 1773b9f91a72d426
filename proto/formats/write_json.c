/* The JSON formats: one document with metadata, a line for each row, an array for each column, or events. */
#include <inttypes.h>

#include "core/number.h"
#include "proto/formats/writer.h"

static const JsonIndent ONE_LINE = {0};

static void write_type_name(FormatWriter *w, const Type *type, Buf *out) {
    json_write_string(w, str_of(type_name(&w->arena, type)), out);
}

/* [1, 2] or {"a":1,"b":2} */
static void write_row_on_one_line(FormatWriter *w, const Block *block, size_t row, Buf *out) {
    bool is_array = w->traits & AS_COMPACT;
    buf_byte(out, is_array ? '[' : '{');
    for (size_t i = 0; i < w->header.count; i++) {
        if (i) buf_byte(out, ',');
        if (is_array && i) buf_byte(out, ' ');
        if (!is_array) {
            buf_str(out, w->labels[i]);
            buf_byte(out, ':');
        }
        json_write_value(w, &block->columns[i], row, ONE_LINE, out);
    }
    buf_byte(out, is_array ? ']' : '}');
}

/* An object with a line for each column. `spreads_values` gives nested values lines of their own too. */
static void write_row_indented(FormatWriter *w, const Block *block, size_t row, JsonIndent indent,
                               bool spreads_values, Buf *out) {
    JsonIndent inner = {indent.step, indent.depth + 1};
    buf_repeat(out, indent.step, indent.depth);
    buf_byte(out, '{');
    for (size_t i = 0; i < w->header.count; i++) {
        buf_text(out, i ? ",\n" : "\n");
        buf_repeat(out, inner.step, inner.depth);
        buf_str(out, w->labels[i]);
        buf_text(out, ": ");
        json_write_value(w, &block->columns[i], row, spreads_values ? inner : ONE_LINE, out);
    }
    buf_byte(out, '\n');
    buf_repeat(out, indent.step, indent.depth);
    buf_byte(out, '}');
}

static void write_metadata(FormatWriter *w, Buf *out) {
    w->mends_utf8 = true;
    writer_make_labels(w, json_write_string);
    buf_text(out, "{\n\t\"meta\":\n\t[");
    for (size_t i = 0; i < w->header.count; i++) {
        buf_printf(out, "%s\n\t\t{\n\t\t\t\"name\": %s,\n\t\t\t\"type\": ", i ? "," : "", w->labels[i].ptr);
        write_type_name(w, w->header.items[i].type, out);
        buf_text(out, "\n\t\t}");
    }
    buf_text(out, "\n\t],\n\n\t\"data\":\n\t");
}

static void document_begin(FormatWriter *w, Buf *out) {
    write_metadata(w, out);
    buf_text(out, "[\n");
}

static void document_row(FormatWriter *w, const Block *block, size_t row, Buf *out) {
    if (w->rows) buf_text(out, ",\n");
    if (w->traits & AS_COMPACT) {
        buf_text(out, "\t\t");
        write_row_on_one_line(w, block, row, out);
    } else {
        write_row_indented(w, block, row, (JsonIndent){"\t", 2}, w->settings->output_format_json_pretty_print,
                           out);
    }
}

static void document_end_data(FormatWriter *w, Buf *out) {
    (void)w;
    buf_text(out, "\n\t]");
}

static void write_named_row(FormatWriter *w, const char *name, const Block *block, size_t row, size_t depth,
                            Buf *out) {
    buf_repeat(out, "\t", depth);
    buf_printf(out, w->traits & AS_COMPACT ? "\"%s\": " : "\"%s\":\n", name);
    if (w->traits & AS_COMPACT)
        write_row_on_one_line(w, block, row, out);
    else
        write_row_indented(w, block, row, (JsonIndent){"\t", depth}, false, out);
}

static void document_trailer(FormatWriter *w, const Block *block, Buf *out) {
    buf_text(out, ",\n\n");
    if (block->kind == ROWS_TOTALS) {
        write_named_row(w, "totals", block, 0, 1, out);
        return;
    }
    buf_text(out, "\t\"extremes\":\n\t{\n");
    write_named_row(w, "min", block, 0, 2, out);
    buf_text(out, ",\n");
    write_named_row(w, "max", block, 1, 2, out);
    buf_text(out, "\n\t}");
}

static void document_end(FormatWriter *w, const ResultSummary *summary, Buf *out) {
    buf_printf(out, ",\n\n\t\"rows\": %" PRIu64, w->rows);
    if (summary->has_rows_before_limit)
        buf_printf(out, ",\n\n\t\"rows_before_limit_at_least\": %" PRIu64, summary->rows_before_limit);
    if (w->settings->output_format_write_statistics) {
        buf_text(out, ",\n\n\t\"statistics\":\n\t{\n\t\t\"elapsed\": ");
        write_decimal(out, &summary->elapsed_ns, sizeof summary->elapsed_ns, 9, false);
        buf_printf(out, ",\n\t\t\"rows_read\": %" PRIu64 ",\n\t\t\"bytes_read\": %" PRIu64 "\n\t}",
                   summary->rows_read, summary->bytes_read);
    }
    buf_text(out, "\n}\n");
}

static void document_exception(FormatWriter *w, Str message, Buf *out) {
    if (!w->has_ended_data) document_end_data(w, out);
    buf_printf(out, ",\n\n\t\"rows\": %" PRIu64 ",\n\n\t\"exception\": ", w->rows);
    json_write_string(w, message, out);
    buf_text(out, "\n}\n");
}

const WriterFamily json_document_writer = {.begin = document_begin,
                                           .row = document_row,
                                           .end_data = document_end_data,
                                           .trailer = document_trailer,
                                           .end = document_end,
                                           .exception = document_exception};

static void columns_begin(FormatWriter *w, Buf *out) {
    if (w->traits & WITH_METADATA)
        write_metadata(w, out);
    else
        writer_make_labels(w, json_write_string);
    buf_text(out, w->traits & AS_COMPACT ? "[\n" : "{\n");
    w->held_text = arena_array(&w->arena, Buf, w->header.count);
}

static void columns_row(FormatWriter *w, const Block *block, size_t row, Buf *out) {
    (void)out;
    for (size_t i = 0; i < w->header.count; i++) {
        if (w->rows) buf_text(&w->held_text[i], ", ");
        json_write_value(w, &block->columns[i], row, ONE_LINE, &w->held_text[i]);
    }
}

static void columns_end_data(FormatWriter *w, Buf *out) {
    bool lists_columns = w->rows || !(w->traits & (AS_COMPACT | WITH_METADATA));
    for (size_t i = 0; lists_columns && i < w->header.count; i++) {
        if (i) buf_text(out, ",\n");
        buf_text(out, w->traits & WITH_METADATA ? "\t\t" : "\t");
        if (!(w->traits & AS_COMPACT)) buf_printf(out, "%s: ", w->labels[i].ptr);
        buf_byte(out, '[');
        buf_str(out, buf_view(&w->held_text[i]));
        buf_byte(out, ']');
        buf_free(&w->held_text[i]);
    }
    buf_text(out, w->traits & WITH_METADATA ? "\n\t}" : w->traits & AS_COMPACT ? "\n]\n" : "\n}\n");
}

static void columns_trailer(FormatWriter *w, const Block *block, Buf *out) {
    if (w->traits & WITH_METADATA) document_trailer(w, block, out);
}

static void columns_end(FormatWriter *w, const ResultSummary *summary, Buf *out) {
    if (w->traits & WITH_METADATA) document_end(w, summary, out);
}

const WriterFamily json_columns_writer = {.begin = columns_begin,
                                          .row = columns_row,
                                          .end_data = columns_end_data,
                                          .trailer = columns_trailer,
                                          .end = columns_end};

/* Whether the lines are the members of one array or object. */
static bool is_enclosed(const FormatWriter *w) {
    return w->traits & AS_NUMBERED ||
           (w->settings->output_format_json_array_of_rows && !(w->traits & AS_COMPACT));
}

static void lines_heading(FormatWriter *w, bool of_types, Buf *out) {
    for (size_t i = 0; i < w->header.count; i++) {
        buf_text(out, i ? ", " : "[");
        if (of_types)
            write_type_name(w, w->header.items[i].type, out);
        else
            buf_str(out, w->labels[i]);
    }
    buf_text(out, "]\n");
}

static void lines_begin(FormatWriter *w, Buf *out) {
    writer_make_labels(w, json_write_string);
    if (is_enclosed(w)) buf_text(out, w->traits & AS_NUMBERED ? "{\n" : "[\n");
    if (w->traits & WITH_NAMES) lines_heading(w, false, out);
    if (w->traits & WITH_TYPES) lines_heading(w, true, out);
}

static void lines_row(FormatWriter *w, const Block *block, size_t row, Buf *out) {
    if (w->rows && is_enclosed(w)) buf_text(out, ",\n");
    if (w->traits & AS_NUMBERED) buf_printf(out, "\t\"row_%" PRIu64 "\": ", w->rows + 1);
    if (w->traits & AS_INDENTED)
        write_row_indented(w, block, row, (JsonIndent){"    ", 0}, true, out);
    else
        write_row_on_one_line(w, block, row, out);
    if (!is_enclosed(w)) buf_byte(out, '\n');
}

static void lines_end(FormatWriter *w, const ResultSummary *summary, Buf *out) {
    (void)summary;
    if (is_enclosed(w)) buf_text(out, w->traits & AS_NUMBERED ? "\n}\n" : "\n]\n");
}

static void lines_exception(FormatWriter *w, Str message, Buf *out) {
    if (w->rows && is_enclosed(w)) buf_text(out, ",\n");
    buf_text(out, w->traits & AS_NUMBERED  ? "\t\"exception\": "
                  : w->traits & AS_COMPACT ? "["
                                           : "{\"exception\": ");
    json_write_string(w, message, out);
    if (!(w->traits & AS_NUMBERED)) buf_byte(out, w->traits & AS_COMPACT ? ']' : '}');
    if (!is_enclosed(w)) buf_byte(out, '\n');
    lines_end(w, NULL, out);
}

const WriterFamily json_lines_writer = {
    .begin = lines_begin, .row = lines_row, .end = lines_end, .exception = lines_exception};

static void events_begin(FormatWriter *w, Buf *out) {
    writer_make_labels(w, json_write_string);
    buf_text(out, "{\"meta\":[");
    for (size_t i = 0; i < w->header.count; i++) {
        buf_printf(out, "%s{\"name\":%s,\"type\":", i ? "," : "", w->labels[i].ptr);
        write_type_name(w, w->header.items[i].type, out);
        buf_byte(out, '}');
    }
    buf_text(out, "]}\n");
}

static void events_row(FormatWriter *w, const Block *block, size_t row, Buf *out) {
    buf_text(out, block->kind == ROWS_DATA     ? "{\"row\":"
                  : block->kind == ROWS_TOTALS ? "{\"totals\":"
                  : row                        ? "{\"max\":"
                                               : "{\"min\":");
    write_row_on_one_line(w, block, row, out);
    buf_text(out, "}\n");
}

static void events_trailer(FormatWriter *w, const Block *block, Buf *out) {
    for (size_t row = 0; row < block->rows; row++) events_row(w, block, row, out);
}

static void events_end(FormatWriter *w, const ResultSummary *summary, Buf *out) {
    (void)w;
    buf_printf(out,
               "{\"progress\":{\"read_rows\":\"%" PRIu64 "\",\"read_bytes\":\"%" PRIu64
               "\",\"elapsed_ns\":\"%" PRIu64 "\"}}\n",
               summary->rows_read, summary->bytes_read, summary->elapsed_ns);
    if (summary->has_rows_before_limit)
        buf_printf(out, "{\"rows_before_limit_at_least\":%" PRIu64 "}\n", summary->rows_before_limit);
}

static void events_exception(FormatWriter *w, Str message, Buf *out) {
    buf_text(out, "{\"exception\":");
    json_write_string(w, message, out);
    buf_text(out, "}\n");
}

const WriterFamily json_events_writer = {.begin = events_begin,
                                         .row = events_row,
                                         .trailer = events_trailer,
                                         .end = events_end,
                                         .exception = events_exception};
