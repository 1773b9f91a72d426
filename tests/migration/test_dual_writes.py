"""An acknowledged write is in the backend exactly once, or else its table is stale."""

import gzip
import http.client
import itertools
import random
import resource
import subprocess
import threading
import time
import urllib.request
from contextlib import ExitStack, contextmanager

import clickhouse_connect
import clickhouse_driver
import pytest
import samples
from cushion import cushion
from servers import ClickHouse, free_port, wait_until
from sites import EVENT_ROWS, EVENTS, Site

COUNT = "SELECT count() FROM events"
BOTH = {"writes": "both", "routes": [{"serve": "backend"}]}


def insert(site, *ids):
    site.sql("INSERT INTO events (id, day) VALUES " + ", ".join(f"({n}, '2024-0{n % 3 + 1}-01')" for n in ids))


def assert_in_step(site):
    assert not site.stale()
    site.shift.run("verify", site.database)


def test_a_write_outlasts_the_catalog_that_it_was_planned_with(site):
    """The sanitizers judge this one. The type of an array lies in the catalog's memory, where a plain one does not."""
    site.start_with_events(**BOTH)
    site.sql("ALTER TABLE events ADD COLUMN tags Array(String)")
    assert_in_step(site)
    site.in_backend("""CREATE FUNCTION pause() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN PERFORM pg_sleep(1.5); RETURN NULL; END';
        CREATE TRIGGER pause AFTER INSERT ON events EXECUTE FUNCTION pause()""")
    site.sql("INSERT INTO events (id, tags) VALUES (5000, ['a'])")
    wait_until(
        lambda: site.in_backend("SELECT 'is asleep' FROM pg_stat_activity WHERE wait_event = 'PgSleep'").count(
            "asleep"
        ),
        "the load",
    )
    site.sql("CREATE TABLE other (n UInt8) ORDER BY n")
    assert_in_step(site)


def test_inserts_in_every_format_on_both_protocols(site):
    shift = site.start(**BOTH)
    shift.run("schema", "--apply", site.database)
    site.sql(f"CREATE TABLE t ({samples.structure(samples.STORED)}) ENGINE = MergeTree ORDER BY id")
    site.sql(EVENTS)
    for name in ("Native", "RowBinaryWithNamesAndTypes"):
        rows = site.clickhouse.request(samples.select(samples.STORED), default_format=name).body
        site.sql(rows, query=f"INSERT INTO t FORMAT {name}")
    site.sql(EVENT_ROWS.replace("3000", "30000"))
    named = f"SELECT DISTINCT * FROM {site.database}.events"
    for name in ("TSV", "CSVWithNames", "JSONEachRow", "JSONCompactEachRow", "Values", "RowBinary", "TSKV"):
        rows = site.clickhouse.request(named, default_format=name).body
        site.sql(rows, query=f"INSERT INTO events FORMAT {name}")
        site.sql(
            gzip.compress(f"INSERT INTO events FORMAT {name}\n".encode() + rows), headers={"Content-Encoding": "gzip"}
        )
    site.sql("INSERT INTO events (id, name) VALUES (1 + 1, upper('x'))")
    clickhouse_connect.get_client(port=shift.http_port, database=site.database).insert("events", [[1]], ["id"])
    for compression in (False, "lz4"):
        client = site.native(compression=compression)
        client.execute(
            "INSERT INTO events (id, name) VALUES",
            [(n, "é") for n in range(30000)],
            settings={"insert_block_size": 7000},
        )
        client.execute("INSERT INTO events (id) VALUES (3), (4)")
    assert_in_step(site)
    assert (site.side(COUNT), site.sql(COUNT)) == ("backend", f"{17 * 30000 + 6}\n")


