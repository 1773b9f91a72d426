#include "daemon/server.h"

static void drain(Worker *worker, uint64_t within_ms) {
    Connection *connection;
    if (!worker->is_draining) {
        worker->is_draining = true;
        worker->drain_deadline = loop_now(&worker->loop) + within_ms;
        TAILQ_FOREACH (connection, &worker->connections, link) waker_wake(&connection->waker);
    }
    if (waker_is_due(&worker->inbox, worker->drain_deadline))
        while ((connection = TAILQ_FIRST(&worker->connections))) connection_close(connection);
    if (!TAILQ_EMPTY(&worker->connections)) return;
    pool_close(&worker->pool);
    link_pool_close(&worker->links);
    waker_release(&worker->inbox);
    loop_stop(&worker->loop);
}

static void read_inbox(Waker *inbox) {
    Worker *worker = CONTAINER_OF(inbox, Worker, inbox);
    worker->is_alive = true;
    pthread_mutex_lock(&worker->lock);
    Connection *first = TAILQ_FIRST(&worker->arrivals);
    TAILQ_CONCAT(&worker->connections, &worker->arrivals, link);
    uint64_t drain_ms = worker->drain_ms;
    pthread_mutex_unlock(&worker->lock);

    for (Connection *arrival = first; arrival; arrival = TAILQ_NEXT(arrival, link)) connection_start(arrival);
    if (drain_ms) drain(worker, drain_ms);
}

void worker_start(Worker *worker, Server *server, size_t backend_connections) {
    *worker =
        (Worker){.server = server, .inbox = {&worker->loop, read_inbox}, .lock = PTHREAD_MUTEX_INITIALIZER};
    loop_init(&worker->loop);
    link_pool_init(&worker->links, &worker->loop);
    TAILQ_INIT(&worker->connections);
    TAILQ_INIT(&worker->arrivals);
    pool_init(&worker->pool, &worker->loop, server->driver, server->backend, backend_connections);
    loop_start_thread(&worker->loop);
}

void worker_adopt(Worker *worker, Connection *connection) {
    worker->connection_count++;
    pthread_mutex_lock(&worker->lock);
    TAILQ_INSERT_TAIL(&worker->arrivals, connection, link);
    pthread_mutex_unlock(&worker->lock);
    waker_wake(&worker->inbox);
}

bool worker_has_answered(Worker *worker) {
    bool has_answered = atomic_exchange(&worker->is_alive, false);
    waker_wake(&worker->inbox);
    return has_answered;
}

void worker_drain(Worker *worker, uint64_t within_ms) {
    pthread_mutex_lock(&worker->lock);
    worker->drain_ms = within_ms;
    waker_wake(&worker->inbox); /* under the lock: the worker may stop as soon as it sees the order */
    pthread_mutex_unlock(&worker->lock);
}

void worker_forget(Worker *worker, Connection *connection) {
    TAILQ_REMOVE(&worker->connections, connection, link);
    worker->connection_count--;
    if (worker->is_draining) waker_wake(&worker->inbox);
}
