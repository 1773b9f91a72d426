/* Work beside the request path: comparing, applying the spool, copying. A Task is a loop and a pool that one
 * thread drives by itself, so its code may simply wait. */
#pragma once

#include "daemon/query.h"

typedef struct Task Task;

struct Task {
    Worker worker;
    Waker waker;       /* any thread may wake it while the task is open */
    uint64_t deadline; /* a loop_now() after which waits fail; 0 for none */
    atomic_bool must_stop;
    void (*body)(void *context);
    void *context;
};

void task_open(Task *task, Server *server);
void task_close(Task *task);

/* For a task with a thread of its own. Stopping makes every wait fail, joins the thread and closes the task.
 */
void task_start(Task *task, Server *server, void (*body)(void *context), void *context);
void task_stop(Task *task);

/* A daemon's task enters an era for each piece of its work, and leaves it before it waits for the next. */
static inline Era *task_enter_era(Task *task) {
    return era_enter(task->worker.server->eras);
}

static inline const Config *task_config(Task *task) {
    return server_config(task->worker.server);
}

uint64_t task_now(Task *task);
void task_limit(Task *task, uint64_t milliseconds); /* sets the deadline; 0 lifts it */
/* Until the next wake. Fails past the deadline, and once the task must stop. */
MUST_CHECK bool task_wait(Task *task, Error *error);
bool task_nap(Task *task, uint64_t milliseconds);   /* or until a wake. False if the task must stop */
bool task_sleep(Task *task, uint64_t milliseconds); /* all of that time */

/* A query that is no client's: it is not listed, limited, counted or logged. */
Query *task_query(Task *task, const User *user);
QueryEvent task_step(Task *task, Query *query);                      /* never QUERY_WAIT */
MUST_CHECK bool task_finish(Task *task, Query *query, Error *error); /* runs it to its end, and frees it */
/* Runs a job in the backend's own SQL. */
MUST_CHECK bool task_run_job(Task *task, BackendJob *job);

int64_t wall_micros(void);
