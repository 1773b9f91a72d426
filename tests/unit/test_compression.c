#include "core/quote.h"
#include "proto/compression/frame.h"
#include "proto/compression/stream.h"
#include "tests/unit/unit.h"

/* Frames that ClickHouse sent, of sizes that take each of the checksum's paths. */
static const char *const frames[] = {
    "74cb59aefc6c3a20030ce169260fc03d820b0000000100000010cf",
    "1b31f4bcf38ee0038cd46befc286041882100000000600000060cfcd208495d5",
    "3db67407f7091045adb8ff720ee16e5a82160000000c000000c0cfcd208495d565ef66e7dff9",
    "c22d1f5c0d6e1e4cd043a5b11f63f991821f00000014000000f005cfcd208495d565ef66e7dff9f98764dac4ca4238",
    ("a2f25976d57b3ace64ef3c490170d5d0825100000046000000f037cfcd208495d565ef66e7dff9f98764dac4ca4238a0"
     "b923820dcc509a6f75849bc81e728d9d4c2f636f067f89cc14862ceccbc87e4b5ce2fe28308fd9f2a7baf3a87ff679a2"
     "f3"),
    ("796bdf47cba4f2bb4482fd3d178bf98b82a100000096000000f087cfcd208495d565ef66e7dff9f98764dac4ca4238a0"
     "b923820dcc509a6f75849bc81e728d9d4c2f636f067f89cc14862ceccbc87e4b5ce2fe28308fd9f2a7baf3a87ff679a2"
     "f3e71d9181a67b7542122ce4da3b7fbbce2345d7772b0674a318d51679091c5a880faf6fb5e6087eb1b2dc8f14e45fce"
     "ea167a5a36dedd4bea2543c9f0f895fb98ab9159f51fd0297e236d45c48cce2e2d"),
    ("14ee5787c952b8d232929cf400b7437a82380100002c010000f0ff1ecfcd208495d565ef66e7dff9f98764dac4ca4238"
     "a0b923820dcc509a6f75849bc81e728d9d4c2f636f067f89cc14862ceccbc87e4b5ce2fe28308fd9f2a7baf3a87ff679"
     "a2f3e71d9181a67b7542122ce4da3b7fbbce2345d7772b0674a318d51679091c5a880faf6fb5e6087eb1b2dc8f14e45f"
     "ceea167a5a36dedd4bea2543c9f0f895fb98ab9159f51fd0297e236d45c48cce2e2d7fbdea1afc51c7c6ad26d3d94468"
     "02a44259755d38e6d163e8206512bd43d9caa6e02c990b0a82652dcac20ad4d76fe97759aa27a0c99bff6710c51ce410"
     "c124a10e0db5e4b97fc2af39aab3238922bcc25a6f606eb525ffdc569bf31c7ff062936a96d3c8bd1f8f2ff3c74d97b0"
     "1eae257e44aa9d5bade97baf70efdf2ec9b086079795c442636b55fb6f4922f45568161a8cdf4ad2"),
};

START_TEST(clickhouses_frames_check_out_and_changed_ones_do_not) {
    Buf frame = {0}, contents = {0};
    for (const char *hex = frames[_i]; *hex; hex += 2)
        buf_byte(&frame, (char)(hex_digit(hex[0]) * 16 + hex_digit(hex[1])));
    Error error = {0};
    Str input = buf_view(&frame);
    ck_assert(frame_read(&input, &contents, &error) && !input.len);
    *(buf_reserve(&frame, 0) - 1) ^= 1;
    input = buf_view(&frame);
    ck_assert(!frame_read(&input, &contents, &error));
    ck_assert_int_eq(error.code, CH_CHECKSUM_DOESNT_MATCH);
    buf_free(&frame);
    buf_free(&contents);
}
END_TEST

static const Encoding encodings[] = {ENCODING_DEFLATE, ENCODING_GZIP, ENCODING_LZ4, ENCODING_ZSTD,
                                     ENCODING_FRAMES};

/* Feeds the bytes in pieces of random sizes, and returns whether the stream was whole. */
static bool decompress(Encoding encoding, Str bytes, Buf *out) {
    Decompressor *decompressor = decompressor_new(encoding);
    Error error = {0};
    uint64_t seed = 3;
    for (size_t at = 0, size; at < bytes.len; at += size) {
        size = next_random(&seed) % 3000 + 1;
        Str piece = {bytes.ptr + at, size < bytes.len - at ? size : bytes.len - at};
        for (size_t before = SIZE_MAX; before != out->len;) {
            before = out->len;
            ck_assert_msg(decompressor_read(decompressor, &piece, out, &error), "%s", error.message);
            ck_assert_uint_le(out->len - before, 1 << 20);
        }
        ck_assert_uint_eq(piece.len, 0);
    }
    bool is_whole = decompressor_end(decompressor, &error);
    decompressor_free(decompressor);
    return is_whole;
}

START_TEST(streams_come_back_in_bounded_pieces) {
    Buf plain = {0}, packed = {0}, unpacked = {0};
    uint64_t seed = 4;
    for (int stream = 0; stream < 2; stream++) {
        Compressor *compressor = compressor_new(encodings[_i]);
        for (int part = 0; part < 3; part++) {
            size_t start = plain.len;
            for (int i = 0; i < (part == 1 ? 3 << 20 : 5000); i++)
                buf_byte(&plain, (char)(part == 1 ? 0 : next_random(&seed)));
            compressor_write(compressor, (Str){plain.data + start, plain.len - start}, part == 2, &packed);
        }
        compressor_free(compressor);
    }
    ck_assert(decompress(encodings[_i], buf_view(&packed), &unpacked));
    ck_assert(str_equal(buf_view(&plain), buf_view(&unpacked)));
    ck_assert(!decompress(encodings[_i], (Str){packed.data, packed.len - 1}, &unpacked));
    buf_free(&plain);
    buf_free(&packed);
    buf_free(&unpacked);
}
END_TEST

UNIT_MAIN("compression") {
    ADD_TABLE_TEST(clickhouses_frames_check_out_and_changed_ones_do_not, frames);
    ADD_TABLE_TEST(streams_come_back_in_bounded_pieces, encodings);
}
