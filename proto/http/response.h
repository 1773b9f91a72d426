/* The pieces of an HTTP response, as ClickHouse writes them. */
#pragma once

#include "core/buffer.h"
#include "core/error.h"

enum {
    HTTP_OK = 200,
    HTTP_NO_CONTENT = 204,
    HTTP_BAD_REQUEST = 400,
    HTTP_UNAUTHORIZED = 401,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_TIMEOUT = 408,
    HTTP_LENGTH_REQUIRED = 411,
    HTTP_TOO_LARGE = 413,
    HTTP_UNSUPPORTED_MEDIA = 415,
    HTTP_SERVER_ERROR = 500,
    HTTP_NOT_IMPLEMENTED = 501,
    HTTP_UNAVAILABLE = 503
};

#define HTTP_PLAIN_TEXT "text/plain; charset=UTF-8"

enum { HTTP_EXCEPTION_TAG_LENGTH = 16 };

int http_status_of_error(ErrorCode code);

void http_write_status(Buf *out, int status);                          /* and the date */
void http_write_header(Buf *out, const char *name, const char *value); /* control bytes become spaces */
void http_write_connection(Buf *out, bool keeps_alive);
void http_write_length(Buf *out, size_t length); /* ends the head */
void http_write_chunk(Buf *out, Str bytes);      /* nothing for no bytes */

/* An error that comes after rows: `message` ends in a line break. */
void http_write_exception_trailer(Buf *out, const char *tag, Str message);
