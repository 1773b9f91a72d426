/* What a table's name means within a statement. */
#include <inttypes.h>

#include "rewrite/statements/planner.h"
#include "rewrite/statements/system_tables.h"

AstTableName qualified(const Planner *pl, AstTableName name) {
    if (!name.database) name.database = pl->request->database;
    return name;
}

bool database_is_allowed(NameList allowed, const char *database) {
    vec_each (name, allowed)
        if (strcmp(*name, database) == 0) return true;
    return !allowed.count || is_system_database(database);
}

bool deny_database(const char *user, const char *database, Position position, Error *error) {
    return error_set_at(error, position, CH_ACCESS_DENIED, "%s: Not enough privileges to use database %s",
                        user, database);
}

bool is_allowed(const Planner *pl, const char *database) {
    return database_is_allowed(pl->request->allowed_databases, database);
}

bool require_allowed(Planner *pl, const char *database, Position position) {
    return is_allowed(pl, database) || deny_database(pl->request->user, database, position, pl->error);
}

void overlay(Planner *pl, const char *database, const char *name, const Table *table) {
    vec_push(pl->arena, &pl->overlays, (Overlay){database, name, table});
}

Table *temporary_from_definition(Planner *pl, const Definition *definition) {
    Table *table = table_from_definition(pl->arena, pl->catalog, definition);
    table->backend_schema = STORE_SCHEMA;
    table->backend_name = arena_printf(pl->arena, "temporary_%.32s_%016" PRIx64, pl->request->session_key,
                                       name_hash(table->name));
    return table;
}

const Table *temporary_table(Planner *pl, const char *name) {
    vec_each (entry, pl->request->temporary_tables) {
        if (!entry->definition || strcmp(entry->name, name) != 0) continue;
        Statement *statement = parse_statement_text(str_of(entry->definition),
                                                    &(ParseOptions){.arena = pl->arena, .error = pl->error});
        if (!statement) return NULL;
        statement->create.definition.name.database = pl->request->database;
        return temporary_from_definition(pl, &statement->create.definition);
    }
    return NULL;
}

static const Table *find_in(Planner *pl, const AstTableName *name, const char *current) {
    const Table *table = name->database ? NULL : temporary_table(pl, name->name);
    if (table) return table;
    const char *database = name->database ? name->database : current;
    for (size_t i = pl->overlays.count; i-- > 0;) {
        const Overlay *entry = &pl->overlays.items[i];
        if (strcmp(entry->database, database) == 0 && strcmp(entry->name, name->name) == 0)
            return entry->table;
    }
    if (!require_allowed(pl, database, name->position)) return NULL;
    if (is_system_database(database)) return system_table(pl, database, name->name);
    table = catalog_table(pl->catalog, database, name->name);
    const Table *storage = table ? table->stores_in : NULL;
    return !storage || require_allowed(pl, storage->database, name->position) ? table : NULL;
}

const Table *existing_table(Planner *pl, AstTableName name) {
    return find_in(pl, &name, pl->request->database);
}

bool require_database(Planner *pl, const char *database, Position position) {
    if (!require_allowed(pl, database, position)) return false;
    return catalog_has_database(pl->catalog, database) ||
           reject(pl, position, CH_UNKNOWN_DATABASE, "Database %s does not exist",
                  quoted_name(pl->arena, database));
}

const Table *require_table(Planner *pl, AstTableName name) {
    const Table *table = existing_table(pl, name);
    name = qualified(pl, name);
    if (!table && require_database(pl, name.database, name.position))
        reject(pl, name.position, CH_UNKNOWN_TABLE, "Table %s does not exist%s",
               qualified_name(pl->arena, name.database, name.name),
               catalog_is_open(pl->catalog) ? ": this statement needs its definition, from --schema" : "");
    return table;
}

static const Table *usable(Planner *pl, const Table *table, Position position) {
    if (!table || !table->problem) return table;
    reject(pl, position, CH_NOT_IMPLEMENTED, "Table %s cannot be used: %s", table_title(pl, table),
           table->problem);
    return NULL;
}

const Table *require_usable(Planner *pl, AstTableName name) {
    return usable(pl, require_table(pl, name), name.position);
}

const Table *require_writable(Planner *pl, AstTableName name) {
    const Table *table = require_usable(pl, name);
    if (!table) return NULL;
    will_write(pl, table->database, table->name);
    if (table->stores_in) table = table->stores_in;
    will_write(pl, table->database, table->name);
    if (!table->view_query) return table;
    reject(pl, name.position, CH_NOT_IMPLEMENTED,
           "%s is not supported by the engine %s: write to the table that %s reads", pl->doing, table->engine,
           table_title(pl, table));
    return NULL;
}

const TableColumn *require_column(Planner *pl, const Table *table, const char *name, Position position) {
    const TableColumn *column = table_column(table, name);
    if (!column)
        reject(pl, position, CH_NO_SUCH_COLUMN_IN_TABLE, "No such column %s in table %s",
               quoted_name(pl->arena, name), table_title(pl, table));
    return column;
}

/* name = constant */
static bool read_view_argument(Planner *pl, const Ast *arg, QueryParameters *parameters) {
    const char *name = ast_is_call(arg, "equals") && arg->call.args.count == 2
                           ? ast_dotted_name(pl->arena, arg->call.args.items[0])
                           : NULL;
    if (!name)
        return reject(pl, arg->position, CH_BAD_ARGUMENTS, "A view's arguments are written as name = value");
    const Type *type = NULL;
    Value value;
    if (!constant_value(new_compiler(pl), arg->call.args.items[1], &type, &value)) return false;
    Buf text = {0};
    value_write(&text, type, &value, TEXT_ESCAPED, &pl->plan->settings);
    vec_push(pl->arena, parameters, (QueryParameter){name, str_of(buf_finish(&text, pl->arena))});
    return true;
}

static const Table *call_view(Planner *pl, const Table *view, AstList args) {
    ParseOptions options = parse_options(pl);
    options.parameters = (QueryParameters){0};
    vec_each (arg, args)
        if (!read_view_argument(pl, *arg, &options.parameters)) return NULL;
    AstQuery *query = parse_query_text(str_of(view->view_query), &options);
    if (!query) return NULL;
    Table *called = arena_copy(pl->arena, view, sizeof *view);
    called->view_query = query_text(pl->arena, query, (PrintStyle){0});
    return called;
}

const Table *find_for_query(void *context, const AstTableName *name, const char *current, const AstList *args,
                            Error *error) {
    (void)error; /* the planner's own */
    Planner *pl = context;
    const Table *table = usable(pl, find_in(pl, name, current), name->position);
    if (!table) return NULL;
    if (args) return table->view_query ? call_view(pl, table, *args) : NULL;
    if (table->view_query && table->definition->query) vec_push(pl->arena, &pl->texts, table->view_query);
    if (!pl->inserted_into || (table->stores_in ? table->stores_in : table) != pl->inserted_into)
        return table;
    Table *rows = arena_copy(pl->arena, pl->inserted_rows, sizeof *rows);
    rows->database = table->database;
    rows->name = table->name;
    return rows;
}
