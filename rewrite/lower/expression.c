/* Lowering a call: NULL propagation, lifting over parts, and the choice of spelling or definition. */
#include <math.h>

#include "core/utf8.h"
#include "rewrite/functions/registry.h"
#include "rewrite/lower/lower.h"
#include "rewrite/lower/nonfinite.h"

enum { COSTLY_WEIGHT = 1000 };

static bool is_countable(const Type *type) {
    return type_is_integer(type) || type->kind == TYPE_DECIMAL ||
           (type->kind >= TYPE_DATE && type->kind <= TYPE_ENUM16) || type->kind == TYPE_IPV4;
}

static bool is_storable_text(const Type *type, Str bytes) {
    while (type->kind == TYPE_FIXED_STRING && bytes.len && !bytes.ptr[bytes.len - 1]) bytes.len--;
    return !bytes.len || (!memchr(bytes.ptr, 0, bytes.len) && utf8_is_valid(bytes));
}

static bool has_nonfinite(const Type *part, const Value *value) {
    if (part->kind != TYPE_ARRAY) return type_is_float(part) && !value->is_null && !isfinite(value->real);
    for (size_t i = 0; i < value->list.count; i++)
        if (has_nonfinite(part->items[0], &value->list.items[i])) return true;
    return false;
}

static Expr *lower_constant(Compiler *c, const Expr *original) {
    Expr *expr = constant(c, type_plain(c->arena, original->type), original->value);
    const Type *type = expr->type;
    const Value *value = &expr->value;
    expr->is_lowered = true;
    expr->weight = 8;
    expr->byte_ordered = false;
    if (has_several_parts(type)) return expr;
    bool is_number = (type_is_integer(type) && type->kind != TYPE_BOOL) || type->kind == TYPE_INTERVAL;
    if (is_countable(type) && !value->is_null) expr->range = (Range){value->integer, value->integer};
    expr->held = is_number ? held_for_range(expr->range) : stored_held(c, type);
    if (is_number && expr->held == HELD_INT16) expr->held = HELD_INT32;
    if (value->is_null) return expr;
    if (type_is_string(type) && !is_storable_text(type, value->bytes)) expr->held = HELD_BYTES;
    size_t counted = c->dialect->shares_operands ? 4000 : 100; /* there, weight stands only for length */
    if (type_is_string(type))
        expr->weight += (uint32_t)(value->bytes.len < counted ? value->bytes.len : counted);
    if (type_is_float(type) && !isfinite(value->real) && !c->dialect->has_nan)
        mark_nonfinite_constant(c, expr);
    if (type->kind == TYPE_ARRAY && !c->dialect->has_nan && has_nonfinite(type, value))
        return asserted(c, constant_default(c, type), constant_integer(c, 0), CH_NOT_IMPLEMENTED,
                        "NaN or infinity in an array");
    expr->maybe_nan = type_is_float(type) ? isnan(value->real) : type_is_float(part_scalar(type));
    return expr;
}

/* A node that prints as `expr` does, and may say other things about it. */
static Expr *alias_of(Compiler *c, Expr *expr) {
    Expr *alias = arena_copy(c->arena, expr, sizeof *expr);
    alias->stamp = 0;
    if (expr->kind == EXPR_VAR || expr->kind == EXPR_CONSTANT) return alias;
    static const Str no_text[] = {{"", 0}, {"", 0}};
    alias->kind = EXPR_SQL;
    alias->args = arena_copy(c->arena, &expr, sizeof expr);
    alias->count = 1;
    alias->sql.pieces = no_text;
    alias->sql.precedence = expr->kind == EXPR_SQL ? expr->sql.precedence : BINDS_ATOM;
    alias->sql.strict = true;
    return alias;
}

