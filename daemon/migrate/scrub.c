#include "daemon/migrate/scrub.h"

#include <ctype.h>

#include "core/buffer.h"

static bool is_word_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || byte & 0x80;
}

static const char *after_quoted(const char *at, bool has_escapes) {
    char quote = *at++;
    for (; *at && (*at != quote || at[1] == quote); at++)
        at += at[1] && (*at == quote || (has_escapes && *at == '\\'));
    return at + (*at != '\0');
}

const char *scrub_sql(Arena *arena, const char *sql, const char *dialect) {
    bool is_postgres = strcmp(dialect, "postgres") == 0;
    Buf out = {0};
    for (const char *at = sql, *end; *at; at = end) {
        bool is_string = *at == '\'', is_number = isdigit((unsigned char)*at);
        end = at + 1;
        if (is_string || *at == '"' || *at == '`')
            end = after_quoted(at, is_string && (!is_postgres || (at > sql && at[-1] == 'E')));
        else if (is_word_byte(*at))
            while (is_word_byte(*end) || (is_number && *end == '.')) end++;
        /* A column without an alias is named after its expression. */
        bool is_expression = (*at == '"' || *at == '`') && strcspn(at, "'(") < (size_t)(end - at);
        buf_str(&out, is_string || is_number || is_expression ? STR("?") : (Str){at, (size_t)(end - at)});
    }
    return buf_finish(&out, arena);
}

const char *scrub_message(Arena *arena, const char *message) {
    static const char *const names_follow[] = {"setting '", "Setting '"};
    Buf out = {0};
    const char *at = message;
    while (*at) {
        const char *end = at + 1;
        for (size_t i = 0; i < COUNT_OF(names_follow); i++)
            if (strncmp(at, names_follow[i], strlen(names_follow[i])) == 0)
                end = after_quoted(at + strlen(names_follow[i]) - 1, true);
        bool is_apostrophe = *at == '\'' && at > message && isalpha((unsigned char)at[-1]);
        if (((*at == '\'' || *at == '"') && !is_apostrophe) ||
            strncmp(at, "before: ", strlen("before: ")) == 0) {
            buf_byte(&out, '?');
            break;
        }
        if (end == at + 1 && is_word_byte(*at))
            while (is_word_byte(*end)) end++;
        buf_str(&out, isdigit((unsigned char)*at) ? STR("?") : (Str){at, (size_t)(end - at)});
        at = end;
    }
    return buf_finish(&out, arena);
}
