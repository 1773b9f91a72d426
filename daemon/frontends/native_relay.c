/* The native protocol during a migration. Each client has one link to ClickHouse, under its own login.
 *
 * What the client sends is parsed, to find its queries. The reply to a read passes as bytes; the reply to any
 * other statement is parsed too, because its outcome matters. */
#include "daemon/frontends/native_client.h"
#include "daemon/migrate/trip.h"
#include "proto/compression/frame.h"
#include "proto/formats/binary.h"
#include "proto/native/reply_reader.h"

enum { EXCEPTION_BYTES_MAX = 64 * 1024 };

/* One query's state. */
typedef struct {
    Arena arena;
    Trip trip;
    ClientPacket packet;  /* its Query, which points into the arena */
    size_t statement_end; /* in its bytes */
    bool is_widened;      /* the client's blocks get more columns, which ClickHouse's header must not show */
    Buf kept;             /* what followed that, and has not been sent */
    bool was_sent, has_sent_tables, has_sent_rows, was_cancelled;
    bool is_observed, has_answered;
    bool is_opaque; /* the client's packets cannot be told apart until the reply ends */
} Relayed;

typedef struct NativeRelay {
    Buf login; /* the start of the client's Hello, and then its name, database, user and password */
    Buf notes;
    Link *link;
    size_t attempt;
    bool is_greeted, owes_addendum;
    bool is_blind; /* the connection has become a relay of bytes for good */
    ReplyReader reply;
    Relayed *query;
} NativeRelay;

typedef struct {
    Str hello_start;
    const char *client, *database, *user, *password;
} Login;

static Server *server_of(const NativeClient *client) {
    return client->connection->worker->server;
}

static bool enter(NativeClient *client, NativePhase phase) {
    client->phase = phase;
    return true;
}

static Login login_of(const NativeRelay *relay, Arena *arena) {
    Login login = {.client = "", .database = "", .user = "", .password = ""};
    Str rest = buf_view(&relay->login);
    (void)!(take_string(&rest, &login.hello_start) && take_text(arena, &rest, &login.client) &&
            take_text(arena, &rest, &login.database) && take_text(arena, &rest, &login.user) &&
            take_text(arena, &rest, &login.password));
    return login;
}

/* ---- The link ---- */

static void drop_link(NativeRelay *relay) {
    link_close(relay->link);
    relay->link = NULL;
    relay->is_greeted = relay->owes_addendum = false;
    reply_reader_free(&relay->reply);
}

static bool open_link(NativeClient *client) {
    NativeRelay *relay = client->relay;
    const Config *config = server_config(server_of(client));
    const Endpoint *endpoint =
        origin_endpoint(server_of(client)->origin, config, PORT_NATIVE, relay->attempt++);
    if (!endpoint) return false;
    drop_link(relay);
    relay->link =
        link_open(&client->connection->waker, endpoint, config->migration.clickhouse.connect_timeout_ms);
    relay->reply.terms = (NativeTerms){client->reader.terms.revision};

    Arena arena = {0};
    Login login = login_of(relay, &arena);
    Notes notes = notes_unpack(&arena, buf_view(&relay->notes));
    Buf *out = &relay->link->out;
    buf_str(out, login.hello_start);
    put_varint(out, client->reader.terms.revision);
    put_string(out, str_of(notes.database ? notes.database : login.database));
    put_string(out, str_of(login.user));
    put_string(out, str_of(login.password));
    if (relay->query) relay->query->trip.notes.is_ahead = true; /* a new session knows no SET */
    arena_free(&arena);
    return true;
}

/* Returns ClickHouse's Hello. Without one it must wait, or has set the error, or has passed on a refusal. */
static const ServerPacket *greet(NativeClient *client, Error *error) {
    NativeRelay *relay = client->relay;
    while (relay->link || open_link(client)) {
        Link *link = relay->link;
        link_exchange(link);
        Str rest = buf_view(&link->in);
        const ServerPacket *hello = reply_read(&relay->reply, &rest, error);
        if (hello && hello->kind != SERVER_HELLO) {
            buf_move(&client->connection->out, &link->in);
            connection_finish(client->connection);
            return NULL;
        }
        if (hello) {
            buf_consume(&link->in, link->in.len - rest.len);
            relay->is_greeted = true;
            relay->owes_addendum = hello->revision >= REVISION_ADDENDUM;
            relay->attempt = 0;
            return hello;
        }
        if (!link->has_ended && !error->code) return NULL;
        if (error->code || !open_link(client)) break;
    }
    error_set(error, CH_NETWORK_ERROR, "chshift cannot reach ClickHouse: %s",
              !relay->link              ? "`clickhouse.native` is not set"
              : relay->link->error.code ? relay->link->error.message
                                        : "it closed the connection");
    drop_link(relay);
    relay->attempt = 0;
    return NULL;
}

