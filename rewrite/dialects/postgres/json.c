/* Postgres's spellings for JSON. They use json, because jsonb reorders keys and drops repeated ones. */
#include "rewrite/functions/text.h"

/* ---- Whether a text is JSON. Before version 16 a cast is the only judge, and it raises an error. ---- */

#define SPACE "[ \\t\\n\\r]*"
#define HEX "[0-9a-fA-F]"
#define FRACTION "(?:[.][0-9]+)?"
#define INTEGER "-?(?:0|[1-9][0-9]*)"
#define WORDS "true|false|null"
#define STRING_WITH(escapes) "\"(?:[^\"\\\\\\u0001-\\u001f]|\\\\(?:[\"\\\\/bfnrt]|" escapes "))*\""
#define STRING \
    STRING_WITH("u(?:[0-9a-cefA-CEF]" HEX "|[dD][0-7]|[dD][89abAB]" HEX HEX "\\\\u" \
                "[dD][c-fC-F])" HEX HEX)
#define NUMBER INTEGER FRACTION "(?:[eE][-+]?[0-9]+)?"

/* Most documents are shallow and have nothing rare in them, so two patterns decide: one for the tokens, and
 * one for their order. The time that a pattern takes grows with its size, which doubles with each level. */
#define PUNCTUATION "][{}:, \\t\\n\\r"
#define PLAIN_TOKENS \
    "^(?:" STRING_WITH("u[0-9a-cefA-CEF]" HEX "{3}") "|(?:" INTEGER FRACTION \
                                                     "(?:[eE][-+]?[0-9][0-9]?)?|" WORDS "|)[" PUNCTUATION \
                                                     "])*$"
#define ANY_STRING "\"(?:[^\"\\\\]|\\\\.)*\""
#define ANY_SCALAR ANY_STRING "|[^" PUNCTUATION "\"]+"

/* For a text with a comma put before each closing bracket, so that each level names the next only twice. */
#define AROUND(inner) \
    "\\[" SPACE "(?:,|(?:(?:" inner ")" SPACE "," SPACE ")+)\\]|" \
    "\\{" SPACE "(?:,|(?:" ANY_STRING SPACE ":" SPACE "(?:" inner ")" SPACE "," SPACE ")+)\\}"
#define TWO_LEVELS(inner) AROUND(ANY_SCALAR "|" AROUND(inner))
#define WHOLE_TEXT(pattern) "^" SPACE "(?:" pattern ")" SPACE "$"

static Expr *text(Compiler *c, const char *characters) {
    return constant_string(c, str_of(characters));
}

/* Any text: strings become " and other scalars 0, and then the innermost brackets become 0 until none is
 * left. */
static Expr *is_any_json(Compiler *c, Expr *json) {
    return PREDICATE(c,
                     "CASE WHEN $0 ~ $1 THEN (WITH RECURSIVE _j(t, depth) AS (SELECT "
                     "regexp_replace(regexp_replace($0, $2, '\"', 'g'), $3, '0', 'g'), 0 "
                     "UNION ALL SELECT regexp_replace(translate(t, $5, ''), $4, '0', 'g'), depth + 1 FROM _j "
                     "WHERE depth < 1024 AND translate(t, $5, '') ~ $4) "
                     "SELECT bool_or(btrim(t, $5) IN ('0', '\"')) FROM _j) AND NOT EXISTS (SELECT FROM "
                     "regexp_matches(regexp_replace($0, $2, '\"', 'g'), $6, 'g') AS _n(m) "
                     "WHERE CASE WHEN m[1] ~ '^-?[0-9]+$$' THEN m[1]::numeric NOT BETWEEN "
                     "-9223372036854775808 AND 18446744073709551615 "
                     "WHEN m[1] ~ '^-?[0-9.]+[eE][+]?0*[1-9][0-9]{4}' THEN m[1] !~ '^-?[0.]+[eE]' WHEN m[1] "
                     "~ '[eE]-?0*[1-9][0-9]{4}' THEN false "
                     "ELSE abs(m[1]::numeric) >= 1.797693134862315808e308 END) ELSE false END",
                     json, text(c, "^(?:" STRING "|" NUMBER "|" WORDS "|[][{}:, \\t\\n\\r])+$"),
                     text(c, STRING), text(c, NUMBER "|" WORDS),
                     text(c, "\\[(?:[\"0](?:,[\"0])*)?\\]|\\{(?:\":[\"0](?:,\":[\"0])*)?\\}"),
                     text(c, " \t\n\r"), text(c, NUMBER));
}

static Expr *is_nested_as(Compiler *c, Expr *json, const char *pattern) {
    return PREDICATE(c, "replace(replace($0, '}', ',}'), ']', ',]') ~ $1", json, text(c, pattern));
}

