/* The driver for servers that speak MySQL's protocol: one Connector/C handle, and the statements of a job.
 * StarRocks and Doris have no transactions to speak of, so each statement stands once it has run. */
#include <fcntl.h>
#include <unistd.h>

#include "daemon/backends/mysql/errors.h"
#include "daemon/backends/mysql/fetch.h"
#include "daemon/backends/mysql/login.h"
#include "daemon/backends/mysql/stream_load.h"
#include "rewrite/dialects/ddl.h"

/* A load is sent in batches of about this size, each stored whole or not at all. */
enum { STREAM_BATCH_BYTES = 32 << 20, INSERT_BATCH_BYTES = 512 << 10 };

typedef enum {
    DOING_CONNECT,
    DOING_NOTHING,
    DOING_STATEMENT,
    DOING_FETCH,
    DOING_COLLECT, /* a batch of the client's rows */
    DOING_STREAM,  /* that batch, by Stream Load */
} Doing;

typedef struct {
    BackendConnection base;
    Loop *loop;
    Arena arena;
    Target target;
    unsigned timeout_seconds;
    Doing doing;

    /* The thread pool's while `is_connecting`, and again after the close. */
    uv_work_t work;
    Login login;
    Error login_error;
    NameList farewell; /* what a job that was cut short leaves to do */
    bool is_connecting, is_closed;

    /* Connector/C closes its socket when it likes, so the loop polls a duplicate. */
    uv_poll_t *poll;
    int fd, events;
    int awaited; /* MYSQL_WAIT_… while a call is suspended */
    bool is_ready, is_lost;
    MYSQL_RES *result;

    BackendJob *job;
    size_t next_step;
    const Step *step;
    Fetch *fetch;
    VEC(Str) cells;
    bool has_failed, has_written;

    LoadRows rows;
    Buf insert;
    StreamLoad *stream;
    uint64_t rows_stored;
    bool has_all_rows;
} Mysql;

static Mysql *mysql_of(BackendConnection *connection) {
    return CONTAINER_OF(connection, Mysql, base);
}

/* ---- The socket ---- */

static void on_poll(uv_poll_t *poll, int status, int events);

static void watch(Mysql *m, int events) {
    if (events != m->events) uv_poll_start(m->poll, events, on_poll);
    m->events = events;
}

static void on_poll(uv_poll_t *poll, int status, int events) {
    (void)events;
    Mysql *m = poll->data;
    /* An event that nobody has acted on since the last is back-pressure. After an error libuv has stopped. */
    if (status < 0 || m->is_ready) watch(m, 0);
    m->is_ready = true;
    waker_wake(m->base.waker);
}

/* Takes what a _start or _cont call returned, and says whether the call is suspended. */
static bool suspends(Mysql *m, int awaited) {
    m->awaited = awaited & ~MYSQL_WAIT_TIMEOUT;
    if (!m->awaited) return false;
    m->is_ready = false;
    watch(m, awaited & MYSQL_WAIT_WRITE ? UV_WRITABLE : UV_READABLE);
    return true;
}

/* ---- Connecting and closing ---- */

static void destroy(uv_work_t *work, int status) {
    (void)status;
    Mysql *m = CONTAINER_OF(work, Mysql, work);
    if (m->login.mysql) mysql_close(m->login.mysql);
    buf_free(&m->rows.text);
    buf_free(&m->insert);
    arena_free(&m->arena);
    free(m);
}

static void connect_blocking(uv_work_t *work) {
    Mysql *m = CONTAINER_OF(work, Mysql, work);
    if (login_to_any(&m->target, m->timeout_seconds, &m->login, &m->login_error))
        m->base.version = m->login.version;
}

static void on_connected(uv_work_t *work, int status) {
    Mysql *m = CONTAINER_OF(work, Mysql, work);
    m->is_connecting = false;
    if (m->is_closed)
        destroy(work, status);
    else
        waker_wake(m->base.waker);
}

static bool check_url(const char *url, Error *error) {
    Arena arena = {0};
    bool ok = target_parse(&arena, url, &(Target){0}, error);
    arena_free(&arena);
    return ok;
}

