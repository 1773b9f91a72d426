/* Blocks into the data of COPY … (FORMAT binary). */
#pragma once

#include "rewrite/plan.h"

void load_write_start(Buf *out);
/* Fails at a value that the backend cannot hold exactly. `rows_before` is for that message. */
MUST_CHECK bool load_write_block(Buf *out, const Step *step, const Block *block, uint64_t rows_before,
                                 Error *error);
void load_write_end(Buf *out);
