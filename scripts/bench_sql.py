#!/usr/bin/env python3
"""Time generated SQL on Postgres beside an expert's and a literal translation. docs/performance.md has the method."""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bench_goals import record

ROOT = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(ROOT / "tests/support"), str(ROOT / "tests/conformance")]
import harness  # noqa: E402
from servers import CHSHIFT, POSTGRES_BIN, Chshift, ClickHouse, Postgres  # noqa: E402

OWN, PUBLIC = harness.HERE, Path(os.environ.get("PUBLIC_SUITES") or ROOT.parent / "shared/conformance")
SESSION = "SET jit = off; SET work_mem = '64MB'; "
SLOW_MS = 5000
# The expert's SQL runs a subquery for each row, which takes minutes and would flatter the mean. `-k` runs it.
QUADRATIC = {"tpch_q17", "tpch_q20"}
# Panels on the `web` dataset, each with what a text-to-text translator would write.
PANELS = {
    "One day, by toDate": (
        "SELECT name, count() FROM events WHERE site_id = 1 AND toDate(timestamp) = '2024-12-03' GROUP BY name",
        "SELECT name, count(*) FROM events WHERE site_id = 1 AND timestamp::date = '2024-12-03' GROUP BY name",
    ),
    "One week, by toStartOfDay": (
        "SELECT toStartOfHour(timestamp) AS t, count() FROM events"
        " WHERE site_id = 1 AND toStartOfDay(timestamp) BETWEEN '2024-12-02' AND '2024-12-08' GROUP BY t",
        "SELECT date_trunc('hour', timestamp) AS t, count(*) FROM events"
        " WHERE site_id = 1 AND date_trunc('day', timestamp) BETWEEN '2024-12-02' AND '2024-12-08' GROUP BY t",
    ),
    "Distinct text": ("SELECT uniqExact(url) FROM events", "SELECT count(DISTINCT url) FROM events"),
    "Distinct text by country": (
        "SELECT country, uniq(url) FROM events GROUP BY country",
        "SELECT country, count(DISTINCT url) FROM events GROUP BY country",
    ),
}


@dataclass
class Timing:
    name: str
    ours: float
    theirs: float

    @property
    def ratio(self) -> float:
        return self.ours / self.theirs


