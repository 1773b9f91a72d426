/* ALTER of a definition, with the backend's columns kept in step. */
#include "rewrite/statements/planner.h"
#include "rewrite/statements/system_tables.h"

typedef struct {
    Planner *planner;
    Definition *definition;
    const Table *table; /* as the commands so far have left it */
    TableList feeds;
    bool changed;
} Alteration;

#define REMOVE_ITEM(vec, item) \
    memmove((item), (item) + 1, (size_t)((vec).items + --(vec).count - (item)) * sizeof *(item))

/* The table for the changed definition. Columns keep their parts, except the one named. */
static const Table *rebuild(Alteration *a, const char *changed_column) {
    Planner *pl = a->planner;
    Table *table = table_from_definition(pl->arena, pl->catalog, definition_copy(pl->arena, a->definition));
    table->backend_schema = a->table->backend_schema;
    table->backend_name = a->table->backend_name;
    table->sequence_column = a->table->sequence_column;
    vec_each (column, table->columns) {
        const TableColumn *old = table_column(a->table, column->name);
        if (old && old->parts && column->parts &&
            (!changed_column || strcmp(changed_column, column->name) != 0))
            column->parts = old->parts;
    }
    a->changed = true;
    if (!table->problem) return a->table = table;
    reject(pl, 1, CH_NOT_IMPLEMENTED, "Cannot alter %s: %s", table_title(pl, table), table->problem);
    return NULL;
}

static size_t stored_part_count(const Alteration *a, const TableColumn *column) {
    return column->parts && table_is_stored(a->table) ? type_part_count(column->type) : 0;
}

static bool add_parts(Alteration *a, const TableColumn *column) {
    Planner *pl = a->planner;
    TypeList types = {0};
    type_parts(pl->arena, column->type, &types);
    for (size_t i = 0; i < stored_part_count(a, column); i++)
        if (!add_step(pl, pl->ddl->add_column, table_sql(pl, a->table),
                      pl->ddl->part_sql
                          ? pl->ddl->part_sql(pl->arena, pl->dialect, &column->parts[i], types.items[i])
                          : ""))
            return false;
    return true;
}

static bool drop_parts(Alteration *a, const TableColumn *column) {
    Planner *pl = a->planner;
    for (size_t i = 0; i < stored_part_count(a, column); i++)
        if (!add_step(pl, pl->ddl->drop_column, table_sql(pl, a->table), name_sql(pl, column->parts[i].name)))
            return false;
    return true;
}

static bool rename_parts(Alteration *a, const TableColumn *from, const TableColumn *to) {
    Planner *pl = a->planner;
    for (size_t i = 0; i < stored_part_count(a, from); i++)
        if (!add_step(pl, pl->ddl->rename_column, table_sql(pl, a->table), name_sql(pl, from->parts[i].name),
                      name_sql(pl, to->parts[i].name)))
            return false;
    return true;
}

/* Sets `target` in every row. The value reads the columns of `table`. */
static bool fill_column(Alteration *a, const Table *table, const TableColumn *target, const Ast *value) {
    Planner *pl = a->planner;
    NameList parts = {0};
    BoundTables tables = bind_table(pl, table, table->name);
    if (!stored_part_count(a, target)) return true;
    if (!stored_value_sql(pl->compiler, tables, value, target, &parts)) return false;
    for (size_t i = 0; i < parts.count; i++)
        parts.items[i] =
            arena_printf(pl->arena, "%s = %s", name_sql(pl, target->parts[i].name), parts.items[i]);
    return add_step(pl, pl->ddl->update, table_sql(pl, table), tables.items->sql_alias,
                    sql_list(pl->arena, parts, ", "), "TRUE");
}

static bool no_such_column(Alteration *a, const AstAlter *command, const char *name) {
    return reject(a->planner, command->position, CH_NOT_FOUND_COLUMN_IN_BLOCK,
                  "Wrong column name. Cannot find column `%s`", name);
}

static bool is_field_of(const char *name, const char *nested) {
    return strncmp(name, nested, strlen(nested)) == 0 &&
           (!name[strlen(nested)] || name[strlen(nested)] == '.');
}

