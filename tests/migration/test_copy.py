"""`schema`, `copy` and `verify`."""

import subprocess

import samples
from servers import wait_until

COUNT = "SELECT count(*), count(DISTINCT id) FROM events"


def test_every_type_arrives_exactly(site):
    site.direct(f"CREATE TABLE t ({samples.structure(samples.STORED)}) ENGINE = MergeTree ORDER BY id")
    site.direct(f"INSERT INTO t {samples.select(samples.STORED)}")
    site.direct("""CREATE TABLE hours (at DateTime('Europe/Berlin'), twice UInt64 MATERIALIZED toUInt64(at) * 2,
        seen DateTime DEFAULT now(), k Nullable(String)) ENGINE = MergeTree PARTITION BY (toStartOfHour(at), k)
        ORDER BY at SETTINGS allow_nullable_key = 1""")
    site.direct(
        "INSERT INTO hours (at, k) SELECT 1729987200 + number * 1800, [NULL, 'it''s'][number % 2 + 1] FROM numbers(6)"
    )
    shift = site.start(routes=[{"serve": "backend"}])
    assert "CREATE TABLE" in shift.run("schema", site.database) and not site.in_backend("\\dt")
    assert "created" in shift.run("schema", "--apply", site.database)
    assert "created" not in shift.run("schema", "--apply", site.database)
    assert set(site.stale()) == {"t", "hours"}
    for _ in range(2):
        assert "6 rows in 6 partitions" in shift.run("copy", site.database)
    shift.run("verify", site.database)
    for sql in (
        "SELECT * FROM t ORDER BY id FORMAT RowBinary",
        "SELECT *, twice FROM hours ORDER BY at FORMAT RowBinary",
    ):
        assert (site.side(sql), site.sql(sql)) == ("backend", site.direct(sql))


def test_verify_names_the_place_and_repair_mends_it(site):
    shift = site.start_with_events()
    site.in_backend("UPDATE events SET name = 'z' WHERE id = 40")
    found = shift.run("verify", site.database, status=1)
    assert "partition 202402: in the column name" in found and found.count("differs") == 1
    assert found.count("id=40,") == 2 and "name='z'" in found
    site.in_backend(
        "INSERT INTO events VALUES (1, '2030-01-01', '', 0); UPDATE events SET id = 1 - id WHERE id < 2 AND name != ''"
    )
    found = shift.run("verify", f"{site.database}.events", status=1)
    assert "203001: ClickHouse has 0 rows" in found and "202401: cells have changed rows" in found
    untouched = site.in_backend("SELECT xmin FROM events WHERE id = 70")
    assert "in 3 partitions" in shift.run("copy", "--repair", site.database)
    assert site.in_backend("SELECT xmin FROM events WHERE id = 70") == untouched
    shift.run("verify", site.database)
    assert not site.stale()


def test_a_killed_copy_resumes(site):
    shift = site.start_with_events()
    site.in_backend("TRUNCATE events")
    slow = subprocess.Popen(shift.command("copy", "--jobs=1", "--rate=2500", site.database))
    wait_until(lambda: int(site.in_backend("SELECT count(*) FROM events")) > 1500, "two partitions")
    slow.kill()
    slow.wait()
    assert set(site.stale()) == {"events"}
    assert "that an earlier run did" in shift.run("copy", site.database)
    assert site.in_backend(COUNT) == "3000|3000" and not site.stale()


def test_copy_works_without_a_daemon(site):
    shift = site.start_with_events()
    shift.stop()
    site.direct("ALTER TABLE events DROP PARTITION 202401")
    shift.run("copy", site.database)
    shift.run("verify", site.database)


def test_views_are_not_fired_and_merging_tables_keep_their_order(site):
    site.direct("CREATE TABLE latest (k UInt8, v UInt8) ENGINE = ReplacingMergeTree ORDER BY k")
    site.direct("CREATE TABLE sums (k UInt8, n UInt64) ENGINE = SummingMergeTree ORDER BY k")
    site.direct("CREATE MATERIALIZED VIEW a_feed TO sums AS SELECT k, count() AS n FROM latest GROUP BY k")
    site.direct("CREATE MATERIALIZED VIEW b_own ENGINE = MergeTree ORDER BY k AS SELECT k FROM latest")
    site.direct("CREATE VIEW b_view AS SELECT k, v FROM latest FINAL")
    site.direct("CREATE VIEW a_view AS SELECT max(v) AS v FROM b_view")
    site.direct("SYSTEM STOP MERGES latest")
    for v in (5, 9, 2, 7, 3):
        site.direct(f"INSERT INTO latest VALUES (1, {v})")
    shift = site.start_with_events(routes=[{"serve": "backend"}], writes="both")
    sql = "SELECT (SELECT v FROM a_view), (SELECT sum(n) FROM sums), (SELECT count() FROM b_own)"
    assert (site.side(sql), site.sql(sql)) == ("backend", "3\t5\t5\n")
    site.sql("INSERT INTO latest VALUES (1, 4)")
    assert not site.stale() and (site.side(sql), site.sql(sql)) == ("backend", "4\t6\t6\n")
    shift.run("verify", site.database)


