/* Reading dates and times from a column of text. The usual notation takes one pattern and the backend's own
 * cast; the others are taken apart field by field. */
#include "rewrite/functions/calendar.h"

#define D "[0-9]"
#define NOT_D "[^0-9]"
/* Every real date of these thousand years but the 29th of February. */
#define USUAL_DATE \
    "[12]" D "{3}-((0[1-9]|1[0-2])-(0[1-9]|1" D "|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)"
#define USUAL_CLOCK "[ T]([01]" D "|2[0-3]):[0-5]" D ":[0-5]" D
#define ANY_CLOCK "[ T]" D D NOT_D D D NOT_D D D
#define FRACTION "([.]" D "*)?"
#define MONTH "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
#define WEEKDAY "(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*"

static const Range two_digits = {0, 99}, four_digits = {0, 9999};

/* The notations of one type, tried in order. */
typedef struct {
    Compiler *c;
    Expr *text;
    const Type *type; /* Nullable */
    const char *zone;
    ExprList conditions, values;
} Reading;

static void when(Reading *r, Expr *condition, Expr *value) {
    vec_push(r->c->arena, &r->conditions, condition);
    vec_push(r->c->arena, &r->values, value);
}

static void notation(Reading *r, const char *pattern, Expr *value) {
    when(r, text_fits(r->c, r->text, pattern), value);
}

static Expr *unsupported(Reading *r) {
    return lower_failure(r->c, r->type, CH_NOT_IMPLEMENTED,
                         "A column has a time in a notation that is not supported", r->text);
}

static Expr *characters(Reading *r, int first, int count) {
    return CALL(r->c, "__characters", r->text, constant_integer(r->c, first), constant_integer(r->c, count));
}

static Expr *number_at(Reading *r, int first, int count) {
    Expr *digits = CALL(r->c, "concat", constant_text(r->c, "0"), characters(r, first, count));
    return narrowed(r->c, read_as(r->c, digits, type_of(TYPE_INT64)),
                    (Range){0, power_of_ten((unsigned)count) - 1});
}

static Expr *usual_value(Reading *r, const Type *type, int length) {
    Int128 day = ticks_per_day(type);
    Range range = {days_from_civil((CivilDate){1000, 1, 1}) * day,
                   days_from_civil((CivilDate){3000, 1, 1}) * day};
    return retyped(r->c, read_as(r->c, characters(r, 1, length), type), type, range);
}

Expr *is_valid_date(Compiler *c, Expr *year, Expr *month, Expr *day) {
    Expr *is_valid =
        DEFINE(c,
               "$1 BETWEEN 1 AND 12 AND ($2 BETWEEN 1 AND 28 OR $2 BETWEEN 1 AND if($1 = 2, "
               "28 + ($0 % 4 = 0 AND ($0 % 100 != 0 OR $0 % 400 = 0)), 30 + ($1 + intDiv($1, 8)) % 2))",
               year, month, day);
    return lower_condition(c, is_valid);
}

Expr *month_numbered(Compiler *c, Expr *name) {
    Expr *number = DEFINE(
        c, "intDiv(__position('janfebmaraprmayjunjulaugsepoctnovdec', lower(__characters($0, 1, 3))) + 2, 3)",
        name);
    return narrowed(c, number, (Range){1, 12});
}

/* Outside best effort, a day past its month's end runs on, and worse faults give the earliest value. */
static Expr *is_plausible(Compiler *c, Expr *const *parts) {
    return define_with(c, "$0 > 0 AND $1 BETWEEN 1 AND 12 AND $2 BETWEEN 1 AND 31", parts, 3);
}

static void add_date_notations(Reading *r) {
    Compiler *c = r->c;
    const Type *type = type_with_nullable(c->arena, r->type, false);
    notation(r, "^" USUAL_DATE "(" ANY_CLOCK FRACTION ")?$",
             clamped_into(c, usual_value(r, type_of(TYPE_DATE32), 10), type));
    Expr *parts[] = {number_at(r, 1, 4), group_number(c, r->text, "^.{4}" NOT_D "?(" D D "?)", two_digits),
                     group_number(c, r->text, "^.{4}" NOT_D "?" D D "?" NOT_D "?(" D D "?)", two_digits)};
    Expr *first = CALL(c, "__firstOfMonth", parts[0], parts[1]);
    first = retyped(c, first, first->type, (Range){INT32_MIN / 2, INT32_MAX / 2});
    Expr *date = clamped_into(c, add_days(c, first, DEFINE(c, "$0 - 1", parts[2])), type);
    notation(r, "^" D "{4}(" D "{4}|" NOT_D D D "?" NOT_D D D "?)(" ANY_CLOCK FRACTION ")?$",
             either(c, type, is_plausible(c, parts), date, constant_of(c, type, type_range(type).low)));
}

