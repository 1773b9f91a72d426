#include "core/utf8.h"

size_t utf8_decode(Str text, uint32_t *code_point) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    if (!text.len) return 0;
    const unsigned char *bytes = (const unsigned char *)text.ptr;
    *code_point = bytes[0];
    if (bytes[0] < 0x80) return 1;
    size_t length = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4 || text.len < length) return 0;
    uint32_t value = bytes[0] & (0x7Fu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return 0;
        value = value << 6 | (bytes[i] & 0x3Fu);
    }
    if (value < smallest[length] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF)) return 0;
    *code_point = value;
    return length;
}

void utf8_encode(Buf *out, uint32_t code_point) {
    static const unsigned leads[] = {0, 0xC0, 0xE0, 0xF0};
    unsigned extra = code_point < 0x80 ? 0 : code_point < 0x800 ? 1 : code_point < 0x10000 ? 2 : 3;
    buf_byte(out, (char)(leads[extra] | code_point >> 6 * extra));
    while (extra--) buf_byte(out, (char)(0x80 | (code_point >> 6 * extra & 0x3F)));
}

bool utf8_is_valid(Str text) {
    for (size_t i = 0; i < text.len;) {
        uint64_t word;
        if (text.len - i >= sizeof word) {
            memcpy(&word, text.ptr + i, sizeof word);
            if (!(word & 0x8080808080808080)) {
                i += sizeof word;
                continue;
            }
        }
        uint32_t code_point;
        size_t length = utf8_decode((Str){text.ptr + i, text.len - i}, &code_point);
        if (!length) return false;
        i += length;
    }
    return true;
}
