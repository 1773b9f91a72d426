#include "daemon/net/link.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <openssl/ssl.h>
#include <stdio.h>
#include <unistd.h>

#include "daemon/log.h"
#include "daemon/net/socket.h"

enum { FIRST_READ = 16 * 1024 };

/* A search for a host's addresses, which may outlive the link that began it. */
typedef struct Lookup {
    uv_getaddrinfo_t request;
    Link *link;
    bool is_over;
    int status;
} Lookup;

static SSL_CTX *client_context;

static void make_client_context(void) {
    client_context = SSL_CTX_new(TLS_client_method());
    if (!client_context || !SSL_CTX_set_default_verify_paths(client_context)) log_fatal("cannot set up TLS");
    SSL_CTX_set_verify(client_context, SSL_VERIFY_PEER, NULL);
    SSL_CTX_set_options(client_context,
                        SSL_OP_IGNORE_UNEXPECTED_EOF); /* both protocols frame their messages */
    SSL_CTX_set_mode(client_context, SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
}

static void fail(Link *link, const char *cause) {
    long verdict = link->tls ? SSL_get_verify_result(link->tls) : X509_V_OK;
    if (verdict != X509_V_OK) cause = X509_verify_cert_error_string(verdict);
    error_set(&link->error, CH_NETWORK_ERROR, "%s %s: %s",
              link->is_connected ? "Lost the connection to" : "Cannot connect to", link->endpoint.authority,
              cause);
    link->has_ended = true;
}

static void on_poll(uv_poll_t *poll, int status, int events) {
    Link *link = poll->data;
    /* Input that nobody has read since the last event is back-pressure. After an error libuv has stopped. */
    if (status < 0 || (link->is_readable && (events & UV_READABLE))) {
        uv_poll_stop(poll);
        link->events = 0;
    }
    link->is_readable |= status < 0 || (events & UV_READABLE);
    link->is_writable |= status < 0 || (events & UV_WRITABLE);
    waker_wake(link->waker);
}

static void watch(Link *link, int events) {
    if (link->poll && events != link->events) uv_poll_start(link->poll, events, on_poll);
    link->events = events;
}

static void close_socket(Link *link) {
    if (!link->poll) return;
    handle_close_and_free(link->poll);
    close(link->fd);
    link->poll = NULL;
    link->events = 0;
    link->is_readable = link->is_writable = false;
}

/* ---- Connecting ---- */

static void free_lookup(Lookup *lookup) {
    uv_freeaddrinfo(lookup->request.addrinfo);
    free(lookup);
}

static void on_lookup(uv_getaddrinfo_t *request, int status, struct addrinfo *addresses) {
    Lookup *lookup = CONTAINER_OF(request, Lookup, request);
    lookup->is_over = true;
    lookup->status = status;
    if (!lookup->link) {
        free_lookup(lookup);
        return;
    }
    lookup->link->address = addresses;
    waker_wake(lookup->link->waker);
}

Link *link_open(Waker *waker, const Endpoint *endpoint, uint64_t connect_timeout_ms) {
    size_t host_size = strlen(endpoint->host) + 1, authority_size = strlen(endpoint->authority) + 1;
    Link *link = must_realloc(NULL, sizeof *link + host_size + authority_size);
    Lookup *lookup = must_realloc(NULL, sizeof *lookup);
    *link = (Link){waker, .input_limit = LINK_HIGH_WATER, .lookup = lookup,
                   .connect_deadline = loop_now(waker->loop) + connect_timeout_ms};
    link->endpoint =
        (Endpoint){memcpy(link->names, endpoint->host, host_size), endpoint->port, endpoint->uses_tls,
                   memcpy(link->names + host_size, endpoint->authority, authority_size)};
    *lookup = (Lookup){.link = link};
    char port[sizeof "65535"];
    snprintf(port, sizeof port, "%u", endpoint->port);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICHOST | AI_NUMERICSERV};
    int status = 0;
    if (getaddrinfo(endpoint->host, port, &hints, &lookup->request.addrinfo) != 0) {
        hints.ai_flags = AI_NUMERICSERV;
        status = uv_getaddrinfo(&waker->loop->uv, &lookup->request, on_lookup, endpoint->host, port, &hints);
        if (!status) return link;
    }
    on_lookup(&lookup->request, status, lookup->request.addrinfo);
    return link;
}

