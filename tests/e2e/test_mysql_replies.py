"""The MySQL driver against scripted replies, for what only StarRocks and Doris send."""

import base64
import json
from contextlib import contextmanager

import pytest
from scripted import HANG_UP, Scripted
from servers import Chshift

STARROCKS, DORIS = ("starrocks", "3.3.5-6d81f75"), ("doris", "Doris version doris-3.0.3-rc04-62a58bff4c")
SUCCESS = {"Status": "Success"}


@contextmanager
def served(engine, version, **columns):
    with Scripted(engine, version, **columns) as script, Chshift(script.url, workers=1) as chshift:
        yield script, chshift


@pytest.mark.parametrize(
    ("server", "type", "cells", "shown", "answer"),
    [
        (STARROCKS, "bigint(20) unsigned", [str(-(2**127))], "Int128", str(-(2**127))),
        (DORIS, "largeint", [str(2**127 - 1)], "Int128", str(2**127 - 1)),
        (STARROCKS, "tinyint(1)", ["1"], "Bool", "true"),
        (STARROCKS, "double", ["1e+16"], "Float64", "10000000000000000"),
        (DORIS, "double", ["-Infinity"], "Float64", "-inf"),
        (DORIS, "decimalv3(10, 2)", ["-1.50"], "Decimal(10, 2)", "-1.5"),
        (DORIS, "datetime(3)", ["2024-02-29 23:59:59.120"], "DateTime64(3)", "2024-02-29 23:59:59.120"),
        (STARROCKS, "array<varchar(10)>", ['["a\\",\\"b","\\\\","\t"]'], "Array(String)", "['a\",\"b','\\\\','\\t']"),
        (DORIS, "array<string>", ['["61222C202262", ""]'], "Array(String)", "['a\", \"b','']"),
        (DORIS, "array<array<int(11)>>", ["[[1, 2], []]"], "Array(Array(Int32))", "[[1,2],[]]"),
        (STARROCKS, "array<date>", ['["2024-01-02"]'], "Array(Date)", "['2024-01-02']"),
        (STARROCKS, "map<varchar(9),int(11)>", ['["k"]', "[1]"], "Map(String, Int32)", "{'k':1}"),
        (
            STARROCKS,
            "struct<`a` int(11), `b` date>",
            ["1", None],
            "Tuple(a Nullable(Int32), b Nullable(Date))",
            "(1,NULL)",
        ),
        (DORIS, "struct<int(11),double>", ["1", "0.5"], "Tuple(Nullable(Int32), Nullable(Float64))", "(1,0.5)"),
    ],
)
def test_each_type_is_read_from_its_text(server, type, cells, shown, answer):
    with served(*server, x=type) as (script, chshift):
        script.answer = [cells]
        names, types, row = chshift.sql("SELECT x FROM d.t FORMAT TSVWithNamesAndTypes").splitlines()
        assert (types, row) == (shown, answer)


def test_a_value_that_its_type_lacks_is_an_error():
    with served(*STARROCKS, n="int(11)", a="array<int(11)>") as (script, chshift):
        for column, cell in [
            ("n", None),
            ("n", "2147483648"),
            ("a", "[1,null]"),
            ("a", "[1,2"),
            ("a", "[1]]"),
            ("a", ""),
        ]:
            script.answer = [[cell]]
            assert f"column `{column}`" in chshift.request(f"SELECT {column} FROM d.t").text


def test_errors_get_clickhouses_codes():
    errors = [
        (5502, "Getting analyzing error. Detail message: Unknown table 'd.t'.", 60),
        (1105, "errCode = 2, detailMessage = Table [t] does not exist in database [d].", 60),
        (1064, "Getting analyzing error. Detail message: Column 'x' cannot be resolved.", 47),
        (5203, "Access denied; you need (at least one of) the SELECT privilege(s) on TABLE t", 497),
        (5024, "Query reached its timeout of 300 seconds", 159),
        (1105, "errCode = 2, detailMessage = (be1)[MEM_LIMIT_EXCEEDED]PreCatch error", 241),
        (1064, "Expr evaluate meet error: chshift error 153: Division by zero", 153),
        (1105, "something new", 1002),
    ]
    with served(*STARROCKS, x="int(11)") as (script, chshift):
        for number, message, code in errors:
            script.answer = (number, message)
            assert chshift.request("SELECT x FROM d.t").code == code, message


