/* The Postgres driver: one libpq connection, and the order of statements that makes up a job. */
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "daemon/backends/postgres/errors.h"
#include "daemon/backends/postgres/fetch.h"
#include "daemon/backends/postgres/load.h"
#include "daemon/backends/postgres/wire.h"
#include "daemon/random.h"

enum { OLDEST_SERVER = 140000, COPY_PIECE = 64 * 1024, TEXT_CELLS_MAX = 64 };

/* Reads are read-only by default, which costs no round trip. The last setting ends a query whose cancel
 * request came too early or not at all. */
static const char session_setup[] =
    "SET jit = off; SET standard_conforming_strings = on; SET DateStyle = 'ISO, YMD'; "
    "SET IntervalStyle = postgres; SET extra_float_digits = 1; SET TimeZone = 'UTC'; SET bytea_output = hex; "
    "SET array_nulls = on; SET transform_null_equals = off; SET default_transaction_read_only = on; "
    "SET client_connection_check_interval = '1s'; SET work_mem = ";

/* The statement that is in flight, in the order that a job goes through them. */
typedef enum {
    DOING_NOTHING,
    DOING_CONNECT,
    DOING_SETUP,
    DOING_LISTEN,
    DOING_ROLE,
    DOING_BEGIN,
    DOING_STEP,
    DOING_COMMIT,
    DOING_ROLLBACK
} Doing;

typedef struct {
    BackendConnection base;
    Loop *loop;
    const BackendConfig *config;
    Doing doing;

    /* libpq looks up host names with blocking calls, so it connects on libuv's thread pool. */
    uv_work_t connecting;
    uint64_t connect_deadline;
    PGconn *pg; /* the pool thread's while `is_connecting` */
    bool is_connecting, is_abandoned, is_set_up, is_listening;

    /* libpq closes its socket when it likes, so the loop polls a duplicate. */
    uv_poll_t *poll;
    int fd, events;
    bool is_readable, must_flush;

    Buf role; /* a copy, because the job's may be freed; empty for the login's own */
    BackendJob *job;
    size_t next_step;
    const Step *step;
    Wire wire;
    PostgresRows rows; /* while it has a `fetch`, the connection is the wire's and not libpq's */
    bool has_failed, is_copying;
    Error failure; /* kept from the job until the rollback is over: an error there ends the query */
    Buf copy_data;
    uint64_t rows_loaded;
} Postgres;

static Postgres *postgres_of(BackendConnection *connection) {
    return CONTAINER_OF(connection, Postgres, base);
}

/* ---- The socket ---- */

static void on_poll(uv_poll_t *poll, int status, int events);

static void watch(Postgres *postgres, int events) {
    if (events != postgres->events) uv_poll_start(postgres->poll, events, on_poll);
    postgres->events = events;
}

static void on_poll(uv_poll_t *poll, int status, int events) {
    Postgres *postgres = poll->data;
    /* Input that nobody has read since the last event is back-pressure. After an error libuv has stopped. */
    if (status < 0 || (postgres->is_readable && (events & UV_READABLE))) watch(postgres, 0);
    postgres->is_readable |= status < 0 || (events & UV_READABLE);
    waker_wake(postgres->base.waker);
}

/* Moves what bytes it can. False if the connection is lost. */
static bool exchange(Postgres *postgres) {
    bool was_readable = postgres->is_readable;
    postgres->is_readable = false;
    if (was_readable && !PQconsumeInput(postgres->pg)) return false;
    int unsent = postgres->must_flush ? PQflush(postgres->pg) : 0;
    postgres->must_flush = unsent;
    watch(postgres, UV_READABLE | (unsent ? UV_WRITABLE : 0));
    return unsent >= 0 && PQstatus(postgres->pg) == CONNECTION_OK;
}

