#include <inttypes.h>

#include "daemon/commands/tool.h"
#include "daemon/json.h"
#include "daemon/migrate/query_log.h"
#include "daemon/migrate/scrub.h"
#include "proto/formats/format.h"
#include "rewrite/catalog/sources.h"

static const char usage[] = "Usage: chshift check --config FILE [OPTION]... [LOG]\n"
                            "       chshift check --dialect NAME [--schema FILE]... [OPTION]... LOG\n"
                            "Says how much of a log translates, without a backend. LOG is system.query_log "
                            "as JSONEachRow, or statements;\n"
                            "without it ClickHouse's is read.\n\n"
                            "  --dialect NAME    postgres, starrocks or doris (default: the backend's)\n"
                            "  --schema FILE     ClickHouse DDL of the tables; may be repeated\n"
                            "  --database NAME   the database of statements that come without one\n"
                            "  --log-table NAME  where ClickHouse keeps its log (default system.query_log)\n"
                            "  --json            print it all as JSON\n";

enum { LINES_SHOWN = 15 };

/* Anything that is counted by name: a dashboard, a shape, a blocker, a table. */
typedef struct Item {
    const char *name;
    uint64_t runs, dashboards, shapes;
    const char *example;
    struct Item *blocker; /* a dashboard's first */
    bool is_blocked, is_unknown;
} Item;

typedef struct {
    const char *name, *title;
    Index by_name;
    VEC(Item *) items;
} Tally;

enum { DASHBOARDS, SHAPES, BLOCKERS, TABLES, SETTINGS, FORMATS, CLIENTS, TALLY_COUNT };

typedef struct {
    Tool tool;
    QueryLog log;
    const MigrationConfig *migration;
    Settings settings;
    Catalog *catalog;
    Rewriter *rewriter;
    Tally tallies[TALLY_COUNT];
    Index
        variants; /* of shapes: the blocker under one set of settings, or the shape itself if there is none */
    Index pairs;  /* of a blocker and a dashboard or shape, that have been counted */
    uint64_t runs, translated, unknown;
} Check;

static const char *keep(Check *check, const char *text) {
    return arena_cstring(&check->tool.arena, str_of(text));
}

static Item *item_of(Check *check, int kind, const char *name) {
    Tally *tally = &check->tallies[kind];
    Item *item = index_find(&tally->by_name, name, "");
    if (item) return item;
    item = arena_new(&check->tool.arena, Item);
    item->name = keep(check, name);
    index_add(&check->tool.arena, &tally->by_name, item->name, "", item);
    vec_push(&check->tool.arena, &tally->items, item);
    return item;
}

static bool is_new_pair(Check *check, Item *blocker, const Item *other) {
    if (index_find(&check->pairs, blocker->name, other->name)) return false;
    index_add(&check->tool.arena, &check->pairs, blocker->name, other->name, blocker);
    return true;
}

/* ---- Translating ---- */

static bool is_ignored(const Check *check, const char *setting) {
    return strcmp(setting, "readonly") == 0 || is_ignored_setting(check->tool.config, setting);
}

static bool translate(Check *check, Arena *arena, const Ask *ask, const Outline *outline, Error *error) {
    Settings settings = check->settings;
    vec_each (setting, ask->settings)
        if (!is_ignored(check, setting->name) && !settings_apply(&settings, arena, setting, error))
            return false;
    RewriteRequest request = {{ask->text.ptr, outline->length},
                              .catalog = check->catalog,
                              .database = ask->database,
                              .user = ask->user,
                              .query_id = "",
                              .settings = &settings,
                              .now_micros = wall_micros(),
                              .session_key = "check"};
    const Plan *plan = rewrite(check->rewriter, &request, arena, error);
    if (plan && plan->format)
        return format_find(plan->format, outline->has_rows ? FORMAT_INPUT : FORMAT_OUTPUT, error);
    /* Past DDL need not fit today's tables. */
    return plan || (outline->act > ACT_LOOK && outline->act != ACT_INSERT &&
                    error->code != CH_NOT_IMPLEMENTED && error->code != CH_SYNTAX_ERROR);
}

