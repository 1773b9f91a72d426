#include "rewrite/catalog/sources.h"

/* The tables live in the arena of whoever adds to them. */
#define uthash_malloc(size) arena_alloc(arena, (size))
#define uthash_free(memory, size) ((void)0)
#include <uthash.h>

struct IndexEntry {
    void *value; /* on the first level, an Index of that database's names */
    UT_hash_handle hh;
};

static void *lookup(const Index *index, const char *key) {
    IndexEntry *entry;
    HASH_FIND(hh, index->entries, key, (unsigned)strlen(key), entry);
    return entry ? entry->value : NULL;
}

static void *insert(Arena *arena, Index *index, const char *key, void *value) {
    IndexEntry *entry = arena_new(arena, IndexEntry);
    entry->value = value;
    HASH_ADD_KEYPTR(hh, index->entries, key, (unsigned)strlen(key), entry);
    return value;
}

void *index_find(const Index *index, const char *database, const char *name) {
    const Index *names = lookup(index, database);
    return names ? lookup(names, name) : NULL;
}

void index_add(Arena *arena, Index *index, const char *database, const char *name, void *value) {
    Index *names = lookup(index, database);
    insert(arena, names ? names : insert(arena, index, database, arena_new(arena, Index)), name, value);
}
