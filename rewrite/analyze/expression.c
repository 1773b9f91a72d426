/* Expressions: their types, and the names that ClickHouse gives their columns. */
#include "rewrite/analyze/scope.h"
#include "rewrite/functions/quirks.h"
#include "rewrite/functions/registry.h"
#include "rewrite/syntax/build.h"

static void add_name(Buf *name, const char *text) {
    if (name) buf_text(name, text);
}

/* A value as ClickHouse prints a literal: a float keeps its point, and a date is its number. */
static void write_field(Buf *name, const Type *type, const Value *value) {
    if (value->is_null) {
        buf_text(name, "NULL");
    } else if (type_is_container(type)) {
        buf_byte(name, type->kind == TYPE_TUPLE ? '(' : '[');
        const Type pair = {.kind = TYPE_TUPLE, .count = 2, .items = type->items};
        for (size_t i = 0; i < value->list.count; i++) {
            if (i) buf_text(name, ", ");
            const Type *item = type->kind == TYPE_MAP ? &pair : type->items[type->kind == TYPE_TUPLE ? i : 0];
            write_field(name, item->kind == TYPE_BOOL ? type_of(TYPE_UINT8) : item, &value->list.items[i]);
        }
        buf_byte(name, type->kind == TYPE_TUPLE ? ')' : ']');
    } else {
        size_t start = name->len;
        bool is_count = type_is_date(type) || type->kind == TYPE_DATETIME || type_is_enum(type);
        if (type->kind == TYPE_DECIMAL) buf_byte(name, '\'');
        value_write(name, is_count ? type_of(TYPE_INT64) : type, value, TEXT_QUOTED, &default_settings);
        if (type->kind == TYPE_DECIMAL) buf_byte(name, '\'');
        bool is_whole = type_is_float(type);
        for (size_t i = start; i < name->len; i++) is_whole &= strchr("-0123456789", name->data[i]) != NULL;
        if (is_whole) buf_byte(name, '.');
    }
}

static void write_literal_name(Compiler *c, Buf *name, const Ast *literal) {
    const Type *type = literal->literal.type;
    bool is_cast = literal->literal.is_parameter && (type->kind != TYPE_STRING || type->nullable);
    if (is_cast) buf_text(name, "_CAST(");
    write_field(name, type, &literal->literal.value);
    if (!is_cast) return;
    buf_text(name, ", ");
    write_field(name, type_of(TYPE_STRING), &(Value){.bytes = str_of(name_of_type(c, type))});
    buf_byte(name, ')');
}

static Expr *analyze_identifier(Compiler *c, Scope *scope, const Ast *ast, Buf *name) {
    Expr *value = find_identifier(c, scope, ast->identifier, name);
    if (value) return value;
    /* The standard's functions that take no parentheses. */
    static const char *const bare[] = {"current_timestamp", "current_date", "current_user", "localtimestamp"};
    const char *text = ast_dotted_name(c->arena, ast);
    for (size_t i = 0; i < COUNT_OF(bare); i++)
        if (!strcasecmp(text, bare[i])) {
            add_name(name, text);
            return call_with(c, bare[i], NULL, 0);
        }
    return fail(c, CH_UNKNOWN_IDENTIFIER, "Unknown expression identifier `%s`", text);
}

static void add_arguments(Compiler *c, Scope *scope, Ast *const *asts, size_t count, Buf *name,
                          ExprList *args) {
    for (size_t i = 0; i < count && !failed(c); i++) {
        if (asts[i]->kind != AST_ASTERISK && !ast_is_call(asts[i], "untuple")) {
            if (args->count) add_name(name, ", ");
            vec_push(c->arena, args, analyze(c, scope, asts[i], name));
            continue;
        }
        Outputs outputs = {0};
        analyze_outputs(c, scope, asts[i], name != NULL, &outputs);
        vec_each (output, outputs) {
            if (args->count) add_name(name, ", ");
            add_name(name, output->name);
            vec_push(c->arena, args, output->expr);
        }
    }
}

Expr *analyze_lambda_body(Compiler *c, Scope *scope, const Ast *lambda, ExprList values, NameList names,
                          Buf *name) {
    NameList parameters = lambda->lambda.parameters;
    if (parameters.count != values.count)
        return fail(c, CH_BAD_ARGUMENTS, "The lambda takes %zu arguments, but is given %zu", parameters.count,
                    values.count);
    Scope *inner = scope_new(c, scope);
    inner->is_lambda = true;
    for (size_t i = 0; i < values.count; i++)
        vec_push(c->arena, &inner->own_columns,
                 (ScopeColumn){parameters.items[i], values.items[i],
                               .shown_as = names.count ? names.items[i] : NULL});
    declare_aliases(c, inner, lambda->lambda.body);
    return analyze(c, inner, lambda->lambda.body, name);
}

