/* One client statement during a migration: which side it goes to and why, and what follows from its answer.
 * Both frontends fill in a Trip, call trip_route until it returns true, serve it, and call trip_end. */
#pragma once

#include "daemon/migrate/completion.h"
#include "daemon/migrate/migration.h"

typedef struct {
    /* Set by the frontend. */
    Migration *migration;
    Arena *arena;
    Waker *waker;
    const char *protocol;
    const User *user; /* if the client is listed, and has logged in */
    Ask ask;          /* its settings start with the session's */
    Outline outline;
    Notes notes;
    const char *oddity; /* why only ClickHouse can make sense of the request; or NULL */

    /* The decision. */
    Side side;
    const char *reason;
    bool may_fall_back;
    bool is_compared;
    bool is_tracked; /* a write to ClickHouse: the frontend sets its prefix and packing, and drives it */
    Write write;
    bool may_complete;     /* a dual write that the frontend should try to complete */
    Completion completion; /* the frontend frees it */
    Capture capture;       /* the frontend sets all but its bytes */

    /* Private. */
    Error refusal; /* why neither side may run it */
    Labels labels;
    const Profile *profile;
    Reading reading;
    Error fallen_from;
    uint64_t started_ns, patience_ends, timeout_ms;
    bool has_ended;
} Trip;

bool trip_route(Trip *trip); /* false: ask again when woken */

/* For the backend's side. Call this on the new query, before the request's own settings are applied. */
void trip_prepare_query(Trip *trip, Query *query);
/* Call it while nothing has been sent to the client. It fails the query once the route's timeout has passed.
 */
void trip_watch_time(Trip *trip, Query *query);
/* After the query has failed with nothing sent: whether ClickHouse may answer, and the move there. */
bool trip_may_fall_back(const Trip *trip, const Query *query);
void trip_fall_back(Trip *trip, const Query *query);

/* For ClickHouse's side. */
void trip_restate(Trip *trip,
                  Str text); /* a completed write, whose text must last, takes the first one's place */
void trip_capture(Trip *trip, Str bytes);

typedef enum { TRIP_ANSWERED, TRIP_NOT_SENT, TRIP_CUT_SHORT } TripEnd;

/* `code` is the answer's, or else the cause. The notes then hold for the next statement. Later calls do
 * nothing. */
void trip_end(Trip *trip, TripEnd end, ErrorCode code);
