/* One item of FROM: a table, a view, a common table, a subquery or a table function. */
#include "rewrite/analyze/scope.h"

static TableSource *source_of_query(Compiler *c, Query query) {
    TableSource *source = arena_new(c->arena, TableSource);
    source->rel = rel_new(c, REL_PROJECT, query.rel);
    source->rel->ends_select = true;
    vec_each (output, query.outputs) {
        Expr *column = output->expr->kind == EXPR_VAR
                           ? output->expr
                           : rel_define(c, source->rel, output->name, output->expr);
        /* An alias takes its name from a column that `*` has brought. */
        ScopeColumn *earlier = output->is_alias ? column_named(source->columns, output->name) : NULL;
        if (earlier) earlier->expr = column;
        vec_push(c->arena, &source->columns, (ScopeColumn){output->name, column});
    }
    return source;
}

static bool is_hidden(const Compiler *c, const TableColumn *column) {
    if (column->kind == COLUMN_MATERIALIZED) return !c->settings->asterisk_include_materialized_columns;
    if (column->kind == COLUMN_ALIAS) return !c->settings->asterisk_include_alias_columns;
    return column->kind == COLUMN_EPHEMERAL;
}

TableSource *source_of_table(Compiler *c, const Table *table) {
    TableSource *source = arena_new(c->arena, TableSource);
    *source =
        (TableSource){.table = table->name, .database = table->database, .scan = rel_new(c, REL_SCAN, NULL)};
    source->scan->scan.table = table;
    if (table->is_stage && table->sequence_column) {
        Expr *sequence =
            rel_column(c, source->scan, table->sequence_column, type_of(TYPE_INT64), SCAN_SEQUENCE);
        vec_push(c->arena, &source->scan->order, (SortKey){sequence});
    }
    source->rel = source->computed = rel_new(c, REL_PROJECT, source->scan);
    source->columns.items = arena_array(c->arena, ScopeColumn, table->columns.count);
    source->columns.capacity = table->columns.count;
    for (size_t i = 0; i < table->columns.count; i++) {
        const TableColumn *column = &table->columns.items[i];
        if (column->kind >= COLUMN_ALIAS && !column->parts) continue;
        Expr *value =
            column->parts ? rel_column(c, source->scan, column->name, as_stored(c, column->type), i) : NULL;
        vec_push(c->arena, &source->columns,
                 (ScopeColumn){column->name, value, column, .is_hidden = is_hidden(c, column)});
    }
    vec_each (column, table->columns) /* `*` shows these last, if at all */
        if (column->kind == COLUMN_ALIAS)
            vec_push(c->arena, &source->columns,
                     (ScopeColumn){column->name, NULL, column, .is_hidden = is_hidden(c, column)});
    source->own = scope_new(c, NULL);
    if (table->database) source->own->database = table->database;
    vec_push(c->arena, &source->own->sources, source);
    return source;
}

static ParseOptions parse_options(Compiler *c) {
    return (ParseOptions){c->arena, c->error, c->settings, c->request->parameters};
}

/* Positions in stored text mean nothing in the user's statement, so errors are put at the table's name. */
static void blame(Compiler *c, Position position) {
    if (failed(c)) c->error->position = position;
}

/* A view shows its own columns, found by name. A name that was made from an expression may have changed with
 * the tables' qualified names, so such a column keeps its position. */
static Outputs declared_outputs(Compiler *c, const Table *view, Outputs given) {
    Outputs outputs = {0};
    vec_each (column, view->columns) {
        const Output *found = NULL;
        vec_each (output, given)
            if (!found && !strcmp(output->name, column->name)) found = output;
        if (!found && given.count == view->columns.count &&
            (!view->definition->query || strchr(column->name, '(')))
            found = &given.items[outputs.count];
        Expr *value = found ? found->expr
                            : fail(c, CH_NOT_FOUND_COLUMN_IN_BLOCK,
                                   "The query of view %s gives no column `%s`", view->name, column->name);
        vec_push(c->arena, &outputs, (Output){column->name, cast_to(c, value, column->type)});
    }
    return outputs;
}

static TableSource *source_of_merged(Compiler *c, Scope *scope, AstList args, const Table *own, bool final) {
    TableSource *source = source_of_query(c, merged_tables_query(c, scope, args, own, final));
    if (!failed(c)) source->columns.items[source->columns.count - 1].is_hidden = true;
    source->database = scope->database;
    return source;
}

