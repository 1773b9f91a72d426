/* Lowering operators. A column is lowered when something first reads it, so the rest are never computed. */
#include "rewrite/lower/lower.h"
#include "rewrite/lower/nonfinite.h"

static Expr *new_part(Compiler *c, Rel *owner, const char *name, const Type *type, Held held) {
    Expr *part = rel_column(c, owner, name, type, owner->parts.count);
    part->is_lowered = true;
    part->held = held;
    part->weight = 12;
    part->range = held == HELD_BOOL ? (Range){0, 1} : type_range(type);
    part->maybe_nan = type_is_float(part_scalar(type));
    part->var->lowered = part;
    vec_push(c->arena, &owner->parts, part->var);
    return part;
}

Expr *add_part(Compiler *c, Rel *owner, const char *name, Expr *definition) {
    const Nonfinite *both = owner->kind == REL_PROJECT ? definition->nonfinite : NULL;
    if (both) {
        Expr *value = add_part(c, owner, name, relabel(c, both->value, definition->type));
        return with_nonfinite(c, value,
                              add_part(c, owner, arena_printf(c->arena, "%s_sign", name), both->sign));
    }
    Expr *part = new_part(c, owner, name, definition->type, definition->held);
    part->var->definition = definition;
    part->range = definition->range;
    part->maybe_nan = definition->maybe_nan;
    part->byte_ordered = definition->byte_ordered;
    return part;
}

static const char *part_name(Compiler *c, const Var *var, size_t index, size_t count) {
    return count == 1 ? var->name : arena_printf(c->arena, "%s_%zu", var->name, index + 1);
}

static Expr *project(Compiler *c, Rel *owner, const Var *var, Expr *value) {
    ExprList parts = parts_of(c, value);
    for (size_t i = 0; i < parts.count; i++)
        parts.items[i] = add_part(c, owner, part_name(c, var, i, parts.count), parts.items[i]);
    return from_parts(c, var->type, parts.items);
}

static Expr *stored_part(Compiler *c, Rel *scan, const StoredPart *stored, const Type *type) {
    Expr *part = new_part(c, scan, stored->name, type, stored->held);
    part->byte_ordered = !stored->foreign_collation && !stored->read_as;
    if (type->kind == TYPE_DECIMAL && type->precision <= 38) {
        /* The backend's column holds no more digits than it declares. */
        Int128 most = power_of_ten(type->precision) - 1;
        part->range = (Range){-most, most};
    }
    if (held_is_integer(stored->held) && stored->held != HELD_WIDE && stored->held != HELD_NONE)
        part->range = range_overlap(part->range,
                                    type_range(type_integer(true, (size_t)2 << (stored->held - HELD_INT16))));
    if (stored->read_as)
        part = strict(SPELL(c, type, stored->held, arena_printf(c->arena, "%s", stored->read_as), part));
    return type->kind == TYPE_ARRAY && stored->held != HELD_BYTES ? hold(c, part, stored_held(c, type))
                                                                  : part;
}

static Expr *lower_table_column(Compiler *c, const Var *var) {
    Rel *scan = var->owner;
    if (var->index == SCAN_SEQUENCE)
        return new_part(c, scan, scan->scan.table->sequence_column, var->type, HELD_INT64);
    const TableColumn *column = &scan->scan.table->columns.items[var->index];
    TypeList types = {0};
    type_parts(c->arena, type_plain(c->arena, var->type), &types);
    Expr **parts = arena_array(c->arena, Expr *, types.count);
    for (size_t i = 0; i < types.count; i++)
        parts[i] = stored_part(c, scan, &column->parts[i], types.items[i]);
    return from_parts(c, var->type, parts);
}

/* Where only one array can be unnested, that is the array of positions, and the others are subscripted. */
static Expr *lower_position(Compiler *c, Rel *unnest) {
    if (unnest->parts.count) return unnest->parts.items[0]->lowered;
    Expr *positions = lower(c, CALL(c, "arrayEnumerate", unnest->arrays.items[0]));
    Expr *position = new_part(c, unnest, "position", type_of(TYPE_UINT32), HELD_NONE);
    position->var->definition = positions;
    position->range = (Range){1, INT32_MAX};
    return position;
}

