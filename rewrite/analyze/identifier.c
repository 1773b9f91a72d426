/* What a name means: a lambda's parameter, an alias, a column, or a part of one of these. */
#include "rewrite/analyze/scope.h"

static const char *dotted(Compiler *c, const char *const *parts, size_t count) {
    const char *name = parts[0];
    for (size_t i = 1; i < count; i++) name = arena_printf(c->arena, "%s.%s", name, parts[i]);
    return name;
}

ScopeColumn *column_named(ScopeColumns columns, const char *name) {
    vec_each (column, columns)
        if (column->name[0] == name[0] && strcmp(column->name, name) == 0) return column;
    return NULL;
}

Expr *as_missing(Compiler *c, Expr *column, bool uses_nulls) {
    if (uses_nulls && column->type->kind == TYPE_TUPLE) return CALL(c, "__nullableTuple", column);
    return CALL(c, uses_nulls && !type_is_container(column->type) ? "toNullable" : "__orDefault", column);
}

Expr *as_unmatched(Compiler *c, Expr *column) {
    const Type *type = column->type;
    if (type->nullable || (type->kind == TYPE_UNKNOWN && c->settings->join_use_nulls)) return column;
    return as_missing(c, column, c->settings->join_use_nulls);
}

Expr *read_column(Compiler *c, TableSource *source, ScopeColumn *column) {
    if (column->expr) return column->expr;
    if (!source || !descend(c)) return failure(c);
    ScopeColumn *original = column_named(source->own->sources.items[0]->columns, column->name);
    if (!original->expr) {
        Expr *value = cast_to(c, analyze(c, source->own, column->stored->expr, NULL), column->stored->type);
        original->expr = source->computed ? rel_define(c, source->computed, column->name, value) : value;
    }
    ascend(c);
    return column->expr = source->may_be_missing ? as_unmatched(c, original->expr) : original->expr;
}

/* Without a schema, a table has every column that is asked of it. */
static ScopeColumn *add_open_column(Compiler *c, TableSource *source, const char *name) {
    Table *table = source->open_table;
    const Type *type = catalog_type_hint(c->request->catalog, table->database, table->name, name);
    if (!type) type = type_of(TYPE_UNKNOWN);
    if (type_part_count(type) > 1)
        refuse(c, "Column `%s` of type %s needs a schema", name, name_of_type(c, type));
    StoredPart *part = arena_new(c->arena, StoredPart);
    *part = (StoredPart){name, c->dialect->stored_as(part_scalar(type)), .foreign_collation = true};
    Expr *column = rel_column(c, source->scan, name, type, table->columns.count);
    vec_push(c->arena, &table->columns, (TableColumn){name, type, .parts = part});
    vec_push(c->arena, &source->columns,
             (ScopeColumn){name, source->may_be_missing ? as_unmatched(c, column) : column});
    return &source->columns.items[source->columns.count - 1];
}

ScopeColumn *source_column(Compiler *c, TableSource *source, const char *name) {
    ScopeColumn *column = column_named(source->columns, name);
    return column || !source->open_table ? column : add_open_column(c, source, name);
}

static Expr *subcolumn(Compiler *c, Expr *value, const char *name) {
    const Type *type = value->type, *inner = part_scalar(type);
    if (type->kind == TYPE_MAP) return subcolumn(c, CALL(c, "__entries", value), name);
    for (size_t i = 0; inner->kind == TYPE_TUPLE && i < inner->count; i++)
        if (!strcmp(name, inner->names ? inner->names[i] : arena_printf(c->arena, "%zu", i + 1)))
            return CALL(c, "tupleElement", value, constant_integer(c, (Int128)i + 1));
    if (type->kind == TYPE_ARRAY && !strcmp(name, "size0")) return CALL(c, "length", value);
    if (part_depth(type) > 1 && !strcmp(name, "size1"))
        return DEFINE(c, "arrayMap(x -> length(x), $0)", value);
    if (part_depth(type) == 1 && inner->nullable && !strcmp(name, "null"))
        return DEFINE(c, "arrayMap(x -> isNull(x), $0)", value);
    return type->nullable && !strcmp(name, "null") ? CALL(c, "isNull", value) : NULL;
}

static Expr *subcolumns(Compiler *c, Expr *value, const char *const *parts, size_t count) {
    for (size_t i = 0; i < count && value && !failed(c); i++) value = subcolumn(c, value, parts[i]);
    return value;
}

