/* DROP, TRUNCATE, RENAME and EXCHANGE. */
#include "rewrite/catalog/table.h"
#include "rewrite/statements/planner.h"
#include "rewrite/statements/system_tables.h"

#define PARKED_NAME "_chshift_renaming"

bool drop_storage(Planner *pl, const Table *table) {
    return !table_is_stored(table) ||
           add_step(pl, table->is_backend_view ? pl->ddl->drop_view : pl->ddl->drop_table,
                    table_sql(pl, table));
}

static bool check_not_system(Planner *pl, const char *database, Position position) {
    return !is_system_database(database) ||
           reject(pl, position, CH_NOT_IMPLEMENTED, "%s is not supported in the database %s", pl->doing,
                  database);
}

/* The default schema stays, because extensions and other tools keep their own things in it. */
static bool drop_database(Planner *pl, const AstDrop *drop, AstTableName name) {
    will_redefine(pl, name.database, NULL);
    if (!check_not_system(pl, name.database, name.position)) return false;
    if (!catalog_has_database(pl->catalog, name.database))
        return drop->if_exists || require_database(pl, name.database, name.position);
    pl->plan->changes_catalog = true;
    if (strcmp(name.database, "default") == 0) {
        vec_each (table, catalog_database(pl->catalog, name.database)->tables)
            if (!drop_storage(pl, *table)) return false;
    } else if (!add_step(pl, pl->ddl->drop_schema,
                         name_sql(pl, backend_schema_name(pl->arena, pl->catalog, name.database)))) {
        return false;
    }
    return add_step(pl, pl->ddl->forget_database, text_sql(pl, name.database));
}

/* NULL, with no error, for a table that IF EXISTS lets be missing. */
static const Table *find_dropped(Planner *pl, const AstDrop *drop, AstTableName name) {
    const Table *table = drop->temporary ? temporary_table(pl, name.name) : existing_table(pl, name);
    name = qualified(pl, name);
    will_write(pl, name.database, name.name);
    if (table) return check_not_system(pl, table->database, name.position) ? table : NULL;
    if (!drop->if_exists && require_table(pl, name))
        reject(pl, name.position, CH_UNKNOWN_TABLE, "Temporary table %s doesn't exist", name.name);
    return NULL;
}

static bool fail_unless_empty(Planner *pl, const Table *table) {
    const char *message = arena_printf(pl->arena, "chshift error %d: Table %s is not empty",
                                       CH_TABLE_NOT_EMPTY, table_title(pl, table));
    return !table_is_stored(table) ||
           add_step(pl, pl->ddl->fail_if_any, text_sql(pl, message),
                    arena_printf(pl->arena, "SELECT 1 FROM %s", table_sql(pl, table)));
}

static bool check_no_dictionary_reads(Planner *pl, const Table *table, Position position) {
    DatabaseList databases = catalog_databases(pl->catalog);
    vec_each (database, databases)
        vec_each (other, (*database)->tables) {
            AstTableName source = dictionary_source((*other)->definition);
            if (!source.name ||
                catalog_table(pl->catalog, qualified(pl, source).database, source.name) != table)
                continue;
            if (!is_allowed(pl, (*other)->database))
                return reject(pl, position, CH_HAVE_DEPENDENT_OBJECTS,
                              "Cannot drop %s, because a dictionary depends on it", table_title(pl, table));
            if (existing_table(pl, (*other)->definition->name))
                return reject(pl, position, CH_HAVE_DEPENDENT_OBJECTS,
                              "Cannot drop %s, because the dictionary %s depends on it",
                              table_title(pl, table), table_title(pl, *other));
        }
    return true;
}

