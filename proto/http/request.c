#include "proto/http/request.h"

#include <ctype.h>
#include <openssl/evp.h>
#include <stdlib.h>

static Str take_token(HttpRequest *request) {
    Str token = {arena_cstring(request->arena, buf_view(&request->token)), request->token.len};
    request->token.len = 0;
    return token;
}

static int too_large(llhttp_t *parser) {
    llhttp_set_error_reason(parser, "the URL and headers pass the limit of 2 MiB or 10000 fields");
    return HPE_USER;
}

static int on_token(llhttp_t *parser, const char *bytes, size_t length) {
    HttpRequest *request = parser->data;
    request->head_bytes += length;
    if (request->head_bytes > HTTP_HEAD_BYTES_MAX || request->headers.count > HTTP_FIELDS_MAX)
        return too_large(parser);
    buf_append(&request->token, bytes, length);
    return HPE_OK;
}

static Str url_decode(Arena *arena, Str text) {
    char *decoded = arena_alloc(arena, text.len + 1);
    size_t length = 0;
    for (const char *at = text.ptr, *end = at + text.len; at < end; at++) {
        char byte = *at;
        if (byte == '+') byte = ' ';
        if (byte == '%' && end - at > 2 && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            byte = (char)strtol((char[]){at[1], at[2], 0}, NULL, 16);
            at += 2;
        }
        decoded[length++] = byte;
    }
    return (Str){decoded, length};
}

static int on_url_complete(llhttp_t *parser) {
    HttpRequest *request = parser->data;
    request->target = take_token(request);
    const char *next = strchrnul(request->target.ptr, '?');
    request->path = (Str){request->target.ptr, (size_t)(next - request->target.ptr)};
    while (*next) {
        Str name = {next + 1, strcspn(next + 1, "=&")};
        const char *value = name.ptr + name.len + (name.ptr[name.len] == '=');
        next = strchrnul(value, '&');
        if (!name.len) continue;
        if (request->parameters.count == HTTP_FIELDS_MAX) return too_large(parser);
        HttpField field = {url_decode(request->arena, name).ptr,
                           url_decode(request->arena, (Str){value, (size_t)(next - value)})};
        vec_push(request->arena, &request->parameters, field);
    }
    return HPE_OK;
}

static int on_name_complete(llhttp_t *parser) {
    HttpRequest *request = parser->data;
    HttpField header = {take_token(request).ptr, STR("")};
    if (!request->has_head) vec_push(request->arena, &request->headers, header);
    return HPE_OK;
}

static int on_value_complete(llhttp_t *parser) {
    HttpRequest *request = parser->data;
    Buf *token = &request->token;
    while (token->len && isblank((unsigned char)token->data[token->len - 1])) token->len--;
    Str value = take_token(request);
    if (!request->has_head) request->headers.items[request->headers.count - 1].value = value;
    return HPE_OK;
}

static int on_head_complete(llhttp_t *parser) {
    HttpRequest *request = parser->data;
    parser->upgrade = false; /* an offer of HTTP/2, as Java's client makes, is declined by ignoring it */
    request->has_head = true;
    request->method = parser->method;
    request->keeps_alive = llhttp_should_keep_alive(parser);
    request->is_http_1_0 = parser->http_minor == 0;
    request->has_length = parser->flags & (F_CHUNKED | F_CONTENT_LENGTH);
    return HPE_PAUSED;
}

static int on_body(llhttp_t *parser, const char *bytes, size_t length) {
    buf_append(&((HttpRequest *)parser->data)->body, bytes, length);
    return HPE_OK;
}

static int on_complete(llhttp_t *parser) {
    ((HttpRequest *)parser->data)->is_complete = true;
    return HPE_PAUSED;
}

static const llhttp_settings_t callbacks = {
    .on_url = on_token,
    .on_url_complete = on_url_complete,
    .on_header_field = on_token,
    .on_header_field_complete = on_name_complete,
    .on_header_value = on_token,
    .on_header_value_complete = on_value_complete,
    .on_headers_complete = on_head_complete,
    .on_body = on_body,
    .on_message_complete = on_complete,
};

void http_request_init(HttpRequest *request, Arena *arena) {
    *request = (HttpRequest){.arena = arena};
    llhttp_init(&request->parser, HTTP_REQUEST, &callbacks);
    request->parser.data = request;
}

void http_request_free(HttpRequest *request) {
    buf_free(&request->token);
    buf_free(&request->body);
}

bool http_request_read(HttpRequest *request, Buf *input, Error *error) {
    if (request->is_complete) return true;
    Str bytes = buf_view(input);
    llhttp_errno_t status = llhttp_execute(&request->parser, bytes.ptr, bytes.len);
    if (status == HPE_PAUSED) {
        bytes.len = (size_t)(llhttp_get_error_pos(&request->parser) - bytes.ptr);
        llhttp_resume(&request->parser);
    } else if (status != HPE_OK) {
        return error_set(error, CH_BAD_ARGUMENTS, "Malformed HTTP request: %s",
                         llhttp_get_error_reason(&request->parser));
    }
    buf_consume(input, bytes.len);
    return true;
}

const char *http_find_header(const HttpFields *headers, const char *name) {
    for (size_t i = headers->count; i--;)
        if (strcasecmp(headers->items[i].name, name) == 0) return headers->items[i].value.ptr;
    return NULL;
}

const char *http_header(const HttpRequest *request, const char *name) {
    return http_find_header(&request->headers, name);
}

const char *http_parameter(const HttpRequest *request, const char *name) {
    for (size_t i = request->parameters.count; i--;)
        if (strcmp(request->parameters.items[i].name, name) == 0)
            return request->parameters.items[i].value.ptr;
    return NULL;
}

bool http_basic_credentials(Arena *arena, const char *authorization, const char **user, Str *password) {
    static const char scheme[] = "Basic ";
    if (strncasecmp(authorization, scheme, strlen(scheme)) != 0) return false;
    Str encoded = str_of(authorization + strlen(scheme));
    char *decoded = arena_alloc(arena, encoded.len + 1);
    if (EVP_DecodeBlock((unsigned char *)decoded, (const unsigned char *)encoded.ptr, (int)encoded.len) < 0)
        return false;
    char *colon = strchrnul(decoded, ':');
    *password = *colon ? str_of(colon + 1) : STR("");
    *colon = '\0';
    *user = decoded;
    return true;
}
