/* INSERT: of the client's rows, of a query's, or of VALUES that hold expressions. */
#include "rewrite/statements/planner.h"

static bool is_ordinary(const Planner *pl, const TableColumn *column) {
    return column->kind == COLUMN_PLAIN || column->kind == COLUMN_DEFAULT ||
           (column->kind == COLUMN_MATERIALIZED && pl->plan->settings.insert_allow_materialized_columns);
}

static bool add_target(Planner *pl, const Table *table, const char *name, Position position,
                       ColumnList *targets) {
    const TableColumn *column = require_column(pl, table, name, position);
    if (!column) return false;
    if (column->kind == COLUMN_ALIAS)
        return reject(pl, position, CH_NO_SUCH_COLUMN_IN_TABLE,
                      "Cannot insert column %s, because it is an ALIAS", name);
    if (column->kind == COLUMN_MATERIALIZED && !is_ordinary(pl, column))
        return reject(pl, position, CH_ILLEGAL_COLUMN,
                      "Cannot insert column %s, because it is MATERIALIZED column", name);
    vec_each (earlier, *targets)
        if (*earlier == column)
            return reject(pl, position, CH_DUPLICATE_COLUMN, "Column %s in table %s specified more than once",
                          name, table_title(pl, table));
    vec_push(pl->arena, targets, column);
    return true;
}

static bool add_matching_targets(Planner *pl, const Statement *s, const Table *table, Ast *asterisk,
                                 ColumnList *targets) {
    Header header = {0};
    if (!describe_query(pl->compiler,
                        ast_select(pl->arena, (AstList){&asterisk, 1, 1}, &(AstSource){.table = s->table}),
                        &header))
        return false;
    vec_each (field, header)
        if (!add_target(pl, table, field->name, asterisk->position, targets)) return false;
    return true;
}

static bool find_targets(Planner *pl, const Statement *s, const Table *table, ColumnList *targets) {
    vec_each (item, s->insert.columns) {
        const char *name = ast_dotted_name(pl->arena, *item);
        if (!(name ? add_target(pl, table, name, (*item)->position, targets)
                   : add_matching_targets(pl, s, table, *item, targets)))
            return false;
    }
    const Table *named =
        existing_table(pl, s->table); /* a Distributed table may order its columns otherwise */
    vec_each (column, named->columns)
        if (!s->insert.columns.count && is_ordinary(pl, column))
            vec_push(pl->arena, targets, table_column(table, column->name));
    return true;
}

/* async_insert is on by default, but a grouped load waits and cannot be retried, so it must be asked for. */
static bool asks_for_grouping(const Planner *pl) {
    const char *value = settings_given(&pl->plan->settings, "async_insert");
    return value && strcmp(value, "0") != 0 && strcasecmp(value, "false") != 0;
}

/* `columns` are the loaded table's: the given ones, and then any flags. */
static void add_load(Planner *pl, const Table *into, const RowSource *source, ColumnList columns) {
    LoadColumn *loads = arena_array(pl->arena, LoadColumn, source->targets.count);
    ColumnList in_order = {0};
    for (size_t i = 0, flag = source->targets.count; i < source->targets.count; i++) {
        const TableColumn *column = columns.items[i],
                          *sibling = nested_sibling(source->targets, source->targets.items[i]);
        size_t count = type_part_count(column->type);
        const char **names = arena_array(pl->arena, const char *, count);
        Held *held = arena_array(pl->arena, Held, count);
        for (size_t part = 0; part < count; part++) {
            names[part] = column->parts[part].name;
            held[part] = column->parts[part].held;
        }
        loads[i] = (LoadColumn){names, held};
        for (size_t earlier = 0; sibling && earlier < i; earlier++)
            if (source->targets.items[earlier] == sibling) loads[i].sized_like = earlier + 1;
        vec_push(pl->arena, &in_order, column);
        if (flag == columns.count || !has_default(source->targets.items[i])) continue;
        loads[i].omitted_name = columns.items[flag]->parts->name;
        vec_push(pl->arena, &in_order, columns.items[flag++]);
    }
    const char *args[] = {table_sql(pl, into), parts_sql(pl, in_order)};
    vec_push(pl->arena, &pl->plan->steps,
             (Step){STEP_LOAD, pl->ddl->load ? sql_fill(pl->arena, pl->ddl->load, args) : NULL,
                    .load_schema = into->backend_schema, .load_table = into->backend_name,
                    .load_columns = loads, .load_sequence = given_sequence(pl, into),
                    .groups_loads = asks_for_grouping(pl) && !into->is_stage, .is_scratch = into->is_stage});
}

static bool load_directly(Planner *pl, const Table *table, const RowSource *source) {
    bool staged = needs_stage(pl, table, source->deduplicates) || table->is_backend_view;
    vec_each (column, source->targets)
        for (size_t i = 0; i < type_part_count((*column)->type); i++)
            staged |= (*column)->parts[i].write_as != NULL;
    const Table *into = staged ? new_stage(pl, table, (ColumnList){0}) : table;
    if (!into) return false;
    add_load(pl, into, source, source->targets);
    if (staged) return deliver_stage(pl, table, into, source->targets, source->deduplicates);
    refresh_statistics(pl, table);
    return true;
}

