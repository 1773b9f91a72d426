#include "core/column.h"

#include <stdlib.h>

#include "core/number.h"

static size_t child_count(const Type *type) {
    return type_is_container(type) ? type->count : 0;
}

static bool has_offsets(const Type *type) {
    return type->kind == TYPE_STRING || type->kind == TYPE_ARRAY || type->kind == TYPE_MAP;
}

void column_init(Column *column, const Type *type) {
    *column = (Column){.type = type};
    size_t count = child_count(type);
    if (count) column->children = must_realloc(NULL, count * sizeof(Column));
    for (size_t i = 0; i < count; i++) column_init(&column->children[i], type->items[i]);
}

void column_truncate(Column *column, size_t rows) {
    const Type *type = column->type;
    size_t end = has_offsets(type) ? column_offset(column, rows) : rows;
    column->rows = rows;
    column->data.len = type->kind == TYPE_STRING ? end : rows * type_width(type);
    column->offsets.len = has_offsets(type) ? rows * sizeof(uint64_t) : 0;
    column->nulls.len = type->nullable ? rows : 0;
    for (size_t i = 0; i < child_count(type); i++) column_truncate(&column->children[i], end);
}

void column_clear(Column *column) {
    column_truncate(column, 0);
}

void column_free(Column *column) {
    for (size_t i = 0; column->children && i < column->type->count; i++) column_free(&column->children[i]);
    free(column->children);
    buf_free(&column->data);
    buf_free(&column->offsets);
    buf_free(&column->nulls);
    *column = (Column){0};
}

static void append_zeros(Buf *buf, size_t count) {
    memset(buf_reserve(buf, count), 0, count);
    buf->len += count;
}

void column_append_default(Column *column) {
    const Type *type = column->type;
    if (type_is_enum(type))
        buf_append(&column->data, &type->enum_items[0].value, type_width(type));
    else if (type_width(type))
        append_zeros(&column->data, type_width(type));
    for (size_t i = 0; type_is_record(type) && i < type->count; i++)
        column_append_default(&column->children[i]);
    column_end_row(column);
    if (type->nullable) column->nulls.data[column->rows - 1] = 1;
}

void column_append_row(Column *column, const Column *from, size_t row) {
    const Type *type = column->type;
    if (column_is_null(from, row)) {
        column_append_default(column);
        return;
    }
    if (type_is_container(type)) {
        size_t first = has_offsets(type) ? column_offset(from, row) : row;
        size_t end = has_offsets(type) ? column_offset(from, row + 1) : row + 1;
        for (size_t i = 0; i < type->count; i++)
            for (size_t k = first; k < end; k++)
                column_append_row(&column->children[i], &from->children[i], k);
    } else {
        buf_str(&column->data, column_bytes(from, row));
    }
    column_end_row(column);
}

int64_t column_integer(const Column *column, size_t row) {
    const void *data = column->data.data;
    bool is_signed = type_holds_sign(column->type);
    switch (type_width(column->type)) {
    case 1: return is_signed ? (int64_t)((const int8_t *)data)[row] : ((const uint8_t *)data)[row];
    case 2: return is_signed ? (int64_t)((const int16_t *)data)[row] : ((const uint16_t *)data)[row];
    case 4: return is_signed ? (int64_t)((const int32_t *)data)[row] : ((const uint32_t *)data)[row];
    default: return ((const int64_t *)data)[row];
    }
}

void uuid_swap(char to[16], const char from[16]) {
    for (size_t i = 0; i < 16; i++) to[i] = from[i ^ 7];
}

static void append_elements(Column *column, const Value *value) {
    for (size_t i = 0; i < value->list.count; i++) {
        const Value *item = &value->list.items[i];
        if (column->type->kind == TYPE_MAP) {
            column_append_value(&column->children[0], &item->list.items[0]);
            column_append_value(&column->children[1], &item->list.items[1]);
        } else {
            column_append_value(&column->children[type_is_record(column->type) ? i : 0], item);
        }
    }
}

void column_append_value(Column *column, const Value *value) {
    const Type *type = column->type;
    size_t width = type_width(type);
    if (value->is_null || type->kind == TYPE_NOTHING) {
        column_append_default(column);
        return;
    }
    if (type_is_container(type)) {
        append_elements(column, value);
    } else if (type->kind == TYPE_STRING) {
        buf_str(&column->data, value->bytes);
    } else if (type->kind == TYPE_FIXED_STRING || type->kind == TYPE_IPV6) {
        size_t given = value->bytes.len < width ? value->bytes.len : width;
        buf_append(&column->data, value->bytes.ptr, given);
        append_zeros(&column->data, width - given);
    } else if (type->kind == TYPE_UUID) {
        uuid_swap(buf_reserve(&column->data, width), value->bytes.ptr);
        column->data.len += width;
    } else if (type->kind == TYPE_FLOAT32) {
        buf_append(&column->data, &(float){(float)value->real}, width);
    } else if (type->kind == TYPE_FLOAT64) {
        buf_append(&column->data, &value->real, width);
    } else {
        Wide wide = wide_load(&value->integer, sizeof value->integer, true);
        buf_append(&column->data, &wide, width);
    }
    column_end_row(column);
}

