#include "daemon/migrate/notes.h"

#include <search.h>

#include "proto/formats/binary.h"
#include "rewrite/syntax/statement.h"

static bool is_blank(const Notes *notes) {
    return !notes->database && !notes->settings.count && !notes->is_pinned;
}

Notes notes_unpack(Arena *arena, Str packed) {
    Notes notes = {0};
    Ask fields;
    char flags[3];
    if (!take_fixed(&packed, flags, sizeof flags) || !ask_unpack(arena, &packed, &fields)) return notes;
    return (Notes){*fields.database ? fields.database : NULL, fields.settings, flags[0], (Side)flags[1],
                   flags[2]};
}

void notes_pack(Buf *packed, const Notes *notes) {
    packed->len = 0;
    if (is_blank(notes)) return;
    buf_append(packed,
               (uint8_t[]){(uint8_t)notes->is_pinned, (uint8_t)notes->pinned_to, (uint8_t)notes->is_ahead},
               3);
    ask_pack(packed, &(Ask){STR(""), .database = notes->database, .settings = notes->settings});
}

static void set(Notes *notes, Arena *arena, SettingChange change) {
    SettingChanges kept = {0};
    vec_each (setting, notes->settings)
        if (strcmp(setting->name, change.name) != 0) vec_push(arena, &kept, *setting);
    if (change.value) vec_push(arena, &kept, change);
    notes->settings = kept;
}

void notes_follow(Notes *notes, Arena *arena, const Ask *ask, Act act, Side side) {
    if (act != ACT_SET && act != ACT_USE && act != ACT_TEMPORARY) return;
    const Statement *statement =
        act == ACT_TEMPORARY
            ? NULL
            : parse_statement_text(ask->text,
                                   &(ParseOptions){arena, &(Error){0}, &default_settings, ask->parameters});
    bool pins = !statement; /* also SET ROLE */
    if (statement && statement->kind == STATEMENT_USE) notes->database = statement->table.database;
    if (statement && statement->kind == STATEMENT_SET)
        vec_each (change, statement->settings) {
            bool is_parameter = strncmp(change->name, "param_", strlen("param_")) == 0;
            pins |= is_parameter;
            if (!is_parameter) set(notes, arena, *change);
        }
    if (pins && !notes->is_pinned) notes->pinned_to = side;
    notes->is_pinned |= pins;
}

typedef struct Kept {
    const char *key;
    Buf packed;
    uint64_t expires_ms;
    LIST_ENTRY(Kept) link;
    char key_bytes[];
} Kept;

struct NotesStore {
    pthread_mutex_t lock;
    void *by_key;
    LIST_HEAD(, Kept) all;
};

static int by_key(const void *a, const void *b) {
    return strcmp(((const Kept *)a)->key, ((const Kept *)b)->key);
}

static Kept *find(NotesStore *store, const char *key) {
    Kept **found = tfind(&(Kept){key}, &store->by_key, by_key);
    return found ? *found : NULL;
}

static void forget(NotesStore *store, Kept *kept) {
    tdelete(kept, &store->by_key, by_key);
    LIST_REMOVE(kept, link);
    buf_free(&kept->packed);
    free(kept);
}

NotesStore *notes_store_new(void) {
    NotesStore *store = must_realloc(NULL, sizeof *store);
    *store = (NotesStore){.lock = PTHREAD_MUTEX_INITIALIZER};
    return store;
}

void notes_store_free(NotesStore *store) {
    notes_store_expire(store, UINT64_MAX);
    free(store);
}

void notes_store_expire(NotesStore *store, uint64_t now_ms) {
    pthread_mutex_lock(&store->lock);
    for (Kept *kept = LIST_FIRST(&store->all), *next; kept; kept = next) {
        next = LIST_NEXT(kept, link);
        if (kept->expires_ms <= now_ms) forget(store, kept);
    }
    pthread_mutex_unlock(&store->lock);
}

Notes notes_store_get(NotesStore *store, const char *key, Arena *arena) {
    pthread_mutex_lock(&store->lock);
    const Kept *kept = find(store, key);
    Notes notes = kept ? notes_unpack(arena, buf_view(&kept->packed)) : (Notes){0};
    pthread_mutex_unlock(&store->lock);
    return notes;
}

void notes_store_put(NotesStore *store, const char *key, const Notes *notes, uint64_t expires_ms) {
    pthread_mutex_lock(&store->lock);
    Kept *kept = find(store, key);
    if (!expires_ms || is_blank(notes)) {
        if (kept) forget(store, kept);
    } else {
        if (!kept) {
            kept = must_realloc(NULL, sizeof *kept + strlen(key) + 1);
            *kept = (Kept){kept->key_bytes};
            memcpy(kept->key_bytes, key, strlen(key) + 1);
            tsearch(kept, &store->by_key, by_key);
            LIST_INSERT_HEAD(&store->all, kept, link);
        }
        notes_pack(&kept->packed, notes);
        kept->expires_ms = expires_ms;
    }
    pthread_mutex_unlock(&store->lock);
}
