#include "rewrite/tree/expr.h"

#include "rewrite/functions/registry.h"

static uint32_t mix(uint32_t hash, uint64_t value) {
    return (uint32_t)(((hash ^ value) * 0x9E3779B97F4A7C15ULL) >> 32);
}

static void inherit_from_args(Compiler *c, Expr *expr) {
    for (size_t i = 0; i < expr->count; i++) {
        const Expr *arg = expr->args[i];
        expr->has |= arg->has;
        expr->loops |= arg->loops;
        expr->hash = mix(expr->hash, arg->hash);
        if (arg->depth >= expr->depth) expr->depth = (uint16_t)(arg->depth + 1);
    }
    if (expr->depth > 4 * EXPRESSION_DEPTH_MAX) fail(c, CH_TOO_DEEP_AST, "The expression is nested too deep");
}

Expr *expr_new(Compiler *c, ExprKind kind, const Type *type, Expr *const *args, size_t count) {
    Expr *expr = arena_new(c->arena, Expr);
    expr->kind = kind;
    expr->type = type;
    expr->position = c->position;
    expr->hash = kind;
    expr->count = (uint32_t)count;
    if (count) expr->args = arena_copy(c->arena, args, count * sizeof *args);
    inherit_from_args(c, expr);
    return expr;
}

/* What a node has by itself, rather than through its arguments. */
static uint16_t own_traits(const Expr *expr) {
    if (expr->kind == EXPR_CALL) return overload_traits(expr->call.overload);
    if (expr->kind == EXPR_OVER) return HAS_WINDOW | HAS_COLUMN;
    return expr->kind == EXPR_SUBQUERY ? expr->has : 0;
}

Expr *expr_with_args(Compiler *c, const Expr *expr, Expr *const *args) {
    Expr *copy = arena_copy(c->arena, expr, sizeof *expr);
    copy->args = arena_copy(c->arena, args, expr->count * sizeof *args);
    copy->lowered = NULL;
    copy->stamp = 0;
    copy->hash = expr->kind;
    copy->has = own_traits(expr);
    inherit_from_args(c, copy);
    return copy;
}

Expr *expr_var(Compiler *c, Var *var) {
    Expr *expr = expr_new(c, EXPR_VAR, var->type, NULL, 0);
    expr->var = var;
    expr->has = var->owner ? HAS_COLUMN : HAS_COLUMN | HAS_PARAMETER;
    /* Parameters are equal by their place in their lambdas, so they all hash alike. */
    if (var->owner) expr->hash = mix(0, (uintptr_t)var);
    return expr;
}

Expr *expr_parameter(Compiler *c, const char *name, const Type *type) {
    Var *var = arena_new(c->arena, Var);
    *var = (Var){.name = name, .type = type};
    return expr_var(c, var);
}

Expr *expr_lambda(Compiler *c, const ExprList *parameters, Expr *body) {
    Expr *lambda = expr_new(c, EXPR_LAMBDA, body->type, &body, 1);
    vec_each (parameter, *parameters) vec_push(c->arena, &lambda->parameters, (*parameter)->var);
    return lambda;
}

Expr *constant(Compiler *c, const Type *type, Value value) {
    Expr *expr = expr_new(c, EXPR_CONSTANT, type, NULL, 0);
    expr->value = value;
    if (value.is_null) return expr;
    if (type_is_integer(type)) expr->hash = mix(0, (uint64_t)value.integer);
    if (type_is_string(type))
        for (size_t i = 0; i < value.bytes.len && i < 32; i++)
            expr->hash = mix(expr->hash, (uint8_t)value.bytes.ptr[i]);
    return expr;
}

Expr *constant_of(Compiler *c, const Type *type, Int128 value) {
    return constant(c, type, (Value){.integer = value});
}

Expr *constant_integer(Compiler *c, Int128 value) {
    size_t bytes = 1;
    while (bytes < 16 && !range_has(type_range(type_integer(value < 0, bytes)), value)) bytes *= 2;
    return constant_of(c, type_integer(value < 0 || bytes == 16, bytes), value);
}

Expr *constant_float(Compiler *c, double value) {
    return constant(c, type_of(TYPE_FLOAT64), (Value){.real = value});
}

Expr *constant_string(Compiler *c, Str text) {
    return constant(c, type_of(TYPE_STRING), (Value){.bytes = text});
}

Expr *constant_null(Compiler *c, const Type *type) {
    return constant(c, type_with_nullable(c->arena, type, true), (Value){.is_null = true});
}

Expr *constant_default(Compiler *c, const Type *type) {
    if (type->kind == TYPE_NOTHING || type->kind == TYPE_UNKNOWN)
        return constant(c, type, (Value){.is_null = true});
    return constant(c, type, value_default(c->arena, type));
}

bool is_call_of(const Expr *expr, const char *function) {
    return expr->kind == EXPR_CALL && strcmp(expr->call.overload->row->name, function) == 0;
}

/* The lambdas that two trees have entered together. */
typedef struct LambdaPair {
    const Expr *a, *b;
    const struct LambdaPair *outer;
} LambdaPair;

static bool same_var(const Var *a, const Var *b, const LambdaPair *pair) {
    for (; pair; pair = pair->outer)
        for (size_t i = 0; i < pair->a->parameters.count; i++)
            if (pair->a->parameters.items[i] == a) return pair->b->parameters.items[i] == b;
    return a == b;
}

