/* The engines' errors as ClickHouse's. */
#pragma once

#include <mysql.h>

#include "daemon/backends/backend.h"
#include "daemon/backends/mysql/target.h"

typedef struct {
    unsigned number;
    const char *message; /* until the next call on the handle */
    bool is_fatal;       /* to the connection */
} ServerError;

ServerError server_error(MYSQL *mysql);
/* Sets the job's error and fault. `is_writing`: the statement may have changed something. */
void mysql_report(BackendJob *job, const Engine *engine, ServerError error, bool is_writing);
