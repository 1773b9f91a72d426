"""Where ClickHouse's answer cannot be matched, the query is refused rather than answered in another way."""

import pytest

MISSING_TUPLE = (
    "FROM numbers(3) l LEFT JOIN (SELECT number, (number, 1) AS t FROM numbers(2)) r USING number "
    "SETTINGS join_use_nulls = 1"
)
THREE_KEYS = "SELECT * FROM values('a Int32, b Int32, c Int32', (5, 2, 2), (3, 1, 3)) ORDER BY"
WITH_A_NULL = "SELECT nullIf(number * 3, 3) AS k FROM numbers(3) ORDER BY k"


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        (f"SELECT r.t {MISSING_TUPLE}", "Nullable Tuple"),
        (f"SELECT r.t.1 {MISSING_TUPLE}", "Nullable Tuple"),
        (f"SELECT r.t IS NULL {MISSING_TUPLE}", "Nullable Tuple"),
        (f"SELECT ifNull(r.t, (7, 7)) {MISSING_TUPLE}", "Nullable Tuple"),
        (
            "SELECT t FROM (SELECT (number, 1) AS t FROM numbers(2)) GROUP BY ROLLUP(t) "
            "SETTINGS group_by_use_nulls = 1",
            "Nullable Tuple",
        ),
        ("SELECT toHour(if(0, toDateTime(number, 'Asia/Tokyo'), toDateTime(number))) FROM numbers(2)", "time zones"),
        (f"SELECT JSON_VALUE(toString(number), '$[{10**30}]') FROM numbers(2)", "JSON path"),
        (f"SELECT JSON_QUERY(toString(number), '$[1 to {10**30}]') FROM numbers(2)", "JSON path"),
        ("SELECT toDateTime64(number, 3) IN (SELECT toDate(0)) FROM numbers(2)", "set of dates"),
        ("SELECT toUInt8(number) AS k FROM numbers(2) ORDER BY k WITH FILL TO 300", "outside UInt8"),
        ("SELECT 'a' AS s, number FROM numbers(2) ORDER BY materialize(s) COLLATE 'en', number WITH FILL", "COLLATE"),
        ("SELECT number AS x, x * 2 AS y FROM numbers(2) ORDER BY x WITH FILL, y WITH FILL", "several keys"),
        (
            "SELECT (SELECT count() FROM numbers(4) WHERE number > o.k) AS c "
            "FROM (SELECT number % 2 AS k FROM numbers(4)) AS o",
            "miscounts",
        ),
        ("SELECT toUInt8(number) AS k FROM numbers(2) ORDER BY k DESC WITH FILL STALENESS -3", "outside the type"),
        ("SELECT toInt8(number + 125) AS k FROM numbers(2) ORDER BY k WITH FILL STALENESS 5", "outside the type"),
        (f"{THREE_KEYS} a WITH FILL TO 2, b WITH FILL FROM 0 TO 3", "outside FROM and TO"),
        (f"{THREE_KEYS} a WITH FILL, b WITH FILL FROM 3 TO 5, c WITH FILL FROM 1 TO 3", "outside FROM and TO"),
        (f"{WITH_A_NULL} WITH FILL TO 10", "over NULL"),
        (f"{WITH_A_NULL} NULLS FIRST WITH FILL", "over NULL"),
        (
            "SELECT toDateTime('2024-04-20 00:00:00', 'Africa/Cairo') + INTERVAL number * 10 DAY AS day "
            "FROM numbers(2) ORDER BY day WITH FILL STEP INTERVAL 1 DAY",
            "clock change",
        ),
    ],
)
def test_refusal_names_its_reason(chshift, query, reason):
    response = chshift.request(query)
    assert response.code == 48
    assert reason in response.text
