/* Typing a call: the overload, NULL and LowCardinality propagation, combinators and folding. */
#include "core/calendar.h"
#include "rewrite/functions/registry.h"

static const char *describe_arguments(Compiler *c, Expr *const *args, size_t count) {
    Buf text = {0};
    for (size_t i = 0; i < count; i++) {
        if (i) buf_text(&text, ", ");
        buf_text(&text, args[i]->kind == EXPR_LAMBDA ? "a lambda" : name_of_type(c, args[i]->type));
    }
    return buf_finish(&text, c->arena);
}

Expr *fail_arguments(Compiler *c, const Call *call) {
    return fail(c, CH_ILLEGAL_TYPE_OF_ARGUMENT, "Illegal types of arguments of function %s: (%s)",
                call->function->name, describe_arguments(c, call->args, call->count));
}

/* The argument as a hook sees it. It is only for typing: the call keeps the real one. */
static Expr *as_seen(Compiler *c, Expr *arg, unsigned flags) {
    const Type *type = flags & SEES_LOW_CARDINALITY ? arg->type : type_plain(c->arena, arg->type);
    if (!(flags & SEES_NULLS)) type = type_with_nullable(c->arena, type, false);
    if (type == arg->type || arg->kind == EXPR_LAMBDA) return arg;
    if (is_null_constant(arg) && !(flags & SEES_NULLS)) return expr_parameter(c, "", type);
    Expr *seen = arena_copy(c->arena, arg, sizeof *arg);
    seen->type = type;
    seen->lowered = NULL;
    return seen;
}

static bool would_take_constants(Compiler *c, const Overload *overload, ExprList args) {
    Expr **constants = arena_array(c->arena, Expr *, args.count);
    for (size_t i = 0; i < args.count; i++)
        constants[i] =
            args.items[i]->kind == EXPR_LAMBDA ? args.items[i] : constant(c, args.items[i]->type, (Value){0});
    return pattern_accepts(&overload->args, constants, args.count, false);
}

static const Overload *fail_to_choose(Compiler *c, const FunctionEntry *entry, ExprList parameters,
                                      ExprList args) {
    bool count_fits = false, parameters_fit = false, needs_constant = false;
    vec_each (each, entry->overloads) {
        count_fits |= pattern_takes_count(&(*each)->args, args.count);
        parameters_fit |= pattern_accepts(&(*each)->parameters, parameters.items, parameters.count, false);
        needs_constant |= would_take_constants(c, *each, args);
    }
    const char *types = describe_arguments(c, args.items, args.count);
    if (!count_fits)
        fail(c, CH_NUMBER_OF_ARGUMENTS_DOESNT_MATCH, "Function %s cannot be called with %zu arguments",
             entry->name, args.count);
    else if (!parameters_fit && !entry->is_aggregate)
        fail(c, CH_FUNCTION_CANNOT_HAVE_PARAMETERS, "Function %s is not parametric", entry->name);
    else if (!parameters_fit)
        fail(c, CH_BAD_ARGUMENTS, "Illegal parameters of aggregate function %s", entry->name);
    else if (needs_constant)
        refuse(c, "Function %s(%s) needs a literal where it has a computed argument", entry->name, types);
    else
        fail(c, CH_ILLEGAL_TYPE_OF_ARGUMENT, "Illegal types of arguments of function %s: (%s)", entry->name,
             types);
    return NULL;
}

static const Overload *ask_for_hint(Compiler *c, const FunctionEntry *entry, ExprList args) {
    const Expr *unknown = NULL;
    vec_each (arg, args)
        if (!unknown && (*arg)->type->kind == TYPE_UNKNOWN) unknown = *arg;
    while (unknown && unknown->count) unknown = unknown->args[0];
    const char *name = unknown && unknown->kind == EXPR_VAR ? unknown->var->name : "COLUMN";
    refuse(c, "Function %s depends on the type of `%s`: give a schema, or the hint %s=TYPE", entry->name,
           name, name);
    return NULL;
}

