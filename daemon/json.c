#include "daemon/json.h"

#include <time.h>

#include "daemon/log.h"

static void begin_value(Buf *out, const char *name) {
    if (out->len && !strchr("[{", out->data[out->len - 1])) buf_text(out, ", ");
    if (!name) return;
    write_json_text(out, str_of(name));
    buf_text(out, ": ");
}

void json_open(Buf *out, const char *name, char bracket) {
    begin_value(out, name);
    buf_byte(out, bracket);
}

void json_text(Buf *out, const char *name, const char *text) {
    begin_value(out, name);
    if (text)
        write_json_text(out, str_of(text));
    else
        buf_text(out, "null");
}

void json_number(Buf *out, const char *name, double number) {
    begin_value(out, name);
    buf_printf(out, number == (double)(int64_t)number ? "%.0f" : "%.4g", number);
}

void json_flag(Buf *out, const char *name, bool flag) {
    begin_value(out, name);
    buf_text(out, flag ? "true" : "false");
}

void json_time(Buf *out, const char *name, int64_t micros) {
    struct tm civil;
    char text[sizeof "2027-01-31T12:00:00Z"];
    strftime(text, sizeof text, "%FT%TZ", gmtime_r(&(time_t){micros / 1000000}, &civil));
    json_text(out, name, text);
}

void json_names(Buf *out, const char *name, NameList names) {
    json_open(out, name, '[');
    vec_each (item, names) json_text(out, NULL, *item);
    buf_byte(out, ']');
}
