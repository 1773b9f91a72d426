/* AND, OR and NOT, conditionals, and the functions about NULL. */
#include "rewrite/functions/cast.h"
#include "rewrite/functions/comparison.h"
#include "rewrite/lower/lower.h"

/* ---- AND, OR, NOT ---- */

static const Type *logic_type(Compiler *c, Call *call) {
    bool is_bool = false, nullable = false;
    for (size_t i = 0; i < call->count; i++) {
        is_bool |= call->args[i]->type->kind == TYPE_BOOL && !call->args[i]->type->nullable;
        nullable |= call->args[i]->type->nullable;
    }
    return type_with_nullable(c->arena, type_of(is_bool ? TYPE_BOOL : TYPE_UINT8), nullable);
}

/* The variant is the value that decides the result by itself: false for AND, true for OR. */
static Expr *fold_connective(Compiler *c, const Call *call) {
    bool deciding = call->function->variant, has_null = false;
    for (size_t i = 0; i < call->count; i++) {
        has_null |= call->args[i]->value.is_null;
        if (!call->args[i]->value.is_null && is_true(call->args[i]) == deciding)
            return constant_of(c, call->type, deciding);
    }
    return has_null ? constant_null(c, call->type) : constant_of(c, call->type, !deciding);
}

static Expr *join_conditions(Compiler *c, const Call *call, bool as_filter) {
    bool deciding = call->function->variant;
    ExprList terms = {0};
    for (size_t i = 0; i < call->count && !failed(c); i++) {
        Expr *term = as_filter ? lower_condition(c, call->args[i]) : hold(c, call->args[i], HELD_BOOL);
        if (!is_constant(term) || term->value.is_null)
            vec_push(c->arena, &terms, term);
        else if (is_true(term) == deciding)
            return hold(c, constant_of(c, call->type, deciding), HELD_BOOL);
    }
    if (!terms.count) return hold(c, constant_of(c, call->type, !deciding), HELD_BOOL);
    SqlBuilder sql = {c};
    vec_each (term, terms) {
        if (term != terms.items) sql_add(&sql, deciding ? " OR " : " AND ");
        sql_add_expr(&sql, *term);
    }
    if (terms.count > 1) return sql_finish(&sql, call->type, HELD_BOOL);
    return narrowed(c, relabel(c, terms.items[0], call->type), (Range){0, 1});
}

static Expr *lower_connective(Compiler *c, const Call *call) {
    Expr *result = join_conditions(c, call, false);
    for (size_t i = 0; i < call->count && result->kind == EXPR_SQL && result->count > 1; i++)
        if (lower(c, call->args[i])->as_condition) {
            result->as_condition = join_conditions(c, call, true);
            break;
        }
    return result;
}

static Expr *fold_not(Compiler *c, const Call *call) {
    return constant_of(c, call->type, !is_true(call->args[0]));
}

static Expr *lower_xor(Compiler *c, const Call *call) {
    Expr *result = call->args[0];
    for (size_t i = 1; i < call->count; i++)
        result = DEFINE(c, "(NOT $0) != (NOT $1)", result, call->args[i]);
    return result;
}

static Expr *if_constant(Expr *expr) {
    return is_constant(expr) ? expr : NULL;
}

static Expr *fold_xor(Compiler *c, const Call *call) {
    return if_constant(lower_xor(c, call));
}

/* ---- Conditionals ---- */

/* Where the types have nothing in common, ClickHouse makes a Variant. */
const Type *type_of_alternatives(Compiler *c, Expr *const *values, size_t count) {
    if (failed(c)) return failure(c)->type;
    const Type *type = common_type(c, values, count);
    if (c->error->code != CH_NO_COMMON_TYPE) return type;
    const char *cause = arena_printf(c->arena, "%s", c->error->message);
    *c->error = (Error){0};
    return refuse(c, "%s, and Variant is not supported: cast them to one type", cause)->type;
}

/* The conditions and values of `condition, value, …, otherwise`. */
typedef struct {
    ExprList conditions, values;
} Branches;

static Branches branches_of(Compiler *c, Expr *const *args, size_t count) {
    Branches branches = {0};
    for (size_t i = 0; i < count; i++)
        vec_push(c->arena, i % 2 || i + 1 == count ? &branches.values : &branches.conditions, args[i]);
    return branches;
}

