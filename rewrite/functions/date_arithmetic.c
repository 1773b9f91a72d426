/* Adding to dates and times, and the distance between two of them. */
#include "rewrite/functions/calendar.h"

/* ---- Adding ---- */

/* A row's variant is its unit, plus this if it subtracts. */
enum { SUBTRACTS = 16 };

static IntervalUnit unit_of(const Call *call) {
    return (IntervalUnit)(call->function->variant % SUBTRACTS);
}

static const Type *resolve_add(Compiler *c, Call *call) {
    const Type *from = call->args[0]->type;
    IntervalUnit unit = unit_of(call);
    const char *zone = call->args[2]->value.bytes.len ? zone_named(c, call->args[2]) : NULL;
    if (from->kind == TYPE_UNKNOWN) return type_datetime(c->arena, zone);
    if (type_is_date(from) && (zone || unit < UNIT_SECOND)) return fail_arguments(c, call)->type;
    if (type_is_date(from) && unit >= UNIT_DAY) return from;
    unsigned scale = type_is_string(from) || from->kind == TYPE_DATE32 ? 3 : from->scale;
    if (unit < UNIT_SECOND && unit_size(unit) > scale) scale = (unsigned)unit_size(unit);
    return scale || from->kind == TYPE_DATETIME64 ? type_datetime64(c->arena, scale, zone)
                                                  : type_datetime(c->arena, zone);
}

static Expr *add_on_calendar(Compiler *c, Expr *value, Expr *count, IntervalUnit unit, const char *zone) {
    bool is_date = type_is_date(value->type);
    Expr *local = is_date ? value : wall_of(c, value, zone);
    Expr *sum = unit < UNIT_MONTH ? add_days(c, local, count) : add_months(c, local, count);
    return is_date ? sum : instant_of(c, sum, zone);
}

/* Far out, ClickHouse's tables end and its sums are accidents. Only a Date's days wrap plainly. */
static Expr *within_calendar(Compiler *c, Expr *steps, IntervalUnit unit, const Type *type) {
    if (type->kind == TYPE_DATE && unit < UNIT_MONTH) return steps;
    Int128 year = unit < UNIT_MONTH ? 365 : 12;
    bool is_narrow = type->kind == TYPE_DATE || type->kind == TYPE_DATETIME;
    Range allowed = {-1800 * year, (is_narrow ? 150 : 7000) * year};
    return checked(c, narrowed(c, steps, allowed), is_within(c, steps, allowed), CH_NOT_IMPLEMENTED,
                   "The interval leads too far outside the range of its date or time");
}

static Expr *lower_add(Compiler *c, const Call *call) {
    const Type *type = call->type;
    const char *zone = zone_named(c, call->args[2]);
    IntervalUnit unit = unit_of(call);
    Expr *value = temporal(c, call->args[0]), *count = convert(c, call->args[1], type_of(TYPE_INT64), NULL),
         *sum;
    Int128 size =
        (Int128)(call->function->variant >= SUBTRACTS ? -1 : 1) * (unit < UNIT_SECOND ? 1 : unit_size(unit));
    if (unit >= UNIT_DAY) {
        sum = add_on_calendar(c, value, within_calendar(c, times(c, count, size), unit, type), unit, zone);
    } else {
        unsigned digits = unit < UNIT_SECOND ? (unsigned)unit_size(unit) : 0;
        Expr *time =
            rescaled(c, type_is_date(value->type) ? start_of_day(c, value, zone) : value, type->scale);
        sum = add_ticks(c, time, count, size * power_of_ten(type->scale - digits));
    }
    if (type->kind == TYPE_DATE32 || type->kind == TYPE_DATETIME64) return wrapped_into(c, sum, type);
    if (unit >= UNIT_MONTH) sum = raised_to_1970(c, sum);
    if (!is_constant(count)) return wrapped_into(c, sum, type);
    Int128 distance = count->value.integer * size;
    if (distance < 0) distance = -distance;
    distance = unit < UNIT_DAY ? distance / DAY_SECONDS : unit < UNIT_MONTH ? distance : distance * 31;
    return wrapped_near(c, sum, type, value, distance < INT32_MAX ? (int64_t)distance + 2 : INT32_MAX);
}

