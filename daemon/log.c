#include "daemon/log.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "core/utf8.h"

void write_json_text(Buf *out, Str text) {
    buf_byte(out, '"');
    for (size_t i = 0; i < text.len;) {
        unsigned char byte = (unsigned char)text.ptr[i];
        if (byte >= ' ' && byte < 0x7f) {
            if (byte == '"' || byte == '\\') buf_byte(out, '\\');
            buf_byte(out, text.ptr[i++]);
            continue;
        }
        uint32_t code_point;
        size_t length = utf8_decode((Str){text.ptr + i, text.len - i}, &code_point);
        if (!length)
            buf_text(out, "\\ufffd");
        else if (byte == '\n')
            buf_text(out, "\\n");
        else if (byte < ' ' || byte == 0x7f)
            buf_printf(out, "\\u%04x", byte);
        else
            buf_append(out, text.ptr + i, length);
        i += length ? length : 1;
    }
    buf_byte(out, '"');
}

void log_begin(Buf *line, const char *level) {
    struct timespec now;
    struct tm civil;
    char time[sizeof "2000-01-01T00:00:00"];
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(time, sizeof time, "%FT%T", gmtime_r(&now.tv_sec, &civil));
    buf_printf(line, "{\"time\":\"%s.%03ldZ\",\"level\":\"%s\"", time, now.tv_nsec / 1000000, level);
}

void log_text(Buf *line, const char *name, const char *text) {
    buf_printf(line, ",\"%s\":", name);
    write_json_text(line, str_of(text));
}

void log_host(Buf *line, const char *name, const struct in6_addr *host) {
    char text[INET6_ADDRSTRLEN];
    bool is_v4 = IN6_IS_ADDR_V4MAPPED(host);
    log_text(line, name,
             inet_ntop(is_v4 ? AF_INET : AF_INET6, &host->s6_addr32[is_v4 ? 3 : 0], text, sizeof text));
}

void log_end(Buf *line) {
    buf_text(line, "}\n");
    fwrite(line->data, 1, line->len, stderr);
    buf_free(line);
}

static bool is_for_people;

void log_for_people(void) {
    is_for_people = true;
}

static void PRINTF_LIKE(2, 0) log_message(const char *level, const char *format, va_list args) {
    char message[2048];
    vsnprintf(message, sizeof message, format, args);
    if (is_for_people) {
        if (strcmp(level, "info") != 0) fprintf(stderr, "chshift: %s\n", message);
        return;
    }
    Buf line = {0};
    log_begin(&line, level);
    log_text(&line, "message", message);
    log_end(&line);
}

void log_info(const char *format, ...) {
    va_list args;
    va_start(args, format);
    log_message("info", format, args);
    va_end(args);
}

void log_error(const char *format, ...) {
    va_list args;
    va_start(args, format);
    log_message("error", format, args);
    va_end(args);
}

void log_fatal(const char *format, ...) {
    va_list args;
    va_start(args, format);
    log_message("fatal", format, args);
    va_end(args);
    _exit(EXIT_FAILURE);
}