static bool exchange_on_wire(Postgres *postgres) {
    Wire *wire = &postgres->wire;
    bool was_readable = postgres->is_readable;
    postgres->is_readable = false;
    if ((was_readable && !wire_receive(wire)) || !wire_send(wire)) return false;
    watch(postgres, wire->is_trickling ? 0 : UV_READABLE | (wire->out.len ? UV_WRITABLE : 0));
    return true;
}

/* The server sends 8 kB at a time, and waking for each piece of a long result costs as much as its rows. */
static void read_after_pause(Postgres *postgres) {
    enum { PAUSE_MS = 1 };
    postgres->is_readable = true;
    waker_wake_at(postgres->base.waker, loop_now(postgres->loop) + PAUSE_MS);
}

static BackendStatus report_failure(Postgres *postgres) {
    if (postgres->has_failed && !postgres->job->error->code) *postgres->job->error = postgres->failure;
    return BACKEND_FAILED;
}

static BackendStatus report_lost(Postgres *postgres) {
    report_failure(postgres);
    postgres_report_lost(postgres->job, "Lost the connection to Postgres",
                         postgres->rows.fetch ? "the server closed it unexpectedly"
                                              : PQerrorMessage(postgres->pg));
    return BACKEND_FAILED;
}

/* ---- Connecting and closing ---- */

static void ignore_notice(void *context, const PGresult *notice) {
    (void)context;
    (void)notice;
}

static void connect_blocking(uv_work_t *work) {
    Postgres *postgres = CONTAINER_OF(work, Postgres, connecting);
    const BackendConfig *config = postgres->config;
    char seconds[24];
    snprintf(seconds, sizeof seconds, "%lu", (config->connect_timeout_ms + 999) / 1000);
    /* The URL overrides the keywords before it. */
    const char *keywords[] = {"connect_timeout",
                              "keepalives_idle",
                              "keepalives_interval",
                              "keepalives_count",
                              "fallback_application_name",
                              "gssencmode",
                              "dbname",
                              "password",
                              "client_encoding",
                              NULL};
    const char *values[] = {seconds,          "30",   "10", "3", "chshift", "disable", config->url,
                            config->password, "UTF8", NULL};
    postgres->pg = PQconnectdbParams(keywords, values, true);
}

static void destroy(Postgres *postgres) {
    if (postgres->poll) {
        handle_close_and_free(postgres->poll);
        close(postgres->fd);
    }
    PQfinish(postgres->pg);
    wire_free(&postgres->wire);
    buf_free(&postgres->copy_data);
    buf_free(&postgres->role);
    free(postgres);
}

static void on_connected(uv_work_t *work, int status) {
    (void)status;
    Postgres *postgres = CONTAINER_OF(work, Postgres, connecting);
    postgres->is_connecting = false;
    if (postgres->is_abandoned)
        destroy(postgres);
    else
        waker_wake(postgres->base.waker);
}

/* Returns why the new connection is of no use, or NULL. */
static const char *adopt_socket(Postgres *postgres) {
    if (PQstatus(postgres->pg) != CONNECTION_OK) return PQerrorMessage(postgres->pg);
    int version = PQserverVersion(postgres->pg);
    if (version < OLDEST_SERVER) return "chshift needs Postgres 14 or later";
    if (PQgssEncInUse(postgres->pg))
        return "chshift does not use GSSAPI encryption: ask for TLS with sslmode";
    postgres->base.version = (unsigned)(version / 10000 * 10000 + version % 100 * 100);
    postgres->fd = fcntl(PQsocket(postgres->pg), F_DUPFD_CLOEXEC, 0);
    if (postgres->fd < 0) return "out of file descriptors";
    postgres->wire = (Wire){postgres->fd, PQsslStruct(postgres->pg, "OpenSSL")};
    PQsetnonblocking(postgres->pg, true);
    PQsetNoticeReceiver(postgres->pg, ignore_notice, NULL);
    postgres->poll = must_realloc(NULL, sizeof *postgres->poll);
    uv_poll_init(&postgres->loop->uv, postgres->poll, postgres->fd);
    postgres->poll->data = postgres;
    return NULL;
}

