-- The most used functions, called on table columns. Generated from model-written templates.
-- Then combinators, aggregates over windows (NAME-over-N) and pairs of types (matrix-…).

-- dataset: values

-- case: abs-2
SELECT id, abs(i32) FROM v ORDER BY id;

-- case: abs-3
SELECT id, abs(u64) FROM v ORDER BY id;

-- case: abs-4
SELECT id, abs(f32), abs(f64), abs(fx) FROM v ORDER BY id;

-- case: abs-5
SELECT id, abs(dc) FROM v ORDER BY id;

-- case: abs-6
SELECT id, abs(ni), abs(nf) FROM v ORDER BY id;

-- case: abs-uppercase
SELECT id, ABS(i32) FROM v ORDER BY id;

-- case: accurateCastOrNull-1
SELECT id, accurateCastOrNull(i32, 'UInt8') FROM v ORDER BY id;

-- case: accurateCastOrNull-3
SELECT id, accurateCastOrNull(f64, 'Int32') FROM v ORDER BY id;

-- case: accurateCastOrNull-4
SELECT id, accurateCastOrNull(u64, 'Int64') FROM v ORDER BY id;

-- case: accurateCastOrNull-5
SELECT id, accurateCastOrNull(num, 'Float64') FROM v ORDER BY id;

-- case: addDays-1
SELECT id, addDays(d, 1) FROM v ORDER BY id;

-- case: addDays-2
SELECT id, addDays(dt, k) FROM v ORDER BY id;

-- case: addDays-4
SELECT id, addDays(ms, n), addDays(d32, -1) FROM v ORDER BY id;

-- case: addDays-5
SELECT id, addDays(nd, k) FROM v ORDER BY id;

-- case: addHours-1
SELECT id, addHours(dt, 90) FROM v ORDER BY id;

-- case: addHours-2
SELECT id, addHours(dtz, k) FROM v ORDER BY id;

-- case: addHours-3
SELECT id, addHours(ms, n) FROM v ORDER BY id;

-- case: addHours-4
SELECT id, addHours(d, 1) FROM v ORDER BY id;

-- case: addHours-5
SELECT id, addHours(ndt, ni) FROM v ORDER BY id;

-- case: addMinutes-1
SELECT id, addMinutes(dt, 90) FROM v ORDER BY id;

-- case: addMinutes-2
SELECT id, addMinutes(dtz, k) FROM v ORDER BY id;

-- case: addMinutes-4
SELECT id, addMinutes(d, 1) FROM v ORDER BY id;

-- case: addMonths-1
SELECT id, addMonths(d, 1) FROM v ORDER BY id;

-- case: addMonths-3
SELECT id, addMonths(dtz, 1) FROM v ORDER BY id;

-- case: addMonths-4
SELECT id, addMonths(ms, n), addMonths(d32, -1) FROM v ORDER BY id;

-- case: addMonths-5
SELECT id, addMonths(nd, k) FROM v ORDER BY id;

-- case: addSeconds-1
SELECT id, addSeconds(dt, 90) FROM v ORDER BY id;

-- case: addSeconds-4
SELECT id, addSeconds(d, 1) FROM v ORDER BY id;

-- case: addWeeks-1
SELECT id, addWeeks(d, 1) FROM v ORDER BY id;

-- case: addWeeks-2
SELECT id, addWeeks(dt, k) FROM v ORDER BY id;

-- case: addWeeks-3
SELECT id, addWeeks(dtz, 1) FROM v ORDER BY id;

-- case: addWeeks-4
SELECT id, addWeeks(ms, n), addWeeks(d32, -1) FROM v ORDER BY id;

-- case: addWeeks-5
SELECT id, addWeeks(nd, k) FROM v ORDER BY id;

-- case: addYears-1
SELECT id, addYears(d, 1) FROM v ORDER BY id;

-- case: addYears-3
SELECT id, addYears(dtz, 1) FROM v ORDER BY id;

-- case: addYears-4
SELECT id, addYears(ms, n), addYears(d32, -1) FROM v ORDER BY id;

-- case: age-1
SELECT id, age('day', d, d2) FROM v ORDER BY id;

-- case: age-3
SELECT id, age('day', dt, dt2), age('week', d, d2) FROM v ORDER BY id;

-- case: age-5
SELECT id, age('millisecond', ms, us), age('microsecond', ms, us) FROM v ORDER BY id;

-- case: age-6
SELECT id, age('day', dt, dt2, 'Asia/Tokyo') FROM v ORDER BY id;

-- case: age-7
SELECT id, age('hour', nd, ndt) FROM v ORDER BY id;

-- case: age-uppercase
SELECT id, AGE('day', d, d2) FROM v ORDER BY id;

-- case: and-1
SELECT id, and(i32 > 0, n > 2) FROM v ORDER BY id;

-- case: and-4
SELECT id, and(ni, n) FROM v ORDER BY id;

-- case: and-7
SELECT id, n FROM v WHERE n AND ni AND NOT b ORDER BY id;

-- case: any-1
SELECT g, any(label) FROM a GROUP BY g ORDER BY g;

-- case: any-3
SELECT g, any(if(id % 2, NULL, label)) FROM a GROUP BY g ORDER BY g;

-- case: any-4
SELECT any(ai), any(dt), any(dc), any(ni) FROM a WHERE id = 7;

-- case: any-5
SELECT any(i), any(ni) FROM (SELECT * FROM a ORDER BY uq);

-- case: any_value-1
SELECT g, any_value(label) FROM a GROUP BY g ORDER BY g;

-- case: anyLast-1
SELECT g, anyLast(label) FROM a GROUP BY g ORDER BY g;

-- case: anyLast-3
SELECT g, anyLast(if(id % 2, NULL, label)) FROM a GROUP BY g ORDER BY g;

-- case: anyLast-4
SELECT anyLast(ai), anyLast(dt), anyLast(dc), anyLast(ni) FROM a WHERE id = 7;

-- case: anyLast-5
SELECT anyLast(i), anyLast(ni) FROM (SELECT * FROM a ORDER BY uq);

-- case: anyLast-6
SELECT anyLast(label) FROM a WHERE id = 0;

-- case: argMax-1
SELECT g, argMax(s, uq) FROM a GROUP BY g ORDER BY g;

-- case: argMax-2
SELECT g, argMax(i, dt), argMax(dt, uq) FROM a GROUP BY g ORDER BY g;

-- case: argMax-6
SELECT g, argMax(id, if(b, uq, NULL)) FROM a GROUP BY g ORDER BY g;

-- case: argMax-7
SELECT argMax((s, x), uq) FROM a;

-- case: argMin-1
SELECT g, argMin(s, uq) FROM a GROUP BY g ORDER BY g;

-- case: argMin-4
SELECT g, argMin(id, (h, uq)) FROM a GROUP BY g ORDER BY g;

-- case: argMin-5
SELECT g, argMin(ai, ms) FROM a GROUP BY g ORDER BY g;

-- case: argMin-6
SELECT g, argMin(id, if(b, uq, NULL)) FROM a GROUP BY g ORDER BY g;

-- case: argMin-7
SELECT argMin((s, x), uq) FROM a;

-- case: array-1
SELECT id, array(i32, k) FROM v ORDER BY id;

-- case: array-2
SELECT id, [s, s2, 'z'] FROM v ORDER BY id;

-- case: array-3
SELECT id, [u8, i8], [n, 0.5] FROM v ORDER BY id;

-- case: array-4
SELECT id, [ni, 1], [ns, NULL] FROM v ORDER BY id;

-- case: array-5
SELECT id, [ai, [n]] FROM v ORDER BY id;

-- case: array-6
SELECT id, [d, d2], [(n, s2)] FROM v ORDER BY id;

-- case: array_agg-1
SELECT g, arraySort(array_agg(i)) FROM a GROUP BY g ORDER BY g;

-- case: array_concat_agg-1
SELECT g, arraySort(array_concat_agg(ai)) FROM a GROUP BY g ORDER BY g;

-- case: array_to_string-2
SELECT id, array_to_string(astr, ', ') FROM v ORDER BY id;

-- case: arrayAll-2
SELECT id, arrayAll(x -> x > 2, ai) FROM v ORDER BY id;

-- case: arrayAll-3
SELECT id, arrayAll((x, y) -> y > 1, astr, aj) FROM v ORDER BY id;

-- case: arrayCompact-1
SELECT id, arrayCompact(ai) FROM v ORDER BY id;

-- case: arrayCompact-2
SELECT id, arrayCompact(astr) FROM v ORDER BY id;

-- case: arrayCompact-3
SELECT id, arrayCompact(an) FROM v ORDER BY id;

-- case: arrayConcat-2
SELECT id, arrayConcat(ai, aj) FROM v ORDER BY id;

-- case: arrayConcat-5
SELECT id, arrayConcat(aa, [[n]]) FROM v ORDER BY id;

-- case: arrayCount-2
SELECT id, arrayCount(x -> x > 2, ai) FROM v ORDER BY id;

-- case: arrayCount-3
SELECT id, arrayCount((x, y) -> y > 1, astr, aj) FROM v ORDER BY id;

-- case: arrayCount-5
SELECT id, arrayCount(x -> x % 2, aj) FROM v ORDER BY id;

-- case: arrayCount-6
SELECT id, arrayCount(aj) FROM v ORDER BY id;

-- case: arrayDistinct-2
SELECT id, arraySort(arrayDistinct(ai)) FROM v ORDER BY id;

-- case: arrayDistinct-3
SELECT id, arraySort(arrayDistinct(an)) FROM v ORDER BY id;

-- case: arrayDistinct-4
SELECT id, length(arrayDistinct(af)) FROM v ORDER BY id;

-- case: arrayDistinct-5
SELECT id, arraySort(arrayDistinct(arrayConcat(ai, aj))) FROM v ORDER BY id;

-- case: arrayElement-3
SELECT id, ai[1] FROM v ORDER BY id;

-- case: arrayElement-4
SELECT id, an[2], af[10] FROM v ORDER BY id;

-- case: arrayElement-5
SELECT id, aa[1], aa[2][1] FROM v ORDER BY id;

-- case: arrayElement-6
SELECT id, m['env'], mi['a'], mi['none'] FROM v ORDER BY id;

-- case: arrayElement-8
SELECT id, m[lc], ['x', 'y', 'z'][n] FROM v ORDER BY id;

-- case: arrayEnumerate-1
SELECT id, arrayEnumerate(ai) FROM v ORDER BY id;

-- case: arrayEnumerate-2
SELECT id, arrayEnumerate(astr) FROM v ORDER BY id;

-- case: arrayEnumerate-4
SELECT id, arrayEnumerate(aa) FROM v ORDER BY id;

-- case: arrayExists-1
SELECT id, arrayExists(x -> x > 2, ai) FROM v ORDER BY id;

-- case: arrayExists-3
SELECT id, arrayExists((x, y) -> y > 1, astr, aj) FROM v ORDER BY id;

-- case: arrayExists-4
SELECT id, arrayExists(x -> x > n, an) FROM v ORDER BY id;

-- case: arrayExists-5
SELECT id, arrayExists(x -> x % 2, aj) FROM v ORDER BY id;

-- case: arrayExists-6
SELECT id, arrayExists(aj) FROM v ORDER BY id;

-- case: arrayFilter-1
SELECT id, arrayFilter(x -> x > 2, ai) FROM v ORDER BY id;

-- case: arrayFilter-2
SELECT id, arrayFilter(x -> x LIKE '%e%', astr) FROM v ORDER BY id;

-- case: arrayFilter-3
SELECT id, arrayFilter((x, y) -> y > 1, astr, aj) FROM v ORDER BY id;

-- case: arrayFilter-5
SELECT id, arrayFilter(x -> x % 2, aj) FROM v ORDER BY id;

-- case: arrayFirst-1
SELECT id, arrayFirst(x -> x > 2, ai) FROM v ORDER BY id;

-- case: arrayFirst-2
SELECT id, arrayFirst(x -> x LIKE '%e%', astr) FROM v ORDER BY id;

-- case: arrayFirst-4
SELECT id, arrayFirst(x -> x > n, an) FROM v ORDER BY id;

-- case: arrayFirst-5
SELECT id, arrayFirst(x -> x % 2, aj) FROM v ORDER BY id;

-- case: arrayFirstIndex-1
SELECT id, arrayFirstIndex(x -> x > 2, ai) FROM v ORDER BY id;

-- case: arrayFirstIndex-5
SELECT id, arrayFirstIndex(x -> x % 2, aj) FROM v ORDER BY id;

-- case: arrayFlatten-1
SELECT id, arrayFlatten(aa) FROM v ORDER BY id;

-- case: arrayFlatten-2
SELECT id, arrayFlatten([ai, [k]]) FROM v ORDER BY id;

-- case: arrayFlatten-3
SELECT id, arrayFlatten([astr, astr]) FROM v ORDER BY id;

-- case: arrayFlatten-4
SELECT id, arrayFlatten([aa, [[n]]]) FROM v ORDER BY id;

-- case: arrayJoin-3
SELECT id, arrayJoin(ai) FROM v;

-- case: arrayJoin-4
SELECT id, arrayJoin(m) FROM v;

-- case: arrayJoin-5
SELECT arrayJoin(ai), count() FROM v GROUP BY 1 ORDER BY 1;

-- case: arrayJoin-7
SELECT id, arrayJoin(ai), arrayJoin(ai) * 2 FROM v;

-- case: arrayJoin-8
SELECT id, arrayJoin(splitByChar(',', csv)) FROM v;

-- case: arrayMap-1
SELECT id, arrayMap(x -> x * 2, ai) FROM v ORDER BY id;

-- case: arrayMap-2
SELECT id, arrayMap((x, y) -> x + y, ai, af) FROM v ORDER BY id;

-- case: arrayMap-3
SELECT id, arrayMap(x -> upper(x), astr) FROM v ORDER BY id;

-- case: arrayMap-5
SELECT id, arrayMap(x -> arraySum(x), aa) FROM v ORDER BY id;

-- case: arrayMap-6
SELECT id, arrayMap(x -> arrayMap(y -> y + n, x), aa) FROM v ORDER BY id;

-- case: arrayMap-8
SELECT id, arrayMap(x -> range(x % 3), aj) FROM v ORDER BY id;

-- case: arrayMax-2
SELECT id, arrayMax(ai) FROM v ORDER BY id;

-- case: arrayMax-4
SELECT id, arrayMax(x -> x * k, ai) FROM v ORDER BY id;

-- case: arrayMax-5
SELECT id, arrayMax([dc2, dc2 * 2]) FROM v WHERE id <= 20 ORDER BY id;

-- case: arrayMin-1
SELECT id, arrayMin(ai) FROM v ORDER BY id;

-- case: arrayMin-3
SELECT id, arrayMin(aj) FROM v ORDER BY id;

-- case: arrayMin-5
SELECT id, arrayMin([dc2, dc2 * 2]) FROM v WHERE id <= 20 ORDER BY id;

-- case: arrayReduce-2
SELECT id, arrayReduce('sum', ai) FROM v ORDER BY id;

-- case: arrayReduce-4
SELECT id, arrayReduce('avg', ai) FROM v ORDER BY id;

-- case: arrayReduce-5
SELECT id, arrayReduce('quantile(0.5)', af) FROM v ORDER BY id;

-- case: arrayReduce-6
SELECT id, arrayReduce('sumIf', ai, arrayMap(x -> x > 1, aj)) FROM v ORDER BY id;

-- case: arrayReverse-1
SELECT id, arrayReverse(ai) FROM v ORDER BY id;

-- case: arrayReverse-2
SELECT id, arrayReverse(astr) FROM v ORDER BY id;

-- case: arrayReverse-3
SELECT id, arrayReverse(an) FROM v ORDER BY id;

-- case: arrayReverseSort-1
SELECT id, arrayReverseSort(ai) FROM v ORDER BY id;

-- case: arrayReverseSort-2
SELECT id, arrayReverseSort(astr) FROM v ORDER BY id;

-- case: arrayReverseSort-4
SELECT id, arrayReverseSort(x -> -x, af) FROM v ORDER BY id;

-- case: arrayReverseSort-5
SELECT id, arrayReverseSort((x, y) -> (y, x), astr, aj) FROM v ORDER BY id;

-- case: arrayReverseSort-6
SELECT id, arrayReverseSort(aa) FROM v ORDER BY id;

-- case: arraySlice-1
SELECT id, arraySlice(ai, 2) FROM v ORDER BY id;

-- case: arraySlice-4
SELECT id, arraySlice(ai, 2, -1) FROM v ORDER BY id;

-- case: arraySlice-6
SELECT id, arraySlice(an, -2, 1) FROM v ORDER BY id;

-- case: arraySlice-7
SELECT id, arraySlice(aa, 2, 1) FROM v ORDER BY id;

-- case: arraySort-3
SELECT id, arraySort(ai) FROM v ORDER BY id;

-- case: arraySort-4
SELECT id, arraySort(x -> -x, af) FROM v ORDER BY id;

-- case: arraySort-5
SELECT id, arraySort((x, y) -> (y, x), astr, aj) FROM v ORDER BY id;

-- case: arraySort-6
SELECT id, arraySort(aa) FROM v ORDER BY id;

-- case: arrayStringConcat-2
SELECT id, arrayStringConcat(astr, ', ') FROM v ORDER BY id;

-- case: arrayStringConcat-3
SELECT id, arrayStringConcat(ai, '-') FROM v ORDER BY id;

-- case: arrayStringConcat-4
SELECT id, arrayStringConcat(an, ',') FROM v ORDER BY id;

-- case: arraySum-1
SELECT id, arraySum(ai) FROM v ORDER BY id;

-- case: arraySum-2
SELECT id, arraySum(af) FROM v ORDER BY id;

-- case: arraySum-3
SELECT id, arraySum(aj) FROM v ORDER BY id;

-- case: arraySum-4
SELECT id, arraySum(x -> x * k, ai) FROM v ORDER BY id;

-- case: arraySum-5
SELECT id, arraySum([dc2, dc2 * 2]) FROM v WHERE id <= 20 ORDER BY id;

-- case: arrayZip-1
SELECT id, arrayZip(ai, astr) FROM v ORDER BY id;

-- case: arrayZip-2
SELECT id, arrayZip(ai, aj, af) FROM v ORDER BY id;

-- case: assumeNotNull-1
SELECT id, assumeNotNull(ni) FROM v WHERE ni IS NOT NULL ORDER BY id;

-- case: assumeNotNull-2
SELECT id, assumeNotNull(ns) FROM v WHERE ns IS NOT NULL ORDER BY id;

-- case: assumeNotNull-4
SELECT id, assumeNotNull(ndt) FROM v WHERE ndt IS NOT NULL ORDER BY id;

-- case: avg-1
SELECT g, avg(i) FROM a GROUP BY g ORDER BY g;

-- case: avg-2
SELECT g, avg(w), avg(big) FROM a GROUP BY g ORDER BY g;

-- case: avg-3
SELECT g, avg(x), avg(f32) FROM a GROUP BY g ORDER BY g;

-- case: avg-4
SELECT g, avg(dc) FROM a GROUP BY g ORDER BY g;

-- case: avg-5
SELECT g, avg(ni), avg(nf) FROM a GROUP BY g ORDER BY g;

-- case: avg-6
SELECT g, avg(b) FROM a GROUP BY g ORDER BY g;

-- case: avg-7
SELECT avg(lat) FROM a;

-- case: avgWeighted-2
SELECT g, avgWeighted(x, w) FROM a GROUP BY g ORDER BY g SETTINGS compile_aggregate_expressions = 0;

-- case: avgWeighted-4
SELECT avgWeighted(y, f32) FROM a;

-- case: avgWeighted-5
SELECT avgWeighted(x, w) FROM a WHERE id = 0;

-- case: bitAnd-2
SELECT id, bitAnd(u32, 255) FROM v ORDER BY id;

-- case: bitAnd-3
SELECT id, bitAnd(u64, u32) FROM v ORDER BY id;

-- case: bitAnd-4
SELECT id, bitAnd(ni, 6) FROM v ORDER BY id;

-- case: bitOr-1
SELECT id, bitOr(u32, 255) FROM v ORDER BY id;

-- case: bitOr-4
SELECT id, bitOr(ni, 6) FROM v ORDER BY id;

-- case: bitShiftLeft-1
SELECT id, bitShiftLeft(u32, n) FROM v ORDER BY id;

-- case: bitShiftLeft-2
SELECT id, bitShiftLeft(toUInt64(1), n) FROM v ORDER BY id;

-- case: bitShiftLeft-3
SELECT id, bitShiftLeft(u8, 1) FROM v ORDER BY id;

-- case: bitShiftLeft-4
SELECT id, bitShiftLeft(n + 1, 4) FROM v ORDER BY id;

-- case: bitShiftRight-2
SELECT id, bitShiftRight(u32, n) FROM v ORDER BY id;

-- case: bitShiftRight-3
SELECT id, bitShiftRight(u8, 1) FROM v ORDER BY id;

-- case: byteSlice-2
SELECT id, byteSlice(s, 2, 3) FROM v ORDER BY id;

-- case: CARDINALITY-1
SELECT id, CARDINALITY(s) FROM v ORDER BY id;

-- case: caseWithExpr-1
SELECT id, caseWithExpr(n, 1, 'one', 'other') FROM v ORDER BY id;

-- case: caseWithExpression-2
SELECT id, CASE n WHEN 1 THEN 'one' WHEN 2 THEN 'two' ELSE 'many' END FROM v ORDER BY id;

-- case: caseWithExpression-3
SELECT id, CASE ni WHEN 1 THEN k WHEN 42 THEN -1 ELSE 0 END FROM v ORDER BY id;

-- case: caseWithExpression-4
SELECT id, CASE s WHEN s2 THEN 'same' ELSE s END FROM v ORDER BY id;

-- case: caseWithoutExpr-1
SELECT id, caseWithoutExpr(i32 < 0, 'neg', i32 = 0, 'zero', 'pos') FROM v ORDER BY id;

-- case: caseWithoutExpression-1
SELECT id, caseWithoutExpression(i32 < 0, 'neg', i32 = 0, 'zero', 'pos') FROM v ORDER BY id;

-- case: CAST-1
SELECT id, CAST(i32 AS String) FROM v ORDER BY id;

-- case: CAST-2
SELECT id, CAST(istr, 'UInt16'), fstr::Float64 FROM v ORDER BY id;

-- case: CAST-3
SELECT id, CAST(ni AS Nullable(Float64)), CAST(s AS Nullable(String)) FROM v ORDER BY id;

-- case: CAST-4
SELECT id, CAST(k AS INTEGER), CAST(k AS BIGINT), CAST(k AS DOUBLE), CAST(k AS VARCHAR), CAST(k AS DECIMAL(10, 2)) FROM v ORDER BY id;

-- case: CAST-5
SELECT id, CAST(ai AS Array(String)), CAST(mi AS Map(String, Float64)), CAST(tup AS Tuple(a Int64, b String)) FROM v ORDER BY id;

-- case: CAST-6
SELECT id, CAST(tstr AS DateTime('Europe/Berlin')), tstr::DateTime64(3, 'Asia/Tokyo') FROM v ORDER BY id;

-- case: CAST-8
-- error
SELECT id, CAST(ni AS Int32) FROM v ORDER BY id;

-- case: ceil-1
SELECT id, ceil(f64) FROM v ORDER BY id;

-- case: ceil-4
SELECT id, ceil(dc2), ceil(dc, 2) FROM v WHERE id <= 20 ORDER BY id;

-- case: ceil-7
SELECT id, ceil(f64, -2), ceil(i64, 2) FROM v ORDER BY id;

-- case: ceil-uppercase
SELECT id, CEIL(f64) FROM v ORDER BY id;

-- case: ceiling-1
SELECT id, ceiling(f64) FROM v ORDER BY id;

-- case: CHAR_LENGTH-1
SELECT id, CHAR_LENGTH(u) FROM v ORDER BY id;

-- case: CHARACTER_LENGTH-1
SELECT id, CHARACTER_LENGTH(u) FROM v ORDER BY id;

-- case: cityHash64-1
SELECT id, cityHash64(s) FROM v ORDER BY id;

-- case: cityHash64-2
SELECT id, cityHash64(u32), cityHash64(i64) FROM v ORDER BY id;

-- case: cityHash64-3
SELECT id, cityHash64(s, i32) FROM v ORDER BY id;

-- case: cityHash64-4
SELECT id, cityHash64(ns) FROM v ORDER BY id;

-- case: coalesce-1
SELECT id, coalesce(ni, 0) FROM v ORDER BY id;

-- case: coalesce-4
SELECT id, coalesce(ni, NULL) FROM v ORDER BY id;

