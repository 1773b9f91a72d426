#include "rewrite/syntax/quote.h"

#include "rewrite/syntax/lexer.h"

static void write_between(Buf *out, Str text, char quote) {
    static const char special[] = "\b\f\n\r\t\0\\", letters[] = "bfnrt0\\";
    buf_byte(out, quote);
    for (size_t i = 0; i < text.len; i++) {
        const char *found = memchr(special, text.ptr[i], sizeof special - 1);
        if (found || text.ptr[i] == quote) buf_byte(out, '\\');
        buf_append(out, found ? &letters[found - special] : &text.ptr[i], 1);
    }
    buf_byte(out, quote);
}

void write_quoted_string(Buf *out, Str text) {
    write_between(out, text, '\'');
}

void write_backquoted(Buf *out, const char *name) {
    write_between(out, str_of(name), '`');
}

void write_quoted_name(Buf *out, const char *name) {
    static const char *const keywords[] = {"null",   "distinct", "all",   "table", "select", "from",
                                           "values", "true",     "false", "inf",   "nan",    "infinity"};
    bool plain = is_plain_word(name);
    for (size_t i = 0; plain && i < COUNT_OF(keywords); i++) plain = strcasecmp(name, keywords[i]) != 0;
    if (plain)
        buf_text(out, name);
    else
        write_backquoted(out, name);
}