static bool drop_table(Planner *pl, const AstDrop *drop, AstTableName name) {
    const Table *table = find_dropped(pl, drop, name);
    if (!table) return !pl->error->code;
    bool is_dictionary = table->definition->kind == OBJECT_DICTIONARY;
    if ((drop->kind == OBJECT_VIEW && !strstr(table->engine, "View")) ||
        (drop->kind == OBJECT_DICTIONARY && !is_dictionary))
        return reject(pl, name.position, CH_INCORRECT_QUERY, "Table %s is not a %s", table_title(pl, table),
                      drop->kind == OBJECT_VIEW ? "View" : "Dictionary");
    if (table->definition->temporary && drop->names.count > 1)
        return reject(pl, name.position, CH_NOT_IMPLEMENTED,
                      "Dropping a temporary table with others is not supported: drop it by itself");
    if (pl->plan->settings.check_table_dependencies && !check_no_dictionary_reads(pl, table, name.position))
        return false;
    if (!table->definition->temporary) will_redefine(pl, table->database, table->name);
    overlay(pl, table->database, table->name, NULL);
    return (!drop->if_empty || fail_unless_empty(pl, table)) && drop_storage(pl, table) &&
           forget_definition(pl, table);
}

bool plan_drop(Planner *pl, Statement *s) {
    vec_each (name, s->drop.names)
        if (!(s->drop.kind == OBJECT_DATABASE ? drop_database : drop_table)(pl, &s->drop, *name))
            return false;
    return true;
}

static bool truncate_table(Planner *pl, const Table *table) {
    will_write(pl, table->database, table->name);
    return !table_is_stored(table) || table->is_backend_view ||
           (add_step(pl, pl->ddl->truncate, table_sql(pl, table)) && forget_tokens(pl, table));
}

/* As in ClickHouse, truncating a Distributed table or a view with TO leaves the rows where they are. */
bool plan_truncate(Planner *pl, Statement *s) {
    vec_each (name, s->drop.names) {
        if (s->drop.kind == OBJECT_DATABASE) {
            const Database *database = catalog_database(pl->catalog, name->database);
            if (!database) return s->drop.if_exists || require_database(pl, name->database, name->position);
            vec_each (table, database->tables)
                if (!truncate_table(pl, *table)) return false;
            continue;
        }
        const Table *table = find_dropped(pl, &s->drop, *name);
        if (table && (table->view_query || table->is_backend_view))
            return reject(pl, name->position, CH_NOT_IMPLEMENTED, "Truncate is not supported by storage %s",
                          table->engine);
        if (table ? !truncate_table(pl, table) : pl->error->code != 0) return false;
    }
    return true;
}

static bool move_storage(Planner *pl, const Table *from, const Table *to) {
    Table place = *from;
    if (strcmp(from->backend_schema, to->backend_schema) != 0) {
        place.backend_name = PARKED_NAME "_on_the_way";
        if (!add_step(pl, pl->ddl->rename_table, table_sql(pl, from), name_sql(pl, place.backend_name)) ||
            !add_step(pl, pl->ddl->move_table, table_sql(pl, &place), name_sql(pl, to->backend_schema)))
            return false;
        place.backend_schema = to->backend_schema;
    }
    return add_step(pl, pl->ddl->rename_table, table_sql(pl, &place), name_sql(pl, to->backend_name));
}

static bool rename_table(Planner *pl, AstTableName from, AstTableName to) {
    to = qualified(pl, to);
    const Table *table = require_usable(pl, qualified(pl, from));
    if (!table || !check_not_system(pl, table->database, from.position) ||
        !check_not_system(pl, to.database, to.position) || !require_database(pl, to.database, to.position))
        return false;
    if (existing_table(pl, to))
        return reject(pl, to.position, CH_TABLE_ALREADY_EXISTS, "Table %s already exists",
                      qualified_name(pl->arena, to.database, to.name));
    will_redefine(pl, table->database, table->name);
    will_redefine(pl, to.database, to.name);

    Definition *d = definition_copy(pl->arena, table->definition);
    d->name = to;
    Table *renamed = arena_copy(pl->arena, table, sizeof *table);
    renamed->database = to.database;
    renamed->name = to.name;
    renamed->definition = d;
    place_table(pl->arena, pl->catalog, renamed);
    overlay(pl, table->database, table->name, NULL);
    overlay(pl, to.database, to.name, renamed);
    return (!table_is_stored(table) || move_storage(pl, table, renamed)) && forget_definition(pl, table) &&
           (table->is_foreign || save_definition(pl, d));
}

