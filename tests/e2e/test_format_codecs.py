"""Every format's reader and writer beside ClickHouse's, through tests/tools/transcode.c."""

import subprocess

import pytest
import samples
from servers import CHSHIFT

ALL = samples.STORED | samples.OTHERS
HEADED = ["TSV", "TSVRaw", "CSV", "RowBinary", "JSONCompactEachRow", "JSONCompactStringsEachRow"]
BOTH_WAYS = [name + suffix for name in HEADED for suffix in ("", "WithNames", "WithNamesAndTypes")] + [
    *("Native", "TSKV", "Values", "JSON", "JSONCompact", "JSONEachRow", "JSONStringsEachRow", "JSONObjectEachRow"),
    *("JSONColumns", "JSONCompactColumns", "JSONColumnsWithMetadata"),
]
PRETTY = ["Pretty", "PrettyCompact", "PrettySpace", "Vertical"]
OUTPUT = [*BOTH_WAYS, *PRETTY, "JSONStrings", "JSONCompactStrings", "PrettyJSONEachRow", "Markdown", "Null"]


def transcode(data, source, target, structure, piece=65536, **settings):
    """The output, or the error's code."""
    words = [source, target, structure, str(piece), *(f"{name}={value}" for name, value in settings.items())]
    done = subprocess.run([CHSHIFT.with_name("transcode"), *words], input=data, capture_output=True, check=False)
    assert done.returncode in (0, 1), done.stderr
    return int(done.stderr.split()[0]) if done.returncode else done.stdout


def assert_written_alike(clickhouse, query, structure, name, **settings):
    # The reference is a local build, which lifts two limits that a server has.
    settings |= {"output_format_pretty_max_rows": 1000, "output_format_pretty_max_value_width": 10000}
    settings["output_format_write_statistics"] = 0
    rows = clickhouse.request(query, default_format="Native").body
    expected = clickhouse.request(query, default_format=name, **settings)
    assert expected.code == 0, expected.text
    assert transcode(rows, "Native", name, structure, **settings) == expected.body


def assert_read_alike(clickhouse, data, name, structure, **settings):
    """ClickHouse reads the bytes into a table. Fed whole or byte by byte, ours must agree."""
    clickhouse.sql(f"CREATE OR REPLACE TEMPORARY TABLE t ({structure})", session_id="formats")
    insert = f"INSERT INTO t FORMAT {name}"
    code = clickhouse.request(data, query=insert, session_id="formats", async_insert=0, **settings).code
    expected = code or clickhouse.request("SELECT * FROM t", session_id="formats").body
    for piece in (1, 65536):
        assert transcode(data, name, "TSV", structure, piece, **settings) == expected


@pytest.mark.parametrize("name", OUTPUT)
def test_every_type_is_written_as_clickhouse_writes_it(clickhouse, name):
    assert_written_alike(clickhouse, samples.select(ALL), samples.structure(ALL), name)
    assert_written_alike(clickhouse, "SELECT 1 AS x WHERE 0", "x UInt8", name)


def test_every_type_is_drawn_in_a_table(clickhouse):
    for type_, values in ALL.items():
        one = {type_: values}
        assert_written_alike(clickhouse, samples.select(one), samples.structure(one), "PrettyCompact")


@pytest.mark.parametrize("name", PRETTY)
@pytest.mark.parametrize(
    ("query", "structure"),
    [
        ("SELECT number * 40000 AS n FROM numbers(60)", "n UInt64"),
        ("SELECT toString(number) AS s, -1e7 * number AS n FROM numbers(1500)", "s String, n Float64"),
        ("SELECT repeat('x', 20000) AS s", "s String"),
        ("SELECT repeat('é', number * 12000) AS s, 'a\\tb\\nc' AS t FROM numbers(2)", "s String, t String"),
        (f"SELECT 1 AS {'abcdefg' * 6}", f"{'abcdefg' * 6} UInt8"),
        (f"SELECT 1 AS `{'abc(def)' * 5}`", f"`{'abc(def)' * 5}` UInt8"),
        ("SELECT 'a\\nb' AS s, 1e300 AS n", "s String, n Float64"),
    ],
)
def test_long_and_wide_tables(clickhouse, name, query, structure):
    assert_written_alike(clickhouse, query, structure, name)


