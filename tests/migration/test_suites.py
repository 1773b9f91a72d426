"""The conformance suites through a migration. The relay's ClickHouse is not the runner's own."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from servers import ROOT, Chshift, ClickHouse

OWN = ROOT / "tests/conformance"
PUBLIC = Path(os.environ["PUBLIC_SUITES"]) if os.environ.get("PUBLIC_SUITES") else None
SHADOWED = ["dashboards", *(["clickbench", "tpch"] if PUBLIC else [])]


@pytest.fixture(scope="module")
def origin():
    with ClickHouse() as server:
        yield server


@pytest.fixture(scope="module")
def score(clickhouse):
    def run(server, suite, *flags):
        folder = OWN if (OWN / f"suites/{suite}.sql").exists() else PUBLIC
        command = [sys.executable, folder / "run", server.url, suite, "-v", "--clickhouse", clickhouse.url, *flags]
        output = subprocess.run(command, capture_output=True, text=True).stdout
        same, total = map(int, re.search(r"^all: (\d+)/(\d+)", output, re.M).groups())
        return same, total, output

    return run


@pytest.fixture(scope="module")
def migrated(origin, backend, score):
    """A daemon whose backend has a copy of the datasets, which the suites have loaded through the relay."""
    backend.sql("CREATE DATABASE suites")
    url = backend.url.removesuffix("postgres") + "suites"
    keys = {"clickhouse": origin.addresses, "compare": {"recheck_after": "0s", "max_queued": 5000}}
    with Chshift(url, **keys) as shift:
        for suite in ["clients", *SHADOWED]:
            same, total, output = score(shift, suite)
            assert same == total or suite in ("clickbench", "tpch"), output
        for command in (["schema", "--apply"], ["copy"], ["verify"]):
            shift.run(*command)
        yield shift


def test_the_relay_is_clickhouse_with_the_backend_stopped(migrated, backend, score):
    backend.stop()
    try:
        for suite in ("clients", "dashboards"):
            same, total, output = score(migrated, suite, "--keep")
            assert same == total, output
    finally:
        backend.start()


def test_shadowing_equal_data_reports_no_difference(migrated, score):
    with Chshift(
        migrated.config["backend"]["url"],
        routes=[{"compare": "100%"}],
        clickhouse=migrated.config["clickhouse"],
        compare=migrated.config["compare"],
    ) as shift:
        for suite in SHADOWED:
            score(shift, suite, "--keep")
        report = shift.report()
    totals = report["totals"]
    assert report["reads"] > 100
    assert not report["differences"] and not totals["different"] and not totals["header_differs"]
    assert totals["same"] + totals["same_within_rule"] + totals["both_empty"] >= 0.9 * report["reads"], totals


@pytest.mark.long
def test_a_copy_answers_as_data_that_was_loaded_through_chshift(migrated, chshift, score):
    with Chshift(migrated.config["backend"]["url"]) as alone:
        for suite in ["clients", *SHADOWED]:
            copied, loaded = score(alone, suite, "--keep"), score(chshift, suite)
            assert copied[:2] == loaded[:2], copied[2]


@pytest.mark.long
@pytest.mark.parametrize("suite", ["language", "functions", "functions-rare"])
def test_the_other_datasets_copy_too(migrated, chshift, score, suite):
    score(migrated, suite)
    for command in (["schema", "--apply"], ["copy"], ["verify"]):
        migrated.run(*command)
    with Chshift(migrated.config["backend"]["url"]) as alone:
        assert score(alone, suite, "--keep")[:2] == score(chshift, suite)[:2]
