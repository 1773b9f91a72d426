/* The servers that speak MySQL's protocol, and a URL that names some. */
#pragma once

#include "core/arena.h"
#include "core/error.h"

typedef struct {
    const char *scheme, *title;
    unsigned port;
    const char *version_query; /* its answer has the version's numbers somewhere in it */
    unsigned oldest;
    struct {
        unsigned since;
        const char *sql;
        bool is_optional; /* only some patch releases have the variable */
    } setup[3];
    size_t string_bytes_max;
    /* Stream Load's headers beyond the common ones, and those that have it group small loads. */
    const char *load_headers, *grouping_headers;
    unsigned groups_since;
} Engine;

typedef struct {
    const char *name;
    unsigned port;
} Host;

typedef struct {
    const Engine *engine;
    const char *user, *password;
    VEC(Host) hosts;
    bool uses_tls;
    const char *root_certificates; /* NULL for the system's */
    bool streams_loads;            /* by Stream Load, rather than INSERT */
    unsigned http_port;
} Target;

/* SCHEME://USER[:PASSWORD]@HOST[:PORT][,HOST[:PORT]]…[?OPTION=VALUE[&…]]. No message quotes the URL. */
MUST_CHECK bool target_parse(Arena *arena, const char *url, Target *target, Error *error);
