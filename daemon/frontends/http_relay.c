/* HTTP during a migration: a look at the statement decides the side, and ClickHouse gets the request as it
 * came. */
#include "conf/values.h"
#include "daemon/frontends/http_exchange.h"
#include "daemon/migrate/trip.h"
#include "daemon/users.h"
#include "proto/http/answer.h"
#include "proto/http/multipart.h"

enum {
    FIRST_LOOK_BYTES = 4096,
    LOOK_BYTES_MAX = 4 << 20,
    VALUES_BYTES_MAX = 256 * 1024,
    HELD_HEAD_BYTES = 16 * 1024,
    SESSION_SECONDS = 60,
    SESSION_GRACE_MS = 5000
};

typedef struct HttpRelay {
    Trip trip;
    const char *session_key;

    /* Looking at the statement leaves the request's body as it is. */
    BodyDecoder decoder;
    Buf undecoded, text;
    size_t bytes_seen, last_look;
    bool is_form, is_opaque, has_looked;
    bool is_completed; /* `text` stands in for the statement and the body */
    Buf kept_body;     /* for ClickHouse, if the backend fails */

    Link *link;
    size_t attempt;
    bool is_reused, is_chunked, is_repeatable, has_sent_head, has_sent_body, has_answered;
    HttpAnswer answer;
} HttpRelay;

static Server *server_of(const HttpExchange *exchange) {
    return exchange->connection->worker->server;
}

static bool enter(HttpExchange *exchange, HttpPhase phase) {
    exchange->phase = phase;
    return true;
}

/* ---- What the request asks ---- */

static void read_fields(Trip *trip, const HttpFields *fields) {
    static const char prefix[] = "param_";
    Ask *ask = &trip->ask;
    vec_each (field, *fields) {
        if (field->is_file) trip->oddity = "it has external data";
        if (field->is_file || http_is_reserved(field->name)) continue;
        if (strncmp(field->name, prefix, strlen(prefix)) == 0)
            parameters_set(trip->arena, &ask->parameters, field->name + strlen(prefix), field->value);
        else
            vec_push(trip->arena, &ask->settings, (SettingChange){field->name, field->value.ptr});
    }
}

static void add_query_fields(Buf *text, const HttpFields *fields) {
    vec_each (field, *fields)
        if (strcmp(field->name, "query") == 0) buf_str(text, field->value);
    if (text->len) buf_byte(text, '\n');
}

static void identify(HttpExchange *exchange, HttpRelay *relay) {
    const HttpRequest *request = &exchange->request;
    const Config *config = server_config(server_of(exchange));
    Trip *trip = &relay->trip;
    Ask *ask = &trip->ask;
    const char *name = "", *session = http_parameter(request, "session_id");
    Str password = STR("");
    Error error = {0};
    if (!http_read_credentials(exchange, &name, &password, &error))
        trip->oddity = "its login is of another kind";
    ask->user = http_either(name, "default");
    ask->password = password.ptr;
    if (!error.code && config_user(config, ask->user))
        trip->user = user_log_in(config, name, password, &exchange->connection->peer, &error);
    if (session) {
        relay->session_key = arena_printf(trip->arena, "%zu %s %s", strlen(ask->user), ask->user, session);
        trip->notes = notes_store_get(trip->migration->notes, relay->session_key, trip->arena);
    }
    ask->database = http_either(
        http_header(request, "X-ClickHouse-Database"),
        http_either(http_parameter(request, "database"), http_either(trip->notes.database, "default")));
    ask->id = http_either(http_parameter(request, "query_id"),
                          http_either(http_header(request, "X-ClickHouse-Query-Id"), ""));
    ask->client = http_either(http_header(request, "User-Agent"), "");
    vec_each (setting, trip->notes.settings) vec_push(trip->arena, &ask->settings, *setting);
    read_fields(trip, &request->parameters);
}

static Packing packing_of(const HttpRequest *request, Error *error) {
    const char *coding = http_header(request, "Content-Encoding");
    Encoding encoding = ENCODING_NONE;
    if (coding) (void)!encoding_by_name(str_of(coding), &encoding, error);
    return (Packing){encoding, http_is_on(request, "decompress")};
}

