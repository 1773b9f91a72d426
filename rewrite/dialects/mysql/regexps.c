/* Regular expressions on StarRocks and Doris, which run RE2 as ClickHouse does. */
#include "rewrite/dialects/mysql/mysql.h"
#include "rewrite/functions/text.h"

Expr *without_mark(Compiler *c, Expr *string) {
    return within_limit(c, hold(c, string, HELD_TEXT),
                        PREDICATE(c, "locate($1, $0) = 0", string, constant_string(c, STR(MARK))),
                        "This function cannot take a string with the byte 1");
}

Regexp warehouse_parsed_not_empty(Compiler *c, const Call *call) {
    Regexp regexp = {0};
    if (regexp_parse(c->arena, bytes_of(call, 1), 0, &regexp, c->error) && rx_can_be_empty(regexp.root))
        refuse(c, "On %s, function %s needs a regular expression that cannot match nothing: use + for *",
               c->dialect->title, c->function);
    return regexp;
}

static Expr *lower_split(Compiler *c, const Call *call) {
    Expr *mark = constant_string(c, STR(MARK));
    return CALL(c, "__split",
                CALL(c, "__replaceMatches", without_mark(c, call->args[0]), call->args[1], mark), mark);
}

static Expr *group_of(Compiler *c, Expr *string, const char *pattern, int group) {
    return strict(SPELL(c, type_of(TYPE_STRING), HELD_TEXT, "regexp_extract($0, $1, $2)", string,
                        constant_string(c, str_of(pattern)), constant_integer(c, group)));
}

/* Doris gives nothing for group 0 of a pattern without groups. */
static Expr *lower_first_match(Compiler *c, const Call *call) {
    const char *format = call->args[2]->value.integer ? "%.*s" : "(%.*s)";
    return group_of(c, call->args[0], arena_printf(c->arena, format, STR_ARG(bytes_of(call, 1))), 1);
}

/* What comes before the match, the replacement, and what comes after: regexp_extract prefers as RE2 does. */
static Expr *lower_replace_first(Compiler *c, const Call *call) {
    Expr *string = call->args[0];
    const char *pattern = arena_printf(c->arena, "(?s)^(.*?)(?:%.*s)(.*)", STR_ARG(bytes_of(call, 1)));
    Regexp regexp;
    if (!regexp_parse(c->arena, bytes_of(call, 1), 0, &regexp, c->error)) return failure(c);
    ExprList pieces = {0};
    vec_push(c->arena, &pieces, group_of(c, string, pattern, 1));
    if (!is_constant(call->args[2])) vec_push(c->arena, &pieces, call->args[2]);
    Str replacement = is_constant(call->args[2]) ? bytes_of(call, 2) : STR("");
    for (size_t i = 0, start = 0; i <= replacement.len; i++) {
        if (i < replacement.len && replacement.ptr[i] != '\\') continue;
        if (i > start)
            vec_push(c->arena, &pieces, constant_string(c, (Str){replacement.ptr + start, i - start}));
        start = ++i;
        if (i < replacement.len && replacement.ptr[i] != '\\')
            vec_push(c->arena, &pieces, group_of(c, string, pattern, replacement.ptr[start++] - '0' + 1));
    }
    vec_push(c->arena, &pieces, group_of(c, string, pattern, (int)regexp.group_count + 2));
    return DEFINE(c, "if(__matches($0, $1), $2, $0)", string, call->args[1],
                  call_with(c, "__concat", pieces.items, pieces.count));
}

const Spelling warehouse_regexp_spellings[] = {
    STRICT("__matches", NULL, "$0 REGEXP $1", HELD_BOOL),
    {"__firstMatch", .lower = lower_first_match},
    {"__replaceFirstMatch", .lower = lower_replace_first},
    {"__splitAtMatches", .lower = lower_split},
    STRICT("__group", NULL, "regexp_extract($0:text, $1, 1)", HELD_TEXT),
    {0},
};
