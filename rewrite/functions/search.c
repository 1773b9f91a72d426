/* Searching strings for plain text, tokens and LIKE patterns. */
#include <unicase.h>

#include "core/ascii.h"
#include "core/utf8.h"
#include "rewrite/functions/text.h"
#include "rewrite/patterns/letter_case.h"

/* A row's `variant`. */
enum { NO_CASE = 1 << 0, UTF8 = 1 << 1, NEGATED = 1 << 2, OR_NULL = 1 << 3 };
/* ClickHouse matches with RE2 what is not a plain substring, and RE2 knows more forms of some letters. */
enum { AS_RE2 = 1 << 4 };

enum { REPLACEMENTS_MAX = 24 };

typedef struct {
    Expr *haystack, *needle;
} Search;

/* ---- Ignoring case ---- */

static size_t utf8_size(uint32_t code_point) {
    return code_point < 0x80 ? 1 : code_point < 0x800 ? 2 : code_point < 0x10000 ? 3 : 4;
}

static Expr *character(Compiler *c, uint32_t code_point) {
    Buf text = {0};
    utf8_encode(&text, code_point);
    return constant_from_buf(c, &text);
}

/* Only the letters of a constant needle need one case in the haystack, which takes no collation. */
static Search fold_for_needle(Compiler *c, Expr *haystack, Str needle, bool as_re2) {
    Buf folded = {0}, from = {0}, to = {0};
    Expr *replaced = haystack = CALL(c, "lower", haystack);
    size_t replacements = 0;
    uint32_t letter, forms[CASE_FORMS_MAX];
    for (size_t i = 0, size; (size = utf8_decode((Str){needle.ptr + i, needle.len - i}, &letter));
         i += size) {
        uint32_t usual = as_re2 ? case_folded(letter) : uc_tolower(letter);
        if (!as_re2 && (usual < 0x80) != (letter < 0x80)) usual = letter;
        size_t known = folded.len;
        utf8_encode(&folded, usual);
        if (memmem(folded.data, known, folded.data + known, utf8_size(usual))) continue;
        for (size_t k = case_forms(letter, forms); k--;) {
            if (forms[k] == usual || forms[k] < 0x80) continue;
            if (!as_re2 && (uc_tolower(forms[k]) != usual || usual < 0x80)) continue;
            utf8_encode(&from, forms[k]);
            utf8_encode(&to, usual);
            if (++replacements <= REPLACEMENTS_MAX)
                replaced = CALL(c, "replaceAll", replaced, character(c, forms[k]), character(c, usual));
        }
    }
    Expr *translated =
        CALL(c, "__translate", haystack, constant_from_buf(c, &from), constant_from_buf(c, &to));
    return (Search){replacements <= REPLACEMENTS_MAX ? replaced : translated, constant_from_buf(c, &folded)};
}

static Search prepare(Compiler *c, Expr *haystack, Expr *needle, int variant) {
    if (!(variant & NO_CASE)) return (Search){haystack, needle};
    if (!(variant & UTF8)) return (Search){CALL(c, "lower", haystack), CALL(c, "lower", needle)};
    if (is_constant(needle) && utf8_is_valid(needle->value.bytes))
        return fold_for_needle(c, haystack, needle->value.bytes, variant & AS_RE2);
    /* Letter by letter: a capital sigma is always σ, and İ, which would become two characters, is set aside.
     */
    static const char lowered[] = "lowerUTF8(replaceAll(replaceAll($0, 'Σ', 'σ'), 'İ', '\\xEF\\xB7\\x90'))";
    return (Search){DEFINE(c, lowered, haystack), DEFINE(c, lowered, needle)};
}

static Search search_of(Compiler *c, const Call *call) {
    return prepare(c, as_string(c, call->args[0]), call->args[1], call->function->variant);
}

/* ---- Plain text ---- */

static Expr *rest_from(Compiler *c, Expr *haystack, Expr *start, int variant) {
    return CALL(c, variant & UTF8 ? "__characters" : "__bytes", haystack, start);
}

