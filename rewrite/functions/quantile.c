/* Quantiles. Each kind is a formula over the sorted values, and most approximate ones are exact. */
#include <math.h>

#include "rewrite/lower/lower.h"

typedef enum {
    INTERPOLATED,
    EXACT,
    LOW,
    HIGH,
    EXCLUSIVE,
    INCLUSIVE,
    CENTROID,
    TIMING,
    BFLOAT,
    SKETCH,
    WEIGHTED
} Method;

enum { METHOD = 15, SEVERAL_LEVELS = 16, HAS_WEIGHTS = 32 };

/* $0 is the sorted array, $1 the level, and $2 the array's length. */
#define AT(index) "__subscript($0, " index ")"
#define BETWEEN(position) \
    "(toFloat64(" AT("toInt32(" position \
                     " AS h) AS k") ") AS low) + (h - k) * (toFloat64(" AT("least(k + 1, $2)") ") - low)"

static const char *const formulas[] = {
    [INTERPOLATED] =
        "toFloat64(" AT("(toInt32($1 * ($2 - 1) AS h) AS k) + 1") ") * (k + 1 - h) + toFloat64(" AT(
            "least(k + 2, $2)") ") * (h - k)",
    [EXACT] = AT("if($1 < 1, toInt32($1 * $2) + 1, $2)"),
    [LOW] = AT("multiIf($1 = 0.5, intDiv($2 + 1, 2), $1 < 1, toInt32($1 * $2) + 1, $2)"),
    [HIGH] = AT("if($1 < 1, toInt32($1 * $2) + 1, $2)"),
    [EXCLUSIVE] = BETWEEN("least(greatest($1 * ($2 + 1), 1), $2)"),
    [INCLUSIVE] = BETWEEN("$1 * ($2 - 1) + 1"),
    [CENTROID] = AT("greatest(toInt32(ceil($1 * $2)), 1)"),
    [TIMING] = AT("if($1 < 1, toInt32($1 * $2) + 1, $2)"),
    [BFLOAT] = AT("greatest(toInt32(ceil($1 * $2)), 1)"),
    [SKETCH] = AT("toInt32($1 * ($2 - 1)) + 1"),
};

/* Here $2 is the running total of the weights. */
#define BY_WEIGHT AT("arrayFirstIndex(total -> total >= ceil($2[-1] * $1), $2)")
/* A timing's weight is that many copies, until there are more than 31. Then ClickHouse keeps a histogram. */
#define BY_COPIES \
    AT("arrayFirstIndex(total -> total >= if($2[-1] > 31, greatest(ceil($2[-1] * $1), 1), " \
       "least(floor($2[-1] * $1) + 1, $2[-1])), $2)")

/* The value cut to the first eight bits of its Float32. */
#define BFLOAT16 \
    "if((toFloat64(toFloat32($0)) AS x) = 0 OR NOT isFinite(x), x, " \
    "trunc(x / (exp2(floor(log2(abs(x)) + 1e-9) - 7) AS unit)) * unit)"

static Method method_of(const Call *call) {
    return (Method)(call->function->variant & METHOD);
}

static bool has_variant(const Call *call, int flag) {
    return call->function->variant & flag;
}

/* A sketch takes its accuracy before the levels. */
static size_t levels_at(const Call *call) {
    return strchr(call->function->parameters, ',') != NULL;
}

static Expr *levels_of(Compiler *c, const Call *call) {
    Expr *levels = call->args[levels_at(call)];
    if (!has_variant(call, SEVERAL_LEVELS)) levels = CALL(c, "array", levels);
    return cast_to(c, levels, type_array(c->arena, type_of(TYPE_FLOAT64)));
}

static const Type *level_type(const Call *call) {
    const Type *type = call->args[levels_at(call) + 1]->type;
    switch (method_of(call)) {
    case INTERPOLATED:
    case BFLOAT:
        return type_is_integer(type) || type_is_float(type) || type->kind == TYPE_UNKNOWN
                   ? type_of(TYPE_FLOAT64)
                   : type;
    case CENTROID: return type_is_number(type) || type->kind == TYPE_UNKNOWN ? type_of(TYPE_FLOAT32) : type;
    case TIMING: return type_of(TYPE_FLOAT32);
    case EXCLUSIVE:
    case INCLUSIVE:
    case SKETCH: return type_of(TYPE_FLOAT64);
    case EXACT:
    case LOW:
    case HIGH:
    case WEIGHTED: break;
    }
    return type;
}

static const Type *quantile_type(Compiler *c, Call *call) {
    const Expr *levels = levels_of(c, call);
    for (size_t i = 0; !failed(c) && i < levels->value.list.count; i++) {
        double level = levels->value.list.items[i].real;
        if (!(level >= 0 && level <= 1))
            fail(c, CH_PARAMETER_OUT_OF_BOUND, "Quantile level is out of range [0..1]");
        if (method_of(call) == EXCLUSIVE && (level == 0 || level == 1))
            fail(c, CH_BAD_ARGUMENTS, "QuantileExactExclusive cannot interpolate for the levels 0 and 1");
    }
    return has_variant(call, SEVERAL_LEVELS) ? type_array(c->arena, level_type(call)) : level_type(call);
}

