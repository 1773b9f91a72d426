"""Real clients do the same things with chshift and with ClickHouse, and must see the same."""

import io
import re
import shutil
import subprocess
from contextlib import suppress
from urllib.parse import parse_qsl

import clickhouse_connect
import clickhouse_driver
import harness
import pytest
import samples
import sqlalchemy
from clickhouse_connect.driver.exceptions import DatabaseError
from clickhouse_connect.driver.external import ExternalData
from clickhouse_driver.bufferedreader import BufferedSocketReader
from clickhouse_driver.errors import ServerException
from clickhouse_driver.streams.native import BlockInputStream
from servers import ROOT, wait_until

ENDLESS = "SELECT count() FROM numbers(100000000000) WHERE number % 2003 = 1001"


@pytest.fixture
def both(chshift, clickhouse, database):
    """Runs a scenario on each server, where table `source` holds every type and `copy` is empty."""
    rows = clickhouse.request(samples.select(samples.STORED), default_format="Native").body
    for server in (chshift, clickhouse):
        for table in ("source", "copy"):
            columns = samples.structure(samples.STORED)
            server.sql(f"CREATE TABLE {database}.{table} ({columns}) ENGINE = MergeTree ORDER BY id")
        server.sql(rows, query=f"INSERT INTO {database}.source FORMAT Native")

    def run(scenario):
        expected = scenario(clickhouse)
        assert expected
        assert scenario(chshift) == expected

    return run


def driver(server, database, **options):
    return clickhouse_driver.Client("127.0.0.1", server.native_port, database, **options)


def connect(server, database, **options):
    return clickhouse_connect.get_client(host="127.0.0.1", port=server.http_port, database=database, **options)


def command_line(server, database, query, *flags, data=b""):
    words = ["clickhouse-client", "--host=127.0.0.1", f"--port={server.native_port}", f"--database={database}"]
    done = subprocess.run([*words, *flags, "--query", query], input=data, capture_output=True, check=False)
    return done.returncode, done.stdout


@pytest.mark.parametrize("options", [{}, {"compression": "lz4"}, {"compression": "zstd"}, {"client_revision": 54429}])
def test_clickhouse_driver_reads_and_writes_every_type(both, database, options):
    def scenario(server):
        with driver(server, database, **options) as client:
            rows, types = client.execute("SELECT * FROM source ORDER BY id", with_column_types=True)
            written = client.execute("INSERT INTO copy VALUES", rows, settings={"insert_block_size": 2})
            return (
                rows,
                types,
                written,
                client.execute("SHOW TABLES"),
                server.sql(f"SELECT * FROM {database}.copy ORDER BY id"),
            )

    both(scenario)


def test_clickhouse_driver_keeps_its_session_through_errors(both, database):
    def scenario(server):
        with driver(server, database, settings={"server_side_params": True}) as client:
            with pytest.raises(ServerException) as unknown:
                client.execute("SELECT * FROM missing")
            client.execute("SET limit = 2")
            client.execute("INSERT INTO copy (id, c11) VALUES (1, 'inline')")
            return (
                unknown.value.code,
                client.execute("SELECT id FROM source ORDER BY id"),
                client.execute("SELECT id, c11 FROM copy"),
                client.execute("SELECT {s:String}, {n:Int32} + 1", {"s": "it's \\ a\ttab", "n": 41}),
            )

    both(scenario)


def test_clickhouse_driver_gets_totals_extremes_and_the_count_before_limit(both, database):
    def scenario(server):
        with driver(server, database) as client:
            query = "SELECT c0, count() FROM source GROUP BY c0 WITH TOTALS ORDER BY c0 LIMIT 1"
            return client.execute(query, settings={"extremes": 1}), client.last_query.profile_info.rows_before_limit

    both(scenario)


def test_external_tables_last_for_one_query(both, database):
    def scenario(server):
        table = {"name": "wanted", "structure": [("n", "UInt8")], "data": [{"n": 1}, {"n": 3}]}
        query = "SELECT id FROM source WHERE id IN (SELECT n FROM wanted) ORDER BY id"
        with driver(server, database) as client:
            answers = [client.execute(query, external_tables=[table]) for _ in range(2)]
            with pytest.raises(ServerException) as gone:
                client.execute(query)
        file = ExternalData(file_name="wanted", data=b"2\n", structure="n UInt8", fmt="CSV")
        return answers, gone.value.code, connect(server, database).query(query, external_data=file).result_rows

    both(scenario)