static Expr *position_in(Compiler *c, Search search, int variant) {
    return CALL(c, variant & UTF8 ? "__positionUTF8" : "__position", search.haystack, search.needle);
}

static Expr *lower_position(Compiler *c, const Call *call) {
    int variant = call->function->variant;
    Search search = search_of(c, call);
    if (call->count == 2) return position_in(c, search, variant);
    Expr *start = DEFINE(c, "__count($0 - 1) + 1", call->args[2]);
    Expr *size = CALL(c, variant & UTF8 ? "lengthUTF8" : "length", search.haystack);
    search.haystack = rest_from(c, search.haystack, start, variant);
    return DEFINE(c, "if($0 = 0 OR $1 > $2 + 1, 0, $0 + $1 - 1)", position_in(c, search, variant), start,
                  size);
}

static Expr *build_locate(Compiler *c, const Call *call) {
    size_t haystack = c->settings->function_locate_has_mysql_compatible_argument_order;
    Expr *args[] = {call->args[haystack], call->args[!haystack], call->args[call->count - 1]};
    return call_with(c, "position", args, call->count);
}

static Expr *lower_count_substrings(Compiler *c, const Call *call) {
    Search search = search_of(c, call);
    if (call->count > 2)
        search.haystack = rest_from(c, search.haystack, DEFINE(c, "__count($0 - 1) + 1", call->args[2]),
                                    call->function->variant);
    return DEFINE(c, "if($1 = '', 0, intDiv(length($0) - length(replaceAll($0, $1, '')), length($1)))",
                  search.haystack, search.needle);
}

/* A needle that is part of a character fails here, and is not found as bytes. */
static Search search_of_characters(Compiler *c, const Call *call) {
    Search search = search_of(c, call);
    if (call->function->variant & UTF8) search.needle = hold(c, search.needle, HELD_TEXT);
    return search;
}

static Expr *lower_starts_with(Compiler *c, const Call *call) {
    Search search = search_of_characters(c, call);
    return CALL(c, "startsWith", search.haystack, search.needle);
}

static Expr *lower_ends_with(Compiler *c, const Call *call) {
    Search search = search_of_characters(c, call);
    return CALL(c, "endsWith", search.haystack, search.needle);
}

/* ---- LIKE ---- */

static void add_like_literal(Buf *out, char byte) {
    if (byte == '%' || byte == '_' || byte == '\\') buf_byte(out, '\\');
    buf_byte(out, byte);
}

/* Before an ordinary character a backslash is itself. `is_substring` is set for %text%. */
static Expr *standard_like_pattern(Compiler *c, Str pattern, char escape, bool *is_substring) {
    Buf out = {0};
    size_t wildcards = 0, edges = 0;
    for (size_t i = 0; i < pattern.len; i++) {
        char byte = pattern.ptr[i], next = (char)(i + 1 < pattern.len ? pattern.ptr[i + 1] : 0);
        if (byte == escape && (next == '%' || next == '_' || next == escape)) {
            add_like_literal(&out, pattern.ptr[++i]);
        } else if (byte == escape && (escape != '\\' || i + 1 == pattern.len)) {
            fail(c, CH_CANNOT_PARSE_ESCAPE_SEQUENCE, "Invalid escape sequence in a LIKE pattern");
        } else if (byte == '%' || byte == '_') {
            buf_byte(&out, byte);
            wildcards++;
            edges += byte == '%' && (i == 0 || i + 1 == pattern.len);
        } else {
            add_like_literal(&out, byte);
        }
    }
    *is_substring = wildcards == 2 && edges == 2;
    return constant_from_buf(c, &out);
}

