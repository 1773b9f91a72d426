/* Operators and their operands. */
#include <stdlib.h>

#include "rewrite/syntax/grammar.h"
#include "rewrite/syntax/operators.h"

const Operator binary_operators[] = {
    {"AND", "and", PRECEDENCE_AND},
    {"OR", "or", PRECEDENCE_OR},
    {"=", "equals", PRECEDENCE_COMPARISON},
    {"==", "equals", PRECEDENCE_COMPARISON},
    {"!=", "notEquals", PRECEDENCE_COMPARISON},
    {"<>", "notEquals", PRECEDENCE_COMPARISON},
    {"<", "less", PRECEDENCE_COMPARISON},
    {">", "greater", PRECEDENCE_COMPARISON},
    {"<=", "lessOrEquals", PRECEDENCE_COMPARISON},
    {">=", "greaterOrEquals", PRECEDENCE_COMPARISON},
    {"<=>", "isNotDistinctFrom", PRECEDENCE_COMPARISON},
    {"+", "plus", PRECEDENCE_SUM},
    {"-", "minus", PRECEDENCE_SUM},
    {"*", "multiply", PRECEDENCE_PRODUCT},
    {"/", "divide", PRECEDENCE_PRODUCT},
    {"%", "modulo", PRECEDENCE_PRODUCT},
    {"MOD", "modulo", PRECEDENCE_PRODUCT},
    {"DIV", "intDiv", PRECEDENCE_PRODUCT},
    {"||", "concat", PRECEDENCE_CONCAT},
    {"IN", "in", PRECEDENCE_COMPARISON},
    {"NOT IN", "notIn", PRECEDENCE_COMPARISON},
    {"GLOBAL IN", "globalIn", PRECEDENCE_COMPARISON},
    {"GLOBAL NOT IN", "globalNotIn", PRECEDENCE_COMPARISON},
    {"LIKE", "like", PRECEDENCE_COMPARISON},
    {"ILIKE", "ilike", PRECEDENCE_COMPARISON},
    {"NOT LIKE", "notLike", PRECEDENCE_COMPARISON},
    {"NOT ILIKE", "notILike", PRECEDENCE_COMPARISON},
    {"REGEXP", "match", PRECEDENCE_COMPARISON},
    {"IS DISTINCT FROM", "isDistinctFrom", PRECEDENCE_IS},
    {"IS NOT DISTINCT FROM", "isNotDistinctFrom", PRECEDENCE_IS},
    {"AT TIME ZONE", "toTimeZone", PRECEDENCE_SIGN},
    {0},
};

static Ast *parse_operators(Parser *p, Precedence above);

Ast *placed(Ast *ast, Position position) {
    ast->position = position;
    return ast;
}

Ast *as_operator(Ast *call, Position position) {
    call->call.is_operator = true;
    return placed(call, position);
}

static Ast *boolean(Parser *p, bool value) {
    return ast_literal(p->arena, type_of(TYPE_BOOL), (Value){.integer = value});
}

/* ( ) | ( query ) | ( expression ) | ( expression , … ) */
static Ast *parse_parentheses(Parser *p) {
    Position position = here(p);
    expect(p, "(");
    AstList items = {0};
    bool is_tuple = at(p, ")");
    AstQuery *query = at_query(p, 0) ? parse_query(p) : NULL;
    while (!query && !at(p, ")")) {
        Ast *item = parse_aliased(p);
        if (!is_tuple && item->kind == AST_SUBQUERY && at_any(p, 0, "UNION EXCEPT INTERSECT")) {
            item->subquery->parenthesized = true;
            query = parse_query_after(p, item->subquery);
        }
        vec_push(p->arena, &items, item);
        if (query || !take(p, ",")) break;
        is_tuple = true;
    }
    expect(p, ")");
    if (query) return placed(ast_subquery(p->arena, query), position);
    if (items.count != 1 || is_tuple) return as_operator(ast_call_list(p->arena, "tuple", items), position);
    items.items[0]->parenthesized = true;
    return items.items[0];
}

/* [ expression, … ] */
static Ast *parse_array(Parser *p) {
    Position position = here(p);
    expect(p, "[");
    AstList items = at(p, "]") ? (AstList){0} : parse_list(p);
    expect(p, "]");
    return as_operator(ast_call_list(p->arena, "array", items), position);
}

