/* The primitives of dates and times on Postgres. date_part and date_bin are several times faster than extract
 * and date_trunc. */
#include "rewrite/functions/date_format.h"
#include "rewrite/functions/text.h"

/* Postgres reads a bare name such as CET as an abbreviation, with one offset for all time; a colon before it
 * makes it a file's name. The sign of a fixed offset is the reverse of the usual. */
static Expr *zone_name(Compiler *c, const Expr *argument) {
    static const char fixed[] = "Fixed/UTC";
    const char *name = zone_named(c, argument);
    if (strncmp(name, fixed, strlen(fixed)) == 0)
        name = arena_printf(c->arena, "UTC%c%s", name[strlen(fixed)] == '+' ? '-' : '+',
                            name + strlen(fixed) + 1);
    else if (!strchr(name, '/'))
        name = arena_printf(c->arena, ":%s", name);
    return constant_text(c, name);
}

static Expr *lower_wall(Compiler *c, const Call *call) {
    return strict(SPELL(c, call->type, HELD_TIMESTAMP, "$0:raw AT TIME ZONE $1",
                        hold(c, call->args[0], HELD_TIMESTAMPTZ), zone_name(c, call->args[1])));
}

static Expr *lower_instant(Compiler *c, const Call *call) {
    return strict(SPELL(c, call->type, HELD_TIMESTAMPTZ, "$0 AT TIME ZONE $1", call->args[0],
                        zone_name(c, call->args[1])));
}

/* Of a repeated midnight Postgres takes the later. */
static Expr *lower_day_start(Compiler *c, const Call *call) {
    if (zone_traits(zone_find(zone_named(c, call->args[1]))).midnight_repeats) return NULL;
    return strict(SPELL(c, call->type, HELD_TIMESTAMPTZ, "date_trunc('day', $0:raw, $1)",
                        hold(c, call->args[0], HELD_TIMESTAMPTZ), zone_name(c, call->args[1])));
}

/* Where only the instant counts, a timestamptz need not be converted. */
static Expr *as_instant(Compiler *c, Expr *time) {
    return time->held == HELD_TIMESTAMPTZ ? time : hold(c, time, HELD_TIMESTAMP);
}

static Expr *lower_seconds(Compiler *c, const Call *call) {
    const char *sql = call->args[0]->type->scale ? "CAST(floor(date_part('epoch', $0:raw)) AS bigint)"
                                                 : "CAST(date_part('epoch', $0:raw) AS bigint)";
    return strict(SPELL(c, call->type, HELD_INT64, sql, as_instant(c, call->args[0])));
}

/* The origin comes before every time, because older versions round wrongly below it. */
static Expr *lower_floor(Compiler *c, const Call *call) {
    Expr *time = as_instant(c, call->args[0]);
    Int128 step = call->args[1]->value.integer,
           first = floor_divide_wide(time->range.low, power_of_ten(time->type->scale));
    const Int128 year_2 = -62104060800;
    Int128 origin = first >= 0 ? 0 : floor_divide_wide(first < year_2 ? year_2 : first, step) * step;
    const char *sql = arena_printf(c->arena, "date_bin('%lld seconds', $0:raw, $1:raw)", (long long)step);
    return strict(
        SPELL(c, call->type, time->held, sql, time, hold(c, constant_of(c, call->type, origin), time->held)));
}

static Expr *shifted(Compiler *c, Expr *time, Expr *count, const char *unit) {
    const char *sql = is_constant(count) ? arena_printf(c->arena, "$0:raw + INTERVAL '%lld %s'",
                                                        (long long)count->value.integer, unit)
                                         : arena_printf(c->arena, "$0:raw + $1 * INTERVAL '1 %s'", unit);
    return strict(SPELL(c, time->type, time->held, sql, time, count));
}

static Expr *lower_add_days(Compiler *c, const Call *call) {
    return shifted(c, hold_usual(c, call->args[0]), call->args[1], "day");
}

static Expr *lower_add_months(Compiler *c, const Call *call) {
    Expr *sum = shifted(c, hold_usual(c, call->args[0]), call->args[1], "month");
    return type_is_date(call->type) ? strict(SPELL(c, call->type, HELD_DATE, "CAST($0:raw AS date)", sum))
                                    : sum;
}

static Expr *lower_add_seconds(Compiler *c, const Call *call) {
    return shifted(c, as_instant(c, call->args[0]), call->args[1], "second");
}

static Expr *lower_add_microseconds(Compiler *c, const Call *call) {
    return shifted(c, as_instant(c, call->args[0]), call->args[1], "microsecond");
}

