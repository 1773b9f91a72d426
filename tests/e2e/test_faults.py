"""What happens when the backend, a client or a query misbehaves."""

import json
import os
import resource
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from urllib.parse import quote

import pytest
from clickhouse_driver import Client
from servers import Chshift, Postgres, wait_until

ENDLESS = "SELECT count() FROM slow"
MEGABYTE = 1 << 20


@pytest.fixture(scope="module", autouse=True)
def slow_view(postgres):
    postgres.sql("CREATE VIEW slow AS SELECT 1 AS n FROM pg_sleep(600)")
    yield
    postgres.sql("DROP VIEW slow")


def backend_runs(postgres, word):
    active = f"application_name = 'chshift' AND state <> 'idle' AND query LIKE '%{word}%'"
    return int(postgres.sql(f"SELECT count(*) FROM pg_stat_activity WHERE {active}"))


@contextmanager
def client(server, sql, rest="Content-Length: 0\r\n\r\n", params=""):
    with socket.create_connection(("127.0.0.1", server.http_port), timeout=60) as connection:
        connection.sendall(f"POST /?query={quote(sql)}&{params} HTTP/1.1\r\n{rest}".encode())
        yield connection


@contextmanager
def slow_query(server, postgres, params=""):
    with client(server, ENDLESS, params=params) as connection:
        wait_until(lambda: backend_runs(postgres, "slow"), "the query to start")
        yield connection
    wait_until(lambda: not backend_runs(postgres, "slow"), "the query to stop")


@pytest.mark.concurrent
def test_the_backend_may_be_down_at_start_and_may_restart():
    with Postgres() as postgres:
        postgres.stop()
        with Chshift(postgres.url) as chshift:
            for _ in range(2):
                response = chshift.request("SELECT 1")
                assert response.code == 210
                assert "Cannot connect to Postgres" in response.text
                assert chshift.request(method="GET", path="/ping").text == "Ok.\n"
                postgres.start()
                assert chshift.sql("SELECT 1") == "1\n"
                postgres.stop()


def test_a_backend_that_never_answers_is_a_timely_error():
    with socket.create_server(("127.0.0.1", 0)) as mute:
        url = f"postgres://x@127.0.0.1:{mute.getsockname()[1]}/x"
        with Chshift(url, backend={"connect_timeout": "1s"}) as chshift:
            assert chshift.request("SELECT 1").code == 210


@pytest.mark.concurrent
def test_a_client_that_leaves_stops_its_query(chshift, postgres):
    with slow_query(chshift, postgres):
        assert backend_runs(postgres, "slow") == 1
    assert chshift.sql("SELECT 1") == "1\n"


def test_a_timeout_stops_the_query(chshift, postgres):
    assert chshift.request(ENDLESS, max_execution_time=0.2).code == 159
    wait_until(lambda: not backend_runs(postgres, "slow"), "the query to stop")


@pytest.mark.concurrent
def test_a_running_query_holds_its_id_and_session_and_can_be_killed(chshift, postgres):
    with slow_query(chshift, postgres, "query_id=victim&session_id=busy") as victim:
        assert chshift.request("SELECT 1", query_id="victim").code == 216
        assert chshift.request("SELECT 1", session_id="busy").code == 373
        assert chshift.sql("SELECT count() FROM system.processes WHERE query_id = 'victim'") == "1\n"
        assert chshift.sql("KILL QUERY WHERE query_id = 'victim' SYNC").startswith("finished\tvictim\tdefault\t")
        assert b"Code: 394" in victim.recv(10000)


@pytest.mark.concurrent
def test_a_query_can_replace_its_namesake(chshift, postgres):
    with slow_query(chshift, postgres, "query_id=old") as victim:
        assert chshift.sql("SELECT 1", query_id="old", replace_running_query=1) == "1\n"
        assert b"Code: 394" in victim.recv(10000)


