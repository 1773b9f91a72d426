/* The parts of a daemon that has a `clickhouse` key. */
#pragma once

#include "daemon/migrate/notes.h"
#include "daemon/migrate/origin.h"
#include "daemon/migrate/shadows.h"

typedef struct Control Control;

typedef struct Migration {
    Server *server;
    int lock_fd; /* keeps other daemons out of the state_dir */
    Ledger *ledger;
    Mirror *mirror;
    Verdicts *verdicts;
    Shadows *shadows;
    NotesStore *notes;
    Control *control;
    Task keeper; /* saves verdicts and reviews readiness */
    bool has_keeper;
} Migration;

/* Sets server->migration. Stopping also undoes a start that failed. */
MUST_CHECK bool migration_start(Server *server, Error *error);
void migration_stop(Migration *migration);
void migration_reconfigure(Migration *migration);