/* Moves the last `count` columns to where FIRST or AFTER says. */
static bool place_columns(Alteration *a, const AstAlter *command, size_t count) {
    ColumnDefinitions *columns = &a->definition->columns;
    size_t others = columns->count - count, index = command->first || command->after ? 0 : others;
    for (size_t i = 0; command->after && i < others; i++)
        if (is_field_of(columns->items[i].name, command->after)) index = i + 1;
    if (command->after && !index)
        return reject(a->planner, command->position, CH_NO_SUCH_COLUMN_IN_TABLE,
                      "Wrong column name. Cannot find column %s to insert after", command->after);
    size_t size = sizeof *columns->items;
    const void *moved = arena_copy(a->planner->arena, columns->items + others, count * size);
    memmove(columns->items + index + count, columns->items + index, (others - index) * size);
    memcpy(columns->items + index, moved, count * size);
    return true;
}

static bool add_column(Alteration *a, const AstAlter *command) {
    Planner *pl = a->planner;
    Definition *d = a->definition;
    const Table *before = a->table;
    if (definition_column(d, command->column.name))
        return command->optional ||
               reject(pl, command->position, CH_DUPLICATE_COLUMN,
                      "Cannot add column `%s`: column with this name already exists", command->column.name);
    if (!command->column.type)
        return reject(pl, command->position, CH_BAD_ARGUMENTS,
                      "Data type have to be specified for column `%s` to add", command->column.name);
    size_t count = d->columns.count;
    vec_push(pl->arena, &d->columns, command->column);
    if (!complete_columns(pl, d) || !check_references(pl, d) ||
        !place_columns(a, command, d->columns.count - count) || !rebuild(a, NULL))
        return false;
    ColumnList old = stored_columns(pl, before);
    vec_each (column, a->table->columns) {
        if (table_column(before, column->name)) continue;
        if (!add_parts(a, column)) return false;
        /* The Memory engine gives its old rows the type's default, whatever the column's is. */
        if (((column->expr && strcmp(before->engine, "Memory") != 0) || nested_sibling(old, column)) &&
            !fill_column(a, before, column, missing_value(pl, old, column)))
            return false;
    }
    return true;
}

static bool view_reads(Planner *pl, const Table *view, const char *column) {
    const AstSelect *select = view->definition->query->select;
    if (!select || select->from->subquery) return false;
    bool reads = ast_mentions(pl->arena, select->where, column);
    vec_each (item, select->columns) reads |= ast_mentions(pl->arena, *item, column);
    vec_each (item, select->columns)
        reads &=
            !(*item)->alias || strcmp((*item)->alias, column) != 0 || ast_mentions(pl->arena, *item, column);
    return reads;
}

static bool check_unused(Alteration *a, const AstAlter *command, const char *name) {
    Planner *pl = a->planner;
    if (is_key_column(pl, a->table, name))
        return reject(pl, command->position, CH_UNKNOWN_IDENTIFIER,
                      "Cannot drop column `%s`, which is a part of a key", name);
    vec_each (other, a->definition->columns)
        if (ast_mentions(pl->arena, other->expr, name))
            return reject(pl, command->position, CH_ILLEGAL_COLUMN,
                          "Cannot drop column `%s`, because column `%s` depends on it", name, other->name);
    vec_each (view, a->feeds)
        if (view_reads(pl, *view, name))
            return reject(pl, command->position, CH_ALTER_OF_COLUMN_IS_FORBIDDEN,
                          "Cannot drop column `%s`, which the materialized view %s reads", name,
                          table_title(pl, *view));
    return true;
}

static bool drop_column(Alteration *a, const AstAlter *command) {
    Definition *d = a->definition;
    size_t count = d->columns.count;
    const Table *before = a->table;
    bool is_exact = definition_column(d, command->column.name);
    vec_each (column, before->columns) {
        if (is_exact ? strcmp(column->name, command->column.name) != 0
                     : !is_field_of(column->name, command->column.name))
            continue;
        if (!check_unused(a, command, column->name) || !drop_parts(a, column)) return false;
        ColumnDefinition *dropped = definition_column(d, column->name);
        REMOVE_ITEM(d->columns, dropped);
    }
    if (d->columns.count == count)
        return command->optional || no_such_column(a, command, command->column.name);
    if (!d->columns.count)
        return reject(a->planner, command->position, CH_BAD_ARGUMENTS, "Cannot DROP all columns");
    return rebuild(a, NULL);
}

