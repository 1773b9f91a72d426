/* toStartOf…, dateTrunc and their like. */
#include "rewrite/functions/calendar.h"

static const char *last_zone(Compiler *c, const Call *call) {
    return zone_named(c, call->args[call->count - 1]);
}

static const char *named_zone(Compiler *c, const Call *call) {
    return call->args[call->count - 1]->value.bytes.len ? last_zone(c, call) : NULL;
}

/* By a setting, most of these keep a wide type wide. */
static bool is_extended(const Compiler *c, const Type *from) {
    return c->settings->enable_extended_results_for_datetime_functions &&
           (from->kind == TYPE_DATE32 || from->kind == TYPE_DATETIME64);
}

static const Type *resolve_date(Compiler *c, Call *call) {
    return type_of(is_extended(c, call->args[0]->type) ? TYPE_DATE32 : TYPE_DATE);
}

static const Type *resolve_time(Compiler *c, Call *call) {
    const Type *from = call->args[0]->type;
    if (!is_extended(c, from)) return type_datetime(c->arena, named_zone(c, call));
    return type_datetime64(c->arena, type_is_date(from) ? 3 : from->scale, named_zone(c, call));
}

/* ---- The start of an interval, not yet confined to a type ---- */

static Expr *since(Compiler *c, Expr *count, int64_t origin, int64_t step) {
    Expr *start = constant_integer(c, origin);
    return CALL(c, "plus", floor_multiple(c, CALL(c, "minus", count, start), step), start);
}

static Expr *floor_date(Compiler *c, Expr *value, IntervalUnit unit, int64_t count, const char *zone) {
    enum { FIRST_MONDAY = 4 };
    Expr *local = lower(c, CALL(c, "__local", value, constant_text(c, zone)));
    if (count == 1) return unit == UNIT_DAY ? date_of(c, value, zone) : first_day(c, local, unit);
    Expr *days = number_of(c, date_of(c, value, zone)), *step = constant_integer(c, count);
    if (unit == UNIT_DAY) return date_from_number(c, floor_multiple(c, days, count));
    if (unit == UNIT_WEEK) return date_from_number(c, since(c, days, FIRST_MONDAY, 7 * count));
    if (unit == UNIT_YEAR)
        return lower(c, DEFINE(c, "__firstOfMonth(intDiv(__year($0), $1) * $1, 1)", local, step));
    Expr *months = floor_multiple(c, DEFINE(c, "(__year($0) - 1900) * 12 + __month($0) - 1", local),
                                  (Int128)count * unit_size(unit));
    return add_months(c, constant_of(c, type_of(TYPE_DATE32), type_range(type_of(TYPE_DATE32)).low), months);
}

static Expr *floor_after(Compiler *c, Expr *time, Expr *origin, int64_t seconds) {
    Expr *elapsed = CALL(c, "minus", seconds_of(c, time), seconds_of(c, origin));
    elapsed = narrowed(c, elapsed, (Range){0, (Int128)2 * DAY_SECONDS});
    return add_ticks(c, origin, floor_multiple(c, elapsed, seconds), 1);
}

/* Hours are counted on the wall from midnight. The rest are counted from 1970, unless the zone's offsets are
 * finer than the unit: then from the start of the day. */
static Expr *floor_time(Compiler *c, Expr *time, IntervalUnit unit, int64_t count, const char *zone) {
    int64_t seconds = count * unit_size(unit);
    ZoneTraits traits = zone_traits(zone_find(zone));
    if (unit == UNIT_HOUR && count > 1) {
        Expr *wall = wall_of(c, time->type->scale > 6 ? rescaled(c, time, 0) : time, zone);
        if (DAY_SECONDS % seconds == 0) return first_instant(c, floor_seconds(c, wall, seconds), zone);
        return first_instant(c, floor_after(c, wall, floor_seconds(c, wall, DAY_SECONDS), seconds), zone);
    }
    int32_t grain = unit != UNIT_HOUR && seconds % 60 == 0 ? 60 : 3600;
    if (traits.offset_grain >= grain || traits.offset_grain % seconds == 0)
        return floor_seconds(c, time, seconds);
    return floor_after(c, time, start_of_day(c, date_of(c, time, zone), zone), seconds);
}

