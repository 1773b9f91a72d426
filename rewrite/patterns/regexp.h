/* Regular expressions: RE2's syntax is read into a tree, and printed anew for the backend's engine. */
#pragma once

#include <stdint.h>

#include "core/buffer.h"
#include "core/error.h"

typedef enum {
    REGEXP_RE2,      /* of the matches that start first, the one that the pattern prefers */
    REGEXP_ADVANCED, /* Spencer's engine: of those, the longest. It has lookahead */
} RegexpEngine;

typedef enum {
    RX_SET, /* one character */
    RX_SEQUENCE,
    RX_CHOICE,
    RX_REPEAT,
    RX_GROUP,
    RX_NOT_AHEAD, /* only in a tree that regexp_settle has made */
    RX_TEXT_START,
    RX_TEXT_END,
    RX_LINE_START,
    RX_LINE_END,
    RX_WORD_EDGE,
    RX_NOT_WORD_EDGE,
} RxKind;

typedef struct {
    uint32_t low, high;
} CodeRange;

typedef VEC(CodeRange) CodeSet; /* in a tree: sorted, and with gaps between the ranges */
typedef struct Rx Rx;
typedef VEC(const Rx *) RxList;

enum { CODE_POINT_MAX = 0x10FFFF, RX_UNBOUNDED = 1 << 30 };

struct Rx {
    RxKind kind;
    CodeSet set;
    RxList items; /* one for a repeat, a group or a lookahead */
    unsigned min, max;
    bool is_lazy;
    unsigned group; /* from 1 */
};

typedef struct {
    const Rx *root;
    unsigned group_count;
} Regexp;

enum {
    REGEXP_IGNORES_CASE = 1 << 0,
    REGEXP_AS_HYPERSCAN = 1 << 1, /* $ also matches before a last line break, and \s takes \v */
};

/* As ClickHouse reads a pattern: a dot takes a line break too. */
MUST_CHECK bool regexp_parse(Arena *arena, Str pattern, unsigned options, Regexp *regexp, Error *error);

Rx *rx_new(Arena *arena, RxKind kind, const Rx *first_item);
/* With only the groups whose bits are in `groups`. Group 0 is the whole. */
const Rx *rx_keeping_groups(Arena *arena, const Rx *rx, uint64_t groups);
bool rx_has(const Rx *rx, RxKind kind);
bool rx_can_be_empty(const Rx *rx);
bool rx_can_be_empty_inside(const Rx *rx); /* away from the ends of the text and of its lines */

/* A tree whose longest match, with its groups, is the match that RE2 prefers. NULL, with the reason, if
 * there is none. */
const Rx *regexp_settle(Arena *arena, const Rx *rx, const char **reason);

/* False if the text would be longer than an engine can take. */
MUST_CHECK bool regexp_write(Buf *out, const Rx *rx, RegexpEngine engine);
