-- Engines, dictionaries, views, inserts and mutations at their edges. Model-written.

-- dataset: none

-- case: dictionary-getters
CREATE TABLE src (id UInt64, name String, rate Decimal(9, 2), note Nullable(String), since Date, tags Array(String)) ENGINE = MergeTree ORDER BY id;
INSERT INTO src VALUES (1, 'one', 1.5, NULL, '2024-01-01', ['a']), (2, 'two', 2.25, 'n', '2024-02-01', []);
CREATE DICTIONARY d (id UInt64, name String DEFAULT 'none', rate Decimal(9, 2), note Nullable(String) DEFAULT 'dn', since Date DEFAULT '2000-01-01', tags Array(String)) PRIMARY KEY id SOURCE(CLICKHOUSE(TABLE 'src')) LAYOUT(HASHED()) LIFETIME(0);
SELECT number, dictGet('d', 'name', number), dictGet(d, 'rate', number), dictGet('d', 'note', number), dictGet('d', 'since', number), dictGet('d', 'tags', number) FROM numbers(4) ORDER BY number;
SELECT number, dictHas('d', number), dictGetOrNull('d', 'name', number), dictGetOrDefault('d', 'name', number, toString(number)), dictGetOrDefault('d', 'rate', number, 7), dictGetOrDefault('d', 'note', number, 'x') FROM numbers(4) ORDER BY number;
SELECT number, dictGet('d', ('name', 'rate'), number) AS both, both.1, dictGetOrDefault('d', ('name', 'rate'), number, ('x', 3)) FROM numbers(3) ORDER BY number;
SELECT dictGetString('d', 'name', toUInt64(1)), dictGetDate('d', 'since', toUInt64(9)), dictGetStringOrDefault('d', 'name', toUInt64(9), 'z'), dictGet('d', 'name', 2), dictGet('d', 'name', '2');
SELECT k, dictGet('d', 'name', k), dictHas('d', k), dictGetOrDefault('d', 'name', k, 'x') FROM (SELECT arrayJoin([1, NULL, 5]) AS k) ORDER BY k;
SELECT dictGetOrDefault('d', 'name', number, toNullable('q')) AS b FROM numbers(2) ORDER BY number;
SELECT dictGet('d', 'name', toLowCardinality(toUInt8(number))) AS n, count() FROM numbers(6) GROUP BY n ORDER BY n;
SELECT dictGet('d', 'name', max(number)) AS n, sum(dictGet('d', 'rate', number)) AS s FROM numbers(3);
SELECT number % 2 + 1 AS k, dictGet('d', 'name', k) AS n, count() FROM numbers(5) GROUP BY k ORDER BY k;
SELECT arrayMap(x -> dictGet('d', 'name', x), [1, 2, 3]) AS names;
SELECT number FROM numbers(5) WHERE dictGet('d', 'name', number) = 'two' OR NOT dictHas('d', number) ORDER BY number;
SELECT dictGet(currentDatabase() || '.d', 'name', toInt32(1)) AS a, dictGet('d', 'name', toInt32(-1) + 3) AS b;
SELECT id, name FROM dictionary('d') ORDER BY id;
SELECT n.number, d.name FROM numbers(3) AS n LEFT JOIN d ON d.id = n.number ORDER BY 1;
-- error
SELECT dictGet('d', 'missing', 1);
-- error
SELECT dictGet('nowhere', 'name', 1);
-- error
SELECT dictGet('src', 'name', 1);
-- error
SELECT dictGetUInt8('d', 'name', toUInt64(1));
-- error
DROP TABLE src;

-- case: dictionary-complex-key
CREATE TABLE src (country LowCardinality(String), year UInt16, vat Float64) ENGINE = MergeTree ORDER BY (country, year);
INSERT INTO src VALUES ('DE', 2020, 0.16), ('DE', 2021, 0.19), ('FR', 2021, 0.2);
CREATE DICTIONARY d (country String, year UInt16, vat Float64 DEFAULT -1, twice Float64 EXPRESSION vat * 2) PRIMARY KEY country, year SOURCE(CLICKHOUSE(TABLE 'src')) LAYOUT(COMPLEX_KEY_HASHED()) LIFETIME(MIN 0 MAX 300);
CREATE DICTIONARY one (country String, vat Float64) PRIMARY KEY country SOURCE(CLICKHOUSE(TABLE 'src' WHERE 'year = 2021')) LAYOUT(COMPLEX_KEY_HASHED()) LIFETIME(0);
SELECT c, dictGet('d', 'vat', (c, 2021)), dictGet('d', 'twice', (c, 2020)), dictHas('d', (c, 2020)), dictGet('one', 'vat', c), dictGet('one', 'vat', tuple(c)) FROM (SELECT arrayJoin(['DE', 'FR', 'de']) AS c) ORDER BY c;
CREATE TABLE sales (country String, net Float64, vat Float64 DEFAULT dictGet('one', 'vat', country)) ENGINE = MergeTree ORDER BY country;
CREATE MATERIALIZED VIEW gross ENGINE = MergeTree ORDER BY country AS SELECT country, net * (1 + dictGet('one', 'vat', country)) AS amount FROM sales;
INSERT INTO sales (country, net) VALUES ('DE', 100), ('XX', 10);
SELECT * FROM sales ORDER BY country;
SELECT * FROM gross ORDER BY country;
ALTER TABLE sales UPDATE net = dictGet('d', 'twice', (country, 2021)) WHERE 1 SETTINGS mutations_sync = 2, allow_nondeterministic_mutations = 1;
SELECT * FROM sales ORDER BY country;

