/* The OVER clause. */
#include <inttypes.h>

#include "rewrite/lower/lower.h"

static bool has_offset(FrameBound bound) {
    return bound.kind == BOUND_PRECEDING || bound.kind == BOUND_FOLLOWING;
}

static const char *bound_text(Compiler *c, FrameBound bound) {
    switch (bound.kind) {
    case BOUND_UNBOUNDED_PRECEDING: return "UNBOUNDED PRECEDING";
    case BOUND_PRECEDING: return arena_printf(c->arena, "%" PRIu64 " PRECEDING", bound.offset);
    case BOUND_CURRENT_ROW: return "CURRENT ROW";
    case BOUND_FOLLOWING: return arena_printf(c->arena, "%" PRIu64 " FOLLOWING", bound.offset);
    case BOUND_UNBOUNDED_FOLLOWING: break;
    }
    return "UNBOUNDED FOLLOWING";
}

/* An offset in a RANGE frame counts the key's own units: days for a Date, seconds for a DateTime. */
static SortKeys range_order(Compiler *c, SortKeys order) {
    if (!c->dialect->has_range_offsets)
        refuse(c, "A RANGE frame with an offset is not supported on %s", c->dialect->title);
    if (order.count != 1)
        fail(c, CH_BAD_ARGUMENTS, "A RANGE frame with an offset needs exactly one ORDER BY column");
    if (failed(c)) return (SortKeys){0};
    Expr **key = &order.items[0].expr;
    const Type *type = (*key)->type;
    if (!type_is_integer(type) && !type_is_float(type) && !type_is_date(type) && type->kind != TYPE_DATETIME)
        refuse(c, "A RANGE frame with an offset is not supported for %s", name_of_type(c, type));
    *key = type_is_float(type) ? lower(c, *key) : hold_integer(c, *key);
    return order;
}

static void add_partition(SqlBuilder *sql, const Expr *over) {
    const char *lead = "PARTITION BY ";
    for (size_t i = 0; i < over->window->partition_count; i++) {
        ExprList parts = parts_of(sql->c, over->args[1 + i]);
        vec_each (part, parts) {
            if (is_constant(*part)) continue;
            sql_add(sql, lead);
            sql_add_expr(sql, *part);
            lead = ", ";
        }
    }
}

void sql_add_window(SqlBuilder *sql, const Function *function, bool order_matters) {
    Compiler *c = sql->c;
    const Aggregation *rows = c->aggregation;
    Window frame = *rows->over->window;
    SortKeys order = {0};
    for (size_t i = 0; i < frame.order_count; i++)
        vec_push(c->arena, &order,
                 (SortKey){rows->over->args[1 + frame.partition_count + i], frame.directions[i]});

    /* Rows that the window does not order stay as they came. To RANGE they are all peers still. */
    order_matters |= function->flags & WINDOW_ONLY || frame.unit == FRAME_ROWS;
    if (order_matters && !(function->flags & SEES_PEERS) && (frame.unit == FRAME_ROWS || !order.count)) {
        vec_each (key, rows->order) vec_push(c->arena, &order, *key);
        if (frame.unit != FRAME_ROWS && order.count)
            frame = (Window){.unit = FRAME_ROWS, .end.kind = BOUND_UNBOUNDED_FOLLOWING};
    }
    bool has_frame = frame.unit != FRAME_UNSAID && !(function->flags & IGNORES_FRAME);
    bool by_distance =
        has_frame && frame.unit == FRAME_RANGE && (has_offset(frame.start) || has_offset(frame.end));
    order = by_distance ? range_order(c, order) : lower_order(c, order);

    sql_add(sql, " OVER (");
    size_t before = sql->args.count;
    add_partition(sql, rows->over);
    if (order.count) sql_add(sql, sql->args.count > before ? " ORDER BY " : "ORDER BY ");
    sql_add_order(sql, order);
    if (has_frame && (order.count || frame.unit == FRAME_ROWS))
        sql_add(sql, arena_printf(c->arena, "%s%s BETWEEN %s AND %s", sql->args.count > before ? " " : "",
                                  frame.unit == FRAME_ROWS ? "ROWS" : "RANGE", bound_text(c, frame.start),
                                  bound_text(c, frame.end)));
    sql_add(sql, ")");
}

Expr *lower_window(Compiler *c, Rel *owner, Expr *over) {
    const Window *frame = over->window;
    bool leaves_current_row = frame->unit != FRAME_UNSAID &&
                              (frame->start.kind > BOUND_CURRENT_ROW || frame->end.kind < BOUND_CURRENT_ROW);
    bool needs_arrays = false;
    Aggregation *outer = c->aggregation;
    Aggregation rows = {owner, .over = over, .order = owner->input->order, .may_be_empty = leaves_current_row,
                        .needs_arrays = &needs_arrays};
    /* A copy, because the same call may stand over another window or in the query's groups. */
    Expr *own = expr_with_args(c, over, over->args);
    own->args[0] = expr_with_args(c, over->args[0], over->args[0]->args);
    rows.over = own;
    c->aggregation = &rows;
    Expr *result = lower(c, own->args[0]);
    c->aggregation = outer;
    return needs_arrays ? refuse(c, "This window function is not supported on %s", c->dialect->title)
                        : result;
}