@pytest.mark.concurrent
def test_ddl_and_mutations_follow_in_order(site):
    site.start_with_events(**BOTH)
    with site.backend_stopped():
        for sql in (
            "INSERT INTO events VALUES (5000, '2024-01-01', 'x', 1)",
            "ALTER TABLE events ADD COLUMN twice UInt64 DEFAULT id * 2",
            "INSERT INTO events VALUES (5001, '2024-01-01', 'x', 1, 7)",
            "ALTER TABLE events UPDATE name = 'y' WHERE id % 5 = 0",
            "DELETE FROM events WHERE id < 10",
            "CREATE TABLE names ENGINE = MergeTree ORDER BY n AS SELECT name, count() AS n FROM events GROUP BY name",
            "RENAME TABLE names TO counts",
            "INSERT INTO counts SELECT name, max(id) FROM events GROUP BY name",
            "ALTER TABLE events DROP PARTITION 202403",
        ):
            site.sql(sql, mutations_sync=1)
    assert_in_step(site)
    assert site.in_backend("SELECT count(*) FROM counts") == "10"


@pytest.mark.parametrize(
    ("sql", "reason"),
    [
        (r"INSERT INTO events (id, name) VALUES (1, 'secret\xff')", "cannot take a write"),
        ("INSERT INTO events (id) SELECT rand() FROM numbers(3)", "random"),
        ("ALTER TABLE events ADD COLUMN j JSON", "cannot take a write"),
        ("INSERT INTO events (id) SELECT throwIf(number = 5) FROM numbers(9)", "not known"),
    ],
    ids=["value", "random", "alter", "unknown"],
)
def test_a_write_that_cannot_follow_makes_its_table_stale(site, sql, reason):
    admin = free_port()
    shift = site.start_with_events(**BOTH, listen={"admin": f"127.0.0.1:{admin}"})
    site.ask(sql)
    assert reason in site.stale()["events"] and "secret" not in shift.log
    assert site.side(COUNT) == "clickhouse"
    metrics = urllib.request.urlopen(f"http://127.0.0.1:{admin}/metrics").read().decode()
    assert f'chshift_table_stale{{database="{site.database}",table="events"}} 1' in metrics
    site.direct("ALTER TABLE events DROP COLUMN IF EXISTS j, ADD COLUMN other UInt8")
    site.direct("DELETE FROM events WHERE id = 1")
    shift.run("copy", "--repair", site.database)
    assert_in_step(site)
    assert site.side(COUNT) == "backend"


@pytest.mark.parametrize(
    "sql",
    [
        "DROP TABLE events, missing",
        "RENAME TABLE events TO renamed, missing TO other",
        "INSERT INTO first SELECT 1 PARALLEL WITH INSERT INTO events (id) SELECT 5000",
    ],
)
def test_each_table_of_a_compound_statement_becomes_stale(site, sql):
    site.direct("CREATE TABLE first (n UInt8) ENGINE = MergeTree ORDER BY n")
    site.start_with_events(**BOTH)
    site.ask(sql)
    assert site.clickhouse.request(COUNT, database=site.database).text != "3000\n"
    assert site.stale().keys() & {"events", "*.*"}


def test_a_write_that_clickhouse_rejects_changes_nothing(site):
    site.start_with_events(**BOTH)
    assert site.ask("INSERT INTO events FORMAT TSV\n1\t2024-01-01\ta\t1\nx").code
    assert site.ask("INSERT INTO events (id) VALUES (1)", readonly=1).code == 164
    assert site.ask("INSERT INTO missing VALUES (1)").code == 60
    assert_in_step(site)


def test_a_retry_that_clickhouse_drops_is_dropped_too(site):
    site.start(**BOTH).run("schema", "--apply", site.database)
    site.sql("CREATE TABLE t (n UInt8) ENGINE = MergeTree ORDER BY n SETTINGS non_replicated_deduplication_window = 9")
    for n, token in [(1, ""), (1, ""), (2, "a"), (3, "a"), (4, "")]:
        site.sql(f"INSERT INTO t VALUES ({n})", insert_deduplication_token=token, async_insert=0)
    assert_in_step(site)
    assert site.in_backend("SELECT sum(n) FROM t") == "7"


