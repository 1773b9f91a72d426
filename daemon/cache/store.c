#include "daemon/cache/store.h"

#include <uthash.h>

/* So that the entries and their list stay bounded when every result is tiny. */
enum { ENTRY_OVERHEAD = 1024 };

typedef enum { ENTRY_MAKING, ENTRY_MADE, ENTRY_GIVEN_UP, ENTRY_ORPHANED } EntryState;

struct CacheEntry {
    CacheKey key;
    EntryState state;
    Buf result; /* constant once made */
    uint64_t expires_ms;
    size_t claims;
    bool is_listed;
    LIST_HEAD(, CacheClaim) waiters;
    UT_hash_handle hh;
    char user[];
};

struct CacheStore {
    pthread_mutex_t lock;
    CacheEntry *entries; /* the least recently used first */
    uint64_t bytes;
};

CacheStore *cache_store_new(void) {
    CacheStore *store = must_realloc(NULL, sizeof *store);
    *store = (CacheStore){.lock = PTHREAD_MUTEX_INITIALIZER};
    return store;
}

void cache_store_free(CacheStore *store) {
    cache_clear(store, NULL);
    free(store);
}

static uint64_t size_of(const CacheEntry *entry) {
    return entry->state == ENTRY_MADE ? entry->result.capacity + ENTRY_OVERHEAD : 0;
}

static void list_last(CacheStore *store, CacheEntry *entry) {
    if (entry->is_listed) HASH_DEL(store->entries, entry);
    HASH_ADD(hh, store->entries, key, sizeof entry->key, entry);
    entry->is_listed = true;
}

static void free_if_unused(CacheEntry *entry) {
    if (entry->is_listed || entry->claims) return;
    buf_free(&entry->result);
    free(entry);
}

static void unlist(CacheStore *store, CacheEntry *entry) {
    if (!entry->is_listed) return;
    HASH_DEL(store->entries, entry); /* NOLINT(clang-analyzer-unix.Malloc): it has left the list when freed */
    store->bytes -= size_of(entry);
    entry->is_listed = false;
    free_if_unused(entry);
}

static void settle(CacheStore *store, CacheEntry *entry, EntryState state) {
    entry->state = state;
    if (entry->is_listed) store->bytes += size_of(entry);
    if (state != ENTRY_MADE) unlist(store, entry);
    CacheClaim *waiter;
    LIST_FOREACH(waiter, &entry->waiters, link) waker_wake(waiter->waker);
}

static void let_go(CacheStore *store, CacheClaim *claim) {
    CacheEntry *entry = claim->entry;
    if (claim->answer == CACHE_MAKE && entry->state == ENTRY_MAKING) settle(store, entry, ENTRY_ORPHANED);
    if (claim->waker) LIST_REMOVE(claim, link);
    entry->claims--;
    free_if_unused(entry);
    *claim = (CacheClaim){0};
}

static void hold_entry(CacheStore *store, CacheClaim *claim, const CacheRequest *request, Waker *waker) {
    CacheEntry *entry;
    HASH_FIND(hh, store->entries, &request->key, sizeof request->key, entry);
    if (entry && entry->state == ENTRY_MADE && entry->expires_ms <= loop_now(waker->loop)) {
        unlist(store, entry);
        entry = NULL;
    }
    if (entry ? !request->reads : !request->writes) return;
    if (entry) {
        *claim = (CacheClaim){CACHE_WAIT, entry, waker};
        LIST_INSERT_HEAD(&entry->waiters, claim, link);
    } else {
        size_t user_size = strlen(request->user) + 1;
        entry = must_realloc(NULL, sizeof *entry + user_size);
        *entry = (CacheEntry){request->key};
        memcpy(entry->user, request->user, user_size);
        *claim = (CacheClaim){CACHE_MAKE, entry};
    }
    entry->claims++;
    list_last(store, entry);
}

CacheAnswer cache_claim(CacheStore *store, CacheClaim *claim, const CacheRequest *request, Waker *waker) {
    pthread_mutex_lock(&store->lock);
    if (claim->entry && claim->entry->state == ENTRY_ORPHANED) let_go(store, claim);
    if (!claim->entry) hold_entry(store, claim, request, waker);
    if (claim->entry && claim->answer == CACHE_WAIT) {
        EntryState state = claim->entry->state; /* NOLINT(clang-analyzer-unix.Malloc): the claim keeps it */
        if (state == ENTRY_MADE) claim->answer = CACHE_FOUND;
        if (state == ENTRY_GIVEN_UP) let_go(store, claim);
    }
    pthread_mutex_unlock(&store->lock);
    return claim->answer;
}

Str cache_result(const CacheClaim *claim) {
    return buf_view(&claim->entry->result);
}

void cache_put(CacheStore *store, CacheClaim *claim, Buf *result, uint64_t expires_ms, uint64_t limit) {
    Buf fitted = {
        .data = must_realloc(result->data, result->len), .len = result->len, .capacity = result->len};
    *result = (Buf){0};
    pthread_mutex_lock(&store->lock);
    claim->entry->result = fitted;
    claim->entry->expires_ms = expires_ms;
    settle(store, claim->entry, ENTRY_MADE);
    let_go(store, claim);
    CacheEntry *entry, *next;
    HASH_ITER(hh, store->entries, entry, next) {
        if (store->bytes <= limit) break;
        if (entry->state == ENTRY_MADE) unlist(store, entry);
    }
    pthread_mutex_unlock(&store->lock);
}

void cache_give_up(CacheStore *store, CacheClaim *claim) {
    pthread_mutex_lock(&store->lock);
    settle(store, claim->entry, ENTRY_GIVEN_UP);
    let_go(store, claim);
    pthread_mutex_unlock(&store->lock);
}

void cache_release(CacheStore *store, CacheClaim *claim) {
    if (!claim->entry) return;
    pthread_mutex_lock(&store->lock);
    let_go(store, claim);
    pthread_mutex_unlock(&store->lock);
}

void cache_clear(CacheStore *store, const char *user) {
    pthread_mutex_lock(&store->lock);
    CacheEntry *entry, *next;
    HASH_ITER(hh, store->entries, entry, next) {
        if (!user || strcmp(entry->user, user) == 0) unlist(store, entry);
    }
    pthread_mutex_unlock(&store->lock);
}

/* Only from the front: a result further back has been used lately, and goes when its turn comes. */
void cache_expire(CacheStore *store, uint64_t now_ms) {
    pthread_mutex_lock(&store->lock);
    CacheEntry *entry, *next;
    HASH_ITER(hh, store->entries, entry, next) {
        if (entry->state != ENTRY_MADE) continue;
        if (entry->expires_ms > now_ms) break;
        unlist(store, entry);
    }
    pthread_mutex_unlock(&store->lock);
}

uint64_t cache_bytes(CacheStore *store) {
    pthread_mutex_lock(&store->lock);
    uint64_t bytes = store->bytes;
    pthread_mutex_unlock(&store->lock);
    return bytes;
}
