/* The least common supertype. The rules are tried in ClickHouse's order, which shows in the result. Where
 * ClickHouse falls back on a Variant, there is none. */
#include "core/layout.h"

#define KIND_BIT(kind) (UINT64_C(1) << (kind))
#define KIND_RANGE(first, last) (KIND_BIT((last) + 1) - KIND_BIT(first))

static const uint64_t STRINGS = KIND_RANGE(TYPE_STRING, TYPE_FIXED_STRING),
                      ENUMS = KIND_RANGE(TYPE_ENUM8, TYPE_ENUM16), DATES = KIND_RANGE(TYPE_DATE, TYPE_DATE32),
                      TIMES = KIND_RANGE(TYPE_DATETIME, TYPE_DATETIME64),
                      NUMBERS = KIND_RANGE(TYPE_BOOL, TYPE_FLOAT64),
                      SMALL_INTEGERS = KIND_RANGE(TYPE_BOOL, TYPE_UINT64) | KIND_RANGE(TYPE_INT8, TYPE_INT64);

static const Type *common(Arena *arena, TypeList types);

static size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

/* ClickHouse's own equality, which overlooks zones, Bool and SimpleAggregateFunction. */
static bool alike(Arena *arena, const Type *a, const Type *b) {
    if (a->nullable != b->nullable || a->low_cardinality != b->low_cardinality) return false;
    if (type_is_unsigned(a) && type_is_unsigned(b)) return type_width(a) == type_width(b);
    if (a->kind != b->kind || a->scale != b->scale || a->count != b->count) return false;
    if (type_is_time(a)) return true;
    if (a->kind == TYPE_DECIMAL) return type_width(a) == type_width(b);
    if (!type_is_container(a) || a->kind == TYPE_AGGREGATE_STATE)
        return type_equal(type_bare(arena, a), type_bare(arena, b));
    if (!a->names != !b->names) return false;
    for (size_t i = 0; i < a->count; i++)
        if (!alike(arena, a->items[i], b->items[i]) || (a->names && strcmp(a->names[i], b->names[i]) != 0))
            return false;
    return true;
}

static const Type *common_container(Arena *arena, TypeList types) {
    const Type *first = types.items[0];
    const char *const *names = first->names;
    vec_each (type, types)
        if ((*type)->kind != first->kind || (*type)->count != first->count) return NULL;
    const Type **items = arena_array(arena, const Type *, first->count);
    TypeList column = {arena_array(arena, const Type *, types.count), types.count};
    for (size_t i = 0; i < first->count; i++) {
        for (size_t k = 0; k < types.count; k++) {
            const Type *type = types.items[k];
            column.items[k] = type->items[i];
            if (names && (!type->names || strcmp(type->names[i], names[i]) != 0)) names = NULL;
        }
        items[i] = common(arena, column);
        if (!items[i]) return NULL;
    }
    if (first->kind == TYPE_ARRAY) return type_array(arena, items[0]);
    if (first->kind == TYPE_MAP) return type_map(arena, items[0], items[1]);
    return first->kind == TYPE_TUPLE ? type_tuple(arena, first->count, items, names) : NULL;
}

static const Type *common_time(Arena *arena, TypeList types, uint64_t kinds) {
    if (!(kinds & TIMES)) return type_of(TYPE_DATE32);
    const Type *finest = NULL;
    vec_each (type, types)
        if ((*type)->kind == TYPE_DATETIME64 && (!finest || (*type)->scale >= finest->scale)) finest = *type;
    if (finest) return finest;
    if (kinds & KIND_BIT(TYPE_DATE32)) return type_datetime64(arena, 0, NULL);
    vec_each (type, types)
        if ((*type)->kind == TYPE_DATETIME) return *type;
    return NULL;
}

static const Type *common_decimal(Arena *arena, TypeList types) {
    static const size_t signed_digits[] = {[1] = 3, [2] = 5, [4] = 10, [8] = 19};
    size_t scale = 0, integer_digits = 0, precision = 0;
    bool has_uint32 = false;
    vec_each (each, types) {
        const Type *type = *each;
        if (type->kind == TYPE_DECIMAL) {
            scale = larger(scale, type->scale);
            precision = larger(precision, type->precision);
        } else {
            has_uint32 |= type->kind == TYPE_UINT32;
            integer_digits =
                larger(integer_digits, signed_digits[type_width(type)] + (type->kind == TYPE_UINT64));
        }
    }
    /* Without a fraction, ClickHouse lets the Decimal of an Int32's or an Int64's size stand for it. */
    if (!scale && ((integer_digits == 10 && !has_uint32) || integer_digits == 19)) integer_digits--;
    precision = larger(precision, scale + integer_digits);
    if (precision > 76) return NULL;
    return type_decimal(arena,
                        precision <= 9    ? 9
                        : precision <= 18 ? 18
                        : precision <= 38 ? 38
                                          : 76,
                        (unsigned)scale);
}

