/* ORDER BY … WITH FILL. The added values lie on a grid that starts at FROM, or at the first row. Each row
 * becomes an array of itself and the values up to the next row, and that is unnested. */
#include <math.h>

#include "core/calendar.h"
#include "rewrite/lower/constructs.h"
#include "rewrite/lower/lower.h"

/* Values are compared as *marks*: a number as it is, and a time as its count of units. */
typedef struct {
    const Type *type;
    bool descending;
    Expr *start, *to; /* a value and a mark */
    Expr *step;       /* a number of marks, or an interval of the calendar */
    double stride;    /* the usual size of a step, in marks */
    Expr *staleness;  /* how far past a real row it fills; or NULL */
    Expr *applies;    /* in which rows it fills; NULL for all */
} Grid;

static Expr *mark_of(Compiler *c, Expr *value) {
    return type_is_number(value->type) ? value : CALL(c, "__number", value);
}

static void set_interval_step(Compiler *c, Grid *grid, const Expr *step) {
    static const double seconds[] = {1e-9,  1e-6,   1e-3,    1,       60,      3600,
                                     86400, 604800, 2629746, 7889238, 31556952};
    const Type *type = grid->type;
    double units = type_is_date(type) ? 1.0 / DAY_SECONDS
                                      : (double)power_of_ten(type->kind == TYPE_DATETIME64 ? type->scale : 0);
    grid->stride = (double)step->value.integer * seconds[step->type->unit] * units;
    if (type_is_number(type) || fabs(grid->stride) < 0.999)
        fail(c, CH_INVALID_WITH_FILL_EXPRESSION, "This interval is no step for %s", name_of_type(c, type));
    if (step->type->unit < UNIT_DAY) grid->step = constant_of(c, type_of(TYPE_INT64), llround(grid->stride));
}

static void set_step(Compiler *c, Grid *grid, Expr *step) {
    const Type *type = grid->type;
    grid->step = step = step ? step : constant_integer(c, grid->descending ? -1 : 1);
    if (step->type->kind == TYPE_INTERVAL) {
        set_interval_step(c, grid, step);
    } else if (!type_is_integer(step->type) &&
               !(type_is_float(step->type) && (type_is_float(type) || type->kind == TYPE_DATETIME64))) {
        fail(c, CH_INVALID_WITH_FILL_EXPRESSION, "Incompatible types of WITH FILL and its column %s",
             name_of_type(c, type));
    } else {
        if (type->kind == TYPE_DATETIME64)
            grid->step = DEFINE(c, "toInt64($0 * $1)", step, constant_integer(c, power_of_ten(type->scale)));
        if (type->kind == TYPE_DECIMAL)
            grid->step = cast_to(c, step, type_decimal(c->arena, 38, type->scale));
        grid->stride = cast_to(c, grid->step, type_of(TYPE_FLOAT64))->value.real;
        if (type_is_float(type) && ldexp(grid->stride, 16) != floor(ldexp(grid->stride, 16)))
            refuse(c, "WITH FILL of a float needs a step that a float holds exactly: fill integers instead");
    }
    if (!failed(c) && (grid->stride == 0 || (grid->stride < 0) != grid->descending))
        fail(c, CH_INVALID_WITH_FILL_EXPRESSION,
             "The step of WITH FILL must go in the direction of the sorting");
}

