/* Counting, summing, extremes and collecting. lower/aggregate.c has dealt with NULLs, conditions and no rows.
 */
#include "rewrite/lower/lower.h"

/* No table has more rows, so a count or a narrow sum needs no wide arithmetic. */
#define ROWS_MAX ((Int128)1 << 40)
#define COUNT_RANGE "0..1099511627776"

static Expr *lower_count(Compiler *c, const Call *call) {
    const Aggregation *rows = c->aggregation;
    bool tests_value = call->count && rows->not_null.count && !has_several_parts(call->args[0]->type);
    Expr *count =
        tests_value ? CALL(c, "__countValues", call->args[0]) : call_with(c, "__countRows", NULL, 0);
    return narrowed(c, count, (Range){!rows->may_be_empty && !rows->null_if_empty, ROWS_MAX});
}

static const Type *sum_type(Compiler *c, Call *call) {
    const Type *type = call->args[0]->type;
    return type->kind == TYPE_UNKNOWN ? type : type_of_sum(c->arena, type);
}

static Expr *lower_sum(Compiler *c, const Call *call) {
    Expr *value = call->args[0], *sample = constant_default(c, type_bare(c->arena, call->type));
    if (type_is_float(value->type)) return CALL(c, "__sum", cast_to(c, value, sample->type), sample);
    if (!type_is_integer(call->type) || type_width(call->type) > 16) return CALL(c, "__sum", value, sample);
    value = hold_integer(c, value);
    Expr *total = lower(c, CALL(c, "__sum", value, constant_default(c, type_of(TYPE_INT128))));
    Range each = range_union(value->range, (Range){0, 0});
    if (!range_within(each, (Range){INT64_MIN, UINT64_MAX})) return cast_to(c, total, call->type);
    Range range = {each.low * ROWS_MAX, each.high * ROWS_MAX};
    if (!range_within(each, (Range){-ROWS_MAX, ROWS_MAX}))
        return cast_to(c, narrowed(c, total, range), call->type);
    /* Past 63 bits this is the backend's error, which takes billions of rows. */
    total = narrowed(c, total, range_overlap(range, (Range){INT64_MIN, INT64_MAX}));
    if (value->held != HELD_INT16 && value->held != HELD_INT32)
        return relabel(c, hold(c, total, HELD_INT64), call->type);
    Expr *as_bigint = strict(SPELL(c, call->type, HELD_INT64, "$0:raw", total));
    return narrowed(c, as_bigint, total->range);
}

/* Without rows the sum is NULL, so the count needs no guard against zero. */
static Expr *lower_avg(Compiler *c, const Call *call) {
    Expr *value = call->args[0];
    Expr *total = lower(c, DEFINE(c, "toFloat64(sum($0))", value));
    Expr *mean =
        strict(SPELL(c, call->type, HELD_FLOAT64, "$0:float / $1:float", total, CALL(c, "count", value)));
    mean->maybe_nan = type_is_float(value->type);
    return mean;
}

/* ---- Picking one value ---- */

static SortKeys by(Compiler *c, Expr *key, bool descending) {
    SortKeys order = {0};
    vec_push(c->arena, &order, (SortKey){key, {.descending = descending}});
    return order;
}

/* Whether every backend has min and max for it. */
static bool has_extremes(const Expr *value) {
    TypeKind kind = value->type->kind;
    return !type_is_container(value->type) && kind != TYPE_UUID && kind != TYPE_NOTHING &&
           value->held != HELD_BYTES;
}

static Expr *lower_extreme(Compiler *c, const Call *call) {
    Expr *value = call->args[0];
    bool is_max = call->function->variant;
    if (!has_extremes(value)) return lower_in_order(c, CALL(c, "any", value), by(c, value, is_max));
    value = order_key(c, value->held == HELD_BOOL ? hold_integer(c, value) : value);
    /* The backend's NaN is its greatest float, but ClickHouse's never wins. */
    if (is_max && value->maybe_nan && c->dialect->has_nan) return DEFINE(c, "-min(-$0)", value);
    Expr *result = place_aggregate(
        c, &(Call){call->function, &value, 1, call->type, call->original},
        &(Spelling){.sql = is_max ? "max($0:raw)" : "min($0:raw)", .held = value->held, .strict = true});
    if (!failed(c) && result->kind == EXPR_VAR) {
        describe_as_any_of(result, &value, 1);
        result->byte_ordered = value->byte_ordered;
    }
    return result;
}

