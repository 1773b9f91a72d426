#include "conf/values.h"

#include <arpa/inet.h>
#include <openssl/crypto.h>
#include <stdio.h>

enum { MAPPED_PREFIX_BYTES = 12, DIGITS_MAX = 10 };

/* Returns what follows the digits, or NULL. */
static const char *read_digits(const char *text, uint64_t *number) {
    size_t length = strspn(text, "0123456789");
    if (!length || length > DIGITS_MAX) return NULL;
    *number = 0;
    for (size_t i = 0; i < length; i++) *number = *number * 10 + (uint64_t)(text[i] - '0');
    return text + length;
}

bool read_count(const char *text, uint64_t *count) {
    const char *rest = read_digits(text, count);
    return rest && !*rest;
}

typedef struct {
    const char *name;
    uint64_t worth;
} Unit;

static bool read_with_unit(const char *text, const Unit *units, uint64_t *number) {
    const char *name = read_digits(text, number);
    while (name && units->name && strcmp(name, units->name) != 0) units++;
    return name && units->name && !__builtin_mul_overflow(*number, units->worth, number);
}

bool read_duration(const char *text, uint64_t *milliseconds) {
    static const Unit units[] = {{"ms", 1}, {"s", 1000}, {"m", 60000}, {"h", 3600000}, {"d", 86400000}, {0}};
    return read_with_unit(text, units, milliseconds);
}

bool read_size(const char *text, uint64_t *bytes) {
    static const Unit units[] = {
        {"", 1}, {"B", 1}, {"KiB", 1 << 10}, {"MiB", 1 << 20}, {"GiB", 1 << 30}, {"TiB", 1UL << 40}, {0}};
    return read_with_unit(text, units, bytes);
}

static bool read_host(Str text, Address *address) {
    char host[INET6_ADDRSTRLEN];
    if (str_is(text, "localhost")) text = STR("127.0.0.1");
    if (text.len >= sizeof host) return false;
    snprintf(host, sizeof host, "%.*s", STR_ARG(text));
    *address = (Address){0};
    if (strchr(host, ':')) {
        address->socket.v6.sin6_family = AF_INET6;
        return inet_pton(AF_INET6, host, &address->socket.v6.sin6_addr) == 1;
    }
    address->socket.v4.sin_family = AF_INET;
    return inet_pton(AF_INET, host, &address->socket.v4.sin_addr) == 1;
}

bool read_address(const char *text, Address *address) {
    if (strcmp(text, "off") == 0) {
        *address = (Address){0};
        return true;
    }
    const char *colon = strrchr(text, ':');
    uint64_t port;
    if (!colon || !read_count(colon + 1, &port) || !port || port > UINT16_MAX) return false;
    Str host = {text, (size_t)(colon - text)};
    if (host.len > 2 && text[0] == '[' && colon[-1] == ']') host = (Str){text + 1, host.len - 2};
    if (!read_host(host, address)) return false;
    address->socket.v4.sin_port = htons((uint16_t)port); /* both families keep it in the same place */
    address->text = text;
    return true;
}

bool read_network(const char *text, Network *network) {
    const char *slash = strchrnul(text, '/');
    Address address;
    if (!read_host((Str){text, (size_t)(slash - text)}, &address)) return false;
    uint64_t width = address.socket.any.sa_family == AF_INET ? 32 : 128, bits = width;
    if (*slash && (!read_count(slash + 1, &bits) || bits > width)) return false;
    *network = (Network){address_host(&address.socket.any), (unsigned)(128 - width + bits)};
    return true;
}

bool read_password_hash(const char *text, PasswordHash *hash) {
    size_t length = 0;
    hash->is_set = OPENSSL_hexstr2buf_ex(hash->sha256, sizeof hash->sha256, &length, text, '\0') &&
                   length == sizeof hash->sha256;
    return hash->is_set;
}

struct in6_addr address_host(const struct sockaddr *address) {
    if (address->sa_family == AF_INET6) return ((const struct sockaddr_in6 *)address)->sin6_addr;
    struct in6_addr host = {.s6_addr = {[10] = 0xff, [11] = 0xff}};
    memcpy(host.s6_addr + MAPPED_PREFIX_BYTES, &((const struct sockaddr_in *)address)->sin_addr, 4);
    return host;
}

bool host_is_loopback(const struct in6_addr *host) {
    return IN6_IS_ADDR_LOOPBACK(host) ||
           (IN6_IS_ADDR_V4MAPPED(host) && host->s6_addr[MAPPED_PREFIX_BYTES] == IN_LOOPBACKNET);
}

bool network_contains(const Network *network, const struct in6_addr *host) {
    unsigned bytes = network->prefix_bits / 8, bits = network->prefix_bits % 8;
    if (memcmp(network->base.s6_addr, host->s6_addr, bytes) != 0) return false;
    return !bits || (network->base.s6_addr[bytes] ^ host->s6_addr[bytes]) >> (8 - bits) == 0;
}
