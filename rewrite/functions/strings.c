/* Strings: length, joining, case, slices, padding, trimming and plain replacement. */
#include "core/ascii.h"
#include "core/utf8.h"
#include "rewrite/functions/text.h"

enum { FOLDED_LENGTH_MAX = 1 << 16, REPEAT_MAX = 1000000 };

Expr *constant_from_buf(Compiler *c, Buf *text) {
    size_t length = text->len;
    return constant_string(c, (Str){buf_finish(text, c->arena), length});
}

Expr *unpadded(Compiler *c, Expr *string) {
    if (string->type->kind != TYPE_FIXED_STRING) return string;
    if (!is_constant(string)) return relabel(c, string, type_of(TYPE_STRING));
    Str bytes = string->value.bytes;
    while (bytes.len && !bytes.ptr[bytes.len - 1]) bytes.len--;
    return constant_string(c, bytes);
}

Expr *as_string(Compiler *c, Expr *value) {
    if (value->type->kind == TYPE_STRING) return value;
    return CALL(c, value->type->kind == TYPE_FIXED_STRING ? "__padded" : "toString", value);
}

Expr *concatenated(Compiler *c, ExprList strings) {
    ExprList kept = {0};
    vec_each (each, strings)
        if (!is_constant(*each) || (*each)->value.is_null || (*each)->value.bytes.len)
            vec_push(c->arena, &kept, *each);
    if (kept.count < 2) return kept.count ? kept.items[0] : constant_string(c, STR(""));
    return call_with(c, "__concat", kept.items, kept.count);
}

const Type *resolve_same_string(Compiler *c, Call *call) {
    (void)c;
    return call->args[0]->type->kind == TYPE_FIXED_STRING ? call->args[0]->type : type_of(TYPE_STRING);
}

/* ---- FixedString ---- */

static Expr *fold_same(Compiler *c, const Call *call) {
    return constant_string(c, bytes_of(call, 0));
}

static Expr *lower_padded(Compiler *c, const Call *call) {
    Expr *length = constant_integer(c, call->args[0]->type->length);
    return DEFINE(c, "__bytes(__concat($0, repeat('\\0', $1)), 1, $1)", unpadded(c, call->args[0]), length);
}

static Expr *lower_unpadded(Compiler *c, const Call *call) {
    return unpadded(c, call->args[0]);
}

static Expr *lower_fixed(Compiler *c, const Call *call) {
    if (!is_constant(call->args[0])) return relabel(c, call->args[0], call->type);
    char *bytes = arena_alloc(c->arena, call->type->length);
    Str given = bytes_of(call, 0);
    if (given.len) memcpy(bytes, given.ptr, given.len < call->type->length ? given.len : call->type->length);
    return constant(c, call->type, (Value){.bytes = {bytes, call->type->length}});
}

/* The primitive of the same name after two underscores, with a FixedString's type kept. */
static Expr *lower_keeping_type(Compiler *c, const Call *call) {
    const char *primitive = arena_printf(c->arena, "__%s", call->function->name);
    Expr *changed = CALL(c, primitive, unpadded(c, call->args[0]));
    if (call->type->kind != TYPE_FIXED_STRING) return changed;
    return CALL(c, "__fixed", changed, constant_integer(c, call->type->length));
}

static Expr *lower_reverse(Compiler *c, const Call *call) {
    Expr *reversed = CALL(c, "__reverse", call->args[0]);
    if (call->type->kind != TYPE_FIXED_STRING) return reversed;
    return DEFINE(c, "__fixed(__trimRight($0, '\\0'), $1)", reversed,
                  constant_integer(c, call->type->length));
}

/* ---- Length and joining ---- */

static Expr *fold_length(Compiler *c, const Call *call) {
    return constant_integer(c, bytes_of(call, 0).len);
}

static Expr *lower_length(Compiler *c, const Call *call) {
    const Type *type = call->args[0]->type;
    if (type->kind == TYPE_FIXED_STRING) return constant_integer(c, type->length);
    return CALL(c, "__length", call->args[0]);
}

static Expr *lower_length_utf8(Compiler *c, const Call *call) {
    const Type *type = call->args[0]->type;
    if (type->kind != TYPE_FIXED_STRING) return CALL(c, "__lengthUTF8", call->args[0]);
    return DEFINE(c, "$1 - length($0) + __lengthUTF8($0)", unpadded(c, call->args[0]),
                  constant_integer(c, type->length));
}

