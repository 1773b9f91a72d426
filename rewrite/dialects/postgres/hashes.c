/* Postgres's spellings for hashes and distances. The hashes that it lacks are programs (word_program.h). */
#include "rewrite/dialects/postgres/word_program.h"

/* ---- CityHash 1.0.2 ---- */

#define K0 "0xc3a5c85c97cb3127"
#define K1 "0xb492b66fbe98f273"
#define K2 "0x9ae16a3b2f90404f"
#define K3 "0xc949d7c7509e6557"
#define PAIR_FACTOR "0x9ddfea08eb382d69"
#define PAIR(u, v) \
    "mix(xor(" v ", mix(xor(" u ", " v ") * " PAIR_FACTOR ", 47)) * " PAIR_FACTOR ", 47) * " PAIR_FACTOR
#define LAST(n) "word(step(len, -" #n "))"
/* Two hashes of 32 bytes, from the seeds a and b. */
#define WEAK(at, first, second) \
    "a = a + word(" at "), c = word(step(" at ", 24)), b = rotr(b + a + c, 21) + a, " \
    "a = a + word(step(" at ", 8)) + word(step(" at ", 16)), " first " = a + c, " second \
    " = b + rotr(a, 44), "
#define HALF_OF_64(second, third) \
    "b = rotr(a + z, 52) + rotr(a, 37), a = a + " second ", b = b + rotr(a, 7), a = a + " third \
    ", b = b + rotr(a, 31), "

static const struct {
    int longest;
    const char *program;
} city_hash[] = {
    {0, K2},
    {3, "mix(xor((byte(0) + shl(byte(shr(len, 1)), 8)) * " K2 ", (len + shl(byte(step(len, -1)), 2)) * " K3
        "), 47) * " K2},
    {8, "v = half(step(len, -4)), " PAIR("step(len, shl(half(0), 3))", "v")},
    {16, "b = " LAST(8) ", v = rotr(b + len, len), xor(b, " PAIR("word(0)", "v") ")"},
    {32, "a = word(0) * " K1
         ", b = word(8), c = " LAST(8) " * " K2 ", v = a + rotr(xor(b, " K3 "), 20) - c + len, " PAIR(
             "rotr(a - b, 43) + rotr(c, 30) + " LAST(16) " * " K0, "v")},
    {64, "z = word(24), a = word(0) + (len + " LAST(16) ") * " K0 ", " HALF_OF_64(
             "word(8)", "word(16)") "v1 = a + z, v2 = b, "
                                    "z = " LAST(8) ", a = word(16) + " LAST(32) ", " HALF_OF_64(
                                        LAST(24), LAST(16)) "mix(mix((v1 + b) * " K2 " + (a + z + v2) * " K0
                                                            ", 47) * " K0 " + v2, 47) * " K2},
    {INT32_MAX,
     "y = xor(" LAST(16) ", " K1 "), i = step(len, -64), a = len, b = y, " WEAK(
         "i", "v1",
         "v2") "i = step(len, -32), a = len * " K1 ", b = " K0
               ", " WEAK("i", "w1", "w2") "z = xor(" LAST(
                   56) ", " K0 ") + mix(v2, 47) * " K1 ", x = rotr(z + word(0), 39) * " K1
                       ", y = rotr(y, 33) * " K1 ", i = 0, "
                       "while(step(i, 64) < len, x = xor(rotr(x + y + v1 + word(step(i, 16)), 37) * " K1
                       ", w2), "
                       "y = xor(rotr(y + v2 + word(step(i, 48)), 42) * " K1
                       ", v1), z = rotr(xor(z, w1), 33), "
                       "a = v2 * " K1
                       ", b = x + w1, " WEAK("i", "v1", "v2") "i = step(i, 32), a = z + w2, b = y, " WEAK(
                           "i", "w1", "w2") "i = step(i, 32), a = x, x = z, z = a), "
                                            "b = " PAIR("v2", "w2") " + x, " PAIR(
                                                PAIR("v1", "w1") " + mix(y, 47) * " K1 " + z", "b")},
};

static Expr *lower_city_hash(Compiler *c, const Call *call) {
    Expr *conditions[COUNT_OF(city_hash)], *values[COUNT_OF(city_hash)];
    for (size_t i = 0; i < COUNT_OF(city_hash); i++) {
        conditions[i] =
            DEFINE(c, "length($0) <= $1", call->args[0], constant_integer(c, city_hash[i].longest));
        values[i] = run_word_program(c, call->type, city_hash[i].program, false, call->args, 1);
    }
    return choose(c, call->type, conditions, values, COUNT_OF(city_hash) - 1);
}

