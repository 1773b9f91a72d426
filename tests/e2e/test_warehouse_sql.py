"""The SQL for StarRocks and Doris, judged without a server: how much translates, and whether the engines'
grammars, lists of functions and analyzers' rules would take it."""

import json
import random
import re
import subprocess
import sys

import duckdb
import pytest
from engine_checks import DORIS_PARSER, FACTS, has_signature, rows_of, syntax_faults, typed_calls
from servers import CHSHIFT
from standin.database import Database
from standin.functions import FUNCTIONS
from standin.syntax import SqlError, tokens_of
from translations import folder_of, rewrite, translate_suite

sys.setrecursionlimit(20000)
engines = pytest.mark.parametrize("engine", ["starrocks", "doris"])
needs_facts = pytest.mark.skipif(not FACTS, reason="the engines' lists of functions come with PUBLIC_SUITES")
FLOORS = {"examples": 100, "clickbench": 100, "tpch": 100, "dashboards": 95, "language": 90, "functions": 90}
SUITES = [suite for suite in FLOORS if folder_of(suite)]
QUICK = [suite for suite in SUITES if FLOORS[suite] == 100]
SLOW = ["dashboards", "language", "functions", "functions-rare"]
groups = pytest.mark.parametrize("suites", [QUICK, pytest.param(SLOW, marks=pytest.mark.long)], ids=["quick", "slow"])
TABLE = "CREATE TABLE t (n Int32, u UInt64, f Float64, s String, z Nullable(Int32), d Date, at DateTime, "
TABLE += (
    "ms DateTime64(3), a Array(String), p Decimal(18, 4)) ENGINE = MergeTree PARTITION BY toYYYYMM(d) ORDER BY (s, d)"
)


def skip_without_grammar(engine):
    if engine == "doris" and not DORIS_PARSER:
        pytest.skip("DORIS_PARSER names no jar of Doris's own parser")


@engines
@pytest.mark.parametrize("suite", SUITES)
def test_enough_of_each_suite_translates(engine, suite):
    refusals = [(each.name, each.refusal) for each in translate_suite(engine, suite) if each.refusal]
    assert 100 - 100 * len(refusals) / len(translate_suite(engine, suite)) >= FLOORS[suite], refusals


@engines
@groups
def test_all_output_keeps_the_analyzers_rules_and_calls_what_exists(engine, suites):
    for suite in suites:
        calls, faults = typed_calls(engine, suite, translate_suite(engine, suite))
        assert calls and not faults
        assert not FACTS or not [call for call in calls if not has_signature(engine, *call)]


@engines
@groups
def test_all_output_parses_by_the_engines_grammar(engine, suites):
    skip_without_grammar(engine)
    mistakes = [
        "SELECT sum(x) OVER w FROM t WINDOW w AS (ORDER BY x)",
        "SELECT x::int FROM t",
        "SELECT 1 FROM t WHERE x IN ()",
    ]
    mistakes += ["SELECT [a + 1] FROM t" if engine == "doris" else "SELECT x FROM t LATERAL VIEW explode(a) u AS x"]
    statements = [sql for suite in suites for each in translate_suite(engine, suite) for sql in each.sql]
    assert [sql for _, sql in syntax_faults(engine, mistakes + statements)] == mistakes


@needs_facts
@engines
def test_the_check_of_signatures_can_fail(engine):
    assert has_signature(engine, "substr", ("VARCHAR", "TINYINT"))
    assert not has_signature(engine, "substr", ("INT", "VARCHAR"))
    assert not has_signature(engine, "array_flatten", ("ARRAY<ARRAY<INT>>",))


def respelled(text):
    """The recorded answers passed through Java's and Python's drivers."""
    text = {"true": "1", "false": "0"}.get(text.lower(), text.strip()).replace("'", '"')
    text = re.sub(r"^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)$", r"\1 \2:00", text)
    text = re.sub(r"(\d\d:\d\d:\d\d)(?:\.0+\b|(\.\d*?[1-9])0*\b)", lambda m: m[1] + (m[2] or ""), text)
    text = re.sub(r"^(\d{4}-\d\d-\d\d)[T ]", r"\1 ", text).removesuffix(" 00:00:00")
    return f"{float(text):.7g}" if re.fullmatch(r"-?\d+(\.\d*)?([eE][-+]?\d+)?", text) else text


@needs_facts
@engines
def test_the_stand_in_gives_the_engines_recorded_answers(engine):
    database, checked, wrong = Database(engine, duckdb.connect()), set(), []
    for row in rows_of(f"{engine}-examples.tsv"):
        try:
            [[cell]], _ = database.execute(row["query"])
        except (SqlError, duckdb.Error, ValueError):
            continue  # it claims only what it runs
        checked.add(row["topic"])
        if respelled("\\N" if cell is None else cell.decode(errors="replace")) != respelled(row["result"]):
            wrong.append((row["query"], cell, row["result"]))
    assert not wrong, "\n".join(map(str, wrong))
    assert len(checked & set(FUNCTIONS[engine])) >= 45


