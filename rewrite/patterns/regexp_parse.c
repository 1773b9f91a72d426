/* RE2's syntax. */
#include <ctype.h>
#include <stdlib.h>
#include <unicase.h>
#include <unictype.h>

#include "core/ascii.h"
#include "core/utf8.h"
#include "rewrite/patterns/letter_case.h"
#include "rewrite/patterns/regexp.h"

enum { PATTERN_BYTES_MAX = 1 << 16, NESTING_MAX = 100, COUNT_MAX = 1000, CASED_CODE_POINT_MAX = 0x1E943 };
/* How many characters one pattern may look up in Unicode's tables: about twenty classes such as \pL. */
enum { LOOKUPS_MAX = 24 << 20 };

typedef struct {
    bool ignores_case, is_multiline, dot_takes_newline, is_lazy;
} Flags;

typedef struct {
    Arena *arena;
    Str rest;
    Flags flags;
    bool as_hyperscan;
    unsigned group_count, nesting;
    size_t lookups;
    const char *fault;
    bool is_unsupported;
} Parser;

static Rx *fault(Parser *p, const char *what) {
    if (!p->fault) p->fault = what;
    p->rest.len = 0;
    return rx_new(p->arena, RX_SEQUENCE, NULL);
}

static Rx *unsupported(Parser *p, const char *what) {
    if (!p->fault) p->is_unsupported = true;
    return fault(p, what);
}

static void skip(Parser *p, size_t count) {
    p->rest = (Str){p->rest.ptr + count, p->rest.len - count};
}

static bool sees(const Parser *p, const char *text) {
    return p->rest.len >= strlen(text) && memcmp(p->rest.ptr, text, strlen(text)) == 0;
}

static bool take(Parser *p, const char *text) {
    if (!sees(p, text)) return false;
    skip(p, strlen(text));
    return true;
}

static char peek(const Parser *p, size_t ahead) {
    return (char)(ahead < p->rest.len ? p->rest.ptr[ahead] : 0);
}

static uint32_t take_character(Parser *p) {
    uint32_t code_point = 0;
    size_t size = utf8_decode(p->rest, &code_point);
    if (!size) fault(p, "it ends too soon");
    skip(p, size);
    return code_point;
}

/* The text up to `end`, which is skipped. */
static Str take_until(Parser *p, const char *end) {
    const char *at = p->rest.len ? memmem(p->rest.ptr, p->rest.len, end, strlen(end)) : NULL;
    Str text = {p->rest.ptr, at ? (size_t)(at - p->rest.ptr) : 0};
    if (at)
        skip(p, text.len + strlen(end));
    else
        fault(p, "a name is not closed");
    return text;
}

/* ---- Sets of characters ---- */

static int compare_ranges(const void *a, const void *b) {
    return (int)((const CodeRange *)a)->low - (int)((const CodeRange *)b)->low;
}

static CodeSet normalized(CodeSet set) {
    if (!set.count) return set;
    qsort(set.items, set.count, sizeof *set.items, compare_ranges);
    size_t last = 0;
    for (size_t i = 1; i < set.count; i++) {
        if (set.items[i].low > set.items[last].high + 1)
            set.items[++last] = set.items[i];
        else if (set.items[i].high > set.items[last].high)
            set.items[last].high = set.items[i].high;
    }
    set.count = last + 1;
    return set;
}

static CodeSet complement(Parser *p, CodeSet set) {
    CodeSet others = {0};
    uint32_t next = 0;
    set = normalized(set);
    vec_each (range, set) {
        if (range->low > next) vec_push(p->arena, &others, (CodeRange){next, range->low - 1});
        next = range->high + 1;
    }
    if (next <= CODE_POINT_MAX) vec_push(p->arena, &others, (CodeRange){next, CODE_POINT_MAX});
    return others;
}

static bool may_look_up(Parser *p, size_t count) {
    p->lookups += count;
    if (p->lookups > LOOKUPS_MAX) unsupported(p, "it has too many large classes");
    return !p->fault;
}

static void add_range(Parser *p, CodeSet *set, uint32_t low, uint32_t high) {
    enum { SHARP_S = 0xDF };
    vec_push(p->arena, set, (CodeRange){low, high});
    if (!p->flags.ignores_case || !may_look_up(p, high - low + 1)) return;
    for (uint32_t each = low; each <= high && each <= CASED_CODE_POINT_MAX; each++) {
        if (uc_tolower(each) == each && uc_toupper(each) == each && each != SHARP_S) continue;
        uint32_t forms[CASE_FORMS_MAX];
        for (size_t k = case_forms(each, forms); k--;)
            if (forms[k] < low || forms[k] > high) vec_push(p->arena, set, (CodeRange){forms[k], forms[k]});
    }
}

