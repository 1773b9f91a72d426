/* ClickHouse runs a correlated subquery as a join with the outer rows, and so counts an inner row once for
 * each outer row that has the same values. It is spared that only where WHERE equates each outer column with
 * an inner one of its type. Elsewhere the query is refused on meeting such rows. */
#include "rewrite/analyze/stages.h"
#include "rewrite/functions/registry.h"

static bool is_among(ExprList list, const Expr *expr) {
    vec_each (each, list)
        if (expr_equal(*each, expr)) return true;
    return false;
}

void note_equated_columns(Compiler *c, Scope *scope, Expr *condition) {
    ExprList tests = {0};
    if (scope->is_correlated) add_conjuncts(c, condition, &tests);
    vec_each (test, tests) {
        if (!is_call_of(*test, "equals")) continue;
        Expr *a = (*test)->args[0], *b = (*test)->args[1];
        if (a->kind != EXPR_VAR || b->kind != EXPR_VAR || a->var->level == b->var->level ||
            !type_equal(a->type, b->type))
            continue;
        for (Scope *each = scope; each; each = each->outer)
            vec_push(c->arena, &each->equated, a->var->level < b->var->level ? a : b);
    }
}

void note_aggregate_call(Scope *scope, const Expr *call) {
    static const char *const unmoved[] = {"min", "max", "any", "argMin", "argMax", "uniq", "groupUniqArray"};
    const char *name = call->call.overload->row->name;
    if (call->call.combinators & COMBINE_DISTINCT || !strcmp(name, "avg")) return;
    for (size_t i = 0; i < COUNT_OF(unmoved); i++)
        if (!strncmp(name, unmoved[i], strlen(unmoved[i]))) return;
    for (; scope; scope = scope->outer) scope->counts_rows = true;
}

void note_repeats(Compiler *c, Scope *scope, const Scope *subquery) {
    bool is_spared = true;
    vec_each (column, subquery->outer_columns) is_spared &= is_among(subquery->equated, *column);
    if (subquery->counts_rows && !is_spared)
        vec_push(c->arena, &scope->must_be_distinct, subquery->outer_columns);
}

void refuse_repeats(Stages *s, ColumnSets sets) {
    Compiler *c = s->c;
    vec_each (columns, sets) {
        Expr *copies = window_column(c, &s->rel, call_with(c, "count", NULL, 0), *columns, (SortKeys){0});
        Expr *is_alone =
            DEFINE(c,
                   "if($0 = 1, 1, __raise($0 = 1, 48, 'ClickHouse miscounts in a correlated subquery where "
                   "outer rows have equal values: equate columns of one type, or use a join'))",
                   copies);
        s->rel = rel_filter(c, s->rel, is_alone);
    }
}
