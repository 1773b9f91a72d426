#include <search.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "daemon/migrate/backlog.h"
#include "daemon/migrate/origin.h"
#include "proto/formats/binary.h"
#include "rewrite/catalog/sources.h"

enum {
    POLL_MS = 2,
    PATIENCE_MS = 1000, /* of a write that waits for one that it must not overlap */
    DRAIN_MS = 2000,
    HOLD_MS = 10000,
    ENTRIES_MAX = 5000000,
    LOOKAHEAD = 10000,
    BATCH_BYTES_MAX = 64 << 20,
    ONE_BLOCK_BYTES = 1 << 20,
};

struct Mirror {
    Server *server;
    Ledger *ledger;
    Spool *spool;
    Applier *applier;
    void *recalled; /* entries by id, while the spool is being read */

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t has_moved;
    TAILQ_HEAD(, Write) on_their_way;
    TAILQ_HEAD(, Entry) entries;
    size_t entry_count, change_count;
    uint64_t last_number;
    Arena arena;
    Index backlogs_by_name;
    VEC(Backlog *) backlogs;
    Backlog unspread; /* of entries that may reach any table */

    bool is_meeting;
    PlanTables held;
    uint64_t hold_ends_ms, stop_number;
};

static uint64_t now_ms(void) {
    return uv_hrtime() / 1000000;
}

/* ---- The backlog ---- */

static Backlog *backlog_of(Mirror *mirror, PlanTable table) {
    Backlog *backlog = index_find(&mirror->backlogs_by_name, table.database, table.name);
    if (backlog) return backlog;
    Arena *arena = &mirror->arena;
    backlog = arena_new(arena, Backlog);
    backlog->table =
        (PlanTable){arena_cstring(arena, str_of(table.database)), arena_cstring(arena, str_of(table.name))};
    index_add(arena, &mirror->backlogs_by_name, backlog->table.database, backlog->table.name, backlog);
    vec_push(arena, &mirror->backlogs, backlog);
    return backlog;
}

static Entry *new_entry(Mirror *mirror, uint64_t id, PlanTables tables, bool is_spread, uint64_t batch_key) {
    Entry *entry = must_realloc(NULL, sizeof *entry + tables.count * sizeof(Backlog *));
    *entry = (Entry){id, .batch_key = batch_key, .is_spread = is_spread, .table_count = tables.count,
                     .tables = (Backlog **)(entry + 1)};
    for (size_t i = 0; i < tables.count; i++) entry->tables[i] = backlog_of(mirror, tables.items[i]);
    return entry;
}

static void add_places(Entry *entry, const SpoolPlace *places, size_t count) {
    entry->places = must_realloc(entry->places, (entry->place_count + count) * sizeof *places);
    memcpy(entry->places + entry->place_count, places, count * sizeof *places);
    entry->place_count += count;
}

static void free_entry(Entry *entry) {
    free(entry->places);
    free(entry);
}

/* Once an entry is applied, those that still wait came no earlier than it did. */
static void count_entry(Mirror *mirror, const Entry *entry, int change) {
    for (size_t i = 0; i < entry->table_count + !entry->is_spread; i++) {
        Backlog *backlog = i < entry->table_count ? entry->tables[i] : &mirror->unspread;
        if (!backlog->waiting || (change < 0 && !i)) backlog->behind_since = entry->taken_at;
        backlog->waiting += (uint64_t)change;
    }
    mirror->entry_count += (size_t)change;
    mirror->change_count += entry->batch_key ? 0 : (size_t)change;
}

static void enqueue(Mirror *mirror, Entry *entry, uint64_t number, int64_t taken_at) {
    mirror->last_number = entry->number = number;
    entry->taken_at = taken_at;
    TAILQ_INSERT_TAIL(&mirror->entries, entry, link);
    count_entry(mirror, entry, 1);
}

