/* Printing SELECTs. FROM is printed last, because the other clauses decide what its subqueries must list. */
#include <inttypes.h>

#include "rewrite/dialects/base/select.h"
#include "rewrite/dialects/ddl.h"
#include "rewrite/lower/lower.h"

static void print_select(Emitter *e, Buf *out, Select *select);

static void new_line(const Emitter *e, Buf *out, unsigned extra) {
    bool is_pretty = e->c->request->pretty;
    size_t spaces = is_pretty ? 2 * (e->indent + extra) : 1;
    if (is_pretty) buf_byte(out, '\n');
    memset(buf_reserve(out, spaces), ' ', spaces);
    out->len += spaces;
}

static void print_alias(Buf *out, const char *alias) {
    buf_text(out, " AS ");
    buf_text(out, alias);
}

static void start_clause(const Emitter *e, Buf *out, const char *words) {
    new_line(e, out, 0);
    buf_text(out, words);
}

static void open_parenthesis(Emitter *e, Buf *out) {
    buf_byte(out, '(');
    e->indent++;
    if (e->c->request->pretty) new_line(e, out, 0);
}

static void close_parenthesis(Emitter *e, Buf *out) {
    e->indent--;
    if (e->c->request->pretty) new_line(e, out, 0);
    buf_byte(out, ')');
}

static void print_nested(Emitter *e, Buf *out, Select *select) {
    open_parenthesis(e, out);
    print_select(e, out, select);
    close_parenthesis(e, out);
}

/* What a column stands for in the SELECT that is being printed, past any renaming. */
static const Expr *underlying(const Select *select, const Expr *expr) {
    while (true) {
        if (expr->kind == EXPR_SQL && expr->count == 1 && !expr->sql.pieces[0].len &&
            !expr->sql.pieces[1].len)
            expr = expr->args[0];
        else if (expr->kind == EXPR_VAR && home_of(expr->var) == select && !expr->var->placement->text)
            expr = expr->var->definition;
        else
            return expr;
    }
}

/* ---- FROM ---- */

static Select *select_with(Emitter *e, Rel *rel, Expr *const *columns, size_t count, const Rel *names) {
    Select *select = select_of(e, rel);
    for (size_t i = 0; i < count; i++) select = select_for(e, select, columns[i]);
    for (size_t i = 0; i < count; i++)
        vec_push(e->c->arena, &select->items,
                 (SelectItem){names ? set_column_name(e, names, i) : NULL, columns[i]});
    return select;
}

static void print_column_names(Emitter *e, Buf *out, const Rel *set) {
    for (size_t i = 0; i < set->parts.count; i++)
        buf_printf(out, "%s%s", i ? ", " : "(", set_column_name(e, set, i));
    buf_byte(out, ')');
}

static bool is_literal_rows(const Emitter *e, const Rel *set) {
    bool is_literal =
        e->c->dialect->has_values && set->set.kind == QUERY_UNION && !set->set.distinct && set->parts.count;
    vec_each (side, set->set.sides) is_literal &= side->query.rel->kind == REL_ONE_ROW;
    return is_literal;
}

static void print_literal_rows(Emitter *e, Buf *out, const Source *source) {
    buf_text(out, "(VALUES ");
    vec_each (side, source->rel->set.sides) {
        if (side != source->rel->set.sides.items) buf_text(out, ", ");
        vec_each (part, side->parts) {
            buf_text(out, part == side->parts.items ? "(" : ", ");
            print_expr(e, out, *part, BINDS_NOTHING);
        }
        buf_byte(out, ')');
    }
    buf_printf(out, ") AS %s", source->alias);
    print_column_names(e, out, source->rel);
}

static void print_sides(Emitter *e, Buf *out, const Rel *set) {
    const char *word = set->set.kind == QUERY_UNION    ? "UNION"
                       : set->set.kind == QUERY_EXCEPT ? "EXCEPT"
                                                       : "INTERSECT";
    open_parenthesis(e, out);
    vec_each (side, set->set.sides) {
        bool is_first = side == set->set.sides.items;
        if (!is_first) {
            start_clause(e, out, word);
            if (!set->set.distinct) buf_text(out, " ALL");
            new_line(e, out, 0);
        }
        Select *select =
            select_with(e, side->query.rel, side->parts.items, side->parts.count, is_first ? set : NULL);
        (select->limit ? print_nested : print_select)(e, out, select);
    }
    close_parenthesis(e, out);
}

