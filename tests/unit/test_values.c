#include <stdlib.h>

#include "core/calendar.h"
#include "core/float_digits.h"
#include "core/number.h"
#include "core/value.h"
#include "tests/unit/unit.h"

/* What ClickHouse answered to CAST(text, type): the value in parentheses, or an error's code. */
static const struct {
    const char *type, *text, *outcome;
} casts[] = {
    {"UInt8", "", "32"},
    {"UInt8", "-1", "72"},
    {"UInt8", "+1", "(1)"},
    {"UInt8", "256", "(0)"},
    {"UInt8", "007", "(7)"},
    {"UInt8", "1.5", "6"},
    {"UInt8", " 1", "6"},
    {"Int8", "-", "72"},
    {"Int8", "200", "(-56)"},
    {"Float64", ".", "72"},
    {"Float64", ".5", "(0.5)"},
    {"Float64", "5.", "(5)"},
    {"Float64", "1e21", "(1e21)"},
    {"Float64", "1e20", "(100000000000000000000)"},
    {"Float64", "1e-7", "(1e-7)"},
    {"Float64", "0.000001", "(0.000001)"},
    {"Float64", "-Infinity", "(-inf)"},
    {"Float64", "NaN", "(nan)"},
    {"Float64", "1e400", "(inf)"},
    {"Float64", "-0", "(-0)"},
    {"Float64", "0.07", "(0.07)"},
    {"Float64", "123456789012345.67", "(123456789012345.67)"},
    {"Float32", "0.1", "(0.1)"},
    {"Float32", "16777217", "(16777216)"},
    {"Float32", "99999.99", "(99999.99)"},
    {"Decimal(5, 2)", "1.239", "(1.23)"},
    {"Decimal(5, 2)", "1000", "(1000)"},
    {"Decimal(5, 2)", "12345678", "69"},
    {"Decimal(5, 2)", "1e2", "(100)"},
    {"Decimal(5, 2)", "1e-5", "(0)"},
    {"Decimal(5, 2)", "-.5", "(-0.5)"},
    {"Decimal(5, 2)", "abc", "6"},
    {"Decimal(5, 2)", "0.001e2", "(0.1)"},
    {"Bool", "TRUE", "(true)"},
    {"Bool", "off", "(false)"},
    {"Bool", "2", "467"},
    {"Date", "2024-1-2", "('2024-01-02')"},
    {"Date", "20240102", "('2024-01-02')"},
    {"Date", "240102", "38"},
    {"Date", "2024-02-30", "('2024-03-01')"},
    {"Date", "2024-13-01", "('1970-01-01')"},
    {"Date", "2200-01-01", "('2149-06-06')"},
    {"Date", "2024-01-02 03:04:05", "('2024-01-02')"},
    {"Date", "2024-01-02T03:04:05Z", "6"},
    {"Date32", "1800-01-01", "('1900-01-01')"},
    {"Date32", "2400-01-01", "('2299-12-31')"},
    {"DateTime('Europe/Berlin')", "1700000000", "('2023-11-14 23:13:20')"},
    {"DateTime('Europe/Berlin')", "2024-03-31 02:30:00", "('2024-03-31 01:30:00')"},
    {"DateTime('Europe/Berlin')", "2024-01-02T03:04:05Z", "('2024-01-02 04:04:05')"},
    {"DateTime('Europe/Berlin')", "2024-02-30 00:00:00", "41"},
    {"DateTime64(3)", "1960-01-01 00:00:00.5", "('1960-01-01 00:00:00.500')"},
    {"DateTime64(3)", "1700000000123", "('2023-11-14 22:13:20.123')"},
    {"UUID", "00112233445566778899AABBCCDDEEFF", "('00112233-4455-6677-8899-aabbccddeeff')"},
    {"UUID", "x", "376"},
    {"IPv4", "1.2.3.4", "('1.2.3.4')"},
    {"IPv4", "1.2.3.256", "675"},
    {"IPv6", "1.2.3.4", "('::ffff:1.2.3.4')"},
    {"IPv6", "1:0:0:2:0:0:0:3", "('1:0:0:2::3')"},
    {"Enum8('a' = 1, 'b' = 2)", "2", "('b')"},
    {"Enum8('a' = 1, 'b' = 2)", "c", "691"},
    {"FixedString(2)", "a", "('a\\0')"},
    {"FixedString(2)", "abc", "131"},
    {"Array(Nullable(String))", "[ 'a''b' , NULL, ]", "(['a\\'b',NULL])"},
    {"Array(Nullable(String))", "['\\x41\\%']", "(['A\\\\%'])"},
    {"Array(Nullable(String))", "a", "130"},
    {"Tuple(Int8, Date)", "(1, '2024-01-02')", "((1,'2024-01-02'))"},
    {"Tuple(Int8, Date)", "(1)", "27"},
};

