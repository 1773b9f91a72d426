#include <stdlib.h>

#include "rewrite/syntax/printer.h"

void put_table_name(Printer *p, const char *database, const char *name) {
    if (database) write_quoted_name(&p->out, database);
    if (database && name) put(p, ".");
    if (name) write_quoted_name(&p->out, name);
}

void put_subquery(Printer *p, const AstQuery *query) {
    put(p, "(");
    p->indent++;
    put_soft_break(p);
    put_query(p, query);
    p->indent--;
    put_soft_break(p);
    put(p, ")");
}

void put_order(Printer *p, const AstOrder *order) {
    if (order->expr)
        put_expression(p, order->expr);
    else
        put(p, "ALL");
    put(p, order->descending ? " DESC" : " ASC");
    if (order->nulls_first) put(p, " NULLS FIRST");
    if (order->collation) buf_printf(&p->out, " COLLATE %s", quoted_string(p->arena, order->collation));
    if (order->with_fill) put(p, " WITH FILL");
    put_after(p, " FROM ", order->fill_from);
    put_after(p, " TO ", order->fill_to);
    put_after(p, " STEP ", order->fill_step);
    put_after(p, " STALENESS ", order->fill_staleness);
}

static bool is_bare_value(const char *value) {
    char *end;
    (void)strtod(value, &end);
    return (*value && !*end && strchr("-0123456789", *value)) || strcmp(value, "true") == 0 ||
           strcmp(value, "false") == 0;
}

void put_settings(Printer *p, SettingChanges settings) {
    if (settings.count) put_break(p);
    vec_each (setting, settings) {
        const char *value = !setting->value                 ? "DEFAULT"
                            : is_bare_value(setting->value) ? setting->value
                                                            : quoted_string(p->arena, setting->value);
        buf_printf(&p->out, "%s%s = %s", setting == settings.items ? "SETTINGS " : ", ",
                   quoted_name(p->arena, setting->name), value);
    }
}

/* Starts item `index` of a clause: a lone item follows its keyword, and several get a line each. */
static void start_item(Printer *p, size_t index, size_t count) {
    if (index) put(p, ",");
    if (count == 1) return put(p, " ");
    p->indent++;
    put_break(p);
    p->indent--;
}

static void put_items(Printer *p, AstList list) {
    for (size_t i = 0; i < list.count; i++) {
        start_item(p, i, list.count);
        p->indent++;
        put_expression(p, list.items[i]);
        p->indent--;
    }
}

static void put_keyword(Printer *p, const char *keyword) {
    put_break(p);
    put(p, keyword);
}

static void put_column_aliases(Printer *p, NameList names) {
    if (!names.count) return;
    put(p, "(");
    put_names(p, names, ", ");
    put(p, ")");
}

static bool is_named_query(const Printer *p, const char *name) {
    vec_each (known, p->named_queries)
        if (strcmp(*known, name) == 0) return true;
    return false;
}

static void put_source(Printer *p, const AstSource *source) {
    if (source->subquery) {
        put_break(p);
        put_subquery(p, source->subquery);
    } else if (source->function) {
        put_after(p, " ", source->function);
    } else {
        const AstTableName *table = &source->table;
        put(p, " ");
        put_table_name(
            p, table->database || is_named_query(p, table->name) ? table->database : p->style.database,
            table->name);
    }
    if (source->alias) buf_printf(&p->out, " AS %s", quoted_name(p->arena, source->alias));
    put_column_aliases(p, source->column_aliases);
    if (source->final) put_keyword(p, "FINAL");
    if (source->has_sample) put_keyword(p, arena_printf(p->arena, "SAMPLE %.17g", source->sample));
    if (source->sample_offset > 0) buf_printf(&p->out, " OFFSET %.17g", source->sample_offset);
}

static void put_join(Printer *p, const AstJoin *join) {
    static const char *const strictness[] = {"", "ALL ", "ANY ", "ASOF ", "SEMI ", "ANTI "};
    static const char *const kinds[] = {"INNER", "LEFT", "RIGHT", "FULL OUTER", "CROSS", "PASTE"};
    if (join->arrays.count) {
        put_keyword(p, join->kind == JOIN_LEFT ? "LEFT ARRAY JOIN" : "ARRAY JOIN");
        return put_items(p, join->arrays);
    }
    put_keyword(p, join->natural ? "NATURAL " : "");
    buf_printf(&p->out, "%s%s JOIN", strictness[join->strictness], kinds[join->kind]);
    put_source(p, &join->source);
    put_after(p, " ON ", join->on);
    if (join->using.count) put(p, " USING (");
    put_list(p, join->using);
    if (join->using.count) put(p, ")");
}

