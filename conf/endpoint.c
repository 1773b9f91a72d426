#include "conf/endpoint.h"

#include "conf/values.h"

static const struct {
    const char *prefix;
    uint16_t port;
    bool uses_tls;
} schemes[] = {{"http://", 80}, {"https://", 443, true}, {"tcp://", 9000}, {"tls://", 9440, true}, {""}};

bool read_endpoint(Arena *arena, const char *text, Endpoint *endpoint) {
    size_t scheme = 0;
    while (strncmp(text, schemes[scheme].prefix, strlen(schemes[scheme].prefix)) != 0) scheme++;
    text += strlen(schemes[scheme].prefix);
    const char *end = text + strcspn(text, "/?"), *user_end = memrchr(text, '@', (size_t)(end - text));
    if (user_end) text = user_end + 1;

    const char *authority = arena_cstring(arena, (Str){text, (size_t)(end - text)});
    bool has_brackets = *authority == '[';
    Str host = {authority + has_brackets, strcspn(authority + has_brackets, has_brackets ? "]" : ":")};
    const char *rest = host.ptr + host.len;
    if (has_brackets && *rest++ != ']') return false;
    uint64_t port = schemes[scheme].port;
    if (*rest && (*rest != ':' || !read_count(rest + 1, &port))) return false;
    *endpoint = (Endpoint){arena_cstring(arena, host), (uint16_t)port, schemes[scheme].uses_tls, authority,
                           *end == '/' ? arena_cstring(arena, str_of(end)) : arena_printf(arena, "/%s", end)};
    return host.len && port && port <= UINT16_MAX && !strpbrk(text, " \t\r\n");
}
