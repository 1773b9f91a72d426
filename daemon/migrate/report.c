#include "daemon/migrate/report.h"

#include <inttypes.h>

#include "daemon/json.h"

enum { CHART_POINTS = 120, RECENT_SECONDS = 86400 };

__asm__(".section .rodata\nreport_page: .incbin \"daemon/migrate/report.html\"\n.byte 0\n.previous");
extern const char report_page[] __attribute__((visibility("hidden")));

const char *table_label(Arena *arena, PlanTable table) {
    return arena_printf(arena, "%s.%s", *table.database ? table.database : "*",
                        *table.name ? table.name : "*");
}

/* An id is the client's own text, so it goes into a command only if a shell would leave it alone. */
const char *repeat_command(Arena *arena, const Difference *difference) {
    const char *id = difference->evidence.query_id;
    bool is_plain =
        *id && !id[strspn(id, "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_.:-")];
    return is_plain ? arena_printf(arena, "chshift replay --config FILE --query-id=%s", id)
                    : arena_printf(arena, "chshift replay --config FILE --shape %s", difference->shape);
}

/* ---- Gathering ---- */

static void read_differences(Report *report, Store *store, int64_t since) {
    Arena *arena = report->arena;
    store_each(row, store,
               "SELECT shape, column_name, replace(group_concat(DISTINCT owner), ',', ', '), verdict, "
               "sum(runs), max(last_seen), "
               "place, clickhouse_sql, backend_sql, settings, query_id, recheck_id, lag_ms "
               "FROM differences WHERE last_seen >= ? GROUP BY 1, 2 ORDER BY 5 DESC, 1, 2",
               "i", since) {
        Difference found = {cell_text(arena, row, 0),
                            cell_text(arena, row, 1),
                            cell_text(arena, row, 2),
                            verdict_named(cell_text(arena, row, 3)),
                            cell_number(row, 4),
                            cell_number(row, 5),
                            {cell_text(arena, row, 6), cell_text(arena, row, 7), cell_text(arena, row, 8),
                             cell_text(arena, row, 9), cell_text(arena, row, 10), cell_text(arena, row, 11),
                             (uint64_t)cell_number(row, 12)}};
        found.acceptance = acceptance_of(report->config, found.shape, found.column);
        report->unaccepted += !found.acceptance;
        vec_push(arena, &report->differences, found);
    }
}

static void read_charts(Report *report, Store *store, int64_t since) {
    Arena *arena = report->arena;
    int64_t first = since / 60000000, last = report->now / 60000000, step = 1;
    store_each(row, store, "SELECT min(minute) FROM timeline WHERE minute >= ? HAVING count(*)", "i", first)
        step += (last - cell_number(row, 0)) / CHART_POINTS;
    store_each(row, store,
               "SELECT max(minute), share FROM readiness WHERE minute >= ? GROUP BY minute / ? ORDER BY 1",
               "ii", first, step)
        vec_push(arena, &report->readiness,
                 (ReadinessPoint){cell_number(row, 0), sqlite3_column_double(row, 1)});
    const Standings *standings = &report->standings;
    if (report->readiness.count && report->readiness.items[report->readiness.count - 1].minute == last)
        report->readiness.count--;
    if (standings->reads)
        vec_push(arena, &report->readiness,
                 (ReadinessPoint){last, (double)standings->ready_reads / (double)standings->reads});

    store_each(row, store,
               "SELECT minute / ?2 * ?2, verdict, sum(runs) FROM timeline WHERE minute >= ?1 GROUP BY 1, 2 "
               "ORDER BY 1",
               "ii", first, step) {
        if (!report->timeline.count ||
            report->timeline.items[report->timeline.count - 1].minute != cell_number(row, 0))
            vec_push(arena, &report->timeline, (TimelinePoint){cell_number(row, 0)});
        Verdict verdict = verdict_named(cell_text(arena, row, 1));
        if (verdict < VERDICT_COUNT)
            report->timeline.items[report->timeline.count - 1].counts[verdict] = cell_number(row, 2);
    }
}

