/* Connecting. Looking up a host blocks, so this runs on libuv's thread pool. */
#pragma once

#include <mysql.h>

#include "daemon/backends/mysql/target.h"

typedef struct {
    MYSQL *mysql; /* with its session set up, and ready for non-blocking calls */
    const Host *host;
    unsigned version;
} Login;

/* Tries each host in turn, starting at another one each time. */
MUST_CHECK bool login_to_any(const Target *target, unsigned timeout_seconds, Login *login, Error *error);
/* Runs statements on a connection of their own, and goes on past those that fail. */
void login_and_run(const Target *target, const Host *host, unsigned timeout_seconds, NameList statements);