@pytest.mark.parametrize(
    ("name", "setting"),
    [
        *(("JSONEachRow", f"output_format_json_quote_{kind}=1") for kind in ("decimals", "denormals")),
        *(("JSONEachRow", f"output_format_json_quote_64bit_{kind}=1") for kind in ("integers", "floats")),
        ("JSONEachRow", "output_format_json_array_of_rows=1"),
        ("JSONEachRow", "output_format_json_validate_utf8=1"),
        ("JSONEachRow", "output_format_json_escape_forward_slashes=0"),
        ("JSONEachRow", "output_format_json_named_tuples_as_objects=0"),
        ("JSON", "output_format_json_pretty_print=0"),
        ("JSON", "compatibility=24.8"),
        ("TSV", "output_format_decimal_trailing_zeros=1"),
        ("TSV", "date_time_output_format=iso"),
        ("TSV", "date_time_output_format=unix_timestamp"),
        ("TSV", "format_tsv_null_representation=nil"),
        ("TSV", "bool_true_representation=yes"),
        ("TSVWithNames", "output_format_tsv_crlf_end_of_line=1"),
        ("CSVWithNames", "output_format_csv_crlf_end_of_line=1"),
        ("CSVWithNames", "format_csv_delimiter=;"),
        ("CSV", "format_csv_null_representation="),
        ("Pretty", "output_format_pretty_fallback_to_vertical=0"),
        ("Pretty", "output_format_pretty_multiline_fields=0"),
    ],
)
def test_output_settings(clickhouse, name, setting):
    assert_written_alike(clickhouse, samples.select(ALL), samples.structure(ALL), name, **dict([setting.split("=")]))


@pytest.mark.parametrize("name", BOTH_WAYS)
def test_every_type_is_read_as_clickhouse_reads_it(clickhouse, name):
    types = {type_: values for type_, values in ALL.items() if "Raw" not in name or "String" not in type_}
    data = clickhouse.request(samples.select(types), default_format=name).body
    assert_read_alike(clickhouse, data, name, samples.structure(types))


BOM = "\ufeff"
FILES = {
    "TSV": [
        *("1\ta\n2\tb", "1\ta\n\n", "1\ta\r\n", BOM + "1\ta\n", "n\ts\n1\ta\n", "s\tn\na\t1\n", "n\n1\n", "1\n"),
        *("n\ts\nInt32\tString\n1\ta\n", "n\ts\nInt8\tString\n1\ta\n", "n\tx\ts\n1\t2\ta\n", "1\ta\tb\n", "x\ta\n"),
        *("\\N\t\\N\n", "\t\n", "1\ta\\\nb\\x41\\q\\N\n", "1\ta\\", "N\tS\n1\ta\n", "1\ta\n2\tb\r\n", ""),
    ],
    "TSVWithNames": [BOM + "s\tn\na\t1\n", "n\tn\n1\t2\n", "N\tS\n1\ta\n", "n\ts\r\n1\ta\r\n", "n\ts", "x\n1\n"],
    "CSV": [
        *("1,a\r\n2,b\r\n", BOM + "1,a\n", BOM + "n,s\n1,a\n", '"1","a\nb""c"\n', " 1 , a \n", '1, "a" \n', "1,a,\n"),
        *("1,a\r2,b\r", "1,a\n\n", "1,a\n\n2,b\n", ",\n", "\\N,\\N\n", '1,"\\N"\n', "1,'a'\n", '1,"a"b\n'),
        *('1,a"b\n', "1;a\n", "1,a,b\n", "1.5,a\n", '"s","n"\n"a",1\n', '"",""\n', "1\n", "1,a\n\r2,b"),
    ],
    "JSONEachRow": [
        *('{"n":1,"s":"a"}{"s":"b"},\n{}', '[{"n":1},\r\n {"n":"2"}]\n', BOM + '{"n":1}\n\n\n', '{"n":1};', "[]"),
        *('{"x":{"y":[1,"}"]},"n":null,"s":null}', '{"n":1,"n":2}', '{"n":1.5}', '{"n":true,"s":1.50}', '{"n":1'),
        *('{"s":{"a": [1]}}', '{"s":"\\u00e9\\ud83d\\ude00\\/\\q"}', '{"s":"\\ud83d"}', '{"N":1}', '{"n":1,}', "x"),
        *('{"n":"1x"}', '{"n":""}', '{ "n" : 1 , "s" : "a" }', '{"s":"a\nb"}', '{"s":"a', '[{"n":1}'),
    ],
    "JSONCompactEachRow": ['[1,"a"],[2,"b"]', "[1]", '[1,"a",2]', "[null, null]\n", '["n","s"]\n[1,"a"]'],
    "JSON": ['{"data":[{"n":1}],"rows":1}', '{"n":1}\n{"n":2}', '[{"n":1}]'],
    "JSONColumns": ['{"s":["a","b"]}', '{"n":[1],"s":[]}', '{"x":[1],"n":[2]}', "{}"],
    "TSKV": ["s=a\tn=1\n\nn=2\n", "tskv\tx=1\tn=2\n", "n\n", "n=1\tn=2\n", "s=a\\=b=c\n"],
    "Values": [
        *("(1,'a'),(2,'b');", " ( 1 , 'it''s' ) ( 2 , '' ) , ", "('1',2)", "(NULL,DEFAULT)", "(true,'\\x41')"),
        *("(1,'a',)", "(1)", "(1,'a'", "(1,'a',2)", "('x','a')", "(1,'a'), -- c\n(2,'b')"),
    ],
    "RowBinary": ["\x01\0\0\0\x01a", "\x01\0\0\0\x05a", "\x01\0"],
    "RowBinaryWithDefaults": ["\x01\0\x01a\0\x02\0\0\0\x01"],
}


