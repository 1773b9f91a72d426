/* Reading JSON held in strings. A *node* is the text of a well-formed value without space around it, or the
 * empty string for a value that is missing. Its first character says what it is. */
#include "rewrite/functions/text.h"

/* The node that the arguments before `end` lead to. */
static Expr *node_at(Compiler *c, const Call *call, size_t end) {
    Expr *node = CALL(c, "__jsonDocument", call->args[0]);
    for (size_t i = 1; i < end; i++) {
        Expr *step = call->args[i];
        if (type_is_integer(step->type))
            node = DEFINE(c, "if($1 = 0, '', __jsonValues($0)[$1])", node, step);
        else if (i == 1)
            node = CALL(c, "__jsonMemberOfText", call->args[0], step);
        else
            node = CALL(c, "__jsonMember", node, step);
    }
    return node;
}

/* ---- Nodes as values of a type ---- */

typedef struct {
    Expr *value; /* the type's default where the node does not fit */
    Expr *fits;
} Extracted;

#define NUMBER_TEXT "'^[-+]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][-+]?[0-9]+)?$'"

static Expr *integer_or_null(Compiler *c, Expr *node, const Type *type, bool reads_bool) {
    Range range = type_range(type);
    const Type *wide = type_of(TYPE_INT128), *nullable = type_with_nullable(c->arena, type, true);
    if (type_width(type) > 8)
        return refuse(c, "Function %s cannot give %s", c->function, name_of_type(c, type));
    Expr *text = CALL(c, "__jsonScalar", node);
    Expr *whole = CALL(c, "__read", text, sample_of(c, wide)),
         *real = CALL(c, "__read", text, constant_float(c, 0));
    Expr *missing = constant_null(c, type), *no = constant_integer(c, 0);
    Expr *real_fits =
        DEFINE(c, "$0 >= $1 AND $0 <= $2 AND $0 < $3", real, constant_float(c, (double)range.low),
               constant_float(c, (double)range.high), constant_float(c, (double)(range.high + 1)));
    Expr *conditions[] = {DEFINE(c, "match($0, '^[-+]?[0-9]{1,30}$')", text),
                          DEFINE(c, "match($0, " NUMBER_TEXT ")", text),
                          reads_bool ? DEFINE(c, "$0 = 'true' OR $0 = 'false'", node) : no};
    Expr *values[] = {
        either(c, nullable, is_within(c, whole, range), retyped(c, whole, type, range), missing),
        either(c, nullable, real_fits, CALL(c, "__truncate", real, sample_of(c, type)), missing),
        coerce(c, DEFINE(c, "$0 = 'true'", node), type), missing};
    return choose(c, nullable, conditions, values, COUNT_OF(conditions));
}

static Expr *float_or_null(Compiler *c, Expr *node, bool reads_bool) {
    return DEFINE(c,
                  "multiIf($0 = '-0', 0.0, match(__jsonScalar($0) AS t, " NUMBER_TEXT
                  " ) OR match(t, '^[-+]?(?i:nan|inf|infinity)$'), __read(t, 0.0), "
                  "$1 AND $0 = 'true', 1.0, $1 AND $0 = 'false', 0.0, NULL)",
                  node, constant_integer(c, reads_bool));
}

/* What ClickHouse reads from a string. It has further rules for the rest, which are refused row by row. */
static Expr *parsed_or_null(Compiler *c, Expr *node, const Type *type) {
    /* A number with a point has been a float on the way. */
    Expr *text =
        DEFINE(c, "if($1 AND match($0, '^[-0-9]+[.eE]'), toString(__read($0, 0.0)), __jsonScalar($0))", node,
               constant_integer(c, type->kind == TYPE_DECIMAL));
    Expr *value = parse_or_null(c, text, type, zone_of(c, type), "basic");
    const char *is_known = type->kind == TYPE_DECIMAL
                               ? "isNotNull($1) OR NOT match($2, '^[-+.0-9]')"
                               : "$0 = '' OR $0 = 'null' OR (isNotNull($1) AND startsWith($0, '\"'))";
    return checked(c, value, DEFINE(c, is_known, node, value, text), CH_NOT_IMPLEMENTED,
                   "This JSON value cannot be read as the type asked for: extract a String and convert it");
}

