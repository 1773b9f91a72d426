/* What the planners of statements share. A function that fails sets the error and returns false or NULL. */
#pragma once

#include "rewrite/catalog/table.h"
#include "rewrite/query.h"
#include "rewrite/syntax/build.h"
#include "rewrite/syntax/print.h"
#include "rewrite/syntax/statement.h"

/* A name whose meaning this statement has changed so far. It has no table if it is gone. */
typedef struct {
    const char *database, *name;
    const Table *table;
} Overlay;

typedef struct {
    Arena *arena;
    Error *error;
    const Rewriter *rewriter;
    const RewriteRequest *request;
    const Catalog *catalog;
    const Dialect *dialect;
    const Ddl *ddl;
    Plan *plan;
    Compiler *compiler;
    const char *doing; /* the statement's kind, for refusals */

    VEC(Overlay) overlays;
    ObjectLocks locks;
    bool needs_store;
    TableList stages;
    unsigned stage_count; /* of names made up for a table's own rows */

    /* While a materialized view's query is planned, its source table reads as the inserted rows. */
    const Table *inserted_into, *inserted_rows;
    const char *view_token; /* SQL: what tells a repeat of those rows; or NULL */
    unsigned cascade_depth;

    NameList texts; /* the statement, and the views that it has read */
} Planner;

/* ---- planner.c ---- */

bool reject(Planner *pl, Position position, ErrorCode code, const char *format, ...) PRINTF_LIKE(4, 5);
bool refuse_for_backend(Planner *pl, const char *advice);
ParseOptions parse_options(Planner *pl);
AstQuery *query_from(Planner *pl, const char *format, ...) PRINTF_LIKE(2, 3); /* in ClickHouse's SQL */
Compiler *new_compiler(Planner *pl);
MUST_CHECK bool apply_settings(Planner *pl, SettingChanges changes);

const char *name_sql(Planner *pl, const char *name);
const char *text_sql(Planner *pl, const char *text);
const char *table_sql(Planner *pl, const Table *table);
const char *table_title(Planner *pl, const Table *table); /* for messages */

void add_sql(Planner *pl, const char *sql);
void note_target(Planner *pl, const Table *table); /* of the step that was added last */
/* Adds a step from one of the dialect's templates. A NULL argument stands for a failure before. */
MUST_CHECK bool add_filled(Planner *pl, const char *template, size_t count, const char *const *args);
#define add_step(pl, template, ...) \
    add_filled((pl), (template), sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *), \
               (const char *[]){__VA_ARGS__})
MUST_CHECK bool add_create_table(Planner *pl, const Table *table, Lifetime lifetime);

/* Says that the statement writes to a table, or with no name to a database. Changing what it is makes others
 * wait. */
void will_write(Planner *pl, const char *database, const char *name);
void will_redefine(Planner *pl, const char *database, const char *name);

/* The definition as it will be read back from its text, with every table's name qualified. */
Definition *reread_definition(Planner *pl, const Definition *definition);
MUST_CHECK bool save_definition(Planner *pl, const Definition *definition);
MUST_CHECK bool forget_definition(Planner *pl, const Table *table);
MUST_CHECK bool forget_tokens(Planner *pl, const Table *table);
MUST_CHECK bool finish_write(Planner *pl); /* puts the locks and the version check around the steps */

/* ---- lookup.c ---- */

AstTableName qualified(const Planner *pl, AstTableName name);
void overlay(Planner *pl, const char *database, const char *name, const Table *table);
MUST_CHECK bool is_allowed(const Planner *pl, const char *database);
/* Comes before any look at a database, so that no error tells what it holds. */
bool require_allowed(Planner *pl, const char *database, Position position);
bool require_database(Planner *pl, const char *database, Position position);
const Table *existing_table(Planner *pl, AstTableName name); /* or NULL, with no error */
const Table *require_table(Planner *pl, AstTableName name);
const Table *require_usable(Planner *pl, AstTableName name);
const Table *require_writable(Planner *pl, AstTableName name); /* the table that holds the rows */
const TableColumn *require_column(Planner *pl, const Table *table, const char *name, Position position);
const Table *temporary_table(Planner *pl, const char *name);
Table *temporary_from_definition(Planner *pl, const Definition *definition);
TableFinder find_for_query;

/* ---- rows.c: putting rows into a table, with all that follows from it ---- */

