/* The admin port: liveness, readiness and metrics, one request for each connection. */
#include "daemon/frontends/frontends.h"
#include "daemon/server.h"
#include "daemon/users.h"
#include "proto/http/request.h"
#include "proto/http/response.h"

typedef struct {
    Arena arena;
    HttpRequest request;
} AdminExchange;

static bool is_allowed(AdminExchange *exchange, const Config *config) {
    const char *authorization = http_header(&exchange->request, "Authorization"), *user;
    Str password;
    return !config->admin_password.is_set ||
           (authorization && http_basic_credentials(&exchange->arena, authorization, &user, &password) &&
            password_matches(&config->admin_password, password));
}

static int say(Buf *body, int status, const char *text) {
    buf_text(body, text);
    return status;
}

static int answer(AdminExchange *exchange, Server *server, Buf *body) {
    Str path = exchange->request.path;
    if (!is_allowed(exchange, server_config(server)))
        return say(body, HTTP_UNAUTHORIZED, "A password is needed.\n");
    if (str_is(path, "/health")) return say(body, HTTP_OK, "Ok.\n");
    if (str_is(path, "/ready"))
        return catalog_store_is_healthy(server->catalogs)
                   ? say(body, HTTP_OK, "Ok.\n")
                   : say(body, HTTP_UNAVAILABLE, "The backend does not answer.\n");
    if (!str_is(path, "/metrics"))
        return say(body, HTTP_NOT_FOUND, "The pages are /health, /ready and /metrics.\n");
    metrics_write(server, body);
    return HTTP_OK;
}

static void advance(Connection *connection) {
    Server *server = connection->worker->server;
    AdminExchange *exchange = connection->state;
    if (!exchange) {
        exchange = connection->state = must_realloc(NULL, sizeof *exchange);
        exchange->arena = (Arena){0};
        http_request_init(&exchange->request, &exchange->arena);
        connection->deadline =
            loop_now(connection->waker.loop) + server_config(server)->limits.client_timeout_ms;
    }
    Error error = {0};
    bool is_valid = http_request_read(&exchange->request, &connection->in, &error);
    if (is_valid && exchange->request.has_head) {
        Buf body = {0}, *out = &connection->out;
        int status = answer(exchange, server, &body);
        http_write_status(out, status);
        http_write_connection(out, false);
        http_write_header(out, "Content-Type", "text/plain; version=0.0.4; charset=UTF-8");
        if (status == HTTP_UNAUTHORIZED)
            http_write_header(out, "WWW-Authenticate", "Basic realm=\"chshift\"");
        http_write_length(out, body.len);
        if (exchange->request.method != HTTP_HEAD) buf_str(out, buf_view(&body));
        buf_free(&body);
    }
    if (!is_valid || exchange->request.has_head || connection->input_ended) connection_finish(connection);
}

static void release(Connection *connection) {
    AdminExchange *exchange = connection->state;
    if (!exchange) return;
    http_request_free(&exchange->request);
    arena_free(&exchange->arena);
    free(exchange);
}

const Frontend admin_frontend = {advance, release};
