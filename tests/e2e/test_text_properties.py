"""Random patterns, URLs and JSON give ClickHouse's answer or a refusal. TEXT_SEED picks other ones."""

import os
import random

import pytest

SEED = int(os.environ.get("TEXT_SEED", "1"))
REFUSED = 48


def literal(text):
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"


def select(columns, texts):
    return f"SELECT s, {columns} FROM (SELECT arrayJoin([{', '.join(map(literal, texts))}]) AS s) ORDER BY s"


def differing_rows(expected, actual):
    assert actual.status == 200, actual.text
    rows = zip(expected.body.splitlines(), actual.body.splitlines(), strict=True)
    return [(theirs, ours) for theirs, ours in rows if theirs != ours]


def joined(rng, pieces, most):
    return "".join(rng.choices(pieces, k=rng.randint(0, most)))


def random_pattern(rng, depth=2):
    def item():
        if rng.random() < 0.12:
            return rng.choice(["^", "$", r"\b", "(?i)", "(?m:^)", "(?m:$)"])
        if depth and rng.random() < 0.4:
            atom = rng.choice(["(", "(", "(?:"]) + random_pattern(rng, depth - 1) + ")"
        else:
            atom = rng.choice(["a", "a", "b", "b", "c", ".", "[ab]", "[^a]", r"\w", r"\s", "ä", "A"])
        count = rng.choice(["", "", "", "", "*", "+", "?", "{2}", "{1,3}", "{2,}"])
        return atom + count + ("?" if count and rng.random() < 0.3 else "")

    ways = rng.choice([1, 1, 1, 2, 3])
    return "|".join("".join(item() for _ in range(rng.randint(1, 3))) for _ in range(ways))


@pytest.mark.parametrize(
    "call",
    [
        "match(s, {})",
        "extract(s, {})",
        "extractAll(s, {})",
        "extractGroups(s, concat('(.?)(?:', {}, ')(.*)$'))",
        "replaceRegexpOne(s, {}, '<\\\\0>')",
        "replaceRegexpAll(s, {}, '')",
    ],
)
def test_a_pattern_finds_what_re2_finds_or_is_refused(chshift, clickhouse, call):
    rng = random.Random(f"{SEED}{call}")
    texts = [joined(rng, "aaabbbc Aä\n", 8) for _ in range(60)]
    answered, faults = 0, []
    for _ in range(60):
        column = call.format(literal(random_pattern(rng)))
        expected, actual = (server.request(select(column, texts)) for server in (clickhouse, chshift))
        if expected.status != 200 or actual.code == REFUSED:
            continue
        answered += 1
        faults += [(column, rows) for rows in differing_rows(expected, actual)[:1]]
    assert not faults
    assert answered >= 25


URL_PIECES = [
    *["http://", "https://", "//", "www.", "a", "a=", "b=1", "ex.com", "ex.com", "x.co.uk", ":80", "1", "ä", "%41"],
    *"///??##&&.:@= +%",
]
URL_CALLS = [
    *[
        "protocol",
        "domain",
        "domainWithoutWWW",
        "topLevelDomain",
        "port",
        "netloc",
        "path",
        "pathFull",
        "queryString",
        "fragment",
    ],
    *["queryStringAndFragment", "basename", "cutWWW", "cutQueryString", "cutFragment", "cutQueryStringAndFragment"],
    *["extractURLParameters", "extractURLParameterNames", "URLHierarchy", "URLPathHierarchy"],
    *["decodeURLComponent", "decodeURLFormComponent", "encodeURLComponent"],
]


@pytest.mark.parametrize(
    "call",
    [
        *(f"{name}(s)" for name in URL_CALLS),
        "port(s, toUInt16(7))",
        "extractURLParameter(s, 'a')",
        "cutURLParameter(s, ['a', 'b'])",
        "extractKeyValuePairs(s, '=', '&? ')",
    ],
)
def test_odd_urls_are_taken_apart_alike(chshift, clickhouse, call):
    rng = random.Random(SEED)
    starts = ["", "http://", "https://www.ex.com"]
    query = select(call, [rng.choice(starts) + joined(rng, URL_PIECES, 9) for _ in range(1000)])
    assert not differing_rows(clickhouse.request(query), chshift.request(query))[:5]


def random_json(rng, depth):
    kind = rng.random() if depth else 1
    items = [random_json(rng, depth - 1) for _ in range(rng.randint(0, 3))] if kind < 0.7 else []
    if kind < 0.45:
        return "{" + ", ".join(f'"{rng.choice("aab")}":{item}' for item in items) + "}"
    if kind < 0.7:
        return "[ " + ",".join(items) + "]"
    return rng.choice(["1", "-12", "0.50", "1e2", "true", "false", "null", '"a"', '"7"', r'"\"}"', r'"\u00e4"', '""'])


def test_json_is_judged_and_read_alike_when_damaged(chshift, clickhouse):
    rng = random.Random(SEED)
    texts = []
    for _ in range(600):
        text = random_json(rng, 4)
        at = rng.randrange(len(text))
        texts.append(text if rng.random() < 0.5 else text[:at] + rng.choice(["", *'{}[],:"\\ 0-.e']) + text[at + 1 :])
    query = select(
        "isValidJSON(s), JSONExtractRaw(s), JSONExtractString(s, 'a'), JSONExtractInt(s, 'a', -1), JSONLength(s, 'b'),"
        " JSONExtractFloat(s, 1), JSONType(s, 'a', 'a'), JSONExtract(s, 'Map(String, Array(Nullable(Int8)))')",
        texts,
    )
    assert not differing_rows(clickhouse.request(query), chshift.request(query))[:5]
