/* StarRocks and Doris: databases, and tables that only take appends. */
#include <stdlib.h>

#include "rewrite/dialects/ddl.h"

enum { KEY_COLUMNS_MAX = 3 };

static bool reserves_schema(const char *name) {
    static const char *const own[] = {"sys", "mysql", "_statistics_", "__internal_schema"};
    for (size_t i = 0; i < COUNT_OF(own); i++)
        if (strcasecmp(name, own[i]) == 0) return true;
    return false;
}

static bool reserves_column(const char *name) {
    return strncmp(name, "__", 2) == 0;
}

#define USER_SCHEMA(column) \
    column \
        " NOT IN ('information_schema', 'sys', 'mysql', '_statistics_', '__internal_schema', '" STORE_SCHEMA \
        "')"
#define SCHEMAS_AND_COLUMNS \
    "SELECT 'schema', SCHEMA_NAME FROM information_schema.schemata WHERE " USER_SCHEMA("SCHEMA_NAME"), \
        "SELECT 'column', c.TABLE_SCHEMA, c.TABLE_NAME, c.COLUMN_NAME, c.COLUMN_TYPE, if(c.IS_NULLABLE = " \
        "'YES', 1, 0), " \
        "if(c.COLUMN_DEFAULT IS NULL, 0, 1), 0, if(t.TABLE_TYPE = 'VIEW', 1, 0), c.COLUMN_COMMENT " \
        "FROM information_schema.columns c JOIN information_schema.tables t ON t.TABLE_SCHEMA = " \
        "c.TABLE_SCHEMA AND t.TABLE_NAME = c.TABLE_NAME " \
        "WHERE " USER_SCHEMA("c.TABLE_SCHEMA") " ORDER BY c.ORDINAL_POSITION"

static const char probe_query[] =
    "SELECT 'probe', count(*), 0 FROM information_schema.tables WHERE TABLE_SCHEMA = '" STORE_SCHEMA
    "' AND TABLE_NAME = 'state'";
static const char *const queries_without_store[] = {SCHEMAS_AND_COLUMNS, NULL};
static const char *const queries_with_store[] = {
    "SELECT 'version', `format`, `version` FROM `" STORE_SCHEMA "`.`state`",
    "SELECT 'object', `database`, `name`, `definition` FROM `" STORE_SCHEMA "`.`objects`",
    SCHEMAS_AND_COLUMNS,
    NULL,
};

/* By the start of COLUMN_TYPE. StarRocks calls its LARGEINT an unsigned bigint. */
static const struct {
    const char *prefix;
    TypeKind kind;
    Held held;
} known_types[] = {
    {"tinyint(1)", TYPE_BOOL, HELD_BOOL},
    {"boolean", TYPE_BOOL, HELD_BOOL},
    {"tinyint", TYPE_INT8, HELD_INT16},
    {"smallint", TYPE_INT16, HELD_INT16},
    {"int", TYPE_INT32, HELD_INT32},
    {"bigint(20) unsigned", TYPE_INT128, HELD_WIDE},
    {"bigint", TYPE_INT64, HELD_INT64},
    {"largeint", TYPE_INT128, HELD_WIDE},
    {"float", TYPE_FLOAT32, HELD_FLOAT32},
    {"double", TYPE_FLOAT64, HELD_FLOAT64},
    {"decimal", TYPE_DECIMAL, HELD_DECIMAL},
    {"datetime", TYPE_DATETIME, HELD_TIMESTAMP},
    {"date", TYPE_DATE, HELD_DATE},
    {"varchar", TYPE_STRING, HELD_TEXT},
    {"char", TYPE_STRING, HELD_TEXT},
    {"string", TYPE_STRING, HELD_TEXT},
    {"text", TYPE_STRING, HELD_TEXT},
    {"varbinary", TYPE_STRING, HELD_BYTES},
    {"", TYPE_STRING, HELD_NONE},
};

static void read_type(Arena *arena, BackendColumn *column) {
    const char *text = column->type_sql;
    size_t depth = 0, row = 0;
    for (; strncasecmp(text, "array<", strlen("array<")) == 0; text += strlen("array<")) depth++;
    while (strncasecmp(text, known_types[row].prefix, strlen(known_types[row].prefix)) != 0) row++;
    char *end = strchr(text, '(');
    unsigned first = end ? (unsigned)strtoul(end + 1, &end, 10) : 0;
    unsigned second = end && *end == ',' ? (unsigned)strtoul(end + 1, NULL, 10) : 0;
    column->held = known_types[row].held;
    if (column->held == HELD_DECIMAL)
        column->type = type_decimal(arena, first ? first : 10, second);
    else if (column->held == HELD_TIMESTAMP && first)
        column->type = type_datetime64(arena, first, NULL);
    else
        column->type = type_of(known_types[row].kind);
    while (depth--) column->type = type_array(arena, column->type);
}

