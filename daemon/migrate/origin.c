#include "daemon/migrate/origin.h"

#include <stdio.h>
#include <unistd.h>

#include "core/calendar.h"
#include "daemon/log.h"
#include "daemon/migrate/rows.h"
#include "proto/formats/binary.h"
#include "proto/http/response.h"

enum { PING_EVERY_MS = 1000, READING_TIMEOUT_MS = 10000, CALM_MS = 5000 };

#define CACHE_HEADING "chshift origin 1\n"

typedef struct Account Account;

/* What ClickHouse has said about one user. */
struct Account {
    const char *name;
    Buf password;                          /* of a fetch that is wanted */
    bool is_wanted, was_fetched, was_read; /* a fetch may fail */
    uint64_t fetched_ms;
    Buf settings; /* names and values, packed */
    Profile *profile;
    bool profile_is_outdated;
};

struct Origin {
    Server *server;
    Task task;
    _Atomic uint64_t down; /* a bit for each server */
    _Atomic(Lineage *) lineage;
    uint64_t last_reading_ms;

    pthread_mutex_t lock; /* guards the rest */
    Arena arena;
    Identity identity;
    Buf facts;     /* the identity's three texts, and then each table's database, name and DDL, packed */
    Error failure; /* of the last reading */
    bool is_refresh_wanted, is_refresh_urgent, is_reading_urgently;
    VEC(Account *) accounts;
};

static uint64_t now_ms(void) {
    return uv_hrtime() / 1000000;
}

/* ---- Health ---- */

const Endpoint *origin_endpoint(Origin *origin, const Config *config, Port protocol, size_t attempt) {
    const Endpoints *all =
        protocol == PORT_HTTP ? &config->migration.clickhouse.http : &config->migration.clickhouse.native;
    uint64_t down = origin->down;
    for (unsigned wants_down = 0; wants_down < 2; wants_down++)
        for (size_t i = 0; i < all->count; i++)
            if ((down >> i & 1) == wants_down && !attempt--) return &all->items[i];
    return NULL;
}

bool origin_is_up(Origin *origin) {
    return (size_t)__builtin_popcountl(origin->down) <
           server_config(origin->server)->migration.clickhouse.http.count;
}

static bool answers_ping(Task *task, const Endpoint *endpoint, Error *error) {
    uint64_t timeout = task_config(task)->migration.clickhouse.connect_timeout_ms;
    task_limit(task, timeout);
    HttpCall *call = http_call_start(&task->waker, endpoint, timeout, "GET", "/ping", STR(""), false);
    while (http_call_advance(call, error) && !call->answer.is_complete)
        if (!task_wait(task, error)) break;
    if (call->answer.status >= HTTP_SERVER_ERROR)
        error_set(error, CH_NETWORK_ERROR, "status %d", call->answer.status);
    http_call_free(call);
    return !error->code;
}

static void check_health(Origin *origin, Task *task) {
    const Endpoints *servers = &task_config(task)->migration.clickhouse.http;
    uint64_t down = 0;
    for (size_t i = 0; i < servers->count; i++) {
        Error error = {0};
        bool is_up = answers_ping(task, &servers->items[i], &error), was_up = !(origin->down >> i & 1);
        if (task->must_stop) return;
        if (was_up && !is_up)
            log_error("ClickHouse at %s is down: %s", servers->items[i].authority, error.message);
        if (is_up && !was_up) log_info("ClickHouse at %s answers again", servers->items[i].authority);
        down |= (uint64_t)!is_up << i;
    }
    origin->down = down;
}

/* ---- Facts ---- */

static void pack_rows(Buf *out, TextRows rows, size_t width) {
    vec_each (row, rows)
        for (size_t i = 0; i < width; i++) put_string(out, str_of((*row)[i]));
}

/* Whoever has asked may keep the text, so it lasts as long as the server. */
static void keep_if_new(Origin *origin, const char **kept, const char *text) {
    if (!*kept || strcmp(*kept, text) != 0) *kept = arena_cstring(&origin->arena, str_of(text));
}