static void dequeue(Mirror *mirror, Entry *entry) {
    TAILQ_REMOVE(&mirror->entries, entry, link);
    count_entry(mirror, entry, -1);
    pthread_cond_broadcast(&mirror->has_moved);
}

/* If this record is lost, the write counts as unfinished after a crash, which is the safe side. */
static void note_settled(Mirror *mirror, uint64_t id, SpoolPlace begin) {
    (void)!spool_append(mirror->spool, &(Record){RECORD_SETTLED, id}, STR(""), UINT64_MAX, &(Error){0});
    spool_let_go(mirror->spool, begin);
}

void mirror_settle(Mirror *mirror, Entry *entry, const char *problem) {
    if (problem) {
        Arena arena = {0};
        PlanTables tables = {0};
        for (size_t i = 0; i < entry->table_count; i++) vec_push(&arena, &tables, entry->tables[i]->table);
        ledger_mark(mirror->ledger, tables, entry->is_spread, problem);
        arena_free(&arena);
    }
    note_settled(mirror, entry->id, entry->places[0]);
    pthread_mutex_lock(&mirror->lock);
    if (entry->number) dequeue(mirror, entry);
    pthread_mutex_unlock(&mirror->lock);
    free_entry(entry);
}

static bool is_paused(const Mirror *mirror, const Entry *entry) {
    if (!mirror->is_meeting || entry->number <= mirror->stop_number) return false;
    for (size_t i = 0; i < entry->table_count; i++)
        if (has_table(mirror->held, entry->tables[i]->table)) return true;
    return !entry->is_spread || !entry->batch_key;
}

/* Inserts into different tables may pass each other. Nothing passes any other statement, or is passed by one.
 */
void mirror_next_batch(Mirror *mirror, Batch *batch) {
    uint64_t bytes = 0;
    size_t seen = 0;
    batch->count = 0;
    pthread_mutex_lock(&mirror->lock);
    for (Entry *entry = TAILQ_FIRST(&mirror->entries); entry; entry = TAILQ_NEXT(entry, link), seen++) {
        const Entry *first = batch->count ? batch->entries[0] : NULL;
        bool is_plain = entry->batch_key && entry->is_spread, waits = is_paused(mirror, entry);
        if (seen == LOOKAHEAD || (!is_plain && (seen || waits))) break;
        if (first ? entry->tables[0] != first->tables[0] : waits) continue;
        if (first && (waits || entry->batch_key != first->batch_key ||
                      (first->batch_end && entry->number > first->batch_end)))
            break;
        batch->entries[batch->count++] = entry;
        bytes += entry->bytes;
        if (!is_plain || entry->goes_alone || batch->count == BATCH_ENTRIES_MAX || bytes > BATCH_BYTES_MAX)
            break;
    }
    pthread_mutex_unlock(&mirror->lock);
}

static uint64_t lag_of(const Backlog *backlog) {
    if (!backlog || !backlog->waiting) return 0;
    int64_t lag = (wall_micros() - backlog->behind_since) / 1000;
    return lag > 0 ? (uint64_t)lag : 1;
}

uint64_t mirror_lag(Mirror *mirror, PlanTable table) {
    pthread_mutex_lock(&mirror->lock);
    uint64_t own =
        lag_of(index_find(&mirror->backlogs_by_name, table.database, table.name ? table.name : ""));
    uint64_t any = lag_of(&mirror->unspread);
    pthread_mutex_unlock(&mirror->lock);
    return own > any ? own : any;
}

TableLags mirror_lags(Mirror *mirror, Arena *arena) {
    TableLags lags = {0};
    pthread_mutex_lock(&mirror->lock);
    vec_each (backlog, mirror->backlogs)
        if (*(*backlog)->table.name)
            vec_push(arena, &lags, (TableLag){(*backlog)->table, (*backlog)->waiting, lag_of(*backlog)});
    pthread_mutex_unlock(&mirror->lock);
    return lags;
}

