/* What every backend implements. A connection belongs to one loop, and none of its calls blocks. */
#pragma once

#include "conf/config.h"
#include "daemon/loop.h"
#include "rewrite/plan.h"

typedef enum {
    BACKEND_AGAIN,      /* the connection's waker is woken when there is more */
    BACKEND_BLOCK,      /* the job's block is full: empty it, and advance again */
    BACKEND_WANTS_ROWS, /* call `load` or `end_load` */
    BACKEND_DONE,       /* and committed. The job's block may hold the last rows */
    BACKEND_FAILED,
} BackendStatus;

/* Why a job failed, where running it again may help. */
typedef enum { FAULT_OTHER, FAULT_CONNECTION_LOST, FAULT_STALE_CATALOG, FAULT_SHAPE } BackendFault;

/* A plan's steps, to run in order. */
typedef struct {
    const Step *steps;
    size_t step_count;
    bool is_write;          /* one transaction. Anything else runs read-only */
    const char *role;       /* or NULL for the login's own */
    bool changes_catalog;   /* tell other daemons, where the backend can */
    bool watches_catalog;   /* from now on, hear of their changes on this connection */
    const char *load_label; /* if set, a backend without transactions does a load with this label only once */
    bool repeats_load;      /* that load may have happened, so it must fail where it can have no label */
    Arena *arena;
    Error *error;

    /* Where a fetch puts its rows. */
    Block *block, *totals;
    size_t block_rows;
    /* If set, a fetch hands its rows here as text instead. A NULL cell has no pointer. */
    bool (*take_text_row)(void *context, const Str *cells, size_t count, Error *error);
    void *context;

    /* Results. */
    size_t block_bytes; /* roughly, since the block was last handed over */
    uint64_t rows_before_limit;
    uint64_t rows_inserted; /* by steps other than a load */
    BackendFault fault;
    bool is_committing; /* too late to cancel */
} BackendJob;

enum { BACKEND_BLOCK_BYTES = 256 * 1024 };

/* The start of each driver's own connection. */
typedef struct BackendConnection {
    Waker *waker;         /* of whoever holds the connection */
    unsigned version;     /* once connected, in the form of RewriteRequest.backend_version */
    bool heard_of_change; /* set by is_reusable; see watches_catalog */
    TAILQ_ENTRY(BackendConnection) link;
} BackendConnection;

typedef struct {
    const char *dialect;
    bool (*check_url)(const char *url, Error *error);
    /* Never fails: the first job connects, and reports what goes wrong. */
    BackendConnection *(*open)(Loop *loop, const BackendConfig *config);
    void (*start)(BackendConnection *connection, BackendJob *job);
    BackendStatus (*advance)(BackendConnection *connection);
    /* On failure the job's error is set, and the job is over. */
    bool (*load)(BackendConnection *connection, const Block *block);
    void (*end_load)(BackendConnection *connection);
    /* Lets go of the job. Says whether the connection is alive and outside any statement or transaction. */
    bool (*is_reusable)(BackendConnection *connection);
    /* Cancels whatever runs, and frees the connection. */
    void (*close)(BackendConnection *connection);
} BackendDriver;

extern const BackendDriver postgres_driver, starrocks_driver, doris_driver, mariadb_driver;

/* The driver for a URL's scheme, if the URL is well formed. */
const BackendDriver *backend_driver_for(const char *url, Error *error);

/* Generated SQL raises an error whose message holds `chshift error NNN: text`, and perhaps `closing` after
 * it. False if this is not such a message. */
bool backend_report_raised(BackendJob *job, const char *message, const char *closing);
