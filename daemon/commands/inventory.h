/* ClickHouse's tables, as `schema`, `copy` and `verify` see them. */
#pragma once

#include "daemon/commands/tool.h"
#include "daemon/migrate/rows.h"

typedef struct {
    Tool *tool;
    Catalog *catalog; /* of ClickHouse's DDL alone */
    TableList chosen; /* by the arguments, which are DATABASE or DATABASE.TABLE; all if there are none */
    NameList databases;
} Inventory;

MUST_CHECK bool inventory_open(Inventory *inventory, Tool *tool, const Dialect *dialect);
void inventory_close(Inventory *inventory);

static inline PlanTable name_of(const Table *table) {
    return (PlanTable){table->database, table->name};
}

const char *title_of(Arena *arena, const Table *table); /* in ClickHouse's SQL */
bool holds_rows(const Table *table);
bool has_states(const Type *type);
bool holds_states(const Table *table);
/* Whether the backend's table has the same columns, or its view the same query. */
bool is_defined_alike(Arena *arena, const Table *original, const Table *copy);
/* The materialized views whose rows go to the table. */
TableList views_into(const Inventory *inventory, const Table *table);
/* What to read the table through on ClickHouse: a Distributed table of it has every shard's rows. */
const char *source_of(const Inventory *inventory, const Table *table);
const char *stored_column_list(Arena *arena, const Table *table);

/* A query of the command's own. */
Query *own_query(Task *task, const char *sql);
MUST_CHECK bool create_in_backend(Task *task, Arena *arena, const Table *original, bool replaces,
                                  Error *error);

/* ---- Partitions. They are told by their keys' values, which both sides can compute. ---- */

typedef struct {
    const char *name;      /* for people */
    const char *condition; /* in ClickHouse's SQL */
    uint64_t rows;
} Partition;

typedef VEC(Partition) Partitions;

/* The expressions of the partition key. None if the backend cannot compute them: the table is then one
 * partition. */
NameList partition_keys(Task *task, Arena *arena, const Table *table);
/* The partition of a row whose columns from `first` on are those keys. */
Partition partition_of(Arena *arena, NameList keys, const Block *block, size_t first, size_t row);
/* Those of either side, with ClickHouse's counts. */
MUST_CHECK bool list_partitions(Inventory *inventory, const Table *table, Partitions *all,
                                bool *backend_is_empty, Error *error);
