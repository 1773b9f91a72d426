#include "rewrite/analyze/stages.h"

#include "rewrite/functions/registry.h"

void replace_later(Stages *s, Replacer *replace, void *context) {
    Compiler *c = s->c;
    vec_each (output, s->outputs) output->expr = expr_replace(c, output->expr, replace, context);
    if (s->having) s->having = expr_replace(c, s->having, replace, context);
    if (s->qualify) s->qualify = expr_replace(c, s->qualify, replace, context);
    vec_each (key, s->order) key->expr = expr_replace(c, key->expr, replace, context);
    vec_each (key, s->limit_by) *key = expr_replace(c, *key, replace, context);
}

Expr *find_computed(ComputedList list, const Expr *expr) {
    vec_each (each, list)
        if (each->expr->hash == expr->hash && expr_equal(each->expr, expr)) return each->column;
    return NULL;
}

/* A column takes the user's name where there is one, to keep the SQL readable. */
static const char *name_for(const Stages *s, const Expr *expr) {
    vec_each (output, s->outputs)
        if (output->expr == expr) return output->name;
    if (expr->kind == EXPR_OVER) expr = expr->args[0];
    return expr->kind == EXPR_VAR    ? expr->var->name
           : expr->kind == EXPR_CALL ? expr->call.overload->row->name
                                     : "value";
}

static Expr *replace_args(Compiler *c, Expr *expr, size_t first, Replacer *replace, void *context) {
    Expr **args = arena_copy(c->arena, expr->args, expr->count * sizeof *args);
    for (size_t i = first; i < expr->count; i++) args[i] = expr_replace(c, args[i], replace, context);
    return expr_with_args(c, expr, args);
}

/* Replaces within a window's keys and its function's arguments, but not the function, which is the window's.
 */
static Expr *replace_in_window(Compiler *c, Expr *over, Replacer *replace, void *context) {
    over = replace_args(c, over, 1, replace, context);
    over->args[0] = replace_args(c, over->args[0], 0, replace, context);
    return expr_with_args(c, over, over->args);
}

/* ---- Rows ---- */

enum { HAS_HOISTED = HAS_ARRAY_JOIN | HAS_VOLATILE | HAS_LOOKUP };

Expr *hoist_replacer(Compiler *c, Expr *expr, void *stages) {
    Stages *s = stages;
    if (!(expr->has & HAS_HOISTED)) return expr;
    if (expr->kind != EXPR_CALL || !(overload_traits(expr->call.overload) & HAS_HOISTED)) return NULL;
    Expr *column = find_computed(s->hoisted, expr);
    if (column) return column;
    bool unnests = is_call_of(expr, "arrayJoin");
    if (!unnests && expr->has & HAS_PARAMETER) return NULL;
    bool looks_up = is_call_of(expr, "__lookup");
    if (looks_up && !(expr->has & HAS_COLUMN)) return NULL;

    Expr *call = replace_args(c, expr, 0, hoist_replacer, s);
    if (looks_up) {
        column = join_dictionary(s, call);
    } else if (unnests) {
        ExprList arrays = {0};
        vec_push(c->arena, &arrays,
                 call->args[0]->type->kind == TYPE_MAP ? CALL(c, "__entries", call->args[0]) : call->args[0]);
        s->rel = rel_unnest(c, s->rel, arrays);
        column = rel_column(c, s->rel, name_for(s, expr), expr->type, 0);
    } else {
        s->rel = rel_new(c, REL_PROJECT, s->rel);
        column = rel_define(c, s->rel, name_for(s, expr), call);
    }
    vec_push(c->arena, &s->hoisted, (Computed){expr, column});
    return column;
}

Expr *hoist(Stages *s, Expr *expr) {
    return expr_replace(s->c, expr, hoist_replacer, s);
}

/* ---- Groups ---- */

typedef struct {
    Stages *s;
    Rel *aggregate;
    ComputedList keys, calls;
    ExprList key_columns;
} Grouping;

static bool is_aggregate_call(const Expr *expr) {
    return expr->kind == EXPR_CALL && expr->call.overload->row->flags & AGGREGATE;
}

static Expr *note_aggregate(Compiler *c, Expr *expr, void *found) {
    (void)c;
    *(bool *)found |= (expr->has & HAS_AGGREGATE) != 0;
    return expr;
}

bool is_grouped(Stages *s) {
    bool found = s->keys.count || s->ast->grouping != GROUPING_PLAIN || s->ast->group_by.count;
    replace_later(s, note_aggregate, &found);
    return found;
}

static Expr *hoist_in_aggregates(Compiler *c, Expr *expr, void *stages) {
    if (!(expr->has & HAS_AGGREGATE) || !(expr->has & HAS_HOISTED)) return expr;
    if (expr->kind == EXPR_OVER) replace_in_window(c, expr, hoist_in_aggregates, stages);
    if (is_aggregate_call(expr)) hoist(stages, expr);
    return expr->kind == EXPR_OVER || is_aggregate_call(expr) ? expr : NULL;
}

static Expr *grouping_bits(Compiler *c, const Grouping *g, const Expr *call) {
    Expr *bits = constant_integer(c, 0);
    for (size_t i = 0; i < call->count; i++) {
        size_t k = 0;
        while (k < g->keys.count &&
               !expr_equal(g->keys.items[k].expr, key_of_grouping_set(g->s, call->args[i])))
            k++;
        if (k == g->keys.count)
            return fail(c, CH_BAD_ARGUMENTS, "An argument of GROUPING is not a GROUP BY key");
        if (!g->s->sets.count) continue;
        bits =
            DEFINE(c, "$0 * 2 + $1", bits,
                   rel_define(c, g->aggregate, "grouping", CALL(c, "__grouping", g->key_columns.items[k])));
    }
    return cast_to(c, bits, type_of(TYPE_UINT64));
}