static HttpRelay *new_relay(HttpExchange *exchange) {
    const HttpRequest *request = &exchange->request;
    HttpRelay *relay = arena_new(&exchange->arena, HttpRelay);
    relay->trip =
        (Trip){server_of(exchange)->migration, &exchange->arena, &exchange->connection->waker, "http"};
    identify(exchange, relay);
    Error error = {0};
    Packing packing = packing_of(request, &error);
    body_decoder_add(&relay->decoder, (Encoding)packing.encoding);
    if (packing.uses_frames) body_decoder_add(&relay->decoder, ENCODING_FRAMES);
    relay->is_opaque = error.code;
    relay->is_form = http_is_form(http_header(request, "Content-Type"));
    relay->is_chunked = http_header(request, "Transfer-Encoding");
    if (!relay->is_form) add_query_fields(&relay->text, &request->parameters);
    if (!str_is(request->path, "/") && !str_is(request->path, "/query"))
        relay->trip.oddity = "it is for another page";
    if (http_parameter(request, "role")) relay->trip.oddity = "it names a role";
    return relay;
}

/* True if all of the body is decoded. */
static bool decode_arrived(HttpRelay *relay, const HttpRequest *request, size_t enough) {
    buf_append(&relay->undecoded, buf_view(&request->body).ptr + relay->bytes_seen,
               request->body.len - relay->bytes_seen);
    relay->bytes_seen = request->body.len;
    for (size_t before = SIZE_MAX; relay->text.len != before && !relay->is_opaque;) {
        before = relay->text.len;
        if (before > enough) return false;
        relay->is_opaque = !body_decode(&relay->decoder, &relay->undecoded, &relay->text, &(Error){0});
    }
    return request->is_complete && !relay->is_opaque;
}

static void open_form(HttpExchange *exchange, HttpRelay *relay, bool is_whole) {
    HttpFields fields = {0};
    relay->is_opaque =
        !is_whole || !http_read_form(&exchange->arena, http_header(&exchange->request, "Content-Type"),
                                     buf_view(&relay->text), &fields, &(Error){0});
    relay->text.len = 0;
    add_query_fields(&relay->text, &exchange->request.parameters);
    add_query_fields(&relay->text, &fields);
    read_fields(&relay->trip, &fields);
}

/* Outlines the text so far. An INSERT needs no more than the start of its rows. */
static bool look(HttpExchange *exchange, HttpRelay *relay, bool is_whole, bool is_last) {
    Trip *trip = &relay->trip;
    if (relay->is_form && !is_last) return false;
    if (relay->is_form) open_form(exchange, relay, is_whole);
    if (!is_last && relay->text.len <= 2 * relay->last_look) return false;
    relay->last_look = relay->text.len;
    trip->outline = outline_of(trip->arena, buf_view(&relay->text), trip->ask.database);
    bool has_rows = trip->outline.has_rows && trip->outline.length < relay->text.len;
    if (!is_last && !has_rows) return false;

    if (relay->is_opaque || (relay->is_form && act_writes(trip->outline.act)))
        trip->oddity = "its body is in a form that chshift does not read";
    else if (!is_whole && !has_rows)
        trip->oddity = "the statement is too long";
    if (relay->is_opaque && !relay->text.len) { /* it may be any statement */
        trip->outline.act = ACT_CHANGE;
        vec_push(trip->arena, &trip->outline.writes, (PlanTable){"", ""});
    }
    trip->ask.text =
        (Str){arena_cstring(trip->arena, (Str){buf_view(&relay->text).ptr, trip->outline.length}),
              trip->outline.length};
    return true;
}

static bool fail_malformed(HttpExchange *exchange, const Error *error) {
    exchange->keeps_alive = false;
    if (!exchange->relay->has_answered) http_reply_plain(exchange, HTTP_BAD_REQUEST, error->message);
    return enter(exchange, HTTP_DONE);
}

