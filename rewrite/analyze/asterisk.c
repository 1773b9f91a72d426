/* Expressions that stand for several columns: *, t.*, COLUMNS(…) and untuple(…). */
#include <regex.h>

#include "rewrite/analyze/scope.h"
#include "rewrite/syntax/build.h"

enum { COLUMN_PATTERN_MAX = 1000 };

typedef struct {
    const char *name; /* what transformers know it by */
    Output output;
    const char *expression; /* the name of what REPLACE put there, which APPLY builds on */
} Match;

typedef VEC(Match) Matches;

/* Names are matched with POSIX expressions, so RE2's own escapes are rewritten. NULL for the rest. */
static const char *posix_pattern(Compiler *c, const char *pattern) {
    Buf posix = {0};
    bool in_class = false,
         is_plain = !strstr(pattern, "(?") && !strchr(pattern, '{') && strlen(pattern) < COLUMN_PATTERN_MAX;
    for (const char *at = pattern; is_plain && *at; at++) {
        in_class = *at == '[' || (in_class && *at != ']');
        if (*at != '\\')
            buf_byte(&posix, *at);
        else if (*++at == 'd')
            buf_text(&posix, in_class ? "0-9" : "[0-9]");
        else if (*at && !in_class && strchr("wWsS.*+?()[]|^$\\", *at))
            buf_printf(&posix, "\\%c", *at);
        else
            is_plain = false;
    }
    const char *text = buf_finish(&posix, c->arena);
    return is_plain ? text : NULL;
}

const bool *names_matching(Compiler *c, NameList names, const char *pattern) {
    bool *matches = arena_array(c->arena, bool, names.count + 1);
    bool ignores_case = !strncmp(pattern, "(?i)", strlen("(?i)"));
    const char *posix = posix_pattern(c, ignores_case ? pattern + strlen("(?i)") : pattern);
    regex_t compiled;
    if (!posix || regcomp(&compiled, posix, REG_EXTENDED | REG_NOSUB | (ignores_case ? REG_ICASE : 0)) != 0) {
        refuse(c, "The pattern '%s' is not supported for names", pattern);
        return matches;
    }
    for (size_t i = 0; i < names.count; i++) matches[i] = regexec(&compiled, names.items[i], 0, NULL, 0) == 0;
    regfree(&compiled);
    return matches;
}

static Matches whose_names_match(Compiler *c, Matches all, const char *pattern, bool wanted) {
    NameList names = {0};
    vec_each (match, all) vec_push(c->arena, &names, match->name);
    const bool *matches = names_matching(c, names, pattern);
    Matches kept = {0};
    for (size_t i = 0; i < all.count; i++)
        if (matches[i] == wanted) vec_push(c->arena, &kept, all.items[i]);
    return kept;
}

static void match_source(Compiler *c, Scope *scope, TableSource *source, const Ast *ast, Matches *matches) {
    if (source->open_table) refuse(c, "`*` needs the columns of table %s: give a schema", source->table);
    vec_each (other, scope->sources)
        if (*other != source && source->alias && (*other)->table && !strcmp(source->alias, (*other)->table) &&
            (*other)->database)
            refuse(c, "`*` is not supported where `%s` names two tables: choose another alias",
                   source->alias);
    vec_each (column, source->columns) {
        if ((column->is_hidden && !ast->asterisk.pattern) ||
            (column->is_using && !ast->asterisk.qualifier.count))
            continue;
        const char *qualifier = source->alias ? source->alias : source->table, *name = column->name;
        if (qualifier && needs_qualifier(scope, source, name))
            name = arena_printf(c->arena, "%s.%s", qualifier, name);
        vec_push(c->arena, matches, (Match){column->name, {name, read_column(c, source, column)}});
    }
}

static void match_elements(Compiler *c, Expr *tuple, const char *prefix, Matches *matches) {
    const Type *type = part_scalar(tuple->type);
    if (type->kind != TYPE_TUPLE) fail(c, CH_UNSUPPORTED_METHOD, "`%s` is not a table or a tuple", prefix);
    for (size_t i = 0; i < type->count && !failed(c); i++) {
        const char *name = type->names ? type->names[i] : arena_printf(c->arena, "%zu", i + 1);
        Expr *element = CALL(c, "tupleElement", tuple, constant_integer(c, (Int128)i + 1));
        vec_push(c->arena, matches, (Match){name, {arena_printf(c->arena, "%s.%s", prefix, name), element}});
    }
}

static void match_qualified(Compiler *c, Scope *scope, const Ast *ast, Matches *matches) {
    Scope *own = select_scope(scope);
    NameList qualifier = ast->asterisk.qualifier;
    vec_each (source, own->sources)
        if (source_is_called(*source, qualifier.items, qualifier.count)) {
            match_source(c, own, *source, ast, matches);
            return;
        }
    Buf name = {0};
    Expr *tuple = find_identifier(c, scope, qualifier, &name);
    const char *prefix = buf_finish(&name, c->arena);
    if (tuple)
        match_elements(c, tuple, prefix, matches);
    else
        fail(c, CH_UNKNOWN_IDENTIFIER, "Qualified matcher %s.* does not find a table", qualifier.items[0]);
}

