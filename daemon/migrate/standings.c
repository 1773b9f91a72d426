#include "daemon/migrate/standings.h"

#include <inttypes.h>
#include <stdlib.h>

Verdict verdict_named(const char *name) {
    Verdict verdict = 0;
    while (verdict < VERDICT_COUNT && strcmp(verdict_names[verdict], name) != 0) verdict++;
    return verdict;
}

static int by_name(const void *name, const void *standing) {
    return strcmp(name, ((const Standing *)standing)->name);
}

static Standing *find_group(const Standings *all, sqlite3_stmt *row) {
    return all->groups.count ? bsearch(sqlite3_column_text(row, 0), all->groups.items, all->groups.count,
                                       sizeof(Standing), by_name)
                             : NULL;
}

static bool is_named(const char *name, sqlite3_stmt *row, int column) {
    return strcmp(name, (const char *)sqlite3_column_text(row, column)) == 0;
}

static void add_cause(Standing *group, ShapeStanding *shape, Cause cause, int64_t last_seen, Arena *arena) {
    vec_push(arena, &shape->causes, cause);
    shape->runs += cause.runs;
    shape->counts[cause.verdict] += cause.runs;
    group->runs += cause.runs;
    group->counts[cause.verdict] += cause.runs;
    if (cause.verdict <= VERDICT_BOTH_EMPTY && last_seen > shape->last_match) shape->last_match = last_seen;
    if ((cause.verdict == VERDICT_REFUSED || cause.verdict == VERDICT_BACKEND_ERROR) &&
        last_seen > shape->last_failure) {
        shape->last_failure = last_seen;
        shape->failure = cause.cause;
    }
}

static void read_counts(Store *store, const MigrationConfig *config, int64_t since, Arena *arena,
                        Standings *all) {
    Standing *group = NULL;
    ShapeStanding *shape = NULL;
    store_each(
        row, store,
        "SELECT owner, shape, verdict, cause, sum(runs), max(last_seen), max(iif(side = 0, last_seen, 0)), "
        "kind, text "
        "FROM counts JOIN shapes USING (shape) WHERE last_seen >= ? GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4",
        "i", since) {
        if (!group || !is_named(group->name, row, 0)) {
            vec_push(arena, &all->groups, (Standing){cell_text(arena, row, 0)});
            group = &all->groups.items[all->groups.count - 1];
            shape = NULL;
        }
        if (!shape || !is_named(shape->name, row, 1)) {
            vec_push(arena, &group->shapes,
                     (ShapeStanding){cell_text(arena, row, 1), cell_text(arena, row, 8),
                                     (ReadingKind)cell_number(row, 7)});
            shape = &group->shapes.items[group->shapes.count - 1];
        }
        int64_t last_seen = cell_number(row, 5);
        if (last_seen > group->last_seen) group->last_seen = last_seen;
        if (cell_number(row, 6) > group->last_on_clickhouse) group->last_on_clickhouse = cell_number(row, 6);
        Cause cause = {verdict_named(cell_text(arena, row, 2)), cell_text(arena, row, 3),
                       cell_number(row, 4)};
        if (is_difference(cause.verdict) && acceptance_of(config, shape->name, cause.cause))
            cause.verdict = VERDICT_ACCEPTED;
        if (cause.verdict == VERDICT_COUNT)
            shape->runs += cause.runs;
        else
            add_cause(group, shape, cause, last_seen, arena);
    }
}

static void read_days(Store *store, int64_t since, Standings *all) {
    store_each(row, store,
               "SELECT owner, count(DISTINCT day) FROM counts WHERE verdict IN ('same', 'same_within_rule') "
               "AND last_seen >= ? GROUP BY 1",
               "i", since) {
        Standing *group = find_group(all, row);
        if (group) group->days = cell_number(row, 1);
    }
}

static void read_latencies(Store *store, int64_t since, Standings *all) {
    store_each(row, store,
               "SELECT owner, side, min(iif(share >= 0.5, bucket, NULL)), min(iif(share >= 0.95, bucket, "
               "NULL)) FROM ("
               "  SELECT owner, side, bucket, sum(sum(runs)) OVER (PARTITION BY owner, side ORDER BY bucket) "
               "* 1.0 / "
               "    sum(sum(runs)) OVER (PARTITION BY owner, side) AS share"
               "  FROM latencies WHERE day >= ? / 86400000000 GROUP BY 1, 2, 3) GROUP BY 1, 2",
               "i", since) {
        Standing *group = find_group(all, row);
        if (!group) continue;
        group->p50_ms[cell_number(row, 1) != 0] = bucket_milliseconds(cell_number(row, 2));
        group->p95_ms[cell_number(row, 1) != 0] = bucket_milliseconds(cell_number(row, 3));
    }
}

