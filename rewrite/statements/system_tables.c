#include "rewrite/statements/system_tables.h"

#include "rewrite/syntax/lexer.h"

/* The first columns name a row. They are always there, since SHOW filters by them. */
enum { NAMING_COLUMNS = 2 };

#define DOCUMENTATION \
    "description String, syntax String, examples String, introduced_in String, related Array(String)"

/* The columns are ClickHouse's. Those about its files and its memory hold their types' defaults. A table
 * without a lister is empty: chshift has no cluster, and finishes each mutation before it answers. */
static const struct {
    const char *name;
    RowLister *list;
    const char *structure;
    bool ends_with_alias; /* which `*` leaves out */
} tables[] = {
    {"databases", list_databases,
     "name String, engine String, data_path String, metadata_path String, uuid UUID, engine_full String, "
     "comment String, is_external UInt8, database String",
     true},
    {"tables", list_tables,
     "database String, name String, uuid UUID, engine String, is_temporary UInt8, data_paths Array(String), "
     "metadata_path String, "
     "metadata_modification_time DateTime, metadata_version Int32, dependencies_database Array(String), "
     "dependencies_table Array(String), "
     "create_table_query String, engine_full String, as_select String, partition_key String, sorting_key "
     "String, primary_key String, sampling_key String, "
     "storage_policy String, total_rows Nullable(UInt64), total_bytes Nullable(UInt64), "
     "total_bytes_uncompressed Nullable(UInt64), parts Nullable(UInt64), "
     "active_parts Nullable(UInt64), total_marks Nullable(UInt64), lifetime_rows Nullable(UInt64), "
     "lifetime_bytes Nullable(UInt64), comment String, "
     "has_own_data UInt8, target_database String, target_table String, table String",
     true},
    {"columns", list_columns,
     "database String, table String, name String, type String, position UInt64, default_kind String, "
     "default_expression String, "
     "data_compressed_bytes UInt64, data_uncompressed_bytes UInt64, marks_bytes UInt64, comment String, "
     "is_in_partition_key UInt8, "
     "is_in_sorting_key UInt8, is_in_primary_key UInt8, is_in_sampling_key UInt8, compression_codec String, "
     "character_octet_length Nullable(UInt64), "
     "numeric_precision Nullable(UInt64), numeric_precision_radix Nullable(UInt64), numeric_scale "
     "Nullable(UInt64), datetime_precision Nullable(UInt64), "
     "serialization_hint Nullable(String), statistics String, column String",
     true},
    {"dictionaries", list_dictionaries,
     "database String, name String, uuid UUID, status Enum8('NOT_LOADED' = 0, 'LOADED' = 1, 'FAILED' = 2, "
     "'LOADING' = 3, "
     "'FAILED_AND_RELOADING' = 4, 'LOADED_AND_RELOADING' = 5, 'NOT_EXIST' = 6), last_exception String, "
     "comment String"},
    {"settings", list_settings,
     "name String, value String, changed UInt8, description String, min Nullable(String), max "
     "Nullable(String), disallowed_values Array(String), "
     "readonly UInt8, type String, default String, alias_for String, is_obsolete UInt8"},
    {"functions", list_functions,
     "name String, is_aggregate UInt8, case_insensitive UInt8, alias_to String, create_query String, "
     "origin Enum8('System' = 0, 'SQLUserDefined' = 1, 'ExecutableUserDefined' = 2, 'WasmUserDefined' = 3), "
     "description String, syntax String, "
     "arguments String, parameters String, returned_value String, examples String, introduced_in String, "
     "categories String"},
    {"processes", list_processes,
     "is_initial_query UInt8, user String, query_id String, initial_user String, initial_query_id String, "
     "elapsed Float64, "
     "is_cancelled UInt8, read_rows UInt64, read_bytes UInt64, total_rows_approx UInt64, written_rows "
     "UInt64, written_bytes UInt64, memory_usage Int64, "
     "peak_memory_usage Int64, query String, current_database String"},
    {"data_type_families", list_data_types,
     "name String, case_insensitive UInt8, alias_to String, " DOCUMENTATION},
    {"table_engines", list_table_engines, "name String, " DOCUMENTATION},
    {"table_functions", list_table_functions, "name String, description String"},
    {"aggregate_function_combinators", list_combinators, "name String, is_internal UInt8, " DOCUMENTATION},
    {"formats", list_formats, "name String, is_input UInt8, is_output UInt8"},
    {"mutations", NULL,
     "database String, table String, mutation_id String, command String, create_time DateTime, "
     "parts_to_do_names Array(String), "
     "parts_to_do Int64, is_done UInt8, is_killed UInt8, latest_failed_part String, latest_fail_time "
     "DateTime, latest_fail_reason String"},
    {"merges", NULL,
     "database String, table String, elapsed Float64, progress Float64, num_parts UInt64, result_part_name "
     "String, partition_id String, "
     "is_mutation UInt8, total_size_bytes_compressed UInt64, rows_read UInt64, rows_written UInt64, "
     "memory_usage UInt64"},
    {"clusters", NULL,
     "cluster String, shard_num UInt32, shard_weight UInt32, replica_num UInt32, host_name String, "
     "host_address String, port UInt16, "
     "is_local UInt8, user String, default_database String, errors_count UInt32, name String",
     true},
    {"macros", NULL, "macro String, substitution String"},
    {"keywords", NULL, "keyword String"},
};

