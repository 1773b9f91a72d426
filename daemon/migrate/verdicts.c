#include "daemon/migrate/verdicts.h"

#include <math.h>
#include <pthread.h>

#include "daemon/migrate/ask.h"
#include "daemon/migrate/standings.h"
#include "daemon/migrate/task.h"
#include "rewrite/catalog/sources.h"

enum {
    VERDICTS_FORMAT = 1,
    TALLIES_MAX = 20000,
    MEASURES_MAX = 200000,
    SHAPE_TEXT_MAX = 16 * 1024,
    BUCKETS_PER_DOUBLING = 8,
    EXPIRY_EVERY_SECONDS = 600,
};

/* Times are microseconds since 1970, but for days and minutes. `side` is a Side, or -1 for a replay. */
static const char tables_sql[] =
    "CREATE TABLE shapes (shape TEXT PRIMARY KEY, kind INTEGER, text TEXT) WITHOUT ROWID;"
    "CREATE TABLE counts (owner TEXT, shape TEXT, verdict TEXT, cause TEXT, day INTEGER, side INTEGER, runs "
    "INTEGER, "
    "  last_seen INTEGER, PRIMARY KEY (owner, shape, verdict, cause, day, side)) WITHOUT ROWID;"
    "CREATE TABLE latencies (owner TEXT, side INTEGER, bucket INTEGER, day INTEGER, runs INTEGER, "
    "  PRIMARY KEY (owner, side, bucket, day)) WITHOUT ROWID;"
    "CREATE TABLE timeline (minute INTEGER, verdict TEXT, runs INTEGER, PRIMARY KEY (minute, verdict)) "
    "WITHOUT ROWID;"
    "CREATE TABLE readiness (minute INTEGER PRIMARY KEY, share REAL);"
    "CREATE TABLE differences (owner TEXT, shape TEXT, column_name TEXT, digest INTEGER, verdict TEXT, runs "
    "INTEGER, "
    "  last_seen INTEGER, place TEXT, clickhouse_sql TEXT, backend_sql TEXT, settings TEXT, query_id TEXT, "
    "  recheck_id TEXT, lag_ms INTEGER, PRIMARY KEY (shape, digest, owner, column_name));"
    "CREATE TABLE pending (runs INTEGER); INSERT INTO pending VALUES (0)";

typedef struct {
    Reading reading;
    int64_t runs, last_seen;
} Tally;

/* What is not yet in the file. */
typedef struct {
    Arena arena;
    Index by_key;
    VEC(Tally *) tallies;
    VEC(Reading) measured; /* the compared ones, in order */
} Unsaved;

struct Verdicts {
    bool is_daemons;
    pthread_mutex_t store_lock; /* guards these four */
    Store store;
    uint64_t saved_pending;
    int64_t next_expiry;
    bool needs_review;

    pthread_mutex_t lock; /* guards the rest */
    Unsaved unsaved;
    uint64_t pending, counts[VERDICT_COUNT];
    Arena ready_arena;
    Index ready;                /* of bool, by group */
    const Config *reviewed_for; /* retained */
};

int64_t latency_bucket(uint64_t nanoseconds) {
    return lround(log2((double)nanoseconds / 1e6) * BUCKETS_PER_DOUBLING);
}

double bucket_milliseconds(int64_t bucket) {
    return exp2((double)bucket / BUCKETS_PER_DOUBLING);
}

/* ---- Counting ---- */

static const char *keep(Arena *arena, const char *text) {
    return arena_cstring(arena, text ? (Str){text, strnlen(text, SHAPE_TEXT_MAX)} : STR(""));
}