-- case: dictionary-simple-key-is-uint64
CREATE TABLE src (id UInt32, parent UInt64, name Nullable(String)) ENGINE = Memory;
INSERT INTO src VALUES (1, 0, 'root'), (2, 1, NULL), (3, 2, 'leaf');
CREATE DICTIONARY d (id UInt32, parent UInt64 HIERARCHICAL, name Nullable(String)) PRIMARY KEY id SOURCE(CLICKHOUSE(TABLE 'src')) LAYOUT(FLAT()) LIFETIME(0);
SELECT * FROM d ORDER BY id;
SELECT number, dictGet('d', 'name', number), dictGetUInt64('d', 'parent', number) FROM numbers(5) ORDER BY number;
SELECT dictGet('d', 'parent', toUInt64(4294967298)) AS p;

-- case: merge-table-function
CREATE TABLE log_a (id UInt8, v String) ENGINE = MergeTree ORDER BY id;
CREATE TABLE log_b (v String, id UInt8) ENGINE = Memory;
CREATE TABLE other (id UInt8, v String) ENGINE = Memory;
INSERT INTO log_a VALUES (1, 'a');
INSERT INTO log_b VALUES ('b', 2);
INSERT INTO other VALUES (3, 'c');
SELECT id, v, _table FROM merge(currentDatabase(), '^log_') ORDER BY id;
SELECT count(), sum(id) FROM merge('log|oth');
CREATE TABLE log_all (id UInt32, v String) ENGINE = Merge(currentDatabase(), '^log_');
SELECT *, _table FROM log_all WHERE _table != 'x' ORDER BY id;
CREATE TABLE everything AS log_a ENGINE = Merge(currentDatabase(), '^(log_a|other)$');
SELECT * FROM everything ORDER BY id;
-- error
SELECT * FROM merge('nothing');

-- case: view-columns-go-by-name
CREATE TABLE t (a UInt8, b String) ENGINE = Memory;
INSERT INTO t VALUES (1, '7');
CREATE VIEW swapped (b UInt32, a String) AS SELECT a, b FROM t;
SELECT * FROM swapped;
CREATE VIEW fewer (b String) AS SELECT a, b FROM t;
SELECT * FROM fewer;
CREATE VIEW star AS SELECT * FROM t;
ALTER TABLE t ADD COLUMN c UInt8 DEFAULT 3 FIRST;
SELECT * FROM star;
ALTER TABLE t MODIFY COLUMN a UInt64;
SELECT * FROM star;

-- case: aggregating-final-and-optimize
CREATE TABLE raw (k UInt8, u UInt32, v Float64, s String, n Nullable(Int32)) ENGINE = MergeTree ORDER BY k;
CREATE TABLE agg (k UInt8, c AggregateFunction(count), u AggregateFunction(uniq, UInt32), a AggregateFunction(avg, Float64), m AggregateFunction(argMax, String, Float64), q AggregateFunction(quantileExact(0.5), Float64), n AggregateFunction(sum, Nullable(Int32)), low SimpleAggregateFunction(min, Float64), names SimpleAggregateFunction(groupUniqArrayArray, Array(String)), big AggregateFunction(countIf, UInt8)) ENGINE = AggregatingMergeTree ORDER BY k;
CREATE MATERIALIZED VIEW mv TO agg AS SELECT k, countState() AS c, uniqState(raw.u) AS u, avgState(v) AS a, argMaxState(s, v) AS m, quantileExactState(0.5)(v) AS q, sumState(raw.n) AS n, min(v) AS low, groupUniqArray(s) AS names, countIfState(v > 2) AS big FROM raw GROUP BY k;
INSERT INTO raw VALUES (1, 1, 1, 'a', NULL), (1, 2, 5, 'b', 2), (2, 1, 3, 'c', NULL);
INSERT INTO raw VALUES (1, 2, 3, 'b', 4), (3, 9, 0.5, 'z', 1);
SELECT k, countMerge(c), uniqMerge(u), avgMerge(a), argMaxMerge(m), quantileExactMerge(0.5)(q), sumMerge(n), min(low), arraySort(groupUniqArrayArray(names)), countIfMerge(big) FROM agg GROUP BY k ORDER BY k;
SELECT k, finalizeAggregation(c), finalizeAggregation(u), finalizeAggregation(a), finalizeAggregation(m), finalizeAggregation(q), finalizeAggregation(n), low, arraySort(names) FROM agg FINAL ORDER BY k;
SELECT countMerge(c), uniqMerge(u), uniqMergeIf(u, k = 1), avgMergeIf(a, k > 1) FROM mv;
SELECT uniqMerge(x) FROM (SELECT k % 2 AS g, uniqMergeState(u) AS x FROM agg GROUP BY g);
SELECT k, uniqMerge(u) OVER (ORDER BY k) AS running FROM agg FINAL ORDER BY k;
OPTIMIZE TABLE agg FINAL;
SELECT k, finalizeAggregation(c), finalizeAggregation(u), finalizeAggregation(a), finalizeAggregation(m), finalizeAggregation(q), finalizeAggregation(n), low, arraySort(names) FROM agg ORDER BY k;
SELECT countMerge(c), uniqMerge(u), avgMerge(a), argMaxMerge(m), sumMerge(n) FROM agg WHERE k = 9;
INSERT INTO agg (k) VALUES (8);
SELECT countMerge(c), uniqMerge(u), avgMerge(a), argMaxMerge(m), sumMerge(n) FROM agg WHERE k = 8;

