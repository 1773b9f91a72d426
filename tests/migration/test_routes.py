"""Which side answers, and the way back to ClickHouse."""

import hashlib
import json
import os
import signal
import threading

import pytest
from clickhouse_driver.errors import ServerException
from servers import wait_until
from sites import EVENTS

COUNT = "SELECT count() FROM events"
REFUSED = "SELECT h3IsValid(toUInt64(id)) FROM events WHERE id = 1"
BACKEND = [{"serve": "backend"}]


def last_route(site):
    lines = [json.loads(line) for line in site.shift.log.splitlines()]
    return [line for line in lines if line["level"] == "query"][-1]


def mark_backend(site):
    """The backend then counts 2,999 events, and ClickHouse 3,000."""
    site.in_backend("DELETE FROM events WHERE id = 0")


def test_the_first_matching_rule_wins(site):
    password = {"password_sha256": hashlib.sha256(b"secret").hexdigest()}
    site.start_with_events(
        users={"default": {}, "other": password},
        labels={"dashboard": {"comment": r"dashboard_id: (\d+)"}},
        routes=[
            {"match": {"dashboard": "stays"}, "serve": "clickhouse"},
            {"match": {"dashboard": ["stays", "moves", "42"]}, "serve": "backend"},
            {"match": {"alert_rule": "cpu"}, "serve": "backend"},
            {"match": {"user": "other", "table": f"{site.database}.events"}, "serve": "backend"},
        ],
    )
    assert site.side(COUNT) == site.side(COUNT, "stays") == "clickhouse"
    assert site.ask(COUNT, "moves").headers["X-Chshift-Reason"] == "route 2"
    assert site.side(f"/* dashboard_id: 42 */ {COUNT}") == site.side(f"{COUNT} -- dashboard_id: 42") == "backend"
    assert site.side(f"{COUNT} WHERE name != 'dashboard_id: 42'") == "clickhouse"
    assert site.side(COUNT, headers={"User-Agent": "x (grafana_rule:cpu)"}) == "backend"
    assert site.side(COUNT, user="other", password="secret") == "backend"
    assert site.ask(COUNT, user="other", password="wrong").headers["X-Chshift-Route"] == "clickhouse"
    site.native(client_name="grafana_dashboard:moves").execute(COUNT)
    wait_until(lambda: last_route(site)["protocol"] == "native", "the log")
    assert (last_route(site)["route"], last_route(site)["reason"]) == ("backend", "route 2")

    shapes = [shape for board in site.shift.report()["dashboards"] for shape in board["shapes"]]
    shape = next(shape["shape"] for shape in shapes if "name != ?" in shape["text"])
    site.shift.reload(routes=[{"match": {"shape": shape[:6]}, "serve": "backend"}])
    assert [site.side(f"{COUNT}  WHERE name != 'other'"), site.side(COUNT)] == ["backend", "clickhouse"]


def test_a_share_takes_whole_dashboards_and_only_grows(site):
    site.start_with_events()
    moved = []
    for share in ("25%", "60%"):
        site.shift.reload(routes=[{"serve": "backend", "share": share}])
        sides = [{site.side(sql, f"d{n}") for sql in (COUNT, "SELECT max(id) FROM events")} for n in range(60)]
        assert all(len(side) == 1 for side in sides)
        moved.append({n for n, side in enumerate(sides) if side == {"backend"}})
    assert 5 < len(moved[0]) < 25 < len(moved[1]) < 48 and moved[0] < moved[1]


def test_an_unlisted_user_is_never_answered_by_the_backend(site):
    site.start_with_events(users={"someone": {}}, routes=BACKEND)
    mark_backend(site)
    assert site.ask(COUNT).headers["X-Chshift-Reason"] == "the user is not listed"
    assert site.native().execute(COUNT) == [(3000,)]
    site.shift.reload(writes="backend")
    assert site.ask(COUNT).code == 194


@pytest.mark.concurrent
def test_clickhouse_answers_what_the_backend_cannot(site):
    site.start_with_events(routes=BACKEND)
    mark_backend(site)
    native = site.native()
    assert (site.sql(COUNT), native.execute(COUNT)) == ("2999\n", [(2999,)])
    refused = site.ask(REFUSED)
    assert (refused.text, refused.headers["X-Chshift-Reason"]) == ("0\n", "fallback after NOT_IMPLEMENTED")
    assert native.execute(REFUSED) == [(0,)]
    assert site.ask(f"{COUNT} FORMAT Parquet").body.startswith(b"PAR1")
    external = [{"name": "e", "structure": [("n", "UInt8")], "data": [{"n": 4}]}]
    assert native.execute("SELECT h3IsValid(toUInt64(n)), n FROM e", external_tables=external) == [(0, 4)]
    with site.backend_stopped():
        for _ in range(3):
            assert (site.sql(COUNT), native.execute(COUNT)) == ("3000\n", [(3000,)])
    wait_until(lambda: site.sql(COUNT) == "2999\n", "the backend's return")
    assert site.totals()["refused"] == 4


