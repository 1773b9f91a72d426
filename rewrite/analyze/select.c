/* One SELECT: its clauses, in the order in which ClickHouse runs them. */
#include "rewrite/analyze/stages.h"
#include "rewrite/syntax/build.h"

enum { CUBE_KEYS_MAX = 12, BLOCK_ROWS = 65409 };

/* ---- Reading the clauses ---- */

static Expr *analyze_positional(Stages *s, const Ast *ast) {
    Compiler *c = s->c;
    bool is_position = ast->kind == AST_LITERAL && !ast->literal.is_parameter &&
                       type_is_integer(ast->literal.type) && c->settings->enable_positional_arguments;
    if (!is_position) return analyze(c, s->scope, ast, NULL);
    Int128 position = ast->literal.value.integer, count = (Int128)s->outputs.count;
    if (position < 0) position += count + 1;
    c->position = ast->position;
    if (position < 1 || position > count)
        return fail(c, CH_BAD_ARGUMENTS, "A positional argument must be between 1 and %zu", s->outputs.count);
    return s->outputs.items[position - 1].expr;
}

/* The expressions that an item of GROUP BY or ORDER BY stands for. */
static Outputs analyze_key(Stages *s, const Ast *ast) {
    Outputs keys = {0};
    if (ast->kind == AST_ASTERISK)
        analyze_outputs(s->c, s->scope, ast, false, &keys);
    else
        vec_push(s->c->arena, &keys, (Output){NULL, analyze_positional(s, ast)});
    return keys;
}

static size_t key_index(Stages *s, Expr *key) {
    for (size_t i = 0; i < s->keys.count; i++)
        if (expr_equal(s->keys.items[i], key)) return i;
    vec_push(s->c->arena, &s->keys, key);
    return s->keys.count - 1;
}

static GroupingSet analyze_keys(Stages *s, AstList asts) {
    /* GROUP BY (a, b) is GROUP BY a, b. */
    if (asts.count == 1 && ast_is_call(asts.items[0], "tuple") && !asts.items[0]->alias)
        asts = asts.items[0]->call.args;
    GroupingSet set = {0};
    vec_each (ast, asts) {
        Outputs keys = analyze_key(s, *ast);
        vec_each (key, keys) {
            /* ROLLUP and CUBE make no subtotals for a constant. */
            bool is_dropped = !(key->expr->has & HAS_COLUMN) &&
                              (s->ast->grouping == GROUPING_ROLLUP || s->ast->grouping == GROUPING_CUBE);
            if (is_dropped && (s->c->settings->group_by_use_nulls || key->expr->type->nullable))
                refuse(s->c, "A Nullable constant is not supported as a key of ROLLUP or CUBE");
            if (is_call_of(key->expr, "materialize") && is_constant(key->expr->args[0]) &&
                (s->ast->grouping == GROUPING_SETS || s->ast->with_totals))
                refuse(s->c,
                       "A materialized constant is not supported as a key with GROUPING SETS or TOTALS");
            if (!is_dropped) vec_push(s->c->arena, &set, key_index(s, key_of_grouping_set(s, key->expr)));
        }
    }
    return set;
}

/* GROUP BY ALL takes the largest expressions that have no aggregate in them. */
static Expr *add_implied_key(Compiler *c, Expr *expr, void *stages) {
    if (expr->kind == EXPR_OVER) {
        for (size_t i = 0; i < expr->args[0]->count; i++)
            expr_replace(c, expr->args[0]->args[i], add_implied_key, stages);
        return expr;
    }
    for (size_t i = 0; i < expr->count; i++)
        if (expr->args[i]->has & (HAS_AGGREGATE | HAS_WINDOW)) return NULL;
    if (!(expr->has & HAS_AGGREGATE) && expr->has & HAS_COLUMN && expr->kind != EXPR_LAMBDA)
        key_index(stages, expr);
    return expr;
}

