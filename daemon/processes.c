#include "daemon/processes.h"

#include "core/buffer.h"

enum { MINUTE_MS = 60000, SHOWN_TEXT_MAX = 10000 };

typedef struct {
    uint64_t started_ms, queries;
} Minute;

/* A user's queries, oldest first, so that those admitted come before those that wait. The backend's pool
 * and the queue's limit keep the list short. */
struct Account {
    const char *user;
    TAILQ_HEAD(, ProcessEntry) entries;
    uint64_t listed, admitted, connections;
    Minute minute;
    Account *next;
};

struct ProcessList {
    pthread_mutex_t lock;
    Arena arena;
    Account *accounts;
    Minute minute;
};

ProcessList *processes_new(void) {
    ProcessList *list = must_realloc(NULL, sizeof *list);
    *list = (ProcessList){.lock = PTHREAD_MUTEX_INITIALIZER};
    return list;
}

void processes_free(ProcessList *list) {
    arena_free(&list->arena);
    free(list);
}

static Account *account_of(ProcessList *list, const User *user) {
    for (Account *account = list->accounts; account; account = account->next)
        if (strcmp(account->user, user->name) == 0) return account;
    Account *account = arena_new(&list->arena, Account);
    *account = (Account){.user = arena_cstring(&list->arena, str_of(user->name)), .next = list->accounts};
    TAILQ_INIT(&account->entries);
    return list->accounts = account;
}

static ProcessEntry *find(Account *account, Str id) {
    ProcessEntry *entry;
    TAILQ_FOREACH (entry, &account->entries, link)
        if (!entry->is_killed && str_is(id, entry->id)) break;
    return entry;
}

static void kill_entry(ProcessEntry *entry) {
    entry->is_killed = true;
    waker_wake(entry->waker);
}

static bool admit(Account *account, ProcessEntry *entry) {
    uint64_t limit = entry->user->max_concurrent_queries;
    if (limit && account->admitted >= limit) return false;
    account->admitted++;
    entry->is_admitted = true;
    return true;
}

static bool is_within_rate(Minute *minute, uint64_t now_ms, uint64_t limit) {
    if (!minute->queries || now_ms >= minute->started_ms + MINUTE_MS) *minute = (Minute){now_ms};
    return ++minute->queries <= limit || !limit;
}

bool processes_connect(ProcessList *list, Account **counted, const User *user, Error *error) {
    if (*counted && strcmp((*counted)->user, user->name) == 0) return true;
    processes_disconnect(list, counted);
    pthread_mutex_lock(&list->lock);
    Account *account = account_of(list, user);
    if (!user->max_connections || account->connections < user->max_connections) {
        account->connections++;
        *counted = account;
    }
    pthread_mutex_unlock(&list->lock);
    return *counted || error_set(error, CH_TOO_MANY_SIMULTANEOUS_QUERIES,
                                 "User %s has %lu connections already, which is the limit", user->name,
                                 user->max_connections);
}

void processes_disconnect(ProcessList *list, Account **counted) {
    if (!*counted) return;
    pthread_mutex_lock(&list->lock);
    (*counted)->connections--;
    pthread_mutex_unlock(&list->lock);
    *counted = NULL;
}

bool processes_add(ProcessList *list, ProcessEntry *entry, bool replace, uint64_t all_per_minute,
                   Error *error) {
    pthread_mutex_lock(&list->lock);
    Account *account = account_of(list, entry->user);
    ProcessEntry *namesake = find(account, str_of(entry->id));
    if (namesake && !replace) {
        error_set(error, CH_QUERY_WITH_SAME_ID_IS_ALREADY_RUNNING, "Query with id = %s is already running",
                  entry->id);
    } else if (!is_within_rate(&account->minute, entry->started_ms, entry->user->max_queries_per_minute)) {
        error_set(error, CH_QUOTA_EXCEEDED, "User %s is over the limit of %lu queries a minute",
                  account->user, entry->user->max_queries_per_minute);
    } else if (!is_within_rate(&list->minute, entry->started_ms, all_per_minute)) {
        error_set(error, CH_QUOTA_EXCEEDED, "The server is over the limit of %lu queries a minute",
                  all_per_minute);
    } else {
        if (namesake) kill_entry(namesake);
        entry->account = account;
        TAILQ_INSERT_TAIL(&account->entries, entry, link);
        account->listed++;
        admit(account, entry);
    }
    pthread_mutex_unlock(&list->lock);
    return entry->account;
}

void processes_remove(ProcessList *list, ProcessEntry *entry) {
    Account *account = entry->account;
    if (!account) return;
    pthread_mutex_lock(&list->lock);
    TAILQ_REMOVE(&account->entries, entry, link);
    entry->account = NULL;
    account->listed--;
    account->admitted -= entry->is_admitted;
    ProcessEntry *other;
    if (account->listed > account->admitted) {
        TAILQ_FOREACH (other, &account->entries, link) {
            if (other->is_admitted) continue;
            if (!admit(account, other)) break;
            waker_wake(other->waker);
        }
    }
    pthread_mutex_unlock(&list->lock);
}

Processes processes_of_user(ProcessList *list, const ProcessEntry *asker, uint64_t now_ms, Arena *arena) {
    Processes processes = {0};
    ProcessEntry *entry;
    pthread_mutex_lock(&list->lock);
    TAILQ_FOREACH (entry, &asker->account->entries, link) {
        Str text = {entry->text.ptr, entry->text.len < SHOWN_TEXT_MAX ? entry->text.len : SHOWN_TEXT_MAX};
        Process process = {
            .query_id = arena_cstring(arena, str_of(entry->id)),
            .user = entry->user->name,
            .database = arena_cstring(arena, str_of(entry->database)),
            .query = {arena_cstring(arena, text), text.len},
            .elapsed = now_ms > entry->started_ms ? (double)(now_ms - entry->started_ms) / 1000 : 0,
        };
        vec_push(arena, &processes, process);
    }
    pthread_mutex_unlock(&list->lock);
    return processes;
}

void processes_kill(ProcessList *list, const ProcessEntry *asker, Str id) {
    pthread_mutex_lock(&list->lock);
    ProcessEntry *victim = find(asker->account, id);
    if (victim && victim != asker) kill_entry(victim);
    pthread_mutex_unlock(&list->lock);
}

void processes_kill_for(ProcessList *list, const User *user, Str id) {
    pthread_mutex_lock(&list->lock);
    ProcessEntry *victim = find(account_of(list, user), id);
    if (victim) kill_entry(victim);
    pthread_mutex_unlock(&list->lock);
}
