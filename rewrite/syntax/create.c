/* CREATE, and the parts of it that ALTER shares. */
#include <ctype.h>

#include "rewrite/syntax/grammar.h"

const char *parse_column_name(Parser *p) {
    Buf name = {0};
    buf_text(&name, parse_name(p));
    while (take(p, ".")) buf_printf(&name, ".%s", parse_name(p));
    return buf_finish(&name, p->arena);
}

static const Type *parse_column_type(Parser *p) {
    Position position = here(p);
    const char *text = parse_type_text(p);
    const Type *type = p->failed ? NULL : type_parse(p->arena, str_of(text), p->options.error);
    if (type) return type;
    if (!p->failed) p->options.error->position = position;
    p->failed = true;
    return type_of(TYPE_NOTHING);
}

static void parse_nullability(Parser *p, ColumnDefinition *column) {
    Position position = here(p);
    bool nullable = at(p, "NULL");
    if (!column->type || (!take(p, "NULL") && !take(p, "NOT NULL"))) return;
    column->says_not_null = !nullable;
    if (column->type->nullable)
        parser_fail(p, position, CH_ILLEGAL_SYNTAX_FOR_DATA_TYPE,
                    "Can't use [NOT] NULL modifier with Nullable type");
    else if (nullable && type_is_container(column->type))
        parser_fail(p, position, CH_ILLEGAL_TYPE_OF_ARGUMENT, "Nested type %s cannot be inside Nullable type",
                    type_name(p->arena, column->type));
    else
        column->type = type_with_nullable(p->arena, column->type, nullable);
}

static bool take_column_expression(Parser *p, ColumnDefinition *column) {
    if (take(p, "DEFAULT"))
        column->kind = COLUMN_DEFAULT;
    else if (take(p, "MATERIALIZED"))
        column->kind = COLUMN_MATERIALIZED;
    else if (take(p, "ALIAS") || take(p, "EXPRESSION"))
        column->kind = COLUMN_ALIAS;
    else if (take(p, "EPHEMERAL"))
        column->kind = COLUMN_EPHEMERAL;
    else
        return false;
    if (column->kind != COLUMN_EPHEMERAL || !(at_end(p) || at_any(p, 0, ", ) COMMENT CODEC")))
        column->expr = parse_expression(p);
    return true;
}

/* column: name [type] [[NOT] NULL] [kind expression] [COMMENT string] [CODEC ( … )] [TTL expression] */
ColumnDefinition parse_column_definition(Parser *p) {
    ColumnDefinition column = {.position = here(p)};
    column.name = parse_column_name(p);
    take(p, "TYPE");
    if (at_name(p, 0) && !at_any(p, 0,
                                 "DEFAULT MATERIALIZED ALIAS EPHEMERAL COMMENT CODEC TTL REMOVE MODIFY RESET "
                                 "FIRST AFTER SETTINGS"))
        column.type = parse_column_type(p);
    for (;;) {
        parse_nullability(p, &column);
        if (take(p, "COMMENT"))
            column.comment = parse_string(p).ptr;
        else if (take(p, "CODEC ("))
            column.codecs = parse_arguments(p);
        else if (take(p, "TTL"))
            column.ttl = parse_expression(p);
        else if ((at(p, "STATISTICS (") || at(p, "SETTINGS (")) && advance(p).kind)
            skip_brackets(p);
        else if (!take_column_expression(p, &column) && !take(p, "INJECTIVE") && !take(p, "HIERARCHICAL") &&
                 !take(p, "IS_OBJECT_ID"))
            return column;
    }
}

/* name ( arguments ), where the parentheses are optional and no keyword is special */
static Ast *parse_named_options(Parser *p) {
    const char *name = parse_name(p);
    return take(p, "(") ? ast_call_list(p->arena, name, parse_arguments(p)) : ast_name(p->arena, name);
}

/* After INDEX: name expression TYPE type [GRANULARITY n]. After PROJECTION: name ( query ). After CONSTRAINT:
 * name {CHECK | ASSUME} expression. */
TableElement parse_element(Parser *p, ElementKind kind) {
    TableElement element = {kind, parse_name(p)};
    if (kind == ELEMENT_CHECK && take(p, "ASSUME"))
        element.kind = ELEMENT_ASSUME;
    else if (kind == ELEMENT_CHECK)
        expect(p, "CHECK");
    element.expr = parse_expression(p);
    if (kind != ELEMENT_INDEX) return element;
    expect(p, "TYPE");
    element.index_type = parse_named_options(p);
    element.granularity = take(p, "GRANULARITY") ? parse_number(p) : ast_integer(p->arena, 1);
    return element;
}

/* A direction in a key only orders ClickHouse's files. */
static Ast *parse_key_item(Parser *p) {
    Ast *item = parse_expression(p);
    if (!take(p, "ASC")) take(p, "DESC");
    return item;
}

