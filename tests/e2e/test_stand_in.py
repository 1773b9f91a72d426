"""The whole daemon in front of the stand-in for StarRocks and Doris (tests/standin), beside real ClickHouse."""

import re
import subprocess
import sys

import pytest
from engine_checks import DORIS_PARSER, syntax_faults
from servers import Chshift, ClickHouse, StandIn
from translations import folder_of

QUICK = {"clickbench": 95, "tpch": 95, "examples": 70}
SLOW = {"dashboards": 90, "language": 90, "functions": 90, "writes": 80, "reports": 90}


@pytest.fixture(scope="module", params=["starrocks", "doris"])
def stand_in(request):
    with StandIn(request.param) as server:
        yield server


@pytest.fixture(scope="module")
def chshift(stand_in):
    with Chshift(stand_in.url) as server:
        yield server


@pytest.fixture(scope="module")
def finite_clickhouse():
    """Its datasets have no NaN, and so are not those of the other tests."""
    with ClickHouse() as server:
        yield server


@pytest.mark.parametrize(
    "suite", [suite for suite in QUICK if folder_of(suite)] + [pytest.param(s, marks=pytest.mark.long) for s in SLOW]
)
def test_a_suite_gives_no_wrong_answer(request, chshift, suite):
    reference = request.getfixturevalue("clickhouse" if suite in QUICK else "finite_clickhouse")
    command = [sys.executable, folder_of(suite) / "run", chshift.url, suite, "-v", "--clickhouse", reference.url]
    output = subprocess.run(command + ["--finite"] * (suite in SLOW), capture_output=True, text=True).stdout
    same, cases, headers = map(int, re.search(r"^all: (\d+)/(\d+) .* (\d+) header", output, re.M).groups())
    too_slow = len(re.findall(r"INTERRUPT Error|TimeoutError", output))  # for the stand-in, on this machine
    assert not re.findall(r"^WRONG .*\n(?: .*\n)*", output, re.M)
    assert too_slow <= cases / 10 and 100 * same / (cases - too_slow) >= (QUICK | SLOW)[suite], output[-3000:]
    # Of several rows that fail in different ways, another may be the first.
    assert not headers or suite == "functions", output[-3000:]


ROWS = "(SELECT toInt32(number) - 2 AS n, toFloat64(n) AS f, toString(n) AS s FROM numbers(5))"


@pytest.mark.parametrize(
    "select",
    [
        "1 / n, n / n, -1 / (f * -1), (1 / n) * 0, 1 / n - 1 / n, 1 / (1 / n), 1 / n + 2 / (n + 1)",
        "1 / n > 5, n / n = 1, n / n != 1, 1 / n >= 2 / n, isNaN(n / n), isFinite(1 / n), ifNotFinite(1 / n, 7)",
        "round(100 / n, 1), toString(n / n), abs(-1 / n), if(n = 1, nan, f), 1 / nullIf(n, 1), sqrt(f), "
        "log(f), pow(f, -1)",
        "if(n = 0, 0, intDiv(7, n)), n != 0 AND 7 % n = 1, intDivOrZero(7, n), multiIf(n < 0, 1, n = 0, 2, 7 % n)",
        "if(n != 0, 1, (n + 0.1) / n), toFloat64OrNull(concat('.1e+32', toString(length(s) % 10)))",
        "intDiv(7, n)",
        "toInt32(concat(s, '.31'))",
        "toInt32OrNull(concat(s, '.31')), toUInt8(n), toInt8(n * 100), toUInt64(n), toUInt64(n) * toUInt64(n)",
        "floor(f * 1e300), ceil(f / 4), round(f / 2), round(f + 0.5), sign(f)",
        "toDateTime64(n * 1.25, 3, 'UTC') AS t, toUnixTimestamp64Milli(t), toStartOfSecond(t), "
        "toDate32('1969-12-31') + n",
        "toDateTime(1729989000 + n * 1800, 'Europe/Berlin') AS t, toUnixTimestamp(toStartOfDay(t)), "
        "toUnixTimestamp(toStartOfHour(t))",
        "toStartOfInterval(toDateTime(1700000000 + n * 999), INTERVAL 7 MINUTE)",
        "toDecimal64(n, 4) * toDecimal64('0.00001234', 8), toDecimal32(n, 2) / 3, toDecimal64(n, 2) "
        "+ toDecimal64(n, 6)",
        "[concat('a\", \"b\\\\', s), ''], [[s], []], map(s, [1.5, f])",
        "splitByChar(',', if(n = 0, '', s)), extractAll(concat('\\'', s, '\\',x'), '[^x,]+'), "
        "replaceRegexpOne(concat(s, 'ab'), 'a|ab', '_')",
        "substring(concat('é', s), 2) AS bytes, [bytes], length(bytes), upper(concat('éa', s)), "
        "lowerUTF8(concat('ÉЖ', s))",
        "arraySort((x, k) -> k, ['a', 'b', 'c'], [n, 0, n]), arrayReverseSort(x -> toString(x), "
        "[n, 1]), arrayFlatten([[s, ''], [], [s]])",
        "JSONExtractKeys(concat('{\"b\":1,\"a\":', s, ',\"b\":2}') AS j), JSONExtractInt(j, 'b'), "
        "JSONExtractString(concat(j, 'x'), 'a')",
        "lag(s, 1, s) OVER (ORDER BY n), (n, s) IN (SELECT 1, '1'), intHash64(n), bitShiftRight(n, 1), "
        "formatReadableSize(1152 + n)",
    ],
)
def test_what_the_engines_would_get_wrong(same, select):
    same(f"SELECT {select} FROM {ROWS} ORDER BY n")


