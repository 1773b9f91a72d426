/* Strings. length and concat work on bytes, but most functions on characters, so the work on bytes is done on
 * hexadecimal digits. With a space before each pair, no search can start in the middle of a byte. */
#include "rewrite/dialects/mysql/mysql.h"
#include "rewrite/functions/text.h"

#define SPACED(argument) "regexp_replace(hex(" argument ":raw), '(..)', ' \\\\1')"
#define UNSPACED(digits) "unhex(replace(" digits ", ' ', ''))"

/* A well-formed character. */
#define TAIL "[89AB]."
#define HEX_CHARACTER \
    "[0-7].|C[2-9A-F]" TAIL "|D." TAIL "|E0[AB]." TAIL "|E[1-9A-CEF]" TAIL TAIL "|ED[89]." TAIL \
    "|F0[9AB]." TAIL TAIL "|F[1-3]" TAIL TAIL TAIL "|F48." TAIL TAIL

static Held held_like(const Call *call) {
    for (size_t i = 0; i < call->count; i++)
        if (call->args[i]->held == HELD_BYTES) return HELD_BYTES;
    return HELD_TEXT;
}

static Expr *keeping_held(Compiler *c, const Call *call, const char *sql) {
    return strict(spell_with(c, call->type, held_like(call), sql, call->args, call->count));
}

Expr *mysql_concat(Compiler *c, const Call *call) {
    return keeping_held(c, call, "concat($*:raw)");
}

Expr *mysql_repeat(Compiler *c, const Call *call) {
    return keeping_held(c, call, "repeat($0:raw, $1:int)");
}

static Expr *lower_bytes(Compiler *c, const Call *call) {
    Expr *args[] = {call->args[0], DEFINE(c, "least($0, 1073741823) * 2 - 1", call->args[1]),
                    DEFINE(c, "least($0, 1073741823) * 2", call->args[call->count - 1])};
    return strict(spell_with(c, call->type, HELD_BYTES,
                             call->count == 2 ? "unhex(substr(hex($0:raw), $1:int))"
                                              : "unhex(substr(hex($0:raw), $1:int, $2:int))",
                             args, COUNT_OF(args)));
}

/* One engine's trim takes a set of characters, and another's a whole string. */
static Expr *trim_with(Compiler *c, const Call *call, bool is_left) {
    Str bytes = bytes_of(call, 1);
    bool is_text = held_like(call) == HELD_TEXT && is_ascii(bytes);
    if (!bytes.len) return call->args[0];
    if (is_text && str_is(bytes, " ")) return keeping_held(c, call, is_left ? "ltrim($0)" : "rtrim($0)");
    Buf pattern = {0};
    buf_text(&pattern, is_left ? "^" : "");
    buf_text(&pattern, is_text ? "[" : "(?: (?:");
    for (size_t i = 0; i < bytes.len; i++)
        buf_printf(&pattern, is_text ? "\\x%02X" : i ? "|%02X" : "%02X", (unsigned char)bytes.ptr[i]);
    buf_printf(&pattern, "%s+%s", is_text ? "]" : "))", is_left ? "" : "\\z");
    return strict(
        SPELL(c, call->type, is_text ? HELD_TEXT : HELD_BYTES,
              is_text ? "regexp_replace($0, $1, '')" : UNSPACED("regexp_replace(" SPACED("$0") ", $1, '')"),
              call->args[0], constant_from_buf(c, &pattern)));
}

static Expr *lower_trim_left(Compiler *c, const Call *call) {
    return trim_with(c, call, true);
}

static Expr *lower_trim_right(Compiler *c, const Call *call) {
    return trim_with(c, call, false);
}

/* The engines disagree on finding nothing in nothing. */
static Expr *lower_position(Compiler *c, const Call *call) {
    const char *sql = strcmp(call->function->name, "__positionUTF8") == 0 ? "locate($1, $0)"
                      : held_like(call) == HELD_BYTES
                          ? "(locate(" SPACED("$1") ", " SPACED("$0") ") + 2) DIV 3"
                          : "if(locate($1, $0) = 0, 0, length(substr($0, 1, locate($1, $0) - 1)) + 1)";
    Expr *place = strict(spell_with(c, call->type, HELD_INT32, sql, call->args, 2));
    return DEFINE(c, "if($0 = '', toUInt64(1), $1)", call->args[1],
                  narrowed(c, place, (Range){0, INT32_MAX}));
}

static Expr *lower_contains(Compiler *c, const Call *call) {
    if (!bytes_of(call, 1).len) return NULL;
    return strict(PREDICATE(c, "locate($1, $0) > 0", call->args[0], call->args[1]));
}

/* Hyperscan, which may run a LIKE, must not be given what is not UTF-8. */
static Expr *lower_like(Compiler *c, const Call *call) {
    bool is_negated = strcmp(call->function->name, "__notLike") == 0;
    if (held_like(call) == HELD_TEXT || !is_constant(call->args[1]))
        return strict(
            PREDICATE(c, is_negated ? "$0 NOT LIKE $1" : "$0 LIKE $1", call->args[0], call->args[1]));
    Str pattern = bytes_of(call, 1);
    Buf digits = {0};
    buf_byte(&digits, '^');
    for (size_t i = 0; i < pattern.len; i++) {
        if (pattern.ptr[i] == '%' || pattern.ptr[i] == '_')
            buf_text(&digits, pattern.ptr[i] == '%' ? "(?:..)*" : "(?:" HEX_CHARACTER ")");
        else
            buf_printf(&digits, "%02X",
                       (unsigned char)pattern.ptr[i += pattern.ptr[i] == '\\' && i + 1 < pattern.len]);
    }
    buf_byte(&digits, '$');
    return strict(PREDICATE(c, is_negated ? "NOT (hex($0:raw) REGEXP $1)" : "hex($0:raw) REGEXP $1",
                            call->args[0], constant_from_buf(c, &digits)));
}

