#include "proto/formats/reader.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    LOOKAHEAD = 64, /* no step looks further than this past where it stops */
    BLOCK_BYTES = 1 << 20,
    ROWS_BETWEEN_SIZE_CHECKS = 32,
};

static void start_reading(FormatReader *r) {
    r->names = arena_array(&r->arena, Str, r->header.count);
    r->place.fields = r->header.count;
    r->place.targets = arena_array(&r->arena, size_t, r->header.count);
    for (size_t i = 0; i < r->header.count; i++) {
        r->names[i] = str_of(r->header.items[i].name);
        r->place.targets[i] = i;
    }
    block_init(&r->block, r->header);
    if (r->family == &native_reader) r->native = native_decoder_new(0);
}

FormatReader *format_reader_new(const Format *format, Header header, const Settings *settings, Error *error) {
    if (!header_may_travel(header, error)) return NULL;
    if (format->reader->needs_one_string &&
        (header.count != 1 || header.items[0].type->kind != TYPE_STRING)) {
        error_set(error, CH_INCORRECT_QUERY, "Format %s is only suitable for a single column of type String",
                  format->name);
        return NULL;
    }
    FormatReader *r = must_realloc(NULL, sizeof *r);
    *r = (FormatReader){format->reader, format->traits, header, settings, .text = {settings}};
    start_reading(r);
    return r;
}

void format_reader_free(FormatReader *r) {
    if (!r) return;
    native_decoder_free(r->native);
    block_free(&r->block);
    text_context_free(&r->text);
    buf_free(&r->input);
    buf_free(&r->key);
    buf_free(&r->field);
    arena_free(&r->arena);
    free(r);
}

void format_reader_push(FormatReader *r, Str bytes) {
    buf_consume(&r->input, r->used);
    r->used = 0;
    buf_str(&r->input, bytes);
}

void format_reader_push_end(FormatReader *r) {
    r->has_all_input = true;
}

static void undo_step(FormatReader *r, ReadPlace place, size_t rows) {
    r->place = place;
    r->block.rows = rows;
    for (size_t i = 0; i < r->header.count; i++) {
        column_truncate(&r->block.columns[i], rows);
        if (r->block.omitted[i].len > rows) r->block.omitted[i].len = rows;
    }
}

/* Returns READ_BLOCK after a step that stands. Waiting for twice the bytes keeps the work linear. */
static ReadStatus take_step(FormatReader *r, Error *error) {
    Str input = buf_view(&r->input);
    size_t available = input.len - r->used, rows = r->block.rows;
    if (!r->has_all_input && available < r->wanted) return READ_MORE;
    ReadPlace place = r->place;
    Scanner s = {input.ptr + r->used, input.ptr + input.len, &r->text, error};
    r->column = NO_COLUMN;
    bool ok = r->family->step(r, &s);
    if (!r->has_all_input && scan_rest(&s).len < LOOKAHEAD) {
        error->code = 0;
        undo_step(r, place, rows);
        r->wanted = available < FORMAT_UNIT_BYTES_MAX / 2 ? available * 2 + 1 : FORMAT_UNIT_BYTES_MAX;
        if (available < FORMAT_UNIT_BYTES_MAX) return READ_MORE;
        ok = error_set(error, CH_INCORRECT_DATA, "A row takes more than %d MiB of input",
                       FORMAT_UNIT_BYTES_MAX >> 20);
    }
    r->wanted = 0;
    r->used = (size_t)(s.at - input.ptr);
    if (ok) return READ_BLOCK;
    error_append(error, ": (at row %" PRIu64, r->place.rows + 1);
    if (r->column != NO_COLUMN) error_append(error, ", column %s", r->header.items[r->column].name);
    error_append(error, ")");
    return READ_ERROR;
}

static ReadStatus read_rows(FormatReader *r, Error *error) {
    while (r->place.stage != AT_END) {
        ReadStatus status = take_step(r, error);
        if (status != READ_BLOCK) return status;
        if (r->block.rows % ROWS_BETWEEN_SIZE_CHECKS == 1 && block_bytes(&r->block) >= BLOCK_BYTES)
            return READ_BLOCK;
    }
    r->used = r->input.len;
    return r->has_all_input ? READ_END : READ_MORE;
}

static ReadStatus read_native(FormatReader *r, Error *error) {
    while (!r->block.rows) {
        Str input = {buf_view(&r->input).ptr + r->used, r->input.len - r->used};
        Block *decoded = native_decode(r->native, &input, error);
        r->used = r->input.len - input.len;
        if (error->code) return READ_ERROR;
        if (!decoded && !r->has_all_input) return READ_MORE;
        if (!decoded && !input.len && native_decoder_is_idle(r->native)) return READ_END;
        if (!decoded) error_set(error, CH_CANNOT_READ_ALL_DATA, "The input ends inside a Native block");
        if (!decoded || !block_convert(&r->block, decoded, r->settings, error)) return READ_ERROR;
    }
    return READ_BLOCK;
}

const ReaderFamily native_reader = {0};

ReadStatus format_read(FormatReader *r, const Block **block, Error *error) {
    block_clear(&r->block);
    *block = &r->block;
    ReadStatus status = r->native ? read_native(r, error) : read_rows(r, error);
    return status != READ_ERROR && r->block.rows ? READ_BLOCK : status;
}

size_t reader_column_named(const FormatReader *r, Str name, size_t guess) {
    size_t count = r->header.count;
    if (guess < count && str_equal(r->names[guess], name)) return guess;
    for (size_t i = 0; i < count; i++)
        if (str_equal(r->names[i], name)) return i;
    for (size_t i = 0; i < count; i++)
        if (r->names[i].len == name.len && strncasecmp(r->names[i].ptr, name.ptr, name.len) == 0) return i;
    return NO_COLUMN;
}

bool reader_find_column(FormatReader *r, Str name, size_t guess, size_t *column, Error *error) {
    *column = reader_column_named(r, name, guess);
    if (*column != NO_COLUMN || r->settings->input_format_skip_unknown_fields) return true;
    r->column = NO_COLUMN;
    return error_set(error, CH_INCORRECT_DATA, "Unknown field found while parsing the input: %.*s",
                     STR_ARG(name));
}

bool reader_start_column(FormatReader *r, size_t column, Error *error) {
    r->column = column;
    return r->block.columns[column].rows == r->block.rows ||
           error_set(error, CH_INCORRECT_DATA, "Duplicate field found while parsing the input");
}

void reader_omit(FormatReader *r, size_t column) {
    if (r->settings->input_format_defaults_for_omitted_fields)
        block_append_omitted(&r->block, column);
    else
        column_append_default(&r->block.columns[column]);
}

bool reader_take_null(FormatReader *r) {
    Column *column = &r->block.columns[r->column];
    if (column->type->nullable)
        column_append_default(column);
    else if (r->settings->input_format_null_as_default)
        reader_omit(r, r->column);
    return column->rows > r->block.rows;
}

void reader_end_row(FormatReader *r) {
    for (size_t i = 0; i < r->header.count; i++)
        if (r->block.columns[i].rows == r->block.rows) reader_omit(r, i);
    r->block.rows++;
    r->place.rows++;
}
