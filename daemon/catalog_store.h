/* The current catalog, which all workers share, and the thread that reads it from the backend. */
#pragma once

#include <stdatomic.h>

#include "daemon/backends/backend.h"
#include "rewrite/rewrite.h"

typedef struct CatalogStore CatalogStore;
struct Origin;

/* How ClickHouse's own DDL counts. */
typedef enum {
    ORIGINALS_UNUSED,
    ORIGINALS_FIRST,     /* for a catalog that is not read from a backend */
    ORIGINALS_BY_WRITES, /* after the saved definitions for tables whose DDL the backend gets too; else first
                          */
    ORIGINALS_LAST,
} Originals;

typedef struct {
    Catalog *catalog;
    unsigned backend_version;
    atomic_size_t references;
    uint64_t read_at_ms;
} CatalogSnapshot;

/* A zeroed CatalogWait waits for nothing. */
typedef struct CatalogWait {
    Waker *waker;
    uint64_t reading; /* the number of the reading that it waits for */
    bool is_over;
    TAILQ_ENTRY(CatalogWait) link;
} CatalogWait;

/* A catalog with the configuration's schema files and hints, not yet finished. */
Catalog *catalog_from_sources(const Dialect *dialect, bool is_open, const char *database,
                              const SchemaFiles *files, const TypeHints *hints, Error *error);

/* The same from a configuration, with its tables' backend names and with ClickHouse's own DDL. */
Catalog *catalog_from_config(const Dialect *dialect, const Config *config, struct Origin *origin,
                             Originals originals, Error *error);

/* `origin` may be NULL. */
CatalogStore *catalog_store_start(const BackendDriver *driver, const Config *config, struct Origin *origin,
                                  Originals originals);
void catalog_store_reconfigure(CatalogStore *store, const Config *config);
void catalog_store_stop(CatalogStore *store); /* and frees it */

CatalogSnapshot *catalog_acquire(CatalogStore *store); /* NULL until the backend has first been read */
void catalog_release(CatalogSnapshot *snapshot);       /* takes NULL */
bool catalog_store_is_healthy(CatalogStore *store);    /* the last reading succeeded */

bool catalog_store_is_failing(CatalogStore *store); /* it failed; neither holds before the first */

/* Asks for a reading that starts after this call. Ask again when woken, until it returns true; if the
 * reading failed, `error` is then set. */
bool catalog_refresh(CatalogStore *store, CatalogWait *wait, Waker *waker, Error *error);
void catalog_stop_waiting(CatalogStore *store, CatalogWait *wait);
/* Asks for a reading without waiting for it. */
void catalog_request_refresh(CatalogStore *store);
