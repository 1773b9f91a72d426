/* The tables of `system` and `information_schema`, made for each statement that reads them. */
#pragma once

#include "rewrite/statements/listing.h"

/* NULL for a name that is not known here, which includes the analyzer's own `one` and `numbers`. */
const Table *system_table(Planner *pl, const char *database, const char *name);

const char *default_text(Arena *arena, const ColumnDefinition *column); /* as ClickHouse shows it */

/* ---- system_rows.c ---- */
typedef void RowLister(Listing *listing);
RowLister list_databases, list_tables, list_columns, list_dictionaries, list_settings, list_functions,
    list_processes, list_data_types, list_table_engines, list_table_functions, list_combinators, list_formats;

/* ---- information_schema.c ---- */
const char *information_schema_query(Arena *arena, const char *name); /* or NULL */
