/* Tables for people: the Pretty family and Vertical. A Pretty result is one table. If it has more rows than
 * output_format_pretty_max_rows, it shows the first and the last, so only those are held. */
#include <inttypes.h>
#include <stdio.h>

#include "core/float_digits.h"
#include "core/number.h"
#include "core/quantity.h"
#include "core/quote.h"
#include "proto/formats/terminal.h"
#include "proto/formats/writer.h"

enum { VERTICAL_ROWS_MAX = 10, VERTICAL_COLUMNS_MIN = 5, VERTICAL_WIDTH_MIN = 250, NAME_CUT_MIN = 4 };

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

/* Lasts until the next call. */
static Str cell_text(FormatWriter *w, const Column *column, size_t row) {
    Buf *text = &w->text.scratch;
    text->len = 0;
    if (column_is_null(column, row))
        buf_text(text, "ᴺᵁᴸᴸ");

    else
        text_write(&w->text, text, column, row, TEXT_RAW);
    return buf_view(text);
}

/* " -- 1.23 million" after a large number. */
static void write_tip(FormatWriter *w, const Column *column, size_t row, Buf *out) {
    static const char *const units[] = QUANTITY_UNITS;
    const Type *type = column->type;
    uint64_t threshold = w->settings->output_format_pretty_single_large_number_tip_threshold;
    if (!threshold || !type_is_number(type)) return;
    Str text = cell_text(w, column, row);
    bool negative = text.ptr[0] == '-';
    double value = float64_from_digits(text.ptr + negative, text.len - negative);
    bool may_be_hash = value > 0x1p64 / 100 && value <= 0x1p64;
    if (value <= (double)threshold || may_be_hash) return;
    size_t unit = 0;
    for (; unit + 1 < COUNT_OF(units) && value >= 1000; unit++) value /= 1000;
    buf_text(out, negative ? " -- -" : " -- ");
    if (value < 1e60)
        buf_printf(out, "%.2f", value);
    else
        write_float64(out, value);
    buf_text(out, units[unit]);
}

/* The name of an expression loses its middle if it is much wider than `width`. */
static Str shown_name(FormatWriter *w, const char *name, size_t width) {
    Str text = str_of(name);
    size_t full = terminal_width(text, 0),
           least = w->settings->output_format_pretty_max_column_name_width_cut_to;
    width = larger(width, least);
    if (!least || full <= width + NAME_CUT_MIN || is_identifier(text)) return text;
    Str start = terminal_prefix(text, width / 2), cut = terminal_prefix(text, full - (width - 1) / 2);
    return str_of(arena_printf(&w->arena, "%.*s⋯%s", STR_ARG(start), name + cut.len));
}

static void vertical_begin(FormatWriter *w, Buf *out) {
    (void)out;
    size_t widest = 0;
    w->labels = arena_array(&w->arena, Str, w->header.count);
    for (size_t i = 0; i < w->header.count; i++) {
        w->labels[i] = shown_name(w, w->header.items[i].name, 0);
        widest = larger(widest, terminal_width(w->labels[i], 0));
    }
    for (size_t i = 0; i < w->header.count; i++) {
        int padding = (int)(widest - terminal_width(w->labels[i], 0));
        w->labels[i] = str_of(arena_printf(&w->arena, "%.*s: %*s", STR_ARG(w->labels[i]), padding, ""));
    }
}

/* Without a title, the row's number. */
static void write_record(FormatWriter *w, const char *title, const Block *block, size_t row, Buf *out) {
    if (title)
        buf_printf(out, "%s:\n", title);
    else
        buf_printf(out, "Row %" PRIu64 ":\n", ++w->rows_drawn);
    /* ClickHouse measures the next row's number. */
    buf_repeat(out, "─",
               title ? strlen(title) + 1 : (size_t)snprintf(NULL, 0, "Row %" PRIu64 ":", w->rows_drawn + 1));
    buf_byte(out, '\n');
    for (size_t i = 0; i < w->header.count; i++) {
        buf_str(out, w->labels[i]);
        buf_str(out, cell_text(w, &block->columns[i], row));
        write_tip(w, &block->columns[i], row, out);
        buf_byte(out, '\n');
    }
}

