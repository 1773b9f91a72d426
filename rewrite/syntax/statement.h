/* The syntax tree of whole statements. */
#pragma once

#include "rewrite/syntax/definition.h"
#include "rewrite/syntax/parser.h"

typedef struct {
    Definition definition;
    bool if_not_exists, or_replace, must_exist; /* the last is REPLACE TABLE */
    bool empty, populate, clone;
    AstTableName like; /* AS table */
} AstCreate;

typedef struct {
    ObjectKind kind;
    bool if_exists, if_empty, temporary;
    VEC(AstTableName) names;
} AstDrop;

typedef struct {
    AstTableName from, to;
    bool if_exists;
} AstRenaming;

typedef struct {
    bool exchange, of_databases;
    VEC(AstRenaming) pairs;
} AstRename;

typedef struct {
    AstList columns; /* names and asterisks */
    AstQuery *query;
    size_t data_offset;
} AstInsert;

typedef struct {
    Position position;
    const char *column;
    Ast *value; /* NULL for DEFAULT */
} AstAssignment;

typedef VEC(AstAssignment) AstAssignments;

/* With neither member, every partition. */
typedef struct {
    Ast *value;
    const char *id;
} AstPartition;

typedef enum {
    ALTER_ADD_COLUMN,
    ALTER_DROP_COLUMN,
    ALTER_RENAME_COLUMN,
    ALTER_MODIFY_COLUMN,
    ALTER_CLEAR_COLUMN,
    ALTER_MATERIALIZE_COLUMN,
    ALTER_ADD_ELEMENT,
    ALTER_DROP_ELEMENT,
    ALTER_ORDER_BY,
    ALTER_SAMPLE_BY,
    ALTER_TTL,
    ALTER_MATERIALIZE_TTL,
    ALTER_SETTINGS, /* a NULL value resets one */
    ALTER_COMMENT,
    ALTER_QUERY,
    ALTER_UPDATE,
    ALTER_DELETE,
    ALTER_DROP_PARTITION,
    ALTER_ATTACH_PARTITION,
    ALTER_REPLACE_PARTITION,
    ALTER_MOVE_PARTITION,
    ALTER_NOTHING, /* work on ClickHouse's own files, which changes no row */
} AlterKind;

typedef struct {
    AlterKind kind;
    Position position;
    bool optional; /* IF EXISTS or IF NOT EXISTS */
    ColumnDefinition column;
    bool first;
    const char *after;
    const char *text; /* a new name, a comment, or the property that MODIFY COLUMN … REMOVE names */
    TableElement element;
    Ast *expr; /* a key, or a mutation's condition */
    TtlRules ttl;
    SettingChanges settings;
    AstQuery *query;
    AstAssignments assignments;
    AstPartition partition;
    AstTableName other;
} AstAlter;

typedef struct {
    AstPartition partition;
    bool cleanup, deduplicate;
    AstList by;
} AstOptimize;

typedef enum { MERGE_NOTHING, MERGE_UPDATE, MERGE_DELETE, MERGE_INSERT } MergeAction;

typedef struct {
    Position position;
    bool matched;
    Ast *condition;
    MergeAction action;
    AstAssignments assignments; /* an INSERT without a list of columns leaves their names NULL */
} AstMergeBranch;

typedef struct {
    const char *alias;
    AstSource source;
    Ast *on;
    VEC(AstMergeBranch) branches;
} AstMerge;

typedef enum { EXPLAIN_PLAN, EXPLAIN_SYNTAX } ExplainKind;

/* Citus's create_distributed_table and create_reference_table. */
typedef struct {
    bool reference;
    const char *column, *colocate_with;
} AstDistribute;

typedef enum {
    STATEMENT_QUERY, /* also each SHOW that is a query over system tables */
    STATEMENT_INSERT,
    STATEMENT_CREATE,
    STATEMENT_DROP,
    STATEMENT_TRUNCATE,
    STATEMENT_RENAME,
    STATEMENT_ALTER, /* also DELETE, UPDATE and CREATE INDEX */
    STATEMENT_OPTIMIZE,
    STATEMENT_MERGE,
    STATEMENT_DISTRIBUTE,
    STATEMENT_SET,
    STATEMENT_USE,
    STATEMENT_SHOW_CREATE,
    STATEMENT_DESCRIBE,
    STATEMENT_EXISTS,
    STATEMENT_EXPLAIN,
    STATEMENT_KILL,
    STATEMENT_SYSTEM, /* one that has nothing to do here, such as flushing logs */
} StatementKind;

typedef struct {
    StatementKind kind;
    AstTableName table; /* the subject; a database has only `database` */
    ObjectKind object;
    bool temporary;
    const char *format;
    SettingChanges settings;
    AstQuery *query;          /* of QUERY, DESCRIBE, EXPLAIN and KILL */
    const char *implied_text; /* the query that a SHOW or KILL stands for, before its filters */
    union {
        AstInsert insert;
        AstCreate create;
        AstDrop drop;
        AstRename rename;
        VEC(AstAlter) alter;
        AstOptimize optimize;
        AstMerge merge;
        AstDistribute distribute;
        ExplainKind explain;
        bool kill_is_test;
        bool drops_query_cache; /* of SYSTEM */
        bool shows_database;    /* a SHOW of what is in table.database, which must exist */
    };
} Statement;

/* An INSERT's text may go on with rows, which are not read. */
Statement *parse_statement_text(Str text, const ParseOptions *options);

/* The name in a CREATE statement, even if what follows it cannot be read. Empty for other statements. */
AstTableName created_name(Str text, Arena *arena);

/* A value in a VALUES clause. */
typedef struct {
    Str text;
    Ast *expr; /* NULL for DEFAULT */
} AstCell;

typedef VEC(AstCell) AstRow;
typedef VEC(AstRow) AstRows;

MUST_CHECK bool parse_rows_text(Str text, size_t offset, const ParseOptions *options, AstRows *rows);
/* Whether those rows hold more than literals. */
bool rows_have_expressions(Str rows);
