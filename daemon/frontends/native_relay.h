/* What the parts of the native relay share. Each client has one link to ClickHouse, under its own login. */
#pragma once

#include "daemon/frontends/native_client.h"
#include "daemon/migrate/trip.h"
#include "proto/native/reply_reader.h"

/* One query's state. */
typedef struct {
    Arena arena;
    Trip trip;
    ClientPacket packet;  /* its Query, which points into the arena */
    size_t statement_end; /* in its bytes */
    bool is_widened;      /* the client's blocks get more columns, which ClickHouse's header must not show */
    Buf kept;             /* what followed that, and has not been sent */
    bool was_sent, has_sent_tables, has_sent_rows, was_cancelled;
    bool is_observed, is_followed, has_answered;
    size_t passed_bytes; /* of a read's reply */
    bool is_opaque;      /* the client's packets cannot be told apart until the reply ends */
} Relayed;

typedef struct NativeRelay {
    Buf login; /* the start of the client's Hello, and then its name, database, user and password */
    Buf notes;
    Link *link;
    size_t attempt;
    bool is_greeted, owes_addendum;
    bool is_blind; /* the connection has become a relay of bytes for good */
    ReplyReader reply;
    Relayed *query;
} NativeRelay;

typedef struct {
    Str hello_start;
    const char *client, *database, *user, *password;
} Login;

static inline Server *server_of(const NativeClient *client) {
    return client->connection->worker->server;
}

static inline bool enter(NativeClient *client, NativePhase phase) {
    client->phase = phase;
    return true;
}

/* ---- native_relay_link.c ---- */

Login native_relay_login(const NativeRelay *relay, Arena *arena);
void native_relay_drop_link(NativeRelay *relay);
/* Returns ClickHouse's Hello. Without one it must wait, or has set the error, or has passed on a refusal. */
const ServerPacket *native_relay_await_hello(NativeClient *client, Error *error);
void native_relay_send_addendum(NativeClient *client);

/* ---- native_relay.c ---- */

/* Nothing more is known of what this client writes. */
void native_relay_go_blind(NativeClient *client);
void native_relay_end_trip(NativeClient *client, TripEnd end, ErrorCode code);
void native_relay_free_query(NativeClient *client);
