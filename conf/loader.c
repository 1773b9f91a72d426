#include "conf/loader.h"

#include "conf/values.h"

bool loader_fail(Loader *loader, const yaml_node_t *node, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *text = arena_vprintf(&loader->config->arena, format, args);
    va_end(args);
    return error_set(loader->error, CH_INVALID_CONFIG_PARAMETER, "%s:%zu: %s", loader->path,
                     node->start_mark.line + 1, text);
}

bool key_expected(Loader *loader, const Key *key, const yaml_node_t *node, const char *what) {
    return loader_fail(loader, node, "`%s` takes %s", key->name, what);
}

/* The text of a scalar. Any other node gives "", which no reader takes. */
const char *node_text(Loader *loader, const yaml_node_t *node) {
    if (node->type != YAML_SCALAR_NODE) return "";
    return arena_cstring(&loader->config->arena,
                         (Str){(const char *)node->data.scalar.value, node->data.scalar.length});
}

static yaml_node_t *node_at(Loader *loader, int index) {
    return yaml_document_get_node(&loader->document, index);
}

/* ---- Scalars ---- */

bool key_text(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    const char *text = *(const char **)target = node_text(loader, node);
    return *text || key_expected(loader, key, node, "a text");
}

bool key_flag(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    Str text = str_of(node_text(loader, node));
    *(bool *)target = str_is_nocase(text, "true");
    return *(bool *)target || str_is_nocase(text, "false") ||
           key_expected(loader, key, node, "true or false");
}

bool key_count(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    return (read_count(node_text(loader, node), target) && *(uint64_t *)target) ||
           key_expected(loader, key, node, "a whole number above 0");
}

bool key_size(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    return (read_size(node_text(loader, node), target) && *(uint64_t *)target) ||
           key_expected(loader, key, node, "a size such as 16MiB or 50GiB");
}

bool key_duration(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    return (read_duration(node_text(loader, node), target) && *(uint64_t *)target) ||
           key_expected(loader, key, node, "a duration above 0, such as 500ms, 30s or 5m");
}

/* A relative path starts at the configuration file's folder. */
bool key_path(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    const char **path = target, *slash = strrchr(loader->path, '/');
    if (!key_text(loader, key, node, target)) return false;
    if (slash && **path != '/')
        *path =
            arena_printf(&loader->config->arena, "%.*s/%s", (int)(slash - loader->path), loader->path, *path);
    return true;
}

bool read_named_file(Loader *loader, const Key *key, yaml_node_t *node, SchemaFile *file) {
    Error cause = {0};
    return key_path(loader, key, node, &file->path) &&
           (read_text_file(&loader->config->arena, file->path, &file->text, &cause) ||
            loader_fail(loader, node, "%s", cause.message));
}

bool key_secret_file(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    SchemaFile file = {0};
    if (!read_named_file(loader, key, node, &file)) return false;
    Str line = {file.text.ptr, strcspn(file.text.ptr, "\r\n")};
    *(const char **)target = arena_cstring(&loader->config->arena, line);
    return true;
}

/* ---- Lists: a single item may stand without brackets ---- */

bool each_item(Loader *loader, const Key *key, yaml_node_t *node, void *target, ReadKey *add) {
    if (node->type != YAML_SEQUENCE_NODE) return add(loader, key, node, target);
    __auto_type items = node->data.sequence.items;
    /* An empty list of networks or databases would read as "none" and mean "any". */
    if (items.start == items.top) return key_expected(loader, key, node, "at least one item");
    for (const int *item = items.start; item < items.top; item++)
        if (!add(loader, key, node_at(loader, *item), target)) return false;
    return true;
}

static bool add_name(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    const char *name;
    if (!key_text(loader, key, node, &name)) return false;
    vec_push(&loader->config->arena, (NameList *)target, name);
    return true;
}

bool key_names(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    return each_item(loader, key, node, target, add_name);
}

/* ---- Mappings ---- */

static bool same_scalar(const yaml_node_t *a, const yaml_node_t *b) {
    return strcmp((const char *)a->data.scalar.value, (const char *)b->data.scalar.value) == 0;
}

bool each_pair(Loader *loader, const Key *key, yaml_node_t *node, void *target, ReadPair *read) {
    if (node->type == YAML_SCALAR_NODE && !node->data.scalar.length) return true;
    if (node->type != YAML_MAPPING_NODE) return key_expected(loader, key, node, "keys with values");
    __auto_type pairs = node->data.mapping.pairs;
    for (const yaml_node_pair_t *pair = pairs.start; pair < pairs.top; pair++) {
        yaml_node_t *name = node_at(loader, pair->key);
        if (name->type != YAML_SCALAR_NODE) return loader_fail(loader, name, "a key must be a text");
        for (const yaml_node_pair_t *earlier = pairs.start; earlier < pair; earlier++)
            if (same_scalar(name, node_at(loader, earlier->key)))
                return loader_fail(loader, name, "`%s` is given twice", node_text(loader, name));
        if (!read(loader, key, name, node_at(loader, pair->value), target)) return false;
    }
    return true;
}

static bool read_member(Loader *loader, const Key *key, yaml_node_t *name, yaml_node_t *value, void *target) {
    const char *wanted = node_text(loader, name);
    for (const Key *member = key->members; member->name; member++)
        if (strcmp(member->name, wanted) == 0)
            return member->read(loader, member, value, (char *)target + member->offset);
    loader_fail(loader, name, "unknown key `%s`; the keys here are", wanted);
    for (const Key *member = key->members; member->name; member++)
        error_append(loader->error, "%s %s", member == key->members ? "" : ",", member->name);
    return false;
}

bool key_section(Loader *loader, const Key *key, yaml_node_t *node, void *target) {
    return each_pair(loader, key, node, target, read_member);
}