/* The sum of a value and an interval or a Tuple of them. The variant says whether it is a difference. */
static Expr *with_intervals(Compiler *c, Expr *value, Expr *interval, bool subtracts) {
    const Type *type = interval->type;
    for (size_t i = 0; type->kind == TYPE_TUPLE && i < type->count; i++)
        value = with_intervals(
            c, value, CALL(c, "tupleElement", interval, constant_integer(c, (Int128)i + 1)), subtracts);
    if (type->kind == TYPE_TUPLE) return value;
    if (type->kind != TYPE_INTERVAL)
        return fail(c, CH_ILLEGAL_TYPE_OF_ARGUMENT, "A date takes a Tuple only of intervals");
    const char *name =
        arena_printf(c->arena, "%s%ss", subtracts ? "subtract" : "add", interval_unit_name(type->unit));
    return CALL(c, name, value, CALL(c, "__number", interval));
}

static Expr *build_with_intervals(Compiler *c, const Call *call) {
    return with_intervals(c, call->args[0], call->args[1], call->function->variant);
}

/* Intervals of one unit add up. Others make a Tuple, which is added in its order. */
static Expr *build_intervals(Compiler *c, const Call *call) {
    Expr *left = call->args[0],
         *right = call->function->variant ? CALL(c, "negate", call->args[1]) : call->args[1];
    ExprList items = {0};
    for (size_t i = 0; left->type->kind == TYPE_TUPLE && i < left->type->count; i++)
        vec_push(c->arena, &items, CALL(c, "tupleElement", left, constant_integer(c, (Int128)i + 1)));
    if (left->type->kind != TYPE_TUPLE) vec_push(c->arena, &items, left);
    Expr **last = items.count ? &items.items[items.count - 1] : NULL;
    if (last && type_equal((*last)->type, right->type))
        *last = DEFINE(c, "__fromNumber(__number($0) + __number($1), $2)", *last, right,
                       sample_of(c, right->type));
    else
        vec_push(c->arena, &items, right);
    return items.count == 1 && left->type->kind != TYPE_TUPLE
               ? items.items[0]
               : call_with(c, "tuple", items.items, items.count);
}

static const Type *resolve_named_interval(Compiler *c, Call *call) {
    return type_interval(unit_named(c, call->args[1]->value.bytes));
}

static Expr *lower_named_interval(Compiler *c, const Call *call) {
    return convert(c, call->args[0], call->type, NULL);
}

/* ---- Distances ---- */

static unsigned finer_scale(const Expr *a, const Expr *b) {
    return a->type->scale > b->type->scale ? a->type->scale : b->type->scale;
}

static const Type *resolve_time_difference(Compiler *c, Call *call) {
    return type_decimal(c->arena, 18, finer_scale(call->args[0], call->args[1]));
}

static Expr *ticks_between(Compiler *c, Expr *from, Expr *to, unsigned scale) {
    return lower(c, CALL(c, "__ticksBetween", rescaled(c, from, scale), rescaled(c, to, scale)));
}

static Expr *lower_time_difference(Compiler *c, const Call *call) {
    return from_number(c, ticks_between(c, call->args[1], call->args[0], call->type->scale), call->type);
}