/* An empty answer from one of these would mislead. */
static const char unsupported[] =
    " asynchronous_metrics build_options contributors data_skipping_indices detached_parts disks errors "
    "events grants merge_tree_settings "
    "metric_log metrics part_log parts parts_columns projections query_log query_thread_log quotas replicas "
    "replication_queue roles "
    "row_policies server_settings storage_policies text_log time_zones trace_log users zookeeper ";

bool is_system_database(const char *name) {
    return strcmp(name, "system") == 0 || strcmp(name, "information_schema") == 0 ||
           strcmp(name, "INFORMATION_SCHEMA") == 0;
}

static void mark_mentioned(Planner *pl, Str text, const Type *structure, size_t shown, bool *wanted) {
    Lexer lexer = {.source = text};
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        bool is_asterisk =
            str_is(token.text, "*") || str_is_nocase(token.text, "NATURAL") ||
            (str_is_nocase(token.text, "COLUMNS") && str_is(lexer_next(&(Lexer){text, lexer.at}).text, "("));
        Str word = token.kind == TOKEN_QUOTED_NAME ? token_content(pl->arena, &token) : token.text;
        for (size_t i = 0; i < structure->count; i++)
            wanted[i] |= (is_asterisk && i < shown) || str_is(word, structure->names[i]);
    }
}

/* All rows travel to the backend, so a column is left out unless some word of the statement could mean it. */
static const bool *mentioned_columns(Planner *pl, const Type *structure, bool ends_with_alias) {
    bool *wanted = arena_array(pl->arena, bool, structure->count);
    size_t shown = structure->count - ends_with_alias;
    for (size_t i = 0; i < shown && i < NAMING_COLUMNS; i++) wanted[i] = true;
    mark_mentioned(pl, pl->request->text, structure, shown, wanted);
    vec_each (text, pl->texts) mark_mentioned(pl, str_of(*text), structure, shown, wanted);
    vec_each (parameter, pl->request->parameters)
        mark_mentioned(pl, parameter->value, structure, shown, wanted);
    return wanted;
}

static const char *system_query(Planner *pl, const char *name) {
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        if (strcmp(tables[i].name, name) != 0) continue;
        Listing listing = listing_new(pl, tables[i].structure);
        if (tables[i].list) tables[i].list(&listing);
        return listing_query(&listing, mentioned_columns(pl, listing.structure, tables[i].ends_with_alias));
    }
    return NULL;
}

const Table *system_table(Planner *pl, const char *database, const char *name) {
    bool in_system = strcmp(database, "system") == 0;
    Definition *d = arena_new(pl->arena, Definition);
    Table *table = arena_new(pl->arena, Table);
    *d = (Definition){OBJECT_VIEW, {database, name}};
    *table = (Table){database, name, .engine = in_system ? "System" : "View", .definition = d};
    table->view_query = in_system ? system_query(pl, name) : information_schema_query(pl->arena, name);
    if (table->view_query && !in_system) vec_push(pl->arena, &pl->texts, table->view_query);
    if (!table->view_query && in_system && strstr(unsupported, arena_printf(pl->arena, " %s ", name)))
        table->problem = "it describes ClickHouse's own server; ask the backend's monitoring instead";
    return table->view_query || table->problem ? table : NULL;
}
