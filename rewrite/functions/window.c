/* Functions that exist only over a window. */
#include "rewrite/lower/lower.h"

enum { LEADS = 1, IN_FRAME = 2 };

static const Type *neighbour_type(Compiler *c, Call *call) {
    const Type *type = call->args[0]->type;
    if (call->count < 3 || type_equal(type, common_type(c, EXPRS(call->args[0], call->args[2]))) || failed(c))
        return type;
    if (is_constant(call->args[2]) && !call->args[2]->value.is_null) return type;
    return fail(c, CH_BAD_ARGUMENTS, "The default of %s does not fit the type %s", call->function->name,
                name_of_type(c, type))
        ->type;
}

/* Where a bound of a ROWS frame is, from the current row. */
static Int128 distance_to(FrameBound bound) {
    if (bound.kind == BOUND_UNBOUNDED_PRECEDING) return INT64_MIN;
    if (bound.kind == BOUND_UNBOUNDED_FOLLOWING) return INT64_MAX;
    return bound.kind == BOUND_PRECEDING ? -(Int128)bound.offset : (Int128)bound.offset;
}

/* Whether the row at this distance is in the frame, given that the partition has it. */
static Expr *is_in_frame(Compiler *c, Expr *distance) {
    Window frame = *c->aggregation->over->window;
    if (frame.unit == FRAME_UNSAID) frame.end.kind = BOUND_CURRENT_ROW;
    if (frame.unit != FRAME_ROWS && !frame.order_count) return constant_integer(c, 1);
    Int128 first = distance_to(frame.start), last = distance_to(frame.end);
    distance = lower(c, distance);
    bool is_certain = first == INT64_MIN && (last == INT64_MAX || (last >= 0 && distance->range.high <= 0));
    if (is_certain) return constant_integer(c, 1);
    if (frame.unit == FRAME_ROWS)
        return DEFINE(c, "$0 >= $1 AND $0 <= $2", distance, constant_integer(c, first),
                      constant_integer(c, last));
    if (first != INT64_MIN)
        return refuse(c, "Function %s is not supported in this RANGE frame: use ROWS", c->function);
    return DEFINE(c, "row_number() + $0 <= count()", distance);
}

static Expr *lower_neighbour(Compiler *c, const Call *call) {
    int variant = call->function->variant;
    Expr *offset = call->args[1];
    if (offset->range.low < 0)
        offset = DEFINE(c, "if($0 < 0, __raise($0, 36, 'The offset must be nonnegative'), $0)", offset);
    if (!(variant & IN_FRAME) && c->aggregation->over->window->unit != FRAME_UNSAID)
        return fail(c, CH_BAD_ARGUMENTS, "Window function %s does not take a frame", call->function->name);
    Expr *otherwise =
        call->count == 3 ? cast_to(c, call->args[2], call->type) : constant_default(c, call->type);
    Expr *value = CALL(c, variant & LEADS ? "__lead" : "__lag", call->args[0], offset, otherwise);
    if (!(variant & IN_FRAME))
        return has_several_parts(call->type)
                   ? value
                   : narrowed(c, value, range_union(call->args[0]->range, lower(c, otherwise)->range));
    Expr *inside = is_in_frame(
        c, variant & LEADS ? offset : CALL(c, "negate", narrowed(c, offset, (Range){0, INT32_MAX})));
    return choose(c, call->type, &inside, (Expr *[]){value, otherwise}, 1);
}

static const Type *deprecated(Compiler *c, const Call *call, const Type *type) {
    if (c->settings->allow_deprecated_error_prone_window_functions) return type;
    return fail(c, CH_DEPRECATED_FUNCTION,
                "Function %s is deprecated: use a window function, or set "
                "allow_deprecated_error_prone_window_functions",
                call->function->name)
        ->type;
}

static const Type *difference_type(Compiler *c, Call *call) {
    const Type *type = call->args[0]->type;
    size_t width = type_width(type);
    return deprecated(c, call,
                      type_is_float(type) ? type_of(TYPE_FLOAT64)
                                          : type_integer(true, width < 8 ? 2 * width : width));
}

