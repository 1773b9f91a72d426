/* SHOW and KILL. As in ClickHouse, most are read as queries over the system tables. */
#include "rewrite/syntax/grammar.h"

static AstSelect *start_query(Parser *p, Statement *s, const char *text) {
    s->implied_text = text;
    s->query = parse_query_text(str_of(text), &p->options);
    if (s->query) return s->query->select;
    p->failed = true;
    return arena_new(p->arena, AstSelect);
}

static void add_condition(Parser *p, AstSelect *select, Ast *condition) {
    select->where = select->where ? ast_call(p->arena, "and", select->where, condition) : condition;
}

static void add_equality(Parser *p, AstSelect *select, const char *column, const char *value) {
    Ast *wanted = value ? ast_string(p->arena, str_of(value))
                        : ast_call_list(p->arena, "currentDatabase", (AstList){0});
    add_condition(p, select, ast_call(p->arena, "equals", ast_name(p->arena, column), wanted));
}

/* [[NOT] {LIKE | ILIKE} string | WHERE condition] [LIMIT count] */
static void parse_filter(Parser *p, AstSelect *select, const char *column) {
    const char *like = take(p, "LIKE")        ? "like"
                       : take(p, "ILIKE")     ? "ilike"
                       : take(p, "NOT LIKE")  ? "notLike"
                       : take(p, "NOT ILIKE") ? "notILike"
                                              : NULL;
    if (like)
        add_condition(
            p, select,
            ast_call(p->arena, like, ast_name(p->arena, column), ast_string(p->arena, parse_string(p))));
    else if (take(p, "WHERE"))
        add_condition(p, select, parse_expression(p));
    if (take(p, "LIMIT")) select->limit = parse_expression(p);
}

static bool take_from(Parser *p) {
    return take(p, "FROM") || take(p, "IN");
}

/* [FROM database] filter */
static void parse_listing(Parser *p, Statement *s, const char *query) {
    AstSelect *select = start_query(p, s, query);
    s->shows_database = true;
    if (take_from(p)) s->table = parse_object_name(p, OBJECT_DATABASE);
    add_equality(p, select, "database", s->table.database);
    parse_filter(p, select, "name");
}

/* FROM table [FROM database] filter */
static void parse_columns(Parser *p, Statement *s, bool full) {
    AstSelect *select = start_query(
        p, s,
        arena_printf(p->arena,
                     "SELECT name AS field, type, if(startsWith(type, 'Nullable'), 'YES', 'NO') AS `null`, "
                     "multiIf(is_in_primary_key, 'PRI SOR', is_in_sorting_key, 'SOR', '') AS key, "
                     "if(default_kind IN ('ALIAS', 'DEFAULT', 'MATERIALIZED'), default_expression, NULL) AS "
                     "default, '' AS extra%s "
                     "FROM system.columns ORDER BY field",
                     full ? ", NULL AS collation, comment, '' AS privileges" : ""));
    if (!take_from(p)) expected(p, "FROM");
    AstTableName table = parse_table_name(p);
    if (take_from(p)) table.database = parse_name(p);
    add_equality(p, select, "database", table.database);
    add_equality(p, select, "table", table.name);
    parse_filter(p, select, "name");
}

static const struct {
    const char *keywords, *query;
} plain_listings[] = {
    {"DATABASES", "SELECT name FROM system.databases ORDER BY name"},
    {"TEMPORARY TABLES", "SELECT name FROM system.tables WHERE is_temporary ORDER BY name"},
    {"SETTINGS", "SELECT name, type, value FROM system.settings ORDER BY name"},
    {"CHANGED SETTINGS", "SELECT name, type, value FROM system.settings WHERE changed ORDER BY name"},
    {"PROCESSLIST", "SELECT * FROM system.processes ORDER BY elapsed DESC"},
    {"FUNCTIONS", "SELECT * FROM system.functions"},
    {"ENGINES", "SELECT * FROM system.table_engines ORDER BY name"},
    {"CLUSTERS", "SELECT DISTINCT cluster FROM system.clusters ORDER BY cluster"},
};

void parse_show(Parser *p, Statement *s) {
    for (size_t i = 0; i < COUNT_OF(plain_listings); i++)
        if (take(p, plain_listings[i].keywords))
            return parse_filter(p, start_query(p, s, plain_listings[i].query), "name");
    take(p, "EXTENDED");
    bool full = take(p, "FULL");
    if (take(p, "TABLES"))
        return parse_listing(p, s,
                             full ? "SELECT name, engine FROM system.tables ORDER BY name"
                                  : "SELECT name FROM system.tables ORDER BY name");
    if (take(p, "DICTIONARIES"))
        return parse_listing(p, s, "SELECT name FROM system.dictionaries ORDER BY name");
    if (take(p, "COLUMNS") || take(p, "FIELDS")) return parse_columns(p, s, full);
    if (take(p, "SETTING")) {
        AstSelect *select = start_query(p, s, "SELECT value FROM system.settings");
        return add_equality(p, select, "name", parse_name(p));
    }
    if (!take(p, "CREATE") && !at_any(p, 0, "TABLE VIEW DICTIONARY DATABASE")) {
        if (at_name(p, 0))
            refuse_here(p, "This kind of SHOW", "query a table such as system.tables or system.columns");
        return expected(p, "what to show");
    }
    s->kind = STATEMENT_SHOW_CREATE;
    s->temporary = take(p, "TEMPORARY");
    if (at_name(p, 1)) take_object_kind(p, &s->object);
    s->table = parse_object_name(p, s->object);
}

/* KILL {QUERY | MUTATION} WHERE condition [SYNC | ASYNC | TEST] */
void parse_kill(Parser *p, Statement *s) {
    bool of_mutations = take(p, "MUTATION");
    if (!of_mutations) expect(p, "QUERY");
    skip_cluster(p);
    expect(p, "WHERE");
    Ast *condition = parse_expression(p);
    bool test = take(p, "TEST"), waits = take(p, "SYNC");
    take(p, "ASYNC");
    s->kill_is_test = test || of_mutations;
    const char *status = test ? "unknown_status" : waits ? "finished" : "waiting";
    const char *rest = of_mutations ? "database, table, mutation_id, command FROM system.mutations"
                                    : "query_id, user, query FROM system.processes";
    add_condition(p,
                  start_query(p, s, arena_printf(p->arena, "SELECT '%s' AS kill_status, %s", status, rest)),
                  condition);
}
