"""At ten times the usual size the answer is still right, and past a limit the refusal is clear.
scripts/bench.py measures the time and memory of the same queries."""

import pytest
from growth import SHAPES
from servers import Chshift, Postgres

ROOMY = {"max_query_size": 60_000_000}


@pytest.mark.parametrize("shape", SHAPES)
def test_ten_times_the_usual_size(chshift, shape):
    usual, query = SHAPES[shape]
    sql, answer = query(10 * usual)
    assert chshift.sql(sql, **ROOMY) == answer


@pytest.mark.parametrize(
    ("sql", "codes"),
    [
        pytest.param("SELECT " + "(" * 100_000 + "1" + ")" * 100_000, {306}, id="brackets"),
        pytest.param("SELECT number" + " + number" * 100_000 + " FROM numbers(1)", {167, 306}, id="operators"),
        pytest.param("SELECT * FROM (" * 5000 + "SELECT 1" + ")" * 5000, {306}, id="subqueries"),
        pytest.param(SHAPES["columns"][1](2000)[0], {290}, id="columns"),
        pytest.param(
            "WITH c0 AS (SELECT 1 AS n), "
            + ", ".join(f"c{i + 1} AS (SELECT * FROM c{i} UNION ALL SELECT * FROM c{i})" for i in range(60))
            + " SELECT * FROM c60",
            {168},
            id="doubling",
        ),
    ],
)
def test_past_a_limit_is_a_refusal(chshift, sql, codes):
    response = chshift.request(sql, **ROOMY)
    assert response.code in codes, response.text[:500]


@pytest.mark.long
def test_ten_thousand_tables():
    with Postgres() as postgres:
        postgres.sql("SELECT format('CREATE TABLE t%s (a int, b bigint)', n) FROM generate_series(1, 10000) n \\gexec")
        with Chshift(postgres.url) as chshift:
            assert chshift.sql("SELECT count() FROM t9999") == "0\n"
            assert chshift.sql("SHOW TABLES").count("\n") == 10000
            assert chshift.sql("SELECT count() FROM system.columns WHERE database = 'default'") == "20000\n"
            chshift.sql("CREATE TABLE one_more (n UInt8) ENGINE = Memory")
