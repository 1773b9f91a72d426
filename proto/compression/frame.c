#include "proto/compression/frame.h"

#include <lz4.h>
#include <zstd.h>

#include "proto/compression/city_hash.h"

enum { METHOD_NONE = 0x02, METHOD_LZ4 = 0x82, METHOD_ZSTD = 0x90 };
enum { WRITTEN_FRAME_BYTES = 1 << 20 };

typedef struct __attribute__((packed)) {
    Hash128 checksum; /* of all that follows */
    uint8_t method;
    uint32_t size; /* of all that follows the checksum */
    uint32_t original_size;
} FrameHeader;

enum { CHECKED_HEADER = sizeof(FrameHeader) - sizeof(Hash128) };

static Hash128 checksum_of(const char *frame, const FrameHeader *header) {
    return city_hash128((Str){frame + sizeof(Hash128), header->size});
}

void frames_write(Buf *out, Str bytes) {
    for (size_t at = 0; at < bytes.len; at += WRITTEN_FRAME_BYTES) {
        int size = (int)(bytes.len - at < WRITTEN_FRAME_BYTES ? bytes.len - at : WRITTEN_FRAME_BYTES),
            room = LZ4_compressBound(size);
        char *frame = buf_reserve(out, sizeof(FrameHeader) + (size_t)room);
        int packed = LZ4_compress_default(bytes.ptr + at, frame + sizeof(FrameHeader), size, room);
        FrameHeader header = {
            .method = METHOD_LZ4, .size = (uint32_t)packed + CHECKED_HEADER, .original_size = (uint32_t)size};
        memcpy(frame, &header, sizeof header);
        header.checksum = checksum_of(frame, &header);
        memcpy(frame, &header, sizeof header);
        out->len += sizeof header + (size_t)packed;
    }
}

static bool unpack(const FrameHeader *header, Str packed, char *to) {
    size_t size = header->original_size;
    if (header->method == METHOD_LZ4)
        return LZ4_decompress_safe(packed.ptr, to, (int)packed.len, (int)size) == (int)size;
    if (header->method == METHOD_ZSTD) return ZSTD_decompress(to, size, packed.ptr, packed.len) == size;
    if (packed.len == size) memcpy(to, packed.ptr, size);
    return packed.len == size;
}

bool frame_read(Str *input, Buf *out, Error *error) {
    FrameHeader header;
    if (input->len < sizeof header) return false;
    memcpy(&header, input->ptr, sizeof header);
    if (header.method != METHOD_NONE && header.method != METHOD_LZ4 && header.method != METHOD_ZSTD)
        return error_set(error, CH_UNKNOWN_CODEC, "Unknown codec family code: %u", header.method);
    if (header.size > FRAME_BYTES_MAX || header.original_size > FRAME_BYTES_MAX)
        return error_set(error, CH_TOO_LARGE_SIZE_COMPRESSED, "A compressed frame is larger than %d MiB",
                         FRAME_BYTES_MAX >> 20);
    if (header.size < CHECKED_HEADER)
        return error_set(error, CH_CORRUPTED_DATA, "A compressed frame is smaller than its header");
    size_t total = sizeof(Hash128) + header.size;
    if (input->len < total) return false;
    Hash128 checksum = checksum_of(input->ptr, &header);
    if (checksum.low != header.checksum.low || checksum.high != header.checksum.high)
        return error_set(error, CH_CHECKSUM_DOESNT_MATCH, "Checksum doesn't match: corrupted data");
    if (!unpack(&header, (Str){input->ptr + sizeof header, total - sizeof header},
                buf_reserve(out, header.original_size)))
        return error_set(error, CH_CANNOT_DECOMPRESS, "Cannot decompress a frame");
    out->len += header.original_size;
    *input = (Str){input->ptr + total, input->len - total};
    return true;
}