static void list_needs(Report *report, int64_t since) {
    Arena *arena = report->arena;
    const MigrationConfig *config = report->config;
    if (config->every_table.writes != WRITES_BACKEND)
        vec_push(arena, &report->needs,
                 arena_printf(arena, "writes: %s", writes_names[config->every_table.writes]));
    vec_each (rule, config->tables)
        if (rule->writes == WRITES_CLICKHOUSE || rule->writes == WRITES_BOTH)
            vec_push(arena, &report->needs,
                     arena_printf(arena, "%s.%s has writes: %s", rule->database, rule->name,
                                  writes_names[rule->writes]));
    vec_each (mark, report->stale)
        vec_push(arena, &report->needs, arena_printf(arena, "%s is stale", table_label(arena, mark->table)));
    if (!since) since = report->now - RECENT_SECONDS * 1000000L;
    vec_each (group, report->standings.groups)
        if (group->last_on_clickhouse >= since)
            vec_push(arena, &report->needs,
                     arena_printf(arena, "%s was served by ClickHouse %" PRId64 " minutes ago", group->name,
                                  (report->now - group->last_on_clickhouse) / 60000000));
}

bool report_read(Report *report, Arena *arena, const MigrationConfig *config, Ledger *ledger, TableLags lags,
                 int64_t since, Error *error) {
    Store store;
    *report = (Report){arena, config, wall_micros(), .stale = ledger_marks(ledger, arena)};
    vec_each (lag, lags)
        if (lag->waiting) vec_push(arena, &report->lags, *lag);
    if (!verdicts_open_store(&store, config->state_dir, error)) return false;
    store_begin(&store, false);
    report->standings = standings_read(&store, config, since, arena);
    read_differences(report, &store, since);
    read_charts(report, &store, since);
    store_each(row, &store, "SELECT runs FROM pending", "") report->pending = cell_number(row, 0);
    bool ok = store_commit(&store, error);
    store_close(&store);
    list_needs(report, since);
    return ok;
}

/* ---- JSON ---- */

static void write_counts(Buf *out, const int64_t counts[VERDICT_COUNT]) {
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        json_number(out, verdict_names[verdict], (double)counts[verdict]);
}

static void write_shape(Buf *out, const ShapeStanding *shape) {
    static const char *const kinds[] = {"read", "introspection", "write"};
    json_open(out, NULL, '{');
    json_text(out, "shape", shape->name);
    json_text(out, "kind", kinds[shape->kind]);
    json_text(out, "text", shape->text);
    json_number(out, "runs", (double)shape->runs);
    json_open(out, "outcomes", '[');
    vec_each (cause, shape->causes) {
        json_open(out, NULL, '{');
        json_text(out, "verdict", verdict_names[cause->verdict]);
        json_text(out, "cause", cause->cause);
        json_number(out, "runs", (double)cause->runs);
        buf_byte(out, '}');
    }
    buf_text(out, "]}");
}

static void write_group(Buf *out, const Standing *group) {
    json_open(out, NULL, '{');
    json_text(out, "name", group->name);
    json_flag(out, "ready", !group->obstacle);
    json_text(out, "why", group->obstacle);
    json_number(out, "runs", (double)group->runs);
    json_number(out, "days", (double)group->days);
    json_time(out, "last_seen", group->last_seen);
    for (Side side = 0; side <= SIDE_BACKEND; side++) {
        json_open(out, side_names[side], '{');
        json_number(out, "p50_ms", group->p50_ms[side]);
        json_number(out, "p95_ms", group->p95_ms[side]);
        buf_byte(out, '}');
    }
    json_open(out, "totals", '{');
    write_counts(out, group->counts);
    buf_byte(out, '}');
    json_open(out, "shapes", '[');
    vec_each (shape, group->shapes) write_shape(out, shape);
    buf_text(out, "]}");
}

