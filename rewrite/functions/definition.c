/* Building a function's definition, which is ClickHouse SQL over its arguments. */
#include "rewrite/functions/registry.h"

/* A lambda's parameter, or an alias that the definition gave to one of its own expressions. */
typedef struct {
    const char *name;
    Expr *expr;
} Local;

typedef struct {
    Compiler *c;
    Expr *const *args;
    size_t count, parameter_count;
    VEC(Local) locals;
} Expansion;

static Expr *expand(Expansion *x, const Ast *ast);

static ExprList expand_list(Expansion *x, Ast *const *asts, size_t count) {
    ExprList exprs = {0};
    for (size_t i = 0; i < count; i++) {
        if (asts[i]->kind != AST_PLACEHOLDER || asts[i]->placeholder != PLACEHOLDER_ALL)
            vec_push(x->c->arena, &exprs, expand(x, asts[i]));
        else
            for (size_t k = x->parameter_count; k < x->count; k++) vec_push(x->c->arena, &exprs, x->args[k]);
    }
    return exprs;
}

TypeList lambda_parameter_types(Compiler *c, const char *function, size_t parameter_count, ExprList others) {
    TypeList types = {0};
    if (strcmp(function, "arrayFold") == 0 && others.count)
        vec_push(c->arena, &types, others.items[--others.count]->type);
    vec_each (other, others) {
        const Type *type = type_plain(c->arena, (*other)->type);
        if (type->kind == TYPE_UNKNOWN) vec_push(c->arena, &types, type);
        if (type->kind != TYPE_ARRAY && type->kind != TYPE_MAP) continue;
        /* A lambda of several parameters takes the one array's tuples apart. */
        if (type->kind == TYPE_ARRAY && others.count == 1 && parameter_count > types.count + 1 &&
            type->items[0]->kind == TYPE_TUPLE)
            type = type->items[0];
        for (size_t i = 0; i < type->count; i++) vec_push(c->arena, &types, type->items[i]);
    }
    if (types.count != parameter_count)
        fail(c, CH_ILLEGAL_TYPE_OF_ARGUMENT, "The lambda of %s takes %zu arguments, but is given %zu",
             function, parameter_count, types.count);
    return types;
}

static ExprList expand_with_lambda(Expansion *x, const Ast *call) {
    Compiler *c = x->c;
    const Ast *lambda = call->call.args.items[0];
    ExprList others = expand_list(x, call->call.args.items + 1, call->call.args.count - 1), parameters = {0},
             args = {0};
    TypeList types = lambda_parameter_types(c, call->call.name, lambda->lambda.parameters.count, others);
    if (failed(c)) return args;

    size_t outer_locals = x->locals.count;
    for (size_t i = 0; i < types.count; i++) {
        const char *name = lambda->lambda.parameters.items[i];
        vec_push(c->arena, &parameters, expr_parameter(c, name, types.items[i]));
        vec_push(c->arena, &x->locals, (Local){name, parameters.items[i]});
    }
    vec_push(c->arena, &args, expr_lambda(c, &parameters, expand(x, lambda->lambda.body)));
    x->locals.count = outer_locals;
    vec_each (other, others) vec_push(c->arena, &args, *other);
    return args;
}

/* Branches that a constant rules out are not built, so they need not even make sense for these arguments. */
static Expr *expand_branches(Expansion *x, AstList asts) {
    Compiler *c = x->c;
    ExprList args = {0};
    size_t i = 0;
    for (; i + 1 < asts.count; i += 2) {
        Expr *condition = expand(x, asts.items[i]);
        if (is_constant(condition) && !condition->value.is_null && condition->value.integer) {
            i++;
            break;
        }
        if (is_constant(condition)) continue;
        vec_push(c->arena, &args, condition);
        vec_push(c->arena, &args, expand(x, asts.items[i + 1]));
    }
    vec_push(c->arena, &args, expand(x, asts.items[i]));
    return args.count == 1 ? args.items[0] : call_with(c, "multiIf", args.items, args.count);
}

static Expr *expand_call(Expansion *x, const Ast *ast) {
    AstList asts = ast->call.args;
    if (!strcmp(ast->call.name, "if") || !strcmp(ast->call.name, "multiIf")) return expand_branches(x, asts);
    ExprList parameters = expand_list(x, ast->call.parameters.items, ast->call.parameters.count);
    bool has_lambda = asts.count && asts.items[0]->kind == AST_LAMBDA;
    ExprList args = has_lambda ? expand_with_lambda(x, ast) : expand_list(x, asts.items, asts.count);
    return call_with_parameters(x->c, ast->call.name, parameters, args);
}

static Expr *expand_node(Expansion *x, const Ast *ast) {
    if (ast->kind == AST_LITERAL) return constant(x->c, ast->literal.type, ast->literal.value);
    if (ast->kind == AST_CALL) return expand_call(x, ast);
    if (ast->kind == AST_PLACEHOLDER && (size_t)ast->placeholder < x->count) return x->args[ast->placeholder];
    for (size_t i = x->locals.count; ast->kind == AST_IDENTIFIER && i--;)
        if (strcmp(x->locals.items[i].name, ast->identifier.items[0]) == 0) return x->locals.items[i].expr;
    return fail(x->c, CH_LOGICAL_ERROR, "A function's definition has an unknown name or argument at %u",
                ast->position);
}

static Expr *expand(Expansion *x, const Ast *ast) {
    if (failed(x->c)) return failure(x->c);
    Expr *expr = expand_node(x, ast);
    if (ast->alias) vec_push(x->c->arena, &x->locals, (Local){ast->alias, expr});
    return expr;
}

Expr *expand_definition(Compiler *c, const Ast *definition, Expr *const *args, size_t count,
                        size_t parameter_count) {
    c->definitions++;
    Expr *expr = expand(&(Expansion){c, args, count, parameter_count}, definition);
    c->definitions--;
    return expr;
}

Expr *define_with(Compiler *c, const char *text, Expr *const *args, size_t count) {
    if (failed(c)) return failure(c);
    const Ast *definition = registry_definition(c, text);
    return definition ? expand_definition(c, definition, args, count, 0) : failure(c);
}
