#include "proto/http/response.h"

#include <time.h>

#include "core/number.h"

static const struct {
    int status;
    const char *reason;
    short error_codes[26];
} statuses[] = {
    {HTTP_OK, "OK"},
    {HTTP_NO_CONTENT, "No Content"},
    {HTTP_BAD_REQUEST, "Bad Request", {6,  8,   15,  25,  26,  27,  36,  37,  38,  41,  44,  53, 62,
                                       72, 117, 123, 167, 168, 223, 321, 376, 427, 441, 675, 676}},
    {HTTP_UNAUTHORIZED, "Unauthorized", {194}},
    {HTTP_FORBIDDEN, "Forbidden", {192, 193, 512, 516}},
    {HTTP_NOT_FOUND, "Not Found", {46, 47, 50, 56, 60, 63, 73, 78, 81, 115, 152, 336, 511}},
    {HTTP_TIMEOUT, "Request Time-out", {159}},
    {HTTP_LENGTH_REQUIRED, "Length Required", {381}},
    {HTTP_TOO_LARGE, "Request Entity Too Large", {229}},
    {HTTP_UNSUPPORTED_MEDIA, "Unsupported Media Type", {779}},
    {HTTP_SERVER_ERROR, "Internal Server Error"},
    {HTTP_NOT_IMPLEMENTED, "Not Implemented", {48}},
    {HTTP_UNAVAILABLE, "Service Unavailable", {76, 209, 439}},
};

int http_status_of_error(ErrorCode code) {
    if (!code) return HTTP_OK;
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        for (const short *listed = statuses[i].error_codes; *listed; listed++)
            if (*listed == (int)code) return statuses[i].status;
    return HTTP_SERVER_ERROR;
}

static const char *current_date(void) {
    static _Thread_local char text[sizeof "Thu, 01 Jan 1970 00:00:00 GMT"];
    static _Thread_local time_t written;
    time_t now = time(NULL);
    struct tm civil;
    if (now != written) strftime(text, sizeof text, "%a, %d %b %Y %T GMT", gmtime_r(&now, &civil));
    written = now;
    return text;
}

void http_write_status(Buf *out, int status) {
    buf_text(out, "HTTP/1.1 ");
    write_uint64(out, (uint64_t)status);
    buf_byte(out, ' ');
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        if (statuses[i].status == status) buf_text(out, statuses[i].reason);
    buf_text(out, "\r\n");
    http_write_header(out, "Date", current_date());
}

void http_write_header(Buf *out, const char *name, const char *value) {
    buf_text(out, name);
    buf_text(out, ": ");
    size_t start = out->len;
    buf_text(out, value);
    for (char *byte = out->data + start, *end = out->data + out->len; byte < end; byte++)
        if ((unsigned char)*byte < ' ') *byte = ' ';
    buf_text(out, "\r\n");
}

void http_write_connection(Buf *out, bool keeps_alive) {
    buf_text(out, keeps_alive ? "Connection: Keep-Alive\r\nKeep-Alive: timeout=30, max=9999\r\n"
                              : "Connection: Close\r\n");
}

void http_write_length(Buf *out, size_t length) {
    buf_text(out, "Content-Length: ");
    write_uint64(out, length);
    buf_text(out, "\r\n\r\n");
}

void http_write_chunk(Buf *out, Str bytes) {
    if (!bytes.len) return;
    buf_printf(out, "%zx\r\n", bytes.len);
    buf_str(out, bytes);
    buf_text(out, "\r\n");
}

void http_write_exception_trailer(Buf *out, const char *tag, Str message) {
    buf_printf(out, "\r\n__exception__\r\n%s\r\n", tag);
    buf_str(out, message);
    buf_printf(out, "%zu %s\r\n__exception__\r\n", message.len, tag);
}