static void add_set(Parser *p, CodeSet *set, CodeSet added, bool is_negated) {
    if (is_negated) added = complement(p, added);
    vec_each (range, added) vec_push(p->arena, set, *range);
}

static void add_ascii_class(Parser *p, CodeSet *set, Str name, bool is_negated) {
    static const struct {
        const char *name, *ranges;
    } classes[] = {{"alnum", "09AZaz"},
                   {"alpha", "AZaz"},
                   {"ascii", "\1\x7f"},
                   {"blank", "\t\t  "},
                   {"digit", "09"},
                   {"graph", "!~"},
                   {"lower", "az"},
                   {"print", " ~"},
                   {"punct", "!/:@[`{~"},
                   {"space", "\t\r  "},
                   {"cntrl", "\1\x1f\x7f\x7f"},
                   {"upper", "AZ"},
                   {"word", "09AZ__az"},
                   {"xdigit", "09AFaf"},
                   {"\\s", "\t\n\f\r  "}};
    size_t i = 0;
    while (i < COUNT_OF(classes) && !str_is(name, classes[i].name)) i++;
    if (i == COUNT_OF(classes)) {
        fault(p, "unknown class of characters");
        return;
    }
    CodeSet members = {0};
    for (const char *at = classes[i].ranges; *at;
         at += 2) /* \1 stands for the zero that a C string cannot hold */
        add_range(p, &members, at[0] == 1 ? 0 : (uint32_t)at[0], (uint32_t)at[1]);
    add_set(p, set, members, is_negated);
}

static void add_unicode_class(Parser *p, CodeSet *set, bool is_negated) {
    bool has_braces = take(p, "{");
    is_negated ^= has_braces && take(p, "^");
    Str given = has_braces ? take_until(p, "}") : (Str){p->rest.ptr, p->rest.len > 0};
    if (!has_braces) take_character(p);
    const char *name = arena_cstring(p->arena, given);
    const uc_script_t *script = uc_script_byname(name);
    uc_general_category_t category = uc_general_category_byname(name);
    bool is_any = strcmp(name, "Any") == 0;
    bool is_category = category.bitmask && given.len <= 2 && isupper((unsigned char)name[0]) &&
                       !isupper((unsigned char)name[1]);
    if (!script && !is_any && !is_category) fault(p, "unknown Unicode class");
    if (!may_look_up(p, CODE_POINT_MAX)) return;

    CodeSet members = {0};
    for (uint32_t each = 0, start = 0; each <= CODE_POINT_MAX + 1; each++) {
        bool is_member = each <= CODE_POINT_MAX &&
                         (is_any || (script ? uc_is_script(each, script)
                                            : uc_is_general_category(each, category) &&
                                                  !uc_is_general_category(each, UC_CATEGORY_Cn)));
        if (is_member) continue;
        if (each > start) add_range(p, &members, start, each - 1);
        start = each + 1;
    }
    add_set(p, set, members, is_negated);
}

/* \d, \s, \w, \p and their opposites. */
static bool take_class_escape(Parser *p, CodeSet *set) {
    char letter = peek(p, 1);
    if (peek(p, 0) != '\\' || !letter || !strchr("dDsSwWpP", letter)) return false;
    skip(p, 2);
    bool is_negated = letter < 'a';
    letter |= 0x20;
    if (letter == 'p')
        add_unicode_class(p, set, is_negated);
    else
        add_ascii_class(p, set,
                        str_of(letter == 'd'     ? "digit"
                               : letter == 'w'   ? "word"
                               : p->as_hyperscan ? "space"
                                                 : "\\s"),
                        is_negated);
    return true;
}

static uint32_t take_number(Parser *p, unsigned base, size_t fewest, size_t most) {
    static const char digits[] = "0123456789abcdef";
    uint32_t value = 0;
    size_t count = 0;
    for (const char *digit;
         count < most && (digit = memchr(digits, tolower((unsigned char)peek(p, 0)), base)); count++) {
        value = value > CODE_POINT_MAX ? value : value * base + (uint32_t)(digit - digits);
        skip(p, 1);
    }
    if (count < fewest || value > CODE_POINT_MAX) fault(p, "a bad number");
    return p->fault ? 0 : value;
}

