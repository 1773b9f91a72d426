/* What SET, USE and temporary tables have done to a session whose queries may go to either side. */
#pragma once

#include "daemon/migrate/ask.h"

typedef struct {
    const char *database; /* NULL until a USE */
    SettingChanges settings;
    bool is_pinned; /* it has something that only one side knows */
    Side pinned_to;
    bool is_ahead; /* ClickHouse may not know all this, so each query brings it along */
} Notes;

/* Between queries they are kept packed. An empty Buf holds none. */
Notes notes_unpack(Arena *arena, Str packed);
void notes_pack(Buf *packed, const Notes *notes);
/* Takes in a statement that has succeeded on that side. */
void notes_follow(Notes *notes, Arena *arena, const Ask *ask, Act act, Side side);

/* HTTP's sessions, by user and name. Any thread may call. */
typedef struct NotesStore NotesStore;

NotesStore *notes_store_new(void);
void notes_store_free(NotesStore *store);
void notes_store_expire(NotesStore *store, uint64_t now_ms);
Notes notes_store_get(NotesStore *store, const char *key, Arena *arena);
/* An `expires_ms` of zero ends the session. */
void notes_store_put(NotesStore *store, const char *key, const Notes *notes, uint64_t expires_ms);
