/* The way of inserted rows: defaults are computed, constraints checked, repeats dropped, the rows stored, and
 * each materialized view run over them. Rows that are needed more than once wait in a stage. */
#include <inttypes.h>
#include <stdlib.h>

#include "rewrite/catalog/engines.h"
#include "rewrite/statements/planner.h"

enum { CASCADE_DEPTH_MAX = 32 };

bool has_default(const TableColumn *column) {
    return column && column->expr;
}

Ast *type_default(Planner *pl, const Type *type) {
    Ast *literal = ast_literal(pl->arena, type, value_when_omitted(pl->arena, type));
    literal->literal.is_parameter = true;
    return literal;
}

const TableColumn *nested_sibling(ColumnList among, const TableColumn *column) {
    const char *dot = strchr(column->name, '.');
    if (!dot || column->type->kind != TYPE_ARRAY) return NULL;
    vec_each (other, among)
        if (*other && (*other)->type->kind == TYPE_ARRAY &&
            strncmp((*other)->name, column->name, (size_t)(dot - column->name) + 1) == 0)
            return *other;
    return NULL;
}

/* Whether leaving out a column that was not given stores the right value. */
bool backend_fills(const Table *table, ColumnList given, const TableColumn *column) {
    if (column->expr || nested_sibling(given, column)) return false;
    for (size_t i = 0; i < type_part_count(column->type); i++)
        if (column->parts[i].lacks_default || (table->is_backend_view && !column->type->nullable))
            return false;
    return true;
}

ColumnList stored_columns(Planner *pl, const Table *table) {
    ColumnList columns = {0};
    vec_each (column, table->columns)
        if (column->parts) vec_push(pl->arena, &columns, column);
    return columns;
}

const char *assigned_sql(Planner *pl, const StoredPart *part, const char *value) {
    return part->write_as ? arena_printf(pl->arena, "CAST(%s AS %s)", value, part->write_as) : value;
}

static const char *list_parts(Planner *pl, ColumnList columns, bool as_assigned) {
    NameList names = {0};
    vec_each (column, columns)
        for (size_t i = 0; i < type_part_count((*column)->type); i++) {
            const char *name = name_sql(pl, (*column)->parts[i].name);
            vec_push(pl->arena, &names, as_assigned ? assigned_sql(pl, &(*column)->parts[i], name) : name);
        }
    return sql_list(pl->arena, names, ", ");
}

const char *parts_sql(Planner *pl, ColumnList columns) {
    return list_parts(pl, columns, false);
}

static TableColumn plainly_stored(Planner *pl, const TableColumn *column) {
    TableColumn plain = *column;
    size_t count = type_part_count(column->type);
    StoredPart *parts = arena_array(pl->arena, StoredPart, count + 1);
    for (size_t i = 0; column->parts && i < count; i++)
        parts[i] = (StoredPart){column->parts[i].name, column->parts[i].held};
    if (column->parts) plain.parts = parts;
    return plain;
}

const char *given_sequence(const Planner *pl, const Table *table) {
    return pl->ddl->writes_sequence ? table->sequence_column : NULL;
}

/* The list with the table's sequence after it, if inserts give that. */
static const char *and_sequence(Planner *pl, const Table *table, const char *list) {
    const char *sequence = given_sequence(pl, table);
    return sequence ? arena_printf(pl->arena, "%s, %s", list, name_sql(pl, sequence)) : list;
}

/* A stage goes by its table's name, but queries find it under STORE_SCHEMA and its backend name. */
Table *new_stage(Planner *pl, const Table *like, ColumnList columns) {
    Table *stage = arena_new(pl->arena, Table);
    const char *name = arena_printf(pl->arena, "_chshift_stage_%zu", pl->stages.count + 1);
    if (pl->ddl->drop_stage) /* an ordinary table, which every session sees */
        name = arena_printf(pl->arena, "%s_%" PRId64 "_%" PRIx64, name, pl->request->now_micros,
                            name_hash(pl->request->query_id));
    pl->needs_store |= pl->ddl->drop_stage != NULL;
    *stage = (Table){like->database,
                     like->name,
                     pl->ddl->stage_schema,
                     name,
                     .engine = "Memory",
                     .sequence_column = given_sequence(pl, like),
                     .definition = like->definition,
                     .is_stage = true};
    vec_push(pl->arena, &pl->stages, stage);
    vec_each (column, columns) vec_push(pl->arena, &stage->columns, plainly_stored(pl, *column));
    vec_each (column, like->columns)
        if (!columns.count) vec_push(pl->arena, &stage->columns, plainly_stored(pl, column));
    overlay(pl, STORE_SCHEMA, stage->backend_name, stage);
    return add_create_table(pl, stage, LIFETIME_TRANSACTION) ? stage : NULL;
}