static Expr *lower_element(Compiler *c, const Var *var) {
    Rel *unnest = var->owner;
    if (!c->dialect->unnests_several) {
        Expr *position = lower_position(c, unnest);
        return var->index == UNNEST_INDEX
                   ? position
                   : lower(c, CALL(c, "__subscript", unnest->arrays.items[var->index], position));
    }
    if (var->index == UNNEST_INDEX)
        return narrowed(c, new_part(c, unnest, var->name, var->type, HELD_NONE), (Range){1, INT32_MAX});
    ExprList parts = parts_of(c, unnest->arrays.items[var->index]);
    for (size_t i = 0; i < parts.count && !failed(c); i++) {
        Expr *array = parts.items[i];
        const Type *type = array->type->kind == TYPE_ARRAY ? array->type->items[0] : array->type;
        Expr *element = new_part(c, unnest, part_name(c, var, i, parts.count), type, array->held);
        element->var->definition = array;
        parts.items[i] = from_element(c, element, type);
    }
    return from_parts(c, var->type, parts.items);
}

/* ClickHouse puts 0 and -0 in different groups. */
static void add_sign_key(Compiler *c, Rel *aggregate, Expr *key) {
    if (!type_is_float(key->type)) return;
    Expr *sign = lower(c, CALL(c, "__isNegativeZero", key));
    if (is_constant(sign)) return;
    add_part(c, aggregate, "is_negative_zero",
             aggregate->group.sets.count ? add_part(c, aggregate->group.before, "is_negative_zero", sign)
                                         : sign);
}

/* A key is computed beneath the aggregate where the backend could not tell that two copies of it are one. */
static void lower_group_keys(Compiler *c, Rel *aggregate) {
    if (aggregate->group.key_parts || !aggregate->group.keys.count) return;
    size_t *first_part = arena_array(c->arena, size_t, aggregate->group.keys.count + 1);
    for (size_t k = 0; k < aggregate->group.keys.count; k++) {
        Var *key = aggregate->group.keys.items[k]->var;
        ExprList parts = parts_of(c, key->definition);
        for (size_t i = 0; i < parts.count; i++) {
            const char *name = part_name(c, key, i, parts.count);
            if (aggregate->group.sets.count || parts.items[i]->weight > BINDING_WEIGHT ||
                parts.items[i]->has & HAS_SUBQUERY)
                parts.items[i] = add_part(c, aggregate->group.before, name, parts.items[i]);
            parts.items[i] = add_part(c, aggregate, name, parts.items[i]);
        }
        key->lowered = from_parts(c, key->type, parts.items);
        if (!failed(c))
            vec_each (part, parts) add_sign_key(c, aggregate, (*part)->var->definition);
        first_part[k + 1] = aggregate->group.key_parts = aggregate->parts.count;
    }
    vec_each (set, aggregate->group.sets) {
        GroupingSet part_set = {0};
        vec_each (key, *set)
            for (size_t i = first_part[*key]; i < first_part[*key + 1]; i++) vec_push(c->arena, &part_set, i);
        vec_push(c->arena, &aggregate->group.part_sets, part_set);
    }
}

static Expr *lower_group_column(Compiler *c, Var *var) {
    Rel *aggregate = var->owner;
    lower_group_keys(c, aggregate);
    if (var->lowered) return var->lowered;
    bool has_whole = !aggregate->group.keys.count && !aggregate->group.needs_rows;
    vec_each (set, aggregate->group.sets) has_whole |= !set->count && !aggregate->group.needs_rows;
    Aggregation rows = {aggregate, .order = aggregate->input->order, .may_be_empty = has_whole};
    c->aggregation = &rows;
    /* A copy, because an alias may bring the same call to the totals or to a window. */
    Expr *call = var->definition;
    Expr *value = lower(c, call->kind == EXPR_CALL ? expr_with_args(c, call, call->args) : call);
    c->aggregation = NULL;
    return project(c, aggregate->group.after, var, value);
}

