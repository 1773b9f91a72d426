#include "daemon/commands/inventory.h"
#include "rewrite/catalog/table.h"
#include "rewrite/syntax/print.h"

static const char usage[] =
    "Usage: chshift schema --config FILE [--apply] [DATABASE[.TABLE]]...\n"
    "Prints the backend's DDL for ClickHouse's tables and views, and what does not carry over.\n\n"
    "  --apply  create what the backend lacks, and check what it has\n";

typedef struct {
    Tool tool;
    Inventory inventory;
    NameList remarks;
    bool has_mismatch;
} Schema;

static void PRINTF_LIKE(3, 4) remark(Schema *schema, const Table *table, const char *format, ...) {
    Arena *arena = &schema->tool.arena;
    va_list args;
    va_start(args, format);
    const char *text = arena_vprintf(arena, format, args);
    va_end(args);
    vec_push(arena, &schema->remarks, arena_printf(arena, "%s: %s", title_of(arena, table), text));
}

static void mark_stale(Schema *schema, const Table *table, const char *reason) {
    PlanTable name = name_of(table);
    if (schema->tool.ledger) ledger_mark(schema->tool.ledger, (PlanTables){&name, 1}, true, reason);
}

static void leave_out(Schema *schema, const Table *table, const char *why) {
    remark(schema, table, "left out: %s", why);
    if (table->definition->kind == OBJECT_MATERIALIZED_VIEW && table->stores_in)
        mark_stale(schema, table->stores_in, "a materialized view that feeds it is not in the backend");
}

static void note_losses(Schema *schema, const Table *table) {
    const Definition *definition = table->definition;
    bool has_ttl = definition->ttl.count;
    vec_each (column, definition->columns) has_ttl |= column->ttl != NULL;
    if (has_ttl)
        remark(schema, table,
               "its TTL is applied once an hour while chshift runs, and moves nothing between disks");
    vec_each (element, definition->elements)
        if (element->kind == ELEMENT_INDEX || element->kind == ELEMENT_PROJECTION)
            remark(schema, table, "the %s %s is not built",
                   element->kind == ELEMENT_INDEX ? "skip index" : "projection", element->name);
    if (definition->kind == OBJECT_DICTIONARY)
        remark(schema, table, "the dictionary reads its source table each time, and keeps nothing in memory");
    if (holds_rows(table) && holds_states(table))
        remark(schema, table, "its aggregate states cannot be copied; `copy` says how to rebuild them");
}

/* ---- Printing ---- */

static bool print_ddl(Schema *schema, const Rewriter *rewriter, const char *database, const char *ddl,
                      Error *error) {
    RewriteRequest request = {
        str_of(ddl),    .catalog = schema->inventory.catalog, .database = database,        .user = "",
        .query_id = "", .settings = &default_settings,        .now_micros = wall_micros(), .pretty = true};
    const Plan *plan = rewrite(rewriter, &request, &schema->tool.arena, error);
    Buf out = {0};
    if (plan)
        vec_each (step, plan->steps)
            if (step->sql && !strstr(step->sql, STORE_SCHEMA ".") && !strstr(step->sql, STORE_SCHEMA "`") &&
                !strstr(step->sql, "EXISTS " STORE_SCHEMA))
                buf_printf(&out, "%s;\n", step->sql);
    print_buffer(&out);
    return plan;
}

static void print_all(Schema *schema, const Dialect *dialect) {
    Arena *arena = &schema->tool.arena;
    Rewriter *rewriter = rewriter_new(dialect);
    vec_each (database, schema->inventory.databases)
        if (strcmp(*database, "default") != 0)
            print_ddl(schema, rewriter, "default",
                      arena_printf(arena, "CREATE DATABASE %s", quoted_name(arena, *database)), &(Error){0});
    vec_each (each, schema->inventory.chosen) {
        const Table *table = *each;
        Error error = {0};
        if (table->problem) {
            leave_out(schema, table, table->problem);
            continue;
        }
        say("\n-- %s%s", title_of(arena, table),
            table_is_stored(table)
                ? ""
                : ": chshift keeps its definition, and the backend needs no object for it");
        if (print_ddl(schema, rewriter, table->database,
                      definition_text(arena, table->definition, (PrintStyle){.database = table->database}),
                      &error))
            note_losses(schema, table);
        else
            leave_out(schema, table, error.message);
    }
    rewriter_free(rewriter);
}

/* ---- Checking a table that the user built ---- */

static bool can_hold(Arena *arena, const Type *own, const Type *wanted) {
    if (own->kind == TYPE_ARRAY && wanted->kind == TYPE_ARRAY)
        return can_hold(arena, type_with_nullable(arena, own->items[0], true), wanted->items[0]);
    if (wanted->nullable && !own->nullable) return false;
    if (type_is_time(wanted) && type_is_time(own)) return own->scale >= wanted->scale;
    if (type_is_time(wanted) && type_is_date(own)) return false;
    if (type_is_string(wanted)) return !type_is_number(own);
    if (!type_is_number(wanted) || !type_is_number(own) || wanted->kind == TYPE_BOOL) return true;
    if (own->kind == TYPE_DECIMAL && type_is_integer(wanted))
        return own->precision - own->scale >= (int)(type_width(wanted) * 12 + 4) / 5;
    const Type *both[] = {type_bare(arena, own), type_bare(arena, wanted)},
               *common = type_common(arena, 2, both, &(Error){0});
    if (own->kind == TYPE_DECIMAL && wanted->kind == TYPE_DECIMAL)
        return own->scale >= wanted->scale &&
               own->precision - own->scale >= wanted->precision - wanted->scale;
    return common && type_equal(common, both[0]);
}

