#include "daemon/query.h"

#include "daemon/backends/parts.h"
#include "daemon/extremes.h"
#include "daemon/log.h"
#include "daemon/migrate/origin.h"
#include "daemon/place.h"
#include "daemon/random.h"
#include "daemon/users.h"

enum { NS_PER_MS = 1000000, CONFLICT_RETRIES_MAX = 50 };

/* A stage returns this after it has moved the query to another stage, or set its error. */
#define GO_ON QUERY_DONE

Query *query_new_on(Worker *worker, Waker *waker, const User *user) {
    Arena arena = {0};
    Query *query = arena_new(&arena, Query);
    char *id = arena_alloc(&arena, UUID_TEXT_SIZE);
    random_uuid(id);
    query->arena = arena;
    query->text = STR("");
    query->id = id;
    query->protocol = "";
    query->database = "default";
    query->settings = user ? user->settings : default_settings;
    query->worker = worker;
    query->waker = waker;
    query->user = user;
    query->started_ns = uv_hrtime();
    return query;
}

Query *query_new(Connection *connection, const User *user, Session *session) {
    Query *query = query_new_on(connection->worker, &connection->waker, user);
    query->peer = connection->peer;
    if (session) query_join_session(query, session);
    return query;
}

void query_join_session(Query *query, Session *session) {
    query->session = session;
    session->cleaner = query->worker->server->cleaner;
    query->database = arena_cstring(&query->arena, str_of(session->database));
    query->settings = session->settings;
    settings_move_to(&query->settings, &query->arena); /* a SET replaces the session's memory */
}

bool query_set(Query *query, const char *name, const char *value) {
    return settings_apply(&query->settings, &query->arena, &(SettingChange){name, value}, &query->error);
}

const Settings *query_settings(const Query *query) {
    return query->plan ? &query->plan->settings : &query->settings;
}

uint64_t query_elapsed_ns(const Query *query) {
    return uv_hrtime() - query->started_ns;
}

void query_describe_error(const Query *query, Buf *out) {
    buf_text(out, query->error.message);
    if (!query->error.position) return;
    Place place = place_of(query->text, query->error.position);
    buf_printf(out, " (line %zu, column %zu)", place.line, place.column);
}

static Server *server_of(const Query *query) {
    return query->worker->server;
}

static bool has_step(const Plan *plan, StepKind kind) {
    vec_each (step, plan->steps)
        if (step->kind == kind) return true;
    return false;
}

static QueryEvent enter(Query *query, QueryStage stage) {
    if (query->queue_deadline) server_of(query)->queued_queries--;
    query->queue_deadline = 0;
    query->stage = stage;
    return GO_ON;
}

static QueryEvent wait_in_queue(Query *query) {
    Server *server = server_of(query);
    const Config *config = server_config(server);
    if (!query->queue_deadline) {
        query->queue_deadline = loop_now(query->waker->loop) + config->limits.queue_timeout_ms;
        if (++server->queued_queries > config->limits.max_queued_queries)
            error_set(&query->error, CH_TOO_MANY_SIMULTANEOUS_QUERIES,
                      "Too many simultaneous queries: %lu are waiting already",
                      config->limits.max_queued_queries);
    }
    if (waker_is_due(query->waker, query->queue_deadline))
        error_set(&query->error, CH_TOO_MANY_SIMULTANEOUS_QUERIES,
                  "Too many simultaneous queries: this one waited %lu ms for its turn",
                  config->limits.queue_timeout_ms);
    return QUERY_WAIT;
}

/* ---- Admission ---- */

static void limit_time(Query *query) {
    double asked_ms = query_settings(query)->max_execution_time * 1000;
    uint64_t limit = query->user->max_execution_ms;
    if (!limit && !query->is_internal) limit = server_config(server_of(query))->limits.max_execution_ms;
    if (asked_ms > 0 && asked_ms < (limit ? (double)limit : 1e15))
        limit = asked_ms < 1 ? 1 : (uint64_t)asked_ms;
    query->deadline = limit ? query->process.started_ms + limit : 0;
}

