#include "daemon/migrate/migration.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "daemon/log.h"
#include "daemon/migrate/control.h"

enum { FLUSH_EVERY_MS = 250, REVIEW_SHARE = 20 }; /* a review takes a twentieth of the time at most */

static bool routes_by_readiness(const MigrationConfig *config) {
    vec_each (route, config->routes)
        if (route->ready != READY_EITHER) return true;
    return false;
}

static void keep(void *context) {
    enum { CHART_EVERY_MS = 30000 };
    Migration *migration = context;
    Task *task = &migration->keeper;
    uint64_t reviewed = 0, pause = 0;
    bool was_failing = false;
    do {
        Era *era = task_enter_era(task);
        const MigrationConfig *config = &task_config(task)->migration;
        Error error = {0};
        if (!verdicts_flush(migration->verdicts, config, &error) && !was_failing)
            log_error("cannot save verdicts: %s", error.message);
        was_failing = error.code;
        uint64_t now = task_now(task);
        notes_store_expire(migration->notes, now);
        if (now >= reviewed + pause + (routes_by_readiness(config) ? 0 : CHART_EVERY_MS)) {
            verdicts_review(migration->verdicts, task_config(task));
            reviewed = task_now(task);
            pause = (reviewed - now) * REVIEW_SHARE;
        }
        era_leave(era);
    } while (task_nap(task, FLUSH_EVERY_MS));
}

static bool lock_state_dir(Migration *migration, const char *state_dir, Error *error) {
    migration->lock_fd = open(state_dir, O_DIRECTORY | O_CLOEXEC);
    return !flock(migration->lock_fd, LOCK_EX | LOCK_NB) ||
           error_set(error, CH_CANNOT_OPEN_FILE, "another chshift serves from the state_dir %s", state_dir);
}

bool migration_start(Server *server, Error *error) {
    const MigrationConfig *config = &server_config(server)->migration;
    Migration *m = server->migration = must_realloc(NULL, sizeof *m);
    *m = (Migration){server, -1, .notes = notes_store_new()};
    if (!(m->ledger = ledger_open(config->state_dir, error)) ||
        !lock_state_dir(m, config->state_dir, error) ||
        !(m->verdicts = verdicts_open(config->state_dir, true, error)) ||
        !(m->mirror = mirror_open(server, m->ledger, error)) || !(m->control = control_start(m, error)))
        return false;
    ledger_reload(m->ledger); /* a `copy` that began just now could not tell this daemon */
    verdicts_review(m->verdicts, server_config(server));
    m->shadows = shadows_start(server, m->ledger, m->mirror, m->verdicts);
    task_start(&m->keeper, server, keep, m);
    return m->has_keeper = true;
}

void migration_reconfigure(Migration *migration) {
    const MigrationConfig *config = &server_config(migration->server)->migration;
    if (routes_by_readiness(config) && verdicts_flush(migration->verdicts, config, &(Error){0}))
        verdicts_review(migration->verdicts, server_config(migration->server));
}

void migration_stop(Migration *m) {
    if (m->control) control_stop(m->control);
    if (m->shadows) shadows_stop(m->shadows);
    if (m->has_keeper) task_stop(&m->keeper);
    if (m->mirror) mirror_close(m->mirror);
    if (m->verdicts) {
        (void)!verdicts_flush(m->verdicts, &server_config(m->server)->migration, &(Error){0});
        verdicts_close(m->verdicts);
    }
    if (m->ledger) ledger_close(m->ledger);
    if (m->lock_fd >= 0) close(m->lock_fd);
    notes_store_free(m->notes);
    free(m);
}
