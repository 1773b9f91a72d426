#include "daemon/net/http_call.h"

#include "proto/http/response.h"

HttpCall *http_call_start(Waker *waker, const Endpoint *endpoint, uint64_t connect_timeout_ms,
                          const char *method, const char *target, Str headers, bool has_body) {
    Arena arena = {0};
    HttpCall *call = arena_new(&arena, HttpCall);
    call->arena = arena;
    call->link = link_open(waker, endpoint, connect_timeout_ms);
    http_answer_init(&call->answer, &call->arena);

    Buf *out = &call->link->out;
    buf_printf(out, "%s %s HTTP/1.1\r\nHost: %s\r\nUser-Agent: chshift\r\n", method, target,
               endpoint->authority);
    buf_str(out, headers);
    buf_text(out, has_body ? "Transfer-Encoding: chunked\r\n\r\n" : "\r\n");
    return call;
}

void http_call_free(HttpCall *call) {
    if (!call) return;
    link_close(call->link);
    http_answer_free(&call->answer);
    Arena arena = call->arena;
    arena_free(&arena);
}

void http_call_send(HttpCall *call, Str bytes) {
    http_write_chunk(&call->link->out, bytes);
}

void http_call_end_body(HttpCall *call) {
    buf_text(&call->link->out, "0\r\n\r\n");
}

bool http_call_advance(HttpCall *call, Error *error) {
    Link *link = call->link;
    HttpAnswer *answer = &call->answer;
    for (;;) {
        link_exchange(link);
        if (answer->is_complete || answer->body.len >= LINK_HIGH_WATER) return true;
        if (!link->in.len) break;
        if (!http_answer_read(answer, &(Str){link->in.data, link->in.len}, error)) return false;
        link->in.len = 0;
    }
    if (!link->has_ended) return true;
    if (link->error.code) return error_set(error, link->error.code, "%s", link->error.message);
    http_answer_end_input(answer);
    return answer->is_complete ||
           error_set(error, CH_NETWORK_ERROR, "%s closed the connection before its answer's end",
                     link->endpoint.authority);
}