static QueryEvent begin(Query *query) {
    Server *server = server_of(query);
    if (!server->catalogs) {
        error_set(&query->error, CH_NOT_IMPLEMENTED, "No backend is configured");
        return GO_ON;
    }
    if (query->is_internal) {
        query->process = (ProcessEntry){.started_ms = loop_now(query->waker->loop), .is_admitted = true};
        return enter(query, STAGE_PLAN);
    }
    /* A reload may have changed or removed the user since the login. */
    const User *user = query->user ? config_user(server_config(server), query->user->name) : NULL;
    if (!user) {
        error_set(&query->error, CH_AUTHENTICATION_FAILED, "There is no user with such name");
        return GO_ON;
    }
    query->user = user;
    query->process = (ProcessEntry){query->id, query->database, query->text,
                                    user,      query->waker,    loop_now(query->waker->loop)};
    limit_time(query);
    if (!processes_add(server->processes, &query->process, query->settings.replace_running_query,
                       server_config(server)->limits.max_queries_per_minute, &query->error))
        return GO_ON;
    return enter(query, STAGE_PLAN);
}

/* ---- Planning ---- */

static Processes list_processes(void *context, Arena *arena) {
    Query *query = context;
    return processes_of_user(server_of(query)->processes, &query->process, loop_now(query->waker->loop),
                             arena);
}

static Plan *make_plan(Query *query, Str text) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    RewriteRequest *request = arena_new(&query->arena, RewriteRequest);
    *request = (RewriteRequest){
        .text = text,
        .continues = query->continues && text.ptr == query->text.ptr,
        .catalog = query->snapshot->catalog,
        .database = query->database,
        .user = query->user->name,
        .query_id = query->id,
        .allowed_databases = query->user->databases,
        .settings = &query->settings,
        .parameters = query->parameters,
        .default_format = query->default_format,
        .started_micros = query->worker->server->started_micros,
        .labels_noise = query->labels_noise,
        .copies_rows = query->copies_rows,
        .gathers_shards = query->gathers_shards,
        .now_micros = query->now_micros ? query->now_micros : now.tv_sec * 1000000 + now.tv_nsec / 1000,
        .backend_version = query->snapshot->backend_version,
        .list_processes = query->is_internal ? NULL : list_processes,
        .context = query,
    };
    if (query->session) {
        request->parameters = session_parameters(query->session, &query->arena, query->parameters);
        request->session_key = query->session->key;
        request->temporary_tables = query->session->temporary_tables;
    }
    uint64_t began = uv_hrtime();
    Plan *plan = rewrite(server_of(query)->rewriter, request, &query->arena, &query->error);
    query->planning_ns += uv_hrtime() - began;
    return plan;
}

Plan *query_plan_other(Query *query, Str text) {
    return make_plan(query, text);
}

/* Errors that a table made or changed behind chshift's back would explain. */
static bool may_be_a_miss(ErrorCode code) {
    return code == CH_UNKNOWN_TABLE || code == CH_UNKNOWN_DATABASE || code == CH_UNKNOWN_IDENTIFIER ||
           code == CH_NO_SUCH_COLUMN_IN_TABLE || code == CH_NOT_FOUND_COLUMN_IN_BLOCK ||
           code == CH_TABLE_ALREADY_EXISTS || code == CH_DATABASE_ALREADY_EXISTS;
}

static void drop_plan(Query *query) {
    Block *blocks[] = {&query->block, &query->totals, &query->extremes};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        if (blocks[i]->columns) block_free(blocks[i]);
        *blocks[i] = (Block){0};
    }
    query->plan = NULL;
    catalog_release(query->snapshot);
    query->snapshot = NULL;
}

static QueryEvent plan_again(Query *query) {
    query->error = (Error){0};
    query_cache_leave(query);
    drop_plan(query);
    query->retries++;
    return enter(query, STAGE_REFRESH);
}

static QueryEvent refresh(Query *query) {
    if (!catalog_refresh(server_of(query)->catalogs, &query->catalog_wait, query->waker, &query->error))
        return QUERY_WAIT;
    return enter(query, STAGE_PLAN);
}

/* Shadowed traffic may miss all day, and must not keep the catalog being read. */
static QueryEvent plan_again_after_miss(Query *query) {
    enum { YOUNG_MS = 1000 };
    if (query->retries || !may_be_a_miss(query->error.code)) return GO_ON;
    if (server_of(query)->origin) origin_request_refresh(server_of(query)->origin, false);
    bool is_young = loop_now(query->waker->loop) < query->snapshot->read_at_ms + YOUNG_MS;
    return query->labels_noise && is_young ? GO_ON : plan_again(query);
}

