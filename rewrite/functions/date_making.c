/* Dates and times from their numbers. */
#include "rewrite/functions/calendar.h"

static Expr *all_within(Compiler *c, Expr **values, const Range *ranges, size_t count) {
    Expr *condition = constant_integer(c, 1);
    for (size_t i = 0; i < count; i++) {
        Expr *test = is_within(c, values[i], ranges[i]);
        if (is_constant(test) && !test->value.integer) return test;
        if (!is_constant(test)) condition = is_constant(condition) ? test : CALL(c, "and", condition, test);
        values[i] = narrowed(c, values[i], ranges[i]);
    }
    return condition;
}

static Range years_of(const Type *type) {
    return type->kind == TYPE_DATE ? (Range){1970, 2149} : (Range){1900, 2299};
}

/* A day past the month's end runs on; any other fault gives the first of 1970. */
static Expr *lower_date(Compiler *c, const Call *call) {
    bool has_month = call->count == 3;
    Expr *parts[] = {convert(c, call->args[0], type_of(TYPE_INT64), NULL),
                     has_month ? convert(c, call->args[1], type_of(TYPE_INT64), NULL)
                               : constant_integer(c, 1),
                     convert(c, call->args[call->count - 1], type_of(TYPE_INT64), NULL)};
    Expr *is_valid =
        all_within(c, parts, (Range[]){years_of(call->type), {1, 12}, {1, has_month ? 31 : 365}}, 3);
    Expr *zero = constant_of(c, call->type, 0);
    if (is_constant(is_valid) && !is_valid->value.integer) return zero;
    Expr *date = add_days(c, CALL(c, "__firstOfMonth", parts[0], parts[1]), DEFINE(c, "$0 - 1", parts[2]));
    Range limits = type_range(call->type);
    Expr *fits = parts[0]->range.high < years_of(call->type).high
                     ? constant_integer(c, 1)
                     : is_within(c, date, (Range){INT128_LOWEST, limits.high});
    return either(c, call->type, is_valid,
                  either(c, call->type, fits, retyped(c, date, call->type, limits), zero), zero);
}

static Expr *lower_time(Compiler *c, const Call *call) {
    static const Range ranges[] = {{1900, 1000000000}, {1, 12}, {1, 31}, {0, 99}, {0, 99}, {0, 99}};
    const Type *type = call->type;
    const char *zone = zone_of(c, type);
    Range years = years_of(type_of(TYPE_DATE32));
    Expr *parts[6];
    for (size_t i = 0; i < 6; i++) parts[i] = convert(c, call->args[i], type_of(TYPE_INT64), NULL);
    Expr *is_valid = all_within(c, parts, ranges, 6), *is_early = is_within(c, parts[0], years);
    parts[0] = clamped(c, parts[0], years);
    Expr *first = constant_of(c, wall_type(c, 0), type_range(wall_type(c, 0)).low);
    Expr *last = constant_of(c, wall_type(c, 0), type_range(wall_type(c, 0)).high);
    Expr *wall = either(c, first->type, is_valid,
                        either(c, first->type, is_early, wall_from_parts(c, parts), last), first);
    Expr *time = instant_of(c, wall, zone);
    if (type->kind == TYPE_DATETIME) return clamped_into(c, time, type);
    Expr *fraction = clamped(c, convert(c, call->args[6], type_of(TYPE_INT64), NULL),
                             (Range){0, power_of_ten(type->scale) - 1});
    fraction = DEFINE(c, "if($0 AND $1, $2, 0)", is_valid, is_early, fraction);
    return wrapped_into(c, add_ticks(c, rescaled(c, time, type->scale), fraction, 1), type);
}

#define NUMBER "Number"
#define SIX_NUMBERS NUMBER ", " NUMBER ", " NUMBER ", " NUMBER ", " NUMBER ", " NUMBER
#define DIGITS_OF_DATE \
    "intDiv(toInt64(floor(toFloat64($0) + 0.5)) AS n, 10000), intDiv(n, 100) % 100, n % 100"
#define DIGITS_OF_TIME \
    "intDiv(toInt64($0) AS n, 10000000000), intDiv(n, 100000000) % 100, intDiv(n, 1000000) % 100, " \
    "intDiv(n, 10000) % 100, intDiv(n, 100) % 100, n % 100"

const Function date_making_functions[] = {
    {"makeDate", NUMBER ", " NUMBER ", " NUMBER "?", .result = "Date", BUILT_BY(lower_date)},
    {"makeDate32", NUMBER ", " NUMBER ", " NUMBER "?", .result = "Date32", BUILT_BY(lower_date)},
    {"makeDateTime", SIX_NUMBERS ", Zone?", .result = "DateTime($6)", BUILT_BY(lower_time)},
    {"makeDateTime64", SIX_NUMBERS ", " NUMBER " = 0, const Int = 3, Zone?", .result = "DateTime64($7, $8)",
     BUILT_BY(lower_time)},
    {"YYYYMMDDToDate", NUMBER, .means = "makeDate(" DIGITS_OF_DATE ")"},
    {"YYYYMMDDToDate32", NUMBER, .means = "makeDate32(" DIGITS_OF_DATE ")"},
    {"YYYYMMDDhhmmssToDateTime", "Int, Zone?", .means = "makeDateTime(" DIGITS_OF_TIME ", $1)"},
    {"YYYYMMDDhhmmssToDateTime", "Float|Decimal, Zone?",
     .means = "YYYYMMDDhhmmssToDateTime(toInt64(floor(toFloat64($0) + 0.5)), $1)"},
    {"YYYYMMDDhhmmssToDateTime64", "Float|Decimal, const Int = 3, Zone?",
     .result = "DateTime64($1, $2)"}, /* refused */
    {"YYYYMMDDhhmmssToDateTime64", "Int, const Int = 3, Zone?",
     .means = "makeDateTime64(" DIGITS_OF_TIME ", 0, $1, $2)"},
    {"fromDaysSinceYearZero", "Int", .result = "Date",
     .means = "__required(__fromNumber(toUInt16($0 - 719528), toDate(0)), $0 >= 0, 69, 'Expected a "
              "non-negative integer')"},
    {"toModifiedJulianDay", "String", .result = "Int32",
     .means = "__required(__number(__read($0, toDate32(0))) + 40587, __fits($0, "
              "'^[0-9]{4}-[0-9]{2}-[0-9]{2}$'), 38, 'Cannot read a date')"},
    {"timestamp", "String", .result = "DateTime64(6)",
     .means = "__required(assumeNotNull(toDateTime64OrNull($0, 6) AS time), isNotNull(time), 41, 'Cannot "
              "read a timestamp')"},
    {"timestamp", "String, String",
     .means = "addMicroseconds(timestamp($0), __number(toDateTime64(concat('1970-01-01 ', $1), 6, 'UTC')))"},
    {0},
};
