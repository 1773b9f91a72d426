#include "proto/native/reply_reader.h"

#include <inttypes.h>

#include "proto/compression/frame.h"
#include "proto/formats/binary.h"

static bool read_hello(ReplyReader *r, Str *in) {
    uint64_t major, minor, revision, patch = 0;
    Str zone = STR("UTC"), name = STR("");
    if (!skip_fields(in, "s") || !take_varint(in, &major) || !take_varint(in, &minor) ||
        !take_varint(in, &revision))
        return false;
    if (revision > r->terms.revision) revision = r->terms.revision;
    if ((revision >= REVISION_SERVER_ZONE && !take_string(in, &zone)) ||
        (revision >= REVISION_DISPLAY_NAME && !take_string(in, &name)) ||
        (revision >= REVISION_VERSION_PATCH && !take_varint(in, &patch)))
        return false;
    r->packet.version = arena_printf(&r->arena, "%" PRIu64 ".%" PRIu64 ".%" PRIu64, major, minor, patch);
    r->packet.zone = arena_cstring(&r->arena, zone);
    r->packet.display_name = arena_cstring(&r->arena, name);
    r->packet.revision = (unsigned)revision;
    return true;
}

static bool read_exception(ReplyReader *r, Str *in) {
    for (char has_nested = 1; has_nested;) {
        int32_t code;
        if (!take_fixed(in, &code, sizeof code) || !skip_fields(in, "sss") || !take_fixed(in, &has_nested, 1))
            return false;
        if (!r->packet.code) r->packet.code = code ? (ErrorCode)code : CH_UNKNOWN_EXCEPTION;
    }
    return true;
}

static bool read_start(ReplyReader *r, Str *in, Error *error) {
    uint64_t kind;
    unsigned revision = r->terms.revision;
    if (!take_varint(in, &kind)) return false;
    r->packet = (ServerPacket){(ServerPacketKind)kind};
    switch (kind) {
    case SERVER_HELLO: return read_hello(r, in);
    case SERVER_EXCEPTION: return read_exception(r, in);
    case SERVER_PONG:
    case SERVER_END_OF_STREAM: return true;
    case SERVER_PROFILE_INFO: return skip_fields(in, "vvv1v1");
    case SERVER_TABLE_COLUMNS: return skip_fields(in, "ss");
    case SERVER_PROGRESS:
        return skip_fields(in, revision >= REVISION_ELAPSED_PROGRESS   ? "vvvvvv"
                               : revision >= REVISION_WRITTEN_PROGRESS ? "vvvvv"
                                                                       : "vvv");
    case SERVER_DATA:
    case SERVER_TOTALS:
    case SERVER_EXTREMES:
    case SERVER_LOG:
    case SERVER_PROFILE_EVENTS:
        r->is_framed = r->terms.compresses && kind != SERVER_LOG && kind != SERVER_PROFILE_EVENTS;
        return r->is_inside_block = skip_fields(in, "s");
    default:
        return error_set(error, CH_UNKNOWN_PACKET_FROM_SERVER, "Unknown packet %" PRIu64 " from the server",
                         kind);
    }
}

/* A block without rows is only names and types, so it can be passed whatever they are. */
static bool skip_header(const ReplyReader *r, Str *in) {
    uint64_t columns, rows;
    if (!skip_fields(in, "v1v4v") || !take_varint(in, &columns) || !take_varint(in, &rows) || rows)
        return false;
    for (; columns; columns--)
        if (!skip_fields(in, r->terms.revision >= REVISION_SERIALIZATION_KIND ? "ss1" : "ss")) return false;
    return true;
}

static bool decode(ReplyReader *r, Str *bytes, Error *error) {
    Str after_header = *bytes;
    bool is_header = !r->has_begun_block && skip_header(r, &after_header);
    size_t before = bytes->len;
    if (!r->decoder) r->decoder = native_decoder_new(r->terms.revision);
    Block *block = native_decode(r->decoder, bytes, is_header ? &(Error){0} : error);
    r->has_begun_block |= bytes->len < before;
    if (is_header) *bytes = after_header;
    ServerPacketKind kind = r->packet.kind;
    if (block)
        block->kind = kind == SERVER_TOTALS     ? ROWS_TOTALS
                      : kind == SERVER_EXTREMES ? ROWS_EXTREMES
                                                : ROWS_DATA;
    if (kind != SERVER_LOG && kind != SERVER_PROFILE_EVENTS) r->packet.block = block;
    return block || is_header;
}

static bool read_block(ReplyReader *r, Str *input, Error *error) {
    if (!r->is_framed) return decode(r, input, error);
    bool is_whole = false;
    while (!is_whole && !error->code && frame_read(input, &r->unpacked, error)) {
        Str bytes = buf_view(&r->unpacked);
        is_whole = decode(r, &bytes, error);
        buf_consume(&r->unpacked, r->unpacked.len - bytes.len);
    }
    return is_whole;
}

const ServerPacket *reply_read(ReplyReader *r, Str *input, Error *error) {
    if (!r->is_inside_block) {
        reply_reader_free(r);
        Str rest = *input;
        if (!read_start(r, &rest, error)) return NULL;
        *input = rest;
    }
    if (r->is_inside_block) r->is_inside_block = !read_block(r, input, error);
    return r->is_inside_block ? NULL : &r->packet;
}

void reply_reader_free(ReplyReader *r) {
    native_decoder_free(r->decoder);
    buf_free(&r->unpacked);
    arena_free(&r->arena);
    *r = (ReplyReader){r->terms};
}
