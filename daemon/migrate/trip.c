#include "daemon/migrate/trip.h"

#include <math.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "daemon/log.h"
#include "rewrite/syntax/lexer.h"

enum { POLL_MS = 2, PROFILE_PATIENCE_MS = 1000, LINEAGE_PATIENCE_MS = 2000 };

static Server *server_of(const Trip *trip) {
    return trip->migration->server;
}

static const MigrationConfig *config_of(const Trip *trip) {
    return &server_config(server_of(trip))->migration;
}

static Writes writes_of(const Trip *trip, PlanTable table) {
    return table_rule(config_of(trip), table.database, table.name ? table.name : "").writes;
}

static void send_to(Trip *trip, Side side, const char *reason) {
    trip->side = side;
    trip->reason = reason;
    if (side == SIDE_CLICKHOUSE) trip->may_fall_back = false;
}

/* ---- Routes ---- */

static bool lists(NameList names, const char *name) {
    vec_each (listed, names)
        if (name && strcmp(*listed, name) == 0) return true;
    return !names.count;
}

static bool lists_a_table(NameList patterns, PlanTables tables) {
    vec_each (pattern, patterns)
        vec_each (table, tables)
            if (names_table(*pattern, table->database, table->name)) return true;
    return !patterns.count;
}

static bool lists_shape(NameList starts, uint64_t shape) {
    char name[SHAPE_NAME_SIZE];
    if (starts.count) shape_name(name, shape);
    vec_each (start, starts)
        if (strncmp(name, *start, strlen(*start)) == 0) return true;
    return !starts.count;
}

static double as_fraction(uint64_t hash) {
    return ldexp((double)(hash >> 11), -53);
}

/* A dashboard is within a share or not as a whole, and stays within it as the share grows. */
static bool is_within_share(const Trip *trip, double share) {
    const Labels *labels = &trip->labels;
    uint64_t seed = labels->dashboard || labels->alert_rule ? 0 : trip->outline.shape;
    return share >= 1 ||
           as_fraction(XXH3_64bits_withSeed(labels->group, strlen(labels->group), seed)) < share;
}

static bool matches(const Trip *trip, const Route *route) {
    return lists(route->users, trip->ask.user) && lists(route->dashboards, trip->labels.dashboard) &&
           lists(route->alert_rules, trip->labels.alert_rule) &&
           lists_a_table(route->tables, trip->outline.reads) &&
           lists_shape(route->shapes, trip->outline.shape) && is_within_share(trip, route->share) &&
           (route->ready == READY_EITHER ||
            (route->ready == READY_YES) == verdicts_is_ready(trip->migration->verdicts, trip->labels.group));
}

/* ---- Choosing a side ---- */

static const char *why_not_backend(const Trip *trip) {
    CatalogStore *catalogs = server_of(trip)->catalogs;
    if (!catalogs) return "no backend is configured";
    if (!trip->user) return "the user is not listed";
    if (trip->notes.is_pinned && trip->notes.pinned_to == SIDE_CLICKHOUSE) return "the session is pinned";
    return catalog_store_is_failing(catalogs) ? "the backend is down" : trip->oddity;
}

static bool has_backend_tables(const MigrationConfig *config) {
    vec_each (rule, config->tables)
        if (rule->writes == WRITES_BACKEND) return true;
    return config->every_table.writes == WRITES_BACKEND;
}

static bool backend_has(Trip *trip, PlanTable table) {
    CatalogSnapshot *snapshot = catalog_acquire(server_of(trip)->catalogs);
    bool has_table = snapshot && catalog_table(snapshot->catalog, table.database, table.name);
    catalog_release(snapshot);
    return has_table;
}

/* Outside a plain read, a name that neither side knows may be an alias or a temporary table. */
static bool may_be_a_table(Trip *trip, const Lineage *lineage, const Reach *reach) {
    PlanTable table = {reach->database.text, reach->table.text};
    return trip->outline.act == ACT_READ ||
           !has_table(trip->outline.reads, (PlanTable){table.database ? table.database : "", table.name}) ||
           lineage_has(lineage, table.database, table.name) || backend_has(trip, table);
}

