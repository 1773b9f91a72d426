/* CREATE of databases, tables, views and dictionaries. */
#include "core/utf8.h"
#include "rewrite/catalog/engines.h"
#include "rewrite/statements/planner.h"
#include "rewrite/statements/system_tables.h"

static bool create_database(Planner *pl, AstCreate *create) {
    Definition *d = &create->definition;
    const char *name = d->name.database;
    will_redefine(pl, name, NULL);
    if (catalog_backend(pl->catalog)->was_read && catalog_has_database(pl->catalog, name))
        return create->if_not_exists ||
               reject(pl, d->name.position, CH_DATABASE_ALREADY_EXISTS, "Database %s already exists", name);
    if (!d->engine) d->engine = "Atomic";
    if (!strstr(" Atomic Ordinary Memory Replicated Shared ", arena_printf(pl->arena, " %s ", d->engine)))
        return reject(pl, d->name.position, CH_NOT_IMPLEMENTED,
                      "The database engine %s is not supported: use Atomic", d->engine);
    return add_step(pl, pl->ddl->create_schema,
                    name_sql(pl, backend_schema_name(pl->arena, pl->catalog, name))) &&
           save_definition(pl, d);
}

/* SETTINGS after the engine may mix the table's with the statement's. */
static bool take_query_settings(Planner *pl, Definition *d) {
    SettingChanges own = {0}, of_query = {0};
    size_t index;
    vec_each (setting, d->settings)
        vec_push(pl->arena, settings_find(setting->name, &index) ? &of_query : &own, *setting);
    d->settings = own;
    return apply_settings(pl, of_query);
}

bool columns_from_query(Planner *pl, Definition *d) {
    Header header = {0};
    if (!describe_query(pl->compiler, d->query, &header)) return false;
    vec_each (field, header)
        vec_push(pl->arena, &d->columns, (ColumnDefinition){d->query->position, field->name, field->type});
    return true;
}

static bool copy_structure(Planner *pl, AstCreate *create) {
    const Table *like = require_usable(pl, create->like);
    if (!like) return false;
    Definition *d = &create->definition;
    const Definition *other = definition_copy(pl->arena, like->definition);
    if (!d->engine && other->kind != OBJECT_TABLE)
        return reject(pl, create->like.position, CH_INCORRECT_QUERY,
                      "Cannot CREATE a table AS %s, it is a %s", table_title(pl, like), like->engine);
    d->columns = other->columns;
    if (!d->engine || strstr(d->engine, "MergeTree")) {
        d->elements = other->elements;
        if (!d->order_by && !d->primary_key) d->primary_key = other->primary_key;
        if (!d->order_by) d->order_by = other->order_by;
        if (!d->partition_by) d->partition_by = other->partition_by;
        if (!d->sample_by) d->sample_by = other->sample_by;
    }
    if (d->engine || d->temporary) return true;
    d->engine = other->engine;
    d->engine_args = other->engine_args;
    if (!d->ttl.count) d->ttl = other->ttl;
    if (!d->settings.count) d->settings = other->settings;
    if (!d->comment) d->comment = other->comment;
    return true;
}

static bool complete_table(Planner *pl, AstCreate *create) {
    Definition *d = &create->definition;
    if (!take_query_settings(pl, d)) return false;
    vec_each (column, d->columns)
        if (pl->plan->settings.data_type_default_nullable && column->type && !column->says_not_null &&
            !type_is_container(column->type))
            column->type = type_with_nullable(pl->arena, column->type, true);
    if (create->like.name && !copy_structure(pl, create)) return false;
    if (d->query && !d->columns.count && !columns_from_query(pl, d)) return false;
    if (!complete_engine(pl, d)) return false;
    AstTableName local = storage_name(d);
    if (!d->columns.count && engine_find(d->engine)->kind == ENGINE_MERGE) {
        Definition merged = {
            .query = query_from(pl, "SELECT * FROM merge(%s)", list_text(pl->arena, d->engine_args))};
        if (!merged.query || !columns_from_query(pl, &merged)) return false;
        d->columns = merged.columns;
    }
    if (!d->columns.count && local.name) {
        const Table *table = require_usable(pl, local);
        if (!table) return false;
        d->columns = definition_copy(pl->arena, table->definition)->columns;
    }
    return complete_columns(pl, d) && check_references(pl, d) && check_expressions(pl, d);
}