static Expr *scalar_or_null(Compiler *c, Expr *node, const Type *type) {
    if (type->kind == TYPE_STRING) return DEFINE(c, "if($0 = '' OR $0 = 'null', NULL, __jsonText($0))", node);
    if (type->kind == TYPE_BOOL)
        return CALL(c, "toBool", integer_or_null(c, node, type_of(TYPE_UINT8), true));
    if (type_is_integer(type)) return integer_or_null(c, node, type, true);
    if (type_is_float(type))
        return cast_to(c, float_or_null(c, node, true), type_with_nullable(c->arena, type, true));
    if (type->kind == TYPE_FIXED_STRING)
        return DEFINE(c,
                      "if($0 = '' OR $0 = 'null' OR length(__jsonText($0) AS text) > $1, NULL, "
                      "toFixedString(__bytes(text, 1, $1), $1))",
                      node, constant_integer(c, type->length));
    if (type->kind == TYPE_DATETIME)
        return DEFINE(c, "if(match($0, '^[0-9]{1,10}$'), $1, $2)", node,
                      cast_to(c, integer_or_null(c, node, type_of(TYPE_UINT32), false),
                              type_with_nullable(c->arena, type, true)),
                      parsed_or_null(c, node, type));
    if (type_is_enum(type) || type->kind == TYPE_NOTHING || type->kind >= TYPE_ARRAY)
        return refuse(c, "Function %s cannot give %s", c->function, name_of_type(c, type));
    return parsed_or_null(c, node, type);
}

static Extracted extract(Compiler *c, Expr *node, const Type *type);

/* Arrays of what each node gives. */
static Extracted extract_each(Compiler *c, Expr *nodes, const Type *type) {
    Loop loop = loop_open(c, &nodes, 1);
    Extracted each = extract(c, loop.elements.items[0], type);
    Extracted all = {loop_collect(c, &loop, each.value), loop_collect(c, &loop, each.fits)};
    loop_close(c);
    return all;
}

/* An array or a tuple fits if it is empty or if any of its elements does. */
static Extracted extract_array(Compiler *c, Expr *node, const Type *type) {
    Expr *nodes = CALL(c, "__jsonElements", node);
    Extracted elements = extract_each(c, nodes, type->items[0]);
    Expr *any_fits = DEFINE(c, "has($0, 1)", elements.fits);
    return (Extracted){either(c, type, any_fits, elements.value, constant_default(c, type)),
                       DEFINE(c, "startsWith($0, '[') AND (empty($1) OR $2)", node, nodes, any_fits)};
}

static Extracted extract_tuple(Compiler *c, Expr *node, const Type *type) {
    Expr *nodes = CALL(c, "__jsonValues", node),
         *fits = DEFINE(c, "match($0, '^[\\\\[{]\\\\s*[\\\\]}]')", node);
    ExprList parts = {0};
    for (size_t i = 0; i < type->count; i++) {
        Expr *item = CALL(c, "arrayElement", nodes, constant_integer(c, (Int128)i + 1));
        if (type->names)
            item = DEFINE(c, "if(startsWith($0, '{'), __jsonMember($0, $1), $2)", node,
                          constant_text(c, type->names[i]), item);
        Extracted element = extract(c, item, type->items[i]);
        fits = CALL(c, "or", fits, element.fits);
        ExprList own = parts_of(c, element.value);
        vec_each (part, own) vec_push(c->arena, &parts, *part);
    }
    return (Extracted){failed(c) ? failure(c) : from_parts(c, type, parts.items), fits};
}

static Extracted extract(Compiler *c, Expr *node, const Type *type) {
    if (type->kind == TYPE_ARRAY) return extract_array(c, node, type);
    if (type->kind == TYPE_TUPLE) return extract_tuple(c, node, type);
    if (type->kind == TYPE_MAP) {
        if (type->items[0]->kind != TYPE_STRING)
            fail(c, CH_ILLEGAL_TYPE_OF_ARGUMENT, "The keys of a JSON object are strings");
        Expr *values = extract_each(c, CALL(c, "__jsonMembers", node), type->items[1]).value;
        ExprList parts = parts_of(c, CALL(c, "__jsonKeys", node)), others = parts_of(c, values);
        vec_each (part, others) vec_push(c->arena, &parts, *part);
        return (Extracted){failed(c) ? failure(c) : from_parts(c, type, parts.items),
                           DEFINE(c, "startsWith($0, '{')", node)};
    }
    const Type *bare = type_bare(c->arena, type);
    Expr *value = scalar_or_null(c, node, bare);
    Expr *fits = bare->kind == TYPE_STRING ? DEFINE(c, "$0 != '' AND $0 != 'null'", node)
                                           : CALL(c, "isNotNull", value);
    if (type->nullable)
        return (Extracted){coerce(c, value, type), DEFINE(c, "$0 OR $1 = 'null'", fits, node)};
    return (Extracted){coerce(c, CALL(c, "ifNull", value, constant_default(c, type)), type), fits};
}

static const Type *resolve_named_type(Compiler *c, Call *call) {
    Expr *name = call->args[call->count - 1];
    if (!is_constant(name) || name->type->kind != TYPE_STRING)
        return fail(c, CH_ILLEGAL_COLUMN, "The last argument of %s must be the name of a type",
                    call->function->name)
            ->type;
    const Type *type = type_parse(c->arena, name->value.bytes, c->error);
    return type ? type : failure(c)->type;
}