typedef struct {
    Arena *arena;
    const char *from, *to;
} Renaming;

static Ast *renamed(void *context, const char *name) {
    const Renaming *renaming = context;
    return strcmp(name, renaming->from) == 0 ? ast_name(renaming->arena, renaming->to) : NULL;
}

static void rename_in(Renaming *renaming, Ast **expr) {
    *expr = ast_replace_names(renaming->arena, *expr, renamed, renaming);
}

static bool rename_column(Alteration *a, const AstAlter *command) {
    Planner *pl = a->planner;
    Definition *d = a->definition;
    ColumnDefinition *column = definition_column(d, command->column.name);
    if (!column) return command->optional || no_such_column(a, command, command->column.name);
    if (definition_column(d, command->text))
        return reject(pl, command->position, CH_DUPLICATE_COLUMN,
                      "Cannot rename to `%s`: column with this name already exists", command->text);
    if (is_key_column(pl, a->table, column->name))
        return reject(pl, command->position, CH_ALTER_OF_COLUMN_IS_FORBIDDEN,
                      "Trying to ALTER RENAME key %s column which is a part of key expression", column->name);
    const TableColumn *before = table_column(a->table, column->name);
    Renaming renaming = {pl->arena, column->name, command->text};
    column->name = command->text;
    vec_each (other, d->columns) {
        rename_in(&renaming, &other->expr);
        rename_in(&renaming, &other->ttl);
    }
    vec_each (rule, d->ttl) {
        rename_in(&renaming, &rule->time);
        rename_in(&renaming, &rule->where);
    }
    vec_each (element, d->elements) rename_in(&renaming, &element->expr);
    vec_each (arg, d->engine_args) rename_in(&renaming, arg);
    if (!rebuild(a, NULL)) return false;
    TableColumn *after = (TableColumn *)table_column(a->table, command->text);
    if (!before || !before->parts) return true;
    if (!rename_parts(a, before, after)) return false;
    for (size_t i = 0; i < type_part_count(after->type); i++) {
        StoredPart part = before->parts[i];
        part.name = after->parts[i].name;
        ((StoredPart *)after->parts)[i] = part;
    }
    return true;
}

static bool keeps_enum_items(const Type *from, const Type *to) {
    for (size_t i = 0; i < from->count; i++) {
        const EnumItem *item = enum_by_name(to, from->enum_items[i].name);
        if (!item || item->value != from->enum_items[i].value) return false;
    }
    return true;
}

static bool needs_no_conversion(Planner *pl, const Type *from, const Type *to) {
    if (from->nullable != to->nullable) return false;
    if (type_is_enum(from) && type_is_enum(to)) return keeps_enum_items(from, to);
    if (type_is_time(from) && from->kind == to->kind) return from->scale == to->scale;
    return type_equal(type_plain(pl->arena, from), type_plain(pl->arena, to));
}

/* The new values are written beside the old ones, and then take their names. */
static bool convert_column(Alteration *a, const AstAlter *command, const TableColumn *old) {
    Planner *pl = a->planner;
    const Table *before = a->table;
    if (is_key_column(pl, before, old->name))
        return reject(
            pl, command->position, CH_ALTER_OF_COLUMN_IS_FORBIDDEN,
            "ALTER of key column %s is not safe because it can change the representation of the key",
            old->name);
    if (!rebuild(a, old->name)) return false;
    const TableColumn *column = table_column(a->table, old->name);
    if (!column->parts) return drop_parts(a, old);
    TableColumn beside = *column;
    size_t count = type_part_count(column->type);
    StoredPart *parts = arena_copy(pl->arena, column->parts, count * sizeof *parts);
    for (size_t i = 0; i < count; i++) parts[i].name = arena_printf(pl->arena, "_chshift_new_%zu", i + 1);
    beside.parts = parts;

    Ast *value = old->parts ? ast_name(pl->arena, old->name) : missing_value(pl, (ColumnList){0}, column);
    if (old->parts && old->type->nullable && !column->type->nullable) {
        if (!column->expr)
            return reject(pl, command->position, CH_BAD_ARGUMENTS,
                          "Cannot convert column '%s' from a nullable type: specify a DEFAULT expression",
                          old->name);
        const Type *nullable = type_with_nullable(pl->arena, type_bare(pl->arena, column->type), true);
        value = ast_call(pl->arena, "ifNull", ast_cast(pl->arena, value, nullable),
                         missing_value(pl, (ColumnList){0}, column));
    }
    return add_parts(a, &beside) && fill_column(a, before, &beside, value) && drop_parts(a, old) &&
           rename_parts(a, &beside, column);
}