/* ClickHouse must not answer from a table whose rows it no longer gets, by whatever way it is reached. */
static bool needs_backend(Trip *trip) {
    const MigrationConfig *config = config_of(trip);
    if (!has_backend_tables(config)) return false;
    vec_each (read, trip->outline.reads)
        if (trip->outline.act == ACT_READ && writes_of(trip, *read) == WRITES_BACKEND) return true;
    const Ask *ask = &trip->ask;
    const Lineage *lineage = origin_lineage(server_of(trip)->origin);
    Reaches all = reaches_of_statement(trip->arena, ask->text, ask->database, ask->parameters), tables = {0};
    vec_each (reach, all)
        if (may_be_a_table(trip, lineage, reach)) vec_push(trip->arena, &tables, *reach);
    return lineage_leads_to_backend(lineage, config, tables, trip->arena);
}

/* What names no table of the user's stays with ClickHouse for as long as that is in charge, and answers. */
static void route_by_default(Trip *trip) {
    const char *obstacle = why_not_backend(trip);
    if (!obstacle && config_of(trip)->every_table.writes == WRITES_BACKEND) {
        send_to(trip, SIDE_BACKEND, "writes: backend");
        trip->may_fall_back = trip->outline.act == ACT_READ || trip->outline.act == ACT_LOOK;
    } else if (!obstacle && trip->outline.act != ACT_OTHER && !origin_is_up(server_of(trip)->origin)) {
        send_to(trip, SIDE_BACKEND, "ClickHouse is down");
    } else {
        send_to(trip, SIDE_CLICKHOUSE, trip->outline.act == ACT_READ ? "no route" : "not a read of tables");
    }
}

static void route_read(Trip *trip) {
    const Routes *routes = &config_of(trip)->routes;
    const Route *route = routes->items, *end = routes->count ? route + routes->count : route;
    while (route < end && !matches(trip, route)) route++;
    if (route == end) {
        send_to(trip, SIDE_CLICKHOUSE, "no route");
        if (!trip->outline.reads.count) route_by_default(trip);
        return;
    }
    const char *obstacle = route->serve == SIDE_BACKEND ? why_not_backend(trip) : NULL;
    trip->may_fall_back = true;
    trip->timeout_ms = route->timeout_ms;
    send_to(trip, obstacle ? SIDE_CLICKHOUSE : route->serve,
            obstacle ? obstacle
                     : arena_printf(trip->arena, "route %zu", (size_t)(route - routes->items) + 1));
    if (!trip->outline.reads.count && route->serve == SIDE_CLICKHOUSE &&
        !origin_is_up(server_of(trip)->origin))
        route_by_default(trip);
    trip->is_compared = as_fraction(XXH3_64bits(&trip->started_ns, sizeof trip->started_ns)) < route->compare;
    if (!trip->is_compared) return;
    trip->reading.cause = !server_of(trip)->catalogs ? "no backend is configured"
                          : trip->notes.is_pinned    ? "the session is pinned"
                                                     : trip->oddity;
    trip->is_compared = !trip->reading.cause;
}

static void route_write(Trip *trip) {
    unsigned modes = 0;
    vec_each (table, trip->outline.writes) modes |= 1U << writes_of(trip, *table);
    Writes writes = (Writes)__builtin_ctz(modes | 1U << WRITES_EXTERNAL);
    const char *reason = arena_printf(trip->arena, "writes: %s", writes_names[writes]);
    bool is_mixed = modes & (modes - 1);
    if (modes & 1U << WRITES_BACKEND && !is_mixed) {
        send_to(trip, SIDE_BACKEND, reason);
        return;
    }
    if (trip->outline.moves_rows && needs_backend(trip)) {
        send_to(trip, SIDE_BACKEND, "writes: backend");
        error_set(&trip->refusal, CH_NOT_IMPLEMENTED,
                  "This statement writes to ClickHouse and reads a table under `writes: backend`, "
                  "whose rows ClickHouse no longer gets");
        return;
    }
    send_to(trip, SIDE_CLICKHOUSE, reason);
    trip->is_tracked = writes != WRITES_EXTERNAL;
    trip->write = (Write){trip->arena, trip->waker, &trip->ask, &trip->outline};
    trip->write.problem = is_mixed                ? "one statement wrote to tables with different `writes`"
                          : writes != WRITES_BOTH ? "it was written to under `writes: clickhouse`"
                          : trip->notes.is_pinned
                              ? "it was written to in a session that only ClickHouse knows"
                              : trip->oddity;
}

