/* SQL's forms with keywords inside them, each read as the call that ClickHouse makes of it. */
#include "rewrite/syntax/grammar.h"

typedef struct {
    const char *spellings, *name, *constructor, *extractor;
} Unit;

static const Unit units[] = {
    [UNIT_NANOSECOND] = {"NANOSECOND NANOSECONDS SQL_TSI_NANOSECOND NS", "nanosecond", "toIntervalNanosecond",
                         "toNanosecond"},
    [UNIT_MICROSECOND] = {"MICROSECOND MICROSECONDS SQL_TSI_MICROSECOND MCS", "microsecond",
                          "toIntervalMicrosecond", "toMicrosecond"},
    [UNIT_MILLISECOND] = {"MILLISECOND MILLISECONDS SQL_TSI_MILLISECOND MS", "millisecond",
                          "toIntervalMillisecond", "toMillisecond"},
    [UNIT_SECOND] = {"SECOND SECONDS SQL_TSI_SECOND SS S", "second", "toIntervalSecond", "toSecond"},
    [UNIT_MINUTE] = {"MINUTE MINUTES SQL_TSI_MINUTE MI N", "minute", "toIntervalMinute", "toMinute"},
    [UNIT_HOUR] = {"HOUR HOURS SQL_TSI_HOUR HH H", "hour", "toIntervalHour", "toHour"},
    [UNIT_DAY] = {"DAY DAYS SQL_TSI_DAY DD D", "day", "toIntervalDay", "toDayOfMonth"},
    [UNIT_WEEK] = {"WEEK WEEKS SQL_TSI_WEEK WK WW", "week", "toIntervalWeek", "toISOWeek"},
    [UNIT_MONTH] = {"MONTH MONTHS SQL_TSI_MONTH MM M", "month", "toIntervalMonth", "toMonth"},
    [UNIT_QUARTER] = {"QUARTER QUARTERS SQL_TSI_QUARTER QQ Q", "quarter", "toIntervalQuarter", "toQuarter"},
    [UNIT_YEAR] = {"YEAR YEARS SQL_TSI_YEAR YYYY YY", "year", "toIntervalYear", "toYear"},
};

static const Unit *take_unit(Parser *p) {
    for (const Unit *unit = units; unit < units + COUNT_OF(units); unit++)
        if (at_any(p, 0, unit->spellings)) {
            advance(p);
            return unit;
        }
    return NULL;
}

/* A parser of a string's content, whose failure means only that the string is not of the form sought. */
static Parser parser_inside(Parser *p, Str text) {
    return parser_start(text, &(ParseOptions){.arena = p->arena, .error = arena_new(p->arena, Error)});
}

static Ast *one_or_tuple(Parser *p, AstList items) {
    return items.count == 1 ? items.items[0] : ast_call_list(p->arena, "tuple", items);
}

/* '1 day 2 hours', or else NULL */
static Ast *read_interval_string(Parser *p, Str text) {
    Parser inner = parser_inside(p, text);
    AstList items = {0};
    do {
        Ast *count = placed(parse_number(&inner), 0);
        const Unit *unit = take_unit(&inner);
        if (!unit) return NULL;
        vec_push(p->arena, &items, ast_call(p->arena, unit->constructor, count));
    } while (!at_end(&inner));
    return one_or_tuple(p, items);
}

/* '1-2' YEAR TO MONTH, '1 2:30' DAY TO MINUTE */
static Ast *parse_interval_range(Parser *p, Str text, const Unit *first) {
    const Unit *last = take_unit(p);
    bool of_months = first == &units[UNIT_YEAR] && last == &units[UNIT_MONTH];
    if (!of_months && !(last && last >= &units[UNIT_SECOND] && last < first && first <= &units[UNIT_DAY]))
        return NULL;
    Parser inner = parser_inside(p, text);
    bool negative = take(&inner, "-");
    AstList items = {0};
    for (const Unit *unit = first; unit >= last; unit -= of_months ? UNIT_YEAR - UNIT_MONTH : 1) {
        if (unit != first && unit != &units[UNIT_HOUR]) expect(&inner, of_months ? "-" : ":");
        Ast *item = ast_call(p->arena, unit->constructor, placed(parse_number(&inner), 0));
        vec_push(p->arena, &items, negative ? ast_call(p->arena, "negate", item) : item);
    }
    return parser_finish(&inner) ? one_or_tuple(p, items) : NULL;
}

