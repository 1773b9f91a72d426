/* merge() and the Merge engine: the rows of every table whose name matches, with columns matched by name. */
#include "rewrite/analyze/scope.h"
#include "rewrite/catalog/engines.h"
#include "rewrite/lower/constructs.h"
#include "rewrite/syntax/build.h"

typedef VEC(TableSource *) Sources;

static const char *text_argument(Compiler *c, Scope *scope, const Ast *ast) {
    const char *name = name_argument(ast, scope->database);
    if (name) return name;
    if (ast_is_call(ast, "REGEXP")) {
        refuse(c, "A pattern for the databases of merge is not supported: name one database");
        return "";
    }
    const Expr *text = analyze_constant(c, scope, ast, "An argument of merge");
    if (text->type->kind != TYPE_STRING) fail(c, CH_BAD_ARGUMENTS, "The arguments of merge must be strings");
    return failed(c) ? "" : arena_cstring(c->arena, text->value.bytes);
}

static Sources matching_sources(Compiler *c, Scope *scope, AstList args, const Table *own, bool final) {
    const char *name = args.count == 2 ? text_argument(c, scope, args.items[0]) : scope->database;
    const char *pattern = text_argument(c, scope, args.items[args.count - 1]);
    const Database *database = catalog_database(c->request->catalog, name);
    Sources sources = {0};
    if (!database) {
        fail(c, CH_UNKNOWN_DATABASE, "Database %s does not exist", name);
        return sources;
    }
    NameList names = {0};
    vec_each (table, database->tables) vec_push(c->arena, &names, (*table)->name);
    const bool *matches = names_matching(c, names, pattern);
    for (size_t i = 0; i < names.count && !failed(c); i++) {
        const Table *table = database->tables.items[i];
        if (!matches[i] || table == own) continue;
        AstSource ast = {c->position, {name, table->name}, .final = final && table->merging};
        vec_push(c->arena, &sources, analyze_source(c, scope_new(c, NULL), &ast));
    }
    return sources;
}

/* Every column that some table has, in the type that holds them all. */
static Header all_columns(Compiler *c, Sources sources) {
    ScopeColumns seen = {0};
    Header header = {0};
    vec_each (source, sources)
        vec_each (column, (*source)->columns) {
            if (column->is_hidden || column_named(seen, column->name)) continue;
            vec_push(c->arena, &seen, *column);
            ExprList values = {0};
            bool alike = true;
            vec_each (other, sources) {
                ScopeColumn *same = column_named((*other)->columns, column->name);
                if (!same) continue;
                vec_push(c->arena, &values, read_column(c, *other, same));
                alike &= type_equal(same->expr->type, values.items[0]->type);
            }
            const Type *type = alike ? values.items[0]->type : common_type(c, values.items, values.count);
            vec_push(c->arena, &header, (Field){column->name, type});
        }
    return header;
}

Query merged_tables_query(Compiler *c, Scope *scope, AstList args, const Table *own, bool final) {
    if (args.count < 1 || args.count > 2)
        fail(c, CH_NUMBER_OF_ARGUMENTS_DOESNT_MATCH,
             "merge takes a database, which is optional, and a pattern");
    Sources sources = failed(c) ? (Sources){0} : matching_sources(c, scope, args, own, final);
    if (!own && !sources.count)
        fail(c, CH_CANNOT_EXTRACT_TABLE_STRUCTURE, "There are no tables whose names match the pattern");
    if (failed(c)) return (Query){rel_new(c, REL_ONE_ROW, NULL)};

    Header header = own ? (Header){0} : all_columns(c, sources);
    for (size_t i = 0; own && i < own->columns.count; i++)
        vec_push(c->arena, &header, (Field){own->columns.items[i].name, own->columns.items[i].type});
    vec_push(c->arena, &header,
             (Field){MERGED_TABLE_COLUMN, type_with_low_cardinality(c->arena, type_of(TYPE_STRING), true)});
    Query all = set_of_types(c, QUERY_UNION, false, header);
    for (size_t i = 0; i < sources.count || !i; i++) {
        TableSource *source = sources.count ? sources.items[i] : NULL;
        Query side = {source ? source->rel : rel_limit(c, rel_new(c, REL_ONE_ROW, NULL), 0, 0)};
        vec_each (field, header) {
            ScopeColumn *column = source ? column_named(source->columns, field->name) : NULL;
            Expr *value = source && field == &header.items[header.count - 1]
                              ? constant_string(c, str_of(source->table))
                          : column ? read_column(c, source, column)
                                   : constant_default(c, field->type);
            vec_push(c->arena, &side.outputs, (Output){field->name, value});
        }
        add_set_side(c, all.rel, side);
    }
    return all;
}
