#!/usr/bin/env python3
"""Compare an endpoint with ClickHouse on seeded random queries over the edge values of the `values` dataset.

A refusal passes. A different answer, or an answer where ClickHouse fails, is a fault.
"""

import argparse
import random
import re
import sys
from collections import Counter
from urllib.parse import parse_qsl

import harness
from harness import HEADER, REFUSED, SAME, WRONG, Statement
from mutate import mutated_query

# ClickHouse's failures on a value that the backend has room for or need not compute (docs/differences.md), and
# its own gaps: division by zero, Decimal overflow, index 0, a subcolumn lost under a window, "not implemented".
NEEDLESS_FAILURES = {"153", "407", "135", "10", "48"}

# An answer to a varied call that ClickHouse rejects, mostly for its types. No working query has such a call.
LENIENT = "lenient"

# Each sort lists its leaves, and forms in which <sort> is a smaller expression of that sort.
LEAVES = {
    "int": "id|i8|i16|i32|i64|u8|u16|u32|u64|n|k|ni|0|1|2|-1|7|255|256|-129|65536|4294967296|toNullable(3)",
    "small": "n|id|0|1|2|3|-1|-2|k",
    "float": "f32|f64|fx|p|r|nf|0.|0.5|-1.5|1e10|nan|inf",
    "decimal": "dc|dc2|ndc|toDecimal32(1.25, 2)|toDecimal64(-3, 1)",
    "bool": "b|nb|true|0|n % 2 = 0",
    "text": "s|s2|u|q|lc|ns|csv|url|istr|''|'a'|'é'|','|' '|toString(en)",
    "date": "d|d2|nd|toDate('2024-02-29')|toDate('2023-12-31')",
    "time": """dt|dt2|dtz|ms|us|ndt|toDateTime('2024-03-10 07:00:00')
        |toDateTime('2024-11-03 01:30:00', 'America/New_York')""",
    "ints": "ai|aj|an|[1, 2, 3]|[0]|range(n)|mapValues(mi)",
    "texts": "astr|['a', '']|mapKeys(m)",
}
COMPARISONS = ["=", "!=", "<", "<=", ">", ">="]
SCALARS = ["int", "float", "decimal", "text", "date", "time"]
FORMS = {
    "int": """<int> + <int>|<int> - <int>|<int> * <int>|intDiv(<int>, <int>)|<int> % <int>|-<int>|abs(<int>)
        |intDivOrZero(<int>, <int>)|moduloOrZero(<int>, <int>)|positiveModulo(<int>, 7)|bitAnd(<int>, <int>)
        |bitXor(<int>, <int>)|bitShiftRight(<int>, n)|toInt8(<int>)|toUInt16(<int>)|toUInt64(<int>)|toInt32(<int>)
        |toInt64OrZero(<text>)|length(<text>)|lengthUTF8(<text>)|position(<text>, <text>)|length(<ints>)|<ints>[<small>]
        |indexOf(<ints>, <int>)|arraySum(ai)|arrayMax(<ints>)|arrayCount(x -> x > <int>, <ints>)|arrayUniq(<texts>)
        |toYear(<date>)|toDayOfWeek(<time>)|toHour(<time>)|toYYYYMMDD(<time>)|toUnixTimestamp(<time>)|<date> - <date>
        |dateDiff('day', <time>, <time>)|dateDiff('month', <date>, <date>)|sign(<float>)|mi[<text>]|round(<int>, -1)
        |<bool> + <bool>|transform(<small>, [1, 2], [10, 20], 0)""",
    "small": "<int> % 4|-n|least(n, 2)",
    "float": """<float> + <float>|<float> - <int>|<float> * <float>|<float> / <float>|<int> / <int>|-<float>
        |abs(<float>)
        |toFloat64(<int>)|toFloat64(<decimal>)|floor(<float>)|round(<float>, 1)|sqrt(<float>)|toFloat64OrNull(<text>)
        |ifNotFinite(<float>, 0.)|arrayAvg(aj)|<decimal> * <float>""",
    "decimal": """<decimal> + <decimal>|<decimal> - <small>|<decimal> * <small>|dc / <small>|-<decimal>
        |round(<decimal>, 1)""",
    "bool": """<bool> AND <bool>|<bool> OR <bool>|NOT <bool>|xor(<bool>, <bool>)|<int> IN (1, 2, -1, 255, NULL)
        |<text> NOT IN ('a', '')|<int> IN (SELECT ni FROM v)|<int> NOT IN (SELECT i8 FROM v WHERE id < 9)
        |(<int>, <text>) IN ((1, 'a'), (0, ''))|<float> IN (0, 0.5, inf)|<text> LIKE '%a_%'|<text> ILIKE 'A%'
        |startsWith(<text>, <text>)|match(<text>, '^[a-z]+$')|empty(<text>)|has(<ints>, <int>)|hasAny(astr, [s, s2])
        |hasAll(an, ai)
        |arrayExists(x -> <bool>, <ints>)|isNaN(<float>)|(<int>, <float>) < (<int>, <float>)|<ints> = <ints>
        |toDate(<time>) = <date>|toStartOfMonth(<time>) >= '2024-03-01'|toYYYYMM(<date>) < 202403|toHour(<time>) = 1
        |toStartOfHour(<time>) != '2024-03-10 07:00:00'|en > 'low'|<int> BETWEEN <int> AND <int>
        |<time> > '2024-03-10'"""
    + "".join(f"|<{sort}> IS NULL|isNotDistinctFrom(<{sort}>, <{sort}>)" for sort in SCALARS)
    + "".join(
        f"|<{left}> {operator} <{right}>"
        for left, right in [
            *zip(SCALARS, SCALARS),
            ("int", "float"),
            ("decimal", "float"),
            ("int", "decimal"),
            ("date", "time"),
        ]
        for operator in COMPARISONS
    ),
    "text": """concat(<text>, <text>)|substring(<text>, <small>, <small>)|substringUTF8(<text>, 2, 3)|lower(<text>)
        |upperUTF8(<text>)|trimBoth(<text>)|replaceAll(<text>, 'a', <text>)|toString(<int>)|toString(<decimal>)
        |toString(<float>)|toString(<date>)|toString(<time>)|toString(<ints>)|<texts>[<small>]|m[<text>]
        |left(<text>, <small>)
        |arrayStringConcat(<texts>, '-')|formatDateTime(<time>, '%F %T')|hex(<text>)|domain(<text>)
        |extract(<text>, '(\\\\d+)')""",
    "date": """toDate(<time>)|<date> + <small>|toStartOfMonth(<time>)|toMonday(<date>)|addMonths(<date>, <small>)
        |toLastDayOfMonth(<date>)""",
    "time": """toStartOfDay(<time>)|toStartOfHour(<time>)|<time> + <small>|<time> - INTERVAL 1 DAY
        |addMonths(<time>, <small>)
        |toDateTime(<date>)|toTimeZone(<time>, 'Asia/Kolkata')|toStartOfInterval(<time>, INTERVAL 7 MINUTE)""",
    "ints": """arrayMap(x -> x + <int>, <ints>)|arrayFilter(x -> x % 2 = <small>, <ints>)|arraySort(<ints>)
        |arrayReverse(<ints>)
        |arrayReverseSort(<ints>)|arrayDistinct(<ints>)|arraySlice(<ints>, <small>, <small>)|arrayConcat(<ints>, <ints>)
        |[<int>, <int>]|arrayPushFront(<ints>, <small>)|arrayCompact(<ints>)|arrayEnumerateUniq(<texts>)
        |arrayFlatten(aa)
        |arrayMap(x -> length(x), <texts>)|arrayResize(<ints>, k)""",
    "texts": """splitByChar(',', <text>)|arraySort(<texts>)|arrayMap(x -> toString(x), <ints>)|[<text>, <text>]
        |arrayDistinct(<texts>)""",
}
for sort in SCALARS:
    FORMS[sort] += f"|if(<bool>, <{sort}>, <{sort}>)|coalesce(<{sort}>, <{sort}>)|nullIf(<{sort}>, <{sort}>)"
    FORMS[sort] += f"|least(<{sort}>, <{sort}>)|greatest(<{sort}>, <{sort}>)"

