/* Postgres's spellings for regular expressions. */
#include "rewrite/functions/text.h"

/* Of all that a printed pattern has, only the edge of a word depends on the collation. */
static Expr *spell_regexp(Compiler *c, const Call *call, Held held, const char *template) {
    Expr *args[] = {call->args[0], hold(c, call->args[1], HELD_TEXT), call->args[call->count - 1]};
    Str pattern = bytes_of(call, 1);
    if (memmem(pattern.ptr, pattern.len, "\\y", 2) || memmem(pattern.ptr, pattern.len, "\\Y", 2))
        args[1] = SPELL(c, args[1]->type, HELD_TEXT, "$0 COLLATE \"C\"", args[1]);
    Expr *sql = spell_with(c, call->type, held, template, args, COUNT_OF(args));
    if (sql->weight <= BINDING_WEIGHT) sql->weight = BINDING_WEIGHT + 1;
    return sql;
}

static Expr *lower_matches(Compiler *c, const Call *call) {
    return strict(spell_regexp(c, call, HELD_BOOL, "$0 ~ $1"));
}

static Expr *lower_first_match(Compiler *c, const Call *call) {
    return spell_regexp(c, call, HELD_TEXT, "coalesce(substring($0, $1), '')");
}

static Expr *lower_all_matches(Compiler *c, const Call *call) {
    return spell_regexp(c, call, HELD_TEXT,
                        "array_replace(ARRAY(SELECT (regexp_matches($0, $1, 'g'))[1]), NULL, '')");
}

static Expr *lower_split(Compiler *c, const Call *call) {
    return strict(spell_regexp(c, call, HELD_TEXT, "regexp_split_to_array($0, $1)"));
}

static Expr *lower_replace_first(Compiler *c, const Call *call) {
    return strict(spell_regexp(c, call, HELD_TEXT, "regexp_replace($0, $1, $2)"));
}

static Expr *lower_replace_all(Compiler *c, const Call *call) {
    return strict(spell_regexp(c, call, HELD_TEXT, "regexp_replace($0, $1, $2, 'g')"));
}

const Spelling postgres_regexps_spellings[] = {
    {"__matches", .lower = lower_matches},
    {"__firstMatch", .lower = lower_first_match},
    {"__allMatches", .lower = lower_all_matches},
    {"__splitAtMatches", .lower = lower_split},
    {"__replaceFirstMatch", .lower = lower_replace_first},
    {"__replaceMatches", .lower = lower_replace_all},
    {0},
};