static TableSource *source_of_view(Compiler *c, const Table *view, Position position) {
    ParseOptions options = parse_options(c);
    const AstQuery *ast = parse_query_text(str_of(view->view_query), &options);
    Scope *scope = scope_new(c, NULL);
    if (view->database) scope->database = view->database;
    Query query = ast ? analyze_query(c, scope, ast) : (Query){rel_new(c, REL_ONE_ROW, NULL)};
    if (view->columns.count && !failed(c)) query.outputs = declared_outputs(c, view, query.outputs);
    blame(c, position);
    return source_of_query(c, query);
}

static void apply_additional_filter(Compiler *c, TableSource *source, const AstSource *ast) {
    const char *setting = c->settings->additional_table_filters;
    if (!*setting || !strcmp(setting, "{}")) return;
    Value filters;
    const Type *type = type_map(c->arena, type_of(TYPE_STRING), type_of(TYPE_STRING));
    if (!value_read(c->arena, type, str_of(setting), TEXT_QUOTED, c->settings, &filters, c->error)) return;
    const char *full_name = arena_printf(c->arena, "%s.%s", source->database, source->table);
    bool is_current = !strcmp(source->database, c->request->database);
    for (size_t i = 0; i < filters.list.count; i++) {
        Str table = filters.list.items[i].list.items[0].bytes,
            text = filters.list.items[i].list.items[1].bytes;
        if (!str_is(table, full_name) && !(is_current && str_is(table, source->table)) &&
            !(ast->alias && str_is(table, ast->alias)))
            continue;
        ParseOptions options = parse_options(c);
        const Ast *filter = text.len ? parse_expression_text(text, &options) : NULL;
        Scope *scope = scope_new(c, NULL);
        vec_push(c->arena, &scope->sources, source);
        if (filter)
            source->rel =
                rel_filter(c, source->rel, analyze_condition(c, scope, filter, "additional_table_filters"));
        blame(c, ast->position);
        return;
    }
}

static void note_read(Compiler *c, const Table *table) {
    vec_each (read, c->plan->reads)
        if (read->name == table->name && read->database == table->database) return;
    vec_push(c->arena, &c->plan->reads, (PlanTable){table->database, table->name});
}

static TableSource *source_of_open_table(Compiler *c, const AstTableName *name, const char *database) {
    Table *table = arena_new(c->arena, Table);
    *table = (Table){.database = database,
                     .name = name->name,
                     .backend_schema = name->database,
                     .backend_name = name->name};
    TableSource *source = source_of_table(c, table);
    source->open_table = table;
    return source;
}

/* PREWHERE picks rows before FINAL folds them. */
static void apply_prewhere(Compiler *c, Scope *scope, TableSource *source, const AstSource *ast) {
    const AstSelect *select = scope->select;
    if (!select || select->from != ast || !select->prewhere || c->settings->apply_prewhere_after_final)
        return;
    source->alias = ast->alias;
    vec_push(c->arena, &scope->sources, source);
    source->rel = rel_filter(c, source->rel, analyze_condition(c, scope, select->prewhere, "PREWHERE"));
    scope->sources.count--;
    scope->epoch++;
    scope->has_applied_prewhere = true;
}

/* A Distributed table, or a view with TO, may declare other types than the table that holds its rows. */
static void show_own_types(Compiler *c, TableSource *source, const Table *table) {
    vec_each (column, source->columns) {
        const ColumnDefinition *own = definition_column(table->definition, column->name);
        if (!own || !own->type || !column->expr || type_equal(own->type, column->stored->type)) continue;
        source->rel = rel_new(c, REL_PROJECT, source->rel);
        column->expr = rel_define(c, source->rel, column->name, cast_to(c, column->expr, own->type));
    }
}

static TableSource *source_of_found(Compiler *c, Scope *scope, const Table *table, const AstSource *ast) {
    note_read(c, table);
    TableSource *source = table->merges_tables
                              ? source_of_merged(c, scope, table->engine_args, table, ast->final)
                          : table->view_query ? source_of_view(c, table, ast->position)
                                              : source_of_table(c, table);
    source->table = table->name;
    source->database = table->database ? table->database : "";
    if (ast->final && !table->merging && !table->view_query)
        fail(c, CH_ILLEGAL_FINAL, "Storage %s doesn't support FINAL",
             table->engine ? table->engine : table->name);
    if (ast->has_sample && !table->sampling_key)
        fail(c, CH_SAMPLING_NOT_SUPPORTED, "Storage %s doesn't support sampling", table->name);
    if (failed(c)) return source;
    if (ast->has_sample) apply_sample(c, source, table, ast);
    if (table->merging && (ast->final || c->settings->final)) {
        apply_prewhere(c, scope, source, ast);
        apply_final(c, source, table);
    }
    if (table->stores_in) show_own_types(c, source, table);
    apply_additional_filter(c, source, ast);
    return source;
}