static Ast *parse_placeholder(Parser *p) {
    Ast *ast = placed(ast_new(p->arena, AST_PLACEHOLDER), here(p));
    const char *number = parse_name(p) + 1;
    ast->placeholder = *number == '*' ? PLACEHOLDER_ALL : (int)strtol(number, NULL, 10);
    return ast;
}

/* name {. name} | name ( … ) | name . * */
static Ast *parse_identifier(Parser *p) {
    Ast *ast = placed(ast_new(p->arena, AST_IDENTIFIER), here(p));
    for (;;) {
        vec_push(p->arena, &ast->identifier, parse_name(p));
        if (at(p, ". *") || at(p, ". COLUMNS (")) {
            advance(p);
            return parse_asterisk(p, ast->identifier, ast->position);
        }
        if (at(p, ". :") || at(p, ". ^"))
            parser_fail(p, here(p), CH_NOT_IMPLEMENTED,
                        "Subcolumns of the JSON type are not supported: use JSONExtract");
        if (!at(p, ".") || !at_name(p, 1)) break;
        advance(p);
    }
    return at(p, "(") ? parse_call(p, ast_dotted_name(p->arena, ast), ast->position) : ast;
}

static Ast *parse_word(Parser *p) {
    Position position = here(p);
    if (p->options.placeholders && peek(p, 0)->text.ptr[0] == '$') return parse_placeholder(p);
    if (take(p, "NULL")) return placed(ast_null(p->arena), position);
    if (take(p, "TRUE")) return placed(boolean(p, true), position);
    if (take(p, "FALSE")) return placed(boolean(p, false), position);
    if (at_number(p, 0)) return parse_number(p);
    if (at(p, "COLUMNS (")) return parse_asterisk(p, (NameList){0}, position);
    Ast *special = parse_special_form(p);
    return special ? special : parse_identifier(p);
}

/* @@name, as MySQL's clients send it */
static Ast *parse_global_variable(Parser *p) {
    Position position = here(p);
    expect(p, "@@");
    const char *name = parse_name(p);
    if (take(p, ".")) name = parse_name(p);
    Ast *call = placed(ast_call(p->arena, "globalVariable", ast_string(p->arena, str_of(name))), position);
    call->alias = arena_printf(p->arena, "@@%s", name);
    return call;
}

static Ast *parse_primary(Parser *p) {
    Position position = here(p);
    TokenKind kind = peek(p, 0)->kind;
    if (kind == TOKEN_WORD) return parse_word(p);
    if (kind == TOKEN_STRING) return placed(ast_string(p->arena, parse_string(p)), position);
    if (kind == TOKEN_NUMBER || at(p, "-")) return parse_number(p);
    if (at(p, "(")) return parse_parentheses(p);
    if (at(p, "[")) return parse_array(p);
    if (at(p, "*")) return parse_asterisk(p, (NameList){0}, position);
    if (at_name(p, 0)) return parse_identifier(p);
    if (at(p, "{")) return parse_parameter(p);
    if (at(p, "@@")) return parse_global_variable(p);
    expected(p, "an expression");
    return ast_null(p->arena);
}

/* Before `::`, numbers and brackets of numbers and strings are cast from their text, which keeps all the
 * digits of 0.1::Decimal(38, 30). */
static bool is_cast_from_text(const Parser *p, size_t first, const Ast *operand) {
    if (operand->parenthesized || ast_is_string(operand)) return false;
    bool after_value = false;
    for (size_t i = first; i < p->at; i++) {
        const Token *token = &p->tokens.items[i];
        char c = token->text.ptr[0];
        bool is_value = token->kind == TOKEN_NUMBER || (token->kind == TOKEN_STRING && c == '\'');
        if (!is_value && (token->kind != TOKEN_SYMBOL || !strchr(after_value ? ")]," : "([]-", c)))
            return false;
        after_value = is_value || c == ')' || c == ']';
    }
    return true;
}

/* primary { [ index ] | . number | . name | :: type } */
static Ast *parse_postfix(Parser *p, Ast *left) {
    for (;; grow_taller(p)) {
        Position position = here(p);
        if (take(p, "[")) {
            Ast *index = parse_aliased(p);
            expect(p, "]");
            left = as_operator(ast_call(p->arena, "arrayElement", left, index), position);
        } else if (take(p, ".")) {
            Ast *element = at_name(p, 0) ? ast_string(p->arena, str_of(parse_name(p))) : parse_number(p);
            left = as_operator(ast_call(p->arena, "tupleElement", left, element), position);
        } else if (take(p, "::")) {
            Ast *type = ast_string(p->arena, str_of(parse_type_text(p)));
            left = placed(ast_call(p->arena, "CAST", left, type), position);
        } else {
            return left;
        }
    }
}

