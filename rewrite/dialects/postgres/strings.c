/* Postgres's spellings for strings, searching and splitting. COLLATE "C" makes a function know ASCII alone.
 */
#include "rewrite/functions/text.h"

/* The hexadecimal digits of a well-formed character. */
#define TAIL "[89ab]."
#define HEX_CHARACTER \
    "[0-7].|c[2-9a-f]" TAIL "|d." TAIL "|e0[ab]." TAIL "|e[1-9a-cef]" TAIL TAIL "|ed[89]." TAIL \
    "|f0[9ab]." TAIL TAIL "|f[1-3]" TAIL TAIL TAIL "|f48." TAIL TAIL

static Expr *lower_concat(Compiler *c, const Call *call) {
    Held held = HELD_TEXT;
    for (size_t i = 0; i < call->count; i++)
        if (call->args[i]->held == HELD_BYTES) held = HELD_BYTES;
    SqlBuilder sql = {c};
    for (size_t i = 0; i < call->count; i++) {
        if (i) sql_add(&sql, " || ");
        sql_add_expr(&sql, hold(c, call->args[i], held));
    }
    return strict(sql_finish(&sql, call->type, held));
}

static Expr *trim_with(Compiler *c, const Call *call, const char *function) {
    bool is_text =
        call->args[0]->held != HELD_BYTES && call->args[1]->held != HELD_BYTES && is_ascii(bytes_of(call, 1));
    const char *template =
        arena_printf(c->arena, is_text ? "%s($0, $1)" : "%s($0:bytes, $1:bytes)", function);
    return strict(spell_with(c, call->type, is_text ? HELD_TEXT : HELD_BYTES, template, call->args, 2));
}

static Expr *lower_trim_left(Compiler *c, const Call *call) {
    return trim_with(c, call, "ltrim");
}

static Expr *lower_trim_right(Compiler *c, const Call *call) {
    return trim_with(c, call, "rtrim");
}

static Expr *lower_trim_both(Compiler *c, const Call *call) {
    return trim_with(c, call, "btrim");
}

/* On bytea, _ would match a byte. */
static Expr *like_with(Compiler *c, const Call *call, const char *operator) {
    bool as_bytes = (call->args[0]->held == HELD_BYTES || call->args[1]->held == HELD_BYTES) &&
                    is_constant(call->args[1]);
    Str pattern = as_bytes ? bytes_of(call, 1) : STR("");
    for (size_t i = 0; i < pattern.len; i += pattern.ptr[i] == '\\' ? 2 : 1)
        as_bytes &= pattern.ptr[i] != '_';
    const char *template = arena_printf(c->arena, as_bytes ? "$0:bytes %s $1:bytes" : "$0 %s $1", operator);
    return strict(PREDICATE(c, template, call->args[0], call->args[1]));
}

static Expr *lower_like(Compiler *c, const Call *call) {
    return like_with(c, call, "LIKE");
}

static Expr *lower_not_like(Compiler *c, const Call *call) {
    return like_with(c, call, "NOT LIKE");
}

/* Without the needle split_part gives the whole string, and the remainder is zero. */
static Expr *lower_position(Compiler *c, const Call *call) {
    if (!bytes_of(call, 1).len) return NULL;
    return strict(spell_with(c, call->type, HELD_INT32,
                             "(octet_length(split_part($0, $1, 1)) + 1) % (octet_length($0) + 1)", call->args,
                             2));
}

/* splitByChar(…)[n] needs no array. */
static Expr *lower_piece(Compiler *c, const Call *call) {
    const Expr *split = call->original->count ? call->original->args[0] : call->original;
    if (!is_call_of(call->original, "arrayElement") ||
        !(is_call_of(split, "splitByChar") || is_call_of(split, "splitByString")))
        return NULL;
    Int128 index = call->args[1]->value.integer;
    if (split->args[1]->type->nullable || !split->args[0]->value.bytes.len ||
        split->args[2]->value.integer > 0 || !index || index > INT32_MAX || index < -INT32_MAX ||
        split->args[1]->type->kind != TYPE_STRING)
        return NULL;
    return SPELL(c, call->type, HELD_TEXT, "split_part($0, $1, $2:int)", split->args[1], split->args[0],
                 call->args[1]);
}

/* ICU changes case as ClickHouse does, whatever the database's locale, but is slow for ASCII. */
#define UNICODE_CASE(function) \
    "CASE WHEN octet_length($0) = length($0) THEN " function "($0 COLLATE \"C\") ELSE " function \
    "($0 COLLATE \"und-x-icu\") COLLATE \"C\" END"

