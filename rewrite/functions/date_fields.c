/* The clock, zones, and the numbers in a date or time. */
#include "rewrite/functions/calendar.h"

static Expr *fold_now(Compiler *c, const Call *call) {
    if (c->request->reads_clock) return NULL;
    Int128 ticks = (Int128)c->request->now_micros * power_of_ten(call->type->scale) / 1000000;
    return constant_of(c, call->type, ticks);
}

static Expr *fold_zone_name(Compiler *c, const Call *call) {
    if (call->count) return constant_text(c, zone_of(c, call->args[0]->type));
    return constant_text(c,
                         call->function->variant ? c->settings->server_timezone : settings_zone(c->settings));
}

static Expr *lower_relabelled(Compiler *c, const Call *call) {
    return relabel(c, temporal(c, call->args[0]), call->type);
}

static Expr *lower_local(Compiler *c, const Call *call) {
    Expr *value = temporal(c, call->args[0]);
    if (type_is_date(value->type)) return value;
    return wall_of(c, value->type->scale > 6 ? rescaled(c, value, 0) : value, zone_named(c, call->args[1]));
}

static const Type *resolve_local(Compiler *c, Call *call) {
    const Type *type = call->args[0]->type;
    if (type_is_date(type)) return type;
    return wall_type(c, type_is_string(type) ? 3 : type->scale > 6 ? 0 : type->scale);
}

static Expr *lower_local_date(Compiler *c, const Call *call) {
    return date_of(c, temporal(c, call->args[0]), zone_named(c, call->args[1]));
}

static Expr *lower_epoch_seconds(Compiler *c, const Call *call) {
    Expr *value = temporal(c, call->args[0]);
    return seconds_of(c, type_is_date(value->type) ? start_of_day(c, value, zone_named(c, call->args[1]))
                                                   : value);
}

/* The variant is the field's length in seconds. Where offsets are whole minutes, the seconds are those of
 * UTC; and so for the minutes. */
static Expr *lower_clock_field(Compiler *c, const Call *call) {
    Expr *time = temporal(c, call->args[0]);
    int length = call->function->variant, count = length == 3600 ? 24 : 60;
    const char *zone = zone_named(c, call->args[1]);
    if (time->range.low >= 0 && zone_traits(zone_find(zone)).offset_grain >= length * count) zone = "UTC";
    if (is_utc(zone) && held_is_integer(time->held)) {
        Expr *phase =
            floor_remainder(c, number_of(c, time), (Int128)length * count * power_of_ten(time->type->scale));
        return floor_quotient(c, phase, length * power_of_ten(time->type->scale));
    }
    return CALL(c,
                length == 1    ? "__second"
                : length == 60 ? "__minute"
                               : "__hour",
                CALL(c, "__local", time, constant_text(c, zone)));
}

/* The variant is how many digits of the second's fraction are wanted. */
static Expr *lower_fraction(Compiler *c, const Call *call) {
    unsigned digits = (unsigned)call->function->variant, scale = call->args[0]->type->scale;
    if (!scale) return constant_integer(c, 0);
    Expr *fraction = floor_remainder(c, number_of(c, call->args[0]), power_of_ten(scale));
    return scale > digits ? floor_quotient(c, fraction, power_of_ten(scale - digits))
                          : times(c, fraction, power_of_ten(digits - scale));
}

/* A week belongs to the year of one of its days, and the mode says which. Some modes keep the first days of
 * January in their own year, as week 0. */
static Expr *lower_week(Compiler *c, const Call *call) {
    static const int deciding_day[] = {0, 3, 0, 3, 3, 0, 3, 0, 6, 6};
    int mode = (int)call->args[1]->value.integer;
    mode = mode & 8 ? 8 | (mode & 1) : mode & 7;
    bool with_year = call->function->variant;
    Expr *date = date_of(c, temporal(c, call->args[0]), zone_named(c, call->args[2]));
    if (mode == 3)
        return DEFINE(c, with_year ? "__isoYear($0) * 100 + __isoWeek($0)" : "__isoWeek($0)", date);
    Expr *shift = DEFINE(c, mode & 1 ? "$1 + 1 - __weekday($0)" : "$1 - __weekday($0) % 7", date,
                         constant_integer(c, deciding_day[mode]));
    if (!with_year && mode < 8 && !(mode & 2))
        return DEFINE(c, "intDiv(__dayOfYear($0) + $1 + 6, 7)", date, shift);
    return DEFINE(
        c, with_year ? "__year($0) * 100 + intDiv(__dayOfYear($0) + 6, 7)" : "intDiv(__dayOfYear($0) + 6, 7)",
        add_days(c, date, shift));
}

