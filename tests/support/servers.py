"""Private servers on loopback, for the tests, the demo and the benchmarks. Each is a context manager."""

from __future__ import annotations

import http.client
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlencode

ROOT = Path(__file__).resolve().parents[2]
CHSHIFT = Path(os.environ.get("CHSHIFT", ROOT / "build/chshift")).resolve()
POSTGRES_BIN = Path(os.environ.get("POSTGRES_BIN", "/usr/lib/postgresql/15/bin"))


def run_script(main: Callable[[], None]) -> None:
    """For scripts that serve until Ctrl-C or SIGTERM. A server's failure ends them with its message alone."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        main()
    except KeyboardInterrupt:
        pass
    except RuntimeError as failure:
        sys.exit(str(failure))


def show(title: str, text: str = "") -> None:
    print(f"\n== {title}\n{text.rstrip()}".rstrip(), flush=True)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def wait_until(condition: Callable[[], object], what: str, seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.02)


@dataclass
class Response:
    status: int
    headers: http.client.HTTPMessage
    body: bytes
    is_cut: bool = False

    @property
    def text(self) -> str:
        return self.body.decode(errors="surrogateescape")

    @property
    def code(self) -> int:
        """ClickHouse's error code, or 0."""
        return int(self.headers.get("X-ClickHouse-Exception-Code", 0))


class Server:
    process: subprocess.Popen[bytes]
    folder: Path

    def start(self) -> None:
        raise NotImplementedError

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait()

    def __enter__(self) -> Self:
        self.folder = Path(tempfile.mkdtemp(prefix=f"chshift-{type(self).__name__.lower()}-"))
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        try:
            if hasattr(self, "process"):
                self.stop()
        finally:
            shutil.rmtree(self.folder)

    @property
    def unprivileged(self) -> dict[str, Any]:
        """Options of subprocess for a program that refuses to run as root."""
        return {"user": "postgres", "group": "postgres"} if os.geteuid() == 0 else {}

    @property
    def log(self) -> str:
        return (self.folder / "log").read_text(errors="replace")

    def launch(self, command: Iterable[object], is_ready: Callable[[], object], **options: Any) -> None:
        """In a session of its own, so that Ctrl-C reaches only the script, which stops servers in order."""
        words = [str(word) for word in command]
        with (self.folder / "log").open("wb") as log:
            self.process = subprocess.Popen(
                words, stdout=log, stderr=log, cwd=self.folder, start_new_session=True, **options
            )
        wait_until(lambda: self.process.poll() is not None or is_ready(), words[0], 600)
        if self.process.poll() is not None:
            raise RuntimeError(f"{words[0]} did not start:\n{self.log}")

    def cpu_seconds(self) -> float:
        return time.clock_gettime((~self.process.pid << 3) | 2)  # Linux's clock id for a process's CPU time

    def memory_bytes(self, field: str = "VmRSS") -> int:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split(f"{field}:")[1].split()[0]) * 1024


class Postgres(Server):
    """Its collation is not C and its time zone is not UTC, so that nothing can rely on either."""

    def __init__(self, port: int | None = None, **settings: str) -> None:
        self.port = port or free_port()
        self.settings = {"timezone": "Asia/Kathmandu", "fsync": "off", "max_connections": "200", **settings}
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"

    def start(self) -> None:
        owner = self.unprivileged
        if not (self.folder / "data").exists():
            if owner:
                shutil.chown(self.folder, **owner)
            locale = ["--encoding=UTF8", "--locale=C.UTF-8", "--locale-provider=icu", "--icu-locale=en-US"]
            initdb = [str(POSTGRES_BIN / "initdb"), "data", "-Upostgres", "-Atrust", "--no-sync", *locale]
            subprocess.run(initdb, check=True, stdout=subprocess.DEVNULL, cwd=self.folder, **owner)
        settings = {"listen_addresses": "127.0.0.1", "unix_socket_directories": "", **self.settings}
        flags = [f"--{name}={value}" for name, value in settings.items()]
        command = [POSTGRES_BIN / "postgres", "-Ddata", f"-p{self.port}", *flags]
        self.launch(command, lambda: "ready to accept connections" in self.log, **owner)

    def stop(self) -> None:
        self.process.send_signal(signal.SIGINT)
        self.process.wait()

    def sql(self, statement: str) -> str:
        """Runs Postgres SQL with psql, and returns its rows with `|` between the cells."""
        command = [str(POSTGRES_BIN / "psql"), self.url, "-XAtq", "-vON_ERROR_STOP=1"]
        return subprocess.run(command, input=statement, text=True, stdout=subprocess.PIPE, check=True).stdout.strip()