bool mirror_has_changes(Mirror *mirror) {
    pthread_mutex_lock(&mirror->lock);
    bool has_changes = mirror->change_count;
    pthread_mutex_unlock(&mirror->lock);
    return has_changes;
}

uint64_t mirror_spool_bytes(Mirror *mirror) {
    return spool_bytes(mirror->spool);
}

/* ---- A write on its way ---- */

static bool share_a_table(PlanTables a, PlanTables b) {
    vec_each (table, a)
        if (has_table(b, *table)) return true;
    return false;
}

static bool is_held(const Mirror *mirror, const Write *write) {
    return mirror->is_meeting && (!write->is_spread || share_a_table(write->tables, mirror->held));
}

/* Whether the effect of `write` depends on which of the two ClickHouse does first. */
static bool depends_on(const Write *write, const Write *other) {
    return !write->problem &&
           (share_a_table(write->outline->reads, other->tables) ||
            (write->outline->act == ACT_CHANGE && share_a_table(write->tables, other->tables)));
}

static void find_tables(Mirror *mirror, Write *write) {
    write->tables = write->outline->writes;
    CatalogStore *catalogs = mirror->server->catalogs;
    CatalogSnapshot *snapshot = catalogs && !mirror->change_count ? catalog_acquire(catalogs) : NULL;
    write->is_spread = snapshot;
    vec_each (table, write->tables) write->is_spread &= *table->name != '\0';
    if (write->is_spread) write->tables = tables_reached(write->arena, snapshot->catalog, write->tables);
    catalog_release(snapshot);
}

static bool has_its_turn(Mirror *mirror, Write *write) {
    if (!write->is_listed) {
        find_tables(mirror, write);
        if (is_held(mirror, write) && now_ms() < mirror->hold_ends_ms) return false;
        TAILQ_INSERT_TAIL(&mirror->on_their_way, write, link);
        write->is_listed = true;
        write->patience_ends = now_ms() + PATIENCE_MS;
    }
    for (Write *other = TAILQ_FIRST(&mirror->on_their_way); other != write; other = TAILQ_NEXT(other, link)) {
        Write *victim = depends_on(write, other) ? write : depends_on(other, write) ? other : NULL;
        if (victim && now_ms() < write->patience_ends) return false;
        if (victim) victim->clash = "a statement overlapped another write, so their order is unknown";
    }
    if (mirror->entry_count >= ENTRIES_MAX) write->clash = "the spool is full";
    return true;
}

static uint64_t batch_key_of(const Write *write) {
    if (!write->outline->has_rows) return 0;
    Ask alike = *write->ask;
    alike.text.len = write->outline->length;
    alike.id = alike.client = "";
    alike.now_micros = 0;
    Buf packed = {0};
    ask_pack(&packed, &alike);
    uint64_t key = XXH3_64bits(packed.data, packed.len) | 1;
    buf_free(&packed);
    return key;
}

void write_give_up(Mirror *mirror, Write *write, const char *problem) {
    pthread_mutex_lock(&mirror->lock); /* others ask whether it is mirrored */
    if (!write->problem) write->problem = arena_cstring(write->arena, str_of(problem));
    pthread_mutex_unlock(&mirror->lock);
}

/* The spool may not even say that the write began, so the mark cannot wait for ClickHouse's answer. */
static void give_up(Mirror *mirror, Write *write, const Error *error) {
    write_give_up(mirror, write, error->message);
    ledger_mark(mirror->ledger, write->tables, write->is_spread, write->problem);
}

static void append(Mirror *mirror, Write *write, RecordKind kind, Str payload) {
    Record record = {kind, write->id};
    Error error = {0};
    if (spool_append(mirror->spool, &record, payload, server_config(mirror->server)->migration.spool_bytes,
                     &error))
        vec_push(write->arena, &write->places, record.place);
    else
        give_up(mirror, write, &error);
}

