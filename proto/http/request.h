/* An HTTP/1.1 request, read piece by piece with llhttp. */
#pragma once

#include <llhttp.h>

#include "core/buffer.h"
#include "core/error.h"

/* Of the request line and all headers together, and of a chunked body's trailer. */
enum { HTTP_HEAD_BYTES_MAX = 2 << 20, HTTP_FIELDS_MAX = 10000 };

/* A header, a URL parameter or a part of a form. The value also ends in a zero byte. */
typedef struct {
    const char *name;
    Str value;
    bool is_file; /* a form's part with a file name */
} HttpField;

typedef VEC(HttpField) HttpFields;

typedef struct {
    Arena *arena;
    llhttp_t parser;
    Buf token;
    size_t head_bytes;

    bool has_head, is_complete;
    llhttp_method_t method;
    Str target, path;
    HttpFields headers, parameters;
    bool keeps_alive, is_http_1_0, has_length; /* a length, or chunks */
    Buf body;                                  /* what has come and has not been taken */
} HttpRequest;

void http_request_init(HttpRequest *request, Arena *arena);
void http_request_free(HttpRequest *request);
/* Takes bytes from the front of `input`, up to the end of the head or of the request. */
MUST_CHECK bool http_request_read(HttpRequest *request, Buf *input, Error *error);

/* The last field of that name, or NULL. Only headers ignore case. */
const char *http_find_header(const HttpFields *headers, const char *name);
const char *http_header(const HttpRequest *request, const char *name);
const char *http_parameter(const HttpRequest *request, const char *name);

/* Reads `Basic …`. */
MUST_CHECK bool http_basic_credentials(Arena *arena, const char *authorization, const char **user,
                                       Str *password);
