#include "rewrite/syntax/lexer.h"

#include <ctype.h>

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_hex(char c) {
    return is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'f');
}

static bool is_word_start(char c) {
    return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_';
}

static bool is_word_part(char c) {
    return is_word_start(c) || is_digit(c);
}

bool is_plain_word(const char *name) {
    if (!is_word_start(*name)) return false;
    while (is_word_part(*name)) name++;
    return !*name;
}

static char ahead(const Lexer *lexer, size_t count) {
    return (char)(lexer->at + count < lexer->source.len ? lexer->source.ptr[lexer->at + count] : '\0');
}

static bool looking_at(const Lexer *lexer, const char *text) {
    for (size_t i = 0; text[i]; i++)
        if (ahead(lexer, i) != text[i]) return false;
    return true;
}

static bool skip(Lexer *lexer, const char *text) {
    if (!looking_at(lexer, text)) return false;
    lexer->at += strlen(text);
    return true;
}

/* Moves past the next `closer`, or else to the end. */
static bool skip_through(Lexer *lexer, Str closer) {
    const char *found =
        memmem(lexer->source.ptr + lexer->at, lexer->source.len - lexer->at, closer.ptr, closer.len);
    lexer->at = found ? (size_t)(found - lexer->source.ptr) + closer.len : lexer->source.len;
    return found;
}

/* The spaces that word processors and web pages leave in pasted SQL, and the byte-order mark. */
static bool skip_unicode_space(Lexer *lexer) {
    unsigned third = (unsigned char)ahead(lexer, 2);
    if (looking_at(lexer, "\xE2\x80") &&
        ((third >= 0x80 && third <= 0x8D) || third == 0xA8 || third == 0xA9 || third == 0xAF)) {
        lexer->at += 3;
        return true;
    }
    static const char *const spaces[] = {"\xC2\x85",     "\xC2\xA0",     "\xE1\xA0\x8E", "\xE2\x81\x9F",
                                         "\xE2\x81\xA0", "\xE3\x80\x80", "\xEF\xBB\xBF"};
    for (size_t i = 0; i < COUNT_OF(spaces); i++)
        if (skip(lexer, spaces[i])) return true;
    return false;
}

static bool skip_block_comment(Lexer *lexer) {
    size_t start = lexer->at, depth = 0;
    while (lexer->at < lexer->source.len) {
        if (skip(lexer, "/*"))
            depth++;
        else if (!skip(lexer, "*/"))
            lexer->at++;
        else if (--depth == 0)
            return true;
    }
    lexer->at = start;
    return false;
}

static void skip_blanks(Lexer *lexer) {
    for (;;) {
        char c = ahead(lexer, 0), next = ahead(lexer, 1);
        if (c == ' ' || (c >= '\t' && c <= '\r')) {
            lexer->at++;
        } else if (((c == '-' || c == '/') && next == c) || (c == '#' && (next == ' ' || next == '!'))) {
            skip_through(lexer, STR("\n"));
        } else if (c == '/' && next == '*') {
            if (!skip_block_comment(lexer)) return;
        } else if (!(c & 0x80) || !skip_unicode_space(lexer)) {
            return;
        }
    }
}

static TokenKind bad(Token *token, const char *problem) {
    token->problem = problem;
    return TOKEN_BAD;
}

static TokenKind scan_quoted(Lexer *lexer, Token *token) {
    char quote = lexer->source.ptr[lexer->at++];
    while (lexer->at < lexer->source.len) {
        char c = lexer->source.ptr[lexer->at++];
        if (c == '\\' || (c == quote && ahead(lexer, 0) == quote))
            lexer->at++;
        else if (c == quote)
            return quote == '\'' ? TOKEN_STRING : TOKEN_QUOTED_NAME;
    }
    lexer->at = lexer->source.len;
    return bad(token, quote == '\'' ? "the string is not closed" : "the quoted name is not closed");
}

static void scan_digits(Lexer *lexer, bool (*is_valid)(char)) {
    if (!is_valid(ahead(lexer, 0))) return;
    while (is_valid(ahead(lexer, 0)) || (ahead(lexer, 0) == '_' && is_valid(ahead(lexer, 1)))) lexer->at++;
}

