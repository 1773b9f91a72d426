/* A thread with an event loop, and the one way to get work done on it: a Waker.
 *
 * Nothing in the daemon calls back into its caller. A function that cannot finish returns, and later wakes
 * the caller's Waker, whose `run` tries again. A wake for no reason is always harmless. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/queue.h>
#include <uv.h>

#define CONTAINER_OF(pointer, T, member) ((T *)((char *)(pointer)-offsetof(T, member)))

typedef struct Loop Loop;
typedef struct Waker Waker;

struct Waker {
    Loop *loop;
    void (*run)(Waker *waker);
    TAILQ_ENTRY(Waker) link;
    bool is_queued;
    uv_timer_t *timer; /* made on first use */
};

struct Loop {
    uv_loop_t uv;
    uv_async_t doorbell; /* rung by other threads */
    uv_idle_t pending;   /* active while this thread has queued wakers itself */
    pthread_mutex_t lock;
    TAILQ_HEAD(, Waker) queue;
    size_t queued;
    pthread_t thread;
};

void loop_init(Loop *loop);
void loop_run(Loop *loop);               /* on this thread, until loop_stop and the last handle's close */
void loop_run_until_stopped(Loop *loop); /* on this thread, until uv_stop */
void loop_start_thread(Loop *loop);      /* loop_run on a new thread */
void loop_stop(Loop *loop);              /* from the loop's thread. Nobody may wake its wakers afterwards */

static inline uint64_t loop_now(const Loop *loop) { /* milliseconds */
    return uv_now(&loop->uv);
}

/* Any thread may wake, if a lock keeps the waker alive meanwhile. The rest is for the loop's own thread. */
void waker_wake(Waker *waker);
/* Keeps only the earliest time, so whoever still waits asks again on each run. */
void waker_wake_at(Waker *waker, uint64_t time);
/* True once `deadline` has come; until then, sees to a wake at that time. Zero never comes. */
bool waker_is_due(Waker *waker, uint64_t deadline);
void waker_release(Waker *waker);

/* Closes a handle that is the first member of a malloc'd block, and then frees the block. */
void handle_close_and_free(void *handle);

/* Runs `body` on a new thread whose stack is deep enough for the rewriter. */
pthread_t start_deep_thread(void *(*body)(void *), void *argument);
