/* ANY, SEMI, ANTI and ASOF joins, as plain joins and numbered rows. */
#include "rewrite/functions/registry.h"
#include "rewrite/lower/constructs.h"

enum { READS_LEFT = 1, READS_RIGHT = 2 };

typedef struct {
    Rel *rel;
    ExprList keys, filters;
} Side;

typedef struct {
    Side left, right;
    ExprList others; /* conditions on both sides that are not keys */
} Condition;

void add_conjuncts(Compiler *c, Expr *condition, ExprList *conjuncts) {
    if (!is_call_of(condition, "and"))
        vec_push(c->arena, conjuncts, condition);
    else
        for (size_t i = 0; i < condition->count; i++) add_conjuncts(c, condition->args[i], conjuncts);
}

Expr *conjunction(Compiler *c, ExprList conjuncts) {
    if (conjuncts.count > 1) return call_with(c, "and", conjuncts.items, conjuncts.count);
    return conjuncts.count ? conjuncts.items[0] : constant_integer(c, 1);
}

static bool rel_contains(const Rel *rel, const Rel *part) {
    for (; rel; rel = rel->input)
        if (rel == part || (rel->kind == REL_JOIN && rel_contains(rel->join.right, part))) return true;
    return false;
}

typedef struct {
    const Rel *left, *right;
    unsigned sides;
} Reading;

static Expr *note_side(Compiler *c, Expr *expr, void *context) {
    (void)c;
    Reading *reading = context;
    if (expr->has & HAS_CORRELATION) reading->sides = READS_LEFT | READS_RIGHT;
    if (expr->kind != EXPR_VAR) return NULL;
    if (rel_contains(reading->left, expr->var->owner)) reading->sides |= READS_LEFT;
    if (rel_contains(reading->right, expr->var->owner)) reading->sides |= READS_RIGHT;
    return expr;
}

static unsigned sides_read(Compiler *c, const Condition *on, Expr *expr) {
    Reading reading = {on->left.rel, on->right.rel};
    expr_replace(c, expr, note_side, &reading);
    return reading.sides;
}

/* For a comparison between the sides, which of its arguments is the left side's; otherwise -1. */
static int left_operand(Compiler *c, const Condition *on, const Expr *test) {
    if (test->kind != EXPR_CALL || test->count != 2) return -1;
    unsigned first = sides_read(c, on, test->args[0]), second = sides_read(c, on, test->args[1]);
    if (first == READS_LEFT && second == READS_RIGHT) return 0;
    return first == READS_RIGHT && second == READS_LEFT ? 1 : -1;
}

static Condition split_condition(Compiler *c, Rel *left, Rel *right, Expr *condition) {
    Condition on = {{left}, {right}};
    ExprList conjuncts = {0};
    add_conjuncts(c, condition, &conjuncts);
    vec_each (each, conjuncts) {
        Expr *test = *each;
        unsigned sides = sides_read(c, &on, test);
        int at = is_call_of(test, "equals") || is_call_of(test, "isNotDistinctFrom")
                     ? left_operand(c, &on, test)
                     : -1;
        if (at >= 0) {
            vec_push(c->arena, &on.left.keys, test->args[at]);
            vec_push(c->arena, &on.right.keys, test->args[1 - at]);
        } else {
            vec_push(c->arena,
                     sides == READS_LEFT    ? &on.left.filters
                     : sides == READS_RIGHT ? &on.right.filters
                                            : &on.others,
                     test);
        }
    }
    return on;
}

static Expr *as_float_key(Compiler *c, Expr *test, void *on) {
    if (is_call_of(test, "and")) return NULL;
    if (!is_call_of(test, "equals") || !type_is_float(test->args[0]->type) ||
        !type_is_float(test->args[1]->type) || left_operand(c, on, test) < 0)
        return test;
    return DEFINE(c, "__asKey($0) = __asKey($1)", test->args[0], test->args[1]);
}

Expr *with_nan_as_key(Compiler *c, Rel *left, Rel *right, Expr *condition) {
    return expr_replace(c, condition, as_float_key, &(Condition){{left}, {right}});
}

/* Each side of an OR in ON has keys of its own. */
static Expr *with_keys_in_each_branch(Compiler *c, Expr *condition, void *on) {
    return is_call_of(condition, "or") ? NULL : expr_replace(c, condition, as_float_key, on);
}

