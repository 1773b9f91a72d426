#include "rewrite/catalog/engines.h"

#include "rewrite/syntax/build.h"

const Engine engines[] = {
    {"MergeTree", ENGINE_MERGE_TREE},
    {"ReplacingMergeTree", ENGINE_MERGE_TREE, MERGING_REPLACING, 0, 2},
    {"SummingMergeTree", ENGINE_MERGE_TREE, MERGING_SUMMING, 0, 1},
    {"CollapsingMergeTree", ENGINE_MERGE_TREE, MERGING_COLLAPSING, 1, 1},
    {"VersionedCollapsingMergeTree", ENGINE_MERGE_TREE, MERGING_VERSIONED_COLLAPSING, 2, 2},
    {"AggregatingMergeTree", ENGINE_MERGE_TREE, MERGING_AGGREGATING},
    {"CoalescingMergeTree", ENGINE_MERGE_TREE, MERGING_COALESCING, 0, 1},
    {"Memory", ENGINE_PLAIN},
    {"Log", ENGINE_PLAIN},
    {"TinyLog", ENGINE_PLAIN},
    {"StripeLog", ENGINE_PLAIN},
    {"Null", ENGINE_NULL},
    {"Distributed", ENGINE_ALIAS, .args_min = 3, .args_max = 5, .database_arg = 1},
    {"Buffer", ENGINE_ALIAS, .args_min = 9, .args_max = 12},
    {"Merge", ENGINE_MERGE, .args_min = 2, .args_max = 2},
    {0},
};

static const char *after_prefix(const char *name, const char *prefix) {
    return strncmp(name, prefix, strlen(prefix)) == 0 && strstr(name, "MergeTree") ? name + strlen(prefix)
                                                                                   : name;
}

static const char *base_name(const char *name) {
    return after_prefix(after_prefix(name, "Replicated"), "Shared");
}

bool engine_is_replicated(const char *name) {
    return base_name(name) != name;
}

const Engine *engine_find(const char *name) {
    static const Engine unsupported = {"", ENGINE_UNSUPPORTED};
    static const char *const others[] = {
        "Alias",
        "AzureBlobStorage",
        "AzureQueue",
        "DeltaLake",
        "Dictionary",
        "EmbeddedRocksDB",
        "Executable",
        "ExecutablePool",
        "File",
        "FileLog",
        "GenerateRandom",
        "GraphiteMergeTree",
        "HDFS",
        "Hive",
        "Hudi",
        "Iceberg",
        "IcebergS3",
        "JDBC",
        "Join",
        "Kafka",
        "KeeperMap",
        "MaterializedPostgreSQL",
        "MongoDB",
        "MySQL",
        "NATS",
        "ODBC",
        "PostgreSQL",
        "RabbitMQ",
        "Redis",
        "S3",
        "S3Queue",
        "SQLite",
        "Set",
        "TimeSeries",
        "URL",
    };
    name = base_name(name);
    for (const Engine *engine = engines; engine->name; engine++)
        if (strcmp(engine->name, name) == 0) return engine;
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (strcmp(others[i], name) == 0) return &unsupported;
    return NULL;
}

AstList engine_own_args(const Definition *definition) {
    AstList args = definition->engine_args;
    if (!engine_is_replicated(definition->engine) || args.count < 2 || !ast_is_string(args.items[0]))
        return args;
    return (AstList){args.items + 2, args.count - 2, args.count - 2};
}

const char *name_argument(const Ast *arg, const char *current) {
    if (ast_is_call(arg, "currentDatabase")) return current;
    if (ast_is_string(arg)) return arg->literal.value.bytes.len ? arg->literal.value.bytes.ptr : current;
    return arg->kind == AST_IDENTIFIER && arg->identifier.count == 1 ? arg->identifier.items[0] : NULL;
}
