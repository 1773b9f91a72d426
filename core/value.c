#include "core/value.h"

#include "core/text/text.h"

Value value_default(Arena *arena, const Type *type) {
    if (type_is_number(type) && !type->nullable) return (Value){0};
    Column column;
    column_init(&column, type);
    column_append_default(&column);
    Value value;
    Error never = {0};
    if (!column_value(arena, &column, 0, &value, &never)) value = (Value){0};
    column_free(&column);
    return value;
}

Value value_when_omitted(Arena *arena, const Type *type) {
    if (type->kind == TYPE_DATE32 && !type->nullable)
        return (Value){.integer = days_from_civil((CivilDate){1900, 1, 1})};
    if (type->kind != TYPE_TUPLE) return value_default(arena, type);
    Value *items = arena_array(arena, Value, type->count);
    for (size_t i = 0; i < type->count; i++) items[i] = value_when_omitted(arena, type->items[i]);
    return (Value){.list = {items, type->count}};
}

static bool items_equal(const Type *type, bool is_tuple, const Value *a, const Value *b) {
    if (a->list.count != b->list.count) return false;
    for (size_t i = 0; i < a->list.count; i++) {
        const Value *left = &a->list.items[i], *right = &b->list.items[i];
        bool is_pair = !is_tuple && type->kind == TYPE_MAP;
        if (!(is_pair ? items_equal(type, true, left, right)
                      : value_equal(type->items[is_tuple ? i : 0], left, right)))
            return false;
    }
    return true;
}

bool value_equal(const Type *type, const Value *a, const Value *b) {
    if (a->is_null || b->is_null) return a->is_null == b->is_null;
    if (type_is_container(type))
        return items_equal(type, type->kind != TYPE_ARRAY && type->kind != TYPE_MAP, a, b);
    if (type_is_string(type) || type->kind == TYPE_UUID || type->kind == TYPE_IPV6)
        return str_equal(a->bytes, b->bytes);
    if (type_is_float(type)) return (uint64_t)a->integer == (uint64_t)b->integer; /* the bits of `real` */
    return a->integer == b->integer;
}

static bool read_styled(TextContext *context, Column *column, Str text, TextStyle style, Error *error) {
    const Type *type = column->type;
    if (style == TEXT_QUOTED) {
        Scanner s = {text.ptr, text.ptr + text.len, context, error};
        return scan_literal(&s, column) &&
               (scan_at_end(&s) || scan_fail(&s, CH_CANNOT_PARSE_TEXT, "the end of the value"));
    }
    if (style == TEXT_ESCAPED && type->nullable &&
        str_is(text, context->settings->format_tsv_null_representation)) {
        column_append_default(column);
        return true;
    }
    if (!text.len && type_is_number(type) && type->kind != TYPE_BOOL && !type_is_float(type))
        return error_set(error, CH_ATTEMPT_TO_READ_AFTER_EOF, "Cannot parse an empty string as a number");
    return (style == TEXT_RAW ? text_read : text_read_escaped)(context, column, text, CH_CANNOT_PARSE_TEXT,
                                                               error);
}

bool value_read(Arena *arena, const Type *type, Str text, TextStyle style, const Settings *settings,
                Value *value, Error *error) {
    TextContext context = {settings, .is_cast = style == TEXT_RAW};
    Column column;
    column_init(&column, type);
    bool ok =
        read_styled(&context, &column, text, style, error) && column_value(arena, &column, 0, value, error);
    column_free(&column);
    text_context_free(&context);
    return ok;
}

void value_write(Buf *out, const Type *type, const Value *value, TextStyle style, const Settings *settings) {
    TextContext context = {settings};
    Type nullable = *type;
    nullable.nullable |= value->is_null;
    Column column;
    column_init(&column, &nullable);
    column_append_value(&column, value);
    text_write(&context, out, &column, 0, style);
    column_free(&column);
    text_context_free(&context);
}
