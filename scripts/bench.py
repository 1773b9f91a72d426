#!/usr/bin/env python3
"""Measure chshift beside its peers on this machine, and print a table. docs/performance.md has the method."""

import argparse
import re
import resource
import socket
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from bench_goals import record

ROOT = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(ROOT / "tests/support"), str(ROOT / "tests/conformance")]
from growth import SHAPES  # noqa: E402
from servers import POSTGRES_BIN, Chshift, ClickHouse, Postgres, Server, free_port  # noqa: E402

FORMATS = ["TabSeparated", "JSONEachRow", "RowBinary", "Native"]
TABLE = """CREATE TABLE {} (id Int64, user_id UInt32, time DateTime, url String, country String, score Float64,
    price Decimal(12, 2), flag UInt8) ENGINE = MergeTree ORDER BY tuple()"""
ROWS = """INSERT INTO source SELECT number, cityHash64(number) % 100000, 1700000000 + number,
    concat('https://example.com/page/', toString(number % 9973)), ['US', 'DE', 'JP'][1 + number % 3],
    number / 7, (number % 10000) / 4, number % 2 FROM numbers({})"""
CLIENTS = 8

Measure = Callable[[], float]
Row = tuple[str, str, float, str, float]  # what, unit, chshift's figure, the peer, its figure


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Pgbouncer(Server):
    def __init__(self, postgres: Postgres) -> None:
        self.port, self.backend = free_port(), postgres.port

    def start(self) -> None:
        self.folder.chmod(0o755)
        (self.folder / "ini").write_text(
            f"[databases]\npostgres = host=127.0.0.1 port={self.backend} user=postgres\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\nauth_type = any\n"
            "pool_mode = transaction\n"
        )
        self.launch(["/usr/sbin/pgbouncer", "ini"], partial(is_listening, self.port), **self.unprivileged)


class Haproxy(Server):
    def __init__(self, backend: int, connections: int, mode: str = "http") -> None:
        self.port, self.backend, self.connections, self.mode = free_port(), backend, connections, mode

    def start(self) -> None:
        (self.folder / "cfg").write_text(
            f"global\n nbthread 1\n maxconn {self.connections + 10}\n"
            f"listen one\n mode {self.mode}\n bind 127.0.0.1:{self.port}\n"
            f" timeout client 1h\n timeout server 1h\n timeout connect 5s\n server one 127.0.0.1:{self.backend}\n"
        )
        self.launch(["/usr/sbin/haproxy", "-f", "cfg"], partial(is_listening, self.port))


def output_of(*command: object, **options: Any) -> str:
    words = [str(word) for word in command]
    return str(subprocess.run(words, check=True, capture_output=True, text=True, **options).stdout)


def number_in(text: str, pattern: str) -> float:
    return float(re.findall(pattern, text)[0])


def requests_answered(url: str) -> float:
    """In two seconds."""
    report = output_of("wrk", "-t1", f"-c{CLIENTS}", "-d2s", url)
    if "Non-2xx" in report:
        raise RuntimeError(report)
    return number_in(report, r"(\d+) requests in")


def cpu_per_unit(server: Server, work: Measure) -> float:
    """Microseconds of the server's CPU for each unit that `work` reports."""
    before = server.cpu_seconds()
    units = work()
    return (server.cpu_seconds() - before) / units * 1e6


