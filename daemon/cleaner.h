/* A thread that runs statements which nobody waits for: it drops the temporary tables of ended sessions. */
#pragma once

#include "daemon/backends/backend.h"

typedef struct Cleaner Cleaner;

Cleaner *cleaner_start(const BackendDriver *driver, const BackendConfig *config);
void cleaner_add(Cleaner *cleaner, const char *sql, const char *role); /* from any thread; copies both */
void cleaner_stop(Cleaner *cleaner); /* gives what is queued a few seconds, and frees it */
