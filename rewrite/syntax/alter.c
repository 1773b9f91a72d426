/* ALTER, and the statements that change rows in place. */
#include "rewrite/syntax/grammar.h"

/* After PARTITION: ALL | ID string | expression */
AstPartition parse_partition(Parser *p) {
    if (take(p, "ALL")) return (AstPartition){0};
    if (take(p, "ID")) return (AstPartition){.id = parse_string(p).ptr};
    return (AstPartition){.value = parse_expression(p)};
}

static void parse_in_partition(Parser *p, AstAlter *alter) {
    if (take(p, "IN PARTITION")) alter->partition = parse_partition(p);
}

static Ast *parse_value_or_default(Parser *p) {
    return take(p, "DEFAULT") ? NULL : parse_expression(p);
}

/* name = expression, … */
static AstAssignments parse_assignments(Parser *p, bool allows_default) {
    AstAssignments list = {0};
    do {
        AstAssignment assignment = {here(p)};
        assignment.column = parse_column_name(p);
        expect(p, "=");
        assignment.value = allows_default ? parse_value_or_default(p) : parse_expression(p);
        vec_push(p->arena, &list, assignment);
    } while (take(p, ","));
    return list;
}

/* [IN PARTITION …] WHERE condition */
static void parse_filter(Parser *p, AstAlter *alter) {
    parse_in_partition(p, alter);
    expect(p, "WHERE");
    alter->expr = parse_expression(p);
}

static void parse_changes(Parser *p, AstAlter *alter) {
    alter->assignments = parse_assignments(p, false);
    parse_filter(p, alter);
}

static void parse_place(Parser *p, AstAlter *alter) {
    alter->first = take(p, "FIRST");
    if (take(p, "AFTER")) alter->after = parse_column_name(p);
}

static void parse_column(Parser *p, AstAlter *alter) {
    alter->column = parse_column_definition(p);
    if (take(p, "REMOVE")) alter->text = parse_name(p);
    if (take(p, "MODIFY SETTING") || take(p, "RESET SETTING")) parse_settings(p, &alter->settings);
    parse_place(p, alter);
}

static void parse_named_column(Parser *p, AstAlter *alter) {
    alter->column.position = here(p);
    alter->column.name = parse_column_name(p);
    parse_in_partition(p, alter);
}

static void parse_renamed_column(Parser *p, AstAlter *alter) {
    parse_named_column(p, alter);
    expect(p, "TO");
    alter->text = parse_column_name(p);
}

static void parse_column_comment(Parser *p, AstAlter *alter) {
    parse_named_column(p, alter);
    alter->column.comment = parse_string(p).ptr;
}

static void parse_new_element(Parser *p, AstAlter *alter) {
    alter->element = parse_element(p, alter->element.kind);
    parse_place(p, alter);
}

static void parse_named_element(Parser *p, AstAlter *alter) {
    alter->element.name = parse_name(p);
    parse_in_partition(p, alter);
}

static void parse_new_key(Parser *p, AstAlter *alter) {
    alter->expr = parse_key(p);
}

static void parse_new_ttl(Parser *p, AstAlter *alter) {
    alter->ttl = parse_ttl(p);
}

static void parse_new_settings(Parser *p, AstAlter *alter) {
    parse_settings(p, &alter->settings);
}

static void parse_reset_settings(Parser *p, AstAlter *alter) {
    parse_settings(p, &alter->settings);
    vec_each (setting, alter->settings) setting->value = NULL;
}

static void parse_new_comment(Parser *p, AstAlter *alter) {
    alter->text = parse_string(p).ptr;
}

static void parse_new_query(Parser *p, AstAlter *alter) {
    alter->query = parse_query(p);
}

static void parse_dropped_partition(Parser *p, AstAlter *alter) {
    alter->partition = parse_partition(p);
}

/* partition {FROM table | TO TABLE table | TO DISK name | TO VOLUME name} */
static void parse_copied_partition(Parser *p, AstAlter *alter) {
    alter->partition = parse_partition(p);
    if (take(p, "TO DISK") || take(p, "TO VOLUME")) {
        alter->kind = ALTER_NOTHING;
        parse_string(p);
    } else if (take(p, alter->kind == ALTER_MOVE_PARTITION ? "TO TABLE" : "FROM")) {
        alter->other = parse_table_name(p);
    } else {
        refuse_here(p, "A detached partition", "keep it in a second table, with MOVE PARTITION … TO TABLE");
    }
}

