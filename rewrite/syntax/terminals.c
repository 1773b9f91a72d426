/* The rules that hold no expression: names, literals, parameters, types and settings. */
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>

#include "rewrite/syntax/grammar.h"
#include "rewrite/syntax/quote.h"

static const QueryParameter *find_parameter(Parser *p, const char *name, Position position) {
    for (size_t i = p->options.parameters.count; i-- > 0;) /* the last one given wins */
        if (strcmp(p->options.parameters.items[i].name, name) == 0) return &p->options.parameters.items[i];
    parser_fail(p, position, CH_UNKNOWN_QUERY_PARAMETER, "Substitution `%s` is not set", name);
    return NULL;
}

bool at_name(Parser *p, size_t ahead) {
    TokenKind kind = peek(p, ahead)->kind;
    return kind == TOKEN_WORD || kind == TOKEN_QUOTED_NAME ||
           (at_ahead(p, ahead, "{") && at_ahead(p, ahead + 2, ": IDENTIFIER }"));
}

/* name: word | quoted name | { word : Identifier } */
const char *parse_name(Parser *p) {
    Position position = here(p);
    if (!at_name(p, 0)) {
        expected(p, "a name");
        return "";
    }
    bool is_parameter = take(p, "{");
    Token token = advance(p);
    Str name = token_content(p->arena, &token);
    if (is_parameter) {
        expect(p, ": IDENTIFIER }");
        const QueryParameter *parameter = find_parameter(p, name.ptr, position);
        if (parameter) name = (Str){arena_cstring(p->arena, parameter->value), parameter->value.len};
    }
    if (!name.len || strlen(name.ptr) != name.len)
        parser_fail(p, position, is_parameter ? CH_BAD_QUERY_PARAMETER : CH_SYNTAX_ERROR,
                    "A name cannot be empty or hold a zero byte");
    return name.ptr;
}

NameList parse_names(Parser *p) {
    NameList names = {0};
    expect(p, "(");
    do vec_push(p->arena, &names, parse_name(p));
    while (take(p, ","));
    expect(p, ")");
    return names;
}

/* alias: AS name | a name that is no keyword of a clause */
const char *parse_alias(Parser *p, bool as_is_optional) {
    static const char keywords[] = "FROM WHERE ON GROUP ORDER LIMIT ALL AND ANTI ANY ARRAY ASOF BETWEEN "
                                   "CROSS EXCEPT FETCH FINAL FORMAT FULL "
                                   "GLOBAL HAVING ILIKE INNER INTERSECT INTO JOIN LEFT LIKE LOCAL NATURAL "
                                   "NOT OFFSET ONLY PASTE PREWHERE "
                                   "QUALIFY RIGHT SAMPLE SELECT SEMI SETTINGS UNION USING WINDOW WITH";
    if (take(p, "AS")) return parse_name(p);
    if (!as_is_optional || !at_name(p, 0) || at_any(p, 0, keywords)) return NULL;
    if (at(p, "COMMENT") && peek(p, 1)->kind == TOKEN_STRING) return NULL; /* of a CREATE … AS SELECT */
    return parse_name(p);
}

Str parse_string(Parser *p) {
    if (at(p, "{")) {
        Ast *parameter = parse_parameter(p);
        if (ast_is_string(parameter))
            return (Str){arena_cstring(p->arena, parameter->literal.value.bytes),
                         parameter->literal.value.bytes.len};
    } else if (peek(p, 0)->kind == TOKEN_STRING) {
        Token token = advance(p);
        return token_content(p->arena, &token);
    }
    expected(p, "a string");
    return STR("");
}

bool at_number(Parser *p, size_t ahead) {
    return peek(p, ahead)->kind == TOKEN_NUMBER || at_any(p, ahead, "INF NAN INFINITY");
}

/* An integer that 64 bits do not hold is a Float64. */
Ast *parse_number(Parser *p) {
    Position position = here(p);
    bool negative = take(p, "-");
    if (!negative) take(p, "+");
    if (!at_number(p, 0)) expected(p, "a number");
    Str written = advance(p).text;
    char *digits = arena_alloc(p->arena, written.len + 2), *end = digits;
    for (size_t i = 0; i < written.len; i++)
        if (written.ptr[i] != '_') *end++ = written.ptr[i];

    int base = digits[0] != '0' ? 10 : (digits[1] | 0x20) == 'x' ? 16 : (digits[1] | 0x20) == 'b' ? 2 : 10;
    errno = 0;
    Int128 integer = strtoull(digits + (base == 10 ? 0 : 2), &end, base);
    if (!*end && !errno && (!negative || -integer >= INT64_MIN))
        return placed(ast_integer(p->arena, negative ? -integer : integer), position);

    errno = 0;
    double real = strtod(digits, &end);
    if (*end || (errno && isinf(real)))
        parser_fail(p, position, CH_SYNTAX_ERROR, "Syntax error: the number %.40s is out of range", digits);
    return placed(ast_literal(p->arena, type_of(TYPE_FLOAT64), (Value){.real = negative ? -real : real}),
                  position);
}

