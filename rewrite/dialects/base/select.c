/* Merging operators into SELECTs. */
#include "rewrite/dialects/base/select.h"

#include "rewrite/lower/sql.h"

/* A computed column lighter than this is repeated where it is used, rather than given a subquery. */
enum { INLINE_WEIGHT = 150 };

const char *quoted(Emitter *e, const char *name) {
    Buf text = {0};
    e->c->dialect->write_name(&text, name);
    return buf_finish(&text, e->c->arena);
}

/* Names that start with an underscore are kept for templates and loops. */
static bool is_usable(const Emitter *e, const char *name) {
    size_t length = name ? strlen(name) : 0;
    if (!length || length + strlen("_99999") > e->c->dialect->name_length_max || name[0] == '_') return false;
    for (size_t i = 0; i < length; i++)
        if (name[i] < ' ' || name[i] > '~' || name[i] == '`') return false;
    return name[length - 1] != ' ';
}

const char *unique_name(Emitter *e, NameMap *taken, const char *name) {
    Arena *arena = e->c->arena;
    if (!is_usable(e, name)) name = "c";
    taken->ignores_case = true;
    unsigned *uses = name_map_get(taken, name);
    const char *free_name = name;
    while (uses && name_map_get(taken, free_name))
        free_name = arena_printf(arena, "%s_%u", name, ++*uses + 1);
    name_map_put(arena, taken, free_name, arena_new(arena, unsigned));
    return quoted(e, free_name);
}

const char *set_column_name(Emitter *e, const Rel *set, size_t index) {
    const char *name = set->parts.items[index]->name;
    return quoted(e, arena_printf(e->c->arena, "%s_%zu", is_usable(e, name) ? name : "c", index + 1));
}

static void place(Emitter *e, Var *var, Select *select, const char *alias, const char *name) {
    var->placement = arena_new(e->c->arena, Placement);
    var->placement->select = select;
    if (!alias) return;
    char *text = arena_alloc(e->c->arena, strlen(alias) + strlen(".") + strlen(name) + 1);
    stpcpy(stpcpy(stpcpy(text, alias), "."), name);
    var->placement->text = text;
}

static void place_computed(Emitter *e, const Rel *rel, Select *select) {
    vec_each (part, rel->parts) place(e, *part, select, NULL, NULL);
}

static const char *source_column_name(Emitter *e, const Rel *rel, const Var *part, NameMap *taken) {
    if (rel->kind == REL_SET) return set_column_name(e, rel, part->index);
    if (rel->kind == REL_REFERENCE) return set_column_name(e, rel->referred, part->index);
    return rel->kind == REL_UNNEST ? unique_name(e, taken, part->name) : quoted(e, part->name);
}

static Select *add_source(Emitter *e, Select *select, Rel *rel, const char *name) {
    Source source = {rel, .alias = unique_name(e, &e->aliases, rel->alias ? rel->alias : name),
                     .join = JOIN_CROSS};
    NameMap taken = {0};
    vec_each (part, rel->parts)
        place(e, *part, select, source.alias, source_column_name(e, rel, *part, &taken));
    vec_push(e->c->arena, &select->sources, source);
    return select;
}

static Select *select_new(Emitter *e) {
    return arena_new(e->c->arena, Select);
}

static Source as_subquery(Emitter *e, Select *inner, Select *outer, const char *name) {
    inner->outer = outer;
    inner->alias = unique_name(e, &e->aliases, name ? name : "t");
    return (Source){.subquery = inner, .alias = inner->alias, .join = JOIN_CROSS};
}

Select *select_around(Emitter *e, Select *inner, const char *name) {
    Select *outer = select_new(e);
    vec_push(e->c->arena, &outer->sources, as_subquery(e, inner, outer, name));
    return outer;
}

/* Inside a subquery or a lambda, an aggregate or a window call would run over that instead. */
static bool needs_plain_columns(const Expr *expr) {
    return expr->has & HAS_INNER_SCOPE || expr->weight > BINDING_WEIGHT;
}

Select *select_for(Emitter *e, Select *select, const Expr *expr) {
    bool has_calls = select->aggregate || select->has_windows;
    if (e->keeps_flat && !(expr->has & HAS_INNER_SCOPE)) return select;
    return has_calls && needs_plain_columns(expr) ? select_around(e, select, NULL) : select;
}

/* StarRocks takes no grouping() in ORDER BY, not even by its alias. */
Select *select_for_order(Emitter *e, Select *select, SortKeys order) {
    bool has_sets = select->aggregate && select->aggregate->group.sets.count;
    if (has_sets && order.count && !select->limit && e->c->dialect->sorts_sets_outside)
        return select_around(e, select, NULL);
    vec_each (key, order) select = select_for(e, select, key->expr);
    return select;
}