@dataclass
class Bench:
    postgres: Postgres
    chshift: Chshift
    clickhouse: ClickHouse
    scale: int
    repeats: int
    only: str

    def load(self, folder: Path, dataset: str) -> None:
        harness.HERE = folder
        source, target = harness.Endpoint(self.clickhouse.url, 3600), harness.Endpoint(self.chshift.url, 3600)
        harness.copy_dataset(source, target, dataset, self.scale)
        self.postgres.sql("VACUUM ANALYZE")

    def translate(self, dataset: str, sql: str) -> str:
        schema = self.chshift.folder / "schema.sql"
        schema.write_text(";\n".join(s for s in harness.dataset_statements(dataset) if s.startswith("CREATE")))
        command = [
            str(CHSHIFT),
            "rewrite",
            "--dialect=postgres",
            "--json",
            f"--schema={schema}",
            f"--database={dataset}",
        ]
        return str(json.loads(subprocess.run(command, input=sql, capture_output=True, text=True).stdout)["sql"][0])

    def milliseconds(self, path: str, *queries: str) -> list[float]:
        """Each query's best time over interleaved repeats, or its only one if it is slow."""
        first = self.run(path, queries, 1)
        return first if max(first) > SLOW_MS else self.run(path, queries, self.repeats)

    def run(self, path: str, queries: tuple[str, ...], repeats: int) -> list[float]:
        script = f"{SESSION} SET search_path = {path};\n\\timing on\n\\o /dev/null\n"
        script += "".join(f"{sql};\n" for sql in queries) * repeats
        command = [str(POSTGRES_BIN / "psql"), "-Xq", "-vON_ERROR_STOP=1", self.postgres.url]
        report = subprocess.run(command, input=script, stdout=subprocess.PIPE, text=True, check=True).stdout
        times = [float(each) for each in re.findall(r"^Time: ([\d.]+) ms", report, re.M)]
        return [min(times[i :: len(queries)]) for i in range(len(queries))]

    def beside_expert(self, suite: str, dataset: str) -> Iterator[Timing]:
        """The baselines read the very same tables, through views that have their lower-case names."""
        self.load(PUBLIC, dataset)
        self.postgres.sql(f"""CREATE SCHEMA expert_{dataset}; DO $$DECLARE view text; BEGIN FOR view IN
            SELECT format('CREATE VIEW expert_{dataset}.%I AS SELECT %s FROM {dataset}.%I', table_name,
                string_agg(format('%I AS %I', column_name, lower(column_name)), ', ' ORDER BY ordinal_position),
                table_name)
            FROM information_schema.columns WHERE table_schema = '{dataset}' GROUP BY table_name
            LOOP EXECUTE view; END LOOP; END$$""")
        baselines = {case.name: case for case in harness.read_cases(PUBLIC / f"baselines/{suite}.postgres.sql")}
        for case in harness.read_cases(PUBLIC / f"suites/{suite}.sql"):
            if not re.search(self.only, case.name):
                continue
            ours = self.translate(dataset, case.statements[0].sql)
            if case.name in QUADRATIC and not self.only:
                print(f"| {case.name} | {self.milliseconds(dataset, ours)[0]:,.1f} | not run | |")
            else:
                theirs = baselines[case.name].statements[0].sql
                yield Timing(case.name, *self.milliseconds(f"expert_{dataset}", ours, theirs))

    def panels(self) -> Iterator[Timing]:
        self.load(OWN, "web")
        for name, (query, literal) in PANELS.items():
            yield Timing(name, *self.milliseconds("web", self.translate("web", query), literal))

    def dashboards(self) -> Iterator[Timing]:
        """Over HTTP, beside ClickHouse itself."""

        def milliseconds(server: Chshift | ClickHouse, case: harness.Case) -> float:
            began = time.perf_counter()
            harness.Endpoint(server.url, 60).run(case)
            return (time.perf_counter() - began) * 1000

        cases = [case for case in harness.read_cases(OWN / "suites/dashboards.sql") if re.search(self.only, case.name)]
        for dataset in {case.dataset for case in cases}:
            self.load(OWN, dataset)
        for case in cases:
            yield Timing(
                case.name, *(min(milliseconds(s, case) for _ in range(2)) for s in (self.chshift, self.clickhouse))
            )


def report(title: str, peer: str, timings: Iterator[Timing], shown: int | None) -> list[Timing]:
    """Print the worst `shown`, and give all of them, the worst first."""
    print(f"\n| {title} | chshift, ms | {peer}, ms | ratio |\n| --- | --- | --- | --- |", flush=True)
    done = sorted(timings, key=lambda each: -each.ratio)
    for each in done[:shown]:
        print(f"| {each.name} | {each.ours:,.1f} | {each.theirs:,.1f} | {each.ratio:.2f} |")
    if done:
        print(f"| Geometric mean of {len(done)} | | | {mean_ratio(done):.2f} |", flush=True)
    return done


def mean_ratio(timings: list[Timing]) -> float:
    return statistics.geometric_mean(each.ratio for each in timings)


def main() -> None:
    parts = ["panels", "dashboards", *(["clickbench", "tpch"] if PUBLIC.exists() else [])]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("-k", metavar="PATTERN", default="", help="only the cases whose name matches")
    parser.add_argument("-v", action="store_true", help="show every query, and not the ten worst")
    parser.add_argument("--scale", type=int, default=10)
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    with Postgres(shared_buffers="1GB") as postgres, Chshift(postgres.url) as chshift, ClickHouse() as clickhouse:
        bench = Bench(postgres, chshift, clickhouse, args.scale, args.repeats, args.k)
        shown = None if args.v else 10
        if "panels" in args.only:
            for each in report("panel", "literal", bench.panels(), shown):
                record(f"Panel: {each.name}", "literal SQL", each.ratio)
        if "dashboards" in args.only:
            report("dashboards", "ClickHouse", bench.dashboards(), shown)
        for suite, title, dataset in (("clickbench", "ClickBench", "hits"), ("tpch", "TPC-H", "tpch")):
            if suite in args.only and (done := report(suite, "expert", bench.beside_expert(suite, dataset), shown)):
                record(f"Generated SQL, mean of {title}", "an expert's", mean_ratio(done))
                record(f"Generated SQL, worst of {title}", "an expert's", done[0].ratio)


if __name__ == "__main__":
    main()
