#include <inttypes.h>

#include "rewrite/dialects/postgres/catalog.h"
#include "rewrite/syntax/build.h"

/* A B-tree refuses an entry above about 2,700 bytes, so it gets only columns that cannot add up to that. */
enum { INDEX_COLUMNS_MAX = 4, INDEXED_TEXT_MAX = 256 };

static bool reserves_schema(const char *name) {
    return strncmp(name, "pg_", 3) == 0;
}

static bool reserves_column(const char *name) {
    static const char *const system_columns[] = {"tableoid", "xmin", "cmin", "xmax", "cmax", "ctid"};
    for (size_t i = 0; i < COUNT_OF(system_columns); i++)
        if (strcmp(name, system_columns[i]) == 0) return true;
    return false;
}

static const char *name_sql(Arena *arena, const char *name) {
    return sql_name(arena, &postgres_dialect, name);
}

/* The type's default is also the column's, so that a load may leave the column out. */
static const char *part_sql(Arena *arena, const Dialect *dialect, const StoredPart *part, const Type *type) {
    Buf out = {0};
    buf_printf(&out, "%s %s", name_sql(arena, part->name), sql_type(arena, dialect, type, part->held));
    if (part->held == HELD_TEXT || part_depth(type) > 1) buf_text(&out, " COLLATE \"C\"");
    if (type->nullable) return buf_finish(&out, arena);
    buf_text(&out, " NOT NULL DEFAULT ");
    Value value = value_when_omitted(arena, type);
    postgres_dialect.write_constant(&out, type, part->held, &value, &(Error){0});
    return buf_finish(&out, arena);
}

static bool is_bounded(const Type *type) {
    if (type_is_container(type) || type->kind == TYPE_STRING) return false;
    for (size_t i = 0; type_is_enum(type) && i < type->count; i++)
        if (type->enum_items[i].name.len > INDEXED_TEXT_MAX) return false;
    return type->kind != TYPE_FIXED_STRING || type->length <= INDEXED_TEXT_MAX;
}

static void add_index(Arena *arena, NameList *statements, const Table *table, const char *method,
                      const char *columns) {
    vec_push(arena, statements,
             arena_printf(arena, "CREATE INDEX ON %s USING %s (%s)%s",
                          sql_table(arena, &postgres_dialect, table), method, columns,
                          strcmp(method, "brin") == 0 ? " WITH (autosummarize = on)" : ""));
}

/* The sorting key's bounded columns make a B-tree. A leading string gets a radix tree, which takes any
 * length. Rows tend to arrive in order of time, so the other times in the keys get a BRIN index, which costs
 * little. */
static void add_indexes(Arena *arena, NameList *statements, const Table *table) {
    ColumnList key = key_columns(arena, table, table->sorting_key);
    const TableColumn *leader = NULL;
    NameList sorted = {0}, times = {0};
    vec_each (item, key) {
        const TableColumn *column = *item;
        if (item == key.items && column->type->kind == TYPE_STRING && !column->type->low_cardinality &&
            column->parts->held == HELD_TEXT)
            add_index(arena, statements, table, "spgist", name_sql(arena, column->parts->name));
        if (!is_bounded(column->type) || sorted.count == INDEX_COLUMNS_MAX) continue;
        if (!leader) leader = column;
        vec_push(arena, &sorted, name_sql(arena, column->parts->name));
    }
    if (sorted.count) add_index(arena, statements, table, "btree", sql_list(arena, sorted, ", "));

    AstList both = {0};
    vec_each (item, table->sorting_key) vec_push(arena, &both, *item);
    vec_each (item, table->partition_key) vec_push(arena, &both, *item);
    key = key_columns(arena, table, both);
    vec_each (column, key)
        if (*column != leader && (type_is_date((*column)->type) || type_is_time((*column)->type)))
            vec_push(arena, &times, name_sql(arena, (*column)->parts->name));
    if (times.count) add_index(arena, statements, table, "brin", sql_list(arena, times, ", "));
}

/* ClickHouse refuses other signs and deletion marks. The constraint's name is the error that clients get. */
static void add_flag_check(Arena *arena, NameList *parts, const Table *table) {
    bool is_sign = table->merging == MERGING_COLLAPSING;
    if (!is_sign && (table->merging != MERGING_REPLACING || table->engine_args.count < 2)) return;
    const TableColumn *flag = table_column(table, ast_dotted_name(arena, table->engine_args.items[!is_sign]));
    if (!flag || !flag->parts || flag->parts->held == HELD_BOOL) return;
    vec_push(arena, parts,
             arena_printf(arena, "CONSTRAINT \"chshift error %d: The %s\" CHECK (%s IN (%s, 1))",
                          CH_INCORRECT_DATA,
                          is_sign ? "sign must be 1 or -1" : "deletion mark must be 0 or 1",
                          name_sql(arena, flag->parts->name), is_sign ? "-1" : "0"));
}

