-- Model-written cases for the mechanisms: operators, sets, totals, fills, states and sharing.
-- dataset: values
-- case: division-of-mixed-signs
SELECT id, i32 % u32, u32 % i32, intDiv(u8, i8), intDiv(i16, u8) FROM v WHERE u32 != 0 AND i32 != 0 AND i8 != 0 AND u8 != 0 AND id < 21 ORDER BY id;
-- case: nullable-operands-keep-their-values
SELECT id, ndc / 3, bitXor(u32, ni), ni + 1, ifNotFinite(nf, 0), nb OR 0, NOT nb FROM v WHERE id < 21 ORDER BY id;
-- case: integers-beside-floats-exactly
SELECT id, u64 = toFloat64(u64), i64 < toFloat64(i64), i64 > 0.5, u8 = 1.0, u8 < '257', u8 != '257' FROM v ORDER BY id;
-- case: nan-compares-false
SELECT id, fx < f64, fx >= f64, fx = fx, fx != fx, least(fx, 1), greatest(1, fx), greatest(nf, fx, 0) FROM v ORDER BY id;
-- case: negative-zero-is-its-own-group
-- order: any
SELECT round(r / 1e30) AS z, count(), uniqExact(-p * 0) FROM v GROUP BY z;
-- case: negative-zero-is-not-in-a-set
SELECT id, -nf IN (0, 0.5) AS found FROM v ORDER BY id;
-- case: time-filters-as-ranges
SELECT countIf(toDate(dtz) = '2024-03-10'), countIf(toYYYYMM(ms) != 202403), countIf(toStartOfHour(ndt) <= '2024-03-10 07:30:00'),
    countIf(d >= toDateTime('2024-02-29 00:00:01')), countIf(dc2 <= 0.06 + 0.01) FROM v;
-- case: computed-members
SELECT id, id IN (1, n), ni NOT IN (1, n), id IN aj, s IN (s2, 'a'), has(arrayDistinct(range(n)), 1) FROM v ORDER BY id;
-- case: literal-lists-are-named-by-value
SELECT [1, 2.5], [[true]], (true, 7), ([1, 2.5], 1), [(1, 2), (2.5, 3)];
-- case: has-any-sees-beneath-null
SELECT id, hasAny(an, [0, 7]), hasAll(an, [0]), hasAny(an, an) FROM v ORDER BY id;
-- case: maps-keep-low-cardinality
SELECT id, mapFilter((k, x) -> x > 1, lm), mapConcat(lm, lm), lm.keys, mapKeys(lm), mapSubtract(mi, map('a', u32))
FROM (SELECT id, mi, u32, CAST(mi AS Map(LowCardinality(String), UInt32)) AS lm FROM v) ORDER BY id;
-- case: totals-of-derived-keys
SELECT toString(h) AS label, h + 1 AS next, (h, 1) AS pair, count() FROM a GROUP BY label, next, pair WITH TOTALS ORDER BY label;
-- case: rollup-drops-constant-keys
SELECT 'all' AS scope, h, count() FROM a GROUP BY scope, h WITH ROLLUP ORDER BY h, count();
-- case: replace-reaches-later-clauses
SELECT * REPLACE (i + 1000 AS i) FROM (SELECT id, i FROM a) WHERE i > 1040 ORDER BY i, id;
-- case: alias-beats-star-in-subquery
SELECT s FROM (SELECT *, 'redefined' AS s FROM (SELECT s FROM a LIMIT 1));
-- case: last-using-comes-first
SELECT * FROM (SELECT 1 AS p, 'x' AS l) AS t1 JOIN (SELECT 1 AS p, 2 AS q) AS t2 USING (p) JOIN (SELECT 2 AS q, 'y' AS r) AS t3 USING (q);
-- case: tuple-keys-match-null
SELECT count() FROM v AS l JOIN v AS r ON (l.ni, l.b) = (r.ni, r.b);
-- case: limit-setting-in-subquery
SELECT count() FROM (SELECT * FROM numbers(10) SETTINGS limit = 4);
-- case: endless-series-keeps-its-order
SELECT number % 3 AS k, groupArray(number) FROM (SELECT number FROM system.numbers WHERE number % 2 LIMIT 20) GROUP BY k ORDER BY k;
-- case: group-by-a-scalar-subquery
WITH (SELECT max(d) FROM a) AS latest SELECT latest - d AS days, count() FROM a GROUP BY days ORDER BY days;
-- case: elements-of-a-tuple-subquery
WITH (SELECT (min(i), max(i)) FROM a) AS bounds SELECT bounds.2 - bounds.1 AS width;
-- case: grouped-with-used-twice
WITH sums AS (SELECT g, sum(i) AS total FROM a GROUP BY g) SELECT g, total FROM sums WHERE total = (SELECT max(total) FROM sums);
-- case: distinct-text-beside-other-aggregates
SELECT h, uniqExact(ns), uniq(ns), count(), sumIf(ni, b), min(ns), max(x) FROM a GROUP BY h ORDER BY h;
-- case: distinct-text-of-no-rows
SELECT uniqExact(s), count(), sum(i), min(s) FROM a WHERE id = 0;
-- case: states-merge
SELECT g, countMerge(c), avgMerge(av), quantileMerge(0.9)(q), uniqMerge(u), argMaxMerge(am), sumIfMerge(sm), minMerge(mn), sumMapMerge(m)
FROM (SELECT g, h, countState() AS c, avgState(i) AS av, quantilesState(0.5)(x) AS q, uniqState(s) AS u, argMaxState(s, id) AS am,
    sumIfState(ni, b) AS sm, minState(ns) AS mn, sumMapState(keys, vals) AS m FROM a GROUP BY g, h) GROUP BY g ORDER BY g;
