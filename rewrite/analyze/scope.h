/* The analyzer: syntax trees to typed expressions and operators, by ClickHouse's rules for names. */
#pragma once

#include "rewrite/functions/function.h"
#include "rewrite/tree/name_map.h"

typedef VEC(ExprList) ColumnSets;

typedef struct Scope Scope;

typedef struct {
    const char *name;
    Expr *expr;                /* NULL for an ALIAS column that nothing has read yet */
    const TableColumn *stored; /* if it is a table's */
    const char *shown_as;      /* a parameter's name in the name of a result column, if that is another */
    bool is_hidden;            /* from `*` */
    bool is_array_joined;
    bool is_using; /* `*` shows it once, as the join's own column */
} ScopeColumn;

typedef VEC(ScopeColumn) ScopeColumns;

/* A table, view or subquery in FROM. */
typedef struct {
    const char *alias, *table, *database;
    ScopeColumns columns;
    Rel *rel, *scan;
    Rel *computed;       /* a projection for its ALIAS columns */
    Scope *own;          /* a scope of this source alone, as it is before any join */
    Table *open_table;   /* without a schema: it gains a column for each name that is asked for */
    bool may_be_missing; /* an outer join may leave it unmatched */
} TableSource;

typedef struct {
    const Ast *ast;
    Expr *expr;
    unsigned epoch; /* of the scope, when `expr` was built */
    bool in_progress, is_from_with;
    VEC(const Ast *) repeats; /* other expressions under the same name, which must be equal */
} Alias;

typedef struct {
    const AstWith *with;
    Scope *scope;
    const Settings *settings; /* where it is declared, whatever its reader sets */
    bool is_recursive, in_progress, was_read;
    Rel *set;            /* while its recursive sides are analyzed */
    Rel *shared;         /* once it has a place in the statement's WITH */
    unsigned subqueries; /* that each use of it numbers */
} CommonTable;

/* The names of one SELECT or one lambda. */
struct Scope {
    Scope *outer;
    ExprList correlated; /* the scalar subqueries that read its rows, and have been analyzed lately */
    bool is_lambda;
    bool is_in_from; /* of the outer SELECT, whose columns it therefore cannot see */
    bool is_result;  /* of the outermost SELECT, or of each in a set operation: `limit` and `offset` apply */
    bool is_correlated; /* it reads a column of an outer SELECT */

    /* For repeats.c. The first three cover the scopes within it too. */
    ExprList outer_columns, equated;
    bool counts_rows;
    ColumnSets must_be_distinct;
    const char *database;
    const AstSelect *select;
    NameMap aliases, common_tables;
    VEC(TableSource *) sources;
    ScopeColumns own_columns; /* a lambda's parameters; a SELECT's ARRAY JOIN aliases */
    ScopeColumns using_columns;
    ScopeColumns replaced; /* by * REPLACE: the later clauses see the replacements */
    bool sees_replaced;
    bool has_applied_prewhere; /* beneath FINAL */
    bool qualifies_first;      /* after a RIGHT JOIN … USING */
    ExprList equalities;       /* of inner joins: a name that both sides have is then not ambiguous */
    unsigned epoch;            /* grows whenever a join changes what the columns mean */
};

/* scope.c */
Scope *scope_new(Compiler *c, Scope *outer);
Scope *select_scope(Scope *scope); /* the nearest one that is not a lambda's */
void declare_aliases(Compiler *c, Scope *scope, const Ast *ast);
void declare_with(Compiler *c, Scope *scope, const AstSelect *select);
void declare_select_aliases(Compiler *c, Scope *scope, const AstSelect *select);
Expr *alias_value(Compiler *c, Scope *scope, Alias *alias);
const Ast *find_lambda_alias(Scope *scope, const char *name);
CommonTable *find_common_table(Scope *scope, const char *name);