-- case: more-states
CREATE TABLE agg (k UInt8, g AggregateFunction(groupArray, UInt64), qs AggregateFunction(quantiles(0.25, 0.75), UInt64), sd AggregateFunction(stddevPop, UInt64), top AggregateFunction(topK(1), UInt64), sm AggregateFunction(sumMap, Array(UInt64), Array(UInt64)), e AggregateFunction(uniqExact, UInt64, String), d AggregateFunction(sum, Decimal(9, 2)), t AggregateFunction(max, DateTime), si AggregateFunction(sumIf, UInt64, UInt8), bm AggregateFunction(groupBitmap, UInt64), ad AggregateFunction(avg, Decimal(9, 2))) ENGINE = AggregatingMergeTree ORDER BY k;
INSERT INTO agg SELECT number % 2 AS k, groupArrayState(number), quantilesState(0.25, 0.75)(number), stddevPopState(number), topKState(1)(intDiv(number, 7)), sumMapState([toUInt64(number % 3)], [number]), uniqExactState(toUInt64(number % 3), 'x'), sumState(toDecimal32(number / 4, 2)), maxState(toDateTime(number)), sumIfState(number, number > 4), groupBitmapState(number), avgState(toDecimal32(number, 2)) FROM numbers(10) GROUP BY k;
INSERT INTO agg SELECT * FROM agg;
SELECT k, arraySort(groupArrayMerge(g)), quantilesMerge(0.25, 0.75)(qs), stddevPopMerge(sd), topKMerge(1)(top), sumMapMerge(sm), uniqExactMerge(e), sumMerge(d), maxMerge(t), sumIfMerge(si), groupBitmapMerge(bm), avgMerge(ad) FROM agg GROUP BY k ORDER BY k;
SELECT k, quantileMerge(0.9)(qs), sumIfMerge(si) FROM agg FINAL GROUP BY k ORDER BY k;
SELECT k, sumMerge(d) FROM agg GROUP BY k WITH TOTALS ORDER BY k;

-- case: simple-aggregate-functions
CREATE TABLE t (k UInt8, s SimpleAggregateFunction(sum, UInt64), f SimpleAggregateFunction(any, String), l SimpleAggregateFunction(anyLast, Nullable(String)), b SimpleAggregateFunction(groupBitOr, UInt8), a SimpleAggregateFunction(groupArrayArray, Array(UInt8)), m SimpleAggregateFunction(sumMap, Map(String, UInt64)), x SimpleAggregateFunction(max, DateTime), w SimpleAggregateFunction(sumWithOverflow, UInt8)) ENGINE = AggregatingMergeTree ORDER BY k;
INSERT INTO t VALUES (1, 1, 'first', 'x', 1, [1], {'a': 1}, 10, 200);
INSERT INTO t VALUES (1, 2, 'second', NULL, 4, [2, 1], {'a': 2, 'b': 1}, 5, 100);
SELECT * FROM t FINAL;
OPTIMIZE TABLE t FINAL;
SELECT * FROM t;
SELECT sumSimpleState(number) AS s, toTypeName(s) FROM numbers(3);

-- case: summing-edges
CREATE TABLE t (day Date, k String, a Int8, b Float64, c Nullable(Int32), d Decimal(9, 2), note String, flag Bool) ENGINE = SummingMergeTree PARTITION BY toYYYYMM(day) ORDER BY k;
INSERT INTO t VALUES ('2024-01-01', 'wraps', 100, 0.5, 1, 1.5, 'first', true), ('2024-01-01', 'zero', 1, 1, 1, 1, 'z', false);
INSERT INTO t VALUES ('2024-01-02', 'wraps', 100, 0.25, 2, 1.25, 'second', false), ('2024-01-01', 'zero', -1, -1, -1, -1, 'z', false);
SELECT k, a, b, c, d, note FROM t FINAL ORDER BY k;
OPTIMIZE TABLE t FINAL;
SELECT * FROM t ORDER BY k;

-- case: summing-with-states
CREATE TABLE t (k UInt8, n UInt64, u AggregateFunction(uniq, UInt64)) ENGINE = SummingMergeTree ORDER BY k;
INSERT INTO t SELECT 1, 0, uniqState(number) FROM numbers(3);
INSERT INTO t SELECT 1, 0, uniqState(number) FROM numbers(5);
SELECT k, n, finalizeAggregation(u) FROM t FINAL;

