#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>
#include <unistd.h>

#include "daemon/commands/audit.h"
#include "daemon/commands/wave.h"
#include "rewrite/catalog/sources.h"
#include "rewrite/catalog/table.h"
#include "rewrite/syntax/print.h"

static const char usage[] =
    "Usage: chshift copy --config FILE [OPTION]... [DATABASE[.TABLE]]...\n"
    "Replaces the backend's rows with ClickHouse's, partition by partition, and clears the tables' stale "
    "marks.\n"
    "Run it again to go on after an interruption.\n\n"
    "  --jobs N    partitions at a time (default 4)\n"
    "  --rate N    at most so many rows a second\n"
    "  --repair    verify first, and copy only what differs\n"
    "  --rebuild   make aggregate states anew from their materialized views' sources\n";

enum { JOBS_MAX = 64, BREAKS_MAX = 20 };

typedef struct {
    const Table *table;
    const char *title, *source, *columns;
    bool backend_is_empty;
    NameList rebuilds; /* for aggregate states: the statements that stand in for a copy */
    size_t partitions, resumed;
    _Atomic uint64_t rows;
    Error error;
} Subject;

typedef struct {
    Subject *subject;
    Partition partition;
    bool is_done;
    Error error;
} Piece;

typedef struct {
    Tool tool;
    Inventory inventory;
    uint64_t jobs, rate;
    bool repairs, rebuilds, has_met_daemon;
    VEC(Subject *) subjects;
    VEC(Piece) pieces; /* those still to do */
    uint64_t total_rows;
    _Atomic uint64_t rows;
} Copy;

/* ---- One partition ---- */

/* Puts a statement's steps before the plan's, in the same transaction. */
static bool prepend(Query *query, Plan *plan) {
    Plan *first = query_plan_other(query, str_of(query->context));
    if (!first) return false;
    vec_each (step, plan->steps) vec_push(&query->arena, &first->steps, *step);
    plan->steps = first->steps;
    return true;
}

static void keep_to_rate(Copy *copy, Task *task, size_t rows) {
    uint64_t done = atomic_fetch_add(&copy->rows, rows) + rows;
    double early = copy->rate ? (double)done / (double)copy->rate - tool_seconds(&copy->tool) : 0;
    if (early > 0) task_sleep(task, (uint64_t)(early * 1000));
}

/* One thread reads the parts in the order of their insertion, which FINAL goes by. */
static Rows read_partition(const Copy *copy, Task *task, Arena *arena, const Piece *piece) {
    const Subject *subject = piece->subject;
    Ask ask = own_ask(task_config(task), arena_printf(arena, "SELECT %s FROM %s WHERE %s", subject->columns,
                                                      subject->source, piece->partition.condition));
    uint64_t block_rows = copy->rate && copy->rate < 160000 ? copy->rate / 10 + 1 : 16384;
    vec_push(arena, &ask.settings,
             (SettingChange){"max_block_size", arena_printf(arena, "%" PRIu64, block_rows)});
    vec_push(arena, &ask.settings, (SettingChange){"max_threads", subject->table->merging ? "1" : "2"});
    vec_push(arena, &ask.settings, (SettingChange){"max_execution_time", "0"});
    return rows_from_clickhouse(task, &ask, "Native");
}

static void load_partition(Copy *copy, WaveJob *job, Query *query, Rows *rows, Block *block) {
    Subject *subject = copy->pieces.items[job->index].subject;
    uint64_t count = 0;
    while (task_step(job->task, query) == QUERY_WANTS_ROWS) {
        if (!block) {
            if (wave_has_held(job, &query->error)) query_end_load(query);
            continue;
        }
        size_t size = block->rows;
        if (size && block_convert(&query->block, block, &query->plan->settings, &query->error))
            query_load(query, &query->block);
        count += size;
        keep_to_rate(copy, job->task, size);
        block = query->error.code ? NULL : rows_next(rows, &query->error);
    }
    if (!query->error.code) subject->rows += count;
}

