/* Postgres's errors as ClickHouse's. */
#pragma once

#include <libpq-fe.h>

#include "daemon/backends/backend.h"

void postgres_report_result(BackendJob *job, const PGresult *result);
void postgres_report_lost(BackendJob *job, const char *doing, const char *cause);
