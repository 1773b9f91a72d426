/* JSON on StarRocks and Doris. Their own JSON types reorder keys, drop repeated ones and respell numbers, so
 * they only judge a text and decode its escapes. RE2 takes it apart, down to a fixed depth. */
#include "core/ascii.h"
#include "core/utf8.h"
#include "rewrite/dialects/mysql/mysql.h"
#include "rewrite/functions/text.h"

enum { JSON_DEPTH_MAX = 8 };

#define STRING "\"(?:[^\"\\\\]|\\\\.)*\""

/* Any value of a text that is known to be JSON. */
static const char *value_pattern(Arena *arena) {
    const char *brackets = "[\\[{](?:" STRING "|[^\"\\[\\]{}])*[\\]}]";
    for (int depth = 1; depth < JSON_DEPTH_MAX; depth++)
        brackets = arena_printf(arena, "[\\[{](?:" STRING "|[^\"\\[\\]{}]|%s)*[\\]}]", brackets);
    return arena_printf(arena, STRING "|[-+.0-9a-zA-Z]+|%s", brackets);
}

static Expr *pattern(Compiler *c, const char *format, ...) PRINTF_LIKE(2, 3);

static Expr *pattern(Compiler *c, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *text = arena_vprintf(c->arena, format, args);
    va_end(args);
    return constant_string(c, str_of(text));
}

/* Every node comes from here, so nothing else meets one that is too deep. */
static Expr *lower_document(Compiler *c, const Call *call) {
    Expr *text = hold(c, call->args[0], HELD_TEXT),
         *is_valid = lower_condition(c, CALL(c, "isValidJSON", text));
    Expr *node = SPELL(c, call->type, HELD_TEXT, "if($0:raw, regexp_extract($1, $2, 1), '')", is_valid, text,
                       pattern(c, "^\\s*(%s)", value_pattern(c->arena)));
    const char *message = arena_printf(c->arena, "JSON that is nested more than %d deep", JSON_DEPTH_MAX);
    return within_limit(c, node, PREDICATE(c, "$0 <> '' OR NOT $1:raw", node, is_valid), message);
}

/* Each character as it is, or as either of its escapes. */
static const char *key_pattern(Compiler *c, Str key) {
    static const char plain[] = "\"\\/\b\f\n\r\t", escapes[] = "\"\\/bfnrt";
    Buf out = {0};
    for (size_t length; key.len; key = (Str){key.ptr + length, key.len - length}) {
        uint32_t code = 0;
        if (!(length = utf8_decode(key, &code))) break;
        const char *escaped = code && code < 0x80 ? strchr(plain, (int)code) : NULL;
        buf_text(&out, "(?:");
        if (escaped) buf_printf(&out, "\\\\\\x%02x|", escapes[escaped - plain]);
        if (code != '"' && code != '\\') buf_printf(&out, is_word_char(*key.ptr) ? "%c|" : "\\x{%x}|", code);
        if (code > 0xffff) buf_printf(&out, "\\\\u(?i:%04x)", 0xd7c0 + (code >> 10));
        buf_printf(&out, "\\\\u(?i:%04x))", code > 0xffff ? 0xdc00 + (code & 0x3ff) : code);
    }
    return buf_finish(&out, c->arena);
}

static Expr *lower_member(Compiler *c, const Call *call) {
    const char *value = value_pattern(c->arena);
    return SPELL(c, call->type, HELD_TEXT, "regexp_extract($0, $1, 1)", call->args[0],
                 pattern(c, "^\\{(?:\\s*" STRING "\\s*:\\s*(?:%s)\\s*,)*?\\s*\"%s\"\\s*:\\s*(%s)", value,
                         key_pattern(c, bytes_of(call, 1)), value));
}

/* Each match starts where the one before it ends. */
static Expr *lower_items(Compiler *c, const Call *call) {
    const char *name = call->function->name, *value = value_pattern(c->arena);
    bool of_array = strcmp(name, "__jsonElements") == 0, are_keys = strcmp(name, "__jsonKeys") == 0;
    Expr *item = of_array   ? pattern(c, "[\\[,]\\s*(%s)", value)
                 : are_keys ? pattern(c, "[{,]\\s*(" STRING ")\\s*:\\s*(?:%s)", value)
                            : pattern(c, "[{,]\\s*" STRING "\\s*:\\s*(%s)", value);
    Expr *items = DEFINE(c, "__allMatches(__firstMatch($0, $1, 1), $2, 1)", call->args[0],
                         pattern(c, "(?s)^(\\%c.*)", of_array ? '[' : '{'), item);
    return are_keys ? DEFINE(c, "arrayMap(key -> __jsonString(key), $0)", items) : items;
}

static Expr *lower_quote(Compiler *c, const Call *call) {
    Expr *text =
        DEFINE(c,
               "replaceAll(replaceAll(replaceAll(replaceAll(replaceAll(replaceAll(replaceAll($0, "
               "'\\\\', '\\\\\\\\'), '\"', '\\\\\"'), '\\n', '\\\\n'), '\\t', '\\\\t'), '\\r', '\\\\r'), "
               "'\\b', '\\\\b'), '\\f', '\\\\f')",
               call->args[0]);
    return within_limit(
        c, lower(c, DEFINE(c, "concat('\"', $0, '\"')", text)),
        PREDICATE(c, "NOT ($0 REGEXP $1)", call->args[0], pattern(c, "[\\x00-\\x07\\x0b\\x0e-\\x1f]")),
        "A control character in a JSON string");
}

Expr *warehouse_is_json(Compiler *c, const Call *call, const char *judge) {
    Expr *scalar =
        pattern(c, "^[ \\t\\n\\r]*(?:true|false|null|-?(?:0|[1-9][0-9]*)(?:[.][0-9]+)?(?:[eE][-+]?[0-9]+)?)"
                   "[ \\t\\n\\r]*\\z");
    /* The engines take an integer of any length. */
    Expr *too_long = pattern(c, "^(?:(?:[^\"]|" STRING
                                ")*[\\s:,\\[])?-?(?:[0-9]{21,}|(?:[2-9][0-9]|19)[0-9]{18})(?:[^.eE0-9]|\\z)");
    return strict(PREDICATE(c, "if($0 REGEXP $1, $2:raw, $0 REGEXP $3) AND NOT ($0 REGEXP $4)", call->args[0],
                            pattern(c, "^[ \\t\\n\\r]*[\\[{\"]"), PREDICATE(c, judge, call->args[0]), scalar,
                            too_long));
}

const Spelling warehouse_json_spellings[] = {
    {"__jsonDocument", .lower = lower_document},
    {"__jsonMember", "Any, const Text", .lower = lower_member},
    {"__jsonKeys", .lower = lower_items},
    {"__jsonMembers", .lower = lower_items},
    {"__jsonElements", .lower = lower_items},
    {"__jsonQuote", .lower = lower_quote},
    {0},
};
