/* The rows of the system tables. */
#include "rewrite/catalog/engines.h"
#include "rewrite/statements/system_tables.h"

static TableList visible_tables(Planner *pl) {
    TableList tables = {0};
    DatabaseList databases = catalog_databases(pl->catalog);
    vec_each (database, databases)
        vec_each (table, (*database)->tables)
            if (is_allowed(pl, (*database)->name)) vec_push(pl->arena, &tables, *table);
    vec_each (entry, pl->request->temporary_tables) {
        const Table *table = temporary_table(pl, entry->name);
        if (table) vec_push(pl->arena, &tables, table);
    }
    return tables;
}

static void add_named_row(Listing *listing, const char *name) {
    listing_add_row(listing);
    listing_text(listing, "name", name);
}

static void add_database(Listing *listing, const char *name, const char *engine, const char *comment) {
    add_named_row(listing, name);
    listing_text(listing, "database", name);
    listing_text(listing, "engine", engine);
    listing_text(listing, "engine_full", engine);
    listing_text(listing, "comment", comment);
}

void list_databases(Listing *listing) {
    add_database(listing, "INFORMATION_SCHEMA", "Memory", NULL);
    DatabaseList databases = catalog_databases(listing->planner->catalog);
    vec_each (entry, databases)
        if (is_allowed(listing->planner, (*entry)->name))
            add_database(listing, (*entry)->name, (*entry)->definition->engine,
                         (*entry)->definition->comment);
    add_database(listing, "information_schema", "Memory", NULL);
    add_database(listing, "system", "Atomic", NULL);
}

static const char *shown_database(const Table *table) {
    return table->definition->temporary ? "" : table->database;
}

static Ast *primary_key(const Definition *d) {
    return d->primary_key ? d->primary_key : d->order_by;
}

static void add_dependents(Listing *listing, const Table *table) {
    Arena *arena = listing->planner->arena;
    NameList databases = {0}, names = {0};
    vec_each (view, table->feeds) {
        if (!is_allowed(listing->planner, (*view)->database)) continue;
        vec_push(arena, &databases, quoted_string(arena, (*view)->database));
        vec_push(arena, &names, quoted_string(arena, (*view)->name));
    }
    if (!names.count) return;
    listing_literal(listing, "dependencies_database",
                    arena_printf(arena, "[%s]", sql_list(arena, databases, ", ")));
    listing_literal(listing, "dependencies_table", arena_printf(arena, "[%s]", sql_list(arena, names, ", ")));
}

void list_tables(Listing *listing) {
    Arena *arena = listing->planner->arena;
    TableList tables = visible_tables(listing->planner);
    vec_each (entry, tables) {
        const Table *table = *entry;
        const Definition *d = table->definition;
        add_named_row(listing, table->name);
        listing_text(listing, "table", table->name);
        listing_text(listing, "database", shown_database(table));
        listing_text(listing, "engine", table->engine);
        listing_number(listing, "is_temporary", d->temporary);
        listing_text(listing, "create_table_query", definition_text(arena, d, (PrintStyle){0}));
        listing_text(listing, "as_select", d->query ? query_text(arena, d->query, (PrintStyle){0}) : NULL);
        listing_text(listing, "comment", d->comment);
        listing_text(listing, "target_database", d->target.database);
        listing_text(listing, "target_table", d->target.name);
        add_dependents(listing, table);
        if (d->kind != OBJECT_TABLE) continue;
        listing_number(listing, "has_own_data", table_is_stored(table));
        listing_text(listing, "engine_full", storage_text(arena, d));
        listing_text(listing, "partition_key", expression_text(arena, d->partition_by));
        listing_text(listing, "sorting_key", list_text(arena, key_items(arena, d->order_by)));
        listing_text(listing, "primary_key", list_text(arena, key_items(arena, primary_key(d))));
        listing_text(listing, "sampling_key", expression_text(arena, d->sample_by));
        listing_text(listing, "storage_policy", d->order_by ? "default" : NULL);
    }
}