-- case: wrapping-combinators
SELECT g, sumArgMin(i, h), sumForEach(ai), avgMap(mi), entropy(s, h), boundingRatio(id, x), sumSimpleState(i) FROM a GROUP BY g ORDER BY g;
-- case: funnel-modes
SELECT usr, windowFunnel(2000000, 'strict_order')(dt, ev = 'view', ev = 'cart', ev = 'buy') AS ordered,
    windowFunnel(900000, 'strict_deduplication')(dt, ev = 'view', ev = 'cart', ev = 'buy') AS unrepeated,
    sequenceCount('(?1)(?2)')(dt, ev = 'view', ev = 'cart') AS pairs, sequenceMatch('(?1)(?t>100000)(?2)')(dt, ev = 'view', ev = 'cart') AS slow
FROM a GROUP BY usr ORDER BY usr;
-- case: fill-stays-on-its-grid
SELECT number AS n, n * 2 AS x, 'real' AS kind FROM numbers(10) WHERE n IN (1, 4, 9) ORDER BY n WITH FILL STEP 2;
-- case: fill-interpolates-from-defaults
SELECT number AS n, n * 2 AS x FROM numbers(10) WHERE n % 4 = 3 ORDER BY n WITH FILL FROM 0 TO 12 INTERPOLATE (x AS x + 1);
-- case: fill-without-rows
SELECT number % 2 AS g, number AS n FROM numbers(10) WHERE n > 100 ORDER BY g, n WITH FILL FROM 3 TO 6;
-- case: fill-by-days-across-a-clock-change
SELECT toDateTime('2024-03-08 00:00:00', 'America/New_York') + number * 345600 AS t FROM numbers(2) ORDER BY t WITH FILL STEP INTERVAL 1 DAY;
-- case: fill-before-nulls
SELECT ni, id FROM v WHERE id < 8 ORDER BY ni WITH FILL STEP 20, id LIMIT 20;
-- case: timings-fall-into-buckets
SELECT number % 2 AS k, quantilesTiming(0, 0.01, 0.37, 0.9, 1)(number * 7 % 31000) FROM numbers(20000) GROUP BY k ORDER BY k;
-- case: one-digest-of-few-values
SELECT quantilesTDigest(0, 0.013, 0.25, 0.5, 0.87, 1)(number * number % 977) FROM numbers(1500);
-- case: asof-takes-the-nearest
SELECT l.id, r.uq FROM a AS l ASOF LEFT JOIN (SELECT g, uq FROM a WHERE h = 1) AS r ON l.g = r.g AND l.uq < r.uq ORDER BY l.id;
-- case: one-group-of-several
SELECT id, extractGroups(url, '^(\\w+)://([^/]*)') AS parts, parts[2], parts[3], notEmpty(parts), length(parts) FROM v ORDER BY id;
-- case: functions-over-all-rows
-- url: allow_deprecated_error_prone_window_functions=1
SELECT rowNumberInAllBlocks(), runningDifference(i), neighbor(s, -1), neighbor(i, 2, 7) FROM (SELECT i, s FROM a ORDER BY id LIMIT 20);
-- case: rows-before-an-inner-limit
SELECT count() FROM (SELECT * FROM system.numbers LIMIT 50) WHERE number < 0 FORMAT JSON;
-- dataset: none
-- case: an-omitted-date32-is-its-first-day
CREATE TABLE t (id UInt8, day Date32, pair Tuple(Date32, UInt8)) ENGINE = MergeTree ORDER BY id;
INSERT INTO t (id) VALUES (1);
INSERT INTO t (id) SELECT 2;
ALTER TABLE t ADD COLUMN later Date32;
SELECT *, defaultValueOfArgumentType(day), [day][2] FROM t ORDER BY id;
-- dataset: values
-- case: fill-keys-under-two-names
SELECT g, g AS series, intDiv(id, 10) AS k, k AS bucket, count() FROM a WHERE id % 70 < 5 GROUP BY g, k ORDER BY g, k WITH FILL;
-- case: interpolate-leaves-sort-keys
SELECT id, g, i FROM a WHERE id % 50 = 1 ORDER BY id WITH FILL, g INTERPOLATE;
-- case: interpolate-of-a-sort-key
-- error
SELECT id, g FROM a ORDER BY id WITH FILL, g INTERPOLATE (g);
-- case: fill-of-unsigned-to-negative
-- error
SELECT id FROM a ORDER BY id DESC WITH FILL TO -1 STEP -1;
-- case: fill-nullable-key-between-bounds
SELECT toNullable(id) AS k, i FROM a WHERE id IN (3, 7) ORDER BY k WITH FILL FROM 1 TO 10;
-- case: common-table-keeps-its-settings
WITH t AS (SELECT r.x AS x FROM numbers(5) l LEFT JOIN (SELECT number, number + 1 AS x FROM numbers(2)) r USING number) SELECT * FROM (SELECT count(x) FROM t SETTINGS join_use_nulls = 1);
-- case: date32-wraps-in-a-comparison
SELECT countIf(toDate(day) >= '1990-01-01'), countIf(toDateTime(day) > '1990-01-01'), countIf(toYear(day) < 1990) FROM (SELECT toDate32('1950-01-01') + number * 400 AS day FROM numbers(60));
-- case: unread-tuple-under-join-use-nulls
SELECT l.number, r.x FROM numbers(3) l LEFT JOIN (SELECT number, (number, 1) AS t, number AS x FROM numbers(2)) r USING number ORDER BY 1 SETTINGS join_use_nulls = 1;
-- case: decimal-in-a-coarser-set
SELECT countIf(dc IN (SELECT toInt64(dc) FROM a WHERE id % 2 = 0)), countIf(dc NOT IN (SELECT toDecimal64(dc, 1) FROM a WHERE id % 3 = 0)) FROM a;
-- case: weights-beyond-32-bits
SELECT quantilesExactWeighted(0.1, 0.5, 0.9)(i, id * 1000000000) FROM a;
-- case: empty-grouping-set-of-no-rows
SELECT g, h, grouping(g, h), count(), sum(i), avg(x), min(s), max(ni), groupArray(i), quantile(0.5)(x), uniqExact(s) FROM a WHERE id > 100000 GROUP BY GROUPING SETS ((g, h), (g), ());
-- case: empty-grouping-set-beside-groups
SELECT g, count(), sum(i), min(s), max(ni), quantileExact(0.5)(x) FROM a GROUP BY GROUPING SETS ((g), ()) ORDER BY 1, 2;
-- case: empty-grouping-set-without-a-result
SELECT g, count() FROM a WHERE id > 100000 GROUP BY GROUPING SETS ((g), ()) SETTINGS empty_result_for_aggregation_by_empty_set = 1;
-- case: time-in-a-coarser-set
SELECT countIf(ms IN (SELECT toDateTime64(ms, 1) FROM a WHERE id % 2 = 0)), countIf(toNullable(ms) NOT IN (SELECT toDateTime64(ms, 0) FROM a WHERE id % 3 = 0)) FROM a;
-- case: fill-of-a-decimal-by-a-float
-- error
SELECT dc FROM a ORDER BY dc WITH FILL STEP 50.5;
-- case: last-values-in-a-ring
SELECT g, groupArrayLast(4)(id), groupArrayLast(3)(ns), groupArrayLast(500)(h), groupArrayLastIf(2)(id, id < 0) FROM (SELECT * FROM a ORDER BY id DESC) GROUP BY g ORDER BY g;
-- case: rotation-of-any-length
SELECT arrayRotateRight(range(number), 1), arrayRotateLeft(range(number), -2), arrayRotateRight(range(number), number + 3) FROM numbers(12);
-- case: limit-setting-holds-for-each-side
-- order: any
-- url: limit=2&offset=1
SELECT id FROM a ORDER BY id UNION ALL (SELECT id + 1000 FROM (SELECT id FROM a) ORDER BY 1 DESC UNION ALL SELECT 7) UNION ALL SELECT id + 2000 FROM a ORDER BY 1 LIMIT 2;
-- case: constant-divisor-moves-out-of-sum
SELECT g, sum(dc / 3), avg(dc / 3), sum(2 * (dc / 3) / 7), avg(1 - dc / 3), sum(dc / 3 + 1), sum(toNullable(dc) / -3), SUM(dc / 7 AS e), avg(e) FROM a GROUP BY g ORDER BY g;
-- case: constant-divisor-stays-in-other-aggregates
SELECT sumIf(dc / 3, 1), sum(DISTINCT dc / 3), sum(dc / 3) FILTER (WHERE 1), sum(id / toDecimal32(3, 1)), avg(id / toDecimal32(3, 1)), sum(dc / (id + 1)), max(dc / 3 * 2), sum(dc / 3) OVER () FROM a GROUP BY dc ORDER BY dc;
-- case: constant-divisor-over-no-rows
SELECT sum(dc / 3), avg(dc / 3), sum(toNullable(dc) / 3), sum(dc / toDecimal32(1.5, 1)) FROM a WHERE id < 0;
-- dataset: shop
-- case: correlated-aggregates-as-columns
SELECT product_id, (SELECT sum(quantity) FROM order_items AS i WHERE i.product_id = p.product_id AND quantity > 3) AS sold,
    (SELECT count() + 1 FROM order_items AS i WHERE p.product_id = i.product_id AND line = 5) AS late, sold + 1