static Expr *lower_set_column(Compiler *c, const Var *var) {
    Rel *set = var->owner;
    size_t side_count = set->set.recursive ? 1 : set->set.sides.count;
    TypeList types = {0};
    type_parts(c->arena, type_plain(c->arena, var->type), &types);
    Expr **parts = arena_array(c->arena, Expr *, types.count),
         **options = arena_array(c->arena, Expr *, side_count);
    for (size_t k = 0; k < types.count; k++) {
        for (size_t i = 0; i < side_count; i++)
            options[i] = part_of(c, set->set.sides.items[i].query.outputs.items[var->index].expr, k);
        if (failed(c)) return failure(c);
        Held held = set->set.recursive ? stored_held(c, types.items[k]) : common_held(c, options, side_count);
        parts[k] = new_part(c, set, part_name(c, var, k, types.count), types.items[k], held);
        if (set->set.recursive) continue; /* its sides read these parts, so they come later */
        describe_as_any_of(parts[k], options, side_count);
        for (size_t i = 0; i < side_count; i++)
            vec_push(c->arena, &set->set.sides.items[i].parts, hold(c, options[i], held));
    }
    return from_parts(c, var->type, parts);
}

static void lower_set_columns(Compiler *c, Rel *set) {
    vec_each (column, set->set.columns) lower(c, *column);
}

static Expr *lower_referred_column(Compiler *c, const Var *var) {
    ExprList parts = parts_of(c, var->owner->referred->set.columns.items[var->index]);
    vec_each (part, parts) {
        Expr *whole = *part;
        if (failed(c)) return failure(c);
        *part = new_part(c, var->owner, whole->var->name, whole->type, whole->held);
        (*part)->var->index = whole->var->index;
        describe_as_any_of(*part, &whole, 1);
    }
    return from_parts(c, var->type, parts.items);
}

static Expr *lower_column(Compiler *c, Var *var) {
    Rel *owner = var->owner;
    switch (owner->kind) {
    case REL_SCAN: return lower_table_column(c, var);
    case REL_SERIES: {
        Expr *number = new_part(c, owner, "number", var->type, HELD_INT64);
        number->range = (Range){
            0, owner->series_count < INT64_MAX ? owner->series_count - (owner->series_count > 0) : INT64_MAX};
        return number;
    }
    case REL_UNNEST: return lower_element(c, var);
    case REL_PROJECT: return project(c, owner, var, var->definition);
    case REL_AGGREGATE: return lower_group_column(c, var);
    case REL_WINDOW: return project(c, owner->group.after, var, lower_window(c, owner, var->definition));
    case REL_SET: return lower_set_column(c, var);
    case REL_REFERENCE: return lower_referred_column(c, var);
    case REL_ONE_ROW:
    case REL_JOIN:
    case REL_FILTER:
    case REL_LIMIT: break;
    }
    return fail(c, CH_LOGICAL_ERROR, "Column %s has no source", var->name);
}

Expr *lower_var(Compiler *c, Var *var) {
    if (var->lowered) return var->lowered;
    if (!var->owner) return refuse(c, "The lambda's parameter `%s` cannot be used here", var->name);
    Aggregation *rows = c->aggregation;
    c->aggregation = NULL;
    var->lowered = lower_column(c, var);
    c->aggregation = rows;
    return var->lowered;
}