void trip_restate(Trip *trip, Str text) {
    trip->outline = outline_of(trip->arena, text, trip->ask.database);
    trip->ask.text = trip->write.prefix = text;
}

/* A listed user's keys hold for writes to ClickHouse too, not least because those reach the backend. They go
 * by the name alone, or a login that only ClickHouse takes would lift them. */
static bool may_write(Trip *trip) {
    const User *user = config_user(server_config(server_of(trip)), trip->ask.user);
    if (user && user->settings.readonly)
        return error_set(&trip->refusal, CH_READONLY, "%s: Cannot execute query in readonly mode",
                         user->name);
    vec_each (table, trip->outline.writes)
        if (user && !database_is_allowed(user->databases, table->database))
            deny_database(user->name, table->database, 0, &trip->refusal);
    return !trip->refusal.code;
}

static void choose_side(Trip *trip) {
    Act act = trip->outline.act;
    trip->labels = labels_of(trip->arena, config_of(trip), &trip->ask, &trip->outline);
    if (act_writes(act) && !may_write(trip))
        send_to(trip, SIDE_BACKEND, "the user may not write there");
    else if (trip->notes.is_pinned && trip->notes.pinned_to == SIDE_BACKEND &&
             (!act_writes(act) || config_of(trip)->every_table.writes == WRITES_BACKEND))
        send_to(trip, SIDE_BACKEND, "the session is pinned");
    else if (act_writes(act))
        route_write(trip);
    else if (needs_backend(trip))
        send_to(trip, SIDE_BACKEND, "writes: backend");
    else if (act != ACT_READ)
        route_by_default(trip);
    else
        route_read(trip);
}

/* A table that has just moved to the backend may still have dual writes on their way there. */
static bool awaits_spool(Trip *trip) {
    const PlanTables *lists_of[] = {&trip->outline.reads, &trip->outline.writes};
    uint64_t waited_ms = (uv_hrtime() - trip->started_ns) / 1000000;
    for (size_t i = 0; i < COUNT_OF(lists_of) && !trip->may_fall_back; i++)
        vec_each (table, *lists_of[i])
            if (mirror_lag(trip->migration->mirror, *table))
                return waited_ms < server_config(server_of(trip))->limits.queue_timeout_ms;
    return false;
}

/* Waits a moment for DDL that is on its way: an insert needs its table's defaults, and a CREATE … IF NOT
 * EXISTS must not give the backend an empty table where ClickHouse has rows. */
static bool prepare_dual_write(Trip *trip, uint64_t now) {
    enum { DEFINITION_PATIENCE_MS = 500 };
    Server *server = server_of(trip);
    if (trip->completion.server) return true;
    if (trip->user &&
        !origin_profile(server->origin, server_config(server), &trip->ask, now >= trip->patience_ends))
        return false;
    PlanTable table = trip->outline.writes.items[0];
    bool is_patient = (uv_hrtime() - trip->started_ns) / 1000000 < DEFINITION_PATIENCE_MS &&
                      !catalog_store_is_failing(server->catalogs);
    bool is_changing =
        mirror_has_changes(trip->migration->mirror) || !catalog_store_is_healthy(server->catalogs);
    if (is_patient && is_changing && trip->outline.has_rows && !backend_has(trip, table)) return false;
    if (trip->outline.may_exist) {
        if (is_patient && (is_changing || origin_is_outdated(server->origin))) return false;
        if (lineage_has(origin_lineage(server->origin), table.database, table.name) &&
            !backend_has(trip, table)) {
            trip->write.problem = "it has not been copied";
            return true;
        }
    }
    trip->may_complete = completion_begin(&trip->completion, server, trip->arena, &trip->ask, &trip->outline);
    return true;
}

