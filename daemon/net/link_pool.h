/* One loop's idle HTTP links. None stays for long, so that a server does not close one as it is taken. */
#pragma once

#include "daemon/net/link.h"

typedef struct {
    TAILQ_HEAD(, Link) idle; /* the last used first */
    Waker janitor;
} LinkPool;

void link_pool_init(LinkPool *pool, Loop *loop);
void link_pool_close(LinkPool *pool);
Link *link_pool_take(LinkPool *pool, const Endpoint *endpoint, Waker *waker); /* or NULL */
void link_pool_give(LinkPool *pool, Link *link);
