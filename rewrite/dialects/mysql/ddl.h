/* The catalog and the tables of the servers that speak MySQL's SQL. */
#pragma once

#include "rewrite/dialects/ddl.h"

bool mysql_reserves_schema(const char *name);
bool mysql_reserves_column(const char *name);
void mysql_read_type(Arena *arena, BackendColumn *column);

extern const char mysql_probe_query[];
extern const char *const mysql_queries_with_store[], *const mysql_queries_without_store[];

/* How one engine writes CREATE TABLE. The templates are as in Ddl. */
typedef struct TableStyle {
    const char *text_type, *key_text_type;  /* the latter is NULL if text cannot be in a key */
    const char *(*integer_type)(Held held); /* optional: where CAST has other names for them */
    const char *empty_array;                /* an array's DEFAULT, or NULL */
    const char *create;                     /* table, columns, key, partitioning, distribution */
    const char *partitioning;               /* column, unit. Optional */
} TableStyle;

const char *mysql_part_sql(Arena *arena, const Dialect *dialect, const StoredPart *part, const Type *type);
NameList mysql_create_table(Arena *arena, const Dialect *dialect, const Table *table, Lifetime lifetime);

#define STORE_TABLE(name) "`" STORE_SCHEMA "`.`" name "`"

/* `keyed(key)` follows the columns of a table in which a row replaces any with its key. */
#define MYSQL_CREATE_STORE(keyed, long_text) \
    (const char *const[]) { \
        "CREATE DATABASE IF NOT EXISTS `" STORE_SCHEMA "`", \
            "CREATE TABLE IF NOT EXISTS " STORE_TABLE("objects") " (`id` VARCHAR(32) NOT NULL, " \
                                                                 "`database` " long_text \
                                                                 " NOT NULL, `name` " long_text \
                                                                 " NOT NULL, `definition` " long_text \
                                                                 " NOT NULL" keyed("`id`"), \
            "CREATE TABLE IF NOT EXISTS " STORE_TABLE("state") " (`format` INT NOT NULL, " \
                                                               "`version` BIGINT NOT NULL" keyed( \
                                                                   "`format`"), \
            NULL \
    }

/* `upsert` is the word that starts a statement which replaces rows. A key must be short, hence the digest. */
#define MYSQL_DDL(upsert, type_reader) \
    .default_schema = "default", .lacks_default_schema = true, .names_ignore_case = true, \
    .reserves_schema = mysql_reserves_schema, .reserves_column = mysql_reserves_column, \
    .probe_query = mysql_probe_query, .queries_with_store = mysql_queries_with_store, \
    .queries_without_store = mysql_queries_without_store, .read_type = (type_reader), \
    .create_table = mysql_create_table, .part_sql = mysql_part_sql, \
    .count_change = upsert " INTO " STORE_TABLE("state") " VALUES (" STORE_FORMAT ", $1)", \
    .save_object = upsert " INTO " STORE_TABLE("objects") " SELECT md5(concat(md5($1), $2)), $1, $2, $3", \
    .forget_object = "DELETE FROM " STORE_TABLE("objects") " WHERE `id` = md5(concat(md5($1), $2))", \
    .forget_database = "DELETE FROM " STORE_TABLE("objects") " WHERE md5(`database`) = md5($1)", \
    .create_schema = "CREATE DATABASE IF NOT EXISTS $1", .drop_schema = "DROP DATABASE IF EXISTS $1", \
    .stage_schema = STORE_SCHEMA, .has_sequence = true, .writes_sequence = true, .lacks_target_alias = true, \
    .deletes_simply = true, .drop_table = "DROP TABLE IF EXISTS $1", .drop_view = "DROP VIEW IF EXISTS $1", \
    .truncate = "TRUNCATE TABLE $1", .add_column = "ALTER TABLE $1 ADD COLUMN $2", \
    .drop_column = "ALTER TABLE $1 DROP COLUMN $2", .delete = "DELETE FROM $1 WHERE $3", \
    .explain = "EXPLAIN $1"

/* What StarRocks and Doris add to that. */
#define WAREHOUSE_DDL \
    MYSQL_DDL("INSERT", mysql_read_type), \
        .drop_stage = "DROP TABLE IF EXISTS $1 FORCE", .rename_schema = "ALTER DATABASE $1 RENAME $2", \
        .rename_table = "ALTER TABLE $1 RENAME $2", \
        .fail_if_any = "SELECT assert_true(count(*) = 0, $1) FROM ($2) AS _any"
