/* Arithmetic on dates and times, in the manner of cast.h.
 *
 * A *wall time* is what a zone's clocks show, as a DateTime64 in UTC. Calendar arithmetic is done on wall
 * times and on Date32, whose values may leave the type's range until they are confined. */
#pragma once

#include "core/calendar.h"
#include "rewrite/functions/cast.h"

const Type *wall_type(Compiler *c, unsigned scale);
/* The zone that a Zone argument names, or else the session's. */
const char *zone_named(Compiler *c, const Expr *argument);

/* An argument as a date or time: a String is a DateTime64(3), and an unknown type is a DateTime. */
Expr *temporal(Compiler *c, Expr *value);
Expr *date_from_number(Compiler *c, Expr *days);
Expr *time_from_number(Compiler *c, Expr *ticks, unsigned scale);
/* Whether the month has such a day. */
Expr *is_valid_date(Compiler *c, Expr *year, Expr *month, Expr *day);
/* The number of the month whose name a text starts with, in any case. */
Expr *month_numbered(Compiler *c, Expr *name);
/* From the year, month, day, hour, minute and second. The month is valid; the rest may overflow. */
Expr *wall_from_parts(Compiler *c, Expr *const parts[static 6]);

bool is_utc(const char *zone);
Expr *wall_of(Compiler *c, Expr *date_or_time, const char *zone);
Expr *date_of(Compiler *c, Expr *date_or_time, const char *zone);
/* These give a DateTime64 in UTC. */
Expr *instant_of(Compiler *c, Expr *wall, const char *zone);
Expr *first_instant(Compiler *c, Expr *wall, const char *zone); /* a skipped time moves later, not earlier */
Expr *start_of_day(Compiler *c, Expr *date, const char *zone);
/* The same time at another scale; a coarser one rounds down. */
Expr *rescaled(Compiler *c, Expr *time, unsigned scale);
Expr *seconds_of(Compiler *c, Expr *time); /* since 1970, rounded down */

Expr *add_days(Compiler *c, Expr *date_or_wall, Expr *days);
Expr *add_months(Compiler *c, Expr *date_or_wall, Expr *months);
Expr *add_ticks(Compiler *c, Expr *time, Expr *count, Int128 ticks_each);
/* Down to a multiple of `seconds` since 1970, as a DateTime64(0). */
Expr *floor_seconds(Compiler *c, Expr *time, int64_t seconds);
/* The first day of the week (a Monday), month, quarter or year. */
Expr *first_day(Compiler *c, Expr *date_or_wall, IntervalUnit unit);
Expr *last_sunday(Compiler *c, Expr *date_or_wall);         /* or the day itself */
Expr *floor_day(Compiler *c, Expr *time, const char *zone); /* start_of_day, for a time's own day */

/* A date as a Date or Date32, or a time as a DateTime or a DateTime64 of its own scale. What the type cannot
 * hold wraps around or becomes the nearest value: ClickHouse does either, depending on the function. */
Expr *wrapped_into(Compiler *c, Expr *value, const Type *type);
Expr *clamped_into(Compiler *c, Expr *value, const Type *type);
/* wrapped_into for a value within `days` of `source`, which is cheaper to test. */
Expr *wrapped_near(Compiler *c, Expr *value, const Type *type, Expr *source, int64_t days);

/* Its two steps, for callers that have a simpler way for the usual sources: those more than `days` after 1970
 * and before the end of the type. */
Range usual_range(const Type *source, const Type *type, int64_t days);
Expr *usual_or_wrapped(Compiler *c, const Type *type, Expr *is_usual, Expr *usual, Expr *other);
/* Without its fraction, which before 1970 makes it later. Some functions start with this. */
static inline Expr *without_fraction(Compiler *c, Expr *time) {
    return convert(c, time, wall_type(c, 0), NULL);
}
Expr *raised_to_1970(Compiler *c, Expr *value);

/* On integers. Division rounds down. */
Expr *times(Compiler *c, Expr *count, Int128 factor);
Expr *floor_quotient(Compiler *c, Expr *count, Int128 divisor);
Expr *floor_remainder(Compiler *c, Expr *count, Int128 divisor);
Expr *floor_multiple(Compiler *c, Expr *count, Int128 step);

/* By its name in the singular, in any case. Fails if there is none. */
IntervalUnit unit_named(Compiler *c, Str name);
/* How many of a unit's steps it has: digits of a second, seconds, days or months. */
int64_t unit_size(IntervalUnit unit);

/* Of a date or a time; 1 for a date. */
static inline Int128 ticks_per_day(const Type *type) {
    return type_is_date(type) ? 1 : DAY_SECONDS * power_of_ten(type->scale);
}

static inline Int128 floor_divide_wide(Int128 value, Int128 divisor) {
    return value / divisor - (value % divisor < 0);
}