/* Each shape is translated once for each set of settings that bear on answers. */
static Item *blocker_of(Check *check, Arena *arena, Item *shape, const Ask *ask, const Outline *outline) {
    Buf key = {0};
    size_t index;
    vec_each (setting, ask->settings)
        if (settings_find(setting->name, &index) &&
            settings_describe(&default_settings, index).use != SETTING_HARMLESS)
            buf_printf(&key, "%s=%s\n", setting->name, strpbrk(setting->value, "{-") ? "" : setting->value);
    const char *settings = buf_finish(&key, arena);
    Item *found = index_find(&check->variants, shape->name, settings);
    if (!found) {
        Error error = {0};
        found = translate(check, arena, ask, outline, &error)
                    ? shape
                    : item_of(check, BLOCKERS, scrub_message(arena, error.message));
        if (found != shape && !found->example) found->example = keep(check, outline->shape_text.ptr);
        index_add(&check->tool.arena, &check->variants, shape->name, keep(check, settings), found);
    }
    return found == shape ? NULL : found;
}

static void count_usage(Check *check, Arena *arena, const Ask *ask, const Outline *outline) {
    const PlanTables *lists[] = {&outline->reads, &outline->writes};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        vec_each (table, *lists[i])
            if (*table->name && (catalog_is_open(check->catalog) ||
                                 catalog_table(check->catalog, table->database, table->name) ||
                                 strcmp(table->database, "system") == 0))
                item_of(check, TABLES, arena_printf(arena, "%s.%s", table->database, table->name))->runs++;
    vec_each (setting, ask->settings) item_of(check, SETTINGS, setting->name)->runs++;
    const char *format = strcasestr(outline->shape_text.ptr, " FORMAT ");
    if (format) format += strlen(" FORMAT ");
    if (format) item_of(check, FORMATS, arena_cstring(arena, (Str){format, strcspn(format, " ")}))->runs++;
    if (*ask->client)
        item_of(check, CLIENTS, arena_cstring(arena, (Str){ask->client, strcspn(ask->client, "(;")}))->runs++;
}

static void take(void *context, Arena *arena, const LoggedQuery *logged) {
    Check *check = context;
    const Ask *ask = &logged->ask;
    Outline outline = outline_of(arena, ask->text, ask->database);
    if (outline.act == ACT_OTHER) return;
    tool_progress(&check->tool, ++check->runs, "queries", check->log.progress);
    count_usage(check, arena, ask, &outline);
    Item *dashboard = item_of(check, DASHBOARDS, labels_of(arena, check->migration, ask, &outline).group);
    dashboard->runs++;
    if (logged->is_cut && !outline.has_rows) {
        check->unknown++;
        dashboard->is_unknown = true;
        return;
    }
    char name[SHAPE_NAME_SIZE];
    shape_name(name, outline.shape);
    Item *shape = item_of(check, SHAPES, name), *blocker = blocker_of(check, arena, shape, ask, &outline);
    shape->runs++;
    check->translated += !blocker;
    if (!blocker) return;
    shape->is_blocked = dashboard->is_blocked = true;
    if (!dashboard->blocker) dashboard->blocker = blocker;
    blocker->runs++;
    blocker->shapes += is_new_pair(check, blocker, shape);
    blocker->dashboards += is_new_pair(check, blocker, dashboard);
}

/* ---- Output ---- */

static int most_first(const void *a, const void *b) {
    const Item *left = *(Item *const *)a, *right = *(Item *const *)b;
    if (left->dashboards != right->dashboards) return left->dashboards < right->dashboards ? 1 : -1;
    return left->runs != right->runs ? (left->runs < right->runs ? 1 : -1) : strcmp(left->name, right->name);
}

