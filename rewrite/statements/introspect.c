/* SHOW CREATE, DESCRIBE, EXISTS and EXPLAIN. */
#include "rewrite/statements/listing.h"
#include "rewrite/statements/system_tables.h"

static bool answer(Planner *pl, const char *column, const char *type, const char *literal) {
    Listing listing = listing_new(pl, arena_printf(pl->arena, "%s %s", column, type));
    listing_add_row(&listing);
    listing_literal(&listing, column, literal);
    return plan_listing(&listing);
}

static void will_read(Planner *pl, const char *database, const char *name) {
    vec_push(pl->arena, &pl->plan->reads, (PlanTable){database, name});
}

static bool is_of_kind(const Table *table, ObjectKind kind) {
    return kind == OBJECT_TABLE || (kind == OBJECT_DICTIONARY ? table->definition->kind == kind
                                                              : strstr(table->engine, "View") != NULL);
}

static const Table *find_subject(Planner *pl, const Statement *s) {
    will_read(pl, qualified(pl, s->table).database, s->table.name);
    return s->temporary ? temporary_table(pl, s->table.name) : existing_table(pl, s->table);
}

static const Definition *shown_definition(Planner *pl, const Statement *s) {
    AstTableName name = qualified(pl, s->table);
    if (!require_database(pl, name.database, name.position)) return NULL;
    if (is_system_database(name.database)) {
        reject(pl, name.position, CH_NOT_IMPLEMENTED, "SHOW CREATE is not supported in %s: use DESCRIBE",
               name.database);
        return NULL;
    }
    const Database *database = catalog_database(pl->catalog, name.database);
    if (s->object == OBJECT_DATABASE && database) {
        will_read(pl, name.database, NULL);
        return database->definition;
    }
    const Table *table = name.name ? find_subject(pl, s) : NULL;
    if (!table)
        reject(pl, name.position, CH_CANNOT_GET_CREATE_TABLE_QUERY, "%s doesn't exist",
               qualified_name(pl->arena, name.database, name.name));
    else if (!is_of_kind(table, s->object))
        reject(pl, name.position, CH_BAD_ARGUMENTS, "%s is not of that kind", table_title(pl, table));
    else if (table->definition->columns.count || require_usable(pl, s->table))
        return table->definition;
    return NULL;
}

bool plan_show_create(Planner *pl, Statement *s) {
    const Definition *d = shown_definition(pl, s);
    return d &&
           answer(pl, "statement", "String",
                  quoted_string(pl->arena, definition_text(pl->arena, d, (PrintStyle){.multiline = true})));
}

bool plan_exists(Planner *pl, Statement *s) {
    const Table *table = s->object == OBJECT_DATABASE ? NULL : find_subject(pl, s);
    bool exists = s->object == OBJECT_DATABASE ? require_allowed(pl, s->table.database, s->table.position) &&
                                                     catalog_has_database(pl->catalog, s->table.database)
                                               : table && is_of_kind(table, s->object);
    return !pl->error->code && answer(pl, "result", "UInt8", exists ? "1" : "0");
}

static void describe_column(Listing *listing, const ColumnDefinition *column) {
    Planner *pl = listing->planner;
    listing_add_row(listing);
    listing_text(listing, "name", column->name);
    listing_text(listing, "type",
                 type_text(pl->arena, column->type, pl->plan->settings.print_pretty_type_names));
    listing_text(listing, "default_type", column_kind_name(column->kind));
    listing_text(listing, "default_expression", default_text(pl->arena, column));
    listing_text(listing, "comment", column->comment);
    listing_text(listing, "codec_expression", list_text(pl->arena, column->codecs));
    listing_text(listing, "ttl_expression", expression_text(pl->arena, column->ttl));
}

bool plan_describe(Planner *pl, Statement *s) {
    vec_push(pl->arena, &pl->texts, "*");
    const Table *table = s->query ? NULL : find_subject(pl, s);
    Definition described = {
        .query = s->query ? s->query : ast_select(pl->arena, (AstList){0}, &(AstSource){.table = s->table})};
    if (table && table->definition->columns.count && !table->problem)
        described.columns = table->definition->columns;
    else if (!columns_from_query(pl, &described))
        return false;
    if (table && table->definition->kind == OBJECT_DICTIONARY) { /* its defaults are not a table's */
        described = *definition_copy(pl->arena, &described);
        vec_each (column, described.columns)
            *column = (ColumnDefinition){.name = column->name, .type = column->type};
    }
    Listing listing =
        listing_new(pl, pl->plan->settings.describe_compact_output
                            ? "name String, type String"
                            : "name String, type String, default_type String, default_expression String, "
                              "comment String, codec_expression String, ttl_expression String");
    vec_each (column, described.columns) describe_column(&listing, column);
    return plan_listing(&listing);
}

static void add_lines(Listing *listing, const char *text) {
    for (const char *line = text; line;) {
        const char *end = strchr(line, '\n');
        listing_add_row(listing);
        listing_text(listing, "explain",
                     end ? arena_cstring(listing->planner->arena, (Str){line, (size_t)(end - line)}) : line);
        line = end ? end + 1 : NULL;
    }
}

/* The backend's SQL, an empty line, and the backend's plan for it. */
bool plan_explain(Planner *pl, Statement *s) {
    RewriteRequest request = *pl->request;
    request.pretty = true;
    Plan inner = {.settings = pl->plan->settings};
    Compiler *compiler = compiler_new(pl->rewriter, &request, &inner, pl->arena, pl->error);
    compiler_find_tables_with(compiler, find_for_query, pl);
    if (!plan_query(compiler, s->query)) return false;
    pl->plan->reads = inner.reads;

    Listing listing = listing_new(pl, "explain String");
    if (s->explain == EXPLAIN_SYNTAX) {
        add_lines(&listing, query_text(pl->arena, s->query, (PrintStyle){true, request.database}));
        return plan_listing(&listing);
    }
    vec_each (step, inner.steps) add_lines(&listing, arena_printf(pl->arena, "%s\n", step->sql));
    if (!plan_listing(&listing)) return false;
    vec_each (step, inner.steps)
        vec_push(pl->arena, &pl->plan->steps,
                 (Step){STEP_FETCH, sql_fill(pl->arena, pl->ddl->explain, &step->sql)});
    return true;
}