static const Type *pairs_of(Compiler *c, const Type *value) {
    return type_array(c->arena, type_tuple(c->arena, 2, (const Type *[]){type_of(TYPE_STRING), value}, NULL));
}

static const Type *resolve_pairs(Compiler *c, Call *call) {
    return pairs_of(c, resolve_named_type(c, call));
}

static Expr *lower_extract(Compiler *c, const Call *call) {
    Call named = *call;
    return extract(c, node_at(c, call, call->count - 1), type_plain(c->arena, resolve_named_type(c, &named)))
        .value;
}

/* Members that do not fit are left out. */
static Expr *lower_pairs(Compiler *c, const Call *call) {
    Expr *node = node_at(c, call, call->count - 1);
    Loop loop = loop_open(c, EXPRS(CALL(c, "__jsonKeys", node), CALL(c, "__jsonMembers", node)));
    Extracted member = extract(c, loop.elements.items[1], call->type->items[0]->items[1]);
    loop.keep = member.fits;
    Expr *pairs = loop_collect(c, &loop, CALL(c, "tuple", loop.elements.items[0], member.value));
    loop_close(c);
    return pairs;
}

static Expr *lower_integer(Compiler *c, const Call *call) {
    const Type *type = type_bare(c->arena, call->type);
    return DEFINE(c, "ifNull($0, 0)", integer_or_null(c, node_at(c, call, call->count), type, false));
}

static Expr *lower_float(Compiler *c, const Call *call) {
    return DEFINE(c, "ifNull($0, 0.0)", float_or_null(c, node_at(c, call, call->count), false));
}

static const Type *resolve_kind(Compiler *c, Call *call) {
    (void)call;
    return type_parse(c->arena,
                      STR("Enum8('Null' = 0, 'String' = 34, 'Array' = 91, 'Bool' = 98, 'Double' = 100, "
                          "'Int64' = 105, 'UInt64' = 117, 'Object' = 123)"),
                      c->error);
}

static Expr *lower_kind(Compiler *c, const Call *call) {
    Expr *number = DEFINE(c,
                          "multiIf($0 = '' OR $0 = 'null', 0, match($0, '^[\"\\\\[{]'), ascii($0), $0 = "
                          "'true' OR $0 = 'false', 98, "
                          "match($0, '[.eE]'), 100, __read($0, $1) > 9223372036854775807, 117, 105)",
                          node_at(c, call, call->count), sample_of(c, type_of(TYPE_INT128)));
    return from_number(c, number, type_bare(c->arena, call->type));
}

static Expr *lower_key(Compiler *c, const Call *call) {
    if (call->count == 1) return constant_text(c, "");
    Expr *step = call->args[call->count - 1];
    return DEFINE(c,
                  type_is_integer(step->type) ? "if($1 = 0, '', __jsonKeys($0)[$1])"
                                              : "if(__jsonMember($0, $1) = '', '', $1)",
                  node_at(c, call, call->count - 1), step);
}

static Expr *lower_node(Compiler *c, const Call *call) {
    return node_at(c, call, call->count);
}

#define PATH "VarString, VarString|Int...?"
#define OF_NODE(type) "String", .result = (type)
#define JSON_ROW(name, type, ...) \
    { name, PATH, .result = (type), .flags = NO_LOW_CARDINALITY, __VA_ARGS__ }

