"""The functions that the stand-in claims, each as DuckDB's SQL or in Python."""

import base64
import hashlib
import json
import math
import re
import zlib
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo

import re2
import xxhash

from .syntax import SqlError
from .values import BITS, INTEGERS, Value, as_bytes, cast, common_type, digits_of, duck_type, element_of, quoted

SHORT = {"S": "VARCHAR", "I": "INT", "L": "BIGINT", "F": "DOUBLE", "B": "BOOLEAN", "D": "DATE", "T": "DATETIME"}


@dataclass
class Function:
    """`parameters` are types. `*` takes any, `=` one in common with the other `=`, `e` an element of the first
    argument; a last `...` repeats the one before it. `result` is a type, or computes one from the arguments."""

    parameters: str
    result: object
    body: object
    is_aggregate: bool = False
    for_ascii: str | None = None  # faster, for an ASCII string and constants

    def coerced(self, values):
        kinds = self.parameters.split()
        if kinds[-1:] == ["..."]:
            kinds[-1:] = kinds[-2:-1] * len(values)
        if len(values) > len(kinds):
            raise SqlError("No matching function: too many arguments")
        pairs = list(zip(values, kinds, strict=False))
        shared = common_type(f"ARRAY<{v.type}>" if kind == "e" else v.type for v, kind in pairs if kind in "=e")
        types = [
            v.type if k == "*" else shared if k == "=" else element_of(shared) if k == "e" else k for v, k in pairs
        ]
        if any(
            value.type == "VARCHAR" and type == "T" and "-" not in (value.literal or "-")
            for value, type in zip(values, types)
        ):
            raise SqlError("the stand-in does not claim a time without a date")
        return [cast(value, SHORT.get(type, type)) for value, type in zip(values, types, strict=True)]

    def apply(self, values, define, **clauses):
        values = self.coerced(values)
        result = self.result(*values) if callable(self.result) else SHORT.get(self.result, self.result)
        texts = [value.sql for value in values]
        body = self.body[len(values)] if isinstance(self.body, dict) else self.body
        if callable(body):
            sql = f"{define(body, tuple(value.type for value in values), result)}({', '.join(texts)})"
            if self.for_ascii and all(value.literal is not None for value in values[1:]):
                own = [quoted(raw(v.literal).decode()) if v.type == "VARCHAR" else v.literal for v in values[1:]]
                slow = sql.replace(texts[0], "text", 1)
                sql = (
                    f"CASE WHEN strlen(text) = length(text) THEN {self.for_ascii.format('text', *own)} ELSE {slow} END"
                )
                sql = f"list_transform([{texts[0]}], lambda text: {sql})[1]"
        else:
            sql = body.format(*texts, all=", ".join(texts), **clauses)
        return Value(f"CAST({sql} AS {duck_type(result)})", result)


class ByType:
    """A function whose overloads differ by the first argument's type."""

    def __init__(self, otherwise, **overloads):
        self.otherwise, self.overloads, self.is_aggregate = otherwise, overloads, otherwise.is_aggregate

    def apply(self, values, define, **clauses):
        kind = "INTEGER" if values[0].type in INTEGERS[:-1] else re.match(r"\w+", values[0].type)[0]
        return self.overloads.get(kind, self.otherwise).apply(values, define, **clauses)


def first(value, *_):
    return value.type


def element(array, *_):
    return element_of(array.type)


def total(type):
    return (
        f"DECIMAL(38,{digits_of(type)[1]})"
        if type.startswith("DECIMAL")
        else type
        if type == "LARGEINT"
        else "BIGINT"
        if type in INTEGERS
        else "DOUBLE"
    )


def aggregate(parameters, result, call):
    return Function(parameters, result, call + " {inside}) {over}" if "{over}" not in call else call, True)


def of_text(function):
    """Runs on characters, where the strings around it are bytes."""

    def decoded(*args):
        result = function(*(raw(arg).decode(errors="surrogateescape") if isinstance(arg, str) else arg for arg in args))
        return [*map(encoded, result)] if isinstance(result, list) else encoded(result)

    def encoded(value):
        return value.encode(errors="surrogateescape").decode("latin-1") if isinstance(value, str) else value

    return decoded