static bool counts_units(const Type *type) {
    return type->kind == TYPE_DECIMAL || type->kind == TYPE_DATETIME64;
}

/* A Decimal or a time is interpolated as its count of units, and the fraction is dropped. */
static Expr *to_units(Compiler *c, Expr *value) {
    if (value->type->kind != TYPE_DECIMAL)
        return type_is_number(value->type) ? value : relabel(c, hold_integer(c, value), type_of(TYPE_INT64));
    if (value->type->scale > 37)
        return refuse(c, "A quantile is not supported for a scale of %u", value->type->scale);
    return DEFINE(c, "toFloat64(toDecimal256($0, $2) * $1)", value,
                  constant_integer(c, power_of_ten(value->type->scale)),
                  constant_integer(c, value->type->scale));
}

static Expr *from_units(Compiler *c, Expr *units, const Type *type) {
    if (type->kind != TYPE_DECIMAL) return relabel(c, hold_integer(c, CALL(c, "toInt64", units)), type);
    return cast_to(c,
                   DEFINE(c, "toDecimal256(toInt128($0), 0) * $1", units,
                          constant_of(c, type_decimal(c->arena, 38, type->scale), 1)),
                   type);
}

/* Past 5,670 values a timing above 1,023 stands for a bucket of 16, whose middle ClickHouse moves by a hash.
 */
static const char in_buckets[] = "if($2 <= 5670, $3, if((" AT(
    "greatest(toInt32(ceil($1 * $2)), 1)") " AS v) < 1024 OR v = 30000, v, "
                                           "1016 + (intDiv(v - 1024, 16) AS bucket) * 16 + "
                                           "intHash32(bitXor(toUInt64(bucket), 0x75D9543DE018BF45)) % 16))";

/* A digest merges neighbours while they are few beside their distance from the ends. This walks to the
 * centroid at the level, and gives the values before it, its size, its predecessor's size, and whether there
 * is one. */
static const char find_centroid[] =
    "arrayFold((s, i) -> multiIf(s.4, s, i <= $2 AND s.2 + 1 <= $2 * toFloat32(0.01) * 4 * "
    "least(((s.1 + s.2 * 0.5) / $2 AS low) * (1 - low), ((s.1 + s.2 + 0.5) / $2 AS high) * (1 - high)), "
    "(s.1, s.2 + 1, s.3, 0), "
    "s.1 + s.2 * 0.5 >= $1 * $2, (s.1, s.2, s.3, 1), (s.1 + s.2, toInt64(1), s.2, 0)), range(2, $2 + 2), "
    "(toInt64(0), toInt64(1), toInt64(0), 0))";
static const char between_centroids[] =
    "if($2 <= 100 OR $2 > 2048 OR NOT isFinite($0[1] - $0[-1]), $3, arrayMap(s -> if(NOT s.4 OR s.3 = 0, $3, "
    "(multiIf($1 * $2 <= (s.1 - s.3 * 0.5 + (s.3 = 1) * 0.5 AS low), 0., $1 * $2 >= (s.1 + s.2 * 0.5 - (s.2 "
    "= 1) * 0.5 AS high), 1., "
    "($1 * $2 - low) / (high - low)) AS share) * arraySum(__slice($0, s.1 + 1, s.1 + s.2)) / s.2 + "
    "(1 - share) * arraySum(__slice($0, s.1 - s.3 + 1, s.1)) / s.3), [$4])[1])";

/* ClickHouse's own approximation, where that does not depend on the order of rows and costs little. A digest
 * depends on it past 2,048 values, and takes milliseconds, which is too much for each of many groups. */
static Expr *as_approximated(Compiler *c, Method method, Expr *exact, Expr *sorted, Expr *level, Expr *size) {
    const Aggregation *rows = c->aggregation;
    if (!c->dialect->has_recursion || !c->dialect->has_lateral) return exact;
    if (method == TIMING) return DEFINE(c, in_buckets, sorted, level, size, exact);
    if (method != CENTROID || rows->over || rows->owner->group.keys.count || c->level) return exact;
    return DEFINE(c, between_centroids, sorted, level, size, exact,
                  DEFINE(c, find_centroid, sorted, level, size));
}

