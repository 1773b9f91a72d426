/* Numbers to and from decimal digits. */
#pragma once

#include "core/type.h"

void write_uint64(Buf *out, uint64_t value);
void write_int64(Buf *out, int64_t value);
void write_int128(Buf *out, Int128 value);
/* The whole text must be digits after an optional sign. Fails if it is not, or if the number does not fit. */
MUST_CHECK bool int128_parse(Str text, Int128 *value);
Int128 power_of_ten(unsigned exponent); /* up to 38 */

/* The shortest text that reads back the same, in ClickHouse's notation: 1e21, 1e-7, nan, -inf. */
void write_float64(Buf *out, double value);
void write_float32(Buf *out, float value);

/* A 256-bit integer in two's complement, low word first. Arithmetic wraps. */
typedef struct {
    uint64_t words[4];
} Wide;

Wide wide_load(const void *bytes, size_t width, bool is_signed);
void wide_negate(Wide *wide);
void wide_multiply_add(Wide *wide, uint64_t factor, uint64_t addend);
void write_wide(Buf *out, Wide value, bool is_signed);

/* A point and `scale` digits, or as few of them as it takes. */
void write_fraction(Buf *out, uint64_t fraction, unsigned scale, bool trailing_zeros);
/* Writes `value` divided by ten to the power `scale`. */
void write_decimal(Buf *out, const void *value, size_t width, unsigned scale, bool trailing_zeros);
