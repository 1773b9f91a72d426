"""Runs when CITUS_URL names the coordinator of a Citus 13 cluster that the tests may write to."""

import os
import subprocess
import sys
import uuid
from functools import partial

import pytest
from servers import ROOT, Chshift

CITUS_URL = os.environ.get("CITUS_URL")
pytestmark = pytest.mark.skipif(not CITUS_URL, reason="CITUS_URL is not set")

CONFORMANCE = ROOT / "tests/conformance"
PLACEMENTS = {
    "local": None,
    "distributed": "SELECT create_distributed_table('{}', 'k')",
    "not co-located": "SELECT create_distributed_table('{}', 'k', colocate_with => 'none')",
    "reference": "SELECT create_reference_table('{}')",
}
UPSERT = """MERGE INTO t USING {} AS s ON t.k = s.k WHEN MATCHED AND s.v < 0 THEN DELETE
    WHEN MATCHED THEN UPDATE SET v = t.v + s.v WHEN NOT MATCHED THEN INSERT (k, v) VALUES (s.k, s.v)"""
SHARDING_KEYS = {
    **dict.fromkeys(["web.events", "web.sessions", "web.users"], "user_id"),
    **dict.fromkeys(["shop.orders", "shop.order_items"], "order_id"),
    **dict.fromkeys(["otel.otel_logs", "otel.otel_traces"], "TraceId"),
    **dict.fromkeys([f"otel.otel_metrics_{kind}" for kind in ("gauge", "sum", "histogram")], "ServiceName"),
}
BEFORE, AFTER = "1\t10\n2\t20\n", "1\t11\n3\t3\n"


@pytest.fixture(scope="module")
def citus():
    with Chshift(CITUS_URL) as server:
        yield server


@pytest.fixture
def sql(citus):
    name = "test_" + uuid.uuid4().hex[:12]
    citus.sql(f"CREATE DATABASE {name}")
    yield partial(citus.sql, database=name)
    citus.sql(f"DROP DATABASE {name}")


def make_tables(sql, target, source, key="Int32"):
    for name, placement, rows in [("t", target, "(1, 10), (2, 20)"), ("s", source, "(1, 1), (2, -1), (3, 3)")]:
        sql(f"CREATE TABLE {name} (k {key}, v Int32) ENGINE = MergeTree ORDER BY k")
        if PLACEMENTS[placement]:
            sql(PLACEMENTS[placement].format(name))
        sql(f"INSERT INTO {name} VALUES {rows}")


def check_merge(sql, statement, advice):
    if advice:
        with pytest.raises(RuntimeError, match=f"Instead, .*{advice}"):
            sql(statement)
    else:
        sql(statement)
    assert sql("SELECT * FROM t ORDER BY k") == (BEFORE if advice else AFTER)


@pytest.mark.parametrize(
    ("target", "source", "advice"),
    [
        ("local", "local", None),
        ("local", "reference", None),
        ("local", "distributed", "distribute the target too"),
        ("distributed", "local", "distributed or reference table"),
        ("distributed", "distributed", None),
        ("distributed", "not co-located", None),
        ("distributed", "reference", None),
        ("reference", "local", "UPDATE, DELETE and INSERT"),
        ("reference", "distributed", "UPDATE, DELETE and INSERT"),
        ("reference", "reference", "UPDATE, DELETE and INSERT"),
    ],
)
@pytest.mark.parametrize("rows", ["s", "(SELECT k, any(v) AS v FROM s GROUP BY k)"])
def test_merge_matrix(sql, target, source, advice, rows):
    make_tables(sql, target, source)
    check_merge(sql, UPSERT.format(rows), advice)


@pytest.mark.parametrize("key", ["UInt32", "UInt64", "String"])
def test_merge_joins_keys_of_other_types_bare(sql, key):
    make_tables(sql, "distributed", "distributed", key)
    check_merge(sql, UPSERT.format("s"), None)


@pytest.mark.parametrize(
    ("statement", "advice"),
    [
        ("MERGE INTO t USING s ON t.v = s.v WHEN MATCHED THEN DELETE", "distribution column"),
        ("MERGE INTO t USING s ON t.k = s.k WHEN MATCHED THEN UPDATE SET k = s.v", "delete the row"),
        ("MERGE INTO t USING s ON t.k = s.k WHEN NOT MATCHED THEN INSERT VALUES (s.v, 0)", "insert the source column"),
        (UPSERT.format("values('k Int32, v Int32', (1, 1), (2, 2))"), "distributed or reference table"),
    ],
)
def test_merge_errors_say_what_to_change(sql, statement, advice):
    make_tables(sql, "distributed", "distributed")
    check_merge(sql, statement, advice)


