/* A native client's link to ClickHouse, and its login. */
#include "daemon/frontends/native_relay.h"
#include "proto/formats/binary.h"

Login native_relay_login(const NativeRelay *relay, Arena *arena) {
    Login login = {.client = "", .database = "", .user = "", .password = ""};
    Str rest = buf_view(&relay->login);
    (void)!(take_string(&rest, &login.hello_start) && take_text(arena, &rest, &login.client) &&
            take_text(arena, &rest, &login.database) && take_text(arena, &rest, &login.user) &&
            take_text(arena, &rest, &login.password));
    return login;
}

/* ---- The link ---- */

void native_relay_drop_link(NativeRelay *relay) {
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
    native_relay_drop_link(relay);
    relay->link =
        link_open(&client->connection->waker, endpoint, config->migration.clickhouse.connect_timeout_ms);
    relay->reply.terms = (NativeTerms){client->reader.terms.revision};

    Arena arena = {0};
    Login login = native_relay_login(relay, &arena);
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

const ServerPacket *native_relay_await_hello(NativeClient *client, Error *error) {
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
    native_relay_drop_link(relay);
    relay->attempt = 0;
    return NULL;
}

void native_relay_send_addendum(NativeClient *client) {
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
    native_relay_send_addendum(client);
    link_exchange(link);
    if (!link->has_ended && !link->in.len) return;
    Arena arena = {0};
    Notes notes = notes_unpack(&arena, buf_view(&relay->notes));
    if (notes.is_pinned && notes.pinned_to == SIDE_CLICKHOUSE) connection_finish(client->connection);
    arena_free(&arena);
    native_relay_drop_link(relay);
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
    const ServerPacket *hello = native_relay_await_hello(client, &error);
    if (!hello) return error.code && native_fail_connection(client, &error);
    bool is_older = hello->revision < client->reader.terms.revision;
    lower_revision(client, hello->revision);
    send_hello(&connection->out, client->reader.terms, is_older ? hello->revision : REVISION_LATEST,
               hello->version, hello->zone, hello->display_name);
    connection->deadline = 0;
    return enter(client, NATIVE_IDLE);
}
