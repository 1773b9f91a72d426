/* CAST between any two types. Text is in cast_text.c and cast_parse.c. */
#include <math.h>

#include "rewrite/functions/calendar.h"

static Expr *cannot_convert(Compiler *c, ErrorCode code, const Expr *value, const Type *type) {
    return fail(c, code, "Conversion from %s to %s is not supported", name_of_type(c, value->type),
                name_of_type(c, type));
}

static const Type *not_null(Compiler *c, const Type *type) {
    return type_with_nullable(c->arena, type, false);
}

/* ---- Numbers ---- */

static Expr *float_constant(Compiler *c, const Type *type, double value) {
    return constant(c, type, (Value){.real = type->kind == TYPE_FLOAT32 ? (float)value : value});
}

static Expr *truncated(Compiler *c, Expr *number, TypeKind kind) {
    return lower(c, CALL(c, "__truncate", number, sample_of(c, type_of(kind))));
}

/* Past 64 bits ClickHouse goes by way of long double, and is off by what the high half lacks of a power of
 * two. */
static Expr *truncated_wide(Compiler *c, Expr *number) {
    if (number->type->kind == TYPE_FLOAT32) return truncated(c, number, TYPE_INT64);
    if (c->dialect->assertion) /* the correction would be computed for every row */
        return checked(c, truncated(c, number, TYPE_INT128),
                       DEFINE(c, "abs($0) < 36893488147419103232.", number), CH_NOT_IMPLEMENTED,
                       "A float of more than 65 bits cannot become an integer");
    return DEFINE(c,
                  "$1 + if(abs($0) < 36893488147419103232., 0, "
                  "sign($0) * (toInt128(intExp2(toInt64(ceil(log2(trunc(abs($0) / 18446744073709551616.) AS "
                  "high))))) - toInt64(high)))",
                  number, truncated(c, number, TYPE_INT128));
}

static Expr *float_to_integer(Compiler *c, Expr *value, const Type *type) {
    if (type_width(type) > 8) return wrapped(c, truncated_wide(c, value), type);
    TypeKind by = type_width(type) == 8 || type->kind == TYPE_UINT32 ? TYPE_INT64 : TYPE_INT32;
    if (type->kind != TYPE_UINT64) return wrapped(c, truncated(c, value, by), type);
    if (is_constant(value) && !(value->value.real >= 0 && value->value.real < 0x1p64))
        return wrapped(c, truncated(c, value, TYPE_INT64), type);
    if (is_constant(value)) return wrapped(c, truncated(c, value, TYPE_INT128), type);
    Expr *high =
        DEFINE(c, "__truncate($0 - 9223372036854775808., toInt64(0)) + toInt128(9223372036854775808)",
               convert(c, value, type_of(TYPE_FLOAT64), NULL));
    return either(c, type, DEFINE(c, "$0 < 9223372036854775808.", value),
                  wrapped(c, truncated(c, value, TYPE_INT64), type), relabel(c, high, type));
}

static Expr *decimal_to_integer(Compiler *c, Expr *value, const Type *type) {
    Range range = value->range;
    if (value->type->scale <= 38 && type_width(value->type) <= 16)
        range = (Range){range.low / power_of_ten(value->type->scale),
                        range.high / power_of_ten(value->type->scale)};
    Expr *whole = truncated(c, value, held_for_range(range) == HELD_WIDE ? TYPE_INT128 : TYPE_INT64);
    whole = narrowed(c, whole, range);
    return checked(c, relabel(c, whole, type), is_within(c, whole, type_range(type)), CH_DECIMAL_OVERFLOW,
                   "Convert overflow");
}

