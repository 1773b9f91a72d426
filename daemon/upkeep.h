/* A thread that removes the rows whose TTL has passed: soon after the start, and then every hour. */
#pragma once

#include "daemon/catalog_store.h"

typedef struct Upkeep Upkeep;

Upkeep *upkeep_start(const BackendDriver *driver, const BackendConfig *config, const Rewriter *rewriter,
                     CatalogStore *catalogs);
void upkeep_stop(Upkeep *upkeep); /* and frees it. A statement that is running is cancelled */