/* identifier.c. Here and below, a `name` that is not NULL gets the name of the result column. */
Expr *find_identifier(Compiler *c, Scope *scope, NameList parts, Buf *name); /* NULL if there is none */
Expr *read_column(Compiler *c, TableSource *source, ScopeColumn *column);
ScopeColumn *column_named(ScopeColumns columns, const char *name);
ScopeColumn *source_column(Compiler *c, TableSource *source, const char *name);
bool needs_qualifier(const Scope *scope, const TableSource *source, const char *column);
bool source_is_called(const TableSource *source, const char *const *parts, size_t count);
Expr *as_missing(Compiler *c, Expr *column, bool uses_nulls); /* NULL or the default where a row lacks it */
Expr *as_unmatched(Compiler *c, Expr *column); /* as an outer join shows it where it has no match */

/* expression.c */
Expr *analyze(Compiler *c, Scope *scope, const Ast *ast, Buf *name);
Expr *analyze_unaliased(Compiler *c, Scope *scope, const Ast *ast, Buf *name);
Expr *analyze_condition(Compiler *c, Scope *scope, const Ast *ast, const char *clause);
Expr *analyze_constant(Compiler *c, Scope *scope, const Ast *ast, const char *what);
Expr *analyze_lambda_body(Compiler *c, Scope *scope, const Ast *lambda, ExprList values, NameList names,
                          Buf *name);

/* subquery.c */
Expr *analyze_subquery(Compiler *c, Scope *scope, const AstQuery *query, SubqueryKind kind, Buf *name);
Expr *analyze_set_operand(Compiler *c, Scope *scope, const Ast *ast, Buf *name);

/* over.c */
Expr *analyze_over(Compiler *c, Scope *scope, Expr *function, const AstWindow *window, Buf *name);

/* asterisk.c: an expression, or the several that `*` or untuple() stands for. */
void analyze_outputs(Compiler *c, Scope *scope, const Ast *ast, bool needs_names, Outputs *outputs);
const bool *names_matching(Compiler *c, NameList names, const char *pattern); /* a flag for each */

/* source.c */
TableSource *analyze_source(Compiler *c, Scope *scope, const AstSource *ast);
TableSource *source_of_table(Compiler *c, const Table *table);

/* table_function.c: false if there is no such table function. */
bool analyze_table_function(Compiler *c, Scope *scope, const Ast *call, Query *query);
Query series_query(Compiler *c, const char *name, Int128 start, uint64_t count, Int128 step);

/* merged_tables.c. `own` is a table with the Merge engine, or NULL. The last column is the table's name. */
#define MERGED_TABLE_COLUMN "_table"
Query merged_tables_query(Compiler *c, Scope *scope, AstList args, const Table *own, bool final);

/* dictionary.c */
const Table *find_dictionary(Compiler *c, Scope *scope, const Ast *name);
Expr *analyze_dictionary_call(Compiler *c, Scope *scope, const Ast *call,
                              Buf *name); /* NULL for other calls */

/* final.c */
void apply_final(Compiler *c, TableSource *source, const Table *table);
void apply_sample(Compiler *c, TableSource *source, const Table *table, const AstSource *ast);

/* from.c */
Rel *analyze_from(Compiler *c, Scope *scope, const AstSelect *select);

/* select.c */
typedef enum { SELECT_NESTED, SELECT_TOP, SELECT_TOTALS, SELECT_GROUP_KEYS } SelectRole;

typedef struct {
    Query query;
    Expr *rows_before_limit; /* at the top, if the format prints it */
} SelectResult;

SelectResult analyze_select(Compiler *c, Scope *scope, const AstSelect *select, SelectRole role);

/* query.c: `scope` is new, and is the query's own. */
Query analyze_query(Compiler *c, Scope *scope, const AstQuery *query);
Query analyze_common_table(Compiler *c, CommonTable *table);
/* A trailing ORDER BY or LIMIT of a bare UNION, moved to a SELECT around it. Otherwise the same query. */
const AstQuery *with_standard_union(Compiler *c, const AstQuery *query);

/* ---- repeats.c ---- */

void note_equated_columns(Compiler *c, Scope *scope, Expr *condition);
void note_aggregate_call(Scope *scope, const Expr *call);
void note_repeats(Compiler *c, Scope *scope, const Scope *subquery);
