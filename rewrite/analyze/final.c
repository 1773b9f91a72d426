/* FINAL and SAMPLE: what a MergeTree table's own keys and engine make of its rows. */
#include <math.h>

#include "rewrite/analyze/scope.h"
#include "rewrite/lower/constructs.h"
#include "rewrite/syntax/build.h"

/* The rows that have one sorting key, which the engine folds together. */
typedef struct {
    Compiler *c;
    TableSource *source;
    const Table *table;
    Rel *rel;
    ExprList key;
    Expr *sequence;
} Merge;

static Expr *engine_argument(const Merge *m, size_t index) {
    return index < m->table->engine_args.count
               ? analyze(m->c, m->source->own, m->table->engine_args.items[index], NULL)
               : NULL;
}

static SortKeys by_insertion(const Merge *m, Expr *version, bool newest_first) {
    SortKeys order = {0};
    if (version) vec_push(m->c->arena, &order, (SortKey){version, {.descending = true}});
    vec_push(m->c->arena, &order, (SortKey){m->sequence, {.descending = newest_first}});
    return order;
}

/* With <=, Postgres expects a third of the rows rather than almost none. */
static Expr *is_first(Merge *m, SortKeys order) {
    return DEFINE(m->c, "$0 <= 1", row_numbers(m->c, &m->rel, m->key, order));
}

static Expr *over_group(Merge *m, const char *aggregate, Expr *value, SortKeys order) {
    return window_column(m->c, &m->rel, CALL(m->c, aggregate, value), m->key, order);
}

static Expr *replacing(Merge *m) {
    Expr *is_newest = is_first(m, by_insertion(m, engine_argument(m, 0), true)),
         *is_deleted = engine_argument(m, 1);
    return is_deleted ? DEFINE(m->c, "$0 AND $1 = 0", is_newest, is_deleted) : is_newest;
}

/* The last state row stays if states outnumber cancels, or if they are as many and a state came last. */
static Expr *collapsing(Merge *m, Expr *sign) {
    Expr *balance = over_group(m, "sum", sign, (SortKeys){0});
    Expr *is_last = is_first(m, by_insertion(m, NULL, true)),
         *is_last_state = is_first(m, by_insertion(m, sign, true));
    return DEFINE(m->c, "$0 = 1 AND $1 AND ($2 > 0 OR ($2 = 0 AND $3))", sign, is_last_state, balance,
                  is_last);
}

/* A row cancels the latest one of its version with the other sign, as a bracket closes another. So a row
 * stays if it adds to the balance, and the balance never again falls below what it made it. */
static Expr *versioned_collapsing(Merge *m, Expr *sign) {
    vec_push(m->c->arena, &m->key, engine_argument(m, 1));
    Expr *balance = over_group(m, "sum", sign, by_insertion(m, NULL, false));
    Expr *lowest = over_group(m, "min", balance, by_insertion(m, NULL, true));
    Expr *highest = over_group(m, "max", balance, by_insertion(m, NULL, true));
    return DEFINE(m->c, "if($0 > 0, $1 > 0 AND $2 = $1, $1 < 0 AND $3 = $1)", sign, balance, lowest, highest);
}

static bool is_mentioned(const Merge *m, AstList asts, const char *column) {
    vec_each (ast, asts)
        if (ast_mentions(m->c->arena, *ast, column)) return true;
    return false;
}

/* A Summing or Coalescing table folds the columns that its engine lists, or else all outside its keys. */
static bool is_folded(const Merge *m, const char *column) {
    const Table *table = m->table;
    return !is_mentioned(m, table->partition_key, column) &&
           (!table->engine_args.count || is_mentioned(m, table->engine_args, column));
}

static Expr *folded_value(Merge *m, const ScopeColumn *column) {
    Compiler *c = m->c;
    const Type *type = column->stored->type;
    if (type->kind == TYPE_AGGREGATE_STATE) return CALL(c, "__mergeStates", column->expr);
    ExprList value = {0};
    vec_push(c->arena, &value, column->expr);
    if (type->function) return call_described(c, str_of(type->function), value);
    if (m->table->merging == MERGING_AGGREGATING || !is_folded(m, column->name)) return NULL;
    if (m->table->merging == MERGING_COALESCING) return CALL(c, "anyLast", column->expr);
    if (strstr(column->name, "Map."))
        return refuse(c, "FINAL cannot sum the nested map %s: use sumMap with GROUP BY", column->name);
    return type_is_number(type) ? CALL(c, "sum", column->expr) : NULL;
}

static Expr *key_column(const Rel *groups, const Expr *value) {
    vec_each (key, groups->group.keys)
        if ((*key)->var->definition == value) return *key;
    return NULL;
}

/* A row for each key. A column that does not fold has its first row's value. A Summing table drops a row
 * whose sums are all their types' defaults, unless it has a column of some aggregate's type. */
