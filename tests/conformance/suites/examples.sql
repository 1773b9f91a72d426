-- UNION, MERGE and the rewriter's features. Model-written.
-- ClickHouse rejects a bare UNION and has no MERGE: the rows expected of those are what Postgres 15 answers.

-- dataset: trade

-- case: example-union-same-column
-- expect: supplier_id
-- expect: UInt32
-- expect: 1000
-- expect: 2000
-- expect: 3000
-- expect: 4000
-- expect: 6000
-- expect: 7000
-- expect: 8000
SELECT supplier_id
FROM suppliers
UNION
SELECT supplier_id
FROM orders
ORDER BY supplier_id;

-- case: example-union-different-names
-- expect: supplier_id	supplier_name
-- expect: UInt32	String
-- expect: 3000	Apple
-- expect: 4000	Samsung
-- expect: 7000	Sony
-- expect: 8000	IBM
SELECT supplier_id, supplier_name
FROM suppliers
WHERE supplier_id > 2000
UNION
SELECT company_id, company_name
FROM companies
WHERE company_id > 1000
ORDER BY 1;

-- case: example-union-aliased
-- expect: ID_Value	Name_Value
-- expect: UInt32	String
-- expect: 3000	Apple
-- expect: 4000	Samsung
-- expect: 7000	Sony
-- expect: 8000	IBM
SELECT supplier_id AS ID_Value, supplier_name AS Name_Value
FROM suppliers
WHERE supplier_id > 2000
UNION
SELECT company_id AS ID_Value, company_name AS Name_Value
FROM companies
WHERE company_id > 1000
ORDER BY 1;

-- case: example-union-order-and-limit-cover-the-whole
-- expect: supplier_id	supplier_name
-- expect: UInt32	String
-- expect: 4000	Samsung
-- expect: 2000	Oracle
-- expect: 1000	Microsoft
SELECT supplier_id, supplier_name FROM suppliers UNION SELECT company_id, company_name FROM companies ORDER BY supplier_name DESC LIMIT 3 OFFSET 1;

-- case: example-union-removes-duplicates-within-a-side
-- expect: order_date
-- expect: Date
-- expect: 2015-08-01
-- expect: 2015-08-02
-- expect: 2015-08-03
SELECT order_date FROM orders UNION SELECT order_date FROM orders WHERE order_id = 4;

-- case: example-union-of-three
-- expect: id
-- expect: UInt32
-- expect: 8000
-- expect: 7000
-- expect: 6000
-- expect: 4000
-- expect: 3000
-- expect: 2000
-- expect: 1000
SELECT supplier_id AS id FROM suppliers UNION SELECT supplier_id FROM orders UNION SELECT company_id FROM companies ORDER BY id DESC;

-- case: example-union-in-subquery
-- expect: ids	highest
-- expect: UInt64	UInt32
-- expect: 7	8000
SELECT count(*) AS ids, max(supplier_id) AS highest FROM (SELECT supplier_id FROM suppliers UNION SELECT supplier_id FROM orders) AS everyone;

-- case: example-union-treats-nulls-as-equal
-- expect: id
-- expect: Nullable(UInt32)
-- expect: 1000
-- expect: 3000
-- expect: 4000
-- expect: 6000
-- expect: 7000
-- expect: 8000
-- expect: \N
SELECT nullIf(supplier_id, 2000) AS id FROM suppliers UNION SELECT nullIf(supplier_id, 2000) FROM orders ORDER BY id;

-- case: example-union-all-keeps-duplicates
SELECT supplier_id FROM suppliers UNION ALL SELECT supplier_id FROM orders;

-- case: example-union-distinct
SELECT * FROM (SELECT supplier_id, supplier_name FROM suppliers UNION DISTINCT SELECT company_id, company_name FROM companies) ORDER BY 1;

-- case: example-except
SELECT supplier_id, supplier_name FROM suppliers EXCEPT SELECT company_id, company_name FROM companies;