/* ---- The others ---- */

#define SIP_ROUND \
    "a = a + b, b = xor(rotl(b, 13), a), c = c + d, d = xor(rotl(d, 16), c), " \
    "a = rotl(a, 32) + d, d = xor(rotl(d, 21), a), c = c + b, b = xor(rotl(b, 17), c), c = rotl(c, 32), "

#define P1 "0x9e3779b185ebca87"
#define P2 "0xc2b2ae3d27d4eb4f"
#define P3 "0x165667b19e3779f9"
#define P4 "0x85ebca77c2b2ae63"
#define XX_ROUND(lane, input) "rotl(" lane " + " input " * " P2 ", 31) * " P1
#define XX_LANE(lane, at) lane " = " XX_ROUND(lane, "word(step(i, " #at "))") ", "
#define XX_MERGE(lane) "h = xor(h, " XX_ROUND("0", lane) ") * " P1 " + " P4 ", "

#define Q1 "2654435761"
#define Q2 "2246822519"
#define Q3 "3266489917"
#define Q5 "374761393"
#define XX32_LANE(lane, at) lane " = rotl32(" lane " + half(step(i, " #at ")) * " Q2 ", 13) * " Q1 ", "

#define MURMUR_64 "0xc6a4a7935bd1e995"
#define MURMUR_32 "0x5bd1e995"
#define MURMUR3_BLOCK "xor(h, rotl32(half(i) * 0xcc9e2d51, 15) * 0x1b873593)"

#define CRC_BIT(polynomial) "h = xor(shr(h, 1), if(both(h, 1) = 1, " polynomial ", 0)), "
#define TWICE(statements) statements statements
#define CRC(start, polynomial) \
    "h = " start ", i = 0, while(i < len, h = xor(h, byte(i)), " TWICE( \
        TWICE(TWICE(CRC_BIT(polynomial)))) "i = step(i, 1)), "

