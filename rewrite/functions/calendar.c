/* The primitives of dates and times (calendar.h), which each dialect spells. */
#include "rewrite/functions/calendar.h"

const Type *wall_type(Compiler *c, unsigned scale) {
    return type_datetime64(c->arena, scale, "UTC");
}

const char *zone_named(Compiler *c, const Expr *argument) {
    Str name = argument->value.bytes;
    return name.len ? arena_cstring(c->arena, name) : zone_of(c, argument->type);
}

/* ---- Their values ---- */

typedef enum { YEAR, MONTH, DAY, DAY_OF_YEAR, WEEKDAY, ISO_YEAR, ISO_WEEK, HOUR, MINUTE, SECOND } DatePart;

static int64_t days_in(const Expr *value) {
    return (int64_t)floor_divide_wide(value->value.integer, ticks_per_day(value->type));
}

static int64_t seconds_in(const Expr *time) {
    return (int64_t)floor_divide_wide(time->value.integer, power_of_ten(time->type->scale));
}

static int64_t monday_of(int64_t days) {
    return floor_divide(days + 3, 7) * 7 - 3;
}

static int64_t day_of_year(int64_t days) {
    return days - days_from_civil((CivilDate){civil_from_days(days).year, 1, 1}) + 1;
}

static int64_t field_of(const Expr *value, DatePart field) {
    int64_t days = days_in(value), thursday = monday_of(days) + 3;
    switch (field) {
    case YEAR: return civil_from_days(days).year;
    case MONTH: return civil_from_days(days).month;
    case DAY: return civil_from_days(days).day;
    case DAY_OF_YEAR: return day_of_year(days);
    case WEEKDAY: return days - monday_of(days) + 1;
    case ISO_YEAR: return civil_from_days(thursday).year;
    case ISO_WEEK: return (day_of_year(thursday) + 6) / 7;
    case HOUR: return (seconds_in(value) - days * DAY_SECONDS) / 3600;
    case MINUTE: return (seconds_in(value) - days * DAY_SECONDS) / 60 % 60;
    case SECOND: return (seconds_in(value) - days * DAY_SECONDS) % 60;
    }
    return 0;
}

static Expr *fold_field(Compiler *c, const Call *call) {
    return constant_of(c, call->type, field_of(call->args[0], (DatePart)call->function->variant));
}

static Expr *moved(Compiler *c, const Call *call, Int128 seconds) {
    return constant_of(c, call->type,
                       call->args[0]->value.integer + seconds * power_of_ten(call->type->scale));
}

static Expr *fold_wall(Compiler *c, const Call *call) {
    return moved(c, call, zone_offset(zone_find(zone_named(c, call->args[1])), seconds_in(call->args[0])));
}

static Expr *fold_instant(Compiler *c, const Call *call) {
    const Zone *zone = zone_find(zone_named(c, call->args[1]));
    int64_t wall = seconds_in(call->args[0]), earlier = zone_instant(zone, wall);
    int64_t later = wall - zone_offset(zone, earlier);
    if (later == earlier) {
        int32_t next = zone_offset(zone, earlier + DAY_SECONDS);
        if (zone_offset(zone, wall - next) == next) later = wall - next;
    }
    return moved(c, call, later - wall);
}

static Expr *fold_date(Compiler *c, const Call *call) {
    return constant_of(c, call->type, days_in(call->args[0]));
}

static Expr *fold_midnight(Compiler *c, const Call *call) {
    return constant_of(c, call->type, call->args[0]->value.integer * DAY_SECONDS);
}

static Expr *fold_seconds(Compiler *c, const Call *call) {
    return constant_of(c, call->type, seconds_in(call->args[0]));
}

static Expr *fold_floor(Compiler *c, const Call *call) {
    Int128 step = call->args[1]->value.integer;
    return constant_of(c, call->type, floor_divide_wide(seconds_in(call->args[0]), step) * step);
}

static Expr *fold_first_day(Compiler *c, const Call *call) {
    int64_t days = days_in(call->args[0]);
    int months = call->function->variant;
    if (!months) return constant_of(c, call->type, monday_of(days));
    CivilDate date = civil_from_days(days);
    return constant_of(c, call->type,
                       days_from_civil((CivilDate){date.year, (date.month - 1) / months * months + 1, 1}));
}

static Expr *fold_add_days(Compiler *c, const Call *call) {
    return constant_of(c, call->type,
                       call->args[0]->value.integer +
                           call->args[1]->value.integer * ticks_per_day(call->type));
}

static Expr *fold_add_seconds(Compiler *c, const Call *call) {
    return moved(c, call, call->args[1]->value.integer);
}

static Expr *fold_add_microseconds(Compiler *c, const Call *call) {
    Int128 ticks = call->args[1]->value.integer * power_of_ten(call->type->scale) / 1000000;
    return constant_of(c, call->type, call->args[0]->value.integer + ticks);
}

static Expr *fold_add_months(Compiler *c, const Call *call) {
    enum { MONTHS_MAX = 1 << 30 };
    Int128 count = call->args[1]->value.integer;
    int64_t days = days_in(call->args[0]);
    CivilDate date = civil_from_days(days);
    int64_t months = date.year * INT64_C(12) + date.month - 1;
    months += count < -MONTHS_MAX ? -MONTHS_MAX : count > MONTHS_MAX ? MONTHS_MAX : (int64_t)count;
    date.year = (int)floor_divide(months, 12);
    date.month = (int)(months - date.year * INT64_C(12)) + 1;
    if (date.day > days_in_month(date.year, date.month)) date.day = days_in_month(date.year, date.month);
    return constant_of(c, call->type,
                       call->args[0]->value.integer +
                           (days_from_civil(date) - days) * ticks_per_day(call->type));
}

