-- Model-written: rounding, real functions and bits, over edge values.
-- A case has the columns on which both sides answer every row; its twin has some of those values as constants.
-- dataset: edges
-- case: round-1
SELECT id, round(i8), round(u8), round(i64), round(u64), round(f32), round(f64), round(dc), round(wide), round(nf) FROM numerals ORDER BY id;
-- case: round-1-constant
SELECT round(CAST('15', 'Int8')) AS r0, round(CAST('18446744073709551488', 'UInt64')) AS r1, round(CAST('-0.5', 'Decimal(18, 4)')) AS r2 FROM numerals WHERE id = 1;
-- case: round-2
SELECT id, round(i8, 2), round(u8, 2), round(i64, 2), round(u64, 2), round(f32, 2), round(f64, 2), round(dc, 2), round(wide, 2), round(nf, 2) FROM numerals ORDER BY id;
-- case: round-2-constant
SELECT round(CAST('15', 'Int8'), 2) AS r0, round(CAST('18446744073709551488', 'UInt64'), 2) AS r1, round(CAST('-0.5', 'Decimal(18, 4)'), 2) AS r2 FROM numerals WHERE id = 1;
-- case: round-3
SELECT id, round(i8, -1), round(u8, -1), round(u64, -1), round(f32, -1), round(f64, -1), round(dc, -1), round(wide, -1), round(nf, -1) FROM numerals ORDER BY id;
-- case: round-3-constant
SELECT round(CAST('15', 'Int8'), -1) AS r0, round(CAST('-2.675', 'Float32'), -1) AS r1, round(CAST('-500', 'Decimal(38, 10)'), -1) AS r2 FROM numerals WHERE id = 1;
-- case: round-4
SELECT id, round(i8, -3), round(u8, -3), round(u64, -3), round(f32, -3), round(f64, -3), round(dc, -3), round(wide, -3), round(nf, -3) FROM numerals ORDER BY id;
-- case: round-4-constant
SELECT round(CAST('15', 'Int8'), -3) AS r0, round(CAST('-2.675', 'Float32'), -3) AS r1, round(CAST('-500', 'Decimal(38, 10)'), -3) AS r2 FROM numerals WHERE id = 1;
-- case: roundBankers-1
SELECT id, roundBankers(i8, -1), roundBankers(u8, -1), roundBankers(u64, -1), roundBankers(f32, -1), roundBankers(f64, -1), roundBankers(dc, -1), roundBankers(wide, -1), roundBankers(nf, -1) FROM numerals ORDER BY id;
-- case: roundBankers-1-constant
SELECT roundBankers(CAST('15', 'Int8'), -1) AS r0, roundBankers(CAST('-2.675', 'Float32'), -1) AS r1, roundBankers(CAST('-500', 'Decimal(38, 10)'), -1) AS r2 FROM numerals WHERE id = 1;
-- case: roundBankers-2
SELECT id, roundBankers(i8, 2), roundBankers(u8, 2), roundBankers(i64, 2), roundBankers(u64, 2), roundBankers(f32, 2), roundBankers(f64, 2), roundBankers(dc, 2), roundBankers(wide, 2), roundBankers(nf, 2) FROM numerals ORDER BY id;
-- case: roundBankers-2-constant
SELECT roundBankers(CAST('15', 'Int8'), 2) AS r0, roundBankers(CAST('18446744073709551488', 'UInt64'), 2) AS r1, roundBankers(CAST('-0.5', 'Decimal(18, 4)'), 2) AS r2 FROM numerals WHERE id = 1;
-- case: floor-1
SELECT id, floor(i8, 1), floor(u8, 1), floor(i64, 1), floor(u64, 1), floor(f32, 1), floor(f64, 1), floor(dc, 1), floor(wide, 1), floor(nf, 1) FROM numerals ORDER BY id;
-- case: floor-1-constant
SELECT floor(CAST('15', 'Int8'), 1) AS r0, floor(CAST('18446744073709551488', 'UInt64'), 1) AS r1, floor(CAST('-0.5', 'Decimal(18, 4)'), 1) AS r2 FROM numerals WHERE id = 1;
-- case: floor-2
SELECT id, floor(i8, -1), floor(u8, -1), floor(u64, -1), floor(f32, -1), floor(f64, -1), floor(dc, -1), floor(wide, -1), floor(nf, -1) FROM numerals ORDER BY id;
-- case: floor-2-constant
SELECT floor(CAST('15', 'Int8'), -1) AS r0, floor(CAST('-2.675', 'Float32'), -1) AS r1, floor(CAST('-500', 'Decimal(38, 10)'), -1) AS r2 FROM numerals WHERE id = 1;
-- case: ceil-1
SELECT id, ceil(i8, -2), ceil(u8, -2), ceil(u64, -2), ceil(f32, -2), ceil(f64, -2), ceil(dc, -2), ceil(wide, -2), ceil(nf, -2) FROM numerals ORDER BY id;
-- case: ceil-1-constant
SELECT ceil(CAST('15', 'Int8'), -2) AS r0, ceil(CAST('-2.675', 'Float32'), -2) AS r1, ceil(CAST('-500', 'Decimal(38, 10)'), -2) AS r2 FROM numerals WHERE id = 1;
-- case: ceil-2
SELECT id, ceil(i8), ceil(u8), ceil(i64), ceil(u64), ceil(f32), ceil(f64), ceil(dc), ceil(wide), ceil(nf) FROM numerals ORDER BY id;
-- case: ceil-2-constant
SELECT ceil(CAST('15', 'Int8')) AS r0, ceil(CAST('18446744073709551488', 'UInt64')) AS r1, ceil(CAST('-0.5', 'Decimal(18, 4)')) AS r2 FROM numerals WHERE id = 1;
-- case: trunc-1
SELECT id, trunc(i8, 2), trunc(u8, 2), trunc(i64, 2), trunc(u64, 2), trunc(f32, 2), trunc(f64, 2), trunc(dc, 2), trunc(wide, 2), trunc(nf, 2) FROM numerals ORDER BY id;
-- case: trunc-1-constant
SELECT trunc(CAST('15', 'Int8'), 2) AS r0, trunc(CAST('18446744073709551488', 'UInt64'), 2) AS r1, trunc(CAST('-0.5', 'Decimal(18, 4)'), 2) AS r2 FROM numerals WHERE id = 1;
-- case: round-5
SELECT id, round(i8, n), round(u8, n), round(i64, n), round(u64, n), round(f32, n), round(f64, n), round(nf, n) FROM numerals ORDER BY id;
-- case: round-5-constant
SELECT round(CAST('15', 'Int8'), n) AS r0, round(CAST('18446744073709551488', 'UInt64'), n) AS r1, round(CAST('1.5', 'Nullable(Float64)'), n) AS r2 FROM numerals WHERE id = 1;
-- case: roundToExp2-1
SELECT id, roundToExp2(i8), roundToExp2(u8), roundToExp2(i64), roundToExp2(u64), roundToExp2(f32), roundToExp2(f64), roundToExp2(nf) FROM numerals ORDER BY id;
-- case: roundToExp2-1-constant
SELECT roundToExp2(CAST('15', 'Int8')) AS r0, roundToExp2(CAST('18446744073709551488', 'UInt64')) AS r1, roundToExp2(CAST('1.5', 'Nullable(Float64)')) AS r2 FROM numerals WHERE id = 1;
-- case: roundDown-1
SELECT id, roundDown(i8, [1, 15, 300]), roundDown(u8, [1, 15, 300]), roundDown(i64, [1, 15, 300]), roundDown(u64, [1, 15, 300]), roundDown(f32, [1, 15, 300]), roundDown(f64, [1, 15, 300]), roundDown(dc, [1, 15, 300]), roundDown(wide, [1, 15, 300]), roundDown(nf, [1, 15, 300]) FROM numerals ORDER BY id;
-- case: roundDown-1-constant
SELECT roundDown(CAST('15', 'Int8'), [1, 15, 300]) AS r0, roundDown(CAST('18446744073709551488', 'UInt64'), [1, 15, 300]) AS r1, roundDown(CAST('-0.5', 'Decimal(18, 4)'), [1, 15, 300]) AS r2 FROM numerals WHERE id = 1;
-- case: roundDuration-1
SELECT id, roundDuration(i8), roundDuration(u8), roundDuration(i64), roundDuration(u64), roundDuration(f32), roundDuration(f64), roundDuration(nf) FROM numerals ORDER BY id;
-- case: roundDuration-1-constant
SELECT roundDuration(CAST('15', 'Int8')) AS r0, roundDuration(CAST('18446744073709551488', 'UInt64')) AS r1, roundDuration(CAST('1.5', 'Nullable(Float64)')) AS r2 FROM numerals WHERE id = 1;
-- case: toDecimalString-1
SELECT id, toDecimalString(i8, 2), toDecimalString(u8, 2), toDecimalString(i64, 2), toDecimalString(u64, 2), toDecimalString(dc, 2), toDecimalString(wide, 2) FROM numerals ORDER BY id;
-- case: toDecimalString-1-constant
SELECT toDecimalString(CAST('15', 'Int8'), 2) AS r0, toDecimalString(CAST('18446744073709551488', 'UInt64'), 2) AS r1 FROM numerals WHERE id = 1;
-- case: toDecimalString-2
SELECT id, toDecimalString(i8, 0), toDecimalString(u8, 0), toDecimalString(i64, 0), toDecimalString(u64, 0), toDecimalString(dc, 0), toDecimalString(wide, 0) FROM numerals ORDER BY id;
-- case: toDecimalString-2-constant
SELECT toDecimalString(CAST('15', 'Int8'), 0) AS r0, toDecimalString(CAST('18446744073709551488', 'UInt64'), 0) AS r1 FROM numerals WHERE id = 1;
-- case: sign-1
SELECT id, sign(i8), sign(u8), sign(i64), sign(u64), sign(f32), sign(f64), sign(dc), sign(wide), sign(nf) FROM numerals ORDER BY id;
-- case: sign-1-constant
SELECT sign(CAST('15', 'Int8')) AS r0, sign(CAST('18446744073709551488', 'UInt64')) AS r1, sign(CAST('-0.5', 'Decimal(18, 4)')) AS r2 FROM numerals WHERE id = 1;
-- case: sqrt-1
SELECT id, sqrt(i8), sqrt(u64), sqrt(f32), sqrt(f64), sqrt(dc) FROM numerals ORDER BY id;
-- case: sqrt-1-constant
SELECT sqrt(CAST('15', 'Int8')) AS r0, sqrt(CAST('-2.675', 'Float64')) AS r1 FROM numerals WHERE id = 1;
-- case: exp-1
SELECT id, exp(i8), exp(u64), exp(f32), exp(f64), exp(dc) FROM numerals ORDER BY id;
-- case: exp-1-constant
SELECT exp(CAST('15', 'Int8')) AS r0, exp(CAST('-2.675', 'Float64')) AS r1 FROM numerals WHERE id = 1;
-- case: log-1
SELECT id, log(i8), log(u64), log(f32), log(f64), log(dc) FROM numerals ORDER BY id;
-- case: log-1-constant
SELECT log(CAST('15', 'Int8')) AS r0, log(CAST('-2.675', 'Float64')) AS r1 FROM numerals WHERE id = 1;
-- case: log10-1
SELECT id, log10(i8), log10(u64), log10(f32), log10(f64), log10(dc) FROM numerals ORDER BY id;
-- case: log10-1-constant
SELECT log10(CAST('15', 'Int8')) AS r0, log10(CAST('-2.675', 'Float64')) AS r1 FROM numerals WHERE id = 1;
-- case: exp2-1
SELECT id, exp2(i8), exp2(u64), exp2(f32), exp2(f64), exp2(dc) FROM numerals ORDER BY id;
-- case: exp2-1-constant
SELECT exp2(CAST('15', 'Int8')) AS r0, exp2(CAST('-2.675', 'Float64')) AS r1 FROM numerals WHERE id = 1;
-- case: sin-1
SELECT id, sin(i8), sin(u64), sin(f32), sin(f64), sin(dc) FROM numerals ORDER BY id;
-- case: sin-1-constant
SELECT sin(CAST('15', 'Int8')) AS r0, sin(CAST('-2.675', 'Float64')) AS r1 FROM numerals WHERE id = 1;
-- case: atanh-1
SELECT id, atanh(i8), atanh(u64), atanh(f32), atanh(f64), atanh(dc) FROM numerals ORDER BY id;
-- case: atanh-1-constant
SELECT atanh(CAST('15', 'Int8')) AS r0, atanh(CAST('-2.675', 'Float64')) AS r1 FROM numerals WHERE id = 1;
-- case: acosh-1
SELECT id, acosh(i8), acosh(u64), acosh(f32), acosh(f64), acosh(dc) FROM numerals ORDER BY id;
-- case: acosh-1-constant
SELECT acosh(CAST('15', 'Int8')) AS r0, acosh(CAST('-2.675', 'Float64')) AS r1 FROM numerals WHERE id = 1;
-- case: asinh-1
SELECT id, asinh(i8), asinh(u64), asinh(f32), asinh(f64), asinh(dc) FROM numerals ORDER BY id;
-- case: asinh-1-constant
SELECT asinh(CAST('15', 'Int8')) AS r0, asinh(CAST('-2.675', 'Float64')) AS r1 FROM numerals WHERE id = 1;
-- case: cosh-1
SELECT id, cosh(i8), cosh(u64), cosh(f32), cosh(f64), cosh(dc) FROM numerals ORDER BY id;
-- case: cosh-1-constant
SELECT cosh(CAST('15', 'Int8')) AS r0, cosh(CAST('-2.675', 'Float64')) AS r1 FROM numerals WHERE id = 1;
-- case: sigmoid-1
SELECT id, sigmoid(i8), sigmoid(u64), sigmoid(f32), sigmoid(f64), sigmoid(dc) FROM numerals ORDER BY id;
-- case: sigmoid-1-constant
SELECT sigmoid(CAST('15', 'Int8')) AS r0, sigmoid(CAST('-2.675', 'Float64')) AS r1 FROM numerals WHERE id = 1;
-- case: pow-1
SELECT id, pow(i8, 2), pow(u64, 2), pow(f32, 2), pow(f64, 2), pow(dc, 2) FROM numerals ORDER BY id;
-- case: pow-1-constant
SELECT pow(CAST('15', 'Int8'), 2) AS r0, pow(CAST('-2.675', 'Float64'), 2) AS r1 FROM numerals WHERE id = 1;
-- case: pow-2
SELECT id, pow(i8, 0.5), pow(u64, 0.5), pow(f32, 0.5), pow(f64, 0.5), pow(dc, 0.5) FROM numerals ORDER BY id;
-- case: pow-2-constant
SELECT pow(CAST('15', 'Int8'), 0.5) AS r0, pow(CAST('-2.675', 'Float64'), 0.5) AS r1 FROM numerals WHERE id = 1;
-- case: pow-3
SELECT id, pow(i8, i8), pow(u64, i8), pow(f32, i8), pow(f64, i8), pow(dc, i8) FROM numerals ORDER BY id;
-- case: pow-3-constant
SELECT pow(CAST('15', 'Int8'), i8) AS r0, pow(CAST('-2.675', 'Float64'), i8) AS r1 FROM numerals WHERE id = 1;
-- case: pow-4
SELECT id, pow(f64, i8), pow(f64, f32), pow(f64, f64) FROM numerals WHERE id <= 11 ORDER BY id;
-- case: pow-4-constant
SELECT pow(f64, CAST('15', 'Int8')) AS r0 FROM numerals WHERE id = 1;
-- case: atan2-1
SELECT id, atan2(i8, 2), atan2(u64, 2), atan2(f32, 2), atan2(f64, 2), atan2(dc, 2) FROM numerals ORDER BY id;
-- case: atan2-1-constant
SELECT atan2(CAST('15', 'Int8'), 2) AS r0, atan2(CAST('-2.675', 'Float64'), 2) AS r1 FROM numerals WHERE id = 1;
-- case: degrees-1
SELECT id, degrees(i8), degrees(u64), degrees(f32), degrees(f64), degrees(dc) FROM numerals ORDER BY id;
-- case: degrees-1-constant
SELECT degrees(CAST('15', 'Int8')) AS r0, degrees(CAST('-2.675', 'Float64')) AS r1 FROM numerals WHERE id = 1;
-- case: radians-1
SELECT id, radians(i8), radians(u64), radians(f32), radians(f64), radians(dc) FROM numerals ORDER BY id;
-- case: radians-1-constant
SELECT radians(CAST('15', 'Int8')) AS r0, radians(CAST('-2.675', 'Float64')) AS r1 FROM numerals WHERE id = 1;
-- case: max2-1
SELECT id, max2(i8, f64), max2(u64, f64), max2(f32, f64), max2(f64, f64), max2(dc, f64) FROM numerals ORDER BY id;
-- case: max2-1-constant
SELECT max2(CAST('15', 'Int8'), f64) AS r0, max2(CAST('-2.675', 'Float64'), f64) AS r1 FROM numerals WHERE id = 1;
-- case: widthBucket-1
SELECT id, widthBucket(i8, -10, 300, 7), widthBucket(u64, -10, 300, 7), widthBucket(f32, -10, 300, 7), widthBucket(f64, -10, 300, 7) FROM numerals WHERE id <= 11 ORDER BY id;
-- case: widthBucket-1-constant
SELECT widthBucket(CAST('15', 'Int8'), -10, 300, 7) AS r0, widthBucket(CAST('-2.675', 'Float64'), -10, 300, 7) AS r1 FROM numerals WHERE id = 1;
-- case: clamp-1
SELECT id, clamp(i8, -3, 20), clamp(f32, -3, 20), clamp(f64, -3, 20), clamp(dc, -3, 20) FROM numerals ORDER BY id;
-- case: clamp-1-constant
SELECT clamp(CAST('15', 'Int8'), -3, 20) AS r0, clamp(CAST('1.005', 'Decimal(18, 4)'), -3, 20) AS r1 FROM numerals WHERE id = 1;
-- case: intExp2-1
SELECT id, intExp2(i8), intExp2(u64), intExp2(f32), intExp2(f64) FROM numerals WHERE id <= 11 ORDER BY id;
-- case: intExp2-1-constant
SELECT intExp2(CAST('15', 'Int8')) AS r0, intExp2(CAST('-2.675', 'Float64')) AS r1 FROM numerals WHERE id = 1;
-- case: intExp10-1
SELECT id, intExp10(i8), intExp10(u64), intExp10(f32), intExp10(f64) FROM numerals WHERE id <= 11 ORDER BY id;
-- case: intExp10-1-constant
SELECT intExp10(CAST('15', 'Int8')) AS r0, intExp10(CAST('-2.675', 'Float64')) AS r1 FROM numerals WHERE id = 1;
-- case: multiplyDecimal-1
SELECT id, multiplyDecimal(dc, dc, 3) FROM numerals WHERE id <= 11 ORDER BY id;
-- case: multiplyDecimal-1-constant
SELECT multiplyDecimal(CAST('0.5', 'Decimal(18, 4)'), dc, 3) AS r0 FROM numerals WHERE id = 1;
-- case: divideDecimal-1
SELECT id, divideDecimal(dc, 7::Decimal32(1), 6) FROM numerals WHERE id <= 11 ORDER BY id;
-- case: divideDecimal-1-constant
SELECT divideDecimal(CAST('0.5', 'Decimal(18, 4)'), 7::Decimal32(1), 6) AS r0 FROM numerals WHERE id = 1;
-- case: bitAnd-1
SELECT id, bitAnd(i8, i8), bitAnd(u8, i8), bitAnd(i32, i8), bitAnd(u32, i8), bitAnd(i64, i8), bitAnd(u64, i8), bitAnd(b, i8) FROM numerals ORDER BY id;
-- case: bitAnd-1-constant
SELECT bitAnd(CAST('15', 'Int8'), i8) AS r0, bitAnd(CAST('4294967168', 'UInt32'), i8) AS r1, bitAnd(CAST('false', 'Bool'), i8) AS r2 FROM numerals WHERE id = 1;
-- case: bitOr-1
SELECT id, bitOr(i8, u64), bitOr(u8, u64), bitOr(i32, u64), bitOr(u32, u64), bitOr(i64, u64), bitOr(u64, u64), bitOr(b, u64) FROM numerals ORDER BY id;
-- case: bitOr-1-constant
SELECT bitOr(CAST('15', 'Int8'), u64) AS r0, bitOr(CAST('4294967168', 'UInt32'), u64) AS r1, bitOr(CAST('false', 'Bool'), u64) AS r2 FROM numerals WHERE id = 1;
-- case: bitXor-1
SELECT id, bitXor(i8, u8), bitXor(u8, u8), bitXor(i32, u8), bitXor(u32, u8), bitXor(i64, u8), bitXor(u64, u8), bitXor(b, u8) FROM numerals ORDER BY id;
-- case: bitXor-1-constant
SELECT bitXor(CAST('15', 'Int8'), u8) AS r0, bitXor(CAST('4294967168', 'UInt32'), u8) AS r1, bitXor(CAST('false', 'Bool'), u8) AS r2 FROM numerals WHERE id = 1;
-- case: bitNot-1
SELECT id, bitNot(i8), bitNot(u8), bitNot(i32), bitNot(u32), bitNot(i64), bitNot(u64), bitNot(b) FROM numerals ORDER BY id;
-- case: bitNot-1-constant
SELECT bitNot(CAST('15', 'Int8')) AS r0, bitNot(CAST('4294967168', 'UInt32')) AS r1, bitNot(CAST('false', 'Bool')) AS r2 FROM numerals WHERE id = 1;
-- case: bitShiftLeft-1
SELECT id, bitShiftLeft(i8, n), bitShiftLeft(u8, n), bitShiftLeft(i32, n), bitShiftLeft(u32, n), bitShiftLeft(i64, n), bitShiftLeft(u64, n), bitShiftLeft(b, n) FROM numerals ORDER BY id;
-- case: bitShiftLeft-1-constant
SELECT bitShiftLeft(CAST('15', 'Int8'), n) AS r0, bitShiftLeft(CAST('4294967168', 'UInt32'), n) AS r1, bitShiftLeft(CAST('false', 'Bool'), n) AS r2 FROM numerals WHERE id = 1;
-- case: bitShiftRight-1
SELECT id, bitShiftRight(i8, n), bitShiftRight(u8, n), bitShiftRight(i32, n), bitShiftRight(u32, n), bitShiftRight(i64, n), bitShiftRight(u64, n), bitShiftRight(b, n) FROM numerals ORDER BY id;
-- case: bitShiftRight-1-constant
SELECT bitShiftRight(CAST('15', 'Int8'), n) AS r0, bitShiftRight(CAST('4294967168', 'UInt32'), n) AS r1, bitShiftRight(CAST('false', 'Bool'), n) AS r2 FROM numerals WHERE id = 1;
-- case: bitShiftRight-2
SELECT id, bitShiftRight(u8, toUInt64(n)), bitShiftRight(u32, toUInt64(n)), bitShiftRight(i64, toUInt64(n)), bitShiftRight(u64, toUInt64(n)), bitShiftRight(b, toUInt64(n)) FROM numerals ORDER BY id;
-- case: bitShiftRight-2-constant
SELECT bitShiftRight(CAST('15', 'UInt8'), toUInt64(n)) AS r0, bitShiftRight(CAST('18446744073709551488', 'UInt64'), toUInt64(n)) AS r1 FROM numerals WHERE id = 1;
-- case: bitShiftLeft-2
SELECT id, bitShiftLeft(i8, 3), bitShiftLeft(u8, 3), bitShiftLeft(i32, 3), bitShiftLeft(u32, 3), bitShiftLeft(i64, 3), bitShiftLeft(u64, 3), bitShiftLeft(b, 3) FROM numerals ORDER BY id;
-- case: bitShiftLeft-2-constant
SELECT bitShiftLeft(CAST('15', 'Int8'), 3) AS r0, bitShiftLeft(CAST('4294967168', 'UInt32'), 3) AS r1, bitShiftLeft(CAST('false', 'Bool'), 3) AS r2 FROM numerals WHERE id = 1;
-- case: bitRotateLeft-1
SELECT id, bitRotateLeft(u8, n), bitRotateLeft(u32, n), bitRotateLeft(u64, n), bitRotateLeft(b, n) FROM numerals ORDER BY id;
-- case: bitRotateLeft-1-constant
SELECT bitRotateLeft(CAST('15', 'UInt8'), n) AS r0, bitRotateLeft(CAST('false', 'Bool'), n) AS r1 FROM numerals WHERE id = 1;
-- case: bitRotateRight-1
SELECT id, bitRotateRight(u8, 3), bitRotateRight(u32, 3), bitRotateRight(u64, 3), bitRotateRight(b, 3) FROM numerals ORDER BY id;
-- case: bitRotateRight-1-constant
SELECT bitRotateRight(CAST('15', 'UInt8'), 3) AS r0, bitRotateRight(CAST('false', 'Bool'), 3) AS r1 FROM numerals WHERE id = 1;
-- case: bitTestAll-1
SELECT id, bitTestAll(i8, 0, 3), bitTestAll(u8, 0, 3), bitTestAll(i32, 0, 3), bitTestAll(u32, 0, 3), bitTestAll(i64, 0, 3), bitTestAll(u64, 0, 3), bitTestAll(b, 0, 3) FROM numerals ORDER BY id;
-- case: bitTestAll-1-constant
SELECT bitTestAll(CAST('15', 'Int8'), 0, 3) AS r0, bitTestAll(CAST('4294967168', 'UInt32'), 0, 3) AS r1, bitTestAll(CAST('false', 'Bool'), 0, 3) AS r2 FROM numerals WHERE id = 1;
-- case: bitTestAny-1
SELECT id, bitTestAny(i8, 1, 2), bitTestAny(u8, 1, 2), bitTestAny(i32, 1, 2), bitTestAny(u32, 1, 2), bitTestAny(i64, 1, 2), bitTestAny(u64, 1, 2), bitTestAny(b, 1, 2) FROM numerals ORDER BY id;
-- case: bitTestAny-1-constant
SELECT bitTestAny(CAST('15', 'Int8'), 1, 2) AS r0, bitTestAny(CAST('4294967168', 'UInt32'), 1, 2) AS r1, bitTestAny(CAST('false', 'Bool'), 1, 2) AS r2 FROM numerals WHERE id = 1;
-- case: bitCount-1
SELECT id, bitCount(i8), bitCount(u8), bitCount(i32), bitCount(u32), bitCount(i64), bitCount(u64), bitCount(b) FROM numerals ORDER BY id;
-- case: bitCount-1-constant
SELECT bitCount(CAST('15', 'Int8')) AS r0, bitCount(CAST('4294967168', 'UInt32')) AS r1, bitCount(CAST('false', 'Bool')) AS r2 FROM numerals WHERE id = 1;
-- case: bitHammingDistance-1
SELECT id, bitHammingDistance(i8, i8), bitHammingDistance(u8, i8), bitHammingDistance(i32, i8), bitHammingDistance(u32, i8), bitHammingDistance(i64, i8), bitHammingDistance(u64, i8), bitHammingDistance(b, i8) FROM numerals ORDER BY id;
-- case: bitHammingDistance-1-constant
SELECT bitHammingDistance(CAST('15', 'Int8'), i8) AS r0, bitHammingDistance(CAST('4294967168', 'UInt32'), i8) AS r1, bitHammingDistance(CAST('false', 'Bool'), i8) AS r2 FROM numerals WHERE id = 1;
-- case: byteSwap-1
SELECT id, byteSwap(i8), byteSwap(u8), byteSwap(i32), byteSwap(u32), byteSwap(i64), byteSwap(u64), byteSwap(b) FROM numerals ORDER BY id;
-- case: byteSwap-1-constant
SELECT byteSwap(CAST('15', 'Int8')) AS r0, byteSwap(CAST('4294967168', 'UInt32')) AS r1, byteSwap(CAST('false', 'Bool')) AS r2 FROM numerals WHERE id = 1;
-- case: bitmaskToArray-1
SELECT id, bitmaskToArray(i8), bitmaskToArray(u8), bitmaskToArray(i32), bitmaskToArray(u32), bitmaskToArray(i64), bitmaskToArray(u64), bitmaskToArray(b) FROM numerals ORDER BY id;
-- case: bitmaskToArray-1-constant
SELECT bitmaskToArray(CAST('15', 'Int8')) AS r0, bitmaskToArray(CAST('4294967168', 'UInt32')) AS r1, bitmaskToArray(CAST('false', 'Bool')) AS r2 FROM numerals WHERE id = 1;
-- case: bitmaskToList-1
SELECT id, bitmaskToList(i8), bitmaskToList(u8), bitmaskToList(i32), bitmaskToList(u32), bitmaskToList(i64), bitmaskToList(u64), bitmaskToList(b) FROM numerals ORDER BY id;
-- case: bitmaskToList-1-constant
SELECT bitmaskToList(CAST('15', 'Int8')) AS r0, bitmaskToList(CAST('4294967168', 'UInt32')) AS r1, bitmaskToList(CAST('false', 'Bool')) AS r2 FROM numerals WHERE id = 1;
-- case: bitPositionsToArray-1
SELECT id, bitPositionsToArray(i8), bitPositionsToArray(u8), bitPositionsToArray(i32), bitPositionsToArray(u32), bitPositionsToArray(i64), bitPositionsToArray(u64), bitPositionsToArray(b) FROM numerals ORDER BY id;
-- case: bitPositionsToArray-1-constant
SELECT bitPositionsToArray(CAST('15', 'Int8')) AS r0, bitPositionsToArray(CAST('4294967168', 'UInt32')) AS r1, bitPositionsToArray(CAST('false', 'Bool')) AS r2 FROM numerals WHERE id = 1;
-- case: IPv4NumToString-1
SELECT id, IPv4NumToString(u8), IPv4NumToString(u32), IPv4NumToString(b) FROM numerals WHERE id <= 11 ORDER BY id;
-- case: IPv4NumToString-1-constant
SELECT IPv4NumToString(CAST('15', 'UInt8')) AS r0 FROM numerals WHERE id = 1;
-- case: IPv4CIDRToRange-1
SELECT id, IPv4CIDRToRange(u8, n), IPv4CIDRToRange(u32, n), IPv4CIDRToRange(b, n) FROM numerals WHERE id <= 11 ORDER BY id;
-- case: IPv4CIDRToRange-1-constant
SELECT IPv4CIDRToRange(CAST('15', 'UInt8'), n) AS r0 FROM numerals WHERE id = 1;
-- case: makeDate-1
SELECT id, makeDate(2024, i8, n), makeDate(2024, u8, n), makeDate(2024, i32, n), makeDate(2024, u32, n), makeDate(2024, i64, n), makeDate(2024, u64, n), makeDate(2024, b, n) FROM numerals ORDER BY id;
-- case: makeDate-1-constant
SELECT makeDate(2024, CAST('15', 'Int8'), n) AS r0, makeDate(2024, CAST('4294967168', 'UInt32'), n) AS r1, makeDate(2024, CAST('false', 'Bool'), n) AS r2 FROM numerals WHERE id = 1;
-- case: makeDate-2
SELECT id, makeDate(i8, n), makeDate(u8, n), makeDate(i32, n), makeDate(u32, n), makeDate(i64, n), makeDate(u64, n), makeDate(b, n) FROM numerals ORDER BY id;
-- case: makeDate-2-constant
SELECT makeDate(CAST('15', 'Int8'), n) AS r0, makeDate(CAST('4294967168', 'UInt32'), n) AS r1, makeDate(CAST('false', 'Bool'), n) AS r2 FROM numerals WHERE id = 1;
-- case: makeDateTime-1
SELECT id, makeDateTime(2024, n, i8, n, 1, i8, 'Europe/Berlin'), makeDateTime(2024, n, u8, n, 1, u8, 'Europe/Berlin'), makeDateTime(2024, n, i32, n, 1, i32, 'Europe/Berlin'), makeDateTime(2024, n, u32, n, 1, u32, 'Europe/Berlin'), makeDateTime(2024, n, i64, n, 1, i64, 'Europe/Berlin'), makeDateTime(2024, n, u64, n, 1, u64, 'Europe/Berlin'), makeDateTime(2024, n, b, n, 1, b, 'Europe/Berlin') FROM numerals ORDER BY id;
-- case: makeDateTime-1-constant
SELECT makeDateTime(2024, n, CAST('15', 'Int8'), n, 1, CAST('15', 'Int8'), 'Europe/Berlin') AS r0, makeDateTime(2024, n, CAST('4294967168', 'UInt32'), n, 1, CAST('4294967168', 'UInt32'), 'Europe/Berlin') AS r1, makeDateTime(2024, n, CAST('false', 'Bool'), n, 1, CAST('false', 'Bool'), 'Europe/Berlin') AS r2 FROM numerals WHERE id = 1;
-- case: makeDateTime64-1
SELECT id, makeDateTime64(2024, 2, 1, 1, 1, i8, i8, 2), makeDateTime64(2024, 2, 1, 1, 1, u8, u8, 2), makeDateTime64(2024, 2, 1, 1, 1, i32, i32, 2), makeDateTime64(2024, 2, 1, 1, 1, u32, u32, 2), makeDateTime64(2024, 2, 1, 1, 1, i64, i64, 2), makeDateTime64(2024, 2, 1, 1, 1, u64, u64, 2), makeDateTime64(2024, 2, 1, 1, 1, b, b, 2) FROM numerals ORDER BY id;
-- case: makeDateTime64-1-constant
SELECT makeDateTime64(2024, 2, 1, 1, 1, CAST('15', 'Int8'), CAST('15', 'Int8'), 2) AS r0, makeDateTime64(2024, 2, 1, 1, 1, CAST('4294967168', 'UInt32'), CAST('4294967168', 'UInt32'), 2) AS r1, makeDateTime64(2024, 2, 1, 1, 1, CAST('false', 'Bool'), CAST('false', 'Bool'), 2) AS r2 FROM numerals WHERE id = 1;
-- case: fromUnixTimestamp64Milli-1
SELECT id, fromUnixTimestamp64Milli(i8), fromUnixTimestamp64Milli(u8), fromUnixTimestamp64Milli(i32), fromUnixTimestamp64Milli(u32), fromUnixTimestamp64Milli(i64), fromUnixTimestamp64Milli(u64), fromUnixTimestamp64Milli(b) FROM numerals ORDER BY id;
-- case: fromUnixTimestamp64Milli-1-constant
SELECT fromUnixTimestamp64Milli(CAST('15', 'Int8')) AS r0, fromUnixTimestamp64Milli(CAST('4294967168', 'UInt32')) AS r1, fromUnixTimestamp64Milli(CAST('false', 'Bool')) AS r2 FROM numerals WHERE id = 1;
-- case: fromDaysSinceYearZero-1
SELECT id, fromDaysSinceYearZero(u8), fromDaysSinceYearZero(u32), fromDaysSinceYearZero(u64), fromDaysSinceYearZero(b) FROM numerals ORDER BY id;
-- case: fromDaysSinceYearZero-1-constant
SELECT fromDaysSinceYearZero(CAST('15', 'UInt8')) AS r0, fromDaysSinceYearZero(CAST('false', 'Bool')) AS r1 FROM numerals WHERE id = 1;
-- case: cbrt-1
-- tolerance: 1e-14
SELECT id, cbrt(i8), cbrt(f32), cbrt(f64), cbrt(dc) FROM numerals ORDER BY id;
-- case: log2-1
-- tolerance: 1e-14
SELECT id, log2(i8), log2(f32), log2(f64), log2(dc) FROM numerals ORDER BY id;
-- case: log1p-1
-- tolerance: 1e-14
SELECT id, log1p(i8), log1p(f32), log1p(f64), log1p(dc) FROM numerals ORDER BY id;
-- case: exp10-1
-- tolerance: 1e-14
SELECT id, exp10(i8), exp10(f32), exp10(f64), exp10(dc) FROM numerals ORDER BY id;
-- case: tan-1
-- tolerance: 1e-14
SELECT id, tan(i8), tan(f32), tan(f64), tan(dc) FROM numerals ORDER BY id;
-- case: acos-1
-- tolerance: 1e-14
SELECT id, acos(i8), acos(f32), acos(f64), acos(dc) FROM numerals ORDER BY id;
-- case: tanh-1
-- tolerance: 1e-14
SELECT id, tanh(i8), tanh(f32), tanh(f64), tanh(dc) FROM numerals ORDER BY id;
-- case: hypot-1
-- tolerance: 1e-14
SELECT id, hypot(i8, 3), hypot(f32, 3), hypot(f64, 3), hypot(dc, 3) FROM numerals ORDER BY id;
-- case: valid-rows-1
SELECT id, factorial(n % 21), gcd(n + 1, -12), lcm(n + 1, -12), bitTest(i64, n % 64) FROM numerals ORDER BY id;
-- case: error-2
-- error
SELECT factorial(n) FROM numerals;
-- case: error-3
-- error
SELECT gcd(n, 12) FROM numerals;
-- case: error-4
-- error
SELECT bitTest(i8, n) FROM numerals;
-- case: digits-of-wide-decimals
SELECT id, toDecimalString(wide, 10), toDecimalString(toDecimal128(dc, 2), 2), toDecimalString(toDecimal128(dc, 2), 5), toString(roundBankers(wide, 1)) FROM numerals ORDER BY id;