static IntervalUnit distance_unit(Compiler *c, Str name) {
    static const struct {
        const char *name;
        IntervalUnit unit;
    } short_names[] = {
        {"ns", UNIT_NANOSECOND}, {"us", UNIT_MICROSECOND}, {"u", UNIT_MICROSECOND}, {"ms", UNIT_MILLISECOND},
        {"ss", UNIT_SECOND},     {"s", UNIT_SECOND},       {"mi", UNIT_MINUTE},     {"n", UNIT_MINUTE},
        {"hh", UNIT_HOUR},       {"h", UNIT_HOUR},         {"dd", UNIT_DAY},        {"d", UNIT_DAY},
        {"wk", UNIT_WEEK},       {"ww", UNIT_WEEK},        {"mm", UNIT_MONTH},      {"m", UNIT_MONTH},
        {"qq", UNIT_QUARTER},    {"q", UNIT_QUARTER},      {"yy", UNIT_YEAR},       {"yyyy", UNIT_YEAR}};
    for (size_t i = 0; i < COUNT_OF(short_names); i++)
        if (str_is_nocase(name, short_names[i].name)) return short_names[i].unit;
    if (name.len && (name.ptr[name.len - 1] | ' ') == 's') name.len--;
    return unit_named(c, name);
}

/* One end of a distance. Each is read in its own zone unless the call names one. */
typedef struct {
    Expr *value;
    const char *zone;
} End;

static End end_of(Compiler *c, const Call *call, size_t index) {
    Expr *value = temporal(c, call->args[index]);
    return (End){value,
                 call->args[3]->value.bytes.len ? zone_named(c, call->args[3]) : zone_of(c, value->type)};
}

static Expr *instant_at(Compiler *c, End end) {
    return type_is_date(end.value->type) ? start_of_day(c, date_of(c, end.value, NULL), end.zone) : end.value;
}

static Expr *months_at(Compiler *c, End end, IntervalUnit unit) {
    const char *formula = unit == UNIT_YEAR      ? "toYear($0, $1)"
                          : unit == UNIT_QUARTER ? "toRelativeQuarterNum($0, $1)"
                                                 : "toRelativeMonthNum($0, $1)";
    return DEFINE(c, formula, end.value, constant_text(c, end.zone));
}

/* Hours start where they did in the zone in 1970. */
static Expr *hours_at(Compiler *c, End end) {
    Expr *offset = constant_integer(c, zone_offset(zone_find(end.zone), 0));
    return floor_quotient(c, CALL(c, "minus", seconds_of(c, instant_at(c, end)), offset), 3600);
}

static Expr *ticks_at(Compiler *c, End end, IntervalUnit unit) {
    if (unit < UNIT_SECOND) return convert(c, end.value, wall_type(c, (unsigned)unit_size(unit)), end.zone);
    Expr *time = instant_at(c, end);
    if (end.value->type->kind == TYPE_DATE) time = convert(c, end.value, type_of(TYPE_DATETIME), end.zone);
    return rescaled(c, time, 0);
}

/* How many of the unit's boundaries lie between the two. */
static Expr *lower_boundaries(Compiler *c, const Call *call) {
    IntervalUnit unit = distance_unit(c, call->args[0]->value.bytes);
    End from = end_of(c, call, 1), to = end_of(c, call, 2);
    if (unit >= UNIT_MONTH) return CALL(c, "minus", months_at(c, to, unit), months_at(c, from, unit));
    if (unit <= UNIT_SECOND) return CALL(c, "__ticksBetween", ticks_at(c, from, unit), ticks_at(c, to, unit));
    if (unit == UNIT_MINUTE || (unit == UNIT_HOUR && is_utc(from.zone) && is_utc(to.zone))) {
        Expr *first = floor_seconds(c, instant_at(c, from), unit_size(unit)),
             *last = floor_seconds(c, instant_at(c, to), unit_size(unit));
        return CALL(c, "intDiv", CALL(c, "__ticksBetween", first, last),
                    constant_integer(c, unit_size(unit)));
    }
    if (unit == UNIT_HOUR) return CALL(c, "minus", hours_at(c, to), hours_at(c, from));
    return DEFINE(c,
                  unit == UNIT_DAY
                      ? "__daysBetween($0, $1)"
                      : "intDiv(__number(__monday($1)) + 7, 7) - intDiv(__number(__monday($0)) + 7, 7)",
                  date_of(c, from.value, from.zone), date_of(c, to.value, to.zone));
}

