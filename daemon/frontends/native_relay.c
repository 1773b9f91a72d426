/* A native query during a migration: its route, its fallback and its end. */
#include "daemon/frontends/native_relay.h"
#include "proto/formats/binary.h"

/* ---- A query's start and end ---- */

static Relayed *begin_trip(NativeClient *client) {
    Arena arena = {0};
    Relayed *query = client->relay->query = arena_new(&arena, Relayed);
    query->arena = arena;
    Trip *trip = &query->trip;
    Login login = native_relay_login(client->relay, &query->arena);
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

void native_relay_go_blind(NativeClient *client) {
    client->relay->is_blind = client->relay->query->is_opaque = true;
    client->relay->query->is_observed = false;
}

bool native_relay_take_unknown(NativeClient *client) {
    native_relay_tend(client);
    begin_trip(client)->packet.bytes = STR("");
    native_relay_go_blind(client);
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

void native_relay_end_trip(NativeClient *client, TripEnd end, ErrorCode code) {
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
    if (changes_session && trip->side == SIDE_BACKEND) native_relay_drop_link(relay);
}

void native_relay_free_query(NativeClient *client) {
    Relayed *query = client->relay->query;
    if (!query) return;
    native_relay_end_trip(
        client, query->was_sent || query->trip.side == SIDE_BACKEND ? TRIP_CUT_SHORT : TRIP_NOT_SENT,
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
    native_relay_end_trip(client, client->request->is_cancelled ? TRIP_CUT_SHORT : TRIP_ANSWERED,
                          client->request->query->error.code);
    native_relay_free_query(client);
}

void native_relay_free(NativeClient *client) {
    NativeRelay *relay = client->relay;
    if (!relay) return;
    native_relay_free_query(client);
    native_relay_drop_link(relay);
    buf_free(&relay->login);
    buf_free(&relay->notes);
    free(relay);
}
