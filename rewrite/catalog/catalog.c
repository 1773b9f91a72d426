/* Looking things up in a catalog. */
#include <stdlib.h>

#include "rewrite/catalog/sources.h"
#include "rewrite/catalog/table.h"
#include "rewrite/syntax/print.h"

Catalog *catalog_new(const Dialect *dialect, bool open) {
    Catalog *catalog = must_realloc(NULL, sizeof *catalog);
    *catalog = (Catalog){.dialect = dialect, .ddl = dialect->ddl, .open = open};
    return catalog;
}

void catalog_free(Catalog *catalog) {
    if (catalog) arena_free(&catalog->arena);
    free(catalog);
}

Object *find_object(const Catalog *catalog, const char *database, const char *name) {
    return index_find(&catalog->objects_by_name, database, name);
}

const Database *catalog_database(const Catalog *catalog, const char *name) {
    const Object *object = find_object(catalog, name, "");
    return object ? object->listing : NULL;
}

bool catalog_has_database(const Catalog *catalog, const char *database) {
    return catalog->open || catalog_database(catalog, database) || strcmp(database, "system") == 0 ||
           strcmp(database, "information_schema") == 0 || strcmp(database, "INFORMATION_SCHEMA") == 0;
}

const Table *catalog_table(const Catalog *catalog, const char *database, const char *name) {
    const Object *object = find_object(catalog, database, name);
    return object ? object->table : NULL;
}

bool catalog_is_open(const Catalog *catalog) {
    return catalog->open;
}

const BackendState *catalog_backend(const Catalog *catalog) {
    return &catalog->backend;
}

DatabaseList catalog_databases(const Catalog *catalog) {
    return catalog->databases;
}

/* The rest of a hint's target after `name` and a dot, or NULL. Comparing so lets any name hold dots. */
static const char *after_name(const char *target, const char *name) {
    size_t length = strlen(name);
    return target && strncmp(target, name, length) == 0 && target[length] == '.' ? target + length + 1 : NULL;
}

const Hint *find_hint(const Catalog *catalog, const char *database, const char *table, const char *column) {
    const Hint *best = NULL;
    size_t best_rank = 0;
    vec_each (hint, catalog->hints) {
        const char *rests[] = {hint->target, after_name(hint->target, table),
                               after_name(after_name(hint->target, database), table)};
        for (size_t rank = best_rank; rank < COUNT_OF(rests); rank++)
            if (rests[rank] && strcmp(rests[rank], column) == 0) {
                best = hint;
                best_rank = rank;
            }
    }
    return best;
}

const Type *catalog_type_hint(const Catalog *catalog, const char *database, const char *table,
                              const char *column) {
    const Hint *hint = find_hint(catalog, database, table, column);
    return !hint ? NULL : hint->type ? hint->type : type_of(TYPE_STRING);
}

static bool has_expiry(const Definition *definition) {
    vec_each (rule, definition->ttl)
        if (!rule->other_action) return true;
    vec_each (column, definition->columns)
        if (column->ttl) return true;
    return false;
}

/* Only tables that were created through chshift: a schema file describes tables, and must not empty them. */
NameList catalog_upkeep(const Catalog *catalog, Arena *arena) {
    NameList statements = {0};
    vec_each (entry, catalog->objects) {
        const Table *table = (*entry)->table;
        if (table && (*entry)->saved && !table->problem && table_is_stored(table) &&
            has_expiry(table->definition))
            vec_push(arena, &statements,
                     arena_printf(arena, "ALTER TABLE %s MATERIALIZE TTL",
                                  qualified_name(arena, table->database, table->name)));
    }
    return statements;
}
