/* Weighing a catalog's sources. A column's type comes from the first of: the user's schema, the saved
 * definition, a hint, and the backend. How it is held always comes from the backend. */
#include <stdlib.h>

#include "rewrite/catalog/sources.h"
#include "rewrite/catalog/table.h"
#include "rewrite/syntax/build.h"

static bool is_integer(Held held) {
    return held == HELD_INT16 || held == HELD_INT32 || held == HELD_INT64;
}

static bool can_hold(Held held, const Type *scalar) {
    if (is_integer(held))
        return type_is_integer(scalar) || type_is_enum(scalar) || type_is_date(scalar) ||
               type_is_time(scalar) || scalar->kind == TYPE_IPV4;
    if (held == HELD_TIMESTAMP || held == HELD_TIMESTAMPTZ) return type_is_time(scalar);
    if (held == HELD_BYTES) return type_is_string(scalar);
    if (held == HELD_WIDE) return type_is_integer(scalar);
    return held == HELD_BOOL && scalar->kind == TYPE_UINT8;
}

/* `part` starts as a new table would have it. A column that cannot hold the type as it is gets cast. */
static void fit_part(Catalog *catalog, StoredPart *part, const Type *type, const BackendColumn *column) {
    Arena *arena = &catalog->arena;
    const Type *scalar = part_scalar(type);
    part->name = column->name;
    part->foreign_collation = column->foreign_collation;
    part->lacks_default = !column->has_default && !(column->nullable && type->nullable);
    if (part_depth(type) > 1 && catalog->dialect->arrays_nest_as_text) return;

    Held held = column->held == HELD_DECIMAL && type_is_integer(scalar) ? HELD_WIDE : column->held;
    part->held = catalog->dialect->stored_as(scalar);
    if (can_hold(held, scalar)) part->held = held;
    if (column->read_as && type_equal(type_bare(arena, type), column->type))
        part->read_as = column->read_as;
    else if (held != part->held && part->held != HELD_NONE)
        part->read_as =
            arena_printf(arena, "CAST($0 AS %s)", sql_type(arena, catalog->dialect, type, part->held));
    if (held != part->held && !column->takes_text) part->write_as = column->type_sql;
    if (column->nullable && type->kind == TYPE_ARRAY) { /* ClickHouse has no NULL array */
        Buf out = {0};
        const char *value = part->read_as ? part->read_as : "$0";
        bool by_case = catalog->dialect->coalesces_only_scalars;
        if (by_case)
            buf_printf(&out, "CASE WHEN %s IS NOT NULL THEN %s ELSE ", value, value);
        else
            buf_printf(&out, "coalesce(%s, ", value);
        catalog->dialect->write_constant(&out, type, part->held, &(Value){0}, &(Error){0});
        buf_text(&out, by_case ? " END" : ")");
        part->read_as = buf_finish(&out, arena);
    }
}

/* A part of a native map or struct. It is only for reading: a write names the column twice, and fails. */
static void fit_member(Catalog *catalog, StoredPart *part, const Type *type, const BackendColumn *member) {
    BackendColumn plain = *member;
    plain.read_as = NULL;
    fit_part(catalog, part, type, &plain);
    Buf out = {0};
    for (const char *at = part->read_as ? part->read_as : "$0"; *at; at += *at == '$' ? 2 : 1)
        buf_str(&out, *at == '$' ? str_of(member->read_as) : (Str){at, 1});
    part->read_as = buf_finish(&out, &catalog->arena);
    part->write_as = member->type_sql;
}

static const BackendColumn *backend_column(const BackendTable *table, const char *name) {
    vec_each (column, table->columns)
        if (strcmp(column->name, name) == 0) return column;
    return NULL;
}