static bool tuple_value(Arena *arena, const Column *column, size_t row, Value *value, Error *error) {
    Value *items = arena_array(arena, Value, column->type->count);
    *value = (Value){.list = {items, column->type->count}};
    for (size_t i = 0; i < column->type->count; i++)
        if (!column_value(arena, &column->children[i], row, &items[i], error)) return false;
    return true;
}

static bool array_value(Arena *arena, const Column *column, size_t row, Value *value, Error *error) {
    size_t first = column_offset(column, row), count = column_offset(column, row + 1) - first;
    Value *items = arena_array(arena, Value, count);
    *value = (Value){.list = {items, count}};
    for (size_t i = 0; i < count; i++) {
        if (!(column->type->kind == TYPE_MAP
                  ? tuple_value(arena, column, first + i, &items[i], error)
                  : column_value(arena, column->children, first + i, &items[i], error)))
            return false;
    }
    return true;
}

static bool integer_value(const Type *type, Str bytes, Value *value, Error *error) {
    Wide wide = wide_load(bytes.ptr, bytes.len, type_holds_sign(type));
    memcpy(&value->integer, &wide, sizeof value->integer);
    Wide narrowed = wide_load(&value->integer, sizeof value->integer, true);
    if (memcmp(&wide, &narrowed, sizeof wide) == 0 && (type_holds_sign(type) || value->integer >= 0))
        return true;
    return error_set(error, CH_NOT_IMPLEMENTED,
                     "chshift does not support constants outside the range of Int128");
}

bool column_value(Arena *arena, const Column *column, size_t row, Value *value, Error *error) {
    const Type *type = column->type;
    *value = (Value){.is_null = column_is_null(column, row)};
    if (value->is_null || type->kind == TYPE_NOTHING) return true;
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_MAP)
        return array_value(arena, column, row, value, error);
    if (type_is_container(type)) return tuple_value(arena, column, row, value, error);
    Str bytes = column_bytes(column, row);
    if (type->kind == TYPE_FLOAT32) {
        value->real = ((const float *)(const void *)column->data.data)[row];
    } else if (type->kind == TYPE_FLOAT64) {
        memcpy(&value->real, bytes.ptr, sizeof value->real);
    } else if (type_is_string(type) || type->kind == TYPE_UUID || type->kind == TYPE_IPV6) {
        char *copy = arena_cstring(arena, bytes);
        if (type->kind == TYPE_UUID) uuid_swap(copy, bytes.ptr);
        value->bytes = (Str){copy, bytes.len};
    } else {
        return integer_value(type, bytes, value, error);
    }
    return true;
}

void block_init(Block *block, Header header) {
    *block = (Block){.header = header,
                     .columns = must_realloc(NULL, header.count * sizeof(Column)),
                     .omitted = must_realloc(NULL, header.count * sizeof(Buf))};
    for (size_t i = 0; i < header.count; i++) {
        column_init(&block->columns[i], header.items[i].type);
        block->omitted[i] = (Buf){0};
    }
}

void block_clear(Block *block) {
    block->rows = 0;
    for (size_t i = 0; i < block->header.count; i++) {
        column_clear(&block->columns[i]);
        block->omitted[i].len = 0;
    }
}

void block_free(Block *block) {
    for (size_t i = 0; i < block->header.count; i++) {
        column_free(&block->columns[i]);
        buf_free(&block->omitted[i]);
    }
    free(block->columns);
    free(block->omitted);
    *block = (Block){0};
}

static size_t bytes_held(const Column *column) {
    size_t bytes = column->data.len + column->offsets.len + column->nulls.len;
    for (size_t i = 0; i < child_count(column->type); i++) bytes += bytes_held(&column->children[i]);
    return bytes;
}

size_t block_bytes(const Block *block) {
    size_t bytes = 0;
    for (size_t i = 0; i < block->header.count; i++) bytes += bytes_held(&block->columns[i]);
    return bytes;
}

void block_append_omitted(Block *block, size_t column) {
    Buf *mask = &block->omitted[column];
    append_zeros(mask, block->columns[column].rows - mask->len);
    buf_byte(mask, 1);
    column_append_default(&block->columns[column]);
}
