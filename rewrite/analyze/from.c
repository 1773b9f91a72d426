/* FROM with its joins: which rows there are, and what the columns are where a side has no match. */
#include "rewrite/analyze/scope.h"
#include "rewrite/lower/constructs.h"
#include "rewrite/syntax/build.h"

static void declare_column(Compiler *c, ScopeColumns *columns, const char *name, Expr *value) {
    ScopeColumn *column = column_named(*columns, name);
    if (column)
        column->expr = value;
    else
        vec_push(c->arena, columns, (ScopeColumn){name, value});
}

/* ---- ARRAY JOIN ---- */

/* Without an alias, the element takes the array's place, also for the fields of a Nested column. */
static bool replace_columns(Compiler *c, Scope *scope, const Ast *ast, Expr *array, Expr *element) {
    const char *name = ast->identifier.items[ast->identifier.count - 1];
    const Type *type = element->type;
    bool found = false;
    vec_each (source, scope->sources)
        vec_each (column, (*source)->columns) {
            if (column->expr == array) {
                column->expr = element;
                found = column->is_array_joined = true;
            }
            for (size_t i = 0; type->kind == TYPE_TUPLE && type->names && i < type->count; i++)
                if (!strcmp(column->name, arena_printf(c->arena, "%s.%s", name, type->names[i])))
                    column->expr = CALL(c, "tupleElement", element, constant_integer(c, (Int128)i + 1));
        }
    return found;
}

static void declare_element(Compiler *c, Scope *scope, const Ast *ast, Expr *array, Expr *element) {
    const char *name = ast->alias ? ast->alias : ast_dotted_name(c->arena, ast);
    if (!name) fail(c, CH_ALIAS_REQUIRED, "An expression in ARRAY JOIN needs an alias");
    if (!name || (!ast->alias && replace_columns(c, scope, ast, array, element))) return;
    /* An alias of the array now means the element too. */
    if (!ast->alias) name_map_put(c->arena, &scope->aliases, name, NULL);
    declare_column(c, &scope->own_columns, name, element);
}

static Rel *analyze_array_join(Compiler *c, Scope *scope, Rel *rel, const AstJoin *join) {
    ExprList written = {0}, arrays = {0}, unnested = {0};
    vec_each (ast, join->arrays) {
        Expr *array = analyze_unaliased(c, scope, *ast, NULL);
        vec_push(c->arena, &written, array);
        if (array->type->kind == TYPE_MAP) array = CALL(c, "__entries", array);
        if (array->type->kind == TYPE_UNKNOWN) array = CALL(c, "__asArray", array);
        if (array->type->kind != TYPE_ARRAY)
            fail(c, CH_TYPE_MISMATCH, "ARRAY JOIN needs an Array or a Map, and not %s",
                 name_of_type(c, array->type));
        if (array->has & (HAS_AGGREGATE | HAS_WINDOW | HAS_ARRAY_JOIN))
            refuse(c, "This expression is not supported in ARRAY JOIN");
        vec_push(c->arena, &arrays, array);
    }
    if (failed(c)) return rel;
    for (size_t i = 0; i < arrays.count; i++) {
        Expr *array = i == 0 && arrays.count > 1 ? call_with(c, "__ofEqualLength", arrays.items, arrays.count)
                                                 : arrays.items[i];
        vec_push(c->arena, &unnested, join->kind == JOIN_LEFT ? CALL(c, "emptyArrayToSingle", array) : array);
    }
    rel = rel_unnest(c, rel, unnested);
    for (size_t i = 0; i < arrays.count; i++) {
        const Ast *ast = join->arrays.items[i];
        Expr *element =
            rel_column(c, rel, ast->alias ? ast->alias : "element", arrays.items[i]->type->items[0], i);
        declare_element(c, scope, ast, written.items[i], element);
    }
    return rel;
}

/* ---- JOIN ---- */

typedef struct {
    const char *name;
    Expr *left, *right;
} UsingKey;

typedef VEC(UsingKey) UsingKeys;

