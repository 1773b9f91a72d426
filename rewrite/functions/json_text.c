/* SQL/JSON's paths, the simpleJSON functions, which only search the text, and toJSONString. */
#include <stdlib.h>

#include "core/ascii.h"
#include "rewrite/functions/text.h"

/* ---- Paths. The nodes that a path has reached are one node, until a step can give several. ---- */

typedef struct {
    Compiler *c;
    const char *at;
    Expr *nodes;
    bool are_several;
} Path;

static bool take(Path *path, const char *text) {
    path->at += strspn(path->at, " ");
    if (strncmp(path->at, text, strlen(text)) != 0) return false;
    path->at += strlen(text);
    return true;
}

static bool take_name(Path *path, bool may_be_bare, Str *name) {
    const char *quote = take(path, "\"") ? "\"" : take(path, "'") ? "'" : NULL;
    *name = (Str){path->at, quote ? strcspn(path->at, quote) : 0};
    while (!quote && may_be_bare && (is_word_char(path->at[name->len]) || path->at[name->len] & 0x80))
        name->len++;
    path->at += name->len;
    return name->len && !memchr(name->ptr, '\\', name->len) && (!quote || take(path, quote));
}

static bool take_index(Path *path, long *index) {
    take(path, "");
    char *end = NULL;
    long number = strtol(path->at, &end, 10);
    if (!is_digit(*path->at) || number >= INT32_MAX) return false;
    *index = number;
    path->at = end;
    return true;
}

static void step_to_member(Path *path, Str name) {
    const char *step = path->are_several ? "arrayMap(n -> __jsonMember(n, $1), $0)" : "__jsonMember($0, $1)";
    path->nodes = DEFINE(path->c, step, path->nodes, constant_string(path->c, name));
}

/* subscript := "*" | n ["to" m] ("," n ["to" m])*, where m is left out of the range */
static bool step_to_elements(Path *path) {
    Compiler *c = path->c;
    Buf slices = {0};
    long first = 0, end = 0;
    size_t count = 0;
    bool is_all = take(path, "*"), ok = true;
    while (!is_all && ok && (!count || take(path, ","))) {
        ok = take_index(path, &first) &&
             (take(path, "to") ? take_index(path, &end) && end > first : (end = first + 1));
        buf_printf(&slices, "%sarraySlice(__jsonElements(n), %ld, %ld)", count++ ? ", " : "", first + 1,
                   end - first);
    }
    const char *chosen = buf_finish(&slices, c->arena);
    if (!ok) return false;
    if (!path->are_several && count == 1 && end == first + 1) {
        path->nodes = DEFINE(c, "__jsonElements($0)[$1]", path->nodes, constant_integer(c, end));
        return true;
    }
    path->nodes =
        DEFINE(c,
               arena_printf(c->arena, "arrayFlatten(arrayMap(n -> arrayConcat(%s), %s))",
                            is_all ? "__jsonElements(n)" : chosen, path->are_several ? "$0" : "[$0]"),
               path->nodes);
    return path->are_several = true;
}

/* path := "$" ("." name | "[" (quoted_name | subscript) "]")* */
static Path follow(Compiler *c, const Call *call) {
    const char *text = arena_cstring(c->arena, bytes_of(call, 1));
    Path path = {c, text, CALL(c, "__jsonDocument", call->args[0])};
    bool ok = take(&path, "$");
    while (ok && !failed(c) && take(&path, "") && *path.at) {
        Str name;
        bool is_bracket = take(&path, "[");
        if (is_bracket && take(&path, "") && *path.at != '"' && *path.at != '\'')
            ok = step_to_elements(&path);
        else if ((ok = (is_bracket || take(&path, ".")) && take_name(&path, !is_bracket, &name)))
            step_to_member(&path, name);
        ok = ok && (!is_bracket || take(&path, "]"));
    }
    if (!ok) refuse(c, "The JSON path '%.200s' is not supported", text);
    if (path.are_several) path.nodes = DEFINE(c, "arrayFilter(n -> n != '', $0)", path.nodes);
    return path;
}

static Expr *lower_exists(Compiler *c, const Call *call) {
    return CALL(c, "notEmpty", follow(c, call).nodes);
}

