/* How the commands talk to a running daemon: over the socket `control` in state_dir, which only its owner can
 * reach. A message is a letter and its arguments. Hanging up ends a hold. */
#pragma once

#include "daemon/migrate/migration.h"

typedef enum {
    CONTROL_FLUSH = 'f',   /* save the verdicts; the answer has the tables' lags */
    CONTROL_REFRESH = 'r', /* read the ledger and the catalog again */
    CONTROL_HOLD = 'h',    /* the mirror_ functions of these names */
    CONTROL_RELEASE = 'e',
    CONTROL_HAS_REACHED = 'w',
    CONTROL_RESUME = 'u',
} ControlOrder;

Control *control_start(Migration *migration, Error *error);
void control_stop(Control *control);

typedef enum { CONTROL_YES, CONTROL_NO, CONTROL_GONE } ControlAnswer;

int control_connect(const char *state_dir); /* -1 if no daemon runs */
ControlAnswer control_order(int fd, ControlOrder order, PlanTables tables);
TableLags control_flush(int fd, Arena *arena);
