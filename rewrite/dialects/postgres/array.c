/* Postgres's arrays. */
#include "rewrite/lower/lower.h"

static Expr *series(Compiler *c, const Call *call) {
    Held held = stored_held(c, call->type);
    Expr *step = call->args[2];
    Expr *last = DEFINE(c, "if($1 > 0, toInt128($0) - 1, toInt128($0) + 1)", call->args[1], step);
    const char *sql = held == HELD_WIDE
                          ? "ARRAY(SELECT generate_series($0:wide, $1:wide, $2:wide))"
                          : "CAST(ARRAY(SELECT generate_series($0:bigint, $1:bigint, $2:bigint)) AS $type)";
    return SPELL(c, call->type, held, sql, call->args[0], last, step);
}

/* A window function for each element, in the array's order. */
static Expr *over_elements(Compiler *c, Loop *loop, SqlBuilder *sql, const Type *type) {
    sql_add(sql, " ORDER BY ");
    sql_add_expr(sql, loop_index(c, loop));
    sql_add(sql, ")");
    Expr *value = sql_finish(sql, type, HELD_NONE);
    vec_push(c->arena, &loop->order, (SortKey){loop_index(c, loop)});
    Expr *values = loop_collect(c, loop, value);
    loop_close(c);
    return values;
}

static Expr *number_occurrences(Compiler *c, const Call *call) {
    Loop loop = loop_open(c, call->args, 1);
    ExprList parts = parts_of(c, loop.elements.items[0]);
    SqlBuilder sql = {c};
    sql_add_template(&sql, NULL, HELD_NONE, "row_number() OVER (PARTITION BY $*:raw", parts.items,
                     parts.count);
    return over_elements(c, &loop, &sql, type_of(TYPE_UINT32));
}

/* Only where the sums cannot wrap. */
static Expr *running_sums(Compiler *c, const Call *call) {
    const Type *element = call->args[0]->type->items[0];
    if (element->nullable || (type_is_integer(element) && type_width(element) > 4)) return NULL;
    Loop loop = loop_open(c, call->args, 1);
    SqlBuilder sql = {c};
    sql_add_template(&sql, NULL, HELD_NONE,
                     type_is_float(element) ? "sum($0:float) OVER (" : "sum($0) OVER (", loop.elements.items,
                     1);
    return over_elements(c, &loop, &sql, call->type->items[0]);
}

/* ANY takes a subquery for a set of rows, and not for one array. */
static Expr *equals_any(Compiler *c, const Call *call) {
    const Expr *array = call->args[0];
    if (array->weight > BINDING_WEIGHT || array->has & HAS_SUBQUERY) return NULL;
    return PREDICATE(c, "$1:element = ANY($0:stored)", call->args[0], call->args[1]);
}

/* && and @> never find a NULL, and do find NaN. */
static Expr *overlap(Compiler *c, const Call *call) {
    const Type *a = call->args[0]->type->items[0], *b = call->args[1]->type->items[0];
    bool are_alike = type_equal(a, b) ||
                     (type_is_integer(a) && type_is_integer(b) && type_width(a) < 8 && type_width(b) < 8);
    if (!are_alike || a->nullable || b->nullable || type_is_float(a) || type_is_container(a)) return NULL;
    const Type *common = common_type(c, call->args, 2);
    return PREDICATE(
        c, strcmp(call->function->name, "hasAll") == 0 ? "$0:stored @> $1:stored" : "$0:stored && $1:stored",
        coerce(c, call->args[0], common), coerce(c, call->args[1], common));
}

/* ---- arrayFold: a recursive query with a row for each step ---- */

static Expr *step_column(Compiler *c, const char *alias, const char *name, const Type *type) {
    SqlBuilder sql = {c};
    sql_add(&sql, arena_printf(c->arena, "%s.%s", alias, name));
    Expr *column = sql_finish(&sql, type, stored_held(c, type));
    column->loops = (uint64_t)1 << c->loop_depth;
    column->has = HAS_COLUMN;
    return column;
}

/* Both terms of the recursion must agree in type and collation. */
static void add_state(SqlBuilder *sql, ExprList parts) {
    vec_each (part, parts) {
        Held held = stored_held(sql->c, (*part)->type);
        bool is_text = held == HELD_TEXT || part_depth((*part)->type) > 1;
        sql_add_template(sql, (*part)->type, held,
                         is_text ? ", CAST($0:stored AS $type) COLLATE \"C\"" : ", CAST($0:stored AS $type)",
                         part, 1);
    }
}

