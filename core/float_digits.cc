#include "core/float_digits.h"

#include <double-conversion/double-conversion.h>

using namespace double_conversion;

static DoubleToStringConverter writer() {
    return {0, "inf", "nan", 'e', -6, 21, 0, 0};
}

static StringToDoubleConverter reader() {
    return {StringToDoubleConverter::ALLOW_TRAILING_JUNK, 0, 0, nullptr, nullptr};
}

size_t float64_digits(char *text, double value) {
    StringBuilder builder(text, FLOAT_DIGITS_MAX);
    writer().ToShortest(value, &builder);
    return static_cast<size_t>(builder.position());
}

size_t float32_digits(char *text, float value) {
    StringBuilder builder(text, FLOAT_DIGITS_MAX);
    writer().ToShortestSingle(value, &builder);
    return static_cast<size_t>(builder.position());
}

double float64_from_digits(const char *text, size_t length) {
    int used;
    return reader().StringToDouble(text, static_cast<int>(length), &used);
}

float float32_from_digits(const char *text, size_t length) {
    int used;
    return reader().StringToFloat(text, static_cast<int>(length), &used);
}
