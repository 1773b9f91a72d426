#include "proto/formats/terminal.h"

#include <locale.h>
#include <pthread.h>
#include <wchar.h>

#include "core/utf8.h"

enum { TAB_STOP = 8 };

static locale_t unicode;

static void load_unicode(void) {
    unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
}

static size_t character_width(uint32_t code_point) {
    if (code_point < 0x80) return code_point >= ' ' && code_point != 0x7F;
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_unicode);
    locale_t own = uselocale(unicode);
    int width = wcwidth((wchar_t)code_point);
    uselocale(own);
    /* ClickHouse still counts as narrow the emoji that Unicode 9 made wide. */
    bool is_emoji =
        (code_point >= 0x231A && code_point <= 0x2B55) || (code_point >= 0x1F300 && code_point <= 0x1F9C0);
    return width <= 0 ? 0 : is_emoji ? 1 : (size_t)width;
}

/* Moves past characters until the next would cross `limit`, and returns the cells that they fill. */
static size_t advance(Str *text, size_t start, size_t limit) {
    size_t width = 0;
    while (text->len) {
        uint32_t code_point;
        size_t length = utf8_decode(*text, &code_point);
        size_t cells = !length              ? 0
                       : code_point == '\t' ? TAB_STOP - (start + width) % TAB_STOP
                                            : character_width(code_point);
        if (cells > limit - width) break;
        width += cells;
        length += !length;
        *text = (Str){text->ptr + length, text->len - length};
    }
    return width;
}

size_t terminal_width(Str text, size_t start) {
    return advance(&text, start, SIZE_MAX);
}

Str terminal_prefix(Str text, size_t width) {
    Str rest = text;
    advance(&rest, 0, width);
    return (Str){text.ptr, text.len - rest.len};
}