AstQuery *select_all(Planner *pl, const Table *stage) {
    return ast_select(pl->arena, (AstList){0}, &(AstSource){.table = {STORE_SCHEMA, stage->backend_name}});
}

static void add_insert(Planner *pl, const Table *table, ColumnList columns, const char *rows) {
    add_sql(pl, arena_printf(pl->arena, "INSERT INTO %s (%s) %s", table_sql(pl, table),
                             and_sequence(pl, table, parts_sql(pl, columns)), rows));
    note_target(pl, table);
}

bool store_rows(Planner *pl, const Table *table, ColumnList columns, const AstQuery *query,
                const char *only_if) {
    const char *rows =
        query ? stored_rows_sql(pl->compiler, query, columns.items, columns.count, given_sequence(pl, table))
              : NULL;
    if (!rows) return false;
    const char *assigned = list_parts(pl, columns, true);
    if (only_if || strcmp(assigned, parts_sql(pl, columns)) != 0)
        rows = arena_printf(pl->arena, "SELECT %s FROM (%s) AS _rows%s%s", and_sequence(pl, table, assigned),
                            rows, only_if ? " WHERE " : "", only_if ? only_if : "");
    add_insert(pl, table, columns, rows);
    return true;
}

void copy_stage(Planner *pl, const Table *table, const Table *stage, ColumnList columns) {
    add_insert(pl, table, columns,
               arena_printf(pl->arena, "SELECT %s FROM %s",
                            and_sequence(pl, table, list_parts(pl, columns, true)), table_sql(pl, stage)));
}

void refresh_statistics(Planner *pl, const Table *table) {
    if (pl->ddl->analyze && !table->is_backend_view)
        vec_push(
            pl->arena, &pl->plan->steps,
            (Step){STEP_EXECUTE, pl->ddl->analyze(pl->arena, table_sql(pl, table)), .rides_along = true});
}

static bool keeps_rows(const Table *table) {
    return engine_find(table->definition->engine)->kind != ENGINE_NULL;
}

static uint64_t table_setting(const Table *table, const char *name, uint64_t initial) {
    const char *value = definition_setting(table->definition, name);
    return value ? strtoull(value, NULL, 10) : initial;
}

static bool asks_for_deduplication(const Settings *settings) {
    return strcmp(settings->deduplicate_insert, "backward_compatible_choice") == 0
               ? settings->insert_deduplicate
               : strcmp(settings->deduplicate_insert, "enable") == 0;
}

/* How many of the latest inserts ClickHouse would remember. */
static uint64_t deduplication_window(const Planner *pl, const Table *table) {
    if (!asks_for_deduplication(&pl->plan->settings)) return 0;
    return engine_is_replicated(table->definition->engine)
               ? table_setting(table, "replicated_deduplication_window", 10000)
               : table_setting(table, "non_replicated_deduplication_window", 0);
}

bool needs_stage(Planner *pl, const Table *table, bool deduplicates) {
    vec_each (element, table->definition->elements)
        if (element->kind == ELEMENT_CHECK) return true;
    return (table->feeds.count && !pl->request->copies_rows) || !keeps_rows(table) ||
           (deduplicates && deduplication_window(pl, table));
}

static bool fail_where(Planner *pl, const Table *stage, const Ast *condition, ErrorCode code,
                       const char *message) {
    const char *sql = condition_sql(pl->compiler, bind_table(pl, stage, stage->name), condition);
    return sql && add_step(pl, pl->ddl->fail_if_any,
                           text_sql(pl, arena_printf(pl->arena, "chshift error %d: %s", code, message)),
                           arena_printf(pl->arena, "SELECT 1 FROM %s AS _target WHERE %s",
                                        table_sql(pl, stage), sql));
}