-- case: coalesce-6
SELECT id, coalesce(nullIf(s, ''), nullIf(lc, ''), 'none') FROM v ORDER BY id;

-- case: coalesce-7
SELECT id, coalesce(ndc, dc2) FROM v ORDER BY id;

-- case: coalesce-uppercase
SELECT id, COALESCE(ni, 0) FROM v ORDER BY id;

-- case: concat-3
SELECT id, concat(s, '-', s2) FROM v ORDER BY id;

-- case: concat-5
SELECT id, concat(lc, '!') FROM v ORDER BY id;

-- case: concat-7
SELECT id, concat(ai, aj) FROM v ORDER BY id;

-- case: concat-uppercase
SELECT id, CONCAT(s, '-', s2) FROM v ORDER BY id;

-- case: concat_ws-1
SELECT id, concat_ws('-', s, s2, lc) FROM v ORDER BY id;

-- case: concatWithSeparator-1
SELECT id, concatWithSeparator('-', s, s2, lc) FROM v ORDER BY id;

-- case: concatWithSeparator-2
SELECT id, concatWithSeparator(', ', s, ns) FROM v ORDER BY id;

-- case: concatWithSeparator-3
SELECT id, concatWithSeparator('/', i32, d) FROM v ORDER BY id;

-- case: corr-2
SELECT g, corr(x, y) FROM a GROUP BY g ORDER BY g;

-- case: corr-3
SELECT g, corr(ni, x) FROM a GROUP BY g ORDER BY g;

-- case: corr-5
SELECT corr(x, y) FROM a WHERE id = 0;

-- case: corr-uppercase
SELECT g, CORR(x, y) FROM a GROUP BY g ORDER BY g;

-- case: count-2
SELECT g, count() FROM a GROUP BY g ORDER BY g;

-- case: count-4
SELECT g, count(DISTINCT usr), count(DISTINCT ns) FROM a GROUP BY g ORDER BY g;

-- case: count-5
SELECT g, count(DISTINCT h, s) FROM a GROUP BY g ORDER BY g;

-- case: count-6
SELECT count() FROM a;

-- case: count-uppercase
SELECT g, COUNT() FROM a GROUP BY g ORDER BY g;

-- case: curdate-1
SELECT id, d < curdate() FROM v ORDER BY id;

-- case: current_database-2
SELECT id, startsWith(current_database(), 'values') FROM v ORDER BY id;

-- case: current_date-1
SELECT id, d < current_date() FROM v ORDER BY id;

-- case: current_timestamp-1
SELECT id, dt < current_timestamp() FROM v ORDER BY id;

-- case: currentDatabase-1
SELECT id, startsWith(currentDatabase(), 'values') FROM v ORDER BY id;

-- case: currentDatabase-2
SELECT id, toTypeName(currentDatabase()) FROM v ORDER BY id;

-- case: cutQueryString-1
SELECT id, cutQueryString(url) FROM v ORDER BY id;

-- case: cutQueryString-2
SELECT id, cutQueryString(concat(if(b, 'http://www.', 'https://'), 'site', n, '.', lower(fs), ':', u16, '/', istr, '?k', n, '=', lc, '#', fs)) FROM v ORDER BY id;

-- case: DATABASE-1
SELECT id, startsWith(DATABASE(), 'values') FROM v ORDER BY id;

-- case: DATE-1
SELECT id, DATE(dt) FROM v ORDER BY id;

-- case: DATE-2
SELECT id, DATE(dstr) FROM v ORDER BY id;

-- case: DATE-3
SELECT id, DATE(dtz) FROM v ORDER BY id;

-- case: DATE-4
SELECT id, DATE(ndt) FROM v ORDER BY id;

-- case: date_bin-1
SELECT id, date_bin(dt, INTERVAL 5 MINUTE) FROM v ORDER BY id;

-- case: DATE_DIFF-1
SELECT id, DATE_DIFF('day', d, d2) FROM v ORDER BY id;

-- case: date_diff-1
SELECT id, date_diff('day', d, d2) FROM v ORDER BY id;

-- case: DATE_FORMAT-1
SELECT id, DATE_FORMAT(dt, '%Y-%m-%d %H:%i:%S') FROM v ORDER BY id;

-- case: DATE_TRUNC-1
SELECT id, DATE_TRUNC('day', dt) FROM v ORDER BY id;

-- case: dateDiff-1
SELECT id, dateDiff('day', d, d2) FROM v ORDER BY id;

-- case: dateDiff-4
SELECT id, dateDiff('month', d, d2), dateDiff('quarter', d, d2), dateDiff('year', d32, d) FROM v ORDER BY id;

-- case: dateDiff-6
SELECT id, dateDiff('day', dt, dt2, 'Asia/Tokyo') FROM v ORDER BY id;

-- case: dateDiff-7
SELECT id, dateDiff('hour', nd, ndt) FROM v ORDER BY id;

-- case: dateDiff-8
SELECT id, dateDiff(DAY, d, dt2), dateDiff('ss', dt, dt2), dateDiff('days', d2, d) FROM v ORDER BY id;

-- case: dateDiff-uppercase
SELECT id, DATEDIFF('day', d, d2) FROM v ORDER BY id;

-- case: dateTrunc-1
SELECT id, dateTrunc('day', dt) FROM v ORDER BY id;

-- case: dateTrunc-2
SELECT id, dateTrunc('second', dt), dateTrunc('minute', dt), dateTrunc('hour', dtz) FROM v ORDER BY id;

-- case: dateTrunc-6
SELECT id, dateTrunc('day', dt, 'Asia/Tokyo') FROM v ORDER BY id;

-- case: DAY-1
SELECT id, DAY(d) FROM v ORDER BY id;

-- case: DAYOFMONTH-1
SELECT id, DAYOFMONTH(d) FROM v ORDER BY id;

-- case: DAYOFWEEK-2
SELECT id, DAYOFWEEK(d) FROM v ORDER BY id;

-- case: DAYOFYEAR-1
SELECT id, DAYOFYEAR(d) FROM v ORDER BY id;

-- case: decodeURLComponent-1
SELECT id, decodeURLComponent(url) FROM v ORDER BY id;

-- case: dense_rank-1
SELECT id, dense_rank() OVER (PARTITION BY g ORDER BY w) FROM a ORDER BY id;

-- case: denseRank-1
SELECT id, denseRank() OVER (PARTITION BY g ORDER BY w) FROM a ORDER BY id;

-- case: denseRank-3
SELECT id, denseRank() OVER (ORDER BY ni DESC) FROM a ORDER BY id;

-- case: denseRank-4
SELECT id, denseRank() OVER (PARTITION BY h ORDER BY d, b) FROM a ORDER BY id;

-- case: divide-3
SELECT id, divide(i32, k) FROM v ORDER BY id;

-- case: divide-4
SELECT id, dc2 / 3, dc / 7 FROM v ORDER BY id;

-- case: divide-6
SELECT id, 100 * n / (n + 1) FROM v ORDER BY id;

-- case: divide-8
-- error
SELECT id, dc2 / n FROM v ORDER BY id;

-- case: domain-1
SELECT id, domain(url) FROM v ORDER BY id;

-- case: domain-2
SELECT id, domain(concat(if(b, 'http://www.', 'https://'), 'site', n, '.', lower(fs), ':', u16, '/', istr, '?k', n, '=', lc, '#', fs)) FROM v ORDER BY id;

-- case: domain-3
SELECT id, domain(if(b, url, NULL)) FROM v ORDER BY id;

-- case: domain-4
SELECT id, domain(s) FROM v ORDER BY id;

-- case: domainWithoutWWW-2
SELECT id, domainWithoutWWW(url) FROM v ORDER BY id;

-- case: domainWithoutWWW-3
SELECT id, domainWithoutWWW(if(b, url, NULL)) FROM v ORDER BY id;

-- case: empty-3
SELECT id, empty(s) FROM v ORDER BY id;

-- case: empty-4
SELECT id, empty(lc) FROM v ORDER BY id;

-- case: empty-5
SELECT id, empty(uid) FROM v ORDER BY id;

-- case: endsWith-1
SELECT id, endsWith(s, 'a') FROM v ORDER BY id;

-- case: endsWith-5
SELECT id, endsWith(ai, [3]) FROM v ORDER BY id;

-- case: equals-2
SELECT id, equals(i32, 42) FROM v ORDER BY id;

-- case: equals-3
SELECT id, equals(ni, k), equals(ns, 'hello'), equals(ni, NULL) FROM v ORDER BY id;

-- case: equals-4
SELECT id, equals(fx, 1.5), equals(fx, fx) FROM v ORDER BY id;

-- case: equals-6
SELECT id, equals(en, 'medium'), equals(en, 2), equals(fs, 'US'), equals(b, true), equals(i32, '42') FROM v ORDER BY id;

-- case: equals-8
SELECT id, s = 'hello', uid = '61f0c404-5cb3-11e7-907b-a6006ad3dba0', ip == '127.0.0.1', dt = 1704067200 FROM v ORDER BY id;

-- case: exp-1
SELECT id, exp(r) FROM v ORDER BY id;

-- case: exp-3
SELECT id, exp(nf), exp(fx) FROM v ORDER BY id;

-- case: exp-4
SELECT id, exp(f64) FROM v ORDER BY id;

-- case: exp-uppercase
SELECT id, EXP(r) FROM v ORDER BY id;

-- case: extract-2
SELECT id, extract(s, '\\d+') FROM v ORDER BY id;

-- case: extract-3
SELECT id, extract(url, '://([^/:?]+)') FROM v ORDER BY id;

-- case: extract-4
SELECT id, extract(ns, '[A-Z]\\w*') FROM v ORDER BY id;

-- case: extract-5
SELECT id, extract(s, '^(.*?)[ _.].*$') FROM v ORDER BY id;

-- case: extract-6
SELECT id, extract(s, 'a|ab|abc') FROM v ORDER BY id;

-- case: extract-7
SELECT id, extract(u, '\\S+$') FROM v ORDER BY id;

-- case: extractAll-1
SELECT id, extractAll(s, '[a-z]+') FROM v ORDER BY id;

-- case: extractAll-2
SELECT id, extractAll(csv, '(\\w+)=') FROM v ORDER BY id;

-- case: extractAll-3
SELECT id, extractAll(url, '\\d+') FROM v ORDER BY id;

-- case: extractAll-4
SELECT id, extractAll(u, '[^ ]+') FROM v ORDER BY id;

-- case: extractURLParameter-1
SELECT id, extractURLParameter(url, 'a') FROM v ORDER BY id;

-- case: extractURLParameter-4
SELECT id, decodeURLComponent(extractURLParameter(url, 'q')) FROM v ORDER BY id;

-- case: first_value-1
SELECT g, first_value(label) FROM a GROUP BY g ORDER BY g;

-- case: flatten-3
SELECT id, flatten(aa) FROM v ORDER BY id;

-- case: floor-1
SELECT id, floor(f64) FROM v ORDER BY id;

-- case: floor-6
SELECT id, floor(nf, 1), floor(ni), floor(fx) FROM v ORDER BY id;

-- case: floor-uppercase
SELECT id, FLOOR(f64) FROM v ORDER BY id;

-- case: format-1
SELECT id, format('{} is {}', s, i32) FROM v ORDER BY id;

-- case: format-2
SELECT id, format('{1}/{0}/{1}', s2, lc) FROM v ORDER BY id;

-- case: FORMAT_BYTES-1
SELECT id, FORMAT_BYTES(u64) FROM v ORDER BY id;

-- case: formatDateTime-1
SELECT id, formatDateTime(dt, '%Y-%m-%d %H:%i:%S') FROM v ORDER BY id;

-- case: formatDateTime-4
SELECT id, formatDateTime(dtz, '%a %b %e %I:%i %p') FROM v ORDER BY id;

-- case: formatDateTime-5
SELECT id, formatDateTime(us, '%Y-%m-%dT%H:%i:%S.%fZ') FROM v ORDER BY id;

-- case: formatDateTime-6
SELECT id, formatDateTime(dt, '%M %W %j %u %w %V %G %Q %%') FROM v ORDER BY id;

-- case: formatDateTime-7
SELECT id, formatDateTime(ndt, '%D %R') FROM v ORDER BY id;

-- case: formatReadableQuantity-1
SELECT id, formatReadableQuantity(u64) FROM v ORDER BY id;

-- case: formatReadableQuantity-2
SELECT id, formatReadableQuantity(i32) FROM v ORDER BY id;

-- case: formatReadableQuantity-3
SELECT id, formatReadableQuantity(f64) FROM v ORDER BY id;

-- case: formatReadableQuantity-4
SELECT id, formatReadableQuantity(ni) FROM v ORDER BY id;

-- case: formatReadableSize-1
SELECT id, formatReadableSize(u64) FROM v ORDER BY id;

-- case: formatReadableSize-3
SELECT id, formatReadableSize(f64) FROM v ORDER BY id;

-- case: formatReadableSize-4
SELECT id, formatReadableSize(ni) FROM v ORDER BY id;

-- case: FROM_UNIXTIME-1
SELECT id, FROM_UNIXTIME(ts) FROM v ORDER BY id;

-- case: fromUnixTimestamp-1
SELECT id, fromUnixTimestamp(ts) FROM v ORDER BY id;

-- case: fromUnixTimestamp-2
SELECT id, fromUnixTimestamp(ts, '%Y-%m-%d %H:%i') FROM v ORDER BY id;

-- case: fromUnixTimestamp-3
SELECT id, fromUnixTimestamp(ts, '%F %T', 'Asia/Tokyo') FROM v ORDER BY id;

-- case: fromUnixTimestamp-5
SELECT id, fromUnixTimestamp(toUnixTimestamp(ndt)) FROM v ORDER BY id;

-- case: fromUnixTimestamp64Micro-2
SELECT id, fromUnixTimestamp64Micro(tms * 1000 + id) FROM v ORDER BY id;

-- case: fromUnixTimestamp64Milli-2
SELECT id, fromUnixTimestamp64Milli(tms) FROM v ORDER BY id;

-- case: fromUnixTimestamp64Milli-3
SELECT id, fromUnixTimestamp64Milli(tms + ni) FROM v ORDER BY id;

-- case: fromUnixTimestamp64Nano-1
SELECT id, fromUnixTimestamp64Nano(tms * 1000000) FROM v ORDER BY id;

-- case: fromUnixTimestamp64Nano-2
SELECT id, fromUnixTimestamp64Nano(tms * 1000000 + id, 'UTC') FROM v ORDER BY id;

-- case: globalIn-1
SELECT id, k FROM v WHERE k GLOBAL IN (SELECT n FROM v) ORDER BY id;

-- case: globalIn-2
SELECT id, s GLOBAL IN ('hello', 'a') FROM v ORDER BY id;

-- case: globalIn-3
SELECT id, ns FROM v WHERE ns GLOBAL IN (SELECT s FROM v) ORDER BY id;

-- case: globalNotIn-1
SELECT id, k FROM v WHERE k GLOBAL NOT IN (SELECT n FROM v) ORDER BY id;

-- case: globalNotIn-2
SELECT id, ni GLOBAL NOT IN (1, 2) FROM v ORDER BY id;

-- case: globalNotIn-3
SELECT id, s FROM v WHERE s GLOBAL NOT IN (SELECT ns FROM v) ORDER BY id;

-- case: greater-1
SELECT id, greater(i32, 42) FROM v ORDER BY id;

-- case: greater-2
SELECT id, greater(s, s2), greater(u, 'Z'), greater(lc, 'red') FROM v ORDER BY id;

-- case: greater-3
SELECT id, greater(ni, k), greater(ns, 'hello'), greater(ni, NULL) FROM v ORDER BY id;

-- case: greater-4
SELECT id, greater(fx, 1.5), greater(fx, fx) FROM v ORDER BY id;

-- case: greater-5
SELECT id, greater(d, '2024-01-01'), greater(dt, '2024-01-01 00:00:00'), greater(dtz, '2024-03-10 03:00:00'), greater(ms, '2024-01-15 10:30:45.123') FROM v ORDER BY id;

-- case: greater-6
SELECT id, greater(en, 'medium'), greater(en, 2), greater(fs, 'US'), greater(b, true), greater(i32, '42') FROM v ORDER BY id;

-- case: greater-7
SELECT id, greater(ai, [3, 1, 2]), greater(tup, (3, 'x')) FROM v ORDER BY id;

-- case: greater-8
SELECT id, dt > dt2, d > d2, ms > dt, dt > d, ip > toIPv4('127.0.0.1') FROM v ORDER BY id;

-- case: greaterOrEquals-1
SELECT id, greaterOrEquals(i32, 42) FROM v ORDER BY id;

-- case: greaterOrEquals-2
SELECT id, greaterOrEquals(s, s2), greaterOrEquals(u, 'Z'), greaterOrEquals(lc, 'red') FROM v ORDER BY id;

-- case: greaterOrEquals-3
SELECT id, greaterOrEquals(ni, k), greaterOrEquals(ns, 'hello'), greaterOrEquals(ni, NULL) FROM v ORDER BY id;

-- case: greaterOrEquals-4
SELECT id, greaterOrEquals(fx, 1.5), greaterOrEquals(fx, fx) FROM v ORDER BY id;

-- case: greaterOrEquals-5
SELECT id, greaterOrEquals(d, '2024-01-01'), greaterOrEquals(dt, '2024-01-01 00:00:00'), greaterOrEquals(dtz, '2024-03-10 03:00:00'), greaterOrEquals(ms, '2024-01-15 10:30:45.123') FROM v ORDER BY id;

-- case: greaterOrEquals-6
SELECT id, greaterOrEquals(en, 'medium'), greaterOrEquals(en, 2), greaterOrEquals(fs, 'US'), greaterOrEquals(b, true), greaterOrEquals(i32, '42') FROM v ORDER BY id;

-- case: greaterOrEquals-8
SELECT id, dt >= '2024-01-01', us >= toDateTime64('2024-01-15 10:30:45.123', 3), d32 >= d FROM v ORDER BY id;

-- case: greatest-2
SELECT id, greatest(i32, 0) FROM v ORDER BY id;

-- case: greatest-4
SELECT id, greatest(s, s2) FROM v ORDER BY id;

-- case: greatest-6
SELECT id, greatest(d, d2), greatest(dt, ms) FROM v ORDER BY id;

-- case: greatest-7
SELECT id, greatest(ni, nf) FROM v ORDER BY id;

-- case: groupArray-3
SELECT g, arraySort(groupArray(i)) FROM a GROUP BY g ORDER BY g;

-- case: groupArray-4
SELECT g, arraySort(groupArray((h, s))) FROM a WHERE id < 20 GROUP BY g ORDER BY g;

-- case: groupArray-5
SELECT g, arraySort(groupArray(ai)) FROM a WHERE id < 30 GROUP BY g ORDER BY g;

-- case: groupArray-7
SELECT groupArray(5)(dt), groupArray(3)(s) FROM (SELECT * FROM a ORDER BY uq);

-- case: groupArray-8
SELECT arraySort(groupArray(i)) FROM a WHERE id = 0;

-- case: groupUniqArray-1
SELECT g, arraySort(groupUniqArray(s)) FROM a GROUP BY g ORDER BY g;

-- case: groupUniqArray-3
SELECT g, length(groupUniqArray(2)(usr)) FROM a GROUP BY g ORDER BY g;

-- case: groupUniqArray-4
SELECT g, arraySort(groupUniqArray(d)) FROM a GROUP BY g ORDER BY g;

-- case: groupUniqArray-6
SELECT g, arraySort(groupUniqArray((h, b))) FROM a GROUP BY g ORDER BY g;

-- case: has-1
SELECT id, has(ai, 3) FROM v ORDER BY id;

-- case: has-3
SELECT id, has(an, NULL) FROM v ORDER BY id;

-- case: has-6
SELECT id, has(an, ni) FROM v ORDER BY id;

-- case: has-8
SELECT id, has(m, 'env') FROM v ORDER BY id;

-- case: hasAll-1
SELECT id, hasAll(ai, [1, 2]) FROM v ORDER BY id;

-- case: hasAll-2
SELECT id, hasAll(astr, ['a', 'b']) FROM v ORDER BY id;

-- case: hasAll-3
SELECT id, hasAll(ai, aj) FROM v ORDER BY id;

-- case: hasAll-4
SELECT id, hasAll(ai, []) FROM v ORDER BY id;

-- case: hasAll-5
SELECT id, hasAll(an, [NULL]) FROM v ORDER BY id;

-- case: hasAny-1
SELECT id, hasAny(ai, [1, 2]) FROM v ORDER BY id;

-- case: hasAny-2
SELECT id, hasAny(astr, ['a', 'b']) FROM v ORDER BY id;

-- case: hasAny-3
SELECT id, hasAny(ai, aj) FROM v ORDER BY id;

-- case: hasAny-4
SELECT id, hasAny(ai, []) FROM v ORDER BY id;

-- case: hasAny-5
SELECT id, hasAny(an, [NULL]) FROM v ORDER BY id;

-- case: hasToken-1
SELECT id, hasToken(s, 'foo') FROM v ORDER BY id;

-- case: hasToken-2
SELECT id, hasToken(s, 'error') FROM v ORDER BY id;

-- case: hasToken-3
SELECT id, hasToken(s, 'case') FROM v ORDER BY id;

-- case: hasToken-5
SELECT id, hasToken(u, 'café') FROM v ORDER BY id;

-- case: hex-1
SELECT id, hex(s) FROM v ORDER BY id;

-- case: hex-2
SELECT id, hex(u8), hex(u16), hex(u32), hex(u64) FROM v ORDER BY id;

-- case: hex-3
SELECT id, hex(u) FROM v ORDER BY id;

-- case: hex-5
SELECT id, hex(ns) FROM v ORDER BY id;

-- case: hex-6
SELECT id, hex(uid) FROM v ORDER BY id;

-- case: hex-uppercase
SELECT id, HEX(s) FROM v ORDER BY id;

-- case: HOUR-2
SELECT id, HOUR(dt) FROM v ORDER BY id;

-- case: if-1
SELECT id, if(i32 > 0, 'pos', 'neg') FROM v ORDER BY id;

-- case: if-2
SELECT id, if(n, s, NULL) FROM v ORDER BY id;

-- case: if-4
SELECT id, if(n = 0, 0, intDiv(100, n)) FROM v ORDER BY id;

-- case: if-5
SELECT id, b ? d : d2 FROM v ORDER BY id;

-- case: if-6
SELECT id, if(b, ai, []) FROM v ORDER BY id;

-- case: if-7
SELECT id, if(ni > 1, lc, 'other') FROM v ORDER BY id;

-- case: if-8
SELECT id, if(b, 1, 0), if(b, 1, -1), if(b, 300, 0.5), if(b, true, false) FROM v ORDER BY id;

-- case: if-uppercase
SELECT id, IF(i32 > 0, 'pos', 'neg') FROM v ORDER BY id;

-- case: ifNotFinite-1
SELECT id, ifNotFinite(fx, 0) FROM v ORDER BY id;

-- case: ifNotFinite-2
SELECT id, ifNotFinite(i32 / n, -1) FROM v ORDER BY id;

-- case: ifNotFinite-3
SELECT id, ifNotFinite(nf, 0) FROM v ORDER BY id;

-- case: ifNotFinite-4
SELECT id, ifNotFinite(fx, NULL) FROM v ORDER BY id;

-- case: ifNull-3
SELECT id, ifNull(ni, 0) FROM v ORDER BY id;

-- case: ifNull-4
SELECT id, ifNull(ndt, dt2) FROM v ORDER BY id;

-- case: ifNull-5
SELECT id, ifNull(i32, 5) FROM v ORDER BY id;

-- case: ifNull-6
SELECT id, ifNull(nb, false) FROM v ORDER BY id;

-- case: ifNull-uppercase
SELECT id, IFNULL(ni, 0) FROM v ORDER BY id;

-- case: ilike-1
SELECT id, ilike(s, '%o%') FROM v ORDER BY id;

-- case: ilike-2
SELECT id, ilike(s, 'h_llo') FROM v ORDER BY id;

-- case: ilike-4
SELECT id, ilike(u, 'caf_'), ilike(u, '%мир') FROM v ORDER BY id;

-- case: ilike-5
SELECT id, ilike(ns, 'hello%') FROM v ORDER BY id;

-- case: in-2
SELECT id, i32 IN (1, 3, 42) FROM v ORDER BY id;

-- case: in-3
SELECT id, ni IN (1, 42, NULL) FROM v ORDER BY id;

-- case: in-4
SELECT id, (n, lc) IN ((0, 'red'), (1, 'green')) FROM v ORDER BY id;

-- case: in-5
SELECT id, d IN ('2024-01-01', '2024-02-29') FROM v ORDER BY id;

