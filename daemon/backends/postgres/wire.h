/* One query on a connection that libpq has opened, in Postgres's own messages.
 *
 * libpq 15 either holds a whole result or builds an object for each row, which costs more than all that
 * chshift does with the row; COPY gives no column types, and slows the server. So a fetch goes past libpq,
 * from one ReadyForQuery to the next, and libpq finds the connection as idle as it left it. */
#pragma once

#include "daemon/net/socket.h"

/* The kinds of message that matter to a fetch. */
enum { WIRE_DESCRIPTION = 'T', WIRE_ROW = 'D', WIRE_ERROR = 'E', WIRE_READY = 'Z' };

typedef struct {
    int fd;
    SSL *tls; /* libpq's, or NULL */
    Buf out, in;
    size_t sent, taken;
    size_t received;   /* for this query */
    bool is_trickling; /* a long result is coming, and the last read caught up with the server */
} Wire;

typedef struct {
    char kind;
    Str body; /* valid until the next wire_receive */
} WireMessage;

/* Queues a statement whose rows are to come in the binary format. */
void wire_start(Wire *wire, const char *sql);
/* Each moves what bytes it can, and is false if the connection is lost. */
MUST_CHECK bool wire_send(Wire *wire);
MUST_CHECK bool wire_receive(Wire *wire);
/* False until the next message has arrived whole. */
MUST_CHECK bool wire_next(Wire *wire, WireMessage *message);
/* After WIRE_READY. */
void wire_finish(Wire *wire);
void wire_free(Wire *wire);

/* A field of a WIRE_ERROR by its letter, or NULL. */
const char *wire_error_field(Str body, char letter);