def test_aggregate_states_are_rebuilt(site):
    site.direct("CREATE TABLE visits (k UInt8, user UInt32) ENGINE = MergeTree ORDER BY k")
    site.direct("""CREATE MATERIALIZED VIEW visitors ENGINE = AggregatingMergeTree ORDER BY k
        AS SELECT k, avgState(user) AS users FROM visits GROUP BY k""")
    site.direct("INSERT INTO visits VALUES (1, 2), (1, 4)")
    shift = site.start_with_events(routes=[{"serve": "backend"}])
    assert "INSERT INTO" in shift.run("copy", site.database) and set(site.stale()) == {"visitors"}
    assert "skipped" in shift.run("verify", site.database, status=3)
    shift.run("copy", "--repair", "--rebuild", site.database)
    shift.run("verify", site.database)
    sql = "SELECT avgMerge(users) FROM visitors"
    assert (site.side(sql), site.sql(sql)) == ("backend", "3\n")


def test_what_does_not_carry_over_is_listed(site):
    site.direct("CREATE TABLE random (n UInt8) ENGINE = GenerateRandom")
    site.direct(
        "CREATE TABLE old (d Date, INDEX i d TYPE minmax) ENGINE = MergeTree ORDER BY d TTL d + INTERVAL 1 YEAR"
    )
    site.direct("CREATE VIEW cells AS SELECT h3IsValid(toUInt64(d)) FROM old")
    shift = site.start()
    for flags in ([], ["--apply"]):
        listed = shift.run("schema", *flags, site.database).split("What does not carry over")[1]
        assert all(word in listed for word in ("GenerateRandom", "TTL", "skip index i", "h3IsValid"))
    assert "GenerateRandom" in shift.run("verify", site.database, status=3)
    shift.run("verify", f"{site.database}.old")
    assert "no nowhere" in subprocess.run(shift.command("copy", "nowhere"), capture_output=True, text=True).stderr


def test_a_table_that_the_user_built_is_checked(site):
    site.direct(
        "CREATE TABLE hits (id UInt32, note Nullable(String), price Decimal(9, 2)) ENGINE = MergeTree ORDER BY id"
    )
    site.direct("INSERT INTO hits VALUES (4000000000, NULL, 1.25)")
    site.in_backend("CREATE SCHEMA ods; CREATE TABLE ods.h (id int4 NOT NULL, price numeric(9, 1))")
    shift = site.start(tables={f"{site.database}.hits": {"backend_name": "ods.h"}})
    found = shift.run("schema", "--apply", site.database, status=1)
    assert "lacks the column note" in found and "every UInt32" in found and "every Decimal(9, 2)" in found
    site.in_backend("ALTER TABLE ods.h ADD note text, ALTER id TYPE int8, ALTER price TYPE numeric(12, 2)")
    for command in (["schema", "--apply"], ["copy"], ["verify"]):
        shift.run(*command, site.database)
    assert site.in_backend("SELECT id, price FROM ods.h") == "4000000000|1.25"


def test_a_value_that_the_backend_cannot_hold_fails_the_copy(site):
    shift = site.start_with_events()
    site.direct(r"INSERT INTO events VALUES (1, '2024-01-05', '\xff', 0)")
    assert "partition 202401" in shift.run("copy", site.database, status=1)
    assert site.in_backend(COUNT) == "3000|3000" and set(site.stale()) == {"events"}


def test_copy_never_overwrites_what_only_the_backend_has(site):
    shift = site.start_with_events()
    shift.reload(writes="backend")
    site.sql("INSERT INTO events (id) VALUES (5000)")
    shift.run("copy", site.database, status=1)
    assert (site.sql("SELECT count() FROM events"), site.direct("SELECT count() FROM events")) == ("3001\n", "3000\n")