static bool read_statement(HttpExchange *exchange, HttpRelay *relay) {
    HttpRequest *request = &exchange->request;
    Connection *connection = exchange->connection;
    Error error = {0};
    if (connection->in.len) connection->deadline = 0;
    if (!http_request_read(request, &connection->in, &error)) return fail_malformed(exchange, &error);
    if (!request->is_complete) http_let_continue(exchange);
    size_t before = relay->text.len;
    bool is_whole = decode_arrived(relay, request,
                                   relay->is_form ? LOOK_BYTES_MAX : 2 * relay->last_look + FIRST_LOOK_BYTES);
    bool is_last = is_whole || relay->is_opaque || relay->text.len > LOOK_BYTES_MAX ||
                   relay->bytes_seen > LOOK_BYTES_MAX;
    relay->has_looked = look(exchange, relay, is_whole, is_last);
    return relay->has_looked || relay->text.len > before || http_wait_for_client(exchange);
}

/* Waits for the whole body, unless that is too long to hold. */
static bool complete_write(HttpExchange *exchange, HttpRelay *relay) {
    HttpRequest *request = &exchange->request;
    Trip *trip = &relay->trip;
    size_t limit =
        trip->completion.fresh.count || !trip->outline.has_rows ? COMPLETION_BYTES_MAX : VALUES_BYTES_MAX;
    Error error = {0};
    if (exchange->connection->in.len) exchange->connection->deadline = 0;
    if (!http_request_read(request, &exchange->connection->in, &error))
        return fail_malformed(exchange, &error);
    bool is_whole = decode_arrived(relay, request, limit) && body_decoder_end(&relay->decoder, &error);
    if (!request->is_complete && !relay->is_opaque && relay->text.len <= limit && request->body.len <= limit)
        return http_wait_for_client(exchange);
    Buf completed = {0};
    relay->is_completed = is_whole && complete_text(&trip->completion, buf_view(&relay->text), &completed);
    if (relay->is_completed) {
        relay->text.len = request->body.len = 0;
        buf_move(&relay->text, &completed);
        trip_restate(trip, buf_view(&relay->text));
    }
    buf_free(&completed);
    trip->may_complete = false;
    return true;
}

/* A health check must not take chshift out of a balancer while the backend can answer. */
static bool answers_alone(const HttpExchange *exchange, const HttpRelay *relay) {
    Server *server = server_of(exchange);
    return !relay->text.len && !relay->is_opaque && server->catalogs && !origin_is_up(server->origin) &&
           exchange->request.method != HTTP_POST && catalog_store_is_healthy(server->catalogs);
}

bool http_route(HttpExchange *exchange) {
    HttpRelay *relay = exchange->relay ? exchange->relay : (exchange->relay = new_relay(exchange));
    Trip *trip = &relay->trip;
    if (!relay->has_looked) return read_statement(exchange, relay);
    if (answers_alone(exchange, relay)) return enter(exchange, HTTP_BEGIN);
    if (!trip->may_complete) exchange->connection->deadline = 0;
    if (!trip_route(trip)) return false;
    if (trip->may_complete) return complete_write(exchange, relay);
    if (trip->may_fall_back) buf_str(&relay->kept_body, buf_view(&exchange->request.body));
    if (trip->is_tracked && !relay->is_completed) {
        relay->text.len = 0;
        add_query_fields(&relay->text, &exchange->request.parameters);
        trip->write.prefix = buf_view(&relay->text);
        trip->write.packing = packing_of(&exchange->request, &(Error){0});
    }
    return enter(exchange, trip->side == SIDE_BACKEND ? HTTP_BEGIN : HTTP_RELAY);
}

static void end_trip(HttpExchange *exchange, TripEnd end, ErrorCode code) {
    HttpRelay *relay = exchange->relay;
    Trip *trip = &relay->trip;
    if (trip->has_ended) return;
    trip_end(trip, end, code);
    if (!relay->session_key || end != TRIP_ANSWERED || code == CH_AUTHENTICATION_FAILED ||
        code == CH_REQUIRED_PASSWORD)
        return;
    uint64_t seconds = SESSION_SECONDS;
    const char *timeout = http_parameter(&exchange->request, "session_timeout");
    if (timeout && !read_count(timeout, &seconds)) return;
    uint64_t expires = loop_now(trip->waker->loop) + seconds * 1000 + SESSION_GRACE_MS;
    notes_store_put(trip->migration->notes, relay->session_key, &trip->notes,
                    http_is_on(&exchange->request, "close_session") ? 0 : expires);
}

/* ---- On the backend ---- */

