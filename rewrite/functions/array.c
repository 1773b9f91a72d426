/* Making arrays, reading them, and putting them together. */
#include "rewrite/functions/comparison.h"
#include "rewrite/functions/text.h"
#include "rewrite/lower/lower.h"

static const Type *element_of(const Expr *array) {
    return array->type->kind == TYPE_UNKNOWN ? array->type : array->type->items[0];
}

/* ---- Making ---- */

static const Type *array_type(Compiler *c, Call *call) {
    return type_array(c->arena,
                      call->count ? type_of_alternatives(c, call->args, call->count) : type_of(TYPE_NOTHING));
}

static Expr *fold_array(Compiler *c, const Call *call) {
    Value *items = arena_array(c->arena, Value, call->count);
    for (size_t i = 0; i < call->count; i++) {
        Expr *item = cast_to(c, call->args[i], call->type->items[0]);
        if (!is_constant(item)) return NULL;
        items[i] = item->value;
    }
    return constant(c, call->type, (Value){.list = {items, call->count}});
}

static Expr *lower_array(Compiler *c, const Call *call) {
    Expr **items = arena_array(c->arena, Expr *, call->count);
    for (size_t i = 0; i < call->count; i++) items[i] = coerce(c, call->args[i], call->type->items[0]);
    return call_with(c, "__array", items, call->count);
}

static const Type *range_type(Compiler *c, Call *call) {
    return type_array(c->arena, common_type(c, call->args, call->count));
}

enum { FOLDED_RANGE_MAX = 64 };

static Expr *fold_range(Compiler *c, const Call *call) {
    Int128 start = call->count > 1 ? call->args[0]->value.integer : 0,
           end = call->args[call->count > 1]->value.integer;
    Int128 step = call->count > 2 ? call->args[2]->value.integer : 1;
    if (!step) return fail(c, CH_ARGUMENT_OUT_OF_BOUND, "A call to function range overflows: the step is 0");
    Value *items = arena_array(c->arena, Value, FOLDED_RANGE_MAX);
    size_t count = 0;
    for (Int128 at = start; step > 0 ? at < end : at > end; at += step) {
        if (count == FOLDED_RANGE_MAX) return NULL;
        items[count++].integer = at;
    }
    return constant(c, call->type, (Value){.list = {items, count}});
}

static Expr *lower_range(Compiler *c, const Call *call) {
    Expr *start = call->count > 1 ? call->args[0] : constant_integer(c, 0);
    Expr *step = call->count > 2 ? call->args[2] : constant_integer(c, 1);
    return CALL(c, "__range", start, call->args[call->count > 1], step, constant_default(c, call->type));
}

static Expr *empty_array(Compiler *c, const Call *call) {
    return constant_default(c, type_array(c->arena, type_of((TypeKind)call->function->variant)));
}

static const Type *zipped_type(Compiler *c, Call *call) {
    const Type **items = arena_array(c->arena, const Type *, call->count);
    for (size_t i = 0; i < call->count; i++) items[i] = element_of(call->args[i]);
    return type_array(c->arena, type_tuple(c->arena, call->count, items, NULL));
}

/* The variant says whether the lengths need a check. */
static Expr *lower_zip(Compiler *c, const Call *call) {
    ExprList parts = {0};
    for (size_t i = 0; i < call->count; i++) {
        ExprList own =
            parts_of(c, i == 0 && call->function->variant ? check_equal_lengths(c, call->args, call->count)
                                                          : call->args[i]);
        vec_each (part, own) vec_push(c->arena, &parts, *part);
    }
    return from_parts(c, call->type, parts.items);
}

static Expr *zipped_unaligned(Compiler *c, const Call *call) {
    ExprList lengths = {0}, padded = {0};
    for (size_t i = 0; i < call->count; i++) vec_push(c->arena, &lengths, CALL(c, "length", call->args[i]));
    Expr *longest = call_with(c, "greatest", lengths.items, lengths.count);
    for (size_t i = 0; i < call->count; i++)
        vec_push(
            c->arena, &padded,
            DEFINE(c, "arrayMap(i -> arrayElementOrNull($0, i + 1), range($1))", call->args[i], longest));
    return call_with(c, "__zip", padded.items, padded.count);
}

