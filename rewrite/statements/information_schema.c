/* SQL's standard views of the catalog, over the system tables. Each column also has its name in capitals. */
#include <ctype.h>

#include "rewrite/statements/system_tables.h"

#define NO_TEXT "CAST(NULL, 'Nullable(String)')"
#define SAME_NAME NULL

typedef struct {
    const char *name, *value;
} ViewColumn;

static const ViewColumn schemata[] = {
    {"catalog_name", "name"},
    {"schema_name", "name"},
    {"schema_owner", "'default'"},
    {"default_character_set_catalog", NO_TEXT},
    {"default_character_set_schema", NO_TEXT},
    {"default_character_set_name", NO_TEXT},
    {"sql_path", NO_TEXT},
    {0},
};

static const ViewColumn tables[] = {
    {"table_catalog", "database"},
    {"table_schema", "database"},
    {"table_name", "name"},
    {"table_type", "multiIf(is_temporary, 'LOCAL TEMPORARY', engine LIKE '%View', 'VIEW', has_own_data = 0, "
                   "'FOREIGN TABLE', 'BASE TABLE')"},
    {"table_rows", "total_rows"},
    {"data_length", "total_bytes"},
    {"index_length", "total_marks"},
    {"table_collation", "toNullable('utf8mb4_0900_ai_ci')"},
    {"table_comment", "toNullable(comment)"},
    {0},
};

static const ViewColumn views[] = {
    {"table_catalog", "database"},
    {"table_schema", "database"},
    {"table_name", "name"},
    {"view_definition", "as_select"},
    {"check_option", "'NONE'"},
    {"is_updatable", "CAST('NO', 'Enum8(\\'NO\\' = 0, \\'YES\\' = 1)')"},
    {"is_insertable_into",
     "CAST(if(engine = 'MaterializedView', 'YES', 'NO'), 'Enum8(\\'NO\\' = 0, \\'YES\\' = 1)')"},
    {"is_trigger_updatable", "is_updatable"},
    {"is_trigger_deletable", "is_updatable"},
    {"is_trigger_insertable_into", "is_updatable"},
    {0},
};

static const ViewColumn columns[] = {
    {"table_catalog", "database"},
    {"table_schema", "database"},
    {"table_name", "table"},
    {"column_name", "name"},
    {"ordinal_position", "position"},
    {"column_default", "default_expression"},
    {"is_nullable", "toString(type LIKE 'Nullable(%)')"},
    {"data_type", "type"},
    {"character_maximum_length", "character_octet_length"},
    {"character_octet_length", SAME_NAME},
    {"numeric_precision", SAME_NAME},
    {"numeric_precision_radix", SAME_NAME},
    {"numeric_scale", SAME_NAME},
    {"datetime_precision", SAME_NAME},
    {"character_set_catalog", NO_TEXT},
    {"character_set_schema", NO_TEXT},
    {"character_set_name", NO_TEXT},
    {"collation_catalog", NO_TEXT},
    {"collation_schema", NO_TEXT},
    {"collation_name", NO_TEXT},
    {"domain_catalog", NO_TEXT},
    {"domain_schema", NO_TEXT},
    {"domain_name", NO_TEXT},
    {"extra", "toNullable(multiIf(default_kind = 'DEFAULT', 'DEFAULT_GENERATED', default_kind = "
              "'MATERIALIZED', 'STORED GENERATED', "
              "default_kind = 'ALIAS', 'VIRTUAL GENERATED', ''))"},
    {"column_comment", "comment"},
    {"column_type", "type"},
    {0},
};

static const ViewColumn key_column_usage[] = {
    {"constraint_catalog", "'def'"},
    {"constraint_schema", "database"},
    {"constraint_name", "toNullable('PRIMARY')"},
    {"table_catalog", "'def'"},
    {"table_schema", "database"},
    {"table_name", "table"},
    {"column_name", "toNullable(name)"},
    {"ordinal_position", "toUInt32(1)"},
    {"position_in_unique_constraint", "CAST(NULL, 'Nullable(UInt32)')"},
    {"referenced_table_schema", NO_TEXT},
    {"referenced_table_name", NO_TEXT},
    {"referenced_column_name", NO_TEXT},
    {0},
};

static const ViewColumn referential_constraints[] = {
    {"constraint_catalog", "''"},
    {"constraint_schema", "''"},
    {"constraint_name", NO_TEXT},
    {"unique_constraint_catalog", "''"},
    {"unique_constraint_schema", "''"},
    {"unique_constraint_name", NO_TEXT},
    {"match_option", "''"},
    {"update_rule", "''"},
    {"delete_rule", "''"},
    {"table_name", "''"},
    {"referenced_table_name", "''"},
    {0},
};

static const struct {
    const char *name;
    const ViewColumn *columns;
    const char *from;
} definitions[] = {
    {"schemata", schemata, "system.databases"},
    {"tables", tables, "system.tables"},
    {"views", views, "system.tables WHERE engine LIKE '%View'"},
    {"columns", columns, "system.columns"},
    {"key_column_usage", key_column_usage, "system.columns WHERE is_in_primary_key"},
    {"referential_constraints", referential_constraints, "numbers(0)"},
};

static const char *view_query(Arena *arena, const ViewColumn *list, const char *from) {
    Buf out = {0};
    for (const ViewColumn *column = list; column->name; column++) {
        buf_text(&out, column == list ? "SELECT " : ", ");
        if (column->value) buf_printf(&out, "%s AS ", column->value);
        buf_text(&out, column->name);
    }
    for (const ViewColumn *column = list; column->name; column++) {
        buf_printf(&out, ", %s AS ", column->name);
        for (const char *c = column->name; *c; c++) buf_byte(&out, (char)toupper((unsigned char)*c));
    }
    buf_printf(&out, " FROM %s", from);
    return buf_finish(&out, arena);
}

const char *information_schema_query(Arena *arena, const char *name) {
    for (size_t i = 0; i < COUNT_OF(definitions); i++)
        if (strcasecmp(definitions[i].name, name) == 0)
            return view_query(arena, definitions[i].columns, definitions[i].from);
    return NULL;
}