const char *default_text(Arena *arena, const ColumnDefinition *column) {
    if (column->expr || column->kind != COLUMN_EPHEMERAL) return expression_text(arena, column->expr);
    return arena_printf(arena, "defaultValueOfTypeName(%s)",
                        quoted_string(arena, type_name(arena, column->type)));
}

static void add_type_sizes(Listing *listing, const Type *type) {
    if (type->low_cardinality) return;
    if (type->kind == TYPE_FIXED_STRING) listing_number(listing, "character_octet_length", type->length);
    if (type_is_date(type) || type_is_time(type)) listing_number(listing, "datetime_precision", type->scale);
    if (!type_is_integer(type) && type->kind != TYPE_DECIMAL) return;
    listing_number(listing, "numeric_precision",
                   type_is_integer(type) ? type_width(type) * 8 : type->precision);
    listing_number(listing, "numeric_precision_radix", type_is_integer(type) ? 2 : 10);
    listing_number(listing, "numeric_scale", type->scale);
}

static void add_column(Listing *listing, const Table *table, const ColumnDefinition *column) {
    Arena *arena = listing->planner->arena;
    const Definition *d = table->definition;
    add_named_row(listing, column->name);
    listing_text(listing, "column", column->name);
    listing_text(listing, "database", shown_database(table));
    listing_text(listing, "table", table->name);
    listing_text(listing, "type", type_name(arena, column->type));
    listing_number(listing, "position", (uint64_t)(column - d->columns.items) + 1);
    listing_text(listing, "comment", column->comment);
    add_type_sizes(listing, column->type);
    if (d->kind == OBJECT_DICTIONARY) return;
    listing_text(listing, "default_kind", column_kind_name(column->kind));
    listing_text(listing, "default_expression", default_text(arena, column));
    listing_number(listing, "is_in_partition_key", ast_mentions(arena, d->partition_by, column->name));
    listing_number(listing, "is_in_sorting_key", ast_mentions(arena, d->order_by, column->name));
    listing_number(listing, "is_in_primary_key", ast_mentions(arena, primary_key(d), column->name));
    listing_number(listing, "is_in_sampling_key", ast_mentions(arena, d->sample_by, column->name));
    if (column->codecs.count)
        listing_text(listing, "compression_codec",
                     arena_printf(arena, "CODEC(%s)", list_text(arena, column->codecs)));
}

void list_columns(Listing *listing) {
    TableList tables = visible_tables(listing->planner);
    vec_each (table, tables)
        vec_each (column, (*table)->definition->columns)
            if (column->type) add_column(listing, *table, column);
}

void list_dictionaries(Listing *listing) {
    TableList tables = visible_tables(listing->planner);
    vec_each (table, tables) {
        if ((*table)->definition->kind != OBJECT_DICTIONARY) continue;
        add_named_row(listing, (*table)->name);
        listing_text(listing, "database", (*table)->database);
        listing_text(listing, "status", (*table)->problem ? "FAILED" : "LOADED");
        listing_text(listing, "last_exception", (*table)->problem);
        listing_text(listing, "comment", (*table)->definition->comment);
    }
}

void list_settings(Listing *listing) {
    for (size_t i = 0; i < settings_count(); i++) {
        SettingInfo info = settings_describe(&listing->planner->plan->settings, i);
        add_named_row(listing, info.name);
        listing_text(listing, "value", info.value);
        listing_number(listing, "changed", info.is_changed);
        listing_number(listing, "readonly", info.is_readonly);
        listing_text(listing, "type", info.type);
        listing_text(listing, "default", info.default_value);
        listing_text(listing, "alias_for", info.alias_for);
        listing_number(listing, "is_obsolete", info.is_obsolete);
    }
}

typedef struct {
    const char *name, *alias_of;
    bool ignores_case, is_aggregate;
} KnownName;