static TokenKind scan_word(Lexer *lexer) {
    while (is_word_part(ahead(lexer, 0)) || ahead(lexer, 0) == '$') lexer->at++;
    return TOKEN_WORD;
}

static TokenKind scan_number(Lexer *lexer, Token *token) {
    if (str_is(lexer->previous.text, ".")) { /* a.1.2 is two elements */
        scan_digits(lexer, is_digit);
    } else {
        char base = (char)(ahead(lexer, 0) == '0' ? ahead(lexer, 1) | 0x20 : '\0');
        bool hex = base == 'x' && is_hex(ahead(lexer, 2));
        if (hex || (base == 'b' && (ahead(lexer, 2) | 1) == '1')) lexer->at += 2;
        scan_digits(lexer, hex ? is_hex : is_digit);
        if (skip(lexer, ".")) scan_digits(lexer, hex ? is_hex : is_digit);
        size_t sign = ahead(lexer, 1) == '-' || ahead(lexer, 1) == '+';
        if ((ahead(lexer, 0) | 0x20) == (hex ? 'p' : 'e') && is_digit(ahead(lexer, 1 + sign))) {
            lexer->at += 1 + sign;
            scan_digits(lexer, is_digit);
        }
    }
    if (!is_word_part(ahead(lexer, 0))) return TOKEN_NUMBER;
    scan_word(lexer); /* a name may start with digits */
    for (size_t i = token->start; i < lexer->at; i++)
        if (!is_word_part(lexer->source.ptr[i])) return bad(token, "this is not a number");
    return TOKEN_WORD;
}

static TokenKind scan_bit_string(Lexer *lexer, Token *token) {
    bool hex = (ahead(lexer, 0) | 0x20) == 'x';
    lexer->at += 2;
    while (hex ? is_hex(ahead(lexer, 0)) : (ahead(lexer, 0) | 1) == '1') lexer->at++;
    return skip(lexer, "'") ? TOKEN_STRING : bad(token, "the string has a wrong digit or is not closed");
}

static TokenKind scan_dollar(Lexer *lexer) {
    size_t start = lexer->at, length = 1;
    while (is_word_part(ahead(lexer, length))) length++;
    if (ahead(lexer, length) == '$') {
        lexer->at += length + 1;
        if (skip_through(lexer, (Str){lexer->source.ptr + start, length + 1})) return TOKEN_STRING;
        lexer->at = start;
    }
    return skip(lexer, "$*") ? TOKEN_WORD : scan_word(lexer);
}

static TokenKind scan_unicode(Lexer *lexer, Token *token) {
    if (skip(lexer, "\u2212")) return TOKEN_SYMBOL;
    if (skip(lexer, "\u2018"))
        return skip_through(lexer, STR("\u2019")) ? TOKEN_STRING : bad(token, "the string is not closed");
    if (skip(lexer, "\u201C"))
        return skip_through(lexer, STR("\u201D")) ? TOKEN_QUOTED_NAME
                                                  : bad(token, "the quoted name is not closed");
    while (ahead(lexer, 0) & 0x80) lexer->at++;
    return bad(token, "a name with such characters needs quotes");
}

static TokenKind scan_symbol(Lexer *lexer, Token *token) {
    static const char *const pairs[] = {"<=>", "<=", ">=", "<>", "!=", "==", "->", "::", "||", "@@"};
    char c = ahead(lexer, 0);
    if (looking_at(lexer, "/*")) {
        lexer->at = lexer->source.len;
        return bad(token, "the comment is not closed");
    }
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (pairs[i][0] == c && skip(lexer, pairs[i])) return TOKEN_SYMBOL;
    lexer->at++;
    return c && strchr("()[]{},;.+-*/%=<>?:^@", c) ? TOKEN_SYMBOL
                                                   : bad(token, "this character has no meaning");
}

/* In t.1 the dot is an operator; in `+ .1` it starts a number. */
static bool follows_operand(const Lexer *lexer) {
    const Token *last = &lexer->previous;
    if (last->kind == TOKEN_SYMBOL) return last->text.ptr[0] == ')' || last->text.ptr[0] == ']';
    return last->kind != TOKEN_END && last->end == lexer->at;
}

