#include "rewrite/tree/rel.h"

#include "rewrite/compiler.h"

Rel *rel_new(Compiler *c, RelKind kind, Rel *input) {
    Rel *rel = arena_new(c->arena, Rel);
    rel->kind = kind;
    rel->input = input;
    rel->one_row = input ? input->one_row : kind == REL_ONE_ROW;
    if (input) rel->order = input->order;
    return rel;
}

Rel *rel_filter(Compiler *c, Rel *input, Expr *condition) {
    Rel *rel = rel_new(c, REL_FILTER, input);
    rel->condition = condition;
    return rel;
}

Rel *rel_join(Compiler *c, JoinKind kind, Rel *left, Rel *right, Expr *condition) {
    Rel *rel = rel_new(c, REL_JOIN, left);
    c->has_join = true;
    rel->join.kind = kind;
    rel->join.right = right;
    rel->condition = condition;
    rel->one_row = left->one_row && right->one_row && kind != JOIN_FULL;
    /* ClickHouse streams the left side, so its order stays, unless rows of the right are added at the end. */
    if (kind == JOIN_RIGHT || kind == JOIN_FULL)
        rel->order = (SortKeys){0};
    else if (left->one_row)
        rel->order = right->order;
    return rel;
}

Rel *series_beneath(Rel *rel) {
    SortKeys order = rel->order;
    while (rel->kind == REL_PROJECT || rel->kind == REL_FILTER || rel->kind == REL_LIMIT) {
        rel = rel->input;
        if (rel->order.count > 1 ||
            (rel->order.count && (!order.count || rel->order.items[0].expr != order.items[0].expr ||
                                  rel->order.items[0].direction.descending)))
            return NULL;
    }
    bool is_own = rel->kind == REL_SERIES &&
                  (!order.count || (order.count == 1 && order.items[0].expr == rel->series_number &&
                                    !order.items[0].direction.descending));
    return is_own ? rel : NULL;
}

Rel *rel_limit(Compiler *c, Rel *input, uint64_t count, uint64_t offset) {
    Rel *rel = rel_new(c, REL_LIMIT, input);
    rel->limit.count = count;
    rel->limit.offset = offset;
    rel->one_row |= count <= 1;
    Rel *series = input->order.count ? NULL : series_beneath(input);
    if (!series || count >= ENDLESS_SERIES) return rel;
    SortKeys order = {0};
    vec_push(c->arena, &order, (SortKey){series->series_number});
    return rel_sorted(c, rel, order);
}

Rel *rel_sorted(Compiler *c, Rel *input, SortKeys order) {
    Rel *rel = rel_new(c, REL_PROJECT, input);
    rel->order = order;
    return rel;
}

Rel *rel_unnest(Compiler *c, Rel *input, ExprList arrays) {
    Rel *rel = rel_new(c, REL_UNNEST, input);
    rel->arrays = arrays;
    rel->one_row = false;
    rel->order = (SortKeys){0};
    if (!input->order.count && !input->one_row) return rel;
    vec_each (key, input->order) vec_push(c->arena, &rel->order, *key);
    Expr *position = rel_column(c, rel, "position", type_of(TYPE_UINT32), UNNEST_INDEX);
    vec_push(c->arena, &rel->order, (SortKey){position});
    return rel;
}

static Rel *between_projections(Compiler *c, RelKind kind, Rel *input, Rel **owner) {
    Rel *before = rel_new(c, REL_PROJECT, input);
    Rel *rel = rel_new(c, kind, before);
    if (kind == REL_AGGREGATE) {
        rel->order = (SortKeys){0};
        rel->one_row = true;
    }
    rel->group.before = before;
    rel->group.after = rel_new(c, REL_PROJECT, rel);
    *owner = rel;
    return rel->group.after;
}

Rel *rel_aggregate(Compiler *c, Rel *input, Rel **owner) {
    return between_projections(c, REL_AGGREGATE, input, owner);
}

Rel *rel_window(Compiler *c, Rel *input, Rel **owner) {
    return between_projections(c, REL_WINDOW, input, owner);
}

Expr *rel_column(Compiler *c, Rel *owner, const char *name, const Type *type, size_t index) {
    Var *var = arena_new(c->arena, Var);
    *var = (Var){.name = name, .type = type, .owner = owner, .index = index, .level = c->level};
    return expr_var(c, var);
}

Expr *rel_define(Compiler *c, Rel *owner, const char *name, Expr *definition) {
    Expr *column = rel_column(c, owner, name, definition->type, 0);
    column->var->definition = definition;
    return column;
}

Expr *rel_group_by(Compiler *c, Rel *aggregate, const char *name, Expr *key) {
    Expr *column = rel_define(c, aggregate, name, key);
    vec_push(c->arena, &aggregate->group.keys, column);
    aggregate->one_row = aggregate->group.after->one_row = false;
    return column;
}

Expr *expr_over(Compiler *c, Expr *function, ExprList partition, SortKeys order, const Window *frame) {
    Window *window = arena_new(c->arena, Window);
    if (frame) *window = *frame;
    Direction *directions = arena_array(c->arena, Direction, order.count);
    ExprList args = {0};
    vec_push(c->arena, &args, function);
    vec_each (key, partition) vec_push(c->arena, &args, *key);
    for (size_t i = 0; i < order.count; i++) {
        vec_push(c->arena, &args, order.items[i].expr);
        directions[i] = order.items[i].direction;
    }
    window->partition_count = partition.count;
    window->order_count = order.count;
    window->directions = directions;

    Expr *over = expr_new(c, EXPR_OVER, function->type, args.items, args.count);
    over->window = window;
    /* The function itself is not an aggregate of the query, though its arguments may hold some. */
    over->has = HAS_WINDOW | HAS_COLUMN;
    for (size_t i = 0; i < function->count; i++) over->has |= function->args[i]->has;
    for (size_t i = 1; i < args.count; i++) over->has |= args.items[i]->has;
    return over;
}

Expr *expr_subquery(Compiler *c, SubqueryKind kind, const Type *type, Query query) {
    Expr *expr = expr_new(c, EXPR_SUBQUERY, type, NULL, 0);
    expr->subquery.kind = kind;
    expr->subquery.query = arena_copy(c->arena, &query, sizeof query);
    return expr;
}
