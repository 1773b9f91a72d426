#include "rewrite/dialects/mysql/ddl.h"

#define LONG_TEXT "VARCHAR(1048576)"
#define KEYED(key) ") PRIMARY KEY (" key ") DISTRIBUTED BY HASH (" key ") BUCKETS 1"

static const TableStyle style = {
    .text_type = LONG_TEXT,
    .key_text_type = LONG_TEXT,
    .create = "CREATE TABLE $1 ($2) DUPLICATE KEY ($3)$4 DISTRIBUTED BY $5",
    .partitioning = " PARTITION BY date_trunc('$2', $1)",
};

const Ddl starrocks_ddl = {
    WAREHOUSE_DDL,
    .create_store = MYSQL_CREATE_STORE(KEYED, LONG_TEXT),
    .table_style = &style,
    .rename_column = "ALTER TABLE $1 RENAME COLUMN $2 TO $3",
    .upsert_advice = "to upsert, INSERT into a ReplacingMergeTree, or into one of its own PRIMARY KEY tables",
};