static Expr *fold_recursively(Compiler *c, const Call *call) {
    size_t count = call->count - 2;
    const Expr *lambda = call->args[0];
    Expr *first = check_equal_lengths(c, call->args + 1, count);
    ExprList initial = parts_of(c, call->args[call->count - 1]), state = {0}, values = {0};
    Loop loop = loop_open(c, NULL, 0);
    const char *alias = loop.alias, *names = "";
    for (size_t k = 0; k < initial.count; k++) {
        const char *name = arena_printf(c->arena, "s%zu", k);
        names = arena_printf(c->arena, "%s, %s", names, name);
        vec_push(c->arena, &state, step_column(c, alias, name, initial.items[k]->type));
    }
    vec_push(c->arena, &values, from_parts(c, call->type, state.items));
    Expr *step = step_column(c, alias, "i", type_of(TYPE_INT32));
    for (size_t i = 0; i < count; i++) {
        Expr *element = lower(c, CALL(c, "__subscript", call->args[1 + i], step));
        for (size_t k = 0; count + 1 < lambda->parameters.count && k < element->type->count; k++)
            vec_push(c->arena, &values, member_of(c, element, k));
        if (count + 1 == lambda->parameters.count) vec_push(c->arena, &values, element);
    }
    ExprList next = parts_of(c, apply_lambda(c, lambda, values.items)), results = {0};
    Expr *length = lower(c, CALL(c, "length", first));
    for (size_t k = 0; k < initial.count && !failed(c); k++) {
        SqlBuilder sql = {c};
        sql_add(&sql, arena_printf(c->arena, "(WITH RECURSIVE %s(i%s) AS (SELECT 1", alias, names));
        add_state(&sql, initial);
        sql_add(&sql, arena_printf(c->arena, " UNION ALL SELECT %s.i + 1", alias));
        add_state(&sql, next);
        sql_add(&sql, arena_printf(c->arena, " FROM %s WHERE %s.i <= ", alias, alias));
        sql_add_expr(&sql, length);
        sql_add(&sql, arena_printf(c->arena, ") SELECT s%zu FROM %s ORDER BY i DESC LIMIT 1)", k, alias));
        vec_push(c->arena, &results,
                 sql_finish(&sql, initial.items[k]->type, stored_held(c, initial.items[k]->type)));
        results.items[k]->loops &= ~((uint64_t)1 << loop.depth);
    }
    loop_close(c);
    return from_parts(c, call->type, results.items);
}

const Spelling postgres_array_spellings[] = {
    {"__array", .sql = "ARRAY[$*:element]"},
    {"__range", .lower = series},
    {"arrayEnumerate", "Array(Scalar)", .sql = "CAST(ARRAY(SELECT generate_subscripts($0:raw, 1)) AS $type)"},
    {"__size", .sql = "cardinality($0:raw)", .held = HELD_INT32, .strict = true},
    {"__subscript", .sql = "($0:stored)[$1:int]", .strict = true, .element = true},
    {"__slice", .sql = "($0:stored)[$1:int:$2:int]", .strict = true},
    {"__append", .sql = "$0:stored || $1:stored"},
    {"__flattenOnce", .sql = "ARRAY(SELECT unnest(CAST(_f.x AS $type)) FROM unnest($0:stored) AS _f(x))"},
    {"__indexIn", .sql = "array_position($0:stored, $1:element)", .held = HELD_INT32},
    {"__isElement", .lower = equals_any},
    {"hasAll", .lower = overlap},
    {"hasAny", .lower = overlap},
    {"arrayEnumerateUniq", "Array", .lower = number_occurrences},
    {"arrayDistinct", "Array(Scalar)",
     .sql = "ARRAY(SELECT _d.x FROM unnest($0:stored) WITH ORDINALITY AS _d(x, i) WHERE _d.x IS NOT NULL "
            "GROUP BY _d.x ORDER BY min(_d.i))"},
    {"arrayCumSum", "Array", .lower = running_sums},
    {"arrayFold", .lower = fold_recursively},
    {0},
};
