#include "daemon/migrate/ask.h"

#include <inttypes.h>
#include <stdio.h>

#include "proto/formats/binary.h"

enum { LABEL_BYTES_MAX = 200 };

void ask_pack(Buf *out, const Ask *ask) {
    const char *const texts[] = {ask->user, ask->database, ask->id, ask->client};
    put_string(out, ask->text);
    for (size_t i = 0; i < COUNT_OF(texts); i++) put_string(out, str_of(texts[i] ? texts[i] : ""));
    put_varint(out, (uint64_t)ask->now_micros);
    put_varint(out, ask->settings.count);
    vec_each (setting, ask->settings) {
        put_string(out, str_of(setting->name));
        put_string(out, str_of(setting->value));
    }
    put_varint(out, ask->parameters.count);
    vec_each (parameter, ask->parameters) {
        put_string(out, str_of(parameter->name));
        put_string(out, parameter->value);
    }
}

static bool take_copy(Arena *arena, Str *bytes, Str *copy) {
    if (!take_string(bytes, copy)) return false;
    copy->ptr = arena_cstring(arena, *copy);
    return true;
}

bool take_text(Arena *arena, Str *bytes, const char **text) {
    Str copy = STR("");
    bool ok = take_copy(arena, bytes, &copy);
    *text = copy.ptr;
    return ok;
}

bool ask_unpack(Arena *arena, Str *bytes, Ask *ask) {
    *ask = (Ask){0};
    uint64_t micros, count;
    if (!take_copy(arena, bytes, &ask->text) || !take_text(arena, bytes, &ask->user) ||
        !take_text(arena, bytes, &ask->database) || !take_text(arena, bytes, &ask->id) ||
        !take_text(arena, bytes, &ask->client) || !take_varint(bytes, &micros) || !take_varint(bytes, &count))
        return false;
    ask->now_micros = (int64_t)micros;
    for (SettingChange setting = {0}; count; count--) {
        if (!take_text(arena, bytes, &setting.name) || !take_text(arena, bytes, &setting.value)) return false;
        vec_push(arena, &ask->settings, setting);
    }
    if (!take_varint(bytes, &count)) return false;
    for (QueryParameter parameter; count; count--) {
        if (!take_text(arena, bytes, &parameter.name) || !take_copy(arena, bytes, &parameter.value))
            return false;
        vec_push(arena, &ask->parameters, parameter);
    }
    return true;
}

Ask ask_copy(Arena *arena, const Ask *ask) {
    Buf packed = {0};
    Ask copy;
    ask_pack(&packed, ask);
    (void)!ask_unpack(arena, &(Str){packed.data, packed.len}, &copy);
    buf_free(&packed);
    copy.password = ask->password ? arena_cstring(arena, str_of(ask->password)) : NULL;
    return copy;
}

void ask_fill_query(const Ask *ask, Query *query) {
    query->text = ask->text;
    query->database = ask->database;
    query->parameters = ask->parameters;
    query->now_micros = ask->now_micros;
    query->settings.readonly = 0; /* ClickHouse has ruled on that */
    vec_each (setting, ask->settings)
        if (strcmp(setting->name, "readonly") != 0) query_set(query, setting->name, setting->value);
}

static const char *find_label(Arena *arena, const LabelPatterns *patterns, const char *grafana_key,
                              const Ask *ask, const Outline *outline) {
    const char *label = label_in(arena, patterns->client, ask->client);
    vec_each (comment, outline->comments)
        if (!label) label = label_in(arena, patterns->comment, *comment);
    const char *found = label ? NULL : strstr(ask->client, grafana_key);
    if (found) {
        found += strlen(grafana_key);
        label = arena_cstring(arena, (Str){found, strcspn(found, " ;,)")});
    }
    return !label || !*label                  ? NULL
           : strlen(label) <= LABEL_BYTES_MAX ? label
                                              : arena_cstring(arena, (Str){label, LABEL_BYTES_MAX});
}

Labels labels_of(Arena *arena, const MigrationConfig *config, const Ask *ask, const Outline *outline) {
    Labels labels = {find_label(arena, &config->dashboard_label, "grafana_dashboard:", ask, outline),
                     find_label(arena, &config->alert_rule_label, "grafana_rule:", ask, outline)};
    labels.group = labels.alert_rule  ? arena_printf(arena, "alert rule %s", labels.alert_rule)
                   : labels.dashboard ? labels.dashboard
                                      : arena_printf(arena, "user %.200s", ask->user);
    return labels;
}

void shape_name(char name[SHAPE_NAME_SIZE], uint64_t shape) {
    snprintf(name, SHAPE_NAME_SIZE, "%016" PRIx64, shape);
}
