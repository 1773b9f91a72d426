/* The thread that gives the backend each write that ClickHouse took, exactly once.
 *
 * A backend with transactions commits the write's number with its rows, and refuses a number that it has
 * seen. Any other gets the numbers as the load's label, and refuses a label that it has seen. */
#include <inttypes.h>

#include "daemon/log.h"
#include "daemon/migrate/feed.h"
#include "daemon/migrate/origin.h"
#include "daemon/migrate/scrub.h"
#include "rewrite/dialects/ddl.h"
#include "rewrite/syntax/print.h"
#include "rewrite/syntax/statement.h"

enum { IDLE_MS = 60000, POLL_MS = 2, RETRY_MS = 250, TRIES_MAX = 20 };

struct Applier {
    Task task;
    Mirror *mirror;
    Spool *spool;
    Ledger *ledger;
    const Dialect *dialect;
    const Ddl *ddl;
    bool has_positions, is_failing;
    unsigned tries;

    /* The batch in hand. */
    Arena arena;
    Batch batch;
    Feed feed;
    Outline outline;
    VEC(size_t) fresh_columns; /* the loaded columns whose defaults would differ from ClickHouse's */
    bool is_load;
};

static Entry *first_entry(const Applier *a) {
    return a->batch.entries[0];
}

/* ---- Whether the backend would get the same rows ---- */

static bool is_unrepeatable(Applier *a, const char *sql) {
    return is_volatile_sql(&a->arena, str_of(sql));
}

static bool fail_default(Error *error, const char *column) {
    return error_set(error, CH_NOT_IMPLEMENTED, "The default of the column %s would differ from ClickHouse's",
                     column);
}

static bool check_defaults(Applier *a, Query *query, const Table *table, bool is_loaded) {
    const Header *header = &query->plan->header;
    vec_each (column, table->columns) {
        if (!column->expr || !column->parts || !is_unrepeatable(a, expression_text(&a->arena, column->expr)))
            continue;
        size_t index = 0;
        while (is_loaded && index < header->count && strcmp(header->items[index].name, column->name) != 0)
            index++;
        if (!is_loaded || index == header->count) return fail_default(&query->error, column->name);
        vec_push(&a->arena, &a->fresh_columns, index);
    }
    return true;
}

static bool check_source(Applier *a, Query *query, PlanTable source) {
    Writes writes = table_rule(&task_config(&a->task)->migration, source.database, source.name).writes;
    bool is_alone = query->plan->writes.count == 1 && same_table(query->plan->writes.items[0], source);
    if (is_alone || !source.name ||
        (writes == WRITES_BOTH && !ledger_staleness(a->ledger, source, &a->arena)))
        return true;
    return error_set(&query->error, CH_NOT_IMPLEMENTED,
                     "It reads %s.%s, whose rows may differ in the backend", source.database, source.name);
}

static bool check_repeatable(Applier *a, Query *query) {
    const Plan *plan = query->plan;
    const Catalog *catalog = query->snapshot->catalog;
    const Outline *outline = &a->outline;
    if (!outline->moves_rows) return true;
    Str text = query->text;
    if (outline->has_rows)
        text = (Str){text.ptr + outline->length, a->is_load ? 0 : text.len - outline->length};
    if (is_unrepeatable(a, arena_cstring(&a->arena, text)) || (!outline->has_rows && outline->is_arbitrary))
        return error_set(
            &query->error, CH_NOT_IMPLEMENTED,
            "The statement has the clock, a random or approximate function, a LIMIT or a window, "
            "so the backend might get other rows from it");
    ledger_spread(a->ledger, catalog);
    vec_each (source, plan->reads)
        if (catalog_table(catalog, source->database, source->name) &&
            !(outline->act == ACT_INSERT && has_table(plan->writes, *source)) &&
            !check_source(a, query, *source))
            return false;
    if (outline->act == ACT_CHANGE && !outline->drops)
        vec_each (source, plan->writes) /* RENAME, EXCHANGE and MOVE PARTITION carry rows among these */
            if (!check_source(a, query, *source)) return false;

    const Table *named = outline->act == ACT_INSERT ? catalog_table(catalog, outline->writes.items->database,
                                                                    outline->writes.items->name)
                                                    : NULL;
    vec_each (target, plan->writes) {
        const Table *table =
            named && target->name ? catalog_table(catalog, target->database, target->name) : NULL;
        if (!table) continue;
        if (table->definition->query && table != named &&
            is_unrepeatable(a, query_text(&a->arena, table->definition->query, (PrintStyle){0})))
            return error_set(&query->error, CH_NOT_IMPLEMENTED,
                             "The view %s has the clock or a random function", table->name);
        if (!table->stores_in &&
            !check_defaults(a, query, table, a->is_load && (table == named || table == named->stores_in)))
            return false;
    }
    return true;
}

static bool check_block(const Applier *a, const Block *block, Error *error) {
    vec_each (index, a->fresh_columns)
        if (block->omitted && memchr(buf_view(&block->omitted[*index]).ptr, 1, block->omitted[*index].len))
            return fail_default(error, block->header.items[*index].name);
    return true;
}

