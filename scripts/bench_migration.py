#!/usr/bin/env python3
"""Measure a migration beside its peers, and print a table. docs/migration-reference.md has the method."""

import http.client
import json
import subprocess
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from bench import (
    ROWS,
    TABLE,
    Bench,
    Haproxy,
    Row,
    cpu_per_unit,
    output_of,
    parse_arguments,
    print_rows,
    requests_answered,
)

import harness  # isort: skip
from servers import CHSHIFT, POSTGRES_BIN, Chshift, ClickHouse, Postgres, Server  # isort: skip

PANEL = "SELECT country, count(), avg(score) FROM small WHERE time > toDateTime(1700000000) GROUP BY country ORDER BY 1"


def seconds_of(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def time_requests(port: int, body: bytes, count: int, pause: float = 0) -> list[float]:
    connection = http.client.HTTPConnection("127.0.0.1", port)

    def send() -> None:
        connection.request("POST", "/?async_insert=0", body)
        response = connection.getresponse()
        text = response.read()
        if response.status != 200:
            raise RuntimeError(text)

    times = []
    for _ in range(count):
        times.append(seconds_of(send))
        time.sleep(pause)
    connection.close()
    return sorted(times)


class MigrationBench(Bench):
    """Its `chshift` is a relay with one worker, as haproxy has one thread."""

    def beside_haproxy(self, work: Callable[[int], float], mode: str = "http") -> list[float]:
        is_http = mode == "http"
        with Haproxy(self.clickhouse.http_port if is_http else self.clickhouse.native_port, 100, mode) as haproxy:
            own_port = self.chshift.http_port if is_http else self.chshift.native_port
            sides: list[tuple[Server, int]] = [(self.chshift, own_port), (haproxy, haproxy.port)]
            return self.medians(*(partial(cpu_per_unit, server, partial(work, port)) for server, port in sides))

    def relay(self) -> Iterator[Row]:
        def requests(port: int) -> float:
            return requests_answered(f"http://127.0.0.1:{port}/?query={PANEL.replace(' ', '+')}")

        def transfer(measure: str, flags: list[str], port: int) -> float:
            url = f"http://127.0.0.1:{port}/query?query=" + flags[0].replace(" ", "+")
            return float(output_of("curl", "-fsS", "-o/dev/null", f"-w%{{{measure}}}", *flags[1:], url)) / 1e6

        def native(port: int) -> float:
            source = f"remote('127.0.0.1:{port}', view(SELECT randomString(1000) AS s FROM numbers(300000)))"
            self.clickhouse.sql(f"SELECT * FROM {source} FORMAT Null", prefer_localhost_replica=0)
            return 300

        a, b = self.beside_haproxy(requests)
        yield "Relay: CPU per HTTP request", "µs", a, "haproxy", b
        a, b = self.beside_haproxy(partial(transfer, "size_download", ["SELECT * FROM source FORMAT JSONEachRow"]))
        yield "Relay: CPU per MB of result", "µs", a, "haproxy", b
        rows = self.chshift.folder / "rows"
        self.download(self.clickhouse.url, "JSONEachRow", rows)
        self.clickhouse.sql("CREATE TABLE nowhere AS source ENGINE = Null")
        upload = ["INSERT INTO nowhere FORMAT JSONEachRow", "-XPOST", f"-T{rows}"]
        a, b = self.beside_haproxy(partial(transfer, "size_upload", upload))
        yield "Relay: CPU per MB inserted", "µs", a, "haproxy", b
        a, b = self.beside_haproxy(native, "tcp")
        yield "Relay: CPU per MB of native result", "µs", a, "haproxy", b

    def shadowing(self) -> Iterator[Row]:
        def p99(compare: str) -> float:
            self.chshift.reload(routes=[{"compare": compare}])
            return time_requests(self.chshift.http_port, PANEL.encode(), 1000, pause=0.005)[989] * 1e6

        self.chshift.run("copy", "default.small")
        a, b = self.medians(partial(p99, "100%"), partial(p99, "0%"))
        self.chshift.reload(routes=[])
        if self.chshift.report()["totals"]["same"] + self.chshift.report()["totals"]["same_within_rule"] < 1000:
            raise RuntimeError("the queries were not compared")
        yield "Client's p99 with `compare: 100%`", "µs", a, "without", b

    def checking(self) -> Iterator[Row]:
        cases = [case for case in harness.read_cases(harness.HERE / "suites/dashboards.sql") if case.dataset == "web"]
        schema, log = self.chshift.folder / "schema.sql", self.chshift.folder / "log.json"
        schema.write_text(";\n".join(s for s in harness.dataset_statements("web") if s.startswith("CREATE")))
        with log.open("w") as lines:
            for n in range(self.rows):
                entry: dict[str, Any] = {"type": "QueryFinish", "query_id": str(n), "Settings": {"max_threads": "4"}}
                entry["query"] = f"/* {n} */ {cases[n % len(cases)].statements[0].sql}"
                entry["http_user_agent"] = f"Grafana (grafana_dashboard:{n % 400})"
                print(json.dumps(entry), file=lines)
        check = partial(output_of, CHSHIFT, "check", "--dialect=postgres", f"--schema={schema}", log)
        yield f"`check` of {self.rows:,} logged queries", "ms", seconds_of(check) * 1000, "", 0

    def copying(self) -> Iterator[Row]:
        def piped() -> None:
            download = ["curl", "-fsS", self.clickhouse.url, "-d", "SELECT * FROM source FORMAT TabSeparated"]
            with subprocess.Popen(download, stdout=subprocess.PIPE) as rows:
                output_of(POSTGRES_BIN / "psql", self.postgres.url, "-c\\copy source FROM pstdin", stdin=rows.stdout)

        def rate(work: Callable[[], object], empties: bool = True) -> float:
            self.postgres.sql("TRUNCATE source; CHECKPOINT" if empties else "VACUUM source")
            return self.rows / seconds_of(work)

        copy, verify = (partial(self.chshift.run, name, "default.source") for name in ("copy", "verify"))
        pipe, ours, checked = self.medians(partial(rate, piped), partial(rate, copy), partial(rate, verify, False))
        yield "`copy`", "rows a second", ours, "curl into psql \\copy", pipe
        yield "`verify`", "rows a second", checked, "`copy`", ours
        peak = output_of("/usr/bin/time", "-f%M", "-o/dev/stdout", *self.chshift.command("copy", "default.source"))
        yield "`copy`: peak memory", "MB", float(peak.split()[-1]) / 1000, "", 0

    def dual_writes(self) -> Iterator[Row]:
        def rate(name: str, writes: str) -> float:
            rows = self.clickhouse.request(f"SELECT * FROM source LIMIT 10000 FORMAT {name}").body
            self.chshift.reload(writes=writes)
            times = time_requests(self.chshift.http_port, f"INSERT INTO target FORMAT {name}\n".encode() + rows, 50)
            while self.chshift.report()["lagging_tables"]:
                time.sleep(0.1)
            self.chshift.sql("TRUNCATE target")
            return 50 * 10000 / sum(times)

        for name in ("Native", "JSONEachRow"):
            a, b = self.medians(partial(rate, name, "both"), partial(rate, name, "external"))
            yield f"Dual writes of 10,000 rows, {name}", "rows a second", a, "plain relay", b
        if any(mark["table"] == "default.target" for mark in self.chshift.report()["stale_tables"]):
            raise RuntimeError("the writes did not reach the backend")


def main() -> None:
    args = parse_arguments(__doc__, "relay", "shadowing", "checking", "copying", "dual_writes")
    with Postgres() as postgres, ClickHouse() as clickhouse:
        for table in ("source", "small", "target"):
            clickhouse.sql(TABLE.format(table))
        clickhouse.sql(ROWS.format(args.rows))
        clickhouse.sql("INSERT INTO small SELECT * FROM source LIMIT 1000")
        with Chshift(postgres.url, clickhouse=clickhouse.addresses, workers=1) as chshift:
            chshift.run("schema", "--apply")
            bench = MigrationBench(postgres, chshift, clickhouse, args.rows, args.repeats)
            print_rows(row for name in args.only for row in getattr(bench, name)())


if __name__ == "__main__":
    main()
