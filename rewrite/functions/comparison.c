/* = <> < <= > >=, and least and greatest. */
#include "rewrite/functions/comparison.h"

#include <math.h>

#include "rewrite/lower/lower.h"

static const struct {
    const char *function, *sql;
} operators[] = {
    [IS_EQUAL] = {"equals", "$0:raw = $1:raw"},    [IS_DIFFERENT] = {"notEquals", "$0:raw <> $1:raw"},
    [IS_LESS] = {"less", "$0:raw < $1:raw"},       [IS_AT_MOST] = {"lessOrEquals", "$0:raw <= $1:raw"},
    [IS_GREATER] = {"greater", "$0:raw > $1:raw"}, [IS_AT_LEAST] = {"greaterOrEquals", "$0:raw >= $1:raw"},
};

Expr *compare(Compiler *c, Relation relation, Expr *a, Expr *b) {
    return CALL(c, operators[relation].function, a, b);
}

static Relation mirrored(Relation relation) {
    return (relation & (IS_EQUAL | IS_UNORDERED)) | (relation & IS_LESS ? IS_GREATER : 0) |
           (relation & IS_GREATER ? IS_LESS : 0);
}

static bool is_equality(Relation relation) {
    return relation == IS_EQUAL || relation == IS_DIFFERENT;
}

static Expr *truth(Compiler *c, bool holds) {
    return constant_of(c, type_of(TYPE_UINT8), holds);
}

/* ---- Which types compare ---- */

/* Whether a value stands for a number when it is compared. */
static bool is_numeric(const Type *type) {
    return type_is_number(type) || type_is_time(type) || type_is_enum(type) || type->kind == TYPE_IPV4;
}

static unsigned scale_of(const Type *type) {
    return type->kind == TYPE_DECIMAL || type->kind == TYPE_DATETIME64 ? type->scale : 0;
}

static bool count_alike(const Type *a, const Type *b) {
    if (a->kind == TYPE_INTERVAL && b->kind == TYPE_INTERVAL) return a->unit == b->unit;
    return (is_numeric(a) && is_numeric(b)) || (type_is_date(a) && type_is_date(b));
}

static bool is_text_constant(const Expr *expr) {
    return is_constant(expr) && type_is_string(expr->type);
}

static bool needs_reading(const Expr *text, const Expr *other) {
    return is_text_constant(text) && !type_is_string(other->type) && other->type->kind != TYPE_UNKNOWN;
}

Expr *read_for_comparison(Compiler *c, Expr *text, const Type *type) {
    Str bytes = text->value.bytes;
    type = type_bare(c->arena, type);
    if (type_is_enum(type)) {
        const EnumItem *item = enum_by_name(type, bytes);
        return item ? constant_of(c, type, item->value) : NULL;
    }
    Value value = {0};
    if (type_is_integer(type) && int128_parse(bytes, &value.integer))
        return range_has(type_range(type), value.integer) ? constant_integer(c, value.integer) : NULL;
    for (size_t i = 0; type->kind == TYPE_TUPLE && i < type->count; i++)
        if (type->items[i]->nullable)
            return refuse(c, "A Tuple with Nullable elements cannot be compared with a string");
    Error error = {0};
    if (value_read(c->arena, type, bytes, TEXT_RAW, c->settings, &value, &error) &&
        !(type_is_date(type) && bytes.len > 10))
        return constant(c, type, value);
    bool is_cut_short = error.code == CH_CANNOT_PARSE_DATE || error.code == CH_CANNOT_PARSE_DATETIME ||
                        error.code == CH_CANNOT_PARSE_UUID;
    return fail(c, is_cut_short ? error.code : CH_TYPE_MISMATCH, "Cannot convert string '%.*s' to type %s",
                STR_ARG(bytes), name_of_type(c, type));
}

static Expr *element(Compiler *c, Expr *tuple, size_t index) {
    return CALL(c, "tupleElement", tuple, constant_integer(c, (Int128)index + 1));
}