static Expr *left_using_column(Compiler *c, Scope *scope, const char *name) {
    ScopeColumn *column = column_named(scope->using_columns, name);
    if (!column) column = column_named(scope->own_columns, name);
    if (column) return column->expr;
    vec_each (source, scope->sources) {
        column = source_column(c, *source, name);
        if (column) return read_column(c, *source, column);
    }
    return NULL;
}

static void add_using_key(Compiler *c, Scope *scope, TableSource *right, const char *name, UsingKeys *keys) {
    Expr *left = name ? left_using_column(c, scope, name) : NULL;
    ScopeColumn *column = name ? source_column(c, right, name) : NULL;
    if (left && column)
        vec_push(c->arena, keys, (UsingKey){name, left, read_column(c, right, column)});
    else if (name)
        fail(c, CH_UNKNOWN_IDENTIFIER, "The column `%s` of USING is not on both sides of the join", name);
    else
        refuse(c, "USING takes only the names of columns");
}

static UsingKeys using_keys(Compiler *c, Scope *scope, TableSource *right, const AstJoin *join) {
    UsingKeys keys = {0};
    vec_each (ast, join->using)
        add_using_key(c, scope, right, (*ast)->alias ? NULL : ast_dotted_name(c->arena, *ast), &keys);
    if (join->natural)
        vec_each (column, right->columns)
            if (!column->is_hidden && left_using_column(c, scope, column->name))
                add_using_key(c, scope, right, column->name, &keys);
    return keys;
}

static Expr *using_condition(Compiler *c, UsingKeys keys, bool is_asof) {
    ExprList tests = {0};
    vec_each (key, keys) {
        bool is_last = key == keys.items + keys.count - 1;
        vec_push(c->arena, &tests,
                 CALL(c, is_asof && is_last ? "greaterOrEquals" : "equals", key->left, key->right));
    }
    return conjunction(c, tests);
}

static void mark_missing(Compiler *c, ScopeColumns columns) {
    vec_each (column, columns)
        if (column->expr) column->expr = as_unmatched(c, column->expr);
}

/* Each side's key takes the common type, and the name alone means whichever side is there. */
static void declare_using(Compiler *c, Scope *scope, const UsingKey *key, JoinKind kind) {
    Expr *sides[] = {key->left, key->right};
    const Type *type =
        type_equal(key->left->type, key->right->type) ? key->left->type : common_type(c, sides, 2);
    Expr *value = cast_to(c, sides[kind == JOIN_RIGHT], type);
    if (kind == JOIN_FULL) value = CALL(c, "__eitherSide", value, cast_to(c, key->right, type));
    if (kind == JOIN_FULL && c->settings->join_use_nulls) value = as_unmatched(c, value);
    vec_each (source, scope->sources) {
        ScopeColumn *column = column_named((*source)->columns, key->name);
        if (!column) continue;
        Expr *own = read_column(c, *source, column);
        column->is_using = true;
        column->expr = cast_to(c, own, own->type->nullable ? type_with_nullable(c->arena, type, true) : type);
    }
    ScopeColumn *element = column_named(scope->own_columns, key->name);
    if (element) element->expr = value;
    vec_push(c->arena, &scope->using_columns, (ScopeColumn){key->name, value});
}

static void declare_joined_columns(Compiler *c, Scope *scope, JoinKind kind, UsingKeys keys) {
    bool misses_left = kind == JOIN_RIGHT || kind == JOIN_FULL,
         misses_right = kind == JOIN_LEFT || kind == JOIN_FULL;
    for (size_t i = 0; i < scope->sources.count; i++) {
        TableSource *source = scope->sources.items[i];
        if (!(i + 1 < scope->sources.count ? misses_left : misses_right)) continue;
        source->may_be_missing = true;
        mark_missing(c, source->columns);
    }
    if (misses_left) mark_missing(c, scope->own_columns);
    if (misses_left) mark_missing(c, scope->using_columns);
    /* `*` starts with the last join's keys. */
    ScopeColumns earlier = scope->using_columns;
    scope->using_columns = (ScopeColumns){0};
    vec_each (key, keys) declare_using(c, scope, key, kind);
    vec_each (column, earlier)
        if (!column_named(scope->using_columns, column->name))
            vec_push(c->arena, &scope->using_columns, *column);
    scope->qualifies_first = kind == JOIN_RIGHT;
}