def test_progress_headers_come_while_a_query_runs(chshift):
    response = chshift.request(ENDLESS, send_progress_in_http_headers=1, max_execution_time=1)
    assert (response.status, response.code) == (200, 159)
    assert int(json.loads(response.headers["X-ClickHouse-Progress"])["elapsed_ns"]) > 0


def test_a_cut_insert_stores_nothing(chshift, postgres, database):
    chshift.sql(f"CREATE TABLE {database}.t (n UInt8) ENGINE = Memory")
    with client(chshift, f"INSERT INTO {database}.t FORMAT TSV", "Content-Length: 9000000\r\n\r\n" + "1\n" * MEGABYTE):
        wait_until(lambda: backend_runs(postgres, "COPY"), "the insert to start")
    wait_until(lambda: not backend_runs(postgres, "COPY"), "the insert to stop")
    assert chshift.sql(f"SELECT count() FROM {database}.t") == "0\n"


def test_an_insert_whose_backend_dies_fails_and_stores_nothing(chshift, postgres, database):
    def rows():
        yield b"1\n" * MEGABYTE
        wait_until(lambda: backend_runs(postgres, "COPY"), "the insert to start")
        postgres.sql("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'chshift'")
        yield b"1\n" * MEGABYTE

    chshift.sql(f"CREATE TABLE {database}.t (n UInt8) ENGINE = Memory")
    assert chshift.request(rows(), query=f"INSERT INTO {database}.t FORMAT TSV").code == 210
    assert chshift.sql(f"SELECT count() FROM {database}.t") == "0\n"


def test_a_read_cannot_write_on_the_backend(chshift, postgres, database):
    postgres.sql(f"CREATE SEQUENCE {database}.s; CREATE VIEW {database}.v AS SELECT nextval('{database}.s') AS n")
    assert chshift.request(f"SELECT n FROM {database}.v").code == 164


def test_changes_behind_its_back_are_noticed(chshift, postgres, database):
    postgres.sql(f"CREATE TABLE {database}.t AS SELECT 1 AS a, 2 AS b")
    assert chshift.sql(f"SELECT * FROM {database}.t") == "1\t2\n"
    postgres.sql(f"ALTER TABLE {database}.t DROP b")
    assert chshift.sql(f"SELECT * FROM {database}.t") == "1\n"
    postgres.sql(f"DROP TABLE {database}.t")
    assert chshift.request(f"SELECT * FROM {database}.t").code == 60


@pytest.mark.concurrent
def test_concurrent_ddl_through_two_daemons_is_visible_at_once(chshift, postgres, database):
    with Chshift(postgres.url) as other, ThreadPoolExecutor(6) as pool:

        def build(i):
            writer, reader = (chshift, other) if i % 2 else (other, chshift)
            writer.sql(f"CREATE TABLE {database}.t{i} (n UInt8) ENGINE = Memory")
            writer.sql(f"INSERT INTO {database}.t{i} VALUES ({i})")
            return int(reader.sql(f"SELECT n FROM {database}.t{i}"))

        assert list(pool.map(build, range(18))) == list(range(18))


def test_a_daemon_hears_of_the_ddl_of_another(chshift, postgres, database):
    chshift.sql(f"CREATE VIEW {database}.v AS SELECT 1")
    with Chshift(postgres.url, backend={"catalog_refresh": "1d"}) as other:
        assert other.sql(f"SELECT * FROM {database}.v") == "1\n"
        chshift.sql(f"CREATE OR REPLACE VIEW {database}.v AS SELECT 2")
        wait_until(lambda: other.sql(f"SELECT * FROM {database}.v") == "2\n", "the new view")


@pytest.mark.concurrent
def test_queries_queue_for_a_connection_within_limits(postgres):
    limits = {"queue_timeout": "2s", "max_queued_queries": 30}
    with Chshift(postgres.url, workers=1, backend={"max_connections": 1}, limits=limits) as chshift:
        with ThreadPoolExecutor(20) as pool:
            assert list(pool.map(lambda n: int(chshift.sql(f"SELECT {n}")), range(100))) == list(range(100))
        with slow_query(chshift, postgres, "query_id=hog"):
            assert chshift.request("SELECT 1").code == 202
            assert chshift.sql("KILL QUERY WHERE query_id = 'hog' SYNC").startswith("finished")


