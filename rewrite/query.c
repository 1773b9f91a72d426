#include "rewrite/query.h"

#include "rewrite/analyze/scope.h"
#include "rewrite/dialects/base/emit.h"
#include "rewrite/lower/constructs.h"
#include "rewrite/lower/lower.h"
#include "rewrite/lower/nonfinite.h"
#include "rewrite/noise.h"

/* The SETTINGS at the end of a query hold for all of it, and for its format. */
static void apply_top_settings(Compiler *c, const AstQuery *query) {
    while (query->kind != QUERY_SELECT) query = query->sides.items[query->sides.count - 1];
    vec_each (change, query->select->settings)
        if (!settings_apply(&c->plan->settings, c->arena, change, c->error)) failure(c);
}

static const char *query_sql(Compiler *c, Rel *rel, Outputs parts) {
    SortKeys order = rel->one_row ? (SortKeys){0} : lower_order_of(c, rel);
    lower_rel(c, rel);
    for (size_t i = c->shared_tables ? c->shared_tables->count : 0; i--;)
        lower_rel(c, c->shared_tables->items[i]);
    return emit_query(c, rel, parts, order);
}

static SelectResult analyze_result(Compiler *c, const AstQuery *ast) {
    ast = with_standard_union(c, ast);
    SelectResult result = {0};
    Scope *scope = scope_new(c, NULL);
    scope->is_result = true;
    if (ast->kind == QUERY_SELECT)
        result = analyze_select(c, scope, ast->select, SELECT_TOP);
    else
        result.query = analyze_query(c, scope, ast);
    const Settings *settings = c->settings;
    if ((settings->max_rows_to_read || settings->max_bytes_to_read) &&
        !strcmp(settings->read_overflow_mode, "break"))
        refuse(c, "read_overflow_mode = 'break' is not supported with a limit on what is read: use LIMIT");
    return result;
}

static Header header_of(Compiler *c, Outputs outputs) {
    Header header = {0};
    vec_each (output, outputs) vec_push(c->arena, &header, (Field){output->name, output->expr->type});
    return header;
}

static bool reads_rows(const Expr *expr) {
    for (size_t i = 0; i < expr->count && expr->has & HAS_COLUMN; i++)
        if (reads_rows(expr->args[i])) return true;
    return expr->kind == EXPR_VAR;
}

static void note_limit(Plan *plan, const Rel *rel) {
    bool may_be_skipped =
        false; /* a filter that is the same for all rows can keep ClickHouse from reading any */
    for (; rel && rel->kind != REL_LIMIT; rel = rel->input) {
        may_be_skipped |= rel->kind == REL_FILTER && !reads_rows(rel->condition);
        plan->outgrows_limit |=
            rel->kind == REL_AGGREGATE || rel->kind == REL_JOIN || rel->kind == REL_UNNEST;
    }
    if (!rel) return;
    plan->has_limit = true;
    uint64_t wanted = rel->limit.count;
    do rel = rel->input;
    while (rel->kind == REL_PROJECT);
    if (rel->kind == REL_SERIES && !may_be_skipped)
        plan->rows_before_limit = wanted < rel->series_count ? wanted : rel->series_count;
}

static void refuse_unordered_arrays(Compiler *c, Outputs outputs) {
    vec_each (output, outputs) {
        const Expr *value = output->expr;
        while (value->kind == EXPR_VAR && value->var->definition) value = value->var->definition;
        if (!is_call_of(value, "arrayUnion")) continue;
        c->position = value->position;
        refuse(
            c,
            "ClickHouse gives arrayUnion's elements in the order of its hash table: put arraySort around it");
    }
}

/* Puts the totals after the rows, and the row's kind before the count of rows, as a fetch has them. */
static Query add_totals(Compiler *c, const AstSelect *select, Query rows, bool has_count) {
    Query totals = analyze_select(c, scope_new(c, NULL), select, SELECT_TOTALS).query;
    if (has_count) vec_push(c->arena, &totals.outputs, (Output){"rows", constant_integer(c, 0)});
    if (failed(c)) return rows;
    Query both = with_totals(c, rows, totals);
    if (failed(c) || !has_count) return both;
    Output *last = &both.outputs.items[both.outputs.count - 1], kind = *last;
    last[0] = last[-1];
    last[-1] = kind;
    return both;
}

/* Without a backend there is no proxy to read the result, and it stays as a person would have it. */
static Outputs fetched_parts(Compiler *c, Outputs outputs, Step *fetch) {
    bool is_for_proxy = catalog_backend(c->request->catalog)->was_read;
    Outputs parts = {0};
    VEC(Held) held = {0};
    VEC(bool) has_sign = {0};
    vec_each (output, outputs) {
        ExprList own = parts_of(c, output->expr);
        vec_each (each, own) {
            Expr *part = is_for_proxy && c->dialect->for_fetch ? c->dialect->for_fetch(c, *each) : *each;
            bool is_counted =
                type_is_date(part->type) || type_is_time(part->type) || type_is_enum(part->type);
            if (!is_for_proxy && is_counted) part = hold_stored(c, part);
            const Nonfinite *both = is_for_proxy ? part->nonfinite : NULL;
            vec_push(c->arena, &parts, (Output){output->name, both ? both->value : part});
            if (both) vec_push(c->arena, &parts, (Output){"sign", both->sign});
            vec_push(c->arena, &held, part->held);
            vec_push(c->arena, &has_sign, both != NULL);
        }
    }
    fetch->held = held.items;
    fetch->has_sign = has_sign.items;
    return parts;
}