static const Overload *choose_overload(Compiler *c, const FunctionEntry *entry, ExprList parameters,
                                       ExprList args) {
    const Overload *guess = NULL;
    size_t guesses = 0;
    vec_each (each, entry->overloads) {
        const Overload *overload = *each;
        if (!pattern_accepts(&overload->parameters, parameters.items, parameters.count, false)) continue;
        if (pattern_accepts(&overload->args, args.items, args.count, false)) return overload;
        if (pattern_accepts(&overload->args, args.items, args.count, true) && !guesses++) guess = overload;
    }
    if (guesses > 1) return ask_for_hint(c, entry, args);
    return guess ? guess : fail_to_choose(c, entry, parameters, args);
}

/* The name of the first argument's zone. If it has none, the empty name, whose type says which zone is meant.
 */
static Expr *implied_zone(Compiler *c, const Expr *first) {
    static const Type of_server = {.kind = TYPE_STRING, .in_server_zone = true};
    if (first && first->type->zone) return constant_string(c, str_of(first->type->zone));
    return constant(c, first && first->type->in_server_zone ? &of_server : type_of(TYPE_STRING),
                    (Value){.bytes = STR("")});
}

/* The arguments, then the defaults of those left out. */
static void add_arguments(Compiler *c, ExprList *all, const Pattern *pattern, ExprList given) {
    for (size_t i = 0; i < given.count; i++) {
        Expr *arg = given.items[i];
        vec_push(c->arena, all, arg);
        if (!pattern_slot(pattern, i)->is_zone || !is_constant(arg) || arg->value.is_null ||
            !arg->value.bytes.len)
            continue;
        const char *zone = arena_cstring(c->arena, arg->value.bytes);
        if (!zone_find(zone)) fail(c, CH_BAD_ARGUMENTS, "Cannot load time zone %s", zone);
    }
    for (size_t i = given.count; i < pattern->slots.count; i++) {
        const Slot *slot = &pattern->slots.items[i];

        if (slot->is_zone)
            vec_push(c->arena, all, implied_zone(c, given.count ? given.items[0] : NULL));
        else if (slot->otherwise)
            vec_push(c->arena, all,
                     constant(c, slot->otherwise->literal.type, slot->otherwise->literal.value));
    }
}

static void add_parameters(Compiler *c, ExprList *all, const Pattern *pattern, ExprList given) {
    vec_each (parameter, given)
        if (!is_constant(*parameter)) refuse(c, "The parameters of an aggregate function must be literals");
    size_t slots = pattern->slots.count;
    if (!slots || !pattern->slots.items[slots - 1].repeats) {
        add_arguments(c, all, pattern, given);
        return;
    }
    for (size_t i = 0; i + 1 < slots; i++) vec_push(c->arena, all, given.items[i]);
    vec_push(c->arena, all, call_with(c, "array", given.items + slots - 1, given.count - (slots - 1)));
}

static bool all_constant(Expr *const *args, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!is_constant(args[i])) return false;
    return true;
}

/* Whether dropping the user's arguments would change the query's rows. */
static bool shapes_rows(Expr *const *args, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (args[i]->has & (HAS_AGGREGATE | HAS_ARRAY_JOIN)) return true;
    return false;
}

static bool can_be_low_cardinality(const Type *type) {
    return type_is_integer(type) || type_is_float(type) || type_is_string(type) || type_is_date(type) ||
           type->kind == TYPE_DATETIME || (type->kind >= TYPE_UUID && type->kind <= TYPE_IPV6);
}

/* ClickHouse computes a function of one LowCardinality column on its dictionary, if the rest are constants.
 */
static const Type *with_low_cardinality(Compiler *c, const Type *type, Expr *const *args, size_t count) {
    size_t columns = 0;
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        bool is_column = args[i]->has & HAS_COLUMN;
        if (is_column && (!args[i]->type->low_cardinality || ++columns > 1)) return type;
        any |= args[i]->type->low_cardinality;
    }
    return any && can_be_low_cardinality(type) ? type_with_low_cardinality(c->arena, type, true) : type;
}