/* From whole seconds, and the digits of the fraction. */
static Expr *time_with_digits(Reading *r, Expr *seconds, Expr *digits) {
    Compiler *c = r->c;
    const Type *type = type_with_nullable(c->arena, r->type, false);
    if (type->kind == TYPE_DATETIME) return clamped_into(c, seconds, type);
    if (!type->scale || !digits) return wrapped_into(c, rescaled(c, seconds, type->scale), type);
    Expr *ticks = DEFINE(c, "__read(__characters(concat($0, '000000000'), 1, $1), toInt64(0))", digits,
                         constant_integer(c, type->scale));
    ticks = narrowed(c, ticks, (Range){0, power_of_ten(type->scale) - 1});
    return wrapped_into(c, add_ticks(c, rescaled(c, seconds, type->scale), ticks, 1), type);
}

static Expr *time_with_fraction(Reading *r, Expr *seconds, const char *pattern) {
    return time_with_digits(r, seconds, CALL(r->c, "__group", r->text, constant_text(r->c, pattern)));
}

static Expr *time_of(Reading *r, Expr *seconds) {
    return time_with_fraction(r, seconds, "(?:^" D "+|" D D NOT_D D D "?" NOT_D D D "?)[.](" D "*)$");
}

/* In the usual notation, before a suffix of so many characters. */
static Expr *usual_time(Reading *r, Expr *seconds, int suffix) {
    return time_with_digits(r, seconds,
                            DEFINE(r->c, "__characters($0, 21, greatest(length($0) - $1, 0))", r->text,
                                   constant_integer(r->c, 20 + suffix)));
}

static Expr *local_time(Reading *r, Expr *wall) {
    return time_of(r, instant_of(r->c, wall, r->zone));
}

static Expr *leading_seconds(Reading *r, const char *pattern) {
    return time_from_number(r->c, group_number(r->c, r->text, pattern, (Range){0, INT64_MAX}), 0);
}

static void add_basic_notations(Reading *r) {
    Compiler *c = r->c;
    bool is_fine = r->type->kind == TYPE_DATETIME64;
    Expr *parts[] = {number_at(r, 1, 4),  number_at(r, 6, 2),  number_at(r, 9, 2),
                     number_at(r, 12, 2), number_at(r, 15, 2), number_at(r, 18, 2)};
    notation(r,
             is_fine ? "^" USUAL_DATE "(" USUAL_CLOCK FRACTION ")?$" : "^" USUAL_DATE "(" USUAL_CLOCK ")?$",
             usual_time(r, instant_of(c, usual_value(r, wall_type(c, 0), 19), r->zone), 0));
    notation(r, "^0000-" D D "-" D D "(" ANY_CLOCK ")?$", constant_of(c, r->type, 0));
    notation(r,
             is_fine ? "^" D "{4}" NOT_D D D NOT_D D D "(" ANY_CLOCK FRACTION ")?$"
                     : "^" D "{4}" NOT_D D D NOT_D D D "(" ANY_CLOCK ")?$",
             either(c, r->type, is_plausible(c, parts), local_time(r, wall_from_parts(c, parts)),
                    is_fine ? local_time(r, constant_of(c, wall_type(c, 0), type_range(wall_type(c, 0)).low))
                            : constant_of(c, r->type, 0)));
    notation(r, is_fine ? "^" D "{5,10}" FRACTION "$" : "^" D "{5,18}$",
             time_of(r, leading_seconds(r, "^(" D "+)")));
    if (is_fine)
        notation(r, "^" D "{12,18}$",
                 wrapped_into(c,
                              time_from_number(c, read_as(c, r->text, type_of(TYPE_INT64)), r->type->scale),
                              r->type));
    if (is_fine) notation(r, "^$", constant_of(c, r->type, 0));
    notation(r, is_fine ? "^(-" D "+" FRACTION "|" D "{4,}[.]" D "*|" D "{11,})$" : "^-" D "{4,}$",
             unsupported(r));
}

/* ---- Best effort. The patterns are for lower case. ---- */

