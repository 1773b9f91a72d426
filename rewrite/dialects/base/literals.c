/* What the dialects' literals and stored types have in common. */
#include "rewrite/dialects/base/emit.h"
#include "rewrite/lower/lower.h"

void write_doubled(Buf *out, Str text, char quote, bool backslashes) {
    char *at = buf_reserve(out, 2 * text.len + 2);
    *at++ = quote;
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] == quote || (backslashes && text.ptr[i] == '\\')) *at++ = text.ptr[i];
        *at++ = text.ptr[i];
    }
    *at++ = quote;
    out->len = (size_t)(at - out->data);
}

void write_hex(Buf *out, Str bytes) {
    for (size_t i = 0; i < bytes.len; i++) buf_printf(out, "%02x", (unsigned char)bytes.ptr[i]);
}

void write_plain_value(Buf *out, const Type *scalar, Held held, const Value *value) {
    Type type = {.kind = scalar->kind, .precision = scalar->precision, .scale = scalar->scale};
    Value shown = *value;
    if (type_is_time(scalar)) type.zone = "UTC";
    if (type_is_time(scalar) && !held_is_integer(held) && scalar->scale > 6) {
        Int128 ratio = power_of_ten(scalar->scale - 6U);
        shown.integer = value->integer / ratio - (value->integer % ratio < 0);
        type.scale = 6;
    }
    bool is_number =
        held_is_integer(held) || held == HELD_BOOL || (held >= HELD_FLOAT32 && held <= HELD_DECIMAL);
    if (is_number && !type_is_float(scalar) && scalar->kind != TYPE_DECIMAL) {
        write_int128(out, shown.integer);
        return;
    }
    /* A Float32's shortest text is another number when it is read as a double. */
    if (scalar->kind == TYPE_FLOAT32 && held != HELD_FLOAT32) type.kind = TYPE_FLOAT64;
    value_write(out, &type, &shown, TEXT_RAW, &default_settings);
}

Str text_of_value(const Type *scalar, const Value *value) {
    if (type_is_enum(scalar)) {
        const EnumItem *item = enum_by_value(scalar, (int)value->integer);
        return item ? item->name : STR("");
    }
    Str bytes = value->bytes;
    while (scalar->kind == TYPE_FIXED_STRING && bytes.len && !bytes.ptr[bytes.len - 1]) bytes.len--;
    return bytes;
}

Held usually_stored_as(const Type *scalar) {
    switch (scalar->kind) {
    case TYPE_BOOL: return HELD_BOOL;
    case TYPE_INT8:
    case TYPE_UINT8:
    case TYPE_INT16: return HELD_INT16;
    case TYPE_UINT16:
    case TYPE_INT32: return HELD_INT32;
    case TYPE_UINT32:
    case TYPE_INT64:
    case TYPE_INTERVAL:
    case TYPE_IPV4: return HELD_INT64;
    case TYPE_UINT64:
    case TYPE_INT128: return HELD_WIDE;
    case TYPE_FLOAT32: return HELD_FLOAT32;
    case TYPE_FLOAT64: return HELD_FLOAT64;
    case TYPE_DECIMAL: return scalar->precision <= 38 ? HELD_DECIMAL : HELD_NONE;
    case TYPE_NOTHING:
    case TYPE_UNKNOWN:
    case TYPE_STRING:
    case TYPE_FIXED_STRING:
    case TYPE_ENUM8:
    case TYPE_ENUM16:
    case TYPE_UUID:
    case TYPE_IPV6: return HELD_TEXT;
    case TYPE_DATE:
    case TYPE_DATE32: return HELD_DATE;
    case TYPE_DATETIME: return HELD_TIMESTAMP;
    case TYPE_DATETIME64: return scalar->scale > 6 ? HELD_INT64 : HELD_TIMESTAMP;
    case TYPE_UINT128:
    case TYPE_UINT256:
    case TYPE_INT256:
    case TYPE_ARRAY:
    case TYPE_TUPLE:
    case TYPE_MAP:
    case TYPE_AGGREGATE_STATE: break;
    }
    return HELD_NONE;
}
