/* ClickHouse's HTTP interface: the phases of one exchange after another on a connection. */
#include "daemon/frontends/frontends.h"
#include "daemon/frontends/http_exchange.h"
#include "proto/http/multipart.h"

/* A connection takes this many steps before the others on its worker have their turn. */
enum { STEPS_PER_TURN = 16 };

/* A form and a statement are held whole. */
enum { HELD_BODY_MAX = 64 << 20 };

/* Each phase's function does one step, and returns false if it must wait. */

static uint64_t from_now(const Connection *connection, uint64_t milliseconds) {
    return loop_now(connection->waker.loop) + milliseconds;
}

static uint64_t client_timeout(const Connection *connection) {
    return server_config(connection->worker->server)->limits.client_timeout_ms;
}

bool http_wait_for_client(HttpExchange *exchange) {
    Connection *connection = exchange->connection;
    if (connection->input_ended)
        connection_finish(connection);
    else if (!connection->deadline)
        connection->deadline = from_now(connection, client_timeout(connection));
    return false;
}

static bool enter(HttpExchange *exchange, HttpPhase phase) {
    exchange->phase = phase;
    return true;
}

/* ---- The request's body ---- */

/* Adds to `body`, notes its end or sets the query's error; or else returns false, to wait. */
static bool read_body(HttpExchange *exchange) {
    HttpRequest *request = &exchange->request;
    Connection *connection = exchange->connection;
    Error *error = &exchange->query->error;
    for (size_t before = exchange->body.len;;) {
        if (!body_decode(&exchange->decoder, &request->body, &exchange->body, error)) return true;
        if (exchange->body.len > before) return true;
        if (request->is_complete) {
            exchange->body_has_ended = body_decoder_end(&exchange->decoder, error);
            return true;
        }
        if (connection->in.len) connection->deadline = 0;
        if (!http_request_read(request, &connection->in, error)) {
            exchange->keeps_alive = false;
            return true;
        }
        if (!request->body.len && !request->is_complete) return http_wait_for_client(exchange);
    }
}

static bool skip_body(HttpExchange *exchange) {
    Error error = {0};
    if (!exchange->keeps_alive) return enter(exchange, HTTP_DONE);
    if (exchange->connection->in.len) exchange->connection->deadline = 0;
    exchange->keeps_alive = http_request_read(&exchange->request, &exchange->connection->in, &error);
    exchange->request.body.len = 0;
    return exchange->request.is_complete || error.code ? enter(exchange, HTTP_DONE)
                                                       : http_wait_for_client(exchange);
}

/* ---- Before the query runs ---- */

static bool take_options(HttpExchange *exchange) {
    if (!http_apply_options(exchange)) return enter(exchange, HTTP_RUN);
    vec_each (field, exchange->request.parameters)
        if (strcmp(field->name, "query") == 0) buf_str(&exchange->body, field->value);
    if (exchange->body.len) buf_byte(&exchange->body, '\n');
    return enter(exchange, HTTP_READ_STATEMENT);
}

void http_let_continue(HttpExchange *exchange) {
    if (!exchange->has_continued && !exchange->request.is_http_1_0 &&
        http_header(&exchange->request, "Expect"))
        buf_text(&exchange->connection->out, "HTTP/1.1 100 Continue\r\n\r\n");
    exchange->has_continued = true;
}

static bool begin_query(HttpExchange *exchange) {
    const HttpRequest *request = &exchange->request;
    if (!http_log_in(exchange)) {
        /* A stranger's body is not worth reading. */
        exchange->keeps_alive &= !request->has_length;
        return enter(exchange, HTTP_RUN);
    }
    Error *error = &exchange->query->error;
    const char *coding = http_header(request, "Content-Encoding");
    Encoding encoding = ENCODING_NONE;
    http_let_continue(exchange);
    if (request->method == HTTP_POST && !request->has_length) {
        exchange->keeps_alive = false;
        error_set(error, CH_HTTP_LENGTH_REQUIRED,
                  "A POST needs Content-Length or Transfer-Encoding: chunked");
    }
    if (error->code || (coding && !encoding_by_name(str_of(coding), &encoding, error)))
        return enter(exchange, HTTP_RUN);
    body_decoder_add(&exchange->decoder, encoding);
    return http_is_form(http_header(request, "Content-Type")) ? enter(exchange, HTTP_READ_FORM)
                                                              : take_options(exchange);
}

static bool answer_plainly(HttpExchange *exchange, int status, const char *text) {
    exchange->keeps_alive &= status == HTTP_OK;
    http_reply_plain(exchange, status, text);
    return enter(exchange, HTTP_SKIP_BODY);
}

