"""The engines' types, casts and operators, over DuckDB's. A string holds one character for each of its bytes."""

import re
from datetime import datetime
from typing import NamedTuple

from .syntax import SqlError

INTEGERS = ["BOOLEAN", "TINYINT", "SMALLINT", "INT", "BIGINT", "LARGEINT"]
FLOATS = ["FLOAT", "DOUBLE"]
BITS = {"TINYINT": 8, "SMALLINT": 16, "INT": 32, "BIGINT": 64, "LARGEINT": 128}
DUCK_TYPES = {"LARGEINT": "HUGEINT", "DATETIME": "TIMESTAMP", "JSON": "VARCHAR", "NULL": "BOOLEAN"}


class Value(NamedTuple):
    sql: str
    type: str
    literal: object = None


def as_bytes(text):
    return text.encode().decode("latin-1")


def quoted(text):
    return "('" + text.replace("'", "''").replace("\0", "' || chr(0) || '") + "')"


def element_of(type):
    if not type.startswith("ARRAY") and type != "NULL":
        raise SqlError(f"No matching function: {type} is no array")
    return type[len("ARRAY<") : -1] or "NULL"


def duck_type(type):
    return duck_type(element_of(type)) + "[]" if type.startswith("ARRAY") else DUCK_TYPES.get(type, type)


def digits_of(type):
    """Precision and scale."""
    if type in INTEGERS:
        return (1, 3, 5, 10, 19, 38)[INTEGERS.index(type)], 0
    return tuple(map(int, re.findall(r"\d+", type)))


def is_exact(type):
    return type in INTEGERS or type.startswith("DECIMAL")


def number(text):
    if "e" in text.lower():
        return Value(f"({text}::DOUBLE)", "DOUBLE")
    if "." in text:
        whole, fraction = text.lstrip("-").split(".")
        type = f"DECIMAL({len(whole.lstrip('0') + fraction) or 1},{len(fraction)})"
        return Value(f"('{text}'::{type})", type)
    type = next(type for type, bits in BITS.items() if -(2 ** (bits - 1)) <= int(text) < 2 ** (bits - 1))
    return Value(f"('{text}'::{duck_type(type)})", type, int(text))


def common_type(types):
    types = set(types) - {"NULL"}
    if len(types) < 2:
        return types.pop() if types else "NULL"
    if all(type.startswith("ARRAY") for type in types):
        return f"ARRAY<{common_type(map(element_of, types))}>"
    if types <= set(INTEGERS):
        return max(types, key=INTEGERS.index)
    if all(map(is_exact, types)):
        whole, scale = max(p - s for p, s in map(digits_of, types)), max(digits_of(type)[1] for type in types)
        if whole + scale > 38:  # the engines fall back on a double, or drop digits
            raise SqlError(f"mixing {sorted(types)} is not supported exactly")
        return f"DECIMAL({whole + scale},{scale})"
    if all(is_exact(type) or type in FLOATS for type in types):
        return "DOUBLE"
    if types == {"DATE", "DATETIME"}:
        return "DATETIME"
    raise SqlError(f"mixing {sorted(types)} is not supported without a cast")


def cast_sql(sql, source, to, depth=0):
    """A cast that fails gives NULL."""
    if to.startswith("ARRAY") and source.startswith("ARRAY"):
        element = cast_sql(f"e{depth}", element_of(source), element_of(to), depth + 1)
        return f"list_transform({sql}, lambda e{depth}: {element})"
    if source == "NULL":
        return f"(NULL::{duck_type(to)})"
    if to == "VARCHAR" and source in ("BOOLEAN", "DATETIME", *FLOATS):
        return f"{source.lower()}_text({sql})"
    if source == "VARCHAR" and to in BITS:
        return f"TRY_CAST(regexp_extract({sql}, '^ *([-+]?[0-9]+) *$', 1) AS {duck_type(to)})"
    if source == "VARCHAR" and to.startswith("ARRAY"):
        raise SqlError("the stand-in does not claim a cast from a string to an array")
    if source == "VARCHAR" and to in ("DATE", "DATETIME"):
        return f"parsed_time({sql})::{duck_type(to)}"
    if source == "VARCHAR" and to in FLOATS:
        return f"finite(TRY_CAST({sql} AS {to}))"
    if source.startswith("DECIMAL") and to in FLOATS:
        return f"(replace({sql}::VARCHAR, '.', '')::DOUBLE / 1e{digits_of(source)[1]})::{to}"
    if source == "LARGEINT" and to in FLOATS:
        return f"{sql}::VARCHAR::{to}"
    if (source in ("DATE", "DATETIME")) != (to in ("DATE", "DATETIME")) and "VARCHAR" not in (source, to):
        raise SqlError(f"a cast from {source} to {to} is not supported: it gives the date's digits")
    is_cut = to in BITS and source not in (*INTEGERS, "VARCHAR")
    return f"TRY_CAST({f'trunc({sql})' if is_cut else sql} AS {duck_type(to)})"