static void send_addendum(NativeClient *client) {
    NativeRelay *relay = client->relay;
    if (!relay->owes_addendum || client->reader.awaits_addendum) return;
    put_string(&relay->link->out, str_of(client->reader.quota_key));
    relay->owes_addendum = false;
    link_exchange(relay->link);
}

void native_relay_tend(NativeClient *client) {
    NativeRelay *relay = client->relay;
    Link *link = relay ? relay->link : NULL;
    if (!link || !relay->is_greeted) return;
    send_addendum(client);
    link_exchange(link);
    if (!link->has_ended && !link->in.len) return;
    Arena arena = {0};
    Notes notes = notes_unpack(&arena, buf_view(&relay->notes));
    if (notes.is_pinned && notes.pinned_to == SIDE_CLICKHOUSE) connection_finish(client->connection);
    arena_free(&arena);
    drop_link(relay);
}

/* ---- Logging in ---- */

static void lower_revision(NativeClient *client, unsigned revision) {
    PacketReader *reader = &client->reader;
    if (revision < reader->terms.revision) reader->terms.revision = revision;
    reader->awaits_addendum &= reader->terms.revision >= REVISION_ADDENDUM;
}

/* A listed user is let in at once, so that the backend can serve them while ClickHouse is down. */
bool native_relay_log_in(NativeClient *client, const ClientPacket *hello) {
    NativeRelay *relay = client->relay = must_realloc(NULL, sizeof *relay);
    *relay = (NativeRelay){0};
    const Str fields[] = {{hello->bytes.ptr, (size_t)(hello->joint - hello->bytes.ptr)},
                          hello->client_name,
                          hello->database,
                          hello->user,
                          hello->password};
    for (size_t i = 0; i < COUNT_OF(fields); i++) put_string(&relay->login, fields[i]);
    if (!client->user) return enter(client, NATIVE_GREET);

    Server *server = server_of(client);
    Identity identity = origin_identity(server->origin);
    const char *zone = server_config(server)->behave_like.timezone;
    unsigned revision =
        identity.revision && identity.revision < REVISION_LATEST ? identity.revision : REVISION_LATEST;
    lower_revision(client, revision);
    send_hello(&client->connection->out, client->reader.terms, revision,
               identity.version ? identity.version : CLICKHOUSE_VERSION,
               identity.timezone ? identity.timezone
               : zone            ? zone
                                 : "UTC",
               server->display_name);
    return true;
}

bool native_relay_greet(NativeClient *client) {
    Connection *connection = client->connection;
    Error error = {0};
    if (!connection->deadline)
        connection->deadline =
            loop_now(connection->waker.loop) + server_config(server_of(client))->limits.client_timeout_ms;
    const ServerPacket *hello = greet(client, &error);
    if (!hello) return error.code && native_fail_connection(client, &error);
    bool is_older = hello->revision < client->reader.terms.revision;
    lower_revision(client, hello->revision);
    send_hello(&connection->out, client->reader.terms, is_older ? hello->revision : REVISION_LATEST,
               hello->version, hello->zone, hello->display_name);
    connection->deadline = 0;
    return enter(client, NATIVE_IDLE);
}

/* ---- A query's start and end ---- */

static Relayed *begin_trip(NativeClient *client) {
    Arena arena = {0};
    Relayed *query = client->relay->query = arena_new(&arena, Relayed);
    query->arena = arena;
    Trip *trip = &query->trip;
    Login login = login_of(client->relay, &query->arena);
    *trip = (Trip){server_of(client)->migration, &query->arena, &client->connection->waker, "native",
                   client->user};
    trip->notes = notes_unpack(trip->arena, buf_view(&client->relay->notes));
    trip->ask = (Ask){STR(""),
                      *login.user ? login.user : "default",
                      trip->notes.database ? trip->notes.database
                      : *login.database    ? login.database
                                           : "default",
                      "",
                      login.client,
                      login.password};
    client->connection->is_busy = true;
    client->connection->deadline = 0;
    return query;
}

static Str copy_of(Arena *arena, Str text) {
    return (Str){arena_cstring(arena, text), text.len};
}

static NativeSettings copy_settings(Arena *arena, NativeSettings settings) {
    NativeSettings copy = {0};
    vec_each (setting, settings)
        vec_push(arena, &copy,
                 (NativeSetting){copy_of(arena, setting->name), copy_of(arena, setting->value),
                                 setting->is_important});
    return copy;
}