-- case: in-6
SELECT id, u8 IN [1, 2, 300] FROM v ORDER BY id;

-- case: in-8
SELECT id, f64 IN (0.5, 42), dc2 IN (1, 42), u8 IN (-1, 7) FROM v ORDER BY id;

-- case: indexOf-1
SELECT id, indexOf(ai, 3) FROM v ORDER BY id;

-- case: indexOf-2
SELECT id, indexOf(astr, 'a') FROM v ORDER BY id;

-- case: indexOf-3
SELECT id, indexOf(an, NULL) FROM v ORDER BY id;

-- case: indexOf-4
SELECT id, indexOf(ai, k) FROM v ORDER BY id;

-- case: indexOf-5
SELECT id, indexOf(['red', 'blue'], lc) FROM v ORDER BY id;

-- case: indexOf-6
SELECT id, indexOf(an, ni) FROM v ORDER BY id;

-- case: indexOf-7
SELECT id, indexOf(af, 1) FROM v ORDER BY id;

-- case: INET_NTOA-1
SELECT id, INET_NTOA(u32) FROM v ORDER BY id;

-- case: instr-1
SELECT id, instr(s, 'o') FROM v ORDER BY id;

-- case: intDiv-2
SELECT id, intDiv(i32, k) FROM v ORDER BY id;

-- case: intDiv-3
SELECT id, intDiv(u64, 1000) FROM v ORDER BY id;

-- case: intDiv-5
SELECT id, intDiv(ni, 2) FROM v ORDER BY id;

-- case: intDiv-8
-- error
SELECT id, intDiv(i32, n) FROM v ORDER BY id;

-- case: intDivOrZero-1
SELECT id, intDivOrZero(i32, n) FROM v ORDER BY id;

-- case: intDivOrZero-3
SELECT id, intDivOrZero(ni, n) FROM v ORDER BY id;

-- case: intDivOrZero-4
SELECT id, intDivOrZero(i16, k) FROM v ORDER BY id;

-- case: IPv4NumToString-1
SELECT id, IPv4NumToString(u32) FROM v ORDER BY id;

-- case: IPv4NumToString-2
SELECT id, IPv4NumToString(toUInt32(ip)) FROM v ORDER BY id;

-- case: IPv4NumToString-3
SELECT id, IPv4NumToString(ip) FROM v ORDER BY id;

-- case: isFinite-1
SELECT id, isFinite(fx) FROM v ORDER BY id;

-- case: isFinite-2
SELECT id, isFinite(i32 / n) FROM v ORDER BY id;

-- case: isFinite-3
SELECT id, isFinite(nf) FROM v ORDER BY id;

-- case: isFinite-4
SELECT id, isFinite(f32), isFinite(i32) FROM v ORDER BY id;

-- case: isInfinite-2
SELECT id, isInfinite(fx) FROM v ORDER BY id;

-- case: isInfinite-3
SELECT id, isInfinite(nf) FROM v ORDER BY id;

-- case: isInfinite-4
SELECT id, isInfinite(f32), isInfinite(i32) FROM v ORDER BY id;

-- case: isNaN-3
SELECT id, isNaN(fx) FROM v ORDER BY id;

-- case: isNaN-4
SELECT id, isNaN(f32), isNaN(i32) FROM v ORDER BY id;

-- case: isNotNull-4
SELECT id, isNotNull(ni) FROM v ORDER BY id;

-- case: isNull-1
SELECT id, isNull(ni) FROM v ORDER BY id;

-- case: isNull-3
SELECT id, i32 IS NULL, fx IS NULL FROM v ORDER BY id;

-- case: isNull-5
SELECT id, s FROM v WHERE nf IS NULL ORDER BY id;

-- case: isValidJSON-1
SELECT id, isValidJSON(js) FROM v ORDER BY id;

-- case: isValidJSON-2
SELECT id, isValidJSON(num) FROM v ORDER BY id;

-- case: isValidJSON-3
SELECT id, isValidJSON(ns) FROM v ORDER BY id;

-- case: JSON_VALUE-1
SELECT id, JSON_VALUE(js, '$.b') FROM v ORDER BY id;

-- case: JSON_VALUE-2
SELECT id, JSON_VALUE(js, '$.o.x') FROM v ORDER BY id;

-- case: JSON_VALUE-3
SELECT id, JSON_VALUE(js, '$.arr[0]') FROM v ORDER BY id;

-- case: JSON_VALUE-5
SELECT id, JSON_VALUE(js, '$."long key"') FROM v ORDER BY id;

-- case: JSONExtract-1
SELECT id, JSONExtract(js, 'a', 'Int64') FROM v ORDER BY id;

-- case: JSONExtract-3
SELECT id, JSONExtract(js, 'f', 'Nullable(Float64)') FROM v ORDER BY id;

-- case: JSONExtract-4
SELECT id, JSONExtract(js, 'arr', 'Array(Int32)') FROM v ORDER BY id;

-- case: JSONExtract-5
SELECT id, JSONExtract(js, 'b', 'Nullable(String)') FROM v ORDER BY id;

-- case: JSONExtract-6
SELECT id, JSONExtract(js, 'o', 'Tuple(x Int32, y String)') FROM v ORDER BY id;

-- case: JSONExtract-7
SELECT id, JSONExtract(js, 'Map(String, String)') FROM v ORDER BY id;

-- case: JSONExtract-8
SELECT id, JSONExtract(js, 'c', 'Bool') FROM v ORDER BY id;

-- case: JSONExtractArrayRaw-1
SELECT id, JSONExtractArrayRaw(js, 'arr') FROM v ORDER BY id;

-- case: JSONExtractArrayRaw-2
SELECT id, JSONExtractArrayRaw(js) FROM v ORDER BY id;

-- case: JSONExtractArrayRaw-3
SELECT id, JSONExtractArrayRaw(js, 'o', 'x', 'z') FROM v ORDER BY id;

-- case: JSONExtractBool-2
SELECT id, JSONExtractBool(js, 'a') FROM v ORDER BY id;

-- case: JSONExtractBool-3
SELECT id, JSONExtractBool(js, 'c'), JSONExtractBool(js, 'f') FROM v ORDER BY id;

-- case: JSONExtractBool-6
SELECT id, JSONExtractBool(if(b, js, NULL), 'a') FROM v ORDER BY id;

-- case: JSONExtractFloat-1
SELECT id, JSONExtractFloat(js, 'a') FROM v ORDER BY id;

-- case: JSONExtractFloat-3
SELECT id, JSONExtractFloat(js, 'c'), JSONExtractFloat(js, 'f') FROM v ORDER BY id;

-- case: JSONExtractFloat-5
SELECT id, JSONExtractFloat(js, 'arr', 1), JSONExtractFloat(js, 'arr', -1) FROM v ORDER BY id;

-- case: JSONExtractFloat-6
SELECT id, JSONExtractFloat(if(b, js, NULL), 'a') FROM v ORDER BY id;

-- case: JSONExtractInt-2
SELECT id, JSONExtractInt(js, 'a') FROM v ORDER BY id;

-- case: JSONExtractInt-3
SELECT id, JSONExtractInt(js, 'c'), JSONExtractInt(js, 'f') FROM v ORDER BY id;

-- case: JSONExtractInt-4
SELECT id, JSONExtractInt(js, 'o', 'x'), JSONExtractInt(js, 'o', 'y') FROM v ORDER BY id;

-- case: JSONExtractInt-5
SELECT id, JSONExtractInt(js, 'arr', 1), JSONExtractInt(js, 'arr', -1) FROM v ORDER BY id;

-- case: JSONExtractInt-6
SELECT id, JSONExtractInt(if(b, js, NULL), 'a') FROM v ORDER BY id;

-- case: JSONExtractKeys-1
SELECT id, JSONExtractKeys(js) FROM v ORDER BY id;

-- case: JSONExtractKeys-2
SELECT id, JSONExtractKeys(js, 'o') FROM v ORDER BY id;

-- case: JSONExtractKeys-3
SELECT id, JSONExtractKeys(js, 3) FROM v ORDER BY id;

-- case: JSONExtractKeysAndValues-1
SELECT id, JSONExtractKeysAndValues(js, 'String') FROM v ORDER BY id;

-- case: JSONExtractKeysAndValues-2
SELECT id, JSONExtractKeysAndValues(js, 'o', 'Int32') FROM v ORDER BY id;

-- case: JSONExtractKeysAndValues-3
SELECT id, JSONExtractKeysAndValues(js, 'Float64') FROM v ORDER BY id;

-- case: JSONExtractRaw-2
SELECT id, JSONExtractRaw(js, 'a') FROM v ORDER BY id;

-- case: JSONExtractRaw-3
SELECT id, JSONExtractRaw(js, 'c'), JSONExtractRaw(js, 'f') FROM v ORDER BY id;

-- case: JSONExtractRaw-4
SELECT id, JSONExtractRaw(js, 'o', 'x'), JSONExtractRaw(js, 'o', 'y') FROM v ORDER BY id;

-- case: JSONExtractRaw-5
SELECT id, JSONExtractRaw(js, 'arr', 1), JSONExtractRaw(js, 'arr', -1) FROM v ORDER BY id;

-- case: JSONExtractRaw-6
SELECT id, JSONExtractRaw(if(b, js, NULL), 'a') FROM v ORDER BY id;

-- case: JSONExtractRaw-7
SELECT id, JSONExtractRaw(js), JSONExtractRaw(js, 2) FROM v ORDER BY id;

-- case: JSONExtractRaw-8
SELECT id, JSONExtractRaw(js, 'o'), JSONExtractRaw(js, 'arr') FROM v ORDER BY id;

-- case: JSONExtractString-1
SELECT id, JSONExtractString(js, 'a') FROM v ORDER BY id;

-- case: JSONExtractString-2
SELECT id, JSONExtractString(js, 'b') FROM v ORDER BY id;

-- case: JSONExtractString-3
SELECT id, JSONExtractString(js, 'c'), JSONExtractString(js, 'f') FROM v ORDER BY id;

-- case: JSONExtractString-4
SELECT id, JSONExtractString(js, 'o', 'x'), JSONExtractString(js, 'o', 'y') FROM v ORDER BY id;

-- case: JSONExtractString-5
SELECT id, JSONExtractString(js, 'arr', 1), JSONExtractString(js, 'arr', -1) FROM v ORDER BY id;

-- case: JSONExtractString-6
SELECT id, JSONExtractString(if(b, js, NULL), 'a') FROM v ORDER BY id;

-- case: JSONExtractString-7
SELECT id, JSONExtractString(js), JSONExtractString(js, 2) FROM v ORDER BY id;

-- case: JSONExtractUInt-2
SELECT id, JSONExtractUInt(js, 'a') FROM v ORDER BY id;

-- case: JSONExtractUInt-3
SELECT id, JSONExtractUInt(js, 'c'), JSONExtractUInt(js, 'f') FROM v ORDER BY id;

-- case: JSONExtractUInt-4
SELECT id, JSONExtractUInt(js, 'o', 'x'), JSONExtractUInt(js, 'o', 'y') FROM v ORDER BY id;

-- case: JSONExtractUInt-5
SELECT id, JSONExtractUInt(js, 'arr', 1), JSONExtractUInt(js, 'arr', -1) FROM v ORDER BY id;

-- case: JSONHas-2
SELECT id, JSONHas(js, 'a') FROM v ORDER BY id;

-- case: JSONHas-3
SELECT id, JSONHas(js, 'c'), JSONHas(js, 'f') FROM v ORDER BY id;

-- case: JSONHas-4
SELECT id, JSONHas(js, 'o', 'x'), JSONHas(js, 'o', 'y') FROM v ORDER BY id;

-- case: JSONHas-5
SELECT id, JSONHas(js, 'arr', 1), JSONHas(js, 'arr', -1) FROM v ORDER BY id;

-- case: JSONHas-6
SELECT id, JSONHas(if(b, js, NULL), 'a') FROM v ORDER BY id;

-- case: JSONLength-1
SELECT id, JSONLength(js) FROM v ORDER BY id;

-- case: JSONLength-2
SELECT id, JSONLength(js, 'o') FROM v ORDER BY id;

-- case: JSONLength-3
SELECT id, JSONLength(js, 'arr') FROM v ORDER BY id;

-- case: lag-1
SELECT id, lag(i) OVER (PARTITION BY g ORDER BY id) FROM a ORDER BY id;

-- case: lag-3
SELECT id, lag(ni) OVER (ORDER BY id) FROM a ORDER BY id;

-- case: lagInFrame-2
SELECT id, lagInFrame(i) OVER (PARTITION BY g ORDER BY id ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) FROM a ORDER BY id;

-- case: lagInFrame-3
SELECT id, lagInFrame(s, 2, 'none') OVER (ORDER BY uq ROWS BETWEEN 2 PRECEDING AND 2 FOLLOWING) FROM a ORDER BY id;

-- case: lagInFrame-4
SELECT id, lagInFrame(ni, 2) OVER (ORDER BY id ROWS BETWEEN 3 PRECEDING AND 3 FOLLOWING) FROM a ORDER BY id;

-- case: lagInFrame-5
SELECT id, lagInFrame(toNullable(x)) OVER (PARTITION BY g ORDER BY id ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING) FROM a ORDER BY id;

-- case: LAST_DAY-1
SELECT id, LAST_DAY(dt) FROM v ORDER BY id;

-- case: last_value-2
SELECT g, last_value(label) FROM a GROUP BY g ORDER BY g;

-- case: lcase-1
SELECT id, lcase(s) FROM v ORDER BY id;

-- case: lead-1
SELECT id, lead(i) OVER (PARTITION BY g ORDER BY id) FROM a ORDER BY id;

-- case: lead-3
SELECT id, lead(ni) OVER (ORDER BY id) FROM a ORDER BY id;

-- case: lead-uppercase
SELECT id, LEAD(i) OVER (PARTITION BY g ORDER BY id) FROM a ORDER BY id;

-- case: leadInFrame-4
SELECT id, leadInFrame(i) OVER (PARTITION BY g ORDER BY id ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) FROM a ORDER BY id;

-- case: leadInFrame-5
SELECT id, leadInFrame(toNullable(x)) OVER (PARTITION BY g ORDER BY id ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING) FROM a ORDER BY id;

-- case: least-1
SELECT id, least(i32, 0) FROM v ORDER BY id;

-- case: least-3
SELECT id, least(f64, p) FROM v ORDER BY id;

-- case: least-4
SELECT id, least(s, s2) FROM v ORDER BY id;

-- case: least-5
SELECT id, least(ni, k) FROM v ORDER BY id;

-- case: least-6
SELECT id, least(d, d2), least(dt, ms) FROM v ORDER BY id;

-- case: least-7
SELECT id, least(ni, nf) FROM v ORDER BY id;

-- case: left-1
SELECT id, left(s, 3) FROM v ORDER BY id;

-- case: left-4
SELECT id, left(ns, 1) FROM v ORDER BY id;

-- case: left-5
SELECT id, hex(left(u, 3)) FROM v ORDER BY id;

-- case: left-uppercase
SELECT id, LEFT(s, 3) FROM v ORDER BY id;

-- case: leftPad-1
SELECT id, leftPad(s, 8) FROM v ORDER BY id;

-- case: leftPad-4
SELECT id, leftPad(ns, 6, '*') FROM v ORDER BY id;

-- case: leftPad-5
SELECT id, leftPad(u, 30, '.') FROM v ORDER BY id;

-- case: length-3
SELECT id, length(s) FROM v ORDER BY id;

-- case: length-4
SELECT id, length(ns) FROM v ORDER BY id;

-- case: length-5
SELECT id, length(fs), length(lc) FROM v ORDER BY id;

-- case: lengthUTF8-1
SELECT id, lengthUTF8(u) FROM v ORDER BY id;

-- case: lengthUTF8-2
SELECT id, lengthUTF8(s) FROM v ORDER BY id;

-- case: lengthUTF8-3
SELECT id, lengthUTF8(ns) FROM v ORDER BY id;

-- case: less-1
SELECT id, less(i32, 42) FROM v ORDER BY id;

-- case: less-2
SELECT id, less(s, s2), less(u, 'Z'), less(lc, 'red') FROM v ORDER BY id;

-- case: less-3
SELECT id, less(ni, k), less(ns, 'hello'), less(ni, NULL) FROM v ORDER BY id;

-- case: less-4
SELECT id, less(fx, 1.5), less(fx, fx) FROM v ORDER BY id;

-- case: less-6
SELECT id, less(en, 'medium'), less(en, 2), less(fs, 'US'), less(b, true), less(i32, '42') FROM v ORDER BY id;

-- case: less-7
SELECT id, less(ai, [3, 1, 2]), less(tup, (3, 'x')) FROM v ORDER BY id;

-- case: less-8
SELECT id, u64 < 9223372036854775808, i64 < -1, dc < 2.5, f32 < 0.1 FROM v ORDER BY id;

-- case: lessOrEquals-1
SELECT id, lessOrEquals(i32, 42) FROM v ORDER BY id;

-- case: lessOrEquals-3
SELECT id, lessOrEquals(ni, k), lessOrEquals(ns, 'hello'), lessOrEquals(ni, NULL) FROM v ORDER BY id;

-- case: lessOrEquals-5
SELECT id, lessOrEquals(d, '2024-01-01'), lessOrEquals(dt, '2024-01-01 00:00:00'), lessOrEquals(dtz, '2024-03-10 03:00:00'), lessOrEquals(ms, '2024-01-15 10:30:45.123') FROM v ORDER BY id;

-- case: lessOrEquals-6
SELECT id, lessOrEquals(en, 'medium'), lessOrEquals(en, 2), lessOrEquals(fs, 'US'), lessOrEquals(b, true), lessOrEquals(i32, '42') FROM v ORDER BY id;

-- case: like-1
SELECT id, like(s, '%o%') FROM v ORDER BY id;

-- case: like-2
SELECT id, like(s, 'h_llo') FROM v ORDER BY id;

-- case: like-3
SELECT id, like(q, '%\\%\\_%'), like(q, '%\\\\%') FROM v ORDER BY id;

-- case: like-5
SELECT id, like(ns, 'hello%') FROM v ORDER BY id;

-- case: like-7
SELECT id, s LIKE 'a%', lc LIKE '%ee%', q LIKE 'line%two', en LIKE '%i%' FROM v ORDER BY id;

-- case: ln-1
SELECT id, ln(p) FROM v ORDER BY id;

-- case: localtimestamp-1
SELECT id, dt < localtimestamp() FROM v ORDER BY id;

-- case: log-1
SELECT id, log(p) FROM v ORDER BY id;

-- case: log-4
SELECT id, log(ni), log(nf) FROM v ORDER BY id;

-- case: log-5
SELECT id, log(dc2) FROM v ORDER BY id;

-- case: log-uppercase
SELECT id, LOG(p) FROM v ORDER BY id;

-- case: log10-2
SELECT id, log10(p) FROM v ORDER BY id;

-- case: log10-3
SELECT id, log10(f64) FROM v ORDER BY id;

-- case: log10-4
SELECT id, log10(ni), log10(nf) FROM v ORDER BY id;

-- case: log10-uppercase
SELECT id, LOG10(p) FROM v ORDER BY id;

-- case: log2-1
SELECT id, log2(p) FROM v ORDER BY id;

-- case: log2-2
SELECT id, log2(u32) FROM v ORDER BY id;

-- case: log2-4
SELECT id, log2(ni), log2(nf) FROM v ORDER BY id;

-- case: log2-uppercase
SELECT id, LOG2(p) FROM v ORDER BY id;

-- case: lower-1
SELECT id, lower(s) FROM v ORDER BY id;

-- case: lower-2
SELECT id, lower(u) FROM v ORDER BY id;

-- case: lower-3
SELECT id, lower(ns) FROM v ORDER BY id;

-- case: lower-uppercase
SELECT id, LOWER(s) FROM v ORDER BY id;

-- case: lowerUTF8-1
SELECT id, lowerUTF8(u) FROM v ORDER BY id;

-- case: lowerUTF8-2
SELECT id, lowerUTF8(s) FROM v ORDER BY id;

-- case: lowerUTF8-3
SELECT id, lowerUTF8(ns) FROM v ORDER BY id;

-- case: lpad-1
SELECT id, lpad(s, 8) FROM v ORDER BY id;

-- case: ltrim-2
SELECT id, ltrim(s) FROM v ORDER BY id;

-- case: map-1
SELECT id, map('a', i32, 'b', k) FROM v ORDER BY id;

-- case: map-2
SELECT id, map(s2, s) FROM v ORDER BY id;

-- case: map-3
SELECT id, map('x', ni, 'y', 1) FROM v ORDER BY id;

-- case: map-4
SELECT id, map(n, ai) FROM v ORDER BY id;

-- case: map-5
SELECT id, map('a', s, 'b', s2)['b'] FROM v ORDER BY id;

-- case: MAP_FROM_ARRAYS-1
SELECT id, MAP_FROM_ARRAYS(mapKeys(m), mapValues(m)) FROM v ORDER BY id;

-- case: mapConcat-1
SELECT id, mapConcat(m, map('new', s2)) FROM v ORDER BY id;

-- case: mapConcat-2
SELECT id, mapConcat(mi, map('y', n), map('x', 1)) FROM v ORDER BY id;

-- case: mapConcat-3
SELECT id, mapConcat(map('new', lc), m) FROM v ORDER BY id;

-- case: mapContains-2
SELECT id, mapContains(m, 'env') FROM v ORDER BY id;

-- case: mapContainsKey-1
SELECT id, mapContainsKey(m, 'env') FROM v ORDER BY id;

-- case: mapContainsKey-2
SELECT id, mapContainsKey(mi, 'a') FROM v ORDER BY id;

-- case: mapContainsKey-4
SELECT id, mapContainsKey(map(n, s), 1) FROM v ORDER BY id;

-- case: mapFilter-1
SELECT id, mapFilter((key, val) -> val > 1, mi) FROM v ORDER BY id;

-- case: mapFromArrays-1
SELECT id, mapFromArrays(mapKeys(m), mapValues(m)) FROM v ORDER BY id;

-- case: mapFromArrays-3
SELECT id, mapFromArrays(arrayEnumerate(astr), astr) FROM v ORDER BY id;

-- case: mapKeys-3
SELECT id, mapKeys(m) FROM v ORDER BY id;

-- case: mapKeys-4
SELECT id, arraySort(mapKeys(m)) FROM v ORDER BY id;

-- case: mapValues-1
SELECT id, mapValues(m) FROM v ORDER BY id;

-- case: mapValues-2
SELECT id, mapValues(mi) FROM v ORDER BY id;

-- case: mapValues-3
SELECT id, mapValues(map(n, ni)) FROM v ORDER BY id;

-- case: mapValues-4
SELECT id, arraySort(mapValues(m)) FROM v ORDER BY id;

-- case: match-1
SELECT id, match(s, '^[a-z]+$') FROM v ORDER BY id;

-- case: match-2
SELECT id, match(s, '\\d{3}') FROM v ORDER BY id;

-- case: match-3
SELECT id, match(s, '(?i)^hello|error') FROM v ORDER BY id;

-- case: match-4
SELECT id, match(q, 'one.line'), match(q, '^line two'), match(q, '(?m)^line two') FROM v ORDER BY id;

-- case: match-5
SELECT id, match(u, '^\\w+$'), match(u, '^.{4}$'), match(u, '\\p{Lu}') FROM v ORDER BY id;

-- case: match-7
SELECT id, match(ns, 'l+o') FROM v ORDER BY id;

-- case: max-1
SELECT g, max(i) FROM a GROUP BY g ORDER BY g;

-- case: max-2
SELECT g, max(x), max(dc), max(big) FROM a GROUP BY g ORDER BY g;

-- case: max-3
SELECT g, max(s), max(ns), max(g) FROM a GROUP BY g ORDER BY g;

-- case: max-4
SELECT g, max(d), max(dt), max(ms) FROM a GROUP BY g ORDER BY g;

-- case: max-5
SELECT g, max(ni), max(b), max(en) FROM a GROUP BY g ORDER BY g;

-- case: max-6
SELECT g, max(ai), max((h, uq)) FROM a GROUP BY g ORDER BY g;

-- case: max-7
SELECT max(uq) FROM a;

-- case: max-8
SELECT max(i) FROM a WHERE id = 0;

-- case: max-uppercase
SELECT g, MAX(i) FROM a GROUP BY g ORDER BY g;

-- case: max_by-3
SELECT g, max_by(s, uq) FROM a GROUP BY g ORDER BY g;

-- case: MD5-1
SELECT id, hex(MD5(s)) FROM v ORDER BY id;

-- case: MD5-3
SELECT id, hex(MD5(ns)) FROM v ORDER BY id;

