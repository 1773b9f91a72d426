/* Changing stored rows: UPDATE, DELETE, partitions and expiry. Each is done when its statement returns. */
#include "rewrite/catalog/engines.h"
#include "rewrite/statements/planner.h"

#define TARGET_ALIAS "_target"

BoundTables bind_table(Planner *pl, const Table *table, const char *name) {
    BoundTables tables = {0};
    vec_push(pl->arena, &tables, (BoundTable){table, name, TARGET_ALIAS});
    return tables;
}

typedef struct {
    Planner *planner;
    const Table *table;
    AstAssignments assignments;
    unsigned depth;
    bool changed;
} NewRow;

/* What a column will hold after the assignments, or NULL if it stays as it is. */
static Ast *new_value(void *context, const char *name) {
    NewRow *row = context;
    const TableColumn *column = table_column(row->table, name);
    if (!column || row->depth > row->table->columns.count) return NULL;
    vec_each (assignment, row->assignments)
        if (strcmp(assignment->column, name) == 0) {
            row->changed = true;
            return assignment->value ? ast_cast(row->planner->arena, assignment->value, column->type)
                                     : missing_value(row->planner, (ColumnList){0}, column);
        }
    if (column->kind != COLUMN_MATERIALIZED && column->kind != COLUMN_ALIAS) return NULL;
    NewRow inner = *row;
    inner.depth++;
    inner.changed = false;
    Ast *value = ast_replace_names(row->planner->arena, column->expr, new_value, &inner);
    row->changed |= inner.changed;
    return inner.changed ? ast_cast(row->planner->arena, value, column->type) : NULL;
}

bool assignments_sql(Planner *pl, BoundTables tables, AstAssignments assignments, NameList *sql) {
    const Table *table = tables.items->table;
    vec_each (column, table->columns) {
        const Ast *value = NULL;
        vec_each (assignment, assignments)
            if (strcmp(assignment->column, column->name) == 0) value = assignment->value;
        if (!value && column->parts) value = new_value(&(NewRow){pl, table, assignments}, column->name);
        NameList parts = {0};
        if (value && !stored_value_sql(pl->compiler, tables, value, column, &parts)) return false;
        for (size_t i = 0; i < parts.count; i++)
            vec_push(pl->arena, sql,
                     arena_printf(pl->arena, "%s = %s", name_sql(pl, column->parts[i].name),
                                  assigned_sql(pl, &column->parts[i], parts.items[i])));
    }
    return true;
}

static const char *where_sql(Planner *pl, const Table *table, const char *alias, const Ast *condition) {
    BoundTables tables = bind_table(pl, table, table->name);
    tables.items->sql_alias = alias;
    return condition ? condition_sql(pl->compiler, tables, condition) : "TRUE";
}

bool update_rows(Planner *pl, const Table *table, AstAssignments assignments, const Ast *condition) {
    NameList sql = {0};
    if (!pl->ddl->update) return refuse_for_backend(pl, pl->ddl->upsert_advice);
    return assignments_sql(pl, bind_table(pl, table, table->name), assignments, &sql) &&
           add_step(pl, pl->ddl->update, table_sql(pl, table), TARGET_ALIAS, sql_list(pl->arena, sql, ", "),
                    where_sql(pl, table, TARGET_ALIAS, condition));
}

bool delete_rows(Planner *pl, const Table *table, const Ast *condition) {
    const char *alias = pl->ddl->lacks_target_alias ? name_sql(pl, table->backend_name) : TARGET_ALIAS;
    return add_step(pl, pl->ddl->delete, table_sql(pl, table), alias, where_sql(pl, table, alias, condition));
}

static Ast *both(Planner *pl, Ast *left, Ast *right) {
    return left && right ? ast_call(pl->arena, "and", left, right) : left ? left : right;
}

