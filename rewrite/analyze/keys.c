/* The keys that ClickHouse really groups by. It groups by x for toString(x), and drops a key that follows
 * from the others. That shows wherever a row lacks a key: such a key is then computed from defaults. */
#include "rewrite/analyze/stages.h"

static bool is_injective(const Expr *expr) {
    static const char *const names[] = {"toString",
                                        "tuple",
                                        "negate",
                                        "bitNot",
                                        "hex",
                                        "bin",
                                        "unhex",
                                        "reverse",
                                        "concatAssumeInjective",
                                        "IPv4NumToString",
                                        "IPv6NumToString",
                                        "UUIDNumToString",
                                        "toFixedString"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (is_call_of(expr, names[i])) return true;
    return false;
}

static void add_plain_keys(Compiler *c, Expr *key, ExprList *keys) {
    if (!is_injective(key))
        vec_push(c->arena, keys, key);
    else
        for (size_t i = 0; i < key->count; i++) add_plain_keys(c, key->args[i], keys);
}

static bool follows_from(const Expr *expr, ExprList keys) {
    for (size_t i = 0; expr->kind == EXPR_CALL && i < expr->count; i++) {
        bool is_known = !(expr->args[i]->has & HAS_COLUMN);
        vec_each (key, keys) is_known |= expr_equal(*key, expr->args[i]);
        if (!is_known && !follows_from(expr->args[i], keys)) return false;
    }
    return expr->kind == EXPR_CALL && expr->count && !(expr->has & (HAS_VOLATILE | HAS_ARRAY_JOIN)) &&
           !is_call_of(expr, "materialize");
}

ExprList essential_keys(Compiler *c, ExprList written) {
    ExprList plain = {0}, essential = {0};
    vec_each (key, written) add_plain_keys(c, *key, &plain);
    vec_each (key, plain)
        if (!follows_from(*key, plain)) vec_push(c->arena, &essential, *key);
    return essential;
}

Expr *key_of_grouping_set(const Stages *s, Expr *key) {
    if (s->ast->grouping != GROUPING_SETS || s->c->settings->group_by_use_nulls) return key;
    while (is_injective(key) && key->has & HAS_COLUMN) {
        for (size_t i = 1; i < key->count; i++)
            if (key->args[i]->has & HAS_COLUMN)
                return refuse(s->c, "GROUPING SETS are not supported with this key: list its columns");
        key = key->args[0];
    }
    return key;
}

void check_grouping_set(const Stages *s, GroupingSet set) {
    ExprList keys = {0};
    vec_each (index, set) vec_push(s->c->arena, &keys, s->keys.items[*index]);
    vec_each (key, keys)
        if (!s->c->settings->group_by_use_nulls && (*key)->has & HAS_COLUMN && follows_from(*key, keys))
            refuse(s->c,
                   "In a grouping set, a key that follows from the others needs group_by_use_nulls = 1");
}
