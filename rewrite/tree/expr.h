/* Typed expressions. The analyzer builds them from calls of ClickHouse's functions, and lowering turns those
 * into the backend's SQL over parts (core/layout.h). Nodes are shared by pointer: an alias is one node. */
#pragma once

#include "core/layout.h"
#include "core/number.h"
#include "rewrite/syntax/ast.h"

typedef struct Compiler Compiler;
typedef struct Expr Expr;
typedef struct Overload Overload;
typedef struct Query Query;
typedef struct Rel Rel;
typedef struct Var Var;
typedef VEC(Expr *) ExprList;
typedef VEC(Var *) VarList;

typedef enum {
    EXPR_CONSTANT,
    EXPR_VAR,
    EXPR_CALL,
    EXPR_LAMBDA,   /* its one argument is the body */
    EXPR_OVER,     /* a call, then the window's partition keys, then its sort keys */
    EXPR_SUBQUERY, /* its arguments are what it takes from outside, as far as that is not a column */
    EXPR_PARTS,    /* lowered: a value with a Tuple or Map in its type; the arguments are its parts */
    EXPR_SQL,      /* lowered: the backend's text around the arguments */
} ExprKind;

/* What an expression has anywhere inside it. */
enum {
    HAS_COLUMN = 1 << 0, /* so that ClickHouse does not take it for a constant */
    HAS_AGGREGATE = 1 << 1,
    HAS_WINDOW = 1 << 2,
    HAS_ARRAY_JOIN = 1 << 3,
    HAS_VOLATILE = 1 << 4,
    HAS_PARAMETER = 1 << 5,   /* of a lambda */
    HAS_CORRELATION = 1 << 6, /* a subquery that reads an outer row */
    HAS_INNER_SCOPE =
        1 << 7,            /* lowered: a subquery or lambda, in which an aggregate would mean another thing */
    HAS_SUBQUERY = 1 << 8, /* lowered: one of the user's */
    HAS_ASSERTION = 1 << 9, /* lowered: one that depends on the branch that it stands in */
    HAS_LOOKUP = 1 << 10,   /* in a dictionary */
};

/* The values that an integer, a scaled Decimal, or a count of days, seconds or ticks can take. */
typedef struct {
    Int128 low, high;
} Range;

typedef struct {
    bool descending, nulls_first;
} Direction;

typedef struct {
    BoundKind kind;
    uint64_t offset;
} FrameBound;

typedef struct {
    size_t partition_count, order_count;
    const Direction *directions;
    FrameUnit unit;
    FrameBound start, end;
} Window;

/* What an aggregate's name adds to its function. */
enum {
    COMBINE_IF = 1 << 0, /* the last argument is the condition */
    COMBINE_DISTINCT = 1 << 1,
    COMBINE_OR_NULL = 1 << 2,
    COMBINE_OR_DEFAULT = 1 << 3,
    COMBINE_ARRAY = 1 << 4,
};

typedef enum { SUBQUERY_SCALAR, SUBQUERY_EXISTS, SUBQUERY_SET } SubqueryKind;

/* How tightly a piece of SQL holds together, loosest first. */
typedef enum {
    BINDS_NOTHING,
    BINDS_OR,
    BINDS_AND,
    BINDS_NOT,
    BINDS_COMPARISON,
    BINDS_UNKNOWN, /* an operator on which the engines disagree: always in parentheses beside another */
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_ATOM,
} Precedence;

struct Expr {
    ExprKind kind;
    Position position;
    const Type *type;
    Expr **args;
    uint32_t count;
    uint32_t hash;
    uint16_t has; /* HAS_… */
    uint16_t depth;

    /* Set once `is_lowered`. */
    bool is_lowered;
    bool maybe_nan;
    bool byte_ordered; /* text that the backend already orders by its bytes */
    Held held;         /* HELD_NONE for an integer whose backend type is not known */
    uint32_t weight;   /* about the length of its SQL, plus a charge for costly functions */
    uint64_t loops;    /* a bit for each level of enclosing loop whose variables it reads */
    Range range;
    const struct Nonfinite *nonfinite; /* lower/nonfinite.h; or NULL */
    Expr *as_condition; /* a cheaper form for a filter, where NULL and false are alike; or NULL */

