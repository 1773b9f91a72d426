/* A hash table from names to pointers that lives in an arena. A zeroed one is empty. */
#pragma once

#include "core/arena.h"

typedef struct {
    struct NameSlot *slots;
    size_t count, capacity;
    bool ignores_case;
} NameMap;

void *name_map_get(const NameMap *map, const char *name);
void name_map_put(Arena *arena, NameMap *map, const char *name, void *value); /* keeps the name's pointer */
