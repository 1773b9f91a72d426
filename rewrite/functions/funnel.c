/* Aggregates over chains of events: windowFunnel, retention, sequenceMatch and sequenceCount. */
#include <stdlib.h>

#include "rewrite/lower/lower.h"

enum { STEPS_MAX = 32 };

static Expr *number(Compiler *c, Int128 value) {
    return constant_of(c, type_of(TYPE_INT64), value);
}

static Expr *member(Compiler *c, Expr *tuple, size_t index) {
    return CALL(c, "tupleElement", tuple, constant_integer(c, (Int128)index + 1));
}

static Expr *any_holds(Compiler *c, Expr *const *conditions, size_t count) {
    return count == 1 ? conditions[0] : call_with(c, "or", conditions, count);
}

/* ---- windowFunnel ---- */

typedef struct {
    bool in_order, increasing, without_repeats;
    size_t steps;
    Expr *window;
} Funnel;

static Funnel read_funnel(Compiler *c, const Call *call) {
    Funnel funnel = {.steps = call->count - 5, .window = call->args[0]};
    for (size_t i = 1; i <= 3; i++) {
        Str mode = call->args[i]->value.bytes;
        if (str_is(mode, "strict_order"))
            funnel.in_order = true;
        else if (str_is(mode, "strict_increase"))
            funnel.increasing = true;
        else if (str_is(mode, "strict_deduplication"))
            funnel.without_repeats = true;
        else if (mode.len)
            refuse(c, "The mode '%.*s' of windowFunnel is not supported", STR_ARG(mode));
    }
    if (funnel.steps > STEPS_MAX) fail(c, CH_BAD_ARGUMENTS, "Too many event arguments");
    return funnel;
}

/* An event is its time * 64 + its step, so that one sort orders both. Step 0 is a row that is none of them.
 */
static Expr *funnel_events(Compiler *c, const Funnel *funnel, Expr *time, Expr *const *conditions) {
    ExprList lists = {0};
    for (size_t step = !funnel->in_order; step <= funnel->steps; step++) {
        Expr *condition =
            step ? conditions[step - 1] : CALL(c, "not", any_holds(c, conditions, funnel->steps));
        vec_push(c->arena, &lists,
                 DEFINE(c, "groupArrayIf(toInt64($0) * 64 + $1, $2)", time, number(c, step), condition));
    }
    return CALL(c, "arraySort", call_with(c, "arrayConcat", lists.items, lists.count));
}

/* The state has the level reached and whether the chain has ended; then, for each step, when its latest chain
 * began and when it got there, or -1. */
static Expr *advance_funnel(Compiler *c, const Funnel *funnel, Expr *state, Expr *event) {
    Expr *time = DEFINE(c, "intDiv($0, 64)", event), *step = DEFINE(c, "$0 % 64", event);
    Expr *level = member(c, state, 0), *ended = member(c, state, 1);
    if (funnel->in_order) ended = DEFINE(c, "$0 OR ($1 > 0 AND ($2 = 0 OR $2 > $1 + 1))", ended, level, step);
    if (funnel->without_repeats) ended = DEFINE(c, "$0 OR ($2 > 1 AND $2 <= $1)", ended, level, step);
    ExprList next = {0}, reached = {0};
    vec_push(c->arena, &next, NULL);
    vec_push(c->arena, &next, ended);
    for (size_t k = 0; k < funnel->steps; k++) {
        Expr *began = k ? member(c, state, 2 * k) : time,
             *moves = DEFINE(c, "$0 = $1", step, number(c, (Int128)k + 1));
        if (k) moves = DEFINE(c, "$0 AND $1 >= 0 AND $2 - $1 <= $3", moves, began, time, funnel->window);
        if (k && funnel->increasing)
            moves = DEFINE(c, "$0 AND $1 < $2", moves, member(c, state, 2 * k + 1), time);
        vec_push(c->arena, &reached, moves);
        vec_push(c->arena, &next, CALL(c, "if", moves, began, member(c, state, 2 * k + 2)));
        vec_push(c->arena, &next,
                 funnel->increasing ? CALL(c, "if", moves, time, member(c, state, 2 * k + 3))
                                    : number(c, -1));
    }
    next.items[0] = DEFINE(c, "if(NOT $0 AND $1 > $2 AND $3, toInt64($1), $2)", ended, step, level,
                           any_holds(c, reached.items, reached.count));
    return call_with(c, "tuple", next.items, next.count);
}

