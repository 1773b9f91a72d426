#include "rewrite/syntax/build.h"

Ast *ast_new(Arena *arena, AstKind kind) {
    Ast *ast = arena_new(arena, Ast);
    ast->kind = kind;
    return ast;
}

Ast *ast_literal(Arena *arena, const Type *type, Value value) {
    Ast *ast = ast_new(arena, AST_LITERAL);
    ast->literal.type = type;
    ast->literal.value = value;
    return ast;
}

Ast *ast_integer(Arena *arena, Int128 value) {
    Int128 magnitude = value < 0 ? ~value * 2 : value;
    size_t bytes = 1;
    while (bytes < 8 && magnitude >> (bytes * 8)) bytes *= 2;
    return ast_literal(arena, type_integer(value < 0, bytes), (Value){.integer = value});
}

Ast *ast_string(Arena *arena, Str text) {
    return ast_literal(arena, type_of(TYPE_STRING), (Value){.bytes = text});
}

Ast *ast_null(Arena *arena) {
    return ast_literal(arena, type_with_nullable(arena, type_of(TYPE_NOTHING), true),
                       (Value){.is_null = true});
}

Ast *ast_name(Arena *arena, const char *name) {
    Ast *ast = ast_new(arena, AST_IDENTIFIER);
    vec_push(arena, &ast->identifier, name);
    return ast;
}

Ast *ast_subquery(Arena *arena, AstQuery *query) {
    Ast *ast = ast_new(arena, AST_SUBQUERY);
    ast->subquery = query;
    return ast;
}

Ast *ast_aliased(Arena *arena, const Ast *ast, const char *alias) {
    Ast *copy = arena_copy(arena, ast, sizeof *ast);
    copy->alias = alias;
    return copy;
}

Ast *ast_cast(Arena *arena, Ast *value, const Type *type) {
    return ast_call(arena, "CAST", value, ast_string(arena, str_of(type_name(arena, type))));
}

Ast *ast_call_list(Arena *arena, const char *name, AstList args) {
    Ast *ast = ast_new(arena, AST_CALL);
    ast->call.name = name;
    ast->call.args = args;
    return ast;
}

Ast *ast_call_array(Arena *arena, const char *name, size_t count, Ast *const *args) {
    return ast_call_list(arena, name, (AstList){arena_copy(arena, args, count * sizeof *args), count, count});
}

AstQuery *ast_select(Arena *arena, AstList columns, const AstSource *source) {
    AstQuery *query = arena_new(arena, AstQuery);
    query->select = arena_new(arena, AstSelect);
    if (!columns.count) vec_push(arena, &columns, ast_new(arena, AST_ASTERISK));
    query->select->columns = columns;
    if (source) query->select->from = arena_copy(arena, source, sizeof *source);
    return query;
}

bool ast_is_call(const Ast *ast, const char *name) {
    return ast->kind == AST_CALL && strcmp(ast->call.name, name) == 0;
}

bool ast_is_string(const Ast *ast) {
    return ast->kind == AST_LITERAL && ast->literal.type->kind == TYPE_STRING && !ast->literal.value.is_null;
}

const char *ast_dotted_name(Arena *arena, const Ast *ast) {
    if (ast->kind != AST_IDENTIFIER) return NULL;
    if (ast->identifier.count == 1) return ast->identifier.items[0];
    Buf name = {0};
    vec_each (part, ast->identifier)
        buf_printf(&name, "%s%s", part == ast->identifier.items ? "" : ".", *part);
    return buf_finish(&name, arena);
}