def test_a_cancel_stops_the_backend_and_keeps_the_connection(chshift, postgres):
    running = """SELECT count(*) FROM pg_stat_activity
        WHERE state = 'active' AND query LIKE '%' || 1001 || '%' AND pid <> pg_backend_pid()"""
    with driver(chshift, "default") as client:
        client.execute_with_progress(ENDLESS)
        wait_until(lambda: postgres.sql(running) != "0", "the query to start")
        assert client.cancel() == []
        wait_until(lambda: postgres.sql(running) == "0", "the query to stop")
        assert client.execute("SELECT 1") == [(1,)]


def test_an_insert_that_fails_midway_stores_nothing(chshift, database):
    def rows():
        yield from ([number] for number in range(5000))
        raise OSError

    chshift.sql(f"CREATE TABLE {database}.t (n UInt32) ENGINE = MergeTree ORDER BY n")
    with driver(chshift, database) as client, pytest.raises(OSError):
        client.execute("INSERT INTO t VALUES", rows(), settings={"insert_block_size": 1000})
    assert chshift.sql(f"SELECT count() FROM {database}.t") == "0\n"


@pytest.mark.parametrize("compress", [False, "lz4", "zstd", "gzip"])
def test_clickhouse_connect_reads_and_writes_every_type(both, database, compress):
    def scenario(server):
        client = connect(server, database, compress=compress)
        result = client.query("SELECT * FROM source ORDER BY id")
        client.insert("copy", result.result_rows)
        with pytest.raises(DatabaseError, match="UNKNOWN_TABLE"):
            client.query("SELECT * FROM missing")
        return (
            result.result_rows,
            [type_.name for type_ in result.column_types],
            client.command("SHOW TABLES"),
            client.query("SELECT {s:String}, {a:Array(Int8)}", {"s": "it's\t", "a": [1, 2]}).result_rows,
            client.query("SELECT id FROM source LIMIT 0").column_names,
            server.sql(f"SELECT * FROM {database}.copy ORDER BY id"),
        )

    both(scenario)


def test_debians_command_line_client(both, database):
    known = "id, c1, c4, c8, c9, c11, c12, c13, c16, c19, c20, c23, c25, c27"  # the types that 18.16 knows

    def scenario(server):
        rows = command_line(server, database, f"SELECT {known} FROM source ORDER BY id", "--max_threads=2")
        assert rows[0] == 0
        server.sql(f"CREATE TABLE old ENGINE = Memory EMPTY AS SELECT {known} FROM source", database=database)
        return (
            rows,
            command_line(server, database, "INSERT INTO old FORMAT TSV", data=rows[1]),
            command_line(server, database, "SHOW TABLES"),
            command_line(server, database, "SELECT * FROM missing"),
            server.sql(f"SELECT * FROM {database}.old ORDER BY id"),
        )

    both(scenario)


def test_clickhouse_itself_through_remote(both, clickhouse, chshift, database):
    there = f"remote('127.0.0.1:{chshift.native_port}', {database}, {{}})"
    expected = clickhouse.sql(f"SELECT * FROM {database}.source ORDER BY id")
    assert clickhouse.sql(f"SELECT * FROM {there.format('source')} ORDER BY id") == expected
    assert clickhouse.sql(f"SELECT sum(id) FROM {there.format('source')} WHERE id > 1") == "5\n"
    clickhouse.sql(f"INSERT INTO FUNCTION {there.format('copy')} SELECT * FROM {database}.source")
    assert chshift.sql(f"SELECT * FROM {database}.copy ORDER BY id") == expected


@pytest.mark.parametrize("revision", [0, 54405, 54460])
def test_native_over_http_at_each_revision(both, database, revision):
    query = f"SELECT * FROM {database}.source ORDER BY id FORMAT Native"
    both(lambda server: server.request(query, client_protocol_version=revision).body)


