/* ClickHouse's "best effort" reading of a time: each run of digits or letters fills the fields that its
 * length and its neighbours suggest. */
#include <time.h>

#include "core/ascii.h"
#include "core/number.h"
#include "core/text/text.h"

typedef struct {
    Scanner *s;
    bool month_first, has_fraction;
    CivilDate date; /* zero where not yet seen */
    int hour, minute, second;
    bool has_time, is_am, is_pm;
    WrittenTime *time;
} TimeParser;

static Str take_digits(Scanner *s, size_t most) {
    Str digits = {s->at, 0};
    for (; digits.len < most && is_digit(scan_peek(s)); s->at++) digits.len++;
    return digits;
}

static int64_t number_at(Str digits, size_t first, size_t count) {
    int64_t value = 0;
    for (size_t i = first; i < first + count; i++) value = value * 10 + (digits.ptr[i] - '0');
    return value;
}

static int field_at(Str digits, size_t first, size_t count) {
    return (int)number_at(digits, first, count);
}

static bool take_short_field(Scanner *s, int *field) {
    Str digits = take_digits(s, 19);
    *field = digits.len <= 2 ? field_at(digits, 0, digits.len) : 0;
    return digits.len == 1 || digits.len == 2;
}

static bool accept_date_separator(Scanner *s) {
    return scan_accept(s, '-') || scan_accept(s, '/') || scan_accept(s, '.');
}

static void set_fraction(TimeParser *p, Str digits) {
    size_t kept = digits.len < 9 ? digits.len : 9;
    p->time->nanoseconds = (uint32_t)(number_at(digits, 0, kept) * power_of_ten(9 - (unsigned)kept));
}

static void set_clock(TimeParser *p, Str digits) {
    p->hour = field_at(digits, 0, 2);
    if (digits.len >= 4) p->minute = field_at(digits, 2, 2);
    if (digits.len >= 6) p->second = field_at(digits, 4, 2);
    p->has_time = true;
}

static int month_named(Str word) {
    static const char names[] = "janfebmaraprmayjunjulaugsepoctnovdec";
    for (size_t month = 0; word.len >= 3 && month < 12; month++)
        if (strncasecmp(word.ptr, names + 3 * month, 3) == 0) return (int)month + 1;
    return 0;
}

static Str take_letters(Scanner *s) {
    Str word = {s->at, 0};
    for (; is_letter(scan_peek(s)); s->at++) word.len++;
    return word;
}

/* YYYY, YYYY-MM, YYYY-MM-DD */
static bool read_from_year(TimeParser *p, Str digits) {
    p->date.year = field_at(digits, 0, 4);
    if (!p->date.month && accept_date_separator(p->s)) {
        if (!take_short_field(p->s, &p->date.month)) return false;
        if (!p->date.day && accept_date_separator(p->s)) return take_short_field(p->s, &p->date.day);
    }
    return true;
}

/* DD/MM/YYYY, DD-Mon-YY and the like, after the first separator. */
static bool read_from_day(TimeParser *p, int first) {
    if (p->date.day || p->date.month) return false;
    int second;
    bool is_named = is_letter(scan_peek(p->s));
    if (is_named ? !(second = month_named(take_letters(p->s))) : !take_short_field(p->s, &second))
        return false;
    bool swapped = !is_named && (p->month_first ? first <= 12 : second > 12);
    p->date.day = swapped ? second : first;
    p->date.month = swapped ? first : second;
    if (!accept_date_separator(p->s)) return true;
    Str year = take_digits(p->s, 19);
    if (p->date.year || (year.len != 2 && year.len != 4)) return false;
    p->date.year = field_at(year, 0, year.len);
    if (year.len == 2) p->date.year += p->date.year >= 70 ? 1900 : 2000;
    return true;
}

/* One or two digits: an hour or a day. */
static bool read_from_short(TimeParser *p, int number) {
    if (scan_accept(p->s, ':')) {
        if (p->has_time) return false;
        p->hour = number;
        p->has_time = true;
        return take_short_field(p->s, &p->minute) &&
               (!scan_accept(p->s, ':') || take_short_field(p->s, &p->second));
    }
    if (accept_date_separator(p->s)) return read_from_day(p, number);
    Scanner after = *p->s;
    scan_accept(&after, ' ');
    if (p->date.day || scan_accept_nocase(&after, "am") || scan_accept_nocase(&after, "pm")) {
        if (p->has_time) return false;
        p->hour = number;
        p->has_time = true;
    } else {
        p->date.day = number;
    }
    return true;
}

static bool read_instant(TimeParser *p, Str digits) {
    size_t whole = digits.len < 10 ? digits.len : 10;
    p->time->is_instant = true;
    p->time->seconds = number_at(digits, 0, whole);
    if (digits.len > whole)
        set_fraction(p, (Str){digits.ptr + whole, digits.len - whole});
    else if (p->has_fraction && scan_accept(p->s, '.'))
        set_fraction(p, take_digits(p->s, SIZE_MAX));
    return true;
}