static uint32_t take_literal(Parser *p) {
    static const char letters[] = "afnrtv", controls[] = "\a\f\n\r\t\v";
    if (!take(p, "\\")) return take_character(p);
    char next = peek(p, 0);
    if (next >= '0' && next <= '7') return take_number(p, 8, next == '0' ? 1 : 2, 3);
    if (take(p, "x{")) {
        uint32_t value = take_number(p, 16, 1, SIZE_MAX);
        if (!take(p, "}")) fault(p, "a bad escape");
        return value;
    }
    if (take(p, "x")) return take_number(p, 16, 2, 2);
    uint32_t escaped = take_character(p);
    const char *letter = next ? strchr(letters, next) : NULL;
    if (letter) return (uint32_t)controls[letter - letters];
    if (escaped >= 0x80 || is_letter(next) || is_digit(next)) fault(p, "a bad escape");
    return escaped;
}

static Rx *set_node(Parser *p, CodeSet set) {
    Rx *rx = rx_new(p->arena, RX_SET, NULL);
    rx->set = normalized(set);
    return rx;
}

static Rx *literal_node(Parser *p, uint32_t code_point) {
    CodeSet set = {0};
    add_range(p, &set, code_point, code_point);
    return set_node(p, set);
}

/* class := "[" ["^"] ("[:" name ":]" | class_escape | literal ["-" literal])+ "]" */
static Rx *parse_class(Parser *p) {
    bool is_negated = take(p, "^");
    CodeSet set = {0};
    for (bool is_first = true; !p->fault && (is_first || !take(p, "]")); is_first = false) {
        if (sees(p, "[:") && memmem(p->rest.ptr + 2, p->rest.len - 2, ":]", 2)) {
            skip(p, 2);
            bool is_opposite = take(p, "^");
            add_ascii_class(p, &set, take_until(p, ":]"), is_opposite);
        } else if (!take_class_escape(p, &set)) {
            uint32_t low = take_literal(p), high = !sees(p, "-]") && take(p, "-") ? take_literal(p) : low;
            if (high < low) return fault(p, "a range runs backwards");
            add_range(p, &set, low, high);
        }
    }
    return set_node(p, is_negated ? complement(p, set) : set);
}

/* ---- Structure ---- */

static const Rx *parse_choice(Parser *p);

/* flags := [imsU]* ["-" [imsU]+] */
static void parse_flags(Parser *p) {
    static const char letters[] = "imsU";
    bool *const flags[] = {&p->flags.ignores_case, &p->flags.is_multiline, &p->flags.dot_takes_newline,
                           &p->flags.is_lazy};
    for (bool value = true; !p->fault && !sees(p, ":") && !sees(p, ")");) {
        if (value && take(p, "-")) value = false;
        const char *letter = peek(p, 0) ? strchr(letters, peek(p, 0)) : NULL;
        if (!letter) {
            fault(p, "RE2 has no such (? form");
            return;
        }
        *flags[letter - letters] = value;
        skip(p, 1);
    }
}

/* NULL for (?flags), which holds until the enclosing group ends. */
static const Rx *parse_group(Parser *p) {
    Flags outer = p->flags;
    unsigned group = 0;
    if (take(p, "?P<") || (!sees(p, "?<=") && !sees(p, "?<!") && take(p, "?<"))) {
        if (!take_until(p, ">").len) return fault(p, "a group has no name");
        group = ++p->group_count;
    } else if (take(p, "?")) {
        parse_flags(p);
        if (take(p, ")")) return NULL;
        take(p, ":");
    } else {
        group = ++p->group_count;
    }
    if (++p->nesting > NESTING_MAX) return unsupported(p, "it is nested too deeply");
    const Rx *inner = parse_choice(p);
    p->nesting--;
    p->flags = outer;
    if (!take(p, ")")) return fault(p, "missing )");
    if (!group) return inner;
    Rx *rx = rx_new(p->arena, RX_GROUP, inner);
    rx->group = group;
    return rx;
}

static const Rx *parse_dollar(Parser *p) {
    Rx *end = rx_new(p->arena, p->flags.is_multiline ? RX_LINE_END : RX_TEXT_END, NULL);
    if (!p->as_hyperscan || p->flags.is_multiline) return end;
    Rx *newline = rx_new(p->arena, RX_REPEAT, literal_node(p, '\n'));
    newline->max = 1;
    Rx *both = rx_new(p->arena, RX_SEQUENCE, newline);
    vec_push(p->arena, &both->items, end);
    return both;
}