#define OFFSET "[+-]" D D "?(:?" D D ")?"
#define TAIL \
    "([ t] *" D D "?:" D D "?(:" D D "?" FRACTION ")?( ?[ap]m)?( ?(z|utc|gmt)?" OFFSET "| ?z| ?utc| " \
    "?gmt)?)?$"
#define BREAK "[-/.]"
#define NAMED(more) "^(" WEEKDAY ",? )?(" D D "?( " MONTH ",? " more ")|" MONTH " " D D "?,? )" D "{4}" TAIL

/* The date as the number YYYYMMDD; NULL in any other notation. */
static Expr *date_digits(Compiler *c, Expr *text, bool month_first) {
    static const char packed[] = "$0 * 10000 + $1 * 100 + $2";
    Expr *first = group_number(c, text, "^" NOT_D "*(" D D "?)", two_digits);
    Expr *second = group_number(c, text, "^" D "+" BREAK "(" D "+)", two_digits);
    Expr *third = group_number(c, text, "^" D "+" BREAK D "+" BREAK "(" D "+)", two_digits);
    Expr *year = group_number(c, text, "(" D "{4})", four_digits);
    Expr *month = month_numbered(c, CALL(c, "__group", text, constant_text(c, "(" MONTH ")")));
    Expr *conditions[] = {text_fits(c, text, "^" D "{4}" BREAK D D "?" BREAK D D "?" TAIL),
                          text_fits(c, text, "^" D "{8}(" D "{6}$|" TAIL ")"),
                          text_fits(c, text, "^" D D "?" BREAK D D "?" BREAK D "{4}" TAIL),
                          text_fits(c, text, month_first ? NAMED("") : NAMED("|-" MONTH "-"))};
    Expr *swapped = DEFINE(c, month_first ? "$0 <= 12" : "$1 > 12", first, second);
    Expr *values[] = {
        DEFINE(c, packed, year, second, third), group_number(c, text, "^(" D "{8})", (Range){0, 99999999}),
        DEFINE(c, "$0 * 10000 + if($3, $1 * 100 + $2, $2 * 100 + $1)", year, first, second, swapped),
        DEFINE(c, packed, year, month, first), constant_null(c, type_of(TYPE_INT64))};
    return choose(c, values[4]->type, conditions, values, 4);
}

static Expr *offset_seconds(Compiler *c, Expr *text) {
    Expr *hours = group_number(c, text, ":.*[+-](" D D "?)(?::?" D D ")?$", two_digits);
    Expr *minutes = group_number(c, text, ":.*[+-]" D D "?:?(" D D ")$", two_digits);
    return DEFINE(c, "if(__fits($0, ':.*-'), -1, 1) * ($1 * 3600 + $2 * 60)", text, hours, minutes);
}

static void add_loose_notations(Reading *r, bool month_first) {
    Compiler *c = r->c;
    Expr *text = lower(c, CALL(c, "lower", r->text)), *found = date_digits(c, text, month_first);
    Expr *digits = retyped(c, found, type_of(TYPE_INT64), (Range){0, 99999999});
    Expr *hour = group_number(c, text, "(?:^" D "{8}|[ t])(" D D "?)(?::|" D "{4}$)", two_digits);
    Expr *parts[] = {
        DEFINE(c, "intDiv($0, 10000)", digits),
        DEFINE(c, "greatest(intDiv($0, 100) % 100, 1)", digits),
        DEFINE(c, "greatest($0 % 100, 1)", digits),
        DEFINE(c, "multiIf($0 < 12 AND __fits($1, 'pm'), $0 + 12, $0 = 12 AND __fits($1, 'am'), 0, $0)", hour,
               text),
        group_number(c, text, "(?:^" D "{10}|[ t]" D D "?:)(" D D "?)", two_digits),
        group_number(c, text, "(?:^" D "{12}|[ t]" D D "?:" D D "?:)(" D D "?)", two_digits)};
    Expr *wall = wall_from_parts(c, parts);
    Expr *offset = offset_seconds(c, text);
    Expr *seconds = zone_is_utc(zone_find(r->zone))
                        ? add_ticks(c, wall, offset, -1)
                        : either(c, wall->type, text_fits(c, text, ":.*([z+-]|utc|gmt)"),
                                 add_ticks(c, wall, offset, -1), instant_of(c, wall, r->zone));
    Expr *time = time_with_fraction(r, seconds, ":" D D "?[.](" D "*)");
    when(r, DEFINE(c, "$0 >= 10000", found),
         only_where(c, is_valid_date(c, parts[0], parts[1], parts[2]), time));
    /* Whatever starts as a time can start may be one. */
    when(r, text_fits(c, text, "^(00?|0000-00-00|" D "{3}|" D "{5}|" D "{7}|" D "{11,12})$"),
         constant_null(c, r->type));
    when(r,
         text_fits(c, text,
                   "^[ ,]*([0-9+-]|" MONTH "|(" WEEKDAY "|[tz]|utc|gmt|ms[kd]|[ap]m)[ ,]*"
                   "([0-9+-]|" MONTH "))"),
         unsupported(r));
}

