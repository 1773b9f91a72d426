#!/usr/bin/env python3
"""Time writes, FINAL and dictGet beside the SQL that a Postgres expert would write for the same tables.

Each side has its own copy of the tables and one open connection.
"""

import argparse
import http.client
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests/support"))
from servers import POSTGRES_BIN, Chshift, Postgres

WORK_MEM = "64MB"
EVENTS = "(id Int64, site Int32, amount Int32, note String)"
TABLES = [
    f"CREATE TABLE plain {EVENTS} ENGINE = MergeTree ORDER BY id",
    f"CREATE TABLE watched {EVENTS} ENGINE = MergeTree ORDER BY id",
    f"CREATE TABLE source {EVENTS} ENGINE = MergeTree ORDER BY id",
    f"CREATE TABLE target {EVENTS} ENGINE = MergeTree ORDER BY id",
    "CREATE TABLE totals (site Int32, amount Int64) ENGINE = SummingMergeTree ORDER BY site",
    "CREATE MATERIALIZED VIEW mv TO totals AS SELECT site, sum(amount) AS amount FROM watched GROUP BY site",
    "CREATE TABLE latest (id Int64, version Int32, amount Int32) ENGINE = ReplacingMergeTree(version) ORDER BY id",
    "CREATE TABLE sums (id Int64, amount Int64) ENGINE = SummingMergeTree ORDER BY id",
    "CREATE TABLE sites (site UInt32, name String) ENGINE = MergeTree ORDER BY site",
    "CREATE DICTIONARY names (site UInt64, name String) PRIMARY KEY site "
    "SOURCE(CLICKHOUSE(TABLE sites)) LAYOUT(HASHED())",
    "INSERT INTO source SELECT number, number % 1000, number % 97, toString(number) FROM numbers({rows})",
    "INSERT INTO target SELECT * FROM source WHERE id % 2 = 0",
    "INSERT INTO latest SELECT id % intDiv({rows}, 4), id % 7, amount FROM source",
    "INSERT INTO sums SELECT id % intDiv({rows}, 4), amount FROM source",
    "INSERT INTO sites SELECT number, toString(number % 10) FROM numbers(1000)",
]


@dataclass
class Task:
    name: str
    ours: str
    theirs: str
    times: int = 1
    answers: bool = False  # both sides must then print the same


def with_rollup(rows: str) -> str:
    return f"""WITH new AS (INSERT INTO watched {rows} RETURNING *)
        INSERT INTO totals SELECT site, sum(amount) FROM new GROUP BY site"""


def tasks(rows: int, folder: Path) -> list[Task]:
    ten = "VALUES " + ", ".join(f"({n}, {n % 3}, 5, 'note')" for n in range(10))
    lines = "".join(f"{n}\t{n % 1000}\t{n % 97}\tnote\n" for n in range(rows))
    (folder / "rows.tsv").write_text(lines)
    merge = """MERGE INTO target AS t USING source AS s ON t.id = s.id WHEN MATCHED THEN UPDATE SET amount = s.amount
        WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.site, s.amount, s.note)"""
    newest = "SELECT DISTINCT ON (id) * FROM latest {} ORDER BY id, version DESC, _chshift_sequence DESC"
    return [
        Task("Insert of 10 rows", f"INSERT INTO plain {ten}", f"INSERT INTO plain {ten}", 200),
        Task("The same, with a rollup view", f"INSERT INTO watched {ten}", with_rollup(ten), 200),
        Task("Bulk insert", f"INSERT INTO plain FORMAT TSV\n{lines}", f"\\copy plain FROM '{folder}/rows.tsv'\n"),
        Task(
            "INSERT … SELECT with a rollup view",
            "INSERT INTO watched SELECT * FROM source",
            with_rollup("SELECT * FROM source"),
        ),
        Task(
            "FINAL, Replacing, whole table",
            "SELECT sum(amount) FROM latest FINAL",
            f"SELECT sum(amount) FROM ({newest.format('')}) AS t",
            answers=True,
        ),
        Task(
            "FINAL, Replacing, one key",
            "SELECT amount FROM latest FINAL WHERE id = 77",
            f"SELECT amount FROM ({newest.format('WHERE id = 77')}) AS t",
            200,
            True,
        ),
        Task(
            "FINAL, Summing, whole table",
            "SELECT count(), max(amount) FROM sums FINAL",
            "SELECT count(*), max(s) FROM (SELECT sum(amount) AS s FROM sums GROUP BY id) AS t WHERE s <> 0",
            answers=True,
        ),
        Task(
            "dictGet for each row",
            "SELECT dictGet(names, 'name', site) AS name, count() FROM source GROUP BY name ORDER BY name",
            "SELECT coalesce(name, ''), count(*) FROM source LEFT JOIN sites USING (site) GROUP BY 1 ORDER BY 1",
            answers=True,
        ),
        Task("MERGE", merge, merge),
    ]


class Sides:
    def __init__(self, chshift: Chshift, psql: "subprocess.Popen[str]") -> None:
        self.http, self.psql = http.client.HTTPConnection("127.0.0.1", chshift.http_port), psql
        self.folder = chshift.folder

    def ours(self, sql: str) -> str:
        self.http.request("POST", "/?database=ours", sql.encode())
        reply = self.http.getresponse()
        text = reply.read().decode()
        if reply.status != 200:
            raise RuntimeError(text)
        return text

    def theirs(self, sql: str) -> str:
        assert self.psql.stdin and self.psql.stdout
        print(f"{sql};\nSELECT 'done';", file=self.psql.stdin, flush=True)
        text = ""
        while (line := self.psql.stdout.readline()) != "done\n":
            if not line:
                raise RuntimeError("psql has stopped")
            text += line
        return text

    def milliseconds(self, task: Task) -> tuple[float, float]:
        figures, answers = [], set()
        for run, sql in ((self.ours, task.ours), (self.theirs, task.theirs)):
            began = time.perf_counter()
            answers |= {run(sql) for _ in range(task.times)}
            figures.append((time.perf_counter() - began) * 1000 / task.times)
        if task.answers and len(answers) != 1:
            raise RuntimeError(f"{task.name}: the answers differ: {answers}")
        return figures[0], figures[1]


@contextmanager
def loaded(rows: int) -> Iterator[Sides]:
    with Postgres() as postgres, Chshift(postgres.url, backend={"work_mem": WORK_MEM}) as chshift:
        for database in ("ours", "theirs"):
            chshift.sql(f"CREATE DATABASE {database}")
            for statement in TABLES:
                chshift.sql(statement.format(rows=rows), database=database)
        postgres.sql("VACUUM ANALYZE")
        command = [str(POSTGRES_BIN / "psql"), postgres.url, "-XAtq", "-F\t", "-vON_ERROR_STOP=1"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as psql:
            sides = Sides(chshift, psql)
            sides.theirs(f"SET search_path = theirs; SET jit = off; SET work_mem = '{WORK_MEM}'")
            yield sides


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=200_000)
    parser.add_argument("--repeats", type=int, default=5)
    args = parser.parse_args()
    with loaded(args.rows) as sides:
        print("| what | chshift, ms | expert's SQL, ms | ratio |\n| --- | --- | --- | --- |")
        for task in tasks(args.rows, sides.folder):
            rounds = [sides.milliseconds(task) for _ in range(args.repeats)]
            ours, theirs = (statistics.median(side) for side in zip(*rounds))
            print(f"| {task.name} | {ours:,.2f} | {theirs:,.2f} | {ours / theirs:.2f} |", flush=True)


if __name__ == "__main__":
    main()
