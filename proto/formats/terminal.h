/* How much room text takes on a terminal. */
#pragma once

#include <stdint.h>

#include "core/str.h"

/* The cells that `text` fills when it starts in cell `start`, which matters for tabs. */
size_t terminal_width(Str text, size_t start);
/* The longest start of `text` that fills at most `width` cells. */
Str terminal_prefix(Str text, size_t width);