static void add_best_effort_notations(Reading *r, bool month_first) {

    Compiler *c = r->c;
    Expr *wall = usual_value(r, wall_type(c, 0), 19);
    bool is_fine = r->type->kind == TYPE_DATETIME64;
    Expr *offset = narrowed(
        c,
        DEFINE(c,
               "__read(__characters($0, (__lengthUTF8($0) AS n) - 5, 3), toInt32(0)) * 3600 + "
               "__read(concat(__characters($0, n - 5, 1), __characters($0, n - 1, 2)), toInt32(0)) * 60",
               r->text),
        (Range){-400000, 400000});
    when(r,
         DEFINE(c, "$0 LIKE '%Z' AND $1", r->text,
                text_fits(c, r->text, "^" USUAL_DATE USUAL_CLOCK FRACTION "Z$")),
         usual_time(r, wall, 1));
    notation(r, "^" USUAL_DATE "(" USUAL_CLOCK FRACTION ")?$",
             usual_time(r, instant_of(c, wall, r->zone), 0));
    notation(r, "^" USUAL_DATE USUAL_CLOCK FRACTION "[+-]" D D ":" D D "$",
             usual_time(r, add_ticks(c, wall, offset, -1), 6));
    notation(
        r,
        is_fine ? "^(" D "{9,10}" FRACTION "|" D "{10}(" D "{3}){1,3})$"
                : "^(" D "{9}|" D "{10}(" D "{3}){0,3})$",
        time_with_fraction(r, leading_seconds(r, "^(" D "{9,10})"), "^" D "{9}(?:" D "[.]?|[.])(" D "*)"));
    add_loose_notations(r, month_first);
}

Expr *parse_temporal(Compiler *c, Expr *text, const Type *type, const char *zone, const char *mode) {
    Reading r = {c, text, type_with_nullable(c->arena, type, true), zone};
    if (type_is_date(type))
        add_date_notations(&r);
    else if (strcmp(mode, "basic") == 0)
        add_basic_notations(&r);
    else
        add_best_effort_notations(&r, strcmp(mode, "best_effort_us") == 0);
    vec_push(c->arena, &r.values, constant_null(c, type));
    return choose(c, r.type, r.conditions.items, r.values.items, r.conditions.count);
}

/* The backend's cast fails on a day past the month's end, which ClickHouse may let run on. */
Expr *parse_temporal_quickly(Compiler *c, Expr *text, const Type *type, const char *zone, const char *mode,
                             Expr *otherwise) {
    Reading r = {c, text, type, zone};
    Expr *is_recent = DEFINE(c, "$0 >= '1' AND $0 < '3'", text), *wall = usual_value(&r, wall_type(c, 0), 19);
    if (type_is_date(type))
        when(&r, DEFINE(c, "$0 LIKE '____-__-__' AND $1", text, is_recent),
             clamped_into(c, usual_value(&r, type_of(TYPE_DATE32), 10), type));
    else
        when(&r, DEFINE(c, "$0 LIKE '____-__-__ __:__:__' AND $1", text, is_recent),
             time_with_digits(&r, instant_of(c, wall, zone), NULL));
    if (type_is_time(type) && strcmp(mode, "basic") != 0)
        when(&r,
             DEFINE(c,
                    "($0 LIKE '____-__-__T__:__:__Z' OR ($0 LIKE '____-__-__T__:__:__.%' AND "
                    "__trimLeft(__characters($0, 21), '0123456789') = 'Z')) AND $1",
                    text, is_recent),
             usual_time(&r, wall, 1));
    vec_push(c->arena, &r.values, otherwise);
    return choose(c, type, r.conditions.items, r.values.items, r.conditions.count);
}
