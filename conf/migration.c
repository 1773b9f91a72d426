#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <time.h>

#include "conf/migration_keys.h"
#include "conf/values.h"

#define LAG_UNSAID UINT64_MAX

enum { DAY_SECONDS = 86400, FALLBACK_MS = 10000, COMPARERS_MAX = 64 };

const char *const side_names[] = {"clickhouse", "backend", NULL};
const char *const writes_names[] = {"", "clickhouse", "both", "backend", "external", NULL};

const MigrationConfig migration_defaults = {
    .clickhouse = {.user = "default", .password = "", .connect_timeout_ms = 3000},
    .spool_bytes = 10UL << 30,
    .ready = {.min_compared = 200, .min_days = 7},
    .compare = {.recheck_after_ms = 5000,
                .keep_ms = 30UL * DAY_SECONDS * 1000,
                .timeout_ms = 120000,
                .concurrency = 2,
                .max_queued = 1000,
                .max_result_bytes = 16 << 20,
                .max_queued_bytes = 256 << 20,
                .tolerance = 0.05},
};

/* ---- Scalars ---- */

static int choice(Loader *loader, const yaml_node_t *node, const char *const *names) {
    const char *text = node_text(loader, node);
    for (int i = 0; *text && names[i]; i++)
        if (strcmp(text, names[i]) == 0) return i;
    return -1;
}

bool key_writes(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    int chosen = choice(loader, node, writes_names);
    *(Writes *)target = (Writes)chosen;
    return chosen >= 0 || key_expected(loader, key, node, "clickhouse, both, backend or external");
}

static bool key_side(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    int chosen = choice(loader, node, side_names);
    *(Side *)target = (Side)chosen;
    return chosen >= 0 || key_expected(loader, key, node, "clickhouse or backend");
}

static bool key_ready(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    bool is_ready = false;
    if (!key_flag(loader, key, node, &is_ready)) return false;
    *(ReadyMatch *)target = is_ready ? READY_YES : READY_NO;
    return true;
}

bool key_duration_or_zero(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    return read_duration(node_text(loader, node), target) ||
           key_expected(loader, key, node, "a duration such as 0s, 500ms or 5m");
}

static bool key_count_or_zero(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    return read_count(node_text(loader, node), target) || key_expected(loader, key, node, "a whole number");
}

static bool read_real(const char *text, const char *suffix, double *number) {
    char *end;
    *number = strtod(text, &end);
    return end > text && end == text + strspn(text, "0123456789.") && strcmp(end, suffix) == 0;
}

static bool key_ratio(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    return read_real(node_text(loader, node), "", target) ||
           key_expected(loader, key, node, "a number such as 1.5");
}

static bool key_percentage(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    double percent;
    if (!read_real(node_text(loader, node), "%", &percent) || percent > 100)
        return key_expected(loader, key, node, "a share from 0% to 100%");
    *(double *)target = percent / 100;
    return true;
}

static bool key_last_day(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    struct tm day = {0};
    const char *end = strptime(node_text(loader, node), "%Y-%m-%d", &day);
    if (!end || *end) return key_expected(loader, key, node, "a date such as 2027-06-30");
    *(int64_t *)target = timegm(&day) + DAY_SECONDS;
    return true;
}

static bool key_shape(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    const char *text = *(const char **)target = node_text(loader, node);
    return (strlen(text) >= 6 && !text[strspn(text, "0123456789abcdef")]) ||
           key_expected(loader, key, node, "a shape as the report names it, or at least its first 6 digits");
}

static bool add_shape(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    const char *shape = NULL;
    if (!key_shape(loader, key, node, &shape)) return false;
    vec_push(&loader->config->arena, (NameList *)target, shape);
    return true;
}

static bool key_shapes(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    return each_item(loader, key, node, target, add_shape);
}

