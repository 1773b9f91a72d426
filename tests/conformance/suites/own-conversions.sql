-- Model-written: conversions between numbers, times and text, over edge values.
-- A case has the columns on which both sides answer every row; its twin has some of those values as constants.
-- dataset: edges
-- case: toDate-1
SELECT id, toDate(d), toDate(d32), toDate(t), toDate(berlin), toDate(kolkata), toDate(havana), toDate(howe), toDate(ms), toDate(us), toDate(ns), toDate(nt) FROM times ORDER BY id;
-- case: toDate-1-constant
SELECT toDate(CAST('2024-03-31', 'Date')) AS r0, toDate(CAST(1729989000, 'DateTime(\'Europe/Berlin\')')) AS r1, toDate(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')')) AS r2, toDate(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)')) AS r3 FROM times WHERE id = 1;
-- case: toDate32-1
SELECT id, toDate32(d), toDate32(d32), toDate32(t), toDate32(berlin), toDate32(kolkata), toDate32(havana), toDate32(howe), toDate32(ms), toDate32(us), toDate32(ns), toDate32(nt) FROM times ORDER BY id;
-- case: toDate32-1-constant
SELECT toDate32(CAST('2024-03-31', 'Date')) AS r0, toDate32(CAST(1729989000, 'DateTime(\'Europe/Berlin\')')) AS r1, toDate32(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')')) AS r2, toDate32(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)')) AS r3 FROM times WHERE id = 1;
-- case: toDateTime-1
SELECT id, toDateTime(d), toDateTime(d32), toDateTime(t), toDateTime(berlin), toDateTime(kolkata), toDateTime(havana), toDateTime(howe), toDateTime(ms), toDateTime(us), toDateTime(ns), toDateTime(nt) FROM times ORDER BY id;
-- case: toDateTime-1-constant
SELECT toDateTime(CAST('2024-03-31', 'Date')) AS r0, toDateTime(CAST(1729989000, 'DateTime(\'Europe/Berlin\')')) AS r1, toDateTime(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')')) AS r2, toDateTime(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)')) AS r3 FROM times WHERE id = 1;
-- case: toDateTime-2
SELECT id, toDateTime(d, 'Asia/Tokyo'), toDateTime(d32, 'Asia/Tokyo'), toDateTime(t, 'Asia/Tokyo'), toDateTime(berlin, 'Asia/Tokyo'), toDateTime(kolkata, 'Asia/Tokyo'), toDateTime(havana, 'Asia/Tokyo'), toDateTime(howe, 'Asia/Tokyo'), toDateTime(ms, 'Asia/Tokyo'), toDateTime(us, 'Asia/Tokyo'), toDateTime(ns, 'Asia/Tokyo'), toDateTime(nt, 'Asia/Tokyo') FROM times ORDER BY id;
-- case: toDateTime-2-constant
SELECT toDateTime(CAST('2024-03-31', 'Date'), 'Asia/Tokyo') AS r0, toDateTime(CAST(1729989000, 'DateTime(\'Europe/Berlin\')'), 'Asia/Tokyo') AS r1, toDateTime(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')'), 'Asia/Tokyo') AS r2, toDateTime(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)'), 'Asia/Tokyo') AS r3 FROM times WHERE id = 1;
-- case: toDateTime64-1
SELECT id, toDateTime64(d, 1), toDateTime64(d32, 1), toDateTime64(t, 1), toDateTime64(berlin, 1), toDateTime64(kolkata, 1), toDateTime64(havana, 1), toDateTime64(howe, 1), toDateTime64(ms, 1), toDateTime64(us, 1), toDateTime64(ns, 1), toDateTime64(nt, 1) FROM times ORDER BY id;
-- case: toDateTime64-1-constant
SELECT toDateTime64(CAST('2024-03-31', 'Date'), 1) AS r0, toDateTime64(CAST(1729989000, 'DateTime(\'Europe/Berlin\')'), 1) AS r1, toDateTime64(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')'), 1) AS r2, toDateTime64(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)'), 1) AS r3 FROM times WHERE id = 1;
-- case: toDateTime64-2
SELECT id, toDateTime64(d, 9), toDateTime64(d32, 9), toDateTime64(t, 9), toDateTime64(berlin, 9), toDateTime64(kolkata, 9), toDateTime64(havana, 9), toDateTime64(howe, 9), toDateTime64(ms, 9), toDateTime64(us, 9), toDateTime64(ns, 9), toDateTime64(nt, 9) FROM times ORDER BY id;
-- case: toDateTime64-2-constant
SELECT toDateTime64(CAST('2024-03-31', 'Date'), 9) AS r0, toDateTime64(CAST(1729989000, 'DateTime(\'Europe/Berlin\')'), 9) AS r1, toDateTime64(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')'), 9) AS r2, toDateTime64(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)'), 9) AS r3 FROM times WHERE id = 1;
-- case: toString-1
SELECT id, toString(d), toString(d32), toString(t), toString(berlin), toString(kolkata), toString(havana), toString(howe), toString(ms), toString(us), toString(ns), toString(nt) FROM times ORDER BY id;
-- case: toString-1-constant
SELECT toString(CAST('2024-03-31', 'Date')) AS r0, toString(CAST(1729989000, 'DateTime(\'Europe/Berlin\')')) AS r1, toString(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')')) AS r2, toString(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)')) AS r3 FROM times WHERE id = 1;
-- case: toUInt32-1
SELECT id, toUInt32(d), toUInt32(d32), toUInt32(t), toUInt32(berlin), toUInt32(kolkata), toUInt32(havana), toUInt32(howe), toUInt32(nt) FROM times ORDER BY id;
-- case: toUInt32-1-constant
SELECT toUInt32(CAST('2024-03-31', 'Date')) AS r0, toUInt32(CAST(1729989000, 'DateTime(\'Europe/Berlin\')')) AS r1, toUInt32(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')')) AS r2 FROM times WHERE id = 1;
-- case: toInt64-1
SELECT id, toInt64(d), toInt64(d32), toInt64(t), toInt64(berlin), toInt64(kolkata), toInt64(havana), toInt64(howe), toInt64(ms), toInt64(us), toInt64(ns), toInt64(nt) FROM times ORDER BY id;
-- case: toInt64-1-constant
SELECT toInt64(CAST('2024-03-31', 'Date')) AS r0, toInt64(CAST(1729989000, 'DateTime(\'Europe/Berlin\')')) AS r1, toInt64(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')')) AS r2, toInt64(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)')) AS r3 FROM times WHERE id = 1;
-- case: toFloat64-1
SELECT id, toFloat64(d), toFloat64(d32), toFloat64(t), toFloat64(berlin), toFloat64(kolkata), toFloat64(havana), toFloat64(howe), toFloat64(ms), toFloat64(us), toFloat64(ns), toFloat64(nt) FROM times ORDER BY id;
-- case: toFloat64-1-constant
SELECT toFloat64(CAST('2024-03-31', 'Date')) AS r0, toFloat64(CAST(1729989000, 'DateTime(\'Europe/Berlin\')')) AS r1, toFloat64(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')')) AS r2, toFloat64(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)')) AS r3 FROM times WHERE id = 1;
-- case: toDecimal64-1
SELECT id, toDecimal64(ms, 3), toDecimal64(us, 3), toDecimal64(ns, 3) FROM times ORDER BY id;
-- case: toDecimal64-1-constant
SELECT toDecimal64(CAST(fromUnixTimestamp64Nano(1711845000001000000::Int64), 'DateTime64(3)'), 3) AS r0 FROM times WHERE id = 1;
-- case: toUnixTimestamp-1
SELECT id, toUnixTimestamp(d), toUnixTimestamp(d32), toUnixTimestamp(t), toUnixTimestamp(berlin), toUnixTimestamp(kolkata), toUnixTimestamp(havana), toUnixTimestamp(howe), toUnixTimestamp(nt) FROM times ORDER BY id;
-- case: toUnixTimestamp-1-constant
SELECT toUnixTimestamp(CAST('2024-03-31', 'Date')) AS r0, toUnixTimestamp(CAST(1729989000, 'DateTime(\'Europe/Berlin\')')) AS r1, toUnixTimestamp(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')')) AS r2 FROM times WHERE id = 1;
-- case: toDate-2
SELECT id, toDate(d, 'Asia/Tokyo'), toDate(d32, 'Asia/Tokyo'), toDate(t, 'Asia/Tokyo'), toDate(berlin, 'Asia/Tokyo'), toDate(kolkata, 'Asia/Tokyo'), toDate(havana, 'Asia/Tokyo'), toDate(howe, 'Asia/Tokyo'), toDate(ms, 'Asia/Tokyo'), toDate(us, 'Asia/Tokyo'), toDate(ns, 'Asia/Tokyo'), toDate(nt, 'Asia/Tokyo') FROM times ORDER BY id;
-- case: toDate-2-constant
SELECT toDate(CAST('2024-03-31', 'Date'), 'Asia/Tokyo') AS r0, toDate(CAST(1729989000, 'DateTime(\'Europe/Berlin\')'), 'Asia/Tokyo') AS r1, toDate(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')'), 'Asia/Tokyo') AS r2, toDate(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)'), 'Asia/Tokyo') AS r3 FROM times WHERE id = 1;
-- case: toString-2
SELECT id, toString([d]), toString([d32]), toString([t]), toString([berlin]), toString([kolkata]), toString([havana]), toString([howe]), toString([ms]), toString([us]), toString([ns]), toString([nt]) FROM times ORDER BY id;
-- case: toString-2-constant
SELECT toString([CAST('2024-03-31', 'Date')]) AS r0, toString([CAST(1729989000, 'DateTime(\'Europe/Berlin\')')]) AS r1, toString([CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')')]) AS r2, toString([CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)')]) AS r3 FROM times WHERE id = 1;
-- case: toInt8-1
SELECT id, toInt8(i8), toInt8(u8), toInt8(i32), toInt8(u32), toInt8(i64), toInt8(u64), toInt8(b), toInt8(e) FROM numerals ORDER BY id;
-- case: toInt8-1-constant
SELECT toInt8(CAST('15', 'Int8')) AS r0, toInt8(CAST('4294967168', 'UInt32')) AS r1, toInt8(CAST('false', 'Bool')) AS r2 FROM numerals WHERE id = 1;
-- case: toUInt16-1
SELECT id, toUInt16(i8), toUInt16(u8), toUInt16(i32), toUInt16(u32), toUInt16(i64), toUInt16(u64), toUInt16(b), toUInt16(e) FROM numerals ORDER BY id;
-- case: toUInt16-1-constant
SELECT toUInt16(CAST('15', 'Int8')) AS r0, toUInt16(CAST('4294967168', 'UInt32')) AS r1, toUInt16(CAST('false', 'Bool')) AS r2 FROM numerals WHERE id = 1;
-- case: toInt32-1
SELECT id, toInt32(i8), toInt32(u8), toInt32(i32), toInt32(u32), toInt32(i64), toInt32(u64), toInt32(b), toInt32(e) FROM numerals ORDER BY id;
-- case: toInt32-1-constant
SELECT toInt32(CAST('15', 'Int8')) AS r0, toInt32(CAST('4294967168', 'UInt32')) AS r1, toInt32(CAST('false', 'Bool')) AS r2 FROM numerals WHERE id = 1;
-- case: toUInt32-2
SELECT id, toUInt32(i8), toUInt32(u8), toUInt32(i32), toUInt32(u32), toUInt32(i64), toUInt32(u64), toUInt32(b), toUInt32(e) FROM numerals ORDER BY id;
-- case: toUInt32-2-constant
SELECT toUInt32(CAST('15', 'Int8')) AS r0, toUInt32(CAST('4294967168', 'UInt32')) AS r1, toUInt32(CAST('false', 'Bool')) AS r2 FROM numerals WHERE id = 1;
-- case: toInt64-2
SELECT id, toInt64(i8), toInt64(u8), toInt64(i32), toInt64(u32), toInt64(i64), toInt64(u64), toInt64(dc), toInt64(wide), toInt64(b), toInt64(e) FROM numerals ORDER BY id;
-- case: toInt64-2-constant
SELECT toInt64(CAST('15', 'Int8')) AS r0, toInt64(CAST('4294967168', 'UInt32')) AS r1, toInt64(CAST('-0.5', 'Decimal(18, 4)')) AS r2, toInt64(CAST('b\'c','Enum8(\'a\' = -1, \'b\\\'c\' = 2)')) AS r3 FROM numerals WHERE id = 1;
-- case: toUInt64-1
SELECT id, toUInt64(i8), toUInt64(u8), toUInt64(i32), toUInt64(u32), toUInt64(i64), toUInt64(u64), toUInt64(b), toUInt64(e) FROM numerals ORDER BY id;
-- case: toUInt64-1-constant
SELECT toUInt64(CAST('15', 'Int8')) AS r0, toUInt64(CAST('4294967168', 'UInt32')) AS r1, toUInt64(CAST('false', 'Bool')) AS r2 FROM numerals WHERE id = 1;
-- case: toInt128-1
SELECT id, toInt128(i8), toInt128(u8), toInt128(i32), toInt128(u32), toInt128(i64), toInt128(u64), toInt128(dc), toInt128(wide), toInt128(b), toInt128(e) FROM numerals ORDER BY id;
-- case: toInt128-1-constant
SELECT toInt128(CAST('15', 'Int8')) AS r0, toInt128(CAST('4294967168', 'UInt32')) AS r1, toInt128(CAST('-0.5', 'Decimal(18, 4)')) AS r2, toInt128(CAST('b\'c','Enum8(\'a\' = -1, \'b\\\'c\' = 2)')) AS r3 FROM numerals WHERE id = 1;
-- case: toFloat32-1
SELECT id, toFloat32(i8), toFloat32(u8), toFloat32(i32), toFloat32(u32), toFloat32(i64), toFloat32(u64), toFloat32(f32), toFloat32(f64), toFloat32(dc), toFloat32(wide), toFloat32(b), toFloat32(nf), toFloat32(e) FROM numerals ORDER BY id;
-- case: toFloat32-1-constant
SELECT toFloat32(CAST('15', 'Int8')) AS r0, toFloat32(CAST('4294967168', 'UInt32')) AS r1, toFloat32(CAST('1.5', 'Float32')) AS r2, toFloat32(CAST('-0.1', 'Decimal(38, 10)')) AS r3 FROM numerals WHERE id = 1;
-- case: toFloat64-2
SELECT id, toFloat64(i8), toFloat64(u8), toFloat64(i32), toFloat64(u32), toFloat64(i64), toFloat64(u64), toFloat64(f32), toFloat64(f64), toFloat64(dc), toFloat64(wide), toFloat64(b), toFloat64(nf), toFloat64(e) FROM numerals ORDER BY id;
-- case: toFloat64-2-constant
SELECT toFloat64(CAST('15', 'Int8')) AS r0, toFloat64(CAST('4294967168', 'UInt32')) AS r1, toFloat64(CAST('1.5', 'Float32')) AS r2, toFloat64(CAST('-0.1', 'Decimal(38, 10)')) AS r3 FROM numerals WHERE id = 1;
-- case: toDecimal32-1
SELECT id, toDecimal32(i8, 2), toDecimal32(u8, 2), toDecimal32(f32, 2), toDecimal32(f64, 2), toDecimal32(dc, 2), toDecimal32(b, 2), toDecimal32(nf, 2) FROM numerals WHERE id <= 11 ORDER BY id;
-- case: toDecimal32-1-constant
SELECT toDecimal32(CAST('15', 'Int8'), 2) AS r0, toDecimal32(CAST('-2.675', 'Float64'), 2) AS r1, toDecimal32(CAST('1.5', 'Nullable(Float64)'), 2) AS r2 FROM numerals WHERE id = 1;
-- case: toDecimal64-2
SELECT id, toDecimal64(i8, 6), toDecimal64(u8, 6), toDecimal64(i32, 6), toDecimal64(u32, 6), toDecimal64(i64, 6), toDecimal64(f32, 6), toDecimal64(f64, 6), toDecimal64(dc, 6), toDecimal64(wide, 6), toDecimal64(b, 6), toDecimal64(nf, 6) FROM numerals WHERE id <= 11 ORDER BY id;
-- case: toDecimal64-2-constant
SELECT toDecimal64(CAST('15', 'Int8'), 6) AS r0, toDecimal64(CAST('4294967168', 'UInt32'), 6) AS r1, toDecimal64(CAST('1.5', 'Float64'), 6) AS r2, toDecimal64(CAST('false', 'Bool'), 6) AS r3 FROM numerals WHERE id = 1;
-- case: toDecimal128-1
SELECT id, toDecimal128(i8, 12), toDecimal128(u8, 12), toDecimal128(i32, 12), toDecimal128(u32, 12), toDecimal128(i64, 12), toDecimal128(u64, 12), toDecimal128(dc, 12), toDecimal128(wide, 12), toDecimal128(b, 12) FROM numerals ORDER BY id;
-- case: toDecimal128-1-constant
SELECT toDecimal128(CAST('15', 'Int8'), 12) AS r0, toDecimal128(CAST('4294967168', 'UInt32'), 12) AS r1, toDecimal128(CAST('-0.5', 'Decimal(18, 4)'), 12) AS r2 FROM numerals WHERE id = 1;
-- case: toBool-1
SELECT id, toBool(i8), toBool(u8), toBool(i32), toBool(u32), toBool(i64), toBool(u64), toBool(f32), toBool(f64), toBool(dc), toBool(wide), toBool(b), toBool(nf), toBool(e) FROM numerals ORDER BY id;
-- case: toBool-1-constant
SELECT toBool(CAST('15', 'Int8')) AS r0, toBool(CAST('4294967168', 'UInt32')) AS r1, toBool(CAST('1.5', 'Float32')) AS r2, toBool(CAST('-0.1', 'Decimal(38, 10)')) AS r3 FROM numerals WHERE id = 1;
-- case: toString-3
SELECT id, toString(i8), toString(u8), toString(i32), toString(u32), toString(i64), toString(u64), toString(f32), toString(f64), toString(dc), toString(wide), toString(b), toString(nf), toString(e) FROM numerals ORDER BY id;
-- case: toString-3-constant
SELECT toString(CAST('15', 'Int8')) AS r0, toString(CAST('4294967168', 'UInt32')) AS r1, toString(CAST('1.5', 'Float32')) AS r2, toString(CAST('-0.1', 'Decimal(38, 10)')) AS r3 FROM numerals WHERE id = 1;
-- case: toString-4
SELECT id, toString((i8, [i8])), toString((u8, [u8])), toString((i32, [i32])), toString((u32, [u32])), toString((i64, [i64])), toString((u64, [u64])), toString((f32, [f32])), toString((f64, [f64])), toString((dc, [dc])), toString((wide, [wide])), toString((b, [b])), toString((nf, [nf])), toString((e, [e])) FROM numerals ORDER BY id;
-- case: toString-4-constant
SELECT toString((CAST('15', 'Int8'), [CAST('15', 'Int8')])) AS r0, toString((CAST('4294967168', 'UInt32'), [CAST('4294967168', 'UInt32')])) AS r1, toString((CAST('1.5', 'Float32'), [CAST('1.5', 'Float32')])) AS r2, toString((CAST('-0.1', 'Decimal(38, 10)'), [CAST('-0.1', 'Decimal(38, 10)')])) AS r3 FROM numerals WHERE id = 1;
-- case: toDate-3
SELECT id, toDate(i8), toDate(u8), toDate(i32), toDate(u32), toDate(i64), toDate(b), toDate(e) FROM numerals ORDER BY id;
-- case: toDate-3-constant
SELECT toDate(CAST('15', 'Int8')) AS r0, toDate(CAST('4294967168', 'UInt32')) AS r1, toDate(CAST('b\'c','Enum8(\'a\' = -1, \'b\\\'c\' = 2)')) AS r2 FROM numerals WHERE id = 1;
-- case: toDate32-2
SELECT id, toDate32(i8), toDate32(u8), toDate32(i32), toDate32(u32), toDate32(i64), toDate32(b), toDate32(e) FROM numerals ORDER BY id;
-- case: toDate32-2-constant
SELECT toDate32(CAST('15', 'Int8')) AS r0, toDate32(CAST('4294967168', 'UInt32')) AS r1, toDate32(CAST('b\'c','Enum8(\'a\' = -1, \'b\\\'c\' = 2)')) AS r2 FROM numerals WHERE id = 1;
-- case: toDateTime-3
SELECT id, toDateTime(i8), toDateTime(u8), toDateTime(i32), toDateTime(u32), toDateTime(i64), toDateTime(b), toDateTime(e) FROM numerals ORDER BY id;
-- case: toDateTime-3-constant
SELECT toDateTime(CAST('15', 'Int8')) AS r0, toDateTime(CAST('4294967168', 'UInt32')) AS r1, toDateTime(CAST('b\'c','Enum8(\'a\' = -1, \'b\\\'c\' = 2)')) AS r2 FROM numerals WHERE id = 1;
-- case: toDateTime64-3
SELECT id, toDateTime64(i8, 3), toDateTime64(u8, 3), toDateTime64(i32, 3), toDateTime64(u32, 3), toDateTime64(i64, 3), toDateTime64(dc, 3), toDateTime64(b, 3) FROM numerals ORDER BY id;
-- case: toDateTime64-3-constant
SELECT toDateTime64(CAST('15', 'Int8'), 3) AS r0, toDateTime64(CAST('4294967168', 'UInt32'), 3) AS r1, toDateTime64(CAST('false', 'Bool'), 3) AS r2 FROM numerals WHERE id = 1;
-- case: accurateCastOrNull-1
SELECT id, accurateCastOrNull(i8, 'UInt8'), accurateCastOrNull(u8, 'UInt8'), accurateCastOrNull(i32, 'UInt8'), accurateCastOrNull(u32, 'UInt8'), accurateCastOrNull(i64, 'UInt8'), accurateCastOrNull(u64, 'UInt8'), accurateCastOrNull(f32, 'UInt8'), accurateCastOrNull(f64, 'UInt8'), accurateCastOrNull(b, 'UInt8'), accurateCastOrNull(nf, 'UInt8'), accurateCastOrNull(e, 'UInt8') FROM numerals ORDER BY id;
-- case: accurateCastOrNull-1-constant
SELECT accurateCastOrNull(CAST('15', 'Int8'), 'UInt8') AS r0, accurateCastOrNull(CAST('4294967168', 'UInt32'), 'UInt8') AS r1, accurateCastOrNull(CAST('1.5', 'Float32'), 'UInt8') AS r2, accurateCastOrNull(CAST('123456.789', 'Nullable(Float64)'), 'UInt8') AS r3 FROM numerals WHERE id = 1;
-- case: accurateCastOrNull-2
SELECT id, accurateCastOrNull(i8, 'Int64'), accurateCastOrNull(u8, 'Int64'), accurateCastOrNull(i32, 'Int64'), accurateCastOrNull(u32, 'Int64'), accurateCastOrNull(i64, 'Int64'), accurateCastOrNull(u64, 'Int64'), accurateCastOrNull(f32, 'Int64'), accurateCastOrNull(f64, 'Int64'), accurateCastOrNull(dc, 'Int64'), accurateCastOrNull(wide, 'Int64'), accurateCastOrNull(b, 'Int64'), accurateCastOrNull(nf, 'Int64'), accurateCastOrNull(e, 'Int64') FROM numerals ORDER BY id;
-- case: accurateCastOrNull-2-constant
SELECT accurateCastOrNull(CAST('15', 'Int8'), 'Int64') AS r0, accurateCastOrNull(CAST('4294967168', 'UInt32'), 'Int64') AS r1, accurateCastOrNull(CAST('1.5', 'Float32'), 'Int64') AS r2, accurateCastOrNull(CAST('-0.1', 'Decimal(38, 10)'), 'Int64') AS r3 FROM numerals WHERE id = 1;
-- case: accurateCastOrNull-3
SELECT id, accurateCastOrNull(i8, 'Float32'), accurateCastOrNull(u8, 'Float32'), accurateCastOrNull(i32, 'Float32'), accurateCastOrNull(u32, 'Float32'), accurateCastOrNull(f32, 'Float32'), accurateCastOrNull(f64, 'Float32'), accurateCastOrNull(dc, 'Float32'), accurateCastOrNull(wide, 'Float32'), accurateCastOrNull(b, 'Float32'), accurateCastOrNull(nf, 'Float32'), accurateCastOrNull(e, 'Float32') FROM numerals ORDER BY id;
-- case: accurateCastOrNull-3-constant
SELECT accurateCastOrNull(CAST('15', 'Int8'), 'Float32') AS r0, accurateCastOrNull(CAST('4294967168', 'UInt32'), 'Float32') AS r1, accurateCastOrNull(CAST('-0.5', 'Decimal(18, 4)'), 'Float32') AS r2, accurateCastOrNull(CAST('123456.789', 'Nullable(Float64)'), 'Float32') AS r3 FROM numerals WHERE id = 1;
-- case: accurateCastOrNull-4
SELECT id, accurateCastOrNull(i8, 'Decimal(9,2)'), accurateCastOrNull(u8, 'Decimal(9,2)'), accurateCastOrNull(i32, 'Decimal(9,2)'), accurateCastOrNull(u32, 'Decimal(9,2)'), accurateCastOrNull(i64, 'Decimal(9,2)'), accurateCastOrNull(u64, 'Decimal(9,2)'), accurateCastOrNull(f32, 'Decimal(9,2)'), accurateCastOrNull(f64, 'Decimal(9,2)'), accurateCastOrNull(dc, 'Decimal(9,2)'), accurateCastOrNull(wide, 'Decimal(9,2)'), accurateCastOrNull(b, 'Decimal(9,2)'), accurateCastOrNull(nf, 'Decimal(9,2)') FROM numerals ORDER BY id;
-- case: accurateCastOrNull-4-constant
SELECT accurateCastOrNull(CAST('15', 'Int8'), 'Decimal(9,2)') AS r0, accurateCastOrNull(CAST('4294967168', 'UInt32'), 'Decimal(9,2)') AS r1, accurateCastOrNull(CAST('1.5', 'Float32'), 'Decimal(9,2)') AS r2, accurateCastOrNull(CAST('-0.1', 'Decimal(38, 10)'), 'Decimal(9,2)') AS r3 FROM numerals WHERE id = 1;
-- case: accurateCastOrNull-5
SELECT id, accurateCastOrNull(i8, 'Date'), accurateCastOrNull(u8, 'Date'), accurateCastOrNull(i32, 'Date'), accurateCastOrNull(u32, 'Date'), accurateCastOrNull(i64, 'Date'), accurateCastOrNull(u64, 'Date'), accurateCastOrNull(f32, 'Date'), accurateCastOrNull(f64, 'Date'), accurateCastOrNull(b, 'Date'), accurateCastOrNull(nf, 'Date'), accurateCastOrNull(e, 'Date') FROM numerals ORDER BY id;
-- case: accurateCastOrNull-5-constant
SELECT accurateCastOrNull(CAST('15', 'Int8'), 'Date') AS r0, accurateCastOrNull(CAST('4294967168', 'UInt32'), 'Date') AS r1, accurateCastOrNull(CAST('1.5', 'Float32'), 'Date') AS r2, accurateCastOrNull(CAST('123456.789', 'Nullable(Float64)'), 'Date') AS r3 FROM numerals WHERE id = 1;
-- case: accurateCastOrNull-6
SELECT id, accurateCastOrNull(i8, 'DateTime'), accurateCastOrNull(u8, 'DateTime'), accurateCastOrNull(i32, 'DateTime'), accurateCastOrNull(u32, 'DateTime'), accurateCastOrNull(i64, 'DateTime'), accurateCastOrNull(u64, 'DateTime'), accurateCastOrNull(f32, 'DateTime'), accurateCastOrNull(f64, 'DateTime'), accurateCastOrNull(b, 'DateTime'), accurateCastOrNull(nf, 'DateTime'), accurateCastOrNull(e, 'DateTime') FROM numerals ORDER BY id;
-- case: accurateCastOrNull-6-constant
SELECT accurateCastOrNull(CAST('15', 'Int8'), 'DateTime') AS r0, accurateCastOrNull(CAST('4294967168', 'UInt32'), 'DateTime') AS r1, accurateCastOrNull(CAST('1.5', 'Float32'), 'DateTime') AS r2, accurateCastOrNull(CAST('123456.789', 'Nullable(Float64)'), 'DateTime') AS r3 FROM numerals WHERE id = 1;
-- case: accurateCastOrNull-7
SELECT id, accurateCastOrNull(i8, 'Bool'), accurateCastOrNull(u8, 'Bool'), accurateCastOrNull(i32, 'Bool'), accurateCastOrNull(u32, 'Bool'), accurateCastOrNull(i64, 'Bool'), accurateCastOrNull(u64, 'Bool'), accurateCastOrNull(f32, 'Bool'), accurateCastOrNull(f64, 'Bool'), accurateCastOrNull(dc, 'Bool'), accurateCastOrNull(wide, 'Bool'), accurateCastOrNull(b, 'Bool'), accurateCastOrNull(nf, 'Bool'), accurateCastOrNull(e, 'Bool') FROM numerals ORDER BY id;
-- case: accurateCastOrNull-7-constant
SELECT accurateCastOrNull(CAST('15', 'Int8'), 'Bool') AS r0, accurateCastOrNull(CAST('4294967168', 'UInt32'), 'Bool') AS r1, accurateCastOrNull(CAST('1.5', 'Float32'), 'Bool') AS r2, accurateCastOrNull(CAST('-0.1', 'Decimal(38, 10)'), 'Bool') AS r3 FROM numerals WHERE id = 1;
-- case: accurateCast-1
SELECT id, accurateCast(i8, 'Int16'), accurateCast(u8, 'Int16'), accurateCast(b, 'Int16'), accurateCast(e, 'Int16') FROM numerals WHERE id <= 11 ORDER BY id;
-- case: accurateCast-1-constant
SELECT accurateCast(CAST('15', 'Int8'), 'Int16') AS r0, accurateCast(CAST('b\'c','Enum8(\'a\' = -1, \'b\\\'c\' = 2)'), 'Int16') AS r1 FROM numerals WHERE id = 1;
-- case: toUInt32OrDefault-1
SELECT id, toUInt32OrDefault(i8, 7::UInt32), toUInt32OrDefault(u8, 7::UInt32), toUInt32OrDefault(i32, 7::UInt32), toUInt32OrDefault(u32, 7::UInt32), toUInt32OrDefault(i64, 7::UInt32), toUInt32OrDefault(u64, 7::UInt32), toUInt32OrDefault(f32, 7::UInt32), toUInt32OrDefault(f64, 7::UInt32), toUInt32OrDefault(b, 7::UInt32), toUInt32OrDefault(nf, 7::UInt32), toUInt32OrDefault(e, 7::UInt32) FROM numerals ORDER BY id;
-- case: toUInt32OrDefault-1-constant
SELECT toUInt32OrDefault(CAST('15', 'Int8'), 7::UInt32) AS r0, toUInt32OrDefault(CAST('4294967168', 'UInt32'), 7::UInt32) AS r1, toUInt32OrDefault(CAST('1.5', 'Float32'), 7::UInt32) AS r2, toUInt32OrDefault(CAST('123456.789', 'Nullable(Float64)'), 7::UInt32) AS r3 FROM numerals WHERE id = 1;
-- case: reinterpretAsUInt32-1
SELECT id, reinterpretAsUInt32(i8), reinterpretAsUInt32(u8), reinterpretAsUInt32(i32), reinterpretAsUInt32(u32), reinterpretAsUInt32(i64), reinterpretAsUInt32(u64), reinterpretAsUInt32(dc), reinterpretAsUInt32(wide), reinterpretAsUInt32(b) FROM numerals ORDER BY id;
-- case: reinterpretAsUInt32-1-constant
SELECT reinterpretAsUInt32(CAST('15', 'Int8')) AS r0, reinterpretAsUInt32(CAST('4294967168', 'UInt32')) AS r1, reinterpretAsUInt32(CAST('-0.5', 'Decimal(18, 4)')) AS r2 FROM numerals WHERE id = 1;
-- case: reinterpretAsInt64-1
SELECT id, reinterpretAsInt64(i8), reinterpretAsInt64(u8), reinterpretAsInt64(i32), reinterpretAsInt64(u32), reinterpretAsInt64(i64), reinterpretAsInt64(u64), reinterpretAsInt64(dc), reinterpretAsInt64(wide), reinterpretAsInt64(b) FROM numerals ORDER BY id;
-- case: reinterpretAsInt64-1-constant
SELECT reinterpretAsInt64(CAST('15', 'Int8')) AS r0, reinterpretAsInt64(CAST('4294967168', 'UInt32')) AS r1, reinterpretAsInt64(CAST('-0.5', 'Decimal(18, 4)')) AS r2 FROM numerals WHERE id = 1;
-- case: CAST-1
SELECT id, CAST([i8] AS Array(Nullable(Int16))), CAST([u8] AS Array(Nullable(Int16))), CAST([i32] AS Array(Nullable(Int16))), CAST([u32] AS Array(Nullable(Int16))), CAST([i64] AS Array(Nullable(Int16))), CAST([u64] AS Array(Nullable(Int16))), CAST([b] AS Array(Nullable(Int16))), CAST([e] AS Array(Nullable(Int16))) FROM numerals ORDER BY id;
-- case: CAST-1-constant
SELECT CAST([CAST('15', 'Int8')] AS Array(Nullable(Int16))) AS r0, CAST([CAST('4294967168', 'UInt32')] AS Array(Nullable(Int16))) AS r1, CAST([CAST('false', 'Bool')] AS Array(Nullable(Int16))) AS r2 FROM numerals WHERE id = 1;
-- case: CAST-2
SELECT id, CAST(map('a', i8) AS Map(String, String)), CAST(map('a', u8) AS Map(String, String)), CAST(map('a', i32) AS Map(String, String)), CAST(map('a', u32) AS Map(String, String)), CAST(map('a', i64) AS Map(String, String)), CAST(map('a', u64) AS Map(String, String)), CAST(map('a', f32) AS Map(String, String)), CAST(map('a', f64) AS Map(String, String)), CAST(map('a', dc) AS Map(String, String)), CAST(map('a', wide) AS Map(String, String)), CAST(map('a', b) AS Map(String, String)), CAST(map('a', e) AS Map(String, String)) FROM numerals ORDER BY id;
-- case: CAST-2-constant
SELECT CAST(map('a', CAST('15', 'Int8')) AS Map(String, String)) AS r0, CAST(map('a', CAST('4294967168', 'UInt32')) AS Map(String, String)) AS r1, CAST(map('a', CAST('1.5', 'Float32')) AS Map(String, String)) AS r2, CAST(map('a', CAST('-0.1', 'Decimal(38, 10)')) AS Map(String, String)) AS r3 FROM numerals WHERE id = 1;
-- case: toIPv4-1
SELECT id, toIPv4(u8), toIPv4(u32), toIPv4(u64), toIPv4(b) FROM numerals WHERE id <= 11 ORDER BY id;
-- case: toIPv4-1-constant
SELECT toIPv4(CAST('15', 'UInt8')) AS r0, toIPv4(CAST('false', 'Bool')) AS r1 FROM numerals WHERE id = 1;
-- case: CAST-3
SELECT id, CAST(b AS Enum8('z'=0, 'y'=1)) FROM numerals WHERE id <= 11 ORDER BY id;
-- case: CAST-3-constant
SELECT CAST(CAST('true', 'Bool') AS Enum8('z'=0, 'y'=1)) AS r0 FROM numerals WHERE id = 1;
-- case: toInt8OrNull-1
SELECT id, toInt8OrNull(s) FROM texts ORDER BY id;
-- case: toInt8OrNull-1-constant
SELECT toInt8OrNull('255') AS r0, toInt8OrNull('2024-01-15') AS r1, toInt8OrNull('2024-02-29T23:59:59') AS r2 FROM texts WHERE id = 1;
-- case: toUInt8OrZero-1
SELECT id, toUInt8OrZero(s) FROM texts ORDER BY id;
-- case: toUInt8OrZero-1-constant
SELECT toUInt8OrZero('255') AS r0, toUInt8OrZero('2024-01-15') AS r1, toUInt8OrZero('2024-02-29T23:59:59') AS r2 FROM texts WHERE id = 1;
-- case: toUInt64OrNull-1
SELECT id, toUInt64OrNull(s) FROM texts ORDER BY id;
-- case: toUInt64OrNull-1-constant
SELECT toUInt64OrNull('255') AS r0, toUInt64OrNull('2024-01-15') AS r1, toUInt64OrNull('2024-02-29T23:59:59') AS r2 FROM texts WHERE id = 1;
-- case: toInt128OrNull-1
SELECT id, toInt128OrNull(s) FROM texts ORDER BY id;
-- case: toInt128OrNull-1-constant
SELECT toInt128OrNull('255') AS r0, toInt128OrNull('2024-01-15') AS r1, toInt128OrNull('2024-02-29T23:59:59') AS r2 FROM texts WHERE id = 1;
-- case: toFloat32OrNull-1
SELECT id, toFloat32OrNull(s) FROM texts ORDER BY id;
-- case: toFloat32OrNull-1-constant
SELECT toFloat32OrNull('255') AS r0, toFloat32OrNull('2024-01-15') AS r1, toFloat32OrNull('2024-02-29T23:59:59') AS r2 FROM texts WHERE id = 1;
-- case: toDecimal32OrNull-1
SELECT id, toDecimal32OrNull(s, 2) FROM texts ORDER BY id;
-- case: toDecimal32OrNull-1-constant
SELECT toDecimal32OrNull('255', 2) AS r0, toDecimal32OrNull('2024-01-15', 2) AS r1, toDecimal32OrNull('2024-02-29T23:59:59', 2) AS r2 FROM texts WHERE id = 1;
-- case: toDecimal128OrNull-1
SELECT id, toDecimal128OrNull(s, 30) FROM texts ORDER BY id;
-- case: toDecimal128OrNull-1-constant
SELECT toDecimal128OrNull('255', 30) AS r0, toDecimal128OrNull('2024-01-15', 30) AS r1, toDecimal128OrNull('2024-02-29T23:59:59', 30) AS r2 FROM texts WHERE id = 1;
-- case: CAST-5
SELECT id, CAST(s AS Nullable(UInt8)) FROM texts ORDER BY id;
-- case: CAST-5-constant
SELECT CAST('255' AS Nullable(UInt8)) AS r0, CAST('2024-01-15' AS Nullable(UInt8)) AS r1, CAST('2024-02-29T23:59:59' AS Nullable(UInt8)) AS r2 FROM texts WHERE id = 1;
-- case: toUInt8-1
SELECT id, toUInt8(toNullable(s)) FROM texts ORDER BY id;
-- case: toUInt8-1-constant
SELECT toUInt8(toNullable('255')) AS r0, toUInt8(toNullable('2024-01-15')) AS r1, toUInt8(toNullable('2024-02-29T23:59:59')) AS r2 FROM texts WHERE id = 1;
-- case: toDateOrNull-1
SELECT id, toDateOrNull(s) FROM texts ORDER BY id;
-- case: toDateOrNull-1-constant
SELECT toDateOrNull('255') AS r0, toDateOrNull('2024-01-15') AS r1, toDateOrNull('2024-02-29T23:59:59') AS r2 FROM texts WHERE id = 1;
-- case: toDate32OrZero-1
SELECT id, toDate32OrZero(s) FROM texts ORDER BY id;
-- case: toDate32OrZero-1-constant
SELECT toDate32OrZero('255') AS r0, toDate32OrZero('2024-01-15') AS r1, toDate32OrZero('2024-02-29T23:59:59') AS r2 FROM texts WHERE id = 1;
-- case: toDate-4
SELECT id, toDate(s) FROM texts WHERE id IN (31, 34, 40, 41) ORDER BY id;
-- case: toDate-4-constant
SELECT toDate('2024-01-15') AS r0, toDate('2024-02-29T23:59:59') AS r1 FROM texts WHERE id = 1;
-- case: toDateTimeOrNull-1
SELECT id, toDateTimeOrNull(s) FROM texts ORDER BY id;
-- case: toDateTimeOrNull-1-constant
SELECT toDateTimeOrNull('255') AS r0, toDateTimeOrNull('2024-01-15') AS r1, toDateTimeOrNull('2024-02-29T23:59:59') AS r2 FROM texts WHERE id = 1;
-- case: toDateTime64OrNull-1
SELECT id, toDateTime64OrNull(s, 3, 'Europe/Berlin') FROM texts WHERE id BETWEEN 26 AND 58 AND id NOT IN (35, 36, 37, 48) ORDER BY id;
-- case: toDateTime64OrNull-1-constant
SELECT toDateTime64OrNull('255', 3, 'Europe/Berlin') AS r0, toDateTime64OrNull('2024-01-15', 3, 'Europe/Berlin') AS r1, toDateTime64OrNull('2024-02-29T23:59:59', 3, 'Europe/Berlin') AS r2 FROM texts WHERE id = 1;
-- case: toDateTime-4
SELECT id, toDateTime(s) FROM texts WHERE id IN (31, 34, 40, 41) ORDER BY id;
-- case: toDateTime-4-constant
SELECT toDateTime('2024-01-15') AS r0, toDateTime('2024-02-29T23:59:59') AS r1 FROM texts WHERE id = 1;
-- case: toDateTime64-4
SELECT id, toDateTime64(s, 9, 'Europe/Berlin') FROM texts WHERE id BETWEEN 26 AND 58 AND id NOT IN (35, 36, 37, 48) ORDER BY id;
-- case: toDateTime64-4-constant
SELECT toDateTime64('2024-01-15', 9, 'Europe/Berlin') AS r0, toDateTime64('2024-02-29T23:59:59', 9, 'Europe/Berlin') AS r1 FROM texts WHERE id = 1;
-- case: CAST-6
SELECT id, CAST(s AS Nullable(DateTime)) FROM texts WHERE id IN (31, 34, 40, 41) ORDER BY id;
-- case: CAST-6-constant
SELECT CAST('255' AS Nullable(DateTime)) AS r0, CAST('2024-01-15' AS Nullable(DateTime)) AS r1, CAST('2024-02-29T23:59:59' AS Nullable(DateTime)) AS r2 FROM texts WHERE id = 1;
-- case: parseDateTimeBestEffortOrNull-1
SELECT id, parseDateTimeBestEffortOrNull(s) FROM texts WHERE id IN (31, 34, 40, 41) ORDER BY id;
-- case: parseDateTimeBestEffortOrNull-1-constant
SELECT parseDateTimeBestEffortOrNull('255') AS r0, parseDateTimeBestEffortOrNull('2024-01-15') AS r1, parseDateTimeBestEffortOrNull('2024-02-29T23:59:59') AS r2 FROM texts WHERE id = 1;
-- case: parseDateTimeBestEffortUSOrZero-1
SELECT id, parseDateTimeBestEffortUSOrZero(s, 'Asia/Tokyo') FROM texts WHERE id IN (31, 34, 40, 41) ORDER BY id;
-- case: parseDateTimeBestEffortUSOrZero-1-constant
SELECT parseDateTimeBestEffortUSOrZero('255', 'Asia/Tokyo') AS r0, parseDateTimeBestEffortUSOrZero('2024-01-15', 'Asia/Tokyo') AS r1, parseDateTimeBestEffortUSOrZero('2024-02-29T23:59:59', 'Asia/Tokyo') AS r2 FROM texts WHERE id = 1;
-- case: parseDateTime64BestEffortOrNull-1
SELECT id, parseDateTime64BestEffortOrNull(s, 6) FROM texts WHERE id BETWEEN 26 AND 58 AND id NOT IN (35, 36, 37, 48) ORDER BY id;
-- case: parseDateTime64BestEffortOrNull-1-constant
SELECT parseDateTime64BestEffortOrNull('255', 6) AS r0, parseDateTime64BestEffortOrNull('2024-01-15', 6) AS r1, parseDateTime64BestEffortOrNull('2024-02-29T23:59:59', 6) AS r2 FROM texts WHERE id = 1;
-- case: parseDateTimeOrNull-1
SELECT id, parseDateTimeOrNull(s) FROM texts ORDER BY id;
-- case: parseDateTimeOrNull-1-constant
SELECT parseDateTimeOrNull('255') AS r0, parseDateTimeOrNull('2024-01-15') AS r1, parseDateTimeOrNull('2024-02-29T23:59:59') AS r2 FROM texts WHERE id = 1;
-- case: parseDateTimeOrNull-2
SELECT id, parseDateTimeOrNull(s, '%d/%m/%Y') FROM texts ORDER BY id;
-- case: parseDateTimeOrNull-2-constant
SELECT parseDateTimeOrNull('255', '%d/%m/%Y') AS r0, parseDateTimeOrNull('2024-01-15', '%d/%m/%Y') AS r1, parseDateTimeOrNull('2024-02-29T23:59:59', '%d/%m/%Y') AS r2 FROM texts WHERE id = 1;
-- case: parseDateTimeOrNull-3
SELECT id, parseDateTimeOrNull(s, '%d %b %Y', 'Asia/Tokyo') FROM texts ORDER BY id;
-- case: parseDateTimeOrNull-3-constant
SELECT parseDateTimeOrNull('255', '%d %b %Y', 'Asia/Tokyo') AS r0, parseDateTimeOrNull('2024-01-15', '%d %b %Y', 'Asia/Tokyo') AS r1, parseDateTimeOrNull('2024-02-29T23:59:59', '%d %b %Y', 'Asia/Tokyo') AS r2 FROM texts WHERE id = 1;
-- case: parseDateTime64OrNull-1
SELECT id, parseDateTime64OrNull(s, '%F %T') FROM texts ORDER BY id;
-- case: parseDateTime64OrNull-1-constant
SELECT parseDateTime64OrNull('255', '%F %T') AS r0, parseDateTime64OrNull('2024-01-15', '%F %T') AS r1, parseDateTime64OrNull('2024-02-29T23:59:59', '%F %T') AS r2 FROM texts WHERE id = 1;
-- case: parseDateTimeInJodaSyntaxOrNull-1
SELECT id, parseDateTimeInJodaSyntaxOrNull(s, 'yyyy-MM-dd') FROM texts ORDER BY id;
-- case: parseDateTimeInJodaSyntaxOrNull-1-constant
SELECT parseDateTimeInJodaSyntaxOrNull('255', 'yyyy-MM-dd') AS r0, parseDateTimeInJodaSyntaxOrNull('2024-01-15', 'yyyy-MM-dd') AS r1, parseDateTimeInJodaSyntaxOrNull('2024-02-29T23:59:59', 'yyyy-MM-dd') AS r2 FROM texts WHERE id = 1;
-- case: parseDateTimeInJodaSyntaxOrNull-2
SELECT id, parseDateTimeInJodaSyntaxOrNull(s, 'dd/MM/yyyy h:mm a') FROM texts ORDER BY id;
-- case: parseDateTimeInJodaSyntaxOrNull-2-constant
SELECT parseDateTimeInJodaSyntaxOrNull('255', 'dd/MM/yyyy h:mm a') AS r0, parseDateTimeInJodaSyntaxOrNull('2024-01-15', 'dd/MM/yyyy h:mm a') AS r1, parseDateTimeInJodaSyntaxOrNull('2024-02-29T23:59:59', 'dd/MM/yyyy h:mm a') AS r2 FROM texts WHERE id = 1;
-- case: toUUIDOrNull-1
SELECT id, toUUIDOrNull(s) FROM texts ORDER BY id;
-- case: toUUIDOrNull-1-constant
SELECT toUUIDOrNull('255') AS r0, toUUIDOrNull('2024-01-15') AS r1, toUUIDOrNull('2024-02-29T23:59:59') AS r2 FROM texts WHERE id = 1;
-- case: toIPv4OrNull-1
SELECT id, toIPv4OrNull(s) FROM texts ORDER BY id;
-- case: toIPv4OrNull-1-constant
SELECT toIPv4OrNull('255') AS r0, toIPv4OrNull('2024-01-15') AS r1, toIPv4OrNull('2024-02-29T23:59:59') AS r2 FROM texts WHERE id = 1;
-- case: toIPv6OrNull-1
SELECT id, toIPv6OrNull(s) FROM texts WHERE id BETWEEN 26 AND 58 AND id NOT IN (35, 36, 37, 48) ORDER BY id;
-- case: toIPv6OrNull-1-constant
SELECT toIPv6OrNull('255') AS r0, toIPv6OrNull('2024-01-15') AS r1, toIPv6OrNull('2024-02-29T23:59:59') AS r2 FROM texts WHERE id = 1;
-- case: isIPv6String-1
SELECT id, isIPv6String(s) FROM texts WHERE id BETWEEN 26 AND 58 AND id NOT IN (35, 36, 37, 48) ORDER BY id;
-- case: isIPv6String-1-constant
SELECT isIPv6String('255') AS r0, isIPv6String('2024-01-15') AS r1, isIPv6String('2024-02-29T23:59:59') AS r2 FROM texts WHERE id = 1;
-- case: isIPv4String-1
SELECT id, isIPv4String(s) FROM texts ORDER BY id;
-- case: isIPv4String-1-constant
SELECT isIPv4String('255') AS r0, isIPv4String('2024-01-15') AS r1, isIPv4String('2024-02-29T23:59:59') AS r2 FROM texts WHERE id = 1;
-- case: IPv4StringToNumOrNull-1
SELECT id, IPv4StringToNumOrNull(s) FROM texts ORDER BY id;
-- case: IPv4StringToNumOrNull-1-constant
SELECT IPv4StringToNumOrNull('255') AS r0, IPv4StringToNumOrNull('2024-01-15') AS r1, IPv4StringToNumOrNull('2024-02-29T23:59:59') AS r2 FROM texts WHERE id = 1;
-- case: hex-1
SELECT id, hex(IPv6StringToNumOrNull(s)) FROM texts WHERE id BETWEEN 26 AND 58 AND id NOT IN (35, 36, 37, 48) ORDER BY id;
-- case: hex-1-constant
SELECT hex(IPv6StringToNumOrNull('255')) AS r0, hex(IPv6StringToNumOrNull('2024-01-15')) AS r1, hex(IPv6StringToNumOrNull('2024-02-29T23:59:59')) AS r2 FROM texts WHERE id = 1;
-- case: IPv6NumToString-1
SELECT id, IPv6NumToString(IPv6StringToNumOrDefault(s)) FROM texts WHERE id BETWEEN 26 AND 58 AND id NOT IN (35, 36, 37, 48) ORDER BY id;
-- case: IPv6NumToString-1-constant
SELECT IPv6NumToString(IPv6StringToNumOrDefault('255')) AS r0, IPv6NumToString(IPv6StringToNumOrDefault('2024-01-15')) AS r1, IPv6NumToString(IPv6StringToNumOrDefault('2024-02-29T23:59:59')) AS r2 FROM texts WHERE id = 1;
-- case: toString-5
SELECT id, toString([s]) FROM texts ORDER BY id;
-- case: toString-5-constant
SELECT toString(['255']) AS r0, toString(['2024-01-15']) AS r1, toString(['2024-02-29T23:59:59']) AS r2 FROM texts WHERE id = 1;
-- case: toString-6
SELECT id, toString([toFixedString(s, 40)]) FROM texts ORDER BY id;
-- case: toString-6-constant
SELECT toString([toFixedString('255', 40)]) AS r0, toString([toFixedString('2024-01-15', 40)]) AS r1, toString([toFixedString('2024-02-29T23:59:59', 40)]) AS r2 FROM texts WHERE id = 1;
-- case: reinterpretAsUInt32-2
SELECT id, reinterpretAsUInt32(s) FROM texts ORDER BY id;
-- case: reinterpretAsUInt32-2-constant
SELECT reinterpretAsUInt32('255') AS r0, reinterpretAsUInt32('2024-01-15') AS r1, reinterpretAsUInt32('2024-02-29T23:59:59') AS r2 FROM texts WHERE id = 1;
-- case: reinterpretAsUInt64-1
SELECT id, reinterpretAsUInt64(s) FROM texts ORDER BY id;
-- case: reinterpretAsUInt64-1-constant
SELECT reinterpretAsUInt64('255') AS r0, reinterpretAsUInt64('2024-01-15') AS r1, reinterpretAsUInt64('2024-02-29T23:59:59') AS r2 FROM texts WHERE id = 1;
-- case: UUIDNumToString-1
SELECT id, UUIDNumToString(UUIDToNum(toUUIDOrZero(s), 2)) FROM texts ORDER BY id;
-- case: UUIDNumToString-1-constant
SELECT UUIDNumToString(UUIDToNum(toUUIDOrZero('255'), 2)) AS r0, UUIDNumToString(UUIDToNum(toUUIDOrZero('2024-01-15'), 2)) AS r1, UUIDNumToString(UUIDToNum(toUUIDOrZero('2024-02-29T23:59:59'), 2)) AS r2 FROM texts WHERE id = 1;
-- case: timestamp-1
SELECT id, timestamp(s) FROM texts WHERE id IN (31, 34, 40, 41) ORDER BY id;
-- case: timestamp-1-constant
SELECT timestamp('2024-01-15') AS r0, timestamp('2024-02-29T23:59:59') AS r1 FROM texts WHERE id = 1;
-- case: toDateOrDefault-1
SELECT id, toDateOrDefault(s) FROM texts ORDER BY id;
-- case: toDateOrDefault-1-constant
SELECT toDateOrDefault('255') AS r0, toDateOrDefault('2024-01-15') AS r1, toDateOrDefault('2024-02-29T23:59:59') AS r2 FROM texts WHERE id = 1;
-- case: toDateTime64OrDefault-1
SELECT id, toDateTime64OrDefault(s, 3) FROM texts WHERE id BETWEEN 26 AND 58 AND id NOT IN (35, 36, 37, 48) ORDER BY id;
-- case: toDateTime64OrDefault-1-constant
SELECT toDateTime64OrDefault('255', 3) AS r0, toDateTime64OrDefault('2024-01-15', 3) AS r1, toDateTime64OrDefault('2024-02-29T23:59:59', 3) AS r2 FROM texts WHERE id = 1;
-- case: valid-rows-1
SELECT toString(f), toString(toFloat32(f)) FROM (SELECT (number - 100) * pow(2, number % 90) AS f FROM numbers(300)) ORDER BY f;
-- case: valid-rows-2
SELECT id, toInt32(s), toFloat64(s), toDecimal64(s, 2) FROM (SELECT * FROM texts WHERE id BETWEEN 4 AND 10 LIMIT 7) ORDER BY id;
-- case: valid-rows-3
SELECT id, toDateTime(s), parseDateTime64BestEffort(s, 9) FROM (SELECT * FROM texts WHERE id BETWEEN 40 AND 47 LIMIT 8) ORDER BY id;
-- case: valid-rows-4
SELECT id, isIPAddressInRange(s, '1.2.0.0/16'), isIPAddressInRange(s, '::/1') FROM (SELECT * FROM texts WHERE id IN (59, 62, 63, 64, 66) LIMIT 5) ORDER BY id;
-- case: error-5
-- error
SELECT toInt32(s) FROM texts WHERE id = 2;
-- case: error-6
-- error
SELECT toFloat64(s) FROM texts WHERE id = 2;
-- case: error-7
-- error
SELECT toFixedString(s, 3) FROM texts WHERE id = 3;
-- case: far-exponents
SELECT s, toFloat64OrNull(s), toFloat32OrZero(s) FROM (SELECT concat(['12e', '-1.5E-', '0e', '.1e+'][number % 4 + 1], toString([12, 39, 46, 308, 324, 45678][intDiv(number, 4) + 1])) AS s FROM numbers(24)) ORDER BY s;