def raw(text):
    return text.encode("latin-1")


@cache
def regexp(pattern, longest=False):
    options = re2.Options()
    options.dot_nl, options.longest_match, options.log_errors = True, longest, False
    return re2.compile(raw(pattern), options)


def replace_matches(longest):
    def replace(text, pattern, replacement):
        result, at = b"", 0
        for match in regexp(pattern, longest).finditer(raw(text)):
            if match.end() > at or not result:
                expand = lambda m, match=match: m[1] if m[1] == b"\\" else match[int(m[1])] or b""  # noqa: E731
                result, at = (
                    result + raw(text)[at : match.start()] + re.sub(rb"\\(.)", expand, raw(replacement)),
                    match.end(),
                )
        return (result + raw(text)[at:]).decode("latin-1")

    return replace


def extract(text, pattern, group):
    match = regexp(pattern).search(raw(text))
    return (match and group <= len(match.groups()) and match[group] or b"").decode("latin-1")


def extract_all(text, pattern, group):
    return [(match[group] or b"").decode("latin-1") for match in regexp(pattern).finditer(raw(text))]


@cache
def like_pattern(pattern):
    pieces = re.findall(r"\\.|.", pattern, re.S)
    return re.compile("".join({"%": ".*", "_": "."}.get(piece, re.escape(piece[-1])) for piece in pieces), re.S)


def substr(text, start, count=2**31):
    return "" if start == 0 or -start > len(text) else text[start - (start > 0) :][: max(count, 0)]


def unhex(digits):
    return bytes.fromhex(digits).decode("latin-1") if re.fullmatch(r"(?:[0-9a-fA-F]{2})*", digits) else ""


def from_base64(text):
    """Like a few others here, it raises an error for input that it does not claim."""
    return base64.b64decode(raw(text), validate=True).decode("latin-1") if text else None


def parse_json(text):
    if text.lstrip()[:1] not in ("[", "{", '"'):
        raise SqlError("StarRocks takes other text for a string")
    value = parsed_json(text)
    return value and as_bytes(json.dumps(value[0], sort_keys=True, ensure_ascii=False))


def translate(text, old, new):
    return text.translate({ord(letter): new[i : i + 1] for i, letter in reversed([*enumerate(old)])})


def zone(name):
    return datetime.strptime(name, "%z").tzinfo if name[0] in "+-" else ZoneInfo(name)


def convert_tz(time, source, to):
    return time.replace(tzinfo=zone(source)).astimezone(UTC).astimezone(zone(to)).replace(tzinfo=None)


def date_format(time, pattern):
    codes = {"i": "M", "s": "S", "h": "I", "M": "B", "W": "A", "x": "G", "v": "V", "Y": "04Y"}
    codes |= {same: same for same in "ymdHSjbapf%"}
    return time.strftime(re.sub("%(.)", lambda match: "%" + codes[match[1]], pattern))


def parsed_json(text):
    try:
        value = json.loads(raw(text), parse_constant=int)
        json.dumps(value, ensure_ascii=False).encode()
    except ValueError:
        return None
    return [value]


def json_string(text, path):
    value = parsed_json(text)
    for key, index in re.findall(r"\.(\w+)|\[(\d+)\]", path):
        try:
            value = [value[0][key or int(index)]]
        except (LookupError, TypeError):
            return None
    return (
        value
        and value[0] is not None
        and as_bytes(value[0] if isinstance(value[0], str) else json.dumps(value[0]))
        or None
    )


def signed(number, bits=64):
    return (number + 2 ** (bits - 1)) % 2**bits - 2 ** (bits - 1)


def real(function):
    def finite(*args):
        try:
            return function(*args)
        except (ValueError, OverflowError):
            return None

    return Function("F F", "F", finite)