static void vertical_row(FormatWriter *w, const Block *block, size_t row, Buf *out) {
    if (w->rows >= w->settings->output_format_pretty_max_rows) return;
    if (w->rows) buf_byte(out, '\n');
    write_record(w, NULL, block, row, out);
}

static void vertical_end_data(FormatWriter *w, Buf *out) {
    uint64_t most = w->settings->output_format_pretty_max_rows;
    if (w->rows > most) buf_printf(out, "\nShowed first %" PRIu64 ".\n", most);
}

static void vertical_trailer(FormatWriter *w, const Block *block, Buf *out) {
    if (w->rows_drawn != UINT64_MAX) buf_byte(out, '\n');
    w->rows_drawn = UINT64_MAX;
    for (size_t row = 0; row < block->rows; row++) {
        buf_byte(out, '\n');
        write_record(w, block->kind == ROWS_TOTALS ? "Totals" : row ? "Max" : "Min", block, row, out);
    }
}

const WriterFamily vertical_writer = {
    .begin = vertical_begin, .row = vertical_row, .end_data = vertical_end_data, .trailer = vertical_trailer};

typedef struct {
    FormatWriter *w;
    Buf *out;
    const Block *block;
    uint64_t skipped;   /* rows left out in the middle */
    size_t skipped_at;  /* the row of the block that follows them */
    size_t margin;      /* for row numbers */
    size_t value_limit; /* a wider value is cut */
    size_t *widths;
    Str *names;

    Buf *cells; /* the text of the row being drawn that is still to come */
    bool has_line_breaks;
} Table;

/* Takes the first line off `text`. */
static Str take_line(const Table *t, Str *text, bool *continues) {
    const char *end =
        t->w->settings->output_format_pretty_multiline_fields ? memchr(text->ptr, '\n', text->len) : NULL;
    Str line = {text->ptr, end ? (size_t)(end - text->ptr) : text->len};
    *continues = end;
    *text = (Str){line.ptr + line.len + *continues, text->len - line.len - *continues};
    return line;
}

static size_t first_cell(const Table *t) {
    return t->margin + (t->w->traits & AS_SPACED ? 1 : 2);
}

static void measure(Table *t) {
    FormatWriter *w = t->w;
    size_t pad_limit = w->settings->output_format_pretty_max_column_pad_width;
    size_t start = first_cell(t);
    for (size_t i = 0; i < w->header.count; i++) {
        size_t width = 0;
        for (size_t row = 0; row < t->block->rows; row++) {
            Str text = cell_text(w, &t->block->columns[i], row);
            for (bool continues = true; continues; t->has_line_breaks |= continues)
                width = larger(width, terminal_width(take_line(t, &text, &continues), start));
        }
        width = smaller(width, smaller(pad_limit, w->settings->output_format_pretty_max_value_width));

        t->names[i] = shown_name(w, w->header.items[i].name, width);
        t->widths[i] = larger(width, smaller(pad_limit, terminal_width(t->names[i], 0)));
        start += t->widths[i] + 3;
    }
}

static void write_aligned(const Table *t, size_t column, Str text, size_t width, const char *fill) {
    size_t padding = t->widths[column] - smaller(width, t->widths[column]);
    bool on_right = type_aligns_right(t->w->header.items[column].type);
    if (on_right) buf_repeat(t->out, fill, padding);
    buf_str(t->out, text);
    if (!on_right) buf_repeat(t->out, fill, padding);
}

typedef struct {
    const char *left, *fill, *between, *right;
    bool has_names;
} Rule;

static void draw_rule(const Table *t, Rule rule) {
    buf_repeat(t->out, " ", t->margin);
    for (size_t i = 0; i < t->w->header.count; i++) {
        Str name = rule.has_names ? t->names[i] : STR("");
        buf_text(t->out, i ? rule.between : rule.left);
        buf_text(t->out, rule.fill);
        write_aligned(t, i, name, terminal_width(name, 0), rule.fill);
        if (*rule.right || i + 1 < t->w->header.count) buf_text(t->out, rule.fill);
    }
    buf_printf(t->out, "%s\n", rule.right);
}

static void draw_heading(const Table *t) {
    if (t->w->traits & AS_COMPACT) {
        draw_rule(t, (Rule){"┌", "─", "┬", "┐", true});
    } else if (t->w->traits & AS_SPACED) {
        draw_rule(t, (Rule){"", " ", " ", "", true});
        buf_byte(t->out, '\n');
    } else {
        draw_rule(t, (Rule){"┏", "━", "┳", "┓"});
        draw_rule(t, (Rule){"┃", " ", "┃", "┃", true});
        draw_rule(t, (Rule){"┡", "━", "╇", "┩"});
    }
}