static Expr *bound_of(Compiler *c, const Grid *grid, Expr *bound) {
    const Type *type = grid->type, *own = bound->type;
    bool fits =
        type_is_number(own)
            ? type_is_number(type) &&
                  (type_is_float(own) ? type_is_float(type) : !type_is_integer(type) || type_is_integer(own))
            : !type_is_number(type) && !type_is_string(own) && type_is_date(type) == type_is_date(own);
    if (!fits && !(type_is_integer(own) && !type_is_number(type)))
        return fail(c, CH_INVALID_WITH_FILL_EXPRESSION, "Incompatible types of WITH FILL and its column %s",
                    name_of_type(c, type));
    Range range = type_range(type);
    if (type_is_integer(type) && range.low == 0 && bound->value.integer < 0)
        return fail(c, CH_INVALID_WITH_FILL_EXPRESSION, "A bound of WITH FILL cannot be negative for %s",
                    name_of_type(c, type));
    if (type_is_integer(type) && (bound->value.integer < range.low || bound->value.integer - 1 > range.high))
        return refuse(c, "A bound of WITH FILL lies outside %s: widen the key", name_of_type(c, type));
    return type_is_integer(type) ? bound : cast_to(c, bound, type);
}

static Expr *mark_at(Compiler *c, const Grid *grid, Expr *index) {
    if (grid->step->type->kind != TYPE_INTERVAL)
        return DEFINE(c, "$0 + $1 * $2", mark_of(c, grid->start), index, grid->step);
    const char *interval = arena_printf(c->arena, "toInterval%s", interval_unit_name(grid->step->type->unit));
    Expr *count = DEFINE(c, "$0 * $1", index, constant_integer(c, grid->step->value.integer));
    Expr *value = CALL(c, "plus", grid->start, CALL(c, interval, count));
    /* ClickHouse adds one step after another, so after a time that the clock skips it stays shifted. */
    if (type_is_time(grid->type))
        value = DEFINE(c,
                       "if(toHour($0) != toHour($1) OR toMinute($0) != toMinute($1), __raise($0, 48, 'WITH "
                       "FILL meets a time of day that a clock change skips: fill a Date instead'), $0)",
                       value, grid->start);
    return mark_of(c, value);
}

/* The marks strictly between two. A NULL `after` is the grid's start, and no `before` gives none. */
static Expr *marks_between(Compiler *c, const Grid *grid, Expr *after, Expr *before) {
    static const char steps_to[] = "toInt64(toFloat64($0 - $1) / $2)";
    Expr *origin = mark_of(c, grid->start), *stride = constant_float(c, grid->stride);
    if (grid->to) before = CALL(c, grid->descending ? "greatest" : "least", before, grid->to);
    Expr *first =
        after ? DEFINE(c, "ifNull(greatest($0 - 1, 0), 0)", DEFINE(c, steps_to, after, origin, stride))
              : constant_of(c, type_of(TYPE_INT64), 0);
    Expr *indexes =
        DEFINE(c, "range($0, ifNull($1 + 2, 0))", first, DEFINE(c, steps_to, before, origin, stride));
    if (failed(c)) return indexes;
    ExprList index = {0};
    vec_push(c->arena, &index, expr_parameter(c, "k", indexes->type->items[0]));
    Expr *marks =
        CALL(c, "arrayMap",
             expr_lambda(c, &index, CALL(c, "assumeNotNull", mark_at(c, grid, index.items[0]))), indexes);
    if (!after)
        return DEFINE(c, grid->descending ? "arrayFilter(x -> x > $1, $0)" : "arrayFilter(x -> x < $1, $0)",
                      marks, before);
    return DEFINE(c,
                  grid->descending ? "arrayFilter(x -> x < $1 AND x > $2, $0)"
                                   : "arrayFilter(x -> x > $1 AND x < $2, $0)",
                  marks, after, before);
}

/* The mark at which the filling after a row ends, or NULL for none. */
static Expr *end_of_gap(Compiler *c, const Grid *grid, Expr *key, Expr *next) {
    if (!grid->staleness) return mark_of(c, next);
    Grid reach = {grid->type, grid->descending, key};
    set_step(c, &reach, grid->staleness);
    Expr *end = mark_at(c, &reach, constant_integer(c, 1));
    if (type_width(grid->type) < 8 && !type_is_float(grid->type) && grid->type->kind != TYPE_DECIMAL) {
        Range range = type_range(grid->type);
        end = DEFINE(c,
                     "if($0 < $1 OR $0 > $2, __raise($0, 48, 'STALENESS reaches outside the type of the key: "
                     "widen the key'), $0)",
                     end, constant_integer(c, range.low), constant_integer(c, range.high + 1));
    }
    return CALL(c, grid->descending ? "greatest" : "least", mark_of(c, next), end);
}

