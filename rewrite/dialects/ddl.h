/* What differs among backends outside queries: their catalogs, their DDL, and their statements that write. */
#pragma once

#include "rewrite/catalog/catalog.h"
#include "rewrite/dialects/dialect.h"
#include "rewrite/plan.h"

/* The schema of chshift's own tables, and the version of their layout (docs/writes.md). */
#define STORE_SCHEMA "_chshift"
#define STORE_FORMAT "1"

/* A column as the backend describes it. */
typedef struct BackendColumn {
    const char *name, *comment;
    const char *type_sql;
    bool nullable, has_default, foreign_collation;

    /* Derived from type_sql by the dialect. */
    const Type *type;                  /* the nearest ClickHouse type, not Nullable */
    Held held;                         /* of its scalars; HELD_NONE for a type that has to be converted */
    const char *read_as;               /* gives `type`, where a plain CAST does not */
    bool takes_text;                   /* text can be assigned without a cast */
    const struct BackendColumn *parts; /* for a native map or struct: how to read each part of `type` */
} BackendColumn;

typedef enum { LIFETIME_PERMANENT, LIFETIME_SESSION, LIFETIME_TRANSACTION } Lifetime;

/* A lock on a database or table, held to the end of the transaction. */
typedef struct {
    int64_t key;
    bool exclusive;
} ObjectLock;

typedef VEC(ObjectLock) ObjectLocks;

/* A template is SQL in which $1, $2… stand for text that is already quoted. A statement that needs a template
 * or a function that is NULL is refused. */
typedef struct Ddl {
    const char *default_schema; /* holds ClickHouse's `default` database */
    bool lacks_default_schema;  /* until it is made */
    bool names_ignore_case;
    bool (*reserves_schema)(const char *name);
    bool (*reserves_column)(const char *name);

    /* ---- Reading the catalog. The first cell of a row says what the others are:
     *   probe    whether the store exists, whether Citus is installed
     *   version  the store's format, the catalog's version
     *   object   database, name (empty for the database itself), definition
     *   schema   schema
     *   column   schema, table, name, type, nullable, has a default, foreign collation, of a view, comment
     * Columns come in their table's order. A flag is 1 or 0. Each list ends with NULL. ---- */
    const char *probe_query;
    const char *const *queries_with_store, *const *queries_without_store;
    void (*read_type)(Arena *arena, BackendColumn *column);

    /* ---- The store ---- */
    const char *const *create_store; /* each does nothing if it has been done */
    /* Takes the locks in order, and then fails if the catalog's version is another. Optional. */
    const char *(*guard)(Arena *arena, ObjectLocks locks, int64_t version);
    const char *count_change;    /* the next version */
    const char *save_object;     /* database, name, definition */
    const char *forget_object;   /* database, name */
    const char *forget_database; /* database */
    const char *claim_token;     /* the stage to empty if the token is known, database, name, token */
    const char *expire_tokens;   /* database, name, how many to keep, for how many seconds */
    const char *digest_of_rows;  /* an expression. Stage */

    /* How far each spool has been applied to each table. Without these, loads carry labels instead. */
    const char *create_positions;
    const char *read_position;    /* spool, table */
    const char *advance_position; /* spool, table, first number, last number. Fails if it is past the first */

    /* ---- DDL ---- */
    const char *create_schema, *drop_schema; /* schema */
    const char *rename_schema;               /* schema, new name */
    NameList (*create_table)(Arena *arena, const Dialect *dialect, const Table *table, Lifetime lifetime);
    const struct TableStyle *table_style; /* for mysql_create_table */
    const char *stage_schema;             /* of tables that last for one statement */
    const char *drop_stage;               /* table. NULL if the end of the transaction drops them */
    bool has_sequence;                    /* a column can number rows in the order of their insertion */
    bool writes_sequence;                 /* and whoever inserts gives those numbers */
    bool has_defaults;                    /* create_table gives each column its type's default */
    const char *drop_table, *drop_view, *truncate; /* table */
    const char *rename_table;                      /* table, new name */
    const char *move_table;                        /* table, new schema */
    const char *(*part_sql)(Arena *arena, const Dialect *dialect, const StoredPart *part,
                            const Type *type); /* name, type, default */
    const char *add_column;                    /* table, part_sql */
    const char *drop_column;                   /* table, column */
    const char *rename_column;                 /* table, column, new name */
    const char *distribute; /* table's name as a string, column, the table to colocate with */
    const char *replicate;  /* table's name as a string */

    /* ---- Writing ---- */
    bool lacks_target_alias; /* UPDATE and DELETE go by the table's own name */
    const char *load;        /* table, columns. Optional */
    const char *(*analyze)(Arena *arena, const char *table); /* after an insert. Optional */
    const char *keep_out_writers;                            /* table */
    const char *fail_if_any;                                 /* the error's text as a string, a query */
    const char *update;                                      /* table, alias, assignments, condition */
    const char *delete;                                      /* table, alias, condition */
    const char *merge;         /* table, alias, source, alias, condition, branches */
    bool deletes_simply;       /* a DELETE may only compare columns with constants */
    const char *upsert_advice; /* what to do where there is no MERGE */
    const char *explain;       /* query */
} Ddl;

extern const Ddl postgres_ddl, starrocks_ddl, doris_ddl, mariadb_ddl;

const char *sql_name(Arena *arena, const Dialect *dialect, const char *name);
const char *sql_text(Arena *arena, const Dialect *dialect, const char *text);
const char *sql_table(Arena *arena, const Dialect *dialect, const Table *table);
const char *sql_type(Arena *arena, const Dialect *dialect, const Type *part, Held held);
const char *sql_list(Arena *arena, NameList items, const char *separator);
const char *sql_fill(Arena *arena, const char *template, const char *const *args);

/* The stored columns of the sorting key, in order. An item such as toDate(at) counts as its one column. */
typedef VEC(const TableColumn *) ColumnList;
ColumnList key_columns(Arena *arena, const Table *table, AstList key);
