"""Values survive the way into Postgres and out, or are refused; none is changed silently."""

import pytest
from servers import Chshift

SCALARS = {
    "Bool": ["true", "false"],
    "Int8": ["-128", "127"],
    "UInt32": ["0", "4294967295"],
    "Int64": ["-9223372036854775808", "9223372036854775807"],
    "UInt64": ["0", "10000", "18446744073709551615"],
    "Int128": [str(-(2**127)), str(2**127 - 1)],
    "UInt256": ["1", str(2**256 - 1)],
    "Int256": [str(-(2**255)), str(2**255 - 1)],
    "Float32": ["0.1", "-0", "3.4028235e38", "1000000", "nan", "-inf"],
    "Float64": ["0.1", "5e-324", "1e15", "0.00001", "inf"],
    "Decimal(9, 2)": ["0", "-0.01", "9999999.99", "10000"],
    "Decimal(38, 7)": ["0.0000001", "-" + "9" * 31 + ".9999999"],
    "Decimal(76, 40)": ["0." + "0" * 39 + "1", "9" * 36],
    "String": ["''", "'NULL'", r"'a\\b\'\"{,} \n é'"],
    "FixedString(3)": ["''", "'a'", "'abc'"],
    "Date": ["'1970-01-01'", "'2149-06-06'"],
    "Date32": ["'1900-01-01'", "'2299-12-31'"],
    "DateTime('Asia/Tokyo')": ["'1970-01-01 09:00:00'", "'2106-02-07 06:28:15'"],
    "DateTime64(3)": ["'1900-01-01 00:00:00.010'", "'2299-12-31 23:59:59.999'"],
    "DateTime64(9)": ["'1969-12-31 23:59:59.999999999'", "'2262-04-11 23:47:16.000000001'"],
    "Enum8('1' = 2, '2' = 1, 'a b' = -5)": ["'1'", "'2'", "'a b'"],
    "UUID": ["'00112233-4455-6677-8899-aabbccddeeff'"],
    "IPv4": ["'1.2.3.4'", "'255.255.255.255'"],
    "IPv6": ["'::'", "'::ffff:1.2.3.4'", "'2001:db8::1'"],
}


@pytest.mark.parametrize("name", SCALARS)
def test_a_type_reads_back_alone_and_inside_containers(same, name):
    shapes = {
        "{T}": "{v}",
        "Nullable({T})": "NULL",
        "Array(Nullable({T}))": "[{v},NULL]",
        "Array(Array(Array(Nullable({T}))))": "[[[{v},NULL,{v}],[]],[]]",
        "Map(String, Array(Tuple(UInt8, {T})))": "{'a':[(1,{v}),(2,{v})],'b':[]}",
        "Tuple(Array({T}), Tuple({T}))": "([],({v}))",
    }
    columns = ", ".join(f"c{i} {shape.replace('{T}', name)}" for i, shape in enumerate(shapes))
    same(f"CREATE TABLE t (id UInt8, {columns}) ENGINE = MergeTree ORDER BY id")
    rows = [f"({i}," + ",".join(shapes.values()).replace("{v}", value) + ")" for i, value in enumerate(SCALARS[name])]
    assert same(",".join(rows), query="INSERT INTO t FORMAT Values").status == 200
    same("SELECT * FROM t ORDER BY id")


def test_random_values_read_back(chshift, clickhouse, same, database):
    scalars = [name for name in SCALARS if not name.startswith(("String", "Fixed", "DateTime64"))]
    types = [shape % name for name in scalars for shape in ("Nullable(%s)", "Array(%s)", "Array(Array(%s))")]
    structure = ", ".join(f"c{i} {name}" for i, name in enumerate(types))
    same(f"CREATE TABLE t (id UInt64, {structure}) ENGINE = MergeTree ORDER BY id")
    random = f"SELECT rowNumberInAllBlocks(), * FROM generateRandom($${structure}$$, 1, 5, 4) LIMIT 500"
    clickhouse.sql(f"INSERT INTO {database}.t {random}")
    rows = clickhouse.request(f"SELECT * FROM {database}.t FORMAT Native").body
    chshift.sql(rows, query=f"INSERT INTO {database}.t FORMAT Native")
    same("SELECT * FROM t ORDER BY id")


@pytest.mark.parametrize("value", [b"a\\0b", b"\xff"])
def test_text_that_postgres_cannot_hold_is_refused_with_its_place(chshift, database, value):
    chshift.sql("CREATE TABLE t (n UInt32, s String) ENGINE = MergeTree ORDER BY n", database=database)
    response = chshift.request(b"1\tok\n" * 200000 + b"2\t" + value, query=f"INSERT INTO {database}.t FORMAT TSV")
    assert response.code == 48
    assert "row 200001, column `s`" in response.text
    assert chshift.sql(f"SELECT count() FROM {database}.t") == "0\n"


@pytest.fixture(scope="module")
def hinted(postgres):
    hints = {
        "as_uint8": "UInt8",
        "as_cents": "Decimal(9, 2)",
        "as_time": "DateTime",
        "as_date": "Date",
        "as_ip": "IPv4",
    }
    with Chshift(postgres.url, types=hints) as server:
        yield server


@pytest.mark.parametrize(
    ("column", "value", "answer"),
    [
        ("as_uint8", "255", "255"),
        ("as_uint8", "256", None),
        ("as_uint8", "-1", None),
        ("as_uint8", "NULL::int", None),
        ("as_cents", "1.500000", "1.5"),
        ("as_cents", "1.505", None),
        ("as_cents", "'NaN'::numeric", None),
        ("as_time", "'2024-01-01 09:00+09'::timestamptz", "2024-01-01 00:00:00"),
        ("as_time", "1700000000", "2023-11-14 22:13:20"),
        ("as_time", "'1969-01-01'::timestamp", None),
        ("as_time", "'infinity'::timestamp", None),
        ("as_date", "'2150-01-01'::date", None),
        ("as_ip", "'1.2.3.4'::inet", "1.2.3.4"),
        ("plain", "ARRAY[[1, 2], [3, 4]]", None),
    ],
)
def test_a_foreign_value_is_exact_or_an_error(hinted, postgres, database, column, value, answer):
    postgres.sql(f"CREATE TABLE {database}.t AS SELECT {value} AS {column}")
    response = hinted.request(f"SELECT * FROM {database}.t")
    assert response.text == f"{answer}\n" if answer else response.code in (70, 349), response.text


@pytest.mark.parametrize("call", ["median(d)", "toDecimalString(max(d), 1)"])
def test_a_scale_past_38_digits_is_answered_rightly_or_refused(chshift, clickhouse, call):
    sql = f"SELECT {call} FROM (SELECT toDecimal256(number, 40) AS d FROM numbers(3))"
    response = chshift.request(sql)
    assert response.code == 48 or response.text == clickhouse.sql(sql)
