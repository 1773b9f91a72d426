/* Functions of regular expressions. The primitives get patterns in the backend's own syntax. */
#include "core/ascii.h"
#include "rewrite/functions/text.h"
#include "rewrite/patterns/regexp.h"

enum { GROUPS_MAX = 63 };

void write_regexp_literal(Buf *out, Str text) {
    for (size_t i = 0; i < text.len; i++) {
        if (!(text.ptr[i] & 0x80) && !is_word_char(text.ptr[i])) buf_byte(out, '\\');
        buf_byte(out, text.ptr[i]);
    }
}

static Regexp parsed(Compiler *c, Str pattern, unsigned options) {
    Regexp regexp;
    Error error = {0};
    if (regexp_parse(c->arena, pattern, options, &regexp, &error)) return regexp;
    fail(c, error.code, "%s", error.message);
    return (Regexp){rx_new(c->arena, RX_SEQUENCE, NULL)};
}

static Expr *written(Compiler *c, const Rx *rx) {
    Buf text = {0};
    bool fits = regexp_write(&text, rx, c->dialect->regexp_engine);
    Expr *pattern = constant_from_buf(c, &text);
    return fits ? pattern : refuse(c, "The regular expression of %s is too large", c->function);
}

/* For a function that needs the very match that RE2 finds, and the groups with these bits. */
static Expr *exact_pattern(Compiler *c, Regexp regexp, uint64_t groups) {
    const Rx *rx = rx_keeping_groups(c->arena, regexp.root, groups);
    const char *reason = NULL;
    if (c->dialect->regexp_engine != REGEXP_RE2) rx = regexp_settle(c->arena, rx, &reason);
    if (rx) return written(c, rx);
    return refuse(
        c, "The regular expression of %s could match otherwise on %s, because %s. Make it less ambiguous",
        c->function, c->dialect->title, reason);
}

static Expr *for_group(Compiler *c, const char *primitive, Expr *string, Regexp regexp, unsigned group) {
    if (group > GROUPS_MAX)
        return refuse(c, "Function %s cannot read more than %d groups", c->function, GROUPS_MAX);
    Expr *pattern = exact_pattern(c, regexp, group ? (uint64_t)1 << group : 0);
    return CALL(c, primitive, string, pattern, constant_integer(c, group > 0));
}

static Expr *matches(Compiler *c, Expr *string, const Rx *rx) {
    return CALL(c, "__matches", string, written(c, rx_keeping_groups(c->arena, rx, 0)));
}

static Expr *lower_match_any(Compiler *c, const Call *call) {
    const Value *patterns = &call->args[1]->value;
    Rx *any = rx_new(c->arena, RX_CHOICE, NULL);
    for (size_t i = 0; i < patterns->list.count && !failed(c); i++)
        vec_push(c->arena, &any->items, parsed(c, patterns->list.items[i].bytes, REGEXP_AS_HYPERSCAN).root);
    return any->items.count ? matches(c, call->args[0], any) : constant_integer(c, 0);
}

static Expr *lower_extract(Compiler *c, const Call *call) {
    Regexp regexp = parsed(c, bytes_of(call, 1), 0);
    Int128 group = call->count > 2 ? call->args[2]->value.integer : regexp.group_count > 0;
    if (group < 0 || group > regexp.group_count)
        return fail(c, CH_INDEX_OF_POSITIONAL_ARGUMENT_IS_OUT_OF_RANGE,
                    "The regular expression has no such group");
    return for_group(c, "__firstMatch", call->args[0], regexp, (unsigned)group);
}

/* ClickHouse stops at the first empty match. */
static Expr *lower_extract_all(Compiler *c, const Call *call) {
    Regexp regexp = parsed(c, bytes_of(call, 1), 0);
    Expr *found = for_group(c, "__allMatches", call->args[0], regexp, regexp.group_count > 0);
    if (!rx_can_be_empty(regexp.root)) return found;
    Expr *wholes = regexp.group_count ? for_group(c, "__allMatches", call->args[0], regexp, 0) : found;
    return DEFINE(c, "arraySlice($0, 1, indexOf(arrayPushBack($1, ''), '') - 1)", found, wholes);
}

