/* The running daemon. The main thread accepts connections and handles signals; each worker thread serves
 * its own connections from its own pool; one more thread reads the catalog, and one cleans up. */
#pragma once

#include <stdatomic.h>

#include "daemon/admin/metrics.h"
#include "daemon/backends/pool.h"
#include "daemon/cache/store.h"
#include "daemon/catalog_store.h"
#include "daemon/connection.h"
#include "daemon/eras.h"
#include "daemon/net/link_pool.h"
#include "daemon/processes.h"
#include "daemon/sessions.h"
#include "daemon/upkeep.h"

typedef struct Server Server;
typedef TAILQ_HEAD(ConnectionList, Connection) ConnectionList;

struct Worker {
    Loop loop;
    Server *server;
    Pool pool;
    LinkPool links; /* to ClickHouse, for HTTP */
    Metrics metrics;
    ConnectionList connections;
    bool is_draining;

    /* Shared with the main thread. */
    Waker inbox;
    pthread_mutex_t lock; /* guards `arrivals` and `drain_ms` */
    ConnectionList arrivals;
    uint64_t drain_ms; /* not 0: finish within this time */
    atomic_size_t connection_count;
    atomic_bool is_alive; /* set whenever it reads its inbox */
    uint64_t drain_deadline;
};

struct Server {
    _Atomic(const Config *) config;
    const BackendConfig *backend; /* the first configuration's, which lasts */
    Eras *eras;
    Era *opener_era; /* a command stays in it, so its threads need enter none */
    const BackendDriver
        *driver; /* without a backend this is NULL, as are the rewriter, catalogs and cleaner */
    Rewriter *rewriter;
    CatalogStore *catalogs;
    ProcessList *processes;
    SessionStore *sessions;
    CacheStore *cache;
    Cleaner *cleaner;
    Upkeep *upkeep;
    struct Origin *origin; /* these two only with a `clickhouse` key */
    struct Migration *migration;
    char display_name[64];
    int64_t started_micros;
    Worker *workers;
    size_t worker_count;
    atomic_size_t queued_queries;
};

/* A reload swaps the configuration. This one lasts while the caller is in an era (eras.h), as a connection is
 * whenever it runs or is busy. To keep it for longer, retain it. */
static inline const Config *server_config(Server *server) {
    return atomic_load_explicit(&server->config, memory_order_acquire);
}

/* Starts and stops what queries need, without workers: all that a command such as `copy` uses. */
void server_open(Server *server, const Config *config, const BackendDriver *driver, Originals originals);
void server_close(Server *server);

/* Checks all that can be checked without a connection or a port. */
MUST_CHECK bool server_check(const ConfigSource *source, Error *error);
/* Serves until SIGTERM or SIGINT. */
MUST_CHECK bool server_run(const ConfigSource *source, Error *error);

/* For the main thread. */
void worker_start(Worker *worker, Server *server, size_t backend_connections);
void worker_adopt(Worker *worker, Connection *connection);
bool worker_has_answered(Worker *worker);              /* since the last call, which asked it to */
void worker_drain(Worker *worker, uint64_t within_ms); /* the thread ends after its last connection */

void worker_forget(Worker *worker, Connection *connection);