/* The first row for each key, of those that can match at all. */
static Rel *first_of_each_key(Compiler *c, const Side *side) {
    Rel *rel = side->filters.count ? rel_filter(c, side->rel, conjunction(c, side->filters)) : side->rel;
    return limit_by(c, rel, side->keys, 1, 0);
}

/* Keeps one match for each row of the left side: the first in `order`. */
static Rel *first_match(Compiler *c, JoinKind kind, Rel *left, Rel *right, Expr *condition, SortKeys order) {
    Expr *row = row_numbers(c, &left, (ExprList){0}, (SortKeys){0});
    Rel *joined = rel_join(c, kind, left, right, condition);
    vec_each (key, right->order) vec_push(c->arena, &order, *key);
    Expr *number = row_numbers(c, &joined, (ExprList){&row, 1, 1}, order);
    return rel_filter(c, joined, CALL(c, "equals", number, constant_integer(c, 1)));
}

static Rel *asof_join(Compiler *c, JoinKind kind, const Condition *on, Expr *condition) {
    const Expr *test = on->others.count == 1 ? on->others.items[0] : NULL;
    int at = test ? left_operand(c, on, test) : -1;
    bool is_greater = at >= 0 && (is_call_of(test, "greater") || is_call_of(test, "greaterOrEquals"));
    bool is_less = at >= 0 && (is_call_of(test, "less") || is_call_of(test, "lessOrEquals"));
    if (!is_greater && !is_less) {
        fail(c, CH_INVALID_JOIN_ON_EXPRESSION, "An ASOF JOIN needs exactly one inequality between its sides");
        return on->left.rel;
    }
    if (kind != JOIN_INNER && kind != JOIN_LEFT) refuse(c, "An ASOF JOIN must be INNER or LEFT");
    if (failed(c)) return on->left.rel;

    /* A row of the right side is the nearest one if the next would not match too. */
    Rel *right = on->right.filters.count ? rel_filter(c, on->right.rel, conjunction(c, on->right.filters))
                                         : on->right.rel;
    SortKeys closer = {0};
    vec_push(c->arena, &closer, (SortKey){test->args[1 - at], {.descending = is_greater != (at == 0)}});
    Expr *operands[] = {test->args[0], test->args[1]};
    operands[1 - at] = window_column(c, &right, DEFINE(c, "lead(toNullable($0))", test->args[1 - at]),
                                     on->right.keys, closer);
    Expr *next_matches = call_again(c, test->call.overload, 0, operands, 2);
    return rel_join(c, kind, on->left.rel, right,
                    DEFINE(c, "$0 AND NOT ifNull($1, 0)", condition, next_matches));
}

static Rel *anti_join(Compiler *c, Rel *left, Rel *right, Expr *condition) {
    right = rel_new(c, REL_PROJECT, right);
    Expr *marker = rel_define(c, right, "matched",
                              CALL(c, "materialize", CALL(c, "toNullable", constant_integer(c, 1))));
    return rel_filter(c, rel_join(c, JOIN_LEFT, left, right, condition), CALL(c, "isNull", marker));
}

Rel *strict_join(Compiler *c, JoinKind kind, JoinStrictness strictness, Rel *left, Rel *right,
                 Expr *condition) {
    if (failed(c)) return left;
    if (condition)
        condition = expr_replace(c, condition, with_keys_in_each_branch, &(Condition){{left}, {right}});
    if (strictness == STRICTNESS_ALL || kind == JOIN_CROSS) return rel_join(c, kind, left, right, condition);
    if (kind == JOIN_RIGHT && strictness != STRICTNESS_ASOF)
        return strict_join(c, JOIN_LEFT, strictness, right, left, condition);
    if (kind == JOIN_FULL) refuse(c, "A FULL JOIN must be ALL");
    if (strictness == STRICTNESS_ANTI) return anti_join(c, left, right, condition);

    Condition on = split_condition(c, left, right, condition);
    if (strictness == STRICTNESS_ASOF) return asof_join(c, kind, &on, condition);
    /* ANY INNER gives one row for each key, where the others give one for each row of the left side. */
    bool is_one_per_key = strictness == STRICTNESS_ANY && kind == JOIN_INNER;
    if (strictness == STRICTNESS_SEMI) kind = JOIN_INNER;
    if (on.others.count && is_one_per_key) refuse(c, "An ANY INNER JOIN is supported only on equal keys");
    if (on.others.count) return first_match(c, kind, left, right, condition, (SortKeys){0});
    return rel_join(c, kind, is_one_per_key ? first_of_each_key(c, &on.left) : left,
                    first_of_each_key(c, &on.right), condition);
}
