/* The setting `extremes`: each column's least and greatest value, over all the blocks of a result. */
#pragma once

#include "core/column.h"

/* `extremes` has the result's header, and either no rows yet or the two so far. */
MUST_CHECK bool extremes_update(Block *extremes, const Block *block, Error *error);
