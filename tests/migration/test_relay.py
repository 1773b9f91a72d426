"""Through the relay, clients see what they would see without it."""

import contextlib
import gzip
import socket
import subprocess
import threading

import clickhouse_connect
import clickhouse_driver
import pytest
from clickhouse_driver.errors import ServerException
from servers import free_port

OWN_HEADERS = {"X-Chshift-Route", "X-Chshift-Reason"}
REQUESTS = [
    {"body": "SELECT number, toString(number) FROM numbers(300000)"},
    {"body": "SELECT 1 AS x FORMAT Parquet"},
    {"body": "SELECT '{\"a\": 1}'::JSON, toDecimal256(1, 3), 1::Dynamic FORMAT JSONEachRow"},
    {"body": "SELEC 1"},
    {"body": "SELECT nonsense", "compress": 1, "skips_body": True},
    {"body": "SELECT throwIf(number = 900000) FROM numbers(1000000)", "max_block_size": 1000, "skips_body": True},
    {"body": gzip.compress(b"SELECT 2"), "headers": {"Content-Encoding": "gzip", "Accept-Encoding": "zstd"}},
    {"body": [b"SELECT", b" {n:UInt8}", b" + 1"], "param_n": 4},
    {"method": "GET", "query": "SELECT currentUser(), getSetting('max_threads')", "max_threads": 3},
    {"method": "GET", "path": "/ping"},
    {"method": "HEAD", "query": "SELECT 1"},
    {"method": "GET", "path": "/nowhere"},
    {"body": "SELECT 1", "user": "default", "password": "wrong"},
    {"body": "SELECT 1" + " + 1" * 10 + " " * 5000000, "max_query_size": 6000000},
]


@pytest.mark.parametrize("backend_url", [None, "postgres://nobody@127.0.0.1:{port}/down"], ids=["none", "down"])
def test_http_passes_untouched_whatever_the_backend(site, backend_url):
    site.start(backend_url=backend_url and backend_url.format(port=free_port()), users={}, routes=[{"compare": "100%"}])
    for request in REQUESTS:
        options = {name: value for name, value in request.items() if name != "skips_body"}
        expected, actual = site.clickhouse.request(**options), site.shift.request(**options)
        assert (actual.status, actual.code, actual.is_cut) == (expected.status, expected.code, expected.is_cut)
        assert set(actual.headers) == set(expected.headers) | OWN_HEADERS
        assert actual.headers["X-Chshift-Route"] == "clickhouse"
        assert request.get("skips_body") or actual.body == expected.body


def test_a_huge_insert_streams_in_bounded_memory(site):
    shift = site.start()
    site.direct("CREATE TABLE t (s String) ENGINE = MergeTree ORDER BY ()")
    before = shift.memory_bytes("VmHWM")
    site.sql(((b"x" * 999 + b"\n") * 1000 for _ in range(100)), query="INSERT INTO t FORMAT TSV")
    assert len(site.sql("SELECT * FROM t")) == 100_000_000
    assert shift.is_sanitized or shift.memory_bytes("VmHWM") - before < 20_000_000


def test_pipelined_requests_and_expect_continue(site):
    shift = site.start()
    with socket.create_connection(("127.0.0.1", shift.http_port)) as client:
        client.sendall(b"POST / HTTP/1.1\r\nHost: x\r\nExpect: 100-continue\r\nContent-Length: 9\r\n\r\n")
        assert client.recv(100).startswith(b"HTTP/1.1 100")
        client.sendall(b"SELECT 41" + b"GET /?query=SELECT+42 HTTP/1.0\r\n\r\n")
        answer = b"".join(iter(lambda: client.recv(65536), b""))
    assert answer.count(b" 200 OK") == 2 and b"41\n" in answer and answer.endswith(b"42\n")


def test_clickhouse_connect_keeps_its_session(site):
    client = clickhouse_connect.get_client(port=site.start().http_port, database=site.database)
    client.command("CREATE TEMPORARY TABLE t (n UInt8)")
    client.command("INSERT INTO t VALUES (1), (2)")
    assert client.query("SELECT sum(n) FROM t").result_rows == [(3,)]