/* Returns an errno, which is EINPROGRESS if all is well. */
static int start_connecting(Link *link) {
    const int on = 1, idle_seconds = 30;
    link->fd = socket(link->address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (link->fd < 0) return errno;
    setsockopt(link->fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    setsockopt(link->fd, SOL_SOCKET, SO_KEEPALIVE, &on, sizeof on);
    setsockopt(link->fd, IPPROTO_TCP, TCP_KEEPIDLE, &idle_seconds, sizeof idle_seconds);
    link->poll = must_realloc(NULL, sizeof *link->poll);
    uv_poll_init(&link->waker->loop->uv, link->poll, link->fd);
    link->poll->data = link;
    watch(link, UV_WRITABLE);
    return connect(link->fd, link->address->ai_addr, link->address->ai_addrlen) ? errno : EINPROGRESS;
}

static void start_tls(Link *link) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_client_context);
    link->tls = SSL_new(client_context);
    if (link->tls && SSL_set_fd(link->tls, link->fd) && SSL_set1_host(link->tls, link->endpoint.host) &&
        SSL_set_tlsext_host_name(link->tls, link->endpoint.host))
        SSL_set_connect_state(link->tls);
    else
        fail(link, "TLS cannot start");
}

static void go_on_connecting(Link *link) {
    if (link->lookup->status) fail(link, uv_strerror(link->lookup->status));
    while (link->address && !link->has_ended) {
        int problem = link->poll ? EINPROGRESS : start_connecting(link);
        if (link->is_writable)
            getsockopt(link->fd, SOL_SOCKET, SO_ERROR, &problem, &(socklen_t){sizeof problem});
        if (problem == EINPROGRESS) break;
        if (!problem) {
            if (link->endpoint.uses_tls) start_tls(link);
            link->is_connected = !link->has_ended;
            return;
        }
        close_socket(link);
        if (!(link->address = link->address->ai_next)) fail(link, strerrordesc_np(problem));
    }
    if (waker_is_due(link->waker, link->connect_deadline)) fail(link, "timed out");
}

void link_close(Link *link) {
    if (!link) return;
    link->lookup->link = NULL;
    if (link->lookup->is_over)
        free_lookup(link->lookup);
    else
        uv_cancel((uv_req_t *)&link->lookup->request);
    SSL_free(link->tls);
    close_socket(link);
    buf_free(&link->in);
    buf_free(&link->out);
    free(link);
}

/* ---- Bytes ---- */

/* A server may answer and close before it has read everything, so a failure here waits for the input's end.
 */
static void transmit(Link *link) {
    while (link->sent < link->out.len && !link->cannot_send) {
        ssize_t count =
            socket_send(link->fd, link->tls, link->out.data + link->sent, link->out.len - link->sent);
        if (count == SOCKET_WOULD_BLOCK) return;
        if (count > 0) link->sent += (size_t)count;
        link->cannot_send = count <= 0;
        link->is_readable |= link->cannot_send;
    }
    link->out.len = link->sent = 0;
}

static void receive(Link *link) {
    Buf *in = &link->in;
    while (link->is_readable && in->len < link->input_limit) {
        char *room = buf_reserve(in, FIRST_READ);
        size_t size = in->capacity - in->len;
        ssize_t count = socket_receive(link->fd, link->tls, room, size);
        if (count > 0) in->len += (size_t)count;
        if (count == SOCKET_FAILED) fail(link, link->tls ? "TLS failed" : strerrordesc_np(errno));
        link->has_ended |= count == 0;
        link->is_readable = link->tls ? count > 0 : count == (ssize_t)size;
    }
}

void link_exchange(Link *link) {
    if (!link->is_connected && !link->has_ended) go_on_connecting(link);
    if (link->has_ended) watch(link, 0);
    if (link->has_ended || !link->is_connected) return;
    transmit(link);
    receive(link);
    bool is_shaking_hands = link->tls && !SSL_is_init_finished(link->tls);
    bool writes = is_shaking_hands ? SSL_want_write(link->tls) : link->out.len > 0;
    /* A reader that is behind keeps its interest, which saves two system calls if it soon catches up. */
    int reads = link->is_readable ? link->events & UV_READABLE : UV_READABLE;
    watch(link, link->has_ended ? 0 : reads | (writes ? UV_WRITABLE : 0));
}

void link_end_output(Link *link) {
    if (!link->is_connected || link->cannot_send || link->out.len) return;
    socket_end_output(link->fd, link->tls);
    link->cannot_send = true;
}