static Expr *to_integer(Compiler *c, Expr *value, const Type *type) {
    const Type *from = value->type;
    if (type_is_integer(from)) return wrapped(c, value, type);
    if (type_is_float(from)) return float_to_integer(c, value, type);
    if (from->kind == TYPE_DECIMAL) return decimal_to_integer(c, value, type);
    if (from->kind == TYPE_UUID || from->kind == TYPE_IPV6)
        return cannot_convert(c, CH_NOT_IMPLEMENTED, value, type);
    if (from->kind != TYPE_DATETIME64) return wrapped(c, number_of(c, value), type);
    Int128 second = power_of_ten(from->scale);
    Range limits = range_overlap(type_range(type), (Range){INT64_MIN, INT64_MAX});
    Expr *whole = DEFINE(c, "intDiv($0, $1)", number_of(c, value), constant_integer(c, second));
    return checked(
        c, relabel(c, whole, type),
        is_within(c, value, (Range){(limits.low - 1) * second + 1, (limits.high + 1) * second - 1}),
        CH_DECIMAL_OVERFLOW, "Convert overflow");
}

static double float_power_of_ten(unsigned exponent) {
    return pow(10, exponent);
}

static Expr *to_float(Compiler *c, Expr *value, const Type *type) {
    const Type *from = value->type;
    if (from->kind == TYPE_UUID || from->kind == TYPE_IPV6)
        return cannot_convert(c, CH_NOT_IMPLEMENTED, value, type);
    if (!type_is_float(from) && !type_is_integer(from)) value = number_of(c, value);
    if (from->scale) value = CALL(c, "divide", value, constant_float(c, float_power_of_ten(from->scale)));
    if (value->type->kind == type->kind) return lower(c, value);
    bool maybe_nan = lower(c, value)->maybe_nan;
    Expr *result = lower(c, CALL(c, "__toFloat", value, sample_of(c, type)));
    if (result->kind == EXPR_SQL) result->maybe_nan = maybe_nan;
    return result;
}

/* ClickHouse multiplies in the float's own precision. */
static Expr *scaled_float(Compiler *c, Expr *value, unsigned scale) {
    Expr *factor = float_constant(c, value->type, float_power_of_ten(scale));
    return scale ? convert(c, CALL(c, "multiply", value, factor), value->type, NULL) : value;
}

static Expr *float_to_decimal(Compiler *c, Expr *value, const Type *type) {
    size_t width = type_width(type);
    if (type->scale > 38) return refuse(c, "A float cannot become a Decimal of a scale above 38");
    Expr *scaled = scaled_float(c, value, type->scale);
    double limit = -(double)type_range(type).low;
    if (is_constant(scaled) && !(scaled->value.real > -limit && scaled->value.real < limit))
        return fail(c, CH_DECIMAL_OVERFLOW, "Decimal convert overflow. Float is out of Decimal range");
    return from_number(
        c, width > 8 ? truncated_wide(c, scaled) : truncated(c, scaled, width == 4 ? TYPE_INT32 : TYPE_INT64),
        type);
}

static Expr *to_decimal(Compiler *c, Expr *value, const Type *type) {
    const Type *from = value->type;
    if (type_is_float(from)) return float_to_decimal(c, value, type);
    if (from->kind == TYPE_DATETIME64)
        value = from_number(c, number_of(c, value), type_decimal(c->arena, 18, from->scale));
    else if (!type_is_number(from))
        return cannot_convert(c, CH_ILLEGAL_COLUMN, value, type);
    Expr *result = lower(c, CALL(c, "__toDecimal", value, sample_of(c, type)));
    if (type_width(type) > 16 || from->scale > 38) return result;

    bool grows = type->scale >= from->scale;
    Int128 ratio = power_of_ten(grows ? type->scale - from->scale : from->scale - type->scale);
    Range limits = type_range(type), allowed = {limits.low / ratio, limits.high / ratio};
    if (!grows && (__builtin_mul_overflow(limits.low, ratio, &allowed.low) ||
                   __builtin_mul_overflow(limits.high, ratio, &allowed.high)))
        allowed = value->range;
    Range range = range_overlap(value->range, allowed);
    if (range.low <= range.high)
        result = narrowed(c, result,
                          grows ? (Range){range.low * ratio, range.high * ratio}
                                : (Range){range.low / ratio, range.high / ratio});
    return checked(c, result, is_within(c, value, allowed), CH_DECIMAL_OVERFLOW, "Decimal convert overflow");
}

/* ---- Dates and times ---- */