static Expr *lower_like(Compiler *c, const Call *call) {
    int variant = call->function->variant;
    Str escape = bytes_of(call, 2);
    if (escape.len != 1 || !is_ascii(escape))
        return fail(c, CH_BAD_ARGUMENTS, "The ESCAPE of LIKE must be one ASCII character");
    bool is_substring = false;
    Expr *pattern = call->args[1];
    if (is_constant(pattern))
        pattern = standard_like_pattern(c, pattern->value.bytes, escape.ptr[0], &is_substring);
    else if (escape.ptr[0] == '\\')
        pattern =
            CALL(c, "replaceRegexpAll", pattern, constant_string(c, STR("\\\\([%_\\\\])|(\\\\[^%_\\\\])")),
                 constant_string(c, STR("\\\\\\1\\2")));
    else
        return refuse(c, "LIKE with ESCAPE needs a literal pattern");
    Search search =
        prepare(c, as_string(c, call->args[0]), pattern, variant | UTF8 | (is_substring ? 0 : AS_RE2));
    return CALL(c, variant & NEGATED ? "__notLike" : "__like", search.haystack, search.needle);
}

/* A constant prefix or suffix is a LIKE pattern, which an index can serve and the planner can estimate. */
static Expr *lower_affix(Compiler *c, const Call *call) {
    bool is_suffix = call->function->variant;
    if (!is_constant(call->args[1]))
        return define_with(c, is_suffix ? "right($0, length($1)) = $1" : "left($0, length($1)) = $1",
                           call->args, 2);
    Buf pattern = {0};
    Str affix = bytes_of(call, 1);
    if (is_suffix) buf_byte(&pattern, '%');
    for (size_t i = 0; i < affix.len; i++) add_like_literal(&pattern, affix.ptr[i]);
    if (!is_suffix) buf_byte(&pattern, '%');
    return CALL(c, "__like", call->args[0], constant_from_buf(c, &pattern));
}

static Expr *lower_subsequence(Compiler *c, const Call *call) {
    Search search = search_of(c, call);
    if (!is_constant(search.needle)) return refuse(c, "Function %s needs a literal needle", c->function);
    Str needle = search.needle->value.bytes;
    Buf pattern = {0};
    for (size_t i = 0; i < needle.len; i++) {
        if (!(call->function->variant & UTF8) || (needle.ptr[i] & 0xC0) != 0x80) buf_byte(&pattern, '%');
        add_like_literal(&pattern, needle.ptr[i]);
    }
    buf_byte(&pattern, '%');
    return CALL(c, "__like", search.haystack, constant_from_buf(c, &pattern));
}

/* ---- Several needles ---- */

typedef Expr *Finder(Compiler *c, Search search, int variant);

/* Here even an empty needle is not found in an empty string. */
static Expr *find_needle(Compiler *c, const Call *call, Expr *needle, Finder *find) {
    int variant = call->function->variant;
    Expr *found = find(c, prepare(c, call->args[0], needle, variant), variant);
    return is_constant(needle) && needle->value.bytes.len
               ? found
               : DEFINE(c, "if($0 = '', 0, $1)", call->args[0], found);
}

/* An array of what `find` gives for each needle. */
static Expr *for_each_needle(Compiler *c, const Call *call, Finder *find) {
    Expr *needles = call->args[1];
    if (!is_constant(needles) || !needles->value.list.count) {
        Loop loop = loop_open(c, &needles, 1);
        Expr *needle = failed(c) ? needles : coerce(c, loop.elements.items[0], type_of(TYPE_STRING));
        Expr *found = loop_collect(c, &loop, find_needle(c, call, needle, find));
        loop_close(c);
        return found;
    }
    ExprList found = {0};
    for (size_t i = 0; i < needles->value.list.count; i++) {
        Expr *needle = constant_string(c, needles->value.list.items[i].bytes);
        vec_push(c->arena, &found, find_needle(c, call, needle, find));
    }
    return call_with(c, "array", found.items, found.count);
}

static Expr *contains(Compiler *c, Search search, int variant) {
    (void)variant;
    return CALL(c, "__contains", search.haystack, search.needle);
}

static Expr *lower_search_any(Compiler *c, const Call *call) {
    Expr *found = for_each_needle(c, call, contains);
    if (!is_call_of(found, "array")) return DEFINE(c, "has($0, 1)", found);
    return found->count == 1 ? found->args[0] : call_with(c, "or", found->args, found->count);
}