def test_the_clock_and_random_defaults_are_settled_once(site):
    site.start(**BOTH).run("schema", "--apply", site.database)
    site.sql("""CREATE TABLE t (n UInt32, at DateTime64(6) DEFAULT now64(6), id UUID MATERIALIZED generateUUIDv4(),
        twice UInt64 DEFAULT n * 2) ENGINE = MergeTree ORDER BY n SETTINGS non_replicated_deduplication_window = 9""")
    for _ in range(2):  # the second is a retry
        site.sql(
            '{"n": 1}\n{"n": 2, "at": "2020-01-01 00:00:00", "twice": 5}', query="INSERT INTO t FORMAT JSONEachRow"
        )
    site.sql(gzip.compress(b"INSERT INTO t (n) VALUES (3)"), headers={"Content-Encoding": "gzip"})
    for compression in (False, "lz4"):
        client = site.native(compression=compression)
        client.execute(
            "INSERT INTO t (n) VALUES", [(n,) for n in range(1000, 1100)], settings={"insert_block_size": 30}
        )
        client.execute(f"INSERT INTO t (n) VALUES ({4 + bool(compression)})")
    site.sql("CREATE TABLE plain (at DateTime64(6)) ENGINE = MergeTree ORDER BY ()")
    site.sql("INSERT INTO plain VALUES (now64(6)), (now64(6) + 86400)")
    client.execute("INSERT INTO plain SELECT now64(6) + number * 86400 FROM numbers(3)")
    site.sql("ALTER TABLE plain DELETE WHERE at <= now64(6)", mutations_sync=1)
    assert_in_step(site)
    summary = "SELECT count(), uniqExact(id), countIf(at > now() - 600), sumIf(twice, n < 9) FROM t"
    assert (site.direct(summary), site.direct("SELECT count() FROM plain")) == ("205\t205\t204\t31\n", "3\n")


def test_creating_a_table_that_clickhouse_has_already_leaves_it_stale(site):
    site.direct(EVENTS)
    site.direct(EVENT_ROWS)
    site.start(**BOTH)
    site.shift.sql(f"CREATE DATABASE IF NOT EXISTS {site.database}")
    create = EVENTS.replace("TABLE", "TABLE IF NOT EXISTS")
    site.sql(create)
    assert set(site.stale()) == {"events"} and site.sql(COUNT) == "3000\n"
    site.sql("DROP TABLE IF EXISTS events")
    site.sql(create)
    assert not site.stale() and (site.side(COUNT), site.sql(COUNT)) == ("backend", "0\n")


@pytest.mark.concurrent
def test_max_lag_keeps_reads_off_a_table_that_is_behind(site):
    shift = site.start_with_events(**BOTH)
    lock = subprocess.Popen(["psql", site.backend_url, "-q"], stdin=subprocess.PIPE, text=True)
    print(f"BEGIN; LOCK {site.database}.events IN SHARE MODE;", file=lock.stdin, flush=True)
    wait_until(lambda: site.in_backend("SELECT 1 FROM pg_locks WHERE mode = 'ShareLock'"), "the lock")
    for n in range(20):
        insert(site, 5000 + n)
    assert site.ask(COUNT).headers["X-Chshift-Reason"].endswith("events is behind")
    assert shift.report()["lagging_tables"][0]["waiting_writes"] == 20
    shift.reload(tables={f"{site.database}.events": {"max_lag": "1h"}})
    assert site.sql(COUNT) == "3000\n"
    lock.communicate()
    assert_in_step(site)
    assert int(site.in_backend("SELECT count(DISTINCT xmin::text) FROM events WHERE id >= 5000")) <= 2  # batched


def last_spool_file(shift):
    return max((shift.folder / "state/spool").iterdir())