/* The spool keeps no password, so after a restart the writer's profile could not be fetched again. */
static SettingChanges with_profile(Arena *arena, const Profile *profile, const Ask *ask) {
    SettingChanges all = {0};
    if (profile)
        vec_each (change, profile->user.setting_changes) vec_push(arena, &all, *change);
    vec_each (change, ask->settings) vec_push(arena, &all, *change);
    return all;
}

static void append_intent(Mirror *mirror, Write *write) {
    Buf out = {0};
    put_varint(&out, write->tables.count);
    vec_each (table, write->tables) {
        put_string(&out, str_of(table->database));
        put_string(&out, str_of(table->name));
    }
    put_varint(&out, write->is_spread);
    put_varint(&out, !write->problem);
    put_varint(&out, write->batch_key = batch_key_of(write));
    const Profile *profile =
        origin_known_profile(mirror->server->origin, server_config(mirror->server), write->ask->user);
    put_varint(&out, profile != NULL);
    buf_append(&out, &write->packing, sizeof write->packing);
    Ask ask = write->problem ? (Ask){STR("")} : *write->ask;
    Arena arena = {0};
    if (!write->problem) {
        ask.text = write->prefix;
        ask.settings = with_profile(&arena, profile, write->ask);
    }
    ask_pack(&out, &ask);
    arena_free(&arena);
    write->id = spool_next_number(mirror->spool);
    append(mirror, write, RECORD_BEGIN, buf_view(&out));
    buf_free(&out);
}

bool read_intent(Spool *spool, SpoolPlace place, Arena *arena, Intent *intent, Error *error) {
    Buf payload = {0};
    *intent = (Intent){0};
    uint64_t count = 0;
    bool ok = spool_read(spool, place, &payload, error);
    Str rest = buf_view(&payload);
    ok = ok && take_varint(&rest, &count);
    for (PlanTable table; ok && count; count--) {
        ok = take_text(arena, &rest, &table.database) && take_text(arena, &rest, &table.name);
        vec_push(arena, &intent->tables, table);
    }
    ok = ok && take_varint(&rest, &intent->is_spread) && take_varint(&rest, &intent->is_mirrored) &&
         take_varint(&rest, &intent->batch_key) && take_varint(&rest, &intent->has_profile) &&
         take_fixed(&rest, &intent->packing, sizeof intent->packing) &&
         ask_unpack(arena, &rest, &intent->ask);
    buf_free(&payload);
    return ok || error_set(error, CH_CORRUPTED_DATA, "a record in the spool is damaged");
}

static bool is_synced(Mirror *mirror, Write *write, size_t count) {
    Error error = {0};
    if (!count) return true;
    if (!spool_sync(mirror->spool, write->places.items[0], write->places.items[count - 1], &write->wait,
                    write->waker, &error))
        return false;
    if (error.code) give_up(mirror, write, &error);
    return true;
}

bool write_begin(Mirror *mirror, Write *write) {
    if (!write->has_begun) {
        pthread_mutex_lock(&mirror->lock);
        write->has_begun = has_its_turn(mirror, write);
        pthread_mutex_unlock(&mirror->lock);
        if (!write->has_begun) {
            waker_wake_at(write->waker, loop_now(write->waker->loop) + POLL_MS);
            return false;
        }
        if (!write->problem || ledger_would_change(mirror->ledger, write->tables, write->is_spread))
            append_intent(mirror, write);
    }
    return is_synced(mirror, write, write->places.count > 0);
}

void write_add(Mirror *mirror, Write *write, Str payload) {
    write->bytes += payload.len;
    if (!write->problem && payload.len) append(mirror, write, RECORD_DATA, payload);
}

bool write_is_safe(Mirror *mirror, Write *write) {
    return write->problem || is_synced(mirror, write, write->places.count);
}