static Ast *parse_key_list(Parser *p) {
    AstList items = {0};
    Position position = here(p);
    do vec_push(p->arena, &items, parse_key_item(p));
    while (take(p, ","));
    return items.count == 1 ? items.items[0] : as_operator(ast_call_list(p->arena, "tuple", items), position);
}

Ast *parse_key(Parser *p) {
    size_t first = p->at;
    Ast *key = parse_key_item(p);
    if (!p->failed || !parser_rewind(p, first)) return key;
    expect(p, "(");
    key = parse_key_list(p);
    expect(p, ")");
    return key;
}

/* ttl: time [DELETE | TO DISK name | TO VOLUME name | RECOMPRESS CODEC ( … )] [WHERE condition], … */
TtlRules parse_ttl(Parser *p) {
    TtlRules rules = {0};
    do {
        TtlRule rule = {parse_expression(p)};
        size_t first = p->at;
        if (at(p, "GROUP BY")) refuse_here(p, "TTL … GROUP BY", "roll rows up with a materialized view");
        if (take(p, "TO DISK") || take(p, "TO VOLUME")) {
            take(p, "IF EXISTS");
            parse_string(p);
        } else if (take(p, "RECOMPRESS CODEC")) {
            skip_brackets(p);
        }
        if (p->at > first) rule.other_action = arena_cstring(p->arena, text_since(p, first));
        take(p, "DELETE");
        if (take(p, "WHERE")) rule.where = parse_expression(p);
        vec_push(p->arena, &rules, rule);
    } while (!at_any(p, 1, "ADD DROP MODIFY MATERIALIZE RENAME") && take(p, ","));
    return rules;
}

static bool take_element_keyword(Parser *p, ElementKind *kind) {
    /* Each keyword may also be a column's name, which a type and then a comma or an attribute follow. */
    if (!at_name(p, 1) || at_any(p, 2, ", ) DEFAULT MATERIALIZED ALIAS CODEC COMMENT NULL")) return false;
    if (at(p, "CONSTRAINT") && at_any(p, 2, "CHECK ASSUME"))
        *kind = ELEMENT_CHECK;
    else if (at(p, "PROJECTION") && at_query(p, 3))
        *kind = ELEMENT_PROJECTION;
    else if (at(p, "INDEX") && !at_any(p, 1, "NULLABLE ARRAY LOWCARDINALITY DECIMAL MAP TUPLE FIXEDSTRING"))
        *kind = ELEMENT_INDEX;
    else
        return false;
    advance(p);
    return true;
}

/* ( {column [PRIMARY KEY] | element | PRIMARY KEY key}, … ) */
static void parse_structure(Parser *p, Definition *d) {
    AstList key = {0};
    expect(p, "(");
    do {
        ElementKind kind;
        if (take(p, "PRIMARY KEY")) {
            d->primary_key = parse_key(p);
        } else if (take_element_keyword(p, &kind)) {
            vec_push(p->arena, &d->elements, parse_element(p, kind));
        } else {
            ColumnDefinition column = parse_column_definition(p);
            if (take(p, "PRIMARY KEY")) vec_push(p->arena, &key, ast_name(p->arena, column.name));
            if (!column.type && !column.expr && d->kind != OBJECT_VIEW) expected(p, "a data type");
            vec_push(p->arena, &d->columns, column);
        }
    } while (take(p, ",") && !at(p, ")"));
    expect(p, ")");
    if (key.count) d->primary_key = as_operator(ast_call_list(p->arena, "tuple", key), 0);
}

static const char *capitals(Parser *p, const char *name) {
    char *copy = arena_cstring(p->arena, str_of(name));
    for (char *c = copy; *c; c++) *c = (char)toupper((unsigned char)*c);
    return copy;
}

/* name [( {key value} )] ). A login is left out, since definitions are saved in the clear. */
static DictionaryClause parse_dictionary_clause(Parser *p) {
    DictionaryClause clause = {capitals(p, parse_name(p))};
    for (bool open = take(p, "("); open && !take(p, ")") && !p->failed;) {
        const char *key = capitals(p, parse_name(p));
        Ast *value = parse_expression(p);
        value->alias = key;
        if (strcmp(key, "PASSWORD") != 0) vec_push(p->arena, &clause.options, value);
    }
    expect(p, ")");
    return clause;
}

/* [MIN n MAX] n ) */
static void parse_lifetime(Parser *p, Definition *d) {
    d->lifetime_min = d->lifetime_max = ast_integer(p->arena, 0);
    for (int i = 0; i < 2 && !at(p, ")"); i++) {
        Ast **bound = take(p, "MIN") ? &d->lifetime_min : &d->lifetime_max;
        take(p, "MAX");
        *bound = parse_number(p);
    }
    expect(p, ")");
}