/* Element by element: the first that differs decides. */
static Expr *compare_tuples(Compiler *c, Relation relation, Expr *a, Expr *b) {
    size_t count = a->type->count;
    if (count != b->type->count)
        return fail(c, CH_ILLEGAL_TYPE_OF_ARGUMENT, "Cannot compare tuples of different sizes");
    Expr *result = count ? NULL : truth(c, relation & IS_EQUAL);
    for (size_t i = count; i--;) {
        Expr *x = element(c, a, i), *y = element(c, b, i);
        if (!result)
            result = compare(c, relation, x, y);
        else if (is_equality(relation))
            result = CALL(c, relation == IS_EQUAL ? "and" : "or", compare(c, relation, x, y), result);
        else
            result = DEFINE(c, "$0 OR ($1 = $2 AND $3)", compare(c, relation & ~(unsigned)IS_EQUAL, x, y), x,
                            y, result);
    }
    return result;
}

static bool is_text_or_enum(const Type *type) {
    return type_is_string(type) || type_is_enum(type);
}

static bool is_address(const Type *type) {
    return type->kind == TYPE_IPV4 || type->kind == TYPE_IPV6;
}

static const Type *comparison_type(Compiler *c, Call *call) {
    Expr *a = call->args[0], *b = call->args[1];
    const Type *x = a->type, *y = b->type;
    if (x->kind == TYPE_TUPLE && y->kind == TYPE_TUPLE) {
        const Type *type = compare_tuples(c, IS_EQUAL, a, b)->type;
        return type->kind == TYPE_NOTHING ? type
                                          : type_with_nullable(c->arena, type_of(TYPE_UINT8), type->nullable);
    }
    if (needs_reading(a, b))
        read_for_comparison(c, a, y);
    else if (needs_reading(b, a))
        read_for_comparison(c, b, x);
    else if ((type_is_date(x) && type_is_number(y)) || (type_is_number(x) && type_is_date(y)))
        fail_arguments(c, call);
    else if (!count_alike(x, y) && !(is_text_or_enum(x) && is_text_or_enum(y)) &&
             !(is_address(x) && is_address(y)))
        common_type(c, call->args, 2);
    return type_of(TYPE_UINT8);
}

/* ---- Constants ---- */

#define ORDER_OF(a, b) ((a) < (b) ? IS_LESS : (a) > (b) ? IS_GREATER : (a) == (b) ? IS_EQUAL : IS_UNORDERED)

static Relation compare_bytes(Str a, Str b) {
    int order = a.len && b.len ? memcmp(a.ptr, b.ptr, a.len < b.len ? a.len : b.len) : 0;
    return order ? ORDER_OF(order, 0) : ORDER_OF(a.len, b.len);
}

Relation compare_values(const Type *type, const Value *a, const Value *b) {
    if (a->is_null || b->is_null) return ORDER_OF(a->is_null, b->is_null);
    if (type_is_float(type))
        return isnan(a->real) || isnan(b->real) ? ORDER_OF(!!isnan(a->real), !!isnan(b->real))
                                                : ORDER_OF(a->real, b->real);
    if (type->kind == TYPE_UUID) {
        /* ClickHouse orders a UUID by its second half first. */
        Relation order = compare_bytes((Str){a->bytes.ptr + 8, 8}, (Str){b->bytes.ptr + 8, 8});
        if (order != IS_EQUAL) return order;
    }
    if (type_is_string(type) || type->kind == TYPE_UUID || type->kind == TYPE_IPV6)
        return compare_bytes(a->bytes, b->bytes);
    if (!type_is_container(type)) return ORDER_OF(a->integer, b->integer);
    const Type pair = {.kind = TYPE_TUPLE, .count = 2, .items = type->items};
    for (size_t i = 0; i < a->list.count && i < b->list.count; i++) {
        const Type *item = type->kind == TYPE_MAP ? &pair : type->items[type->kind == TYPE_TUPLE ? i : 0];
        Relation order = compare_values(item, &a->list.items[i], &b->list.items[i]);
        if (order != IS_EQUAL) return order;
    }
    return ORDER_OF(a->list.count, b->list.count);
}

