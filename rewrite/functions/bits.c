/* The bits of integers of up to 64 of them. The primitives work on Int64. */
#include "rewrite/functions/cast.h"

typedef enum { AND, OR, XOR, SHIFT_LEFT, SHIFT_RIGHT } BitOperation;

static Expr *fold_bits(Compiler *c, const Call *call) {
    int64_t a = (int64_t)call->args[0]->value.integer, b = (int64_t)call->args[1]->value.integer;
    int64_t results[] = {a & b, a | b, a ^ b, (int64_t)((uint64_t)a << (b & 63)), a >> (b & 63)};
    return constant_of(c, call->type, results[call->function->variant]);
}

static Expr *fold_count(Compiler *c, const Call *call) {
    return constant_of(c, call->type, __builtin_popcountll((uint64_t)call->args[0]->value.integer));
}

static Expr *as_word(Compiler *c, Expr *integer) {
    if (type_width(integer->type) > 8)
        return refuse(c, "Function %s is not supported for %s", c->function, name_of_type(c, integer->type));
    return wrapped(c, integer, type_of(TYPE_INT64));
}

static const Type *resolve_widest(Compiler *c, Call *call) {
    const Type *a = call->args[0]->type, *b = call->args[call->count - 1]->type;
    if (a->kind == TYPE_UNKNOWN || b->kind == TYPE_UNKNOWN)
        return refuse_unknown(c, call->args[a->kind != TYPE_UNKNOWN])->type;
    return type_integer(!type_is_unsigned(a) || !type_is_unsigned(b),
                        type_width(a) > type_width(b) ? type_width(a) : type_width(b));
}

/* The range of all numbers with as many bits as these have. */
static Range whole_bits(Range range) {
    Int128 size = 1;
    while (range.high >= size || range.low < -size) size *= 2;
    return (Range){range.low < 0 ? -size : 0, size - 1};
}

static Expr *lower_logic(Compiler *c, const Call *call) {
    static const char *const primitives[] = {"__bitAnd", "__bitOr", "__bitXor"};
    Expr *a = as_word(c, call->args[0]), *b = as_word(c, call->args[1]);
    if (failed(c)) return a;
    Expr *result = narrowed(c, CALL(c, primitives[call->function->variant], a, b),
                            whole_bits(range_union(a->range, b->range)));
    for (size_t i = 0; call->function->variant == AND && i < 2; i++)
        if ((i ? b : a)->range.low >= 0) result = narrowed(c, result, (Range){0, (i ? b : a)->range.high});
    return wrapped(c, result, call->type);
}

static Expr *lower_not(Compiler *c, const Call *call) {
    Int128 ones = type_is_unsigned(call->type) ? type_range(call->type).high : -1;
    Expr *number = number_of(c, call->args[0]);
    if (type_width(call->type) > 8 && ones > 0) return as_word(c, call->args[0]);
    return wrapped(c, CALL(c, "minus", constant_of(c, type_of(TYPE_INT128), ones), number), call->type);
}

/* The value takes the result's type first. A shift by its whole width or more gives 0. */
static Expr *lower_shift(Compiler *c, const Call *call) {
    const Type *type = type_with_nullable(c->arena, call->type, false);
    Expr *value = wrapped(c, call->args[0], type), *count = lower(c, call->args[1]), *shifted;
    Range counts = {0, 8 * (Int128)type_width(call->args[0]->type) - 1};
    if (call->function->variant == SHIFT_LEFT) counts.high = 8 * (Int128)type_width(type) - 1;
    Expr *steps = as_word(c, narrowed(c, count, counts));
    if (call->function->variant == SHIFT_LEFT)
        shifted = CALL(c, "__shiftLeft", as_word(c, value), steps);
    else if (value->range.high > INT64_MAX && type->kind == TYPE_UINT64)
        shifted = DEFINE(c, "intDiv($0, intExp2($1))", value, steps);
    else
        shifted = narrowed(c, CALL(c, "__shiftRight", as_word(c, value), steps),
                           range_union(value->range, (Range){0, 0}));
    Expr *result =
        either(c, type, is_within(c, count, counts), wrapped(c, shifted, type), constant_default(c, type));
    return checked(c, result, is_within(c, count, (Range){0, INT128_HIGHEST}), CH_ARGUMENT_OUT_OF_BOUND,
                   "The number of shift positions needs to be a non-negative value");
}

static Expr *as_unsigned(Compiler *c, Expr *integer) {
    return wrapped(c, integer, type_integer(false, type_width(integer->type)));
}

static Expr *width_of(Compiler *c, const Expr *integer) {
    return constant_integer(c, 8 * (Int128)type_width(integer->type));
}

static Expr *lower_rotate(Compiler *c, const Call *call) {
    const Type *type = type_with_nullable(c->arena, call->type, false);
    if (!type_is_unsigned(type))
        return refuse(c, "Function %s is supported for unsigned integers", c->function);
    Expr *value = wrapped(c, call->args[0], type), *width = width_of(c, value);
    Expr *count =
        DEFINE(c, call->function->variant == SHIFT_LEFT ? "toUInt8($0 % $1)" : "toUInt8(($1 - $0 % $1) % $1)",
               call->args[1], width);
    return DEFINE(c, "bitOr(bitShiftLeft($0, $1), bitShiftRight($0, toUInt8($2 - $1)))", value, count, width);
}