static void adopt_facts(Origin *origin, Buf facts) {
    Arena arena = {0};
    Str rest = buf_view(&facts), ddl;
    const char *version, *timezone, *revision, *database, *name;
    bool has_identity = take_text(&arena, &rest, &version) && take_text(&arena, &rest, &timezone) &&
                        take_text(&arena, &rest, &revision);
    Lineage *lineage = lineage_new();
    while (take_text(&arena, &rest, &database) && take_text(&arena, &rest, &name) && take_string(&rest, &ddl))
        lineage_add(lineage, database, name, ddl);
    eras_retire(origin->server->eras, lineage_free, atomic_exchange(&origin->lineage, lineage));

    pthread_mutex_lock(&origin->lock);
    if (has_identity) {
        keep_if_new(origin, &origin->identity.version, version);
        keep_if_new(origin, &origin->identity.timezone, timezone);
        origin->identity.revision = (unsigned)strtoul(revision, NULL, 10);
    }
    arena_free(&arena);
    buf_free(&origin->facts);
    origin->facts = facts;
    vec_each (account, origin->accounts) (*account)->profile_is_outdated = true;
    pthread_mutex_unlock(&origin->lock);
}

static const char *cache_path(Origin *origin, Arena *arena) {
    return arena_printf(arena, "%s/origin", server_config(origin->server)->migration.state_dir);
}

static void load_cache(Origin *origin) {
    Arena arena = {0};
    Str text, heading;
    if (read_text_file(&arena, cache_path(origin, &arena), &text, &(Error){0}) &&
        take_bytes(&text, strlen(CACHE_HEADING), &heading) && str_is(heading, CACHE_HEADING)) {
        Buf facts = {0};
        buf_str(&facts, text);
        adopt_facts(origin, facts);
    }
    arena_free(&arena);
}

static void save_cache(Origin *origin, Arena *arena) {
    const char *path = cache_path(origin, arena), *draft = arena_printf(arena, "%s.%d", path, getpid());
    FILE *file = fopen(draft, "we");
    if (!file) return; /* a command may run without state_dir */
    fputs(CACHE_HEADING, file);
    fwrite(origin->facts.data, 1, origin->facts.len, file);
    bool is_whole = !ferror(file) && !fflush(file) && !fsync(fileno(file));
    if (fclose(file) || !is_whole || rename(draft, path)) unlink(draft);
}

static void read_facts(Origin *origin, Task *task) {
    Arena arena = {0};
    Error error = {0};
    TextRows rows = {0};
    Ask identity = own_ask(task_config(task), "SELECT version(), timezone(), toString(revision())");
    Ask tables =
        own_ask(task_config(task), "SELECT database, name, create_table_query FROM system.tables "
                                   "WHERE lower(database) NOT IN ('system', 'information_schema', '') "
                                   "AND NOT startsWith(name, '.inner') ORDER BY database, name");
    task_limit(task, READING_TIMEOUT_MS);
    origin->last_reading_ms = now_ms();
    Buf facts = {0};
    if (clickhouse_texts(task, &identity, &arena, &rows, &error) &&
        clickhouse_texts(task, &tables, &arena, &rows, &error))
        pack_rows(&facts, rows, 3);
    if (error.code && !origin->failure.code && !task->must_stop)
        log_error("cannot read ClickHouse's tables: %s", error.message);
    pthread_mutex_lock(&origin->lock);
    origin->failure = error;
    pthread_mutex_unlock(&origin->lock);
    if (!error.code && !str_equal(buf_view(&facts), buf_view(&origin->facts))) {
        adopt_facts(origin, facts);
        save_cache(origin, &arena);
        if (origin->server->catalogs) catalog_request_refresh(origin->server->catalogs);
    } else {
        buf_free(&facts);
    }
    arena_free(&arena);
}

Identity origin_identity(Origin *origin) {
    pthread_mutex_lock(&origin->lock);
    Identity identity = origin->identity;
    pthread_mutex_unlock(&origin->lock);
    return identity;
}

bool origin_was_read(Origin *origin, Error *error) {
    pthread_mutex_lock(&origin->lock);
    if (origin->failure.code) error_set(error, origin->failure.code, "%s", origin->failure.message);
    pthread_mutex_unlock(&origin->lock);
    return !error->code &&
           (origin_is_up(origin) || error_set(error, CH_NETWORK_ERROR, "ClickHouse does not answer"));
}

void origin_request_refresh(Origin *origin, bool is_urgent) {
    pthread_mutex_lock(&origin->lock);
    origin->is_refresh_wanted = true;
    origin->is_refresh_urgent |= is_urgent;
    pthread_mutex_unlock(&origin->lock);
    waker_wake(&origin->task.waker);
}

bool origin_is_outdated(Origin *origin) {
    pthread_mutex_lock(&origin->lock);
    bool is_outdated = origin->is_refresh_urgent || origin->is_reading_urgently;
    pthread_mutex_unlock(&origin->lock);
    return is_outdated;
}

const Lineage *origin_lineage(Origin *origin) {
    return origin->lineage;
}