typedef struct {
    const char *name;
    uint64_t translated, unknown, total;
} Share;

static Share share_of(const Tally *tally) {
    Share share = {tally->name, .total = tally->items.count};
    vec_each (item, tally->items) {
        share.translated += !(*item)->is_blocked && !(*item)->is_unknown;
        share.unknown += !(*item)->is_blocked && (*item)->is_unknown;
    }
    return share;
}

static void print_json(const Check *check, const Share shares[3]) {
    Buf out = {0};
    buf_byte(&out, '{');
    for (const Share *share = shares; share < shares + 3; share++) {
        json_open(&out, share->name, '{');
        json_number(&out, "total", (double)share->total);
        json_number(&out, "translated", (double)share->translated);
        json_number(&out, "unknown", (double)share->unknown);
        buf_byte(&out, '}');
    }
    json_open(&out, "blocked_dashboards", '{');
    vec_each (item, check->tallies[DASHBOARDS].items)
        if ((*item)->blocker) json_text(&out, (*item)->name, (*item)->blocker->name);
    buf_byte(&out, '}');
    json_open(&out, "blockers", '[');
    vec_each (item, check->tallies[BLOCKERS].items) {
        json_open(&out, NULL, '{');
        json_text(&out, "message", (*item)->name);
        json_number(&out, "dashboards", (double)(*item)->dashboards);
        json_number(&out, "shapes", (double)(*item)->shapes);
        json_number(&out, "runs", (double)(*item)->runs);
        json_text(&out, "example", (*item)->example);
        buf_byte(&out, '}');
    }
    buf_byte(&out, ']');
    for (const Tally *tally = &check->tallies[TABLES]; tally < check->tallies + TALLY_COUNT; tally++) {
        json_open(&out, tally->name, '{');
        vec_each (item, tally->items) json_number(&out, (*item)->name, (double)(*item)->runs);
        buf_byte(&out, '}');
    }
    buf_text(&out, "}\n");
    print_buffer(&out);
}

static void print_text(Check *check, const Share shares[3]) {
    say("%-11s %10s %10s %8s", "", "translate", "of", "unknown");
    for (const Share *share = shares; share < shares + 3; share++)
        say("%-11s %10" PRIu64 " %10" PRIu64 " %8" PRIu64 "  %3" PRIu64 "%%", share->name, share->translated,
            share->total, share->unknown, share->total ? 100 * share->translated / share->total : 100);
    for (const Tally *tally = &check->tallies[BLOCKERS]; tally < check->tallies + TALLY_COUNT; tally++) {
        if (tally->items.count) say("\n%s", tally->title);
        for (size_t i = 0; i < tally->items.count && i < LINES_SHOWN; i++) {
            const Item *item = tally->items.items[i];
            if (!item->example) {
                say("%10" PRIu64 "  %s", item->runs, item->name);
                continue;
            }
            say("%10" PRIu64 "  %s (%" PRIu64 " shapes, %" PRIu64 " runs)", item->dashboards, item->name,
                item->shapes, item->runs);
            say("%10s  %s", "",
                strlen(item->example) > 100 ? padded(&check->tool.arena, item->example, 100) : item->example);
        }
        if (tally->items.count > LINES_SHOWN)
            say("%10s  and %zu more, which --json lists", "", tally->items.count - LINES_SHOWN);
    }
}

static void print_all(Check *check, bool as_json) {
    for (Tally *tally = check->tallies; tally < check->tallies + TALLY_COUNT; tally++)
        if (tally->items.count) qsort(tally->items.items, tally->items.count, sizeof(Item *), most_first);
    const Share shares[] = {{"runs", check->translated, check->unknown, check->runs},
                            share_of(&check->tallies[SHAPES]),
                            share_of(&check->tallies[DASHBOARDS])};
    if (as_json)
        print_json(check, shares);
    else
        print_text(check, shares);
}

/* ---- Setting up ---- */