def test_service_resumes_after_running_out_of_file_descriptors(postgres):
    with Chshift(postgres.url) as chshift:
        usual = resource.prlimit(chshift.process.pid, resource.RLIMIT_NOFILE)
        resource.prlimit(chshift.process.pid, resource.RLIMIT_NOFILE, (80, usual[1]))
        with ExitStack() as crowd:
            for _ in range(100):
                crowd.enter_context(socket.create_connection(("127.0.0.1", chshift.http_port)))
            wait_until(lambda: "out of file descriptors" in chshift.log, "the limit")
        wait_until(lambda: chshift.request("SELECT 1").text == "1\n", "service to resume")


def test_stalled_clients_are_dropped(postgres):
    with Chshift(postgres.url, limits={"client_timeout": "500ms", "send_timeout": "2s"}) as chshift:
        for unfinished in ["X: ", "Content-Length: 10\r\n\r\n1"]:
            with client(chshift, "SELECT", unfinished) as stalled:
                assert stalled.recv(1) == b""
        with client(chshift, "SELECT number AS flood FROM numbers(20000000)") as deaf:
            assert deaf.recv(1) == b"H"
            assert backend_runs(postgres, "generate_series")
            wait_until(lambda: not backend_runs(postgres, "generate_series"), "the query to stop")


@pytest.mark.parametrize("megabytes", [100, pytest.param(1024, marks=pytest.mark.long)])
def test_memory_does_not_grow_with_the_data(postgres, database, megabytes):
    piece = (b"x" * 1023 + b"\n") * 1024
    with Chshift(postgres.url) as chshift:
        chshift.sql(f"CREATE TABLE {database}.t (s String) ENGINE = Memory")
        chshift.sql((piece for _ in range(megabytes)), query=f"INSERT INTO {database}.t FORMAT TSV")
        for held in (0, 1):
            with client(
                chshift,
                f"SELECT s FROM {database}.t",
                "Connection: close\r\nContent-Length: 0\r\n\r\n",
                f"wait_end_of_query={held}",
            ) as reader:
                received = sum(chunk.count(b"x") for chunk in iter(lambda: reader.recv(MEGABYTE), b""))
            assert 0 <= received - megabytes * 1023 * 1024 < 100  # the head has a few
        assert chshift.is_sanitized or chshift.memory_bytes("VmHWM") < 32 * MEGABYTE


def open_files(server):
    return len(os.listdir(f"/proc/{server.process.pid}/fd"))


def children_of(server):
    pid = server.process.pid
    return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


@contextmanager
def frozen(postgres):
    pids = [postgres.process.pid, *children_of(postgres)]
    send_to(pids, signal.SIGSTOP)
    try:
        yield
    finally:
        send_to(pids, signal.SIGCONT)


def send_to(pids, number):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)


# Postgres stays away until the answers are in, or a read might be tried again on the new one.
@contextmanager
def crash(postgres):
    send_to([postgres.process.pid, *children_of(postgres)], signal.SIGKILL)
    postgres.process.wait()
    (postgres.folder / "data/postmaster.pid").unlink()
    yield
    postgres.start()


@contextmanager
def restart(postgres):
    postgres.stop()
    yield
    postgres.start()