static bool same_window(const Window *a, const Window *b) {
    return a->partition_count == b->partition_count && a->unit == b->unit && a->start.kind == b->start.kind &&
           a->start.offset == b->start.offset && a->end.kind == b->end.kind &&
           a->end.offset == b->end.offset &&
           memcmp(a->directions, b->directions, a->order_count * sizeof(Direction)) == 0;
}

static bool same_node(const Expr *a, const Expr *b, const LambdaPair *pair) {
    switch (a->kind) {
    case EXPR_CONSTANT:
        if (a->held != b->held || a->value.is_null != b->value.is_null || !type_equal(a->type, b->type))
            return false;
        return a->value.is_null || value_equal(a->type, &a->value, &b->value);
    case EXPR_VAR: return same_var(a->var, b->var, pair);
    case EXPR_CALL: return a->call.overload == b->call.overload && a->call.combinators == b->call.combinators;
    case EXPR_LAMBDA: return a->parameters.count == b->parameters.count;
    case EXPR_OVER: return same_window(a->window, b->window);
    case EXPR_SUBQUERY: return a->subquery.kind == b->subquery.kind && a->subquery.query == b->subquery.query;
    case EXPR_PARTS: return true;
    case EXPR_SQL:
        for (size_t i = 0; i <= a->count; i++)
            if (!str_equal(a->sql.pieces[i], b->sql.pieces[i])) return false;
        return true;
    }
    return false;
}

static bool equal_within(const Expr *a, const Expr *b, const LambdaPair *pair) {
    if (a == b) return true;
    if (a->hash != b->hash || a->kind != b->kind || a->count != b->count || !same_node(a, b, pair))
        return false;
    LambdaPair inner = {a, b, pair};
    for (size_t i = 0; i < a->count; i++) {
        /* A repeated pair is not compared again, or `x + x` in a chain of aliases would double the work. */
        if (i && a->args[i] == a->args[i - 1] && b->args[i] == b->args[i - 1]) continue;
        if (!equal_within(a->args[i], b->args[i], a->kind == EXPR_LAMBDA ? &inner : pair)) return false;
    }
    return true;
}

bool expr_equal(const Expr *a, const Expr *b) {
    return equal_within(a, b, NULL);
}

static Expr *replace_within(Compiler *c, Expr *expr, Replacer *replace, void *context, uint32_t stamp) {
    if (expr->stamp == stamp) return expr->note;
    Expr *result = replace(c, expr, context);
    if (!result) {
        Expr **args = NULL;
        for (size_t i = 0; i < expr->count && !failed(c); i++) {
            Expr *arg = replace_within(c, expr->args[i], replace, context, stamp);
            if (arg == expr->args[i]) continue;
            if (!args) args = arena_copy(c->arena, expr->args, expr->count * sizeof *args);
            args[i] = arg;
        }
        result = args ? expr_with_args(c, expr, args) : expr;
    }
    expr->stamp = stamp;
    expr->note = result;
    return result;
}

Expr *expr_replace(Compiler *c, Expr *expr, Replacer *replace, void *context) {
    Expr *result = replace_within(c, expr, replace, context, ++c->serial);
    return failed(c) ? failure(c) : result;
}

typedef struct {
    const Expr *lambda;
    Expr *const *values;
} Application;

static Expr *parameter_value(Compiler *c, Expr *expr, void *context) {
    (void)c;
    const Application *application = context;
    if (expr->is_lowered || !(expr->has & HAS_PARAMETER)) return expr;
    for (size_t i = 0; expr->kind == EXPR_VAR && i < application->lambda->parameters.count; i++)
        if (application->lambda->parameters.items[i] == expr->var) return application->values[i];
    return NULL;
}

Expr *apply_lambda(Compiler *c, const Expr *lambda, Expr *const *values) {
    if (failed(c)) return failure(c);
    return expr_replace(c, lambda->args[0], parameter_value, &(Application){lambda, values});
}

static Range range_of_bits(bool is_signed, size_t bits) {
    if (bits >= 128) return (Range){is_signed ? INT128_LOWEST : 0, INT128_HIGHEST};
    Int128 half = (Int128)1 << (bits - 1);
    return is_signed ? (Range){-half, half - 1} : (Range){0, 2 * half - 1};
}

Range type_range(const Type *type) {
    enum { DAY_1900 = -25567, DAY_2300 = 120530, SECONDS_A_DAY = 86400 };
    if (type->kind == TYPE_BOOL) return (Range){0, 1};
    if (type->kind == TYPE_DATE32) return (Range){DAY_1900, DAY_2300 - 1};
    if (type->kind == TYPE_DATETIME64) {
        Int128 day = SECONDS_A_DAY * power_of_ten(type->scale);
        return range_overlap((Range){DAY_1900 * day, DAY_2300 * day - 1}, range_of_bits(true, 64));
    }
    if (type_is_enum(type) && type->count)
        return (Range){type->enum_items[0].value, type->enum_items[type->count - 1].value};
    bool is_unsigned = type_is_unsigned(type) || type->kind == TYPE_DATE || type->kind == TYPE_DATETIME ||
                       type->kind == TYPE_IPV4;
    /* A Decimal's arithmetic is bounded by its width, and not by its precision. */
    if (is_unsigned || type_is_integer(type) || type->kind == TYPE_DECIMAL || type->kind == TYPE_INTERVAL)
        return range_of_bits(!is_unsigned, 8 * type_width(type));
    return range_of_bits(true, 128);
}
