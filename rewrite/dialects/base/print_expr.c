/* Printing lowered expressions. */
#include "rewrite/dialects/base/select.h"
#include "rewrite/lower/nonfinite.h"
#include "rewrite/lower/sql.h"

static void print_node(Emitter *e, Buf *out, Expr *expr, Precedence needed);

static Select *unmerged(Select *select) {
    while (select->merged_into) select = select->merged_into;
    return select;
}

Select *home_of(const Var *var) {
    return var->placement ? unmerged(var->placement->select) : NULL;
}

const Var *first_name_of(const Var *var) {
    while (!var->placement->text && var->definition->kind == EXPR_VAR && var->definition->var->placement)
        var = var->definition->var;
    return var;
}

/* The column's name in the list of a SELECT that has yet to be printed. */
static const char *exported_name(Emitter *e, Select *select, Var *var) {
    for (const Export *export = var->placement->exports; export; export = export->next)
        if (export->select == select) return export->name;
    Export *export = arena_new(e->c->arena, Export);
    *export = (Export){select, unique_name(e, &select->item_names, var->name), var->placement->exports};
    var->placement->exports = export;
    vec_push(e->c->arena, &select->items, (SelectItem){export->name, var->lowered});
    return export->name;
}

/* With `as_roots`, nothing is bound around the whole: an aggregate must not move into a subquery. */
static void print_sql(Emitter *e, Buf *out, const Expr *expr, Precedence needed, bool as_roots) {
    const Str *pieces = expr->sql.pieces;
    if (expr->count == 1 && !pieces[0].len && !pieces[1].len) {
        print_node(e, out, expr->args[0], needed);
        return;
    }
    if (expr->sql.precedence < needed) buf_byte(out, '(');
    size_t excuses = e->excuses.count;
    for (size_t i = 0; i < expr->count; i++) {
        buf_str(out, pieces[i]);
        print_excuses(e, out, pieces[i]);
        size_t start = out->len;
        (as_roots ? print_expr : print_node)(e, out, expr->args[i],
                                             precedence_between(pieces[i], pieces[i + 1]));
        if (e->c->dialect->assertion) note_operand(e, expr, i, out, start);
    }
    e->excuses.count = excuses;
    buf_str(out, pieces[expr->count]);
    if (expr->sql.precedence < needed) buf_byte(out, ')');
}

static void print_own_column(Emitter *e, Buf *out, Var *var, Precedence needed) {
    const Rel *owner = var->owner;
    bool is_aggregate = owner->kind == REL_AGGREGATE && var->index >= owner->group.key_parts;
    home_of(var)->printed_aggregate |= is_aggregate;
    size_t first_excuse = e->first_excuse;
    if (owner->kind != REL_PROJECT) e->first_excuse = e->excuses.count;
    if (var->placement->text)
        buf_text(out, var->placement->text);
    else if (is_aggregate || owner->kind == REL_WINDOW)
        print_sql(e, out, var->definition, needed, true);
    else
        print_expr(e, out, var->definition, needed);
    e->first_excuse = first_excuse;
}

static void print_var(Emitter *e, Buf *out, Var *var, Precedence needed) {
    if (var->owner->kind == REL_SCAN && var->owner->scan.bound_alias) {
        buf_printf(out, "%s.%s", var->owner->scan.bound_alias, quoted(e, var->name));
        return;
    }
    Select *select = home_of(var);
    if (select && select->is_printing) {
        if (select != e->current && e->current->outer && !e->c->dialect->has_lateral)
            refuse(e->c, "On %s, only a simple subquery can read `%s` from the query around it: use a join",
                   e->c->dialect->title, var->name);
        print_own_column(e, out, var, needed);
        return;
    }
    while (select && select->outer && !unmerged(select->outer)->is_printing) select = unmerged(select->outer);
    if (!select || !select->outer) {
        refuse(e->c, "Column `%s` cannot be used in this part of the query", var->name);
        return;
    }
    Placement *origin = first_name_of(var)->placement;
    origin->uses += !e->only_names;
    origin->is_tested |= e->is_testing;
    buf_text(out, select->alias);
    buf_byte(out, '.');
    buf_text(out, exported_name(e, select, var));
}

