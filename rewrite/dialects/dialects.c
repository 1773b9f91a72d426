#include "rewrite/dialects/dialect.h"
#include "rewrite/rewrite.h"

const Dialect *dialect_find(const char *name) {
    static const Dialect *const dialects[] = {&postgres_dialect, &starrocks_dialect, &doris_dialect,
                                              &mariadb_dialect};
    for (size_t i = 0; i < COUNT_OF(dialects); i++)
        if (strcmp(dialects[i]->name, name) == 0) return dialects[i];
    return NULL;
}
