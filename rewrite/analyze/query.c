/* Queries made of several SELECTs: set operations and common tables. */
#include "rewrite/analyze/scope.h"
#include "rewrite/lower/constructs.h"
#include "rewrite/syntax/build.h"

enum { RECURSION_WIDENINGS_MAX = 10 };

static const AstSelect *first_select(const AstQuery *query) {
    while (query->kind != QUERY_SELECT) query = query->sides.items[0];
    return query->select;
}

static const char *default_mode(const Compiler *c, QueryKind kind) {
    const Settings *settings = c->settings;
    return kind == QUERY_UNION    ? settings->union_default_mode
           : kind == QUERY_EXCEPT ? settings->except_default_mode
                                  : settings->intersect_default_mode;
}

const AstQuery *with_standard_union(Compiler *c, const AstQuery *query) {
    if (query->kind != QUERY_UNION || query->mode != SET_UNSAID || *default_mode(c, QUERY_UNION))
        return query;
    const AstQuery *last = query->sides.items[query->sides.count - 1];
    if (last->kind != QUERY_SELECT || last->parenthesized) return query;
    const AstSelect *tail = last->select;
    if (!tail->order_by.count && !tail->limit && !tail->offset) return query;

    AstQuery *inner = arena_copy(c->arena, query, sizeof *query),
             *side = arena_copy(c->arena, last, sizeof *last);
    inner->sides.items = arena_copy(c->arena, query->sides.items, query->sides.count * sizeof(AstQuery *));
    inner->sides.items[query->sides.count - 1] = side;
    side->select = arena_copy(c->arena, tail, sizeof *tail);
    side->select->order_by = (AstOrderList){0};
    side->select->limit = side->select->offset = NULL;

    AstSource *source = arena_new(c->arena, AstSource);
    source->subquery = inner;
    AstQuery *outer = ast_select(c->arena, (AstList){0}, source);
    outer->select->order_by = tail->order_by;
    outer->select->limit = tail->limit;
    outer->select->offset = tail->offset;
    outer->select->with_ties = tail->with_ties;
    return outer;
}

/* The first side's WITH holds for the others too. */
static Query analyze_side(Compiler *c, Scope *scope, const AstQuery *set, size_t index) {
    Scope *outer = scope_new(c, scope);
    if (index) declare_with(c, outer, first_select(set));
    Scope *own = scope_new(c, outer);
    own->is_result = scope->is_result;
    return analyze_query(c, own, set->sides.items[index]);
}

static Query analyze_set(Compiler *c, Scope *scope, const AstQuery *set) {
    Queries sides = {0};
    for (size_t i = 0; i < set->sides.count; i++) vec_push(c->arena, &sides, analyze_side(c, scope, set, i));
    if (failed(c)) return (Query){0};
    c->position = set->position;
    bool distinct =
        set->mode == SET_UNSAID ? strcmp(default_mode(c, set->kind), "ALL") != 0 : set->mode == SET_DISTINCT;
    return set_operation(c, set->kind, distinct, sides);
}

Query analyze_query(Compiler *c, Scope *scope, const AstQuery *ast) {
    Query query = {0};
    if (descend(c)) {
        ast = with_standard_union(c, ast);
        query = ast->kind == QUERY_SELECT ? analyze_select(c, scope, ast->select, SELECT_NESTED).query
                                          : analyze_set(c, scope, ast);
        ascend(c);
    }
    if (query.rel && query.outputs.items && !failed(c)) return query;
    query = (Query){rel_new(c, REL_ONE_ROW, NULL)};
    vec_push(c->arena, &query.outputs, (Output){"", failure(c)});
    return query;
}

static Scope *scope_for(Compiler *c, const CommonTable *table) {
    Scope *scope = scope_new(c, table->scope);
    scope->is_in_from = true;
    return scope;
}

