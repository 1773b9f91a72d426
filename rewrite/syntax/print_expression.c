#include "rewrite/syntax/operators.h"
#include "rewrite/syntax/parser.h"
#include "rewrite/syntax/printer.h"

void put_soft_break(Printer *p) {
    if (p->style.multiline) buf_printf(&p->out, "\n%*s", (int)p->indent * 4, "");
}

void put_break(Printer *p) {
    if (p->style.multiline)
        put_soft_break(p);
    else
        put(p, " ");
}

void put_names(Printer *p, NameList names, const char *separator) {
    vec_each (name, names) {
        if (name != names.items) put(p, separator);
        write_quoted_name(&p->out, *name);
    }
}

void put_list(Printer *p, AstList list) {
    vec_each (item, list) put_after(p, item == list.items ? "" : ", ", *item);
}

void put_after(Printer *p, const char *keywords, const Ast *ast) {
    if (!ast) return;
    put(p, keywords);
    put_expression(p, ast);
}

void put_clause(Printer *p, const char *keywords, const Ast *ast) {
    if (ast) put_break(p);
    put_after(p, keywords, ast);
}

static void put_between(Printer *p, const char *open, AstList list, const char *close) {
    put(p, open);
    put_list(p, list);
    put(p, close);
}

static void put_literal(Printer *p, const Ast *ast) {
    const Type *type = ast->literal.type;
    const Value *value = &ast->literal.value;
    Buf text = {0};
    if (value->is_null)
        buf_text(&text, "NULL");
    else
        value_write(&text, type, value, TEXT_RAW, &default_settings);
    const char *name = ast->literal.is_parameter && !ast_is_string(ast) ? type_name(p->arena, type) : NULL;
    if (name) put(p, "CAST(");
    if (!value->is_null && (name || type->kind == TYPE_STRING)) {
        write_quoted_string(&p->out, buf_view(&text));
    } else {
        buf_str(&p->out, buf_view(&text));
        buf_byte(&text, '\0');
        if (type_is_float(type) && !value->is_null && !strpbrk(text.data, ".en")) put(p, ".");
    }
    if (name) buf_printf(&p->out, ", %s)", quoted_string(p->arena, name));
    buf_free(&text);
}

static const char *infix_spelling(const Ast *ast) {
    size_t count = ast->call.args.count;
    for (const Operator *op = binary_operators; op->spelling; op++) {
        if (strcmp(op->function, ast->call.name) != 0) continue;
        bool prints_as_call = op->precedence == PRECEDENCE_CONCAT || op->precedence == PRECEDENCE_SIGN ||
                              ast_is_call(ast, "intDiv") || ast_is_call(ast, "match");
        return !prints_as_call && (count == 2 || op->precedence <= PRECEDENCE_AND) ? op->spelling : NULL;
    }
    return NULL;
}

static bool prints_as_operator(const Ast *ast) {
    static const char *const others[] = {"not",       "negate",       "isNull",
                                         "isNotNull", "arrayElement", "tupleElement"};
    if (ast->kind != AST_CALL || !ast->call.is_operator) return false;
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (ast_is_call(ast, others[i])) return true;
    return infix_spelling(ast);
}

static void put_enclosed(Printer *p, const Ast *ast, bool enclosed) {
    enclosed |= ast->alias || ast->kind == AST_LAMBDA || prints_as_operator(ast);
    if (enclosed) put(p, "(");
    put_expression(p, ast);
    if (enclosed) put(p, ")");
}

static void put_operand(Printer *p, const Ast *ast) {
    put_enclosed(p, ast, false);
}

static void put_operator(Printer *p, const Ast *ast) {
    AstList args = ast->call.args;
    const char *infix = infix_spelling(ast);
    bool is_number = args.items[0]->kind == AST_LITERAL && !ast_is_string(args.items[0]);
    if (infix) {
        for (size_t i = 0; i < args.count; i++) {
            if (i) buf_printf(&p->out, " %s ", infix);
            put_enclosed(p, args.items[i],
                         i && strstr(infix, "IN") == infix + strlen(infix) - 2 &&
                             args.items[i]->kind == AST_LITERAL);
        }
    } else if (ast_is_call(ast, "not") || ast_is_call(ast, "negate")) {
        put(p, ast_is_call(ast, "not") ? "NOT " : "-");
        put_enclosed(p, args.items[0], is_number && ast_is_call(ast, "negate"));
    } else if (args.count == 1) {
        put_operand(p, args.items[0]);
        put(p, ast_is_call(ast, "isNull") ? " IS NULL" : " IS NOT NULL");
    } else if (ast_is_call(ast, "arrayElement")) {
        put_operand(p, args.items[0]);
        put_between(p, "[", (AstList){args.items + 1, 1, 1}, "]");
    } else if (ast_is_string(args.items[1])) {
        put_between(p, "tupleElement(", args, ")");
    } else {
        put_enclosed(p, args.items[0], is_number);
        put_after(p, ".", args.items[1]);
    }
}

static void put_bound(Printer *p, const AstBound *bound) {
    static const char *const words[] = {"UNBOUNDED PRECEDING", " PRECEDING", "CURRENT ROW", " FOLLOWING",
                                        "UNBOUNDED FOLLOWING"};
    put_after(p, "", bound->offset);
    put(p, words[bound->kind]);
}

static void put_spaced(Printer *p, const char *words) {
    if (p->out.data[p->out.len - 1] != '(') put(p, " ");
    put(p, words);
}