static bool key_pattern(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    const char *text = NULL;
    if (!key_text(loader, key, node, &text)) return false;
    int problem;
    PCRE2_SIZE offset;
    PCRE2_UCHAR message[128];
    if ((*(void **)target =
             pcre2_compile((PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED, 0, &problem, &offset, NULL)))
        return true;
    pcre2_get_error_message(problem, message, sizeof message);
    return loader_fail(loader, node, "`%s` is not a regular expression: %s", key->name, message);
}

static bool add_endpoint(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    Endpoint endpoint;
    const char *text = node_text(loader, node);
    if (strchr(text, '@') || !read_endpoint(&loader->config->arena, text, &endpoint) ||
        strcmp(endpoint.target, "/") != 0)
        return key_expected(loader, key, node,
                            "servers such as http://ch:8123, https://ch:8443, ch:9000 or tls://ch:9440, "
                            "without a login or a path");
    vec_push(&loader->config->arena, (Endpoints *)target, endpoint);
    return true;
}

static bool key_endpoints(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    return each_item(loader, key, node, target, add_endpoint);
}

/* ---- Lists of sections ---- */

static bool each_section(Loader *loader, const Key *key, yaml_node_t *node, void *target, ReadKey *add) {
    bool is_empty = node->type == YAML_SEQUENCE_NODE
                        ? node->data.sequence.items.start == node->data.sequence.items.top
                        : node->type == YAML_SCALAR_NODE && !node->data.scalar.length;
    return is_empty || each_item(loader, key, node, target, add);
}

static bool add_route(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    static const Key match_keys[] = {
        {"user", key_names, offsetof(Route, users)},
        {"dashboard", key_names, offsetof(Route, dashboards)},
        {"alert_rule", key_names, offsetof(Route, alert_rules)},
        {"table", key_names, offsetof(Route, tables)},
        {"shape", key_shapes, offsetof(Route, shapes)},
        {"ready", key_ready, offsetof(Route, ready)},
        {0},
    };
    static const Key keys[] = {
        {"match", key_section, .members = match_keys},
        {"serve", key_side, offsetof(Route, serve)},
        {"share", key_percentage, offsetof(Route, share)},
        {"compare", key_percentage, offsetof(Route, compare)},
        {"timeout", key_duration, offsetof(Route, timeout_ms)},
        {0},
    };
    Route route = {.share = 1, .timeout_ms = FALLBACK_MS};
    if (!key_section(loader, &(Key){key->name, .members = keys}, node, &route)) return false;
    vec_push(&loader->config->arena, (Routes *)target, route);
    return true;
}

bool key_routes(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    return each_section(loader, key, node, target, add_route);
}

static bool add_acceptance(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    static const Key keys[] = {
        {"shape", key_shape, offsetof(Acceptance, shape)},
        {"column", key_text, offsetof(Acceptance, column)},
        {"reason", key_text, offsetof(Acceptance, reason)},
        {"until", key_last_day, offsetof(Acceptance, until)},
        {0},
    };
    Acceptance acceptance = {.reason = ""};
    if (!key_section(loader, &(Key){key->name, .members = keys}, node, &acceptance)) return false;
    if (!acceptance.shape) return key_expected(loader, key, node, "items that have a `shape`");
    vec_push(&loader->config->arena, (Acceptances *)target, acceptance);
    return true;
}

static bool key_acceptances(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    return each_section(loader, key, node, target, add_acceptance);
}

static bool add_table(Loader *loader, const Key *key, yaml_node_t *name, yaml_node_t *value, void *target) {
    static const Key keys[] = {
        {"backend_name", key_text, offsetof(TableRule, backend_name)},
        {"writes", key_writes, offsetof(TableRule, writes)},
        {"max_lag", key_duration_or_zero, offsetof(TableRule, max_lag_ms)},
        {0},
    };
    Arena *arena = &loader->config->arena;
    const char *text = node_text(loader, name), *dot = strchr(text, '.');
    TableRule rule = {dot ? arena_cstring(arena, (Str){text, (size_t)(dot - text)}) : "default",
                      dot ? dot + 1 : text, .max_lag_ms = LAG_UNSAID};
    if (!key_section(loader, &(Key){key->name, .members = keys}, value, &rule)) return false;
    if (rule.backend_name && strcmp(rule.name, "*") == 0)
        return loader_fail(loader, name, "`backend_name` is for one table");
    vec_push(arena, (TableRules *)target, rule);
    return true;
}

bool key_tables(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    return each_pair(loader, key, node, target, add_table);
}

/* ---- The keys ---- */

#define AT(member) offsetof(MigrationConfig, member)

const Key clickhouse_keys[] = {
    {"http", key_endpoints, AT(clickhouse.http)},
    {"native", key_endpoints, AT(clickhouse.native)},
    {"user", key_text, AT(clickhouse.user)},
    {"password_file", key_secret_file, AT(clickhouse.password)},
    {"connect_timeout", key_duration, AT(clickhouse.connect_timeout_ms)},
    {0},
};

static const Key pattern_keys[] = {
    {"comment", key_pattern, offsetof(LabelPatterns, comment)},
    {"client", key_pattern, offsetof(LabelPatterns, client)},
    {0},
};

const Key label_keys[] = {
    {"dashboard", key_section, AT(dashboard_label), pattern_keys},
    {"alert_rule", key_section, AT(alert_rule_label), pattern_keys},
    {0},
};

const Key spool_keys[] = {{"max_size", key_size, AT(spool_bytes)}, {0}};

const Key ready_keys[] = {
    {"min_compared", key_count, AT(ready.min_compared)},
    {"min_days", key_count_or_zero, AT(ready.min_days)},
    {"max_p95_ratio", key_ratio, AT(ready.max_p95_ratio)},
    {0},
};

const Key compare_keys[] = {
    {"recheck_after", key_duration_or_zero, AT(compare.recheck_after_ms)},
    {"keep", key_duration, AT(compare.keep_ms)},
    {"store_values", key_flag, AT(compare.store_values)},
    {"accept", key_acceptances, AT(compare.accept)},
    {"tolerance", key_percentage, AT(compare.tolerance)},
    {"timeout", key_duration, AT(compare.timeout_ms)},
    {"concurrency", key_count, AT(compare.concurrency)},
    {"max_queued", key_count, AT(compare.max_queued)},
    {"max_queued_size", key_size, AT(compare.max_queued_bytes)},
    {"max_result_size", key_size, AT(compare.max_result_bytes)},
    {0},
};

static const char *default_state_dir(Arena *arena, const char *path) {
    const char *given = getenv("STATE_DIRECTORY"); /* NOLINT(concurrency-mt-unsafe): nothing sets it */
    const char *slash = path ? strrchr(path, '/') : NULL;
    return given ? given : slash ? arena_printf(arena, "%.*s/state", (int)(slash - path), path) : "state";
}

const char *migration_settle(Config *config, const char *path) {
    MigrationConfig *m = &config->migration;
    unsigned used = 1U << m->every_table.writes;
    vec_each (rule, m->tables) used |= 1U << rule->writes;
    bool needs_backend = used & (1U << WRITES_BOTH | 1U << WRITES_BACKEND);
    bool needs_clickhouse =
        m->clickhouse.native.count || used & (1U << WRITES_CLICKHOUSE | 1U << WRITES_BOTH);
    vec_each (route, m->routes) needs_clickhouse |= route->serve == SIDE_CLICKHOUSE || route->compare > 0;
    if (!m->every_table.writes)
        m->every_table.writes = is_migrating(config) ? WRITES_CLICKHOUSE : WRITES_BACKEND;
    if (!m->state_dir) m->state_dir = default_state_dir(&config->arena, path);

    if (needs_clickhouse && !is_migrating(config))
        return "`clickhouse.native`, `routes` and `writes` need `clickhouse.http`";
    if (needs_backend && !config->backend.url)
        return "`writes: both` and `writes: backend` need `backend.url`";
    if (m->compare.concurrency > COMPARERS_MAX) return "`compare.concurrency` is at most 64";
    if (m->clickhouse.http.count > 64 ||
        (m->clickhouse.native.count && m->clickhouse.native.count != m->clickhouse.http.count))
        return "`clickhouse.http` and `clickhouse.native` list the same servers in the same order, at most "
               "64";
    return NULL;
}

void migration_config_free(MigrationConfig *config) {
    pcre2_code_free(config->dashboard_label.comment);
    pcre2_code_free(config->dashboard_label.client);
    pcre2_code_free(config->alert_rule_label.comment);
    pcre2_code_free(config->alert_rule_label.client);
}

/* ---- Looking things up ---- */

TableRule table_rule(const MigrationConfig *config, const char *database, const char *name) {
    TableRule merged = config->every_table;
    const char *names[] = {"*", name};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        vec_each (rule, config->tables) {
            if (strcmp(rule->name, names[i]) != 0 || strcmp(rule->database, database) != 0) continue;
            if (rule->writes) merged.writes = rule->writes;
            if (rule->max_lag_ms != LAG_UNSAID) merged.max_lag_ms = rule->max_lag_ms;
            merged.backend_name = rule->backend_name;
        }
    return merged;
}

bool names_table(const char *pattern, const char *database, const char *name) {
    size_t length = strlen(database);
    if (strncmp(pattern, database, length) != 0 || pattern[length] != '.') return strcmp(pattern, name) == 0;
    return strcmp(pattern + length + 1, name) == 0 || strcmp(pattern + length + 1, "*") == 0;
}

const char *label_in(Arena *arena, const void *pattern, const char *text) {
    if (!pattern) return NULL;
    pcre2_match_data *match = pcre2_match_data_create(2, NULL);
    int groups =
        match ? pcre2_match(pattern, (PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED, 0, 0, match, NULL) : -1;
    const char *label = NULL;
    if (groups >= 0) {
        const PCRE2_SIZE *span = pcre2_get_ovector_pointer(match) + (groups == 1 ? 0 : 2);
        if (span[0] < span[1]) label = arena_cstring(arena, (Str){text + span[0], span[1] - span[0]});
    }
    pcre2_match_data_free(match);
    return label;
}

const Acceptance *acceptance_of(const MigrationConfig *config, const char *shape, const char *column) {
    vec_each (rule, config->compare.accept)
        if (strncmp(shape, rule->shape, strlen(rule->shape)) == 0 &&
            (!rule->column || strcmp(rule->column, column) == 0) &&
            (!rule->until || time(NULL) < rule->until))
            return rule;
    return NULL;
}