static bool remove_property(Alteration *a, const AstAlter *command, ColumnDefinition *column) {
    const char *property = command->text;
    if (strcasecmp(property, column_kind_name(column->kind)) == 0) {
        column->kind = COLUMN_PLAIN;
        column->expr = NULL;
    } else if (strcasecmp(property, "COMMENT") == 0 && column->comment) {
        column->comment = NULL;
    } else if (strcasecmp(property, "CODEC") == 0 && column->codecs.count) {
        column->codecs = (AstList){0};
    } else if (strcasecmp(property, "TTL") == 0 && column->ttl) {
        column->ttl = NULL;
    } else if (strcasecmp(property, "SETTINGS") != 0) {
        return reject(a->planner, command->position, CH_BAD_ARGUMENTS,
                      "Column `%s` doesn't have %s, cannot remove it", column->name, property);
    }
    return true;
}

static bool modify_column(Alteration *a, const AstAlter *command) {
    Planner *pl = a->planner;
    Definition *d = a->definition;
    const ColumnDefinition *change = &command->column;
    ColumnDefinition *column = definition_column(d, change->name);
    const TableColumn *old = table_column(a->table, change->name);
    if (!column || !old) return command->optional || no_such_column(a, command, change->name);
    if (command->text && !remove_property(a, command, column)) return false;
    if (change->type) column->type = change->type;
    if (change->kind) {
        column->kind = change->kind;
        column->expr = change->expr;
    }
    if (change->comment) column->comment = change->comment;
    if (change->codecs.count) column->codecs = change->codecs;
    if (change->ttl) column->ttl = change->ttl;

    ColumnDefinition modified = *column;
    if (command->first || command->after) {
        REMOVE_ITEM(d->columns, column);
        vec_push(pl->arena, &d->columns, modified);
        if (!place_columns(a, command, 1)) return false;
    }
    if (d->kind == OBJECT_TABLE && !complete_columns(pl, d)) return false;
    bool is_stored =
        modified.kind != COLUMN_ALIAS && modified.kind != COLUMN_EPHEMERAL && !a->table->view_query;
    if (is_stored == (old->parts != NULL) &&
        (!is_stored || needs_no_conversion(pl, old->type, modified.type)))
        return rebuild(a, NULL);
    return convert_column(a, command, old);
}

static bool change_element(Alteration *a, const AstAlter *command) {
    Definition *d = a->definition;
    const TableElement *wanted = &command->element;
    TableElement *found = NULL;
    vec_each (element, d->elements)
        if (strcmp(element->name, wanted->name) == 0 &&
            (element->kind == wanted->kind ||
             (element->kind >= ELEMENT_CHECK && wanted->kind >= ELEMENT_CHECK)))
            found = element;
    bool adds = command->kind == ALTER_ADD_ELEMENT;
    if (adds == (found != NULL))
        return command->optional ||
               reject(a->planner, command->position, adds ? CH_ILLEGAL_COLUMN : CH_BAD_ARGUMENTS,
                      adds ? "`%s` already exists" : "Cannot find `%s` to drop", wanted->name);
    if (found)
        REMOVE_ITEM(d->elements, found);
    else
        vec_push(a->planner->arena, &d->elements, *wanted);
    return rebuild(a, NULL);
}

static bool change_settings(Alteration *a, const AstAlter *command) {
    SettingChanges *settings = &a->definition->settings;
    vec_each (change, command->settings) {
        SettingChange *found = NULL;
        vec_each (setting, *settings)
            if (strcmp(setting->name, change->name) == 0) found = setting;
        if (found && change->value)
            *found = *change;
        else if (found)
            REMOVE_ITEM(*settings, found);
        else if (change->value)
            vec_push(a->planner->arena, settings, *change);
    }
    return rebuild(a, NULL);
}