static const Ast *lambda_argument(Scope *scope, const Ast *call) {
    const Ast *first = call->call.args.count > 1 ? call->call.args.items[0] : NULL;
    if (!first || first->kind == AST_LAMBDA) return first;
    return first->kind == AST_IDENTIFIER && first->identifier.count == 1
               ? find_lambda_alias(scope, first->identifier.items[0])
               : NULL;
}

/* The lambda comes first, but its parameters take their types from the other arguments. */
static ExprList arguments_with_lambda(Compiler *c, Scope *scope, const Ast *call, const Ast *lambda,
                                      Buf *name) {
    Buf other_names = {0};
    ExprList others = {0}, parameters = {0}, args = {0};
    add_arguments(c, scope, call->call.args.items + 1, call->call.args.count - 1, name ? &other_names : NULL,
                  &others);
    const char *rest = buf_finish(&other_names, c->arena);
    NameList names = lambda->lambda.parameters;
    TypeList types = lambda_parameter_types(c, call->call.name, names.count, others);
    if (failed(c)) return args;

    Buf *whole_name = name;
    if (lambda->alias) {
        add_name(name, lambda->alias);
        name = NULL;
    }
    add_name(name, "lambda(tuple(");
    for (size_t i = 0; i < names.count; i++) {
        if (i) add_name(name, ", ");
        add_name(name, names.items[i]);
        vec_push(c->arena, &parameters, expr_parameter(c, names.items[i], types.items[i]));
    }
    add_name(name, "), ");
    vec_push(
        c->arena, &args,
        expr_lambda(c, &parameters, analyze_lambda_body(c, scope, lambda, parameters, (NameList){0}, name)));
    add_name(name, ")");
    add_name(whole_name, ", ");
    add_name(whole_name, rest);
    vec_each (other, others) vec_push(c->arena, &args, *other);
    return args;
}

