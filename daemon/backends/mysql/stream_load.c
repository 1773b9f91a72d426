#include "daemon/backends/mysql/stream_load.h"

#include <yajl/yajl_tree.h>

#include "daemon/net/http_call.h"
#include "daemon/random.h"
#include "rewrite/dialects/ddl.h"

enum { CONNECT_MS = 10000, RETRY_MS = 200, ATTEMPTS_MAX = 6, REDIRECTS_MAX = 3, PIECE_BYTES = 64 * 1024 };

struct StreamLoad {
    Arena arena;
    const Target *target;
    Str body;
    const char *headers;
    const char *label; /* NULL for a grouped load, which therefore cannot be tried again */
    Endpoint front_end, endpoint;

    HttpCall *call;
    size_t sent;
    unsigned attempts, redirects;
    uint64_t retry_at;
    bool may_be_stored; /* some attempt has sent every row */
};

static const char *headers_for(StreamLoad *load, NameList columns, bool is_grouped) {
    const Engine *engine = load->target->engine;
    Buf out = {0};
    http_write_credentials(&out, load->target->user, load->target->password);
    buf_text(&out, "Expect: 100-continue\r\nformat: json\r\nstrict_mode: true\r\nmax_filter_ratio: 0\r\n"
                   "timezone: +00:00\r\njsonpaths: [");
    for (size_t i = 0; i < columns.count; i++) buf_printf(&out, "%s\"$.c%zu\"", i ? "," : "", i);
    buf_printf(&out, "]\r\ncolumns: %s\r\n%s", sql_list(&load->arena, columns, ","), engine->load_headers);
    if (is_grouped && !load->label) {
        buf_text(&out, engine->grouping_headers);
    } else {
        char uuid[UUID_TEXT_SIZE];
        random_uuid(uuid);
        if (!load->label) load->label = arena_printf(&load->arena, "chshift-%s", uuid);
        buf_printf(&out, "label: %s\r\n", load->label);
    }
    return buf_finish(&out, &load->arena);
}

static Endpoint front_end_of(StreamLoad *load, const Host *host, const Step *step) {
    Buf path = {0};
    buf_text(&path, "/api/");
    http_write_encoded(&path, str_of(step->load_schema));
    buf_byte(&path, '/');
    http_write_encoded(&path, str_of(step->load_table));
    buf_text(&path, "/_stream_load");
    unsigned port = load->target->http_port;
    const char *authority =
        arena_printf(&load->arena, strchr(host->name, ':') ? "[%s]:%u" : "%s:%u", host->name, port);
    return (Endpoint){host->name, (uint16_t)port, load->target->uses_tls, authority,
                      buf_finish(&path, &load->arena)};
}

bool stream_load_takes(NameList columns) {
    vec_each (name, columns)
        for (const char *at = *name; *at; at++)
            if (*at < ' ' || *at > '~' || strchr(",=", *at)) return false;
    return true;
}

StreamLoad *stream_load_new(const LoadRows *rows, const Host *host, unsigned version, const char *label) {
    StreamLoad *load = must_realloc(NULL, sizeof *load);
    *load = (StreamLoad){.target = rows->target, .body = buf_view(&rows->text)};
    if (label) load->label = arena_printf(&load->arena, "%s_%lu", label, rows->written);
    load->headers = headers_for(load, rows->columns,
                                rows->step->groups_loads && version >= rows->target->engine->groups_since);
    load->front_end = load->endpoint = front_end_of(load, host, rows->step);
    return load;
}

void stream_load_free(StreamLoad *load) {
    if (!load) return;
    http_call_free(load->call);
    arena_free(&load->arena);
    free(load);
}

/* The label makes this safe: the engine stores the rows under it at most once. */
static BackendStatus try_again(StreamLoad *load, Waker *waker, const char *cause, Error *error) {
    if (++load->attempts < ATTEMPTS_MAX && (load->label || !load->may_be_stored)) {
        load->endpoint = load->front_end;
        load->redirects = 0;
        load->retry_at = loop_now(waker->loop) + ((uint64_t)RETRY_MS << (load->attempts - 1));
        return BACKEND_AGAIN;
    }
    if (load->may_be_stored)
        error_set(error, CH_UNKNOWN_STATUS_OF_INSERT,
                  "%s did not confirm the load %s, which may have happened: %s", load->target->engine->title,
                  load->label ? load->label : "of these rows", cause);
    else
        error_set(error, CH_NETWORK_ERROR,
                  "Stream Load failed at %s: %s. If chshift cannot reach that port, add load=insert to the "
                  "backend's URL",
                  load->endpoint.authority, cause);
    return BACKEND_FAILED;
}

