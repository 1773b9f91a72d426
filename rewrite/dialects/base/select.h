/* The emitter's own view of a statement: SELECTs, into which operators are merged where that is legal.
 * A SELECT's list starts empty, and gains a column whenever the text around it refers to one. */
#pragma once

#include "rewrite/dialects/base/emit.h"
#include "rewrite/tree/name_map.h"

typedef struct Select Select;

/* An item of FROM: an operator that is one by itself, or a subquery. */
typedef struct {
    Rel *rel;
    Select *subquery;
    const char *alias; /* quoted */
    JoinKind join;
    Expr *on;
} Source;

typedef struct {
    const char *name; /* quoted; NULL where only the position counts */
    Expr *expr;
} SelectItem;

struct Select {
    VEC(SelectItem) items;
    NameMap item_names;
    VEC(Source) sources;
    ExprList where, having;
    const Rel *aggregate, *limit;
    SortKeys order;
    bool has_windows;
    bool has_computed; /* it computes a column, which an outer join could not turn to NULL */
    bool is_finished;  /* only a LIMIT may still be merged into it */

    Select *merged_into, *outer;
    const char *alias; /* quoted: its name in `outer` */
    bool is_printing, printed_aggregate;
};

/* A column's name in the list of one of the SELECTs that it passes through. */
typedef struct Export {
    const Select *select;
    const char *name;
    struct Export *next;
} Export;

typedef struct Placement {
    Select *select;   /* the innermost one that has it */
    const char *text; /* for a column of a source; otherwise the Var's definition is printed */
    Export *exports;
    unsigned uses;  /* by outer SELECTs, other than passing it on */
    bool is_tested; /* by a condition in one of them */
} Placement;

typedef enum {
    EXCUSE_IF_TRUE,
    EXCUSE_IF_SURELY_TRUE,
    EXCUSE_IF_FALSE,
    EXCUSE_UNLESS_TRUE,
    EXCUSE_UNLESS_NULL
} ExcuseKind;

/* Text that has been printed, and that says which rows do not reach what is being printed now. */
typedef struct {
    const Buf *text;
    size_t start, length;
    ExcuseKind kind;
} Excuse;

/* A scalar subquery that reads no outer row. */
typedef struct {
    const Expr *expr;
    unsigned copies;
    const char *name; /* quoted, once the statement's WITH has it */
} Scalar;

typedef VEC(Scalar) Scalars;

typedef struct {
    Compiler *c;
    VEC(Excuse) excuses;
    bool keeps_flat; /* the SELECT being built reads an outer row, which a subquery in its FROM could not */
    const Select *current; /* the innermost one that is being printed */
    size_t first_excuse;   /* those before it are about other rows: an outer query's, or groups */
    NameMap aliases;
    VEC(struct NamedSet {
        const Rel *set;
        const char *name;
    })
    named_sets;
    Scalars *scalars; /* inner ones first; NULL where none could move into WITH */
    unsigned indent, bindings;
    bool is_testing; /* what is being printed is a condition, or a column that one reads */
    bool only_names; /* what is being printed passes a column on, or repeats a group's key */
    uint32_t stamp;  /* of the expression whose bindings are being printed */
} Emitter;

/* select.c */
Select *select_of(Emitter *e, Rel *rel);
/* A SELECT in which `expr` may stand: this one, or a new one around it. */
Select *select_for(Emitter *e, Select *select, const Expr *expr);
Select *select_for_order(Emitter *e, Select *select, SortKeys order);
Select *select_around(Emitter *e, Select *inner, const char *name);
/* `name`, or one like it that the map does not have yet; quoted. */
const char *unique_name(Emitter *e, NameMap *taken, const char *name);
const char *quoted(Emitter *e, const char *name);
const char *set_column_name(Emitter *e, const Rel *set, size_t index);

/* print_select.c */
void print_subquery(Emitter *e, Buf *out, const Expr *subquery);

/* print_expr.c */
void print_expr(Emitter *e, Buf *out, Expr *expr, Precedence needed);
const char *expr_text(Emitter *e, Expr *expr, Precedence needed);
Select *home_of(const Var *var);
const Var *first_name_of(const Var *var); /* the column that this one only renames */

/* binding.c: which heavy nodes to compute once, and where. */
void plan_bindings(Emitter *e, Expr *root);
ExprList bindings_at(const Emitter *e, const Expr *expr);

/* assertions.c. The text in question runs from `start` to the end of `out`. */
void add_excuse(Emitter *e, const Buf *out, size_t start, ExcuseKind kind);
void note_operand(Emitter *e, const Expr *sql, size_t index, const Buf *out, size_t start);
void print_excuses(Emitter *e, Buf *out, Str piece); /* if that piece starts an assertion */
