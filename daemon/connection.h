/* A client's socket, plain or TLS, with its buffers. A frontend gives the bytes their meaning. */
#pragma once

#include <openssl/types.h>

#include "conf/config.h"
#include "core/buffer.h"
#include "daemon/loop.h"

typedef struct Worker Worker;
typedef struct Connection Connection;

typedef struct {
    /* Runs after every event: consumes `in`, appends to `out`, steps its query. It never blocks. */
    void (*advance)(Connection *connection);
    /* The connection is going away: frees `state`, and the query with it. */
    void (*release)(Connection *connection);
} Frontend;

enum { CONNECTION_HIGH_WATER = 256 * 1024 };

struct Connection {
    uv_poll_t poll;
    Waker waker; /* runs the frontend */
    Worker *worker;
    const Frontend *frontend;
    struct in6_addr peer;

    /* For the frontend to use and set. */
    void *state;        /* NULL at first */
    Buf in, out;        /* freed whenever they are empty and the connection is not busy */
    size_t input_limit; /* reading pauses once `in` holds this much; CONNECTION_HIGH_WATER at first */
    uint64_t deadline;  /* a loop_now() at which the connection is dropped; 0 for none */
    bool is_busy;       /* within a request, which a shutdown waits for */
    bool input_ended;   /* the client has closed its side; `in` may still hold bytes */

    /* Private. */
    int fd, events;
    struct Account *account;
    struct Era *era;
    SSL *tls;
    bool is_readable, read_wants_write, is_finishing, is_lingering, is_broken;
    size_t sent; /* of `out` */
    uint64_t send_deadline;
    TAILQ_ENTRY(Connection) link;
};

/* Any thread may make one, which owns `fd`; the worker's thread then starts it. */
Connection *connection_new(Worker *worker, int fd, const struct sockaddr *peer, const Frontend *frontend,
                           SSL_CTX *tls);
void connection_start(Connection *connection);
void connection_close(Connection *connection); /* at once. Not for frontends */

/* Counts the connection as this user's, unless they have too many. */
MUST_CHECK bool connection_admit(Connection *connection, const User *user, Error *error);

/* While this holds a frontend makes no more output. It runs again once the client has caught up. */
static inline bool connection_is_full(const Connection *connection) {
    return connection->out.len >= CONNECTION_HIGH_WATER;
}

/* Sends what `out` holds and then closes. The frontend is released, and does not advance again. */
void connection_finish(Connection *connection);
