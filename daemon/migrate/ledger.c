#include "daemon/migrate/ledger.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "daemon/log.h"
#include "daemon/migrate/store.h"
#include "rewrite/catalog/sources.h"

enum { LEDGER_FORMAT = 1 };

static const char tables_sql[] =
    "CREATE TABLE marks (database TEXT, name TEXT, reason TEXT, since INTEGER, is_copying INTEGER, "
    "is_spread INTEGER, PRIMARY KEY (database, name));"
    "CREATE TABLE copied (database TEXT, name TEXT, part TEXT, PRIMARY KEY (database, name, part))";

static const char lost_marks[] = "the state_dir could not be written, so any table may have missed a write";

struct Ledger {
    _Atomic uint64_t count; /* of calls to mark, from 1 */
    pthread_mutex_t lock;
    Store store;
    /* An empty file that is removed when a mark cannot be saved: that much works on a full disk. */
    const char *intact_path;
    bool has_lost_marks, needs_spreading;
    Arena arena; /* of the marks as they were last read */
    Marks marks;
    Index by_name;
};

bool same_table(PlanTable a, PlanTable b) {
    return strcmp(a.database, b.database) == 0 && strcmp(a.name ? a.name : "", b.name ? b.name : "") == 0;
}

bool has_table(PlanTables tables, PlanTable table) {
    vec_each (known, tables)
        if (same_table(*known, table)) return true;
    return false;
}

static void add_reached(Arena *arena, PlanTables *all, const char *database, const char *name) {
    if (!has_table(*all, (PlanTable){database, name}))
        vec_push(arena, all,
                 (PlanTable){arena_cstring(arena, str_of(database)), arena_cstring(arena, str_of(name))});
}

PlanTables tables_reached(Arena *arena, const Catalog *catalog, PlanTables tables) {
    PlanTables all = {0};
    DatabaseList databases = catalog_databases(catalog);
    vec_each (named, tables) {
        if (*named->name) add_reached(arena, &all, named->database, named->name);
        for (size_t i = 0; !*named->name && i < databases.count; i++)
            if (!*named->database || strcmp(named->database, databases.items[i]->name) == 0)
                vec_each (table, databases.items[i]->tables)
                    add_reached(arena, &all, (*table)->database, (*table)->name);
    }
    for (size_t i = 0; i < all.count; i++) {
        const Table *table = catalog_table(catalog, all.items[i].database, all.items[i].name);
        if (table && table->stores_in)
            add_reached(arena, &all, table->stores_in->database, table->stores_in->name);
        if (table)
            vec_each (view, table->feeds) add_reached(arena, &all, (*view)->database, (*view)->name);
    }
    return all;
}

/* ---- The file ---- */

static void write_mark(Ledger *ledger, PlanTable table, bool is_spread, const char *reason) {
    store_do(&ledger->store,
             "INSERT INTO marks VALUES (?1, ?2, ?3, ?4, 0, ?5) ON CONFLICT DO UPDATE SET "
             "reason = iif(is_copying, ?3, reason), is_copying = 0, is_spread = is_spread AND ?5",
             "tttii", table.database, table.name, reason, (int64_t)time(NULL), (int64_t)is_spread);
    store_do(&ledger->store, "DELETE FROM copied WHERE database = ? AND name = ?", "tt", table.database,
             table.name);
}

static void begin(Ledger *ledger) {
    pthread_mutex_lock(&ledger->lock);
    store_begin(&ledger->store, true);
    ledger->has_lost_marks |= access(ledger->intact_path, F_OK) != 0;
    if (ledger->has_lost_marks) write_mark(ledger, (PlanTable){"", ""}, false, lost_marks);
}