/* The variant says whether it is the last row that counts. */
static Expr *lower_any(Compiler *c, const Call *call) {
    const Aggregation *rows = c->aggregation;
    Expr *value = call->args[0];
    bool is_last = call->function->variant;
    if (rows->over && !rows->filter && !rows->not_null.count && !rows->reordered)
        return CALL(c, is_last ? "__lastValue" : "__firstValue", value);
    /* Of rows in no order any one will do, and the least needs no memory. */
    if (!rows->over && !rows->order.count && has_extremes(value) && !value->type->nullable)
        return CALL(c, "min", value);
    Expr *all = lower(c, CALL(c, "__collect", value));
    Expr *picked = lower(c, CALL(c, "__subscript", all,
                                 is_last ? CALL(c, "__size", part_of(c, all, 0)) : constant_integer(c, 1)));
    return has_several_parts(value->type) ? picked : narrowed(c, picked, value->range);
}

static Expr *lower_at_extreme(Compiler *c, const Call *call) {
    return lower_in_order(c, CALL(c, "any", call->args[0]), by(c, call->args[1], call->function->variant));
}

static Expr *lower_sorted(Compiler *c, const Call *call) {
    return lower_in_order(c, CALL(c, "groupArray", call->args[0]), by(c, call->args[call->count - 1], false));
}

static const Type *collected_type(Compiler *c, Call *call) {
    const Expr *limit = call->args[0];
    if (call->count > 1 && limit->value.integer <= 0)
        return fail(c, CH_BAD_ARGUMENTS, "The parameter of %s must be positive", call->function->name)->type;
    return type_array(c->arena, call->args[call->count - 1]->type);
}

/* ---- Distinct values ---- */

static Expr *lower_distinct_count(Compiler *c, const Call *call) {
    Expr *row = call->count == 1 ? call->args[0] : lower(c, call_with(c, "tuple", call->args, call->count));
    ExprList parts = parts_of(c, row);
    if (parts.count == 1 && !parts.items[0]->type->nullable)
        return CALL(c, "__countDistinct", parts.items[0]);
    vec_each (part, parts)
        if (is_constant(*part)) *part = hold_stored(c, *part);
    return call_with(c, "__countDistinctRows", parts.items, parts.count);
}

#define COUNTS (AGGREGATE | NEVER_NULL)
#define KEEPS_NULLS (AGGREGATE | SEES_NULLS)
#define DISTINCT_COUNT(name, params, how) \
    { name, "Any...", .parameters = (params), .result = "UInt64", .means = "uniqExact($*)", .flags = (how) }
#define SAME_AS(name, arguments, definition) \
    { name, arguments, .means = (definition), .flags = AGGREGATE }

#define OF_BOOL(name) \
    { name, "Bool", .result = "UInt8", .means = name "(toUInt8($0))", .flags = AGGREGATE }