static bool has_parameters(Planner *pl, const AstQuery *query) {
    Error error = {0};
    parse_query_text(str_of(query_text(pl->arena, query, (PrintStyle){0})),
                     &(ParseOptions){.arena = pl->arena, .error = &error});
    return error.code == CH_UNKNOWN_QUERY_PARAMETER;
}

static bool complete_view(Planner *pl, Definition *d) {
    if (has_parameters(pl, d->query)) return true;
    if (d->columns.count && d->columns.items->type)
        return describe_query(pl->compiler, d->query, &(Header){0});
    if (d->columns.count) { /* CREATE VIEW v (a, b) only names the results */
        AstSource source = {.subquery = d->query, .alias = d->name.name};
        vec_each (column, d->columns) vec_push(pl->arena, &source.column_aliases, column->name);
        d->query = ast_select(pl->arena, (AstList){0}, &source);
        d->columns.count = 0;
    }
    if (!columns_from_query(pl, d)) return false;
    vec_each (column, d->columns)
        if (definition_column(d, column->name) != column)
            return reject(pl, column->position, CH_ILLEGAL_COLUMN,
                          "Cannot add column %s: column with this name already exists", column->name);
    return true;
}

bool check_view_feed(Planner *pl, const Definition *d) {
    const AstTableName *from = fed_from(d->query);
    const Table *source = from ? require_usable(pl, *from) : NULL;
    if (from && !source) return false;
    if (d->query->kind != QUERY_SELECT && d->query->kind != QUERY_UNION)
        return reject(pl, d->query->position, CH_QUERY_IS_NOT_SUPPORTED_IN_MATERIALIZED_VIEW,
                      "A materialized view cannot have EXCEPT or INTERSECT");
    if (source && source->definition->kind == OBJECT_MATERIALIZED_VIEW)
        return reject(pl, from->position, CH_NOT_IMPLEMENTED,
                      "A materialized view over another one would see no inserts: give %s a table with TO, "
                      "and read that",
                      table_title(pl, source));
    if (source && source->stores_in) source = source->stores_in;
    if (source) will_redefine(pl, source->database, source->name);

    Header header = {0};
    if (!describe_query(pl->compiler, d->query, &header)) return false;
    const Table *target = d->target.name ? require_writable(pl, d->target) : NULL;
    if (d->target.name && !target) return false;
    vec_each (field, header)
        if (target && !table_column(target, field->name))
            return reject(
                pl, d->query->position, CH_THERE_IS_NO_COLUMN,
                "SELECT query outputs column with name '%s', which is not found in the target table",
                field->name);
    return true;
}

static bool complete_materialized_view(Planner *pl, AstCreate *create) {
    Definition *d = &create->definition;
    if (!d->target.name) return check_view_feed(pl, d) && complete_table(pl, create);
    if (d->engine || create->populate)
        return reject(pl, d->target.position, CH_SYNTAX_ERROR,
                      "A materialized view cannot have both TO and %s", d->engine ? "ENGINE" : "POPULATE");
    d->target = qualified(pl, d->target);
    return check_view_feed(pl, d) && (d->columns.count || columns_from_query(pl, d));
}

static bool complete_dictionary(Planner *pl, Definition *d) {
    if (!d->primary_key || !d->source.name || !d->layout.name)
        return reject(pl, d->name.position, CH_INCORRECT_DICTIONARY_DEFINITION,
                      "A dictionary needs a PRIMARY KEY, a SOURCE and a LAYOUT");
    return complete_columns(pl, d);
}

static bool complete(Planner *pl, AstCreate *create) {
    Definition *d = &create->definition;
    if (d->kind == OBJECT_VIEW) return complete_view(pl, d);
    if (d->kind == OBJECT_DICTIONARY) return complete_dictionary(pl, d);
    return d->kind == OBJECT_MATERIALIZED_VIEW ? complete_materialized_view(pl, create)
                                               : complete_table(pl, create);
}

static bool fill(Planner *pl, const Table *table, const AstCreate *create, const AstQuery *query) {
    if (table->definition->kind == OBJECT_MATERIALIZED_VIEW) return insert_by_name(pl, table, query, NULL);
    if (create->clone) {
        AstList names = {0};
        ColumnList columns = stored_columns(pl, table);
        vec_each (column, columns) vec_push(pl->arena, &names, ast_name(pl->arena, (*column)->name));
        return insert_by_name(pl, table, ast_select(pl->arena, names, &(AstSource){.table = create->like}),
                              NULL);
    }
    RowSource source = {query};
    vec_each (column, table->columns)
        if (column->kind == COLUMN_PLAIN || column->kind == COLUMN_DEFAULT)
            vec_push(pl->arena, &source.targets, column);
    return insert_by_position(pl, table, &source);
}

