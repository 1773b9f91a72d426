/* One statement on its way from a client to the backend and back, whichever protocol it came by.
 *
 * A frontend calls query_new, fills in the request, and then calls query_step whenever it runs, until it
 * gets QUERY_WAIT or an end. It may call query_free at any time, which stops the backend's work. */
#pragma once

#include "daemon/cache/cache.h"
#include "daemon/server.h"

typedef enum {
    QUERY_WAIT,       /* the connection is woken when there is more */
    QUERY_HEADER,     /* a result with the columns of plan->header follows. Comes once */
    QUERY_BLOCK,      /* `block` holds rows, totals or extremes, until the next step */
    QUERY_WANTS_ROWS, /* answer with query_load or query_end_load, now or later; repeats until then */
    QUERY_DONE,
    QUERY_FAILED, /* see `error` */
} QueryEvent;

typedef enum {
    STAGE_NEW,
    STAGE_REFRESH, /* waiting for a catalog, if there is none or it is stale */
    STAGE_PLAN,
    STAGE_ACQUIRE, /* waiting behind the user's other queries, and then for a backend connection */
    STAGE_RUN,
    STAGE_REPLAY,  /* instead of running, from the query cache */
    STAGE_PUBLISH, /* after DDL, waiting until every worker sees it */
    STAGE_TRAILER, /* the totals and extremes */
    STAGE_ENDED,
} QueryStage;

typedef struct {
    uint64_t result_rows, result_bytes, written_rows, written_bytes;
    uint64_t rows_before_limit; /* if plan->has_limit */
} QueryStats;

typedef struct Query {
    Arena arena; /* for the frontend too; lasts as long as the query */

    /* The request. What it points to must last as long as the query. */
    Str text;
    bool continues;             /* more follows `text`, which is valid only for an INSERT's rows */
    const char *id;             /* a new UUID at first */
    const char *database;       /* the session's at first */
    const char *default_format; /* or NULL */
    QueryParameters parameters;
    Settings settings;             /* the session's or the user's at first; change them with query_set */
    const char *protocol, *reason; /* for the log; the second says why the backend answers, if it need not */

    /* For migrations. All may be left zero. */
    bool is_internal, labels_noise, copies_rows;
    int64_t now_micros;
    const char *load_label; /* these two as in BackendJob */
    bool repeats_load;
    /* Sees each plan before it runs, and may add steps to it, or fail the query. */
    bool (*amend)(struct Query *query, Plan *plan);
    void *context;

    /* The outcome. */
    const Plan *plan; /* NULL until it is made */
    Block block; /* see QUERY_BLOCK. On QUERY_WANTS_ROWS it is empty, and a frontend may fill and load it */
    QueryStats stats;
    Error error; /* a frontend that finds a fault of its own sets this; the next step is QUERY_FAILED */

    /* Private. */
    Worker *worker;
    Waker *waker;
    const User *user;
    struct in6_addr peer;
    Session *session;
    QueryStage stage;
    uint64_t started_ns, planning_ns, deadline, queue_deadline;
    ProcessEntry process;
    CatalogSnapshot *snapshot;
    CatalogWait catalog_wait;
    Lease lease;
    BackendJob job;
    QueryCacheUse cache;
    Block totals, extremes;
    unsigned retries;
    bool has_result, has_started_output, has_reconnected, gathers_shards, block_is_ready, block_was_taken;
} Query;

/* `user` has logged in (daemon/users.h); NULL makes a query that can only fail. `session` may be NULL. */
Query *query_new(Connection *connection, const User *user, Session *session);
Query *query_new_on(Worker *worker, Waker *waker, const User *user);
void query_join_session(Query *query, Session *session); /* for one that was not known at first */
void query_free(Query *query);                           /* takes NULL */

/* Plans another statement as if it were this query's, for an `amend` that wants its steps. */
Plan *query_plan_other(Query *query, Str text);

/* Changes a setting for this query. A failure is left in `error`. */
bool query_set(Query *query, const char *name, const char *value);

/* While the client's connection is full this gives QUERY_WAIT, or QUERY_FAILED on a kill or a timeout. */
QueryEvent query_step(Query *query, bool client_is_full);

void query_load(Query *query, const Block *block); /* then step again before the next */
void query_end_load(Query *query);

/* The settings in force, which include the statement's own once it is planned. */
const Settings *query_settings(const Query *query);
uint64_t query_elapsed_ns(const Query *query);
/* The error's message with its line and column; without code, name or final full stop. */
void query_describe_error(const Query *query, Buf *out);
