#include "daemon/catalog_store.h"

#include "daemon/backends/pool.h"
#include "daemon/log.h"
#include "daemon/migrate/origin.h"
#include "daemon/place.h"

enum { RETRY_MS = 1000, READING_TIMEOUT_MS = 60000 };

struct CatalogStore {
    Loop loop;
    Waker reader;
    const BackendDriver *driver;
    Origin *origin;
    Originals originals;

    /* The reading in progress, which only the store's thread touches. */
    Pool pool;
    Lease lease;
    Catalog *draft;
    Step step;
    BackendJob job;
    Error error;
    uint64_t deadline, next_reading_ms;

    pthread_mutex_t lock; /* guards the rest */
    const Config *config;
    CatalogSnapshot *current;
    uint64_t readings_started, readings_wanted;
    TAILQ_HEAD(, CatalogWait) waiters;
    Error failure; /* of the last reading */
    bool must_stop;
};

Catalog *catalog_from_sources(const Dialect *dialect, bool is_open, const char *database,
                              const SchemaFiles *files, const TypeHints *hints, Error *error) {
    Catalog *catalog = catalog_new(dialect, is_open);
    vec_each (file, *files) {
        Error cause = {0};
        if (catalog_add_schema(catalog, database, file->text, &cause)) continue;
        Place place = place_of(file->text, cause.position);
        error_set(error, cause.code, "%s:%zu:%zu: %s", file->path, place.line, place.column, cause.message);
    }
    vec_each (hint, *hints)
        if (!error->code && !catalog_add_type_hint(catalog, hint->target, hint->type, error))
            error_append(error, " (in the type hint for %s)", hint->target);
    if (!error->code) return catalog;
    catalog_free(catalog);
    return NULL;
}

Catalog *catalog_from_config(const Dialect *dialect, const Config *config, Origin *origin,
                             Originals originals, Error *error) {
    Catalog *catalog =
        catalog_from_sources(dialect, false, "default", &config->schema, &config->types, error);
    if (!catalog) return NULL;
    Arena arena = {0};
    vec_each (rule, config->migration.tables)
        if (rule->backend_name)
            catalog_add_table_name(catalog, arena_printf(&arena, "%s.%s", rule->database, rule->name),
                                   rule->backend_name);
    arena_free(&arena);
    if (origin && originals) origin_add_tables(origin, config, catalog, originals);
    return catalog;
}

static bool take_row(void *draft, const Str *cells, size_t count, Error *error) {
    return catalog_add_row(draft, cells, count, error);
}

/* False once the catalog has nothing more to ask. */
static bool start_next_query(CatalogStore *store) {
    store->step = (Step){.kind = STEP_FETCH, .sql = catalog_next_query(store->draft)};
    if (!store->step.sql) return false;
    store->job = (BackendJob){
        &store->step,           1, .watches_catalog = true, .error = &store->error, .take_text_row = take_row,
        .context = store->draft};
    store->driver->start(store->lease.connection, &store->job);
    return true;
}

static void begin_reading(CatalogStore *store, const Config *config) {
    store->error = (Error){0};
    store->lease.is_reused = store->lease.connection;
    store->deadline = loop_now(&store->loop) + READING_TIMEOUT_MS;
    store->draft = catalog_from_config(dialect_find(store->driver->dialect), config, store->origin,
                                       store->originals, &store->error);
    if (store->draft && pool_acquire(&store->pool, &store->lease, &store->reader, true))
        start_next_query(store);
}

/* True when the reading is over, for better or worse. */
static bool continue_reading(CatalogStore *store) {
    while (!store->error.code && store->step.sql) {
        BackendStatus status = store->driver->advance(store->lease.connection);
        if (status == BACKEND_DONE) start_next_query(store);
        if (status != BACKEND_AGAIN) continue;
        if (!waker_is_due(&store->reader, store->deadline)) return false;
        error_set(&store->error, CH_TIMEOUT_EXCEEDED, "The backend took too long to list its tables");
    }
    return true;
}

static void abandon_reading(CatalogStore *store) {
    pool_release(&store->pool, &store->lease);
    if (store->draft) catalog_free(store->draft);
    store->draft = NULL;
}

static void publish(CatalogStore *store, const Config *config) {
    CatalogSnapshot *snapshot = NULL;
    if (!store->error.code && catalog_finish(store->draft, &store->error)) {
        snapshot = must_realloc(NULL, sizeof *snapshot);
        *snapshot =
            (CatalogSnapshot){store->draft, store->lease.connection->version, 1, loop_now(&store->loop)};
        store->draft = NULL;
    }
    bool failed = !snapshot;
    if (failed) abandon_reading(store);
    store->next_reading_ms =
        loop_now(&store->loop) + (failed ? RETRY_MS : config->backend.catalog_refresh_ms);

    pthread_mutex_lock(&store->lock);
    bool was_failing = store->failure.code;
    CatalogSnapshot *replaced = failed ? NULL : store->current;
    if (!failed) store->current = snapshot;
    store->failure = store->error;
    for (CatalogWait *wait;
         (wait = TAILQ_FIRST(&store->waiters)) && wait->reading <= store->readings_started;) {
        TAILQ_REMOVE(&store->waiters, wait, link);
        wait->is_over = true;
        waker_wake(wait->waker);
    }
    pthread_mutex_unlock(&store->lock);

    catalog_release(replaced);
    if (failed && !was_failing) log_error("cannot read the catalog: %s", store->error.message);
    if (!failed && was_failing) log_info("the backend answers again");
}

