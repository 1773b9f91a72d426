/* CAST and the toType functions. cast.c does the converting. */
#include "rewrite/functions/calendar.h"

Expr *cast_to(Compiler *c, Expr *expr, const Type *type) {
    if (failed(c)) return failure(c);
    if (type->kind == TYPE_UNKNOWN || type_equal(expr->type, type)) return expr;
    return CALL(c, "__cast", expr, sample_of(c, type));
}

static const Type *nullable(Compiler *c, const Type *type) {
    return type_with_nullable(c->arena, type, true);
}

/* ---- CAST ---- */

static const Type *type_named(Compiler *c, const Expr *name) {
    const Type *type = type_parse(c->arena, name->value.bytes, c->error);
    if (type) return type;
    c->error->position = c->position;
    return failure(c)->type;
}

/* A time keeps its zone unless the new type names one. */
static const Type *resolve_cast(Compiler *c, Call *call) {
    const Type *type = type_named(c, call->args[1]), *from = call->args[0]->type;
    if (type_is_time(type) && !type->zone && from->zone) {
        Type *zoned = arena_copy(c->arena, type, sizeof *type);
        zoned->zone = from->zone;
        type = zoned;
    }
    bool keeps_nullable = call->function->variant && c->settings->cast_keep_nullable && from->nullable;
    return keeps_nullable && !type_is_container(type) ? nullable(c, type) : type;
}

static Expr *lower_cast(Compiler *c, const Call *call) {
    return convert(c, call->args[0], call->type, NULL);
}

static const Type *resolve_cast_or_null(Compiler *c, Call *call) {
    const Type *type = type_named(c, call->args[1]);
    if (!type_is_container(type)) return nullable(c, type);
    return fail(c, CH_ILLEGAL_TYPE_OF_ARGUMENT, "Type %s cannot be Nullable", name_of_type(c, type))->type;
}

static Expr *lower_cast_or_null(Compiler *c, const Call *call) {
    return convert_exactly(c, call->args[0], call->type);
}

static Expr *lower_accurate_cast(Compiler *c, const Call *call) {
    Expr *value = call->args[0];
    if (type_is_container(call->type) && !type_is_string(value->type))
        return refuse(c, "accurateCast to %s is not supported", name_of_type(c, call->type));
    if (!type_is_number(value->type) && (!type_is_string(value->type) || !type_is_integer(call->type)))
        return lower_cast(c, call);
    Expr *exact = convert_exactly(c, value, call->type);
    Expr *is_kept =
        DEFINE(c, call->type->nullable ? "isNotNull($0) OR isNull($1)" : "isNotNull($0)", exact, value);
    if (is_constant(exact)) is_kept = constant_integer(c, !exact->value.is_null || is_null_constant(value));
    return relabel(c,
                   checked(c, exact, is_kept,
                           type_is_string(value->type) ? CH_CANNOT_PARSE_TEXT : CH_CANNOT_CONVERT_TYPE,
                           "The value cannot be safely converted"),
                   call->type);
}

/* What stands for a value that cannot be read. */
static Expr *zero_of(Compiler *c, const Type *type) {
    bool is_early = type->kind == TYPE_DATE32 && !type->nullable;
    return is_early ? constant_of(c, type, type_range(type).low) : constant_default(c, type);
}

Expr *or_else(Compiler *c, Expr *value, Expr *fallback, const Type *type) {
    value = lower(c, value);
    if (is_constant(value)) return value->value.is_null ? fallback : value;
    return first_not_null(c, type, EXPRS(value, fallback));
}

/* The default is the last argument, if that has the result's type. */
static Expr *lower_or_default(Compiler *c, const Call *call) {
    Expr *last = call->args[call->count - 1];
    bool is_cast = !call->function->variant;
    bool is_given = is_cast ? call->count == 3 : call->count > 1 && last->type->kind == call->type->kind;
    if (is_given && !type_equal(type_plain(c->arena, last->type), type_plain(c->arena, call->type)))
        return fail(c, CH_BAD_ARGUMENTS,
                    "Default value type should be same as cast type. Expected %s. Actual %s",
                    name_of_type(c, call->type), name_of_type(c, last->type));
    if (type_is_container(call->type))
        return refuse(c, "%s to %s is not supported", call->function->name, name_of_type(c, call->type));
    return or_else(c, convert_exactly(c, call->args[0], call->type), is_given ? last : zero_of(c, call->type),
                   call->type);
}

/* ---- toType ---- */