@pytest.mark.concurrent
@pytest.mark.parametrize("fault", [crash, pytest.param(restart, marks=pytest.mark.long), frozen])
def test_a_backend_that_fails_under_a_query_and_an_insert(fault):
    with Postgres() as postgres, Chshift(postgres.url, workers=1) as chshift:
        postgres.sql("CREATE VIEW slow AS SELECT 1 AS n FROM pg_sleep(600); CREATE TABLE t (n int)")
        chshift.sql("SELECT count() FROM t")
        files = open_files(chshift)
        limit = "max_execution_time=3" if fault is frozen else ""
        half = "1\n" * MEGABYTE
        with (
            client(chshift, ENDLESS, params=limit) as query,
            client(
                chshift, "INSERT INTO t FORMAT TSV", f"Content-Length: {2 * len(half)}\r\n\r\n{half}", limit
            ) as insert,
        ):
            wait_until(lambda: backend_runs(postgres, "slow") and backend_runs(postgres, "COPY"), "both to start")
            with fault(postgres):
                insert.sendall(half.encode())
                for answer in (query.recv(10000), insert.recv(10000)):
                    assert (b"Code: 159" if fault is frozen else b"Code: 210") in answer
                assert chshift.request(method="GET", path="/ping").text == "Ok.\n"
        assert chshift.sql("SELECT count() FROM t") == "0\n"
        wait_until(lambda: not backend_runs(postgres, ""), "the backend's statements to end")
        wait_until(lambda: open_files(chshift) <= files, "the connections to close")


@pytest.mark.long
def test_a_commit_that_hangs_ends_in_a_timely_doubt(chshift, postgres, database):
    postgres.sql(f"""CREATE TABLE {database}.t (n int);
        CREATE FUNCTION {database}.nap() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN PERFORM pg_sleep(60); RETURN NULL; END';
        CREATE CONSTRAINT TRIGGER nap AFTER INSERT ON {database}.t INITIALLY DEFERRED
        FOR EACH ROW EXECUTE FUNCTION {database}.nap()""")
    assert chshift.request(f"INSERT INTO {database}.t VALUES (1)", max_execution_time=2).code == 319


def test_a_byte_a_second_does_not_hold_a_connection(postgres):
    with Chshift(postgres.url, limits={"client_timeout": "1s"}) as chshift:
        for port, opening in ((chshift.http_port, b"GET /"), (chshift.native_port, b"\0\x7f")):
            with socket.create_connection(("127.0.0.1", port)) as slow, pytest.raises(OSError):
                slow.sendall(opening)
                for _ in range(100):
                    assert chshift.sql("SELECT 1") == "1\n"
                    time.sleep(0.1)
                    slow.sendall(b"a")


def test_a_native_client_that_vanishes_or_never_reads_stops_its_query(postgres):
    with Chshift(postgres.url, limits={"send_timeout": "2s"}) as chshift:
        for sql, word in ((ENDLESS, "slow"), ("SELECT number AS flood FROM numbers(20000000)", "generate_series")):
            with Client("127.0.0.1", port=chshift.native_port) as native:
                native.execute_iter(sql)
                wait_until(partial(backend_runs, postgres, word), "the query to start")
                if sql == ENDLESS:
                    native.connection.socket.shutdown(socket.SHUT_RDWR)
                wait_until(lambda word=word: not backend_runs(postgres, word), "the query to stop")


@pytest.mark.long
def test_ten_thousand_idle_connections(postgres):
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with Chshift(postgres.url, workers=1, limits={"max_connections": 10001}) as chshift:
        chshift.sql("SELECT 1")
        files, memory = open_files(chshift), chshift.memory_bytes()
        with ExitStack() as crowd:
            for _ in range(10000):
                idle = crowd.enter_context(client(chshift, "SET readonly = 0"))  # which needs no backend
                assert idle.recv(10000).startswith(b"HTTP/1.1 200")
            assert chshift.is_sanitized or chshift.memory_bytes() - memory < 10 * MEGABYTE
            assert crowd.enter_context(client(chshift, "SELECT 2")).recv(10000).endswith(b"\r\n2\n")
            with socket.create_connection(("127.0.0.1", chshift.http_port)) as one_too_many:
                assert one_too_many.recv(1) == b""
        wait_until(lambda: open_files(chshift) <= files, "the connections to close")
        assert chshift.sql("SELECT 1") == "1\n"