-- case: MD5-4
SELECT id, hex(MD5(concat(s, toString(id)))) FROM v ORDER BY id;

-- case: median-2
SELECT g, median(0.9)(x) FROM a GROUP BY g ORDER BY g;

-- case: medianExact-1
SELECT g, medianExact(0.9)(x) FROM a GROUP BY g ORDER BY g;

-- case: medianTDigest-2
-- tolerance: 0.03
SELECT g, medianTDigest(0.9)(lat) FROM a GROUP BY g ORDER BY g;

-- case: medianTiming-1
-- tolerance: 0.02
SELECT g, medianTiming(0.95)(lat) FROM a GROUP BY g ORDER BY g;

-- case: mid-1
SELECT id, mid(s, 2, 3) FROM v ORDER BY id;

-- case: min-2
SELECT g, min(i) FROM a GROUP BY g ORDER BY g;

-- case: min-5
SELECT g, min(ni), min(b), min(en) FROM a GROUP BY g ORDER BY g;

-- case: min-6
SELECT g, min(ai), min((h, uq)) FROM a GROUP BY g ORDER BY g;

-- case: min-7
SELECT min(uq) FROM a;

-- case: min-8
SELECT min(i) FROM a WHERE id = 0;

-- case: min-uppercase
SELECT g, MIN(i) FROM a GROUP BY g ORDER BY g;

-- case: min_by-1
SELECT g, min_by(s, uq) FROM a GROUP BY g ORDER BY g;

-- case: minus-1
SELECT id, minus(i32, 1) FROM v ORDER BY id;

-- case: minus-3
SELECT id, dt - 60, dt - dt2 FROM v ORDER BY id;

-- case: minus-4
SELECT id, u32 - 100, n - u8 FROM v ORDER BY id;

-- case: minus-6
SELECT id, fx - fx, f64 - p FROM v ORDER BY id;

-- case: minus-7
SELECT id, dt - INTERVAL 1 MONTH, d - INTERVAL 1 WEEK FROM v ORDER BY id;

-- case: MINUTE-2
SELECT id, MINUTE(dt) FROM v ORDER BY id;

-- case: mod-1
SELECT id, mod(i32, k) FROM v ORDER BY id;

-- case: modulo-1
SELECT id, modulo(i32, k) FROM v ORDER BY id;

-- case: modulo-2
SELECT id, u64 % 10, i64 % 1000 FROM v ORDER BY id;

-- case: modulo-3
SELECT id, f64 % 2, p % 0.75 FROM v ORDER BY id;

-- case: modulo-4
SELECT id, ni % 3 FROM v ORDER BY id;

-- case: modulo-6
SELECT id, dc2 % 2 FROM v ORDER BY id;

-- case: MONTH-3
SELECT id, MONTH(d) FROM v ORDER BY id;

-- case: multiIf-1
SELECT id, multiIf(i32 < 0, 'neg', i32 = 0, 'zero', 'pos') FROM v ORDER BY id;

-- case: multiIf-2
SELECT id, multiIf(ni > 10, 1000, ni > 0, -1, NULL) FROM v ORDER BY id;

-- case: multiIf-3
SELECT id, multiIf(n = 0, 0, n < 3, i32 / n, f32) FROM v ORDER BY id;

-- case: multiIf-4
SELECT id, CASE WHEN n > 3 THEN s WHEN n > 1 THEN lc ELSE 'x' END FROM v ORDER BY id;

-- case: multiIf-5
SELECT id, CASE WHEN nb THEN dt END FROM v ORDER BY id;

-- case: multiIf-6
SELECT id, multiIf(b, ai, n > 2, aj, []) FROM v ORDER BY id;

-- case: multiply-1
SELECT id, multiply(i32, 1000) FROM v ORDER BY id;

-- case: multiply-3
SELECT id, dc2 * 3, dc2 * 1.5 FROM v WHERE id <= 20 ORDER BY id;

-- case: multiply-6
SELECT id, b * 100 FROM v ORDER BY id;

-- case: multiSearchAny-2
SELECT id, multiSearchAny(s, ['hello', 'foo', 'error']) FROM v ORDER BY id;

-- case: multiSearchAny-3
SELECT id, multiSearchAny(ns, ['ell', '%']) FROM v ORDER BY id;

-- case: multiSearchAny-4
SELECT id, multiSearchAny(s, astr) FROM v WHERE NOT has(astr, '') ORDER BY id;

-- case: negate-1
SELECT id, negate(i32) FROM v WHERE id <= 20 ORDER BY id;

-- case: negate-3
SELECT id, -f64, -fx FROM v ORDER BY id;

-- case: negate-4
SELECT id, -dc, -ndc FROM v ORDER BY id;

-- case: negate-5
SELECT id, -ni, -(-k) FROM v ORDER BY id;

-- case: not-2
SELECT id, NOT b FROM v ORDER BY id;

-- case: not-4
SELECT id, NOT (s = '' OR n > 2) FROM v ORDER BY id;

-- case: notEmpty-1
SELECT id, notEmpty(s) FROM v ORDER BY id;

-- case: notEmpty-2
SELECT id, notEmpty(ai), notEmpty(an), notEmpty(m) FROM v ORDER BY id;

-- case: notEmpty-3
SELECT id, notEmpty(ns) FROM v ORDER BY id;

-- case: notEmpty-4
SELECT id, notEmpty(lc) FROM v ORDER BY id;

-- case: notEmpty-5
SELECT id, notEmpty(uid) FROM v ORDER BY id;

-- case: notEquals-3
SELECT id, notEquals(i32, 42) FROM v ORDER BY id;

-- case: notEquals-4
SELECT id, notEquals(fx, 1.5), notEquals(fx, fx) FROM v ORDER BY id;

-- case: notEquals-5
SELECT id, notEquals(d, '2024-01-01'), notEquals(dt, '2024-01-01 00:00:00'), notEquals(dtz, '2024-03-10 03:00:00'), notEquals(ms, '2024-01-15 10:30:45.123') FROM v ORDER BY id;

-- case: notEquals-6
SELECT id, notEquals(en, 'medium'), notEquals(en, 2), notEquals(fs, 'US'), notEquals(b, true), notEquals(i32, '42') FROM v ORDER BY id;

-- case: notEquals-7
SELECT id, notEquals(ai, [3, 1, 2]), notEquals(tup, (3, 'x')) FROM v ORDER BY id;

-- case: notEquals-8
SELECT id, s != '', s <> s2, dt0 != 0, m['env'] != 'prod' FROM v ORDER BY id;

-- case: notILike-2
SELECT id, notILike(s, '%o%') FROM v ORDER BY id;

-- case: notILike-3
SELECT id, notILike(q, '%\\%\\_%'), notILike(q, '%\\\\%') FROM v ORDER BY id;

-- case: notILike-4
SELECT id, notILike(u, 'caf_'), notILike(u, '%мир') FROM v ORDER BY id;

-- case: notILike-6
SELECT id, notILike(s, concat('%', s2, '%')) FROM v ORDER BY id;

-- case: notILike-7
SELECT id, s NOT ILIKE 'HELLO%' FROM v ORDER BY id;

-- case: notIn-1
SELECT id, i32 NOT IN (1, 3, 42) FROM v ORDER BY id;

-- case: notIn-3
SELECT id, i32 NOT IN (1, NULL) FROM v ORDER BY id;

-- case: notIn-5
SELECT id, k FROM v WHERE k NOT IN (SELECT ni FROM v) ORDER BY id;

-- case: notIn-6
SELECT id, (n, lc) NOT IN ((0, 'red'), (1, 'green')) FROM v ORDER BY id;

-- case: notLike-1
SELECT id, notLike(s, '%o%') FROM v ORDER BY id;

-- case: notLike-2
SELECT id, notLike(s, 'h_llo') FROM v ORDER BY id;

-- case: notLike-4
SELECT id, notLike(u, 'caf_'), notLike(u, '%мир') FROM v ORDER BY id;

-- case: notLike-5
SELECT id, notLike(ns, 'hello%') FROM v ORDER BY id;

-- case: notLike-6
SELECT id, notLike(s, concat('%', s2, '%')) FROM v ORDER BY id;

-- case: notLike-7
SELECT id, s NOT LIKE '%a%', s NOT LIKE '' FROM v ORDER BY id;

-- case: now-2
SELECT id, dt < now() FROM v ORDER BY id;

-- case: now-3
SELECT id, now() - (now() - n) FROM v ORDER BY id;

-- case: now64-3
SELECT id, ms < now64() FROM v ORDER BY id;

-- case: nullIf-1
SELECT id, nullIf(n, 0) FROM v ORDER BY id;

-- case: nullIf-2
SELECT id, nullIf(s, '') FROM v ORDER BY id;

-- case: nullIf-3
SELECT id, nullIf(ni, k) FROM v ORDER BY id;

-- case: nullIf-4
SELECT id, nullIf(lc, 'red') FROM v ORDER BY id;

-- case: nullIf-5
SELECT id, nullIf(f64, 0) FROM v ORDER BY id;

-- case: nullIf-6
SELECT id, nullIf(dt0, toDateTime(0)) FROM v ORDER BY id;

-- case: nullIf-uppercase
SELECT id, NULLIF(n, 0) FROM v ORDER BY id;

-- case: OCTET_LENGTH-1
SELECT id, OCTET_LENGTH(s) FROM v ORDER BY id;

-- case: or-1
SELECT id, or(i32 > 0, n > 2) FROM v ORDER BY id;

-- case: or-2
SELECT id, or(b, nb) FROM v ORDER BY id;

-- case: or-3
SELECT id, or(n, i32, f64) FROM v ORDER BY id;

-- case: or-4
SELECT id, or(ni, n) FROM v ORDER BY id;

-- case: or-5
SELECT id, n = 0 OR intDiv(100, n) > 20 FROM v ORDER BY id;

-- case: or-6
SELECT id, nb OR NULL, b OR 0 FROM v ORDER BY id;

-- case: or-7
SELECT id, lc = 'red' OR lc = 'blue' OR lc = '' FROM v ORDER BY id;

-- case: parseDateTime64BestEffort-1
SELECT id, parseDateTime64BestEffort(iso) FROM v ORDER BY id;

-- case: parseDateTime64BestEffort-3
SELECT id, parseDateTime64BestEffort(toString(us), 3, 'Europe/Berlin') FROM v ORDER BY id;

-- case: parseDateTime64BestEffort-4
SELECT id, parseDateTime64BestEffort(iso, 9, 'UTC') FROM v ORDER BY id;

-- case: parseDateTime64BestEffortOrNull-2
SELECT id, parseDateTime64BestEffortOrNull(anyt) FROM v ORDER BY id;

-- case: parseDateTime64BestEffortOrNull-3
SELECT id, parseDateTime64BestEffortOrNull(if(b, iso, NULL), 3) FROM v ORDER BY id;

-- case: parseDateTimeBestEffort-1
SELECT id, parseDateTimeBestEffort(iso) FROM v ORDER BY id;

-- case: parseDateTimeBestEffort-2
SELECT id, parseDateTimeBestEffort(tstr, 'Europe/Berlin') FROM v ORDER BY id;

-- case: parseDateTimeBestEffort-3
SELECT id, parseDateTimeBestEffort(toString(ts)) FROM v WHERE id != 15 AND id != 22 ORDER BY id;

-- case: parseDateTimeBestEffort-4
SELECT id, parseDateTimeBestEffort(dstr) FROM v ORDER BY id;

-- case: parseDateTimeBestEffort-6
SELECT id, parseDateTimeBestEffort(anyt) FROM v WHERE id % 12 NOT IN (0, 3, 4) ORDER BY id;

-- case: parseDateTimeBestEffortOrNull-1
SELECT id, parseDateTimeBestEffortOrNull(anyt) FROM v ORDER BY id;

-- case: parseDateTimeBestEffortOrNull-2
SELECT id, parseDateTimeBestEffortOrNull(iso, 'Asia/Tokyo') FROM v ORDER BY id;

-- case: parseDateTimeBestEffortOrNull-4
SELECT id, parseDateTimeBestEffortOrNull(iso) FROM v ORDER BY id;

-- case: path-1
SELECT id, path(url) FROM v ORDER BY id;

-- case: path-3
SELECT id, path(if(b, url, NULL)) FROM v ORDER BY id;

-- case: path-4
SELECT id, path(s) FROM v ORDER BY id;

-- case: plus-1
SELECT id, plus(i32, 1) FROM v ORDER BY id;

-- case: plus-2
SELECT id, d + 7, 1 + d, d32 + 1 FROM v ORDER BY id;

-- case: plus-3
SELECT id, dt + 3600, dtz + n FROM v ORDER BY id;

-- case: plus-4
SELECT id, ni + k, nf + ndc FROM v ORDER BY id;

-- case: plus-6
SELECT id, ms + 1 FROM v ORDER BY id;

-- case: plus-7
SELECT id, dt + INTERVAL 1 DAY + INTERVAL 2 HOUR FROM v ORDER BY id;

-- case: plus-8
SELECT id, u8 + 255, u8 + 256, i8 + -1 FROM v ORDER BY id;

-- case: position-1
SELECT id, position(s, 'o') FROM v ORDER BY id;

-- case: position-2
SELECT id, position(s, s2) FROM v ORDER BY id;

-- case: position-3
SELECT id, position(u, ' ') FROM v ORDER BY id;

-- case: position-5
SELECT id, position(ns, 'World') FROM v ORDER BY id;

-- case: position-6
SELECT id, position(u, 'Мир') FROM v ORDER BY id;

-- case: position-7
SELECT id, position('a' IN s) FROM v ORDER BY id;

-- case: position-uppercase
SELECT id, POSITION(s, 'o') FROM v ORDER BY id;

-- case: positionCaseInsensitive-1
SELECT id, positionCaseInsensitive(s, 'o') FROM v ORDER BY id;

-- case: positionCaseInsensitive-3
SELECT id, positionCaseInsensitive(u, ' ') FROM v ORDER BY id;

-- case: positionCaseInsensitive-4
SELECT id, positionCaseInsensitive(s, 'l', 4) FROM v ORDER BY id;

-- case: positionCaseInsensitiveUTF8-4
SELECT id, positionCaseInsensitiveUTF8(u, 'мир') FROM v ORDER BY id;

-- case: positionCaseInsensitiveUTF8-5
SELECT id, positionCaseInsensitiveUTF8(ns, 'WORLD') FROM v ORDER BY id;

-- case: pow-1
SELECT id, pow(f64, 2) FROM v ORDER BY id;

-- case: pow-5
SELECT id, pow(ni, 2) FROM v ORDER BY id;

-- case: pow-6
SELECT id, pow(f64, 0.5) FROM v ORDER BY id;

-- case: power-2
SELECT id, power(f64, 2) FROM v ORDER BY id;

-- case: quantile-1
SELECT g, quantile(0.9)(x) FROM a GROUP BY g ORDER BY g;

-- case: quantile-4
SELECT g, quantile(0.5)(ni) FROM a GROUP BY g ORDER BY g;

-- case: quantile-8
SELECT quantile(0.9)(x) FROM a WHERE id = 0;

-- case: quantileExact-1
SELECT g, quantileExact(0.9)(x) FROM a GROUP BY g ORDER BY g;

-- case: quantileExact-2
SELECT g, quantileExact(i) FROM a GROUP BY g ORDER BY g;

-- case: quantileExact-3
SELECT g, quantileExact(0.25)(lat), quantileExact(0.99)(lat) FROM a GROUP BY g ORDER BY g;

-- case: quantileExact-4
SELECT g, quantileExact(0.5)(ni) FROM a GROUP BY g ORDER BY g;

-- case: quantileExact-6
SELECT quantileExact(0.95)(lat) FROM a;

-- case: quantileExact-7
SELECT g, quantileExact(0.5)(dc), quantileExact(0.5)(d), quantileExact(0.75)(dt) FROM a GROUP BY g ORDER BY g;

-- case: quantileExact-8
SELECT quantileExact(0.9)(x) FROM a WHERE id = 0;

-- case: quantiles-1
SELECT g, quantiles(0.5, 0.9, 0.99)(x) FROM a GROUP BY g ORDER BY g;

-- case: quantiles-2
SELECT g, quantiles(0.25, 0.75)(lat) FROM a GROUP BY g ORDER BY g;

-- case: quantilesTDigest-1
-- tolerance: 0.03
SELECT g, quantilesTDigest(0.5, 0.9)(lat) FROM a GROUP BY g ORDER BY g;

-- case: quantileTDigest-1
-- tolerance: 0.03
SELECT g, quantileTDigest(0.9)(lat) FROM a GROUP BY g ORDER BY g;

-- case: quantileTDigest-2
-- tolerance: 0.03
SELECT quantileTDigest(lat) FROM a;

-- case: quantileTDigest-3
-- tolerance: 0.03
SELECT quantileTDigest(0.99)(lat / 10) FROM a;

-- case: quantileTDigest-4
-- tolerance: 0.03
SELECT g, quantileTDigest(0.5)(if(id % 10, lat, NULL)) FROM a GROUP BY g ORDER BY g;

-- case: quantileTDigest-5
SELECT quantileTDigest(0.9)(lat) FROM a WHERE id = 0;

-- case: quantileTiming-1
-- tolerance: 0.02
SELECT g, quantileTiming(0.95)(lat) FROM a GROUP BY g ORDER BY g;

-- case: quantileTiming-2
-- tolerance: 0.02
SELECT g, quantileTiming(lat) FROM a GROUP BY g ORDER BY g;

-- case: quantileTiming-3
-- tolerance: 0.02
SELECT quantileTiming(0.5)(lat * 2 - 1000) FROM a;

-- case: quantileTiming-4
-- tolerance: 0.02
SELECT g, quantileTiming(0.9)(if(b, lat, NULL)) FROM a GROUP BY g ORDER BY g;

-- case: QUARTER-1
SELECT id, QUARTER(d) FROM v ORDER BY id;

-- case: range-3
SELECT id, range(n) FROM v ORDER BY id;

-- case: range-4
SELECT id, range(n, 0, -2) FROM v ORDER BY id;

-- case: range-5
SELECT id, range(k, k + 3) FROM v ORDER BY id;

-- case: rank-1
SELECT id, rank() OVER (PARTITION BY g ORDER BY w) FROM a ORDER BY id;

-- case: rank-3
SELECT id, rank() OVER (ORDER BY ni DESC) FROM a ORDER BY id;

-- case: rank-4
SELECT id, rank() OVER (PARTITION BY h ORDER BY d, b) FROM a ORDER BY id;

-- case: rank-uppercase
SELECT id, RANK() OVER (PARTITION BY g ORDER BY w) FROM a ORDER BY id;

-- case: REGEXP_MATCHES-1
SELECT id, REGEXP_MATCHES(s, '^[a-z]+$') FROM v ORDER BY id;

-- case: REGEXP_REPLACE-5
SELECT id, REGEXP_REPLACE(s, '[aeiou]', '*') FROM v ORDER BY id;

-- case: replace-1
SELECT id, replace(s, 'o', '0') FROM v ORDER BY id;

-- case: replaceAll-2
SELECT id, replaceAll(s, 'o', '0') FROM v ORDER BY id;

-- case: replaceAll-3
SELECT id, replaceAll(q, '\\', '/'), replaceAll(s, '.', '\\0') FROM v ORDER BY id;

-- case: replaceAll-4
SELECT id, replaceAll(u, 'é', 'e') FROM v ORDER BY id;

-- case: replaceAll-6
SELECT id, replaceAll(s, s2, '#') FROM v WHERE s2 != '' ORDER BY id;

-- case: replaceOne-1
SELECT id, replaceOne(s, 'o', '0') FROM v ORDER BY id;

-- case: replaceOne-2
SELECT id, replaceOne(s, 'abc', '') FROM v ORDER BY id;

-- case: replaceOne-3
SELECT id, replaceOne(q, '\\', '/'), replaceOne(s, '.', '\\0') FROM v ORDER BY id;

-- case: replaceOne-4
SELECT id, replaceOne(u, 'é', 'e') FROM v ORDER BY id;

-- case: replaceOne-5
SELECT id, replaceOne(ns, 'l', s2) FROM v ORDER BY id;

-- case: replaceRegexpAll-1
SELECT id, replaceRegexpAll(s, '[aeiou]', '*') FROM v ORDER BY id;

-- case: replaceRegexpAll-4
SELECT id, replaceRegexpAll(u, '[^a-z ]', '?') FROM v ORDER BY id;

-- case: replaceRegexpAll-5
SELECT id, replaceRegexpAll(ns, '(?i)h|L', '') FROM v ORDER BY id;

-- case: replaceRegexpAll-6
SELECT id, replaceRegexpAll(url, '^https?://(?:www\\.)?([^/]+)/.*$', '\\1') FROM v ORDER BY id;

-- case: replaceRegexpAll-7
SELECT id, replaceRegexpAll(q, '\\s+', ' ') FROM v ORDER BY id;

-- case: replaceRegexpAll-8
SELECT id, replaceRegexpAll(s, 'a|ab|abc', '-') FROM v ORDER BY id;

-- case: replaceRegexpOne-1
SELECT id, replaceRegexpOne(s, '[aeiou]', '*') FROM v ORDER BY id;

-- case: replaceRegexpOne-3
SELECT id, replaceRegexpOne(s, '\\d+', '<\\0>') FROM v ORDER BY id;

-- case: replaceRegexpOne-4
SELECT id, replaceRegexpOne(u, '[^a-z ]', '?') FROM v ORDER BY id;

-- case: replaceRegexpOne-6
SELECT id, replaceRegexpOne(url, '^https?://(?:www\\.)?([^/]+)/.*$', '\\1') FROM v ORDER BY id;

-- case: replaceRegexpOne-7
SELECT id, replaceRegexpOne(q, '\\s+', ' ') FROM v ORDER BY id;

-- case: reverse-2
SELECT id, reverse(s) FROM v ORDER BY id;

-- case: reverse-3
SELECT id, reverse(ns) FROM v ORDER BY id;

-- case: reverse-4
SELECT id, hex(reverse(u)) FROM v ORDER BY id;

-- case: reverse-uppercase
SELECT id, REVERSE(s) FROM v ORDER BY id;

-- case: right-1
SELECT id, right(s, 3) FROM v ORDER BY id;

-- case: right-5
SELECT id, hex(right(u, 3)) FROM v ORDER BY id;

-- case: right-uppercase
SELECT id, RIGHT(s, 3) FROM v ORDER BY id;

-- case: round-1
SELECT id, round(f64) FROM v ORDER BY id;

-- case: round-2
SELECT id, round(f64, 2) FROM v ORDER BY id;

-- case: round-3
SELECT id, round(i32, -1), round(u16, -2) FROM v WHERE id <= 20 ORDER BY id;

-- case: round-4
SELECT id, round(dc2), round(dc, 2) FROM v WHERE id <= 20 ORDER BY id;

-- case: round-5
SELECT id, round(f32), round(f32, 1) FROM v WHERE id <= 12 ORDER BY id;

-- case: round-7
SELECT id, round(f64, -2), round(i64, 2) FROM v ORDER BY id;

-- case: round-uppercase
SELECT id, ROUND(f64) FROM v ORDER BY id;

-- case: row_number-1
SELECT id, row_number() OVER (PARTITION BY g ORDER BY uq) FROM a ORDER BY id;

-- case: row_number-3
SELECT id, row_number() OVER (PARTITION BY g, h ORDER BY ni, id) FROM a ORDER BY id;

-- case: row_number-4
SELECT id, row_number() OVER (PARTITION BY ns ORDER BY s DESC, id) FROM a ORDER BY id;

-- case: rtrim-1
SELECT id, rtrim(s) FROM v ORDER BY id;

-- case: SCHEMA-3
SELECT id, startsWith(SCHEMA(), 'values') FROM v ORDER BY id;

-- case: SECOND-1
SELECT id, SECOND(dt) FROM v ORDER BY id;

-- case: sign-1
SELECT id, sign(i32) FROM v ORDER BY id;

-- case: sign-2
SELECT id, sign(f64), sign(dc) FROM v ORDER BY id;

-- case: sign-3
SELECT id, sign(u64) FROM v ORDER BY id;

-- case: simpleJSONExtractString-1
SELECT id, simpleJSONExtractString(js, 'b') FROM v ORDER BY id;

-- case: simpleJSONExtractString-2
SELECT id, simpleJSONExtractString(js, 'y') FROM v ORDER BY id;

-- case: sipHash64-1
SELECT id, sipHash64(s) FROM v ORDER BY id;

-- case: sipHash64-3
SELECT id, sipHash64(s, i32) FROM v ORDER BY id;

-- case: sipHash64-4
SELECT id, sipHash64(ns) FROM v ORDER BY id;

