-- Statements in the shapes that drivers, BI tools and shippers send, every
-- text output format, and common mistakes. Model-written. Listings that a tool runs over the whole
-- server are narrowed to database `bi`; `FORMAT Native` is left off where a driver would add it.

-- dataset: bi

-- case: connect-version-and-timezone
SELECT match(version(), '^[0-9]+[.][0-9]+[.][0-9]+'), timezone();

-- case: connect-settings-it-looks-for
SELECT name, readonly FROM system.settings WHERE name IN ('date_time_input_format', 'enable_http_compression', 'send_progress_in_http_headers', 'http_headers_progress_interval_ms', 'cancel_http_readonly_queries_on_client_close') LIMIT 10000;

-- case: connect-settings-self-alias
SELECT name, value, readonly as readonly FROM system.settings WHERE name = 'join_use_nulls' LIMIT 10000;

-- case: connect-native-row
-- url: client_protocol_version=54405
SELECT id, flag, i64, f64, dec, s, ns, d, dt_tz, dt64, uid, ip4, e, ai, tup, m FROM samples WHERE id = 1
 FORMAT Native;

-- case: connect-default-url-settings
-- url: date_time_input_format=best_effort&cast_string_to_dynamic_use_inference=1&cancel_http_readonly_queries_on_client_close=1&wait_end_of_query=1&http_headers_progress_interval_ms=120000
SELECT channel, count() FROM orders GROUP BY channel ORDER BY channel;

-- case: connect-server-parameters
-- url: param_t=orders&param_channels=%5B%27web%27%2C+%27store%27%5D&param_since=2024-03-01+00%3A00%3A00&param_n=3
SELECT count(), sum(amount) FROM {t:Identifier} WHERE channel IN {channels:Array(String)} AND created_at >= {since:DateTime} AND quantity > {n:UInt16};

-- case: connect-escaped-parameter
-- url: param_name=O%5C%27Neil+4&param_other=a%5C%09b
SELECT id, name FROM customers WHERE name = {name:String} OR name = {other:String} ORDER BY id;

-- case: connect-sqla-current-database
-- url: database=bi
SELECT currentDatabase();

-- case: connect-sqla-show-tables
SHOW TABLES FROM `bi`;

-- case: connect-sqla-exists-table
EXISTS TABLE `bi`.`customers`;
EXISTS TABLE `bi`.`Customers`;
EXISTS TABLE `nowhere`.`customers`;

-- case: sqlalchemy-lowercase-probe
-- url: database=bi
select currentDatabase();

-- case: sqlalchemy-table-names
SELECT name FROM system.tables WHERE engine NOT LIKE '%View' AND name NOT LIKE '.inner%' AND database = 'bi';

-- case: sqlalchemy-view-names
SELECT name FROM system.tables WHERE engine LIKE '%View' AND database = 'bi';

-- case: sqlalchemy-describe
DESCRIBE TABLE "bi"."customers";

-- case: sqlalchemy-primary-key
SELECT primary_key FROM system.tables WHERE database='bi' AND name='otel_traces';

-- case: sqlalchemy-engine
SELECT name, engine_full, engine, partition_key, sorting_key, primary_key, sampling_key FROM system.tables WHERE database = 'bi' AND name = 'orders';

-- case: sqlalchemy-table-comment
SELECT comment FROM system.tables WHERE database = 'bi' AND name = 'customers';

-- case: sqlalchemy-orm-page
SELECT customers.id AS customers_id, customers.name AS customers_name, customers."Credit Limit" AS "customers_Credit Limit" 
FROM customers 
WHERE customers.tier = 'pro' AND customers.email IS NOT NULL ORDER BY customers.id DESC 
 LIMIT 5, 10;

-- case: sqlalchemy-empty-in
SELECT count(*) AS count_1 
FROM `orders` 
WHERE `orders`.`quantity` IN (SELECT 1 WHERE 1=0);

-- case: go-http-hello
SELECT toTypeName(displayName()), toTypeName(version()), toTypeName(revision()), revision() >= 54454, timezone();

-- case: go-describe-before-batch
DESCRIBE TABLE otel_logs;

-- case: js-parameters
-- url: param_s=it%5C%27s%5Cta&param_t=1700000000.123&param_n=%5CN&param_b=1&param_m=%7B%27a%27%3A1%7D&param_p=%281%2C%27x%27%29
SELECT {s:String} AS s, {t:DateTime64(3)} AS t, {n:Nullable(Int32)} AS n, {b:Bool} AS b, {m:Map(String, UInt8)} AS m, {p:Tuple(UInt8, String)} AS p
FORMAT JSONEachRow;

-- case: js-unaliased-parameter-names
-- url: param_n=7&param_s=x
SELECT {n:UInt32}, {s:String}, id + {n:UInt32} FROM customers WHERE id = {n:UInt32};

-- case: js-default-format-in-url
-- url: default_format=JSONEachRow
SELECT tier, count() AS n FROM customers GROUP BY tier ORDER BY tier;

-- case: rust-fields
SELECT `id`,`name`,`email`,`tier`,`signed_up` FROM `customers` WHERE id BETWEEN 1 AND 8 ORDER BY id FORMAT RowBinaryWithNamesAndTypes;

-- case: rust-describe-before-insert
DESCRIBE TABLE `customers` FORMAT RowBinaryWithNamesAndTypes;

-- case: cli-show-create-table
SHOW CREATE TABLE bi.customers;

-- case: cli-show-create-partitioned
SHOW CREATE bi.orders;

-- case: cli-show-create-view
SHOW CREATE TABLE bi.paid_orders;

-- case: cli-suggestions
SELECT DISTINCT arrayJoin(extractAll(name, '[\\w_]{2,}')) AS res FROM (SELECT name FROM system.databases WHERE name = 'bi' LIMIT 10000 UNION ALL SELECT DISTINCT name FROM system.tables WHERE database = 'bi' LIMIT 10000 UNION ALL SELECT DISTINCT name FROM system.columns WHERE database = 'bi' LIMIT 10000) WHERE notEmpty(res);

-- case: jdbc-server-info
SELECT currentUser() AS user, timezone() AS timezone, notEmpty(version()) AS version LIMIT 1;

-- case: jdbc-v1-server-info
select currentUser() user, timezone() timezone, toUInt8(ifnull((select value from system.settings where name = 'readonly'), '0')) as readonly, toInt8(ifnull((select value from system.settings where name = 'no_such_setting'), '-1')) as no_such_setting, (ifnull((select value from system.settings where name = 'no_such_mode'), '')) as no_such_mode FORMAT RowBinaryWithNamesAndTypes;

-- case: jdbc-ping
SELECT 1 FORMAT TabSeparated;

-- case: jdbc-table-schema
DESCRIBE TABLE orders FORMAT TSKV;

-- case: jdbc-query-schema
DESC (SELECT status, count(), avg(discount), sum(amount), groupArray(coupon) FROM orders GROUP BY status) FORMAT TSKV;

-- case: jdbc-get-schemas
SELECT name AS TABLE_SCHEM, '' AS TABLE_CATALOG FROM system.databases WHERE name LIKE 'bi';

-- case: jdbc-get-table-types
SELECT arrayJoin(['VIEW','TABLE','DICTIONARY','LOG TABLE']) AS TABLE_TYPE ORDER BY TABLE_TYPE;