static BackendConnection *open_connection(Loop *loop, const BackendConfig *config) {
    Mysql *m = must_realloc(NULL, sizeof *m);
    *m = (Mysql){.loop = loop, .timeout_seconds = (unsigned)((config->connect_timeout_ms + 999) / 1000)};
    m->is_connecting = target_parse(&m->arena, config->url, &m->target, &m->login_error);
    if (config->password) m->target.password = arena_cstring(&m->arena, str_of(config->password));
    if (m->is_connecting) uv_queue_work(&loop->uv, &m->work, connect_blocking, on_connected);
    return &m->base;
}

static BackendStatus adopt_socket(Mysql *m) {
    m->fd = m->login.mysql ? fcntl(mysql_get_socket(m->login.mysql), F_DUPFD_CLOEXEC, 0) : -1;
    if (m->fd < 0) {
        error_set(m->job->error, CH_NETWORK_ERROR, "%s",
                  m->login.mysql ? "Out of file descriptors" : m->login_error.message);
        m->job->fault = FAULT_CONNECTION_LOST;
        return BACKEND_FAILED;
    }
    setsockopt(m->fd, SOL_SOCKET, SO_KEEPALIVE, &(int){1}, sizeof(int));
    m->poll = must_realloc(NULL, sizeof *m->poll);
    uv_poll_init(&m->loop->uv, m->poll, m->fd);
    m->poll->data = m;
    m->doing = DOING_NOTHING;
    return BACKEND_AGAIN;
}

/* With the socket shut, a suspended call ends at once, and nothing reads the rest of a result. */
static void hang_up(Mysql *m) {
    MYSQL *mysql = m->login.mysql;
    if (m->awaited || m->result) {
        /* Only a reset reaches a server that is waiting to write. */
        setsockopt(m->fd, SOL_SOCKET, SO_LINGER, &(struct linger){.l_onoff = 1}, sizeof(struct linger));
        shutdown(m->fd, SHUT_RDWR);
    }
    while (m->awaited)
        m->awaited = m->result ? mysql_fetch_row_cont(&(MYSQL_ROW){0}, m->result, m->awaited)
                               : mysql_real_query_cont(&(int){0}, mysql, m->awaited);
    mysql_free_result(m->result);
    mysql_close(mysql);
    m->login.mysql = NULL;
    handle_close_and_free(m->poll);
    close(m->fd);
}

static void say_farewell(uv_work_t *work) {
    Mysql *m = CONTAINER_OF(work, Mysql, work);
    login_and_run(&m->target, m->login.host, m->timeout_seconds, m->farewell);
}

/* A connection's id means something only to its own front end. */
static void plan_farewell(Mysql *m) {
    if (m->awaited || m->result)
        vec_push(&m->arena, &m->farewell,
                 arena_printf(&m->arena, "KILL QUERY %lu", mysql_thread_id(m->login.mysql)));
    for (size_t i = m->next_step; m->job && m->next_step && i < m->job->step_count; i++)
        if (m->job->steps[i].is_cleanup)
            vec_push(&m->arena, &m->farewell, arena_cstring(&m->arena, str_of(m->job->steps[i].sql)));
}

static void close_connection(BackendConnection *connection) {
    Mysql *m = mysql_of(connection);
    m->is_closed = true;
    stream_load_free(m->stream);
    if (m->poll) {
        plan_farewell(m);
        hang_up(m);
    }
    if (m->is_connecting)
        uv_cancel((uv_req_t *)&m->work);
    else if (m->farewell.count)
        uv_queue_work(&m->loop->uv, &m->work, say_farewell, destroy);
    else
        destroy(&m->work, 0);
}

/* A server says nothing to an idle connection but goodbye. */
static bool is_reusable(BackendConnection *connection) {
    Mysql *m = mysql_of(connection);
    if (m->doing != DOING_NOTHING || m->is_lost) return false;
    m->job = NULL;
    if (m->is_ready && (recv(m->fd, &(char){0}, 1, MSG_PEEK | MSG_DONTWAIT) >= 0 || errno != EAGAIN))
        return false;
    m->is_ready = false;
    watch(m, UV_READABLE);
    return true;
}

/* ---- Steps. Each function returns BACKEND_AGAIN with nothing awaited to mean "carry on". ---- */

static bool changes_tables(const Step *step) {
    return step->kind != STEP_FETCH && !step->is_scratch && !step->is_cleanup;
}