def rounding(duck):
    def scaled(value, places=None):
        return f"DECIMAL(38,{min(digits_of(value.type)[1], max(places and places.literal or 0, 0))})"

    real_sql = {1: duck + "({0})", 2: "CASE WHEN {1} = 0 THEN " + duck + "({0}) ELSE " + duck + "({0}, {1}) END"}
    return ByType(Function("F I", "F", real_sql), DECIMAL=Function("* *", scaled, duck + "({all})"))


def wider(value):
    return INTEGERS[min(INTEGERS.index(value.type) + 1, len(INTEGERS) - 1)] if value.type in BITS else value.type


def every(sql):
    """DuckDB's function skips NULLs where the engines' gives NULL."""
    return "list_transform([[{all}]], lambda every: CASE WHEN list_count(every) = len(every) THEN " + sql + " END)[1]"


SORTED_BY = (
    "list_transform(list_sort(list_transform(list_zip({1}, {0}), lambda pair, place: "
    "row(pair[1] IS NOT NULL, pair[1], -place, pair[2]))),"
    " lambda sorted: sorted[4])"  # neither engine keeps ties in place, so here they are reversed
)
COMMON = {
    "count": aggregate("*", "L", "count({distinct} {all}"),
    "sum": ByType(
        aggregate("*", lambda value: total(value.type), "sum({all}"),
        INTEGER=aggregate("L", "L", "wrapped(sum({0}) {over})"),
    ),
    **{name: aggregate("* L *", first, name + "({all}") for name in ("min", "max", "first_value", "last_value")},
    **{name: aggregate("= L =", first, name + "({all}") for name in ("lag", "lead")},
    **{name: aggregate("L", "L", name + "({all}") for name in ("row_number", "rank", "dense_rank", "ntile")},
    **{name: aggregate("", "F", name + "(") for name in ("percent_rank", "cume_dist")},
    "grouping": aggregate("*", "L", "grouping({0}"),
    "min_by": aggregate("* *", first, "arg_min_null({all}"),
    "max_by": aggregate("* *", first, "arg_max_null({all}"),
    "array_agg": aggregate("*", lambda value: f"ARRAY<{value.type}>", "list({0}"),
    # Conditions
    "coalesce": Function("= ...", first, "coalesce({all})"),
    "nullif": Function("= =", first, "nullif({all})"),
    "greatest": Function("= ...", first, every("list_max(every)")),
    "least": Function("= ...", first, every("list_min(every)")),
    "assert_true": Function("B S", "B", "CASE WHEN {0} THEN 'true' ELSE {1} || chr(10) END"),
    # Numbers
    "abs": Function("*", wider, "abs({0})"),
    "sign": Function("F", "FLOAT", "sign({0})"),
    "truncate": rounding("trunc"),
    "round": rounding("round"),
    **{
        name: real(getattr(math, name))
        for name in [
            "sqrt",
            "cbrt",
            "exp",
            "log2",
            "log10",
            "pow",
            "sin",
            "cos",
            "tan",
            "asin",
            "acos",
            "atan",
            "atan2",
            "tanh",
        ]
    },
    "ln": real(math.log),
    "rand": Function("", "F", "random()"),
    "bitand": Function("= =", first, "{0} & {1}"),
    "bitor": Function("= =", first, "{0} | {1}"),
    "bitxor": Function("= =", first, "xor({0}, {1})"),
    "bit_shift_left": Function("L L", "L", lambda number, places: signed(number << places) if 0 <= places < 64 else 0),
    "bin": Function("L", "S", lambda number: f"{number % 2**64:b}"),
    # Dates
    "utc_timestamp": Function("", "T", "date_trunc('second', now() AT TIME ZONE 'UTC')"),
    "date_add": Function("T *", "T", "{0} + {1}"),
    "microseconds_add": Function("T I", "T", "{0} + to_microseconds({1})"),
    "datediff": Function("T T", "I", "{0}::DATE - {1}::DATE"),
    "timestampdiff": Function("* T T", "L", "date_sub({all})"),
    **{
        name: Function("T", "I", name + "({0})")
        for name in ["year", "month", "dayofmonth", "dayofyear", "weekofyear", "hour", "minute", "second"]
    },
    "dayofweek": Function("T", "I", "dayofweek({0}) + 1"),
    "convert_tz": Function("T S S", "T", convert_tz),
    "date_format": Function("T S", "S", date_format),
    # Strings
    "length": Function("S", "I", "length({0})"),
    "char_length": Function("S", "I", of_text(len)),
    "concat": Function("S ...", "S", every("list_aggr(every, 'string_agg', '')")),
    "repeat": Function("S I", "S", "repeat({0}, least({1}, 1048576))"),
    "replace": Function("S S S", "S", "replace({all})"),
    "substr": Function("S I I", "S", of_text(substr)),
    "right": Function("S I", "S", of_text(lambda text, n: text[max(len(text) - n, 0) if n >= 0 else -n - 1 :])),
    "substring_index": Function(
        "S S I", "S", lambda text, by, n: by.join(text.split(by)[:n] if n >= 0 else text.split(by)[n:])
    ),
    "locate": Function("S S", "I", of_text(lambda needle, text: text.find(needle) + 1)),
    "ltrim": Function("S", "S", "ltrim({0}, ' ')"),
    "rtrim": Function("S", "S", "rtrim({0}, ' ')"),
    "translate": Function("S S S", "S", of_text(translate)),
    "ascii": Function("S", "I", lambda text: signed(ord(text[:1] or "\0"), 8)),
    "reverse": ByType(Function("S", "S", of_text(lambda text: text[::-1])), ARRAY=Function("*", first, "{0}[::-1]")),
    "hex": ByType(Function("S", "S", lambda text: raw(text).hex().upper()), INTEGER=Function("L", "S", "hex({0})")),
    "unhex": Function("S", "S", unhex),
    "to_base64": Function("S", "S", lambda text: base64.b64encode(raw(text)).decode() or None),
    "from_base64": Function("S", "S", from_base64),
    "md5": Function("S", "S", lambda text: hashlib.md5(raw(text)).hexdigest()),
    "sha2": Function("S I", "S", lambda text, bits: hashlib.new(f"sha{bits}", raw(text)).hexdigest()),
    "crc32": Function("S", "L", lambda text: zlib.crc32(raw(text))),
    "like": Function("S S", "B", of_text(lambda text, pattern: bool(like_pattern(pattern).fullmatch(text)))),
    "regexp": Function(
        "S S",
        "B",
        lambda text, pattern: bool(regexp(pattern).search(raw(text))),
        for_ascii="regexp_matches({0}, {1}, 's')",
    ),
    "regexp_extract": Function("S S L", "S", extract, for_ascii="regexp_extract({0}, {1}, {2}, 's')"),
    # Arrays
    "cardinality": Function("*", "I", "len({0})"),
    "element_at": Function("* L", element, "{0}[{1}]"),
    "array_slice": Function("* L L", first, "{0}[{1}:][:{2}]"),
    "array_concat": Function("= ...", first, every("flatten(every)")),
    "array_filter": Function(
        "* ARRAY<BOOLEAN>",
        first,
        "list_transform(list_filter(list_zip({all}, true), lambda pair: pair[2]), lambda kept: kept[1])",
    ),
    "array_position": Function("= e", "I", "CASE WHEN {0} IS NOT NULL THEN coalesce(list_position({all}), 0) END"),
    "array_contains": Function("= e", "B", "CASE WHEN {0} IS NOT NULL THEN list_position({all}) IS NOT NULL END"),
    "array_distinct": Function(
        "*", first, lambda items: [item for i, item in enumerate(items) if items.index(item) == i]
    ),
    "array_sort": Function("*", first, "list_sort({0}, 'ASC', 'NULLS FIRST')"),
    "array_sortby": Function("* *", first, SORTED_BY),
    "array_sum": Function("*", lambda array: total(element(array)), "list_sum({0})"),
    "array_min": Function("*", element, "list_min({0})"),
    "array_max": Function("*", element, "list_max({0})"),
    "array_cum_sum": Function(
        "*",
        lambda array: f"ARRAY<{total(element(array))}>",
        lambda items: [sum(items[: i + 1]) for i in range(len(items))],
    ),
    "array_join": Function(
        "ARRAY<VARCHAR> S", "S", lambda items, by: by.join(item for item in items if item is not None)
    ),
}
SPLIT = of_text(lambda text, by: text.split(by) if by else [*text])
UP_TO_1_MIB = "list_transform([{}], lambda whole: CASE WHEN length(whole) <= 1048576 THEN whole END)[1]"
STARROCKS = {
    "concat": Function("S ...", "S", UP_TO_1_MIB.format(every("list_aggr(every, 'string_agg', '')"))),
    "repeat": Function("S I", "S", UP_TO_1_MIB.format("repeat({0}, least({1}, 1048577))")),
    "percentile_cont": aggregate("F *", "F", "quantile_cont({all}"),
    "floor": Function("F", "L", "floor({0})"),
    "bit_shift_right": Function("L L", "L", "{0} >> {1}"),
    "date_trunc": Function("S T", "T", "date_trunc({all})"),
    "lower": Function("S", "S", lambda text: raw(text).lower().decode("latin-1")),
    "upper": Function("S", "S", lambda text: raw(text).upper().decode("latin-1")),
    "split": Function("S S", "ARRAY<VARCHAR>", SPLIT),
    "regexp_replace": Function("S S S", "S", replace_matches(longest=True)),
    "regexp_extract_all": Function("S S L", "ARRAY<VARCHAR>", extract_all),
    "array_generate": Function("= = =", lambda *values: f"ARRAY<{values[0].type}>", "generate_series({all})"),
    "parse_json": Function("S", "JSON", parse_json),
    "get_json_string": Function("S S", "S", json_string),
}
DORIS = {
    "percentile": aggregate("F *", "F", "quantile_cont({all}"),
    **{f"group_bit_{name}": aggregate("*", first, f"bit_{name}({{0}}") for name in ("and", "or", "xor")},
    "floor": Function("F", "F", "floor({0})"),
    "ceil": Function("F", "F", "ceil({0})"),
    "round_bankers": Function(
        "F", "F", lambda number: math.copysign(round(number), number) if math.isfinite(number) else number
    ),
    "bit_shift_right": Function(
        "L L", "L", lambda number, places: signed(number % 2**64 >> places) if places >= 0 else 0
    ),
    "date_trunc": Function("T S", "T", "date_trunc({1}, {0})"),
    "lower": Function("S", "S", of_text(str.lower)),
    "upper": Function("S", "S", of_text(str.upper)),
    "split_by_string": Function("S S", "ARRAY<VARCHAR>", lambda text, by: SPLIT(text, by) if text else []),
    "regexp_replace": Function("S S S", "S", replace_matches(longest=False)),
    "array_range": Function("I I", "ARRAY<INT>", "CASE WHEN {0} >= 0 AND {1} >= 0 THEN range({all}) END"),
    "array_enumerate": Function("*", "ARRAY<BIGINT>", "generate_series(1, len({0}))"),
    "array_enumerate_uniq": Function(
        "*", "ARRAY<BIGINT>", lambda items: [items[: i + 1].count(item) for i, item in enumerate(items)]
    ),
    "from_base64": Function("S", "S", lambda text: from_base64(text) or ""),
    "sha1": Function("S", "S", lambda text: hashlib.sha1(raw(text)).hexdigest()),
    "xxhash_32": Function("S", "I", lambda text: signed(xxhash.xxh32_intdigest(raw(text)), 32)),
    "json_valid": Function("S", "I", lambda text: int(bool(parsed_json(text)))),
    "json_unquote": Function(
        "S", "S", lambda text: as_bytes(json.loads(raw(text))) if re.fullmatch('".*"', text) else text
    ),
}
FUNCTIONS = {"starrocks": COMMON | STARROCKS, "doris": COMMON | DORIS}