@pytest.mark.parametrize(("name", "text"), [(name, text) for name, texts in FILES.items() for text in texts])
def test_files_as_people_save_them(clickhouse, name, text):
    assert_read_alike(clickhouse, text.encode(), name, "n Int32, s String")


@pytest.mark.parametrize(
    ("name", "text", "setting"),
    [
        ("TSV", "1\ta\r\n2\tb\r\n", "input_format_tsv_crlf_end_of_line=1"),
        ("TSV", "1\ta\n\n\n", "input_format_tsv_skip_trailing_empty_lines=1"),
        ("TSV", "title\n1\ta\n", "input_format_tsv_skip_first_lines=1"),
        ("TSV", "1\n2\ta\tb\n", "input_format_tsv_allow_variable_number_of_columns=1"),
        ("CSV", "1\n2,a,b\n", "input_format_csv_allow_variable_number_of_columns=1"),
        ("CSV", "1,a\r\n\r\n", "input_format_csv_skip_trailing_empty_lines=1"),
        ("CSV", "1,a\r2,b\r", "input_format_csv_allow_cr_end_of_line=1"),
        ("CSV", "1;a,b\n", "format_csv_delimiter=;"),
        ("CSV", "1,'a,b'\n", "format_csv_allow_single_quotes=1"),
        ("CSV", "1, a \n", "input_format_csv_trim_whitespaces=0"),
        ("CSVWithNames", "x,y\n1,a\n", "input_format_with_names_use_header=0"),
        ("CSVWithNames", "n,y\n1,a\n", "input_format_skip_unknown_fields=0"),
        ("JSONEachRow", '{"x":1}', "input_format_skip_unknown_fields=0"),
        ("JSONEachRow", '{"s":1}', "input_format_json_read_numbers_as_strings=0"),
    ],
)
def test_input_settings(clickhouse, name, text, setting):
    assert_read_alike(clickhouse, text.encode(), name, "n Int32, s String", **dict([setting.split("=")]))


@pytest.mark.parametrize(
    ("name", "text", "code"),
    [
        ("CSV", '1,"cut sho', 117),
        ("JSONEachRow", '{"n":}', 27),
        ("Values", "(1,'a');(2,'b')", 33),
        ("Values", "(1+1,'')", 48),
    ],
)
def test_what_clickhouse_would_guess_at_or_compute_is_refused(name, text, code):
    assert transcode(text.encode(), name, "TSV", "n Int32, s String") == code


TIMES = [
    *("2024-01-02", "2024-1-2 3:4:5", "2024-01-02T03:04:05.678+02:00", "2024-01-02T03:04:05Z", "2024-01-02 03:04"),
    *("1700000000", "1700000000.5", "1700000000123", "12345", "20240102", "20240102030405", "2024", "202401"),
    *("02/01/2024", "01/13/2024 1:02 PM", "Tue, 02 Jan 2024 03:04:05 GMT", "2 January 2024", "Jan 2, 2024 12:30 am"),
    *("2024-02-30 00:00:00", "2024-01-02 25:00:00", "1960-01-01 00:00:00.5", "2200-01-01 00:00:00", "2024.01.02"),
    *("2024-03-31 02:30:00", "2024-10-27 02:30:00", "2024-01-02 03:04:05 -0330", "20240102T030405", "soon", ""),
]


@pytest.mark.parametrize("mode", ["basic", "best_effort", "best_effort_us"])
@pytest.mark.parametrize("type_", ["DateTime('Europe/Berlin')", "DateTime64(3, 'Europe/Berlin')"])
def test_times_in_any_notation(clickhouse, mode, type_):
    differences = []
    for text in TIMES:
        source = f"format(TSV, {samples.quote('t ' + type_)}, '{text}\\n')"
        query = f"SELECT toUnixTimestamp64Milli(toDateTime64(t, 3)) FROM {source}"
        expected = clickhouse.request(query, date_time_input_format=mode)
        ticks = transcode(f"{text}\n".encode(), "TSV", "RowBinary", f"t {type_}", date_time_input_format=mode)
        is_wide = "64" in type_
        actual = None if isinstance(ticks, int) else int.from_bytes(ticks, "little", signed=is_wide)
        if (actual if is_wide or actual is None else actual * 1000) != (None if expected.code else int(expected.text)):
            differences.append((text, actual, expected.text[:40]))
    assert not differences


def test_native_blocks_are_converted_to_the_tables_types(clickhouse):
    query = "SELECT 'x' AS extra, toLowCardinality('7') AS a, [300] AS b, nullIf(1, 1) AS c, toDateTime(5, 'UTC') AS d"
    data = clickhouse.request(query, default_format="Native").body
    assert_read_alike(clickhouse, data, "Native", "d DateTime64(3), a Int8, b Array(Nullable(UInt8)), c UInt8, e Date")
    assert transcode(data[:-1], "Native", "TSV", "a Int8") == 33