static Expr *fold_events(Compiler *c, Expr *state, Expr *event, Expr *next, Expr *events, Expr *initial) {
    ExprList parameters = {0};
    vec_push(c->arena, &parameters, state);
    vec_push(c->arena, &parameters, event);
    return member(c, CALL(c, "arrayFold", expr_lambda(c, &parameters, next), events, initial), 0);
}

static Expr *lower_funnel(Compiler *c, const Call *call) {
    Funnel funnel = read_funnel(c, call);
    ExprList start = {0};
    vec_push(c->arena, &start, number(c, 0));
    vec_push(c->arena, &start, constant_integer(c, 0));
    for (size_t k = 0; k < 2 * funnel.steps; k++) vec_push(c->arena, &start, number(c, -1));
    Expr *initial = call_with(c, "tuple", start.items, start.count);
    if (failed(c)) return failure(c);
    Expr *state = expr_parameter(c, "state", initial->type),
         *event = expr_parameter(c, "event", type_of(TYPE_INT64));
    return fold_events(c, state, event, advance_funnel(c, &funnel, state, event),
                       funnel_events(c, &funnel, call->args[4], call->args + 5), initial);
}

/* ---- retention ---- */

static Expr *lower_retention(Compiler *c, const Call *call) {
    ExprList flags = {0};
    for (size_t i = 0; i < call->count; i++)
        vec_push(c->arena, &flags,
                 DEFINE(c, "countIf($0) > 0 AND countIf($1) > 0", call->args[0], call->args[i]));
    return call_with(c, "array", flags.items, flags.count);
}

/* ---- Patterns of events ---- */

/* One event of a pattern, and how it follows the one before. */
typedef struct {
    size_t condition; /* from 1; 0 for any event */
    bool after_gap;
    const char *comparison; /* of the time since the event before, or NULL */
    long seconds;
} Link;

typedef VEC(Link) Chain;

static bool take(const char **text, const char *word) {
    if (strncmp(*text, word, strlen(word)) != 0) return false;
    *text += strlen(word);
    return true;
}

static bool take_number(const char **text, long *value) {
    char *end = NULL;
    if (**text < '0' || **text > '9') return false;
    *value = strtol(*text, &end, 10);
    *text = end;
    return take(text, ")");
}

static Chain read_pattern(Compiler *c, const Call *call) {
    static const char *const comparisons[][2] = {
        {"<=", "lessOrEquals"}, {"<", "less"}, {">=", "greaterOrEquals"}, {">", "greater"}, {"==", "equals"}};
    Chain chain = {0};
    Link link = {.after_gap = true};
    for (const char *at = arena_cstring(c->arena, call->args[0]->value.bytes); *at && !failed(c);) {
        long condition = 0;
        if (take(&at, ".*")) {
            if (link.comparison) refuse(c, "A pattern with .* after a time condition is not supported");
            link.after_gap = true;
        } else if (take(&at, "(?t")) {
            if (!chain.count || link.comparison || link.after_gap)
                refuse(c, "A time condition is supported only right between two events");
            for (size_t i = 0; i < COUNT_OF(comparisons) && !link.comparison; i++)
                if (take(&at, comparisons[i][0])) link.comparison = comparisons[i][1];
            if (!link.comparison || !take_number(&at, &link.seconds))
                fail(c, CH_SYNTAX_ERROR, "Cannot parse a time condition");
        } else if (take(&at, ".") || (take(&at, "(?") && take_number(&at, &condition) && condition)) {
            if ((size_t)condition > call->count - 2)
                fail(c, CH_BAD_ARGUMENTS, "Event number %ld is out of range", condition);
            link.condition = (size_t)condition;
            vec_push(c->arena, &chain, link);
            link = (Link){0};
        } else {
            fail(c, CH_SYNTAX_ERROR, "Cannot parse the pattern at `%s`", at);
        }
    }
    if (!chain.count || link.comparison) refuse(c, "A pattern must end with an event");
    return chain;
}

