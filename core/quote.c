#include "core/quote.h"

#include "core/ascii.h"

static const char escape_letters[256] = {
    ['\b'] = 'b', ['\f'] = 'f', ['\n'] = 'n', ['\r'] = 'r', ['\t'] = 't', ['\0'] = '0', ['\\'] = '\\'};

typedef unsigned char Bytes __attribute__((vector_size(16)));

static bool may_need_escapes(const char *text, char quote) {
    Bytes bytes;
    memcpy(&bytes, text, sizeof bytes);
    return (unsigned __int128)((bytes < ' ') | (bytes == '\\') | (bytes == (unsigned char)quote)) != 0;
}

void escape_string(Buf *out, Str text, char quote) {
    char *start = buf_reserve(out, text.len * 2), *to = start;
    size_t i = 0;
    for (; i + sizeof(Bytes) <= text.len && !may_need_escapes(text.ptr + i, quote);
         i += sizeof(Bytes), to += sizeof(Bytes))
        memcpy(to, text.ptr + i, sizeof(Bytes));
    for (; i < text.len; i++) {
        char c = text.ptr[i], letter = escape_letters[(unsigned char)c];
        if (letter || c == quote) *to++ = '\\';
        *to++ = (char)(letter ? letter : c);
    }
    out->len += (size_t)(to - start);
}

static void enclose(Buf *out, Str text, char quote) {
    buf_byte(out, quote);
    escape_string(out, text, quote);
    buf_byte(out, quote);
}

void quote_string(Buf *out, Str text) {
    enclose(out, text, '\'');
}

void quote_name(Buf *out, Str name) {
    enclose(out, name, '`');
}

bool is_identifier(Str name) {
    static const char *const reserved[] = {"null", "distinct", "all", "table", "select", "from", "values"};
    if (!name.len || is_digit(name.ptr[0])) return false;
    for (size_t i = 0; i < name.len; i++)
        if (!is_word_char(name.ptr[i])) return false;
    for (size_t i = 0; i < COUNT_OF(reserved); i++)
        if (str_is_nocase(name, reserved[i])) return false;
    return true;
}

void quote_name_if_needed(Buf *out, Str name) {
    if (is_identifier(name))
        buf_str(out, name);
    else
        quote_name(out, name);
}

int hex_digit(char c) {
    if (is_digit(c)) return c - '0';
    int lower = c | 0x20;
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

const char *unescape_one(Buf *out, const char *at, const char *end) {
    if (end - at < 2) return NULL;
    char c = at[1];
    if (c == 'x') {
        if (end - at < 4) return NULL;
        /* ClickHouse does not check the digits: any other character counts as -1. */
        buf_byte(out, (char)(hex_digit(at[2]) * 16 + hex_digit(at[3])));
        return at + 4;
    }
    static const char letters[] = "abefnrtv0", bytes[] = "\a\b\x1b\f\n\r\t\v";
    const char *letter = c ? strchr(letters, c) : NULL;
    if (letter) {
        buf_byte(out, bytes[letter - letters]);
    } else if (c != 'N') {
        /* Any other escape keeps its backslash, for LIKE patterns and regular expressions. */
        if ((unsigned char)c >= ' ' && !strchr("\\'\"`/=", c)) buf_byte(out, '\\');
        buf_byte(out, c);
    }
    return at + 2;
}

const char *unquote_string(Buf *out, const char *at, const char *end) {
    char quote = *at++;
    while (at && at < end) {
        const char *plain = at;
        while (at < end && *at != quote && *at != '\\') at++;
        buf_append(out, plain, (size_t)(at - plain));
        if (at == end) break;
        if (*at == '\\') {
            at = unescape_one(out, at, end);
        } else if (at + 1 < end && at[1] == quote) {
            buf_byte(out, quote);
            at += 2;
        } else {
            return at + 1;
        }
    }
    return NULL;
}
