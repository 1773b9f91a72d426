/* Passes a native query to ClickHouse, and its reply back.
 *
 * What the client sends is parsed, to find its queries. So is the reply to any statement but a read, because
 * its outcome matters. A read's reply may hold any type, so it passes as bytes, and is only followed to find
 * its end. */
#include "daemon/frontends/native_relay.h"
#include "proto/compression/frame.h"
#include "proto/formats/binary.h"

enum { EXCEPTION_BYTES_MAX = 64 * 1024, FOLLOWED_BYTES_MAX = 1 << 20 };

static void send_query(NativeClient *client, Relayed *query) {
    const ClientPacket *packet = &query->packet;
    const Notes *notes = &query->trip.notes;
    Buf *out = &client->relay->link->out;
    size_t start = packet->joint ? (size_t)(packet->joint - packet->bytes.ptr) : 0;
    buf_append(out, packet->bytes.ptr, start);
    if (notes->is_ahead && start && client->reader.terms.revision >= REVISION_SETTINGS_AS_TEXT)
        vec_each (setting, notes->settings) {
            put_string(out, str_of(setting->name));
            put_varint(out, 0);
            put_string(out, str_of(setting->value));
        }
    buf_append(out, packet->bytes.ptr + start, packet->bytes.len - start);
    buf_move(out, &query->kept);
    reply_reader_free(&client->relay->reply);
    client->relay->reply.terms = client->reader.terms;
    query->is_followed = !query->is_observed;
    query->was_sent = true;
}

static bool start_relaying(NativeClient *client, Relayed *query) {
    NativeRelay *relay = client->relay;
    Trip *trip = &query->trip;
    Error error = {0};
    const ServerPacket *hello = relay->is_greeted ? NULL : native_relay_await_hello(client, &error);
    if (hello && hello->revision < client->reader.terms.revision) {
        error_set(&error, CH_NETWORK_ERROR, "ClickHouse is older than chshift took it for: connect again");
        return native_fail_connection(client, &error);
    }
    if (error.code && relay->is_blind) return native_fail_connection(client, &error);
    if (error.code) {
        send_exception(&client->connection->out, error.code, str_of(error.message));
        native_relay_end_trip(client, TRIP_NOT_SENT, error.code);
        native_relay_free_query(client);
        return enter(client, NATIVE_IDLE);
    }
    if (relay->is_greeted) native_relay_send_addendum(client);
    if (!relay->is_greeted || (trip->is_tracked && !write_begin(trip->migration->mirror, &trip->write)))
        return false;
    send_query(client, query);
    return true;
}

static void note_oddity(Trip *trip, const char *oddity) {
    trip->is_compared = false;
    trip->reading.cause = oddity;
    if (trip->is_tracked) write_give_up(trip->migration->mirror, &trip->write, oddity);
}

static void follow_packet(Relayed *query, const ClientPacket *packet) {
    query->was_cancelled |= packet->kind == CLIENT_CANCEL;
    if (packet->kind != CLIENT_DATA) return;
    bool is_last = !packet->block->header.count;
    if (!query->has_sent_tables && !is_last) note_oddity(&query->trip, "it has external data");
    query->has_sent_rows |= query->has_sent_tables && is_last;
    query->has_sent_tables |= is_last;
}

static void write_widened(const NativeClient *client, const Relayed *query, const ClientPacket *packet,
                          Buf *out) {
    NativeTerms terms = client->reader.terms;
    Buf plain = {0};
    put_varint(out, packet->kind);
    if (packet->kind != CLIENT_DATA) return;
    put_string(out, packet->table);
    complete_block(&query->trip.completion, packet->block, terms.revision, terms.compresses ? &plain : out);
    frames_write(out, buf_view(&plain));
    buf_free(&plain);
}

