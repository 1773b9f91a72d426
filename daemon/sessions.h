/* What SET, USE and CREATE TEMPORARY TABLE leave behind. A native connection owns one Session; HTTP finds
 * them by name. */
#pragma once

#include "conf/config.h"
#include "daemon/cleaner.h"
#include "rewrite/rewrite.h"

enum { SESSION_KEY_LENGTH = 20 };

typedef struct {
    Arena arena; /* empty until the first change */
    const char *database;
    Settings settings;
    QueryParameters parameters; /* from SET param_… */
    TemporaryTables temporary_tables;
    char key[SESSION_KEY_LENGTH + 1];
    const User *user; /* as at the start; the session retains its configuration */
    Cleaner *cleaner; /* drops the temporary tables at the end */
} Session;

void session_init(Session *session, const User *user, const char *database); /* borrows `database` */
void session_free(Session *session);
/* Makes a plan's changes, or none of them. */
MUST_CHECK bool session_apply(Session *session, const Plan *plan, Error *error);

/* The session's parameters, overridden by a request's own. */
QueryParameters session_parameters(const Session *session, Arena *arena, QueryParameters own);
void parameters_set(Arena *arena, QueryParameters *parameters, const char *name,
                    Str value); /* borrows both */

/* Named sessions, shared by all workers. Each user has names of their own. */
typedef struct SessionStore SessionStore;

SessionStore *session_store_new(void);
void session_store_free(SessionStore *store);
void session_store_expire(SessionStore *store, uint64_t now_ms);

/* The caller has the session to itself until it checks it in. It makes a new one unless `must_exist`. */
Session *session_check_out(SessionStore *store, const Config *config, const User *user, const char *id,
                           bool must_exist, Error *error);
/* An `expires_ms` of zero ends the session now. */
void session_check_in(SessionStore *store, Session *session, uint64_t expires_ms);
