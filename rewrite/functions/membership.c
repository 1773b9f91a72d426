/* IN, of a list, an array or a subquery. */
#include <math.h>

#include "rewrite/functions/comparison.h"
#include "rewrite/lower/lower.h"

enum { NEGATED = 1, MATCHES_NULL = 2 };

static bool has_variant(const Call *call, int variant) {
    return call->function->variant & variant;
}

static unsigned tuple_depth(const Type *type) {
    return type->kind == TYPE_TUPLE && type->count ? 1 + tuple_depth(type->items[0]) : 0;
}

static bool has_tuple_item(const Type *type) {
    bool any = false;
    for (size_t i = 0; i < type->count; i++) {
        if (type->items[i]->kind != TYPE_TUPLE && type->items[i]->kind != TYPE_NOTHING) return false;
        any |= type->items[i]->kind == TYPE_TUPLE;
    }
    return any;
}

/* Whether the right side lists the members, rather than being the only one. */
static bool is_list(const Type *left, const Type *right) {
    if (right->kind == TYPE_ARRAY) return left->kind != TYPE_ARRAY || part_depth(right) > part_depth(left);
    if (right->kind != TYPE_TUPLE) return false;
    return left->kind != TYPE_TUPLE || tuple_depth(right) > tuple_depth(left) ||
           (tuple_depth(left) == 1 && has_tuple_item(right));
}

static ExprList members_of(Compiler *c, const Type *left, Expr *right) {
    ExprList members = {0};
    const Type *type = right->type;
    if (!is_list(left, type)) {
        vec_push(c->arena, &members, right);
        return members;
    }
    size_t count = is_constant(right) ? right->value.list.count : type->count;
    for (size_t i = 0; i < count; i++)
        vec_push(c->arena, &members,
                 is_constant(right)
                     ? constant(c, type->items[type->kind == TYPE_TUPLE ? i : 0], right->value.list.items[i])
                     : CALL(c, "tupleElement", right, constant_integer(c, (Int128)i + 1)));
    return members;
}

/* A constant as a value of the left side's type. False if no value of that type equals it. */
static bool convert_member(Compiler *c, Expr *member, const Type *type, bool matches_null, Value *value) {
    *value = member->value;
    if (value->is_null) return matches_null && type->nullable;
    if (type->kind == TYPE_TUPLE && member->type->kind == TYPE_TUPLE) {
        if (type->count != member->type->count)
            return !fail(c, CH_INCORRECT_ELEMENT_OF_SET, "Incorrect size of a tuple in a set");
        Value *items = arena_array(c->arena, Value, type->count);
        *value = (Value){.list = {items, type->count}};
        for (size_t i = 0; i < type->count; i++)
            if (!convert_member(c, constant(c, member->type->items[i], member->value.list.items[i]),
                                type->items[i], matches_null, &items[i]))
                return false;
        return true;
    }
    type = type_bare(c->arena, type);
    if (type_is_string(member->type) && !type_is_string(type)) member = read_for_comparison(c, member, type);
    if (!member || failed(c)) return false;
    if (type->kind == TYPE_FIXED_STRING && type_is_string(member->type) &&
        member->value.bytes.len > type->length)
        return false;

    Place place;
    bool rounds = type->kind == TYPE_DECIMAL && type_is_float(member->type);
    if (!rounds && place_among(type_is_date(type) && type_is_integer(member->type) ? member->type : type,
                               member, &place)) {
        *value = (Value){.integer = place.floor};
        return place.is_exact && range_has(type_range(type), place.floor) &&
               (!type_is_enum(type) || enum_by_value(type, (int)place.floor));
    }
    Expr *converted = cast_to(c, member, type);
    if (!is_constant(converted))
        return !refuse(c, "This constant is not supported in a list of %s", name_of_type(c, type));
    *value = converted->value;
    bool may_round = type_is_number(type) || (type->kind == TYPE_ARRAY && member->type->kind == TYPE_ARRAY);
    return !failed(c) && (!may_round || compare_constants(c, converted, member) &
                                            (IS_EQUAL | (type_is_float(type) ? IS_UNORDERED : 0)));
}