static Expr *whole_part(Compiler *c, Expr *number, Range range) {
    if (type_is_float(number->type) && is_constant(number) && !(fabs(number->value.real) < 0x1p63))
        return refuse(c, "A float beyond 64 bits is not a date");
    if (type_is_float(number->type)) number = truncated(c, number, TYPE_INT64);
    /* Past Int64 ClickHouse takes it for negative, and the backend raises an error. */
    if (number->type->kind == TYPE_UINT64 && number->held == HELD_WIDE && !is_constant(number))
        number = hold(c, number, HELD_INT64);
    return clamped(c, number_of(c, number), range);
}

/* A number is days if the type has that many, and otherwise seconds. */
static Expr *number_to_date(Compiler *c, Expr *value, const Type *type, const char *zone) {
    Range days = type_range(type);
    Int128 last_second = type->kind == TYPE_DATE ? UINT32_MAX : (days.high + 1) * DAY_SECONDS - 1;
    Expr *number = whole_part(c, value, (Range){days.low, last_second});
    Expr *as_days = from_number(c, number, type);
    if (number->range.high <= days.high) return as_days;
    Expr *seconds = narrowed(c, number, (Range){days.high + 1, last_second});
    Expr *date = retyped(c, date_of(c, from_number(c, seconds, wall_type(c, 0)), zone), type, days);
    return either(c, type, is_within(c, number, days), hold(c, as_days, date->held), date);
}

static Expr *to_date(Compiler *c, Expr *value, const Type *type, const char *zone) {
    const Type *from = value->type;
    if (type_is_integer(from) || type_is_float(from)) return number_to_date(c, value, type, zone);
    if (type_is_enum(from))
        return wrapped_into(c, from_number(c, number_of(c, value), type_of(TYPE_DATE32)), type);
    if (type_is_date(from)) return wrapped_into(c, value, type);
    if (!type_is_time(from)) return cannot_convert(c, CH_ILLEGAL_COLUMN, value, type);
    if (from->kind == TYPE_DATETIME || type->kind == TYPE_DATE32) {
        Expr *date = date_of(c, value, zone);
        return from->kind == TYPE_DATETIME ? clamped_into(c, date, type) : wrapped_into(c, date, type);
    }
    Range usual = usual_range(from, type, 1);
    return usual_or_wrapped(c, type, is_within(c, value, usual), date_of(c, narrowed(c, value, usual), zone),
                            date_of(c, without_fraction(c, value), zone));
}

/* Ticks are dropped toward zero, which before 1970 is toward later times. */
static Expr *time_at_scale(Compiler *c, Expr *value, unsigned scale) {
    if (scale >= value->type->scale || value->range.low >= 0) return rescaled(c, value, scale);
    Expr *ratio = constant_integer(c, power_of_ten(value->type->scale - scale));
    return from_number(c, CALL(c, "intDiv", number_of(c, value), ratio), wall_type(c, scale));
}

static Expr *number_to_time(Compiler *c, Expr *value, const Type *type) {
    static const Range years_0_to_9999 = {-62167219200, 253402300799};
    if (type->kind == TYPE_DATETIME) {
        if (value->type->kind == TYPE_DECIMAL) return cannot_convert(c, CH_ILLEGAL_COLUMN, value, type);
        return from_number(c, whole_part(c, value, type_range(type)), type);
    }
    if (type_is_integer(value->type)) {
        Expr *seconds = whole_part(c, value, years_0_to_9999);
        Expr *time =
            rescaled(c, retyped(c, from_number(c, seconds, wall_type(c, 0)), wall_type(c, 0), seconds->range),
                     type->scale);
        if (is_constant(time) && time->value.integer != (int64_t)time->value.integer)
            return fail(c, CH_DECIMAL_OVERFLOW, "DateTime64 convert overflow");
        return relabel(c, time, type);
    }
    if (type_is_float(value->type))
        value = lower(c, DEFINE(c, "multiIf($0 > $2, $2, $0 < $1, $1, $0)", value,
                                float_constant(c, value->type, (double)years_0_to_9999.low),
                                float_constant(c, value->type, (double)years_0_to_9999.high)));
    const Type *decimal = type_decimal(c->arena, 18, type->scale);
    if (type_is_float(value->type) && !is_constant(value))
        return from_number(c, truncated(c, scaled_float(c, value, type->scale), TYPE_INT64), type);
    return from_number(c, number_of(c, to_decimal(c, value, decimal)), type);
}

