/* Bytes and numbers as hexadecimal, binary and Base64, and text for XML. */
#include <ctype.h>

#include "rewrite/functions/text.h"

static Expr *fold_hex(Compiler *c, const Call *call) {
    Buf text = {0};
    for (size_t i = 0; i < bytes_of(call, 0).len; i++)
        buf_printf(&text, "%02X", (unsigned char)bytes_of(call, 0).ptr[i]);
    return constant_from_buf(c, &text);
}

/* ClickHouse takes any other character for the digit -1. */
static int digit_value(char digit) {
    return !isxdigit((unsigned char)digit) ? -1 : digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10;
}

static Expr *fold_unhex(Compiler *c, const Call *call) {
    Str digits = bytes_of(call, 0);
    Buf bytes = {0};
    if (digits.len % 2) buf_byte(&bytes, (char)digit_value(digits.ptr[0]));
    for (size_t i = digits.len % 2; i < digits.len; i += 2)
        buf_byte(&bytes, (char)(digit_value(digits.ptr[i]) * 16 + digit_value(digits.ptr[i + 1])));
    return constant_from_buf(c, &bytes);
}

Expr *integer_bytes(Compiler *c, Expr *integer, size_t width) {
    integer = wrapped(c, integer, type_integer(false, width));
    if (!is_constant(integer))
        return DEFINE(c, "reverse(unhex(leftPadUTF8(__hexNumber($0), $1 * 2, '0')))", integer,
                      constant_integer(c, width));
    return constant_string(c, (Str){arena_copy(c->arena, &integer->value.integer, width), width});
}

static Expr *lower_hex(Compiler *c, const Call *call) {
    Expr *value = call->args[0];
    const Type *type = value->type;
    if (type_is_string(type) || type->kind == TYPE_UNKNOWN) return CALL(c, "__hex", value);
    if (type->kind == TYPE_UUID) return DEFINE(c, "upper(replaceAll(toString($0), '-', ''))", value);
    if (type->kind == TYPE_IPV6) return DEFINE(c, "__hex(IPv6StringToNum(toString($0)))", value);
    if (type_is_float(type)) return CALL(c, "__hex", CALL(c, "__floatBytes", value));
    size_t width = type_width(type);
    if (width > 8)
        return refuse(c, "Function %s is not supported for %s", c->function, name_of_type(c, type));
    if (type->kind == TYPE_DECIMAL) return CALL(c, "__hex", integer_bytes(c, number_of(c, value), width));
    return DEFINE(c, "if(modulo(length(__hexNumber($0) AS digits), 2) = 1, concat('0', digits), digits)",
                  wrapped(c, number_of(c, value), type_integer(false, width)));
}

static Expr *fold_hex_of_any(Compiler *c, const Call *call) {
    return type_is_string(call->args[0]->type) ? fold_hex(c, call) : NULL;
}

static Expr *fold_float_bytes(Compiler *c, const Call *call) {
    double wide = call->args[0]->value.real;
    float narrow = (float)wide;
    size_t width = type_width(call->args[0]->type);
    return constant_string(
        c, (Str){arena_copy(c->arena, width == sizeof wide ? (void *)&wide : &narrow, width), width});
}

/* 0 and 1 become letters first, because every replacement writes them. */
static Expr *lower_bin(Compiler *c, const Call *call) {
    Expr *bits = DEFINE(c, "__translate(hex($0), '01', 'oi')", call->args[0]);
    for (unsigned digit = 0; digit < 16; digit++) {
        const char *from = arena_printf(c->arena, "%c", "oi23456789ABCDEF"[digit]);
        const char *to =
            arena_printf(c->arena, "%u%u%u%u", digit >> 3, digit >> 2 & 1, digit >> 1 & 1, digit & 1);
        bits = CALL(c, "replaceAll", bits, constant_text(c, from), constant_text(c, to));
    }
    return bits;
}

static Expr *lower_unbin(Compiler *c, const Call *call) {
    Expr *digits = DEFINE(c,
                          "replaceRegexpAll(concat(repeat('0', modulo(8 - modulo(length($0), 8), 8)), "
                          "replaceRegexpAll($0, '[^0]', '1')), '....', '<\\\\0>')",
                          call->args[0]);
    for (unsigned digit = 0; digit < 16; digit++) {
        const char *from =
            arena_printf(c->arena, "<%u%u%u%u>", digit >> 3, digit >> 2 & 1, digit >> 1 & 1, digit & 1);
        digits = CALL(c, "replaceAll", digits, constant_text(c, from),
                      constant_text(c, arena_printf(c->arena, "%X", digit)));
    }
    return DEFINE(c, "__unhex(__required($0, isValidASCII($1), 48, 'unbin needs binary digits'))", digits,
                  call->args[0]);
}

#define OF_STRING "String", .result = "String"
#define ENCODABLE "Number|AnyDate|DateTime|UUID|IPv4|IPv6|String"

const Function encodings_functions[] = {
    /* ---- Primitives ---- */
    {"__hex", OF_STRING, .fold = fold_hex},      /* in upper case */
    {"__hexNumber", "UInt", .result = "String"}, /* of up to 64 bits, in upper case, without leading zeros */
    {"__unhex", OF_STRING},                      /* of an even number of digits */
    {"__floatBytes", "Float", .result = "String",
     .fold = fold_float_bytes}, /* IEEE 754, the low byte first */
    {"base64Encode", OF_STRING},
    {"__base64Decode", OF_STRING}, /* of well-formed text with its padding */

    {"hex", ENCODABLE, .result = "String", .fold = fold_hex_of_any, .lower = lower_hex},
    {"bin", ENCODABLE, .result = "String", .lower = lower_bin},
    {"unhex", OF_STRING, .fold = fold_unhex,
     .means = "__unhex(__required(if(modulo(length($0), 2) = 1, concat('0', $0), $0), match($0, "
              "'^[[:xdigit:]]*$'), 48, "
              "'unhex needs hexadecimal digits'))"},
    {"unbin", OF_STRING, .lower = lower_unbin},

    {"__base64Digits", OF_STRING, .means = "replaceRegexpAll($0, '[\\\\t\\\\n\\\\f\\\\r ]+', '')"},
    {"__isBase64", "String", .result = "UInt8",
     .means = "match($0, '^(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}[A-Za-z0-9+/=]=)?$')"},
    {"__fromBase64URL", OF_STRING,
     .means = "concat(__translate(__base64Digits($0), '-_', '+/') AS digits, "
              "if(endsWith(digits, '='), '', repeat('=', modulo(4 - modulo(length(digits), 4), 4))))"},
    {"base64Decode", OF_STRING,
     .means = "__base64Decode(__required(__base64Digits($0) AS digits, __isBase64(digits), 117, 'The text is "
              "not Base64'))"},
    {"tryBase64Decode", OF_STRING,
     .means = "if(__isBase64(__base64Digits($0) AS digits), __base64Decode(digits), '')"},
    {"base64URLEncode", OF_STRING, .means = "__translate(base64Encode($0), '+/=', '-_')"},
    {"base64URLDecode", OF_STRING, .means = "base64Decode(__fromBase64URL($0))"},
    {"tryBase64URLDecode", OF_STRING, .means = "tryBase64Decode(__fromBase64URL($0))"},

    {"encodeXMLComponent", "VarString", .result = "String",
     .means = "replaceAll(replaceAll(replaceAll(replaceAll(replaceAll($0, '&', '&amp;'), '<', '&lt;'), '>', "
              "'&gt;'), "
              "'\"', '&quot;'), '''', '&apos;')"},
    {0},
};
