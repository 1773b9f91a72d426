/* ClickHouse's compressed frame: a checksum, a method, two sizes, and a block of LZ4 or zstd. */
#pragma once

#include "core/buffer.h"
#include "core/error.h"

enum { FRAME_BYTES_MAX = 256 << 20 }; /* before and after compression */

/* Appends the bytes as frames of LZ4, which every client reads. */
void frames_write(Buf *out, Str bytes);

/* Takes one whole frame from the front of `input` and appends its contents. Fails with an error, or without
 * one if the frame has not all come. */
MUST_CHECK bool frame_read(Str *input, Buf *out, Error *error);