-- case: example-intersect
SELECT supplier_id, supplier_name FROM suppliers INTERSECT SELECT company_id, company_name FROM companies;

-- case: example-function-rewrite
SELECT toYYYYMMDD(order_date) AS day, uniqExact(supplier_id), countIf(supplier_id > 2000), argMax(order_id, supplier_id) FROM orders GROUP BY day ORDER BY day;

-- case: example-to-datetime-of-literals
SELECT toDateTime(1711405674), toDateTime('2024-01-01 00:00:00');

-- case: example-to-datetime-of-a-qualified-table
SELECT toDateTime(order_date) FROM trade.orders ORDER BY order_id;

-- case: example-calculated-column
SELECT supplier_id / 1000 AS code, code * 2 AS doubled, doubled + order_id AS total FROM orders WHERE doubled > 4 ORDER BY total;

-- case: example-ambiguous-column
select c from (select supplier_id as c from suppliers) t1 left join (select supplier_id as c from orders) t2 on t1.c = t2.c order by c;

-- case: example-subqueries-without-alias
SELECT max(orders) FROM (SELECT count() AS orders FROM (SELECT order_date FROM orders) GROUP BY order_date);

-- case: example-window-clause
select order_id, count() over same_day as orders, sum(supplier_id) over same_day as total from orders window same_day as (partition by order_date) order by order_id;

-- case: example-array-join
SELECT supplier_name, part FROM suppliers ARRAY JOIN splitByChar('s', supplier_name) AS part ORDER BY supplier_name, part;

-- case: example-double-quotes
SELECT "supplier_name" AS "Supplier Name", 'supplier_name' AS "literal" FROM "suppliers" WHERE "supplier_id" > 2000 ORDER BY "Supplier Name";

-- dataset: none

-- case: example-to-datetime-follows-the-column-type
CREATE TABLE epochs (date_time UInt32) ENGINE = MergeTree ORDER BY date_time;
CREATE TABLE texts (date_time String) ENGINE = MergeTree ORDER BY date_time;
INSERT INTO epochs VALUES (1711405674);
INSERT INTO texts VALUES ('2024-01-01 00:00:00');
SELECT toDateTime(date_time) FROM epochs;
SELECT toDateTime(date_time) FROM texts;
SELECT toDateTime(v) FROM (SELECT date_time + 6 AS v FROM epochs);

-- case: example-view-over-union
CREATE TABLE suppliers (supplier_id UInt32, supplier_name String) ENGINE = MergeTree ORDER BY supplier_id;
CREATE TABLE companies (company_id UInt32, company_name String) ENGINE = MergeTree ORDER BY company_id;
CREATE VIEW partners AS SELECT supplier_id AS id, supplier_name AS name FROM suppliers UNION SELECT company_id, company_name FROM companies;
INSERT INTO suppliers VALUES (1000, 'Microsoft'), (3000, 'Apple');
INSERT INTO companies VALUES (3000, 'Apple'), (7000, 'Sony');
-- expect: id	name
-- expect: UInt32	String
-- expect: 1000	Microsoft
-- expect: 3000	Apple
-- expect: 7000	Sony
SELECT * FROM partners ORDER BY id, name;
INSERT INTO suppliers VALUES (7000, 'Sony');
INSERT INTO companies VALUES (8000, 'IBM');
-- expect: id	name
-- expect: UInt32	String
-- expect: 1000	Microsoft
-- expect: 3000	Apple
-- expect: 7000	Sony
-- expect: 8000	IBM
SELECT * FROM partners ORDER BY id, name;
DELETE FROM suppliers WHERE supplier_id IN (1000, 3000);
-- expect: id	name
-- expect: UInt32	String
-- expect: 3000	Apple
-- expect: 7000	Sony
-- expect: 8000	IBM
SELECT * FROM partners ORDER BY id, name;
DELETE FROM companies WHERE company_id = 3000;
-- expect: id	name
-- expect: UInt32	String
-- expect: 7000	Sony
-- expect: 8000	IBM
SELECT * FROM partners ORDER BY id, name;
ALTER TABLE suppliers UPDATE supplier_name = 'Sony Group' WHERE supplier_id = 7000 SETTINGS mutations_sync = 2;
-- expect: id	name
-- expect: UInt32	String
-- expect: 7000	Sony
-- expect: 7000	Sony Group
-- expect: 8000	IBM
SELECT * FROM partners ORDER BY id, name;
ALTER TABLE companies UPDATE company_name = 'Sony Group' WHERE company_id = 7000 SETTINGS mutations_sync = 2;
-- expect: id	name
-- expect: UInt32	String
-- expect: 7000	Sony Group
-- expect: 8000	IBM
SELECT * FROM partners ORDER BY id, name;