/* A query, and the column that each of its results is for. */
typedef struct {
    const AstQuery *query;
    ColumnList targets; /* NULL for a result that is for none */
    Header header;      /* the results' types */
    /* After those results, a flag for each target that has a DEFAULT: whether to use it. */
    bool has_flags;
    const char *only_if; /* SQL: a condition without which there are no rows */
    bool deduplicates;
} RowSource;

bool has_default(const TableColumn *column);
Ast *type_default(Planner *pl, const Type *type);
const TableColumn *nested_sibling(ColumnList among, const TableColumn *column); /* the first */
bool backend_fills(const Table *table, ColumnList given, const TableColumn *column);
Ast *missing_value(Planner *pl, ColumnList given, const TableColumn *column);
ColumnList stored_columns(Planner *pl, const Table *table);
const char *parts_sql(Planner *pl, ColumnList columns); /* their backend columns, with commas */
const char *assigned_sql(Planner *pl, const StoredPart *part, const char *value);
const char *given_sequence(const Planner *pl, const Table *table);    /* the column, if inserts fill it */
Table *new_stage(Planner *pl, const Table *like, ColumnList columns); /* with none, all of the table's */
AstQuery *select_all(Planner *pl, const Table *stage);
bool is_complete(Planner *pl, const Table *table,
                 const RowSource *source); /* no default has to be computed */
bool needs_stage(Planner *pl, const Table *table, bool deduplicates);

/* Only stores: the query gives these columns of the table, in order. */
MUST_CHECK bool store_rows(Planner *pl, const Table *table, ColumnList columns, const AstQuery *query,
                           const char *only_if);
void copy_stage(Planner *pl, const Table *table, const Table *stage, ColumnList columns);
/* Checks a stage's rows, stores them and feeds the materialized views. */
MUST_CHECK bool deliver_stage(Planner *pl, const Table *table, const Table *stage, ColumnList columns,
                              bool deduplicates);
MUST_CHECK bool insert_rows(Planner *pl, const Table *table, const RowSource *source);
MUST_CHECK bool insert_by_name(Planner *pl, const Table *table, const AstQuery *query, const char *only_if);
MUST_CHECK bool insert_by_position(Planner *pl, const Table *table, RowSource *source); /* sets its header */
void refresh_statistics(Planner *pl, const Table *table);

/* ---- definitions.c: checking a definition, and filling in what it leaves out ---- */

MUST_CHECK bool complete_columns(Planner *pl, Definition *definition);
MUST_CHECK bool complete_engine(Planner *pl, Definition *definition);
MUST_CHECK bool check_references(Planner *pl, const Definition *definition);
MUST_CHECK bool check_expressions(Planner *pl, const Definition *definition); /* of a complete table */

/* ---- mutation.c ---- */

BoundTables bind_table(Planner *pl, const Table *table, const char *name);
bool is_key_column(Planner *pl, const Table *table, const char *name);
MUST_CHECK bool check_assignments(Planner *pl, const Table *table, AstAssignments assignments);
/* Appends `part = value` for each assignment, and for the MATERIALIZED columns that depend on them. */
MUST_CHECK bool assignments_sql(Planner *pl, BoundTables tables, AstAssignments assignments, NameList *sql);
MUST_CHECK bool update_rows(Planner *pl, const Table *table, AstAssignments assignments,
                            const Ast *condition);
MUST_CHECK bool delete_rows(Planner *pl, const Table *table, const Ast *condition);
Ast *partition_condition(Planner *pl, const Table *table, const AstPartition *partition);
MUST_CHECK bool expire_rows(Planner *pl, const Table *table);
MUST_CHECK bool plan_mutation(Planner *pl, const Table *table, const AstAlter *command);

/* ---- optimize.c ---- */

const char *column_names_text(Planner *pl, ColumnList columns);
/* A name under which queries find the table, with its order of insertion as the column SEQUENCE_COLUMN. */
const char *expose_sequence(Planner *pl, const Table *table);

/* ---- create.c, drop.c and citus.c ---- */

MUST_CHECK bool columns_from_query(Planner *pl, Definition *definition);
MUST_CHECK bool check_view_feed(Planner *pl, const Definition *materialized_view);
MUST_CHECK bool drop_storage(Planner *pl, const Table *table);
MUST_CHECK bool distribute_by_engine(Planner *pl, const Definition *distributed);

/* ---- One for each kind of statement ---- */

typedef bool StatementPlanner(Planner *pl, Statement *statement);
StatementPlanner plan_insert, plan_create, plan_drop, plan_truncate, plan_rename, plan_alter, plan_optimize,
    plan_merge, plan_distribute, plan_show_create, plan_describe, plan_exists, plan_explain;
