#include "proto/http/coding.h"

void body_decoder_add(BodyDecoder *decoder, Encoding encoding) {
    if (encoding != ENCODING_NONE) decoder->layers[decoder->count++] = decompressor_new(encoding);
}

static bool decode_layer(Decompressor *layer, Buf *input, Buf *out, Error *error) {
    Str rest = buf_view(input);
    if (!decompressor_read(layer, &rest, out, error)) return false;
    buf_consume(input, input->len - rest.len);
    return true;
}

bool body_decode(BodyDecoder *decoder, Buf *input, Buf *out, Error *error) {
    if (decoder->count == 0) {
        buf_str(out, buf_view(input));
        input->len = 0;
        return true;
    }
    if (decoder->count == 1) return decode_layer(decoder->layers[0], input, out, error);
    for (size_t before = out->len;;) {
        if (!decode_layer(decoder->layers[1], &decoder->between, out, error)) return false;
        if (out->len > before) return true;
        if (!decode_layer(decoder->layers[0], input, &decoder->between, error)) return false;
        if (!decoder->between.len) return true;
    }
}

bool body_decoder_end(const BodyDecoder *decoder, Error *error) {
    for (size_t i = 0; i < decoder->count; i++)
        if (!decompressor_end(decoder->layers[i], error)) return false;
    return true;
}

void body_decoder_free(BodyDecoder *decoder) {
    for (size_t i = 0; i < decoder->count; i++) decompressor_free(decoder->layers[i]);
    buf_free(&decoder->between);
}

void body_encoder_add(BodyEncoder *encoder, Encoding encoding) {
    if (encoding != ENCODING_NONE) encoder->layers[encoder->count++] = compressor_new(encoding);
}

Str body_encode(BodyEncoder *encoder, Str bytes, bool last) {
    for (size_t i = 0; i < encoder->count; i++) {
        encoder->outputs[i].len = 0;
        compressor_write(encoder->layers[i], bytes, last, &encoder->outputs[i]);
        bytes = buf_view(&encoder->outputs[i]);
    }
    return bytes;
}

void body_encoder_free(BodyEncoder *encoder) {
    for (size_t i = 0; i < encoder->count; i++) {
        compressor_free(encoder->layers[i]);
        buf_free(&encoder->outputs[i]);
    }
    *encoder = (BodyEncoder){0};
}