AGGREGATES = """count()|count(<any>)|countIf(<bool>)|sum(<int>)|sum(<decimal>)|sumIf(<int>, <bool>)|avg(<small>)
        |min(<any>)
    |max(<any>)|maxIf(<any>, <bool>)|minOrNull(<any>)|uniqExact(<any>)|uniqExact(<any>, <any>)|argMax(<any>, id)
    |argMinIf(<any>, id, <bool>)|arraySort(groupArray(<int>))|arraySort(groupUniqArray(<text>))
        |quantileExact(0.3)(<int>)
    |median(<small>)|sumArray(<ints>)|sumDistinct(<small>)|avgOrDefaultIf(<small>, <bool>)"""
FRAMES = """|ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING|ROWS BETWEEN 3 PRECEDING AND 1 PRECEDING
        |ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING"""
JOINS = "INNER|LEFT|RIGHT|FULL|LEFT SEMI|LEFT ANTI"
QUERIES = [
    *["SELECT id, <any> AS x FROM v ORDER BY id"] * 6,
    *["SELECT id FROM v WHERE <bool> ORDER BY id"] * 3,
    "SELECT id, <ints> AS x, <texts> AS y FROM v ORDER BY id",
    "SELECT id FROM v ORDER BY <any> <direction>, id",
    "SELECT <aggregate> AS x FROM v WHERE <bool>",
    "SELECT <key> AS g, <aggregate> AS x FROM v GROUP BY g ORDER BY g",
    "SELECT materialize(<key>) AS g, count() AS c FROM v GROUP BY g WITH ROLLUP ORDER BY g, c",
    "SELECT id, <windowed> OVER (PARTITION BY <key> ORDER BY id <frame>) AS x FROM v ORDER BY id",
    "SELECT id, x FROM v LEFT ARRAY JOIN <ints> AS x ORDER BY id, x",
    "SELECT id, <any> AS x FROM v ORDER BY id LIMIT 2 BY <key>",
    "SELECT l.id, r.id, r.x FROM (SELECT id, <small> AS key FROM v) AS l <join> JOIN"
    " (SELECT id, id AS key, <any> AS x FROM v WHERE <bool>) AS r ON l.key = r.key ORDER BY l.id, r.id",
    "SELECT x FROM (SELECT <text> AS x FROM v <set> SELECT <text> FROM v) ORDER BY x",
]
# These vary the clauses, and keep their expressions small.
CLAUSES = [
    "SELECT toInt32(<step>) AS x, count() AS c FROM v WHERE <bool> GROUP BY x ORDER BY x <fill>",
    "SELECT <key> AS g, toInt32(<step>) AS x, sum(id) AS c FROM v WHERE <bool> GROUP BY ALL ORDER BY g, x <fill>",
    "SELECT toInt32(<step>) AS x, n, count() FROM v WHERE <bool> GROUP BY ALL"
    " ORDER BY x <fill>, n WITH FILL FROM 1 TO 5",
    "SELECT <column> AS g, <step> AS h, <aggregate> AS x FROM v WHERE <bool> GROUP BY <grouping>"
    " ORDER BY g, h, grouping(g, h) <nulls>",
    "SELECT <step> AS g, <aggregate> AS x FROM v GROUP BY g WITH TOTALS HAVING count() > <count> ORDER BY g",
    "SELECT id, <ranked> OVER (PARTITION BY <key> ORDER BY <step> <direction> <range>) AS x FROM v ORDER BY id",
    "SELECT id FROM v QUALIFY rank() OVER (PARTITION BY <key> ORDER BY <any> <direction>) <= <count> ORDER BY id",
    "SELECT DISTINCT ON (<key>) id FROM v ORDER BY <any> <direction>, id",
    "SELECT id FROM (SELECT id FROM v ORDER BY materialize(<key>) <direction> LIMIT <count> WITH TIES) ORDER BY id",
    "SELECT key, l.id, r.id, x FROM (SELECT id, <small> AS key FROM v) AS l <side> JOIN"
    " (SELECT id, <small> AS key, <any> AS x FROM v WHERE <bool>) AS r USING key ORDER BY l.id, r.id <nulls>",
    "SELECT l.id, r.id, r.x FROM v AS l <side> JOIN (SELECT id, ni, <any> AS x FROM v) AS r"
    " ON l.ni = r.ni AND l.id <than> r.id WHERE r.id != 3 OR isNull(r.x) ORDER BY l.id, r.id <nulls>",
    "SELECT l.id, r.at FROM (SELECT id, <key> AS key FROM v) AS l ASOF <asof> JOIN (SELECT id * 2 AS at, b FROM v) AS r"
    " ON l.id % 2 = r.b AND toUInt64(l.id) <than> r.at ORDER BY l.id <nulls>",
    "SELECT id, (SELECT <summary> FROM v AS i WHERE i.<link> = o.<link> AND i.id > <count>) AS x"
    " FROM v AS o ORDER BY id",
    "SELECT id FROM v AS o WHERE o.id <than> (SELECT <summary> FROM v AS i WHERE i.<link> = o.<link>) ORDER BY id",
    "SELECT id FROM v AS o WHERE <exists> (SELECT 1 FROM v AS i WHERE i.<link> = o.<link> AND i.id <than> o.id)"
    " ORDER BY id",
    "SELECT x, count(), <aggregate> FROM v <array> JOIN <ints> AS x WHERE <bool> GROUP BY x ORDER BY x",
    "SELECT <key> AS g, uniqExact(<text>), uniqExact(<text>), <aggregate> FROM v GROUP BY g ORDER BY g",
]
PARTS = {
    "any": "|".join(f"<{sort}>" for sort in [*SCALARS, "bool"]),
    "key": "<small>|<text>|<bool>|<date>",
    "aggregate": AGGREGATES,
    "windowed": """sum(<small>)|min(<any>)|count(<any>)|any(<any>)|anyLast(<any>)|lagInFrame(<any>)
        |leadInFrame(<any>, 2)|uniqExact(<any>)""",
    "frame": FRAMES,
    "join": JOINS,
    "side": "INNER|LEFT|RIGHT|FULL|LEFT ANTI",
    "column": "ni|lc|ns|b|d|en|dc2|toString(n)|hex(k)|n + 1|toYear(d)",
    "step": "n|k|id % 7|n * 3|-id|intDiv(id, 5)",
    "count": "0|1|2|5",
    "fill": """WITH FILL|WITH FILL STEP 2|WITH FILL FROM -3 TO 9|WITH FILL FROM 2 STEP 3|WITH FILL TO 6
        |DESC WITH FILL|DESC WITH FILL FROM 8 TO -2 STEP -2|WITH FILL STALENESS 3|WITH FILL TO 7 STEP 2 STALENESS 5""",
    "grouping": "ROLLUP(g, h)|CUBE(g, h)|GROUPING SETS ((g), (h), ())|GROUPING SETS ((g, h), (h))",
    "nulls": "|SETTINGS join_use_nulls = 1, group_by_use_nulls = 1",
    "ranked": "rank()|dense_rank()|count()|sum(<small>)|max(<any>)|avg(<small>)|uniqExact(<text>)|countIf(<bool>)",
    "range": "|RANGE BETWEEN 2 PRECEDING AND 1 FOLLOWING|RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING",
    "than": "<|<=|>|>=",
    "asof": "|LEFT",
    "summary": "count()|sum(i.n)|max(i.ni)|avg(i.k)|uniqExact(i.s)|min(i.id) + count()",
    "link": "n|u8|ni|id|id",
    "exists": "EXISTS|NOT EXISTS",
    "array": "ARRAY|LEFT ARRAY",
    "direction": "ASC|DESC|ASC NULLS FIRST|DESC NULLS FIRST",
    "set": "UNION ALL|UNION DISTINCT|EXCEPT|INTERSECT DISTINCT",
}


