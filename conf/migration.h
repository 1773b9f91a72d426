/* The keys of a migration, which are in force while `clickhouse` is set. docs/migration.md describes them. */
#pragma once

#include "conf/endpoint.h"

typedef enum { SIDE_CLICKHOUSE, SIDE_BACKEND } Side;
typedef enum { WRITES_UNSAID, WRITES_CLICKHOUSE, WRITES_BOTH, WRITES_BACKEND, WRITES_EXTERNAL } Writes;
typedef enum { READY_EITHER, READY_NO, READY_YES } ReadyMatch;

extern const char *const side_names[], *const writes_names[];

typedef struct {
    const char *database, *name; /* the name may be * */
    const char *backend_name;
    Writes writes;
    uint64_t max_lag_ms;
} TableRule;

typedef VEC(TableRule) TableRules;

/* An empty list matches anything. */
typedef struct {
    NameList users, dashboards, alert_rules, tables, shapes;
    ReadyMatch ready;
    Side serve;
    double share, compare; /* from 0 to 1 */
    uint64_t timeout_ms;
} Route;

typedef VEC(Route) Routes;

typedef struct {
    const char *shape;  /* the start of its hexadecimal name */
    const char *column; /* NULL for all */
    const char *reason;
    int64_t until; /* seconds since 1970; 0 for ever */
} Acceptance;

typedef VEC(Acceptance) Acceptances;

/* Compiled regular expressions, or NULL. */
typedef struct {
    void *comment, *client;
} LabelPatterns;

typedef struct {
    struct {
        Endpoints http, native;
        const char *user, *password;
        uint64_t connect_timeout_ms;
    } clickhouse;
    const char *state_dir;
    TableRule every_table;
    TableRules tables;
    Routes routes;
    LabelPatterns dashboard_label, alert_rule_label;
    uint64_t spool_bytes;
    struct {
        uint64_t min_compared, min_days;
        double max_p95_ratio; /* 0: any */
    } ready;
    struct {
        uint64_t recheck_after_ms, keep_ms, timeout_ms, concurrency, max_queued, max_result_bytes,
            max_queued_bytes;
        double tolerance;
        bool store_values;
        Acceptances accept;
    } compare;
} MigrationConfig;

/* What holds for a table: its own keys, or else its database's, or else the file's. */
TableRule table_rule(const MigrationConfig *config, const char *database, const char *name);
/* Whether `pattern`, which is TABLE, DATABASE.TABLE or DATABASE.*, names the table. */
bool names_table(const char *pattern, const char *database, const char *name);
/* The first group of the match, or else all of it. NULL if there is no match or no pattern. */
const char *label_in(Arena *arena, const void *pattern, const char *text);
const Acceptance *acceptance_of(const MigrationConfig *config, const char *shape, const char *column);
