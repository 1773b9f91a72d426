"""What keeps Postgres from doing work twice. The suites check the answers, and `make bench` the times."""

import json
import subprocess

import pytest
from servers import CHSHIFT

SCHEMA = """CREATE TABLE parts (id Int32, size Int32) ENGINE = MergeTree ORDER BY id;
CREATE TABLE items (id Int32, part Int32, n Int32, user UInt64, text String, list Array(Int32))
ENGINE = MergeTree ORDER BY id"""


@pytest.fixture
def translate(tmp_path):
    (tmp_path / "schema.sql").write_text(SCHEMA)
    command = [CHSHIFT, "rewrite", "--dialect=postgres", "--json", f"--schema={tmp_path}/schema.sql"]
    return lambda sql: json.loads(subprocess.check_output(command, input=sql, text=True))["sql"][0]


@pytest.mark.parametrize(
    ("match", "is_joined"),
    [
        ("i.part = p.id AND n > 0", True),
        ("i.id = p.id", False),  # by an index
        ("i.part < p.id", False),
        ("i.part = p.id AND n > size", False),
    ],
)
def test_a_correlated_aggregate_without_an_index_is_a_join(translate, match, is_joined):
    sql = translate(f"SELECT id FROM parts AS p WHERE size < (SELECT max(n) FROM items AS i WHERE {match})")
    assert ("LEFT JOIN" in sql) == is_joined


def test_a_scalar_subquery_reads_its_table_once(translate):
    sql = translate("WITH (SELECT sum(n) FROM items) AS total SELECT size / total, total FROM parts")
    assert sql.count('."items" AS') == 1


@pytest.mark.parametrize(("test", "is_fenced"), [("e > 0", True), ("id = 7", False)])
def test_a_costly_column_is_computed_once_unless_a_filter_must_pass(translate, test, is_fenced):
    inner = "SELECT id, arraySort(list) AS sorted FROM items"
    sql = translate(f"SELECT sorted, e FROM ({inner}) ARRAY JOIN sorted AS e WHERE {test}")
    assert ("OFFSET 0" in sql) == is_fenced


def test_whether_groups_matched_needs_none_of_them(translate):
    assert "substring" not in translate("SELECT notEmpty(extractGroups(text, '(a)(b)')) FROM items")


def test_a_burst_of_small_inserts_is_analyzed_a_few_times(chshift, postgres, database):
    chshift.sql(f"CREATE TABLE {database}.t (n Int64) ENGINE = MergeTree ORDER BY n")
    for _ in range(150):
        chshift.sql(f"INSERT INTO {database}.t SELECT number FROM numbers(50)")
    runs = postgres.sql(f"SELECT analyze_count FROM pg_stat_user_tables WHERE schemaname = '{database}'")
    assert 1 <= int(runs) < 25