static void check_foreign(Schema *schema, const Table *original, const Table *own) {
    Arena *arena = &schema->tool.arena;
    size_t before = schema->remarks.count;
    vec_each (column, original->columns)
        for (size_t i = 0, count = column->parts ? type_part_count(column->type) : 0; i < count; i++) {
            const TableColumn *found = table_column(own, column->parts[i].name);
            if (!found && count == 1) found = table_column(own, column->name);
            if (!found)
                remark(schema, original, "the backend's table lacks the column %s", column->parts[i].name);
            else if (count == 1 && !can_hold(arena, found->type, column->type))
                remark(schema, original, "the backend's column %s is like %s, and cannot hold every %s",
                       found->name, type_name(arena, found->type), type_name(arena, column->type));
        }
    schema->has_mismatch |= schema->remarks.count > before;
    say("checked  %s, which chshift did not create", title_of(arena, original));
}

/* ---- Applying ---- */

static bool has_rows(Schema *schema, const Table *table) {
    Tool *tool = &schema->tool;
    TextRows rows = {0};
    Ask ask = own_ask(tool->config, arena_printf(&tool->arena, "SELECT '' FROM %s LIMIT 1",
                                                 source_of(&schema->inventory, table)));
    return !clickhouse_texts(&tool->task, &ask, &tool->arena, &rows, &(Error){0}) || rows.count;
}

/* A new table is stale from before it exists, so that no read finds it empty. */
static bool create(Schema *schema, const Table *table, bool replaces, Error *error) {
    Tool *tool = &schema->tool;
    bool needs_copy = holds_rows(table) && has_rows(schema, table);
    if (needs_copy) {
        mark_stale(schema, table, "it has not been copied");
        tool_tell_daemon(tool);
    }
    if (!create_in_backend(&tool->task, &tool->arena, table, replaces, error)) return false;
    if (!holds_rows(table) && !table->stores_in) ledger_clear(tool->ledger, name_of(table));
    if (holds_rows(table) && !needs_copy && has_rows(schema, table))
        mark_stale(schema, table, "it has not been copied");
    say("%s %s", replaces ? "replaced" : "created ", title_of(&tool->arena, table));
    return true;
}

static bool apply_one(Schema *schema, const Table *table, const Catalog *before, Error *error) {
    Arena *arena = &schema->tool.arena;
    const Table *own = catalog_table(before, table->database, table->name);
    if (table->problem) return error_set(error, CH_NOT_IMPLEMENTED, "%s", table->problem);
    if (own && own->is_foreign) {
        check_foreign(schema, table, own);
    } else if (own && is_defined_alike(arena, table, own)) {
        say("present  %s", title_of(arena, table));
    } else if (own && (table_is_stored(own) ||
                       table_rule(&schema->tool.config->migration, own->database, own->name).writes ==
                           WRITES_BACKEND)) {
        remark(schema, table, "its definition in the backend differs; `copy --repair` makes it anew");
        schema->has_mismatch = true;
    } else if (!create(schema, table, own, error)) {
        return false;
    }
    note_losses(schema, table);
    return true;
}

/* A view may need others, so those that fail are tried again while any succeeds. */
static void apply_all(Schema *schema) {
    Tool *tool = &schema->tool;
    CatalogSnapshot *before = tool_read_catalog(tool);
    vec_each (database, schema->inventory.databases)
        if (!tool->error.code)
            (void)!task_finish(
                &tool->task,
                own_query(&tool->task, arena_printf(&tool->arena, "CREATE DATABASE IF NOT EXISTS %s",
                                                    quoted_name(&tool->arena, *database))),
                &tool->error);
    TableList left = schema->inventory.chosen;
    for (bool is_last = false; left.count && !tool->error.code;) {
        TableList failed = {0};
        vec_each (table, left) {
            Error error = {0};
            if (tool->error.code || apply_one(schema, *table, before->catalog, &error)) continue;
            if (error.code == CH_NETWORK_ERROR || error.code == CH_ACCESS_DENIED || error.code == CH_READONLY)
                error_set(&tool->error, error.code, "%s: %s", title_of(&tool->arena, *table), error.message);
            if (is_last) leave_out(schema, *table, error.message);
            if (!is_last) vec_push(&tool->arena, &failed, *table);
        }
        is_last = failed.count == left.count;
        left = failed;
    }
    catalog_release(before);
    tool_tell_daemon(tool);
}

static bool run(Schema *schema, bool applies) {
    Tool *tool = &schema->tool;
    if (!(applies ? tool_open(tool, ORIGINALS_UNUSED) : tool_open_clickhouse(tool))) return false;
    const BackendDriver *driver = tool->config->backend.url
                                      ? backend_driver_for(tool->config->backend.url, &tool->error)
                                      : &postgres_driver;
    const Dialect *dialect = driver ? dialect_find(driver->dialect) : NULL;
    if (!dialect || !inventory_open(&schema->inventory, tool, dialect)) return false;
    if (applies)
        apply_all(schema);
    else
        print_all(schema, dialect);
    if (schema->remarks.count) say("\n-- What does not carry over:");
    vec_each (line, schema->remarks) say("--   %s", *line);
    return !schema->has_mismatch;
}

int command_schema(int argc, char **argv) {
    Schema schema = {0};
    bool applies = false;
    int status;
    if (!tool_read_options(&schema.tool, argc, argv, usage, (Option[]){{"apply", .flag = &applies}, {0}},
                           &status))
        return status;
    bool ok = run(&schema, applies);
    inventory_close(&schema.inventory);
    return tool_close(&schema.tool, ok);
}