void http_relay_prepare_query(HttpExchange *exchange) {
    if (exchange->relay) trip_prepare_query(&exchange->relay->trip, exchange->query);
}

bool http_relay_may_take_over(const HttpExchange *exchange) {
    return exchange->relay && exchange->relay->trip.may_fall_back && !exchange->reply.has_sent_status;
}

void http_relay_watch_time(HttpExchange *exchange) {
    if (http_relay_may_take_over(exchange)) trip_watch_time(&exchange->relay->trip, exchange->query);
}

bool http_relay_take_over(HttpExchange *exchange) {
    HttpRelay *relay = exchange->relay;
    if (!http_relay_may_take_over(exchange) || !trip_may_fall_back(&relay->trip, exchange->query))
        return false;
    trip_fall_back(&relay->trip, exchange->query);
    http_drop_query(exchange);
    buf_free(&exchange->request.body);
    exchange->request.body = relay->kept_body;
    relay->kept_body = (Buf){0};
    return enter(exchange, HTTP_RELAY);
}

void http_relay_write_route(const HttpExchange *exchange) {
    const Trip *trip = exchange->relay ? &exchange->relay->trip : NULL;
    if (!trip || !trip->reason) return;
    Buf *out = &exchange->connection->out;
    http_write_header(out, "X-Chshift-Route", side_names[trip->side]);
    http_write_header(out, "X-Chshift-Reason", trip->reason);
}

void http_relay_query_ended(HttpExchange *exchange) {
    if (!exchange->relay) return;
    exchange->relay->trip.ask.id = exchange->query->id;
    end_trip(exchange, TRIP_ANSWERED, exchange->query->error.code);
}

/* ---- To ClickHouse ---- */

/* ClickHouse may have missed a SET, or let the session lapse while the backend answered. */
static void write_notes(const HttpExchange *exchange, Buf *out) {
    const HttpRequest *request = &exchange->request;
    const Notes *notes = &exchange->relay->trip.notes;
    if (!notes->is_ahead) return;
    vec_each (setting, notes->settings)
        if (!http_parameter(request, setting->name))
            http_write_parameter(out, setting->name, str_of(setting->value));
    if (notes->database && !http_parameter(request, "database"))
        http_write_parameter(out, "database", str_of(notes->database));
}

static void write_head(const HttpExchange *exchange, Buf *out) {
    const HttpRequest *request = &exchange->request;
    buf_text(out, llhttp_method_name(request->method));
    buf_byte(out, ' ');
    buf_str(out, request->target);
    write_notes(exchange, out);
    buf_text(out, request->is_http_1_0 ? " HTTP/1.0\r\n" : " HTTP/1.1\r\n");
    vec_each (header, request->headers)
        if (strcasecmp(header->name, "Expect") != 0) http_write_header(out, header->name, header->value.ptr);
    buf_text(out, "\r\n");
}

static void write_completed(const HttpExchange *exchange, Buf *out) {
    static const char *const dropped[] = {"Expect", "Content-Length", "Transfer-Encoding",
                                          "Content-Encoding"};
    const HttpRequest *request = &exchange->request;
    buf_printf(out, "%s /?decompress=0", llhttp_method_name(request->method));
    vec_each (field, request->parameters)
        if (strcmp(field->name, "query") != 0 && strcmp(field->name, "decompress") != 0)
            http_write_parameter(out, field->name, field->value);
    write_notes(exchange, out);
    buf_text(out, request->is_http_1_0 ? " HTTP/1.0\r\n" : " HTTP/1.1\r\n");
    vec_each (header, request->headers) {
        bool is_dropped = false;
        for (size_t i = 0; i < COUNT_OF(dropped); i++)
            is_dropped |= strcasecmp(header->name, dropped[i]) == 0;
        if (!is_dropped) http_write_header(out, header->name, header->value.ptr);
    }
    http_write_length(out, exchange->relay->text.len);
    buf_str(out, buf_view(&exchange->relay->text));
}

