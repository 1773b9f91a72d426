/* Facts of Postgres's binary format, which results and COPY share. */
#pragma once

#include <endian.h>

#include "core/buffer.h"

/* From pg_type. */
enum {
    OID_BOOL = 16,
    OID_BYTEA = 17,
    OID_CHAR = 18,
    OID_NAME = 19,
    OID_INT8 = 20,
    OID_INT2 = 21,
    OID_INT4 = 23,
    OID_TEXT = 25,
    OID_OID = 26,
    OID_JSON = 114,
    OID_FLOAT4 = 700,
    OID_FLOAT8 = 701,
    OID_INET = 869,
    OID_BPCHAR = 1042,
    OID_VARCHAR = 1043,
    OID_DATE = 1082,
    OID_TIMESTAMP = 1114,
    OID_TIMESTAMPTZ = 1184,
    OID_NUMERIC = 1700,
    OID_UUID = 2950,
};

/* Dates and times count from 2000-01-01. */
enum { EPOCH_DAYS = 10957 };
#define EPOCH_MICROS INT64_C(946684800000000)

/* A numeric is four 16-bit words (digit count, weight, sign, scale), and then its digits in base 10000. */
enum { NUMERIC_HEADER = 8, NUMERIC_BASE = 10000, NUMERIC_BASE_DIGITS = 4 };
enum {
    NUMERIC_NEGATIVE = 0x4000,
    NUMERIC_NAN = 0xc000,
    NUMERIC_INFINITY = 0xd000,
    NUMERIC_MINUS_INFINITY = 0xf000
};

/* An inet is four bytes (family, prefix bits, whether it is a cidr, length), and then the address. */
enum { INET_HEADER = 4, INET_FAMILY_V4 = 2, INET_FAMILY_V6 = 3 };

/* An array is three 32-bit words (dimensions, has NULLs, element type), two more for each dimension (length,
 * lower bound), and then each element after its length, which is -1 for NULL. */
enum { ARRAY_HEADER = 12, ARRAY_DIMENSION = 8 };

static inline int16_t get16(const char *bytes) {
    uint16_t value;
    memcpy(&value, bytes, sizeof value);
    return (int16_t)be16toh(value);
}

static inline int32_t get32(const char *bytes) {
    uint32_t value;
    memcpy(&value, bytes, sizeof value);
    return (int32_t)be32toh(value);
}

static inline int64_t get64(const char *bytes) {
    uint64_t value;
    memcpy(&value, bytes, sizeof value);
    return (int64_t)be64toh(value);
}

static inline void put16(Buf *out, int64_t value) {
    buf_append(out, &(uint16_t){htobe16((uint16_t)value)}, sizeof(uint16_t));
}

static inline void put32(Buf *out, int64_t value) {
    buf_append(out, &(uint32_t){htobe32((uint32_t)value)}, sizeof(uint32_t));
}

static inline void put64(Buf *out, int64_t value) {
    buf_append(out, &(uint64_t){htobe64((uint64_t)value)}, sizeof(uint64_t));
}
