#include "core/type.h"

#include "core/quote.h"

/* A kind, its name, and its width where that is fixed. */
#define ALL_KINDS(X) \
    X(TYPE_NOTHING, "Nothing", 1) \
    X(TYPE_BOOL, "Bool", 1) \
    X(TYPE_UINT8, "UInt8", 1) \
    X(TYPE_UINT16, "UInt16", 2) \
    X(TYPE_UINT32, "UInt32", 4) \
    X(TYPE_UINT64, "UInt64", 8) \
    X(TYPE_UINT128, "UInt128", 16) \
    X(TYPE_UINT256, "UInt256", 32) \
    X(TYPE_INT8, "Int8", 1) \
    X(TYPE_INT16, "Int16", 2) \
    X(TYPE_INT32, "Int32", 4) \
    X(TYPE_INT64, "Int64", 8) \
    X(TYPE_INT128, "Int128", 16) \
    X(TYPE_INT256, "Int256", 32) \
    X(TYPE_FLOAT32, "Float32", 4) \
    X(TYPE_FLOAT64, "Float64", 8) \
    X(TYPE_DATE, "Date", 2) \
    X(TYPE_DATE32, "Date32", 4) \
    X(TYPE_DATETIME, "DateTime", 4) \
    X(TYPE_DATETIME64, "DateTime64", 8) \
    X(TYPE_INTERVAL, "Interval", 8) \
    X(TYPE_ENUM8, "Enum8", 1) \
    X(TYPE_ENUM16, "Enum16", 2) \
    X(TYPE_UUID, "UUID", 16) \
    X(TYPE_IPV4, "IPv4", 4) \
    X(TYPE_IPV6, "IPv6", 16) \
    X(TYPE_DECIMAL, "Decimal", 0) \
    X(TYPE_STRING, "String", 0) \
    X(TYPE_FIXED_STRING, "FixedString", 0) \
    X(TYPE_ARRAY, "Array", 0) \
    X(TYPE_TUPLE, "Tuple", 0) \
    X(TYPE_MAP, "Map", 0) \
    X(TYPE_AGGREGATE_STATE, "AggregateFunction", 0) \
    X(TYPE_UNKNOWN, "Unknown", 0)

#define KIND_NAME(id, name, width) [id] = (name),
#define KIND_WIDTH(id, name, width) [id] = (width),
#define KIND_TYPE(id, name, width) [id] = {.kind = (id)},
static const char *const kind_names[] = {ALL_KINDS(KIND_NAME)};
static const Type simple_types[] = {ALL_KINDS(KIND_TYPE)};
const uint8_t type_kind_widths[] = {ALL_KINDS(KIND_WIDTH)};

const Type *type_of(TypeKind kind) {
    return &simple_types[kind];
}

const Type *type_integer(bool is_signed, size_t bytes) {
    TypeKind kind = is_signed ? TYPE_INT8 : TYPE_UINT8;
    for (size_t width = 1; width < bytes && width < 32; width *= 2) kind++;
    return type_of(kind);
}

static const Type *stored(Arena *arena, Type type) {
    return arena_copy(arena, &type, sizeof type);
}

static const char *stored_zone(Arena *arena, const char *zone) {
    return zone && *zone ? arena_cstring(arena, str_of(zone)) : NULL;
}

const Type *type_decimal(Arena *arena, unsigned precision, unsigned scale) {
    return stored(arena, (Type){TYPE_DECIMAL, .precision = (uint8_t)precision, .scale = (uint8_t)scale});
}

const Type *type_fixed_string(Arena *arena, uint32_t length) {
    return stored(arena, (Type){TYPE_FIXED_STRING, .length = length});
}

const Type *type_datetime(Arena *arena, const char *zone) {
    return stored(arena, (Type){TYPE_DATETIME, .zone = stored_zone(arena, zone)});
}

const Type *type_datetime64(Arena *arena, unsigned scale, const char *zone) {
    return stored(arena, (Type){TYPE_DATETIME64, .scale = (uint8_t)scale, .zone = stored_zone(arena, zone)});
}

