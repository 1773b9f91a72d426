"""Each suite gives no wrong answer, and at least as many of ClickHouse's answers as its floor."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from servers import ROOT

OWN = ROOT / "tests/conformance"
PUBLIC = os.environ.get("PUBLIC_SUITES")
FLOORS = re.findall(r"^([\w-]+) (\d+)$", (OWN / "floors.txt").read_text(), re.M)


def folder_of(suite):
    if (OWN / f"suites/{suite}.sql").exists():
        return OWN
    return Path(PUBLIC) if PUBLIC else None


@pytest.mark.parametrize(("suite", "floor"), [row for row in FLOORS if folder_of(row[0])])
def test_suite_holds_its_floor(chshift, clickhouse, suite, floor):
    command = [sys.executable, folder_of(suite) / "run", chshift.url, suite, "-v", "--clickhouse", clickhouse.url]
    run = subprocess.run(command, capture_output=True, text=True)
    faults = re.findall(r"^(?:WRONG|header) .*\n(?: .*\n)*", run.stdout, re.M)
    assert run.returncode == 0, "".join(faults[:20]) + run.stdout[-200:] + run.stderr
    assert int(re.search(r"^all: (\d+)/", run.stdout, re.M)[1]) >= int(floor), run.stdout[-200:]
