"""The MySQL driver and the shared dialect layer against a real server."""

import socket
import subprocess
import sys
import threading
import time

import pytest
from scripted import Scripted
from servers import CHSHIFT, ROOT, Chshift, MariaDb, free_port, wait_until

SLOW = "SELECT sum(number % 7) FROM numbers(100000000000)"


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tls")
    for name in ("server", "other"):
        files = ["-keyout", f"{name}.key", "-out", f"{name}.pem", "-subj", "/CN=localhost"]
        subprocess.run(
            ["openssl", "req", "-x509", "-nodes", "-newkey", "rsa:2048", *files],
            cwd=folder,
            check=True,
            capture_output=True,
        )
    return folder


@pytest.fixture(scope="module")
def mariadb(certificates):
    with MariaDb(ssl_cert=certificates / "server.pem", ssl_key=certificates / "server.key") as server:
        server.sql(
            "DELETE FROM mysql.global_priv WHERE user = ''; FLUSH PRIVILEGES;"
            "CREATE USER shift IDENTIFIED BY 'p@ss:/'; CREATE USER secure REQUIRE SSL; "
            "GRANT ALL ON *.* TO shift, secure"
        )
        yield server


@pytest.fixture(scope="module")
def chshift(mariadb):
    with Chshift(mariadb.url) as server:
        yield server


def ask(url, query="SELECT sum(number) FROM numbers(5)", **backend):
    with Chshift(url, workers=1, backend=backend) as server:
        return server.request(query).text


def running(mariadb):
    return mariadb.sql(
        "SELECT id FROM information_schema.processlist WHERE info LIKE 'SELECT%seq\\_0\\_to%' AND id != connection_id()"
    ).split()


def test_login(mariadb, tmp_path):
    address = f"127.0.0.1:{mariadb.port}"
    (tmp_path / "password").write_text("p@ss:/\n")
    assert ask(f"mariadb://shift:p%40ss%3A%2F@{address}") == "10\n"
    assert ask(f"mariadb://shift@{address}", password_file=str(tmp_path / "password")) == "10\n"
    refusal = ask(f"mariadb://shift:hunter2@{address}")
    assert "Access denied" in refusal and "hunter2" not in refusal


def test_tls_is_verified(mariadb, certificates):
    def over(host, root):
        return ask(f"mariadb://secure@{host}:{mariadb.port}?sslmode=verify-full&sslrootcert={certificates}/{root}.pem")

    assert over("localhost", "server") == "10\n"
    assert "TLS/SSL error" in over("localhost", "other")
    assert "TLS/SSL error" in over("127.0.0.1", "server")
    assert "Access denied" in ask(f"mariadb://secure@localhost:{mariadb.port}")


def test_tls_is_not_given_up_for_a_server_without_it():
    with Scripted("starrocks", "3.3.0") as script:
        assert "SSL is required" in ask(script.url + "&sslmode=verify-full")
        assert not script.statements


def test_dead_and_silent_front_ends_are_passed_over(mariadb):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        hosts = f"127.0.0.1:{silent.getsockname()[1]},127.0.0.1:{free_port()},127.0.0.1:{mariadb.port}"
        assert ask(f"mariadb://root@{hosts}", connect_timeout="1s") == "10\n"


@pytest.mark.parametrize(
    "url", ["starrocks://fe:9030", "doris://u:hunter2@fe:0", "doris://u:hunter2@fe/db", "doris://u@fe?ssl=1"]
)
def test_a_bad_url_is_named_but_not_quoted(url):
    run = subprocess.run([CHSHIFT, "serve", "--check", "--backend", url], capture_output=True, text=True)
    assert run.returncode and "the backend's URL" in run.stderr and "hunter2" not in run.stderr


def test_a_timeout_ends_the_backends_query(chshift, mariadb):
    assert chshift.request(SLOW, max_execution_time=0.5).code == 159
    wait_until(lambda: not running(mariadb), "the query's end", 10)