static Expr *lower_is_valid(Compiler *c, const Call *call) {
    Expr *json = hold(c, call->args[0], HELD_TEXT);
    return PREDICATE(
        c, "CASE WHEN $0 ~ $1 AND $0 !~ '[0-9]{19}' AND ($2:raw OR $3:raw) THEN true ELSE $4:raw END", json,
        text(c, PLAIN_TOKENS), is_nested_as(c, json, WHOLE_TEXT(TWO_LEVELS(ANY_SCALAR))),
        is_nested_as(c, json, WHOLE_TEXT(TWO_LEVELS(ANY_SCALAR "|" TWO_LEVELS(ANY_SCALAR)))),
        is_any_json(c, json));
}

static Expr *lower_is_valid_by_predicate(Compiler *c, const Call *call) {
    Expr *json = hold(c, call->args[0], HELD_TEXT);
    return PREDICATE(c, "CASE WHEN $0 !~ $1 AND octet_length($0) < 2048 THEN $0 IS JSON ELSE $2:raw END",
                     json, text(c, "[0-9]{19}|[0-9][eE][+]?[0-9]{3}|\\\\u[dD]"), lower_is_valid(c, call));
}

/* ---- Members ---- */

/* -> takes the last of a repeated key. It serves where the key is seen to be there only once. */
static Expr *member_of_object(Compiler *c, Expr *object, Expr *key) {
    /* The planner would cast a constant at once, even in an arm of CASE that no row takes. */
    if (!(object->has & HAS_COLUMN)) object = SPELL(c, object->type, HELD_TEXT, "(SELECT $0:stored)", object);
    return SPELL(c, type_of(TYPE_STRING), HELD_TEXT,
                 "CASE WHEN strpos($0, chr(92)) = 0 AND split_part($0, '\"' || $1 || '\"', 3) = '' THEN "
                 "CAST($0 AS json) -> $1:stored "
                 "ELSE (SELECT value FROM json_each(CAST($0 AS json)) WHERE key = $1 LIMIT 1) END",
                 object, key);
}

static Expr *member_if(Compiler *c, const Call *call, Expr *is_object) {
    return SPELL(c, call->type, HELD_TEXT, "coalesce(CAST(CASE WHEN $0:bool THEN $1:raw END AS text), '')",
                 is_object, member_of_object(c, call->args[0], call->args[1]));
}

static Expr *lower_member(Compiler *c, const Call *call) {
    return member_if(c, call, DEFINE(c, "startsWith($0, '{')", call->args[0]));
}

/* A text that cannot have the key is not even judged. */
static Expr *lower_member_of_text(Compiler *c, const Call *call) {
    return member_if(c, call,
                     DEFINE(c,
                            "if(__contains($0, $1) OR __contains($0, '\\\\'), "
                            "startsWith(trimLeft($0, ' \\t\\n\\r'), '{') AND isValidJSON($0), 0)",
                            call->args[0], call->args[1]));
}

#define IF_STARTS(bracket) "(CAST(CASE WHEN $0 LIKE '" bracket "%' THEN $0 END AS json))"

const Spelling postgres_json_spellings[] = {
    {"isValidJSON", .lower = lower_is_valid_by_predicate, .since = 160000},
    {"isValidJSON", .lower = lower_is_valid},
    {"__jsonMember", .lower = lower_member},
    {"__jsonMemberOfText", .lower = lower_member_of_text},
    {"__jsonKeys", NULL, "ARRAY(SELECT json_object_keys" IF_STARTS("{") ")"},
    {"__jsonMembers", NULL, "ARRAY(SELECT CAST((json_each" IF_STARTS("{") ").value AS text))"},
    {"__jsonElements", NULL, "ARRAY(SELECT CAST(json_array_elements" IF_STARTS("[") " AS text))"},
    {"__jsonString", NULL,
     "CASE WHEN strpos($0, chr(92)) = 0 THEN btrim($0, '\"') ELSE CAST($0 AS json) #>> '{}' END"},
    /* to_json writes hexadecimal letters in lower case. */
    {"__jsonQuote", NULL,
     "CASE WHEN $0 ~ '[\\u000b\\u000e\\u000f\\u001a-\\u001f]' THEN (SELECT '\"' || string_agg(CASE WHEN "
     "length(_c) = 6 "
     "THEN left(_c, 5) || upper(right(_c, 1)) ELSE _c END, '') || '\"' FROM unnest(string_to_array($0, "
     "NULL)) AS _s, "
     "LATERAL left(substr(CAST(to_json(_s) AS text), 2), -1) AS _c) ELSE CAST(to_json($0 || '') AS text) "
     "END"},
    {0},
};
