/* -State and -Merge. A state is a tuple of plain values, which core/type_state.c lays out. */
#include "rewrite/functions/registry.h"
#include "rewrite/lower/lower.h"

static StateKind kind_of(const Type *state) {
    return state_kind(state->function, &(bool){false});
}

static Expr *as_state(Compiler *c, const Type *type, ExprList members) {
    ExprList parts = {0};
    for (size_t i = 0; i < members.count && !failed(c); i++) {
        ExprList own = parts_of(c, coerce(c, members.items[i], type->items[i]));
        vec_each (part, own) vec_push(c->arena, &parts, *part);
    }
    return from_parts(c, type, parts.items);
}

/* The function without its -If, which has no bearing on what a state holds. */
static const char *unconditional(Compiler *c, const char *function) {
    bool has_condition = false;
    state_kind(function, &has_condition);
    int length = (int)strcspn(function, "(");
    return has_condition ? arena_printf(c->arena, "%.*s%s", length - 2, function, function + length)
                         : function;
}

/* An alias becomes the function's own name, as it does in ClickHouse's types. */
static const char *own_name(Compiler *c, Str description) {
    const char *text = arena_cstring(c->arena, description);
    size_t length = strcspn(text, "(");
    const FunctionEntry *entry = registry_find(c->rewriter, arena_cstring(c->arena, (Str){text, length}));
    return entry ? arena_printf(c->arena, "%s%s", entry->name, text + length) : text;
}

/* Whether states of one can stand for the other's. Every level of a quantile reads the same state. */
static bool same_family(Compiler *c, const char *a, const char *b) {
    const char *names[] = {own_name(c, str_of(a)), own_name(c, str_of(b))};
    for (size_t i = 0; i < 2; i++)
        if (strncmp(names[i], "quantile", strlen("quantile")) == 0) {
            const char *kind = names[i] + strlen("quantile");
            kind += *kind == 's';
            names[i] = arena_printf(c->arena, "quantile%.*s", (int)strcspn(kind, "("), kind);
        }
    return strcmp(names[0], names[1]) == 0;
}

static bool keeps_only_distinct(const char *function) {
    return (strncmp(function, "uniq", strlen("uniq")) == 0 && !strstr(function, "Array") &&
            !strstr(function, "Map")) ||
           strcmp(function, "groupUniqArray") == 0 || strcmp(function, "groupBitmap") == 0;
}

static ExprList input_arrays(Compiler *c, const Type *state, Expr *rows) {
    if (keeps_only_distinct(unconditional(c, state->function))) rows = CALL(c, "__distinct", rows);
    ExprList arrays = {0};
    for (size_t i = 0; i < state->count; i++) vec_push(c->arena, &arrays, member_of(c, rows, i));
    return arrays;
}

/* The summary of values, or of other summaries' values, over the rows where `counts` holds. */
static ExprList summary(Compiler *c, StateKind kind, Expr *rows, ExprList values, Expr *counts) {
    ExprList members = {0};
    vec_push(c->arena, &members, rows);
    if (kind == STATE_COUNT) return members;
    const char *function =
        arena_printf(c->arena, "%sIf", state_function(kind == STATE_AVG ? STATE_SUM : kind));
    values.capacity = 0;
    vec_push(c->arena, &values, counts);
    vec_push(c->arena, &members,
             CALL(c, "assumeNotNull", call_with(c, function, values.items, values.count)));
    if (kind >= STATE_ARG_MIN)
        vec_push(c->arena, &members,
                 CALL(c, "assumeNotNull",
                      CALL(c, kind == STATE_ARG_MIN ? "minIf" : "maxIf", values.items[1], counts)));
    return members;
}

/* ---- -State ---- */

static bool is_merge(Str description) {
    const char *parameters = memchr(description.ptr, '(', description.len);
    size_t length = parameters ? (size_t)(parameters - description.ptr) : description.len;
    return length > strlen("Merge") &&
           memcmp(description.ptr + length - strlen("Merge"), "Merge", strlen("Merge")) == 0;
}

static const Type *state_type(Compiler *c, Call *call) {
    Str description = call->args[0]->value.bytes;
    call_described(c, description, (ExprList){call->args + 1, call->count - 1, 0});
    if (failed(c)) return failure(c)->type;
    if (is_merge(description)) return call->args[1]->type;
    const Type **arguments = arena_array(c->arena, const Type *, call->count);
    for (size_t i = 1; i < call->count; i++) arguments[i - 1] = call->args[i]->type;
    return type_state(c->arena, own_name(c, description), call->count - 1, arguments);
}

static Expr *lower_state(Compiler *c, const Call *call) {
    if (is_merge(call->args[0]->value.bytes)) return CALL(c, "__mergeStates", call->args[1]);
    bool has_condition = false;
    StateKind kind = state_kind(call->type->function, &has_condition);
    ExprList values = {call->args + 1, call->count - 1 - has_condition, 0};
    Expr *counts = has_condition ? call->args[call->count - 1] : constant_integer(c, 1);
    if (kind == STATE_INPUT)
        return as_state(
            c, call->type,
            input_arrays(c, call->type,
                         CALL(c, "__collectIf", call_with(c, "tuple", values.items, values.count), counts)));
    vec_each (value, values) counts = DEFINE(c, "$0 AND isNotNull($1)", counts, *value);
    return as_state(c, call->type, summary(c, kind, CALL(c, "countIf", counts), values, counts));
}

