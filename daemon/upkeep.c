#include "daemon/upkeep.h"

#include "daemon/backends/pool.h"
#include "daemon/log.h"
#include "daemon/random.h"

enum { ROUND_MS = 3600 * 1000, AWAIT_CATALOG_MS = 1000 };

struct Upkeep {
    Loop loop;
    Waker waker;
    Pool pool;
    const Rewriter *rewriter;
    CatalogStore *catalogs;
    atomic_bool must_stop;
    uint64_t next_round;

    /* The round in progress. */
    CatalogSnapshot *snapshot;
    Arena arena;
    NameList statements; /* those that are left; the last one is running if there is a connection */
    Lease lease;
    BackendJob job;
    Error error;
};

static void begin_round(Upkeep *upkeep) {
    upkeep->snapshot = catalog_acquire(upkeep->catalogs);
    upkeep->next_round = loop_now(&upkeep->loop) + (upkeep->snapshot ? ROUND_MS : AWAIT_CATALOG_MS);
    if (upkeep->snapshot) upkeep->statements = catalog_upkeep(upkeep->snapshot->catalog, &upkeep->arena);
}

static void end_round(Upkeep *upkeep) {
    pool_release(&upkeep->pool, &upkeep->lease);
    pool_drop_idle(&upkeep->pool);
    catalog_release(upkeep->snapshot);
    upkeep->snapshot = NULL;
    upkeep->statements = (NameList){0};
    arena_free(&upkeep->arena);
    upkeep->arena = (Arena){0};
}

static bool start_statement(Upkeep *upkeep, const char *text) {
    char *id = arena_alloc(&upkeep->arena, UUID_TEXT_SIZE);
    random_uuid(id);
    RewriteRequest *request = arena_new(&upkeep->arena, RewriteRequest);
    *request = (RewriteRequest){.text = str_of(text),
                                .catalog = upkeep->snapshot->catalog,
                                .database = "default",
                                .user = "",
                                .query_id = id,
                                .settings = &default_settings,
                                .now_micros = (int64_t)time(NULL) * 1000000,
                                .backend_version = upkeep->snapshot->backend_version};
    upkeep->error = (Error){0};
    const Plan *plan = rewrite(upkeep->rewriter, request, &upkeep->arena, &upkeep->error);
    if (!plan || !pool_acquire(&upkeep->pool, &upkeep->lease, &upkeep->waker, true)) return false;
    upkeep->job = (BackendJob){.steps = plan->steps.items,
                               .step_count = plan->steps.count,
                               .is_write = true,
                               .arena = &upkeep->arena,
                               .error = &upkeep->error};
    upkeep->pool.driver->start(upkeep->lease.connection, &upkeep->job);
    return true;
}

/* A statement that DDL has overtaken is planned again, as soon as the catalog has been read. */
static bool continue_round(Upkeep *upkeep) {
    for (NameList *left = &upkeep->statements; left->count; left->count--) {
        const char *text = left->items[left->count - 1];
        if ((upkeep->lease.connection || start_statement(upkeep, text)) &&
            upkeep->pool.driver->advance(upkeep->lease.connection) == BACKEND_AGAIN)
            return false;
        pool_release(&upkeep->pool, &upkeep->lease);
        if (upkeep->error.code == CH_INCOMPATIBLE_SCHEMA) {
            upkeep->next_round = loop_now(&upkeep->loop) + AWAIT_CATALOG_MS;
            break;
        }
        if (upkeep->error.code) log_error("cannot run %s: %s", text, upkeep->error.message);
    }
    return true;
}

static void run(Waker *waker) {
    Upkeep *upkeep = CONTAINER_OF(waker, Upkeep, waker);
    if (upkeep->must_stop) {
        end_round(upkeep);
        pool_close(&upkeep->pool);
        waker_release(waker);
        loop_stop(&upkeep->loop);
        return;
    }
    if (!upkeep->snapshot && !waker_is_due(waker, upkeep->next_round)) return;
    if (!upkeep->snapshot) begin_round(upkeep);
    if (!continue_round(upkeep)) return;
    end_round(upkeep);
    waker_wake(waker);
}

Upkeep *upkeep_start(const BackendDriver *driver, const BackendConfig *config, const Rewriter *rewriter,
                     CatalogStore *catalogs) {
    Upkeep *upkeep = must_realloc(NULL, sizeof *upkeep);
    *upkeep =
        (Upkeep){.waker = {&upkeep->loop, run}, .rewriter = rewriter, .catalogs = catalogs, .next_round = 1};
    loop_init(&upkeep->loop);
    pool_init(&upkeep->pool, &upkeep->loop, driver, config, 1);
    loop_start_thread(&upkeep->loop);
    waker_wake(&upkeep->waker);
    return upkeep;
}

void upkeep_stop(Upkeep *upkeep) {
    upkeep->must_stop = true;
    waker_wake(&upkeep->waker);
    pthread_join(upkeep->loop.thread, NULL);
    free(upkeep);
}
