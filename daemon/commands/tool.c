#include "daemon/commands/tool.h"

#include <getopt.h>
#include <inttypes.h>
#include <unistd.h>

#include "conf/values.h"
#include "daemon/log.h"
#include "daemon/migrate/control.h"

enum { OPTIONS_MAX = 16, CONFIG_OPTION = OPTIONS_MAX, CATALOG_TIMEOUT_MS = 120000 };

static bool has_progress_line;

/* ---- Options ---- */

static bool take_option(Tool *tool, const Option *option, const char *value) {
    if (option->flag) *option->flag = true;
    if (option->text) *option->text = value;
    if (option->texts) vec_push(&tool->arena, option->texts, value);
    if (option->count && (!read_count(value, option->count) || !*option->count))
        return error_set(&tool->error, CH_BAD_ARGUMENTS, "--%s takes a whole number above 0", option->name);
    return !option->milliseconds || read_duration(value, option->milliseconds) ||
           error_set(&tool->error, CH_BAD_ARGUMENTS, "--%s takes a duration such as 30m, 12h or 7d",
                     option->name);
}

bool tool_read_options(Tool *tool, int argc, char **argv, const char *usage, const Option *options,
                       int *status) {
    struct option known[OPTIONS_MAX + 3] = {{"config", required_argument, NULL, CONFIG_OPTION},
                                            {"help", no_argument, NULL, 'h'}};
    for (int i = 0; options[i].name; i++)
        known[i + 2] =
            (struct option){options[i].name, options[i].flag ? no_argument : required_argument, NULL, i};
    log_for_people();
    tool->began_ns = tool->shown_ns = uv_hrtime();
    int found;
    /* NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread runs yet */
    while ((found = getopt_long(argc, argv, "h", known, NULL)) != -1 && found <= CONFIG_OPTION)
        if (!take_option(tool,
                         found == CONFIG_OPTION ? &(Option){"config", &tool->config_path} : &options[found],
                         optarg))
            break;
    for (int i = optind; i < argc; i++) vec_push(&tool->arena, &tool->arguments, argv[i]);
    if (found == -1) return true;
    if (!tool->error.code) fputs(usage, found == 'h' ? stdout : stderr);
    tool_close(tool, false);
    *status = found == 'h' ? EXIT_SUCCESS : EXIT_USAGE;
    return false;
}

/* ---- The servers ---- */

bool tool_load_config(Tool *tool) {
    if (!tool->config_path)
        return error_set(&tool->error, CH_BAD_ARGUMENTS, "give the configuration with --config FILE");
    if (!tool->config) tool->config = config_load(&(ConfigSource){tool->config_path}, &tool->error);
    return tool->config;
}

static bool open_server(Tool *tool, const BackendDriver *driver, Originals originals) {
    if (!is_migrating(tool->config))
        return error_set(&tool->error, CH_INVALID_CONFIG_PARAMETER, "%s has no `clickhouse` key",
                         tool->config_path);
    server_open(&tool->server, tool->config, driver, originals);
    task_open(&tool->task, &tool->server);
    tool->is_open = true;
    return origin_was_read(tool->server.origin, &tool->error);
}

bool tool_open_clickhouse(Tool *tool) {
    return tool_load_config(tool) && open_server(tool, NULL, ORIGINALS_UNUSED);
}

bool tool_open(Tool *tool, Originals originals) {
    if (!tool_load_config(tool)) return false;
    if (!tool->config->backend.url)
        return error_set(&tool->error, CH_INVALID_CONFIG_PARAMETER, "%s has no `backend.url`",
                         tool->config_path);
    const BackendDriver *driver = backend_driver_for(tool->config->backend.url, &tool->error);
    if (!driver || !open_server(tool, driver, originals)) return false;
    catalog_release(tool_read_catalog(tool));
    return !tool->error.code && (tool->ledger = ledger_open(tool->config->migration.state_dir, &tool->error));
}

