/* What the relay makes of a statement from its tokens. */
#include "rewrite/outline.h"
#include "tests/unit/unit.h"

static const char *listed(Arena *arena, PlanTables tables) {
    Buf text = {0};
    vec_each (table, tables) buf_printf(&text, "%s%s.%s", text.len ? " " : "", table->database, table->name);
    return buf_finish(&text, arena);
}

static const struct {
    const char *sql;
    Act act;
    const char *reads, *writes;
} statements[] = {
    {"/* a */ SELECT extract(day FROM d) FROM a, x.`b c` JOIN (SELECT 1 FROM c) USING k ARRAY JOIN arr",
     ACT_READ, "db.a x.b c db.c", ""},
    {"(SELECT 'INSERT INTO t' FROM numbers(3))", ACT_READ, "", ""},
    {"SELECT name FROM system.tables", ACT_LOOK, "system.tables", ""},
    {"insert into table x.t (a) format CSV FROM y", ACT_INSERT, "", "x.t"},
    {"WITH 1 AS n INSERT INTO t SELECT n FROM s", ACT_INSERT, "db.s", "db.t"},
    {"INSERT INTO {table:Identifier} VALUES", ACT_INSERT, "", "."},
    {"INSERT INTO FUNCTION remote('h', a.b) VALUES", ACT_INSERT, "", "."},
    {"INSERT INTO FUNCTION file('f') SELECT 1", ACT_OTHER, "", ""},
    {"CREATE OR REPLACE TABLE view ENGINE = Log AS SELECT * FROM s", ACT_CHANGE, "db.s", "db.view"},
    {"CREATE MATERIALIZED VIEW IF NOT EXISTS v TO x.t AS SELECT 1 FROM s", ACT_CHANGE, "db.s", "db.v x.t"},
    {"CREATE TEMPORARY TABLE t (n UInt8)", ACT_TEMPORARY, "", ""},
    {"DROP TABLE IF EXISTS a, x.b SYNC", ACT_CHANGE, "", "db.a x.b"},
    {"DROP DATABASE x", ACT_CHANGE, "", "x."},
    {"EXECUTE AS loader DROP TABLE a", ACT_CHANGE, "", "db.a"},
    {"TRUNCATE user", ACT_CHANGE, "", "db.user"},
    {"TRUNCATE ALL TABLES FROM x", ACT_CHANGE, "", "x."},
    {"RENAME TABLE a TO b, c TO d", ACT_CHANGE, "", "db.a db.b db.c db.d"},
    {"EXCHANGE TABLES a AND b", ACT_CHANGE, "", "db.a db.b"},
    {"ALTER TABLE a MOVE PARTITION 1 TO TABLE b", ACT_CHANGE, "", "db.a db.b"},
    {"ALTER TABLE a RENAME COLUMN x TO y", ACT_CHANGE, "", "db.a"},
    {"DELETE FROM a WHERE 1", ACT_CHANGE, "", "db.a"},
    {"UPDATE a SET x = 1 WHERE 1", ACT_CHANGE, "", "db.a"},
    {"CREATE USER u IDENTIFIED BY 'p'", ACT_OTHER, "", ""},
    {"", ACT_OTHER, "", ""},
};

START_TEST(a_statement_has_an_act_and_tables) {
    Outline outline = outline_of(&test_arena, str_of(statements[_i].sql), "db");
    ck_assert_int_eq(outline.act, statements[_i].act);
    ck_assert_str_eq(listed(&test_arena, outline.reads), statements[_i].reads);
    ck_assert_str_eq(listed(&test_arena, outline.writes), statements[_i].writes);
}
END_TEST

static const struct {
    const char *first, *second;
    bool is_same;
} pairs[] = {
    {"SELECT a FROM t WHERE x IN (1, 2, -3) AND s = 'p'",
     "SELECT a  FROM t -- c\nWHERE x IN (7) AND s = 'q';", true},
    {"SELECT a FROM t WHERE x > -1 LIMIT 5", "SELECT a FROM t WHERE x > 1 LIMIT 6", true},
    {"SELECT s LIKE '%a%'", "SELECT s LIKE '%other%'", true},
    {"SELECT s LIKE '%a%'", "SELECT s LIKE 'a%'", false},
    {"SELECT dateDiff('day', a, b)", "SELECT dateDiff('week', a, b)", false},
    {"SELECT toDate(t, 'Asia/Tokyo')", "SELECT toDate(t, 'UTC')", false},
    {"SELECT quantile(0.5)(x)", "SELECT quantile(0.9)(x)", false},
    {"SELECT a, b FROM t ORDER BY 1", "SELECT a, b FROM t ORDER BY 2", false},
    {"SELECT CAST('1', 'UInt8')", "SELECT CAST('2', 'UInt8')", true},
    {"SELECT CAST('1', 'UInt8')", "SELECT CAST('1', 'String')", false},
};

START_TEST(a_shape_keeps_only_the_literals_that_steer) {
    uint64_t first = outline_of(&test_arena, str_of(pairs[_i].first), "").shape;
    ck_assert_int_eq(first == outline_of(&test_arena, str_of(pairs[_i].second), "").shape, pairs[_i].is_same);
}
END_TEST

START_TEST(the_clock_is_pinned_and_the_format_removed) {
    const char *format;
    Str text = without_format(&test_arena,
                              STR("SELECT now('UTC'), today(), 'now()', now, format FORMAT JSON; "), &format);
    ck_assert_str_eq(format, "JSON");
    ck_assert_str_eq(with_clock_pinned(&test_arena, text, 5000001).ptr,
                     "SELECT toDateTime(5, 'UTC'), (toDate(toDateTime(5))), 'now()', now, format");
}
END_TEST

UNIT_MAIN("outline") {
    ADD_TABLE_TEST(a_statement_has_an_act_and_tables, statements);
    ADD_TABLE_TEST(a_shape_keeps_only_the_literals_that_steer, pairs);
    ADD_TEST(the_clock_is_pinned_and_the_format_removed);
}