-- case: replacing-edges
CREATE TABLE t (p UInt8, k Nullable(String), v DateTime64(3), gone UInt8, x String, y String ALIAS concat(x, '!'), z MATERIALIZED length(x)) ENGINE = ReplacingMergeTree(v, gone) PARTITION BY p ORDER BY k SETTINGS allow_nullable_key = 1;
INSERT INTO t VALUES (1, 'a', 2, 0, 'new'), (1, NULL, 1, 0, 'null'), (1, 'b', 1, 0, 'b');
INSERT INTO t VALUES (1, 'a', 1, 0, 'older'), (1, NULL, 1, 0, 'tie'), (1, 'b', 2, 1, 'gone'), (2, 'c', 1, 0, 'c2');
INSERT INTO t VALUES (1, 'c', 5, 0, 'c1');
SELECT k, x, y, z FROM t FINAL ORDER BY k;
SELECT k, x FROM t FINAL WHERE x = 'older';
SELECT k, x FROM t FINAL PREWHERE x = 'older';
SELECT k, x FROM t FINAL ORDER BY k, x SETTINGS do_not_merge_across_partitions_select_final = 1;
SELECT a.k, b.x FROM t AS a FINAL JOIN t AS b FINAL ON a.k = b.k ORDER BY 1;
CREATE VIEW v AS SELECT k, x FROM t FINAL;
SELECT count() FROM v;
ALTER TABLE t UPDATE x = 'changed' WHERE k = 'a' SETTINGS mutations_sync = 2;
OPTIMIZE TABLE t FINAL;
SELECT *, z FROM t ORDER BY p, k;
-- error
INSERT INTO t VALUES (1, 'q', 1, 2, 'bad flag');

-- case: replacing-keeps-order-through-copies
CREATE TABLE t (k UInt8, x UInt32) ENGINE = ReplacingMergeTree ORDER BY k;
INSERT INTO t SELECT number % 3, number FROM numbers(100) ORDER BY number DESC;
SELECT * FROM t FINAL ORDER BY k;
INSERT INTO t FORMAT CSV
1,500
1,400;
SELECT * FROM t FINAL ORDER BY k;
CREATE TABLE u AS t;
ALTER TABLE u ATTACH PARTITION tuple() FROM t;
SELECT * FROM u FINAL ORDER BY k;
CREATE TABLE w CLONE AS t;
SELECT * FROM w FINAL ORDER BY k;
CREATE TABLE all_keys (x UInt8) ENGINE = ReplacingMergeTree ORDER BY tuple();
INSERT INTO all_keys VALUES (1);
INSERT INTO all_keys VALUES (2);
SELECT * FROM all_keys FINAL;

-- case: collapsing-edges
CREATE TABLE t (k UInt8, v Int32, sign Int8) ENGINE = CollapsingMergeTree(sign) ORDER BY k;
INSERT INTO t VALUES (1, 5, 1), (2, 1, 1), (3, 1, -1), (4, 1, -1);
INSERT INTO t VALUES (1, 5, -1), (2, 1, -1), (3, 2, 1);
INSERT INTO t VALUES (1, 6, 1);
SELECT * FROM t FINAL ORDER BY k, sign;
SELECT k, sum(v * sign) FROM t GROUP BY k HAVING sum(sign) > 0 ORDER BY k;
OPTIMIZE TABLE t FINAL;
SELECT * FROM t ORDER BY k, sign;
-- error
INSERT INTO t VALUES (1, 6, 0);
CREATE TABLE w (k UInt8, v Int32, sign Int8, version UInt8) ENGINE = VersionedCollapsingMergeTree(sign, version) ORDER BY k;
INSERT INTO w VALUES (1, 5, -1, 1), (2, 1, -1, 1);
INSERT INTO w VALUES (1, 6, 1, 2);
INSERT INTO w VALUES (1, 5, 1, 1);
SELECT * FROM w FINAL ORDER BY k, version;
OPTIMIZE TABLE w FINAL;
SELECT * FROM w ORDER BY k, version;

-- case: engine-arguments-are-checked
-- error
CREATE TABLE a (k UInt8, v String) ENGINE = ReplacingMergeTree(v) ORDER BY k;
-- error
CREATE TABLE b (k UInt8, s Int32) ENGINE = CollapsingMergeTree(s) ORDER BY k;
-- error
CREATE TABLE d (k UInt8, s String) ENGINE = MergeTree ORDER BY k TTL s;
-- error
CREATE TABLE e (k UInt8, a DEFAULT b, b DEFAULT a) ENGINE = Memory;
-- error
CREATE TABLE f (k UInt8, a UInt8 DEFAULT b, b UInt8 DEFAULT a) ENGINE = Memory;
-- error
CREATE TABLE g (k UInt8 DEFAULT nosuchfunction(1)) ENGINE = Memory;

-- case: coalescing
CREATE TABLE t (k UInt8, a Nullable(UInt8), b Nullable(String), c String) ENGINE = CoalescingMergeTree ORDER BY k;
INSERT INTO t VALUES (1, 1, NULL, 'x');
INSERT INTO t VALUES (1, NULL, 'b', 'y'), (2, NULL, NULL, '');
INSERT INTO t VALUES (1, NULL, 'c', '');
SELECT * FROM t FINAL ORDER BY k;