def cast(value, to):
    return value if value.type == to else Value(cast_sql(f"({value.sql})", value.type, to), to, value.literal)


def unified(values):
    type = common_type(value.type for value in values)
    return [cast(value, type) for value in values]


def decimal_arithmetic(operator, a, b):
    (p1, s1), (p2, s2) = digits_of(a.type), digits_of(b.type)
    if operator in ("/", "DIV"):
        raise SqlError("dividing decimals is not supported: each engine rounds in its own way")
    scale = s1 + s2 if operator == "*" else digits_of(common_type([a.type, b.type]))[1]
    type = f"DECIMAL({min(38, p1 + p2 if operator == '*' else max(p1 - s1, p2 - s2) + scale + 1)},{scale})"
    right = f"nullif({b.sql}, 0)" if operator == "%" else b.sql
    s1, s2 = (s1, s2) if operator == "*" else (scale, scale)
    return Value(f"({a.sql}::DECIMAL(38,{s1}) {operator} {right}::DECIMAL(38,{s2}))::{type}", type)


def arithmetic(operator, a, b):
    """Integers grow by one size up to BIGINT, and then wrap. Dividing by zero gives NULL."""
    types = {a.type, b.type} - {"NULL"}
    if not all(is_exact(type) or type in FLOATS for type in types):
        raise SqlError(f"{operator} is not supported for {sorted(types)}")
    if types & set(FLOATS) or (operator == "/" and types <= set(INTEGERS)):
        type = "DOUBLE"
    elif types <= set(INTEGERS):
        size = INTEGERS.index(common_type([*types, "TINYINT"]))
        type = INTEGERS[size + (operator in "+-*" and size < INTEGERS.index("BIGINT"))]
    else:
        return decimal_arithmetic(operator, a, b)
    left, right = cast(a, type).sql, cast(b, type).sql
    if operator in ("/", "%", "DIV"):
        return Value(f"({left} {operator.replace('DIV', '//')} nullif({right}, 0))::{duck_type(type)}", type)
    if type == "BIGINT":
        return Value(f"wrapped({left}::HUGEINT {operator} {right})", type)
    return Value(
        f"wide_product({left}, {right})" if (type, operator) == ("LARGEINT", "*") else f"({left} {operator} {right})",
        type,
    )


def lenient_time(text):
    """The engines read digits without separators, and take nearly any character for one."""
    compact = re.fullmatch(r"(\d{4})(\d\d)(\d\d)T?(?:(\d\d)(\d\d)(\d\d)(?:\.(\d+))?)?", text)
    fields = [field for field in compact.groups() if field] if compact else re.findall(r"\d+", text)
    try:
        return datetime(*map(int, fields[:6]), *(int(digits.ljust(6, "0")[:6]) for digits in fields[6:7]))
    except (TypeError, ValueError, OverflowError):
        return None


MACROS = """
CREATE MACRO parsed_time(s) AS list_transform([s], lambda t: coalesce(TRY_CAST(t AS TIMESTAMP), lenient_time(t)))[1];
CREATE MACRO wrapped(n) AS (((n + 9223372036854775808) & 18446744073709551615) - 9223372036854775808)::BIGINT;
CREATE MACRO finite(x) AS list_filter([x], lambda f: isfinite(f))[1];
CREATE MACRO boolean_text(b) AS b::INT::VARCHAR;
CREATE MACRO datetime_text(t) AS replace(strftime(t, '%Y-%m-%d %H:%M:%S.%f'), '.000000', '');
CREATE MACRO double_text(x) AS regexp_replace(x::VARCHAR, '\\.0$', '');
CREATE MACRO float_text(x) AS double_text(x);
"""
