/* Parts of URLs. ClickHouse follows no standard here: these follow its scanners, quirks included. */
#include "rewrite/functions/text.h"

/* ClickHouse's scan for the host gives up at one of these. */
#define RESTRICTED "\\\\t <>%{}|\\\\\\\\^~\\\\[\\\\];=&"
/* These of them it does not even allow in a user's name. */
#define FORBIDDEN "\\\\t <>{}|\\\\\\\\^\\\\[\\\\]"
/* The URL that most rows have, whose host lies between its second and third slash. */
#define PLAIN_URL "'^https?://[a-z0-9.-]*[.][a-z0-9-]+(?:/|$)'"

static Expr *lower_parameter(Compiler *c, const Call *call) {
    Str name = bytes_of(call, 1);
    Buf pattern = {0};
    buf_text(&pattern, "[?#&]");
    write_regexp_literal(&pattern, name);
    buf_text(&pattern, "=([^&#]*)");
    return DEFINE(c, "if(__contains($0, concat($1, '=')), extract(__parameterText($0), $2), '')",
                  call->args[0], call->args[1], constant_from_buf(c, &pattern));
}

/* The parameter goes with the & after it, or else with the one before it. */
static Expr *without_parameter(Compiler *c, Expr *url, Str name) {
    static const char *const pieces[] = {"([?#&])", "=[^&#]*&|&", "=[^&#]*|([?#])", "=[^&#]*"};
    Buf pattern = {0};
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        if (i) write_regexp_literal(&pattern, name);
        buf_text(&pattern, pieces[i]);
    }
    return DEFINE(c,
                  "concat(__before(__before($0, '#'), '?'), "
                  "replaceRegexpOne(__parameterText($0), $1, '\\\\1\\\\2'))",
                  url, constant_from_buf(c, &pattern));
}

static Expr *lower_cut_parameters(Compiler *c, const Call *call) {
    Expr *url = call->args[0];
    if (call->args[1]->type->kind != TYPE_ARRAY) return without_parameter(c, url, bytes_of(call, 1));
    const Value *names = &call->args[1]->value;
    for (size_t i = 0; i < names->list.count && !failed(c); i++)
        url = without_parameter(c, url, names->list.items[i].bytes);
    return url;
}

static Expr *lower_port(Compiler *c, const Call *call) {
    return DEFINE(c,
                  "if(domain($0) != '' AND (extract(__afterScheme($0), "
                  "'^[^:/?#]*:0*([0-9]{1,5})(?:/|$)') AS digits) != '', "
                  "if((toUInt32OrZero(digits) AS port) <= 65535, port, $1), $1)",
                  call->args[0], call->count > 1 ? call->args[1] : constant_integer(c, 0));
}

/* Without a user's name the scan runs on to the end, and then falls back to the last slash that it saw. */
static Expr *lower_netloc(Compiler *c, const Call *call) {
    Expr *rest = CALL(c, "__afterScheme", call->args[0]);
    Expr *scanned = DEFINE(c, "extract($0, '^[^#@" FORBIDDEN "]*(?:@[^#/?" RESTRICTED "]*)?')", rest);
    Expr *kept = DEFINE(c,
                        "least(lengthUTF8(replaceRegexpOne($0, '/[^/]*$', '')), "
                        "lengthUTF8(replaceRegexpOne($0, '[?][^?]*$', '')), "
                        "lengthUTF8(if($0 = $1, replaceRegexpOne($0, '[;=&~%][^;=&~%]*$', ''), $0)))",
                        scanned, rest);
    return DEFINE(
        c,
        "multiIf($0 = '//', '/', match($0, '^[[:ascii:]][A-Za-z0-9.+-]{0,14}[" RESTRICTED "]'), '', "
        "match($1, '^[^#@" FORBIDDEN "]*(?:#|@[^#/?" RESTRICTED "]*(?:[#/?]|$))'), $2, leftUTF8($2, $3))",
        call->args[0], rest, scanned, kept);
}

#define OF_URL "VarString", .result = "String"
#define LIST_OF_URL "VarString", .result = "Array(String)"