/* ---- Exactly once ---- */

static const char *position_sql(Applier *a, const char *template) {
    Arena *arena = &a->arena;
    PlanTable table = first_entry(a)->tables[0]->table;
    const char *args[] = {
        sql_text(arena, a->dialect, spool_name(a->spool)),
        sql_text(arena, a->dialect, arena_printf(arena, "%s.%s", table.database, table.name)),
        arena_printf(arena, "%" PRIu64, first_entry(a)->number),
        arena_printf(arena, "%" PRIu64, a->batch.entries[a->batch.count - 1]->number)};
    return sql_fill(arena, template, args);
}

static bool take_position(void *position, const Str *cells, size_t count, Error *error) {
    (void)error;
    if (count && cells[0].ptr) *(uint64_t *)position = strtoull(cells[0].ptr, NULL, 10);
    return true;
}

static bool fetch_number(Applier *a, const char *sql, uint64_t *number, Error *error) {
    return task_run_job(&a->task,
                        &(BackendJob){&(Step){STEP_FETCH, sql}, 1, .arena = &a->arena, .error = error,
                                      .take_text_row = take_position, .context = number});
}

/* Settles the entries that the backend has, after a commit whose outcome was not heard or not recorded. */
static bool skip_applied(Applier *a, Error *error) {
    uint64_t position = 0;
    size_t count = a->batch.count, skipped = 0;
    if (!fetch_number(a, position_sql(a, a->ddl->read_position), &position, error)) return false;
    while (skipped < count && a->batch.entries[skipped]->number <= position)
        mirror_settle(a->mirror, a->batch.entries[skipped++], NULL);
    return skipped;
}

/* A load that may have happened is repeated with the same entries, and so with the same label. */
static bool label_batch(Applier *a, Query *query, bool is_plain_load) {
    Entry *first = first_entry(a);
    query->repeats_load = first->batch_end;
    uint64_t last = a->batch.entries[a->batch.count - 1]->number;
    if (!is_plain_load && first->batch_end)
        return error_set(&query->error, CH_NOT_IMPLEMENTED,
                         "It is not known whether the backend ran a statement");
    if (!first->batch_end) {
        Record record = {RECORD_BATCH, first->id, last};
        SpoolWait wait = {0};
        if (!spool_append(a->spool, &record, STR(""), UINT64_MAX, &query->error)) return false;
        while (!spool_sync(a->spool, record.place, record.place, &wait, &a->task.waker, &query->error))
            if (!task_wait(&a->task, &query->error)) break;
        spool_stop_waiting(a->spool, &wait);
        first->batch_end = last;
    }
    if (is_plain_load)
        query->load_label = arena_printf(&a->arena, "chshift_%s_%" PRIu64 "_%" PRIu64, spool_name(a->spool),
                                         first->number, first->batch_end);
    return !query->error.code;
}

/* VALUES that hold expressions are no load. */
static void end_batch_at_expressions(Applier *a) {
    for (size_t i = 1; i < a->batch.count; i++) {
        Feed feed;
        bool is_open = feed_open(&feed, a->spool, a->batch.entries[i], &(Error){0});
        Str text = feed.intent.ask.text;
        size_t start = a->outline.length;
        if (!is_open || (!feed.continues && rows_have_expressions((Str){text.ptr + start, text.len - start})))
            a->batch.count = i;
        feed_close(&feed);
    }
}

static bool amend_plan(Query *query, Plan *plan) {
    Applier *a = query->context;
    const Step *load = NULL;
    vec_each (step, plan->steps)
        if (step->kind == STEP_LOAD) load = step;
    a->is_load = load;
    a->fresh_columns.count = 0;
    /* Materialized views and deduplication see each insert by itself. */
    bool is_plain_load =
        load && !(a->ddl->stage_schema && strcmp(load->load_schema, a->ddl->stage_schema) == 0);
    if (!is_plain_load) a->batch.count = 1;
    if (is_plain_load && plan->format && strcasecmp(plan->format, "Values") == 0) end_batch_at_expressions(a);
    plan->settings.max_execution_time = 0;
    if (!check_repeatable(a, query)) return false;
    if (!plan->steps.count) return true;
    if (!a->ddl->advance_position) return label_batch(a, query, is_plain_load);
    vec_push(&query->arena, &plan->steps, (Step){STEP_EXECUTE, position_sql(a, a->ddl->advance_position)});
    return true;
}

/* ---- One batch ---- */

static void load_batch(Applier *a, Query *query) {
    Feed later = {0}, *feed = &a->feed;
    size_t next = 1;
    while (task_step(&a->task, query) == QUERY_WANTS_ROWS) {
        const Block *block = feed_next(feed, query);
        if (block && check_block(a, block, &query->error)) query_load(query, block);
        if (block || query->error.code) continue;
        feed_close(feed = &later);
        if (next == a->batch.count)
            query_end_load(query);
        else
            (void)!feed_open(feed, a->spool, a->batch.entries[next++], &query->error);
    }
    feed_close(&later);
    feed_end_rows(&a->feed);
}

