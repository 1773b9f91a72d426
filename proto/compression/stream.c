#include "proto/compression/stream.h"

#define ZLIB_CONST
#include <lz4frame.h>
#include <stdlib.h>
#include <zlib.h>
#include <zstd.h>

#include "proto/compression/frame.h"

enum {
    PIECE = 128 * 1024,
    LEVEL = 3,
    ZLIB_WINDOW = 15,
    GZIP_WINDOW = 16 + ZLIB_WINDOW,
    ZLIB_MEMORY_LEVEL = 8
};

static const char *const names[] = {
    [ENCODING_NONE] = "identity", [ENCODING_DEFLATE] = "deflate", [ENCODING_GZIP] = "gzip",
    [ENCODING_LZ4] = "lz4",       [ENCODING_ZSTD] = "zstd",       [ENCODING_FRAMES] = "frames"};

const char *encoding_name(Encoding encoding) {
    return names[encoding];
}

bool encoding_by_name(Str name, Encoding *encoding, Error *error) {
    for (*encoding = ENCODING_NONE; *encoding <= ENCODING_ZSTD; ++*encoding)
        if (!name.len || str_is_nocase(name, names[*encoding])) return true;
    *encoding = ENCODING_NONE;
    return error_set(error, CH_NOT_IMPLEMENTED,
                     "chshift does not support the encoding '%.*s'. Use gzip, deflate, zstd or lz4",
                     STR_ARG(name));
}

Encoding encoding_choose(Str accept_encoding) {
    Encoding best = ENCODING_ZSTD;
    while (best && (!accept_encoding.len ||
                    !memmem(accept_encoding.ptr, accept_encoding.len, names[best], strlen(names[best]))))
        best--;
    return best;
}

/* Given room enough, the libraries fail to compress only for want of memory. */
static void must(bool ok) {
    if (!ok) abort();
}

struct Compressor {
    Encoding encoding;
    z_stream zlib;
    ZSTD_CCtx *zstd;
    LZ4F_cctx *lz4;
};

Compressor *compressor_new(Encoding encoding) {
    Compressor *c = must_realloc(NULL, sizeof *c);
    *c = (Compressor){encoding};
    if (encoding == ENCODING_ZSTD) must((c->zstd = ZSTD_createCCtx()) != NULL);
    if (encoding == ENCODING_DEFLATE || encoding == ENCODING_GZIP)
        must(deflateInit2(&c->zlib, LEVEL, Z_DEFLATED, encoding == ENCODING_GZIP ? GZIP_WINDOW : ZLIB_WINDOW,
                          ZLIB_MEMORY_LEVEL, Z_DEFAULT_STRATEGY) == Z_OK);
    return c;
}

void compressor_free(Compressor *c) {
    if (!c) return;
    deflateEnd(&c->zlib);
    ZSTD_freeCCtx(c->zstd);
    LZ4F_freeCompressionContext(c->lz4);
    free(c);
}

static void write_zlib(z_stream *zlib, Str bytes, bool last, Buf *out) {
    zlib->next_in = (const Bytef *)bytes.ptr;
    do {
        uInt taken = bytes.len < PIECE ? (uInt)bytes.len : PIECE;
        zlib->avail_in = taken;
        bytes.len -= taken;
        do {
            zlib->next_out = (Bytef *)buf_reserve(out, PIECE);
            zlib->avail_out = PIECE;
            deflate(zlib, bytes.len ? Z_NO_FLUSH : last ? Z_FINISH : Z_SYNC_FLUSH);
            out->len += PIECE - zlib->avail_out;
        } while (!zlib->avail_out);
    } while (bytes.len);
}

static void write_zstd(ZSTD_CCtx *zstd, Str bytes, bool last, Buf *out) {
    ZSTD_inBuffer in = {bytes.ptr, bytes.len};
    for (size_t left = 1; left;) {
        ZSTD_outBuffer to = {buf_reserve(out, PIECE), PIECE};
        left = ZSTD_compressStream2(zstd, &to, &in, last ? ZSTD_e_end : ZSTD_e_flush);
        must(!ZSTD_isError(left));
        out->len += to.pos;
    }
}

static void add_lz4_output(Buf *out, size_t written) {
    must(!LZ4F_isError(written));
    out->len += written;
}

static void write_lz4(Compressor *c, Str bytes, bool last, Buf *out) {
    const LZ4F_preferences_t preferences = {.autoFlush = 1};
    size_t room = LZ4F_HEADER_SIZE_MAX + LZ4F_compressBound(bytes.len, &preferences);
    if (!c->lz4) {
        must(!LZ4F_isError(LZ4F_createCompressionContext(&c->lz4, LZ4F_VERSION)));
        add_lz4_output(out, LZ4F_compressBegin(c->lz4, buf_reserve(out, room), room, &preferences));
    }
    if (bytes.len)
        add_lz4_output(out,
                       LZ4F_compressUpdate(c->lz4, buf_reserve(out, room), room, bytes.ptr, bytes.len, NULL));
    if (last) add_lz4_output(out, LZ4F_compressEnd(c->lz4, buf_reserve(out, room), room, NULL));
}

