/* The queries that are running on any worker: their ids, KILL QUERY, and each user's limits. */
#pragma once

#include <stdatomic.h>

#include "conf/config.h"
#include "daemon/loop.h"
#include "rewrite/rewrite.h"

typedef struct ProcessList ProcessList;
typedef struct Account Account;

typedef struct ProcessEntry {
    /* Set by the owner before processes_add, and then constant. */
    const char *id, *database;
    Str text;
    const User *user;
    Waker *waker; /* woken when either flag below is set */
    uint64_t started_ms;

    atomic_bool is_admitted, is_killed;

    /* Private. */
    Account *account; /* NULL unless listed */
    TAILQ_ENTRY(ProcessEntry) link;
} ProcessEntry;

ProcessList *processes_new(void);
void processes_free(ProcessList *list);

/* A client's connection counts for the user who last logged in on it, in `*counted`, which is NULL at first.
 */
MUST_CHECK bool processes_connect(ProcessList *list, Account **counted, const User *user, Error *error);
void processes_disconnect(ProcessList *list, Account **counted);

/* Fails if the id is in use and `replace` is not set, or past the user's rate or that of all together. */
MUST_CHECK bool processes_add(ProcessList *list, ProcessEntry *entry, bool replace, uint64_t all_per_minute,
                              Error *error);
void processes_remove(ProcessList *list, ProcessEntry *entry); /* harmless if it is not listed */

/* Users see and kill only their own queries. */
Processes processes_of_user(ProcessList *list, const ProcessEntry *asker, uint64_t now_ms, Arena *arena);
void processes_kill_for(ProcessList *list, const User *user, Str id);
void processes_kill(ProcessList *list, const ProcessEntry *asker, Str id);