/* A replacement is filled under another name, because its query may read the table that it replaces. */
static bool create_storage(Planner *pl, Table *table, const Table *old, const AstCreate *create,
                           const AstQuery *query) {
    bool fills = create->clone ||
                 (query && !create->empty && (table->definition->kind == OBJECT_TABLE || create->populate));
    const char *name = table->backend_name;
    if (old && fills)
        table->backend_name =
            arena_printf(pl->arena, "_chshift_new_%llx", (unsigned long long)name_hash(name));
    else if (old && !drop_storage(pl, old))
        return false;
    if (!add_create_table(pl, table, table->definition->temporary ? LIFETIME_SESSION : LIFETIME_PERMANENT))
        return false;
    if (fills && !fill(pl, table, create, query)) return false;
    return table->backend_name == name ||
           (drop_storage(pl, old) &&
            add_step(pl, pl->ddl->rename_table, table_sql(pl, table), name_sql(pl, name)));
}

static bool check_name(Planner *pl, const Definition *d) {
    if (d->temporary && d->name.database)
        return reject(pl, d->name.position, CH_BAD_DATABASE_FOR_TEMPORARY_TABLE,
                      "Temporary tables cannot be inside a database");
    if (d->temporary && d->kind != OBJECT_TABLE)
        return reject(pl, d->name.position, CH_NOT_IMPLEMENTED,
                      "A temporary view is not supported: use WITH");
    if (d->temporary && !pl->request->session_key)
        return reject(pl, d->name.position, CH_THERE_IS_NO_SESSION,
                      "There is no session: a temporary table needs a session_id");
    const char *database = qualified(pl, d->name).database;
    if (!utf8_is_valid(str_of(database)) || (d->name.name && !utf8_is_valid(str_of(d->name.name))))
        return reject(pl, d->name.position, CH_BAD_ARGUMENTS, "A name must be valid UTF-8");
    if (d->kind == OBJECT_DATABASE || d->temporary) return true;
    if (is_system_database(database))
        return reject(pl, d->name.position, CH_NOT_IMPLEMENTED,
                      "Tables cannot be created in %s: use another database", database);
    return require_database(pl, database, d->name.position);
}

bool plan_create(Planner *pl, Statement *s) {
    AstCreate *create = &s->create;
    Definition *d = &create->definition;
    if (!check_name(pl, d)) return false;
    if (d->kind == OBJECT_DATABASE) return create_database(pl, create);
    d->name = qualified(pl, d->name);
    (d->temporary ? will_write : will_redefine)(pl, d->name.database, d->name.name);

    /* Without a backend, the catalog holds only schema files, which say what is to be created. */
    const Table *old = d->temporary ? temporary_table(pl, d->name.name) : existing_table(pl, d->name);
    if (!d->temporary && !catalog_backend(pl->catalog)->was_read && !create->or_replace) old = NULL;
    if (old && create->if_not_exists) return true;
    if (old && !create->or_replace)
        return reject(pl, d->name.position,
                      d->kind == OBJECT_DICTIONARY ? CH_DICTIONARY_ALREADY_EXISTS : CH_TABLE_ALREADY_EXISTS,
                      "Table %s already exists", table_title(pl, old));
    if (!old && create->must_exist) return require_table(pl, d->name);
    if (!complete(pl, create)) return false;

    const AstQuery *query = d->query;
    if (d->kind == OBJECT_TABLE) d->query = NULL;
    if (!(d = reread_definition(pl, d))) return false;
    AstTableName behind = d->kind == OBJECT_DICTIONARY ? dictionary_source(d) : storage_name(d);
    if (behind.name && !require_allowed(pl, qualified(pl, behind).database, behind.position)) return false;
    Table *table =
        d->temporary ? temporary_from_definition(pl, d) : table_from_definition(pl->arena, pl->catalog, d);
    if (table_is_stored(table) || table->problem) {
        if (!create_storage(pl, table, old, create, query)) return false;
    } else if ((old && !drop_storage(pl, old)) || !distribute_by_engine(pl, d)) {
        return false;
    }
    return (!old || forget_tokens(pl, old)) && save_definition(pl, d);
}