static bool begin_serving(HttpExchange *exchange) {
    const HttpRequest *request = &exchange->request;
    bool gets = request->method == HTTP_GET || request->method == HTTP_HEAD;
    if (request->method == HTTP_OPTIONS) return answer_plainly(exchange, HTTP_NO_CONTENT, "");
    if (!gets && request->method != HTTP_POST)
        return answer_plainly(exchange, HTTP_NOT_IMPLEMENTED, "Use GET or POST.\n");
    if (gets && (str_is(request->target, "/") || str_is(request->target, "/ping") ||
                 str_is(request->path, "/replicas_status")))
        return answer_plainly(exchange, HTTP_OK, "Ok.\n");
    if (str_is(request->path, "/") || str_is(request->path, "/query")) return begin_query(exchange);
    return answer_plainly(exchange, HTTP_NOT_FOUND,
                          "There is no such page. Send queries to / and health checks to /ping.\n");
}

static bool read_head(HttpExchange *exchange) {
    Error error = {0};
    if (!http_request_read(&exchange->request, &exchange->connection->in, &error)) {
        error_append(&error, "\n");
        return answer_plainly(exchange, HTTP_BAD_REQUEST, error.message);
    }
    if (!exchange->request.has_head) return http_wait_for_client(exchange);
    exchange->connection->deadline = 0;
    exchange->keeps_alive = exchange->request.keeps_alive;
    return enter(exchange, exchange->connection->worker->server->migration ? HTTP_ROUTE : HTTP_BEGIN);
}

static bool read_form(HttpExchange *exchange) {
    HttpRequest *request = &exchange->request;
    Error *error = &exchange->query->error;
    if (exchange->body.len > HELD_BODY_MAX)
        error_set(error, CH_QUERY_IS_TOO_LARGE, "A multipart body has at most 64 MiB");
    if (!error->code && !exchange->body_has_ended) return read_body(exchange);
    if (error->code || !http_read_form(&exchange->arena, http_header(request, "Content-Type"),
                                       buf_view(&exchange->body), &request->parameters, error))
        return enter(exchange, HTTP_RUN);
    exchange->body.len = 0;
    return take_options(exchange);
}

/* Reads past max_query_size, so that the rewriter can tell a long statement from an INSERT with its rows. */
static bool read_statement(HttpExchange *exchange) {
    Query *query = exchange->query;
    uint64_t limit = query->settings.max_query_size;
    if (!limit || limit > HELD_BODY_MAX) limit = HELD_BODY_MAX;
    if (!query->error.code && !exchange->body_has_ended && exchange->body.len <= limit)
        return read_body(exchange);
    query->text = (Str){arena_cstring(&exchange->arena, buf_view(&exchange->body)), exchange->body.len};
    query->continues = !exchange->body_has_ended;
    exchange->body.len = 0;
    return enter(exchange, HTTP_CREATE_TABLES);
}

static bool create_tables(HttpExchange *exchange) {
    exchange->connection->deadline = 0;
    return external_tables_create(&exchange->external, exchange->connection, exchange->query) &&
           enter(exchange, HTTP_RUN);
}

/* ---- While it runs ---- */

static void start_reader(HttpExchange *exchange) {
    Query *query = exchange->query;
    const Plan *plan = query->plan;
    const Format *format = format_find(plan->format ? plan->format : "Values", FORMAT_INPUT, &query->error);
    if (format) exchange->reader = format_reader_new(format, plan->header, &plan->settings, &query->error);
    if (exchange->reader)
        format_reader_push(exchange->reader,
                           (Str){query->text.ptr + plan->data_offset, query->text.len - plan->data_offset});
}

static bool feed_reader(HttpExchange *exchange) {
    if (exchange->body_has_ended) {
        format_reader_push_end(exchange->reader);
        return true;
    }
    if (!read_body(exchange)) return false;
    if (exchange->body.len) format_reader_push(exchange->reader, buf_view(&exchange->body));
    exchange->body.len = 0;
    return true;
}

static bool load_rows(HttpExchange *exchange) {
    Query *query = exchange->query;
    const Block *block = NULL;
    if (!exchange->reader) {
        start_reader(exchange);
        return true;
    }
    switch (format_read(exchange->reader, &block, &query->error)) {
    case READ_BLOCK: query_load(query, block); break;
    case READ_MORE: return feed_reader(exchange);
    case READ_ERROR: break;
    case READ_END:
        /* A format may end before the body does, and a body is good only once its trailer checks out. */
        exchange->body.len = 0;
        if (!exchange->body_has_ended) return read_body(exchange);
        query_end_load(query);
        break;
    }
    return true;
}

static void leave_session(HttpExchange *exchange) {
    if (!exchange->session) return;
    uint64_t expires =
        exchange->session_timeout_ms ? from_now(exchange->connection, exchange->session_timeout_ms) : 0;
    session_check_in(exchange->connection->worker->server->sessions, exchange->session, expires);
    exchange->session = NULL;
}