static Expr *to_time(Compiler *c, Expr *value, const Type *type, const char *zone) {
    const Type *from = value->type;
    if (type_is_number(from)) return number_to_time(c, value, type);
    if (type_is_enum(from) && type->kind == TYPE_DATETIME)
        return wrapped_into(c, time_from_number(c, number_of(c, value), 0), type);
    if (type_is_date(from))
        return wrapped_near(c, rescaled(c, start_of_day(c, value, zone), type->scale), type, value, 1);
    if (!type_is_time(from)) return cannot_convert(c, CH_ILLEGAL_COLUMN, value, type);
    if (type->kind == TYPE_DATETIME) return wrapped_near(c, rescaled(c, value, 0), type, value, 0);
    return wrapped_into(c, time_at_scale(c, value, type->scale), type);
}

static Expr *to_interval(Compiler *c, Expr *value, const Type *type) {
    static const int64_t nanoseconds[] = {1,
                                          1000,
                                          1000000,
                                          1000000000,
                                          60000000000,
                                          3600000000000,
                                          86400000000000,
                                          604800000000000,
                                          2629746000000000,
                                          7889238000000000,
                                          31556952000000000};
    const Type *from = value->type;
    Expr *count = convert(c, value, type_of(TYPE_INT64), NULL);
    if (from->kind == TYPE_INTERVAL && from->unit > type->unit)
        count = CALL(c, "multiply", count,
                     constant_integer(c, nanoseconds[from->unit] / nanoseconds[type->unit]));
    else if (from->kind == TYPE_INTERVAL)
        count =
            CALL(c, "intDiv", count, constant_integer(c, nanoseconds[type->unit] / nanoseconds[from->unit]));
    return from_number(c, count, type);
}

/* ---- Other scalars ---- */

static Expr *is_enum_value(Compiler *c, Expr *number, const Type *type) {
    if (is_constant(number)) {
        Int128 value = number->value.integer;
        return constant_integer(c, value == (int16_t)value && enum_by_value(type, (int)value));
    }
    Value *values = arena_array(c->arena, Value, type->count);
    for (size_t i = 0; i < type->count; i++) values[i].integer = type->enum_items[i].value;
    const Type *list = type_array(c->arena, type_of(TYPE_INT16));
    return CALL(c, "has", constant(c, list, (Value){.list = {values, type->count}}), number);
}

static Expr *to_enum(Compiler *c, Expr *value, const Type *type) {
    const Type *from = value->type;
    if (!type_is_enum(from) && !type_is_integer(from) && !type_is_float(from))
        return cannot_convert(c, CH_CANNOT_CONVERT_TYPE, value, type);
    bool is_subset = type_is_enum(from);
    for (size_t i = 0; type_is_enum(from) && i < from->count; i++) {
        const EnumItem *item = enum_by_name(type, from->enum_items[i].name);
        if (item && item->value != from->enum_items[i].value)
            return fail(c, CH_CANNOT_CONVERT_TYPE, "Enum conversion changes value for element '%.*s'",
                        STR_ARG(item->name));
        is_subset &= item != NULL;
    }
    if (is_subset) return relabel(c, value, type);
    Expr *number = convert(c, value, type_of(TYPE_INT64), NULL);
    return checked(c, from_number(c, number, type), is_enum_value(c, number, type),
                   CH_UNKNOWN_ELEMENT_OF_ENUM, "Unexpected value in enum");
}

