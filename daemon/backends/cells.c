#include "daemon/backends/cells.h"

#include <arpa/inet.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "core/calendar.h"
#include "core/number.h"

enum { MICROS_SCALE = 6, IPV4_BYTES = 4, SCALAR_TEXT_MAX = 400 };

static const int64_t powers_of_ten[] = {1, 10, 100, 1000, 10000, 100000, 1000000};
static const char ipv4_mapped_prefix[UUID_BYTES - IPV4_BYTES] = {[10] = '\xff', [11] = '\xff'};

const Integral integrals[TYPE_UNKNOWN + 1] = {
    [TYPE_BOOL] = {1, false, 0, 1},
    [TYPE_UINT8] = {1, false, 0, UINT8_MAX},
    [TYPE_UINT16] = {2, false, 0, UINT16_MAX},
    [TYPE_UINT32] = {4, false, 0, UINT32_MAX},
    [TYPE_UINT64] = {8, false, 0, INT64_MAX},
    [TYPE_UINT128] = {16},
    [TYPE_UINT256] = {32},
    [TYPE_INT8] = {1, true, INT8_MIN, INT8_MAX},
    [TYPE_INT16] = {2, true, INT16_MIN, INT16_MAX},
    [TYPE_INT32] = {4, true, INT32_MIN, INT32_MAX},
    [TYPE_INT64] = {8, true, INT64_MIN, INT64_MAX},
    [TYPE_INT128] = {16, true},
    [TYPE_INT256] = {32, true},
    [TYPE_DECIMAL] = {0, true},
    [TYPE_DATE] = {2, false, 0, UINT16_MAX},
    [TYPE_DATE32] = {4, true, INT32_MIN, INT32_MAX},
    [TYPE_DATETIME] = {4, false, 0, UINT32_MAX},
    [TYPE_DATETIME64] = {8, true, INT64_MIN, INT64_MAX},
    [TYPE_INTERVAL] = {8, true, INT64_MIN, INT64_MAX},
    [TYPE_ENUM8] = {1, true},
    [TYPE_ENUM16] = {2, true},
    [TYPE_IPV4] = {4, false, 0, UINT32_MAX},
};

bool cell_is_integral(const Type *type) {
    return integrals[type->kind].width || type->kind == TYPE_DECIMAL;
}

/* ---- Into a column ---- */

static inline bool append_raw(Column *column, const void *bytes, size_t size) {
    memcpy(buf_reserve(&column->data, size), bytes, size);
    return keep_cell(column, size);
}

bool append_null(Column *column) {
    if (!column->type->nullable) return false;
    column_append_default(column);
    return true;
}

bool append_other_integer(Column *column, int64_t value) {
    const Type *type = column->type;
    if (type_is_float(type)) return append_real(column, (double)value);
    if (type_is_enum(type))
        return value == (int16_t)value && enum_by_value(type, (int)value) &&
               append_raw(column, &value, type_width(type));
    Exact wide = exact_load(&value, sizeof value, true);
    exact_shift_decimal(&wide, decimal_scale(type));
    return append_scaled(column, wide);
}

bool append_scaled(Column *column, Exact value) {
    const Type *type = column->type;
    int64_t small;
    if (type->kind == TYPE_BOOL || type_is_enum(type))
        return exact_store(value, &small, sizeof small, true) && append_integer(column, small);
    if (!cell_is_integral(type)) return false;
    size_t width = type_width(type);
    bool is_signed = integrals[type->kind].is_signed;
    /* Most numbers are small enough to need no arithmetic on limbs. */
    if (width <= sizeof small && exact_is_within(&value, UINT64_MAX >> (64 - 8 * width + is_signed)) &&
        (is_signed || !value.is_negative)) {
        uint64_t bits = value.is_negative ? -value.limbs[0] : value.limbs[0];
        memcpy(buf_reserve(&column->data, sizeof bits), &bits, sizeof bits);
        return keep_cell(column, width);
    }
    return exact_store(value, buf_reserve(&column->data, width), width, is_signed) &&
           keep_cell(column, width);
}

bool append_real(Column *column, double value) {
    float narrow = (float)value;
    if (column->type->kind == TYPE_FLOAT64) return append_raw(column, &value, sizeof value);
    if (column->type->kind == TYPE_FLOAT32) return append_raw(column, &narrow, sizeof narrow);
    /* Past 2^53 a float no longer says which integer was meant. */
    return fabs(value) <= 0x1p53 && value == trunc(value) && append_integer(column, (int64_t)value);
}

