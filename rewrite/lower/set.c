/* Set operations, and WITH TOTALS, which is one. */
#include "rewrite/lower/constructs.h"

Header common_columns(Compiler *c, Queries sides) {
    Header columns = {0};
    Outputs first = sides.items[0].outputs;
    vec_each (side, sides)
        if (side->outputs.count != first.count)
            fail(c, CH_UNION_ALL_RESULT_STRUCTURES_MISMATCH,
                 "The sides of a set operation have different numbers of columns");
    Expr **values = arena_array(c->arena, Expr *, sides.count);
    for (size_t k = 0; k < first.count && !failed(c); k++) {
        bool alike = true;
        for (size_t i = 0; i < sides.count; i++) {
            const Type *type = sides.items[i].outputs.items[k].expr->type;
            alike &= type_equal(type, first.items[k].expr->type);
            values[i] = sides.items[i].outputs.items[k].expr;
        }
        const Type *type = alike ? first.items[k].expr->type : common_type(c, values, sides.count);
        vec_push(c->arena, &columns, (Field){first.items[k].name, type});
    }
    /* There ClickHouse makes a Variant. */
    if (c->error->code == CH_NO_COMMON_TYPE) c->error->code = CH_NOT_IMPLEMENTED;
    return columns;
}

Query set_of_types(Compiler *c, QueryKind kind, bool distinct, Header columns) {
    Query query = {rel_new(c, REL_SET, NULL)};
    query.rel->set.kind = kind;
    query.rel->set.distinct = distinct;
    for (size_t i = 0; i < columns.count; i++) {
        Expr *column = rel_column(c, query.rel, columns.items[i].name, columns.items[i].type, i);
        vec_push(c->arena, &query.rel->set.columns, column);
        vec_push(c->arena, &query.outputs, (Output){columns.items[i].name, column});
    }
    return query;
}

void add_set_side(Compiler *c, Rel *set, Query side) {
    Query typed = {side.rel};
    for (size_t i = 0; i < set->set.columns.count && !failed(c); i++)
        vec_push(c->arena, &typed.outputs,
                 (Output){NULL, cast_to(c, side.outputs.items[i].expr, set->set.columns.items[i]->type)});
    vec_push(c->arena, &set->set.sides, (SetSide){typed});
}

/* Numbering the copies of each row makes them distinct rows, and so turns ALL into DISTINCT. */
static Query with_numbered_copies(Compiler *c, QueryKind kind, Queries sides) {
    Query result = sides.items[0];
    for (size_t i = 1; i < sides.count && !failed(c); i++) {
        Query pair[] = {result, sides.items[i]};
        for (size_t k = 0; k < COUNT_OF(pair); k++) {
            ExprList columns = {0};
            vec_each (output, pair[k].outputs) vec_push(c->arena, &columns, output->expr);
            pair[k].outputs.capacity = 0;
            vec_push(c->arena, &pair[k].outputs,
                     (Output){"copy", row_numbers(c, &pair[k].rel, columns, (SortKeys){0})});
        }
        result = set_operation(c, kind, true, (Queries){pair, 2, 2});
        if (!failed(c)) result.outputs.count--;
    }
    return result;
}

Query set_operation(Compiler *c, QueryKind kind, bool distinct, Queries sides) {
    if (kind != QUERY_UNION && !distinct && !c->dialect->has_set_all)
        return with_numbered_copies(c, kind, sides);
    Query query = set_of_types(c, kind, distinct, common_columns(c, sides));
    vec_each (side, sides) add_set_side(c, query.rel, *side);
    return query;
}

Query with_totals(Compiler *c, Query rows, Query totals) {
    size_t count = rows.outputs.count;
    SortKeys order = rows.rel->order;
    vec_push(c->arena, &rows.outputs, (Output){"row_kind", constant_integer(c, ROWS_DATA)});
    vec_push(c->arena, &totals.outputs, (Output){"row_kind", constant_integer(c, ROWS_TOTALS)});
    vec_each (key, order) {
        vec_push(c->arena, &rows.outputs, (Output){"sort_key", key->expr});
        vec_push(c->arena, &totals.outputs, (Output){"sort_key", constant_default(c, key->expr->type)});
    }
    Query both = set_operation(c, QUERY_UNION, false, (Queries){(Query[]){rows, totals}, 2, 2});
    if (failed(c)) return both;
    vec_push(c->arena, &both.rel->order, (SortKey){both.outputs.items[count].expr});
    for (size_t i = 0; i < order.count; i++)
        vec_push(c->arena, &both.rel->order,
                 (SortKey){both.outputs.items[count + 1 + i].expr, order.items[i].direction});
    both.outputs.count = count + 1;
    return both;
}