static bool wait_for_query(HttpExchange *exchange) {
    Connection *connection = exchange->connection;
    const Plan *plan = exchange->query->plan;
    connection->deadline = 0;
    /* A write that has arrived whole is carried out, as in ClickHouse, even if nobody waits for the answer.
     */
    if (connection->input_ended && plan && !plan->is_write)
        connection_finish(connection);
    else if (!http_relay_may_take_over(exchange))
        http_reply_progress(exchange);
    return false;
}

static bool run_query(HttpExchange *exchange) {
    http_relay_watch_time(exchange);
    switch (query_step(exchange->query, connection_is_full(exchange->connection))) {
    case QUERY_WAIT: return wait_for_query(exchange);
    case QUERY_HEADER: http_reply_header(exchange); return true;
    case QUERY_BLOCK: http_reply_block(exchange); return true;
    case QUERY_WANTS_ROWS: return load_rows(exchange);
    case QUERY_DONE:
    case QUERY_FAILED: break;
    }
    exchange->connection->deadline = 0;
    if (http_relay_take_over(exchange)) return true;
    return enter(exchange, HTTP_DROP_TABLES);
}

static bool end_query(HttpExchange *exchange) {
    if (exchange->session &&
        !external_tables_drop(&exchange->external, exchange->connection, exchange->query))
        return false;
    leave_session(exchange);
    http_relay_query_ended(exchange);
    http_reply_end(exchange);
    return enter(exchange, exchange->reply.file >= 0 ? HTTP_SEND_HELD : HTTP_SKIP_BODY);
}

static bool send_held(HttpExchange *exchange) {
    if (connection_is_full(exchange->connection)) return false;
    return !http_reply_send_held(exchange) || enter(exchange, HTTP_SKIP_BODY);
}

/* ---- The connection ---- */

void http_drop_query(HttpExchange *exchange) {
    http_reply_free(&exchange->reply);
    format_reader_free(exchange->reader);
    external_tables_free(&exchange->external);
    query_free(exchange->query);
    if (exchange->own_session) session_free(exchange->own_session);
    leave_session(exchange);
    exchange->reply = (HttpReply){.file = -1};
    exchange->reader = NULL;
    exchange->query = NULL;
    exchange->own_session = NULL;
}

static void release(Connection *connection) {
    HttpExchange *exchange = connection->state;
    if (!exchange) return;
    http_drop_query(exchange);
    http_relay_free(exchange);
    body_decoder_free(&exchange->decoder);
    buf_free(&exchange->body);
    http_request_free(&exchange->request);
    arena_free(&exchange->arena);
    connection->state = NULL;
    connection->is_busy = false;
}

static bool begin_exchange(Connection *connection) {
    if (connection_is_full(connection)) return false;
    if (!connection->in.len && connection->input_ended)
        connection_finish(connection);
    else if (connection->in.len || !connection->deadline)
        connection->deadline = from_now(connection, client_timeout(connection));
    if (!connection->in.len) return false;

    Arena arena = {0};
    HttpExchange *exchange = connection->state = arena_new(&arena, HttpExchange);
    exchange->arena = arena;
    exchange->connection = connection;
    exchange->reply.file = -1;
    http_request_init(&exchange->request, &exchange->arena);
    return connection->is_busy = true;
}

static bool end_exchange(Connection *connection, bool keeps_alive) {
    release(connection);
    connection->deadline =
        from_now(connection, server_config(connection->worker->server)->limits.idle_timeout_ms);
    if (!keeps_alive) connection_finish(connection);
    return keeps_alive;
}

static bool step(Connection *connection) {
    HttpExchange *exchange = connection->state;
    if (!exchange) return begin_exchange(connection);
    switch (exchange->phase) {
    case HTTP_READ_HEAD: return read_head(exchange);
    case HTTP_ROUTE: return http_route(exchange);
    case HTTP_RELAY: return http_relay(exchange);
    case HTTP_BEGIN: return begin_serving(exchange);
    case HTTP_READ_FORM: return read_form(exchange);
    case HTTP_READ_STATEMENT: return read_statement(exchange);
    case HTTP_CREATE_TABLES: return create_tables(exchange);
    case HTTP_RUN: return run_query(exchange);
    case HTTP_DROP_TABLES: return end_query(exchange);
    case HTTP_SEND_HELD: return send_held(exchange);
    case HTTP_SKIP_BODY: return skip_body(exchange);
    case HTTP_DONE: break;
    }
    return end_exchange(connection, exchange->keeps_alive);
}

static void advance(Connection *connection) {
    for (int steps = 0; steps < STEPS_PER_TURN; steps++)
        if (!step(connection)) return;
    waker_wake(&connection->waker);
}

const Frontend http_frontend = {advance, release};