/* A NULL violates a constraint too. */
static bool check_constraints(Planner *pl, const Table *table, const Table *stage) {
    Arena *arena = pl->arena;
    vec_each (element, table->definition->elements) {
        if (element->kind != ELEMENT_CHECK) continue;
        Ast *violated =
            ast_call(arena, "ifNull", ast_call(arena, "not", element->expr), ast_integer(arena, 1));
        const char *message =
            arena_printf(arena, "Constraint `%s` for table %s is violated. Expression: (%s)", element->name,
                         table_title(pl, table), expression_text(arena, element->expr));
        if (!fail_where(pl, stage, violated, CH_VIOLATED_CONSTRAINT, message)) return false;
    }
    return true;
}

/* The condition that the fields of some Nested differ in length, or NULL if the table has none. */
static Ast *ragged_nested(Planner *pl, ColumnList columns) {
    Ast *ragged = NULL;
    vec_each (column, columns) {
        const TableColumn *first = *column ? nested_sibling(columns, *column) : NULL;
        if (!first || first == *column) continue;
        Ast *differ =
            ast_call(pl->arena, "notEquals", ast_call(pl->arena, "length", ast_name(pl->arena, first->name)),
                     ast_call(pl->arena, "length", ast_name(pl->arena, (*column)->name)));
        ragged = ragged ? ast_call(pl->arena, "or", ragged, differ) : differ;
    }
    return ragged;
}

/* Without a token, the rows themselves are the token, so that a retried batch is stored once. */
static const char *token_sql(Planner *pl, const Table *stage) {
    const char *token = pl->plan->settings.insert_deduplication_token, *rows = table_sql(pl, stage);
    if (pl->view_token) return pl->view_token;
    if (*token || !pl->ddl->digest_of_rows) return text_sql(pl, token);
    return sql_fill(pl->arena, pl->ddl->digest_of_rows, &rows);
}

static bool drop_if_repeated(Planner *pl, const Table *table, const Table *stage) {
    uint64_t window = deduplication_window(pl, table);
    if (!window) return true;
    if (!pl->ddl->claim_token)
        return refuse_for_backend(
            pl, "repeated inserts cannot be dropped there, so set deduplicate_insert = 'disable'");
    const char *database = text_sql(pl, table->database), *name = text_sql(pl, table->name);
    uint64_t seconds = engine_is_replicated(table->definition->engine)
                           ? table_setting(table, "replicated_deduplication_window_seconds", 3600)
                           : INT32_MAX;
    pl->needs_store = true;
    return add_step(pl, pl->ddl->expire_tokens, database, name,
                    arena_printf(pl->arena, "%llu", (unsigned long long)window),
                    arena_printf(pl->arena, "%llu", (unsigned long long)seconds)) &&
           add_step(pl, pl->ddl->claim_token, table_sql(pl, stage), database, name, token_sql(pl, stage));
}

/* A view over a Distributed table sees only the inserts that name that table. */
static bool sees_insert(const Planner *pl, const Table *view) {
    const AstTableName *from = fed_from(view->definition->query);
    vec_each (written, pl->plan->writes)
        if (written->name && strcmp(written->name, from->name) == 0 &&
            strcmp(written->database, from->database ? from->database : view->database) == 0)
            return true;
    return false;
}

/* In the view's own database. Of a UNION, ClickHouse runs only the first SELECT. */
static bool run_view(Planner *pl, const Table *view, const Table *target, const char *only_if) {
    const AstQuery *query = view->definition->query;
    while (query->kind != QUERY_SELECT) query = query->sides.items[0];
    const RewriteRequest *request = pl->request;
    Compiler *compiler = pl->compiler;
    RewriteRequest *own = arena_copy(pl->arena, request, sizeof *request);
    own->database = view->database;
    pl->request = own;
    pl->compiler = new_compiler(pl);
    bool ok = insert_by_name(pl, target, query, only_if);
    pl->request = request;
    pl->compiler = compiler;
    return ok;
}