void origin_add_tables(Origin *origin, const Config *config, Catalog *catalog, Originals originals) {
    Arena arena = {0};
    pthread_mutex_lock(&origin->lock);
    Str rest = {arena_cstring(&arena, buf_view(&origin->facts)), origin->facts.len}, ddl;
    pthread_mutex_unlock(&origin->lock);
    const char *database, *name;
    for (bool is_identity = true;
         take_text(&arena, &rest, &database) && take_text(&arena, &rest, &name) && take_string(&rest, &ddl);
         is_identity = false) {
        Writes writes = table_rule(&config->migration, database, name).writes;
        bool prefers_saved =
            originals == ORIGINALS_LAST ||
            (originals == ORIGINALS_BY_WRITES && (writes == WRITES_BOTH || writes == WRITES_BACKEND));
        if (!is_identity) catalog_add_original(catalog, database, name, ddl, prefers_saved);
    }
    arena_free(&arena);
}

/* ---- Profiles ---- */

bool is_ignored_setting(const Config *config, const char *setting) {
    if (config)
        vec_each (name, config->behave_like.ignore_settings)
            if (strcmp(*name, setting) == 0) return true;
    return !settings_find(setting, &(size_t){0}); /* it is of another version */
}

static void free_profile(void *thing) {
    Profile *profile = thing;
    config_release(profile->user.config);
    arena_free(&profile->arena);
    free(profile);
}

static Profile *build_profile(Origin *origin, const Config *config, const Account *account) {
    Profile *profile = must_realloc(NULL, sizeof *profile);
    *profile = (Profile){.is_known = account->was_read};
    Arena *arena = &profile->arena;
    const User *listed = config_user(config, account->name);
    User *user = &profile->user;
    *user = listed ? *listed : (User){account->name};
    user->config = config_retain(config);
    SettingChanges changes = {0};
    Str rest = buf_view(&account->settings);
    for (SettingChange change = {0};
         take_text(arena, &rest, &change.name) && take_text(arena, &rest, &change.value);)
        if (!is_ignored_setting(config, change.name)) vec_push(arena, &changes, change);
    vec_each (change, user->setting_changes) vec_push(arena, &changes, *change);
    user->setting_changes = changes;

    const char *version =
        config->behave_like.version ? config->behave_like.version : origin->identity.version;
    const char *zone =
        config->behave_like.timezone ? config->behave_like.timezone : origin->identity.timezone;
    if (zone && !zone_find(zone))
        error_set(&profile->refusal, CH_NOT_IMPLEMENTED, "ClickHouse's time zone %s is not known here", zone);
    if (!zone && origin->failure.code && origin->failure.code != CH_NETWORK_ERROR)
        error_set(&profile->refusal, CH_NOT_IMPLEMENTED,
                  "chshift cannot read ClickHouse's time zone and tables: %.800s", origin->failure.message);
    if (!profile->refusal.code && !user_settle(user, arena, version, zone, &profile->refusal))
        error_append(&profile->refusal, " (in the profile of %s; see behave_like.ignore_settings)",
                     account->name);
    return profile;
}

static Account *find_account(Origin *origin, const char *user) {
    vec_each (known, origin->accounts)
        if (strcmp((*known)->name, user) == 0) return *known;
    return NULL;
}

static Account *account_of(Origin *origin, const char *user) {
    Account *account = find_account(origin, user);
    if (account) return account;
    account = arena_new(&origin->arena, Account);
    account->name = arena_cstring(&origin->arena, str_of(user));
    vec_push(&origin->arena, &origin->accounts, account);
    return account;
}

static const Profile *current_profile(Origin *origin, const Config *config, Account *account) {
    Profile *old = account->profile;
    if (old && !account->profile_is_outdated && old->user.config == config) return old;
    account->profile = build_profile(origin, config, account);
    account->profile_is_outdated = false;
    if (old) eras_retire(origin->server->eras, free_profile, old);
    return account->profile;
}

const Profile *origin_profile(Origin *origin, const Config *config, const Ask *ask, bool at_once) {
    pthread_mutex_lock(&origin->lock);
    Account *account = account_of(origin, ask->user);
    if (ask->password && origin_is_up(origin) && !account->is_wanted &&
        (!account->was_fetched || now_ms() > account->fetched_ms + config->backend.catalog_refresh_ms)) {
        account->is_wanted = true;
        buf_printf(&account->password, "%s", ask->password);
        waker_wake(&origin->task.waker);
    }
    bool waits = account->is_wanted && !account->was_fetched && !at_once && origin_is_up(origin);
    const Profile *profile = waits ? NULL : current_profile(origin, config, account);
    pthread_mutex_unlock(&origin->lock);
    return profile;
}