static Expr *lower_of_equal_length(Compiler *c, const Call *call) {
    return check_equal_lengths(c, call->args, call->count);
}

/* ---- Reading ---- */

static Expr *fold_length(Compiler *c, const Call *call) {
    return constant_of(c, call->type, (Int128)call->args[0]->value.list.count);
}

static Expr *lower_length(Compiler *c, const Call *call) {
    Expr *groups = read_one_group(c, call->original->args[0], NULL);
    return groups ? groups : CALL(c, "__size", part_of(c, call->args[0], 0));
}

static Expr *lower_emptiness(Compiler *c, const Call *call) {
    Expr *groups = read_one_group(c, call->original->args[0], NULL);
    return groups ? CALL(c, call->function->variant ? "equals" : "greater", groups, constant_integer(c, 0))
                  : NULL;
}

static const Type *subscripted_type(Compiler *c, Call *call) {
    const Expr *index = call->args[1];
    if (is_constant(index) && !index->value.integer && call->args[0]->has & HAS_COLUMN &&
        !element_of(call->args[0])->nullable && !c->definitions)
        fail(c, CH_ZERO_ARRAY_OR_TUPLE_INDEX, "Array indices are 1-based");
    return element_of(call->args[0]);
}

static Expr *fold_element(Compiler *c, const Call *call) {
    Int128 index = call->args[1]->value.integer, count = (Int128)call->args[0]->value.list.count;
    if (index < 0) index += count + 1;
    if (index < 1 || index > count) return constant_default(c, call->type);
    return constant(c, call->type, call->args[0]->value.list.items[index - 1]);
}

/* An index that the backend's subscripts can take, and that is outside any array if this one is. */
static Expr *bounded(Compiler *c, Expr *index) {
    enum { MOST = INT32_MAX / 2 };
    index = lower(c, index);
    if (index->range.high > MOST) index = lower(c, CALL(c, "least", index, constant_integer(c, MOST)));
    if (index->range.low < -MOST) index = lower(c, CALL(c, "greatest", index, constant_integer(c, -MOST)));
    return relabel(c, index, type_of(TYPE_INT32));
}

static Expr *position_from_start(Compiler *c, Expr *array, Expr *index) {
    index = bounded(c, index);
    if (index->range.low >= 0) return index;
    return DEFINE(c, "if($1 < 0, greatest(__size($0) + $1 + 1, 0), $1)", part_of(c, array, 0), index);
}

static Expr *lower_element(Compiler *c, const Call *call) {
    Expr *group = call->function->variant ? NULL : read_one_group(c, call->original->args[0], call->args[1]);
    if (group) return group;
    Expr *element =
        CALL(c, "__subscript", call->args[0], position_from_start(c, call->args[0], call->args[1]));
    return call->function->variant && !type_is_container(call->type) ? element
                                                                     : CALL(c, "__orDefault", element);
}

static Expr *lower_slice(Compiler *c, const Call *call) {
    Expr *array = call->args[0], *length = CALL(c, "__size", part_of(c, array, 0));
    Expr *offset = bounded(c, DEFINE(c, "ifNull($0, 1)", call->args[1]));
    Expr *first = DEFINE(c, "multiIf($0 < 0, $1 + $0 + 1, $0 = 0, $1 + 1, $0)", offset, length),
         *last = length;
    if (call->count == 3 && !is_null_constant(call->args[2]))
        last = DEFINE(c, "if($1 < 0, $2 + $1, $0 + $1 - 1)", first,
                      bounded(c, DEFINE(c, "ifNull($0, 1000000000)", call->args[2])), length);
    return DEFINE(c, "__slice($0, greatest($1, 1), $2)", array, first, last);
}

/* The element and the array in one type, if the backend's own search finds what ClickHouse's does. */
static bool prepare_search(Compiler *c, Expr **array, Expr **wanted) {
    const Type *element = element_of(*array), *type = (*wanted)->type;
    if (has_several_parts(element) || (*wanted)->held == HELD_BYTES || (*array)->held == HELD_BYTES)
        return false;
    if (type_is_float(type) && (*wanted)->maybe_nan) return false;
    if (type_is_integer(type) && type_is_integer(element) &&
        range_within((*wanted)->range, type_range(element))) {
        *wanted = relabel(c, *wanted, type_with_nullable(c->arena, element, type->nullable));
        return true;
    }
    return element->kind == TYPE_UNKNOWN ||
           type_equal(type_bare(c->arena, element), type_bare(c->arena, type));
}

