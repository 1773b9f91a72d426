/* Making an engine that takes the longest match find the one that RE2 prefers.
 *
 * At each choice RE2 takes the first way that leads to a match. A lookahead says the same to any engine: with
 * K for the rest of the pattern, `a|b` becomes `a|(?!aK)b`. It is left out where the two ways start with
 * different characters, or where the later way can only end the match there and so be shorter. Every other
 * parse then either fails or is shorter than RE2's. */
#include "rewrite/patterns/regexp.h"

enum { COPIES_MAX = 64, WORK_MAX = 1 << 22 };

/* What can come first. ASCII has a bit for each character; other characters share bits. */
typedef struct {
    uint64_t characters[4];
    bool takes_end; /* $ */
    bool is_open;   /* it can pass on without either */
} Start;

/* The rest of the pattern. */
typedef struct Rest {
    const Rx *rx;
    const struct Rest *next;
    Start start;
    bool is_certain; /* it matches anywhere */
} Rest;

static const Rest nothing_left = {.start.is_open = true, .is_certain = true};

typedef struct {
    Arena *arena;
    const char *reason;
    size_t work, guards;
} Settler;

static void add_start(Start *start, Start other) {
    for (size_t i = 0; i < COUNT_OF(start->characters); i++) start->characters[i] |= other.characters[i];
    start->takes_end |= other.takes_end;
}

static Start followed_by(Start first, Start second) {
    if (!first.is_open) return first;
    add_start(&second, first);
    return second;
}

static Start start_of(Settler *s, const Rx *rx) {
    s->work += 1 + rx->set.count;
    Start start = {.takes_end = rx->kind == RX_TEXT_END};
    start.is_open = rx->kind != RX_SET && rx->kind != RX_CHOICE && !start.takes_end;
    vec_each (range, rx->set)
        for (uint32_t each = range->low; each <= range->high && each < range->low + 256; each++) {
            unsigned bit = each < 128 ? each : 128 + each % 128;
            start.characters[bit / 64] |= (uint64_t)1 << bit % 64;
        }
    for (size_t i = 0; i < rx->items.count && (start.is_open || rx->kind == RX_CHOICE); i++) {
        Start item = start_of(s, rx->items.items[i]);
        add_start(&start, item);
        start.is_open = item.is_open || (rx->kind == RX_CHOICE && start.is_open);
    }
    start.is_open |= rx->kind == RX_REPEAT && !rx->min;
    return start;
}

/* Whether the later way could be taken although the preferred one leads to a match. */
static bool competes(Start preferred, Start later) {
    for (size_t i = 0; i < COUNT_OF(later.characters); i++)
        if (preferred.characters[i] & later.characters[i]) return true;
    return preferred.is_open || (preferred.takes_end && (later.takes_end || later.is_open));
}

/* Words such as Chrome and CriOS, which differ after their first letter. */
static bool differ_early(Settler *s, const Rx *a, const Rx *b) {
    if (a->kind != RX_SEQUENCE || b->kind != RX_SEQUENCE) return false;
    for (size_t i = 0; i < a->items.count && i < b->items.count; i++) {
        if (a->items.items[i]->kind != RX_SET || b->items.items[i]->kind != RX_SET) return false;
        if (!competes(start_of(s, a->items.items[i]), start_of(s, b->items.items[i]))) return true;
    }
    return false;
}

static const Rx *ungrouped(const Rx *rx) {
    return rx->kind == RX_GROUP ? ungrouped(rx->items.items[0]) : rx;
}

/* .* */
static bool takes_everything(const Rx *rx) {
    rx = ungrouped(rx);
    if (rx->kind != RX_REPEAT || rx->min || rx->max != RX_UNBOUNDED) return false;
    CodeSet set = rx->items.items[0]->set;
    return set.count == 1 && set.items[0].low == 0 && set.items[0].high == CODE_POINT_MAX;
}

static const Rest *before(Settler *s, const Rx *rx, const Rest *next) {
    Rest *rest = arena_new(s->arena, Rest);
    *rest = (Rest){rx, next, followed_by(start_of(s, rx), next->start)};
    bool only_end_is_left = next->rx && next->rx->kind == RX_TEXT_END && next->next->is_certain;
    rest->is_certain = (next->is_certain && ungrouped(rx)->kind == RX_REPEAT && !ungrouped(rx)->min) ||
                       (only_end_is_left && takes_everything(rx));
    return rest;
}

static const Rx *not_ahead(Settler *s, const Rest *rest) {
    Rx *sequence = rx_new(s->arena, RX_SEQUENCE, NULL);
    for (; !rest->is_certain; rest = rest->next, s->work++) vec_push(s->arena, &sequence->items, rest->rx);
    s->guards++;
    return rx_new(s->arena, RX_NOT_AHEAD, sequence);
}