static bool starts_operand(Parser *p, size_t ahead) {
    const Token *token = peek(p, ahead);
    return token->kind == TOKEN_SYMBOL ? at_any(p, ahead, "( [ { - + * @@") : token->kind != TOKEN_END;
}

/* operand: NOT operand | - operand | + operand | postfix */
static Ast *parse_operand(Parser *p) {
    Position position = here(p);
    if (at(p, "NOT") && starts_operand(p, 1)) {
        advance(p);
        return as_operator(ast_call(p->arena, "not", parse_operators(p, PRECEDENCE_NOT)), position);
    }
    if (take(p, "+")) return parse_operators(p, PRECEDENCE_SIGN);
    if (at(p, "-") && !at_number(p, 1)) {
        advance(p);
        return as_operator(ast_call(p->arena, "negate", parse_operators(p, PRECEDENCE_SIGN)), position);
    }
    size_t first = p->at;
    Ast *primary = parse_primary(p);
    if (at(p, "::") && is_cast_from_text(p, first, primary))
        primary = placed(ast_string(p->arena, text_since(p, first)), position);
    return parse_postfix(p, primary);
}

static Ast *aggregate_of(Parser *p, const char *function, const Ast *subquery) {
    AstList columns = {0};
    vec_push(p->arena, &columns, ast_call(p->arena, function, ast_new(p->arena, AST_ASTERISK)));
    AstQuery *query = ast_select(p->arena, columns, &(AstSource){.subquery = subquery->subquery});
    return placed(ast_subquery(p->arena, query), subquery->position);
}

static Ast *quantify_query(Parser *p, const char *comparison, bool all, Ast *left, Ast *subquery) {
    bool equals = strcmp(comparison, "equals") == 0;
    if (equals || strcmp(comparison, "notEquals") == 0) {
        if (equals == all) subquery = aggregate_of(p, "singleValueOrNull", subquery);
        return ast_call(p->arena, equals ? "in" : "notIn", left, subquery);
    }
    bool greater = comparison[0] == 'g';
    return ast_call(p->arena, comparison, left, aggregate_of(p, greater == all ? "max" : "min", subquery));
}

static Ast *quantify_array(Parser *p, const char *comparison, bool all, Ast *left, Ast *array) {
    if (strcmp(comparison, all ? "notEquals" : "equals") == 0) {
        Ast *has = ast_call(p->arena, "has", array, left);
        return all ? ast_call(p->arena, "not", has) : has;
    }
    Ast *lambda = ast_new(p->arena, AST_LAMBDA);
    vec_push(p->arena, &lambda->lambda.parameters, "_a");
    lambda->lambda.body = ast_call(p->arena, comparison, left, ast_name(p->arena, "_a"));
    return ast_call(p->arena, all ? "arrayAll" : "arrayExists", lambda, array);
}

/* After a comparison: {ANY | SOME | ALL} ( query ) | {SOME | ALL} ( array ). any(x) is the aggregate. */
static Ast *parse_quantified(Parser *p, const Operator *op, Ast *left) {
    bool compares =
        op->precedence == PRECEDENCE_COMPARISON && strchr("=!<>", op->spelling[0]) && op->function[0] != 'i';
    if (!compares || !at_any(p, 0, "ANY SOME ALL") || !at_ahead(p, 1, "(") ||
        (at(p, "ANY") && !at_query(p, 2)))
        return NULL;
    bool all = at(p, "ALL");
    advance(p);
    Ast *right = parse_parentheses(p);
    return (right->kind == AST_SUBQUERY ? quantify_query : quantify_array)(p, op->function, all, left, right);
}

/* subject [NOT] BETWEEN low AND high */
static Ast *parse_between(Parser *p, Ast *subject) {
    Position position = here(p);
    bool negated = take(p, "NOT");
    expect(p, "BETWEEN");
    Ast *low = parse_operators(p, PRECEDENCE_BETWEEN);
    expect(p, "AND");
    Ast *high = parse_operators(p, PRECEDENCE_BETWEEN);
    low = as_operator(ast_call(p->arena, negated ? "less" : "greaterOrEquals", subject, low), position);
    high = as_operator(ast_call(p->arena, negated ? "greater" : "lessOrEquals", subject, high), position);
    return as_operator(ast_call(p->arena, negated ? "or" : "and", low, high), position);
}