WriteOutcome write_outcome(const Write *write, ErrorCode code) {
    static const ErrorCode before_any_row[] = {CH_AUTHENTICATION_FAILED,
                                               CH_REQUIRED_PASSWORD,
                                               CH_UNKNOWN_USER,
                                               CH_ACCESS_DENIED,
                                               CH_READONLY,
                                               CH_UNKNOWN_DATABASE,
                                               CH_UNKNOWN_TABLE,
                                               CH_NO_SUCH_COLUMN_IN_TABLE,
                                               CH_UNKNOWN_IDENTIFIER,
                                               CH_UNKNOWN_FUNCTION,
                                               CH_UNKNOWN_SETTING,
                                               CH_UNKNOWN_FORMAT,
                                               CH_TABLE_ALREADY_EXISTS,
                                               CH_DATABASE_ALREADY_EXISTS,
                                               CH_UNKNOWN_TYPE,
                                               CH_UNKNOWN_STORAGE,
                                               CH_ILLEGAL_COLUMN,
                                               CH_DUPLICATE_COLUMN,
                                               CH_SESSION_IS_LOCKED,
                                               CH_NOT_FOUND_COLUMN_IN_BLOCK,
                                               CH_CANNOT_UPDATE_COLUMN,
                                               CH_ALTER_OF_COLUMN_IS_FORBIDDEN,
                                               CH_TOO_MANY_SIMULTANEOUS_QUERIES,
                                               CH_QUERY_WITH_SAME_ID_IS_ALREADY_RUNNING};
    static const ErrorCode of_parsing[] = {
        CH_SYNTAX_ERROR,        CH_CANNOT_PARSE_TEXT,          CH_CANNOT_PARSE_INPUT_ASSERTION_FAILED,
        CH_CANNOT_PARSE_NUMBER, CH_CANNOT_PARSE_DATE,          CH_CANNOT_PARSE_DATETIME,
        CH_CANNOT_PARSE_UUID,   CH_CANNOT_PARSE_QUOTED_STRING, CH_CANNOT_PARSE_ESCAPE_SEQUENCE,
        CH_INCORRECT_DATA,      CH_UNKNOWN_ELEMENT_OF_ENUM};
    if (!code) return WRITE_TAKEN;
    /* ClickHouse goes through a DROP's or a RENAME's list one by one, and keeps what it has done. */
    bool has_list = write->outline->writes.count > (write->outline->drops ? 1 : 2);
    if (has_list && (code == CH_UNKNOWN_TABLE || code == CH_UNKNOWN_DATABASE ||
                     code == CH_TABLE_ALREADY_EXISTS || code == CH_ACCESS_DENIED))
        return WRITE_UNKNOWN;
    for (size_t i = 0; i < COUNT_OF(before_any_row); i++)
        if (code == before_any_row[i]) return WRITE_REJECTED;
    /* A small body is one block, which is read whole before any of it is stored. A view may fail later. */
    bool is_one_block =
        write->bytes < (write->packing.encoding || write->packing.uses_frames ? ONE_BLOCK_BYTES / 64
                                                                              : ONE_BLOCK_BYTES) &&
        write->outline->has_rows && write->tables.count == 1 && !(write->packing.revision && write->bytes);
    vec_each (setting, write->ask->settings) is_one_block &= !strstr(setting->name, "block_size");
    for (size_t i = 0; i < COUNT_OF(of_parsing); i++)
        if (code == of_parsing[i] && (is_one_block || (code == CH_SYNTAX_ERROR && !write->outline->has_rows)))
            return WRITE_REJECTED;
    return WRITE_UNKNOWN;
}

static void take(Mirror *mirror, const Write *write) {
    Entry *entry = new_entry(mirror, write->id, write->tables, write->is_spread, write->batch_key);
    add_places(entry, write->places.items, write->places.count);
    entry->bytes = write->bytes;
    entry->marks_before = ledger_count(mirror->ledger);
    enqueue(mirror, entry, spool_next_number(mirror->spool), wall_micros());
    uint64_t facts[] = {(uint64_t)entry->taken_at, entry->bytes};
    (void)!spool_append(mirror->spool, &(Record){RECORD_TAKEN, entry->id, entry->number},
                        (Str){(const char *)facts, sizeof facts}, UINT64_MAX, &(Error){0});
}