-- case: jdbc-get-tables
SELECT '' AS TABLE_CAT, t.database AS TABLE_SCHEM, t.name AS TABLE_NAME, if(t.is_temporary = 1, concat('Temporary', t.engine), t.engine) AS TABLE_TYPE, t.comment AS REMARKS, CAST(null as Nullable(String)) AS TYPE_CAT, d.engine AS TYPE_SCHEM
FROM system.tables t JOIN system.databases d ON system.tables.database = system.databases.name
WHERE t.database LIKE 'bi' AND t.name LIKE '%' AND ((t.engine IN ('MergeTree','View')) OR (t.engine NOT IN ('MergeTree','View','Log') AND NOT t.engine LIKE 'System%' AND t.is_temporary = 0));

-- case: jdbc-get-columns-every-type
SELECT '' AS TABLE_CAT, database AS TABLE_SCHEM, table AS TABLE_NAME, name AS COLUMN_NAME, toInt32(1111) AS DATA_TYPE, type AS TYPE_NAME,
toInt32(multiIf(character_octet_length IS NOT NULL, character_octet_length, system.columns.type == 'Date', 2, system.columns.type == 'UInt32', 4, system.columns.type == 'UUID', 16, numeric_precision IS NOT NULL, numeric_precision, 0)) AS COLUMN_SIZE,
toInt32(IF (numeric_scale == 0, NULL, numeric_scale)) as DECIMAL_DIGITS, toInt32(numeric_precision_radix) AS NUM_PREC_RADIX, toInt32(position(type, 'Nullable(') >= 1 ?1 : 0) as NULLABLE,
system.columns.comment AS REMARKS, system.columns.default_expression AS COLUMN_DEF, character_octet_length::Nullable(Int32) AS CHAR_OCTET_LENGTH, toInt32(system.columns.position) AS ORDINAL_POSITION,
position(upper(type), 'NULLABLE') >= 1 ? 'YES' : 'NO' AS IS_NULLABLE, CAST(NULL as Nullable(Int16)) AS SOURCE_DATA_TYPE, 'NO' as IS_AUTOINCREMENT
FROM system.columns WHERE database LIKE 'bi' AND table LIKE 'samples' AND name LIKE '%' ORDER BY TABLE_SCHEM, TABLE_NAME, ORDINAL_POSITION;

-- case: jdbc-get-columns-escaped-pattern
SELECT '' AS TABLE_CAT, database AS TABLE_SCHEM, table AS TABLE_NAME, name AS COLUMN_NAME, toInt32(1111) AS DATA_TYPE, type AS TYPE_NAME,
toInt32(multiIf(character_octet_length IS NOT NULL, character_octet_length, system.columns.type == 'Date', 2, system.columns.type == 'UInt32', 4, system.columns.type == 'UUID', 16, numeric_precision IS NOT NULL, numeric_precision, 0)) AS COLUMN_SIZE,
toInt32(IF (numeric_scale == 0, NULL, numeric_scale)) as DECIMAL_DIGITS, toInt32(numeric_precision_radix) AS NUM_PREC_RADIX, toInt32(position(type, 'Nullable(') >= 1 ?1 : 0) as NULLABLE,
system.columns.comment AS REMARKS, system.columns.default_expression AS COLUMN_DEF, character_octet_length::Nullable(Int32) AS CHAR_OCTET_LENGTH, toInt32(system.columns.position) AS ORDINAL_POSITION,
position(upper(type), 'NULLABLE') >= 1 ? 'YES' : 'NO' AS IS_NULLABLE, CAST(NULL as Nullable(Int16)) AS SOURCE_DATA_TYPE, 'NO' as IS_AUTOINCREMENT
FROM system.columns WHERE database LIKE 'bi' AND table LIKE 'paid\\_orders' AND name LIKE '%' ORDER BY TABLE_SCHEM, TABLE_NAME, ORDINAL_POSITION;

-- case: jdbc-get-primary-keys
SELECT NULL::Nullable(String) AS TABLE_CAT, system.tables.database AS TABLE_SCHEM, system.tables.name AS TABLE_NAME, trim(c.1) AS COLUMN_NAME, CAST(c.2 AS Int16) AS KEY_SEQ, 'PRIMARY' AS PK_NAME
FROM system.tables ARRAY JOIN arrayZip(splitByChar(',', primary_key), arrayEnumerate(splitByChar(',', primary_key))) as c
WHERE system.tables.primary_key <> '' AND system.tables.database ILIKE 'bi' AND system.tables.name ILIKE 'orders' ORDER BY COLUMN_NAME;

-- case: jdbc-get-imported-keys
SELECT CAST(NULL as Nullable(String)) AS PKTABLE_CAT, '' AS PKTABLE_NAME, CAST(0 as Int16) AS KEY_SEQ, CAST(0 as Int32) AS PRECISION LIMIT 0;

-- case: jdbc-get-type-info
SELECT name AS TYPE_NAME, CAST(attrs.c2 AS Nullable(Int32)) AS PRECISION, CAST(not(dt.case_insensitive) AS Boolean) AS CASE_SENSITIVE, 3::Int16 AS SEARCHABLE, CAST( not(attrs.c3) AS Boolean) AS UNSIGNED_ATTRIBUTE, false AS AUTO_INCREMENT, if(empty(alias_to), name, alias_to) AS LOCAL_TYPE_NAME
FROM system.data_type_families dt LEFT JOIN (SELECT * FROM VALUES ( ('Int32',10,true),('UInt8',3,false),('Date',10,false)) ) as attrs ON (dt.name = attrs.c1)
WHERE alias_to == '' AND name IN ('Int32', 'UInt8', 'Date', 'String') ORDER BY name;

-- case: jdbc-max-rows-not-reached
-- url: max_result_rows=2000&result_overflow_mode=break
SELECT id, name FROM customers WHERE country = 'JP' ORDER BY id;

-- case: grafana-variable-tables
SELECT name FROM system.tables WHERE database = 'bi' ORDER BY name;

-- case: grafana-variable-columns
SELECT name FROM system.columns WHERE database = 'bi' AND table = 'customers' ORDER BY name;

-- case: grafana-variable-values
SELECT DISTINCT "coupon" AS value FROM "bi"."orders" WHERE "coupon" IS NOT NULL ORDER BY value LIMIT 1000;

-- case: grafana-variable-map-values
SELECT DISTINCT "LogAttributes"['http.status'] AS value FROM "bi"."otel_logs" WHERE mapContains("LogAttributes", 'http.status') ORDER BY value LIMIT 1000;

-- case: grafana-adhoc-keys
SELECT name, type, table FROM system.columns WHERE database IN ('bi');

-- case: grafana-adhoc-values
select distinct channel from bi.orders limit 1000;

-- case: grafana-function-help
SELECT name, is_aggregate, case_insensitive, alias_to, origin FROM system.functions WHERE name IN ('count', 'lcase', 'toDate') LIMIT 10000;

-- case: grafana-time-filter
SELECT toStartOfInterval(toDateTime(created_at), INTERVAL 21600 second) as time, count() FROM orders WHERE created_at >= toDateTime(1704067200) AND created_at <= toDateTime(1704672000) GROUP BY time ORDER BY time;

