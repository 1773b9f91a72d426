/* The primitives of dates and times. A DATETIME has no zone, and holds UTC. */
#include "rewrite/functions/calendar.h"
#include "rewrite/dialects/mysql/mysql.h"
#include "rewrite/functions/date_format.h"

static Expr *zone_name(Compiler *c, const Expr *zone) {
    static const char fixed[] = "Fixed/UTC";
    const char *name = zone_named(c, zone);
    if (strncmp(name, fixed, strlen(fixed)) == 0) name = arena_printf(c->arena, "%.6s", name + strlen(fixed));
    return constant_string(c, str_of(name));
}

static Expr *wall_in(Compiler *c, Expr *instant, const Expr *zone) {
    return strict(
        SPELL(c, instant->type, HELD_TIMESTAMP, "convert_tz($0, '+00:00', $1)", instant, zone_name(c, zone)));
}

static bool is_midnight(Expr *wall) {
    const Expr *sql = without_aliases(wall);
    return sql->kind == EXPR_SQL && sql->count == 1 && str_is(sql->sql.pieces[0], "CAST(") &&
           sql->args[0]->held == HELD_DATE;
}

static Expr *lower_wall(Compiler *c, const Call *call) {
    return wall_in(c, call->args[0], call->args[1]);
}

/* The wall time less the offset that the zone has about a day before or after it. */
static Expr *instant_by_offset(Compiler *c, Expr *wall, const Expr *zone, int days) {
    Expr *nearby = strict(SPELL(c, wall->type, HELD_TIMESTAMP, "date_add($0, INTERVAL $1 DAY)", wall,
                                constant_integer(c, days)));
    return strict(SPELL(c, wall->type, HELD_TIMESTAMP,
                        "date_add($0, INTERVAL (timestampdiff(SECOND, $1, $2)) SECOND)", wall,
                        wall_in(c, nearby, zone), nearby));
}

/* No manual says what convert_tz makes of a repeated or skipped time, so it is only asked the other way. */
static Expr *lower_instant(Compiler *c, const Call *call) {
    Expr *wall = call->args[0], *zone = call->args[1];
    /* A midnight that is skipped becomes the moment of the change, by either reading. */
    if (is_midnight(wall) && !zone_traits(zone_find(zone_named(c, zone))).midnight_repeats)
        return strict(
            SPELL(c, call->type, HELD_TIMESTAMP, "convert_tz($0, $1, '+00:00')", wall, zone_name(c, zone)));
    Expr *later = instant_by_offset(c, wall, zone, 1);
    return strict(SPELL(c, call->type, HELD_TIMESTAMP, "if($0 = $1, $2, $3)", wall_in(c, later, zone), wall,
                        later, instant_by_offset(c, wall, zone, -1)));
}

/* timestampdiff rounds toward zero. */
static Expr *lower_seconds(Compiler *c, const Call *call) {
    bool is_plain = !call->args[0]->type->scale || call->args[0]->range.low >= 0;
    return strict(SPELL(c, call->type, HELD_INT64,
                        is_plain ? "timestampdiff(SECOND, DATE '1970-01-01', $0)"
                                 : "timestampdiff(SECOND, DATE '0001-01-01', $0) - 62135596800",
                        call->args[0]));
}

static Expr *lower_floor(Compiler *c, const Call *call) {
    Expr *step = call->args[1];
    if (DAY_SECONDS % step->value.integer == 0)
        return strict(SPELL(c, call->type, HELD_TIMESTAMP,
                            "date_add(CAST(CAST($0 AS DATE) AS $type), "
                            "INTERVAL (timestampdiff(SECOND, CAST($0 AS DATE), $0) DIV $1 * $1) SECOND)",
                            call->args[0], step));
    return DEFINE(c, "__fromNumber((__seconds($0) AS s) - positiveModulo(s, $1), $2)", call->args[0], step,
                  constant_default(c, call->type));
}

/* An INTERVAL takes an INT. */
static Expr *lower_add_seconds(Compiler *c, const Call *call) {
    bool is_small = range_within(call->args[1]->range, (Range){INT32_MIN, INT32_MAX});
    return strict(spell_with(c, call->type, HELD_TIMESTAMP,
                             is_small ? "date_add($0, INTERVAL $1:int SECOND)"
                                      : "date_add(date_add($0, INTERVAL ($1:bigint DIV 86400) DAY), "
                                        "INTERVAL ($1:bigint % 86400) SECOND)",
                             call->args, 2));
}