static bool prepare_backend(Trip *trip, uint64_t now) {
    Server *server = server_of(trip);
    if (trip->user)
        trip->profile =
            origin_profile(server->origin, server_config(server), &trip->ask, now >= trip->patience_ends);
    return !trip->user || (trip->profile && !awaits_spool(trip));
}

/* A view or dictionary that ClickHouse has only just made may read a table under `writes: backend`. */
static bool awaits_lineage(Trip *trip, uint64_t now) {
    Origin *origin = server_of(trip)->origin;
    if (!trip->patience_ends) trip->patience_ends = now + LINEAGE_PATIENCE_MS;
    return now < trip->patience_ends && has_backend_tables(config_of(trip)) && origin_is_up(origin) &&
           origin_is_outdated(origin);
}

bool trip_route(Trip *trip) {
    uint64_t now = loop_now(trip->waker->loop);
    if (!trip->started_ns && awaits_lineage(trip, now)) {
        waker_wake_at(trip->waker, now + POLL_MS);
        return false;
    }
    if (!trip->started_ns) {
        trip->started_ns = uv_hrtime();
        trip->ask.now_micros = wall_micros();
        trip->patience_ends = now + PROFILE_PATIENCE_MS;
        choose_side(trip);
    }
    bool is_dual = trip->is_tracked && !trip->write.problem;
    if (trip->side == SIDE_BACKEND ? prepare_backend(trip, now) : !is_dual || prepare_dual_write(trip, now))
        return true;
    waker_wake_at(trip->waker, now + POLL_MS);
    return false;
}

/* ---- On the backend ---- */

static bool check_table(Trip *trip, Query *query, PlanTable name, bool is_written) {
    const Table *table = name.name ? catalog_table(query->snapshot->catalog, name.database, name.name) : NULL;
    if (!table) return true;
    if (table->stores_in) name = (PlanTable){table->stores_in->database, table->stores_in->name};
    TableRule rule = table_rule(config_of(trip), name.database, name.name);
    const char *staleness = is_written ? NULL : ledger_staleness(trip->migration->ledger, name, trip->arena);
    bool is_behind =
        mirror_lag(trip->migration->mirror, name) > (rule.writes == WRITES_BACKEND ? 0 : rule.max_lag_ms);
    if (rule.writes == WRITES_BACKEND) trip->may_fall_back = false;
    if (!staleness && !is_behind) return true;
    trip->reading.cause =
        arena_printf(trip->arena, "%s.%s is %s", name.database, name.name, staleness ? "stale" : "behind");
    return error_set(
        &query->error, CH_ALL_REPLICAS_ARE_STALE, "The backend's copy of %s%s%s%s", trip->reading.cause,
        staleness ? ": " : "", staleness ? staleness : "",
        staleness && rule.writes == WRITES_BACKEND ? ". `chshift report --trust` takes it as it is" : "");
}

static bool check_plan(Query *query, Plan *plan) {
    Trip *trip = query->context;
    if (plan->is_write && trip->outline.act <= ACT_LOOK)
        return error_set(&query->error, CH_NOT_IMPLEMENTED,
                         "This statement cannot be routed: ClickHouse would take it for a read");
    if (trip->outline.act == ACT_LOOK && !trip->outline.reads.count) return true;
    ledger_spread(trip->migration->ledger, query->snapshot->catalog);
    bool ok = true;
    vec_each (table, plan->reads) ok &= check_table(trip, query, *table, has_table(plan->writes, *table));
    vec_each (table, plan->writes) ok &= check_table(trip, query, *table, true);
    return ok;
}

