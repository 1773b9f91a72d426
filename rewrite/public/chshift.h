/* libchshift: ClickHouse's SQL, rewritten for StarRocks, Doris, Postgres or MariaDB.
 *
 * It does no I/O but to read the system's time zones. A Chshift never changes once it is open, so any number
 * of threads may use one at once. Running out of memory ends the process. */
#ifndef CHSHIFT_H
#define CHSHIFT_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct Chshift Chshift;

/* Only `dialect` is required. Nothing here need outlive chshift_open. */
typedef struct {
    const char *dialect;     /* "starrocks", "doris", "postgres" or "mariadb" */
    unsigned server_version; /* major * 10000 + minor * 100 + patch; 0 for the oldest supported */
    const char *database;    /* the current one; NULL for "default" */
    const char *schema;      /* ClickHouse DDL. Without it a table has any column, of unknown type */
    const char *const
        *types; /* hints such as "date_time=UInt32" or "events.date_time=String"; NULL ends them */
} ChshiftOptions;

typedef struct {
    const char *name, *type; /* as ClickHouse would report them */
} ChshiftColumn;

typedef struct {
    const char *sql; /* NULL after a refusal. Several statements have ";\n" between them */
    const ChshiftColumn *columns;
    size_t column_count;

    const char *error; /* NULL unless it was refused */
    int error_code;    /* ClickHouse's. 48 means that ClickHouse would have answered */
    size_t error_at;   /* the place in the statement, in bytes from 1; 0 if there is none */
} ChshiftResult;

/* NULL if an option is wrong. Then `*error`, if asked for, is a message for the caller to free(). */
Chshift *chshift_open(const ChshiftOptions *options, char **error);
void chshift_close(Chshift *chshift);

/* Rewrites one statement. The result is never NULL, and may outlive the Chshift. */
ChshiftResult *chshift_rewrite(const Chshift *chshift, const char *statement);
void chshift_result_free(ChshiftResult *result);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
