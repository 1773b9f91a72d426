/* LIMIT BY and WITH TIES, which are filters on numbered rows. */
#include "rewrite/lower/constructs.h"

Expr *window_column(Compiler *c, Rel **rel, Expr *function, ExprList partition, SortKeys order) {
    Rel *window = NULL;
    *rel = rel_window(c, *rel, &window);
    return failed(c) ? failure(c)
                     : rel_define(c, window, "n", expr_over(c, function, partition, order, NULL));
}

Expr *row_numbers(Compiler *c, Rel **rel, ExprList partition, SortKeys order) {
    return window_column(c, rel, call_with(c, "row_number", NULL, 0), partition, order);
}

Rel *limit_by(Compiler *c, Rel *rel, ExprList keys, uint64_t count, uint64_t offset) {
    Expr *number = row_numbers(c, &rel, keys, (SortKeys){0});
    rel = rel_filter(c, rel, CALL(c, "lessOrEquals", number, constant_integer(c, (Int128)offset + count)));
    return offset ? rel_filter(c, rel, CALL(c, "greater", number, constant_integer(c, offset))) : rel;
}

Rel *limit_with_ties(Compiler *c, Rel *rel, uint64_t count, uint64_t offset) {
    if (!count) return rel_limit(c, rel, 0, 0);
    Expr *rank = window_column(c, &rel, call_with(c, "rank", NULL, 0), (ExprList){0}, rel->order);
    rel = rel_filter(c, rel, CALL(c, "lessOrEquals", rank, constant_integer(c, (Int128)offset + count)));
    return offset ? rel_limit(c, rel, NO_LIMIT, offset) : rel;
}