static QueryEvent plan(Query *query) {
    Plan *made = NULL;
    query->snapshot = catalog_acquire(server_of(query)->catalogs);
    if (!query->snapshot) return plan_again(query);
    if (!database_is_allowed(query->user->databases, query->database) &&
        strcmp(query->database, "default") != 0)
        deny_database(query->user->name, query->database, 0, &query->error);
    else if (!catalog_has_database(query->snapshot->catalog, query->database))
        error_set(&query->error, CH_UNKNOWN_DATABASE, "Database %s does not exist", query->database);
    else
        query->plan = made = make_plan(query, query->text);
    if (!made) return plan_again_after_miss(query);
    if (!user_may_run(query->user, query->plan, &query->error)) return GO_ON;
    /* Whether IF EXISTS finds nothing to do must not rest on an old catalog. */
    if (query->plan->is_write && !query->plan->steps.count && !query->retries) return plan_again(query);
    if (query->amend && !query->amend(query, made)) return GO_ON;
    limit_time(query);
    query_cache_prepare(query);
    query->has_result = !query->plan->steps.count && query->plan->header.count && !query->plan->is_write;
    return enter(query, query->plan->steps.count ? STAGE_ACQUIRE : STAGE_PUBLISH);
}

/* ---- Running ---- */

static void init_block(Block *block, const Plan *plan, RowKind kind) {
    if (block->columns)
        block_clear(block);
    else
        block_init(block, plan->header);
    block->kind = kind;
}

static void init_blocks(Query *query) {
    const Plan *plan = query->plan;
    init_block(&query->block, plan, ROWS_DATA);
    vec_each (step, plan->steps)
        if (step->has_row_kind) init_block(&query->totals, plan, ROWS_TOTALS);
    if (plan->settings.extremes) init_block(&query->extremes, plan, ROWS_EXTREMES);
}

static QueryEvent acquire(Query *query) {
    const Plan *plan = query->plan;
    /* A KILL must not wait behind the queries that it is to end. */
    if (!query->process.is_admitted && !plan->kills_queries) return wait_in_queue(query);
    /* Only once admitted, or those who wait for a result could keep its maker from its turn. */
    CacheAnswer cached = query_cache_look(query);
    if (cached == CACHE_WAIT) {
        enter(query, STAGE_ACQUIRE); /* which leaves the queue */
        return QUERY_WAIT;
    }
    if (cached == CACHE_FOUND) {
        init_blocks(query);
        return enter(query, STAGE_REPLAY);
    }
    if (!pool_acquire(&query->worker->pool, &query->lease, query->waker, plan->kills_queries))
        return wait_in_queue(query);
    init_blocks(query);
    query->job = (BackendJob){
        .steps = plan->steps.items,
        .step_count = plan->steps.count,
        .is_write = plan->is_write,
        .role = query->user->backend_user,
        .changes_catalog = plan->changes_catalog,
        .load_label = query->load_label,
        .repeats_load = query->repeats_load,
        .arena = &query->arena,
        .error = &query->error,
        .block = &query->block,
        .totals = &query->totals,
        .block_rows = plan->settings.max_block_size,
    };
    server_of(query)->driver->start(query->lease.connection, &query->job);
    return enter(query, STAGE_RUN);
}

static QueryEvent recover(Query *query) {
    BackendFault fault = query->job.fault;
    bool was_reused = query->lease.is_reused;
    pool_release(&query->worker->pool, &query->lease);
    if (fault == FAULT_CONNECTION_LOST) pool_drop_idle(&query->worker->pool);
    if (query->has_started_output) {
        if (fault == FAULT_STALE_CATALOG) catalog_request_refresh(server_of(query)->catalogs);
        return GO_ON;
    }
    if (fault == FAULT_CONNECTION_LOST && was_reused && !query->has_reconnected) {
        query->has_reconnected = true;
        query->error = (Error){0};
        return enter(query, STAGE_ACQUIRE);
    }
    if (fault == FAULT_SHAPE && !query->gathers_shards &&
        catalog_backend(query->snapshot->catalog)->has_citus) {
        query->gathers_shards = true;
        query->error = (Error){0};
        drop_plan(query);
        return enter(query, STAGE_PLAN);
    }
    unsigned allowed = query->error.code == CH_INCOMPATIBLE_SCHEMA ? CONFLICT_RETRIES_MAX : 1;
    return fault == FAULT_STALE_CATALOG && query->retries < allowed ? plan_again(query) : GO_ON;
}

static void kill_listed_queries(Query *query) {
    const Column *ids = &query->block.columns[1];
    for (size_t row = 0; row < query->block.rows; row++) {
        Str id = column_bytes(ids, row);
        processes_kill(server_of(query)->processes, &query->process, id);
    }
}