-- case: grafana-time-filter-ms
SELECT toStartOfInterval(toDateTime64(Timestamp, 3), INTERVAL 150000 millisecond) AS time, count() AS n FROM otel_logs WHERE Timestamp >= fromUnixTimestamp64Milli(1709251200000) AND Timestamp <= fromUnixTimestamp64Milli(1709253000500) GROUP BY time ORDER BY time;

-- case: grafana-interval-seconds
SELECT toStartOfInterval(toDateTime(Timestamp), INTERVAL 600 second) AS time, count() / 600 AS per_second FROM otel_logs WHERE Timestamp >= toDateTime(1709251200) AND Timestamp <= toDateTime(1709258400) GROUP BY time ORDER BY time;

-- case: grafana-conditional-all
SELECT count() FROM orders WHERE 1=1 AND channel IN ('web','Partner') AND 1=1;

-- case: grafana-table-builder
SELECT id, name, "Credit Limit" FROM "bi"."customers" WHERE ( name LIKE '%a 1%' ) AND ( is_active = true ) AND ( country != '' ) AND ( NOT ( email LIKE '%.org%' ) ) ORDER BY id DESC LIMIT 1000;

-- case: grafana-row-limit-setting
-- url: limit=7&max_execution_time=65
SELECT id, amount FROM orders ORDER BY id DESC LIMIT 50;

-- case: grafana-adhoc-filter-in-and-regexp
SELECT count() FROM "bi"."orders" settings additional_table_filters={'bi.orders' : ' coupon IN (\'SPRING\', \'VIP10\') AND note REGEXP \'^[A-Z]\' '};

-- case: grafana-adhoc-filter-map-key
SELECT ServiceName, count() FROM otel_logs GROUP BY ServiceName ORDER BY ServiceName settings additional_table_filters={'otel_logs' : ' LogAttributes[\'http.status\'] = \'500\' '};

-- case: grafana-adhoc-filter-in-subquery
SELECT max(n) FROM (SELECT customer_id, count() AS n FROM orders GROUP BY customer_id) settings additional_table_filters={'orders' : ' status != \'shipped\' '};

-- case: grafana-logs
SELECT Timestamp as "timestamp", Body as "body", SeverityText as "level", LogAttributes as "labels", TraceId as "traceID" FROM "bi"."otel_logs" WHERE ( timestamp >= toDateTime(1709251200) AND timestamp <= toDateTime(1709253000) ) AND ( ServiceName = 'cart' ) AND ( body LIKE '%Timeout%' ) ORDER BY timestamp DESC LIMIT 1000;

-- case: grafana-logs-context
SELECT Timestamp as "timestamp", Body as "body" FROM "bi"."otel_logs" WHERE ( timestamp <= fromUnixTimestamp64Nano(1709252000123456789) ) AND ( ResourceAttributes['host.name'] = 'node-1' ) ORDER BY timestamp DESC LIMIT 10;

-- case: grafana-trace-search
SELECT "TraceId" as traceID, "ServiceName" as serviceName, "SpanName" as operationName, "Timestamp" as startTime, multiply("Duration", 0.000001) as duration FROM "bi"."otel_traces" WHERE ( Timestamp >= toDateTime(1709251200) AND Timestamp <= toDateTime(1709254800) ) AND ( ParentSpanId = '' ) AND ( Duration > 0 ) ORDER BY Timestamp DESC, Duration DESC LIMIT 20;

-- case: grafana-trace-by-id
SELECT "TraceId" as traceID, "SpanId" as spanID, "ParentSpanId" as parentSpanID, "ServiceName" as serviceName, multiply(toUnixTimestamp64Nano("Timestamp"), 0.000001) as startTime, multiply("Duration", 0.000001) as duration, arrayMap(key -> map('key', key, 'value',"SpanAttributes"[key]), mapKeys("SpanAttributes")) as tags, arrayMap(key -> map('key', key, 'value',"ResourceAttributes"[key]), mapKeys("ResourceAttributes")) as serviceTags, if("StatusCode" IN ('Error', 'STATUS_CODE_ERROR'), 2, 0) as statusCode FROM "bi"."otel_traces" WHERE traceID = '8f14e45fceea167a5a36dedd4bea2543';

-- case: grafana-trace-events
SELECT "SpanId" as spanID, arrayMap((name, timestamp, attributes) -> tuple(name, toString(toUnixTimestamp64Milli(timestamp)), arrayMap(key -> map('key', key, 'value',attributes[key]), mapKeys(attributes)))::Tuple(name String, timestamp String, fields Array(Map(String, String))), "Events".Name, "Events".Timestamp, "Events".Attributes) AS logs FROM "bi"."otel_traces" WHERE TraceId = '8f14e45fceea167a5a36dedd4bea2543';

-- case: grafana-rate-columns-macro
SELECT toStartOfInterval(toDateTime(created_at), INTERVAL 86400 second) AS t, toString(channel) AS channel_name, if((t - lagInFrame(t, 1, t) OVER w) = 0, nan, count() / (t - lagInFrame(t, 1, t) OVER w)) AS n FROM orders WHERE created_at >= toDateTime(1704067200) AND created_at <= toDateTime(1704672000) GROUP BY t, channel_name WINDOW w AS (PARTITION BY channel_name ORDER BY t ASC ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) ORDER BY t, channel_name;

-- case: altinity-timezone
SELECT timezone() FORMAT JSON;

-- case: altinity-adhoc-keys
-- order: any
SELECT database, table, name, type FROM system.columns WHERE database = 'bi' AND table IN ('customers', 'paid_orders') ORDER BY database, table FORMAT JSON;

-- case: altinity-time-series
/* grafana dashboard=Sales, user=admin */
SELECT
    (intDiv(toUInt32(created_at), 86400) * 86400) * 1000 as t,
    count()
FROM bi.orders
WHERE order_date >= toDate(1704067200) AND order_date <= toDate(1704672000) AND created_at >= toDateTime(1704067200) AND created_at <= toDateTime(1704672000)
GROUP BY t
ORDER BY t FORMAT JSON;

-- case: altinity-time-series-datetime64
SELECT (intDiv(toFloat64(Timestamp) * 1000, (600 * 1000)) * (600 * 1000)) as t, count() FROM bi.otel_logs WHERE Timestamp >= toDateTime64(1709251200,3) AND Timestamp <= toDateTime64(1709254800,3) GROUP BY t ORDER BY t FORMAT JSON;

-- case: altinity-time-series-ms
SELECT (intDiv(toUInt32(TimestampTime) * 1000, 900000) * 900000) as t, max(SeverityNumber) FROM bi.otel_logs WHERE TimestampTime >= toDateTime(1709251200000/1000) AND TimestampTime <= toDateTime(1709254800500/1000) GROUP BY t ORDER BY t FORMAT JSON;

-- case: altinity-natural-time-series
SELECT toUInt32(toDateTime(toMonday(created_at))) * 1000 as t, sum(amount) FROM bi.orders WHERE created_at >= toDateTime(1704067200) AND created_at <= toDateTime(1709251200) GROUP BY t ORDER BY t FORMAT JSON;

-- case: altinity-rate-macro
-- tolerance: 1e-09
SELECT t, good/((t - lagInFrame(t,1,0) OVER ())/1000) goodRate FROM ( SELECT (intDiv(toUInt32(created_at), 86400) * 86400) * 1000 AS t, countIf(status != 'refunded') AS good FROM bi.orders WHERE order_date >= toDate(1704067200) AND order_date <= toDate(1704672000) AND created_at >= toDateTime(1704067200) AND created_at <= toDateTime(1704672000)
 GROUP BY t
 ORDER BY t) FORMAT JSON;