static const Type *search_type(Compiler *c, Call *call) {
    if (element_of(call->args[0])->kind != TYPE_NOTHING)
        CALL(c, "equals", expr_parameter(c, "", element_of(call->args[0])), call->args[1]);
    return type_of((TypeKind)call->function->variant);
}

static Expr *fold_search(Compiler *c, const Call *call) {
    const Expr *array = call->args[0];
    Expr *wanted = call->args[1];
    if (type_is_container(wanted->type)) return NULL;
    for (size_t i = 0; i < array->value.list.count; i++) {
        Expr *item = constant(c, element_of(array), array->value.list.items[i]);
        if ((item->value.is_null && wanted->value.is_null) || compare_constants(c, item, wanted) == IS_EQUAL)
            return constant_of(c, call->type, call->type->kind == TYPE_UINT8 ? 1 : (Int128)i + 1);
    }
    return constant_of(c, call->type, 0);
}

static Expr *lower_search(Compiler *c, const Call *call) {
    Expr *array = call->args[0], *wanted = call->args[1];
    bool is_test = call->type->kind == TYPE_UINT8;
    if (element_of(array)->kind == TYPE_NOTHING && !element_of(array)->nullable)
        return constant_integer(c, 0);
    if (!prepare_search(c, &array, &wanted)) return NULL;
    if (is_test && !wanted->type->nullable && !element_of(array)->nullable)
        return CALL(c, "__isElement", array, wanted);
    return DEFINE(c, is_test ? "isNotNull(__indexIn($0, $1))" : "ifNull(__indexIn($0, $1), 0)", array,
                  wanted);
}

/* Where only one of the arrays can hold a NULL, ClickHouse compares the value beneath it. */
static Expr *lower_overlap(Compiler *c, const Call *call) {
    const Type *a = element_of(call->args[0]), *b = element_of(call->args[1]);
    if (a->nullable == b->nullable || (a->nullable ? b : a)->kind == TYPE_NOTHING) return NULL;
    Expr *arrays[] = {call->args[0], call->args[1]};
    arrays[b->nullable] =
        DEFINE(c,
               (a->nullable ? a : b)->kind == TYPE_NOTHING ? "arrayMap(x -> __defaultOf($1[1]), $0)"
                                                           : "arrayMap(x -> assumeNotNull(x), $0)",
               arrays[b->nullable], arrays[a->nullable]);
    return call_with(c, call->function->name, arrays, 2);
}

/* ---- Putting together ---- */

static Expr *fold_concat(Compiler *c, const Call *call) {
    VEC(Value) items = {0};
    for (size_t i = 0; i < call->count; i++) {
        const Expr *array = cast_to(c, call->args[i], call->type);
        if (!is_constant(array)) return NULL;
        for (size_t k = 0; k < array->value.list.count; k++)
            vec_push(c->arena, &items, array->value.list.items[k]);
    }
    return constant(c, call->type, (Value){.list = {items.items, items.count}});
}

static Expr *lower_concat(Compiler *c, const Call *call) {
    Expr *result = coerce(c, call->args[0], call->type);
    for (size_t i = 1; i < call->count; i++)
        result = lower(c, CALL(c, "__append", result, coerce(c, call->args[i], call->type)));
    return result;
}

static Expr *flattened(Compiler *c, const Call *call) {
    Expr *array = call->args[0];
    while (!failed(c) && part_depth(array->type) > 1) array = CALL(c, "__flattenOnce", array);
    return array;
}

