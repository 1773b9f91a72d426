/* dictGet and its family. A dictionary is a view with one row for each key, so a lookup is a LEFT JOIN, which
 * the SELECT's stages add. Where there are no rows to join (a lambda, an UPDATE), it is a subquery. */
#include "rewrite/analyze/stages.h"
#include "rewrite/lower/lower.h"
#include "rewrite/syntax/build.h"

/* The arguments of __lookup. The attribute is a column's number, or ATTRIBUTE_FOUND. */
enum { ARG_DATABASE, ARG_NAME, ARG_ATTRIBUTE, ARG_SAMPLE, ARG_KEYS };
enum { ATTRIBUTE_FOUND = -1 };

typedef struct {
    Compiler *c;
    const Table *table;
    Expr *whole_key;
    ExprList keys;
} Lookup;

/* ---- Calls ---- */

const Table *find_dictionary(Compiler *c, Scope *scope, const Ast *ast) {
    const char *name = ast_dotted_name(c->arena, ast);
    if (!name) {
        const Expr *text = analyze_constant(c, scope, ast, "A dictionary's name");
        if (text->type->kind != TYPE_STRING)
            fail(c, CH_ILLEGAL_TYPE_OF_ARGUMENT, "A dictionary's name must be a string");
        if (failed(c)) return NULL;
        name = arena_cstring(c->arena, text->value.bytes);
    }
    const char *dot = strchr(name, '.');
    AstTableName where = {dot ? arena_cstring(c->arena, (Str){name, (size_t)(dot - name)}) : scope->database,
                          dot ? dot + 1 : name, ast->position};
    const Table *table = c->find_table(c->find_table_context, &where, scope->database, NULL, c->error);
    if (table && table->definition && table->definition->kind == OBJECT_DICTIONARY) return table;
    if (!table && catalog_is_open(c->request->catalog))
        refuse(c, "The dictionary `%s` needs its definition, from a schema", name);
    fail(c, CH_BAD_ARGUMENTS, "Dictionary (`%s`) not found", name);
    return NULL;
}

static const TableColumn *key_column(Compiler *c, const Table *table, size_t index) {
    return table_column(table, ast_dotted_name(c->arena, table->sorting_key.items[index]));
}

/* An integer that cannot be out of range stays bare, so that the join can use an index. */
static Expr *as_key(Compiler *c, Expr *value, const Type *type) {
    if (type_is_integer(value->type) && type_is_integer(type) &&
        range_within(type_range(value->type), type_range(type)))
        return value;
    type = type_with_nullable(c->arena, type_plain(c->arena, type), value->type->nullable);
    return type_is_number(type)
               ? CALL(c, "accurateCast", value, constant_string(c, str_of(name_of_type(c, type))))
               : cast_to(c, value, type);
}

static void split_key(Lookup *lookup) {
    Compiler *c = lookup->c;
    Expr *key = lookup->whole_key;
    bool is_tuple = key->type->kind == TYPE_TUPLE;
    size_t count = lookup->table->sorting_key.count;
    if ((is_tuple ? key->type->count : 1) != count)
        fail(c, CH_TYPE_MISMATCH, "The key of dictionary %s has %zu parts", lookup->table->name, count);
    for (size_t i = 0; i < count && !failed(c); i++) {
        Expr *part = !is_tuple ? key
                     : is_call_of(key, "tuple")
                         ? key->args[i]
                         : CALL(c, "tupleElement", key, constant_integer(c, (Int128)i + 1));
        vec_push(c->arena, &lookup->keys, as_key(c, part, key_column(c, lookup->table, i)->type));
    }
}

/* Where the key is missing, it gives the type's default. */
static Expr *stored_attribute(const Lookup *lookup, const TableColumn *column) {
    Compiler *c = lookup->c;
    const Table *table = lookup->table;
    ExprList args = {0};
    vec_push(c->arena, &args, constant_string(c, str_of(table->database)));
    vec_push(c->arena, &args, constant_string(c, str_of(table->name)));
    vec_push(c->arena, &args, constant_integer(c, column ? column - table->columns.items : ATTRIBUTE_FOUND));
    vec_push(c->arena, &args, constant_default(c, column ? column->type : type_of(TYPE_UINT8)));
    vec_each (key, lookup->keys) vec_push(c->arena, &args, *key);
    return call_with(c, "__lookup", args.items, args.count);
}

/* As for any function, a NULL key gives NULL, and a LowCardinality key gives that kind of result. */
static Expr *typed_like_key(const Lookup *lookup, Expr *value) {
    const Type *key = lookup->whole_key->type;
    if (type_is_container(value->type) || (!key->nullable && !key->low_cardinality)) return value;
    if (key->nullable) value = DEFINE(lookup->c, "if(isNull($0), NULL, $1)", lookup->whole_key, value);
    bool can_wrap = type_is_string(value->type) || type_is_integer(value->type) ||
                    type_is_float(value->type) || type_is_date(value->type) ||
                    value->type->kind == TYPE_DATETIME;
    return key->low_cardinality && can_wrap ? CALL(lookup->c, "toLowCardinality", value) : value;
}

