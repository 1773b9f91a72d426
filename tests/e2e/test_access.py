"""Read-only users and allowed databases, against each kind of statement and each system table."""

import hashlib
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from servers import ROOT, Chshift, Postgres, wait_until

PASSWORD = "pw-c4f1e"
HASH = hashlib.sha256(PASSWORD.encode()).hexdigest()
SET_UP = """CREATE DATABASE open; CREATE DATABASE hidden;
    CREATE TABLE open.t (n UInt64, s String) ENGINE = ReplacingMergeTree ORDER BY n;
    CREATE TABLE open.fed (n UInt64) ENGINE = Memory;
    CREATE TABLE hidden.t (n UInt64, classified String) ENGINE = ReplacingMergeTree ORDER BY n;
    CREATE TABLE default.hidden_too (n UInt64) ENGINE = Memory;
    CREATE DICTIONARY hidden.d (n UInt64, classified String) PRIMARY KEY n
        SOURCE(CLICKHOUSE(TABLE 't' DB 'hidden')) LAYOUT(HASHED()) LIFETIME(0);
    CREATE MATERIALIZED VIEW hidden.mv ENGINE = Memory AS SELECT n FROM open.fed;
    INSERT INTO open.t VALUES (1, 'a'); INSERT INTO hidden.t VALUES (1, 'classified')"""

# Each is valid for a user without limits.
WRITES = """INSERT INTO {}.t VALUES (2, 'b')
INSERT INTO {}.t SELECT 2, 'b'
INSERT INTO {}.t FORMAT CSV 2,b
CREATE TABLE {}.new (n UInt8) ENGINE = Memory
CREATE TABLE IF NOT EXISTS {}.t (n UInt8) ENGINE = Memory
CREATE OR REPLACE TABLE {}.t (n UInt8) ENGINE = Memory
CREATE VIEW {}.new AS SELECT 1
CREATE MATERIALIZED VIEW open.new TO {}.t AS SELECT n FROM open.fed
CREATE DATABASE IF NOT EXISTS {}
DROP DATABASE {}
DROP TABLE {}.t
DROP TABLE IF EXISTS {}.absent
TRUNCATE TABLE {}.t
RENAME TABLE {}.t TO open.new
RENAME TABLE open.t TO {}.new
EXCHANGE TABLES open.fed AND {}.t
ALTER TABLE {}.t ADD COLUMN x UInt8
ALTER TABLE {}.t DELETE WHERE 1
DELETE FROM {}.t WHERE 1
OPTIMIZE TABLE {}.t FINAL
MERGE INTO {}.t AS a USING open.fed AS b ON a.n = b.n WHEN MATCHED THEN DELETE""".splitlines()

USES = """SELECT * FROM hidden.t
SELECT nope FROM hidden.t
SELECT * FROM hidden.absent
SELECT * FROM hidden_too
SELECT 1 IN (SELECT n FROM hidden.t)
SELECT 1 IN default.hidden_too
SELECT (SELECT max(n) FROM hidden.t)
SELECT * FROM open.t AS a JOIN hidden.t AS b USING n
WITH c AS (SELECT n FROM hidden.t) SELECT * FROM c
SELECT * FROM view(SELECT n FROM hidden.t)
SELECT dictGet('hidden.d', 'classified', 1)
SELECT * FROM open.t SETTINGS additional_table_filters = {'open.t': 'n IN (SELECT n FROM hidden.t)'}
DESCRIBE hidden.t
DESCRIBE (SELECT * FROM hidden.t)
EXISTS hidden.t
EXISTS DATABASE hidden
EXPLAIN SELECT * FROM hidden.t
EXPLAIN SYNTAX SELECT * FROM hidden.t
SHOW CREATE hidden.t
SHOW CREATE DATABASE hidden
USE hidden
KILL QUERY WHERE query_id IN (SELECT classified FROM hidden.t)
CREATE DATABASE another
RENAME DATABASE hidden TO another
RENAME DATABASE open TO another
ALTER DATABASE hidden MODIFY COMMENT 'x'
CREATE TABLE open.new AS hidden.t
CREATE TABLE open.new ENGINE = Memory AS SELECT * FROM hidden.t
CREATE TABLE open.new (n UInt64) ENGINE = Distributed(cluster, hidden, t)
CREATE TEMPORARY TABLE new AS SELECT * FROM hidden.t
CREATE VIEW open.new AS SELECT * FROM hidden.t
CREATE MATERIALIZED VIEW open.new ENGINE = Memory AS SELECT * FROM hidden.t
CREATE DICTIONARY open.new (n UInt64, classified String) PRIMARY KEY n SOURCE(CLICKHOUSE(TABLE 't' DB 'hidden')) LAYOUT(HASHED()) LIFETIME(0)
INSERT INTO open.t SELECT * FROM hidden.t
INSERT INTO open.t VALUES (3, (SELECT max(classified) FROM hidden.t))
ALTER TABLE open.t UPDATE s = (SELECT max(classified) FROM hidden.t) WHERE 1
DELETE FROM open.t WHERE n IN (SELECT n FROM hidden.t)
MERGE INTO open.t AS a USING hidden.t AS b ON a.n = b.n WHEN MATCHED THEN UPDATE SET s = b.classified""".splitlines()  # noqa: E501


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(scope="module")
def server(postgres):
    users = {
        "default": {},
        "viewer": {"readonly": True, "password_sha256": HASH},
        "narrow": {"databases": ["open"]},
    }
    with Chshift(postgres.url.replace("@", f":{PASSWORD}@"), users=users, log={"queries": True}) as server:
        for statement in SET_UP.split(";"):
            server.sql(statement)
        yield server
        assert server.sql("SELECT * FROM open.t UNION ALL SELECT * FROM hidden.t ORDER BY 1").count("\n") == 2
        assert PASSWORD not in server.log and HASH not in server.log


