/* The choice among statements, and the short ones. */
#include "rewrite/syntax/grammar.h"

void refuse_here(Parser *p, const char *what, const char *advice) {
    parser_fail(p, here(p), CH_NOT_IMPLEMENTED, "%s is not supported: %s", what, advice);
}

void skip_cluster(Parser *p) {
    if (!take(p, "ON CLUSTER")) return;
    if (at_name(p, 0))
        parse_name(p);
    else
        parse_string(p);
}

bool take_object_kind(Parser *p, ObjectKind *kind) {
    if (take(p, "TABLE"))
        *kind = OBJECT_TABLE;
    else if (take(p, "VIEW"))
        *kind = OBJECT_VIEW;
    else if (take(p, "MATERIALIZED VIEW"))
        *kind = OBJECT_MATERIALIZED_VIEW;
    else if (take(p, "DICTIONARY"))
        *kind = OBJECT_DICTIONARY;
    else if (take(p, "DATABASE"))
        *kind = OBJECT_DATABASE;
    else
        return false;
    return true;
}

AstTableName parse_object_name(Parser *p, ObjectKind kind) {
    if (kind != OBJECT_DATABASE) return parse_table_name(p);
    AstTableName name = {.position = here(p)};
    name.database = parse_name(p);
    return name;
}

/* Rows start after the blanks and at most one line break that follow the format's name. */
static size_t rows_offset(const Parser *p) {
    Str text = p->lexer.source;
    size_t at = p->tokens.items[p->at - 1].end;
    while (at < text.len && (text.ptr[at] == ' ' || text.ptr[at] == '\t' || text.ptr[at] == '\f')) at++;
    at += at < text.len && text.ptr[at] == '\r';
    return at + (at < text.len && text.ptr[at] == '\n');
}

static bool at_nested_query(Parser *p) {
    size_t ahead = 0;
    while (ahead < SYNTAX_DEPTH_MAX && at_ahead(p, ahead, "(")) ahead++;
    return at_query(p, ahead);
}

static bool has_read_input(const Parser *p) {
    for (size_t i = 1; i + 1 < p->at; i++)
        if (str_is(p->tokens.items[i].text, "input") && str_is(p->tokens.items[i + 1].text, "(")) return true;
    return false;
}

/* INSERT INTO [TABLE] name [( columns )] [SETTINGS …] {VALUES rows | FORMAT name rows | query} */
static void parse_insert(Parser *p, Statement *s) {
    expect(p, "INTO");
    if (at_name(p, 1) && !at_any(p, 1, "VALUES FORMAT SELECT SETTINGS")) take(p, "TABLE");
    if (at(p, "FUNCTION") && at_ahead(p, 2, "("))
        return refuse_here(p, "INSERT INTO FUNCTION", "insert into a table");
    s->table = parse_table_name(p);
    if (!at_any(p, 1, "SELECT WITH (") && take(p, "(")) {
        do
            vec_push(p->arena, &s->insert.columns,
                     at(p, "*") || at(p, "COLUMNS (")
                         ? parse_expression(p)
                         : placed(ast_name(p->arena, parse_column_name(p)), s->table.position));
        while (take(p, ",") && !at(p, ")"));
        expect(p, ")");
    }
    if (at(p, "FROM INFILE")) return refuse_here(p, "FROM INFILE", "send the file's rows");
    if (take(p, "SETTINGS")) parse_settings(p, &s->settings);
    if (take(p, "VALUES"))
        s->format = "Values";
    else if (take(p, "FORMAT"))
        s->format = parse_name(p);
    else if (at_nested_query(p))
        s->insert.query = parse_query(p);
    else if (at_end(p))
        s->format = "Native";
    else
        expected(p, "VALUES, FORMAT or SELECT");
    if (s->insert.query && has_read_input(p) && take(p, "FORMAT")) s->format = parse_name(p);
    if (s->format && !p->failed) s->insert.data_offset = rows_offset(p);
}

static void parse_dropped_names(Parser *p, Statement *s) {
    s->drop.if_exists = take(p, "IF EXISTS");
    s->drop.if_empty = take(p, "IF EMPTY");
    do vec_push(p->arena, &s->drop.names, parse_object_name(p, s->drop.kind));
    while (take(p, ","));
    skip_cluster(p);
    if (!take(p, "SYNC") && !take(p, "ASYNC")) take(p, "NO DELAY");
}

static void refuse_other_object(Parser *p) {
    if (at_any(p, 0, "USER ROLE ROW POLICY QUOTA SETTINGS PROFILE"))
        refuse_here(p, "Access control in SQL", "list users in chshift's configuration");
    else if (at_any(p, 0, "FUNCTION NAMED LIVE WINDOW WORKLOAD RESOURCE"))
        refuse_here(p, "This kind of object", "chshift has databases, tables, views and dictionaries");
    else
        expected(p, "TABLE, VIEW, DICTIONARY or DATABASE");
}