static bool fail_to_reach(HttpExchange *exchange, const char *cause) {
    end_trip(exchange, exchange->relay->has_sent_head ? TRIP_CUT_SHORT : TRIP_NOT_SENT, CH_NETWORK_ERROR);
    exchange->query = query_new(exchange->connection, NULL, NULL);
    exchange->query->is_internal = true;
    error_set(&exchange->query->error, CH_NETWORK_ERROR, "chshift cannot reach ClickHouse: %s", cause);
    return enter(exchange, HTTP_RUN);
}

/* Takes the next server while nothing has been sent, or if a read met a link that had just been closed. */
static bool open_link(HttpExchange *exchange, HttpRelay *relay) {
    Worker *worker = exchange->connection->worker;
    const Config *config = server_config(worker->server);
    Link *failed = relay->link;
    if (failed && !relay->is_reused) relay->attempt++;
    const Endpoint *endpoint = origin_endpoint(worker->server->origin, config, PORT_HTTP, relay->attempt);
    if (!endpoint || (relay->has_sent_head && !(relay->is_reused && relay->is_repeatable)))
        return fail_to_reach(exchange, failed && failed->error.code ? failed->error.message
                                                                    : "it closed the connection");
    relay->link = failed ? NULL : link_pool_take(&worker->links, endpoint, relay->trip.waker);
    relay->is_reused = relay->link;
    if (!relay->link)
        relay->link = link_open(relay->trip.waker, endpoint, config->migration.clickhouse.connect_timeout_ms);
    relay->has_sent_head = relay->has_sent_body = false;
    link_close(failed);
    return true;
}

/* False if the request is malformed. */
static bool pass_request(HttpExchange *exchange, HttpRelay *relay, Error *error) {
    HttpRequest *request = &exchange->request;
    Connection *connection = exchange->connection;
    Buf *out = &relay->link->out;
    if (!relay->has_sent_head) {
        (relay->is_completed ? write_completed : write_head)(exchange, out);
        relay->has_sent_body = relay->is_completed;
        relay->has_sent_head = true;
        relay->is_repeatable = request->is_complete && relay->trip.outline.act <= ACT_LOOK;
    }
    if (relay->has_sent_body || link_is_full(relay->link)) return true;
    if (connection->in.len) connection->deadline = 0;
    if (!http_request_read(request, &connection->in, error)) return false;
    if (relay->trip.is_tracked)
        write_add(relay->trip.migration->mirror, &relay->trip.write, buf_view(&request->body));
    if (relay->is_chunked)
        http_write_chunk(out, buf_view(&request->body));
    else if (relay->is_repeatable)
        buf_str(out, buf_view(&request->body));
    else
        buf_move(out, &request->body);
    if (!relay->is_repeatable) request->body.len = 0;
    relay->has_sent_body = request->is_complete;
    if (relay->has_sent_body && relay->is_chunked) buf_text(out, "0\r\n\r\n");
    return true;
}

static void finish(HttpExchange *exchange, HttpRelay *relay) {
    const HttpAnswer *answer = &relay->answer;
    Trip *trip = &relay->trip;
    ErrorCode code = answer->has_head ? http_answer_error(answer) : CH_OK;
    if (trip->is_compared) {
        const char *coding = http_answer_header(answer, "Content-Encoding"),
                   *format = http_answer_header(answer, "X-ClickHouse-Format");
        uint64_t revision = 0;
        (void)!read_count(http_either(http_parameter(&exchange->request, "client_protocol_version"), ""),
                          &revision);
        trip->capture = (Capture){false,
                                  false,
                                  trip->capture.bytes,
                                  http_either(format, "TabSeparated"),
                                  ENCODING_NONE,
                                  http_is_on(&exchange->request, "compress"),
                                  (unsigned)revision};
        trip->capture.is_opaque =
            !format || exchange->request.method == HTTP_HEAD ||
            (coding && !encoding_by_name(str_of(coding), &trip->capture.encoding, &(Error){0}));
    }
    trip->ask.id = http_either(http_answer_header(answer, "X-ClickHouse-Query-Id"), trip->ask.id);
    bool is_whole = answer->is_complete && (code || relay->has_sent_body);
    end_trip(exchange, is_whole ? TRIP_ANSWERED : TRIP_CUT_SHORT, is_whole || code ? code : CH_NETWORK_ERROR);
    exchange->keeps_alive &= answer->is_complete && answer->keeps_alive;
    Link *link = relay->link;
    if (exchange->keeps_alive && relay->has_sent_body && !link->out.len && !link->in.len &&
        !exchange->connection->input_ended) {
        link_pool_give(&exchange->connection->worker->links, link);
        relay->link = NULL;
    }
    enter(exchange, exchange->request.is_complete ? HTTP_DONE : HTTP_SKIP_BODY);
}

