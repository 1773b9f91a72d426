/* Reads what a client sends, as its bytes arrive. */
#pragma once

#include "proto/native/protocol.h"

enum { HELLO_BYTES_MAX = 64 << 10, PACKET_BYTES_MAX = 64 << 20 }; /* blocks have a limit of their own */
enum { QUERY_STAGE_COMPLETE = 2 };

typedef struct {
    Str name, value;
    bool is_important; /* a server that does not know the setting must fail */
} NativeSetting;

typedef VEC(NativeSetting) NativeSettings;

/* Its texts point into the input, or last until the next read. */
typedef struct {
    ClientPacketKind kind;
    Str bytes;         /* all of a Hello or a Query, for passing it on */
    const char *joint; /* in those bytes: a Hello's revision, or a Query's first setting */
    Str client_name;
    Str database, user, password; /* Hello */
    Str query_id, statement;      /* Query */
    uint64_t stage;
    NativeSettings settings;
    NativeSettings parameters; /* as the text of an HTTP param_ */
    Str table;                 /* Data, Scalar: empty but for an external table */
    Block *block;
    Str tables; /* TablesStatus: a count, and that many pairs of a database and a table */
} ClientPacket;

/* A zeroed one waits for the Hello. Between packets it holds no memory once it has been trimmed. */
typedef struct {
    NativeTerms terms;
    bool awaits_addendum;
    char quota_key[128]; /* from the addendum */
    Arena arena;
    ClientPacket packet;
    NativeDecoder *decoder; /* from a Data packet's start to the next read after its end */
    bool is_inside_block;
    Buf unpacked; /* from frames, and not yet decoded */
} PacketReader;

/* Takes what it can from the front of `input`, and returns a packet once it is whole. Otherwise it returns
 * NULL, for want of more bytes or with an error, after which the connection is of no use. */
const ClientPacket *packet_read(PacketReader *reader, Str *input, Error *error);
void packet_reader_trim(PacketReader *reader); /* ends the last packet's life */
void packet_reader_free(PacketReader *reader);