/* In a zone whose offset is not whole hours, ClickHouse counts from a day before 1970. */
static Expr *lower_relative_hour(Compiler *c, const Call *call) {
    const Zone *zone = zone_find(zone_named(c, call->args[1]));
    Expr *value = type_is_date(call->args[0]->type) ? date_of(c, call->args[0], NULL) : call->args[0];
    Expr *seconds = lower(c, CALL(c, "__epochSeconds", value, call->args[1]));
    Expr *shifted = floor_quotient(
        c, CALL(c, "plus", seconds, constant_integer(c, DAY_SECONDS - zone_offset(zone, 0))), 3600);
    if (zone_traits(zone).offset_grain == 3600)
        shifted = DEFINE(c, "if($0, intDiv($1, 3600), $2)", is_within(c, seconds, (Range){0, INT64_MAX}),
                         seconds, shifted);
    return wrapped(c, call->args[0]->type->kind == TYPE_DATE32 ? raised_to_1970(c, shifted) : shifted,
                   call->type);
}

static Expr *lower_unix_time(Compiler *c, const Call *call) {
    Expr *value = call->args[0];
    const char *zone = zone_named(c, call->args[1]);
    /* As in a cast, a Nullable String that cannot be read gives NULL. */
    bool is_lenient = call->original && call->original->type->nullable;
    if (type_is_string(value->type))
        value =
            convert(c, value, type_with_nullable(c->arena, type_datetime(c->arena, zone), is_lenient), zone);
    if (type_is_date(value->type)) value = seconds_of(c, wall_of(c, value, zone));
    if (value->type->kind == TYPE_UNKNOWN) value = temporal(c, value);
    return convert(c, value, type_with_nullable(c->arena, type_of(TYPE_UINT32), value->type->nullable), NULL);
}

static Expr *lower_to_ticks(Compiler *c, const Call *call) {
    unsigned scale = (unsigned)call->function->variant, own = call->args[0]->type->scale;
    Expr *ticks = number_of(c, call->args[0]);
    if (scale >= own) return times(c, ticks, power_of_ten(scale - own));
    return CALL(c, "intDiv", ticks, constant_integer(c, power_of_ten(own - scale)));
}

static Expr *lower_from_ticks(Compiler *c, const Call *call) {
    return from_number(c, wrapped(c, call->args[0], type_of(TYPE_INT64)), call->type);
}

/* The offset is the one at the instant given, in both directions. */
static Expr *lower_zone_shift(Compiler *c, const Call *call) {
    Expr *time = call->args[0];
    if (time->type->zone) return fail_arguments(c, call);
    Expr *offset = narrowed(c, DEFINE(c, "timezoneOffset(toTimezone($0, $1))", time, call->args[1]),
                            (Range){-DAY_SECONDS, DAY_SECONDS});
    Expr *shifted = add_ticks(c, time, offset, call->function->variant * power_of_ten(time->type->scale));
    return time->type->kind == TYPE_DATETIME ? clamped_into(c, shifted, call->type)
                                             : wrapped_into(c, shifted, call->type);
}

#define DATED "Temporal, Zone?"
#define TIMED "AnyTime, Zone?"
#define LOCAL(field) "__" field "(__local($0, $1))"
#define RELATIVE(name, type, definition) \
    { name, DATED, .result = (type), .means = (definition), .flags = MONOTONIC }
#define TICKS(name, scale) \
    {"toUnixTimestamp64" name, "DateTime64",      .result = "Int64", .flags = MONOTONIC, \
     BUILT_BY(lower_to_ticks), .variant = (scale)}, \
    { \
        "fromUnixTimestamp64" name, "Int, Zone?", .result = "DateTime64(" #scale ", $1)", \
                                                  BUILT_BY(lower_from_ticks) \
    }