static Expr *to_fixed_string(Compiler *c, Expr *value, const Type *type) {
    static const char too_long[] = "String too long for its FixedString";
    if (type_is_enum(value->type)) value = text_of(c, value, NULL);
    if (!type_is_string(value->type)) return cannot_convert(c, CH_NOT_IMPLEMENTED, value, type);
    if (value->type->length > type->length || (is_constant(value) && value->value.bytes.len > type->length))
        return fail(c, CH_TOO_LARGE_STRING_SIZE, too_long);
    if (is_constant(value)) {
        char *bytes = arena_array(c->arena, char, type->length);
        if (value->value.bytes.len) memcpy(bytes, value->value.bytes.ptr, value->value.bytes.len);
        return lower(c, constant(c, type, (Value){.bytes = {bytes, type->length}}));
    }
    if (value->type->kind == TYPE_FIXED_STRING) return relabel(c, value, type);
    Expr *bare = CALL(c, "__fixed", value, constant_integer(c, type->length));
    return checked(c, bare, DEFINE(c, "length($0) <= $1", value, constant_integer(c, type->length)),
                   CH_TOO_LARGE_STRING_SIZE, too_long);
}

static Expr *to_address(Compiler *c, Expr *value, const Type *type) {
    const Type *from = value->type;
    if (type->kind == TYPE_IPV4 && type_is_unsigned(from))
        return from_number(c, wrapped(c, value, type_of(TYPE_UINT32)), type);
    if (type->kind == TYPE_IPV6 && from->kind == TYPE_IPV4)
        return lower(c, DEFINE(c, "toIPv6(concat('::ffff:', toString($0)))", value));
    if (type->kind != TYPE_IPV4 || from->kind != TYPE_IPV6)
        return cannot_convert(c, CH_NOT_IMPLEMENTED, value, type);
    return lower(c, DEFINE(c, "toIPv4(replaceOne(toString($0), '::ffff:', ''))", value));
}

static ErrorCode parse_error_code(const Type *type) {
    if (type_is_date(type)) return CH_CANNOT_PARSE_DATE;
    if (type_is_time(type)) return CH_CANNOT_PARSE_DATETIME;
    if (type_is_enum(type)) return CH_UNKNOWN_ELEMENT_OF_ENUM;
    if (type->kind == TYPE_UUID) return CH_CANNOT_PARSE_UUID;
    if (type->kind == TYPE_BOOL) return CH_CANNOT_PARSE_BOOL;
    if (type->kind == TYPE_IPV4) return CH_CANNOT_PARSE_IPV4;
    return type->kind == TYPE_IPV6 ? CH_CANNOT_PARSE_IPV6 : CH_CANNOT_PARSE_TEXT;
}

static Expr *from_text(Compiler *c, Expr *value, const Type *type, const char *zone) {
    if (type->kind == TYPE_IPV6 && value->type->length == 16)
        return lower(c, CALL(c, "__ipv6FromBytes", value));
    Expr *text = text_of(c, value, zone);
    if (is_constant(text)) {
        Value read;
        Type zoned = *type;
        if (type_is_time(type)) zoned.zone = zone;
        if (value_read(c->arena, &zoned, text->value.bytes, TEXT_RAW, c->settings, &read, c->error))
            return lower(c, constant(c, type, read));
        c->error->position = c->position;
        return failure(c);
    }
    if (type_is_container(type))
        return refuse(c, "Only a constant String can be read as %s", name_of_type(c, type));

    const char *message = arena_printf(c->arena, "Cannot parse a string as %s", name_of_type(c, type));
    Expr *error = lower_failure(c, type, parse_error_code(type), message, text);
    if (type_is_float(type))
        error = either(c, type, text_fits(c, text, "^[+-]?[.]?[0-9]"), error,
                       lower_failure(c, type, CH_CANNOT_PARSE_NUMBER, message, text));
    else if (type_is_integer(type) && type->kind != TYPE_BOOL)
        error = either(c, type, CALL(c, "notEmpty", text), error,
                       lower_failure(c, type, CH_ATTEMPT_TO_READ_AFTER_EOF, message, text));
    return parse_or_fail(c, text, type, zone, c->settings->cast_string_to_date_time_mode, error);
}

/* Only where the backend's own cast is right for every type that it takes. */
static Expr *from_unknown(Compiler *c, Expr *value, const Type *type, const char *zone) {
    if (type_is_float(type)) return lower(c, CALL(c, "__toFloat", value, sample_of(c, type)));
    if (!type_is_date(type) && type->kind != TYPE_DATETIME) return refuse_unknown(c, value);
    /* A string would be read in the zone, and a number or a time only shown in it. */
    if (strcmp(zone ? zone : zone_of(c, type), "UTC") != 0) return refuse_unknown(c, value);
    return convert(c, CALL(c, "__anyTime", value), type, zone);
}