@pytest.fixture(scope="module")
def translated(tmp_path_factory):
    schema = tmp_path_factory.mktemp("schema") / "t.sql"
    schema.write_text(TABLE)

    def translate(engine, query, *options):
        [result] = rewrite(engine, [query], "--schema", schema, *options)
        return result if isinstance(result, str) else "; ".join(result)

    return translate


@pytest.mark.parametrize(
    ("engine", "query", "has", "lacks"),
    [
        (None, "SELECT f * 1.5 FROM t", "CAST(1.5 AS DOUBLE)", None),
        (None, "SELECT n FROM t ORDER BY z", "NULLS LAST", None),
        (None, "SELECT n FROM (SELECT n, f FROM t ORDER BY f)", "ORDER BY `t`.`f`", None),
        (None, "SELECT n FROM t", "`default`.`t` AS `t`", None),
        (None, "SELECT n AS a1, f AS A1 FROM t", "AS `A1_2`", None),
        (None, 'SELECT "s" || \'x\' FROM "t"', "concat(`t`.`s`, 'x')", '"'),
        (None, "SELECT groupConcat(s) FROM t", "array_join(", "group_concat"),
        (None, "SELECT toDateTime(n), toUnixTimestamp64Milli(ms) FROM t", "timestampdiff", "unix"),
        (None, "SELECT sum(n) OVER w FROM t WINDOW w AS (PARTITION BY s)", "OVER (PARTITION BY", "WINDOW"),
        (None, "SELECT n FROM t WHERE at > now() - INTERVAL 1 DAY", "utc_timestamp()", "'20"),
        (None, "SELECT n FROM t EXCEPT SELECT z FROM t", "SELECT", "EXCEPT ALL"),
        (None, "SELECT sum(n) OVER (ORDER BY n RANGE 1 PRECEDING) FROM t", "RANGE frame with an offset is not", None),
        (None, "SELECT lag(at) OVER (ORDER BY n) FROM t", "lag(`t`.`at`, 1, NULL)", None),
        (None, "SELECT arrayMap(x -> x IN (SELECT s FROM t), a) FROM t", "cannot have a subquery", None),
        (None, "SELECT n FROM t AS o WHERE f < (SELECT 0.2 * avg(p) FROM t WHERE n = o.n)", "`o`.`n`", "FROM ("),
        (None, "INSERT INTO t (n) FORMAT CSV 1", "Rows in a format cannot be written as SQL", None),
        (None, "MERGE INTO t USING t AS o ON t.n = o.n WHEN MATCHED THEN DELETE", "to upsert, INSERT into", None),
        (None, "CREATE TABLE w (x UInt256) ORDER BY x", "cannot hold the type UInt256", None),
        ("starrocks", "SELECT replaceRegexpAll(s, 'ab|c+', '') FROM t", "regexp_replace(", None),
        ("starrocks", "SELECT replaceRegexpAll(s, 'a|ab', '') FROM t", "could match otherwise", None),
        ("starrocks", "SELECT groupArray(n) OVER (ORDER BY n) FROM t", "not supported over this window", None),
        (
            "starrocks",
            TABLE.replace(" t ", " w "),
            "DUPLICATE KEY (`s`, `d`) PARTITION BY date_trunc('month', `d`)",
            None,
        ),
        (
            "doris",
            TABLE.replace(" t ", " w "),
            "DUPLICATE KEY (`d`) AUTO PARTITION BY RANGE (date_trunc(`d`, 'month'))",
            None,
        ),
        ("doris", "SELECT extractAll(s, 'a+') FROM t", "split_by_string", "regexp_extract_all"),
        ("doris", "SELECT toDateTime(d) FROM t", "DATETIME(6)", "DATETIME)"),
        ("doris", "SELECT p * p FROM t", "DECIMAL(20, 4)", None),
    ],
)
def test_a_trap_is_handled_or_refused(translated, engine, query, has, lacks):
    for each in [engine] if engine else ["starrocks", "doris"]:
        sql = translated(each, query)
        assert has in sql and not (lacks and lacks in sql), sql


def test_the_version_chooses_what_is_emitted(translated):
    query = "SELECT arrayFlatten([a, a]) FROM t"
    assert "array_flatten(" not in translated("starrocks", query)
    assert "array_flatten(" in translated("starrocks", query, "--server-version=3.5")