static bool change_query(Alteration *a, const AstAlter *command) {
    Definition *d = a->definition;
    if (d->kind != OBJECT_MATERIALIZED_VIEW)
        return reject(a->planner, command->position, CH_NOT_IMPLEMENTED,
                      "MODIFY QUERY is for materialized views: use CREATE OR REPLACE VIEW");
    d->query = command->query;
    d->strayed_to = (AstTableName){0};
    if (d->target.name) d->columns.count = 0;
    return check_view_feed(a->planner, d) && (d->columns.count || columns_from_query(a->planner, d)) &&
           rebuild(a, NULL);
}

static bool run_command(Alteration *a, const AstAlter *command) {
    Planner *pl = a->planner;
    Definition *d = a->definition;
    switch (command->kind) {
    case ALTER_ADD_COLUMN: return add_column(a, command);
    case ALTER_DROP_COLUMN: return drop_column(a, command);
    case ALTER_RENAME_COLUMN: return rename_column(a, command);
    case ALTER_MODIFY_COLUMN: return modify_column(a, command);
    case ALTER_ADD_ELEMENT:
    case ALTER_DROP_ELEMENT: return change_element(a, command);
    case ALTER_SETTINGS: return change_settings(a, command);
    case ALTER_QUERY: return change_query(a, command);
    case ALTER_ORDER_BY:
        if (!d->primary_key) d->primary_key = d->order_by;
        d->order_by = command->expr;
        return complete_engine(pl, d) && rebuild(a, NULL);
    case ALTER_SAMPLE_BY: d->sample_by = command->expr; return rebuild(a, NULL);
    case ALTER_COMMENT: d->comment = command->text; return rebuild(a, NULL);
    case ALTER_TTL:
        d->ttl = command->ttl;
        return complete_engine(pl, d) && rebuild(a, NULL) &&
               (!pl->plan->settings.materialize_ttl_after_modify || expire_rows(pl, a->table));
    case ALTER_NOTHING: return true;
    case ALTER_CLEAR_COLUMN:
    case ALTER_MATERIALIZE_COLUMN:
    case ALTER_MATERIALIZE_TTL:
    case ALTER_UPDATE:
    case ALTER_DELETE:
    case ALTER_DROP_PARTITION:
    case ALTER_ATTACH_PARTITION:
    case ALTER_REPLACE_PARTITION:
    case ALTER_MOVE_PARTITION: break;
    }
    const Table *storage =
        a->changed && table_is_stored(a->table)
            ? a->table
            : require_writable(pl, d->temporary ? (AstTableName){.name = d->name.name} : d->name);
    return storage && plan_mutation(pl, storage, command);
}

static bool alter_database(Planner *pl, const Statement *s) {
    const Database *database = catalog_database(pl->catalog, s->table.database);
    if (!require_database(pl, s->table.database, s->table.position)) return false;
    if (!database || s->alter.count != 1 || s->alter.items->kind != ALTER_COMMENT)
        return reject(pl, s->table.position, CH_NOT_IMPLEMENTED,
                      "ALTER DATABASE supports only MODIFY COMMENT");
    Definition *d = definition_copy(pl->arena, database->definition);
    d->comment = s->alter.items->text;
    will_write(pl, database->name, NULL);
    return save_definition(pl, d);
}

static bool suits_a_view(const AstAlter *command) {
    return command->kind == ALTER_COMMENT ||
           (command->kind == ALTER_MODIFY_COLUMN && command->column.comment && !command->column.type);
}

bool plan_alter(Planner *pl, Statement *s) {
    if (s->object == OBJECT_DATABASE) return alter_database(pl, s);
    const Table *table = require_usable(pl, s->table);
    if (!table) return false;
    will_write(pl, table->database, table->name);
    Alteration a = {pl, definition_copy(pl->arena, table->definition), table, table->feeds};
    vec_each (command, s->alter) {
        if (table->view_query && (!suits_a_view(command) || is_system_database(table->database)))
            return reject(pl, command->position, CH_NOT_IMPLEMENTED,
                          "This ALTER is not supported by storage %s", table->engine);
        if (!run_command(&a, command)) return false;
    }
    if (!a.changed) return true;
    if (!a.definition->temporary) will_redefine(pl, table->database, table->name);
    const Definition *d = check_references(pl, a.definition) ? reread_definition(pl, a.definition) : NULL;
    return d && save_definition(pl, d);
}