/* date_format has MySQL's codes, as the primitive does. Its output is short, so each run of them is one call.
 */
static Expr *lower_format_wall(Compiler *c, const Call *call) {
    static const char letters[] = PLAIN_TIME_FIELDS, codes[] = "YymdHhisjbMaWpxv";
    enum { PATTERN_MAX = 24 };
    TimeFormat format = read_mysql_format(c, call->args[1]->value.bytes, 0);
    ExprList pieces = {0};
    Buf pattern = {0};
    for (size_t i = 0; i <= format.count; i++) {
        Str text = i < format.count ? format.items[i].text : STR("");
        bool is_apart = text.len > 2 || (text.len && memchr(text.ptr, '%', text.len));
        if (pattern.len && (i == format.count || is_apart || pattern.len > PATTERN_MAX)) {
            Expr *own = constant_string(c, str_of(buf_finish(&pattern, c->arena)));
            vec_push(c->arena, &pieces,
                     strict(SPELL(c, call->type, HELD_TEXT, "date_format($0, $1)", call->args[0], own)));
            pattern = (Buf){0};
        }
        if (i < format.count && format.items[i].field)
            buf_printf(&pattern, "%%%c", codes[strchr(letters, format.items[i].field) - letters]);
        if (is_apart)
            vec_push(c->arena, &pieces, constant_string(c, text));
        else
            buf_str(&pattern, text);
    }
    if (!pieces.count) return constant_string(c, STR(""));
    return pieces.count == 1 ? pieces.items[0] : call_with(c, "__concat", pieces.items, pieces.count);
}

#define FIELD(name, sql) STRICT(name, NULL, sql, HELD_INT32)
#define DATE_OF(name, sql) STRICT(name, NULL, "CAST(" sql " AS DATE)", HELD_DATE)
#define DAYS_SINCE_MONDAY "(dayofweek($0) + 5) % 7"

const Spelling mysql_calendar_spellings[] = {
    {"now", .sql = "utc_timestamp()", .held = HELD_TIMESTAMP},
    {"now64", .means = "toDateTime64(now(), $0)"},
    {"__wall", .lower = lower_wall},
    {"__instant", .lower = lower_instant},
    {"__seconds", .lower = lower_seconds},
    {"__floorSeconds", .lower = lower_floor},
    {"__formatWall", .lower = lower_format_wall},
    DATE_OF("__date", "$0"),
    STRICT("__midnight", NULL, "CAST($0 AS $type)", HELD_TIMESTAMP),
    FIELD("__year", "year($0)"),
    FIELD("__month", "month($0)"),
    FIELD("__day", "dayofmonth($0)"),
    FIELD("__dayOfYear", "dayofyear($0)"),
    FIELD("__weekday", DAYS_SINCE_MONDAY " + 1"),
    FIELD("__isoYear", "year(date_add($0, INTERVAL (3 - " DAYS_SINCE_MONDAY ") DAY))"),
    FIELD("__isoWeek", "weekofyear($0)"),
    FIELD("__hour", "hour($0)"),
    FIELD("__minute", "minute($0)"),
    FIELD("__second", "second($0)"),
    DATE_OF("__monday", "date_add($0, INTERVAL (0 - " DAYS_SINCE_MONDAY ") DAY)"),
    DATE_OF("__monthStart", "date_add($0, INTERVAL (1 - dayofmonth($0)) DAY)"),
    {"__quarterStart", .means = "__firstOfMonth(__year($0), intDiv(__month($0) - 1, 3) * 3 + 1)"},
    DATE_OF("__yearStart", "date_add($0, INTERVAL (1 - dayofyear($0)) DAY)"),
    DATE_OF("__firstOfMonth",
            "date_add(DATE '2000-01-01', INTERVAL (($0:int - 2000) * 12 + $1:int - 1) MONTH)"),
    STRICT("__addDays", "AnyDate, Int", "CAST(date_add($0, INTERVAL $1:int DAY) AS DATE)", HELD_DATE),
    STRICT("__addDays", NULL, "date_add($0, INTERVAL $1:int DAY)", HELD_TIMESTAMP),
    STRICT("__addMonths", "AnyDate, Int", "CAST(date_add($0, INTERVAL $1:int MONTH) AS DATE)", HELD_DATE),
    STRICT("__addMonths", NULL, "date_add($0, INTERVAL $1:int MONTH)", HELD_TIMESTAMP),
    {"__addSeconds", .lower = lower_add_seconds},
    FIELD("__daysBetween", "datediff($1, $0)"),
    {0},
};