/* INTERVAL expression unit | INTERVAL string [unit TO unit] */
static Ast *parse_interval(Parser *p) {
    if (peek(p, 0)->kind == TOKEN_STRING) {
        Ast *whole = read_interval_string(p, token_content(p->arena, peek(p, 0)));
        if (whole) {
            advance(p);
            return whole;
        }
    }
    Ast *count = parse_aliased(p);
    const Unit *unit = take_unit(p);
    if (!unit) return NULL;
    if (ast_is_string(count) && at(p, "TO") && at_any(p, 1, "MONTH HOUR MINUTE SECOND")) {
        advance(p);
        return parse_interval_range(p, count->literal.value.bytes, unit);
    }
    return as_operator(ast_call(p->arena, unit->constructor, count), 0);
}

/* CASE [subject] {WHEN … THEN …} [ELSE …] END */
static Ast *parse_case(Parser *p) {
    AstList args = {0};
    bool has_subject = !at(p, "WHEN");
    if (has_subject) vec_push(p->arena, &args, parse_aliased(p));
    if (!at(p, "WHEN")) return NULL;
    while (take(p, "WHEN")) {
        vec_push(p->arena, &args, parse_aliased(p));
        expect(p, "THEN");
        vec_push(p->arena, &args, parse_aliased(p));
    }
    vec_push(p->arena, &args, take(p, "ELSE") ? parse_aliased(p) : ast_null(p->arena));
    expect(p, "END");
    return ast_call_list(p->arena, has_subject ? "caseWithExpression" : "multiIf", args);
}

/* The rest of a call after its first argument. */
static Ast *finish_call(Parser *p, const char *name, Ast *first) {
    Ast *call = ast_call(p->arena, name, first);
    while (take(p, ",")) vec_push(p->arena, &call->call.args, parse_aliased(p));
    expect(p, ")");
    return call;
}

/* CAST ( value [[AS] alias] {AS type | , type} ) */
static Ast *parse_cast(Parser *p, const char *name) {
    Ast *value = parse_expression(p);
    if (!at(p, "AS") || at_any(p, 2, "AS ,")) {
        const char *alias = parse_alias(p, true);
        if (alias) value->alias = alias;
    }
    if (!take(p, "AS")) return finish_call(p, name, value);
    Ast *type = ast_string(p->arena, str_of(parse_type_text(p)));
    expect(p, ")");
    return ast_call(p->arena, name, value, type);
}

static Ast *divided(Parser *p, Ast *value, Ast *divisor) {
    return ast_call(p->arena, "intDiv", value, divisor);
}

static Ast *ordinal_of_year(Parser *p, Ast *time, int years) {
    Ast *elapsed = ast_call(p->arena, "minus", ast_call(p->arena, "__toYearCalendarOnly", time),
                            ast_integer(p->arena, 1));
    return ast_call(p->arena, "plus", divided(p, elapsed, ast_integer(p->arena, years)),
                    ast_integer(p->arena, 1));
}

static Ast *signed_constant(Parser *p, int value) {
    return ast_call(p->arena, "toInt64", ast_integer(p->arena, value));
}