static Expr *convert_scalar(Compiler *c, Expr *value, const Type *type, const char *zone) {
    const Type *from = value->type;
    if (type->kind == TYPE_STRING) return text_of(c, value, zone);
    if (type->kind == TYPE_FIXED_STRING) return to_fixed_string(c, value, type);
    if (type_is_string(from)) return from_text(c, value, type, zone);
    if (type_is_container(from) || type_is_container(type))
        return cannot_convert(c, type_is_container(type) ? CH_TYPE_MISMATCH : CH_ILLEGAL_TYPE_OF_ARGUMENT,
                              value, type);
    if (type->kind == TYPE_BOOL && range_within(value->range, (Range){0, 1}) && type_is_integer(from))
        return relabel(c, value, type);
    if (type->kind == TYPE_BOOL)
        return relabel(c, DEFINE(c, "$0 != 0", type_is_number(from) ? value : number_of(c, value)), type);
    if (type_is_integer(type)) return to_integer(c, value, type);
    if (type_is_float(type)) return to_float(c, value, type);
    if (type->kind == TYPE_DECIMAL) return to_decimal(c, value, type);
    if (type_is_date(type)) return to_date(c, value, type, zone);
    if (type_is_time(type)) return to_time(c, value, type, zone);
    if (type->kind == TYPE_INTERVAL) return to_interval(c, value, type);
    if (type_is_enum(type)) return to_enum(c, value, type);
    return to_address(c, value, type);
}

/* ---- Containers ---- */

/* A Map as the Array of pairs that it is held as. */
static const Type *entries_type(Compiler *c, const Type *type) {
    return type->kind == TYPE_MAP ? type_array(c->arena, type_tuple(c->arena, 2, type->items, NULL)) : type;
}

static Expr *convert_array(Compiler *c, Expr *array, const Type *type) {
    const Type *element = type->items[0];
    if (array->type->items[0]->kind == TYPE_NOTHING && !array->type->items[0]->nullable)
        return lower(c, constant_default(c, type));
    if (is_constant(array)) {
        size_t count = array->value.list.count, done = 0;
        Value *items = arena_array(c->arena, Value, count);
        for (; done < count; done++) {
            Expr *item =
                convert(c, constant(c, array->type->items[0], array->value.list.items[done]), element, NULL);
            if (failed(c) || !is_constant(item)) break;
            items[done] = item->value;
        }
        if (done == count) return lower(c, constant(c, type, (Value){.list = {items, count}}));
    }
    const Type *from = array->type->items[0];
    bool keeps_nulls = element->nullable || !from->nullable;
    if (keeps_nulls && !type_is_container(from) && type_equal(not_null(c, from), not_null(c, element)))
        return relabel(c, array, type);
    if (keeps_nulls && type_is_integer(from) && type_is_integer(element) && from->kind != TYPE_BOOL &&
        element->kind != TYPE_BOOL && range_within(type_range(from), type_range(element)))
        return hold_stored(c, relabel(c, array, type));
    Loop loop = loop_open(c, &array, 1);
    Expr *converted = loop_collect(c, &loop, convert(c, loop.elements.items[0], element, NULL));
    loop_close(c);
    return converted;
}

static size_t element_named(const Type *tuple, const char *name) {
    size_t i = 0;
    while (i < tuple->count && strcmp(tuple->names[i], name) != 0) i++;
    return i;
}