@pytest.mark.parametrize(
    "query",
    [
        f"SELECT n FROM {ROWS} ORDER BY n / (n * n * (n - 1) * (n + 1)) DESC, n",
        f"SELECT avg(n), groupArray(n), argMax(s, n), quantile(0.5)(n), uniq(n, s) FROM {ROWS} WHERE n > 5",
        f"SELECT uniqExact(arrayResize([''], abs(n)), 1), uniqExact(if(n = 0, NULL, ''), [nullIf(s, '1')]) FROM {ROWS}",
        "SELECT groupArray(s), groupArrayIf(n, n != 0), anyLast(s) "
        f"FROM (SELECT * FROM {ROWS} ORDER BY abs(n), s DESC)",
        "SELECT length(groupConcat(repeat(s, 1000))), windowFunnel(2)(toUInt8(n + 2), "
        f"n < 0, n = 0, n = 2) FROM {ROWS}",
        f"SELECT a.n, x, i FROM {ROWS} AS a JOIN {ROWS} AS b ON a.n = -b.n ARRAY JOIN [a.s, b.s] AS x, "
        "[1, 2] AS i ORDER BY ALL",
    ],
)
def test_order_and_aggregates(same, query):
    same(query)


@pytest.mark.parametrize(
    "select",
    [
        "countIf(concat(long, long) != '')",
        "countIf(repeat(long, 2) != '')",
        "countIf(leftPad(s, 1000000, 'é') != '')",
        "uniqExact(long, n)",
    ],
)
def test_a_long_string_is_computed_or_refused(stand_in, chshift, select):
    answer = chshift.request(f"SELECT {select} FROM (SELECT *, repeat(s, 400000) AS long FROM {ROWS}) WHERE n = -1")
    assert answer.text == "1\n" or (stand_in.engine == "starrocks" and "over 1 MiB" in answer.text)


def test_a_nan_that_cannot_be_carried_is_an_error(chshift):
    assert "NaN or infinity" in chshift.request(f"SELECT sum(1 / n) FROM {ROWS}").text


@pytest.mark.parametrize(
    ("row", "column", "problem"),
    [
        ("nan\ta\t[]", "f", "NaN or infinity"),
        ("1\ta\t[-inf]", "a", "NaN or infinity"),
        ("1\t\\xff\t[]", "s", "not UTF-8"),
        ("1\ta\\0\t[]", "s", "zero byte"),
        (f"1\t{'x' * (2**20 + 1)}\t[]", "s", "a string of this length"),
    ],
    ids=["nan", "infinity", "bytes", "zero", "long"],
)
def test_a_value_that_cannot_be_stored_is_refused_by_name(chshift, database, row, column, problem):
    chshift.sql("CREATE TABLE t (f Float64, s String, a Array(Float32)) ORDER BY ()", database=database)
    text = chshift.request(f"0\t\t[]\n{row}\n", query="INSERT INTO t FORMAT TSV", database=database).text
    assert f"row 2, column `{column}`" in text and problem in text
    assert chshift.sql("SELECT count() FROM t", database=database) == "0\n"


def test_writes_give_clickhouses_rows_and_parse(same, chshift, stand_in):
    for statement in [
        "CREATE TABLE t (k LowCardinality(String), d Date DEFAULT '2024-01-02', v UInt64, m Map(String, Array(Int8)), "
        "w Float32 MATERIALIZED v / 2, CONSTRAINT c CHECK v != 3) "
        "ENGINE = ReplacingMergeTree PARTITION BY d ORDER BY k",
        "CREATE MATERIALIZED VIEW sums ENGINE = SummingMergeTree ORDER BY k AS SELECT k, sum(v) AS v FROM t GROUP BY k",
        "INSERT INTO t (k, v, m) VALUES ('a', 1, {'\"':[1]}), ('a', 18446744073709551000, {})",
        "INSERT INTO t (k, v) SELECT 'b', number + 4 FROM numbers(3)",
        "INSERT INTO t (k, v) VALUES ('c', 3)",
        "SELECT *, w FROM t FINAL ORDER BY k",
        "SELECT * FROM sums FINAL ORDER BY k",
        "CREATE TABLE u (n Int8, s String) ORDER BY n",
        "INSERT INTO u VALUES (1, 'x'), (2, 'y')",
        "ALTER TABLE u ADD COLUMN extra UInt32",
        "ALTER TABLE u RENAME COLUMN s TO text",
        "DELETE FROM u WHERE n = 1",
        "RENAME TABLE u TO v",
        "SELECT * FROM v",
        "ALTER TABLE v DROP COLUMN text",
        "TRUNCATE v",
        "SELECT count() FROM v",
    ]:
        same(statement)
    with Chshift(stand_in.url + "&load=insert") as by_insert:
        by_insert.sql("CREATE TABLE plain (u UInt64, at DateTime, a Array(Nullable(String))) ORDER BY u")
        row = "18446744073709551615\t2024-01-02 03:04:05\t['it\\'s',NULL]\n"
        by_insert.sql(row, query="INSERT INTO plain FORMAT TSV")
        assert by_insert.sql("SELECT * FROM plain") == row
    if stand_in.engine == "starrocks" or DORIS_PARSER:
        # The packaged grammar is older than the TO that StarRocks 3.3 wants in RENAME COLUMN.
        own = [sql.replace("`s` TO ", "`s` ") for sql in stand_in.statements if "numbers" not in sql or "INSERT" in sql]
        assert not syntax_faults(stand_in.engine, [*{*own}])
