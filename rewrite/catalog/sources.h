/* Inside a catalog: what each source has said, before and after catalog_finish weighs them. */
#pragma once

#include "rewrite/dialects/ddl.h"

/* A hash table from a database's name and a table's name, which may be empty. A zeroed one is empty. */
typedef struct IndexEntry IndexEntry;
typedef struct {
    IndexEntry *entries;
} Index;

void *index_find(const Index *index, const char *database, const char *name);
void index_add(Arena *arena, Index *index, const char *database, const char *name, void *value);

typedef struct {
    const char *schema, *name;
    VEC(BackendColumn) columns;
    bool is_view;
    bool is_described; /* by a definition */
} BackendTable;

/* A table or a database, by its ClickHouse name. */
typedef struct {
    const char *database, *name;
    const Definition *from_schema, *saved;
    bool prefers_saved;  /* `from_schema` counts only for a backend table that has no saved definition */
    const char *problem; /* why its DDL could not be read */
    AstTableName place;  /* in the backend, if that is configured */
    Table *table;
    Database *listing;
} Object;

typedef struct {
    const char *target;
    const Type *type; /* NULL for `bytes` */
} Hint;

struct Catalog {
    Arena arena;
    const Dialect *dialect;
    const Ddl *ddl;
    bool open;
    BackendState backend;
    size_t queries_sent;

    Index objects_by_name, backend_tables_by_name, backend_schemas_by_name;
    VEC(Object *) objects;
    VEC(BackendTable *) backend_tables;
    NameList backend_schemas;
    VEC(Hint) hints;
    DatabaseList databases;
};

Object *find_object(const Catalog *catalog, const char *database, const char *name);
Object *add_object(Catalog *catalog, const char *database, const char *name); /* or finds it */
const Hint *find_hint(const Catalog *catalog, const char *database, const char *table, const char *column);
