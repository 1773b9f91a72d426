/* A Position as people count it. */
#pragma once

#include "core/error.h"

typedef struct {
    size_t line, column; /* from 1; a column counts characters */
    Str line_text;
    size_t offset_in_line;
} Place;

Place place_of(Str text, Position position); /* no position gives the start */