static Query renamed(Compiler *c, Query query, NameList names) {
    if (names.count && names.count != query.outputs.count)
        fail(c, CH_BAD_ARGUMENTS, "The number of aliases does not match the number of columns");
    for (size_t i = 0; i < names.count && !failed(c); i++) query.outputs.items[i].name = names.items[i];
    return query;
}

static Query reference_to(Compiler *c, Rel *set) {
    Query query = {rel_new(c, REL_REFERENCE, NULL)};
    query.rel->referred = set;
    query.rel->one_row = set->one_row;
    vec_each (each, set->set.columns) {
        const Var *column = (*each)->var;
        vec_push(c->arena, &query.outputs,
                 (Output){column->name, rel_column(c, query.rel, column->name, column->type, column->index)});
    }
    return query;
}

static bool same_types(Header a, Header b) {
    for (size_t i = 0; i < a.count; i++)
        if (!type_equal(a.items[i].type, b.items[i].type)) return false;
    return true;
}

/* The columns are widened until the recursive sides give nothing wider, as ClickHouse does. */
static Query analyze_recursion(Compiler *c, CommonTable *table) {
    const AstQuery *ast = table->with->query;
    Query first = renamed(c, analyze_side(c, scope_for(c, table), ast, 0), table->with->column_aliases),
          whole = first;
    Queries sides = {&first, 1};
    Header columns = common_columns(c, sides);
    for (int round = 0; round < RECURSION_WIDENINGS_MAX && !failed(c); round++) {
        whole = set_of_types(c, QUERY_UNION, false, columns);
        table->set = whole.rel;
        table->was_read = false;
        sides = (Queries){&first, 1};
        for (size_t i = 1; i < ast->sides.count; i++)
            vec_push(c->arena, &sides, analyze_side(c, scope_for(c, table), ast, i));
        table->set = NULL;
        Header wider = common_columns(c, sides);
        if (failed(c) || same_types(wider, columns)) break;
        columns = wider;
    }
    if (failed(c)) return first;
    vec_each (side, sides) add_set_side(c, whole.rel, *side);
    whole.rel->set.recursive = table->was_read;
    if (table->was_read && (!c->dialect->has_recursion || sides.count > 2))
        refuse(c, "This WITH RECURSIVE is not supported on %s", c->dialect->title);
    return whole;
}

/* Groups are worth computing once. Rows are not: the backend would store them, and push no filter into them.
 */
static bool is_worth_sharing(const Rel *rel) {
    if (rel->order.count) return false;
    while (rel->input && rel->kind != REL_AGGREGATE) rel = rel->input;
    return rel->kind == REL_AGGREGATE;
}

static Rel *share(Compiler *c, Query query, const char *name) {
    Rel *set = set_operation(c, QUERY_UNION, false, (Queries){&query, 1, 1}).rel;
    set->alias = name;
    set->one_row = query.rel->one_row;
    vec_push(c->arena, c->shared_tables, set);
    return set;
}

Query analyze_common_table(Compiler *c, CommonTable *table) {
    table->was_read = true;
    if (table->set) return reference_to(c, table->set);
    if (table->shared) {
        c->subqueries += table->subqueries;
        return reference_to(c, table->shared);
    }
    const AstQuery *ast = table->with->query;
    unsigned subqueries = c->subqueries++;
    bool is_recursive = table->is_recursive && ast->kind == QUERY_UNION && ast->mode == SET_ALL;
    Scope *scope = scope_for(c, table);
    const Settings *of_reader = c->settings;
    c->settings = table->settings;
    table->in_progress = true;
    Query query = is_recursive ? analyze_recursion(c, table)
                               : renamed(c, analyze_query(c, scope, ast), table->with->column_aliases);
    table->in_progress = false;
    c->settings = of_reader;
    if (failed(c) || !c->shared_tables || table->is_recursive || scope->is_correlated ||
        !is_worth_sharing(query.rel))
        return query;
    table->shared = share(c, query, table->with->name);
    table->subqueries = c->subqueries - subqueries;
    return reference_to(c, table->shared);
}