static Expr *lower_concat(Compiler *c, const Call *call) {
    bool has_separator = call->function->variant;
    if (!has_separator && call->count == 1) return CALL(c, "toString", call->args[0]);
    ExprList strings = {0};
    for (size_t i = has_separator; i < call->count; i++) {
        if (has_separator && i > 1) vec_push(c->arena, &strings, as_string(c, call->args[0]));
        vec_push(c->arena, &strings, as_string(c, call->args[i]));
    }
    return concatenated(c, strings);
}

static Expr *fold_concat(Compiler *c, const Call *call) {
    Expr *joined = lower_concat(c, call);
    return is_constant(joined) ? joined : NULL;
}

static Expr *fold_joined(Compiler *c, const Call *call) {
    Buf text = {0};
    for (size_t i = 0; i < call->count; i++) buf_str(&text, bytes_of(call, i));
    return constant_from_buf(c, &text);
}

static Expr *fold_repeat(Compiler *c, const Call *call) {
    Int128 times = call->args[1]->value.integer;
    if (times > FOLDED_LENGTH_MAX || times * (Int128)bytes_of(call, 0).len > FOLDED_LENGTH_MAX) return NULL;
    Buf text = {0};
    while (times-- > 0) buf_str(&text, bytes_of(call, 0));
    return constant_from_buf(c, &text);
}

static Expr *fold_case(Compiler *c, const Call *call) {
    Str given = bytes_of(call, 0);
    char *text = arena_cstring(c->arena, given);
    for (size_t i = 0; i < given.len; i++)
        if (is_letter(text[i])) text[i] = (char)(call->function->variant ? text[i] & ~0x20 : text[i] | 0x20);
    return constant_string(c, (Str){text, given.len});
}

static Expr *fold_replace(Compiler *c, const Call *call) {
    Str rest = bytes_of(call, 0), from = bytes_of(call, 1);
    Buf text = {0};
    for (const char *at; from.len && rest.len && (at = memmem(rest.ptr, rest.len, from.ptr, from.len));) {
        size_t before = (size_t)(at - rest.ptr);
        buf_append(&text, rest.ptr, before);
        buf_str(&text, bytes_of(call, 2));
        rest = (Str){at + from.len, rest.len - before - from.len};
        if (text.len <= FOLDED_LENGTH_MAX) continue;
        buf_free(&text);
        return NULL;
    }
    buf_str(&text, rest);
    return constant_from_buf(c, &text);
}

/* ---- Slices ---- */

/* ClickHouse reads a place or a length as an Int64, so the largest UInt64 is -1. */
static Expr *as_integer(Compiler *c, Expr *number) {
    number = lower(c, number);
    return type_is_integer(number->type) && number->range.high <= INT64_MAX
               ? number
               : lower(c, CALL(c, "toInt64", number));
}

static Expr *fold_count(Compiler *c, const Call *call) {
    Int128 value = call->args[0]->value.integer;
    return constant_integer(c, value < 0 ? 0 : value > STRING_LENGTH_MAX ? STRING_LENGTH_MAX : value);
}

static Expr *lower_count(Compiler *c, const Call *call) {
    Expr *count = call->args[0];
    if (count->range.low < 0) count = CALL(c, "greatest", count, constant_integer(c, 0));
    if (call->args[0]->range.high <= STRING_LENGTH_MAX) return count;
    return CALL(c, "least", count, constant_integer(c, STRING_LENGTH_MAX));
}

static Expr *fold_bytes(Compiler *c, const Call *call) {
    Str text = bytes_of(call, 0);
    size_t skipped = (size_t)call->args[1]->value.integer - 1;
    if (skipped >= text.len) return constant_string(c, STR(""));
    text = (Str){text.ptr + skipped, text.len - skipped};
    if (call->count > 2 && call->args[2]->value.integer < (Int128)text.len)
        text.len = (size_t)call->args[2]->value.integer;
    return constant_string(c, text);
}

enum { IN_BYTES, IN_CHARACTERS };

static Expr *length_in(Compiler *c, int unit, Expr *string) {
    return CALL(c, unit == IN_BYTES ? "length" : "lengthUTF8", string);
}

/* `start` and `count` may be any integers; `count` may be NULL, for all the rest. */
static Expr *slice(Compiler *c, int unit, Expr *string, Expr *start, Expr *count) {
    start = lower(c, start);
    if (!range_within(start->range, (Range){1, STRING_LENGTH_MAX}))
        start = DEFINE(c, "__count($0 - 1) + 1", start);
    Expr *args[] = {string, start, count ? CALL(c, "__count", count) : NULL};
    return call_with(c, unit == IN_BYTES ? "__bytes" : "__characters", args, count ? 3 : 2);
}