class StandIn(Server):
    """tests/standin, as `starrocks` or `doris`."""

    def __init__(self, engine: str, port: int | None = None, http_port: int | None = None) -> None:
        self.engine, self.port, self.http_port = engine, port or free_port(), http_port or free_port()
        self.url = f"{engine}://root@127.0.0.1:{self.port}?http_port={self.http_port}"

    def start(self) -> None:
        command = [sys.executable, "-m", "standin", self.engine, self.port, self.http_port]
        self.launch(command, lambda: "ready\n" in self.log, env=os.environ | {"PYTHONPATH": str(ROOT / "tests")})

    @property
    def statements(self) -> list[str]:
        return [json.loads(line) for line in self.log.split("\n") if line.startswith('"')]


class MariaDb(Server):
    """`root` has no password. `options` are the server's."""

    def __init__(self, port: int | None = None, **options: object) -> None:
        self.port, self.options = port or free_port(), options
        self.url = f"mariadb://root@127.0.0.1:{self.port}"

    def start(self) -> None:
        flags = ["--no-defaults", f"--datadir={self.folder}/data", "--innodb-log-file-size=8M"]
        flags += ["--user=root"] if os.geteuid() == 0 else []
        if not (self.folder / "data").exists():
            install = ["mariadb-install-db", *flags, "--auth-root-authentication-method=normal", "--skip-test-db"]
            subprocess.run(install, check=True, stdout=subprocess.DEVNULL)
        options = {"port": self.port, "bind_address": "127.0.0.1", "socket": self.folder / "socket", **self.options}
        command = ["/usr/sbin/mariadbd", *flags, *(f"--{name}={value}" for name, value in options.items())]
        self.launch([*command, "--innodb-flush-log-at-trx-commit=0"], lambda: "ready for connections" in self.log)

    def sql(self, statement: str) -> str:
        command = ["mariadb", "--no-defaults", "-BNuroot", f"--socket={self.folder}/socket"]
        return subprocess.run(command, input=statement, text=True, stdout=subprocess.PIPE, check=True).stdout.strip()


class Endpoint(Server):
    """A server that speaks ClickHouse's protocols."""

    def __init__(self, http_port: int | None = None, native_port: int | None = None) -> None:
        self.http_port, self.native_port = http_port or free_port(), native_port or free_port()
        self.url = f"http://127.0.0.1:{self.http_port}"

    def request(
        self,
        body: str | bytes | Iterable[bytes] | None = None,
        *,
        method: str = "POST",
        path: str = "/",
        headers: Mapping[str, str] | None = None,
        **params: object,
    ) -> Response:
        connection = http.client.HTTPConnection("127.0.0.1", self.http_port, timeout=300)
        data = body.encode(errors="surrogateescape") if isinstance(body, str) else body
        try:
            connection.request(method, f"{path}?{urlencode(params)}" if params else path, data, headers or {})
            reply = connection.getresponse()
            try:
                return Response(reply.status, reply.headers, reply.read())
            except http.client.IncompleteRead as cut:
                return Response(reply.status, reply.headers, cut.partial, is_cut=True)
        finally:
            connection.close()

    def sql(self, body: str | bytes | Iterable[bytes], **params: Any) -> str:
        """Returns the answer's text, and raises if it is an error."""
        response = self.request(body, **params)
        if response.status != 200 or response.code or response.is_cut:
            raise RuntimeError(f"{self.url}: {response.status} {response.text[-1000:]}")
        return response.text