static ExprList converted_members(Compiler *c, const Call *call) {
    const Type *type = type_plain(c->arena, call->args[0]->type);
    ExprList members = members_of(c, type, call->args[1]), converted = {0};
    if (type->kind == TYPE_UNKNOWN) return members;
    vec_each (member, members) {
        Value value;
        if (!failed(c) && convert_member(c, *member, type, has_variant(call, MATCHES_NULL), &value))
            vec_push(c->arena, &converted, constant(c, type, value));
    }
    return converted;
}

static bool is_subquery(const Expr *expr) {
    return expr->kind == EXPR_SUBQUERY && expr->subquery.kind == SUBQUERY_SET;
}

static const Type *membership_type(Compiler *c, Call *call) {
    const Type *left = call->args[0]->type, *right = call->args[1]->type;
    if (is_subquery(call->args[1]) && left->kind != TYPE_UNKNOWN &&
        (left->kind == TYPE_TUPLE ? left->count : 1) != (right->kind == TYPE_TUPLE ? right->count : 1))
        return fail(c, CH_NUMBER_OF_COLUMNS_DOESNT_MATCH, "The number of columns in section IN doesn't match")
            ->type;
    if (has_variant(call, MATCHES_NULL) && left->nullable && !c->settings->transform_null_in &&
        !c->definitions)
        return refuse(c, "%s of a Nullable value needs transform_null_in = 1", call->function->name)->type;
    bool is_computed = call->args[1]->has & HAS_COLUMN && !is_subquery(call->args[1]);
    if (has_variant(call, MATCHES_NULL) && (!is_computed || c->settings->transform_null_in))
        return type_of(TYPE_UINT8);
    if (left->kind == TYPE_NOTHING) return left;
    return type_with_nullable(c->arena, type_of(TYPE_UINT8),
                              left->nullable || (is_computed && !type_is_container(left)));
}

static Expr *fold_membership(Compiler *c, const Call *call) {
    const Expr *left = call->args[0];
    if (left->value.is_null && !has_variant(call, MATCHES_NULL)) return constant_null(c, call->type);
    ExprList members = converted_members(c, call);
    bool found = false;
    vec_each (member, members)
        found |= compare_values(left->type, &left->value, &(*member)->value) == IS_EQUAL;
    return constant_of(c, call->type, found != has_variant(call, NEGATED));
}

static void add_row(SqlBuilder *sql, ExprList parts, ExprList like) {
    if (parts.count > 1) sql_add(sql, "(");
    for (size_t i = 0; i < parts.count; i++) {
        if (i) sql_add(sql, ", ");
        Expr *part = parts.items[i];
        Held held =
            like.items[i]->type->kind == TYPE_UNKNOWN ? lower(sql->c, part)->held : like.items[i]->held;
        /* Integers of any width compare with each other. */
        sql_add_expr(sql, held_is_integer(held) ? hold_integer(sql->c, part) : hold(sql->c, part, held));
    }
    if (parts.count > 1) sql_add(sql, ")");
}

static Expr *any_of(Compiler *c, const char *connective, ExprList tests) {
    if (!tests.count) return constant_integer(c, strcmp(connective, "and") == 0);
    return tests.count == 1 ? tests.items[0] : call_with(c, connective, tests.items, tests.count);
}

/* SQL's IN is NULL for a row with a NULL in it, where ClickHouse's is false. */
static Expr *finish_test(Compiler *c, const Call *call, SqlBuilder *sql, ExprList left) {
    Expr *test = strict(sql_finish(sql, type_of(TYPE_UINT8), HELD_BOOL));
    bool may_be_null = false;
    vec_each (part, left) may_be_null |= (*part)->type->nullable;
    if (!may_be_null || call->type->nullable) return relabel(c, test, call->type);
    Expr *settled =
        first_not_null(c, call->type, EXPRS(test, constant_integer(c, has_variant(call, NEGATED))));
    if (!has_variant(call, NEGATED)) settled->as_condition = test;
    return settled;
}

static Expr *negated_if_asked(Compiler *c, const Call *call, Expr *test) {
    return has_variant(call, NEGATED) ? CALL(c, "not", test) : test;
}

