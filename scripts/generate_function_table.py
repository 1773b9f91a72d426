#!/usr/bin/env python3
"""Print docs/functions.md: the functions that build/chshift translates for each backend."""

import itertools
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(ROOT / "tests/support"), str(ROOT / "tests/conformance")]
import harness  # noqa: E402
from servers import CHSHIFT  # noqa: E402

DIALECTS = {"postgres": "Postgres", "starrocks": "StarRocks", "doris": "Doris"}
COLUMNS = ["i32", "n", "f64", "s", "d", "dt", "ms", "ai", "astr", "mi", "tup", "b", "uid", "ip"]
LITERALS = ["2", "'a'", "'day'", "'Int32'", "'(a)'"]
CALLS = [
    "()",
    *(f"({a})" for a in COLUMNS + LITERALS),
    *(f"({a}, {b})" for a in [*COLUMNS, "'a'", "x -> x > 1", "(k, x) -> x > 1"] for b in [*COLUMNS, *LITERALS]),
    *(f"({a}, {b}, {b})" for a in ["i32", "s", "ai", "dt", "b", "'day'"] for b in ["i32", "dt", "b", "2", "'a'"]),
    *(f"(0.5)({arguments})" for arguments in ["i32", "i32, n"]),
    *(f"(2)({arguments})" for arguments in ["i32", "dt, b, b"]),
    "('(?1)')(dt, b, b)",
    *(f"(bitmapBuild(aj){more})" for more in ["", ", n", ", bitmapBuild(aj)"]),
    "() OVER ()",
    "(i32) OVER ()",
    "(2) OVER ()",
]
HEAD = """# Functions

`scripts/generate_function_table.py` writes this page. It tries each of ClickHouse's functions on the suites' cases
and on a fixed list of arguments, through `chshift rewrite`. Aliases and aggregate combinators work where their function
does. Any other function is refused.
"""


def rewritten(dialect: str, queries: list[str]) -> list[str]:
    with tempfile.NamedTemporaryFile("w") as schema:
        schema.write(";\n".join(sql for sql in harness.dataset_statements("values") if sql.startswith("CREATE")))
        schema.flush()
        command = [str(CHSHIFT), "rewrite", "--json", f"--dialect={dialect}", f"--schema={schema.name}"]
        lines = subprocess.run(command, input=";\n".join(queries), capture_output=True, text=True).stdout.split("\n")[
            :-1
        ]
    return [line for _, line in zip(queries, lines, strict=True)]


def translates(dialect: str, queries: list[str]) -> list[bool]:
    return [line.startswith('{"sql"') for line in rewritten(dialect, queries)]


def trials() -> list[tuple[str, str]]:
    """Each function, with queries that call it."""
    names = re.findall(r'FUNCTION_NAME\("([^_"]\w*)", ""', (ROOT / "rewrite/functions/names.def").read_text())
    answers = rewritten("postgres", [f"SELECT {name}()" for name in names])
    names = [name for name, answer in zip(names, answers) if f"Function {name} is not supported" not in answer]
    pairs = [(name, f"SELECT {name}{call} FROM v") for name in names for call in CALLS]
    for suite in ("functions", "functions-rare", "own-functions"):
        for case in harness.read_cases(harness.HERE / f"suites/{suite}.sql"):
            name, statement = case.name.rsplit("-", 1)[0], case.statements[0]
            if name in names and case.dataset == "values" and not statement.error:
                pairs.append((name, statement.sql))
    return pairs


def main() -> None:
    pairs = trials()
    pairs = list(itertools.compress(pairs, translates("postgres", [sql for _, sql in pairs])))
    results: dict[str, list[list[bool]]] = defaultdict(lambda: [[] for _ in DIALECTS])
    for column, dialect in enumerate(DIALECTS):
        for (name, _), works in zip(pairs, translates(dialect, [sql for _, sql in pairs])):
            results[name][column].append(works)
    groups = defaultdict(list)
    for name in sorted(results, key=str.lower):
        groups[tuple("yes" if all(each) else "some arguments" if any(each) else "no" for each in results[name])].append(
            name
        )
    print(HEAD)
    print(f"| {' | '.join(DIALECTS.values())} | functions ({len(results)}) |\n| --- | --- | --- | --- |")
    for support in sorted(groups, reverse=True):
        print(f"| {' | '.join(support)} | {', '.join(groups[support])} |")


if __name__ == "__main__":
    main()
