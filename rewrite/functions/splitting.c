/* Strings to arrays of strings, and back. */
#include "rewrite/functions/text.h"

/* A limit that is not positive is none. Only a plain separator lets the last piece take the rest. */
static Expr *limited(Compiler *c, Expr *pieces, Expr *limit, Expr *separator) {
    if (limit->value.integer <= 0) return pieces;
    if (!c->settings->splitby_max_substrings_includes_remaining_string)
        return DEFINE(c, "arraySlice($0, 1, $1)", pieces, limit);
    if (!separator)
        return refuse(c, "Function %s does not support splitby_max_substrings_includes_remaining_string",
                      c->function);
    return DEFINE(
        c,
        "if(length($0) <= $1, $0, arrayPushBack(arraySlice($0, 1, $1 - 1), __join(arraySlice($0, $1), $2)))",
        pieces, limit, separator);
}

static Expr *split_at(Compiler *c, Expr *string, Expr *separator) {
    if (separator->value.bytes.len) return CALL(c, "__split", string, separator);
    return DEFINE(c,
                  "extractAll(__required($0, isValidASCII($0), 48, "
                  "'The single bytes of a character cannot be the elements of an array'), '.')",
                  string);
}

static Expr *lower_split(Compiler *c, const Call *call) {
    if (call->function->variant && bytes_of(call, 0).len != 1)
        return fail(c, CH_BAD_ARGUMENTS, "The separator of splitByChar must be exactly one byte");
    return limited(c, split_at(c, call->args[1], call->args[0]), call->args[2], call->args[0]);
}

static Expr *lower_split_by_regexp(Compiler *c, const Call *call) {
    Expr *string = call->args[1], *pattern = call->args[0];
    Expr *pieces =
        bytes_of(call, 0).len ? CALL(c, "__splitByRegexp", string, pattern) : split_at(c, string, pattern);
    return limited(c, pieces, call->args[2], NULL);
}

enum { LETTERS, NOT_SPACE, NOT_SPACE_OR_PUNCTUATION };

static Expr *lower_runs(Compiler *c, const Call *call) {
    static const char *const runs[] = {[LETTERS] = "[A-Za-z]+",
                                       [NOT_SPACE] = "[^[:space:]]+",
                                       [NOT_SPACE_OR_PUNCTUATION] = "[^[:space:][:punct:]]+"};
    Expr *pattern = constant_string(c, str_of(runs[call->function->variant]));
    return limited(c, CALL(c, "extractAll", call->args[0], pattern), call->args[1], NULL);
}

static Expr *lower_tokens(Compiler *c, const Call *call) {
    Str tokenizer = bytes_of(call, 1);
    const char *definition = NULL;
    if (str_is(tokenizer, "splitByNonAlpha") && call->count == 2)
        definition = "extractAll(__unpadded($0), '[^\\\\x00-/:-@\\\\[-`{-\\\\x7f]+')";
    else if (str_is(tokenizer, "array") && call->count == 2)
        definition = "arrayFilter(s -> s != '', [concat($0)])";
    else if (str_is(tokenizer, "ngrams"))
        definition = call->count == 2 ? "ngrams($0, 3)" : "ngrams($0, $2)";
    else if (str_is(tokenizer, "splitByString") && call->count == 2)
        definition = "extractAll($0, '[^ ]+')";
    if (!definition) return refuse(c, "The tokenizer '%.*s' is not supported", STR_ARG(tokenizer));
    return define_with(c, definition, call->args, call->count);
}

static Expr *lower_ngrams(Compiler *c, const Call *call) {
    if (call->args[1]->value.integer < 1)
        return fail(c, CH_BAD_ARGUMENTS, "An n-gram needs at least one character");
    return define_with(
        c, "arrayMap(i -> __characters($0, i + 1, __count($1)), range(__count(lengthUTF8($0) - $1 + 1)))",
        call->args, call->count);
}

static Expr *lower_joined(Compiler *c, const Call *call) {
    Expr *array = call->args[0];
    if (array->type->kind == TYPE_ARRAY && array->type->items[0]->kind == TYPE_NOTHING)
        return constant_string(c, STR(""));
    if (array->type->kind == TYPE_ARRAY && array->type->items[0]->kind != TYPE_STRING)
        array = DEFINE(c, "arrayMap(x -> toString(x), $0)", array);
    return CALL(c, "__join", array, call->args[1]);
}

