"""Queries for generate.py that reach every function: a case of a suite, with other arguments."""

import random
import re
from functools import cache

import harness

# What may stand for a column of the `values` dataset's table v, or of its table a. Each list starts with the columns.
KINS_IN_V = [
    """i8|i16|i32|i64|u8|u16|u32|u64|ni|ts|tms|b|nb|0|1|-1|255|-128|65536|4294967296|toInt128(i64)|toLowCardinality(u8)
        |toNullable(u64)|NULL""",
    "n|k|0|1|2|-1|-3|40|toInt8(k)|toUInt64(n)|toNullable(n)|n - 4",
    "f32|f64|fx|p|r|nf|0.|-0.|0.5|-2.5|1e20|nan|-inf|toFloat32(fx)|dc|i32|u64",
    "dc|dc2|ndc|toDecimal32(-1.25, 2)|toDecimal64(0, 3)|toDecimal128(dc, 10)|toDecimal32(n, 0)",
    """s|s2|u|q|lc|istr|fstr|num|dstr|tstr|iso|anyt|url|js|ipstr|csv|ns|fs|''|' '|'é'|'aa'|'0'|'a,b,,a'|'\\\\'|'%_.*'
        |concat(s, s)|concat(' ', u, '\\n')|upper(url)|upper(js)|reverseUTF8(u)|substringUTF8(url, 3)|leftUTF8(js, 9)
        |toString(en)|toLowCardinality(ns)|replaceAll(url, '/', '//')|concat('-', istr)|concat(tstr, '.5')""",
    """d|d2|d32|nd|dt|dt2|dt0|dtz|ms|us|ndt|toDate('2024-02-29')|toDate(0)|toDate32('1969-12-28')|toDateTime(0)
        |toDateTime('2024-11-03 01:30:00', 'America/New_York')|toDateTime64('2021-01-03 23:59:59.999', 3)
        |toTimeZone(dt, 'Asia/Kathmandu')|toTimeZone(ms, 'Europe/Berlin')|toDateTime64(dt, 0)|toLowCardinality(d)""",
    """ai|aj|af|an|astr|aa|[1, 1, 2]|[NULL, 1]|emptyArrayInt32()|['', 'a', 'a']|arrayConcat(ai, ai)|arrayReverse(an)
        |arrayConcat(astr, astr)|[i8, i8]|[u64, 1]|[fx, 0.]|[dc, dc]|[d, d2]|[dt, dt0]|[ns, s]|[tup, tup]|[b, true]|[lc]
        |[f32]""",
    "m|mi|map('a', 1, 'a', 2)|map(n, s)|map(s, ni)|mapConcat(mi, mi)|map(d, f64)|map(s, ai)",
    "tup|pt|(1, 'a')|(ni, ns)|(i8, u8)|(f64, dc)|tuple(s)",
    "en|uid|ip|b|lc|fs",
]
KINS_IN_A = [
    "i|big|uq|w|lat|usr|h|ni|b|-i|toInt8(i)|toLowCardinality(w)|toNullable(big)|i % 3|1|0|NULL",
    "x|y|f32|nf|dc|i|-x|toNullable(dc)|toDecimal32(w, 1)|0.5|floor(x)",
    "g|label|s|ev|ns|en|upper(s)|toFixedString(leftPad(g, 5), 5)|''",
    "d|dt|ms|toDate32(d)|toNullable(dt)|toTimeZone(dt, 'Asia/Tokyo')|usr",
    "ai|keys|vals|arrayConcat(ai, ai)|[ni]|[x]|[dc]|[d]",
]
LITERALS = ["0", "1", "2", "3", "7", "12", "64", "300"]
# These are exact only for the arguments that their cases were written with: others bring ties, or rounding.
INEXACT = re.compile(
    r"(?i)\b(any|first_?value|last_?value|arg(And)?M|max_by|min_by|boundingRatio|uptime|uniqHLL|TDigestW|skew|kurt|topK|approx_top|group_?Concat)"
)
TOKEN = re.compile(r"'(?:[^'\\]|\\.)*'|(?<![\w.])(?:[A-Za-z_]\w*|\d+)(?![\w(.])")


@cache
def samples(suite: str) -> list[harness.Statement]:
    cases = harness.read_cases(harness.HERE / f"suites/{suite}.sql")
    statements = [each for case in cases if case.dataset == "values" for each in case.statements]
    return [each for each in statements if " FROM " in each.sql and not INEXACT.search(each.sql)]


def mutated_query(suite: str, seed: int) -> harness.Statement:
    rng = random.Random(seed)
    sample = rng.choice(samples(suite))
    select, joint, rest = re.split("( FROM | OVER )", sample.sql, maxsplit=1)
    kins = [
        [each.strip() for each in kin.split("|")]
        for kin in (KINS_IN_A if re.search(r"FROM a\b", sample.sql) else KINS_IN_V)
    ]

    def choices(token: str) -> list[str]:
        if token.isdigit():
            return LITERALS["INTERVAL" in select :]
        own = next((kin for kin in kins if token in kin and token.isidentifier()), [])
        return rng.choice(kins) if own and rng.random() < 0.15 else own

    # The keys of a group stay, so that the rows keep their order.
    places = [
        match for match in TOKEN.finditer(select) if choices(match[0]) and not re.search(rf"BY .*\b{match[0]}\b", rest)
    ]
    for match in sorted(rng.sample(places, min(len(places), rng.randint(1, 2))), key=lambda match: -match.start()):
        select = f"{select[: match.start()]}({rng.choice(choices(match[0]))}){select[match.end() :]}"
    return harness.Statement(f"{select}{joint}{rest}", sample.any_order, sample.tolerance, sample.url)
