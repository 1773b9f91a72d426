/* Dates and times in their usual notation. One outside its type's range becomes the nearest one inside. */
#include "core/ascii.h"
#include "core/number.h"
#include "core/text/text.h"

enum { DATE32_FIRST = -25567, DATE32_LAST = 120529 };

static int64_t clamp(Int128 value, int64_t low, int64_t high) {
    return value < low ? low : value > high ? high : (int64_t)value;
}

static bool scan_digits(Scanner *s, int fewest, int most, int *value) {
    int count = 0;
    for (*value = 0; count < most && is_digit(scan_peek(s)); count++) *value = *value * 10 + (*s->at++ - '0');
    return count >= fewest;
}

static bool scan_separator(Scanner *s) {
    if (scan_at_end(s) || is_digit(*s->at)) return false;
    s->at++;
    return true;
}

/* YYYYMMDD, or with any separators and then one or two digits for the month and the day. */
static bool scan_civil_date(Scanner *s, CivilDate *date) {
    if (!scan_digits(s, 4, 4, &date->year)) return false;
    if (!scan_separator(s)) return scan_digits(s, 2, 2, &date->month) && scan_digits(s, 2, 2, &date->day);
    return scan_digits(s, 1, 2, &date->month) && scan_separator(s) && scan_digits(s, 1, 2, &date->day);
}

static bool scan_clock(Scanner *s, int64_t *seconds) {
    int hour, minute, second;
    if (!scan_digits(s, 2, 2, &hour) || !scan_separator(s) || !scan_digits(s, 2, 2, &minute) ||
        !scan_separator(s) || !scan_digits(s, 2, 2, &second))
        return false;
    *seconds = hour * 3600 + minute * 60 + second;
    return true;
}

/* A day past its month's end runs on into the next month. */
static bool is_plausible(CivilDate date) {
    return date.month >= 1 && date.month <= 12 && date.day >= 1 && date.day <= 31;
}

static void append_days(Column *column, Int128 days) {
    bool is_wide = column->type->kind == TYPE_DATE32;
    column_append_integer(
        column, (uint64_t)clamp(days, is_wide ? DATE32_FIRST : 0, is_wide ? DATE32_LAST : UINT16_MAX));
}

bool scan_date(Scanner *s, Column *column) {
    Scanner start = *s;
    CivilDate date;
    if (!scan_civil_date(s, &date))
        return scan_fail(&start, CH_CANNOT_PARSE_DATE, "a date such as 2024-01-31");
    int64_t ignored;
    start = *s;
    if (s->context->is_cast && (scan_accept(s, ' ') || scan_accept(s, 'T'))) {
        if (!scan_clock(s, &ignored)) *s = start;
        if (s->at != start.at && scan_accept(s, '.'))
            while (is_digit(scan_peek(s))) s->at++;
    }
    append_days(column, is_plausible(date) ? days_from_civil(date) : DATE32_FIRST);
    return true;
}

static uint32_t scan_nanoseconds(Scanner *s) {
    uint32_t nanoseconds = 0;
    for (uint32_t unit = 100000000; is_digit(scan_peek(s)); unit /= 10)
        nanoseconds += (uint32_t)(*s->at++ - '0') * unit;
    return nanoseconds;
}

static bool scan_whole_number(Scanner *s, Int128 *value) {
    const char *start = s->at;
    scan_accept(s, '-');
    while (is_digit(scan_peek(s))) s->at++;
    return int128_parse((Str){start, (size_t)(s->at - start)}, value) && *value >= INT64_MIN &&
           *value <= UINT64_MAX;
}