static bool check_url(const char *url, Error *error) {
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    /* libpq's own message would quote the URL, which may hold a password. */
    if (!options)
        return error_set(error, CH_INVALID_CONFIG_PARAMETER, "the backend's URL is not a valid Postgres URL");
    PQconninfoFree(options);
    return true;
}

static BackendConnection *open_connection(Loop *loop, const BackendConfig *config) {
    Postgres *postgres = must_realloc(NULL, sizeof *postgres);
    *postgres = (Postgres){.loop = loop, .config = config, .doing = DOING_CONNECT, .is_connecting = true};
    /* libpq gives each of a URL's hosts the whole timeout. */
    uint64_t hosts = 1;
    for (const char *at = config->url; *at; at++) hosts += *at == ',';
    postgres->connect_deadline = loop_now(loop) + hosts * config->connect_timeout_ms;
    uv_queue_work(&loop->uv, &postgres->connecting, connect_blocking, on_connected);
    return &postgres->base;
}

static void *send_cancel(void *cancel) {
    char reason[256];
    PQcancel(cancel, reason, sizeof reason);
    PQfreeCancel(cancel);
    return NULL;
}

/* PQcancel blocks without a time limit, so it gets a thread that nothing waits for. */
static void cancel_statement(Postgres *postgres) {
    PGcancel *cancel = PQgetCancel(postgres->pg);
    pthread_t thread;
    if (cancel && pthread_create(&thread, NULL, send_cancel, cancel) == 0)
        pthread_detach(thread);
    else
        PQfreeCancel(cancel);
}

static void close_connection(BackendConnection *connection) {
    Postgres *postgres = postgres_of(connection);
    if (postgres->is_connecting) {
        postgres->is_abandoned = true;
        uv_cancel((uv_req_t *)&postgres->connecting);
        return;
    }
    if (postgres->doing == DOING_STEP && !postgres->is_copying && PQstatus(postgres->pg) == CONNECTION_OK)
        cancel_statement(postgres);
    destroy(postgres);
}

static bool is_reusable(BackendConnection *connection) {
    Postgres *postgres = postgres_of(connection);
    postgres->job = NULL;
    if (postgres->doing != DOING_NOTHING || !postgres->is_set_up || !exchange(postgres)) return false;
    for (PGnotify *notice; (notice = PQnotifies(postgres->pg)); PQfreemem(notice))
        connection->heard_of_change |= strcmp(notice->extra, random_process_name()) != 0;
    return PQtransactionStatus(postgres->pg) == PQTRANS_IDLE;
}

/* ---- Statements ---- */

/* `quoted` is from one of libpq's escaping functions, and is freed. */
static bool send_with(Postgres *postgres, const char *sql, char *quoted) {
    if (!quoted) return false;
    Buf text = {0};
    buf_printf(&text, "%s%s", sql, quoted);
    bool ok = PQsendQuery(postgres->pg, text.data);
    PQfreemem(quoted);
    buf_free(&text);
    return ok;
}

static bool send_role(Postgres *postgres, const char *role) {
    if (!role) return PQsendQuery(postgres->pg, "RESET ROLE");
    return send_with(postgres, "SET ROLE ", PQescapeIdentifier(postgres->pg, role, strlen(role)));
}

static bool send_step(Postgres *postgres, const Step *step) {
    BackendJob *job = postgres->job;
    bool fetches = step->kind == STEP_FETCH;
    postgres->step = step;
    if (fetches && !job->take_text_row) {
        postgres->rows = (PostgresRows){fetch_new(job, step)};
        wire_start(&postgres->wire, step->sql);
        return true;
    }
    return PQsendQueryParams(postgres->pg, step->sql, 0, NULL, NULL, NULL, NULL, false) &&
           (!fetches || PQsetSingleRowMode(postgres->pg));
}

