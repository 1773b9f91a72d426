/* A connection that chshift opens, plain or TLS, with its buffers. It belongs to one loop and never blocks.
 */
#pragma once

#include <openssl/types.h>

#include "conf/endpoint.h"
#include "core/buffer.h"
#include "core/error.h"
#include "daemon/loop.h"

enum { LINK_HIGH_WATER = 256 * 1024 };

typedef struct Link {
    Waker *waker; /* woken when link_exchange has something to do. Its holder may change it */
    Buf in, out;
    size_t input_limit; /* reading pauses once `in` holds this much; LINK_HIGH_WATER at first */
    bool is_connected;  /* until then nothing has been sent */
    bool has_ended;     /* nothing more will come, though `in` may still hold bytes */
    Error error;        /* why, unless the server closed in good order */

    /* For whoever pools links. */
    Endpoint endpoint; /* without its target */
    uint64_t idle_since;
    TAILQ_ENTRY(Link) pooled;

    /* Private. */
    struct Lookup *lookup;
    const struct addrinfo *address;
    uv_poll_t *poll;
    int fd, events;
    SSL *tls;
    bool is_readable, is_writable, cannot_send;
    size_t sent; /* of `out` */
    uint64_t connect_deadline;
    char names[]; /* of the endpoint */
} Link;

/* Never fails: link_exchange reports what goes wrong. A TLS server's
 * certificate is checked against the system's authorities, or those in the file SSL_CERT_FILE. */
Link *link_open(Waker *waker, const Endpoint *endpoint, uint64_t connect_timeout_ms);
void link_close(Link *link); /* takes NULL */

/* Sends what it can of `out` and adds what has come to `in`. Call it again after making room in `in`. */
void link_exchange(Link *link);
void link_end_output(Link *link); /* once `out` is empty */

static inline bool link_is_full(const Link *link) {
    return link->out.len >= LINK_HIGH_WATER;
}