-- case: expiry
CREATE TABLE t (id UInt8, at DateTime, secret String DEFAULT 'gone' TTL at + INTERVAL 1 DAY, n UInt8 TTL at + INTERVAL 1 DAY) ENGINE = MergeTree ORDER BY id TTL at + INTERVAL 10 YEAR DELETE WHERE id < 9;
INSERT INTO t VALUES (1, '2001-01-01 00:00:00', 'a', 1), (2, '2024-01-01 00:00:00', 'b', 2), (3, '2090-01-01 00:00:00', 'c', 3), (9, '2001-01-01 00:00:00', 'd', 4);
OPTIMIZE TABLE t FINAL;
SELECT * FROM t ORDER BY id;
ALTER TABLE t MODIFY TTL toDate(at) + 1 SETTINGS mutations_sync = 2;
SELECT id FROM t ORDER BY id;
ALTER TABLE t REMOVE TTL;
INSERT INTO t VALUES (4, '2001-01-01 00:00:00', 'a', 1);
OPTIMIZE TABLE t FINAL;
SELECT id FROM t ORDER BY id;

-- case: with-before-insert
CREATE TABLE t (a UInt8, b String) ENGINE = Memory;
WITH x AS (SELECT 1 AS a), 'q' AS s INSERT INTO t SELECT a, s FROM x;
INSERT INTO t WITH 2 AS two SELECT two, 'w';
INSERT INTO t (b) (SELECT 'u' UNION ALL SELECT 'v');
INSERT INTO t (* EXCEPT (b)) VALUES (7);
INSERT INTO TABLE t SELECT * FROM values('a UInt8, b String', (8, 'x'));
SELECT * FROM t ORDER BY a, b;

-- case: insert-through-input
CREATE TABLE t (a UInt8, b String) ENGINE = Memory;
INSERT INTO t SELECT n * 2, upper(s) FROM input('s String, n UInt8') WHERE n > 1 FORMAT CSV
a,1
b,2;
SELECT * FROM t;

-- case: columns-without-types
CREATE TABLE t (a UInt8, b ALIAS a + 1, c DEFAULT b * 2, d MATERIALIZED toString(c), e EPHEMERAL 'x', f DEFAULT concat(e, d)) ENGINE = MergeTree ORDER BY a;
INSERT INTO t (a) VALUES (1);
INSERT INTO t (a, e) VALUES (2, 'y');
ALTER TABLE t ADD COLUMN g UInt32 ALIAS b + c;
SELECT *, b, d, g FROM t ORDER BY a;
SELECT * FROM t ORDER BY a SETTINGS asterisk_include_alias_columns = 1, asterisk_include_materialized_columns = 1;
DESCRIBE t;
SELECT b, count() FROM t WHERE g > 0 GROUP BY b ORDER BY b;
DELETE FROM t WHERE b = 2;
SELECT a FROM t;

-- case: values-with-expressions
CREATE TABLE t (id UInt32, at DateTime DEFAULT '2020-01-01 00:00:00', d Date, m Map(String, UInt8), e Enum8('a' = 1, 'b' = 2), u UUID, x Decimal(9, 2), ip IPv4, tu Tuple(a UInt8, b String)) ENGINE = MergeTree ORDER BY id;
INSERT INTO t VALUES (1 + 1, toDateTime('2024-01-01 00:00:00') + 5, toDate('2024-01-01') - 1, map('a', 1), 2, toUUID('61f0c404-5cb3-11e7-907b-a6006ad3dba0'), 1 / 4, '1.2.3.4', (1, 'x')), (3, 0, 19000, map('b', 2), 'a', '61f0c404-5cb3-11e7-907b-a6006ad3dba1', '1.239', toIPv4('1.1.1.1'), tuple(2, 'y'));
INSERT INTO t (id, at) VALUES ('4', 1700000000), (5.0, '2024-01-01'), ((SELECT 6), NULL);
SELECT * FROM t ORDER BY id;
-- error
INSERT INTO t (id, e) VALUES (9, 'c');
-- error
INSERT INTO t (id, e) SELECT 9, 'c';
-- error
INSERT INTO t (id) SELECT toString(number) || 'x' FROM numbers(2);
SELECT count() FROM t;

-- case: values-that-need-casts
CREATE TABLE t (s String, at DateTime64(3), n UInt8, a Array(String)) ENGINE = Memory;
INSERT INTO t VALUES (1, 1719824400.5, 2.0, [1, 2]), ('x', '2024-01-01 00:00:00', 3, []);
SELECT * FROM t ORDER BY s;

-- case: first-row-of-a-summed-key
CREATE TABLE t (at DateTime, note Nullable(String), n UInt32, twice ALIAS n * 2) ENGINE = SummingMergeTree ORDER BY toDate(at);
INSERT INTO t VALUES ('2024-01-01 05:00:00', NULL, 1);
INSERT INTO t VALUES ('2024-01-01 05:00:00', 'later', 2), ('2024-01-02 00:00:00', 'other', 4);
SELECT *, twice FROM t FINAL ORDER BY at;
CREATE TABLE whole (n UInt32) ENGINE = SummingMergeTree ORDER BY tuple();
SELECT * FROM whole FINAL;