static TableSource *one_row(Compiler *c) {
    Query query = {rel_new(c, REL_ONE_ROW, NULL)};
    vec_push(c->arena, &query.outputs, (Output){"dummy", constant_integer(c, 0)});
    return source_of_query(c, query);
}

static TableSource *source_of_name(Compiler *c, Scope *scope, const AstSource *ast) {
    const char *name = ast->table.name,
               *database = ast->table.database ? ast->table.database : scope->database;
    CommonTable *common = ast->table.database ? NULL : find_common_table(scope, name);
    TableSource *source = NULL;
    if (common) {
        source = source_of_query(c, analyze_common_table(c, common));
        source->alias = name;
    } else if (!strcmp(database, "system") && !strcmp(name, "one")) {
        source = one_row(c);
    } else if (!strcmp(database, "system") && (!strcmp(name, "numbers") || !strcmp(name, "numbers_mt"))) {
        source = source_of_query(c, series_query(c, "number", 0, NO_LIMIT, 1));
    }
    if (source) {
        source->table = name;
        source->database = common ? NULL : database;
        return source;
    }
    const Table *table = c->find_table(c->find_table_context, &ast->table, scope->database, NULL, c->error);
    if (table) return source_of_found(c, scope, table, ast);
    if (!failed(c) && catalog_is_open(c->request->catalog))
        return source_of_open_table(c, &ast->table, database);
    if (catalog_has_database(c->request->catalog, database) || !strcmp(database, "system"))
        fail(c, CH_UNKNOWN_TABLE, "Table %s.%s does not exist", database, name);
    fail(c, CH_UNKNOWN_DATABASE, "Database %s does not exist", database);
    return one_row(c);
}

static TableSource *source_of_function(Compiler *c, Scope *scope, const AstSource *ast) {
    const Ast *call = ast->function;
    Query query = {rel_new(c, REL_ONE_ROW, NULL)};
    if (analyze_table_function(c, scope, call, &query)) return source_of_query(c, query);
    if (!strcmp(call->call.name, "merge"))
        return source_of_merged(c, scope, call->call.args, NULL, ast->final);
    if (!strcmp(call->call.name, "dictionary") && call->call.args.count == 1) {
        const Table *dictionary = find_dictionary(c, scope, call->call.args.items[0]);
        return dictionary ? source_of_found(c, scope, dictionary, ast) : one_row(c);
    }

    const char *dot = strchr(call->call.name, '.');
    AstTableName name = {NULL, dot ? dot + 1 : call->call.name, ast->position};
    if (dot) name.database = arena_cstring(c->arena, (Str){call->call.name, (size_t)(dot - call->call.name)});
    const Table *view =
        c->find_table(c->find_table_context, &name, scope->database, &call->call.args, c->error);
    if (view) return source_of_found(c, scope, view, ast);
    refuse(c, "Table function %s is not supported", call->call.name);
    return one_row(c);
}

static TableSource *source_of_subquery(Compiler *c, Scope *scope, const AstQuery *query) {
    Scope *inner = scope_new(c, scope);
    inner->is_in_from = true;
    c->subqueries++;
    return source_of_query(c, analyze_query(c, inner, query));
}

TableSource *analyze_source(Compiler *c, Scope *scope, const AstSource *ast) {
    if (!ast || !descend(c)) return one_row(c);
    if (ast->position) c->position = ast->position;
    TableSource *source = ast->subquery   ? source_of_subquery(c, scope, ast->subquery)
                          : ast->function ? source_of_function(c, scope, ast)
                                          : source_of_name(c, scope, ast);
    ascend(c);
    if ((ast->final || ast->has_sample) && (!source->database || source->open_table))
        refuse(c, "FINAL and SAMPLE need a table whose engine is known");
    if (source->own) {
        /* Joins change this source's columns, and its ALIAS columns must go on seeing the table's own. */
        TableSource *own = arena_copy(c->arena, source, sizeof *source);
        own->columns.items =
            arena_copy(c->arena, source->columns.items, source->columns.count * sizeof(ScopeColumn));
        own->columns.capacity = 0;
        source->own->sources.items[0] = own;
    }
    if (ast->alias) source->alias = ast->alias;
    source->rel->alias = source->alias;
    if (source->scan) source->scan->alias = source->alias;
    if (ast->column_aliases.count && ast->column_aliases.count != source->columns.count)
        fail(c, CH_BAD_ARGUMENTS, "The number of aliases does not match the number of columns");
    for (size_t i = 0; i < ast->column_aliases.count && !failed(c); i++) {
        read_column(c, source, &source->columns.items[i]);
        source->columns.items[i].name = ast->column_aliases.items[i];
    }
    return source;
}