/* Passes on one packet, or as much of one as has come. */
static bool pass_request(NativeClient *client, Relayed *query) {
    NativeRelay *relay = client->relay;
    Trip *trip = &query->trip;
    Str input = native_unread(client), rest = input;
    Error error = {0};
    client->connection->input_limit = (link_is_full(relay->link) ? 0 : input.len) + CONNECTION_HIGH_WATER;
    if (!input.len || link_is_full(relay->link)) return false;
    const ClientPacket *packet = query->is_opaque ? NULL : packet_read(&client->reader, &rest, &error);
    if (error.code) {
        note_oddity(trip, "it has a type that chshift does not read");
        client->reader.is_inside_block = false;
        query->is_opaque = true;
        query->is_observed |= !query->has_answered;
        if (!query->is_observed) native_relay_go_blind(client);
    }
    if (relay->is_blind)
        ledger_mark(trip->migration->ledger, (PlanTables){&(PlanTable){"", ""}, 1}, false,
                    "a native client sent what chshift cannot read, so its writes are not known");
    Str bytes = {input.ptr, query->is_opaque ? input.len : input.len - rest.len};
    Buf *out = &relay->link->out;
    size_t before = out->len;
    if (!query->is_widened || !query->has_sent_tables)
        buf_str(out, bytes);
    else if (packet)
        write_widened(client, query, packet, out);
    else if (error.code)
        return native_fail_connection(client, &error);
    if (trip->is_tracked && query->has_sent_tables && !trip->has_ended)
        write_add(trip->migration->mirror, &trip->write,
                  (Str){buf_view(out).ptr + before, out->len - before});
    if (packet) follow_packet(query, packet);
    client->used += bytes.len;
    return bytes.len;
}

static bool ends_reply(const ServerPacket *packet) {
    return packet && (packet->kind == SERVER_END_OF_STREAM || packet->kind == SERVER_EXCEPTION);
}

/* Success waits for the spool. */
static bool pass_observed_reply(NativeClient *client, Relayed *query) {
    NativeRelay *relay = client->relay;
    Trip *trip = &query->trip;
    Buf *in = &relay->link->in;
    bool is_ending = in->len && !relay->reply.is_inside_block && *in->data == SERVER_END_OF_STREAM;
    if (trip->is_tracked && (is_ending || query->has_sent_rows) &&
        !write_is_safe(trip->migration->mirror, &trip->write) && is_ending)
        return false;
    Str rest = buf_view(in);
    Error error = {0};
    const ServerPacket *packet = rest.len ? reply_read(&relay->reply, &rest, &error) : NULL;
    size_t used = in->len - rest.len;
    if (!query->is_widened || relay->reply.packet.kind != SERVER_DATA) {
        buf_append(&client->connection->out, in->data, used);
    } else if (packet && packet->block) {
        Header header = packet->block->header;
        header.count -= header.count ? trip->completion.widened.count - trip->completion.given.count : 0;
        send_block(&client->connection->out, client->reader.terms, &(Block){header}, &default_settings);
    }
    buf_consume(in, used);
    relay->link->input_limit = in->len + LINK_HIGH_WATER;
    if (error.code) {
        native_relay_end_trip(client, TRIP_CUT_SHORT, error.code);
        query->is_observed = false;
        if (query->is_opaque) native_relay_go_blind(client);
    } else if (ends_reply(packet)) {
        native_relay_end_trip(client, TRIP_ANSWERED, packet->code);
        if (query->is_opaque && packet->code)
            connection_finish(client->connection); /* it may still be sending */
        query->is_observed = query->is_opaque = false;
    }
    return used || error.code;
}

/* Whether these last bytes look like a reply's end. A mistake costs at most one comparison. */
static bool looks_final(Str bytes, ErrorCode *code) {
    static const char name[] = "\x0d"
                               "DB::Exception";
    char last = bytes.ptr[bytes.len - 1];
    if (last) return last == SERVER_END_OF_STREAM;
    const char *found =
        bytes.len < EXCEPTION_BYTES_MAX ? memmem(bytes.ptr, bytes.len, name, strlen(name)) : NULL;
    int32_t number;
    if (!found || found < bytes.ptr + sizeof number) return false;
    memcpy(&number, found - sizeof number, sizeof number);
    *code = (ErrorCode)number;
    return true;
}

