#include "daemon/backends/mysql/login.h"

#include <ctype.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

static void start_library(void) {
    mysql_library_init(0, NULL, NULL);
}

static MYSQL *new_handle(const Target *target, unsigned timeout_seconds) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_library);
    MYSQL *mysql = mysql_init(NULL);
    if (!mysql) abort();
    mysql_options(mysql, MYSQL_OPT_NONBLOCK, &(size_t){256 << 10}); /* its stack, on which TLS runs */
    mysql_options(mysql, MYSQL_OPT_PROTOCOL, &(unsigned){MYSQL_PROTOCOL_TCP});
    mysql_options(mysql, MYSQL_OPT_LOCAL_INFILE, &(unsigned){0});
    mysql_options(mysql, MYSQL_SET_CHARSET_NAME, "utf8mb4");
    mysql_options(mysql, MYSQL_OPT_CONNECT_TIMEOUT, &timeout_seconds);
    mysql_options(mysql, MYSQL_OPT_READ_TIMEOUT, &timeout_seconds);
    mysql_options(mysql, MYSQL_OPT_WRITE_TIMEOUT, &timeout_seconds);
    mysql_options(mysql, MYSQL_OPT_SSL_ENFORCE, &(my_bool){(my_bool)target->uses_tls});
    mysql_options(mysql, MYSQL_OPT_SSL_VERIFY_SERVER_CERT, &(my_bool){(my_bool)target->uses_tls});
    if (target->root_certificates) mysql_options(mysql, MYSQL_OPT_SSL_CA, target->root_certificates);
    return mysql;
}

static bool connect_to(MYSQL *mysql, const Target *target, const Host *host) {
    return mysql_real_connect(mysql, host->name, target->user, target->password, NULL, host->port, NULL, 0);
}

/* "3.3.5-6d81f75", "Doris version doris-3.0.3-rc04". A build from source has none, and counts as oldest. */
static unsigned version_in(const char *text) {
    while (*text && !(isdigit((unsigned char)text[0]) && text[strspn(text, "0123456789")] == '.')) text++;
    unsigned version = 0;
    for (unsigned weight = 10000; weight && isdigit((unsigned char)*text); weight /= 100) {
        char *end;
        unsigned long part = strtoul(text, &end, 10);
        version += (unsigned)(part < 99 ? part : 99) * weight;
        text = end + (*end == '.');
    }
    return version;
}

/* Returns what went wrong, or NULL. */
static const char *set_up(const Target *target, Login *login) {
    const Engine *engine = target->engine;
    MYSQL *mysql = login->mysql;
    if (!connect_to(mysql, target, login->host) || mysql_query(mysql, engine->version_query))
        return mysql_error(mysql);
    MYSQL_RES *result = mysql_store_result(mysql);
    MYSQL_ROW row = result ? mysql_fetch_row(result) : NULL;
    login->version = row && row[0] ? version_in(row[0]) : 0;
    mysql_free_result(result);
    if (login->version && login->version < engine->oldest) return "its version is too old for chshift";
    for (size_t i = 0; i < COUNT_OF(engine->setup) && engine->setup[i].sql; i++)
        if (engine->setup[i].since <= login->version && mysql_query(mysql, engine->setup[i].sql) &&
            !engine->setup[i].is_optional)
            return mysql_error(mysql);
    return NULL;
}

bool login_to_any(const Target *target, unsigned timeout_seconds, Login *login, Error *error) {
    static atomic_size_t turn;
    Error failures = {0};
    error_set(&failures, CH_NETWORK_ERROR, "Cannot connect to %s", target->engine->title);
    for (size_t i = 0, first = turn++; i < target->hosts.count; i++) {
        const Host *host = &target->hosts.items[(first + i) % target->hosts.count];
        *login = (Login){new_handle(target, timeout_seconds), host};
        const char *problem = set_up(target, login);
        if (!problem) return true;
        error_append(&failures, "%s %s:%u: %s", i ? ";" : " at", host->name, host->port, problem);
        mysql_close(login->mysql);
    }
    *login = (Login){0};
    *error = failures;
    return false;
}

void login_and_run(const Target *target, const Host *host, unsigned timeout_seconds, NameList statements) {
    MYSQL *mysql = new_handle(target, timeout_seconds);
    if (connect_to(mysql, target, host))
        vec_each (sql, statements) mysql_query(mysql, *sql);
    mysql_close(mysql);
}
