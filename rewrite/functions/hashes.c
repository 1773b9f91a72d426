/* Digests and hashes. A hash of several values takes each alone, and combines the results from the left. */
#include "rewrite/functions/text.h"

/* `combine` is a definition over the hash so far and the next one, and over the bytes of both. */
static const struct {
    const char *of_bytes, *combine;
} hashes[] = {
    {"__cityHash64", "__hashPair($0, $1)"},
    {"__sipHash64", "__sipHash64($2)"},
    {"__halfMD5", "__halfMD5($2)"},
    {"__xxHash64", "__hashPair($0, $1)"},
    {"__xxHash32", "bitXor(intHash32($0), $1)"},
    {"__murmurHash2_32", "bitXor(intHash32($0), $1)"},
    {"__murmurHash2_64", "bitXor(intHash64($0), $1)"},
    {"__murmurHash3_32", "bitXor(intHash32($0), $1)"},
};

enum { CITY, SIP, HALF_MD5, XX_64, XX_32, MURMUR2_32, MURMUR2_64, MURMUR3_32 };

/* As ClickHouse has it in memory. */
static Expr *bytes_in_memory(Compiler *c, Expr *value) {
    const Type *type = value->type;
    if (type_is_string(type)) return as_string(c, value);
    if (type->kind == TYPE_UNKNOWN) return refuse_unknown(c, value);
    if (type_is_float(type)) return CALL(c, "__floatBytes", value);
    if (type->kind == TYPE_IPV6) return DEFINE(c, "__unhex(hex($0))", value);
    if (type->kind == TYPE_UUID)
        return DEFINE(c, "concat(reverse(__bytes(__unhex(hex($0)) AS b, 1, 8)), reverse(__bytes(b, 9)))",
                      value);
    if (type->nullable || type_is_container(type) || type_width(type) > 8 || type->kind == TYPE_NOTHING ||
        type->kind == TYPE_INTERVAL)
        return refuse(c, "Function %s is not supported for %s", c->function, name_of_type(c, type));
    return integer_bytes(c, number_of(c, value), type_width(type));
}

static Expr *hash_alone(Compiler *c, int variant, Expr *value) {
    const Type *type = value->type;
    bool is_plain_number = type_is_integer(type) || type_is_enum(type) || type_is_date(type) ||
                           type->kind == TYPE_DATETIME || type->kind == TYPE_IPV4;
    if (variant == CITY && is_plain_number && type_width(type) <= 8)
        return CALL(c, "intHash64", wrapped(c, number_of(c, value), type_integer(false, type_width(type))));
    if (variant == CITY && type_is_float(type))
        return DEFINE(c, "intHash64(__littleEndian(__floatBytes($0)))", value);
    return CALL(c, hashes[variant].of_bytes, bytes_in_memory(c, value));
}

static Expr *hash_next(Compiler *c, int variant, Expr *so_far, Expr *value) {
    if (value->type->nullable || (value->type->kind == TYPE_TUPLE && !value->type->count))
        return refuse(c, "Function %s is not supported for %s", c->function, name_of_type(c, value->type));
    if (value->type->kind == TYPE_TUPLE) {
        for (size_t i = 0; i < value->type->count; i++)
            so_far = hash_next(c, variant, so_far, member_of(c, value, i));
        return so_far;
    }
    Expr *next = hash_alone(c, variant, value);
    if (!so_far) return next;
    return DEFINE(c, hashes[variant].combine, so_far, next,
                  CALL(c, "__concat", integer_bytes(c, so_far, 8), integer_bytes(c, next, 8)));
}

static Expr *lower_hash(Compiler *c, const Call *call) {
    Expr *hash = NULL;
    for (size_t i = 0; i < call->count; i++)
        hash = hash_next(c, call->function->variant, hash, call->args[i]);
    return hash;
}

static Expr *lower_int_hash(Compiler *c, const Call *call) {
    Expr *number = wrapped(c, number_of(c, call->args[0]), type_of(TYPE_UINT64));
    return CALL(c, call->function->variant == 32 ? "__intHash32" : "__intHash64", number);
}

static Expr *lower_digest(Compiler *c, const Call *call) {
    Expr *bytes =
        CALL(c, arena_printf(c->arena, "__%s", call->function->name), bytes_in_memory(c, call->args[0]));
    return DEFINE(c, "__fixed(__trimRight($0, '\\0'), $1)", bytes, constant_integer(c, call->type->length));
}

#define DIGEST(name, length) \
    {"__" name, "String", .result = "String"}, { \
        name, "String|IPv6", .result = "FixedString(" #length ")", .lower = lower_digest \
    }
#define HASH(name, type, which) \
    {"__" name, "String", .result = (type)}, { \
        name, "Any...", .result = (type), .lower = lower_hash, .variant = (which) \
    }
#define COUNTABLE "Int|Enum|AnyDate|DateTime|IPv4"

const Function hashes_functions[] = {
    /* Each of these is also a primitive, after two underscores, of one string's bytes and with a seed of
       zero. */
    DIGEST("MD5", 16),
    DIGEST("SHA1", 20),
    DIGEST("SHA224", 28),
    DIGEST("SHA256", 32),
    DIGEST("SHA384", 48),
    DIGEST("SHA512", 64),
    HASH("cityHash64", "UInt64", CITY),  /* CityHash 1.0.2 */
    HASH("sipHash64", "UInt64", SIP),    /* SipHash-2-4 */
    HASH("halfMD5", "UInt64", HALF_MD5), /* the first eight bytes, the highest first */
    HASH("xxHash32", "UInt32", XX_32),
    HASH("xxHash64", "UInt64", XX_64),
    HASH("murmurHash2_32", "UInt32", MURMUR2_32),
    HASH("murmurHash2_64", "UInt64", MURMUR2_64),
    HASH("murmurHash3_32", "UInt32", MURMUR3_32),

    /* ---- Other primitives ---- */
    {"CRC32", "String", .result = "UInt32"},
    {"CRC32IEEE", "String", .result = "UInt32"},
    {"CRC64", "String", .result = "UInt64"},
    {"__intHash32", "UInt", .result = "UInt32"},
    {"__intHash64", "UInt", .result = "UInt64"},
    {"__hashPair", "UInt, UInt", .result = "UInt64"}, /* CityHash's Hash128to64 */
    {"__littleEndian", "String", .result = "UInt64"}, /* of up to eight bytes */

    {"intHash32", COUNTABLE, .result = "UInt32", .lower = lower_int_hash, .variant = 32},
    {"intHash64", COUNTABLE, .result = "UInt64", .lower = lower_int_hash, .variant = 64},
    {0},
};