static BackendStatus follow(StreamLoad *load, const char *location, Error *error) {
    Endpoint *next = &load->endpoint;
    if (++load->redirects <= REDIRECTS_MAX && read_endpoint(&load->arena, location, next) &&
        (next->uses_tls || !load->target->uses_tls))
        return BACKEND_AGAIN;
    error_set(error, CH_NETWORK_ERROR, "Stream Load was redirected too often, or to an address without TLS");
    return BACKEND_FAILED;
}

static const char *member(yajl_val reply, const char *name) {
    yajl_val value = reply ? yajl_tree_get(reply, (const char *[]){name, NULL}, yajl_t_string) : NULL;
    return value ? value->u.string : "";
}

/* "Publish Timeout" is committed too, and only shows a little later. */
static BackendStatus judge(StreamLoad *load, Waker *waker, yajl_val reply, int http_status, Error *error) {
    Str status = str_of(member(reply, "Status"));
    if (str_is(status, "Success") || str_is(status, "Publish Timeout")) return BACKEND_DONE;
    if (str_is(status, "Label Already Exists"))
        return strcmp(member(reply, "ExistingJobStatus"), "FINISHED") == 0
                   ? BACKEND_DONE
                   : try_again(load, waker, "it is still running", error);
    if (!status.len && http_status >= 500) return try_again(load, waker, "the server failed", error);
    const char *message = *member(reply, "Message") ? member(reply, "Message") : member(reply, "msg");
    const char *details = member(reply, "ErrorURL");
    error_set(error,
              status.len               ? CH_INCORRECT_DATA
              : http_status / 2 == 200 ? CH_ACCESS_DENIED
                                       : CH_NETWORK_ERROR,
              "%s refused the rows (HTTP %d): %s%s%s", load->target->engine->title, http_status, message,
              *details ? ". See " : "", details);
    return BACKEND_FAILED;
}

static BackendStatus take_answer(StreamLoad *load, Waker *waker, Error *error) {
    HttpAnswer *answer = &load->call->answer;
    const char *location = answer->status / 100 == 3 ? http_answer_header(answer, "Location") : NULL;
    if (location) return follow(load, location, error);
    buf_byte(&answer->body, '\0');
    yajl_val reply = yajl_tree_parse(answer->body.data, NULL, 0);
    BackendStatus status = judge(load, waker, reply, answer->status, error);
    yajl_tree_free(reply);
    return status;
}

/* Returns whether it added anything. */
static bool send_more(StreamLoad *load) {
    HttpCall *call = load->call;
    size_t left = load->body.len - load->sent, size = left < PIECE_BYTES ? left : PIECE_BYTES;
    if (!left || !call->answer.saw_continue || call->answer.has_head || link_is_full(call->link))
        return false;
    http_call_send(call, (Str){load->body.ptr + load->sent, size});
    load->sent += size;
    if (size == left) http_call_end_body(call);
    load->may_be_stored |= size == left;
    return true;
}

BackendStatus stream_load_advance(StreamLoad *load, Waker *waker, Error *error) {
    BackendStatus status = BACKEND_AGAIN;
    while (status == BACKEND_AGAIN && (!load->retry_at || waker_is_due(waker, load->retry_at))) {
        if (!load->call) {
            load->sent = 0;
            load->call = http_call_start(waker, &load->endpoint, CONNECT_MS, "PUT", load->endpoint.target,
                                         str_of(load->headers), true);
        }
        Error cause = {0};
        bool is_sound;
        do is_sound = http_call_advance(load->call, &cause);
        while (is_sound && send_more(load));
        if (is_sound && !load->call->answer.is_complete) break;
        status = is_sound ? take_answer(load, waker, error) : try_again(load, waker, cause.message, error);
        http_call_free(load->call);
        load->call = NULL;
    }
    return status;
}