Expr *relabel(Compiler *c, Expr *expr, const Type *type) {
    expr = lower(c, expr);
    if (failed(c)) return expr;
    type = type_plain(c->arena, type);
    if (expr->type == type ||
        (type_equal(expr->type, type) && expr->type->in_server_zone == type->in_server_zone))
        return expr;
    if (has_several_parts(type) && !is_constant(expr)) return from_parts(c, type, parts_of(c, expr).items);
    Expr *alias = alias_of(c, expr);
    alias->type = type;
    if (!is_constant(expr) && is_countable(type))
        alias->range =
            is_countable(expr->type) ? range_overlap(expr->range, type_range(type)) : type_range(type);
    if (alias->range.low > alias->range.high) alias->range = type_range(type);
    return alias;
}

Expr *narrowed(Compiler *c, Expr *expr, Range range) {
    expr = lower(c, expr);
    if (is_constant(expr) || !is_countable(expr->type) || range_within(expr->range, range)) return expr;
    Expr *alias = alias_of(c, expr);
    alias->range = range_overlap(expr->range, range);
    return alias->range.low > alias->range.high ? expr : alias;
}

/* Whether values of the two types are the same in the backend, whatever their range. */
static bool differ_only_in_label(const Type *a, const Type *b) {
    if (a->kind == TYPE_UNKNOWN || b->kind == TYPE_UNKNOWN) return true;
    if (type_is_integer(a) && type_is_integer(b)) return true;
    if (type_is_date(a) && type_is_date(b)) return true;
    if (a->kind != b->kind || type_is_container(a) || type_is_enum(a)) return false;
    return a->scale == b->scale && a->length == b->length && a->unit == b->unit;
}

Expr *coerce(Compiler *c, Expr *expr, const Type *type) {
    expr = lower(c, expr);
    if (failed(c) || expr->type == type) return expr;
    if (is_null_constant(expr) || expr->type->kind == TYPE_NOTHING)
        return lower(c, type_is_container(type) ? constant_default(c, type)
                                                : constant(c, type, (Value){.is_null = true}));
    if (differ_only_in_label(expr->type, type)) return relabel(c, expr, type);
    const Type *target = expr->type->nullable ? type_with_nullable(c->arena, type, true) : type;
    return relabel(c, cast_to(c, expr, type_plain(c->arena, target)), type);
}

static bool reaches_strictly(const Expr *expr, const Expr *operand, unsigned *budget) {
    if (expr == operand || (expr->kind == EXPR_VAR && operand->kind == EXPR_VAR && expr->var == operand->var))
        return true;
    if (expr->kind != EXPR_SQL || !expr->sql.strict || expr->weight < operand->weight) return false;
    for (size_t i = 0; i < expr->count && *budget; i++) {
        --*budget;
        if (reaches_strictly(expr->args[i], operand, budget)) return true;
    }
    return false;
}

bool is_strict_in(const Expr *expr, const Expr *operand) {
    unsigned budget = 200; /* giving up only costs a needless guard */
    return reaches_strictly(expr, operand, &budget);
}

Expr *lower_failure(Compiler *c, const Type *type, ErrorCode code, const char *message, Expr *witness) {
    Expr *text = constant_string(c, str_of(arena_printf(c->arena, "chshift error %d: %s", code, message)));
    TypeList types = {0};
    type_parts(c->arena, type, &types);
    Expr **parts = arena_array(c->arena, Expr *, types.count);
    for (size_t i = 0; i < types.count; i++) {
        parts[i] =
            lower(c, CALL(c, "__fail", constant_default(c, types.items[i]), text, part_of(c, witness, 0)));
        if (is_countable(types.items[i])) parts[i] = narrowed(c, parts[i], (Range){0, 0});
    }
    return from_parts(c, type, parts);
}

