/* Reads the name of a type. */
#include <stdlib.h>

#include "core/ascii.h"
#include "core/calendar.h"
#include "core/layout.h"
#include "core/number.h"
#include "core/quote.h"

enum { DECIMAL_PRECISION_MAX = 76, TIME_SCALE_MAX = 9, FIXED_STRING_MAX = 0xFFFFFF };

typedef struct {
    Arena *arena;
    Str text;
    const char *at, *end;
    unsigned depth;
    Error *error;
} TypeParser;

static const Type *parse_type(TypeParser *p);

PRINTF_LIKE(3, 4) static void *fail(TypeParser *p, ErrorCode code, const char *format, ...) {
    va_list args;
    va_start(args, format);
    error_vset(p->error, 0, code, format, args);
    va_end(args);
    return NULL;
}

static void *fail_syntax(TypeParser *p, const char *expected) {
    return fail(p, CH_SYNTAX_ERROR, "Syntax error in a data type: expected %s at position %zu of %.*s",
                expected, (size_t)(p->at - p->text.ptr) + 1, STR_ARG(p->text));
}

static char peek(TypeParser *p) {
    while (p->at < p->end && is_space(*p->at)) p->at++;
    return (char)(p->at < p->end ? *p->at : 0);
}

static bool accept(TypeParser *p, char c) {
    if (peek(p) != c) return false;
    p->at++;
    return true;
}

static Str take_word(TypeParser *p) {
    peek(p);
    const char *start = p->at;
    while (p->at < p->end && is_word_char(*p->at)) p->at++;
    return (Str){start, (size_t)(p->at - start)};
}

static bool accept_word(TypeParser *p, const char *word) {
    const char *start = p->at;
    if (str_is_nocase(take_word(p), word)) return true;
    p->at = start;
    return false;
}

static bool take_quoted(TypeParser *p, Str *text) {
    Buf decoded = {0};
    const char *after = unquote_string(&decoded, p->at, p->end);
    text->len = decoded.len;
    text->ptr = buf_finish(&decoded, p->arena);
    if (!after) return fail_syntax(p, "a closing quote");
    p->at = after;
    return true;
}

static bool take_integer(TypeParser *p, int64_t *value) {
    bool negative = accept(p, '-');
    Int128 number;
    *value = 0;
    if (!int128_parse(take_word(p), &number) || number > INT64_MAX) return fail_syntax(p, "a whole number");
    *value = (int64_t)(negative ? -number : number);
    return true;
}

/* Each family's parser starts inside the parentheses, or with `p->at` at its end when there are none. */
static bool at_close(TypeParser *p) {
    return peek(p) == ')' || p->at == p->end;
}

static const Type *parse_only_item(TypeParser *p, const char *family) {
    const Type *item = at_close(p) ? NULL : parse_type(p);
    if (item && peek(p) != ',') return item;
    return fail(p, CH_NUMBER_OF_ARGUMENTS_DOESNT_MATCH, "%s takes exactly one type", family);
}

static const Type *parse_nullable(TypeParser *p) {
    const Type *item = parse_only_item(p, "Nullable");
    if (!item) return NULL;
    if (item->kind == TYPE_TUPLE)
        return fail(p, CH_NOT_IMPLEMENTED, "chshift does not support Nullable(Tuple)");
    if (item->nullable || item->low_cardinality || type_is_container(item))
        return fail(p, CH_ILLEGAL_TYPE_OF_ARGUMENT, "Nested type %s cannot be inside Nullable type",
                    type_name(p->arena, item));
    return type_with_nullable(p->arena, item, true);
}

static const Type *parse_low_cardinality(TypeParser *p) {
    const Type *item = parse_only_item(p, "LowCardinality");
    if (!item) return NULL;
    if (item->low_cardinality || type_is_container(item) || type_is_enum(item) ||
        item->kind == TYPE_DECIMAL || item->kind == TYPE_DATETIME64 || item->kind == TYPE_NOTHING)
        return fail(p, CH_ILLEGAL_TYPE_OF_ARGUMENT,
                    "LowCardinality is supported only for numbers, strings, Date or DateTime, but got %s",
                    type_name(p->arena, item));
    return type_with_low_cardinality(p->arena, item, true);
}

