/* RowBinary and RawBLOB, in both directions. */
#include "proto/formats/row_binary.h"

#include "proto/formats/binary.h"
#include "proto/formats/reader.h"
#include "proto/formats/writer.h"

void row_binary_write_value(Buf *out, const Column *column, size_t row) {
    const Type *type = column->type;
    if (type->nullable) buf_byte(out, (char)column_is_null(column, row));
    if (column_is_null(column, row)) return;
    if (type->kind == TYPE_STRING) {
        put_string(out, column_bytes(column, row));
    } else if (!type_is_container(type)) {
        buf_str(out, column_bytes(column, row));
    } else {
        bool is_list = type->kind != TYPE_TUPLE;
        size_t first = is_list ? column_offset(column, row) : row,
               end = is_list ? column_offset(column, row + 1) : row + 1;
        if (is_list) put_varint(out, end - first);
        for (size_t at = first; at < end; at++)
            for (size_t i = 0; i < type->count; i++) row_binary_write_value(out, &column->children[i], at);
    }
}

static void write_begin(FormatWriter *w, Buf *out) {
    if (!(w->traits & WITH_NAMES)) return;
    put_varint(out, w->header.count);
    vec_each (field, w->header) put_string(out, str_of(field->name));
    if (!(w->traits & WITH_TYPES)) return;
    vec_each (field, w->header) put_string(out, str_of(type_name(&w->arena, field->type)));
}

static void write_row(FormatWriter *w, const Block *block, size_t row, Buf *out) {
    for (size_t i = 0; i < w->header.count; i++) row_binary_write_value(out, &block->columns[i], row);
}

const WriterFamily row_binary_writer = {.begin = write_begin, .row = write_row};

static bool blob_check(const FormatWriter *w, Error *error) {
    vec_each (field, w->header)
        if (type_is_container(field->type))
            return error_set(error, CH_NOT_IMPLEMENTED, "RawBLOB cannot hold the column %s", field->name);
    return true;
}

static void write_blob(FormatWriter *w, const Block *block, size_t row, Buf *out) {
    for (size_t i = 0; i < w->header.count; i++)
        if (!column_is_null(&block->columns[i], row)) buf_str(out, column_bytes(&block->columns[i], row));
}

const WriterFamily blob_writer = {.check = blob_check, .row = write_blob};

static bool fail_short(Str *input, Error *error) {
    *input = (Str){input->ptr + input->len, 0};
    return error_set(error, CH_CANNOT_READ_ALL_DATA, "Cannot read all data: the input ends inside a row");
}

static bool take_flag(Str *input, bool *flag, Error *error) {
    char byte = 0;
    if (!take_fixed(input, &byte, 1)) return fail_short(input, error);
    *flag = byte;
    return true;
}

/* A length past the limit is refused at once, without waiting for that many bytes. */
static bool take_length(Str *input, ErrorCode code, uint64_t *length, Error *error) {
    if (!take_varint(input, length)) return fail_short(input, error);
    return *length <= FORMAT_UNIT_BYTES_MAX ||
           error_set(error, code, "Too large size in binary data: %ju", (uintmax_t)*length);
}

static bool read_value(Str *input, Column *column, Error *error) {
    const Type *type = column->type;
    bool is_null = false;
    if (type->nullable && !take_flag(input, &is_null, error)) return false;
    if (is_null) {
        column_append_default(column);
        return true;
    }
    uint64_t count = type_is_container(type) ? 1 : type_width(type);
    if (type->kind == TYPE_STRING && !take_length(input, CH_TOO_LARGE_STRING_SIZE, &count, error))
        return false;
    if ((type->kind == TYPE_ARRAY || type->kind == TYPE_MAP) &&
        !take_length(input, CH_TOO_LARGE_ARRAY_SIZE, &count, error))
        return false;
    if (type_is_container(type)) {
        if (count > input->len && type->kind != TYPE_TUPLE) return fail_short(input, error);
        while (count--)
            for (size_t i = 0; i < type->count; i++)
                if (!read_value(input, &column->children[i], error)) return false;
    } else {
        Str bytes;
        if (!take_bytes(input, count, &bytes)) return fail_short(input, error);
        buf_str(&column->data, bytes);
    }
    column_end_row(column);
    return column_check_values(column, column->rows - 1, error);
}

static bool skip_value(const FormatReader *r, Str *input, size_t field, Error *error) {
    const Type *type = r->place.types ? r->place.types[field] : NULL;
    if (!type)
        return error_set(error, CH_CANNOT_SKIP_UNKNOWN_FIELD,
                         "Cannot skip a field of unknown type in RowBinary");
    Column skipped;
    column_init(&skipped, type);
    bool ok = read_value(input, &skipped, error);
    column_free(&skipped);
    return ok;
}

static bool read_row(FormatReader *r, Str *input, Error *error) {
    const char *start = input->ptr;
    for (size_t i = 0; i < r->place.fields; i++) {
        r->column = r->place.targets[i];
        bool is_left_out = false;
        if (r->traits & WITH_DEFAULTS && !take_flag(input, &is_left_out, error)) return false;
        if (is_left_out) continue;
        if (!(r->column == NO_COLUMN ? skip_value(r, input, i, error)
                                     : read_value(input, &r->block.columns[r->column], error)))
            return false;
    }
    reader_end_row(r);
    return input->ptr != start ||
           error_set(error, CH_INCORRECT_DATA, "There are bytes left, but a row takes none");
}

static bool take_texts(FormatReader *r, Str *input, uint64_t count, NameList *texts, Error *error) {
    for (Str text; count--;) {
        if (!take_string(input, &text)) return fail_short(input, error);
        vec_push(&r->arena, texts, arena_cstring(&r->arena, text));
    }
    return true;
}

static bool read_headings(FormatReader *r, Str *input, Error *error) {
    NameList names = {0}, types = {0};
    uint64_t count;
    if (!take_varint(input, &count)) return fail_short(input, error);
    if (count > NATIVE_COLUMNS_MAX)
        return error_set(error, CH_TOO_LARGE_ARRAY_SIZE, "The header has too many columns");
    return take_texts(r, input, count, &names, error) &&
           (!(r->traits & WITH_TYPES) || take_texts(r, input, count, &types, error)) &&
           reader_use_headings(r, names, types, error);
}

static bool row_binary_step(FormatReader *r, Scanner *s) {
    Str input = scan_rest(s);
    bool is_heading = r->place.stage == AT_START && r->traits & WITH_NAMES;
    r->place.stage = input.len ? IN_ROWS : AT_END;
    bool ok = !input.len || (is_heading ? read_headings : read_row)(r, &input, s->error);
    s->at = input.ptr;
    return ok;
}

const ReaderFamily row_binary_reader = {row_binary_step};

static bool blob_step(FormatReader *r, Scanner *s) {
    if (r->has_all_input && !scan_at_end(s)) {
        column_append_value(r->block.columns, &(Value){.bytes = scan_rest(s)});
        reader_end_row(r);
    }
    s->at = s->end;
    r->place.stage = AT_END;
    return true;
}

const ReaderFamily blob_reader = {blob_step, .needs_one_string = true};