static const struct {
    const char *keywords;
    AlterKind kind;
    void (*parse)(Parser *p, AstAlter *alter);
    ElementKind element;
} commands[] = {
    {"ADD COLUMN", ALTER_ADD_COLUMN, parse_column},
    {"MODIFY COLUMN", ALTER_MODIFY_COLUMN, parse_column},
    {"ALTER COLUMN", ALTER_MODIFY_COLUMN, parse_column},
    {"COMMENT COLUMN", ALTER_MODIFY_COLUMN, parse_column_comment},
    {"DROP COLUMN", ALTER_DROP_COLUMN, parse_named_column},
    {"RENAME COLUMN", ALTER_RENAME_COLUMN, parse_renamed_column},
    {"CLEAR COLUMN", ALTER_CLEAR_COLUMN, parse_named_column},
    {"MATERIALIZE COLUMN", ALTER_MATERIALIZE_COLUMN, parse_named_column},
    {"ADD INDEX", ALTER_ADD_ELEMENT, parse_new_element, ELEMENT_INDEX},
    {"ADD PROJECTION", ALTER_ADD_ELEMENT, parse_new_element, ELEMENT_PROJECTION},
    {"ADD CONSTRAINT", ALTER_ADD_ELEMENT, parse_new_element, ELEMENT_CHECK},
    {"DROP INDEX", ALTER_DROP_ELEMENT, parse_named_element, ELEMENT_INDEX},
    {"DROP PROJECTION", ALTER_DROP_ELEMENT, parse_named_element, ELEMENT_PROJECTION},
    {"DROP CONSTRAINT", ALTER_DROP_ELEMENT, parse_named_element, ELEMENT_CHECK},
    {"MATERIALIZE INDEX", ALTER_NOTHING, parse_named_element},
    {"MATERIALIZE PROJECTION", ALTER_NOTHING, parse_named_element},
    {"CLEAR INDEX", ALTER_NOTHING, parse_named_element},
    {"CLEAR PROJECTION", ALTER_NOTHING, parse_named_element},
    {"APPLY DELETED MASK", ALTER_NOTHING, parse_in_partition},
    {"MODIFY ORDER BY", ALTER_ORDER_BY, parse_new_key},
    {"MODIFY SAMPLE BY", ALTER_SAMPLE_BY, parse_new_key},
    {"REMOVE SAMPLE BY", ALTER_SAMPLE_BY},
    {"MODIFY TTL", ALTER_TTL, parse_new_ttl},
    {"REMOVE TTL", ALTER_TTL},
    {"MATERIALIZE TTL", ALTER_MATERIALIZE_TTL, parse_in_partition},
    {"MODIFY SETTING", ALTER_SETTINGS, parse_new_settings},
    {"RESET SETTING", ALTER_SETTINGS, parse_reset_settings},
    {"MODIFY COMMENT", ALTER_COMMENT, parse_new_comment},
    {"MODIFY QUERY", ALTER_QUERY, parse_new_query},
    {"UPDATE", ALTER_UPDATE, parse_changes},
    {"DELETE", ALTER_DELETE, parse_filter},
    {"DROP PARTITION", ALTER_DROP_PARTITION, parse_dropped_partition},
    {"ATTACH PARTITION", ALTER_ATTACH_PARTITION, parse_copied_partition},
    {"REPLACE PARTITION", ALTER_REPLACE_PARTITION, parse_copied_partition},
    {"MOVE PARTITION", ALTER_MOVE_PARTITION, parse_copied_partition},
};

static AstAlter parse_command(Parser *p) {
    AstAlter alter = {.position = here(p)};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (!take(p, commands[i].keywords)) continue;
        alter.kind = commands[i].kind;
        alter.element.kind = commands[i].element;
        alter.optional = take(p, "IF EXISTS") || take(p, "IF NOT EXISTS");
        if (commands[i].parse) commands[i].parse(p, &alter);
        return alter;
    }
    if (at_any(p, 0,
               "ADD APPLY ATTACH CLEAR DETACH DROP FETCH FORGET FREEZE MATERIALIZE MODIFY MOVE UNFREEZE"))
        refuse_here(p, "This ALTER command", "docs/writes.md lists those that are");
    expected(p, "an ALTER command");
    return alter;
}

/* ALTER {[TEMPORARY] TABLE | DATABASE} name command, … */
void parse_alter(Parser *p, Statement *s) {
    take(p, "TEMPORARY");
    if (at_any(p, 0, "USER ROLE ROW POLICY QUOTA SETTINGS NAMED"))
        refuse_here(p, "Access control in SQL", "list users in chshift's configuration");
    if (take(p, "DATABASE"))
        s->object = OBJECT_DATABASE;
    else
        expect(p, "TABLE");
    s->table = parse_object_name(p, s->object);
    skip_cluster(p);
    do {
        bool parenthesized = take(p, "(");
        vec_push(p->arena, &s->alter, parse_command(p));
        if (parenthesized) expect(p, ")");
    } while (take(p, ","));
}

