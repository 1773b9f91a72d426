"""Fixtures: real servers, started on first use and shared by the whole run."""

import os
import uuid

import pytest
from servers import Chshift, ClickHouse, Postgres


@pytest.fixture(scope="session", autouse=True)
def race_reports(tmp_path_factory):
    """Where ThreadSanitizer reports, so that a process that a test kills, or expects to fail, is heard too."""
    folder = tmp_path_factory.mktemp("races")
    os.environ["TSAN_OPTIONS"] = f"{os.environ.get('TSAN_OPTIONS', '')} log_path={folder}/report"
    yield folder
    fail_on_reports(folder)


def fail_on_reports(folder):
    reports = ""
    for path in folder.iterdir():
        reports += path.read_text(errors="replace")
        path.write_text("")
    assert not reports, reports.replace("\0", "")


@pytest.fixture(autouse=True)
def no_races(race_reports):
    yield
    fail_on_reports(race_reports)


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def clickhouse():
    with ClickHouse() as server:
        yield server


@pytest.fixture(scope="session")
def chshift(postgres):
    with Chshift(postgres.url) as server:
        yield server


@pytest.fixture
def database(chshift, clickhouse):
    """The name of a new, empty database on both chshift and ClickHouse."""
    name = "test_" + uuid.uuid4().hex[:12]
    for server in (chshift, clickhouse):
        server.sql(f"CREATE DATABASE {name}")
    yield name
    for server in (chshift, clickhouse):
        server.sql(f"DROP DATABASE IF EXISTS {name} SYNC")


@pytest.fixture
def same(chshift, clickhouse, database):
    """Sends a request to both in `database`, demands equal answers or error codes, and returns chshift's."""

    def send(body=None, **options):
        expected, actual = (
            server.request(body, **{"database": database, **options}) for server in (clickhouse, chshift)
        )
        assert (actual.status, actual.code) == (expected.status, expected.code), (actual.text, expected.text)
        assert expected.status != 200 or actual.body == expected.body
        return actual

    return send