static Expr *floor_fraction(Compiler *c, Expr *time, unsigned scale, int64_t count) {
    Expr *ticks = rescaled(c, time, scale);
    return count == 1 ? ticks : time_from_number(c, floor_multiple(c, number_of(c, ticks), count), scale);
}

static Expr *unconfined_start(Compiler *c, Expr *value, IntervalUnit unit, int64_t count, const char *zone) {
    bool is_narrow = value->type->kind == TYPE_DATE || value->type->kind == TYPE_DATETIME;
    if (unit == UNIT_DAY && type_is_time(value->type) && is_utc(zone))
        return floor_seconds(c, value, count * DAY_SECONDS);
    if (unit == UNIT_DAY && type_is_time(value->type) && count == 1) {
        Int128 first = start_of_day(c, constant_of(c, type_of(TYPE_DATE), 0), zone)->value.integer;
        return clamped(c, floor_day(c, value, zone),
                       (Range){is_narrow ? first : INT128_LOWEST, INT128_HIGHEST});
    }
    Expr *start =
        unit < UNIT_DAY ? floor_time(c, value, unit, count, zone) : floor_date(c, value, unit, count, zone);
    if (unit != UNIT_DAY) return is_narrow ? raised_to_1970(c, start) : start;
    if (!is_narrow) return start_of_day(c, start, zone);
    return narrowed(c, start_of_day(c, clamped_into(c, start, type_of(TYPE_DATE)), zone),
                    (Range){0, INT128_HIGHEST});
}

static Expr *start_of(Compiler *c, const Type *type, Expr *value, IntervalUnit unit, int64_t count,
                      const char *zone) {
    if (unit < UNIT_SECOND) return wrapped_into(c, floor_fraction(c, value, type->scale, count), type);
    if (type->kind == TYPE_DATETIME64 && type->scale)
        return wrapped_into(
            c, rescaled(c, start_of(c, wall_type(c, 0), value, unit, count, zone), type->scale), type);
    if (value->type->kind == TYPE_DATETIME && (type->kind == TYPE_DATE32 || type->kind == TYPE_DATETIME64))
        value = rescaled(c, value, 0);
    int64_t length = count * unit_size(unit);
    int64_t days = 2 + (unit < UNIT_DAY ? length / DAY_SECONDS : unit < UNIT_MONTH ? length : length * 31);
    if (!value->type->scale)
        return wrapped_near(c, unconfined_start(c, value, unit, count, zone), type, value, days);
    Range usual = usual_range(value->type, type, days);
    return usual_or_wrapped(c, type, is_within(c, value, usual),
                            unconfined_start(c, narrowed(c, value, usual), unit, count, zone),
                            unconfined_start(c, without_fraction(c, value), unit, count, zone));
}

/* ---- toStartOfInterval and dateTrunc ---- */

static const Type *start_type(Compiler *c, const Call *call, const Type *from, IntervalUnit unit) {
    const char *zone = named_zone(c, call) ? named_zone(c, call) : from->zone;
    if ((unit < UNIT_DAY && type_is_date(from)) || (unit < UNIT_SECOND && from->kind != TYPE_DATETIME64))
        return fail_arguments(c, call)->type;
    if (unit < UNIT_SECOND) return type_datetime64(c->arena, (unsigned)unit_size(unit), zone);
    return unit > UNIT_DAY ? type_of(TYPE_DATE) : type_datetime(c->arena, zone);
}

static const Type *extended_type(Compiler *c, const Type *type) {
    if (type->kind == TYPE_DATETIME64) return type;
    return type->kind == TYPE_DATE ? type_of(TYPE_DATE32) : type_datetime64(c->arena, 0, type->zone);
}