/* An id is the key's numbers with dashes between them, and a Date as YYYYMMDD. Other keys' ids are hashes. */
static Ast *partition_with_id(Planner *pl, const Table *table, const char *id) {
    Arena *arena = pl->arena;
    Ast *text = table->partition_key.count ? NULL : ast_string(arena, STR("all"));
    vec_each (item, table->partition_key) {
        const Type *type = expression_type(pl->compiler, bind_table(pl, table, table->name), *item);
        if (!type) return NULL;
        if (type->nullable ||
            (!type_is_integer(type) && type->kind != TYPE_DATE && type->kind != TYPE_DATETIME)) {
            reject(pl, 1, CH_NOT_IMPLEMENTED,
                   "PARTITION ID is not supported for a key of type %s: give the key's value",
                   type_name(arena, type));
            return NULL;
        }
        const char *convert = type->kind == TYPE_DATE                         ? "toYYYYMMDD"
                              : type_is_time(type) || type->kind == TYPE_BOOL ? "toUInt32"
                                                                              : NULL;
        Ast *piece = ast_call(arena, "toString", convert ? ast_call(arena, convert, *item) : *item);
        text = text ? ast_call(arena, "concat", text, ast_string(arena, STR("-")), piece) : piece;
    }
    return ast_call(arena, "equals", text, ast_string(arena, str_of(id)));
}

Ast *partition_condition(Planner *pl, const Table *table, const AstPartition *partition) {
    if (partition->id) return partition_with_id(pl, table, partition->id);
    if (!partition->value) return ast_integer(pl->arena, 1);
    AstList values = key_items(pl->arena, partition->value), key = table->partition_key;
    if (values.count != key.count) {
        reject(pl, partition->value->position, CH_INVALID_PARTITION_VALUE,
               "Wrong number of fields in the partition expression: %zu, must be: %zu", values.count,
               key.count);
        return NULL;
    }
    Ast *condition = key.count ? NULL : ast_integer(pl->arena, 1);
    for (size_t i = 0; i < key.count; i++) {
        const Type *type = expression_type(pl->compiler, bind_table(pl, table, table->name), key.items[i]);
        if (!type) return NULL;
        /* A number too large for the key must match nothing, where a cast would wrap it. */
        Ast *value =
            ast_is_string(values.items[i]) ? ast_cast(pl->arena, values.items[i], type) : values.items[i];
        condition =
            both(pl, condition,
                 ast_call(pl->arena, type->nullable ? "isNotDistinctFrom" : "equals", key.items[i], value));
    }
    return condition;
}

static Ast *has_passed(Planner *pl, Ast *time) {
    return ast_call(pl->arena, "lessOrEquals", time, ast_call_list(pl->arena, "now", (AstList){0}));
}

static bool reset_column(Planner *pl, const Table *table, const char *name, const Ast *condition) {
    return update_rows(pl, table, (AstAssignments){&(AstAssignment){.column = name}, 1, 1}, condition);
}

bool expire_rows(Planner *pl, const Table *table) {
    vec_each (rule, table->definition->ttl)
        if (!rule->other_action && !delete_rows(pl, table, both(pl, has_passed(pl, rule->time), rule->where)))
            return false;
    vec_each (column, table->definition->columns) {
        if (!column->ttl) continue;
        Ast *reset = missing_value(pl, (ColumnList){0}, table_column(table, column->name));
        Ast *differs = ast_call(pl->arena, "isDistinctFrom", ast_name(pl->arena, column->name), reset);
        if (!reset_column(pl, table, column->name, both(pl, has_passed(pl, column->ttl), differs)))
            return false;
    }
    return true;
}

bool is_key_column(Planner *pl, const Table *table, const char *name) {
    const Definition *d = table->definition;
    bool found = ast_mentions(pl->arena, d->order_by, name) || ast_mentions(pl->arena, d->partition_by, name);
    vec_each (arg, table->engine_args)
        found |= !lists_folded_columns(table->merging) && ast_mentions(pl->arena, *arg, name);
    return found;
}

bool check_assignments(Planner *pl, const Table *table, AstAssignments assignments) {
    vec_each (assignment, assignments) {
        const TableColumn *column = require_column(pl, table, assignment->column, assignment->position);
        if (!column) return false;
        if (column->kind != COLUMN_PLAIN && column->kind != COLUMN_DEFAULT)
            return reject(pl, assignment->position, CH_CANNOT_UPDATE_COLUMN, "Cannot UPDATE %s column `%s`",
                          column_kind_name(column->kind), column->name);
        for (const AstAssignment *earlier = assignments.items; earlier < assignment; earlier++)
            if (strcmp(earlier->column, column->name) == 0)
                return reject(pl, assignment->position, CH_MULTIPLE_ASSIGNMENTS_TO_COLUMN,
                              "Multiple assignments in the single statement to column `%s`", column->name);
    }
    return true;
}

