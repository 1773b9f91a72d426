/* The C face of double-conversion. */
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { FLOAT_DIGITS_MAX = 40 };

/* Each writes the shortest text into FLOAT_DIGITS_MAX bytes, and returns its length. */
size_t float64_digits(char *text, double value);
size_t float32_digits(char *text, float value);

/* The nearest float to a well-formed decimal number without a sign, whatever the process's locale. */
double float64_from_digits(const char *text, size_t length);
float float32_from_digits(const char *text, size_t length);

#ifdef __cplusplus
}
#endif
