/* The suffixes of aggregate functions.
 *
 * -If, -Array, -Distinct, -OrNull and -OrDefault are flags on a call, which lower/aggregate.c carries out.
 * Each of the others is an aggregate of its own, `__withSUFFIX`, whose parameter is the inner function as
 * arrayReduce takes it. */
#include "rewrite/functions/registry.h"
#include "rewrite/lower/lower.h"

enum { NAME_LENGTH_MAX = 200, RESAMPLED_MAX = 1000 };

static const struct {
    const char *suffix;
    unsigned flag;
} suffixes[] = {{"If", COMBINE_IF},
                {"Distinct", COMBINE_DISTINCT},
                {"OrNull", COMBINE_OR_NULL},
                {"OrDefault", COMBINE_OR_DEFAULT},
                {"Array", COMBINE_ARRAY},
                {"SimpleState"},
                {"State"},
                {"Merge"},
                {"Map"},
                {"ForEach"},
                {"Resample"},
                {"ArgMin"},
                {"ArgMax"}};

const FunctionEntry *find_with_combinators(Compiler *c, const char *name, Combinators *found) {
    const FunctionEntry *named = registry_find(c->rewriter, name), *entry = NULL;
    if (named && (named->overloads.count || !named->is_aggregate)) return named;
    if (named) name = named->name; /* such as groupArrayArray, which has aliases of its own */
    size_t length = strlen(name);
    for (size_t i = 0; i < COUNT_OF(suffixes) && length < NAME_LENGTH_MAX; i++) {
        size_t cut = strlen(suffixes[i].suffix);
        if (length <= cut || strcmp(name + length - cut, suffixes[i].suffix) != 0) continue;
        const char *inner = arena_cstring(c->arena, (Str){name, length - cut});
        unsigned flag = suffixes[i].flag;
        entry = find_with_combinators(c, inner, found);
        if (!entry || !entry->is_aggregate) continue;
        if (!flag) {
            *found = (Combinators){.wrapped = inner};
            entry = registry_find(c->rewriter, arena_printf(c->arena, "__with%s", suffixes[i].suffix));
        }
        /* The flags stand for one order: -Array, then -If. */
        if (!entry || found->flags & flag || (flag == COMBINE_ARRAY && found->flags & COMBINE_IF))
            refuse(c, "The combinator -%s is not supported in %s", suffixes[i].suffix, name);
        found->flags |= flag;
        return entry;
    }
    return named;
}

Expr *describe_aggregate(Compiler *c, const char *name, ExprList parameters) {
    Buf text = {0};
    buf_text(&text, name);
    vec_each (each, parameters) {
        buf_text(&text, each == parameters.items ? "(" : ", ");
        if (is_constant(*each))
            value_write(&text, (*each)->type, &(*each)->value, TEXT_QUOTED, &default_settings);
        else
            refuse(c, "The parameters of an aggregate function must be literals");
    }
    if (parameters.count) buf_byte(&text, ')');
    return constant_string(c, str_of(buf_finish(&text, c->arena)));
}

/* The aggregate's name, and its parameters. */
static const char *read_description(Compiler *c, Str description, ExprList *parameters) {
    const Ast *ast =
        failed(c) ? NULL
                  : parse_expression_text(description, &(ParseOptions){c->arena, c->error, c->settings});
    if (!ast) {
        failure(c);
        return "";
    }
    bool is_call = ast->kind == AST_CALL;
    const char *name = is_call ? ast->call.name : ast->kind == AST_IDENTIFIER ? ast->identifier.items[0] : "";
    const FunctionEntry *entry =
        strncmp(name, "__", 2) ? find_with_combinators(c, name, &(Combinators){0}) : NULL;
    if (!entry || !entry->is_aggregate)
        fail(c, CH_UNKNOWN_AGGREGATE_FUNCTION, "Unknown aggregate function %.*s", STR_ARG(description));
    for (size_t i = 0; is_call && i < ast->call.args.count && !failed(c); i++) {
        const Ast *literal = ast->call.args.items[i];
        if (literal->kind == AST_LITERAL)
            vec_push(c->arena, parameters, constant(c, literal->literal.type, literal->literal.value));
        else
            fail(c, CH_BAD_ARGUMENTS, "The parameters of an aggregate function must be literals");
    }
    return name;
}

