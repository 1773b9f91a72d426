/* How Postgres describes its tables. */
#pragma once

#include "rewrite/dialects/ddl.h"

extern const char postgres_probe_query[];
extern const char *const postgres_queries_with_store[], *const postgres_queries_without_store[];

void postgres_read_type(Arena *arena, BackendColumn *column);
