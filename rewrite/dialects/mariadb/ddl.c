#include "rewrite/dialects/mysql/ddl.h"

/* Text compares by its bytes, and with its trailing spaces, only in this collation. */
#define BY_BYTES "utf8mb4_nopad_bin"
#define KEYED(key) ", PRIMARY KEY (" key ")) COLLATE " BY_BYTES

static const char *integer_type(Held held) {
    return held == HELD_BOOL    ? "BOOLEAN"
           : held == HELD_INT16 ? "SMALLINT"
           : held == HELD_INT32 ? "INT"
                                : "BIGINT";
}

static const TableStyle style = {
    .text_type = "LONGTEXT",
    .integer_type = integer_type,
    .create = "CREATE TABLE $1 ($2, KEY ($3)) COLLATE " BY_BYTES,
};

/* A table that another tool made may have any collation. */
static void read_type(Arena *arena, BackendColumn *column) {
    mysql_read_type(arena, column);
    if (column->held == HELD_TEXT) column->read_as = "CONVERT($0:raw USING utf8mb4) COLLATE " BY_BYTES;
}

const Ddl mariadb_ddl = {
    MYSQL_DDL("REPLACE", read_type),
    .create_store = MYSQL_CREATE_STORE(KEYED, "LONGTEXT"),
    .table_style = &style,
    .drop_stage = "DROP TABLE IF EXISTS $1",
    .upsert_advice = "to upsert, INSERT into a ReplacingMergeTree",
};