/* ---- -Merge ---- */

static ExprList members_from(Compiler *c, Expr *state, size_t first) {
    ExprList members = {0};
    for (size_t i = first; i < state->type->count; i++) vec_push(c->arena, &members, member_of(c, state, i));
    return members;
}

static Expr *lower_merge_states(Compiler *c, const Call *call) {
    Expr *state = call->args[0];
    StateKind kind = kind_of(state->type);
    if (kind == STATE_INPUT) {
        ExprList arrays = members_from(c, state, 0);
        return as_state(c, call->type,
                        input_arrays(c, call->type,
                                     DEFINE(c, "__flattenOnce(__collect($0))",
                                            call_with(c, "__zip", arrays.items, arrays.count))));
    }
    Expr *rows = narrowed(c, member_of(c, state, 0), (Range){0, INT32_MAX * (Int128)512});
    Expr *counts = kind <= STATE_AVG ? constant_integer(c, 1) : DEFINE(c, "$0 > 0", rows);
    return as_state(c, call->type, summary(c, kind, CALL(c, "sum", rows), members_from(c, state, 1), counts));
}

/* The function to finish a state with: the one that was called, or else the state's own. */
static const char *finisher(Compiler *c, const Call *call) {
    const Type *state = call->args[call->count - 1]->type;
    if (call->count == 1) return unconditional(c, state->function);
    const char *called = arena_cstring(c->arena, call->args[0]->value.bytes);
    if (!same_family(c, called, state->function))
        fail(c, CH_ILLEGAL_TYPE_OF_ARGUMENT, "The state of %s is no argument for %s with -Merge",
             state->function, called);
    return unconditional(c, called);
}

static const Type *finished_type(Compiler *c, Call *call) {
    const Type *state = call->args[call->count - 1]->type;
    bool has_condition = false;
    state_kind(state->function, &has_condition);
    ExprList arguments = {0};
    for (size_t i = 0; i + has_condition < state->arguments->count; i++)
        vec_push(c->arena, &arguments, expr_parameter(c, "", state->arguments->items[i]));
    return call_described(c, str_of(finisher(c, call)), arguments)->type;
}

static Expr *lower_finish(Compiler *c, const Call *call) {
    Expr *state = call->args[call->count - 1];
    if (call->count == 2) state = lower(c, CALL(c, "__mergeStates", state));
    if (failed(c)) return state;
    StateKind kind = kind_of(state->type);
    if (kind == STATE_INPUT) return reduce_arrays(c, str_of(finisher(c, call)), members_from(c, state, 0));
    Expr *rows = member_of(c, state, 0), *value = kind == STATE_COUNT ? rows : member_of(c, state, 1);
    if (kind == STATE_AVG) value = DEFINE(c, "toFloat64($0) / $1", value, rows);
    return call->type->nullable ? DEFINE(c, "if($0 = 0, NULL, $1)", rows, value) : value;
}

static Expr *state_of_one_row(Compiler *c, const Call *call) {
    ExprList args = {0};
    for (size_t i = 0; i < call->count; i++)
        vec_push(c->arena, &args, i ? CALL(c, "array", call->args[i]) : call->args[0]);
    return call_with(c, "arrayReduce", args.items, args.count);
}

static Expr *lower_relabel(Compiler *c, const Call *call) {
    const Type *from = call->args[0]->type;
    bool fits = same_family(c, unconditional(c, from->function), unconditional(c, call->type->function)) &&
                from->count == call->type->count;
    for (size_t i = 0; fits && i < from->count; i++) fits = type_equal(from->items[i], call->type->items[i]);
    if (fits) return as_state(c, call->type, members_from(c, call->args[0], 0));
    return fail(c, CH_CANNOT_CONVERT_TYPE, "Conversion from %s to %s is not supported", name_of_type(c, from),
                name_of_type(c, call->type));
}

/* Each is made of other aggregates, which see to NULLs and to no rows. */
#define WHOLE_GROUP (AGGREGATE | SEES_NULLS | NEVER_NULL)

const Function state_functions[] = {
    {"__withState", "Any...?", .parameters = "String", .flags = WHOLE_GROUP, .resolve = state_type,
     .lower = lower_state},
    {"__withMerge", "State", .parameters = "String", .flags = WHOLE_GROUP, .resolve = finished_type,
     .lower = lower_finish},
    {"__mergeStates", "State", .result = "$0", .flags = WHOLE_GROUP, .lower = lower_merge_states},
    {"finalizeAggregation", "State", .resolve = finished_type, .lower = lower_finish},
    {"initializeAggregation", "const String, Any...", .flags = SEES_NULLS, .build = state_of_one_row},
    /* CAST to the type of $1. */
    {"__castState", "State, State", .result = "$1", .lower = lower_relabel},
    {0},
};
