/* Dual writes that would come out differently on each side, because of the clock or a random default. chshift
 * settles those values once, and both sides get the completed statement. What it cannot complete goes to
 * ClickHouse as it came, and makes its table stale. */
#pragma once

#include "daemon/migrate/ask.h"

enum { COMPLETION_BYTES_MAX = 32 << 20 }; /* of a statement with its rows, which is held whole */

/* A column whose default has the clock or is random. */
typedef struct {
    Field field;
    bool is_random;
    Value value; /* unless it is random */
} FreshColumn;

typedef struct {
    Arena *arena;
    const Ask *ask;
    const Outline *outline;
    Server *server;
    Settings settings;
    CatalogSnapshot *snapshot;
    VEC(FreshColumn) fresh;
    bool deduplicates;
    Header given;   /* the columns that the client sends */
    Header widened; /* those, and then the fresh ones that are not among them */
} Completion;

/* Says whether the statement may need completing. Call completion_free in any case. */
bool completion_begin(Completion *completion, Server *server, Arena *arena, const Ask *ask,
                      const Outline *outline);
void completion_free(Completion *completion);

/* For a statement with all of its rows in `text`. False if it needs nothing, or cannot be completed. */
bool complete_text(Completion *completion, Str text, Buf *out);

/* For rows that come in blocks: the INSERT that names the widened columns, or NULL if there is none to add.
 */
const char *completion_statement(Completion *completion);
/* Appends a Native block with those columns added. */
void complete_block(const Completion *completion, const Block *block, unsigned revision, Buf *out);
