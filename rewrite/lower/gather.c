/* Citus refuses some shapes over distributed tables. Such a statement is planned again with each table's rows
 * gathered first, and the filters that need only the table's own columns go along with that. */
#include "rewrite/lower/constructs.h"
#include "rewrite/lower/lower.h"

/* The scan whose rows a filter on these rows may as well drop; or NULL. */
static Rel *filtered_scan(Rel *rel) {
    while (rel->kind == REL_PROJECT || rel->kind == REL_FILTER || rel->kind == REL_UNNEST ||
           (rel->kind == REL_JOIN && rel->join.kind != JOIN_RIGHT && rel->join.kind != JOIN_FULL))
        rel = rel->input;
    return rel->kind == REL_SCAN ? rel : NULL;
}

static bool reads_only(const Expr *lowered, const Rel *scan) {
    if (lowered->kind == EXPR_VAR) return lowered->var->owner == scan;
    for (size_t i = 0; i < lowered->count; i++)
        if (!reads_only(lowered->args[i], scan)) return false;
    return lowered->kind == EXPR_SQL || lowered->kind == EXPR_CONSTANT;
}

void note_gathered_filters(Compiler *c, const Rel *filter) {
    Rel *scan = filtered_scan(filter->input);
    ExprList conjuncts = {0};
    if (scan) add_conjuncts(c, filter->condition, &conjuncts);
    vec_each (conjunct, conjuncts) {
        Expr *test = lower_condition(c, *conjunct);
        if (test->weight <= BINDING_WEIGHT &&
            !(test->has & (HAS_INNER_SCOPE | HAS_SUBQUERY | HAS_VOLATILE)) && reads_only(test, scan))
            vec_push(c->arena, &scan->scan.filters, test);
    }
}
