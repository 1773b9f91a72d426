#include "core/calendar.h"

/* Both directions count in eras of 400 years whose years start in March, so that a leap day comes last. */
enum { ERA_DAYS = 146097, DAYS_BEFORE_1970 = 719468 };

int64_t days_from_civil(CivilDate date) {
    int64_t year = date.year - (date.month <= 2), era = floor_divide(year, 400),
            year_of_era = year - era * 400;
    int64_t day_of_year = (153 * ((date.month + 9) % 12) + 2) / 5 + date.day - 1;
    return era * ERA_DAYS + year_of_era * 365 + year_of_era / 4 - year_of_era / 100 + day_of_year -
           DAYS_BEFORE_1970;
}

CivilDate civil_from_days(int64_t days) {
    days += DAYS_BEFORE_1970;
    int64_t era = floor_divide(days, ERA_DAYS);
    unsigned day_of_era = (unsigned)(days - era * ERA_DAYS);
    unsigned year_of_era = (day_of_era - day_of_era / 1460 + day_of_era / 36524 - day_of_era / 146096) / 365;
    unsigned day_of_year = day_of_era - (year_of_era * 365 + year_of_era / 4 - year_of_era / 100);
    unsigned from_march = (5 * day_of_year + 2) / 153;
    int month = (int)(from_march + 2) % 12 + 1;
    return (CivilDate){(int)(era * 400 + year_of_era) + (month <= 2), month,
                       (int)(day_of_year - (153 * from_march + 2) / 5) + 1};
}

int days_in_month(int year, int month) {
    if (month == 2) return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28;
    return month == 4 || month == 6 || month == 9 || month == 11 ? 30 : 31;
}
