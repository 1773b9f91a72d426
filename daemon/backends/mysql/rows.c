#include "daemon/backends/mysql/rows.h"

#include <math.h>

#include "core/number.h"
#include "core/text/text.h"
#include "core/utf8.h"
#include "daemon/backends/cells.h"
#include "daemon/backends/parts.h"
#include "daemon/log.h"
#include "rewrite/dialects/ddl.h"
#include "rewrite/rewrite.h"

void load_rows_start(LoadRows *rows, const Target *target, const BackendJob *job, const Step *step) {
    const Dialect *dialect = dialect_find(target->engine->scheme);
    Arena *arena = job->arena;
    Header header = job->block->header;
    NameList names = {0};
    for (size_t i = 0; i < header.count; i++) {
        const LoadColumn *column = &step->load_columns[i];
        for (size_t k = 0; k < type_part_count(header.items[i].type); k++)
            vec_push(arena, &names, column->names[k]);
        if (column->omitted_name) vec_push(arena, &names, column->omitted_name);
    }
    if (step->load_sequence) vec_push(arena, &names, step->load_sequence);
    vec_each (name, names) *name = sql_name(arena, dialect, *name);
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    rows->text.len = 0;
    *rows = (LoadRows){
        target, dialect, step, names, .text = rows->text, .sequence = now.tv_sec * 1000000000 + now.tv_nsec};
}

typedef struct {
    LoadRows *rows;
    Buf *out;
    bool is_json;
    TextContext context;
    const char *problem;
} Writer;

static bool cannot(Writer *w, const char *problem) {
    w->problem = problem;
    return false;
}

static bool write_string(Writer *w, Str text) {
    if (text.len > w->rows->target->engine->string_bytes_max) return cannot(w, "a string of this length");
    if (memchr(text.ptr, 0, text.len) || !utf8_is_valid(text))
        return cannot(w, "a string that is not UTF-8, or has a zero byte");
    if (w->is_json)
        write_json_text(w->out, text);
    else
        w->rows->dialect->write_text(w->out, text);
    return true;
}

static bool write_float(Writer *w, const Column *column, size_t row, Held held) {
    double value;
    if (!cell_real(column, row, &value) || (held == HELD_FLOAT32 && isfinite(value) && (float)value != value))
        return false;
    write_float64(w->out, value);
    return isfinite(value) || cannot(w, "NaN or infinity");
}

/* What goes between quotes, and has nothing to escape. */
static bool write_plain(Writer *w, const Column *column, size_t row, Held held) {
    int64_t micros;
    if (held == HELD_FLOAT32 || held == HELD_FLOAT64) return write_float(w, column, row, held);
    if (held == HELD_DATE || held == HELD_TIMESTAMP)
        return cell_micros(column, row, &micros) && write_iso_time(w->out, micros, held);
    if (held == HELD_TEXT)
        text_write(&w->context, w->out, column, row, TEXT_RAW);
    else if (cell_is_integral(column->type))
        write_cell_number(w->out, column, row);
    return held == HELD_TEXT || cell_is_integral(column->type);
}

/* Only small integers go bare: the engines would read other numbers through a double or a decimal. */
static bool write_scalar(Writer *w, const Column *column, size_t row, Held held) {
    char spare[UUID_BYTES], quote = w->is_json ? '"' : '\'';
    int64_t integer;
    Str bytes;
    if (cell_is_null(column, row)) {
        buf_text(w->out, "null");
        return true;
    }
    if (held <= HELD_INT64) {
        if (!cell_integer(column, row, &integer)) return false;
        write_int64(w->out, integer);
        return held != HELD_BOOL || (uint64_t)integer <= 1;
    }
    if ((held == HELD_TEXT || held == HELD_BYTES) &&
        (type_is_string(column->type) || type_is_enum(column->type)))
        return cell_bytes(column, row, spare, &bytes) && write_string(w, bytes);
    buf_byte(w->out, quote);
    bool ok = write_plain(w, column, row, held);
    buf_byte(w->out, quote);
    return ok;
}

static bool write_value(Writer *w, const Part *part, unsigned level, size_t row) {
    if (level == part->depth) return write_scalar(w, part->leaf, row, part->held);
    const Column *array = part->levels[level].column;
    buf_byte(w->out, '[');
    for (size_t first = column_offset(array, row), i = first; i < column_offset(array, row + 1); i++) {
        if (i > first) buf_byte(w->out, ',');
        if (!write_value(w, part, level + 1, i)) return false;
    }
    buf_byte(w->out, ']');
    return true;
}

static void start_cell(Writer *w, uint64_t *cells) {
    if (*cells) buf_byte(w->out, ',');
    if (w->is_json) {
        buf_text(w->out, "\"c");
        write_uint64(w->out, *cells);
        buf_text(w->out, "\":");
    }
    ++*cells;
}

/* Returns the part that cannot be held, or NULL. */
static const Part *write_row(Writer *w, const Block *block, Parts parts, size_t row) {
    const Step *step = w->rows->step;
    const Part *part = parts.items;
    uint64_t cells = 0;
    buf_text(w->out, w->is_json ? "{" : w->out->len ? ",(" : "(");
    for (size_t i = 0; i < block->header.count; i++) {
        for (; part < parts.items + parts.count && part->field == i; part++) {
            start_cell(w, &cells);
            if (!write_value(w, part, 0, row)) return part;
        }
        if (!step->load_columns[i].omitted_name) continue;
        start_cell(w, &cells);
        buf_byte(w->out, cell_was_omitted(block, i, row) ? '1' : '0');
    }
    if (step->load_sequence) {
        start_cell(w, &cells);
        write_int64(w->out, w->rows->sequence++);
    }
    buf_text(w->out, w->is_json ? "}\n" : ")");
    return NULL;
}

bool load_rows_add(LoadRows *rows, const Block *block, Error *error) {
    Arena arena = {0};
    Parts parts = parts_to_load(&arena, block, rows->step->load_columns);
    Writer w = {rows, &rows->text, rows->is_json, {&default_settings}, "it exactly"};
    const Part *refused = NULL;
    for (size_t row = 0; !refused && row < block->rows; row++, rows->written++)
        refused = write_row(&w, block, parts, row);
    if (refused)
        error_set(error, CH_NOT_IMPLEMENTED,
                  "Cannot store the value at row %lu, column `%s`: %s cannot hold %s", rows->written,
                  block->header.items[refused->field].name, rows->target->engine->title, w.problem);
    text_context_free(&w.context);
    arena_free(&arena);
    return !refused;
}
