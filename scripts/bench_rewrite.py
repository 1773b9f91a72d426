#!/usr/bin/env python3
"""Time the library on the dashboards suite beside two open translators. docs/performance.md has the method."""

import ctypes
import statistics
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import polyglot_sql
import sqlglot
from bench_goals import record

ROOT = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(ROOT / "tests/support"), str(ROOT / "tests/conformance")]
import harness  # noqa: E402
from servers import CHSHIFT  # noqa: E402

REPEATS = 10
Translator = Callable[[str], object]

library = ctypes.CDLL(str(CHSHIFT.parent / "lib/libchshift.so.0"))
library.chshift_open.restype = ctypes.c_void_p
library.chshift_rewrite.restype = ctypes.POINTER(ctypes.c_void_p)


class Options(ctypes.Structure):
    _fields_ = (
        ("dialect", ctypes.c_char_p),
        ("server_version", ctypes.c_uint),
        ("database", ctypes.c_char_p),
        ("schema", ctypes.c_char_p),
        ("types", ctypes.c_void_p),
    )


def with_schema(dataset: str) -> Translator:
    ddl = ";\n".join(sql for sql in harness.dataset_statements(dataset) if sql.startswith("CREATE"))
    handle = ctypes.c_void_p(library.chshift_open(ctypes.byref(Options(b"postgres", 0, None, ddl.encode())), None))

    def translate(sql: str) -> None:
        result = library.chshift_rewrite(handle, sql.encode())
        has_sql = bool(result[0])
        library.chshift_result_free(result)
        if not has_sql:
            raise ValueError(sql)

    return translate


def microseconds(translate: Translator, sql: str) -> float:
    times = []
    for _ in range(REPEATS):
        began = time.process_time()
        translate(sql)
        times.append(time.process_time() - began)
    return min(times) * 1e6


def main() -> None:
    cases = harness.read_cases(harness.HERE / "suites/dashboards.sql")
    ours = {dataset: with_schema(dataset) for dataset in {case.dataset for case in cases}}
    peers: list[Translator] = [
        partial(module.transpile, read="clickhouse", write="postgres") for module in (polyglot_sql, sqlglot)
    ]
    rows = []
    for case in cases:
        with suppress(Exception):  # only the queries that all three translate
            rows.append([microseconds(each, case.statements[0].sql) for each in (ours[case.dataset], *peers)])
    print(f"\n| Rewriting, µs for each of {len(rows)} queries | chshift | polyglot-sql | sqlglot |")
    print("| --- | --- | --- | --- |")
    for name, summary in (("median", statistics.median), ("mean", statistics.mean)):
        print(f"| {name} | " + " | ".join(f"{summary(column):,.0f}" for column in zip(*rows)) + " |")
    own, polyglot, _ = (statistics.median(column) for column in zip(*rows))
    record("Rewriting", "polyglot-sql", own / polyglot)


if __name__ == "__main__":
    main()