static void analyze_group_by(Stages *s) {
    Compiler *c = s->c;
    GroupingKind kind = s->ast->grouping;
    GroupingSet all = analyze_keys(s, s->ast->group_by);
    if ((kind == GROUPING_ROLLUP || kind == GROUPING_CUBE) && s->ast->group_by.count && !all.count)
        refuse(c, "ROLLUP and CUBE need a key that is not constant");
    if (kind == GROUPING_ALL)
        vec_each (output, s->outputs) expr_replace(c, output->expr, add_implied_key, s);
    vec_each (set, s->ast->grouping_sets) vec_push(c->arena, &s->sets, analyze_keys(s, *set));
    vec_each (set, s->sets) check_grouping_set(s, *set);
    for (size_t count = all.count + 1; kind == GROUPING_ROLLUP && count--;)
        vec_push(c->arena, &s->sets, (GroupingSet){all.items, count});
    if (kind == GROUPING_CUBE && all.count > CUBE_KEYS_MAX)
        refuse(c, "CUBE is supported for at most %d keys", CUBE_KEYS_MAX);
    for (size_t mask = kind == GROUPING_CUBE && !failed(c) ? (size_t)1 << all.count : 0; mask--;) {
        GroupingSet set = {0};
        for (size_t i = 0; i < all.count; i++)
            if (mask >> (all.count - 1 - i) & 1) vec_push(c->arena, &set, all.items[i]);
        vec_push(c->arena, &s->sets, set);
    }
    if (s->role == SELECT_TOTALS || !s->keys.count) s->sets.count = 0;
}

static void analyze_order_by(Stages *s) {
    Compiler *c = s->c;
    vec_each (item, s->ast->order_by) {
        Outputs keys = item->expr ? analyze_key(s, item->expr) : s->outputs;
        vec_each (key, keys) {
            Expr *value = item->collation
                              ? CALL(c, "__collated", key->expr, constant_string(c, str_of(item->collation)))
                              : key->expr;
            vec_push(c->arena, &s->order, (SortKey){value, {item->descending, item->nulls_first}});
        }
    }
}

static void analyze_clauses(Stages *s) {
    Compiler *c = s->c;
    const AstSelect *ast = s->ast;
    vec_each (column, ast->columns) analyze_outputs(c, s->scope, *column, true, &s->outputs);
    s->scope->sees_replaced = true;
    if (!s->outputs.count) fail(c, CH_EMPTY_LIST_OF_COLUMNS_QUERIED, "The list of columns is empty");
    analyze_group_by(s);
    if (ast->having) s->having = analyze_condition(c, s->scope, ast->having, "HAVING");
    if (s->having && s->having->has & HAS_WINDOW)
        fail(c, CH_ILLEGAL_AGGREGATION, "A window function is found in HAVING");
    if (s->role == SELECT_GROUP_KEYS) {
        s->outputs.count = 0;
        vec_push(c->arena, &s->outputs,
                 (Output){"keys", call_with(c, "tuple", s->keys.items, s->keys.count)});
    }
    if (s->role >= SELECT_TOTALS) return;
    if (ast->qualify) s->qualify = analyze_condition(c, s->scope, ast->qualify, "QUALIFY");
    analyze_order_by(s);
    vec_each (key, ast->limit_by) vec_push(c->arena, &s->limit_by, analyze_positional(s, *key));
}

/* ---- The operators ---- */

static void add_filter(Stages *s, Expr *condition) {
    if (!condition) return;
    condition = hoist(s, condition);
    s->rel = rel_filter(s->c, s->rel, condition);
}

