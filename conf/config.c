#include "conf/config.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "conf/loader.h"
#include "conf/migration_keys.h"
#include "conf/values.h"
#include "core/calendar.h"
#include "core/type.h"

static bool key_password_hash(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    return read_password_hash(node_text(loader, node), target) ||
           key_expected(loader, key, node, "64 hexadecimal digits");
}

static bool key_zone(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    return key_text(loader, key, node, target) &&
           (zone_find(*(const char **)target) || key_expected(loader, key, node, "a time zone such as UTC"));
}

static bool key_version(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    const char *text = *(const char **)target = node_text(loader, node);
    return (strchr(text, '.') && !text[strspn(text, "0123456789.")]) ||
           key_expected(loader, key, node, "a ClickHouse version such as 24.8");
}

static bool key_address(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    return read_address(node_text(loader, node), target) ||
           key_expected(loader, key, node, "an address such as 127.0.0.1:8123, or off");
}

static bool add_network(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    Network network;
    if (!read_network(node_text(loader, node), &network))
        return key_expected(loader, key, node, "networks such as 10.0.0.0/8");
    vec_push(&loader->config->arena, (Networks *)target, network);
    return true;
}

static bool add_schema_file(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    SchemaFile file = {0};
    if (!read_named_file(loader, key, node, &file)) return false;
    vec_push(&loader->config->arena, (SchemaFiles *)target, file);
    return true;
}

static bool key_networks(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    return each_item(loader, key, node, target, add_network);
}

static bool key_schema(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    return each_item(loader, key, node, target, add_schema_file);
}

static bool add_type_hint(Loader *loader, const Key *key, yaml_node_t *name, yaml_node_t *value,
                          void *target) {
    TypeHint hint = {node_text(loader, name)};
    Error cause = {0};
    if (!key_text(loader, key, value, &hint.type)) return false;
    if (!type_parse(&loader->config->arena, str_of(hint.type), &cause))
        return loader_fail(loader, value, "%s", cause.message);
    vec_push(&loader->config->arena, (TypeHints *)target, hint);
    return true;
}

static bool key_types(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    return each_pair(loader, key, node, target, add_type_hint);
}

static bool add_setting(Loader *loader, const Key *key, yaml_node_t *name, yaml_node_t *value, void *target) {
    if (value->type != YAML_SCALAR_NODE)
        return key_expected(loader, key, value, "one value for each setting");
    SettingChange change = {node_text(loader, name), node_text(loader, value)};
    Settings trial = default_settings;
    Error cause = {0};
    if (!settings_apply(&trial, &loader->config->arena, &change, &cause))
        return loader_fail(loader, name, "%s", cause.message);
    vec_push(&loader->config->arena, (SettingChanges *)target, change);
    return true;
}

static bool key_settings(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    return each_pair(loader, key, node, target, add_setting);
}

static bool add_user(Loader *loader, const Key *key, yaml_node_t *name, yaml_node_t *value, void *target) {
    User user = {.name = node_text(loader, name)};
    if (!key_section(loader, key, value, &user)) return false;
    vec_push(&loader->config->arena, &((Config *)target)->users, user);
    return true;
}

static bool key_users(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    return each_pair(loader, key, node, target, add_user);
}

/* ---- The keys ---- */

#define AT(member) offsetof(Config, member)

static const Key listen_keys[] = {
    {"http", key_address, AT(listen[PORT_HTTP])},
    {"https", key_address, AT(listen[PORT_HTTPS])},
    {"native", key_address, AT(listen[PORT_NATIVE])},
    {"native_tls", key_address, AT(listen[PORT_NATIVE_TLS])},
    {"admin", key_address, AT(listen[PORT_ADMIN])},
    {0},
};

static const Key backend_keys[] = {
    {"url", key_text, AT(backend.url)},
    {"password_file", key_secret_file, AT(backend.password)},
    {"max_connections", key_count, AT(backend.max_connections)},
    {"connect_timeout", key_duration, AT(backend.connect_timeout_ms)},
    {"catalog_refresh", key_duration, AT(backend.catalog_refresh_ms)},
    {"work_mem", key_text, AT(backend.work_mem)},
    {0},
};

static const Key behave_like_keys[] = {
    {"version", key_version, AT(behave_like.version)},
    {"timezone", key_zone, AT(behave_like.timezone)},
    {"ignore_settings", key_names, AT(behave_like.ignore_settings)},
    {0},
};

static const Key user_keys[] = {
    {"password_sha256", key_password_hash, offsetof(User, password)},
    {"networks", key_networks, offsetof(User, networks)},
    {"databases", key_names, offsetof(User, databases)},
    {"readonly", key_flag, offsetof(User, readonly)},
    {"backend_user", key_text, offsetof(User, backend_user)},
    {"settings", key_settings, offsetof(User, setting_changes)},
    {"max_connections", key_count, offsetof(User, max_connections)},
    {"max_concurrent_queries", key_count, offsetof(User, max_concurrent_queries)},
    {"max_queries_per_minute", key_count, offsetof(User, max_queries_per_minute)},
    {"max_execution_time", key_duration, offsetof(User, max_execution_ms)},
    {0},
};