/* Two named Tuples that share a name are matched by name. */
static Expr *convert_tuple(Compiler *c, Expr *tuple, const Type *type) {
    const Type *from = tuple->type;
    bool by_name = false, all_constant = true;
    for (size_t i = 0; from->names && type->names && i < type->count; i++)
        by_name |= element_named(from, type->names[i]) < from->count;
    if (!by_name && from->count != type->count) return cannot_convert(c, CH_TYPE_MISMATCH, tuple, type);
    Value *values = arena_array(c->arena, Value, type->count);
    ExprList parts = {0};
    for (size_t i = 0; i < type->count && !failed(c); i++) {
        size_t source = by_name ? element_named(from, type->names[i]) : i;
        Expr *member = source < from->count ? convert(c, member_of(c, tuple, source), type->items[i], NULL)
                                            : constant_default(c, type->items[i]);
        all_constant &= is_constant(member);
        values[i] = member->value;
        ExprList own = parts_of(c, member);
        vec_each (part, own) vec_push(c->arena, &parts, *part);
    }
    if (!all_constant) return from_parts(c, type, parts.items);
    return lower(c, constant(c, type, (Value){.list = {values, type->count}}));
}

static Expr *convert_container(Compiler *c, Expr *value, const Type *type) {
    const Type *from = value->type;
    if (from->kind == TYPE_AGGREGATE_STATE && type->kind == TYPE_AGGREGATE_STATE)
        return CALL(c, "__castState", value, constant_default(c, type));
    if (from->kind == TYPE_AGGREGATE_STATE || type->kind == TYPE_AGGREGATE_STATE)
        return cannot_convert(c, CH_NOT_IMPLEMENTED, value, type);
    if (from->kind == TYPE_TUPLE && type->kind == TYPE_TUPLE) return convert_tuple(c, value, type);
    if (from->kind == TYPE_TUPLE && type->kind == TYPE_MAP && from->count == 2)
        return convert(c, CALL(c, "mapFromArrays", member_of(c, value, 0), member_of(c, value, 1)), type,
                       NULL);
    if (from->kind == TYPE_TUPLE || type->kind == TYPE_TUPLE)
        return cannot_convert(c, CH_TYPE_MISMATCH, value, type);
    return relabel(c, convert_array(c, relabel(c, value, entries_type(c, from)), entries_type(c, type)),
                   type);
}

/* ---- NULL ---- */

static Expr *convert_not_null(Compiler *c, Expr *value, const Type *type, const char *zone) {
    const Type *bare = not_null(c, type);
    if (value->type->kind == TYPE_UNKNOWN) return from_unknown(c, value, bare, zone);
    if (type_equal(value->type, bare)) return value;
    if (type_is_container(value->type) && type_is_container(type)) return convert_container(c, value, type);
    if (type->nullable && type_is_string(value->type) && !type_is_string(type) && !type_is_enum(type) &&
        type->kind != TYPE_BOOL && value->type->length != 16)
        return parse_or_null(c, text_of(c, value, zone), bare, zone,
                             c->settings->cast_string_to_date_time_mode);
    return convert_scalar(c, value, bare, zone);
}

Expr *convert(Compiler *c, Expr *value, const Type *type, const char *zone) {
    value = lower(c, value);
    type = type_plain(c->arena, type);
    if (failed(c) || type->kind == TYPE_UNKNOWN || type_equal(value->type, type)) return value;
    if (is_null_constant(value) || value->type->kind == TYPE_NOTHING) {
        if (type->nullable || !value->type->nullable) return lower(c, constant_default(c, type));
        return fail(c,
                    value->type->kind == TYPE_NOTHING ? CH_CANNOT_CONVERT_TYPE
                                                      : CH_CANNOT_INSERT_NULL_IN_ORDINARY_COLUMN,
                    "Cannot convert NULL to a non-nullable type");
    }
    if (!zone) zone = zone_of(c, type->zone || !type_is_time(value->type) ? type : value->type);
    Expr *bare = relabel(c, value, not_null(c, value->type));
    Expr *result = convert_not_null(c, bare, type, zone);
    if (!value->type->nullable || is_constant(value)) return relabel(c, result, type);

    Expr *is_present = PREDICATE(c, "$0:raw IS NOT NULL", value);
    if (!type->nullable)
        return checked(c, relabel(c, result, type), is_present, CH_CANNOT_INSERT_NULL_IN_ORDINARY_COLUMN,
                       "Cannot convert NULL value to non-Nullable type");
    if (is_strict_in(result, bare) || is_strict_in(result, value)) return relabel(c, result, type);
    return either(c, type, is_present, result, constant_null(c, type));
}