/* A standby cannot LISTEN. */
static bool is_standby(const Postgres *postgres) {
    const char *status = PQparameterStatus(postgres->pg, "in_hot_standby");
    return status && strcmp(status, "on") == 0;
}

/* The next step's SQL, if it can go in the message that is being sent; otherwise nothing. */
static const char *take_rider(Postgres *postgres) {
    const BackendJob *job = postgres->job;
    bool rides = postgres->next_step < job->step_count && job->steps[postgres->next_step].rides_along;
    return rides ? job->steps[postgres->next_step++].sql : "";
}

static bool send_both(Postgres *postgres, const char *first, const char *second) {
    Buf text = {0};
    buf_printf(&text, "%s; %s", first, second);
    bool ok = PQsendQuery(postgres->pg, text.data);
    buf_free(&text);
    return ok;
}

static bool send_commit(Postgres *postgres) {
    postgres->job->is_committing = true;
    if (!postgres->job->changes_catalog) return send_both(postgres, take_rider(postgres), "COMMIT");
    char sql[sizeof "NOTIFY chshift_catalog, ''; COMMIT" + UUID_TEXT_SIZE];
    snprintf(sql, sizeof sql, "NOTIFY chshift_catalog, '%s'; COMMIT", random_process_name());
    return send_both(postgres, take_rider(postgres), sql);
}

static Str role_of(const BackendJob *job) {
    return str_of(job->role ? job->role : "");
}

static Doing choose_next(const Postgres *postgres) {
    const BackendJob *job = postgres->job;
    bool in_transaction = PQtransactionStatus(postgres->pg) != PQTRANS_IDLE;
    if (postgres->has_failed)
        return in_transaction && postgres->doing != DOING_ROLLBACK ? DOING_ROLLBACK : DOING_NOTHING;
    if (!postgres->is_set_up) return DOING_SETUP;
    if (job->watches_catalog && !postgres->is_listening && !is_standby(postgres)) return DOING_LISTEN;
    if (!str_equal(buf_view(&postgres->role), role_of(job))) return DOING_ROLE;
    if (in_transaction && postgres->next_step + 1 == job->step_count &&
        job->steps[postgres->next_step].rides_along)
        return DOING_COMMIT;
    if (postgres->next_step < job->step_count)
        return job->is_write && postgres->doing < DOING_BEGIN ? DOING_BEGIN : DOING_STEP;
    return in_transaction ? DOING_COMMIT : DOING_NOTHING;
}

static bool send_next(Postgres *postgres) {
    BackendJob *job = postgres->job;
    const char *work_mem = postgres->config->work_mem;
    postgres->must_flush = true;
    switch (postgres->doing = choose_next(postgres)) {
    case DOING_SETUP:
        return send_with(postgres, session_setup, PQescapeLiteral(postgres->pg, work_mem, strlen(work_mem)));
    case DOING_ROLE: return send_role(postgres, job->role);
    case DOING_BEGIN: return send_both(postgres, "BEGIN READ WRITE", take_rider(postgres));
    case DOING_STEP: return send_step(postgres, &job->steps[postgres->next_step++]);
    case DOING_COMMIT: return send_commit(postgres);
    case DOING_LISTEN:
        postgres->is_listening = true;
        return PQsendQuery(postgres->pg, "LISTEN chshift_catalog");
    case DOING_ROLLBACK: return PQsendQuery(postgres->pg, "ROLLBACK");
    case DOING_NOTHING:
    case DOING_CONNECT: break;
    }
    return true;
}

