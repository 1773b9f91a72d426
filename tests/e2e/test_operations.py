"""The command line, the configuration, users, TLS, signals and the admin port."""

import hashlib
import json
import re
import shutil
import signal
import socket
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from urllib.request import urlopen

import pytest
from clickhouse_driver import Client
from clickhouse_driver.errors import NetworkError, ServerException
from servers import CHSHIFT, ROOT, Chshift, Endpoint, Postgres, free_port, wait_until

SECRET = hashlib.sha256(b"secret").hexdigest()
BACKEND = "backend: {url: 'postgres://127.0.0.1/x'}\n"


def run(*arguments, text=""):
    return subprocess.run([CHSHIFT, *map(str, arguments)], input=text, capture_output=True, text=True)


def check(tmp_path, content):
    (tmp_path / "c.yaml").write_bytes(content if isinstance(content, bytes) else content.encode())
    return run("serve", "--check", "--config", tmp_path / "c.yaml")


def test_help_and_version():
    assert run("--version").stdout.startswith("chshift ")
    for command in ("serve", "rewrite"):
        assert command in run("--help").stdout
        assert run(command, "--help").stdout.startswith(f"Usage: chshift {command}")
        assert run(command, "--nope").returncode == 2


def test_rewrite_goes_on_after_a_refusal_and_points_at_it():
    result = run("rewrite", "--dialect=postgres", text="SELECT 1;\nSELECT\n  'é', nope(1);\nSELECT 42; SELECT nope(2)")
    assert result.returncode == 1
    assert "42" in result.stdout
    assert re.findall(r"^<stdin>:(\d+:\d+): ", result.stderr, re.M) == ["3:8", "4:19"]
    assert "\n      'é', nope(1);\n           ^\n" in result.stderr


def test_rewrite_prints_json(tmp_path):
    (tmp_path / "s.sql").write_text("\ufeffCREATE TABLE t (n UInt16)\r\nENGINE = Memory;\r\n")
    flags = ["--dialect=postgres", "--json", "--database=d", "--schema", tmp_path / "s.sql"]
    good, bad = map(json.loads, run("rewrite", *flags, text="SELECT n FROM t; SELECT m FROM t").stdout.splitlines())
    assert good["columns"] == [{"name": "n", "type": "UInt16"}]
    assert good["sql"][0].startswith("SELECT")
    assert bad["error"]["code"] == 47


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("wrokers: 2", "unknown key `wrokers`"),
        ("workers: 1.5", "`workers` takes a whole number"),
        ("limits: {queue_timeout: 10}", "`queue_timeout` takes a duration"),
        ("listen: {http: 8123}", "`http` takes an address"),
        ("users: {a: {password_sha256: abc}}", "64 hexadecimal digits"),
        ("users: {a: {networks: []}}", "at least one item"),
        ("users: {a: {settings: {nope: 1}}}", "nope"),
        ("types: {x: Nope}", "Nope"),
        ("behave_like: {timezone: Mars}", "a time zone"),
        ("schema: missing.sql", "cannot open"),
        ("backend: {}", "given twice"),
        ("a: b: c", "mapping values"),
    ],
)
def test_a_wrong_configuration_is_reported_with_its_line(tmp_path, line, message):
    result = check(tmp_path, BACKEND + line)
    assert result.returncode == 1
    assert "c.yaml:2: " in result.stderr
    assert message in result.stderr


def test_configurations_as_people_save_them(tmp_path):
    assert check(tmp_path, "\ufeff" + BACKEND.replace("\n", "\r\n") + "users:\r\n  default:\r\n").returncode == 0
    assert "UTF-16" in check(tmp_path, BACKEND.encode("utf-16")).stderr
    assert "no backend" in check(tmp_path, "").stderr
    assert check(tmp_path, (ROOT / "conf/chshift.yaml").read_text()).returncode == 0


def test_each_compose_profile_has_a_valid_configuration():
    files = re.findall(r"\./(\S+):/etc/chshift/chshift.yaml", (ROOT / "docker-compose.yml").read_text())
    assert len(files) == 5
    for file in files:
        assert run("serve", "--check", "--config", ROOT / file).returncode == 0, file