-- case: mutations
CREATE TABLE t (id UInt32, a Int32, b Int32, s Nullable(String), tags Array(String), m Map(String, UInt8), twice Int32 MATERIALIZED a * 2) ENGINE = MergeTree ORDER BY id SETTINGS enable_block_number_column = 1, enable_block_offset_column = 1;
CREATE TABLE ids (id UInt32) ENGINE = Memory;
INSERT INTO t SELECT number, number, -number, if(number % 2, NULL, 'x'), ['a'], map('k', number) FROM numbers(8);
INSERT INTO ids VALUES (1), (2);
SET mutations_sync = 2, allow_nondeterministic_mutations = 1;
ALTER TABLE t UPDATE a = b, b = a WHERE id IN (SELECT id FROM ids);
ALTER TABLE t UPDATE tags = arrayPushBack(tags, toString(id)), m = mapUpdate(m, map('z', 1)) WHERE s = 'x', DELETE WHERE id = 7;
ALTER TABLE t DELETE WHERE s != 'x';
UPDATE t SET s = concat(s, 'y'), b = (SELECT max(id) FROM ids) WHERE has(tags, '4') OR id = 3;
DELETE FROM t WHERE m['k'] = 6;
ALTER TABLE t UPDATE a = 5000000000 + id WHERE id = 0;
SELECT *, twice FROM t ORDER BY id;
-- error
ALTER TABLE t UPDATE id = 1 WHERE 1;
-- error
ALTER TABLE t UPDATE a = NULL WHERE id = 1;
SELECT a FROM t WHERE id = 1;

-- case: column-changes
CREATE TABLE t (id UInt8, a String, b UInt16, c Nullable(UInt8), e Enum8('x' = 1), f Float64, arr Array(UInt8)) ENGINE = MergeTree ORDER BY id;
INSERT INTO t VALUES (1, '12', 300, NULL, 'x', 1.9, [1]), (2, '7', 3, 4, 'x', -2.5, []);
ALTER TABLE t MODIFY COLUMN a UInt32, MODIFY COLUMN b UInt8, MODIFY COLUMN e Enum8('x' = 1, 'y' = 2), MODIFY COLUMN f Int32, MODIFY COLUMN arr Array(String);
ALTER TABLE t MODIFY COLUMN c UInt8 DEFAULT 9;
ALTER TABLE t ADD COLUMN IF NOT EXISTS n Nested(p UInt8, q String) AFTER id, ADD COLUMN l LowCardinality(String) DEFAULT toString(a), COMMENT COLUMN a 'was text';
INSERT INTO t (id, e) VALUES (3, 'y');
SELECT * FROM t ORDER BY id;
ALTER TABLE t CLEAR COLUMN b SETTINGS mutations_sync = 2;
ALTER TABLE t MODIFY COLUMN e String, MODIFY COLUMN l Nullable(String), DROP COLUMN n;
SELECT * FROM t ORDER BY id;
SELECT name, type, default_kind, default_expression, comment FROM system.columns WHERE database = currentDatabase() AND table = 't' ORDER BY position;
ALTER TABLE t ADD COLUMN k UInt8, MODIFY ORDER BY (id, k);
SELECT sorting_key, primary_key FROM system.tables WHERE database = currentDatabase();

-- case: key-column-may-widen-its-type
CREATE TABLE t (s String, e Enum8('a' = 1), d Date) ENGINE = MergeTree ORDER BY (s, e);
INSERT INTO t VALUES ('x', 'a', '2024-01-01');
ALTER TABLE t MODIFY COLUMN s LowCardinality(String);
ALTER TABLE t MODIFY COLUMN e Enum8('a' = 1, 'b' = 2);
ALTER TABLE t MODIFY COLUMN d DateTime;
INSERT INTO t VALUES ('y', 'b', '2024-01-01 01:00:00');
SELECT * FROM t ORDER BY s;

-- case: partitions
CREATE TABLE t (d Date, v UInt8) ENGINE = MergeTree PARTITION BY toYYYYMM(d) ORDER BY d;
CREATE TABLE old AS t;
INSERT INTO t VALUES ('2024-01-05', 1), ('2024-02-05', 2), ('2024-03-05', 3), ('2024-04-05', 4), ('2024-05-05', 5);
ALTER TABLE t MOVE PARTITION 202401 TO TABLE old;
ALTER TABLE t DROP PARTITION '202402';
ALTER TABLE t DROP PARTITION ID '202403';
ALTER TABLE t UPDATE v = 0 IN PARTITION 202404 WHERE 1 SETTINGS mutations_sync = 2;
SELECT * FROM t ORDER BY d;
SELECT * FROM old;
ALTER TABLE t DROP PARTITION tuple(toYYYYMM(toDate('2024-05-09')));
SELECT * FROM t ORDER BY d;