-- case: sipHash64-5
SELECT id, sipHash64(uid), sipHash64(dt) FROM v ORDER BY id;

-- case: sipHash64-6
SELECT id, sipHash64(js) % 100 FROM v ORDER BY id;

-- case: splitByChar-1
SELECT id, splitByChar(',', csv) FROM v ORDER BY id;

-- case: splitByChar-2
SELECT id, splitByChar(' ', u) FROM v ORDER BY id;

-- case: splitByChar-3
SELECT id, splitByChar(',', csv, 2) FROM v ORDER BY id;

-- case: splitByChar-4
SELECT id, splitByChar('/', url)[3] FROM v ORDER BY id;

-- case: splitByChar-5
SELECT id, splitByChar('.', s)[-1] FROM v ORDER BY id;

-- case: splitByString-1
SELECT id, splitByString(', ', csv) FROM v ORDER BY id;

-- case: splitByString-3
SELECT id, splitByString('', s2) FROM v ORDER BY id;

-- case: splitByString-4
SELECT id, splitByString(',', csv, 2) FROM v ORDER BY id;

-- case: splitByString-5
SELECT id, splitByString('abc', s) FROM v ORDER BY id;

-- case: sqrt-3
SELECT id, sqrt(p) FROM v ORDER BY id;

-- case: sqrt-4
SELECT id, sqrt(ni), sqrt(nf) FROM v ORDER BY id;

-- case: sqrt-5
SELECT id, sqrt(dc2) FROM v ORDER BY id;

-- case: sqrt-uppercase
SELECT id, SQRT(p) FROM v ORDER BY id;

-- case: startsWith-3
SELECT id, startsWith(s, 'a') FROM v ORDER BY id;

-- case: startsWith-4
SELECT id, startsWith(s, ''), startsWith(q, '100%_'), startsWith(u, '😀') FROM v ORDER BY id;

-- case: startsWith-5
SELECT id, startsWith(ai, [3]) FROM v ORDER BY id;

-- case: STD-3
SELECT g, STD(x) FROM a GROUP BY g ORDER BY g;

-- case: STDDEV-1
SELECT g, STDDEV(x) FROM a GROUP BY g ORDER BY g;

-- case: STDDEV_POP-1
SELECT g, STDDEV_POP(x) FROM a GROUP BY g ORDER BY g;

-- case: STDDEV_SAMP-1
SELECT g, STDDEV_SAMP(x) FROM a GROUP BY g ORDER BY g;

-- case: stddevPop-1
SELECT g, stddevPop(x) FROM a GROUP BY g ORDER BY g;

-- case: stddevPop-2
SELECT g, stddevPop(i) FROM a GROUP BY g ORDER BY g;

-- case: stddevPop-3
SELECT g, stddevPop(ni) FROM a GROUP BY g ORDER BY g;

-- case: stddevPop-5
SELECT stddevPop(x) FROM a WHERE id = 0;

-- case: stddevSamp-2
SELECT g, stddevSamp(x) FROM a GROUP BY g ORDER BY g;

-- case: stddevSamp-3
SELECT g, stddevSamp(ni) FROM a GROUP BY g ORDER BY g;

-- case: stddevSamp-4
SELECT stddevSamp(lat) FROM a;

-- case: stddevSamp-5
SELECT stddevSamp(x) FROM a WHERE id = 0;

-- case: substr-1
SELECT id, substr(s, 2, 3) FROM v ORDER BY id;

-- case: substring-2
SELECT id, substring(s, 2, 3) FROM v ORDER BY id;

-- case: substring-3
SELECT id, substring(s, n + 1, n) FROM v ORDER BY id;

-- case: substring-4
SELECT id, substring(s, 2, -1), substring(s, 2, 0), substring(s, 50) FROM v ORDER BY id;

-- case: substring-5
SELECT id, hex(substring(u, 2, 3)) FROM v ORDER BY id;

-- case: substring-8
SELECT id, substring(u, position(u, ' ') + 1) FROM v ORDER BY id;

-- case: substring-uppercase
SELECT id, SUBSTRING(s, 2, 3) FROM v ORDER BY id;

-- case: substringUTF8-4
SELECT id, substringUTF8(u, 2, 3) FROM v ORDER BY id;

-- case: subtractDays-1
SELECT id, subtractDays(d, 1) FROM v ORDER BY id;

-- case: subtractDays-4
SELECT id, subtractDays(ms, n), subtractDays(d32, -1) FROM v ORDER BY id;

-- case: subtractDays-5
SELECT id, subtractDays(nd, k) FROM v ORDER BY id;

-- case: subtractHours-1
SELECT id, subtractHours(dt, 90) FROM v ORDER BY id;

-- case: subtractHours-2
SELECT id, subtractHours(dtz, k) FROM v ORDER BY id;

-- case: subtractHours-4
SELECT id, subtractHours(d, 1) FROM v ORDER BY id;

-- case: subtractMinutes-2
SELECT id, subtractMinutes(dt, 90) FROM v ORDER BY id;

-- case: subtractMinutes-3
SELECT id, subtractMinutes(ms, n) FROM v ORDER BY id;

-- case: subtractMinutes-5
SELECT id, subtractMinutes(ndt, ni) FROM v ORDER BY id;

-- case: subtractMonths-1
SELECT id, subtractMonths(d, 1) FROM v ORDER BY id;

-- case: subtractMonths-2
SELECT id, subtractMonths(dt, k) FROM v ORDER BY id;

-- case: subtractMonths-4
SELECT id, subtractMonths(ms, n), subtractMonths(d32, -1) FROM v ORDER BY id;

-- case: subtractMonths-5
SELECT id, subtractMonths(nd, k) FROM v ORDER BY id;

-- case: subtractSeconds-1
SELECT id, subtractSeconds(dt, 90) FROM v ORDER BY id;

-- case: subtractSeconds-2
SELECT id, subtractSeconds(dtz, k) FROM v ORDER BY id;

-- case: subtractSeconds-3
SELECT id, subtractSeconds(ms, n) FROM v ORDER BY id;

-- case: subtractSeconds-4
SELECT id, subtractSeconds(d, 1) FROM v ORDER BY id;

-- case: subtractSeconds-5
SELECT id, subtractSeconds(ndt, ni) FROM v ORDER BY id;

-- case: sum-1
SELECT g, sum(i) FROM a GROUP BY g ORDER BY g;

-- case: sum-2
SELECT g, sum(w), sum(big) FROM a GROUP BY g ORDER BY g;

-- case: sum-3
SELECT g, sum(x), sum(f32) FROM a GROUP BY g ORDER BY g;

-- case: sum-4
SELECT g, sum(dc) FROM a GROUP BY g ORDER BY g;

-- case: sum-6
SELECT g, sum(b), sum(i > 0) FROM a GROUP BY g ORDER BY g;

-- case: sum-7
SELECT sum(i * w) FROM a;

-- case: sum-8
SELECT sum(i) FROM a WHERE id = 0;

-- case: sumMappedArrays-1
SELECT g, sumMappedArrays(keys, vals) FROM a GROUP BY g ORDER BY g;

-- case: sumMappedArrays-3
SELECT g, sumMap([s], [x]) FROM a GROUP BY g ORDER BY g;

-- case: sumMappedArrays-4
SELECT sumMappedArrays((keys, vals)) FROM a;

-- case: sumMappedArrays-5
SELECT g, sumMap([h], [i], [w]) FROM a GROUP BY g ORDER BY g;

-- case: time_bucket-1
SELECT id, time_bucket(dt, INTERVAL 5 MINUTE) FROM v ORDER BY id;

-- case: TIMESTAMP_DIFF-1
SELECT id, TIMESTAMP_DIFF('day', d, d2) FROM v ORDER BY id;

-- case: timestamp_diff-1
SELECT id, timestamp_diff('day', d, d2) FROM v ORDER BY id;

-- case: timestampDiff-1
SELECT id, timestampDiff('day', d, d2) FROM v ORDER BY id;

-- case: timeZone-1
SELECT id, timeZone() FROM v ORDER BY id;

-- case: timezone-2
SELECT id, timezone() FROM v ORDER BY id;

-- case: timezone-uppercase
SELECT id, TIMEZONE() FROM v ORDER BY id;

-- case: toBool-1
SELECT id, toBool(n) FROM v ORDER BY id;

-- case: toBool-2
SELECT id, toBool(toString(b)) FROM v ORDER BY id;

-- case: toBool-4
SELECT id, toBool(i32 > 0) FROM v ORDER BY id;

-- case: toDate-1
SELECT id, toDate(dt) FROM v ORDER BY id;

-- case: toDate-2
SELECT id, toDate(dstr) FROM v ORDER BY id;

-- case: toDate-3
SELECT id, toDate(dtz), toDate(ms), toDate(d) FROM v ORDER BY id;

-- case: toDate-4
SELECT id, toDate(dt, 'Asia/Tokyo') FROM v ORDER BY id;

-- case: toDate-6
SELECT id, toDate(tstr) FROM v ORDER BY id;

-- case: toDate-7
SELECT id, toDate(ndt) FROM v ORDER BY id;

-- case: toDate-8
SELECT id, toDate(u16) FROM v ORDER BY id;

-- case: toDate32-2
SELECT id, toDate32(dt) FROM v ORDER BY id;

-- case: toDate32-3
SELECT id, toDate32(d) FROM v ORDER BY id;

-- case: toDate32-4
SELECT id, toDate32(nd) FROM v ORDER BY id;

-- case: toDateOrNull-2
SELECT id, toDateOrNull(if(b, tstr, s2)) FROM v ORDER BY id;

-- case: toDateOrNull-4
SELECT id, toDateOrNull(anyt) FROM v WHERE id % 12 BETWEEN 1 AND 5 ORDER BY id;

-- case: toDateTime-1
SELECT id, toDateTime(tstr) FROM v ORDER BY id;

-- case: toDateTime-3
SELECT id, toDateTime(d), toDateTime(dstr) FROM v ORDER BY id;

-- case: toDateTime-5
SELECT id, toDateTime(ms), toDateTime(dtz), toDateTime(dt, 'Asia/Kolkata') FROM v ORDER BY id;

-- case: toDateTime-6
SELECT id, toDateTime(nd) FROM v ORDER BY id;

-- case: toDateTime-7
SELECT id, toDateTime(intDiv(tms, 1000), 'UTC') FROM v ORDER BY id;

-- case: toDateTime-8
SELECT id, toUnixTimestamp(toDateTime(toString(dt, 'America/New_York'), 'America/New_York')) FROM v ORDER BY id;

-- case: toDateTime64-1
SELECT id, toDateTime64(tstr, 3) FROM v ORDER BY id;

-- case: toDateTime64-2
SELECT id, toDateTime64(dt, 6) FROM v ORDER BY id;

-- case: toDateTime64-3
SELECT id, toDateTime64(toString(us), 6, 'Europe/Berlin') FROM v ORDER BY id;

-- case: toDateTime64-6
SELECT id, toDateTime64(ndt, 3) FROM v ORDER BY id;

-- case: toDateTime64-7
SELECT id, toDateTime64(us, 9) FROM v ORDER BY id;

-- case: toDateTime64-8
SELECT id, toDateTime64(ts + 0.5, 3, 'UTC') FROM v ORDER BY id;

-- case: toDateTimeOrNull-1
SELECT id, toDateTimeOrNull(if(b, tstr, s2)) FROM v ORDER BY id;

-- case: toDateTimeOrNull-2
SELECT id, toDateTimeOrNull(if(b, tstr, ns)) FROM v ORDER BY id;

-- case: toDateTimeOrNull-3
SELECT id, toDateTimeOrNull(dstr) FROM v ORDER BY id;

-- case: toDateTimeOrNull-4
SELECT id, toDateTimeOrNull(anyt) FROM v WHERE id % 12 BETWEEN 1 AND 5 ORDER BY id;

-- case: toDateTimeOrNull-5
SELECT id, toDateTimeOrNull(tstr, 'Asia/Tokyo') FROM v ORDER BY id;

-- case: today-3
SELECT id, d < today() FROM v ORDER BY id;

-- case: today-4
SELECT id, d FROM v WHERE d BETWEEN today() - 7 AND '2090-01-01' ORDER BY id;

-- case: today-uppercase
SELECT id, d < TODAY() FROM v ORDER BY id;

-- case: toDayOfMonth-1
SELECT id, toDayOfMonth(d) FROM v ORDER BY id;

-- case: toDayOfMonth-2
SELECT id, toDayOfMonth(dt), toDayOfMonth(dtz), toDayOfMonth(ms) FROM v ORDER BY id;

-- case: toDayOfMonth-5
SELECT id, toDayOfMonth(nd), toDayOfMonth(ndt) FROM v ORDER BY id;

-- case: toDayOfWeek-1
SELECT id, toDayOfWeek(d) FROM v ORDER BY id;

-- case: toDayOfWeek-2
SELECT id, toDayOfWeek(dt), toDayOfWeek(dtz), toDayOfWeek(ms), toDayOfWeek(d32) FROM v ORDER BY id;

-- case: toDayOfWeek-3
SELECT id, toDayOfWeek(d, 1), toDayOfWeek(d, 2), toDayOfWeek(d, 3) FROM v ORDER BY id;

-- case: toDayOfWeek-4
SELECT id, toDayOfWeek(dt, 0, 'Asia/Tokyo') FROM v ORDER BY id;

-- case: toDayOfWeek-5
SELECT id, toDayOfWeek(nd) FROM v ORDER BY id;

-- case: toDayOfYear-1
SELECT id, toDayOfYear(d) FROM v ORDER BY id;

-- case: toDayOfYear-2
SELECT id, toDayOfYear(dt), toDayOfYear(dtz), toDayOfYear(ms) FROM v ORDER BY id;

-- case: toDayOfYear-4
SELECT id, toDayOfYear(d32) FROM v ORDER BY id;

-- case: toDecimal128-1
SELECT id, toDecimal128(i16, 2) FROM v ORDER BY id;

-- case: toDecimal128-2
SELECT id, toDecimal128(fstr, 4) FROM v ORDER BY id;

-- case: toDecimal128-3
SELECT id, toDecimal128(dc, 1) FROM v WHERE id <= 20 ORDER BY id;

-- case: toDecimal128-5
SELECT id, toDecimal128(ni, 3) FROM v ORDER BY id;

-- case: toDecimal32-1
SELECT id, toDecimal32(i16, 2) FROM v ORDER BY id;

-- case: toDecimal32-2
SELECT id, toDecimal32(fstr, 4) FROM v ORDER BY id;

-- case: toDecimal32-3
SELECT id, toDecimal32(dc, 1) FROM v WHERE id <= 20 ORDER BY id;

-- case: toDecimal32-4
SELECT id, toDecimal32(p, 2) FROM v ORDER BY id;

-- case: toDecimal32-5
SELECT id, toDecimal32(ni, 3) FROM v ORDER BY id;

-- case: toDecimal64-1
SELECT id, toDecimal64(i16, 2) FROM v ORDER BY id;

-- case: toDecimal64-2
SELECT id, toDecimal64(fstr, 4) FROM v ORDER BY id;

-- case: toDecimal64-3
SELECT id, toDecimal64(dc, 1) FROM v WHERE id <= 20 ORDER BY id;

-- case: toDecimal64-4
SELECT id, toDecimal64(p, 2) FROM v ORDER BY id;

-- case: toFloat32-1
SELECT id, toFloat32(i32) FROM v ORDER BY id;

-- case: toFloat32-2
SELECT id, toFloat32(fstr) FROM v ORDER BY id;

-- case: toFloat32-5
SELECT id, toFloat32(ni) FROM v ORDER BY id;

-- case: toFloat64-3
SELECT id, toFloat64(i32) FROM v ORDER BY id;

-- case: toFloat64-4
SELECT id, toFloat64(dc2) FROM v ORDER BY id;

-- case: toFloat64-7
SELECT id, toFloat64(dt), toFloat64(ms), toFloat64(b) FROM v ORDER BY id;

-- case: toFloat64-8
-- error
SELECT id, toFloat64(num) FROM v ORDER BY id;

-- case: toFloat64OrDefault-1
SELECT id, toFloat64OrDefault(num) FROM v ORDER BY id;

-- case: toFloat64OrDefault-2
SELECT id, toFloat64OrDefault(s) FROM v ORDER BY id;

-- case: toFloat64OrDefault-3
SELECT id, toFloat64OrDefault(ns) FROM v ORDER BY id;

-- case: toFloat64OrDefault-4
SELECT id, toFloat64OrDefault(fstr) FROM v ORDER BY id;

-- case: toFloat64OrNull-1
SELECT id, toFloat64OrNull(num) FROM v ORDER BY id;

-- case: toFloat64OrNull-2
SELECT id, toFloat64OrNull(s) FROM v ORDER BY id;

-- case: toFloat64OrNull-3
SELECT id, toFloat64OrNull(ns) FROM v ORDER BY id;

-- case: toFloat64OrNull-4
SELECT id, toFloat64OrNull(fstr) FROM v ORDER BY id;

-- case: toFloat64OrNull-5
SELECT id, toFloat64OrNull(toString(fx)) FROM v ORDER BY id;

-- case: toFloat64OrZero-2
SELECT id, toFloat64OrZero(num) FROM v ORDER BY id;

-- case: toFloat64OrZero-4
SELECT id, toFloat64OrZero(fstr) FROM v ORDER BY id;

-- case: toHour-1
SELECT id, toHour(dt) FROM v ORDER BY id;

-- case: toHour-2
SELECT id, toHour(dtz), toHour(ms) FROM v ORDER BY id;

-- case: toHour-3
SELECT id, toHour(dt, 'Asia/Kolkata') FROM v ORDER BY id;

-- case: toHour-4
SELECT id, toHour(ndt) FROM v ORDER BY id;

-- case: toInt16-2
SELECT id, toInt16(k) FROM v ORDER BY id;

-- case: toInt32-1
SELECT id, toInt32(k) FROM v ORDER BY id;

-- case: toInt32-2
SELECT id, toInt32(istr) FROM v ORDER BY id;

-- case: toInt32-3
SELECT id, toInt32(f64) FROM v WHERE abs(f64) < 100 ORDER BY id;

-- case: toInt32-4
SELECT id, toInt32(ni) FROM v ORDER BY id;

-- case: toInt32-5
SELECT id, toInt32(b), toInt32(en), toInt32(dc2) FROM v WHERE id <= 12 ORDER BY id;

-- case: toInt32-6
SELECT id, toInt32(u32) FROM v ORDER BY id;

-- case: toInt32OrNull-1
SELECT id, toInt32OrNull(num) FROM v ORDER BY id;

-- case: toInt32OrNull-2
SELECT id, toInt32OrNull(s) FROM v ORDER BY id;

-- case: toInt32OrNull-3
SELECT id, toInt32OrNull(ns) FROM v ORDER BY id;

-- case: toInt32OrNull-4
SELECT id, toInt32OrNull(fstr) FROM v ORDER BY id;

-- case: toInt32OrZero-1
SELECT id, toInt32OrZero(num) FROM v ORDER BY id;

-- case: toInt32OrZero-2
SELECT id, toInt32OrZero(s) FROM v ORDER BY id;

-- case: toInt32OrZero-4
SELECT id, toInt32OrZero(fstr) FROM v ORDER BY id;

-- case: toInt64-2
SELECT id, toInt64(k) FROM v ORDER BY id;

-- case: toInt64-3
SELECT id, toInt64(f64) FROM v WHERE abs(f64) < 100 ORDER BY id;

-- case: toInt64-6
SELECT id, toInt64(dt), toInt64(d), toInt64(ms), toInt64(u32) FROM v ORDER BY id;

-- case: toInt64-7
SELECT id, toInt64(toString(i64)) FROM v ORDER BY id;

-- case: toInt64OrNull-1
SELECT id, toInt64OrNull(num) FROM v ORDER BY id;

-- case: toInt64OrNull-2
SELECT id, toInt64OrNull(s) FROM v ORDER BY id;

-- case: toInt64OrNull-3
SELECT id, toInt64OrNull(ns) FROM v ORDER BY id;

-- case: toInt64OrNull-5
SELECT id, toInt64OrNull(toString(i64)) FROM v ORDER BY id;

-- case: toInt64OrZero-1
SELECT id, toInt64OrZero(num) FROM v ORDER BY id;

-- case: toInt64OrZero-3
SELECT id, toInt64OrZero(ns) FROM v ORDER BY id;

-- case: toInt64OrZero-5
SELECT id, toInt64OrZero(toString(i64)) FROM v ORDER BY id;

-- case: toInt8-2
SELECT id, toInt8(k) FROM v ORDER BY id;

-- case: toInt8-3
SELECT id, toInt8(f64) FROM v WHERE abs(f64) < 100 ORDER BY id;

-- case: toInt8-4
SELECT id, toInt8(ni) FROM v ORDER BY id;

-- case: toInt8-6
SELECT id, toInt8(i32) FROM v ORDER BY id;

-- case: toIntervalDay-1
SELECT id, dt + toIntervalDay(1) FROM v ORDER BY id;

-- case: toIntervalDay-2
SELECT id, d - toIntervalDay(k) FROM v ORDER BY id;

-- case: toIntervalDay-3
SELECT id, dtz + toIntervalDay(n) FROM v ORDER BY id;

-- case: toIntervalDay-4
SELECT id, ms - toIntervalDay(2) FROM v ORDER BY id;

-- case: toIntervalDay-6
SELECT id, toIntervalDay(n) FROM v ORDER BY id;

-- case: toIntervalHour-1
SELECT id, dt + toIntervalHour(1) FROM v ORDER BY id;

-- case: toIntervalHour-2
SELECT id, d - toIntervalHour(k) FROM v ORDER BY id;

-- case: toIntervalHour-3
SELECT id, dtz + toIntervalHour(n) FROM v ORDER BY id;

-- case: toIntervalHour-4
SELECT id, ms - toIntervalHour(2) FROM v ORDER BY id;

-- case: toIntervalHour-5
SELECT id, DATE_ADD(HOUR, 3, dt), TIMESTAMP_SUB(dtz, INTERVAL 24 HOUR) FROM v ORDER BY id;

-- case: toIntervalMinute-1
SELECT id, dt + toIntervalMinute(1) FROM v ORDER BY id;

-- case: toIntervalMinute-2
SELECT id, d - toIntervalMinute(k) FROM v ORDER BY id;

-- case: toIntervalMinute-3
SELECT id, dtz + toIntervalMinute(n) FROM v ORDER BY id;

-- case: toIntervalMinute-4
SELECT id, ms - toIntervalMinute(2) FROM v ORDER BY id;

-- case: toIntervalMinute-5
SELECT id, dt + INTERVAL n MINUTE, ndt - INTERVAL '5' MINUTE FROM v ORDER BY id;

-- case: toIntervalMonth-1
SELECT id, dt + toIntervalMonth(1) FROM v ORDER BY id;

-- case: toIntervalMonth-2
SELECT id, d - toIntervalMonth(k) FROM v ORDER BY id;

-- case: toIntervalMonth-5
SELECT id, d32 + INTERVAL 1 MONTH, dt + INTERVAL '1 MONTH 2 DAY' FROM v ORDER BY id;

-- case: toIntervalQuarter-1
SELECT id, dt + toIntervalQuarter(1) FROM v ORDER BY id;

-- case: toIntervalQuarter-2
SELECT id, d - toIntervalQuarter(k) FROM v ORDER BY id;

-- case: toIntervalQuarter-3
SELECT id, dtz + toIntervalQuarter(n) FROM v ORDER BY id;

-- case: toIntervalQuarter-4
SELECT id, ms - toIntervalQuarter(2) FROM v ORDER BY id;

-- case: toIntervalSecond-3
SELECT id, dt + toIntervalSecond(1) FROM v ORDER BY id;

-- case: toIntervalSecond-4
SELECT id, ms - toIntervalSecond(2) FROM v ORDER BY id;

-- case: toIntervalSecond-5
SELECT id, dt - INTERVAL 30 SECOND, dt + INTERVAL '45 seconds' FROM v ORDER BY id;

-- case: toIntervalWeek-1
SELECT id, dt + toIntervalWeek(1) FROM v ORDER BY id;

-- case: toIntervalWeek-2
SELECT id, d - toIntervalWeek(k) FROM v ORDER BY id;

-- case: toIntervalWeek-3
SELECT id, dtz + toIntervalWeek(n) FROM v ORDER BY id;

-- case: toIntervalWeek-4
SELECT id, ms - toIntervalWeek(2) FROM v ORDER BY id;

-- case: toIntervalYear-1
SELECT id, dt + toIntervalYear(1) FROM v ORDER BY id;

-- case: toIntervalYear-3
SELECT id, dtz + toIntervalYear(n) FROM v ORDER BY id;