static void read_differences(Store *store, const MigrationConfig *config, int64_t since, Arena *arena,
                             Standings *all) {
    store_each(row, store, "SELECT DISTINCT owner, shape, column_name FROM differences WHERE last_seen >= ?",
               "i", since) {
        Standing *group = find_group(all, row);
        if (!group || acceptance_of(config, cell_text(arena, row, 1), cell_text(arena, row, 2))) continue;
        vec_each (shape, group->shapes) shape->has_difference |= is_named(shape->name, row, 1);
    }
}

static void obstruct(Standing *group, int severity, const char *obstacle) {
    if (severity <= group->severity) return;
    group->severity = severity;
    group->obstacle = obstacle;
}

static void find_obstacle(Standing *group, const MigrationConfig *config, Arena *arena) {
    enum { TOO_YOUNG = 1, TOO_FEW, UNCHECKED, TOO_SLOW, FAILS, DIFFERS };
    vec_each (shape, group->shapes) {
        if (shape->kind != READING_QUERY) continue;
        const int64_t *counts = shape->counts;
        bool is_checked = counts[VERDICT_SAME] || counts[VERDICT_SAME_WITHIN_RULE] ||
                          counts[VERDICT_ACCEPTED] ||
                          (counts[VERDICT_BOTH_FAILED] &&
                           counts[VERDICT_BOTH_FAILED] + counts[VERDICT_NOT_COMPARED] == shape->runs);
        if (shape->has_difference)
            obstruct(group, DIFFERS, arena_printf(arena, "shape %.8s differs", shape->name));
        if (acceptance_of(config, shape->name, "")) continue;
        if (shape->last_failure > shape->last_match)
            obstruct(group, FAILS, arena_printf(arena, "shape %.8s fails: %s", shape->name, shape->failure));
        if (!is_checked)
            obstruct(group, UNCHECKED,
                     arena_printf(arena, "shape %.8s has never matched with rows", shape->name));
    }
    int64_t matches = group->counts[VERDICT_SAME] + group->counts[VERDICT_SAME_WITHIN_RULE];
    double ratio =
        group->p95_ms[SIDE_CLICKHOUSE] > 0 ? group->p95_ms[SIDE_BACKEND] / group->p95_ms[SIDE_CLICKHOUSE] : 0;
    if (config->ready.max_p95_ratio > 0 && ratio > config->ready.max_p95_ratio)
        obstruct(group, TOO_SLOW, arena_printf(arena, "the backend's p95 is %.1f times ClickHouse's", ratio));
    if (matches < (int64_t)config->ready.min_compared)
        obstruct(
            group, TOO_FEW,
            arena_printf(arena, "%" PRId64 " of %" PRIu64 " matches", matches, config->ready.min_compared));
    if (group->days < (int64_t)config->ready.min_days)
        obstruct(group, TOO_YOUNG,
                 arena_printf(arena, "matches on %" PRId64 " of %" PRIu64 " days", group->days,
                              config->ready.min_days));
}

static int worst_first(const void *a, const void *b) {
    const Standing *left = a, *right = b;
    if (left->severity != right->severity) return right->severity - left->severity;
    return left->runs != right->runs ? (left->runs < right->runs) - (left->runs > right->runs)
                                     : strcmp(left->name, right->name);
}

Standings standings_read(Store *store, const MigrationConfig *config, int64_t since, Arena *arena) {
    Standings all = {0};
    read_counts(store, config, since, arena, &all);
    read_days(store, since, &all);
    read_latencies(store, since, &all);
    read_differences(store, config, since, arena, &all);
    vec_each (group, all.groups) {
        find_obstacle(group, config, arena);
        for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
            all.counts[verdict] += group->counts[verdict];
        all.reads += group->runs;
        all.ready_reads += group->obstacle ? 0 : group->runs;
    }
    if (all.groups.count) qsort(all.groups.items, all.groups.count, sizeof(Standing), worst_first);
    return all;
}
