/* Reading YAML into structs by tables of keys. */
#pragma once

#include <yaml.h>

#include "conf/config.h"

typedef struct {
    Config *config;
    const char *path;
    yaml_document_t document;
    Error *error;
} Loader;

typedef struct Key Key;

/* Reads `node` into `target`, the member that `key` describes. */
typedef bool ReadKey(Loader *loader, const Key *key, yaml_node_t *node, void *target);

struct Key {
    const char *name;
    ReadKey *read;
    size_t offset;
    const Key *members; /* of a section; the last has no name */
};

typedef bool ReadPair(Loader *loader, const Key *key, yaml_node_t *name, yaml_node_t *value, void *target);

/* These name the file and the line, and return false. */
bool loader_fail(Loader *loader, const yaml_node_t *node, const char *format, ...) PRINTF_LIKE(3, 4);
bool key_expected(Loader *loader, const Key *key, const yaml_node_t *node, const char *what);

const char *node_text(Loader *loader, const yaml_node_t *node);
bool read_named_file(Loader *loader, const Key *key, yaml_node_t *node, SchemaFile *file);
bool each_item(Loader *loader, const Key *key, yaml_node_t *node, void *target, ReadKey *add);
bool each_pair(Loader *loader, const Key *key, yaml_node_t *node, void *target, ReadPair *read);

ReadKey key_text, key_flag, key_count, key_size, key_duration, key_path, key_secret_file, key_names,
    key_section;