static bool take_dictionary_clause(Parser *p, Definition *d) {
    if (at(p, "RANGE (")) refuse_here(p, "A range dictionary", "use an ASOF JOIN");
    if (take(p, "PRIMARY KEY"))
        d->primary_key = parse_key_list(p);
    else if (take(p, "SOURCE ("))
        d->source = parse_dictionary_clause(p);
    else if (take(p, "LAYOUT ("))
        d->layout = parse_dictionary_clause(p);
    else if (take(p, "LIFETIME ("))
        parse_lifetime(p, d);
    else if (at(p, "SETTINGS (") && take(p, "SETTINGS"))
        skip_brackets(p);
    else
        return false;
    return true;
}

static void parse_engine(Parser *p, Definition *d) {
    take(p, "=");
    d->engine = parse_name(p);
    if (take(p, "(")) d->engine_args = parse_arguments(p);
}

static bool take_storage_clause(Parser *p, Definition *d) {
    if (take(p, "ENGINE"))
        parse_engine(p, d);
    else if (take(p, "PARTITION BY"))
        d->partition_by = parse_expression(p);
    else if (take(p, "PRIMARY KEY"))
        d->primary_key = parse_key(p);
    else if (take(p, "ORDER BY"))
        d->order_by = parse_key(p);
    else if (take(p, "SAMPLE BY"))
        d->sample_by = parse_expression(p);
    else if (take(p, "TTL"))
        d->ttl = parse_ttl(p);
    else if (take(p, "SETTINGS"))
        parse_settings(p, &d->settings);
    else
        return false;
    return true;
}

/* Every view runs with the rights of the backend role that reads it. */
static bool take_view_security(Parser *p) {
    if (!take(p, "SQL SECURITY") && !take(p, "DEFINER =") && !take(p, "DEFINER")) return false;
    advance(p);
    return true;
}

static void parse_clauses(Parser *p, AstCreate *create) {
    Definition *d = &create->definition;
    for (;;) {
        if (take(p, "COMMENT"))
            d->comment = parse_string(p).ptr;
        else if (take(p, "POPULATE"))
            create->populate = true;
        else if (take(p, "EMPTY"))
            create->empty = true;
        else if (take(p, "CLONE"))
            create->clone = true;
        else if (!(d->kind == OBJECT_DICTIONARY ? take_dictionary_clause(p, d) : take_storage_clause(p, d)) &&
                 !take_view_security(p))
            return;
    }
}

AstQuery *parse_view_query(Parser *p) {
    bool keep = p->options.keep_parameters;
    p->options.keep_parameters = true;
    AstQuery *query = parse_query(p);
    p->options.keep_parameters = keep;
    return query;
}

/* AS {query | table} */
static void parse_as(Parser *p, AstCreate *create) {
    Definition *d = &create->definition;
    if (d->kind == OBJECT_VIEW)
        d->query = parse_view_query(p);
    else if (at(p, "(") || at_query(p, 0))
        d->query = parse_query(p);
    else if (at_ahead(p, 1, "("))
        refuse_here(p, "A table over a table function", "create a view instead");
    else
        create->like = parse_table_name(p);
}

/* CREATE [OR REPLACE] [TEMPORARY] kind [IF NOT EXISTS] name [TO table] [structure] clauses [AS … clauses] */
void parse_create(Parser *p, Statement *s) {
    AstCreate *create = &s->create;
    Definition *d = &create->definition;
    create->or_replace |= take(p, "OR REPLACE");
    d->temporary = take(p, "TEMPORARY");
    if (!take_object_kind(p, &d->kind)) expected(p, "TABLE");
    create->if_not_exists = take(p, "IF NOT EXISTS");
    d->name = parse_object_name(p, d->kind);
    if (take(p, "UUID")) parse_string(p);
    skip_cluster(p);
    if (at(p, "REFRESH"))
        refuse_here(p, "A refreshable materialized view", "use a plain view, or a scheduled INSERT … SELECT");
    if (d->kind == OBJECT_MATERIALIZED_VIEW && take(p, "TO")) d->target = parse_table_name(p);
    if (at(p, "(")) parse_structure(p, d);
    parse_clauses(p, create);
    if (take(p, "AS")) parse_as(p, create);
    if (!d->query && (d->kind == OBJECT_VIEW || d->kind == OBJECT_MATERIALIZED_VIEW))
        expected(p, "AS SELECT");
    if (!d->query)
        parse_clauses(p, create);
    else if (take(p, "COMMENT"))
        d->comment = parse_string(p).ptr;
}

void parse_replace(Parser *p, Statement *s) {
    s->create.or_replace = s->create.must_exist = true;
    parse_create(p, s);
}

AstTableName created_name(Str text, Arena *arena) {
    Parser parser = parser_start(text, &(ParseOptions){.arena = arena, .error = arena_new(arena, Error)}),
           *p = &parser;
    ObjectKind kind;
    if (!take(p, "CREATE OR REPLACE")) expect(p, "CREATE");
    if (!take_object_kind(p, &kind)) return (AstTableName){0};
    take(p, "IF NOT EXISTS");
    AstTableName name = parse_object_name(p, kind);
    return p->failed ? (AstTableName){0} : name;
}