static Expr *lower_first_index(Compiler *c, const Call *call) {
    return DEFINE(c, "indexOf($0, 1)", for_each_needle(c, call, contains));
}

static Expr *lower_all_positions(Compiler *c, const Call *call) {
    return for_each_needle(c, call, position_in);
}

static Expr *lower_first_position(Compiler *c, const Call *call) {
    return DEFINE(c, "arrayMin(arrayFilter(p -> p > 0, $0))", lower_all_positions(c, call));
}

/* ---- Tokens ---- */

static bool is_token(Str text) {
    for (size_t i = 0; i < text.len; i++)
        if (!(text.ptr[i] & 0x80) && !is_letter(text.ptr[i]) && !is_digit(text.ptr[i])) return false;
    return true;
}

/* The plain search spares most rows the regular expression. */
static Expr *lower_has_token(Compiler *c, const Call *call) {
    static const char separator[] = "[\\x00-/:-@\\[-`{-\\x7f]";
    bool or_null = call->function->variant & OR_NULL;
    if (!is_token(bytes_of(call, 1)))
        return or_null
                   ? constant_null(c, type_of(TYPE_UINT8))
                   : fail(c, CH_BAD_ARGUMENTS, "Needle must not contain whitespace or separator characters");
    if (!bytes_of(call, 1).len) return constant_integer(c, 0);
    Search search = search_of(c, call);
    const char *pattern =
        arena_printf(c->arena, "(^|%s)%.*s($|%s)", separator, STR_ARG(search.needle->value.bytes), separator);
    return DEFINE(c, "__contains($0, $1) AND match($0, $2)", search.haystack, search.needle,
                  constant_string(c, str_of(pattern)));
}

/* A function, then its forms that ignore case and that count in characters. */
#define FOUR_FORMS(name, ...) \
    {name, __VA_ARGS__}, {name "CaseInsensitive", __VA_ARGS__, .variant = NO_CASE}, \
        {name "UTF8", __VA_ARGS__, .variant = UTF8}, { \
        name "CaseInsensitiveUTF8", __VA_ARGS__, .variant = NO_CASE | UTF8 \
    }
#define LIKE_ARGS "String|Enum, VarString, const String = '\\\\'"
#define NEEDLES "VarString, Array(String)"