@dataclass
class Bench:
    postgres: Postgres
    chshift: Chshift
    clickhouse: ClickHouse
    rows: int
    repeats: int

    def medians(self, *measures: Measure) -> list[float]:
        """Interleaved, so that a busy moment hits every side."""
        rounds = [[measure() for measure in measures] for _ in range(self.repeats)]
        return [statistics.median(column) for column in zip(*rounds)]

    def small_queries(self) -> Iterator[Row]:
        def http(url: str) -> float:
            return requests_answered(f"{url}/?query=SELECT+n+FROM+one")

        def pgbench(port: int) -> float:
            flags = ["-h127.0.0.1", f"-p{port}", "-Upostgres", "-n", f"-c{CLIENTS}", "-T2", "-f-", "postgres"]
            return number_in(
                output_of(POSTGRES_BIN / "pgbench", *flags, input="SELECT n FROM one"), r"processed: (\d+)"
            )

        for server in (self.chshift, self.clickhouse):
            server.sql("CREATE TABLE one (n Int32) ENGINE = Memory")
            server.sql("INSERT INTO one VALUES (1)")
        ours, theirs = partial(http, self.chshift.url), partial(http, self.clickhouse.url)
        with Pgbouncer(self.postgres) as pgbouncer, Chshift(self.postgres.url, workers=1) as single:
            a, b = self.medians(
                partial(cpu_per_unit, single, partial(http, single.url)),
                partial(cpu_per_unit, pgbouncer, partial(pgbench, pgbouncer.port)),
            )
        yield "CPU per small query", "µs", a, "pgbouncer", b
        a, b = self.medians(ours, theirs)
        yield "Small queries, with Postgres", "a second", a / 2, "ClickHouse", b / 2

    def download(self, url: str, name: str, path: object = "/dev/null") -> float:
        output_of("curl", "-fsS", "-o", path, url, "-d", f"SELECT * FROM source FORMAT {name}")
        return self.rows

    def upload(self, table: str, name: str, path: Path) -> None:
        query = urlencode({"query": f"INSERT INTO {table} FORMAT {name}"})
        with path.open("rb") as rows:
            output_of("curl", "-fsS", "-XPOST", "-T-", f"{self.chshift.url}/?{query}", stdin=rows)

    def streaming(self) -> Iterator[Row]:
        self.download(self.clickhouse.url, "Native", self.chshift.folder / "rows")
        self.chshift.sql(TABLE.format("source"))
        self.upload("source", "Native", self.chshift.folder / "rows")
        for name in FORMATS:
            servers = (self.chshift, self.clickhouse)
            a, b = self.medians(*(partial(cpu_per_unit, s, partial(self.download, s.url, name)) for s in servers))
            yield f"CPU per streamed row, {name}", "ns", a * 1000, "ClickHouse", b * 1000

    def inserts(self) -> Iterator[Row]:
        def rate(load: Callable[[], object]) -> float:
            self.postgres.sql("TRUNCATE target; CHECKPOINT")
            began = time.perf_counter()
            load()
            return self.rows / (time.perf_counter() - began)

        self.chshift.sql(TABLE.format("target"))
        for name in FORMATS:
            self.download(self.clickhouse.url, name, self.chshift.folder / name)
        copy = partial(self.postgres.sql, f"\\copy target FROM '{self.chshift.folder / FORMATS[0]}'")
        for name in FORMATS:
            ours = partial(self.upload, "target", name, self.chshift.folder / name)
            a, b = self.medians(partial(rate, ours), partial(rate, copy))
            yield f"Bulk insert, {name}", "rows a second", a, "psql \\copy", b

    def idle_connections(self) -> Iterator[Row]:
        count = 2000

        def bytes_each(server: Server, port: int) -> float:
            with ExitStack() as clients:
                marks = []
                for _ in range(2):  # the first half pays for what is set up once
                    for _ in range(count):
                        client = clients.enter_context(socket.create_connection(("127.0.0.1", port)))
                        client.sendall(b"GET /?query=SELECT+1 HTTP/1.1\r\nHost: x\r\n\r\n")
                        client.recv(10000)
                    marks.append(server.memory_bytes())
                return (marks[1] - marks[0]) / count

        with Chshift(self.postgres.url) as fresh, Haproxy(self.chshift.http_port, 2 * count) as haproxy:
            a, b = bytes_each(fresh, fresh.http_port), bytes_each(haproxy, haproxy.port)
        yield "Memory per idle connection", "bytes", a, "haproxy", b

    def growth(self) -> Iterator[Row]:
        def costs(url: str, sql: str) -> tuple[float, float]:
            """In a new daemon: microseconds of CPU for the query, and the kilobytes by which it raises the peak."""
            with Chshift(url, workers=1) as fresh:
                fresh.sql("SELECT 1")
                peak = fresh.memory_bytes("VmHWM")
                run = partial(cpu_per_unit, fresh, lambda: fresh.sql(sql, max_query_size=0) is not None)
                return self.medians(run)[0], max(fresh.memory_bytes("VmHWM") - peak, 4096) / 1000

        def rows(what: str, small: tuple[float, float], large: tuple[float, float]) -> Iterator[Row]:
            yield f"CPU for {what}", "µs", large[0], "a tenth of that size", small[0]
            yield f"Memory for {what}", "kB", large[1], "a tenth of that size", small[1]

        for name, (usual, query) in SHAPES.items():
            small, large = (costs(self.postgres.url, query(size)[0]) for size in (usual, 10 * usual))
            yield from rows(f"{name}: {10 * usual:,}", small, large)
        with Postgres() as postgres:
            create = "SELECT format('CREATE TABLE t%s (a int, b bigint)', n) FROM generate_series({}, {}) n \\gexec"
            figures = []
            for first, last in ((1, 1000), (1001, 10000)):
                postgres.sql(create.format(first, last))
                figures.append(costs(postgres.url, "CREATE OR REPLACE VIEW v AS SELECT 1"))
            yield next(rows("DDL among tables: 10,000", *figures))  # the peak is reached before the query


def print_rows(rows: Iterator[Row]) -> None:
    print("| what | unit | chshift | peer | ratio |\n| --- | --- | --- | --- | --- |")
    for what, unit, ours, peer, theirs in rows:
        beside = f"{peer}: {theirs:,.0f} | {ours / theirs:.2f}" if peer else "|"
        print(f"| {what} | {unit} | {ours:,.0f} | {beside} |", flush=True)
        if peer:
            record(what, peer, ours / theirs)


def parse_arguments(description: str | None, *parts: str) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=3)
    return parser.parse_args()


def main() -> None:
    args = parse_arguments(__doc__, "small_queries", "streaming", "inserts", "idle_connections", "growth")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with Postgres() as postgres, Chshift(postgres.url) as chshift, ClickHouse() as clickhouse:
        clickhouse.sql(TABLE.format("source"))
        clickhouse.sql(ROWS.format(args.rows))
        bench = Bench(postgres, chshift, clickhouse, args.rows, args.repeats)
        print_rows(row for name in args.only for row in getattr(bench, name)())
        print(f"| Peak memory through all of the above | MB | {chshift.memory_bytes('VmHWM') / 1e6:.0f} | | |")


if __name__ == "__main__":
    main()