static const Type *deprecated_neighbour_type(Compiler *c, Call *call) {
    return deprecated(c, call, common_type(c, EXPRS(call->args[0], call->args[call->count == 3 ? 2 : 0])));
}

#define OVER_ALL (WINDOW_ONLY | IMPLIES_WINDOW)
#define RANKS (WINDOW_ONLY | NEVER_NULL | IGNORES_FRAME)
#define PLACE "1..1099511627776"
#define NEIGHBOUR(name, how) \
    { \
        name, "Any, Int = 1, Any?", .flags = WINDOW_ONLY | SEES_NULLS, .resolve = neighbour_type, \
                                    .lower = lower_neighbour, .variant = (how) \
    }

const Function window_functions[] = {
    {"row_number", "Any...?", .result = "UInt64", .range = PLACE, .flags = RANKS | SEES_NULLS},
    {"rank", .result = "UInt64", .range = PLACE, .flags = RANKS | SEES_PEERS},
    {"denseRank", .result = "UInt64", .range = PLACE, .flags = RANKS | SEES_PEERS},
    {"percentRank", .result = "Float64", .flags = RANKS | SEES_PEERS},
    {"cume_dist", .result = "Float64", .flags = RANKS | SEES_PEERS},
    {"ntile", "const UInt", .result = "UInt64", .range = PLACE, .flags = RANKS},
    NEIGHBOUR("lag", 0),
    NEIGHBOUR("lead", LEADS),
    NEIGHBOUR("lagInFrame", IN_FRAME),
    NEIGHBOUR("leadInFrame", LEADS | IN_FRAME),
    {"nth_value", "Any, Int", .result = "$0", .means = "__orDefault(__nthValue($0, $1))",
     .flags = WINDOW_ONLY | SEES_NULLS},
    {"nonNegativeDerivative", "Number, AnyTime", .result = "Float64", .flags = WINDOW_ONLY,
     .means = "if((toFloat64($1) - toFloat64(lag($1, 1, $1)) AS elapsed) > 0, "
              "greatest((toFloat64($0) - toFloat64(lag($0))) / elapsed, 0), 0)"},
    {"nonNegativeDerivative", "Number, AnyTime, const Interval", .result = "Float64", .flags = WINDOW_ONLY,
     .means = "nonNegativeDerivative($0, $1) * toFloat64(toDateTime64(0, 6, 'UTC') + $2)"},

    /* ClickHouse starts these anew in each block, as the rows happen to come. Here all rows are one block. */
    {"rowNumberInAllBlocks", .result = "UInt64", .means = "row_number() - 1", .flags = OVER_ALL},
    {"runningDifference", "Int|Float|Date|DateTime", .means = "$0 - lag($0, 1, $0)", .flags = OVER_ALL,
     .resolve = difference_type},
    {"neighbor", "Any, const Int", .means = "if($1 < 0, lag($0, abs($1)), lead($0, $1))",
     .flags = OVER_ALL | SEES_NULLS, .resolve = deprecated_neighbour_type},
    {"neighbor", "Any, const Int, Any", .flags = OVER_ALL | SEES_NULLS, .resolve = deprecated_neighbour_type,
     .means = "if($1 < 0, if(row_number() > abs($1), lag($0, abs($1)), $2), if(row_number() + $1 <= count(), "
              "lead($0, $1), $2))"},

    /* The value, how many rows away, and what to give past the partition's end. */
    {"__lag", "each Any, Int, each Any", .result = "$0", .flags = WINDOW_ONLY | SEES_NULLS | IGNORES_FRAME},
    {"__lead", "each Any, Int, each Any", .result = "$0", .flags = WINDOW_ONLY | SEES_NULLS | IGNORES_FRAME},
    {"__nthValue", "each Any, Int", .result = "$0", .flags = WINDOW_ONLY | SEES_NULLS},
    {0},
};