static const Type *result_type(Compiler *c, const Overload *overload, Call *call, Expr **expansion) {
    if (overload->row->resolve) return overload->row->resolve(c, call);
    if (overload->result) return result_rule_type(c, overload->result, call->args, call->count);
    *expansion = expand_overload(c, overload, call);
    return type_plain(c->arena, (*expansion)->type);
}

static Expr *fold(Compiler *c, const Overload *overload, const Call *call, Expr *expansion) {
    if (overload->row->fold) {
        Expr *value = overload->row->fold(c, call);
        if (value) return value;
    }
    if (!expansion) expansion = expand_overload(c, overload, call);
    if (!expansion || !is_constant(expansion)) return NULL;
    /* Within a definition a time only changes its label, where a cast could move it to another day. */
    if (expansion->type->kind == call->type->kind && type_is_time(call->type) &&
        expansion->type->scale == call->type->scale)
        return expansion;
    expansion = cast_to(c, expansion, call->type);
    return is_constant(expansion) ? expansion : NULL;
}

static Expr *call_node(Compiler *c, const Overload *overload, const Type *type, Expr *const *args,
                       size_t count) {
    if (failed(c)) return failure(c);
    Expr *expr = expr_new(c, EXPR_CALL, type, args, count);
    expr->call.overload = overload;
    expr->has |= overload_traits(overload);
    return expr;
}

static Expr *scalar_call(Compiler *c, const Overload *overload, Expr *const *args, size_t count) {
    unsigned flags = overload->row->flags;
    Call call = {overload->row, arena_array(c->arena, Expr *, count), count};
    bool nullable = false, has_null = false;
    for (size_t i = 0; i < count; i++) {
        call.args[i] = as_seen(c, args[i], flags);
        if (flags & SEES_NULLS || args[i]->kind == EXPR_LAMBDA) continue;
        nullable |= args[i]->type->nullable;
        has_null |= is_null_constant(args[i]);
    }
    Expr *expansion = NULL;
    const Type *type = call.type = result_type(c, overload, &call, &expansion);
    if (failed(c)) return failure(c);
    if (nullable && !type_is_container(type)) type = type_with_nullable(c->arena, type, true);
    if (!(flags & (NO_LOW_CARDINALITY | SEES_LOW_CARDINALITY | WINDOW_ONLY)))
        type = with_low_cardinality(c, type, args, count);

    if (flags & OF_TYPES && (c->definitions || !shapes_rows(args, count))) {
        Expr *value = overload->row->fold(c, &call);
        return failed(c) ? failure(c) : constant(c, call.type, value->value);
    }
    bool is_whole = all_constant(args, count), is_decided = has_null || flags & FOLDS_PARTLY;
    bool may_fold =
        !(flags & (VOLATILE | NOT_CONSTANT | WINDOW_ONLY)) && !(has_null && type_is_container(type));
    if (may_fold && (is_whole || (is_decided && !shapes_rows(args, count)))) {
        if (has_null) return constant_default(c, type);
        Expr *value = is_whole ? fold(c, overload, &call, expansion) : overload->row->fold(c, &call);
        if (failed(c)) return failure(c);
        if (value) return constant(c, type, value->value);
    }
    Expr *expr = call_node(c, overload, type, args, count);
    if (!failed(c)) expr->call.null_from_arguments = type->nullable && !call.type->nullable;
    return expr;
}

/* What an aggregate's function sees of its arguments: no condition, and arrays' elements. */
static ExprList aggregated_values(Compiler *c, unsigned combinators, Expr *const *args, size_t count) {
    ExprList values = {0};
    for (size_t i = 0; i + !!(combinators & COMBINE_IF) < count; i++) {
        Expr *value = args[i];
        if (combinators & COMBINE_ARRAY && value->type->kind != TYPE_ARRAY)
            value = fail(c, CH_ILLEGAL_TYPE_OF_ARGUMENT,
                         "All arguments of an -Array aggregate function must be arrays");
        else if (combinators & COMBINE_ARRAY)
            value = expr_parameter(c, "", value->type->items[0]);
        vec_push(c->arena, &values, value);
    }
    return values;
}