@pytest.mark.parametrize(("release", "is_formatted"), [("3.0.3", False), ("4.0.2", True), ("4.1.4", False)])
def test_the_version_chooses_how_floats_are_fetched(release, is_formatted):
    with served("doris", f"doris version doris-{release}-rc01", x="double") as (script, chshift):
        script.answer = [["0.30000000000000004"]]
        assert chshift.sql("SELECT x FROM d.t") == "0.30000000000000004\n"
        assert ("format('{}'" in script.statements[-1]) == is_formatted
        assert ("SET enable_strict_cast = false" in script.statements) == release.startswith("4")


def test_an_old_server_is_refused():
    with served("starrocks", "3.2.9-abc", x="int(11)") as (_, chshift):
        assert "version is too old" in chshift.request("SELECT x FROM d.t").text


@pytest.fixture
def loading():
    with served(*DORIS, n="largeint", s="string", a="array<double>") as both:
        yield both


def insert(chshift, **settings):
    return chshift.request('1\tq"\\\\\\n\t[0.1]\n', query="INSERT INTO d.t FORMAT TSV", **settings)


def test_stream_load_is_strict_and_follows_the_redirect(loading):
    script, chshift = loading
    script.load_replies = [SUCCESS]
    assert insert(chshift).status == 200
    (first_path, _, _), (path, headers, body) = script.requests
    assert (first_path, path) == ("/api/d/t/_stream_load", "/back-end/api/d/t/_stream_load")
    assert base64.b64decode(headers["Authorization"].split()[1]) == b"loader:p@ss"
    assert (headers["strict_mode"], headers["max_filter_ratio"], headers["columns"]) == ("true", "0", "`n`,`s`,`a`")
    assert json.loads(body) == {"c0": "1", "c1": 'q"\\\n', "c2": ["0.1"]}


def test_a_lost_reply_is_retried_under_the_same_label(loading):
    script, chshift = loading
    exists = {"Status": "Label Already Exists"}
    script.load_replies = [
        HANG_UP,
        exists | {"ExistingJobStatus": "RUNNING"},
        exists | {"ExistingJobStatus": "FINISHED"},
    ]
    assert insert(chshift).status == 200
    labels = {headers["label"] for _, headers, _ in script.requests}
    assert len(labels) == 1 and not script.load_replies
    script.load_replies = [SUCCESS]
    assert insert(chshift).status == 200
    assert script.requests[-1][1]["label"] not in labels


def test_a_grouped_load_has_no_label_and_is_not_retried(loading):
    script, chshift = loading
    script.load_replies = [HANG_UP, SUCCESS]
    assert insert(chshift, async_insert=1).code == 319
    assert [(headers["group_commit"], headers["label"]) for _, headers, body in script.requests if body] == [
        ("sync_mode", None)
    ]


def test_refused_rows_are_an_error(loading):
    script, chshift = loading
    script.load_replies = [{"Status": "Fail", "Message": "too many filtered rows", "ErrorURL": "the-error-log"}]
    assert "too many filtered rows. See the-error-log" in insert(chshift).text


def test_a_failure_says_how_many_rows_were_stored(loading):
    script, chshift = loading
    script.load_replies = [SUCCESS]
    rows = f"1\t{'x' * 100_000}\t[]\n" * 500 + "2\tx\t[nan]\n"
    text = chshift.request(rows, query="INSERT INTO d.t FORMAT TSV", max_insert_block_size=10).text
    stored = script.requests[-1][2].count(b"\n")
    assert "row 501, column `a`: Doris cannot hold NaN" in text and f"The first {stored} rows were stored" in text
