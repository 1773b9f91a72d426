#include "daemon/backends/exact.h"

static void negate(Exact *number) {
    bool carry = true;
    for (size_t i = 0; i < EXACT_LIMBS; i++) {
        number->limbs[i] = ~number->limbs[i] + carry;
        carry = carry && !number->limbs[i];
    }
}

Exact exact_load(const void *bytes, size_t width, bool is_signed) {
    Exact number = {.is_negative = is_signed && ((const int8_t *)bytes)[width - 1] < 0};
    if (number.is_negative) memset(number.limbs, 0xff, sizeof number.limbs);
    memcpy(number.limbs, bytes, width);
    if (number.is_negative) negate(&number);
    return number;
}

bool exact_store(Exact number, void *bytes, size_t width, bool is_signed) {
    bool is_negative = number.is_negative && !exact_is_zero(&number);
    if (number.overflowed || (is_negative && !is_signed)) return false;
    if (is_negative) negate(&number);
    const uint8_t *stored = (const uint8_t *)number.limbs;
    uint8_t extension = is_negative ? 0xff : 0, difference = 0;
    for (size_t i = width; i < sizeof number.limbs; i++) difference |= stored[i] ^ extension;
    memcpy(bytes, stored, width);
    return !difference && (!is_signed || stored[width - 1] >> 7 == is_negative);
}

bool exact_parse(Str text, unsigned scale, Exact *number) {
    *number = (Exact){.is_negative = text.len && text.ptr[0] == '-'};
    bool in_fraction = false;
    for (size_t i = number->is_negative; i < text.len; i++) {
        char digit = text.ptr[i];
        if (digit == '.' && !in_fraction) {
            in_fraction = true;
        } else if (digit < '0' || digit > '9') {
            return false;
        } else if (in_fraction && !scale) {
            if (digit != '0') return false;
        } else {
            exact_multiply_add(number, 10, (uint64_t)(digit - '0'));
            scale -= in_fraction;
        }
    }
    exact_shift_decimal(number, scale);
    return text.len > number->is_negative;
}
