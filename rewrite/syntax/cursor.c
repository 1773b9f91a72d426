/* The parser's place in the tokens, its errors and its limits. */
#include "rewrite/syntax/grammar.h"

enum { EXCERPT_MAX = 40, REPEATED_TOKENS_MAX = 500000 };

Parser parser_start(Str text, const ParseOptions *options) {
    return (Parser){.options = *options, .arena = options->arena, .lexer = {.source = text}};
}

bool parser_finish(Parser *p) {
    bool ended = false;
    while (take(p, ";")) ended = true;
    if (peek(p, 0)->kind != TOKEN_END)
        expected(p, ended ? "one statement only. Multi-statements are not allowed" : "the end of the query");
    return !p->failed;
}

Token *read_ahead(Parser *p, size_t ahead) {
    while (p->tokens.count <= p->at + ahead) vec_push(p->arena, &p->tokens, lexer_next(&p->lexer));
    if (!p->failed) return &p->tokens.items[p->at + ahead];
    Token *end = arena_new(p->arena, Token);
    end->text = STR("");
    return end;
}

Token advance(Parser *p) {
    Token token = *peek(p, 0);
    p->at += token.kind != TOKEN_END;
    return token;
}

Position here(Parser *p) {
    return peek(p, 0)->start + 1;
}

Str text_since(const Parser *p, size_t token) {
    if (token >= p->at) return STR("");
    uint32_t start = p->tokens.items[token].start;
    return (Str){p->lexer.source.ptr + start, p->tokens.items[p->at - 1].end - start};
}

/* Where the pattern goes on after its first word, if the token is that word. */
static const char *match_word(const Token *token, const char *pattern) {
    if (token->kind != TOKEN_WORD && token->kind != TOKEN_SYMBOL) return NULL;
    for (size_t i = 0; i < token->text.len; i++, pattern++)
        if (capital(token->text.ptr[i]) != *pattern) return NULL;
    return *pattern == ' ' ? pattern + 1 : *pattern ? NULL : pattern;
}

size_t match(Parser *p, size_t ahead, const char *pattern) {
    size_t count = 0;
    while (pattern && *pattern) pattern = match_word(peek(p, ahead + count++), pattern);
    return pattern ? count : 0;
}

bool at_any(Parser *p, size_t ahead, const char *words) {
    const Token *token = peek(p, ahead);
    for (const char *word = words; token->initial && (word = strchr(word, token->initial)); word++)
        if ((word == words || word[-1] == ' ') && match_word(token, word)) return true;
    return false;
}

bool at_end(Parser *p) {
    return peek(p, 0)->kind == TOKEN_END || at(p, ";");
}

void expect(Parser *p, const char *pattern) {
    if (!take(p, pattern)) expected(p, pattern);
}

void parser_fail(Parser *p, Position position, ErrorCode code, const char *format, ...) {
    va_list args;
    va_start(args, format);
    error_vset(p->options.error, position, code, format, args);
    va_end(args);
    p->failed = true;
}

void expected(Parser *p, const char *what) {
    if (p->failed) return;
    const Token *token = peek(p, 0);
    Str excerpt = token->kind == TOKEN_END ? STR("end of query") : token->text;
    if (excerpt.len > EXCERPT_MAX) excerpt.len = EXCERPT_MAX;
    parser_fail(p, token->start + 1, CH_SYNTAX_ERROR, "Syntax error: failed at (%.*s): %s%s",
                STR_ARG(excerpt), token->problem ? "" : "expected ", token->problem ? token->problem : what);
}

bool parser_rewind(Parser *p, size_t token) {
    if (p->failed && p->options.error->code != CH_SYNTAX_ERROR) return false;
    if (p->failed) p->options.error->code = 0;
    p->failed = false;
    p->at = token;
    return true;
}

unsigned enter(Parser *p) {
    unsigned outer_height = p->height;
    p->height = ++p->depth;
    if (p->depth > SYNTAX_DEPTH_MAX)
        parser_fail(p, here(p), CH_TOO_DEEP_RECURSION, "Maximum parse depth (%d) exceeded", SYNTAX_DEPTH_MAX);
    return outer_height;
}

void leave(Parser *p, unsigned outer_height) {
    p->depth--;
    if (outer_height > p->height) p->height = outer_height;
}

void grow_taller(Parser *p) {
    if (++p->height > SYNTAX_DEPTH_MAX)
        parser_fail(p, here(p), CH_TOO_DEEP_AST, "AST is too deep. Maximum: %d", SYNTAX_DEPTH_MAX);
}

void repeat_since(Parser *p, size_t token, size_t repeated_then) {
    p->repeated += p->at - token + p->repeated - repeated_then;
    if (p->repeated > REPEATED_TOKENS_MAX)
        parser_fail(p, here(p), CH_TOO_BIG_AST, "AST is too big. Maximum: %d", REPEATED_TOKENS_MAX);
}

Ast *parse_expression_text(Str text, const ParseOptions *options) {
    Parser p = parser_start(text, options);
    Ast *expression = parse_aliased(&p);
    return parser_finish(&p) ? expression : NULL;
}

AstQuery *parse_query_text(Str text, const ParseOptions *options) {
    Parser p = parser_start(text, options);
    AstQuery *query = parse_query(&p);
    return parser_finish(&p) ? query : NULL;
}

bool next_statement(Str *script, Str *statement) {
    Lexer lexer = {.source = *script};
    Token token = lexer_next(&lexer);
    while (str_is(token.text, ";")) token = lexer_next(&lexer);
    uint32_t start = token.start, end = start;
    for (; token.kind != TOKEN_END && !str_is(token.text, ";"); token = lexer_next(&lexer)) end = token.end;
    *statement = (Str){script->ptr + start, end - start};
    *script = (Str){script->ptr + token.end, script->len - token.end};
    return statement->len;
}
