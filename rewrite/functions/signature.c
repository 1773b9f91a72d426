#include "rewrite/functions/signature.h"

#include <ctype.h>

#define KIND(name) ((uint64_t)1 << TYPE_##name)
#define KINDS(first, last) ((KIND(last) << 1) - KIND(first))

enum {
    IS_LAMBDA = 1 << 0,
    IS_ZONE = 1 << 1,
    IS_PADDED = 1 << 2,
    IS_NULLABLE = 1 << 3,
    IS_HELD_AS_BYTES = 1 << 4,
    IS_FINER_THAN_MICROSECONDS = 1 << 5,
    IS_WHOLE_SECONDS = 1 << 6,
    IS_WHOLE_MILLISECONDS = 1 << 7,
    IS_ONE_SCALAR = 1 << 8,
    IS_HELD_AS_TEXT = 1 << 9,
    IS_NOT_NULL = 1 << 10,
    IS_LOW_CARDINALITY = 1 << 11,
    IS_COLUMN = 1 << 12,
    /* The class in parentheses after one of these describes the same type, and not its element. */
    QUALIFIES = IS_NULLABLE | IS_NOT_NULL | IS_LOW_CARDINALITY | IS_COLUMN,
};

static const struct {
    const char *name;
    uint64_t kinds;
    unsigned traits;
} classes[] = {
    {"Any", ~(uint64_t)0},
    {"Scalar", ~(uint64_t)0, IS_ONE_SCALAR},
    {"Nullable", ~(uint64_t)0, IS_NULLABLE},
    {"NotNull", ~(uint64_t)0, IS_NOT_NULL},
    {"LowCardinality", ~(uint64_t)0, IS_LOW_CARDINALITY},
    {"Column", ~(uint64_t)0, IS_COLUMN},
    {"Lambda", ~(uint64_t)0, IS_LAMBDA},
    {"Unknown", KIND(UNKNOWN)},
    {"Nothing", KIND(NOTHING)},
    {"Number", KINDS(BOOL, DECIMAL)},
    {"Int", KINDS(BOOL, INT256)},
    {"UInt", KINDS(BOOL, UINT256)},
    {"Wide", KINDS(UINT128, UINT256) | KINDS(INT128, INT256)},
    {"Float", KINDS(FLOAT32, FLOAT64)},
    {"Bool", KIND(BOOL)},
    {"UInt8", KINDS(BOOL, UINT8)},
    {"UInt16", KIND(UINT16)},
    {"UInt32", KIND(UINT32)},
    {"UInt64", KIND(UINT64)},
    {"Int8", KIND(INT8)},
    {"Int16", KIND(INT16)},
    {"Int32", KIND(INT32)},
    {"Int64", KIND(INT64)},
    {"Float32", KIND(FLOAT32)},
    {"Float64", KIND(FLOAT64)},
    {"Decimal", KIND(DECIMAL)},
    {"String", KINDS(STRING, FIXED_STRING), IS_PADDED},
    {"FixedString", KIND(FIXED_STRING)},
    {"VarString", KIND(STRING)},
    {"Bytes", KINDS(STRING, FIXED_STRING), IS_HELD_AS_BYTES},
    {"Text", KINDS(STRING, FIXED_STRING) | KIND(UNKNOWN), IS_HELD_AS_TEXT},
    {"Zone", KIND(STRING), IS_ZONE},
    {"Temporal", KINDS(DATE, DATETIME64)},
    {"AnyDate", KINDS(DATE, DATE32)},
    {"AnyTime", KINDS(DATETIME, DATETIME64)},
    {"Date", KIND(DATE)},
    {"Date32", KIND(DATE32)},
    {"DateTime", KIND(DATETIME)},
    {"DateTime64", KIND(DATETIME64)},
    {"SecondTime", KINDS(DATETIME, DATETIME64), IS_WHOLE_SECONDS},
    {"MilliTime", KIND(DATETIME64), IS_WHOLE_MILLISECONDS},
    {"NanoTime", KIND(DATETIME64), IS_FINER_THAN_MICROSECONDS},
    {"Interval", KIND(INTERVAL)},
    {"Enum", KINDS(ENUM8, ENUM16)},
    {"UUID", KIND(UUID)},
    {"IPv4", KIND(IPV4)},
    {"IPv6", KIND(IPV6)},
    {"Array", KIND(ARRAY)},
    {"Tuple", KIND(TUPLE)},
    {"Map", KIND(MAP)},
    {"State", KIND(AGGREGATE_STATE)},
};

static bool take(const char **text, const char *word) {
    if (strncmp(*text, word, strlen(word)) != 0) return false;
    *text += strlen(word);
    return true;
}

