/* Results that queries asked to keep, shared by all workers and bounded in size. A result is listed from the
 * moment when a query sets out to make it, so that equal queries can wait for it. */
#pragma once

#include "core/buffer.h"
#include "daemon/loop.h"

typedef struct CacheStore CacheStore;
typedef struct CacheEntry CacheEntry;

typedef struct {
    unsigned char sha256[32];
} CacheKey;

typedef enum {
    CACHE_ABSENT, /* run the query, and keep nothing */
    CACHE_MAKE,   /* run it, and then call cache_put or cache_give_up */
    CACHE_WAIT,   /* an equal query is running: ask again when woken */
    CACHE_FOUND,  /* read cache_result */
} CacheAnswer;

/* One query's hold on an entry. A zeroed one holds nothing. */
typedef struct CacheClaim {
    CacheAnswer answer;
    CacheEntry *entry;
    Waker *waker;
    LIST_ENTRY(CacheClaim) link;
} CacheClaim;

typedef struct {
    CacheKey key;
    const char *user;
    bool reads, writes;
} CacheRequest;

CacheStore *cache_store_new(void);
void cache_store_free(CacheStore *store);

CacheAnswer cache_claim(CacheStore *store, CacheClaim *claim, const CacheRequest *request, Waker *waker);
Str cache_result(const CacheClaim *claim); /* lasts until cache_release */
/* Takes the buffer's memory, and evicts the least recently used results until all fit in `limit` bytes. */
void cache_put(CacheStore *store, CacheClaim *claim, Buf *result, uint64_t expires_ms, uint64_t limit);
/* The result cannot be kept, so those who wait for it each run the query. */
void cache_give_up(CacheStore *store, CacheClaim *claim);
/* Ends any claim. If it was to make a result, one of those who wait takes over. */
void cache_release(CacheStore *store, CacheClaim *claim);

void cache_clear(CacheStore *store, const char *user); /* NULL for everyone's */
void cache_expire(CacheStore *store, uint64_t now_ms);
uint64_t cache_bytes(CacheStore *store);