/* A statement has ended, or the job has not begun. BACKEND_AGAIN means that another is on its way. */
static BackendStatus move_on(Postgres *postgres) {
    if (postgres->doing == DOING_SETUP) postgres->is_set_up = !postgres->has_failed;
    if (postgres->doing == DOING_ROLE && !postgres->has_failed) {
        postgres->role.len = 0;
        buf_str(&postgres->role, role_of(postgres->job));
    }
    if (PQstatus(postgres->pg) != CONNECTION_OK || !send_next(postgres)) return report_lost(postgres);
    if (postgres->doing != DOING_NOTHING) return BACKEND_AGAIN;
    return postgres->has_failed ? report_failure(postgres) : BACKEND_DONE;
}

static bool take_text_row(BackendJob *job, const PGresult *result) {
    Str cells[TEXT_CELLS_MAX];
    int count = PQnfields(result) < TEXT_CELLS_MAX ? PQnfields(result) : TEXT_CELLS_MAX;
    for (int i = 0; i < count; i++)
        cells[i] = PQgetisnull(result, 0, i) ? (Str){0} : str_of(PQgetvalue(result, 0, i));
    return job->take_text_row(job->context, cells, (size_t)count, job->error);
}

static void take_error(Postgres *postgres, const char *severity, const char *state, const char *message) {
    BackendJob *job = postgres->job;
    report_failure(postgres); /* the first one counts */
    postgres->has_failed = true;
    postgres_report_error(job, severity, state, message);
    postgres->failure = *job->error;
    *job->error = (Error){0};
}

/* BACKEND_AGAIN means "carry on". */
static BackendStatus take_result(Postgres *postgres, PGresult *result) {
    BackendJob *job = postgres->job;
    ExecStatusType status = PQresultStatus(result);
    if (status == PGRES_SINGLE_TUPLE) return take_text_row(job, result) ? BACKEND_AGAIN : BACKEND_FAILED;
    if (status == PGRES_COPY_IN) {
        postgres->is_copying = true;
        postgres->rows_loaded = 0;
        load_write_start(&postgres->copy_data);
    } else if (status == PGRES_COMMAND_OK) {
        if (strncmp(PQcmdStatus(result), "INSERT", strlen("INSERT")) == 0)
            job->rows_inserted += strtoull(PQcmdTuples(result), NULL, 10);
    } else if (status != PGRES_TUPLES_OK) {
        const char *message = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
        take_error(postgres, PQresultErrorField(result, PG_DIAG_SEVERITY_NONLOCALIZED),
                   PQresultErrorField(result, PG_DIAG_SQLSTATE),
                   message ? message : PQresultErrorMessage(result));
    }
    return BACKEND_AGAIN;
}

/* The same for a fetch. */
static BackendStatus take_message(Postgres *postgres, WireMessage message) {
    PostgresRows *rows = &postgres->rows;
    Str body = message.body;
    switch (message.kind) {
    case WIRE_DESCRIPTION: return fetch_description(rows, body) ? BACKEND_AGAIN : BACKEND_FAILED;
    case WIRE_ROW:
        if (!fetch_row(rows, body)) return BACKEND_FAILED;
        return fetch_block_is_full(rows->fetch) ? BACKEND_BLOCK : BACKEND_AGAIN;
    case WIRE_ERROR:
        take_error(postgres, wire_error_field(body, PG_DIAG_SEVERITY_NONLOCALIZED),
                   wire_error_field(body, PG_DIAG_SQLSTATE), wire_error_field(body, PG_DIAG_MESSAGE_PRIMARY));
        return BACKEND_AGAIN;
    case WIRE_READY:
        wire_finish(&postgres->wire);
        rows->fetch = NULL;
        return BACKEND_AGAIN;
    default: return BACKEND_AGAIN;
    }
}

/* Takes what has arrived, until a block is full or the fetch is over. */
static BackendStatus advance_fetch(Postgres *postgres) {
    Wire *wire = &postgres->wire;
    for (bool has_exchanged = false;; has_exchanged = true) {
        for (WireMessage message; wire_next(wire, &message);) {
            BackendStatus status = take_message(postgres, message);
            if (status != BACKEND_AGAIN || !postgres->rows.fetch) return status;
        }
        if (has_exchanged) break;
        if (!exchange_on_wire(postgres)) return report_lost(postgres);
    }
    if (wire->is_trickling) read_after_pause(postgres);
    return BACKEND_AGAIN;
}

