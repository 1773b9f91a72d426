/* Function calls, lambdas, windows and asterisks. */
#include "rewrite/syntax/grammar.h"

static void add_lambda_parameters(Parser *p, Ast *lambda, AstList names) {
    vec_each (name, names) {
        if ((*name)->kind != AST_IDENTIFIER || (*name)->identifier.count != 1)
            return parser_fail(p, (*name)->position, CH_SYNTAX_ERROR,
                               "Syntax error: a lambda's parameters must be names");
        vec_push(p->arena, &lambda->lambda.parameters, (*name)->identifier.items[0]);
    }
}

Ast *make_lambda(Parser *p, Ast *parameters, Ast *body) {
    Ast *lambda = placed(ast_new(p->arena, AST_LAMBDA), parameters->position);
    add_lambda_parameters(
        p, lambda, ast_is_call(parameters, "tuple") ? parameters->call.args : (AstList){&parameters, 1, 1});
    lambda->lambda.body = body;
    return lambda;
}

AstList parse_arguments(Parser *p) {
    AstList args = {0};
    if (take(p, ")")) return args;
    do {
        if (args.count && at_name(p, 0) && at_ahead(p, 1, "->") && args.items[0]->kind == AST_IDENTIFIER) {
            /* In f(x, y -> …) the lambda takes both names. */
            vec_push(p->arena, &args, ast_name(p->arena, parse_name(p)));
            expect(p, "->");
            Ast *names = placed(ast_call_list(p->arena, "tuple", args), args.items[0]->position);
            args = (AstList){0};
            vec_push(p->arena, &args, make_lambda(p, names, parse_expression(p)));
        } else {
            vec_push(p->arena, &args, parse_aliased(p));
        }
    } while (take(p, ","));
    expect(p, ")");
    return args;
}

/* ( [DISTINCT | ALL] arguments ). Either word may also be a column's name. */
static AstList parse_argument_group(Parser *p, bool *distinct) {
    expect(p, "(");
    if (at_any(p, 0, "DISTINCT ALL") && !at_any(p, 1, ", ) . = AS")) {
        *distinct |= at(p, "DISTINCT");
        advance(p);
    }
    return parse_arguments(p);
}

/* FILTER ( WHERE condition ) is the -If combinator. */
static void parse_filter(Parser *p, Ast *call) {
    AstList *args = &call->call.args;
    if (args->count == 1 && args->items[0]->kind == AST_ASTERISK && strcasecmp(call->call.name, "count") == 0)
        args->count = 0;
    call->call.name = arena_printf(p->arena, "%sIf", call->call.name);
    vec_push(p->arena, args, parse_aliased(p));
    expect(p, ")");
}

/* call: name [( parameters )] ( arguments ) [FILTER …] [{RESPECT | IGNORE} NULLS] [OVER window] */
Ast *parse_call(Parser *p, const char *name, Position position) {
    bool distinct = false;
    Ast *ast = placed(ast_call_list(p->arena, name, parse_argument_group(p, &distinct)), position);
    if (at(p, "(") && !at_query(p, 1)) {
        ast->call.has_parameters = true;
        ast->call.parameters = ast->call.args;
        ast->call.args = parse_argument_group(p, &distinct);
    }
    if (distinct) ast->call.name = arena_printf(p->arena, "%sDistinct", name);
    if (take(p, "FILTER ( WHERE")) parse_filter(p, ast);
    ast->call.nulls = take(p, "RESPECT NULLS")  ? NULLS_RESPECT
                      : take(p, "IGNORE NULLS") ? NULLS_IGNORE
                                                : NULLS_UNSAID;
    if (take(p, "OVER")) ast->call.window = parse_window(p);

    AstList args = ast->call.args;
    if (ast_is_call(ast, "lambda") && args.count == 2) return make_lambda(p, args.items[0], args.items[1]);
    return ast;
}

/* bound: CURRENT ROW | {UNBOUNDED | offset} {PRECEDING | FOLLOWING} */
static AstBound parse_bound(Parser *p) {
    if (take(p, "CURRENT ROW")) return (AstBound){BOUND_CURRENT_ROW};
    if (take(p, "UNBOUNDED PRECEDING")) return (AstBound){BOUND_UNBOUNDED_PRECEDING};
    if (take(p, "UNBOUNDED FOLLOWING")) return (AstBound){BOUND_UNBOUNDED_FOLLOWING};
    Ast *offset = parse_expression(p);
    if (take(p, "PRECEDING")) return (AstBound){BOUND_PRECEDING, offset};
    expect(p, "FOLLOWING");
    return (AstBound){BOUND_FOLLOWING, offset};
}