/* The call that gives the named field of a time, or NULL if there is no such field. */
static Ast *extract_field(Parser *p, Str name, Ast *time) {
    Arena *arena = p->arena;
    Parser field = parser_inside(p, name);
    const Unit *unit = take_unit(&field);
    if (unit) return ast_call(arena, unit->extractor, time);
    if (at(&field, "EPOCH")) return ast_call(arena, "toUnixTimestamp", time);
    if (at(&field, "DOW")) return ast_call(arena, "toDayOfWeek", time, ast_integer(arena, 2));
    if (at(&field, "ISODOW")) return ast_call(arena, "toDayOfWeek", time);
    if (at(&field, "DOY")) return ast_call(arena, "toDayOfYear", time);
    if (at(&field, "ISOYEAR")) return ast_call(arena, "toISOYear", time);
    if (at(&field, "DECADE"))
        return divided(p, ast_call(arena, "__toYearCalendarOnly", time), ast_integer(arena, 10));
    if (at(&field, "CENTURY")) return ordinal_of_year(p, time, 100);
    if (at(&field, "MILLENNIUM")) return ordinal_of_year(p, time, 1000);
    Ast *offset = ast_call(arena, "timezoneOffset", time);
    if (at(&field, "TIMEZONE_HOUR")) return divided(p, offset, signed_constant(p, 3600));
    if (at(&field, "TIMEZONE_MINUTE"))
        return divided(p, ast_call(arena, "modulo", offset, signed_constant(p, 3600)),
                       signed_constant(p, 60));
    return NULL;
}

/* EXTRACT ( field FROM time ) | date_part ( 'field' , time ) | extract ( haystack , pattern ) */
static Ast *parse_extract(Parser *p, const char *name) {
    bool is_date_part = strcmp(name, "date_part") == 0;
    if (!at_ahead(p, 1, is_date_part ? "," : "FROM"))
        return ast_call_list(p->arena, name, parse_arguments(p));
    Token field = advance(p);
    advance(p);
    Ast *call = extract_field(p, token_content(p->arena, &field), parse_aliased(p));
    if (!call)
        parser_fail(p, field.start + 1, CH_SYNTAX_ERROR,
                    "Syntax error: %.*s is not a field of a date or time", STR_ARG(field.text));
    expect(p, ")");
    return call ? call : ast_null(p->arena);
}

/* SUBSTRING ( text FROM start [FOR length] ) | OVERLAY ( text PLACING other FROM start [FOR length] ), or
 * with commas */
static Ast *parse_keyword_arguments(Parser *p, const char *name) {
    AstList args = {0};
    do {
        Ast *arg = parse_expression(p);
        const char *alias = at_any(p, 0, "PLACING FOR") ? NULL : parse_alias(p, true);
        if (alias) arg->alias = alias;
        vec_push(p->arena, &args, arg);
    } while (take(p, ",") || take(p, "PLACING") || take(p, "FROM") || take(p, "FOR"));
    expect(p, ")");
    return ast_call_list(p->arena, name, args);
}

/* TRIM ( {BOTH | LEADING | TRAILING} characters FROM text ) | TRIM ( text [, characters] ) */
static Ast *parse_trim(Parser *p, const char *name) {
    if (!at_any(p, 0, "BOTH LEADING TRAILING") || at_any(p, 1, ", )"))
        return ast_call_list(p->arena, name, parse_arguments(p));
    name = at(p, "BOTH") ? "trimBoth" : at(p, "LEADING") ? "trimLeft" : "trimRight";
    advance(p);
    Ast *characters = parse_aliased(p);
    expect(p, "FROM");
    Ast *text = parse_aliased(p);
    expect(p, ")");
    if (ast_is_string(characters) && !characters->literal.value.bytes.len) return text;
    return ast_call(p->arena, name, text, characters);
}

/* POSITION ( needle IN haystack ) | position ( haystack , needle [, start] ) */
static Ast *parse_position(Parser *p, const char *name) {
    Ast *first = parse_before_in(p);
    if (at(p, "AS")) first->alias = parse_alias(p, false);
    if (!take(p, "IN")) return finish_call(p, name, first);
    Ast *haystack = parse_aliased(p);
    expect(p, ")");
    return ast_call(p->arena, name, haystack, first);
}

static const Unit *take_unit_argument(Parser *p) {
    const Unit *unit = at_ahead(p, 1, ",") ? take_unit(p) : NULL;
    if (unit) advance(p);
    return unit;
}

