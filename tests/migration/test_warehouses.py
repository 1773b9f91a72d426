"""The paths for StarRocks and Doris, against their stand-in."""

import pytest
from servers import StandIn

COUNT = "SELECT count() FROM events"


@pytest.fixture(scope="module", params=["starrocks", pytest.param("doris", marks=pytest.mark.long)])
def stand_in(request):
    with StandIn(request.param) as server:
        yield server


@pytest.mark.concurrent
def test_schema_copy_verify_and_repair(site, stand_in):
    site.direct("CREATE TABLE odd (n UInt8, s String DEFAULT 'x') ENGINE = MergeTree PARTITION BY n % 3 ORDER BY n")
    site.direct("INSERT INTO odd (n) SELECT number FROM numbers(10)")
    shift = site.start_with_events(backend_url=stand_in.url, routes=[{"serve": "backend", "compare": "100%"}])
    assert "DISTRIBUTED BY" in shift.run("schema", site.database)
    shift.run("verify", site.database)
    site.direct("ALTER TABLE events UPDATE name = 'z' WHERE id = 40", mutations_sync=1)
    site.direct("ALTER TABLE odd DELETE WHERE n = 4", mutations_sync=1)
    assert "partition 202402: in the column name" in shift.run("verify", site.database, status=1)
    shift.run("copy", "--repair", site.database)
    shift.run("verify", site.database)
    assert site.side("SELECT name, count() FROM events GROUP BY name ORDER BY name") == "backend"
    assert site.totals() == {"same": 1}


def test_a_label_keeps_a_dual_write_from_being_loaded_twice(site, stand_in):
    shift = site.start_with_events(backend_url=stand_in.url, writes="both", routes=[{"serve": "backend"}])
    site.native().execute("INSERT INTO events VALUES (1 + 5000, '2024-01-01', '', 0)")
    site.sql("ALTER TABLE events DELETE WHERE id < 10", mutations_sync=1)
    site.sql("INSERT INTO events FORMAT CSV\n5002,2024-01-01,x,1")
    assert not site.stale()
    shift.process.kill()
    shift.process.wait()
    file = max((shift.folder / "state/spool").iterdir())
    file.write_bytes(file.read_bytes()[:-5])  # the record that says that the load is done
    shift.start()
    assert not site.stale()
    assert (site.side(COUNT), site.sql(COUNT)) == ("backend", "2992\n")
    shift.run("verify", site.database)