def test_customers_and_orders(sql):
    sql("CREATE TABLE source (order_id INT, customer_id INT, order_center VARCHAR, order_time timestamp)")
    sql(
        "CREATE TABLE target (customer_id INT, last_order_id INT, order_center VARCHAR, order_count INT, "
        "last_order timestamp)"
    )
    sql("SELECT create_distributed_table('target', 'customer_id')")
    sql("SELECT create_distributed_table('source', 'customer_id', colocate_with=>'target')")
    sql("INSERT INTO target VALUES (1, 1, 'XX', 1, 0), (2, 2, 'WX', 5, 0)")
    sql("INSERT INTO source VALUES (11, 1, 'XX', 60), (12, 2, 'WX', 60), (13, 3, 'YZ', 60)")
    sql("""MERGE INTO target t USING source s ON (t.customer_id = s.customer_id)
        WHEN MATCHED AND t.order_center = 'XX' THEN DELETE
        WHEN MATCHED THEN UPDATE SET -- an existing customer
            order_count = t.order_count + 1, last_order_id = s.order_id
        WHEN NOT MATCHED THEN INSERT (customer_id, last_order_id, order_center, order_count, last_order)
            VALUES (customer_id, s.order_id, s.order_center, 123, s.order_time)""")
    assert sql("SELECT * FROM target ORDER BY 1 FORMAT Values") == (
        "(2,12,'WX',6,'1970-01-01 00:00:00'),(3,13,'YZ',123,'1970-01-01 00:01:00')"
    )


def test_distributed_engine_shards_a_table_with_a_rollup(sql):
    sql("CREATE TABLE hits_local (id UInt32, v Int32, twice DEFAULT v * 2) ENGINE = ReplacingMergeTree ORDER BY id")
    sql("CREATE TABLE hits AS hits_local ENGINE = Distributed(c, currentDatabase(), hits_local, cityHash64(id))")
    sql("CREATE TABLE sums (id UInt32, v Int64) ENGINE = SummingMergeTree ORDER BY id")
    sql("SELECT create_distributed_table('sums', 'id')")
    sql("CREATE MATERIALIZED VIEW mv TO sums AS SELECT id, sum(v) AS v FROM hits_local GROUP BY id")
    sql("INSERT INTO hits (id, v) VALUES (1, 1), (2, 2), (1, 3)")
    sql("INSERT INTO hits (id, v) SELECT id, v + 10 FROM hits FINAL")
    assert "Citus" in sql("EXPLAIN SELECT count() FROM hits")
    assert sql("SELECT * FROM hits FINAL ORDER BY id") == "1\t13\t26\n2\t12\t24\n"
    sql("ALTER TABLE hits_local UPDATE v = v + 1 WHERE id = 2")
    for table in ("hits_local", "sums"):
        sql(f"OPTIMIZE TABLE {table} FINAL")
    sql("ALTER TABLE hits_local ADD COLUMN note String DEFAULT toString(v), MODIFY COLUMN twice String")
    assert sql("SELECT * FROM hits_local ORDER BY id") == "1\t13\t26\t13\n2\t13\t24\t13\n"
    assert sql("SELECT * FROM sums ORDER BY id") == "1\t17\n2\t14\n"


def test_gathered_rows_keep_their_values(sql):
    """Citus has no ROLLUP, so these rows go through the coordinator."""
    sql("CREATE TABLE t (k UInt64, f Float64, s String, a Array(Array(Float32)), at DateTime64(6)) ENGINE = Memory")
    sql("SELECT create_distributed_table('t', 'k')")
    sql(r"""INSERT INTO t VALUES (18446744073709551615, nan, '"\\ä', [[0.1], []], '2024-01-01 00:00:00.000001'),
        (1, -0.0, 'null', [], 0), (2, 0.30000000000000004, '', [[-inf]], 1)""")
    query = "SELECT k, any(f), any(s), any(a), max(at) FROM t WHERE s != '$$' GROUP BY {} HAVING k > 0 ORDER BY k"
    assert sql(query.format("ROLLUP(k)")) == sql("SELECT * FROM t ORDER BY k")
    sql("CREATE TABLE copy ENGINE = Memory AS SELECT k, count() AS n FROM t GROUP BY ROLLUP(k)")
    assert sql("SELECT sum(n) FROM copy") == "6\n"


def test_dashboards_over_shards(citus, clickhouse):
    """The large tables are distributed, and the others become reference tables."""
    run = [sys.executable, CONFORMANCE / "run", citus.url, "dashboards", "--clickhouse", clickhouse.url, "-v"]
    subprocess.run(run, check=True)
    tables = "SELECT database || '.' || name FROM system.tables WHERE database IN ('web', 'otel', 'shop')"
    for name in citus.sql(f"{tables} AND engine LIKE '%MergeTree'").split():
        key = SHARDING_KEYS.get(name)
        citus.sql(
            f"SELECT create_distributed_table('{name}', '{key}')" if key else f"SELECT create_reference_table('{name}')"
        )
    subprocess.run([*run, "--keep", "--min=100"], check=True)