/* DROP [TEMPORARY] kind [IF EXISTS] [IF EMPTY] name, … [SYNC] */
static void parse_drop(Parser *p, Statement *s) {
    if (take(p, "INDEX")) return parse_drop_index(p, s);
    s->drop.temporary = take(p, "TEMPORARY");
    if (!take_object_kind(p, &s->drop.kind)) refuse_other_object(p);
    parse_dropped_names(p, s);
}

/* TRUNCATE [TEMPORARY] [TABLE] [IF EXISTS] name | TRUNCATE [ALL] TABLES FROM database */
static void parse_truncate(Parser *p, Statement *s) {
    s->drop.temporary = take(p, "TEMPORARY");
    if (at(p, "DATABASE") && at_name(p, 1))
        return refuse_here(p, "TRUNCATE DATABASE", "use TRUNCATE ALL TABLES FROM or DROP DATABASE");
    if (take(p, "ALL TABLES FROM") || take(p, "TABLES FROM"))
        s->drop.kind = OBJECT_DATABASE;
    else
        take(p, "TABLE");
    parse_dropped_names(p, s);
}

/* RENAME kind [IF EXISTS] name TO name, … | EXCHANGE {TABLES | DICTIONARIES} name AND name, … */
static void parse_rename(Parser *p, Statement *s) {
    ObjectKind kind = OBJECT_TABLE;
    s->rename.exchange = take(p, "TABLES") || take(p, "DICTIONARIES");
    if (!s->rename.exchange) take_object_kind(p, &kind);
    s->rename.of_databases = kind == OBJECT_DATABASE;
    do {
        AstRenaming pair = {.if_exists = take(p, "IF EXISTS")};
        pair.from = parse_object_name(p, kind);
        expect(p, s->rename.exchange ? "AND" : "TO");
        pair.to = parse_object_name(p, kind);
        vec_push(p->arena, &s->rename.pairs, pair);
    } while (take(p, ","));
    skip_cluster(p);
}

/* OPTIMIZE TABLE name [PARTITION …] [FINAL] [DEDUPLICATE [BY list]] [CLEANUP] */
static void parse_optimize(Parser *p, Statement *s) {
    expect(p, "TABLE");
    s->table = parse_table_name(p);
    skip_cluster(p);
    if (take(p, "PARTITION")) s->optimize.partition = parse_partition(p);
    if (!take(p, "FINAL")) take(p, "FORCE");
    s->optimize.deduplicate = take(p, "DEDUPLICATE");
    if (s->optimize.deduplicate && take(p, "BY")) s->optimize.by = parse_list(p);
    s->optimize.cleanup = take(p, "CLEANUP");
}

static void parse_set(Parser *p, Statement *s) {
    if (at(p, "ROLE") || at(p, "DEFAULT ROLE"))
        return refuse_here(p, "SET ROLE", "list users in chshift's configuration");
    if (!take(p, "TIME ZONE")) return parse_settings(p, &s->settings);
    take(p, "=");
    vec_push(p->arena, &s->settings, (SettingChange){"session_timezone", parse_string(p).ptr});
}

static void parse_use(Parser *p, Statement *s) {
    if (at_name(p, 1)) take(p, "DATABASE");
    s->table = parse_object_name(p, OBJECT_DATABASE);
}

/* DESCRIBE [TEMPORARY] [TABLE] {source | query} */
static void parse_describe(Parser *p, Statement *s) {
    if (at(p, "TEMPORARY TABLE")) advance(p);
    if (at_name(p, 1) || at_ahead(p, 1, "(")) take(p, "TABLE");
    if (at_query(p, 0) && !at(p, "VALUES")) {
        s->query = parse_query(p);
        return;
    }
    AstSource source = parse_source(p);
    s->table = source.table;
    if (!source.table.name)
        s->query = source.subquery ? source.subquery : ast_select(p->arena, (AstList){0}, &source);
}

/* EXISTS [TEMPORARY] [kind] name */
static void parse_exists(Parser *p, Statement *s) {
    s->temporary = take(p, "TEMPORARY");
    if (at_name(p, 1)) take_object_kind(p, &s->object);
    s->table = parse_object_name(p, s->object);
}

/* EXPLAIN [PLAN | PIPELINE | SYNTAX] [option = value, …] query */
static void parse_explain(Parser *p, Statement *s) {
    if (at_any(p, 0, "AST QUERY ESTIMATE TABLE CURRENT ANALYZE"))
        return refuse_here(p, "This kind of EXPLAIN", "plain EXPLAIN shows the backend's SQL and its plan");
    if (take(p, "SYNTAX"))
        s->explain = EXPLAIN_SYNTAX;
    else if (!take(p, "PLAN"))
        take(p, "PIPELINE");
    SettingChanges options = {0};
    if (at_ahead(p, 1, "=")) parse_settings(p, &options);
    if (!at_nested_query(p) && at_name(p, 0))
        return refuse_here(p, "EXPLAIN of this statement", "use `chshift rewrite`");
    s->query = parse_query(p);
}