/* A column of the stage that takes rows as the client gave them. It holds its parts as `like` does, if
 * stored. */
static void add_given_column(Planner *pl, Table *given, const Type *type, const StoredPart *like) {
    table_add_column(
        pl->arena, pl->catalog, given,
        &(ColumnDefinition){.name = arena_printf(pl->arena, "_chshift_%zu", given->columns.count + 1),
                            .type = type});
    StoredPart *parts = (StoredPart *)given->columns.items[given->columns.count - 1].parts;
    for (size_t i = 0; like && i < type_part_count(type); i++) parts[i].held = like[i].held;
}

static bool load_then_complete(Planner *pl, const Table *table, RowSource *source) {
    Table given = {table->database, table->name};
    vec_each (column, source->targets) add_given_column(pl, &given, (*column)->type, (*column)->parts);
    vec_each (column, source->targets)
        if (has_default(*column)) add_given_column(pl, &given, type_of(TYPE_BOOL), NULL);
    const Table *stage = new_stage(pl, table, stored_columns(pl, &given));
    if (!stage) return false;
    add_load(pl, stage, source, stored_columns(pl, stage));
    source->query = select_all(pl, stage);
    return insert_rows(pl, table, source);
}

/* As in ClickHouse, a value is first read as its column's type, and only then as an expression. */
static bool add_cell(Planner *pl, const TableColumn *column, const AstCell *cell, AstList *values,
                     AstList *flags) {
    Arena *arena = pl->arena;
    Ast *value = type_default(pl, column->type), *flag = ast_integer(arena, 0);
    Value read;
    if (!cell->expr ||
        (cell->expr->kind == AST_LITERAL && cell->expr->literal.value.is_null && !column->type->nullable)) {
        flag = ast_integer(arena, 1);
    } else if (value_read(arena, column->type, cell->text, TEXT_QUOTED, &pl->plan->settings, &read,
                          &(Error){0})) {
        value->literal.value = read;
    } else {
        const Type *type = expression_type(pl->compiler, (BoundTables){0}, cell->expr);
        if (!type) return false;
        if (type->nullable && !column->type->nullable && !type_is_container(column->type)) {
            flag = ast_call(arena, "isNull", cell->expr);
            value = ast_call(
                arena, "ifNull",
                ast_cast(arena, cell->expr, type_with_nullable(arena, type_bare(arena, column->type), true)),
                value);
        } else {
            value = type_equal(type, column->type) ? cell->expr : ast_cast(arena, cell->expr, column->type);
        }
    }
    vec_push(arena, values, value);
    if (has_default(column)) vec_push(arena, flags, flag);
    return true;
}

/* Whether a short statement has a literal that only a cast makes its column's value: 1.5 for a time, 1 for a
 * string. A bad string is left to the reader of rows, whose error names the row and the column. */
static bool rows_need_casts(Planner *pl, const Statement *s, ColumnList targets) {
    enum { SHORT_ROWS = 8192 };
    ParseOptions options = parse_options(pl);
    options.error = &(Error){0};
    AstRows rows = {0};
    Str text = pl->request->text;
    if (text.len - s->insert.data_offset > SHORT_ROWS ||
        !parse_rows_text(text, s->insert.data_offset, &options, &rows))
        return false;
    vec_each (row, rows)
        for (size_t i = 0; row->count == targets.count && i < row->count; i++) {
            const AstCell *cell = &row->items[i];
            if (!cell->expr || ast_is_string(cell->expr) ||
                (cell->expr->kind == AST_LITERAL && cell->expr->literal.value.is_null))
                continue;
            Error error = {0}; /* a number too wide for a constant is refused here, but can be loaded */
            if (!value_read(pl->arena, targets.items[i]->type, cell->text, TEXT_QUOTED, &pl->plan->settings,
                            &(Value){0}, &error) &&
                error.code != CH_NOT_IMPLEMENTED)
                return true;
        }
    return false;
}

static bool insert_expressions(Planner *pl, const Statement *s, const Table *table, RowSource *source) {
    ParseOptions options = parse_options(pl);
    AstRows rows = {0};
    if (!parse_rows_text(pl->request->text, s->insert.data_offset, &options, &rows)) return false;
    if (!rows.count) return true;
    AstQuery *all = arena_new(pl->arena, AstQuery);
    *all = (AstQuery){QUERY_UNION, .mode = SET_ALL};
    vec_each (row, rows) {
        if (row->count != source->targets.count)
            return reject(pl, (Position)(row->items->text.ptr - pl->request->text.ptr), CH_SYNTAX_ERROR,
                          "Row %zu has %zu values for %zu columns", all->sides.count + 1, row->count,
                          source->targets.count);
        AstList values = {0}, flags = {0};
        for (size_t i = 0; i < row->count; i++)
            if (!add_cell(pl, source->targets.items[i], &row->items[i], &values, &flags)) return false;
        vec_each (flag, flags) vec_push(pl->arena, &values, *flag);
        for (size_t i = 0; i < values.count; i++)
            values.items[i] =
                ast_aliased(pl->arena, values.items[i], arena_printf(pl->arena, "_value_%zu", i + 1));
        vec_push(pl->arena, &all->sides, ast_select(pl->arena, values, NULL));
    }
    source->query = all->sides.count == 1 ? all->sides.items[0] : all;
    return insert_rows(pl, table, source);
}