static Matches match_columns(Compiler *c, Scope *scope, const Ast *ast) {
    Matches all = {0};
    Scope *own = select_scope(scope);
    vec_each (column, ast->asterisk.columns) {
        Buf name = {0};
        Expr *value = analyze(c, scope, *column, &name);
        const char *text = buf_finish(&name, c->arena);
        vec_push(c->arena, &all, (Match){text, {text, value}});
    }
    if (all.count) return all;
    if (ast->asterisk.qualifier.count) {
        match_qualified(c, scope, ast, &all);
    } else {
        vec_each (column, own->using_columns)
            vec_push(c->arena, &all, (Match){column->name, {column->name, column->expr}});
        vec_each (source, own->sources) match_source(c, own, *source, ast, &all);
    }
    return ast->asterisk.pattern ? whose_names_match(c, all, ast->asterisk.pattern, true) : all;
}

static Matches except(Compiler *c, Matches matches, const AstTransform *transform) {
    if (transform->pattern) return whose_names_match(c, matches, transform->pattern, false);
    Matches kept = {0};
    vec_each (match, matches) {
        bool is_dropped = false;
        vec_each (name, transform->names) is_dropped |= !strcmp(*name, match->name);
        if (!is_dropped) vec_push(c->arena, &kept, *match);
    }
    if (transform->strict && kept.count + transform->names.count > matches.count)
        fail(c, CH_BAD_ARGUMENTS, "Strict EXCEPT names a column that is not there");
    return kept;
}

static void replace(Compiler *c, Scope *scope, Matches matches, const AstTransform *transform) {
    vec_each (replacement, transform->replacements) {
        bool is_used = false;
        vec_each (match, matches) {
            if (strcmp(match->name, (*replacement)->alias) != 0) continue;
            Buf name = {0};
            match->output = (Output){match->name, analyze_unaliased(c, scope, *replacement, &name)};
            match->expression = buf_finish(&name, c->arena);
            is_used = true;
            vec_push(c->arena, &select_scope(scope)->replaced,
                     (ScopeColumn){match->name, match->output.expr});
        }
        if (transform->strict && !is_used)
            fail(c, CH_BAD_ARGUMENTS, "Strict REPLACE names a column that is not there");
    }
}

static void apply(Compiler *c, Scope *scope, Matches matches, const Ast *function) {
    if (function->kind != AST_LAMBDA) {
        Ast *lambda = ast_new(c->arena, AST_LAMBDA), *call = arena_copy(c->arena, function, sizeof *function);
        call->call.args = (AstList){0};
        vec_push(c->arena, &call->call.args, ast_name(c->arena, "column"));
        vec_push(c->arena, &lambda->lambda.parameters, "column");
        lambda->lambda.body = call;
        function = lambda;
    }
    vec_each (match, matches) {
        Buf name = {0};
        const char *shown = match->expression ? match->expression : match->output.name;
        Expr *value = analyze_lambda_body(c, scope, function, (ExprList){&match->output.expr, 1, 1},
                                          (NameList){&shown, 1, 1}, &name);
        match->output = (Output){buf_finish(&name, c->arena), value};
        match->expression = NULL;
    }
}

static Matches match_asterisk(Compiler *c, Scope *scope, const Ast *ast) {
    Matches matches = match_columns(c, scope, ast);
    vec_each (transform, ast->asterisk.transforms) {
        if (transform->kind == TRANSFORM_EXCEPT) matches = except(c, matches, transform);
        if (transform->kind == TRANSFORM_REPLACE) replace(c, scope, matches, transform);
        if (transform->kind == TRANSFORM_APPLY) apply(c, scope, matches, transform->function);
    }
    return matches;
}

static Matches match_untuple(Compiler *c, Scope *scope, const Ast *ast) {
    Matches matches = {0};
    Buf name = {0};
    Expr *tuple = analyze(c, scope, ast->call.args.items[0], &name);
    const char *argument = buf_finish(&name, c->arena);
    match_elements(c, tuple, ast->alias ? ast->alias : argument, &matches);
    if (!ast->alias)
        vec_each (match, matches)
            match->output.name = arena_printf(c->arena, "tupleElement(%s, '%s')", argument, match->name);
    return matches;
}

void analyze_outputs(Compiler *c, Scope *scope, const Ast *ast, bool needs_names, Outputs *outputs) {
    bool is_untuple = ast_is_call(ast, "untuple") && ast->call.args.count == 1;
    if (ast->kind != AST_ASTERISK && !is_untuple) {
        Buf name = {0};
        Expr *value = analyze(c, scope, ast, needs_names ? &name : NULL);
        vec_push(c->arena, outputs,
                 (Output){buf_finish(&name, c->arena), value, .is_alias = ast->alias != NULL});
        return;
    }
    if (ast->position) c->position = ast->position;
    Matches matches = is_untuple ? match_untuple(c, scope, ast) : match_asterisk(c, scope, ast);
    vec_each (match, matches) vec_push(c->arena, outputs, match->output);
}