def test_a_backend_that_hangs_costs_only_the_timeout(site):
    site.start_with_events(routes=[{"serve": "backend", "timeout": "200ms"}])
    site.sql(COUNT)
    sessions = [
        int(pid) for pid in site.backend.sql("SELECT pid FROM pg_stat_activity WHERE datname LIKE 'site%'").split()
    ]
    for pid in [site.backend.process.pid, *sessions]:
        os.kill(pid, signal.SIGSTOP)
    try:
        assert site.ask(COUNT).headers["X-Chshift-Reason"] == "fallback after TIMEOUT_EXCEEDED"
        assert site.native().execute(COUNT) == [(3000,)]
    finally:
        for pid in [site.backend.process.pid, *sessions]:
            os.kill(pid, signal.SIGCONT)


@pytest.mark.parametrize("protocol", ["http", "native"])
def test_a_session_holds_on_both_sides(site, protocol):
    site.start_with_events(routes=BACKEND)
    mark_backend(site)
    native = site.native()
    native.connection.database = "default"

    def run(sql):
        if protocol == "native":
            return [tuple(map(str, row)) for row in native.execute(sql)]
        return [tuple(line.split("\t")) for line in site.shift.sql(sql, session_id=site.database).splitlines()]

    run(f"USE {site.database}")
    run("SET session_timezone = 'Asia/Tokyo'")
    hour = "toHour(toDateTime(0))"
    assert run(f"SELECT count(), {hour} FROM events") == [("2999", "9")]
    assert run(f"SELECT count() + h3IsValid(toUInt64(1)), {hour} FROM events") == [("3000", "9")]
    assert run(f"SELECT count(), {hour} FROM events") == [("2999", "9")]
    run("CREATE TEMPORARY TABLE t (n UInt8)")
    assert run(COUNT) == [("3000",)]


def test_a_write_keeps_reads_on_clickhouse_until_the_next_copy(site):
    shift = site.start_with_events(routes=BACKEND)
    assert site.ask("INSERT INTO events (nonsense) VALUES (1)").code == 16
    assert site.side(COUNT) == "backend"
    site.sql("INSERT INTO events (id, day) VALUES (5000, '2024-01-01')")
    assert site.in_backend("SELECT count(*) FROM events") == "3000"
    shift.crash()
    response = site.ask(COUNT)
    assert (response.text, response.headers["X-Chshift-Reason"]) == ("3001\n", f"{site.database}.events is stale")
    shift.run("copy", "--repair", site.database)
    assert (site.side(COUNT), site.sql(COUNT)) == ("backend", "3001\n")


def test_types_come_from_clickhouse(site):
    site.direct("CREATE TABLE t (kind Enum8('a' = 1), at DateTime('Asia/Tokyo'), n UInt8) ENGINE = Memory")
    site.direct("INSERT INTO t VALUES ('a', 0, 7)")
    site.in_backend(f"CREATE SCHEMA {site.database}; CREATE TABLE t (kind int2, at timestamptz, n int8)")
    site.in_backend("INSERT INTO t VALUES (1, 'epoch', 7)")
    site.start(routes=BACKEND)
    sql = "SELECT * FROM t FORMAT TSVWithNamesAndTypes"
    assert (site.side(sql), site.sql(sql)) == ("backend", site.direct(sql))


@pytest.mark.concurrent
def test_cutting_over_and_rolling_back_loses_no_request(site):
    shift = site.start_with_events(log={"queries": False})
    mark_backend(site)
    answers, failures, stop = [], [], threading.Event()

    def load(ask):
        try:
            while not stop.is_set():
                answers.append(ask())
        except Exception as failure:
            failures.append(failure)

    clients = [site.native() for _ in range(2)]
    asks = [lambda client=client: client.execute(COUNT)[0][0] for client in clients] + [
        lambda: int(site.sql(COUNT))
    ] * 2
    threads = [threading.Thread(target=load, args=[ask]) for ask in asks]
    for thread in threads:
        thread.start()
    try:
        for serve, count in [("backend", 2999), ("clickhouse", 3000)] * 4:
            shift.reload(routes=[{"serve": serve, "compare": "10%"}])
            wait_until(lambda count=count: failures or answers[-20:] == [count] * 20, "the move")
    finally:
        stop.set()
        for thread in threads:
            thread.join()
    assert not failures and set(answers) == {2999, 3000}


def test_clickhouse_never_reads_a_table_that_has_moved(site):
    site.direct("CREATE TABLE moved (id UInt64) ENGINE = MergeTree ORDER BY id")
    shift = site.start_with_events()
    shift.reload(tables={f"{site.database}.moved": {"writes": "backend"}})
    site.sql("INSERT INTO moved VALUES (7)")
    assert site.sql(f"{COUNT} WHERE id IN moved") == "1\n"
    assert site.sql("SELECT count() FROM moved, system.one") == "1\n"
    assert site.side("SELECT dummy FROM system.one") == "clickhouse"
    assert "no longer gets" in site.ask("INSERT INTO events (id) SELECT id FROM moved").text
    assert (site.direct(COUNT), site.in_backend("SELECT count(*) FROM events")) == ("3000\n", "3000")


@pytest.mark.parametrize(
    "keys", [{"readonly": True}, {"readonly": True, "networks": ["192.0.2.0/24"]}, {"databases": ["default"]}]
)
def test_a_listed_user_cannot_write_by_way_of_clickhouse(site, keys):
    site.direct(EVENTS)
    site.start(users={"default": keys}, writes="both")
    for sql in ("INSERT INTO events (id) SELECT 1", "DROP TABLE events"):
        assert site.ask(sql).code in (164, 194, 497)
        with pytest.raises(ServerException):
            site.native().execute(sql)
    assert site.sql(COUNT) == "0\n"