static Expr *lower_quantile(Compiler *c, const Call *call) {
    Method method = method_of(call);
    Expr *value = call->args[levels_at(call) + 1],
         *weight = has_variant(call, HAS_WEIGHTS) ? call->args[call->count - 1] : NULL;
    const Type *type = level_type(call);
    bool in_units = method == INTERPOLATED && (counts_units(type) || !type_is_number(type));
    Expr *counts =
        lower(c, DEFINE(c, "NOT isNaN($0)", type_is_float(value->type) ? value : constant_integer(c, 0)));
    if (in_units) value = to_units(c, value);
    if (method == TIMING) {
        counts = lower(c, DEFINE(c, "toFloat64($0) >= 0", value));
        value = DEFINE(c, "toUInt16(least(greatest(toFloat64($0), 0), 30000))", value);
    }
    if (method == CENTROID)
        value = cast_to(c, DEFINE(c, "toFloat32($0)", to_units(c, value)), type_of(TYPE_FLOAT64));
    if (method == BFLOAT) value = DEFINE(c, BFLOAT16, to_units(c, value));
    in_units |= (method == CENTROID || method == BFLOAT) && !type_is_number(type);
    if (weight && (method == TIMING || method == CENTROID))
        counts = lower(c, DEFINE(c, "$0 AND $1 > 0", counts, weight));
    bool skips_rows = !is_constant(counts) || !counts->value.integer;
    const char *sort = skips_rows ? "__sortedByIf" : "__sortedBy";
    Expr *sorted = lower(c, call_with(c, sort, (Expr *[]){value, value, counts}, 2 + skips_rows));
    Expr *size =
        lower(c, weight ? CALL(c, "arrayCumSum",
                               call_with(c, sort, (Expr *[]){CALL(c, "toInt64", weight), value, counts},
                                         2 + skips_rows))
                        : CALL(c, "__size", sorted));
    const Expr *levels = levels_of(c, call);
    Expr *none = type_is_float(type) ? constant(c, type, (Value){.real = NAN}) : constant_default(c, type);
    ExprList results = {0};
    for (size_t i = 0; !failed(c) && i < levels->value.list.count; i++) {
        const char *formula = !weight ? formulas[method] : method == TIMING ? BY_COPIES : BY_WEIGHT;
        Expr *level = constant_float(c, levels->value.list.items[i].real);
        Expr *result = DEFINE(c, formula, sorted, level, size);
        if (!weight) result = as_approximated(c, method, result, sorted, level, size);
        result = in_units ? from_units(c, result, type) : cast_to(c, result, type);
        if (skips_rows) result = DEFINE(c, "if(empty($0), $1, $2)", sorted, none, result);
        vec_push(c->arena, &results, result);
    }
    if (failed(c)) return failure(c);
    return has_variant(call, SEVERAL_LEVELS) ? call_with(c, "array", results.items, results.count)
                                             : results.items[0];
}

/* What no rows give: NaN for a float, and else the default, for each level. */
static Expr *no_quantile(Compiler *c, const Call *call) {
    const Type *type = level_type(call);
    Value none = type_is_float(type) ? (Value){.real = NAN} : value_default(c->arena, type);
    if (!has_variant(call, SEVERAL_LEVELS)) return constant(c, type, none);
    size_t count = call->args[levels_at(call)]->value.list.count;
    Value *items = arena_array(c->arena, Value, count);
    for (size_t i = 0; i < count; i++) items[i] = none;
    return constant(c, call->type, (Value){.list = {items, count}});
}

#define ROW(name, arguments, params, how) \
    { \
        name, arguments, .parameters = (params), .flags = AGGREGATE, .resolve = quantile_type, \
                         .fold = no_quantile, .lower = lower_quantile, .variant = (how) \
    }
#define QUANTILE(kind, arguments, how) \
    ROW("quantile" kind, arguments, "Number = 0.5", how), \
        ROW("quantiles" kind, arguments, "Number...", (how) | SEVERAL_LEVELS)
#define SKETCHED(kind, arguments, how) \
    ROW("quantile" kind, arguments, "Number, Number = 0.5", how), \
        ROW("quantiles" kind, arguments, "Number, Number...", (how) | SEVERAL_LEVELS)

#define ANY_VALUE "Number|Date|AnyTime|Unknown"
#define PLAIN_VALUE "Int|Float|Date|DateTime|Unknown"

const Function quantile_functions[] = {
    QUANTILE("", ANY_VALUE, INTERPOLATED),
    QUANTILE("Deterministic", PLAIN_VALUE ", Int", INTERPOLATED),
    QUANTILE("Exact", ANY_VALUE, EXACT),
    QUANTILE("ExactLow", ANY_VALUE, LOW),
    QUANTILE("ExactHigh", ANY_VALUE, HIGH),
    QUANTILE("ExactExclusive", PLAIN_VALUE, EXCLUSIVE),
    QUANTILE("ExactInclusive", PLAIN_VALUE, INCLUSIVE),
    QUANTILE("ExactWeighted", ANY_VALUE ", UInt", WEIGHTED | HAS_WEIGHTS),
    QUANTILE("TDigest", PLAIN_VALUE, CENTROID),
    QUANTILE("TDigestWeighted", PLAIN_VALUE ", UInt", CENTROID | HAS_WEIGHTS),
    QUANTILE("Timing", PLAIN_VALUE, TIMING),
    QUANTILE("TimingWeighted", PLAIN_VALUE ", UInt", TIMING | HAS_WEIGHTS),
    QUANTILE("BFloat16", PLAIN_VALUE, BFLOAT),
    QUANTILE("BFloat16Weighted", PLAIN_VALUE ", UInt", BFLOAT | HAS_WEIGHTS),
    SKETCHED("DD", "Int|Float|Unknown", SKETCH),
    {0},
};