static Expr *aggregating(Merge *m) {
    Compiler *c = m->c;
    Rel *groups = NULL;
    m->rel = rel_aggregate(c, rel_sorted(c, m->rel, by_insertion(m, NULL, false)), &groups);
    groups->group.needs_rows = true;
    vec_each (key, m->key)
        if (!key_column(groups, *key))
            rel_group_by(c, groups, (*key)->kind == EXPR_VAR ? (*key)->var->name : "key", *key);
    ExprList nonzero = {0};
    bool drops_zeros = m->table->merging == MERGING_SUMMING;
    vec_each (column, m->source->columns) {
        if (failed(c)) break;
        if (!column->stored) continue;
        Expr *key = column->stored->parts ? key_column(groups, column->expr) : NULL;
        if (key || !column->stored->parts) {
            column->expr = key;
            continue;
        }
        const Type *type = column->expr->type;
        Expr *total = is_mentioned(m, m->table->sorting_key, column->name) ? NULL : folded_value(m, column);
        Expr *value = total ? total : DEFINE(c, "any(tuple($0))", column->expr); /* a tuple keeps a NULL */
        if (failed(c)) break;
        value = rel_define(c, groups, column->name, value);
        column->expr = cast_to(c, total ? value : DEFINE(c, "$0.1", value), type);
        drops_zeros &= !total || !type->function;
        if (total && drops_zeros)
            vec_push(c->arena, &nonzero,
                     DEFINE(c, type->nullable ? "isNotNull($0)" : "$0 != 0", column->expr));
    }
    if (!drops_zeros || !nonzero.count) return NULL;
    return nonzero.count == 1 ? nonzero.items[0] : call_with(c, "or", nonzero.items, nonzero.count);
}

void apply_final(Compiler *c, TableSource *source, const Table *table) {
    if (!table->sequence_column) {
        refuse(c, "FINAL needs the order in which rows were inserted, which table %s does not keep",
               table->name);
        return;
    }
    Merge m = {c, source, table, source->rel};
    m.sequence = rel_column(c, source->scan, table->sequence_column, type_of(TYPE_INT64), SCAN_SEQUENCE);
    vec_each (key, table->sorting_key) vec_push(c->arena, &m.key, analyze(c, source->own, *key, NULL));
    vec_each (key, table->partition_key)
        if (c->settings->do_not_merge_across_partitions_select_final)
            vec_push(c->arena, &m.key, analyze(c, source->own, *key, NULL));
    Expr *stays = table->merging == MERGING_REPLACING    ? replacing(&m)
                  : table->merging == MERGING_COLLAPSING ? collapsing(&m, engine_argument(&m, 0))
                  : table->merging == MERGING_VERSIONED_COLLAPSING
                      ? versioned_collapsing(&m, engine_argument(&m, 0))
                      : aggregating(&m);
    source->rel = source->computed = rel_new(c, REL_PROJECT, stays ? rel_filter(c, m.rel, stays) : m.rel);
    vec_each (column, source->columns)
        if (column->expr && column->expr->kind != EXPR_VAR)
            column->expr = rel_define(c, source->rel, column->name, column->expr);
}

/* ClickHouse turns a number of rows into a share by its own estimate, so only a whole table is certain. */
static void keep_small_table(Compiler *c, TableSource *source, const Table *table, double rows) {
    Rel *counting = NULL;
    Query count = {rel_aggregate(c, source_of_table(c, table)->rel, &counting)};
    vec_push(c->arena, &count.outputs,
             (Output){"rows", rel_define(c, counting, "rows", call_with(c, "count", NULL, 0))});
    Expr *size = expr_subquery(c, SUBQUERY_SCALAR, type_of(TYPE_UINT64), count);
    source->rel = rel_filter(c, source->rel,
                             DEFINE(c,
                                    "if($0 <= $1, 1, __raise($0 > 0, 48, 'SAMPLE of fewer rows than the "
                                    "table has is not supported: give a share'))",
                                    size, constant_float(c, rows)));
}

/* A sample is a range of the sampling key's values. */
void apply_sample(Compiler *c, TableSource *source, const Table *table, const AstSource *ast) {
    bool is_share = ast->sample > 0 && ast->sample < 1;
    vec_push(c->arena, &source->columns,
             (ScopeColumn){"_sample_factor",
                           CALL(c, "materialize", constant_float(c, is_share ? 1 / ast->sample : 1)),
                           .is_hidden = true});
    if (ast->sample_offset > 1) refuse(c, "A sample's OFFSET must be a share");
    if (ast->sample > 1) keep_small_table(c, source, table, ast->sample);
    if (ast->sample == 0 || ast->sample > 1 || (ast->sample == 1 && ast->sample_offset == 0)) return;
    Expr *key = analyze(c, source->own, table->sampling_key, NULL);
    if (failed(c)) return;
    /* A share such as 0.1 means that decimal exactly, and not the nearest double. */
    Int128 whole = power_of_ten(15), universe = type_range(key->type).high + 1;
    Int128 low = llround(ast->sample_offset * (double)whole),
           high = low + llround(ast->sample * (double)whole);
    Expr *from = constant_integer(c, (low * universe + whole - 1) / whole),
         *to = constant_integer(c, (high * universe + whole - 1) / whole);
    source->rel = rel_filter(c, source->rel, DEFINE(c, "$0 >= $1 AND $0 < $2", key, from, to));
}