const Function aggregate_functions[] = {
    {"count", "Any?", .result = "UInt64", .flags = COUNTS, .lower = lower_count},
    {"sum", "Number|Enum|Unknown", .flags = AGGREGATE, .resolve = sum_type, .lower = lower_sum},
    {"sum", "Nothing", .result = "$0", .means = "NULL", .flags = AGGREGATE},
    SAME_AS("sumKahan", "Int", "sum(toFloat64($0))"),
    SAME_AS("sumKahan", "Number", "sum($0)"),
    OF_BOOL("sumWithOverflow"),
    {"groupBitAnd", "Bool", .result = "UInt8", .means = "groupBitAnd(toUInt8($0))", .empty = "255",
     .flags = AGGREGATE},
    OF_BOOL("groupBitOr"),
    OF_BOOL("groupBitXor"),
    OF_BOOL("groupBitmap"),
    OF_BOOL("deltaSum"),
    {"sumWithOverflow", "Int|Float", .result = "$0", .means = "CAST(sum($0), toTypeName($0))",
     .flags = AGGREGATE},
    {"sumWithOverflow", "Decimal", .result = "$0", .means = "sum($0)", .flags = AGGREGATE},
    {"avg", "Number|Unknown", .result = "Float64", .empty = "nan", .flags = AGGREGATE, .lower = lower_avg},
    {"avg", "Nothing", .result = "$0", .means = "NULL", .flags = AGGREGATE},
    {"avg", "Date|DateTime", .result = "$0", .means = "toUInt32(round(avg(toUInt32($0))))",
     .flags = AGGREGATE},
    {"sumCount", "Number", .means = "(sum($0), count())", .flags = AGGREGATE},
    /* Beside an integer weight, ClickHouse takes the value as an integer of that sign too. */
    {"avgWeighted", "Int|Float, UInt", .result = "Float64",
     .means = "sum(toUInt64(toInt64($0)) * $1) / sum($1)", .empty = "nan", .flags = AGGREGATE},
    {"avgWeighted", "Int|Float, Int", .result = "Float64", .means = "sum(toInt64($0) * $1) / sum($1)",
     .empty = "nan", .flags = AGGREGATE},
    {"avgWeighted", "Int|Float, Float", .result = "Float64", .means = "sum(toFloat64($0) * $1) / sum($1)",
     .empty = "nan", .flags = AGGREGATE},

    {"min", "Any", .result = "$0", .flags = AGGREGATE, .lower = lower_extreme},
    {"max", "Any", .result = "$0", .flags = AGGREGATE, .lower = lower_extreme, .variant = true},
    {"any", "Any", .result = "$0", .flags = AGGREGATE, .lower = lower_any},
    {"anyLast", "Any", .result = "$0", .flags = AGGREGATE, .lower = lower_any, .variant = true},
    {"any_respect_nulls", "Any", .result = "$0", .flags = KEEPS_NULLS, .lower = lower_any},
    {"anyLast_respect_nulls", "Any", .result = "$0", .flags = KEEPS_NULLS, .lower = lower_any,
     .variant = true},
    {"argMin", "Any, Any", .result = "$0", .flags = AGGREGATE, .lower = lower_at_extreme},
    {"argMax", "Any, Any", .result = "$0", .flags = AGGREGATE, .lower = lower_at_extreme, .variant = true},
    SAME_AS("argAndMin", "Any, Any", "(argMin($0, $1), min($1))"),
    SAME_AS("argAndMax", "Any, Any", "(argMax($0, $1), max($1))"),
    {"singleValueOrNull", "Scalar", .result = "Nullable($0)", .means = "if(min($0) = max($0), min($0), NULL)",
     .flags = AGGREGATE},

    {"groupArray", "Any", .means = "__collect($0)", .flags = AGGREGATE, .resolve = collected_type},
    {"groupArray", "Any", .parameters = "Int", .means = "arraySlice(groupArray($1), 1, $0)",
     .flags = AGGREGATE, .resolve = collected_type},
    /* ClickHouse gives its ring buffer as it lies. */
    {"groupArrayLast", "Any", .parameters = "Int",
     .means = "arrayRotateRight(arraySlice(groupArray($1) AS seen, -$0), length(seen))", .flags = AGGREGATE,
     .resolve = collected_type},
    {"groupArraySorted", "Any", .parameters = "Int", .means = "arraySlice(__sortedBy($1), 1, $0)",
     .flags = AGGREGATE, .resolve = collected_type},
    {"groupUniqArray", "Any", .means = "arrayDistinct(groupArray($0))", .flags = AGGREGATE,
     .resolve = collected_type},
    {"groupUniqArray", "Any", .parameters = "Int",
     .means = "arraySlice(arrayDistinct(groupArray($1)), 1, $0)", .flags = AGGREGATE,
     .resolve = collected_type},
    {"groupArrayIntersect", "Array", .result = "$0", .flags = AGGREGATE,
     .means = "arrayFilter(x -> arrayAll(each -> has(each, x), groupArray($0)), arrayDistinct(any($0)))"},
    SAME_AS("groupArrayMovingSum", "Number", "arrayCumSum(groupArray($0))"),
    {"groupArrayMovingSum", "Number", .parameters = "Int", .flags = AGGREGATE,
     .means = "arrayMap(i -> arraySum(__slice(groupArray($1), greatest(i - $0 + 1, 1), i)), "
              "arrayEnumerate(groupArray($1)))"},
    SAME_AS("groupArrayMovingAvg", "Number", "arrayMap(x -> x / count(), groupArrayMovingSum($0))"),
    {"groupArrayMovingAvg", "Number", .parameters = "Int",
     .means = "arrayMap(x -> x / $0, groupArrayMovingSum($0)($1))", .flags = AGGREGATE},
    {"groupConcat", "Any, const String", .result = "String", .means = "groupConcat($1)($0)",
     .flags = AGGREGATE},
    {"groupConcat", "Any", .parameters = "String = ''", .result = "String",
     .means = "arrayStringConcat(groupArray(toString($1)), $0)", .flags = AGGREGATE},
    {"groupConcat", "Any", .parameters = "String, Int", .result = "String",
     .means = "arrayStringConcat(groupArray($1)(toString($2)), $0)", .flags = AGGREGATE},
    {"groupBitAnd", "Int", .result = "$0", .empty = "bitNot(__defaultOf($0))", .flags = AGGREGATE},
    {"groupBitOr", "Int", .result = "$0", .flags = AGGREGATE},
    {"groupBitXor", "Int", .result = "$0", .flags = AGGREGATE},
    {"deltaSum", "Int|Float", .result = "$0",
     .means = "arraySum(arrayFilter(d -> d > 0, arrayDifference(groupArray($0))))", .flags = AGGREGATE},

    {"uniqExact", "Any...", .result = "UInt64", .range = COUNT_RANGE, .flags = COUNTS,
     .lower = lower_distinct_count},
    DISTINCT_COUNT("uniq", NULL, COUNTS),
    DISTINCT_COUNT("uniqHLL12", NULL, COUNTS),
    DISTINCT_COUNT("uniqCombined", "Int = 17", AGGREGATE),
    DISTINCT_COUNT("uniqCombined64", "Int = 17", AGGREGATE),
    {"uniqUpTo", "Any...", .parameters = "Int = 5", .result = "UInt64",
     .means = "least(uniqExact($*), $0 + 1)", .flags = COUNTS},
    {"groupBitmap", "Int", .result = "$0", .means = "CAST(uniqExact($0), toTypeName($0))",
     .flags = AGGREGATE},
    {"grouping", "Any...", .result = "UInt64", .flags = SEES_NULLS | NO_LOW_CARDINALITY | NOT_CONSTANT},

    {"__countRows", .result = "UInt64", .range = COUNT_RANGE, .flags = COUNTS},
    {"__countValues", "Any", .result = "UInt64", .range = COUNT_RANGE, .flags = COUNTS},
    {"__countDistinct", "Any", .result = "UInt64", .range = COUNT_RANGE, .flags = COUNTS},
    /* Of rows of several parts, among which NULL is a value. */
    {"__countDistinctRows", "Any...", .result = "UInt64", .range = COUNT_RANGE, .flags = COUNTS | SEES_NULLS,
     .means = "arrayUniq(__orDefault(__collect(tuple($*))))"},
    /* Exact, and labelled with the type of $1. */
    {"__sum", "Any, Any", .result = "$1", .flags = AGGREGATE},
    /* In the rows' order, NULLs included. */
    {"__collect", "each Any", .result = "Array($0)", .flags = KEEPS_NULLS},
    /* The first argument, in the order of the last. */
    {"__sortedBy", "Any, Any?", .result = "Array($0)", .flags = AGGREGATE, .lower = lower_sorted},
    /* Of a window's frame. */
    {"__firstValue", "each Any", .result = "$0", .flags = KEEPS_NULLS},
    {"__lastValue", "each Any", .result = "$0", .flags = KEEPS_NULLS},
    {"__grouping", "Any", .result = "UInt8", .range = "0..1", .flags = COUNTS | SEES_NULLS},
    {0},
};