/* The name of a Nested column stands for the array of its rows. */
static Expr *nested_column(Compiler *c, TableSource *source, const char *name) {
    ExprList arrays = {0};
    NameList fields = {0};
    TypeList types = {0};
    size_t length = strlen(name);
    vec_each (column, source->columns) {
        if (column->name[0] != name[0] || strncmp(column->name, name, length) != 0 ||
            column->name[length] != '.')
            continue;
        Expr *array = read_column(c, source, column);
        if (array->type->kind != TYPE_ARRAY) continue;
        vec_push(c->arena, &arrays, array);
        vec_push(c->arena, &fields, column->name + length + 1);
        vec_push(c->arena, &types, array->type->items[0]);
    }
    if (!arrays.count) return NULL;
    const Type *row = type_tuple(c->arena, types.count, types.items, fields.items);
    return cast_to(c, call_with(c, "__zip", arrays.items, arrays.count), type_array(c->arena, row));
}

/* A column's name may have dots of its own, so the longest run of parts that names one wins. */
static Expr *find_among(Compiler *c, TableSource *source, ScopeColumns columns, const char *const *parts,
                        size_t count) {
    for (size_t taken = count; taken && columns.count; taken--) {
        ScopeColumn *column = column_named(columns, dotted(c, parts, taken));
        Expr *value =
            column ? subcolumns(c, read_column(c, source, column), parts + taken, count - taken) : NULL;
        if (value) return value;
    }
    return source && count == 1 ? nested_column(c, source, parts[0]) : NULL;
}

bool source_is_called(const TableSource *source, const char *const *parts, size_t count) {
    bool is_table = source->table && !strcmp(source->table, parts[count - 1]);
    if (count == 1) return is_table || (source->alias && !strcmp(source->alias, parts[0]));
    return count == 2 && is_table && source->database && !strcmp(source->database, parts[0]);
}

bool needs_qualifier(const Scope *scope, const TableSource *source, const char *column) {
    if (name_map_get(&scope->aliases, column) || column_named(scope->own_columns, column)) return true;
    if (scope->sources.count == 2 && scope->sources.items[0] == source) return false;
    vec_each (other, scope->sources)
        if (*other != source && column_named((*other)->columns, column)) return true;
    return false;
}

static bool are_equated(const Scope *scope, const Expr *a, const Expr *b) {
    vec_each (each, scope->equalities) {
        Expr *const *sides = (*each)->args;
        if ((expr_equal(sides[0], a) && expr_equal(sides[1], b)) ||
            (expr_equal(sides[0], b) && expr_equal(sides[1], a)))
            return true;
    }
    return false;
}

/* Of two tables the left one wins. Of more, only columns that a join equates may share a name. */
static Expr *find_unqualified(Compiler *c, Scope *scope, NameList parts) {
    Expr *found = NULL, *previous = NULL;
    vec_each (source, scope->sources) {
        Expr *value = find_among(c, *source, (*source)->columns, parts.items, parts.count);
        if (!value) continue;
        if (scope->sources.count <= 2) return value;
        if (found && !are_equated(scope, found, value) && !are_equated(scope, previous, value))
            return fail(c, CH_AMBIGUOUS_IDENTIFIER, "Ambiguous identifier `%s`",
                        dotted(c, parts.items, parts.count));
        if (!found) found = value;
        previous = value;
    }
    return found;
}

static Expr *find_behind_qualifier(Compiler *c, Scope *scope, TableSource *source, NameList parts,
                                   size_t *dropped) {
    for (size_t length = 1; length <= 2 && length < parts.count; length++) {
        if (!source_is_called(source, parts.items, length)) continue;
        const char *const *rest = parts.items + length, *column = dotted(c, rest, parts.count - length);
        Expr *value = find_among(c, source, source->columns, rest, parts.count - length);
        if (!value && source->open_table) value = source_column(c, source, column)->expr;
        if (!value) continue;
        const ScopeColumn *own = column_named(source->columns, column);
        *dropped = needs_qualifier(scope, source, column) ||
                           (own && (own->is_array_joined || (own->is_using && scope->qualifies_first)))
                       ? length - 1
                       : length;
        return value;
    }
    return NULL;
}

/* A source that has an alias answers to its table's name only if no other source does. */
static Expr *find_qualified(Compiler *c, Scope *scope, NameList parts, size_t *dropped) {
    for (int pass = 0; pass < 2; pass++)
        vec_each (each, scope->sources) {
            if (!pass && (*each)->alias && strcmp((*each)->alias, parts.items[0]) != 0) continue;
            Expr *value = find_behind_qualifier(c, scope, *each, parts, dropped);
            if (value) return value;
        }
    return NULL;
}