@pytest.mark.parametrize("write", WRITES)
def test_no_write_gets_past(server, write):
    viewer = {"user": "viewer", "password": PASSWORD}
    assert server.request(write.format("open"), **viewer).code == 164
    assert server.request(write.format("open"), readonly=0, **viewer).code == 164
    assert server.request(method="GET", query=write.format("open")).code == 164
    assert server.request(write.format("hidden"), user="narrow").code == 497


@pytest.mark.parametrize(
    "lift",
    [
        "SET readonly = 0",
        "SET readonly = DEFAULT",
        "SET compatibility = '20.1', readonly = 0",
        "SET profile = 'default'",
    ],
)
def test_a_read_only_user_stays_so(server, lift):
    session = {"user": "viewer", "password": PASSWORD, "session_id": "lift"}
    assert server.request(lift, **session).code
    assert server.request("TRUNCATE open.t", **session).code == 164


@pytest.mark.parametrize("sql", USES)
def test_other_databases_are_out_of_reach(server, sql):
    response = server.request(sql, user="narrow", session_id="reach")
    assert response.code == 497, response.text
    assert "classified" not in response.text


@pytest.mark.parametrize(
    "door",
    [
        "VIEW open.door AS SELECT * FROM hidden.t",
        "TABLE open.door AS hidden.t ENGINE = Distributed(cluster, hidden, t)",
        "DICTIONARY open.door (n UInt64, classified String) PRIMARY KEY n SOURCE(CLICKHOUSE(TABLE 't' DB 'hidden')) "
        "LAYOUT(HASHED()) LIFETIME(0)",
        "TABLE open.door AS hidden.t ENGINE = Merge(hidden, '^t$')",
        "MATERIALIZED VIEW open.door TO hidden.t AS SELECT n, s AS classified FROM open.t",
    ],
)
def test_no_table_is_a_door_to_another_database(server, door):
    server.sql(f"CREATE {door}")
    codes = [server.request("SELECT * FROM open.door", user=user).code for user in ("default", "narrow")]
    server.sql(f"DROP {'DICTIONARY' if 'SOURCE' in door else 'TABLE'} open.door")
    assert codes[0] == 0 != codes[1]


def test_nothing_lists_other_databases(server):
    source = (ROOT / "rewrite/statements/system_tables.c").read_text()
    tables = [f"system.{name}" for name in re.findall(r'^    \{"(\w+)",', source, re.M)]
    tables += [f"information_schema.{name}" for name in ("schemata", "tables", "columns", "views", "key_column_usage")]
    shows = ["DATABASES", "TABLES", "TABLES FROM hidden", "DICTIONARIES FROM hidden", "COLUMNS FROM hidden.t"]
    telling = 0
    for sql in [f"SELECT * FROM {table}" for table in tables] + [f"SHOW {what}" for what in shows]:
        telling += bool(re.search(r"\bhidden\b", server.request(sql).text))
        assert not re.search(r"\bhidden(_too)?\b|classified", server.sql(sql, user="narrow")), sql
    assert telling >= 8
    assert "classified" not in server.request("SELECT * FROM merge('hidden', '^t$')", user="narrow").text
    assert server.request("SELECT 1", user="narrow", database="hidden").code == 497


def test_the_store_of_definitions_is_no_database(server):
    for user in ("default", "narrow"):
        for sql in (
            "SHOW TABLES FROM _chshift",
            "SELECT * FROM _chshift.objects",
            "SELECT * FROM pg_catalog.pg_authid",
        ):
            response = server.request(sql, user=user)
            assert response.code or not response.body
    assert server.request("DROP DATABASE _chshift").code


def test_what_is_allowed_works(server):
    session = {"user": "narrow", "session_id": "own"}
    for sql in ("CREATE TEMPORARY TABLE own (n UInt64)", "INSERT INTO own SELECT n FROM open.t"):
        server.sql(sql, **session)
    assert server.sql("SELECT n FROM own, system.one", **session) == "1\n"
    server.sql("DROP TEMPORARY TABLE own", **session)


def test_users_neither_see_nor_kill_each_other(server, postgres):
    postgres.sql("CREATE VIEW open.nap AS SELECT 7 AS n FROM pg_sleep(2)")
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(server.sql, "SELECT n FROM open.nap", query_id="mine", session_id="shared")
        listed = "SELECT query FROM system.processes WHERE query_id = 'mine'"
        wait_until(lambda: server.sql(listed), "the query to start")
        assert server.sql(listed, user="narrow") == ""
        assert server.sql("KILL QUERY WHERE 1 SYNC", user="narrow") == ""
        server.sql("SELECT 1", user="narrow", query_id="mine", replace_running_query=1, session_id="shared")
        assert answer.result() == "7\n"
