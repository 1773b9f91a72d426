"""Writes under faults and from several daemons, and the examples in the docs. The suites have the rest."""

import os
import re
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from urllib.parse import quote

import clickhouse_driver
import pytest
from servers import ROOT, Chshift, wait_until

ROLLUP = [
    "CREATE TABLE events (id UInt32, v Int32) ENGINE = MergeTree ORDER BY id",
    "CREATE TABLE copied (id UInt32) ENGINE = MergeTree ORDER BY id",
    "CREATE TABLE totals (n UInt64) ENGINE = SummingMergeTree ORDER BY tuple()",
    "CREATE MATERIALIZED VIEW to_copied TO copied AS SELECT id FROM events",
    "CREATE MATERIALIZED VIEW to_totals TO totals AS SELECT count() + sum(throwIf(id = 13)) AS n FROM copied",
]
COUNTS = "SELECT (SELECT count() FROM events), (SELECT count() FROM copied), (SELECT sum(n) FROM totals)"


@pytest.fixture
def sql(chshift, database):
    return partial(chshift.sql, database=database)


@pytest.fixture
def rollup(sql):
    for statement in ROLLUP:
        sql(statement)


def backends(postgres, condition):
    return int(
        postgres.sql(f"SELECT count(*) FROM pg_stat_activity WHERE application_name = 'chshift' AND {condition}")
    )


def kill_and_restart(server):
    server.process.kill()
    server.process.wait()
    server.start()


def test_a_failure_in_the_last_view_stores_nothing(sql, rollup):
    sql("INSERT INTO events VALUES (1, 1)")
    with pytest.raises(RuntimeError, match="Code: 395"):
        sql("INSERT INTO events VALUES (2, 1), (13, 1)")
    assert sql(COUNTS) == "1\t1\t1\n"


def test_a_kill_while_rows_arrive_stores_nothing(postgres, sql, database, rollup):
    query = quote(f"INSERT INTO {database}.events FORMAT TSV")
    with Chshift(postgres.url) as doomed, socket.create_connection(("127.0.0.1", doomed.http_port)) as client:
        client.sendall(f"POST /?query={query} HTTP/1.1\r\nContent-Length: 99999999\r\n\r\n".encode())
        client.sendall(b"1\t1\n" * 1_000_000)
        wait_until(lambda: postgres.sql("SELECT sum(tuples_processed) > 0 FROM pg_stat_progress_copy") == "t", "rows")
        kill_and_restart(doomed)
    wait_until(lambda: not backends(postgres, "xact_start IS NOT NULL"), "the rollback")
    assert sql(COUNTS) == "0\t0\t0\n"


