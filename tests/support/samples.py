"""Values of every type, as ClickHouse literals: the usual, the extreme and the awkward."""

# Types that every backend stores.
STORED = {
    "Bool": ["true", "false", "true"],
    "UInt8": ["0", "255", "7"],
    "Int16": ["-32768", "32767", "0"],
    "UInt32": ["4294967295", "0", "1234567"],
    "Int64": ["-9223372036854775808", "9223372036854775807", "0"],
    "UInt64": ["18446744073709551615", "0", "1"],
    "Int128": ["'-170141183460469231731687303715884105728'", "1", "0"],
    "Float32": ["0.1", "-1.5", "16777216"],
    "Float64": ["1e21", "-0.000001234", "12345.67"],
    "Decimal(9, 2)": ["'-0.05'", "'1234567.80'", "0"],
    "Decimal(38, 10)": ["'1234567890123456789012345678.0123456789'", "-1", "0"],
    "String": ["''", "'a\\tb\\n\"c\" \\'d\\' \\\\ /,='", "'日本語 é'"],
    "FixedString(3)": ["'abc'", "'a'", "''"],
    "Date": ["'1970-01-01'", "'2149-06-06'", "'2024-02-29'"],
    "Date32": ["'1900-01-01'", "'2299-12-31'", "'2024-02-29'"],
    "DateTime": ["'1970-01-02 00:00:00'", "'2106-02-07 06:28:15'", "'2024-02-29 12:34:56'"],
    "DateTime('Asia/Kathmandu')": ["'1999-12-31 23:59:59'", "'2024-03-31 02:30:00'", "'2038-01-19 10:00:00'"],
    "DateTime64(3, 'Europe/Berlin')": ["'1969-12-31 23:59:59.999'", "'2024-07-01 00:00:00.5'", "'2200-01-01 00:00:00'"],
    "DateTime64(9)": ["'1970-01-01 00:00:00.000000001'", "'2024-02-29 12:34:56.123456789'", "'2000-01-01 00:00:00'"],
    "Enum8('a' = -1, 'b c' = 2)": ["'a'", "'b c'", "'a'"],
    "UUID": [f"'{digit * 8}-0011-2233-4455-66778899aabb'" for digit in "0af"],
    "IPv4": ["'0.0.0.0'", "'255.254.1.10'", "'10.0.0.1'"],
    "IPv6": ["'::'", "'::ffff:1.2.3.4'", "'2001:db8::1:0:0:1'"],
    "Nullable(Int32)": ["NULL", "-1", "0"],
    "Nullable(String)": ["'\\\\N'", "NULL", "''"],
    "LowCardinality(String)": ["'x'", "''", "'x'"],
    "LowCardinality(Nullable(String))": ["NULL", "'y'", "''"],
    "Array(Nullable(Int8))": ["[]", "[1, NULL]", "[-1]"],
    "Array(Array(String))": ["[[], ['a\\'', 'b\"']]", "[]", "[['']]"],
    "Array(LowCardinality(String))": ["['a', 'b', 'a']", "[]", "['']"],
    "Tuple(UInt8, String)": ["(1, 'a')", "(0, '')", "(2, 'b,c')"],
    "Tuple(a Date, b Array(UInt8))": ["('2024-01-02', [1])", "('1970-01-01', [])", "('2000-01-01', [2, 3])"],
    "Map(String, UInt64)": ["map('a', 1, 'b', 2)", "map()", "map('', 0)"],
}

# The formats carry these too.
OTHERS = {
    "UInt256": [f"'{2**256 - 1}'", "0", f"'{10**19}'"],
    "Int256": [f"'{-(2**255)}'", "-1", f"'{10**38}'"],
    "Decimal(76, 40)": [f"'-{'9' * 36}.{'9' * 40}'", "'0.5'", "0"],
    "Nullable(Float64)": ["nan", "-inf", "-0."],
    "Array(Float32)": ["[inf, 1e-10]", "[3.4028235e38]", "[0.07, 99999.99]"],
    "Array(String)": ["['\\xff\\xfe\\x01']", "['\\0\\b\\f\\r\\x7f']", "['\u2028😀']"],
    "Array(Tuple(k Bool, v Nullable(DateTime)))": ["[(true, NULL), (false, 0)]", "[]", "[(true, 1700000000)]"],
    "Map(UInt8, Map(Date, Array(UUID)))": ["map(1, map('2024-01-02', []))", "map()", "map(2, map())"],
    "Nullable(Enum16('' = 0, 'it\\'s' = 1000))": ["NULL", "'it\\'s'", "''"],
    "SimpleAggregateFunction(sum, UInt64)": ["1", "2", "3"],
}


def quote(text):
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"


def structure(samples):
    return ", ".join(["id UInt8"] + [f"c{i} {type_}" for i, type_ in enumerate(samples)])


def select(samples):
    """A query for ClickHouse that gives three rows of that structure."""
    columns = [
        f"CAST([{', '.join(f'CAST({value}, {quote(type_)})' for value in values)}][id], {quote(type_)}) AS c{i}"
        for i, (type_, values) in enumerate(samples.items())
    ]
    return f"SELECT toUInt8(number + 1) AS id, {', '.join(columns)} FROM numbers(3)"