static void add_known_names(Listing *listing, const KnownName *names, size_t count) {
    for (const KnownName *known = names; known < names + count; known++) {
        add_named_row(listing, known->name);
        listing_text(listing, "alias_to", known->alias_of);
        listing_number(listing, "case_insensitive", known->ignores_case);
        listing_number(listing, "is_aggregate", known->is_aggregate);
    }
}

void list_functions(Listing *listing) {
    static const KnownName names[] = {
#define FUNCTION_NAME(name, alias_of, ignores_case, is_aggregate) \
    {name, alias_of, ignores_case, is_aggregate},
#include "rewrite/functions/names.def"
#undef FUNCTION_NAME
    };
    add_known_names(listing, names, COUNT_OF(names));
}

void list_data_types(Listing *listing) {
    static const KnownName names[] = {
#define DATA_TYPE(name, ignores_case, alias_of) {name, alias_of, ignores_case},
#include "rewrite/statements/data_types.def"
#undef DATA_TYPE
    };
    add_known_names(listing, names, COUNT_OF(names));
}

void list_processes(Listing *listing) {
    Planner *pl = listing->planner;
    const RewriteRequest *request = pl->request;
    Processes processes =
        request->list_processes ? request->list_processes(request->context, pl->arena) : (Processes){0};
    vec_each (process, processes) {
        if (pl->plan->kills_queries && request->query_id && strcmp(process->query_id, request->query_id) == 0)
            continue;
        listing_add_row(listing);
        listing_number(listing, "is_initial_query", 1);
        listing_text(listing, "user", process->user);
        listing_text(listing, "initial_user", process->user);
        listing_text(listing, "query_id", process->query_id);
        listing_text(listing, "initial_query_id", process->query_id);
        listing_literal(listing, "elapsed", arena_printf(pl->arena, "%.6f", process->elapsed));
        listing_text(listing, "query", arena_cstring(pl->arena, process->query));
        listing_text(listing, "current_database", process->database);
    }
}

void list_table_engines(Listing *listing) {
    for (const Engine *engine = engines; engine->name; engine++) {
        add_named_row(listing, engine->name);
        if (engine->kind == ENGINE_MERGE_TREE)
            add_named_row(listing, arena_printf(listing->planner->arena, "Replicated%s", engine->name));
    }
    add_named_row(listing, "View");
    add_named_row(listing, "MaterializedView");
}

/* `names` has a space after each. */
static void add_named_rows(Listing *listing, const char *names, bool is_input, bool is_output) {
    for (const char *end; (end = strchr(names, ' ')); names = end + 1) {
        add_named_row(listing, arena_cstring(listing->planner->arena, (Str){names, (size_t)(end - names)}));
        listing_number(listing, "is_input", is_input);
        listing_number(listing, "is_output", is_output);
    }
}

void list_table_functions(Listing *listing) {
    add_named_rows(listing,
                   "generateSeries generate_series merge numbers numbers_mt values view zeros zeros_mt ",
                   false, false);
}

void list_combinators(Listing *listing) {
    add_named_rows(listing, "Array Distinct ForEach If Map Merge OrDefault OrNull SimpleState State ", false,
                   false);
}

void list_formats(Listing *listing) {
    add_named_rows(listing,
                   "CSV CSVWithNames CSVWithNamesAndTypes JSON JSONCompact JSONCompactEachRow JSONEachRow "
                   "LineAsString Native RawBLOB RowBinary "
                   "RowBinaryWithNames RowBinaryWithNamesAndTypes TSKV TSV TSVWithNames TSVWithNamesAndTypes "
                   "TabSeparated TabSeparatedWithNames "
                   "TabSeparatedWithNamesAndTypes Values ",
                   true, true);
    add_named_rows(listing, "Markdown Null Pretty PrettyCompact PrettySpace Vertical ", false, true);
}
