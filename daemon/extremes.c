#include "daemon/extremes.h"

#include <math.h>

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static bool is_unordered(const Type *type, const Value *value) {
    return value->is_null || (type_is_float(type) && isnan(value->real));
}

static int compare(const Type *type, const Value *a, const Value *b);

/* A Map's pairs are compared as tuples of its two types. */
static int compare_lists(const Type *type, const Value *a, const Value *b) {
    Type pair = {.kind = TYPE_TUPLE, .count = type->count, .items = type->items};
    for (size_t i = 0; i < a->list.count && i < b->list.count; i++) {
        const Type *item = type->kind == TYPE_MAP ? &pair : type->items[type->kind == TYPE_TUPLE ? i : 0];
        int order = compare(item, &a->list.items[i], &b->list.items[i]);
        if (order) return order;
    }
    return ORDER(a->list.count, b->list.count);
}

static int compare(const Type *type, const Value *a, const Value *b) {
    if (is_unordered(type, a) || is_unordered(type, b))
        return ORDER(is_unordered(type, a), is_unordered(type, b));
    if (type_is_container(type)) return compare_lists(type, a, b);
    if (type_is_float(type)) return ORDER(a->real, b->real);
    if (!type_is_string(type) && type->kind != TYPE_UUID && type->kind != TYPE_IPV6)
        return ORDER(a->integer, b->integer);
    size_t shared = a->bytes.len < b->bytes.len ? a->bytes.len : b->bytes.len;
    /* ClickHouse orders UUIDs by their second half first. */
    int order = type->kind == TYPE_UUID ? memcmp(a->bytes.ptr + 8, b->bytes.ptr + 8, 8) : 0;
    if (!order && shared) order = memcmp(a->bytes.ptr, b->bytes.ptr, shared);
    return order ? order : ORDER(a->bytes.len, b->bytes.len);
}

/* NULL and NaN count only where there is nothing else. A Tuple has each element's own extremes. */
static void widen(Arena *arena, const Type *type, Value *bound, const Value *value, int direction) {
    if (type->kind == TYPE_TUPLE) {
        Value *items = arena_copy(arena, bound->list.items, type->count * sizeof *items);
        for (size_t i = 0; i < type->count; i++)
            widen(arena, type->items[i], &items[i], &value->list.items[i], direction);
        bound->list.items = items;
    } else if (is_unordered(type, value)
                   ? bound->is_null
                   : is_unordered(type, bound) || compare(type, value, bound) * direction > 0) {
        *bound = *value;
    }
}

static bool update_column(Arena *arena, Column *extremes, const Column *column, Error *error) {
    Value least, greatest, value;
    const Column *first = extremes->rows ? extremes : column;
    if (!column_value(arena, first, 0, &least, error) ||
        !column_value(arena, first, first == extremes, &greatest, error))
        return false;
    for (size_t row = 0; row < column->rows; row++) {
        if (!column_value(arena, column, row, &value, error)) return false;
        widen(arena, column->type, &least, &value, -1);
        widen(arena, column->type, &greatest, &value, 1);
    }
    Column updated;
    column_init(&updated, column->type);
    column_append_value(&updated, &least);
    column_append_value(&updated, &greatest);
    column_free(extremes);
    *extremes = updated;
    return true;
}

bool extremes_update(Block *extremes, const Block *block, Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < block->header.count; i++) {
        Arena arena = {0};
        ok = update_column(&arena, &extremes->columns[i], &block->columns[i], error);
        arena_free(&arena);
    }
    extremes->rows = 2;
    return ok;
}