static Expr *grouped(Compiler *c, Expr *expr, void *grouping) {
    Grouping *g = grouping;
    Expr *column = expr->has & HAS_COLUMN ? find_computed(g->keys, expr) : expr;
    if (!column && is_aggregate_call(expr)) column = find_computed(g->calls, expr);
    if (column) return column;
    if (expr->position && expr->kind != EXPR_VAR) c->position = expr->position;
    if (is_call_of(expr, "grouping")) return grouping_bits(c, g, expr);

    if (is_aggregate_call(expr)) {
        for (size_t i = 0; i < expr->count; i++)
            if (expr->args[i]->has & (HAS_AGGREGATE | HAS_WINDOW))
                return fail(c, CH_ILLEGAL_AGGREGATION,
                            "An aggregate or window function is found inside another aggregate function");
        note_aggregate_call(g->s->scope, expr);
        column = rel_define(c, g->aggregate, name_for(g->s, expr), hoist(g->s, expr));
        vec_push(c->arena, &g->calls, (Computed){expr, column});
        return column;
    }
    if (expr->kind == EXPR_OVER) return replace_in_window(c, expr, grouped, g);
    if (expr->kind == EXPR_VAR && expr->var->owner && expr->var->level == c->level)
        return fail(c, CH_NOT_AN_AGGREGATE,
                    "Column `%s` is not under an aggregate function and not in the GROUP BY keys",
                    expr->var->name);
    if (!c->settings->group_by_use_nulls || expr->kind != EXPR_CALL) return NULL;
    /* The keys have become Nullable, and so does what is computed from them. */
    Expr *call = replace_args(c, expr, 0, grouped, g);
    return call_again(c, call->call.overload, 0, call->args, call->count);
}

/* A key that a row's grouping set leaves out has its default. */
static Expr *key_value(const Grouping *g, Expr *column) {
    Compiler *c = g->s->c;
    if (!g->s->sets.count) return column;
    if (!column->type->nullable) column = as_missing(c, column, c->settings->group_by_use_nulls);
    return column->type->nullable ? CALL(c, "__groupedKey", column) : column;
}

void add_grouping(Stages *s) {
    Compiler *c = s->c;
    Grouping g = {s};
    ExprList values = {0};
    if (s->role == SELECT_TOTALS && s->ast->grouping <= GROUPING_ALL) s->keys = essential_keys(c, s->keys);
    vec_each (key, s->keys) {
        if ((*key)->has & (HAS_AGGREGATE | HAS_WINDOW))
            fail(c, CH_ILLEGAL_AGGREGATION, "An aggregate or window function is found in GROUP BY");
        vec_push(c->arena, &values, hoist(s, *key));
    }
    replace_later(s, hoist_in_aggregates, s);
    s->rel = rel_aggregate(c, s->rel, &g.aggregate);
    g.aggregate->group.sets = s->sets;
    /* ROLLUP and CUBE sum up groups, so no rows give none. An empty grouping set is an aggregation of its
     * own. */
    g.aggregate->group.needs_rows =
        (s->sets.count && s->ast->grouping != GROUPING_SETS) ||
        (c->settings->empty_result_for_aggregation_by_empty_set && (!s->keys.count || s->sets.count));
    for (size_t i = 0; i < s->keys.count; i++) {
        Expr *key = s->keys.items[i];
        Expr *column =
            s->role == SELECT_TOTALS ? NULL : rel_group_by(c, g.aggregate, name_for(s, key), values.items[i]);
        vec_push(c->arena, &g.key_columns, column);
        vec_push(c->arena, &g.keys,
                 (Computed){key, column ? key_value(&g, column) : constant_default(c, key->type)});
    }
    replace_later(s, grouped, &g);
    ExprList calls = {0};
    vec_each (call, g.calls) vec_push(c->arena, &calls, call->column);
    count_distinct_by_grouping(c, g.aggregate, calls);
    s->hoisted = (ComputedList){0};
}

/* ---- Windows ---- */

typedef struct {
    Stages *s;
    Rel *window;
    ComputedList calls;
} Windowing;

static Expr *hoist_in_windows(Compiler *c, Expr *expr, void *stages) {
    (void)c;
    if (expr->kind == EXPR_OVER) return hoist(stages, expr);
    return expr->has & HAS_WINDOW ? NULL : expr;
}

static Expr *windowed(Compiler *c, Expr *expr, void *windowing) {
    Windowing *w = windowing;
    if (expr->kind != EXPR_OVER) return expr->has & HAS_WINDOW ? NULL : expr;
    Expr *column = find_computed(w->calls, expr);
    if (column) return column;
    for (size_t i = 0; i < expr->count; i++)
        if (expr->args[i]->has & HAS_WINDOW)
            return fail(c, CH_ILLEGAL_AGGREGATION,
                        "A window function is found inside another window function");
    if (w->s->role == SELECT_TOTALS) return refuse(c, "WITH TOTALS is not supported with window functions");
    if (!w->window) w->s->rel = rel_window(c, w->s->rel, &w->window);
    column = rel_define(c, w->window, name_for(w->s, expr), expr);
    vec_push(c->arena, &w->calls, (Computed){expr, column});
    return column;
}

void add_windows(Stages *s) {
    replace_later(s, hoist_in_windows, s);
    replace_later(s, windowed, &(Windowing){s});
}