static Expr *aggregate_call(Compiler *c, const Overload *overload, unsigned combinators, Expr *const *args,
                            size_t count) {
    unsigned flags = overload->row->flags;
    size_t first = overload->parameter_count;
    ExprList seen = {0};
    for (size_t i = 0; i < first; i++) vec_push(c->arena, &seen, args[i]);
    bool nullable = false;
    ExprList values = aggregated_values(c, combinators, args + first, count - first);
    vec_each (value, values) {
        nullable |= (*value)->type->nullable && !(flags & (SEES_NULLS | NEVER_NULL));
        vec_push(c->arena, &seen, as_seen(c, *value, flags));
    }
    Expr *expansion = NULL;
    const Type *type = result_type(c, overload, &(Call){overload->row, seen.items, seen.count}, &expansion);
    /* An aggregate that picks one of its values keeps their SimpleAggregateFunction label. */
    const Type *given = values.count ? values.items[0]->type : NULL;
    if (given && given->function && overload->row->result && strcmp(overload->row->result, "$0") == 0)
        type = given;
    if (combinators & COMBINE_OR_NULL && type_is_container(type))
        return refuse(c, "%sOrNull of %s is not supported", overload->row->name, name_of_type(c, type));
    if ((nullable || combinators & COMBINE_OR_NULL) && !type_is_container(type))
        type = type_with_nullable(c->arena, type, true);
    Expr *expr = call_node(c, overload, type, args, count);
    if (!failed(c)) expr->call.combinators = combinators;
    return expr;
}

Expr *call_again(Compiler *c, const Overload *overload, unsigned combinators, Expr *const *args,
                 size_t count) {
    if (!descend(c)) return failure(c);
    Expr *expr = overload->row->flags & AGGREGATE ? aggregate_call(c, overload, combinators, args, count)
                                                  : scalar_call(c, overload, args, count);
    ascend(c);
    return expr;
}

/* A function of a bare NULL is NULL, whatever else it is given. */
static Expr *call_of_nothing(Compiler *c, const FunctionEntry *entry, ExprList args) {
    vec_each (overload, entry->overloads)
        if ((*overload)->row->flags & (SEES_NULLS | AGGREGATE | WINDOW_ONLY)) return NULL;
    const Type *nothing = NULL;
    vec_each (arg, args)
        if ((*arg)->type->kind == TYPE_NOTHING && (*arg)->kind != EXPR_LAMBDA &&
            !(nothing && nothing->nullable))
            nothing = (*arg)->type;
    if (!nothing || !shapes_rows(args.items, args.count))
        return nothing ? constant_default(c, nothing) : NULL;
    vec_each (arg, args)
        if ((*arg)->type->kind == TYPE_NOTHING && !(*arg)->type->nullable) nothing = (*arg)->type;
    return CALL(c, "__beside", constant_default(c, nothing), call_with(c, "ignore", args.items, args.count));
}

/* ClickHouse types an aggregate of a bare NULL without asking the function, unless that counts. */
static bool mistypes_null(const Overload *overload, unsigned combinators, ExprList values, const Expr *call) {
    unsigned flags = overload->row->flags;
    bool has_null = false;
    vec_each (value, values) has_null |= (*value)->type->kind == TYPE_NOTHING && (*value)->type->nullable;
    if (!has_null || !(flags & AGGREGATE) || flags & SEES_NULLS) return false;
    return flags & NEVER_NULL ? combinators & COMBINE_OR_NULL : call->type->kind != TYPE_NOTHING;
}

