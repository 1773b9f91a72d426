"""`use_query_cache`."""

import socket
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from urllib.parse import quote

import pytest
from clickhouse_driver import Client
from servers import Chshift, wait_until

CACHED = {"use_query_cache": 1}


@pytest.fixture
def table(chshift, database):
    chshift.sql(f"CREATE TABLE {database}.t (n UInt8) ENGINE = Memory")
    chshift.sql(f"INSERT INTO {database}.t VALUES (1), (2)")


@pytest.fixture
def stamp(postgres, database):
    """A view that takes a second, and gives another value each time that the backend runs it."""
    postgres.sql(f"CREATE VIEW {database}.stamp AS SELECT random() AS r FROM pg_sleep(1)")
    return f"SELECT r FROM {database}.stamp"


@pytest.mark.concurrent
def test_it_is_off_unless_asked_for_and_then_stale(chshift, database, table):
    send = partial(chshift.sql, database=database)
    count = "SELECT count() FROM t"
    assert send(count, **CACHED) == "2\n"
    send("INSERT INTO t VALUES (3)", **CACHED)
    assert send(count) == "3\n"
    assert send(count, **CACHED) == "2\n"
    assert send("select  count()\nfrom t SETTINGS use_query_cache = 1 FORMAT CSV") == "2\n"
    assert send(count, enable_reads_from_query_cache=0, **CACHED) == "3\n"
    assert send(count, query_cache_tag="other", enable_writes_to_query_cache=0, **CACHED) == "3\n"
    send("INSERT INTO t VALUES (4)")
    assert send(count, query_cache_tag="other", **CACHED) == "4\n"
    send("SYSTEM DROP QUERY CACHE")
    assert send(count, **CACHED) == "4\n"


@pytest.mark.concurrent
def test_a_result_expires(chshift, database, table):
    options = {"database": database, "query_cache_ttl": 2, **CACHED}
    assert chshift.sql("SELECT sum(n) FROM t", **options) == "3\n"
    chshift.sql("TRUNCATE t", database=database)
    assert chshift.sql("SELECT sum(n) FROM t", **options) == "3\n"
    wait_until(lambda: chshift.sql("SELECT sum(n) FROM t", **options) == "0\n", "the result to expire", 10)


@pytest.mark.parametrize(
    ("sql", "options"),
    [
        ("SELECT now() > 0", {}),
        ("SELECT rand() >= 0", {"query_cache_nondeterministic_function_handling": "ignore"}),
        ("SELECT count() FROM system.one", {}),
        ("SELECT count() FROM system.one", {"query_cache_system_table_handling": "save"}),
        ("SELECT count() FROM generateSeries(1, 3)", {}),
        ("SELECT 1", {"result_overflow_mode": "break"}),
        ("SHOW TABLES", {}),
        ("DESCRIBE (SELECT now())", {}),
    ],
)
@pytest.mark.concurrent
def test_what_may_be_cached(same, sql, options):
    same(sql, **options, **CACHED)


@pytest.mark.concurrent
def test_a_query_of_the_clock_is_kept_on_request(chshift):
    options = {"query_cache_nondeterministic_function_handling": "save", **CACHED}
    answers = [chshift.sql("SELECT now64(6), {a:UInt8}", param_a=a, **options) for a in (1, 2, 1)]
    assert answers[0] == answers[2] != answers[1]


@pytest.mark.concurrent
def test_a_cached_result_is_whole_in_any_format_and_protocol(chshift, database):
    chshift.sql(f"CREATE TABLE {database}.t ENGINE = Memory AS SELECT number AS n FROM numbers(50)")
    sql = f"""SELECT n % 20 AS k, toLowCardinality(toString(k)) AS s, nullIf(k, 3) AS z, [(k, [s])] AS a,
        map(s, k) AS m, count() AS c FROM {database}.t GROUP BY k WITH TOTALS ORDER BY k LIMIT 9"""
    options = {"max_block_size": 2, "output_format_write_statistics": 0}
    queries = [f"{sql} FORMAT {name}" for name in ("JSON", "RowBinary", "TSVWithNamesAndTypes")]
    with Client("127.0.0.1", port=chshift.native_port) as native:
        expected = [chshift.sql(query, **options) for query in queries], native.execute(sql)
        chshift.sql(sql, **options, **CACHED)
        chshift.sql(f"TRUNCATE {database}.t")
        actual = [chshift.sql(query, **options, **CACHED) for query in queries], native.execute(sql, settings=CACHED)
    assert actual == expected
    assert chshift.request(sql, max_result_rows=5, **CACHED).code == 396


@pytest.mark.concurrent
def test_settings_and_definitions_that_change_the_answer_are_told_apart(chshift, database):
    options = {"database": database, **CACHED}
    for n in (1, 2):
        chshift.sql(f"CREATE OR REPLACE VIEW v AS SELECT {n}", **options)
        assert chshift.sql("SELECT * FROM v", **options) == f"{n}\n"
    hour = "SELECT toHour(toDateTime(number)) FROM numbers(1)"
    assert [chshift.sql(hour, session_timezone=zone, **options) for zone in ("UTC", "Asia/Tokyo")] == ["0\n", "9\n"]


@pytest.mark.concurrent
def test_fifty_viewers_cost_one_query_and_users_share_nothing(postgres, stamp):
    users = {name: {"settings": CACHED, "max_concurrent_queries": 20} for name in ("a", "b")}
    with Chshift(postgres.url, users=users) as server, ThreadPoolExecutor(50) as pool:
        answers = set(pool.map(lambda n: ("ab"[n % 2], server.sql(stamp, user="ab"[n % 2])), range(50)))
    assert len(answers) == len({answer for _, answer in answers}) == 2


@pytest.mark.concurrent
def test_those_who_wait_are_served_when_the_first_client_leaves(chshift, postgres, stamp):
    sleeping = "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
    with ThreadPoolExecutor(5) as pool:
        with socket.create_connection(("127.0.0.1", chshift.http_port)) as first:
            first.sendall(f"GET /?use_query_cache=1&query={quote(stamp)} HTTP/1.1\r\n\r\n".encode())
            wait_until(lambda: postgres.sql(sleeping), "the query to start")
            answers = pool.map(lambda _: chshift.sql(stamp, **CACHED), range(5))
        assert len(set(answers)) == 1


def test_its_size_is_bounded(postgres, database):
    postgres.sql(f"CREATE VIEW {database}.v AS SELECT random() AS r FROM generate_series(1, 10000)")
    with Chshift(postgres.url, query_cache={"max_size": "64KiB", "max_entry_size": "32KiB"}) as server:

        def read(rows):
            return server.sql(f"SELECT r FROM {database}.v LIMIT {rows}", **CACHED)

        assert read(10000) != read(10000)
        old, used = read(1000), read(1001)
        for rows in range(1002, 1012):
            read(rows)
            assert read(1001) == used
        assert read(1000) != old