static TokenKind scan(Lexer *lexer, Token *token) {
    if (lexer->at == lexer->source.len) return TOKEN_END;
    char c = ahead(lexer, 0), next = ahead(lexer, 1);
    if (next == '\'' && ((c | 0x20) == 'x' || (c | 0x20) == 'b')) return scan_bit_string(lexer, token);
    if (is_word_start(c)) return scan_word(lexer);
    if (is_digit(c) || (c == '.' && is_digit(next) && !follows_operand(lexer)))
        return scan_number(lexer, token);
    if (c == '\'' || c == '"' || c == '`') return scan_quoted(lexer, token);
    if (c == '$') return scan_dollar(lexer);
    return c & 0x80 ? scan_unicode(lexer, token) : scan_symbol(lexer, token);
}

Token lexer_next(Lexer *lexer) {
    skip_blanks(lexer);
    Token token = {.start = (uint32_t)lexer->at};
    token.kind = scan(lexer, &token);
    token.end = (uint32_t)lexer->at;
    token.text = (Str){lexer->source.ptr + token.start, token.end - token.start};
    if (token.kind == TOKEN_SYMBOL && token.text.ptr[0] & 0x80) token.text = STR("-");
    if (token.kind == TOKEN_WORD || token.kind == TOKEN_SYMBOL) token.initial = capital(token.text.ptr[0]);
    return lexer->previous = token;
}

static int digit_value(char c) {
    return is_digit(c) ? c - '0' : (c | 0x20) - 'a' + 10;
}

/* Missing digits are zeros at the front. */
static Str decode_bits(char *out, Str digits, size_t bits) {
    size_t per_byte = 8 / bits, padding = (per_byte - digits.len % per_byte) % per_byte;
    for (size_t i = 0; i < digits.len; i++) {
        char *byte = &out[(i + padding) / per_byte];
        *byte = (char)((unsigned char)*byte << bits | digit_value(digits.ptr[i]));
    }
    return (Str){out, (digits.len + padding) / per_byte};
}

/* An unknown escape keeps its backslash, so that '\d' and '\%' reach a pattern as written. */
static Str unescape(char *out, Str text, char quote) {
    static const char letters[] = "abefnrtv0\\'\"`/=", meanings[] = "\a\b\x1B\f\n\r\t\v\0\\'\"`/=";
    size_t length = 0;
    for (const char *at = text.ptr, *end = at + text.len; at < end; at++) {
        if (*at != '\\') {
            out[length++] = *at;
            at += *at == quote;
            continue;
        }
        const char *letter = memchr(letters, *++at, sizeof letters - 1);
        if (letter) {
            out[length++] = meanings[letter - letters];
        } else if (*at == 'x' && end - at > 2 && is_hex(at[1]) && is_hex(at[2])) {
            out[length++] = (char)(digit_value(at[1]) << 4 | digit_value(at[2]));
            at += 2;
        } else if (*at != 'N') {
            if (!iscntrl((unsigned char)*at)) out[length++] = '\\';
            out[length++] = *at;
        }
    }
    return (Str){out, length};
}

static Str trimmed(Str text, size_t front, size_t back) {
    return (Str){text.ptr + front, text.len - front - back};
}

Str token_content(Arena *arena, const Token *token) {
    Str text = token->text;
    if (token->kind == TOKEN_STRING || token->kind == TOKEN_QUOTED_NAME) {
        char first = text.ptr[0];
        if (first == '$') {
            size_t tag = (size_t)((const char *)memchr(text.ptr + 1, '$', text.len - 1) - text.ptr) + 1;
            text = trimmed(text, tag, tag);
        } else if (first & 0x80) {
            text = trimmed(text, 3, 3);
        } else if (is_word_start(first)) {
            return decode_bits(arena_alloc(arena, text.len), trimmed(text, 2, 1),
                               (first | 0x20) == 'x' ? 4 : 1);
        } else {
            return unescape(arena_alloc(arena, text.len), trimmed(text, 1, 1), first);
        }
    }
    return (Str){arena_cstring(arena, text), text.len};
}
