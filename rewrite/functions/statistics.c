/* Moments, correlation and frequencies. The formulas are ClickHouse's, so that rounding goes the same way. */
#include "rewrite/lower/lower.h"

/* Float32 only if every argument is. */
static const Type *moment_type(Compiler *c, Call *call) {
    (void)c;
    for (size_t i = 0; i < call->count; i++)
        if (call->args[i]->type->kind != TYPE_FLOAT32) return type_of(TYPE_FLOAT64);
    return type_of(TYPE_FLOAT32);
}

/* The parameters are the number of items, a load factor, and the word that asks for counts. */
static Expr *most_frequent(Compiler *c, const Call *call) {
    bool is_weighted = call->count == 5;
    if (call->args[0]->value.integer < 1)
        return fail(c, CH_ARGUMENT_OUT_OF_BOUND, "The number of items must be positive");
    Expr *totals = is_weighted ? DEFINE(c, "__reduceByKey('sum', groupArray($0), groupArray(toUInt64($1)))",
                                        call->args[3], call->args[4])
                               : DEFINE(c, "__reduceByKey('count', groupArray($0))", call->args[3]);
    Expr *top = DEFINE(c, "arraySlice(arrayReverseSort(pair -> pair.2, $0), 1, $1)", totals, call->args[0]);
    if (!str_is(call->args[2]->value.bytes, "counts")) return DEFINE(c, "$0.1", top);
    static const char *const names[] = {"item", "count", "error"};
    const Type *const items[] = {call->args[3]->type, type_of(TYPE_UINT64), type_of(TYPE_UINT64)};
    return cast_to(c, DEFINE(c, "__zip($0.1, $0.2, arrayMap(n -> n * 0, $0.2))", top),
                   type_array(c->arena, type_tuple(c->arena, 3, items, names)));
}

static const Type *regression_type(Compiler *c, Call *call) {
    (void)call;
    static const char *const names[] = {"k", "b"};
    return type_tuple(c->arena, 2, (const Type *[]){type_of(TYPE_FLOAT64), type_of(TYPE_FLOAT64)}, names);
}

#define X "toFloat64($0)"
#define Y "toFloat64($1)"
#define SPREAD(a, b) "(sum(" a " * " b ") - sum(" a ") * sum(" b ") / count())"
#define THIRD \
    "(sum(" X " * " X " * " X ") - (3 * sum(" X " * " X ") - 2 * sum(" X ") * sum(" X \
    ") / count()) * sum(" X ") / count()) / count()"
#define FOURTH \
    "(sum(" X " * " X " * " X " * " X ") - (4 * sum(" X " * " X " * " X ") - (6 * sum(" X " * " X \
    ") - 3 * sum(" X ") * sum(" X ") / count()) * sum(" X ") / count()) * sum(" X ") / count()) / count()"
#define SHAPE(moment, variance, power) \
    "if((" variance "(" X ") AS v) > 0, " moment " / pow(v, " power "), nan)"

#define ONE "Number|Unknown"
#define TWO "Int|Float|Unknown, Int|Float|Unknown"
#define MOMENT(name, arguments, definition) \
    { name, arguments, .means = (definition), .empty = "nan", .flags = AGGREGATE, .resolve = moment_type }
/* The stable forms are the same in Float64, of values moved to around zero. */
#define STABLE(name, arguments, definition) \
    { name, arguments, .result = "Float64", .means = (definition), .empty = "nan", .flags = AGGREGATE }
#define CENTRED(x) "arrayMap(v -> v - avg(" x "), groupArray(" x "))"
#define FREQUENT(name, arguments, params) \
    { name, arguments, .parameters = (params), .flags = AGGREGATE, .build = most_frequent }

const Function statistics_functions[] = {
    MOMENT("varPop", ONE, SPREAD(X, X) " / count()"),
    MOMENT("varSamp", ONE, "if(count() > 1, " SPREAD(X, X) " / (count() - 1), nan)"),
    MOMENT("stddevPop", ONE, "sqrt(varPop(" X "))"),
    MOMENT("stddevSamp", ONE, "sqrt(varSamp(" X "))"),
    MOMENT("covarPop", TWO, SPREAD(X, Y) " / count()"),
    MOMENT("covarSamp", TWO, "if(count() > 1, " SPREAD(X, Y) " / (count() - 1), nan)"),
    MOMENT("corr", TWO,
           "(count() * sum(" X " * " Y ") - sum(" X ") * sum(" Y ")) / sqrt((count() * sum(" X " * " X
           ") - sum(" X ") * sum(" X ")) * (count() * sum(" Y " * " Y ") - sum(" Y ") * sum(" Y ")))"),
    MOMENT("skewPop", ONE, SHAPE(THIRD, "varPop", "1.5")),
    MOMENT("skewSamp", ONE, SHAPE(THIRD, "varSamp", "1.5")),
    MOMENT("kurtPop", ONE, SHAPE(FOURTH, "varPop", "2")),
    MOMENT("kurtSamp", ONE, SHAPE(FOURTH, "varSamp", "2")),
    STABLE("varPopStable", ONE, "arrayReduce('varPop', " CENTRED(X) ")"),
    STABLE("varSampStable", ONE, "arrayReduce('varSamp', " CENTRED(X) ")"),
    STABLE("stddevPopStable", ONE, "sqrt(varPopStable($0))"),
    STABLE("stddevSampStable", ONE, "sqrt(varSampStable($0))"),
    STABLE("covarPopStable", TWO, "arrayReduce('covarPop', " CENTRED(X) ", " CENTRED(Y) ")"),
    STABLE("covarSampStable", TWO, "arrayReduce('covarSamp', " CENTRED(X) ", " CENTRED(Y) ")"),
    STABLE("corrStable", TWO, "arrayReduce('corr', " CENTRED(X) ", " CENTRED(Y) ")"),
    {"simpleLinearRegression", TWO, .empty = "(nan, nan)", .flags = AGGREGATE, .resolve = regression_type,
     .means =
         "(if((sum(" X " * " X ") * count() - sum(" X ") * sum(" X ") AS divisor) = 0, nan, (sum(" X " * " Y
         ") * count() - sum(" X ") * sum(" Y ")) / divisor) AS k, (sum(" Y ") - k * sum(" X ")) / count())"},
    {"boundingRatio", "Number|Date|DateTime, Number|Date|DateTime", .result = "Float64", .empty = "nan",
     .flags = AGGREGATE,
     .means = "(argMax(" Y ", " X ") - argMin(" Y ", " X ")) / (max(" X ") - min(" X "))"},

    {"entropy", "Any...", .result = "Float64", .flags = AGGREGATE,
     .means = "0 - arraySum(n -> n / count() * log2(n / count()), __reduceByKey('count', "
              "groupArray(tuple($*))).2)"},
    FREQUENT("topK", "Any", "Int = 10, Int = 3, String = ''"),
    FREQUENT("topKWeighted", "Any, Int", "Int = 10, Int = 3, String = ''"),
    FREQUENT("approx_top_k", "Any", "Int = 10, Int = 3, String = 'counts'"),
    FREQUENT("approx_top_sum", "Any, Int", "Int = 10, Int = 3, String = 'counts'"),
    /* Where no value has a majority, ClickHouse may give any. */
    {"anyHeavy", "Any", .result = "$0", .means = "topK(1)($0)[1]", .flags = AGGREGATE},
    {0},
};