-- case: example-view-over-union-distinct
CREATE TABLE suppliers (supplier_id UInt32, supplier_name String) ENGINE = MergeTree ORDER BY supplier_id;
CREATE TABLE companies (company_id UInt32, company_name String) ENGINE = MergeTree ORDER BY company_id;
CREATE VIEW partners AS SELECT supplier_id AS id, supplier_name AS name FROM suppliers UNION DISTINCT SELECT company_id, company_name FROM companies;
INSERT INTO suppliers VALUES (1000, 'Microsoft'), (3000, 'Apple');
INSERT INTO companies VALUES (3000, 'Apple'), (7000, 'Sony');
SELECT * FROM partners ORDER BY id, name;
INSERT INTO suppliers VALUES (7000, 'Sony');
INSERT INTO companies VALUES (8000, 'IBM');
SELECT * FROM partners ORDER BY id, name;
DELETE FROM suppliers WHERE supplier_id IN (1000, 3000);
SELECT * FROM partners ORDER BY id, name;
DELETE FROM companies WHERE company_id = 3000;
SELECT * FROM partners ORDER BY id, name;
ALTER TABLE suppliers UPDATE supplier_name = 'Sony Group' WHERE supplier_id = 7000 SETTINGS mutations_sync = 2;
SELECT * FROM partners ORDER BY id, name;
ALTER TABLE companies UPDATE company_name = 'Sony Group' WHERE company_id = 7000 SETTINGS mutations_sync = 2;
SELECT * FROM partners ORDER BY id, name;

-- case: example-view-over-union-all
CREATE TABLE suppliers (supplier_id UInt32, supplier_name String) ENGINE = MergeTree ORDER BY supplier_id;
CREATE TABLE companies (company_id UInt32, company_name String) ENGINE = MergeTree ORDER BY company_id;
CREATE VIEW partners AS SELECT supplier_id AS id, supplier_name AS name FROM suppliers UNION ALL SELECT company_id, company_name FROM companies;
INSERT INTO suppliers VALUES (1000, 'Microsoft'), (3000, 'Apple');
INSERT INTO companies VALUES (3000, 'Apple'), (7000, 'Sony');
SELECT * FROM partners ORDER BY id, name;
INSERT INTO suppliers VALUES (7000, 'Sony');
INSERT INTO companies VALUES (8000, 'IBM');
SELECT * FROM partners ORDER BY id, name;
DELETE FROM suppliers WHERE supplier_id IN (1000, 3000);
SELECT * FROM partners ORDER BY id, name;
DELETE FROM companies WHERE company_id = 3000;
SELECT * FROM partners ORDER BY id, name;
ALTER TABLE suppliers UPDATE supplier_name = 'Sony Group' WHERE supplier_id = 7000 SETTINGS mutations_sync = 2;
SELECT * FROM partners ORDER BY id, name;
ALTER TABLE companies UPDATE company_name = 'Sony Group' WHERE company_id = 7000 SETTINGS mutations_sync = 2;
SELECT * FROM partners ORDER BY id, name;