-- case: altinity-per-second-macro
-- tolerance: 1e-09
SELECT t, if(max_0 - lagInFrame(max_0,1,0) OVER () < 0, nan, (max_0 - lagInFrame(max_0,1,0) OVER ()) / ((t - lagInFrame(t,1,0) OVER ())/1000) ) AS max_0_PerSecond FROM ( SELECT (intDiv(toUInt32(created_at), 86400) * 86400) * 1000 AS t, max(customer_id) AS max_0 FROM bi.orders WHERE order_date >= toDate(1704067200) AND order_date <= toDate(1704672000) AND created_at >= toDateTime(1704067200) AND created_at <= toDateTime(1704672000) GROUP BY t ORDER BY t) FORMAT JSON;

-- case: altinity-delta-macro-running-difference
-- url: allow_deprecated_error_prone_window_functions=1
SELECT t, runningDifference(max_0) AS max_0_Delta FROM ( SELECT (intDiv(toUInt32(created_at), 86400) * 86400) * 1000 AS t, max(id) AS max_0 FROM bi.orders WHERE order_date >= toDate(1704067200) AND order_date <= toDate(1704672000) AND created_at >= toDateTime(1704067200) AND created_at <= toDateTime(1704672000) GROUP BY t ORDER BY t) FORMAT JSON;

-- case: altinity-log-context
SELECT timestamp FROM (SELECT TimestampTime, FIRST_VALUE(TimestampTime) OVER (ORDER BY TimestampTime ROWS BETWEEN 10 PRECEDING AND CURRENT ROW) AS timestamp FROM bi.otel_logs ORDER BY TimestampTime) WHERE TimestampTime = toDateTime64(1709251900000/1000,3) FORMAT JSON;

-- case: superset-grain-second
SELECT toStartOfSecond(toDateTime64("shipped_at", 3)) AS "shipped_at_cd18bc", sum("amount") AS "SUM(amount)_b88524", COUNT(*) AS "count_e2942a" 
FROM "bi"."orders" 
WHERE "shipped_at" >= toDateTime('2024-01-01 00:00:00') AND "shipped_at" < toDateTime('2024-01-04 00:00:00') GROUP BY toStartOfSecond(toDateTime64("shipped_at", 3)) ORDER BY "SUM(amount)_b88524" DESC, "shipped_at_cd18bc" 
 LIMIT 10000;

-- case: superset-grain-minute
SELECT toStartOfMinute(toDateTime("created_at")) AS "created_at_fde81f", sum("amount") AS "SUM(amount)_b88524", COUNT(*) AS "count_e2942a" 
FROM "bi"."orders" 
WHERE "created_at" >= toDateTime('2024-01-01 00:00:00') AND "created_at" < toDateTime('2024-01-03 00:00:00') GROUP BY toStartOfMinute(toDateTime("created_at")) ORDER BY "SUM(amount)_b88524" DESC, "created_at_fde81f" 
 LIMIT 10000;

-- case: superset-grain-five-minutes
SELECT toDateTime(intDiv(toUInt32(toDateTime("created_at")), 300)*300) AS "created_at_fde81f", sum("amount") AS "SUM(amount)_b88524", COUNT(*) AS "count_e2942a" 
FROM "bi"."orders" 
WHERE "created_at" >= toDateTime('2024-01-01 00:00:00') AND "created_at" < toDateTime('2024-01-03 00:00:00') GROUP BY toDateTime(intDiv(toUInt32(toDateTime("created_at")), 300)*300) ORDER BY "SUM(amount)_b88524" DESC, "created_at_fde81f" 
 LIMIT 10000;

-- case: superset-grain-half-hour
SELECT toDateTime(intDiv(toUInt32(toDateTime(`shipped_at`)), 1800)*1800) AS `shipped_at_cd18bc`, sum(`amount`) AS `SUM(amount)_b88524`, COUNT(*) AS `count_e2942a` 
FROM `bi`.`orders` 
WHERE `shipped_at` >= toDateTime('2024-01-01 00:00:00') AND `shipped_at` < toDateTime('2024-01-05 00:00:00') GROUP BY toDateTime(intDiv(toUInt32(toDateTime(`shipped_at`)), 1800)*1800) ORDER BY `SUM(amount)_b88524` DESC, `shipped_at_cd18bc` 
 LIMIT 10000;

-- case: superset-grain-hour
SELECT toStartOfHour(toDateTime("created_at")) AS "created_at_fde81f", sum("amount") AS "SUM(amount)_b88524", COUNT(*) AS "count_e2942a" 
FROM "bi"."orders" 
WHERE "created_at" >= toDateTime('2024-01-01 00:00:00') AND "created_at" < toDateTime('2024-01-03 00:00:00') GROUP BY toStartOfHour(toDateTime("created_at")) ORDER BY "SUM(amount)_b88524" DESC, "created_at_fde81f" 
 LIMIT 10000;

-- case: superset-grain-day
SELECT toStartOfDay(toDateTime(`order_date`)) AS `order_date_f07f60`, sum(`amount`) AS `SUM(amount)_b88524`, COUNT(*) AS `count_e2942a` 
FROM `bi`.`orders` 
WHERE `order_date` >= toDate('2024-01-01') AND `order_date` < toDate('2024-01-15') GROUP BY toStartOfDay(toDateTime(`order_date`)) ORDER BY `SUM(amount)_b88524` DESC, `order_date_f07f60` 
 LIMIT 10000;

-- case: superset-grain-quarter
SELECT toStartOfQuarter(toDateTime(`created_at`)) AS `created_at_fde81f`, sum(`amount`) AS `SUM(amount)_b88524`, COUNT(*) AS `count_e2942a` 
FROM `bi`.`orders` 
WHERE `created_at` >= toDateTime('2023-01-01 00:00:00') AND `created_at` < toDateTime('2025-01-01 00:00:00') GROUP BY toStartOfQuarter(toDateTime(`created_at`)) ORDER BY `SUM(amount)_b88524` DESC, `created_at_fde81f` 
 LIMIT 10000;

-- case: superset-filter-sees-the-alias
SELECT toStartOfDay(toDateTime(`created_at`)) AS `created_at`, COUNT(*) AS `count` 
FROM `bi`.`orders` 
WHERE `created_at` >= toDateTime('2024-01-01 12:00:00', 'UTC') AND `created_at` < toDateTime('2024-01-05 12:00:00', 'UTC') GROUP BY `created_at` 
 LIMIT 10000;

-- case: superset-big-number
SELECT count(DISTINCT "customer_id") AS "COUNT_DISTINCT(customer_id)_0fee35", AVG("amount") AS "AVG(amount)_5ab078", min("discount") AS "MIN(discount)_15b148" 
FROM "bi"."orders" 
 LIMIT 50000;

-- case: superset-filters
SELECT "country" AS "country_e909c2", "tier" AS "tier_af2e53", COUNT(*) AS "count_e2942a" 
FROM "bi"."customers" 
WHERE ("country" IS NULL OR "country" IN ('US', 'DE', '')) AND "is_active" = true AND lower("name") LIKE lower('%A%') AND ("tier" NOT IN ('free')) GROUP BY "country", "tier" 
HAVING ((COUNT(*) > 0)) ORDER BY "count_e2942a" DESC, "country_e909c2", "tier_af2e53" 
 LIMIT 1000;

