/* The one place that changes how a value is held. */
#include "rewrite/functions/registry.h"
#include "rewrite/lower/lower.h"
#include "rewrite/lower/nonfinite.h"

Held held_for_range(Range range) {
    if (range_within(range, (Range){INT16_MIN, INT16_MAX})) return HELD_INT16;
    if (range_within(range, (Range){INT32_MIN, INT32_MAX})) return HELD_INT32;
    return range_within(range, (Range){INT64_MIN, INT64_MAX}) ? HELD_INT64 : HELD_WIDE;
}

Held stored_held(Compiler *c, const Type *part) {
    const Type *scalar = part_scalar(part);
    if (scalar->kind == TYPE_NOTHING || scalar->kind == TYPE_UNKNOWN) return HELD_TEXT;
    Held held = c->dialect->stored_as(scalar);
    if (!held) refuse(c, "Type %s is not supported on %s", name_of_type(c, scalar), c->dialect->title);
    return held ? held : HELD_TEXT;
}

static bool held_is_number(Held held) {
    return held_is_integer(held) || (held >= HELD_FLOAT32 && held <= HELD_DECIMAL);
}

static Expr *same_value(Expr *converted, const Expr *original) {
    if (converted->kind != EXPR_SQL) return converted;
    converted->range = original->range;
    converted->maybe_nan = original->maybe_nan;
    return strict(converted);
}

static Expr *cast_in_backend(Compiler *c, Expr *expr, Held held) {
    return same_value(SPELL(c, expr->type, held, "CAST($0:raw AS $type)", expr), expr);
}

static Expr *convert_enum(Compiler *c, Expr *expr, Held held) {
    const Type *type = expr->type;
    SqlBuilder sql = {c};
    sql_add(&sql, "CASE ");
    sql_add_expr(&sql, expr);
    for (size_t i = 0; i < type->count; i++) {
        Expr *name = hold(c, constant_string(c, type->enum_items[i].name), HELD_TEXT);
        Expr *value = constant_integer(c, type->enum_items[i].value);
        sql_add_template(&sql, type, held, held == HELD_TEXT ? " WHEN $1 THEN $0" : " WHEN $0 THEN $1",
                         EXPRS(name, value));
    }
    sql_add(&sql, " END");
    return same_value(sql_finish(&sql, type, held == HELD_TEXT ? HELD_TEXT : HELD_INT32), expr);
}

/* A conversion's template gets the value, the ticks in a second, and the ratio of a tick to a microsecond. */
static Expr *convert_by_table(Compiler *c, Expr *expr, Held held) {
    for (const ParsedConversion *each = registry_conversions(c->rewriter); each->row; each++) {
        const Conversion *row = each->row;
        if (row->from != expr->held && !(row->from == HELD_INT64 && held_is_integer(expr->held))) continue;
        if (row->to != held && !(held_is_integer(row->to) && held_is_integer(held))) continue;
        if (!pattern_accepts(&each->types, &expr, 1, false)) continue;
        unsigned scale = expr->type->kind == TYPE_DATETIME64 ? expr->type->scale : 0;
        Expr *per_second = constant_integer(c, power_of_ten(scale));
        Expr *ratio = constant_integer(c, power_of_ten(scale > 6 ? scale - 6 : 6 - scale));
        return same_value(SPELL(c, expr->type, row->to, row->sql, expr, per_second, ratio), expr);
    }
    return NULL;
}

/* One step, which may end in another integer than the one asked for. */
static Expr *convert_scalar(Compiler *c, Expr *expr, Held held) {
    Expr *converted = convert_by_table(c, expr, held);
    if (converted) return converted;
    if (type_is_enum(expr->type) && (held == HELD_TEXT) != (expr->held == HELD_TEXT))
        return convert_enum(c, expr, held);
    if (held_is_number(expr->held) && held_is_number(held)) return cast_in_backend(c, expr, held);
    if (held_is_number(expr->held) && held == HELD_BOOL)
        return strict(SPELL(c, expr->type, held, "$0:raw <> 0", expr));

    Held between = type_is_time(expr->type) && expr->held == HELD_TIMESTAMPTZ ? HELD_TIMESTAMP : HELD_INT32;
    if (!held_is_integer(expr->held) && (between == HELD_TIMESTAMP || held_is_number(held)))
        converted = convert_by_table(c, expr, between);
    if (converted) return converted;
    if (held == HELD_TIMESTAMPTZ && expr->held != HELD_TIMESTAMP) return hold(c, expr, HELD_TIMESTAMP);
    return refuse(c, "Function %s cannot take this %s on %s", c->function, name_of_type(c, expr->type),
                  c->dialect->title);
}

