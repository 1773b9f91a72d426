"""The HTTP interface, with real ClickHouse as the judge."""

import gzip
import json
import socket
import zlib

import pytest

ROWS = "SELECT number FROM numbers(300000)"
FAILS_LATE = "SELECT intDiv(number, 900000 - number) FROM numbers(1000000)"


def talk(server, *pieces):
    """Sends raw bytes, and returns all that comes back before the server closes."""
    with socket.create_connection(("127.0.0.1", server.http_port), timeout=60) as client:
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for piece in pieces:
            client.sendall(piece)
        return client.makefile("rb").read()


def form(**fields):
    parts = [f'--edge\r\nContent-Disposition: form-data; name="{k}"\r\n\r\n{v}\r\n' for k, v in fields.items()]
    return {"body": "".join(parts) + "--edge--\r\n", "headers": {"Content-Type": "multipart/form-data; boundary=edge"}}


@pytest.mark.parametrize("path", ["/", "/ping", "/replicas_status", "/ping?x=1", "/nothing"])
def test_pages(chshift, clickhouse, path):
    actual, expected = (server.request(method="GET", path=path) for server in (chshift, clickhouse))
    assert actual.status == expected.status
    assert expected.status != 200 or actual.body == expected.body


REQUESTS = {
    "get": {"method": "GET", "query": "SELECT 1 + 1"},
    "head": {"method": "HEAD", "query": "SELECT 1"},
    "get-is-read-only": {"method": "GET", "query": "CREATE TABLE t (x UInt8) ENGINE = Memory"},
    "get-stays-read-only": {"method": "GET", "query": "SELECT 1", "readonly": 0},
    "get-takes-settings": {"method": "GET", "query": "SELECT 1", "join_use_nulls": 1},
    "readonly-beside-a-setting": {"body": "SELECT 1", "readonly": 1, "join_use_nulls": 1},
    "put": {"method": "PUT", "body": "SELECT 1"},
    "url-then-body": {"query": "SELECT", "body": "2"},
    "query-path": {"path": "/query", "body": "SELECT 3"},
    "empty": {"body": ""},
    "two-statements": {"body": "SELECT 1; SELECT 2"},
    "unknown-setting": {"body": "SELECT 1", "no_such_setting": 1},
    "unknown-format": {"body": "SELECT 1", "default_format": "Nope"},
    "unknown-database": {"body": "SELECT 1", "database": "nope"},
    "database-header": {"body": "SELECT currentDatabase()", "headers": {"X-ClickHouse-Database": "default"}},
    "format-header": {"body": "SELECT 'a'", "default_format": "Values", "headers": {"X-ClickHouse-Format": "CSV"}},
    "format-clause": {"body": "SELECT 'a' FORMAT Values", "headers": {"X-ClickHouse-Format": "CSV"}},
    "parameter": {"body": "SELECT {s:String} AS s", "param_s": "a\\tb & c+d"},
    "missing-parameter": {"body": "SELECT {s:String}"},
    "form": form(query="SELECT {n:UInt8} + 1 AS n", param_n="4"),
    "gzip-body": {"body": gzip.compress(b"SELECT 5"), "headers": {"Content-Encoding": "gzip"}},
    "unknown-encoding": {"body": "SELECT 1", "headers": {"Content-Encoding": "nope"}},
    "unknown-user": {"body": "SELECT 1", "user": "nobody"},
    "wrong-password": {"body": "SELECT 1", "password": "x"},
    "basic": {"body": "SELECT 1", "headers": {"Authorization": "Basic ZGVmYXVsdDo="}},
    "bearer": {"body": "SELECT 1", "headers": {"Authorization": "Bearer x"}},
    "two-logins": {"body": "SELECT 1", "user": "default", "headers": {"X-ClickHouse-User": "default"}},
    "unknown-session": {"body": "SELECT 1", "session_id": "never", "session_check": 1},
    "long-session": {"body": "SELECT 1", "session_id": "long", "session_timeout": 3601},
    "set-without-session": {"body": "SET join_use_nulls = 1"},
    "too-long": {"body": "SELECT 1" + " + 1" * 100, "max_query_size": 100},
    "too-many-rows": {"body": "SELECT * FROM numbers(5)", "max_result_rows": 4},
    "just-enough-rows": {"body": "SELECT * FROM numbers(5)", "max_result_rows": 5},
    "break": {"body": ROWS, "max_result_rows": 3, "result_overflow_mode": "break", "max_block_size": 2},
    "extremes": {"body": "SELECT -number, toString(number), [number], (number, 'a') FROM numbers(12)", "extremes": 1},
    "extremes-of-blocks": {"body": ROWS, "extremes": 1},
    "extremes-of-nothing": {"body": "SELECT * FROM numbers(0)", "extremes": 1},
    "totals": {"body": "SELECT number % 2 AS k, count() FROM numbers(5) GROUP BY k WITH TOTALS ORDER BY k"},
    "streamed": {"body": ROWS},
    "held": {"body": ROWS, "wait_end_of_query": 1},
    "held-error": {"body": FAILS_LATE, "wait_end_of_query": 1},
    "buffered-error": {"body": FAILS_LATE, "buffer_size": 100_000_000},
}


