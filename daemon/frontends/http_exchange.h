/* One HTTP request and its response. http.c drives it, http_options.c reads what the request asks for,
 * and http_reply.c writes the answer. */
#pragma once

#include "daemon/frontends/external_tables.h"
#include "proto/formats/format.h"
#include "proto/http/coding.h"
#include "proto/http/request.h"
#include "proto/http/response.h"

typedef enum {
    HTTP_READ_HEAD,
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
    bool keeps_alive;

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

/* http_options.c. Failures are left in the query's error. */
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
