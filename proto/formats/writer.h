/* What the families of output formats share. */
#pragma once

#include "core/text/text.h"
#include "proto/formats/table.h"

/* Any of these may be NULL. */
struct WriterFamily {
    bool (*check)(const FormatWriter *w, Error *error);
    void (*begin)(FormatWriter *w, Buf *out);
    void (*row)(FormatWriter *w, const Block *block, size_t row, Buf *out); /* of data */
    void (*data)(FormatWriter *w, const Block *block, Buf *out);            /* in place of `row` */
    void (*end_data)(FormatWriter *w, Buf *out);
    void (*trailer)(FormatWriter *w, const Block *block, Buf *out); /* totals or extremes */
    void (*end)(FormatWriter *w, const ResultSummary *summary, Buf *out);
    void (*exception)(FormatWriter *w, Str message, Buf *out); /* in place of `end_data` and `end` */
};

struct FormatWriter {
    const WriterFamily *family;
    unsigned traits, revision;
    Header header;
    const Settings *settings;
    TextContext text;
    Arena arena;
    uint64_t rows; /* of data, written so far */
    bool has_begun, has_ended_data;
    bool mends_utf8;             /* JSON */
    Str *labels;                 /* each column's name as the format prints it in every row */
    Buf *held_text;              /* for each column: formats by column */
    Block first_rows, last_rows; /* Pretty */
    uint64_t rows_drawn;
    Buf cell;
};

extern const WriterFamily tsv_writer, tskv_writer, csv_writer, values_writer, markdown_writer, null_writer,
    json_document_writer, json_columns_writer, json_lines_writer, json_events_writer, pretty_writer,
    vertical_writer, row_binary_writer, blob_writer, native_writer;

/* Sets `labels` to what `write` makes of each name. */
void writer_make_labels(FormatWriter *w, void (*write)(FormatWriter *w, Str name, Buf *out));

static inline void buf_repeat(Buf *out, const char *text, size_t count) {
    while (count--) buf_text(out, text);
}

/* Numbers, dates and times line up on the right in a table. */
static inline bool type_aligns_right(const Type *type) {
    return (type_is_number(type) && type->kind != TYPE_BOOL) || type_is_date(type) || type_is_time(type) ||
           type->kind == TYPE_INTERVAL;
}

/* How nested values are laid out in JSON: on one line if `step` is NULL. */
typedef struct {
    const char *step;
    size_t depth;
} JsonIndent;

void json_write_string(FormatWriter *w, Str text, Buf *out);
void json_write_value(FormatWriter *w, const Column *column, size_t row, JsonIndent indent, Buf *out);