@pytest.mark.parametrize("name", REQUESTS)
def test_request(same, name):
    same(**REQUESTS[name])


@pytest.mark.parametrize("sql", ["SELECT 1", "SELECT 1 FORMAT JSONEachRow", "SELECT 1 FORMAT CSV", "SELECT x"])
def test_response_headers(chshift, clickhouse, sql):
    options = {"query_id": "mine", "session_timezone": "Asia/Tokyo", "add_http_cors_header": 1}
    actual, expected = (
        server.request(sql, headers={"Origin": "http://localhost"}, **options).headers
        for server in (chshift, clickhouse)
    )
    names = [f"X-ClickHouse-{name}" for name in ("Query-Id", "Format", "Timezone", "Exception-Code")]
    for name in [*names, "Content-Type", "Access-Control-Allow-Origin", "Access-Control-Expose-Headers"]:
        assert actual[name] == expected[name], name
    assert json.loads(actual["X-ClickHouse-Summary"]).keys() == json.loads(expected["X-ClickHouse-Summary"]).keys()


def test_a_query_id_cannot_add_a_header(chshift):
    assert "Extra" not in chshift.request("SELECT 1", query_id="a\r\nExtra: 1").headers


def test_an_error_names_its_line_and_column(chshift):
    text = chshift.request("SELECT\n  'é', nope").text
    assert text.startswith("Code: 47. DB::Exception: ")
    assert "(line 2, column 8). (UNKNOWN_IDENTIFIER) (version 26.7" in text


def test_an_error_after_rows_ends_with_a_trailer_and_a_cut(chshift):
    response = chshift.request(FAILS_LATE)
    assert (response.status, response.is_cut) == (200, True)
    tag = response.headers["X-ClickHouse-Exception-Tag"]
    _, trailer, rest = response.text.split("\r\n__exception__\r\n")
    message = trailer.removeprefix(f"{tag}\r\n").rsplit("\n", 1)[0] + "\n"
    assert message.startswith("Code: 153.")
    assert (trailer, rest) == (f"{tag}\r\n{message}{len(message)} {tag}", "")


def test_an_error_can_be_written_in_the_format(chshift):
    response = chshift.request(FAILS_LATE + " FORMAT JSONCompact", http_write_exception_in_output_format=1)
    assert json.loads(response.text)["exception"].startswith("Code: 153.")


@pytest.mark.parametrize("sql", ["SELECT 1", ROWS, "SELECT nope"])
@pytest.mark.parametrize(("encoding", "decompress"), [("gzip", gzip.decompress), ("deflate", zlib.decompress)])
def test_accept_encoding(chshift, sql, encoding, decompress):
    response = chshift.request(sql, headers={"Accept-Encoding": encoding})
    assert response.headers["Content-Encoding"] == encoding
    assert decompress(response.body) == chshift.request(sql).body