static const TableColumn *find_attribute(const Lookup *lookup, Str name) {
    Compiler *c = lookup->c;
    const TableColumn *column = table_column(lookup->table, arena_cstring(c->arena, name));
    for (size_t i = 0; i < lookup->table->sorting_key.count; i++)
        if (column == key_column(c, lookup->table, i)) column = NULL;
    if (!column) fail(c, CH_BAD_ARGUMENTS, "No such attribute '%.*s'", STR_ARG(name));
    return column;
}

typedef struct {
    Str type; /* dictGetUInt8 names one */
    bool or_default, or_null;
} Getter;

static Expr *get_attribute(const Lookup *lookup, const Getter *getter, Str name, Expr *otherwise) {
    Compiler *c = lookup->c;
    const TableColumn *column = find_attribute(lookup, name);
    if (!column) return failure(c);
    const Type *type = type_plain(c->arena, column->type);
    if (getter->type.len && !str_is(getter->type, name_of_type(c, type)))
        return fail(c, CH_TYPE_MISMATCH, "The attribute '%s' has the type %s, not %.*s", column->name,
                    name_of_type(c, type), STR_ARG(getter->type));
    Expr *value = stored_attribute(lookup, column);
    if (getter->or_null && type_is_container(type))
        return fail(c, CH_ILLEGAL_TYPE_OF_ARGUMENT, "dictGetOrNull cannot give %s", name_of_type(c, type));
    if (getter->or_null) return DEFINE(c, "if($0, $1, NULL)", stored_attribute(lookup, NULL), value);
    if (!otherwise && column->expr) otherwise = analyze(c, scope_new(c, NULL), column->expr, NULL);
    if (!otherwise) return value;
    return DEFINE(c, "if($0, $1, $2)", stored_attribute(lookup, NULL), value, cast_to(c, otherwise, type));
}

static Expr *get_attributes(const Lookup *lookup, const Getter *getter, const Expr *names, Expr *otherwise) {
    Compiler *c = lookup->c;
    if (is_constant(names) && names->type->kind == TYPE_STRING)
        return get_attribute(lookup, getter, names->value.bytes, otherwise);
    bool is_list = is_constant(names) && names->type->kind == TYPE_TUPLE;
    for (size_t i = 0; is_list && i < names->type->count; i++)
        is_list = names->type->items[i]->kind == TYPE_STRING;
    if (!is_list)
        return fail(c, CH_ILLEGAL_TYPE_OF_ARGUMENT, "An attribute's name must be a constant string");
    ExprList values = {0};
    NameList fields = {0};
    for (size_t i = 0; i < names->type->count; i++) {
        Str name = names->value.list.items[i].bytes;
        Expr *own = otherwise ? CALL(c, "tupleElement", otherwise, constant_integer(c, (Int128)i + 1)) : NULL;
        vec_push(c->arena, &values, get_attribute(lookup, getter, name, own));
        vec_push(c->arena, &fields, arena_cstring(c->arena, name));
    }
    Expr *row = call_with(c, "tuple", values.items, values.count);
    return failed(c) ? row
                     : cast_to(c, row, type_tuple(c->arena, fields.count, row->type->items, fields.items));
}

static bool take_suffix(Str *text, const char *suffix) {
    size_t length = strlen(suffix);
    if (text->len < length || memcmp(text->ptr + text->len - length, suffix, length) != 0) return false;
    text->len -= length;
    return true;
}

static bool read_getter(const char *function, Getter *getter) {
    static const char *const types[] = {"",      "UInt8",  "UInt16", "UInt32",   "UInt64",  "Int8",
                                        "Int16", "Int32",  "Int64",  "Float32",  "Float64", "Date",
                                        "UUID",  "String", "IPv4",   "DateTime", "IPv6"};
    if (strncmp(function, "dictGet", strlen("dictGet")) != 0) return false;
    Str rest = str_of(function + strlen("dictGet"));
    getter->or_null = str_is(rest, "OrNull") && take_suffix(&rest, "OrNull");
    getter->or_default = take_suffix(&rest, "OrDefault");
    getter->type = rest;
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (str_is(rest, types[i])) return true;
    return false;
}