/* Only the query cache, and the commands whose effect no answer shows. Dictionaries read their tables
 * directly. */
static void parse_system(Parser *p, Statement *s) {
    bool harmless = at_any(p, 0, "FLUSH SYNC") ||
                    (at(p, "RELOAD") && at_any(p, 1, "DICTIONARY DICTIONARIES CONFIG")) ||
                    (at_any(p, 0, "START STOP") && at_any(p, 1, "MERGES MOVES FETCHES"));
    bool drops = at_any(p, 0, "DROP CLEAR");
    s->drops_query_cache = drops && at_any(p, 1, "QUERY") && at_any(p, 2, "CACHE");
    Position position = here(p);
    for (; !at_end(p); advance(p)) harmless |= drops && at(p, "CACHE");
    if (!harmless)
        parser_fail(p, position, CH_NOT_IMPLEMENTED,
                    "This SYSTEM command is not supported: administer the backend directly");
}

/* SELECT create_distributed_table('table', 'column' [, colocate_with => 'table']) |
 * create_reference_table('table') */
static void parse_distribute(Parser *p, Statement *s, bool reference) {
    s->distribute.reference = reference;
    s->table.position = here(p);
    Parser name = parser_start(parse_string(p), &p->options);
    if (p->failed) return;
    AstTableName table = parse_table_name(&name);
    p->failed = !parser_finish(&name);
    s->table = (AstTableName){table.database, table.name, s->table.position};
    if (!reference) {
        expect(p, ",");
        s->distribute.column = parse_string(p).ptr;
        if (take(p, ", COLOCATE_WITH = >") || take(p, ", COLOCATE_WITH : ="))
            s->distribute.colocate_with = parse_string(p).ptr;
    }
    expect(p, ")");
}

static void parse_distributed_table(Parser *p, Statement *s) {
    parse_distribute(p, s, false);
}

static void parse_reference_table(Parser *p, Statement *s) {
    parse_distribute(p, s, true);
}

static void parse_create_or_refuse(Parser *p, Statement *s) {
    if (take(p, "INDEX")) return parse_create_index(p, s);
    size_t ahead = at(p, "OR REPLACE") ? 2 : 0;
    if (at_any(p, ahead, "TEMPORARY TABLE VIEW MATERIALIZED DICTIONARY DATABASE")) return parse_create(p, s);
    p->at += ahead;
    refuse_other_object(p);
}

static const struct {
    const char *keywords;
    StatementKind kind;
    void (*parse)(Parser *p, Statement *s);
} rules[] = {
    {"SELECT CREATE_DISTRIBUTED_TABLE (", STATEMENT_DISTRIBUTE, parse_distributed_table},
    {"SELECT CREATE_REFERENCE_TABLE (", STATEMENT_DISTRIBUTE, parse_reference_table},
    {"INSERT", STATEMENT_INSERT, parse_insert},
    {"CREATE", STATEMENT_CREATE, parse_create_or_refuse},
    {"REPLACE", STATEMENT_CREATE, parse_replace},
    {"DROP", STATEMENT_DROP, parse_drop},
    {"TRUNCATE", STATEMENT_TRUNCATE, parse_truncate},
    {"RENAME", STATEMENT_RENAME, parse_rename},
    {"EXCHANGE", STATEMENT_RENAME, parse_rename},
    {"ALTER", STATEMENT_ALTER, parse_alter},
    {"DELETE", STATEMENT_ALTER, parse_delete},
    {"UPDATE", STATEMENT_ALTER, parse_update},
    {"OPTIMIZE", STATEMENT_OPTIMIZE, parse_optimize},
    {"MERGE", STATEMENT_MERGE, parse_merge},
    {"SET", STATEMENT_SET, parse_set},
    {"USE", STATEMENT_USE, parse_use},
    {"SHOW", STATEMENT_QUERY, parse_show},
    {"DESCRIBE", STATEMENT_DESCRIBE, parse_describe},
    {"DESC", STATEMENT_DESCRIBE, parse_describe},
    {"EXISTS", STATEMENT_EXISTS, parse_exists},
    {"EXPLAIN", STATEMENT_EXPLAIN, parse_explain},
    {"KILL", STATEMENT_KILL, parse_kill},
    {"SYSTEM", STATEMENT_SYSTEM, parse_system},
};