void write_end(Mirror *mirror, Write *write, WriteOutcome outcome) {
    if (!write->is_listed) return;
    spool_stop_waiting(mirror->spool, &write->wait);
    pthread_mutex_lock(&mirror->lock);
    const char *problem = write->problem ? write->problem : write->clash;
    if (outcome == WRITE_UNKNOWN && !problem) problem = "it is not known how much of a write ClickHouse took";
    bool is_taken = outcome == WRITE_TAKEN && !problem;
    if (is_taken) {
        take(mirror, write);
    } else {
        pthread_mutex_unlock(&mirror->lock);
        if (outcome != WRITE_REJECTED) ledger_mark(mirror->ledger, write->tables, write->is_spread, problem);
        if (write->places.count) note_settled(mirror, write->id, write->places.items[0]);
        pthread_mutex_lock(&mirror->lock);
    }
    TAILQ_REMOVE(&mirror->on_their_way, write, link);
    write->is_listed = false;
    pthread_cond_broadcast(&mirror->has_moved);
    pthread_mutex_unlock(&mirror->lock);
    if (is_taken) applier_wake(mirror->applier);
}

/* ---- Meeting a copy ---- */

static bool has_applied_up_to_stop(const Mirror *mirror) {
    const Entry *first = TAILQ_FIRST(&mirror->entries);
    return !first || first->number > mirror->stop_number;
}

static bool stands_still(const Mirror *mirror) {
    const Write *write;
    TAILQ_FOREACH (write, &mirror->on_their_way, link)
        if (is_held(mirror, write)) return false;
    return true;
}

static bool await(Mirror *mirror, bool (*holds)(const Mirror *mirror)) {
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += DRAIN_MS / 1000;
    while (!holds(mirror))
        if (pthread_cond_timedwait(&mirror->has_moved, &mirror->lock, &deadline)) return false;
    return true;
}

/* It lets the applier catch up first, so that the copy's queries do not wait for it later. */
bool mirror_hold(Mirror *mirror, PlanTables tables) {
    pthread_mutex_lock(&mirror->lock);
    bool ok = !mirror->is_meeting;
    if (ok) mirror->stop_number = mirror->last_number;
    ok = ok && await(mirror, has_applied_up_to_stop) && !mirror->is_meeting;
    if (ok) {
        mirror->is_meeting = true;
        mirror->held = tables;
        mirror->hold_ends_ms = now_ms() + HOLD_MS;
        mirror->stop_number = UINT64_MAX;
        ok = mirror->is_meeting = await(mirror, stands_still);
        mirror->stop_number = mirror->last_number;
    }
    pthread_mutex_unlock(&mirror->lock);
    return ok;
}

bool mirror_release(Mirror *mirror) {
    pthread_mutex_lock(&mirror->lock);
    bool was_holding = now_ms() < mirror->hold_ends_ms;
    mirror->hold_ends_ms = 0;
    pthread_mutex_unlock(&mirror->lock);
    return was_holding;
}

bool mirror_has_reached_hold(Mirror *mirror) {
    pthread_mutex_lock(&mirror->lock);
    bool has_reached = await(mirror, has_applied_up_to_stop);
    pthread_mutex_unlock(&mirror->lock);
    return has_reached;
}

void mirror_resume(Mirror *mirror) {
    pthread_mutex_lock(&mirror->lock);
    mirror->is_meeting = false;
    pthread_mutex_unlock(&mirror->lock);
    if (mirror->applier) applier_wake(mirror->applier);
}

/* ---- What an earlier run left ---- */

