/* The algorithm is by Geoff Pike and Jyrki Alakuijala of Google. No package carries this version. */
#include "proto/compression/city_hash.h"

static const uint64_t K0 = 0xc3a5c85c97cb3127, K1 = 0xb492b66fbe98f273, K2 = 0x9ae16a3b2f90404f,
                      K3 = 0xc949d7c7509e6557;

static uint64_t word(const char *at) {
    uint64_t value;
    memcpy(&value, at, sizeof value);
    return value;
}

static uint64_t half_word(const char *at) {
    uint32_t value;
    memcpy(&value, at, sizeof value);
    return value;
}

static uint64_t rotate(uint64_t value, size_t bits) {
    return value >> bits | value << (64 - bits);
}

static uint64_t fold(uint64_t value) {
    return value ^ value >> 47;
}

static uint64_t mix(uint64_t u, uint64_t v) {
    const uint64_t factor = 0x9ddfea08eb382d69;
    return fold((v ^ fold((u ^ v) * factor)) * factor) * factor;
}

static uint64_t hash_up_to_16(const char *s, size_t len) {
    if (len > 8) return mix(word(s), rotate(word(s + len - 8) + len, len)) ^ word(s + len - 8);
    if (len >= 4) return mix(len + (half_word(s) << 3), half_word(s + len - 4));
    if (!len) return K2;
    const unsigned char *bytes = (const unsigned char *)s;
    uint64_t y = bytes[0] + ((uint64_t)bytes[len / 2] << 8), z = len + ((uint64_t)bytes[len - 1] << 2);
    return fold(y * K2 ^ z * K3) * K2;
}

static Hash128 hash_below_128(const char *s, size_t len, Hash128 seed) {
    uint64_t a = seed.low, b = seed.high, c, d;
    if (len <= 16) {
        a = fold(a * K1) * K1;
        c = b * K1 + hash_up_to_16(s, len);
        d = fold(a + (len >= 8 ? word(s) : c));
    } else {
        c = mix(word(s + len - 8) + K1, a);
        d = mix(b + len, c + word(s + len - 16));
        a += d;
        for (size_t at = 0; at + 16 < len; at += 16) {
            a = (a ^ fold(word(s + at) * K1) * K1) * K1;
            b ^= a;
            c = (c ^ fold(word(s + at + 8) * K1) * K1) * K1;
            d ^= c;
        }
    }
    a = mix(a, c);
    b = mix(d, b);
    return (Hash128){a ^ b, mix(b, a)};
}

static Hash128 absorb_32(const char *s, uint64_t a, uint64_t b) {
    a += word(s);
    uint64_t sum = a + word(s + 8) + word(s + 16);
    return (Hash128){sum + word(s + 24), rotate(b + a + word(s + 24), 21) + rotate(sum, 44) + a};
}

static Hash128 hash_seeded(const char *s, size_t len, Hash128 seed) {
    if (len < 128) return hash_below_128(s, len, seed);
    uint64_t x = seed.low, y = seed.high, z = len * K1;
    Hash128 v, w = {rotate(y + z, 35) * K1 + x, rotate(x + word(s + 88), 53) * K1};
    v.low = rotate(y ^ K1, 49) * K1 + word(s);
    v.high = rotate(v.low, 42) * K1 + word(s + 8);
    size_t tail = len % 128;
    for (const char *end = s + len - tail; s < end; s += 64) {
        uint64_t next_z = rotate(x + y + v.low + word(s + 16), 37) * K1 ^ w.high;
        y = rotate(y + v.high + word(s + 48), 42) * K1 ^ v.low;
        x = rotate(z ^ w.low, 33);
        z = next_z;
        v = absorb_32(s, v.high * K1, z + w.low);
        w = absorb_32(s + 32, x + w.high, y);
    }
    y += rotate(w.low, 37) * K0 + z;
    x += rotate(v.low + z, 49) * K0;
    for (size_t done = 0; done < tail; done += 32) {
        const char *chunk = s + tail - done - 32;
        y = rotate(y - x, 42) * K0 + v.high;
        w.low += word(chunk + 16);
        x = rotate(x, 49) * K0 + w.low;
        w.low += v.low;
        v = absorb_32(chunk, v.low, v.high);
    }
    x = mix(x, v.low);
    y = mix(y, w.low);
    return (Hash128){mix(x + v.high, w.high) + y, mix(x + w.high, y + v.high)};
}

Hash128 city_hash128(Str bytes) {
    const char *s = bytes.ptr;
    size_t len = bytes.len;
    if (len >= 16) return hash_seeded(s + 16, len - 16, (Hash128){word(s) ^ K3, word(s + 8)});
    if (len >= 8) return hash_seeded(s, 0, (Hash128){word(s) ^ len * K0, word(s + len - 8) ^ K1});
    return hash_seeded(s, len, (Hash128){K0, K1});
}