static void fit_table(Catalog *catalog, Table *table, BackendTable *backend) {
    backend->is_described = true;
    table->is_backend_view = backend->is_view;
    if (table->sequence_column && !backend_column(backend, table->sequence_column))
        table->sequence_column = NULL;
    vec_each (column, table->columns) {
        if (!column->parts) continue;
        TypeList types = {0};
        type_parts(&catalog->arena, column->type, &types);
        StoredPart *parts = arena_copy(&catalog->arena, column->parts, (types.count + 1) * sizeof *parts);
        for (size_t i = 0; i < types.count; i++) {
            const BackendColumn *found = backend_column(backend, parts[i].name);
            if (!found && types.count == 1) found = backend_column(backend, column->name);
            const BackendColumn *whole = backend_column(backend, column->name);
            if (whole && whole->parts && type_part_count(whole->type) == types.count) {
                fit_member(catalog, &parts[i], types.items[i], &whole->parts[i]);
                continue;
            }
            if (found) fit_part(catalog, &parts[i], types.items[i], found);
        }
        column->parts = parts;
    }
}

static BackendTable *backend_table(const Catalog *catalog, const Table *table) {
    return index_find(&catalog->backend_tables_by_name, table->backend_schema, table->backend_name);
}

static void describe_backend_table(Catalog *catalog, Object *object, BackendTable *backend) {
    Arena *arena = &catalog->arena;
    Definition *d = arena_new(arena, Definition);
    *d = (Definition){.name = {object->database, object->name},
                      .engine = "MergeTree",
                      .order_by = ast_call_list(arena, "tuple", (AstList){0})};
    vec_each (column, backend->columns) {
        const Type *type = catalog_type_hint(catalog, object->database, object->name, column->name);
        if (!type)
            type =
                type_with_nullable(arena, column->type, column->nullable && !type_is_container(column->type));
        vec_push(arena, &d->columns,
                 (ColumnDefinition){.name = column->name, .type = type, .comment = column->comment});
    }
    object->table = table_from_definition(arena, catalog, d);
    object->table->backend_schema = backend->schema;
    object->table->backend_name = backend->name;
    object->table->is_foreign = true;
    if (backend->is_view) object->table->engine = "View";
    fit_table(catalog, object->table, backend);
}

static void build_table(Catalog *catalog, Object *object) {
    if (object->prefers_saved && object->saved) object->from_schema = NULL;
    const Definition *d = object->from_schema ? object->from_schema : object->saved;
    Definition *blank = arena_new(&catalog->arena, Definition);
    *blank = (Definition){.name = {object->database, object->name}, .engine = "MergeTree"};
    Table *table = table_from_definition(&catalog->arena, catalog, d ? d : blank);
    BackendTable *backend = table_is_stored(table) ? backend_table(catalog, table) : NULL;
    if (object->prefers_saved && !object->saved && !backend) return;
    if (!d && !object->problem) {
        if (backend) describe_backend_table(catalog, object, backend);
        return;
    }
    if (!d) table->problem = object->problem;
    if (backend) fit_table(catalog, table, backend);
    if (backend || !table_is_stored(table) || !catalog->backend.was_read || table->problem)
        object->table = table;
}

static Database *add_database(Catalog *catalog, const char *name) {
    Object *object = add_object(catalog, name, "");
    if (object->listing) return object->listing;
    Definition *blank = arena_new(&catalog->arena, Definition);
    *blank = (Definition){OBJECT_DATABASE, {object->database}, .engine = "Atomic"};
    object->listing = arena_new(&catalog->arena, Database);
    *object->listing = (Database){object->database, object->saved ? object->saved : blank};
    vec_push(&catalog->arena, &catalog->databases, object->listing);
    return object->listing;
}

/* A schema is the database that was saved for it, or else one of its own name. */
static void add_backend_schemas(Catalog *catalog) {
    Arena *arena = &catalog->arena;
    Index names = {0};
    index_add(arena, &names, catalog->ddl->default_schema, "", add_object(catalog, "default", ""));
    vec_each (object, catalog->objects)
        if (!*(*object)->name && (*object)->saved)
            index_add(arena, &names, backend_schema_name(arena, catalog, (*object)->database), "", *object);
    vec_each (schema, catalog->backend_schemas) {
        const Object *known = index_find(&names, *schema, "");
        index_add(arena, &catalog->backend_schemas_by_name, *schema, "",
                  add_database(catalog, known ? known->database : *schema));
    }
}