bool place_among(const Type *type, const Expr *value, Place *place) {
    if (type_is_float(type) || !count_alike(type, value->type)) return false;
    unsigned own = scale_of(type), given = scale_of(value->type);
    if (type_is_float(value->type)) {
        double real = value->value.real;
        if (own || !(fabs(real) < 0x1p126)) return false;
        *place = (Place){(Int128)floor(real), floor(real) == real};
        return true;
    }
    Int128 number = value->value.integer;
    if (own > 38 || given > 38) return false;
    *place = (Place){.is_exact = true};
    if (own >= given) return !__builtin_mul_overflow(number, power_of_ten(own - given), &place->floor);
    Int128 rest = number % power_of_ten(given - own);
    *place = (Place){number / power_of_ten(given - own) - (rest < 0), rest == 0};
    return true;
}

static Expr *without_padding(Compiler *c, Expr *text) {
    if (!is_text_constant(text)) return text;
    Str bytes = text->value.bytes;
    while (bytes.len && !bytes.ptr[bytes.len - 1]) bytes.len--;
    return constant_string(c, bytes);
}

/* Gives the two operands one type, unless they compare as they are. */
static void make_comparable(Compiler *c, Expr **a, Expr **b) {
    const Type *x = (*a)->type, *y = (*b)->type, *common = NULL;
    if (x->kind == TYPE_FIXED_STRING || y->kind == TYPE_FIXED_STRING) {
        *a = without_padding(c, *a);
        *b = without_padding(c, *b);
    }
    if (count_alike(x, y) || (type_is_string(x) && type_is_string(y)) || x->kind == TYPE_UNKNOWN ||
        y->kind == TYPE_UNKNOWN)
        return;
    if (is_text_or_enum(x) && is_text_or_enum(y))
        common = type_of(TYPE_STRING);
    else
        common = is_address(x) && is_address(y) ? type_of(TYPE_IPV6) : common_type(c, EXPRS(*a, *b));
    if (!type_is_time(x) && !type_is_string(x)) *a = cast_to(c, *a, common);
    if (!type_is_time(y) && !type_is_string(y)) *b = cast_to(c, *b, common);
}

static double real_of(Compiler *c, Expr *number) {
    return cast_to(c, number, type_of(TYPE_FLOAT64))->value.real;
}

Relation compare_constants(Compiler *c, Expr *a, Expr *b) {
    if (a->value.is_null || b->value.is_null) return IS_UNORDERED;
    if (needs_reading(a, b))
        a = read_for_comparison(c, a, b->type);
    else if (needs_reading(b, a))
        b = read_for_comparison(c, b, a->type);
    if (a && b) make_comparable(c, &a, &b);
    if (!a || !b || failed(c)) return IS_UNORDERED;
    if (!is_constant(a) || !is_constant(b)) return 0;
    Place place;
    if (place_among(a->type, b, &place))
        return a->value.integer == place.floor && !place.is_exact ? IS_LESS
                                                                  : ORDER_OF(a->value.integer, place.floor);
    if (place_among(b->type, a, &place)) return mirrored(compare_constants(c, b, a));
    if (!is_numeric(a->type)) return compare_values(a->type, &a->value, &b->value);
    double x = real_of(c, a), y = real_of(c, b);
    return ORDER_OF(x, y);
}

static Expr *fold_comparison(Compiler *c, const Call *call) {
    Relation relation = (Relation)call->function->variant;
    if (call->args[0]->type->kind == TYPE_TUPLE && call->args[1]->type->kind == TYPE_TUPLE) {
        Expr *result = compare_tuples(c, relation, call->args[0], call->args[1]);
        return is_constant(result) ? result : NULL;
    }
    Relation outcome = compare_constants(c, call->args[0], call->args[1]);
    return outcome ? truth(c, relation & outcome) : NULL;
}

/* ---- SQL ---- */

static Expr *spell_comparison(Compiler *c, Relation relation, Expr *a, Expr *b) {
    return strict(PREDICATE(c, operators[relation].sql, a, b));
}

