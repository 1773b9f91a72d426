/* Which tables are stale, and how far `copy` has got with them. A table is stale while the backend may lack a
 * write that ClickHouse has. Every change is on disk when its function returns. Any thread may call.
 *
 * `copy` begins on a table, which makes it stale, and finishes, which clears that unless the table has been
 * marked again in between. */
#pragma once

#include "rewrite/rewrite.h"

typedef struct Ledger Ledger;

Ledger *ledger_open(const char *state_dir, Error *error);
void ledger_close(Ledger *ledger);
void ledger_reload(Ledger *ledger); /* after another process has changed it */

typedef struct {
    PlanTable table; /* "" stands for any name or database, as in an Outline */
    const char *reason;
    int64_t since; /* seconds */
    bool is_copying;
    bool is_spread; /* the tables that this one feeds have marks of their own */
} Mark;

typedef VEC(Mark) Marks;

/* With `is_spread`, the list already has every table that the write reaches. */
void ledger_mark(Ledger *ledger, PlanTables tables, bool is_spread, const char *reason);
void ledger_clear(Ledger *ledger, PlanTable table);
/* Clears a table or a database that both sides have dropped, unless anything was marked after that count. */
uint64_t ledger_count(Ledger *ledger);
void ledger_forget(Ledger *ledger, PlanTable table, uint64_t count);
/* Marks what the marked tables feed. Call it before asking about a table of this catalog. */
void ledger_spread(Ledger *ledger, const Catalog *catalog);
const char *ledger_staleness(Ledger *ledger, PlanTable table, Arena *arena); /* the reason, or NULL */
bool ledger_would_change(Ledger *ledger, PlanTables tables, bool is_spread); /* if they were marked */
Marks ledger_marks(Ledger *ledger, Arena *arena);

/* Lists the partitions that an unfinished copy has done, if it can be resumed. */
MUST_CHECK bool ledger_begin_copy(Ledger *ledger, PlanTable table, Arena *arena, NameList *done,
                                  Error *error);
MUST_CHECK bool ledger_note_copied(Ledger *ledger, PlanTable table, const char *partition, Error *error);
MUST_CHECK bool ledger_finish_copy(Ledger *ledger, PlanTable table, Error *error);

/* The tables with all that a write to them reaches: Distributed tables' own, and materialized views'. */
PlanTables tables_reached(Arena *arena, const Catalog *catalog, PlanTables tables);
bool same_table(PlanTable a, PlanTable b);
bool has_table(PlanTables tables, PlanTable table);