Expr *asserted(Compiler *c, Expr *value, Expr *condition, ErrorCode code, const char *message) {
    value = lower(c, value);
    condition = hold(c, condition, HELD_BOOL);
    if (is_constant(condition) && condition->value.integer) return value;
    Expr *result = NULL;
    if (c->dialect->assertion) {
        Expr *text =
            constant_string(c, str_of(arena_printf(c->arena, "chshift error %d: %s", code, message)));
        const char *sql =
            arena_printf(c->arena, "if(%s$1:raw, $2:raw), $0:raw, NULL)", c->dialect->assertion);
        result = SPELL(c, value->type, value->held, sql, value, condition, text);
    } else {
        result =
            SPELL(c, value->type, value->held, "CASE WHEN $1:raw THEN $0:raw ELSE $2:raw END", value,
                  condition, hold(c, lower_failure(c, value->type, code, message, condition), value->held));
    }
    describe_as_any_of(result, &value, 1);
    return result;
}

/* ---- Calls ---- */

static Expr *lower_template(Compiler *c, const Call *call, const Spelling *spelling) {
    if (call->function->flags & (AGGREGATE | WINDOW_ONLY)) return place_aggregate(c, call, spelling);
    if (has_several_parts(call->type))
        return refuse(c, "Function %s is not supported for %s", c->function, name_of_type(c, call->type));
    Held held = spelling->element ? stored_held(c, call->type) : spelling->held;
    if (!held && strstr(spelling->sql, "AS $type")) held = stored_held(c, call->type);
    Expr *sql = spell_with(c, call->type, held, spelling->sql, call->args, call->count);
    if (failed(c)) return sql;
    sql->sql.strict = spelling->strict;
    if (spelling->costly && sql->weight < COSTLY_WEIGHT) sql->weight = COSTLY_WEIGHT;
    if (call->function->flags & VOLATILE) sql->has |= HAS_VOLATILE;
    return spelling->element ? from_element(c, sql, call->type) : sql;
}

static Expr *lower_by_tables(Compiler *c, const Overload *overload, const Call *call) {
    vec_each (spelling, overload->entry->spellings) {
        const Spelling *row = spelling->row;
        if (row->since > c->request->backend_version) continue;
        if (row->args && !pattern_accepts(&spelling->args, call->args, call->count, false)) continue;
        Expr *result = row->lower ? row->lower(c, call) : NULL;
        if (result) return result;
        if (row->sql) return lower_template(c, call, row);
        if (spelling->means)
            return expand_definition(c, spelling->means, call->args, call->count, overload->parameter_count);
    }
    Expr *result = overload->row->lower ? overload->row->lower(c, call) : NULL;
    if (!result) result = expand_overload(c, overload, call);
    return result ? result : refuse(c, "Function %s is not supported on %s", c->function, c->dialect->title);
}

static bool is_lifted(const Overload *overload, size_t index) {
    return index >= overload->parameter_count &&
           pattern_slot(&overload->args, index - overload->parameter_count)->each;
}

/* Lowers a call once for each part of its `each` arguments. NULL if they have only one. */
static Expr *lower_each_part(Compiler *c, const Overload *overload, const Call *call) {
    bool lifts = false;
    for (size_t i = 0; i < call->count; i++)
        lifts |= is_lifted(overload, i) && has_several_parts(call->args[i]->type);
    if (!lifts) return NULL;
    TypeList types = {0};
    type_parts(c->arena, call->type, &types);
    Expr **parts = arena_array(c->arena, Expr *, types.count);
    for (size_t k = 0; k < types.count; k++) {
        Call part = {call->function, arena_array(c->arena, Expr *, call->count), call->count, types.items[k],
                     call->original};
        for (size_t i = 0; i < call->count; i++) {
            if (is_lifted(overload, i) && type_part_count(call->args[i]->type) != types.count)
                return fail_arguments(c, call);
            part.args[i] = is_lifted(overload, i) ? part_of(c, call->args[i], k) : call->args[i];
        }
        parts[k] = lower_overload(c, overload, &part);
    }
    return from_parts(c, call->type, parts);
}

