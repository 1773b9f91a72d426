#include "rewrite/noise.h"

#include "rewrite/functions/registry.h"

typedef struct {
    Compiler *c;
    Noise *noise;
    uint32_t stamp;
} Walk;

/* The first row that starts a function's name applies. */
static const struct {
    const char *prefix;
    unsigned noise;
    bool follows_order; /* over rows in a known order it has one answer */
} aggregates[] = {
    {"uniqExact"},
    {"uniqUpTo"},
    {"quantileExact"},
    {"quantilesExact"},
    {"uniq", NOISE_APPROXIMATE},
    {"quantile", NOISE_APPROXIMATE},
    {"topK", NOISE_ARBITRARY},
    {"argM", NOISE_ARBITRARY},
    {"anyHeavy", NOISE_ARBITRARY},
    {"groupArraySample", NOISE_ARBITRARY},
    {"groupArraySorted"},
    {"groupArrayInsertAt"},
    {"groupUniqArray", NOISE_UNORDERED},
    {"groupArrayIntersect", NOISE_UNORDERED},
    {"groupArrayMoving", NOISE_TIED, true},
    {"groupArrayLast", NOISE_ARBITRARY, true},
    {"groupArray", NOISE_UNORDERED, true},
    {"groupConcat", NOISE_TIED, true},
    {"deltaSum", NOISE_TIED, true},
    {"any", NOISE_ARBITRARY, true},
    {"first_value", NOISE_ARBITRARY, true},
    {"last_value", NOISE_ARBITRARY, true},
};

static const char *const blind_to_order[] = {
    "arraySort", "arrayReverseSort", "length",   "empty",    "notEmpty", "has",      "hasAny",
    "hasAll",    "arraySum",         "arrayAvg", "arrayMin", "arrayMax", "arrayUniq"};

static unsigned expr_noise(Walk *w, Expr *expr);
static void check_rows(Walk *w, const Rel *rel, const SortKey *top_order);

/* ---- Ties ---- */

/* Whether a value is a column, under however many names. */
static bool is_column(const Expr *expr, const Var *column) {
    for (; expr && expr->kind == EXPR_VAR; expr = expr->var->definition)
        if (expr->var == column) return true;
    return false;
}

static bool is_among_keys(const Var *column, SortKeys order, Expr *const *more, size_t more_count) {
    vec_each (key, order)
        if (is_column(key->expr, column)) return true;
    for (size_t i = 0; i < more_count; i++)
        if (is_column(more[i], column)) return true;
    return false;
}

/* No two rows tie if the keys take in all of a GROUP BY's. */
static bool has_no_ties(const Rel *rel, Expr *const *more, size_t more_count) {
    SortKeys order = rel->order;
    for (size_t i = 0; i < more_count; i++)
        if (more[i]->kind == EXPR_VAR && !more[i]->var->definition && more[i]->var->owner &&
            more[i]->var->owner->kind == REL_SCAN && more[i]->var->index == SCAN_SEQUENCE)
            return true;
    while (!rel->one_row && (rel->kind == REL_PROJECT || rel->kind == REL_FILTER || rel->kind == REL_WINDOW ||
                             rel->kind == REL_LIMIT))
        rel = rel->input;
    if (rel->one_row || rel->kind == REL_SERIES) return true;
    if (rel->kind != REL_AGGREGATE || rel->group.sets.count) return false;
    vec_each (key, rel->group.keys)
        if (!is_among_keys((*key)->var, order, more, more_count)) return false;
    return true;
}

/* ---- Values ---- */

static unsigned arguments_noise(Walk *w, const Expr *expr, size_t first) {
    unsigned noise = 0;
    for (size_t i = first; i < expr->count; i++) noise |= expr_noise(w, expr->args[i]);
    return noise;
}

static unsigned call_noise(Walk *w, const Expr *call, const Rel *rows) {
    const Function *function = call->call.overload->row;
    unsigned noise = arguments_noise(w, call, 0);
    if (noise & NOISE_UNORDERED) {
        bool is_blind = false;
        for (size_t i = 0; i < COUNT_OF(blind_to_order); i++) is_blind |= is_call_of(call, blind_to_order[i]);
        noise = (noise & ~(unsigned)NOISE_UNORDERED) | (is_blind ? 0 : NOISE_TIED);
    }
    if (function->flags & VOLATILE) return noise | NOISE_ARBITRARY;
    for (size_t i = 0; function->flags & AGGREGATE && i < COUNT_OF(aggregates); i++) {
        if (strncmp(function->name, aggregates[i].prefix, strlen(aggregates[i].prefix)) != 0) continue;
        if (aggregates[i].follows_order && rows && rows->order.count)
            return noise | (has_no_ties(rows, NULL, 0) ? 0 : NOISE_TIED);
        return noise | aggregates[i].noise;
    }
    return noise;
}

static unsigned window_noise(Walk *w, const Expr *over, const Rel *rows) {
    const Function *function = over->args[0]->call.overload->row;
    unsigned noise = call_noise(w, over->args[0], NULL) | (arguments_noise(w, over, 1) ? NOISE_TIED : 0);
    bool sees_rows =
        function->flags & WINDOW_ONLY ? !(function->flags & SEES_PEERS) : over->window->unit == FRAME_ROWS;
    return noise | (sees_rows && !has_no_ties(rows, over->args + 1, over->count - 1) ? NOISE_TIED : 0);
}

