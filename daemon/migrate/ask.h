/* A statement as a client sent it, with all that it takes to send it again to either side. */
#pragma once

#include "conf/config.h"
#include "daemon/query.h"
#include "rewrite/outline.h"

typedef struct {
    Str text;
    const char *user, *database, *id;
    const char *client;   /* its User-Agent, or its name on the native protocol */
    const char *password; /* never packed */
    SettingChanges settings;
    QueryParameters parameters;
    int64_t now_micros;
} Ask;

void ask_pack(Buf *out, const Ask *ask);
MUST_CHECK bool ask_unpack(Arena *arena, Str *bytes, Ask *ask);
Ask ask_copy(Arena *arena, const Ask *ask);

/* Fills in the query's request. A setting that chshift refuses is left in the query's error. */
void ask_fill_query(const Ask *ask, Query *query);

/* Whose query it is. */
typedef struct {
    const char *dashboard, *alert_rule; /* or NULL */
    const char *group; /* what is judged and moved as one: either of those, or else the user */
} Labels;

Labels labels_of(Arena *arena, const MigrationConfig *config, const Ask *ask, const Outline *outline);

/* A string of ClickHouse's binary formats, copied into the arena. */
MUST_CHECK bool take_text(Arena *arena, Str *bytes, const char **text);

enum { SHAPE_NAME_SIZE = 17 };
void shape_name(char name[SHAPE_NAME_SIZE], uint64_t shape);