/* class := NAME ["(" class ")"] ["|" class] */
static const TypeClass *parse_class(Arena *arena, const char **text) {
    Str name = {*text, 0};
    while (isalnum((unsigned char)name.ptr[name.len])) name.len++;
    *text += name.len;
    size_t i = 0;
    while (i < COUNT_OF(classes) && !str_is(name, classes[i].name)) i++;
    if (i == COUNT_OF(classes)) return NULL;

    TypeClass *class = arena_new(arena, TypeClass);
    *class = (TypeClass){classes[i].kinds, classes[i].traits};
    if (take(text, "(")) {
        class->element = parse_class(arena, text);
        if (!class->element || !take(text, ")")) return NULL;
    }
    if (!take(text, "|")) return class;
    class->next = parse_class(arena, text);
    return class->next ? class : NULL;
}

/* slot := ["const "] ["each "] class ["..."] ["?" | " = " literal] */
static bool parse_slot(Arena *arena, const char **text, Slot *slot, Error *error) {
    slot->is_constant = take(text, "const ");
    slot->each = take(text, "each ");
    slot->accepts = parse_class(arena, text);
    if (!slot->accepts) return false;
    slot->is_zone = slot->accepts->traits & IS_ZONE;
    slot->is_constant |= slot->is_zone;
    slot->repeats = take(text, "...");
    slot->is_optional = take(text, "?");
    if (!take(text, " = ")) return true;

    const char *end = strstr(*text, ", ");
    Str literal = {*text, end ? (size_t)(end - *text) : strlen(*text)};
    *text += literal.len;
    slot->is_optional = true;
    slot->otherwise = parse_expression_text(literal, &(ParseOptions){arena, error, &default_settings});
    return slot->otherwise && slot->otherwise->kind == AST_LITERAL;
}

bool pattern_parse(Arena *arena, const char *text, Pattern *pattern, Error *error) {
    *pattern = (Pattern){0};
    for (const char *rest = text ? text : ""; *rest;) {
        Slot slot = {0};
        if (!parse_slot(arena, &rest, &slot, error) || (*rest && !take(&rest, ", ")))
            return error_set(error, CH_LOGICAL_ERROR, "Bad argument pattern: %s", text);
        vec_push(arena, &pattern->slots, slot);
        if (!slot.is_optional) pattern->required = pattern->slots.count;
    }
    return true;
}

bool pattern_takes_count(const Pattern *pattern, size_t count) {
    size_t slots = pattern->slots.count;
    return count >= pattern->required &&
           (count <= slots || (slots && pattern->slots.items[slots - 1].repeats));
}

const Slot *pattern_slot(const Pattern *pattern, size_t index) {
    return &pattern->slots.items[index < pattern->slots.count ? index : pattern->slots.count - 1];
}

static bool class_has(const TypeClass *class, const Type *type, const Expr *arg) {
    for (; class; class = class->next) {
        unsigned traits = class->traits;
        if (!(class->kinds >> type->kind & 1)) continue;
        if ((arg->kind == EXPR_LAMBDA) != !!(traits & IS_LAMBDA)) continue;
        if (traits & IS_NULLABLE && !type->nullable) continue;
        if (traits & IS_NOT_NULL && type->nullable) continue;
        if (traits & IS_LOW_CARDINALITY && !type->low_cardinality) continue;
        if (traits & IS_COLUMN && !(arg->has & HAS_COLUMN)) continue;
        if (traits & IS_HELD_AS_BYTES && arg->held != HELD_BYTES) continue;
        if (traits & IS_HELD_AS_TEXT && arg->held == HELD_BYTES) continue;
        if (traits & IS_WHOLE_SECONDS && type->scale) continue;
        if (traits & IS_WHOLE_MILLISECONDS && type->scale > 3) continue;
        if (traits & IS_FINER_THAN_MICROSECONDS && type->scale <= 6) continue;
        if (traits & IS_ONE_SCALAR && type_is_container(type)) continue;
        if (!class->element) return true;
        if (type->kind == TYPE_TUPLE && !type->count && !(traits & QUALIFIES)) continue;
        const Type *inner = traits & QUALIFIES ? type : type->items[0];
        /* An empty array literal is an array of anything. */
        bool is_empty = inner->kind == TYPE_NOTHING && !((traits | class->element->traits) & QUALIFIES);
        if (is_empty || class_has(class->element, inner, arg)) return true;
        for (size_t i = 1; !(traits & QUALIFIES) && type->kind == TYPE_TUPLE && i < type->count; i++)
            if (class_has(class->element, type->items[i], arg)) return true;
    }
    return false;
}

bool pattern_accepts(const Pattern *pattern, Expr *const *args, size_t count, bool lenient) {
    if (!pattern_takes_count(pattern, count)) return false;
    for (size_t i = 0; i < count; i++) {
        const Slot *slot = pattern_slot(pattern, i);
        if (slot->is_constant && !is_constant(args[i])) return false;
        if (lenient && args[i]->type->kind == TYPE_UNKNOWN && args[i]->kind != EXPR_LAMBDA) continue;
        if (!class_has(slot->accepts, args[i]->type, args[i])) return false;
    }
    return true;
}

bool slot_takes_only_text(const Slot *slot) {
    uint64_t kinds = 0;
    for (const TypeClass *class = slot->accepts; class; class = class->next) kinds |= class->kinds;
    return kinds & KIND(STRING) &&
           !(kinds & ~(KINDS(STRING, FIXED_STRING) | KINDS(ENUM8, ENUM16) | KIND(IPV6)));
}