static Expr *lower_count_matches(Compiler *c, const Call *call) {
    Regexp regexp = parsed(c, bytes_of(call, 1), (unsigned)call->function->variant);
    Expr *found = for_group(c, "__allMatches", call->args[0], regexp, 0);
    if (!rx_can_be_empty(regexp.root)) return CALL(c, "length", found);
    return DEFINE(c,
                  c->settings->count_matches_stop_at_empty_match ? "indexOf(arrayPushBack($0, ''), '') - 1"
                                                                 : "arrayCount(m -> m != '', $0)",
                  found);
}

static Regexp parsed_not_empty(Compiler *c, Str pattern) {
    Regexp regexp = parsed(c, pattern, 0);
    if (rx_can_be_empty(regexp.root))
        refuse(c, "Function %s needs a regular expression that cannot match nothing: use + for *",
               c->function);
    return regexp;
}

static Expr *lower_split(Compiler *c, const Call *call) {
    return CALL(c, "__splitAtMatches", call->args[0],
                exact_pattern(c, parsed_not_empty(c, bytes_of(call, 1)), 0));
}

static Expr *lower_all_of_group(Compiler *c, const Call *call) {
    return for_group(c, "__allMatches", call->args[0], parsed_not_empty(c, bytes_of(call, 1)),
                     (unsigned)call->args[2]->value.integer);
}

enum { OF_FIRST_MATCH, BY_GROUP, BY_MATCH };

/* One group costs a search, and the whole array a search for each. */
Expr *read_one_group(Compiler *c, const Expr *array, const Expr *index) {
    if (!is_call_of(array, "extractGroups") || array->args[0]->type->nullable ||
        (index && !is_constant(index)))
        return NULL;
    Expr *text = lower(c, array->args[0]);
    Regexp regexp = parsed(c, array->args[1]->value.bytes, 0);
    if (failed(c) || text->type->kind != TYPE_STRING) return NULL;
    if (!index)
        return DEFINE(c, "if($0, $1, 0)", matches(c, text, regexp.root),
                      constant_integer(c, regexp.group_count));
    if (index->value.integer < 1 || index->value.integer > regexp.group_count) return NULL;
    return for_group(c, "__firstMatch", text, regexp, (unsigned)index->value.integer);
}

static Expr *lower_groups(Compiler *c, const Call *call) {
    int shape = call->function->variant;
    Regexp regexp =
        shape == OF_FIRST_MATCH ? parsed(c, bytes_of(call, 1), 0) : parsed_not_empty(c, bytes_of(call, 1));
    if (!regexp.group_count)
        return fail(c, CH_BAD_ARGUMENTS, "There are no groups in the regular expression");
    ExprList groups = {0};
    for (unsigned i = 1; i <= regexp.group_count && !failed(c); i++)
        vec_push(c->arena, &groups,
                 for_group(c, shape == OF_FIRST_MATCH ? "__firstMatch" : "__allMatches", call->args[0],
                           regexp, i));
    if (shape == BY_GROUP) return call_with(c, "array", groups.items, groups.count);
    if (shape == OF_FIRST_MATCH)
        return DEFINE(c, "if($0, $1, [])", matches(c, call->args[0], regexp.root),
                      call_with(c, "array", groups.items, groups.count));
    Loop loop = loop_open(c, groups.items, groups.count);
    Expr *rows = loop_collect(c, &loop, call_with(c, "array", loop.elements.items, loop.elements.count));
    loop_close(c);
    return rows;
}

/* ---- Replacing ---- */

static bool is_reference(Str replacement, size_t at) {
    return replacement.ptr[at] == '\\' && at + 1 < replacement.len && is_digit(replacement.ptr[at + 1]);
}

static uint64_t groups_in(Str replacement) {
    uint64_t groups = 0;
    for (size_t i = 0; i < replacement.len; i += replacement.ptr[i] == '\\' ? 2 : 1)
        if (is_reference(replacement, i)) groups |= (uint64_t)1 << (replacement.ptr[i + 1] - '0');
    return groups;
}