static const Key tls_keys[] = {
    {"certificate", key_path, AT(tls.certificate)},
    {"key", key_path, AT(tls.key)},
    {"client_ca", key_path, AT(tls.client_ca)},
    {0},
};

static const Key limit_keys[] = {
    {"max_connections", key_count, AT(limits.max_connections)},
    {"max_sessions", key_count, AT(limits.max_sessions)},
    {"max_queued_queries", key_count, AT(limits.max_queued_queries)},
    {"max_queries_per_minute", key_count, AT(limits.max_queries_per_minute)},
    {"max_execution_time", key_duration, AT(limits.max_execution_ms)},
    {"queue_timeout", key_duration, AT(limits.queue_timeout_ms)},
    {"idle_timeout", key_duration, AT(limits.idle_timeout_ms)},
    {"client_timeout", key_duration, AT(limits.client_timeout_ms)},
    {"send_timeout", key_duration, AT(limits.send_timeout_ms)},
    {"drain_timeout", key_duration, AT(limits.drain_timeout_ms)},
    {0},
};

static const Key query_cache_keys[] = {
    {"max_size", key_size, AT(query_cache.max_bytes)},
    {"max_entry_size", key_size, AT(query_cache.max_entry_bytes)},
    {0},
};

static const Key admin_keys[] = {{"password_sha256", key_password_hash, AT(admin_password)}, {0}};
static const Key log_keys[] = {{"queries", key_flag, AT(log_queries)}, {0}};

static const Key top_keys[] = {
    {"listen", key_section, .members = listen_keys},
    {"workers", key_count, AT(workers)},
    {"backend", key_section, .members = backend_keys},
    {"schema", key_schema, AT(schema)},
    {"types", key_types, AT(types)},
    {"behave_like", key_section, .members = behave_like_keys},
    {"users", key_users, .members = user_keys},
    {"tls", key_section, .members = tls_keys},
    {"limits", key_section, .members = limit_keys},
    {"query_cache", key_section, .members = query_cache_keys},
    {"admin", key_section, .members = admin_keys},
    {"log", key_section, .members = log_keys},
    {"clickhouse", key_section, AT(migration), clickhouse_keys},
    {"state_dir", key_path, AT(migration.state_dir)},
    {"writes", key_writes, AT(migration.every_table.writes)},
    {"max_lag", key_duration_or_zero, AT(migration.every_table.max_lag_ms)},
    {"tables", key_tables, AT(migration.tables)},
    {"routes", key_routes, AT(migration.routes)},
    {"labels", key_section, AT(migration), label_keys},
    {"spool", key_section, AT(migration), spool_keys},
    {"ready", key_section, AT(migration), ready_keys},
    {"compare", key_section, AT(migration), compare_keys},
    {0},
};

static const Config defaults = {
    .backend = {.work_mem = "64MB",
                .max_connections = 32,
                .connect_timeout_ms = 5000,
                .catalog_refresh_ms = 60000},
    .limits = {.max_connections = 20000,
               .max_sessions = 100000,
               .max_queued_queries = 2000,
               .queue_timeout_ms = 60000,
               .idle_timeout_ms = 3600000,
               .client_timeout_ms = 30000,
               .send_timeout_ms = 300000,
               .drain_timeout_ms = 30000},
    .query_cache = {.max_bytes = 256 << 20, .max_entry_bytes = 4 << 20},
};

/* ---- Loading ---- */

bool read_text_file(Arena *arena, const char *path, Str *text, Error *error) {
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "re");
    if (!file)
        return error_set(error, CH_CANNOT_OPEN_FILE, "cannot open %s: %s", path, strerrordesc_np(errno));
    Buf bytes = {0};
    while (!feof(file) && !ferror(file)) bytes.len += fread(buf_reserve(&bytes, BUFSIZ), 1, BUFSIZ, file);
    if (ferror(file))
        error_set(error, CH_CANNOT_OPEN_FILE, "cannot read %s: %s", path, strerrordesc_np(errno));
    if (file != stdin) fclose(file);
    if (bytes.len >= 3 && memcmp(bytes.data, "\xef\xbb\xbf", 3) == 0) buf_consume(&bytes, 3);
    if (bytes.len >= 2 && (memcmp(bytes.data, "\xff\xfe", 2) == 0 || memcmp(bytes.data, "\xfe\xff", 2) == 0))
        error_set(error, CH_CANNOT_OPEN_FILE, "%s is in UTF-16: save it as UTF-8", path);
    /* Only a line feed ends an SQL comment, so the first would take all the rest. */
    if (!error->code && bytes.len && memchr(bytes.data, '\r', bytes.len) &&
        !memchr(bytes.data, '\n', bytes.len))
        error_set(error, CH_CANNOT_OPEN_FILE, "%s ends its lines with CR alone: save it with LF or CRLF",
                  path);
    text->len = bytes.len;
    text->ptr = buf_finish(&bytes, arena);
    return !error->code;
}