void trip_prepare_query(Trip *trip, Query *query) {
    query->reason = trip->reason;
    if (trip->refusal.code) error_set(&query->error, trip->refusal.code, "%s", trip->refusal.message);
    if (!trip->profile) return;
    query->settings = trip->profile->user.settings;
    if (trip->profile->refusal.code)
        error_set(&query->error, CH_NOT_IMPLEMENTED, "%s", trip->profile->refusal.message);
    vec_each (setting, trip->notes.settings) query_set(query, setting->name, setting->value);
    if (trip->notes.database) query->database = trip->notes.database;
    query->now_micros = trip->ask.now_micros;
    query->amend = check_plan;
    query->context = trip;
    if (trip->timeout_ms) trip->patience_ends = loop_now(trip->waker->loop) + trip->timeout_ms;
}

void trip_watch_time(Trip *trip, Query *query) {
    if (trip->may_fall_back && trip->timeout_ms && origin_is_up(server_of(trip)->origin) &&
        waker_is_due(trip->waker, trip->patience_ends))
        error_set(&query->error, CH_TIMEOUT_EXCEEDED,
                  "The backend did not answer within the route's timeout");
}

bool trip_may_fall_back(const Trip *trip, const Query *query) {
    return trip->may_fall_back && query->error.code && !query->process.is_killed &&
           query->error.code != CH_QUERY_WAS_CANCELLED_BY_CLIENT && origin_is_up(server_of(trip)->origin);
}

void trip_fall_back(Trip *trip, const Query *query) {
    ErrorCode code = query->error.code;
    bool was_unfit = code == CH_ALL_REPLICAS_ARE_STALE;
    if (!was_unfit) trip->fallen_from = query->error;
    trip->is_compared = false;
    send_to(trip, SIDE_CLICKHOUSE,
            was_unfit ? trip->reading.cause
                      : arena_printf(trip->arena, "fallback after %s", error_code_name(code)));
}

/* ---- The answer ---- */

static void drop_capture(Trip *trip) {
    shadows_unreserve(trip->migration->shadows, trip->capture.bytes.len);
    buf_free(&trip->capture.bytes);
}

void trip_capture(Trip *trip, Str bytes) {
    if (!trip->is_compared) return;
    bool is_too_large = trip->capture.bytes.len + bytes.len > config_of(trip)->compare.max_result_bytes;
    if (!is_too_large && shadows_reserve(trip->migration->shadows, bytes.len)) {
        buf_str(&trip->capture.bytes, bytes);
        return;
    }
    trip->is_compared = false;
    trip->reading.cause = is_too_large ? "the result is larger than compare.max_result_size"
                                       : "the queue of comparisons was full";
    drop_capture(trip);
}

static void count_trip(Trip *trip, TripEnd end, ErrorCode code, uint64_t elapsed_ns) {
    Act act = trip->outline.act;
    Reading *reading = &trip->reading;
    *reading = (Reading){trip->labels.group,
                         trip->outline.shape_text.ptr,
                         trip->outline.shape,
                         act == ACT_READ   ? READING_QUERY
                         : act == ACT_LOOK ? READING_LOOK
                                           : READING_WRITE,
                         trip->side,
                         .verdict = VERDICT_NOT_COMPARED,
                         .cause = reading->cause};
    reading->elapsed_ns[trip->side] = elapsed_ns;
    if (end == TRIP_ANSWERED && trip->is_compared) {
        trip->capture.is_whole = trip->side == SIDE_CLICKHOUSE && !code;
        shadows_add(trip->migration->shadows, &trip->ask, reading, &trip->capture,
                    trip->side == SIDE_CLICKHOUSE ? code : CH_OK);
        return;
    }
    if (end == TRIP_ANSWERED && trip->fallen_from.code && act == ACT_READ) {
        blame_backend(trip->arena, config_of(trip), &trip->fallen_from, reading);
        if (code) reading->verdict = VERDICT_BOTH_FAILED;
    }
    if (!reading->cause)
        reading->cause = act == ACT_LOOK        ? "it looks at the server itself"
                         : end == TRIP_ANSWERED ? "no route asks to compare it"
                                                : "it was cut short";
    verdicts_add(trip->migration->verdicts, reading, false);
}

