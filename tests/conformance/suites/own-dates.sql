-- Model-written: dates, times and zones at the ends of their types and around clock changes.
-- A case has the columns on which both sides answer every row; its twin has some of those values as constants.
-- dataset: edges
-- case: toYear-1
SELECT id, toYear(d), toYear(d32), toYear(t), toYear(berlin), toYear(kolkata), toYear(havana), toYear(howe), toYear(ms), toYear(us), toYear(ns) FROM times ORDER BY id;
-- case: toYear-1-constant
SELECT toYear(CAST('2024-03-31', 'Date')) AS r0, toYear(CAST(1729989000, 'DateTime(\'Europe/Berlin\')')) AS r1, toYear(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')')) AS r2, toYear(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)')) AS r3 FROM times WHERE id = 1;
-- case: toQuarter-1
SELECT id, toQuarter(d), toQuarter(d32), toQuarter(t), toQuarter(berlin), toQuarter(kolkata), toQuarter(havana), toQuarter(howe), toQuarter(ms), toQuarter(us), toQuarter(ns) FROM times ORDER BY id;
-- case: toQuarter-1-constant
SELECT toQuarter(CAST('2024-03-31', 'Date')) AS r0, toQuarter(CAST(1729989000, 'DateTime(\'Europe/Berlin\')')) AS r1, toQuarter(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')')) AS r2, toQuarter(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)')) AS r3 FROM times WHERE id = 1;
-- case: toDayOfWeek-1
SELECT id, toDayOfWeek(d, 3), toDayOfWeek(d32, 3), toDayOfWeek(t, 3), toDayOfWeek(berlin, 3), toDayOfWeek(kolkata, 3), toDayOfWeek(havana, 3), toDayOfWeek(howe, 3), toDayOfWeek(ms, 3), toDayOfWeek(us, 3), toDayOfWeek(ns, 3) FROM times ORDER BY id;
-- case: toDayOfWeek-1-constant
SELECT toDayOfWeek(CAST('2024-03-31', 'Date'), 3) AS r0, toDayOfWeek(CAST(1729989000, 'DateTime(\'Europe/Berlin\')'), 3) AS r1, toDayOfWeek(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')'), 3) AS r2, toDayOfWeek(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)'), 3) AS r3 FROM times WHERE id = 1;
-- case: toDayOfYear-1
SELECT id, toDayOfYear(d), toDayOfYear(d32), toDayOfYear(t), toDayOfYear(berlin), toDayOfYear(kolkata), toDayOfYear(havana), toDayOfYear(howe), toDayOfYear(ms), toDayOfYear(us), toDayOfYear(ns) FROM times ORDER BY id;
-- case: toDayOfYear-1-constant
SELECT toDayOfYear(CAST('2024-03-31', 'Date')) AS r0, toDayOfYear(CAST(1729989000, 'DateTime(\'Europe/Berlin\')')) AS r1, toDayOfYear(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')')) AS r2, toDayOfYear(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)')) AS r3 FROM times WHERE id = 1;
-- case: toHour-1
SELECT id, toHour(t), toHour(berlin), toHour(kolkata), toHour(havana), toHour(howe), toHour(ms), toHour(us), toHour(ns) FROM times ORDER BY id;
-- case: toHour-1-constant
SELECT toHour(CAST(1711845000, 'DateTime')) AS r0, toHour(CAST(1729989000, 'DateTime(\'America/Havana\')')) AS r1, toHour(CAST(fromUnixTimestamp64Nano(1711846800123123000::Int64), 'DateTime64(6, \'America/New_York\')')) AS r2 FROM times WHERE id = 1;
-- case: toMinute-1
SELECT id, toMinute(t), toMinute(berlin), toMinute(kolkata), toMinute(havana), toMinute(howe), toMinute(ms), toMinute(us), toMinute(ns) FROM times ORDER BY id;
-- case: toMinute-1-constant
SELECT toMinute(CAST(1711845000, 'DateTime')) AS r0, toMinute(CAST(1729989000, 'DateTime(\'America/Havana\')')) AS r1, toMinute(CAST(fromUnixTimestamp64Nano(1711846800123123000::Int64), 'DateTime64(6, \'America/New_York\')')) AS r2 FROM times WHERE id = 1;
-- case: toSecond-1
SELECT id, toSecond(t), toSecond(berlin), toSecond(kolkata), toSecond(havana), toSecond(howe), toSecond(ms), toSecond(us), toSecond(ns) FROM times ORDER BY id;
-- case: toSecond-1-constant
SELECT toSecond(CAST(1711845000, 'DateTime')) AS r0, toSecond(CAST(1729989000, 'DateTime(\'America/Havana\')')) AS r1, toSecond(CAST(fromUnixTimestamp64Nano(1711846800123123000::Int64), 'DateTime64(6, \'America/New_York\')')) AS r2 FROM times WHERE id = 1;
-- case: toMillisecond-1
SELECT id, toMillisecond(t), toMillisecond(berlin), toMillisecond(kolkata), toMillisecond(havana), toMillisecond(howe), toMillisecond(ms), toMillisecond(us), toMillisecond(ns) FROM times ORDER BY id;
-- case: toMillisecond-1-constant
SELECT toMillisecond(CAST(1711845000, 'DateTime')) AS r0, toMillisecond(CAST(1729989000, 'DateTime(\'America/Havana\')')) AS r1, toMillisecond(CAST(fromUnixTimestamp64Nano(1711846800123123000::Int64), 'DateTime64(6, \'America/New_York\')')) AS r2 FROM times WHERE id = 1;
-- case: toYYYYMMDDhhmmss-1
SELECT id, toYYYYMMDDhhmmss(d), toYYYYMMDDhhmmss(d32), toYYYYMMDDhhmmss(t), toYYYYMMDDhhmmss(berlin), toYYYYMMDDhhmmss(kolkata), toYYYYMMDDhhmmss(havana), toYYYYMMDDhhmmss(howe), toYYYYMMDDhhmmss(ms), toYYYYMMDDhhmmss(us), toYYYYMMDDhhmmss(ns) FROM times ORDER BY id;
-- case: toYYYYMMDDhhmmss-1-constant
SELECT toYYYYMMDDhhmmss(CAST('2024-03-31', 'Date')) AS r0, toYYYYMMDDhhmmss(CAST(1729989000, 'DateTime(\'Europe/Berlin\')')) AS r1, toYYYYMMDDhhmmss(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')')) AS r2, toYYYYMMDDhhmmss(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)')) AS r3 FROM times WHERE id = 1;
-- case: toISOWeek-1
SELECT id, toISOWeek(d), toISOWeek(d32), toISOWeek(t), toISOWeek(berlin), toISOWeek(kolkata), toISOWeek(havana), toISOWeek(howe), toISOWeek(ms), toISOWeek(us), toISOWeek(ns) FROM times ORDER BY id;
-- case: toISOWeek-1-constant
SELECT toISOWeek(CAST('2024-03-31', 'Date')) AS r0, toISOWeek(CAST(1729989000, 'DateTime(\'Europe/Berlin\')')) AS r1, toISOWeek(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')')) AS r2, toISOWeek(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)')) AS r3 FROM times WHERE id = 1;
-- case: toISOYear-1
SELECT id, toISOYear(d), toISOYear(d32), toISOYear(t), toISOYear(berlin), toISOYear(kolkata), toISOYear(havana), toISOYear(howe), toISOYear(ms), toISOYear(us), toISOYear(ns) FROM times ORDER BY id;
-- case: toISOYear-1-constant
SELECT toISOYear(CAST('2024-03-31', 'Date')) AS r0, toISOYear(CAST(1729989000, 'DateTime(\'Europe/Berlin\')')) AS r1, toISOYear(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')')) AS r2, toISOYear(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)')) AS r3 FROM times WHERE id = 1;
-- case: toDaysInMonth-1
SELECT id, toDaysInMonth(d), toDaysInMonth(d32), toDaysInMonth(t), toDaysInMonth(berlin), toDaysInMonth(kolkata), toDaysInMonth(havana), toDaysInMonth(howe), toDaysInMonth(ms), toDaysInMonth(us), toDaysInMonth(ns) FROM times ORDER BY id;
-- case: toDaysInMonth-1-constant
SELECT toDaysInMonth(CAST('2024-03-31', 'Date')) AS r0, toDaysInMonth(CAST(1729989000, 'DateTime(\'Europe/Berlin\')')) AS r1, toDaysInMonth(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')')) AS r2, toDaysInMonth(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)')) AS r3 FROM times WHERE id = 1;
-- case: timezoneOffset-1
SELECT id, timezoneOffset(t), timezoneOffset(berlin), timezoneOffset(kolkata), timezoneOffset(havana), timezoneOffset(howe), timezoneOffset(ms), timezoneOffset(us), timezoneOffset(ns) FROM times ORDER BY id;
-- case: timezoneOffset-1-constant
SELECT timezoneOffset(CAST(1711845000, 'DateTime')) AS r0, timezoneOffset(CAST(1729989000, 'DateTime(\'America/Havana\')')) AS r1, timezoneOffset(CAST(fromUnixTimestamp64Nano(1711846800123123000::Int64), 'DateTime64(6, \'America/New_York\')')) AS r2 FROM times WHERE id = 1;
-- case: toRelativeWeekNum-1
SELECT id, toRelativeWeekNum(d), toRelativeWeekNum(d32), toRelativeWeekNum(t), toRelativeWeekNum(berlin), toRelativeWeekNum(kolkata), toRelativeWeekNum(havana), toRelativeWeekNum(howe), toRelativeWeekNum(ms), toRelativeWeekNum(us), toRelativeWeekNum(ns) FROM times ORDER BY id;
-- case: toRelativeWeekNum-1-constant
SELECT toRelativeWeekNum(CAST('2024-03-31', 'Date')) AS r0, toRelativeWeekNum(CAST(1729989000, 'DateTime(\'Europe/Berlin\')')) AS r1, toRelativeWeekNum(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')')) AS r2, toRelativeWeekNum(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)')) AS r3 FROM times WHERE id = 1;
-- case: toRelativeDayNum-1
SELECT id, toRelativeDayNum(d), toRelativeDayNum(d32), toRelativeDayNum(t), toRelativeDayNum(berlin), toRelativeDayNum(kolkata), toRelativeDayNum(havana), toRelativeDayNum(howe), toRelativeDayNum(ms), toRelativeDayNum(us), toRelativeDayNum(ns) FROM times ORDER BY id;
-- case: toRelativeDayNum-1-constant
SELECT toRelativeDayNum(CAST('2024-03-31', 'Date')) AS r0, toRelativeDayNum(CAST(1729989000, 'DateTime(\'Europe/Berlin\')')) AS r1, toRelativeDayNum(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')')) AS r2, toRelativeDayNum(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)')) AS r3 FROM times WHERE id = 1;
-- case: toRelativeHourNum-1
SELECT id, toRelativeHourNum(d), toRelativeHourNum(d32), toRelativeHourNum(t), toRelativeHourNum(berlin), toRelativeHourNum(kolkata), toRelativeHourNum(havana), toRelativeHourNum(howe), toRelativeHourNum(ms), toRelativeHourNum(us), toRelativeHourNum(ns) FROM times ORDER BY id;
-- case: toRelativeHourNum-1-constant
SELECT toRelativeHourNum(CAST('2024-03-31', 'Date')) AS r0, toRelativeHourNum(CAST(1729989000, 'DateTime(\'Europe/Berlin\')')) AS r1, toRelativeHourNum(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')')) AS r2, toRelativeHourNum(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)')) AS r3 FROM times WHERE id = 1;
-- case: toRelativeMinuteNum-1
SELECT id, toRelativeMinuteNum(d), toRelativeMinuteNum(d32), toRelativeMinuteNum(t), toRelativeMinuteNum(berlin), toRelativeMinuteNum(kolkata), toRelativeMinuteNum(havana), toRelativeMinuteNum(howe), toRelativeMinuteNum(ms), toRelativeMinuteNum(us), toRelativeMinuteNum(ns) FROM times ORDER BY id;
-- case: toRelativeMinuteNum-1-constant
SELECT toRelativeMinuteNum(CAST('2024-03-31', 'Date')) AS r0, toRelativeMinuteNum(CAST(1729989000, 'DateTime(\'Europe/Berlin\')')) AS r1, toRelativeMinuteNum(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')')) AS r2, toRelativeMinuteNum(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)')) AS r3 FROM times WHERE id = 1;
-- case: toRelativeSecondNum-1
SELECT id, toRelativeSecondNum(d), toRelativeSecondNum(d32), toRelativeSecondNum(t), toRelativeSecondNum(berlin), toRelativeSecondNum(kolkata), toRelativeSecondNum(havana), toRelativeSecondNum(howe), toRelativeSecondNum(ms), toRelativeSecondNum(us), toRelativeSecondNum(ns) FROM times ORDER BY id;
-- case: toRelativeSecondNum-1-constant
SELECT toRelativeSecondNum(CAST('2024-03-31', 'Date')) AS r0, toRelativeSecondNum(CAST(1729989000, 'DateTime(\'Europe/Berlin\')')) AS r1, toRelativeSecondNum(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')')) AS r2, toRelativeSecondNum(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)')) AS r3 FROM times WHERE id = 1;
-- case: toMonthNumSinceEpoch-1
SELECT id, toMonthNumSinceEpoch(d), toMonthNumSinceEpoch(d32), toMonthNumSinceEpoch(t), toMonthNumSinceEpoch(berlin), toMonthNumSinceEpoch(kolkata), toMonthNumSinceEpoch(havana), toMonthNumSinceEpoch(howe), toMonthNumSinceEpoch(ms), toMonthNumSinceEpoch(us), toMonthNumSinceEpoch(ns) FROM times ORDER BY id;
-- case: toMonthNumSinceEpoch-1-constant
SELECT toMonthNumSinceEpoch(CAST('2024-03-31', 'Date')) AS r0, toMonthNumSinceEpoch(CAST(1729989000, 'DateTime(\'Europe/Berlin\')')) AS r1, toMonthNumSinceEpoch(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')')) AS r2, toMonthNumSinceEpoch(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)')) AS r3 FROM times WHERE id = 1;
-- case: toDaysSinceYearZero-1
SELECT id, toDaysSinceYearZero(d), toDaysSinceYearZero(d32), toDaysSinceYearZero(t), toDaysSinceYearZero(berlin), toDaysSinceYearZero(kolkata), toDaysSinceYearZero(havana), toDaysSinceYearZero(howe), toDaysSinceYearZero(ms), toDaysSinceYearZero(us), toDaysSinceYearZero(ns) FROM times ORDER BY id;
-- case: toDaysSinceYearZero-1-constant
SELECT toDaysSinceYearZero(CAST('2024-03-31', 'Date')) AS r0, toDaysSinceYearZero(CAST(1729989000, 'DateTime(\'Europe/Berlin\')')) AS r1, toDaysSinceYearZero(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')')) AS r2, toDaysSinceYearZero(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)')) AS r3 FROM times WHERE id = 1;
-- case: toWeek-1
SELECT id, toWeek(d), toWeek(d32), toWeek(berlin) FROM times ORDER BY id;
-- case: toWeek-1-constant
SELECT toWeek(CAST('2024-03-31', 'Date')) AS r0 FROM times WHERE id = 1;
-- case: toWeek-2
SELECT id, toWeek(d, 1), toWeek(d32, 1), toWeek(berlin, 1) FROM times ORDER BY id;
-- case: toWeek-2-constant
SELECT toWeek(CAST('2024-03-31', 'Date'), 1) AS r0 FROM times WHERE id = 1;
-- case: toWeek-3
SELECT id, toWeek(d, 2), toWeek(d32, 2), toWeek(berlin, 2) FROM times ORDER BY id;
-- case: toWeek-3-constant
SELECT toWeek(CAST('2024-03-31', 'Date'), 2) AS r0 FROM times WHERE id = 1;
-- case: toWeek-4
SELECT id, toWeek(d, 4), toWeek(d32, 4), toWeek(berlin, 4) FROM times ORDER BY id;
-- case: toWeek-4-constant
SELECT toWeek(CAST('2024-03-31', 'Date'), 4) AS r0 FROM times WHERE id = 1;
-- case: toWeek-5
SELECT id, toWeek(d, 5), toWeek(d32, 5), toWeek(berlin, 5) FROM times ORDER BY id;
-- case: toWeek-5-constant
SELECT toWeek(CAST('2024-03-31', 'Date'), 5) AS r0 FROM times WHERE id = 1;
-- case: toWeek-6
SELECT id, toWeek(d, 6), toWeek(d32, 6), toWeek(berlin, 6) FROM times ORDER BY id;
-- case: toWeek-6-constant
SELECT toWeek(CAST('2024-03-31', 'Date'), 6) AS r0 FROM times WHERE id = 1;
-- case: toWeek-7
SELECT id, toWeek(d, 7), toWeek(d32, 7), toWeek(berlin, 7) FROM times ORDER BY id;
-- case: toWeek-7-constant
SELECT toWeek(CAST('2024-03-31', 'Date'), 7) AS r0 FROM times WHERE id = 1;
-- case: toWeek-8
SELECT id, toWeek(d, 8), toWeek(d32, 8), toWeek(berlin, 8) FROM times ORDER BY id;
-- case: toWeek-8-constant
SELECT toWeek(CAST('2024-03-31', 'Date'), 8) AS r0 FROM times WHERE id = 1;
-- case: toWeek-9
SELECT id, toWeek(d, 9), toWeek(d32, 9), toWeek(berlin, 9) FROM times ORDER BY id;
-- case: toWeek-9-constant
SELECT toWeek(CAST('2024-03-31', 'Date'), 9) AS r0 FROM times WHERE id = 1;
-- case: toYearWeek-1
SELECT id, toYearWeek(d), toYearWeek(d32), toYearWeek(berlin) FROM times ORDER BY id;
-- case: toYearWeek-1-constant
SELECT toYearWeek(CAST('2024-03-31', 'Date')) AS r0 FROM times WHERE id = 1;
-- case: toYearWeek-2
SELECT id, toYearWeek(d, 1), toYearWeek(d32, 1), toYearWeek(berlin, 1) FROM times ORDER BY id;
-- case: toYearWeek-2-constant
SELECT toYearWeek(CAST('2024-03-31', 'Date'), 1) AS r0 FROM times WHERE id = 1;
-- case: toYearWeek-3
SELECT id, toYearWeek(d, 4), toYearWeek(d32, 4), toYearWeek(berlin, 4) FROM times ORDER BY id;
-- case: toYearWeek-3-constant
SELECT toYearWeek(CAST('2024-03-31', 'Date'), 4) AS r0 FROM times WHERE id = 1;
-- case: toYearWeek-4
SELECT id, toYearWeek(d, 9), toYearWeek(d32, 9), toYearWeek(berlin, 9) FROM times ORDER BY id;
-- case: toYearWeek-4-constant
SELECT toYearWeek(CAST('2024-03-31', 'Date'), 9) AS r0 FROM times WHERE id = 1;
-- case: toStartOfYear-1
SELECT id, toStartOfYear(d), toStartOfYear(d32), toStartOfYear(t), toStartOfYear(berlin), toStartOfYear(kolkata), toStartOfYear(havana), toStartOfYear(howe), toStartOfYear(ms), toStartOfYear(us), toStartOfYear(ns) FROM times ORDER BY id;
-- case: toStartOfYear-1-constant
SELECT toStartOfYear(CAST('2024-03-31', 'Date')) AS r0, toStartOfYear(CAST(1729989000, 'DateTime(\'Europe/Berlin\')')) AS r1, toStartOfYear(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')')) AS r2, toStartOfYear(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)')) AS r3 FROM times WHERE id = 1;
-- case: toStartOfISOYear-1
SELECT id, toStartOfISOYear(d), toStartOfISOYear(d32), toStartOfISOYear(t), toStartOfISOYear(berlin), toStartOfISOYear(kolkata), toStartOfISOYear(havana), toStartOfISOYear(howe), toStartOfISOYear(ms), toStartOfISOYear(us), toStartOfISOYear(ns) FROM times ORDER BY id;
-- case: toStartOfISOYear-1-constant
SELECT toStartOfISOYear(CAST('2024-03-31', 'Date')) AS r0, toStartOfISOYear(CAST(1729989000, 'DateTime(\'Europe/Berlin\')')) AS r1, toStartOfISOYear(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')')) AS r2, toStartOfISOYear(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)')) AS r3 FROM times WHERE id = 1;
-- case: toStartOfMonth-1
SELECT id, toStartOfMonth(d), toStartOfMonth(d32), toStartOfMonth(t), toStartOfMonth(berlin), toStartOfMonth(kolkata), toStartOfMonth(havana), toStartOfMonth(howe), toStartOfMonth(ms), toStartOfMonth(us), toStartOfMonth(ns) FROM times ORDER BY id;
-- case: toStartOfMonth-1-constant
SELECT toStartOfMonth(CAST('2024-03-31', 'Date')) AS r0, toStartOfMonth(CAST(1729989000, 'DateTime(\'Europe/Berlin\')')) AS r1, toStartOfMonth(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')')) AS r2, toStartOfMonth(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)')) AS r3 FROM times WHERE id = 1;
-- case: toMonday-1
SELECT id, toMonday(d), toMonday(d32), toMonday(t), toMonday(berlin), toMonday(kolkata), toMonday(havana), toMonday(howe), toMonday(ms), toMonday(us), toMonday(ns) FROM times ORDER BY id;
-- case: toMonday-1-constant
SELECT toMonday(CAST('2024-03-31', 'Date')) AS r0, toMonday(CAST(1729989000, 'DateTime(\'Europe/Berlin\')')) AS r1, toMonday(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')')) AS r2, toMonday(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)')) AS r3 FROM times WHERE id = 1;
-- case: toStartOfWeek-1
SELECT id, toStartOfWeek(d), toStartOfWeek(d32), toStartOfWeek(t), toStartOfWeek(berlin), toStartOfWeek(kolkata), toStartOfWeek(havana), toStartOfWeek(howe), toStartOfWeek(ms), toStartOfWeek(us), toStartOfWeek(ns) FROM times ORDER BY id;
-- case: toStartOfWeek-1-constant
SELECT toStartOfWeek(CAST('2024-03-31', 'Date')) AS r0, toStartOfWeek(CAST(1729989000, 'DateTime(\'Europe/Berlin\')')) AS r1, toStartOfWeek(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')')) AS r2, toStartOfWeek(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)')) AS r3 FROM times WHERE id = 1;
-- case: toStartOfWeek-2
SELECT id, toStartOfWeek(d, 1), toStartOfWeek(d32, 1), toStartOfWeek(t, 1), toStartOfWeek(berlin, 1), toStartOfWeek(kolkata, 1), toStartOfWeek(havana, 1), toStartOfWeek(howe, 1), toStartOfWeek(ms, 1), toStartOfWeek(us, 1), toStartOfWeek(ns, 1) FROM times ORDER BY id;
-- case: toStartOfWeek-2-constant
SELECT toStartOfWeek(CAST('2024-03-31', 'Date'), 1) AS r0, toStartOfWeek(CAST(1729989000, 'DateTime(\'Europe/Berlin\')'), 1) AS r1, toStartOfWeek(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')'), 1) AS r2, toStartOfWeek(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)'), 1) AS r3 FROM times WHERE id = 1;
-- case: toLastDayOfWeek-1
SELECT id, toLastDayOfWeek(d), toLastDayOfWeek(d32), toLastDayOfWeek(t), toLastDayOfWeek(berlin), toLastDayOfWeek(kolkata), toLastDayOfWeek(havana), toLastDayOfWeek(howe), toLastDayOfWeek(ms), toLastDayOfWeek(us), toLastDayOfWeek(ns) FROM times ORDER BY id;
-- case: toLastDayOfWeek-1-constant
SELECT toLastDayOfWeek(CAST('2024-03-31', 'Date')) AS r0, toLastDayOfWeek(CAST(1729989000, 'DateTime(\'Europe/Berlin\')')) AS r1, toLastDayOfWeek(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')')) AS r2, toLastDayOfWeek(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)')) AS r3 FROM times WHERE id = 1;
-- case: toLastDayOfMonth-1
SELECT id, toLastDayOfMonth(d), toLastDayOfMonth(d32), toLastDayOfMonth(t), toLastDayOfMonth(berlin), toLastDayOfMonth(kolkata), toLastDayOfMonth(havana), toLastDayOfMonth(howe), toLastDayOfMonth(ms), toLastDayOfMonth(us), toLastDayOfMonth(ns) FROM times ORDER BY id;
-- case: toLastDayOfMonth-1-constant
SELECT toLastDayOfMonth(CAST('2024-03-31', 'Date')) AS r0, toLastDayOfMonth(CAST(1729989000, 'DateTime(\'Europe/Berlin\')')) AS r1, toLastDayOfMonth(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')')) AS r2, toLastDayOfMonth(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)')) AS r3 FROM times WHERE id = 1;
-- case: toStartOfDay-1
SELECT id, toStartOfDay(d), toStartOfDay(d32), toStartOfDay(t), toStartOfDay(berlin), toStartOfDay(kolkata), toStartOfDay(havana), toStartOfDay(howe), toStartOfDay(ms), toStartOfDay(us), toStartOfDay(ns) FROM times ORDER BY id;
-- case: toStartOfDay-1-constant
SELECT toStartOfDay(CAST('2024-03-31', 'Date')) AS r0, toStartOfDay(CAST(1729989000, 'DateTime(\'Europe/Berlin\')')) AS r1, toStartOfDay(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')')) AS r2, toStartOfDay(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)')) AS r3 FROM times WHERE id = 1;
-- case: toStartOfHour-1
SELECT id, toStartOfHour(t), toStartOfHour(berlin), toStartOfHour(kolkata), toStartOfHour(havana), toStartOfHour(howe), toStartOfHour(ms), toStartOfHour(us), toStartOfHour(ns) FROM times ORDER BY id;
-- case: toStartOfHour-1-constant
SELECT toStartOfHour(CAST(1711845000, 'DateTime')) AS r0, toStartOfHour(CAST(1729989000, 'DateTime(\'America/Havana\')')) AS r1, toStartOfHour(CAST(fromUnixTimestamp64Nano(1711846800123123000::Int64), 'DateTime64(6, \'America/New_York\')')) AS r2 FROM times WHERE id = 1;
-- case: toStartOfFiveMinutes-1
SELECT id, toStartOfFiveMinutes(t), toStartOfFiveMinutes(berlin), toStartOfFiveMinutes(kolkata), toStartOfFiveMinutes(havana), toStartOfFiveMinutes(howe), toStartOfFiveMinutes(ms), toStartOfFiveMinutes(us), toStartOfFiveMinutes(ns) FROM times ORDER BY id;
-- case: toStartOfFiveMinutes-1-constant
SELECT toStartOfFiveMinutes(CAST(1711845000, 'DateTime')) AS r0, toStartOfFiveMinutes(CAST(1729989000, 'DateTime(\'America/Havana\')')) AS r1, toStartOfFiveMinutes(CAST(fromUnixTimestamp64Nano(1711846800123123000::Int64), 'DateTime64(6, \'America/New_York\')')) AS r2 FROM times WHERE id = 1;
-- case: timeSlot-1
SELECT id, timeSlot(t), timeSlot(berlin), timeSlot(kolkata), timeSlot(havana), timeSlot(howe), timeSlot(ms), timeSlot(us), timeSlot(ns) FROM times ORDER BY id;
-- case: timeSlot-1-constant
SELECT timeSlot(CAST(1711845000, 'DateTime')) AS r0, timeSlot(CAST(1729989000, 'DateTime(\'America/Havana\')')) AS r1, timeSlot(CAST(fromUnixTimestamp64Nano(1711846800123123000::Int64), 'DateTime64(6, \'America/New_York\')')) AS r2 FROM times WHERE id = 1;
-- case: toStartOfSecond-1
SELECT id, toStartOfSecond(ms), toStartOfSecond(us), toStartOfSecond(ns) FROM times ORDER BY id;
-- case: toStartOfSecond-1-constant
SELECT toStartOfSecond(CAST(fromUnixTimestamp64Nano(1711845000001000000::Int64), 'DateTime64(3)')) AS r0 FROM times WHERE id = 1;
-- case: toStartOfMillisecond-1
SELECT id, toStartOfMillisecond(ms), toStartOfMillisecond(us), toStartOfMillisecond(ns) FROM times ORDER BY id;
-- case: toStartOfMillisecond-1-constant
SELECT toStartOfMillisecond(CAST(fromUnixTimestamp64Nano(1711845000001000000::Int64), 'DateTime64(3)')) AS r0 FROM times WHERE id = 1;
-- case: toStartOfInterval-1
SELECT id, toStartOfInterval(t, interval 7 second), toStartOfInterval(berlin, interval 7 second), toStartOfInterval(kolkata, interval 7 second), toStartOfInterval(havana, interval 7 second), toStartOfInterval(howe, interval 7 second), toStartOfInterval(ms, interval 7 second), toStartOfInterval(us, interval 7 second), toStartOfInterval(ns, interval 7 second) FROM times ORDER BY id;
-- case: toStartOfInterval-1-constant
SELECT toStartOfInterval(CAST(1711845000, 'DateTime'), interval 7 second) AS r0, toStartOfInterval(CAST(1729989000, 'DateTime(\'America/Havana\')'), interval 7 second) AS r1, toStartOfInterval(CAST(fromUnixTimestamp64Nano(1711846800123123000::Int64), 'DateTime64(6, \'America/New_York\')'), interval 7 second) AS r2 FROM times WHERE id = 1;
-- case: toStartOfInterval-2
SELECT id, toStartOfInterval(t, interval 7 minute), toStartOfInterval(berlin, interval 7 minute), toStartOfInterval(kolkata, interval 7 minute), toStartOfInterval(havana, interval 7 minute), toStartOfInterval(howe, interval 7 minute), toStartOfInterval(ms, interval 7 minute), toStartOfInterval(us, interval 7 minute), toStartOfInterval(ns, interval 7 minute) FROM times ORDER BY id;
-- case: toStartOfInterval-2-constant
SELECT toStartOfInterval(CAST(1711845000, 'DateTime'), interval 7 minute) AS r0, toStartOfInterval(CAST(1729989000, 'DateTime(\'America/Havana\')'), interval 7 minute) AS r1, toStartOfInterval(CAST(fromUnixTimestamp64Nano(1711846800123123000::Int64), 'DateTime64(6, \'America/New_York\')'), interval 7 minute) AS r2 FROM times WHERE id = 1;
-- case: toStartOfInterval-3
SELECT id, toStartOfInterval(t, interval 2 hour), toStartOfInterval(berlin, interval 2 hour), toStartOfInterval(kolkata, interval 2 hour), toStartOfInterval(havana, interval 2 hour), toStartOfInterval(howe, interval 2 hour), toStartOfInterval(ms, interval 2 hour), toStartOfInterval(us, interval 2 hour), toStartOfInterval(ns, interval 2 hour) FROM times ORDER BY id;
-- case: toStartOfInterval-3-constant
SELECT toStartOfInterval(CAST(1711845000, 'DateTime'), interval 2 hour) AS r0, toStartOfInterval(CAST(1729989000, 'DateTime(\'America/Havana\')'), interval 2 hour) AS r1, toStartOfInterval(CAST(fromUnixTimestamp64Nano(1711846800123123000::Int64), 'DateTime64(6, \'America/New_York\')'), interval 2 hour) AS r2 FROM times WHERE id = 1;
-- case: toStartOfInterval-4
SELECT id, toStartOfInterval(t, interval 5 hour), toStartOfInterval(berlin, interval 5 hour), toStartOfInterval(kolkata, interval 5 hour), toStartOfInterval(havana, interval 5 hour), toStartOfInterval(howe, interval 5 hour), toStartOfInterval(ms, interval 5 hour), toStartOfInterval(us, interval 5 hour), toStartOfInterval(ns, interval 5 hour) FROM times ORDER BY id;
-- case: toStartOfInterval-4-constant
SELECT toStartOfInterval(CAST(1711845000, 'DateTime'), interval 5 hour) AS r0, toStartOfInterval(CAST(1729989000, 'DateTime(\'America/Havana\')'), interval 5 hour) AS r1, toStartOfInterval(CAST(fromUnixTimestamp64Nano(1711846800123123000::Int64), 'DateTime64(6, \'America/New_York\')'), interval 5 hour) AS r2 FROM times WHERE id = 1;
-- case: toStartOfInterval-5
SELECT id, toStartOfInterval(d, interval 1 day), toStartOfInterval(d32, interval 1 day), toStartOfInterval(t, interval 1 day), toStartOfInterval(berlin, interval 1 day), toStartOfInterval(kolkata, interval 1 day), toStartOfInterval(havana, interval 1 day), toStartOfInterval(howe, interval 1 day), toStartOfInterval(ms, interval 1 day), toStartOfInterval(us, interval 1 day), toStartOfInterval(ns, interval 1 day) FROM times ORDER BY id;
-- case: toStartOfInterval-5-constant
SELECT toStartOfInterval(CAST('2024-03-31', 'Date'), interval 1 day) AS r0, toStartOfInterval(CAST(1729989000, 'DateTime(\'Europe/Berlin\')'), interval 1 day) AS r1, toStartOfInterval(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')'), interval 1 day) AS r2, toStartOfInterval(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)'), interval 1 day) AS r3 FROM times WHERE id = 1;
-- case: toStartOfInterval-6
SELECT id, toStartOfInterval(d, interval 5 day), toStartOfInterval(d32, interval 5 day), toStartOfInterval(t, interval 5 day), toStartOfInterval(berlin, interval 5 day), toStartOfInterval(kolkata, interval 5 day), toStartOfInterval(havana, interval 5 day), toStartOfInterval(howe, interval 5 day), toStartOfInterval(ms, interval 5 day), toStartOfInterval(us, interval 5 day), toStartOfInterval(ns, interval 5 day) FROM times ORDER BY id;
-- case: toStartOfInterval-6-constant
SELECT toStartOfInterval(CAST('2024-03-31', 'Date'), interval 5 day) AS r0, toStartOfInterval(CAST(1729989000, 'DateTime(\'Europe/Berlin\')'), interval 5 day) AS r1, toStartOfInterval(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')'), interval 5 day) AS r2, toStartOfInterval(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)'), interval 5 day) AS r3 FROM times WHERE id = 1;
-- case: toStartOfInterval-7
SELECT id, toStartOfInterval(d, interval 1 week), toStartOfInterval(d32, interval 1 week), toStartOfInterval(t, interval 1 week), toStartOfInterval(berlin, interval 1 week), toStartOfInterval(kolkata, interval 1 week), toStartOfInterval(havana, interval 1 week), toStartOfInterval(howe, interval 1 week), toStartOfInterval(ms, interval 1 week), toStartOfInterval(us, interval 1 week), toStartOfInterval(ns, interval 1 week) FROM times ORDER BY id;
-- case: toStartOfInterval-7-constant
SELECT toStartOfInterval(CAST('2024-03-31', 'Date'), interval 1 week) AS r0, toStartOfInterval(CAST(1729989000, 'DateTime(\'Europe/Berlin\')'), interval 1 week) AS r1, toStartOfInterval(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')'), interval 1 week) AS r2, toStartOfInterval(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)'), interval 1 week) AS r3 FROM times WHERE id = 1;
-- case: toStartOfInterval-8
SELECT id, toStartOfInterval(d, interval 3 week), toStartOfInterval(d32, interval 3 week), toStartOfInterval(t, interval 3 week), toStartOfInterval(berlin, interval 3 week), toStartOfInterval(kolkata, interval 3 week), toStartOfInterval(havana, interval 3 week), toStartOfInterval(howe, interval 3 week), toStartOfInterval(ms, interval 3 week), toStartOfInterval(us, interval 3 week), toStartOfInterval(ns, interval 3 week) FROM times ORDER BY id;
-- case: toStartOfInterval-8-constant
SELECT toStartOfInterval(CAST('2024-03-31', 'Date'), interval 3 week) AS r0, toStartOfInterval(CAST(1729989000, 'DateTime(\'Europe/Berlin\')'), interval 3 week) AS r1, toStartOfInterval(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')'), interval 3 week) AS r2, toStartOfInterval(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)'), interval 3 week) AS r3 FROM times WHERE id = 1;
-- case: toStartOfInterval-9
SELECT id, toStartOfInterval(d, interval 1 month), toStartOfInterval(d32, interval 1 month), toStartOfInterval(t, interval 1 month), toStartOfInterval(berlin, interval 1 month), toStartOfInterval(kolkata, interval 1 month), toStartOfInterval(havana, interval 1 month), toStartOfInterval(howe, interval 1 month), toStartOfInterval(ms, interval 1 month), toStartOfInterval(us, interval 1 month), toStartOfInterval(ns, interval 1 month) FROM times ORDER BY id;
-- case: toStartOfInterval-9-constant
SELECT toStartOfInterval(CAST('2024-03-31', 'Date'), interval 1 month) AS r0, toStartOfInterval(CAST(1729989000, 'DateTime(\'Europe/Berlin\')'), interval 1 month) AS r1, toStartOfInterval(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')'), interval 1 month) AS r2, toStartOfInterval(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)'), interval 1 month) AS r3 FROM times WHERE id = 1;
-- case: toStartOfInterval-10
SELECT id, toStartOfInterval(d, interval 5 month), toStartOfInterval(d32, interval 5 month), toStartOfInterval(t, interval 5 month), toStartOfInterval(berlin, interval 5 month), toStartOfInterval(kolkata, interval 5 month), toStartOfInterval(havana, interval 5 month), toStartOfInterval(howe, interval 5 month), toStartOfInterval(ms, interval 5 month), toStartOfInterval(us, interval 5 month), toStartOfInterval(ns, interval 5 month) FROM times ORDER BY id;
-- case: toStartOfInterval-10-constant
SELECT toStartOfInterval(CAST('2024-03-31', 'Date'), interval 5 month) AS r0, toStartOfInterval(CAST(1729989000, 'DateTime(\'Europe/Berlin\')'), interval 5 month) AS r1, toStartOfInterval(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')'), interval 5 month) AS r2, toStartOfInterval(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)'), interval 5 month) AS r3 FROM times WHERE id = 1;
-- case: toStartOfInterval-11
SELECT id, toStartOfInterval(d, interval 3 year), toStartOfInterval(d32, interval 3 year), toStartOfInterval(t, interval 3 year), toStartOfInterval(berlin, interval 3 year), toStartOfInterval(kolkata, interval 3 year), toStartOfInterval(havana, interval 3 year), toStartOfInterval(howe, interval 3 year), toStartOfInterval(ms, interval 3 year), toStartOfInterval(us, interval 3 year), toStartOfInterval(ns, interval 3 year) FROM times ORDER BY id;
-- case: toStartOfInterval-11-constant
SELECT toStartOfInterval(CAST('2024-03-31', 'Date'), interval 3 year) AS r0, toStartOfInterval(CAST(1729989000, 'DateTime(\'Europe/Berlin\')'), interval 3 year) AS r1, toStartOfInterval(CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')'), interval 3 year) AS r2, toStartOfInterval(CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)'), interval 3 year) AS r3 FROM times WHERE id = 1;
-- case: toStartOfInterval-12
SELECT id, toStartOfInterval(t, interval 1 second), toStartOfInterval(berlin, interval 1 second), toStartOfInterval(kolkata, interval 1 second), toStartOfInterval(havana, interval 1 second), toStartOfInterval(howe, interval 1 second), toStartOfInterval(ms, interval 1 second), toStartOfInterval(us, interval 1 second), toStartOfInterval(ns, interval 1 second) FROM times ORDER BY id;
-- case: toStartOfInterval-12-constant
SELECT toStartOfInterval(CAST(1711845000, 'DateTime'), interval 1 second) AS r0, toStartOfInterval(CAST(1729989000, 'DateTime(\'America/Havana\')'), interval 1 second) AS r1, toStartOfInterval(CAST(fromUnixTimestamp64Nano(1711846800123123000::Int64), 'DateTime64(6, \'America/New_York\')'), interval 1 second) AS r2 FROM times WHERE id = 1;
-- case: toStartOfInterval-13
SELECT id, toStartOfInterval(ms, interval 7 millisecond), toStartOfInterval(us, interval 7 millisecond), toStartOfInterval(ns, interval 7 millisecond) FROM times ORDER BY id;
-- case: toStartOfInterval-13-constant
SELECT toStartOfInterval(CAST(fromUnixTimestamp64Nano(1711845000001000000::Int64), 'DateTime64(3)'), interval 7 millisecond) AS r0 FROM times WHERE id = 1;
-- case: dateTrunc-1
SELECT id, dateTrunc('week', d), dateTrunc('week', d32), dateTrunc('week', t), dateTrunc('week', berlin), dateTrunc('week', kolkata), dateTrunc('week', havana), dateTrunc('week', howe), dateTrunc('week', ms), dateTrunc('week', us), dateTrunc('week', ns) FROM times ORDER BY id;
-- case: dateTrunc-1-constant
SELECT dateTrunc('week', CAST('2024-03-31', 'Date')) AS r0, dateTrunc('week', CAST(1729989000, 'DateTime(\'Europe/Berlin\')')) AS r1, dateTrunc('week', CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')')) AS r2, dateTrunc('week', CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)')) AS r3 FROM times WHERE id = 1;
-- case: dateTrunc-2
SELECT id, dateTrunc('day', d), dateTrunc('day', d32), dateTrunc('day', t), dateTrunc('day', berlin), dateTrunc('day', kolkata), dateTrunc('day', havana), dateTrunc('day', howe), dateTrunc('day', ms), dateTrunc('day', us), dateTrunc('day', ns) FROM times ORDER BY id;
-- case: dateTrunc-2-constant
SELECT dateTrunc('day', CAST('2024-03-31', 'Date')) AS r0, dateTrunc('day', CAST(1729989000, 'DateTime(\'Europe/Berlin\')')) AS r1, dateTrunc('day', CAST(1711846800, 'DateTime(\'Australia/Lord_Howe\')')) AS r2, dateTrunc('day', CAST(fromUnixTimestamp64Nano(1730608200000000000::Int64), 'DateTime64(9)')) AS r3 FROM times WHERE id = 1;
-- case: dateTrunc-3
SELECT id, dateTrunc('hour', t), dateTrunc('hour', berlin), dateTrunc('hour', kolkata), dateTrunc('hour', havana), dateTrunc('hour', howe), dateTrunc('hour', ms), dateTrunc('hour', us), dateTrunc('hour', ns) FROM times ORDER BY id;
-- case: dateTrunc-3-constant
SELECT dateTrunc('hour', CAST(1711845000, 'DateTime')) AS r0, dateTrunc('hour', CAST(1729989000, 'DateTime(\'America/Havana\')')) AS r1, dateTrunc('hour', CAST(fromUnixTimestamp64Nano(1711846800123123000::Int64), 'DateTime64(6, \'America/New_York\')')) AS r2 FROM times WHERE id = 1;
-- case: dateTrunc-4
SELECT id, dateTrunc('second', t), dateTrunc('second', berlin), dateTrunc('second', kolkata), dateTrunc('second', havana), dateTrunc('second', howe), dateTrunc('second', ms), dateTrunc('second', us), dateTrunc('second', ns) FROM times ORDER BY id;
-- case: dateTrunc-4-constant
SELECT dateTrunc('second', CAST(1711845000, 'DateTime')) AS r0, dateTrunc('second', CAST(1729989000, 'DateTime(\'America/Havana\')')) AS r1, dateTrunc('second', CAST(fromUnixTimestamp64Nano(1711846800123123000::Int64), 'DateTime64(6, \'America/New_York\')')) AS r2 FROM times WHERE id = 1;
-- case: dateTrunc-5
SELECT id, dateTrunc('millisecond', ms), dateTrunc('millisecond', us), dateTrunc('millisecond', ns) FROM times ORDER BY id;
-- case: dateTrunc-5-constant
SELECT dateTrunc('millisecond', CAST(fromUnixTimestamp64Nano(1711845000001000000::Int64), 'DateTime64(3)')) AS r0 FROM times WHERE id = 1;
-- case: toTimeWithFixedDate-1
SELECT id, toTimeWithFixedDate(t), toTimeWithFixedDate(berlin), toTimeWithFixedDate(kolkata), toTimeWithFixedDate(havana), toTimeWithFixedDate(howe), toTimeWithFixedDate(ms), toTimeWithFixedDate(us), toTimeWithFixedDate(ns) FROM times ORDER BY id;
-- case: toTimeWithFixedDate-1-constant
SELECT toTimeWithFixedDate(CAST(1711845000, 'DateTime')) AS r0, toTimeWithFixedDate(CAST(1729989000, 'DateTime(\'America/Havana\')')) AS r1, toTimeWithFixedDate(CAST(fromUnixTimestamp64Nano(1711846800123123000::Int64), 'DateTime64(6, \'America/New_York\')')) AS r2 FROM times WHERE id = 1;
-- case: operator-1
SELECT id, d + interval 1 day, d32 + interval 1 day, t + interval 1 day, berlin + interval 1 day, havana + interval 1 day, howe + interval 1 day, ms + interval 1 day, us + interval 1 day, ns + interval 1 day FROM times ORDER BY id;
-- case: operator-1-constant
SELECT CAST('2024-03-31', 'Date') + interval 1 day AS r0, CAST(1729989000, 'DateTime(\'Europe/Berlin\')') + interval 1 day AS r1, CAST(fromUnixTimestamp64Nano(1711846800123000000::Int64), 'DateTime64(3)') + interval 1 day AS r2 FROM times WHERE id = 1;
-- case: operator-2
SELECT id, d - interval 1 month, d32 - interval 1 month, t - interval 1 month, berlin - interval 1 month, havana - interval 1 month, howe - interval 1 month, us - interval 1 month FROM times ORDER BY id;
-- case: operator-2-constant
SELECT CAST('2024-03-31', 'Date') - interval 1 month AS r0, CAST(1729989000, 'DateTime(\'Europe/Berlin\')') - interval 1 month AS r1, CAST(fromUnixTimestamp64Nano(1711846800123123000::Int64), 'DateTime64(6, \'America/New_York\')') - interval 1 month AS r2 FROM times WHERE id = 1;
-- case: addMonths-1
SELECT id, addMonths(d, n), addMonths(d32, n), addMonths(t, n), addMonths(berlin, n), addMonths(havana, n), addMonths(howe, n), addMonths(ms, n), addMonths(us, n), addMonths(ns, n) FROM times ORDER BY id;
-- case: addMonths-1-constant
SELECT addMonths(CAST('2024-03-31', 'Date'), n) AS r0, addMonths(CAST(1729989000, 'DateTime(\'Europe/Berlin\')'), n) AS r1, addMonths(CAST(fromUnixTimestamp64Nano(1711846800123000000::Int64), 'DateTime64(3)'), n) AS r2 FROM times WHERE id = 1;
-- case: addDays-1
SELECT id, addDays(d, n), addDays(d32, n), addDays(t, n), addDays(berlin, n), addDays(havana, n), addDays(howe, n), addDays(ms, n), addDays(us, n), addDays(ns, n) FROM times ORDER BY id;
-- case: addDays-1-constant
SELECT addDays(CAST('2024-03-31', 'Date'), n) AS r0, addDays(CAST(1729989000, 'DateTime(\'Europe/Berlin\')'), n) AS r1, addDays(CAST(fromUnixTimestamp64Nano(1711846800123000000::Int64), 'DateTime64(3)'), n) AS r2 FROM times WHERE id = 1;
-- case: addYears-1
SELECT id, addYears(d, n), addYears(d32, n), addYears(t, n), addYears(berlin, n), addYears(havana, n), addYears(howe, n), addYears(ms, n), addYears(us, n), addYears(ns, n) FROM times ORDER BY id;
-- case: addYears-1-constant
SELECT addYears(CAST('2024-03-31', 'Date'), n) AS r0, addYears(CAST(1729989000, 'DateTime(\'Europe/Berlin\')'), n) AS r1, addYears(CAST(fromUnixTimestamp64Nano(1711846800123000000::Int64), 'DateTime64(3)'), n) AS r2 FROM times WHERE id = 1;
-- case: addHours-1
SELECT id, addHours(d, n), addHours(d32, n), addHours(t, n), addHours(berlin, n), addHours(havana, n), addHours(howe, n), addHours(ms, n), addHours(us, n), addHours(ns, n) FROM times ORDER BY id;
-- case: addHours-1-constant
SELECT addHours(CAST('2024-03-31', 'Date'), n) AS r0, addHours(CAST(1729989000, 'DateTime(\'Europe/Berlin\')'), n) AS r1, addHours(CAST(fromUnixTimestamp64Nano(1711846800123000000::Int64), 'DateTime64(3)'), n) AS r2 FROM times WHERE id = 1;
-- case: addMilliseconds-1
SELECT id, addMilliseconds(t, n), addMilliseconds(berlin, n), addMilliseconds(havana, n), addMilliseconds(howe, n), addMilliseconds(ms, n), addMilliseconds(us, n), addMilliseconds(ns, n) FROM times ORDER BY id;
-- case: addMilliseconds-1-constant
SELECT addMilliseconds(CAST(1711845000, 'DateTime'), n) AS r0, addMilliseconds(CAST(1729989000, 'DateTime(\'Australia/Lord_Howe\')'), n) AS r1, addMilliseconds(CAST(fromUnixTimestamp64Nano(1711846800123000123::Int64), 'DateTime64(9)'), n) AS r2 FROM times WHERE id = 1;
-- case: addNanoseconds-1
SELECT id, addNanoseconds(t, n), addNanoseconds(berlin, n), addNanoseconds(havana, n), addNanoseconds(howe, n), addNanoseconds(ms, n), addNanoseconds(us, n), addNanoseconds(ns, n) FROM times ORDER BY id;
-- case: addNanoseconds-1-constant
SELECT addNanoseconds(CAST(1711845000, 'DateTime'), n) AS r0, addNanoseconds(CAST(1729989000, 'DateTime(\'Australia/Lord_Howe\')'), n) AS r1, addNanoseconds(CAST(fromUnixTimestamp64Nano(1711846800123000123::Int64), 'DateTime64(9)'), n) AS r2 FROM times WHERE id = 1;
-- case: operator-3
SELECT id, d-1, d32-1, t-1, berlin-1, havana-1, howe-1, ms-1, us-1, ns-1 FROM times ORDER BY id;
-- case: operator-3-constant
SELECT CAST('2024-03-31', 'Date')-1 AS r0, CAST(1729989000, 'DateTime(\'Europe/Berlin\')')-1 AS r1, CAST(fromUnixTimestamp64Nano(1711846800123000000::Int64), 'DateTime64(3)')-1 AS r2 FROM times WHERE id = 1;
-- case: operator-4
SELECT id, t - toDateTime(1700000000), berlin - toDateTime(1700000000), havana - toDateTime(1700000000), howe - toDateTime(1700000000), ms - toDateTime(1700000000), us - toDateTime(1700000000), ns - toDateTime(1700000000) FROM times ORDER BY id;
-- case: operator-4-constant
SELECT CAST(1711845000, 'DateTime') - toDateTime(1700000000) AS r0, CAST(1729989000, 'DateTime(\'Australia/Lord_Howe\')') - toDateTime(1700000000) AS r1, CAST(fromUnixTimestamp64Nano(1711846800123000123::Int64), 'DateTime64(9)') - toDateTime(1700000000) AS r2 FROM times WHERE id = 1;
-- case: dateDiff-1
SELECT id, dateDiff('hour', d, berlin), dateDiff('hour', d32, berlin), dateDiff('hour', t, berlin), dateDiff('hour', berlin, berlin), dateDiff('hour', havana, berlin), dateDiff('hour', howe, berlin), dateDiff('hour', ms, berlin), dateDiff('hour', us, berlin), dateDiff('hour', ns, berlin) FROM times ORDER BY id;
-- case: dateDiff-1-constant
SELECT dateDiff('hour', CAST('2024-03-31', 'Date'), berlin) AS r0, dateDiff('hour', CAST(1729989000, 'DateTime(\'Europe/Berlin\')'), berlin) AS r1, dateDiff('hour', CAST(fromUnixTimestamp64Nano(1711846800123000000::Int64), 'DateTime64(3)'), berlin) AS r2 FROM times WHERE id = 1;
-- case: dateDiff-2
SELECT id, dateDiff('minute', d, ms), dateDiff('minute', d32, ms), dateDiff('minute', t, ms), dateDiff('minute', berlin, ms), dateDiff('minute', havana, ms), dateDiff('minute', howe, ms), dateDiff('minute', ms, ms), dateDiff('minute', us, ms), dateDiff('minute', ns, ms) FROM times ORDER BY id;
-- case: dateDiff-2-constant
SELECT dateDiff('minute', CAST('2024-03-31', 'Date'), ms) AS r0, dateDiff('minute', CAST(1729989000, 'DateTime(\'Europe/Berlin\')'), ms) AS r1, dateDiff('minute', CAST(fromUnixTimestamp64Nano(1711846800123000000::Int64), 'DateTime64(3)'), ms) AS r2 FROM times WHERE id = 1;
-- case: dateDiff-3
SELECT id, dateDiff('second', d, toDateTime(1700000000)), dateDiff('second', d32, toDateTime(1700000000)), dateDiff('second', t, toDateTime(1700000000)), dateDiff('second', berlin, toDateTime(1700000000)), dateDiff('second', havana, toDateTime(1700000000)), dateDiff('second', howe, toDateTime(1700000000)), dateDiff('second', ms, toDateTime(1700000000)), dateDiff('second', us, toDateTime(1700000000)), dateDiff('second', ns, toDateTime(1700000000)) FROM times ORDER BY id;
-- case: dateDiff-3-constant
SELECT dateDiff('second', CAST('2024-03-31', 'Date'), toDateTime(1700000000)) AS r0, dateDiff('second', CAST(1729989000, 'DateTime(\'Europe/Berlin\')'), toDateTime(1700000000)) AS r1, dateDiff('second', CAST(fromUnixTimestamp64Nano(1711846800123000000::Int64), 'DateTime64(3)'), toDateTime(1700000000)) AS r2 FROM times WHERE id = 1;
-- case: dateDiff-4
SELECT id, dateDiff('ms', d, ms), dateDiff('ms', d32, ms), dateDiff('ms', t, ms), dateDiff('ms', berlin, ms), dateDiff('ms', havana, ms), dateDiff('ms', howe, ms), dateDiff('ms', ms, ms), dateDiff('ms', us, ms), dateDiff('ms', ns, ms) FROM times ORDER BY id;
-- case: dateDiff-4-constant
SELECT dateDiff('ms', CAST('2024-03-31', 'Date'), ms) AS r0, dateDiff('ms', CAST(1729989000, 'DateTime(\'Europe/Berlin\')'), ms) AS r1, dateDiff('ms', CAST(fromUnixTimestamp64Nano(1711846800123000000::Int64), 'DateTime64(3)'), ms) AS r2 FROM times WHERE id = 1;
-- case: dateDiff-5
SELECT id, dateDiff('week', d, toDate(19000)), dateDiff('week', d32, toDate(19000)), dateDiff('week', t, toDate(19000)), dateDiff('week', berlin, toDate(19000)), dateDiff('week', havana, toDate(19000)), dateDiff('week', howe, toDate(19000)), dateDiff('week', ms, toDate(19000)), dateDiff('week', us, toDate(19000)), dateDiff('week', ns, toDate(19000)) FROM times ORDER BY id;
-- case: dateDiff-5-constant
SELECT dateDiff('week', CAST('2024-03-31', 'Date'), toDate(19000)) AS r0, dateDiff('week', CAST(1729989000, 'DateTime(\'Europe/Berlin\')'), toDate(19000)) AS r1, dateDiff('week', CAST(fromUnixTimestamp64Nano(1711846800123000000::Int64), 'DateTime64(3)'), toDate(19000)) AS r2 FROM times WHERE id = 1;
-- case: dateDiff-6
SELECT id, dateDiff('quarter', d, toDate(19000)), dateDiff('quarter', d32, toDate(19000)), dateDiff('quarter', t, toDate(19000)), dateDiff('quarter', berlin, toDate(19000)), dateDiff('quarter', havana, toDate(19000)), dateDiff('quarter', howe, toDate(19000)), dateDiff('quarter', ms, toDate(19000)), dateDiff('quarter', us, toDate(19000)), dateDiff('quarter', ns, toDate(19000)) FROM times ORDER BY id;
-- case: dateDiff-6-constant
SELECT dateDiff('quarter', CAST('2024-03-31', 'Date'), toDate(19000)) AS r0, dateDiff('quarter', CAST(1729989000, 'DateTime(\'Europe/Berlin\')'), toDate(19000)) AS r1, dateDiff('quarter', CAST(fromUnixTimestamp64Nano(1711846800123000000::Int64), 'DateTime64(3)'), toDate(19000)) AS r2 FROM times WHERE id = 1;
-- case: dateDiff-7
SELECT id, dateDiff('day', d, t, 'Asia/Tokyo'), dateDiff('day', d32, t, 'Asia/Tokyo'), dateDiff('day', t, t, 'Asia/Tokyo'), dateDiff('day', berlin, t, 'Asia/Tokyo'), dateDiff('day', havana, t, 'Asia/Tokyo'), dateDiff('day', howe, t, 'Asia/Tokyo'), dateDiff('day', ms, t, 'Asia/Tokyo'), dateDiff('day', us, t, 'Asia/Tokyo'), dateDiff('day', ns, t, 'Asia/Tokyo') FROM times ORDER BY id;
-- case: dateDiff-7-constant
SELECT dateDiff('day', CAST('2024-03-31', 'Date'), t, 'Asia/Tokyo') AS r0, dateDiff('day', CAST(1729989000, 'DateTime(\'Europe/Berlin\')'), t, 'Asia/Tokyo') AS r1, dateDiff('day', CAST(fromUnixTimestamp64Nano(1711846800123000000::Int64), 'DateTime64(3)'), t, 'Asia/Tokyo') AS r2 FROM times WHERE id = 1;
-- case: age-1
SELECT id, age('month', d, toDateTime(1711845000)), age('month', d32, toDateTime(1711845000)), age('month', t, toDateTime(1711845000)), age('month', berlin, toDateTime(1711845000)), age('month', havana, toDateTime(1711845000)), age('month', howe, toDateTime(1711845000)), age('month', ms, toDateTime(1711845000)), age('month', us, toDateTime(1711845000)), age('month', ns, toDateTime(1711845000)) FROM times ORDER BY id;
-- case: age-1-constant
SELECT age('month', CAST('2024-03-31', 'Date'), toDateTime(1711845000)) AS r0, age('month', CAST(1729989000, 'DateTime(\'Europe/Berlin\')'), toDateTime(1711845000)) AS r1, age('month', CAST(fromUnixTimestamp64Nano(1711846800123000000::Int64), 'DateTime64(3)'), toDateTime(1711845000)) AS r2 FROM times WHERE id = 1;
-- case: age-2
SELECT id, age('week', d, toDateTime(1711845000)), age('week', d32, toDateTime(1711845000)), age('week', t, toDateTime(1711845000)), age('week', berlin, toDateTime(1711845000)), age('week', havana, toDateTime(1711845000)), age('week', howe, toDateTime(1711845000)), age('week', ms, toDateTime(1711845000)), age('week', us, toDateTime(1711845000)), age('week', ns, toDateTime(1711845000)) FROM times ORDER BY id;
-- case: age-2-constant
SELECT age('week', CAST('2024-03-31', 'Date'), toDateTime(1711845000)) AS r0, age('week', CAST(1729989000, 'DateTime(\'Europe/Berlin\')'), toDateTime(1711845000)) AS r1, age('week', CAST(fromUnixTimestamp64Nano(1711846800123000000::Int64), 'DateTime64(3)'), toDateTime(1711845000)) AS r2 FROM times WHERE id = 1;
-- case: age-3
SELECT id, age('day', d, toDateTime(1711845000)), age('day', d32, toDateTime(1711845000)), age('day', t, toDateTime(1711845000)), age('day', berlin, toDateTime(1711845000)), age('day', howe, toDateTime(1711845000)), age('day', ms, toDateTime(1711845000)), age('day', us, toDateTime(1711845000)), age('day', ns, toDateTime(1711845000)) FROM times ORDER BY id;
-- case: age-3-constant
SELECT age('day', CAST('2024-03-31', 'Date'), toDateTime(1711845000)) AS r0, age('day', CAST(1729989000, 'DateTime(\'Europe/Berlin\')'), toDateTime(1711845000)) AS r1, age('day', CAST(fromUnixTimestamp64Nano(1711846800123123000::Int64), 'DateTime64(6, \'America/New_York\')'), toDateTime(1711845000)) AS r2 FROM times WHERE id = 1;
-- case: age-4
SELECT id, age('hour', d, toDateTime(1711845000)), age('hour', d32, toDateTime(1711845000)), age('hour', t, toDateTime(1711845000)), age('hour', berlin, toDateTime(1711845000)), age('hour', havana, toDateTime(1711845000)), age('hour', howe, toDateTime(1711845000)), age('hour', ms, toDateTime(1711845000)), age('hour', us, toDateTime(1711845000)), age('hour', ns, toDateTime(1711845000)) FROM times ORDER BY id;
-- case: age-4-constant
SELECT age('hour', CAST('2024-03-31', 'Date'), toDateTime(1711845000)) AS r0, age('hour', CAST(1729989000, 'DateTime(\'Europe/Berlin\')'), toDateTime(1711845000)) AS r1, age('hour', CAST(fromUnixTimestamp64Nano(1711846800123000000::Int64), 'DateTime64(3)'), toDateTime(1711845000)) AS r2 FROM times WHERE id = 1;
-- case: age-5
SELECT id, age('second', d, toDateTime(1711845000)), age('second', d32, toDateTime(1711845000)), age('second', t, toDateTime(1711845000)), age('second', berlin, toDateTime(1711845000)), age('second', havana, toDateTime(1711845000)), age('second', howe, toDateTime(1711845000)), age('second', ms, toDateTime(1711845000)), age('second', us, toDateTime(1711845000)), age('second', ns, toDateTime(1711845000)) FROM times ORDER BY id;
-- case: age-5-constant
SELECT age('second', CAST('2024-03-31', 'Date'), toDateTime(1711845000)) AS r0, age('second', CAST(1729989000, 'DateTime(\'Europe/Berlin\')'), toDateTime(1711845000)) AS r1, age('second', CAST(fromUnixTimestamp64Nano(1711846800123000000::Int64), 'DateTime64(3)'), toDateTime(1711845000)) AS r2 FROM times WHERE id = 1;
-- case: age-6
SELECT id, age('year', d, toDate(19000)), age('year', d32, toDate(19000)), age('year', t, toDate(19000)), age('year', berlin, toDate(19000)), age('year', havana, toDate(19000)), age('year', howe, toDate(19000)), age('year', ms, toDate(19000)), age('year', us, toDate(19000)), age('year', ns, toDate(19000)) FROM times ORDER BY id;
-- case: age-6-constant
SELECT age('year', CAST('2024-03-31', 'Date'), toDate(19000)) AS r0, age('year', CAST(1729989000, 'DateTime(\'Europe/Berlin\')'), toDate(19000)) AS r1, age('year', CAST(fromUnixTimestamp64Nano(1711846800123000000::Int64), 'DateTime64(3)'), toDate(19000)) AS r2 FROM times WHERE id = 1;
-- case: formatDateTime-1
SELECT id, formatDateTime(d, '%F %T %e|%k|%l|%h|%r|%R|%c|%C|%g|%G|%V|%w|%u|%Q|%W|%M|%b|%a|%D|%j|%y|%s|%i "\\é%%'), formatDateTime(d32, '%F %T %e|%k|%l|%h|%r|%R|%c|%C|%g|%G|%V|%w|%u|%Q|%W|%M|%b|%a|%D|%j|%y|%s|%i "\\é%%'), formatDateTime(berlin, '%F %T %e|%k|%l|%h|%r|%R|%c|%C|%g|%G|%V|%w|%u|%Q|%W|%M|%b|%a|%D|%j|%y|%s|%i "\\é%%'), formatDateTime(ms, '%F %T %e|%k|%l|%h|%r|%R|%c|%C|%g|%G|%V|%w|%u|%Q|%W|%M|%b|%a|%D|%j|%y|%s|%i "\\é%%'), formatDateTime(ns, '%F %T %e|%k|%l|%h|%r|%R|%c|%C|%g|%G|%V|%w|%u|%Q|%W|%M|%b|%a|%D|%j|%y|%s|%i "\\é%%') FROM times ORDER BY id;
-- case: formatDateTime-1-constant
SELECT formatDateTime(CAST('2024-03-31', 'Date'), '%F %T %e|%k|%l|%h|%r|%R|%c|%C|%g|%G|%V|%w|%u|%Q|%W|%M|%b|%a|%D|%j|%y|%s|%i "\\é%%') AS r0, formatDateTime(CAST(fromUnixTimestamp64Nano(1729989000999000000::Int64), 'DateTime64(3)'), '%F %T %e|%k|%l|%h|%r|%R|%c|%C|%g|%G|%V|%w|%u|%Q|%W|%M|%b|%a|%D|%j|%y|%s|%i "\\é%%') AS r1 FROM times WHERE id = 1;
-- case: formatDateTime-2
SELECT id, formatDateTime(berlin, '%Y%m%d%H%f%z'), formatDateTime(ms, '%Y%m%d%H%f%z'), formatDateTime(ns, '%Y%m%d%H%f%z') FROM times ORDER BY id;
-- case: formatDateTime-2-constant
SELECT formatDateTime(CAST(1711845000, 'DateTime(\'Europe/Berlin\')'), '%Y%m%d%H%f%z') AS r0 FROM times WHERE id = 1;
-- case: formatDateTimeInJodaSyntax-1
SELECT id, formatDateTimeInJodaSyntax(d, 'G C Y x xx w e E EEEE y yy D M MMM d a K h H k m s S SSSSS ''a''''b'' ddd'), formatDateTimeInJodaSyntax(d32, 'G C Y x xx w e E EEEE y yy D M MMM d a K h H k m s S SSSSS ''a''''b'' ddd'), formatDateTimeInJodaSyntax(berlin, 'G C Y x xx w e E EEEE y yy D M MMM d a K h H k m s S SSSSS ''a''''b'' ddd'), formatDateTimeInJodaSyntax(ms, 'G C Y x xx w e E EEEE y yy D M MMM d a K h H k m s S SSSSS ''a''''b'' ddd'), formatDateTimeInJodaSyntax(ns, 'G C Y x xx w e E EEEE y yy D M MMM d a K h H k m s S SSSSS ''a''''b'' ddd') FROM times ORDER BY id;
-- case: formatDateTimeInJodaSyntax-1-constant
SELECT formatDateTimeInJodaSyntax(CAST('2024-03-31', 'Date'), 'G C Y x xx w e E EEEE y yy D M MMM d a K h H k m s S SSSSS ''a''''b'' ddd') AS r0, formatDateTimeInJodaSyntax(CAST(fromUnixTimestamp64Nano(1729989000999000000::Int64), 'DateTime64(3)'), 'G C Y x xx w e E EEEE y yy D M MMM d a K h H k m s S SSSSS ''a''''b'' ddd') AS r1 FROM times WHERE id = 1;
-- case: dateName-1
SELECT id, dateName('weekday', d), dateName('weekday', d32), dateName('weekday', berlin), dateName('weekday', ms), dateName('weekday', ns) FROM times ORDER BY id;
-- case: dateName-1-constant
SELECT dateName('weekday', CAST('2024-03-31', 'Date')) AS r0, dateName('weekday', CAST(fromUnixTimestamp64Nano(1729989000999000000::Int64), 'DateTime64(3)')) AS r1 FROM times WHERE id = 1;
-- case: toUTCTimestamp-1
SELECT id, toUTCTimestamp(ms, 'Europe/Berlin'), toUTCTimestamp(ns, 'Europe/Berlin') FROM times ORDER BY id;
-- case: toUTCTimestamp-1-constant
SELECT toUTCTimestamp(CAST(fromUnixTimestamp64Nano(1711845000001000000::Int64), 'DateTime64(3)'), 'Europe/Berlin') AS r0 FROM times WHERE id = 1;
-- case: toUTCTimestamp-2
SELECT id, toUTCTimestamp(t, 'Europe/Berlin'), toUTCTimestamp(ms, 'Europe/Berlin') FROM times ORDER BY id;
-- case: toUTCTimestamp-2-constant
SELECT toUTCTimestamp(CAST(1711845000, 'DateTime'), 'Europe/Berlin') AS r0 FROM times WHERE id = 1;
-- case: fromUTCTimestamp-1
SELECT id, fromUTCTimestamp(t, 'America/New_York'), fromUTCTimestamp(ms, 'America/New_York') FROM times ORDER BY id;
-- case: fromUTCTimestamp-1-constant
SELECT fromUTCTimestamp(CAST(1711845000, 'DateTime'), 'America/New_York') AS r0 FROM times WHERE id = 1;
-- case: toStartOfInterval-14
SELECT id, toStartOfInterval(t, interval 7 minute, toDateTime(0)) FROM times ORDER BY id;
-- case: toStartOfInterval-14-constant
SELECT toStartOfInterval(CAST(1711845000, 'DateTime'), interval 7 minute, toDateTime(0)) AS r0 FROM times WHERE id = 1;
-- case: session-1
-- url: session_timezone=Europe/Berlin
SELECT id, toDate(t), toDate(ms) FROM times ORDER BY id;
-- case: session-2
-- url: session_timezone=Europe/Berlin
SELECT id, toString(t), toString(ms) FROM times ORDER BY id;
-- case: session-3
-- url: session_timezone=Europe/Berlin
SELECT id, toStartOfDay(t), toStartOfDay(ms) FROM times ORDER BY id;
-- case: session-4
-- url: session_timezone=Europe/Berlin
SELECT id, toStartOfHour(t), toStartOfHour(ms) FROM times ORDER BY id;
-- case: session-5
-- url: session_timezone=Europe/Berlin
SELECT id, toStartOfMonth(t), toStartOfMonth(ms) FROM times ORDER BY id;
-- case: session-6
-- url: session_timezone=Europe/Berlin
SELECT id, toStartOfInterval(t, INTERVAL 1 DAY), toStartOfInterval(ms, INTERVAL 1 DAY) FROM times ORDER BY id;
-- case: session-7
-- url: session_timezone=Europe/Berlin
SELECT id, t + INTERVAL 1 DAY, ms + INTERVAL 1 DAY FROM times ORDER BY id;
-- case: session-8
-- url: session_timezone=Europe/Berlin
SELECT id, toHour(toStartOfHour(t)), toHour(toStartOfHour(ms)) FROM times ORDER BY id;
-- case: session-9
-- url: session_timezone=Europe/Berlin
SELECT id, t >= '2024-03-31 01:00:00', ms >= '2024-03-31 01:00:00' FROM times ORDER BY id;
-- case: session-10
-- url: session_timezone=Europe/Berlin
SELECT id, toString([t]), toString([ms]) FROM times ORDER BY id;
-- case: extended-1
-- url: enable_extended_results_for_datetime_functions=1
SELECT id, toDate(t), toDate(ms) FROM times ORDER BY id;
-- case: extended-2
-- url: enable_extended_results_for_datetime_functions=1
SELECT id, toString(t), toString(ms) FROM times ORDER BY id;
-- case: extended-3
-- url: enable_extended_results_for_datetime_functions=1
SELECT id, toStartOfDay(t), toStartOfDay(ms) FROM times ORDER BY id;
-- case: extended-4
-- url: enable_extended_results_for_datetime_functions=1
SELECT id, toStartOfHour(t), toStartOfHour(ms) FROM times ORDER BY id;
-- case: extended-5
-- url: enable_extended_results_for_datetime_functions=1
SELECT id, toStartOfMonth(t), toStartOfMonth(ms) FROM times ORDER BY id;
-- case: extended-6
-- url: enable_extended_results_for_datetime_functions=1
SELECT id, toStartOfInterval(t, INTERVAL 1 DAY), toStartOfInterval(ms, INTERVAL 1 DAY) FROM times ORDER BY id;
-- case: extended-7
-- url: enable_extended_results_for_datetime_functions=1
SELECT id, t + INTERVAL 1 DAY, ms + INTERVAL 1 DAY FROM times ORDER BY id;
-- case: extended-8
-- url: enable_extended_results_for_datetime_functions=1
SELECT id, toHour(toStartOfHour(t)), toHour(toStartOfHour(ms)) FROM times ORDER BY id;
-- case: extended-9
-- url: enable_extended_results_for_datetime_functions=1
SELECT id, t >= '2024-03-31 01:00:00', ms >= '2024-03-31 01:00:00' FROM times ORDER BY id;
-- case: extended-10
-- url: enable_extended_results_for_datetime_functions=1
SELECT id, toString([t]), toString([ms]) FROM times ORDER BY id;
-- case: origin-1
SELECT toStartOfInterval(toDateTime('2023-01-31 10:00:00') + number * 131000, INTERVAL 1 MONTH, toDateTime('2023-01-31 10:00:00')) FROM numbers(400) ORDER BY number;
-- case: origin-2
SELECT toStartOfInterval(toDateTime('2023-01-31 10:00:00') + number * 131000, INTERVAL 2 QUARTER, toDateTime('2023-01-31 10:00:00')) FROM numbers(400) ORDER BY number;
-- case: origin-3
SELECT toStartOfInterval(toDateTime('2023-01-31 10:00:00') + number * 131000, INTERVAL 1 YEAR, toDateTime('2023-01-31 10:00:00')) FROM numbers(400) ORDER BY number;
-- case: origin-4
SELECT toStartOfInterval(toDateTime('2023-01-31 10:00:00') + number * 131000, INTERVAL 2 WEEK, toDateTime('2023-01-31 10:00:00')) FROM numbers(400) ORDER BY number;
-- case: origin-5
SELECT toStartOfInterval(toDateTime('2023-01-31 10:00:00') + number * 131000, INTERVAL 3 DAY, toDateTime('2023-01-31 10:00:00')) FROM numbers(400) ORDER BY number;
-- case: origin-6
SELECT toStartOfInterval(toDateTime('2023-01-31 10:00:00') + number * 131000, INTERVAL 6 HOUR, toDateTime('2023-01-31 10:00:00')) FROM numbers(400) ORDER BY number;
-- case: origin-7
SELECT toStartOfInterval(toDateTime('2023-01-31 10:00:00') + number * 131000, INTERVAL 7 MINUTE, toDateTime('2023-01-31 10:00:00')) FROM numbers(400) ORDER BY number;
-- case: zones-named-like-abbreviations
SELECT id, toHour(ms, 'CET'), toHour(ms, 'EST5EDT'), toHour(ms, 'Etc/GMT+5'), toHour(ms, 'Fixed/UTC+05:30:00') FROM times WHERE id BETWEEN 4 AND 23 ORDER BY id;
-- case: unreadable-nullable-text
SELECT id, toUnixTimestamp(toNullable(s), 'Asia/Tokyo') FROM texts WHERE id IN (1, 2, 40) ORDER BY id;
