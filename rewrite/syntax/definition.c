#include "rewrite/syntax/definition.h"

#include "rewrite/syntax/build.h"

#define OWN_ITEMS(arena, vec) \
    ((vec).capacity = (vec).count, \
     (vec).items = arena_copy((arena), (vec).items, (vec).count * sizeof *(vec).items))

Definition *definition_copy(Arena *arena, const Definition *definition) {
    Definition *copy = arena_copy(arena, definition, sizeof *definition);
    OWN_ITEMS(arena, copy->columns);
    OWN_ITEMS(arena, copy->elements);
    OWN_ITEMS(arena, copy->engine_args);
    OWN_ITEMS(arena, copy->ttl);
    OWN_ITEMS(arena, copy->settings);
    return copy;
}

ColumnDefinition *definition_column(const Definition *definition, const char *name) {
    vec_each (column, definition->columns)
        if (strcmp(column->name, name) == 0) return column;
    return NULL;
}

const char *definition_setting(const Definition *definition, const char *name) {
    vec_each (setting, definition->settings)
        if (strcmp(setting->name, name) == 0) return setting->value;
    return NULL;
}

const Ast *dictionary_option(const DictionaryClause *clause, const char *key) {
    vec_each (option, clause->options)
        if (strcmp((*option)->alias, key) == 0) return *option;
    return NULL;
}

AstList key_items(Arena *arena, Ast *key) {
    if (key && ast_is_call(key, "tuple")) return key->call.args;
    AstList items = {0};
    if (key) vec_push(arena, &items, key);
    return items;
}

const char *column_kind_name(ColumnKind kind) {
    static const char *const names[] = {"", "DEFAULT", "MATERIALIZED", "ALIAS", "EPHEMERAL"};
    return names[kind];
}