class ClickHouse(Endpoint):
    """`profile` holds settings of its one user."""

    def __init__(self, http_port: int | None = None, native_port: int | None = None, **profile: object) -> None:
        super().__init__(http_port, native_port)
        self.profile = profile

    def start(self) -> None:
        script = Path(__file__).with_name("real-clickhouse")
        command = [sys.executable, script, f"--http={self.http_port}", f"--native={self.native_port}"]
        command += [f"--{name}={value}" for name, value in self.profile.items()]
        self.launch(command, lambda: "ready\n" in self.log)

    def stop(self) -> None:
        if self.process.poll():
            raise RuntimeError(f"ClickHouse had ended with {self.process.returncode}:\n{self.log[-3000:]}")
        super().stop()

    @property
    def addresses(self) -> dict[str, str]:
        """The `clickhouse` key of a chshift in front of this server."""
        return {"http": self.url, "native": f"127.0.0.1:{self.native_port}"}


class Chshift(Endpoint):
    """`config` holds keys of the configuration file. Stopping raises unless the daemon ends cleanly."""

    def __init__(
        self, backend_url: str | None, http_port: int | None = None, native_port: int | None = None, **config: Any
    ) -> None:
        super().__init__(http_port, native_port)
        listen = {"http": f"127.0.0.1:{self.http_port}", "native": f"127.0.0.1:{self.native_port}"}
        self.config = {
            "workers": 2,
            **config,
            "listen": listen | config.get("listen", {}),
            "backend": ({"url": backend_url} if backend_url else {}) | config.get("backend", {}),
        }

    @property
    def is_sanitized(self) -> bool:
        return "san.so" in Path(f"/proc/{self.process.pid}/maps").read_text()

    def write_config(self) -> None:
        (self.folder / "chshift.yaml").write_text(json.dumps(self.config))  # JSON is YAML

    def start(self) -> None:
        self.write_config()
        self.launch([CHSHIFT, "serve", "--config", "chshift.yaml"], lambda: '"ready"' in self.log)

    def reload(self, **config: Any) -> None:
        before = self.log.count("configuration")
        self.config |= config
        self.write_config()
        self.process.send_signal(signal.SIGHUP)
        wait_until(lambda: self.log.count("configuration") > before, "the reload")

    def crash(self) -> None:
        """Kills the daemon, and starts it again."""
        self.process.kill()
        self.process.wait()
        self.start()

    def command(self, name: str, *arguments: object) -> list[str]:
        return [str(word) for word in (CHSHIFT, name, "--config", self.folder / "chshift.yaml", *arguments)]

    def run(self, name: str, *arguments: object, status: int = 0) -> str:
        """Runs one of chshift's commands on this configuration, and returns what it printed."""
        done = subprocess.run(self.command(name, *arguments), capture_output=True, text=True, errors="replace")
        if done.returncode != status:
            raise RuntimeError(f"{name} ended with {done.returncode}:\n{done.stdout[-4000:]}{done.stderr[-4000:]}")
        return done.stdout

    def report(self) -> Any:
        """The report's JSON, once no comparison is pending."""
        deadline = time.monotonic() + 300
        while True:
            report = json.loads(subprocess.run(self.command("report", "--json"), stdout=subprocess.PIPE).stdout)
            if not report["totals"]["pending"] or time.monotonic() > deadline:
                return report
            time.sleep(0.05)

    def stop(self) -> None:
        super().stop()
        if self.process.returncode:
            raise RuntimeError(f"chshift ended with {self.process.returncode}:\n{self.log[-8000:]}")