static bool copy_partition(Copy *copy, WaveJob *job, Piece *piece, Arena *arena) {
    const Subject *subject = piece->subject;
    Rows rows = read_partition(copy, job->task, arena, piece);
    Block *first = rows_next(&rows, &piece->error);
    if (!piece->error.code && wave_arrive(job, &piece->error)) {
        Query *query = own_query(job->task, arena_printf(arena, "INSERT INTO %s (%s) FORMAT Native",
                                                         subject->title, subject->columns));
        query->copies_rows = query->settings.insert_allow_materialized_columns = true;
        if (!subject->backend_is_empty || job->wave->meets_daemon || copy->has_met_daemon) {
            query->amend = prepend;
            query->context = strcmp(piece->partition.condition, "1") == 0
                                 ? arena_printf(arena, "TRUNCATE TABLE %s", subject->title)
                                 : arena_printf(arena, "DELETE FROM %s WHERE %s", subject->title,
                                                piece->partition.condition);
        }
        load_partition(copy, job, query, &rows, first);
        (void)!task_finish(job->task, query, &piece->error);
    }
    rows_close(&rows);
    return !piece->error.code;
}

static bool rebuild_states(WaveJob *job, Piece *piece) {
    if (!wave_arrive(job, &piece->error)) return false;
    vec_each (sql, piece->subject->rebuilds) {
        Query *query = own_query(job->task, *sql);
        query->copies_rows = true;
        if (!task_finish(job->task, query, &piece->error)) return false;
    }
    return true;
}

/* A piece counts only if the meeting held through its commit. */
static void run_piece(WaveJob *job, void *context) {
    Copy *copy = context;
    Piece *piece = &copy->pieces.items[job->index];
    Arena arena = {0};
    piece->is_done = (piece->subject->rebuilds.count ? rebuild_states(job, piece)
                                                     : copy_partition(copy, job, piece, &arena)) &&
                     wave_has_held(job, &piece->error) &&
                     ledger_note_copied(copy->tool.ledger, name_of(piece->subject->table),
                                        piece->partition.condition, &piece->error);
    arena_free(&arena);
}

static void show_progress(void *context) {
    Copy *copy = context;
    tool_progress(&copy->tool, copy->rows, "rows", (double)copy->rows / (double)(copy->total_rows + 1));
}

/* ---- All partitions ---- */

static void drop_finished(Copy *copy, bool has_held) {
    vec_each (piece, copy->pieces) {
        Error *error = &piece->subject->error;
        if (has_held && piece->error.code)
            error_set(error, piece->error.code, "partition %s: %s", piece->partition.name,
                      piece->error.message);
        piece->error = (Error){0};
    }
    size_t kept = 0;
    vec_each (piece, copy->pieces)
        if (!piece->is_done && !piece->subject->error.code) copy->pieces.items[kept++] = *piece;
    copy->pieces.count = kept;
}

static void run_pieces(Copy *copy) {
    Tool *tool = &copy->tool;
    tool->began_ns = tool->shown_ns = uv_hrtime();
    for (int breaks = 0; copy->pieces.count && !tool->error.code;) {
        Wave wave = {tool, {0}, copy->pieces.count, copy->jobs, run_piece, show_progress, copy};
        for (size_t i = 0; i < copy->jobs && i < copy->pieces.count; i++)
            vec_push(&tool->arena, &wave.tables, name_of(copy->pieces.items[i].subject->table));
        bool has_held = wave_run(&wave);
        copy->has_met_daemon |= wave.meets_daemon || !has_held;
        drop_finished(copy, has_held);
        breaks = has_held ? 0 : breaks + 1;
        if (breaks == BREAKS_MAX)
            error_set(&tool->error, CH_ABORTED,
                      "the daemon could not hold writes until ClickHouse began to answer");
    }
}

/* ---- Planning ---- */

static void wait_for_nothing(WaveJob *job, void *context) {
    (void)job;
    (void)context;
}

/* Once this returns, the daemon has no write to the tables left from before. */
static void drain(Copy *copy) {
    vec_each (subject, copy->subjects) {
        PlanTable name = name_of((*subject)->table);
        while (!copy->tool.error.code &&
               !wave_run(&(Wave){&copy->tool, {&name, 1}, 0, 0, wait_for_nothing, show_progress, copy}))
            continue;
    }
}

static bool bring_definition(Copy *copy, const Table *table, const Catalog *backend, Error *error) {
    Tool *tool = &copy->tool;
    const Table *own = catalog_table(backend, table->database, table->name);
    if (own && is_defined_alike(&tool->arena, table, own)) return true;
    if (!copy->repairs)
        return error_set(error, CH_UNKNOWN_TABLE,
                         own ? "its definition in the backend is another: run `copy --repair`"
                             : "the backend lacks it: run `schema --apply`");
    PlanTable name = name_of(table);
    ledger_mark(tool->ledger, (PlanTables){&name, 1}, true, "it is being made anew");
    tool_tell_daemon(tool);
    return create_in_backend(&tool->task, &tool->arena, table, own, error);
}