    const Expr *element_of; /* a loop's variable: its array */

    Expr *lowered; /* what lower() gave for it */
    /* Scratch for one walk over the nodes, valid while `stamp` is that walk's. */
    uint32_t stamp;
    void *note;
    const char *bound_as; /* while its binding is being printed */

    union {
        Value value;
        Var *var;
        struct {
            const Overload *overload;
            unsigned combinators;
            bool null_from_arguments; /* the function itself never gives NULL */
        } call;
        VarList parameters;
        const Window *window;
        struct {
            SubqueryKind kind;
            const Query *query;
        } subquery;
        struct {
            const Str *pieces; /* one more than there are arguments */
            Precedence precedence;
            bool strict; /* NULL if any argument is; an aggregate skips such rows */
        } sql;
    };
};

/* A column of a relational operator, or a lambda's parameter. It is known by its address: its name only
 * makes the SQL readable. Lowering gives a column one Var for each of its parts. */
struct Var {
    const char *name;
    const Type *type;
    Rel *owner;       /* NULL for a parameter */
    Expr *definition; /* for the operators that compute columns */
    size_t index;     /* for the others: which of their columns it is */
    unsigned level;   /* how deep its SELECT is nested in expressions */
    Expr *lowered;
    struct Placement *placement; /* the emitter's */
};

Expr *expr_new(Compiler *c, ExprKind kind, const Type *type, Expr *const *args, size_t count);
Expr *expr_with_args(Compiler *c, const Expr *expr, Expr *const *args);
Expr *expr_var(Compiler *c, Var *var);
Expr *expr_parameter(Compiler *c, const char *name, const Type *type);
Expr *expr_lambda(Compiler *c, const ExprList *parameters, Expr *body);

Expr *constant(Compiler *c, const Type *type, Value value);
Expr *constant_integer(Compiler *c, Int128 value); /* in the type that such a literal has */
Expr *constant_of(Compiler *c, const Type *type, Int128 value);
Expr *constant_float(Compiler *c, double value);
Expr *constant_string(Compiler *c, Str text);
Expr *constant_null(Compiler *c, const Type *type); /* of that type made Nullable */
Expr *constant_default(Compiler *c, const Type *type);

static inline bool is_constant(const Expr *expr) {
    return expr->kind == EXPR_CONSTANT;
}

/* Of a constant that serves as a condition. */
static inline bool is_true(const Expr *value) {
    return !value->value.is_null &&
           (type_is_float(value->type) ? value->value.real != 0 : value->value.integer != 0);
}

static inline bool is_null_constant(const Expr *expr) {
    return expr->kind == EXPR_CONSTANT && expr->value.is_null;
}

bool is_call_of(const Expr *expr, const char *function);
bool expr_equal(const Expr *a, const Expr *b);

/* Rebuilds a tree from the top. Where `replace` gives NULL, the node's arguments are visited instead. */
typedef Expr *Replacer(Compiler *c, Expr *expr, void *context);
Expr *expr_replace(Compiler *c, Expr *expr, Replacer *replace, void *context);

/* A lambda's body with these values for its parameters. */
Expr *apply_lambda(Compiler *c, const Expr *lambda, Expr *const *values);

Range type_range(const Type *type);

static inline bool range_within(Range inner, Range outer) {
    return inner.low >= outer.low && inner.high <= outer.high;
}

static inline bool range_has(Range range, Int128 value) {
    return range.low <= value && value <= range.high;
}

static inline Range range_union(Range a, Range b) {
    return (Range){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}

static inline Range range_overlap(Range a, Range b) {
    return (Range){a.low > b.low ? a.low : b.low, a.high < b.high ? a.high : b.high};
}

#define INT128_HIGHEST ((Int128)(~(UInt128)0 >> 1))
#define INT128_LOWEST (-INT128_HIGHEST - 1)

/* The last two arguments of a function that takes an array of expressions and their number. */
#define EXPRS(...) (Expr *[]){__VA_ARGS__}, sizeof((Expr *[]){__VA_ARGS__}) / sizeof(Expr *)
