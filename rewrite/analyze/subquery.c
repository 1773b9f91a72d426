/* Subqueries inside expressions: scalar ones, EXISTS, and the right side of IN. */
#include "rewrite/analyze/stages.h"
#include "rewrite/syntax/build.h"

static bool has_distinct_names(Outputs outputs) {
    for (size_t i = 0; i < outputs.count; i++)
        for (size_t k = 0; k < i; k++)
            if (!strcmp(outputs.items[i].name, outputs.items[k].name)) return false;
    return true;
}

/* Several columns make one tuple. */
static Expr *whole_row(Compiler *c, Outputs outputs, bool is_named) {
    if (outputs.count == 1) return outputs.items[0].expr;
    ExprList columns = {0};
    NameList names = {0};
    vec_each (output, outputs) {
        vec_push(c->arena, &columns, output->expr);
        vec_push(c->arena, &names, output->name);
    }
    Expr *row = call_with(c, "tuple", columns.items, columns.count);
    if (failed(c) || !is_named || !has_distinct_names(outputs)) return row;
    return cast_to(c, row, type_tuple(c->arena, names.count, row->type->items, names.items));
}

/* ClickHouse makes the one Tuple Nullable, and so each element that is taken from it. */
static Expr *with_nullable_elements(Compiler *c, Expr *tuple, bool is_result) {
    if (is_result)
        return refuse(c, "A subquery that gives one Tuple needs an alias, from which to take its elements");
    const Type *type = tuple->type;
    const Type **items = arena_array(c->arena, const Type *, type->count);
    for (size_t i = 0; i < type->count; i++)
        items[i] = type_is_container(type->items[i]) ? type->items[i]
                                                     : type_with_nullable(c->arena, type->items[i], true);
    return cast_to(c, tuple, type_tuple(c->arena, type->count, items, type->names));
}

/* ClickHouse turns a correlated aggregate into a join, so where no row matches it gives NULL, even for count.
 */
static void drop_empty_aggregate(Compiler *c, Rel *rel, Expr *row) {
    while (rel && rel->kind != REL_AGGREGATE) rel = rel->input;
    if (rel && !rel->group.keys.count && !has_lost_correlation(c, rel, row)) rel->group.needs_rows = true;
}

Expr *analyze_subquery(Compiler *c, Scope *scope, const AstQuery *ast, SubqueryKind kind, Buf *name) {
    c->subqueries++;
    if (name)
        buf_printf(name, kind == SUBQUERY_EXISTS ? "exists(_subquery_%u)" : "_subquery_%u", c->subqueries);
    bool is_result = name && !select_scope(scope)->outer;
    Scope *inner = scope_new(c, scope);
    c->level++;
    Query query = analyze_query(c, inner, ast);
    Expr *row = whole_row(c, query.outputs, kind == SUBQUERY_SCALAR);
    c->level--;
    if (is_result && kind == SUBQUERY_EXISTS && !inner->is_correlated)
        refuse(c, "ClickHouse names this EXISTS after its value: give the column an alias");
    if (failed(c)) return failure(c);

    if (kind == SUBQUERY_SCALAR && query.outputs.count == 1 && row->type->kind == TYPE_TUPLE)
        row = with_nullable_elements(c, row, is_result);
    const Type *type = kind == SUBQUERY_EXISTS ? type_of(TYPE_UINT8) : row->type;
    if (kind == SUBQUERY_SCALAR && !type_is_container(type) && !type->low_cardinality)
        type = type_with_nullable(c->arena, type, true);
    if (inner->is_correlated) drop_empty_aggregate(c, query.rel, row);
    note_repeats(c, scope, inner);
    query.outputs.items[0].expr = row;
    query.outputs.count = 1;
    Expr *subquery = expr_subquery(c, kind, type, query);
    if (inner->is_correlated) subquery->has = HAS_CORRELATION | HAS_COLUMN;
    if (inner->is_correlated && kind == SUBQUERY_SCALAR) vec_push(c->arena, &scope->correlated, subquery);
    if (kind == SUBQUERY_SET) subquery->has |= HAS_COLUMN;
    return subquery;
}

Expr *analyze_set_operand(Compiler *c, Scope *scope, const Ast *ast, Buf *name) {
    if (ast->kind == AST_SUBQUERY) return analyze_subquery(c, scope, ast->subquery, SUBQUERY_SET, name);
    if (ast->kind != AST_IDENTIFIER || ast->identifier.count > 2) return analyze(c, scope, ast, name);

    NameList parts = ast->identifier;
    for (Scope *each = scope; each && parts.count == 1; each = each->outer) {
        const Alias *alias = name_map_get(&each->aliases, parts.items[0]);
        if (!alias || alias->ast->kind != AST_SUBQUERY) continue;
        if (name) buf_text(name, parts.items[0]);
        return analyze_subquery(c, scope, alias->ast->subquery, SUBQUERY_SET, NULL);
    }
    bool is_table = parts.count == 1 && find_common_table(scope, parts.items[0]);
    Expr *value = is_table ? NULL : find_identifier(c, scope, parts, name);
    if (value) return value;
    AstSource *source = arena_new(c->arena, AstSource);
    source->table =
        (AstTableName){parts.count == 2 ? parts.items[0] : NULL, parts.items[parts.count - 1], ast->position};
    if (name) buf_text(name, ast_dotted_name(c->arena, ast));
    return analyze_subquery(c, scope, ast_select(c->arena, (AstList){0}, source), SUBQUERY_SET, NULL);
}