static bool append_address(Column *column, Str bytes) {
    char full[UUID_BYTES];
    if (bytes.len != IPV4_BYTES && bytes.len != sizeof full) return false;
    memcpy(full, ipv4_mapped_prefix, sizeof ipv4_mapped_prefix);
    memcpy(full + sizeof full - bytes.len, bytes.ptr, bytes.len);
    if (column->type->kind == TYPE_IPV6) return append_raw(column, full, sizeof full);
    uint32_t number;
    memcpy(&number, full + sizeof ipv4_mapped_prefix, sizeof number);
    return memcmp(full, ipv4_mapped_prefix, sizeof ipv4_mapped_prefix) == 0 &&
           append_integer(column, ntohl(number));
}

bool append_bytes(Column *column, Str bytes) {
    const Type *type = column->type;
    if (type->kind == TYPE_STRING) return append_string(column, bytes);
    if (type->kind == TYPE_FIXED_STRING && bytes.len <= type->length) {
        memcpy(memset(buf_reserve(&column->data, type->length), 0, type->length), bytes.ptr, bytes.len);
        return keep_cell(column, type->length);
    }
    if (type->kind == TYPE_UUID && bytes.len == UUID_BYTES) {
        uuid_swap(buf_reserve(&column->data, UUID_BYTES), bytes.ptr);
        return keep_cell(column, UUID_BYTES);
    }
    return (type->kind == TYPE_IPV4 || type->kind == TYPE_IPV6) && append_address(column, bytes);
}

bool append_days(Column *column, int64_t days) {
    /* The ends of the range are how Postgres says infinity. */
    return type_is_date(column->type) && llabs(days) < INT32_MAX / 2 && append_integer(column, days);
}

bool append_micros(Column *column, int64_t micros) {
    const Type *type = column->type;
    const int64_t day = (int64_t)SECONDS_PER_DAY * MICROS_PER_SECOND;
    if (type_is_date(type)) return micros % day == 0 && append_days(column, micros / day);
    if (type->kind == TYPE_DATETIME)
        return micros % MICROS_PER_SECOND == 0 && append_integer(column, micros / MICROS_PER_SECOND);
    if (type->kind != TYPE_DATETIME64) return false;
    unsigned scale = type->scale;
    int64_t ticks;
    if (scale > MICROS_SCALE)
        return !__builtin_mul_overflow(micros, powers_of_ten[scale - MICROS_SCALE], &ticks) &&
               append_integer(column, ticks);
    int64_t tick = powers_of_ten[MICROS_SCALE - scale];
    return micros % tick == 0 && append_integer(column, micros / tick);
}

/* 2024-02-29, optionally with 23:59:59, a fraction, and the offset +00. */
static bool append_iso_time(Column *column, const char *text) {
    struct tm civil = {0};
    const char *rest = strptime(text, "%Y-%m-%d", &civil);
    if (rest && *rest) rest = strptime(rest, " %H:%M:%S", &civil);
    if (!rest) return false;
    size_t fraction_length = strspn(rest, ".0123456789");
    Exact fraction = {0};
    if (fraction_length && !exact_parse((Str){rest, fraction_length}, MICROS_SCALE, &fraction)) return false;
    rest += fraction_length;
    return (!*rest || strcmp(rest, "+00") == 0) &&
           append_micros(column, timegm(&civil) * MICROS_PER_SECOND + (int64_t)fraction.limbs[0]);
}

static bool append_uuid_text(Column *column, const char *text) {
    char bytes[UUID_BYTES];
    for (size_t i = 0; i < sizeof bytes; i++, text += 2) {
        text += *text == '-';
        if (strspn(text, "0123456789abcdefABCDEF") < 2) return false;
        bytes[i] = (char)strtol((char[]){text[0], text[1], 0}, NULL, 16);
    }
    return !*text && append_bytes(column, (Str){bytes, sizeof bytes});
}

static bool append_float_text(Column *column, const char *text) {
    char *end;
    double value = column->type->kind == TYPE_FLOAT32 ? strtof(text, &end) : strtod(text, &end);
    return end != text && !*end && append_real(column, value);
}

bool append_text(Column *column, Str text) {
    const Type *type = column->type;
    if (type_is_string(type)) return append_bytes(column, text);
    const EnumItem *item = type_is_enum(type) ? enum_by_name(type, text) : NULL;
    if (item) return append_integer(column, item->value);

    char copy[SCALAR_TEXT_MAX], address[UUID_BYTES];
    if (!text.len || text.len >= sizeof copy) return false;
    *(char *)mempcpy(copy, text.ptr, text.len) = '\0';
    if (type_is_float(type)) return append_float_text(column, copy);
    if (type->kind == TYPE_UUID) return append_uuid_text(column, copy);
    if ((type_is_date(type) || type_is_time(type)) && strchr(copy + 1, '-'))
        return append_iso_time(column, copy);
    if (type->kind == TYPE_IPV4 || type->kind == TYPE_IPV6) {
        if (inet_pton(AF_INET, copy, address) == 1) return append_address(column, (Str){address, IPV4_BYTES});
        if (inet_pton(AF_INET6, copy, address) == 1)
            return append_address(column, (Str){address, UUID_BYTES});
    }
    Exact number;
    return exact_parse(text, decimal_scale(type), &number) && append_scaled(column, number);
}

