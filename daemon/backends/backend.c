#include "daemon/backends/backend.h"

static const struct {
    const char *prefix;
    const BackendDriver *driver;
} schemes[] = {{"postgres://", &postgres_driver},
               {"postgresql://", &postgres_driver},
               {"starrocks://", &starrocks_driver},
               {"doris://", &doris_driver},
               {"mariadb://", &mariadb_driver}};

const BackendDriver *backend_driver_for(const char *url, Error *error) {
    for (size_t i = 0; i < COUNT_OF(schemes); i++)
        if (strncmp(url, schemes[i].prefix, strlen(schemes[i].prefix)) == 0)
            return schemes[i].driver->check_url(url, error) ? schemes[i].driver : NULL;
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