/* A difference of seconds or milliseconds is small enough for a double to hold exactly. */
static Expr *lower_ticks_between(Compiler *c, const Call *call) {
    Expr *from = call->args[0], *to = call->args[1];
    unsigned scale = from->type->scale;
    if (scale > 3 || held_is_integer(from->held) || held_is_integer(to->held)) return NULL;
    Held held = common_held(c, call->args, 2);
    Expr *ticks = SPELL(c, call->type, HELD_INT64,
                        scale ? "CAST(date_part('epoch', $1:raw - $0:raw) * $2 AS bigint)"
                              : "CAST(date_part('epoch', $1:raw - $0:raw) AS bigint)",
                        hold(c, from, held), hold(c, to, held), constant_integer(c, power_of_ten(scale)));
    return narrowed(c, strict(ticks),
                    (Range){to->range.low - from->range.high, to->range.high - from->range.low});
}

static Expr *lower_format_wall(Compiler *c, const Call *call) {
    static const char *const codes[] = {"YYYY", "YY",  "MM",      "DD", "HH24",  "HH12", "MI",   "SS",
                                        "DDD",  "Mon", "FMMonth", "Dy", "FMDay", "AM",   "IYYY", "IW"};
    static const char letters[] = PLAIN_TIME_FIELDS;
    TimeFormat format = read_mysql_format(c, call->args[1]->value.bytes, 0);
    Buf pattern = {0};
    vec_each (piece, format) {
        /* Empty quotes keep two codes from being read as one. */
        if (piece->field && piece != format.items && piece[-1].field) buf_text(&pattern, "\"\"");
        if (piece->field) buf_text(&pattern, codes[strchr(letters, piece->field) - letters]);
        bool is_quoted = piece->text.len > 1 || (piece->text.len && !strchr("-/: ", piece->text.ptr[0]));
        if (is_quoted) buf_byte(&pattern, '"');
        for (size_t i = 0; i < piece->text.len; i++) {
            if (piece->text.ptr[i] == '"' || piece->text.ptr[i] == '\\') buf_byte(&pattern, '\\');
            buf_byte(&pattern, piece->text.ptr[i]);
        }
        if (is_quoted) buf_byte(&pattern, '"');
    }
    return strict(
        SPELL(c, call->type, HELD_TEXT, "to_char($0, $1)", call->args[0], constant_from_buf(c, &pattern)));
}

#define FIELD(name, part) \
    { name, NULL, "CAST(date_part('" part "', $0) AS integer)", .held = HELD_INT32, .strict = true }
#define FIRST_DAY(name, unit) \
    {name, "AnyDate", "CAST(date_trunc('" unit "', CAST($0 AS timestamp)) AS date)", .strict = true}, { \
        name, NULL, "CAST(date_trunc('" unit "', $0) AS date)", .strict = true \
    }

const Spelling postgres_calendar_spellings[] = {
    {"now", .sql = "date_trunc('second', now())", .held = HELD_TIMESTAMPTZ},
    {"now64", .means = "toDateTime64(now(), $0)"},
    {"__wall", .lower = lower_wall},
    {"__instant", .lower = lower_instant},
    {"__date", NULL, "CAST($0 AS date)", .strict = true},
    {"__midnight", NULL, "CAST($0 AS timestamp)", .held = HELD_TIMESTAMP, .strict = true},
    {"__seconds", .lower = lower_seconds},
    {"__floorSeconds", .lower = lower_floor},

    FIELD("__year", "year"),
    FIELD("__month", "month"),
    FIELD("__day", "day"),
    FIELD("__dayOfYear", "doy"),
    FIELD("__weekday", "isodow"),
    FIELD("__isoYear", "isoyear"),
    FIELD("__isoWeek", "week"),
    FIELD("__hour", "hour"),
    FIELD("__minute", "minute"),
    {"__second", NULL, "CAST(floor(date_part('second', $0)) AS integer)", .held = HELD_INT32, .strict = true},

    {"__monday", NULL, "CAST(date_bin('7 days', $0, TIMESTAMP '0001-01-01') AS date)", .strict = true},
    {"__sunday", NULL, "CAST(date_bin('7 days', $0, TIMESTAMP '0001-01-07') AS date)", .strict = true},
    {"__dayStart", .lower = lower_day_start},
    FIRST_DAY("__monthStart", "month"),
    FIRST_DAY("__quarterStart", "quarter"),
    FIRST_DAY("__yearStart", "year"),
    {"__firstOfMonth", NULL, "make_date($0:int, $1:int, 1)", .strict = true},

    {"__addDays", "AnyDate, Int", "$0 + $1:int", .strict = true},
    {"__addDays", .lower = lower_add_days},
    {"__addMonths", .lower = lower_add_months},
    {"__addSeconds", .lower = lower_add_seconds},
    {"__addMicroseconds", .lower = lower_add_microseconds},
    {"__daysBetween", NULL, "$1 - $0", .held = HELD_INT32, .strict = true},
    {"__ticksBetween", .lower = lower_ticks_between},
    {"__formatWall", .lower = lower_format_wall},
    {0},
};
