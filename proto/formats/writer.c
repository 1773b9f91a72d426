#include "proto/formats/writer.h"

#include <stdlib.h>

static bool holds_state(const Type *type) {
    if (type->kind == TYPE_AGGREGATE_STATE) return true;
    for (size_t i = 0; type_is_container(type) && i < type->count; i++)
        if (holds_state(type->items[i])) return true;
    return false;
}

bool header_may_travel(Header header, Error *error) {
    vec_each (field, header)
        if (holds_state(field->type))
            return error_set(error, CH_NOT_IMPLEMENTED,
                             "chshift does not send or take raw aggregate states, as in column %s. "
                             "Use the -Merge or -State form of the function",
                             field->name);
    return true;
}

FormatWriter *format_writer_new(const Format *format, Header header, const Settings *settings,
                                unsigned revision, Error *error) {
    FormatWriter *w = must_realloc(NULL, sizeof *w);
    *w = (FormatWriter){format->writer,
                        format->traits,
                        revision,
                        header,
                        settings,
                        .text = {settings},
                        .mends_utf8 = settings->output_format_json_validate_utf8};
    if ((w->family == &null_writer || header_may_travel(header, error)) &&
        (!w->family->check || w->family->check(w, error)))
        return w;
    format_writer_free(w);
    return NULL;
}

void format_writer_free(FormatWriter *w) {
    if (!w) return;
    for (size_t i = 0; w->held_text && i < w->header.count; i++) buf_free(&w->held_text[i]);
    block_free(&w->first_rows);
    block_free(&w->last_rows);
    buf_free(&w->cell);
    text_context_free(&w->text);
    arena_free(&w->arena);
    free(w);
}

void writer_make_labels(FormatWriter *w, void (*write)(FormatWriter *w, Str name, Buf *out)) {
    w->labels = arena_array(&w->arena, Str, w->header.count);
    for (size_t i = 0; i < w->header.count; i++) {
        w->cell.len = 0;
        write(w, str_of(w->header.items[i].name), &w->cell);
        w->labels[i] = (Str){arena_cstring(&w->arena, buf_view(&w->cell)), w->cell.len};
    }
}

static void begin(FormatWriter *w, Buf *out) {
    if (!w->has_begun && w->family->begin) w->family->begin(w, out);
    w->has_begun = true;
}

static void end_data(FormatWriter *w, Buf *out) {
    begin(w, out);
    if (!w->has_ended_data && w->family->end_data) w->family->end_data(w, out);
    w->has_ended_data = true;
}

void format_write_block(FormatWriter *w, const Block *block, Buf *out) {
    begin(w, out);
    if (!block->rows) return;
    if (block->kind != ROWS_DATA) {
        end_data(w, out);
        if (w->family->trailer) w->family->trailer(w, block, out);
    } else if (w->family->data) {
        w->family->data(w, block, out);
        w->rows += block->rows;
    } else if (w->family->row) {
        for (size_t row = 0; row < block->rows; row++, w->rows++) w->family->row(w, block, row, out);
    }
}

void format_write_end(FormatWriter *w, const ResultSummary *summary, Buf *out) {
    end_data(w, out);
    if (w->family->end) w->family->end(w, summary, out);
}

bool format_write_exception(FormatWriter *w, Str message, Buf *out) {
    if (!w->family->exception) return false;
    begin(w, out);
    w->family->exception(w, message, out);
    return true;
}

const WriterFamily null_writer = {0};