/* A row's variant is a TypeKind, or one of these. */
enum { DECIMAL32 = 100, DECIMAL64, DECIMAL128, DECIMAL256, FIRST_INTERVAL };

static unsigned scale_argument(Compiler *c, const Call *call, unsigned most) {
    Int128 scale = call->count > 1 && type_is_integer(call->args[1]->type) ? call->args[1]->value.integer : 3;
    if (scale >= 0 && scale <= most) return (unsigned)scale;
    fail(c, CH_ARGUMENT_OUT_OF_BOUND, "The scale of %s is out of bounds", call->function->name);
    return 0;
}

/* The zone that an argument after the first names, or NULL. */
static const char *zone_argument(Compiler *c, const Call *call) {
    for (size_t i = 1; i < call->count; i++) {
        const Expr *arg = call->args[i];
        if (arg->type->kind == TYPE_STRING && is_constant(arg) && arg->value.bytes.len)
            return zone_named(c, arg);
    }
    return NULL;
}

static const Type *target_type(Compiler *c, const Call *call) {
    static const unsigned precisions[] = {9, 18, 38, 76};
    int variant = call->function->variant;
    if (variant >= FIRST_INTERVAL) return type_interval((IntervalUnit)(variant - FIRST_INTERVAL));
    if (variant >= DECIMAL32) {
        unsigned precision = precisions[variant - DECIMAL32];
        return type_decimal(c->arena, precision, scale_argument(c, call, precision));
    }
    bool has_scale = call->count > 1 && type_is_integer(call->args[1]->type) && call->args[1]->value.integer;
    if (variant == TYPE_DATETIME64 || (variant == TYPE_DATETIME && has_scale))
        return type_datetime64(c->arena, scale_argument(c, call, 9), zone_argument(c, call));
    return variant == TYPE_DATETIME ? type_datetime(c->arena, zone_argument(c, call))
                                    : type_of((TypeKind)variant);
}

static const Type *resolve_target(Compiler *c, Call *call) {
    return target_type(c, call);
}

/* These rows see NULLs, because a Nullable String that cannot be read gives NULL and not an error. */
static const Type *resolve_to(Compiler *c, Call *call) {
    const Type *from = call->args[0]->type;
    if (from->kind == TYPE_NOTHING) return from;
    const Type *type = target_type(c, call);
    bool is_nullable = false;
    for (size_t i = 0; i < call->count; i++) is_nullable |= call->args[i]->type->nullable;
    return is_nullable ? nullable(c, type) : type;
}

static Expr *lower_to(Compiler *c, const Call *call) {
    const Type *type =
        call->args[0]->type->nullable ? call->type : type_with_nullable(c->arena, call->type, false);
    if (is_null_constant(call->args[call->count - 1])) return constant_default(c, call->type);
    return convert(c, call->args[0], type, zone_argument(c, call));
}

static const Type *resolve_or_default(Compiler *c, Call *call) {
    const Type *type = target_type(c, call);
    return c->settings->cast_keep_nullable && call->args[0]->type->nullable ? nullable(c, type) : type;
}

/* Here, unlike in the other forms, a scale of 0 asks for a plain DateTime. */
static const Type *resolve_or_zero(Compiler *c, Call *call) {
    const Type *type = target_type(c, call);
    return type->kind == TYPE_DATETIME64 && !type->scale ? type_datetime(c->arena, type->zone) : type;
}

static const Type *resolve_or_null(Compiler *c, Call *call) {
    return nullable(c, resolve_or_zero(c, call));
}

static Expr *lower_or_null(Compiler *c, const Call *call) {
    const Type *type = type_with_nullable(c->arena, call->type, false);
    return parse_or_null(c, text_of(c, call->args[0], NULL), type, zone_of(c, type), "basic");
}

static Expr *lower_or_zero(Compiler *c, const Call *call) {
    const Type *type = type_with_nullable(c->arena, call->type, false);
    return or_else(c, lower_or_null(c, call), zero_of(c, type), type);
}

/* ---- reinterpret ---- */