static bool can_be_key(const TableColumn *column) {
    const Type *type = column->type;
    return type_is_integer(type) || type_is_date(type) || type_is_time(type) || type->kind == TYPE_DECIMAL;
}

static void add_parts(Arena *arena, const Dialect *dialect, const TableColumn *column, NameList *parts) {
    TypeList types = {0};
    if (column->parts) type_parts(arena, column->type, &types);
    for (size_t i = 0; i < types.count; i++)
        vec_push(arena, parts,
                 arena_printf(arena, "%s %s %s", sql_name(arena, dialect, column->parts[i].name),
                              sql_type(arena, dialect, types.items[i], column->parts[i].held),
                              types.items[i]->nullable ? "NULL" : "NOT NULL"));
}

/* Key columns must come first, and there must be one: a constant stands in where no column can be a key. */
static NameList create_table(Arena *arena, const Dialect *dialect, const Table *table, Lifetime lifetime) {
    (void)lifetime;
    ColumnList candidates = key_columns(arena, table, table->sorting_key), key = {0};
    NameList parts = {0}, key_names = {0}, statements = {0};
    vec_each (column, candidates) {
        if (!can_be_key(*column) || key.count == KEY_COLUMNS_MAX) continue;
        vec_push(arena, &key, *column);
        vec_push(arena, &key_names, sql_name(arena, dialect, (*column)->parts->name));
        add_parts(arena, dialect, *column, &parts);
    }
    if (!key.count) {
        vec_push(arena, &key_names, "`_chshift_key`");
        vec_push(arena, &parts, "`_chshift_key` TINYINT NOT NULL DEFAULT '0'");
    }
    vec_each (column, table->columns) {
        bool is_key = false;
        vec_each (known, key) is_key |= *known == column;
        if (!is_key) add_parts(arena, dialect, column, &parts);
    }
    vec_push(arena, &statements,
             arena_printf(arena, "CREATE TABLE %s (%s) DUPLICATE KEY (%s) DISTRIBUTED BY RANDOM%s",
                          sql_table(arena, dialect, table), sql_list(arena, parts, ", "),
                          sql_list(arena, key_names, ", "),
                          strcmp(dialect->name, "doris") == 0 ? " BUCKETS AUTO" : ""));
    return statements;
}

#define CREATE_STORE(key, long_text) \
    (const char *const[]) { \
        "CREATE DATABASE IF NOT EXISTS `" STORE_SCHEMA "`", \
            "CREATE TABLE IF NOT EXISTS `" STORE_SCHEMA \
            "`.`objects` (`database` VARCHAR(256) NOT NULL, `name` VARCHAR(256) NOT NULL, " \
            "`definition` " long_text " NOT NULL) " key \
            " KEY (`database`, `name`) DISTRIBUTED BY HASH (`database`) BUCKETS 1", \
            "CREATE TABLE IF NOT EXISTS `" STORE_SCHEMA \
            "`.`state` (`format` INT NOT NULL, `version` BIGINT NOT NULL) " key \
            " KEY (`format`) DISTRIBUTED BY HASH (`format`) BUCKETS 1", \
            NULL \
    }

#define SHARED_HOOKS \
    .default_schema = "default", .names_ignore_case = true, .reserves_schema = reserves_schema, \
    .reserves_column = reserves_column, .probe_query = probe_query, \
    .queries_with_store = queries_with_store, .queries_without_store = queries_without_store, \
    .read_type = read_type, .create_table = create_table, \
    .count_change = "INSERT INTO `" STORE_SCHEMA "`.`state` VALUES (" STORE_FORMAT ", $1)", \
    .save_object = "INSERT INTO `" STORE_SCHEMA "`.`objects` VALUES ($1, $2, $3)", \
    .forget_object = "DELETE FROM `" STORE_SCHEMA "`.`objects` WHERE `database` = $1 AND `name` = $2", \
    .forget_database = "DELETE FROM `" STORE_SCHEMA "`.`objects` WHERE `database` = $1", \
    .create_schema = "CREATE DATABASE IF NOT EXISTS $1", .drop_schema = "DROP DATABASE IF EXISTS $1", \
    .drop_table = "DROP TABLE IF EXISTS $1", .drop_view = "DROP VIEW IF EXISTS $1", \
    .truncate = "TRUNCATE TABLE $1", .rename_table = "ALTER TABLE $1 RENAME $2", .explain = "EXPLAIN $1"

const Ddl starrocks_ddl = {
    SHARED_HOOKS,
    .create_store = CREATE_STORE("PRIMARY", "VARCHAR(1048576)"),
    .upsert_advice = "to upsert, INSERT into a PRIMARY KEY table",
};

const Ddl doris_ddl = {
    SHARED_HOOKS,
    .create_store = CREATE_STORE("UNIQUE", "STRING"),
    .upsert_advice = "to upsert, INSERT into a UNIQUE KEY table",
};