void compressor_write(Compressor *c, Str bytes, bool last, Buf *out) {
    switch (c->encoding) {
    case ENCODING_NONE: buf_str(out, bytes); break;
    case ENCODING_DEFLATE:
    case ENCODING_GZIP: write_zlib(&c->zlib, bytes, last, out); break;
    case ENCODING_LZ4: write_lz4(c, bytes, last, out); break;
    case ENCODING_ZSTD: write_zstd(c->zstd, bytes, last, out); break;
    case ENCODING_FRAMES: frames_write(out, bytes); break;
    }
}

/* Each encoding takes several streams, one after another. */
struct Decompressor {
    Encoding encoding;
    bool is_inside_stream;
    z_stream zlib;
    ZSTD_DCtx *zstd;
    LZ4F_dctx *lz4;
    Buf frames;
    size_t frames_used;
};

Decompressor *decompressor_new(Encoding encoding) {
    Decompressor *d = must_realloc(NULL, sizeof *d);
    *d = (Decompressor){encoding};
    if (encoding == ENCODING_ZSTD) must((d->zstd = ZSTD_createDCtx()) != NULL);
    if (encoding == ENCODING_LZ4) must(!LZ4F_isError(LZ4F_createDecompressionContext(&d->lz4, LZ4F_VERSION)));
    if (encoding == ENCODING_DEFLATE || encoding == ENCODING_GZIP)
        must(inflateInit2(&d->zlib, encoding == ENCODING_GZIP ? GZIP_WINDOW : ZLIB_WINDOW) == Z_OK);
    return d;
}

void decompressor_free(Decompressor *d) {
    if (!d) return;
    inflateEnd(&d->zlib);
    ZSTD_freeDCtx(d->zstd);
    LZ4F_freeDecompressionContext(d->lz4);
    buf_free(&d->frames);
    free(d);
}

/* One call of a library. Each sets how much it took and gave, and whether a stream ended. */
typedef struct {
    const char *from;
    char *to;
    size_t taken, given; /* at first, how much it may */
    bool has_ended;
} Transfer;

static bool read_zlib(z_stream *zlib, Transfer *t, Error *error) {
    zlib->next_in = (const Bytef *)t->from;
    zlib->avail_in = (uInt)t->taken;
    zlib->next_out = (Bytef *)t->to;
    zlib->avail_out = (uInt)t->given;
    int status = inflate(zlib, Z_NO_FLUSH);
    t->taken -= zlib->avail_in;
    t->given -= zlib->avail_out;
    t->has_ended = status == Z_STREAM_END;
    if (t->has_ended) status = inflateReset(zlib);
    return status == Z_OK || status == Z_BUF_ERROR ||
           error_set(error, CH_ZLIB_INFLATE_FAILED, "inflate failed: %s", zError(status));
}

static bool read_zstd(ZSTD_DCtx *zstd, Transfer *t, Error *error) {
    ZSTD_inBuffer in = {t->from, t->taken};
    ZSTD_outBuffer out = {t->to, t->given};
    size_t status = ZSTD_decompressStream(zstd, &out, &in);
    *t = (Transfer){.taken = in.pos, .given = out.pos, .has_ended = !status};
    return !ZSTD_isError(status) || error_set(error, CH_ZSTD_DECODER_FAILED,
                                              "ZSTD stream decoding failed: %s", ZSTD_getErrorName(status));
}

static bool read_lz4(LZ4F_dctx *lz4, Transfer *t, Error *error) {
    size_t status = LZ4F_decompress(lz4, t->to, &t->given, t->from, &t->taken, NULL);
    t->has_ended = !status;
    return !LZ4F_isError(status) ||
           error_set(error, CH_LZ4_DECODER_FAILED, "LZ4 decompression failed: %s", LZ4F_getErrorName(status));
}

static bool read_frames(Decompressor *d, Str *input, Buf *out, Error *error) {
    if (input->len) {
        buf_consume(&d->frames, d->frames_used);
        d->frames_used = 0;
        buf_str(&d->frames, *input);
        *input = (Str){input->ptr + input->len, 0};
    }
    Str rest = {buf_view(&d->frames).ptr + d->frames_used, d->frames.len - d->frames_used};
    for (size_t before = out->len; out->len == before && frame_read(&rest, out, error);) continue;
    d->frames_used = d->frames.len - rest.len;
    d->is_inside_stream = rest.len;
    return !error->code;
}

bool decompressor_read(Decompressor *d, Str *input, Buf *out, Error *error) {
    if (d->encoding == ENCODING_FRAMES) return read_frames(d, input, out, error);
    while (input->len || d->is_inside_stream) {
        Transfer t = {input->ptr, buf_reserve(out, PIECE), input->len < PIECE ? input->len : PIECE, PIECE};
        if (!(d->zstd  ? read_zstd(d->zstd, &t, error)
              : d->lz4 ? read_lz4(d->lz4, &t, error)
                       : read_zlib(&d->zlib, &t, error)))
            return false;
        if (t.taken) *input = (Str){input->ptr + t.taken, input->len - t.taken};
        out->len += t.given;
        d->is_inside_stream = !t.has_ended;
        if (t.given || !t.taken) break;
    }
    return true;
}

bool decompressor_end(const Decompressor *d, Error *error) {
    return !d->is_inside_stream ||
           error_set(error, CH_CANNOT_READ_ALL_DATA, "The compressed body is cut short");
}