@pytest.mark.parametrize("dialect", ["starrocks", "doris", "mariadb"])
def test_no_name_or_literal_can_end_its_quotes(dialect):
    generator = random.Random(3)
    pieces = [
        "'",
        '"',
        "`",
        "\\",
        "\\'",
        "''",
        "``",
        "\n",
        "\r",
        "\0",
        "\x1a",
        "%",
        "_",
        "--",
        "/*",
        ";",
        "$1",
        "é",
        "a",
        " ",
    ]
    texts = ["".join(generator.choices(pieces, k=generator.randint(1, 6))) for _ in range(300)]

    def escaped(text):
        return "".join(f"\\x{byte:02x}" for byte in text.encode())

    names = [text.replace("\0", "0") for text in texts]
    queries = [f"SELECT `{escaped(n)}` = '{escaped(t)}' AS x FROM `{escaped(n)}` AS y" for n, t in zip(names, texts)]
    for name, text, [sql] in zip(names, texts, rewrite(dialect, queries)):
        name = name.replace("`", "\u02cb") if dialect == "starrocks" else name
        literal = ["unhex", "(", text.encode().hex(), ")"] if "\0" in text else [text]
        expected = ["SELECT", "y", ".", name, "=", *literal, "AS", "x", "FROM", name, "AS", "y", ""]
        assert [token for _, token in tokens_of(sql)] == expected


def command(text, *options, dialect="starrocks"):
    return subprocess.run(
        [CHSHIFT, "rewrite", "--dialect", dialect, *options], input=text, capture_output=True, text=True
    )


@engines
def test_an_overload_follows_the_hint(engine):
    hints = [[], ["--type", "date_time=UInt32"], ["--type", "date_time=String"], ["--type", "table.date_time=DateTime"]]
    runs = [command("SELECT toDateTime(date_time) FROM db.table", *hint, dialect=engine) for hint in hints]
    assert [run.returncode for run in runs] == [0] * 4 and len({run.stdout for run in runs}) == 4
    both = command("SELECT toDateTime(date_time) FROM db.table", *hints[2], *hints[3], dialect=engine)
    assert both.stdout == runs[3].stdout


@engines
@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("select c from (select c from a) t1 left join (select c from b) t2", [1, 1, 2, 2]),
        ("SELECT toDateTime(seconds) FROM a", ["2024-03-25 22:27:54", "2001-09-09 01:46:40"]),
        ("SELECT toDateTime(written) FROM a", ["2024-01-01 00:00:00", "2024-02-03 00:00:00"]),
        ('SELECT "next" * 2 FROM (SELECT c + 1 AS next, next + 1 AS after FROM a)', [4, 6]),
        ("SELECT sum(c) OVER w FROM a WINDOW w AS (ORDER BY c)", [1, 3]),
        ("SELECT x FROM a ARRAY JOIN items AS x", [7, 8]),
        ("SELECT avg(maybe) FROM a WHERE c IN (1, 2) GROUP BY c > 0", [4]),
        ("SELECT c FROM a WHERE c IN (SELECT c FROM b)", [2]),
    ],
)
def test_queries_run_right_without_a_schema(engine, query, answer):
    database = Database(engine, duckdb.connect())
    for sql in [
        "CREATE DATABASE IF NOT EXISTS default",
        "CREATE TABLE a (c INT NULL, seconds BIGINT NULL, written STRING NULL, maybe INT NULL, "
        "items ARRAY<INT> NULL) DUPLICATE KEY (c)",
        "CREATE TABLE b (c INT NULL) DUPLICATE KEY (c)",
        "INSERT INTO a SELECT 1, 1711405674, '2024-01-01 00:00:00', 4, [7, 8]",
        "INSERT INTO a SELECT 2, 1000000000, '2024-02-03', NULL, []",
        "INSERT INTO b SELECT 2 UNION ALL SELECT 3",
    ]:
        database.execute(sql)
    [[sql]] = rewrite(engine, [query])
    assert sorted(row[0].decode() for row in database.execute(sql)[0]) == sorted(map(str, answer))


@pytest.mark.parametrize("query", ["SELECT b.x FROM a LEFT JOIN b USING (k)", "SELECT length(x) FROM a"])
def test_what_depends_on_a_type_asks_for_its_hint(query):
    assert "the hint x=TYPE" in command(query).stderr


def test_a_file_is_formatted_and_a_refusal_is_pointed_at(tmp_path):
    path = tmp_path / "panels.sql"
    path.write_text(
        "-- first\nSELECT a AS `Total`, b FROM t WHERE b > 1;\nSELECT 'é',\n  nope(a) FROM t;\nSELECT 2 AS two"
    )
    run = command("", path)
    assert run.returncode == 1
    assert (
        run.stdout
        == "SELECT\n  `t`.`a` AS `Total`,\n  `t`.`b`\nFROM `t` AS `t`\nWHERE `t`.`b` > 1;\n\nSELECT 2 AS `two`;\n"
    )
    assert run.stderr.startswith(f"{path}:4:3: ") and run.stderr.endswith("\n      nope(a) FROM t;\n      ^\n")
    error = json.loads(command("", path, "--json").stdout.splitlines()[1])["error"]
    assert (error["code"], error["line"], error["column"]) == (46, 4, 3)


def test_lines_that_end_in_cr_alone_are_not_taken_for_one_comment(tmp_path):
    path = tmp_path / "panels.sql"
    path.write_bytes(b"-- first\rSELECT 1;\r")
    run = command("", path)
    assert run.returncode != 0 and "CR alone" in run.stderr