static Expr *apply_quirk(Compiler *c, const ParsedQuirk *quirk, const Function *function, ExprList values) {
    if (quirk->row->refusal)
        return refuse(c, "Function %s is not supported for (%s), where ClickHouse %s", function->name,
                      describe_arguments(c, values.items, values.count), quirk->row->refusal);
    if (!quirk->means) return fail_arguments(c, &(Call){function, values.items, values.count});
    ExprList all = {0};
    add_arguments(c, &all, &quirk->args, values);
    Expr *call = expand_definition(c, quirk->means, all.items, all.count, 0);
    if (failed(c) || function->flags & NO_LOW_CARDINALITY) return call;
    return cast_to(c, call, with_low_cardinality(c, call->type, values.items, values.count));
}

static Expr *call_named(Compiler *c, const char *name, ExprList parameters, ExprList args, bool is_written) {
    if (failed(c)) return failure(c);
    Combinators found = {0};
    const FunctionEntry *entry = find_with_combinators(c, name, &found);
    unsigned combinators = found.flags;
    Expr *wrapped = found.wrapped ? describe_aggregate(c, found.wrapped, parameters) : NULL;
    if (wrapped) parameters = (ExprList){&wrapped, 1, 1};
    if (!entry) return fail(c, CH_UNKNOWN_FUNCTION, "Function with name `%s` does not exist", name);
    if (!entry->overloads.count) return refuse(c, "Function %s is not supported", entry->name);

    Expr *condition = NULL;
    if (combinators & COMBINE_IF) {
        if (!args.count)
            return fail(c, CH_NUMBER_OF_ARGUMENTS_DOESNT_MATCH, "Function %s needs a condition", name);
        condition = args.items[--args.count];
        TypeKind kind = condition->type->kind;
        if (kind > TYPE_UINT8 && kind != TYPE_UNKNOWN)
            return fail(c, CH_ILLEGAL_TYPE_OF_ARGUMENT, "Illegal type %s of the condition of %s",
                        name_of_type(c, condition->type), name);
    }
    ExprList values =
        combinators & COMBINE_ARRAY ? aggregated_values(c, COMBINE_ARRAY, args.items, args.count) : args;
    if (failed(c)) return failure(c);
    for (size_t i = 0; is_written && i < entry->quirks.count; i++)
        if (pattern_accepts(&entry->quirks.items[i].args, values.items, values.count, false))
            return apply_quirk(c, &entry->quirks.items[i], entry->overloads.items[0]->row, values);
    Expr *nothing = call_of_nothing(c, entry, args);
    if (nothing) return nothing;
    const Overload *overload = choose_overload(c, entry, parameters, values);
    if (!overload) return failure(c);

    ExprList all = {0};
    add_parameters(c, &all, &overload->parameters, parameters);
    add_arguments(c, &all, &overload->args, args);
    if (condition) vec_push(c->arena, &all, condition);
    Expr *call = call_again(c, overload, combinators, all.items, all.count);
    if (is_written && !failed(c) && mistypes_null(overload, combinators, values, call))
        return refuse(c, "Function %s of a bare NULL is not supported: cast the NULL to a type", name);
    return call;
}

Expr *call_with_parameters(Compiler *c, const char *name, ExprList parameters, ExprList args) {
    return call_named(c, name, parameters, args, false);
}

Expr *call_as_written(Compiler *c, const char *name, ExprList parameters, ExprList args) {
    /* A lambda's arrays must be of one length. The library's own definitions need no such check. */
    bool has_arrays = args.count > 2 && args.items[0]->kind == EXPR_LAMBDA && strcmp(name, "arrayFold") != 0;
    for (size_t i = 1; has_arrays && i < args.count; i++)
        has_arrays = args.items[i]->type->kind == TYPE_ARRAY;
    if (has_arrays) args.items[1] = call_with(c, "__ofEqualLength", args.items + 1, args.count - 1);
    return call_named(c, name, parameters, args, true);
}

Expr *call_with(Compiler *c, const char *name, Expr *const *args, size_t count) {
    return call_with_parameters(c, name, (ExprList){0}, (ExprList){(Expr **)args, count, count});
}