const Function json_functions[] = {
    /* ---- Primitives ---- */
    /* As simdjson judges: no integer beyond 64 bits, float that overflows or half of a surrogate pair. */
    {"isValidJSON", "VarString", .result = "UInt8", .flags = NO_LOW_CARDINALITY},
    /* These take any node, and give nothing for one of another kind. Keys may repeat, and keep their order.
     */
    {"__jsonKeys", OF_NODE("Array(String)")},
    {"__jsonMembers", OF_NODE("Array(String)")},  /* the nodes in an object */
    {"__jsonElements", OF_NODE("Array(String)")}, /* the nodes in an array */
    {"__jsonString", OF_NODE("String")},          /* what a string's node stands for; only for such a node */
    /* The reverse. It escapes only ", \ and what is below a space, in the short form or as \u001F. */
    {"__jsonQuote", "String", .result = "String"},

    /* ---- For definitions ---- */
    {"__jsonDocument", OF_NODE("String"), .means = "if(isValidJSON($0), trimBoth($0, ' \\t\\n\\r'), '')"},
    {"__jsonMember", "String, String", .result = "String", /* the first of that name */
     .means = "if((indexOf(__jsonKeys($0), $1) AS at) = 0, '', __jsonMembers($0)[at])"},
    {"__jsonMemberOfText", "String, String", .result = "String",
     .means = "__jsonMember(__jsonDocument($0), $1)"},
    {"__jsonAt", PATH, .result = "String", .lower = lower_node},
    {"__jsonValues", OF_NODE("Array(String)"),
     .means = "if(startsWith($0, '{'), __jsonMembers($0), __jsonElements($0))"},
    {"__jsonScalar", OF_NODE("String"), .means = "if(startsWith($0, '\"'), __jsonString($0), $0)"},
    {"__jsonText", OF_NODE("String"), .means = "if(startsWith($0, '\"'), __jsonString($0), __jsonRaw($0))"},
    {"__jsonWritten", "String", .result = "String",
     .means = "replaceAll(replaceAll(__jsonQuote($0), '\\xE2\\x80\\xA8', '\\\\u2028'), '\\xE2\\x80\\xA9', "
              "'\\\\u2029')"},
    /* The node as ClickHouse writes it again: without spaces, and with its own escapes and floats. */
    {"__jsonRewritten", "String, const UInt8", .result = "String",
     .means = "if(match($0, "
              "'^(?:\"[^\"\\\\\\\\\\\\x{2028}\\\\x{2029}]*\"|-?[1-9]|[0a-df-z\\\\[\\\\]{}:,]|[us]e)*$'), $0, "
              "arrayStringConcat(arrayMap(t -> __jsonToken(t, $1), extractAll($0, "
              "'\"(?:[^\"\\\\\\\\]|\\\\\\\\.)*\"|[-0-9][-+.0-9eE]*|[a-z\\\\[\\\\]{}:,]+'))))"},
    {"__jsonRaw", OF_NODE("String"), .means = "__jsonRewritten($0, 0)"},
    /* The functions of paths, for which the second argument is 1, have a writer with other exponents and
       escapes. */
    {"__jsonToken", "String, const UInt8", .result = "String",
     .means =
         "multiIf(startsWith($0, '\"'), if($1, __required(__jsonQuote(__jsonString($0) AS s), NOT match(s, "
         "'[\\\\v\\\\x0e-\\\\x1f]'), 48, "
         "'JSON_QUERY cannot write a control character'), __jsonWritten(__jsonString($0))), $0 = '-0', '0', "
         "NOT match($0, '^[-0-9]+[.eE]'), $0, "
         "__required(toString(__read($0, 0.0)) AS f, NOT $1 OR NOT match(f, '00000$|^-?0[.]000|e'), 48, "
         "'JSON_VALUE and JSON_QUERY cannot write a float that takes an exponent: use JSONExtractFloat'))"},

    JSON_ROW("JSONHas", "UInt8", .means = "__jsonAt($*) != ''"),
    JSON_ROW("JSONLength", "UInt64", .means = "length(__jsonValues(__jsonAt($*)))"),
    JSON_ROW("JSONKey", "String", .lower = lower_key),
    JSON_ROW("JSONExtractString", "String",
             .means = "if((__jsonAt($*) AS node) = 'null', '', __jsonText(node))"),
    JSON_ROW("JSONExtractRaw", "String", .means = "__jsonRaw(__jsonAt($*))"),
    JSON_ROW("JSONExtractInt", "Int64", .lower = lower_integer),
    JSON_ROW("JSONExtractUInt", "UInt64", .lower = lower_integer),
    JSON_ROW("JSONExtractFloat", "Float64", .lower = lower_float),
    JSON_ROW("JSONExtractBool", "UInt8", .means = "match(__jsonAt($*), '^(?:true|-?[1-9][0-9]*)$')"),
    JSON_ROW("JSONExtractKeys", "Array(String)", .means = "__jsonKeys(__jsonAt($*))"),
    JSON_ROW("JSONExtractArrayRaw", "Array(String)",
             .means = "arrayMap(e -> __jsonRaw(e), __jsonElements(__jsonAt($*)))"),
    JSON_ROW(
        "JSONExtractKeysAndValuesRaw", "Array(Tuple(String, String))",
        .means =
            "arrayMap((k, v) -> (k, __jsonRaw(v)), __jsonKeys(__jsonAt($*) AS node), __jsonMembers(node))"),
    {"JSONType", PATH, .flags = NO_LOW_CARDINALITY, .resolve = resolve_kind, .lower = lower_kind},
    {"JSONExtract", "VarString, VarString|Int...", .flags = NO_LOW_CARDINALITY, .resolve = resolve_named_type,
     .lower = lower_extract},
    {"JSONExtractKeysAndValues", "VarString, VarString|Int...", .resolve = resolve_pairs,
     .lower = lower_pairs},
    {"JSONArrayLength", "VarString", .result = "Nullable(UInt64)",
     .means = "if(startsWith(__jsonDocument($0) AS node, '['), length(__jsonElements(node)), NULL)"},
    {0},
};