/* Between the types that are an integer, which ClickHouse extends with zeros. */
static Expr *lower_reinterpret(Compiler *c, const Call *call) {
    Expr *value = call->args[0];
    const Type *from = value->type, *type = type_with_nullable(c->arena, call->type, false);
    bool is_number = type_is_integer(type) || type->kind == TYPE_DATE || type->kind == TYPE_DATETIME;
    size_t width = type_width(type);
    if (type_is_enum(from)) return fail_arguments(c, call);
    if (type->kind == TYPE_STRING && type_width(from) <= 8 &&
        (type_is_integer(from) || from->kind == TYPE_DATE || from->kind == TYPE_DATETIME))
        return DEFINE(c, "if($0 = 0, '', reverse(unhex(hex($0))))",
                      wrapped(c, number_of(c, value), type_integer(false, type_width(from))));
    if (type_is_string(from) && type->kind == TYPE_STRING)
        return CALL(c, "concat", value, constant_text(c, ""));
    if (!is_number || width > 8 || type_is_float(from) || from->kind == TYPE_UUID || from->kind == TYPE_IPV6)
        return refuse(c, "Reinterpreting %s as %s is not supported", name_of_type(c, from),
                      name_of_type(c, type));
    Expr *bits = constant_of(c, type_of(TYPE_UINT64), 0);
    for (size_t i = 0; type_is_string(from) && i < width; i++)
        bits = DEFINE(c, "$0 + toUInt64(toUInt8(ascii(substring($1, $2, 1)))) * $3", bits, value,
                      constant_integer(c, (Int128)i + 1), constant_integer(c, (Int128)1 << 8 * i));
    if (!type_is_string(from)) bits = number_of(c, value);
    if (!type_is_string(from) && type_width(from) < width)
        bits = wrapped(c, bits, type_integer(false, type_width(from)));
    return from_number(c, wrapped(c, bits, type_integer(type_holds_sign(type), width)), type);
}

static const Type *resolve_named(Compiler *c, Call *call) {
    return type_named(c, call->args[1]);
}

#define CASTS (SEES_NULLS | NO_LOW_CARDINALITY)

/* `more` is what follows the value, and `fallback` what follows that in the OrDefault form. */
#define TO(name, kind, more, traits) \
    { \
        "to" name, "Any" more, .flags = SEES_NULLS | (traits), .resolve = resolve_to, BUILT_BY(lower_to), \
                               .variant = (kind) \
    }
#define READ(name, args, kind) \
    {"to" name "OrNull", args, .resolve = resolve_or_null, BUILT_BY(lower_or_null), .variant = (kind)}, { \
        "to" name "OrZero", args, .resolve = resolve_or_zero, BUILT_BY(lower_or_zero), .variant = (kind) \
    }
#define OR_DEFAULT(name, kind, args) \
    { \
        "to" name "OrDefault", args, .flags = (int)(kind) < DECIMAL32 ? SEES_NULLS : CASTS, \
                                     .resolve = resolve_or_default, BUILT_BY(lower_or_default), \
                                     .variant = (kind) \
    }
#define FORMS(name, kind, more) READ(name, "FixedString" more, kind), READ(name, "String" more, kind)
#define PLAIN(name, kind) TO(name, kind, "", 0), FORMS(name, kind, ""), OR_DEFAULT(name, kind, "Any, Any?")
#define DECIMAL(name, kind) \
    TO(name, kind, ", const Int", 0), FORMS(name, kind, ", const Int"), \
        OR_DEFAULT(name, kind, "Any, const Int, Decimal?")
#define INTERVAL(name, unit) TO("Interval" name, FIRST_INTERVAL + (unit), "", 0)
#define REINTERPRET(name, kind) \
    { \
        "reinterpretAs" name, "Scalar", .resolve = resolve_target, BUILT_BY(lower_reinterpret), \
                                        .variant = (kind) \
    }

