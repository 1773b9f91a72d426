/* Jobs that run side by side, and must see ClickHouse and the backend at the same point in the stream of
 * writes.
 *
 * If a daemon runs, it holds the tables' writes while the jobs start their queries on ClickHouse, and keeps
 * later writes from the backend until the jobs are done with it. */
#pragma once

#include "daemon/commands/tool.h"

typedef struct Wave Wave;

typedef struct {
    Wave *wave;
    Task *task;
    size_t index;
    bool has_arrived, has_left;
} WaveJob;

struct Wave {
    Tool *tool;
    PlanTables tables;
    size_t job_count, thread_count; /* jobs past the threads are run only if no daemon is met */
    void (*run)(WaveJob *job, void *context);
    void (*show_progress)(void *context);
    void *context;

    /* Private, but for the first. */
    bool meets_daemon;
    int daemon;
    atomic_size_t next_job, arrived, left, finished;
    atomic_bool is_open, is_broken;
};

/* False if the meeting broke off, so that what is not done must be run again; or with the tool's error. */
bool wave_run(Wave *wave);

/* A job says that its query on ClickHouse has begun to answer, and waits until it may use the backend. */
MUST_CHECK bool wave_arrive(WaveJob *job, Error *error);
/* Whether the backend has stood still since then. */
MUST_CHECK bool wave_has_held(WaveJob *job, Error *error);
void wave_leave(WaveJob *job); /* the backend may move on, for all that this job cares */
