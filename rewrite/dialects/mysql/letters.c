/* The case of letters beyond ASCII, which the oldest versions do not know. Latin, Greek and Cyrillic go by a
 * table, and a string with any other letter that would change is an error. */
#include "rewrite/dialects/mysql/mysql.h"
#include "rewrite/functions/text.h"

/* Capitals, and how far their small letters are. Where that is 1, they alternate. A capital sigma has two. */
static const struct {
    uint32_t first, last, distance;
} capitals[] = {{'A', 'Z', 32},     {0xC0, 0xD6, 32},   {0xD8, 0xDE, 32},   {0x100, 0x12E, 1},
                {0x132, 0x136, 1},  {0x139, 0x147, 1},  {0x14A, 0x176, 1},  {0x179, 0x17D, 1},
                {0x391, 0x3A1, 32}, {0x3A4, 0x3AB, 32}, {0x400, 0x40F, 80}, {0x410, 0x42F, 32}};

static void write_letter(Buf *out, uint32_t code) {
    if (code > 0x7f) buf_byte(out, (char)(0xC0 | code >> 6));
    buf_byte(out, (char)(code > 0x7f ? 0x80 | (code & 0x3f) : code));
}

Expr *warehouse_change_case(Compiler *c, const Call *call) {
    bool to_upper = strcmp(call->function->name, "upperUTF8") == 0;
    Buf from = {0}, to = {0};
    for (size_t i = 0; i < COUNT_OF(capitals); i++) {
        uint32_t distance = capitals[i].distance;
        for (uint32_t code = capitals[i].first; code <= capitals[i].last; code += distance == 1 ? 2 : 1) {
            write_letter(to_upper ? &to : &from, code);
            write_letter(to_upper ? &from : &to, code + distance);
        }
    }
    buf_text(&from, to_upper ? "\u03C3\u03C2\u03AC\u03AD\u03AE\u03AF\u03CC\u03CD\u03CE" : "");
    buf_text(&to, to_upper ? "\u03A3\u03A3\u0386\u0388\u0389\u038A\u038C\u038E\u038F" : "");
    Expr *text = to_upper ? SPELL(c, call->type, HELD_TEXT, "replace($0, '\u00DF', 'SS')", call->args[0])
                          : call->args[0];
    Expr *changed =
        lower(c, CALL(c, "__translate", text, constant_from_buf(c, &from), constant_from_buf(c, &to)));
    Expr *left = constant_string(c, to_upper ? STR("([\\p{Ll}\\p{Lt}])") : STR("([\\p{Lu}\\p{Lt}])"));
    return asserted(c, changed, PREDICATE(c, "coalesce(regexp_extract($0, $1, 1), '') = ''", changed, left),
                    CH_NOT_IMPLEMENTED, "A letter whose case the backend cannot change");
}