/* `if_negative` or `otherwise` by the sign of `number`, where its range leaves that open. */
static Expr *by_sign(Compiler *c, Expr *number, Expr *if_negative, Expr *otherwise) {
    if (number->range.low >= 0) return otherwise;
    return number->range.high < 0 ? if_negative
                                  : DEFINE(c, "if($0 < 0, $1, $2)", number, if_negative, otherwise);
}

static Expr *lower_substring(Compiler *c, const Call *call) {
    int unit = call->function->variant;
    Expr *string = as_string(c, call->args[0]), *offset = as_integer(c, call->args[1]);
    if (is_constant(offset) && !offset->value.integer && !is_constant(call->args[0]) &&
        (call->count < 3 || is_constant(call->args[2])))
        return fail(c, CH_ZERO_ARRAY_OR_TUPLE_INDEX, "Indices in strings are 1-based");
    if (is_constant(string) && is_ascii(string->value.bytes)) unit = IN_BYTES;

    Expr *size = length_in(c, unit, string), *count = NULL;
    Expr *start = by_sign(c, offset, DEFINE(c, "$0 + $1 + 1", size, offset), offset);
    if (call->count > 2) {
        Expr *length = as_integer(c, call->args[2]);
        count = by_sign(c, length, DEFINE(c, "$0 + $1 + 1 - $2", size, length, start), length);
        /* Places before the string's start count towards a length in bytes, but not one in characters. */
        if (unit == IN_BYTES && offset->range.low < 0)
            count = DEFINE(c, "$0 - __count(1 - $1)", count, start);
    }
    if (range_has(offset->range, 0)) start = DEFINE(c, "if($0 = 0, 1073741823, $1)", offset, start);
    return slice(c, unit, string, start, count);
}

static Expr *lower_left(Compiler *c, const Call *call) {
    int unit = call->function->variant;
    Expr *string = call->args[0], *count = as_integer(c, call->args[1]);
    count = by_sign(c, count, CALL(c, "plus", length_in(c, unit, string), count), count);
    return slice(c, unit, string, constant_integer(c, 1), count);
}

static Expr *lower_right(Compiler *c, const Call *call) {
    int unit = call->function->variant;
    Expr *string = call->args[0], *count = as_integer(c, call->args[1]);
    Expr *from_end = DEFINE(c, "$0 - $1 + 1", length_in(c, unit, string), count);
    return slice(c, unit, string, by_sign(c, count, DEFINE(c, "1 - $0", count), from_end), NULL);
}

static Expr *lower_overlay(Compiler *c, const Call *call) {
    int unit = call->function->variant;
    Expr *string = call->args[0], *added = call->args[1], *size = length_in(c, unit, string);
    Expr *kept = DEFINE(c, "multiIf($0 > 0, __count($0 - 1), $0 = 0, __count($1), __count($1 + $0))",
                        call->args[2], size);
    Expr *removed = length_in(c, unit, added);
    if (call->count > 3)
        removed = by_sign(c, call->args[3], CALL(c, "__count", removed), CALL(c, "__count", call->args[3]));
    return CALL(c, "__concat", slice(c, unit, string, constant_integer(c, 1), kept), added,
                slice(c, unit, string, DEFINE(c, "__count($0) + __count($1) + 1", kept, removed), NULL));
}

/* ---- Padding, trimming and translating ---- */

static Expr *within_repeat_limit(Compiler *c, Expr *count, Expr *value) {
    if (count->range.high <= REPEAT_MAX) return value;
    return checked(c, value, CALL(c, "lessOrEquals", count, constant_integer(c, REPEAT_MAX)),
                   CH_TOO_LARGE_STRING_SIZE, "A string cannot be repeated or padded more than 1000000 times");
}

static Expr *lower_repeat(Compiler *c, const Call *call) {
    return DEFINE(c, "__repeat($0, __count($1))", call->args[0],
                  within_repeat_limit(c, call->args[1], call->args[1]));
}

static Expr *fold_checked_repeat(Compiler *c, const Call *call) {
    return call->args[1]->value.integer > REPEAT_MAX ? NULL : fold_repeat(c, call);
}

enum { PAD_RIGHT = 2 };

