#include "rewrite/dialects/postgres/catalog.h"

#include <stdlib.h>

const char postgres_probe_query[] =
    "SELECT 'probe', EXISTS (SELECT FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace "
    "WHERE n.nspname = '" STORE_SCHEMA "' AND c.relname = 'state')::int, "
    "EXISTS (SELECT FROM pg_extension WHERE extname = 'citus')::int";

#define NOT_OF_AN_EXTENSION(catalog, id) \
    "NOT EXISTS (SELECT FROM pg_depend d WHERE d.classid = '" catalog "'::regclass AND d.objid = " id \
    " AND d.deptype = 'e')"
#define USER_SCHEMA \
    "n.nspname !~ '^pg_' AND n.nspname NOT IN ('information_schema', '" STORE_SCHEMA \
    "') AND " NOT_OF_AN_EXTENSION("pg_namespace", "n.oid")
#define NO_COLUMN "NULL, NULL, NULL, NULL, NULL, NULL, 0"

#define COLUMNS_AND_SCHEMAS \
    "SELECT 'column', n.nspname::text, c.relname::text, a.attname::text, " \
    "CASE t.typtype WHEN 'd' THEN format_type(t.typbasetype, t.typtypmod) ELSE format_type(t.oid, " \
    "a.atttypmod) END, " \
    "(NOT a.attnotnull)::int, (a.atthasdef OR a.attidentity <> '')::int, " \
    "(a.attcollation <> 0 AND o.collname NOT IN ('C', 'POSIX') AND NOT (o.collname = 'default' AND " \
    "(SELECT datlocprovider = 'c' AND datcollate IN ('C', 'POSIX') FROM pg_database WHERE datname = " \
    "current_database())))::int, " \
    "(c.relkind IN ('v', 'm'))::int, e.description, a.attnum AS position " \
    "FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace " \
    "JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped " \
    "JOIN pg_type t ON t.oid = a.atttypid LEFT JOIN pg_collation o ON o.oid = a.attcollation " \
    "LEFT JOIN pg_description e ON e.objoid = c.oid AND e.classoid = 'pg_class'::regclass AND e.objsubid = " \
    "a.attnum " \
    "WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT c.relispartition AND " USER_SCHEMA \
    " AND " NOT_OF_AN_EXTENSION("pg_class", \
                                "c.oid") " UNION ALL SELECT 'schema', n.nspname, NULL, NULL, " NO_COLUMN \
                                         " FROM pg_namespace n WHERE " USER_SCHEMA

/* One statement, so that the definitions, their version and the columns are of one instant. */
const char *const postgres_queries_with_store[] = {
    COLUMNS_AND_SCHEMAS " UNION ALL SELECT 'version', format::text, version::text, NULL, " NO_COLUMN
                        " FROM " STORE_SCHEMA ".state"
                        " UNION ALL SELECT 'object', database, name, definition, " NO_COLUMN
                        " FROM " STORE_SCHEMA ".objects ORDER BY position",
    NULL,
};

const char *const postgres_queries_without_store[] = {COLUMNS_AND_SCHEMAS " ORDER BY position", NULL};

/* By the name that format_type prints, without its numbers. */
static const struct {
    const char *name;
    TypeKind kind;
    Held held;
} known_types[] = {
    {"boolean", TYPE_BOOL, HELD_BOOL},
    {"smallint", TYPE_INT16, HELD_INT16},
    {"integer", TYPE_INT32, HELD_INT32},
    {"bigint", TYPE_INT64, HELD_INT64},
    {"real", TYPE_FLOAT32, HELD_FLOAT32},
    {"double precision", TYPE_FLOAT64, HELD_FLOAT64},
    {"numeric", TYPE_DECIMAL, HELD_DECIMAL},
    {"text", TYPE_STRING, HELD_TEXT},
    {"bytea", TYPE_STRING, HELD_BYTES},
    {"date", TYPE_DATE, HELD_DATE},
    {"timestamp without time zone", TYPE_DATETIME64, HELD_TIMESTAMP},
    {"timestamp with time zone", TYPE_DATETIME64, HELD_TIMESTAMPTZ},
    {"uuid", TYPE_UUID, HELD_UUID},
    {"inet", TYPE_STRING, HELD_INET},
};

typedef struct {
    const char *name;
    long numbers[2]; /* -1 where there is none */
    bool is_array;
} TypeName;

static TypeName split_type_name(Arena *arena, const char *text) {
    char *name = arena_cstring(arena, str_of(text)), *open = strchr(name, '('), *end = open;
    TypeName split = {name, {-1, -1}};
    if (open) split.numbers[0] = strtol(open + 1, &end, 10);
    if (open && *end == ',') split.numbers[1] = strtol(end + 1, &end, 10);
    if (open && *end == ')') memmove(open, end + 1, strlen(end + 1) + 1);
    size_t length = strlen(name);
    split.is_array = length > 2 && strcmp(name + length - 2, "[]") == 0;
    if (split.is_array) name[length - 2] = '\0';
    return split;
}

/* A numeric without limits is read as ClickHouse's own PostgreSQL engine reads it. */
static const Type *decimal_type(Arena *arena, const TypeName *name, BackendColumn *column) {
    long precision = name->numbers[0], scale = name->numbers[1];
    if (precision > 0 && precision <= 76 && scale >= 0 && scale <= precision)
        return type_decimal(arena, (unsigned)precision, (unsigned)scale);
    column->read_as = name->is_array ? "CAST($0 AS numeric(38, 19)[])" : "CAST($0 AS numeric(38, 19))";
    return type_decimal(arena, 38, 19);
}

void postgres_read_type(Arena *arena, BackendColumn *column) {
    TypeName name = split_type_name(arena, column->type_sql);
    TypeKind kind = TYPE_STRING;
    for (size_t i = 0; i < COUNT_OF(known_types); i++) {
        if (strcmp(known_types[i].name, name.name) != 0) continue;
        kind = known_types[i].kind;
        column->held = known_types[i].held;
    }
    if (kind == TYPE_DECIMAL)
        column->type = decimal_type(arena, &name, column);
    else if (kind != TYPE_DATETIME64)
        column->type = type_of(kind);
    else if (name.numbers[0] == 0)
        column->type = type_of(TYPE_DATETIME);
    else
        column->type = type_datetime64(arena, name.numbers[0] < 0 ? 6 : (unsigned)name.numbers[0], NULL);

    /* A cast to varchar(n) would cut a long string, where an assignment refuses it. */
    column->takes_text = strncmp(name.name, "character", strlen("character")) == 0;
    if (column->held == HELD_INET && !name.is_array) column->read_as = "abbrev($0)";
    if (name.is_array) column->type = type_array(arena, column->type);
}