static const Type *parse_array(TypeParser *p) {
    const Type *item = parse_only_item(p, "Array");
    return item ? type_array(p->arena, item) : NULL;
}

static const Type *parse_map(TypeParser *p) {
    const Type *key = at_close(p) ? NULL : parse_type(p);
    const Type *value = key && accept(p, ',') ? parse_type(p) : NULL;
    if (!value || peek(p) == ',')
        return fail(p, CH_NUMBER_OF_ARGUMENTS_DOESNT_MATCH, "Map takes two types: the key's and the value's");
    if (key->nullable)
        return fail(p, CH_BAD_ARGUMENTS, "Map cannot have a key of type %s", type_name(p->arena, key));
    return type_map(p->arena, key, value);
}

/* A word is an element's name if a type follows it. */
static const char *take_element_name(TypeParser *p) {
    Str name;
    if (peek(p) == '`' || peek(p) == '"') return take_quoted(p, &name) ? name.ptr : NULL;
    const char *start = p->at;
    name = take_word(p);
    if (name.len && is_letter(peek(p))) return arena_cstring(p->arena, name);
    p->at = start;
    return NULL;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static const char *find_duplicate(Arena *arena, NameList names) {
    const char **sorted = arena_copy(arena, names.items, names.count * sizeof *sorted);
    qsort(sorted, names.count, sizeof *sorted, compare_names);
    for (size_t i = 1; i < names.count; i++)
        if (strcmp(sorted[i - 1], sorted[i]) == 0) return sorted[i];
    return NULL;
}

static const Type *parse_tuple(TypeParser *p) {
    TypeList items = {0};
    NameList names = {0};
    while (!at_close(p)) {
        const char *name = take_element_name(p);
        const Type *item = parse_type(p);
        if (!item) return NULL;
        if (name && (!*name || strcmp(name, "null") == 0))
            return fail(p, CH_BAD_ARGUMENTS, "A Tuple element cannot be named '%s'", name);
        if (name) vec_push(p->arena, &names, name);
        vec_push(p->arena, &items, item);
        if (!accept(p, ',')) break;
    }
    if (names.count && names.count != items.count)
        return fail(p, CH_BAD_ARGUMENTS, "Names are specified not for all elements of Tuple type");
    const char *duplicate = find_duplicate(p->arena, names);
    if (duplicate)
        return fail(p, CH_DUPLICATE_COLUMN, "Names of tuple elements must be unique. Duplicate name: %s",
                    duplicate);
    return type_tuple(p->arena, items.count, items.items, names.items);
}

static const Type *parse_nested(TypeParser *p) {
    const Type *tuple = parse_tuple(p);
    if (!tuple || !tuple->names) return fail(p, CH_BAD_ARGUMENTS, "Nested takes pairs of a name and a type");
    Type *array = arena_copy(p->arena, type_array(p->arena, tuple), sizeof *array);
    array->nested = true;
    return array;
}

static const Type *parse_fixed_string(TypeParser *p) {
    int64_t length;
    if (at_close(p))
        return fail(p, CH_NUMBER_OF_ARGUMENTS_DOESNT_MATCH, "FixedString takes its size in bytes");
    if (!take_integer(p, &length)) return NULL;
    if (length < 1) return fail(p, CH_UNEXPECTED_AST_STRUCTURE, "The size of a FixedString must be positive");
    if (length > FIXED_STRING_MAX) return fail(p, CH_ARGUMENT_OUT_OF_BOUND, "FixedString size is too large");
    return type_fixed_string(p->arena, (uint32_t)length);
}

static const Type *checked_decimal(TypeParser *p, int64_t precision, int64_t scale) {
    if (precision < 1 || precision > DECIMAL_PRECISION_MAX)
        return fail(p, CH_ARGUMENT_OUT_OF_BOUND, "Wrong precision: it must be between 1 and 76");
    if (scale < 0 || scale > precision)
        return fail(p, CH_ARGUMENT_OUT_OF_BOUND,
                    "Negative scales and scales larger than precision are not supported");
    return type_decimal(p->arena, (unsigned)precision, (unsigned)scale);
}

static const Type *parse_decimal(TypeParser *p) {
    int64_t precision = 10, scale = 0;
    if (!at_close(p) && !take_integer(p, &precision)) return NULL;
    if (accept(p, ',') && !take_integer(p, &scale)) return NULL;
    return checked_decimal(p, precision, scale);
}

static const Type *parse_sized_decimal(TypeParser *p, unsigned precision) {
    int64_t scale;
    if (at_close(p)) return fail(p, CH_NUMBER_OF_ARGUMENTS_DOESNT_MATCH, "This Decimal type takes its scale");
    return take_integer(p, &scale) ? checked_decimal(p, precision, scale) : NULL;
}

static const Type *parse_time(TypeParser *p, bool is_64) {
    int64_t scale = is_64 ? 3 : 0;
    bool has_scale = !at_close(p) && peek(p) != '\'';
    if (has_scale && !take_integer(p, &scale)) return NULL;
    if (scale < 0 || scale > TIME_SCALE_MAX)
        return fail(p, CH_ARGUMENT_OUT_OF_BOUND, "The scale of a DateTime64 must be between 0 and 9");
    Str zone = STR("");
    if (has_scale ? accept(p, ',') : !at_close(p)) {
        if (peek(p) != '\'') return fail_syntax(p, "a time zone");
        if (!take_quoted(p, &zone)) return NULL;
    }
    if (zone.len && (strlen(zone.ptr) != zone.len || !zone_find(zone.ptr)))
        return fail(p, CH_BAD_ARGUMENTS, "Cannot load time zone %s", zone.ptr);
    return is_64 || scale ? type_datetime64(p->arena, (unsigned)scale, zone.ptr)
                          : type_datetime(p->arena, zone.ptr);
}

static int compare_enum_values(const void *a, const void *b) {
    return ((const EnumItem *)a)->value - ((const EnumItem *)b)->value;
}

/* `kind` is TYPE_UNKNOWN for the narrowest Enum that holds the values. */
static const Type *parse_enum(TypeParser *p, TypeKind kind) {
    VEC(EnumItem) items = {0};
    NameList names = {0};
    int64_t value = 0;
    size_t later_values = 0; /* given after the first element's */
    bool is_wide = kind == TYPE_ENUM16;
    if (at_close(p)) return fail(p, CH_EMPTY_DATA_PASSED, "Enum data type cannot be empty");
    do {
        Str name;
        if (peek(p) != '\'') return fail_syntax(p, "a name in single quotes");
        value++;
        if (!take_quoted(p, &name)) return NULL;
        later_values += items.count && peek(p) == '=';
        if (accept(p, '=') && !take_integer(p, &value)) return NULL;
        is_wide |= value != (int8_t)value;
        if (value != (int16_t)value || (is_wide && kind == TYPE_ENUM8))
            return fail(p, CH_ARGUMENT_OUT_OF_BOUND, "The value of '%s' exceeds the range of the Enum",
                        name.ptr);
        vec_push(p->arena, &items, (EnumItem){name, (int16_t)value});
        if (strlen(name.ptr) == name.len) vec_push(p->arena, &names, name.ptr);
    } while (accept(p, ','));
    if (later_values && later_values != items.count - 1)
        return fail(p, CH_UNEXPECTED_AST_STRUCTURE,
                    "Give a value for every element of an Enum, or only for the first");
    const char *duplicate = find_duplicate(p->arena, names);
    if (duplicate) return fail(p, CH_SYNTAX_ERROR, "Duplicate names in enum: '%s'", duplicate);
    qsort(items.items, items.count, sizeof(EnumItem), compare_enum_values);
    for (size_t i = 1; i < items.count; i++)
        if (items.items[i - 1].value == items.items[i].value)
            return fail(p, CH_SYNTAX_ERROR, "Duplicate values in enum: %d", items.items[i].value);
    Type type = {is_wide ? TYPE_ENUM16 : TYPE_ENUM8, .count = items.count, .enum_items = items.items};
    return arena_copy(p->arena, &type, sizeof type);
}

/* An aggregate function's name and parameters, with ClickHouse's spacing. */
static const char *take_function(TypeParser *p) {
    if (is_digit(peek(p)) && take_word(p).len) accept(p, ','); /* the state's version */
    Str name = take_word(p);
    if (!name.len) return fail_syntax(p, "an aggregate function");
    Buf text = {0};
    buf_str(&text, name);
    int depth = 0;
    for (char c = peek(p); c && (depth || c == '('); c = peek(p)) {
        Str quoted;
        if (c == '\'') {
            if (!take_quoted(p, &quoted)) break;
            quote_string(&text, quoted);
            continue;
        }
        depth += (c == '(') - (c == ')');
        buf_byte(&text, *p->at++);
        if (c == ',') buf_byte(&text, ' ');
    }
    return buf_finish(&text, p->arena);
}

static const Type *parse_state(TypeParser *p) {
    const char *function = take_function(p);
    if (!function) return NULL;
    TypeList items = {0};
    while (accept(p, ',')) {
        vec_push(p->arena, &items, parse_type(p));
        if (p->error->code) return NULL;
    }
    return type_state(p->arena, function, items.count, items.items);
}

static const Type *parse_simple_aggregate(TypeParser *p) {
    const Type *state = parse_state(p);
    if (!state || state->arguments->count != 1 || state->arguments->items[0]->function)
        return fail(p, CH_BAD_ARGUMENTS, "SimpleAggregateFunction takes a function and one type");
    Type *type = arena_copy(p->arena, state->arguments->items[0], sizeof *type);
    type->function = state->function;
    return type;
}

/* Whether `name` is one of the space-separated `names`. Those in upper case match in any case. */
static bool is_among(Str name, const char *names) {
    for (const char *at = names; *at;) {
        size_t length = strcspn(at, " ");
        if (length == name.len) {
            bool any_case = length != strlen("UUID") || memcmp(at, "UUID", length) != 0;
            for (size_t i = 0; i < length; i++) any_case &= at[i] < 'a';
            if ((any_case ? strncasecmp(at, name.ptr, length) : memcmp(at, name.ptr, length)) == 0)
                return true;
        }
        at += length + (at[length] == ' ');
    }
    return false;
}

static const char *const scalar_names[] = {
    [TYPE_NOTHING] = "Nothing",
    [TYPE_BOOL] = "BOOL BOOLEAN",
    [TYPE_UINT8] = "UInt8",
    [TYPE_UINT16] = "UInt16 YEAR",
    [TYPE_UINT32] = "UInt32",
    [TYPE_UINT64] = "UInt64 UNSIGNED BIT SET",
    [TYPE_UINT128] = "UInt128",
    [TYPE_UINT256] = "UInt256",
    [TYPE_INT8] = "Int8 TINYINT INT1 BYTE",
    [TYPE_INT16] = "Int16 SMALLINT",
    [TYPE_INT32] = "Int32 INT INTEGER MEDIUMINT",
    [TYPE_INT64] = "Int64 BIGINT SIGNED",
    [TYPE_INT128] = "Int128",
    [TYPE_INT256] = "Int256",
    [TYPE_FLOAT32] = "Float32 FLOAT REAL SINGLE",
    [TYPE_FLOAT64] = "Float64 DOUBLE",
    [TYPE_STRING] =
        ("String CHAR CHARACTER NCHAR NATIONAL VARCHAR VARCHAR2 NVARCHAR TEXT TINYTEXT MEDIUMTEXT "
         "LONGTEXT BLOB TINYBLOB MEDIUMBLOB LONGBLOB CLOB BYTEA VARBINARY"),
    [TYPE_DATE] = "DATE",
    [TYPE_DATE32] = "DATE32",
    [TYPE_UUID] = "UUID",
    [TYPE_IPV4] = "IPv4 INET4",
    [TYPE_IPV6] = "IPv6 INET6",
};

/* The later words of CHAR VARYING, NATIONAL CHARACTER LARGE OBJECT and the like. */
static bool accept_string_words(TypeParser *p) {
    if (!accept_word(p, "CHAR")) accept_word(p, "CHARACTER");
    return accept_word(p, "VARYING") || (accept_word(p, "LARGE") && accept_word(p, "OBJECT"));
}

/* Other databases' lengths and display widths, as in VARCHAR(10) and INT(11) UNSIGNED, mean nothing. */
static const Type *parse_scalar(TypeParser *p, TypeKind kind) {
    const Type *type = type_of(kind);
    if (kind == TYPE_STRING) accept_string_words(p);
    if (kind == TYPE_FLOAT64) accept_word(p, "PRECISION");
    if (accept(p, '(')) {
        int64_t ignored;
        if (!at_close(p) && !type_is_number(type) && kind != TYPE_STRING)
            return fail(p, CH_DATA_TYPE_CANNOT_HAVE_ARGUMENTS, "Data type %s cannot have arguments",
                        type_name(p->arena, type));
        if (!at_close(p) && !take_integer(p, &ignored)) return NULL;
        if (type_is_float(type) && accept(p, ',') && !take_integer(p, &ignored)) return NULL;
        if (!accept(p, ')')) return fail_syntax(p, "a closing parenthesis");
    }
    if (kind < TYPE_INT8 || kind > TYPE_INT64 || accept_word(p, "SIGNED")) return type;
    return accept_word(p, "UNSIGNED") ? type_integer(false, type_width(type)) : type;
}

static const Type *parse_family(TypeParser *p, Str name) {
    static const struct {
        const char *names;
        const Type *(*parse)(TypeParser *);
    } families[] = {
        {"Nullable", parse_nullable},
        {"LowCardinality", parse_low_cardinality},
        {"Array", parse_array},
        {"Map", parse_map},
        {"Tuple", parse_tuple},
        {"Nested", parse_nested},
        {"FixedString BINARY", parse_fixed_string},
        {"DECIMAL DEC NUMERIC FIXED", parse_decimal},
        {"AggregateFunction", parse_state},
        {"SimpleAggregateFunction", parse_simple_aggregate},
    };
    for (size_t i = 0; i < COUNT_OF(families); i++)
        if (is_among(name, families[i].names)) return families[i].parse(p);
    if (is_among(name, "DATETIME DATETIME32 TIMESTAMP")) return parse_time(p, false);
    if (is_among(name, "DATETIME64")) return parse_time(p, true);
    if (is_among(name, "DECIMAL32")) return parse_sized_decimal(p, 9);
    if (is_among(name, "DECIMAL64")) return parse_sized_decimal(p, 18);
    if (is_among(name, "DECIMAL128")) return parse_sized_decimal(p, 38);
    if (is_among(name, "DECIMAL256")) return parse_sized_decimal(p, DECIMAL_PRECISION_MAX);
    if (is_among(name, "ENUM")) return parse_enum(p, TYPE_UNKNOWN);
    if (is_among(name, "Enum8")) return parse_enum(p, TYPE_ENUM8);
    if (is_among(name, "Enum16")) return parse_enum(p, TYPE_ENUM16);
    for (IntervalUnit unit = UNIT_NANOSECOND; unit <= UNIT_YEAR; unit++)
        if (str_is(name, arena_printf(p->arena, "Interval%s", interval_unit_name(unit))))
            return type_interval(unit);
    if (is_among(name, "JSON Dynamic Variant Object TIME TIME64 BFloat16 QBit GEOMETRY Point Ring Polygon "
                       "MultiPolygon LineString MultiLineString"))
        return fail(p, CH_NOT_IMPLEMENTED, "chshift does not support the data type %.*s", STR_ARG(name));
    return fail(p, CH_UNKNOWN_TYPE, "Unknown data type family: %.*s", STR_ARG(name));
}

static const Type *parse_type(TypeParser *p) {
    Str name = take_word(p);
    if (!name.len) return fail_syntax(p, "the name of a type");
    for (TypeKind kind = 0; kind < COUNT_OF(scalar_names); kind++)
        if (scalar_names[kind] && is_among(name, scalar_names[kind])) return parse_scalar(p, kind);
    if (str_is_nocase(name, "BINARY") && accept_string_words(p)) return parse_scalar(p, TYPE_STRING);
    if (!accept(p, '(')) {
        TypeParser empty = *p;
        empty.end = empty.at;
        return parse_family(&empty, name);
    }
    if (++p->depth > TYPE_DEPTH_MAX)
        return fail(p, CH_TOO_DEEP_RECURSION, "A data type is nested more than %d deep", TYPE_DEPTH_MAX);
    const Type *type = parse_family(p, name);
    p->depth--;
    return !type || accept(p, ')') ? type : fail_syntax(p, "a closing parenthesis");
}

const Type *type_parse(Arena *arena, Str text, Error *error) {
    TypeParser p = {arena, text, text.ptr, text.ptr + text.len, 0, error};
    const Type *type = parse_type(&p);
    peek(&p);
    return !type || p.at == p.end ? type : fail_syntax(&p, "the end");
}
