#include "daemon/migrate/judge.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "core/text/text.h"
#include "daemon/migrate/origin.h"
#include "daemon/migrate/scrub.h"
#include "daemon/random.h"
#include "rewrite/syntax/print.h"

enum { CATCH_UP_MS = 5000, POLL_MS = 10, SHOWN_BYTES_MAX = 200 };

typedef struct {
    Task *task;
    Ledger *ledger;
    Mirror *mirror;
    Trial *trial;
    Arena *arena;
    const MigrationConfig *config;
    Ask ask;    /* for the backend */
    Ask pinned; /* for ClickHouse */
    const char *format;
    Rows backend_rows; /* open to the end, for its plan */
    Result expected, actual;
    Error backend_error;
} Hearing;

static bool rule(Hearing *h, Verdict verdict, const char *cause) {
    h->trial->reading.verdict = verdict;
    h->trial->reading.cause = cause;
    return true;
}

void blame_backend(Arena *arena, const MigrationConfig *config, const Error *error, Reading *reading) {
    reading->verdict = error->code == CH_NOT_IMPLEMENTED ? VERDICT_REFUSED : VERDICT_BACKEND_ERROR;
    reading->cause =
        arena_printf(arena, "%s: %s", error_code_name(error->code),
                     config->compare.store_values ? error->message : scrub_message(arena, error->message));
}

static const Plan *plan_of(const Hearing *h) {
    return h->backend_rows.query->plan;
}

/* ---- Asking ---- */

static bool only_reads(Query *query, Plan *plan) {
    return !plan->is_write || error_set(&query->error, CH_READONLY, "A write is never compared");
}

static bool ask_backend(Hearing *h) {
    Task *task = h->task;
    const Profile *profile;
    task_limit(task, h->config->compare.timeout_ms);
    while (
        !(profile = origin_profile(task->worker.server->origin, task_config(task), &h->ask, task->must_stop)))
        task_nap(task, POLL_MS);
    Query *query = task_query(task, &profile->user);
    query->error = profile->refusal;
    ask_fill_query(&h->ask, query);
    query->labels_noise = true;
    query->amend = only_reads;
    rows_close(&h->backend_rows);
    result_free(&h->actual);
    h->backend_rows = rows_from_backend(task, query);
    h->backend_error = (Error){0};
    if (!result_read(&h->actual, &h->backend_rows, h->config->compare.max_result_bytes, &h->backend_error))
        return false;
    const char *format = h->trial->capture.format ? h->trial->capture.format : h->format;
    return !format || format_find(format, FORMAT_OUTPUT, &h->backend_error);
}

/* Native leaves the totals out over HTTP. TabSeparated has them after an empty line. */
static bool ask_for_totals(Hearing *h, Result *result, Error *error) {
    Ask ask = h->pinned;
    ask.id = "";
    Rows rows = rows_from_clickhouse(h->task, &ask, "TabSeparated");
    Buf text = {0};
    while (text.len <= 4 * h->config->compare.max_result_bytes && rows_next_bytes(&rows, &text, error))
        continue;
    rows_close(&rows);
    Str rest = buf_view(&text);
    for (size_t line = 0; line <= result->rows.rows && rest.len; line++) {
        const char *end = memchr(rest.ptr, '\n', rest.len);
        rest = end ? (Str){end + 1, rest.len - (size_t)(end + 1 - rest.ptr)} : STR("");
    }
    const char *end = memchr(rest.ptr, '\n', rest.len);
    FormatReader *reader = end ? format_reader_new(format_find("TabSeparated", FORMAT_INPUT, error),
                                                   result->rows.header, &plan_of(h)->settings, error)
                               : NULL;
    const Block *block;
    if (reader) {
        format_reader_push(reader, (Str){rest.ptr, (size_t)(end + 1 - rest.ptr)});
        format_reader_push_end(reader);
    }
    if (reader && format_read(reader, &block, error) == READ_BLOCK) {
        Block totals = *block;
        totals.kind = ROWS_TOTALS;
        (void)!result_add(result, &totals, SIZE_MAX, error);
    }
    format_reader_free(reader);
    buf_free(&text);
    return !error->code;
}

static bool ask_clickhouse(Hearing *h, Result *result, Error *error) {
    char *id = arena_alloc(h->arena, UUID_TEXT_SIZE);
    random_uuid(id);
    h->pinned.id = id;
    task_limit(h->task, h->config->compare.timeout_ms);
    result_free(result);
    Rows rows = rows_from_clickhouse(h->task, &h->pinned, "Native");
    (void)!result_read(result, &rows, h->config->compare.max_result_bytes, error);
    rows_close(&rows);
    if (error->code || h->backend_error.code) return !error->code;
    result_set_header(result, h->actual.rows.header); /* a result without rows has none in Native */
    return !h->actual.totals.rows || ask_for_totals(h, result, error);
}

