#include <math.h>

#include "core/ascii.h"
#include "core/float_digits.h"
#include "core/number.h"
#include "core/text/text.h"

static size_t skip_digits(Scanner *s) {
    const char *start = s->at;
    while (is_digit(scan_peek(s))) s->at++;
    return (size_t)(s->at - start);
}

static bool scan_minus(Scanner *s) {
    return !scan_accept(s, '+') && scan_accept(s, '-');
}

static void append_wide(Column *column, Wide value, bool negative) {
    if (negative) wide_negate(&value);
    buf_append(&column->data, &value, type_width(column->type));
    column_end_row(column);
}

/* An integer that does not fit wraps around, and an empty field is zero, as in ClickHouse. */
static bool scan_integer(Scanner *s, Column *column) {
    const char *start = s->at;
    bool negative = scan_minus(s);
    if (s->at != start && (!is_digit(scan_peek(s)) || (negative && !type_holds_sign(column->type)))) {
        s->at = start;
        return scan_fail(s, CH_CANNOT_PARSE_NUMBER,
                         type_holds_sign(column->type) ? "a number" : "an unsigned number");
    }
    if (type_width(column->type) <= sizeof(uint64_t)) {
        uint64_t value = 0;
        while (is_digit(scan_peek(s))) value = value * 10 + (uint64_t)(*s->at++ - '0');
        column_append_integer(column, negative ? -value : value);
        return true;
    }
    Wide value = {0};
    while (is_digit(scan_peek(s))) wide_multiply_add(&value, 10, (uint64_t)(*s->at++ - '0'));
    append_wide(column, value, negative);
    return true;
}

static bool scan_magnitude(Scanner *s, bool is_single, double *value) {
    const char *start = s->at;
    size_t digits = skip_digits(s);
    if (scan_accept(s, '.')) digits += skip_digits(s);
    if (!digits) {
        s->at = start;
        *value = scan_accept_nocase(s, "nan") ? NAN : INFINITY;
        return s->at != start || scan_accept_nocase(s, "infinity") || scan_accept_nocase(s, "inf");
    }
    if (scan_accept(s, 'e') || scan_accept(s, 'E')) {
        scan_minus(s);
        if (!skip_digits(s)) return false;
    }
    size_t length = (size_t)(s->at - start);
    *value = is_single ? float32_from_digits(start, length) : float64_from_digits(start, length);
    return true;
}

static bool scan_float(Scanner *s, Column *column) {
    bool negative = scan_minus(s);
    double value;
    if (!scan_magnitude(s, column->type->kind == TYPE_FLOAT32, &value))
        return scan_fail(s, CH_CANNOT_PARSE_NUMBER, "a floating-point number");
    column_append_value(column, &(Value){.real = negative ? -value : value});
    return true;
}

static int64_t scan_exponent(Scanner *s) {
    if (!scan_accept(s, 'e') && !scan_accept(s, 'E')) return 0;
    bool negative = scan_minus(s);
    int64_t exponent = 0;
    for (; is_digit(scan_peek(s)); s->at++)
        if (exponent < INT32_MAX) exponent = exponent * 10 + (*s->at - '0');
    return negative ? -exponent : exponent;
}

/* Digits past the scale are dropped. CAST checks only against the most digits that the width holds. */
static bool scan_decimal(Scanner *s, Column *column) {
    static const int64_t width_digits[] = {[4] = 9, [8] = 18, [16] = 38, [32] = 76};
    const Type *type = column->type;
    const char *start = s->at;
    bool negative = scan_minus(s);
    const char *at = s->at;
    int64_t wanted = (int64_t)skip_digits(s) + type->scale;
    while (scan_accept(s, '.')) skip_digits(s); /* ClickHouse passes over further points */
    const char *end = s->at;
    if (end != at) wanted += scan_exponent(s);
    if (s->at != end && !is_digit(s->at[-1])) return scan_fail(s, CH_CANNOT_PARSE_NUMBER, "an exponent");
    for (; at < end && (*at == '0' || *at == '.'); at++) wanted -= *at == '0';
    if (at == end) wanted = 0;
    if (wanted > (s->context->is_cast ? width_digits[type_width(type)] : type->precision))
        return error_set(s->error, CH_ARGUMENT_OUT_OF_BOUND,
                         "Decimal value %.*s is too big for Decimal(%u, %u)", (int)(s->at - start), start,
                         type->precision, type->scale);
    Wide value = {0};
    for (; wanted > 0; wanted--) {
        while (at < end && *at == '.') at++;
        wide_multiply_add(&value, 10, at < end ? (uint64_t)(*at++ - '0') : 0);
    }
    append_wide(column, value, negative);
    return true;
}

bool scan_number(Scanner *s, Column *column) {
    if (type_is_float(column->type)) return scan_float(s, column);
    return column->type->kind == TYPE_DECIMAL ? scan_decimal(s, column) : scan_integer(s, column);
}