/* The backend takes NaN for the greatest float, and for equal to itself. */
static Expr *compare_floats(Compiler *c, Relation relation, Expr *a, Expr *b) {
    bool both_narrow = a->type->kind == TYPE_FLOAT32 && b->type->kind == TYPE_FLOAT32;
    const Type *type = type_of(both_narrow ? TYPE_FLOAT32 : TYPE_FLOAT64);
    a = hold_usual(c, cast_to(c, a, type));
    b = hold_usual(c, cast_to(c, b, type));
    if (is_constant(b) && b->maybe_nan) return truth(c, relation & IS_UNORDERED);
    Expr *plain = spell_comparison(c, relation, a, b), *suspect = relation & IS_GREATER ? a : b;
    if (!c->dialect->has_nan || !suspect->maybe_nan ||
        (is_equality(relation) && !(a->maybe_nan && b->maybe_nan)))
        return plain;
    Expr *guarded =
        PREDICATE(c, relation == IS_DIFFERENT ? "$0:raw OR $1:raw = $2:raw" : "$0:raw AND $1:raw <> $2:raw",
                  plain, suspect, constant_float(c, NAN));
    return is_constant(b) ? strict(guarded) : guarded;
}

/* An integer is compared with a float exactly, which matters once floats are more than 1 apart. */
static Expr *compare_with_float(Compiler *c, Relation relation, Expr *number, Expr *real) {
    Expr *rounded = compare_floats(c, relation, number, real);
    Int128 exact = (Int128)1 << 53;
    if (!type_is_integer(number->type) || is_constant(real) ||
        range_within(number->range, (Range){-exact, exact}))
        return rounded;
    Expr *is_close = DEFINE(c, "abs($1) >= 9007199254740992. AND toFloat64($0) = $1", number, real);
    Expr *precise = compare(c, relation, number, cast_to(c, real, type_of(TYPE_INT128)));
    return choose(c, type_of(TYPE_UINT8), &is_close, (Expr *[]){precise, rounded}, 1);
}

/* The constant takes the column's own form, which keeps indexes usable. */
static Expr *compare_with_place(Compiler *c, Relation relation, Expr *column, Place place) {
    Range range = column->range;
    if (place.floor < range.low) return truth(c, relation & IS_GREATER);
    if (place.floor > range.high) return truth(c, relation & IS_LESS);
    if (!place.is_exact && is_equality(relation)) return truth(c, relation == IS_DIFFERENT);
    if (!place.is_exact) relation = relation & IS_LESS ? IS_AT_MOST : IS_GREATER;
    if (column->held == HELD_BOOL) {
        bool if_true = relation & ORDER_OF(1, place.floor), if_false = relation & ORDER_OF(0, place.floor);
        if (if_true == if_false) return truth(c, if_true);
        return if_true ? column : strict(PREDICATE(c, "NOT $0:raw", column));
    }
    const Type *type = column->type;
    if (type_is_enum(type) && (!is_equality(relation) || !enum_by_value(type, (int)place.floor)))
        column = hold_integer(c, column);
    if (held_is_integer(column->held))
        return spell_comparison(c, relation, column, constant_integer(c, place.floor));
    return spell_comparison(c, relation, column, hold(c, constant_of(c, type, place.floor), column->held));
}

static Expr *as_plain_number(Compiler *c, Expr *value) {
    if (value->type->kind == TYPE_DATETIME64)
        return cast_to(c, value, type_decimal(c->arena, 38, value->type->scale));
    return type_is_number(value->type) ? value : relabel(c, hold_integer(c, value), type_of(TYPE_INT64));
}

static Expr *compare_as_held(Compiler *c, Relation relation, Expr *a, Expr *b) {
    a = lower(c, a);
    b = lower(c, b);
    if (a->type->kind != TYPE_UNKNOWN && b->type->kind != TYPE_UNKNOWN) {
        Held held = common_held(c, EXPRS(a, b));
        a = hold(c, a, held);
        b = hold(c, b, held);
    }
    if (is_equality(relation)) return spell_comparison(c, relation, a, b);
    return spell_comparison(c, relation, order_key(c, a), is_text_constant(b) ? b : order_key(c, b));
}