-- case: superset-series-limit
SELECT toStartOfMonth(toDateTime("created_at")) AS "created_at_fde81f", "channel" AS "channel_c485d2", sum("quantity") AS "SUM(quantity)_97467a" 
FROM "bi"."orders" JOIN (SELECT "channel" AS "channel___4798eb", sum("quantity") AS "mme_inner___b862da" 
FROM "bi"."orders" GROUP BY "channel" ORDER BY "mme_inner___b862da" DESC 
 LIMIT 2) AS "series_limit" ON "channel" = "channel___4798eb" GROUP BY toStartOfMonth(toDateTime("created_at")), "channel" 
 LIMIT 10000;

-- case: superset-type-probe
SELECT * FROM (
SELECT amount * quantity AS gross, if(discount > 0.25, 'deep', NULL) AS kind 
FROM `bi`.`orders` 
WHERE false
) AS __superset_type_probe LIMIT 0;

-- case: superset-array-filter
SELECT length(`tags`) AS `n`, COUNT(*) AS `count` 
FROM `bi`.`orders` 
WHERE hasAny(`tags`, array('gift', 'b2b')) AND NOT hasAll(`tags`, array('gift', 'promo', 'b2b')) GROUP BY length(`tags`) 
 LIMIT 1000;

-- case: superset-array-values
SELECT DISTINCT arrayJoin(`tags`) AS `column_values` 
FROM `bi`.`orders` 
 LIMIT 10000
SETTINGS read_overflow_mode='break';

-- case: superset-table-preview
SELECT `id`,
       `name`,
       `email`,
       `tier`,
       `Credit Limit`
FROM `bi`.`customers`
LIMIT 1001;

-- case: superset-function-names
SELECT name FROM system.functions WHERE name = 'toStartOfDay' UNION ALL SELECT name FROM system.table_functions WHERE name = 'numbers' LIMIT 10000;

-- case: metabase-timezone
-- url: select_sequential_consistency=1
SELECT timezone() AS tz;

-- case: metabase-database-exists
SELECT count(*) > 0 FROM system.databases WHERE name = 'bi';

-- case: metabase-can-select
SELECT TRUE AS `_` FROM `bi`.`orders` WHERE 1 <> 1 LIMIT 0;

-- case: metabase-raw-rows
 -- Metabase:: userID: 1 queryType: MBQL queryHash: 8df1e59f5b9ce8c8db9db7da6e74bd58f3082cdf9b028ee45581466a69f57322
SELECT `bi`.`customers`.`id` AS `id`, `bi`.`customers`.`name` AS `name`, `bi`.`customers`.`tier` AS `tier`, `bi`.`customers`.`is_active` AS `is_active`, `bi`.`customers`.`Credit Limit` AS `Credit Limit` FROM `bi`.`customers` ORDER BY `bi`.`customers`.`id` ASC LIMIT 15;

-- case: metabase-field-values
 -- Metabase:: userID: 1 queryType: MBQL queryHash: 81205c3b2e56c92801299630b3104a06cf63ea4cf59c0f22769cb90f391246bc
SELECT `bi`.`orders`.`coupon` AS `coupon` FROM `bi`.`orders` GROUP BY `bi`.`orders`.`coupon` ORDER BY `bi`.`orders`.`coupon` ASC LIMIT 1000;

-- case: metabase-by-month
 -- Metabase:: userID: 1 queryType: MBQL queryHash: 02bf611eaeb204d5478b62fb091c86711a327932cda72ae932fdd873ce2dc742
SELECT toStartOfMonth(`bi`.`orders`.`created_at`) AS `created_at`, COUNT(*) AS `count`, SUM(`bi`.`orders`.`amount`) AS `sum` FROM `bi`.`orders` GROUP BY toStartOfMonth(`bi`.`orders`.`created_at`) ORDER BY toStartOfMonth(`bi`.`orders`.`created_at`) ASC;

-- case: metabase-by-day-filter-on-same-column
 -- Metabase:: userID: 1 queryType: MBQL queryHash: 62b4bbdd93782eecde8fb5df67aa0b7951841e1593b17da9b8ebec748e38b46f
SELECT toStartOfDay(`bi`.`orders`.`created_at`) AS `created_at`, COUNT(*) AS `count` FROM `bi`.`orders` WHERE (`bi`.`orders`.`created_at` >= parseDateTimeBestEffort('2024-01-01 12:00:00.000', 'UTC')) AND (`bi`.`orders`.`created_at` < parseDateTimeBestEffort('2024-01-05 12:00:00.000', 'UTC')) GROUP BY toStartOfDay(`bi`.`orders`.`created_at`) ORDER BY toStartOfDay(`bi`.`orders`.`created_at`) ASC;

-- case: metabase-report-timezone
-- url: session_timezone=America%2FNew_York
 -- Metabase:: userID: 1 queryType: MBQL queryHash: 30067701ac0367fb571b1d027cef4a429508de09fac6ba63e384803842aea27d
SELECT toStartOfDay(toTimeZone(`bi`.`orders`.`created_at`, 'America/New_York')) AS `created_at`, COUNT(*) AS `count` FROM `bi`.`orders` WHERE (`bi`.`orders`.`created_at` >= parseDateTimeBestEffort('2024-03-08 00:00:00.000-05:00')) AND (`bi`.`orders`.`created_at` < parseDateTime64BestEffort('2024-03-12 23:59:59.999', 3, 'America/New_York')) GROUP BY toStartOfDay(toTimeZone(`bi`.`orders`.`created_at`, 'America/New_York')) ORDER BY toStartOfDay(toTimeZone(`bi`.`orders`.`created_at`, 'America/New_York')) ASC;

-- case: metabase-binning
 -- Metabase:: userID: 1 queryType: MBQL queryHash: 874a16f11fb604b7bd672f6a5eae7fce61f399a24b12b4b588338ed592878a3a
SELECT FLOOR((`bi`.`orders`.`amount` / 125.0)) * 125.0 AS `amount`, COUNT(*) AS `count` FROM `bi`.`orders` GROUP BY FLOOR((`bi`.`orders`.`amount` / 125.0)) * 125.0 ORDER BY FLOOR((`bi`.`orders`.`amount` / 125.0)) * 125.0 ASC;

-- case: metabase-join
 -- Metabase:: userID: 1 queryType: MBQL queryHash: 58393216032be6257784ac0c6a73efb2a084e27b4cfff1e6acee7b7e6ab93b10
SELECT `Customers`.`country` AS `Customers__country`, SUM(`bi`.`orders`.`amount`) AS `sum` FROM `bi`.`orders` LEFT JOIN `bi`.`customers` AS `Customers` ON `bi`.`orders`.`customer_id` = `Customers`.`id` GROUP BY `Customers`.`country` ORDER BY `sum` DESC, `Customers`.`country` ASC;

-- case: metabase-text-filters
 -- Metabase:: userID: 1 queryType: MBQL queryHash: c6d5184e53b029b03ee3880c147705f4d9598ecb0a2cac0fac54826e0218a7a1