Expr *call_described(Compiler *c, Str description, ExprList args) {
    ExprList parameters = {0};
    const char *name = read_description(c, description, &parameters);
    return call_with_parameters(c, name, parameters, args);
}

/* -Resample(…, start, end, step)(…, key): the aggregate of each stretch of the key. */
static Expr *resampled(Compiler *c, const Call *call) {
    ExprList parameters = {0}, stretches = {0};
    const char *name = read_description(c, call->args[0]->value.bytes, &parameters);
    Expr *key = call->args[call->count - 1];
    if (parameters.count < 3)
        return fail(c, CH_NUMBER_OF_ARGUMENTS_DOESNT_MATCH, "-Resample needs a start, an end and a step");
    parameters.count -= 3;
    Expr **bounds = parameters.items + parameters.count;
    for (size_t i = 0; i < 3; i++)
        if (!type_is_integer(bounds[i]->type) || !type_is_integer(key->type) ||
            (bounds[i]->value.integer < 0 && type_is_unsigned(key->type)))
            return refuse(c, "-Resample is supported for an integer key, with bounds of its sign");
    Int128 start = bounds[0]->value.integer, end = bounds[1]->value.integer, step = bounds[2]->value.integer;
    if (step <= 0 || end <= start || (end - start) / step > RESAMPLED_MAX)
        return refuse(c, "-Resample is supported for 1 to %d stretches", RESAMPLED_MAX);
    for (Int128 low = start; low < end; low += step) {
        ExprList args = {arena_copy(c->arena, call->args + 1, (call->count - 1) * sizeof(Expr *)),
                         call->count - 1};
        args.items[args.count - 1] = DEFINE(c, "$0 >= $1 AND $0 < $2", key, constant_integer(c, low),
                                            constant_integer(c, end - low < step ? end : low + step));
        vec_push(c->arena, &stretches,
                 call_with_parameters(c, arena_printf(c->arena, "%sIf", name), parameters, args));
    }
    return call_with(c, "array", stretches.items, stretches.count);
}

static Expr *call_inner(Compiler *c, const Call *call) {
    return call_described(c, call->args[0]->value.bytes, (ExprList){call->args + 1, call->count - 1, 0});
}

static const Type *simple_state_type(Compiler *c, Call *call) {
    Type *type = arena_copy(c->arena, call_inner(c, call)->type, sizeof *type);
    type->function = arena_cstring(c->arena, call->args[0]->value.bytes);
    return type;
}

/* sumMap, minMap and maxMap of arrays are functions of their own. */
static Expr *over_mapped_arrays(Compiler *c, const Call *call) {
    Str inner = call->args[0]->value.bytes;
    if (!str_is(inner, "sum") && !str_is(inner, "min") && !str_is(inner, "max"))
        return fail_arguments(c, call);
    return call_as_written(c, arena_printf(c->arena, "%.*sMappedArrays", STR_ARG(inner)), (ExprList){0},
                           (ExprList){call->args + 1, call->count - 1});
}

static Expr *arrays_of_tuple(Compiler *c, const Call *call) {
    ExprList arrays = {0};
    for (size_t i = 0; i < call->args[0]->type->count; i++)
        vec_push(c->arena, &arrays,
                 CALL(c, "tupleElement", call->args[0], constant_integer(c, (Int128)i + 1)));
    return call_with(c, call->function->name, arrays.items, arrays.count);
}

#define ALL_OF(arrays) "__flattenOnce(groupArray(" arrays "))"

/* The keys in order, then an array for each array of values. A sum drops a key whose values are all zero, or
 * NULL if they can be. */