static Expr *with_sign_of_zero(Compiler *c, const Call *call, Expr *left, ExprList members, Expr *test) {
    bool has[2] = {false, false};
    vec_each (member, members)
        if ((*member)->value.real == 0) has[!!signbit((*member)->value.real)] = true;
    if (has[0] == has[1]) return test;
    return DEFINE(c, "if($0 = 0 AND __isNegativeZero($0) = $1, $2, $3)", left, constant_integer(c, has[0]),
                  constant_integer(c, has_variant(call, NEGATED)), test);
}

static Expr *lower_constant_list(Compiler *c, const Call *call, Expr *left) {
    ExprList members = converted_members(c, call), parts = parts_of(c, left), tests = {0};
    bool has_null = false;
    VEC(ExprList) rows = {0};
    vec_each (member, members) {
        ExprList row = parts_of(c, *member);
        for (size_t i = 0; i < row.count && !failed(c); i++) {
            has_null |= is_null_constant(row.items[i]);
            if (row.items[i]->held == HELD_BYTES) parts.items[i] = hold(c, parts.items[i], HELD_BYTES);
        }
        vec_push(c->arena, &rows, row);
    }
    if (failed(c)) return failure(c);
    if (has_null || (parts.count > 1 && !c->dialect->has_row_in)) {
        vec_each (member, members) vec_push(c->arena, &tests, are_identical(c, left, *member));
        return negated_if_asked(c, call, any_of(c, "or", tests));
    }
    if (!rows.count)
        return DEFINE(c, "if(isNull($0) AND $2, NULL, $1)", left,
                      constant_integer(c, has_variant(call, NEGATED)),
                      constant_integer(c, call->type->nullable));
    SqlBuilder sql = {c};
    add_row(&sql, parts, parts);
    sql_add(&sql, has_variant(call, NEGATED) ? " NOT IN (" : " IN (");
    vec_each (row, rows) {
        if (row != rows.items) sql_add(&sql, ", ");
        add_row(&sql, *row, parts);
    }
    sql_add(&sql, ")");
    Expr *test = finish_test(c, call, &sql, parts);
    return type_is_float(left->type) ? with_sign_of_zero(c, call, left, members, test) : test;
}

/* Members that are computed are compared one by one. A NULL among them matches nothing. */
static Expr *lower_computed_list(Compiler *c, const Call *call, Expr *left) {
    Expr *right = lower(c, call->args[1]), *test = NULL;
    if (right->type->kind == TYPE_ARRAY && is_list(left->type, right->type)) {
        test = CALL(c, "has", right, left);
    } else {
        ExprList members = members_of(c, left->type, right), tests = {0};
        vec_each (member, members)
            vec_push(
                c->arena, &tests,
                DEFINE(c,
                       has_variant(call, MATCHES_NULL) ? "isNotDistinctFrom($0, $1)" : "ifNull($0 = $1, 0)",
                       left, *member));
        test = any_of(c, "or", tests);
    }
    test = negated_if_asked(c, call, test);
    return left->type->nullable && call->type->nullable ? DEFINE(c, "if(isNull($0), NULL, $1)", left, test)
                                                        : test;
}

/* ClickHouse converts the left side to the set's type, and what does not convert is not in it. */
static void match_types(Compiler *c, Expr **left, Expr **right) {
    const Type *a = type_bare(c->arena, (*left)->type), *b = type_bare(c->arena, (*right)->type);
    bool is_exact =
        (type_is_integer(a) || a->kind == TYPE_DECIMAL) && (type_is_integer(b) || b->kind == TYPE_DECIMAL);
    /* A Decimal converts by losing the digits that the set's type lacks. */
    unsigned scale = b->kind == TYPE_DECIMAL ? b->scale : 0;
    if (is_exact && a->kind == TYPE_DECIMAL && a->scale > scale)
        *left = lower(c, CALL(c, "trunc", *left, constant_integer(c, scale)));
    if (is_exact) {
        *left = hold_usual(c, *left);
        *right = hold_usual(c, *right);
        return;
    }
    if (a->kind == TYPE_UNKNOWN || b->kind == TYPE_UNKNOWN) return;
    if (a->kind == TYPE_DATETIME64 && type_is_date(b)) {
        refuse(c, "A DateTime64 is not supported in a set of dates: apply toDate to it");
        return;
    }
    if (a->kind == TYPE_DATETIME64 && b->kind == TYPE_DATETIME64 && a->scale > b->scale) {
        *left = lower(c, cast_to(c, *left, type_with_nullable(c->arena, b, (*left)->type->nullable)));
    } else if ((type_is_container(b) || (type_is_time(a) && type_is_time(b) && a->scale != b->scale)) &&
               !type_equal(a, b)) {
        const Type *common = common_type(c, EXPRS(*left, *right));
        *left = coerce(c, *left, common);
        *right = coerce(c, *right, common);
    } else if (!type_equal(a, b) && !(type_is_string(a) && type_is_string(b)) &&
               !(a->kind == b->kind && a->kind == TYPE_DATETIME)) {
        *left =
            lower(c, CALL(c, "accurateCastOrNull", *left, constant_string(c, str_of(name_of_type(c, b)))));
    }
    Held held = common_held(c, EXPRS(*left, *right));
    *left = hold(c, *left, held);
    *right = hold(c, *right, held);
}

