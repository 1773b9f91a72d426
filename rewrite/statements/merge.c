/* MERGE, which ClickHouse lacks: standard SQL's statement, with ClickHouse's expressions and types. */
#include "rewrite/statements/planner.h"

#define SOURCE_ALIAS "_source"

/* A plain table is named as it is, which Citus needs. Anything else becomes a subquery. */
static const char *source_sql(Planner *pl, const AstSource *source, const Table **bound) {
    const Table *table = source->table.name ? require_usable(pl, source->table) : NULL;
    if (source->table.name && !table) return NULL;
    if (table && !table->view_query && !source->final && !source->has_sample &&
        !source->column_aliases.count) {
        vec_push(pl->arena, &pl->plan->reads, (PlanTable){table->database, table->name});
        *bound = table;
        return table_sql(pl, table);
    }
    Definition *d = arena_new(pl->arena, Definition);
    *d = (Definition){.name = {STORE_SCHEMA, SOURCE_ALIAS},
                      .engine = "Memory",
                      .query = ast_select(pl->arena, (AstList){0}, source)};
    if (!columns_from_query(pl, d)) return NULL;
    *bound = table_from_definition(pl->arena, pl->catalog, d);
    ColumnList columns = stored_columns(pl, *bound);
    const char *rows = stored_rows_sql(pl->compiler, d->query, columns.items, columns.count, NULL);
    return rows ? arena_printf(pl->arena, "(%s)", rows) : NULL;
}

typedef struct {
    Planner *planner;
    const Table *table;
    AstAssignments given;
    unsigned depth;
} InsertedRow;

static Ast *given_value(const InsertedRow *row, const char *name) {
    vec_each (assignment, row->given)
        if (strcmp(assignment->column, name) == 0) return assignment->value;
    return NULL;
}

/* A column's value in the inserted row. In a default, the other columns' names stand for their values. */
static Ast *inserted_value(void *context, const char *name) {
    InsertedRow row = *(InsertedRow *)context;
    Planner *pl = row.planner;
    const TableColumn *column = table_column(row.table, name);
    if (!column || row.depth++ > row.table->columns.count) return NULL;
    Ast *value = given_value(&row, name);
    return value ? ast_cast(pl->arena, value, column->type)
                 : ast_replace_names(pl->arena, missing_value(pl, (ColumnList){0}, column), inserted_value,
                                     &row);
}

static bool name_inserted_columns(Planner *pl, const Table *table, const AstMergeBranch *branch) {
    size_t count = 0;
    if (branch->assignments.items->column) return true;
    vec_each (column, table->columns) {
        if (column->kind != COLUMN_PLAIN && column->kind != COLUMN_DEFAULT) continue;
        if (count < branch->assignments.count) branch->assignments.items[count].column = column->name;
        count++;
    }
    return count == branch->assignments.count ||
           reject(pl, branch->position, CH_NUMBER_OF_COLUMNS_DOESNT_MATCH,
                  "The INSERT has %zu values for %zu columns", branch->assignments.count, count);
}

static const char *insert_sql(Planner *pl, const Table *table, BoundTables source,
                              const AstMergeBranch *branch) {
    if (!name_inserted_columns(pl, table, branch) || !check_assignments(pl, table, branch->assignments))
        return NULL;
    if (needs_stage(pl, table, false)) {
        reject(
            pl, branch->position, CH_NOT_IMPLEMENTED,
            "MERGE cannot insert into %s, which has constraints or materialized views, or the Null engine: "
            "use INSERT … SELECT",
            table_title(pl, table));
        return NULL;
    }
    InsertedRow row = {pl, table, branch->assignments};
    ColumnList written = {0};
    NameList values = {0};
    vec_each (column, table->columns) {
        Ast *value = given_value(&row, column->name);
        if (!column->parts || (!value && backend_fills(table, (ColumnList){0}, column))) continue;
        NameList parts = {0};
        if (!stored_value_sql(pl->compiler, source, value ? value : inserted_value(&row, column->name),
                              column, &parts))
            return NULL;
        for (size_t i = 0; i < parts.count; i++)
            vec_push(pl->arena, &values, assigned_sql(pl, &column->parts[i], parts.items[i]));
        vec_push(pl->arena, &written, column);
    }
    if (!written.count) return "INSERT DEFAULT VALUES";
    return arena_printf(pl->arena, "INSERT (%s) VALUES (%s)", parts_sql(pl, written),
                        sql_list(pl->arena, values, ", "));
}

static const char *update_sql(Planner *pl, BoundTables tables, const AstMergeBranch *branch) {
    NameList sql = {0};
    if (!check_assignments(pl, tables.items->table, branch->assignments) ||
        !assignments_sql(pl, tables, branch->assignments, &sql))
        return NULL;
    return arena_printf(pl->arena, "UPDATE SET %s", sql_list(pl->arena, sql, ", "));
}

/* Where nothing matched there is no target row, so names are the source's. */
static const char *branch_sql(Planner *pl, BoundTables tables, const AstMergeBranch *branch) {
    BoundTables visible = branch->matched ? tables : (BoundTables){tables.items + 1, 1, 1};
    const char *condition = branch->condition ? condition_sql(pl->compiler, visible, branch->condition) : "";
    const char *action = !condition ? NULL
                         : branch->action == MERGE_INSERT
                             ? insert_sql(pl, tables.items->table, visible, branch)
                         : branch->action == MERGE_UPDATE ? update_sql(pl, tables, branch)
                         : branch->action == MERGE_DELETE ? "DELETE"
                                                          : "DO NOTHING";
    return action ? arena_printf(pl->arena, "WHEN %sMATCHED%s%s THEN %s", branch->matched ? "" : "NOT ",
                                 *condition ? " AND " : "", condition, action)
                  : NULL;
}

bool plan_merge(Planner *pl, Statement *s) {
    const AstMerge *merge = &s->merge;
    if (!pl->ddl->merge) return refuse_for_backend(pl, pl->ddl->upsert_advice);
    const Table *target = require_writable(pl, s->table), *source = NULL;
    const char *from = target ? source_sql(pl, &merge->source, &source) : NULL;
    if (!from) return false;
    BoundTables tables = bind_table(pl, target, merge->alias ? merge->alias : s->table.name);
    vec_push(pl->arena, &tables,
             (BoundTable){source,
                          merge->source.alias        ? merge->source.alias
                          : merge->source.table.name ? merge->source.table.name
                                                     : SOURCE_ALIAS,
                          SOURCE_ALIAS});

    NameList branches = {0};
    bool is_exhausted[2] = {false, false};
    vec_each (branch, merge->branches) {
        if (is_exhausted[branch->matched])
            return reject(pl, branch->position, CH_SYNTAX_ERROR,
                          "This WHEN is never reached: one before it has no condition");
        is_exhausted[branch->matched] = !branch->condition;
        const char *sql = branch_sql(pl, tables, branch);
        if (!sql) return false;
        vec_push(pl->arena, &branches, sql);
    }
    if (!add_step(pl, pl->ddl->merge, table_sql(pl, target), tables.items->sql_alias, from, SOURCE_ALIAS,
                  condition_sql(pl->compiler, tables, merge->on), sql_list(pl->arena, branches, " ")))
        return false;
    refresh_statistics(pl, target);
    return true;
}