static const Type *resolve_interval(Compiler *c, Call *call) {
    const Expr *interval = call->args[1];
    if (is_constant(interval) && (interval->value.integer <= 0 || interval->value.integer > INT32_MAX))
        fail(c, CH_ARGUMENT_OUT_OF_BOUND,
             "The interval of toStartOfInterval must be positive, and below 2^31");
    const Type *type = start_type(c, call, call->args[0]->type, interval->type->unit);
    if (call->count == 3 && !failed(c) && c->settings->enable_extended_results_for_datetime_functions)
        return extended_type(c, type);
    if (call->count == 3 || failed(c)) return type;
    const Type *origin = call->args[2]->type;
    if (origin->kind != call->args[0]->type->kind)
        return fail(c, CH_BAD_ARGUMENTS, "The time and the origin must have the same type")->type;
    if (origin->kind != TYPE_DATETIME64)
        return type_is_date(origin) ? origin : type_datetime(c->arena, named_zone(c, call));
    if (origin->scale != call->args[0]->type->scale || type->scale > origin->scale)
        return refuse(c, "toStartOfInterval with an origin needs one scale for the time, the origin and the "
                         "interval")
            ->type;
    return type_datetime64(c->arena, origin->scale, named_zone(c, call));
}

/* Here a Date's day starts where it does, even before 1970. */
static Expr *widened(Compiler *c, Expr *value, IntervalUnit unit) {
    return unit == UNIT_DAY && type_is_date(value->type) ? date_of(c, value, NULL) : value;
}

static Expr *lower_interval(Compiler *c, const Call *call) {
    return start_of(c, call->type, widened(c, temporal(c, call->args[0]), call->args[1]->type->unit),
                    call->args[1]->type->unit, (int64_t)call->args[1]->value.integer, last_zone(c, call));
}

/* ClickHouse rounds the distance from the origin as if it were a time since 1970 in the same zone, which is
 * plain division only for these cases. */
static Expr *lower_from_origin(Compiler *c, const Call *call) {
    static const char unordered[] = "The origin must be before the end date or time";
    Expr *time = call->args[0], *origin = call->args[2];
    IntervalUnit unit = call->args[1]->type->unit;
    Int128 step = call->args[1]->value.integer, second = power_of_ten(time->type->scale);
    bool is_utc = type_is_date(time->type) || zone_is_utc(zone_find(last_zone(c, call)));
    if ((!is_utc && unit != UNIT_MINUTE) || (unit == UNIT_HOUR && 24 % step))
        return refuse(c, "toStartOfInterval with an origin is supported for minutes, and in UTC for all but "
                         "the hours that do not divide a day");
    Expr *is_ordered = CALL(c, "lessOrEquals", origin, time);
    if (unit >= UNIT_MONTH) {
        Expr *months = floor_multiple(
            c, DEFINE(c, "age('month', toDate32($0, 'UTC'), toDate32($1, 'UTC'))", origin, time),
            step * unit_size(unit));
        return checked(
            c,
            retyped(c, add_months(c, type_is_date(origin->type) ? origin : wall_of(c, origin, "UTC"), months),
                    call->type, time->range),
            is_ordered, CH_BAD_ARGUMENTS, unordered);
    }
    if (unit < UNIT_SECOND)
        step *= second / power_of_ten((unsigned)unit_size(unit));
    else
        step *= unit_size(unit) * (unit < UNIT_DAY ? second : ticks_per_day(time->type));
    Expr *start = DEFINE(c, "__number($0) - (__number($0) - __number($1)) % $2", time, origin,
                         constant_integer(c, step));
    return checked(c, from_number(c, start, call->type), is_ordered, CH_BAD_ARGUMENTS, unordered);
}

