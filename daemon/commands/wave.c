#include "daemon/commands/wave.h"

#include <poll.h>
#include <unistd.h>

#include "daemon/migrate/control.h"
#include "daemon/migrate/rows.h"

enum { POLL_MS = 1, RETRY_MS = 1000, DAEMON_PATIENCE_MS = 30000, HOLD_PATIENCE_MS = 600000 };

static const char *state_dir(const Wave *wave) {
    return wave->tool->config->migration.state_dir;
}

/* ---- A job's side ---- */

static bool fail_broken(Wave *wave, Error *error) {
    wave->is_broken = true;
    return error_set(error, CH_ABORTED, "the daemon started or stopped meanwhile");
}

bool wave_arrive(WaveJob *job, Error *error) {
    Wave *wave = job->wave;
    wave->arrived += !job->has_arrived;
    job->has_arrived = true;
    while (!wave->is_open && !wave->is_broken) uv_sleep(POLL_MS);
    return !wave->is_broken || fail_broken(wave, error);
}

/* A daemon that has run leaves the spool's files, or else its socket is there, once it has had a write. */
bool wave_has_held(WaveJob *job, Error *error) {
    Wave *wave = job->wave;
    int other = wave->meets_daemon ? -1 : control_connect(state_dir(wave));
    if (other >= 0) close(other);
    bool has_held = wave->meets_daemon ? poll(&(struct pollfd){wave->daemon, POLLRDHUP}, 1, 0) == 0
                                       : other < 0 && !spool_has_files(state_dir(wave));
    return (has_held && !wave->is_broken) || fail_broken(wave, error);
}

void wave_leave(WaveJob *job) {
    job->wave->arrived += !job->has_arrived;
    job->wave->left += !job->has_left;
    job->has_arrived = job->has_left = true;
}

static void *run_jobs(void *argument) {
    Wave *wave = argument;
    Task task;
    task_open(&task, &wave->tool->server);
    for (size_t index; (index = atomic_fetch_add(&wave->next_job, 1)) < wave->job_count;) {
        WaveJob job = {wave, &task, index};
        if (!wave->is_broken) wave->run(&job, wave->context);
        wave_leave(&job);
        wave->finished++;
    }
    task_close(&task);
    return NULL;
}

/* ---- The daemon's side ---- */

static ControlAnswer order(const Wave *wave, ControlOrder what) {
    return control_order(wave->daemon, what, what == CONTROL_HOLD ? wave->tables : (PlanTables){0});
}

static void hang_up(Wave *wave) {
    if (wave->daemon >= 0) close(wave->daemon);
    wave->daemon = -1;
}

/* Writes that a stopped daemon left in the spool would be applied on top of a copy that already has them. */
static bool hold(Wave *wave) {
    Tool *tool = wave->tool;
    uint64_t began = task_now(&tool->task);
    for (bool has_said = false;; has_said = true) {
        wave->daemon = control_connect(state_dir(wave));
        wave->meets_daemon = wave->daemon >= 0;
        if (wave->meets_daemon ? order(wave, CONTROL_HOLD) == CONTROL_YES : !spool_has_files(state_dir(wave)))
            return true;
        hang_up(wave);
        const char *obstacle =
            wave->meets_daemon
                ? "the daemon's writes to these tables are still on their way, or another copy holds them"
                : "the spool may hold writes, and no daemon runs to apply them";
        if (task_now(&tool->task) > began + (wave->meets_daemon ? HOLD_PATIENCE_MS : DAEMON_PATIENCE_MS))
            return error_set(&tool->error, CH_TIMEOUT_EXCEEDED, "%s", obstacle);
        if (!has_said) fprintf(stderr, "Waiting: %s.\n", obstacle);
        task_sleep(&tool->task, RETRY_MS);
    }
}

/* ClickHouse may have acknowledged inserts that it has not stored yet. Not every login may ask it to. */
static void flush_clickhouse(Wave *wave) {
    enum { FLUSH_TIMEOUT_MS = 3000 };
    Tool *tool = wave->tool;
    Ask ask = own_ask(tool->config, "SYSTEM FLUSH ASYNC INSERT QUEUE");
    task_limit(&tool->task, FLUSH_TIMEOUT_MS);
    (void)!clickhouse_texts(&tool->task, &ask, &tool->arena, &(TextRows){0}, &(Error){0});
    task_limit(&tool->task, 0);
}

static void wait_for(Wave *wave, const atomic_size_t *count) {
    while (*count < wave->job_count) {
        wave->show_progress(wave->context);
        uv_sleep(POLL_MS);
    }
}

static void conduct(Wave *wave) {
    wait_for(wave, &wave->arrived);
    ControlAnswer answer = order(wave, CONTROL_RELEASE);
    if (answer == CONTROL_YES) do
            answer = order(wave, CONTROL_HAS_REACHED);
        while (answer == CONTROL_NO);
    wave->is_broken |= answer != CONTROL_YES;
    wave->is_open = true;
    wait_for(wave, &wave->left);
    order(wave, CONTROL_RESUME);
}

bool wave_run(Wave *wave) {
    if (!hold(wave)) return false;
    if (wave->meets_daemon) flush_clickhouse(wave);
    if (wave->meets_daemon && wave->job_count > wave->thread_count) wave->job_count = wave->thread_count;
    size_t count = wave->job_count < wave->thread_count ? wave->job_count : wave->thread_count;
    pthread_t *threads = arena_array(&wave->tool->arena, pthread_t, count);
    wave->is_open = !wave->meets_daemon;
    for (size_t i = 0; i < count; i++) threads[i] = start_deep_thread(run_jobs, wave);
    if (wave->meets_daemon) conduct(wave);
    wait_for(wave, &wave->finished);
    for (size_t i = 0; i < count; i++) pthread_join(threads[i], NULL);
    hang_up(wave);
    return !wave->is_broken;
}