/* dateAdd ( unit , count , time ) | dateAdd ( time , interval ) */
static Ast *parse_date_add(Parser *p, const char *name) {
    size_t first = p->at;
    const Unit *unit = take_unit_argument(p);
    AstList args = parse_arguments(p);
    if (unit && args.count == 2)
        return ast_call(p->arena, name, args.items[1], ast_call(p->arena, unit->constructor, args.items[0]));
    if (unit && args.count == 1) /* a column that is called `d` or `day` */
        return ast_call(p->arena, name,
                        ast_name(p->arena, token_content(p->arena, &p->tokens.items[first]).ptr),
                        args.items[0]);
    return ast_call_list(p->arena, name, args);
}

/* dateDiff ( {unit | string} , start , end [, zone] ) */
static Ast *parse_date_diff(Parser *p, const char *name) {
    const Unit *unit = at_ahead(p, 1, ",") ? take_unit(p) : NULL;
    if (!unit) return ast_call_list(p->arena, name, parse_arguments(p));
    return finish_call(p, name, ast_string(p->arena, str_of(unit->name)));
}

/* EXISTS ( query ) */
static Ast *parse_exists(Parser *p, const char *name) {
    Position position = here(p);
    Ast *subquery = placed(ast_subquery(p->arena, parse_query(p)), position);
    expect(p, ")");
    return ast_call(p->arena, name, subquery);
}

static const struct {
    const char *spellings, *function;
    Ast *(*parse)(Parser *p, const char *function); /* starts after the opening parenthesis */
} call_forms[] = {
    {"CAST", "CAST", parse_cast},
    {"EXTRACT", "extract", parse_extract},
    {"DATE_PART DATEPART", "date_part", parse_extract},
    {"SUBSTRING", "substring", parse_keyword_arguments},
    {"OVERLAY", "overlay", parse_keyword_arguments},
    {"OVERLAYUTF8", "overlayUTF8", parse_keyword_arguments},
    {"TRIM", "trimBoth", parse_trim},
    {"LTRIM", "trimLeft", parse_trim},
    {"RTRIM", "trimRight", parse_trim},
    {"POSITION", "position", parse_position},
    {"DATEADD DATE_ADD TIMESTAMPADD TIMESTAMP_ADD", "plus", parse_date_add},
    {"DATESUB DATE_SUB TIMESTAMPSUB TIMESTAMP_SUB", "minus", parse_date_add},
    {"DATEDIFF DATE_DIFF TIMESTAMPDIFF TIMESTAMP_DIFF", "dateDiff", parse_date_diff},
    {"EXISTS", "exists", parse_exists},
};

/* CASE and INTERVAL are names when the rest of their form does not follow. Each is tried only once, which
 * keeps nested ones from taking exponential time. */
static Ast *parse_keyword_or_name(Parser *p, Ast *(*parse)(Parser *p)) {
    size_t first = p->at;
    if (advance(p).only_a_name) {
        p->at = first;
        return NULL;
    }
    Ast *ast = parse(p);
    if (ast) return ast;
    if (!parser_rewind(p, first)) return ast_null(p->arena);
    peek(p, 0)->only_a_name = true;
    return NULL;
}

static Ast *parse_form(Parser *p) {
    if (at(p, "CASE")) return parse_keyword_or_name(p, parse_case);
    if (at(p, "INTERVAL")) return parse_keyword_or_name(p, parse_interval);
    if (at_any(p, 0, "DATE TIMESTAMP") && peek(p, 1)->kind == TOKEN_STRING) {
        const char *function = at(p, "DATE") ? "toDate" : "toDateTime";
        advance(p);
        return ast_call(p->arena, function, ast_string(p->arena, parse_string(p)));
    }
    if (!at_ahead(p, 1, "(")) return NULL;
    for (size_t i = 0; i < COUNT_OF(call_forms); i++)
        if (at_any(p, 0, call_forms[i].spellings)) {
            p->at += 2;
            return call_forms[i].parse(p, call_forms[i].function);
        }
    return NULL;
}

Ast *parse_special_form(Parser *p) {
    Position position = here(p);
    Ast *ast = parse_form(p);
    return ast ? placed(ast, position) : NULL;
}