static Expr *find_in_open_table(Compiler *c, Scope *scope, NameList parts) {
    TableSource *open = NULL;
    const char *name = dotted(c, parts.items, parts.count);
    vec_each (source, scope->sources) {
        if ((*source)->open_table && open)
            return refuse(c, "Without a schema, column `%s` needs the name of its table", name);
        if ((*source)->open_table) open = *source;
    }
    return open ? source_column(c, open, name)->expr : NULL;
}

static Expr *find_column(Compiler *c, Scope *scope, NameList parts, size_t *dropped) {
    Expr *value =
        scope->sees_replaced ? find_among(c, NULL, scope->replaced, parts.items, parts.count) : NULL;
    if (!value) value = find_among(c, NULL, scope->own_columns, parts.items, parts.count);
    if (!value) value = find_among(c, NULL, scope->using_columns, parts.items, parts.count);
    if (!value) value = find_unqualified(c, scope, parts);
    return value || parts.count == 1 ? value : find_qualified(c, scope, parts, dropped);
}

/* An alias of an outer SELECT is read anew in the inner one, and so may use that one's columns. */
static Expr *outer_alias_value(Compiler *c, Scope *inner, Alias *alias) {
    Alias *copy = arena_new(c->arena, Alias);
    copy->ast = alias->ast;
    if (!name_map_get(&inner->aliases, alias->ast->alias))
        name_map_put(c->arena, &inner->aliases, alias->ast->alias, copy);
    alias->in_progress = true;
    Expr *value = alias_value(c, inner, copy);
    alias->in_progress = false;
    return value;
}

static Expr *find_alias(Compiler *c, Scope *scope, Scope *from, NameList parts) {
    for (size_t taken = parts.count; taken && scope->aliases.count; taken--) {
        Alias *alias = name_map_get(&scope->aliases, dotted(c, parts.items, taken));
        if (!alias || alias->in_progress || alias->ast->kind == AST_LAMBDA) continue;
        Scope *inner = select_scope(from);
        Expr *value =
            inner == select_scope(scope) ? alias_value(c, scope, alias) : outer_alias_value(c, inner, alias);
        value = subcolumns(c, value, parts.items + taken, parts.count - taken);
        if (value) return value;
    }
    return NULL;
}

static Expr *find_in_scope(Compiler *c, Scope *scope, Scope *from, NameList parts, size_t *dropped) {
    bool columns_first = scope->is_lambda || c->settings->prefer_column_name_to_alias;
    Expr *value = columns_first ? find_column(c, scope, parts, dropped) : NULL;
    if (!value) value = find_alias(c, scope, from, parts);
    return value || columns_first ? value : find_column(c, scope, parts, dropped);
}

static Expr *find_outside(Compiler *c, Scope *from, NameList parts, size_t *dropped) {
    Scope *own = select_scope(from);
    bool sees_columns = !own->is_in_from, may_be_own = false;
    /* A table without a schema has any column, and so hides those of the queries around it. */
    vec_each (source, own->sources) may_be_own |= (*source)->open_table && parts.count == 1;
    for (Scope *scope = own->outer; scope; sees_columns = !scope->is_in_from, scope = scope->outer) {
        const Alias *alias = name_map_get(&scope->aliases, parts.items[0]);
        Expr *value = alias && alias->is_from_with ? find_alias(c, scope, from, parts) : NULL;
        if (value) return value;
        value = sees_columns && !may_be_own ? find_column(c, scope, parts, dropped) : NULL;
        for (Scope *inner = own; value && inner != scope; inner = inner->outer) {
            inner->is_correlated = true;
            vec_push(c->arena, &inner->outer_columns, value);
        }
        if (!value && !catalog_is_open(c->request->catalog)) value = find_alias(c, scope, from, parts);
        if (value) return value;
    }
    return NULL;
}

Expr *find_identifier(Compiler *c, Scope *scope, NameList parts, Buf *name) {
    size_t dropped = 0;
    Expr *value = NULL;
    for (Scope *each = scope; !value; each = each->outer) {
        value = find_in_scope(c, each, scope, parts, &dropped);
        if (!each->is_lambda) break;
    }
    if (!value) value = find_outside(c, scope, parts, &dropped);
    if (!value) value = find_in_open_table(c, select_scope(scope), parts);
    if (!value || !name) return value;

    /* A parameter that APPLY has filled in is named after what it was given. */
    const ScopeColumn *parameter = NULL;
    for (Scope *each = scope; each->is_lambda && !parameter; each = each->outer)
        parameter = column_named(each->own_columns, parts.items[0]);
    buf_text(name, parameter && parameter->shown_as
                       ? parameter->shown_as
                       : dotted(c, parts.items + dropped, parts.count - dropped));
    return value;
}