const Spelling postgres_strings_spellings[] = {
    {"__length", NULL, "octet_length($0:raw)", .held = HELD_INT32, .strict = true},
    {"__lengthUTF8", "Text", "length($0)", .held = HELD_INT32, .strict = true},
    {"__lengthUTF8", NULL, "length(regexp_replace(encode($0:raw, 'hex'), '[89ab].|(.).', '\\1', 'g'))",
     .held = HELD_INT32, .strict = true},
    {"__concat", .lower = lower_concat},
    {"__repeat", "Text, Any", "repeat($0, $1:int)", .strict = true},
    {"__repeat", NULL, "decode(repeat(encode($0:raw, 'hex'), $1:int), 'hex')", .held = HELD_BYTES,
     .strict = true},
    {"__bytes", "Any, Any", "substr($0:bytes, $1:int)", .held = HELD_BYTES, .strict = true},
    {"__bytes", NULL, "substr($0:bytes, $1:int, $2:int)", .held = HELD_BYTES, .strict = true},
    {"__characters", "Any, Any", "substr($0, $1:int)", .strict = true},
    {"__characters", NULL, "substr($0, $1:int, $2:int)", .strict = true},
    {"__lower", "Text", "lower($0 COLLATE \"C\")", .strict = true},
    {"__lower", NULL, "decode(lower(encode($0:raw, 'escape') COLLATE \"C\"), 'escape')", .held = HELD_BYTES,
     .strict = true},
    {"__upper", "Text", "upper($0 COLLATE \"C\")", .strict = true},
    {"__upper", NULL, "decode(upper(encode($0:raw, 'escape') COLLATE \"C\"), 'escape')", .held = HELD_BYTES,
     .strict = true},
    {"__initcap", NULL, "initcap($0 COLLATE \"C\")", .strict = true},
    {"lowerUTF8", NULL, UNICODE_CASE("lower"), .strict = true},
    {"upperUTF8", NULL, UNICODE_CASE("upper"), .strict = true},
    /* Read as Latin-1, each byte but zero is one character. */
    {"__reverse", "Text", "convert_to(reverse(convert_from($0:bytes, 'LATIN1')), 'LATIN1')",
     .held = HELD_BYTES, .strict = true},
    {"__reverse", NULL,
     "decode(reverse(regexp_replace(encode($0:raw, 'hex'), '(.)(.)', '\\2\\1', 'g')), 'hex')",
     .held = HELD_BYTES, .strict = true},
    {"reverseUTF8", NULL, "reverse($0)", .strict = true},
    {"__trimLeft", .lower = lower_trim_left},
    {"__trimRight", .lower = lower_trim_right},
    {"trimBoth", .lower = lower_trim_both},
    {"__translate", NULL, "translate($0, $1, $2)", .strict = true},
    {"replaceAll", "Text, Text, Text", "replace($0, $1, $2)", .strict = true},
    {"replaceAll", NULL,
     "decode(replace(regexp_replace(encode($0:bytes, 'hex'), '..', ' \\&', 'g'), "
     "regexp_replace(encode($1:bytes, 'hex'), '..', ' \\&', 'g'), "
     "encode($2:bytes, 'hex')), 'hex')",
     .held = HELD_BYTES, .strict = true},
    {"__byteString", NULL, "set_byte('0', 0, $0:int)", .held = HELD_BYTES, .strict = true},
    {"ascii", NULL, "get_byte($0:bytes || decode('00', 'hex'), 0)", .held = HELD_INT32, .strict = true},
    {"isValidUTF8", "Text", .means = "1"},
    {"isValidUTF8", NULL, "encode($0:raw, 'hex') ~ '^(?:" HEX_CHARACTER ")*$$'", .held = HELD_BOOL,
     .strict = true},
    {"toValidUTF8", "Text", .means = "$0"},
    /* A good character leaves itself and a space, and a bad byte only the space. A run of those becomes
       U+FFFD. */
    {"toValidUTF8", NULL,
     "decode(regexp_replace(regexp_replace(encode($0:raw, 'hex'), '(" HEX_CHARACTER ")|..', '\\1 ', 'g'), "
     "'^ +|  +', 'efbfbd', 'g'), 'hex')",
     .held = HELD_BYTES, .strict = true},
    {"normalizeUTF8NFC", NULL, "normalize($0, NFC)", .strict = true},
    {"normalizeUTF8NFD", NULL, "normalize($0, NFD)", .strict = true},
    {"normalizeUTF8NFKC", NULL, "normalize($0, NFKC)", .strict = true},
    {"normalizeUTF8NFKD", NULL, "normalize($0, NFKD)", .strict = true},

    {"__position", "Text, const Text", .lower = lower_position},
    {"__position", NULL, "position($1:bytes IN $0:bytes)", .held = HELD_INT32, .strict = true},
    {"__positionUTF8", NULL, "strpos($0, $1)", .held = HELD_INT32, .strict = true},
    {"__contains", "Text, Text", "strpos($0, $1) > 0", .held = HELD_BOOL, .strict = true},
    {"__before", "Text, Text", "split_part($0, $1, 1)", .strict = true},
    {"__after", "Text, Text", "substr($0, length(split_part($0, $1, 1)) + length($1) + 1)", .strict = true},
    {"__like", .lower = lower_like},
    {"__notLike", .lower = lower_not_like},

    /* bytea has no min or max before version 18, and its hexadecimal digits are in the same order. */
    {"min", "Bytes", .means = "__unhex(min(__hex($0)))"},
    {"max", "Bytes", .means = "__unhex(max(__hex($0)))"},

    {"__split", NULL, "coalesce(nullif(string_to_array($0, $1), '{}'), '{\"\"}')"},
    {"__join", NULL, "array_to_string($0, $1)", .strict = true},
    {"arrayElement", "Array(String), const Int", .lower = lower_piece},
    {0},
};