static Expr *lower_pad(Compiler *c, const Call *call) {
    int unit = call->function->variant & IN_CHARACTERS;
    Expr *string = call->args[0], *width = within_repeat_limit(c, call->args[1], call->args[1]);
    if (call->args[1]->range.low < 0)
        width = checked(c, width, DEFINE(c, "$0 >= 0", call->args[1]),
                        CH_INDEX_OF_POSITIONAL_ARGUMENT_IS_OUT_OF_RANGE, "The padded length is negative");
    width = narrowed(c, width, (Range){0, REPEAT_MAX});
    Expr *fill = bytes_of(call, 2).len ? call->args[2] : constant_string(c, STR(" "));
    Expr *one = constant_integer(c, 1),
         *missing = DEFINE(c, "__count($0 - $1)", width, length_in(c, unit, string));
    Expr *padding = CALL(c, "__repeat", fill, missing), *kept = slice(c, unit, string, one, width);
    if (fill->value.bytes.len > 1) padding = slice(c, unit, padding, one, missing);
    return call->function->variant & PAD_RIGHT ? CALL(c, "__concat", kept, padding)
                                               : CALL(c, "__concat", padding, kept);
}

static size_t character_size(Str text, size_t at, int unit) {
    uint32_t ignored;
    return unit == IN_BYTES ? 1 : utf8_decode((Str){text.ptr + at, text.len - at}, &ignored);
}

/* The last of a character's places in `from` counts, where the backends take the first. */
static Expr *lower_translate(Compiler *c, const Call *call) {
    int unit = call->function->variant;
    Str from = bytes_of(call, 1), to = bytes_of(call, 2);
    if (unit == IN_BYTES ? !is_ascii(from) || !is_ascii(to) : !utf8_is_valid(from) || !utf8_is_valid(to))
        return fail(c, CH_BAD_ARGUMENTS, "The characters of %s must be %s", c->function,
                    unit == IN_BYTES ? "ASCII" : "UTF-8");
    Buf old = {0}, new = {0};
    size_t k = 0;
    for (size_t i = 0, size; i < from.len; i += size) {
        size = character_size(from, i, unit);
        size_t new_size = k < to.len ? character_size(to, k, unit) : 0;
        if (!memmem(from.ptr + i + size, from.len - i - size, from.ptr + i, size)) {
            buf_append(&old, from.ptr + i, size);
            buf_append(&new, to.ptr + k, new_size);
        }
        k += new_size;
    }
    Expr *translated = CALL(c, "__translate", unpadded(c, call->args[0]), constant_from_buf(c, &old),
                            constant_from_buf(c, &new));
    if (k < to.len)
        return fail(c, CH_BAD_ARGUMENTS, "The second argument of %s must not be shorter than the third",
                    c->function);
    if (call->args[0]->type->kind != TYPE_FIXED_STRING) return translated;
    if (from.len != to.len || memchr(from.ptr, 0, from.len))
        return refuse(c, "Function %s cannot change the length of a FixedString", c->function);
    return CALL(c, "__fixed", translated, constant_integer(c, call->type->length));
}

static Expr *lower_trailing_character(Compiler *c, const Call *call) {
    if (bytes_of(call, 1).len != 1)
        return fail(c, CH_BAD_ARGUMENTS, "The second argument of %s must be one character", c->function);
    return define_with(c, "if($0 = '' OR endsWith($0, $1), $0, concat($0, $1))", call->args, call->count);
}

/* ---- Bytes by number ---- */

static Expr *fold_char(Compiler *c, const Call *call) {
    Buf text = {0};
    for (size_t i = 0; i < call->count; i++) {
        const Value *value = &call->args[i]->value;
        bool is_float = type_is_float(call->args[i]->type);
        bool is_plain = !is_float || (value->real > INT32_MIN && value->real < INT32_MAX);
        buf_byte(&text, (char)(!is_plain ? 0 : is_float ? (Int128)value->real : value->integer));
    }
    return constant_from_buf(c, &text);
}

static Expr *lower_char(Compiler *c, const Call *call) {
    ExprList bytes = {0};
    for (size_t i = 0; i < call->count; i++)
        vec_push(c->arena, &bytes, DEFINE(c, "__byteString(toUInt8($0))", as_integer(c, call->args[i])));
    return concatenated(c, bytes);
}

