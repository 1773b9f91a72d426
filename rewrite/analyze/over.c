/* OVER clauses, with named windows written out. */
#include "rewrite/analyze/scope.h"

static const AstWindow *named_window(Compiler *c, Scope *scope, const char *name) {
    const AstSelect *select = select_scope(scope)->select;
    if (select)
        vec_each (window, select->windows)
            if (!strcmp((*window)->name, name)) return *window;
    fail(c, CH_BAD_ARGUMENTS, "Window '%s' does not exist", name);
    return NULL;
}

static AstWindow with_base(Compiler *c, Scope *scope, const AstWindow *window) {
    AstWindow whole = *window;
    const AstWindow *named = window->base ? named_window(c, scope, window->base) : NULL;
    if (!named || !descend(c)) return whole;
    AstWindow base = with_base(c, scope, named);
    ascend(c);
    if (window->is_reference) return base;
    if (whole.partition_by.count || (whole.order_by.count && base.order_by.count) ||
        base.unit != FRAME_UNSAID)
        fail(c, CH_BAD_ARGUMENTS, "A window cannot override a clause of its parent window '%s'",
             window->base);
    whole.partition_by = base.partition_by;
    if (base.order_by.count) whole.order_by = base.order_by;
    return whole;
}

static FrameBound analyze_bound(Compiler *c, Scope *scope, AstBound bound) {
    if (!bound.offset) return (FrameBound){bound.kind};
    const Expr *offset = analyze_constant(c, scope, bound.offset, "A frame's offset");
    if (!type_is_integer(offset->type) || offset->value.is_null || offset->value.integer < 0 ||
        offset->value.integer > INT32_MAX)
        fail(c, CH_BAD_ARGUMENTS, "A frame's offset must be a nonnegative 32-bit integer");
    return offset->value.integer ? (FrameBound){bound.kind, (uint64_t)offset->value.integer}
                                 : (FrameBound){BOUND_CURRENT_ROW};
}

static void write_bound_name(Compiler *c, Scope *scope, AstBound bound, Buf *name) {
    if (bound.offset)
        analyze(c, scope, bound.offset, name);
    else
        buf_text(name, bound.kind == BOUND_CURRENT_ROW ? "CURRENT ROW" : "UNBOUNDED");
    if (bound.kind != BOUND_CURRENT_ROW)
        buf_text(name, bound.kind < BOUND_CURRENT_ROW ? " PRECEDING" : " FOLLOWING");
}

static void start_words(Buf *name, const char *words) {
    if (name->data[name->len - 1] != '(') buf_byte(name, ' ');
    buf_text(name, words);
}

static void write_window_name(Compiler *c, Scope *scope, const AstWindow *window, Buf *name) {
    buf_printf(name, " OVER %s%s", window->is_reference ? "" : "(", window->base ? window->base : "");
    if (window->is_reference) return;
    vec_each (key, window->partition_by) {
        if (key == window->partition_by.items)
            start_words(name, "PARTITION BY ");
        else
            buf_text(name, ", ");
        analyze(c, scope, *key, name);
    }
    vec_each (key, window->order_by) {
        if (key == window->order_by.items)
            start_words(name, "ORDER BY ");
        else
            buf_text(name, ", ");
        analyze(c, scope, key->expr, name);
        buf_printf(name, "%s%s", key->descending ? " DESC" : " ASC",
                   key->nulls_first       ? " NULLS FIRST"
                   : key->says_nulls_last ? " NULLS LAST"
                                          : "");
    }
    if (window->unit != FRAME_UNSAID) {
        start_words(name, window->unit == FRAME_ROWS ? "ROWS BETWEEN " : "RANGE BETWEEN ");
        write_bound_name(c, scope, window->start, name);
        buf_text(name, " AND ");
        write_bound_name(c, scope, window->end, name);
    }
    buf_byte(name, ')');
}

Expr *analyze_over(Compiler *c, Scope *scope, Expr *function, const AstWindow *written, Buf *name) {
    if (name) write_window_name(c, scope, written, name);
    AstWindow window = with_base(c, scope, written);
    if (window.unit == FRAME_GROUPS) return refuse(c, "A GROUPS frame is not supported");
    ExprList partition = {0};
    SortKeys order = {0};
    vec_each (key, window.partition_by) vec_push(c->arena, &partition, analyze(c, scope, *key, NULL));
    vec_each (key, window.order_by) {
        if (key->collation || key->with_fill)
            return refuse(c, "COLLATE and WITH FILL are not supported in a window");
        vec_push(c->arena, &order,
                 (SortKey){analyze(c, scope, key->expr, NULL), {key->descending, key->nulls_first}});
    }
    Window frame = {.unit = window.unit};
    if (window.unit != FRAME_UNSAID) {
        frame.start = analyze_bound(c, scope, window.start);
        frame.end = analyze_bound(c, scope, window.end);
    }
    bool is_backwards = frame.start.kind == frame.end.kind &&
                        (frame.start.kind == BOUND_PRECEDING ? frame.start.offset < frame.end.offset
                                                             : frame.start.offset > frame.end.offset);
    if (frame.start.kind > frame.end.kind || is_backwards)
        fail(c, CH_BAD_ARGUMENTS, "The window frame starts after its end");
    return failed(c) ? failure(c) : expr_over(c, function, partition, order, &frame);
}