static bool insert_follows(Parser *p) {
    for (size_t ahead = 1; peek(p, ahead)->kind > TOKEN_BAD; ahead++)
        if (at_ahead(p, ahead, "INSERT") && at_ahead(p, ahead + 1, "INTO")) return true;
    return false;
}

/* WITH … INSERT INTO … query: the names are the query's. */
static void parse_insert_after_with(Parser *p, Statement *s) {
    AstSelect names = {0};
    parse_with_clause(p, &names);
    expect(p, "INSERT");
    s->kind = STATEMENT_INSERT;
    parse_insert(p, s);
    const AstQuery *query = s->insert.query;
    if (!query) expected(p, "SELECT");
    if (p->failed || !query) return;
    while (query->kind != QUERY_SELECT) query = query->sides.items[0];
    vec_each (with, query->select->with) vec_push(p->arena, &names.with, *with);
    query->select->with = names.with;
    query->select->recursive |= names.recursive;
}

static void parse_body(Parser *p, Statement *s) {
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (take(p, rules[i].keywords)) {
            s->kind = rules[i].kind;
            return rules[i].parse(p, s);
        }
    if (at_end(p))
        parser_fail(p, 0, CH_SYNTAX_ERROR, "Empty query");
    else if (at(p, "WITH") && insert_follows(p))
        parse_insert_after_with(p, s);
    else if (at(p, "(") || at_query(p, 0))
        s->query = parse_query(p);
    else if (at_any(
                 p, 0,
                 "ATTACH BACKUP BEGIN CHECK COMMIT DETACH GRANT RESTORE REVOKE ROLLBACK START UNDROP WATCH"))
        refuse_here(p, token_content(p->arena, peek(p, 0)).ptr, "administer the backend directly");
    else
        expected(p, "a statement, such as SELECT, INSERT, CREATE or SHOW");
}

/* statement: body {FORMAT name | SETTINGS …} */
Statement *parse_statement_text(Str text, const ParseOptions *options) {
    Parser parser = parser_start(text, options), *p = &parser;
    Statement *s = arena_new(p->arena, Statement);
    parse_body(p, s);
    if (s->kind == STATEMENT_INSERT && s->format) return p->failed ? NULL : s;
    if (at(p, "INTO OUTFILE"))
        parser_fail(p, here(p), CH_INTO_OUTFILE_NOT_ALLOWED, "INTO OUTFILE is not allowed");
    if (take(p, "SETTINGS")) parse_settings(p, &s->settings);
    if (take(p, "FORMAT")) s->format = parse_name(p);
    if (take(p, "SETTINGS")) parse_settings(p, &s->settings);
    return parser_finish(p) ? s : NULL;
}

bool rows_have_expressions(Str rows) {
    Lexer lexer = {.source = rows};
    bool after_value = false;
    for (Token token = lexer_next(&lexer); token.kind > TOKEN_BAD; token = lexer_next(&lexer)) {
        char c = token.text.ptr[0];
        if (token.kind == TOKEN_WORD) {
            static const char *const words[] = {"null", "default", "true", "false", "nan", "inf"};
            size_t i = 0;
            while (i < COUNT_OF(words) && !str_is_nocase(token.text, words[i])) i++;
            if (i == COUNT_OF(words)) return true;
        } else if (token.kind == TOKEN_SYMBOL) {
            if (c == ';') return false;
            if (token.text.len > 1 || !strchr(after_value ? "()]},:" : "()[]{},-+", c)) return true;
        } else if (token.kind == TOKEN_STRING ? c != '\''
                                              : token.kind == TOKEN_NUMBER && token.text.len > 1 &&
                                                    strchr("xXbB", token.text.ptr[1])) {
            return true;
        }
        after_value = token.kind != TOKEN_SYMBOL || strchr(")]}", c);
    }
    return false;
}

/* A map's literal is no expression, but may stand in a row. */
static Ast *parse_row_value(Parser *p) {
    if (at(p, "DEFAULT") && at_any(p, 1, ", )") && take(p, "DEFAULT")) return NULL;
    if (!at(p, "{") || at_name(p, 1)) return parse_expression(p);
    size_t first = p->at;
    skip_brackets(p);
    return ast_string(p->arena, text_since(p, first));
}

bool parse_rows_text(Str text, size_t offset, const ParseOptions *options, AstRows *rows) {
    Parser parser = parser_start(text, options), *p = &parser;
    p->lexer.at = offset;
    for (; take(p, "("); take(p, ",")) {
        AstRow row = {0};
        do {
            size_t first = p->at;
            Ast *expr = parse_row_value(p);
            vec_push(p->arena, &row, (AstCell){text_since(p, first), expr});
        } while (take(p, ",") && !at(p, ")"));
        expect(p, ")");
        vec_push(p->arena, rows, row);
    }
    return parser_finish(p);
}