static void log_relayed(const Trip *trip, ErrorCode code, uint64_t elapsed_ns) {
    Buf line = {0};
    log_begin(&line, "query");
    log_text(&line, "query_id", trip->ask.id);
    log_text(&line, "user", trip->ask.user);
    log_host(&line, "client", &CONTAINER_OF(trip->waker, Connection, waker)->peer);
    log_text(&line, "database", trip->ask.database);
    log_text(&line, "protocol", trip->protocol);
    log_text(&line, "route", side_names[SIDE_CLICKHOUSE]);
    log_text(&line, "reason", trip->reason);
    log_text(&line, "outcome", error_code_name(code));
    buf_printf(&line, ",\"code\":%d,\"elapsed_ms\":%.3f", code, (double)elapsed_ns / 1e6);
    log_end(&line);
}

/* ClickHouse cannot know a query that the backend runs, so each id in a KILL is tried here too. */
static void kill_here(const Trip *trip) {
    Lexer lexer = {trip->ask.text};
    for (Token token; (token = lexer_next(&lexer)).kind > TOKEN_BAD;)
        if (token.kind == TOKEN_STRING)
            processes_kill_for(server_of(trip)->processes, trip->user, token_content(trip->arena, &token));
}

/* A table that is made under the same name must not inherit a stale mark. */
static void forget_dropped(Trip *trip) {
    Ledger *ledger = trip->migration->ledger;
    Marks marks = ledger_marks(ledger, trip->arena);
    vec_each (mark, marks)
        if (*mark->table.name && writes_of(trip, mark->table) == WRITES_BACKEND &&
            (has_table(trip->outline.writes, mark->table) ||
             has_table(trip->outline.writes, (PlanTable){mark->table.database, ""})) &&
            !backend_has(trip, mark->table))
            ledger_clear(ledger, mark->table);
}

void trip_end(Trip *trip, TripEnd end, ErrorCode code) {
    if (trip->has_ended || !trip->started_ns) return;
    trip->has_ended = true;
    Server *server = server_of(trip);
    Act act = trip->outline.act;
    uint64_t elapsed_ns = uv_hrtime() - trip->started_ns;
    bool has_succeeded = end == TRIP_ANSWERED && !code;
    /* ClickHouse has let this user in. The applier waits for the profile, so it is asked for first. */
    if (has_succeeded && trip->is_tracked && !trip->write.problem)
        origin_learn_profile(server->origin, &trip->ask);
    if (trip->is_tracked)
        write_end(trip->migration->mirror, &trip->write,
                  end == TRIP_ANSWERED   ? write_outcome(&trip->write, code)
                  : end == TRIP_NOT_SENT ? WRITE_REJECTED
                                         : WRITE_UNKNOWN);
    if (has_succeeded) notes_follow(&trip->notes, trip->arena, &trip->ask, act, trip->side);
    trip->notes.is_ahead |= trip->side == SIDE_BACKEND;
    bool is_stranger = code == CH_AUTHENTICATION_FAILED || code == CH_REQUIRED_PASSWORD;
    if ((act <= ACT_LOOK || act_writes(act)) && !is_stranger) count_trip(trip, end, code, elapsed_ns);
    drop_capture(trip);
    if (has_succeeded && trip->side == SIDE_BACKEND && trip->outline.drops) forget_dropped(trip);
    if (trip->side == SIDE_BACKEND) return;

    if (has_succeeded && act == ACT_CHANGE) origin_request_refresh(server->origin, true);
    if (has_succeeded && act == ACT_KILL && trip->user) kill_here(trip);
    metrics_count_relayed(&CONTAINER_OF(trip->waker->loop, Worker, loop)->metrics, trip->fallen_from.code);
    if (server_config(server)->log_queries) log_relayed(trip, code, elapsed_ns);
}