static Expr *intersection(Compiler *c, const Call *call) {
    const Type *element = NULL;
    bool nullable = true;
    for (size_t i = 0; i < call->count; i++) {
        const Type *own = element_of(call->args[i]);
        nullable &= own->nullable;
        if (own->kind == TYPE_NOTHING)
            return constant_default(c, type_array(c->arena, type_of(TYPE_NOTHING)));
        /* The result has the narrowest type, and of two such the unsigned one. */
        bool is_narrower = element && type_is_integer(own) && type_is_integer(element) &&
                           type_width(own) < type_width(element) + type_is_unsigned(own);
        if (element && !type_equal(type_bare(c->arena, own), type_bare(c->arena, element)) &&
            !(type_is_integer(own) && type_is_integer(element) &&
              (type_is_unsigned(own) == type_is_unsigned(element) || !(own->nullable || element->nullable))))
            return refuse(
                c, "arrayIntersect is not supported for arrays of different kinds: cast them to one type");
        if (!element || is_narrower) element = own;
    }
    Expr *kept = DEFINE(c, "arrayFilter((x, n) -> n = 1, $0, arrayEnumerateUniq($0))", call->args[0]);
    for (size_t i = 1; i < call->count; i++)
        kept = DEFINE(c, "arrayFilter(x -> has($1, x), $0)", kept, call->args[i]);
    return cast_to(c, kept, type_array(c->arena, type_with_nullable(c->arena, element, nullable)));
}

static const Type *entry_type(Compiler *c, Call *call) {
    return element_of(CALL(c, "__entries", call->args[0]));
}

static const Type *not_null_elements(Compiler *c, Call *call) {
    return type_array(c->arena, type_with_nullable(c->arena, element_of(call->args[0]), false));
}

