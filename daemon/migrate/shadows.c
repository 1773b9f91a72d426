#include "daemon/migrate/shadows.h"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

enum { IDLE_MS = 60000, NICENESS = 5 };

typedef struct Waiting {
    Trial trial;
    size_t reserved;
    uint64_t due_ms;
    STAILQ_ENTRY(Waiting) link;
} Waiting;

typedef STAILQ_HEAD(, Waiting) Queue;

typedef struct {
    Task task;
    Shadows *shadows;
    bool is_idle;
} Judge;

struct Shadows {
    Server *server;
    Ledger *ledger;
    Mirror *mirror;
    Verdicts *verdicts;
    Judge *judges;
    size_t judge_count;
    atomic_size_t reserved;

    pthread_mutex_t lock; /* guards the rest, and each judge's `is_idle` */
    Queue fresh, rechecks;
    size_t count;
};

static const MigrationConfig *config_of(const Shadows *shadows) {
    return &server_config(shadows->server)->migration;
}

bool shadows_reserve(Shadows *shadows, size_t bytes) {
    if (atomic_fetch_add(&shadows->reserved, bytes) + bytes <= config_of(shadows)->compare.max_queued_bytes)
        return true;
    shadows->reserved -= bytes;
    return false;
}

void shadows_unreserve(Shadows *shadows, size_t bytes) {
    shadows->reserved -= bytes;
}

static void conclude(Shadows *shadows, Waiting *waiting) {
    verdicts_add(shadows->verdicts, &waiting->trial.reading, true);
    shadows_unreserve(shadows, waiting->reserved);
    trial_free(&waiting->trial);
    free(waiting);
    pthread_mutex_lock(&shadows->lock);
    shadows->count--;
    pthread_mutex_unlock(&shadows->lock);
}

static bool take_place(Shadows *shadows, size_t bytes) {
    pthread_mutex_lock(&shadows->lock);
    bool has_room =
        shadows->count < config_of(shadows)->compare.max_queued && shadows_reserve(shadows, bytes);
    shadows->count += has_room;
    pthread_mutex_unlock(&shadows->lock);
    return has_room;
}

void shadows_add(Shadows *shadows, const Ask *ask, const Reading *reading, Capture *capture,
                 ErrorCode clickhouse_code) {
    if (!take_place(shadows, ask->text.len)) {
        Reading dropped = *reading;
        dropped.cause = "the queue of comparisons was full";
        verdicts_add(shadows->verdicts, &dropped, false);
        return;
    }
    Waiting *waiting = must_realloc(NULL, sizeof *waiting);
    *waiting = (Waiting){{.reading = *reading, .capture = *capture, .clickhouse_code = clickhouse_code},
                         ask->text.len + capture->bytes.len};
    capture->bytes = (Buf){0};
    Trial *trial = &waiting->trial;
    trial->ask = ask_copy(&trial->arena, ask);
    trial->reading.group = arena_cstring(&trial->arena, str_of(reading->group));
    trial->reading.shape_text = arena_cstring(&trial->arena, str_of(reading->shape_text));
    trial->reading.cause = "chshift stopped";
    if (capture->format) trial->capture.format = arena_cstring(&trial->arena, str_of(capture->format));
    verdicts_expect(shadows->verdicts);

    pthread_mutex_lock(&shadows->lock);
    STAILQ_INSERT_TAIL(&shadows->fresh, waiting, link);
    Judge *judge = shadows->judges, *end = judge + shadows->judge_count;
    while (judge < end && !judge->is_idle) judge++;
    if (judge < end) judge->is_idle = false;
    pthread_mutex_unlock(&shadows->lock);
    if (judge < end) waker_wake(&judge->task.waker);
}

/* Sets how long to nap if there is nothing to do. */
static Waiting *next_trial(Judge *self, uint64_t *nap_ms) {
    Shadows *shadows = self->shadows;
    uint64_t now = task_now(&self->task);
    pthread_mutex_lock(&shadows->lock);
    Waiting *recheck = STAILQ_FIRST(&shadows->rechecks);
    Queue *queue = recheck && recheck->due_ms <= now ? &shadows->rechecks : &shadows->fresh;
    Waiting *next = STAILQ_FIRST(queue);
    *nap_ms = recheck && !next ? recheck->due_ms - now : IDLE_MS;
    if (next) STAILQ_REMOVE_HEAD(queue, link);
    self->is_idle = !next;
    pthread_mutex_unlock(&shadows->lock);
    return next;
}

static void keep_judging(void *context) {
    Judge *self = context;
    Shadows *shadows = self->shadows;
    /* It gives way to the workers, but must not starve: it takes locks that they take too. */
    sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){0});
    setpriority(PRIO_PROCESS, (id_t)gettid(), NICENESS);
    while (!self->task.must_stop) {
        uint64_t nap_ms;
        Waiting *waiting = next_trial(self, &nap_ms);
        if (!waiting) {
            task_nap(&self->task, nap_ms);
            continue;
        }
        Era *era = task_enter_era(&self->task);
        if (judge(&self->task, shadows->ledger, shadows->mirror, &waiting->trial)) {
            conclude(shadows, waiting);
        } else {
            shadows_unreserve(shadows, waiting->reserved - waiting->trial.ask.text.len);
            waiting->reserved = waiting->trial.ask.text.len;
            waiting->due_ms = task_now(&self->task) + config_of(shadows)->compare.recheck_after_ms;
            pthread_mutex_lock(&shadows->lock);
            STAILQ_INSERT_TAIL(&shadows->rechecks, waiting, link);
            pthread_mutex_unlock(&shadows->lock);
        }
        era_leave(era);
    }
}

Shadows *shadows_start(Server *server, Ledger *ledger, Mirror *mirror, Verdicts *verdicts) {
    Shadows *shadows = must_realloc(NULL, sizeof *shadows);
    *shadows = (Shadows){server, ledger, mirror, verdicts, .lock = PTHREAD_MUTEX_INITIALIZER};
    STAILQ_INIT(&shadows->fresh);
    STAILQ_INIT(&shadows->rechecks);
    shadows->judge_count = server->driver ? config_of(shadows)->compare.concurrency : 0;
    shadows->judges = must_realloc(NULL, shadows->judge_count * sizeof(Judge) + 1);
    for (Judge *each = shadows->judges; each < shadows->judges + shadows->judge_count; each++) {
        *each = (Judge){.shadows = shadows};
        task_start(&each->task, server, keep_judging, each);
    }
    return shadows;
}

void shadows_stop(Shadows *shadows) {
    for (size_t i = 0; i < shadows->judge_count; i++) task_stop(&shadows->judges[i].task);
    STAILQ_CONCAT(&shadows->fresh, &shadows->rechecks);
    for (Waiting *waiting = STAILQ_FIRST(&shadows->fresh), *next; waiting; waiting = next) {
        next = STAILQ_NEXT(waiting, link);
        conclude(shadows, waiting);
    }
    free(shadows->judges);
    free(shadows);
}
