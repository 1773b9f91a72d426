/* The two layers of compression that a body may have: Content-Encoding outside, ClickHouse's frames inside.
 */
#pragma once

#include "proto/compression/stream.h"

enum { HTTP_CODINGS_MAX = 2 };

/* A zeroed one passes bytes unchanged. */
typedef struct {
    size_t count;
    Decompressor *layers[HTTP_CODINGS_MAX];
    Buf between;
} BodyDecoder;

void body_decoder_add(BodyDecoder *decoder, Encoding encoding); /* outermost first */
/* Takes bytes from `input` and appends a bounded piece to `out`; nothing only if `input` is used up. */
MUST_CHECK bool body_decode(BodyDecoder *decoder, Buf *input, Buf *out, Error *error);
MUST_CHECK bool body_decoder_end(const BodyDecoder *decoder, Error *error);
void body_decoder_free(BodyDecoder *decoder);

/* A zeroed one passes bytes unchanged. */
typedef struct {
    size_t count;
    Compressor *layers[HTTP_CODINGS_MAX];
    Buf outputs[HTTP_CODINGS_MAX];
} BodyEncoder;

void body_encoder_add(BodyEncoder *encoder, Encoding encoding); /* innermost first */
Str body_encode(BodyEncoder *encoder, Str bytes, bool last);    /* valid until the next call */
void body_encoder_free(BodyEncoder *encoder);                   /* and zeroes it */