static const Type *common_number(TypeList types, uint64_t kinds) {
    size_t signed_bytes = 0, unsigned_bytes = 0;
    vec_each (type, types) {
        if (type_is_float(*type)) continue;
        size_t *bytes = type_holds_sign(*type) ? &signed_bytes : &unsigned_bytes;
        *bytes = larger(*bytes, type_width(*type));
    }
    size_t bytes = larger(signed_bytes, unsigned_bytes);
    if (kinds & KIND_RANGE(TYPE_FLOAT32, TYPE_FLOAT64)) {
        if (bytes > 4) return NULL;
        return type_of(bytes > 2 || kinds & KIND_BIT(TYPE_FLOAT64) ? TYPE_FLOAT64 : TYPE_FLOAT32);
    }
    if (!signed_bytes || unsigned_bytes < signed_bytes) return type_integer(signed_bytes, bytes);
    return bytes == 8 || bytes == 32 ? NULL : type_integer(true, bytes * 2);
}

/* Months do not divide into days. */
static const Type *common_interval(TypeList types) {
    IntervalUnit finest = UNIT_YEAR, coarsest = UNIT_NANOSECOND;
    vec_each (type, types) {
        if ((*type)->unit < finest) finest = (*type)->unit;
        if ((*type)->unit > coarsest) coarsest = (*type)->unit;
    }
    return finest < UNIT_MONTH && coarsest >= UNIT_MONTH ? NULL : type_interval(finest);
}

static const Type *common_scalar(Arena *arena, TypeList types, uint64_t kinds) {
    if (kinds & STRINGS) return kinds & ~(STRINGS | ENUMS) ? NULL : type_of(TYPE_STRING);
    if (kinds & (DATES | TIMES)) return kinds & ~(DATES | TIMES) ? NULL : common_time(arena, types, kinds);
    if (kinds & KIND_BIT(TYPE_DECIMAL))
        return kinds & ~(KIND_BIT(TYPE_DECIMAL) | SMALL_INTEGERS) ? NULL : common_decimal(arena, types);
    if (kinds == KIND_BIT(TYPE_INTERVAL)) return common_interval(types);
    return kinds & ~(NUMBERS | ENUMS | KIND_BIT(TYPE_IPV4)) ? NULL : common_number(types, kinds);
}

static const Type *common(Arena *arena, TypeList types) {
    if (!types.count) return type_of(TYPE_NOTHING);
    bool all_alike = true, has_nothing = false, nullable = false, any_low = false, all_low = true;
    uint64_t kinds = 0;
    vec_each (each, types) {
        const Type *type = *each;
        all_alike = all_alike && alike(arena, type, types.items[0]);
        has_nothing |= type->kind == TYPE_NOTHING && !type->nullable;
        nullable |= type->nullable;
        any_low |= type->low_cardinality;
        all_low &= type->low_cardinality;
        kinds |= KIND_BIT(type->kind);
    }
    if (all_alike) return types.items[0];
    if (kinds & KIND_BIT(TYPE_UNKNOWN)) return type_of(TYPE_UNKNOWN);
    if (!has_nothing && kinds & KIND_RANGE(TYPE_ARRAY, TYPE_AGGREGATE_STATE))
        return common_container(arena, types);
    if (!has_nothing && !nullable && !any_low) return common_scalar(arena, types, kinds);

    TypeList inner = {0};
    vec_each (type, types)
        if ((*type)->kind != TYPE_NOTHING || (has_nothing && (*type)->nullable))
            vec_push(arena, &inner, has_nothing ? *type : type_bare(arena, *type));
    const Type *result = common(arena, inner);
    if (!result || has_nothing) return result;
    return type_with_low_cardinality(arena, type_with_nullable(arena, result, nullable), all_low);
}

const Type *type_common(Arena *arena, size_t count, const Type *const *types, Error *error) {
    const Type *result = common(arena, (TypeList){(const Type **)types, count});
    if (result || error->code) return result;
    error_set(error, CH_NO_COMMON_TYPE, "There is no supertype for types ");
    for (size_t i = 0; i < count; i++) error_append(error, i ? ", %s" : "%s", type_name(arena, types[i]));
    return NULL;
}