static Expr *lies_on_grid(Compiler *c, const Grid *grid, Expr *key) {
    Expr *own = mark_of(c, CALL(c, "toNullable", key)),
         *forward = constant_integer(c, grid->descending ? -1 : 1);
    return CALL(c, "notEmpty",
                marks_between(c, grid, CALL(c, "minus", own, forward), CALL(c, "plus", own, forward)));
}

/* ClickHouse leaves the grid of several keys where the first starts at or past its TO, and where a middle one
 * lies before its FROM. */
static Expr *unless_erratic(Compiler *c, const Grid *grid, bool has_from, Expr *key, Expr *result) {
    if (!grid->applies && (has_from || !grid->to)) return result;
    Expr *start = mark_of(c, grid->start);
    Expr *is_erratic = grid->applies
                           ? CALL(c, grid->descending ? "greater" : "less", mark_of(c, key), start)
                           : CALL(c, grid->descending ? "lessOrEquals" : "greaterOrEquals", start, grid->to);
    return DEFINE(c,
                  "if($0, __raise($1, 48, 'WITH FILL of several keys meets a row outside FROM and TO: filter "
                  "it out'), $1)",
                  is_erratic, result);
}

static Expr *where_it_applies(Compiler *c, const Grid *grid, Expr *marks) {
    return grid->applies ? DEFINE(c, "if(ifNull($0, 1), $1, __defaultOf($1))", grid->applies, marks) : marks;
}

static Expr *column_of(Compiler *c, Rel **rel, const char *name, Expr *definition) {
    *rel = rel_new(c, REL_PROJECT, *rel);
    return rel_define(c, *rel, name, definition);
}

/* ---- INTERPOLATE ---- */

typedef struct {
    Outputs outputs;
    Interpolations interpolations;
    Expr *state;
} Carried;

static Expr *from_previous_row(Compiler *c, Expr *expr, void *context) {
    const Carried *carried = context;
    for (size_t i = 0; i < carried->interpolations.count; i++)
        if (expr == carried->outputs.items[carried->interpolations.items[i].output].expr)
            return CALL(c, "tupleElement", carried->state, constant_integer(c, (Int128)i + 1));
    vec_each (output, carried->outputs)
        if (expr == output->expr)
            return refuse(c, "INTERPOLATE may read only the columns that it fills, and not `%s`",
                          output->name);
    return NULL;
}

/* A tuple of the interpolated columns, at a distance from the real row. Before it they start from defaults.
 */
static Expr *interpolated(Compiler *c, Outputs outputs, Interpolations interpolations, Expr *distance,
                          Expr *position) {
    ExprList initial = {0}, next = {0}, parameters = {0};
    bool only_repeats = true;
    vec_each (each, interpolations) {
        vec_push(c->arena, &initial,
                 cast_to(c, outputs.items[each->output].expr,
                         type_plain(c->arena, outputs.items[each->output].expr->type)));
        only_repeats &= each->value == outputs.items[each->output].expr;
    }
    Expr *row = DEFINE(c, "if($0 > 0, $1, __defaultOf($1))", distance,
                       call_with(c, "tuple", initial.items, initial.count));
    if (only_repeats || failed(c)) return row;
    Carried carried = {outputs, interpolations, expr_parameter(c, "previous", row->type)};
    for (size_t i = 0; i < interpolations.count; i++)
        vec_push(c->arena, &next,
                 cast_to(c, expr_replace(c, interpolations.items[i].value, from_previous_row, &carried),
                         row->type->items[i]));
    vec_push(c->arena, &parameters, carried.state);
    vec_push(c->arena, &parameters, expr_parameter(c, "step", type_of(TYPE_INT64)));
    Expr *lambda = expr_lambda(c, &parameters, call_with(c, "tuple", next.items, next.count));
    return CALL(c, "arrayFold", lambda, DEFINE(c, "range(toInt64(if($0 > 0, $0, $1)))", distance, position),
                row);
}

