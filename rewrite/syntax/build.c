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

typedef struct Replacement {
    NameReplacer *replace;
    void *context;
    NameList hidden;
    const struct Replacement *outer;
} Replacement;

static bool is_hidden(const Replacement *r, const char *name) {
    for (; r; r = r->outer)
        vec_each (hidden, r->hidden)
            if (strcmp(*hidden, name) == 0) return true;
    return false;
}

static Ast *replace_names(Arena *arena, const Ast *ast, const Replacement *r) {
    Ast *copy = arena_copy(arena, ast, sizeof *ast);
    if (ast->kind == AST_IDENTIFIER && !is_hidden(r, ast->identifier.items[0])) {
        Ast *replacement = r->replace(r->context, ast_dotted_name(arena, ast));
        if (replacement) return ast->alias ? ast_aliased(arena, replacement, ast->alias) : replacement;
    } else if (ast->kind == AST_LAMBDA) {
        copy->lambda.body = replace_names(arena, ast->lambda.body,
                                          &(Replacement){r->replace, r->context, ast->lambda.parameters, r});
    } else if (ast->kind == AST_CALL) {
        copy->call.args = (AstList){0};
        vec_each (arg, ast->call.args) vec_push(arena, &copy->call.args, replace_names(arena, *arg, r));
    }
    return copy;
}

Ast *ast_replace_names(Arena *arena, const Ast *ast, NameReplacer *replace, void *context) {
    return ast ? replace_names(arena, ast, &(Replacement){replace, context}) : NULL;
}

typedef struct {
    const char *column;
    bool found;
} Search;

static Ast *note_mention(void *context, const char *name) {
    Search *search = context;
    size_t length = strlen(search->column);
    search->found |= strncmp(name, search->column, length) == 0 && (!name[length] || name[length] == '.');
    return NULL;
}

bool ast_mentions(Arena *arena, const Ast *ast, const char *column) {
    Search search = {column};
    ast_replace_names(arena, ast, note_mention, &search);
    return search.found;
}
