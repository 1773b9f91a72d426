/* CREATE TABLE. A table only takes appends, as a MergeTree does: FINAL folds rows on reading. */
#include "rewrite/dialects/mysql/ddl.h"

#include "rewrite/syntax/build.h"

enum { KEY_COLUMNS_MAX = 3 };

#define FILLER_KEY "`_chshift_key`"

static const char *stored_type(Arena *arena, const Dialect *dialect, const Type *type, Held held,
                               bool is_key) {
    const TableStyle *style = dialect->ddl->table_style;
    if (type->kind == TYPE_ARRAY)
        return arena_printf(arena, "ARRAY<%s>", stored_type(arena, dialect, type->items[0], held, false));
    if (held == HELD_TEXT || held == HELD_BYTES) return is_key ? style->key_text_type : style->text_type;
    if (held <= HELD_INT64 && style->integer_type) return style->integer_type(held);
    if (held == HELD_DECIMAL) return arena_printf(arena, "DECIMAL(%d, %d)", type->precision, type->scale);
    return sql_type(arena, dialect, type, held);
}

static const char *default_text(const TableStyle *style, const Type *type, Held held) {
    if (type->kind == TYPE_ARRAY) return style->empty_array;
    if (type_is_enum(type) || type->kind == TYPE_UUID || type->kind == TYPE_IPV6) return NULL;
    if (held == HELD_TEXT || held == HELD_BYTES) return "";
    return held == HELD_DATE ? "1970-01-01" : held == HELD_TIMESTAMP ? "1970-01-01 00:00:00" : "0";
}

static const char *part_sql(Arena *arena, const Dialect *dialect, const StoredPart *part, const Type *type,
                            bool is_key) {
    const char *name = sql_name(arena, dialect, part->name);
    const char *stored = stored_type(arena, dialect, type, part->held, is_key);
    const char *initial = default_text(dialect->ddl->table_style, type, part->held);
    if (type->nullable) return arena_printf(arena, "%s %s NULL", name, stored);
    if (!initial) return arena_printf(arena, "%s %s NOT NULL", name, stored);
    return arena_printf(arena, "%s %s NOT NULL DEFAULT '%s'", name, stored, initial);
}

const char *mysql_part_sql(Arena *arena, const Dialect *dialect, const StoredPart *part, const Type *type) {
    return part_sql(arena, dialect, part, type, false);
}

static void add_parts(Arena *arena, const Dialect *dialect, const TableColumn *column, NameList *parts) {
    TypeList types = {0};
    if (column->parts) type_parts(arena, column->type, &types);
    for (size_t i = 0; i < types.count; i++)
        vec_push(arena, parts, mysql_part_sql(arena, dialect, &column->parts[i], types.items[i]));
}

/* Where a key's strings must be shorter than others, a String is in the key only if it has few values. */
static bool can_be_key(const TableStyle *style, const TableColumn *column) {
    const Type *type = column->type;
    if (type_is_container(type) || type_is_float(type)) return false;
    if (column->parts->held != HELD_TEXT && column->parts->held != HELD_BYTES) return true;
    return style->key_text_type && (type->kind != TYPE_STRING || type->low_cardinality ||
                                    !strcmp(style->key_text_type, style->text_type));
}

static const char *partitioning(Arena *arena, const Dialect *dialect, const Table *table) {
    const TableStyle *style = dialect->ddl->table_style;
    static const struct {
        const char *function, *unit;
    } units[] = {{"toYear", "year"},
                 {"toStartOfYear", "year"},
                 {"toYYYYMMDD", "day"},
                 {"toStartOfDay", "day"},
                 {"toDate", "day"}};
    vec_each (item, table->partition_key) {
        ColumnList read = key_columns(arena, table, (AstList){item, 1, 1});
        const TableColumn *column = read.count ? read.items[0] : NULL;
        if (!style->partitioning || !column || column->type->nullable || type_is_container(column->type) ||
            (column->parts->held != HELD_DATE && column->parts->held != HELD_TIMESTAMP))
            continue;
        const char *unit = (*item)->kind == AST_CALL ? "month" : "day";
        for (size_t i = 0; i < COUNT_OF(units); i++)
            if (ast_is_call(*item, units[i].function)) unit = units[i].unit;
        return sql_fill(arena, style->partitioning,
                        (const char *[]){sql_name(arena, dialect, column->parts->name), unit});
    }
    return "";
}

/* Key columns must come first, and there must be one: a constant stands in where no column can be a key. */
NameList mysql_create_table(Arena *arena, const Dialect *dialect, const Table *table, Lifetime lifetime) {
    (void)lifetime;
    const TableStyle *style = dialect->ddl->table_style;
    ColumnList candidates = key_columns(arena, table, table->sorting_key), key = {0};
    NameList parts = {0}, key_names = {0}, statements = {0};
    vec_each (column, candidates) {
        if (!can_be_key(style, *column) || key.count == KEY_COLUMNS_MAX) continue;
        vec_push(arena, &key, *column);
        vec_push(arena, &key_names, sql_name(arena, dialect, (*column)->parts->name));
        vec_push(arena, &parts, part_sql(arena, dialect, (*column)->parts, (*column)->type, true));
    }
    if (!key.count) {
        vec_push(arena, &key_names, FILLER_KEY);
        vec_push(arena, &parts, FILLER_KEY " TINYINT NOT NULL DEFAULT '0'");
    }
    vec_each (column, table->columns) {
        bool is_key = false;
        vec_each (known, key) is_key |= *known == column;
        if (!is_key) add_parts(arena, dialect, column, &parts);
    }
    if (table->sequence_column)
        vec_push(arena, &parts,
                 arena_printf(arena, "%s BIGINT NOT NULL DEFAULT '0'",
                              sql_name(arena, dialect, table->sequence_column)));

    /* FINAL then finds the rows of one key on one node. */
    const char *names = sql_list(arena, key_names, ", ");
    bool by_key = table->merging && key.count && key.count == candidates.count;
    const char *args[] = {sql_table(arena, dialect, table), sql_list(arena, parts, ", "), names,
                          partitioning(arena, dialect, table),
                          by_key ? arena_printf(arena, "HASH (%s)", names) : "RANDOM"};
    vec_push(arena, &statements, sql_fill(arena, style->create, args));
    return statements;
}