static NameList create_table(Arena *arena, const Dialect *dialect, const Table *table, Lifetime lifetime) {
    static const char *const kinds[] = {"", "UNLOGGED ", "TEMPORARY "};
    NameList parts = {0}, statements = {0};
    vec_each (column, table->columns) {
        TypeList types = {0};
        if (column->parts) type_parts(arena, column->type, &types);
        for (size_t i = 0; i < types.count; i++)
            vec_push(arena, &parts, part_sql(arena, dialect, &column->parts[i], types.items[i]));
    }
    if (table->sequence_column)
        vec_push(arena, &parts,
                 arena_printf(arena, "%s bigint GENERATED BY DEFAULT AS IDENTITY",
                              name_sql(arena, table->sequence_column)));
    add_flag_check(arena, &parts, table);
    vec_push(arena, &statements,
             arena_printf(arena, "CREATE %sTABLE %s (%s)%s", kinds[lifetime],
                          sql_table(arena, dialect, table), sql_list(arena, parts, ", "),
                          lifetime == LIFETIME_TRANSACTION ? " ON COMMIT DROP" : ""));
    add_indexes(arena, &statements, table);
    return statements;
}

/* The version is read only once the locks are held, so it shows every change that could matter. */
static const char *guard(Arena *arena, ObjectLocks locks, int64_t version) {
    Buf out = {0};
    buf_text(&out, "DO $$BEGIN ");
    vec_each (lock, locks)
        buf_printf(&out, "PERFORM pg_advisory_xact_lock%s(%" PRId64 "); ", lock->exclusive ? "" : "_shared",
                   lock->key);
    buf_printf(&out,
               "IF (SELECT version FROM " STORE_SCHEMA ".state) <> %" PRId64 " THEN "
               "RAISE 'chshift error %d: The catalog has changed'; END IF; END$$",
               version, CH_INCOMPATIBLE_SCHEMA);
    return buf_finish(&out, arena);
}

/* Autovacuum would come too late for the first query. Each run needs a fifth more rows, so the cost is small.
 * The count also has the session's earlier transactions of about a second, analyzed or not, so the table's
 * size must agree. */
static const char *analyze(Arena *arena, const char *table) {
    const char *body = arena_printf(
        arena,
        "BEGIN IF (SELECT pg_stat_get_xact_tuples_inserted(oid) > greatest(reltuples / 5, 4) "
        "AND (reltuples < 100 OR pg_relation_size(oid) > relpages * 1.2 * 8192) "
        "FROM pg_class WHERE oid = CAST(%s AS regclass)) THEN ANALYZE (SKIP_LOCKED) %s; END IF; END",
        sql_text(arena, &postgres_dialect, table), table);
    return arena_printf(arena, "DO %s", sql_text(arena, &postgres_dialect, body));
}

/* Anyone may read the definitions, as anyone may read pg_catalog: a read-only role needs them. */
static const char *const create_store[] = {
    "DO $$BEGIN PERFORM pg_advisory_xact_lock(hashtextextended('" STORE_SCHEMA "', 0)); "
    "IF NOT EXISTS (SELECT FROM pg_tables WHERE schemaname = '" STORE_SCHEMA
    "' AND tablename = 'state') THEN "
    "CREATE SCHEMA IF NOT EXISTS " STORE_SCHEMA "; "
    "CREATE TABLE " STORE_SCHEMA ".state (format integer PRIMARY KEY, version bigint NOT NULL); "
    "INSERT INTO " STORE_SCHEMA ".state VALUES (" STORE_FORMAT ", 0); "
    "CREATE TABLE " STORE_SCHEMA
    ".objects (database text, name text, definition text NOT NULL, PRIMARY KEY (database, name)); "
    "CREATE TABLE " STORE_SCHEMA ".tokens (database text, name text, token text, "
    "stored_at timestamptz NOT NULL DEFAULT clock_timestamp(), PRIMARY KEY (database, name, token)); "
    "CREATE INDEX ON " STORE_SCHEMA ".tokens (database, name, stored_at); "
    "GRANT USAGE ON SCHEMA " STORE_SCHEMA " TO PUBLIC; "
    "GRANT SELECT ON " STORE_SCHEMA ".state, " STORE_SCHEMA ".objects TO PUBLIC; END IF; END$$",
    NULL,
};