/* Unlike the others, it keeps a wide type wide. */
static const Type *resolve_trunc(Compiler *c, Call *call) {
    const Type *from = call->args[1]->type;
    const Type *type = start_type(c, call, from, unit_named(c, call->args[0]->value.bytes));
    bool is_wide = (from->kind == TYPE_DATE32 || from->kind == TYPE_DATETIME64) &&
                   !c->settings->function_date_trunc_return_type_behavior;
    return is_wide && !failed(c) ? extended_type(c, type) : type;
}

static Expr *lower_trunc(Compiler *c, const Call *call) {
    Expr *value = temporal(c, call->args[1]);
    IntervalUnit unit = unit_named(c, call->args[0]->value.bytes);
    return start_of(c, call->type, widened(c, value, unit), unit, 1,
                    named_zone(c, call) ? last_zone(c, call) : zone_of(c, value->type));
}

/* ---- Those with the unit in their name ---- */

static Expr *lower_minutes(Compiler *c, const Call *call) {
    int minutes = call->function->variant;
    Expr *time = temporal(c, call->args[0]);
    return start_of(c, call->type, time, minutes == 60 ? UNIT_HOUR : UNIT_MINUTE, minutes == 60 ? 1 : minutes,
                    zone_of(c, call->type));
}

static Expr *lower_slot(Compiler *c, const Call *call) {
    Expr *time = temporal(c, call->args[0]);
    if (is_extended(c, time->type)) return refuse(c, "timeSlot is not supported with extended results");
    Expr *other = DEFINE(c, "intDiv($0, 1800) * 1800", number_of(c, without_fraction(c, time)));
    Expr *is_usual =
        is_within(c, time, (Range){0, ((Int128)UINT32_MAX + 1) * power_of_ten(time->type->scale) - 1});
    return usual_or_wrapped(c, call->type, is_usual, floor_seconds(c, time, 1800),
                            time_from_number(c, other, 0));
}

static Expr *lower_day(Compiler *c, const Call *call) {
    Expr *value = temporal(c, call->args[0]);
    if (value->type->kind != TYPE_DATE32 || is_extended(c, value->type))
        return start_of(c, call->type, value, UNIT_DAY, 1, zone_of(c, call->type));
    return clamped_into(c, start_of_day(c, value, last_zone(c, call)), call->type);
}

static Expr *local_of(Compiler *c, const Call *call) {
    return lower(c, CALL(c, "__local", call->args[0], call->args[call->count - 1]));
}

static Expr *lower_first_day(Compiler *c, const Call *call) {
    return clamped_into(c, first_day(c, local_of(c, call), (IntervalUnit)call->function->variant),
                        call->type);
}

/* Past the last Date, a Date wraps and a wider type stops. */
static Expr *confined_end(Compiler *c, const Call *call, Expr *date) {
    if (call->args[0]->type->kind == TYPE_DATE) return wrapped_into(c, raised_to_1970(c, date), call->type);
    return clamped_into(c, date, call->type);
}

/* The variant is the day of the week to give, from 0. An odd mode starts the week on Monday. */
static Expr *lower_week_day(Compiler *c, const Call *call) {
    Expr *local = local_of(c, call);
    Expr *first = call->args[1]->value.integer & 1 ? first_day(c, local, UNIT_WEEK) : last_sunday(c, local);
    return confined_end(c, call, add_days(c, first, constant_integer(c, call->function->variant)));
}

static Expr *lower_month_end(Compiler *c, const Call *call) {
    Expr *local = local_of(c, call);
    if (call->args[0]->type->kind == TYPE_DATETIME) local = raised_to_1970(c, local);
    Expr *next = add_months(c, first_day(c, local, UNIT_MONTH), constant_integer(c, 1));
    return confined_end(c, call, add_days(c, next, constant_integer(c, -1)));
}

static Expr *lower_iso_year(Compiler *c, const Call *call) {
    Expr *date = clamped_into(c, date_of(c, temporal(c, call->args[0]), last_zone(c, call)), call->type);
    return clamped_into(c, DEFINE(c, "__monday(__addDays(__firstOfMonth(__isoYear($0), 1), 3))", date),
                        call->type);
}