const Type *type_interval(IntervalUnit unit) {
#define INTERVAL(id) [id] = { TYPE_INTERVAL, .unit = (id) }
    static const Type intervals[] = {
        INTERVAL(UNIT_NANOSECOND), INTERVAL(UNIT_MICROSECOND), INTERVAL(UNIT_MILLISECOND),
        INTERVAL(UNIT_SECOND),     INTERVAL(UNIT_MINUTE),      INTERVAL(UNIT_HOUR),
        INTERVAL(UNIT_DAY),        INTERVAL(UNIT_WEEK),        INTERVAL(UNIT_MONTH),
        INTERVAL(UNIT_QUARTER),    INTERVAL(UNIT_YEAR)};
    return &intervals[unit];
}

const char *interval_unit_name(IntervalUnit unit) {
    static const char *const names[] = {"Nanosecond", "Microsecond", "Millisecond", "Second",
                                        "Minute",     "Hour",        "Day",         "Week",
                                        "Month",      "Quarter",     "Year"};
    return names[unit];
}

static const Type *container(Arena *arena, Type type) {
    type.items = arena_copy(arena, type.items, type.count * sizeof *type.items);
    if (type.names) type.names = arena_copy(arena, type.names, type.count * sizeof *type.names);
    return stored(arena, type);
}

const Type *type_array(Arena *arena, const Type *element) {
    return container(arena, (Type){TYPE_ARRAY, .count = 1, .items = &element});
}

const Type *type_map(Arena *arena, const Type *key, const Type *value) {
    return container(arena, (Type){TYPE_MAP, .count = 2, .items = (const Type *[]){key, value}});
}

const Type *type_tuple(Arena *arena, size_t count, const Type *const *items, const char *const *names) {
    return container(arena,
                     (Type){TYPE_TUPLE, .count = count, .items = items, .names = count ? names : NULL});
}

const Type *type_with_nullable(Arena *arena, const Type *type, bool nullable) {
    if (type->nullable == nullable) return type;
    Type changed = *type;
    changed.nullable = nullable;
    return stored(arena, changed);
}

const Type *type_with_low_cardinality(Arena *arena, const Type *type, bool low_cardinality) {
    if (type->low_cardinality == low_cardinality) return type;
    Type changed = *type;
    changed.low_cardinality = low_cardinality;
    return stored(arena, changed);
}

static bool is_simple_aggregate(const Type *type) {
    return type->function && type->kind != TYPE_AGGREGATE_STATE;
}

static Type without_wrappers(const Type *type) {
    Type inner = *type;
    inner.low_cardinality = false;
    if (is_simple_aggregate(type)) inner.function = NULL;
    return inner;
}

const Type *type_bare(Arena *arena, const Type *type) {
    if (!type->nullable && !type->low_cardinality && !is_simple_aggregate(type)) return type;
    Type bare = without_wrappers(type);
    bare.nullable = false;
    return stored(arena, bare);
}

static bool is_plain(const Type *type) {
    if (type->low_cardinality || is_simple_aggregate(type)) return false;
    if (type->kind == TYPE_AGGREGATE_STATE) return true;
    for (size_t i = 0; type->items && i < type->count; i++)
        if (!is_plain(type->items[i])) return false;
    return true;
}

const Type *type_plain(Arena *arena, const Type *type) {
    if ((!type->low_cardinality && !type->function && !type->items) || is_plain(type)) return type;
    Type plain = without_wrappers(type);
    if (type->items) {
        const Type **items = arena_array(arena, const Type *, type->count);
        for (size_t i = 0; i < type->count; i++) items[i] = type_plain(arena, type->items[i]);
        plain.items = items;
    }
    return stored(arena, plain);
}

bool type_holds_sign(const Type *type) {
    return !type_is_unsigned(type) && type->kind != TYPE_DATE && type->kind != TYPE_DATETIME &&
           type->kind != TYPE_IPV4;
}

enum { ONE_LINE = -1 };

static void write_type(Buf *out, const Type *type, int indent);

static void write_items(Buf *out, const Type *type, int indent) {
    bool own_lines = type->names && indent != ONE_LINE;
    for (size_t i = 0; i < type->count; i++) {
        if (i) buf_text(out, own_lines ? "," : ", ");
        if (own_lines) buf_printf(out, "\n%*s", 4 * (indent + 1), "");
        if (type->names) {
            quote_name_if_needed(out, str_of(type->names[i]));
            buf_byte(out, ' ');
        }
        write_type(out, type->items[i], indent + own_lines);
    }
}

