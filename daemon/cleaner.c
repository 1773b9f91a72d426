#include "daemon/cleaner.h"

#include "daemon/backends/pool.h"
#include "daemon/log.h"

enum { CHORE_TIMEOUT_MS = 60000, STOP_TIMEOUT_MS = 3000 };

typedef struct Chore {
    STAILQ_ENTRY(Chore) link;
    const char *role;
    char sql[];
} Chore;

struct Cleaner {
    Loop loop;
    Waker waker;
    Pool pool;
    Lease lease;
    Chore *current;
    Step step;
    BackendJob job;
    Error error;
    uint64_t deadline, stop_deadline;

    pthread_mutex_t lock; /* guards the rest */
    STAILQ_HEAD(, Chore) chores;
    bool must_stop;
};

static bool take_chore(Cleaner *cleaner) {
    pthread_mutex_lock(&cleaner->lock);
    if (cleaner->must_stop && !cleaner->stop_deadline)
        cleaner->stop_deadline = loop_now(&cleaner->loop) + STOP_TIMEOUT_MS;
    if (!cleaner->current && (cleaner->current = STAILQ_FIRST(&cleaner->chores)))
        STAILQ_REMOVE_HEAD(&cleaner->chores, link);
    pthread_mutex_unlock(&cleaner->lock);
    return cleaner->current;
}

/* True when the chore is over. */
static bool do_chore(Cleaner *cleaner) {
    const BackendDriver *driver = cleaner->pool.driver;
    if (waker_is_due(&cleaner->waker, cleaner->stop_deadline)) return true;
    if (!cleaner->lease.connection) {
        cleaner->error = (Error){0};
        cleaner->deadline = loop_now(&cleaner->loop) + CHORE_TIMEOUT_MS;
        cleaner->step = (Step){STEP_EXECUTE, cleaner->current->sql};
        cleaner->job =
            (BackendJob){&cleaner->step, 1, true, cleaner->current->role, .error = &cleaner->error};
        pool_acquire(&cleaner->pool, &cleaner->lease, &cleaner->waker, true);
        driver->start(cleaner->lease.connection, &cleaner->job);
    }
    BackendStatus status = driver->advance(cleaner->lease.connection);
    if (status == BACKEND_FAILED) log_error("cannot drop a temporary table: %s", cleaner->error.message);
    return status != BACKEND_AGAIN || waker_is_due(&cleaner->waker, cleaner->deadline);
}

static void run(Waker *waker) {
    Cleaner *cleaner = CONTAINER_OF(waker, Cleaner, waker);
    while (take_chore(cleaner)) {
        if (!do_chore(cleaner)) return;
        pool_release(&cleaner->pool, &cleaner->lease);
        free(cleaner->current);
        cleaner->current = NULL;
    }
    pool_drop_idle(&cleaner->pool);
    if (!cleaner->stop_deadline) return;
    pool_close(&cleaner->pool);
    waker_release(waker);
    loop_stop(&cleaner->loop);
}

Cleaner *cleaner_start(const BackendDriver *driver, const BackendConfig *config) {
    Cleaner *cleaner = must_realloc(NULL, sizeof *cleaner);
    *cleaner = (Cleaner){.waker = {&cleaner->loop, run}, .lock = PTHREAD_MUTEX_INITIALIZER};
    STAILQ_INIT(&cleaner->chores);
    loop_init(&cleaner->loop);
    pool_init(&cleaner->pool, &cleaner->loop, driver, config, 1);
    loop_start_thread(&cleaner->loop);
    return cleaner;
}

void cleaner_add(Cleaner *cleaner, const char *sql, const char *role) {
    size_t size = strlen(sql) + 1, role_size = role ? strlen(role) + 1 : 0;
    Chore *chore = must_realloc(NULL, sizeof *chore + size + role_size);
    chore->role = role ? memcpy(chore->sql + size, role, role_size) : NULL;
    memcpy(chore->sql, sql, size);
    pthread_mutex_lock(&cleaner->lock);
    STAILQ_INSERT_TAIL(&cleaner->chores, chore, link);
    pthread_mutex_unlock(&cleaner->lock);
    waker_wake(&cleaner->waker);
}

void cleaner_stop(Cleaner *cleaner) {
    pthread_mutex_lock(&cleaner->lock);
    cleaner->must_stop = true;
    waker_wake(&cleaner->waker);
    pthread_mutex_unlock(&cleaner->lock);
    pthread_join(cleaner->loop.thread, NULL);
    free(cleaner);
}
