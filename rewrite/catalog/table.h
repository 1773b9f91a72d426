/* From a definition to a Table: the backend's names and types for what ClickHouse's DDL describes. */
#pragma once

#include "rewrite/dialects/ddl.h"

#define SEQUENCE_COLUMN "_chshift_sequence"

uint64_t name_hash(const char *name); /* part of the stored format */
const char *backend_schema_name(Arena *arena, const Catalog *catalog, const char *database);
void place_table(Arena *arena, const Catalog *catalog, Table *table); /* sets its backend schema and name */

/* The table as chshift creates it. The definition's name has its database. What cannot work is its `problem`.
 */
Table *table_from_definition(Arena *arena, const Catalog *catalog, const Definition *definition);
/* Adds a column with the parts that a new table gives it. */
void table_add_column(Arena *arena, const Catalog *catalog, Table *table, const ColumnDefinition *column);
bool table_is_stored(const Table *table); /* it has a backend table or view of its own */

void flatten_nested(Arena *arena, ColumnDefinitions *columns);
/* The table whose inserts a materialized view's query sees, or NULL. */
const AstTableName *fed_from(const AstQuery *query);
/* A saved definition with a `strayed_to` begins with a statement of its own: this, and then that name. */
#define STRAY_HEADING "RENAME TABLE source TO "
/* Where the rows of a Distributed table or a view with TO are. It has no name for other tables. */
AstTableName storage_name(const Definition *definition);
AstTableName dictionary_source(const Definition *definition); /* likewise */