@pytest.mark.parametrize("name", ["TSV", "CSVWithNames", "JSONEachRow", "Values", "RowBinary", "TSKV", "JSONColumns"])
def test_every_type_passes_through_the_backend_in_each_format(both, database, name):
    def scenario(server):
        rows = server.request(f"SELECT * FROM {database}.source ORDER BY id FORMAT {name}").body
        server.sql(rows, query=f"INSERT INTO {database}.copy FORMAT {name}")
        return rows, server.sql(f"SELECT * FROM {database}.copy ORDER BY id")

    both(scenario)


def decode_native(client, body):
    source = io.BytesIO(body)
    source.recv_into = source.readinto
    reader = BufferedSocketReader(source, 1 << 20)
    blocks = BlockInputStream(reader, client.connection.context)
    rows = []
    with suppress(EOFError):
        while True:
            rows += blocks.read().get_rows()
    return rows


def test_dashboards_give_the_same_values_over_both_protocols(chshift, clickhouse):
    cases = harness.read_cases(harness.HERE / "suites/dashboards.sql")
    for dataset in {case.dataset for case in cases} - {"none"}:
        harness.copy_dataset(harness.Endpoint(clickhouse.url), harness.Endpoint(chshift.url), dataset)
    for case in cases:
        for statement in (each for each in case.statements if not each.has_format):
            options = dict(parse_qsl(statement.url, keep_blank_values=True))
            database = "default" if case.dataset == "none" else case.dataset
            with driver(chshift, database) as client:
                for name, value in options.items():
                    quoted = value.replace("\\", "\\\\").replace("'", "\\'")
                    client.execute(f"SET {name} = '{quoted}'")
                over_native = client.execute(statement.sql)
                options |= {"database": database, "default_format": "Native", "client_protocol_version": 54460}
                over_http = decode_native(client, chshift.request(statement.sql, **options).body)
            # Over HTTP, Native has no totals. Floats are compared as text, since NaN is not equal to itself.
            if "WITH TOTALS" in statement.outer_text.upper():
                over_native.pop()
            assert sorted(map(repr, over_native)) == sorted(map(repr, over_http)), case.name


@pytest.mark.long
def test_sqlalchemy(both, database):
    def scenario(server):
        engine = sqlalchemy.create_engine(f"clickhousedb://default@127.0.0.1:{server.http_port}/{database}")
        source = sqlalchemy.Table("source", sqlalchemy.MetaData(), autoload_with=engine)
        with engine.connect() as connection:
            rows = connection.execute(sqlalchemy.select(source).where(source.c.id > 1).order_by(source.c.id)).all()
        return sqlalchemy.inspect(engine).get_table_names(), [str(column.type) for column in source.c], rows

    both(scenario)


PROGRAMS = {
    "go": (["go", "build", "-mod=mod", "-o", "client", "."], ["./client"]),
    "node": (["npm", "install", "--silent"], ["node", "client.mjs"]),
    "jdbc": (["mvn", "-q", "dependency:copy-dependencies"], ["java", "-cp", "target/dependency/*", "Client.java"]),
}


@pytest.mark.long
@pytest.mark.parametrize("name", PROGRAMS)
def test_drivers_for_other_languages(both, database, tmp_path, name):
    """Each program in tests/clients takes the two ports and a database, and prints what it sees."""
    build, run = PROGRAMS[name]
    folder = shutil.copytree(ROOT / "tests/clients" / name, tmp_path / name)
    subprocess.run(build, cwd=folder, check=True)

    def scenario(server):
        words = [*run, str(server.http_port), str(server.native_port), database]
        seen = subprocess.run(words, cwd=folder, check=True, stdout=subprocess.PIPE).stdout
        # Go inserts a map's entries in a random order.
        maps = re.findall(r"(c\d+) Map\(", samples.structure(samples.STORED))
        in_order = ", ".join(f"mapSort((k, v) -> k, {name}) AS {name}" for name in maps)
        return seen, server.sql(f"SELECT * REPLACE ({in_order}) FROM {database}.copy ORDER BY id")

    both(scenario)
