/* Taking in what the user and the backend say about tables. */
#include "rewrite/catalog/sources.h"

#include <stdlib.h>

#include "rewrite/catalog/table.h"
#include "rewrite/syntax/lexer.h"
#include "rewrite/syntax/print.h"
#include "rewrite/syntax/statement.h"

static const char *keep(Catalog *catalog, Str text) {
    return arena_cstring(&catalog->arena, text);
}

Object *add_object(Catalog *catalog, const char *database, const char *name) {
    Object *object = find_object(catalog, database, name);
    if (object) return object;
    object = arena_new(&catalog->arena, Object);
    *object = (Object){keep(catalog, str_of(database)), keep(catalog, str_of(name))};
    index_add(&catalog->arena, &catalog->objects_by_name, object->database, object->name, object);
    vec_push(&catalog->arena, &catalog->objects, object);
    return object;
}

static Statement *parse_kept(Catalog *catalog, Str text, Error *error) {
    return parse_statement_text((Str){keep(catalog, text), text.len},
                                &(ParseOptions){.arena = &catalog->arena, .error = error});
}

/* Fills in what a hand-written statement may leave to the reader. */
static bool complete_definition(Catalog *catalog, const char *database, AstCreate *create, Error *error) {
    Arena *arena = &catalog->arena;
    Definition *d = &create->definition;
    if (!d->name.database) d->name.database = database;
    if (d->target.name && !d->target.database) d->target.database = database;
    if (create->like.name) {
        const Object *like =
            find_object(catalog, create->like.database ? create->like.database : database, create->like.name);
        if (!like || !like->from_schema)
            return error_set_at(error, create->like.position, CH_UNKNOWN_TABLE,
                                "Table `%s` is not defined earlier in the schema", create->like.name);
        AstTableName name = d->name;
        if (d->engine)
            d->columns = like->from_schema->columns;
        else
            *d = *like->from_schema;
        d->name = name;
    }
    if (d->kind == OBJECT_TABLE && !d->engine) d->engine = "MergeTree";
    flatten_nested(arena, &d->columns);
    if (!d->query) return true;
    const char *qualified = query_text(arena, d->query, (PrintStyle){.database = database});
    d->query = parse_query_text(str_of(qualified),
                                &(ParseOptions){.arena = arena, .error = error, .keep_parameters = true});
    return d->query;
}

static bool add_schema_statement(Catalog *catalog, const char **database, Str text, Error *error) {
    Str keyword = lexer_next(&(Lexer){.source = text}).text;
    if (str_is_nocase(keyword, "INSERT") || str_is_nocase(keyword, "SET") || str_is_nocase(keyword, "DROP"))
        return true;
    Statement *statement = parse_kept(catalog, text, error);
    if (!statement) { /* One table that chshift cannot serve must not take the others with it. */
        AstTableName name = created_name(text, &catalog->arena);
        if (error->code != CH_NOT_IMPLEMENTED) return false;
        if (name.name)
            add_object(catalog, name.database ? name.database : *database, name.name)->problem =
                keep(catalog, str_of(error->message));
        error->code = 0;
        return true;
    }
    if (statement->kind == STATEMENT_USE) {
        *database = statement->table.database;
        return true;
    }
    if (statement->kind != STATEMENT_CREATE)
        return error_set_at(error, 1, CH_BAD_ARGUMENTS,
                            "A schema holds CREATE statements, such as SHOW CREATE TABLE prints");
    if (!complete_definition(catalog, *database, &statement->create, error)) return false;
    const Definition *d = &statement->create.definition;
    add_object(catalog, d->name.database, d->name.name ? d->name.name : "")->from_schema = d;
    return true;
}

bool catalog_add_schema(Catalog *catalog, const char *database, Str ddl, Error *error) {
    database = keep(catalog, str_of(database ? database : "default"));
    Str statement;
    for (Str rest = ddl; next_statement(&rest, &statement);) {
        if (add_schema_statement(catalog, &database, statement, error)) continue;
        error->position = (Position)(statement.ptr - ddl.ptr) + (error->position ? error->position : 1);
        return false;
    }
    return true;
}

void catalog_add_original(Catalog *catalog, const char *database, const char *name, Str ddl,
                          bool prefers_saved) {
    Object *object = add_object(catalog, database, name);
    if (object->from_schema || object->problem) return;
    Error error = {0};
    Statement *statement = parse_kept(catalog, ddl, &error);
    object->prefers_saved = prefers_saved;
    if (statement && statement->kind == STATEMENT_CREATE &&
        complete_definition(catalog, object->database, &statement->create, &error))
        object->from_schema = &statement->create.definition;
    else if (!prefers_saved)
        object->problem = keep(catalog, str_of(error.message));
}