SELECT COUNT(*) AS `count` FROM `bi`.`orders` WHERE ((positionCaseInsensitiveUTF8(`bi`.`orders`.`note`, 'über') > 0) OR startsWithUTF8(lowerUTF8(`bi`.`orders`.`note`), lowerUTF8('GIFT')) OR endsWithUTF8(`bi`.`orders`.`note`, '% off')) AND ((`bi`.`orders`.`coupon` IS NULL) OR (empty(`bi`.`orders`.`coupon`) = 1));

-- case: metabase-not-equal-keeps-nulls
 -- Metabase:: userID: 1 queryType: MBQL queryHash: 66cce95876c5d904eda33f3414cff1433c4171f90c1d9d81351de37c80193794
SELECT COUNT(*) AS `count` FROM `bi`.`orders` WHERE ((`bi`.`orders`.`coupon` <> 'SPRING') OR (`bi`.`orders`.`coupon` IS NULL)) AND (`bi`.`orders`.`status` = 'paid') AND `bi`.`orders`.`discount` BETWEEN 0.125 AND 0.25;

-- case: metabase-count-where-and-share
 -- Metabase:: userID: 1 queryType: MBQL queryHash: 5e04694afdce972b4f831dbeaa982c1ba26035a00b873e9317fcbd98f6fcbbc9
SELECT `bi`.`orders`.`channel` AS `channel`, CASE WHEN count() > 0 THEN SUM(CASE WHEN `bi`.`orders`.`status` = 'refunded' THEN 1 ELSE 0 END) ELSE NULL END AS `refunds`, SUM(CASE WHEN `bi`.`orders`.`quantity` > 5 THEN `bi`.`orders`.`amount` ELSE 0 END) AS `large`, toFloat64(SUM(`bi`.`orders`.`quantity`)) / NULLIF(COUNT(*), 0) AS `per order` FROM `bi`.`orders` GROUP BY `bi`.`orders`.`channel` ORDER BY `bi`.`orders`.`channel` ASC;

-- case: metabase-statistics
 -- Metabase:: userID: 1 queryType: MBQL queryHash: 49d4843163a72a458423d1f1b5dd9ee20224d350c1f30e3882783feae8ba2e8b
SELECT median(`bi`.`orders`.`quantity`) AS `median`, quantile(0.9)(`bi`.`orders`.`discount`) AS `percentile`, stddevPop(`bi`.`orders`.`discount`) AS `stddev`, varPop(`bi`.`orders`.`quantity`) AS `var` FROM `bi`.`orders` WHERE `bi`.`orders`.`id` <= 2000;

-- case: metabase-datetime-diff
 -- Metabase:: userID: 1 queryType: MBQL queryHash: 25086b7c29635b3489fc4e6393bcfd475370139dcc89b13506814d5256d203d3
SELECT `source`.`days` AS `days`, COUNT(*) AS `count`, MAX(`source`.`hours`) AS `max` FROM (SELECT age('day', toStartOfDay(`bi`.`orders`.`created_at`), toStartOfDay(`bi`.`orders`.`shipped_at`)) AS `days`, age('hour', `bi`.`orders`.`created_at`, `bi`.`orders`.`shipped_at`) AS `hours` FROM `bi`.`orders`) AS `source` GROUP BY `source`.`days` ORDER BY `source`.`days` ASC;

-- case: metabase-native-field-filter
 -- Metabase:: userID: 1 queryType: native queryHash: 4ef24abf2306fb355bed7e4ea96c8a27772c71b8f71d51a2bf84e5502f37ac37
select channel, count() as n from bi.orders where CAST(`bi`.`orders`.`created_at` AS date) BETWEEN '2024-02-01' AND '2024-02-29' and `bi`.`orders`.`status` IN ('paid', 'new') and 1 = 1 group by 1 order by 2 desc, 1;

-- case: redash-noop
-- url: user=default&default_format=JSON
SELECT 1
FORMAT JSON;

-- case: redash-totals
/* Username: ann@example.com, query_id: 12, Queue: queries */ SELECT status, count() AS orders, sum(amount) AS revenue FROM orders GROUP BY status WITH TOTALS ORDER BY status
FORMAT JSON;

-- case: redash-comment-before-format
SELECT max(id) AS last FROM orders -- newest order
FORMAT JSON;

-- case: dbt-list-schemas
/* {"app": "dbt", "profile_name": "shop", "target_name": "dev"} */
select name from system.databases where name = 'bi';

-- case: dbt-database-engine
-- url: database=bi
SELECT engine FROM system.databases WHERE name = database();

-- case: dbt-setting-probe
SELECT value, readonly FROM system.settings WHERE name = 'allow_nondeterministic_mutations';

-- case: dbt-columns-in-relation
/* {"app": "dbt", "profile_name": "shop", "target_name": "dev"} */
select name, type from system.columns where table = 'orders' and database = 'bi' order by position;

-- case: dbt-catalog
/* {"app": "dbt", "profile_name": "shop", "target_name": "dev"} */
select '' as table_database, columns.database as table_schema, columns.table as table_name,
  if(tables.engine not in ('MaterializedView', 'View'), 'table', 'view') as table_type, nullIf(tables.comment, '') as table_comment,
  columns.name as column_name, columns.position as column_index, columns.type as column_type, nullIf(columns.comment, '') as column_comment, null as table_owner
from system.columns as columns join system.tables as tables on tables.database = columns.database and tables.name = columns.table
where columns.database != 'system' and (columns.database = 'bi')
order by columns.database, columns.table, columns.position;

-- case: dbt-unique-test
/* {"app": "dbt", "profile_name": "shop", "target_name": "dev"} */
select count(*) as failures, count(*) != 0 as should_warn, count(*) != 0 as should_error
from (
  select customer_id as unique_field, count(*) as n_records from `bi`.`orders` where customer_id is not null group by customer_id having count(*) > 1
) dbt_internal_test;

-- case: generic-information-schema-tables
SELECT table_schema, table_name, table_type FROM information_schema.tables WHERE table_schema = 'bi' ORDER BY table_name;

-- case: generic-information-schema-columns
SELECT COLUMN_NAME, ORDINAL_POSITION, DATA_TYPE, COLUMN_DEFAULT FROM INFORMATION_SCHEMA.COLUMNS WHERE TABLE_SCHEMA = 'bi' AND TABLE_NAME = 'customers' ORDER BY ORDINAL_POSITION;

-- case: generic-column-flags
SELECT name, default_kind, default_expression, is_in_partition_key, is_in_sorting_key, is_in_primary_key, compression_codec FROM system.columns WHERE database = 'bi' AND table = 'orders' ORDER BY position;

-- case: generic-star-skips-computed-columns
SELECT * FROM orders WHERE id <= 3 ORDER BY id;
SELECT id, amount_cents, is_bulk FROM orders WHERE id <= 10 ORDER BY id;

-- case: format-tabseparated
SELECT * FROM samples ORDER BY id FORMAT TabSeparated;

-- case: format-tabseparatedraw
SELECT * FROM samples ORDER BY id FORMAT TabSeparatedRaw;

-- case: format-tabseparatedwithnames
SELECT * FROM samples ORDER BY id FORMAT TabSeparatedWithNames;

-- case: format-tabseparatedwithnamesandtypes
SELECT * FROM samples ORDER BY id FORMAT TabSeparatedWithNamesAndTypes;