#define EMPTY_ARRAY(name, kind) \
    { "emptyArray" name, .build = empty_array, .variant = TYPE_##kind }
#define WHOLE (SEES_NULLS | SEES_LOW_CARDINALITY)
#define LENGTH "0..1073741823"

static Expr *lower_as_array(Compiler *c, const Call *call) {
    return relabel(c, call->args[0], call->type);
}

const Function array_functions[] = {
    {"array", "Any...?", .flags = WHOLE, .resolve = array_type, .fold = fold_array, .lower = lower_array},
    {"range", "Int, Int?, Int?", .resolve = range_type, .fold = fold_range, .lower = lower_range},
    {"arrayWithConstant", "Int, Any", .result = "Array($1)", .flags = SEES_NULLS,
     .means = "arrayMap(i -> $1, range(if($0 < 0, __raise($0, 128, 'Array size cannot be negative'), $0)))"},
    {"arrayEnumerate", "Array", .result = "Array(UInt32)",
     .means = "range(toUInt32(1), toUInt32(length($0) + 1))"},
    EMPTY_ARRAY("UInt8", UINT8),
    EMPTY_ARRAY("UInt16", UINT16),
    EMPTY_ARRAY("UInt32", UINT32),
    EMPTY_ARRAY("UInt64", UINT64),
    EMPTY_ARRAY("Int8", INT8),
    EMPTY_ARRAY("Int16", INT16),
    EMPTY_ARRAY("Int32", INT32),
    EMPTY_ARRAY("Int64", INT64),
    EMPTY_ARRAY("Float32", FLOAT32),
    EMPTY_ARRAY("Float64", FLOAT64),
    EMPTY_ARRAY("String", STRING),
    EMPTY_ARRAY("Date", DATE),
    EMPTY_ARRAY("DateTime", DATETIME),
    {"emptyArrayToSingle", "Array", .result = "$0", .means = "if(empty($0), [__defaultOf($0[1])], $0)"},
    {"arrayZip", "Array...", .resolve = zipped_type, .lower = lower_zip, .variant = true},
    {"arrayZipUnaligned", "Array(Scalar)...", .build = zipped_unaligned},
    {"arrayJoin", "Array", .result = "element($0)", .flags = WHOLE | NOT_CONSTANT},
    {"arrayJoin", "Map", .flags = WHOLE | NOT_CONSTANT, .resolve = entry_type},

    {"length", "Array|Map", .result = "UInt64", .range = LENGTH, .fold = fold_length, .lower = lower_length},
    {"empty", "Array|Map", .result = "UInt8", .means = "length($0) = 0", .lower = lower_emptiness,
     .variant = true},
    {"notEmpty", "Array|Map", .result = "UInt8", .means = "length($0) > 0", .lower = lower_emptiness},
    {"empty", "UUID", .result = "UInt8", .means = "$0 = __defaultOf($0)"},
    {"notEmpty", "UUID", .result = "UInt8", .means = "$0 != __defaultOf($0)"},
    {"arrayElement", "Array, Int", .resolve = subscripted_type, .fold = fold_element, .lower = lower_element},
    {"arrayElementOrNull", "Array, Int", .result = "Nullable(element($0))", .fold = fold_element,
     .lower = lower_element, .variant = true},
    {"arraySlice", "Array, Int|Nothing, Int|Nothing?", .result = "$0", .flags = SEES_NULLS,
     .lower = lower_slice},
    {"arrayPopBack", "Array", .result = "$0", .means = "arraySlice($0, 1, -1)"},
    {"arrayPopFront", "Array", .result = "$0", .means = "arraySlice($0, 2)"},

    {"has", "Array, Any", .means = "arrayExists(x -> isNotDistinctFrom(x, $1), $0)",
     .flags = SEES_NULLS | NO_LOW_CARDINALITY, .resolve = search_type, .fold = fold_search,
     .lower = lower_search, .variant = TYPE_UINT8},
    {"indexOf", "Array, Any", .means = "arrayFirstIndex(x -> isNotDistinctFrom(x, $1), $0)", .range = LENGTH,
     .flags = SEES_NULLS | NO_LOW_CARDINALITY, .resolve = search_type, .fold = fold_search,
     .lower = lower_search, .variant = TYPE_UINT64},
    {"indexOfAssumeSorted", "Array, Any", .means = "indexOf($0, $1)", .flags = SEES_NULLS},
    {"countEqual", "Array, Any", .result = "UInt64", .means = "arrayCount(x -> isNotDistinctFrom(x, $1), $0)",
     .flags = SEES_NULLS},
    {"hasAll", "Array, Array", .result = "UInt8", .means = "arrayAll(x -> has($0, x), $1)",
     .lower = lower_overlap},
    {"hasAny", "Array, Array", .result = "UInt8", .means = "arrayExists(x -> has($0, x), $1)",
     .lower = lower_overlap},
    {"hasSubstr", "Array, Array", .result = "UInt8",
     .means = "empty($1) OR arrayExists(i -> arraySlice($0, i, length($1)) = $1, arrayEnumerate($0))"},
    {"startsWith", "Array, Array", .result = "UInt8", .means = "arraySlice($0, 1, length($1)) = $1"},
    {"endsWith", "Array, Array", .result = "UInt8", .means = "arraySlice($0, -length($1)) = $1"},

    {"arrayConcat", "Array...", .result = "common($*)", .fold = fold_concat, .lower = lower_concat},
    {"concat", "Array, Array...", .means = "arrayConcat($*)"},
    {"arrayPushBack", "Array, Any", .means = "arrayConcat($0, [$1])", .flags = SEES_NULLS},
    {"arrayPushFront", "Array, Any", .means = "arrayConcat([$1], $0)", .flags = SEES_NULLS},
    {"arrayResize", "Array, Int", .result = "$0", .means = "arrayResize($0, $1, __defaultOf($0[1]))"},
    {"arrayResize", "Array, Int, Any", .flags = SEES_NULLS,
     .means = "if($1 >= 0, arrayConcat(arraySlice($0, 1, $1), arrayWithConstant(greatest($1 - length($0), "
              "0), $2)), "
              "arrayConcat(arrayWithConstant(greatest(-$1 - length($0), 0), $2), arraySlice($0, $1)))"},
    {"arrayFlatten", "Array", .build = flattened},
    {"arrayReverse", "Array", .result = "$0",
     .means = "arrayReverseSort((x, i) -> i, $0, arrayEnumerate($0))"},
    {"reverse", "Array", .result = "$0", .means = "arrayReverse($0)"},
    {"arrayRotateLeft", "Array, Int", .result = "$0",
     .means = "arrayConcat(arraySlice($0, (positiveModulo($1, toInt64(greatest(length($0), 1))) AS n) + 1), "
              "arraySlice($0, 1, n))"},
    {"arrayRotateRight", "Array, Int", .result = "$0", .means = "arrayRotateLeft($0, -toInt64($1))"},
    {"arrayShiftLeft", "Array, Int", .result = "$0", .means = "arrayShiftLeft($0, $1, __defaultOf($0[1]))"},
    {"arrayShiftLeft", "Array, Int, Any", .result = "$0", .flags = SEES_NULLS,
     .means = "arrayMap(i -> if(i + $1 BETWEEN 1 AND length($0), $0[i + $1], $2), arrayEnumerate($0))"},
    {"arrayShiftRight", "Array, Int", .result = "$0", .means = "arrayShiftLeft($0, -toInt64($1))"},
    {"arrayShiftRight", "Array, Int, Any", .result = "$0", .means = "arrayShiftLeft($0, -toInt64($1), $2)",
     .flags = SEES_NULLS},
    {"arrayShingles", "Array, Int", .result = "Array($0)",
     .means = "if($1 < 1 OR $1 > length($0), __raise([$0], 36, 'Bad length of a shingle'), "
              "arrayMap(i -> arraySlice($0, i + 1, $1), range(length($0) - $1 + 1)))"},

    /* How many times each element, or tuple of elements, has come so far. */
    {"arrayEnumerateUniq", "Array", .result = "Array(UInt32)",
     .means = "arrayMap((x, i) -> arrayCount((y, k) -> k <= i AND __identical(x, y), $0, "
              "arrayEnumerate($0)), $0, arrayEnumerate($0))"},
    {"arrayEnumerateUniq", "Array, Array...", .result = "Array(UInt32)",
     .means = "arrayEnumerateUniq(arrayZip($*))"},
    {"arrayEnumerateDense", "Array...", .result = "Array(UInt32)",
     .means =
         "arrayMap(x -> arrayFirstIndex(y -> __identical(x, y), __distinct(arrayZip($*))), arrayZip($*))"},
    {"arrayDistinct", "Array",
     .means = "arrayFilter((x, n) -> n = 1 AND isNotNull(x), $0, arrayEnumerateUniq($0))",
     .resolve = not_null_elements},
    {"arrayUniq", "Array...", .result = "UInt32", .means = "arrayCount(n -> n = 1, arrayEnumerateUniq($*))"},
    {"arrayCompact", "Array", .result = "$0",
     .means = "arrayFilter((x, i) -> i = 1 OR NOT __identical(x, $0[i - 1]), $0, arrayEnumerate($0))"},
    {"arrayRemove", "Array, Any", .result = "$0", .means = "arrayFilter(x -> isDistinctFrom(x, $1), $0)",
     .flags = SEES_NULLS},
    {"arrayExcept", "Array, Array", .result = "$0", .means = "arrayFilter(x -> NOT has($1, x), $0)"},
    {"arrayIntersect", "Array...", .build = intersection},
    {"arrayUnion", "Array...", .means = "__distinct(arrayConcat($*))"},
    {"arrayJaccardIndex", "Array, Array", .result = "Float64",
     .means = "(length(arrayIntersect($0, $1)) AS n) / (length($0) + length($1) - n)"},

    /* Of elements that already have one type. */
    {"__array", "each Any...", .result = "Array($0)", .flags = SEES_NULLS},
    /* From $0 up to but without $1, by $2, in the type of $3. */
    {"__range", "Int, Int, Int, Array", .result = "$3"},
    {"__size", "Array", .result = "Int32", .range = LENGTH, .fold = fold_length},
    /* From 1. Outside the array it is NULL in the backend, whatever its type says. */
    {"__subscript", "each Array, Int", .result = "element($0)", .flags = SEES_NULLS | NOT_CONSTANT},
    /* From $1, which is at least 1, to $2, as far as the array goes. */
    {"__slice", "each Array, Int, Int", .result = "$0"},
    {"__asArray", "Unknown", .result = "Array($0)",
     .lower = lower_as_array}, /* the backend rejects any other */
    {"__append", "each Array, each Array", .result = "$0"},
    {"__flattenOnce", "each Array", .result = "element($0)"},
    /* For a value of the elements' type: its first position or NULL, where NULL finds NULL; and, with no NULL
     * on either side, whether it is there. */
    {"__indexIn", "Array, Any", .result = "Nullable(Int32)", .range = LENGTH, .flags = SEES_NULLS},
    {"__isElement", "Array, Any", .result = "UInt8", .means = "isNotNull(__indexIn($0, $1))"},
    {"__distinct", "Array", .result = "$0",
     .means = "arrayFilter((x, n) -> n = 1, $0, arrayEnumerateUniq($0))"},
    {"__zip", "Array...", .resolve = zipped_type, .lower = lower_zip},
    {"__ofEqualLength", "Array...", .result = "$0", .flags = WHOLE, .lower = lower_of_equal_length},
    {0},
};