FROM products AS p ORDER BY product_id;
-- case: correlated-aggregate-as-a-filter
SELECT count(), sum(order_id) FROM orders AS o
WHERE total > (SELECT 1.5 * avg(total) FROM orders AS i WHERE i.channel = o.channel AND i.status = o.status);
-- case: correlated-aggregate-on-nullable-keys
SELECT customer_id, (SELECT max(credit_limit) FROM customers AS i WHERE i.referred_by = o.referred_by) AS most
FROM customers AS o ORDER BY customer_id;
-- case: correlated-aggregate-with-other-outer-columns
SELECT category_id, (SELECT count() FROM products AS p WHERE p.category_id = c.category_id AND p.stock > c.category_id) AS a,
    (SELECT max(stock) FROM products AS p WHERE p.category_id < c.category_id) AS b FROM categories AS c ORDER BY category_id;
-- case: correlated-aggregate-over-a-join
SELECT DISTINCT brand, (SELECT sum(quantity) FROM order_items AS i JOIN products AS q ON q.product_id = i.product_id WHERE q.brand = p.brand) AS sold
FROM products AS p ORDER BY brand;
-- case: correlated-aggregate-beside-an-outer-join
SELECT c.category_id, count() FROM categories AS c LEFT JOIN products AS p ON p.category_id = c.category_id AND p.stock > 100
WHERE ifNull((SELECT min(price) FROM products AS q WHERE q.category_id = c.category_id), 0) < 50 GROUP BY 1 ORDER BY 1;
-- case: repeated-scalar-subqueries
WITH (SELECT max(total) FROM orders WHERE total < (SELECT avg(total) FROM orders) * 2) AS most, paid AS (SELECT * FROM orders WHERE status = 'paid')
SELECT channel, toFloat64(sum(total)) / toFloat64(most), count() / (SELECT count() FROM paid), most FROM paid WHERE total BETWEEN most / 2 AND most GROUP BY channel ORDER BY channel;
-- case: distinct-count-of-the-widest-integers
SELECT uniqExact(u64), uniqExactIf(u64, id > 3), uniqExact(toNullable(u64)), uniqExact(u64 + 1) FROM samples;
-- case: whether-groups-matched
SELECT countIf(empty(extractGroups(sku, '(\\d)(7)'))), countIf(notEmpty(extractGroups(sku, '(\\d)(7)'))) FROM products;