bool native_relay_take_query(NativeClient *client, const ClientPacket *packet) {
    native_relay_tend(client);
    Relayed *query = begin_trip(client);
    Arena *arena = &query->arena;
    Trip *trip = &query->trip;
    Ask *ask = &trip->ask;
    Str bytes = copy_of(arena, packet->bytes);
    query->packet = (ClientPacket){CLIENT_QUERY,
                                   bytes,
                                   bytes.ptr + (packet->joint - packet->bytes.ptr),
                                   .query_id = copy_of(arena, packet->query_id),
                                   .statement = copy_of(arena, packet->statement),
                                   .stage = packet->stage,
                                   .settings = copy_settings(arena, packet->settings),
                                   .parameters = copy_settings(arena, packet->parameters)};
    query->statement_end = (size_t)(packet->statement.ptr + packet->statement.len - packet->bytes.ptr);
    ask->text = query->packet.statement;
    ask->id = query->packet.query_id.ptr;
    if (packet->client_name.len) ask->client = arena_cstring(arena, packet->client_name);
    vec_each (setting, trip->notes.settings) vec_push(arena, &ask->settings, *setting);
    vec_each (setting, query->packet.settings)
        if (setting->is_important || settings_find(setting->name.ptr, &(size_t){0}))
            vec_push(arena, &ask->settings, (SettingChange){setting->name.ptr, setting->value.ptr});
    vec_each (parameter, query->packet.parameters)
        parameters_set(arena, &ask->parameters, parameter->name.ptr, parameter->value);
    trip->outline = outline_of(arena, ask->text, ask->database);
    if (packet->stage != QUERY_STAGE_COMPLETE) trip->oddity = "it comes from another server";
    trip->capture =
        (Capture){.uses_frames = client->reader.terms.compresses, .revision = client->reader.terms.revision};
    return enter(client, NATIVE_ROUTE);
}

/* Nothing more is known of what this client writes. */
static void go_blind(NativeClient *client) {
    client->relay->is_blind = client->relay->query->is_opaque = true;
    client->relay->query->is_observed = false;
}

bool native_relay_take_unknown(NativeClient *client) {
    native_relay_tend(client);
    begin_trip(client)->packet.bytes = STR("");
    go_blind(client);
    waker_wake(&client->connection->waker);
    return enter(client, NATIVE_RELAY);
}

static void restate(Relayed *query, Str text) {
    ClientPacket *packet = &query->packet;
    Buf bytes = {0};
    put_string(&bytes, packet->statement);
    size_t start = query->statement_end - bytes.len, joint = (size_t)(packet->joint - packet->bytes.ptr);
    bytes.len = 0;
    buf_append(&bytes, packet->bytes.ptr, start);
    put_string(&bytes, text);
    buf_append(&bytes, packet->bytes.ptr + query->statement_end, packet->bytes.len - query->statement_end);
    packet->bytes = copy_of(&query->arena, buf_view(&bytes));
    packet->joint = packet->bytes.ptr + joint;
    trip_restate(&query->trip, copy_of(&query->arena, text));
    buf_free(&bytes);
}

static void complete_write(Relayed *query) {
    Trip *trip = &query->trip;
    Str text = trip->ask.text;
    bool has_blocks = trip->outline.has_rows &&
                      !text.ptr[trip->outline.length + strspn(text.ptr + trip->outline.length, " \t\r\n;")];
    const char *statement = has_blocks ? completion_statement(&trip->completion) : NULL;
    Buf completed = {0};
    query->is_widened = statement;
    if (statement) restate(query, str_of(statement));
    if (!has_blocks && complete_text(&trip->completion, text, &completed))
        restate(query, buf_view(&completed));
    buf_free(&completed);
}

bool native_route(NativeClient *client) {
    Relayed *query = client->relay->query;
    Trip *trip = &query->trip;
    if (!trip_route(trip)) return false;
    if (trip->side == SIDE_BACKEND) return native_begin_query(client, &query->packet);
    trip->write.prefix = query->packet.statement;
    trip->write.packing =
        (Packing){ENCODING_NONE, client->reader.terms.compresses, client->reader.terms.revision};
    if (trip->may_complete) complete_write(query);
    query->is_observed = trip->outline.act > ACT_LOOK;
    return enter(client, NATIVE_RELAY);
}

static void end_trip(NativeClient *client, TripEnd end, ErrorCode code) {
    NativeRelay *relay = client->relay;
    Trip *trip = &relay->query->trip;
    if (trip->has_ended) return;
    trip_end(trip, relay->query->was_cancelled && end == TRIP_ANSWERED ? TRIP_CUT_SHORT : end, code);
    bool changes_session = trip->outline.act == ACT_SET || trip->outline.act == ACT_USE;
    if (changes_session && !trip->notes.is_pinned &&
        client->reader.terms.revision < REVISION_SETTINGS_AS_TEXT)
        trip->notes = (Notes){trip->notes.database, trip->notes.settings, true,
                              trip->side}; /* they cannot be brought along */
    notes_pack(&relay->notes, &trip->notes);
    if (changes_session && trip->side == SIDE_BACKEND) drop_link(relay);
}

