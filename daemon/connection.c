#include "daemon/connection.h"

#include <openssl/ssl.h>
#include <unistd.h>

#include "conf/values.h"
#include "daemon/net/socket.h"
#include "daemon/server.h"

enum { READ_BYTES = 64 * 1024, LINGER_MS = 2000 };

static void receive(Connection *connection) {
    char bytes[READ_BYTES];
    SSL *tls = connection->tls;
    while (connection->is_readable && connection->in.len < connection->input_limit) {
        ssize_t count = socket_receive(connection->fd, tls, bytes, sizeof bytes);
        if (count > 0) buf_append(&connection->in, bytes, (size_t)count);
        connection->input_ended |= count == 0;
        connection->is_broken |= count == SOCKET_FAILED;
        connection->read_wants_write = tls && SSL_want_write(tls);
        /* A short read has emptied a plain socket, which saves a call. TLS reads a record at a time. */
        connection->is_readable = tls ? count > 0 : count == sizeof bytes;
    }
}

static void transmit(Connection *connection) {
    Buf *out = &connection->out;
    while (connection->sent < out->len) {
        ssize_t count = socket_send(connection->fd, connection->tls, out->data + connection->sent,
                                    out->len - connection->sent);
        if (count <= 0) {
            connection->is_broken |= count != SOCKET_WOULD_BLOCK;
            if (!connection->send_deadline)
                connection->send_deadline = loop_now(connection->waker.loop) +
                                            server_config(connection->worker->server)->limits.send_timeout_ms;
            return;
        }
        connection->sent += (size_t)count;
        connection->send_deadline = 0;
    }
    out->len = connection->sent = 0;
}

static void on_poll(uv_poll_t *poll, int status, int events) {
    Connection *connection = CONTAINER_OF(poll, Connection, poll);
    connection->is_broken |= status < 0;
    connection->is_readable |= (events & UV_READABLE) || connection->read_wants_write;
    waker_wake(&connection->waker);
}

static void watch(Connection *connection) {
    bool reads = !connection->input_ended && connection->in.len < connection->input_limit;
    bool writes = connection->out.len || connection->read_wants_write;
    int events = (reads ? UV_READABLE : 0) | (writes ? UV_WRITABLE : 0);
    if (events != connection->events) uv_poll_start(&connection->poll, events, on_poll);
    connection->events = events;
    if (reads && connection->is_readable) waker_wake(&connection->waker); /* TLS may hold bytes already */
}

static void release_frontend(Connection *connection) {
    if (connection->frontend) connection->frontend->release(connection);
    connection->frontend = NULL;
    processes_disconnect(connection->worker->server->processes, &connection->account);
}

/* Closing with unread input would reset the connection, and the client could lose the last answer. */
static void wind_down(Connection *connection) {
    release_frontend(connection);
    connection->in.len = 0;
    if (connection->out.len) return;
    connection->is_broken |= connection->input_ended;
    if (connection->is_lingering) return;
    socket_end_output(connection->fd, connection->tls);
    connection->is_lingering = true;
    connection->deadline = loop_now(connection->waker.loop) + LINGER_MS;
}

static void leave_era(Connection *connection) {
    era_leave(connection->era);
    connection->era = NULL;
}

static void run(Waker *waker) {
    Connection *connection = CONTAINER_OF(waker, Connection, waker);
    if (!connection->era) connection->era = era_enter(connection->worker->server->eras);
    if (connection->events & UV_WRITABLE) transmit(connection);
    receive(connection);
    if (!connection->is_broken && !connection->is_finishing) connection->frontend->advance(connection);

    bool was_full = connection_is_full(connection);
    if (!(connection->events & UV_WRITABLE) || !connection->send_deadline) transmit(connection);
    if (was_full && !connection_is_full(connection)) waker_wake(waker);
    if (connection->is_finishing) wind_down(connection);

    bool is_idle = !connection->is_busy && !connection->is_finishing && !connection->out.len;
    if (connection->is_broken || (is_idle && connection->worker->is_draining) ||
        waker_is_due(waker, connection->deadline) || waker_is_due(waker, connection->send_deadline)) {
        connection_close(connection);
        return;
    }
    if (is_idle) buf_free(&connection->out);
    if (is_idle && !connection->in.len) buf_free(&connection->in);
    watch(connection);
    if (!connection->is_busy) leave_era(connection);
}

Connection *connection_new(Worker *worker, int fd, const struct sockaddr *peer, const Frontend *frontend,
                           SSL_CTX *tls) {
    Connection *connection = must_realloc(NULL, sizeof *connection);
    *connection = (Connection){
        .waker = {&worker->loop, run},
        .worker = worker,
        .frontend = frontend,
        .peer = address_host(peer),
        .input_limit = CONNECTION_HIGH_WATER,
        .fd = fd,
        .is_readable = true,
    };
    if (tls) {
        connection->tls = SSL_new(tls);
        connection->is_broken = !connection->tls || !SSL_set_fd(connection->tls, fd);
        connection->is_readable = !connection->is_broken;
        if (connection->tls) SSL_set_accept_state(connection->tls);
    }
    return connection;
}

void connection_start(Connection *connection) {
    uv_poll_init(&connection->worker->loop.uv, &connection->poll, connection->fd);
    waker_wake(&connection->waker);
}

bool connection_admit(Connection *connection, const User *user, Error *error) {
    return processes_connect(connection->worker->server->processes, &connection->account, user, error);
}

void connection_finish(Connection *connection) {
    connection->is_finishing = true;
    connection->deadline = 0;
}

void connection_close(Connection *connection) {
    release_frontend(connection);
    leave_era(connection);
    waker_release(&connection->waker);
    worker_forget(connection->worker, connection);
    SSL_free(connection->tls);
    buf_free(&connection->in);
    buf_free(&connection->out);
    handle_close_and_free(&connection->poll);
    close(connection->fd);
}
