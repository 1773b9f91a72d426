/* Relational operators. Every ClickHouse-only construct is lowered to these.
 *
 * An operator does not list its columns: each Var names its owner, and is visible above it up to the next
 * aggregate or set operation. Lowering fills in only the parts that something reads. */
#pragma once

#include "rewrite/catalog/catalog.h"
#include "rewrite/tree/expr.h"

typedef enum {
    REL_ONE_ROW,
    REL_SCAN,
    REL_SERIES,
    REL_JOIN,
    REL_UNNEST,
    REL_FILTER,
    REL_PROJECT,
    REL_AGGREGATE,
    REL_WINDOW,
    REL_LIMIT,
    REL_SET,
    REL_REFERENCE, /* to a set by name: one in the statement's WITH, or the previous round of a recursive one
                    */
} RelKind;

typedef struct {
    Expr *expr;
    Direction direction;
} SortKey;

typedef VEC(SortKey) SortKeys;

typedef struct {
    const char *name;
    Expr *expr;
    bool is_exact_name; /* the SQL must have this very name, rather than a usable one like it */
    bool is_alias;
} Output;

typedef VEC(Output) Outputs;
typedef VEC(Rel *) RelList;

struct Query {
    Rel *rel;
    Outputs outputs;
};

/* One SELECT of a set operation. */
typedef struct {
    Query query;    /* its columns have the set's types */
    ExprList parts; /* lowered: one for each of the set's own */
} SetSide;

/* The keys that a grouping set has, by index. */
typedef VEC(size_t) GroupingSet;
typedef VEC(GroupingSet) GroupingSets;

#define NO_LIMIT UINT64_MAX
/* A series this long has no order until a LIMIT ends it: sorting would have to reach its end. */
#define ENDLESS_SERIES (UINT64_C(1) << 40)
#define SCAN_SEQUENCE SIZE_MAX /* Var.index of a merging table's insertion order */
#define UNNEST_INDEX SIZE_MAX  /* Var.index of an element's position, from 1 */

struct Rel {
    RelKind kind;
    Rel *input;
    SortKeys order;    /* the order of its rows, as far as they have one */
    bool one_row;      /* it has one row at most */
    const char *alias; /* the user's name for it, if any */
    Expr *condition;   /* filter, join */

    bool is_lowered;
    VarList parts;          /* lowered: the parts that it makes */
    SortKeys lowered_order; /* limit */

    union {
        struct {
            const Table *table;
            const char *bound_alias; /* set where the surrounding statement reads the table */
            ExprList filters;        /* lowered: what gathering its rows may test already */
        } scan;
        struct {
            uint64_t series_count;
            Expr *series_number;
        };
        struct {
            JoinKind kind;
            Rel *right;
        } join;
        ExprList arrays;  /* unnest */
        bool ends_select; /* project: it gives the columns of one of the user's SELECTs */
        struct {
            ExprList keys;       /* its own columns */
            GroupingSets sets;   /* none for a plain GROUP BY */
            Rel *before, *after; /* projections for what cannot be computed beside the aggregates */
            bool needs_rows;     /* without keys too, no rows in give no row out */
            size_t key_parts;    /* lowered: the first of `parts` are the keys' */
            GroupingSets part_sets;
        } group; /* aggregate, window */
        struct {
            uint64_t count, offset;
        } limit;
        struct {
            QueryKind kind;
            bool distinct, recursive;
            VEC(SetSide) sides;
            ExprList columns;
        } set;
        Rel *referred;
    };
};

/* An operator over `input` that keeps its order. */
Rel *rel_new(Compiler *c, RelKind kind, Rel *input);
Rel *rel_filter(Compiler *c, Rel *input, Expr *condition);
Rel *rel_join(Compiler *c, JoinKind kind, Rel *left, Rel *right, Expr *condition);
Rel *rel_limit(Compiler *c, Rel *input, uint64_t count, uint64_t offset);
Rel *rel_sorted(Compiler *c, Rel *input, SortKeys order);
/* The series whose rows these are, still in its own order; or NULL. */
Rel *series_beneath(Rel *rel);
Rel *rel_unnest(Compiler *c, Rel *input, ExprList arrays);

/* These two give the operator in *owner, to add columns to, and return what to build on. */
Rel *rel_aggregate(Compiler *c, Rel *input, Rel **owner);
Rel *rel_window(Compiler *c, Rel *input, Rel **owner);

/* A computed column: of a projection, an aggregate call of an aggregate, or an OVER of a window. */
Expr *rel_define(Compiler *c, Rel *owner, const char *name, Expr *definition);
Expr *rel_group_by(Compiler *c, Rel *aggregate, const char *name, Expr *key);
/* A column that the operator has by itself: a table's, an array's element, a set's. */
Expr *rel_column(Compiler *c, Rel *owner, const char *name, const Type *type, size_t index);

/* `frame` gives the unit and the bounds; NULL for the default frame. */
Expr *expr_over(Compiler *c, Expr *function, ExprList partition, SortKeys order, const Window *frame);
Expr *expr_subquery(Compiler *c, SubqueryKind kind, const Type *type, Query query);