static bool is_membership(const char *function) {
    static const char *const names[] = {"in",     "notIn",     "globalIn",     "globalNotIn",
                                        "nullIn", "notNullIn", "globalNullIn", "globalNotNullIn"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (!strcmp(function, names[i])) return true;
    return false;
}

static ExprList analyze_arguments(Compiler *c, Scope *scope, const Ast *call, Buf *name) {
    AstList asts = call->call.args;
    const Ast *lambda = lambda_argument(scope, call);
    if (lambda) return arguments_with_lambda(c, scope, call, lambda, name);
    ExprList args = {0};
    if (asts.count == 2 && is_membership(call->call.name)) {
        vec_push(c->arena, &args, analyze(c, scope, asts.items[0], name));
        add_name(name, ", ");
        vec_push(c->arena, &args, analyze_set_operand(c, scope, asts.items[1], name));
        return args;
    }
    const Ast *first = asts.count ? asts.items[0] : NULL;
    /* ClickHouse resolves a condition twice, which shows in the numbers that name its subqueries. */
    if (first && first->kind == AST_SUBQUERY && !strcmp(call->call.name, "if")) c->subqueries++;
    bool counts_rows = first && first->kind == AST_ASTERISK && !first->asterisk.qualifier.count &&
                       !first->asterisk.pattern && !first->asterisk.columns.count &&
                       (!strcasecmp(call->call.name, "count") || !strcasecmp(call->call.name, "countIf"));
    add_arguments(c, scope, asts.items + counts_rows, asts.count - counts_rows, name, &args);
    return args;
}

/* The function that a name stands for under the settings in force. */
static const char *effective_function(Compiler *c, const Ast *call) {
    const char *name = call->call.name;
    if (is_membership(name)) {
        bool sees_nulls = c->settings->transform_null_in || strcasestr(name, "null");
        return strcasestr(name, "not") ? (sees_nulls ? "notNullIn" : "notIn") : sees_nulls ? "nullIn" : "in";
    }
    if (!strncasecmp(name, "countDistinct", strlen("countDistinct")))
        name = arena_printf(c->arena, "uniqExact%s", name + strlen("countDistinct"));
    if (call->call.nulls == NULLS_RESPECT) {
        const FunctionEntry *entry = registry_find(c->rewriter, name);
        if (!entry || (strcmp(entry->name, "any") != 0 && strcmp(entry->name, "anyLast") != 0))
            refuse(c, "Function %s does not support RESPECT NULLS", name);
        return entry && !strcmp(entry->name, "any") ? "any_respect_nulls" : "anyLast_respect_nulls";
    }
    if (!c->settings->aggregate_functions_null_for_empty || strstr(name, "OrNull")) return name;
    const FunctionEntry *entry = find_with_combinators(c, name, &(Combinators){0});
    if (strstr(name, "Merge") || strstr(name, "State"))
        refuse(c, "Function %s is not supported with aggregate_functions_null_for_empty", name);
    bool has_default = entry && entry->is_aggregate && entry->overloads.count &&
                       !(entry->overloads.items[0]->row->flags & NEVER_NULL);
    return has_default ? arena_printf(c->arena, "%sOrNull", name) : name;
}

static Expr *apply_named_lambda(Compiler *c, Scope *scope, const Ast *lambda, const Ast *call, Buf *name) {
    ExprList values = {0};
    if (name) buf_printf(name, "%s(", call->call.name);
    add_arguments(c, scope, call->call.args.items, call->call.args.count, name, &values);
    add_name(name, ")");
    return analyze_lambda_body(c, scope, lambda, values, (NameList){0}, NULL);
}

/* ClickHouse reads brackets of literals as one literal, and names it by its value. */
static bool is_literal_list(const Ast *ast, const char *function) {
    if (!ast_is_call(ast, function) || !ast->call.is_operator) return false;
    vec_each (arg, ast->call.args)
        if ((*arg)->alias ||
            ((*arg)->kind == AST_LITERAL ? (*arg)->literal.is_parameter : !is_literal_list(*arg, function)))
            return false;
    return true;
}

/* ClickHouse turns IN of computed members into an `if`, and names the column after that. */
static void rename_computed_membership(Compiler *c, ExprList args, const char *function, Buf *name,
                                       size_t at) {
    const Expr *members = args.items[1];
    if (!(members->has & HAS_COLUMN) || members->kind == EXPR_SUBQUERY ||
        type_is_container(args.items[0]->type))
        return;
    if (args.items[0]->type->kind == TYPE_NOTHING) refuse(c, "NULL IN computed members needs an alias");
    if (c->settings->transform_null_in) return;
    size_t length = strlen(function);
    memmove(name->data + at + strlen("if"), name->data + at + length, name->len - at - length);
    memcpy(name->data + at, "if", strlen("if"));
    name->len -= length - strlen("if");
}

/* ClickHouse computes sum(x / 3) as sum(x) / 3, and so for avg, if that has the same type. A quotient of
 * Decimals is truncated, so the answer depends on it. NULL if there is no such quotient to move out. */
static Expr *with_quotient_outside(Compiler *c, const char *aggregate, Expr *operation) {
    bool is_avg = !strcmp(aggregate, "avg"), divides = is_call_of(operation, "divide");
    bool commutes = divides || is_call_of(operation, "multiply") ||
                    (is_avg && (is_call_of(operation, "plus") || is_call_of(operation, "minus")));
    if (!commutes || operation->type->kind != TYPE_DECIMAL) return NULL;
    Expr *operands[] = {operation->args[0], operation->args[1]};
    size_t varying = is_constant(operands[0]);
    if (!is_constant(operands[1 - varying]) || (divides && varying)) return NULL;
    Expr *inner = with_quotient_outside(c, aggregate, operands[varying]);
    if (!inner && !divides) return NULL;
    operands[varying] = inner ? inner : CALL(c, aggregate, operands[varying]);
    Expr *moved = call_with(c, operation->call.overload->row->name, operands, COUNT_OF(operands));
    return type_equal(moved->type, CALL(c, aggregate, operation)->type) ? moved : NULL;
}

static Expr *analyze_call(Compiler *c, Scope *scope, const Ast *ast, Buf *name) {
    const char *function = ast->call.name;
    AstList asts = ast->call.args;
    const Ast *lambda = find_lambda_alias(scope, function);
    if (lambda) return apply_named_lambda(c, scope, lambda, ast, name);
    if (!strcasecmp(function, "exists") && asts.count == 1 && asts.items[0]->kind == AST_SUBQUERY)
        return analyze_subquery(c, scope, asts.items[0]->subquery, SUBQUERY_EXISTS, name);
    Expr *looked_up = analyze_dictionary_call(c, scope, ast, name);
    if (looked_up) return looked_up;
    /* Such names are the definitions' own, and trust their arguments. */
    if (!strncmp(function, "__", 2) && strcmp(function, "__toYearCalendarOnly") != 0 && ast->position)
        return fail(c, CH_UNKNOWN_FUNCTION, "Function with name `%s` does not exist", function);

    bool is_array = !strcmp(function, "array");
    if (name && (is_array || !strcmp(function, "tuple")) && is_literal_list(ast, function)) {
        Expr *list = analyze_call(c, scope, ast, NULL);
        if (is_constant(list)) write_field(name, list->type, &list->value);
        return list;
    }
    size_t name_at = name ? name->len : 0;
    if (!is_array && strcmp(function, "tuple") != 0) add_name(name, function);
    ExprList parameters = {0};
    if (ast->call.parameters.count) {
        add_name(name, "(");
        add_arguments(c, scope, ast->call.parameters.items, ast->call.parameters.count, name, &parameters);
        add_name(name, ")");
    }
    add_name(name, is_array ? "[" : "(");
    ExprList args = analyze_arguments(c, scope, ast, name);
    add_name(name, is_array ? "]" : ")");
    if (name && is_membership(function) && args.count == 2)
        rename_computed_membership(c, args, function, name, name_at);

    Expr *call = call_as_written(c, effective_function(c, ast), parameters, args);
    if (failed(c)) return call;
    unsigned flags = call->kind == EXPR_CALL ? call->call.overload->row->flags : 0;
    if (ast->call.window && !(flags & (AGGREGATE | WINDOW_ONLY)))
        return fail(c, CH_UNKNOWN_AGGREGATE_FUNCTION, "Aggregate function with name '%s' does not exist",
                    function);
    if (flags & IMPLIES_WINDOW && !ast->call.window)
        return expr_over(c, call, (ExprList){0}, (SortKeys){0}, NULL);
    if (ast->call.window) return analyze_over(c, scope, call, ast->call.window, name);
    if ((is_call_of(call, "sum") || is_call_of(call, "avg")) && !call->call.combinators) {
        Expr *moved = with_quotient_outside(c, call->call.overload->row->name, call->args[0]);
        if (moved) return moved;
    }
    return flags & WINDOW_ONLY
               ? fail(c, CH_BAD_ARGUMENTS, "Function %s can only be used as a window function", function)
               : call;
}

static Expr *analyze_node(Compiler *c, Scope *scope, const Ast *ast, Buf *name) {
    switch (ast->kind) {
    case AST_LITERAL:
        if (name) write_literal_name(c, name, ast);
        return constant(c, ast->literal.type, ast->literal.value);
    case AST_IDENTIFIER: return analyze_identifier(c, scope, ast, name);
    case AST_CALL: return analyze_call(c, scope, ast, name);
    case AST_SUBQUERY: return analyze_subquery(c, scope, ast->subquery, SUBQUERY_SCALAR, name);
    case AST_LAMBDA:
        return fail(c, CH_BAD_ARGUMENTS,
                    "A lambda can only be the first argument of a higher-order function");
    case AST_ASTERISK:
    case AST_PLACEHOLDER: break;
    }
    return fail(c, CH_UNSUPPORTED_METHOD, "An asterisk is not allowed here");
}

Expr *analyze_unaliased(Compiler *c, Scope *scope, const Ast *ast, Buf *name) {
    if (!descend(c)) return failure(c);
    Position outer = c->position;
    if (ast->position) c->position = ast->position;
    Expr *expr = analyze_node(c, scope, ast, name);
    c->position = outer;
    ascend(c);
    return expr;
}

Expr *analyze(Compiler *c, Scope *scope, const Ast *ast, Buf *name) {
    if (!ast->alias) return analyze_unaliased(c, scope, ast, name);
    add_name(name, ast->alias);
    Alias *alias = name_map_get(&scope->aliases, ast->alias);
    return alias && !alias->in_progress ? alias_value(c, scope, alias)
                                        : analyze_unaliased(c, scope, ast, NULL);
}

Expr *analyze_condition(Compiler *c, Scope *scope, const Ast *ast, const char *clause) {
    Expr *condition = analyze(c, scope, ast, NULL);
    const Type *type = condition->type;
    if (type_is_integer(type) || type_is_float(type) || type->kind == TYPE_NOTHING ||
        type->kind == TYPE_UNKNOWN)
        return condition;
    c->position = ast->position;
    return fail(c, CH_ILLEGAL_TYPE_OF_COLUMN_FOR_FILTER, "Invalid type for filter in %s: %s", clause,
                name_of_type(c, type));
}

Expr *analyze_constant(Compiler *c, Scope *scope, const Ast *ast, const char *what) {
    Expr *value = analyze(c, scope, ast, NULL);
    if (is_constant(value)) return value;
    c->position = ast->position;
    if (value->has & HAS_COLUMN) return fail(c, CH_BAD_ARGUMENTS, "%s must be constant", what);
    return refuse(c, "%s must be a literal, or simple arithmetic on literals", what);
}