/* ClickHouse types what surrounds the call by the common type, and then puts the branch in its place. */
static bool takes_another_zone(const Call *call, const Type *common) {
    Expr *const *args = call->args;
    if (!is_constant(args[0]) || !type_is_time(common) || (is_constant(args[1]) && is_constant(args[2])))
        return false;
    const Type *taken = args[is_true(args[0]) ? 1 : 2]->type;
    return taken->kind == common->kind && taken->scale == common->scale &&
           taken->nullable == common->nullable && !type_equal(taken, common);
}

static const Type *conditional_type(Compiler *c, Call *call) {
    if (call->count % 2 == 0)
        return fail(c, CH_NUMBER_OF_ARGUMENTS_DOESNT_MATCH,
                    "Invalid number of arguments for function multiIf")
            ->type;
    Branches branches = branches_of(c, call->args, call->count);
    vec_each (condition, branches.conditions) {
        const Type *type = (*condition)->type;
        if (type->kind > TYPE_UINT8 && type->kind != TYPE_UNKNOWN)
            return fail(c, CH_ILLEGAL_TYPE_OF_ARGUMENT, "Illegal type %s of a condition: it must be UInt8",
                        name_of_type(c, type))
                ->type;
    }
    const Type *a = call->args[1]->type, *b = call->args[2]->type;
    if (a->kind == TYPE_DECIMAL && b->kind == TYPE_DECIMAL && a->scale != b->scale &&
        !is_constant(call->args[0]) && !c->definitions && strcmp(call->function->name, "if") == 0)
        return refuse(c, "ClickHouse's if takes no Decimals of different scales: use multiIf")->type;
    const Type *common = type_of_alternatives(c, branches.values.items, branches.values.count);
    if (call->count == 3 && !c->definitions && takes_another_zone(call, common))
        return refuse(c, "With a constant condition, ClickHouse's if mixes up the time zones of its "
                         "branches: give them one zone")
            ->type;
    return common;
}

static Expr *fold_conditional(Compiler *c, const Call *call) {
    size_t i = 0;
    while (i + 1 < call->count && is_constant(call->args[i]) && !is_true(call->args[i])) i += 2;
    if (i + 1 < call->count && !is_constant(call->args[i])) return NULL;
    return if_constant(cast_to(c, call->args[i + 1 < call->count ? i + 1 : i], call->type));
}

static Expr *lower_conditional(Compiler *c, const Call *call) {
    Branches branches = branches_of(c, call->args, call->count);
    return choose(c, call->type, branches.conditions.items, branches.values.items, branches.conditions.count);
}

/* CASE x WHEN…, as the arguments of multiIf. */
static ExprList simple_case(Compiler *c, const Call *call) {
    ExprList args = {0};
    for (size_t i = 1; i < call->count; i++) {
        Expr *arg = call->args[i];
        bool is_when = i % 2 && i + 1 < call->count, is_plain = is_constant(arg) && !arg->value.is_null;
        vec_push(c->arena, &args,
                 is_when ? DEFINE(c, is_plain ? "$0 = $1" : "isNotDistinctFrom($0, $1)", call->args[0], arg)
                         : arg);
    }
    return args;
}

static Expr *lower_case(Compiler *c, const Call *call) {
    ExprList args = simple_case(c, call);
    return call_with(c, "multiIf", args.items, args.count);
}

static const Type *case_type(Compiler *c, Call *call) {
    return lower_case(c, call)->type;
}

static Expr *fold_case(Compiler *c, const Call *call) {
    return if_constant(lower_case(c, call));
}

static const Type *transform_type(Compiler *c, Call *call) {
    if (call->args[1]->value.list.count != call->args[2]->value.list.count)
        return fail(c, CH_BAD_ARGUMENTS, "The arrays of transform must have equal sizes")->type;
    return common_type(
        c, EXPRS(expr_parameter(c, "", call->args[2]->type->items[0]), call->args[call->count == 3 ? 0 : 3]));
}

static Expr *lower_transform(Compiler *c, const Call *call) {
    const Expr *from = call->args[1], *to = call->args[2];
    ExprList args = {0};
    vec_push(c->arena, &args, call->args[0]);
    for (size_t i = 0; i < from->value.list.count; i++) {
        vec_push(c->arena, &args, constant(c, from->type->items[0], from->value.list.items[i]));
        vec_push(c->arena, &args,
                 cast_to(c, constant(c, to->type->items[0], to->value.list.items[i]), call->type));
    }
    Expr *otherwise = cast_to(c, call->args[call->count == 3 ? 0 : 3], call->type);
    vec_push(c->arena, &args, otherwise);
    return args.count == 2 ? otherwise : call_with(c, "caseWithExpression", args.items, args.count);
}