-- dataset: shop
-- case: fill-0
SELECT x, v FROM values('x Int32, v Int32', (1,1),(4,2),(12,3),(13,4)) ORDER BY x WITH FILL STEP 2 STALENESS 5;
-- case: fill-1
SELECT x, v FROM values('x Int32, v Int32', (1,1),(4,2),(12,3),(13,4)) ORDER BY x WITH FILL TO 15 STALENESS 3;
-- case: fill-2
SELECT x, v FROM values('x Int32, v Int32', (1,1),(4,2),(12,3),(13,4)) ORDER BY x DESC WITH FILL STEP -2 STALENESS -5;
-- case: fill-3
SELECT x, y, v FROM values('x Int32, y Int32, v Int32', (2,1,1),(4,2,2),(4,7,3),(6,-1,4)) ORDER BY x WITH FILL, y WITH FILL FROM 0 TO 3;
-- case: fill-4
SELECT x, y, v FROM values('x Int32, y Int32, v Int32', (2,1,1),(4,2,2),(4,7,3),(6,-1,4)) ORDER BY x WITH FILL FROM 1 TO 8, y WITH FILL FROM 0 TO 3;
-- case: fill-5
SELECT x, y, v FROM values('x Int32, y Int32, v Int32', (0,1,1),(2,1,1),(9,1,4)) ORDER BY x WITH FILL FROM 1 TO 7 STEP 2, y WITH FILL FROM 0 TO 3;
-- case: fill-6
SELECT x, y, v FROM values('x Int32, y Int32, v Int32', (2,1,1)) WHERE 0 ORDER BY x WITH FILL FROM 1 TO 3, y WITH FILL FROM 0 TO 2;
-- case: fill-7
SELECT x, y, v FROM values('x Int32, y Int32, v Int32', (2,1,1)) WHERE 0 ORDER BY x WITH FILL, y WITH FILL FROM 0 TO 2;
-- case: fill-8
SELECT toStartOfHour(created_at) h, count() c FROM orders WHERE total > 2500 GROUP BY h ORDER BY h WITH FILL STEP INTERVAL 1 HOUR STALENESS INTERVAL 3 HOUR INTERPOLATE (c);
-- case: fill-9
SELECT channel, order_date d, count() c FROM orders WHERE total > 2500 GROUP BY ALL ORDER BY channel, d WITH FILL STALENESS 4;
-- case: fill-10
SELECT paid_at t FROM orders WHERE total > 4000 ORDER BY t WITH FILL STEP 0.5 STALENESS 1.2;
-- case: fill-11
SELECT toDate(created_at) d, toHour(created_at) h, count() FROM orders WHERE total > 3000 GROUP BY d, h ORDER BY d WITH FILL STEP 7, h WITH FILL FROM 0 TO 24 STEP 6;
-- case: fill-12
SELECT channel, toStartOfMonth(order_date) m, rating r, count() FROM (SELECT channel, order_date, assumeNotNull(rating) rating FROM orders WHERE total > 3000) GROUP BY ALL ORDER BY channel, m WITH FILL STEP INTERVAL 1 MONTH, r WITH FILL FROM 1 TO 6;
-- case: fill-13
SELECT x, y, z, v FROM values('x Int32, y Int32, z UInt8, v Int32', (2,1,1,1),(4,2,0,2),(4,7,1,3),(5,0,1,4),(4,2,0,9)) ORDER BY x DESC WITH FILL, y WITH FILL FROM 0 TO 3, z DESC WITH FILL FROM 2 TO 0, v;
-- case: fill-14
SELECT y, x + 1 FROM values('x Int32, y Int32', (2,1),(4,2)) ORDER BY x WITH FILL, y WITH FILL FROM 0 TO 3;
-- case: resample-15
SELECT channel, countResample(0, 2000, 500)(toUInt32(total)), sumResample(1,5,3)(shipping, toInt8(status)), avgResample(0,6,2)(rating, order_id % 8), quantileExactResample(0.9,0,3,1)(total, rating), uniqExactResample(-2,3,2)(coupon, toInt8(status)) FROM orders GROUP BY channel ORDER BY channel;
-- case: resample-16
SELECT countResample(0, 3, 1)(order_id), minResample(0,2,1)(coupon, rating), avgResample(0,2,1)(total, order_id), groupArrayResample(0,2,1)(order_id, order_id) FROM orders WHERE order_id = 0;
-- case: resample-17
SELECT sumResampleIf(0,3,1)(total, order_id % 3, rating > 2), sumOrNullResample(0,3,1)(total, order_id % 2), groupArrayResample(0,4,2)(order_id, order_id % 4) FROM (SELECT * FROM orders ORDER BY order_id LIMIT 9);
-- case: bitmap-18
SELECT channel, bitmapCardinality(groupBitmapState(customer_id)), toTypeName(groupBitmapState(customer_id)), bitmapContains(groupBitmapState(customer_id), 7), length(bitmapToArray(groupBitmapState(customer_id))) FROM orders GROUP BY channel ORDER BY channel;
-- case: bitmap-19
WITH bitmapBuild(sizes) AS a, bitmapBuild([toUInt8(44), 40, 3, 40]) AS b SELECT bitmapToArray(a), bitmapToArray(b), bitmapToArray(bitmapAnd(b, a)), bitmapToArray(bitmapOr(a, b)), bitmapToArray(bitmapXor(b, a)), bitmapToArray(bitmapAndnot(b, a)), bitmapAndCardinality(a, b), bitmapOrCardinality(a, b), bitmapXorCardinality(a, b), bitmapAndnotCardinality(a, b), bitmapHasAll(a, b), bitmapHasAny(a, b), bitmapContains(a, 296), bitmapHasAll(a, bitmapBuild(emptyArrayUInt8())) FROM products ORDER BY product_id;
-- case: bitmap-20
SELECT groupBitmapOr(b), groupBitmapAnd(b), groupBitmapXor(b), groupBitmapMerge(b) FROM (SELECT channel, groupBitmapState(customer_id) b FROM orders GROUP BY channel);
-- case: bitmap-21
SELECT groupBitmapOr(b), groupBitmapAnd(b), groupBitmapXor(b) FROM (SELECT channel, groupBitmapState(customer_id) b FROM orders GROUP BY channel) WHERE channel = '';
-- case: bitmap-22
SELECT bitmapCardinality(groupBitmapOrState(b)) FROM (SELECT channel, groupBitmapState(customer_id) b FROM orders GROUP BY channel);
-- case: bitmap-23
SELECT bitmapCardinality(groupBitmapMergeState(b)) FROM (SELECT channel, groupBitmapState(customer_id) b FROM orders GROUP BY channel);
-- case: bitmap-24
SELECT bitmapToArray(bitmapBuild(arr)), bitmapToArray(bitmapXor(bitmapBuild(arr), bitmapBuild([toInt32(-5), 2]))), bitmapContains(bitmapBuild(arr), 1), bitmapToArray(bitmapBuild(arrayMap(x -> toInt16(20 - x), range(40)))) FROM samples ORDER BY id;
-- case: bitmap-25
SELECT a.m, b.m, bitmapAndCardinality(a.u, b.u) FROM (SELECT toMonth(order_date) m, groupBitmapState(customer_id) u FROM orders GROUP BY m) a CROSS JOIN (SELECT toMonth(order_date) m, groupBitmapState(customer_id) u FROM orders GROUP BY m) b ORDER BY ALL;
-- case: bitmap-26
SELECT arraySort(bitmapToArray(groupBitmapAndState(b))), bitmapAndCardinality(groupBitmapOrState(b), groupBitmapAndState(b)), toTypeName(bitmapOr(groupBitmapOrState(b), groupBitmapAndState(b))) FROM (SELECT channel, groupBitmapState(customer_id) b FROM orders GROUP BY channel);
-- case: fill-27
SELECT channel, x, count() FROM (SELECT channel, order_id % 3 * 2 x FROM orders) GROUP BY ALL ORDER BY channel DESC, x WITH FILL FROM 0 TO 6;
-- case: fill-28
SELECT coupon, coupon c2, x, count() FROM (SELECT coupon, order_id % 3 * 2 x FROM orders) GROUP BY ALL ORDER BY coupon DESC, x WITH FILL FROM 0 TO 6;
-- case: fill-29
SELECT lower(channel) c, channel, x, count() FROM (SELECT channel, order_id % 3 * 2 x FROM orders) GROUP BY ALL ORDER BY lower(channel), x WITH FILL FROM 0 TO 6;
-- case: bitmap-30
SELECT bitmapContains(bitmapBuild([toInt8(-1)]), 255), bitmapContains(bitmapBuild([toInt32(-1)]), 4294967295), bitmapContains(bitmapBuild([toUInt32(1)]), 4294967297);
-- case: bitmap-31
SELECT groupBitmapOr(b), groupBitmap(n) FROM (SELECT number % 2 k, groupBitmapState(toUInt8(number)) b, any(toInt8(1)) n FROM numbers(600) GROUP BY k);
-- case: grouping-sets-see-through-to-string
SELECT toString(order_id % 3) AS g, channel, grouping(g), count() FROM orders GROUP BY GROUPING SETS ((g), (channel), ()) ORDER BY ALL;
-- case: a-position-with-an-alias
SELECT channel, count() FROM orders GROUP BY 1 AS first ORDER BY 1;
-- case: correlated-count-over-distinct-rows
SELECT category_id, (SELECT count() FROM categories AS i WHERE i.parent_id = o.category_id) AS children FROM categories AS o ORDER BY 1;
-- case: hashes-of-many-lengths
SELECT sum(xxHash32(s)), sum(murmurHash2_32(s)), sum(murmurHash3_32(s)), sum(murmurHash2_64(s)), sum(xxHash64(s)), sum(cityHash64(s)),
    groupBitXor(bitShiftRight(intHash64(number), 1)), sum(intHash32(number))