const Function search_functions[] = {
    /* ---- Primitives ---- */
    /* The first place from 1, in bytes or in characters; 0 if there is none, and 1 for an empty needle. */
    {"__position", "String, String", .result = "UInt64", .range = LENGTHS},
    {"__positionUTF8", "String, String", .result = "UInt64", .range = LENGTHS},
    /* Standard LIKE, which minds case. A backslash escapes, and stands only before %, _ or another. */
    {"__like", "String, String", .result = "UInt8"},

    /* ---- For definitions ---- */
    {"__notLike", "String, String", .result = "UInt8", .means = "NOT __like($0, $1)"},
    {"__contains", "String, String", .result = "UInt8", .means = "__position($0, $1) > 0"},
    /* What comes before the first needle, or all; what comes after it, or nothing. The needle is not empty.
     */
    {"__before", "String, String", .result = "String",
     .means = "if((__position($0, $1) AS at) = 0, $0, __bytes($0, 1, __count(at - 1)))"},
    {"__after", "String, String", .result = "String",
     .means = "if((__position($0, $1) AS at) = 0, '', __bytes($0, at + length($1)))"},

    FOUR_FORMS("position", "VarString|Enum, VarString, UInt?", .result = "UInt64", .range = LENGTHS,
               .lower = lower_position),
    {"locate", "VarString, VarString, UInt?", .result = "UInt64", .build = build_locate},
    {"countSubstrings", "VarString|Enum, VarString, UInt?", .result = "UInt64", .range = LENGTHS,
     .lower = lower_count_substrings},
    {"countSubstringsCaseInsensitive", "VarString|Enum, VarString, UInt?", .result = "UInt64",
     .range = LENGTHS, .lower = lower_count_substrings, .variant = NO_CASE},
    {"countSubstringsCaseInsensitiveUTF8", "VarString|Enum, VarString, UInt?", .result = "UInt64",
     .range = LENGTHS, .lower = lower_count_substrings, .variant = NO_CASE | UTF8},

    {"startsWith", "String, String", .result = "UInt8", .lower = lower_affix},
    {"startsWithUTF8", "VarString, VarString", .result = "UInt8", .lower = lower_starts_with,
     .variant = UTF8},
    {"startsWithCaseInsensitive", "String, String", .result = "UInt8", .lower = lower_starts_with,
     .variant = NO_CASE},
    {"startsWithCaseInsensitiveUTF8", "VarString, VarString", .result = "UInt8", .lower = lower_starts_with,
     .variant = NO_CASE | UTF8},
    {"endsWith", "String, String", .result = "UInt8", .lower = lower_affix, .variant = true},
    {"endsWithUTF8", "VarString, VarString", .result = "UInt8", .lower = lower_ends_with, .variant = UTF8},
    {"endsWithCaseInsensitive", "String, String", .result = "UInt8", .lower = lower_ends_with,
     .variant = NO_CASE},
    {"endsWithCaseInsensitiveUTF8", "VarString, VarString", .result = "UInt8", .lower = lower_ends_with,
     .variant = NO_CASE | UTF8},

    {"like", LIKE_ARGS, .result = "UInt8", .lower = lower_like},
    {"notLike", LIKE_ARGS, .result = "UInt8", .lower = lower_like, .variant = NEGATED},
    {"ilike", LIKE_ARGS, .result = "UInt8", .lower = lower_like, .variant = NO_CASE},
    {"notILike", LIKE_ARGS, .result = "UInt8", .lower = lower_like, .variant = NO_CASE | NEGATED},
    FOUR_FORMS("hasSubsequence", "VarString, VarString", .result = "UInt8", .lower = lower_subsequence),

    FOUR_FORMS("multiSearchAny", NEEDLES, .result = "UInt8", .lower = lower_search_any),
    FOUR_FORMS("multiSearchFirstIndex", NEEDLES, .result = "UInt64", .lower = lower_first_index),
    FOUR_FORMS("multiSearchFirstPosition", NEEDLES, .result = "UInt64", .lower = lower_first_position),
    FOUR_FORMS("multiSearchAllPositions", NEEDLES, .result = "Array(UInt64)", .lower = lower_all_positions),

    {"hasToken", "VarString|Enum, const VarString", .result = "UInt8", .lower = lower_has_token},
    {"hasTokenCaseInsensitive", "VarString|Enum, const VarString", .result = "UInt8",
     .lower = lower_has_token, .variant = NO_CASE},
    {"hasTokenOrNull", "VarString|Enum, const VarString", .result = "Nullable(UInt8)",
     .lower = lower_has_token, .variant = OR_NULL},
    {"hasTokenCaseInsensitiveOrNull", "VarString|Enum, const VarString", .result = "Nullable(UInt8)",
     .lower = lower_has_token, .variant = NO_CASE | OR_NULL},
    {"__tokens", "String", .means = "tokens($0)"},
    {"__tokens", "Array(String)", .means = "arrayFlatten(arrayMap(s -> tokens(s), $0))"},
    {"hasAnyTokens", "String|Array(String), const String", .result = "UInt8",
     .means = "hasAnyTokens($0, tokens($1))"},
    {"hasAnyTokens", "String|Array(String), Array(String)", .result = "UInt8",
     .means = "hasAny(__tokens($0), $1)"},
    {"hasAllTokens", "String|Array(String), const String", .result = "UInt8",
     .means = "hasAllTokens($0, tokens($1))"},
    {"hasAllTokens", "String|Array(String), Array(String)", .result = "UInt8",
     .means = "notEmpty($1) AND hasAll(__tokens($0), $1)"},
    {0},
};