/* ClickHouse sends its head in pieces, and Python's clients take a head that breaks off for an empty answer.
 * So the head waits for its end, unless it reports progress, which keeps a client from timing out. */
static bool head_may_pass(const Buf *in) {
    static const char end[] = "\r\n\r\n", progress[] = "X-ClickHouse-Progress: ";
    return in->len > HELD_HEAD_BYTES || memmem(in->data, in->len, end, sizeof end - 1) ||
           memmem(in->data, in->len, progress, sizeof progress - 1);
}

/* The bytes go on as they came, but for two more headers after the status line. */
static bool pass_answer(HttpExchange *exchange, HttpRelay *relay) {
    Buf *in = &relay->link->in, *out = &exchange->connection->out;
    HttpAnswer *answer = &relay->answer;
    const char *line_end =
        in->len && !relay->has_answered && head_may_pass(in) ? memchr(in->data, '\n', in->len) : NULL;
    if (!in->len || (!relay->has_answered && !line_end)) return false;
    if (line_end) {
        http_answer_init(answer, &exchange->arena);
        answer->has_no_body = exchange->request.method == HTTP_HEAD;
    }
    Str rest = buf_view(in);
    answer->skips_body = !relay->trip.is_compared;
    if (!http_answer_read(answer, &rest, &(Error){0}) || rest.len) {
        relay->link->has_ended = true;
        answer->keeps_alive = false;
        in->len -= answer->is_complete ? rest.len : 0;
    }
    trip_capture(&relay->trip, buf_view(&answer->body));
    answer->body.len = 0;
    if (line_end) {
        size_t length = (size_t)(line_end + 1 - in->data);
        buf_append(out, in->data, length);
        http_relay_write_route(exchange);
        buf_append(out, in->data + length, in->len - length);
        in->len = 0;
        relay->has_answered = true;
    }
    buf_move(out, in);
    return true;
}

bool http_relay(HttpExchange *exchange) {
    HttpRelay *relay = exchange->relay;
    Connection *connection = exchange->connection;
    Trip *trip = &relay->trip;
    Mirror *mirror = trip->migration->mirror;
    Link *link = relay->link;
    Error error = {0};
    if (!link) return (!trip->is_tracked || write_begin(mirror, &trip->write)) && open_link(exchange, relay);
    if (!link->is_connected) link_exchange(link);
    if (link->is_connected && !pass_request(exchange, relay, &error)) return fail_malformed(exchange, &error);
    link_exchange(link);
    if (trip->is_tracked && relay->has_sent_body && !write_is_safe(mirror, &trip->write)) return false;
    if (connection_is_full(connection)) return false;

    bool has_moved = pass_answer(exchange, relay);
    if (link->has_ended && !relay->has_answered) return open_link(exchange, relay);
    if (link->has_ended) http_answer_end_input(&relay->answer);
    if (link->has_ended || relay->answer.is_complete) {
        finish(exchange, relay);
        return true;
    }
    if (relay->has_sent_body && connection->input_ended && !trip->is_tracked) link_end_output(link);
    if (has_moved || relay->has_sent_body || !link->is_connected || link_is_full(link)) return has_moved;
    return connection->in.len || http_wait_for_client(exchange);
}

void http_relay_free(HttpExchange *exchange) {
    HttpRelay *relay = exchange->relay;
    if (!relay) return;
    trip_end(&relay->trip,
             relay->has_sent_head || relay->trip.side == SIDE_BACKEND ? TRIP_CUT_SHORT : TRIP_NOT_SENT,
             CH_QUERY_WAS_CANCELLED_BY_CLIENT);
    completion_free(&relay->trip.completion);
    link_close(relay->link);
    http_answer_free(&relay->answer);
    body_decoder_free(&relay->decoder);
    buf_free(&relay->undecoded);
    buf_free(&relay->text);
    buf_free(&relay->kept_body);
}