static Expr *lower_required(Compiler *c, const Call *call) {
    return checked(c, call->args[0], call->args[1], (ErrorCode)call->args[2]->value.integer,
                   arena_cstring(c->arena, bytes_of(call, 3)));
}

static Expr *fold_required(Compiler *c, const Call *call) {
    (void)c;
    return call->args[1]->value.integer ? call->args[0] : NULL;
}

static Expr *fold_is_valid_utf8(Compiler *c, const Call *call) {
    return constant_integer(c, utf8_is_valid(bytes_of(call, 0)));
}

const Function strings_functions[] = {
    /* ---- Primitives. Counts are never negative, and places count from 1. ---- */
    {"__length", "String", .result = "UInt64", .range = LENGTHS, .fold = fold_length}, /* in bytes */
    {"__lengthUTF8", "String", .result = "UInt64",
     .range = LENGTHS}, /* the bytes that do not continue a character */
    {"__concat", "String...", .result = "String", .fold = fold_joined},
    {"__repeat", "String, Int", .result = "String", .fold = fold_repeat},
    {"__bytes", "String, Int, Int?", .result = "String",
     .fold = fold_bytes}, /* from a place, so many or all */
    {"__characters", "String, Int, Int?", .result = "String"},
    {"__lower", "String",
     .result = "String"}, /* these three know ASCII alone; a word is letters and digits */
    {"__upper", "String", .result = "String"},
    {"__initcap", "String", .result = "String"},
    {"__reverse", "String", .result = "String"},                /* the bytes */
    {"__trimLeft", "String, const String", .result = "String"}, /* any of these bytes */
    {"__trimRight", "String, const String", .result = "String"},
    /* Characters, each listed once, to those in the same places; to nothing past the end of the second list.
     */
    {"__translate", "String, const String, const String", .result = "String"},
    {"__byteString", "UInt8", .result = "String"}, /* of that one byte */
    {"ascii", "String", .result = "Int32", .range = "0..255"},
    {"lowerUTF8", "VarString", .result = "String"},
    {"upperUTF8", "VarString", .result = "String"},
    {"reverseUTF8", "VarString", .result = "String"},
    {"replaceAll", "String, String, String", .result = "String", .fold = fold_replace},
    {"isValidUTF8", AS_HELD, .result = "UInt8", .fold = fold_is_valid_utf8},
    {"toValidUTF8", "VarString", .result = "String"},
    {"normalizeUTF8NFC", "VarString", .result = "String"},
    {"normalizeUTF8NFD", "VarString", .result = "String"},
    {"normalizeUTF8NFKC", "VarString", .result = "String"},
    {"normalizeUTF8NFKD", "VarString", .result = "String"},

    /* ---- For definitions ---- */
    {"__padded", "FixedString", .result = "String", .fold = fold_same, .lower = lower_padded},
    {"__unpadded", AS_HELD, .result = "String", .fold = lower_unpadded, .lower = lower_unpadded},
    /* A String that fits and has no zero byte at its end, as a FixedString. */
    {"__fixed", "String, const Int", .result = "FixedString($1)", .fold = lower_fixed, .lower = lower_fixed},
    /* An integer kept within the lengths that a string can have. */
    {"__count", "Int", .result = "UInt32", .range = LENGTHS, .fold = fold_count, .lower = lower_count},
    /* The value if the condition holds, or else the error of this code and message. */
    {"__required", "Any, UInt8, const Int, const String", .result = "$0", .fold = fold_required,
     .lower = lower_required},

    {"length", AS_HELD, .result = "UInt64", .fold = fold_length, .lower = lower_length},
    {"lengthUTF8", AS_HELD, .result = "UInt64", .range = LENGTHS, .lower = lower_length_utf8},
    {"empty", AS_HELD, .result = "UInt8", .means = "__unpadded($0) = ''"},
    {"notEmpty", AS_HELD, .result = "UInt8", .means = "__unpadded($0) != ''"},
    {"empty", "UUID|IPv4|IPv6", .result = "UInt8", .means = "$0 = __defaultOf($0)"},
    {"notEmpty", "UUID|IPv4|IPv6", .result = "UInt8", .means = "$0 != __defaultOf($0)"},
    {"visibleWidth", "Any", .result = "UInt64",
     .means = "lengthUTF8(__required(toString($0) AS text, match(text, '^[ "
              "-~\\\\x{a0}-\\\\x{2ff}\\\\x{370}-\\\\x{482}]*$'), 48, "
              "'visibleWidth supports only Latin, Greek and Cyrillic text: use lengthUTF8'))"},
    {"isValidASCII", AS_HELD, .result = "UInt8",
     .means = "isValidUTF8($0) AND length(__unpadded($0)) = lengthUTF8(__unpadded($0))"},

    {"concat", "Any...?", .result = "String", .fold = fold_concat, .lower = lower_concat},
    {"concatAssumeInjective", "Any...", .result = "String", .fold = fold_concat, .lower = lower_concat},
    {"concatWithSeparator", "String, Any...?", .result = "String", .fold = fold_concat, .lower = lower_concat,
     .variant = true},
    {"concatWithSeparatorAssumeInjective", "String, Any...?", .result = "String",
     .means = "concatWithSeparator($*)"},
    {"repeat", "VarString, Int", .result = "String", .fold = fold_checked_repeat, .lower = lower_repeat},
    {"space", "Int", .result = "String", .means = "repeat(' ', $0)"},
    {"char", "Int|Float...", .result = "String", .fold = fold_char, .lower = lower_char},
    {"appendTrailingCharIfAbsent", "VarString, const VarString", .result = "String",
     .lower = lower_trailing_character},

    {"lower", AS_HELD, .resolve = resolve_same_string, .fold = fold_case, .lower = lower_keeping_type},
    {"upper", AS_HELD, .resolve = resolve_same_string, .fold = fold_case, .lower = lower_keeping_type,
     .variant = true},
    {"initcap", AS_HELD, .resolve = resolve_same_string, .lower = lower_keeping_type},
    {"initcapUTF8", "VarString", .result = "String",
     .means = "initcap(__required($0, isValidASCII($0), 48, 'initcapUTF8 supports only ASCII text'))"},
    {"reverse", "String", .resolve = resolve_same_string, .lower = lower_reverse},

    {"substring", "String|Enum, Int|Float, Int|Float?", .result = "String", BUILT_BY(lower_substring)},
    {"substringUTF8", "VarString|Enum, Int|Float, Int|Float?", .result = "String", BUILT_BY(lower_substring),
     .variant = IN_CHARACTERS},
    {"left", "String, Int|Float", .result = "String", BUILT_BY(lower_left)},
    {"leftUTF8", "VarString, Int|Float", .result = "String", BUILT_BY(lower_left), .variant = IN_CHARACTERS},
    {"right", "String, Int|Float", .result = "String", BUILT_BY(lower_right)},
    {"rightUTF8", "VarString, Int|Float", .result = "String", BUILT_BY(lower_right),
     .variant = IN_CHARACTERS},
    {"overlay", "VarString, VarString, Int, Int?", .result = "String", .lower = lower_overlay},
    {"overlayUTF8", "VarString, VarString, Int, Int?", .result = "String", .lower = lower_overlay,
     .variant = IN_CHARACTERS},

    {"toStringCutToZero", "String", .result = "String", .means = "__before($0, '\\0')"},
    {"firstLine", "VarString", .result = "String", .means = "__before(__before($0, '\\n'), '\\r')"},

    {"leftPad", "String, Int, const String = ' '", .result = "String", BUILT_BY(lower_pad)},
    {"leftPadUTF8", "String, Int, const String = ' '", .result = "String", BUILT_BY(lower_pad),
     .variant = IN_CHARACTERS},
    {"rightPad", "String, Int, const String = ' '", .result = "String", BUILT_BY(lower_pad),
     .variant = PAD_RIGHT},
    {"rightPadUTF8", "String, Int, const String = ' '", .result = "String", BUILT_BY(lower_pad),
     .variant = PAD_RIGHT | IN_CHARACTERS},
    {"trimLeft", "String, const String = ' '", .result = "String", .means = "__trimLeft($0, $1)"},
    {"trimRight", "String, const String = ' '", .result = "String", .means = "__trimRight($0, $1)"},
    {"trimBoth", "String, const String = ' '", .result = "String",
     .means = "__trimLeft(__trimRight($0, $1), $1)"},

    {"replaceOne", "String, String, String", .result = "String",
     .means = "if($1 != '' AND __contains($0, $1), concat(__before($0, $1), $2, __after($0, $1)), $0)"},
    {"translate", AS_HELD ", const String, const String", .resolve = resolve_same_string,
     .lower = lower_translate},
    {"translateUTF8", "VarString, const VarString, const VarString", .resolve = resolve_same_string,
     .lower = lower_translate, .variant = IN_CHARACTERS},
    {0},
};