/* ---- The operators ---- */

/* Without rows, FROM and TO still give theirs. An outer join adds a row to hang them on. */
static Expr *ensure_a_row(Compiler *c, Rel **rel) {
    Expr *marker =
        column_of(c, rel, "present", DEFINE(c, "materialize(toNullable($0))", constant_integer(c, 1)));
    *rel = rel_join(c, JOIN_LEFT, rel_new(c, REL_ONE_ROW, NULL), *rel, constant_integer(c, 1));
    return CALL(c, "isNotNull", marker);
}

/* ClickHouse adds one month after another, so a day that some month lacks drifts. */
static Expr *steady_start(Compiler *c, const Grid *grid, Expr *start) {
    if (grid->step->type->kind != TYPE_INTERVAL || grid->step->type->unit < UNIT_MONTH) return start;
    return DEFINE(c,
                  "if(toDayOfMonth($0) > 28, __raise($0, 48, 'WITH FILL by months must start on a day from 1 "
                  "to 28'), $0)",
                  start);
}

/* ClickHouse fills around a NULL erratically, unless it comes last and there are no bounds. */
static Expr *steady_key(Compiler *c, const Grid *grid, const SortKey *key, Expr *is_real) {
    Expr *value = CALL(c, "toNullable", key->expr);
    if (!key->expr->type->nullable || !(grid->start || grid->to || key->direction.nulls_first)) return value;
    return DEFINE(c,
                  "if(isNull($0) AND $1, __raise($0, 48, 'WITH FILL with FROM, TO or NULLS FIRST is not "
                  "supported over NULL: filter it out'), $0)",
                  value, is_real);
}

/* Unnests each row's marks, and gives the mark and its distance from the real row. */
static void add_marks(Compiler *c, Rel **rel, Grid *grid, ExprList prefix, SortKeys order, Expr *is_real,
                      Expr **mark, Expr **distance, Expr **position) {
    Expr *key = steady_key(c, grid, order.items, is_real);
    Rel *window = NULL;
    *rel = rel_window(c, *rel, &window);
    const Window whole = {.unit = FRAME_ROWS, .end.kind = BOUND_UNBOUNDED_FOLLOWING};
    if (failed(c)) return;
    Expr *previous =
        rel_define(c, window, "previous", expr_over(c, CALL(c, "lag", key), prefix, order, NULL));
    Expr *next = rel_define(c, window, "next", expr_over(c, CALL(c, "lead", key), prefix, order, NULL));
    bool has_from = grid->start != NULL;
    if (!has_from)
        grid->start = rel_define(c, window, "start",
                                 expr_over(c, CALL(c, grid->descending ? "max" : "min", order.items[0].expr),
                                           prefix, order, &whole));
    grid->start = steady_start(c, grid, grid->start);

    Expr *own = mark_of(c, key);
    Expr *after = where_it_applies(c, grid, marks_between(c, grid, own, end_of_gap(c, grid, key, next)));
    Expr *before = constant_default(c, after->type);
    if (has_from)
        before =
            column_of(c, rel, "before",
                      DEFINE(c, "if(isNull($0) AND (isNotNull($1) OR NOT $2), $3, $4)", previous, key,
                             is_real, where_it_applies(c, grid, marks_between(c, grid, NULL, own)), before));
    ExprList arrays = {0};
    vec_push(c->arena, &arrays, DEFINE(c, "arrayConcat($0, [__defaultOf($0[1])], $1)", before, after));
    if (failed(c)) return;
    *rel = rel_unnest(c, *rel, arrays);
    *mark = rel_column(c, *rel, "mark", arrays.items[0]->type->items[0], 0);
    *position = rel_column(c, *rel, "position", type_of(TYPE_UINT32), UNNEST_INDEX);
    *distance = DEFINE(c, "$0 - length($1) - 1", *position, before);
    *rel = rel_filter(c, *rel, DEFINE(c, "$0 OR $1 != 0", is_real, *distance));
}

