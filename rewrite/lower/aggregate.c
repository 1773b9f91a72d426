/* Lowering aggregate calls. Conditions, NULLs, empty input and the combinators are handled here, once: an
 * aggregate's own lowering sees only rows that count, and at least one of them. */
#include "rewrite/functions/registry.h"
#include "rewrite/lower/lower.h"

static Expr *both(Compiler *c, Expr *first, Expr *second) {
    return lower_condition(c, first ? CALL(c, "and", first, second) : second);
}

Expr *row_condition(Compiler *c, const Call *call, const Spelling *spelling) {
    const Aggregation *rows = c->aggregation;
    Expr *condition = rows->filter;
    vec_each (value, rows->not_null) {
        bool is_skipped = false;
        for (size_t i = 0; spelling->strict && i < call->count; i++)
            is_skipped |= is_strict_in(call->args[i], *value);
        if (!is_skipped) condition = both(c, condition, PREDICATE(c, "$0:raw IS NOT NULL", *value));
    }
    return condition;
}

/* Where there is no FILTER, rows are dropped by making the first value NULL. */
static void add_call_on_nulls(SqlBuilder *sql, const Call *call, const Spelling *spelling, Expr *condition) {
    Compiler *c = sql->c;
    if (!call->count) {
        sql_add_template(sql, call->type, spelling->held, "count(CASE WHEN $0:raw THEN 1 END)", &condition,
                         1);
        return;
    }
    if (!spelling->strict) refuse(c, "Function %s cannot skip rows on %s", c->function, c->dialect->title);
    Expr **args = arena_copy(c->arena, call->args, call->count * sizeof *args);
    size_t first = call->original->call.overload->parameter_count;
    Expr *null = constant(c, args[first]->type, (Value){.is_null = true});
    Held held = common_held(c, &args[first], 1);
    Expr *value = hold(c, args[first], held);
    args[first] = SPELL(c, null->type, held, "CASE WHEN $0:raw THEN $1:raw END", condition, value);
    describe_as_any_of(args[first], &value, 1);
    sql_add_template(sql, call->type, spelling->held, spelling->sql, args, call->count);
}

Expr *place_aggregate(Compiler *c, const Call *call, const Spelling *spelling) {
    const Aggregation *rows = c->aggregation;
    bool order_matters = strstr(spelling->sql, "$order") != NULL;
    if (rows->over && (strstr(spelling->sql, "DISTINCT") || strstr(spelling->sql, "ORDER BY") ||
                       (order_matters && rows->reordered)))
        *rows->needs_arrays = true;

    Held held = spelling->element ? stored_held(c, call->type) : spelling->held;
    if (rows->loop) return c->dialect->reduce(c, call, spelling, rows->loop);
    Expr *condition = row_condition(c, call, spelling);
    SqlBuilder sql = {c};
    if (condition && !c->dialect->has_aggregate_filter) {
        add_call_on_nulls(&sql, call, spelling, condition);
    } else {
        sql_add_template(&sql, call->type, held, spelling->sql, call->args, call->count);
        if (condition) sql_add_template(&sql, NULL, HELD_NONE, " FILTER (WHERE $0:raw)", &condition, 1);
    }
    if (rows->over) sql_add_window(&sql, call->function, order_matters);
    Expr *definition = sql_finish(&sql, call->type, held), *column = NULL;
    if (failed(c)) return definition;

    vec_each (part, rows->owner->parts)
        if (!column && expr_equal((*part)->definition, definition) && type_equal((*part)->type, call->type))
            column = (*part)->lowered;
    if (!column) column = add_part(c, rows->owner, c->function, definition);
    if (!(call->function->flags & NEVER_NULL) && rows->null_if_empty)
        vec_push(c->arena, rows->null_if_empty, column);
    return spelling->element ? from_element(c, column, call->type) : column;
}

Expr *lower_in_order(Compiler *c, Expr *call, SortKeys order) {
    Aggregation *outer = c->aggregation, rows = *outer;
    rows.order = (SortKeys){0};
    rows.reordered = true;
    vec_each (key, order) vec_push(c->arena, &rows.order, *key);
    /* Ties stay in the order in which the rows came. */
    vec_each (key, outer->order) vec_push(c->arena, &rows.order, *key);
    c->aggregation = &rows;
    Expr *result = lower(c, call);
    c->aggregation = outer;
    return result;
}

/* A row for each position of the arrays. */
static Rel *element_rows(Compiler *c, ExprList arrays, ExprList *elements) {
    Rel *rows = rel_unnest(c, rel_new(c, REL_ONE_ROW, NULL), arrays);
    for (size_t i = 0; i < arrays.count; i++)
        vec_push(c->arena, elements, rel_column(c, rows, "element", arrays.items[i]->type->items[0], i));
    return rows;
}