static NameList rebuilding_sql(Copy *copy, const Subject *subject) {
    Arena *arena = &copy->tool.arena;
    NameList statements = {0};
    TableList views = views_into(&copy->inventory, subject->table);
    if (views.count) vec_push(arena, &statements, arena_printf(arena, "TRUNCATE TABLE %s", subject->title));
    vec_each (view, views) {
        NameList names = {0};
        vec_each (column, (*view)->columns)
            if (column->kind == COLUMN_PLAIN) vec_push(arena, &names, quoted_name(arena, column->name));
        const char *list = sql_list(arena, names, ", ");
        vec_push(arena, &statements,
                 arena_printf(arena, "INSERT INTO %s (%s) SELECT %s FROM (%s)", subject->title, list, list,
                              query_text(arena, (*view)->definition->query,
                                         (PrintStyle){.database = (*view)->database})));
    }
    return statements;
}

static bool takes_states(Copy *copy, Subject *subject) {
    subject->rebuilds = rebuilding_sql(copy, subject);
    if (copy->rebuilds && subject->rebuilds.count) return true;
    say("skipped  %s: aggregate states cannot be copied%s", subject->title,
        subject->rebuilds.count ? ". Once its sources are, `copy --rebuild` runs:"
                                : ", and no materialized view says how they are made");
    vec_each (sql, subject->rebuilds) say("           %s;", *sql);
    return false;
}

static void choose_subjects(Copy *copy, const Catalog *backend) {
    Tool *tool = &copy->tool;
    vec_each (each, copy->inventory.chosen) {
        const Table *table = *each;
        const char *title = title_of(&tool->arena, table);
        if (table->problem) say("skipped  %s: %s", title, table->problem);
        if (!holds_rows(table)) continue;
        Subject *subject = arena_new(&tool->arena, Subject);
        *subject = (Subject){table, title, source_of(&copy->inventory, table),
                             stored_column_list(&tool->arena, table)};
        if (table_rule(&tool->config->migration, table->database, table->name).writes == WRITES_BACKEND)
            error_set(&subject->error, CH_READONLY,
                      "under `writes: backend` a copy would drop the rows that only the backend has");
        else if (bring_definition(copy, table, backend, &subject->error) && holds_states(table) &&
                 !takes_states(copy, subject))
            continue;
        vec_push(&tool->arena, &copy->subjects, subject);
    }
}

/* A view has no rows, so it is sound once the backend has the same definition. */
static void settle_views(Copy *copy, const Catalog *backend) {
    Tool *tool = &copy->tool;
    vec_each (each, copy->inventory.chosen) {
        const Table *view = *each;
        bool follows_clickhouse =
            table_rule(&tool->config->migration, view->database, view->name).writes != WRITES_BACKEND;
        if (!view->problem && !holds_rows(view) && follows_clickhouse &&
            bring_definition(copy, view, backend, &(Error){0}))
            ledger_clear(tool->ledger, name_of(view));
    }
}

static void add_pieces(Copy *copy, Subject *subject, NameList done) {
    Arena *arena = &copy->tool.arena;
    Partitions partitions = {0};
    Index was_done = {0};
    if (subject->rebuilds.count) return;
    if (!(copy->repairs ? audit_table(&copy->inventory, subject->table, false, &partitions, &subject->error)
                        : list_partitions(&copy->inventory, subject->table, &partitions,
                                          &subject->backend_is_empty, &subject->error)))
        return;
    vec_each (condition, done) index_add(arena, &was_done, *condition, "", subject);
    subject->partitions = partitions.count;
    vec_each (partition, partitions) {
        bool is_resumed =
            !copy->repairs && !subject->backend_is_empty && index_find(&was_done, partition->condition, "");
        subject->resumed += is_resumed;
        copy->total_rows += is_resumed ? 0 : partition->rows;
        if (!is_resumed) vec_push(arena, &copy->pieces, (Piece){subject, *partition});
    }
}

