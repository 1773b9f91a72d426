/* One HTTP request and its response. http.c drives it, http_options.c reads what the request asks for,
 * and http_reply.c writes the answer. During a migration, http_relay.c sees it first. */
#pragma once

#include "daemon/frontends/external_tables.h"
#include "proto/formats/format.h"
#include "proto/http/coding.h"
#include "proto/http/request.h"
#include "proto/http/response.h"

typedef enum {
    HTTP_READ_HEAD,
    HTTP_ROUTE, /* these two only during a migration */
    HTTP_RELAY,
    HTTP_BEGIN,
    HTTP_READ_FORM,
    HTTP_READ_STATEMENT,
    HTTP_CREATE_TABLES, /* from a form's files */
    HTTP_RUN,
    HTTP_DROP_TABLES,
    HTTP_SEND_HELD, /* a result that waited in a file for the query's end */
    HTTP_SKIP_BODY, /* the response is complete, and the request is not */
    HTTP_DONE,
} HttpPhase;

typedef struct {
    const Format *format;
    const char *format_name;
    FormatWriter *writer;
    Buf text; /* formatted, and not yet encoded or sent */
    BodyEncoder encoder;
    bool uses_frames;    /* compress=1 */
    unsigned revision;   /* client_protocol_version */
    uint64_t hold_bytes; /* nothing is sent until this much is ready, so that an error can have its status */
    int file;            /* what is held beyond a little; -1 if none */
    size_t file_bytes, file_sent;
    uint64_t next_progress_ms;
    bool has_sent_status, has_sent_head;
    char exception_tag[HTTP_EXCEPTION_TAG_LENGTH + 1];
} HttpReply;

typedef struct {
    Arena arena;
    Connection *connection;
    HttpPhase phase;
    bool keeps_alive, has_continued;
    struct HttpRelay *relay;

    HttpRequest request;
    BodyDecoder decoder;
    Buf body; /* decoded, and not yet used */
    bool body_has_ended;

    Query *query;
    Session *session;
    uint64_t session_timeout_ms; /* 0 closes it */
    Session *own_session;        /* made for external tables, if the request names none */
    ExternalTables external;
    FormatReader *reader;
    HttpReply reply;
} HttpExchange;

/* http.c */
bool http_wait_for_client(HttpExchange *exchange); /* returns false */
void http_let_continue(HttpExchange *exchange);    /* answers Expect: 100-continue, once */
void http_drop_query(HttpExchange *exchange);      /* and all that it has made */

/* http_relay.c. Its steps return false if they must wait. The others do nothing outside a migration. */
bool http_route(HttpExchange *exchange);
bool http_relay(HttpExchange *exchange);
void http_relay_prepare_query(HttpExchange *exchange);
void http_relay_watch_time(HttpExchange *exchange);
bool http_relay_may_take_over(const HttpExchange *exchange);
bool http_relay_take_over(HttpExchange *exchange); /* from a query that has failed */
void http_relay_write_route(const HttpExchange *exchange);
void http_relay_query_ended(HttpExchange *exchange);
void http_relay_free(HttpExchange *exchange);

/* http_options.c. Failures are left in the query's error. */
const char *http_either(const char *first, const char *second); /* the first, unless it is NULL or empty */
bool http_is_on(const HttpRequest *request, const char *name);
bool http_is_reserved(const char *name); /* a URL parameter that is not a setting */
bool http_read_credentials(HttpExchange *exchange, const char **name, Str *password, Error *error);
bool http_log_in(HttpExchange *exchange); /* makes the query */
bool http_apply_options(HttpExchange *exchange);

/* http_reply.c */
void http_reply_plain(HttpExchange *exchange, int status, const char *text);
void http_reply_header(HttpExchange *exchange);
void http_reply_block(HttpExchange *exchange);
void http_reply_progress(HttpExchange *exchange);
void http_reply_end(HttpExchange *exchange);       /* with the query's error, if it has one */
bool http_reply_send_held(HttpExchange *exchange); /* true once it is all out */
void http_reply_free(HttpReply *reply);
