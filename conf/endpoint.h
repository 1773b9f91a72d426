/* A server that chshift connects to. */
#pragma once

#include <stdint.h>

#include "core/arena.h"

typedef struct {
    const char *host; /* a name or an address, without brackets */
    uint16_t port;
    bool uses_tls;
    const char *authority; /* HOST:PORT, for a Host header and for messages */
    const char *target;    /* the path and query; "/" if there are none */
} Endpoint;

typedef VEC(Endpoint) Endpoints;

/* Reads [SCHEME://][USER@]HOST[:PORT][/PATH], and drops the user. The schemes are http, https, tcp and tls;
 * without one the port is needed. */
MUST_CHECK bool read_endpoint(Arena *arena, const char *text, Endpoint *endpoint);
