#include "proto/native/client_packets.h"

#include <inttypes.h>
#include <stdio.h>

#include "core/quote.h"
#include "proto/compression/frame.h"
#include "proto/formats/binary.h"

enum { SETTINGS_MAX = 10000, SETTING_IS_IMPORTANT = 1, INTERFACE_TCP = 1, INTERFACE_HTTP = 2 };

/* Each function here fails for want of bytes or with an error. */

static bool skip_since(const PacketReader *r, unsigned revision, Str *in, const char *fields) {
    return r->terms.revision < revision || skip_fields(in, fields);
}

static bool read_hello(PacketReader *r, Str *in, Error *error) {
    uint64_t revision;
    ClientPacket *hello = &r->packet;
    if (!take_string(in, &hello->client_name) || !skip_fields(in, "vv")) return false;
    hello->joint = in->ptr;
    if (!take_varint(in, &revision) || !take_string(in, &hello->database) || !take_string(in, &hello->user) ||
        !take_string(in, &hello->password))
        return false;
    if (revision < REVISION_CLIENT_INFO)
        return error_set(error, CH_NOT_IMPLEMENTED,
                         "chshift does not serve protocol revision %" PRIu64 ". Use a newer client",
                         revision);
    r->terms.revision = revision < REVISION_LATEST ? (unsigned)revision : REVISION_LATEST;
    r->awaits_addendum = revision >= REVISION_ADDENDUM;
    return true;
}

/* Who first sent the query. A server that passes one on from HTTP describes that request. */
static bool skip_client_info(PacketReader *r, Str *in) {
    enum { REVISION_FORWARDED_FOR = 54443, REVISION_REFERER = 54447 };
    char kind, interface, has_trace = 0;
    if (!take_fixed(in, &kind, 1)) return false;
    if (!kind) return true;
    if (!skip_fields(in, "sss") || !skip_since(r, REVISION_START_TIME, in, "8") ||
        !take_fixed(in, &interface, 1))
        return false;
    if (interface == INTERFACE_TCP &&
        !(skip_fields(in, "ss") && take_string(in, &r->packet.client_name) && skip_fields(in, "vvv")))
        return false;
    if (interface == INTERFACE_HTTP &&
        !(skip_fields(in, "1s") && skip_since(r, REVISION_FORWARDED_FOR, in, "s") &&
          skip_since(r, REVISION_REFERER, in, "s")))
        return false;
    return skip_since(r, REVISION_QUOTA_KEY, in, "s") && skip_since(r, REVISION_DISTRIBUTED_DEPTH, in, "v") &&
           (interface != INTERFACE_TCP || skip_since(r, REVISION_VERSION_PATCH, in, "v")) &&
           (r->terms.revision < REVISION_TRACE_CONTEXT || take_fixed(in, &has_trace, 1)) &&
           (!has_trace || skip_fields(in, "888s1")) && skip_since(r, REVISION_PARALLEL_REPLICAS, in, "vvv");
}

/* Old clients send a number as a varint and all else as text, so only a known setting can be delimited. */
static bool read_binary_value(PacketReader *r, Str *in, NativeSetting *setting, Error *error) {
    static const char *const unsigned_types[] = {"Bool",       "UInt64",  "NonZeroUInt64",
                                                 "MaxThreads", "Seconds", "Milliseconds"};
    size_t index;
    if (!settings_find(arena_cstring(&r->arena, setting->name), &index))
        return error_set(error, CH_UNKNOWN_SETTING, "Unknown setting '%.*s'", STR_ARG(setting->name));
    const char *type = settings_describe(&default_settings, index).type;
    bool is_signed = strcmp(type, "Int64") == 0, is_number = is_signed;
    for (size_t i = 0; i < COUNT_OF(unsigned_types); i++) is_number |= strcmp(type, unsigned_types[i]) == 0;
    if (!is_number) return take_string(in, &setting->value);
    uint64_t number;
    if (!take_varint(in, &number)) return false;
    setting->value =
        str_of(is_signed ? arena_printf(&r->arena, "%" PRId64, (int64_t)(number >> 1 ^ -(number & 1)))
                         : arena_printf(&r->arena, "%" PRIu64, number));
    return true;
}

static bool read_settings(PacketReader *r, Str *in, NativeSettings *settings, Error *error) {
    for (NativeSetting setting = {0}; take_string(in, &setting.name);) {
        if (!setting.name.len) return true;
        if (settings->count == SETTINGS_MAX)
            return error_set(error, CH_TOO_LARGE_ARRAY_SIZE,
                             "A query has more than %d settings or parameters", SETTINGS_MAX);
        uint64_t flags = 0;
        if (!(r->terms.revision < REVISION_SETTINGS_AS_TEXT
                  ? read_binary_value(r, in, &setting, error)
                  : take_varint(in, &flags) && take_string(in, &setting.value)))
            return false;
        setting.is_important = flags & SETTING_IS_IMPORTANT;
        vec_push(&r->arena, settings, setting);
    }
    return false;
}

