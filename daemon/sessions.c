#include "daemon/sessions.h"

#include <search.h>

#include "daemon/random.h"

enum { SESSION_ID_MAX = 1024, SESSION_BYTES_MAX = 16 << 20 };

typedef struct NamedSession {
    Session session;
    const char *user, *id;
    bool in_use;
    uint64_t expires_ms;
    LIST_ENTRY(NamedSession) link;
    char id_bytes[];
} NamedSession;

struct SessionStore {
    pthread_mutex_t lock;
    void *by_name;
    LIST_HEAD(, NamedSession) all;
    size_t count;
};

void session_init(Session *session, const User *user, const char *database) {
    *session = (Session){.database = database, .settings = user->settings, .user = user};
    config_retain(user->config);
    random_letters(session->key, SESSION_KEY_LENGTH);
}

void session_free(Session *session) {
    vec_each (table, session->temporary_tables)
        if (session->cleaner && table->drop_sql)
            cleaner_add(session->cleaner, table->drop_sql, session->user->backend_user);
    arena_free(&session->arena);
    config_release(session->user->config);
}

void parameters_set(Arena *arena, QueryParameters *parameters, const char *name, Str value) {
    vec_each (parameter, *parameters) {
        if (strcmp(parameter->name, name) != 0) continue;
        parameter->value = value;
        return;
    }
    vec_push(arena, parameters, (QueryParameter){name, value});
}

static const char *copy_text(Arena *arena, const char *text) {
    return text ? arena_cstring(arena, str_of(text)) : NULL;
}

QueryParameters session_parameters(const Session *session, Arena *arena, QueryParameters own) {
    if (!session->parameters.count) return own;
    QueryParameters all = {0};
    vec_each (parameter, session->parameters) {
        Str value = {arena_cstring(arena, parameter->value), parameter->value.len};
        vec_push(arena, &all, (QueryParameter){copy_text(arena, parameter->name), value});
    }
    vec_each (parameter, own) parameters_set(arena, &all, parameter->name, parameter->value);
    return all;
}

static bool apply_change(Session *session, const SettingChange *change, Error *error) {
    static const char prefix[] = "param_";
    Arena *arena = &session->arena;
    if (strncmp(change->name, prefix, strlen(prefix)) != 0 || !change->value)
        return settings_apply(&session->settings, arena, change, error);
    parameters_set(arena, &session->parameters, copy_text(arena, change->name + strlen(prefix)),
                   str_of(copy_text(arena, change->value)));
    return arena->reserved <= SESSION_BYTES_MAX ||
           error_set(error, CH_LIMIT_EXCEEDED, "A session's parameters take at most 16 MiB");
}

static void keep_table(Session *session, const TemporaryTable *table) {
    Arena *arena = &session->arena;
    TemporaryTable copy = {copy_text(arena, table->name), copy_text(arena, table->definition),
                           copy_text(arena, table->drop_sql)};
    vec_push(arena, &session->temporary_tables, copy);
}

/* Each change builds the session anew, so that a long-lived one does not grow. */
bool session_apply(Session *session, const Plan *plan, Error *error) {
    const TemporaryTable *changed_table = &plan->temporary_table;
    if (!plan->use_database && !plan->set_settings.count && !changed_table->name) return true;
    Session changed = *session;
    changed.arena = (Arena){0};
    changed.database = copy_text(&changed.arena, plan->use_database ? plan->use_database : session->database);
    changed.parameters = session_parameters(session, &changed.arena, (QueryParameters){0});
    settings_move_to(&changed.settings, &changed.arena);
    changed.temporary_tables = (TemporaryTables){0};
    vec_each (table, session->temporary_tables)
        if (!changed_table->name || strcmp(table->name, changed_table->name) != 0)
            keep_table(&changed, table);
    if (changed_table->definition) keep_table(&changed, changed_table);
    vec_each (change, plan->set_settings) {
        if (apply_change(&changed, change, error)) continue;
        arena_free(&changed.arena);
        return false;
    }
    arena_free(&session->arena);
    *session = changed;
    return true;
}

static int compare_names(const void *left, const void *right) {
    const NamedSession *a = left, *b = right;
    int order = strcmp(a->id, b->id);
    return order ? order : strcmp(a->user, b->user);
}

static void destroy(void *named) {
    session_free(&((NamedSession *)named)->session);
    free(named);
}

static void remove_session(SessionStore *store, NamedSession *named) {
    tdelete(named, &store->by_name, compare_names);
    LIST_REMOVE(named, link);
    store->count--;
    destroy(named);
}

static NamedSession *add_session(SessionStore *store, const User *user, const char *id) {
    size_t size = strlen(id) + 1;
    NamedSession *named = must_realloc(NULL, sizeof *named + size);
    *named = (NamedSession){.user = user->name, .id = named->id_bytes};
    memcpy(named->id_bytes, id, size);
    session_init(&named->session, user, "default");
    tsearch(named, &store->by_name, compare_names);
    LIST_INSERT_HEAD(&store->all, named, link);
    store->count++;
    return named;
}

SessionStore *session_store_new(void) {
    SessionStore *store = must_realloc(NULL, sizeof *store);
    *store = (SessionStore){.lock = PTHREAD_MUTEX_INITIALIZER};
    return store;
}

void session_store_free(SessionStore *store) {
    tdestroy(store->by_name, destroy);
    free(store);
}

void session_store_expire(SessionStore *store, uint64_t now_ms) {
    pthread_mutex_lock(&store->lock);
    for (NamedSession *named = LIST_FIRST(&store->all), *next; named; named = next) {
        next = LIST_NEXT(named, link);
        if (!named->in_use && named->expires_ms <= now_ms) remove_session(store, named);
    }
    pthread_mutex_unlock(&store->lock);
}

Session *session_check_out(SessionStore *store, const Config *config, const User *user, const char *id,
                           bool must_exist, Error *error) {
    NamedSession *named = NULL;
    pthread_mutex_lock(&store->lock);
    NamedSession **found =
        tfind(&(NamedSession){.user = user->name, .id = id}, &store->by_name, compare_names);
    if (found && (*found)->in_use)
        error_set(error, CH_SESSION_IS_LOCKED, "Session %s is locked by a concurrent client", id);
    else if (found)
        named = *found;
    else if (must_exist)
        error_set(error, CH_SESSION_NOT_FOUND, "Session %s not found", id);
    else if (strlen(id) > SESSION_ID_MAX)
        error_set(error, CH_BAD_ARGUMENTS, "A session_id has at most %d bytes", SESSION_ID_MAX);
    else if (store->count >= config->limits.max_sessions)
        error_set(error, CH_LIMIT_EXCEEDED, "Too many sessions: limits.max_sessions is %zu", store->count);
    else
        named = add_session(store, user, id);
    if (named) named->in_use = true;
    pthread_mutex_unlock(&store->lock);
    return named ? &named->session : NULL;
}

void session_check_in(SessionStore *store, Session *session, uint64_t expires_ms) {
    NamedSession *named = CONTAINER_OF(session, NamedSession, session);
    pthread_mutex_lock(&store->lock);
    named->in_use = false;
    named->expires_ms = expires_ms;
    if (!expires_ms) remove_session(store, named);
    pthread_mutex_unlock(&store->lock);
}
