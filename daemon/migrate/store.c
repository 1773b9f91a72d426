#include "daemon/migrate/store.h"

#include <errno.h>
#include <sys/stat.h>

enum { BUSY_TIMEOUT_MS = 10000 };

static bool check(Store *store, int status) {
    return status == SQLITE_OK || status == SQLITE_DONE ||
           error_set(&store->error, CH_CANNOT_WRITE_TO_FILE_DESCRIPTOR, "%s: %s",
                     sqlite3_db_filename(store->db, "main"), sqlite3_errmsg(store->db));
}

static void execute(Store *store, const char *sql) {
    if (!store->error.code) check(store, sqlite3_exec(store->db, sql, NULL, NULL, NULL));
}

static int64_t read_version(Store *store) {
    int64_t version = 0;
    store_each(row, store, "PRAGMA user_version", "") version = cell_number(row, 0);
    return version;
}

bool store_open(Store *store, const char *folder, const char *name, int version, const char *tables,
                Error *error) {
    *store = (Store){0};
    if (mkdir(folder, S_IRWXU) && errno != EEXIST)
        return error_set(error, CH_CANNOT_OPEN_FILE, "cannot make the state_dir %s: %s", folder,
                         strerrordesc_np(errno));
    const char *path = arena_printf(&store->arena, "%s/%s", folder, name);
    if (sqlite3_open(path, &store->db) != SQLITE_OK)
        error_set(&store->error, CH_CANNOT_OPEN_FILE, "cannot open %s: %s", path, sqlite3_errmsg(store->db));
    sqlite3_busy_timeout(store->db, BUSY_TIMEOUT_MS);
    execute(store, "PRAGMA journal_mode = WAL");
    execute(store, read_version(store) ? "BEGIN" : "BEGIN IMMEDIATE");
    int64_t found = read_version(store);
    if (!found) execute(store, arena_printf(&store->arena, "%s; PRAGMA user_version = %d", tables, version));
    if (found && found != version)
        error_set(&store->error, CH_UNKNOWN_FORMAT_VERSION,
                  "%s has format %ld, and this chshift reads format %d", path, found, version);
    if (store_commit(store, error)) return true;
    store_close(store);
    return false;
}

void store_close(Store *store) {
    vec_each (prepared, store->prepared) sqlite3_finalize(prepared->statement);
    sqlite3_close(store->db);
    arena_free(&store->arena);
    *store = (Store){0};
}

void store_begin(Store *store, bool writes) {
    store->error = (Error){0};
    execute(store, writes ? "BEGIN IMMEDIATE" : "BEGIN");
}

bool store_commit(Store *store, Error *error) {
    execute(store, "COMMIT");
    if (!store->error.code) return true;
    sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
    return error_set(error, store->error.code, "%s", store->error.message);
}

static sqlite3_stmt *prepare(Store *store, const char *sql) {
    vec_each (prepared, store->prepared)
        if (prepared->sql == sql) return prepared->statement;
    sqlite3_stmt *statement = NULL;
    if (check(store, sqlite3_prepare_v2(store->db, sql, -1, &statement, NULL)))
        vec_push(&store->arena, &store->prepared, (Prepared){sql, statement});
    return statement;
}

sqlite3_stmt *store_query(Store *store, const char *sql, const char *types, ...) {
    sqlite3_stmt *statement = store->error.code ? NULL : prepare(store, sql);
    va_list args;
    va_start(args, types);
    for (int i = 0; statement && types[i]; i++) {
        if (types[i] == 'i')
            check(store, sqlite3_bind_int64(statement, i + 1, va_arg(args, int64_t)));
        else
            check(store,
                  sqlite3_bind_text(statement, i + 1, va_arg(args, const char *), -1, SQLITE_TRANSIENT));
    }
    va_end(args);
    return statement;
}

bool store_next(Store *store, sqlite3_stmt *statement) {
    if (!statement) return false;
    int status = store->error.code ? SQLITE_DONE : sqlite3_step(statement);
    if (status == SQLITE_ROW) return true;
    check(store, status);
    sqlite3_reset(statement);
    return false;
}

const char *cell_text(Arena *arena, sqlite3_stmt *row, int column) {
    const unsigned char *text = sqlite3_column_text(row, column);
    return text ? arena_cstring(arena, str_of((const char *)text)) : "";
}