static Expr *by_key(Compiler *c, const Call *call) {
    static const char *const functions[] = {"sum", "min", "max", "sumWithOverflow"};
    Expr *function = constant_string(c, str_of(functions[call->function->variant]));
    ExprList columns = {0};
    Expr *kept = NULL;
    for (size_t i = 1; i < call->count; i++) {
        Expr *pairs = DEFINE(c, "__reduceByKey($0, (" ALL_OF("arrayZip($1, $2)") " AS entries).1, entries.2)",
                             function, call->args[0], call->args[i]);
        if (i == 1) vec_push(c->arena, &columns, DEFINE(c, "$0.1", pairs));
        Expr *values = DEFINE(c, "$0.2", pairs);
        const Type *given = type_bare(c->arena, call->args[i]->type->items[0]);
        bool is_nullable = call->args[i]->type->items[0]->nullable;
        if (call->function->variant % 3 == 0) {
            Expr *own = DEFINE(
                c, is_nullable ? "arrayMap(v -> isNotNull(v), $0)" : "arrayMap(v -> v != 0, $0)", values);
            kept = kept ? DEFINE(c, "arrayMap((a, b) -> a OR b, $0, $1)", kept, own) : own;
        }
        if (is_nullable) values = DEFINE(c, "arrayMap(v -> assumeNotNull(v), $0)", values);
        vec_push(c->arena, &columns,
                 given->kind == TYPE_DECIMAL ? cast_to(c, values, type_array(c->arena, given)) : values);
    }
    vec_each (column, columns)
        if (kept) *column = DEFINE(c, "arrayFilter((x, kept) -> kept, $0, $1)", *column, kept);
    return call_with(c, "tuple", columns.items, columns.count);
}

#define WRAPS .parameters = "String", .flags = AGGREGATE
#define MAPPED_ARRAYS(name, values, function) \
    {name, "Array(Scalar), Array(" values ")...", .flags = AGGREGATE, .build = by_key, \
     .variant = (function)}, \
    { \
        name, "Tuple", .flags = AGGREGATE, .build = arrays_of_tuple \
    }
#define AT_EXTREME(extreme) \
    "arrayReduce($0, arrayFilter((v, k) -> k = " extreme "($2), groupArray($1), groupArray($2)))"

const Function combinator_functions[] = {
    {"__withSimpleState", "Any", .parameters = "String", .flags = AGGREGATE | SEES_NULLS | NEVER_NULL,
     .resolve = simple_state_type, .lower = call_inner},
    {"__withMap", "Map", WRAPS,
     .means = "__mapOf(__reduceByKey($0, " ALL_OF("mapKeys($1)") ", " ALL_OF("mapValues($1)") "))"},
    {"__withMap", "Array|Tuple...", WRAPS, .build = over_mapped_arrays},
    {"__withForEach", "Array", WRAPS,
     .means = "__reduceByKey($0, " ALL_OF("arrayEnumerate($1)") ", " ALL_OF("$1") ").2"},
    {"__withForEach", "Array, Array", WRAPS,
     .means = "__reduceByKey($0, " ALL_OF("arrayEnumerate($1)") ", (" ALL_OF(
         "arrayZip($1, $2)") " AS pairs).1, pairs.2).2"},
    {"__withResample", "Any...", .parameters = "String", .flags = AGGREGATE | NEVER_NULL, .build = resampled},
    {"__withArgMin", "Any, Scalar", WRAPS, .means = AT_EXTREME("min")},
    {"__withArgMax", "Any, Scalar", WRAPS, .means = AT_EXTREME("max")},

    MAPPED_ARRAYS("sumMappedArrays", "Number", 0),
    MAPPED_ARRAYS("minMappedArrays", "Scalar", 1),
    MAPPED_ARRAYS("maxMappedArrays", "Scalar", 2),
    MAPPED_ARRAYS("sumMapWithOverflow", "Number", 3),
    {"sumMapFiltered", "Array(Scalar), Array(Number)", .parameters = "Array", .flags = AGGREGATE,
     .means = "sumMappedArrays(arrayFilter(k -> has($0, k), $1), arrayFilter((v, k) -> has($0, k), $2, $1))"},
    {0},
};
