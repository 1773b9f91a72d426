/* Postgres's errors as ClickHouse's. */
#pragma once

#include "daemon/backends/backend.h"

/* What the server did not say is NULL. */
void postgres_report_error(BackendJob *job, const char *severity, const char *state, const char *message);
void postgres_report_lost(BackendJob *job, const char *doing, const char *cause);
