/* Maps. A Map has the parts of an array of pairs, so most functions are an array's over its entries. */
#include "rewrite/lower/lower.h"

static Expr *lower_member(Compiler *c, const Call *call) {
    return member_of(c, call->args[0], (size_t)call->function->variant);
}

/* Between a Map and an array of pairs. */
static Expr *relabelled(Compiler *c, const Call *call) {
    if (is_constant(call->args[0])) return constant(c, call->type, call->args[0]->value);
    return from_parts(c, call->type, parts_of(c, call->args[0]).items);
}

static const Type *entries_type(Compiler *c, Call *call) {
    static const char *const names[] = {"keys", "values"};
    return type_array(c->arena, type_tuple(c->arena, 2, call->args[0]->type->items, names));
}

static const Type *concatenated_type(Compiler *c, Call *call) {
    for (size_t i = 1; i < call->count; i++)
        if (!type_equal(call->args[0]->type, call->args[i]->type))
            return common_type(c, call->args, call->count);
    return call->args[0]->type;
}

static const Type *map_of_entries(Compiler *c, Call *call) {
    const Type *pair = call->args[0]->type->items[0];
    if (pair->kind != TYPE_TUPLE || pair->count != 2) return fail_arguments(c, call)->type;
    if (pair->items[0]->nullable) return refuse(c, "A Map with Nullable keys is not supported")->type;
    return type_map(c->arena, pair->items[0], pair->items[1]);
}

static Expr *alternate(Compiler *c, const Call *call, size_t first) {
    ExprList items = {0};
    for (size_t i = first; i < call->count; i += 2) vec_push(c->arena, &items, call->args[i]);
    return call_with(c, "array", items.items, items.count);
}

static const Type *map_type(Compiler *c, Call *call) {
    if (call->count % 2)
        return fail(c, CH_NUMBER_OF_ARGUMENTS_DOESNT_MATCH, "Function map needs an even number of arguments")
            ->type;
    const Type *keys = alternate(c, call, 0)->type, *values = alternate(c, call, 1)->type;
    if (!failed(c) && keys->items[0]->nullable) fail(c, CH_BAD_ARGUMENTS, "A Map cannot have a Nullable key");
    return failed(c) ? failure(c)->type : type_map(c->arena, keys->items[0], values->items[0]);
}

static Expr *fold_map(Compiler *c, const Call *call) {
    const Expr *keys = alternate(c, call, 0), *values = alternate(c, call, 1);
    if (!is_constant(keys) || !is_constant(values)) return NULL;
    size_t count = call->count / 2;
    Value *entries = arena_array(c->arena, Value, count), *pairs = arena_array(c->arena, Value, 2 * count);
    for (size_t i = 0; i < count; i++) {
        pairs[2 * i] = keys->value.list.items[i];
        pairs[2 * i + 1] = values->value.list.items[i];
        entries[i] = (Value){.list = {&pairs[2 * i], 2}};
    }
    return constant(c, call->type, (Value){.list = {entries, count}});
}

static Expr *lower_map(Compiler *c, const Call *call) {
    return DEFINE(c, "__mapOf(__zip($0, $1))", alternate(c, call, 0), alternate(c, call, 1));
}

static Expr *concatenated(Compiler *c, const Call *call) {
    ExprList entries = {0};
    for (size_t i = 0; i < call->count; i++)
        vec_push(c->arena, &entries, CALL(c, "__entries", call->args[i]));
    return CALL(c, "__mapOf", call_with(c, "arrayConcat", entries.items, entries.count));
}

static Expr *lower_lookup(Compiler *c, const Call *call) {
    Expr *keys = member_of(c, call->args[0], 0), *key = call->args[1];
    bool is_plain =
        key->type->kind == TYPE_STRING && keys->type->items[0]->kind == TYPE_STRING && key->held == HELD_TEXT;
    if (!is_plain) return NULL;
    return DEFINE(c, "__orDefault(__subscript($0, __indexIn($1, $2)))", member_of(c, call->args[0], 1), keys,
                  key);
}

#define ON_ENTRIES(name, array_function) \
    { \
        name, "Lambda, Map", .result = "$1", .flags = SEES_LOW_CARDINALITY, \
                             .means = "__mapOf(" array_function "($0, __entries($1)))" \
    }
