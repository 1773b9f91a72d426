#include "daemon/net/socket.h"

#include <errno.h>
#include <limits.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <sys/socket.h>

static ssize_t plain_outcome(ssize_t count) {
    if (count >= 0) return count;
    return errno == EAGAIN || errno == EINTR ? SOCKET_WOULD_BLOCK : SOCKET_FAILED;
}

static ssize_t tls_outcome(const SSL *tls, int count) {
    if (count > 0) return count;
    int reason = SSL_get_error(tls, count);
    ERR_clear_error();
    if (reason == SSL_ERROR_WANT_READ || reason == SSL_ERROR_WANT_WRITE) return SOCKET_WOULD_BLOCK;
    return reason == SSL_ERROR_ZERO_RETURN ? 0 : SOCKET_FAILED;
}

static int as_int(size_t size) {
    return size > INT_MAX ? INT_MAX : (int)size;
}

ssize_t socket_receive(int fd, SSL *tls, char *bytes, size_t size) {
    return tls ? tls_outcome(tls, SSL_read(tls, bytes, as_int(size)))
               : plain_outcome(recv(fd, bytes, size, 0));
}

ssize_t socket_send(int fd, SSL *tls, const char *bytes, size_t size) {
    return tls ? tls_outcome(tls, SSL_write(tls, bytes, as_int(size)))
               : plain_outcome(send(fd, bytes, size, MSG_NOSIGNAL));
}

void socket_end_output(int fd, SSL *tls) {
    if (tls) tls_outcome(tls, SSL_shutdown(tls));
    shutdown(fd, SHUT_WR);
}