/* ---- Comparing ---- */

/* Pinning the clock renames the columns that have no alias. */
static bool same_header(Hearing *h, Comparison *found) {
    Header expected = h->expected.rows.header, actual = h->actual.rows.header;
    *found = (Comparison){VERDICT_HEADER_DIFFERS, "the number of columns", SIZE_MAX};
    for (size_t i = 0; expected.count == actual.count && i < expected.count; i++) {
        const Field *a = &expected.items[i], *b = &actual.items[i];
        bool was_renamed = !str_equal(h->ask.text, h->pinned.text) && strstr(a->name, "toDateTime");
        *found = (Comparison){VERDICT_HEADER_DIFFERS, "its name", i};
        if (!was_renamed && strcmp(a->name, b->name) != 0) return false;
        found->cause = arena_printf(h->arena, "%s in ClickHouse, %s in the backend",
                                    type_name(h->arena, a->type), type_name(h->arena, b->type));
        if (!type_equal(a->type, b->type)) return false;
    }
    return expected.count == actual.count;
}

static Comparison compare_results(const Hearing *h, const Result *expected, const Result *actual,
                                  const bool *masked) {
    const Noise *noise = plan_of(h)->noise;
    double tolerance = h->config->compare.tolerance;
    Comparison rows = compare_rows(&expected->rows, &actual->rows, noise, tolerance, masked);
    Noise of_totals = {noise->columns, .limit = UINT64_MAX, .doubt = noise->doubt};
    Comparison totals = compare_rows(&expected->totals, &actual->totals, &of_totals, tolerance, masked);
    if (rows.verdict == VERDICT_DIFFERENT || totals.verdict != VERDICT_DIFFERENT) return rows;
    totals.cause = "the totals";
    return totals;
}

static const char *column_name(Hearing *h, size_t column) {
    if (column == SIZE_MAX) return "";
    const char *name = h->actual.rows.header.items[column].name;
    if (h->config->compare.store_values || !strpbrk(name, "'(")) return arena_cstring(h->arena, str_of(name));
    return scrub_sql(h->arena, name,
                     "clickhouse"); /* without an alias it is the expression, literals and all */
}

/* A difference in an accepted column must not hide one in another. */
static Comparison compare_with_acceptances(Hearing *h) {
    Comparison found = compare_results(h, &h->expected, &h->actual, NULL);
    if (found.verdict != VERDICT_DIFFERENT) return found;
    char shape[SHAPE_NAME_SIZE];
    shape_name(shape, h->trial->reading.shape);
    size_t width = h->actual.rows.header.count;
    bool *masked = arena_array(h->arena, bool, width), has_masked = false;
    for (size_t i = 0; i < width; i++)
        has_masked |= masked[i] = acceptance_of(h->config, shape, column_name(h, i));
    if (!has_masked) return found;
    Comparison other = compare_results(h, &h->expected, &h->actual, masked);
    if (other.verdict == VERDICT_DIFFERENT) return other;
    for (size_t i = 0; i < width && (found.column == SIZE_MAX || !masked[found.column]); i++)
        found.column = i;
    return found;
}

/* ---- Explaining a mismatch ---- */

static uint64_t lag_of_tables(const Hearing *h) {
    uint64_t worst = 0;
    vec_each (table, plan_of(h)->reads) {
        uint64_t lag = h->mirror ? mirror_lag(h->mirror, *table) : 0;
        if (lag > worst) worst = lag;
    }
    return worst;
}

static bool has_clock(Hearing *h, const char *sql) {
    return is_volatile_sql(h->arena, str_of(sql));
}

/* Why the tables themselves may give other rows, or NULL. */
static const char *excuse_of_tables(Hearing *h, bool *has_merging) {
    const Catalog *catalog = h->backend_rows.query->snapshot->catalog;
    ledger_spread(h->ledger, catalog);
    vec_each (read, plan_of(h)->reads) {
        const Table *table = catalog_table(catalog, read->database, read->name);
        if (!table) continue;
        if (table->stores_in) table = table->stores_in;
        *has_merging |= table->merging != MERGING_NONE;
        if (ledger_staleness(h->ledger, (PlanTable){table->database, table->name}, h->arena))
            return arena_printf(h->arena, "%s.%s is stale", table->database, table->name);
        bool is_volatile = table->view_query && has_clock(h, table->view_query);
        vec_each (column, table->columns)
            is_volatile |=
                column->kind == COLUMN_ALIAS && has_clock(h, expression_text(h->arena, column->expr));
        if (is_volatile)
            return arena_printf(h->arena, "%s.%s has the clock in a view or an ALIAS column", table->database,
                                table->name);
    }
    return NULL;
}

