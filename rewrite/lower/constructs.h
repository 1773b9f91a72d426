/* ClickHouse's own constructs, as plain operators. */
#pragma once

#include "rewrite/functions/function.h"

typedef VEC(Query) Queries;

/* numbering.c. Each adds a window to *rel. Without an order of their own they follow the rows'. */
Expr *window_column(Compiler *c, Rel **rel, Expr *function, ExprList partition, SortKeys order);
Expr *row_numbers(Compiler *c, Rel **rel, ExprList partition, SortKeys order);
Rel *limit_by(Compiler *c, Rel *rel, ExprList keys, uint64_t count, uint64_t offset);
Rel *limit_with_ties(Compiler *c, Rel *rel, uint64_t count, uint64_t offset);

/* join.c: a join of any strictness. Unmatched rows still have NULLs. */
Rel *strict_join(Compiler *c, JoinKind kind, JoinStrictness strictness, Rel *left, Rel *right,
                 Expr *condition);
/* ClickHouse matches a join's keys by their bits, so there a NaN equals a NaN. */
Expr *with_nan_as_key(Compiler *c, Rel *left, Rel *right, Expr *condition);
void add_conjuncts(Compiler *c, Expr *condition, ExprList *conjuncts);
Expr *conjunction(Compiler *c, ExprList conjuncts);

/* set.c: the columns have the first side's names, and the sides' common types. */
Query set_operation(Compiler *c, QueryKind kind, bool distinct, Queries sides);
Query set_of_types(Compiler *c, QueryKind kind, bool distinct, Header columns);
void add_set_side(Compiler *c, Rel *set, Query side);
Header common_columns(Compiler *c, Queries sides);
/* The rows, then the totals. The last column is the RowKind. */
Query with_totals(Compiler *c, Query rows, Query totals);

/* distinct.c: a faster shape for an aggregate whose columns are `calls`, where there is one. */
void count_distinct_by_grouping(Compiler *c, Rel *aggregate, ExprList calls);

/* fill.c: ORDER BY … WITH FILL. */
typedef struct {
    bool fills;
    Expr *from, *to, *step, *staleness; /* constants, or NULL */
} Fill;

/* What INTERPOLATE gives an output in an added row, from the outputs of the row before. */
typedef struct {
    size_t output;
    Expr *value;
    bool is_implied; /* by an INTERPOLATE without a list */
} Interpolation;

typedef VEC(Interpolation) Interpolations;

/* `fills` has one for each of the query's sort keys. */
Query with_fill(Compiler *c, Query query, const Fill *fills, Interpolations interpolations);
