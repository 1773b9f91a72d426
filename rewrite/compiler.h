/* The state of one statement's translation, shared by the analyzer, lowering and the emitter.
 *
 * A failure is recorded once, here. Whatever fails returns a harmless stand-in rather than NULL, and
 * everything that builds on it returns at once, so only code that loops or branches need ask `failed`. */
#pragma once

#include "rewrite/dialects/dialect.h"
#include "rewrite/query.h"
#include "rewrite/tree/rel.h"

/* Limits on what aliases, views and definitions may expand to. */
enum {
    EXPRESSION_DEPTH_MAX = 4000,
    TRANSLATION_STEPS_MAX = 10000000,
    TRANSLATION_BYTES_MAX = 256 << 20,
    SQL_BYTES_MAX = 32 << 20
};

struct Compiler {
    const Rewriter *rewriter;
    const Dialect *dialect;
    const RewriteRequest *request;
    Plan *plan;
    Arena *arena;
    Error *error;
    const Settings *settings; /* of the SELECT being analyzed, and otherwise the plan's */
    TableFinder *find_table;
    void *find_table_context;

    Position position;    /* of the user's construct in hand, for errors and new nodes */
    const char *function; /* the user's function being lowered, for refusals */
    unsigned level;       /* how deep the SELECT in hand is nested in expressions */
    unsigned nesting;     /* of recursive calls that the syntax tree's depth does not bound */
    unsigned subqueries;  /* how many have been named */
    unsigned definitions; /* how deep in functions' definitions the call in hand is */
    unsigned loop_depth, loop_count;
    bool has_join;
    uint32_t steps;         /* recursive ones so far: shared nodes can make a small tree long to walk */
    uint32_t serial;        /* for stamps and generated names */
    RelList *shared_tables; /* for the statement's WITH, in order; NULL if it can have none */
    struct Aggregation *aggregation; /* the rows over which aggregates are being lowered */
};

static inline bool failed(const Compiler *c) {
    return c->error->code != 0;
}

/* The static analyzer cannot see that `failed` holds after these, so it is told to end the path there. */
#ifdef __clang_analyzer__
#define SETS_FAILED __attribute__((analyzer_noreturn))
#else
#define SETS_FAILED
#endif

/* These report at c->position. `refuse` is for what ClickHouse answers and chshift does not. */
Expr *fail(Compiler *c, ErrorCode code, const char *format, ...) PRINTF_LIKE(3, 4) SETS_FAILED;
Expr *refuse(Compiler *c, const char *format, ...) PRINTF_LIKE(2, 3) SETS_FAILED;
/* The stand-in, for a failure that is already in c->error. */
Expr *failure(Compiler *c) SETS_FAILED;

/* Brackets a recursive step. `descend` fails past the limits above, and must then not be undone. */
MUST_CHECK bool descend(Compiler *c);

static inline void ascend(Compiler *c) {
    c->nesting--;
}

const char *name_of_type(Compiler *c, const Type *type);
const char *zone_of(const Compiler *c, const Type *type); /* a time's own zone, or else the session's */
/* A table column's type, with `in_server_zone` set where session_timezone would otherwise apply. */
const Type *as_stored(Compiler *c, const Type *type);
const Type *common_type(Compiler *c, Expr *const *exprs, size_t count);
