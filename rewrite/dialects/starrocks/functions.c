/* What StarRocks spells in its own way. */
#include "rewrite/dialects/mysql/mysql.h"
#include "rewrite/functions/text.h"

static Expr *lower_range(Compiler *c, const Call *call) {
    return warehouse_range(c, call, "array_generate(1, $0:int, 1)");
}

static Expr *lower_collect(Compiler *c, const Call *call) {
    if (c->aggregation->over)
        return refuse(c, "Function %s is not supported over this window on StarRocks", c->function);
    return warehouse_collect(c, call, true);
}

static Expr *lower_any(Compiler *c, const Call *call) {
    const Aggregation *rows = c->aggregation;
    if (!rows->over || rows->reordered || (!rows->filter && !rows->not_null.count)) return NULL;
    const char *sql = call->function->variant ? "last_value($0:stored IGNORE NULLS)"
                                              : "first_value($0:stored IGNORE NULLS)";
    return place_aggregate(c, call, &(Spelling){.sql = sql, .strict = true, .element = true});
}

static Expr *lower_quantile(Compiler *c, const Call *call) {
    return warehouse_quantile(c, call, "percentile_cont($1:float, $0:float)");
}

static Expr *lower_is_json(Compiler *c, const Call *call) {
    return warehouse_is_json(c, call, "parse_json($0) IS NOT NULL");
}

/* regexp_replace takes the longest match, so the pattern must be one for which that is the preferred one. */
static Expr *lower_replace_all(Compiler *c, const Call *call) {
    Regexp regexp = warehouse_parsed_not_empty(c, call);
    const char *reason = NULL;
    const Rx *settled = failed(c) ? NULL : regexp_settle(c->arena, regexp.root, &reason);
    Buf pattern = {0};
    bool is_exact = settled && !rx_has(settled, RX_NOT_AHEAD) && regexp_write(&pattern, settled, REGEXP_RE2);
    Expr *exact = constant_from_buf(c, &pattern);
    if (!is_exact)
        return refuse(c,
                      "The regular expression of %s could match otherwise on StarRocks, because %s. Make it "
                      "less ambiguous",
                      c->function, reason ? reason : "a shorter match may be preferred");
    return strict(
        SPELL(c, call->type, HELD_TEXT, "regexp_replace($0, $1, $2)", call->args[0], exact, call->args[2]));
}

static Expr *lower_all_matches(Compiler *c, const Call *call) {
    warehouse_parsed_not_empty(c, call);
    const char *pattern =
        arena_printf(c->arena, call->args[2]->value.integer ? "%.*s" : "(%.*s)", STR_ARG(bytes_of(call, 1)));
    return SPELL(c, call->type, HELD_TEXT, "regexp_extract_all($0, $1, 1)", call->args[0],
                 constant_string(c, str_of(pattern)));
}

static Expr *lower_floor(Compiler *c, const Call *call) {
    return warehouse_floor(c, call, "date_trunc($1, $0)");
}

#define FIRST_DAY(name, unit) STRICT(name, NULL, "CAST(date_trunc('" unit "', $0) AS DATE)", HELD_DATE)

const Spelling starrocks_spellings[] = {
    {"__array", .sql = "[$*:element]"},
    {"__range", .lower = lower_range},
    {"arrayEnumerate", "Array(Scalar)", "array_generate(1, cardinality($0:raw), 1)"},
    {"__collect", .lower = lower_collect},
    {"any", "Scalar", .lower = lower_any},
    {"anyLast", "Scalar", .lower = lower_any},
    {"argMin", "Scalar, Scalar", .lower = warehouse_at_extreme, .since = 30500}, /* over a window too */
    {"argMax", "Scalar, Scalar", .lower = warehouse_at_extreme, .since = 30500},
    {"__flattenOnce", .sql = "array_flatten($0:stored)", .since = 30500},
    {"quantile", .lower = lower_quantile},
    /* floor and ceil give a BIGINT, and round takes a tie away from zero. */
    STRICT("__floor", NULL, "truncate($0, 0) - if(truncate($0, 0) > $0, 1, 0)", HELD_FLOAT64),
    {"__ceil", .means = "-__floor(-$0)"},
    STRICT("__roundEven", NULL, "if(abs($0 % 1) = 0.5, round($0 / 2, 0) * 2, round($0, 0))", HELD_FLOAT64),
    STRICT("__shiftRight", NULL, "bit_shift_right(CAST($0 AS BIGINT), $1:int)", HELD_INT64),
    {"__floorSeconds", .lower = lower_floor},
    FIRST_DAY("__monday", "week"),
    FIRST_DAY("__monthStart", "month"),
    FIRST_DAY("__quarterStart", "quarter"),
    FIRST_DAY("__yearStart", "year"),
    STRICT("__lower", "Text", "lower($0)", HELD_TEXT),
    STRICT("__upper", "Text", "upper($0)", HELD_TEXT),
    STRICT("__split", NULL, "split($0, $1)", HELD_TEXT),
    {"__replaceMatches", .lower = lower_replace_all},
    {"__allMatches", .lower = lower_all_matches},
    {"isValidJSON", .lower = lower_is_json},
    {"__jsonString", .sql = "coalesce(get_json_string(array_join(['[', $0, ']'], ''), '$$[0]'), '')"},
    {0},
};