Expr *lower_overload(Compiler *c, const Overload *overload, const Call *call) {
    if (failed(c)) return failure(c);
    Expr *result = lower_each_part(c, overload, call);
    if (!result && any_nonfinite(call->args, call->count) && (result = lower_on_nonfinite(c, overload, call)))
        return relabel(c, result, call->type);
    if (!result) result = coerce(c, lower_by_tables(c, overload, call), call->type);
    return overload->row->range ? narrowed(c, result, overload->range) : result;
}

/* Makes the result NULL where an argument is, unless its SQL does that by itself. */
static Expr *propagate_nulls(Compiler *c, Expr *result, ExprList nullable, const Type *type) {
    ExprList missing = {0}, present = {0};
    vec_each (arg, nullable) {
        if (is_strict_in(result, *arg)) continue;
        vec_push(c->arena, &missing, PREDICATE(c, "$0:raw IS NULL", null_witness(*arg)));
        vec_push(c->arena, &present, PREDICATE(c, "$0:raw IS NOT NULL", null_witness(*arg)));
    }
    if (!missing.count) return relabel(c, result, type);
    Expr *any_missing =
        missing.count == 1 ? missing.items[0] : call_with(c, "or", missing.items, missing.count);
    Expr *guarded = choose(c, type, &any_missing, (Expr *[]){constant_default(c, type), result}, 1);
    if (result->held != HELD_BOOL || guarded->kind != EXPR_SQL) return guarded;
    vec_push(c->arena, &present, lower_condition(c, result));
    guarded->as_condition = lower_condition(c, call_with(c, "and", present.items, present.count));
    return guarded;
}

static Expr *as_known_text(Compiler *c, Expr *unknown) {
    Expr *text = alias_of(c, unknown);
    text->type = type_of(TYPE_STRING);
    text->held = HELD_TEXT;
    return text;
}

static Expr *lower_scalar_call(Compiler *c, const Expr *expr) {
    const Overload *overload = expr->call.overload;
    const Function *row = overload->row;
    const Type *type = type_plain(c->arena, expr->type);
    Call call = {row, arena_array(c->arena, Expr *, expr->count), expr->count, type, expr};
    if (expr->call.null_from_arguments) call.type = type_with_nullable(c->arena, type, false);
    ExprList nullable = {0};
    bool all_constant = true;
    for (size_t i = 0; i < expr->count; i++) {
        Expr *arg = expr->args[i];
        if (arg->kind != EXPR_LAMBDA && !(row->flags & LAZY_ARGUMENTS)) arg = lower(c, arg);
        if (!(row->flags & SEES_NULLS) && arg->kind != EXPR_LAMBDA) {
            /* An array cannot be NULL, so ClickHouse makes it from the empty string that lies under the NULL.
             */
            if (type_is_container(type) && arg->type->nullable && type_is_string(arg->type))
                arg = lower(c, DEFINE(c, "ifNull($0, '')", arg));
            if (is_null_constant(arg)) return lower(c, constant_default(c, type));
            bool was_nullable = arg->type->nullable && !is_constant(arg);
            arg = relabel(c, arg, type_with_nullable(c->arena, arg->type, false));
            if (was_nullable) vec_push(c->arena, &nullable, arg);
        }
        /* The backend rejects the SQL if such a column is not text after all. */
        if (arg->type->kind == TYPE_UNKNOWN && arg->is_lowered &&
            slot_takes_only_text(pattern_slot(&overload->args, i)))
            arg = as_known_text(c, arg);
        if (arg->type->kind == TYPE_FIXED_STRING && slot_pads(pattern_slot(&overload->args, i)))
            arg = lower(c, CALL(c, "__padded", arg));
        all_constant &= is_constant(arg);
        call.args[i] = arg;
    }
    if (failed(c)) return failure(c);
    Expr *folded = (all_constant || row->flags & OF_TYPES) && row->fold ? row->fold(c, &call) : NULL;
    if (folded) return lower(c, constant(c, type, folded->value));
    Expr *result = lower_overload(c, overload, &call);
    return nullable.count ? propagate_nulls(c, result, nullable, type) : relabel(c, result, type);
}

