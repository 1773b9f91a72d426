#include "daemon/backends/backend.h"

static const struct {
    const char *prefix;
    const BackendDriver *driver;
} schemes[] = {{"postgres://", &postgres_driver},
               {"postgresql://", &postgres_driver},
               {"starrocks://", &starrocks_driver},
               {"doris://", &doris_driver},
               {"mariadb://", &mariadb_driver}};

/* Such a password would be read as a host, a port or a database, and messages name those. */
static bool has_stray_password(const char *rest) {
    const char *at = strchr(rest, '@');
    if (!at) return false;
    size_t login = (size_t)(at - rest);
    if (memchr(rest, '=', login) && memchr(rest, '?', login)) return false; /* it is in a parameter */
    return strcspn(rest, "/?") < login || memchr(at + 1, '@', strcspn(at + 1, "?"));
}

static bool check_url(const BackendDriver *driver, const char *url, Error *error) {
    if (has_stray_password(strstr(url, "//") + 2))
        return error_set(
            error, CH_INVALID_CONFIG_PARAMETER,
            "in the backend's URL, write a name's or a password's @ as %%40, / as %%2F and ? as %%3F, "
            "or use `backend.password_file`");
    return driver->check_url(url, error);
}

const BackendDriver *backend_driver_for(const char *url, Error *error) {
    for (size_t i = 0; i < COUNT_OF(schemes); i++)
        if (strncmp(url, schemes[i].prefix, strlen(schemes[i].prefix)) == 0)
            return check_url(schemes[i].driver, url, error) ? schemes[i].driver : NULL;
    error_set(error, CH_INVALID_CONFIG_PARAMETER, "the backend's URL must start with one of:");
    for (size_t i = 0; i < COUNT_OF(schemes); i++) error_append(error, " %s", schemes[i].prefix);
    return NULL;
}

bool backend_report_raised(BackendJob *job, const char *message, const char *closing) {
    static const char marker[] = "chshift error ";
    const char *start = strstr(message, marker);
    if (!start) return false;
    char *text;
    long code = strtol(start + strlen(marker), &text, 10);
    if (code <= 0 || code > INT16_MAX || strncmp(text, ": ", 2) != 0) return false;
    text += 2;
    const char *end = NULL;
    for (const char *at = text; (at = strstr(at, closing)); at++) end = at;
    error_set(job->error, (ErrorCode)code, "%.*s", end ? (int)(end - text) : (int)strlen(text), text);
    if (code == CH_INCOMPATIBLE_SCHEMA) job->fault = FAULT_STALE_CATALOG;
    return true;
}