static bool rename_database(Planner *pl, AstTableName from, AstTableName to) {
    if (!check_not_system(pl, from.database, from.position) ||
        !require_database(pl, from.database, from.position))
        return false;
    const Database *database = catalog_database(pl->catalog, from.database);
    if (!database || strcmp(from.database, "default") == 0)
        return reject(pl, from.position, CH_NOT_IMPLEMENTED,
                      "Renaming this database is not supported: rename its tables");
    if (catalog_has_database(pl->catalog, to.database))
        return reject(pl, to.position, CH_DATABASE_ALREADY_EXISTS, "Database %s already exists", to.database);
    will_redefine(pl, from.database, NULL);
    will_redefine(pl, to.database, NULL);
    Definition *d = definition_copy(pl->arena, database->definition);
    d->name = to;
    bool ok = add_step(pl, pl->ddl->rename_schema,
                       name_sql(pl, backend_schema_name(pl->arena, pl->catalog, from.database)),
                       name_sql(pl, backend_schema_name(pl->arena, pl->catalog, to.database))) &&
              add_step(pl, pl->ddl->forget_database, text_sql(pl, from.database)) && save_definition(pl, d);
    vec_each (table, database->tables) {
        d = definition_copy(pl->arena, (*table)->definition);
        d->name.database = to.database;
        ok = ok && ((*table)->is_foreign || save_definition(pl, d));
    }
    return ok;
}

static bool is_same_name(AstTableName a, AstTableName b) {
    return strcmp(a.database, b.database) == 0 && strcmp(a.name, b.name) == 0;
}

static bool is_overlaid(const Planner *pl, const Table *table, size_t from) {
    for (const Overlay *entry = pl->overlays.items + from; from < pl->overlays.count; from++, entry++)
        if (strcmp(entry->database, table->database) == 0 && strcmp(entry->name, table->name) == 0)
            return true;
    return false;
}

static bool carry_view(Planner *pl, const Table *view, AstTableName from, AstTableName to) {
    const Definition *old = view->definition;
    const AstTableName *named = old->kind == OBJECT_MATERIALIZED_VIEW ? fed_from(old->query) : NULL;
    if (!named) return true;
    AstTableName source = {named->database ? named->database : view->database, named->name};
    if (!is_same_name(old->strayed_to.name ? old->strayed_to : source, from)) return true;
    Definition *d = definition_copy(pl->arena, old);
    d->strayed_to = is_same_name(source, to) ? (AstTableName){0} : to;
    Table *carried = arena_copy(pl->arena, view, sizeof *view);
    carried->definition = d;
    overlay(pl, view->database, view->name, carried);
    return save_definition(pl, d);
}

/* See `strayed_to`. EXCHANGE, unlike RENAME, leaves each view with the name. */
static bool carry_views(Planner *pl, AstTableName from, AstTableName to) {
    for (size_t i = 0, count = pl->overlays.count; i < count; i++) {
        const Table *view = pl->overlays.items[i].table;
        if (view && !is_overlaid(pl, view, i + 1) && !carry_view(pl, view, from, to)) return false;
    }
    DatabaseList databases = catalog_databases(pl->catalog);
    vec_each (database, databases)
        vec_each (view, (*database)->tables)
            if ((*view)->definition->kind == OBJECT_MATERIALIZED_VIEW && !is_overlaid(pl, *view, 0) &&
                !carry_view(pl, *view, from, to))
                return false;
    return true;
}

static bool rename_pair(Planner *pl, const AstRename *rename, const AstRenaming *pair) {
    if (rename->of_databases) return rename_database(pl, pair->from, pair->to);
    if (pair->if_exists && !existing_table(pl, pair->from)) return true;
    if (!rename->exchange)
        return rename_table(pl, pair->from, pair->to) &&
               carry_views(pl, qualified(pl, pair->from), qualified(pl, pair->to));
    AstTableName parked = {qualified(pl, pair->from).database, PARKED_NAME};
    return rename_table(pl, pair->from, parked) && rename_table(pl, pair->to, pair->from) &&
           rename_table(pl, parked, pair->to);
}

bool plan_rename(Planner *pl, Statement *s) {
    vec_each (pair, s->rename.pairs)
        if (!rename_pair(pl, &s->rename, pair)) return false;
    return true;
}
