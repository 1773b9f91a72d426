#include "rewrite/catalog/table.h"

#include <inttypes.h>

#include "rewrite/catalog/engines.h"
#include "rewrite/catalog/sources.h"
#include "rewrite/syntax/build.h"
#include "rewrite/syntax/print.h"

enum { HASH_SUFFIX_LENGTH = 9 };

/* 64-bit FNV-1a. */
uint64_t name_hash(const char *name) {
    uint64_t hash = 0xCBF29CE484222325;
    for (; *name; name++) hash = (hash ^ (unsigned char)*name) * 0x100000001B3;
    return hash;
}

/* A name that the backend cannot take keeps its start, and gets a hash of the whole. */
static const char *backend_name(Arena *arena, const Dialect *dialect, const char *name, bool is_taken) {
    size_t length = strlen(name), room = dialect->name_length_max - HASH_SUFFIX_LENGTH;
    if (!is_taken && length <= dialect->name_length_max) return name;
    if (length > room)
        for (length = room; length && (name[length] & 0xC0) == 0x80;) length--;
    uint64_t hash = name_hash(name);
    return arena_printf(arena, "%.*s_%08" PRIx32, (int)length, name, (uint32_t)(hash ^ hash >> 32));
}

const char *backend_schema_name(Arena *arena, const Catalog *catalog, const char *database) {
    const Ddl *ddl = catalog->ddl;
    if (strcmp(database, "default") == 0) return ddl->default_schema;
    if (ddl->reserves_schema(database))
        return backend_name(arena, catalog->dialect, arena_printf(arena, "_%s", database), true);
    return backend_name(arena, catalog->dialect, database,
                        strcmp(database, ddl->default_schema) == 0 || strcmp(database, STORE_SCHEMA) == 0);
}

void place_table(Arena *arena, const Catalog *catalog, Table *table) {
    const Object *object = find_object(catalog, table->database, table->name);
    const AstTableName *place = object && object->place.name ? &object->place : NULL;
    table->backend_schema =
        place && place->database ? place->database : backend_schema_name(arena, catalog, table->database);
    table->backend_name = place ? place->name : backend_name(arena, catalog->dialect, table->name, false);
}

/* The names are those of ClickHouse's subcolumns: `point.x`, `tags.keys`, `pair.1`. */
static void add_part_names(Arena *arena, const Type *type, const char *name, NameList *names) {
    if (type->kind == TYPE_ARRAY) return add_part_names(arena, type->items[0], name, names);
    if (!type_is_record(type) && type->kind != TYPE_MAP) {
        size_t count = type_part_count(type);
        for (size_t i = 1; i <= count; i++)
            vec_push(arena, names, count == 1 ? name : arena_printf(arena, "%s.%zu", name, i));
        return;
    }
    for (size_t i = 0; i < type->count; i++) {
        const char *element = type->kind == TYPE_MAP ? (i ? "values" : "keys")
                              : type->names          ? type->names[i]
                                                     : arena_printf(arena, "%zu", i + 1);
        add_part_names(arena, type->items[i], arena_printf(arena, "%s.%s", name, element), names);
    }
}

static bool is_part_name_taken(const Ddl *ddl, const Table *table, const char *name) {
    if (ddl->reserves_column(name) || strcmp(name, SEQUENCE_COLUMN) == 0) return true;
    vec_each (column, table->columns)
        for (size_t i = 0; ddl->names_ignore_case && column->parts && i < type_part_count(column->type); i++)
            if (strcasecmp(column->parts[i].name, name) == 0) return true;
    return false;
}

static const StoredPart *default_parts(Arena *arena, const Catalog *catalog, Table *table,
                                       const ColumnDefinition *column) {
    TypeList types = {0};
    NameList names = {0};
    type_parts(arena, column->type, &types);
    add_part_names(arena, column->type, column->name, &names);
    const Hint *hint = find_hint(catalog, table->database, table->name, column->name);
    StoredPart *parts = arena_array(arena, StoredPart, types.count + 1);
    for (size_t i = 0; i < types.count && i < names.count; i++) {
        const Type *scalar = part_scalar(types.items[i]);
        bool as_bytes = hint && !hint->type && type_is_string(scalar) && part_depth(types.items[i]) < 2;
        parts[i].name = backend_name(arena, catalog->dialect, names.items[i],
                                     is_part_name_taken(catalog->ddl, table, names.items[i]));
        parts[i].held = as_bytes ? HELD_BYTES : catalog->dialect->stored_as(scalar);
        parts[i].lacks_default = !catalog->ddl->has_defaults && !types.items[i]->nullable;
        if (parts[i].held == HELD_NONE && !table->problem)
            table->problem =
                arena_printf(arena, "%s cannot hold the type %s of column `%s`: choose another type",
                             catalog->dialect->title, type_name(arena, column->type), column->name);
    }
    return parts;
}