static bool feed_view(Planner *pl, const Table *view, const Table *table, const Table *stage) {
    if (++pl->cascade_depth > CASCADE_DEPTH_MAX)
        return reject(pl, 0, CH_TOO_DEEP_RECURSION,
                      "Materialized views feed each other more than %d deep, at %s", CASCADE_DEPTH_MAX,
                      table_title(pl, view));
    const Table *target = require_writable(pl, (AstTableName){view->database, view->name});
    pl->inserted_into = table;
    pl->inserted_rows = stage;
    /* An insert of no rows runs no view, though an aggregate would give a row. */
    const char *only_if = arena_printf(pl->arena, "EXISTS (SELECT 1 FROM %s)", table_sql(pl, stage));
    if (!target || !run_view(pl, view, target, only_if)) {
        error_append(pl->error, ": while pushing to view %s", table_title(pl, view));
        pl->error->position = 0;
        return false;
    }
    pl->inserted_into = NULL;
    pl->cascade_depth--;
    return true;
}

/* With a token, each view's target drops the repeats that it remembers itself, and keeps the others. */
static bool feed_views(Planner *pl, const Table *table, const Table *stage, const char *token) {
    if (pl->request->copies_rows) return true;
    const char *outer = pl->view_token;
    vec_each (view, table->feeds) {
        pl->view_token =
            token ? arena_printf(pl->arena, "concat(%s, %s)", token, text_sql(pl, table_title(pl, *view)))
                  : NULL;
        if (sees_insert(pl, *view) && !feed_view(pl, *view, table, stage)) return false;
    }
    pl->view_token = outer;
    return true;
}

bool deliver_stage(Planner *pl, const Table *table, const Table *stage, ColumnList columns,
                   bool deduplicates) {
    const Settings *settings = &pl->plan->settings;
    bool views_see_repeats =
        deduplicates && settings->deduplicate_blocks_in_dependent_materialized_views && pl->ddl->claim_token;
    const char *token = views_see_repeats ? token_sql(pl, stage) : NULL;
    bool feeds_first = views_see_repeats && deduplication_window(pl, table);
    if (!check_constraints(pl, table, stage) || (feeds_first && !feed_views(pl, table, stage, token)) ||
        (deduplicates && !drop_if_repeated(pl, table, stage)))
        return false;
    if (keeps_rows(table)) copy_stage(pl, table, stage, columns);
    if (!feeds_first && !feed_views(pl, table, stage, token)) return false;
    if (keeps_rows(table)) refresh_statistics(pl, table);
    return true;
}

static const char *given_name(Planner *pl, size_t index) {
    return arena_printf(pl->arena, "_chshift_%zu", index + 1);
}

static Ast *cast_to(Planner *pl, Ast *value, const Type *from, const Type *to) {
    return from && type_equal(from, to) ? value : ast_cast(pl->arena, value, to);
}

Ast *missing_value(Planner *pl, ColumnList given, const TableColumn *column) {
    if (column->expr) return ast_cast(pl->arena, (Ast *)column->expr, column->type);
    const TableColumn *sibling = nested_sibling(given, column);
    if (!sibling || sibling == column) return type_default(pl, column->type);
    Ast *lambda = ast_new(pl->arena, AST_LAMBDA);
    vec_push(pl->arena, &lambda->lambda.parameters, "_element");
    lambda->lambda.body = type_default(pl, column->type->items[0]);
    return ast_call(pl->arena, "arrayMap", lambda, ast_name(pl->arena, sibling->name));
}

static bool null_means_default(const Planner *pl, const Type *from, const Type *to) {
    return from->nullable && !to->nullable && pl->plan->settings.insert_null_as_default;
}

static Ast *given_value(Planner *pl, const RowSource *source, size_t index, size_t flag_index) {
    Arena *arena = pl->arena;
    const TableColumn *column = source->targets.items[index];
    const Type *from = source->header.items[index].type;
    Ast *value = ast_name(arena, given_name(pl, index)),
        *otherwise = missing_value(pl, (ColumnList){0}, column);
    if (!null_means_default(pl, from, column->type))
        value = cast_to(pl, value, from, column->type);
    else if (from->kind == TYPE_NOTHING)
        value = otherwise;
    else if (type_is_container(column->type))
        value = ast_cast(arena, value, column->type);
    else
        value =
            ast_call(arena, "ifNull",
                     ast_cast(arena, value, type_with_nullable(arena, type_bare(arena, column->type), true)),
                     otherwise);
    if (source->has_flags && has_default(column))
        value = ast_call(arena, "if", ast_name(arena, given_name(pl, flag_index)), otherwise, value);
    return value;
}