static void print_set(Emitter *e, Buf *out, const Source *source) {
    const Rel *set = source->rel;
    if (is_literal_rows(e, set)) {
        print_literal_rows(e, out, source);
        return;
    }
    if (set->set.recursive) {
        const char *name = unique_name(e, &e->aliases, "recursion");
        vec_push(e->c->arena, &e->named_sets, (struct NamedSet){set, name});
        buf_printf(out, "(WITH RECURSIVE %s AS ", name);
        print_sides(e, out, set);
        buf_printf(out, " SELECT * FROM %s)", name);
        e->named_sets.count--;
    } else {
        print_sides(e, out, set);
    }
    print_alias(out, source->alias);
}

static void print_gathered(Emitter *e, Buf *out, const Source *source) {
    Compiler *c = e->c;
    const Rel *scan = source->rel;
    NameList columns = {0}, filters = {0};
    vec_each (part, scan->parts) vec_push(c->arena, &columns, (*part)->placement->text);
    vec_each (test, scan->scan.filters) vec_push(c->arena, &filters, expr_text(e, *test, BINDS_AND));
    const char *table = sql_table(c->arena, c->dialect, scan->scan.table);
    const char *rows =
        arena_printf(c->arena, "SELECT %s FROM %s AS %s WHERE %s", sql_list(c->arena, columns, ", "), table,
                     source->alias, filters.count ? sql_list(c->arena, filters, " AND ") : "TRUE");
    buf_printf(out, "%s AS %s", c->dialect->gather(c, table, rows), source->alias);
}

static void print_source(Emitter *e, Buf *out, const Source *source) {
    const Rel *rel = source->rel;
    if (source->subquery) {
        print_nested(e, out, source->subquery);
        print_alias(out, source->alias);
    } else if (rel->kind == REL_SET) {
        print_set(e, out, source);
    } else if (rel->kind == REL_SERIES) {
        e->c->dialect->write_series(out, rel->series_count, source->alias);
    } else if (rel->kind == REL_REFERENCE) {
        vec_each (named, e->named_sets)
            if (named->set == rel->referred) buf_printf(out, "%s AS %s", named->name, source->alias);
    } else if (e->c->request->gathers_shards && e->c->dialect->gather) {
        print_gathered(e, out, source);
    } else {
        const Table *table = rel->scan.table;
        if (table->backend_schema) {
            e->c->dialect->write_name(out, table->backend_schema);
            buf_byte(out, '.');
        }
        e->c->dialect->write_name(out, table->backend_name);
        print_alias(out, source->alias);
    }
}

static const char *unnesting_text(Emitter *e, const Source *source, bool is_first) {
    Arena *arena = e->c->arena;
    Unnesting unnesting = {source->alias, .is_first = is_first};
    vec_each (each, source->rel->parts) {
        const Var *part = *each;
        const char *name = part->placement->text + strlen(source->alias) + strlen(".");
        if (!part->definition) {
            unnesting.index = name;
            continue;
        }
        vec_push(arena, &unnesting.arrays, expr_text(e, part->definition, BINDS_NOTHING));
        vec_push(arena, &unnesting.elements, name);
    }
    Buf text = {0};
    if (!e->c->dialect->write_unnesting)
        refuse(e->c, "ARRAY JOIN is not supported on %s", e->c->dialect->title);
    if (!failed(e->c)) e->c->dialect->write_unnesting(&text, &unnesting);
    return buf_finish(&text, arena);
}