static Rx *pair(Settler *s, RxKind kind, const Rx *first, const Rx *second) {
    Rx *both = rx_new(s->arena, kind, first);
    vec_push(s->arena, &both->items, second);
    return both;
}

static Rx *repeated(Settler *s, const Rx *item, unsigned min, unsigned max, bool is_lazy) {
    Rx *repeat = rx_new(s->arena, RX_REPEAT, item);
    repeat->min = min;
    repeat->max = max;
    repeat->is_lazy = is_lazy;
    return repeat;
}

static const Rx *give_up(Settler *s, const Rx *rx, const char *reason) {
    if (!s->reason) s->reason = reason;
    return rx;
}

static const Rx *settle(Settler *s, const Rx *rx, const Rest *rest);

static const Rx *settle_choice(Settler *s, const Rx *rx, const Rest *rest) {
    Rx *choice = rx_new(s->arena, RX_CHOICE, NULL);
    Start *starts = arena_array(s->arena, Start, rx->items.count);
    for (size_t i = 0; i < rx->items.count && !s->reason; i++) {
        const Rx *way = rx->items.items[i], *settled = settle(s, way, rest);
        starts[i] = followed_by(start_of(s, way), rest->start);
        Rx *rivals = rx_new(s->arena, RX_CHOICE, NULL);
        for (size_t k = 0; k < i; k++, s->work++)
            if (competes(starts[k], starts[i]) && !differ_early(s, rx->items.items[k], way))
                vec_push(s->arena, &rivals->items, rx->items.items[k]);
        if (rivals->items.count)
            settled = pair(s, RX_SEQUENCE, not_ahead(s, before(s, rivals, rest)), settled);
        vec_push(s->arena, &choice->items, settled);
    }
    return choice;
}

/* RE2 keeps what a group took in an earlier round, where the other engine forgets it. */
static bool may_skip_a_group(const Rx *rx) {
    if (rx->kind == RX_CHOICE || (rx->kind == RX_REPEAT && !rx->min)) return rx_has(rx, RX_GROUP);
    vec_each (item, rx->items)
        if (may_skip_a_group(*item)) return true;
    return false;
}

/* x{2,4} as xx(x(x)?)?, in which each choice has its own rest. */
static const Rx *settle_unrolled(Settler *s, const Rx *rx, const Rest *rest) {
    const Rx *item = rx->items.items[0];
    bool is_bounded = rx->max != RX_UNBOUNDED;
    if (rx_has(item, RX_GROUP)) return give_up(s, rx, "a group that is read repeats in more than one way");
    if ((is_bounded ? rx->max : rx->min) > COPIES_MAX)
        return give_up(s, rx, "a large count can be met in more than one way");
    const Rx *unrolled =
        is_bounded ? rx_new(s->arena, RX_SEQUENCE, NULL) : repeated(s, item, 0, RX_UNBOUNDED, rx->is_lazy);
    for (unsigned i = rx->min; is_bounded && i < rx->max; i++)
        unrolled = repeated(s, pair(s, RX_SEQUENCE, item, unrolled), 0, 1, rx->is_lazy);
    for (unsigned i = 0; i < rx->min; i++) unrolled = pair(s, RX_SEQUENCE, item, unrolled);
    return settle(s, unrolled, rest);
}

static const Rx *settle_optional(Settler *s, const Rx *rx, const Rest *rest) {
    const Rx *item = rx->items.items[0], *nothing = rx_new(s->arena, RX_SEQUENCE, NULL);
    if (!rx->is_lazy && !competes(followed_by(start_of(s, item), rest->start), rest->start))
        return repeated(s, settle(s, item, rest), 0, 1, false);
    return settle_choice(
        s, rx->is_lazy ? pair(s, RX_CHOICE, nothing, item) : pair(s, RX_CHOICE, item, nothing), rest);
}

static const Rx *settle_repeat(Settler *s, const Rx *rx, const Rest *rest) {
    const Rx *item = rx->items.items[0];
    if (!rx->max)
        return rx_has(item, RX_GROUP) ? give_up(s, rx, "a group that is read never takes part") : rx;
    if (rx->max == 1) return rx->min ? settle(s, item, rest) : settle_optional(s, rx, rest);
    if (rx_can_be_empty(item)) return give_up(s, rx, "it repeats something that can be empty");
    if (may_skip_a_group(item)) return give_up(s, rx, "a repetition can skip a group that is read");
    if (rx_has(item, RX_GROUP) && rx->max > COPIES_MAX && (rx->max != RX_UNBOUNDED || rx->min > COPIES_MAX))
        return give_up(s, rx, "a group that is read has a large count");

    /* This rest is exact for * and +. For a count it only shows whether the item needs guards. */
    const Rest *again = before(s, repeated(s, item, 0, RX_UNBOUNDED, false), rest);
    size_t guards = s->guards;
    const Rx *settled = settle(s, item, again);
    if (s->guards > guards && (rx->min > 1 || rx->max != RX_UNBOUNDED)) return settle_unrolled(s, rx, rest);

    Start round = start_of(s, item);
    Rx *greedy = repeated(s, settled, rx->min, rx->max, false);
    if (rx->min == rx->max || !(rx->is_lazy ? competes(rest->start, round) : competes(round, rest->start)))
        return greedy;
    if (rx->is_lazy && !rx->min)
        return repeated(s, pair(s, RX_SEQUENCE, not_ahead(s, rest), settled), 0, rx->max, false);
    if (rx->is_lazy || rx->max != RX_UNBOUNDED) return settle_unrolled(s, rx, rest);
    return pair(s, RX_SEQUENCE, greedy, not_ahead(s, before(s, item, again)));
}