static bool load_file(Config *config, const char *path, Error *error) {
    static const Key top = {"the file", .members = top_keys};
    Loader loader = {config, path, .error = error};
    Str text = {0};
    if (!read_text_file(&config->arena, path, &text, error)) return false;
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text.ptr, text.len);
    for (int documents = 0; !error->code; documents++) {
        if (!yaml_parser_load(&parser, &loader.document)) {
            error_set(error, CH_INVALID_CONFIG_PARAMETER, "%s:%zu: %s", path, parser.problem_mark.line + 1,
                      parser.problem);
            break;
        }
        yaml_node_t *root = yaml_document_get_root_node(&loader.document);
        if (root && documents)
            loader_fail(&loader, root, "the file holds a second YAML document");
        else if (root)
            key_section(&loader, &top, root, config);
        yaml_document_delete(&loader.document);
        if (!root) break;
    }
    yaml_parser_delete(&parser);
    return !error->code;
}

static bool apply_flags(Config *config, const ConfigSource *source, Error *error) {
    if (source->backend) config->backend.url = source->backend;
    if (source->http && !read_address(source->http, &config->listen[PORT_HTTP]))
        return error_set(error, CH_BAD_ARGUMENTS, "--http takes an address such as 127.0.0.1:8123, or off");
    if (source->native && !read_address(source->native, &config->listen[PORT_NATIVE]))
        return error_set(error, CH_BAD_ARGUMENTS, "--native takes an address such as 127.0.0.1:9000, or off");
    if (source->workers && (!read_count(source->workers, &config->workers) || !config->workers))
        return error_set(error, CH_BAD_ARGUMENTS, "--workers takes a whole number above 0");
    return true;
}

bool user_settle(User *user, Arena *arena, const char *version, const char *timezone, Error *error) {
    user->settings = default_settings;
    if (timezone) user->settings.server_timezone = timezone;
    if (version && !settings_apply(&user->settings, arena, &(SettingChange){"compatibility", version}, error))
        return false;
    uint64_t readonly = 0;
    vec_each (change, user->setting_changes) {
        if (!settings_apply(&user->settings, arena, change, error)) return false;
        if (user->settings.readonly) readonly = user->settings.readonly;
        user->settings.readonly = 0; /* until the last, so that the order of the keys does not matter */
    }
    /* Level 2 forbids writes, and still takes the settings that dashboards send. */
    user->settings.readonly = !readonly && user->readonly ? 2 : readonly;
    return true;
}

static bool settle(Config *config, const char *path, Error *error) {
    enum { WORKERS_MAX = 256 };
    const Address *admin = &config->listen[PORT_ADMIN];
    struct in6_addr admin_host = address_host(&admin->socket.any);
    bool wants_tls = config->listen[PORT_HTTPS].text || config->listen[PORT_NATIVE_TLS].text;
    const char *problem = NULL;
    if (config->workers > WORKERS_MAX) problem = "`workers` is at most 256";
    if (wants_tls && (!config->tls.certificate || !config->tls.key))
        problem = "a TLS listener needs `tls.certificate` and `tls.key`";
    if (admin->text && !host_is_loopback(&admin_host) && !config->admin_password.is_set)
        problem = "`listen.admin` is not on loopback, so it needs `admin.password_sha256`";
    if (!config->backend.url && !is_migrating(config))
        problem = "no backend: give --backend URL, or `backend.url` or `clickhouse.http` in a --config file";
    if (!problem) problem = migration_settle(config, path);
    if (problem) return error_set(error, CH_INVALID_CONFIG_PARAMETER, "%s", problem);

    if (!config->users.count && !is_migrating(config))
        vec_push(&config->arena, &config->users, (User){.name = "default"});
    vec_each (user, config->users) {
        user->config = config;
        if (!user_settle(user, &config->arena, config->behave_like.version, config->behave_like.timezone,
                         error))
            return false;
    }
    return true;
}

Config *config_load(const ConfigSource *source, Error *error) {
    static const ConfigSource default_ports = {.http = "127.0.0.1:8123", .native = "127.0.0.1:9000"};
    Config *config = must_realloc(NULL, sizeof *config);
    *config = defaults;
    config->references = 1;
    config->migration = migration_defaults;
    if (apply_flags(config, &default_ports, error) &&
        (!source->path || load_file(config, source->path, error)) && apply_flags(config, source, error) &&
        settle(config, source->path, error))
        return config;
    config_release(config);
    return NULL;
}

const Config *config_retain(const Config *config) {
    if (config) ((Config *)config)->references++;
    return config;
}

void config_release(const Config *shared) {
    Config *config = (Config *)shared;
    if (!config || --config->references) return;
    migration_config_free(&config->migration);
    arena_free(&config->arena);
    free(config);
}

const User *config_user(const Config *config, const char *name) {
    vec_each (user, config->users)
        if (strcmp(user->name, name) == 0) return user;
    return NULL;
}
