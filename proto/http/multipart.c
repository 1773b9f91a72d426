#include "proto/http/multipart.h"

enum { BOUNDARY_MAX = 200 };

bool http_is_form(const char *content_type) {
    static const char form[] = "multipart/form-data";
    return content_type && strncasecmp(content_type, form, strlen(form)) == 0;
}

/* The value of `; name=value` or `; name="value"` in a header's line, or NULL. */
static const char *attribute(Arena *arena, const char *line, const char *name) {
    for (line += strcspn(line, ";\r"); *line == ';'; line += strcspn(line, ";\r")) {
        line += 1 + strspn(line + 1, " \t");
        Str key = {line, strcspn(line, "=;\r")};
        line += key.len;
        if (*line != '=') continue;
        bool is_quoted = *++line == '"';
        Str value = {line + is_quoted, strcspn(line + is_quoted, is_quoted ? "\"\r" : "; \r")};
        if (str_is_nocase(key, name)) return arena_cstring(arena, value);
        line = value.ptr + value.len;
    }
    return NULL;
}

static const char *find(const char *from, const char *end, Str wanted) {
    return memmem(from, (size_t)(end - from), wanted.ptr, wanted.len);
}

/* From the end of one delimiter to the start of the next. */
static bool read_part(Arena *arena, const char *start, const char *end, HttpFields *fields) {
    const Str blank_line = STR("\r\n\r\n");
    const char *head_end = find(start, end, blank_line);
    if (!head_end || fields->count >= HTTP_FIELDS_MAX) return false;
    const char *head = arena_cstring(arena, (Str){start, (size_t)(head_end - start)});
    const char *disposition = strcasestr(head, "\nContent-Disposition:");
    const char *name = disposition ? attribute(arena, disposition, "name") : NULL;
    if (!name) return false;
    Str value = {head_end + blank_line.len, (size_t)(end - head_end) - blank_line.len};
    value.ptr = arena_cstring(arena, value);
    vec_push(arena, fields, (HttpField){name, value, attribute(arena, disposition, "filename") != NULL});
    return true;
}

bool http_read_form(Arena *arena, const char *content_type, Str body, HttpFields *fields, Error *error) {
    const char *boundary = attribute(arena, content_type, "boundary"), *end = body.ptr + body.len;
    if (!boundary || strlen(boundary) > BOUNDARY_MAX)
        return error_set(error, CH_BAD_ARGUMENTS, "The multipart body has no valid boundary");
    Str delimiter = str_of(arena_printf(arena, "\r\n--%s", boundary));
    Str opening = {delimiter.ptr + 2, delimiter.len - 2};
    const char *next = find(body.ptr, end, opening);
    for (size_t skip = opening.len; next; skip = delimiter.len) {
        const char *start = next + skip;
        if (end - start >= 2 && memcmp(start, "--", 2) == 0) return true;
        next = find(start, end, delimiter);
        if (next && !read_part(arena, start, next, fields)) break;
    }
    return error_set(error, CH_BAD_ARGUMENTS, "The multipart body is malformed or cut short");
}
