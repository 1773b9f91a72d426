/* A SQLite file in state_dir. The daemon and the commands may have it open at once. One thread uses a Store.
 */
#pragma once

#include <sqlite3.h>

#include "core/arena.h"
#include "core/error.h"

typedef struct {
    const char *sql;
    sqlite3_stmt *statement;
} Prepared;

typedef struct {
    sqlite3 *db;
    Arena arena;
    VEC(Prepared) prepared;
    Error error; /* the first since the transaction began. After one, statements do nothing */
} Store;

/* A new file gets `tables` and the version; one with another version is refused. */
MUST_CHECK bool store_open(Store *store, const char *folder, const char *name, int version,
                           const char *tables, Error *error);
void store_close(Store *store);

void store_begin(Store *store, bool writes);
MUST_CHECK bool store_commit(Store *store, Error *error); /* or rolls back */

/* `sql` is a literal. `types` has a letter for each argument: t for a C string or NULL, i for an int64_t. */
sqlite3_stmt *store_query(Store *store, const char *sql, const char *types, ...);
bool store_next(Store *store, sqlite3_stmt *statement); /* call it until it says that no row is left */

#define store_do(store, ...) store_next((store), store_query((store), __VA_ARGS__))
#define store_each(row, store, ...) /* NOLINTNEXTLINE(bugprone-macro-parentheses): a declarator */ \
    for (sqlite3_stmt *row = store_query((store), __VA_ARGS__); store_next((store), (row));)

const char *cell_text(Arena *arena, sqlite3_stmt *row, int column); /* "" for NULL */

static inline int64_t cell_number(sqlite3_stmt *row, int column) {
    return sqlite3_column_int64(row, column);
}