static void print_from(Emitter *e, Buf *out, const Select *select) {
    static const char *const joins[] = {[JOIN_INNER] = "JOIN ",
                                        [JOIN_LEFT] = "LEFT JOIN ",
                                        [JOIN_RIGHT] = "RIGHT JOIN ",
                                        [JOIN_FULL] = "FULL JOIN ",
                                        [JOIN_CROSS] = "CROSS JOIN "};
    const char **texts = arena_array(e->c->arena, const char *, select->sources.count);
    for (size_t i = 0; i < select->sources.count; i++) {
        const Source *source = &select->sources.items[i];
        e->is_testing = source->on;
        if (source->on)
            texts[i] = expr_text(e, source->on, BINDS_NOTHING);
        else if (source->rel && source->rel->kind == REL_UNNEST)
            texts[i] = unnesting_text(e, source, i == 0);
    }
    for (size_t i = 0; i < select->sources.count; i++) {
        const Source *source = &select->sources.items[i];
        bool is_unnesting = texts[i] && !source->on;
        start_clause(e, out, i == 0 ? "FROM " : is_unnesting ? "" : joins[source->join]);
        if (!is_unnesting) print_source(e, out, source);
        if (source->on) buf_text(out, " ON ");
        if (texts[i]) buf_text(out, texts[i]);
    }
}

/* ---- The other clauses ---- */

/* The column that an item passes on, by its first name; or NULL. */
static const Var *origin_of(const SelectItem *item) {
    return item->expr->kind == EXPR_VAR && item->expr->var->placement ? first_name_of(item->expr->var) : NULL;
}

static void print_items(Emitter *e, Buf *out, const Select *select) {
    if (!select->items.count) buf_printf(out, " 1 AS %s", quoted(e, "one"));
    bool is_long = select->items.count > 1;
    for (size_t i = 0; i < select->items.count; i++) {
        const SelectItem *item = &select->items.items[i];
        if (i) buf_byte(out, ',');
        if (is_long)
            new_line(e, out, 1);
        else
            buf_byte(out, ' ');
        e->indent += is_long;
        e->only_names = select->outer && underlying(select, item->expr)->kind == EXPR_VAR;
        e->is_testing = origin_of(item) && origin_of(item)->placement->is_tested;
        print_expr(e, out, item->expr, BINDS_NOTHING);
        e->only_names = false;
        e->indent -= is_long;
        if (!item->name) continue;
        size_t length = strlen(item->name);
        bool has_that_name = underlying(select, item->expr)->kind == EXPR_VAR && out->len > length &&
                             out->data[out->len - length - 1] == '.' &&
                             !memcmp(out->data + out->len - length, item->name, length);
        if (!has_that_name) print_alias(out, item->name);
    }
}

static void print_conditions(Emitter *e, Buf *out, const char *clause, ExprList conditions) {
    e->is_testing = true;
    vec_each (condition, conditions) {
        new_line(e, out, condition != conditions.items);
        buf_text(out, condition == conditions.items ? clause : "AND ");
        size_t start = out->len;
        print_expr(e, out, *condition, BINDS_AND);
        add_excuse(e, out, start, EXCUSE_UNLESS_TRUE);
    }
    e->excuses.count = e->first_excuse;
    e->is_testing = false;
}

static void print_grouping_sets(Emitter *e, Buf *out, const Rel *aggregate) {
    start_clause(e, out, "GROUP BY GROUPING SETS (");
    vec_each (set, aggregate->group.part_sets) {
        buf_text(out, set == aggregate->group.part_sets.items ? "(" : ", (");
        vec_each (key, *set) {
            if (key != set->items) buf_text(out, ", ");
            print_expr(e, out, aggregate->parts.items[*key]->lowered, BINDS_NOTHING);
        }
        buf_byte(out, ')');
    }
    buf_byte(out, ')');
}

/* Returns whether it printed anything. A constant is left out: SQL would take it for a position. */
static bool print_group_by(Emitter *e, Buf *out, const Select *select) {
    const Rel *aggregate = select->aggregate;
    if (aggregate->group.part_sets.count) {
        print_grouping_sets(e, out, aggregate);
        return true;
    }
    bool any = false;
    for (size_t i = 0; i < aggregate->group.key_parts; i++) {
        Expr *key = aggregate->parts.items[i]->lowered;
        if (is_constant(underlying(select, key))) continue;
        if (any)
            buf_text(out, ", ");
        else
            start_clause(e, out, "GROUP BY ");
        e->only_names = true;
        print_expr(e, out, key, BINDS_NOTHING);
        e->only_names = false;
        any = true;
    }
    return any;
}

