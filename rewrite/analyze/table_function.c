/* Table functions that make their own rows. */
#include "rewrite/analyze/scope.h"
#include "rewrite/lower/constructs.h"
#include "rewrite/syntax/build.h"

Query series_query(Compiler *c, const char *name, Int128 start, uint64_t count, Int128 step) {
    Rel *series = rel_new(c, REL_SERIES, NULL);
    series->series_count = count;
    series->one_row = count <= 1;
    Expr *number = rel_column(c, series, "number", type_of(TYPE_UINT64), 0);
    series->series_number = number;
    if (count < ENDLESS_SERIES) vec_push(c->arena, &series->order, (SortKey){number});
    if (step != 1) number = CALL(c, "multiply", number, constant_integer(c, step));
    if (start) number = CALL(c, "plus", number, constant_integer(c, start));
    Query query = {series};
    vec_push(c->arena, &query.outputs, (Output){name, number});
    return query;
}

static bool read_counts(Compiler *c, Scope *scope, const Ast *call, size_t least, size_t most,
                        Int128 *counts) {
    AstList args = call->call.args;
    if (args.count < least || args.count > most)
        fail(c, CH_NUMBER_OF_ARGUMENTS_DOESNT_MATCH, "Table function %s cannot take %zu arguments",
             call->call.name, args.count);
    for (size_t i = 0; i < args.count && !failed(c); i++) {
        Expr *count = analyze_constant(c, scope, args.items[i], "An argument of a table function");
        if (type_is_float(count->type) && count->value.real >= 0 && count->value.real < 1e18 &&
            count->value.real == (double)(int64_t)count->value.real)
            count = cast_to(c, count, type_of(TYPE_UINT64));
        if (!type_is_integer(count->type) || count->value.is_null ||
            !range_has(type_range(type_of(TYPE_UINT64)), count->value.integer))
            fail(c, CH_ILLEGAL_TYPE_OF_ARGUMENT, "The arguments of %s must be unsigned integers",
                 call->call.name);
        counts[i] = count->value.integer;
    }
    if (!counts[2]) fail(c, CH_INVALID_SETTING_VALUE, "The step of %s must be positive", call->call.name);
    return counts[2] && !failed(c);
}

static void numbers(Compiler *c, Scope *scope, const Ast *call, Query *query) {
    Int128 args[3] = {0, NO_LIMIT, 1};
    if (!read_counts(c, scope, call, 0, 3, args)) return;
    Int128 start = call->call.args.count > 1 ? args[0] : 0, length = args[call->call.args.count != 1];
    *query = series_query(c, "number", start, (uint64_t)((length + args[2] - 1) / args[2]), args[2]);
}

static void generate_series(Compiler *c, Scope *scope, const Ast *call, Query *query) {
    Int128 args[3] = {0, 0, 1};
    if (!read_counts(c, scope, call, 2, 3, args)) return;
    *query = series_query(c, "generate_series", args[0],
                          args[1] < args[0] ? 0 : (uint64_t)((args[1] - args[0]) / args[2] + 1), args[2]);
}

static void zeros(Compiler *c, Scope *scope, const Ast *call, Query *query) {
    Int128 args[3] = {NO_LIMIT, 0, 1};
    if (!read_counts(c, scope, call, 0, 1, args)) return;
    *query = series_query(c, "zero", 0, (uint64_t)args[0], 1);
    query->outputs.items[0].expr = constant_integer(c, 0);
}

/* 'a UInt8, b String' is the inside of a named Tuple. NULL if the argument is a row instead. */
static const Type *declared_structure(Compiler *c, const Ast *call) {
    if (call->call.args.count < 2 || !ast_is_string(call->call.args.items[0]) ||
        !strcmp(call->call.name, "SQLStandardValues"))
        return NULL;
    Str text = call->call.args.items[0]->literal.value.bytes;
    const Type *type =
        type_parse(c->arena, str_of(arena_printf(c->arena, "Tuple(%.*s)", STR_ARG(text))), &(Error){0});
    return type && type->names ? type : NULL;
}

static Query values_row(Compiler *c, Scope *scope, const Ast *ast, const Type *structure) {
    Query row = {rel_new(c, REL_ONE_ROW, NULL)};
    Expr *whole = analyze(c, scope, ast, NULL);
    bool is_one_value = whole->type->kind != TYPE_TUPLE ||
                        (structure && structure->count == 1 && structure->items[0]->kind == TYPE_TUPLE &&
                         whole->type->count > 1);
    size_t count = is_one_value ? 1 : whole->type->count;
    if (structure && count != structure->count)
        fail(c, CH_BAD_ARGUMENTS, "The number of values must match the number of columns");
    for (size_t i = 0; i < count && !failed(c); i++) {
        Expr *value = is_one_value ? whole
                      : is_call_of(whole, "tuple")
                          ? whole->args[i]
                          : CALL(c, "tupleElement", whole, constant_integer(c, (Int128)i + 1));
        if (structure) value = cast_to(c, value, structure->items[i]);
        vec_push(c->arena, &row.outputs,
                 (Output){structure ? structure->names[i] : arena_printf(c->arena, "c%zu", i + 1), value});
    }
    return row;
}

static void values(Compiler *c, Scope *scope, const Ast *call, Query *query) {
    const Type *structure = declared_structure(c, call);
    Queries rows = {0};
    for (size_t i = structure != NULL; i < call->call.args.count && !failed(c); i++) {
        Query row = values_row(c, scope, call->call.args.items[i], structure);
        vec_push(c->arena, &row.outputs,
                 (Output){"position", constant_of(c, type_of(TYPE_UINT32), (Int128)i)});
        vec_push(c->arena, &rows, row);
    }
    if (!rows.count) fail(c, CH_NUMBER_OF_ARGUMENTS_DOESNT_MATCH, "Table function values needs a row");
    if (failed(c)) return;
    *query = set_operation(c, QUERY_UNION, false, rows);
    if (!failed(c))
        vec_push(c->arena, &query->rel->order, (SortKey){query->outputs.items[--query->outputs.count].expr});
}

bool analyze_table_function(Compiler *c, Scope *scope, const Ast *call, Query *query) {
    static const struct {
        const char *name;
        void (*analyze)(Compiler *c, Scope *scope, const Ast *call, Query *query);
    } functions[] = {{"numbers", numbers},
                     {"numbers_mt", numbers},
                     {"generate_series", generate_series},
                     {"generateSeries", generate_series},
                     {"zeros", zeros},
                     {"zeros_mt", zeros},
                     {"values", values},
                     {"SQLStandardValues", values}};
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (strcasecmp(call->call.name, functions[i].name) != 0) continue;
        functions[i].analyze(c, scope, call, query);
        return true;
    }
    return false;
}
