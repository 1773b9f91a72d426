/* ClickHouse's native protocol: a login, and then one query after another in the same session. */
#include "core/ascii.h"
#include "core/quote.h"
#include "daemon/frontends/frontends.h"
#include "daemon/frontends/native_client.h"
#include "daemon/users.h"

enum {
    STEPS_PER_TURN = 16,         /* before the other connections on the worker have theirs */
    PROGRESS_INTERVAL_MS = 1000, /* a client takes a long silence for a dead server */
};

/* Each step returns false if it must wait. */

static const Config *config_of(const NativeClient *client) {
    return server_config(client->connection->worker->server);
}

static uint64_t from_now(const NativeClient *client, uint64_t milliseconds) {
    return loop_now(client->connection->waker.loop) + milliseconds;
}

static bool enter(NativeClient *client, NativePhase phase) {
    client->phase = phase;
    return true;
}

/* For a fault after which the two sides may no longer agree on where a packet starts. */
bool native_fail_connection(NativeClient *client, const Error *error) {
    Buf *out = &client->connection->out;
    if (error->code == CH_CLIENT_HAS_CONNECTED_TO_WRONG_PORT)
        buf_printf(out, "HTTP/1.0 400 Bad Request\r\n\r\n%s.\r\n", error->message);
    else
        send_exception(out, error->code, str_of(error->message));
    connection_finish(client->connection);
    return false;
}

static bool fail_unexpected(NativeClient *client, const ClientPacket *packet) {
    Error error = {0};
    error_set(&error, CH_UNEXPECTED_PACKET_FROM_CLIENT, "Unexpected packet %d from client", packet->kind);
    return native_fail_connection(client, &error);
}

Str native_unread(const NativeClient *client) {
    Str input = buf_view(&client->connection->in);
    return (Str){input.ptr + client->used, input.len - client->used};
}

static void wait_for_client(NativeClient *client) {
    Connection *connection = client->connection;
    size_t held = native_unread(client).len;
    bool is_idle =
        client->reader.terms.revision && !client->request && !held && !client->reader.is_inside_block;
    /* The reader takes a packet's start, a string or a frame only whole, and has a limit for each. */
    connection->input_limit = held + CONNECTION_HIGH_WATER;
    if (connection->input_ended)
        connection_finish(connection);
    else if (!connection->deadline)
        connection->deadline = from_now(client, is_idle ? config_of(client)->limits.idle_timeout_ms
                                                        : config_of(client)->limits.client_timeout_ms);
}

static const ClientPacket *next_packet(NativeClient *client) {
    Error error = {0};
    Str input = native_unread(client);
    size_t before = input.len;
    const ClientPacket *packet = packet_read(&client->reader, &input, &error);
    if (client->phase == NATIVE_RECEIVE_TABLES)
        native_relay_keep(client, (Str){native_unread(client).ptr, before - input.len});
    client->used += before - input.len;
    if (packet || input.len < before) client->connection->deadline = 0;
    if (error.code && client->relay && client->phase == NATIVE_IDLE && !client->reader.is_inside_block)
        native_relay_take_unknown(client);
    else if (error.code)
        native_fail_connection(client, &error);
    else if (!packet)
        wait_for_client(client);
    return packet;
}

/* ---- Between queries ---- */

/* It is counted and logged as a query that failed, as over HTTP. */
static bool refuse_login(NativeClient *client, const Error *error) {
    Query *query = query_new(client->connection, NULL, NULL);
    query->protocol = "native";
    query->error = *error;
    query_free(query);
    return native_fail_connection(client, error);
}

static bool log_in(NativeClient *client, const ClientPacket *hello) {
    Connection *connection = client->connection;
    Error error = {0};
    const char *name = arena_cstring(&client->reader.arena, hello->user);
    client->user = user_log_in(config_of(client), name, hello->password, &connection->peer, &error);
    bool is_migrating = connection->worker->server->migration;
    if (!client->user && is_migrating) return native_relay_log_in(client, hello);
    if (!client->user || !connection_admit(connection, client->user, &error))
        return refuse_login(client, &error);
    Buf database = {0};
    buf_str(&database, hello->database.len ? hello->database : STR("default"));
    buf_byte(&database, 0);
    client->database = database.data;
    session_init(&client->session, client->user, client->database);
    if (is_migrating) return native_relay_log_in(client, hello);
    send_hello(&connection->out, client->reader.terms, REVISION_LATEST, CLICKHOUSE_VERSION,
               settings_zone(&client->session.settings), connection->worker->server->display_name);
    return true;
}

