/* What a statement does, and to which tables, told from its tokens alone. It works on any SQL, also on what
 * the parser refuses, and is quick enough for every query that passes through the relay. */
#pragma once

#include "rewrite/plan.h"

typedef enum {
    ACT_READ,
    ACT_LOOK, /* at the server or its catalog: SHOW, DESCRIBE, EXPLAIN, a system table */
    ACT_SET,
    ACT_USE,
    ACT_TEMPORARY, /* DDL on a temporary table */
    ACT_INSERT,
    ACT_CHANGE, /* other DDL, or a mutation */
    ACT_KILL,
    ACT_OTHER, /* touches no rows: GRANT, SYSTEM, or no statement at all */
} Act;

typedef struct {
    Act act;
    /* As named, without looking into views. A write to a whole database has no name, and one that may touch
     * any table has no database either: both are then "". */
    PlanTables reads, writes;
    bool drops;        /* the tables that it writes */
    bool may_exist;    /* CREATE … IF NOT EXISTS */
    bool moves_rows;   /* unlike a CREATE that only defines */
    bool is_volatile;  /* it has the clock or a random function */
    bool is_arbitrary; /* two servers with the same rows may get other rows from it */
    bool has_rows;     /* an INSERT of the client's rows, which begin at or after `length` */
    size_t length;
    NameList comments;
    /* The same for queries that differ only in literals that filter, in comments or in layout. */
    uint64_t shape;
    Str shape_text; /* it holds no literals but units, zones, formats and types */
} Outline;

static inline bool act_writes(Act act) {
    return act == ACT_INSERT || act == ACT_CHANGE;
}

Outline outline_of(Arena *arena, Str text, const char *database);

bool is_volatile_sql(Arena *arena, Str sql); /* any piece of SQL, such as an expression */

/* A query without its FORMAT clause. `format` is set to that, or to NULL. */
Str without_format(Arena *arena, Str text, const char **format);
/* The statement with each call of the clock replaced by a literal of the same type. */
Str with_clock_pinned(Arena *arena, Str text, int64_t now_micros);