static bool read_digits(TimeParser *p) {
    Str digits = take_digits(p->s, 19);
    size_t count = digits.len;
    bool is_first = !p->date.year && !p->has_time;
    if (is_first && (count == 9 || count == 10 || count == 13 || count == 16 || count == 19))
        return read_instant(p, digits);
    if ((count == 14 && is_first) || (count == 8 && !p->date.year) ||
        (count == 6 && !p->date.year && !p->date.month)) {
        p->date.year = field_at(digits, 0, 4);
        p->date.month = field_at(digits, 4, 2);
        if (count >= 8) p->date.day = field_at(digits, 6, 2);
        if (count == 14) set_clock(p, (Str){digits.ptr + 8, 6});
        return true;
    }
    if (count == 6 && !p->has_time) {
        set_clock(p, digits);
        return true;
    }
    if (count == 4 && !p->date.year) return read_from_year(p, digits);
    return count <= 2 && read_from_short(p, field_at(digits, 0, count));
}

/* +hh, +hhmm, +hh:mm. Before any time of day, hhmmss after a sign is that time. */
static bool read_offset(TimeParser *p, int sign) {
    Str digits = take_digits(p->s, 19);
    if (digits.len == 6 && !p->has_time && p->date.day) {
        set_clock(p, digits);
        return true;
    }
    if (!digits.len || digits.len > 4) return false;
    size_t hour_digits = digits.len > 2 ? digits.len - 2 : digits.len;
    int hours = field_at(digits, 0, hour_digits),
        minutes = field_at(digits, hour_digits, digits.len - hour_digits);
    if (digits.len <= 2 && scan_accept(p->s, ':') && !take_short_field(p->s, &minutes)) return false;
    if (!p->has_time && p->date.day && digits.len == 2 && scan_accept(p->s, ':')) {
        *p = (TimeParser){p->s,  p->month_first, p->has_fraction,  p->date,
                          hours, minutes,        .has_time = true, .time = p->time};
        return take_short_field(p->s, &p->second);
    }
    p->time->has_offset = true;
    p->time->offset = sign * (hours * 3600 + minutes * 60);
    return true;
}

static bool read_word(TimeParser *p) {
    static const struct {
        const char *name;
        int hours;
    } zones[] = {{"Z", 0}, {"UTC", 0}, {"GMT", 0}, {"MSK", 3}, {"MSD", 4}};
    static const char *const weekdays[] = {"mon", "tue", "wed", "thu", "fri", "sat", "sun"};
    Str word = take_letters(p->s);
    if (str_is(word, "T")) {
        Scanner after = *p->s;
        Str digits = take_digits(&after, 19);
        if (p->has_time || digits.len != 4) return true;
        set_clock(p, digits);
        *p->s = after;
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(zones); i++) {
        if (!str_is_nocase(word, zones[i].name)) continue;
        p->time->has_offset = true;
        p->time->offset = zones[i].hours * 3600;
        return true;
    }
    for (size_t i = 0; word.len >= 3 && i < COUNT_OF(weekdays); i++) {
        if (strncasecmp(word.ptr, weekdays[i], 3) != 0) continue;
        scan_accept(p->s, ',');
        return true;
    }
    if (str_is_nocase(word, "am")) return p->is_am = true;
    if (str_is_nocase(word, "pm")) return p->is_pm = true;
    return (p->date.month = month_named(word)) != 0;
}

/* A date without a year is the latest such day that is not in the future. */
static int implied_year(CivilDate date) {
    int64_t today = floor_divide(time(NULL), DAY_SECONDS);
    date.year = civil_from_days(today).year;
    return date.year - (days_from_civil(date) > today);
}

static bool finish(TimeParser *p) {
    CivilDate date = {p->date.year, p->date.month ? p->date.month : 1, p->date.day ? p->date.day : 1};
    if (date.month > 12) return false;
    if (!date.year) date.year = implied_year(date);
    if (p->is_am && p->hour == 12) p->hour = 0;
    if (p->is_pm && p->hour < 12) p->hour += 12;
    p->time->date = date;
    p->time->seconds = p->hour * 3600 + p->minute * 60 + p->second;
    return date.day <= days_in_month(date.year, date.month);
}

bool scan_any_time(Scanner *s, bool month_first, bool has_fraction, WrittenTime *time) {
    *time = (WrittenTime){0};
    TimeParser p = {s, month_first, has_fraction, .time = time};
    for (bool ok = true; !time->is_instant;) {
        char c = scan_peek(s);
        if (is_digit(c)) {
            ok = read_digits(&p);
        } else if (is_letter(c)) {
            ok = read_word(&p);
        } else if (scan_accept(s, '+') || scan_accept(s, '-')) {
            ok = read_offset(&p, c == '-' ? -1 : 1);
        } else if (scan_accept(s, '.')) {
            ok = p.has_time;
            set_fraction(&p, take_digits(s, SIZE_MAX));
        } else if (!scan_accept(s, ' ') && !((!p.has_time || !p.date.year) && scan_accept(s, ','))) {
            return (p.date.year || p.date.month || p.date.day || p.has_time) && finish(&p);
        }
        if (!ok) return false;
    }
    return true;
}