Expr *analyze_dictionary_call(Compiler *c, Scope *scope, const Ast *call, Buf *name) {
    const char *function = call->call.name;
    Getter getter = {0};
    bool only_tests = strcmp(function, "dictHas") == 0;
    if (!only_tests && !read_getter(function, &getter)) return NULL;
    AstList asts = call->call.args;
    if (asts.count != (only_tests ? 2u : 3u + getter.or_default))
        return fail(c, CH_NUMBER_OF_ARGUMENTS_DOESNT_MATCH, "Function %s cannot be called with %zu arguments",
                    function, asts.count);
    Lookup lookup = {c, find_dictionary(c, scope, asts.items[0])};
    if (!lookup.table) return failure(c);

    Expr *args[4] = {0};
    const char *bare_name = ast_dotted_name(c->arena, asts.items[0]);
    if (name) buf_printf(name, "%s(", function);
    for (size_t i = 0; i < asts.count; i++) {
        if (name && i) buf_text(name, ", ");
        args[i] = analyze(c, scope, !i && bare_name ? ast_string(c->arena, str_of(bare_name)) : asts.items[i],
                          name);
    }
    if (name) buf_byte(name, ')');
    lookup.whole_key = args[only_tests ? 1 : 2];
    if (!lookup.whole_key)
        return fail(c, CH_NUMBER_OF_ARGUMENTS_DOESNT_MATCH, "Function %s needs a key", function);
    if (failed(c) || lookup.whole_key->type->kind == TYPE_NOTHING) return lookup.whole_key;
    split_key(&lookup);
    if (failed(c)) return failure(c);
    return typed_like_key(&lookup, only_tests ? stored_attribute(&lookup, NULL)
                                              : get_attributes(&lookup, &getter, args[1], args[3]));
}

/* ---- Finding the rows ---- */

/* The dictionary's rows, and in *condition the test for the one with the call's key. */
static TableSource *dictionary_rows(Compiler *c, Expr *const *args, size_t count, Expr **condition) {
    AstTableName name = {arena_cstring(c->arena, args[ARG_DATABASE]->value.bytes),
                         arena_cstring(c->arena, args[ARG_NAME]->value.bytes)};
    TableSource *source =
        analyze_source(c, scope_new(c, NULL), &(AstSource){.table = name, .alias = name.name});
    const Table *table = c->find_table(c->find_table_context, &name, name.database, NULL, c->error);
    ExprList tests = {0};
    for (size_t i = ARG_KEYS; i < count && !failed(c); i++) {
        const ScopeColumn *key = column_named(source->columns, key_column(c, table, i - ARG_KEYS)->name);
        vec_push(c->arena, &tests, CALL(c, "equals", key->expr, args[i]));
    }
    *condition = failed(c) ? failure(c) : conjunction(c, tests);
    return source;
}

/* One join serves every attribute of a key. It is remembered as a tuple of the columns, then a mark. */
Expr *join_dictionary(Stages *s, const Expr *call) {
    Compiler *c = s->c;
    Expr **args = arena_copy(c->arena, call->args, call->count * sizeof *args);
    args[ARG_ATTRIBUTE] = args[ARG_SAMPLE] = constant_null(c, type_of(TYPE_NOTHING));
    Expr *identity = expr_with_args(c, call, args), *row = find_computed(s->hoisted, identity);
    if (!row) {
        Expr *condition = NULL;
        TableSource *source = dictionary_rows(c, args, call->count, &condition);
        if (failed(c)) return failure(c);
        ExprList columns = {0};
        vec_each (column, source->columns) vec_push(c->arena, &columns, column->expr);
        vec_push(c->arena, &columns,
                 rel_define(c, source->rel, "found", CALL(c, "materialize", constant_integer(c, 1))));
        row = expr_new(c, EXPR_PARTS, type_of(TYPE_NOTHING), columns.items, columns.count);
        s->rel = rel_join(c, JOIN_LEFT, s->rel, source->rel, condition);
        vec_push(c->arena, &s->hoisted, (Computed){identity, row});
    }
    Int128 attribute = call->args[ARG_ATTRIBUTE]->value.integer;
    Expr *column = row->args[attribute == ATTRIBUTE_FOUND ? row->count - 1 : (size_t)attribute];
    return cast_to(c, column->type->nullable ? column : CALL(c, "__orDefault", column), call->type);
}

static Expr *lower_lookup(Compiler *c, const Call *call) {
    Expr *condition = NULL;
    Aggregation *outer = c->aggregation;
    c->aggregation = NULL;
    TableSource *source = dictionary_rows(c, call->args, call->count, &condition);
    c->aggregation = outer;
    if (failed(c)) return failure(c);
    Int128 attribute = call->original->args[ARG_ATTRIBUTE]->value.integer;
    Expr *value = attribute == ATTRIBUTE_FOUND ? CALL(c, "materialize", constant_integer(c, 1))
                                               : source->columns.items[attribute].expr;
    return reduce_elements(c, rel_filter(c, source->rel, condition), CALL(c, "any", value),
                           (ExprList){call->args + ARG_KEYS, call->count - ARG_KEYS, 0});
}

const Function dictionary_functions[] = {
    {"__lookup", "const String, const String, Any, Any, Any...", .result = "$3",
     .flags = SEES_NULLS | NO_LOW_CARDINALITY | LOOKS_UP, .lower = lower_lookup},
    {0},
};