const Profile *origin_known_profile(Origin *origin, const Config *config, const char *user) {
    pthread_mutex_lock(&origin->lock);
    Account *account = find_account(origin, user);
    const Profile *profile = account && account->was_read ? current_profile(origin, config, account) : NULL;
    pthread_mutex_unlock(&origin->lock);
    return profile;
}

void origin_learn_profile(Origin *origin, const Ask *ask) {
    pthread_mutex_lock(&origin->lock);
    Account *account = account_of(origin, ask->user);
    if (!account->was_read) account->was_fetched = false;
    pthread_mutex_unlock(&origin->lock);
    origin_profile(origin, server_config(origin->server), ask, true);
}

/* A user whom ClickHouse does not let in has no profile there, and keeps what was known. */
static bool fetch_a_profile(Origin *origin, Task *task) {
    Arena arena = {0};
    Account *account = NULL;
    Ask ask =
        own_ask(task_config(task), "SELECT name, value FROM system.settings WHERE changed ORDER BY name");
    pthread_mutex_lock(&origin->lock);
    vec_each (known, origin->accounts)
        if ((*known)->is_wanted) account = *known;
    if (account) {
        ask.user = account->name;
        ask.password = buf_finish(&account->password, &arena);
    }
    pthread_mutex_unlock(&origin->lock);
    if (!account) return false;

    TextRows rows = {0};
    Buf settings = {0};
    task_limit(task, READING_TIMEOUT_MS);
    bool was_read = clickhouse_texts(task, &ask, &arena, &rows, &(Error){0});
    pack_rows(&settings, rows, 2);
    pthread_mutex_lock(&origin->lock);
    if (was_read && (!account->was_read || !str_equal(buf_view(&settings), buf_view(&account->settings)))) {
        account->was_read = true;
        account->settings.len = 0;
        buf_str(&account->settings, buf_view(&settings));
        account->profile_is_outdated = true;
    }
    account->is_wanted = false;
    account->was_fetched = true;
    account->fetched_ms = now_ms();
    pthread_mutex_unlock(&origin->lock);
    buf_free(&settings);
    arena_free(&arena);
    return true;
}

/* ---- The thread ---- */

static bool is_reading_due(Origin *origin) {
    uint64_t age = now_ms() - origin->last_reading_ms;
    pthread_mutex_lock(&origin->lock);
    bool is_due = origin->is_refresh_urgent ||
                  ((origin->is_refresh_wanted || origin->failure.code) && age >= CALM_MS) ||
                  !origin->last_reading_ms ||
                  age >= server_config(origin->server)->backend.catalog_refresh_ms;
    origin->is_reading_urgently = origin->is_refresh_urgent;
    if (is_due) origin->is_refresh_wanted = origin->is_refresh_urgent = false;
    pthread_mutex_unlock(&origin->lock);
    return is_due;
}

static void keep_fresh(void *context) {
    Origin *origin = context;
    Task *task = &origin->task;
    uint64_t next_ping = now_ms() + PING_EVERY_MS;
    while (task_nap(task, PING_EVERY_MS)) {
        Era *era = task_enter_era(task);
        if (now_ms() >= next_ping) {
            next_ping = now_ms() + PING_EVERY_MS / 2;
            check_health(origin, task);
        }
        while (origin_is_up(origin) && !task->must_stop) {
            bool reads = is_reading_due(origin);
            if (reads) read_facts(origin, task);
            if (!fetch_a_profile(origin, task) && !reads) break;
        }
        era_leave(era);
    }
}

void origin_start(Server *server) {
    Origin *origin = server->origin = must_realloc(NULL, sizeof *origin);
    *origin = (Origin){server, .lineage = lineage_new(), .lock = PTHREAD_MUTEX_INITIALIZER};
    load_cache(origin);
    Task first;
    task_open(&first, server);
    check_health(origin, &first);
    if (origin_is_up(origin)) read_facts(origin, &first);
    task_close(&first);
}

void origin_keep_fresh(Origin *origin) {
    task_start(&origin->task, origin->server, keep_fresh, origin);
}

void origin_stop(Origin *origin) {
    task_stop(&origin->task);
}

void origin_free(Origin *origin) {
    vec_each (account, origin->accounts) {
        if ((*account)->profile) free_profile((*account)->profile);
        buf_free(&(*account)->password);
        buf_free(&(*account)->settings);
    }
    lineage_free(origin->lineage);
    buf_free(&origin->facts);
    arena_free(&origin->arena);
    free(origin);
}
