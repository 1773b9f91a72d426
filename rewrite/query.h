/* Queries and expressions to backend SQL: what the planners of statements build on.
 * Each function that fails sets the compiler's error, and returns false or NULL. */
#pragma once

#include "rewrite/rewrite.h"

/* The state of one statement's translation. It lives in the arena. */
typedef struct Compiler Compiler;

/* How the analyzer finds tables, so that a planner can put a stage, a system table or a temporary table
 * behind a name. `name->database` is as written, and `current` is the database in force. `args` is NULL
 * unless the name was called, as a parameterized view is. NULL without an error means "no such table". */
typedef const Table *TableFinder(void *context, const AstTableName *name, const char *current,
                                 const AstList *args, Error *error);

const Dialect *rewriter_dialect(const Rewriter *rewriter);

/* The compiler reads plan->settings, which a query's top-level SETTINGS change, and adds to plan->reads. */
Compiler *compiler_new(const Rewriter *rewriter, const RewriteRequest *request, Plan *plan, Arena *arena,
                       Error *error);
void compiler_find_tables_with(Compiler *c, TableFinder *finder, void *context);

/* Sets the plan's header and adds its fetch. Set plan->format first. */
MUST_CHECK bool plan_query(Compiler *c, const AstQuery *query);

/* A query's result columns, without translating it. */
MUST_CHECK bool describe_query(Compiler *c, const AstQuery *query, Header *header);

/* A SELECT whose columns are the query's, matched by position, cast to the targets' types as an INSERT casts
 * them, and split into the targets' stored parts, under those parts' names. It keeps the query's order.
 * With `sequence`, a last column of that name numbers the rows, after those of any earlier statement. */
const char *stored_rows_sql(Compiler *c, const AstQuery *query, const TableColumn *const *targets,
                            size_t count, const char *sequence);

/* A table that the surrounding statement (an UPDATE, a MERGE) reads. Expressions call it `name`, and its
 * columns are printed behind `sql_alias`, which is already quoted. An unqualified column is the first
 * table's that has it. Aliases in the SQL that is generated inside never start with an underscore. */
typedef struct {
    const Table *table;
    const char *name;
    const char *sql_alias;
} BoundTable;

typedef VEC(BoundTable) BoundTables;

const Type *expression_type(Compiler *c, BoundTables tables, const Ast *expr);
const char *condition_sql(Compiler *c, BoundTables tables, const Ast *expr);
/* Appends an expression for each of the target's parts. A NULL `expr` gives the type's default. */
MUST_CHECK bool stored_value_sql(Compiler *c, BoundTables tables, const Ast *expr, const TableColumn *target,
                                 NameList *parts);
/* An expression that the proxy can fold, as a value of `type`, or of its own type if *type is NULL. */
MUST_CHECK bool constant_value(Compiler *c, const Ast *expr, const Type **type, Value *value);