static void print_sort_key(Emitter *e, Buf *out, const Select *select, const SortKey *key) {
    const Expr *value = underlying(select, key->expr);
    const char *name = NULL;
    vec_each (item, select->items)
        if (value->kind != EXPR_VAR && item->name && underlying(select, item->expr) == value)
            name = item->name;
    if (name)
        buf_text(out, name);
    else
        print_expr(e, out, key->expr, BINDS_NOTHING);
    buf_text(out, direction_text(key));
}

/* The backend would put a subquery's costly column back into each of its uses. A fence stops that, but it
 * also stops filters from above on the other columns, which matter more. */
static bool needs_fence(const Select *select) {
    bool has_filter = false, is_tested = false, is_repeated = false;
    for (const Select *outer = select->outer; outer;
         outer = outer->aggregate || outer->limit ? NULL : outer->outer)
        has_filter |= outer->where.count > 0;
    vec_each (item, select->items) {
        const Var *var = origin_of(item);
        if (!var) continue;
        bool is_costly =
            home_of(var) == select && !var->placement->text && var->definition->weight > BINDING_WEIGHT;
        is_repeated |= is_costly && var->placement->uses > 1;
        is_tested |= !is_costly && var->placement->is_tested;
    }
    return select->outer && is_repeated && !(has_filter && is_tested);
}

static void print_order_and_limit(Emitter *e, Buf *out, const Select *select) {
    bool any = false;
    vec_each (key, select->order) {
        if (is_constant(underlying(select, key->expr))) continue;
        if (any)
            buf_text(out, ", ");
        else
            start_clause(e, out, "ORDER BY ");
        print_sort_key(e, out, select, key);
        any = true;
    }
    if (!select->limit && e->c->dialect->fence && needs_fence(select))
        start_clause(e, out, e->c->dialect->fence);
    if (!select->limit) return;
    uint64_t count = select->limit->limit.count, offset = select->limit->limit.offset;
    new_line(e, out, 0);
    if (count <= INT64_MAX)
        buf_printf(out, "LIMIT %" PRIu64, count);
    else
        buf_printf(out, "LIMIT %s", e->c->dialect->no_limit);
    if (offset) buf_printf(out, " OFFSET %" PRIu64, offset < INT64_MAX ? offset : INT64_MAX);
}

static void print_grouping(Emitter *e, Buf *out, const Select *select) {
    const Rel *aggregate = select->aggregate;
    bool has_keys = print_group_by(e, out, select);
    print_conditions(e, out, "HAVING ", select->having);
    /* Without keys SQL gives a row for no rows, and it aggregates at all only if it is shown an aggregate. */
    bool needs_rows = aggregate->group.needs_rows || (!has_keys && aggregate->group.keys.count);
    if (!needs_rows && (has_keys || select->printed_aggregate)) return;
    start_clause(e, out, select->having.count ? "AND " : "HAVING ");
    buf_text(out, needs_rows ? "count(*) > 0" : "count(*) >= 0");
}

static void print_select(Emitter *e, Buf *out, Select *select) {
    if (!descend(e->c)) return;
    const Select *around = e->current;
    e->current = select;
    select->is_printing = true;
    bool is_testing = e->is_testing;
    size_t first_excuse = e->first_excuse;
    e->first_excuse = e->excuses.count;
    Buf rest = {0};
    buf_text(out, "SELECT");
    print_items(e, out, select);
    print_conditions(e, &rest, "WHERE ", select->where);
    if (select->aggregate) print_grouping(e, &rest, select);
    print_order_and_limit(e, &rest, select);
    print_from(e, out, select);
    buf_str(out, buf_view(&rest));
    buf_free(&rest);
    select->is_printing = false;
    e->current = around;
    e->is_testing = is_testing;
    e->first_excuse = first_excuse;
    ascend(e->c);
}

static void print_query_of(Emitter *e, Buf *out, const Expr *subquery) {
    const Query *query = subquery->subquery.query;
    ExprList columns = {0};
    vec_each (output, query->outputs) vec_push(e->c->arena, &columns, output->expr);
    e->keeps_flat = subquery->has & HAS_INNER_SCOPE && !e->c->dialect->has_lateral;
    Select *select = select_with(e, query->rel, columns.items, columns.count, NULL);
    e->keeps_flat = false;
    print_nested(e, out, select);
}

