/* ClickHouse's tokens. Keywords are plain words: any of them may also be a name. */
#pragma once

#include "core/arena.h"
#include "core/error.h"

typedef enum {
    TOKEN_END,
    TOKEN_BAD, /* `problem` says why */
    TOKEN_WORD,
    TOKEN_QUOTED_NAME,
    TOKEN_NUMBER,
    TOKEN_STRING, /* '…', x'…', b'…' or $tag$…$tag$ */
    TOKEN_SYMBOL,
} TokenKind;

typedef struct {
    TokenKind kind;
    bool only_a_name; /* set by the parser on a keyword that it has already tried to read as one */
    char initial;     /* of a word, as a capital, or of a symbol; otherwise 0 */
    uint32_t start, end;
    Str text; /* as written, except that a Unicode minus is "-" */
    const char *problem;
} Token;

typedef struct {
    Str source;
    size_t at;
    Token previous;
} Lexer;

Token lexer_next(Lexer *lexer);

static inline char capital(char c) {
    return (char)(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
}

/* The bytes of a string or the name in a word or quoted name, followed by a zero byte. */
Str token_content(Arena *arena, const Token *token);

bool is_plain_word(const char *name); /* whether the name is one word without quotes */
