#include "daemon/migrate/report.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

#include "daemon/commands/tool.h"
#include "daemon/migrate/control.h"

static const char usage[] =
    "Usage: chshift report --config FILE [OPTION]...\n"
    "Shows which dashboards are ready to move. It exits with 1 while a difference is open.\n\n"
    "  --json            print it as JSON\n"
    "  --html FILE       write it as one page, too\n"
    "  --since DURATION  leave out what is older, such as 2h or 7d\n"
    "  --forget SHAPE    drop a shape's verdicts first, once its cause is mended; may be repeated\n"
    "  --trust TABLE     first clear the stale mark of DATABASE.TABLE or DATABASE.*, which must be under\n"
    "                    `writes: backend`, and serve its rows as they are; may be repeated\n";

static const char *latency(Arena *arena, const Standing *group, Side side) {
    return group->p95_ms[side] > 0
               ? arena_printf(arena, "%.*f / %.*f", group->p50_ms[side] < 10, group->p50_ms[side],
                              group->p95_ms[side] < 10, group->p95_ms[side])
               : "-";
}

static const char *age(Arena *arena, int64_t micros) {
    int64_t minutes = micros / 60000000;
    return minutes < 120    ? arena_printf(arena, "%" PRId64 "m ago", minutes)
           : minutes < 2880 ? arena_printf(arena, "%" PRId64 "h ago", minutes / 60)
                            : arena_printf(arena, "%" PRId64 "d ago", minutes / 1440);
}

static void print_dashboards(const Report *report) {
    Arena *arena = report->arena;
    const Standings *all = &report->standings;
    say("%" PRId64 "%% of %" PRId64 " reads are ready to move.",
        all->reads ? 100 * all->ready_reads / (all->reads + report->pending) : 0,
        all->reads + report->pending);
    if (all->reads)
        say("\n%-24s %6s %8s %4s %9s %15s %15s  %s", "dashboard", "shapes", "runs", "days", "last seen",
            "ClickHouse ms", "backend ms", "state");
    vec_each (group, all->groups)
        if (group->runs)
            say("%s %6zu %8" PRId64 " %4" PRId64 " %9s %15s %15s  %s", padded(arena, group->name, 24),
                group->shapes.count, group->runs, group->days, age(arena, report->now - group->last_seen),
                latency(arena, group, SIDE_CLICKHOUSE), latency(arena, group, SIDE_BACKEND),
                group->obstacle ? group->obstacle : "ready");
    Buf totals = {0};
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        if (all->counts[verdict])
            buf_printf(&totals, "%s %" PRId64 ", ", verdict_names[verdict], all->counts[verdict]);
    say("\n%spending %" PRId64 ". Latencies are p50 / p95.", buf_finish(&totals, arena), report->pending);
}

static void print_difference(Arena *arena, const Difference *found) {
    const Evidence *e = &found->evidence;
    say("\nShape %s, %s%s: %s%s", found->shape, *found->column ? "column " : "whole rows", found->column,
        found->acceptance ? "accepted, " : verdict_names[found->verdict],
        found->acceptance ? found->acceptance->reason : "");
    say("  dashboards  %s (%" PRId64 " runs)", found->dashboards, found->runs);
    say("  place       %s", e->place);
    say("  ClickHouse  %s", e->clickhouse_sql);
    say("  backend     %s", e->backend_sql);
    if (*e->settings) say("  settings    %s", e->settings);
    say("  query ids   %s, rechecked as %s with a lag of %" PRIu64 " ms",
        *e->query_id ? e->query_id : "unknown", e->recheck_id, e->lag_ms);
    say("  repeat      %s", repeat_command(arena, found));
}

static void print_report(const Report *report) {
    Arena *arena = report->arena;
    print_dashboards(report);
    vec_each (group, report->standings.groups)
        vec_each (shape, group->shapes)
            vec_each (cause, shape->causes)
                if (strcmp(cause->cause, CAUSE_ORDER) == 0)
                    say("Shape %s of %s: %s.", shape->name, group->name, cause->cause);
    vec_each (difference, report->differences) print_difference(arena, difference);
    if (report->stale.count || report->lags.count) say("\nTables");
    vec_each (mark, report->stale) say("  %s is stale: %s", table_label(arena, mark->table), mark->reason);
    vec_each (lag, report->lags)
        say("  %s is %" PRIu64 " ms behind, with %" PRIu64 " writes waiting", table_label(arena, lag->table),
            lag->lag_ms, lag->waiting);
    say("\n%s", report->needs.count ? "What still needs ClickHouse" : "Nothing needs ClickHouse any more.");
    vec_each (need, report->needs) say("  %s", *need);
}