/* A client sends its settings whether or not this server is new enough to know them. */
static void apply_settings(Query *query, NativeSettings settings) {
    const char *readonly = NULL; /* last, or it would forbid the settings that come with it */
    vec_each (setting, settings) {
        const char *name = arena_cstring(&query->arena, setting->name),
                   *value = arena_cstring(&query->arena, setting->value);
        size_t index;
        if (strcmp(name, "readonly") == 0)
            readonly = value;
        else if (setting->is_important || settings_find(name, &index))
            query_set(query, name, value);
    }
    if (readonly) query_set(query, "readonly", readonly);
}

static Str copy_of(Arena *arena, Str text) {
    return (Str){arena_cstring(arena, text), text.len};
}

bool native_begin_query(NativeClient *client, const ClientPacket *packet) {
    Query *query = query_new(client->connection, client->user, client->user ? &client->session : NULL);
    Arena *arena = &query->arena;
    client->request = arena_new(arena, NativeRequest);
    *client->request = (NativeRequest){query, .progress_due = from_now(client, PROGRESS_INTERVAL_MS)};
    client->connection->is_busy = true;
    query->protocol = "native";
    query->default_format = "Native";
    query->text = copy_of(arena, packet->statement);
    if (packet->query_id.len) query->id = arena_cstring(arena, packet->query_id);
    native_relay_prepare_query(client);
    apply_settings(query, packet->settings);
    vec_each (parameter, packet->parameters)
        parameters_set(arena, &query->parameters, arena_cstring(arena, parameter->name),
                       copy_of(arena, parameter->value));
    if (packet->stage < QUERY_STAGE_COMPLETE)
        error_set(&query->error, CH_NOT_IMPLEMENTED,
                  "chshift cannot be one shard of several: it only runs whole queries");
    return enter(client, NATIVE_RECEIVE_TABLES);
}

static bool serve_idle(NativeClient *client) {
    Buf *out = &client->connection->out;
    const ClientPacket *packet = connection_is_full(client->connection) ? NULL : next_packet(client);
    if (!packet) return false;
    switch (packet->kind) {
    case CLIENT_HELLO: return log_in(client, packet);
    case CLIENT_QUERY:
        return client->relay ? native_relay_take_query(client, packet) : native_begin_query(client, packet);
    case CLIENT_PING: buf_byte(out, SERVER_PONG); break;
    case CLIENT_TABLES_STATUS: send_tables_status(out, packet->tables); break;
    case CLIENT_CANCEL:
    case CLIENT_DATA:
    case CLIENT_SCALAR: break; /* sent before the client saw that its query had ended */
    }
    return true;
}

/* ---- Before the query runs ---- */

static void add_external_block(NativeRequest *request, Str name, const Block *block) {
    Buf structure = {0}, bytes = {0};
    vec_each (field, block->header) {
        if (structure.len) buf_text(&structure, ", ");
        quote_name(&structure, str_of(field->name));
        buf_byte(&structure, ' ');
        type_write(&structure, field->type);
    }
    buf_byte(&structure, 0);
    native_encode(&bytes, block, 0, &default_settings);
    ExternalTable table = {name.len ? name.ptr : "_data", structure.data, "Native"};
    if (!external_tables_add(&request->external, table, buf_view(&bytes), &request->query->error))
        external_tables_free(&request->external);
    buf_free(&structure);
    buf_free(&bytes);
}

static bool receive_tables(NativeClient *client) {
    NativeRequest *request = client->request;
    const ClientPacket *packet = next_packet(client);
    if (!packet) return false;
    if (packet->kind == CLIENT_SCALAR) return true; /* for __getScalar, a function that chshift refuses */
    if (packet->kind == CLIENT_CANCEL) {
        request->is_cancelled = true;
        return enter(client, NATIVE_DROP_TABLES);
    }
    if (packet->kind != CLIENT_DATA) return fail_unexpected(client, packet);
    if (!packet->block->header.count) return enter(client, NATIVE_CREATE_TABLES);
    if (!request->query->error.code) add_external_block(request, packet->table, packet->block);
    return true;
}

/* ---- While it runs ---- */