static Scalar *find_scalar(const Emitter *e, const Expr *subquery) {
    vec_each (scalar, *e->scalars)
        if (scalar->expr->subquery.query == subquery->subquery.query) return scalar;
    return NULL;
}

void print_subquery(Emitter *e, Buf *out, const Expr *subquery) {
    enum { SCALARS_MAX = 100 };
    size_t shared = e->scalars ? e->c->shared_tables->count : 0; /* further sets are rounds of a recursion */
    bool may_move = e->scalars && subquery->subquery.kind == SUBQUERY_SCALAR &&
                    !(subquery->has & HAS_INNER_SCOPE) && e->named_sets.count == shared;
    Scalar *known = may_move ? find_scalar(e, subquery) : NULL;
    if (known && known->name) {
        buf_printf(out, "(SELECT * FROM %s)", known->name);
        return;
    }
    if (known) known->copies++;
    print_query_of(e, out, subquery);
    if (may_move && !known && e->scalars->count < SCALARS_MAX)
        vec_push(e->c->arena, e->scalars, (Scalar){subquery, 1});
}

static bool same_order(SortKeys a, SortKeys b) {
    bool same = a.count == b.count;
    for (size_t i = 0; same && i < a.count; i++)
        same = expr_equal(a.items[i].expr, b.items[i].expr) &&
               !memcmp(&a.items[i].direction, &b.items[i].direction, sizeof(Direction));
    return same;
}

static bool is_worth_sharing(const Scalar *scalar) {
    const Rel *rel = scalar->expr->subquery.query->rel;
    while (rel->input) rel = rel->input;
    return scalar->copies > 1 && rel->kind != REL_ONE_ROW;
}

static void print_with(Emitter *e, Buf *out, RelList sets, Scalars *scalars) {
    vec_each (set, sets) {
        const char *name = unique_name(e, &e->aliases, arena_printf(e->c->arena, "with_%s", (*set)->alias));
        buf_printf(out, "%s%s AS ", out->len ? ", " : "WITH ", name);
        print_sides(e, out, *set);
        vec_push(e->c->arena, &e->named_sets, (struct NamedSet){*set, name});
    }
    if (e->c->dialect->repeats_subqueries && !e->c->request->gathers_shards) e->scalars = scalars;
    for (size_t i = 0; i < scalars->count; i++) {
        if (!is_worth_sharing(&scalars->items[i])) continue;
        const char *name = unique_name(e, &e->aliases, "scalar");
        buf_printf(out, "%s%s AS ", out->len ? ", " : "WITH ", name);
        print_query_of(e, out, scalars->items[i].expr);
        scalars->items[i].name = name;
    }
    if (out->len) new_line(e, out, 0);
}

static const char *print_statement(Compiler *c, Rel *rel, Outputs outputs, SortKeys order, Scalars *scalars) {
    Emitter *e = &(Emitter){c};
    Buf out = {0};
    if (c->shared_tables) print_with(e, &out, *c->shared_tables, scalars);
    Select *select = select_of(e, rel);
    vec_each (output, outputs) select = select_for(e, select, output->expr);
    select = select_for_order(e, select, order);
    if (select->limit && order.count && !same_order(select->order, order))
        select = select_around(e, select, NULL);
    if (!select->limit) select->order = order;
    vec_each (output, outputs) {
        const char *name = output->is_exact_name ? quoted(e, output->name)
                                                 : unique_name(e, &select->item_names, output->name);
        vec_push(c->arena, &select->items, (SelectItem){name, output->expr});
    }
    print_select(e, &out, select);
    return buf_finish(&out, c->arena);
}

/* A guard or an alias repeats a scalar subquery, and each copy would read its table. That shows only in
 * printing, so such a statement is printed again, with the subquery in WITH. */
const char *emit_query(Compiler *c, Rel *rel, Outputs outputs, SortKeys order) {
    if (failed(c)) return NULL;
    Scalars scalars = {0};
    const char *sql = print_statement(c, rel, outputs, order, &scalars);
    bool has_copies = false;
    vec_each (scalar, scalars) has_copies |= is_worth_sharing(scalar);
    if (has_copies && !failed(c)) sql = print_statement(c, rel, outputs, order, &scalars);
    return failed(c) ? NULL : sql;
}