/* Takes from `rest` what may pass. It gives up at a type that chshift lacks, and on a large result that is
 * not compared, where decoding would cost more than the relay itself. */
static bool follow_reply(NativeRelay *relay, Relayed *query, Str *rest, ErrorCode *code) {
    Error error = {0};
    const ServerPacket *packet;
    query->is_followed &= !query->trip.has_ended && !relay->is_blind &&
                          (query->trip.is_compared || query->passed_bytes + rest->len <= FOLLOWED_BYTES_MAX);
    while (query->is_followed && (packet = reply_read(&relay->reply, rest, &error)))
        if (ends_reply(packet)) {
            *code = packet->code;
            return true;
        }
    query->is_followed &= !error.code && !relay->link->has_ended && rest->len < LINK_HIGH_WATER;
    return false;
}

static bool pass_reply(NativeClient *client, Relayed *query) {
    Connection *connection = client->connection;
    Buf *in = &client->relay->link->in;
    if (connection_is_full(connection)) return false;
    if (query->is_observed) {
        bool has_moved = pass_observed_reply(client, query);
        connection->is_busy = !query->trip.has_ended;
        return has_moved;
    }
    if (!in->len) return false;
    ErrorCode code = CH_OK;
    Str rest = buf_view(in);
    bool is_final = follow_reply(client->relay, query, &rest, &code);
    if (!query->is_followed) is_final = !client->relay->link->is_readable && looks_final(buf_view(in), &code);
    Str bytes = {in->data, query->is_followed ? in->len - rest.len : in->len};
    if (!bytes.len) return false;
    query->has_answered = true;
    query->passed_bytes += bytes.len;
    if (!query->trip.has_ended) trip_capture(&query->trip, bytes);
    connection->is_busy = !is_final;
    if (bytes.len == in->len) {
        buf_move(&connection->out, in);
    } else {
        buf_str(&connection->out, bytes);
        buf_consume(in, bytes.len);
    }
    if (!connection->is_busy) native_relay_end_trip(client, TRIP_ANSWERED, code);
    return true;
}

/* A client sends these only once it has had the whole reply. */
static bool has_moved_on(const NativeClient *client, const Relayed *query) {
    Str input = native_unread(client);
    return input.len && !query->is_opaque && !query->is_observed && !client->reader.is_inside_block &&
           (query->has_answered || query->trip.has_ended) &&
           (*input.ptr == CLIENT_QUERY || *input.ptr == CLIENT_PING || *input.ptr == CLIENT_TABLES_STATUS);
}

bool native_relay(NativeClient *client) {
    Connection *connection = client->connection;
    Relayed *query = client->relay->query;
    if (!query->was_sent) return start_relaying(client, query);
    if (has_moved_on(client, query)) {
        native_relay_free_query(client);
        return enter(client, NATIVE_IDLE);
    }
    Link *link = client->relay->link;
    bool has_moved = false;
    while (!has_moved_on(client, query) && pass_request(client, query)) has_moved = true;
    link_exchange(link);
    if (pass_reply(client, query) || has_moved) {
        connection->deadline = 0;
        return !connection->is_finishing;
    }
    if (link->has_ended && !link->in.len && !connection->is_busy && !client->relay->is_blind) {
        native_relay_free_query(client);
        return enter(client, NATIVE_IDLE);
    }
    bool awaits_outcome = query->trip.is_tracked && !query->trip.has_ended &&
                          (query->has_sent_rows || !query->trip.outline.has_rows);
    if ((link->has_ended && (!link->in.len || (query->is_observed && *link->in.data != SERVER_END_OF_STREAM &&
                                               !connection_is_full(connection)))) ||
        (connection->input_ended && !awaits_outcome && !link->out.len))
        connection_finish(connection);
    else if (!connection->is_busy && !connection->deadline)
        connection->deadline =
            loop_now(connection->waker.loop) + server_config(server_of(client))->limits.idle_timeout_ms;
    return false;
}
