#include "rewrite/dialects/mysql/ddl.h"

#define LONG_TEXT "STRING"
#define KEYED(key) ") UNIQUE KEY (" key ") DISTRIBUTED BY HASH (" key ") BUCKETS 1"

static const TableStyle style = {
    .text_type = LONG_TEXT,
    .key_text_type = "VARCHAR(65533)",
    .empty_array = "[]",
    .create = "CREATE TABLE $1 ($2) DUPLICATE KEY ($3)$4 DISTRIBUTED BY $5 BUCKETS AUTO "
              "PROPERTIES ('group_commit_interval_ms' = '200')",
    .partitioning = " AUTO PARTITION BY RANGE (date_trunc($1, '$2')) ()",
};

const Ddl doris_ddl = {
    WAREHOUSE_DDL,
    .create_store = MYSQL_CREATE_STORE(KEYED, LONG_TEXT),
    .table_style = &style,
    .rename_column = "ALTER TABLE $1 RENAME COLUMN $2 $3",
    .upsert_advice = "to upsert, INSERT into a ReplacingMergeTree, or into one of its own UNIQUE KEY tables",
};
