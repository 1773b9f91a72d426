/* The report: what the state_dir holds, gathered once for the terminal, for JSON and for the page. */
#pragma once

#include "daemon/migrate/migration.h"
#include "daemon/migrate/standings.h"

typedef struct {
    const char *shape, *column, *dashboards;
    Verdict verdict;
    int64_t runs, last_seen;
    Evidence evidence; /* of the latest */
    const Acceptance *acceptance;
} Difference;

typedef struct {
    int64_t minute;
    double share;
} ReadinessPoint;

typedef struct {
    int64_t minute, counts[VERDICT_COUNT];
} TimelinePoint;

typedef struct {
    Arena *arena;
    const MigrationConfig *config;
    int64_t now, pending;
    Standings standings;
    VEC(Difference) differences; /* the open ones, by shape and column */
    size_t unaccepted;
    VEC(ReadinessPoint) readiness;
    VEC(TimelinePoint) timeline;
    Marks stale;
    TableLags lags;
    NameList needs; /* what still needs ClickHouse */
} Report;

/* `since` is in microseconds since 1970. */
MUST_CHECK bool report_read(Report *report, Arena *arena, const MigrationConfig *config, Ledger *ledger,
                            TableLags lags, int64_t since, Error *error);
void report_write_json(const Report *report, Buf *out);
void report_write_html(const Report *report, Buf *out);

const char *repeat_command(Arena *arena, const Difference *difference);
const char *table_label(Arena *arena, PlanTable table);