def test_a_kill_between_two_views_stores_nothing(postgres, sql, database, rollup):
    psql = ["psql", "-Xq", postgres.url]
    with Chshift(postgres.url) as doomed, ThreadPoolExecutor() as pool:
        with subprocess.Popen(psql, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as holder:
            print(f"BEGIN; LOCK {database}.totals;\n\\echo locked", file=holder.stdin, flush=True)
            holder.stdout.readline()
            insert = pool.submit(doomed.sql, "INSERT INTO events VALUES (1, 1)", database=database)
            wait_until(lambda: backends(postgres, "wait_event = 'relation'"), "the insert to reach the last view")
            kill_and_restart(doomed)
        assert insert.exception()
    wait_until(lambda: not backends(postgres, "xact_start IS NOT NULL"), "the rollback")
    assert sql(COUNTS) == "0\t0\t0\n"


def test_a_view_made_through_one_daemon_sees_the_next_insert_through_another(postgres, sql, database):
    with Chshift(postgres.url) as other:
        sql("CREATE TABLE t (x UInt8) ENGINE = MergeTree ORDER BY x")
        for n in range(8):
            sql(f"CREATE MATERIALIZED VIEW v{n} ENGINE = Memory AS SELECT x FROM t")
            other.sql(f"{n}\n", query="INSERT INTO t FORMAT TSV", database=database)
    assert [int(sql(f"SELECT count() FROM v{n}")) for n in range(8)] == list(range(8, 0, -1))


def test_daemons_insert_while_others_optimize_and_run_ddl(postgres, sql, database, rollup):
    def insert(server):
        for _ in range(15):
            server.sql("1\t1\n2\t1\n", query="INSERT INTO events FORMAT TSV", database=database)

    def churn():
        for _ in range(8):
            sql("CREATE OR REPLACE TABLE scratch (x UInt8) ENGINE = Memory")
            sql("OPTIMIZE TABLE totals FINAL")

    with Chshift(postgres.url) as a, Chshift(postgres.url) as b, ThreadPoolExecutor() as pool:
        for job in [pool.submit(churn), *(pool.submit(insert, server) for server in (a, b, a, b))]:
            job.result()
    assert sql(COUNTS) == "120\t120\t120\n"


def test_a_batch_sent_to_two_daemons_at_once_is_stored_once(postgres, sql, database):
    sql("CREATE TABLE t (x UInt8) ENGINE = ReplicatedMergeTree('/t', 'r') ORDER BY x")
    with Chshift(postgres.url) as a, Chshift(postgres.url) as b, ThreadPoolExecutor() as pool:
        for n in range(5):
            send = partial(
                Chshift.sql, body="INSERT INTO t VALUES (1)", database=database, insert_deduplication_token=n
            )
            list(pool.map(send, (a, b, a, b)))
    assert sql("SELECT count() FROM t") == "5\n"


def test_expired_rows_go_without_being_asked(postgres, sql):
    sql("CREATE TABLE t (at DateTime) ENGINE = MergeTree ORDER BY at TTL at + INTERVAL 1 DAY")
    sql("INSERT INTO t SELECT now() - arrayJoin([0, 100000])")
    with Chshift(postgres.url):
        wait_until(lambda: sql("SELECT count(), min(at) > now() - 9000 FROM t") == "1\t1\n", "the expiry")


def test_a_failed_alter_or_merge_changes_nothing(sql):
    sql("CREATE TABLE t (k UInt8, s String) ENGINE = MergeTree ORDER BY k")
    sql("INSERT INTO t VALUES (1, '1'), (2, 'two')")
    with pytest.raises(RuntimeError, match="Code: 6"):
        sql("ALTER TABLE t ADD COLUMN n UInt8, MODIFY COLUMN s UInt8")
    with pytest.raises(RuntimeError, match="one row for each key"):
        sql("""MERGE INTO t USING (SELECT arrayJoin([3, 1, 1]) AS k) AS s ON t.k = s.k
            WHEN MATCHED THEN UPDATE SET s = 'x' WHEN NOT MATCHED THEN INSERT (k) VALUES (s.k)""")
    assert sql("SELECT * FROM t ORDER BY k") == "1\t1\n2\ttwo\n"


def test_merge_over_the_native_protocol(chshift, database):
    with clickhouse_driver.Client("127.0.0.1", chshift.native_port, database=database) as client:
        client.execute("CREATE TABLE t (k UInt8, tags Array(String), n MATERIALIZED length(tags)) ENGINE = Memory")
        client.execute("INSERT INTO t VALUES", [(0, ["a"]), (1, ["b"]), (2, [])])
        client.execute("""MERGE INTO t USING (SELECT number AS k FROM numbers(5)) AS s ON t.k = s.k
            WHEN MATCHED AND has(tags, 'a') THEN DO NOTHING WHEN MATCHED AND empty(tags) THEN DELETE
            WHEN MATCHED THEN UPDATE SET tags = arrayPushBack(tags, toString(s.k))
            WHEN NOT MATCHED AND s.k = 3 THEN INSERT VALUES (s.k, ['new']) WHEN NOT MATCHED THEN DO NOTHING""")
        assert client.execute("SELECT *, n FROM t ORDER BY k") == [(0, ["a"], 1), (1, ["b", "1"], 2), (3, ["new"], 1)]


def examples(page):
    """Each statement in the page's SQL blocks, with the rows that a comment after it promises."""
    for block in re.findall(r"```sql\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S):
        yield from re.findall(r"(\S.*?);(?: +-- ([^\n]*))?\n", block, re.S)


@pytest.mark.parametrize("page", ["union.md", "merge.md"])
def test_the_examples_in_the_docs(sql, page):
    statements = list(examples(page))
    assert any(rows for _, rows in statements)
    for statement, rows in statements:
        assert " ".join(sql(statement).replace("\t", ",").split()) == rows, statement


def test_clickhouse_agrees_with_the_union_page(same):
    for statement, _ in examples("union.md"):
        same(statement, mutations_sync=2, union_default_mode="DISTINCT")


@pytest.fixture(scope="module")
def dbt(tmp_path_factory):
    """In an environment of its own, because dbt pins many packages."""
    folder = tmp_path_factory.mktemp("dbt")
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    subprocess.run([folder / "bin/pip", "install", "-qr", ROOT / "tests/clients/dbt/requirements.txt"], check=True)
    return folder / "bin/dbt"


@pytest.mark.long
@pytest.mark.parametrize("driver", ["http", "native"])
def test_a_dbt_project_builds_twice(dbt, chshift, clickhouse, database, same, tmp_path, driver):
    def build(server):
        project = shutil.copytree(ROOT / "tests/clients/dbt", tmp_path / str(server.http_port), dirs_exist_ok=True)
        port = server.http_port if driver == "http" else server.native_port
        options = {"DBT_DRIVER": driver, "DBT_PORT": str(port), "DBT_SCHEMA": database}
        subprocess.run([dbt, "build"], cwd=project, env=os.environ | options, check=True)

    same("CREATE TABLE orders (id UInt32, country String, amount Decimal(9, 2), at DateTime) ENGINE = MergeTree")
    for rows in [
        "(1, 'DE', 5, '2024-01-01 00:00:00'), (2, 'FR', 0, '2024-01-02 00:00:00')",
        "(1, 'DE', 7.5, '2024-02-01 00:00:00'), (3, 'FR', 1, '2024-02-02 00:00:00')",
    ]:
        same(f"INSERT INTO orders VALUES {rows}")
        with ThreadPoolExecutor() as pool:
            list(pool.map(build, (chshift, clickhouse)))
        for model in ["paid", "revenue", "latest", "latest_in_place", "log", "counts FINAL"]:
            assert same(f"SELECT * FROM {model} ORDER BY ALL FORMAT TSVWithNamesAndTypes").text.count("\n") > 2
