/* Questions about a tree, and its text for each engine. */
#include "rewrite/patterns/regexp.h"

#include "core/utf8.h"

enum { WRITTEN_BYTES_MAX = 1 << 18, ADVANCED_COUNT_MAX = 255 };

Rx *rx_new(Arena *arena, RxKind kind, const Rx *first_item) {
    Rx *rx = arena_new(arena, Rx);
    rx->kind = kind;
    if (first_item) vec_push(arena, &rx->items, first_item);
    return rx;
}

static const Rx *without_other_groups(Arena *arena, const Rx *rx, uint64_t groups) {
    if (rx->kind == RX_GROUP && (rx->group >= 64 || !(groups >> rx->group & 1)))
        return without_other_groups(arena, rx->items.items[0], groups);
    Rx *copy = arena_copy(arena, rx, sizeof *rx);
    copy->items = (RxList){0};
    vec_each (each, rx->items) {
        const Rx *item = without_other_groups(arena, *each, groups);
        if (rx->kind == RX_SEQUENCE && item->kind == RX_SEQUENCE)
            vec_each (inner, item->items) vec_push(arena, &copy->items, *inner);
        else
            vec_push(arena, &copy->items, item);
    }
    return copy;
}

const Rx *rx_keeping_groups(Arena *arena, const Rx *rx, uint64_t groups) {
    rx = without_other_groups(arena, rx, groups);
    return groups & 1 ? rx_new(arena, RX_GROUP, rx) : rx;
}

bool rx_has(const Rx *rx, RxKind kind) {
    vec_each (item, rx->items)
        if (rx->kind != RX_NOT_AHEAD && rx_has(*item, kind)) return true;
    return rx->kind == kind;
}

static bool can_be_empty(const Rx *rx, bool at_ends) {
    if (rx->kind == RX_SET) return false;
    if (rx->kind == RX_REPEAT && !rx->min) return true;
    if (rx->kind >= RX_TEXT_START && rx->kind <= RX_LINE_END) return at_ends;
    bool is_choice = rx->kind == RX_CHOICE;
    vec_each (item, rx->items)
        if (can_be_empty(*item, at_ends) == is_choice) return is_choice;
    return !is_choice;
}

bool rx_can_be_empty(const Rx *rx) {
    return can_be_empty(rx, true);
}

bool rx_can_be_empty_inside(const Rx *rx) {
    return can_be_empty(rx, false);
}

/* ---- Writing ---- */

typedef struct {
    Buf *out;
    bool is_re2;
    unsigned lookaheads; /* that enclose this place: a group in one is not a group */
} Writer;

static void write_character(const Writer *w, uint32_t code_point, const char *special) {
    if (code_point == '\n') {
        buf_text(w->out, "\\n");
    } else if (code_point < ' ' || (code_point >= 0x7F && code_point <= 0xA0) || code_point >= 0xD800) {
        buf_printf(w->out, w->is_re2 ? "\\x{%x}" : code_point > 0xFFFF ? "\\U%08x" : "\\u%04x", code_point);
    } else {
        if (code_point < 0x80 && strchr(special, (int)code_point)) buf_byte(w->out, '\\');
        utf8_encode(w->out, code_point);
    }
}

static void write_range(const Writer *w, uint32_t low, uint32_t high) {
    static const char special[] = "\\[]^-";
    write_character(w, low, special);
    if (high > low + 1) buf_byte(w->out, '-');
    if (high > low) write_character(w, high, special);
}

