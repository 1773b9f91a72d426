/* Functions that take a lambda and arrays, and those that reduce an array to a value. */
#include "rewrite/lower/lower.h"

/* Opens a loop over the call's arrays, and gives the lambda's value in it. */
static Expr *enter(Compiler *c, const Call *call, Loop *loop) {
    const Expr *lambda = call->args[0];
    size_t count = call->count - 1;
    *loop = loop_open(c, call->args + 1, count);
    ExprList values = loop->elements;
    if (lambda->parameters.count > count) {
        values = (ExprList){0};
        for (size_t i = 0; i < lambda->parameters.count; i++)
            vec_push(c->arena, &values, member_of(c, loop->elements.items[0], i));
    }
    return apply_lambda(c, lambda, values.items);
}

static Expr *leave(Compiler *c, const Loop *loop, Expr *value) {
    Expr *result = loop_collect(c, loop, value);
    loop_close(c);
    return result;
}

static const Type *mapped_type(Compiler *c, Call *call) {
    return type_array(c->arena, type_plain(c->arena, call->args[0]->type));
}

static Expr *lower_map(Compiler *c, const Call *call) {
    Loop loop;
    Expr *value = enter(c, call, &loop);
    return leave(c, &loop, value);
}

static const Type *filtered_type(Compiler *c, Call *call) {
    TypeKind kind = call->args[0]->type->kind;
    if (kind > TYPE_UINT8 && kind != TYPE_UNKNOWN)
        return fail(c, CH_ILLEGAL_TYPE_OF_ARGUMENT, "The lambda of %s must return UInt8",
                    call->function->name)
            ->type;
    return call->function->variant ? type_of((TypeKind)call->function->variant) : call->args[1]->type;
}

static Expr *lower_filter(Compiler *c, const Call *call) {
    Loop loop;
    Expr *keep = enter(c, call, &loop);
    loop.keep = keep;
    return leave(c, &loop, loop.elements.items[0]);
}

/* The positions where the lambda holds. */
static Expr *lower_matches(Compiler *c, const Call *call) {
    Loop loop;
    Expr *keep = enter(c, call, &loop);
    loop.keep = keep;
    return leave(c, &loop, loop_index(c, &loop));
}

static Expr *lower_sort(Compiler *c, const Call *call) {
    Loop loop;
    Expr *key = enter(c, call, &loop);
    vec_push(c->arena, &loop.order, (SortKey){key, {.descending = call->function->variant}});
    return leave(c, &loop, loop.elements.items[0]);
}

/* The variant is how many arrays of keys come before the aggregate's own. */
static const Type *reduced_type(Compiler *c, Call *call) {
    ExprList elements = {0};
    for (size_t i = 1 + (size_t)call->function->variant; i < call->count; i++)
        vec_push(c->arena, &elements, expr_parameter(c, "", call->args[i]->type->items[0]));
    const Type *type = call_described(c, call->args[0]->value.bytes, elements)->type;
    if (!call->function->variant) return type;
    return type_array(c->arena,
                      type_tuple(c->arena, 2, (const Type *[]){call->args[1]->type->items[0], type}, NULL));
}

static Expr *lower_reduce(Compiler *c, const Call *call) {
    ExprList arrays = {0};
    for (size_t i = 1; i < call->count; i++) vec_push(c->arena, &arrays, call->args[i]);
    if (call->function->variant) return reduce_by_key(c, call->args[0]->value.bytes, arrays);
    arrays.items[0] = check_equal_lengths(c, arrays.items, arrays.count);
    return reduce_arrays(c, call->args[0]->value.bytes, arrays);
}

static const Type *difference_type(Compiler *c, Call *call) {
    const Type *type = call->args[0]->type->items[0];
    if (type->nullable) return fail_arguments(c, call)->type;
    if (type->kind == TYPE_DATETIME64) return type_array(c->arena, type_decimal(c->arena, 18, type->scale));
    if (type->kind == TYPE_DECIMAL) return call->args[0]->type;
    size_t width = type_width(type);
    return type_array(c->arena, type_is_float(type) ? type_of(TYPE_FLOAT64)
                                                    : type_integer(true, width < 8 ? 2 * width : width));
}

