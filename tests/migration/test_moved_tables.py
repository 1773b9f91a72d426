"""Tables under `writes: backend`, of which ClickHouse keeps an outdated copy."""

import pytest
from clickhouse_driver.errors import ServerException

DICTIONARY = "DICTIONARY {} (id UInt64, v UInt64) PRIMARY KEY id SOURCE(CLICKHOUSE({})) LAYOUT(HASHED()) LIFETIME(0)"

# Each gives the sum of `v` in the table {t}. The backend has some of these objects, and lacks the others.
DETOURS = """SELECT dictGet('{t}_d', 'v', 1)
SELECT dictGetUInt64({db}.{t}_d, 'v', 1)
SELECT dictGetOrDefault('{db}.{t}_q', 'v', 1, 0)
SELECT sum(v) FROM {t}_d
SELECT sum(v) FROM dictionary('{t}_q')
SELECT sum(v) FROM merge('^{t}$')
SELECT sum(v) FROM merge(currentDatabase(), '^{t}$')
SELECT sum(v) FROM merge(REGEXP('^{db}$'), '^{t}_q$')
SELECT sum(v) FROM remote('127.0.0.1:{port}', {db}.{t})
SELECT sum(v) FROM remote('127.0.0.1:{port}', '{db}', '{t}')
SELECT sum(v) FROM remote('127.0.0.1:{port}', '{db}.{t}_v')
SELECT sum(v) FROM remote('127.0.0.1:{port}', merge('{db}', '^{t}$'))
SELECT sum(v) FROM {t}_v
SELECT sum(v) FROM {t}_m
SELECT sum(v) FROM {t}_p(n = 1)
SELECT sum(v) FROM {db}.{t}_p(n = 1)
SELECT sum(v) FROM {t}_a
SELECT sum(v) FROM {{table:Identifier}}
SELECT dictGet({{dictionary:String}}, 'v', 1)
SELECT dictGet('{t}_d', 'v', 1) FROM system.one""".splitlines()


def make_detours(site, table):
    database = site.database
    site.direct(f"CREATE TABLE {table} (id UInt64, v UInt64) ENGINE = MergeTree ORDER BY id")
    site.direct(f"INSERT INTO {table} VALUES (1, 10)")
    site.direct("CREATE " + DICTIONARY.format(f"{table}_d", f"TABLE '{table}' DB '{database}'"))
    site.direct("CREATE " + DICTIONARY.format(f"{table}_q", f"QUERY 'SELECT * FROM {database}.{table}'"))
    site.direct(f"CREATE VIEW {table}_v AS SELECT v, h3IsValid(id) FROM {table}")
    site.direct(f"CREATE VIEW {table}_p AS SELECT v FROM {table} WHERE id = {{n:UInt8}}")
    site.direct(f"CREATE TABLE {table}_m (v UInt64) ENGINE = Merge({database}, '^{table}_v$')")
    site.direct(f"CREATE TABLE {table}_a (id UInt64, v ALIAS dictGet('{table}_q', 'v', id)) ENGINE = Log")
    site.direct(f"INSERT INTO {table}_a VALUES (1)")


def ask_detours(site, table):
    names = {"t": table, "db": site.database, "port": site.clickhouse.native_port}
    parameters = {"param_table": table, "param_dictionary": f"{table}_d"}
    return {sql: site.ask(sql.format(**names), **parameters) for sql in DETOURS}


@pytest.mark.concurrent
def test_no_detour_leads_to_the_outdated_copy(site):
    for table in ("moved", "stayed"):
        make_detours(site, table)
    shift = site.start()
    shift.run("schema", "--apply", site.database)
    shift.run("copy", site.database)
    shift.reload(tables={f"{site.database}.moved": {"writes": "backend"}})
    site.sql("ALTER TABLE moved UPDATE v = 20 WHERE 1")
    for routes in ([], [{"serve": "backend"}]):
        if routes:
            shift.reload(routes=routes)
        for sql, response in ask_detours(site, "moved").items():
            assert response.headers["X-Chshift-Route"] == "backend", sql
            assert response.text == "20\n" or response.code == 48, (sql, response.text)
        assert {response.text for response in ask_detours(site, "stayed").values()} == {"10\n"}
    assert site.sql("SELECT dictGet('moved_d', 'v', 1)") == "20\n"
    assert site.ask("WITH 'moved_d' AS d SELECT dictGet(d, 'v', 1)").headers["X-Chshift-Route"] == "backend"
    site.sql("SET param_t = 'moved'", session_id="s")
    assert site.ask("SELECT v FROM {t:Identifier}", session_id="s").headers["X-Chshift-Route"] == "backend"
    with pytest.raises(ServerException, match="Code: 48"):
        site.native().execute("SELECT * FROM moved_v")
    assert "no longer gets" in site.ask("INSERT INTO stayed SELECT * FROM merge('^moved$')").text
    site.sql("CREATE VIEW late AS SELECT v FROM moved")
    assert site.ask("SELECT v FROM late").headers["X-Chshift-Route"] == "backend"


@pytest.mark.concurrent
def test_a_stale_mark_ends_with_trust_or_with_the_table(site):
    site.direct("CREATE TABLE other (id UInt32) ENGINE = MergeTree ORDER BY id")
    shift = site.start_with_events()
    events = f"{site.database}.events"
    for table in ("events", "other"):
        site.sql(f"INSERT INTO {table} (id) VALUES (1)")
    shift.run("report", "--trust", events, status=2)
    shift.reload(writes="backend")
    assert "--trust" in site.ask("SELECT count() FROM events").text
    shift.run("report", "--trust", f"{events}_nope", status=2)
    shift.run("report", "--trust", events)
    assert (site.sql("SELECT count() FROM events"), set(site.stale())) == ("3000\n", {"other"})
    site.sql("DROP TABLE other")
    site.sql("CREATE TABLE other (id UInt32) ENGINE = MergeTree ORDER BY id")
    assert (site.sql("SELECT count() FROM other"), site.stale()) == ("0\n", {})
