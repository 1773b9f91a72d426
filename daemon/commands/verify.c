#include "daemon/commands/audit.h"

static const char usage[] =
    "Usage: chshift verify --config FILE [DATABASE[.TABLE]]...\n"
    "Compares counts and checksums by partition. It exits with 1 if any differ, and names the place;\n"
    "otherwise with 3 if it had to skip any.\n";

enum { EXIT_SKIPPED = 3 };

static bool verify_table(Inventory *inventory, const Table *table, const Catalog *backend, size_t *skipped) {
    Tool *tool = inventory->tool;
    const char *title = title_of(&tool->arena, table);
    const Table *own = catalog_table(backend, table->database, table->name);
    PlanTable name = name_of(table);
    Partitions differing = {0};
    Error error = {0};
    if (!own || !is_defined_alike(&tool->arena, table, own)) {
        say("differs  %s: %s", title,
            own ? "its definition in the backend is another" : "the backend lacks it");
        return false;
    }
    if (holds_states(table) && ledger_staleness(tool->ledger, name, &tool->arena)) {
        say("skipped  %s: its aggregate states have not been rebuilt", title);
        ++*skipped;
        return true;
    }
    if (!audit_table(inventory, table, true, &differing, &error))
        say("failed   %s: %s", title, error.message);
    /* Other writers lag as they please, and after `writes: backend` ClickHouse is the one that is behind. */
    Writes writes = table_rule(&tool->config->migration, table->database, table->name).writes;
    if (differing.count && (writes == WRITES_BOTH || writes == WRITES_CLICKHOUSE))
        ledger_mark(tool->ledger, (PlanTables){&name, 1}, true, "`verify` found other rows in the backend");
    return !error.code && !differing.count;
}

int command_verify(int argc, char **argv) {
    Tool tool = {0};
    Inventory inventory = {0};
    int status;
    if (!tool_read_options(&tool, argc, argv, usage, (Option[]){{0}}, &status)) return status;
    bool is_same = tool_open(&tool, ORIGINALS_LAST) &&
                   inventory_open(&inventory, &tool, dialect_find(tool.server.driver->dialect));
    CatalogSnapshot *backend = is_same ? catalog_acquire(tool.server.catalogs) : NULL;
    size_t skipped = 0;
    vec_each (table, inventory.chosen) {
        if (!backend || tool.error.code) break;
        if ((*table)->problem) say("skipped  %s: %s", title_of(&tool.arena, *table), (*table)->problem);
        skipped += (*table)->problem != NULL;
        if (holds_rows(*table)) is_same &= verify_table(&inventory, *table, backend->catalog, &skipped);
    }
    if (backend && !is_same) tool_tell_daemon(&tool);
    catalog_release(backend);
    inventory_close(&inventory);
    if (skipped) say("Not verified: %zu skipped. Name the others to leave those out.", skipped);
    status = tool_close(&tool, is_same);
    return status == EXIT_SUCCESS && skipped ? EXIT_SKIPPED : status;
}
