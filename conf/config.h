/* The daemon's configuration, read from YAML. docs/configuration.md describes each key. */
#pragma once

#include <netinet/in.h>
#include <stdatomic.h>

#include "conf/migration.h"
#include "core/settings.h"

typedef struct {
    const char *text; /* NULL: do not listen */
    union {
        struct sockaddr any;
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
    } socket;
} Address;

/* An IPv4 network is held as its IPv4-mapped IPv6 form. */
typedef struct {
    struct in6_addr base;
    unsigned prefix_bits;
} Network;

typedef VEC(Network) Networks;

typedef struct {
    bool is_set;
    unsigned char sha256[32];
} PasswordHash;

typedef struct Config Config;

typedef struct {
    const char *name;
    const Config *config; /* that lists the user, if one does */
    PasswordHash password;
    Networks networks;  /* empty: any */
    NameList databases; /* empty: any */
    bool readonly;
    const char *backend_user;
    SettingChanges setting_changes;
    uint64_t max_connections, max_concurrent_queries, max_queries_per_minute,
        max_execution_ms; /* 0: no limit */
    Settings settings;    /* what each of the user's queries starts from */
} User;

typedef struct {
    const char *url, *password, *work_mem;
    uint64_t max_connections, connect_timeout_ms, catalog_refresh_ms;
} BackendConfig;

typedef struct {
    const char *path;
    Str text;
} SchemaFile;

typedef VEC(SchemaFile) SchemaFiles;

typedef struct {
    const char *target, *type;
} TypeHint;

typedef VEC(TypeHint) TypeHints;

typedef enum { PORT_HTTP, PORT_HTTPS, PORT_NATIVE, PORT_NATIVE_TLS, PORT_ADMIN, PORT_COUNT } Port;

struct Config {
    Arena arena;
    atomic_size_t references;
    Address listen[PORT_COUNT];
    uint64_t workers; /* 0: one for each core */
    BackendConfig backend;
    SchemaFiles schema;
    TypeHints types;
    struct {
        const char *version, *timezone; /* NULL where not given */
        NameList ignore_settings;
    } behave_like;
    VEC(User) users;
    struct {
        const char *certificate, *key, *client_ca;
    } tls;
    struct {
        uint64_t max_connections, max_sessions, max_queued_queries;
        uint64_t max_queries_per_minute, max_execution_ms; /* 0: no limit */
        uint64_t queue_timeout_ms, idle_timeout_ms, client_timeout_ms, send_timeout_ms, drain_timeout_ms;
    } limits;
    struct {
        uint64_t max_bytes, max_entry_bytes;
    } query_cache;
    PasswordHash admin_password;
    bool log_queries;
    MigrationConfig migration;
};

static inline bool is_migrating(const Config *config) {
    return config->migration.clickhouse.http.count;
}

/* Flags of the command line, which beat the file. NULL where not given. */
typedef struct {
    const char *path, *backend, *http, *native, *workers;
} ConfigSource;

/* NULL on failure, with the file and line in the message. */
Config *config_load(const ConfigSource *source, Error *error);
/* The loader's caller has the first reference, and the last to go frees it. Both take NULL. */
const Config *config_retain(const Config *config);
void config_release(const Config *config);

const User *config_user(const Config *config, const char *name);

/* Makes the user's `settings`, on a ClickHouse of that version and time zone. Either may be NULL. */
MUST_CHECK bool user_settle(User *user, Arena *arena, const char *version, const char *timezone,
                            Error *error);

/* Reads a whole text file, without its byte-order mark. "-" is standard input. */
MUST_CHECK bool read_text_file(Arena *arena, const char *path, Str *text, Error *error);
