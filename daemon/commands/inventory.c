#include "daemon/commands/inventory.h"

#include <inttypes.h>

#include "core/text/text.h"
#include "rewrite/catalog/engines.h"
#include "rewrite/catalog/sources.h"
#include "rewrite/catalog/table.h"
#include "rewrite/syntax/build.h"
#include "rewrite/syntax/print.h"

/* ---- Choosing ---- */

static bool is_named_by(const char *argument, const char *database, const char *name) {
    return strcmp(argument, database) == 0 ||
           (strchr(argument, '.') && names_table(argument, database, name));
}

static bool is_chosen(const Tool *tool, const char *database, const char *name, bool *was_used) {
    bool chosen = !tool->arguments.count;
    for (size_t i = 0; i < tool->arguments.count; i++)
        if (is_named_by(tool->arguments.items[i], database, name)) chosen = was_used[i] = true;
    return chosen;
}

bool inventory_open(Inventory *inventory, Tool *tool, const Dialect *dialect) {
    Arena *arena = &tool->arena;
    *inventory = (Inventory){
        tool, catalog_from_config(dialect, tool->config, tool->server.origin, ORIGINALS_FIRST, &tool->error)};
    TextRows databases = {0};
    Ask ask = own_ask(tool->config, "SELECT name FROM system.databases WHERE lower(name) NOT IN ('system', "
                                    "'information_schema') ORDER BY 1");
    if (!inventory->catalog || !catalog_finish(inventory->catalog, &tool->error) ||
        !clickhouse_texts(&tool->task, &ask, arena, &databases, &tool->error))
        return false;
    bool *was_used = arena_array(arena, bool, tool->arguments.count);
    vec_each (row, databases) {
        const Database *database = catalog_database(inventory->catalog, (*row)[0]);
        size_t before = inventory->chosen.count;
        if (database)
            vec_each (table, database->tables)
                if (is_chosen(tool, database->name, (*table)->name, was_used))
                    vec_push(arena, &inventory->chosen, *table);
        if (is_chosen(tool, (*row)[0], "", was_used) || inventory->chosen.count > before)
            vec_push(arena, &inventory->databases, (*row)[0]);
    }
    for (size_t i = 0; i < tool->arguments.count; i++)
        if (!was_used[i])
            return error_set(&tool->error, CH_UNKNOWN_TABLE,
                             "ClickHouse has no %s. Give DATABASE or DATABASE.TABLE",
                             tool->arguments.items[i]);
    return true;
}

void inventory_close(Inventory *inventory) {
    catalog_free(inventory->catalog);
}

/* ---- Tables ---- */

const char *title_of(Arena *arena, const Table *table) {
    return qualified_name(arena, table->database, table->name);
}

bool holds_rows(const Table *table) {
    const Engine *engine = table->definition->engine ? engine_find(table->definition->engine) : NULL;
    return !table->problem && table_is_stored(table) && engine && engine->kind != ENGINE_NULL;
}

bool has_states(const Type *type) {
    for (size_t i = 0; type_is_container(type) && i < type->count; i++)
        if (has_states(type->items[i])) return true;
    return type->kind == TYPE_AGGREGATE_STATE;
}

bool holds_states(const Table *table) {
    vec_each (column, table->columns)
        if (column->parts && has_states(column->type)) return true;
    return false;
}

static const char *meaning_of(Arena *arena, const Table *table) {
    Buf text = {0};
    const Definition *definition = table->definition;
    buf_printf(&text, "%s %d %s\n", table->view_query ? "" : list_text(arena, table->engine_args),
               table->merging, table->merging ? list_text(arena, table->sorting_key) : "");
    if (definition->query)
        buf_text(&text, query_text(arena, definition->query, (PrintStyle){.database = table->database}));
    if (definition->kind == OBJECT_DICTIONARY && table->view_query) buf_text(&text, table->view_query);
    if (table_is_stored(table))
        vec_each (column, table->columns)
            buf_printf(&text, "\n%s %s %d %s", column->name, type_name(arena, column->type), column->kind,
                       column->expr ? expression_text(arena, column->expr) : "");
    return buf_finish(&text, arena);
}

bool is_defined_alike(Arena *arena, const Table *original, const Table *copy) {
    return strcmp(meaning_of(arena, original), meaning_of(arena, copy)) == 0;
}

static TableList tables_stored_in(const Inventory *inventory, const Table *storage, ObjectKind kind) {
    TableList found = {0};
    DatabaseList databases = catalog_databases(inventory->catalog);
    vec_each (database, databases)
        vec_each (table, (*database)->tables)
            if ((*table)->definition->kind == kind &&
                ((*table)->stores_in ? (*table)->stores_in : *table) == storage)
                vec_push(&inventory->tool->arena, &found, *table);
    return found;
}

TableList views_into(const Inventory *inventory, const Table *table) {
    return tables_stored_in(inventory, table, OBJECT_MATERIALIZED_VIEW);
}

const char *source_of(const Inventory *inventory, const Table *table) {
    TableList names = tables_stored_in(inventory, table, OBJECT_TABLE);
    vec_each (name, names)
        if (strcmp((*name)->engine, "Distributed") == 0) table = *name;
    return title_of(&inventory->tool->arena, table);
}

const char *stored_column_list(Arena *arena, const Table *table) {
    NameList names = {0};
    vec_each (column, table->columns)
        if (column->parts) vec_push(arena, &names, quoted_name(arena, column->name));
    return sql_list(arena, names, ", ");
}