static Tally *tally_of(Unsaved *unsaved, Reading reading) {
    Arena *arena = &unsaved->arena;
    if (unsaved->tallies.count >= TALLIES_MAX)
        reading = (Reading){"(too many to list)", "", .kind = reading.kind, .served_by = reading.served_by,
                            .verdict = reading.verdict};
    char key[SHAPE_NAME_SIZE + 3 + ERROR_MESSAGE_MAX];
    shape_name(key, reading.shape);
    char *end = key + SHAPE_NAME_SIZE - 1;
    *end++ = (char)('a' + reading.verdict);
    *end++ = (char)('a' + reading.served_by + 2 * reading.is_replay);
    *stpncpy(end, reading.cause ? reading.cause : "",
             reading.cause ? strnlen(reading.cause, ERROR_MESSAGE_MAX) : 0) = '\0';
    Tally *tally = index_find(&unsaved->by_key, reading.group, key);
    if (tally) return tally;
    tally = arena_new(arena, Tally);
    tally->reading = reading;
    tally->reading.group = keep(arena, reading.group);
    tally->reading.shape_text = keep(arena, reading.shape_text);
    tally->reading.cause = keep(arena, reading.cause);
    index_add(arena, &unsaved->by_key, tally->reading.group, arena_cstring(arena, str_of(key)), tally);
    vec_push(arena, &unsaved->tallies, tally);
    return tally;
}

static void add_measured(Unsaved *unsaved, const Tally *tally, Reading reading) {
    Arena *arena = &unsaved->arena;
    const Evidence *e = reading.evidence;
    reading.group = tally->reading.group;
    reading.cause = tally->reading.cause;
    if (e) {
        Evidence copy = {keep(arena, e->place),
                         keep(arena, e->clickhouse_sql),
                         keep(arena, e->backend_sql),
                         keep(arena, e->settings),
                         keep(arena, e->query_id),
                         keep(arena, e->recheck_id),
                         e->lag_ms};
        reading.evidence = arena_copy(arena, &copy, sizeof copy);
    }
    vec_push(arena, &unsaved->measured, reading);
}

void verdicts_expect(Verdicts *verdicts) {
    pthread_mutex_lock(&verdicts->lock);
    verdicts->pending++;
    pthread_mutex_unlock(&verdicts->lock);
}

void verdicts_add(Verdicts *verdicts, const Reading *reading, bool was_pending) {
    int64_t now = wall_micros();
    pthread_mutex_lock(&verdicts->lock);
    Unsaved *unsaved = &verdicts->unsaved;
    Tally *tally = tally_of(unsaved, *reading);
    tally->runs++;
    tally->last_seen = now;
    if (reading->verdict <= VERDICT_HEADER_DIFFERS && unsaved->measured.count < MEASURES_MAX)
        add_measured(unsaved, tally, *reading);
    verdicts->pending -= was_pending;
    verdicts->counts[reading->verdict] += reading->kind != READING_WRITE;
    if (is_difference(reading->verdict)) {
        char shape[SHAPE_NAME_SIZE];
        shape_name(shape, reading->shape);
        bool *is_ready = index_find(&verdicts->ready, reading->group, "");
        if (is_ready && !acceptance_of(&verdicts->reviewed_for->migration, shape, reading->cause))
            *is_ready = false;
    }
    pthread_mutex_unlock(&verdicts->lock);
}

void verdicts_counted(Verdicts *verdicts, uint64_t counts[VERDICT_COUNT], uint64_t *pending) {
    pthread_mutex_lock(&verdicts->lock);
    memcpy(counts, verdicts->counts, sizeof verdicts->counts);
    *pending = verdicts->pending;
    pthread_mutex_unlock(&verdicts->lock);
}

/* ---- Saving ---- */

static void save_tally(Store *store, const Tally *tally) {
    const Reading *reading = &tally->reading;
    const char *verdict = reading->kind == READING_WRITE ? "" : verdict_names[reading->verdict];
    char shape[SHAPE_NAME_SIZE];
    shape_name(shape, reading->shape);
    store_do(store, "INSERT OR IGNORE INTO shapes VALUES (?, ?, ?)", "tit", shape, (int64_t)reading->kind,
             reading->shape_text);
    store_do(store,
             "INSERT INTO counts VALUES (?1, ?2, ?3, ?4, ?7 / 86400000000, ?5, ?6, ?7) "
             "ON CONFLICT DO UPDATE SET runs = runs + ?6, last_seen = ?7",
             "ttttiii", reading->group, shape, verdict, reading->cause,
             reading->is_replay ? (int64_t)-1 : (int64_t)reading->served_by, tally->runs, tally->last_seen);
    if (*verdict)
        store_do(
            store,
            "INSERT INTO timeline VALUES (?1 / 60000000, ?2, ?3) ON CONFLICT DO UPDATE SET runs = runs + ?3",
            "iti", tally->last_seen, verdict, tally->runs);
}