/* Between readings the connection is kept, to hear of other daemons' DDL and of the backend's end. */
static bool has_news(CatalogStore *store) {
    BackendConnection *connection = store->lease.connection;
    if (store->draft || !connection) return false;
    bool is_alive = store->driver->is_reusable(connection), heard = connection->heard_of_change;
    connection->heard_of_change = false;
    if (!is_alive) pool_release(&store->pool, &store->lease);
    return heard || !is_alive;
}

static void read_on(CatalogStore *store, const Config *config, bool begins) {
    if (begins) begin_reading(store, config);
    if ((!begins && !store->draft) || !continue_reading(store)) return;
    if (store->error.code && store->job.fault == FAULT_CONNECTION_LOST && store->lease.is_reused) {
        abandon_reading(store);
        begin_reading(store, config);
        if (!continue_reading(store)) return;
    }
    publish(store, config);
    waker_wake(&store->reader);
}

static void run_reader(Waker *reader) {
    CatalogStore *store = CONTAINER_OF(reader, CatalogStore, reader);
    if (has_news(store)) catalog_request_refresh(store);
    pthread_mutex_lock(&store->lock);
    const Config *config = config_retain(store->config);
    bool must_stop = store->must_stop;
    bool begins = !store->draft && (store->readings_wanted > store->readings_started ||
                                    waker_is_due(reader, store->next_reading_ms));
    store->readings_started += begins;
    pthread_mutex_unlock(&store->lock);

    if (must_stop) {
        abandon_reading(store);
        pool_close(&store->pool);
        waker_release(reader);
        loop_stop(&store->loop);
    } else {
        read_on(store, config, begins);
    }
    config_release(config);
}

CatalogStore *catalog_store_start(const BackendDriver *driver, const Config *config, Origin *origin,
                                  Originals originals) {
    CatalogStore *store = must_realloc(NULL, sizeof *store);
    *store = (CatalogStore){.reader = {&store->loop, run_reader},
                            .driver = driver,
                            .origin = origin,
                            .originals = originals,
                            .lock = PTHREAD_MUTEX_INITIALIZER,
                            .config = config};
    TAILQ_INIT(&store->waiters);
    loop_init(&store->loop);
    pool_init(&store->pool, &store->loop, driver, &config->backend, 1);
    loop_start_thread(&store->loop);
    catalog_request_refresh(store);
    return store;
}

void catalog_store_reconfigure(CatalogStore *store, const Config *config) {
    pthread_mutex_lock(&store->lock);
    store->config = config;
    pthread_mutex_unlock(&store->lock);
    catalog_request_refresh(store);
}

void catalog_store_stop(CatalogStore *store) {
    pthread_mutex_lock(&store->lock);
    store->must_stop = true;
    waker_wake(&store->reader);
    pthread_mutex_unlock(&store->lock);
    pthread_join(store->loop.thread, NULL);
    catalog_release(store->current);
    free(store);
}

CatalogSnapshot *catalog_acquire(CatalogStore *store) {
    pthread_mutex_lock(&store->lock);
    CatalogSnapshot *snapshot = store->current;
    if (snapshot) snapshot->references++;
    pthread_mutex_unlock(&store->lock);
    return snapshot;
}

void catalog_release(CatalogSnapshot *snapshot) {
    if (!snapshot || --snapshot->references) return;
    catalog_free(snapshot->catalog);
    free(snapshot);
}

bool catalog_store_is_healthy(CatalogStore *store) {
    pthread_mutex_lock(&store->lock);
    bool is_healthy = store->current && !store->failure.code;
    pthread_mutex_unlock(&store->lock);
    return is_healthy;
}

bool catalog_store_is_failing(CatalogStore *store) {
    pthread_mutex_lock(&store->lock);
    bool is_failing = store->failure.code;
    pthread_mutex_unlock(&store->lock);
    return is_failing;
}

static uint64_t want_reading(CatalogStore *store) {
    waker_wake(&store->reader);
    return store->readings_wanted = store->readings_started + 1;
}

void catalog_request_refresh(CatalogStore *store) {
    pthread_mutex_lock(&store->lock);
    want_reading(store);
    pthread_mutex_unlock(&store->lock);
}

bool catalog_refresh(CatalogStore *store, CatalogWait *wait, Waker *waker, Error *error) {
    pthread_mutex_lock(&store->lock);
    if (!wait->waker) {
        *wait = (CatalogWait){waker, .reading = want_reading(store)};
        TAILQ_INSERT_TAIL(&store->waiters, wait, link);
    }
    bool is_over = wait->is_over;
    if (is_over && store->failure.code) error_set(error, store->failure.code, "%s", store->failure.message);
    pthread_mutex_unlock(&store->lock);
    if (is_over) *wait = (CatalogWait){0};
    return is_over;
}

void catalog_stop_waiting(CatalogStore *store, CatalogWait *wait) {
    if (!wait->waker) return;
    pthread_mutex_lock(&store->lock);
    if (!wait->is_over) TAILQ_REMOVE(&store->waiters, wait, link);
    pthread_mutex_unlock(&store->lock);
    *wait = (CatalogWait){0};
}
