#include <inttypes.h>

#include "daemon/commands/tool.h"
#include "daemon/migrate/query_log.h"
#include "daemon/migrate/shadows.h"
#include "rewrite/catalog/sources.h"
#include "rewrite/syntax/print.h"

static const char usage[] =
    "Usage: chshift replay --config FILE [OPTION]... [LOG]\n"
    "Runs a log's reads on both sides and adds the verdicts to the report. It never runs a write, and exits "
    "with\n"
    "1 on a difference. LOG is system.query_log as JSONEachRow, or statements; without it ClickHouse's is "
    "read.\n\n"
    "  --per-shape N     how many runs of each dashboard's shape to replay (default 100)\n"
    "  --shape SHAPE     only this shape\n"
    "  --query-id ID     only this query\n"
    "  --database NAME   the database of statements that come without one\n"
    "  --log-table NAME  where ClickHouse keeps its log (default system.query_log)\n";

enum { POLL_MS = 5 };

/* They are read first, so that ClickHouse's answer with the log is not left waiting. */
typedef struct {
    Ask ask;
    Reading reading;
} Chosen;

typedef struct {
    Tool tool;
    uint64_t per_shape, seen, writes, cut;
    const char *shape, *query_id;
    Index runs; /* of uint64_t, by group and shape */
    VEC(Chosen) chosen;
} Replay;

static bool takes_another(Replay *replay, const char *group, const char *shape) {
    Arena *arena = &replay->tool.arena;
    uint64_t *runs = index_find(&replay->runs, group, shape);
    if (!runs)
        index_add(arena, &replay->runs, arena_cstring(arena, str_of(group)),
                  arena_cstring(arena, str_of(shape)), runs = arena_new(arena, uint64_t));
    return ++*runs <= replay->per_shape;
}

static void choose(void *context, Arena *scratch, const LoggedQuery *logged) {
    Replay *replay = context;
    const Config *config = replay->tool.config;
    Arena *arena = &replay->tool.arena;
    Outline outline = outline_of(scratch, logged->ask.text, logged->ask.database);
    char shape[SHAPE_NAME_SIZE];
    shape_name(shape, outline.shape);
    tool_progress(&replay->tool, ++replay->seen, "logged queries", 0);
    if ((replay->shape && strncmp(shape, replay->shape, strlen(replay->shape)) != 0) ||
        (replay->query_id && strcmp(logged->ask.id, replay->query_id) != 0))
        return;
    replay->writes += act_writes(outline.act);
    replay->cut += outline.act == ACT_READ && logged->is_cut;
    const char *group = labels_of(scratch, &config->migration, &logged->ask, &outline).group;
    if (outline.act != ACT_READ || logged->is_cut || !takes_another(replay, group, shape)) return;

    Ask ask = logged->ask;
    ask.user = config->migration.clickhouse.user;
    ask.password = config->migration.clickhouse.password;
    ask.settings = (SettingChanges){0};
    vec_each (setting, logged->ask.settings)
        if (strcmp(setting->name, "readonly") != 0 && !is_ignored_setting(config, setting->name))
            vec_push(scratch, &ask.settings, *setting);
    vec_push(scratch, &ask.settings,
             (SettingChange){"readonly", "2"}); /* ClickHouse is the last judge of what writes */
    Reading reading = {arena_cstring(arena, str_of(group)), arena_cstring(arena, outline.shape_text),
                       outline.shape, .is_replay = true, .verdict = VERDICT_NOT_COMPARED};
    vec_push(arena, &replay->chosen, (Chosen){ask_copy(arena, &ask), reading});
}

static bool judge_all(Replay *replay, Verdicts *verdicts, uint64_t counts[VERDICT_COUNT]) {
    enum { FLUSH_EVERY_MS = 1000 };
    Tool *tool = &replay->tool;
    const MigrationConfig *config = &tool->config->migration;
    Shadows *shadows = shadows_start(&tool->server, tool->ledger, NULL, verdicts);
    size_t sent = 0, total = replay->chosen.count;
    uint64_t pending = 0, flushed = 0;
    tool->began_ns = tool->shown_ns = uv_hrtime();
    do {
        for (; sent < total && pending < config->compare.max_queued / 2 + 1; sent++, pending++) {
            Chosen *next = &replay->chosen.items[sent];
            next->ask.now_micros = wall_micros();
            shadows_add(shadows, &next->ask, &next->reading, &(Capture){0}, CH_OK);
        }
        task_sleep(&tool->task, POLL_MS);
        verdicts_counted(verdicts, counts, &pending);
        tool_progress(tool, sent - pending, "queries", (double)(sent - pending) / (double)(total + !total));
        if (task_now(&tool->task) < flushed + FLUSH_EVERY_MS) continue;
        flushed = task_now(&tool->task);
        if (!verdicts_flush(verdicts, config, &tool->error)) break;
    } while (sent < total || pending);
    shadows_stop(shadows);
    return verdicts_flush(verdicts, config, &tool->error) && !tool->error.code;
}

static bool run(Replay *replay, QueryLog *log) {
    Tool *tool = &replay->tool;
    if (!tool_open(tool, ORIGINALS_BY_WRITES) || !query_log_read(log, &tool->error)) return false;
    if (!replay->chosen.count && (replay->shape || replay->query_id))
        return error_set(&tool->error, CH_NOT_FOUND_NODE, "the log has no such read");
    Verdicts *verdicts = verdicts_open(tool->config->migration.state_dir, false, &tool->error);
    uint64_t counts[VERDICT_COUNT] = {0};
    bool ok = verdicts && judge_all(replay, verdicts, counts);
    if (verdicts) verdicts_close(verdicts);
    if (!ok) return false;
    tool_tell_daemon(tool);
    say("Replayed %zu of %" PRIu64 " logged statements. Left out: %" PRIu64 " writes, and %" PRIu64
        " reads that the log cut short.",
        replay->chosen.count, replay->seen, replay->writes, replay->cut);
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        if (counts[verdict]) say("  %-17s %" PRIu64, verdict_names[verdict], counts[verdict]);
    say("`chshift report` has the details.");
    return !counts[VERDICT_DIFFERENT] && !counts[VERDICT_HEADER_DIFFERS];
}

int command_replay(int argc, char **argv) {
    Replay replay = {.per_shape = 100};
    Tool *tool = &replay.tool;
    QueryLog log = {.table = "system.query_log",
                    .database = "default",
                    .task = &tool->task,
                    .take = choose,
                    .context = &replay};
    const Option options[] = {{"per-shape", .count = &replay.per_shape},
                              {"shape", &replay.shape},
                              {"query-id", &replay.query_id},
                              {"database", &log.database},
                              {"log-table", &log.table},
                              {0}};
    int status;
    if (!tool_read_options(tool, argc, argv, usage, options, &status)) return status;
    if (tool->arguments.count > 1) error_set(&tool->error, CH_BAD_ARGUMENTS, "replay takes at most one log");
    if (tool->arguments.count) log.path = tool->arguments.items[0];
    if (replay.query_id)
        log.condition =
            arena_printf(&tool->arena, "query_id = %s", quoted_string(&tool->arena, replay.query_id));
    return tool_close(tool, !tool->error.code && run(&replay, &log));
}