def test_the_reference_lists_every_key():
    def keys(source):
        return set(re.findall(r'\{"(\w+)", key_', (ROOT / source).read_text()))

    reference, migration = ((ROOT / f"docs/{page}.md").read_text() for page in ("configuration", "migration-reference"))
    documented = {key for path in re.findall(r"^\| `([\w.]+)` \|", reference, re.M) for key in path.split(".")}
    assert documented - {"NAME"} <= keys("conf/config.c")
    named = {word for code in re.findall(r"`([^`\n]+)`", migration) for word in re.findall(r"\w+", code)}
    assert (keys("conf/config.c") | keys("conf/migration.c")) - documented - named == set()


def test_users_and_their_limits(postgres, chshift, database):
    chshift.sql(f"CREATE TABLE {database}.t (n UInt8) ENGINE = Memory")
    postgres.sql(f"CREATE ROLE {database}")
    users = {
        "viewer": {"password_sha256": SECRET, "readonly": True, "settings": {"session_timezone": "Asia/Tokyo"}},
        "remote": {"networks": ["192.0.2.0/24"]},
        "narrow": {"databases": ["default"], "networks": ["127.0.0.0/9"]},
        "weak": {"backend_user": database},
        "rare": {"max_queries_per_minute": 1},
    }
    with Chshift(postgres.url, users=users, workers=1) as server:
        viewer, read = {"user": "viewer", "password": "secret"}, f"SELECT count() FROM {database}.t"
        assert server.request("SELECT 1").status == 401
        assert server.request("SELECT 1", user="viewer", password="wrong").code == 516
        assert server.request("SELECT 1", user="remote").code == 516
        assert server.sql("SELECT timezone()", **viewer) == "Asia/Tokyo\n"
        for write in ["INSERT INTO t VALUES (1)", "INSERT INTO t SETTINGS readonly = 0 VALUES (1)", "DROP TABLE t"]:
            assert server.request(write, database=database, **viewer).code == 164
        assert server.request("SET readonly = 0", **viewer).code == 164
        assert server.request(read, user="weak").code == 497
        assert server.sql(read, **viewer) == "0\n"
        for sql in [read, f"DROP DATABASE {database}", f"DESCRIBE {database}.t", f"SHOW CREATE {database}.t"]:
            assert server.request(sql, user="narrow").code == 497, sql
        assert database not in server.sql("SELECT database FROM system.columns", user="narrow")
        assert [server.request("SELECT 1", user="rare").code for _ in range(2)] == [0, 201]


def test_a_pooled_connection_takes_the_role_of_each_new_configuration(postgres, chshift, database):
    chshift.sql(f"CREATE TABLE {database}.t (n UInt8) ENGINE = Memory")
    strong, weak, read = f"{database}_a", f"{database}_b", f"SELECT count() FROM {database}.t"
    postgres.sql(f"CREATE ROLE {strong} SUPERUSER; CREATE ROLE {weak}")
    with Chshift(postgres.url, workers=1) as server:
        for reloads in range(1, 7):  # a new configuration may get the address of one that was freed
            for role, code in [(strong, 0), (weak, 497)]:
                for _ in range(reloads):
                    server.reload(users={"default": {"backend_user": role}})
                assert server.request(read).code == code


@pytest.mark.concurrent
def test_reloading_under_load_loses_nothing_and_a_bad_file_changes_nothing(postgres):
    with Chshift(postgres.url) as server, ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda n: int(server.sql(f"SELECT {n}")), range(300))
        server.reload(users={"default": {}, "new": {"max_concurrent_queries": 1}})
        server.reload(users={"default": {"nope": 1}})
        assert list(answers) == list(range(300))
        assert set(pool.map(lambda _: server.sql("SELECT currentUser()", user="new"), range(40))) == {"new\n"}
        assert "keeping the old configuration" in server.log


@pytest.mark.concurrent
def test_a_reload_frees_the_old_configuration_and_spoils_nothing_that_began_under_it(postgres, tmp_path):
    (tmp_path / "s.sql").write_text(f"-- {'x' * 2_000_000}\nCREATE TABLE elsewhere (n UInt8) ENGINE = Memory")
    users = {"default": {"backend_user": "postgres", "settings": {"session_timezone": "Asia/Tokyo"}}}
    with Chshift(postgres.url, users=users, schema=str(tmp_path / "s.sql")) as server:
        server.reload()
        native = Client("127.0.0.1", port=server.native_port)
        native.execute("CREATE TEMPORARY TABLE own (n UInt8)")
        server.reload()
        server.sql("SET max_block_size = 7", session_id="s")
        server.reload()
        server.sql("SELECT 1", use_query_cache=1)
        sizes = []
        for _ in range(30):
            server.reload(users={"default": {}})
            server.sql("SELECT 1")
            sizes.append(server.memory_bytes())
        assert server.is_sanitized or sizes[-1] - sizes[4] < 25_000_000  # half of what those files would take
        assert server.sql("SELECT timezone()", session_id="s") == "Asia/Tokyo\n"
        assert native.execute("SELECT timezone(), count() FROM own") == [("Asia/Tokyo", 0)]
        native.disconnect()
        server.sql("SYSTEM DROP QUERY CACHE", readonly=2)


