/* The response to a request that chshift sent, read piece by piece with llhttp. */
#pragma once

#include "proto/http/request.h"

typedef struct {
    Arena *arena;
    llhttp_t parser;
    Buf token;
    size_t head_bytes;

    bool has_no_body; /* set it for the answer to a HEAD */
    bool skips_body;  /* set it to leave `body` empty */
    bool saw_continue, has_head, is_complete, keeps_alive;
    int status;
    HttpFields headers;
    Buf body; /* what has come and has not been taken, without the chunks' framing */
} HttpAnswer;

void http_answer_init(HttpAnswer *answer, Arena *arena);
void http_answer_free(HttpAnswer *answer);
/* Takes bytes from the front of `input`, up to the end of the response. */
MUST_CHECK bool http_answer_read(HttpAnswer *answer, Str *input, Error *error);
void http_answer_end_input(HttpAnswer *answer); /* which completes a response that has no length */

const char *http_answer_header(const HttpAnswer *answer, const char *name); /* or NULL */
/* From the X-ClickHouse-Exception-Code header, or else the status. */
ErrorCode http_answer_error(const HttpAnswer *answer);

/* For writing requests. */
void http_write_encoded(Buf *out, Str text);                                   /* as a part of a URL */
void http_write_parameter(Buf *out, const char *name, Str value);              /* &name=value */
void http_write_credentials(Buf *out, const char *user, const char *password); /* the Authorization header */
