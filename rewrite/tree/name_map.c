#include "rewrite/tree/name_map.h"

#include <stdint.h>

typedef struct NameSlot {
    const char *name;
    void *value;
} NameSlot;

static NameSlot *slot_for(const NameMap *map, const char *name) {
    uint64_t hash = 0xCBF29CE484222325ULL;
    for (const char *at = name; *at; at++) hash = (hash ^ ((uint8_t)*at | 0x20U)) * 0x100000001B3ULL;
    for (size_t i = hash >> 20;; i++) {
        NameSlot *slot = &map->slots[i & (map->capacity - 1)];
        if (!slot->name || (map->ignores_case ? strcasecmp : strcmp)(slot->name, name) == 0) return slot;
    }
}

void *name_map_get(const NameMap *map, const char *name) {
    return map->count ? slot_for(map, name)->value : NULL;
}

void name_map_put(Arena *arena, NameMap *map, const char *name, void *value) {
    if (2 * map->count >= map->capacity) {
        NameMap old = *map;
        map->capacity = old.capacity ? 4 * old.capacity : 16;
        map->slots = arena_array(arena, NameSlot, map->capacity);
        for (size_t i = 0; i < old.capacity; i++)
            if (old.slots[i].name) *slot_for(map, old.slots[i].name) = old.slots[i];
    }
    NameSlot *slot = slot_for(map, name);
    map->count += !slot->name;
    *slot = (NameSlot){name, value};
}