static void lower_recursive_sides(Compiler *c, Rel *set) {
    lower_set_columns(c, set);
    vec_each (side, set->set.sides) {
        for (size_t i = 0; i < set->parts.count; i++) vec_push(c->arena, &side->parts, NULL);
        for (size_t i = 0; i < set->set.columns.count && !failed(c); i++) {
            ExprList columns = parts_of(c, set->set.columns.items[i]),
                     values = parts_of(c, side->query.outputs.items[i].expr);
            /* The backend wants the very same type on both sides, down to its collation and precision. */
            for (size_t k = 0; k < columns.count && !failed(c); k++) {
                Expr *column = columns.items[k];
                Expr *value =
                    SPELL(c, column->type, column->held, "CAST($0:stored AS $type)", values.items[k]);
                side->parts.items[column->var->index] =
                    column->held == HELD_TEXT && !type_is_enum(column->type) ? order_key(c, value) : value;
            }
        }
    }
}

static void lower_set(Compiler *c, Rel *set) {
    if (set->set.recursive)
        lower_recursive_sides(c, set);
    else if (set->set.distinct || set->set.kind != QUERY_UNION)
        lower_set_columns(c, set);
    vec_each (side, set->set.sides) lower_rel(c, side->query.rel);
}

static Expr *note_aggregated(Compiler *c, Expr *expr, void *found) {
    (void)c;
    const Var *var = expr->kind == EXPR_VAR ? expr->var : NULL;
    while (var && var->definition && var->definition->kind == EXPR_VAR) var = var->definition->var;
    if (var && var->definition && var->owner->kind == REL_AGGREGATE)
        *(bool *)found |= (var->definition->has & HAS_AGGREGATE) != 0;
    if (var && var->definition && var->owner->kind == REL_PROJECT && var->definition->kind == EXPR_CALL)
        for (size_t i = 0; i < var->definition->count && !*(bool *)found; i++)
            if (var->definition->args[i]->kind == EXPR_VAR)
                note_aggregated(c, var->definition->args[i], found);
    return NULL;
}

/* A planner without statistics takes an equality for rare. After two of them it expects one group, and joins
 * by looping over the other table for each of thousands. */
static Expr *without_estimate(Compiler *c, Expr *condition, void *unused) {
    (void)unused;
    if (is_call_of(condition, "and")) return NULL;
    bool reads_aggregate = false;
    expr_replace(c, condition, note_aggregated, &reads_aggregate);
    if (!reads_aggregate || condition->has & HAS_CORRELATION ||
        (condition->count == 2 && !is_constant(condition->args[1])))
        return condition;
    return PREDICATE(c, c->dialect->unestimated, lower_condition(c, condition));
}

static void lower_operator(Compiler *c, Rel *rel) {
    if (rel->kind == REL_FILTER && c->request->gathers_shards) note_gathered_filters(c, rel);
    if (rel->kind == REL_FILTER && c->has_join && c->dialect->unestimated)
        rel->condition = expr_replace(c, rel->condition, without_estimate, NULL);
    if (rel->condition) rel->condition = lower_condition(c, rel->condition);
    if (rel->kind == REL_LIMIT) rel->lowered_order = lower_order_of(c, rel);
    if (rel->kind == REL_AGGREGATE) lower_group_keys(c, rel);
    if (rel->kind == REL_JOIN) lower_rel(c, rel->join.right);
    if (rel->kind == REL_SET) lower_set(c, rel);
    if (rel->kind != REL_UNNEST) return;
    if (!c->dialect->unnests_several) {
        lower_position(c, rel);
        return;
    }
    /* The first array makes the rows, even if nothing reads its elements. */
    Expr *first = part_of(c, rel->arrays.items[0], 0);
    vec_each (part, rel->parts)
        if ((*part)->definition == first) return;
    if (!failed(c))
        new_part(c, rel, "element", first->type->count ? first->type->items[0] : first->type, first->held)
            ->var->definition = first;
}

void lower_rel(Compiler *c, Rel *rel) {
    if (!descend(c)) return;
    Aggregation *rows = c->aggregation;
    c->aggregation = NULL;
    for (; rel && !rel->is_lowered && !failed(c); rel = rel->input) {
        rel->is_lowered = true;
        lower_operator(c, rel);
    }
    c->aggregation = rows;
    ascend(c);
}