/* A place on a calendar whose months all have 31 days. */
static Expr *even_calendar_at(Compiler *c, End end, unsigned scale) {
    Expr *wall = rescaled(c, wall_of(c, end.value, end.zone), scale);
    const Type *wide = type_of(scale > 6 ? TYPE_INT128 : TYPE_INT64);
    Expr *day = constant_of(c, wide, ticks_per_day(wall->type));
    Expr *days = DEFINE(c, "toInt64((__year($0) * 12 + __month($0) - 1) * 31 + __day($0) - 1)",
                        date_of(c, end.value, end.zone));
    if (type_is_date(end.value->type)) return CALL(c, "multiply", days, day);
    return DEFINE(c, "$0 * $1 + $2", days, day, floor_remainder(c, number_of(c, wall), day->value.integer));
}

/* How far into its unit a time is, on its own wall. */
static Expr *phase_at(Compiler *c, End end, IntervalUnit unit, unsigned scale, Int128 size) {
    Expr *place = unit >= UNIT_MONTH ? even_calendar_at(c, end, scale)
                                     : number_of(c, rescaled(c, wall_of(c, end.value, end.zone), scale));
    return floor_remainder(c, place, size);
}

/* ClickHouse's own way: the boundaries, less one if the earlier time is further into its unit. For weeks it
 * takes the weekdays in the order given, and looks at the minutes whenever the hours are equal. */
static Expr *age_by_phases(Compiler *c, const Call *call, IntervalUnit unit, unsigned scale, Int128 size) {
    End from = end_of(c, call, 1), to = end_of(c, call, 2);
    Expr *is_forward = CALL(c, "lessOrEquals", instant_at(c, from), instant_at(c, to)),
         *boundaries = lower_boundaries(c, call);
    if (unit != UNIT_WEEK)
        return DEFINE(c, "$0 + if($1, -($2 > $3), $3 > $2)", boundaries, is_forward,
                      phase_at(c, from, unit, scale, size), phase_at(c, to, unit, scale, size));
    Expr *hour = constant_of(c, type_of(TYPE_INT64), 3600 * power_of_ten(scale));
    return DEFINE(c,
                  "$0 + (if($1, -1, 1) AS adjustment) * (__weekday($2) > __weekday($3) OR "
                  "(($5 - $4) * adjustment > 0 AND (__weekday($2) = __weekday($3) OR intDiv($4, $6) = "
                  "intDiv($5, $6))))",
                  boundaries, is_forward, date_of(c, from.value, from.zone), date_of(c, to.value, to.zone),
                  phase_at(c, from, unit, scale, size / 7), phase_at(c, to, unit, scale, size / 7), hour);
}

/* How many whole units lie between the two. Within one zone that is mostly a division. */
static Expr *lower_age(Compiler *c, const Call *call) {
    IntervalUnit unit = distance_unit(c, call->args[0]->value.bytes);
    End from = end_of(c, call, 1), to = end_of(c, call, 2);
    unsigned scale = finer_scale(from.value, to.value),
             digits = unit < UNIT_SECOND ? (unsigned)unit_size(unit) : 0;
    if (digits > scale) scale = digits;
    Int128 size = power_of_ten(scale - digits) * (digits ? 1 : unit_size(unit));
    size *= unit >= UNIT_MONTH ? 31 * DAY_SECONDS : unit >= UNIT_DAY ? DAY_SECONDS : 1;
    bool is_even = strcmp(from.zone, to.zone) == 0 &&
                   (unit != UNIT_HOUR || zone_traits(zone_find(to.zone)).offset_grain == 3600);
    if (unit == UNIT_WEEK || (unit >= UNIT_HOUR && !is_even))
        return age_by_phases(c, call, unit, scale, size);
    Expr *distance;
    if (unit >= UNIT_MONTH)
        distance = CALL(c, "minus", even_calendar_at(c, to, scale), even_calendar_at(c, from, scale));
    else if (unit == UNIT_DAY)
        distance = ticks_between(c, wall_of(c, from.value, from.zone), wall_of(c, to.value, to.zone), scale);
    else
        distance = unit == UNIT_SECOND && !scale
                       ? lower_boundaries(c, call)
                       : ticks_between(c, instant_at(c, from), instant_at(c, to), scale);
    return CALL(c, "intDiv", distance, constant_integer(c, size));
}