/* A SELECT that only reads and filters rows, so that any operator can still be merged into it. */
static Select *open_select(Emitter *e, Rel *rel) {
    Select *select = select_of(e, rel);
    bool is_open = !select->aggregate && !select->has_windows && !select->limit && !select->is_finished;
    return is_open ? select : select_around(e, select, rel->alias);
}

static Select *select_of_join(Emitter *e, Rel *rel) {
    JoinKind kind = rel->join.kind;
    Select *left = open_select(e, rel->input), *right = select_of(e, rel->join.right);
    bool nulls_left = kind == JOIN_RIGHT || kind == JOIN_FULL;
    if (!left->sources.count || (nulls_left && (left->where.count || left->has_computed)))
        left = select_around(e, left, rel->input->alias);

    bool is_bare = right->sources.count == 1 && !right->where.count && !right->has_computed &&
                   !right->aggregate && !right->has_windows && !right->limit && right->sources.items[0].rel &&
                   right->sources.items[0].rel->kind != REL_UNNEST;
    Source source = is_bare ? right->sources.items[0] : as_subquery(e, right, left, rel->join.right->alias);
    if (is_bare) right->merged_into = left;
    source.join = kind;
    source.on = rel->condition;
    vec_push(e->c->arena, &left->sources, source);
    return left;
}

static Select *select_of_unnest(Emitter *e, Rel *rel) {
    Select *select = open_select(e, rel->input);
    bool follows_join = false;
    vec_each (source, select->sources)
        follows_join |= source != select->sources.items && !(source->rel && source->rel->kind == REL_UNNEST);
    if (follows_join && !e->c->dialect->unnests_several) select = select_around(e, select, NULL);
    return add_source(e, select, rel, "a");
}

static Select *select_of_filter(Emitter *e, Rel *rel) {
    Select *select = select_of(e, rel->input);
    if (select->has_windows || select->limit || select->is_finished)
        select = select_around(e, select, rel->input->alias);
    select = select_for(e, select, rel->condition);
    vec_push(e->c->arena, select->aggregate ? &select->having : &select->where, rel->condition);
    return select;
}

static Select *select_of_projection(Emitter *e, Rel *rel) {
    Select *select = select_of(e, rel->input);
    bool computes = false, is_heavy = false;
    vec_each (part, rel->parts) {
        const Expr *definition = (*part)->definition;
        if (definition->kind == EXPR_VAR) continue;
        if (select->is_finished) select = select_around(e, select, rel->input->alias);
        select = select_for(e, select, definition);
        computes = true;
        is_heavy |= definition->weight > INLINE_WEIGHT || definition->has & HAS_VOLATILE;
    }
    place_computed(e, rel, select);
    select->has_computed |= computes;
    select->is_finished |= !e->keeps_flat && (is_heavy || (rel->ends_select && select->has_computed));
    return select;
}

static Select *select_of_aggregate(Emitter *e, Rel *rel) {
    Select *select = open_select(e, rel->input);
    /* Grouping sets tell their keys apart only as distinct columns of a subquery. */
    if (rel->group.sets.count) select = select_around(e, select, NULL);
    select->aggregate = rel;
    place_computed(e, rel, select);
    return select;
}

static Select *select_of_window(Emitter *e, Rel *rel) {
    Select *select = select_of(e, rel->input);
    if (!rel->parts.count) return select;
    if (select->has_windows || select->limit || select->is_finished)
        select = select_around(e, select, rel->input->alias);
    vec_each (part, rel->parts) select = select_for(e, select, (*part)->definition);
    select->has_windows = true;
    place_computed(e, rel, select);
    return select;
}

static Select *select_of_limit(Emitter *e, Rel *rel) {
    Select *select = select_of(e, rel->input);
    if (select->limit) select = select_around(e, select, rel->input->alias);
    select = select_for_order(e, select, rel->lowered_order);
    select->order = rel->lowered_order;
    select->limit = rel;
    return select;
}

static Select *select_of_operator(Emitter *e, Rel *rel) {
    switch (rel->kind) {
    case REL_ONE_ROW: break;
    case REL_SCAN: return add_source(e, select_new(e), rel, rel->scan.table->name);
    case REL_SERIES: return add_source(e, select_new(e), rel, "numbers");
    case REL_SET: return add_source(e, select_new(e), rel, "u");
    case REL_REFERENCE: return add_source(e, select_new(e), rel, "with");
    case REL_UNNEST: return select_of_unnest(e, rel);
    case REL_JOIN: return select_of_join(e, rel);
    case REL_FILTER: return select_of_filter(e, rel);
    case REL_PROJECT: return select_of_projection(e, rel);
    case REL_AGGREGATE: return select_of_aggregate(e, rel);
    case REL_WINDOW: return select_of_window(e, rel);
    case REL_LIMIT: return select_of_limit(e, rel);
    }
    return select_new(e);
}

Select *select_of(Emitter *e, Rel *rel) {
    if (!descend(e->c)) return select_new(e);
    Select *select = select_of_operator(e, rel);
    ascend(e->c);
    return select;
}