static Expr *fold_transform(Compiler *c, const Call *call) {
    return if_constant(lower_transform(c, call));
}

/* ---- NULL ---- */

/* The arguments that matter: none that is always NULL, and none after one that never is. */
static ExprList candidates(Compiler *c, const Call *call) {
    ExprList kept = {0};
    for (size_t i = 0; i < call->count; i++) {
        const Type *type = call->args[i]->type;
        if (type->kind == TYPE_NOTHING) continue;
        vec_push(c->arena, &kept, call->args[i]);
        if (!type->nullable && type->kind != TYPE_UNKNOWN) break;
    }
    return kept;
}

static const Type *coalesce_type(Compiler *c, Call *call) {
    ExprList kept = candidates(c, call);
    if (!kept.count) return type_with_nullable(c->arena, type_of(TYPE_NOTHING), true);
    const Type *common = type_of_alternatives(c, kept.items, kept.count);
    return type_with_nullable(c->arena, common, kept.items[kept.count - 1]->type->nullable);
}

static Expr *fold_coalesce(Compiler *c, const Call *call) {
    for (size_t i = 0; i < call->count; i++)
        if (!call->args[i]->value.is_null) return if_constant(cast_to(c, call->args[i], call->type));
    return constant_null(c, call->type);
}

static Expr *lower_coalesce(Compiler *c, const Call *call) {
    ExprList kept = candidates(c, call);
    if (!kept.count) return constant_null(c, call->type);
    return kept.count == 1 ? kept.items[0] : first_not_null(c, call->type, kept.items, kept.count);
}

static Expr *fold_is_null(Compiler *c, const Call *call) {
    const Expr *value = call->args[0];
    TypeKind kind = value->type->kind; /* a tuple may be a __nullableTuple, which lowering refuses */
    if (!is_constant(value) && (value->type->nullable || kind == TYPE_UNKNOWN || kind == TYPE_TUPLE))
        return NULL;
    return constant_integer(c, is_null_constant(value) == call->function->variant);
}

static Expr *lower_is_null(Compiler *c, const Call *call) {
    const Type *type = call->args[0]->type;
    if (!type->nullable && type->kind != TYPE_UNKNOWN) return constant_integer(c, !call->function->variant);
    return PREDICATE(c, call->function->variant ? "$0:raw IS NULL" : "$0:raw IS NOT NULL", call->args[0]);
}

static Expr *lower_null_if(Compiler *c, const Call *call) {
    Expr *value = call->args[0], *other = call->args[1];
    bool is_simple =
        (type_is_integer(value->type) && type_is_integer(other->type) && value->type->kind != TYPE_BOOL) ||
        (value->type->kind == TYPE_STRING && other->type->kind == TYPE_STRING);
    if (!is_simple) return NULL;
    Held held = common_held(c, call->args, 2);
    Expr *result =
        SPELL(c, call->type, held, "nullif($0:raw, $1:raw)", hold(c, value, held), hold(c, other, held));
    describe_as_any_of(result, &value, 1);
    if (type_is_integer(value->type) && is_constant(other) && other->value.integer == result->range.low &&
        result->range.low < result->range.high)
        result->range.low++;
    return result;
}

/* The backend's NULL becomes the default, whatever the type says: for the rows that an outer join adds. */
/* Refused only here, so that a tuple which nothing reads does no harm. */
static Expr *lower_nullable_tuple(Compiler *c, const Call *call) {
    return refuse(c, "A Nullable %s is not supported: select its elements as columns",
                  name_of_type(c, call->type));
}

static Expr *lower_or_default(Compiler *c, const Call *call) {
    ExprList parts = parts_of(c, call->args[0]);
    vec_each (part, parts) {
        const Type *type = (*part)->type;
        if (type->kind == TYPE_UNKNOWN) return refuse_unknown(c, *part);
        if (!type->nullable) *part = first_not_null(c, type, EXPRS(*part, constant_default(c, type)));
    }
    return from_parts(c, call->type, parts.items);
}

static Expr *lower_either_side(Compiler *c, const Call *call) {
    ExprList parts = parts_of(c, call->args[0]);
    for (size_t i = 0; i < parts.count; i++)
        parts.items[i] =
            first_not_null(c, parts.items[i]->type, EXPRS(parts.items[i], part_of(c, call->args[1], i)));
    return from_parts(c, call->type, parts.items);
}