static bool open_config(Check *check, const char **dialect) {
    Tool *tool = &check->tool;
    if (!tool_load_config(tool)) return false;
    const Config *config = tool->config;
    check->migration = &config->migration;
    const BackendDriver *driver =
        config->backend.url && !*dialect ? backend_driver_for(config->backend.url, &tool->error) : NULL;
    if (!*dialect) *dialect = driver ? driver->dialect : "postgres";
    User user = {""};
    if (tool->error.code || (is_migrating(config) && !tool_open_clickhouse(tool))) return false;
    if (tool->is_open)
        user = origin_profile(tool->server.origin, config, &(Ask){.user = ""}, true)->user;
    else if (!user_settle(&user, &tool->arena, config->behave_like.version, config->behave_like.timezone,
                          &tool->error))
        return false;
    check->settings = user.settings;
    return true;
}

static bool prepare(Check *check, const char *dialect_name, NameList schema_paths) {
    Tool *tool = &check->tool;
    Error *error = &tool->error;
    if (tool->arguments.count > 1) return error_set(error, CH_BAD_ARGUMENTS, "check takes at most one log");
    if (tool->arguments.count) check->log.path = tool->arguments.items[0];
    if (!tool->config_path && !dialect_name)
        return error_set(error, CH_BAD_ARGUMENTS, "check needs --config FILE or --dialect NAME");
    if (tool->config_path && !open_config(check, &dialect_name)) return false;
    if (!check->log.path && !tool->is_open)
        return error_set(error, CH_BAD_ARGUMENTS,
                         "give a log, or a configuration with a `clickhouse` key; - reads standard input");
    const Dialect *dialect = dialect_find(dialect_name);
    if (!dialect) return error_set(error, CH_BAD_ARGUMENTS, "unknown dialect `%s`", dialect_name);

    SchemaFiles files = {0};
    if (tool->config)
        vec_each (file, tool->config->schema) vec_push(&tool->arena, &files, *file);
    vec_each (path, schema_paths) {
        SchemaFile file = {*path};
        if (!read_text_file(&tool->arena, *path, &file.text, error)) return false;
        vec_push(&tool->arena, &files, file);
    }
    check->catalog =
        catalog_from_sources(dialect, !files.count && !tool->is_open, check->log.database, &files,
                             tool->config ? &tool->config->types : &(TypeHints){0}, error);
    if (!check->catalog) return false;
    if (tool->is_open) origin_add_tables(tool->server.origin, tool->config, check->catalog, ORIGINALS_FIRST);
    check->rewriter = rewriter_new(dialect);
    return catalog_finish(check->catalog, error);
}

int command_check(int argc, char **argv) {
    static const MigrationConfig no_labels;
    Check check = {.migration = &no_labels,
                   .settings = default_settings,
                   .tallies = {{"dashboards"},
                               {"shapes"},
                               {"blockers", "Blockers, by the dashboards that they hold back"},
                               {"tables", "Tables, by runs"},
                               {"settings", "Settings"},
                               {"formats", "Formats"},
                               {"clients", "Clients"}}};
    check.log = (QueryLog){.table = "system.query_log",
                           .database = "default",
                           .task = &check.tool.task,
                           .take = take,
                           .context = &check};
    const char *dialect = NULL;
    NameList schema_paths = {0};
    bool as_json = false;
    const Option options[] = {{"dialect", &dialect},
                              {"schema", .texts = &schema_paths},
                              {"database", &check.log.database},
                              {"log-table", &check.log.table},
                              {"json", .flag = &as_json},
                              {0}};
    int status;
    if (!tool_read_options(&check.tool, argc, argv, usage, options, &status)) return status;
    if (prepare(&check, dialect, schema_paths) && query_log_read(&check.log, &check.tool.error))
        print_all(&check, as_json);
    catalog_free(check.catalog);
    if (check.rewriter) rewriter_free(check.rewriter);
    return tool_close(&check.tool, true);
}