/* Rows that meet no condition are no events at all. */
static Expr *of_events(Compiler *c, const Call *call, Expr *value) {
    return CALL(c, "__sortedByIf", value, call->args[1], any_holds(c, call->args + 2, call->count - 2));
}

static Expr *meets(Compiler *c, const Call *call, const Link *link) {
    return link->condition ? call->args[1 + link->condition] : constant_integer(c, 1);
}

/* Step by step, the positions at which the pattern so far can end. */
static Expr *lower_match(Compiler *c, const Call *call) {
    Chain chain = read_pattern(c, call);
    Expr *times = lower(c, of_events(c, call, CALL(c, "toInt64", call->args[1]))), *ends = NULL;
    vec_each (link, chain) {
        Expr *own = DEFINE(c, "__where(holds -> holds != 0, $0)", of_events(c, call, meets(c, call, link)));
        const char *follows =
            link->comparison
                ? arena_printf(c->arena,
                               "arrayFilter(k -> arrayExists(i -> i < k AND %s($2[k] - $2[i], $3), $1), $0)",
                               link->comparison)
            : link->after_gap ? "arrayFilter(k -> k > arrayElementOrNull($1, 1), $0)"
                              : "arrayFilter(k -> has($1, toUInt32(k - 1)), $0)";
        ends = lower(c, ends ? DEFINE(c, follows, own, ends, times, number(c, link->seconds)) : own);
    }
    return ends ? CALL(c, "notEmpty", ends) : failure(c);
}

/* The state has the number of matches, and a bit for each length of a match that is under way. */
static Expr *lower_count(Compiler *c, const Call *call) {
    Chain chain = read_pattern(c, call);
    if (chain.count > STEPS_MAX) return refuse(c, "A pattern may have at most %d events", STEPS_MAX);
    Expr *met = number(c, 0);
    Int128 waiting = 0;
    for (size_t i = 0; i < chain.count; i++) {
        if (chain.items[i].comparison) return refuse(c, "sequenceCount does not support time conditions");
        met =
            DEFINE(c, "$0 + if($1, $2, 0)", met, meets(c, call, &chain.items[i]), number(c, (Int128)1 << i));
        if (chain.items[i].after_gap) waiting |= (Int128)1 << i;
    }
    Expr *initial = CALL(c, "tuple", number(c, 0), number(c, 1));
    Expr *state = expr_parameter(c, "state", initial->type),
         *event = expr_parameter(c, "event", type_of(TYPE_INT64));
    Expr *next = DEFINE(c,
                        "if((bitOr(bitAnd($0.2, $1) * 2, bitAnd($0.2, $2)) AS lengths) >= $3, ($0.1 + 1, "
                        "toInt64(1)), ($0.1, lengths))",
                        state, event, number(c, waiting), number(c, (Int128)1 << chain.count));
    return fold_events(c, state, event, next, of_events(c, call, met), initial);
}

#define EVENTS "UInt|Date|DateTime, UInt8..."

const Function funnel_functions[] = {
    {"windowFunnel", EVENTS, .parameters = "UInt, String = '', String = '', String = ''", .result = "UInt8",
     .flags = AGGREGATE, .lower = lower_funnel},
    {"retention", "UInt8, UInt8...", .result = "Array(UInt8)", .flags = AGGREGATE | NEVER_NULL,
     .lower = lower_retention},
    {"sequenceMatch", "UInt|Date|DateTime, UInt8, UInt8...", .parameters = "String", .result = "UInt8",
     .flags = AGGREGATE, .lower = lower_match},
    {"sequenceCount", "UInt|Date|DateTime, UInt8, UInt8...", .parameters = "String", .result = "UInt64",
     .flags = AGGREGATE, .lower = lower_count},
    {0},
};
