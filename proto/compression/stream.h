/* Compressed byte streams: HTTP's content encodings, and ClickHouse's own run of checksummed frames. */
#pragma once

#include "core/buffer.h"
#include "core/error.h"

typedef enum {
    ENCODING_NONE,
    ENCODING_DEFLATE,
    ENCODING_GZIP,
    ENCODING_LZ4, /* LZ4's frame format */
    ENCODING_ZSTD,
    ENCODING_FRAMES, /* compress=1 and decompress=1 */
} Encoding;

/* Reads a Content-Encoding header. An encoding that chshift lacks is NOT_IMPLEMENTED. */
MUST_CHECK bool encoding_by_name(Str name, Encoding *encoding, Error *error);
Encoding encoding_choose(Str accept_encoding); /* as ClickHouse chooses from an Accept-Encoding header */
const char *encoding_name(Encoding encoding);

typedef struct Compressor Compressor;

Compressor *compressor_new(Encoding encoding); /* not for ENCODING_NONE */
/* Appends all of `bytes` in a form that the other side can decode at once. `last` closes the stream. */
void compressor_write(Compressor *compressor, Str bytes, bool last, Buf *out);
void compressor_free(Compressor *compressor); /* takes NULL */

typedef struct Decompressor Decompressor;

Decompressor *decompressor_new(Encoding encoding); /* not for ENCODING_NONE */
/* Takes bytes from the front of `*input` and appends one bounded piece to `out`, so that a body that inflates
 * without end cannot fill memory. Call it until it appends nothing, which means that `*input` is used up. */
MUST_CHECK bool decompressor_read(Decompressor *decompressor, Str *input, Buf *out, Error *error);
/* At the end of the input: fails if the stream was cut short. */
MUST_CHECK bool decompressor_end(const Decompressor *decompressor, Error *error);
void decompressor_free(Decompressor *decompressor); /* takes NULL */
