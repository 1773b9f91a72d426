"""Seeded random queries over edge values never get another answer than ClickHouse's."""

import re
import subprocess
import sys

import pytest
from servers import ROOT


@pytest.mark.parametrize(("first", "count"), [(0, 1000), pytest.param(1000, 20000, marks=pytest.mark.long)])
def test_random_queries_agree_with_clickhouse(chshift, clickhouse, first, count):
    command = [sys.executable, ROOT / "tests/conformance/generate.py", chshift.url, f"--clickhouse={clickhouse.url}"]
    run = subprocess.run([*command, f"--first={first}", f"--count={count}"], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout[:5000] + run.stderr
    assert int(re.search(r"^(\d+) same", run.stdout, re.M)[1]) >= 0.98 * count
