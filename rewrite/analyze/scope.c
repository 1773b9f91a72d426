/* What a SELECT declares: aliases, which may stand on any expression, and common tables. */
#include "rewrite/analyze/scope.h"
#include "rewrite/syntax/print.h"

Scope *scope_new(Compiler *c, Scope *outer) {
    Scope *scope = arena_new(c->arena, Scope);
    scope->outer = outer;
    scope->database = outer ? outer->database : c->request->database;
    return scope;
}

Scope *select_scope(Scope *scope) {
    while (scope->is_lambda) scope = scope->outer;
    return scope;
}

static void declare_list(Compiler *c, Scope *scope, AstList asts) {
    vec_each (ast, asts) declare_aliases(c, scope, *ast);
}

static void declare_order(Compiler *c, Scope *scope, AstOrderList order) {
    vec_each (item, order) declare_aliases(c, scope, item->expr);
}

static void declare_arguments(Compiler *c, Scope *scope, const Ast *ast) {
    if (ast->kind != AST_CALL) return;
    declare_list(c, scope, ast->call.parameters);
    declare_list(c, scope, ast->call.args);
    if (!ast->call.window) return;
    declare_list(c, scope, ast->call.window->partition_by);
    declare_order(c, scope, ast->call.window->order_by);
}

void declare_aliases(Compiler *c, Scope *scope, const Ast *ast) {
    if (!ast || !descend(c)) return;
    declare_arguments(c, scope, ast);
    ascend(c);
    if (!ast->alias) return;
    Alias *alias = name_map_get(&scope->aliases, ast->alias);
    if (alias && alias->ast != ast) vec_push(c->arena, &alias->repeats, ast);
    if (alias) return;
    alias = arena_new(c->arena, Alias);
    alias->ast = ast;
    name_map_put(c->arena, &scope->aliases, ast->alias, alias);
}

void declare_with(Compiler *c, Scope *scope, const AstSelect *select) {
    vec_each (with, select->with) {
        if (with->expr) {
            declare_aliases(c, scope, with->expr);
            Alias *alias = with->expr->alias ? name_map_get(&scope->aliases, with->expr->alias) : NULL;
            if (alias) alias->is_from_with = true;
            continue;
        }
        if (name_map_get(&scope->common_tables, with->name))
            fail(c, CH_MULTIPLE_EXPRESSIONS_FOR_ALIAS, "CTE with name %s already exists", with->name);
        CommonTable *table = arena_new(c->arena, CommonTable);
        *table = (CommonTable){with, scope, c->settings, select->recursive};
        name_map_put(c->arena, &scope->common_tables, with->name, table);
    }
}

void declare_select_aliases(Compiler *c, Scope *scope, const AstSelect *select) {
    declare_with(c, scope, select);
    declare_list(c, scope, select->columns);
    vec_each (join, select->joins) {
        declare_aliases(c, scope, join->on);
        /* An ARRAY JOIN's own alias names the element, and not the array. */
        vec_each (array, join->arrays) declare_arguments(c, scope, *array);
    }
    declare_aliases(c, scope, select->prewhere);
    declare_aliases(c, scope, select->where);
    declare_list(c, scope, select->group_by);
    vec_each (set, select->grouping_sets) declare_list(c, scope, *set);
    declare_aliases(c, scope, select->having);
    declare_aliases(c, scope, select->qualify);
    declare_order(c, scope, select->order_by);
    declare_list(c, scope, select->limit_by);
}

static bool is_same_subquery(Compiler *c, const Ast *a, const Ast *b) {
    if (a->kind != AST_SUBQUERY || b->kind != AST_SUBQUERY) return false;
    return strcmp(query_text(c->arena, a->subquery, (PrintStyle){0}),
                  query_text(c->arena, b->subquery, (PrintStyle){0})) == 0;
}

Expr *alias_value(Compiler *c, Scope *scope, Alias *alias) {
    if (alias->expr && alias->epoch == scope->epoch) {
        c->subqueries += alias->ast->kind == AST_SUBQUERY; /* ClickHouse numbers it anew for each use */
        return alias->expr;
    }
    alias->in_progress = true;
    Expr *expr = analyze_unaliased(c, scope, alias->ast, NULL);
    vec_each (repeat, alias->repeats) {
        const Expr *other = analyze_unaliased(c, scope, *repeat, NULL);
        if (expr_equal(expr, other) || is_same_subquery(c, alias->ast, *repeat)) continue;
        c->position = (*repeat)->position;
        fail(c, CH_MULTIPLE_EXPRESSIONS_FOR_ALIAS, "Multiple expressions for alias %s", alias->ast->alias);
    }
    alias->in_progress = false;
    alias->epoch = scope->epoch;
    return alias->expr = expr;
}

const Ast *find_lambda_alias(Scope *scope, const char *name) {
    for (; scope; scope = scope->outer) {
        const Alias *alias = name_map_get(&scope->aliases, name);
        if (alias && alias->ast->kind == AST_LAMBDA) return alias->ast;
    }
    return NULL;
}

CommonTable *find_common_table(Scope *scope, const char *name) {
    for (; scope; scope = scope->outer) {
        CommonTable *table = name_map_get(&scope->common_tables, name);
        if (table && (!table->in_progress || table->set)) return table;
    }
    return NULL;
}
