/* Functions are table rows. A Function says what ClickHouse accepts and returns, and usually what the call
 * means in terms of other functions. A Spelling says how one backend writes a call. Lowering takes the first
 * spelling that fits, or else the function's `lower`, or else its `means`, or else refuses.
 *
 * Aliases and names that ignore case come from names.def: a row has the function's own name. Names that start
 * with two underscores are for definitions only. docs/adding-functions.md has the notation in full. */
#pragma once

#include "rewrite/compiler.h"

/* A call, as the hooks see it. Unless the row has SEES_NULLS, the types are not Nullable and no constant is
 * NULL. The types never have LowCardinality. */
typedef struct Call {
    const struct Function *function;
    Expr **args; /* an aggregate's parameters come first; lowered in `lower` hooks, except lambdas */
    size_t count;
    const Type *type;     /* of the result; not set for `resolve` */
    const Expr *original; /* in `lower` hooks: the call before its arguments were lowered */
} Call;

/* The result's type. It fails with `fail(…)->type`. */
typedef const Type *Resolver(Compiler *c, Call *call);
/* The value for constant arguments, or NULL to leave the call to the backend. An aggregate's is its value for
 * no rows. */
typedef Expr *Folder(Compiler *c, const Call *call);
/* An equal expression, lowered or not; or NULL to go on to the next way of lowering the call. */
typedef Expr *Lowerer(Compiler *c, const Call *call);

enum {
    SEES_NULLS = 1 << 0,         /* no NULL propagation; an aggregate does not skip rows with a NULL */
    NO_LOW_CARDINALITY = 1 << 1, /* the result is never LowCardinality */
    VOLATILE = 1 << 2,           /* another value for each row */
    NOT_CONSTANT = 1 << 3,       /* a column, even of constant arguments */
    AGGREGATE = 1 << 4,
    WINDOW_ONLY = 1 << 5,   /* rank, lag…: only with OVER */
    NEVER_NULL = 1 << 6,    /* an aggregate that is not Nullable, and whose lowering is right for no rows */
    IGNORES_FRAME = 1 << 7, /* a window function that the backends want without a frame */
    /* Never smaller for a later time in its first argument, and it folds. A filter on it becomes a range. */
    MONOTONIC = 1 << 8,
    LAZY_ARGUMENTS = 1 << 9,        /* `lower` gets its arguments as they are, to lower those that it needs */
    SEES_LOW_CARDINALITY = 1 << 10, /* the result's type is made from the arguments' whole types */
    SEES_PEERS = 1 << 11,           /* a window function whose value depends on which rows tie */
    OF_TYPES = 1 << 12,             /* `fold` reads only the arguments' types, so they need not be constant */
    FOLDS_PARTLY = 1 << 13,         /* `fold` is tried on any arguments, as some constants decide the value */
    IMPLIES_WINDOW = 1 << 14,       /* called without OVER, over all the rows in their order */
    LOOKS_UP = 1 << 15,             /* in a dictionary, which a SELECT joins */
};

typedef struct Function {
    const char *name;
    /* "String, Int = 1, const Int?, Array(Number)|Map, each Any..." */
    const char *args;
    const char *parameters; /* an aggregate's, which are constant; "Number..." arrives as one array */
    /* "UInt8", "Array($0)", "element($0)", "common($1, $2)", "DateTime($1)". With neither this nor
     * `resolve`, the result has the type of `means`. */
    const char *result;
    const char *means; /* ClickHouse SQL over $0, $1… and $* */
    const char *range; /* "1..12": what an integer result stays within */
    const char *empty; /* an aggregate's value for no rows, if that is not its type's default */
    unsigned flags;
    Resolver *resolve;
    Folder *fold;
    Lowerer *lower;
    Lowerer *build; /* a definition that is written in C: it serves as `means` does */
    int variant;    /* for hooks that serve several rows */
} Function;

struct Spelling {
    const char *name;
    const char *args; /* narrows the calls that it is for; NULL for all */
    const char *sql;  /* a template (lower/sql.h) */
    const char *means;
    Lowerer *lower;
    Held held;      /* how `sql` holds its result, if not as tables do; say it for integers too */
    bool strict;    /* `sql` is NULL if any argument is; an aggregate skips such rows */
    bool costly;    /* worth computing only once */
    bool element;   /* `sql` gives an array's element, as arrays hold it */
    unsigned since; /* the first backend version that has it, as in RewriteRequest */
};

/* ---- Building calls. Each checks and types the call, and folds it if it can. ---- */

Expr *call_with(Compiler *c, const char *name, Expr *const *args, size_t count);
#define CALL(c, name, ...) call_with((c), (name), EXPRS(__VA_ARGS__))

Expr *call_with_parameters(Compiler *c, const char *name, ExprList parameters, ExprList args);

/* An aggregate as arrayReduce names it, "quantiles(0.5, 0.9)": making that text, and calling it. */
Expr *describe_aggregate(Compiler *c, const char *name, ExprList parameters);
Expr *call_described(Compiler *c, Str description, ExprList args);

/* ClickHouse SQL over $0, $1… An `if` on a constant builds only the branch that it takes. */
Expr *define_with(Compiler *c, const char *text, Expr *const *args, size_t count);
#define DEFINE(c, text, ...) define_with((c), (text), EXPRS(__VA_ARGS__))

/* CAST. Nothing if the type is already that. */
Expr *cast_to(Compiler *c, Expr *expr, const Type *type);

/* The types of a lambda's parameters, from the other arguments of the function that it is passed to. */
TypeList lambda_parameter_types(Compiler *c, const char *function, size_t parameter_count, ExprList others);

/* ClickHouse's error for arguments of the wrong types. */
Expr *fail_arguments(Compiler *c, const Call *call);

/* The common type of a conditional's branches, an array's elements or a UNION's sides. */
const Type *type_of_alternatives(Compiler *c, Expr *const *values, size_t count);
