/* The primitives of calendar.c, put together with the ranges of their results. */
#include "rewrite/functions/calendar.h"

/* A primitive that never falls as its first two arguments rise, so that its ends give its range. */
static Expr *rising(Compiler *c, const char *primitive, Expr *value, Expr *amount) {
    Expr *args[] = {lower(c, value), amount ? lower(c, amount) : NULL};
    size_t count = amount ? 2 : 1;
    Expr *result = lower(c, call_with(c, primitive, args, count));
    if (failed(c) || is_constant(result)) return result;
    Expr *low[2], *high[2];
    for (size_t i = 0; i < count; i++) {
        low[i] = is_constant(args[i]) ? args[i] : constant_of(c, args[i]->type, args[i]->range.low);
        high[i] = is_constant(args[i]) ? args[i] : constant_of(c, args[i]->type, args[i]->range.high);
    }
    Range range = {call_with(c, primitive, low, count)->value.integer,
                   call_with(c, primitive, high, count)->value.integer};
    return retyped(c, result, result->type, range);
}

Expr *times(Compiler *c, Expr *count, Int128 factor) {
    return lower(c, factor == 1 ? count
                                : CALL(c, "multiply", count, constant_of(c, type_of(TYPE_INT64), factor)));
}

Expr *floor_quotient(Compiler *c, Expr *count, Int128 divisor) {
    count = lower(c, count);
    if (divisor == 1) return count;
    Range range = {floor_divide_wide(count->range.low, divisor),
                   floor_divide_wide(count->range.high, divisor)};
    const char *formula = range.low >= 0 ? "intDiv($0, $1)" : "intDiv($0, $1) - ($0 % $1 < 0)";
    return narrowed(c, DEFINE(c, formula, count, constant_of(c, type_of(TYPE_INT64), divisor)), range);
}

Expr *floor_remainder(Compiler *c, Expr *count, Int128 divisor) {
    const char *formula = lower(c, count)->range.low >= 0 ? "$0 % $1" : "($0 % $1 + $1) % $1";
    return narrowed(c, DEFINE(c, formula, count, constant_of(c, type_of(TYPE_INT64), divisor)),
                    (Range){0, divisor - 1});
}

Expr *floor_multiple(Compiler *c, Expr *count, Int128 step) {
    return times(c, floor_quotient(c, count, step), step);
}

Expr *temporal(Compiler *c, Expr *value) {
    if (type_is_string(value->type)) return convert(c, value, type_datetime64(c->arena, 3, NULL), NULL);
    if (value->type->kind == TYPE_UNKNOWN)
        return lower(c, CALL(c, "__read", value, sample_of(c, type_of(TYPE_DATETIME))));
    return lower(c, value);
}

Expr *date_from_number(Compiler *c, Expr *days) {
    const Type *type = type_of(TYPE_DATE32);
    return retyped(c, from_number(c, days, type), type, lower(c, days)->range);
}

Expr *time_from_number(Compiler *c, Expr *ticks, unsigned scale) {
    const Type *type = wall_type(c, scale);
    return retyped(c, from_number(c, ticks, type), type, lower(c, ticks)->range);
}

Expr *rescaled(Compiler *c, Expr *time, unsigned scale) {
    time = lower(c, time);
    if (failed(c)) return time;
    const Type *type = wall_type(c, scale);
    unsigned old = time->type->scale;
    Int128 ratio = power_of_ten(scale > old ? scale - old : old - scale);
    if (scale == old) return retyped(c, time, type, time->range);
    Range range = scale > old ? (Range){time->range.low * ratio, time->range.high * ratio}
                              : (Range){floor_divide_wide(time->range.low, ratio),
                                        floor_divide_wide(time->range.high, ratio)};
    if (is_constant(time)) return lower(c, constant_of(c, type, range.low));
    bool is_count = held_is_integer(time->held);
    if (scale > old && !is_count) return retyped(c, time, type, range);
    if (!scale && !is_count) return floor_seconds(c, time, 1);
    Expr *count = number_of(c, time);
    Expr *ticks = scale > old ? times(c, count, ratio) : floor_quotient(c, count, ratio);
    return retyped(c, from_number(c, ticks, type), type, range);
}

Expr *seconds_of(Compiler *c, Expr *time) {
    time = lower(c, time);
    if (held_is_integer(time->held)) return number_of(c, rescaled(c, time, 0));
    return rising(c, "__seconds", time, NULL);
}

bool is_utc(const char *zone) {
    const Zone *found = zone_find(zone);
    return !found || zone_is_utc(found);
}

/* Not before 1970 is enough to rule out a zone's old changes. */
static bool has_fixed_offset(const Expr *time, const char *zone) {
    return zone_traits(zone_find(zone)).is_fixed && time->range.low >= 0;
}

