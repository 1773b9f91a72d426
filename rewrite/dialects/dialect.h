/* What a backend's SQL looks like. A dialect is one folder that fills in this struct. */
#pragma once

#include "core/layout.h"
#include "core/value.h"
#include "rewrite/patterns/regexp.h"

struct ArrayLoop;
struct Call;
typedef struct Compiler Compiler;
typedef struct Comprehension Comprehension;
typedef struct Dialect Dialect;
typedef struct Expr Expr;
typedef struct Spelling Spelling;

/* How to hold a value another way, where a plain CAST does not. `types` is an argument pattern
 * (functions/function.h). HELD_INT64 stands for any integer. */
typedef struct {
    const char *types;
    Held from, to;
    const char *sql;
} Conversion;

/* An ARRAY JOIN, with every name already quoted. */
typedef struct {
    const char *alias;
    NameList arrays;   /* of equal length */
    NameList elements; /* a column for each array */
    const char *index; /* a column that counts from 1, or NULL if nothing reads it */
    bool is_first;     /* nothing comes before it in FROM */
} Unnesting;

struct Dialect {
    const char *name;  /* "postgres" */
    const char *title; /* "Postgres" */
    const struct Ddl *ddl;

    /* ---- Names, types and literals ---- */
    void (*write_name)(Buf *out, const char *name);
    void (*write_text)(Buf *out, Str text); /* a string literal, of UTF-8 without zero bytes */
    /* A part's constant that is not NULL, held as asked. Fails for a value that the backend cannot hold. */
    bool (*write_constant)(Buf *out, const Type *part, Held held, const Value *value, Error *error);
    /* How tables and arrays hold a scalar; HELD_NONE if the backend cannot. */
    Held (*stored_as)(const Type *scalar);
    /* A part's type as CAST takes it, without collation or NOT NULL. */
    void (*write_type)(Buf *out, const Type *part, Held held);
    size_t name_length_max;

    /* ---- Expressions ---- */
    const Spelling *const *spellings; /* tables, in order of precedence; NULL ends the list */
    const Conversion *conversions;    /* a row without `sql` ends the list */
    const char *byte_order;           /* a template that orders text by its bytes; NULL if all text is */
    Expr *(*comprehend)(Compiler *c, const Comprehension *loop);
    RegexpEngine regexp_engine;
    bool locals_are_columns;   /* a loop's variables are `alias.name`, rather than bare names */
    bool arrays_nest_as_text;  /* an array inside an array is its literal */
    bool has_nan;              /* floats hold NaN, which equals itself and sorts above infinity */
    bool extremes_skip_nulls;  /* least and greatest ignore a NULL argument */
    bool has_aggregate_filter; /* FILTER (WHERE …) */
    bool infers_text;          /* a bare string literal is text to any function */
    bool wide_wraps;           /* HELD_WIDE has 128 bits, and overflows silently */
    bool coalesces_only_scalars;
    bool shares_operands; /* it computes a repeated operand once by itself */
    /* Set if CASE computes every branch for every row: the start of a call that raises its second argument
     * unless its first is true. */
    const char *assertion;
    /* Optional. A result's part in a form that survives the wire. */
    Expr *(*for_fetch)(Compiler *c, Expr *part);
    /* For a backend without `has_lateral`: a spelled aggregate over the elements of arrays. */
    Expr *(*reduce)(Compiler *c, const struct Call *call, const Spelling *spelling,
                    const struct ArrayLoop *loop);
    /* Computes `value` once for `body`, which refers to it by what bound_name gives. Optional. */
    void (*write_binding)(Buf *out, const char *name, const char *value, const char *body);
    const char *(*bound_name)(Arena *arena, const char *name);

    /* ---- Queries ---- */
    /* A FROM item with one column, `number`, that counts from 0. */
    void (*write_series)(Buf *out, uint64_t count, const char *alias);
    void (*write_unnesting)(Buf *out, const Unnesting *unnesting); /* with the words that join it */
    /* Optional. Adds the steps that fetch some rows and columns of a table, and gives a FROM item that has
     * them. */
    const char *(*gather)(Compiler *c, const char *table, const char *rows);
    const char *no_limit; /* what follows LIMIT when there is only an OFFSET */
    const char *fence;    /* a clause that keeps a subquery from being merged, or NULL */
    const char
        *unestimated; /* a template for a condition of which the planner should guess nothing, or NULL */
    const char *null_safe_equals; /* a template */
    bool sorts_to_count;          /* count(DISTINCT x) sorts, where GROUP BY would hash */
    bool repeats_subqueries;      /* it runs a subquery for each copy, and a correlated one for each row */
    bool streams_series;          /* a series comes in order without ORDER BY */
    bool unnests_several;         /* otherwise an Unnesting has one array and no index, and follows no join */
    bool lacks_nulls_order;       /* no NULLS FIRST and NULLS LAST */
    bool sorts_sets_outside;      /* ORDER BY cannot stand beside GROUPING SETS */
    bool has_values;              /* (VALUES …) AS t(a, b) */
    bool has_row_in;              /* (a, b) IN ((1, 2), …) */
    bool has_set_all;             /* EXCEPT ALL, INTERSECT ALL */
    bool has_recursion;           /* WITH RECURSIVE */
    bool has_lateral;             /* a subquery may use the outer row anywhere, its FROM included */
    bool has_range_offsets;       /* RANGE n PRECEDING */
};

extern const Dialect postgres_dialect, starrocks_dialect, doris_dialect, mariadb_dialect;
