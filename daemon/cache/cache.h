/* ClickHouse's `use_query_cache`, as one query sees it. It keeps blocks, so any format and either protocol
 * can read what another has left. */
#pragma once

#include "core/column.h"
#include "daemon/cache/store.h"

typedef struct Query Query;

typedef struct {
    CacheRequest request; /* it neither reads nor writes unless the query is to use the cache */
    CacheClaim claim;
    Buf recording;
    Str unread; /* of a result that was found */
} QueryCacheUse;

/* For a planned query: decides whether and under what key it uses the cache. May set its error. */
void query_cache_prepare(Query *query);
CacheAnswer query_cache_look(Query *query);

/* After CACHE_FOUND: fills the query's block with the next rows, and after the last, its totals too. Returns
 * whether more follow. */
bool query_cache_replay(Query *query);

/* These do nothing except after CACHE_MAKE. */
void query_cache_record(Query *query); /* its block */
void query_cache_finish(Query *query);

void query_cache_leave(Query *query);