static Expr *lower_subquery_test(Compiler *c, const Call *call, Expr *left) {
    const Query *query = call->args[1]->subquery.query;
    Expr *row = query->outputs.items[0].expr;
    ExprList parts = parts_of(c, left), columns = parts_of(c, row), present = {0};
    if (!failed(c) && parts.count != columns.count) return fail_arguments(c, call);
    for (size_t i = 0; i < parts.count && !failed(c); i++) {
        bool is_nullable = columns.items[i]->type->nullable;
        if (is_nullable && parts.items[i]->type->nullable && has_variant(call, MATCHES_NULL))
            return refuse(c, "IN between Nullable columns is not supported with transform_null_in");
        if (is_nullable || columns.items[i]->type->kind == TYPE_UNKNOWN)
            vec_push(c->arena, &present, CALL(c, "isNotNull", columns.items[i]));
        match_types(c, &parts.items[i], &columns.items[i]);
    }
    if (parts.count > 1 && !c->dialect->has_row_in) {
        parts.items[0] = lower(c, call_with(c, "__rowKey", parts.items, parts.count));
        columns.items[0] = lower(c, call_with(c, "__rowKey", columns.items, columns.count));
        parts.count = columns.count = 1;
    }
    if (failed(c)) return failure(c);
    Rel *rel = present.count ? rel_filter(c, query->rel, any_of(c, "and", present)) : query->rel;
    lower_rel(c, rel);
    SqlBuilder sql = {c};
    add_row(&sql, parts, parts);
    sql_add(&sql, has_variant(call, NEGATED) ? " NOT IN " : " IN ");
    sql_add_expr(&sql, lower_subquery(c, SUBQUERY_SET, row->type, rel, columns));
    if (!left->type->nullable || !call->type->nullable) return finish_test(c, call, &sql, parts);

    /* In an empty set SQL finds not even a NULL, and a failed conversion is not the user's NULL. */
    Call settled = *call;
    settled.type = type_of(TYPE_UINT8);
    Expr *test = finish_test(c, &settled, &sql, parts);
    Expr *result = lower(c, DEFINE(c, "if(isNull($0), NULL, $1)", left, test));
    if (!is_constant(result) && result != test) result->as_condition = test->as_condition;
    return result;
}

static Expr *lower_membership(Compiler *c, const Call *call) {
    Expr *left = lower(c, call->args[0]);
    if (call->type->kind == TYPE_NOTHING) return constant_default(c, call->type);
    if (is_subquery(call->args[1])) return lower_subquery_test(c, call, left);
    return is_constant(call->args[1]) ? lower_constant_list(c, call, left)
                                      : lower_computed_list(c, call, left);
}

#define MEMBERSHIP(name, how) \
    { \
        name, "Any, Any", .flags = SEES_NULLS | LAZY_ARGUMENTS, .resolve = membership_type, \
                          .fold = fold_membership, .lower = lower_membership, .variant = (how) \
    }

const Function membership_functions[] = {
    /* One value that is equal only for equal rows, NULLs included. */
    {"__rowKey", "Any...", .result = "String", .flags = SEES_NULLS | NO_LOW_CARDINALITY | NOT_CONSTANT},
    MEMBERSHIP("in", 0),
    MEMBERSHIP("notIn", NEGATED),
    MEMBERSHIP("nullIn", MATCHES_NULL),
    MEMBERSHIP("notNullIn", MATCHES_NULL | NEGATED),
    {0},
};