Expr *reduce_elements(Compiler *c, Rel *rows, Expr *call, ExprList arrays) {
    if (failed(c)) return failure(c);
    Rel *aggregate = NULL;
    rel_aggregate(c, rows, &aggregate);
    ExprList parts = parts_of(c, rel_define(c, aggregate, "value", call)), outside = {0};
    lower_rel(c, aggregate->group.after);
    vec_each (array, arrays) {
        ExprList array_parts = parts_of(c, *array);
        vec_each (part, array_parts) vec_push(c->arena, &outside, *part);
    }
    vec_each (part, parts) {
        Expr *subquery =
            lower_subquery(c, SUBQUERY_SCALAR, (*part)->type, aggregate->group.after, (ExprList){part, 1, 1});
        subquery->args = outside.items;
        subquery->count = (uint32_t)outside.count;
        subquery->has = HAS_COLUMN | HAS_INNER_SCOPE;
        subquery->weight = BINDING_WEIGHT + 1;
        vec_each (array, outside) {
            subquery->loops |= (*array)->loops;
            if ((*array)->weight < INT32_MAX - subquery->weight) subquery->weight += (*array)->weight;
        }
        *part = subquery;
    }
    return from_parts(c, call->type, parts.items);
}

static ExprList lower_all(Compiler *c, ExprList exprs) {
    ExprList lowered = {0};
    vec_each (expr, exprs) vec_push(c->arena, &lowered, lower(c, *expr));
    return lowered;
}

/* Without subqueries over the outer row, the aggregate runs in a loop, which this closes. */
static Expr *reduce_in_loop(Compiler *c, Loop *loop, Expr *call) {
    Aggregation *outer = c->aggregation, rows = {.loop = loop, .may_be_empty = true};
    c->aggregation = &rows;
    Expr *result = c->dialect->reduce && loop->elements.count
                       ? lower(c, call)
                       : refuse(c, "Function %s is not supported here on %s", c->function, c->dialect->title);
    c->aggregation = outer;
    loop_close(c);
    return result;
}

Expr *reduce_arrays(Compiler *c, Str aggregate, ExprList arrays) {
    ExprList elements = {0};
    arrays = lower_all(c, arrays);
    if (failed(c)) return failure(c);
    if (!c->dialect->has_lateral) {
        Loop loop = loop_open(c, arrays.items, arrays.count);
        return reduce_in_loop(c, &loop, call_described(c, aggregate, loop.elements));
    }
    Rel *rows = element_rows(c, arrays, &elements);
    return reduce_elements(c, rows, call_described(c, aggregate, elements), arrays);
}

/* For each distinct key, a pass over the elements that have it. */
static Expr *reduce_by_key_in_loops(Compiler *c, Str aggregate, ExprList arrays) {
    Expr *keys = DEFINE(c, "arraySort(arrayDistinct($0))", arrays.items[0]);
    Loop each = loop_open(c, &keys, 1);
    ExprList own = {0};
    for (size_t i = arrays.count > 1; i < arrays.count; i++)
        vec_push(c->arena, &own,
                 DEFINE(c, "arrayFilter((x, k) -> __identical(k, $2), $0, $1)", arrays.items[i],
                        arrays.items[0], each.elements.items[0]));
    Expr *pairs =
        loop_collect(c, &each, CALL(c, "tuple", each.elements.items[0], reduce_arrays(c, aggregate, own)));
    loop_close(c);
    return pairs;
}

Expr *reduce_by_key(Compiler *c, Str aggregate, ExprList arrays) {
    ExprList elements = {0};
    arrays = lower_all(c, arrays);
    if (failed(c)) return failure(c);
    if (!c->dialect->has_lateral) return reduce_by_key_in_loops(c, aggregate, arrays);
    Rel *groups = NULL, *rows = rel_aggregate(c, element_rows(c, arrays, &elements), &groups);
    Expr *key = rel_group_by(c, groups, "key", elements.items[0]);
    Expr *value =
        rel_define(c, groups, "value",
                   call_described(c, aggregate, (ExprList){elements.items + 1, elements.count - 1, 0}));
    SortKeys order = {0};
    vec_push(c->arena, &order, (SortKey){key});
    return reduce_elements(c, rel_sorted(c, rows, order), DEFINE(c, "__collect(($0, $1))", key, value),
                           arrays);
}

/* The same aggregate, with only these of its combinators, over the elements of arrays. */
static Expr *reduce_again(Compiler *c, const Expr *call, unsigned combinators, ExprList arrays) {
    ExprList args = {0};
    for (size_t i = 0; i < call->call.overload->parameter_count; i++)
        vec_push(c->arena, &args, call->args[i]);
    arrays = lower_all(c, arrays);
    if (failed(c)) return failure(c);
    if (!c->dialect->has_lateral) {
        Loop loop = loop_open(c, arrays.items, arrays.count);
        vec_each (element, loop.elements) vec_push(c->arena, &args, *element);
        return reduce_in_loop(c, &loop,
                              call_again(c, call->call.overload, combinators, args.items, args.count));
    }
    Rel *rows = element_rows(c, arrays, &args);
    return reduce_elements(c, rows, call_again(c, call->call.overload, combinators, args.items, args.count),
                           arrays);
}