static void report_progress(NativeClient *client) {
    NativeRequest *request = client->request;
    const QueryStats *stats = &request->query->stats;
    NativeProgress before = request->reported;
    NativeProgress now = request->reported =
        (NativeProgress){stats->result_rows, stats->result_bytes, stats->written_rows, stats->written_bytes,
                         query_elapsed_ns(request->query)};
    send_progress(&client->connection->out, client->reader.terms,
                  (NativeProgress){now.read_rows - before.read_rows, now.read_bytes - before.read_bytes,
                                   now.written_rows - before.written_rows,
                                   now.written_bytes - before.written_bytes,
                                   now.elapsed_ns - before.elapsed_ns});
}

static void send_header(NativeClient *client) {
    const Plan *plan = client->request->query->plan;
    if (header_may_travel(plan->header, &client->request->query->error))
        send_block(&client->connection->out, client->reader.terms, &(Block){plan->header}, &plan->settings);
}

static bool cancel(NativeClient *client) {
    client->request->is_cancelled = true;
    error_set(&client->request->query->error, CH_QUERY_WAS_CANCELLED_BY_CLIENT,
              "Received 'Cancel' packet from the client");
    return true;
}

static bool receive_rows(NativeClient *client) {
    Query *query = client->request->query;
    const ClientPacket *packet = next_packet(client);
    if (!packet) return false;
    if (packet->kind == CLIENT_CANCEL) return cancel(client);
    if (packet->kind != CLIENT_DATA) return fail_unexpected(client, packet);
    if (!packet->block->header.count) {
        query_end_load(query);
    } else if (block_convert(&query->block, packet->block, &query->plan->settings, &query->error)) {
        if (query->block.rows) query_load(query, &query->block);
        send_insert_events(&client->connection->out, client->reader.terms);
    }
    return true;
}

static bool load_inline_rows(NativeRequest *request, Str rows) {
    Query *query = request->query;
    const Plan *plan = query->plan;
    if (!request->inline_rows) {
        const Format *format =
            format_find(plan->format ? plan->format : "Values", FORMAT_INPUT, &query->error);
        if (format)
            request->inline_rows = format_reader_new(format, plan->header, &plan->settings, &query->error);
        if (!request->inline_rows) return true;
        format_reader_push(request->inline_rows, rows);
        format_reader_push_end(request->inline_rows);
    }
    const Block *block;
    ReadStatus status = format_read(request->inline_rows, &block, &query->error);
    if (status == READ_BLOCK) query_load(query, block);
    if (status == READ_END) query_end_load(query);
    return true;
}

static bool is_blank(Str text) {
    for (size_t i = 0; i < text.len; i++)
        if (!is_space(text.ptr[i]) && text.ptr[i] != ';') return false;
    return true;
}

static bool load_rows(NativeClient *client) {
    NativeRequest *request = client->request;
    const Query *query = request->query;
    Str rows = {query->text.ptr + query->plan->data_offset, query->text.len - query->plan->data_offset};
    if (!is_blank(rows)) return load_inline_rows(request, rows);
    if (request->has_asked_for_rows) return receive_rows(client);
    request->has_asked_for_rows = true;
    send_header(client);
    return true;
}

static bool wait_for_query(NativeClient *client) {
    Connection *connection = client->connection;
    NativeRequest *request = client->request;
    const Plan *plan = request->query->plan;
    if (connection->input_ended && plan && !plan->is_write) {
        connection_finish(connection);
    } else if (!request->has_asked_for_rows && !connection_is_full(connection)) {
        if (waker_is_due(&connection->waker, request->progress_due)) {
            report_progress(client);
            request->progress_due = from_now(client, PROGRESS_INTERVAL_MS);
            waker_wake_at(&connection->waker, request->progress_due);
        }
    }
    return false;
}

/* While rows are coming in, a Cancel is read in its turn. Once a write commits, it is too late. */
static bool has_cancel_waiting(const NativeClient *client) {
    const Plan *plan = client->request->query->plan;
    Str input = native_unread(client);
    return input.len && *input.ptr == CLIENT_CANCEL && plan && !client->request->has_asked_for_rows &&
           !client->request->query->job.is_committing && client->request->query->stage <= STAGE_RUN;
}

