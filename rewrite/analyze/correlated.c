/* A correlated aggregate as a join with groups. Postgres would run the subquery anew for each row, and
 * without an index on the columns that it matches, each run reads the whole table. */
#include "rewrite/analyze/stages.h"

typedef struct {
    unsigned level; /* of the SELECT that holds the subquery */
    bool found;
} OuterSearch;

static Expr *find_outer(Compiler *c, Expr *expr, void *context) {
    OuterSearch *search = context;
    search->found |= (expr->has & (HAS_PARAMETER | HAS_CORRELATION)) != 0;
    if (search->found) return expr;
    if (expr->kind != EXPR_VAR) return NULL;
    search->found = expr->var->level <= search->level;
    if (!search->found && expr->var->definition && descend(c)) {
        expr_replace(c, expr->var->definition, find_outer, search);
        ascend(c);
    }
    return expr;
}

static bool may_read_outer(Compiler *c, Expr *expr) {
    OuterSearch search = {c->level};
    expr_replace(c, expr, find_outer, &search);
    return search.found;
}

/* Tables and their joins, which read nothing from outside. */
static bool stands_alone(Compiler *c, const Rel *rel) {
    for (; rel->kind != REL_SCAN; rel = rel->input) {
        bool is_plain = rel->kind == REL_FILTER || (rel->kind == REL_PROJECT && !rel->ends_select) ||
                        (rel->kind == REL_JOIN && stands_alone(c, rel->join.right));
        if (!is_plain || rel->order.count || (rel->condition && may_read_outer(c, rel->condition)))
            return false;
    }
    return true;
}

static Expr *settled(Compiler *c, Expr *expr, void *context) {
    if (is_call_of(expr, "if") && is_constant(expr->args[0]))
        return cast_to(c, expr_replace(c, expr->args[is_true(expr->args[0]) ? 1 : 2], settled, context),
                       expr->type);
    bool is_or = is_call_of(expr, "or");
    for (size_t i = 0; (is_or || is_call_of(expr, "and")) && i < expr->count; i++)
        if (is_constant(expr->args[i]) && !expr->args[i]->value.is_null && is_true(expr->args[i]) == is_or)
            return cast_to(c, constant_integer(c, is_or), expr->type);
    return NULL;
}

Expr *without_settled_tests(Compiler *c, Expr *condition) {
    return expr_replace(c, condition, settled, NULL);
}

bool has_lost_correlation(Compiler *c, const Rel *aggregate, Expr *value) {
    return stands_alone(c, aggregate->group.before->input) && !may_read_outer(c, value);
}

/* With an index, a few runs beat grouping the whole table. Another tool's table may have any. */
static bool may_be_indexed(const Expr *key) {
    if (key->kind != EXPR_VAR || key->var->owner->kind != REL_SCAN) return false;
    const Table *table = key->var->owner->scan.table;
    const Ast *first = table->sorting_key.count ? table->sorting_key.items[0] : NULL;
    return table->is_foreign ||
           (first && first->kind == AST_IDENTIFIER && !strcmp(first->identifier.items[0], key->var->name));
}

/* Whether a value of one type equals at most one group's key of the other. */
static bool matches_one_group(Compiler *c, const Type *a, const Type *b) {
    if (type_is_integer(a) && type_is_integer(b)) return true;
    return !type_is_float(a) && !type_is_container(a) && a->kind != TYPE_UNKNOWN &&
           type_equal(type_bare(c->arena, a), type_bare(c->arena, b));
}

/* A filter's conjuncts: `inner[i] = outer[i]`, and the rest. */
typedef struct {
    ExprList inner, outer, rest;
} Matches;

static bool is_own_column(const Compiler *c, const Expr *expr) {
    return expr->kind == EXPR_VAR && expr->var->owner && expr->var->level == c->level;
}

static bool split_filter(Compiler *c, Expr *condition, Matches *matches) {
    ExprList conjuncts = {0};
    add_conjuncts(c, condition, &conjuncts);
    vec_each (each, conjuncts) {
        Expr *test = *each;
        if (!may_read_outer(c, test)) {
            vec_push(c->arena, &matches->rest, test);
            continue;
        }
        if (!is_call_of(test, "equals")) return false;
        bool is_reversed = is_own_column(c, test->args[0]);
        Expr *inner = test->args[is_reversed], *outer = test->args[!is_reversed];
        if (!is_own_column(c, outer) || !(inner->has & HAS_COLUMN) || may_read_outer(c, inner) ||
            may_be_indexed(inner) || !matches_one_group(c, inner->type, outer->type))
            return false;
        vec_push(c->arena, &matches->inner, inner);
        vec_push(c->arena, &matches->outer, outer);
    }
    return matches->inner.count;
}

static void join_subquery(Stages *s, Expr *subquery) {
    Compiler *c = s->c;
    Rel *top = subquery->subquery.query->rel, *aggregate = top;
    Expr *value = subquery->subquery.query->outputs.items[0].expr;
    if (top->is_lowered || value->kind != EXPR_VAR || !subquery->type->nullable ||
        subquery->type->low_cardinality)
        return;
    while (aggregate->kind == REL_PROJECT && !aggregate->order.count && !aggregate->ends_select)
        aggregate = aggregate->input;
    if (aggregate->kind != REL_AGGREGATE || aggregate->group.keys.count || aggregate->group.sets.count)
        return;
    Rel *filter = aggregate->group.before->input;
    Matches matches = {0};
    if (filter->kind != REL_FILTER || !stands_alone(c, filter->input) || may_read_outer(c, value) ||
        !split_filter(c, filter->condition, &matches))
        return;

    aggregate->group.before->input =
        matches.rest.count ? rel_filter(c, filter->input, conjunction(c, matches.rest)) : filter->input;
    aggregate->group.needs_rows = false;
    ExprList tests = {0};
    for (size_t i = 0; i < matches.inner.count; i++) {
        Expr *key = rel_group_by(c, aggregate, "key", matches.inner.items[i]);
        vec_push(c->arena, &tests, CALL(c, "equals", key, matches.outer.items[i]));
    }
    for (Rel *rel = top; rel != aggregate; rel = rel->input) rel->one_row = false;
    s->rel = rel_join(c, JOIN_LEFT, s->rel, top, conjunction(c, tests));

    /* In place, because aliases share the node. What is built on it has its hash already. */
    uint32_t hash = subquery->hash;
    *subquery = *CALL(c, "toNullable", value);
    subquery->hash = hash;
    subquery->has |= HAS_CORRELATION;
}

void join_correlated(Stages *s) {
    ExprList subqueries = s->scope->correlated;
    s->scope->correlated = (ExprList){0};
    /* A series may be endless, and a join might read all of it first. */
    if (!subqueries.count || !s->c->dialect->repeats_subqueries || s->rel->one_row || series_beneath(s->rel))
        return;
    vec_each (subquery, subqueries)
        if (!failed(s->c)) join_subquery(s, *subquery);
}
