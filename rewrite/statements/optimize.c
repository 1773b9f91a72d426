/* OPTIMIZE: what ClickHouse's merges would leave of a table takes the place of its rows. */
#include "rewrite/catalog/engines.h"
#include "rewrite/statements/planner.h"

const char *column_names_text(Planner *pl, ColumnList columns) {
    NameList names = {0};
    vec_each (column, columns) vec_push(pl->arena, &names, quoted_name(pl->arena, (*column)->name));
    return sql_list(pl->arena, names, ", ");
}

static const char *name_for_queries(Planner *pl, const Table *table) {
    const char *name = arena_printf(pl->arena, "rows_%u", ++pl->stage_count);
    overlay(pl, STORE_SCHEMA, name, table);
    return qualified_name(pl->arena, STORE_SCHEMA, name);
}

const char *expose_sequence(Planner *pl, const Table *table) {
    Table *exposed = arena_copy(pl->arena, table, sizeof *table);
    if (table->sequence_column) {
        StoredPart *part = arena_new(pl->arena, StoredPart);
        *part = (StoredPart){table->sequence_column, HELD_INT64};
        exposed->columns.capacity = 0; /* so that the catalog's list is copied, not added to */
        vec_push(pl->arena, &exposed->columns,
                 (TableColumn){SEQUENCE_COLUMN, type_of(TYPE_INT64), .parts = part});
    }
    return name_for_queries(pl, exposed);
}

/* Merges stay within a partition. */
static AstList merge_key(Planner *pl, const Table *table) {
    AstList key = {0};
    vec_each (item, table->partition_key) vec_push(pl->arena, &key, *item);
    vec_each (item, table->sorting_key) vec_push(pl->arena, &key, *item);
    if (table->merging == MERGING_VERSIONED_COLLAPSING)
        vec_push(pl->arena, &key, table->engine_args.items[1]);
    return key;
}

/* FINAL hides the cancelling rows that a merge keeps, so these two engines' rules are spelled out. Of each
 * key, CollapsingMergeTree keeps at most the first cancelling row and the last state. */
static const char collapsing[] =
    "SELECT $1 FROM (SELECT $1, " SEQUENCE_COLUMN ", sum($3) OVER w AS _balance, "
    "maxIf(" SEQUENCE_COLUMN ", $3 = 1) OVER w AS _last_state, minIf(" SEQUENCE_COLUMN
    ", $3 = -1) OVER w AS _first_cancel, "
    "max(" SEQUENCE_COLUMN ") OVER w AS _last FROM $2 WHERE $5 WINDOW w AS ($4)) "
    "WHERE (" SEQUENCE_COLUMN " = _last_state AND _balance > 0) OR (" SEQUENCE_COLUMN
    " = _first_cancel AND _balance < 0) "
    "OR (_balance = 0 AND _last = _last_state AND " SEQUENCE_COLUMN
    " IN (_last_state, _first_cancel)) ORDER BY " SEQUENCE_COLUMN;

/* A row cancels the latest one before it of the other sign. One stays if the balance never returns below it.
 */
static const char versioned_collapsing[] =
    "SELECT $1 FROM (SELECT *, min(_balance) OVER w AS _lowest, max(_balance) OVER w AS _highest FROM "
    "(SELECT $1, " SEQUENCE_COLUMN ", sum($3) OVER ($4 ORDER BY " SEQUENCE_COLUMN
    ") AS _balance FROM $2 WHERE $5) "
    "WINDOW w AS ($4 ORDER BY " SEQUENCE_COLUMN " DESC)) "
    "WHERE ($3 = 1 AND _balance > 0 AND _lowest = _balance) OR ($3 = -1 AND _balance < 0 AND _highest = "
    "_balance) ORDER BY " SEQUENCE_COLUMN;

static AstQuery *merged_rows(Planner *pl, const Table *table, const AstOptimize *optimize,
                             const Ast *partition) {
    Arena *arena = pl->arena;
    const char *columns = column_names_text(pl, stored_columns(pl, table)),
               *where = expression_text(arena, partition);
    AstList key = merge_key(pl, table);
    if (table->merging == MERGING_COLLAPSING || table->merging == MERGING_VERSIONED_COLLAPSING) {
        const char *args[] = {
            columns, expose_sequence(pl, table), expression_text(arena, table->engine_args.items[0]),
            key.count ? arena_printf(arena, "PARTITION BY %s", list_text(arena, key)) : "", where};
        return query_from(
            pl, "%s",
            sql_fill(arena, table->merging == MERGING_COLLAPSING ? collapsing : versioned_collapsing, args));
    }
    Table *merging = arena_copy(arena, table, sizeof *table);
    merging->sorting_key = key;
    if (table->merging == MERGING_REPLACING && table->engine_args.count == 2 && !optimize->cleanup)
        merging->engine_args.count = 1;
    return query_from(pl, "SELECT %s FROM %s%s WHERE %s", columns, name_for_queries(pl, merging),
                      table->merging ? " FINAL" : "", where);
}

static AstQuery *without_duplicates(Planner *pl, const Table *table, AstList by, AstQuery *rows) {
    AstQuery *distinct = ast_select(pl->arena, by, &(AstSource){.subquery = rows});
    Header header = {0};
    if (!describe_query(pl->compiler, distinct, &header)) return NULL;
    distinct = ast_select(pl->arena, (AstList){0}, &(AstSource){.subquery = rows});
    distinct->select->limit_by_count = ast_integer(pl->arena, 1);
    vec_each (field, header)
        vec_push(pl->arena, &distinct->select->limit_by, ast_name(pl->arena, field->name));
    Ast *listed = ast_call_list(pl->arena, "tuple", distinct->select->limit_by);
    vec_each (column, table->columns) {
        bool in_key = ast_mentions(pl->arena, table->definition->order_by, column->name) ||
                      ast_mentions(pl->arena, table->definition->partition_by, column->name);
        if (!in_key || ast_mentions(pl->arena, listed, column->name)) continue;
        reject(pl, 1, CH_THERE_IS_NO_COLUMN,
               "DEDUPLICATE BY must include all columns of the table's keys, but '%s' is missing",
               column->name);
        return NULL;
    }
    return distinct;
}

bool plan_optimize(Planner *pl, Statement *s) {
    const Table *table = require_writable(pl, s->table);
    if (!table) return false;
    if (engine_find(table->definition->engine)->kind != ENGINE_MERGE_TREE)
        return reject(pl, s->table.position, CH_NOT_IMPLEMENTED,
                      "Method optimize is not supported by storage %s", table->engine);
    Ast *partition = partition_condition(pl, table, &s->optimize.partition);
    if (!partition) return false;
    if (!table->merging && !s->optimize.deduplicate) return expire_rows(pl, table);

    ColumnList columns = stored_columns(pl, table);
    AstQuery *rows = merged_rows(pl, table, &s->optimize, partition);
    if (rows && s->optimize.deduplicate) rows = without_duplicates(pl, table, s->optimize.by, rows);
    if (!rows || !add_step(pl, pl->ddl->keep_out_writers, table_sql(pl, table))) return false;
    const Table *stage = new_stage(pl, table, columns);
    if (!stage || !store_rows(pl, stage, stored_columns(pl, stage), rows, NULL) ||
        !delete_rows(pl, table, partition))
        return false;
    copy_stage(pl, table, stage, columns);
    return expire_rows(pl, table);
}