static void add_undescribed_tables(Catalog *catalog) {
    vec_each (entry, catalog->backend_tables) {
        BackendTable *backend = *entry;
        const Database *database = index_find(&catalog->backend_schemas_by_name, backend->schema, "");
        Object *object =
            database && !backend->is_described ? add_object(catalog, database->name, backend->name) : NULL;
        if (object && !object->table) describe_backend_table(catalog, object, backend);
    }
}

static Table *find_table(Catalog *catalog, const AstTableName *name, const Table *from) {
    const Object *object =
        name && name->name
            ? find_object(catalog, name->database ? name->database : from->database, name->name)
            : NULL;
    return object ? object->table : NULL;
}

/* Follows Distributed tables and views with TO. NULL if the chain breaks or goes round. */
static Table *find_storage(Catalog *catalog, Table *table) {
    for (size_t steps = 0; table && steps < TYPE_DEPTH_MAX; steps++) {
        AstTableName next = storage_name(table->definition);
        if (!next.name) return table;
        table = find_table(catalog, &next, table);
    }
    return NULL;
}

/* A table that is another's name reads as that table does. A view with TO shows only its own columns. */
static void link_storage(Catalog *catalog, Table *table) {
    const char *name = storage_name(table->definition).name;
    const Table *storage = name ? find_storage(catalog, table) : NULL;
    if (name && !storage)
        table->problem =
            arena_printf(&catalog->arena, "its rows belong in the table `%s`, which does not exist", name);
    if (!storage) return;
    Table linked = *storage;
    linked.database = table->database;
    linked.name = table->name;
    linked.engine = table->engine;
    linked.definition = table->definition;
    linked.stores_in = storage;
    linked.is_foreign = false;
    if (table->columns.count) {
        linked.columns.items = NULL;
        linked.columns.count = linked.columns.capacity = 0;
        vec_each (column, table->columns)
            if (table_column(storage, column->name))
                vec_push(&catalog->arena, &linked.columns, *table_column(storage, column->name));
    }
    *table = linked;
}

static int by_table_name(const void *a, const void *b) {
    return strcmp((*(const Table *const *)a)->name, (*(const Table *const *)b)->name);
}

static int by_database_name(const void *a, const void *b) {
    return strcmp((*(const Database *const *)a)->name, (*(const Database *const *)b)->name);
}

static void link_tables(Catalog *catalog) {
    size_t count = catalog->objects.count; /* adding a database adds an object */
    for (size_t i = 0; i < count; i++) {
        Table *table = catalog->objects.items[i]->table;
        if (!table) continue;
        link_storage(catalog, table);
        vec_push(&catalog->arena, &add_database(catalog, table->database)->tables, table);
    }
    vec_each (object, catalog->objects) {
        const Table *view = (*object)->table;
        if (!view || view->definition->kind != OBJECT_MATERIALIZED_VIEW || view->definition->strayed_to.name)
            continue;
        Table *source = find_storage(catalog, find_table(catalog, fed_from(view->definition->query), view));
        if (source) vec_push(&catalog->arena, &source->feeds, view);
    }
}

bool catalog_finish(Catalog *catalog, Error *error) {
    (void)error;
    add_database(catalog, "default");
    add_backend_schemas(catalog);
    vec_each (object, catalog->objects) {
        if (*(*object)->name)
            build_table(catalog, *object);
        else if (!catalog->backend.was_read)
            add_database(catalog, (*object)->database);
    }
    add_undescribed_tables(catalog);
    link_tables(catalog);
    qsort(catalog->databases.items, catalog->databases.count, sizeof *catalog->databases.items,
          by_database_name);
    vec_each (database, catalog->databases)
        if ((*database)->tables.count)
            qsort((*database)->tables.items, (*database)->tables.count, sizeof(const Table *), by_table_name);
    return true;
}
