/* Reads what a server sends, as its bytes arrive. */
#pragma once

#include "proto/native/protocol.h"

typedef struct {
    ServerPacketKind kind;
    Block *block;   /* Data, Totals, Extremes; NULL for a header of types that chshift lacks */
    ErrorCode code; /* Exception */
    const char *version, *zone, *display_name; /* Hello */
    unsigned revision;
} ServerPacket;

/* Set its terms. For a Hello, the revision is the one that was asked for. */
typedef struct {
    NativeTerms terms;
    Arena arena;
    ServerPacket packet;
    NativeDecoder *decoder;
    bool is_inside_block, is_framed, has_begun_block;
    Buf unpacked;
} ReplyReader;

/* Takes what it can from the front of `input`, and returns a packet once it is whole: it lasts until the next
 * call. Otherwise it returns NULL, for want of more bytes or with an error. */
const ServerPacket *reply_read(ReplyReader *reader, Str *input, Error *error);
void reply_reader_free(ReplyReader *reader); /* it keeps its terms, and may be used again */
