/* What each of ClickHouse's views, dictionaries and other tables reads in its turn. Immutable once made. */
#pragma once

#include "conf/config.h"
#include "rewrite/reach.h"

typedef struct Lineage Lineage;

Lineage *lineage_new(void);
void lineage_add(Lineage *lineage, const char *database, const char *name, Str ddl);
void lineage_free(void *lineage);

bool lineage_has(const Lineage *lineage, const char *database, const char *name);
/* Whether ClickHouse might answer from a table under `writes: backend`, whose rows it no longer gets. */
bool lineage_leads_to_backend(const Lineage *lineage, const MigrationConfig *config, Reaches reaches,
                              Arena *arena);