static unsigned column_noise(Walk *w, const Var *var) {
    const Rel *owner = var->owner;
    Expr *definition = var->definition;
    unsigned noise = 0;
    if (!owner) return 0;
    if (definition && definition->kind == EXPR_OVER && definition->args[0]->kind == EXPR_CALL)
        return window_noise(w, definition, owner->input);
    if (definition && definition->kind == EXPR_CALL && owner->kind == REL_AGGREGATE)
        return call_noise(w, definition, owner->input);
    if (definition) return expr_noise(w, definition);
    if (owner->kind == REL_UNNEST)
        vec_each (array, owner->arrays) noise |= expr_noise(w, *array) & ~(unsigned)NOISE_UNORDERED;
    if (owner->kind == REL_SET)
        vec_each (side, owner->set.sides)
            if (var->index < side->query.outputs.count)
                noise |= expr_noise(w, side->query.outputs.items[var->index].expr);
    return noise;
}

static unsigned expr_noise(Walk *w, Expr *expr) {
    if (expr->stamp == w->stamp) return *(const unsigned *)expr->note;
    unsigned *noise = arena_new(w->c->arena, unsigned);
    if (!descend(w->c)) return 0;
    expr->stamp = w->stamp;
    expr->note = noise;
    if (expr->kind == EXPR_VAR) {
        *noise = column_noise(w, expr->var);
    } else if (expr->kind == EXPR_SUBQUERY) {
        check_rows(w, expr->subquery.query->rel, NULL);
        vec_each (output, expr->subquery.query->outputs) *noise |= expr_noise(w, output->expr);
    } else {
        *noise = expr->kind == EXPR_CALL ? call_noise(w, expr, NULL) : arguments_noise(w, expr, 0);
    }
    ascend(w->c);
    return *noise;
}

/* ---- Rows ---- */

static void doubt(Walk *w, const char *why) {
    if (!w->noise->doubt) w->noise->doubt = why;
}

static void check_limit(Walk *w, const Rel *rel, const SortKey *top_order) {
    if (rel->input->one_row) return;
    vec_each (key, rel->order)
        if (expr_noise(w, key->expr))
            doubt(w, "a LIMIT follows an order by an approximate or arbitrary value");
    if (top_order && (rel->order.count ? rel->order.items == top_order : !w->noise->is_sorted)) {
        if (rel->limit.count < w->noise->limit) w->noise->limit = rel->limit.count;
        w->noise->has_offset |= rel->limit.offset > 0;
    } else if (!has_no_ties(rel->input, NULL, 0)) {
        doubt(w, "a subquery's LIMIT may take any of the rows that tie");
    }
}

/* `top_order` is set while each row of `rel` that a LIMIT lets pass is a row of the result. */
static void check_rows(Walk *w, const Rel *rel, const SortKey *top_order) {
    for (; rel; rel = rel->input) {
        if (rel->condition && expr_noise(w, rel->condition))
            doubt(w, "a condition rests on an approximate or arbitrary value, or on the order of tied rows");
        if (rel->kind == REL_LIMIT) check_limit(w, rel, top_order);
        if (rel->kind == REL_JOIN) check_rows(w, rel->join.right, NULL);
        if (rel->kind == REL_SET)
            vec_each (side, rel->set.sides) check_rows(w, side->query.rel, NULL);
        if (rel->kind == REL_AGGREGATE)
            vec_each (key, rel->group.keys)
                if (expr_noise(w, *key)) doubt(w, "it groups by an approximate or arbitrary value");
        if (rel->kind != REL_PROJECT && rel->kind != REL_LIMIT && rel->kind != REL_WINDOW) top_order = NULL;
    }
}

static size_t column_of_key(const Query *query, const Expr *key) {
    size_t i = 0;
    while (i < query->outputs.count &&
           !(key->kind == EXPR_VAR && is_column(query->outputs.items[i].expr, key->var)))
        i++;
    return i;
}

const Noise *noise_of(Compiler *c, const Query *query) {
    static const SortKey unsorted;
    const Rel *rel = query->rel;
    unsigned *columns = arena_array(c->arena, unsigned, query->outputs.count);
    Noise *noise = arena_new(c->arena, Noise);
    *noise = (Noise){columns, .is_sorted = rel->order.count, .limit = NO_LIMIT};
    Walk w = {c, noise, ++c->serial};
    for (size_t i = 0; i < query->outputs.count; i++)
        columns[i] = expr_noise(&w, query->outputs.items[i].expr);
    check_rows(&w, rel, noise->is_sorted ? rel->order.items : &unsorted);
    vec_each (key, rel->order) {
        size_t column = column_of_key(query, key->expr);
        if (!(key->expr->has & HAS_COLUMN)) continue;
        noise->has_other_keys |= column == query->outputs.count || columns[column];
        if (!noise->has_other_keys) vec_push(c->arena, &noise->sort_columns, column);
    }
    while (rel->kind == REL_LIMIT) rel = rel->input;
    noise->has_no_ties = noise->is_sorted && has_no_ties(rel, NULL, 0);
    return noise;
}