static AstAlter *start_single_command(Parser *p, Statement *s, AlterKind kind) {
    s->kind = STATEMENT_ALTER;
    vec_push(p->arena, &s->alter, (AstAlter){.kind = kind, .position = here(p)});
    return s->alter.items;
}

static void parse_subject(Parser *p, Statement *s, const char *keyword) {
    expect(p, keyword);
    s->table = parse_table_name(p);
    skip_cluster(p);
}

/* DELETE FROM table [IN PARTITION …] WHERE condition */
void parse_delete(Parser *p, Statement *s) {
    parse_subject(p, s, "FROM");
    parse_filter(p, start_single_command(p, s, ALTER_DELETE));
}

/* UPDATE table SET assignments [IN PARTITION …] WHERE condition */
void parse_update(Parser *p, Statement *s) {
    s->table = parse_table_name(p);
    skip_cluster(p);
    expect(p, "SET");
    parse_changes(p, start_single_command(p, s, ALTER_UPDATE));
}

/* CREATE INDEX [IF NOT EXISTS] name ON table expression TYPE type [GRANULARITY n] */
void parse_create_index(Parser *p, Statement *s) {
    AstAlter *alter = start_single_command(p, s, ALTER_ADD_ELEMENT);
    alter->optional = take(p, "IF NOT EXISTS");
    alter->element.name = parse_name(p);
    parse_subject(p, s, "ON");
    alter->element.expr = parse_key(p);
    if (!take(p, "TYPE"))
        parser_fail(p, here(p), CH_INCORRECT_QUERY, "CREATE INDEX without TYPE is forbidden");
    alter->element.index_type = parse_expression(p);
    alter->element.granularity = take(p, "GRANULARITY") ? parse_number(p) : ast_integer(p->arena, 1);
}

/* DROP INDEX [IF EXISTS] name ON table */
void parse_drop_index(Parser *p, Statement *s) {
    AstAlter *alter = start_single_command(p, s, ALTER_DROP_ELEMENT);
    alter->optional = take(p, "IF EXISTS");
    alter->element.name = parse_name(p);
    parse_subject(p, s, "ON");
}

/* After INSERT: [( names )] VALUES ( values ) */
static AstAssignments parse_inserted_row(Parser *p) {
    NameList names = at(p, "(") ? parse_names(p) : (NameList){0};
    AstAssignments row = {0};
    Position position = here(p);
    expect(p, "VALUES (");
    do {
        AstAssignment assignment = {here(p), row.count < names.count ? names.items[row.count] : NULL};
        assignment.value = parse_value_or_default(p);
        vec_push(p->arena, &row, assignment);
    } while (take(p, ","));
    expect(p, ")");
    if (names.count && names.count != row.count)
        parser_fail(p, position, CH_NUMBER_OF_COLUMNS_DOESNT_MATCH,
                    "The INSERT has %zu columns and %zu values", names.count, row.count);
    return row;
}

/* After WHEN: [NOT] MATCHED [AND condition] THEN {UPDATE SET … | DELETE | INSERT … | DO NOTHING} */
static AstMergeBranch parse_merge_branch(Parser *p) {
    AstMergeBranch branch = {here(p)};
    branch.matched = !take(p, "NOT");
    expect(p, "MATCHED");
    if (at(p, "BY SOURCE")) refuse_here(p, "WHEN NOT MATCHED BY SOURCE", "use DELETE … WHERE key NOT IN (…)");
    take(p, "BY TARGET");
    if (take(p, "AND")) branch.condition = parse_expression(p);
    expect(p, "THEN");
    if (branch.matched && take(p, "UPDATE SET")) {
        branch.action = MERGE_UPDATE;
        branch.assignments = parse_assignments(p, true);
    } else if (branch.matched && take(p, "DELETE")) {
        branch.action = MERGE_DELETE;
    } else if (!branch.matched && take(p, "INSERT")) {
        branch.action = MERGE_INSERT;
        branch.assignments = parse_inserted_row(p);
    } else if (!take(p, "DO NOTHING")) {
        expected(p, branch.matched ? "UPDATE SET, DELETE or DO NOTHING" : "INSERT or DO NOTHING");
    }
    return branch;
}

/* MERGE INTO table [alias] USING source ON condition {WHEN …} */
void parse_merge(Parser *p, Statement *s) {
    parse_subject(p, s, "INTO");
    s->merge.alias = parse_alias(p, true);
    expect(p, "USING");
    s->merge.source = parse_source(p);
    expect(p, "ON");
    s->merge.on = parse_expression(p);
    expect(p, "WHEN");
    do vec_push(p->arena, &s->merge.branches, parse_merge_branch(p));
    while (take(p, "WHEN"));
}
