#include "daemon/backends/mysql/target.h"

#include <stdlib.h>

#include "core/quote.h"

/* The session pins whatever changes answers, because a cluster's global values may be anything. The engines'
 * own time limit is set to its largest: chshift keeps the client's. */
#define COMMON_SESSION "SET time_zone = '+00:00', sql_select_limit = 9223372036854775807, "
#define WAREHOUSE_SESSION COMMON_SESSION "query_timeout = 259200, enable_insert_strict = true, "

static const Engine engines[] = {
    {"starrocks",
     "StarRocks",
     9030,
     "SELECT current_version()",
     30300,
     {{0, WAREHOUSE_SESSION "sql_mode = 'ONLY_FULL_GROUP_BY,ERROR_IF_OVERFLOW', sql_dialect = 'starrocks'"},
      {30500, "SET lower_upper_support_utf8 = false"}},
     .string_bytes_max = 1 << 20,
     .load_headers = "ignore_json_size: true\r\n",
     .grouping_headers = "enable_merge_commit: true\r\nmerge_commit_interval_ms: 200\r\n"
                         "merge_commit_parallel: 1\r\n",
     .groups_since = 30400},
    {"doris",
     "Doris",
     9030,
     "SELECT @@version_comment",
     30000,
     {{0, WAREHOUSE_SESSION "sql_mode = 'ONLY_FULL_GROUP_BY', sql_dialect = 'doris', "
                            "serde_dialect = 'doris', default_order_by_limit = -1, "
                            "enable_unicode_name_support = true"},
      {0, "SET enable_insert_value_auto_cast = false", true}, /* which cuts long strings */
      {40000, "SET enable_strict_cast = false"}},
     .string_bytes_max = 1 << 20,
     .load_headers = "read_json_by_line: true\r\nnum_as_string: true\r\n",
     .grouping_headers = "group_commit: sync_mode\r\n"},
    {"mariadb",
     "MariaDB",
     3306,
     "SELECT version()",
     100600,
     {{0, COMMON_SESSION "sql_mode = 'STRICT_ALL_TABLES', collation_connection = 'utf8mb4_nopad_bin', "
                         "max_sort_length = 65535, group_concat_max_len = 1073741824"}},
     .string_bytes_max = 1 << 23},
};

static bool invalid(Error *error, const char *problem) {
    return error_set(error, CH_INVALID_CONFIG_PARAMETER, "the backend's URL %s", problem);
}

static const char *percent_decoded(char *text) {
    char *to = text;
    for (const char *at = text; *at; at++) {
        bool is_escape = at[0] == '%' && hex_digit(at[1]) >= 0 && hex_digit(at[2]) >= 0;
        *to++ = (char)(is_escape ? hex_digit(at[1]) * 16 + hex_digit(at[2]) : *at);
        at += is_escape ? 2 : 0;
    }
    *to = '\0';
    return text;
}

static bool read_port(const char *text, unsigned *port, Error *error) {
    char *end;
    unsigned long number = strtoul(text, &end, 10);
    *port = (unsigned)number;
    return (!*end && number && number <= UINT16_MAX) || invalid(error, "has a port that is not 1 to 65535");
}

static bool add_host(Arena *arena, Target *target, char *text, Error *error) {
    Host host = {text, target->engine->port};
    char *bracket = *text == '[' ? strchr(text, ']') : NULL, *colon = strchr(bracket ? bracket : text, ':');
    if (colon && !read_port(colon + 1, &host.port, error)) return false;
    if (colon) *colon = '\0';
    if (bracket) {
        *bracket = '\0';
        host.name++;
    }
    vec_push(arena, &target->hosts, host);
    return *host.name || invalid(error, "lacks a host");
}

static bool read_options(Target *target, char *options, Error *error) {
    const char *load = NULL;
    for (char *value; (value = strsep(&options, "&"));) {
        const char *name = strsep(&value, "=");
        Str given = str_of(value ? percent_decoded(value) : "");
        if (strcmp(name, "sslmode") == 0 && (str_is(given, "verify-full") || str_is(given, "disable")))
            target->uses_tls = str_is(given, "verify-full");
        else if (strcmp(name, "sslrootcert") == 0 && given.len)
            target->root_certificates = given.ptr;
        else if (strcmp(name, "load") == 0 && (str_is(given, "stream") || str_is(given, "insert")))
            load = given.ptr;
        else if (strcmp(name, "http_port") != 0 || !read_port(given.ptr, &target->http_port, error))
            return invalid(error, "takes the options sslmode=verify-full or disable, sslrootcert=FILE, "
                                  "load=stream or insert, and http_port=PORT");
    }
    if (target->root_certificates && !target->uses_tls)
        return invalid(error, "has sslrootcert without sslmode=verify-full");
    /* Few clusters have TLS on their HTTP ports, and a login must not leave it unasked. */
    target->streams_loads = load ? strcmp(load, "stream") == 0 : !target->uses_tls;
    target->streams_loads &= target->engine->load_headers != NULL;
    return true;
}

bool target_parse(Arena *arena, const char *url, Target *target, Error *error) {
    *target = (Target){.http_port = 8030};
    char *options = arena_cstring(arena, str_of(url)), *hosts = strsep(&options, "?");
    const char *scheme = strsep(&hosts, ":");
    for (size_t i = 0; i < COUNT_OF(engines); i++)
        if (strcmp(scheme, engines[i].scheme) == 0) target->engine = &engines[i];
    char *at = hosts && strncmp(hosts, "//", 2) == 0 ? strrchr(hosts, '@') : NULL;
    if (!target->engine || !at) return invalid(error, "must have the form SCHEME://USER@HOST:PORT");

    *at = '\0';
    char *password = hosts + 2;
    target->user = percent_decoded(strsep(&password, ":"));
    target->password = password ? percent_decoded(password) : "";
    char *path = at + 1;
    hosts = strsep(&path, "/");
    if (path && *path) return invalid(error, "names no database: each ClickHouse database is one of its own");
    for (char *host; (host = strsep(&hosts, ","));)
        if (!add_host(arena, target, host, error)) return false;
    return read_options(target, options, error);
}