static Expr *in_added_row(Compiler *c, Query query, size_t index, Interpolations interpolations,
                          Expr *distance, Expr *position) {
    Expr *column = query.outputs.items[index].expr, *none = constant_default(c, column->type);
    for (size_t i = 0; i < interpolations.count; i++)
        if (interpolations.items[i].output == index)
            return CALL(c, "tupleElement", interpolated(c, query.outputs, interpolations, distance, position),
                        constant_integer(c, (Int128)i + 1));
    return none;
}

/* The sort key that a result column shows, under whatever name. */
static size_t find_key(SortKeys keys, const Expr *column) {
    for (size_t i = 0; i < keys.count; i++) {
        const Expr *key = keys.items[i].expr;
        if (key == column || key == column->var->definition) return i;
        if (key->kind == EXPR_VAR && key->var->owner == column->var->owner && key->var->definition &&
            column->var->definition && expr_equal(key->var->definition, column->var->definition))
            return i;
    }
    return keys.count;
}

/* A sort key is never interpolated. */
static Interpolations without_keys(Compiler *c, Query query, Interpolations all) {
    Interpolations others = {0};
    vec_each (each, all) {
        Output output = query.outputs.items[each->output];
        if (find_key(query.rel->order, output.expr) == query.rel->order.count)
            vec_push(c->arena, &others, *each);
        else if (!each->is_implied)
            fail(c, CH_INVALID_WITH_FILL_EXPRESSION, "`%s` is in ORDER BY, and cannot be interpolated",
                 output.name);
    }
    return others;
}

static Grid grid_of(Compiler *c, SortKey key, const Fill *fill) {
    Grid grid = {type_bare(c->arena, key.expr->type), key.direction.descending, .staleness = fill->staleness};
    if (!type_is_number(grid.type) && !type_is_date(grid.type) && !type_is_time(grid.type))
        fail(c, CH_INVALID_WITH_FILL_EXPRESSION, "WITH FILL is not possible for %s",
             name_of_type(c, key.expr->type));
    if (fill->staleness && fill->from)
        fail(c, CH_INVALID_WITH_FILL_EXPRESSION, "WITH FILL cannot have both STALENESS and FROM");
    if (failed(c)) return grid;
    set_step(c, &grid, fill->step);
    if (fill->from) grid.start = bound_of(c, &grid, fill->from);
    if (fill->to) grid.to = mark_of(c, bound_of(c, &grid, fill->to));
    if (!failed(c) && grid.start && grid.to &&
        CALL(c, grid.descending ? "less" : "greater", mark_of(c, grid.start), grid.to)->value.integer)
        fail(c, CH_INVALID_WITH_FILL_EXPRESSION, "In WITH FILL, FROM must come before TO");
    return grid;
}

static Expr *real_or_added(Compiler *c, Rel *rel, const char *name, Expr *distance, Expr *real, Expr *added) {
    return rel_define(c, rel, name,
                      cast_to(c, DEFINE(c, "if($0 = 0, $1, $2)", distance, real, added), real->type));
}

/* Fills the key `at`. The filled keys after it, up to `end`, get their FROM in the added rows, and are then
 * filled wherever this one lies on its grid. `applies` says that to the next. */
