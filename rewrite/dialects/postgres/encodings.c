/* Postgres's spellings for encodings, and for floats as text. */
#include "rewrite/functions/text.h"

/* hex(MD5(…)) and its like need not take the digest's padding off and put it back. */
static Expr *lower_hex_of_digest(Compiler *c, const Call *call) {
    const Expr *digest = is_call_of(call->original, "hex") ? call->original->args[0] : call->original;
    if (!is_call_of(digest, "MD5") || digest->args[0]->type->nullable ||
        !type_is_string(digest->args[0]->type))
        return NULL;
    return SPELL(c, call->type, HELD_TEXT, "upper(md5($0:raw) COLLATE \"C\")", as_string(c, digest->args[0]));
}

static Expr *lower_float_bytes(Compiler *c, const Call *call) {
    const char *send = call->args[0]->type->kind == TYPE_FLOAT32 ? "float4send($0)" : "float8send($0)";
    return CALL(c, "reverse", SPELL(c, call->type, HELD_BYTES, send, call->args[0]));
}

/* to_char rounds the exact binary value, but only within 15 digits, so the whole part goes apart. */
static Expr *lower_fixed_point(Compiler *c, const Call *call) {
    int digits = (int)call->args[1]->value.integer;
    if (!digits) return SPELL(c, call->type, HELD_TEXT, "CAST(CAST($0 AS bigint) AS text)", call->args[0]);
    Expr *picture = constant_string(c, str_of(arena_printf(c->arena, "FM0.%0*d", digits, 0)));
    return SPELL(c, call->type, HELD_TEXT,
                 "CAST(CAST(trunc($0) AS bigint) + CAST(to_char($0 - trunc($0), $1) AS numeric) AS text)",
                 call->args[0], picture);
}

const Spelling postgres_encodings_spellings[] = {
    {"hex", "String", .lower = lower_hex_of_digest},
    {"__hex", NULL, "upper(encode($0:bytes, 'hex') COLLATE \"C\")", .strict = true},
    {"__hexNumber", "UInt64",
     "upper(to_hex(CAST($0:wide - 9223372036854775808 AS bigint) # (1::bigint << 63)) COLLATE \"C\")",
     .strict = true},
    {"__hexNumber", NULL, "upper(to_hex($0:bigint) COLLATE \"C\")", .strict = true},
    {"__unhex", NULL, "decode($0, 'hex')", .held = HELD_BYTES, .strict = true},
    {"__floatBytes", .lower = lower_float_bytes},
    {"base64Encode", NULL, "replace(encode($0:bytes, 'base64'), chr(10), '')", .strict = true},
    {"__base64Decode", NULL, "decode($0, 'base64')", .held = HELD_BYTES, .strict = true},
    {"__fixedPoint", .lower = lower_fixed_point},
    {0},
};