/* The values are summed by key in the first map's widest type, so a difference may wrap. */
#define WIDEST "toTypeName(arraySum(mapValues($0)))"
#define COMBINED(name, sign) \
    {name, "Map, Map", \
     .means = "__mapOf(__reduceByKey('sum', arrayConcat(mapKeys($0), mapKeys($1)), arrayConcat(arrayMap(v " \
              "-> CAST(v, " WIDEST "), mapValues($0)), arrayMap(v -> CAST(" sign "CAST(v, " WIDEST \
              "), " WIDEST "), mapValues($1)))))"}, \
    { \
        name, "Tuple, Tuple", \
            .means = "(mapKeys(" name \
                     "(mapFromArrays($0.1, $0.2), mapFromArrays($1.1, $1.2)) AS m), mapValues(m))" \
    }

const Function map_functions[] = {
    {"map", "Any...?", .flags = SEES_NULLS | SEES_LOW_CARDINALITY, .resolve = map_type, .fold = fold_map,
     .lower = lower_map},
    {"mapFromArrays", "Array, Array", .result = "Map(element($0), element($1))",
     .flags = SEES_LOW_CARDINALITY, .means = "__mapOf(arrayZip($0, $1))"},
    {"mapFromArrays", "Array, Map", .result = "Map(element($0), Tuple(key($1), value($1)))",
     .means = "__mapOf(arrayZip($0, __entries($1)))"},
    {"mapKeys", "Map", .result = "Array(key($0))", .fold = lower_member, .lower = lower_member},
    {"mapValues", "Map", .result = "Array(value($0))", .fold = lower_member, .lower = lower_member,
     .variant = 1},
    {"arrayElement", "Map, Any", .result = "value($0)", .means = "mapValues($0)[indexOf(mapKeys($0), $1)]",
     .lower = lower_lookup},
    {"arrayElementOrNull", "Map, Any",
     .means = "arrayElementOrNull(mapValues($0), indexOf(mapKeys($0), $1))"},
    {"has", "Map, Any", .result = "UInt8", .means = "has(mapKeys($0), $1)",
     .flags = SEES_NULLS | NO_LOW_CARDINALITY},
    {"mapContainsKey", "Map, Any", .result = "UInt8", .means = "has(mapKeys($0), $1)",
     .flags = SEES_NULLS | NO_LOW_CARDINALITY},
    {"mapContainsValue", "Map, Any", .result = "UInt8", .means = "has(mapValues($0), $1)",
     .flags = SEES_NULLS | NO_LOW_CARDINALITY},
    {"mapContainsKeyLike", "Map, String", .result = "UInt8",
     .means = "arrayExists(k -> k LIKE $1, mapKeys($0))"},
    {"mapContainsValueLike", "Map, String", .result = "UInt8",
     .means = "arrayExists(v -> v LIKE $1, mapValues($0))"},
    {"mapExtractKeyLike", "Map, String", .result = "$0", .means = "mapFilter((k, v) -> k LIKE $1, $0)"},
    {"mapExtractValueLike", "Map, String", .result = "$0", .means = "mapFilter((k, v) -> v LIKE $1, $0)"},
    {"mapConcat", "Map...", .flags = SEES_LOW_CARDINALITY, .resolve = concatenated_type,
     .build = concatenated},
    {"concat", "Map, Map...", .build = concatenated},
    {"mapUpdate", "Map, Map", .means = "mapConcat(mapFilter((k, v) -> NOT has($1, k), $0), $1)"},
    ON_ENTRIES("mapFilter", "arrayFilter"),
    ON_ENTRIES("mapSort", "arraySort"),
    ON_ENTRIES("mapReverseSort", "arrayReverseSort"),
    {"mapSort", "Map", .result = "$0", .flags = SEES_LOW_CARDINALITY,
     .means = "mapSort((k, v) -> (k, v), $0)"},
    {"mapReverseSort", "Map", .result = "$0", .flags = SEES_LOW_CARDINALITY,
     .means = "mapReverseSort((k, v) -> (k, v), $0)"},
    {"mapApply", "Lambda, Map", .means = "__mapOf(arrayMap($0, __entries($1)))"},
    {"mapExists", "Lambda, Map", .means = "arrayExists($0, __entries($1))"},
    {"mapAll", "Lambda, Map", .means = "arrayAll($0, __entries($1))"},
    COMBINED("mapAdd", ""),
    COMBINED("mapSubtract", "-"),

    {"__entries", "Map", .flags = SEES_LOW_CARDINALITY, .resolve = entries_type, .fold = relabelled,
     .lower = relabelled},
    {"__mapOf", "Array", .resolve = map_of_entries, .fold = relabelled, .lower = relabelled},
    {0},
};