/* A write that fails while the copy runs must void it, and one that failed before must not. */
static void plan_pieces(Copy *copy) {
    Tool *tool = &copy->tool;
    NameList *done = arena_array(&tool->arena, NameList, copy->subjects.count);
    drain(copy);
    CatalogSnapshot *backend = tool_read_catalog(tool);
    ledger_reload(tool->ledger);
    if (backend) ledger_spread(tool->ledger, copy->inventory.catalog);
    if (backend) settle_views(copy, backend->catalog);
    catalog_release(backend);
    for (size_t i = 0; i < copy->subjects.count && !tool->error.code; i++)
        if (!copy->subjects.items[i]->error.code)
            (void)!ledger_begin_copy(tool->ledger, name_of(copy->subjects.items[i]->table), &tool->arena,
                                     &done[i], &tool->error);
    tool_tell_daemon(tool);
    drain(copy);
    for (size_t i = 0; i < copy->subjects.count && !tool->error.code; i++)
        if (!copy->subjects.items[i]->error.code) add_pieces(copy, copy->subjects.items[i], done[i]);
}

/* ---- Ending ---- */

static bool finish_subject(Copy *copy, Subject *subject, const Catalog *backend) {
    Tool *tool = &copy->tool;
    const Table *table = subject->table;
    TableList views = views_into(&copy->inventory, table);
    vec_each (view, views)
        if (!catalog_table(backend, (*view)->database, (*view)->name) &&
            table_rule(&tool->config->migration, table->database, table->name).writes == WRITES_BOTH)
            error_set(&subject->error, CH_NOT_IMPLEMENTED,
                      "it stays stale, because the backend lacks the view %s that feeds it",
                      title_of(&tool->arena, *view));
    if (subject->error.code || !ledger_finish_copy(tool->ledger, name_of(table), &subject->error)) {
        say("failed   %s: %s", subject->title, subject->error.message);
        return false;
    }
    if (subject->rebuilds.count)
        say("rebuilt  %s", subject->title);
    else if (subject->partitions || !copy->repairs)
        say("copied   %s: %" PRIu64 " rows in %zu partitions%s", subject->title, (uint64_t)subject->rows,
            subject->partitions - subject->resumed,
            subject->resumed
                ? arena_printf(&tool->arena, ", after %zu that an earlier run did", subject->resumed)
                : "");
    return true;
}

static bool run(Copy *copy) {
    Tool *tool = &copy->tool;
    CatalogSnapshot *backend = catalog_acquire(tool->server.catalogs);
    choose_subjects(copy, backend->catalog);
    catalog_release(backend);
    plan_pieces(copy);
    run_pieces(copy);
    vec_each (subject, copy->subjects)
        if ((*subject)->rebuilds.count && !(*subject)->error.code) {
            vec_push(&tool->arena, &copy->pieces, (Piece){*subject, {"all", "1"}});
            run_pieces(copy);
        }
    if (tool->error.code) return false;
    bool ok = true;
    backend = catalog_acquire(tool->server.catalogs);
    vec_each (subject, copy->subjects) ok &= finish_subject(copy, *subject, backend->catalog);
    catalog_release(backend);
    tool_tell_daemon(tool);
    return ok;
}

int command_copy(int argc, char **argv) {
    Copy copy = {.jobs = 4};
    Tool *tool = &copy.tool;
    const Option options[] = {{"jobs", .count = &copy.jobs},
                              {"rate", .count = &copy.rate},
                              {"repair", .flag = &copy.repairs},
                              {"rebuild", .flag = &copy.rebuilds},
                              {0}};
    int status, lock = -1;
    if (!tool_read_options(tool, argc, argv, usage, options, &status)) return status;
    if (copy.jobs > JOBS_MAX) error_set(&tool->error, CH_BAD_ARGUMENTS, "--jobs is at most %d", JOBS_MAX);
    if (!tool->error.code && tool_open(tool, ORIGINALS_LAST)) {
        lock = open(arena_printf(&tool->arena, "%s/copy.lock", tool->config->migration.state_dir),
                    O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
        if (flock(lock, LOCK_EX | LOCK_NB))
            error_set(&tool->error, CH_CANNOT_OPEN_FILE, "another `copy` runs with this state_dir");
    }
    bool ok = !tool->error.code &&
              inventory_open(&copy.inventory, tool, dialect_find(tool->server.driver->dialect)) && run(&copy);
    if (lock >= 0) close(lock);
    inventory_close(&copy.inventory);
    return tool_close(tool, ok);
}