@pytest.mark.parametrize(
    "url",
    [
        "postgres://u:hunter2%zz@127.0.0.1:{port}/d",
        "postgres://u:hunter2@[127.0.0.1:{port}/d",
        "postgres://u:hunter2/x@127.0.0.1:{port}/d?hostaddr=127.0.0.1",
        "postgres://u@127.0.0.1:{port}/d?password=hunter2&nope",
        "postgres://u:hunter2@127.0.0.1:{port}/d",
        "postgres://u:x@hunter2@127.0.0.1:{port}/d?hostaddr=127.0.0.1",
        "starrocks://u:x?hunter2@127.0.0.1:{port}",
        "postgress://u:hunter2@127.0.0.1:{port}/d",
        "starrocks://u:hunter2%zz@127.0.0.1:{port}",
        "starrocks://u:hunter2@127.0.0.1:nope",
    ],
)
def test_a_bad_backend_url_does_not_give_its_password_away(url):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        try:
            with Chshift(url.format(port=closed.getsockname()[1])) as server:
                told = server.request("SELECT 1").text + server.log
        except RuntimeError as failure:
            told = str(failure)
    assert "hunter2" not in told


@pytest.mark.concurrent
def test_a_running_query_finishes_before_the_daemon_stops(postgres, database):
    postgres.sql(f"CREATE VIEW {database}.nap AS SELECT 7 AS n FROM pg_sleep(2)")
    with Chshift(postgres.url) as server, ThreadPoolExecutor() as pool:
        answer = pool.submit(server.sql, f"SELECT n FROM {database}.nap")
        sleeping = "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
        wait_until(lambda: answer.done() or postgres.sql(sleeping), "the query to start")
        server.process.send_signal(signal.SIGTERM)
        assert answer.result() == "7\n"
        assert server.process.wait() == 0


@pytest.mark.concurrent
def test_metrics_and_the_query_log(postgres):
    admin = Endpoint()
    listen = {"admin": f"127.0.0.1:{admin.http_port}"}
    with Chshift(postgres.url, listen=listen, log={"queries": True}, admin={"password_sha256": SECRET}) as server:
        server.sql("SELECT 'private'", query_id='a"\nb')
        server.request("SELECT nope")
        assert admin.request(method="GET", path="/metrics").status == 401
        login = {"method": "GET", "headers": {"Authorization": "Basic OnNlY3JldA=="}}
        assert admin.request(path="/ready", **login).status == 200
        metrics = admin.request(path="/metrics", **login).text.splitlines()
        assert {'chshift_queries_total{outcome="ok"} 1', "chshift_query_duration_seconds_count 2"} <= set(metrics)
        with pytest.raises(ServerException, match="Code: 516"):
            Client("127.0.0.1", port=server.native_port, password="private").execute("SELECT 1")
        lines = [line for line in map(json.loads, server.log.splitlines()) if line["level"] == "query"]
        assert [(line["code"], line["client"]) for line in lines] == [(code, "127.0.0.1") for code in (0, 47, 516)]
        assert lines[0]["query_id"] == 'a"\nb'
        assert "private" not in server.log


def test_tls_with_client_certificates(postgres, tmp_path):
    tls, port = make_certificate(tmp_path, "test"), free_port()
    certificate, key, url = tls["certificate"], tls["key"], f"https://127.0.0.1:{port}/"
    context = ssl.create_default_context(cafile=certificate)
    with Chshift(postgres.url, listen={"https": f"127.0.0.1:{port}"}, tls=tls) as server:
        sql = b"SELECT * FROM numbers(1000000)"
        assert (
            urlopen(url + "?max_query_size=2000000", b" " * 1000000 + sql, context=context).read()
            == server.request(sql).body
        )
        server.reload(tls=tls | {"client_ca": certificate})
        with pytest.raises(OSError):
            urlopen(url, b"SELECT 1", context=context)
        context.load_cert_chain(certificate, key)
        assert urlopen(url, b"SELECT 1", context=context).read() == b"1\n"


