#include "daemon/loop.h"

#include "core/buffer.h"
#include "daemon/log.h"
#include "rewrite/rewrite.h"

static _Thread_local Loop *current_loop;

static void dequeue(Loop *loop, Waker *waker) {
    TAILQ_REMOVE(&loop->queue, waker, link);
    waker->is_queued = false;
    loop->queued--;
}

/* Wakers that are queued meanwhile wait for the next turn, so that sockets are polled in between. */
static void run_wakers(Loop *loop) {
    uv_idle_stop(&loop->pending);
    pthread_mutex_lock(&loop->lock);
    for (size_t turns = loop->queued; turns && loop->queued; turns--) {
        Waker *waker = TAILQ_FIRST(&loop->queue);
        dequeue(loop, waker);
        pthread_mutex_unlock(&loop->lock);
        waker->run(waker);
        pthread_mutex_lock(&loop->lock);
    }
    pthread_mutex_unlock(&loop->lock);
}

static void on_doorbell(uv_async_t *doorbell) {
    run_wakers(CONTAINER_OF(doorbell, Loop, doorbell));
}

static void on_pending(uv_idle_t *pending) {
    run_wakers(CONTAINER_OF(pending, Loop, pending));
}

void loop_init(Loop *loop) {
    *loop = (Loop){.lock = PTHREAD_MUTEX_INITIALIZER};
    TAILQ_INIT(&loop->queue);
    int status = uv_loop_init(&loop->uv);
    if (!status) status = uv_async_init(&loop->uv, &loop->doorbell, on_doorbell);
    if (status) log_fatal("cannot make an event loop: %s", uv_strerror(status));
    uv_idle_init(&loop->uv, &loop->pending);
}

void loop_run_until_stopped(Loop *loop) {
    current_loop = loop;
    uv_run(&loop->uv, UV_RUN_DEFAULT);
    current_loop = NULL;
}

void loop_run(Loop *loop) {
    loop_run_until_stopped(loop);
    uv_loop_close(&loop->uv);
}

static void *run_thread(void *loop) {
    loop_run(loop);
    return NULL;
}

pthread_t start_deep_thread(void *(*body)(void *), void *argument) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, REWRITE_STACK_BYTES);
    pthread_t thread;
    int status = pthread_create(&thread, &attributes, body, argument);
    pthread_attr_destroy(&attributes);
    if (status) log_fatal("cannot start a thread: %s", strerrordesc_np(status));
    return thread;
}

void loop_start_thread(Loop *loop) {
    loop->thread = start_deep_thread(run_thread, loop);
}

void loop_stop(Loop *loop) {
    uv_close((uv_handle_t *)&loop->doorbell, NULL);
    uv_close((uv_handle_t *)&loop->pending, NULL);
}

void waker_wake(Waker *waker) {
    Loop *loop = waker->loop;
    pthread_mutex_lock(&loop->lock);
    if (!waker->is_queued) {
        waker->is_queued = true;
        loop->queued++;
        TAILQ_INSERT_TAIL(&loop->queue, waker, link);
        if (loop == current_loop)
            uv_idle_start(&loop->pending, on_pending);
        else
            uv_async_send(&loop->doorbell);
    }
    pthread_mutex_unlock(&loop->lock);
}

static void on_timer(uv_timer_t *timer) {
    waker_wake(timer->data);
}

void waker_wake_at(Waker *waker, uint64_t time) {
    if (!waker->timer) {
        waker->timer = must_realloc(NULL, sizeof *waker->timer);
        uv_timer_init(&waker->loop->uv, waker->timer);
        waker->timer->data = waker;
    }
    uint64_t now = loop_now(waker->loop), delay = time > now ? time - now : 0;
    if (!uv_is_active((uv_handle_t *)waker->timer) || delay < uv_timer_get_due_in(waker->timer))
        uv_timer_start(waker->timer, on_timer, delay, 0);
}

bool waker_is_due(Waker *waker, uint64_t deadline) {
    if (!deadline) return false;
    if (loop_now(waker->loop) >= deadline) return true;
    waker_wake_at(waker, deadline);
    return false;
}

void waker_release(Waker *waker) {
    pthread_mutex_lock(&waker->loop->lock);
    if (waker->is_queued) dequeue(waker->loop, waker);
    pthread_mutex_unlock(&waker->loop->lock);
    if (waker->timer) handle_close_and_free(waker->timer);
    waker->timer = NULL;
}

static void free_handle(uv_handle_t *handle) {
    free(handle);
}

void handle_close_and_free(void *handle) {
    uv_close(handle, free_handle);
}