/* A job that has changed something must say so, and must not be run again. */
static BackendStatus give_up(Mysql *m) {
    if (m->rows_stored && changes_tables(m->step))
        error_append(m->job->error, ". The first %lu rows were stored", m->rows_stored);
    else if (m->has_written)
        error_append(m->job->error, ". %s keeps what the statement had changed before that",
                     m->target.engine->title);
    if (m->has_written) m->job->fault = FAULT_OTHER;
    m->has_failed = true;
    m->doing = DOING_NOTHING;
    return BACKEND_AGAIN;
}

static BackendStatus take_error(Mysql *m) {
    ServerError error = server_error(m->login.mysql);
    m->is_lost = error.is_fatal;
    m->doing = DOING_NOTHING;
    if (m->step->is_cleanup) return BACKEND_AGAIN;
    mysql_report(m->job, m->target.engine, error, changes_tables(m->step));
    return give_up(m);
}

static BackendStatus end_batch(Mysql *m) {
    m->rows.text.len = 0;
    m->rows_stored = m->rows.written;
    m->has_written |= changes_tables(m->step);
    m->doing = DOING_COLLECT;
    return BACKEND_AGAIN;
}

static BackendStatus run_statement(Mysql *m) {
    MYSQL *mysql = m->login.mysql;
    Str sql = m->step->kind == STEP_LOAD ? buf_view(&m->insert) : str_of(m->step->sql);
    int failed = 0;
    if (suspends(m, m->awaited ? mysql_real_query_cont(&failed, mysql, m->awaited)
                               : mysql_real_query_start(&failed, mysql, sql.ptr, sql.len)))
        return BACKEND_AGAIN;
    if (failed) return take_error(m);
    if (m->step->kind == STEP_LOAD) return end_batch(m);
    m->result = mysql_field_count(mysql) ? mysql_use_result(mysql) : NULL;
    m->doing = m->result ? DOING_FETCH : DOING_NOTHING;
    if (m->result || !changes_tables(m->step)) return BACKEND_AGAIN;
    m->has_written = true;
    if (strncmp(sql.ptr, "INSERT", strlen("INSERT")) == 0)
        m->job->rows_inserted += mysql_affected_rows(mysql);
    return BACKEND_AGAIN;
}

static bool take_row(Mysql *m, MYSQL_ROW row) {
    BackendJob *job = m->job;
    const unsigned long *lengths = mysql_fetch_lengths(m->result);
    m->cells.count = 0;
    for (unsigned i = 0; i < mysql_num_fields(m->result); i++)
        vec_push(&m->arena, &m->cells, (Str){row[i], lengths[i]});
    if (m->fetch) return mysql_fetch_cells(m->fetch, m->cells.items, m->cells.count);
    return !job->take_text_row ||
           job->take_text_row(job->context, m->cells.items, m->cells.count, job->error);
}

static BackendStatus fetch_row(Mysql *m) {
    MYSQL_ROW row = NULL;
    if (suspends(m, m->awaited ? mysql_fetch_row_cont(&row, m->result, m->awaited)
                               : mysql_fetch_row_start(&row, m->result)))
        return BACKEND_AGAIN;
    if (row && !take_row(m, row)) return BACKEND_FAILED;
    if (row) return m->fetch && fetch_block_is_full(m->fetch) ? BACKEND_BLOCK : BACKEND_AGAIN;
    m->doing = DOING_NOTHING;
    BackendStatus status = mysql_errno(m->login.mysql) ? take_error(m) : BACKEND_AGAIN;
    mysql_free_result(m->result);
    m->result = NULL;
    return status;
}

static void send_batch(Mysql *m) {
    Arena *arena = m->job->arena;
    m->doing = m->rows.is_json ? DOING_STREAM : DOING_STATEMENT;
    if (m->rows.is_json) {
        m->stream = stream_load_new(&m->rows, m->login.host, m->login.version, m->job->load_label);
        return;
    }
    Table table = {.backend_schema = m->step->load_schema, .backend_name = m->step->load_table};
    m->insert.len = 0;
    buf_printf(&m->insert, "INSERT INTO %s (%s) VALUES ", sql_table(arena, m->rows.dialect, &table),
               sql_list(arena, m->rows.columns, ", "));
    buf_str(&m->insert, buf_view(&m->rows.text));
}

