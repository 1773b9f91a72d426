/* The engines' errors as ClickHouse's. */
#pragma once

#include "daemon/backends/backend.h"
#include "daemon/backends/mysql/target.h"

bool mysql_error_is_fatal(unsigned number); /* to the connection */
/* Sets the job's error and fault. `is_writing`: the statement may have changed something. */
void mysql_report(BackendJob *job, const Engine *engine, unsigned number, const char *message,
                  bool is_writing);