FROM (SELECT number, concat(toString(number * number * 987654321), repeat('é', number % 40)) AS s FROM numbers(300));
-- case: nan-as-a-join-key-0
SELECT a.id, b.id FROM samples a JOIN samples b ON a.f32 = b.f32 ORDER BY 1,2;
-- case: nan-as-a-join-key-1
SELECT a.id, b.id FROM samples a FULL JOIN samples b USING f32 ORDER BY 1,2;
-- case: nan-as-a-join-key-2
SELECT a.id, b.id FROM samples a, samples b WHERE a.f32 = b.f32 ORDER BY 1,2;
-- case: nan-as-a-join-key-3
SELECT a.id, b.id FROM samples a LEFT JOIN samples b ON toNullable(a.f32) = b.f32 ORDER BY 1,2;
-- case: correlation-that-constants-fold-away
SELECT id, (SELECT count() FROM samples AS b WHERE b.id > 100 AND (b.id = a.id OR 1 = 1)), (SELECT count() FROM samples AS b WHERE b.id = a.id AND 0),
    (SELECT count() FROM samples AS b WHERE b.id > 100 AND if(1, 1, b.id = a.id)) FROM samples AS a ORDER BY id;
-- case: order-of-what-is-left-of-a-large-bitmap
WITH bitmapBuild(arrayReverse(range(toUInt32(30 + id)))) AS large, bitmapBuild([toUInt32(7), 3, 50, 5]) AS small
SELECT bitmapToArray(bitmapAnd(large, small)), bitmapToArray(bitmapAnd(small, large)), bitmapToArray(bitmapAnd(large, bitmapBuild(range(toUInt32(25), toUInt32(80))))),
    bitmapToArray(bitmapAndnot(large, bitmapBuild(range(toUInt32(25))))), bitmapToArray(bitmapXor(large, small)) FROM samples ORDER BY id;
-- case: order-by-a-grouping-key-that-where-fixes
SELECT rating, channel, count(), row_number() OVER (PARTITION BY rating ORDER BY channel, grouping(channel)) FROM orders WHERE rating = 5 GROUP BY GROUPING SETS ((rating, channel), (channel)) ORDER BY rating, channel;