@pytest.mark.parametrize("users", [{}, {"default": {}}], ids=["unlisted", "listed"])
@pytest.mark.parametrize("compression", [False, "lz4"])
def test_native_clients(site, users, compression):
    site.start(users=users, backend_url=None)
    client = site.native(compression=compression)
    client.execute("CREATE TABLE t (n UInt32, s String) ENGINE = MergeTree ORDER BY n")
    rows = [(n, "x" * (n % 50)) for n in range(50000)]
    client.execute("INSERT INTO t VALUES", rows, settings={"insert_block_size": 20000})
    assert client.execute("SELECT * FROM t ORDER BY n") == rows
    with pytest.raises(ServerException) as failure:
        client.execute("SELECT nonsense")
    assert failure.value.code == 47
    client.execute("SET max_threads = 3")
    assert client.execute("SELECT getSetting('max_threads'), queryID()", query_id="mine") == [(3, "mine")]
    external = [{"name": "e", "structure": [("n", "UInt8")], "data": [{"n": 4}, {"n": 5}]}]
    assert client.execute("SELECT sum(n) FROM e", external_tables=external) == [(9,)]
    endless = client.execute_iter("SELECT number FROM system.numbers")
    next(endless)
    client.cancel()
    assert client.execute("SELECT 1") == [(1,)]


def test_a_native_insert_of_a_type_that_chshift_cannot_read(site):
    site.start(writes="both")
    site.direct("CREATE TABLE odd (p Point) ENGINE = Memory")
    site.direct("CREATE TABLE states (s AggregateFunction(sum, UInt8)) ENGINE = Memory")
    target = f"remote('127.0.0.1:{site.shift.native_port}', {site.database}.states)"
    site.direct(f"INSERT INTO FUNCTION {target} SELECT sumState(toUInt8(7))")
    client = site.native()
    client.execute("INSERT INTO odd VALUES", [((1.0, 2.0),)])
    assert client.execute("SELECT p, (SELECT sumMerge(s) FROM states) FROM odd") == [((1.0, 2.0), 7)]
    assert set(site.stale()) == {"odd", "states"}


@pytest.mark.concurrent
def test_the_next_server_takes_over(site):
    dead = free_port()
    live = site.clickhouse.addresses
    site.start(
        clickhouse={"http": [f"127.0.0.1:{dead}", live["http"]], "native": [f"127.0.0.1:{dead}", live["native"]]}
    )
    assert site.sql("SELECT 1") == "1\n"
    assert site.native().execute("SELECT 2") == [(2,)]


def test_without_clickhouse_clients_get_a_clear_error(site):
    dead = f"127.0.0.1:{free_port()}"
    site.start(clickhouse={"http": dead, "native": dead}, users={}, backend_url=None)
    response = site.ask("SELECT 1")
    assert response.code == 210 and "cannot reach ClickHouse" in response.text
    with pytest.raises(clickhouse_driver.errors.Error, match="cannot reach ClickHouse"):
        site.native().execute("SELECT 1")


def test_a_head_that_breaks_off_is_an_error_and_no_empty_answer(site):
    def break_off(listener):
        with contextlib.suppress(OSError):
            while True:
                with listener.accept()[0] as link:
                    link.recv(65536)
                    link.sendall(b"HTTP/1.1 200 OK\r\n")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=break_off, args=[listener], daemon=True).start()
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        site.start(clickhouse={"http": address, "native": f"127.0.0.1:{free_port()}"}, users={}, backend_url=None)
        assert site.ask("SELECT 1").code == 210
        listener.shutdown(socket.SHUT_RDWR)


def test_clickhouse_behind_tls(site, tmp_path, monkeypatch):
    """Another chshift is the TLS server."""
    key, certificate, port = tmp_path / "key", tmp_path / "certificate", free_port()
    request = ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes"]
    names = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
    subprocess.run([*request, *names, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    tls = {"certificate": str(certificate), "key": str(key)}
    site.start(listen={"https": f"127.0.0.1:{port}"}, tls=tls, backend_url=None)
    site.start(clickhouse={"http": f"https://localhost:{port}"}, backend_url=None)
    assert "self-signed" in site.ask("SELECT 1").text
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    site.start(clickhouse={"http": f"https://localhost:{port}"}, backend_url=None)
    assert len(site.sql("SELECT 1 FROM numbers(1000000)")) == 2000000


@pytest.mark.concurrent
def test_a_shutdown_waits_for_relayed_queries(site):
    shift, answers = site.start(), []
    idle = site.native()
    idle.execute("SELECT 1")
    slow = "SELECT sleep(0.5) + 7"
    calls = [lambda: answers.append(site.sql(slow)), lambda: answers.append(site.native().execute(slow))]
    threads = [threading.Thread(target=call) for call in calls]
    for thread in threads:
        thread.start()
    running = f"SELECT count() FROM system.processes WHERE query = '{slow}'"
    while site.direct(running) != "2\n":
        assert not answers
    shift.stop()
    for thread in threads:
        thread.join()
    assert sorted(map(str, answers)) == ["7\n", "[(7,)]"]