-- case: toIntervalYear-4
SELECT id, ms - toIntervalYear(2) FROM v ORDER BY id;

-- case: toIPv4-1
SELECT id, toIPv4(ipstr) FROM v WHERE isIPv4String(ipstr) ORDER BY id;

-- case: toIPv4-2
SELECT id, toIPv4(u32) FROM v ORDER BY id;

-- case: toIPv4-4
-- error
SELECT id, toIPv4(ipstr) FROM v ORDER BY id;

-- case: toIPv6-1
SELECT id, toIPv6(ipstr) FROM v WHERE isIPv4String(ipstr) OR isIPv6String(ipstr) ORDER BY id;

-- case: toIPv6-2
SELECT id, toIPv6(ip) FROM v ORDER BY id;

-- case: toIPv6-3
SELECT id, toString(toIPv6(toString(ip))) FROM v ORDER BY id;

-- case: toISOWeek-2
SELECT id, toISOWeek(d) FROM v ORDER BY id;

-- case: toISOWeek-4
SELECT id, toISOWeek(d32) FROM v ORDER BY id;

-- case: toJSONString-1
SELECT id, toJSONString(m) FROM v ORDER BY id;

-- case: toJSONString-2
SELECT id, toJSONString(s), toJSONString(q), toJSONString(url) FROM v ORDER BY id;

-- case: toJSONString-6
SELECT id, toJSONString(dt), toJSONString(ns), toJSONString(en) FROM v ORDER BY id;

-- case: toLastDayOfMonth-1
SELECT id, toLastDayOfMonth(dt) FROM v ORDER BY id;

-- case: toLastDayOfMonth-4
SELECT id, toLastDayOfMonth(dt, 'Asia/Tokyo') FROM v ORDER BY id;

-- case: toLastDayOfMonth-5
SELECT id, toLastDayOfMonth(nd), toLastDayOfMonth(ndt) FROM v ORDER BY id;

-- case: toMinute-1
SELECT id, toMinute(dt) FROM v ORDER BY id;

-- case: toMinute-2
SELECT id, toMinute(dtz), toMinute(ms) FROM v ORDER BY id;

-- case: toMinute-4
SELECT id, toMinute(ndt) FROM v ORDER BY id;

-- case: toMonday-1
SELECT id, toMonday(dt) FROM v ORDER BY id;

-- case: toMonday-2
SELECT id, toMonday(d) FROM v ORDER BY id;

-- case: toMonday-3
SELECT id, toMonday(dtz), toMonday(ms) FROM v ORDER BY id;

-- case: toMonday-4
SELECT id, toMonday(dt, 'Asia/Tokyo') FROM v ORDER BY id;

-- case: toMonday-5
SELECT id, toMonday(nd), toMonday(ndt) FROM v ORDER BY id;

-- case: toMonth-1
SELECT id, toMonth(d) FROM v ORDER BY id;

-- case: toMonth-2
SELECT id, toMonth(dt), toMonth(dtz), toMonth(ms) FROM v ORDER BY id;

-- case: toMonth-3
SELECT id, toMonth(dt, 'Asia/Tokyo') FROM v ORDER BY id;

-- case: toNullable-1
SELECT id, toNullable(i32) FROM v ORDER BY id;

-- case: toNullable-2
SELECT id, toNullable(s) FROM v ORDER BY id;

-- case: toNullable-4
SELECT id, toNullable(lc), toNullable(dt) FROM v ORDER BY id;

-- case: topK-1
SELECT g, topK(2)(s) FROM a GROUP BY g ORDER BY g;

-- case: topK-2
SELECT topK(4)(s) FROM a;

-- case: topK-3
SELECT topK(1)(ns) FROM a;

-- case: topK-5
SELECT topK(2, 3, 'counts')(s) FROM a;

-- case: topK-6
SELECT topK(2)(s) FROM a WHERE id = 0;

-- case: toQuarter-3
SELECT id, toQuarter(d) FROM v ORDER BY id;

-- case: toQuarter-4
SELECT id, toQuarter(d32) FROM v ORDER BY id;

-- case: toSecond-1
SELECT id, toSecond(dt) FROM v ORDER BY id;

-- case: toSecond-3
SELECT id, toSecond(dt, 'Asia/Kolkata') FROM v ORDER BY id;

-- case: toStartOfDay-1
SELECT id, toStartOfDay(dt) FROM v ORDER BY id;

-- case: toStartOfDay-2
SELECT id, toStartOfDay(d) FROM v ORDER BY id;

-- case: toStartOfDay-3
SELECT id, toStartOfDay(dtz), toStartOfDay(ms) FROM v ORDER BY id;

-- case: toStartOfDay-4
SELECT id, toStartOfDay(dt, 'Asia/Tokyo') FROM v ORDER BY id;

-- case: toStartOfDay-5
SELECT id, toStartOfDay(nd), toStartOfDay(ndt) FROM v ORDER BY id;

-- case: toStartOfDay-6
SELECT id, toStartOfDay(dt, 'Europe/Berlin') FROM v ORDER BY id;

-- case: toStartOfFifteenMinutes-1
SELECT id, toStartOfFifteenMinutes(dt) FROM v ORDER BY id;

-- case: toStartOfFifteenMinutes-2
SELECT id, toStartOfFifteenMinutes(ms) FROM v ORDER BY id;

-- case: toStartOfFifteenMinutes-3
SELECT id, toStartOfFifteenMinutes(dtz) FROM v ORDER BY id;

-- case: toStartOfFifteenMinutes-5
SELECT id, toStartOfFifteenMinutes(ndt) FROM v ORDER BY id;

-- case: toStartOfFiveMinute-1
SELECT id, toStartOfFiveMinute(dt) FROM v ORDER BY id;

-- case: toStartOfFiveMinutes-1
SELECT id, toStartOfFiveMinutes(dt) FROM v ORDER BY id;

-- case: toStartOfFiveMinutes-2
SELECT id, toStartOfFiveMinutes(ms) FROM v ORDER BY id;

-- case: toStartOfFiveMinutes-3
SELECT id, toStartOfFiveMinutes(dtz) FROM v ORDER BY id;

-- case: toStartOfFiveMinutes-4
SELECT id, toStartOfFiveMinutes(dt, 'Asia/Kolkata') FROM v ORDER BY id;

-- case: toStartOfFiveMinutes-5
SELECT id, toStartOfFiveMinutes(ndt) FROM v ORDER BY id;

-- case: toStartOfHour-1
SELECT id, toStartOfHour(dt) FROM v ORDER BY id;

-- case: toStartOfHour-2
SELECT id, toStartOfHour(ms) FROM v ORDER BY id;

-- case: toStartOfHour-3
SELECT id, toStartOfHour(dtz) FROM v ORDER BY id;

-- case: toStartOfHour-4
SELECT id, toStartOfHour(dt, 'Asia/Kolkata') FROM v ORDER BY id;

-- case: toStartOfHour-5
SELECT id, toStartOfHour(ndt) FROM v ORDER BY id;

-- case: toStartOfHour-6
SELECT id, toUnixTimestamp(toStartOfHour(dt, 'America/New_York')) FROM v ORDER BY id;

-- case: toStartOfInterval-1
SELECT id, toStartOfInterval(dt, INTERVAL 5 MINUTE) FROM v ORDER BY id;

-- case: toStartOfInterval-4
SELECT id, toStartOfInterval(dt, INTERVAL 1 DAY), toStartOfInterval(d, INTERVAL 7 DAY) FROM v ORDER BY id;

-- case: toStartOfInterval-5
SELECT id, toStartOfInterval(d, INTERVAL 1 WEEK), toStartOfInterval(dt, INTERVAL 2 WEEK) FROM v ORDER BY id;

-- case: toStartOfInterval-7
SELECT id, toStartOfInterval(dt, INTERVAL 1 DAY, 'Asia/Tokyo'), toStartOfInterval(dtz, INTERVAL 2 HOUR), toStartOfInterval(dt, INTERVAL 1 HOUR, 'Asia/Kolkata') FROM v ORDER BY id;

-- case: toStartOfMinute-2
SELECT id, toStartOfMinute(dt) FROM v ORDER BY id;

-- case: toStartOfMinute-3
SELECT id, toStartOfMinute(dtz) FROM v ORDER BY id;

-- case: toStartOfMinute-4
SELECT id, toStartOfMinute(dt, 'Asia/Kolkata') FROM v ORDER BY id;

-- case: toStartOfMinute-5
SELECT id, toStartOfMinute(ndt) FROM v ORDER BY id;

-- case: toStartOfMonth-1
SELECT id, toStartOfMonth(dt) FROM v ORDER BY id;

-- case: toStartOfMonth-2
SELECT id, toStartOfMonth(d) FROM v ORDER BY id;

-- case: toStartOfMonth-3
SELECT id, toStartOfMonth(dtz), toStartOfMonth(ms) FROM v ORDER BY id;

-- case: toStartOfMonth-5
SELECT id, toStartOfMonth(nd), toStartOfMonth(ndt) FROM v ORDER BY id;

-- case: toStartOfQuarter-1
SELECT id, toStartOfQuarter(dt) FROM v ORDER BY id;

-- case: toStartOfQuarter-2
SELECT id, toStartOfQuarter(d) FROM v ORDER BY id;

-- case: toStartOfQuarter-3
SELECT id, toStartOfQuarter(dtz), toStartOfQuarter(ms) FROM v ORDER BY id;

-- case: toStartOfQuarter-5
SELECT id, toStartOfQuarter(nd), toStartOfQuarter(ndt) FROM v ORDER BY id;

-- case: toStartOfSecond-1
SELECT id, toStartOfSecond(ms) FROM v ORDER BY id;

-- case: toStartOfSecond-3
SELECT id, toStartOfSecond(us, 'Asia/Tokyo') FROM v ORDER BY id;

-- case: toStartOfTenMinutes-1
SELECT id, toStartOfTenMinutes(dt) FROM v ORDER BY id;

-- case: toStartOfTenMinutes-3
SELECT id, toStartOfTenMinutes(dtz) FROM v ORDER BY id;

-- case: toStartOfTenMinutes-4
SELECT id, toStartOfTenMinutes(dt, 'Asia/Kolkata') FROM v ORDER BY id;

-- case: toStartOfTenMinutes-5
SELECT id, toStartOfTenMinutes(ndt) FROM v ORDER BY id;

-- case: toStartOfWeek-1
SELECT id, toStartOfWeek(dt) FROM v ORDER BY id;

-- case: toStartOfWeek-2
SELECT id, toStartOfWeek(d, 1) FROM v ORDER BY id;

-- case: toStartOfWeek-3
SELECT id, toStartOfWeek(dtz), toStartOfWeek(ms, 3) FROM v ORDER BY id;

-- case: toStartOfWeek-4
SELECT id, toStartOfWeek(dt, 1, 'Asia/Tokyo') FROM v ORDER BY id;

-- case: toStartOfWeek-6
SELECT id, toStartOfWeek(d, 0), toStartOfWeek(d, 2), toStartOfWeek(d, 9) FROM v ORDER BY id;

-- case: toStartOfYear-1
SELECT id, toStartOfYear(dt) FROM v ORDER BY id;

-- case: toStartOfYear-2
SELECT id, toStartOfYear(d) FROM v ORDER BY id;

-- case: toStartOfYear-4
SELECT id, toStartOfYear(dt, 'Asia/Tokyo') FROM v ORDER BY id;

-- case: toString-1
SELECT id, toString(i32), toString(i64), toString(u64) FROM v ORDER BY id;

-- case: toString-4
SELECT id, toString(d), toString(d32), toString(dt), toString(dtz), toString(ms), toString(us) FROM v ORDER BY id;

-- case: toString-5
SELECT id, toString(ni), toString(ns), toString(nb), toString(ndt) FROM v ORDER BY id;

-- case: toString-7
SELECT id, toString(ai), toString(astr), toString(an), toString(m), toString(tup) FROM v ORDER BY id;

-- case: toString-8
SELECT id, toString(dt, 'Asia/Kolkata') FROM v ORDER BY id;

-- case: toTimeZone-1
SELECT id, toTimeZone(dt, 'America/New_York') FROM v ORDER BY id;

-- case: toTimezone-1
SELECT id, toTimezone(dt, 'America/New_York') FROM v ORDER BY id;

-- case: toTimezone-2
SELECT id, toTimezone(dtz, 'UTC') FROM v ORDER BY id;

-- case: toTimezone-3
SELECT id, toTimezone(ms, 'Asia/Kolkata') FROM v ORDER BY id;

-- case: toTimezone-4
SELECT id, toTimezone(ndt, 'Europe/Berlin') FROM v ORDER BY id;

-- case: toTimezone-5
SELECT id, toHour(toTimezone(dt, 'Australia/Sydney')) FROM v ORDER BY id;

-- case: toTypeName-1
SELECT id, toTypeName(i32 + u8) FROM v ORDER BY id;

-- case: toTypeName-2
SELECT id, toTypeName(ni), toTypeName(lc), toTypeName(en), toTypeName(dtz), toTypeName(ms) FROM v ORDER BY id;

-- case: toTypeName-3
SELECT id, toTypeName(aa), toTypeName(m), toTypeName(pt), toTypeName(dc * dc2) FROM v ORDER BY id;

-- case: toTypeName-4
SELECT id, toTypeName(1), toTypeName(-1), toTypeName(0.5), toTypeName(NULL), toTypeName([]) FROM v ORDER BY id;

-- case: toUInt16-1
SELECT id, toUInt16(n) FROM v ORDER BY id;

-- case: toUInt16-2
SELECT id, toUInt16(istr) FROM v ORDER BY id;

-- case: toUInt16-3
SELECT id, toUInt16(p) FROM v ORDER BY id;

-- case: toUInt16-6
SELECT id, toUInt16(d) FROM v ORDER BY id;

-- case: toUInt32-2
SELECT id, toUInt32(n) FROM v ORDER BY id;

-- case: toUInt32-3
SELECT id, toUInt32(p) FROM v ORDER BY id;

-- case: toUInt32-4
SELECT id, toUInt32(ni) FROM v WHERE ni >= 0 OR ni IS NULL ORDER BY id;

-- case: toUInt32-5
SELECT id, toUInt32(b), toUInt32(i32 > 0) FROM v ORDER BY id;

-- case: toUInt32-7
SELECT id, toUInt32(i32) FROM v ORDER BY id;

-- case: toUInt32OrNull-3
SELECT id, toUInt32OrNull(num) FROM v ORDER BY id;

-- case: toUInt32OrNull-4
SELECT id, toUInt32OrNull(fstr) FROM v ORDER BY id;

-- case: toUInt32OrZero-1
SELECT id, toUInt32OrZero(num) FROM v ORDER BY id;

-- case: toUInt32OrZero-2
SELECT id, toUInt32OrZero(s) FROM v ORDER BY id;

-- case: toUInt32OrZero-4
SELECT id, toUInt32OrZero(fstr) FROM v ORDER BY id;

-- case: toUInt64-1
SELECT id, toUInt64(n) FROM v ORDER BY id;

-- case: toUInt64-2
SELECT id, toUInt64(istr) FROM v ORDER BY id;

-- case: toUInt64-4
SELECT id, toUInt64(ni) FROM v WHERE ni >= 0 OR ni IS NULL ORDER BY id;

-- case: toUInt64-5
SELECT id, toUInt64(b), toUInt64(i32 > 0) FROM v ORDER BY id;

-- case: toUInt64-6
SELECT id, toUInt64(dt), toUInt64(ms) FROM v ORDER BY id;

-- case: toUInt64-7
SELECT id, toUInt64(toString(u64)) FROM v ORDER BY id;

-- case: toUInt64-8
SELECT id, toUInt64(i64) FROM v ORDER BY id;

-- case: toUInt64OrNull-2
SELECT id, toUInt64OrNull(num) FROM v ORDER BY id;

-- case: toUInt64OrNull-3
SELECT id, toUInt64OrNull(ns) FROM v ORDER BY id;

-- case: toUInt64OrNull-4
SELECT id, toUInt64OrNull(fstr) FROM v ORDER BY id;

-- case: toUInt64OrNull-5
SELECT id, toUInt64OrNull(toString(u64)) FROM v ORDER BY id;

-- case: toUInt64OrZero-1
SELECT id, toUInt64OrZero(num) FROM v ORDER BY id;

-- case: toUInt64OrZero-2
SELECT id, toUInt64OrZero(s) FROM v ORDER BY id;

-- case: toUInt64OrZero-3
SELECT id, toUInt64OrZero(ns) FROM v ORDER BY id;

-- case: toUInt64OrZero-4
SELECT id, toUInt64OrZero(fstr) FROM v ORDER BY id;

-- case: toUInt8-3
SELECT id, toUInt8(n) FROM v ORDER BY id;

-- case: toUInt8-6
SELECT id, toUInt8(i32) FROM v ORDER BY id;

-- case: toUnixTimestamp-1
SELECT id, toUnixTimestamp(dt) FROM v ORDER BY id;

-- case: toUnixTimestamp-2
SELECT id, toUnixTimestamp(dtz), toUnixTimestamp(dt0) FROM v ORDER BY id;

-- case: toUnixTimestamp-3
SELECT id, toUnixTimestamp(ms) FROM v ORDER BY id;

-- case: toUnixTimestamp-4
SELECT id, toUnixTimestamp(d) FROM v ORDER BY id;

-- case: toUnixTimestamp-5
SELECT id, toUnixTimestamp(tstr) FROM v ORDER BY id;

-- case: toUnixTimestamp-6
SELECT id, toUnixTimestamp(tstr, 'Asia/Tokyo') FROM v ORDER BY id;

-- case: toUnixTimestamp-7
SELECT id, toUnixTimestamp(ndt) FROM v ORDER BY id;

-- case: toUnixTimestamp64Micro-1
SELECT id, toUnixTimestamp64Micro(ms) FROM v ORDER BY id;

-- case: toUnixTimestamp64Micro-2
SELECT id, toUnixTimestamp64Micro(us) FROM v ORDER BY id;

-- case: toUnixTimestamp64Micro-3
SELECT id, toUnixTimestamp64Micro(toDateTime64(dtz, 3)) FROM v ORDER BY id;

-- case: toUnixTimestamp64Micro-4
SELECT id, toUnixTimestamp64Micro(toDateTime64(ndt, 6)) FROM v ORDER BY id;

-- case: toUnixTimestamp64Milli-2
SELECT id, toUnixTimestamp64Milli(ms) FROM v ORDER BY id;

-- case: toUnixTimestamp64Milli-4
SELECT id, toUnixTimestamp64Milli(toDateTime64(ndt, 6)) FROM v ORDER BY id;

-- case: toUnixTimestamp64Nano-1
SELECT id, toUnixTimestamp64Nano(ms) FROM v ORDER BY id;

-- case: toUnixTimestamp64Nano-3
SELECT id, toUnixTimestamp64Nano(toDateTime64(dtz, 3)) FROM v ORDER BY id;

-- case: toUnixTimestamp64Nano-4
SELECT id, toUnixTimestamp64Nano(toDateTime64(ndt, 6)) FROM v ORDER BY id;

-- case: toUUID-1
SELECT id, toUUID(toString(uid)) FROM v ORDER BY id;

-- case: toUUID-2
SELECT id, toUUID(upper(toString(uid))) FROM v ORDER BY id;

-- case: toUUID-3
SELECT id, toUUID(uid) FROM v ORDER BY id;

-- case: toUUID-4
SELECT id, uid = toUUID('00000000-0000-0000-0000-000000000000') FROM v ORDER BY id;

-- case: toWeek-1
SELECT id, toWeek(d) FROM v ORDER BY id;

-- case: toWeek-2
SELECT id, toWeek(d, 1), toWeek(d, 3) FROM v ORDER BY id;

-- case: toWeek-3
SELECT id, toWeek(dt, 3, 'Asia/Tokyo') FROM v ORDER BY id;

-- case: toWeek-4
SELECT id, toWeek(d, 2), toWeek(d, 4), toWeek(d, 5), toWeek(d, 6), toWeek(d, 7) FROM v ORDER BY id;

-- case: toWeek-5
SELECT id, toWeek(d, 8), toWeek(d, 9) FROM v ORDER BY id;

-- case: toWeek-6
SELECT id, toWeek(ndt), toWeek(ms) FROM v ORDER BY id;

-- case: toYear-1
SELECT id, toYear(d) FROM v ORDER BY id;

-- case: toYear-3
SELECT id, toYear(dt, 'Asia/Tokyo') FROM v ORDER BY id;

-- case: toYear-5
SELECT id, toYear(nd), toYear(ndt) FROM v ORDER BY id;

-- case: toYear-6
SELECT id, EXTRACT(YEAR FROM dt), EXTRACT(MONTH FROM d), EXTRACT(DAY FROM dtz) FROM v ORDER BY id;

-- case: toYYYYMM-1
SELECT id, toYYYYMM(d) FROM v ORDER BY id;

-- case: toYYYYMM-2
SELECT id, toYYYYMM(dt), toYYYYMM(dtz), toYYYYMM(ms) FROM v ORDER BY id;

-- case: toYYYYMM-4
SELECT id, toYYYYMM(d32) FROM v ORDER BY id;

-- case: toYYYYMM-5
SELECT id, toYYYYMM(nd), toYYYYMM(ndt) FROM v ORDER BY id;

-- case: toYYYYMMDD-2
SELECT id, toYYYYMMDD(d) FROM v ORDER BY id;

-- case: toYYYYMMDD-3
SELECT id, toYYYYMMDD(dt, 'Asia/Tokyo') FROM v ORDER BY id;

-- case: toYYYYMMDD-4
SELECT id, toYYYYMMDD(d32) FROM v ORDER BY id;

-- case: toYYYYMMDD-5
SELECT id, toYYYYMMDD(nd), toYYYYMMDD(ndt) FROM v ORDER BY id;

-- case: transform-1
SELECT id, transform(n, [1, 2], ['one', 'two'], 'other') FROM v ORDER BY id;

-- case: transform-2
SELECT id, transform(lc, ['red', 'blue'], ['R', 'B']) FROM v ORDER BY id;

-- case: transform-3
SELECT id, transform(s, ['hello', 'a'], [1, 2], 0) FROM v ORDER BY id;

-- case: trim-1
SELECT id, trim(s) FROM v ORDER BY id;

-- case: trimBoth-1
SELECT id, trimBoth(s) FROM v ORDER BY id;

-- case: trimBoth-4
SELECT id, trimBoth(ns) FROM v ORDER BY id;

-- case: trimBoth-5
SELECT id, trim(BOTH 'a' FROM s) FROM v ORDER BY id;

-- case: trimLeft-2
SELECT id, trimLeft(s) FROM v ORDER BY id;

-- case: trimLeft-5
SELECT id, trim(LEADING '0' FROM istr) FROM v ORDER BY id;

-- case: trimRight-1
SELECT id, trimRight(s) FROM v ORDER BY id;

-- case: trimRight-2
SELECT id, trimRight(q) FROM v ORDER BY id;

-- case: trimRight-4
SELECT id, trimRight(ns) FROM v ORDER BY id;

-- case: trimRight-5
SELECT id, trim(TRAILING '/' FROM url) FROM v ORDER BY id;

-- case: trunc-1
SELECT id, trunc(f64) FROM v ORDER BY id;

-- case: trunc-2
SELECT id, trunc(f64, 2) FROM v ORDER BY id;

-- case: trunc-3
SELECT id, trunc(i32, -1), trunc(u16, -2) FROM v WHERE id <= 20 ORDER BY id;

-- case: trunc-6
SELECT id, trunc(nf, 1), trunc(ni), trunc(fx) FROM v ORDER BY id;

-- case: trunc-uppercase
SELECT id, TRUNC(f64) FROM v ORDER BY id;

-- case: truncate-2
SELECT id, truncate(f64) FROM v ORDER BY id;

-- case: tuple-2
SELECT id, tuple(i32, s) FROM v ORDER BY id;

-- case: tuple-3
SELECT id, tuple(n) FROM v ORDER BY id;

-- case: tuple-4
SELECT id, (ai, (s2, b)) FROM v ORDER BY id;

-- case: tupleElement-3
SELECT id, tupleElement(tup, 1) FROM v ORDER BY id;

-- case: tupleElement-5
SELECT id, (s, ni).2 FROM v ORDER BY id;

-- case: tupleElement-7
SELECT id, tupleElement(pt, 'z', 0) FROM v ORDER BY id;

-- case: ucase-1
SELECT id, ucase(s) FROM v ORDER BY id;

-- case: unhex-1
SELECT id, unhex(hex(s)) FROM v ORDER BY id;

-- case: unhex-2
SELECT id, unhex(hex(u)) FROM v ORDER BY id;