/* A difference stays open until that very query matches. */
static void save_measured(Store *store, const Reading *reading, int64_t now) {
    const Evidence *e = reading->evidence;
    char shape[SHAPE_NAME_SIZE];
    shape_name(shape, reading->shape);
    for (int64_t side = 0; side < 2 && reading->elapsed_ns[0] && reading->elapsed_ns[1]; side++)
        store_do(store,
                 "INSERT INTO latencies VALUES (?, ?, ?, ? / 86400000000, 1) ON CONFLICT DO UPDATE SET runs "
                 "= runs + 1",
                 "tiii", reading->group, side, latency_bucket(reading->elapsed_ns[side]), now);
    if (is_match(reading->verdict))
        store_do(store, "DELETE FROM differences WHERE shape = ? AND digest = ?", "ti", shape,
                 (int64_t)reading->digest);
    if (!e) return;
    store_do(
        store,
        "INSERT INTO differences VALUES (?1, ?2, ?3, ?4, ?5, 1, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13) ON "
        "CONFLICT DO UPDATE "
        "SET runs = runs + 1, last_seen = ?6, place = ?7, query_id = ?11, recheck_id = ?12, lag_ms = ?13",
        "tttititttttti", reading->group, shape, reading->cause, (int64_t)reading->digest,
        verdict_names[reading->verdict], now, e->place, e->clickhouse_sql, e->backend_sql, e->settings,
        e->query_id, e->recheck_id, (int64_t)e->lag_ms);
    /* A panel with a moving time range never repeats itself. Its latest examples are enough. */
    store_do(
        store,
        "DELETE FROM differences WHERE rowid IN (SELECT rowid FROM differences WHERE shape = ? AND owner = ? "
        "AND column_name = ? ORDER BY last_seen DESC LIMIT -1 OFFSET 20)",
        "ttt", shape, reading->group, reading->cause);
}

static void expire(Store *store, int64_t before) {
    store_do(store, "DELETE FROM counts WHERE last_seen < ?", "i", before);
    store_do(store, "DELETE FROM differences WHERE last_seen < ?", "i", before);
    store_do(store, "DELETE FROM latencies WHERE day < ? / 86400000000", "i", before);
    store_do(store, "DELETE FROM timeline WHERE minute < ? / 60000000", "i", before);
    store_do(store, "DELETE FROM readiness WHERE minute < ? / 60000000", "i", before);
    store_do(store, "DELETE FROM shapes WHERE shape NOT IN (SELECT shape FROM counts)", "");
}

bool verdicts_flush(Verdicts *verdicts, const MigrationConfig *config, Error *error) {
    Store *store = &verdicts->store;
    int64_t now = wall_micros();
    pthread_mutex_lock(&verdicts->store_lock);
    pthread_mutex_lock(&verdicts->lock);
    Unsaved unsaved = verdicts->unsaved;
    uint64_t pending = verdicts->pending;
    verdicts->unsaved = (Unsaved){0};
    pthread_mutex_unlock(&verdicts->lock);

    bool ok = true;
    if (unsaved.tallies.count || pending != verdicts->saved_pending || now > verdicts->next_expiry) {
        store_begin(store, true);
        vec_each (tally, unsaved.tallies) save_tally(store, *tally);
        vec_each (reading, unsaved.measured) save_measured(store, reading, now);
        if (verdicts->is_daemons) store_do(store, "UPDATE pending SET runs = ?", "i", (int64_t)pending);
        if (now > verdicts->next_expiry) {
            expire(store, now - (int64_t)config->compare.keep_ms * 1000);
            verdicts->next_expiry = now + EXPIRY_EVERY_SECONDS * 1000000L;
        }
        ok = store_commit(store, error);
        verdicts->saved_pending = pending;
        verdicts->needs_review = true;
    }
    pthread_mutex_unlock(&verdicts->store_lock);
    if (!ok) { /* The counts are lost, but a difference must not be. */
        pthread_mutex_lock(&verdicts->lock);
        vec_each (reading, unsaved.measured) {
            if (!reading->evidence) continue;
            reading->shape_text = reading->evidence->clickhouse_sql;
            Tally *tally = tally_of(&verdicts->unsaved, *reading);
            tally->runs++;
            tally->last_seen = now;
            add_measured(&verdicts->unsaved, tally, *reading);
        }
        pthread_mutex_unlock(&verdicts->lock);
    }
    arena_free(&unsaved.arena);
    return ok;
}