static const Rx *parse_atom(Parser *p) {
    CodeSet set = {0};
    if (take(p, "(")) return parse_group(p);
    if (take(p, "[")) return parse_class(p);
    if (take(p, "$")) return parse_dollar(p);
    if (take(p, "^")) return rx_new(p->arena, p->flags.is_multiline ? RX_LINE_START : RX_TEXT_START, NULL);
    if (take(p, "\\A")) return rx_new(p->arena, RX_TEXT_START, NULL);
    if (take(p, "\\z")) return rx_new(p->arena, RX_TEXT_END, NULL);
    if (take(p, "\\b")) return rx_new(p->arena, RX_WORD_EDGE, NULL);
    if (take(p, "\\B")) return rx_new(p->arena, RX_NOT_WORD_EDGE, NULL);
    if (take(p, "\\C")) return unsupported(p, "\\C takes a byte and not a character");
    if (take_class_escape(p, &set)) return set_node(p, set);
    if (!take(p, ".")) return literal_node(p, take_literal(p));
    if (!p->flags.dot_takes_newline) add_range(p, &set, '\n', '\n');
    return set_node(p, complement(p, set));
}

static bool take_count(Parser *p, unsigned *count) {
    if (!is_digit(peek(p, 0)) || (peek(p, 0) == '0' && is_digit(peek(p, 1)))) return false;
    *count = take_number(p, 10, 1, SIZE_MAX);
    return true;
}

/* quantifier := ("*" | "+" | "?" | "{" n ["," [m]] "}") ["?"]. Any other brace is a literal. */
static bool take_quantifier(Parser *p, Rx *repeat) {
    Str start = p->rest;
    *repeat = (Rx){.kind = RX_REPEAT, .max = RX_UNBOUNDED};
    if (take(p, "+")) {
        repeat->min = 1;
    } else if (take(p, "?")) {
        repeat->max = 1;
    } else if (!take(p, "*")) {
        bool is_counted = take(p, "{") && take_count(p, &repeat->min);
        if (is_counted && take(p, ","))
            take_count(p, &repeat->max);
        else
            repeat->max = repeat->min;
        if (!is_counted || !take(p, "}")) {
            if (!p->fault) p->rest = start;
            return false;
        }
    }
    if (repeat->min > repeat->max || repeat->min > COUNT_MAX ||
        (repeat->max > COUNT_MAX && repeat->max != RX_UNBOUNDED))
        fault(p, "a bad count");
    repeat->is_lazy = take(p, "?") != p->flags.is_lazy;
    return true;
}

static const Rx *parse_sequence(Parser *p) {
    Rx *sequence = rx_new(p->arena, RX_SEQUENCE, NULL), repeat;
    RxList *items = &sequence->items;
    for (bool is_repeated = false; p->rest.len && !sees(p, "|") && !sees(p, ")");) {
        bool was_repeated = is_repeated;
        if ((is_repeated = take_quantifier(p, &repeat))) {
            if (was_repeated || !items->count) return fault(p, "a repetition has nothing to repeat");
            vec_push(p->arena, &repeat.items, items->items[items->count - 1]);
            items->items[items->count - 1] = arena_copy(p->arena, &repeat, sizeof repeat);
        } else if (take(p, "\\Q")) {
            while (p->rest.len && !take(p, "\\E"))
                vec_push(p->arena, items, literal_node(p, take_character(p)));
        } else {
            const Rx *atom = parse_atom(p);
            if (atom) vec_push(p->arena, items, atom);
        }
    }
    return items->count == 1 ? items->items[0] : sequence;
}

static const Rx *parse_choice(Parser *p) {
    const Rx *first = parse_sequence(p);
    if (!sees(p, "|")) return first;
    Rx *choice = rx_new(p->arena, RX_CHOICE, first);
    while (take(p, "|")) vec_push(p->arena, &choice->items, parse_sequence(p));
    return choice;
}

bool regexp_parse(Arena *arena, Str pattern, unsigned options, Regexp *regexp, Error *error) {
    Parser p = {arena,
                pattern,
                {.ignores_case = options & REGEXP_IGNORES_CASE, .dot_takes_newline = true},
                options & REGEXP_AS_HYPERSCAN};
    if (pattern.len > PATTERN_BYTES_MAX) unsupported(&p, "it is too long");
    if (!utf8_is_valid(pattern)) unsupported(&p, "it is not UTF-8");
    regexp->root = parse_choice(&p);
    regexp->group_count = p.group_count;
    if (p.rest.len) fault(&p, "unexpected )");
    /* RE2 would find this between the bytes of one character. */
    if (rx_has(regexp->root, RX_NOT_WORD_EDGE) && rx_can_be_empty(regexp->root))
        unsupported(&p, "it has \\B and can match nothing");
    if (!p.fault) return true;
    if (pattern.len > 200) pattern.len = 200;
    if (p.is_unsupported || p.as_hyperscan)
        return error_set(error, CH_NOT_IMPLEMENTED, "The regular expression '%.*s' is not supported: %s",
                         STR_ARG(pattern), p.fault);
    return error_set(error, CH_CANNOT_COMPILE_REGEXP, "Cannot compile the regular expression '%.*s': %s",
                     STR_ARG(pattern), p.fault);
}