static void free_query(NativeClient *client) {
    Relayed *query = client->relay->query;
    if (!query) return;
    end_trip(client, query->was_sent || query->trip.side == SIDE_BACKEND ? TRIP_CUT_SHORT : TRIP_NOT_SENT,
             CH_QUERY_WAS_CANCELLED_BY_CLIENT);
    completion_free(&query->trip.completion);
    buf_free(&query->kept);
    arena_free(&query->arena);
    reply_reader_free(&client->relay->reply);
    client->relay->query = NULL;
    client->connection->is_busy = false;
    client->connection->deadline = 0;
}

/* ---- On the backend ---- */

void native_relay_prepare_query(NativeClient *client) {
    if (client->relay) trip_prepare_query(&client->relay->query->trip, client->request->query);
}

void native_relay_keep(NativeClient *client, Str bytes) {
    Relayed *query = client->relay ? client->relay->query : NULL;
    if (!query) return;
    query->trip.may_fall_back &= query->kept.len + bytes.len <= EXTERNAL_BYTES_MAX;
    if (query->trip.may_fall_back) buf_str(&query->kept, bytes);
}

void native_relay_watch_time(NativeClient *client) {
    if (client->relay && !client->request->has_result)
        trip_watch_time(&client->relay->query->trip, client->request->query);
}

bool native_relay_take_over(NativeClient *client) {
    NativeRequest *request = client->request;
    Relayed *query = client->relay ? client->relay->query : NULL;
    if (!query || !trip_may_fall_back(&query->trip, request->query) ||
        (request->has_result && header_may_travel(request->query->plan->header, &(Error){0})))
        return false;
    if (!external_tables_drop(&request->external, client->connection, request->query))
        return enter(client, NATIVE_RUN);
    trip_fall_back(&query->trip, request->query);
    native_free_request(client);
    native_relay_tend(client);
    client->connection->is_busy = query->has_sent_tables = true;
    return enter(client, NATIVE_RELAY);
}

void native_relay_query_ended(NativeClient *client) {
    if (!client->relay) return;
    Trip *trip = &client->relay->query->trip;
    trip->ask.id = client->request->query->id;
    trip->is_compared &= !client->request->external.tables.count;
    end_trip(client, client->request->is_cancelled ? TRIP_CUT_SHORT : TRIP_ANSWERED,
             client->request->query->error.code);
    free_query(client);
}

/* ---- To ClickHouse ---- */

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
    query->was_sent = true;
}

static bool start_relaying(NativeClient *client, Relayed *query) {
    NativeRelay *relay = client->relay;
    Trip *trip = &query->trip;
    Error error = {0};
    const ServerPacket *hello = relay->is_greeted ? NULL : greet(client, &error);
    if (hello && hello->revision < client->reader.terms.revision) {
        error_set(&error, CH_NETWORK_ERROR, "ClickHouse is older than chshift took it for: connect again");
        return native_fail_connection(client, &error);
    }
    if (error.code && relay->is_blind) return native_fail_connection(client, &error);
    if (error.code) {
        send_exception(&client->connection->out, error.code, str_of(error.message));
        end_trip(client, TRIP_NOT_SENT, error.code);
        free_query(client);
        return enter(client, NATIVE_IDLE);
    }
    if (relay->is_greeted) send_addendum(client);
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
        if (!query->is_observed) go_blind(client);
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
        end_trip(client, TRIP_CUT_SHORT, error.code);
        query->is_observed = false;
        if (query->is_opaque) go_blind(client);
    } else if (packet && (packet->kind == SERVER_END_OF_STREAM || packet->kind == SERVER_EXCEPTION)) {
        end_trip(client, TRIP_ANSWERED, packet->code);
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
    query->has_answered = true;
    if (!query->trip.has_ended) trip_capture(&query->trip, buf_view(in));
    connection->is_busy = client->relay->link->is_readable || !looks_final(buf_view(in), &code);
    buf_move(&connection->out, in);
    if (!connection->is_busy) end_trip(client, TRIP_ANSWERED, code);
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
        free_query(client);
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
        free_query(client);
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

void native_relay_free(NativeClient *client) {
    NativeRelay *relay = client->relay;
    if (!relay) return;
    free_query(client);
    drop_link(relay);
    buf_free(&relay->login);
    buf_free(&relay->notes);
    free(relay);
}