/* subject IS [NOT] {NULL | UNKNOWN | TRUE | FALSE}, or else NULL */
static Ast *parse_is(Parser *p, Ast *subject) {
    Position position = here(p);
    bool negated = at(p, "IS NOT");
    if (!at(p, "IS") || !at_any(p, 1 + negated, "NULL UNKNOWN TRUE FALSE")) return NULL;
    expect(p, negated ? "IS NOT" : "IS");
    if (take(p, "NULL") || take(p, "UNKNOWN"))
        return as_operator(ast_call(p->arena, negated ? "isNotNull" : "isNull", subject), position);
    const char *function = negated ? "isDistinctFrom" : "isNotDistinctFrom";
    return as_operator(ast_call(p->arena, function, subject, parse_word(p)), position);
}

static const Operator *take_operator(Parser *p, Precedence above) {
    const Token *token = peek(p, 0);
    if (token->kind != TOKEN_WORD && token->kind != TOKEN_SYMBOL) return NULL;
    int first = token->kind == TOKEN_WORD ? token->text.ptr[0] & ~0x20 : token->text.ptr[0];
    for (const Operator *op = binary_operators; op->spelling; op++)
        if (op->spelling[0] == first && op->precedence > above && !at(p, "IN PARTITION") &&
            take(p, op->spelling))
            return op;
    return NULL;
}

static Ast *parse_binary(Parser *p, const Operator *op, Ast *left) {
    Ast *call = parse_quantified(p, op, left);
    if (call) return call;
    call = ast_call(p->arena, op->function, left, parse_operators(p, op->precedence));
    if (op->precedence <= PRECEDENCE_AND || op->precedence == PRECEDENCE_CONCAT)
        while (take(p, op->spelling))
            vec_push(p->arena, &call->call.args, parse_operators(p, op->precedence));
    if (strstr(op->spelling, "LIKE") && at(p, "ESCAPE") && peek(p, 1)->kind == TOKEN_STRING) {
        advance(p);
        vec_push(p->arena, &call->call.args, parse_primary(p));
    }
    return call;
}

/* An operand, and the operators after it that bind tighter than `above`. */
static Ast *parse_operators(Parser *p, Precedence above) {
    unsigned outer = enter(p);
    size_t first = p->at, repeated = p->repeated;
    Ast *left = parse_operand(p);
    for (;; grow_taller(p)) {
        Position position = here(p);
        const Operator *op = take_operator(p, above);
        Ast *test = NULL;
        if (op) {
            left = as_operator(parse_binary(p, op, left), position);
        } else if (above < PRECEDENCE_BETWEEN && (at(p, "BETWEEN") || at(p, "NOT BETWEEN"))) {
            repeat_since(p, first, repeated);
            left = parse_between(p, left);
        } else if (above < PRECEDENCE_IS && (test = parse_is(p, left))) {
            left = parse_postfix(p, test);
        } else if (above < PRECEDENCE_SIGN && take(p, "AT LOCAL")) {
            Ast *zone = ast_call_list(p->arena, "timeZone", (AstList){0});
            left = placed(ast_call(p->arena, "toTimeZone", left, zone), position);
        } else {
            break;
        }
    }
    leave(p, outer);
    return left;
}

Ast *parse_before_in(Parser *p) {
    return parse_operators(p, PRECEDENCE_COMPARISON);
}

/* condition ? expression : expression */
static Ast *parse_conditional(Parser *p, Ast *condition) {
    Position position = here(p);
    expect(p, "?");
    Ast *then = parse_expression(p);
    expect(p, ":");
    return as_operator(ast_call(p->arena, "if", condition, then, parse_expression(p)), position);
}

/* expression: operators [? … : …] | parameters -> expression */
Ast *parse_expression(Parser *p) {
    Ast *left = parse_operators(p, PRECEDENCE_LOWEST);
    if (!at_any(p, 0, "? ->")) return left;
    unsigned outer = enter(p);
    left = take(p, "->") ? make_lambda(p, left, parse_expression(p)) : parse_conditional(p, left);
    leave(p, outer);
    return left;
}

Ast *parse_aliased(Parser *p) {
    Ast *ast = parse_expression(p);
    const char *alias = parse_alias(p, false);
    if (alias) ast->alias = alias;
    return ast;
}

AstList parse_list(Parser *p) {
    AstList list = {0};
    do vec_push(p->arena, &list, parse_aliased(p));
    while (take(p, ","));
    return list;
}