static bool is_read_by_a_default(Planner *pl, const Table *table, const TableColumn *column) {
    vec_each (other, table->columns)
        if (ast_mentions(pl->arena, other->expr, column->name)) return true;
    return false;
}

/* A query of the `written` columns. Each column is an alias in one SELECT, so a default may read any other.
 */
static const AstQuery *with_defaults(Planner *pl, const Table *table, const RowSource *source,
                                     ColumnList *written) {
    Arena *arena = pl->arena;
    Ast **values = arena_array(arena, Ast *, table->columns.count + 1);
    size_t results = source->targets.count;
    for (size_t i = 0; i < source->targets.count; i++) {
        const TableColumn *column = source->targets.items[i];
        if (column) values[column - table->columns.items] = given_value(pl, source, i, results);
        results += source->has_flags && has_default(column);
    }
    AstList all = {0}, stored = {0};
    vec_each (column, table->columns) {
        Ast *value = values[column - table->columns.items];
        bool is_written = column->parts && (value || !backend_fills(table, source->targets, column));
        if (!value && (is_written || is_read_by_a_default(pl, table, column)))
            value = missing_value(pl, source->targets, column);
        if (value) vec_push(arena, &all, ast_aliased(arena, value, column->name));
        if (!is_written) continue;
        vec_push(arena, &stored, ast_name(arena, column->name));
        vec_push(arena, written, column);
    }
    AstSource given = {.subquery = (AstQuery *)source->query, .alias = "_given"};
    for (size_t i = 0; i < results; i++) vec_push(arena, &given.column_aliases, given_name(pl, i));
    AstQuery *complete = ast_select(arena, all, &given);
    return all.count == stored.count ? complete
                                     : ast_select(arena, stored, &(AstSource){.subquery = complete});
}

bool is_complete(Planner *pl, const Table *table, const RowSource *source) {
    for (size_t i = 0; i < source->targets.count; i++) {
        const TableColumn *column = source->targets.items[i];
        if (!column || !column->parts || (source->has_flags && has_default(column)) ||
            null_means_default(pl, source->header.items[i].type, column->type))
            return false;
    }
    vec_each (column, table->columns) {
        bool is_given = false;
        vec_each (target, source->targets) is_given |= *target == column;
        if (column->parts && !is_given && !backend_fills(table, source->targets, column)) return false;
    }
    return true;
}

static ColumnList same_columns(Planner *pl, const Table *stage, const Table *table, ColumnList columns) {
    ColumnList same = {0};
    vec_each (column, columns)
        vec_push(pl->arena, &same, &stage->columns.items[*column - table->columns.items]);
    return same;
}

bool insert_rows(Planner *pl, const Table *table, const RowSource *source) {
    bool complete = is_complete(pl, table, source);
    ColumnList written = complete ? source->targets : (ColumnList){0};
    const AstQuery *query = complete ? source->query : with_defaults(pl, table, source, &written);
    Ast *ragged = ragged_nested(pl, source->targets);
    if (!ragged && !needs_stage(pl, table, source->deduplicates)) {
        if (!store_rows(pl, table, written, query, source->only_if)) return false;
        refresh_statistics(pl, table);
        return true;
    }
    const Table *stage = new_stage(pl, table, (ColumnList){0});
    return stage && store_rows(pl, stage, same_columns(pl, stage, table, written), query, source->only_if) &&
           (!ragged || fail_where(pl, stage, ragged, CH_SIZES_OF_ARRAYS_DONT_MATCH,
                                  "The arrays of a Nested column have different sizes")) &&
           deliver_stage(pl, table, stage, written, source->deduplicates);
}

bool insert_by_name(Planner *pl, const Table *table, const AstQuery *query, const char *only_if) {
    RowSource source = {query, .only_if = only_if, .deduplicates = pl->view_token};
    if (!describe_query(pl->compiler, query, &source.header)) return false;
    vec_each (field, source.header) {
        const TableColumn *column = table_column(table, field->name);
        vec_each (earlier, source.targets)
            if (*earlier == column) column = NULL;
        vec_push(pl->arena, &source.targets, column && column->kind != COLUMN_ALIAS ? column : NULL);
    }
    return insert_rows(pl, table, &source);
}