/* parameter: { name : type } */
Ast *parse_parameter(Parser *p) {
    Position position = here(p);
    expect(p, "{");
    const char *name = parse_name(p);
    expect(p, ":");
    Str type_text = str_of(parse_type_text(p));
    expect(p, "}");
    if (p->failed || p->options.keep_parameters)
        return placed(ast_call(p->arena, PARAMETER_CALL, ast_string(p->arena, str_of(name)),
                               ast_string(p->arena, type_text)),
                      position);

    Error *error = p->options.error;
    const QueryParameter *parameter = find_parameter(p, name, position);
    const Type *type = parameter ? type_parse(p->arena, type_text, error) : NULL;
    Value value;
    if (type && value_read(p->arena, type, parameter->value, TEXT_ESCAPED,
                           p->options.settings ? p->options.settings : &default_settings, &value, error)) {
        Ast *literal = placed(ast_literal(p->arena, type, value), position);
        literal->literal.is_parameter = true;
        return literal;
    }
    if (type) error_append(error, ": in the query parameter `%s` of type %.*s", name, STR_ARG(type_text));
    if (type && error->code == CH_UNEXPECTED_DATA_AFTER_PARSED_VALUE) error->code = CH_BAD_QUERY_PARAMETER;
    error->position = position;
    p->failed = true;
    return ast_null(p->arena);
}

void skip_brackets(Parser *p) {
    size_t open = 0;
    do {
        if (at_end(p) || peek(p, 0)->kind == TOKEN_BAD) return expected(p, "a closing bracket");
        open += at_any(p, 0, "( [ {");
        open -= at_any(p, 0, ") ] }");
        advance(p);
    } while (open);
}

static void write_type_token(Parser *p, Buf *out, const Token *token) {
    bool is_symbol = token->kind == TOKEN_SYMBOL;
    char last = out->data[out->len - 1];
    if (str_is(token->text, "=") || last == ',' || last == '=' || (!is_symbol && !strchr("([-.", last)))
        buf_byte(out, ' ');
    if (token->kind == TOKEN_STRING)
        write_quoted_string(out, token_content(p->arena, token));
    else if (token->kind == TOKEN_QUOTED_NAME)
        write_quoted_name(out, token_content(p->arena, token).ptr);
    else
        buf_str(out, token->text);
}

/* SQL's type names of several words, such as DOUBLE PRECISION, are printed in capitals. */
static void parse_type_words(Parser *p, Buf *out, const char *words) {
    while (at_any(p, 0, words)) {
        buf_byte(out, ' ');
        buf_str(out, advance(p).text);
        for (size_t i = 0; i < out->len; i++) out->data[i] = (char)toupper((unsigned char)out->data[i]);
    }
}

/* type: name [( arguments )]. type_parse gives the arguments their meaning. */
const char *parse_type_text(Parser *p) {
    if (!at_name(p, 0)) {
        expected(p, "a data type");
        return "";
    }
    const char *more = at(p, "DOUBLE") ? "PRECISION"
                       : at_any(p, 0, "CHAR CHARACTER NCHAR BINARY NATIONAL")
                           ? "CHAR CHARACTER VARYING LARGE OBJECT"
                           : NULL;
    Buf out = {0};
    const char *name = parse_name(p);
    bool is_integer = strcasestr(name, "INT");
    buf_text(&out, name);
    if (more) parse_type_words(p, &out, more);
    if (at(p, "(")) {
        size_t first = p->at, name_length = out.len;
        skip_brackets(p);
        for (size_t i = first; i < p->at; i++) {
            bool trailing_comma = i + 1 < p->at && str_is(p->tokens.items[i].text, ",") &&
                                  str_is(p->tokens.items[i + 1].text, ")");
            if (!trailing_comma) write_type_token(p, &out, &p->tokens.items[i]);
        }
        if (is_integer && at_any(p, 0, "SIGNED UNSIGNED")) out.len = name_length; /* MySQL's display width */
    }
    if (is_integer) parse_type_words(p, &out, "SIGNED UNSIGNED");
    return buf_finish(&out, p->arena);
}

/* The text of a setting's value, or NULL for DEFAULT. A map, array or tuple stays as written. */
static const char *parse_setting_value(Parser *p) {
    size_t first = p->at;
    if (take(p, "DEFAULT")) return NULL;
    if (peek(p, 0)->kind == TOKEN_STRING) return parse_string(p).ptr;
    if (at(p, "{") && peek(p, 1)->kind == TOKEN_WORD) {
        Ast *parameter = parse_parameter(p);
        Buf text = {0};
        if (parameter->kind == AST_LITERAL && !p->failed)
            value_write(&text, parameter->literal.type, &parameter->literal.value, TEXT_RAW,
                        &default_settings);
        return buf_finish(&text, p->arena);
    }
    if (at_any(p, 0, "- +") || at_number(p, 0)) {
        parse_number(p);
    } else if (at_any(p, 0, "( [ {")) {
        skip_brackets(p);
    } else {
        const char *word = parse_name(p);
        if (!at(p, "(")) return word;
        skip_brackets(p);
    }
    return arena_cstring(p->arena, text_since(p, first));
}

/* settings: name [= value], … */
void parse_settings(Parser *p, SettingChanges *changes) {
    do {
        SettingChange change = {.position = here(p)};
        change.name = parse_name(p);
        while (take(p, ".")) change.name = arena_printf(p->arena, "%s.%s", change.name, parse_name(p));
        change.value = take(p, "=") ? parse_setting_value(p) : "1";
        vec_push(p->arena, changes, change);
    } while (take(p, ","));
}
