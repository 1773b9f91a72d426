#include "daemon/migrate/task.h"

enum { CONNECTIONS_MAX = 2 };

static void end_wait(Waker *waker) {
    uv_stop(&waker->loop->uv);
}

void task_open(Task *task, Server *server) {
    *task = (Task){.worker.server = server, .waker = {&task->worker.loop, end_wait}};
    loop_init(&task->worker.loop);
    pool_init(&task->worker.pool, &task->worker.loop, server->driver, server->backend, CONNECTIONS_MAX);
}

void task_close(Task *task) {
    pool_close(&task->worker.pool);
    waker_release(&task->waker);
    loop_stop(&task->worker.loop);
    loop_run(&task->worker.loop);
}

static void *run_body(void *argument) {
    Task *task = argument;
    task->body(task->context);
    return NULL;
}

void task_start(Task *task, Server *server, void (*body)(void *context), void *context) {
    task_open(task, server);
    task->body = body;
    task->context = context;
    task->worker.loop.thread = start_deep_thread(run_body, task);
}

void task_stop(Task *task) {
    task->must_stop = true;
    waker_wake(&task->waker);
    pthread_join(task->worker.loop.thread, NULL);
    task_close(task);
}

uint64_t task_now(Task *task) {
    uv_update_time(&task->worker.loop.uv);
    return loop_now(&task->worker.loop);
}

void task_limit(Task *task, uint64_t milliseconds) {
    task->deadline = milliseconds ? task_now(task) + milliseconds : 0;
}

bool task_wait(Task *task, Error *error) {
    if (task->must_stop) return error_set(error, CH_ABORTED, "chshift is stopping");
    if (waker_is_due(&task->waker, task->deadline))
        return error_set(error, CH_TIMEOUT_EXCEEDED, "Timeout exceeded");
    loop_run_until_stopped(&task->worker.loop);
    return true;
}

bool task_nap(Task *task, uint64_t milliseconds) {
    waker_wake_at(&task->waker, task_now(task) + milliseconds);
    if (!task->must_stop) loop_run_until_stopped(&task->worker.loop);
    return !task->must_stop;
}

bool task_sleep(Task *task, uint64_t milliseconds) {
    uint64_t now = task_now(task), end = now + milliseconds;
    while (now < end && task_nap(task, end - now)) now = task_now(task);
    return !task->must_stop;
}

Query *task_query(Task *task, const User *user) {
    task_now(task);
    Query *query = query_new_on(&task->worker, &task->waker, user);
    query->is_internal = true;
    return query;
}

QueryEvent task_step(Task *task, Query *query) {
    QueryEvent event;
    while ((event = query_step(query, false)) == QUERY_WAIT) (void)!task_wait(task, &query->error);
    return event;
}

bool task_finish(Task *task, Query *query, Error *error) {
    QueryEvent event;
    while ((event = task_step(task, query)) != QUERY_DONE && event != QUERY_FAILED)
        if (event == QUERY_WANTS_ROWS) query_end_load(query);
    if (event == QUERY_FAILED) error_set(error, query->error.code, "%s", query->error.message);
    query_free(query);
    return event == QUERY_DONE;
}

bool task_run_job(Task *task, BackendJob *job) {
    Pool *pool = &task->worker.pool;
    Lease lease = {0};
    task_now(task);
    pool_acquire(pool, &lease, &task->waker, true);
    pool->driver->start(lease.connection, job);
    BackendStatus status;
    while ((status = pool->driver->advance(lease.connection)) == BACKEND_AGAIN)
        if (!task_wait(task, job->error)) break;
    pool_release(pool, &lease);
    return status == BACKEND_DONE;
}

int64_t wall_micros(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}
