/* A comparison of f(x) with a constant, as bounds on x itself, which indexes and partitions can use.
 * The bounds are found by bisection over f's constant folding, so no function needs an inverse of its own. */
#include "core/calendar.h"
#include "rewrite/functions/comparison.h"
#include "rewrite/functions/registry.h"
#include "rewrite/lower/lower.h"

typedef struct {
    Compiler *c;
    const Expr *call; /* NULL for a cast to the limit's type */
    Expr *input, *limit;
    Range domain;
    bool gave_up;
} Search;

static Relation outcome_at(Search *s, Int128 x) {
    Compiler *c = s->c;
    Expr *value = constant_of(c, type_bare(c->arena, s->input->type), x);
    if (s->call) {
        Expr **args = arena_copy(c->arena, s->call->args, s->call->count * sizeof *args);
        args[0] = value;
        value = call_again(c, s->call->call.overload, 0, args, s->call->count);
    } else {
        value = cast_to(c, value, s->limit->type);
    }
    Relation outcome = is_constant(value) && !failed(c) ? compare_constants(c, value, s->limit) : 0;
    s->gave_up |= !outcome || outcome == IS_UNORDERED;
    return outcome;
}

/* The least x whose outcome is among `wanted`. The domain's ends are known to be less and greater. */
static Expr *first_where(Search *s, Relation wanted) {
    Range range = s->domain;
    while (range.high - range.low > 1 && !s->gave_up) {
        Int128 middle = range.low + (range.high - range.low) / 2;
        *(outcome_at(s, middle) & wanted ? &range.high : &range.low) = middle;
    }
    s->domain.low = range.low;
    return constant_of(s->c, type_bare(s->c->arena, s->input->type), range.high);
}

static Expr *search(Search *s, Relation relation) {
    Compiler *c = s->c;
    Error *error = c->error, ignored = {0};
    c->error = &ignored; /* a value that does not fold only means that the comparison stays as it is */
    s->gave_up |= outcome_at(s, s->domain.low) != IS_LESS || outcome_at(s, s->domain.high) != IS_GREATER;
    Expr *from = relation != IS_AT_MOST && relation != IS_GREATER ? first_where(s, IS_AT_LEAST) : NULL;
    Expr *until = relation != IS_AT_LEAST && relation != IS_LESS ? first_where(s, IS_GREATER) : NULL;
    c->error = error;
    if (s->gave_up) return NULL;
    if (!from || !until)
        return compare(c, relation & IS_LESS ? IS_LESS : IS_AT_LEAST, s->input, from ? from : until);
    Expr *below = lower(c, compare(c, relation == IS_EQUAL ? IS_AT_LEAST : IS_LESS, s->input, from));
    Expr *above = lower(c, compare(c, relation == IS_EQUAL ? IS_LESS : IS_AT_LEAST, s->input, until));
    Expr *both = lower(c, CALL(c, relation == IS_EQUAL ? "and" : "or", below, above));
    return is_strict_in(below, lower(c, s->input)) && is_strict_in(above, lower(c, s->input)) ? strict(both)
                                                                                              : both;
}

/* The years 1972 to 2103, where no result wraps around. */
static Range usual_times(const Type *type) {
    Int128 day =
        type_is_date(type) ? 1 : DAY_SECONDS * power_of_ten(type->kind == TYPE_DATETIME64 ? type->scale : 0);
    return (Range){730 * day, 48600 * day};
}

Expr *as_bounds(Compiler *c, Relation relation, Expr *operand, Expr *limit) {
    if (operand->kind != EXPR_CALL || !(operand->call.overload->row->flags & MONOTONIC)) return NULL;
    Expr *input = operand->args[0];
    for (size_t i = 1; i < operand->count; i++)
        if (!is_constant(operand->args[i])) return NULL;
    if ((!type_is_date(input->type) && !type_is_time(input->type)) || input->has & HAS_VOLATILE) return NULL;
    /* A Date32 is chosen for days before 1970, which a conversion to a narrower type wraps around. */
    TypeKind result = operand->type->kind;
    if (input->type->kind == TYPE_DATE32 &&
        (result == TYPE_DATE || result == TYPE_DATETIME || result == TYPE_UINT32))
        return NULL;
    return search(&(Search){c, operand, input, limit, usual_times(input->type)}, relation);
}

Expr *as_bounds_before_cast(Compiler *c, Relation relation, Expr *column, Expr *limit) {
    const Type *type = column->type;
    if (type_is_date(type) && type_is_time(limit->type)) {
        limit = cast_to(c, limit, common_type(c, EXPRS(column, limit)));
        return is_constant(limit) ? search(&(Search){c, NULL, column, limit, usual_times(type)}, relation)
                                  : NULL;
    }
    if (type->kind != TYPE_DECIMAL || limit->type->kind != TYPE_FLOAT64 || type->scale > 18) return NULL;
    /* Rounding moves a Decimal by far less than this. */
    double units = limit->value.real * (double)power_of_ten(type->scale);
    if (!(units > -0x1p48 && units < 0x1p48)) return NULL;
    Range near = {(Int128)units - 2, (Int128)units + 2};
    return range_within(near, type_range(type)) ? search(&(Search){c, NULL, column, limit, near}, relation)
                                                : NULL;
}