/* Collects the values, and aggregates the collection: for -Array, -Distinct, and what a window lacks. */
static Expr *aggregate_by_arrays(Compiler *c, const Expr *call, size_t end) {
    unsigned combinators = call->call.combinators;
    size_t first = call->call.overload->parameter_count, count = end - first;
    ExprList values = {call->args + first, count, count}, arrays = {0};
    Expr *row = call_with(c, combinators & COMBINE_ARRAY ? "arrayZip" : "tuple", values.items, count);
    Expr *rows = CALL(c, "__collect", row);
    if (combinators & COMBINE_ARRAY) rows = CALL(c, "__flattenOnce", rows);
    if (combinators & COMBINE_DISTINCT) rows = CALL(c, "arrayDistinct", rows);
    for (size_t i = 0; i < count; i++) vec_push(c->arena, &arrays, member_of(c, rows, i));
    return reduce_again(c, call, combinators & (COMBINE_OR_NULL | COMBINE_OR_DEFAULT), arrays);
}

static Expr *value_for_no_rows(Compiler *c, const Expr *expr, const Call *call) {
    const Overload *overload = expr->call.overload;
    if (expr->type->nullable || expr->call.combinators & COMBINE_OR_DEFAULT)
        return constant_default(c, call->type);
    if (overload->row->fold) return overload->row->fold(c, call);
    if (!overload->empty) return constant_default(c, call->type);
    return coerce(c,
                  expand_definition(c, overload->empty, call->args, call->count, overload->parameter_count),
                  call->type);
}

static Expr *guard_no_rows(Compiler *c, Expr *result, Expr *empty, ExprList null_if_empty) {
    ExprList parts = parts_of(c, result);
    Expr *none = NULL;
    for (size_t k = 0; k < parts.count; k++) {
        Expr *part = parts.items[k], *instead = part_of(c, empty, k);
        bool is_null_then = false;
        vec_each (column, null_if_empty) is_null_then |= is_strict_in(part, *column);
        if (is_null_then && is_null_constant(instead)) continue;
        if (is_null_then && !part->type->nullable) {
            parts.items[k] = first_not_null(c, part->type, EXPRS(part, instead));
            continue;
        }
        if (!none) none = CALL(c, "equals", call_with(c, "count", NULL, 0), constant_integer(c, 0));
        parts.items[k] = choose(c, part->type, &none, (Expr *[]){instead, part}, 1);
    }
    return from_parts(c, result->type, parts.items);
}

static Expr *aggregate_directly(Compiler *c, const Expr *expr, size_t end) {
    const Overload *overload = expr->call.overload;
    const Function *row = overload->row;
    Aggregation *rows = c->aggregation;
    Call call = {row, arena_array(c->arena, Expr *, end), end, type_plain(c->arena, expr->type), expr};
    for (size_t i = 0; i < end; i++) {
        Expr *arg = call.args[i] = lower(c, expr->args[i]);
        if (arg->type->kind == TYPE_UNKNOWN && !(row->flags & SEES_NULLS))
            vec_push(c->arena, &rows->not_null, arg);
        if (!arg->type->nullable || row->flags & SEES_NULLS) continue;
        call.args[i] = relabel(c, arg, type_with_nullable(c->arena, arg->type, false));
        vec_push(c->arena, &rows->not_null, call.args[i]);
        rows->may_be_empty = true;
    }
    bool or_else = expr->call.combinators & (COMBINE_OR_NULL | COMBINE_OR_DEFAULT);
    if (!rows->may_be_empty || row->flags & WINDOW_ONLY || (row->flags & NEVER_NULL && !or_else))
        return lower_overload(c, overload, &call);

    ExprList null_if_empty = {0};
    rows->null_if_empty = &null_if_empty;
    rows->may_be_empty = false;
    Expr *result = lower_overload(c, overload, &call);
    result = guard_no_rows(c, result, lower(c, value_for_no_rows(c, expr, &call)), null_if_empty);
    rows->null_if_empty = NULL;
    return result;
}

Expr *lower_aggregate(Compiler *c, Expr *call) {
    Aggregation *outer = c->aggregation;
    if (!outer)
        return fail(c, CH_ILLEGAL_AGGREGATION, "Aggregate function %s is not allowed here", c->function);
    Aggregation rows = *outer;
    rows.not_null.capacity = 0; /* so that adding to it makes a copy */
    size_t end = call->count;
    if (call->call.combinators & COMBINE_IF) {
        Expr *condition = lower_condition(c, call->args[--end]);
        if (!is_constant(condition) || !condition->value.integer) {
            rows.filter = both(c, rows.filter, condition);
            rows.may_be_empty = true;
        }
    }
    c->aggregation = &rows;
    Expr *result = NULL;
    if (!(call->call.combinators & (COMBINE_ARRAY | COMBINE_DISTINCT))) {
        Aggregation untouched = rows;
        bool needs_arrays = false;
        bool can_retry = rows.over && call == rows.over->args[0];
        if (can_retry) rows.needs_arrays = &needs_arrays;
        result = aggregate_directly(c, call, end);
        rows = untouched;
        if (needs_arrays) result = NULL;
    }
    if (!result) result = coerce(c, aggregate_by_arrays(c, call, end), type_plain(c->arena, call->type));
    c->aggregation = outer;
    return result;
}