static Expr *lower_value(Compiler *c, const Call *call) {
    Path path = follow(c, call);
    if (c->settings->function_json_value_return_type_allow_complex) {
        Expr *node = path.are_several ? DEFINE(c, "$0[1]", path.nodes) : path.nodes;
        return DEFINE(c, "if(startsWith($0, '\"'), __jsonString($0), __jsonRewritten($0, 1))", node);
    }
    if (path.are_several)
        path.nodes = DEFINE(c, "arrayFirst(n -> NOT match(n, '^[\\\\[{]'), $0)", path.nodes);
    return DEFINE(
        c, "multiIf(startsWith($0, '\"'), __jsonString($0), match($0, '^[\\\\[{]'), '', __jsonToken($0, 1))",
        path.nodes);
}

static Expr *lower_query(Compiler *c, const Call *call) {
    Path path = follow(c, call);
    return DEFINE(c,
                  path.are_several ? "if(empty($0), '', concat('[', arrayStringConcat(arrayMap(n -> "
                                     "__jsonRewritten(n, 1), $0), ', '), ']'))"
                                   : "if($0 = '', '', concat('[', __jsonRewritten($0, 1), ']'))",
                  path.nodes);
}

/* ---- simpleJSON ---- */

enum { RAW_DEPTH_MAX = 3 };

/* Up to the first comma or closing brace that is in no string and no brackets. */
static Expr *lower_simple_raw(Compiler *c, const Call *call) {
    static const char string[] = "\"(?:[^\"\\\\]|\\\\.)*\"";
    const char *nested = string;
    for (int depth = 0; depth < RAW_DEPTH_MAX; depth++)
        nested = arena_printf(c->arena, "%s|\\[(?:[^\"\\[{\\]]|%s)*\\]|\\{(?:[^\"\\[{}]|%s)*\\}", string,
                              nested, nested);
    const char *pattern = arena_printf(c->arena, "^((?:[^\"\\[{,}]|%s)*)[,}]", nested);
    return DEFINE(
        c,
        "if(match(__simpleField($0, $1) AS field, '^[^\"\\\\[{,}]*[,}]'), __before(__before(field, ','), "
        "'}'), "
        "__required(extract(field, $2) AS raw, raw != '' OR NOT match(field, '(?:[\\\\[{].*){4}'), 48, "
        "'simpleJSONExtractRaw cannot read a value that is nested so deeply: use JSONExtractRaw'))",
        call->args[0], call->args[1], constant_text(c, pattern));
}

/* ---- Writing ---- */

static Expr *written(Compiler *c, Expr *value);

static Expr *quoted(Compiler *c, Expr *text) {
    bool escapes = c->settings->output_format_json_escape_forward_slashes;
    return DEFINE(c, escapes ? "replaceAll(__jsonWritten($0), '/', '\\\\/')" : "__jsonWritten($0)", text);
}

static Expr *written_tuple(Compiler *c, Expr *tuple) {
    const Type *type = tuple->type;
    bool is_object = type->names && c->settings->output_format_json_named_tuples_as_objects;
    ExprList pieces = {0};
    vec_push(c->arena, &pieces, constant_text(c, is_object ? "{" : "["));
    for (size_t i = 0; i < type->count; i++) {
        if (i) vec_push(c->arena, &pieces, constant_text(c, ","));
        if (is_object)
            vec_push(c->arena, &pieces,
                     DEFINE(c, "concat($0, ':')", quoted(c, constant_text(c, type->names[i]))));
        vec_push(c->arena, &pieces, written(c, member_of(c, tuple, i)));
    }
    vec_push(c->arena, &pieces, constant_text(c, is_object ? "}" : "]"));
    return concatenated(c, pieces);
}

static Expr *written_list(Compiler *c, Expr *list) {
    bool is_map = list->type->kind == TYPE_MAP;
    Loop loop =
        is_map ? loop_open(c, EXPRS(member_of(c, list, 1), member_of(c, list, 0))) : loop_open(c, &list, 1);
    Expr *item = written(c, loop.elements.items[0]);
    if (is_map)
        item = DEFINE(c, "concat($0, ':', $1)", quoted(c, as_string(c, loop.elements.items[1])), item);
    Expr *items = loop_collect(c, &loop, item);
    loop_close(c);
    return DEFINE(c, is_map ? "concat('{', __join($0, ','), '}')" : "concat('[', __join($0, ','), ']')",
                  items);
}