-- case: unhex-3
SELECT id, hex(unhex(lower(hex(u32)))) FROM v ORDER BY id;

-- case: unhex-4
SELECT id, unhex(hex(ns)) FROM v ORDER BY id;

-- case: unhex-uppercase
SELECT id, UNHEX(hex(s)) FROM v ORDER BY id;

-- case: uniq-2
SELECT g, uniq(usr) FROM a GROUP BY g ORDER BY g;

-- case: uniq-4
SELECT g, uniq(ni), uniq(d) FROM a GROUP BY g ORDER BY g;

-- case: uniq-5
SELECT uniq(big) FROM a;

-- case: uniq-6
SELECT g, uniq(ai) FROM a GROUP BY g ORDER BY g;

-- case: uniqCombined-1
SELECT g, uniqCombined(usr) FROM a GROUP BY g ORDER BY g;

-- case: uniqCombined-2
SELECT g, uniqCombined(s), uniqCombined(ns) FROM a GROUP BY g ORDER BY g;

-- case: uniqCombined-3
SELECT g, uniqCombined(h, s) FROM a GROUP BY g ORDER BY g;

-- case: uniqCombined-4
SELECT g, uniqCombined(ni), uniqCombined(d) FROM a GROUP BY g ORDER BY g;

-- case: uniqCombined-7
SELECT uniqCombined(usr) FROM a WHERE id = 0;

-- case: uniqCombined64-1
SELECT g, uniqCombined64(usr) FROM a GROUP BY g ORDER BY g;

-- case: uniqCombined64-3
SELECT g, uniqCombined64(h, s) FROM a GROUP BY g ORDER BY g;

-- case: uniqCombined64-4
SELECT g, uniqCombined64(ni), uniqCombined64(d) FROM a GROUP BY g ORDER BY g;

-- case: uniqCombined64-5
SELECT uniqCombined64(big) FROM a;

-- case: uniqCombined64-6
SELECT uniqCombined64(usr) FROM a WHERE id = 0;

-- case: uniqExact-2
SELECT g, uniqExact(usr) FROM a GROUP BY g ORDER BY g;

-- case: uniqExact-4
SELECT g, uniqExact(ni), uniqExact(d) FROM a GROUP BY g ORDER BY g;

-- case: uniqExact-6
SELECT g, uniqExact(ai) FROM a GROUP BY g ORDER BY g;

-- case: unnest-1
SELECT id, unnest(ai) FROM v;

-- case: upper-1
SELECT id, upper(s) FROM v ORDER BY id;

-- case: upper-2
SELECT id, upper(u) FROM v ORDER BY id;

-- case: upper-3
SELECT id, upper(ns) FROM v ORDER BY id;

-- case: upper-4
SELECT id, upper(lc), upper(fs) FROM v ORDER BY id;

-- case: upper-uppercase
SELECT id, UPPER(s) FROM v ORDER BY id;

-- case: upperUTF8-1
SELECT id, upperUTF8(u) FROM v ORDER BY id;

-- case: upperUTF8-3
SELECT id, upperUTF8(ns) FROM v ORDER BY id;

-- case: VAR_POP-1
SELECT g, VAR_POP(x) FROM a GROUP BY g ORDER BY g;

-- case: VAR_SAMP-1
SELECT g, VAR_SAMP(x) FROM a GROUP BY g ORDER BY g;

-- case: varPop-1
SELECT g, varPop(x) FROM a GROUP BY g ORDER BY g;

-- case: varPop-2
SELECT g, varPop(i) FROM a GROUP BY g ORDER BY g;

-- case: varPop-3
SELECT g, varPop(ni) FROM a GROUP BY g ORDER BY g;

-- case: varPop-4
SELECT varPop(lat) FROM a;

-- case: varSamp-1
SELECT g, varSamp(x) FROM a GROUP BY g ORDER BY g;

-- case: varSamp-2
SELECT g, varSamp(i) FROM a GROUP BY g ORDER BY g;

-- case: varSamp-4
SELECT varSamp(lat) FROM a;

-- case: varSamp-5
SELECT varSamp(x) FROM a WHERE id = 0;

-- case: version-1
SELECT id, match(version(), '^\\d+\\.\\d+\\.\\d+') FROM v ORDER BY id;

-- case: version-2
SELECT id, toTypeName(version()) FROM v ORDER BY id;

-- case: version-uppercase
SELECT id, match(VERSION(), '^\\d+\\.\\d+\\.\\d+') FROM v ORDER BY id;

-- case: visitParamExtractString-2
SELECT id, visitParamExtractString(js, 'b') FROM v ORDER BY id;

-- case: week-1
SELECT id, week(d) FROM v ORDER BY id;

-- case: windowFunnel-1
SELECT g, windowFunnel(20000)(dt, ev = 'view', ev = 'cart', ev = 'buy') FROM a GROUP BY g ORDER BY g;

-- case: windowFunnel-2
SELECT g, windowFunnel(10)(id, ev = 'view', ev = 'buy') FROM a GROUP BY g ORDER BY g;

-- case: windowFunnel-4
SELECT usr, windowFunnel(604800, 'strict_order')(dt, ev = 'view', ev = 'cart') FROM a GROUP BY usr ORDER BY usr;

-- case: YEAR-1
SELECT id, YEAR(d) FROM v ORDER BY id;

-- case: yesterday-1
SELECT id, d < yesterday() FROM v ORDER BY id;

-- case: yesterday-2
SELECT id, toTypeName(yesterday()) FROM v ORDER BY id;

-- case: yesterday-3
SELECT id, (yesterday() + n) - today() FROM v ORDER BY id;

-- case: yesterday-4
SELECT id, d FROM v WHERE d BETWEEN today() - 7 AND '2090-01-01' ORDER BY id;

-- case: sumIf-1
SELECT g, sumIf(i, b) FROM a GROUP BY g ORDER BY g;

-- case: sumIf-2
SELECT g, sumIf(x, ev = 'none') FROM a GROUP BY g ORDER BY g;

-- case: sumIf-3
SELECT g, sumIf(ni, ns != 'apple') FROM a GROUP BY g ORDER BY g;

-- case: avgIf-2
SELECT g, avgIf(i, b) FROM a GROUP BY g ORDER BY g;

-- case: minIf-3
SELECT g, minIf(i, b) FROM a GROUP BY g ORDER BY g;

-- case: maxIf-1
SELECT g, maxIf(i, b) FROM a GROUP BY g ORDER BY g;

-- case: maxIf-2
SELECT g, maxIf(x, ev = 'none') FROM a GROUP BY g ORDER BY g;

-- case: maxIf-3
SELECT g, maxIf(ni, ns != 'apple') FROM a GROUP BY g ORDER BY g;

-- case: uniqIf-1
SELECT g, uniqIf(i, b) FROM a GROUP BY g ORDER BY g;

-- case: uniqIf-2
SELECT g, uniqIf(x, ev = 'none') FROM a GROUP BY g ORDER BY g;

-- case: uniqExactIf-2
SELECT g, uniqExactIf(i, b) FROM a GROUP BY g ORDER BY g;

-- case: uniqExactIf-3
SELECT g, uniqExactIf(ni, ns != 'apple') FROM a GROUP BY g ORDER BY g;

-- case: countIf-1
SELECT g, countIf(b) FROM a GROUP BY g ORDER BY g;

-- case: countIf-2
SELECT g, countIf(ni > 0) FROM a GROUP BY g ORDER BY g;

-- case: countIf-4
SELECT countIf(ev = 'none') FROM a;

-- case: anyIf-2
SELECT g, anyIf(label, ev = 'buy') FROM a GROUP BY g ORDER BY g;

-- case: anyLastIf-1
SELECT g, anyLastIf(label, ev = 'buy') FROM a GROUP BY g ORDER BY g;

-- case: argMaxIf-2
SELECT g, argMaxIf(s, uq, b) FROM a GROUP BY g ORDER BY g;

-- case: argMinIf-1
SELECT g, argMinIf(s, uq, b) FROM a GROUP BY g ORDER BY g;

-- case: argMinIf-2
SELECT g, argMinIf(dt, uq, ev = 'none') FROM a GROUP BY g ORDER BY g;

-- case: quantileIf-1
SELECT g, quantileIf(0.9)(lat, b) FROM a GROUP BY g ORDER BY g;

-- case: quantileIf-2
SELECT g, quantileIf(x, ev = 'none') FROM a GROUP BY g ORDER BY g;

-- case: quantileExactIf-2
SELECT g, quantileExactIf(0.9)(lat, b) FROM a GROUP BY g ORDER BY g;

-- case: quantilesIf-2
SELECT g, quantilesIf(0.5, 0.9)(x, b) FROM a GROUP BY g ORDER BY g;

-- case: groupArrayIf-1
SELECT g, arraySort(groupArrayIf(s, i > 40)) FROM a GROUP BY g ORDER BY g;

-- case: groupArrayIf-2
SELECT g, arraySort(groupArrayIf(ni, b)) FROM a GROUP BY g ORDER BY g;

-- case: groupUniqArrayIf-3
SELECT g, arraySort(groupUniqArrayIf(s, i > 40)) FROM a GROUP BY g ORDER BY g;

-- case: sumArray-1
SELECT g, sumArray(ai) FROM a GROUP BY g ORDER BY g;

-- case: avgArray-1
SELECT g, avgArray(ai) FROM a GROUP BY g ORDER BY g;

-- case: avgArray-2
SELECT g, avgArray(vals) FROM a WHERE h = 1 GROUP BY g ORDER BY g;

-- case: minArray-1
SELECT g, minArray(ai) FROM a GROUP BY g ORDER BY g;

-- case: maxArray-1
SELECT g, maxArray(ai) FROM a GROUP BY g ORDER BY g;

-- case: maxArray-2
SELECT g, maxArray(vals) FROM a WHERE h = 1 GROUP BY g ORDER BY g;

-- case: uniqArray-1
SELECT g, uniqArray(ai) FROM a GROUP BY g ORDER BY g;

-- case: uniqArray-2
SELECT g, uniqArray(vals) FROM a WHERE h = 1 GROUP BY g ORDER BY g;

-- case: uniqExactArray-1
SELECT g, uniqExactArray(ai) FROM a GROUP BY g ORDER BY g;

-- case: uniqExactArray-2
SELECT g, uniqExactArray(vals) FROM a WHERE h = 1 GROUP BY g ORDER BY g;

-- case: countArray-1
SELECT g, countArray(ai) FROM a GROUP BY g ORDER BY g;

-- case: groupArrayArray-1
SELECT g, arraySort(groupArrayArray(ai)) FROM a WHERE id < 40 GROUP BY g ORDER BY g;

-- case: groupArrayArray-2
SELECT g, arraySort(groupArrayArray(keys)) FROM a GROUP BY g ORDER BY g;

-- case: groupUniqArrayArray-1
SELECT g, arraySort(groupUniqArrayArray(ai)) FROM a WHERE id < 40 GROUP BY g ORDER BY g;

-- case: groupUniqArrayArray-2
SELECT g, arraySort(groupUniqArrayArray(keys)) FROM a GROUP BY g ORDER BY g;

-- case: sumArrayIf-2
SELECT g, sumArrayIf(ai, b) FROM a GROUP BY g ORDER BY g;

-- case: uniqArrayIf-1
SELECT g, uniqArrayIf(ai, b) FROM a GROUP BY g ORDER BY g;

-- case: sumDistinct-1
SELECT g, sumDistinct(i) FROM a GROUP BY g ORDER BY g;

-- case: avgDistinct-1
SELECT g, avgDistinct(i) FROM a GROUP BY g ORDER BY g;

-- case: avgDistinct-2
SELECT g, avgDistinct(ni) FROM a GROUP BY g ORDER BY g;

-- case: countDistinct-1
SELECT g, countDistinct(i) FROM a GROUP BY g ORDER BY g;

-- case: countDistinct-2
SELECT g, countDistinct(ni) FROM a GROUP BY g ORDER BY g;

-- case: groupArrayDistinct-1
SELECT g, arraySort(groupArrayDistinct(s)) FROM a GROUP BY g ORDER BY g;

-- case: sumOrNull-1
SELECT g, sumOrNull(i) FROM a GROUP BY g ORDER BY g;

-- case: sumOrNull-2
SELECT sumOrNull(x) FROM a WHERE id = 0;

-- case: avgOrNull-1
SELECT g, avgOrNull(i) FROM a GROUP BY g ORDER BY g;

-- case: avgOrNull-2
SELECT avgOrNull(x) FROM a WHERE id = 0;

-- case: minOrNull-2
SELECT g, minOrNull(i) FROM a GROUP BY g ORDER BY g;

-- case: maxOrNull-1
SELECT g, maxOrNull(i) FROM a GROUP BY g ORDER BY g;

-- case: countOrNull-1
SELECT g, countOrNull(i) FROM a GROUP BY g ORDER BY g;

-- case: countOrNull-2
SELECT countOrNull(x) FROM a WHERE id = 0;

-- case: uniqOrNull-1
SELECT g, uniqOrNull(i) FROM a GROUP BY g ORDER BY g;

-- case: uniqOrNull-2
SELECT uniqOrNull(x) FROM a WHERE id = 0;

-- case: sumOrDefault-4
SELECT g, sumOrDefault(i) FROM a GROUP BY g ORDER BY g;

-- case: avgOrDefault-1
SELECT g, avgOrDefault(i) FROM a GROUP BY g ORDER BY g;

-- case: avgOrDefault-2
SELECT avgOrDefault(x) FROM a WHERE id = 0;

-- case: maxOrDefault-1
SELECT g, maxOrDefault(i) FROM a GROUP BY g ORDER BY g;

-- case: maxOrDefault-2
SELECT maxOrDefault(x) FROM a WHERE id = 0;

-- case: sumOrNullIf-2
SELECT g, sumOrNullIf(i, ev = 'leave' AND h = 1) FROM a GROUP BY g ORDER BY g;

-- case: avgOrDefaultIf-1
SELECT g, avgOrDefaultIf(i, ev = 'leave' AND h = 1) FROM a GROUP BY g ORDER BY g;

-- case: maxOrNullIf-1
SELECT g, maxOrNullIf(i, ev = 'leave' AND h = 1) FROM a GROUP BY g ORDER BY g;

-- case: sumMap-2
SELECT g, sumMap(mi) FROM a GROUP BY g ORDER BY g;

-- case: minMap-2
SELECT g, minMap(mi) FROM a GROUP BY g ORDER BY g;

-- case: maxMap-2
SELECT g, maxMap(mi) FROM a GROUP BY g ORDER BY g;

-- case: avgMap-1
SELECT g, avgMap(mi) FROM a GROUP BY g ORDER BY g;

-- case: avgMap-2
SELECT g, avgMap(map(h, i)) FROM a GROUP BY g ORDER BY g;

-- case: countMap-1
SELECT g, countMap(mi) FROM a GROUP BY g ORDER BY g;

-- case: countMap-2
SELECT g, countMap(map(h, i)) FROM a GROUP BY g ORDER BY g;

-- case: uniqMap-1
SELECT g, uniqMap(mi) FROM a GROUP BY g ORDER BY g;

-- case: uniqMap-2
SELECT g, uniqMap(map(h, i)) FROM a GROUP BY g ORDER BY g;

-- case: sumMapIf-1
SELECT g, sumMapIf(mi, b) FROM a GROUP BY g ORDER BY g;

-- case: sumForEach-2
SELECT g, sumForEach(ai) FROM a GROUP BY g ORDER BY g;

-- case: minForEach-1
SELECT g, minForEach(ai) FROM a GROUP BY g ORDER BY g;

-- case: minForEach-2
SELECT minForEach(vals) FROM a;

-- case: maxForEach-1
SELECT g, maxForEach(ai) FROM a GROUP BY g ORDER BY g;

-- case: maxForEach-2
SELECT maxForEach(vals) FROM a;

-- case: avgForEach-1
SELECT g, avgForEach(ai) FROM a GROUP BY g ORDER BY g;

-- case: avgForEach-2
SELECT avgForEach(vals) FROM a;

-- case: countForEach-1
SELECT g, countForEach(ai) FROM a GROUP BY g ORDER BY g;

-- case: countForEach-2
SELECT countForEach(vals) FROM a;

-- case: sum-over-1
SELECT id, sum(i) OVER (PARTITION BY g ORDER BY id) FROM a WHERE id <= 100 ORDER BY id;

-- case: sum-over-3
SELECT id, sum(i) OVER (PARTITION BY h ORDER BY uq DESC ROWS BETWEEN 1 FOLLOWING AND 3 FOLLOWING) FROM a WHERE id <= 100 ORDER BY id;

-- case: sum-over-7
SELECT id, sum(i) OVER (PARTITION BY g ORDER BY d) FROM a WHERE id <= 100 ORDER BY id;

-- case: count-over-1
SELECT id, count(ni + 1) OVER (PARTITION BY g ORDER BY id) FROM a WHERE id <= 100 ORDER BY id;

-- case: count-over-2
SELECT id, count(ni + 1) OVER (ORDER BY id ROWS BETWEEN 2 PRECEDING AND CURRENT ROW) FROM a WHERE id <= 100 ORDER BY id;

-- case: count-over-3
SELECT id, count(ni + 1) OVER (PARTITION BY h ORDER BY uq DESC ROWS BETWEEN 1 FOLLOWING AND 3 FOLLOWING) FROM a WHERE id <= 100 ORDER BY id;

-- case: count-over-4
SELECT id, count(ni + 1) OVER (PARTITION BY g ORDER BY uq RANGE BETWEEN 10 PRECEDING AND 5 FOLLOWING) FROM a WHERE id <= 100 ORDER BY id;

-- case: count-over-5
SELECT id, count(ni + 1) OVER () FROM a WHERE id <= 100 ORDER BY id;

-- case: avg-over-2
SELECT id, avg(x) OVER (PARTITION BY g ORDER BY id) FROM a WHERE id <= 100 ORDER BY id;

-- case: avg-over-3
SELECT id, avg(x) OVER (PARTITION BY h ORDER BY uq DESC ROWS BETWEEN 1 FOLLOWING AND 3 FOLLOWING) FROM a WHERE id <= 100 ORDER BY id;

-- case: avg-over-4
SELECT id, avg(x) OVER (PARTITION BY g ORDER BY uq RANGE BETWEEN 10 PRECEDING AND 5 FOLLOWING) FROM a WHERE id <= 100 ORDER BY id;

-- case: avg-over-7
SELECT id, avg(x) OVER (PARTITION BY g ORDER BY d) FROM a WHERE id <= 100 ORDER BY id;

-- case: min-over-1
SELECT id, min(s) OVER (PARTITION BY g ORDER BY id) FROM a WHERE id <= 100 ORDER BY id;

-- case: min-over-2
SELECT id, min(s) OVER (ORDER BY id ROWS BETWEEN 2 PRECEDING AND CURRENT ROW) FROM a WHERE id <= 100 ORDER BY id;

-- case: min-over-3
SELECT id, min(s) OVER (PARTITION BY h ORDER BY uq DESC ROWS BETWEEN 1 FOLLOWING AND 3 FOLLOWING) FROM a WHERE id <= 100 ORDER BY id;

-- case: min-over-5
SELECT id, min(s) OVER () FROM a WHERE id <= 100 ORDER BY id;

-- case: min-over-6
SELECT id, min(s) OVER (PARTITION BY g) FROM a WHERE id <= 100 ORDER BY id;

-- case: min-over-7
SELECT id, min(s) OVER (PARTITION BY g ORDER BY d) FROM a WHERE id <= 100 ORDER BY id;

-- case: max-over-1
SELECT id, max(ni) OVER (PARTITION BY g ORDER BY id) FROM a WHERE id <= 100 ORDER BY id;

-- case: max-over-2
SELECT id, max(ni) OVER (ORDER BY id ROWS BETWEEN 2 PRECEDING AND CURRENT ROW) FROM a WHERE id <= 100 ORDER BY id;

-- case: max-over-3
SELECT id, max(ni) OVER (PARTITION BY h ORDER BY uq DESC ROWS BETWEEN 1 FOLLOWING AND 3 FOLLOWING) FROM a WHERE id <= 100 ORDER BY id;

-- case: max-over-5
SELECT id, max(ni) OVER () FROM a WHERE id <= 100 ORDER BY id;

-- case: max-over-6
SELECT id, max(ni) OVER (PARTITION BY g) FROM a WHERE id <= 100 ORDER BY id;

-- case: max-over-7
SELECT id, max(ni) OVER (PARTITION BY g ORDER BY d) FROM a WHERE id <= 100 ORDER BY id;

-- case: uniqExact-over-1
SELECT id, uniqExact(usr) OVER (PARTITION BY g ORDER BY id) FROM a WHERE id <= 100 ORDER BY id;

-- case: uniqExact-over-2
SELECT id, uniqExact(usr) OVER (ORDER BY id ROWS BETWEEN 2 PRECEDING AND CURRENT ROW) FROM a WHERE id <= 100 ORDER BY id;

-- case: uniqExact-over-5
SELECT id, uniqExact(usr) OVER () FROM a WHERE id <= 100 ORDER BY id;

-- case: uniqExact-over-6
SELECT id, uniqExact(usr) OVER (PARTITION BY g) FROM a WHERE id <= 100 ORDER BY id;

-- case: uniqExact-over-7
SELECT id, uniqExact(usr) OVER (PARTITION BY g ORDER BY d) FROM a WHERE id <= 100 ORDER BY id;

-- case: argMax-over-1
SELECT id, argMax(s, uq) OVER (PARTITION BY g ORDER BY id) FROM a WHERE id <= 100 ORDER BY id;

-- case: argMax-over-2
SELECT id, argMax(s, uq) OVER (ORDER BY id ROWS BETWEEN 2 PRECEDING AND CURRENT ROW) FROM a WHERE id <= 100 ORDER BY id;

-- case: argMax-over-4
SELECT id, argMax(s, uq) OVER (PARTITION BY g ORDER BY uq RANGE BETWEEN 10 PRECEDING AND 5 FOLLOWING) FROM a WHERE id <= 100 ORDER BY id;

-- case: argMax-over-5
SELECT id, argMax(s, uq) OVER () FROM a WHERE id <= 100 ORDER BY id;

-- case: argMax-over-7
SELECT id, argMax(s, uq) OVER (PARTITION BY g ORDER BY d) FROM a WHERE id <= 100 ORDER BY id;

-- case: first_value-over-1
SELECT id, first_value(ni) OVER (PARTITION BY g ORDER BY id) FROM a WHERE id <= 100 ORDER BY id;

-- case: first_value-over-2
SELECT id, first_value(ni) OVER (ORDER BY id ROWS BETWEEN 2 PRECEDING AND CURRENT ROW) FROM a WHERE id <= 100 ORDER BY id;

-- case: first_value-over-3
SELECT id, first_value(ni) OVER (PARTITION BY h ORDER BY uq DESC ROWS BETWEEN 1 FOLLOWING AND 3 FOLLOWING) FROM a WHERE id <= 100 ORDER BY id;

-- case: first_value-over-4
SELECT id, first_value(ni) OVER (PARTITION BY g ORDER BY uq RANGE BETWEEN 10 PRECEDING AND 5 FOLLOWING) FROM a WHERE id <= 100 ORDER BY id;

-- case: last_value-over-1
SELECT id, last_value(ni) OVER (PARTITION BY g ORDER BY id) FROM a WHERE id <= 100 ORDER BY id;

-- case: last_value-over-3
SELECT id, last_value(ni) OVER (PARTITION BY h ORDER BY uq DESC ROWS BETWEEN 1 FOLLOWING AND 3 FOLLOWING) FROM a WHERE id <= 100 ORDER BY id;

-- case: last_value-over-4
SELECT id, last_value(ni) OVER (PARTITION BY g ORDER BY uq RANGE BETWEEN 10 PRECEDING AND 5 FOLLOWING) FROM a WHERE id <= 100 ORDER BY id;

-- case: any-over-1
SELECT id, any(s) OVER (PARTITION BY g ORDER BY id) FROM a WHERE id <= 100 ORDER BY id;

-- case: any-over-3
SELECT id, any(s) OVER (PARTITION BY h ORDER BY uq DESC ROWS BETWEEN 1 FOLLOWING AND 3 FOLLOWING) FROM a WHERE id <= 100 ORDER BY id;

-- case: groupArray-over-2
SELECT id, groupArray(w) OVER (PARTITION BY g ORDER BY id) FROM a WHERE id <= 100 ORDER BY id;

-- case: groupArray-over-3
SELECT id, groupArray(w) OVER (PARTITION BY h ORDER BY uq DESC ROWS BETWEEN 1 FOLLOWING AND 3 FOLLOWING) FROM a WHERE id <= 100 ORDER BY id;