/* As in ClickHouse, `break` ends the result with the block that reaches the limit. */
static void limit_result(Query *query) {
    const Settings *settings = &query->plan->settings;
    const QueryStats *stats = &query->stats;
    bool breaks = strcmp(settings->result_overflow_mode, "break") == 0;
    bool too_many = settings->max_result_rows && stats->result_rows + breaks > settings->max_result_rows;
    bool too_large = settings->max_result_bytes && stats->result_bytes + breaks > settings->max_result_bytes;
    if (!too_many && !too_large) return;
    if (!breaks)
        error_set(&query->error, CH_TOO_MANY_ROWS_OR_BYTES, "Limit for result exceeded, max %s: %lu",
                  too_many ? "rows" : "bytes",
                  too_many ? settings->max_result_rows : settings->max_result_bytes);
    pool_release(&query->worker->pool, &query->lease);
    enter(query, STAGE_PUBLISH);
}

static void accept_block(Query *query) {
    Block *block = &query->block;
    if (!block->rows) return;
    parts_finish_block(block);
    query_cache_record(query);
    query->block_is_ready = true;
    query->stats.result_rows += block->rows;
    query->stats.result_bytes += block_bytes(block);
    if (query->plan->kills_queries) kill_listed_queries(query);
    if (!query->plan->settings.extremes || extremes_update(&query->extremes, block, &query->error))
        limit_result(query);
}

static QueryEvent run(Query *query) {
    switch (server_of(query)->driver->advance(query->lease.connection)) {
    case BACKEND_AGAIN: return QUERY_WAIT;
    case BACKEND_FAILED: return recover(query);
    case BACKEND_WANTS_ROWS: query->has_started_output = true; return QUERY_WANTS_ROWS;
    case BACKEND_BLOCK: break;
    case BACKEND_DONE:
        pool_release(&query->worker->pool, &query->lease);
        enter(query, STAGE_PUBLISH);
        if (has_step(query->plan, STEP_LOAD)) return GO_ON;
        if (!query->plan->changes_catalog) query->stats.written_rows = query->job.rows_inserted;
        break;
    }
    query->has_result = has_step(query->plan, STEP_FETCH);
    accept_block(query);
    return GO_ON;
}

static QueryEvent replay(Query *query) {
    if (!query_cache_replay(query)) enter(query, STAGE_PUBLISH);
    query->has_result = true;
    accept_block(query);
    return GO_ON;
}

void query_load(Query *query, const Block *block) {
    if (!server_of(query)->driver->load(query->lease.connection, block)) return;
    query->stats.written_rows += block->rows;
    query->stats.written_bytes += block_bytes(block);
    block_clear(&query->block);
}

void query_end_load(Query *query) {
    server_of(query)->driver->end_load(query->lease.connection);
}

/* ---- Ending ---- */

static QueryEvent publish(Query *query) {
    const Plan *plan = query->plan;
    Error ignored = {0}; /* the change is committed, whether or not it can be read back now */
    if (plan->changes_catalog &&
        !catalog_refresh(server_of(query)->catalogs, &query->catalog_wait, query->waker, &ignored))
        return QUERY_WAIT;
    if (query->session && !session_apply(query->session, plan, &query->error)) return GO_ON;
    if (plan->drops_query_cache)
        cache_clear(server_of(query)->cache, user_is_restricted(query->user) ? query->user->name : NULL);
    query_cache_finish(query);
    uint64_t counted =
        query->job.rows_before_limit ? query->job.rows_before_limit : query->plan->rows_before_limit;
    uint64_t least = query->plan->outgrows_limit ? 0 : query->stats.result_rows;
    query->stats.rows_before_limit = counted > least ? counted : least;
    return enter(query, STAGE_TRAILER);
}

static void log_query(const Query *query, uint64_t elapsed_ns) {
    Buf line = {0};
    log_begin(&line, "query");
    log_text(&line, "query_id", query->id);
    log_text(&line, "user", query->user ? query->user->name : "");
    log_host(&line, "client", &query->peer);
    log_text(&line, "database", query->database);
    log_text(&line, "protocol", query->protocol);
    log_text(&line, "route", query->cache.unread.ptr ? "cache" : "backend");
    if (query->reason) log_text(&line, "reason", query->reason);
    log_text(&line, "outcome", error_code_name(query->error.code));
    buf_printf(
        &line,
        ",\"code\":%d,\"elapsed_ms\":%.3f,\"rewrite_ms\":%.3f,\"result_rows\":%lu,\"written_rows\":%lu",
        query->error.code, (double)elapsed_ns / NS_PER_MS, (double)query->planning_ns / NS_PER_MS,
        query->stats.result_rows, query->stats.written_rows);
    log_end(&line);
}