/* The groups that are kept get new numbers, from 1. */
static Expr *renumbered(Compiler *c, Str replacement, uint64_t groups, bool *has_text) {
    Buf text = {0};
    for (size_t i = 0; i < replacement.len; i++) {
        if (is_reference(replacement, i)) {
            uint64_t up_to = ((uint64_t)2 << (replacement.ptr[++i] - '0')) - 1;
            buf_printf(&text, "\\%d", __builtin_popcountll(groups & up_to));
            continue;
        }
        *has_text = true;
        i += replacement.ptr[i] == '\\' && i + 1 < replacement.len;
        if (replacement.ptr[i] == '\\') buf_byte(&text, '\\');
        buf_byte(&text, replacement.ptr[i]);
    }
    return constant_from_buf(c, &text);
}

/* ClickHouse replaces once where the pattern's text shows an anchor, so no empty match follows at the end. */
static bool is_anchored(Str pattern, bool sees_dollar) {
    bool ends_with_dollar = false;
    for (size_t i = 0; i < pattern.len; i += pattern.ptr[i] == '\\' ? 2 : 1) {
        if (pattern.ptr[i] == '|') return false;
        ends_with_dollar = pattern.ptr[i] == '$';
    }
    return (sees_dollar && ends_with_dollar) || (pattern.len && pattern.ptr[0] == '^');
}

/* For a column and a pattern without any special character, ClickHouse replaces plain text, and a backslash
 * in the replacement is then itself. */
static bool is_plain_text(Str pattern) {
    for (size_t i = 0; i < pattern.len; i++)
        if (strchr("\\.+*?()|[]{}^$", pattern.ptr[i])) return false;
    return true;
}

static Expr *lower_replace(Compiler *c, const Call *call) {
    Expr *string = call->args[0], *replacement = call->args[2];
    if (!bytes_of(call, 1).len) return string;
    Regexp regexp = parsed(c, bytes_of(call, 1), 0);
    bool has_text = !is_constant(replacement);
    uint64_t groups = has_text ? 0 : groups_in(replacement->value.bytes);
    if (groups >> 1 >> (regexp.group_count < 9 ? regexp.group_count : 9))
        return fail(c, CH_BAD_ARGUMENTS, "The replacement names a group that the regular expression lacks");
    if (__builtin_popcountll(groups) > 9) return refuse(c, "A replacement cannot name all of \\0 to \\9");
    if (!has_text && !is_constant(string) && is_plain_text(bytes_of(call, 1)))
        return call_with(c, call->function->variant ? "replaceAll" : "replaceOne", call->args, call->count);
    if (has_text)
        replacement = checked(c, replacement, DEFINE(c, "NOT __contains($0, '\\\\')", replacement),
                              CH_NOT_IMPLEMENTED, "A replacement with a backslash must be a literal");
    else
        replacement = renumbered(c, replacement->value.bytes, groups, &has_text);

    bool replaces_all = call->function->variant &&
                        (!is_anchored(bytes_of(call, 1), c->settings->optimize_rewrite_regexp_functions) ||
                         rx_has(regexp.root, RX_LINE_END) || rx_has(regexp.root, RX_LINE_START));
    if (replaces_all && has_text && rx_can_be_empty_inside(regexp.root))
        string = checked(c, string, CALL(c, "isValidASCII", string), CH_NOT_IMPLEMENTED,
                         "A regular expression that can match nothing would split a character: use + for *");
    return CALL(c, replaces_all ? "__replaceMatches" : "__replaceFirstMatch", string,
                exact_pattern(c, regexp, groups), replacement);
}

static Expr *fold_quote_meta(Compiler *c, const Call *call) {
    Buf text = {0};
    for (size_t i = 0; i < bytes_of(call, 0).len; i++) {
        if (strchr("\\|()^$.[]?*+{:-", bytes_of(call, 0).ptr[i])) buf_byte(&text, '\\');
        buf_byte(&text, bytes_of(call, 0).ptr[i]);
    }
    return constant_from_buf(c, &text);
}

/* ---- Patterns that vary by row ---- */

enum { PATTERN_CHOICES_MAX = 1000 };

