#include "daemon/backends/postgres/wire.h"

#include <sys/socket.h>

#include "daemon/backends/postgres/binary.h"

/* A message is its kind, a length that counts itself, and the body. */
enum { LENGTH_BYTES = 4, HEAD_BYTES = 1 + LENGTH_BYTES };
/* A read has room for a whole TLS record, or OpenSSL would keep bytes of which no poll tells. */
enum { READ_BYTES = 64 * 1024, KEPT_BYTES = 2 * READ_BYTES, LONG_RESULT_BYTES = 1024 * 1024 };

static void put_head(Buf *out, char kind, size_t body_bytes) {
    buf_byte(out, kind);
    put32(out, (int64_t)(LENGTH_BYTES + body_bytes));
}

static void put_message(Buf *out, char kind, Str body) {
    put_head(out, kind, body.len);
    buf_str(out, body);
}

/* The statement and its portal have the empty name. */
void wire_start(Wire *wire, const char *sql) {
    Buf *out = &wire->out;
    size_t size = strlen(sql) + 1;
    put_head(out, 'P', 1 + size + 2); /* Parse, without parameters */
    buf_byte(out, '\0');
    buf_append(out, sql, size);
    put16(out, 0);
    put_message(out, 'B', STR("\0\0\0\0\0\0\0\1\0\1")); /* Bind, with one format for all columns: binary */
    put_message(out, 'D', STR("P\0"));                  /* Describe */
    put_message(out, 'E', STR("\0\0\0\0\0"));           /* Execute, without a limit on rows */
    put_message(out, 'S', STR(""));                     /* Sync */
}

bool wire_send(Wire *wire) {
    Buf *out = &wire->out;
    while (wire->sent < out->len) {
        ssize_t count = socket_send(wire->fd, wire->tls, out->data + wire->sent, out->len - wire->sent);
        if (count <= 0) return count == SOCKET_WOULD_BLOCK;
        wire->sent += (size_t)count;
    }
    out->len = wire->sent = 0;
    return true;
}

bool wire_receive(Wire *wire) {
    Buf *in = &wire->in;
    buf_consume(in, wire->taken);
    wire->taken = 0;
    size_t before = in->len;
    ssize_t count;
    do {
        count = socket_receive(wire->fd, wire->tls, buf_reserve(in, READ_BYTES), READ_BYTES);
        if (count > 0) in->len += (size_t)count;
    } while (count > 0 && wire->tls && in->len - before < READ_BYTES); /* TLS gives a record at a time */
    size_t got = in->len - before;
    wire->received += got;
    wire->is_trickling = got && got < READ_BYTES && wire->received > LONG_RESULT_BYTES;
    return got || count == SOCKET_WOULD_BLOCK; /* a loss that follows some bytes shows in the next call */
}

bool wire_next(Wire *wire, WireMessage *message) {
    size_t unread = wire->in.len - wire->taken;
    if (unread < HEAD_BYTES) return false;
    const char *head = wire->in.data + wire->taken;
    size_t length = (uint32_t)get32(head + 1);
    if (length < LENGTH_BYTES) shutdown(wire->fd, SHUT_RDWR);
    if (length < LENGTH_BYTES || unread <= length) return false;
    *message = (WireMessage){head[0], {head + HEAD_BYTES, length - LENGTH_BYTES}};
    wire->taken += 1 + length;
    return true;
}

void wire_finish(Wire *wire) {
    /* Unasked, a server only says that it is closing. libpq must not start in the middle of that. */
    if (wire->taken < wire->in.len) shutdown(wire->fd, SHUT_RDWR);
    wire->in.len = wire->taken = wire->received = 0;
    wire->is_trickling = false;
    if (wire->in.capacity > KEPT_BYTES) buf_free(&wire->in);
    if (wire->out.capacity > KEPT_BYTES) buf_free(&wire->out);
}

void wire_free(Wire *wire) {
    buf_free(&wire->in);
    buf_free(&wire->out);
}

const char *wire_error_field(Str body, char letter) {
    const char *end = body.ptr + body.len;
    for (const char *at = body.ptr, *stop; (stop = memchr(at, 0, (size_t)(end - at))); at = stop + 1)
        if (*at == letter) return at + 1;
    return NULL;
}
