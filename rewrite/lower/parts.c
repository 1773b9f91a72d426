/* Values of several parts (core/layout.h): taking them apart, and putting them together. */
#include "rewrite/lower/lower.h"
#include "rewrite/lower/nonfinite.h"

bool has_several_parts(const Type *type) {
    TypeKind kind = part_scalar(type)->kind;
    return kind == TYPE_TUPLE || kind == TYPE_MAP || kind == TYPE_AGGREGATE_STATE;
}

/* The type of member `index`, inside as many arrays as the Tuple or Map is. */
static const Type *member_type(Compiler *c, const Type *type, size_t index) {
    if (type->kind == TYPE_ARRAY) return type_array(c->arena, member_type(c, type->items[0], index));
    return type->kind == TYPE_MAP ? type_array(c->arena, type->items[index]) : type->items[index];
}

static Value member_value(Compiler *c, const Type *type, const Value *value, size_t index) {
    if (type_is_record(type)) return value->list.items[index];
    Value *items = arena_array(c->arena, Value, value->list.count);
    for (size_t i = 0; i < value->list.count; i++) {
        const Value *item = &value->list.items[i];
        items[i] =
            type->kind == TYPE_MAP ? item->list.items[index] : member_value(c, type->items[0], item, index);
    }
    return (Value){.list = {items, value->list.count}};
}

Expr *member_of(Compiler *c, Expr *expr, size_t index) {
    expr = lower(c, expr);
    if (failed(c)) return expr;
    const Type *type = member_type(c, expr->type, index);
    if (is_constant(expr))
        return lower(c, constant(c, type, member_value(c, expr->type, &expr->value, index)));
    size_t first = 0;
    for (size_t i = 0; i < index; i++) first += type_part_count(part_scalar(expr->type)->items[i]);
    return from_parts(c, type, expr->args + first);
}

static void add_parts(Compiler *c, Expr *expr, ExprList *parts) {
    if (!has_several_parts(expr->type))
        vec_push(c->arena, parts, expr);
    else if (is_constant(expr))
        for (size_t i = 0; i < part_scalar(expr->type)->count; i++)
            add_parts(c, member_of(c, expr, i), parts);
    else
        for (size_t i = 0; i < expr->count; i++) vec_push(c->arena, parts, expr->args[i]);
}

ExprList parts_of(Compiler *c, Expr *expr) {
    ExprList parts = {0};
    add_parts(c, lower(c, expr), &parts);
    if (!parts.count) vec_push(c->arena, &parts, refuse(c, "An empty Tuple is not supported"));
    return parts;
}

Expr *part_of(Compiler *c, Expr *expr, size_t index) {
    expr = lower(c, expr);
    if (!has_several_parts(expr->type)) return expr;
    if (!is_constant(expr)) return expr->args[index];
    ExprList parts = parts_of(c, expr);
    return failed(c) ? failure(c) : parts.items[index];
}

Expr *from_parts(Compiler *c, const Type *type, Expr *const *parts) {
    if (failed(c)) return failure(c);
    if (!has_several_parts(type)) return relabel(c, parts[0], type);
    TypeList types = {0};
    type = type_plain(c->arena, type);
    type_parts(c->arena, type, &types);
    Expr **labelled = arena_array(c->arena, Expr *, types.count);
    for (size_t i = 0; i < types.count; i++) labelled[i] = relabel(c, parts[i], types.items[i]);
    Expr *expr = expr_new(c, EXPR_PARTS, type, labelled, types.count);
    expr->is_lowered = true;
    return expr;
}

static Expr *choose_part(Compiler *c, Expr *const *conditions, Expr **values, size_t count);

static Expr *choose_nonfinite(Compiler *c, Expr *const *conditions, Expr **values, size_t count) {
    const Type *type = values[0]->type;
    Expr **signs = arena_array(c->arena, Expr *, count + 1);
    for (size_t i = 0; i <= count; i++) {
        Nonfinite both = nonfinite_of(c, values[i]);
        values[i] = relabel(c, both.value, type);
        signs[i] = both.sign;
        /* A CASE has its first value's type, and a sign may be a fraction. */
        if (type_is_float(signs[i]->type) && !type_is_float(signs[0]->type))
            signs[0] = SPELL(c, signs[i]->type, HELD_FLOAT64, "$0:raw", signs[0]);
    }
    return with_nonfinite(c, choose_part(c, conditions, values, count),
                          choose_part(c, conditions, signs, count));
}