-- case: format-tabseparatedrawwithnamesandtypes
SELECT * FROM samples ORDER BY id FORMAT TabSeparatedRawWithNamesAndTypes;

-- case: format-csv
SELECT * FROM samples ORDER BY id FORMAT CSV;

-- case: format-csvwithnames
SELECT * FROM samples ORDER BY id FORMAT CSVWithNames;

-- case: format-csvwithnamesandtypes
SELECT * FROM samples ORDER BY id FORMAT CSVWithNamesAndTypes;

-- case: format-tskv
SELECT * FROM samples ORDER BY id FORMAT TSKV;

-- case: format-jsoncompact
SELECT * FROM samples ORDER BY id FORMAT JSONCompact;

-- case: format-jsoncompactstrings
SELECT * FROM samples ORDER BY id FORMAT JSONCompactStrings;

-- case: format-jsoneachrow
SELECT * FROM samples ORDER BY id FORMAT JSONEachRow;

-- case: format-jsonstringseachrow
SELECT * FROM samples ORDER BY id FORMAT JSONStringsEachRow;

-- case: format-jsoncompacteachrowwithnames
SELECT * FROM samples ORDER BY id FORMAT JSONCompactEachRowWithNames;

-- case: format-jsoncompacteachrowwithnamesandtypes
SELECT * FROM samples ORDER BY id FORMAT JSONCompactEachRowWithNamesAndTypes;

-- case: format-jsoncompactstringseachrowwithnamesandtypes
SELECT * FROM samples ORDER BY id FORMAT JSONCompactStringsEachRowWithNamesAndTypes;

-- case: format-jsoncolumns
SELECT * FROM samples ORDER BY id FORMAT JSONColumns;

-- case: format-jsoncompactcolumns
SELECT * FROM samples ORDER BY id FORMAT JSONCompactColumns;

-- case: format-jsoncolumnswithmetadata
SELECT * FROM samples ORDER BY id FORMAT JSONColumnsWithMetadata;

-- case: format-jsonobjecteachrow
SELECT * FROM samples ORDER BY id FORMAT JSONObjectEachRow;

-- case: format-prettyjsoneachrow
SELECT * FROM samples ORDER BY id FORMAT PrettyJSONEachRow;

-- case: format-values
SELECT * FROM samples ORDER BY id FORMAT Values;

-- case: format-vertical
SELECT * FROM samples ORDER BY id FORMAT Vertical;

-- case: format-markdown
SELECT * FROM samples ORDER BY id FORMAT Markdown;

-- case: format-rowbinary
SELECT * FROM samples ORDER BY id FORMAT RowBinary;

-- case: format-tsvwithnamesandtypes-empty
SELECT id, s, ns, dec FROM samples WHERE id > 100 ORDER BY id FORMAT TSVWithNamesAndTypes;

-- case: format-csvwithnames-empty
SELECT id, s, ns, dec FROM samples WHERE id > 100 ORDER BY id FORMAT CSVWithNames;

-- case: format-json-empty
SELECT id, s, ns, dec FROM samples WHERE id > 100 ORDER BY id FORMAT JSON;

-- case: format-jsoncompact-empty
SELECT id, s, ns, dec FROM samples WHERE id > 100 ORDER BY id FORMAT JSONCompact;

-- case: format-jsoncompacteachrowwithnamesandtypes-empty
SELECT id, s, ns, dec FROM samples WHERE id > 100 ORDER BY id FORMAT JSONCompactEachRowWithNamesAndTypes;

-- case: format-jsoncolumns-empty
SELECT id, s, ns, dec FROM samples WHERE id > 100 ORDER BY id FORMAT JSONColumns;

-- case: format-jsonobjecteachrow-empty
SELECT id, s, ns, dec FROM samples WHERE id > 100 ORDER BY id FORMAT JSONObjectEachRow;

-- case: format-markdown-empty
SELECT id, s, ns, dec FROM samples WHERE id > 100 ORDER BY id FORMAT Markdown;

-- case: format-json-totals
SELECT grp, count() AS n, sum(i32) AS total, max(ns) FROM samples GROUP BY grp WITH TOTALS ORDER BY grp FORMAT JSON;

-- case: format-jsoncompact-totals
SELECT grp, count() AS n, sum(i32) AS total, max(ns) FROM samples GROUP BY grp WITH TOTALS ORDER BY grp FORMAT JSONCompact;

-- case: format-jsoneachrow-totals
SELECT grp, count() AS n, sum(i32) AS total, max(ns) FROM samples GROUP BY grp WITH TOTALS ORDER BY grp FORMAT JSONEachRow;

-- case: format-jsoncompacteachrow-totals
SELECT grp, count() AS n, sum(i32) AS total, max(ns) FROM samples GROUP BY grp WITH TOTALS ORDER BY grp FORMAT JSONCompactEachRow;

-- case: format-vertical-totals
SELECT grp, count() AS n, sum(i32) AS total, max(ns) FROM samples GROUP BY grp WITH TOTALS ORDER BY grp FORMAT Vertical;

-- case: format-prettycompact-totals
SELECT grp, count() AS n, sum(i32) AS total, max(ns) FROM samples GROUP BY grp WITH TOTALS ORDER BY grp FORMAT PrettyCompact;

-- case: format-tsv-extremes
-- url: extremes=1
SELECT id, i32, d FROM samples ORDER BY id FORMAT TSV;

-- case: format-json-extremes
-- url: extremes=1
SELECT id, i32, d FROM samples ORDER BY id FORMAT JSON;

-- case: format-csvwithnames-awkward-names
SELECT id AS `a b`, s AS `q"q`, ns AS `tab\there`, 'x', i8 + 1, e AS `k=v|é` FROM samples WHERE id = 1 FORMAT CSVWithNames;

-- case: format-jsoneachrow-awkward-names
SELECT id AS `a b`, s AS `q"q`, ns AS `tab\there`, 'x', i8 + 1, e AS `k=v|é` FROM samples WHERE id = 1 FORMAT JSONEachRow;

-- case: format-tskv-awkward-names
SELECT id AS `a b`, s AS `q"q`, ns AS `tab\there`, 'x', i8 + 1, e AS `k=v|é` FROM samples WHERE id = 1 FORMAT TSKV;

-- case: format-prettycompact-numbers
SELECT id, flag, i64, u64, f32, f64, dec, ni FROM samples ORDER BY id FORMAT PrettyCompact;

-- case: format-prettycompact-one-large-number
SELECT max(i32) AS top FROM samples FORMAT PrettyCompact;

-- case: format-jsoneachrow-quoted-64bit
-- url: output_format_json_quote_64bit_integers=1
SELECT id, i32, i64, u64, ai, m FROM samples ORDER BY id FORMAT JSONEachRow;

-- case: format-jsoncompact-quoted-denormals-and-decimals
-- url: output_format_json_quote_denormals=1&output_format_json_quote_decimals=1
SELECT id, flag, i64, u64, f32, f64, dec, ni FROM samples ORDER BY id FORMAT JSONCompact;

-- case: format-jsoneachrow-as-array
-- url: output_format_json_array_of_rows=1
SELECT id, flag, i64, u64, f32, f64, dec, ni FROM samples ORDER BY id FORMAT JSONEachRow;