/* One that comes out of a constant array has few values, and each gets its own translation. */
static Expr *match_each_pattern(Compiler *c, const Call *call) {
    const Expr *original = call->original->args[1], *array = call->args[1]->element_of;
    bool is_indexed = is_call_of(original, "arrayElement") && original->args[0]->type->kind == TYPE_ARRAY;
    if (is_indexed) array = lower(c, original->args[0]);
    if (!array || !is_constant(array) || array->value.list.count > PATTERN_CHOICES_MAX ||
        array->type->items[0]->nullable)
        return refuse(c, "Function %s needs a pattern that is a literal, or an element of a literal array",
                      c->function);
    size_t count = array->value.list.count;
    Expr **conditions = arena_array(c->arena, Expr *, count + 1),
         **values = arena_array(c->arena, Expr *, count + 1);
    Expr **args = arena_copy(c->arena, call->args, call->count * sizeof(Expr *));
    for (size_t i = 0; i <= count; i++) { /* an index out of bounds gives the empty pattern */
        args[1] = constant_string(c, i < count ? array->value.list.items[i].bytes : STR(""));
        conditions[i] = CALL(c, "equals", call->args[1], args[1]);
        values[i] = call_with(c, call->function->name, args, call->count);
    }
    return choose(c, call->type, conditions, values, count);
}

static Expr *lower_match(Compiler *c, const Call *call) {
    if (!is_constant(call->args[1])) return match_each_pattern(c, call);
    return matches(c, as_string(c, call->args[0]), parsed(c, bytes_of(call, 1), 0).root);
}

#define PATTERN "String, const String"

const Function regexps_functions[] = {
    /* ---- Primitives ---- */
    {"__matches", PATTERN, .result = "UInt8"},
    /* The last argument is the number of groups in the pattern, 0 or 1, and so also which to give. A group
     * that takes no part is empty, as is the first match if there is none. */
    {"__firstMatch", PATTERN ", const Int", .result = "String"},
    {"__allMatches", PATTERN ", const Int", .result = "Array(String)"},
    {"__splitAtMatches", PATTERN, .result = "Array(String)"}, /* no match is empty; every piece is kept */
    /* In the replacement \1 to \9 are groups and \\ is a backslash. An empty match may follow another match.
     */
    {"__replaceFirstMatch", PATTERN ", String", .result = "String"},
    {"__replaceMatches", PATTERN ", String", .result = "String"},

    /* ---- For definitions, with patterns in RE2's syntax ---- */
    {"__allOfGroup", PATTERN ", const Int", .result = "Array(String)", .lower = lower_all_of_group},
    {"__splitByRegexp", PATTERN, .result = "Array(String)", .lower = lower_split},

    {"match", "String|Enum, String", .result = "UInt8", .lower = lower_match},
    {"multiMatchAny", "VarString, const Array(String)", .result = "UInt8", .lower = lower_match_any},
    {"extract", "VarString, const String", .result = "String", .lower = lower_extract},
    {"regexpExtract", "VarString, const String, const Int?", .result = "String", .lower = lower_extract},
    {"extractAll", "VarString, const String", .result = "Array(String)", .lower = lower_extract_all},
    {"extractGroups", PATTERN, .result = "Array(String)", .lower = lower_groups, .variant = OF_FIRST_MATCH},
    {"extractAllGroupsHorizontal", PATTERN, .result = "Array(Array(String))", .lower = lower_groups,
     .variant = BY_GROUP},
    {"extractAllGroupsVertical", PATTERN, .result = "Array(Array(String))", .lower = lower_groups,
     .variant = BY_MATCH},
    {"countMatches", PATTERN, .result = "UInt64", .lower = lower_count_matches},
    {"countMatchesCaseInsensitive", PATTERN, .result = "UInt64", .lower = lower_count_matches,
     .variant = REGEXP_IGNORES_CASE},
    {"replaceRegexpOne", PATTERN ", String", .result = "String", .lower = lower_replace},
    {"replaceRegexpAll", PATTERN ", String", .result = "String", .lower = lower_replace, .variant = true},
    {"regexpQuoteMeta", "VarString", .result = "String", .fold = fold_quote_meta,
     .means = "replaceRegexpAll($0, '([\\\\\\\\|()^$.[\\\\]?*+{:-])', '\\\\\\\\\\\\1')"},
    {0},
};