static void print_constant(Emitter *e, Buf *out, const Expr *expr, Precedence needed) {
    const Dialect *dialect = e->c->dialect;
    if (expr->value.is_null) {
        buf_printf(out, "CAST(NULL AS %s)", backend_type(e->c, expr->type, expr->held));
        return;
    }
    if (expr->nonfinite) {
        print_expr(e, out, with_nonfinite(e->c, expr->nonfinite->value, expr->nonfinite->sign), needed);
        return;
    }
    bool is_negative = type_is_float(expr->type) ? expr->value.real < 0 : expr->range.high < 0;
    if (is_negative && needed == BINDS_ATOM) buf_byte(out, '(');
    if (!dialect->write_constant(out, expr->type, expr->held, &expr->value, e->c->error)) failure(e->c);
    if (is_negative && needed == BINDS_ATOM) buf_byte(out, ')');
}

static void print_unbound(Emitter *e, Buf *out, Expr *expr, Precedence needed) {
    switch (expr->kind) {
    case EXPR_CONSTANT: print_constant(e, out, expr, needed); return;
    case EXPR_VAR: print_var(e, out, expr->var, needed); return;
    case EXPR_SQL: print_sql(e, out, expr, needed, false); return;
    case EXPR_SUBQUERY:
        if (expr->subquery.kind == SUBQUERY_EXISTS) buf_text(out, "EXISTS ");
        print_subquery(e, out, expr);
        return;
    case EXPR_CALL:
    case EXPR_LAMBDA:
    case EXPR_OVER:
    case EXPR_PARTS: break;
    }
    fail(e->c, CH_LOGICAL_ERROR, "An expression was not lowered");
}

static void print_with_bindings(Emitter *e, Buf *out, Expr *expr, Expr *const *bindings, size_t count) {
    if (!count) {
        print_unbound(e, out, expr, BINDS_NOTHING);
        return;
    }
    if (!descend(e->c)) return;
    Arena *arena = e->c->arena;
    const char *name = arena_printf(arena, "_b%u", ++e->bindings), *shadowed = bindings[0]->bound_as;
    Buf value = {0}, body = {0};
    print_node(e, &value, bindings[0], BINDS_NOTHING);
    bindings[0]->bound_as = e->c->dialect->bound_name(arena, name);
    print_with_bindings(e, &body, expr, bindings + 1, count - 1);
    bindings[0]->bound_as = shadowed;
    buf_byte(&value, '\0');
    buf_byte(&body, '\0');
    e->c->dialect->write_binding(out, name, value.data, body.data);
    buf_free(&value);
    buf_free(&body);
    ascend(e->c);
}

static void print_node(Emitter *e, Buf *out, Expr *expr, Precedence needed) {
    if (out->len > SQL_BYTES_MAX)
        fail(e->c, CH_TOO_BIG_AST, "The query's translation is longer than %d bytes", SQL_BYTES_MAX);
    if (failed(e->c)) return;
    ExprList bindings = bindings_at(e, expr);
    if (expr->bound_as)
        buf_text(out, expr->bound_as);
    else if (bindings.count)
        print_with_bindings(e, out, expr, bindings.items, bindings.count);
    else
        print_unbound(e, out, expr, needed);
}

void print_expr(Emitter *e, Buf *out, Expr *expr, Precedence needed) {
    uint32_t outer = e->stamp;
    plan_bindings(e, expr);
    print_node(e, out, expr, needed);
    e->stamp = outer;
}

const char *expr_text(Emitter *e, Expr *expr, Precedence needed) {
    Buf text = {0};
    print_expr(e, &text, expr, needed);
    return buf_finish(&text, e->c->arena);
}

const char *emit_expression(Compiler *c, Expr *lowered) {
    const char *text = expr_text(&(Emitter){c}, lowered, BINDS_NOT);
    return failed(c) ? NULL : text;
}
