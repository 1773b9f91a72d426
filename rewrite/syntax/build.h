/* Making syntax trees in code. The nodes have no position. */
#pragma once

#include "rewrite/syntax/ast.h"

Ast *ast_new(Arena *arena, AstKind kind);
Ast *ast_literal(Arena *arena, const Type *type, Value value);
Ast *ast_integer(Arena *arena, Int128 value); /* in the smallest type that holds it */
Ast *ast_string(Arena *arena, Str text);
Ast *ast_null(Arena *arena);
Ast *ast_name(Arena *arena, const char *name);
Ast *ast_subquery(Arena *arena, AstQuery *query);
Ast *ast_aliased(Arena *arena, const Ast *ast, const char *alias); /* a copy of the top node */
Ast *ast_cast(Arena *arena, Ast *value, const Type *type);

Ast *ast_call_list(Arena *arena, const char *name, AstList args);
Ast *ast_call_array(Arena *arena, const char *name, size_t count, Ast *const *args);
#define AST_ARGS(...) \
    sizeof((Ast *[]){__VA_ARGS__}) / sizeof(Ast *), (Ast *[]) { \
        __VA_ARGS__ \
    }
#define ast_call(arena, name, ...) ast_call_array((arena), (name), AST_ARGS(__VA_ARGS__))

/* SELECT columns FROM source. No columns means `*`. */
AstQuery *ast_select(Arena *arena, AstList columns, const AstSource *source);

bool ast_is_call(const Ast *ast, const char *name);
bool ast_is_string(const Ast *ast);
/* An identifier with its parts joined by dots, or NULL for any other node. */
const char *ast_dotted_name(Arena *arena, const Ast *ast);

/* A copy of an expression in which each name is what `replace` gives for it, unless that is NULL. Lambdas'
 * parameters and subqueries are left alone. */
typedef Ast *NameReplacer(void *context, const char *dotted_name);
Ast *ast_replace_names(Arena *arena, const Ast *ast, NameReplacer *replace, void *context);
/* Whether an expression, which may be NULL, reads the column or an element of it. */
bool ast_mentions(Arena *arena, const Ast *ast, const char *column);
