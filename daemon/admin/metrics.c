#include "daemon/admin/metrics.h"

#include "daemon/migrate/migration.h"

static const char *const outcome_names[OUTCOME_COUNT] = {"ok",         "refused",      "cancelled",
                                                         "overloaded", "backend_down", "error"};

/* The upper bounds of all buckets but the last. */
static const double bucket_seconds[DURATION_BUCKETS - 1] = {0.001, 0.005, 0.025, 0.1, 0.25, 0.5,
                                                            1,     2.5,   10,    30,  120};

static Outcome outcome_of(ErrorCode code) {
    if (code == CH_OK) return OUTCOME_OK;
    if (code == CH_NOT_IMPLEMENTED) return OUTCOME_REFUSED;
    if (code == CH_QUERY_WAS_CANCELLED || code == CH_QUERY_WAS_CANCELLED_BY_CLIENT) return OUTCOME_CANCELLED;
    if (code == CH_TOO_MANY_SIMULTANEOUS_QUERIES || code == CH_QUOTA_EXCEEDED) return OUTCOME_OVERLOADED;
    return code == CH_NETWORK_ERROR ? OUTCOME_BACKEND_DOWN : OUTCOME_ERROR;
}

void metrics_count_query(Metrics *metrics, ErrorCode code, uint64_t elapsed_ns, uint64_t result_rows,
                         uint64_t written_rows) {
    size_t bucket = 0;
    while (bucket < COUNT_OF(bucket_seconds) && (double)elapsed_ns > bucket_seconds[bucket] * 1e9) bucket++;
    metrics->durations[bucket]++;
    metrics->duration_ns += elapsed_ns;
    metrics->queries[outcome_of(code)]++;
    metrics->result_rows += result_rows;
    metrics->written_rows += written_rows;
}

void metrics_count_relayed(Metrics *metrics, bool is_fallback) {
    metrics->relayed++;
    metrics->fallbacks += is_fallback;
}

static void describe(Buf *out, const char *name, const char *type, const char *help) {
    buf_printf(out, "# HELP chshift_%s %s\n# TYPE chshift_%s %s\n", name, help, name, type);
}

static void write_one(Buf *out, const char *name, const char *type, const char *help, uint64_t value) {
    describe(out, name, type, help);
    buf_printf(out, "chshift_%s %lu\n", name, value);
}

static void write_durations(Buf *out, const Metrics *total) {
    describe(out, "query_duration_seconds", "histogram", "From a query's arrival to its last row.");
    uint64_t count = 0;
    for (size_t i = 0; i < COUNT_OF(bucket_seconds); i++) {
        count += total->durations[i];
        buf_printf(out, "chshift_query_duration_seconds_bucket{le=\"%g\"} %lu\n", bucket_seconds[i], count);
    }
    count += total->durations[DURATION_BUCKETS - 1];
    buf_printf(out, "chshift_query_duration_seconds_bucket{le=\"+Inf\"} %lu\n", count);
    buf_printf(out, "chshift_query_duration_seconds_sum %.6f\n", (double)total->duration_ns / 1e9);
    buf_printf(out, "chshift_query_duration_seconds_count %lu\n", count);
}

static void write_for_table(Buf *out, const char *name, PlanTable table, double value) {
    const char *const labels[][2] = {{"{database=\"", table.database}, {"\",table=\"", table.name}};
    buf_printf(out, "chshift_%s", name);
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        buf_text(out, labels[i][0]);
        for (const char *at = *labels[i][1] ? labels[i][1] : "*"; *at; at++)
            buf_printf(out, "%s%c", strchr("\"\\\n", *at) ? "\\" : "", *at == '\n' ? 'n' : *at);
    }
    buf_printf(out, "\"} %g\n", value);
}

static void write_migration(Buf *out, Migration *migration, const Metrics *total) {
    Arena arena = {0};
    uint64_t verdicts[VERDICT_COUNT], pending;
    verdicts_counted(migration->verdicts, verdicts, &pending);
    write_one(out, "clickhouse_up", "gauge", "Whether a ClickHouse server answers.",
              origin_is_up(migration->server->origin));
    write_one(out, "relayed_queries_total", "counter", "Statements that went to ClickHouse.", total->relayed);
    write_one(out, "fallbacks_total", "counter", "Reads that went to ClickHouse after the backend failed.",
              total->fallbacks);
    describe(out, "verdicts_total", "counter", "Reads, by what came of comparing them.");
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        if (verdict != VERDICT_ACCEPTED)
            buf_printf(out, "chshift_verdicts_total{verdict=\"%s\"} %lu\n", verdict_names[verdict],
                       verdicts[verdict]);
    write_one(out, "pending_comparisons", "gauge", "Reads that wait for their verdict.", pending);
    write_one(out, "spool_bytes", "gauge", "The size of the spool of dual writes.",
              mirror_spool_bytes(migration->mirror));
    TableLags lags = mirror_lags(migration->mirror, &arena);
    describe(out, "table_lag_seconds", "gauge", "For how long the backend has lacked an acknowledged write.");
    vec_each (lag, lags) write_for_table(out, "table_lag_seconds", lag->table, (double)lag->lag_ms / 1000);
    Marks marks = ledger_marks(migration->ledger, &arena);
    describe(out, "table_stale", "gauge", "1 for a table that needs `chshift copy`.");
    vec_each (mark, marks) write_for_table(out, "table_stale", mark->table, 1);
    arena_free(&arena);
}

void metrics_write(Server *server, Buf *out) {
    Metrics total = {0};
    uint64_t connections = 0;
    for (Worker *worker = server->workers; worker < server->workers + server->worker_count; worker++) {
        for (size_t i = 0; i < OUTCOME_COUNT; i++) total.queries[i] += worker->metrics.queries[i];
        for (size_t i = 0; i < DURATION_BUCKETS; i++) total.durations[i] += worker->metrics.durations[i];
        total.duration_ns += worker->metrics.duration_ns;
        total.result_rows += worker->metrics.result_rows;
        total.written_rows += worker->metrics.written_rows;
        total.cache_hits += worker->metrics.cache_hits;
        total.cache_misses += worker->metrics.cache_misses;
        total.relayed += worker->metrics.relayed;
        total.fallbacks += worker->metrics.fallbacks;
        connections += worker->connection_count;
    }
    describe(out, "queries_total", "counter", "Finished queries, by outcome.");
    for (size_t i = 0; i < OUTCOME_COUNT; i++)
        buf_printf(out, "chshift_queries_total{outcome=\"%s\"} %lu\n", outcome_names[i],
                   (uint64_t)total.queries[i]);
    write_durations(out, &total);
    write_one(out, "result_rows_total", "counter", "Rows sent to clients.", total.result_rows);
    write_one(out, "written_rows_total", "counter", "Rows inserted and committed.", total.written_rows);
    write_one(out, "cache_hits_total", "counter", "Queries answered from the query cache.", total.cache_hits);
    write_one(out, "cache_misses_total", "counter", "Queries that asked it in vain.", total.cache_misses);
    write_one(out, "cache_bytes", "gauge", "The query cache's size.", cache_bytes(server->cache));
    write_one(out, "connections", "gauge", "Open client connections.", connections);
    write_one(out, "queued_queries", "gauge", "Queries that wait for their turn.", server->queued_queries);
    write_one(out, "backend_up", "gauge", "Whether the catalog's last reading succeeded.",
              server->catalogs && catalog_store_is_healthy(server->catalogs));
    if (server->migration) write_migration(out, server->migration, &total);
}
