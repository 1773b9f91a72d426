#include "daemon/backends/backend.h"

static const struct {
    const char *prefix;
    const BackendDriver *driver;
} schemes[] = {{"postgres://", &postgres_driver}, {"postgresql://", &postgres_driver}};

const BackendDriver *backend_driver_for(const char *url, Error *error) {
    for (size_t i = 0; i < COUNT_OF(schemes); i++)
        if (strncmp(url, schemes[i].prefix, strlen(schemes[i].prefix)) == 0)
            return schemes[i].driver->check_url(url, error) ? schemes[i].driver : NULL;
    error_set(error, CH_INVALID_CONFIG_PARAMETER, "the backend's URL must start with one of:");
    for (size_t i = 0; i < COUNT_OF(schemes); i++) error_append(error, " %s", schemes[i].prefix);
    return NULL;
}
