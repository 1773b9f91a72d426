/* Reading and writing a non-blocking socket, through TLS if `tls` is not NULL. */
#pragma once

#include <openssl/types.h>

#include "core/buffer.h"
#include <sys/types.h>

enum { SOCKET_WOULD_BLOCK = -1, SOCKET_FAILED = -2 };

/* Each gives a count of bytes, or one of the above. Receiving gives 0 at the end. */
ssize_t socket_receive(int fd, SSL *tls, char *bytes, size_t size);
ssize_t socket_send(int fd, SSL *tls, const char *bytes, size_t size);
void socket_end_output(int fd, SSL *tls);