static Expr *lower_first_non_default(Compiler *c, const Call *call) {
    ExprList conditions = {0};
    ExprList values = {0};
    for (size_t i = 0; i < call->count; i++) {
        vec_push(c->arena, &conditions,
                 DEFINE(c, call->args[i]->type->nullable ? "isNotNull($0)" : "$0 != __defaultOf($0)",
                        call->args[i]));
        vec_push(c->arena, &values, call->args[i]);
    }
    vec_push(c->arena, &values, constant_default(c, call->type));
    return choose(c, call->type, conditions.items, values.items, conditions.count);
}

#define TRUTH "Int|Float|Nothing|Unknown"
#define LAZY (SEES_NULLS | NO_LOW_CARDINALITY | LAZY_ARGUMENTS)
#define WHOLE (SEES_NULLS | SEES_LOW_CARDINALITY)

const Function logic_functions[] = {
    {"and", TRUTH ", " TRUTH "...", .flags = LAZY, .resolve = logic_type, .fold = fold_connective,
     .lower = lower_connective},
    {"or", TRUTH ", " TRUTH "...", .flags = LAZY, .resolve = logic_type, .fold = fold_connective,
     .lower = lower_connective, .variant = true},
    {"not", TRUTH, .resolve = logic_type, .fold = fold_not},
    {"xor", TRUTH ", " TRUTH "...", .resolve = logic_type, .fold = fold_xor, .lower = lower_xor},

    {"if", "Any, Any, Any", .flags = LAZY | FOLDS_PARTLY, .resolve = conditional_type,
     .fold = fold_conditional, .lower = lower_conditional},
    {"multiIf", "Any, Any, Any...", .flags = LAZY | FOLDS_PARTLY, .resolve = conditional_type,
     .fold = fold_conditional, .lower = lower_conditional},
    {"caseWithExpression", "Any, Any, Any, Any...", .flags = SEES_NULLS | LAZY_ARGUMENTS,
     .resolve = case_type, .fold = fold_case, .lower = lower_case},
    {"transform", "Any, const Array, const Array, Any?", .flags = SEES_NULLS, .resolve = transform_type,
     .fold = fold_transform, .lower = lower_transform},

    {"coalesce", "Any...?", .flags = SEES_NULLS, .resolve = coalesce_type, .fold = fold_coalesce,
     .lower = lower_coalesce},
    {"ifNull", "Any, Any", .flags = SEES_NULLS, .resolve = coalesce_type, .fold = fold_coalesce,
     .lower = lower_coalesce},
    {"isNull", "Any", .result = "UInt8", .flags = SEES_NULLS | NO_LOW_CARDINALITY | FOLDS_PARTLY,
     .fold = fold_is_null, .lower = lower_is_null, .variant = true},
    {"isNotNull", "Any", .result = "UInt8", .flags = SEES_NULLS | NO_LOW_CARDINALITY | FOLDS_PARTLY,
     .fold = fold_is_null, .lower = lower_is_null},
    {"isZeroOrNull", "Number|Nothing", .result = "UInt8", .means = "ifNull($0 = 0, 1)", .flags = SEES_NULLS},
    {"nullIf", "Scalar, Any", .result = "Nullable($0)", .means = "if($0 = $1, NULL, $0)", .flags = SEES_NULLS,
     .lower = lower_null_if},
    {"toNullable", "Scalar", .result = "Nullable($0)", .means = "$0", .flags = SEES_NULLS},
    {"assumeNotNull", "Any", .result = "notNull($0)", .means = "ifNull($0, __defaultOf(__notNull($0)))",
     .flags = SEES_NULLS},
    {"firstNonDefault", "Any...", .result = "common($*)", .flags = WHOLE, .lower = lower_first_non_default},

    {"__orDefault", "Any", .result = "$0", .flags = WHOLE | NOT_CONSTANT, .lower = lower_or_default},
    {"__nullableTuple", "Any", .result = "$0", .flags = WHOLE | NOT_CONSTANT, .lower = lower_nullable_tuple},
    /* The key of a FULL JOIN … USING, from whichever side the row has. */
    {"__eitherSide", "Any, Any", .result = "$0", .flags = WHOLE, .lower = lower_either_side},
    {0},
};
