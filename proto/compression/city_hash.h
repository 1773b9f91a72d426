#pragma once

#include <stdint.h>

#include "core/str.h"

typedef struct {
    uint64_t low, high;
} Hash128;

/* CityHash128 as of version 1.0.2, which ClickHouse's checksums use. Later versions give other values. */
Hash128 city_hash128(Str bytes);
