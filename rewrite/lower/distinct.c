/* Counting distinct text in two steps: group by the text too, then count the groups. It is twice as fast as
 * sorting the text, and can run in parallel. For integers, sorting wins. */
#include "rewrite/functions/registry.h"
#include "rewrite/lower/constructs.h"

/* The text whose distinct values the call counts, or NULL. */
static Expr *counted_text(const Expr *call) {
    bool counts = is_call_of(call, "uniq") || is_call_of(call, "uniqExact") ||
                  is_call_of(call, "uniqCombined") || is_call_of(call, "uniqCombined64");
    if (!counts || call->call.combinators || call->type->nullable ||
        call->count != call->call.overload->parameter_count + 1)
        return NULL;
    Expr *value = call->args[call->count - 1];
    return value->type->kind == TYPE_STRING && !is_constant(value) ? value : NULL;
}

/* The aggregate that combines the call's results for parts of a group, or NULL. */
static const char *combined_by(const Expr *call) {
    if (call->call.combinators & ~(unsigned)COMBINE_IF) return NULL;
    if (is_call_of(call, "count") || is_call_of(call, "sum")) return "sum";
    if (call->call.combinators) return NULL;
    return is_call_of(call, "min") ? "min" : is_call_of(call, "max") ? "max" : NULL;
}

void count_distinct_by_grouping(Compiler *c, Rel *aggregate, ExprList calls) {
    if (failed(c) || !c->dialect->sorts_to_count || aggregate->group.sets.count) return;
    Expr *text = NULL;
    vec_each (column, calls) {
        Expr *call = (*column)->var->definition, *own = counted_text(call);
        if (own ? text && !expr_equal(text, own) : !combined_by(call)) return;
        if (own) text = own;
    }
    if (!text) return;

    Rel *before = aggregate->group.before, *pairs = NULL;
    before->input = rel_aggregate(c, before->input, &pairs);
    before->order = (SortKeys){0};
    vec_each (key, aggregate->group.keys)
        (*key)->var->definition = rel_group_by(c, pairs, (*key)->var->name, (*key)->var->definition);
    text = rel_group_by(c, pairs, "counted", text);
    vec_each (column, calls) {
        Var *var = (*column)->var;
        Expr *call = var->definition;
        var->definition = counted_text(call)
                              ? CALL(c, "count", text)
                              : CALL(c, combined_by(call), rel_define(c, pairs, var->name, call));
    }
}