-- case: example-merge
CREATE TABLE source (order_id INT, customer_id INT, order_center VARCHAR, order_time timestamp);
CREATE TABLE target (customer_id INT, last_order_id INT, order_center VARCHAR, order_count INT, last_order timestamp);
INSERT INTO target VALUES (1, 11, 'XX', 7, '2024-01-01 09:00:00'), (2, 12, 'value', 3, '2024-01-02 09:00:00'), (3, 13, 'xx', 1, '2024-01-03 09:00:00'), (4, 14, 'XX', 2, '2024-01-04 09:00:00');
INSERT INTO source VALUES (101, 1, 'EU', '2024-03-01 10:00:00'), (102, 2, 'US', '2024-03-02 10:00:00'), (103, 3, 'XX', '2024-03-03 10:00:00'), (104, 5, 'value', '2024-03-04 10:00:00'), (105, 6, 'XX', '2024-03-05 10:00:00');
MERGE INTO target t
   USING source s
   ON (t.customer_id = s.customer_id)
   WHEN MATCHED AND t.order_center = 'XX' THEN
       DELETE
   WHEN MATCHED THEN
       UPDATE SET     -- a known customer
           order_count = t.order_count + 1,
           last_order_id = s.order_id
   WHEN NOT MATCHED THEN       -- a new one
       INSERT (customer_id, last_order_id, order_center, order_count, last_order)
           VALUES (customer_id, s.order_id, s.order_center, 123, s.order_time);
-- expect: customer_id	last_order_id	order_center	order_count	last_order
-- expect: Int32	Int32	String	Int32	DateTime
-- expect: 2	102	value	4	2024-01-02 09:00:00
-- expect: 3	103	xx	2	2024-01-03 09:00:00
-- expect: 4	14	XX	2	2024-01-04 09:00:00
-- expect: 5	104	value	123	2024-03-04 10:00:00
-- expect: 6	105	XX	123	2024-03-05 10:00:00
SELECT * FROM target ORDER BY customer_id;
-- expect: order_id	customer_id	order_center	order_time
-- expect: Int32	Int32	String	DateTime
-- expect: 101	1	EU	2024-03-01 10:00:00
-- expect: 102	2	US	2024-03-02 10:00:00
-- expect: 103	3	XX	2024-03-03 10:00:00
-- expect: 104	5	value	2024-03-04 10:00:00
-- expect: 105	6	XX	2024-03-05 10:00:00
SELECT * FROM source ORDER BY order_id;

-- case: example-merge-twice
CREATE TABLE source (order_id INT, customer_id INT, order_center VARCHAR, order_time timestamp);
CREATE TABLE target (customer_id INT, last_order_id INT, order_center VARCHAR, order_count INT, last_order timestamp);
INSERT INTO target VALUES (1, 11, 'XX', 7, '2024-01-01 09:00:00'), (2, 12, 'value', 3, '2024-01-02 09:00:00'), (3, 13, 'xx', 1, '2024-01-03 09:00:00'), (4, 14, 'XX', 2, '2024-01-04 09:00:00');
INSERT INTO source VALUES (101, 1, 'EU', '2024-03-01 10:00:00'), (102, 2, 'US', '2024-03-02 10:00:00'), (103, 3, 'XX', '2024-03-03 10:00:00'), (104, 5, 'value', '2024-03-04 10:00:00'), (105, 6, 'XX', '2024-03-05 10:00:00');
MERGE INTO target t USING source s ON (t.customer_id = s.customer_id)
WHEN MATCHED AND t.order_center = 'value' THEN DELETE
WHEN MATCHED THEN UPDATE SET order_count = t.order_count + 1, last_order_id = s.order_id
WHEN NOT MATCHED THEN INSERT (customer_id, last_order_id, order_center, order_count, last_order) VALUES (customer_id, s.order_id, s.order_center, 123, s.order_time);
MERGE INTO target t USING source s ON (t.customer_id = s.customer_id)
WHEN MATCHED AND t.order_center = 'value' THEN DELETE
WHEN MATCHED THEN UPDATE SET order_count = t.order_count + 1, last_order_id = s.order_id
WHEN NOT MATCHED THEN INSERT (customer_id, last_order_id, order_center, order_count, last_order) VALUES (customer_id, s.order_id, s.order_center, 123, s.order_time);
-- expect: customer_id	last_order_id	order_center	order_count	last_order
-- expect: Int32	Int32	String	Int32	DateTime
-- expect: 1	101	XX	9	2024-01-01 09:00:00
-- expect: 2	102	US	123	2024-03-02 10:00:00
-- expect: 3	103	xx	3	2024-01-03 09:00:00
-- expect: 4	14	XX	2	2024-01-04 09:00:00
-- expect: 6	105	XX	124	2024-03-05 10:00:00
SELECT * FROM target ORDER BY customer_id;