@pytest.mark.parametrize("damage", ["none", "torn", "flipped"])
def test_the_spool_outlives_a_crash(site, damage):
    shift = site.start_with_events(**BOTH)
    with site.backend_stopped():
        insert(site, 5001)
        site.sql("INSERT INTO events (id, name) VALUES (5002, 'needle')")
        insert(site, 5003)
        shift.process.kill()
        shift.process.wait()
        file = last_spool_file(shift)
        whole = file.read_bytes()
        file.write_bytes({"none": whole, "torn": whole[:-5], "flipped": whole.replace(b"needle", b"noodle")}[damage])
        shift.start()
        assert site.sql(COUNT) == "3003\n"
        insert(site, 4000)  # before the backend has ever been read
    stale = site.stale()
    expected = {"none": "5001\n5002\n5003", "torn": "5001\n5002", "flipped": "5001\n5003"}[damage]
    assert site.in_backend("SELECT id FROM events WHERE id > 5000 ORDER BY id") == expected
    assert set(stale) == (set() if damage == "none" else {"events"})


def test_a_commit_that_the_spool_forgot_is_not_repeated(site):
    shift = site.start_with_events(**BOTH)
    insert(site, 5001)
    assert not site.stale()
    shift.process.kill()
    shift.process.wait()
    file = last_spool_file(shift)
    file.write_bytes(file.read_bytes()[:-5])
    shift.start()
    insert(site, 5002)
    assert_in_step(site)