static void draw_footing(const Table *t) {
    const Settings *settings = t->w->settings;
    bool has_names =
        settings->output_format_pretty_display_footer_column_names &&
        t->block->rows + t->skipped >= settings->output_format_pretty_display_footer_column_names_min_rows;
    if (t->w->traits & AS_SPACED) {
        if (has_names) buf_byte(t->out, '\n');
        if (has_names) draw_heading(t);
    } else if (t->w->traits & AS_COMPACT || !has_names) {
        draw_rule(t, (Rule){"└", "─", "┴", "┘", has_names});
    } else {
        draw_rule(t, (Rule){"┢", "━", "╈", "┪"});
        draw_rule(t, (Rule){"┃", " ", "┃", "┃", true});
        draw_rule(t, (Rule){"┗", "━", "┻", "┛"});
    }
}

static void draw_between_rows(const Table *t) {
    if (!(t->w->traits & (AS_COMPACT | AS_SPACED))) draw_rule(t, (Rule){"├", "─", "┼", "┤"});
}

static void draw_gap(const Table *t) {
    size_t width = t->w->traits & AS_SPACED ? 0 : 3;
    for (size_t i = 0; i < t->w->header.count; i++) width += t->widths[i] + (i ? 3 : 1);
    buf_repeat(t->out, " ", t->margin);
    for (size_t i = 0; i < width; i++) buf_text(t->out, i % 2 ? " " : "─");
    buf_byte(t->out, '\n');
    draw_between_rows(t);
}

/* Draws the next line of a cell, and returns whether more follow. `rest` has no text once the cell is done.
 */
static bool draw_cell_line(const Table *t, size_t column, Str *rest, bool is_first) {
    bool continues = false;
    buf_text(t->out, is_first || !rest->ptr ? " " : "↳");
    Str line = rest->ptr ? take_line(t, rest, &continues) : STR("");
    size_t width = terminal_width(line, first_cell(t));
    bool is_cut = width > t->value_limit;
    write_aligned(t, column, is_cut ? terminal_prefix(line, t->value_limit) : line,
                  is_cut ? t->value_limit : width, " ");
    buf_text(t->out, is_cut ? "⋯" : continues ? "↴" : " ");
    if (!continues) rest->ptr = NULL;
    return continues;
}

static void draw_row(const Table *t, size_t row, uint64_t number, Str *rests) {
    FormatWriter *w = t->w;
    bool is_spaced = w->traits & AS_SPACED;
    for (size_t i = 0; i < w->header.count; i++) {
        t->cells[i].len = 0;
        buf_str(&t->cells[i], cell_text(w, &t->block->columns[i], row));
        rests[i] = buf_view(&t->cells[i]);
    }
    for (bool is_first = true, continues = true; continues; is_first = false) {
        if (is_first && t->margin)
            buf_printf(t->out, "%*" PRIu64 ". ", (int)t->margin - 2, number);
        else
            buf_repeat(t->out, " ", t->margin);
        continues = false;
        for (size_t i = 0; i < w->header.count; i++) {
            buf_text(t->out, !is_spaced ? "│" : i ? " " : "");
            continues |= draw_cell_line(t, i, &rests[i], is_first);
        }
        if (!is_spaced) buf_text(t->out, "│");
        write_tip(w, &t->block->columns[w->header.count - 1], row, t->out);
        buf_byte(t->out, '\n');
    }
}

static bool is_better_vertical(const Table *t) {
    size_t width = 0;
    for (size_t i = 0; i < t->w->header.count; i++) width += t->widths[i];
    return t->w->settings->output_format_pretty_fallback_to_vertical &&
           t->block->rows + t->skipped <= VERTICAL_ROWS_MAX && t->w->header.count >= VERTICAL_COLUMNS_MIN &&
           (width >= VERTICAL_WIDTH_MIN || t->has_line_breaks);
}