def expand(rng: random.Random, form: str, depth: int) -> str:
    def pick(choices: str) -> str:
        return rng.choice(choices.split("|")).strip()

    def fill(match: re.Match[str]) -> str:
        sort = match[1]
        if sort in PARTS:
            return expand(rng, pick(PARTS[sort]), depth)
        is_leaf = depth == 0 or rng.random() < 0.15
        return f"({pick(LEAVES[sort]) if is_leaf else expand(rng, pick(FORMS[sort]), depth - 1)})"

    return re.sub(r"<([a-z]+)>", fill, form)


def random_query(seed: int) -> Statement:
    rng = random.Random(seed)
    if seed % 4 == 3:
        return Statement(expand(rng, rng.choice(CLAUSES), rng.randint(0, 1)))
    return Statement(expand(rng, rng.choice(QUERIES), rng.randint(1, 3)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", help="the endpoint under test")
    parser.add_argument("--clickhouse", metavar="URL", help="a running ClickHouse (default: start one)")
    parser.add_argument("--first", type=int, default=0, help="the first query's seed")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--mutate", metavar="SUITE", help="vary the arguments in this suite's cases instead")
    parser.add_argument("--finite", action="store_true", help="leave NaN and infinity out of the dataset")
    parser.add_argument("--why", action="store_true", help="show the refusals too")
    args = parser.parse_args()
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    target, verdicts = harness.Endpoint(args.url), Counter[str]()
    with harness.real_clickhouse(args.clickhouse) as clickhouse:
        harness.copy_dataset(clickhouse, target, "values", finite=args.finite)
        for seed in range(args.first, args.first + args.count):
            query = mutated_query(args.mutate, seed) if args.mutate else random_query(seed)
            settings = {"database": "values", **dict(parse_qsl(query.url))}
            expected, actual = (server.send(query.sql, **settings) for server in (clickhouse, target))
            if expected.error:
                verdict = SAME if actual.error or expected.error in NEEDLESS_FAILURES else WRONG
                if verdict == WRONG and args.mutate:
                    verdict = LENIENT
            else:
                verdict = WRONG if actual.error == "no answer" else harness.compare(query, expected, actual)
            verdicts[verdict] += 1
            if verdict == SAME or (verdict in (REFUSED, LENIENT) and not args.why):
                continue
            lines = zip(expected.text.split("\n"), actual.text.split("\n"))
            want, got = next(((a, b) for a, b in lines if not harness.close_enough(a, b, 1e-9)), ("", ""))
            print(f"{verdict} {seed}\n    {query.sql}\n    -{want[:200]}\n    +{got[:200]}")
    print(", ".join(f"{verdicts[verdict]} {verdict}" for verdict in (SAME, REFUSED, LENIENT, HEADER, WRONG)))
    return int(verdicts[WRONG] + verdicts[HEADER] > 0)


if __name__ == "__main__":
    sys.exit(main())
