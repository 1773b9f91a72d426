/* An HTTP/1.1 client: one request on a connection of its own, with both bodies as streams. */
#pragma once

#include "daemon/net/link.h"
#include "proto/http/answer.h"

typedef struct {
    Arena arena;
    Link *link;
    HttpAnswer answer; /* take from answer.body as it grows: reading pauses while that holds much */
} HttpCall;

/* `target` is a path with its query, and `headers` are whole lines (http_write_header). With `has_body` the
 * body goes in chunks. The waker is woken whenever http_call_advance has something to do. There is no time
 * limit but the one on connecting, and a redirect is the caller's to follow. */
HttpCall *http_call_start(Waker *waker, const Endpoint *endpoint, uint64_t connect_timeout_ms,
                          const char *method, const char *target, Str headers, bool has_body);
void http_call_free(HttpCall *call); /* takes NULL. An unfinished body is cut off */

/* Adds to the request's body. Hold back while link_is_full(call->link), and after sending
 * `Expect: 100-continue` until answer.saw_continue or answer.has_head. */
void http_call_send(HttpCall *call, Str bytes);
void http_call_end_body(HttpCall *call);

/* Moves what bytes it can. The call is over once answer.is_complete, or when this fails. */
MUST_CHECK bool http_call_advance(HttpCall *call, Error *error);
