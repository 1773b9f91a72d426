/* SELECT and the set operations. */
#include "rewrite/syntax/grammar.h"

static void parse_from(Parser *p, AstSelect *select);

bool at_query(Parser *p, size_t ahead) {
    if (at_any(p, ahead, "SELECT WITH") || at_ahead(p, ahead, "VALUES (")) return true;
    /* `from` is a column in (from, to) and (from + 1). */
    return at_ahead(p, ahead, "FROM") &&
           (at_ahead(p, ahead + 1, "(") ||
            (at_name(p, ahead + 1) && !at_any(p, ahead + 1, "AND OR AS IN IS NOT LIKE ILIKE BETWEEN FROM")));
}

AstTableName parse_table_name(Parser *p) {
    AstTableName table = {.position = here(p)};
    table.name = parse_name(p);
    if (take(p, ".")) {
        table.database = table.name;
        table.name = parse_name(p);
    }
    return table;
}

static double parse_real(Parser *p) {
    const Ast *number = at(p, "{") ? parse_parameter(p) : parse_number(p);
    if (number->kind == AST_LITERAL && type_is_float(number->literal.type)) return number->literal.value.real;
    if (number->kind == AST_LITERAL && type_is_integer(number->literal.type))
        return (double)number->literal.value.integer;
    expected(p, "a number");
    return 0;
}

/* ratio: number [/ number] */
static double parse_ratio(Parser *p) {
    double ratio = parse_real(p);
    return take(p, "/") ? ratio / parse_real(p) : ratio;
}

/* ( query ) | ( joined sources ) */
static AstQuery *parse_derived_table(Parser *p) {
    unsigned outer = enter(p);
    expect(p, "(");
    AstQuery *query;
    if (at(p, "(") || at_query(p, 0)) {
        query = parse_query(p);
    } else if (at(p, "EXPLAIN") || at(p, "DESCRIBE") || at(p, "SHOW")) {
        parser_fail(p, here(p), CH_NOT_IMPLEMENTED,
                    "Only SELECT is supported in a subquery: send the statement by itself");
        query = NULL;
    } else {
        query = ast_select(p->arena, (AstList){0}, NULL);
        parse_from(p, query->select);
        if (!query->select->joins.count) expected(p, "JOIN");
    }
    expect(p, ")");
    leave(p, outer);
    return query;
}

/* source: {table | function ( … ) | ( query )} [alias [( names )]] [FINAL] [SAMPLE ratio [OFFSET ratio]] */
AstSource parse_source(Parser *p) {
    AstSource source = {.position = here(p)};
    if (at(p, "VIEW (")) advance(p);
    if (at(p, "(")) {
        source.subquery = parse_derived_table(p);
    } else {
        AstTableName table = parse_table_name(p);
        if (take(p, "(")) {
            const char *name =
                table.database ? arena_printf(p->arena, "%s.%s", table.database, table.name) : table.name;
            source.function = placed(ast_call_list(p->arena, name, parse_arguments(p)), source.position);
        } else {
            source.table = table;
        }
    }
    source.alias = parse_alias(p, true);
    if (source.alias && at(p, "(")) source.column_aliases = parse_names(p);
    source.final = take(p, "FINAL");
    source.has_sample = take(p, "SAMPLE");
    if (source.has_sample) source.sample = parse_ratio(p);
    if (source.has_sample && take(p, "OFFSET")) source.sample_offset = parse_ratio(p);
    return source;
}

static JoinStrictness take_strictness(Parser *p) {
    if (take(p, "ANY")) return STRICTNESS_ANY;
    if (take(p, "ALL")) return STRICTNESS_ALL;
    if (take(p, "ASOF")) return STRICTNESS_ASOF;
    if (take(p, "SEMI")) return STRICTNESS_SEMI;
    return take(p, "ANTI") || take(p, "ONLY") ? STRICTNESS_ANTI : STRICTNESS_UNSAID;
}