static bool has_one_length(const Rx *rx) {
    return !rx_has(rx, RX_CHOICE) && !rx_has(rx, RX_REPEAT) && !rx_has(rx, RX_GROUP);
}

/* Where the match's end is given, the engine makes each group, and each run between groups, as long as it
 * can, from the left. For a greedy repetition that alone decides the length of its run, that is RE2's choice.
 */
static bool is_settled_by_length(RxList items, size_t index) {
    const Rx *item = items.items[index], *repeat = item->kind == RX_GROUP ? item->items.items[0] : item;
    if (repeat->kind != RX_REPEAT || repeat->is_lazy || !repeat->max) return false;
    if (!has_one_length(repeat->items.items[0]) || rx_can_be_empty(repeat->items.items[0])) return false;
    for (size_t i = index + 1; item == repeat && i < items.count && !rx_has(items.items[i], RX_GROUP); i++)
        if (!has_one_length(items.items[i])) return false;
    return true;
}

static bool is_subset(CodeSet inner, CodeSet outer) {
    size_t covered = 0;
    vec_each (range, inner)
        vec_each (other, outer) covered += other->low <= range->low && range->high <= other->high;
    return covered == inner.count;
}

/* For x*c, where x takes c too, the guard can wait until after the c. The engine then tries it at each c, and
 * not at each character. NULL for any other pair. */
static const Rx *with_late_guard(Settler *s, const Rx *item, const Rest *rest) {
    const Rx *repeat = ungrouped(item), *next = rest->rx;
    if (repeat->kind != RX_REPEAT || repeat->is_lazy || repeat->max != RX_UNBOUNDED || next->kind != RX_SET)
        return NULL;
    const Rx *each = repeat->items.items[0];
    if (each->kind != RX_SET || each->set.count > COPIES_MAX || !is_subset(next->set, each->set)) return NULL;
    return pair(s, RX_SEQUENCE, next,
                not_ahead(s, before(s, repeated(s, each, 0, RX_UNBOUNDED, false), rest)));
}

static const Rx *settle_sequence(Settler *s, const Rx *rx, const Rest *rest, bool end_is_given) {
    Rx *sequence = rx_new(s->arena, RX_SEQUENCE, NULL);
    vec_each (item, rx->items) vec_push(s->arena, &sequence->items, *item);
    for (size_t i = rx->items.count; i--;) {
        bool is_settled = end_is_given && is_settled_by_length(rx->items, i);
        const Rx *late =
            !is_settled && i + 1 < rx->items.count ? with_late_guard(s, rx->items.items[i], rest) : NULL;
        if (late)
            sequence->items.items[i + 1] = late;
        else if (!is_settled)
            sequence->items.items[i] = settle(s, rx->items.items[i], rest);
        rest = before(s, rx->items.items[i], rest);
    }
    return sequence;
}

static const Rx *settle(Settler *s, const Rx *rx, const Rest *rest) {
    if (s->reason || ++s->work > WORK_MAX) return give_up(s, rx, "it has too many choices");
    if (rx->kind == RX_SEQUENCE) return settle_sequence(s, rx, rest, false);
    if (rx->kind == RX_CHOICE) return settle_choice(s, rx, rest);
    if (rx->kind == RX_REPEAT) return settle_repeat(s, rx, rest);
    return rx->kind == RX_GROUP ? rx_new(s->arena, RX_GROUP, settle(s, rx->items.items[0], rest)) : rx;
}

const Rx *regexp_settle(Arena *arena, const Rx *rx, const char **reason) {
    Settler s = {arena};
    const Rx *last = rx->kind == RX_SEQUENCE && rx->items.count ? rx->items.items[rx->items.count - 1] : rx;
    bool end_is_given =
        last != rx && (last->kind == RX_TEXT_END || (takes_everything(last) && !ungrouped(last)->is_lazy));
    if (end_is_given && !rx_has(rx, RX_GROUP)) return rx;
    const Rx *settled =
        end_is_given ? settle_sequence(&s, rx, &nothing_left, true) : settle(&s, rx, &nothing_left);
    *reason = s.reason;
    return s.reason ? NULL : settled;
}
