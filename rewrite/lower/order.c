/* ClickHouse's order of values, in the backend's terms. */
#include "rewrite/lower/lower.h"
#include "rewrite/lower/nonfinite.h"

static Expr *array_order_key(Compiler *c, Expr *array) {
    const Type *element = array->type->items[0];
    if (element->kind == TYPE_ARRAY && c->dialect->arrays_nest_as_text)
        return refuse(c, "Ordering by %s is not supported on %s", name_of_type(c, array->type),
                      c->dialect->title);
    if (!type_is_enum(element) && element->kind != TYPE_UUID) return array;
    Loop loop = loop_open(c, &array, 1);
    Expr *key = order_key(c, loop.elements.items[0]);
    if (type_is_enum(element))
        key = relabel(c, key, type_with_nullable(c->arena, type_of(TYPE_INT16), element->nullable));
    Expr *keys = loop_collect(c, &loop, key);
    loop_close(c);
    return keys;
}

Expr *order_key(Compiler *c, Expr *part) {
    part = lower(c, part);
    if (type_is_enum(part->type)) return hold_integer(c, part);
    if (part->type->kind == TYPE_UUID) part = lower(c, CALL(c, "__uuidOrder", part));
    if (part->type->kind == TYPE_ARRAY) part = array_order_key(c, part);
    if (part->held != HELD_TEXT || part->byte_ordered || !c->dialect->byte_order ||
        part->type->kind == TYPE_UNKNOWN)
        return part;
    Expr *key = strict(SPELL(c, part->type, HELD_TEXT, c->dialect->byte_order, part));
    key->byte_ordered = true;
    return key;
}

/* Arrays compare element by element, which their parts, one whole array after another, do not. */
static bool orders_by_parts(const Type *type) {
    if (type->kind != TYPE_TUPLE) return type_part_count(type) == 1;
    for (size_t i = 0; i < type->count; i++)
        if (!orders_by_parts(type->items[i])) return false;
    return true;
}

static void add_key(Compiler *c, SortKeys *lowered, SortKey key) {
    if (c->dialect->lacks_nulls_order && (key.expr->type->nullable || key.expr->type->kind == TYPE_UNKNOWN)) {
        vec_push(c->arena, lowered,
                 (SortKey){PREDICATE(c, "$0:raw IS NULL", key.expr), {key.direction.nulls_first}});
        key.expr =
            SPELL(c, type_of(TYPE_STRING), key.expr->held, "$0:raw", key.expr); /* so that it has no NULLS */
    }
    vec_push(c->arena, lowered, key);
}

SortKeys lower_order(Compiler *c, SortKeys keys) {
    SortKeys lowered = {0};
    vec_each (key, keys) {
        if (!orders_by_parts(key->expr->type))
            refuse(c, "Ordering by %s is not supported", name_of_type(c, key->expr->type));
        Direction direction = key->direction;
        ExprList parts = parts_of(c, key->expr);
        vec_each (each, parts) {
            Expr *part = *each;
            if (is_constant(part)) continue;
            if (part->nonfinite) {
                Direction nulls = {direction.nulls_first, direction.nulls_first};
                if (part->type->nullable)
                    add_key(c, &lowered,
                            (SortKey){PREDICATE(c, "$0:raw IS NULL", null_witness(part)), nulls});
                add_key(c, &lowered, (SortKey){nonfinite_sort_key(c, part), direction});
                continue;
            }
            /* NaN stands beside NULL in ClickHouse, whichever the direction. */
            if (type_is_float(part->type) && part->maybe_nan && c->dialect->has_nan &&
                direction.descending != direction.nulls_first) {
                Expr *is_nan = hold(c, CALL(c, "isNaN", part), HELD_BOOL);
                vec_push(c->arena, &lowered,
                         (SortKey){is_nan, {direction.nulls_first, direction.nulls_first}});
            }
            add_key(c, &lowered, (SortKey){order_key(c, part), direction});
        }
    }
    return lowered;
}

SortKeys lower_order_of(Compiler *c, Rel *rel) {
    return c->dialect->streams_series && series_beneath(rel) ? (SortKeys){0} : lower_order(c, rel->order);
}

const char *direction_text(const SortKey *key) {
    const Type *type = key->expr->type;
    if (!type->nullable && type->kind != TYPE_UNKNOWN) return key->direction.descending ? " DESC" : "";
    if (key->direction.descending)
        return key->direction.nulls_first ? " DESC NULLS FIRST" : " DESC NULLS LAST";
    return key->direction.nulls_first ? " NULLS FIRST" : " NULLS LAST";
}

void sql_add_order(SqlBuilder *sql, SortKeys lowered) {
    vec_each (key, lowered) {
        if (key != lowered.items) sql_add(sql, ", ");
        sql_add_expr(sql, key->expr);
        sql_add(sql, direction_text(key));
    }
}