static void write_cells(Hearing *h, Buf *out, const Block *block, size_t row, size_t column) {
    TextContext context = {&plan_of(h)->settings};
    size_t start = out->len;
    for (size_t i = 0; row != SIZE_MAX && i < block->header.count; i++) {
        if (column != SIZE_MAX && i != column) continue;
        if (out->len > start) buf_text(out, ", ");
        text_write(&context, out, &block->columns[i], row, TEXT_QUOTED);
    }
    if (out->len > start + SHOWN_BYTES_MAX) out->len = start + SHOWN_BYTES_MAX;
    if (row == SIZE_MAX) buf_text(out, "no such row");
    text_context_free(&context);
}

static const char *describe_place(Hearing *h, const Comparison *found) {
    if (found->verdict == VERDICT_HEADER_DIFFERS) return found->cause;
    const Block *expected = found->cause ? &h->expected.totals : &h->expected.rows;
    const Block *actual = found->cause ? &h->actual.totals : &h->actual.rows;
    Buf out = {0};
    if (found->cause)
        buf_text(&out, found->cause);
    else if (expected->rows != actual->rows)
        buf_printf(&out, "ClickHouse has %zu rows, and the backend %zu", expected->rows, actual->rows);
    else
        buf_printf(&out, "row %zu of %zu", found->expected_row + 1, expected->rows);
    if (h->config->compare.store_values) {
        buf_text(&out, ". ClickHouse: ");
        write_cells(h, &out, expected, found->expected_row, found->column);
        buf_text(&out, ". Backend: ");
        write_cells(h, &out, actual, found->actual_row, found->column);
    }
    return buf_finish(&out, h->arena);
}

static Evidence *gather_evidence(Hearing *h, const Comparison *found) {
    bool keeps_values = h->config->compare.store_values;
    const Plan *plan = plan_of(h);
    const char *sql = plan->steps.count ? plan->steps.items[plan->steps.count - 1].sql : "";
    Buf settings = {0};
    vec_each (setting, h->ask.settings) {
        bool is_plain = !strpbrk(setting->value, " '{[(") && !strstr(setting->name, "comment");
        buf_printf(&settings, "%s%s = %s", settings.len ? ", " : "", setting->name,
                   keeps_values || is_plain ? setting->value : "?");
    }
    Evidence evidence = {
        describe_place(h, found),
        keeps_values ? h->ask.text.ptr : h->trial->reading.shape_text,
        keeps_values ? arena_cstring(h->arena, str_of(sql))
                     : scrub_sql(h->arena, sql, h->task->worker.server->driver->dialect),
        buf_finish(&settings, h->arena),
        h->trial->ask.id,
        h->pinned.id,
        lag_of_tables(h),
    };
    return arena_copy(h->arena, &evidence, sizeof evidence);
}

static bool agree_under_final(Hearing *h) {
    Comparison found;
    vec_push(h->arena, &h->ask.settings, (SettingChange){"final", "1"});
    h->pinned.settings = h->ask.settings;
    if (!ask_backend(h) || !ask_clickhouse(h, &h->expected, &(Error){0}) || !same_header(h, &found))
        return false;
    return compare_results(h, &h->expected, &h->actual, NULL).verdict != VERDICT_DIFFERENT;
}

/* A mismatch that has come back. It stands if ClickHouse gives the same rows after the backend has caught up.
 */
static bool weigh(Hearing *h) {
    Reading *reading = &h->trial->reading;
    bool has_merging = false;
    const char *excuse = excuse_of_tables(h, &has_merging);
    if (excuse) return rule(h, VERDICT_INCONCLUSIVE, excuse);
    uint64_t began = task_now(h->task);
    while (lag_of_tables(h) > task_now(h->task) - began && task_nap(h->task, POLL_MS))
        if (task_now(h->task) > began + CATCH_UP_MS)
            return rule(h, VERDICT_INCONCLUSIVE, "the backend is behind");

    Result again = {0};
    Comparison found;
    bool is_steady = ask_backend(h) && ask_clickhouse(h, &again, &(Error){0}) &&
                     again.rows.header.count == h->expected.rows.header.count;
    for (size_t i = 0; is_steady && i < again.rows.header.count; i++)
        is_steady = type_equal(again.rows.header.items[i].type, h->expected.rows.header.items[i].type);
    bool has_same_header = is_steady && same_header(h, &found);
    is_steady = is_steady && (!has_same_header ||
                              compare_results(h, &h->expected, &again, NULL).verdict <= VERDICT_BOTH_EMPTY);
    result_free(&again);
    if (!is_steady) return rule(h, VERDICT_INCONCLUSIVE, "ClickHouse does not agree with itself");
    if (has_same_header) found = compare_with_acceptances(h);
    if (!is_difference(found.verdict)) return rule(h, found.verdict, found.cause);

    rule(h, found.verdict, column_name(h, found.column));
    const Evidence *evidence = gather_evidence(h, &found);
    if (has_same_header && has_merging && agree_under_final(h))
        return rule(h, VERDICT_INCONCLUSIVE,
                    "the query lacks FINAL, and the two sides have merged other rows");
    reading->evidence = evidence;
    return true;
}