static void draw_table(FormatWriter *w, const Block *block, size_t skipped_at, uint64_t skipped, Buf *out) {
    size_t count = w->header.count;
    Table t = {w,
               out,
               block,
               skipped,
               skipped_at,
               .value_limit = w->settings->output_format_pretty_max_value_width,
               .widths = arena_array(&w->arena, size_t, count),

               .names = arena_array(&w->arena, Str, count),
               .cells = w->held_text};
    if (w->settings->output_format_pretty_row_numbers)
        t.margin = (size_t)snprintf(NULL, 0, "%" PRIu64 ". ", block->rows + skipped);
    if (!t.value_limit || (count == 1 && block->rows == 1 && block->kind == ROWS_DATA))
        t.value_limit = SIZE_MAX;
    measure(&t);
    if (is_better_vertical(&t)) {
        for (size_t row = 0; row < block->rows; row++) {
            if (row) buf_byte(out, '\n');
            write_record(w, NULL, block, row, out);
        }
        return;
    }
    Str *rests = arena_array(&w->arena, Str, count);
    draw_heading(&t);
    for (size_t row = 0; row < block->rows; row++) {
        if (row) draw_between_rows(&t);
        if (skipped && row == skipped_at) draw_gap(&t);
        draw_row(&t, row, row + 1 + (row >= skipped_at ? skipped : 0), rests);
    }
    draw_footing(&t);
}

static bool pretty_check(const FormatWriter *w, Error *error) {
    if (w->traits & NO_COLOR || *w->settings->output_format_pretty_color != '1') return true;
    return error_set(error, CH_NOT_IMPLEMENTED,
                     "chshift does not draw tables in colour. Set output_format_pretty_color = 0");
}

static void write_as_json(void *writer, Buf *out, const Column *column, size_t row) {
    json_write_value(writer, column, row, (JsonIndent){"  ", 0}, out);
}

static void pretty_begin(FormatWriter *w, Buf *out) {
    w->text.owner = w;
    if (w->settings->output_format_pretty_named_tuples_as_json) w->text.write_named_tuple = write_as_json;
    vertical_begin(w, out);
    block_init(&w->first_rows, w->header);
    block_init(&w->last_rows, w->header);
    w->held_text = arena_array(&w->arena, Buf, w->header.count);
}

static void append_rows(Block *to, const Block *from, size_t first, size_t count) {
    for (size_t i = 0; i < to->header.count; i++)
        for (size_t row = first; row < first + count; row++)
            column_append_row(&to->columns[i], &from->columns[i], row);
    to->rows += count;
}

static void append_last_rows(Block *to, const Block *from, size_t most) {
    size_t count = smaller(from->rows, most);
    append_rows(to, from, from->rows - count, count);
}

static void pretty_data(FormatWriter *w, const Block *block, Buf *out) {
    (void)out;
    size_t most = w->settings->output_format_pretty_max_rows, for_last = most / 2;
    size_t taken = smaller(block->rows, most - for_last - w->first_rows.rows);
    append_rows(&w->first_rows, block, 0, taken);
    append_last_rows(&w->last_rows, block, smaller(for_last, block->rows - taken));
    if (w->last_rows.rows <= most) return;
    Block kept;
    block_init(&kept, w->header);
    append_last_rows(&kept, &w->last_rows, for_last);
    block_free(&w->last_rows);
    w->last_rows = kept;
}

static void pretty_end_data(FormatWriter *w, Buf *out) {
    uint64_t most = w->settings->output_format_pretty_max_rows;
    size_t skipped_at = w->first_rows.rows;
    append_last_rows(&w->first_rows, &w->last_rows, most / 2);
    if (w->first_rows.rows) draw_table(w, &w->first_rows, skipped_at, w->rows - w->first_rows.rows, out);
    if (w->rows >= most)
        buf_printf(out, "%sShowed %zu out of %" PRIu64 " rows.\n", w->traits & AS_SPACED ? "\n" : "",
                   w->first_rows.rows, w->rows);
}

static void pretty_trailer(FormatWriter *w, const Block *block, Buf *out) {
    buf_text(out, block->kind == ROWS_TOTALS ? "\nTotals:\n" : "\nExtremes:\n");
    draw_table(w, block, 0, 0, out);
}

const WriterFamily pretty_writer = {.check = pretty_check,
                                    .begin = pretty_begin,
                                    .data = pretty_data,
                                    .end_data = pretty_end_data,
                                    .trailer = pretty_trailer};
