/* What the commands of a migration share: their options, a server without listeners, and their output. */
#pragma once

#include "daemon/commands/commands.h"
#include "daemon/migrate/ledger.h"
#include "daemon/migrate/origin.h"
#include "daemon/migrate/task.h"

/* Exactly one of the targets is set. A list of options ends with an empty one. */
typedef struct {
    const char *name;
    const char **text;
    bool *flag;
    uint64_t *count, *milliseconds;
    NameList *texts; /* it may be repeated */
} Option;

typedef struct {
    Arena arena;
    Error error;
    const char *config_path;
    NameList arguments;
    Config *config;
    Server server;
    Task task;
    Ledger *ledger;
    bool is_open;
    uint64_t began_ns, shown_ns;
} Tool;

/* Reads --config, --help and the command's own options. On false, exit with `status`. */
bool tool_read_options(Tool *tool, int argc, char **argv, const char *usage, const Option *options,
                       int *status);
MUST_CHECK bool tool_load_config(Tool *tool);

/* Loads the configuration, and opens the ledger, ClickHouse and the backend. Both must answer. */
MUST_CHECK bool tool_open(Tool *tool, Originals originals);
MUST_CHECK bool tool_open_clickhouse(Tool *tool); /* alone */
CatalogSnapshot *tool_read_catalog(Tool *tool);   /* anew. NULL with an error */
void tool_tell_daemon(Tool *tool); /* of changes to the ledger or the backend's tables, if one runs */

/* Prints any error, frees everything and gives the exit status. */
int tool_close(Tool *tool, bool has_succeeded);

/* A line on standard error that is rewritten in place on a terminal, and repeated now and then elsewhere. */
bool tool_progress_is_due(Tool *tool);
void tool_progress(Tool *tool, uint64_t done, const char *unit, double share_done);
double tool_seconds(const Tool *tool);

/* A line on standard output. Control characters, which users' text may hold, become spaces. */
void say(const char *format, ...) PRINTF_LIKE(1, 2);
const char *padded(Arena *arena, const char *text, size_t width); /* or cut, by characters */
void print_buffer(Buf *out);                                      /* as it is; and frees it */
