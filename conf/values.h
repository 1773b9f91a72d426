/* Strict readers of the configuration's scalar values. Each takes the whole text or fails. */
#pragma once

#include "conf/config.h"

MUST_CHECK bool read_count(const char *text, uint64_t *count);
MUST_CHECK bool read_duration(const char *text, uint64_t *milliseconds); /* 500ms, 30s, 5m, 2h, 1d */
MUST_CHECK bool read_size(const char *text, uint64_t *bytes);            /* 4096, 64KiB, 16MiB, 50GiB, 1TiB */
MUST_CHECK bool read_address(const char *text, Address *address);        /* HOST:PORT, [IPV6]:PORT or off */
MUST_CHECK bool read_network(const char *text, Network *network);        /* 10.0.0.0/8, ::1 */
MUST_CHECK bool read_password_hash(const char *text, PasswordHash *hash);

struct in6_addr address_host(const struct sockaddr *address); /* IPv4 comes back mapped */
bool host_is_loopback(const struct in6_addr *host);
bool network_contains(const Network *network, const struct in6_addr *host);