bool catalog_add_type_hint(Catalog *catalog, const char *target, const char *type, Error *error) {
    Hint hint = {keep(catalog, str_of(target))};
    if (strcmp(type, "bytes") != 0 &&
        !(hint.type = type_parse(&catalog->arena, str_of(keep(catalog, str_of(type))), error)))
        return false;
    vec_push(&catalog->arena, &catalog->hints, hint);
    return true;
}

static AstTableName split_name(Catalog *catalog, const char *name) {
    const char *dot = strchr(name, '.');
    if (!dot) return (AstTableName){.name = keep(catalog, str_of(name))};
    return (AstTableName){keep(catalog, (Str){name, (size_t)(dot - name)}), keep(catalog, str_of(dot + 1))};
}

void catalog_add_table_name(Catalog *catalog, const char *name, const char *backend_name) {
    AstTableName table = split_name(catalog, name);
    add_object(catalog, table.database ? table.database : "default", table.name)->place =
        split_name(catalog, backend_name);
}

const char *catalog_next_query(Catalog *catalog) {
    const Ddl *ddl = catalog->ddl;
    const char *query =
        catalog->queries_sent == 0
            ? ddl->probe_query
            : (catalog->backend.has_store ? ddl->queries_with_store
                                          : ddl->queries_without_store)[catalog->queries_sent - 1];
    catalog->queries_sent += query != NULL;
    catalog->backend.was_read = true;
    return query;
}

static bool is_set(Str flag) {
    return str_is(flag, "1");
}

static void add_saved_object(Catalog *catalog, const Str *cells) {
    Object *object = add_object(catalog, keep(catalog, cells[0]), keep(catalog, cells[1]));
    Error error = {0};
    Str text = cells[2], heading;
    bool has_strayed =
        text.len > strlen(STRAY_HEADING) && memcmp(text.ptr, STRAY_HEADING, strlen(STRAY_HEADING)) == 0;
    const Statement *stray =
        has_strayed && next_statement(&text, &heading) ? parse_kept(catalog, heading, &error) : NULL;
    Statement *statement = error.code ? NULL : parse_kept(catalog, text, &error);
    if (statement && statement->kind == STATEMENT_CREATE) {
        if (stray) statement->create.definition.strayed_to = stray->rename.pairs.items[0].to;
        statement->create.definition.name =
            (AstTableName){object->database, *object->name ? object->name : NULL};
        object->saved = &statement->create.definition;
    } else {
        object->problem =
            arena_printf(&catalog->arena, "its saved definition cannot be read (%s)", error.message);
    }
}

static void add_backend_column(Catalog *catalog, const Str *cells) {
    Arena *arena = &catalog->arena;
    const char *schema = keep(catalog, cells[0]), *name = keep(catalog, cells[1]);
    BackendTable *table = index_find(&catalog->backend_tables_by_name, schema, name);
    if (!table) {
        table = arena_new(arena, BackendTable);
        *table = (BackendTable){schema, name, .is_view = is_set(cells[7])};
        index_add(arena, &catalog->backend_tables_by_name, schema, name, table);
        vec_push(arena, &catalog->backend_tables, table);
    }
    BackendColumn column = {keep(catalog, cells[2]), keep(catalog, cells[8]), keep(catalog, cells[3]),
                            is_set(cells[4]),        is_set(cells[5]),        is_set(cells[6])};
    catalog->ddl->read_type(arena, &column);
    vec_push(arena, &table->columns, column);
}

bool catalog_add_row(Catalog *catalog, const Str *cells, size_t count, Error *error) {
    if (count >= 10 && str_is(cells[0], "column")) {
        add_backend_column(catalog, cells + 1);
    } else if (count >= 4 && str_is(cells[0], "object")) {
        add_saved_object(catalog, cells + 1);
    } else if (count >= 2 && str_is(cells[0], "schema")) {
        vec_push(&catalog->arena, &catalog->backend_schemas, keep(catalog, cells[1]));
    } else if (count >= 3 && str_is(cells[0], "probe")) {
        catalog->backend.has_store = is_set(cells[1]);
        catalog->backend.has_citus = is_set(cells[2]);
    } else if (count >= 3 && str_is(cells[0], "version")) {
        if (!str_is(cells[1], STORE_FORMAT))
            return error_set(error, CH_UNKNOWN_FORMAT_VERSION,
                             "The " STORE_SCHEMA
                             " schema has format %.*s, and this chshift reads format " STORE_FORMAT,
                             STR_ARG(cells[1]));
        catalog->backend.version = strtoll(keep(catalog, cells[2]), NULL, 10);
    } else {
        return error_set(error, CH_LOGICAL_ERROR, "The backend's catalog gave a row of an unknown kind");
    }
    return true;
}