/* frame: {ROWS | RANGE | GROUPS} {bound | BETWEEN bound AND bound} */
static void parse_frame(Parser *p, AstWindow *window) {
    Position position = here(p);
    window->unit = take(p, "ROWS")     ? FRAME_ROWS
                   : take(p, "RANGE")  ? FRAME_RANGE
                   : take(p, "GROUPS") ? FRAME_GROUPS
                                       : FRAME_UNSAID;
    window->end.kind = BOUND_CURRENT_ROW;
    if (window->unit == FRAME_UNSAID) return;
    bool between = take(p, "BETWEEN");
    window->start = parse_bound(p);
    if (between) {
        expect(p, "AND");
        window->end = parse_bound(p);
    }
    if (window->start.kind == BOUND_UNBOUNDED_FOLLOWING)
        parser_fail(p, position, CH_BAD_ARGUMENTS, "Frame start cannot be UNBOUNDED FOLLOWING");
    if (window->end.kind == BOUND_UNBOUNDED_PRECEDING)
        parser_fail(p, position, CH_BAD_ARGUMENTS, "Frame end cannot be UNBOUNDED PRECEDING");
}

/* window: name | ( [name] [PARTITION BY list] [ORDER BY list] [frame] ) */
AstWindow *parse_window(Parser *p) {
    AstWindow *window = arena_new(p->arena, AstWindow);
    window->position = here(p);
    window->is_reference = !take(p, "(");
    if (window->is_reference || (at_name(p, 0) && !at_any(p, 0, "PARTITION ORDER ROWS RANGE GROUPS")))
        window->base = parse_name(p);
    if (window->is_reference) return window;
    if (take(p, "PARTITION BY")) window->partition_by = parse_list(p);
    if (take(p, "ORDER BY")) window->order_by = parse_order_list(p);
    parse_frame(p, window);
    expect(p, ")");
    return window;
}

static void parse_transform_item(Parser *p, AstTransform *transform) {
    if (transform->kind == TRANSFORM_REPLACE) {
        Ast *replacement = parse_expression(p);
        expect(p, "AS");
        replacement->alias = parse_name(p);
        vec_push(p->arena, &transform->replacements, replacement);
    } else if (transform->kind == TRANSFORM_EXCEPT) {
        if (peek(p, 0)->kind == TOKEN_STRING)
            transform->pattern = parse_string(p).ptr;
        else
            vec_push(p->arena, &transform->names, parse_name(p));
    } else if (at_ahead(p, 1, "->") || at(p, "(") || at(p, "LAMBDA (")) {
        transform->function = parse_expression(p);
    } else {
        Position position = here(p);
        Ast *call = placed(ast_call_list(p->arena, parse_name(p), (AstList){0}), position);
        call->call.has_parameters = take(p, "(");
        if (call->call.has_parameters) call->call.parameters = parse_arguments(p);
        transform->function = call;
    }
}

/* transform: {EXCEPT | REPLACE | APPLY} [STRICT] {item | ( item, … )}. Before a query, EXCEPT is the set
 * operator. */
static bool parse_transform(Parser *p, AstTransform *transform) {
    if (at(p, "EXCEPT") && (at_any(p, 1, "SELECT ALL DISTINCT") || at_ahead(p, 1, "( SELECT"))) return false;
    if (take(p, "EXCEPT"))
        *transform = (AstTransform){TRANSFORM_EXCEPT};
    else if (take(p, "REPLACE"))
        *transform = (AstTransform){TRANSFORM_REPLACE};
    else if (take(p, "APPLY"))
        *transform = (AstTransform){TRANSFORM_APPLY};
    else
        return false;
    transform->strict = take(p, "STRICT");
    bool listed = take(p, "(");
    do parse_transform_item(p, transform);
    while (listed && transform->kind != TRANSFORM_APPLY && take(p, ","));
    if (listed) expect(p, ")");
    return true;
}

/* `* LIKE 'a%'` is COLUMNS with the same pattern as a regular expression. */
static const char *parse_like_pattern(Parser *p) {
    Buf out = {0};
    buf_text(&out, at(p, "ILIKE") ? "(?i)^" : "^");
    advance(p);
    for (const char *c = parse_string(p).ptr; *c; c++) {
        bool escaped = *c == '\\' && c[1] && strchr("%_\\", c[1]);
        c += escaped;
        if (!escaped && (*c == '%' || *c == '_'))
            buf_text(&out, *c == '%' ? ".*" : ".");
        else
            buf_printf(&out, strchr("^$.[]|()?*+{}\\", *c) ? "\\%c" : "%c", *c);
    }
    buf_byte(&out, '$');
    return buf_finish(&out, p->arena);
}

/* asterisk: {* [LIKE string] | COLUMNS ( string ) | COLUMNS ( name, … )} {transform} */
Ast *parse_asterisk(Parser *p, NameList qualifier, Position position) {
    Ast *ast = placed(ast_new(p->arena, AST_ASTERISK), position);
    ast->asterisk.qualifier = qualifier;
    if (take(p, "COLUMNS (")) {
        if (peek(p, 0)->kind == TOKEN_STRING)
            ast->asterisk.pattern = parse_string(p).ptr;
        else
            ast->asterisk.columns = parse_list(p);
        expect(p, ")");
    } else {
        expect(p, "*");
        if (at_any(p, 0, "LIKE ILIKE") && peek(p, 1)->kind == TOKEN_STRING)
            ast->asterisk.pattern = parse_like_pattern(p);
    }
    for (AstTransform transform; parse_transform(p, &transform); grow_taller(p))
        vec_push(p->arena, &ast->asterisk.transforms, transform);
    return ast;
}
