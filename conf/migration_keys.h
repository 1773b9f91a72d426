/* The loader's view of conf/migration.h. A section's target is the MigrationConfig. */
#pragma once

#include "conf/loader.h"

extern const MigrationConfig migration_defaults;
extern const Key clickhouse_keys[], label_keys[], spool_keys[], ready_keys[], compare_keys[];
ReadKey key_writes, key_duration_or_zero, key_tables, key_routes;

const char *migration_settle(Config *config, const char *path); /* what is wrong, or NULL */
void migration_config_free(MigrationConfig *config);