static BackendStatus collect(Mysql *m) {
    if (m->job->repeats_load && !m->rows.is_json) {
        error_set(m->job->error, CH_NOT_IMPLEMENTED,
                  "Without Stream Load, it is not known whether the rows were stored");
        return give_up(m);
    }
    size_t enough = m->rows.is_json ? STREAM_BATCH_BYTES : INSERT_BATCH_BYTES;
    if (!m->has_all_rows && m->rows.text.len < enough) return BACKEND_WANTS_ROWS;
    if (m->rows.text.len) {
        send_batch(m);
        return BACKEND_AGAIN;
    }
    buf_free(&m->rows.text);
    buf_free(&m->insert);
    m->rows_stored = 0;
    m->doing = DOING_NOTHING;
    return BACKEND_AGAIN;
}

static BackendStatus stream_batch(Mysql *m) {
    BackendStatus status = stream_load_advance(m->stream, m->base.waker, m->job->error);
    if (status == BACKEND_AGAIN) return status;
    stream_load_free(m->stream);
    m->stream = NULL;
    return status == BACKEND_DONE ? end_batch(m) : give_up(m);
}

static void start_load(Mysql *m) {
    load_rows_start(&m->rows, &m->target, m->job, m->step);
    m->rows.is_json = m->target.streams_loads && stream_load_takes(m->rows.columns);
    m->has_all_rows = false;
    m->doing = DOING_COLLECT;
}

static BackendStatus start_step(Mysql *m) {
    BackendJob *job = m->job;
    if (job->role && !m->has_failed)
        m->has_failed =
            !error_set(job->error, CH_NOT_IMPLEMENTED,
                       "A user's backend_user is not supported on %s: list its `databases` instead",
                       m->target.engine->title);
    while (m->has_failed && m->next_step < job->step_count && !job->steps[m->next_step].is_cleanup)
        m->next_step++;
    /* After a failure, closing the connection sees to the rest. */
    if (m->next_step < job->step_count && m->has_failed) m->is_lost = true;
    if (m->next_step == job->step_count || m->is_lost) return m->has_failed ? BACKEND_FAILED : BACKEND_DONE;
    m->step = &job->steps[m->next_step++];
    m->fetch = m->step->kind == STEP_FETCH && !job->take_text_row ? fetch_new(job, m->step) : NULL;
    m->doing = DOING_STATEMENT;
    if (m->step->kind == STEP_LOAD) start_load(m);
    return BACKEND_AGAIN;
}

static BackendStatus act(Mysql *m) {
    switch (m->doing) {
    case DOING_CONNECT: return adopt_socket(m);
    case DOING_NOTHING: return start_step(m);
    case DOING_STATEMENT: return run_statement(m);
    case DOING_FETCH: return fetch_row(m);
    case DOING_COLLECT: return collect(m);
    case DOING_STREAM: break;
    }
    return stream_batch(m);
}

static BackendStatus advance(BackendConnection *connection) {
    Mysql *m = mysql_of(connection);
    BackendStatus status = BACKEND_AGAIN;
    while (status == BACKEND_AGAIN && !m->is_connecting && (!m->awaited || m->is_ready)) {
        bool was_streaming = m->stream;
        status = act(m);
        if (was_streaming && m->stream) break;
    }
    return status;
}

static void start(BackendConnection *connection, BackendJob *job) {
    Mysql *m = mysql_of(connection);
    m->job = job;
    m->next_step = m->rows_stored = 0;
    m->has_failed = m->has_written = false;
}

static bool load(BackendConnection *connection, const Block *block) {
    Mysql *m = mysql_of(connection);
    if (load_rows_add(&m->rows, block, m->job->error)) return true;
    give_up(m);
    m->is_lost = true;
    return false;
}

static void end_load(BackendConnection *connection) {
    mysql_of(connection)->has_all_rows = true;
}

#define DRIVER(name) \
    { name, check_url, open_connection, start, advance, load, end_load, is_reusable, close_connection }

const BackendDriver starrocks_driver = DRIVER("starrocks"), doris_driver = DRIVER("doris"),
                    mariadb_driver = DRIVER("mariadb");