bool slot_pads(const Slot *slot) {
    for (const TypeClass *class = slot->accepts; class; class = class->next)
        if (class->kinds & KIND(FIXED_STRING)) return class->traits & IS_PADDED;
    return false;
}

/* ---- Result rules ---- */

typedef struct {
    Compiler *c;
    Expr *const *args;
    size_t count;
} RuleArgs;

static const Type *rule_type(const RuleArgs *call, const Ast *rule);

static const Value *rule_value(const RuleArgs *call, const Ast *rule) {
    return rule->kind == AST_LITERAL ? &rule->literal.value : &call->args[rule->placeholder]->value;
}

/* A zone argument that was left out is the empty string if the first argument names none either. */
static const char *rule_zone(const RuleArgs *call, const Ast *rule) {
    if (rule->kind == AST_PLACEHOLDER && call->args[rule->placeholder]->type->kind != TYPE_STRING)
        return call->args[rule->placeholder]->type->zone;
    Str zone = rule_value(call, rule)->bytes;
    return zone.len ? arena_cstring(call->c->arena, zone) : NULL;
}

static ExprList rule_operands(const RuleArgs *call, AstList rules) {
    Arena *arena = call->c->arena;
    ExprList operands = {0};
    vec_each (each, rules) {
        const Ast *rule = *each;
        if (rule->kind != AST_PLACEHOLDER)
            vec_push(arena, &operands, expr_parameter(call->c, "", rule_type(call, rule)));
        else if (rule->placeholder != PLACEHOLDER_ALL)
            vec_push(arena, &operands, call->args[rule->placeholder]);
        else
            for (size_t i = 0; i < call->count; i++) vec_push(arena, &operands, call->args[i]);
    }
    return operands;
}

static const Type *rule_of_types(const RuleArgs *call, const char *name, ExprList operands) {
    Compiler *c = call->c;
    const Type **types = arena_array(c->arena, const Type *, operands.count + 1);
    types[0] = type_of(TYPE_NOTHING);
    for (size_t i = 0; i < operands.count; i++) types[i] = operands.items[i]->type;
    const Type *first = types[0];

    if (!strcmp(name, "common"))
        return operands.count ? common_type(c, operands.items, operands.count) : first;
    if (!strcmp(name, "Array")) return type_array(c->arena, first);
    if (!strcmp(name, "Tuple")) return type_tuple(c->arena, operands.count, types, NULL);
    if (!strcmp(name, "Map")) return type_map(c->arena, first, types[1]);
    if (!strcmp(name, "notNull")) return type_with_nullable(c->arena, first, false);
    if (!strcmp(name, "Nullable"))
        return type_is_container(first) ? first : type_with_nullable(c->arena, first, true);
    if (first->kind == TYPE_UNKNOWN) return first;
    if (!strcmp(name, "element") || !strcmp(name, "key")) return first->items[0];
    if (!strcmp(name, "value")) return first->items[1];
    return fail(c, CH_LOGICAL_ERROR, "Bad result rule %s", name)->type;
}

static const Type *rule_type(const RuleArgs *call, const Ast *rule) {
    Compiler *c = call->c;
    if (rule->kind == AST_PLACEHOLDER) return call->args[rule->placeholder]->type;
    if (rule->kind == AST_LITERAL) return rule->literal.type; /* the registry has read a plain name */

    const char *name = rule->call.name;
    Ast *const *args = rule->call.args.items;
    if (!strcmp(name, "DateTime")) return type_datetime(c->arena, rule_zone(call, args[0]));
    if (!strcmp(name, "FixedString")) {
        Int128 length = rule_value(call, args[0])->integer;
        if (length < 1 || length > 0xFFFFFF)
            return fail(c, CH_BAD_ARGUMENTS, "Bad length of a FixedString")->type;
        return type_fixed_string(c->arena, (uint32_t)length);
    }
    bool is_time = !strcmp(name, "DateTime64");
    if (!is_time && strcmp(name, "Decimal") != 0)
        return rule_of_types(call, name, rule_operands(call, rule->call.args));

    Int128 most = is_time ? 9 : rule_value(call, args[0])->integer;
    const Ast *given = args[is_time ? 0 : 1];
    bool is_copied = given->kind == AST_PLACEHOLDER && !type_is_integer(rule_type(call, given));
    Int128 scale = is_copied ? rule_type(call, given)->scale : rule_value(call, given)->integer;
    if (scale < 0 || scale > most)
        return fail(c, CH_ARGUMENT_OUT_OF_BOUND, "The scale is out of bounds")->type;
    if (!is_time) return type_decimal(c->arena, (unsigned)most, (unsigned)scale);
    return type_datetime64(c->arena, (unsigned)scale,
                           rule->call.args.count > 1 ? rule_zone(call, args[1]) : NULL);
}

const Type *result_rule_type(Compiler *c, const Ast *rule, Expr *const *args, size_t count) {
    return rule_type(&(RuleArgs){c, args, count}, rule);
}