static BackendStatus finish_connecting(Postgres *postgres) {
    const char *problem = postgres->is_connecting ? NULL : adopt_socket(postgres);
    if (problem) {
        postgres_report_lost(postgres->job, "Cannot connect to Postgres", problem);
        return BACKEND_FAILED;
    }
    return postgres->is_connecting ? BACKEND_AGAIN : move_on(postgres);
}

static BackendStatus advance(BackendConnection *connection) {
    Postgres *postgres = postgres_of(connection);
    BackendStatus status = BACKEND_AGAIN;
    if (postgres->doing == DOING_CONNECT)
        status = finish_connecting(postgres);
    else if (postgres->doing == DOING_NOTHING)
        status = move_on(postgres);

    while (status == BACKEND_AGAIN && postgres->doing != DOING_CONNECT) {
        if (postgres->rows.fetch) {
            status = advance_fetch(postgres);
            if (postgres->rows.fetch || status != BACKEND_AGAIN) break;
            status = move_on(postgres);
            continue;
        }
        if (postgres->is_copying || PQisBusy(postgres->pg)) {
            if (!exchange(postgres)) return report_lost(postgres);
            if (postgres->is_copying) return postgres->must_flush ? BACKEND_AGAIN : BACKEND_WANTS_ROWS;
            if (PQisBusy(postgres->pg)) break;
        }
        PGresult *result = PQgetResult(postgres->pg);
        status = result ? take_result(postgres, result) : move_on(postgres);
        PQclear(result);
    }
    if (status == BACKEND_AGAIN && !postgres->is_set_up &&
        waker_is_due(connection->waker, postgres->connect_deadline)) {
        postgres_report_lost(postgres->job, "Cannot connect to Postgres", "timeout expired");
        return BACKEND_FAILED;
    }
    return status;
}

static void start(BackendConnection *connection, BackendJob *job) {
    Postgres *postgres = postgres_of(connection);
    postgres->job = job;
    postgres->next_step = 0;
    postgres->has_failed = false;
}

/* ---- COPY. A send that fails shows in the next exchange. ---- */

static void send_copy_data(Postgres *postgres) {
    Buf *data = &postgres->copy_data;
    for (size_t sent = 0, size; sent < data->len; sent += size) {
        size = data->len - sent < COPY_PIECE ? data->len - sent : COPY_PIECE;
        /* A piece that cannot be queued would lose rows, so the COPY must not go on. */
        if (PQputCopyData(postgres->pg, data->data + sent, (int)size) != 1) shutdown(postgres->fd, SHUT_RDWR);
    }
    data->len = 0;
    postgres->must_flush = true;
}

static bool load(BackendConnection *connection, const Block *block) {
    Postgres *postgres = postgres_of(connection);
    if (!load_write_block(&postgres->copy_data, postgres->step, block, postgres->rows_loaded,
                          postgres->job->error))
        return false;
    postgres->rows_loaded += block->rows;
    send_copy_data(postgres);
    return true;
}

static void end_load(BackendConnection *connection) {
    Postgres *postgres = postgres_of(connection);
    load_write_end(&postgres->copy_data);
    send_copy_data(postgres);
    buf_free(&postgres->copy_data);
    if (PQputCopyEnd(postgres->pg, NULL) != 1) shutdown(postgres->fd, SHUT_RDWR);
    postgres->is_copying = false;
}

const BackendDriver postgres_driver = {
    .dialect = "postgres",
    .check_url = check_url,
    .open = open_connection,
    .start = start,
    .advance = advance,
    .load = load,
    .end_load = end_load,
    .is_reusable = is_reusable,
    .close = close_connection,
};