static Expr *lower_call(Compiler *c, Expr *expr) {
    /* A refusal names the user's function, and not one that its definition calls. */
    Position position = c->position;
    const char *function = c->function;
    if (expr->position != position || !function) c->function = expr->call.overload->row->name;
    c->position = expr->position;
    bool is_aggregate = expr->call.overload->row->flags & (AGGREGATE | WINDOW_ONLY);
    Expr *result = is_aggregate ? lower_aggregate(c, expr) : lower_scalar_call(c, expr);
    c->position = position;
    c->function = function;
    return result;
}

Expr *lower_subquery(Compiler *c, SubqueryKind kind, const Type *type, Rel *rel, ExprList columns) {
    Query query = {rel};
    vec_each (column, columns) vec_push(c->arena, &query.outputs, (Output){NULL, *column});
    Expr *expr = expr_subquery(c, kind, type, query);
    expr->is_lowered = true;
    expr->has |= HAS_SUBQUERY;
    expr->weight = BINDING_WEIGHT / 2;
    expr->held = HELD_BOOL;
    expr->range = (Range){0, 1};
    if (kind != SUBQUERY_SCALAR) return expr;
    expr->held = columns.items[0]->held;
    describe_as_any_of(expr, columns.items, 1);
    return expr;
}

static Expr *lower_query_expression(Compiler *c, const Expr *expr) {
    const Query *query = expr->subquery.query;
    SubqueryKind kind = expr->subquery.kind;
    ExprList parts = kind == SUBQUERY_SCALAR ? parts_of(c, query->outputs.items[0].expr) : (ExprList){0};
    lower_rel(c, query->rel);
    if (kind == SUBQUERY_SET) return fail(c, CH_LOGICAL_ERROR, "A set is not a value");
    if (kind == SUBQUERY_EXISTS) vec_push(c->arena, &parts, lower(c, constant_integer(c, 1)));
    vec_each (part, parts) {
        *part = lower_subquery(c, kind, (*part)->type, query->rel, (ExprList){part, 1, 1});
        if (!(expr->has & HAS_CORRELATION)) continue;
        (*part)->has |= HAS_INNER_SCOPE;
        if (kind == SUBQUERY_SCALAR) (*part)->weight = COSTLY_WEIGHT;
    }
    return from_parts(c, expr->type, parts.items);
}

static Expr *lower_node(Compiler *c, Expr *expr) {
    switch (expr->kind) {
    case EXPR_CONSTANT: return lower_constant(c, expr);
    case EXPR_VAR: return lower_var(c, expr->var);
    case EXPR_CALL: return lower_call(c, expr);
    case EXPR_SUBQUERY: return lower_query_expression(c, expr);
    case EXPR_LAMBDA: return fail(c, CH_BAD_ARGUMENTS, "A lambda is not a value");
    case EXPR_OVER: return fail(c, CH_ILLEGAL_AGGREGATION, "A window function is not allowed here");
    case EXPR_PARTS:
    case EXPR_SQL: break;
    }
    return expr;
}

Expr *lower(Compiler *c, Expr *expr) {
    if (failed(c)) return failure(c);
    if (expr->is_lowered) return expr;
    if (expr->lowered) return expr->lowered;
    if (!descend(c)) return failure(c);
    Expr *lowered = lower_node(c, expr);
    ascend(c);
    return expr->lowered = failed(c) ? failure(c) : lowered;
}

Expr *lower_condition(Compiler *c, Expr *expr) {
    expr = lower(c, expr);
    if (expr->as_condition) return expr->as_condition;
    if (!is_constant(expr)) return hold(c, expr, HELD_BOOL);
    bool holds = !expr->value.is_null &&
                 (type_is_float(expr->type) ? expr->value.real != 0 : expr->value.integer != 0);
    return hold(c, constant_of(c, type_of(TYPE_UINT8), holds), HELD_BOOL);
}
