/* A block's columns as the parts that a backend holds (core/layout.h). */
#pragma once

#include "rewrite/plan.h"

typedef struct {
    Column *column;     /* an Array or a Map; parts that lie in the same one share it */
    uint64_t rows, end; /* how many arrays and elements this part has put there */
} PartLevel;

typedef struct {
    size_t field; /* which of the block's columns it belongs to */
    Column *leaf;
    PartLevel *levels; /* outermost first */
    unsigned depth;
    Held held; /* HELD_NONE where it is not known */
} Part;

typedef VEC(Part) Parts;

Parts parts_of_block(Arena *arena, const Block *block);
Parts parts_to_load(Arena *arena, const Block *block, const LoadColumn *columns); /* each with `held` */

/* Filling a block part by part: start while it is empty, end each array, and finish it before it is read. */
void parts_start_block(Parts *parts);
/* False if another part of the same array had a different length. */
MUST_CHECK bool part_end_array(PartLevel *level, uint64_t length);
void parts_finish_block(Block *block);