-- case: groupArray-over-4
SELECT id, groupArray(w) OVER (PARTITION BY g ORDER BY uq RANGE BETWEEN 10 PRECEDING AND 5 FOLLOWING) FROM a WHERE id <= 100 ORDER BY id;

-- case: matrix-add-u8-i8
SELECT id, u8 + i8, u8 - i8 FROM v WHERE id <= 20 ORDER BY id;

-- case: matrix-add-i8-i16
SELECT id, i8 + i16, i8 - i16 FROM v WHERE id <= 20 ORDER BY id;

-- case: matrix-add-u16-i32
SELECT id, u16 + i32, u16 - i32 FROM v WHERE id <= 20 ORDER BY id;

-- case: matrix-add-u32-i8
SELECT id, u32 + i8, u32 - i8 FROM v WHERE id <= 20 ORDER BY id;

-- case: matrix-add-u32-u16
SELECT id, u32 + u16, u32 - u16 FROM v WHERE id <= 20 ORDER BY id;

-- case: matrix-add-u64-u8
SELECT id, u64 + u8, u64 - u8 FROM v WHERE id <= 20 ORDER BY id;

-- case: matrix-add-u64-i8
SELECT id, u64 + i8, u64 - i8 FROM v WHERE id <= 20 ORDER BY id;

-- case: matrix-add-u64-i64
SELECT id, u64 + i64, u64 - i64 FROM v WHERE id <= 20 ORDER BY id;

-- case: matrix-add-u32-f64
SELECT id, u32 + f64, u32 - f64 FROM v WHERE id <= 20 ORDER BY id;

-- case: matrix-add-i64-f64
SELECT id, i64 + f64, i64 - f64 FROM v WHERE id <= 20 ORDER BY id;

-- case: matrix-add-f32-f64
SELECT id, f32 + f64, f32 - f64 FROM v WHERE id <= 20 ORDER BY id;

-- case: matrix-add-ni-u8
SELECT id, ni + u8, ni - u8 FROM v WHERE id <= 20 ORDER BY id;

-- case: matrix-add-ni-nf
SELECT id, ni + nf, ni - nf FROM v WHERE id <= 20 ORDER BY id;

-- case: matrix-add-u8-dc
SELECT id, u8 + dc, u8 - dc FROM v WHERE id <= 20 ORDER BY id;

-- case: matrix-add-dc-dc2
SELECT id, dc + dc2, dc - dc2 FROM v WHERE id <= 20 ORDER BY id;

-- case: matrix-add-dc2-f64
SELECT id, dc2 + f64, dc2 - f64 FROM v WHERE id <= 20 ORDER BY id;

-- case: matrix-add-ndc-k
SELECT id, ndc + k, ndc - k FROM v WHERE id <= 20 ORDER BY id;

-- case: matrix-multiply-u8-i8
SELECT id, u8 * i8 FROM v WHERE id <= 12 ORDER BY id;

-- case: matrix-multiply-u8-u16
SELECT id, u8 * u16 FROM v WHERE id <= 12 ORDER BY id;

-- case: matrix-multiply-u32-u16
SELECT id, u32 * u16 FROM v WHERE id <= 12 ORDER BY id;

-- case: matrix-multiply-u32-i64
SELECT id, u32 * i64 FROM v WHERE id <= 12 ORDER BY id;

-- case: matrix-multiply-u64-u8
SELECT id, u64 * u8 FROM v WHERE id <= 12 ORDER BY id;

-- case: matrix-multiply-u64-i64
SELECT id, u64 * i64 FROM v WHERE id <= 12 ORDER BY id;

-- case: matrix-multiply-b-u8
SELECT id, b * u8 FROM v WHERE id <= 12 ORDER BY id;

-- case: matrix-multiply-i8-f32
SELECT id, i8 * f32 FROM v WHERE id <= 12 ORDER BY id;

-- case: matrix-multiply-i32-f32
SELECT id, i32 * f32 FROM v WHERE id <= 12 ORDER BY id;

-- case: matrix-multiply-u32-f64
SELECT id, u32 * f64 FROM v WHERE id <= 12 ORDER BY id;

-- case: matrix-multiply-f32-f64
SELECT id, f32 * f64 FROM v WHERE id <= 12 ORDER BY id;

-- case: matrix-multiply-dc-dc2
SELECT id, dc * dc2 FROM v WHERE id <= 12 ORDER BY id;

-- case: matrix-multiply-ndc-k
SELECT id, ndc * k FROM v WHERE id <= 12 ORDER BY id;

-- case: matrix-divide-u8-i8
SELECT id, u8 / i8 FROM v WHERE id <= 20 AND i8 != 0 ORDER BY id;

-- case: matrix-divide-u8-u16
SELECT id, u8 / u16 FROM v WHERE id <= 20 AND u16 != 0 ORDER BY id;

-- case: matrix-divide-i8-i16
SELECT id, i8 / i16 FROM v WHERE id <= 20 AND i16 != 0 ORDER BY id;

-- case: matrix-divide-u16-i32
SELECT id, u16 / i32 FROM v WHERE id <= 20 AND i32 != 0 ORDER BY id;

-- case: matrix-divide-u32-i8
SELECT id, u32 / i8 FROM v WHERE id <= 20 AND i8 != 0 ORDER BY id;

-- case: matrix-divide-u32-u16
SELECT id, u32 / u16 FROM v WHERE id <= 20 AND u16 != 0 ORDER BY id;

-- case: matrix-divide-u64-u8
SELECT id, u64 / u8 FROM v WHERE id <= 20 AND u8 != 0 ORDER BY id;

-- case: matrix-divide-u64-i8
SELECT id, u64 / i8 FROM v WHERE id <= 20 AND i8 != 0 ORDER BY id;

-- case: matrix-divide-b-u8
SELECT id, b / u8 FROM v WHERE id <= 20 AND u8 != 0 ORDER BY id;

-- case: matrix-divide-i32-f32
SELECT id, i32 / f32 FROM v WHERE id <= 20 AND f32 != 0 ORDER BY id;

-- case: matrix-divide-u32-f64
SELECT id, u32 / f64 FROM v WHERE id <= 20 AND f64 != 0 ORDER BY id;

-- case: matrix-divide-i64-f64
SELECT id, i64 / f64 FROM v WHERE id <= 20 AND f64 != 0 ORDER BY id;

-- case: matrix-divide-f32-f64
SELECT id, f32 / f64 FROM v WHERE id <= 20 AND f64 != 0 ORDER BY id;

-- case: matrix-divide-ni-nf
SELECT id, ni / nf FROM v WHERE id <= 20 AND nf != 0 ORDER BY id;

-- case: matrix-divide-dc2-i16
SELECT id, dc2 / i16 FROM v WHERE id <= 20 AND i16 != 0 ORDER BY id;

-- case: matrix-divide-u8-dc
SELECT id, u8 / dc FROM v WHERE id <= 20 AND dc != 0 ORDER BY id;

-- case: matrix-divide-dc-dc2
SELECT id, dc / dc2 FROM v WHERE id <= 20 AND dc2 != 0 ORDER BY id;

-- case: matrix-divide-dc2-f64
SELECT id, dc2 / f64 FROM v WHERE id <= 20 AND f64 != 0 ORDER BY id;

-- case: matrix-divide-ndc-k
SELECT id, ndc / k FROM v WHERE id <= 20 AND k != 0 ORDER BY id;

-- case: matrix-intdiv-u8-n
SELECT id, intDiv(u8, n), u8 % n FROM v WHERE id <= 20 AND n != 0 ORDER BY id;

-- case: matrix-intdiv-i16-u8
SELECT id, intDiv(i16, u8), i16 % u8 FROM v WHERE id <= 20 AND u8 != 0 ORDER BY id;

-- case: matrix-intdiv-i32-u16
SELECT id, intDiv(i32, u16), i32 % u16 FROM v WHERE id <= 20 AND u16 != 0 ORDER BY id;

-- case: matrix-intdiv-u32-u8
SELECT id, intDiv(u32, u8), u32 % u8 FROM v WHERE id <= 20 AND u8 != 0 ORDER BY id;

-- case: matrix-intdiv-i64-u32
SELECT id, intDiv(i64, u32), i64 % u32 FROM v WHERE id <= 20 AND u32 != 0 ORDER BY id;

-- case: matrix-intdiv-u64-u32
SELECT id, intDiv(u64, u32), u64 % u32 FROM v WHERE id <= 20 AND u32 != 0 ORDER BY id;

-- case: matrix-intdiv-u64-n
SELECT id, intDiv(u64, n), u64 % n FROM v WHERE id <= 20 AND n != 0 ORDER BY id;

-- case: matrix-intdiv-ni-k
SELECT id, intDiv(ni, k), ni % k FROM v WHERE id <= 20 AND k != 0 ORDER BY id;

-- case: matrix-compare-u8-i8
SELECT id, u8 = i8, u8 < i8, u8 >= i8 FROM v ORDER BY id;

-- case: matrix-compare-u8-u16
SELECT id, u8 = u16, u8 < u16, u8 >= u16 FROM v ORDER BY id;

-- case: matrix-compare-u16-i32
SELECT id, u16 = i32, u16 < i32, u16 >= i32 FROM v ORDER BY id;

-- case: matrix-compare-u32-i8
SELECT id, u32 = i8, u32 < i8, u32 >= i8 FROM v ORDER BY id;

-- case: matrix-compare-u32-i64
SELECT id, u32 = i64, u32 < i64, u32 >= i64 FROM v ORDER BY id;

-- case: matrix-compare-u64-u8
SELECT id, u64 = u8, u64 < u8, u64 >= u8 FROM v ORDER BY id;

-- case: matrix-compare-u64-i64
SELECT id, u64 = i64, u64 < i64, u64 >= i64 FROM v ORDER BY id;

-- case: matrix-compare-b-u8
SELECT id, b = u8, b < u8, b >= u8 FROM v ORDER BY id;

-- case: matrix-compare-i8-f32
SELECT id, i8 = f32, i8 < f32, i8 >= f32 FROM v ORDER BY id;

-- case: matrix-compare-u32-f64
SELECT id, u32 = f64, u32 < f64, u32 >= f64 FROM v ORDER BY id;

-- case: matrix-compare-i64-f64
SELECT id, i64 = f64, i64 < f64, i64 >= f64 FROM v ORDER BY id;

-- case: matrix-compare-f32-f64
SELECT id, f32 = f64, f32 < f64, f32 >= f64 FROM v ORDER BY id;

-- case: matrix-compare-ni-u8
SELECT id, ni = u8, ni < u8, ni >= u8 FROM v ORDER BY id;

-- case: matrix-compare-ni-nf
SELECT id, ni = nf, ni < nf, ni >= nf FROM v ORDER BY id;

-- case: matrix-compare-dc-dc2
SELECT id, dc = dc2, dc < dc2, dc >= dc2 FROM v ORDER BY id;

-- case: matrix-compare-dc2-f64
SELECT id, dc2 = f64, dc2 < f64, dc2 >= f64 FROM v ORDER BY id;

-- case: matrix-compare-ndc-k
SELECT id, ndc = k, ndc < k, ndc >= k FROM v ORDER BY id;

-- case: matrix-compare-d-d2
SELECT id, d = d2, d < d2, d >= d2 FROM v ORDER BY id;

-- case: matrix-compare-d-d32
SELECT id, d = d32, d < d32, d >= d32 FROM v ORDER BY id;

-- case: matrix-compare-d-dt
SELECT id, d = dt, d < dt, d >= dt FROM v ORDER BY id;

-- case: matrix-compare-dt2-dtz
SELECT id, dt2 = dtz, dt2 < dtz, dt2 >= dtz FROM v ORDER BY id;

-- case: matrix-compare-dt-ms
SELECT id, dt = ms, dt < ms, dt >= ms FROM v ORDER BY id;

-- case: matrix-compare-ms-us
SELECT id, ms = us, ms < us, ms >= us FROM v ORDER BY id;

-- case: matrix-compare-d32-ms
SELECT id, d32 = ms, d32 < ms, d32 >= ms FROM v ORDER BY id;

-- case: matrix-compare-nd-dt
SELECT id, nd = dt, nd < dt, nd >= dt FROM v ORDER BY id;

-- case: matrix-compare-s-lc
SELECT id, s = lc, s < lc, s >= lc FROM v ORDER BY id;

-- case: matrix-compare-s-ns
SELECT id, s = ns, s < ns, s >= ns FROM v ORDER BY id;

-- case: matrix-compare-fs-s2
SELECT id, fs = s2, fs < s2, fs >= s2 FROM v ORDER BY id;

-- case: matrix-compare-ai-aj
SELECT id, ai = aj, ai < aj, ai >= aj FROM v ORDER BY id;

-- case: matrix-supertype-u8-u16
SELECT id, if(id % 2, u8, u16), [u8, u16] FROM v ORDER BY id;

-- case: matrix-supertype-u16-i32
SELECT id, if(id % 2, u16, i32), [u16, i32] FROM v ORDER BY id;

-- case: matrix-supertype-u32-i8
SELECT id, if(id % 2, u32, i8), [u32, i8] FROM v ORDER BY id;

-- case: matrix-supertype-u32-i32
SELECT id, if(id % 2, u32, i32), [u32, i32] FROM v ORDER BY id;

-- case: matrix-supertype-u32-i64
SELECT id, if(id % 2, u32, i64), [u32, i64] FROM v ORDER BY id;

-- case: matrix-supertype-u64-u8
SELECT id, if(id % 2, u64, u8), [u64, u8] FROM v ORDER BY id;

-- case: matrix-supertype-b-u8
SELECT id, if(id % 2, b, u8), [b, u8] FROM v ORDER BY id;

-- case: matrix-supertype-i8-f32
SELECT id, if(id % 2, i8, f32), [i8, f32] FROM v ORDER BY id;

-- case: matrix-supertype-i32-f32
SELECT id, if(id % 2, i32, f32), [i32, f32] FROM v ORDER BY id;

-- case: matrix-supertype-ni-nf
SELECT id, if(id % 2, ni, nf), [ni, nf] FROM v ORDER BY id;

-- case: matrix-supertype-dc2-i32
SELECT id, if(id % 2, dc2, i32), [dc2, i32] FROM v ORDER BY id;

-- case: matrix-supertype-u8-dc
SELECT id, if(id % 2, u8, dc), [u8, dc] FROM v ORDER BY id;

-- case: matrix-supertype-dc2-ndc
SELECT id, if(id % 2, dc2, ndc), [dc2, ndc] FROM v ORDER BY id;

-- case: matrix-supertype-ndc-k
SELECT id, if(id % 2, ndc, k), [ndc, k] FROM v ORDER BY id;

-- case: matrix-supertype-d-d32
SELECT id, if(id % 2, d, d32), [d, d32] FROM v ORDER BY id;

-- case: matrix-supertype-d-dt
SELECT id, if(id % 2, d, dt), [d, dt] FROM v ORDER BY id;

-- case: matrix-supertype-dt-ms
SELECT id, if(id % 2, dt, ms), [dt, ms] FROM v ORDER BY id;

-- case: matrix-supertype-nd-dt
SELECT id, if(id % 2, nd, dt), [nd, dt] FROM v ORDER BY id;

-- case: matrix-supertype-s-lc
SELECT id, if(id % 2, s, lc), [s, lc] FROM v ORDER BY id;

-- case: matrix-supertype-s-ns
SELECT id, if(id % 2, s, ns), [s, ns] FROM v ORDER BY id;

-- case: matrix-cast-Int8-2
SELECT id, CAST(n AS Int8) FROM v ORDER BY id;

-- case: matrix-cast-Int8-4
SELECT id, CAST(en AS Int8) FROM v ORDER BY id;

-- case: matrix-cast-Int8-5
SELECT id, CAST(istr AS Int8) FROM v ORDER BY id;

-- case: matrix-cast-Int8-6
SELECT id, CAST(r * 100 AS Int8) FROM v ORDER BY id;

-- case: matrix-cast-Int8-7
SELECT id, CAST(dc2 AS Int8) FROM v WHERE id <= 12 ORDER BY id;

-- case: matrix-cast-Int16-2
SELECT id, CAST(n AS Int16) FROM v ORDER BY id;

-- case: matrix-cast-Int16-3
SELECT id, CAST(b AS Int16) FROM v ORDER BY id;

-- case: matrix-cast-Int16-4
SELECT id, CAST(en AS Int16) FROM v ORDER BY id;

-- case: matrix-cast-Int16-5
SELECT id, CAST(istr AS Int16) FROM v ORDER BY id;

-- case: matrix-cast-Int16-6
SELECT id, CAST(r * 100 AS Int16) FROM v ORDER BY id;

-- case: matrix-cast-Int16-7
SELECT id, CAST(dc2 AS Int16) FROM v WHERE id <= 12 ORDER BY id;

-- case: matrix-cast-Int32-1
SELECT id, CAST(n AS Int32) FROM v ORDER BY id;

-- case: matrix-cast-Int32-2
SELECT id, CAST(k AS Int32) FROM v ORDER BY id;

-- case: matrix-cast-Int32-4
SELECT id, CAST(en AS Int32) FROM v ORDER BY id;

-- case: matrix-cast-Int32-5
SELECT id, CAST(istr AS Int32) FROM v ORDER BY id;

-- case: matrix-cast-Int32-6
SELECT id, CAST(r * 100 AS Int32) FROM v ORDER BY id;

-- case: matrix-cast-Int32-7
SELECT id, CAST(dc2 AS Int32) FROM v WHERE id <= 12 ORDER BY id;

-- case: matrix-cast-Int64-4
SELECT id, CAST(n AS Int64) FROM v ORDER BY id;

-- case: matrix-cast-Int64-7
SELECT id, CAST(dc2 AS Int64) FROM v WHERE id <= 12 ORDER BY id;

-- case: matrix-cast-Int64-9
SELECT id, CAST(dt AS Int64) FROM v ORDER BY id;

-- case: matrix-cast-UInt8-1
SELECT id, CAST(u8 AS UInt8) FROM v ORDER BY id;

-- case: matrix-cast-UInt16-1
SELECT id, CAST(u8 AS UInt16) FROM v ORDER BY id;

-- case: matrix-cast-UInt16-3
SELECT id, CAST(p AS UInt16) FROM v ORDER BY id;

-- case: matrix-cast-UInt16-4
SELECT id, CAST(istr AS UInt16) FROM v ORDER BY id;

-- case: matrix-cast-UInt32-2
SELECT id, CAST(u8 AS UInt32) FROM v ORDER BY id;

-- case: matrix-cast-UInt32-3
SELECT id, CAST(p AS UInt32) FROM v ORDER BY id;

-- case: matrix-cast-UInt32-4
SELECT id, CAST(istr AS UInt32) FROM v ORDER BY id;

-- case: matrix-cast-UInt32-5
SELECT id, CAST(d AS UInt32) FROM v ORDER BY id;

-- case: matrix-cast-UInt32-6
SELECT id, CAST(dt AS UInt32) FROM v ORDER BY id;

-- case: matrix-cast-UInt64-1
SELECT id, CAST(u8 AS UInt64) FROM v ORDER BY id;

-- case: matrix-cast-UInt64-2
SELECT id, CAST(b AS UInt64) FROM v ORDER BY id;

-- case: matrix-cast-UInt64-3
SELECT id, CAST(p AS UInt64) FROM v ORDER BY id;

-- case: matrix-cast-UInt64-4
SELECT id, CAST(istr AS UInt64) FROM v ORDER BY id;

-- case: matrix-cast-UInt64-5
SELECT id, CAST(d AS UInt64) FROM v ORDER BY id;

-- case: matrix-cast-UInt64-6
SELECT id, CAST(dt AS UInt64) FROM v ORDER BY id;

-- case: matrix-cast-Float32-1
SELECT id, CAST(i32 AS Float32) FROM v ORDER BY id;

-- case: matrix-cast-Float32-2
SELECT id, CAST(u64 AS Float32) FROM v ORDER BY id;

-- case: matrix-cast-Float32-3
SELECT id, CAST(f32 AS Float32) FROM v ORDER BY id;

-- case: matrix-cast-Float32-4
SELECT id, CAST(f64 AS Float32) FROM v ORDER BY id;

-- case: matrix-cast-Float32-6
SELECT id, CAST(fstr AS Float32) FROM v ORDER BY id;

-- case: matrix-cast-Float64-1
SELECT id, CAST(i32 AS Float64) FROM v ORDER BY id;

-- case: matrix-cast-Float64-2
SELECT id, CAST(u64 AS Float64) FROM v ORDER BY id;

-- case: matrix-cast-Float64-3
SELECT id, CAST(f32 AS Float64) FROM v ORDER BY id;

-- case: matrix-cast-Float64-6
SELECT id, CAST(fstr AS Float64) FROM v ORDER BY id;

-- case: matrix-cast-Decimal-18-2-1
SELECT id, CAST(i32 AS Decimal(18,2)) FROM v ORDER BY id;

-- case: matrix-cast-Decimal-18-2-3
SELECT id, CAST(dc AS Decimal(18,2)) FROM v ORDER BY id;

-- case: matrix-cast-Decimal-18-2-4
SELECT id, CAST(fstr AS Decimal(18,2)) FROM v ORDER BY id;

-- case: matrix-cast-Decimal-38-6-1
SELECT id, CAST(i32 AS Decimal(38,6)) FROM v ORDER BY id;

-- case: matrix-cast-Decimal-38-6-2
SELECT id, CAST(p AS Decimal(38,6)) FROM v ORDER BY id;

-- case: matrix-cast-Decimal-38-6-4
SELECT id, CAST(fstr AS Decimal(38,6)) FROM v ORDER BY id;

-- case: matrix-cast-String-2
SELECT id, CAST(u64 AS String) FROM v ORDER BY id;

-- case: matrix-cast-String-5
SELECT id, CAST(b AS String) FROM v ORDER BY id;

-- case: matrix-cast-String-6
SELECT id, CAST(en AS String) FROM v ORDER BY id;

-- case: matrix-cast-String-8
SELECT id, CAST(ip AS String) FROM v ORDER BY id;

-- case: matrix-cast-String-9
SELECT id, CAST(d32 AS String) FROM v ORDER BY id;

-- case: matrix-cast-String-11
SELECT id, CAST(us AS String) FROM v ORDER BY id;

-- case: matrix-cast-String-12
SELECT id, CAST(astr AS String) FROM v ORDER BY id;

-- case: matrix-cast-String-13
SELECT id, CAST(m AS String) FROM v ORDER BY id;

-- case: matrix-cast-Bool-3
SELECT id, CAST(n AS Bool) FROM v ORDER BY id;

-- case: matrix-cast-Date-1
SELECT id, CAST(d AS Date) FROM v ORDER BY id;

-- case: matrix-cast-Date-4
SELECT id, CAST(dstr AS Date) FROM v ORDER BY id;

-- case: matrix-cast-Date32-2
SELECT id, CAST(d AS Date32) FROM v ORDER BY id;

-- case: matrix-cast-Date32-3
SELECT id, CAST(us AS Date32) FROM v ORDER BY id;

-- case: matrix-cast-DateTime-3
SELECT id, CAST(d AS DateTime) FROM v ORDER BY id;

-- case: matrix-cast-DateTime-5
SELECT id, CAST(ts AS DateTime) FROM v ORDER BY id;

-- case: matrix-cast-DateTime64-3-2
SELECT id, CAST(d AS DateTime64(3)) FROM v ORDER BY id;

-- case: matrix-cast-DateTime64-3-3
SELECT id, CAST(us AS DateTime64(3)) FROM v ORDER BY id;

-- case: matrix-cast-DateTime64-3-4
SELECT id, CAST(dstr AS DateTime64(3)) FROM v ORDER BY id;

-- case: matrix-cast-DateTime64-6-1
SELECT id, CAST(ts AS DateTime64(6)) FROM v ORDER BY id;

-- case: matrix-cast-DateTime64-6-2
SELECT id, CAST(tstr AS DateTime64(6)) FROM v ORDER BY id;

-- case: matrix-cast-Nullable-Int64-2
SELECT id, CAST(ni AS Nullable(Int64)) FROM v ORDER BY id;

-- case: matrix-cast-Nullable-Int64-3
SELECT id, CAST(i32 AS Nullable(Int64)) FROM v ORDER BY id;

-- case: matrix-cast-Nullable-String-2
SELECT id, CAST(ni AS Nullable(String)) FROM v ORDER BY id;

-- case: matrix-cast-Nullable-String-3
SELECT id, CAST(i32 AS Nullable(String)) FROM v ORDER BY id;

-- case: matrix-cast-LowCardinality-String-3
SELECT id, CAST(s AS LowCardinality(String)) FROM v ORDER BY id;