const Function conversion_functions[] = {
    {"__cast", "Any, const Any", .result = "$1", .flags = CASTS | SEES_LOW_CARDINALITY | LAZY_ARGUMENTS,
     BUILT_BY(lower_cast)},
    {"CAST", "Any, const String", .flags = CASTS, .resolve = resolve_cast, BUILT_BY(lower_cast),
     .variant = true},
    {"_CAST", "Any, const String", .flags = CASTS, .resolve = resolve_cast, BUILT_BY(lower_cast)},
    {"accurateCast", "Any, const String", .flags = CASTS, .resolve = resolve_cast,
     BUILT_BY(lower_accurate_cast), .variant = true},
    {"accurateCastOrNull", "Any, const String", .flags = CASTS, .resolve = resolve_cast_or_null,
     BUILT_BY(lower_cast_or_null)},
    {"accurateCastOrDefault", "Any, const String, Any?", .flags = SEES_NULLS, .resolve = resolve_named,
     BUILT_BY(lower_or_default)},

    PLAIN("UInt8", TYPE_UINT8),
    PLAIN("UInt16", TYPE_UINT16),
    PLAIN("UInt32", TYPE_UINT32),
    PLAIN("UInt64", TYPE_UINT64),
    PLAIN("UInt128", TYPE_UINT128),
    PLAIN("UInt256", TYPE_UINT256),
    PLAIN("Int8", TYPE_INT8),
    PLAIN("Int16", TYPE_INT16),
    PLAIN("Int32", TYPE_INT32),
    PLAIN("Int64", TYPE_INT64),
    PLAIN("Int128", TYPE_INT128),
    PLAIN("Int256", TYPE_INT256),
    PLAIN("Float32", TYPE_FLOAT32),
    PLAIN("Float64", TYPE_FLOAT64),
    PLAIN("UUID", TYPE_UUID),
    PLAIN("IPv4", TYPE_IPV4),
    PLAIN("IPv6", TYPE_IPV6),
    DECIMAL("Decimal32", DECIMAL32),
    DECIMAL("Decimal64", DECIMAL64),
    DECIMAL("Decimal128", DECIMAL128),
    DECIMAL("Decimal256", DECIMAL256),
    TO("Bool", TYPE_BOOL, "", 0),
    TO("String", TYPE_STRING, ", Zone?", 0),
    {"toFixedString", "Any, const Int", .result = "FixedString($1)", BUILT_BY(lower_cast)},

    TO("Date", TYPE_DATE, ", Zone?", MONOTONIC),
    {"DATE", "Any, Zone?", .flags = SEES_NULLS | MONOTONIC, .resolve = resolve_to, BUILT_BY(lower_to),
     .variant = TYPE_DATE},
    FORMS("Date", TYPE_DATE, ""),
    OR_DEFAULT("Date", TYPE_DATE, "Any, Any?"),
    TO("Date32", TYPE_DATE32, ", Zone?", MONOTONIC),
    FORMS("Date32", TYPE_DATE32, ""),
    OR_DEFAULT("Date32", TYPE_DATE32, "Any, Any?"),
    TO("DateTime", TYPE_DATETIME, ", Zone?", MONOTONIC),
    TO("DateTime", TYPE_DATETIME, ", const Int, Zone?", MONOTONIC),
    TO("DateTime32", TYPE_DATETIME, ", Zone?", MONOTONIC),
    FORMS("DateTime", TYPE_DATETIME, ", Zone?"),
    OR_DEFAULT("DateTime", TYPE_DATETIME, "Any, Zone?"),
    OR_DEFAULT("DateTime", TYPE_DATETIME, "Any, DateTime"),
    OR_DEFAULT("DateTime", TYPE_DATETIME, "Any, Zone, DateTime"),
    TO("DateTime64", TYPE_DATETIME64, ", const Int, Zone?", MONOTONIC),
    FORMS("DateTime64", TYPE_DATETIME64, ", const Int = 3, Zone?"),
    OR_DEFAULT("DateTime64", TYPE_DATETIME64, "Any, const Int, Zone?"),
    OR_DEFAULT("DateTime64", TYPE_DATETIME64, "Any, const Int, DateTime64"),
    OR_DEFAULT("DateTime64", TYPE_DATETIME64, "Any, const Int, Zone, DateTime64"),

    INTERVAL("Nanosecond", UNIT_NANOSECOND),
    INTERVAL("Microsecond", UNIT_MICROSECOND),
    INTERVAL("Millisecond", UNIT_MILLISECOND),
    INTERVAL("Second", UNIT_SECOND),
    INTERVAL("Minute", UNIT_MINUTE),
    INTERVAL("Hour", UNIT_HOUR),
    INTERVAL("Day", UNIT_DAY),
    INTERVAL("Week", UNIT_WEEK),
    INTERVAL("Month", UNIT_MONTH),
    INTERVAL("Quarter", UNIT_QUARTER),
    INTERVAL("Year", UNIT_YEAR),

    {"reinterpret", "Scalar, const String", .resolve = resolve_named, BUILT_BY(lower_reinterpret)},
    REINTERPRET("UInt8", TYPE_UINT8),
    REINTERPRET("UInt16", TYPE_UINT16),
    REINTERPRET("UInt32", TYPE_UINT32),
    REINTERPRET("UInt64", TYPE_UINT64),
    REINTERPRET("Int8", TYPE_INT8),
    REINTERPRET("Int16", TYPE_INT16),
    REINTERPRET("Int32", TYPE_INT32),
    REINTERPRET("Int64", TYPE_INT64),
    REINTERPRET("Date", TYPE_DATE),
    REINTERPRET("DateTime", TYPE_DATETIME),
    REINTERPRET("String", TYPE_STRING),
    {0},
};