/* The backends' zones work on microseconds, so finer digits are carried round them. */
static Expr *across_zone(Compiler *c, const char *primitive, Expr *time, const char *zone) {
    if (time->type->scale <= 6) return rising(c, primitive, time, constant_text(c, zone));
    Expr *whole = rescaled(c, time, 0);
    Expr *shift =
        CALL(c, "minus", seconds_of(c, across_zone(c, primitive, whole, zone)), seconds_of(c, whole));
    return add_ticks(c, time, narrowed(c, shift, (Range){-DAY_SECONDS, DAY_SECONDS}),
                     power_of_ten(time->type->scale));
}

Expr *wall_of(Compiler *c, Expr *date_or_time, const char *zone) {
    if (type_is_date(date_or_time->type)) return rising(c, "__midnight", date_or_time, NULL);
    Expr *time = rescaled(c, date_or_time, date_or_time->type->scale);
    if (failed(c) || is_utc(zone)) return time;
    if (!has_fixed_offset(time, zone)) return across_zone(c, "__wall", time, zone);
    return add_ticks(c, time, constant_integer(c, zone_offset(zone_find(zone), 0)),
                     power_of_ten(time->type->scale));
}

Expr *date_of(Compiler *c, Expr *date_or_time, const char *zone) {
    Expr *value = lower(c, date_or_time);
    if (type_is_date(value->type)) return retyped(c, value, type_of(TYPE_DATE32), value->range);
    Expr *wall = wall_of(c, value->type->scale > 6 && !is_utc(zone) ? rescaled(c, value, 0) : value, zone);
    if (!held_is_integer(wall->held)) return rising(c, "__date", wall, NULL);
    return date_from_number(c, floor_quotient(c, number_of(c, wall), ticks_per_day(wall->type)));
}

/* The instant, by the offset that holds so many seconds later on the wall. */
static Expr *instant_seen_from(Compiler *c, Expr *wall, const char *zone, int64_t seconds) {
    Int128 second = power_of_ten(wall->type->scale);
    Expr *step = constant_integer(c, seconds);
    return add_ticks(c, across_zone(c, "__instant", add_ticks(c, wall, step, second), zone), step, -second);
}

/* Of two readings ClickHouse takes the earlier. For a repeated time that is the one with the offset of some
 * hours before; for a skipped time, the later one less the gap. */
static Expr *earlier_instant(Compiler *c, Expr *wall, const char *zone, bool closes_gaps) {
    enum { LONGEST_REPEAT = 3 * 3600 };
    wall = lower(c, wall);
    if (failed(c) || is_utc(zone)) return wall;
    Int128 second = power_of_ten(wall->type->scale);
    if (has_fixed_offset(wall, zone))
        return add_ticks(c, wall, constant_integer(c, zone_offset(zone_find(zone), 0)), -second);
    int32_t step = zone_traits(zone_find(zone)).step;
    if (step && wall->range.low >= -DAY_SECONDS * second)
        return lower(c, CALL(c, "least", instant_seen_from(c, wall, zone, -step),
                             instant_seen_from(c, wall, zone, closes_gaps ? step : 0)));

    Expr *later = instant_seen_from(c, wall, zone, 0),
         *earlier = instant_seen_from(c, wall, zone, -LONGEST_REPEAT);
    if (closes_gaps) {
        Expr *gap = CALL(c, "minus", seconds_of(c, wall_of(c, later, zone)), seconds_of(c, wall));
        later = add_ticks(c, later, narrowed(c, gap, (Range){0, DAY_SECONDS}), -second);
    }
    return either(c, wall->type, CALL(c, "equals", wall_of(c, earlier, zone), wall), earlier, later);
}

Expr *instant_of(Compiler *c, Expr *wall, const char *zone) {
    return earlier_instant(c, wall, zone, true);
}

Expr *first_instant(Compiler *c, Expr *wall, const char *zone) {
    return earlier_instant(c, wall, zone, false);
}

Expr *start_of_day(Compiler *c, Expr *date, const char *zone) {
    /* A Date whose day began before 1970 stands for the next one. */
    if (date->type->kind == TYPE_DATE && !is_utc(zone) && zone_offset(zone_find(zone), 0) > 0)
        date = clamped(c, date, (Range){1, UINT16_MAX});
    Expr *midnight = wall_of(c, date, zone);
    if (failed(c) || is_utc(zone)) return midnight;
    if (zone_traits(zone_find(zone)).midnight_repeats) return first_instant(c, midnight, zone);
    return across_zone(c, "__instant", midnight, zone);
}

static bool is_zero(Compiler *c, Expr *count) {
    return is_constant(lower(c, count)) && !lower(c, count)->value.integer;
}

Expr *add_days(Compiler *c, Expr *date_or_wall, Expr *days) {
    Expr *value = lower(c, date_or_wall);
    if (type_is_date(value->type)) value = date_of(c, value, NULL);
    if (is_zero(c, days)) return value;
    if (value->type->scale > 6) return add_ticks(c, value, days, ticks_per_day(value->type));
    return rising(c, "__addDays", value, days);
}

