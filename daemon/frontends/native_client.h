/* One connection on the native protocol. native.c serves it from the backend. During a migration,
 * native_relay.c sees its login and each of its queries first. */
#pragma once

#include "daemon/frontends/external_tables.h"
#include "proto/native/client_packets.h"
#include "proto/native/server_packets.h"

typedef enum {
    NATIVE_IDLE,
    NATIVE_GREET, /* these three only during a migration */
    NATIVE_ROUTE,
    NATIVE_RELAY,
    NATIVE_RECEIVE_TABLES, /* up to the empty block that follows every Query */
    NATIVE_CREATE_TABLES,
    NATIVE_RUN,
    NATIVE_DROP_TABLES,
} NativePhase;

/* One query, in its own arena. */
typedef struct {
    Query *query;
    ExternalTables external;
    FormatReader *inline_rows; /* of an INSERT that has its rows in its text */
    bool has_asked_for_rows, has_result, is_cancelled;
    uint64_t blocks, progress_due;
    NativeProgress reported;
} NativeRequest;

typedef struct {
    Connection *connection;
    NativePhase phase;
    PacketReader reader;
    size_t used; /* of the connection's input */
    const User *user;
    char *database;
    Session session;
    NativeRequest *request;
    struct NativeRelay *relay;
} NativeClient;

/* native.c */
Str native_unread(const NativeClient *client);
bool native_fail_connection(NativeClient *client, const Error *error); /* returns false */
bool native_begin_query(NativeClient *client, const ClientPacket *packet);
void native_free_request(NativeClient *client);

/* native_relay.c. Its steps return false if they must wait. */
bool native_relay_log_in(NativeClient *client, const ClientPacket *hello);
bool native_relay_greet(NativeClient *client);
bool native_relay_take_query(NativeClient *client, const ClientPacket *packet);
bool native_relay_take_unknown(NativeClient *client); /* what the reader cannot make sense of */
bool native_route(NativeClient *client);
bool native_relay(NativeClient *client);

/* For a query on the backend. These do nothing outside a migration. */
void native_relay_prepare_query(NativeClient *client);
void native_relay_keep(NativeClient *client,
                       Str bytes); /* that follow the Query, in case ClickHouse takes over */
void native_relay_watch_time(NativeClient *client);
bool native_relay_take_over(NativeClient *client); /* from a query that has failed */
void native_relay_query_ended(NativeClient *client);
void native_relay_tend(NativeClient *client); /* an idle link */
void native_relay_free(NativeClient *client);