void table_add_column(Arena *arena, const Catalog *catalog, Table *table, const ColumnDefinition *column) {
    TableColumn added = {column->name, column->type, column->kind, column->expr, .comment = column->comment};
    if (!column->type) {
        table->problem = arena_printf(
            arena, "its column `%s` has no type in the schema: write the type out, as SHOW CREATE TABLE does",
            column->name);
        return;
    }
    if (column->kind != COLUMN_ALIAS && column->kind != COLUMN_EPHEMERAL && !table->view_query)
        added.parts = default_parts(arena, catalog, table, column);
    vec_push(arena, &table->columns, added);
}

void flatten_nested(Arena *arena, ColumnDefinitions *columns) {
    ColumnDefinitions flat = {0};
    vec_each (column, *columns) {
        const Type *fields = column->type && column->type->nested ? column->type->items[0] : NULL;
        if (!fields) vec_push(arena, &flat, *column);
        for (size_t i = 0; fields && i < fields->count; i++) {
            ColumnDefinition field = *column;
            field.name = arena_printf(arena, "%s.%s", column->name, fields->names[i]);
            field.type = type_array(arena, fields->items[i]);
            vec_push(arena, &flat, field);
        }
    }
    *columns = flat;
}

const AstTableName *fed_from(const AstQuery *query) {
    while (query->kind != QUERY_SELECT) query = query->sides.items[0];
    const AstSelect *select = query->select;
    const AstSource *source = select->from;
    if (source && source->subquery) return fed_from(source->subquery);
    if (!source || !source->table.name) return NULL;
    vec_each (with, select->with)
        if (with->query && !source->table.database && strcmp(with->name, source->table.name) == 0)
            return fed_from(with->query);
    return &source->table;
}

AstTableName storage_name(const Definition *d) {
    const Engine *engine = d->engine ? engine_find(d->engine) : NULL;
    if (!engine || engine->kind != ENGINE_ALIAS || d->engine_args.count < engine->args_min) return d->target;
    Ast *const *args = d->engine_args.items + engine->database_arg;
    return (AstTableName){name_argument(args[0], d->name.database), name_argument(args[1], NULL),
                          args[1]->position};
}

static const char *string_option(const DictionaryClause *clause, const char *key) {
    const Ast *value = dictionary_option(clause, key);
    return value ? name_argument(value, NULL) : NULL;
}

static bool is_local_source(const DictionaryClause *source) {
    const char *host = string_option(source, "HOST");
    return source->name && strcmp(source->name, "CLICKHOUSE") == 0 &&
           (!host || strcmp(host, "localhost") == 0 || strcmp(host, "127.0.0.1") == 0);
}

/* Unless the layout is for complex keys, a lone integer key is a UInt64, whatever type it is given. */
static bool has_simple_key(Arena *arena, const Definition *d, const ColumnDefinition *column) {
    const char *key = d->primary_key ? ast_dotted_name(arena, d->primary_key) : NULL;
    return key && strcmp(key, column->name) == 0 && column->type && type_is_integer(column->type) &&
           d->layout.name && !strstr(d->layout.name, "COMPLEX");
}

AstTableName dictionary_source(const Definition *d) {
    const char *database = string_option(&d->source, "DB");
    if (d->kind != OBJECT_DICTIONARY || !is_local_source(&d->source)) return (AstTableName){0};
    return (AstTableName){database ? database : d->name.database, string_option(&d->source, "TABLE")};
}

