/* ClickHouse's table engines, by what they do to rows. */
#pragma once

#include "rewrite/catalog/catalog.h"

typedef enum {
    ENGINE_MERGE_TREE,
    ENGINE_PLAIN, /* keeps rows as they come */
    ENGINE_NULL,
    ENGINE_ALIAS, /* another name for a table */
    ENGINE_MERGE, /* reads the tables whose names match */
    ENGINE_UNSUPPORTED,
} EngineKind;

typedef struct {
    const char *name;
    EngineKind kind;
    Merging merging;
    size_t args_min, args_max;
    size_t database_arg; /* of an alias; the table's name follows it */
} Engine;

extern const Engine engines[]; /* ends with an empty row */

/* Also under its Replicated and Shared names. NULL for a name that ClickHouse does not know. */
const Engine *engine_find(const char *name);
bool engine_is_replicated(const char *name);
AstList engine_own_args(const Definition *definition); /* without a replica's path and name */

/* A name, given as such or as a string. currentDatabase() and '' are `current`. NULL for anything else. */
const char *name_argument(const Ast *arg, const char *current);

/* Whether the engine's argument lists the columns to fold, rather than naming a sign or a version. */
static inline bool lists_folded_columns(Merging merging) {
    return merging == MERGING_SUMMING || merging == MERGING_COALESCING;
}