static const char *written(const Type *type, const Value *value, TextStyle style) {
    Buf text = {0};
    value_write(&text, type, value, style, &default_settings);
    return buf_finish(&text, &test_arena);
}

START_TEST(text_is_read_as_clickhouse_casts_it) {
    Error error = {0};
    const Type *type = type_parse(&test_arena, str_of(casts[_i].type), &error);
    Value value;
    bool ok =
        value_read(&test_arena, type, str_of(casts[_i].text), TEXT_RAW, &default_settings, &value, &error);
    ck_assert_str_eq(ok ? arena_printf(&test_arena, "(%s)", written(type, &value, TEXT_QUOTED))
                        : arena_printf(&test_arena, "%d", error.code),
                     casts[_i].outcome);
}
END_TEST

static const char *const round_trip_types[] = {
    "Int64",         "Int128", "Decimal(38, 7)",  "Float64", "Date", "DateTime('Asia/Kathmandu')",
    "DateTime64(9)", "String", "FixedString(16)", "UUID",    "IPv4", "IPv6"};

static Value random_value(const Type *type, uint64_t *seed) {
    uint64_t words[] = {next_random(seed), next_random(seed)};
    if (type_is_float(type))
        return (Value){.real = (double)(int64_t)words[0] / (double)(words[1] >> words[1] % 64 | 1)};
    if (type_is_string(type) || type->kind == TYPE_UUID || type->kind == TYPE_IPV6)
        return (Value){.bytes = {arena_copy(&test_arena, words, sizeof words), sizeof words}};
    size_t width = type_width(type);
    if (width == 0 || width > 8) return (Value){.integer = (Int128)(int64_t)words[0] * (words[1] >> 2)};
    return (Value){.integer =
                       type_holds_sign(type) ? (int64_t)words[0] : (int64_t)(words[0] >> (64 - 8 * width))};
}

START_TEST(what_is_written_reads_back) {
    Error error = {0};
    const Type *type = type_parse(&test_arena, str_of(round_trip_types[_i]), &error);
    uint64_t seed = 1;
    for (int i = 0; i < 2000; i++) {
        Value value = random_value(type, &seed), again;
        TextStyle style = i % 2 ? TEXT_QUOTED : TEXT_ESCAPED;
        const char *text = written(type, &value, style);
        ck_assert_msg(value_read(&test_arena, type, str_of(text), style, &default_settings, &again, &error) &&
                          value_equal(type, &value, &again),
                      "%s", text);
    }
}
END_TEST

START_TEST(the_shortcut_for_hundredths_gives_the_shortest_digits) {
    uint64_t seed = 2;
    Buf text = {0};
    for (int i = 0; i < 100000; i++) {
        double value = (double)((int64_t)next_random(&seed) >> (10 + i % 50)) / 100;
        char expected[FLOAT_DIGITS_MAX];
        Str shortest = {expected,
                        i % 3 ? float64_digits(expected, value) : float32_digits(expected, (float)value)};
        text.len = 0;
        if (i % 3)
            write_float64(&text, value);
        else
            write_float32(&text, (float)value);
        if (!str_equal(buf_view(&text), shortest)) ck_abort_msg("%.*s", STR_ARG(shortest));
    }
    buf_free(&text);
}
END_TEST

START_TEST(each_day_follows_the_one_before) {
    CivilDate date = {1600, 1, 1};
    for (int64_t days = -135140; date.year < 2400; days++) {
        CivilDate found = civil_from_days(days);
        if (memcmp(&found, &date, sizeof date) != 0 || days_from_civil(date) != days)
            ck_abort_msg("day %ld", days);
        if (++date.day > days_in_month(date.year, date.month))
            date = (CivilDate){date.year + date.month / 12, date.month % 12 + 1, 1};
    }
}
END_TEST

UNIT_MAIN("values") {
    ADD_TABLE_TEST(text_is_read_as_clickhouse_casts_it, casts);
    ADD_TABLE_TEST(what_is_written_reads_back, round_trip_types);
    ADD_TEST(the_shortcut_for_hundredths_gives_the_shortest_digits);
    ADD_TEST(each_day_follows_the_one_before);
}
