#include "daemon/backends/pool.h"

static void discard(Pool *pool, BackendConnection *connection) {
    pool->size--;
    pool->driver->close(connection);
}

static void discard_idle(Pool *pool, bool even_if_alive) {
    for (BackendConnection *connection = TAILQ_FIRST(&pool->idle), *next; connection; connection = next) {
        next = TAILQ_NEXT(connection, link);
        if (!even_if_alive && pool->driver->is_reusable(connection)) continue;
        TAILQ_REMOVE(&pool->idle, connection, link);
        discard(pool, connection);
    }
}

static void sweep(Waker *janitor) {
    discard_idle(CONTAINER_OF(janitor, Pool, janitor), false);
}

void pool_init(Pool *pool, Loop *loop, const BackendDriver *driver, const BackendConfig *config,
               size_t limit) {
    *pool =
        (Pool){.loop = loop, .driver = driver, .config = config, .limit = limit, .janitor = {loop, sweep}};
    TAILQ_INIT(&pool->idle);
    TAILQ_INIT(&pool->waiters);
}

void pool_drop_idle(Pool *pool) {
    discard_idle(pool, true);
}

void pool_close(Pool *pool) {
    pool_drop_idle(pool);
    waker_release(&pool->janitor);
}

static bool lend(Pool *pool, Lease *lease, Waker *waker, bool is_urgent) {
    BackendConnection *connection = TAILQ_FIRST(&pool->idle);
    lease->is_reused = connection;
    if (connection) {
        TAILQ_REMOVE(&pool->idle, connection, link);
    } else if (pool->size < pool->limit || is_urgent) {
        connection = pool->driver->open(pool->loop, pool->config);
        pool->size++;
    } else {
        return false;
    }
    connection->waker = waker;
    lease->connection = connection;
    return true;
}

static void stop_waiting(Pool *pool, Lease *lease) {
    TAILQ_REMOVE(&pool->waiters, lease, link);
    lease->waiting = NULL;
}

bool pool_acquire(Pool *pool, Lease *lease, Waker *waker, bool is_urgent) {
    if (!lease->connection && !lease->waiting && !lend(pool, lease, waker, is_urgent)) {
        lease->waiting = waker;
        TAILQ_INSERT_TAIL(&pool->waiters, lease, link);
    }
    return lease->connection;
}

void pool_release(Pool *pool, Lease *lease) {
    if (lease->waiting) stop_waiting(pool, lease);
    BackendConnection *connection = lease->connection;
    if (!connection) return;
    lease->connection = NULL;
    connection->waker = &pool->janitor;
    if (pool->size <= pool->limit && pool->driver->is_reusable(connection))
        TAILQ_INSERT_HEAD(&pool->idle, connection, link);
    else
        discard(pool, connection);

    Lease *next = TAILQ_FIRST(&pool->waiters);
    if (next && lend(pool, next, next->waiting, false)) {
        waker_wake(next->waiting);
        stop_waiting(pool, next);
    }
}