def test_a_lost_connection_is_an_error_and_the_next_query_works(mariadb):
    with Chshift(mariadb.url, workers=1) as chshift:
        replies = []
        client = threading.Thread(target=lambda: replies.append(chshift.request(SLOW)))
        client.start()
        wait_until(lambda: running(mariadb), "the query")
        mariadb.sql(f"KILL {running(mariadb)[0]}")
        client.join()
        assert replies[0].code == 210
        assert chshift.sql("SELECT count() FROM numbers(3)") == "3\n"
        for idle in mariadb.sql("SELECT id FROM information_schema.processlist WHERE command = 'Sleep'").split():
            mariadb.sql(f"KILL {idle}")
        assert chshift.sql("SELECT count() FROM numbers(3)") == "3\n"


def test_a_client_that_does_not_read_holds_the_backend_back(chshift, mariadb):
    before = chshift.memory_bytes()
    with socket.create_connection(("127.0.0.1", chshift.http_port)) as client:
        query = b"SELECT repeat(toString(number), 200) FROM numbers(300000)"
        client.sendall(b"POST / HTTP/1.1\r\nContent-Length: %d\r\n\r\n%s" % (len(query), query))
        assert client.recv(100).startswith(b"HTTP/1.1 200")
        time.sleep(1)
        assert running(mariadb)
        assert chshift.is_sanitized or chshift.memory_bytes() - before < 30 << 20
    wait_until(lambda: not running(mariadb), "the query's end", 10)


def test_a_stage_is_dropped_whatever_happens(chshift, mariadb, same, database):
    same("CREATE TABLE t (n UInt8, m UInt8 DEFAULT intDiv(10, n)) ENGINE = ReplacingMergeTree ORDER BY n")
    same("INSERT INTO t (n) VALUES (1), (2)")
    same("INSERT INTO t VALUES (2, 7), (2, 8)")
    same("INSERT INTO t (n) VALUES (3), (0)")
    assert chshift.request("4\nx\n", query=f"INSERT INTO {database}.t (n) FORMAT TSV").code
    assert same("SELECT * FROM t FINAL ORDER BY n").text == "1\t10\n2\t8\n"
    wait_until(lambda: mariadb.sql("SHOW TABLES FROM _chshift").split() == ["objects", "state"], "the stages' end", 10)


@pytest.mark.parametrize(
    "query",
    [
        "SELECT number / (number % 2) AS q, -q, q > 1, isNaN(q), round(q / 3, 2) FROM numbers(4) "
        "ORDER BY q DESC, number",
        "SELECT nullIf(number, 1) AS n FROM numbers(3) ORDER BY n",
        "SELECT toStartOfMonth(toDate('2024-02-27') + number), toDayOfWeek(toDateTime(number * 100000)) "
        "FROM numbers(5)",
        "SELECT upper(concat('é\\'', toString(number))) AS s, substring(s, 2, 2), position(s, '1') FROM numbers(2)",
        "SELECT toDecimal64(number, 2) / 3, toUInt8(number + 254), "
        "18446744073709551615 - toUInt8(number) FROM numbers(3)",
    ],
)
def test_the_shared_spellings_give_clickhouses_answers(same, query):
    same(query)


def test_the_examples_without_arrays(chshift, clickhouse):
    command = [
        sys.executable,
        ROOT / "tests/conformance/run",
        chshift.url,
        "examples",
        "-v",
        "--clickhouse",
        clickhouse.url,
    ]
    run = subprocess.run(command, capture_output=True, text=True)
    missed = {line.split()[1] for line in run.stdout.splitlines() if line.startswith(("refused", "WRONG", "header"))}
    assert "all: " in run.stdout and " 0 WRONG" in run.stdout.splitlines()[-1], run.stdout
    assert {name for name in missed if "merge" not in name and "view" not in name} == {"example-array-join"}, run.stdout


def test_make_conformance_keeps_a_database_that_it_would_drop(mariadb):
    mariadb.sql("CREATE DATABASE shop")
    run = subprocess.run([sys.executable, ROOT / "scripts/conformance.py", mariadb.url], capture_output=True, text=True)
    assert run.returncode == 1 and "shop" in run.stderr and "shop" in mariadb.sql("SHOW DATABASES")
