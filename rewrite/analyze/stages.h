/* A SELECT's expressions, and the stages that compute them: rows, then groups, then windows. Each stage turns
 * the calls that are its own into columns, in every expression that comes later. */
#pragma once

#include "rewrite/analyze/scope.h"
#include "rewrite/lower/constructs.h"

typedef struct {
    Expr *expr, *column;
} Computed;

typedef VEC(Computed) ComputedList;

typedef struct {
    Compiler *c;
    Scope *scope;
    const AstSelect *ast;
    SelectRole role;
    Rel *rel;

    Outputs outputs;
    ExprList keys;
    GroupingSets sets;
    Expr *having, *qualify;
    SortKeys order;
    ExprList limit_by;

    ComputedList hoisted; /* calls of arrayJoin and of volatile functions: equal ones are one value */
} Stages;

/* Replaces each expression that is computed after grouping. */
void replace_later(Stages *s, Replacer *replace, void *context);
Expr *find_computed(ComputedList list, const Expr *expr);

/* Computes the expression's arrayJoin and volatile calls in s->rel, and refers to them there. */
Expr *hoist(Stages *s, Expr *expr);
Expr *hoist_replacer(Compiler *c, Expr *expr, void *stages);
Expr *join_dictionary(Stages *s, const Expr *lookup); /* dictionary.c */
/* correlated.c: takes the scope's `correlated`, and joins those that gain by it */
void join_correlated(Stages *s);
/* ClickHouse drops a test that a constant settles, as in `a = outer.a OR 1`. That may be all that a subquery
 * read from outside, and its aggregate then has a row even where none match. */
Expr *without_settled_tests(Compiler *c, Expr *condition);
bool has_lost_correlation(Compiler *c, const Rel *aggregate, Expr *value);
/* repeats.c: raises an error for rows that agree in all the columns of a set. */
void refuse_repeats(Stages *s, ColumnSets sets);

/* keys.c */
ExprList essential_keys(Compiler *c, ExprList written);
Expr *key_of_grouping_set(const Stages *s, Expr *key);
void check_grouping_set(const Stages *s, GroupingSet set);

bool is_grouped(Stages *s);
void add_grouping(Stages *s);
void add_windows(Stages *s);