@pytest.mark.parametrize("encoding", ["identity", "gzip", "lz4", "zstd"])
@pytest.mark.parametrize("frames", [0, 1])
def test_each_side_reads_what_the_other_compressed(chshift, clickhouse, same, database, encoding, frames):
    same("CREATE TABLE t (n UInt64) ENGINE = MergeTree ORDER BY n")
    headers = {} if encoding == "identity" else {"Content-Encoding": encoding}
    for source, target in [(chshift, clickhouse), (clickhouse, chshift)]:
        body = source.request(ROWS, compress=frames, headers={"Accept-Encoding": encoding}).body
        response = target.request(
            body, query=f"INSERT INTO {database}.t FORMAT TSV", decompress=frames, headers=headers
        )
        assert json.loads(response.headers["X-ClickHouse-Summary"])["written_rows"] == "300000", response.text
    assert same("SELECT count(), sum(n) FROM t").text == "300000\t44999850000\n"


def test_a_cut_compressed_body_stores_nothing(chshift, same, database):
    same("CREATE TABLE t (n UInt64) ENGINE = MergeTree ORDER BY n")
    body = gzip.compress(b"1\n" * 1_000_000)[:-4]
    assert chshift.request(
        body, query=f"INSERT INTO {database}.t FORMAT TSV", headers={"Content-Encoding": "gzip"}
    ).code
    same("SELECT count() FROM t")


def test_a_session_keeps_settings_parameters_and_temporary_tables(same, database):
    session = {"session_id": database}
    same("SET session_timezone = 'Asia/Tokyo', param_n = 7", **session)
    same("CREATE TEMPORARY TABLE mine (n UInt8)", **session)
    same("INSERT INTO mine VALUES (1), (2)", **session)
    assert same("SELECT timezone(), {n:UInt8}, sum(n) FROM mine", **session).text == "Asia/Tokyo\t7\t3\n"
    assert same("SELECT timezone()").text == "UTC\n"
    assert same("SELECT * FROM mine", session_id="another").code == 60
    same("SELECT 1", close_session=1, **session)
    assert same("SELECT 1", session_check=1, **session).code == 372


@pytest.mark.parametrize("described", [{"ids_structure": "_1 UInt8, _2 String"}, {"ids_types": "UInt8,String"}])
@pytest.mark.parametrize("session", [{}, {"session_id": "files"}])
def test_a_file_in_a_form_is_a_table(same, described, session):
    request = form(ids="1,a\n2,b\n")
    request["body"] = request["body"].replace('"ids"', '"ids"; filename="ids.csv"')
    response = same(query="SELECT sum(_1), max(_2) FROM ids", ids_format="CSV", **request, **described, **session)
    assert response.text == "3\tb\n"


def test_a_session_keeps_its_database(chshift, database):
    chshift.sql(f"USE {database}", session_id=database)
    assert chshift.sql("SELECT currentDatabase()", session_id=database) == database + "\n"


def test_pipelined_requests_are_answered_in_order_however_they_are_cut(chshift):
    requests = (
        b"POST / HTTP/1.1\r\nExpect: 100-continue\r\nTransfer-Encoding: chunked\r\n\r\n"
        b"4\r\nSELE\r\n6\r\nCT 101\r\n0\r\n\r\n"
        b"POST /?nope=1 HTTP/1.1\r\nContent-Length: 8\r\n\r\nSELECT 1"
        b"GET /?query=SELECT+102 HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: h2c\r\n\r\n"
        b"GET /?query=SELECT%20103 HTTP/1.0\r\n\r\n"
    )
    for pieces in [[requests], [bytes([byte]) for byte in requests]]:
        answer = talk(chshift, *pieces)
        places = [answer.index(text) for text in (b"100 Continue", b"\n101\n", b"Code: 115", b"\n102\n", b"\n103\n")]
        assert places == sorted(places)


@pytest.mark.parametrize(
    ("request_bytes", "status"),
    [
        (b"POST / HTTP/1.1\r\n\r\n", b"411"),
        (b"hello\r\n\r\n", b"400"),
        (b"GET / HTTP/1.1\r\nX: " + b"x" * 3_000_000, b"400"),
        (b"POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n", b"400"),
        (b"OPTIONS / HTTP/1.1\r\n\r\n", b"204"),
    ],
    ids=["no-length", "not-http", "huge-header", "bad-chunk", "options"],
)
def test_requests_that_end_the_connection(chshift, request_bytes, status):
    assert talk(chshift, request_bytes).startswith(b"HTTP/1.1 " + status)