static const Type *folded_type(Compiler *c, Call *call) {
    const Type *type = call->args[call->count - 1]->type;
    if (type_equal(type, type_plain(c->arena, call->args[0]->type))) return type;
    return fail(c, CH_TYPE_MISMATCH, "The lambda of arrayFold returns %s, but the accumulator is %s",
                name_of_type(c, call->args[0]->type), name_of_type(c, type))
        ->type;
}

#define EACH "Lambda, Array..."
/* The function of one array, and of what a lambda makes of several. */
#define OF_MAPPED(name) \
    { name, EACH, .means = name "(arrayMap($*))" }
#define OF_TRUTHS(name) \
    { name, "Array(UInt8|Nothing)", .means = name "(x -> x, $0)" }
#define NOT_NULLABLE(sql) "if(isNullable($0[1]), __illegal($0), " sql ")"

static const Type *illegal(Compiler *c, Call *call) {
    return fail(c, CH_ILLEGAL_TYPE_OF_ARGUMENT, "Illegal type %s of an argument",
                name_of_type(c, call->args[0]->type))
        ->type;
}

const Function higher_order_functions[] = {
    {"arrayMap", EACH, .resolve = mapped_type, .lower = lower_map},
    {"arrayFilter", EACH, .resolve = filtered_type, .lower = lower_filter},
    {"arraySort", EACH, .result = "$1", .lower = lower_sort},
    {"arraySort", "Array", .result = "$0", .means = "arraySort(x -> x, $0)"},
    {"arrayReverseSort", EACH, .result = "$1", .lower = lower_sort, .variant = true},
    {"arrayReverseSort", "Array", .result = "$0", .means = "arrayReverseSort(x -> x, $0)"},
    {"arrayFold", "Lambda, Array, Any...", .flags = SEES_NULLS, .resolve = folded_type},

    {"__where", EACH, .result = "Array(UInt32)", .lower = lower_matches},
    {"arrayCount", EACH, .means = "length(__where($*))", .resolve = filtered_type, .variant = TYPE_UINT32},
    {"arrayExists", EACH, .means = "notEmpty(__where($*))", .resolve = filtered_type, .variant = TYPE_UINT8},
    {"arrayAll", EACH, .means = "length(__where($*)) = length($1)", .resolve = filtered_type,
     .variant = TYPE_UINT8},
    {"arrayFirstIndex", EACH, .means = "__where($*)[1]", .resolve = filtered_type, .variant = TYPE_UINT32},
    {"arrayLastIndex", EACH, .means = "__where($*)[-1]", .resolve = filtered_type, .variant = TYPE_UINT32},
    OF_TRUTHS("arrayCount"),
    OF_TRUTHS("arrayExists"),
    OF_TRUTHS("arrayAll"),
    {"arrayFirst", EACH, .means = "arrayFilter($*)[1]"},
    {"arrayLast", EACH, .means = "arrayFilter($*)[-1]"},
    {"arrayFirstOrNull", EACH, .means = "arrayElementOrNull(arrayFilter($*), 1)"},
    {"arrayLastOrNull", EACH, .means = "arrayElementOrNull(arrayFilter($*), -1)"},
    {"arrayFill", EACH, .result = "$1",
     .means = "arrayMap(i -> $1[greatest(arrayLast(k -> k <= i, __where($*)), 1)], arrayEnumerate($1))"},
    {"arrayReverseFill", EACH, .result = "$1",
     .means = "arrayMap(i -> $1[ifNull(arrayFirstOrNull(k -> k >= i, __where($*)), length($1))], "
              "arrayEnumerate($1))"},
    {"arraySplit", EACH, .result = "Array($1)", .means = "__splitBefore($1, __where($*))"},
    {"arrayReverseSplit", EACH, .result = "Array($1)",
     .means = "__splitBefore($1, arrayMap(i -> i + 1, __where($*)))"},
    {"__splitBefore", "Array, Array(Int)", .result = "Array($0)",
     .means = "arrayFilter(piece -> notEmpty(piece), arrayMap((first, next) -> __slice($0, first, next - 1), "
              "arrayPushFront($1, 1), arrayPushBack($1, length($0) + 1)))"},

    {"arrayReduce", "const String, Array...", .resolve = reduced_type, .lower = lower_reduce},
    /* For each key of $1, in order: the key, and the aggregate of the other arrays' elements beside it. */
    {"__reduceByKey", "const String, Array...", .resolve = reduced_type, .lower = lower_reduce, .variant = 1},
    {"arraySum", "Array(Number)", .means = NOT_NULLABLE("arrayReduce('sum', $0)")},
    {"arrayAvg", "Array(Number)", .result = "Float64",
     .means = NOT_NULLABLE("arrayReduce('avgOrDefault', $0)")},
    {"arrayMin", "Array", .result = "element($0)", .means = "arrayReduce('min', $0)"},
    {"arrayMax", "Array", .result = "element($0)", .means = "arrayReduce('max', $0)"},
    {"arrayProduct", "Array(Int)", .result = "Float64",
     .means = NOT_NULLABLE(
         "if(empty($0), 0, arrayFold((product, x) -> product * x, $0, __defaultOf(arraySum($0)) + 1))")},
    {"arrayProduct", "Array(Number)", .result = "Float64",
     .means = NOT_NULLABLE("if(empty($0), 0., arrayFold((product, x) -> product * toFloat64(x), $0, 1.))")},
    {"arrayCumSum", "Array(Number)",
     .means = NOT_NULLABLE("arrayMap(i -> arraySum(__slice($0, 1, i)), arrayEnumerate($0))")},
    {"arrayCumSumNonNegative", "Array(NotNull(Float))",
     .means = "arrayFold((sums, x) -> arrayPushBack(sums, if(sums[-1] + x < 0, 0, sums[-1] + x)), $0, "
              "emptyArrayFloat64())"},
    /* The running sum, less the lowest point below zero that it has reached. */
    {"arrayCumSumNonNegative", "Array(Number)",
     .means = "CAST(arrayMap((total, i) -> total - least(arrayMin(__slice(arrayCumSum($0), 1, i)), 0), "
              "arrayCumSum($0), "
              "arrayEnumerate($0)), toTypeName(arrayCumSum($0)))"},
    {"arrayDifference", "Array(NotNull(DateTime))",
     .means = "arrayDifference(arrayMap(x -> toInt64(x), $0))"},
    {"arrayDifference", "Array(Number|Temporal)", .resolve = difference_type,
     .means = "arrayMap((x, i) -> if(i = 1, __defaultOf(x - x), x - $0[i - 1]), $0, arrayEnumerate($0))"},
    OF_MAPPED("arraySum"),
    OF_MAPPED("arrayAvg"),
    OF_MAPPED("arrayMin"),
    OF_MAPPED("arrayMax"),
    OF_MAPPED("arrayProduct"),
    OF_MAPPED("arrayCumSum"),
    OF_MAPPED("arrayCumSumNonNegative"),
    OF_MAPPED("arrayDifference"),
    {"arrayCompact", EACH, .result = "$1",
     .means = "arrayFilter((x, i) -> i = 1 OR NOT __identical(arrayMap($*)[i], arrayMap($*)[i - 1]), $1, "
              "arrayEnumerate($1))"},

    {"plus", "Array, Array", .means = "arrayMap(pair -> pair.1 + pair.2, arrayZip($0, $1))"},
    {"minus", "Array, Array", .means = "arrayMap(pair -> pair.1 - pair.2, arrayZip($0, $1))"},
    {"multiply", "Array, Number", .means = "arrayMap(x -> x * $1, $0)"},
    {"multiply", "Number, Array", .means = "arrayMap(x -> $0 * x, $1)"},
    {"divide", "Array, Number", .means = "arrayMap(x -> x / $1, $0)"},
    {"intDiv", "Array, Number", .means = "arrayMap(x -> intDiv(x, $1), $0)"},
    {"modulo", "Array, Number", .means = "arrayMap(x -> x % $1, $0)"},
    /* ClickHouse's error for a type that a definition finds it cannot take. */
    {"__illegal", "Any", .flags = SEES_NULLS, .resolve = illegal},
    {0},
};