static Query fill_key(Compiler *c, Query query, const Fill *fills, size_t at, size_t end,
                      Interpolations interpolations, Expr **applies) {
    SortKeys keys = query.rel->order;
    ExprList prefix = {0};
    for (size_t i = 0; i < at; i++) vec_push(c->arena, &prefix, keys.items[i].expr);
    Expr *key = keys.items[at].expr;
    Grid grid = grid_of(c, keys.items[at], &fills[at]);
    grid.applies = *applies;
    if (failed(c)) return query;

    Rel *rel = query.rel;
    Expr *is_real = grid.start && grid.to ? ensure_a_row(c, &rel) : constant_integer(c, 1), *mark = NULL,
         *distance = NULL, *position = NULL;
    add_marks(c, &rel, &grid, prefix, (SortKeys){keys.items + at, keys.count - at, 0}, is_real, &mark,
              &distance, &position);
    if (failed(c)) return query;
    Expr *added =
        type_is_number(grid.type) ? mark : CALL(c, "__fromNumber", mark, constant_default(c, grid.type));
    rel = rel_new(c, REL_PROJECT, rel);
    SortKeys order = {arena_copy(c->arena, keys.items, keys.count * sizeof(SortKey)), keys.count};
    for (size_t i = at; i < end; i++) {
        Expr *own = keys.items[i].expr;
        order.items[i].expr =
            real_or_added(c, rel, "filled", distance, own,
                          cast_to(c, i == at ? added : fills[i].from, type_bare(c->arena, own->type)));
    }
    if (at + 1 < end) {
        Expr *is_on_grid = DEFINE(c, "toNullable($0 != 0 OR ($1 AND ifNull($2, 1)))", distance,
                                  lies_on_grid(c, &grid, key), *applies ? *applies : constant_integer(c, 1));
        *applies =
            rel_define(c, rel, "is_on_grid", unless_erratic(c, &grid, fills[at].from, key, is_on_grid));
    }

    Query result = {rel};
    for (size_t i = 0; i < query.outputs.count; i++) {
        Output output = query.outputs.items[i];
        size_t as_key = find_key(keys, output.expr);
        if (as_key >= end)
            output.expr = real_or_added(c, rel, output.name, distance, output.expr,
                                        in_added_row(c, query, i, interpolations, distance, position));
        else if (order.items[as_key].expr != keys.items[as_key].expr)
            output.expr = order.items[as_key].expr;
        else if (!is_constant(is_real))
            output.expr = order.items[as_key].expr =
                rel_define(c, rel, output.name, CALL(c, "__orDefault", output.expr));
        vec_push(c->arena, &result.outputs, output);
    }
    result.rel = rel_sorted(c, rel, order);
    return result;
}

/* Several keys make a plain grid only in this form. In any other, ClickHouse's rows follow no short rule. */
static void check_several_keys(Compiler *c, SortKeys keys, const Fill *fills, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        const Type *type = keys.items[i].expr->type;
        if (!fills[i].fills || fills[i].staleness ||
            ((i > first || fills[i].from) && !(fills[i].from && fills[i].to)))
            refuse(c, "WITH FILL of several keys needs them side by side, each with FROM and TO");
        if (type->nullable || type_is_float(type) || type->kind == TYPE_DECIMAL)
            refuse(c, "WITH FILL of several keys is not supported for %s", name_of_type(c, type));
    }
}

Query with_fill(Compiler *c, Query query, const Fill *fills, Interpolations interpolations) {
    if (failed(c)) return query;
    interpolations = without_keys(c, query, interpolations);
    size_t first = 0, end = query.rel->order.count;
    while (!fills[first].fills) first++;
    while (!fills[end - 1].fills) end--;
    for (size_t i = 0; i < first; i++)
        if (is_call_of(query.rel->order.items[i].expr, "__collated"))
            refuse(c, "WITH FILL is not supported after a key with COLLATE");
    if (end - first > 1) check_several_keys(c, query.rel->order, fills, first, end);
    if (end > 1 && fills[end - 1].from && interpolations.count)
        refuse(c, "INTERPOLATE with FROM is supported only on the first key");
    Expr *applies = NULL;
    for (size_t at = first; at < end && !failed(c); at++)
        query = fill_key(c, query, fills, at, end, interpolations, &applies);
    return query;
}