static bool scan_basic_instant(Scanner *s, const Type *type, WrittenTime *time) {
    static const int64_t last_second = 10413792000; /* a larger number is taken for ticks */
    const char *start = s->at;
    Int128 number;
    if (!scan_whole_number(s, &number) ||
        (s->at - start < 5 && (type->kind == TYPE_DATETIME || (s->at - start == 4 && scan_at_end(s)))))
        return false;
    *time = (WrittenTime){.is_instant = true, .seconds = clamp(number, INT64_MIN + 1, INT64_MAX)};
    if (type->kind == TYPE_DATETIME) return true;
    if (scan_accept(s, '.')) {
        time->nanoseconds = scan_nanoseconds(s);
        if (*start == '-' && time->nanoseconds) {
            time->seconds--;
            time->nanoseconds = 1000000000 - time->nanoseconds;
        }
    } else if (number >= last_second) {
        time->nanoseconds = (uint32_t)(number % power_of_ten(type->scale) * power_of_ten(9u - type->scale));
        time->seconds /= (int64_t)power_of_ten(type->scale);
    }
    return true;
}

static bool scan_basic_time(Scanner *s, const Type *type, WrittenTime *time) {
    *time = (WrittenTime){0};
    Str rest = scan_rest(s);
    if (rest.len < 5 || is_digit(rest.ptr[4]) || memchr(rest.ptr, '.', 4) || rest.ptr[0] == '-')
        return scan_basic_instant(s, type, time);
    if (rest.len < 10 || !is_digit(rest.ptr[6]) || !scan_civil_date(s, &time->date)) return false;
    if ((scan_accept(s, ' ') || scan_accept(s, 'T')) && !scan_clock(s, &time->seconds)) return false;
    if (type->kind == TYPE_DATETIME64 && scan_accept(s, '.')) time->nanoseconds = scan_nanoseconds(s);
    if (!time->date.year || !is_plausible(time->date)) *time = (WrittenTime){.is_instant = true};
    return true;
}

/* Nearly all times are a real date in the basic notation, which every mode reads alike. */
static bool scan_usual_time(Scanner *s, const Type *type, WrittenTime *time) {
    Str rest = scan_rest(s);
    Scanner attempt = *s;
    if (rest.len < 19 || rest.ptr[4] != '-' || rest.ptr[7] != '-' || rest.ptr[13] != ':' ||
        rest.ptr[16] != ':' || !scan_basic_time(&attempt, type, time) || !scan_at_end(&attempt) ||
        time->is_instant || time->date.day > days_in_month(time->date.year, time->date.month))
        return false;
    *s = attempt;
    return true;
}

bool scan_time(Scanner *s, Column *column) {
    const Type *type = column->type;
    const Settings *settings = s->context->settings;
    Scanner start = *s;
    WrittenTime time;
    if (!scan_usual_time(s, type, &time)) {
        Str mode = str_of(s->context->is_cast ? settings->cast_string_to_date_time_mode
                                              : settings->date_time_input_format);
        if (!(str_is(mode, "basic")
                  ? scan_basic_time(s, type, &time)
                  : scan_any_time(s, str_is(mode, "best_effort_us"), type->kind == TYPE_DATETIME64, &time)))
            return scan_fail(&start, CH_CANNOT_PARSE_DATETIME, "a time such as 2024-01-31 23:59:59");
    }
    int64_t instant = time.seconds;
    if (!time.is_instant) {
        int64_t wall = days_from_civil(time.date) * DAY_SECONDS + time.seconds;
        instant = time.has_offset ? wall - time.offset : zone_instant(text_zone(s->context, type), wall);
    }
    if (type->kind == TYPE_DATETIME) {
        column_append_integer(column, (uint64_t)clamp(instant, 0, UINT32_MAX));
        return true;
    }
    Int128 ticks =
        instant * power_of_ten(type->scale) + time.nanoseconds / (uint32_t)power_of_ten(9u - type->scale);
    if (ticks != (int64_t)ticks)
        return scan_fail(&start, CH_DECIMAL_OVERFLOW, "a time that fits in DateTime64");
    column_append_integer(column, (uint64_t)ticks);
    return true;
}

bool scan_ticks(Scanner *s, Column *column) {
    Scanner start = *s;
    Int128 number;
    if (!scan_whole_number(s, &number))
        return scan_fail(&start, CH_CANNOT_PARSE_INPUT_ASSERTION_FAILED,
                         "a date or time in quotes, or a number");
    column_append_integer(
        column, (uint64_t)(column->type->kind == TYPE_DATETIME ? clamp(number, 0, UINT32_MAX) : number));
    return true;
}
