/* What Doris spells in its own way. */
#include "rewrite/dialects/mysql/mysql.h"
#include "rewrite/functions/text.h"

static Expr *lower_range(Compiler *c, const Call *call) {
    return warehouse_range(c, call, "array_range(1, CAST($0 + 1 AS INT))");
}

static Expr *lower_collect(Compiler *c, const Call *call) {
    return warehouse_collect(c, call, false);
}

static Expr *lower_quantile(Compiler *c, const Call *call) {
    return warehouse_quantile(c, call, "percentile($1:float, $0:float)");
}

static Expr *lower_is_json(Compiler *c, const Call *call) {
    return warehouse_is_json(c, call, "json_valid($0) = 1");
}

static Expr *lower_replace_all(Compiler *c, const Call *call) {
    warehouse_parsed_not_empty(c, call);
    return strict(spell_with(c, call->type, HELD_TEXT, "regexp_replace($0, $1, $2)", call->args, 3));
}

/* regexp_extract_all gives one string without escapes. So each match is put between marks instead, and every
 * other piece is one. */
static Expr *lower_all_matches(Compiler *c, const Call *call) {
    const char *pattern =
        arena_printf(c->arena, call->args[2]->value.integer ? "%.*s" : "(%.*s)", STR_ARG(bytes_of(call, 1)));
    Expr *marked = CALL(c, "__replaceMatches", without_mark(c, call->args[0]),
                        constant_string(c, str_of(pattern)), constant_string(c, STR(MARK "\\1" MARK)));
    Expr *pieces =
        SPELL(c, call->type, HELD_TEXT, "split_by_string($0, $1)", marked, constant_string(c, STR(MARK)));
    Loop loop = loop_open(c, &pieces, 1);
    loop.keep = DEFINE(c, "$0 % 2 = 0", loop_index(c, &loop));
    Expr *matches = loop_collect(c, &loop, loop.elements.items[0]);
    loop_close(c);
    return matches;
}

static Expr *lower_floor(Compiler *c, const Call *call) {
    return warehouse_floor(c, call, "date_trunc($0, $1)");
}

/* Its xxhash_64 is another algorithm, XXH3. */
static Expr *lower_xx_hash(Compiler *c, const Call *call) {
    return cast_to(c, strict(SPELL(c, type_of(TYPE_INT64), HELD_INT64, "xxhash_32($0:raw)", call->args[0])),
                   call->type);
}

#define SIGN_BITS "CAST(if($0 < 0, -1, 0) AS BIGINT)"
#define FIRST_DAY(name, unit) STRICT(name, NULL, "CAST(date_trunc($0, '" unit "') AS DATE)", HELD_DATE)
#define CAPITALS "'ABCDEFGHIJKLMNOPQRSTUVWXYZ'"
#define SMALL_LETTERS "'abcdefghijklmnopqrstuvwxyz'"
#define BITS(name, aggregate) \
    {name, "UInt64", .means = "toUInt64(" name "(toInt64($0)))"}, \
        STRICT(name, "Int", aggregate "($0)", HELD_NONE)

const Spelling doris_spellings[] = {
    {"__array", .sql = "array($*:element)"},
    {"__range", .lower = lower_range},
    {"arrayEnumerate", "Array(Scalar)", "array_enumerate($0:raw)"},
    {"arrayEnumerateUniq", "Array(Scalar)", "array_enumerate_uniq($0:stored)"},
    {"__collect", .lower = lower_collect},
    {"quantile", .lower = lower_quantile},
    BITS("groupBitAnd", "group_bit_and"),
    BITS("groupBitOr", "group_bit_or"),
    BITS("groupBitXor", "group_bit_xor"),
    STRICT("__roundEven", NULL, "round_bankers($0)", HELD_FLOAT64),
    /* bit_shift_right does not keep the sign. */
    STRICT("__shiftRight", NULL,
           "bitxor(bit_shift_right(bitxor($0:bigint, " SIGN_BITS "), CAST($1 AS TINYINT)), " SIGN_BITS ")",
           HELD_INT64),
    STRICT("__SHA1", NULL, "unhex(sha1($0:raw))", HELD_BYTES),
    {"__xxHash32", .lower = lower_xx_hash},
    {"__floorSeconds", .lower = lower_floor},
    FIRST_DAY("__monday", "week"),
    FIRST_DAY("__monthStart", "month"),
    FIRST_DAY("__quarterStart", "quarter"),
    FIRST_DAY("__yearStart", "year"),
    /* Later releases change the case of all of Unicode in lower() and upper(). */
    STRICT("__lower", "Text", "translate($0, " CAPITALS ", " SMALL_LETTERS ")", HELD_TEXT),
    STRICT("__upper", "Text", "translate($0, " SMALL_LETTERS ", " CAPITALS ")", HELD_TEXT),
    STRICT("__split", NULL, "if($0 = '', [''], split_by_string($0, $1))", HELD_TEXT),
    {"__replaceMatches", .lower = lower_replace_all},
    {"__allMatches", .lower = lower_all_matches},
    {"isValidJSON", .lower = lower_is_json},
    /* json_unquote fails on what is no string, and is computed for every row. */
    {"__jsonString", .sql = "json_unquote(if($0 LIKE '\"%', $0, ''))"},
    {0},
};