/* ---- Readiness ---- */

bool verdicts_is_ready(Verdicts *verdicts, const char *group) {
    pthread_mutex_lock(&verdicts->lock);
    const bool *found = index_find(&verdicts->ready, group, "");
    bool is_ready = found && *found;
    pthread_mutex_unlock(&verdicts->lock);
    return is_ready;
}

static void adopt_readiness(Verdicts *verdicts, const Config *config, const Standings *standings) {
    Arena arena = {0};
    Index ready = {0};
    pthread_mutex_lock(&verdicts->lock);
    vec_each (standing, standings->groups) {
        bool is_ready = !standing->obstacle;
        vec_each (reading, verdicts->unsaved.measured) /* newer than the file */
            is_ready &= !is_difference(reading->verdict) || strcmp(reading->group, standing->name) != 0;
        if (is_ready)
            index_add(&arena, &ready, keep(&arena, standing->name), "",
                      arena_copy(&arena, &is_ready, sizeof is_ready));
    }
    arena_free(&verdicts->ready_arena);
    verdicts->ready_arena = arena;
    verdicts->ready = ready;
    config_release(verdicts->reviewed_for);
    verdicts->reviewed_for = config_retain(config);
    pthread_mutex_unlock(&verdicts->lock);
}

void verdicts_review(Verdicts *verdicts, const Config *config) {
    Arena arena = {0};
    Store *store = &verdicts->store;
    pthread_mutex_lock(&verdicts->store_lock);
    store_begin(store, false);
    Standings standings = standings_read(store, &config->migration, 0, &arena);
    if (store_commit(store, &(Error){0})) adopt_readiness(verdicts, config, &standings);
    if (verdicts->needs_review && standings.reads) {
        store_begin(store, true);
        store_do(store, "REPLACE INTO readiness VALUES (? / 60000000, ? * 1.0 / ?)", "iii", wall_micros(),
                 standings.ready_reads, standings.reads);
        verdicts->needs_review = !store_commit(store, &(Error){0});
    }
    pthread_mutex_unlock(&verdicts->store_lock);
    arena_free(&arena);
}

/* ---- Opening ---- */

bool verdicts_open_store(Store *store, const char *state_dir, Error *error) {
    if (!store_open(store, state_dir, "verdicts.db", VERDICTS_FORMAT, tables_sql, error)) return false;
    store_do(store, "PRAGMA synchronous = NORMAL", "");
    return true;
}

Verdicts *verdicts_open(const char *state_dir, bool is_daemons, Error *error) {
    Verdicts *verdicts = must_realloc(NULL, sizeof *verdicts);
    *verdicts =
        (Verdicts){is_daemons, .store_lock = PTHREAD_MUTEX_INITIALIZER, .lock = PTHREAD_MUTEX_INITIALIZER};
    if (!verdicts_open_store(&verdicts->store, state_dir, error)) {
        free(verdicts);
        return NULL;
    }
    store_each(row, &verdicts->store, "SELECT runs FROM pending WHERE runs AND ?", "i", (int64_t)is_daemons) {
        Reading lost = {"(unknown)",
                        "",
                        .kind = READING_LOOK,
                        .is_replay = true,
                        .verdict = VERDICT_NOT_COMPARED,
                        .cause = "chshift stopped"};
        Tally *tally = tally_of(&verdicts->unsaved, lost);
        tally->runs = cell_number(row, 0);
        tally->last_seen = wall_micros();
    }
    return verdicts;
}

void verdicts_close(Verdicts *verdicts) {
    config_release(verdicts->reviewed_for);
    store_close(&verdicts->store);
    arena_free(&verdicts->unsaved.arena);
    arena_free(&verdicts->ready_arena);
    free(verdicts);
}
