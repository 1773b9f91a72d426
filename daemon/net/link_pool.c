#include "daemon/net/link_pool.h"

enum { IDLE_MS = 2000 }; /* older ClickHouse servers wait 3 s */

static bool is_usable(const LinkPool *pool, Link *link) {
    link_exchange(link);
    return !link->has_ended && !link->in.len && loop_now(pool->janitor.loop) < link->idle_since + IDLE_MS;
}

static void sweep(Waker *janitor) {
    LinkPool *pool = CONTAINER_OF(janitor, LinkPool, janitor);
    for (Link *link = TAILQ_FIRST(&pool->idle), *next; link; link = next) {
        next = TAILQ_NEXT(link, pooled);
        if (is_usable(pool, link)) {
            waker_wake_at(janitor, link->idle_since + IDLE_MS);
            continue;
        }
        TAILQ_REMOVE(&pool->idle, link, pooled);
        link_close(link);
    }
}

void link_pool_init(LinkPool *pool, Loop *loop) {
    TAILQ_INIT(&pool->idle);
    pool->janitor = (Waker){loop, sweep};
}

void link_pool_close(LinkPool *pool) {
    for (Link *link = TAILQ_FIRST(&pool->idle), *next; link; link = next) {
        next = TAILQ_NEXT(link, pooled);
        link_close(link);
    }
    waker_release(&pool->janitor);
}

Link *link_pool_take(LinkPool *pool, const Endpoint *endpoint, Waker *waker) {
    Link *link;
    TAILQ_FOREACH (link, &pool->idle, pooled)
        if (link->endpoint.uses_tls == endpoint->uses_tls &&
            strcmp(link->endpoint.authority, endpoint->authority) == 0 && is_usable(pool, link))
            break;
    if (!link) return NULL;
    TAILQ_REMOVE(&pool->idle, link, pooled);
    link->waker = waker;
    return link;
}

void link_pool_give(LinkPool *pool, Link *link) {
    link->waker = &pool->janitor;
    link->idle_since = loop_now(pool->janitor.loop);
    TAILQ_INSERT_HEAD(&pool->idle, link, pooled);
    waker_wake_at(&pool->janitor, link->idle_since + IDLE_MS);
}