Query *own_query(Task *task, const char *sql) {
    const Profile *profile =
        origin_profile(task->worker.server->origin, task_config(task), &(Ask){.user = ""}, true);
    Query *query = task_query(task, &profile->user);
    query->text = str_of(arena_cstring(&query->arena, str_of(sql)));
    query->settings.max_query_size = 0;
    return query;
}

bool create_in_backend(Task *task, Arena *arena, const Table *original, bool replaces, Error *error) {
    const char *ddl =
        definition_text(arena, original->definition, (PrintStyle){.database = original->database});
    const char *database =
        arena_printf(arena, "CREATE DATABASE IF NOT EXISTS %s", quoted_name(arena, original->database));
    const char *kind = original->definition->kind == OBJECT_DICTIONARY ? "DICTIONARY" : "TABLE";
    return task_finish(task, own_query(task, database), error) &&
           (!replaces ||
            task_finish(task,
                        own_query(task, arena_printf(arena, "DROP %s %s", kind, title_of(arena, original))),
                        error)) &&
           task_finish(task, own_query(task, ddl), error);
}

/* ---- Partitions ---- */

static bool take_header(Query *query, Plan *plan) {
    bool *is_usable = query->context;
    *is_usable = true;
    vec_each (field, plan->header) {
        const Type *type = field->type;
        *is_usable &= !type_is_container(type) && !type_is_float(type) && type->kind != TYPE_DECIMAL &&
                      type->kind != TYPE_DATETIME64;
    }
    return error_set(&query->error, CH_ABORTED, "Only planned");
}

/* A column, or a unit of time whose condition becomes a range on a column. */
static bool is_simple_key(const Ast *key) {
    static const char *const units[] = {"toYYYYMM", "toYYYYMMDD",     "toDate",      "toYear",
                                        "toMonday", "toStartOfMonth", "toStartOfDay"};
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (ast_is_call(key, units[i]) && key->call.args.count)
            return key->call.args.items[0]->kind == AST_IDENTIFIER;
    return key->kind == AST_IDENTIFIER;
}

NameList partition_keys(Task *task, Arena *arena, const Table *table) {
    NameList keys = {0};
    bool is_usable = false;
    vec_each (key, table->partition_key)
        if (dialect_find(task->worker.server->driver->dialect)->ddl->deletes_simply && !is_simple_key(*key))
            return keys;
    vec_each (key, table->partition_key)
        vec_push(arena, &keys, arena_printf(arena, "(%s)", expression_text(arena, *key)));
    if (!keys.count) return keys;
    Query *query = own_query(
        task, arena_printf(arena, "SELECT %s FROM %s", sql_list(arena, keys, ", "), title_of(arena, table)));
    query->amend = take_header;
    query->context = &is_usable;
    (void)!task_finish(task, query, &(Error){0});
    return is_usable ? keys : (NameList){0};
}

Partition partition_of(Arena *arena, NameList keys, const Block *block, size_t first, size_t row) {
    if (!keys.count) return (Partition){"all", "1"};
    TextContext context = {&default_settings};
    NameList names = {0}, conditions = {0};
    for (size_t i = 0; i < keys.count; i++) {
        const Column *column = &block->columns[first + i];
        Buf literal = {0};
        text_write(&context, &literal, column, row, TEXT_QUOTED);
        const char *name = buf_finish(&literal, arena), *value = name;
        if (column->type->kind == TYPE_DATETIME)
            value = arena_printf(arena, "toDateTime(%" PRId64 ")", column_integer(column, row));
        vec_push(arena, &names, name);
        vec_push(arena, &conditions,
                 column_is_null(column, row) ? arena_printf(arena, "%s IS NULL", keys.items[i])
                                             : arena_printf(arena, "%s = %s", keys.items[i], value));
    }
    text_context_free(&context);
    return (Partition){sql_list(arena, names, ", "), sql_list(arena, conditions, " AND ")};
}

static const char *counting_sql(Arena *arena, NameList keys, const char *table) {
    const char *list = sql_list(arena, keys, ", ");
    return keys.count ? arena_printf(arena, "SELECT count(), %s FROM %s GROUP BY %s ORDER BY %s", list, table,
                                     list, list)
                      : arena_printf(arena, "SELECT count() FROM %s", table);
}

bool list_partitions(Inventory *inventory, const Table *table, Partitions *all, bool *backend_is_empty,
                     Error *error) {
    Tool *tool = inventory->tool;
    Arena *arena = &tool->arena;
    NameList keys = partition_keys(&tool->task, arena, table);
    Index known = {0};
    Ask ask = own_ask(tool->config, counting_sql(arena, keys, source_of(inventory, table)));
    *backend_is_empty = true;
    for (Side side = SIDE_CLICKHOUSE; side <= SIDE_BACKEND && !error->code; side++) {
        Rows rows =
            side == SIDE_CLICKHOUSE
                ? rows_from_clickhouse(&tool->task, &ask, "Native")
                : rows_from_backend(
                      &tool->task, own_query(&tool->task, counting_sql(arena, keys, title_of(arena, table))));
        for (const Block *block; (block = rows_next(&rows, error));)
            for (size_t row = 0; row < block->rows; row++) {
                Partition partition = partition_of(arena, keys, block, 1, row);
                uint64_t count = (uint64_t)column_integer(&block->columns[0], row);
                *backend_is_empty &= side == SIDE_CLICKHOUSE || !count;
                if (index_find(&known, partition.condition, "")) continue;
                index_add(arena, &known, partition.condition, "", all);
                partition.rows = side == SIDE_CLICKHOUSE ? count : 0;
                vec_push(arena, all, partition);
            }
        rows_close(&rows);
    }
    return !error->code;
}