/* An outer join turns only columns to NULL, so an expression on the left must first become one. */
static Rel *with_keys_as_columns(Compiler *c, Rel *left, UsingKeys keys) {
    left = rel_new(c, REL_PROJECT, left);
    left->alias = left->input->alias;
    vec_each (key, keys)
        if (key->left->kind != EXPR_VAR) key->left = rel_define(c, left, key->name, key->left);
    return left;
}

static bool has_more_than_null_tests(const Expr *test) {
    size_t null_tests = 0;
    for (size_t i = 0; is_call_of(test, "and") && i < test->count; i++)
        null_tests += is_call_of(test->args[i], "isNull");
    return null_tests > 1 && test->count > null_tests;
}

/* A tuple is one key, in which NULL matches NULL. */
static Expr *as_join_keys(Compiler *c, Expr *test, void *unused) {
    (void)unused;
    for (size_t i = 0; is_call_of(test, "or") && i < test->count; i++)
        if (has_more_than_null_tests(test->args[i]))
            return refuse(
                c, "ClickHouse ignores conditions beside two IS NULL in ON: write IS NOT DISTINCT FROM");
    if (is_call_of(test, "and") || is_call_of(test, "or")) return NULL;
    bool is_tuple_key = is_call_of(test, "equals") && test->type->nullable &&
                        test->args[0]->type->kind == TYPE_TUPLE && !is_constant(test->args[0]) &&
                        !is_constant(test->args[1]);
    return is_tuple_key ? call_with(c, "isNotDistinctFrom", test->args, 2) : test;
}

static Rel *analyze_join(Compiler *c, Scope *scope, Rel *left, const AstJoin *join) {
    TableSource *right = analyze_source(c, scope, &join->source);
    c->position = join->position;
    if (join->kind == JOIN_PASTE) refuse(c, "PASTE JOIN is not supported");
    JoinStrictness strictness = join->strictness;
    if (strictness == STRICTNESS_UNSAID)
        strictness = strcmp(c->settings->join_default_strictness, "ANY") ? STRICTNESS_ALL : STRICTNESS_ANY;

    UsingKeys keys = using_keys(c, scope, right, join);
    if (join->kind == JOIN_FULL) left = with_keys_as_columns(c, left, keys);
    vec_push(c->arena, &scope->sources, right);
    scope->epoch++;
    Expr *condition = join->on ? analyze_condition(c, scope, join->on, "ON")
                               : using_condition(c, keys, strictness == STRICTNESS_ASOF);
    if (condition->has & (HAS_AGGREGATE | HAS_WINDOW))
        fail(c, CH_ILLEGAL_AGGREGATION, "An aggregate or window function is found in JOIN ON");
    if (condition->has & HAS_ARRAY_JOIN)
        fail(c, CH_INVALID_JOIN_ON_EXPRESSION, "arrayJoin is found in JOIN ON");
    condition = expr_replace(c, condition, as_join_keys, NULL);
    if (failed(c)) return left;

    ExprList conjuncts = {0};
    if (join->kind == JOIN_INNER) add_conjuncts(c, condition, &conjuncts);
    vec_each (test, conjuncts)
        if (is_call_of(*test, "equals")) vec_push(c->arena, &scope->equalities, *test);
    Rel *rel =
        strict_join(c, join->kind, strictness, left, right->rel, join->kind == JOIN_CROSS ? NULL : condition);
    declare_joined_columns(c, scope, join->kind, keys);
    return rel;
}

Rel *analyze_from(Compiler *c, Scope *scope, const AstSelect *select) {
    TableSource *first = analyze_source(c, scope, select->from);
    vec_push(c->arena, &scope->sources, first);
    Rel *rel = first->rel;
    vec_each (join, select->joins) {
        if (failed(c)) break;
        scope->epoch++;
        c->position = join->position;
        rel =
            join->arrays.count ? analyze_array_join(c, scope, rel, join) : analyze_join(c, scope, rel, join);
    }
    scope->epoch++;
    return rel;
}