bool plan_query(Compiler *c, const AstQuery *ast) {
    c->shared_tables = arena_new(c->arena, RelList);
    apply_top_settings(c, ast);
    SelectResult result = analyze_result(c, ast);
    if (failed(c)) return false;
    Query query = result.query;
    c->plan->header = header_of(c, query.outputs);
    if (c->request->labels_noise) c->plan->noise = noise_of(c, &query);
    note_limit(c->plan, query.rel);
    refuse_unordered_arrays(c, query.outputs);
    Step fetch = {STEP_FETCH, .has_rows_before_limit = result.rows_before_limit != NULL};
    if (result.rows_before_limit)
        vec_push(c->arena, &query.outputs, (Output){"rows_before_limit", result.rows_before_limit});
    fetch.has_row_kind = ast->kind == QUERY_SELECT && ast->select->with_totals;
    if (fetch.has_row_kind) query = add_totals(c, ast->select, query, fetch.has_rows_before_limit);

    Outputs parts = fetched_parts(c, query.outputs, &fetch);
    fetch.sql = query_sql(c, query.rel, parts);
    c->shared_tables = NULL;
    vec_push(c->arena, &c->plan->steps, fetch);
    return !failed(c);
}

bool describe_query(Compiler *c, const AstQuery *ast, Header *header) {
    SelectResult result = analyze_result(c, ast);
    if (!failed(c)) *header = header_of(c, result.query.outputs);
    return !failed(c);
}

/* A NULL that a column cannot hold becomes its type's default, as insert_null_as_default has it. */
static ExprList stored_parts(Compiler *c, Expr *value, const TableColumn *target) {
    const Type *type = target->type;
    if (value->type->kind == TYPE_NOTHING) value = constant_default(c, type);
    if (value->type->nullable && !type->nullable && !type_is_container(type))
        value = CALL(c, "ifNull",
                     cast_to(c, value, type_with_nullable(c->arena, type_plain(c->arena, type), true)),
                     constant_default(c, type));
    ExprList parts = parts_of(c, cast_to(c, value, type));
    for (size_t i = 0; i < parts.count && !failed(c); i++)
        parts.items[i] = hold(c, parts.items[i], target->parts[i].held);
    return parts;
}

const char *stored_rows_sql(Compiler *c, const AstQuery *ast, const TableColumn *const *targets, size_t count,
                            const char *sequence) {
    apply_top_settings(c, ast);
    Query query = analyze_query(c, scope_new(c, NULL), ast);
    if (query.outputs.count != count)
        fail(c, CH_NUMBER_OF_COLUMNS_DOESNT_MATCH, "The query has %zu columns, but %zu are inserted",
             query.outputs.count, count);
    Outputs parts = {0};
    for (size_t i = 0; i < count && !failed(c); i++) {
        ExprList own = stored_parts(c, query.outputs.items[i].expr, targets[i]);
        for (size_t k = 0; k < own.count && !failed(c); k++)
            vec_push(c->arena, &parts, (Output){targets[i]->parts[k].name, own.items[k], true});
    }
    if (sequence && !failed(c)) {
        Expr *number = row_numbers(c, &query.rel, (ExprList){0}, (SortKeys){0});
        Expr *start = constant_integer(c, (Int128)c->request->now_micros * 1000);
        vec_push(
            c->arena, &parts,
            (Output){sequence, SPELL(c, type_of(TYPE_INT64), HELD_INT64, "$0 + $1", start, number), true});
    }
    return failed(c) ? NULL : query_sql(c, query.rel, parts);
}

static Expr *analyze_over_tables(Compiler *c, BoundTables tables, const Ast *ast) {
    Scope *scope = scope_new(c, NULL);
    vec_each (bound, tables) {
        TableSource *source = source_of_table(c, bound->table);
        source->alias = bound->name;
        source->scan->scan.bound_alias = bound->sql_alias;
        source->computed = NULL;
        vec_push(c->arena, &scope->sources, source);
    }
    declare_aliases(c, scope, ast);
    Expr *expr = analyze(c, scope, ast, NULL);
    if (expr->has & (HAS_AGGREGATE | HAS_WINDOW | HAS_ARRAY_JOIN))
        return fail(c, CH_ILLEGAL_AGGREGATION,
                    "An aggregate, a window function or arrayJoin is not allowed here");
    return expr;
}

const Type *expression_type(Compiler *c, BoundTables tables, const Ast *expr) {
    const Type *type = analyze_over_tables(c, tables, expr)->type;
    return failed(c) ? NULL : type;
}

const char *condition_sql(Compiler *c, BoundTables tables, const Ast *expr) {
    Expr *condition = analyze_over_tables(c, tables, expr);
    if (!type_is_number(condition->type) && condition->type->kind != TYPE_NOTHING)
        fail(c, CH_ILLEGAL_TYPE_OF_COLUMN_FOR_FILTER, "Invalid type for filter: %s",
             name_of_type(c, condition->type));
    return emit_expression(c, lower_condition(c, condition));
}

bool stored_value_sql(Compiler *c, BoundTables tables, const Ast *expr, const TableColumn *target,
                      NameList *parts) {
    ExprList own = stored_parts(c,
                                expr ? analyze_over_tables(c, tables, expr)
                                     : constant(c, target->type, value_when_omitted(c->arena, target->type)),
                                target);
    vec_each (part, own) vec_push(c->arena, parts, emit_expression(c, *part));
    return !failed(c);
}

bool constant_value(Compiler *c, const Ast *expr, const Type **type, Value *value) {
    Expr *folded = analyze_constant(c, scope_new(c, NULL), expr, "The value");
    if (*type) folded = cast_to(c, folded, *type);
    if (!is_constant(folded))
        refuse(c, "The value must be a literal of type %s", name_of_type(c, folded->type));
    *type = folded->type;
    *value = folded->value;
    return !failed(c);
}