static int by_id(const void *a, const void *b) {
    uint64_t left = ((const Entry *)a)->id, right = ((const Entry *)b)->id;
    return (left > right) - (left < right);
}

static void mark_everything(Mirror *mirror) {
    ledger_mark(mirror->ledger, (PlanTables){&(PlanTable){"", ""}, 1}, false, "the spool is damaged");
}

static void recall_begin(Mirror *mirror, const Record *record) {
    Arena arena = {0};
    Intent intent;
    if (read_intent(mirror->spool, record->place, &arena, &intent, &(Error){0})) {
        Entry *entry = new_entry(mirror, record->id, intent.tables, intent.is_spread, intent.batch_key);
        add_places(entry, &record->place, 1);
        tsearch(entry, &mirror->recalled, by_id);
        spool_keep(mirror->spool, record->place);
    } else {
        mark_everything(mirror);
    }
    arena_free(&arena);
}

static void recall_taken(Mirror *mirror, Entry *entry, const Record *record) {
    Buf payload = {0};
    uint64_t facts[2];
    if (spool_read(mirror->spool, record->place, &payload, &(Error){0}) &&
        take_fixed(&(Str){payload.data, payload.len}, facts, sizeof facts)) {
        entry->bytes = facts[1];
        enqueue(mirror, entry, record->value, (int64_t)facts[0]);
    }
    buf_free(&payload);
}

static void recall(void *context, Spool *spool, const Record *record) {
    Mirror *mirror = context;
    mirror->spool = spool;
    if (record->kind == RECORD_BEGIN) recall_begin(mirror, record);
    Entry **found = tfind(&(Entry){record->id}, &mirror->recalled, by_id), *entry = found ? *found : NULL;
    if (!entry) return;
    switch (record->kind) {
    case RECORD_BEGIN: break;
    case RECORD_DATA: add_places(entry, &record->place, 1); break;
    case RECORD_TAKEN: recall_taken(mirror, entry, record); break;
    case RECORD_BATCH: entry->batch_end = record->value; break;
    case RECORD_SETTLED:
        tdelete(entry, &mirror->recalled, by_id);
        spool_let_go(spool, entry->places[0]);
        if (entry->number) dequeue(mirror, entry);
        free_entry(entry);
        break;
    }
}

Mirror *mirror_open(Server *server, Ledger *ledger, Error *error) {
    Mirror *mirror = must_realloc(NULL, sizeof *mirror);
    *mirror =
        (Mirror){server, ledger, .lock = PTHREAD_MUTEX_INITIALIZER, .has_moved = PTHREAD_COND_INITIALIZER};
    TAILQ_INIT(&mirror->on_their_way);
    TAILQ_INIT(&mirror->entries);
    bool is_damaged = false;
    mirror->spool =
        spool_open(server_config(server)->migration.state_dir, recall, mirror, &is_damaged, error);
    if (is_damaged) mark_everything(mirror);
    while (mirror->recalled) {
        Entry *entry = *(Entry **)mirror->recalled;
        tdelete(entry, &mirror->recalled, by_id);
        if (entry->number) continue;
        if (mirror->spool)
            mirror_settle(mirror, entry, "chshift stopped before it heard whether ClickHouse took a write");
        else
            free_entry(entry);
    }
    if (!mirror->spool) {
        mirror_close(mirror);
        return NULL;
    }
    if (server->driver) mirror->applier = applier_start(server, mirror, mirror->spool, ledger);
    return mirror;
}

void mirror_close(Mirror *mirror) {
    if (mirror->applier) applier_stop(mirror->applier);
    for (Entry *entry = TAILQ_FIRST(&mirror->entries), *next; entry; entry = next) {
        next = TAILQ_NEXT(entry, link);
        free_entry(entry);
    }
    if (mirror->spool) spool_close(mirror->spool);
    arena_free(&mirror->arena);
    free(mirror);
}