static void write_set(const Writer *w, CodeSet set) {
    if (!set.count) {
        buf_text(w->out, w->is_re2 ? "[^\\x{0}-\\x{10ffff}]" : "(?:(?!))");
    } else if (set.count == 1 && set.items[0].low == set.items[0].high) {
        write_character(w, set.items[0].low, "\\.+*?()|[]{}^$");
    } else if (set.items[0].low == 0 && set.items[0].high == CODE_POINT_MAX) {
        buf_byte(w->out, '.');
    } else if (set.items[set.count - 1].high == CODE_POINT_MAX) {
        buf_text(w->out, "[^");
        for (size_t i = 0; i < set.count; i++)
            if (set.items[i].low) write_range(w, i ? set.items[i - 1].high + 1 : 0, set.items[i].low - 1);
        buf_byte(w->out, ']');
    } else {
        buf_byte(w->out, '[');
        vec_each (range, set) write_range(w, range->low, range->high);
        buf_byte(w->out, ']');
    }
}

static void write_node(Writer *w, const Rx *rx);

static void write_inside(Writer *w, const char *opening, const Rx *rx) {
    if (opening) buf_text(w->out, opening);
    write_node(w, rx);
    if (opening) buf_byte(w->out, ')');
}

static void write_counted(Writer *w, const Rx *item, unsigned min, unsigned max) {
    write_inside(w, item->kind == RX_SET || item->kind == RX_GROUP ? NULL : "(?:", item);
    if (max == RX_UNBOUNDED && min <= 1)
        buf_byte(w->out, min ? '+' : '*');
    else if (max == 1 && !min)
        buf_byte(w->out, '?');
    else
        buf_printf(w->out, min == max ? "{%u}" : max == RX_UNBOUNDED ? "{%u,}" : "{%u,%u}", min, max);
}

static void write_repeat(Writer *w, const Rx *rx) {
    unsigned min = rx->min, max = rx->max;
    while (!w->is_re2 && (max == RX_UNBOUNDED ? min : max) > ADVANCED_COUNT_MAX) {
        unsigned taken = min < ADVANCED_COUNT_MAX ? min : ADVANCED_COUNT_MAX;
        write_counted(w, rx->items.items[0], taken, ADVANCED_COUNT_MAX);
        min -= taken;
        if (max != RX_UNBOUNDED) max -= ADVANCED_COUNT_MAX;
    }
    write_counted(w, rx->items.items[0], min, max);
    if (w->is_re2 && rx->is_lazy) buf_byte(w->out, '?');
}

static void write_node(Writer *w, const Rx *rx) {
    if (w->out->len > WRITTEN_BYTES_MAX) return;
    switch (rx->kind) {
    case RX_SET: write_set(w, rx->set); break;
    case RX_SEQUENCE:
        vec_each (item, rx->items) write_inside(w, (*item)->kind == RX_CHOICE ? "(?:" : NULL, *item);
        break;
    case RX_CHOICE:
        vec_each (item, rx->items) {
            if (item != rx->items.items) buf_byte(w->out, '|');
            write_node(w, *item);
        }
        break;
    case RX_REPEAT: write_repeat(w, rx); break;
    case RX_GROUP: write_inside(w, w->lookaheads ? "(?:" : "(", rx->items.items[0]); break;
    case RX_NOT_AHEAD:
        w->lookaheads++;
        write_inside(w, "(?!", rx->items.items[0]);
        w->lookaheads--;
        break;
    case RX_TEXT_START: buf_byte(w->out, '^'); break;
    case RX_TEXT_END: buf_text(w->out, w->is_re2 ? "\\z" : "$"); break;
    case RX_LINE_START: buf_text(w->out, w->is_re2 ? "(?m:^)" : "(?<![^\\n])"); break;
    case RX_LINE_END: buf_text(w->out, w->is_re2 ? "(?m:$)" : "(?![^\\n])"); break;
    case RX_WORD_EDGE: buf_text(w->out, w->is_re2 ? "\\b" : "\\y"); break;
    case RX_NOT_WORD_EDGE: buf_text(w->out, w->is_re2 ? "\\B" : "\\Y"); break;
    }
}

bool regexp_write(Buf *out, const Rx *rx, RegexpEngine engine) {
    if (engine == REGEXP_RE2) buf_text(out, "(?s)");
    write_node(&(Writer){out, engine == REGEXP_RE2}, rx);
    return out->len <= WRITTEN_BYTES_MAX;
}