/* A dictionary is a view over its source, so it is never stale. */
static void read_dictionary(Arena *arena, Table *table, const Definition *d) {
    AstTableName source = dictionary_source(d);
    const char *query = string_option(&d->source, "QUERY"), *where = string_option(&d->source, "WHERE");
    const char *layout = d->layout.name ? d->layout.name : "";
    table->engine = "Dictionary";
    table->sorting_key = key_items(arena, d->primary_key);
    table->view_query = "";
    if (!is_local_source(&d->source) || (!source.name && !query)) {
        table->problem =
            "a dictionary can only read one of the backend's tables: use SOURCE(CLICKHOUSE(TABLE …))";
        return;
    }
    if (strstr(layout, "RANGE") || strstr(layout, "TRIE") || strstr(layout, "POLYGON") ||
        strstr(layout, "REGEXP"))
        table->problem = "its layout does not look keys up by equality: use a join";
    vec_each (key, table->sorting_key) {
        const char *name = ast_dotted_name(arena, *key);
        if (!name || !definition_column(d, name)) table->problem = "its PRIMARY KEY must list its columns";
    }
    AstList columns = {0};
    NameList names = {0};
    vec_each (column, d->columns) {
        vec_push(arena, &names, quoted_name(arena, column->name));
        Ast *value = column->kind == COLUMN_ALIAS ? column->expr : ast_name(arena, column->name);
        vec_push(
            arena, &columns,
            ast_aliased(arena, column->type ? ast_cast(arena, value, column->type) : value, column->name));
    }
    const char *from = query ? arena_printf(arena, "(%s) AS source(%s)", query, sql_list(arena, names, ", "))
                             : qualified_name(arena, source.database, source.name);
    if (where) from = arena_printf(arena, "(SELECT * FROM %s WHERE %s)", from, where);
    table->view_query = arena_printf(arena, "SELECT %s FROM %s LIMIT 1 BY %s", list_text(arena, columns),
                                     from, list_text(arena, table->sorting_key));
}

static void read_engine(Arena *arena, const Catalog *catalog, Table *table, const Definition *d) {
    const Engine *engine = engine_find(d->engine);
    if (!engine || engine->kind == ENGINE_UNSUPPORTED) {
        table->problem = arena_printf(
            arena,
            "the engine %s is not supported: use one of the MergeTree family, and send the rows with INSERT",
            d->engine);
        return;
    }
    table->merges_tables = engine->kind == ENGINE_MERGE;
    if (table->merges_tables) table->view_query = "";
    table->merging = engine->merging;
    table->engine_args = engine_own_args(d);
    table->sorting_key = key_items(arena, d->order_by ? d->order_by : d->primary_key);
    table->partition_key = key_items(arena, d->partition_by);
    table->sampling_key = d->sample_by;
    if (table->merging && catalog->ddl->has_sequence) table->sequence_column = SEQUENCE_COLUMN;
}

Table *table_from_definition(Arena *arena, const Catalog *catalog, const Definition *d) {
    Table *table = arena_new(arena, Table);
    *table =
        (Table){.database = d->name.database, .name = d->name.name, .engine = d->engine, .definition = d};
    place_table(arena, catalog, table);
    if (d->kind == OBJECT_DICTIONARY) {
        read_dictionary(arena, table, d);
    } else if (d->kind == OBJECT_VIEW) {
        table->engine = "View";
        table->view_query = query_text(arena, d->query, (PrintStyle){0});
    } else if (d->engine) {
        read_engine(arena, catalog, table, d);
    }
    if (d->kind == OBJECT_MATERIALIZED_VIEW) table->engine = "MaterializedView";
    vec_each (column, d->columns) {
        ColumnDefinition shown = *column;
        if (d->kind == OBJECT_DICTIONARY && column->kind == COLUMN_ALIAS)
            shown = (ColumnDefinition){.name = column->name, .type = column->type};
        if (d->kind == OBJECT_DICTIONARY && has_simple_key(arena, d, column))
            shown.type = type_of(TYPE_UINT64);
        table_add_column(arena, catalog, table, &shown);
    }
    return table;
}

bool table_is_stored(const Table *table) {
    return !table->view_query && !storage_name(table->definition).name;
}

const TableColumn *table_column(const Table *table, const char *name) {
    vec_each (column, table->columns)
        if (strcmp(column->name, name) == 0) return column;
    return NULL;
}