static Expr *exact_number(Compiler *c, Expr *value, const Type *type) {
    const Type *nullable = type_with_nullable(c->arena, type, true);
    Range limits = type_range(type);
    Expr *fits;
    if (type_is_float(type)) {
        Expr *converted = convert(c, value, type, NULL);
        fits = DEFINE(c, "$0 = $1 OR isNaN($1)", value, converted);
    } else if (type_is_float(value->type)) {
        double unit = float_power_of_ten(type->scale);
        fits = DEFINE(c, "$0 >= $1 AND $0 < $2 AND ($3 OR $0 = trunc($0))", value,
                      constant_float(c, (double)limits.low / unit),
                      constant_float(c, ((double)limits.high + 1) / unit),
                      constant_integer(c, type->kind == TYPE_DECIMAL));
    } else if (type_width(type) > 16 || value->type->scale > 38) {
        fits = type_is_unsigned(type) ? DEFINE(c, "$0 >= 0", value) : constant_integer(c, 1);
    } else {
        Int128 unit = power_of_ten(type->scale);
        Expr *whole = value->type->kind == TYPE_DECIMAL ? truncated(c, value, TYPE_INT128) : value;
        fits = is_within(c, whole, (Range){limits.low / unit, limits.high / unit});
        if (type_is_integer(value->type))
            value = narrowed(c, value, (Range){limits.low / unit, limits.high / unit});
    }
    fits = lower_condition(c, fits);
    if (is_constant(fits) && !fits->value.integer) return lower(c, constant_null(c, type));
    return either(c, nullable, fits, convert(c, value, type, NULL), constant_null(c, type));
}

static Expr *exact_not_null(Compiler *c, Expr *value, const Type *type) {
    const Type *nullable = type_with_nullable(c->arena, type, true), *from = value->type;
    Expr *fits = NULL;
    bool is_plain_cast =
        type->kind == TYPE_BOOL || (from->kind == TYPE_DECIMAL && type->kind != TYPE_DECIMAL);
    if (type_is_number(from) && type_is_number(type) && !is_plain_cast) return exact_number(c, value, type);
    if (type_is_integer(from) &&
        (type_is_date(type) || type->kind == TYPE_DATETIME || type->kind == TYPE_IPV4))
        fits = is_within(c, value, (Range){type_range(type).low, UINT32_MAX});
    if (type_is_float(from) && (type_is_date(type) || type->kind == TYPE_DATETIME))
        fits = DEFINE(c, "$0 >= $1 AND $0 <= 4294967295", value, constant_integer(c, type_range(type).low));
    if (from->kind == TYPE_IPV6 && type->kind == TYPE_IPV4)
        fits = DEFINE(c, "__fits(toString($0), '^::ffff:.*[.]')", value);
    if (type_is_integer(from) && type_is_enum(type)) fits = is_enum_value(c, value, type);
    if (type_is_string(from) && type->kind == TYPE_FIXED_STRING)
        fits = DEFINE(c, "length($0) <= $1", value, constant_integer(c, type->length));
    if (!fits) {
        bool is_text =
            type_is_string(from) && (type_is_time(type) || type_is_enum(type) || type->kind == TYPE_BOOL);
        return is_text ? parse_or_null(c, text_of(c, value, NULL), type, zone_of(c, type), "basic")
                       : convert(c, value, nullable, NULL);
    }
    fits = lower_condition(c, fits);
    if (is_constant(fits) && !fits->value.integer) return lower(c, constant_null(c, type));
    return either(c, nullable, fits, convert(c, value, type, NULL), constant_null(c, type));
}

Expr *convert_exactly(Compiler *c, Expr *value, const Type *type) {
    value = lower(c, value);
    if (failed(c)) return value;
    if (is_null_constant(value)) return lower(c, constant_null(c, type));
    Expr *result = exact_not_null(c, relabel(c, value, not_null(c, value->type)), not_null(c, type));
    if (!value->type->nullable || is_constant(value)) return result;
    return either(c, result->type, PREDICATE(c, "$0:raw IS NOT NULL", value), result, constant_null(c, type));
}
