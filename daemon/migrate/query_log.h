/* Past queries: from system.query_log saved as JSONEachRow, from a file of statements, or from ClickHouse. */
#pragma once

#include "daemon/migrate/ask.h"
#include "daemon/migrate/task.h"

typedef struct {
    Ask ask;     /* without a password */
    bool is_cut; /* the log kept only its start */
} LoggedQuery;

typedef struct {
    const char *path;      /* "-" for standard input; NULL to ask ClickHouse */
    const char *table;     /* on ClickHouse */
    const char *condition; /* on that table, or NULL */
    const char *database;  /* of statements that come without one */
    Task *task;

    /* Gets each query that a client sent and that succeeded. The arena lasts for the call. */
    void (*take)(void *context, Arena *arena, const LoggedQuery *query);
    void *context;
    double progress; /* from 0 to 1, where that is known */
} QueryLog;

MUST_CHECK bool query_log_read(QueryLog *log, Error *error);