static Expr *lower_hex_of_digest(Compiler *c, const Call *call) {
    const Expr *digest = is_call_of(call->original, "hex") ? call->original->args[0] : call->original;
    if (!is_call_of(digest, "MD5") || digest->args[0]->type->nullable) return NULL;
    return SPELL(c, call->type, HELD_TEXT, "upper(md5($0:raw))", as_string(c, digest->args[0]));
}

/* A negative BIGINT is written as its 64 bits. */
static Expr *lower_hex_number(Compiler *c, const Call *call) {
    return strict(SPELL(c, call->type, HELD_TEXT, "hex($0:bigint)", CALL(c, "toInt64", call->args[0])));
}

#define CHANGE_CASE(from_first, to_first, from_second, to_second) \
    UNSPACED("regexp_replace(regexp_replace(" SPACED("$0") ", ' " from_first "([1-9A-F])', ' " to_first \
                                                           "\\\\1'), ' " from_second \
                                                           "([0-9A])', ' " to_second "\\\\1')")

const Spelling mysql_strings_spellings[] = {
    STRICT("__length", NULL, "length($0:raw)", HELD_INT32),
    STRICT("__lengthUTF8", "Text", "char_length($0)", HELD_INT32),
    STRICT("__lengthUTF8", NULL, "length(regexp_replace(" SPACED("$0") ", ' [89AB].', '')) DIV 3",
           HELD_INT32),
    {"__concat", .lower = mysql_concat},
    {"__repeat", .lower = mysql_repeat},
    {"__bytes", .lower = lower_bytes},
    STRICT("__characters", "Any, Any", "substr($0, $1:int)", HELD_TEXT),
    STRICT("__characters", NULL, "substr($0, $1:int, $2:int)", HELD_TEXT),
    STRICT("__lower", "Text", CHANGE_CASE("4", "6", "5", "7"), HELD_TEXT),
    STRICT("__lower", NULL, CHANGE_CASE("4", "6", "5", "7"), HELD_BYTES),
    STRICT("__upper", "Text", CHANGE_CASE("6", "4", "7", "5"), HELD_TEXT),
    STRICT("__upper", NULL, CHANGE_CASE("6", "4", "7", "5"), HELD_BYTES),
    STRICT("__reverse", NULL, "unhex(reverse(regexp_replace(hex($0:raw), '(.)(.)', '\\\\2\\\\1')))",
           HELD_BYTES),
    STRICT("reverseUTF8", NULL, "reverse($0)", HELD_TEXT),
    {"__trimLeft", .lower = lower_trim_left},
    {"__trimRight", .lower = lower_trim_right},
    STRICT("replaceAll", "Text, Text, Text", "replace($0, $1, $2)", HELD_TEXT),
    STRICT("replaceAll", NULL, UNSPACED("replace(" SPACED("$0") ", " SPACED("$1") ", hex($2:raw))"),
           HELD_BYTES),
    STRICT("__byteString", NULL, "unhex(substr(hex(CAST($0 + 256 AS INT)), 2))", HELD_BYTES),
    /* ascii() gives a negative number for a high byte on some versions. */
    STRICT("ascii", NULL, "(ascii($0:raw) + 256) % 256", HELD_INT32),
    {"isValidUTF8", "Text", .means = "1"},
    STRICT("isValidUTF8", NULL, "hex($0:raw) REGEXP '^(?:" HEX_CHARACTER ")*$$'", HELD_BOOL),
    {"toValidUTF8", "Text", .means = "$0"},
    /* A good character leaves itself and a space, and a bad byte only the space. */
    STRICT("toValidUTF8", NULL,
           UNSPACED("regexp_replace(regexp_replace(hex($0:raw), '(" HEX_CHARACTER
                    ")|..', '\\\\1 '), '^ +|  +', 'EFBFBD')"),
           HELD_BYTES),

    {"__position", .lower = lower_position},
    {"__positionUTF8", .lower = lower_position},
    {"__contains", "Text, const Text", .lower = lower_contains},
    STRICT("__before", "Text, Text", "if(locate($1, $0) = 0, $0, substr($0, 1, locate($1, $0) - 1))",
           HELD_TEXT),
    STRICT("__after", "Text, Text",
           "if(locate($1, $0) = 0, '', substr($0, locate($1, $0) + char_length($1)))", HELD_TEXT),
    {"__like", .lower = lower_like},
    {"__notLike", .lower = lower_like},

    {"hex", "String", .lower = lower_hex_of_digest},
    STRICT("__hex", NULL, "hex($0:raw)", HELD_TEXT),
    {"__hexNumber", .lower = lower_hex_number},
    STRICT("__unhex", NULL, "unhex($0)", HELD_BYTES),
    STRICT("base64Encode", NULL, "coalesce(to_base64($0:raw), substr($0:raw, 1, 0))", HELD_TEXT),
    STRICT("__base64Decode", NULL, "coalesce(from_base64($0), substr($0, 1, 0))", HELD_BYTES),
    {0},
};
