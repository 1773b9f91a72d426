/* Reading information_schema. */
#include <stdlib.h>

#include "rewrite/dialects/mysql/ddl.h"

bool mysql_reserves_schema(const char *name) {
    static const char *const own[] = {"sys", "mysql", "performance_schema", "_statistics_",
                                      "__internal_schema"};
    for (size_t i = 0; i < COUNT_OF(own); i++)
        if (strcasecmp(name, own[i]) == 0) return true;
    return false;
}

bool mysql_reserves_column(const char *name) {
    return strncmp(name, "__", 2) == 0;
}

#define NOT_OWN \
    " NOT IN ('information_schema', 'sys', 'mysql', 'performance_schema', '_statistics_', " \
    "'__internal_schema', '" STORE_SCHEMA "')"

static const char schemas[] =
    "SELECT 'schema', SCHEMA_NAME FROM information_schema.schemata WHERE SCHEMA_NAME" NOT_OWN;
static const char columns[] =
    "SELECT 'column', c.TABLE_SCHEMA, c.TABLE_NAME, c.COLUMN_NAME, c.COLUMN_TYPE, c.IS_NULLABLE = 'YES', "
    "c.COLUMN_DEFAULT IS NOT NULL, 0, t.TABLE_TYPE = 'VIEW', c.COLUMN_COMMENT "
    "FROM information_schema.columns AS c JOIN information_schema.tables AS t "
    "ON t.TABLE_SCHEMA = c.TABLE_SCHEMA AND t.TABLE_NAME = c.TABLE_NAME "
    "WHERE c.TABLE_SCHEMA" NOT_OWN " ORDER BY c.ORDINAL_POSITION";

const char mysql_probe_query[] = "SELECT 'probe', count(*), 0 FROM information_schema.tables "
                                 "WHERE TABLE_SCHEMA = '" STORE_SCHEMA "' AND TABLE_NAME = 'state'";
const char *const mysql_queries_without_store[] = {schemas, columns, NULL};
const char *const mysql_queries_with_store[] = {
    "SELECT 'version', `format`, `version` FROM " STORE_TABLE("state"),
    "SELECT 'object', `database`, `name`, `definition` FROM " STORE_TABLE("objects"),
    schemas,
    columns,
    NULL,
};

/* By the start of COLUMN_TYPE. StarRocks calls its LARGEINT an unsigned bigint. */
static const struct {
    const char *prefix;
    TypeKind kind;
    Held held;
    const char *read_as;
} scalars[] = {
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
    {"longtext", TYPE_STRING, HELD_TEXT},
    {"varbinary", TYPE_STRING, HELD_NONE, "unhex(hex($0:raw))"},
    {"", TYPE_STRING, HELD_NONE},
};

static bool skip(const char **text, const char *prefix) {
    bool is_there = strncasecmp(*text, prefix, strlen(prefix)) == 0;
    if (is_there) *text += strlen(prefix);
    return is_there;
}

/* A scalar inside any number of arrays. */
static void read_part(Arena *arena, const char *text, BackendColumn *column) {
    size_t depth = 0, row = 0;
    while (skip(&text, "array<")) depth++;
    while (!skip(&text, scalars[row].prefix)) row++;
    char *end = (char *)text + strcspn(text, "(,>");
    unsigned first = *end == '(' ? (unsigned)strtoul(end + 1, &end, 10) : 0;
    unsigned second = first && *end == ',' ? (unsigned)strtoul(end + 1, NULL, 10) : 0;
    column->held = scalars[row].held;
    column->read_as = depth ? NULL : scalars[row].read_as;
    if (column->held == HELD_DECIMAL)
        column->type = type_decimal(arena, first ? first : 10, second);
    else if (column->held == HELD_TIMESTAMP && first)
        column->type = type_datetime64(arena, first, NULL);
    else
        column->type = type_of(scalars[row].kind);
    while (column->held && depth--) column->type = type_array(arena, column->type);
}

/* The member that follows this one in `map<…>` or `struct<…>`, or NULL. */
static const char *next_member(const char *at) {
    for (int depth = 0; *at && depth >= 0; at++) {
        depth += (*at == '<' || *at == '(') - (*at == '>' || *at == ')');
        if (*at == ',' && !depth) return at + 1 + (at[1] == ' ');
    }
    return NULL;
}

/* StarRocks names a struct's fields, perhaps in back quotes. Doris lists only their types. */
static const char *read_field_name(Arena *arena, const char **at) {
    const char *start = *at + (**at == '`');
    size_t length = strspn(start, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
    const char *after = start + length + (start[length] == '`');
    if (*after != ' ') return NULL;
    *at = after + 1;
    return arena_cstring(arena, (Str){start, length});
}

/* A map is read as its keys and its values, and a struct as its fields. False if those are not parts. */
static bool read_members(Arena *arena, const char *at, bool is_map, BackendColumn *column) {
    VEC(BackendColumn) parts = {0};
    TypeList types = {0};
    NameList names = {0};
    for (; at; at = next_member(at)) {
        BackendColumn part = *column;
        const char *name = is_map ? NULL : read_field_name(arena, &at);
        read_part(arena, at, &part);
        if (!part.held) return false;
        if (!is_map && part.type->kind != TYPE_ARRAY) part.type = type_with_nullable(arena, part.type, true);
        vec_push(arena, &types, part.type);
        if (name) vec_push(arena, &names, name);
        if (is_map) part.type = type_array(arena, part.type);
        part.read_as = is_map ? (parts.count ? "map_values($0:raw)" : "map_keys($0:raw)")
                       : name ? arena_printf(arena, "$0:raw.`%s`", name)
                              : arena_printf(arena, "struct_element($0:raw, %zu)", parts.count + 1);
        vec_push(arena, &parts, part);
    }
    if (is_map && types.count != 2) return false;
    column->type =
        is_map ? type_map(arena, types.items[0], types.items[1])
               : type_tuple(arena, types.count, types.items, names.count == types.count ? names.items : NULL);
    column->parts = parts.items;
    return true;
}

void mysql_read_type(Arena *arena, BackendColumn *column) {
    const char *text = column->type_sql;
    bool is_map = skip(&text, "map<");
    if (!(is_map || skip(&text, "struct<")) || !read_members(arena, text, is_map, column))
        read_part(arena, column->type_sql, column);
}