static Expr *lower_substring_index(Compiler *c, const Call *call) {
    Str separator = bytes_of(call, 1);
    size_t characters = 0;
    for (size_t i = 0; i < separator.len; i++)
        characters += !call->function->variant || (separator.ptr[i] & 0xC0) != 0x80;
    if (characters != 1)
        return fail(c, CH_BAD_ARGUMENTS, "The delimiter of %s must be one character", c->function);
    return define_with(c,
                       "multiIf($2 = 0, '', $2 = 1, __before($0, $1), "
                       "$2 > 0, __join(arraySlice(__split($0, $1), 1, $2), $1), "
                       "-$2 >= length(__split($0, $1)), $0, __join(arraySlice(__split($0, $1), $2), $1))",
                       call->args, call->count);
}

static const char *in_class(Compiler *c, Str characters) {
    Buf text = {0};
    write_regexp_literal(&text, characters);
    return buf_finish(&text, c->arena);
}

/* ClickHouse has several ways with a quote that does not enclose a whole key or value. Such a row is refused.
 */
static Expr *lower_key_value_pairs(Compiler *c, const Call *call) {
    if (bytes_of(call, 1).len != 1 || bytes_of(call, 3).len != 1 || !bytes_of(call, 2).len ||
        !is_ascii(bytes_of(call, 2)))
        return refuse(c, "Function %s needs delimiters and a quote that are single ASCII characters",
                      c->function);
    const char *equals = in_class(c, bytes_of(call, 1)), *gaps = in_class(c, bytes_of(call, 2)),
               *quote = in_class(c, bytes_of(call, 3));
    const char *quoted = arena_printf(c->arena, "%s[^%s]", quote, quote);
    const char *pair = arena_printf(c->arena, "(%s+%s|[^%s%s%s]+)%s(%s*%s|[^%s%s]*)", quoted, quote, equals,
                                    gaps, quote, equals, quoted, quote, gaps, quote);
    const char *tidy = arena_printf(c->arena, "^(?:[^%s]*|[%s]*(?:(?:%s|[^%s%s%s]+)(?:[%s]+|$))*)$", quote,
                                    gaps, pair, equals, gaps, quote, gaps);
    Expr *text =
        checked(c, call->args[0], CALL(c, "match", call->args[0], constant_string(c, str_of(tidy))),
                CH_NOT_IMPLEMENTED, "extractKeyValuePairs needs each quote to enclose a whole key or value");
    return DEFINE(c,
                  "mapFromArrays(arrayMap(k -> trimBoth(k, $2), __allOfGroup($0, $1, 1)), arrayMap(v -> "
                  "trimBoth(v, $2), __allOfGroup($0, $1, 2)))",
                  text, constant_string(c, str_of(pair)), call->args[3]);
}

#define STRINGS "Array(String)"

const Function splitting_functions[] = {
    /* ---- Primitives ---- */
    /* At each separator, which is not empty. An empty string is one empty piece. */
    {"__split", "String, const String", .result = STRINGS},
    {"__join", "Array(String), String", .result = "String"}, /* NULLs are left out */

    {"splitByChar", "const VarString, VarString, const Int = 0", .result = STRINGS, .lower = lower_split,
     .variant = true},
    {"splitByString", "const VarString, VarString, const Int = 0", .result = STRINGS, .lower = lower_split},
    {"splitByRegexp", "const VarString, VarString, const Int = 0", .result = STRINGS,
     .lower = lower_split_by_regexp},
    {"splitByWhitespace", "VarString, const Int = 0", .result = STRINGS, .lower = lower_runs,
     .variant = NOT_SPACE},
    {"splitByNonAlpha", "VarString, const Int = 0", .result = STRINGS, .lower = lower_runs,
     .variant = NOT_SPACE_OR_PUNCTUATION},
    {"alphaTokens", "VarString, const Int = 0", .result = STRINGS, .lower = lower_runs, .variant = LETTERS},
    {"tokens", AS_HELD ", const String = 'splitByNonAlpha', const Any?", .result = STRINGS,
     .lower = lower_tokens},
    {"ngrams", "String, const UInt", .result = STRINGS, .lower = lower_ngrams},
    {"extractKeyValuePairs", "String, const String = ':', const String = ' \\x2c;', const String = '\"'",
     .result = "Map(String, String)", .lower = lower_key_value_pairs},
    {"arrayStringConcat", "Array, const String = ''", .result = "String", .lower = lower_joined},
    {"substringIndex", "VarString, const VarString, Int", .result = "String", .lower = lower_substring_index},
    {"substringIndexUTF8", "VarString, const VarString, Int", .result = "String",
     .lower = lower_substring_index, .variant = true},
    {"reverseBySeparator", "VarString, const VarString = '.'", .result = "String",
     .means = "__join(arrayReverse(splitByString($1, $0)), $1)"},
    {0},
};
