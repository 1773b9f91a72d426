/* The tables hold what ClickHouse answered: a type's name, or an error's code. */
#include "core/type.h"
#include "tests/unit/unit.h"

static const char *outcome(const Type *type, const Error *error) {
    return type ? type_name(&test_arena, type) : arena_printf(&test_arena, "%d", error->code);
}

static const struct {
    const char *text, *outcome;
} names[] = {
    {"Decimal", "Decimal(10, 0)"},
    {"numeric(5)", "Decimal(5, 0)"},
    {"Decimal32(2)", "Decimal(9, 2)"},
    {"Decimal(77, 1)", "69"},
    {"DateTime(3)", "DateTime64(3)"},
    {"DateTime64", "DateTime64(3)"},
    {"DateTime64(10)", "69"},
    {"timestamp", "DateTime"},
    {"DateTime32('UTC')", "DateTime('UTC')"},
    {"DateTime('utc')", "36"},
    {"DateTime('../UTC')", "36"},
    {"DateTime('/etc/localtime')", "36"},
    {"INT(11) UNSIGNED", "UInt32"},
    {"double precision", "Float64"},
    {"FLOAT(5,2)", "Float32"},
    {"national character varying(9)", "String"},
    {"binary large object", "String"},
    {"BINARY(3)", "FixedString(3)"},
    {"FixedString(0)", "223"},
    {"string", "50"},
    {"uuid", "50"},
    {"Nullable(Array(Int8))", "43"},
    {"Nullable(LowCardinality(String))", "43"},
    {"LowCardinality(Nullable(String))", "LowCardinality(Nullable(String))"},
    {"LowCardinality(Decimal(5,2))", "43"},
    {"Enum('b'=5,'it''s','a'=-1)", "223"},
    {"Enum('a'=500)", "Enum16('a' = 500)"},
    {"Enum8('a'=500)", "69"},
    {"Enum('a'=1,'a'=2)", "62"},
    {"Map(Nullable(String),Int8)", "36"},
    {"Map(String,Array(boolean))", "Map(String, Array(Bool))"},
    {"Tuple()", "Tuple()"},
    {"Tuple(a Int8, Int8)", "36"},
    {"Tuple(a Int8, a Int8)", "15"},
    {"Tuple(`a b` Int8, \"from\" Date, date Date,)", "Tuple(`a b` Int8, `from` Date, date Date)"},
    {"Nested(a Int8, b String)", "Nested(a Int8, b String)"},
    {"AggregateFunction(quantiles(0.5,0.9),Int8)", "AggregateFunction(quantiles(0.5, 0.9), Int8)"},
    {"SimpleAggregateFunction(any,LowCardinality(String))",
     "SimpleAggregateFunction(any, LowCardinality(String))"},
    {"IntervalWeek", "IntervalWeek"},
    {"Array", "42"},
    {"Array(Int8", "62"},
    {"Date(3)", "378"},
};

START_TEST(names_are_read_and_written_as_in_clickhouse) {
    Error error = {0};
    const Type *type = type_parse(&test_arena, str_of(names[_i].text), &error);
    ck_assert_str_eq(outcome(type, &error), names[_i].outcome);
    if (type) ck_assert(type_equal(type, type_parse(&test_arena, str_of(names[_i].outcome), &error)));
}
END_TEST

/* Where ClickHouse falls back on a Variant, the answer is 386. */
static const struct {
    const char *a, *b, *outcome;
} pairs[] = {
    {"UInt64", "Int8", "386"},
    {"UInt128", "Int8", "Int256"},
    {"UInt64", "Int128", "Int128"},
    {"UInt32", "Float32", "Float64"},
    {"UInt16", "Float32", "Float32"},
    {"Int64", "Float32", "386"},
    {"Bool", "UInt8", "Bool"},
    {"UInt8", "Bool", "UInt8"},
    {"Bool", "Int8", "Int16"},
    {"Bool", "Nullable(Nothing)", "Nullable(Bool)"},
    {"Decimal(5,2)", "Decimal(7,3)", "Decimal(9, 3)"},
    {"Decimal(5,2)", "Nullable(Decimal(5,2))", "Nullable(Decimal(5, 2))"},
    {"Decimal(5,2)", "UInt32", "Decimal(18, 2)"},
    {"Decimal(5,2)", "Int64", "Decimal(38, 2)"},
    {"Decimal(38,37)", "Int32", "Decimal(76, 37)"},
    {"Decimal(5,2)", "Float64", "386"},
    {"Date", "Date32", "Date32"},
    {"Date", "DateTime('Asia/Tokyo')", "DateTime('Asia/Tokyo')"},
    {"Date32", "DateTime", "DateTime64(0)"},
    {"DateTime", "DateTime('Asia/Tokyo')", "DateTime"},
    {"DateTime('Asia/Tokyo')", "DateTime64(3)", "DateTime64(3)"},
    {"DateTime64(3,'Asia/Tokyo')", "DateTime64(6,'UTC')", "DateTime64(6, 'UTC')"},
    {"Date", "UInt16", "386"},
    {"FixedString(3)", "FixedString(2)", "String"},
    {"Enum8('a'=1)", "String", "String"},
    {"Enum8('a'=1)", "Enum8('b'=1)", "Int8"},
    {"IPv4", "UInt8", "UInt32"},
    {"UUID", "String", "386"},
    {"LowCardinality(String)", "String", "String"},
    {"LowCardinality(String)", "LowCardinality(Nullable(String))", "LowCardinality(Nullable(String))"},
    {"Array(LowCardinality(String))", "Array(Nothing)", "Array(LowCardinality(String))"},
    {"Array(UInt8)", "Nullable(Nothing)", "386"},
    {"Tuple(a UInt8)", "Tuple(a Int8)", "Tuple(a Int16)"},
    {"Tuple(a UInt8)", "Tuple(b UInt8)", "Tuple(UInt8)"},
    {"Map(String,UInt8)", "Map(String,Nullable(Int8))", "Map(String, Nullable(Int16))"},
    {"IntervalDay", "IntervalHour", "IntervalHour"},
    {"IntervalDay", "IntervalMonth", "386"},
};

START_TEST(supertypes_are_clickhouses) {
    Error error = {0};
    const Type *types[] = {type_parse(&test_arena, str_of(pairs[_i].a), &error),
                           type_parse(&test_arena, str_of(pairs[_i].b), &error)};
    ck_assert_str_eq(outcome(type_common(&test_arena, 2, types, &error), &error), pairs[_i].outcome);
}
END_TEST

START_TEST(nesting_has_a_limit) {
    const char *text = "Int8";
    for (int depth = 1; depth <= TYPE_DEPTH_MAX + 1; depth++) {
        Error error = {0};
        text = arena_printf(&test_arena, "Array(%s)", text);
        type_parse(&test_arena, str_of(text), &error);
        ck_assert_int_eq(error.code, depth > TYPE_DEPTH_MAX ? CH_TOO_DEEP_RECURSION : 0);
    }
}
END_TEST

UNIT_MAIN("types") {
    ADD_TABLE_TEST(names_are_read_and_written_as_in_clickhouse, names);
    ADD_TABLE_TEST(supertypes_are_clickhouses, pairs);
    ADD_TEST(nesting_has_a_limit);
}
