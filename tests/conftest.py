"""Fixtures: real servers, started on first use and shared by the whole run."""

import uuid

import pytest
from servers import Chshift, ClickHouse, Postgres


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
