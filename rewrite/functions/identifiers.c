/* IP addresses and UUIDs. Their conversions are in conversion.c. */
#include "rewrite/functions/cast.h"

static Expr *fold_same_bytes(Compiler *c, const Call *call) {
    return call->args[0]->value.bytes.len == 16 ? constant(c, call->type, call->args[0]->value) : NULL;
}

#define TEXT "FixedString|String"
/* Unlike a cast, these take no leading zeros. */
#define OCTET "(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])"
#define IS_IPV4 "__fits(toString($0), '^" OCTET "([.]" OCTET "){3}$')"
#define AS_IPV4 "toUInt32(toIPv4OrZero($0))"
#define GROUP(first) "__characters(digits, " #first ", 4)"
/* In variant 2 of a UUID's bytes, its first three groups are reversed. */
#define IN_VARIANT(bytes) \
    "if($1 = 2, concat(reverse(substring(" bytes \
    " AS b, 1, 4)), reverse(substring(b, 5, 2)), reverse(substring(b, 7, 2)), substring(b, 9)), " bytes ")"

const Function
    identifiers_functions[] =
        {
            /* The 16 bytes of an address, as a String. */
            {"__ipv6Bytes", "IPv6", .result = "String", .fold = fold_same_bytes},
            {"__ipv6FromBytes", "String", .result = "IPv6", .fold = fold_same_bytes,
             .means = "__read(concat(__characters(hex($0) AS digits, 1, 4), ':', " GROUP(5) ", ':', " GROUP(9) ", ':', " GROUP(
                 13) ", ':', " GROUP(17) ", ':', " GROUP(21) ", ':', " GROUP(25) ", ':', " GROUP(29) "), "
                                                                                                     "toIPv6("
                                                                                                     "'::')"
                                                                                                     ")"},
            {"generateUUIDv4", "Any?", .result = "UUID", .flags = VOLATILE | SEES_NULLS | NO_LOW_CARDINALITY},
            /* An address of the other family is not in the range. Bad text is an error. */
            {"__isInNetwork", "String|IPv4|IPv6, String", .result = "UInt8"},

            {"isIPAddressInRange", "String|IPv4|IPv6, String", .result = "UInt8", .flags = SEES_NULLS,
             .means = "ifNull(__isInNetwork($0, $1), 0)"},

            {"IPv4NumToString", "UInt8|UInt16|UInt32|IPv4", .result = "String",
             .means = "toString(toIPv4($0))"},
            {"IPv4NumToStringClassC", "UInt8|UInt16|UInt32|IPv4", .result = "String",
             .means = "concat(__group(IPv4NumToString($0), '^(.*[.])'), 'xxx')"},
            {"IPv4StringToNum", TEXT, .result = "UInt32",
             .means = "__required(" AS_IPV4 ", " IS_IPV4 ", 675, 'Invalid IPv4 value')"},
            {"IPv4StringToNumOrDefault", TEXT, .result = "UInt32",
             .means = "if(" IS_IPV4 ", " AS_IPV4 ", 0)"},
            {"IPv4StringToNumOrNull", TEXT, .result = "Nullable(UInt32)",
             .means = "if(" IS_IPV4 ", " AS_IPV4 ", NULL)"},
            {"isIPv4String", TEXT, .result = "UInt8", .means = IS_IPV4},
            {"IPv4ToIPv6", "UInt32|IPv4", .result = "IPv6", .means = "toIPv6(toIPv4($0))"},
            {"IPv4CIDRToRange", "UInt8|UInt16|UInt32|IPv4, UInt8", .result = "Tuple(IPv4, IPv4)",
             .means = "(toIPv4(toUInt32((toInt64($0) AS n) - n % (__shiftLeft(toInt64(1), 32 - least($1, "
                      "32)) AS size))), toIPv4(toUInt32(n - n % size + size - 1)))"},

            {"IPv6NumToString", "IPv6|FixedString", .result = "String", .means = "toString(toIPv6($0))"},
            {"IPv6StringToNum", TEXT, .means = "__fixed(__ipv6Bytes(toIPv6(toString($0))), 16)"},
            {"IPv6StringToNumOrDefault", TEXT, .means = "__fixed(__ipv6Bytes(toIPv6OrZero($0)), 16)"},
            {"IPv6StringToNumOrNull", TEXT, .means = "__fixed(__ipv6Bytes(toIPv6OrNull($0)), 16)"},
            {"isIPv6String", TEXT, .result = "UInt8",
             .means = "isNotNull(toIPv6OrNull($0)) AND __fits(toString($0), ':')"},

            {"MACNumToString", "UInt64", .result = "String",
             .means = "concat(__characters(hex($0 % 281474976710656 + 281474976710656) AS d, 3, 2), ':', "
                      "__characters(d, 5, 2), ':', "
                      "__characters(d, 7, 2), ':', __characters(d, 9, 2), ':', __characters(d, 11, 2), ':', "
                      "__characters(d, 13, 2))"},
            {"MACStringToNum", "String", .result = "UInt64",
             .means = "if(__fits($0, '^[0-9a-fA-F]{2}(:[0-9a-fA-F]{2}){5}$'), "
                      "reinterpretAsUInt64(reverse(unhex(replaceAll($0, ':', '')))), "
                      "__required(toUInt64(0), NOT __fits($0, '(:.*){5}'), 48, 'A MAC address must be six "
                      "pairs of digits'))"},

            {"UUIDStringToNum", "String, const Int = 1",
             .means = "__fixed(" IN_VARIANT(
                 "unhex(if(length($0) = 36, replaceAll($0, '-', ''), repeat('0', 32)))") ", 16)"},
            {"UUIDToNum", "UUID, const Int = 1", .means = "UUIDStringToNum(toString($0), $1)"},
            {"UUIDNumToString", "FixedString, const Int = 1", .result = "String",
             .means = "toString(toUUID(hex(" IN_VARIANT("__padded($0)") ")))"},
            {0},
};