static const struct {
    const char *function, *program;
    bool is_narrow;
} programs[] = {
    {"__hashPair", PAIR("x", "y")},
    {"__intHash64",
     "mix(mix(mix(xor(x, 0x4cf2d2baae6da887), 33) * 0xff51afd7ed558ccd, 33) * 0xc4ceb9fe1a85ec53, 33)"},
    {"__intHash32", "x = xor(x, 0x75d9543de018bf45) * 262143 - 1, x = xor(x, rotr(x, 31)) * 21, x = xor(x, "
                    "rotr(x, 11)) * 65, low(xor(x, rotr(x, 22)))"},
    {"__littleEndian", "word(0)"},
    {"__halfMD5", "any_of(shl(half_reversed(0), 32), half_reversed(4))"},
    {"__sipHash64",
     "a = 0x736f6d6570736575, b = 0x646f72616e646f6d, c = 0x6c7967656e657261, d = 0x7465646279746573, i = 0, "
     "while(i <= len, m = any_of(word(i), if(len < step(i, 8), shl(len, 56), 0)), d = xor(d, m), " TWICE(
         SIP_ROUND) "a = xor(a, m), i = step(i, 8)), "
                    "c = xor(c, 255), i = 0, while(i < 4, " SIP_ROUND
                    "i = step(i, 1)), xor(xor(a, b), xor(c, d))"},
    {"__xxHash64",
     "a = " P1 " + " P2 ", b = " P2 ", c = 0, d = 0 - " P1 ", i = 0, "
     "while(step(i, 32) <= len, " XX_LANE("a", 0) XX_LANE("b", 8) XX_LANE("c", 16) XX_LANE(
         "d", 24) "i = step(i, 32)), "
                  "h = rotl(a, 1) + rotl(b, 7) + rotl(c, 12) + rotl(d, 18), " XX_MERGE("a") XX_MERGE("b")
                      XX_MERGE("c") XX_MERGE(
                          "d") "h = if(len < 32, 0x27d4eb2f165667c5, h) + len, "
                               "while(step(i, 8) <= len, h = rotl(xor(h, " XX_ROUND(
                                   "0", "word(i)") "), 27) * " P1 " + " P4 ", i = step(i, 8)), "
                                                   "h = if(step(i, 4) <= len, rotl(xor(h, half(i) * " P1
                                                   "), 23) * " P2 " + " P3 ", h), i = both(len, -4), "
                                                   "while(i < len, h = rotl(xor(h, byte(i) * "
                                                   "0x27d4eb2f165667c5), 11) * " P1 ", i = step(i, 1)), "
                                                   "mix(mix(mix(h, 33) * " P2 ", 29) * " P3 ", 32)"},
    {"__xxHash32",
     "a = " Q1 " + " Q2 ", b = " Q2 ", c = 0, d = 0 - " Q1 ", i = 0, "
     "while(step(i, 16) <= len, " XX32_LANE("a", 0) XX32_LANE("b", 4) XX32_LANE("c", 8)
         XX32_LANE("d", 12) "i = step(i, 16)), "
                            "h = if(len < 16, " Q5
                            ", rotl32(a, 1) + rotl32(b, 7) + rotl32(c, 12) + rotl32(d, 18)) + len, "
                            "while(step(i, 4) <= len, h = rotl32(h + half(i) * " Q3
                            ", 17) * 668265263, i = step(i, 4)), "
                            "while(i < len, h = rotl32(h + byte(i) * " Q5 ", 11) * " Q1 ", i = step(i, 1)), "
                            "mix(low(mix(low(mix(low(h), 15) * " Q2 "), 13) * " Q3 "), 16)",
     .is_narrow = true},
    {"__murmurHash2_64", "h = len * " MURMUR_64 ", i = 0, "
                         "while(step(i, 8) <= len, h = xor(h, mix(word(i) * " MURMUR_64 ", 47) * " MURMUR_64
                         ") * " MURMUR_64 ", i = step(i, 8)), "
                         "mix(mix(if(i < len, xor(h, word(i)) * " MURMUR_64 ", h), 47) * " MURMUR_64 ", 47)"},
    {"__murmurHash2_32",
     "h = len, i = 0, "
     "while(step(i, 4) <= len, h = xor(h * " MURMUR_32 ", mix(low(half(i) * " MURMUR_32 "), 24) * " MURMUR_32
     "), i = step(i, 4)), "
     "mix(low(mix(low(if(i < len, xor(h, half(i)) * " MURMUR_32 ", h)), 13) * " MURMUR_32 "), 15)",
     .is_narrow = true},
    {"__murmurHash3_32",
     "h = 0, i = 0, while(step(i, 4) <= len, h = rotl32(" MURMUR3_BLOCK
     ", 13) * 5 + 0xe6546b64, i = step(i, 4)), "
     "mix(low(mix(low(mix(low(xor(" MURMUR3_BLOCK ", len)), 16) * 0x85ebca6b), 13) * 0xc2b2ae35), 16)",
     .is_narrow = true},
    {"CRC32", CRC("0xffffffff", "0xedb88320") "xor(h, 0xffffffff)"},
    {"CRC32IEEE", CRC("0", "0xedb88320") "h"},
    {"CRC64", CRC("0", "0xc96c5795d7870f42") "h"},
    /* Of the padded message. One loop runs the 80 rounds of every block, and w1 to w16 are the last 16 words.
     */
    {"__SHA1", "a = 0x67452301, b = 0xefcdab89, c = 0x98badcfe, d = 0x10325476, e = 0xc3d2e1f0, h0 = a, h1 = "
               "b, h2 = c, h3 = d, h4 = e, "
               "w1 = 0, w2 = 0, w3 = 0, w4 = 0, w5 = 0, w6 = 0, w7 = 0, w8 = 0, w9 = 0, w10 = 0, w11 = 0, "
               "w12 = 0, w13 = 0, w14 = 0, w15 = 0, w16 = 0, t = 0, i = 0, "
               "while(i < len, w = if(t < 16, half_reversed(step(i, shl(both(t, 15), 2))), "
               "rotl32(xor(xor(w3, w8), xor(w14, w16)), 1)), "
               "w16 = w15, w15 = w14, w14 = w13, w13 = w12, w12 = w11, w11 = w10, w10 = w9, w9 = w8, w8 = "
               "w7, w7 = w6, w6 = w5, w5 = w4, w4 = w3, w3 = w2, w2 = w1, w1 = w, "
               "f = if(t < 20, step(xor(d, both(b, xor(c, d))), 0x5a827999), if(t < 40, step(xor(xor(b, c), "
               "d), 0x6ed9eba1), "
               "if(t < 60, step(any_of(both(b, c), both(d, any_of(b, c))), 0x8f1bbcdc), step(xor(xor(b, c), "
               "d), 0xca62c1d6)))), "
               "f = step(step(rotl32(a, 5), f), step(e, w)), last = if(t = 79, -1, 0), "
               "e = low(step(d, both(h4, last))), d = low(step(c, both(h3, last))), c = low(step(rotl32(b, "
               "30), both(h2, last))), "
               "b = low(step(a, both(h1, last))), a = low(step(f, both(h0, last))), "
               "h0 = if(t = 79, a, h0), h1 = if(t = 79, b, h1), h2 = if(t = 79, c, h2), h3 = if(t = 79, d, "
               "h3), h4 = if(t = 79, e, h4), "
               "i = step(i, both(last, 64)), t = remainder(step(t, 1), 80)), "
               "concat(concat(concat(bytes32(a), bytes32(b)), concat(bytes32(c), bytes32(d))), bytes32(e))"},
};