const Function urls_functions[] = {
    /* ---- For definitions ---- */
    {"__afterScheme", OF_URL,
     .means = "replaceRegexpOne($0, '^(?://|[[:ascii:]][A-Za-z0-9.+-]{0,12}://)', '')"},
    {"__authority", OF_URL, .means = "replaceRegexpOne(__afterScheme($0), '[:/?#].*', '')"},
    {"__parameterText", OF_URL, .means = "replaceRegexpOne($0, '^[^?#]*', '')"},
    /* Each piece with those before it. */
    {"__prefixes", "String, Array(String)", .result = "Array(String)",
     .means = "arrayMap(i -> concat($0, arrayStringConcat(arraySlice($1, 1, i))), arrayEnumerate($1))"},
    {"__steps", LIST_OF_URL, .means = "extractAll($0, '[/?#]*[^/?#]+[/?#]?')"},

    {"protocol", OF_URL,
     .means =
         "if(length($0) >= length(extract($0, '^([A-Za-z][A-Za-z0-9+.-]*):') AS scheme) + 4, scheme, '')"},
    {"domain", OF_URL,
     .means = "if(match($0, " PLAIN_URL "), splitByChar('/', $0)[3], "
              "if(match(__authority($0) AS a, '^[^" RESTRICTED "]*[.][^." RESTRICTED
              "]+$'), splitByChar('@', a)[-1], ''))"},
    {"domainWithoutWWW", OF_URL,
     .means = "if(startsWith(domain($0) AS host, 'www.'), substringUTF8(host, 5), host)"},
    {"topLevelDomain", OF_URL, .means = "extract(domain($0), '[.]([^.0-9][^.]*)$')"},
    {"port", "VarString, const UInt16?", .result = "UInt16", .lower = lower_port},
    {"netloc", OF_URL, .lower = lower_netloc},
    {"pathFull", OF_URL, .means = "replaceRegexpOne($0, '^[^/]*(?://[^/]*)?', '')"},
    {"path", OF_URL, .means = "__before(__before(pathFull($0), '?'), '#')"},
    {"queryString", OF_URL, .means = "__before(__after($0, '?'), '#')"},
    {"fragment", OF_URL, .means = "__after($0, '#')"},
    {"queryStringAndFragment", OF_URL,
     .means = "if(__contains($0, '?'), __after($0, '?'), __parameterText($0))"},
    {"basename", OF_URL, .means = "replaceRegexpOne($0, '^.*[/\\\\\\\\]', '')"},

    {"cutWWW", OF_URL,
     .means = "replaceRegexpOne($0, "
              "'^((?:[A-Za-z][A-Za-z0-9+.-]*:|[^/])?//(?:[^:/?#]*@)?)www[.]([^:/?#@]+$|[^:/?#@]*[:/?#])', "
              "'\\\\1\\\\2')"},
    {"cutQueryString", OF_URL,
     .means = "if(__contains($0, '#'), replaceRegexpOne($0, '[?][^#]*', ''), __before($0, '?'))"},
    {"cutFragment", OF_URL, .means = "__before($0, '#')"},
    {"cutQueryStringAndFragment", OF_URL,
     .means = "if(__contains($0, '?'), __before($0, '?'), __before($0, '#'))"},
    {"cutURLParameter", "VarString, const VarString|Array(String)", .result = "String",
     .lower = lower_cut_parameters},

    {"extractURLParameter", "VarString, const VarString", .result = "String", .lower = lower_parameter},
    {"extractURLParameters", LIST_OF_URL,
     .means = "arrayMap(p -> trimRight(p, '&#'), extractAll(substringUTF8(__parameterText($0), 2), "
              "'[^=&#?]*(?:=[^&#]*[&#]?|[&#])'))"},
    {"extractURLParameterNames", LIST_OF_URL,
     .means = "extractAll(substringUTF8(__parameterText($0), 2), '([^=&#?]*)(?:=[^&#]*[&#]?|[&#])')"},
    {"URLPathHierarchy", LIST_OF_URL,
     .means = "if(match($0, '^[b-y1-8]+://'), __prefixes('', __steps(replaceRegexpOne($0, "
              "'^[^:]*://[^/?#]*', ''))), [])"},
    {"URLHierarchy", LIST_OF_URL,
     .means = "multiIf($0 = '', [], NOT match($0, '^[b-y1-8]+://.'), [$0], "
              "arrayPushFront(__prefixes(extract($0, '^[^:]*://[^/?#]*[/?#]?') AS site, "
              "__steps(substringUTF8($0, lengthUTF8(site) + 1))), site))"},

    {"URLHash", "VarString", .result = "UInt64", .means = "cityHash64(replaceRegexpOne($0, '[/?#]$', ''))"},

    {"encodeURLComponent", OF_URL,
     .means = "arrayStringConcat(arrayMap(t -> if(match(t, '^[\\\\w.~-]'), t, replaceRegexpAll(hex(t), '..', "
              "'%\\\\0')), "
              "extractAll($0, '[\\\\w.~-]+|[^\\\\w.~-]+')))"},
    {"encodeURLFormComponent", OF_URL, .means = "replaceAll(encodeURLComponent($0), '%20', '+')"},
    /* In hexadecimal, because a % takes the next two bytes with it whatever they are. The second argument is
     * what a plus becomes. */
    {"__decodeURL", "String, const String", .result = "String",
     .means = "unhex(arrayStringConcat(arrayMap(t -> multiIf(t = '2B', $1, match(t, "
              "'^25(?:3[0-9]|[46][1-6]){2}'), "
              "unhex(substringUTF8(t, 3)), t), extractAll(hex($0), '25(?:..){0,2}|2B|(?:[^2].|2[^5B])+'))))"},
    {"decodeURLComponent", OF_URL, .means = "if(__contains($0, '%'), __decodeURL($0, '2B'), $0)"},
    {"decodeURLFormComponent", OF_URL,
     .means = "if(__contains($0, '%'), __decodeURL($0, '20'), replaceAll($0, '+', ' '))"},
    {0},
};