void put_window(Printer *p, const AstWindow *window) {
    static const char *const units[] = {NULL, "ROWS BETWEEN ", "RANGE BETWEEN ", "GROUPS BETWEEN "};
    if (!window->is_reference) put(p, "(");
    if (window->base) write_quoted_name(&p->out, window->base);
    if (window->is_reference) return;
    if (window->partition_by.count) put_spaced(p, "PARTITION BY ");
    put_list(p, window->partition_by);
    vec_each (order, window->order_by) {
        if (order == window->order_by.items)
            put_spaced(p, "ORDER BY ");
        else
            put(p, ", ");
        put_order(p, order);
    }
    if (window->unit != FRAME_UNSAID) {
        put_spaced(p, units[window->unit]);
        put_bound(p, &window->start);
        put(p, " AND ");
        put_bound(p, &window->end);
    }
    put(p, ")");
}

static void put_call(Printer *p, const Ast *ast) {
    AstList args = ast->call.args;
    if (prints_as_operator(ast)) return put_operator(p, ast);
    if (ast->call.is_operator && ast_is_call(ast, "array")) return put_between(p, "[", args, "]");
    if (ast->call.is_operator && ast_is_call(ast, "tuple") && args.count > 1)
        return put_between(p, "(", args, ")");
    if (ast_is_call(ast, PARAMETER_CALL) && args.count == 2 && ast_is_string(args.items[0]) &&
        ast_is_string(args.items[1]))
        return buf_printf(&p->out, "{%s:%s}", quoted_name(p->arena, args.items[0]->literal.value.bytes.ptr),
                          args.items[1]->literal.value.bytes.ptr);
    if (strcasecmp(ast->call.name, "values") == 0)
        put(p, ast->call.name);
    else
        write_quoted_name(&p->out, ast->call.name);
    if (ast_is_call(ast, "exists") && args.count == 1 && args.items[0]->kind == AST_SUBQUERY)
        return put_subquery(p, args.items[0]->subquery);
    if (ast->call.has_parameters) put_between(p, "(", ast->call.parameters, ")");
    put_between(p, "(", args, ")");
    if (ast->call.nulls) put(p, ast->call.nulls == NULLS_RESPECT ? " RESPECT NULLS" : " IGNORE NULLS");
    if (!ast->call.window) return;
    put(p, " OVER ");
    put_window(p, ast->call.window);
}

static void put_lambda(Printer *p, const Ast *ast) {
    bool single = ast->lambda.parameters.count == 1;
    if (!single) put(p, "(");
    put_names(p, ast->lambda.parameters, ", ");
    put(p, single ? " -> " : ") -> ");
    put_operand(p, ast->lambda.body);
}

static void put_transform(Printer *p, const AstTransform *transform) {
    static const char *const words[] = {" EXCEPT ", " REPLACE ", " APPLY "};
    buf_printf(&p->out, "%s%s(", words[transform->kind], transform->strict ? "STRICT " : "");
    if (transform->pattern) put(p, quoted_string(p->arena, transform->pattern));
    put_names(p, transform->names, ", ");
    put_list(p, transform->replacements);
    const Ast *function = transform->function;
    if (function && function->kind == AST_CALL) {
        write_quoted_name(&p->out, function->call.name);
        if (function->call.has_parameters) put_between(p, "(", function->call.parameters, ")");
    } else {
        put_after(p, "", function);
    }
    put(p, ")");
}

static void put_asterisk(Printer *p, const Ast *ast) {
    put_names(p, ast->asterisk.qualifier, ".");
    if (ast->asterisk.qualifier.count) put(p, ".");
    if (ast->asterisk.pattern)
        buf_printf(&p->out, "COLUMNS(%s)", quoted_string(p->arena, ast->asterisk.pattern));
    else if (ast->asterisk.columns.count)
        put_between(p, "COLUMNS(", ast->asterisk.columns, ")");
    else
        put(p, "*");
    vec_each (transform, ast->asterisk.transforms) put_transform(p, transform);
}

void put_expression(Printer *p, const Ast *ast) {
    switch (ast->kind) {
    case AST_LITERAL: put_literal(p, ast); break;
    case AST_IDENTIFIER: put_names(p, ast->identifier, "."); break;
    case AST_CALL: put_call(p, ast); break;
    case AST_LAMBDA: put_lambda(p, ast); break;
    case AST_SUBQUERY: put_subquery(p, ast->subquery); break;
    case AST_ASTERISK: put_asterisk(p, ast); break;
    case AST_PLACEHOLDER:
        buf_printf(&p->out, ast->placeholder == PLACEHOLDER_ALL ? "$*" : "$%d", ast->placeholder);
        break;
    }
    if (ast->alias) buf_printf(&p->out, " AS %s", quoted_name(p->arena, ast->alias));
}

const char *expression_text(Arena *arena, const Ast *expr) {
    Printer p = {.arena = arena};
    put_after(&p, "", expr);
    return buf_finish(&p.out, arena);
}

const char *list_text(Arena *arena, AstList list) {
    Printer p = {.arena = arena};
    put_list(&p, list);
    return buf_finish(&p.out, arena);
}

const char *quoted_name(Arena *arena, const char *name) {
    Buf out = {0};
    write_quoted_name(&out, name);
    return buf_finish(&out, arena);
}

const char *quoted_string(Arena *arena, const char *text) {
    Buf out = {0};
    write_quoted_string(&out, str_of(text));
    return buf_finish(&out, arena);
}

const char *qualified_name(Arena *arena, const char *database, const char *name) {
    Printer p = {.arena = arena};
    put_table_name(&p, database, name);
    return buf_finish(&p.out, arena);
}
