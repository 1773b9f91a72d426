from contextlib import ExitStack

import pytest
from servers import Postgres
from sites import Site


@pytest.fixture(scope="session")
def backend():
    """Not the run's shared Postgres, because these tests stop it."""
    with Postgres() as server:
        yield server


@pytest.fixture
def site(clickhouse, backend):
    with ExitStack() as stack:
        made = Site(clickhouse, backend, stack)
        yield made
    clickhouse.sql(f"DROP DATABASE IF EXISTS {made.database} SYNC")