static void write_enum_items(Buf *out, const Type *type) {
    for (size_t i = 0; i < type->count; i++) {
        if (i) buf_text(out, ", ");
        quote_string(out, type->enum_items[i].name);
        buf_printf(out, " = %d", type->enum_items[i].value);
    }
}

static void write_parameters(Buf *out, const Type *type, int indent) {
    if (type->kind == TYPE_DECIMAL) buf_printf(out, "%u, %u", type->precision, type->scale);
    if (type->kind == TYPE_FIXED_STRING) buf_printf(out, "%u", type->length);
    if (type->kind == TYPE_DATETIME64) buf_printf(out, type->zone ? "%u, " : "%u", type->scale);
    if (type->zone) quote_string(out, str_of(type->zone));
    if (type_is_enum(type)) write_enum_items(out, type);
    if (type->kind == TYPE_AGGREGATE_STATE) {
        buf_printf(out, type->arguments->count ? "%s, " : "%s", type->function);
        type = type->arguments;
        indent = ONE_LINE;
    }
    if (type->nested)
        write_items(out, type->items[0], ONE_LINE);
    else if (type_is_container(type))
        write_items(out, type, indent);
}

static void write_type(Buf *out, const Type *type, int indent) {
    bool has_parameters = type_is_container(type) || type_is_enum(type) || type->zone ||
                          type->kind == TYPE_DECIMAL || type->kind == TYPE_FIXED_STRING ||
                          type->kind == TYPE_DATETIME64;
    if (is_simple_aggregate(type)) {
        buf_printf(out, "SimpleAggregateFunction(%s, ", type->function);
        indent = ONE_LINE;
    }
    if (type->low_cardinality) buf_text(out, "LowCardinality(");
    if (type->nullable) buf_text(out, "Nullable(");
    buf_text(out, type->nested ? "Nested" : kind_names[type->kind]);
    if (type->kind == TYPE_INTERVAL) buf_text(out, interval_unit_name(type->unit));
    if (has_parameters) {
        buf_byte(out, '(');
        write_parameters(out, type, indent);
    }
    int open = has_parameters + type->nullable + type->low_cardinality + is_simple_aggregate(type);
    while (open--) buf_byte(out, ')');
}

void type_write(Buf *out, const Type *type) {
    write_type(out, type, ONE_LINE);
}

void type_write_pretty(Buf *out, const Type *type, unsigned indent) {
    write_type(out, type, (int)indent);
}

const char *type_name(Arena *arena, const Type *type) {
    Buf name = {0};
    type_write(&name, type);
    return buf_finish(&name, arena);
}

static bool same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool same_item(const Type *a, const Type *b, size_t i) {
    if (type_is_enum(a))
        return a->enum_items[i].value == b->enum_items[i].value &&
               str_equal(a->enum_items[i].name, b->enum_items[i].name);
    return same_text(a->names ? a->names[i] : NULL, b->names ? b->names[i] : NULL) &&
           type_equal(a->items[i], b->items[i]);
}

bool type_equal(const Type *a, const Type *b) {
    if (a == b) return true;
    if (a->kind != b->kind || a->nullable != b->nullable || a->low_cardinality != b->low_cardinality ||
        a->nested != b->nested || a->precision != b->precision || a->scale != b->scale ||
        a->unit != b->unit || a->length != b->length || a->count != b->count ||
        !same_text(a->zone, b->zone) || !same_text(a->function, b->function))
        return false;
    if (a->arguments) return type_equal(a->arguments, b->arguments);
    for (size_t i = 0; i < a->count; i++)
        if (!same_item(a, b, i)) return false;
    return true;
}

const EnumItem *enum_by_name(const Type *type, Str name) {
    for (size_t i = 0; i < type->count; i++)
        if (str_equal(type->enum_items[i].name, name)) return &type->enum_items[i];
    return NULL;
}

const EnumItem *enum_by_value(const Type *type, int value) {
    for (size_t low = 0, high = type->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (type->enum_items[middle].value == value) return &type->enum_items[middle];
        if (type->enum_items[middle].value < value)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}