CatalogSnapshot *tool_read_catalog(Tool *tool) {
    CatalogStore *catalogs = tool->server.catalogs;
    CatalogWait wait = {0};
    task_limit(&tool->task, CATALOG_TIMEOUT_MS);
    while (!catalog_refresh(catalogs, &wait, &tool->task.waker, &tool->error))
        if (!task_wait(&tool->task, &tool->error)) break;
    catalog_stop_waiting(catalogs, &wait);
    task_limit(&tool->task, 0);
    return tool->error.code ? NULL : catalog_acquire(catalogs);
}

void tool_tell_daemon(Tool *tool) {
    int fd = control_connect(tool->config->migration.state_dir);
    if (fd < 0) return;
    control_order(fd, CONTROL_REFRESH, (PlanTables){0});
    close(fd);
}

static void clear_progress(void) {
    if (has_progress_line) fputs("\r\x1b[K", stderr);
    has_progress_line = false;
}

int tool_close(Tool *tool, bool has_succeeded) {
    clear_progress();
    if (fflush(stdout) || ferror(stdout))
        error_set(&tool->error, CH_CANNOT_WRITE_TO_FILE_DESCRIPTOR, "cannot write the output");
    ErrorCode code = tool->error.code;
    if (code) fprintf(stderr, "chshift: %s\n", tool->error.message);
    if (tool->is_open) {
        task_close(&tool->task);
        server_close(&tool->server);
    }
    if (tool->ledger) ledger_close(tool->ledger);
    config_release(tool->config);
    arena_free(&tool->arena);
    return code == CH_BAD_ARGUMENTS ? EXIT_USAGE : has_succeeded && !code ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* ---- Output ---- */

double tool_seconds(const Tool *tool) {
    return (double)(uv_hrtime() - tool->began_ns) / 1e9;
}

bool tool_progress_is_due(Tool *tool) {
    double waited = (double)(uv_hrtime() - tool->shown_ns) / 1e9;
    bool is_first = tool->shown_ns == tool->began_ns;
    return waited > 0.2 && (waited > (is_first ? 1 : 10) || isatty(STDERR_FILENO));
}

void tool_progress(Tool *tool, uint64_t done, const char *unit, double share_done) {
    if (!tool_progress_is_due(tool)) return;
    double seconds = tool_seconds(tool);
    clear_progress();
    fprintf(stderr, "%" PRIu64 " %s, %.0f %s/s", done, unit, (double)done / seconds, unit);
    if (share_done > 0 && share_done <= 1) {
        long left = (long)(seconds / share_done - seconds + 1);
        fprintf(stderr, ", %.0f%%, %ld:%02ld:%02ld left", 100 * share_done, left / 3600, left / 60 % 60,
                left % 60);
    }
    has_progress_line = isatty(STDERR_FILENO);
    if (!has_progress_line) fputc('\n', stderr);
    tool->shown_ns = uv_hrtime();
}

void say(const char *format, ...) {
    Arena arena = {0};
    va_list args;
    va_start(args, format);
    char *line = arena_vprintf(&arena, format, args);
    va_end(args);
    for (unsigned char *at = (unsigned char *)line + strspn(line, "\n"); *at; at++) {
        if (at[0] == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0) at[0] = at[1] = ' ';
        if (*at < ' ' || *at == 0x7f) *at = ' ';
    }
    clear_progress();
    puts(line);
    fflush(stdout);
    arena_free(&arena);
}

const char *padded(Arena *arena, const char *text, size_t width) {
    size_t count = 0, cut = 0;
    for (size_t i = 0; text[i]; i++)
        if ((text[i] & 0xc0) != 0x80 && ++count == width) cut = i;
    return count > width ? arena_printf(arena, "%.*s…", (int)cut, text)
                         : arena_printf(arena, "%s%*s", text, (int)(width - count), "");
}

void print_buffer(Buf *out) {
    clear_progress();
    fwrite(buf_view(out).ptr, 1, out->len, stdout);
    buf_free(out);
}