static Expr *fold_first_of_month(Compiler *c, const Call *call) {
    CivilDate date = {(int)call->args[0]->value.integer, (int)call->args[1]->value.integer, 1};
    return constant_of(c, call->type, date.month >= 1 && date.month <= 12 ? days_from_civil(date) : 0);
}

static Expr *fold_between(Compiler *c, const Call *call) {
    return constant_of(c, call->type, call->args[1]->value.integer - call->args[0]->value.integer);
}

static Expr *lower_day_start(Compiler *c, const Call *call) {
    const char *zone = zone_named(c, call->args[1]);
    return start_of_day(c, date_of(c, call->args[0], zone), zone);
}

#define FIELD(name, args, result, values, field) \
    { name, args, NULL, result, .range = (values), .fold = fold_field, .variant = (field) }
#define FIRST_DAY(name, months) \
    { name, "Temporal", NULL, "Date32", .fold = fold_first_day, .variant = (months) }

/* Whatever zone a time's type names, these take it as it reads in UTC. */
const Function calendar_functions[] = {
    /* What the zone's clocks show at an instant. And the reverse: of the two readings of a repeated or
     * skipped wall time, the later instant. */
    {"__wall", "DateTime64, Zone", .result = "$0", .fold = fold_wall},
    {"__instant", "DateTime64, Zone", .result = "$0", .fold = fold_instant},

    {"__date", "AnyTime", .result = "Date32", .fold = fold_date},
    {"__midnight", "AnyDate", .result = "DateTime64(0, 'UTC')", .fold = fold_midnight},
    /* Whole seconds since 1970, rounded down. And the time at the last multiple of so many of them. */
    {"__seconds", "AnyTime", .result = "Int64", .fold = fold_seconds},
    {"__floorSeconds", "AnyTime, const Int", .result = "DateTime64(0, 'UTC')", .fold = fold_floor},

    FIELD("__year", "Temporal", "UInt16", "0..9999", YEAR),
    FIELD("__month", "Temporal", "UInt8", "1..12", MONTH),
    FIELD("__day", "Temporal", "UInt8", "1..31", DAY),
    FIELD("__dayOfYear", "Temporal", "UInt16", "1..366", DAY_OF_YEAR),
    FIELD("__weekday", "Temporal", "UInt8", "1..7", WEEKDAY), /* Monday is 1 */
    FIELD("__isoYear", "Temporal", "UInt16", "0..9999", ISO_YEAR),
    FIELD("__isoWeek", "Temporal", "UInt8", "1..53", ISO_WEEK),
    FIELD("__hour", "AnyTime", "UInt8", "0..23", HOUR),
    FIELD("__minute", "AnyTime", "UInt8", "0..59", MINUTE),
    FIELD("__second", "AnyTime", "UInt8", "0..59", SECOND),

    FIRST_DAY("__monday", 0),
    {"__sunday", "Temporal", .result = "Date32", .means = "__addDays(__monday(__addDays($0, 1)), -1)"},
    FIRST_DAY("__monthStart", 1),
    FIRST_DAY("__quarterStart", 3),
    FIRST_DAY("__yearStart", 12),
    /* The first instant of the zone's day. */
    {"__dayStart", "AnyTime, Zone", .result = "DateTime64(0, 'UTC')", BUILT_BY(lower_day_start)},
    /* From a year and a month, both valid. */
    {"__firstOfMonth", "Int, Int", .result = "Date32", .fold = fold_first_of_month},

    /* A date stays a date. A day past the end of the new month becomes its last. */
    {"__addDays", "Temporal, Int", .result = "$0", .fold = fold_add_days},
    {"__addMonths", "Temporal, Int", .result = "$0", .fold = fold_add_months},
    {"__addSeconds", "DateTime64, Int", .result = "$0", .fold = fold_add_seconds},
    {"__addMicroseconds", "DateTime64, Int", .result = "$0", .fold = fold_add_microseconds},
    /* The second date less the first. */
    {"__daysBetween", "AnyDate, AnyDate", .result = "Int32", .fold = fold_between},
    {0},
};

IntervalUnit unit_named(Compiler *c, Str name) {
    for (IntervalUnit unit = UNIT_NANOSECOND; unit <= UNIT_YEAR; unit++)
        if (str_is_nocase(name, interval_unit_name(unit))) return unit;
    fail(c, CH_BAD_ARGUMENTS, "'%.*s' is not a unit of time", STR_ARG(name));
    return UNIT_SECOND;
}

int64_t unit_size(IntervalUnit unit) {
    static const int64_t sizes[] = {
        [UNIT_NANOSECOND] = 9, [UNIT_MICROSECOND] = 6, [UNIT_MILLISECOND] = 3, [UNIT_SECOND] = 1,
        [UNIT_MINUTE] = 60,    [UNIT_HOUR] = 3600,     [UNIT_DAY] = 1,         [UNIT_WEEK] = 7,
        [UNIT_MONTH] = 1,      [UNIT_QUARTER] = 3,     [UNIT_YEAR] = 12};
    return sizes[unit];
}