static void write_difference(Buf *out, Arena *arena, const Difference *difference) {
    const Evidence *e = &difference->evidence;
    const char *const texts[][2] = {
        {"shape", difference->shape},
        {"column", difference->column},
        {"dashboards", difference->dashboards},
        {"verdict", verdict_names[difference->verdict]},
        {"accepted", difference->acceptance ? difference->acceptance->reason : NULL},
        {"place", e->place},
        {"clickhouse_sql", e->clickhouse_sql},
        {"backend_sql", e->backend_sql},
        {"settings", e->settings},
        {"query_id", e->query_id},
        {"recheck_query_id", e->recheck_id},
        {"repeat", repeat_command(arena, difference)},
    };
    json_open(out, NULL, '{');
    for (size_t i = 0; i < COUNT_OF(texts); i++) json_text(out, texts[i][0], texts[i][1]);
    json_number(out, "runs", (double)difference->runs);
    json_number(out, "lag_ms", (double)e->lag_ms);
    json_time(out, "last_seen", difference->last_seen);
    buf_byte(out, '}');
}

static void write_tables(Buf *out, const Report *report) {
    json_open(out, "stale_tables", '[');
    vec_each (mark, report->stale) {
        json_open(out, NULL, '{');
        json_text(out, "table", table_label(report->arena, mark->table));
        json_text(out, "reason", mark->reason);
        json_time(out, "since", mark->since * 1000000);
        buf_byte(out, '}');
    }
    buf_byte(out, ']');
    json_open(out, "lagging_tables", '[');
    vec_each (lag, report->lags) {
        json_open(out, NULL, '{');
        json_text(out, "table", table_label(report->arena, lag->table));
        json_number(out, "waiting_writes", (double)lag->waiting);
        json_number(out, "lag_ms", (double)lag->lag_ms);
        buf_byte(out, '}');
    }
    buf_byte(out, ']');
    json_names(out, "needs_clickhouse", report->needs);
}

static void write_charts(Buf *out, const Report *report) {
    json_open(out, "readiness", '[');
    vec_each (point, report->readiness) {
        json_open(out, NULL, '{');
        json_time(out, "time", point->minute * 60000000);
        json_number(out, "share", point->share);
        buf_byte(out, '}');
    }
    buf_byte(out, ']');
    json_open(out, "timeline", '[');
    vec_each (point, report->timeline) {
        json_open(out, NULL, '{');
        json_time(out, "time", point->minute * 60000000);
        write_counts(out, point->counts);
        buf_byte(out, '}');
    }
    buf_byte(out, ']');
}

void report_write_json(const Report *report, Buf *out) {
    buf_byte(out, '{');
    json_number(out, "format", 1);
    json_time(out, "time", report->now);
    json_number(out, "reads", (double)(report->standings.reads + report->pending));
    json_number(out, "ready_reads", (double)report->standings.ready_reads);
    json_open(out, "totals", '{');
    write_counts(out, report->standings.counts);
    json_number(out, "pending", (double)report->pending);
    buf_byte(out, '}');
    json_open(out, "dashboards", '[');
    vec_each (group, report->standings.groups)
        if (group->runs) write_group(out, group);
    buf_byte(out, ']');
    json_open(out, "differences", '[');
    vec_each (difference, report->differences) write_difference(out, report->arena, difference);
    buf_byte(out, ']');
    write_tables(out, report);
    write_charts(out, report);
    buf_text(out, "}\n");
}

/* The page builds itself from the JSON, as text nodes. Without a `<`, nothing in that can end its element. */
void report_write_html(const Report *report, Buf *out) {
    static const char slot[] = "{\"report\": \"goes here\"}";
    const char *found = strstr(report_page, slot);
    Buf json = {0};
    report_write_json(report, &json);
    buf_append(out, report_page, (size_t)(found - report_page));
    for (size_t i = 0; i < json.len; i++)
        buf_str(out, json.data[i] == '<' ? STR("\\u003c") : (Str){&json.data[i], 1});
    buf_text(out, found + strlen(slot));
    buf_free(&json);
}