static void unquote_parameter(Arena *arena, Str *value) {
    Buf text = {0};
    if (value->len && *value->ptr == '\'' && unquote_string(&text, value->ptr, value->ptr + value->len))
        *value = (Str){arena_cstring(arena, buf_view(&text)), text.len};
    buf_free(&text);
}

static bool read_query(PacketReader *r, Str *in, Error *error) {
    ClientPacket *query = &r->packet;
    uint64_t compression;
    if (!take_string(in, &query->query_id) || !skip_client_info(r, in)) return false;
    query->joint = in->ptr;
    if (!read_settings(r, in, &query->settings, error) || !skip_since(r, REVISION_SECRET, in, "s") ||
        !take_varint(in, &query->stage) || !take_varint(in, &compression) ||
        !take_string(in, &query->statement) ||
        (r->terms.revision >= REVISION_PARAMETERS && !read_settings(r, in, &query->parameters, error)))
        return false;
    vec_each (parameter, query->parameters) unquote_parameter(&r->arena, &parameter->value);
    r->terms.compresses = compression;
    return true;
}

static bool start_data(PacketReader *r, Str *in) {
    Str table;
    if (!take_string(in, &table)) return false;
    r->packet.table = (Str){arena_cstring(&r->arena, table), table.len};
    r->decoder = native_decoder_new(r->terms.revision);
    r->is_inside_block = true;
    return true;
}

static bool read_tables_status(PacketReader *r, Str *in) {
    Str start = *in;
    uint64_t count;
    if (!take_varint(in, &count)) return false;
    while (count--)
        if (!skip_fields(in, "ss")) return false;
    r->packet.tables = (Str){start.ptr, start.len - in->len};
    return true;
}

/* All of a packet but its block. */
static bool read_start(PacketReader *r, Str *in, Error *error) {
    uint64_t kind;
    if (!take_varint(in, &kind)) return false;
    r->packet = (ClientPacket){(ClientPacketKind)kind};
    if (!r->terms.revision && (kind == 'G' || kind == 'P'))
        return error_set(error, CH_CLIENT_HAS_CONNECTED_TO_WRONG_PORT,
                         "This port is for the native protocol. Use the HTTP port");
    switch ((kind == CLIENT_HELLO) == !r->terms.revision ? kind : UINT64_MAX) {
    case CLIENT_HELLO: return read_hello(r, in, error);
    case CLIENT_QUERY: return read_query(r, in, error);
    case CLIENT_DATA:
    case CLIENT_SCALAR: return start_data(r, in);
    case CLIENT_CANCEL:
    case CLIENT_PING: return true;
    case CLIENT_TABLES_STATUS: return read_tables_status(r, in);
    default:
        return error_set(error, CH_UNEXPECTED_PACKET_FROM_CLIENT, "Unexpected packet %" PRIu64 " from client",
                         kind);
    }
}

/* A compressed block may span frames, and ends with one. */
static Block *read_block(PacketReader *r, Str *input, Error *error) {
    if (!r->terms.compresses) return native_decode(r->decoder, input, error);
    Block *block = NULL;
    while (!block && !error->code && frame_read(input, &r->unpacked, error)) {
        Str bytes = buf_view(&r->unpacked);
        block = native_decode(r->decoder, &bytes, error);
        buf_consume(&r->unpacked, r->unpacked.len - bytes.len);
    }
    if (!block || !r->unpacked.len) return block;
    error_set(error, CH_INCORRECT_DATA, "A compressed frame has bytes after the end of its block");
    return NULL;
}

const ClientPacket *packet_read(PacketReader *r, Str *input, Error *error) {
    if (!r->is_inside_block) {
        packet_reader_trim(r);
        Str quota_key;
        if (r->awaits_addendum && take_string(input, &quota_key)) {
            snprintf(r->quota_key, sizeof r->quota_key, "%.*s", STR_ARG(quota_key));
            r->awaits_addendum = false;
        }
        Str rest = *input;
        if (r->awaits_addendum || !read_start(r, &rest, error)) {
            if (input->len > (r->terms.revision ? PACKET_BYTES_MAX : HELLO_BYTES_MAX))
                error_set(error, CH_TOO_LARGE_STRING_SIZE,
                          "A packet is too large: a Hello has at most 64 KiB, and a Query 64 MiB");
            return NULL;
        }
        r->packet.bytes = (Str){input->ptr, input->len - rest.len};
        *input = rest;
    }
    if (r->is_inside_block) {
        r->packet.block = read_block(r, input, error);
        r->is_inside_block = !r->packet.block;
    }
    return r->is_inside_block ? NULL : &r->packet;
}

void packet_reader_trim(PacketReader *r) {
    if (!r->is_inside_block) packet_reader_free(r);
}

void packet_reader_free(PacketReader *r) {
    native_decoder_free(r->decoder);
    r->decoder = NULL;
    buf_free(&r->unpacked);
    arena_free(&r->arena);
}
