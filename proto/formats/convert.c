/* Fits a client's block, which brings its own names and types, to a table's columns. */
#include "core/number.h"
#include "core/text/text.h"
#include "proto/formats/native_block.h"

typedef struct {
    TextContext text;
    Buf cell;
    Error *error;
} Converter;

static bool is_held_alike(const Type *a, const Type *b) {
    if (a->kind != b->kind || a->nullable != b->nullable || a->scale != b->scale || a->count != b->count ||
        type_width(a) != type_width(b))
        return false;
    for (size_t i = 0; i < a->count; i++) {
        if (type_is_enum(a) ? a->enum_items[i].value != b->enum_items[i].value ||
                                  !str_equal(a->enum_items[i].name, b->enum_items[i].name)
                            : !is_held_alike(a->items[i], b->items[i]) ||
                                  (a->names && b->names && strcmp(a->names[i], b->names[i]) != 0))
            return false;
    }
    return true;
}

static void swap_contents(Column *a, Column *b) {
    Column was_a = *a;
    *a = (Column){a->type, b->rows, b->data, b->offsets, b->nulls, a->children};
    *b = (Column){b->type, was_a.rows, was_a.data, was_a.offsets, was_a.nulls, b->children};
    for (size_t i = 0; a->children && i < a->type->count; i++)
        swap_contents(&a->children[i], &b->children[i]);
}

/* Whether CAST gives what reading the value's text gives. */
static bool converts_by_text(const Type *to, const Type *from) {
    if (from->kind == TYPE_STRING || (to->kind == TYPE_STRING && from->kind != TYPE_FIXED_STRING))
        return true;
    if (type_is_number(to))
        return type_is_number(from) && from->kind != TYPE_BOOL && to->kind != TYPE_BOOL &&
               from->kind != TYPE_FLOAT32;
    return (type_is_enum(to) && type_is_enum(from)) || (to->kind == TYPE_DATE32 && type_is_date(from)) ||
           (type_is_time(to) && type_is_date(from)) || (to->kind == TYPE_IPV6 && from->kind == TYPE_IPV4);
}

static bool convert_value(Converter *c, Column *to, const Column *from, size_t row);

static bool convert_elements(Converter *c, Column *to, const Column *from, size_t row) {
    bool is_list = to->type->kind != TYPE_TUPLE;
    size_t first = is_list ? column_offset(from, row) : row,
           end = is_list ? column_offset(from, row + 1) : row + 1;
    for (size_t i = 0; i < to->type->count; i++) {
        if (to->type->names && from->type->names && strcmp(to->type->names[i], from->type->names[i]) != 0)
            return error_set(c->error, CH_NOT_IMPLEMENTED,
                             "chshift does not match a Tuple's elements by name");
        for (size_t at = first; at < end; at++)
            if (!convert_value(c, &to->children[i], &from->children[i], at)) return false;
    }
    column_end_row(to);
    return true;
}

static bool convert_value(Converter *c, Column *to, const Column *from, size_t row) {
    const Type *target = to->type, *source = from->type;
    if (column_is_null(from, row)) {
        column_append_default(to);
        return target->nullable || c->text.settings->input_format_null_as_default ||
               error_set(c->error, CH_CANNOT_INSERT_NULL_IN_ORDINARY_COLUMN,
                         "Cannot convert NULL value to non-Nullable type");
    }
    if (type_is_container(target) && target->kind == source->kind && target->count == source->count)
        return convert_elements(c, to, from, row);
    Type same = *source;
    same.nullable = target->nullable;
    if (is_held_alike(target, &same)) {
        column_append_row(to, from, row);
    } else if (type_is_time(target) && type_is_time(source)) {
        Int128 ticks = column_integer(from, row) * power_of_ten(target->scale) / power_of_ten(source->scale);
        column_append_integer(to, (uint64_t)ticks);
    } else if (type_is_integer(target) && type_is_integer(source) && type_width(source) <= 8) {
        int64_t value = column_integer(from, row);
        column_append_value(to, &(Value){.integer = target->kind == TYPE_BOOL ? value != 0
                                                    : type_holds_sign(source) ? (Int128)value
                                                                              : (Int128)(uint64_t)value});
    } else if (converts_by_text(target, source)) {
        c->cell.len = 0;
        text_write(&c->text, &c->cell, from, row, TEXT_RAW);
        return text_read(&c->text, to, buf_view(&c->cell), CH_CANNOT_PARSE_TEXT, c->error);
    } else {
        return error_set(c->error, CH_NOT_IMPLEMENTED,
                         "chshift does not convert this type on insert. Send the column's own type");
    }
    return true;
}

static bool convert_column(Converter *c, Block *to, size_t index, Column *from) {
    Column *column = &to->columns[index];
    if (is_held_alike(column->type, from->type)) {
        swap_contents(column, from);
        return true;
    }
    for (size_t row = 0; row < from->rows; row++) {
        if (column_is_null(from, row) && !column->type->nullable &&
            c->text.settings->input_format_null_as_default) {
            block_append_omitted(to, index);
        } else if (!convert_value(c, column, from, row)) {
            error_append(c->error, ": (at row %zu, column %s)", row + 1, to->header.items[index].name);
            return false;
        }
    }
    return true;
}

static bool convert_named(Converter *c, Block *to, Block *from, size_t source) {
    const char *name = from->header.items[source].name;
    for (size_t tried = 0; tried < to->header.count; tried++) {
        size_t i = (source + tried) % to->header.count;
        if (strcmp(to->header.items[i].name, name) != 0) continue;
        if (to->columns[i].rows)
            return error_set(c->error, CH_DUPLICATE_COLUMN, "The block has column %s twice", name);
        return convert_column(c, to, i, &from->columns[source]);
    }
    return c->text.settings->input_format_skip_unknown_fields ||
           error_set(c->error, CH_INCORRECT_DATA,
                     "Unknown column with name %s found while reading data in Native format", name);
}

bool block_convert(Block *to, Block *from, const Settings *settings, Error *error) {
    Converter c = {{settings, .is_cast = true}, .error = error};
    bool ok = true;
    for (size_t i = 0; ok && from->rows && i < from->header.count; i++) ok = convert_named(&c, to, from, i);
    for (size_t i = 0; ok && i < to->header.count; i++)
        while (to->columns[i].rows < from->rows) block_append_omitted(to, i);
    to->rows = from->rows;
    text_context_free(&c.text);
    buf_free(&c.cell);
    return ok;
}