static Expr *choose_part(Compiler *c, Expr *const *conditions, Expr **values, size_t count) {
    if (any_nonfinite(values, count + 1)) return choose_nonfinite(c, conditions, values, count);
    bool all_equal = true;
    for (size_t i = 1; i <= count; i++) all_equal &= expr_equal(values[0], values[i]);
    if (all_equal) return values[0];

    Held held = common_held(c, values, count + 1);
    SqlBuilder sql = {c};
    sql_add(&sql, "CASE");
    for (size_t i = 0; i < count; i++)
        sql_add_template(&sql, NULL, held, " WHEN $0:raw THEN $1:raw",
                         EXPRS(conditions[i], hold(c, values[i], held)));
    if (!is_null_constant(values[count]))
        sql_add_template(&sql, NULL, held, " ELSE $0:raw", EXPRS(hold(c, values[count], held)));
    sql_add(&sql, " END");
    Expr *choice = sql_finish(&sql, values[0]->type, held);
    describe_as_any_of(choice, values, count + 1);
    return choice;
}

Expr *choose(Compiler *c, const Type *type, Expr *const *conditions, Expr *const *values, size_t count) {
    /* A branch that a constant rules out is not lowered: the backend might fail on it while planning. */
    ExprList tests = {0};
    VEC(ExprList) branches = {0};
    for (size_t i = 0; i <= count && !failed(c); i++) {
        Expr *test = i < count ? lower_condition(c, conditions[i]) : NULL;
        if (test && is_constant(test) && (test->value.is_null || !test->value.integer)) continue;
        Expr *value = coerce(c, values[i], type);
        if ((!test || is_constant(test)) && !tests.count) return value;
        vec_push(c->arena, &branches, parts_of(c, value));
        if (!test || is_constant(test)) break;
        vec_push(c->arena, &tests, test);
    }
    if (failed(c)) return failure(c);
    size_t part_count = type_part_count(type);
    Expr **parts = arena_array(c->arena, Expr *, part_count);
    for (size_t k = 0; k < part_count; k++) {
        Expr **options = arena_array(c->arena, Expr *, branches.count);
        for (size_t i = 0; i < branches.count; i++) options[i] = branches.items[i].items[k];
        parts[k] = choose_part(c, tests.items, options, tests.count);
    }
    return from_parts(c, type, parts);
}

Expr *first_not_null(Compiler *c, const Type *type, Expr *const *values, size_t count) {
    Expr **parts = arena_array(c->arena, Expr *, count);
    for (size_t i = 0; i < count; i++)
        parts[i] =
            coerce(c, values[i], type_is_container(type) ? type : type_with_nullable(c->arena, type, true));
    if (failed(c) || count == 1) return relabel(c, parts[0], type);
    if (any_nonfinite(parts, count) || (type->kind == TYPE_ARRAY && c->dialect->coalesces_only_scalars)) {
        Expr **present = arena_array(c->arena, Expr *, count);
        for (size_t i = 0; i < count; i++) {
            present[i] = PREDICATE(c, "$0:raw IS NOT NULL", null_witness(parts[i]));
            if (!type_is_container(type) && (i + 1 < count || !values[i]->type->nullable))
                parts[i] = relabel(c, parts[i], type_with_nullable(c->arena, type, false));
        }
        return relabel(c, choose_part(c, present, parts, count - 1), type);
    }
    Held held = common_held(c, parts, count);
    for (size_t i = 0; i < count; i++) parts[i] = hold(c, parts[i], held);
    Expr *first = spell_with(c, type, held, "coalesce($*:raw)", parts, count);
    describe_as_any_of(first, parts, count);
    return first;
}