def test_the_dashboard_and_the_alerts_use_metrics_that_exist(postgres, clickhouse):
    admin = Endpoint()
    with Chshift(postgres.url, listen={"admin": f"127.0.0.1:{admin.http_port}"}, clickhouse=clickhouse.addresses):
        metrics = set(re.findall(r"chshift_\w+", admin.request(method="GET", path="/metrics").text))
    for path in (ROOT / "conf/monitoring").iterdir():
        assert set(re.findall(r"chshift_\w+", path.read_text())) <= metrics


@pytest.mark.concurrent
def test_limits_on_connections_rate_and_time(postgres, database):
    postgres.sql(f"CREATE VIEW {database}.nap AS SELECT 7 AS n FROM pg_sleep(0.6)")
    users = {"default": {}, "single": {"max_connections": 1, "max_execution_time": "1m"}}
    limits = {"max_execution_time": "200ms", "max_queries_per_minute": 10}
    with Chshift(postgres.url, users=users, limits=limits) as server:
        with Client("127.0.0.1", port=server.native_port, user="single") as first:
            assert first.execute(f"SELECT n FROM {database}.nap") == [(7,)]
            assert server.request("SELECT 1", user="single").code == 202
            with pytest.raises(ServerException, match="Code: 202"):
                Client("127.0.0.1", port=server.native_port, user="single").execute("SELECT 1")
        wait_until(lambda: server.request("SELECT 1", user="single").code == 0, "the connection to close")
        assert server.request(f"SELECT n FROM {database}.nap", max_execution_time=9).code == 159
        assert [server.request("SELECT 1").code for _ in range(8)] == [0] * 7 + [201]


def test_systemd_hears_of_readiness_life_and_the_end(postgres, tmp_path, monkeypatch):
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "notify"))
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(str(tmp_path / "notify"))
        systemd.settimeout(30)
        with Chshift(postgres.url):
            assert [systemd.recv(100) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
        wait_until(lambda: systemd.recv(100) == b"STOPPING=1", "the last message")


def make_certificate(folder, name):
    certificate, key = str(folder / f"{name}.crt"), str(folder / f"{name}.key")
    options = ["req", "-x509", "-nodes", "-subj", f"/CN={name}", "-addext", "subjectAltName=DNS:localhost,IP:127.0.0.1"]
    subprocess.run(["openssl", *options, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    return {"certificate": certificate, "key": key}


@pytest.mark.concurrent
def test_a_new_certificate_serves_new_native_connections_and_old_ones_go_on(postgres, tmp_path):
    old, new, port = make_certificate(tmp_path, "old"), make_certificate(tmp_path, "new"), free_port()

    def connect(tls):
        return Client("localhost", port=port, secure=True, ca_certs=tls["certificate"])

    with Chshift(postgres.url, listen={"native_tls": f"127.0.0.1:{port}"}, tls=old) as server, connect(old) as client:
        client.execute("SET max_block_size = 77")
        server.reload(tls=new | {"key": old["key"]})
        assert connect(old).execute("SELECT 1") == [(1,)]
        server.reload(tls=new)
        assert connect(new).execute("SELECT 1") == [(1,)]
        with pytest.raises(NetworkError, match="CERTIFICATE_VERIFY_FAILED"):
            connect(old).execute("SELECT 1")
        assert client.execute("SELECT getSetting('max_block_size')") == [(77,)]


def test_the_certificate_of_postgres_is_verified(tmp_path):
    stranger = make_certificate(tmp_path, "stranger")
    with Postgres() as postgres:
        own = make_certificate(postgres.folder / "data", "server")
        if postgres.unprivileged:
            shutil.chown(own["key"], **postgres.unprivileged)
        postgres.stop()
        postgres.settings["ssl"] = "on"
        postgres.start()
        for trusted, code in ((own, 0), (stranger, 210)):
            with Chshift(f"{postgres.url}?sslmode=verify-full&sslrootcert={trusted['certificate']}") as server:
                response = server.request("SELECT * FROM numbers(100000)")
                assert (response.code, response.text.endswith("\n99999\n")) == (code, not code)
                long = "abc" * 3_000_000  # more than a socket takes at once, each way
                assert code or server.sql(f"SELECT '{long}' AS s", max_query_size=0) == long + "\n"