@pytest.mark.parametrize("full", ["spool", "disk"])
def test_clients_are_served_when_there_is_no_room(site, full):
    shift = site.start_with_events(**BOTH, spool={"max_size": "16KiB"}, log={"queries": False})
    for n in range(30):
        insert(site, *range(10000 + n * 30, 10030 + n * 30))
        assert not site.stale()  # applied writes give their room back
    with site.backend_stopped():
        if full == "disk":
            resource.prlimit(shift.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
        for n in range(30):
            insert(site, *range(20000 + n * 30, 20030 + n * 30))
    assert site.sql(COUNT) == "4800\n"
    shift.crash()
    assert site.sql(COUNT) == "4800\n" and site.stale()
    shift.run("copy", "--repair", site.database)
    assert_in_step(site)


@contextmanager
def steady_inserts(site):
    """Inserts new ids on both protocols, and reads. Gives the acknowledged ids and the failures."""
    acknowledged, failures, stop, numbers = [], [], threading.Event(), itertools.count(10000, 3)
    native = site.native()
    native.execute("SHOW DATABASES")  # the embedded ClickHouse aborts if a kill cuts a native login short

    def over_native(_, *ids):
        native.execute("INSERT INTO events (id) VALUES", [(n,) for n in ids], settings={"async_insert": 0})

    def answer_to(sql, **settings):
        response = site.ask(sql, **settings)
        if response.is_cut and "__exception__" not in response.text:
            raise ConnectionError("a kill cut the answer short")
        assert response.status == 200 and not response.code and not response.is_cut, response.text
        return response.text

    def over_http(_, *ids):
        values = ", ".join(f"({n}, '2024-0{n % 3 + 1}-01')" for n in ids)
        answer_to(f"INSERT INTO events (id, day) VALUES {values}", async_insert=0)

    def read(*_):
        known = len(acknowledged)
        assert int(answer_to(f"{COUNT} WHERE id >= 10000")) >= known

    def keep(send):
        while not stop.wait(0.005):
            first = next(numbers)
            try:
                send(site, first, first + 1, first + 2)
                acknowledged.extend([] if send is read else range(first, first + 3))
            except (OSError, EOFError, http.client.HTTPException, clickhouse_driver.errors.NetworkError):
                if send is over_native:
                    native.disconnect()
            except Exception as failure:
                failures.append(failure)

    threads = [threading.Thread(target=keep, args=[send]) for send in (over_http, over_native, read)]
    for thread in threads:
        thread.start()
    try:
        yield acknowledged
    finally:
        stop.set()
        for thread in threads:
            thread.join()
    assert not failures


def cushioned(site):
    """The `clickhouse` key for a daemon that will be killed."""
    return site.clickhouse.addresses | {"native": site.stack.enter_context(cushion(site.clickhouse.native_port))}


def await_more(acknowledged):
    before = len(acknowledged)
    wait_until(lambda: len(acknowledged) > before + 30, "more inserts", 20)


def assert_each_once(site, acknowledged):
    stored = [int(n) for n in site.in_backend("SELECT id FROM events WHERE id >= 10000").split()]
    assert len(stored) == len(set(stored)) and set(acknowledged) <= set(stored)


@pytest.mark.concurrent
def test_copy_meets_dual_writes_without_gap_or_overlap(site):
    shift = site.start_with_events(**BOTH)
    with steady_inserts(site) as acknowledged:
        for jobs in (1, 4, 2):
            await_more(acknowledged)
            shift.run("copy", f"--jobs={jobs}", site.database)
            shift.run("verify", site.database)
    assert_in_step(site)
    assert_each_once(site, acknowledged)


@pytest.mark.concurrent
@pytest.mark.parametrize("kills", [4, pytest.param(60, marks=pytest.mark.long)])
def test_kills_at_random_moments(site, kills):
    shift, chance = site.start_with_events(**BOTH, clickhouse=cushioned(site)), random.Random(kills)
    for _ in range(kills):
        with steady_inserts(site) as acknowledged:
            await_more(acknowledged)
            time.sleep(chance.random() / 20)
            shift.crash()
            await_more(acknowledged)
        if site.stale():  # ClickHouse's answer to a write was never heard, and only such rows may be missing
            assert "before it heard" in site.stale()["events"]
        else:
            shift.run("verify", site.database)
        assert_each_once(site, acknowledged)
        site.sql("ALTER TABLE events DELETE WHERE id >= 10000", mutations_sync=1)
        shift.run("copy", "--repair", site.database)


@pytest.mark.concurrent
def test_a_whole_migration(backend):
    with ExitStack() as stack:
        site = Site(stack.enter_context(ClickHouse()), backend, stack)
        site.direct(EVENTS)
        site.direct(EVENT_ROWS)
        shift = site.start(ready={"min_compared": 5, "min_days": 1}, clickhouse=cushioned(site))
        with steady_inserts(site) as acknowledged:
            await_more(acknowledged)
            shift.run("schema", "--apply")
            shift.reload(writes="both")
            copy = subprocess.Popen(shift.command("copy", "--jobs=1", "--rate=3000"), stdout=subprocess.DEVNULL)
            wait_until(lambda: site.in_backend("SELECT 1 FROM events WHERE id < 3000 LIMIT 1"), "the first partition")
            shift.crash()
            if copy.wait():  # the kill may have left a write's fate unknown
                shift.run("copy", "--repair")
            shift.run("verify")

            shift.reload(routes=[{"match": {"ready": True}, "serve": "backend"}, {"compare": "100%"}], max_lag="0s")
            panel = "SELECT name, count() FROM events WHERE id < 3000 GROUP BY name"
            wait_until(lambda: site.side(panel, "sales") == "backend", "readiness")
            shift.run("report")
            shift.reload(writes="backend", routes=[{"serve": "backend"}])
            await_more(acknowledged)
            site.clickhouse.stop()
            await_more(acknowledged)
            assert site.native().execute(f"{COUNT} WHERE id < 3000") == [(3000,)]
        assert_each_once(site, acknowledged)
        assert "Nothing needs ClickHouse" in shift.run("report", "--since", "1ms")


def test_a_write_keeps_its_users_profile_in_the_spool(backend):
    """The spool has no password, so after a crash the profile cannot be read again."""
    padded = "INSERT INTO events (id, name) FORMAT CSV\n5000, padded "
    with ClickHouse(input_format_csv_trim_whitespaces=0) as clickhouse, ExitStack() as stack:
        site = Site(clickhouse, backend, stack)
        shift = site.start_with_events(writes="both", users={"someone": {}})
        site.sql(padded)
        assert_in_step(site)
        with site.backend_stopped():
            site.sql(padded)
            shift.crash()
        assert_in_step(site)
        assert site.in_backend("SELECT count(*) FROM events WHERE name = ' padded '") == "2"
        with site.backend_stopped():
            site.sql(padded)  # an unlisted user's first write comes before the profile is known
            shift.crash()
        assert "profile" in site.stale()["events"]