static const Type *resolve_fraction(Compiler *c, Call *call) {
    unsigned digits = (unsigned)call->function->variant, scale = call->args[0]->type->scale;
    return type_datetime64(c->arena, digits > scale ? digits : scale, named_zone(c, call));
}

static Expr *lower_fraction(Compiler *c, const Call *call) {
    Expr *start = rescaled(c, call->args[0], (unsigned)call->function->variant);
    return wrapped_into(c, rescaled(c, start, call->type->scale), call->type);
}

#define DATED "Temporal, Zone?"
#define MINUTES(name, minutes) \
    { \
        name, "AnyTime, Zone?", .resolve = resolve_time, .flags = MONOTONIC, BUILT_BY(lower_minutes), \
                                .variant = (minutes) \
    }
#define DAY(name, args, hook, which) \
    { name, args, .resolve = resolve_date, .flags = MONOTONIC, BUILT_BY(hook), .variant = (which) }
#define FRACTION(name, digits) \
    { \
        name, "DateTime64, Zone?", .flags = MONOTONIC, .resolve = resolve_fraction, \
                                   BUILT_BY(lower_fraction), .variant = (digits) \
    }

const Function date_rounding_functions[] = {
    {"toStartOfInterval", "Temporal|Unknown, const Interval, Zone?", .flags = MONOTONIC,
     .resolve = resolve_interval, BUILT_BY(lower_interval)},
    {"toStartOfInterval", "Temporal, const Interval, const Temporal, Zone?", .resolve = resolve_interval,
     BUILT_BY(lower_from_origin)},
    {"dateTrunc", "const String, Temporal, Zone?", .resolve = resolve_trunc, BUILT_BY(lower_trunc)},

    FRACTION("toStartOfNanosecond", 9),
    FRACTION("toStartOfMicrosecond", 6),
    FRACTION("toStartOfMillisecond", 3),
    FRACTION("toStartOfSecond", 0),
    MINUTES("toStartOfMinute", 1),
    MINUTES("toStartOfFiveMinutes", 5),
    MINUTES("toStartOfTenMinutes", 10),
    MINUTES("toStartOfFifteenMinutes", 15),
    {"timeSlot", "AnyTime, Zone?", .resolve = resolve_time, .flags = MONOTONIC, BUILT_BY(lower_slot)},
    MINUTES("toStartOfHour", 60),
    {"toStartOfDay", DATED, .resolve = resolve_time, .flags = MONOTONIC, BUILT_BY(lower_day)},
    DAY("toMonday", DATED, lower_first_day, UNIT_WEEK),
    DAY("toStartOfMonth", DATED, lower_first_day, UNIT_MONTH),
    DAY("toStartOfQuarter", DATED, lower_first_day, UNIT_QUARTER),
    DAY("toStartOfYear", DATED, lower_first_day, UNIT_YEAR),
    DAY("toStartOfISOYear", DATED, lower_iso_year, 0),
    DAY("toStartOfWeek", "Temporal, const Int = 0, Zone?", lower_week_day, 0),
    DAY("toLastDayOfWeek", "Temporal, const Int = 0, Zone?", lower_week_day, 6),
    DAY("toLastDayOfMonth", DATED, lower_month_end, 0),

    {"timeSlots", "DateTime, UInt32, const UInt = 1800", .result = "Array($0)",
     .means = "arrayMap(n -> __fromNumber(n * $2, toDateTime(0)), range(intDiv(toUInt32($0), $2), "
              "intDiv(toUInt32($0) + $1, $2) + 1))"},
    {"toTimeWithFixedDate", "AnyTime, Zone?", .result = "DateTime($1)",
     .means = "(toDateTime('1970-01-02', $1) AS day) + (toHour(toDateTime64($0, 0, timezoneOf(day)) AS t) * "
              "3600 + toMinute(t) * 60 + toSecond(t))"},
    {0},
};