static bool run_query(NativeClient *client) {
    NativeRequest *request = client->request;
    Query *query = request->query;
    if (has_cancel_waiting(client)) {
        client->used++;
        cancel(client);
    }
    native_relay_watch_time(client);
    switch (query_step(query, connection_is_full(client->connection))) {
    case QUERY_WAIT: return wait_for_query(client);
    case QUERY_WANTS_ROWS: return load_rows(client);
    case QUERY_HEADER:
        request->has_result = !query->plan->format || strcasecmp(query->plan->format, "Null") != 0;
        if (request->has_result) send_header(client);
        return true;
    case QUERY_BLOCK:
        request->blocks += query->block.kind == ROWS_DATA;
        if (request->has_result)
            send_block(&client->connection->out, client->reader.terms, &query->block, &query->plan->settings);
        return true;
    case QUERY_DONE:
    case QUERY_FAILED: break;
    }
    return native_relay_take_over(client) || enter(client, NATIVE_DROP_TABLES);
}

/* ---- Ending ---- */

static void send_success(NativeClient *client) {
    const NativeRequest *request = client->request;
    const Query *query = request->query;
    Buf *out = &client->connection->out;
    if (request->has_result)
        send_profile_info(out, request->blocks,
                          &(ResultSummary){query->plan->has_limit, query->stats.rows_before_limit,
                                           .rows_read = query->stats.result_rows,
                                           .bytes_read = query->stats.result_bytes});
    if (request->has_asked_for_rows)
        send_insert_events(out, client->reader.terms);
    else
        report_progress(client);
    if (request->has_result) send_block(out, client->reader.terms, &(Block){0}, &query->plan->settings);
    buf_byte(out, SERVER_END_OF_STREAM);
}

/* A cancelled read ends without an error, as in ClickHouse. A cancelled write must not look as if it were
 * done. */
static void send_outcome(NativeClient *client) {
    const Query *query = client->request->query;
    Buf *out = &client->connection->out, message = {0};
    if (client->request->is_cancelled && !(query->plan && query->plan->is_write)) {
        buf_byte(out, SERVER_END_OF_STREAM);
    } else if (query->error.code) {
        query_describe_error(query, &message);
        send_exception(out, query->error.code, buf_view(&message));
        buf_free(&message);
    } else {
        send_success(client);
    }
}

void native_free_request(NativeClient *client) {
    NativeRequest *request = client->request;
    if (!request) return;
    format_reader_free(request->inline_rows);
    external_tables_free(&request->external);
    query_free(request->query);
    client->request = NULL;
    client->connection->is_busy = false;
    client->connection->deadline = 0;
}

static bool end_query(NativeClient *client) {
    if (!external_tables_drop(&client->request->external, client->connection, client->request->query))
        return false;
    send_outcome(client);
    native_relay_query_ended(client);
    native_free_request(client);
    return enter(client, NATIVE_IDLE);
}

/* ---- The connection ---- */

static bool step(NativeClient *client) {
    switch (client->phase) {
    case NATIVE_IDLE: return serve_idle(client);
    case NATIVE_GREET: return native_relay_greet(client);
    case NATIVE_ROUTE: return native_route(client);
    case NATIVE_RELAY: return native_relay(client);
    case NATIVE_RECEIVE_TABLES: return receive_tables(client);
    case NATIVE_CREATE_TABLES:
        return external_tables_create(&client->request->external, client->connection,
                                      client->request->query) &&
               enter(client, NATIVE_RUN);
    case NATIVE_RUN: return run_query(client);
    case NATIVE_DROP_TABLES: return end_query(client);
    }
    return false;
}

static void advance(Connection *connection) {
    NativeClient *client = connection->state;
    if (!client) {
        client = connection->state = must_realloc(NULL, sizeof *client);
        *client = (NativeClient){connection};
    }
    int steps = 0;
    while (steps < STEPS_PER_TURN && step(client)) steps++;
    if (client->phase == NATIVE_IDLE) native_relay_tend(client);
    buf_consume(&connection->in, client->used);
    client->used = 0;
    packet_reader_trim(&client->reader);
    if (steps == STEPS_PER_TURN) waker_wake(&connection->waker);
}

static void release(Connection *connection) {
    NativeClient *client = connection->state;
    if (!client) return;
    native_free_request(client);
    native_relay_free(client);
    if (client->session.user) session_free(&client->session);
    packet_reader_free(&client->reader);
    free(client->database);
    free(client);
    connection->state = NULL;
}

const Frontend native_frontend = {advance, release};
