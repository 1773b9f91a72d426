/* Literals and cells are customer data. These put a ? in place of each. */
#pragma once

#include "core/arena.h"

const char *scrub_sql(Arena *arena, const char *sql, const char *dialect);
/* An error may quote a value in any way, so this keeps only the words before its first quote. */
const char *scrub_message(Arena *arena, const char *message);