static void make_intact(const Ledger *ledger) {
    int fd = open(ledger->intact_path, O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (fd >= 0) close(fd);
}

/* Commits, and keeps the marks as they then are. `is_marking` says that a failure loses one. */
static bool end(Ledger *ledger, bool is_marking, Error *error) {
    Arena arena = {0};
    Marks marks = {0};
    store_each(row, &ledger->store, "SELECT * FROM marks ORDER BY database, name", "")
        vec_push(&arena, &marks,
                 (Mark){{cell_text(&arena, row, 0), cell_text(&arena, row, 1)},
                        cell_text(&arena, row, 2),
                        cell_number(row, 3),
                        cell_number(row, 4),
                        cell_number(row, 5)});
    bool ok = store_commit(&ledger->store, error);
    if (ok) {
        if (ledger->has_lost_marks) make_intact(ledger);
        arena_free(&ledger->arena);
        ledger->arena = arena;
        ledger->marks = marks;
        ledger->by_name = (Index){0};
        ledger->has_lost_marks = ledger->needs_spreading = false;
        vec_each (mark, marks) {
            index_add(&ledger->arena, &ledger->by_name, mark->table.database, mark->table.name, mark);
            ledger->needs_spreading |= !mark->is_spread;
        }
    } else {
        arena_free(&arena);
        if (is_marking && !ledger->has_lost_marks) log_error("every table is now stale: %s", error->message);
        if (is_marking) unlink(ledger->intact_path);
        ledger->has_lost_marks |= is_marking;
    }
    pthread_mutex_unlock(&ledger->lock);
    return ok;
}

Ledger *ledger_open(const char *state_dir, Error *error) {
    Ledger *ledger = must_realloc(NULL, sizeof *ledger);
    *ledger = (Ledger){.count = 1, .lock = PTHREAD_MUTEX_INITIALIZER};
    bool is_new = access(arena_printf(&ledger->arena, "%s/tables.db", state_dir), F_OK) != 0;
    if (!store_open(&ledger->store, state_dir, "tables.db", LEDGER_FORMAT, tables_sql, error)) {
        ledger_close(ledger);
        return NULL;
    }
    ledger->intact_path = arena_printf(&ledger->store.arena, "%s/tables.intact", state_dir);
    if (is_new) make_intact(ledger);
    ledger_reload(ledger);
    return ledger;
}

void ledger_close(Ledger *ledger) {
    store_close(&ledger->store);
    arena_free(&ledger->arena);
    free(ledger);
}

void ledger_reload(Ledger *ledger) {
    begin(ledger);
    end(ledger, true, &(Error){0});
}

/* ---- Marks ---- */

bool ledger_would_change(Ledger *ledger, PlanTables tables, bool is_spread) {
    bool changes = false;
    pthread_mutex_lock(&ledger->lock);
    vec_each (table, tables) {
        const Mark *mark = index_find(&ledger->by_name, table->database, table->name);
        changes |= !mark || mark->is_copying || (mark->is_spread && !is_spread);
    }
    changes &= !ledger->has_lost_marks;
    pthread_mutex_unlock(&ledger->lock);
    return changes;
}

void ledger_mark(Ledger *ledger, PlanTables tables, bool is_spread, const char *reason) {
    ledger->count++;
    if (!ledger_would_change(ledger, tables, is_spread)) return;
    begin(ledger);
    vec_each (table, tables) {
        write_mark(ledger, *table, is_spread, reason);
        log_info("%s.%s is stale: %s", *table->database ? table->database : "*",
                 *table->name ? table->name : "*", reason);
    }
    end(ledger, true, &(Error){0});
}

static void remove_mark(Ledger *ledger, PlanTable table) {
    store_do(&ledger->store, "DELETE FROM marks WHERE database = ? AND name = ?", "tt", table.database,
             table.name);
    store_do(&ledger->store, "DELETE FROM copied WHERE database = ? AND name = ?", "tt", table.database,
             table.name);
}

void ledger_clear(Ledger *ledger, PlanTable table) {
    begin(ledger);
    remove_mark(ledger, table);
    end(ledger, false, &(Error){0});
}

uint64_t ledger_count(Ledger *ledger) {
    return ledger->count;
}

void ledger_forget(Ledger *ledger, PlanTable table, uint64_t count) {
    begin(ledger);
    vec_each (mark, ledger->marks)
        if (ledger->count == count && strcmp(mark->table.database, table.database) == 0 &&
            (!*table.name || same_table(mark->table, table)))
            remove_mark(ledger, mark->table);
    end(ledger, false, &(Error){0});
}

void ledger_spread(Ledger *ledger, const Catalog *catalog) {
    pthread_mutex_lock(&ledger->lock);
    bool is_needed = ledger->needs_spreading && !ledger->has_lost_marks;
    pthread_mutex_unlock(&ledger->lock);
    if (!is_needed) return;
    Arena arena = {0};
    begin(ledger);
    vec_each (mark, ledger->marks) {
        if (mark->is_spread) continue;
        remove_mark(ledger, mark->table);
        PlanTables reached = tables_reached(&arena, catalog, (PlanTables){&mark->table, 1});
        vec_each (table, reached) write_mark(ledger, *table, true, mark->reason);
    }
    end(ledger, true, &(Error){0});
    arena_free(&arena);
}

const char *ledger_staleness(Ledger *ledger, PlanTable table, Arena *arena) {
    pthread_mutex_lock(&ledger->lock);
    const Mark *mark = index_find(&ledger->by_name, table.database, table.name ? table.name : "");
    if (!mark) mark = index_find(&ledger->by_name, table.database, "");
    if (!mark) mark = index_find(&ledger->by_name, "", "");
    const char *reason = mark                     ? arena_cstring(arena, str_of(mark->reason))
                         : ledger->has_lost_marks ? lost_marks
                                                  : NULL;
    pthread_mutex_unlock(&ledger->lock);
    return reason;
}

Marks ledger_marks(Ledger *ledger, Arena *arena) {
    Marks marks = {0};
    pthread_mutex_lock(&ledger->lock);
    if (ledger->has_lost_marks) vec_push(arena, &marks, (Mark){{"", ""}, lost_marks, time(NULL)});
    vec_each (mark, ledger->marks) {
        Mark copy = *mark;
        copy.table = (PlanTable){arena_cstring(arena, str_of(mark->table.database)),
                                 arena_cstring(arena, str_of(mark->table.name))};
        copy.reason = arena_cstring(arena, str_of(mark->reason));
        vec_push(arena, &marks, copy);
    }
    pthread_mutex_unlock(&ledger->lock);
    return marks;
}

/* ---- Copies ---- */

bool ledger_begin_copy(Ledger *ledger, PlanTable table, Arena *arena, NameList *done, Error *error) {
    begin(ledger);
    store_do(&ledger->store,
             "INSERT INTO marks VALUES (?, ?, 'its copy has begun and not ended', ?, 1, 1) "
             "ON CONFLICT DO UPDATE SET is_copying = 1",
             "tti", table.database, table.name, (int64_t)time(NULL));
    store_each(row, &ledger->store, "SELECT part FROM copied WHERE database = ? AND name = ?", "tt",
               table.database, table.name) vec_push(arena, done, cell_text(arena, row, 0));
    return end(ledger, false, error);
}

bool ledger_note_copied(Ledger *ledger, PlanTable table, const char *partition, Error *error) {
    begin(ledger);
    store_do(&ledger->store,
             "INSERT OR IGNORE INTO copied SELECT database, name, ? FROM marks "
             "WHERE database = ? AND name = ? AND is_copying",
             "ttt", partition, table.database, table.name);
    return end(ledger, false, error);
}

bool ledger_finish_copy(Ledger *ledger, PlanTable table, Error *error) {
    Arena arena = {0};
    const char *reason = NULL;
    begin(ledger);
    store_each(row, &ledger->store,
               "SELECT reason FROM marks WHERE database IN (?, '') AND name IN (?, '') AND NOT is_copying",
               "tt", table.database, table.name) reason = cell_text(&arena, row, 0);
    if (!reason) remove_mark(ledger, table);
    if (end(ledger, false, error) && reason)
        error_set(error, CH_ABORTED, "it became stale again while it was copied: %s", reason);
    arena_free(&arena);
    return !error->code;
}