static Expr *compare_numbers(Compiler *c, Relation relation, Expr *a, Expr *b) {
    const Type *x = a->type, *y = b->type;
    bool is_coarse_time = type_is_time(x) && type_is_time(y) && scale_of(x) <= 6 && scale_of(y) <= 6;
    if (is_coarse_time && scale_of(x) != scale_of(y))
        return spell_comparison(c, relation, hold_usual(c, a), hold_usual(c, b));
    if (is_coarse_time || (!type_is_number(x) && type_equal(x, y)) ||
        (a->held == HELD_BOOL && b->held == HELD_BOOL))
        return compare_as_held(c, relation, a, b);
    if (type_is_date(x)) return compare_as_held(c, relation, a, b);
    a = as_plain_number(c, a);
    b = as_plain_number(c, b);
    if (type_is_float(y)) return compare_with_float(c, relation, lower(c, a), b);
    if (type_is_float(x))
        return is_constant(b) && fabs(real_of(c, b)) < 0x1p53
                   ? compare_floats(c, relation, a, b)
                   : compare_with_float(c, mirrored(relation), lower(c, b), a);
    return spell_comparison(c, relation, hold_usual(c, a), hold_usual(c, b));
}

Expr *are_identical(Compiler *c, Expr *a, Expr *b) {
    ExprList left = parts_of(c, a), right = parts_of(c, b), tests = {0};
    for (size_t i = 0; i < left.count && !failed(c); i++) {
        Expr *x = left.items[i], *y = right.items[i];
        Held held = common_held(c, EXPRS(x, y));
        bool may_be_null = x->type->nullable || y->type->nullable;
        vec_push(c->arena, &tests,
                 PREDICATE(c, may_be_null ? c->dialect->null_safe_equals : operators[IS_EQUAL].sql,
                           hold(c, x, held), hold(c, y, held)));
    }
    if (failed(c)) return failure(c);
    return tests.count == 1 ? tests.items[0] : lower(c, call_with(c, "and", tests.items, tests.count));
}

static Expr *compare_containers(Compiler *c, Relation relation, Expr *a, Expr *b) {
    if (is_equality(relation))
        return relation == IS_EQUAL ? are_identical(c, a, b) : CALL(c, "not", are_identical(c, a, b));
    if (has_several_parts(a->type))
        return refuse(c, "Ordering by %s is not supported", name_of_type(c, a->type));
    return compare_as_held(c, relation, a, b);
}

static Expr *lower_comparison(Compiler *c, const Call *call) {
    Relation relation = (Relation)call->function->variant;
    size_t first = is_constant(call->args[0]) && !is_constant(call->args[1]);
    Expr *a = call->args[first], *b = call->args[1 - first];
    if (first) relation = mirrored(relation);
    if (a->type->kind == TYPE_TUPLE && b->type->kind == TYPE_TUPLE) return compare_tuples(c, relation, a, b);
    if (needs_reading(b, a)) b = read_for_comparison(c, b, a->type);
    if (!b) return truth(c, relation & IS_UNORDERED);
    if (is_constant(b)) {
        Expr *bounds = as_bounds(c, relation, call->original->args[first], b);
        if (!bounds) bounds = as_bounds_before_cast(c, relation, a, b);
        if (bounds) return bounds;
    }
    make_comparable(c, &a, &b);
    a = lower(c, a);
    b = lower(c, b);
    if (failed(c)) return failure(c);
    Place place;
    if (is_constant(b) && place_among(a->type, b, &place)) return compare_with_place(c, relation, a, place);
    if (count_alike(a->type, b->type)) return compare_numbers(c, relation, a, b);
    return type_is_container(a->type) ? compare_containers(c, relation, a, b)
                                      : compare_as_held(c, relation, a, b);
}