static QueryEvent end(Query *query) {
    Server *server = server_of(query);
    if (query->stage == STAGE_ENDED) return GO_ON;
    /* DDL that was cut short may have been committed all the same. */
    if (query->job.is_committing && query->error.code) catalog_request_refresh(server->catalogs);
    if (query->error.code) query->stats.written_rows = query->stats.written_bytes = 0;
    pool_release(&query->worker->pool, &query->lease);
    query_cache_leave(query);
    catalog_stop_waiting(server->catalogs, &query->catalog_wait);
    if (query->is_internal) return enter(query, STAGE_ENDED);
    processes_remove(server->processes, &query->process);
    uint64_t elapsed_ns = query_elapsed_ns(query);
    metrics_count_query(&query->worker->metrics, query->error.code, elapsed_ns, query->stats.result_rows,
                        query->stats.written_rows);
    if (server_config(server)->log_queries) log_query(query, elapsed_ns);
    return enter(query, STAGE_ENDED);
}

static QueryEvent send_trailer(Query *query) {
    Block *next = query->totals.rows ? &query->totals : &query->extremes;
    if (!next->rows) return end(query);
    parts_finish_block(next);
    block_free(&query->block);
    query->block = *next;
    *next = (Block){0};
    query->block_is_ready = true;
    return GO_ON;
}

/* A commit cannot be taken back, so it gets some more time. */
static void check_commit(Query *query) {
    enum { GRACE_MS = 5000 };
    if (query->stage == STAGE_RUN && query->deadline &&
        waker_is_due(query->waker, query->deadline + GRACE_MS))
        error_set(
            &query->error, CH_UNKNOWN_STATUS_OF_INSERT,
            "Timeout exceeded while the backend was committing: the write may or may not have taken place");
}

static void check_interruptions(Query *query) {
    if (query->stage == STAGE_NEW || query->stage == STAGE_ENDED) return;
    if (query->job.is_committing) {
        check_commit(query);
        return;
    }
    if (query->process.is_killed) error_set(&query->error, CH_QUERY_WAS_CANCELLED, "Query was cancelled");
    if (waker_is_due(query->waker, query->deadline))
        error_set(&query->error, CH_TIMEOUT_EXCEEDED, "Timeout exceeded: elapsed %lu ms, maximum: %lu ms",
                  query_elapsed_ns(query) / NS_PER_MS, query->deadline - query->process.started_ms);
}

static QueryEvent run_stage(Query *query) {
    switch (query->stage) {
    case STAGE_NEW: return begin(query);
    case STAGE_REFRESH: return refresh(query);
    case STAGE_PLAN: return plan(query);
    case STAGE_ACQUIRE: return acquire(query);
    case STAGE_RUN: return run(query);
    case STAGE_REPLAY: return replay(query);
    case STAGE_PUBLISH: return publish(query);
    case STAGE_TRAILER: return send_trailer(query);
    case STAGE_ENDED: break;
    }
    return GO_ON;
}

QueryEvent query_step(Query *query, bool client_is_full) {
    if (query->block_was_taken) block_clear(&query->block);
    query->block_was_taken = false;
    for (;;) {
        check_interruptions(query);
        if (query->error.code) {
            end(query);
            return QUERY_FAILED;
        }
        /* Others may wait for a result that is being cached, so a slow client must not hold it up. */
        if (client_is_full && query->cache.claim.answer != CACHE_MAKE) return QUERY_WAIT;
        /* The header waits for the backend's first answer: until then the plan may be made again. */
        if (query->has_result && !query->has_started_output) {
            query->has_started_output = true;
            return QUERY_HEADER;
        }
        if (query->block_is_ready) {
            query->block_is_ready = false;
            query->block_was_taken = true;
            return QUERY_BLOCK;
        }
        if (query->stage == STAGE_ENDED) return QUERY_DONE;
        QueryEvent event = run_stage(query);
        if (event != GO_ON && !query->error.code) return event;
    }
}

void query_free(Query *query) {
    if (!query) return;
    if (query->stage != STAGE_ENDED)
        error_set(&query->error, CH_QUERY_WAS_CANCELLED_BY_CLIENT, "The client went away");
    end(query);
    drop_plan(query);
    arena_free(&query->arena);
}