/* The variant says whether one set bit is enough. */
static Expr *lower_test(Compiler *c, const Call *call) {
    Expr *word = as_word(c, call->args[0]), *mask = constant_of(c, type_of(TYPE_INT64), 0);
    for (size_t i = 1; i < call->count; i++) {
        Expr *fits = is_within(c, call->args[i], (Range){0, width_of(c, call->args[0])->value.integer - 1});
        Expr *position = checked(c, as_word(c, call->args[i]), fits, CH_PARAMETER_OUT_OF_BOUND,
                                 "The bit position is out of bounds");
        mask = DEFINE(c, i == 1 ? "__shiftLeft(toInt64(1), $1)" : "__bitOr($0, __shiftLeft(toInt64(1), $1))",
                      mask, position);
    }
    return DEFINE(c, call->function->variant ? "__bitAnd($0, $1) != 0" : "__bitAnd($0, $1) = $1", word, mask);
}

static Expr *lower_count(Compiler *c, const Call *call) {
    Expr *value = call->args[0];
    return CALL(c, "__bitCount", as_word(c, type_width(value->type) >= 8 ? value : as_unsigned(c, value)));
}

static Expr *lower_positions(Compiler *c, const Call *call) {
    return DEFINE(c, "arrayFilter(i -> __bitAnd(__shiftRight($0, i), 1) = 1, range($1))",
                  as_word(c, call->args[0]), width_of(c, call->args[0]));
}

static Expr *lower_byte_swap(Compiler *c, const Call *call) {
    Expr *word = as_word(c, call->args[0]), *swapped = constant_of(c, type_of(TYPE_INT64), 0);
    Int128 last = width_of(c, call->args[0])->value.integer - 8;
    for (Int128 place = 0; place <= last && !failed(c); place += 8)
        swapped = DEFINE(c, "__bitOr($0, __shiftLeft(__bitAnd(__shiftRight($1, $2), 255), $3))", swapped,
                         word, constant_integer(c, place), constant_integer(c, last - place));
    return wrapped(c, swapped, call->type);
}

#define PRIMITIVE(name, operation) \
    { name, "Int, Int", .result = "Int64", .fold = fold_bits, .variant = (operation) }
#define OF_TWO(name, hook, operation) \
    { name, "Int, Int", .resolve = resolve_widest, BUILT_BY(hook), .variant = (operation) }

const Function bits_functions[] = {
    PRIMITIVE("__bitAnd", AND),
    PRIMITIVE("__bitOr", OR),
    PRIMITIVE("__bitXor", XOR),
    /* By 0 to 63 places. To the left bits fall off; to the right the sign is kept. */
    PRIMITIVE("__shiftLeft", SHIFT_LEFT),
    PRIMITIVE("__shiftRight", SHIFT_RIGHT),
    {"__bitCount", "Int", .result = "UInt8", .range = "0..64", .fold = fold_count},

    OF_TWO("bitAnd", lower_logic, AND),
    OF_TWO("bitOr", lower_logic, OR),
    OF_TWO("bitXor", lower_logic, XOR),
    OF_TWO("bitShiftLeft", lower_shift, SHIFT_LEFT),
    OF_TWO("bitShiftRight", lower_shift, SHIFT_RIGHT),
    OF_TWO("bitRotateLeft", lower_rotate, SHIFT_LEFT),
    OF_TWO("bitRotateRight", lower_rotate, SHIFT_RIGHT),
    {"bitNot", "Int", .resolve = resolve_widest, BUILT_BY(lower_not)},
    {"bitTest", "Int, Int", .result = "UInt8", BUILT_BY(lower_test), .variant = true},
    {"bitTestAny", "Int, UInt...", .result = "UInt8", BUILT_BY(lower_test), .variant = true},
    {"bitTestAll", "Int, UInt...", .result = "UInt8", BUILT_BY(lower_test)},
    {"bitCount", "Int", .result = "UInt8", BUILT_BY(lower_count)},

    {"bitHammingDistance", "Int, Int", .result = "UInt8",
     .means = "bitCount(bitXor(toInt64($0), toInt64($1)))"},
    {"byteSwap", "Int", .resolve = resolve_widest, BUILT_BY(lower_byte_swap)},
    {"bitPositionsToArray", "Int", .result = "Array(UInt64)", .lower = lower_positions},

    {"bitmaskToArray", "Int", .result = "Array($0)",
     .means = "arrayMap(i -> __shiftLeft(toInt64(1), i), bitPositionsToArray($0))"},
    {"bitmaskToList", "Int", .result = "String",
     .means = "arrayStringConcat(arrayMap(bit -> __text(bit), bitmaskToArray($0)), ',')"},

    /* What ClickHouse takes and chshift refuses. */
    {"bitCount", "Float|String", .result = "UInt8"},
    {"bitHammingDistance", "String, String", .result = "UInt64"},
    {"bitAnd", "String, String", .result = "$0"},
    {"bitOr", "String, String", .result = "$0"},
    {"bitXor", "String, String", .result = "$0"},
    {"bitNot", "String", .result = "$0"},
    {"bitShiftLeft", "String, Int", .result = "$0"},
    {"bitShiftRight", "String, Int", .result = "$0"},
    {0},
};