-- case: example-merge-first-true-branch-wins
CREATE TABLE source (order_id INT, customer_id INT, order_center VARCHAR, order_time timestamp);
CREATE TABLE target (customer_id INT, last_order_id INT, order_center VARCHAR, order_count INT, last_order timestamp);
INSERT INTO target VALUES (1, 11, 'XX', 7, '2024-01-01 09:00:00'), (2, 12, 'value', 3, '2024-01-02 09:00:00'), (3, 13, 'xx', 1, '2024-01-03 09:00:00'), (4, 14, 'XX', 2, '2024-01-04 09:00:00');
INSERT INTO source VALUES (101, 1, 'EU', '2024-03-01 10:00:00'), (102, 2, 'US', '2024-03-02 10:00:00'), (103, 3, 'XX', '2024-03-03 10:00:00'), (104, 5, 'value', '2024-03-04 10:00:00'), (105, 6, 'XX', '2024-03-05 10:00:00');
MERGE INTO target t USING source s ON t.customer_id = s.customer_id
WHEN MATCHED AND t.order_count > 5 THEN DO NOTHING
WHEN MATCHED AND t.order_count > 1 THEN UPDATE SET order_center = s.order_center, last_order = s.order_time
WHEN MATCHED THEN DELETE
WHEN NOT MATCHED AND s.order_center <> 'XX' THEN INSERT VALUES (s.customer_id, s.order_id, s.order_center, 1, s.order_time);
-- expect: customer_id	last_order_id	order_center	order_count	last_order
-- expect: Int32	Int32	String	Int32	DateTime
-- expect: 1	11	XX	7	2024-01-01 09:00:00
-- expect: 2	12	US	3	2024-03-02 10:00:00
-- expect: 4	14	XX	2	2024-01-04 09:00:00
-- expect: 5	104	value	1	2024-03-04 10:00:00
SELECT * FROM target ORDER BY customer_id;

-- case: example-merge-from-a-subquery
CREATE TABLE source (order_id INT, customer_id INT, order_center VARCHAR, order_time timestamp);
CREATE TABLE target (customer_id INT, last_order_id INT, order_center VARCHAR, order_count INT, last_order timestamp);
INSERT INTO target VALUES (1, 11, 'XX', 7, '2024-01-01 09:00:00'), (2, 12, 'value', 3, '2024-01-02 09:00:00'), (3, 13, 'xx', 1, '2024-01-03 09:00:00'), (4, 14, 'XX', 2, '2024-01-04 09:00:00');
INSERT INTO source VALUES (101, 1, 'EU', '2024-03-01 10:00:00'), (102, 2, 'US', '2024-03-02 10:00:00'), (103, 3, 'XX', '2024-03-03 10:00:00'), (104, 5, 'value', '2024-03-04 10:00:00'), (105, 6, 'XX', '2024-03-05 10:00:00');
INSERT INTO source VALUES (106, 2, 'EU', '2024-03-06 10:00:00'), (107, 5, 'US', '2024-03-07 10:00:00');
MERGE INTO target AS t
USING (SELECT customer_id, count(*) AS orders, max(order_id) AS newest, max(order_time) AS latest FROM source GROUP BY customer_id) AS s ON t.customer_id = s.customer_id
WHEN MATCHED THEN UPDATE SET order_count = t.order_count + s.orders, last_order_id = s.newest, last_order = s.latest
WHEN NOT MATCHED THEN INSERT (customer_id, last_order_id, order_center, order_count, last_order) VALUES (s.customer_id, s.newest, 'new', s.orders, s.latest);
-- expect: customer_id	last_order_id	order_center	order_count	last_order
-- expect: Int32	Int32	String	Int32	DateTime
-- expect: 1	101	XX	8	2024-03-01 10:00:00
-- expect: 2	106	value	5	2024-03-06 10:00:00
-- expect: 3	103	xx	2	2024-03-03 10:00:00
-- expect: 4	14	XX	2	2024-01-04 09:00:00
-- expect: 5	107	new	2	2024-03-07 10:00:00
-- expect: 6	105	new	1	2024-03-05 10:00:00
SELECT * FROM target ORDER BY customer_id;