static void add_where(Stages *s, const Ast *ast) {
    if (!ast) return;
    s->scope->must_be_distinct = (ColumnSets){0};
    Expr *condition = analyze_condition(s->c, s->scope, ast, "WHERE");
    s->c->position = ast->position;
    if (condition->has & (HAS_AGGREGATE | HAS_WINDOW))
        fail(s->c, CH_ILLEGAL_AGGREGATION, "An aggregate or window function is found in WHERE");
    /* An equality between the sides of an inner join becomes one of its keys. */
    for (Rel *rel = s->rel; rel->kind == REL_JOIN; rel = rel->input)
        if (rel->join.kind == JOIN_INNER || rel->join.kind == JOIN_CROSS)
            condition = with_nan_as_key(s->c, rel->input, rel->join.right, condition);
    if (s->scope->is_correlated) condition = without_settled_tests(s->c, condition);
    note_equated_columns(s->c, s->scope, condition);
    refuse_repeats(s, s->scope->must_be_distinct);
    join_correlated(s);
    add_filter(s, condition);
}

/* The totals cover only the rows of the groups that pass HAVING. */
static void keep_rows_of_passing_groups(Stages *s) {
    Compiler *c = s->c;
    if (!s->keys.count || s->ast->grouping > GROUPING_ALL)
        refuse(c, "WITH TOTALS with HAVING needs a plain GROUP BY");
    Query groups = analyze_select(c, scope_new(c, s->scope->outer), s->ast, SELECT_GROUP_KEYS).query;
    if (failed(c)) return;
    Expr *set = expr_subquery(c, SUBQUERY_SET, groups.outputs.items[0].expr->type, groups);
    add_filter(s, CALL(c, "nullIn", call_with(c, "tuple", s->keys.items, s->keys.count), set));
    s->having = NULL;
}

static Expr *as_column(Compiler *c, Expr *expr, void *columns) {
    (void)c;
    return find_computed(*(ComputedList *)columns, expr);
}

static void add_projection(Stages *s) {
    Compiler *c = s->c;
    replace_later(s, hoist_replacer, s);
    s->rel = rel_new(c, REL_PROJECT, s->rel);
    ComputedList columns = {0};
    vec_each (output, s->outputs) {
        Expr *column = rel_define(c, s->rel, output->name, output->expr);
        if (output->expr->has & HAS_COLUMN) vec_push(c->arena, &columns, (Computed){output->expr, column});
        output->expr = column;
    }
    vec_each (key, s->order) key->expr = expr_replace(c, key->expr, as_column, &columns);
    vec_each (key, s->limit_by) *key = expr_replace(c, *key, as_column, &columns);
    if (s->order.count) s->rel = rel_sorted(c, s->rel, s->order);
}

typedef struct {
    ComputedList keys;
    bool needs_other_columns;
} Distinct;

static Expr *as_distinct_key(Compiler *c, Expr *expr, void *context) {
    (void)c;
    Distinct *distinct = context;
    Expr *key = find_computed(distinct->keys, expr);
    distinct->needs_other_columns |=
        !key && ((expr->kind == EXPR_VAR && expr->var->owner) || expr->has & HAS_CORRELATION);
    return key;
}

/* A GROUP BY, unless the order reads other columns: then each row's first copy decides its place. */
static void add_distinct(Stages *s) {
    Compiler *c = s->c;
    Rel *aggregate = NULL, *rel = rel_aggregate(c, s->rel, &aggregate);
    Distinct distinct = {0};
    ExprList columns = {0}, limit_keys = {0};
    vec_each (output, s->outputs) {
        vec_push(c->arena, &columns, output->expr);
        vec_push(c->arena, &distinct.keys,
                 (Computed){output->expr, rel_group_by(c, aggregate, output->name, output->expr)});
    }
    SortKeys order = {0};
    vec_each (key, s->rel->order)
        vec_push(c->arena, &order,
                 (SortKey){expr_replace(c, key->expr, as_distinct_key, &distinct), key->direction});
    vec_each (key, s->limit_by)
        vec_push(c->arena, &limit_keys, expr_replace(c, *key, as_distinct_key, &distinct));
    if (distinct.needs_other_columns) {
        s->rel = limit_by(c, s->rel, columns, 1, 0);
        return;
    }
    for (size_t i = 0; i < distinct.keys.count; i++) s->outputs.items[i].expr = distinct.keys.items[i].column;
    s->limit_by = limit_keys;
    s->rel = rel_sorted(c, rel, order);
}

