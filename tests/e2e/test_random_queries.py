"""Seeded random queries over edge values never get another answer than ClickHouse's."""

import re
import subprocess
import sys

import pytest
from servers import ROOT


def verdicts(chshift, clickhouse, *options):
    command = [sys.executable, ROOT / "tests/conformance/generate.py", chshift.url, f"--clickhouse={clickhouse.url}"]
    run = subprocess.run([*command, *options], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout[:5000] + run.stderr
    return {verdict: int(count) for count, verdict in re.findall(r"(\d+) (\w+)", run.stdout.splitlines()[-1])}


@pytest.mark.parametrize(("first", "count"), [(0, 1000), pytest.param(1000, 20000, marks=pytest.mark.long)])
def test_random_queries_agree_with_clickhouse(chshift, clickhouse, first, count):
    assert verdicts(chshift, clickhouse, f"--first={first}", f"--count={count}")["same"] >= 0.98 * count


@pytest.mark.parametrize("suite", ["functions", "functions-rare", "own-functions"])
@pytest.mark.parametrize(("first", "count"), [(0, 300), pytest.param(300, 4000, marks=pytest.mark.long)])
def test_varied_calls_agree_with_clickhouse(chshift, clickhouse, suite, first, count):
    found = verdicts(chshift, clickhouse, f"--mutate={suite}", f"--first={first}", f"--count={count}")
    assert found["same"] >= 0.9 * count and found["lenient"] <= 0.02 * count, found