/* ---- The passes ---- */

static bool rule_on_failure(Hearing *h, ErrorCode clickhouse_code) {
    ErrorCode code = h->backend_error.code;
    if (h->task->must_stop) return rule(h, VERDICT_NOT_COMPARED, "chshift stopped");
    if (code == CH_TOO_MANY_BYTES || clickhouse_code == CH_TOO_MANY_BYTES)
        return rule(h, VERDICT_NOT_COMPARED, "the result is larger than compare.max_result_size");
    if (clickhouse_code == CH_NETWORK_ERROR)
        return rule(h, VERDICT_NOT_COMPARED, "ClickHouse does not answer");
    if (clickhouse_code)
        return rule(h, code ? VERDICT_BOTH_FAILED : VERDICT_INCONCLUSIVE,
                    arena_printf(h->arena, "ClickHouse failed with %s", error_code_name(clickhouse_code)));
    blame_backend(h->arena, h->config, &h->backend_error, &h->trial->reading);
    return true;
}

static bool ask_both(Hearing *h, bool is_recheck) {
    Reading *reading = &h->trial->reading;
    Error error = {0};
    if (!ask_clickhouse(h, &h->expected, &error) || h->backend_error.code)
        return rule_on_failure(h, error.code);
    if (!reading->elapsed_ns[SIDE_CLICKHOUSE]) reading->elapsed_ns[SIDE_CLICKHOUSE] = h->expected.elapsed_ns;
    Comparison found;
    if (same_header(h, &found)) found = compare_results(h, &h->expected, &h->actual, NULL);
    return is_difference(found.verdict) ? is_recheck && weigh(h) : rule(h, found.verdict, found.cause);
}

static bool hear(Hearing *h) {
    Trial *trial = h->trial;
    bool is_recheck = trial->passes++, has_reply = trial->capture.is_whole || trial->clickhouse_code;
    bool has_answered = ask_backend(h);
    if (has_reply && (!has_answered || trial->clickhouse_code))
        return rule_on_failure(h, trial->clickhouse_code);
    if (has_answered && !plan_of(h)->noise) return rule(h, VERDICT_NOT_COMPARED, "it is not a SELECT");
    if (has_answered && !trial->reading.elapsed_ns[SIDE_BACKEND])
        trial->reading.elapsed_ns[SIDE_BACKEND] = h->actual.elapsed_ns;
    if (is_recheck || !has_reply) return ask_both(h, is_recheck);

    CaptureStatus status = capture_read(&trial->capture, &h->actual, &plan_of(h)->settings,
                                        h->config->compare.max_result_bytes, &h->expected);
    if (status == CAPTURE_IDENTICAL)
        return rule(h, h->actual.rows.rows ? VERDICT_SAME : VERDICT_BOTH_EMPTY, NULL);
    if (status == CAPTURE_UNREADABLE) return ask_both(h, false);
    Comparison found = compare_results(h, &h->expected, &h->actual, NULL);
    return found.verdict != VERDICT_DIFFERENT && rule(h, found.verdict, found.cause);
}

static uint64_t digest_of(const Ask *ask) {
    Buf packed = {0};
    ask_pack(&packed, &(Ask){ask->text, .database = ask->database, .parameters = ask->parameters});
    uint64_t digest = XXH3_64bits(packed.data, packed.len);
    buf_free(&packed);
    return digest;
}

bool judge(Task *task, Ledger *ledger, Mirror *mirror, Trial *trial) {
    Hearing h = {task, ledger, mirror, trial, &trial->arena, &task_config(task)->migration, trial->ask};
    h.ask.text = without_format(h.arena, h.ask.text, &h.format);
    h.pinned = h.ask;
    h.pinned.text = with_clock_pinned(h.arena, h.ask.text, h.ask.now_micros);
    trial->reading.digest = digest_of(&h.ask);
    bool is_over = hear(&h);
    buf_free(&trial->capture.bytes);
    rows_close(&h.backend_rows);
    result_free(&h.expected);
    result_free(&h.actual);
    task_limit(task, 0);
    return is_over;
}

void trial_free(Trial *trial) {
    buf_free(&trial->capture.bytes);
    arena_free(&trial->arena);
}