static bool take_join_kind(Parser *p, JoinKind *kind) {
    static const char *const words[] = {
        [JOIN_INNER] = "INNER", [JOIN_LEFT] = "LEFT",   [JOIN_RIGHT] = "RIGHT",
        [JOIN_FULL] = "FULL",   [JOIN_CROSS] = "CROSS", [JOIN_PASTE] = "PASTE"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (take(p, words[i])) {
            *kind = (JoinKind)i;
            return true;
        }
    return false;
}

/* [GLOBAL] [NATURAL] [strictness] [kind] [OUTER] [strictness] [OUTER] JOIN */
static void parse_join_operator(Parser *p, AstJoin *join) {
    if (!take(p, "GLOBAL")) take(p, "LOCAL");
    join->natural = take(p, "NATURAL");
    join->strictness = take_strictness(p);
    bool has_kind = take_join_kind(p, &join->kind);
    take(p, "OUTER");
    if (!join->strictness) join->strictness = take_strictness(p);
    take(p, "OUTER");
    expect(p, "JOIN");

    bool filters = join->strictness == STRICTNESS_SEMI || join->strictness == STRICTNESS_ANTI;
    if (filters && !has_kind) join->kind = JOIN_LEFT;
    if (filters && join->kind != JOIN_LEFT && join->kind != JOIN_RIGHT)
        parser_fail(p, join->position, CH_SYNTAX_ERROR, "SEMI|ANTI JOIN should be LEFT or RIGHT");
    if (join->strictness && (join->kind == JOIN_CROSS || join->kind == JOIN_PASTE))
        parser_fail(p, join->position, CH_SYNTAX_ERROR,
                    "You must not specify ANY or ALL for CROSS or PASTE JOIN");
}

/* join: , source | [LEFT | INNER] ARRAY JOIN list | operator source [ON expression | USING list] */
static AstJoin parse_join(Parser *p) {
    AstJoin join = {.position = here(p)};
    if (at(p, "ARRAY JOIN") || at_ahead(p, 1, "ARRAY JOIN")) {
        if (take(p, "LEFT"))
            join.kind = JOIN_LEFT;
        else
            take(p, "INNER");
        expect(p, "ARRAY JOIN");
        join.arrays = parse_list(p);
        return join;
    }
    if (take(p, ","))
        join.kind = JOIN_CROSS;
    else
        parse_join_operator(p, &join);
    join.source = parse_source(p);
    if (join.kind == JOIN_CROSS || join.kind == JOIN_PASTE) return join;
    if (take(p, "ON"))
        join.on = parse_aliased(p);
    else if (take(p, "USING ("))
        join.using = parse_arguments(p);
    else if (take(p, "USING"))
        join.using = parse_list(p);
    return join;
}

static void parse_joins(Parser *p, AstSelect *select) {
    static const char starts[] =
        ", JOIN LEFT INNER ARRAY ANY ALL GLOBAL CROSS FULL RIGHT ASOF SEMI ANTI ONLY LOCAL NATURAL PASTE";
    for (; at_any(p, 0, starts); grow_taller(p)) vec_push(p->arena, &select->joins, parse_join(p));
}

static void parse_from(Parser *p, AstSelect *select) {
    select->from = arena_new(p->arena, AstSource);
    *select->from = parse_source(p);
    parse_joins(p, select);
}

static bool at_named_query(Parser *p) {
    if (!at_name(p, 0)) return false;
    size_t ahead = 1;
    if (at_ahead(p, 1, "(")) {
        do ahead += 2;
        while (at_name(p, ahead - 1) && at_ahead(p, ahead, ","));
        if (!at_ahead(p, ahead++, ")")) return false;
    }
    return at_ahead(p, ahead, "AS (") || at_ahead(p, ahead, "AS MATERIALIZED (");
}

/* with: name [( names )] AS ( query ) | expression AS name */
static AstWith parse_with(Parser *p) {
    AstWith with = {0};
    if (!at_named_query(p)) {
        with.expr = parse_aliased(p);
        with.name = with.expr->alias;
        return with;
    }
    with.name = parse_name(p);
    if (at(p, "(")) with.column_aliases = parse_names(p);
    expect(p, "AS");
    take(p, "MATERIALIZED");
    with.query = parse_derived_table(p);
    return with;
}

/* The list may end in a comma. */
static void parse_columns(Parser *p, AstSelect *select) {
    do {
        Ast *column = parse_expression(p);
        const char *alias = parse_alias(p, true);
        if (alias) column->alias = alias;
        vec_push(p->arena, &select->columns, column);
    } while (take(p, ",") && !at_end(p) && !at(p, ")") && !(at(p, "FROM") && at_query(p, 0)));
}

/* [ALL | DISTINCT [ON ( list )]] [TOP count [WITH TIES]] */
static void parse_quantifier(Parser *p, AstSelect *select) {
    if (take(p, "DISTINCT ON (")) {
        select->limit_by = parse_arguments(p);
        select->limit_by_count = ast_integer(p->arena, 1);
    } else if (!at_any(p, 1, ", FROM AS") && !take(p, "ALL")) {
        select->distinct = take(p, "DISTINCT");
    }
    bool parenthesized = at(p, "TOP (");
    if (!at(p, "TOP") || peek(p, 1 + parenthesized)->kind != TOKEN_NUMBER) return;
    expect(p, parenthesized ? "TOP (" : "TOP");
    select->limit = parse_number(p);
    if (parenthesized) expect(p, ")");
    select->with_ties = take(p, "WITH TIES");
}

/* GROUPING SETS ( {( list ) | expression}, … ) */
static void parse_grouping_sets(Parser *p, AstSelect *select) {
    do {
        Ast *item = parse_aliased(p);
        AstList set = {0};
        if (ast_is_call(item, "tuple") && item->call.is_operator)
            set = item->call.args;
        else
            vec_push(p->arena, &set, item);
        vec_push(p->arena, &select->grouping_sets, set);
    } while (take(p, ","));
    expect(p, ")");
}

static bool take_all(Parser *p) {
    return !at_any(p, 1, ", . (") && take(p, "ALL");
}

static void parse_group_by(Parser *p, AstSelect *select) {
    if (take(p, "GROUPING SETS (")) {
        select->grouping = GROUPING_SETS;
        parse_grouping_sets(p, select);
    } else if (at(p, "ROLLUP (") || at(p, "CUBE (")) {
        select->grouping = at(p, "CUBE") ? GROUPING_CUBE : GROUPING_ROLLUP;
        p->at += 2;
        select->group_by = parse_arguments(p);
    } else if (take_all(p)) {
        select->grouping = GROUPING_ALL;
    } else {
        select->group_by = parse_list(p);
    }
}

/* {WITH ROLLUP | WITH CUBE | WITH TOTALS} */
static void parse_group_modifiers(Parser *p, AstSelect *select) {
    while (at(p, "WITH") && at_any(p, 1, "TOTALS ROLLUP CUBE")) {
        Position position = here(p);
        advance(p);
        if (at(p, "TOTALS"))
            select->with_totals = true;
        else if (select->grouping == GROUPING_PLAIN)
            select->grouping = at(p, "CUBE") ? GROUPING_CUBE : GROUPING_ROLLUP;
        else
            parser_fail(p, position, CH_NOT_IMPLEMENTED,
                        "WITH ROLLUP and WITH CUBE are supported after a plain list of keys only");
        advance(p);
    }
}

static Ast *parse_clause(Parser *p, const char *keywords) {
    return take(p, keywords) ? parse_aliased(p) : NULL;
}

/* [ASC | DESC] [NULLS {FIRST | LAST}] [COLLATE string] [WITH FILL [FROM …] [TO …] [STEP …] [STALENESS …]] */
static AstOrder parse_order_options(Parser *p, Ast *expr) {
    AstOrder order = {.expr = expr, .descending = take(p, "DESC") || take(p, "DESCENDING")};
    if (!order.descending && !take(p, "ASC")) take(p, "ASCENDING");
    order.says_nulls_last = take(p, "NULLS LAST");
    if (!order.says_nulls_last) order.nulls_first = take(p, "NULLS FIRST");
    if (take(p, "COLLATE")) order.collation = parse_string(p).ptr;
    order.with_fill = take(p, "WITH FILL");
    if (!order.with_fill) return order;
    order.fill_from = parse_clause(p, "FROM");
    order.fill_to = parse_clause(p, "TO");
    order.fill_step = parse_clause(p, "STEP");
    order.fill_staleness = parse_clause(p, "STALENESS");
    return order;
}

AstOrderList parse_order_list(Parser *p) {
    AstOrderList list = {0};
    do vec_push(p->arena, &list, parse_order_options(p, parse_aliased(p)));
    while (take(p, ","));
    return list;
}

/* ORDER BY {ALL | list} [INTERPOLATE [( name [AS expression], … )]] */
static void parse_order_by(Parser *p, AstSelect *select) {
    if (take_all(p))
        vec_push(p->arena, &select->order_by, parse_order_options(p, NULL));
    else
        select->order_by = parse_order_list(p);
    select->has_interpolate = take(p, "INTERPOLATE");
    if (!select->has_interpolate || take(p, "( )") || !take(p, "(")) return;
    do {
        AstInterpolation item = {.column = parse_name(p)};
        if (take(p, "AS")) item.expr = parse_expression(p);
        vec_push(p->arena, &select->interpolate, item);
    } while (take(p, ","));
    expect(p, ")");
}

/* LIMIT [offset ,] count [OFFSET offset] [WITH TIES] [BY {ALL | list}] */
static void parse_limit(Parser *p, AstSelect *select) {
    Position position = here(p);
    Ast *offset = NULL, *count = parse_aliased(p);
    if (take(p, ",")) {
        offset = count;
        count = parse_aliased(p);
    } else {
        offset = parse_clause(p, "OFFSET");
    }
    bool with_ties = take(p, "WITH TIES");
    if (!take(p, "BY")) {
        if (select->limit)
            parser_fail(p, position, CH_TOP_AND_LIMIT_TOGETHER, "Can not use TOP and LIMIT together");
        select->limit = count;
        select->offset = offset;
        select->with_ties = with_ties;
        return;
    }
    if (with_ties)
        parser_fail(p, position, CH_LIMIT_BY_WITH_TIES_IS_NOT_SUPPORTED,
                    "Can not use WITH TIES alongside LIMIT BY");
    if (select->limit_by_count)
        parser_fail(p, position, CH_UNSUPPORTED_METHOD, "Can not use DISTINCT ON alongside LIMIT BY");
    if (at(p, "ALL") && take_all(p))
        parser_fail(p, position, CH_NOT_IMPLEMENTED, "LIMIT BY ALL is not supported: list the columns");
    select->limit_by = parse_list(p);
    select->limit_by_count = count;
    select->limit_by_offset = offset;
    if (at(p, "LIMIT") && !select->limit && take(p, "LIMIT")) parse_limit(p, select);
}

/* [OFFSET offset [ROWS]] [FETCH {FIRST | NEXT} count ROWS {ONLY | WITH TIES}] */
static void parse_offset_fetch(Parser *p, AstSelect *select) {
    Position position = here(p);
    if (!select->offset) select->offset = parse_clause(p, "OFFSET");
    bool standard = select->offset && (take(p, "ROWS") || take(p, "ROW"));
    if (!select->limit && (take(p, "FETCH FIRST") || take(p, "FETCH NEXT"))) {
        standard = true;
        select->limit = parse_aliased(p);
        if (!take(p, "ROW")) expect(p, "ROWS");
        select->with_ties = take(p, "WITH TIES");
        if (!select->with_ties) expect(p, "ONLY");
    }
    if (select->order_by.count) return;
    if (standard)
        parser_fail(p, position, CH_OFFSET_FETCH_WITHOUT_ORDER_BY,
                    "Can not use OFFSET FETCH clause without ORDER BY");
    if (select->with_ties)
        parser_fail(p, position, CH_WITH_TIES_WITHOUT_ORDER_BY, "Can not use WITH TIES without ORDER BY");
}

/* WINDOW name AS ( … ), … */
static void parse_windows(Parser *p, AstSelect *select) {
    do {
        const char *name = parse_name(p);
        expect(p, "AS");
        if (!at(p, "(")) expected(p, "(");
        AstWindow *window = parse_window(p);
        window->name = name;
        vec_push(p->arena, &select->windows, window);
    } while (take(p, ","));
}

void parse_with_clause(Parser *p, AstSelect *select) {
    if (!take(p, "WITH")) return;
    select->recursive = !at_ahead(p, 1, "AS") && take(p, "RECURSIVE");
    do vec_push(p->arena, &select->with, parse_with(p));
    while (take(p, ",") && !at(p, "SELECT"));
}

static AstSelect *parse_select(Parser *p) {
    AstSelect *select = arena_new(p->arena, AstSelect);
    parse_with_clause(p, select);
    if (take(p, "FROM")) parse_from(p, select);
    expect(p, "SELECT");
    parse_quantifier(p, select);
    parse_columns(p, select);
    if (!select->from && take(p, "FROM")) parse_from(p, select);
    select->prewhere = parse_clause(p, "PREWHERE");
    select->where = parse_clause(p, "WHERE");
    if (take(p, "GROUP BY")) parse_group_by(p, select);
    parse_group_modifiers(p, select);
    select->having = parse_clause(p, "HAVING");
    if (take(p, "WINDOW")) parse_windows(p, select);
    select->qualify = parse_clause(p, "QUALIFY");
    if (take(p, "ORDER BY")) parse_order_by(p, select);
    if (take(p, "LIMIT")) parse_limit(p, select);
    parse_offset_fetch(p, select);
    if (take(p, "SETTINGS")) parse_settings(p, &select->settings);
    return select;
}

/* side: ( query ) | VALUES rows | select */
static AstQuery *parse_side(Parser *p) {
    unsigned outer = enter(p);
    Position position = here(p);
    AstQuery *query;
    if (take(p, "(")) {
        query = parse_query(p);
        query->parenthesized = true;
        expect(p, ")");
    } else if (take(p, "VALUES")) {
        Ast *rows = placed(ast_call_list(p->arena, "SQLStandardValues", parse_list(p)), position);
        query = ast_select(p->arena, (AstList){0}, &(AstSource){.position = position, .function = rows});
    } else {
        query = arena_new(p->arena, AstQuery);
        query->select = parse_select(p);
    }
    query->position = position;
    leave(p, outer);
    return query;
}

/* Adds a side to `left` if that is a run of the same operator, and else starts a run. */
static AstQuery *start_set_operation(Parser *p, AstQuery *left, QueryKind kind) {
    Position position = here(p);
    advance(p);
    SetMode mode = take(p, "ALL") ? SET_ALL : take(p, "DISTINCT") ? SET_DISTINCT : SET_UNSAID;
    if (left->kind == kind && left->mode == mode && !left->parenthesized) return left;
    AstQuery *run = arena_new(p->arena, AstQuery);
    *run = (AstQuery){.kind = kind, .position = position, .mode = mode};
    vec_push(p->arena, &run->sides, left);
    grow_taller(p);
    return run;
}

static AstQuery *parse_intersections(Parser *p, AstQuery *left) {
    while (at(p, "INTERSECT")) {
        left = start_set_operation(p, left, QUERY_INTERSECT);
        vec_push(p->arena, &left->sides, parse_side(p));
    }
    return left;
}

AstQuery *parse_query_after(Parser *p, AstQuery *first_side) {
    AstQuery *left = parse_intersections(p, first_side);
    while (at_any(p, 0, "UNION EXCEPT")) {
        left = start_set_operation(p, left, at(p, "UNION") ? QUERY_UNION : QUERY_EXCEPT);
        vec_push(p->arena, &left->sides, parse_intersections(p, parse_side(p)));
    }
    return left;
}

/* query: side {{UNION | EXCEPT | INTERSECT} [ALL | DISTINCT] side} */
AstQuery *parse_query(Parser *p) {
    return parse_query_after(p, parse_side(p));
}