/* ---- NULL-safe equality ---- */

static const Type *distinctness_type(Compiler *c, Call *call) {
    call_with(c, "equals", call->args, 2);
    bool are_numbers = type_is_integer(call->args[0]->type) && type_is_integer(call->args[1]->type);
    if (are_numbers && !c->definitions &&
        !type_common(c->arena, 2, (const Type *[]){call->args[0]->type, call->args[1]->type}, &(Error){0}))
        fail_arguments(c, call);
    return type_of(TYPE_UINT8);
}

static Expr *lower_not_distinct(Compiler *c, const Call *call) {
    Expr *a = call->args[0], *b = call->args[1];
    if (type_is_container(a->type) && type_is_container(b->type)) {
        const Type *common = common_type(c, call->args, 2);
        return are_identical(c, coerce(c, a, common), coerce(c, b, common));
    }
    if (!a->type->nullable && !b->type->nullable) return CALL(c, "equals", a, b);
    return type_equal(type_bare(c->arena, a->type), type_bare(c->arena, b->type)) &&
                   (type_is_float(a->type) || type_equal(a->type, b->type))
               ? are_identical(c, a, b)
               : NULL;
}

static Expr *lower_identical(Compiler *c, const Call *call) {
    return are_identical(c, call->args[0], call->args[1]);
}

/* ---- least and greatest ---- */

static const Type *extreme_type(Compiler *c, Call *call) {
    const Type *a = call->args[0]->type, *b = call->args[call->count - 1]->type;
    bool is_pair = call->count == 2 && !a->nullable && !b->nullable;
    if (!is_pair || !type_is_number(a) || !type_is_number(b)) return common_type(c, call->args, call->count);
    if (a->kind <= TYPE_UINT8 && b->kind <= TYPE_UINT8) return type_of(TYPE_UINT8); /* never Bool */
    if (a->kind == TYPE_DECIMAL || b->kind == TYPE_DECIMAL)
        return CALL(c, "plus", expr_parameter(c, "", a), expr_parameter(c, "", b))->type;
    if (type_is_float(a) != type_is_float(b) && (type_width(a) >= 8 || type_width(b) >= 8))
        return type_of(TYPE_FLOAT64);
    bool is_mixed = type_is_integer(a) && type_is_integer(b) && type_is_unsigned(a) != type_is_unsigned(b);
    if (is_mixed && type_width(a) == 8 && type_width(b) == 8)
        return type_integer(call->function->variant == IS_LESS, 8);
    if (is_mixed && (a->kind == TYPE_UINT64 || b->kind == TYPE_UINT64) && type_width(a) <= 8 &&
        type_width(b) <= 8)
        return type_of(TYPE_INT128);
    return common_type(c, call->args, 2);
}

/* Of two plain numbers the second wins beside a NaN. Otherwise NULL and NaN lose to any other value. */
static Expr *pick_extreme(Compiler *c, const Call *call, Expr *a, Expr *b) {
    Expr *first_wins = compare(c, (Relation)call->function->variant, a, b);
    if (type_is_float(call->type) && (call->count > 2 || call->type->nullable))
        first_wins = DEFINE(c, "$0 OR (isNaN($1) AND isNotNull($2))", first_wins, b, a);
    if (b->type->nullable) first_wins = DEFINE(c, "$0 OR isNull($1)", first_wins, b);
    if (is_constant(first_wins))
        return cast_to(c, !first_wins->value.is_null && first_wins->value.integer ? a : b, call->type);
    return choose(c, call->type, &first_wins, (Expr *[]){a, b}, 1);
}

static Expr *pick_in_turn(Compiler *c, const Call *call) {
    Expr *best = cast_to(c, call->args[0], call->count > 2 ? call->type : call->args[0]->type);
    for (size_t i = 1; i < call->count; i++) best = pick_extreme(c, call, best, call->args[i]);
    return best;
}

static Expr *fold_extreme(Compiler *c, const Call *call) {
    Expr *best = pick_in_turn(c, call);
    return is_constant(best) ? best : NULL;
}