static Expr *fill_bound(Stages *s, const Ast *ast) {
    return ast ? analyze_constant(s->c, s->scope, ast, "A bound or step of WITH FILL") : NULL;
}

static Interpolations analyze_interpolate(Stages *s) {
    Compiler *c = s->c;
    Scope *previous_row = scope_new(c, NULL);
    vec_each (output, s->outputs)
        vec_push(c->arena, &previous_row->own_columns, (ScopeColumn){output->name, output->expr});
    Interpolations all = {0};
    for (size_t i = 0; s->ast->has_interpolate && i < s->outputs.count; i++) {
        Expr *column = s->outputs.items[i].expr;
        if (!s->ast->interpolate.count) vec_push(c->arena, &all, (Interpolation){i, column, true});
        vec_each (item, s->ast->interpolate)
            if (!strcmp(item->column, s->outputs.items[i].name))
                vec_push(
                    c->arena, &all,
                    (Interpolation){i, item->expr ? analyze(c, previous_row, item->expr, NULL) : column});
    }
    if (all.count < s->ast->interpolate.count)
        fail(c, CH_UNKNOWN_IDENTIFIER, "INTERPOLATE names a column that is not in the result");
    return all;
}

static void add_fill(Stages *s) {
    Compiler *c = s->c;
    AstOrderList items = s->ast->order_by;
    Fill *fills = arena_array(c->arena, Fill, items.count);
    bool any = false;
    for (size_t i = 0; i < items.count; i++) {
        const AstOrder *item = &items.items[i];
        fills[i] = (Fill){item->with_fill, fill_bound(s, item->fill_from), fill_bound(s, item->fill_to),
                          fill_bound(s, item->fill_step), fill_bound(s, item->fill_staleness)};
        any |= item->with_fill;
    }
    if (any && (items.count != s->order.count || s->limit_by.count))
        refuse(c, "WITH FILL is not supported with ORDER BY ALL or LIMIT BY");
    if (!any || failed(c)) return;
    Query filled = with_fill(c, (Query){s->rel, s->outputs}, fills, analyze_interpolate(s));
    s->rel = filled.rel;
    s->outputs = filled.outputs;
}

static uint64_t limit_value(Stages *s, const Ast *ast, uint64_t otherwise) {
    Compiler *c = s->c;
    if (!ast) return otherwise;
    const Expr *value = analyze_constant(c, s->scope, ast, "LIMIT");
    c->position = ast->position;
    if (!type_is_number(value->type) || value->value.is_null)
        fail(c, CH_INVALID_LIMIT_EXPRESSION, "LIMIT and OFFSET must be numbers");
    else if (!type_is_integer(value->type) || value->value.integer < 0)
        refuse(c, "A negative or fractional LIMIT or OFFSET is not supported");
    return failed(c) ? otherwise : (uint64_t)value->value.integer;
}

/* ClickHouse counts the rows that it made before it stopped, which is a block unless it had to see all. */
static Expr *count_rows_before_limit(Stages *s, uint64_t needed) {
    bool sees_all = s->ast->order_by.count || s->keys.count || s->ast->distinct;
    if (!sees_all) s->rel = rel_limit(s->c, s->rel, needed > BLOCK_ROWS ? needed : BLOCK_ROWS, 0);
    return window_column(s->c, &s->rel, call_with(s->c, "count", NULL, 0), (ExprList){0}, (SortKeys){0});
}

static bool prints_rows_before_limit(const Compiler *c) {
    static const char *const formats[] = {
        "JSON", "JSONCompact", "JSONStrings", "JSONCompactStrings", "JSONColumnsWithMetadata", "XML"};
    const char *format = c->plan->format ? c->plan->format : c->request->default_format;
    for (size_t i = 0; format && i < COUNT_OF(formats); i++)
        if (!strcasecmp(format, formats[i])) return true;
    return false;
}

