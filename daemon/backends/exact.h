/* Integers of up to 256 bits, as a sign and a magnitude: what lies between a backend's decimal numbers
 * and ClickHouse's Decimals and wide integers. Unlike core's Wide, they never wrap. */
#pragma once

#include "core/type.h"

enum { EXACT_LIMBS = 4 };

typedef struct {
    uint64_t limbs[EXACT_LIMBS]; /* the lowest first */
    bool is_negative, overflowed;
} Exact;

/* From and to two's complement, little-endian. Storing fails if the number does not fit. */
Exact exact_load(const void *bytes, size_t width, bool is_signed);
MUST_CHECK bool exact_store(Exact number, void *bytes, size_t width, bool is_signed);

/* The number times 10^scale, if that is whole. The text is digits with an optional sign and point. */
MUST_CHECK bool exact_parse(Str text, unsigned scale, Exact *number);

static inline bool exact_is_zero(const Exact *number) {
    return !(number->limbs[0] | number->limbs[1] | number->limbs[2] | number->limbs[3]);
}

static inline bool exact_is_within(const Exact *number, uint64_t magnitude) {
    return !(number->limbs[1] | number->limbs[2] | number->limbs[3] | number->overflowed) &&
           number->limbs[0] <= magnitude;
}

static inline void exact_multiply_add(Exact *number, uint64_t factor, uint64_t addend) {
    UInt128 carry = addend;
    for (size_t i = 0; i < EXACT_LIMBS; i++) {
        carry += (UInt128)number->limbs[i] * factor;
        number->limbs[i] = (uint64_t)carry;
        carry >>= 64;
    }
    number->overflowed |= carry != 0;
}

static inline void exact_shift_decimal(Exact *number, unsigned digits) {
    for (; digits && !number->overflowed; digits--) exact_multiply_add(number, 10, 0);
}

/* Returns the remainder. */
static inline uint64_t exact_divide(Exact *number, uint64_t divisor) {
    uint64_t remainder = 0;
    for (size_t i = EXACT_LIMBS; i--;) {
        uint64_t limb = number->limbs[i];
        number->limbs[i] =
            remainder ? (uint64_t)(((UInt128)remainder << 64 | limb) / divisor) : limb / divisor;
        remainder = limb - number->limbs[i] * divisor;
    }
    return remainder;
}