static Expr *convert_array(Compiler *c, Expr *array, Held held) {
    if (part_depth(array->type) == 1 && held_is_number(array->held) && held_is_number(held))
        return cast_in_backend(c, array, held);
    if (held != stored_held(c, array->type))
        return refuse(c, "Function %s cannot take this %s on %s", c->function, name_of_type(c, array->type),
                      c->dialect->title);
    Loop loop = loop_open(c, &array, 1);
    Expr *converted = loop_collect(c, &loop, loop.elements.items[0]);
    loop_close(c);
    return converted;
}

Expr *hold(Compiler *c, Expr *expr, Held held) {
    expr = lower(c, expr);
    if (failed(c) || expr->held == held || held == HELD_NONE) return expr;
    if (expr->type->kind == TYPE_UNKNOWN) return expr;
    if (expr->nonfinite && (held == HELD_FLOAT32 || held == HELD_FLOAT64))
        return with_nonfinite(c, relabel(c, hold(c, expr->nonfinite->value, held), expr->type),
                              expr->nonfinite->sign);
    if (is_constant(expr)) {
        if (held == HELD_TEXT && expr->held == HELD_BYTES && !expr->value.is_null)
            return refuse(c, "Function %s needs UTF-8 text without zero bytes on %s", c->function,
                          c->dialect->title);
        Expr *copy = arena_copy(c->arena, expr, sizeof *expr);
        copy->held = held;
        return copy;
    }
    /* Only NULL has this type, and the backend may have given it any of its own. */
    if (expr->type->kind == TYPE_NOTHING) return hold(c, constant_default(c, expr->type), held);
    if (expr->type->kind == TYPE_ARRAY) return convert_array(c, expr, held);
    return hold(c, convert_scalar(c, expr, held), held);
}

Expr *hold_stored(Compiler *c, Expr *expr) {
    expr = lower(c, expr);
    expr = hold(c, expr, stored_held(c, expr->type));
    /* A bare literal has no type yet, which a function that takes any type cannot work with. */
    bool is_bare_text = is_constant(expr) && expr->held == HELD_TEXT && !expr->value.is_null &&
                        expr->type->kind != TYPE_ARRAY;
    return is_bare_text && !c->dialect->infers_text ? cast_in_backend(c, expr, HELD_TEXT) : expr;
}

Expr *hold_integer(Compiler *c, Expr *expr) {
    expr = lower(c, expr);
    if (failed(c) || held_is_integer(expr->held) || expr->type->kind == TYPE_UNKNOWN) return expr;
    Held narrowest = held_for_range(expr->range);
    if (is_constant(expr) || expr->type->kind == TYPE_NOTHING)
        return hold(c, expr, narrowest == HELD_INT16 ? HELD_INT32 : narrowest);
    return hold_integer(c, convert_scalar(c, expr, narrowest));
}

Expr *hold_usual(Compiler *c, Expr *expr) {
    expr = lower(c, expr);
    const Type *type = expr->type;
    if (type_is_integer(type) || type_is_enum(type) || type->kind == TYPE_INTERVAL)
        return hold_integer(c, expr);
    return hold(c, expr, type_is_time(type) ? HELD_TIMESTAMP : stored_held(c, type));
}

Held common_held(Compiler *c, Expr *const *parts, size_t count) {
    const Type *type = parts[0]->type;
    if (type->kind == TYPE_ARRAY || (type->kind == TYPE_DATETIME64 && type->scale > 6))
        return stored_held(c, type);
    const Expr *column = NULL;
    bool alike = true, integers = true;
    Held widest = HELD_INT16;
    Range range = parts[0]->range;
    for (size_t i = 0; i < count; i++) {
        const Expr *part = parts[i];
        if (part->held == HELD_BYTES) return HELD_BYTES;
        range = range_union(range, part->range);
        if (is_constant(part)) continue;
        alike &= !column || column->held == part->held;
        integers &= held_is_integer(part->held);
        if (held_is_integer(part->held) && part->held > widest) widest = part->held;
        column = part;
    }
    if (column && alike && column->held == HELD_BOOL && range_within(range, (Range){0, 1})) return HELD_BOOL;
    if (type->kind == TYPE_BOOL) return HELD_BOOL;
    if (type_is_integer(type) || type->kind == TYPE_INTERVAL || (column && integers)) {
        Held needed = held_for_range(range);
        if (needed == HELD_INT16 && !(column && alike && column->held == HELD_INT16)) needed = HELD_INT32;
        return needed > widest ? needed : widest;
    }
    return column && alike ? column->held : stored_held(c, type);
}

void describe_as_any_of(Expr *result, Expr *const *parts, size_t count) {
    bool first = true;
    result->maybe_nan = false;
    for (size_t i = 0; i < count; i++) {
        if (is_null_constant(parts[i])) continue;
        result->range = first ? parts[i]->range : range_union(result->range, parts[i]->range);
        result->maybe_nan |= parts[i]->maybe_nan;
        first = false;
    }
}
