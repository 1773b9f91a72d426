/* One loop's backend connections, lent out first come, first served. */
#pragma once

#include "daemon/backends/backend.h"

/* A zeroed Lease holds nothing and waits for nothing. */
typedef struct Lease {
    BackendConnection *connection;
    bool is_reused; /* it has been idle, so the backend may have dropped it unnoticed */
    Waker *waiting;
    TAILQ_ENTRY(Lease) link;
} Lease;

typedef struct {
    Loop *loop;
    const BackendDriver *driver;
    const BackendConfig *config;
    size_t size, limit;
    TAILQ_HEAD(, BackendConnection) idle; /* the last used first */
    TAILQ_HEAD(, Lease) waiters;
    Waker janitor; /* woken by an idle connection that the backend has written to or closed */
} Pool;

void pool_init(Pool *pool, Loop *loop, const BackendDriver *driver, const BackendConfig *config,
               size_t limit);
void pool_close(Pool *pool);

/* True once lease->connection is set; until then, ask again when woken. An urgent lease passes the limit. */
bool pool_acquire(Pool *pool, Lease *lease, Waker *waker, bool is_urgent);
/* Gives back the connection or the place in the queue. A job that is still running is cancelled. */
void pool_release(Pool *pool, Lease *lease);
/* Closes the idle connections, which are suspect once another has been lost. */
void pool_drop_idle(Pool *pool);
