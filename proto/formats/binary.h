/* The numbers and strings of ClickHouse's binary formats and of its native protocol. */
#pragma once

#include <stdint.h>

#include "core/buffer.h"

/* Seven bits a byte, low bits first. */
static inline void put_varint(Buf *out, uint64_t value) {
    for (; value >= 0x80; value >>= 7) buf_byte(out, (char)(value | 0x80));
    buf_byte(out, (char)value);
}

static inline void put_string(Buf *out, Str text) {
    put_varint(out, text.len);
    buf_str(out, text);
}

static inline void put_uint64(Buf *out, uint64_t value) {
    buf_append(out, &value, sizeof value);
}

/* Each takes a value from the front of `input`. If the input is too short, it takes nothing and fails. */

static inline bool take_bytes(Str *input, uint64_t count, Str *bytes) {
    if (input->len < count) return false;
    *bytes = (Str){input->ptr, count};
    *input = (Str){input->ptr + count, input->len - count};
    return true;
}

static inline bool take_fixed(Str *input, void *value, size_t size) {
    Str bytes;
    if (!take_bytes(input, size, &bytes)) return false;
    memcpy(value, bytes.ptr, size);
    return true;
}

static inline bool take_varint(Str *input, uint64_t *value) {
    enum { LAST_BYTE = 9 };
    *value = 0;
    for (size_t i = 0; i < input->len; i++) {
        *value |= (uint64_t)(input->ptr[i] & 0x7F) << 7 * i;
        Str taken;
        if (!(input->ptr[i] & 0x80) || i == LAST_BYTE) return take_bytes(input, i + 1, &taken);
    }
    return false;
}

static inline bool take_string(Str *input, Str *text) {
    Str rest = *input;
    uint64_t length;
    if (!take_varint(&rest, &length) || !take_bytes(&rest, length, text)) return false;
    *input = rest;
    return true;
}

/* Skips fields by their letters: s for a string, v for a varint, and a digit for that many bytes. On failure
 * it may have taken some. */
static inline bool skip_fields(Str *input, const char *fields) {
    Str text;
    uint64_t number;
    for (; *fields; fields++)
        if (!(*fields == 's'   ? take_string(input, &text)
              : *fields == 'v' ? take_varint(input, &number)
                               : take_bytes(input, (uint64_t)(*fields - '0'), &text)))
            return false;
    return true;
}