static Expr *run_program(Compiler *c, const Call *call, Expr *const *inputs) {
    size_t row = 0;
    while (row + 1 < COUNT_OF(programs) && strcmp(programs[row].function, call->function->name) != 0) row++;
    return run_word_program(c, call->type, programs[row].program, programs[row].is_narrow, inputs,
                            call->count);
}

static Expr *lower_program(Compiler *c, const Call *call) {
    return run_program(c, call, call->args);
}

static Expr *lower_half_md5(Compiler *c, const Call *call) {
    return run_program(c, call, (Expr *[]){CALL(c, "__MD5", call->args[0])});
}

static Expr *lower_sha1(Compiler *c, const Call *call) {
    Expr *padded = SPELL(c, type_of(TYPE_STRING), HELD_BYTES,
                         "$0:bytes || decode('80' || repeat('00', (55 - octet_length($0:raw)) & 63), 'hex') "
                         "|| int8send(octet_length($0:raw) * 8::bigint)",
                         call->args[0]);
    return run_program(c, call, &padded);
}

const Spelling postgres_hashes_spellings[] = {
    {"__MD5", NULL, "decode(md5($0:raw), 'hex')", .held = HELD_BYTES, .strict = true, .costly = true},
    {"__SHA1", .lower = lower_sha1},
    {"__SHA224", NULL, "sha224($0:bytes)", .held = HELD_BYTES, .strict = true, .costly = true},
    {"__SHA256", NULL, "sha256($0:bytes)", .held = HELD_BYTES, .strict = true, .costly = true},
    {"__SHA384", NULL, "sha384($0:bytes)", .held = HELD_BYTES, .strict = true, .costly = true},
    {"__SHA512", NULL, "sha512($0:bytes)", .held = HELD_BYTES, .strict = true, .costly = true},
    {"__cityHash64", .lower = lower_city_hash},
    {"__halfMD5", .lower = lower_half_md5},
    {"__sipHash64", .lower = lower_program},
    {"__xxHash32", .lower = lower_program},
    {"__xxHash64", .lower = lower_program},
    {"__murmurHash2_32", .lower = lower_program},
    {"__murmurHash2_64", .lower = lower_program},
    {"__murmurHash3_32", .lower = lower_program},
    {"CRC32", NULL, "crc32($0:bytes)", .held = HELD_INT64, .strict = true, .since = 180000},
    {"CRC32", .lower = lower_program},
    {"CRC32IEEE", .lower = lower_program},
    {"CRC64", .lower = lower_program},
    {"__intHash32", .lower = lower_program},
    {"__intHash64", .lower = lower_program},
    {"__hashPair", .lower = lower_program},
    {"__littleEndian", .lower = lower_program},

    /* A row of the usual table for each element. The running minimum accounts for insertions within a row. */
    {"__editDistance", NULL,
     "(WITH RECURSIVE _d(a, b, i, costs) AS (SELECT a, b, 0, ARRAY(SELECT generate_series(0, "
     "cardinality(b))) FROM (SELECT $0 AS a, $1 AS b OFFSET 0) AS _s "
     "UNION ALL SELECT a, b, i + 1, ARRAY(SELECT j + min(least(costs[j + 1] + 1, costs[j] + CAST(a[i + 1] <> "
     "b[j] AS integer)) - j) OVER (ORDER BY j) "
     "FROM generate_series(0, cardinality(b)) AS j ORDER BY j) FROM _d WHERE i < cardinality(a)) "
     "SELECT costs[cardinality(b) + 1] FROM _d WHERE i = cardinality(a))",
     .held = HELD_INT32},
    {0},
};