-- case: views-follow-renames
CREATE TABLE a (x UInt8) ENGINE = MergeTree ORDER BY x;
CREATE TABLE b (x UInt8) ENGINE = MergeTree ORDER BY x;
CREATE TABLE seen (x UInt8) ENGINE = MergeTree ORDER BY x;
CREATE MATERIALIZED VIEW mv TO seen AS SELECT x FROM a;
EXCHANGE TABLES a AND b;
INSERT INTO a VALUES (1);
INSERT INTO b VALUES (2);
SELECT * FROM seen ORDER BY x;
RENAME TABLE mv TO mv2;
INSERT INTO a VALUES (3);
INSERT INTO b VALUES (4);
SELECT * FROM mv2 ORDER BY x;

-- case: a-view-stops-while-its-source-is-renamed
CREATE TABLE a (x UInt8) ENGINE = MergeTree ORDER BY x;
CREATE TABLE b (x UInt8) ENGINE = MergeTree ORDER BY x;
CREATE TABLE seen (x UInt8) ENGINE = MergeTree ORDER BY x;
CREATE MATERIALIZED VIEW mv TO seen AS SELECT x FROM a;
RENAME TABLE a TO old, b TO a;
INSERT INTO a VALUES (1);
INSERT INTO old VALUES (2);
SELECT * FROM seen ORDER BY x;
SHOW CREATE mv;
RENAME TABLE a TO b, mv TO mv2, old TO older, older TO a;
INSERT INTO a VALUES (3);
SELECT * FROM seen ORDER BY x;
RENAME TABLE a TO old;
DROP TABLE old;
CREATE TABLE a (x UInt8) ENGINE = MergeTree ORDER BY x;
INSERT INTO a VALUES (4);
ALTER TABLE mv2 MODIFY QUERY SELECT x FROM a;
INSERT INTO a VALUES (5);
SELECT * FROM seen ORDER BY x;

-- case: materialized-view-after-its-source-is-replaced
CREATE TABLE a (x UInt8) ENGINE = MergeTree ORDER BY x;
CREATE MATERIALIZED VIEW mv ENGINE = Memory AS SELECT x FROM a;
CREATE OR REPLACE TABLE a (x UInt8) ENGINE = MergeTree ORDER BY x;
INSERT INTO a VALUES (1);
SELECT * FROM mv ORDER BY x;
DROP TABLE a;
CREATE TABLE a (x UInt8) ENGINE = MergeTree ORDER BY x;
INSERT INTO a VALUES (2);
SELECT * FROM mv ORDER BY x;

-- case: materialized-view-shapes
CREATE TABLE src (id UInt32, tags Array(String), j String, len UInt64 MATERIALIZED length(j), al ALIAS id + 1) ENGINE = MergeTree ORDER BY id;
INSERT INTO src VALUES (1, ['a'], '{}');
CREATE MATERIALIZED VIEW filled ENGINE = SummingMergeTree ORDER BY tag POPULATE AS SELECT tag, count() AS n FROM src ARRAY JOIN tags AS tag GROUP BY tag;
CREATE TABLE target (id String, len UInt8, extra String DEFAULT concat('#', id), al UInt64) ENGINE = MergeTree ORDER BY id;
CREATE MATERIALIZED VIEW typed TO target AS SELECT len, id, al FROM src WHERE id > 2;
CREATE MATERIALIZED VIEW own ENGINE = Memory AS SELECT id, (SELECT count() FROM src) AS n FROM src WHERE id IN (SELECT max(id) FROM src);
CREATE MATERIALIZED VIEW nested ENGINE = Memory AS WITH x AS (SELECT id * 2 AS d FROM src) SELECT sum(d) AS s FROM x;
INSERT INTO src VALUES (2, ['a', 'b'], '{"a":1}'), (3, [], 'xyz');
INSERT INTO src SELECT 9, [], '' WHERE 0;
SELECT * FROM filled FINAL ORDER BY tag;
SELECT * FROM target ORDER BY id;
SELECT * FROM typed ORDER BY id;
SELECT * FROM own;
SELECT * FROM nested;
ALTER TABLE typed MODIFY QUERY SELECT len + 100 AS len, id, al FROM src;
INSERT INTO src (id) VALUES (0);
SELECT * FROM target ORDER BY id;
TRUNCATE TABLE filled;
SELECT count() FROM filled;
DROP VIEW typed;
INSERT INTO src (id) VALUES (50);
SELECT count() FROM target;

-- case: materialized-view-over-union
CREATE TABLE a (x UInt8) ENGINE = MergeTree ORDER BY x;
CREATE TABLE b (x UInt8) ENGINE = MergeTree ORDER BY x;
INSERT INTO b VALUES (7);
CREATE MATERIALIZED VIEW mv ENGINE = Memory AS SELECT x FROM a UNION ALL SELECT x FROM b;
INSERT INTO a VALUES (1);
INSERT INTO b VALUES (2);
SELECT * FROM mv ORDER BY x;

-- case: materialized-view-over-a-view
CREATE TABLE a (x UInt8) ENGINE = MergeTree ORDER BY x;
CREATE VIEW plain AS SELECT x FROM a;
CREATE MATERIALIZED VIEW mv ENGINE = Memory AS SELECT x FROM plain;
INSERT INTO a VALUES (1);
SELECT * FROM mv;