static bool write_page(const Report *report, const char *path, Error *error) {
    Buf page = {0};
    report_write_html(report, &page);
    FILE *file = fopen(path, "we");
    bool ok = file && fwrite(page.data, 1, page.len, file) == page.len;
    ok = file && !fclose(file) && ok;
    buf_free(&page);
    return ok || error_set(error, CH_CANNOT_OPEN_FILE, "cannot write %s: %s", path, strerrordesc_np(errno));
}

static bool forget(Tool *tool, NameList shapes) {
    Store store;
    if (!verdicts_open_store(&store, tool->config->migration.state_dir, &tool->error)) return false;
    store_begin(&store, true);
    vec_each (shape, shapes) {
        store_do(&store, "DELETE FROM differences WHERE instr(shape, ?1) = 1 AND length(?1) >= 6", "t",
                 *shape);
        store_do(&store, "DELETE FROM counts WHERE instr(shape, ?1) = 1 AND length(?1) >= 6", "t", *shape);
        if (!sqlite3_changes(store.db))
            error_set(&store.error, CH_BAD_ARGUMENTS, "there is no shape %s; give at least 6 of its digits",
                      *shape);
    }
    bool ok = store_commit(&store, &tool->error);
    store_close(&store);
    tool_tell_daemon(tool);
    return ok;
}

/* ClickHouse is behind on such a table, so no copy can mend it: only its owner can say that it is sound. */
static bool trust(Tool *tool, const char *pattern) {
    Marks marks = ledger_marks(tool->ledger, &tool->arena);
    PlanTables named = {0};
    vec_each (mark, marks) {
        PlanTable table = mark->table;
        if (!*table.name || !strchr(pattern, '.') || !names_table(pattern, table.database, table.name))
            continue;
        if (table_rule(&tool->config->migration, table.database, table.name).writes != WRITES_BACKEND)
            return error_set(&tool->error, CH_BAD_ARGUMENTS,
                             "%s.%s is not under `writes: backend`: mend it with `copy --repair`",
                             table.database, table.name);
        vec_push(&tool->arena, &named, table);
    }
    vec_each (table, named) ledger_clear(tool->ledger, *table);
    tool_tell_daemon(tool);
    return named.count || error_set(&tool->error, CH_BAD_ARGUMENTS,
                                    "no stale table is named %s; give DATABASE.TABLE or DATABASE.*", pattern);
}

static bool gather(Tool *tool, Report *report, uint64_t since_ms, NameList forgotten, NameList trusted) {
    if (!tool_load_config(tool)) return false;
    const MigrationConfig *config = &tool->config->migration;
    if (access(config->state_dir, F_OK))
        return error_set(&tool->error, CH_CANNOT_OPEN_FILE,
                         "there is nothing to report: the state_dir %s does not exist", config->state_dir);
    int daemon = control_connect(config->state_dir);
    TableLags lags = daemon < 0 ? (TableLags){0} : control_flush(daemon, &tool->arena);
    if (daemon >= 0) close(daemon);
    if (trusted.count) tool_tell_daemon(tool); /* which gives each table a mark of its own */
    if ((forgotten.count && !forget(tool, forgotten)) ||
        !(tool->ledger = ledger_open(config->state_dir, &tool->error)))
        return false;
    vec_each (pattern, trusted)
        if (!trust(tool, *pattern)) return false;
    return report_read(report, &tool->arena, config, tool->ledger, lags,
                       since_ms ? wall_micros() - (int64_t)since_ms * 1000 : 0, &tool->error);
}

int command_report(int argc, char **argv) {
    Tool tool = {0};
    bool as_json = false;
    const char *page = NULL;
    uint64_t since_ms = 0;
    NameList forgotten = {0}, trusted = {0};
    const Option options[] = {{"json", .flag = &as_json},           {"html", &page},
                              {"since", .milliseconds = &since_ms}, {"forget", .texts = &forgotten},
                              {"trust", .texts = &trusted},         {0}};
    int status;
    if (!tool_read_options(&tool, argc, argv, usage, options, &status)) return status;
    Report report = {0};
    if (tool.arguments.count) error_set(&tool.error, CH_BAD_ARGUMENTS, "report takes only options");
    if (!tool.error.code && gather(&tool, &report, since_ms, forgotten, trusted) &&
        (!page || write_page(&report, page, &tool.error))) {
        Buf json = {0};
        if (as_json)
            report_write_json(&report, &json);
        else
            print_report(&report);
        print_buffer(&json);
    }
    return tool_close(&tool, !report.unaccepted);
}