static bool reach_backend(Applier *a, Error *error) {
    if (!a->ddl->create_positions) return fetch_number(a, "SELECT 1", &(uint64_t){0}, error);
    if (!a->has_positions)
        a->has_positions =
            task_run_job(&a->task, &(BackendJob){&(Step){STEP_EXECUTE, a->ddl->create_positions}, 1, true,
                                                 .arena = &a->arena, .error = error});
    return a->has_positions;
}

static bool apply_batch(Applier *a, Error *error) {
    Task *task = &a->task;
    if (!feed_open(&a->feed, a->spool, first_entry(a), error)) return false;
    const Ask *ask = &a->feed.intent.ask;
    const Profile *profile;
    while (!(profile = origin_profile(task->worker.server->origin, task_config(task), ask, false)))
        if (!task_nap(task, POLL_MS)) return error_set(error, CH_ABORTED, "chshift is stopping");
    if (profile->refusal.code) return error_set(error, profile->refusal.code, "%s", profile->refusal.message);
    if (!profile->is_known && !a->feed.intent.has_profile)
        return error_set(error, CH_NOT_IMPLEMENTED,
                         "The settings of its user's profile on ClickHouse could not be read");
    User user = {ask->user, .settings = profile->user.settings};
    a->outline = outline_of(&a->arena, ask->text, ask->database);

    Query *query = task_query(task, &user);
    ask_fill_query(ask, query);
    query->settings.max_execution_time = 0;
    query->continues = a->feed.continues;
    query->amend = amend_plan;
    query->context = a;
    load_batch(a, query);
    return task_finish(task, query, error);
}

static bool may_pass(ErrorCode code) {
    return code == CH_DEADLOCK_AVOIDED || code == CH_TIMEOUT_EXCEEDED || code == CH_QUERY_WAS_CANCELLED ||
           code == CH_MEMORY_LIMIT_EXCEEDED || code == CH_INCOMPATIBLE_SCHEMA || code == CH_READONLY;
}

static bool is_outage(ErrorCode code) {
    return code == CH_NETWORK_ERROR || code == CH_UNKNOWN_STATUS_OF_INSERT || code == CH_NOT_ENOUGH_SPACE ||
           code == CH_ABORTED;
}

static void wait_to_retry(Applier *a, const Error *error) {
    if (!a->is_failing && !a->task.must_stop)
        log_error("dual writes wait in the spool: %s", scrub_message(&a->arena, error->message));
    a->is_failing = true;
    a->has_positions = false;
    task_sleep(&a->task, RETRY_MS);
}

static void recover(Applier *a, const Error *error) {
    Error second = {0};
    if (a->ddl->read_position && skip_applied(a, &second)) return;
    if (second.code || is_outage(error->code) || (may_pass(error->code) && ++a->tries < TRIES_MAX)) {
        wait_to_retry(a, error);
    } else if (a->batch.count > 1 && !first_entry(a)->batch_end) { /* else a part of it may be stored */
        for (size_t i = 0; i < a->batch.count; i++) a->batch.entries[i]->goes_alone = true;
    } else {
        a->tries = 0;
        mirror_settle(a->mirror, first_entry(a),
                      arena_printf(&a->arena, "the backend cannot take a write: %s",
                                   scrub_message(&a->arena, error->message)));
    }
}

static void finish_batch(Applier *a) {
    if (a->is_failing) log_info("dual writes reach the backend again");
    a->is_failing = false;
    a->tries = 0;
    if (a->outline.drops)
        vec_each (table, a->outline.writes)
            if (*table->database) ledger_forget(a->ledger, *table, first_entry(a)->marks_before);
    /* The first goes last: after a crash it brings the batch's label back. */
    while (a->batch.count) mirror_settle(a->mirror, a->batch.entries[--a->batch.count], NULL);
}

static void keep_applying(void *context) {
    Applier *a = context;
    while (!a->task.must_stop) {
        Error error = {0};
        mirror_next_batch(a->mirror, &a->batch);
        if (!a->batch.count) {
            task_nap(&a->task, IDLE_MS);
            continue;
        }
        Era *era = task_enter_era(&a->task);
        if (!reach_backend(a, &error))
            wait_to_retry(a, &error);
        else if (apply_batch(a, &error))
            finish_batch(a);
        else
            recover(a, &error);
        feed_close(&a->feed);
        era_leave(era);
        arena_free(&a->arena);
        a->fresh_columns.items = NULL;
        a->fresh_columns.count = a->fresh_columns.capacity = 0;
    }
}

Applier *applier_start(Server *server, Mirror *mirror, Spool *spool, Ledger *ledger) {
    Applier *a = must_realloc(NULL, sizeof *a);
    const Dialect *dialect = dialect_find(server->driver->dialect);
    *a = (Applier){
        .mirror = mirror, .spool = spool, .ledger = ledger, .dialect = dialect, .ddl = dialect->ddl};
    task_start(&a->task, server, keep_applying, a);
    return a;
}

void applier_wake(Applier *applier) {
    waker_wake(&applier->task.waker);
}

void applier_stop(Applier *applier) {
    task_stop(&applier->task);
    free(applier);
}