static Expr *written(Compiler *c, Expr *value) {
    if (failed(c)) return failure(c);
    const Type *type = value->type;
    const Settings *settings = c->settings;
    if (type->kind == TYPE_UNKNOWN) return refuse_unknown(c, value);
    if (type->kind == TYPE_NOTHING) return constant_text(c, "null");
    if (type->nullable)
        return DEFINE(c, "if(isNull($0), 'null', $1)", value,
                      written(c, relabel(c, value, type_bare(c->arena, type))));
    if (type->kind == TYPE_TUPLE) return written_tuple(c, value);
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_MAP) return written_list(c, value);
    if (type->kind == TYPE_FIXED_STRING)
        return DEFINE(
            c, "concat(leftUTF8($0, -1), repeat('\\\\u0000', length($1) - length(__unpadded($1))), '\"')",
            quoted(c, unpadded(c, value)), value);
    if (type->kind == TYPE_STRING || type_is_enum(type)) return quoted(c, as_string(c, value));

    bool has_quotes = !type_is_number(type) ||
                      (type->kind == TYPE_DECIMAL
                           ? settings->output_format_json_quote_decimals
                           : type_width(type) >= 8 &&
                                 (type_is_float(type) ? settings->output_format_json_quote_64bit_floats
                                                      : settings->output_format_json_quote_64bit_integers));
    Expr *text = DEFINE(c, has_quotes ? "concat('\"', toString($0), '\"')" : "toString($0)", value);
    if (!type_is_float(type)) return text;
    return DEFINE(c,
                  settings->output_format_json_quote_denormals
                      ? "if(isFinite($0), $1, concat('\"', toString($0), '\"'))"
                      : "if(isFinite($0), $1, 'null')",
                  value, text);
}

static Expr *lower_to_json(Compiler *c, const Call *call) {
    return written(c, call->args[0]);
}

#define TEXT_AND_NAME "VarString, const VarString"

const Function json_text_functions[] = {
    {"JSON_EXISTS", TEXT_AND_NAME, .result = "UInt8", .lower = lower_exists},
    {"JSON_VALUE", TEXT_AND_NAME, .result = "String", .lower = lower_value},
    {"JSON_QUERY", TEXT_AND_NAME, .result = "String", .lower = lower_query},
    {"toJSONString", "FixedString|Any", .result = "String", .lower = lower_to_json},

    {"__simpleField", TEXT_AND_NAME, .result = "String", .means = "__after($0, concat('\"', $1, '\":'))"},
    /* Zero outside the bounds. */
    {"__simpleInteger", "String, const Int, const Int", .result = "Int128",
     .means = "if(match($0, '^[-+]?0*[0-9]{1,20}$'), if((__read($0, toInt128(0)) AS n) BETWEEN $1 AND $2, n, "
              "0), 0)"},
    {"simpleJSONHas", TEXT_AND_NAME, .result = "UInt8", .means = "__contains($0, concat('\"', $1, '\":'))"},
    {"simpleJSONExtractBool", TEXT_AND_NAME, .result = "UInt8",
     .means = "startsWith(__simpleField($0, $1), 'true')"},
    {"simpleJSONExtractInt", TEXT_AND_NAME, .result = "Int64",
     .means = "__simpleInteger(extract(__simpleField($0, $1), '^\"?([-+]?[0-9]+)'), -9223372036854775808, "
              "9223372036854775807)"},
    {"simpleJSONExtractUInt", TEXT_AND_NAME, .result = "UInt64",
     .means = "__simpleInteger(extract(__simpleField($0, $1), '^\"?[+]?([0-9]+)'), 0, 18446744073709551615)"},
    {"simpleJSONExtractFloat", TEXT_AND_NAME, .result = "Float64",
     .means = "if((extract(__simpleField($0, $1), "
              "'^\"?([-+]?(?:(?:[0-9]+(?:[.][0-9]*)?|[.][0-9]+)(?:[eE][-+]?[0-9]+)?|(?i:nan|inf)))') AS "
              "digits) = '', 0.0, __read(digits, 0.0))"},
    {"simpleJSONExtractRaw", TEXT_AND_NAME, .result = "String", .lower = lower_simple_raw},
    /* The backslash goes from an escape that JSON lacks. */
    {"simpleJSONExtractString", TEXT_AND_NAME, .result = "String",
     .means =
         "multiIf(match(__simpleField($0, $1) AS field, '^\"[^\"\\\\\\\\]*\"'), splitByChar('\"', field)[2], "
         "match(field, '^\"(?:[^\"\\\\\\\\]|\\\\\\\\.)*\"'), __jsonString(replaceRegexpAll(extract(field, "
         "'^\"(?:[^\"\\\\\\\\]|\\\\\\\\.)*\"'), "
         "'(\\\\\\\\[\"\\\\\\\\/bfnrtu])|\\\\\\\\(.)', '\\\\1\\\\2')), '')"},
    {0},
};