-- case: parameterized-views
CREATE TABLE t (id UInt8, s String, d Date) ENGINE = Memory;
INSERT INTO t VALUES (1, 'a''b', '2024-01-01'), (2, 'c\\d', '2024-02-01');
CREATE VIEW v AS SELECT id, s, {tag:String} AS tag FROM t WHERE id IN {ids:Array(UInt8)} AND d >= {since:Date};
SELECT * FROM v(tag = 'it''s\t\\', ids = [1, 2], since = '2024-01-01') ORDER BY id;
SELECT x.id FROM v(tag = concat('a', 'b'), ids = [2], since = toDate('2024-01-01') + 1) AS x JOIN t USING id;
CREATE VIEW outer_view AS SELECT count() AS n FROM v(tag = '', ids = [{id:UInt8}], since = '2020-01-01');
SELECT * FROM outer_view(id = 2);
-- url: param_t=hello
SELECT tag FROM v(tag = {t:String}, ids = [1], since = '2020-01-01');
-- error
SELECT * FROM v(tag = 'x');

-- case: deduplication
CREATE TABLE t (x UInt8) ENGINE = MergeTree ORDER BY x SETTINGS non_replicated_deduplication_window = 2;
CREATE MATERIALIZED VIEW mv ENGINE = Memory AS SELECT x FROM t;
INSERT INTO t VALUES (1);
INSERT INTO t VALUES (1);
INSERT INTO t SETTINGS insert_deduplication_token = 'a' VALUES (1);
INSERT INTO t SETTINGS insert_deduplication_token = 'a' VALUES (2);
INSERT INTO t SETTINGS insert_deduplicate = 0 VALUES (3);
INSERT INTO t SETTINGS insert_deduplicate = 0 VALUES (3);
SELECT * FROM t ORDER BY x;
INSERT INTO t VALUES (4);
INSERT INTO t VALUES (5);
INSERT INTO t VALUES (1);
SELECT * FROM t ORDER BY x;
SELECT * FROM mv ORDER BY x;
INSERT INTO t SELECT 6 ORDER BY ALL;
INSERT INTO t SELECT 6 ORDER BY ALL;
INSERT INTO t SETTINGS deduplicate_insert = 'disable' VALUES (6);
SELECT count() FROM t WHERE x = 6;
TRUNCATE TABLE t;
INSERT INTO t VALUES (1);
SELECT * FROM t;

-- case: deduplication-in-views
CREATE TABLE t (x UInt8) ENGINE = MergeTree ORDER BY x SETTINGS non_replicated_deduplication_window = 9;
CREATE TABLE counts (n UInt64) ENGINE = MergeTree ORDER BY n SETTINGS non_replicated_deduplication_window = 9;
CREATE MATERIALIZED VIEW mv TO counts AS SELECT count() AS n FROM t;
INSERT INTO t VALUES (1);
INSERT INTO t VALUES (1);
INSERT INTO t VALUES (2);
SELECT * FROM counts;

-- case: async-insert
CREATE TABLE t (x UInt8) ENGINE = MergeTree ORDER BY x;
INSERT INTO t SETTINGS async_insert = 1, wait_for_async_insert = 1 VALUES (1);
INSERT INTO t SETTINGS async_insert = 1, wait_for_async_insert = 1 VALUES (2);
SELECT * FROM t ORDER BY x;

-- case: temporary-tables
CREATE TABLE t (x UInt8) ENGINE = Memory;
CREATE TEMPORARY TABLE t (y String DEFAULT 'd', z UInt8);
INSERT INTO t (z) VALUES (1);
CREATE TEMPORARY TABLE u AS SELECT number FROM numbers(3);
SELECT * FROM t WHERE z IN u;
ALTER TABLE t ADD COLUMN w UInt8 DEFAULT z + 1;
SELECT * FROM t;
SHOW TEMPORARY TABLES;
TRUNCATE TABLE u;
SELECT count() FROM u;
DROP TABLE t;
SELECT * FROM t;

-- case: create-forms
CREATE TABLE a ENGINE = MergeTree ORDER BY n AS SELECT number AS n, toNullable('x') AS s, [1] AS arr FROM numbers(2);
CREATE TABLE b ENGINE = Log EMPTY AS SELECT * FROM a;
CREATE TABLE c (s String, n String) ENGINE = Memory AS SELECT n, s FROM a;
CREATE OR REPLACE TABLE a ENGINE = MergeTree ORDER BY n AS SELECT n + 1 AS n FROM a;
CREATE TABLE IF NOT EXISTS a ENGINE = Memory AS SELECT 5 AS n;
SELECT * FROM a ORDER BY n;
SELECT * FROM b;
SELECT * FROM c ORDER BY n, s;

-- case: tables-that-others-need
CREATE TABLE src (id UInt64, v UInt8, w UInt8) ENGINE = MergeTree ORDER BY id;
CREATE MATERIALIZED VIEW mv ENGINE = Memory AS SELECT v FROM src;
-- error
ALTER TABLE src DROP COLUMN v;
ALTER TABLE src DROP COLUMN w;
INSERT INTO src VALUES (1, 2);
SELECT * FROM mv;