-- case: format-jsoneachrow-iso-times
-- url: date_time_output_format=iso
SELECT d, dt, dt_tz, dt64 FROM samples ORDER BY id FORMAT JSONEachRow;

-- case: format-tsv-unix-times
-- url: date_time_output_format=unix_timestamp
SELECT d, dt, dt_tz, dt64 FROM samples WHERE id != 3 ORDER BY id FORMAT TSV;

-- case: format-csv-delimiter-null-crlf
-- url: format_csv_delimiter=%3B&format_csv_null_representation=NULL&output_format_csv_crlf_end_of_line=1
SELECT id, s, ns FROM samples WHERE id != 6 ORDER BY id FORMAT CSV;

-- case: format-lowercase-name
select id, s from samples order by id format jsoneachrow;

-- case: format-then-settings
SELECT id, u64 FROM samples ORDER BY id FORMAT JSONCompactEachRow SETTINGS output_format_json_quote_64bit_integers = 1;

-- case: format-null
SELECT * FROM samples FORMAT Null;

-- case: error-misspelt-keyword
-- error
SELEC id FROM orders;

-- case: error-unclosed-string
-- error
SELECT id FROM orders WHERE note = 'abc;

-- case: error-two-statements
-- error
SELECT 1; SELECT 2;

-- case: error-unknown-table
-- error
SELECT * FROM order_items;

-- case: error-unknown-database
-- error
SELECT * FROM nowhere.orders;

-- case: error-unknown-database-in-url
-- error
-- url: database=nowhere
SELECT 1;

-- case: error-describe-unknown-table
-- error
DESCRIBE TABLE order_items;

-- case: error-column-name-case
-- error
SELECT Amount FROM orders;

-- case: error-function-name-case
-- error
SELECT tostartofday(created_at) FROM orders;

-- case: error-column-not-in-group-by
-- error
SELECT channel, status, count() FROM orders GROUP BY channel;

-- case: error-aggregate-in-where
-- error
SELECT channel FROM orders WHERE count() > 1 GROUP BY channel;

-- case: error-alias-makes-nested-aggregate
-- error
SELECT sum(amount) AS amount, avg(amount) FROM orders;

-- case: error-one-alias-twice
-- error
SELECT id AS x, quantity AS x FROM orders;

-- case: error-argument-count
-- error
SELECT toStartOfInterval(created_at) FROM orders;

-- case: error-string-column-equals-number
-- error
SELECT count() FROM orders WHERE note = 5;

-- case: error-string-as-condition
-- error
SELECT count() FROM orders WHERE note;

-- case: error-bad-date-literal
-- error
SELECT count() FROM orders WHERE order_date > 'last week';

-- case: error-text-to-number
-- error
SELECT sum(toInt32(note)) FROM orders WHERE note = 'Gift wrap';

-- case: error-null-to-plain-type
-- error
SELECT max(CAST(email AS String)) FROM customers;

-- case: error-scalar-subquery-many-rows
-- error
SELECT (SELECT id FROM customers) AS id;

-- case: error-unknown-type
-- error
SELECT CAST(id AS Number) FROM orders;

-- case: error-unknown-format
-- error
SELECT 1 FORMAT Excel;

-- case: error-unknown-url-parameter
-- error
-- url: timeout=30
SELECT 1;

-- case: error-parameter-not-set
-- error
SELECT count() FROM orders WHERE id = {id:UInt64};

-- case: error-too-many-result-rows
-- error
-- url: max_result_rows=10&wait_end_of_query=1
SELECT id FROM customers;

-- dataset: none

-- case: error-table-exists
CREATE TABLE t (id UInt32, name String) ENGINE = MergeTree ORDER BY id;
-- error
CREATE TABLE t (id UInt32, name String) ENGINE = MergeTree ORDER BY id;

-- case: error-insert-unknown-column
CREATE TABLE t (id UInt32, name String) ENGINE = MergeTree ORDER BY id;
-- error
INSERT INTO t (id, title) VALUES (1, 'a');

-- case: error-write-when-readonly
CREATE TABLE t (id UInt32, name String) ENGINE = MergeTree ORDER BY id;
-- error
-- url: readonly=1
INSERT INTO t VALUES (1, 'a');
SELECT count() FROM t;

-- case: vector-insert
CREATE TABLE logs (timestamp DateTime64(3), host String, message String, level LowCardinality(String) DEFAULT 'info', status Nullable(UInt16)) ENGINE = MergeTree ORDER BY timestamp;
-- url: input_format_import_nested_json=1&input_format_skip_unknown_fields=1&date_time_input_format=best_effort
INSERT INTO "logs" FORMAT JSONEachRow
{"timestamp":"2024-03-01T10:00:00.123456789Z","host":"a","message":"caf\u00e9 \"up\"","source_type":"file","status":200}
{"message":"no level","host":"b","timestamp":"2024-03-01T12:00:01+02:00","extra":{"k":[1,2]}}
{"timestamp":"2024-03-01T10:00:02Z","host":null,"message":"x","level":"warn","status":"404"};
SELECT * FROM logs ORDER BY timestamp;

-- case: js-insert-compact-rows
CREATE TABLE t (id UInt64, tags Array(String), at DateTime, price Decimal(9, 2), note Nullable(String)) ENGINE = MergeTree ORDER BY id;
INSERT INTO t FORMAT JSONCompactEachRow
["18446744073709551615",["a","b"],1700000000,"1.50",null]
[2,[],"2024-01-02 03:04:05",2.25,"x"];
SELECT * FROM t ORDER BY id FORMAT JSONEachRow;

-- case: jdbc-batch-insert
CREATE TABLE t (id Int32, name Nullable(String), born Date, ok Bool, n UInt8 DEFAULT id + 1) ENGINE = MergeTree ORDER BY id;
INSERT INTO t (id, name, born, ok) VALUES (1, 'O\'Neil', '1990-05-06', true),(2, NULL, '2001-01-01', 0),(3, 'a''b', toDate('2010-10-10'), false);
SELECT * FROM t ORDER BY id;

-- case: cli-insert-csv
CREATE TABLE t (id UInt8, name String, score Nullable(Float64), tier String DEFAULT 'free') ENGINE = MergeTree ORDER BY id;
INSERT INTO t FORMAT CSVWithNames
name,id,score,tier
"Smith, ""J""",1,1.5,pro
plain,2,\N,
"two
lines",3,,"";
SELECT * FROM t ORDER BY id;

-- case: dbt-table-model
/* {"app": "dbt", "profile_name": "shop", "target_name": "dev"} */
create table `model__dbt_tmp` engine = MergeTree() order by (tuple()) SETTINGS replicated_deduplication_window=0 empty as (select number as id, toString(number) as label from numbers(3));
/* {"app": "dbt", "profile_name": "shop", "target_name": "dev"} */
insert into `model__dbt_tmp` ("id", "label") select number as id, toString(number) as label from numbers(3);
/* {"app": "dbt", "profile_name": "shop", "target_name": "dev"} */
rename table `model__dbt_tmp` to `model`;
SELECT * FROM model ORDER BY id;

-- case: redash-session
CREATE TEMPORARY TABLE picks (id UInt64)
FORMAT JSON;
INSERT INTO picks SELECT 1
FORMAT JSON;
SELECT n.number, p.id FROM numbers(3) AS n LEFT JOIN picks AS p ON p.id = n.number ORDER BY n.number
FORMAT JSON;