bool insert_by_position(Planner *pl, const Table *table, RowSource *source) {
    if (!describe_query(pl->compiler, source->query, &source->header)) return false;
    if (source->header.count != source->targets.count)
        return reject(pl, source->query->position, CH_NUMBER_OF_COLUMNS_DOESNT_MATCH,
                      "Number of columns doesn't match (source: %zu and result: %zu)", source->header.count,
                      source->targets.count);
    return insert_rows(pl, table, source);
}

/* A repeated query is known by its token, or by its rows if their order is certain. */
static bool deduplicates_query(const Planner *pl, const AstQuery *query) {
    const Settings *settings = &pl->plan->settings;
    if (!query || strcmp(settings->deduplicate_insert_select, "disable") == 0) return false;
    bool orders_by_all =
        query->select && query->select->order_by.count && !query->select->order_by.items->expr;
    return *settings->insert_deduplication_token || orders_by_all ||
           strcmp(settings->deduplicate_insert_select, "enable_even_for_bad_queries") == 0;
}

static AstSource *input_source(const AstQuery *query) {
    while (query->kind != QUERY_SELECT) query = query->sides.items[0];
    AstSource *source = query->select->from;
    if (source && source->subquery) return input_source(source->subquery);
    return source && source->function && ast_is_call(source->function, "input") ? source : NULL;
}

/* In INSERT … SELECT … FROM input('structure') FORMAT name, a stage of the client's rows takes the call's
 * place. */
static bool load_input(Planner *pl, const Statement *s) {
    AstSource *input = input_source(s->insert.query);
    if (!input) return true;
    AstList args = input->function->call.args;
    if (args.count != 1 || !ast_is_string(args.items[0]) || !s->insert.data_offset)
        return reject(pl, input->position, CH_INVALID_USAGE_OF_INPUT,
                      "input takes the structure of the rows as a string, and needs a FORMAT clause");
    Str columns = args.items[0]->literal.value.bytes;
    const Type *row =
        type_parse(pl->arena, str_of(arena_printf(pl->arena, "Tuple(%.*s)", STR_ARG(columns))), pl->error);
    if (!row || !row->names)
        return reject(pl, input->position, CH_BAD_ARGUMENTS, "Each column of input needs a name and a type");
    Definition *d = arena_new(pl->arena, Definition);
    *d = (Definition){.name = {pl->request->database, "input"}, .engine = "Memory"};
    for (size_t i = 0; i < row->count; i++) {
        vec_push(pl->arena, &d->columns, (ColumnDefinition){.name = row->names[i], .type = row->items[i]});
        vec_push(pl->arena, &pl->plan->header, (Field){row->names[i], row->items[i]});
    }
    const Table *stage = new_stage(pl, table_from_definition(pl->arena, pl->catalog, d), (ColumnList){0});
    if (!stage) return false;
    RowSource given = {.targets = stored_columns(pl, stage)};
    add_load(pl, stage, &given, given.targets);
    pl->plan->data_offset = s->insert.data_offset;
    input->function = NULL;
    input->table = select_all(pl, stage)->select->from->table;
    return true;
}

bool plan_insert(Planner *pl, Statement *s) {
    const AstQuery *last = s->insert.query;
    while (last && last->kind != QUERY_SELECT) last = last->sides.items[last->sides.count - 1];
    if (last && !apply_settings(pl, last->select->settings)) return false;

    const Table *table = require_writable(pl, s->table);
    RowSource source = {s->insert.query, .deduplicates = deduplicates_query(pl, s->insert.query)};
    if (!table || !find_targets(pl, s, table, &source.targets)) return false;
    if (s->insert.query) return load_input(pl, s) && insert_by_position(pl, table, &source);

    source.has_flags = source.deduplicates = !pl->request->copies_rows;
    vec_each (column, source.targets)
        vec_push(pl->arena, &source.header, (Field){(*column)->name, (*column)->type});
    Str text = pl->request->text, rows = {text.ptr + s->insert.data_offset, text.len - s->insert.data_offset};
    if (strcasecmp(s->format, "Values") == 0 && !pl->request->continues &&
        (!catalog_backend(pl->catalog)->was_read || rows_have_expressions(rows) ||
         rows_need_casts(pl, s, source.targets))) {
        pl->plan->format = NULL;
        return insert_expressions(pl, s, table, &source);
    }
    pl->plan->header = source.header;
    pl->plan->data_offset = s->insert.data_offset;
    return is_complete(pl, table, &source) ? load_directly(pl, table, &source)
                                           : load_then_complete(pl, table, &source);
}
