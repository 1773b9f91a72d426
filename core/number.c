#include "core/number.h"

#include <math.h>

#include "core/ascii.h"
#include "core/float_digits.h"

enum { UINT64_DIGITS_MAX = 20, WORD_DIGITS = 19 };

static const char digit_pairs[] = "00010203040506070809101112131415161718192021222324"
                                  "25262728293031323334353637383940414243444546474849"
                                  "50515253545556575859606162636465666768697071727374"
                                  "75767778798081828384858687888990919293949596979899";

/* Writes the digits so that they end at `end`, and returns their start. */
static char *digits_before(char *end, uint64_t value) {
    for (; value >= 100; value /= 100) memcpy(end -= 2, digit_pairs + value % 100 * 2, 2);
    if (value >= 10) return memcpy(end - 2, digit_pairs + value * 2, 2);
    *--end = (char)('0' + value);
    return end;
}

void write_uint64(Buf *out, uint64_t value) {
    /* Twice the room, so that a copy of a fixed size, which needs no call, stays inside it. */
    char room[2 * UINT64_DIGITS_MAX], *end = room + UINT64_DIGITS_MAX, *start = digits_before(end, value);
    memcpy(buf_reserve(out, UINT64_DIGITS_MAX), start, UINT64_DIGITS_MAX);
    out->len += (size_t)(end - start);
}

void write_int64(Buf *out, int64_t value) {
    if (value < 0) buf_byte(out, '-');
    write_uint64(out, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

void write_int128(Buf *out, Int128 value) {
    write_wide(out, wide_load(&value, sizeof value, true), true);
}

bool int128_parse(Str text, Int128 *value) {
    bool negative = text.len && text.ptr[0] == '-';
    size_t i = negative || (text.len && text.ptr[0] == '+');
    if (i == text.len) return false;
    Int128 sum = 0;
    for (; i < text.len; i++) {
        int digit = text.ptr[i] - '0';
        if (!is_digit(text.ptr[i]) || __builtin_mul_overflow(sum, 10, &sum) ||
            __builtin_add_overflow(sum, negative ? -digit : digit, &sum))
            return false;
    }
    *value = sum;
    return true;
}

Int128 power_of_ten(unsigned exponent) {
    Int128 power = 1;
    while (exponent--) power *= 10;
    return power;
}

void write_fraction(Buf *out, uint64_t fraction, unsigned scale, bool trailing_zeros) {
    char *text = buf_reserve(out, scale + 1), *end = text + scale + 1;
    *text = '.';
    for (char *at = end; --at > text; fraction /= 10) *at = (char)('0' + fraction % 10);
    while (!trailing_zeros && end[-1] == '0') end--;
    if (end > text + 1) out->len += (size_t)(end - text);
}

static inline void write_small_decimal(Buf *out, int64_t value, unsigned scale, bool trailing_zeros) {
    uint64_t magnitude = value < 0 ? -(uint64_t)value : (uint64_t)value, unit = (uint64_t)power_of_ten(scale);
    if (value < 0) buf_byte(out, '-');
    write_uint64(out, magnitude / unit);
    write_fraction(out, magnitude % unit, scale, trailing_zeros);
}

/* Most floats in tables are whole, or are prices and the like. If a number of hundredths gives the float back
 * and has fewer digits than the float tells apart, it is the shortest text, and no search is needed. */
static bool write_hundredths(Buf *out, double value, bool is_single) {
    double scaled = fabs(value) * 100;
    if (!(scaled >= 1 && scaled < (is_single ? 1e6 : 1e15))) return false;
    int64_t hundredths = (int64_t)(scaled + 0.5); // NOLINT(bugprone-incorrect-roundings): checked below
    if ((is_single ? (double)((float)hundredths / 100) : (double)hundredths / 100) != fabs(value))
        return false;
    write_small_decimal(out, value < 0 ? -hundredths : hundredths, 2, false);
    return true;
}

void write_float64(Buf *out, double value) {
    if (!write_hundredths(out, value, false))
        out->len += float64_digits(buf_reserve(out, FLOAT_DIGITS_MAX), value);
}

void write_float32(Buf *out, float value) {
    if (!write_hundredths(out, value, true))
        out->len += float32_digits(buf_reserve(out, FLOAT_DIGITS_MAX), value);
}

Wide wide_load(const void *bytes, size_t width, bool is_signed) {
    Wide wide;
    memset(&wide, is_signed && ((const signed char *)bytes)[width - 1] < 0 ? 0xFF : 0, sizeof wide);
    memcpy(&wide, bytes, width);
    return wide;
}

void wide_multiply_add(Wide *wide, uint64_t factor, uint64_t addend) {
    UInt128 carry = addend;
    for (size_t i = 0; i < COUNT_OF(wide->words); i++) {
        carry += (UInt128)wide->words[i] * factor;
        wide->words[i] = (uint64_t)carry;
        carry >>= 64;
    }
}

void wide_negate(Wide *wide) {
    for (size_t i = 0; i < COUNT_OF(wide->words); i++) wide->words[i] = ~wide->words[i];
    wide_multiply_add(wide, 1, 1);
}

static uint64_t wide_divide(Wide *wide, uint64_t divisor) {
    UInt128 rest = 0;
    for (size_t i = COUNT_OF(wide->words); i--;) {
        rest = rest << 64 | wide->words[i];
        wide->words[i] = (uint64_t)(rest / divisor);
        rest %= divisor;
    }
    return (uint64_t)rest;
}

static char *wide_digits_before(char *end, Wide value) {
    while (value.words[1] | value.words[2] | value.words[3]) {
        char *start = digits_before(end, wide_divide(&value, 10000000000000000000u));
        end -= WORD_DIGITS;
        memset(end, '0', (size_t)(start - end));
    }
    return digits_before(end, value.words[0]);
}

static void write_scaled(Buf *out, Wide value, bool is_signed, unsigned scale, bool trailing_zeros) {
    if (is_signed && (int64_t)value.words[3] < 0) {
        buf_byte(out, '-');
        wide_negate(&value);
    }
    char room[80], *end = room + sizeof room, *start = wide_digits_before(end, value), *point = end - scale;
    while (start >= point) *--start = '0';
    buf_append(out, start, (size_t)(point - start));
    while (!trailing_zeros && end > point && end[-1] == '0') end--;
    if (end == point) return;
    point[-1] = '.';
    buf_append(out, point - 1, (size_t)(end - point) + 1);
}

void write_wide(Buf *out, Wide value, bool is_signed) {
    write_scaled(out, value, is_signed, 0, false);
}

void write_decimal(Buf *out, const void *value, size_t width, unsigned scale, bool trailing_zeros) {
    if (width <= sizeof(int64_t)) {
        int32_t narrow;
        int64_t number;
        memcpy(&narrow, value, sizeof narrow);
        if (width == sizeof number)
            memcpy(&number, value, sizeof number);
        else
            number = narrow;
        write_small_decimal(out, number, scale, trailing_zeros);
        return;
    }
    write_scaled(out, wide_load(value, width, true), true, scale, trailing_zeros);
}