static Expr *add_limits(Stages *s) {
    Compiler *c = s->c;
    const AstSelect *ast = s->ast;
    if (ast->limit_by.count)
        s->rel = limit_by(c, s->rel, s->limit_by, limit_value(s, ast->limit_by_count, 1),
                          limit_value(s, ast->limit_by_offset, 0));
    if (!ast->limit && !ast->offset) return NULL;
    uint64_t count = limit_value(s, ast->limit, NO_LIMIT), offset = limit_value(s, ast->offset, 0);
    Expr *before = NULL;
    if (s->role == SELECT_TOP && count && (ast->with_totals || prints_rows_before_limit(c)))
        before = count_rows_before_limit(s, count + offset < count ? NO_LIMIT : count + offset);
    s->rel = ast->with_ties ? limit_with_ties(c, s->rel, count, offset) : rel_limit(c, s->rel, count, offset);
    return before;
}

static SelectResult analyze_stages(Compiler *c, Scope *scope, const AstSelect *ast, SelectRole role) {
    scope->select = ast;
    declare_select_aliases(c, scope, ast);
    Stages s = {c, scope, ast, role, analyze_from(c, scope, ast)};
    scope->correlated.count = 0; /* those in FROM come before any join that could be added */
    analyze_clauses(&s);
    if (scope->correlated.count && is_grouped(&s))
        scope->correlated.count = 0; /* these may be computed after grouping */
    join_correlated(&s);
    ColumnSets after_where = scope->must_be_distinct;
    if (!scope->has_applied_prewhere) add_where(&s, ast->prewhere);
    add_where(&s, ast->where);
    if (after_where.count && is_grouped(&s))
        refuse(c, "After GROUP BY, a correlated subquery that counts must equate columns of one type");
    refuse_repeats(&s, after_where);
    if (role == SELECT_TOTALS && s.having) keep_rows_of_passing_groups(&s);
    bool has_groups = is_grouped(&s);
    if (ast->with_totals && !has_groups) refuse(c, "WITH TOTALS is not supported without aggregation");
    if (ast->with_totals && role == SELECT_NESTED && !c->level)
        refuse(c, "WITH TOTALS is supported only in the outermost SELECT");
    if (has_groups) add_grouping(&s);
    add_filter(&s, s.having);
    s.having = NULL;
    add_windows(&s);
    add_filter(&s, s.qualify);
    s.qualify = NULL;
    add_projection(&s);
    if (role >= SELECT_TOTALS || failed(c)) return (SelectResult){{s.rel, s.outputs}};
    if (ast->distinct) add_distinct(&s);
    add_fill(&s);
    Expr *rows_before_limit = add_limits(&s);
    return (SelectResult){{s.rel, s.outputs}, rows_before_limit};
}

SelectResult analyze_select(Compiler *c, Scope *scope, const AstSelect *select, SelectRole role) {
    const Settings *outer = c->settings;
    if (select->settings.count) {
        Settings *own = arena_copy(c->arena, outer, sizeof *outer);
        vec_each (change, select->settings)
            if (!settings_apply(own, c->arena, change, c->error)) failure(c);
        /* Times are lowered for the whole statement at once. */
        if (strcmp(settings_zone(own), settings_zone(&c->plan->settings)) != 0)
            refuse(c, "session_timezone cannot change in a subquery");
        c->settings = own;
    }
    SelectResult result = analyze_stages(c, scope, select, role);
    uint64_t limit = c->settings->limit, offset = c->settings->offset;
    if ((limit || offset) && (scope->is_result || limit != outer->limit || offset != outer->offset))
        result.query.rel = rel_limit(c, result.query.rel, limit ? limit : NO_LIMIT, offset);
    c->settings = outer;
    return result;
}
