#include "proto/http/answer.h"

#include <ctype.h>
#include <openssl/evp.h>
#include <stdlib.h>

#include "proto/http/response.h"

enum { HTTP_CONTINUE = 100, ANSWER_HEAD_BYTES_MAX = 16 << 20 };

static int on_token(llhttp_t *parser, const char *bytes, size_t length) {
    HttpAnswer *answer = parser->data;
    buf_append(&answer->token, bytes, length);
    answer->head_bytes += length;
    return answer->head_bytes > ANSWER_HEAD_BYTES_MAX ? HPE_USER : HPE_OK;
}

static Str take_token(HttpAnswer *answer) {
    Str token = {arena_cstring(answer->arena, buf_view(&answer->token)), answer->token.len};
    answer->token.len = 0;
    return token;
}

static int on_name_complete(llhttp_t *parser) {
    HttpAnswer *answer = parser->data;
    vec_push(answer->arena, &answer->headers, (HttpField){take_token(answer).ptr, STR("")});
    return HPE_OK;
}

static int on_value_complete(llhttp_t *parser) {
    HttpAnswer *answer = parser->data;
    HttpField *header = &answer->headers.items[answer->headers.count - 1];
    /* A long query sends these without end. */
    if (strcmp(header->name, "X-ClickHouse-Progress") == 0)
        answer->head_bytes = answer->token.len = 0;
    else
        header->value = take_token(answer);
    return HPE_OK;
}

static int on_head_complete(llhttp_t *parser) {
    HttpAnswer *answer = parser->data;
    answer->saw_continue |= parser->status_code == HTTP_CONTINUE;
    if (parser->status_code < HTTP_OK) return HPE_OK;
    answer->has_head = true;
    answer->status = parser->status_code;
    return answer->has_no_body;
}

static int on_body(llhttp_t *parser, const char *bytes, size_t length) {
    HttpAnswer *answer = parser->data;
    if (!answer->skips_body) buf_append(&answer->body, bytes, length);
    return HPE_OK;
}

static int on_complete(llhttp_t *parser) {
    HttpAnswer *answer = parser->data;
    answer->is_complete = answer->has_head;
    answer->keeps_alive = llhttp_should_keep_alive(parser);
    return answer->is_complete ? HPE_PAUSED : HPE_OK;
}

static const llhttp_settings_t callbacks = {
    .on_header_field = on_token,
    .on_header_field_complete = on_name_complete,
    .on_header_value = on_token,
    .on_header_value_complete = on_value_complete,
    .on_headers_complete = on_head_complete,
    .on_body = on_body,
    .on_message_complete = on_complete,
};

void http_answer_init(HttpAnswer *answer, Arena *arena) {
    *answer = (HttpAnswer){.arena = arena};
    llhttp_init(&answer->parser, HTTP_RESPONSE, &callbacks);
    answer->parser.data = answer;
}

void http_answer_free(HttpAnswer *answer) {
    buf_free(&answer->token);
    buf_free(&answer->body);
}

bool http_answer_read(HttpAnswer *answer, Str *input, Error *error) {
    if (answer->is_complete || !input->len) return true;
    llhttp_errno_t status = llhttp_execute(&answer->parser, input->ptr, input->len);
    if (status != HPE_OK && status != HPE_PAUSED)
        return error_set(error, CH_NETWORK_ERROR, "Malformed HTTP response: %s",
                         llhttp_get_error_reason(&answer->parser));
    size_t used =
        status == HPE_OK ? input->len : (size_t)(llhttp_get_error_pos(&answer->parser) - input->ptr);
    *input = (Str){input->ptr + used, input->len - used};
    return true;
}

void http_answer_end_input(HttpAnswer *answer) {
    if (!answer->is_complete) llhttp_finish(&answer->parser);
    answer->keeps_alive = false;
}

const char *http_answer_header(const HttpAnswer *answer, const char *name) {
    return http_find_header(&answer->headers, name);
}

ErrorCode http_answer_error(const HttpAnswer *answer) {
    const char *code = http_answer_header(answer, "X-ClickHouse-Exception-Code");
    if (code) return (ErrorCode)strtol(code, NULL, 10);
    return answer->status == HTTP_OK ? CH_OK : CH_UNKNOWN_EXCEPTION;
}

void http_write_encoded(Buf *out, Str text) {
    for (size_t i = 0; i < text.len; i++) {
        unsigned char byte = (unsigned char)text.ptr[i];
        if (isalnum(byte) || byte == '_' || byte == '-' || byte == '.')
            buf_byte(out, (char)byte);
        else
            buf_printf(out, "%%%02X", byte);
    }
}

void http_write_parameter(Buf *out, const char *name, Str value) {
    buf_byte(out, '&');
    http_write_encoded(out, str_of(name));
    buf_byte(out, '=');
    http_write_encoded(out, value);
}

void http_write_credentials(Buf *out, const char *user, const char *password) {
    Buf plain = {0};
    buf_printf(&plain, "%s:%s", user, password ? password : "");
    buf_text(out, "Authorization: Basic ");
    unsigned char *encoded = (unsigned char *)buf_reserve(out, plain.len * 2 + 4);
    out->len += (size_t)EVP_EncodeBlock(encoded, (const unsigned char *)plain.data, (int)plain.len);
    buf_text(out, "\r\n");
    buf_free(&plain);
}