static bool update(Planner *pl, const Table *table, const AstAlter *command, const Ast *condition) {
    if (!check_assignments(pl, table, command->assignments)) return false;
    vec_each (column, table->columns)
        if (new_value(&(NewRow){pl, table, command->assignments}, column->name) &&
            is_key_column(pl, table, column->name))
            return reject(pl, command->position, CH_CANNOT_UPDATE_COLUMN, "Cannot UPDATE key column `%s`",
                          column->name);
    return update_rows(pl, table, command->assignments, condition);
}

static bool has_same_structure(Planner *pl, const Table *a, const Table *b) {
    ColumnList columns = stored_columns(pl, a);
    vec_each (column, columns) {
        const TableColumn *other = table_column(b, (*column)->name);
        if (!other || !other->parts || !type_equal(other->type, (*column)->type)) return false;
    }
    return columns.count == stored_columns(pl, b).count;
}

/* Parts change hands in ClickHouse, so no constraint is checked and no view sees the rows. */
static bool copy_partition(Planner *pl, const Table *to, const Table *from, const AstAlter *command,
                           Ast *condition) {
    if (!has_same_structure(pl, to, from))
        return reject(pl, command->position, CH_INCOMPATIBLE_COLUMNS, "Tables have different structure");
    if (strcmp(list_text(pl->arena, to->partition_key), list_text(pl->arena, from->partition_key)) != 0)
        return reject(pl, command->position, CH_BAD_ARGUMENTS, "Tables have different partition key");
    if (command->kind == ALTER_REPLACE_PARTITION && !command->partition.value && !command->partition.id)
        return reject(pl, command->position, CH_SUPPORT_IS_DISABLED,
                      "Only support DROP/DETACH/ATTACH PARTITION ALL currently");
    if (to == from && command->kind != ALTER_ATTACH_PARTITION) return true;
    if (command->kind == ALTER_REPLACE_PARTITION && !delete_rows(pl, to, condition)) return false;
    /* A row that came between the copy and the delete would be lost. */
    if (command->kind == ALTER_MOVE_PARTITION &&
        !add_step(pl, pl->ddl->keep_out_writers, table_sql(pl, from)))
        return false;
    ColumnList columns = stored_columns(pl, to);
    AstQuery *rows =
        query_from(pl, "SELECT %s FROM %s WHERE 1%s", column_names_text(pl, columns),
                   expose_sequence(pl, from), from->sequence_column ? " ORDER BY " SEQUENCE_COLUMN : "");
    if (rows) rows->select->where = condition;
    return store_rows(pl, to, columns, rows, NULL) &&
           (command->kind != ALTER_MOVE_PARTITION || delete_rows(pl, from, condition));
}

static bool reset_values(Planner *pl, const Table *table, const AstAlter *command, const Ast *condition) {
    const TableColumn *column = table_column(table, command->column.name);
    if (!column)
        return command->optional || reject(pl, command->position, CH_NOT_FOUND_COLUMN_IN_BLOCK,
                                           "Cannot find column `%s`", command->column.name);
    if (command->kind == ALTER_MATERIALIZE_COLUMN && column->kind != COLUMN_MATERIALIZED)
        return column->kind == COLUMN_DEFAULT ||
               reject(pl, command->position, CH_BAD_ARGUMENTS,
                      "Cannot materialize column `%s` because it doesn't have default expression",
                      column->name);
    if (is_key_column(pl, table, column->name))
        return reject(pl, command->position, CH_ALTER_OF_COLUMN_IS_FORBIDDEN,
                      "The key column %s cannot be changed", column->name);
    return !column->parts || reset_column(pl, table, column->name, condition);
}

bool plan_mutation(Planner *pl, const Table *table, const AstAlter *command) {
    bool is_whole = !command->partition.value && !command->partition.id;
    Ast *partition = partition_condition(pl, table, &command->partition);
    if (!partition) return false;
    Ast *condition = is_whole && command->expr ? command->expr : both(pl, partition, command->expr);
    if (command->kind == ALTER_UPDATE) return update(pl, table, command, condition);
    if (command->kind == ALTER_DELETE) return delete_rows(pl, table, condition);
    if (command->kind == ALTER_DROP_PARTITION)
        return delete_rows(pl, table, condition) && forget_tokens(pl, table);
    if (command->kind == ALTER_MATERIALIZE_TTL) return expire_rows(pl, table);
    if (!command->other.name) return reset_values(pl, table, command, condition);

    bool moves = command->kind == ALTER_MOVE_PARTITION;
    const Table *other = (moves ? require_writable : require_usable)(pl, command->other);
    return other && copy_partition(pl, moves ? other : table, moves ? table : other, command, condition);
}