#define ADDED "Temporal|String|Unknown"
#define ADD(units, unit) \
    {"add" units, ADDED ", Int|Float, Zone?", .resolve = resolve_add, BUILT_BY(lower_add), \
     .variant = (unit)}, \
    { \
        "subtract" units, ADDED ", Int|Float, Zone?", .resolve = resolve_add, BUILT_BY(lower_add), \
                                                      .variant = SUBTRACTS + (unit) \
    }
#define DERIVED(name, args, hook, subtracts) \
    { name, args, .build = (hook), .variant = (subtracts) }

const Function date_arithmetic_functions[] = {
    ADD("Nanoseconds", UNIT_NANOSECOND),
    ADD("Microseconds", UNIT_MICROSECOND),
    ADD("Milliseconds", UNIT_MILLISECOND),
    ADD("Seconds", UNIT_SECOND),
    ADD("Minutes", UNIT_MINUTE),
    ADD("Hours", UNIT_HOUR),
    ADD("Days", UNIT_DAY),
    ADD("Weeks", UNIT_WEEK),
    ADD("Months", UNIT_MONTH),
    ADD("Quarters", UNIT_QUARTER),
    ADD("Years", UNIT_YEAR),

    DERIVED("plus", ADDED ", Interval", build_with_intervals, false),
    DERIVED("minus", ADDED ", Interval", build_with_intervals, true),
    DERIVED("plus", "Temporal, Tuple", build_with_intervals, false),
    DERIVED("minus", "Temporal, Tuple", build_with_intervals, true),
    DERIVED("plus", "Interval|Tuple, Interval", build_intervals, false),
    DERIVED("minus", "Interval|Tuple, Interval", build_intervals, true),
    DERIVED("addInterval", "Interval|Tuple, Interval", build_intervals, false),
    DERIVED("subtractInterval", "Interval|Tuple, Interval", build_intervals, true),
    {"plus", "AnyDate, Int|Float", .means = "addDays($0, $1)"},
    {"plus", "AnyTime, Int|Float", .means = "addSeconds($0, $1)"},
    {"plus", "Int|Float|Interval|Tuple, Temporal", .means = "$1 + $0"},
    {"plus", "Interval, String", .means = "$1 + $0"},
    {"minus", "AnyDate, Int|Float", .means = "subtractDays($0, $1)"},
    {"minus", "AnyTime, Int|Float", .means = "subtractSeconds($0, $1)"},
    {"minus", "Date, Date", .result = "Int32", .means = "__daysBetween($1, $0)"},
    {"minus", "DateTime, DateTime", .result = "Int32", .means = "toInt32(dateDiff('second', $1, $0))"},
    {"minus", "AnyTime, AnyTime", .resolve = resolve_time_difference, BUILT_BY(lower_time_difference)},
    {"addDate", ADDED ", Interval", .means = "$0 + $1"},
    {"subDate", ADDED ", Interval", .means = "$0 - $1"},
    {"addTupleOfIntervals", "Temporal, Tuple", .means = "$0 + $1"},
    {"subtractTupleOfIntervals", "Temporal, Tuple", .means = "$0 - $1"},
    {"toInterval", "Int, const String", .resolve = resolve_named_interval, BUILT_BY(lower_named_interval)},

    /* The second time less the first. They have one scale. */
    {"__ticksBetween", "DateTime64, DateTime64", .result = "Int64", .means = "__number($1) - __number($0)"},
    {"dateDiff", "const String, Temporal, Temporal, Zone?", .result = "Int64", BUILT_BY(lower_boundaries)},
    {"age", "const String, Temporal, Temporal, Zone?", .result = "Int64", BUILT_BY(lower_age)},
    {"timeDiff", "Temporal, Temporal", .means = "dateDiff('second', $0, $1)"},
    {0},
};
