/* Any bytes from an HTTP client. The first byte says where they are cut. */
#include "proto/http/multipart.h"

static void use_request(Arena *arena, const HttpRequest *request) {
    const char *type = http_header(request, "Content-Type"), *login = http_header(request, "Authorization"),
               *user = NULL;
    HttpFields fields = {0};
    Str password;
    if (http_is_form(type) && !http_read_form(arena, type, buf_view(&request->body), &fields, &(Error){0}))
        return;
    if (login && !http_basic_credentials(arena, login, &user, &password)) return;
    http_parameter(request, "query");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    HttpRequest request;
    http_request_init(&request, &arena);
    Buf input = {0};
    Error error = {0};
    for (size_t at = 1; at < size && !request.is_complete && !error.code;) {
        size_t piece = data[0] + 1u < size - at ? data[0] + 1u : size - at;
        buf_append(&input, data + at, piece);
        at += piece;
        while (input.len && !request.is_complete && http_request_read(&request, &input, &error)) continue;
    }
    if (request.is_complete) use_request(&arena, &request);
    buf_free(&input);
    http_request_free(&request);
    arena_free(&arena);
    return 0;
}
