/* Aggregates on StarRocks and Doris, over rows and over the elements of arrays. */
#include "rewrite/dialects/mysql/mysql.h"

static Expr *elements(Compiler *c, const Loop *rows, Expr *value, Expr *keep, SortKeys order) {
    Loop loop = *rows;
    loop.keep = keep;
    loop.order = order;
    return loop_collect(c, &loop, value);
}

/* The aggregates that all others are defined over have twins for arrays. */
Expr *warehouse_reduce(Compiler *c, const Call *call, const Spelling *spelling, const Loop *loop) {
    static const struct {
        const char *start, *sql;
    } twins[] = {
        {"count(*)", "cardinality($0:raw)"}, {"count(DISTINCT", "cardinality(array_distinct($0:raw))"},
        {"count(", "cardinality($0:raw)"},   {"sum(", "array_sum($0:raw)"},
        {"min(", "array_min($0:raw)"},       {"max(", "array_max($0:raw)"}};
    size_t row = 0;
    while (row < COUNT_OF(twins) && strncmp(spelling->sql, twins[row].start, strlen(twins[row].start)) != 0)
        row++;
    if (row == COUNT_OF(twins))
        return refuse(c, "Function %s is not supported over arrays on %s", c->function, c->dialect->title);
    Expr *keep = row_condition(c, call, &(Spelling){0});
    Expr *value = call->count ? call->args[0] : part_of(c, loop->elements.items[0], 0);
    Held held = spelling->held;
    /* An array holds an Enum's name, where the aggregate wants its number. */
    if (held_is_integer(value->held) && !type_is_integer(value->type) && !type_is_container(value->type))
        value = relabel(c, value, type_of(TYPE_INT64));
    if (twins[row].start[0] == 'm' && held_is_integer(held)) held = HELD_NONE;
    return SPELL(c, call->type, held, twins[row].sql, elements(c, loop, value, keep, (SortKeys){0}));
}

static Expr *gathered(Compiler *c, const Call *call, Expr *value) {
    value = lower(c, value);
    return place_aggregate(
        c, &(Call){call->function, &value, 1, type_array(c->arena, value->type), call->original},
        &(Spelling){.sql = "array_agg($0:element$order)"});
}

/* array_agg has no FILTER, and on Doris no order. The condition and the keys are then gathered beside the
 * values, and the arrays filtered and sorted afterwards. */
Expr *warehouse_collect(Compiler *c, const Call *call, bool aggregates_take_order) {
    Aggregation *rows = c->aggregation, every = *rows;
    Expr *keep = row_condition(c, call, &(Spelling){0});
    if (rows->loop) return elements(c, rows->loop, call->args[0], keep, rows->order);
    bool sorts_later = rows->over ? rows->reordered : !aggregates_take_order;
    SortKeys order = sorts_later ? lower_order(c, rows->order) : (SortKeys){0};
    every.filter = NULL;
    every.not_null = (ExprList){0};
    every.null_if_empty = NULL;
    every.reordered &= !sorts_later;
    if (sorts_later) every.order = (SortKeys){0};

    c->aggregation = &every;
    ExprList arrays = {0};
    vec_push(c->arena, &arrays, gathered(c, call, call->args[0]));
    vec_each (key, order) vec_push(c->arena, &arrays, gathered(c, call, key->expr));
    if (keep) vec_push(c->arena, &arrays, gathered(c, call, relabel(c, keep, type_of(TYPE_BOOL))));
    c->aggregation = rows;
    if (arrays.count == 1 || failed(c)) return arrays.items[0];

    Loop loop = loop_open(c, arrays.items, arrays.count);
    for (size_t i = 0; i < order.count; i++)
        order.items[i].expr = narrowed(c, loop.elements.items[i + 1], order.items[i].expr->range);
    loop.ties_are_free = !rows->over;
    Expr *result = elements(c, &loop, loop.elements.items[0],
                            keep ? loop.elements.items[arrays.count - 1] : NULL, order);
    loop_close(c);
    return result;
}

static bool is_over_groups(const Aggregation *rows) {
    return !rows->over && !rows->loop;
}

/* The rows to skip get a NULL key: the engines differ on a NULL value. */
Expr *warehouse_at_extreme(Compiler *c, const Call *call) {
    Aggregation *rows = c->aggregation, every = *rows;
    if (rows->loop || rows->order.count || call->args[1]->nonfinite) return NULL;
    Expr *keep = row_condition(c, call, &(Spelling){0});
    Expr *args[] = {call->args[0], order_key(c, call->args[1])};
    if (keep)
        args[1] = SPELL(c, args[1]->type, args[1]->held, "CASE WHEN $0:raw THEN $1:raw END", keep, args[1]);
    every.filter = NULL;
    every.not_null = (ExprList){0};
    c->aggregation = &every;
    Expr *result = place_aggregate(
        c, &(Call){call->function, args, 2, call->type, call->original},
        &(Spelling){.sql = call->function->variant ? "max_by($0:raw, $1:raw)" : "min_by($0:raw, $1:raw)",
                    .held = args[0]->held});
    c->aggregation = rows;
    return narrowed(c, result, args[0]->range);
}

static Expr *lower_at_extreme(Compiler *c, const Call *call) {
    return is_over_groups(c->aggregation) ? warehouse_at_extreme(c, call) : NULL;
}

/* Both engines interpolate between exact ranks, as ClickHouse does between those of its sample. */
Expr *warehouse_quantile(Compiler *c, const Call *call, const char *sql) {
    if (!is_over_groups(c->aggregation) || call->type->kind != TYPE_FLOAT64 || call->count != 2) return NULL;
    return place_aggregate(c, call, &(Spelling){.sql = sql, .strict = true});
}

/* Without a fold: each first step is followed to the earliest next step within its window, or to -1. The
 * engines' own window_funnel differs from version to version in what it makes of ties. */
static Expr *lower_funnel(Compiler *c, const Call *call) {
    enum { TIME = 4, FIRST_STEP };
    for (size_t i = 1; i < TIME; i++)
        if (call->args[i]->value.bytes.len) return NULL;
    Expr *time = lower(c, CALL(c, "toInt64", call->args[TIME])), *starts = NULL, *reached = NULL,
         *level = NULL;
    for (size_t i = FIRST_STEP; i < call->count; i++) {
        Expr *times =
            lower(c, DEFINE(c, "arrayFilter((t, holds) -> holds, __collect($0), __collect($1 != 0))", time,
                            call->args[i]));
        reached = !starts
                      ? starts = times
                      : lower(c, DEFINE(c,
                                        "arrayMap((s, last) -> ifNull(arrayReduce('minOrNull', arrayFilter("
                                        "t -> last >= 0 AND t >= last AND t - s <= $3, $2)), -1), $0, $1)",
                                        starts, reached, times, call->args[0]));
        Expr *is_reached = DEFINE(c, "arrayExists(t -> t >= 0, $0)", reached);
        level = level ? CALL(c, "plus", level, is_reached) : is_reached;
    }
    return narrowed(c, level, (Range){0, (Int128)call->count});
}

const Spelling warehouse_aggregate_spellings[] = {
    {"windowFunnel", .lower = lower_funnel},
    {"argMin", "Scalar, Scalar", .lower = lower_at_extreme},
    {"argMax", "Scalar, Scalar", .lower = lower_at_extreme},
    {"__nthValue", .means = "__subscript(__collect($0), $1)"},
    {0},
};