-- case: example-merge-does-not-match-its-own-inserts
CREATE TABLE source (order_id INT, customer_id INT, order_center VARCHAR, order_time timestamp);
CREATE TABLE target (customer_id INT, last_order_id INT, order_center VARCHAR, order_count INT, last_order timestamp);
INSERT INTO target VALUES (1, 11, 'XX', 7, '2024-01-01 09:00:00'), (2, 12, 'value', 3, '2024-01-02 09:00:00'), (3, 13, 'xx', 1, '2024-01-03 09:00:00'), (4, 14, 'XX', 2, '2024-01-04 09:00:00');
INSERT INTO source VALUES (101, 1, 'EU', '2024-03-01 10:00:00'), (102, 2, 'US', '2024-03-02 10:00:00'), (103, 3, 'XX', '2024-03-03 10:00:00'), (104, 5, 'value', '2024-03-04 10:00:00'), (105, 6, 'XX', '2024-03-05 10:00:00');
INSERT INTO source VALUES (106, 5, 'EU', '2024-03-06 10:00:00');
MERGE INTO target t USING source s ON t.customer_id = s.customer_id
WHEN NOT MATCHED THEN INSERT (customer_id, last_order_id, order_center, order_count, last_order) VALUES (s.customer_id, s.order_id, s.order_center, 1, s.order_time);
-- expect: customer_id	last_order_id	order_center	order_count	last_order
-- expect: Int32	Int32	String	Int32	DateTime
-- expect: 1	11	XX	7	2024-01-01 09:00:00
-- expect: 2	12	value	3	2024-01-02 09:00:00
-- expect: 3	13	xx	1	2024-01-03 09:00:00
-- expect: 4	14	XX	2	2024-01-04 09:00:00
-- expect: 5	104	value	1	2024-03-04 10:00:00
-- expect: 5	106	EU	1	2024-03-06 10:00:00
-- expect: 6	105	XX	1	2024-03-05 10:00:00
SELECT * FROM target ORDER BY customer_id, last_order_id;

-- case: example-merge-fills-defaults
CREATE TABLE stock (item INT, quantity INT DEFAULT 10, note VARCHAR DEFAULT 'new');
CREATE TABLE delivery (item INT, quantity INT);
INSERT INTO stock VALUES (1, 5, 'old'), (2, 3, 'old');
INSERT INTO delivery VALUES (1, 2), (2, -3), (3, 9);
MERGE INTO stock USING delivery d ON stock.item = d.item
WHEN MATCHED AND stock.quantity + d.quantity = 0 THEN DELETE
WHEN MATCHED THEN UPDATE SET quantity = stock.quantity + d.quantity
WHEN NOT MATCHED THEN INSERT (item) VALUES (d.item);
-- expect: item	quantity	note
-- expect: Int32	Int32	String
-- expect: 1	7	old
-- expect: 3	10	new
SELECT * FROM stock ORDER BY item;
