"""Queries that can be made any size, with their answers. Each shape has the size that large dashboards reach."""

from collections.abc import Callable

Case = tuple[str, str]


def in_list(size: int) -> Case:
    items = ", ".join(f"'{n * 2}'" for n in range(size))
    return f"SELECT count() FROM numbers(10) WHERE toString(number) IN ({items})", "5\n"


def columns(size: int) -> Case:
    items = ", ".join(f"sum(number + {n}) AS c{n}" for n in range(size))
    return f"SELECT * FROM (SELECT {items} FROM numbers(1))", "\t".join(map(str, range(size))) + "\n"


def union_sides(size: int) -> Case:
    sides = " UNION ALL ".join(f"SELECT number + {n} AS n FROM numbers(1)" for n in range(size))
    return f"SELECT count(), max(n) FROM ({sides})", f"{size}\t{size - 1}\n"


def nested_aliases(size: int) -> Case:
    """Each uses the one before it twice, so copying them would double the SQL at each step."""
    aliases = ", ".join(f"greatest(a{n}, a{n} + 1) AS a{n + 1}" for n in range(size))
    return f"WITH number AS a0, {aliases} SELECT a{size} FROM numbers(1)", f"{size}\n"


def conditions(size: int) -> Case:
    terms = " OR ".join(f"(number = {n} AND number % 2 = 0)" for n in range(size))
    return f"SELECT count() FROM numbers(10) WHERE {terms}", "5\n"


SHAPES: dict[str, tuple[int, Callable[[int], Case]]] = {
    "IN list": (5000, in_list),
    "columns": (150, columns),
    "UNION sides": (50, union_sides),
    "nested aliases": (20, nested_aliases),
    "OR conditions": (200, conditions),
}
