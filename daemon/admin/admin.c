/* The admin port: liveness, readiness, metrics and the report, one request for each connection. */
#include "daemon/frontends/frontends.h"
#include "daemon/migrate/report.h"
#include "daemon/users.h"
#include "proto/http/request.h"
#include "proto/http/response.h"

typedef struct {
    Arena arena;
    HttpRequest request;
    int status;
    const char *content_type;
    Buf body;

    /* The report reads a file, so one of libuv's threads makes it. */
    uv_work_t work;
    bool is_working;
    Migration *migration;
    Connection *connection; /* NULL once that is gone */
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

static void free_exchange(AdminExchange *exchange) {
    http_request_free(&exchange->request);
    buf_free(&exchange->body);
    arena_free(&exchange->arena);
    free(exchange);
}

static void make_report(uv_work_t *work) {
    AdminExchange *exchange = CONTAINER_OF(work, AdminExchange, work);
    Migration *migration = exchange->migration;
    Era *era = era_enter(migration->server->eras);
    const MigrationConfig *config = &server_config(migration->server)->migration;
    bool is_page = str_is(exchange->request.path, "/report");
    Report report;
    Error error = {0};
    (void)!verdicts_flush(migration->verdicts, config, &(Error){0});
    if (report_read(&report, &exchange->arena, config, migration->ledger,
                    mirror_lags(migration->mirror, &exchange->arena), 0, &error)) {
        (is_page ? report_write_html : report_write_json)(&report, &exchange->body);
        exchange->content_type = is_page ? "text/html; charset=UTF-8" : "application/json";
    } else {
        exchange->status = say(&exchange->body, HTTP_SERVER_ERROR, error.message);
    }
    era_leave(era);
}

static void on_report(uv_work_t *work, int status) {
    (void)status;
    AdminExchange *exchange = CONTAINER_OF(work, AdminExchange, work);
    exchange->is_working = false;
    if (exchange->connection)
        waker_wake(&exchange->connection->waker);
    else
        free_exchange(exchange);
}

static bool is_ready(Server *server) {
    return (server->catalogs && catalog_store_is_healthy(server->catalogs)) ||
           (server->origin && origin_is_up(server->origin));
}

static int answer(AdminExchange *exchange, Server *server, Buf *body) {
    Str path = exchange->request.path;
    if (!is_allowed(exchange, server_config(server)))
        return say(body, HTTP_UNAUTHORIZED, "A password is needed.\n");
    if (str_is(path, "/health")) return say(body, HTTP_OK, "Ok.\n");
    if (str_is(path, "/ready"))
        return is_ready(server) ? say(body, HTTP_OK, "Ok.\n")
                                : say(body, HTTP_UNAVAILABLE, "The backend does not answer.\n");
    if (server->migration && (str_is(path, "/report") || str_is(path, "/report.json"))) {
        exchange->migration = server->migration;
        exchange->is_working = true;
        return HTTP_OK;
    }
    if (!str_is(path, "/metrics"))
        return say(body, HTTP_NOT_FOUND,
                   "The pages are /health, /ready, /metrics and, during a migration, /report.\n");
    metrics_write(server, body);
    return HTTP_OK;
}

static void respond(const AdminExchange *exchange, Buf *out) {
    http_write_status(out, exchange->status);
    http_write_connection(out, false);
    http_write_header(out, "Content-Type", exchange->content_type);
    if (exchange->status == HTTP_UNAUTHORIZED)
        http_write_header(out, "WWW-Authenticate", "Basic realm=\"chshift\"");
    http_write_length(out, exchange->body.len);
    if (exchange->request.method != HTTP_HEAD) buf_str(out, buf_view(&exchange->body));
}

static void advance(Connection *connection) {
    Server *server = connection->worker->server;
    AdminExchange *exchange = connection->state;
    if (!exchange) {
        exchange = connection->state = must_realloc(NULL, sizeof *exchange);
        *exchange = (AdminExchange){.content_type = "text/plain; version=0.0.4; charset=UTF-8",
                                    .connection = connection};
        http_request_init(&exchange->request, &exchange->arena);
        connection->deadline =
            loop_now(connection->waker.loop) + server_config(server)->limits.client_timeout_ms;
    }
    if (!exchange->request.has_head) {
        bool is_valid = http_request_read(&exchange->request, &connection->in, &(Error){0});
        if (!is_valid || (!exchange->request.has_head && connection->input_ended))
            connection_finish(connection);
        if (!is_valid || !exchange->request.has_head) return;
        exchange->status = answer(exchange, server, &exchange->body);
        if (exchange->is_working)
            uv_queue_work(&connection->waker.loop->uv, &exchange->work, make_report, on_report);
    }
    if (exchange->is_working) return;
    respond(exchange, &connection->out);
    connection_finish(connection);
}

static void release(Connection *connection) {
    AdminExchange *exchange = connection->state;
    if (exchange) exchange->connection = NULL;
    if (exchange && !exchange->is_working) free_exchange(exchange);
}

const Frontend admin_frontend = {advance, release};