/* Each named query sees all the others, and itself only if it is recursive. */
static void put_with(Printer *p, const AstSelect *select) {
    size_t first = p->named_queries.count;
    vec_each (with, select->with) vec_push(p->arena, &p->named_queries, with->query ? with->name : "");
    put(p, select->recursive ? "WITH RECURSIVE" : "WITH");
    for (size_t i = 0; i < select->with.count; i++) {
        const AstWith *with = &select->with.items[i];
        start_item(p, i, select->with.count);
        put_after(p, "", with->expr);
        if (!with->query) continue;
        write_quoted_name(&p->out, with->name);
        put_column_aliases(p, with->column_aliases);
        if (!select->recursive) p->named_queries.items[first + i] = "";
        put(p, " AS");
        p->indent++;
        put_break(p);
        put_subquery(p, with->query);
        p->indent--;
        p->named_queries.items[first + i] = with->name;
    }
    put_break(p);
}

static void put_grouping(Printer *p, const AstSelect *select) {
    if (select->grouping == GROUPING_ALL) put_keyword(p, "GROUP BY ALL");
    if (select->group_by.count) put_keyword(p, "GROUP BY");
    put_items(p, select->group_by);
    if (select->grouping == GROUPING_SETS) {
        put_keyword(p, "GROUP BY GROUPING SETS (");
        vec_each (set, select->grouping_sets) {
            put(p, set == select->grouping_sets.items ? "(" : ", (");
            put_list(p, *set);
            put(p, ")");
        }
        put(p, ")");
    }
    p->indent++;
    if (select->grouping == GROUPING_ROLLUP) put_keyword(p, "WITH ROLLUP");
    if (select->grouping == GROUPING_CUBE) put_keyword(p, "WITH CUBE");
    if (select->with_totals) put_keyword(p, "WITH TOTALS");
    p->indent--;
}

static void put_ordering(Printer *p, const AstSelect *select) {
    if (select->order_by.count) put_keyword(p, "ORDER BY");
    for (size_t i = 0; i < select->order_by.count; i++) {
        start_item(p, i, select->order_by.count);
        put_order(p, &select->order_by.items[i]);
    }
    if (select->has_interpolate) put_keyword(p, "INTERPOLATE");
    vec_each (item, select->interpolate) {
        buf_printf(&p->out, "%s%s", item == select->interpolate.items ? " (" : ", ",
                   quoted_name(p->arena, item->column));
        put_after(p, " AS ", item->expr);
    }
    if (select->interpolate.count) put(p, ")");
}

static void put_limit(Printer *p, const Ast *offset, const Ast *count) {
    if (!count) return put_clause(p, "OFFSET ", offset);
    put_clause(p, "LIMIT ", offset ? offset : count);
    if (offset) put_after(p, ", ", count);
}

static void put_select(Printer *p, const AstSelect *select) {
    if (select->with.count) put_with(p, select);
    put(p, select->distinct ? "SELECT DISTINCT" : "SELECT");
    put_items(p, select->columns);
    if (select->from) {
        put_keyword(p, "FROM");
        put_source(p, select->from);
    }
    vec_each (join, select->joins) put_join(p, join);
    put_clause(p, "PREWHERE ", select->prewhere);
    put_clause(p, "WHERE ", select->where);
    put_grouping(p, select);
    put_clause(p, "HAVING ", select->having);
    vec_each (window, select->windows) {
        if (window == select->windows.items)
            put_keyword(p, "WINDOW ");
        else
            put(p, ", ");
        buf_printf(&p->out, "%s AS ", quoted_name(p->arena, (*window)->name));
        put_window(p, *window);
    }
    put_clause(p, "QUALIFY ", select->qualify);
    put_ordering(p, select);
    put_limit(p, select->limit_by_offset, select->limit_by_count);
    if (select->limit_by.count) put(p, " BY");
    put_items(p, select->limit_by);
    put_limit(p, select->offset, select->limit);
    if (select->with_ties) put(p, " WITH TIES");
    put_settings(p, select->settings);
}

/* The WITH of a set operation's first side reaches the other sides too. */
static void put_sides(Printer *p, const AstQuery *query) {
    static const char *const operators[] = {NULL, "UNION", "EXCEPT", "INTERSECT"}, *const modes[] = {
                                                                                       "", " ALL",
                                                                                       " DISTINCT"};
    if (query->kind == QUERY_SELECT) return put_select(p, query->select);
    vec_each (side, query->sides) {
        if (side != query->sides.items) {
            put_keyword(p, operators[query->kind]);
            put(p, modes[query->mode]);
            put_break(p);
        }
        if ((*side)->parenthesized)
            put_subquery(p, *side);
        else if (side == query->sides.items)
            put_sides(p, *side);
        else
            put_query(p, *side);
    }
}

void put_query(Printer *p, const AstQuery *query) {
    size_t in_scope = p->named_queries.count;
    put_sides(p, query);
    p->named_queries.count = in_scope;
}

const char *query_text(Arena *arena, const AstQuery *query, PrintStyle style) {
    Printer p = {.arena = arena, .style = style};
    put_query(&p, query);
    return buf_finish(&p.out, arena);
}