Expr *add_months(Compiler *c, Expr *date_or_wall, Expr *months) {
    Expr *value = lower(c, date_or_wall);
    if (type_is_date(value->type)) value = date_of(c, value, NULL);
    if (value->type->scale <= 6) return rising(c, "__addMonths", value, months);
    Expr *date = date_of(c, value, "UTC");
    return add_days(c, value, CALL(c, "__daysBetween", date, add_months(c, date, months)));
}

Expr *add_ticks(Compiler *c, Expr *time, Expr *count, Int128 ticks_each) {
    unsigned scale = time->type->scale;
    Int128 second = power_of_ten(scale);
    time = rescaled(c, time, scale);
    if (failed(c) || is_zero(c, count)) return time;
    if (scale > 6 || held_is_integer(time->held)) {
        return time_from_number(c, CALL(c, "plus", number_of(c, time), times(c, count, ticks_each)), scale);
    }
    if (ticks_each % second == 0)
        return rising(c, "__addSeconds", time, times(c, count, ticks_each / second));
    return rising(c, "__addMicroseconds", time, times(c, count, ticks_each * (1000000 / second)));
}

Expr *floor_seconds(Compiler *c, Expr *time, int64_t seconds) {
    time = lower(c, time);
    if (seconds == 1 && !time->type->scale) return rescaled(c, time, 0);
    Expr *step = constant_integer(c, seconds);
    if (!held_is_integer(time->held) || is_constant(time)) return rising(c, "__floorSeconds", time, step);
    Int128 ticks = seconds * power_of_ten(time->type->scale);
    Expr *count = ticks <= INT64_MAX ? floor_quotient(c, number_of(c, time), ticks)
                                     : floor_quotient(c, seconds_of(c, time), seconds);
    return time_from_number(c, times(c, count, seconds), 0);
}

Expr *first_day(Compiler *c, Expr *date_or_wall, IntervalUnit unit) {
    static const char *const primitives[] = {[UNIT_WEEK] = "__monday",
                                             [UNIT_MONTH] = "__monthStart",
                                             [UNIT_QUARTER] = "__quarterStart",
                                             [UNIT_YEAR] = "__yearStart"};
    return rising(c, primitives[unit], date_or_wall, NULL);
}

Expr *last_sunday(Compiler *c, Expr *date_or_wall) {
    return rising(c, "__sunday", date_or_wall, NULL);
}

Expr *floor_day(Compiler *c, Expr *time, const char *zone) {
    return rising(c, "__dayStart", time, constant_text(c, zone));
}

Expr *clamped_into(Compiler *c, Expr *value, const Type *type) {
    value = clamped(c, value, type_range(type));
    return retyped(c, value, type, value->range);
}

static bool is_wide(const Type *type) {
    return type->kind == TYPE_DATE32 || type->kind == TYPE_DATETIME64;
}

static Expr *low_bits(Compiler *c, Expr *value, const Type *type) {
    value = lower(c, value);
    if (is_wide(type) || range_within(value->range, type_range(type)))
        return retyped(c, value, type, value->range);
    return from_number(c, wrapped(c, number_of(c, value), type_integer(false, type_width(type))), type);
}

Range usual_range(const Type *source, const Type *type, int64_t days) {
    Int128 day = ticks_per_day(source), end = (type_range(type).high + 1) / ticks_per_day(type);
    return (Range){days * day, is_wide(type) ? INT128_HIGHEST : (end - days) * day - 1};
}

Expr *usual_or_wrapped(Compiler *c, const Type *type, Expr *is_usual, Expr *usual, Expr *other) {
    usual = retyped(c, usual, type, range_overlap(lower(c, usual)->range, type_range(type)));
    return either(c, type, is_usual, usual, hold(c, low_bits(c, other, type), usual->held));
}

Expr *wrapped_near(Compiler *c, Expr *value, const Type *type, Expr *source, int64_t days) {
    value = lower(c, value);
    Range limits = type_range(type);
    if (failed(c) || is_wide(type) || is_constant(value) || held_is_integer(value->held) ||
        range_within(value->range, limits))
        return low_bits(c, value, type);
    Range safe = source == value ? limits : usual_range(source->type, type, days);
    if (value->range.low >= limits.low) safe.low = INT128_LOWEST;
    if (value->range.high <= limits.high) safe.high = INT128_HIGHEST;
    return usual_or_wrapped(c, type, is_within(c, source, safe), value, value);
}

Expr *wrapped_into(Compiler *c, Expr *value, const Type *type) {
    value = lower(c, value);
    return wrapped_near(c, value, type, value, 0);
}

Expr *raised_to_1970(Compiler *c, Expr *value) {
    return clamped(c, value, (Range){0, INT128_HIGHEST});
}

Expr *wall_from_parts(Compiler *c, Expr *const parts[static 6]) {
    Expr *date = add_days(c, CALL(c, "__firstOfMonth", parts[0], parts[1]), DEFINE(c, "$0 - 1", parts[2]));
    return add_ticks(c, wall_of(c, date, NULL), define_with(c, "$3 * 3600 + $4 * 60 + $5", parts, 6), 1);
}