const Ddl postgres_ddl = {
    .default_schema = "public",
    .reserves_schema = reserves_schema,
    .reserves_column = reserves_column,

    .probe_query = postgres_probe_query,
    .queries_with_store = postgres_queries_with_store,
    .queries_without_store = postgres_queries_without_store,
    .read_type = postgres_read_type,

    .create_store = create_store,
    .guard = guard,
    .count_change = "UPDATE " STORE_SCHEMA ".state SET version = version + 1",
    .save_object = "INSERT INTO " STORE_SCHEMA ".objects VALUES ($1, $2, $3) ON CONFLICT (database, name) DO "
                   "UPDATE SET definition = excluded.definition",
    .forget_object = "DELETE FROM " STORE_SCHEMA ".objects WHERE database = $1 AND name = $2",
    .forget_database =
        "WITH tokens AS (DELETE FROM " STORE_SCHEMA ".tokens WHERE database = $1) DELETE FROM " STORE_SCHEMA
        ".objects WHERE database = $1",
    .claim_token = "WITH claimed AS (INSERT INTO " STORE_SCHEMA
                   ".tokens VALUES ($2, $3, md5($4)) ON CONFLICT DO NOTHING RETURNING 1) "
                   "DELETE FROM $1 WHERE NOT EXISTS (SELECT FROM claimed)",
    .expire_tokens = "DELETE FROM " STORE_SCHEMA
                     ".tokens WHERE ctid = ANY (ARRAY(SELECT ctid FROM " STORE_SCHEMA ".tokens "
                     "WHERE database = $1 AND name = $2 AND stored_at <= greatest(clock_timestamp() - $4 * "
                     "interval '1 second', "
                     "(SELECT stored_at FROM " STORE_SCHEMA
                     ".tokens WHERE database = $1 AND name = $2 ORDER BY stored_at DESC OFFSET $3 LIMIT 1)) "
                     "FOR UPDATE SKIP LOCKED))",
    .digest_of_rows =
        "(SELECT concat(sum(hashtextextended(line, n)), '/', sum(hashtextextended(line, -n))) "
        "FROM (SELECT CAST(ROW(s.*) AS text) AS line, row_number() OVER () AS n FROM $1 AS s) AS numbered)",

    .create_schema = "CREATE SCHEMA IF NOT EXISTS $1",
    .drop_schema = "DROP SCHEMA IF EXISTS $1 CASCADE",
    .rename_schema = "ALTER SCHEMA $1 RENAME TO $2",
    .create_table = create_table,
    .stage_schema = "pg_temp",
    .has_sequence = true,
    .has_defaults = true,
    .drop_table = "DROP TABLE IF EXISTS $1",
    .drop_view = "DROP VIEW IF EXISTS $1",
    .truncate = "TRUNCATE $1",
    .rename_table = "ALTER TABLE $1 RENAME TO $2",
    .move_table = "ALTER TABLE $1 SET SCHEMA $2",
    .part_sql = part_sql,
    .add_column = "ALTER TABLE $1 ADD COLUMN $2",
    .drop_column = "ALTER TABLE $1 DROP COLUMN $2",
    .rename_column = "ALTER TABLE $1 RENAME COLUMN $2 TO $3",
    .distribute = "SELECT create_distributed_table($1, $2, colocate_with => $3) "
                  "WHERE NOT EXISTS (SELECT FROM pg_dist_partition WHERE logicalrelid = CAST($1 AS regclass) "
                  "AND partmethod = 'h' "
                  "AND column_to_column_name(logicalrelid, partkey) = $2)",
    .replicate = "SELECT create_reference_table($1)",

    .load = "COPY $1 ($2) FROM STDIN (FORMAT binary)",
    .analyze = analyze,
    .create_positions =
        "DO $$BEGIN IF to_regclass('" STORE_SCHEMA ".positions') IS NULL THEN "
        "PERFORM pg_advisory_xact_lock(hashtextextended('" STORE_SCHEMA "', 0)); "
        "CREATE SCHEMA IF NOT EXISTS " STORE_SCHEMA "; CREATE TABLE IF NOT EXISTS " STORE_SCHEMA
        ".positions (spool text, name text, number bigint NOT NULL, PRIMARY KEY (spool, name)); END IF; "
        "END$$",
    .read_position = "SELECT number FROM " STORE_SCHEMA ".positions WHERE spool = $1 AND name = $2",
    .advance_position =
        "INSERT INTO " STORE_SCHEMA ".positions AS p VALUES ($1, $2, $4) ON CONFLICT (spool, name) "
        "DO UPDATE SET number = CASE WHEN p.number < $3 THEN $4 END",
    .keep_out_writers = "LOCK TABLE $1 IN EXCLUSIVE MODE",
    .fail_if_any = "SELECT CAST(left($1, 1000 + CAST(count(*) AS integer)) AS integer) FROM ($2 LIMIT 1) AS "
                   "found HAVING count(*) > 0",
    .update = "UPDATE $1 AS $2 SET $3 WHERE $4",
    .delete = "DELETE FROM $1 AS $2 WHERE $3",
    .merge = "MERGE INTO $1 AS $2 USING $3 AS $4 ON $5 $6",
    .explain = "EXPLAIN $1",
};