/* ---- Out of a column ---- */

Exact cell_scaled(const Column *column, size_t row) {
    size_t width = type_width(column->type);
    return exact_load(column->data.data + row * width, width, integrals[column->type->kind].is_signed);
}

bool cell_integer(const Column *column, size_t row, int64_t *value) {
    size_t width = integrals[column->type->kind].width;
    if (!width || width > sizeof *value)
        return cell_is_integral(column->type) && !decimal_scale(column->type) &&
               exact_store(cell_scaled(column, row), value, sizeof *value, true);
    *value = column_integer(column, row);
    return column->type->kind != TYPE_UINT64 || *value >= 0;
}

bool cell_real(const Column *column, size_t row, double *value) {
    if (!type_is_float(column->type)) return false;
    const char *data = column->data.data;
    *value = column->type->kind == TYPE_FLOAT32 ? ((const float *)data)[row] : ((const double *)data)[row];
    return true;
}

bool cell_micros(const Column *column, size_t row, int64_t *micros) {
    const Type *type = column->type;
    int64_t ticks;
    if ((!type_is_time(type) && !type_is_date(type)) || !cell_integer(column, row, &ticks)) return false;
    if (type_is_date(type)) ticks *= SECONDS_PER_DAY;
    unsigned scale = type->kind == TYPE_DATETIME64 ? type->scale : 0;
    if (scale <= MICROS_SCALE)
        return !__builtin_mul_overflow(ticks, powers_of_ten[MICROS_SCALE - scale], micros);
    *micros = ticks / powers_of_ten[scale - MICROS_SCALE];
    return ticks % powers_of_ten[scale - MICROS_SCALE] == 0;
}

bool cell_bytes(const Column *column, size_t row, char spare[UUID_BYTES], Str *bytes) {
    const Type *type = column->type;
    const char *data = buf_view(&column->data).ptr;
    int64_t number = 0;
    if (type->kind == TYPE_STRING) {
        *bytes = column_bytes(column, row);
    } else if (type->kind == TYPE_FIXED_STRING) {
        *bytes = (Str){data + row * type->length, type->length};
        while (bytes->len && !bytes->ptr[bytes->len - 1]) bytes->len--;
    } else if (type->kind == TYPE_UUID) {
        uuid_swap(spare, data + row * UUID_BYTES);
        *bytes = (Str){spare, UUID_BYTES};
    } else if (type->kind == TYPE_IPV6) {
        *bytes = (Str){data + row * UUID_BYTES, UUID_BYTES};
    } else if (type->kind == TYPE_IPV4) {
        uint32_t address = htonl(((const uint32_t *)data)[row]);
        *bytes = (Str){memcpy(spare, &address, sizeof address), sizeof address};
    } else {
        const EnumItem *item = type_is_enum(type) && cell_integer(column, row, &number)
                                   ? enum_by_value(type, (int)number)
                                   : NULL;
        if (!item) return false;
        *bytes = item->name;
    }
    return true;
}

void write_cell_number(Buf *out, const Column *column, size_t row) {
    const Type *type = column->type;
    Str bytes = column_bytes(column, row);
    if (type->kind == TYPE_DECIMAL)
        write_decimal(out, bytes.ptr, bytes.len, type->scale, true);
    else
        write_wide(out, wide_load(bytes.ptr, bytes.len, cell_scaled(column, row).is_negative),
                   !type_is_unsigned(type));
}

bool write_iso_time(Buf *out, int64_t micros, Held held) {
    const int64_t day = (int64_t)SECONDS_PER_DAY * MICROS_PER_SECOND;
    int64_t within = (micros % day + day) % day, seconds = within / MICROS_PER_SECOND;
    CivilDate date = civil_from_days(micros / day - (micros % day < 0));
    if (date.year < 1 || date.year > 9999) return false;
    buf_printf(out, "%04d-%02d-%02d", date.year, date.month, date.day);
    if (held == HELD_DATE) return !within;
    buf_printf(out, " %02ld:%02ld:%02ld", seconds / 3600, seconds / 60 % 60, seconds % 60);
    if (within % MICROS_PER_SECOND) {
        buf_printf(out, ".%06ld", within % MICROS_PER_SECOND);
        while (out->data[out->len - 1] == '0') out->len--;
    }
    if (held == HELD_TIMESTAMPTZ) buf_text(out, "+00");
    return true;
}