const Function date_fields_functions[] = {
    {"now", "Zone?", .result = "DateTime($0)", .range = "1700000000..4000000000", .fold = fold_now},
    {"now64", "const Int = 3, Zone?", .result = "DateTime64($0, $1)", .fold = fold_now},
    {"nowInBlock", "Zone?", .result = "DateTime($0)", .means = "now()", .flags = NOT_CONSTANT},
    {"nowInBlock64", "const Int = 3, Zone?", .result = "DateTime64($0, $1)", .means = "now64($0)",
     .flags = NOT_CONSTANT},
    {"UTCTimestamp", .means = "now('UTC')"},
    {"today", .means = "toDate(now())"},
    {"yesterday", .means = "today() - 1"},

    {"timezone", .result = "String", .fold = fold_zone_name},
    {"serverTimezone", .result = "String", .fold = fold_zone_name, .variant = true},
    {"timezoneOf", "AnyTime", .result = "String", .flags = SEES_NULLS, .fold = fold_zone_name,
     .lower = fold_zone_name},
    {"toTimezone", "DateTime, Zone", .result = "DateTime($1)", .flags = MONOTONIC,
     BUILT_BY(lower_relabelled)},
    {"toTimezone", "DateTime64, Zone", .result = "DateTime64($0, $1)", .flags = MONOTONIC,
     BUILT_BY(lower_relabelled)},
    {"timezoneOffset", TIMED, .result = "Int32", .range = "-86400..86400",
     .means = "__epochSeconds(__local($0, $1), '') - __epochSeconds($0, '')"},
    {"toUTCTimestamp", "AnyTime, Zone", .result = "$0", BUILT_BY(lower_zone_shift), .variant = -1},
    {"fromUTCTimestamp", "AnyTime, Zone", .result = "$0", BUILT_BY(lower_zone_shift), .variant = 1},

    /* For definitions: a date as it is or a time's wall time; its date; and its whole seconds since 1970. */
    {"__local", "Temporal|String, Zone", .resolve = resolve_local, BUILT_BY(lower_local)},
    {"__localDate", "Temporal|String, Zone", .result = "Date32", BUILT_BY(lower_local_date)},
    {"__epochSeconds", "Temporal, Zone", .result = "Int64", BUILT_BY(lower_epoch_seconds)},

    {"toYear", DATED, .result = "UInt16", .means = LOCAL("year"), .flags = MONOTONIC},
    {"toQuarter", DATED, .result = "UInt8", .means = "intDiv(" LOCAL("month") " + 2, 3)", .range = "1..4"},
    {"toMonth", DATED, .result = "UInt8", .means = LOCAL("month")},
    {"toDayOfYear", DATED, .result = "UInt16", .means = LOCAL("dayOfYear")},
    {"toDayOfMonth", DATED, .result = "UInt8", .means = LOCAL("day")},
    {"toDayOfWeek", "Temporal|String, const Int = 0, Zone?", .result = "UInt8", .range = "0..7",
     .means = "multiIf(($1 % 4 AS mode) = 0, __weekday(__local($0, $2)), mode = 1, __weekday(__local($0, "
              "$2)) - 1, "
              "mode = 2, __weekday(__local($0, $2)) % 7, __weekday(__local($0, $2)) % 7 + 1)"},
    {"toDaysInMonth", DATED, .result = "UInt8", .range = "28..31",
     .means = "__day(__addDays(__addMonths(__monthStart(__local($0, $1)), 1), -1))"},
    {"toISOYear", DATED, .result = "UInt16", .means = LOCAL("isoYear"), .flags = MONOTONIC},
    {"toISOWeek", DATED, .result = "UInt8", .means = LOCAL("isoWeek")},
    {"toWeek", "Temporal|String, const Int = 0, Zone?", .result = "UInt8", .range = "0..54",
     BUILT_BY(lower_week)},
    {"toYearWeek", "Temporal|String, const Int = 0, Zone?", .result = "UInt32", BUILT_BY(lower_week),
     .variant = true},
    {"toHour", TIMED, .result = "UInt8", BUILT_BY(lower_clock_field), .variant = 3600},
    {"toMinute", TIMED, .result = "UInt8", BUILT_BY(lower_clock_field), .variant = 60},
    {"toSecond", TIMED, .result = "UInt8", BUILT_BY(lower_clock_field), .variant = 1},
    {"toMillisecond", TIMED, .result = "UInt16", BUILT_BY(lower_fraction), .variant = 3},
    {"toMicrosecond", TIMED, .result = "UInt32", BUILT_BY(lower_fraction), .variant = 6},
    {"toNanosecond", TIMED, .result = "UInt32", BUILT_BY(lower_fraction), .variant = 9},

    {"toYYYYMM", DATED, .result = "UInt32", .flags = MONOTONIC,
     .means = "__year(__local($0, $1) AS t) * 100 + __month(t)"},
    {"toYYYYMMDD", DATED, .result = "UInt32", .flags = MONOTONIC,
     .means = "__year(__local($0, $1) AS t) * 10000 + __month(t) * 100 + __day(t)"},
    {"toYYYYMMDDhhmmss", "AnyDate, Zone?", .result = "UInt64", .means = "toYYYYMMDD($0) * 1000000"},
    {"toYYYYMMDDhhmmss", TIMED, .result = "UInt64",
     .means =
         "toYYYYMMDD(__local($0, $1) AS t) * 1000000 + __hour(t) * 10000 + __minute(t) * 100 + __second(t)"},

    /* Outside their type's range these wrap, except that a Date32 stops at the ends. */
    RELATIVE("toRelativeYearNum", "UInt16", LOCAL("year")),
    RELATIVE("toRelativeQuarterNum", "UInt32", "toYear($0, $1) * 4 + toQuarter($0, $1) - 1"),
    RELATIVE("toRelativeMonthNum", "UInt32", "toYear($0, $1) * 12 + toMonth($0, $1)"),
    {"toRelativeWeekNum", "Date32, Zone?", .result = "UInt32",
     .means = "intDiv(greatest(__number($0), 0) + 3, 7)"},
    RELATIVE("toRelativeWeekNum", "UInt32", "toUInt16(intDiv(__number(__monday(__local($0, $1))) + 7, 7) )"),
    {"toRelativeDayNum", "Date32, Zone?", .result = "UInt32",
     .means = "least(greatest(__number($0), 0), 65535)"},
    RELATIVE("toRelativeDayNum", "UInt32", "toUInt16(__number(__localDate($0, $1)))"),
    {"toRelativeHourNum", DATED, .result = "UInt32", .flags = MONOTONIC, BUILT_BY(lower_relative_hour)},
    {"toRelativeMinuteNum", "Date32, Zone?", .result = "UInt32",
     .means = "intDiv(greatest(__epochSeconds($0, $1), 0), 60)"},
    RELATIVE("toRelativeMinuteNum", "UInt32",
             "toUInt32(intDiv(__epochSeconds($0, $1) + 6000000000, 60) - 100000000)"),
    {"toRelativeSecondNum", "Date32, Zone?", .result = "UInt32",
     .means = "least(greatest(__epochSeconds($0, $1), 0), 4294967295)"},
    RELATIVE("toRelativeSecondNum", "UInt32", "toUInt32(__epochSeconds($0, $1))"),
    {"toYearNumSinceEpoch", "Date32, Zone?", .result = "UInt16", .means = "greatest(toYear($0) - 1970, 0)"},
    RELATIVE("toYearNumSinceEpoch", "UInt16", "toUInt16(toYear($0, $1) - 1970)"),
    {"toMonthNumSinceEpoch", "Date32, Zone?", .result = "UInt32",
     .means = "greatest(toRelativeMonthNum($0) - 23641, 0)"},
    RELATIVE("toMonthNumSinceEpoch", "UInt32", "toUInt16(toRelativeMonthNum($0, $1) - 23641)"),
    {"toDaysSinceYearZero", "DateTime, Zone?", .result = "UInt32",
     .means = "__number(toDate($0, 'UTC')) + 719528"},
    RELATIVE("toDaysSinceYearZero", "UInt32", "__number(__localDate($0, $1)) + 719528"),

    {"toUnixTimestamp", "Scalar, Zone?", .result = "UInt32", .flags = MONOTONIC, BUILT_BY(lower_unix_time)},
    TICKS("Second", 0),
    TICKS("Milli", 3),
    TICKS("Micro", 6),
    TICKS("Nano", 9),
    {0},
};