static Expr *lower_extreme(Compiler *c, const Call *call) {
    const Type *type = call->type;
    bool is_least = call->function->variant == IS_LESS;
    bool is_plain =
        !type_is_container(type) && !type_is_enum(type) && type->kind != TYPE_UUID && type->kind != TYPE_BOOL;
    Expr **values = arena_array(c->arena, Expr *, call->count);
    for (size_t i = 0; i < call->count; i++) {
        values[i] = type_is_integer(type) ? call->args[i] : coerce(c, call->args[i], type);
        is_plain &= !(values[i]->maybe_nan && c->dialect->has_nan) &&
                    (!type->nullable || c->dialect->extremes_skip_nulls);
    }
    if (!is_plain || call->count == 1) return pick_in_turn(c, call);
    Held held = common_held(c, values, call->count);
    if (held == HELD_BOOL) held = HELD_INT32;
    Range range = values[0]->range;
    for (size_t i = 0; i < call->count; i++) {
        Range own = values[i]->range;
        if (type->nullable) range = range_union(range, own);
        if (!type->nullable && (own.low < range.low) == is_least) range.low = own.low;
        if (!type->nullable && (own.high < range.high) == is_least) range.high = own.high;
        values[i] = order_key(c, hold(c, values[i], held));
    }
    Expr *result =
        spell_with(c, type, held, is_least ? "least($*:raw)" : "greatest($*:raw)", values, call->count);
    result->maybe_nan = false;
    return narrowed(c, result, range);
}

static Expr *lower_as_key(Compiler *c, const Call *call) {
    Expr *key = strict(SPELL(c, call->type, call->args[0]->held, "$0:raw", call->args[0]));
    key->maybe_nan = false;
    return key;
}

#define COMPARISON(name, relation) \
    { \
        name, "Any, Any", .resolve = comparison_type, .fold = fold_comparison, .lower = lower_comparison, \
                          .variant = (relation) \
    }
#define EXTREME(name, relation) \
    { \
        name, "Any...", .flags = SEES_NULLS, .resolve = extreme_type, .fold = fold_extreme, \
                        .lower = lower_extreme, .variant = (relation) \
    }

const Function comparison_functions[] = {
    COMPARISON("equals", IS_EQUAL),
    COMPARISON("notEquals", IS_DIFFERENT),
    COMPARISON("less", IS_LESS),
    COMPARISON("lessOrEquals", IS_AT_MOST),
    COMPARISON("greater", IS_GREATER),
    COMPARISON("greaterOrEquals", IS_AT_LEAST),
    {"isNotDistinctFrom", "Any, Any", .means = "ifNull($0 = $1, isNull($0) AND isNull($1))",
     .flags = SEES_NULLS, .resolve = distinctness_type, .lower = lower_not_distinct},
    {"isDistinctFrom", "Any, Any", .result = "UInt8", .means = "NOT isNotDistinctFrom($0, $1)",
     .flags = SEES_NULLS},
    {"__identical", "Any, Any", .result = "UInt8", .flags = SEES_NULLS, .lower = lower_identical},
    /* The float, to be compared by the backend's own rule, in which a NaN equals itself. */
    {"__asKey", "Float", .result = "$0", .lower = lower_as_key},
    EXTREME("least", IS_LESS),
    EXTREME("greatest", IS_GREATER),
    {"clamp", "Any, Any, Any", .result = "common($*)",
     .means = "multiIf($1 > $2, __raise($0, 36, 'The minimum value cannot be greater than the maximum "
              "value'), $0 < $1, $1, $0 <= $2, $0, $2)"},
    /* A value that the backend orders as ClickHouse orders the UUID: by its second half first. */
    {"__uuidOrder", "UUID", .result = "String"},
    /* ClickHouse hashes a float by its bits, so that in groups and sets -0 is not 0. */
    {"__isNegativeZero", "Float", .result = "UInt8", .means = "0"},
    {"__collated", "String, const String", .result = "String", .flags = NOT_CONSTANT},
    {0},
};
