/* The log: one JSON object a line, on standard error. Any thread may write. */
#pragma once

#include <netinet/in.h>

#include "core/buffer.h"

void log_for_people(
    void); /* a command prints only errors, as plain lines. Call it before any thread starts */
void log_info(const char *format, ...) PRINTF_LIKE(1, 2);
void log_error(const char *format, ...) PRINTF_LIKE(1, 2);
_Noreturn void log_fatal(const char *format, ...) PRINTF_LIKE(1, 2);

/* A line with members of its own: begin, append each as `,"name":value`, end. */
void log_begin(Buf *line, const char *level);
void log_text(Buf *line, const char *name, const char *text);
void log_host(Buf *line, const char *name, const struct in6_addr *host);
void log_end(Buf *line);

/* A quoted JSON string. Bytes that are not UTF-8 become U+FFFD. */
void write_json_text(Buf *out, Str text);
