-- Model-written values at the edges of their types, for the own-* suites.
-- times: the ends of each type, the hours around clock changes, and the turns of weeks, months and years.
CREATE TABLE times (id UInt32, d Date, d32 Date32, t DateTime, ms DateTime64(3), utc DateTime64(6),
    ns DateTime64(9), nt Nullable(DateTime), n Int8,
    -- Computed, because a repeated hour does not survive being loaded as text.
    berlin DateTime('Europe/Berlin') ALIAS t, kolkata DateTime('Asia/Kolkata') ALIAS t,
    havana DateTime('America/Havana') ALIAS t, howe DateTime('Australia/Lord_Howe') ALIAS t,
    us DateTime64(6, 'America/New_York') ALIAS utc
) ENGINE = MergeTree ORDER BY id;
INSERT INTO times
SELECT number + 1, toDate(if(number = 1, 65535, intDiv(s, 86400))), toDate32(w), s, w + toIntervalMillisecond(f),
    w + toIntervalMicrosecond(f * 1001), w + toIntervalNanosecond(f * 1000001), if(number % 3 = 0, NULL, s),
    [1, -1, 0, 13, -25][number % 5 + 1]
FROM (SELECT number, [0, 999, 500, 1, 123][number % 5 + 1] AS f,
    toUInt32([0, 4294967295, 86399, 1711845000, 1711846800, 1711758600, 1729989000, 1729992600, 1729996200, 1729902600,
        1730608200, 1730611800, 1710048600, 1710054000, 1712414700, 1712416500, 1728142200, 1709251199, 1706659200,
        1609675200, 1735538828, 1451703845, 951827696, 1672531201, 1704067199, 2147483648][number + 1]) AS s,
    toDateTime64(multiIf(number = 1, 8846709630, number = 2, -86401, number = 23, -304781970, toInt64(s)), 0) AS w
    FROM numbers(26));
CREATE TABLE numerals (id UInt32, i8 Int8, u8 UInt8, i32 Int32, u32 UInt32, i64 Int64, u64 UInt64, f32 Float32,
    f64 Float64, dc Decimal(18, 4), wide Decimal(38, 10), b Bool, nf Nullable(Float64), n UInt8,
    e Enum8('a' = -1, 'b''c' = 2)) ENGINE = MergeTree ORDER BY id;
INSERT INTO numerals
SELECT number + 1, v, v, v, v, v, v, f, f, toDecimal64(d, 4), toDecimal128(d, 10) * 1000, number % 2, if(number % 3 = 0, NULL, f),
    [0, 1, 3, 7, 8, 31, 63, 64][number % 8 + 1], if(number % 2, -1, 2)
FROM (SELECT number,
    toInt64([0, 1, -1, 15, -25, 127, -128, 255, 65535, 65536, 2147483647, -2147483648, 4294967295, 1700000000,
        9007199254740993, 9223372036854775807, -9223372036854775807, 250, 35, 100][number + 1]) AS v,
    [0, -0., 0.5, -0.5, 1.5, 2.5, -2.675, 0.29, 1e-7, 0.000001, 123456.789, 1e15, 1e21, 33554448, 3e9, inf, -inf, nan,
        1, 255.9][number + 1] AS f,
    ['0', '1', '-1', '0.5', '-0.5', '2.5', '1.005', '-1.2345', '99999.999', '255.9', '-0.0001', '15', '25', '-25.5',
        '12345678901234.5678', '0.125', '0.135', '100', '4294967296', '7'][number + 1] AS d
    FROM numbers(20));
CREATE TABLE texts (id UInt32, s String) ENGINE = MergeTree ORDER BY id;
INSERT INTO texts
SELECT id, s FROM (SELECT ['', 'x', 'not a date', '0', '-0', '+7', '007', '-128', '255', '256', '1.5', '.5', '5.', '-1e3', '1e',
    ' 1', '1\n', '2147483648', '18446744073709551615', '99999999999999999999', 'nan', '-Inf', 'true', 'No', '12345', '1705314645',
    '1705314645.25', '1705314645123', '20240115', '20240115103045', '2024-01-15', '2024-1-5', '2024/01/15', '2024-02-29',
    '2023-02-29', '2024-13-01', '0000-00-00', '1960-05-05', '2200-01-01', '2024-01-15 10:30:45', '2024-02-29T23:59:59',
    '2024-01-15 10:30:45.123456789', '2024-02-29 23:59:59.5Z', '2024-01-15T10:30:45Z', '2024-01-15T10:30:45.12-05:30',
    '2024-01-15 10:30:45 +0200', '2024-01-15 10:30', '2024-01-15 25:61:61', '2024-03-31 02:30:00', '2024-10-27 02:30:00',
    '1969-12-31 23:59:59.5', '15/01/2024', '01/15/2024', '02/03/2024 1:05 PM', '15 Jan 2024', 'March 5, 2024 12:00:01 am',
    'Mon, 15 Jan 2024 10:30:45 GMT', '5-Sep-2024', '1.2.3.4', '01.2.3.4', '1.2.3.256', '::', '::1', '::ffff:1.2.3.4', '1:2:3:4:5:6:7:8',
    '2001:DB8::1', '1::2::3', '61f0c404-5cb3-11e7-907b-a6006ad3dba0', '61F0C4045CB311E7907BA6006AD3DBA0', 'é''\\'] AS list)
ARRAY JOIN list AS s, arrayEnumerate(list) AS id;
