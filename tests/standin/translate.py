"""Typed queries, written again in DuckDB's SQL. What the engines' analyzers refuse is refused here."""

import re

from .functions import FUNCTIONS
from .syntax import SqlError
from .values import BITS, Value, arithmetic, as_bytes, cast, common_type, duck_type, element_of, number, quoted, unified


def name_sql(name):
    return '"' + name.replace('"', '""') + '"'


class Translator:
    """`define(function, types, result)` names a Python function in DuckDB. `calls` gathers what was called."""

    def __init__(self, engine, tables, define):
        self.engine, self.tables, self.define = engine, tables, define
        self.scopes, self.locals, self.assertions, self.calls = [], {}, [], set()
        self.clause = None

    def value(self, node):
        return getattr(self, "on_" + node[0])(*node[1:])

    def condition(self, node):
        return cast(self.value(node), "BOOLEAN").sql

    def eagerly(self, build):
        """Both engines compute every branch for every row, so an assertion in any of them counts."""
        start = len(self.assertions)
        result = build()
        checks = " AND ".join(self.assertions[start:])
        return Value(f"CASE WHEN {checks} THEN {result.sql} END", result.type) if checks else result

    def apart(self, build):
        outer, self.assertions = self.assertions, []
        result = build()
        self.assertions = outer
        return result

    # ---- Expressions ----

    def on_number(self, text):
        return number(text)

    def on_text(self, text):
        return Value(quoted(as_bytes(text)), "VARCHAR", as_bytes(text))

    def on_constant(self, word):
        return Value(word, "NULL" if word == "NULL" else "BOOLEAN")

    def on_interval(self, count, unit):
        return Value(f"to_{unit.lower()}s({cast(self.value(count), 'INT').sql})", "INTERVAL")

    def on_unit(self, unit):
        return Value(f"'{unit}'", "UNIT")

    def on_cast(self, node, to):
        value = self.value(node)
        if self.engine == "doris" and value.type == "VARCHAR" and to in BITS:
            value = Value(f"regexp_replace({value.sql}, '[.][0-9]*$', '')", "VARCHAR")
        return cast(value, to)

    def on_column(self, alias, name):
        if not alias and name in self.locals:
            return self.locals[name]
        for depth, scope in enumerate(reversed(self.scopes)):
            found = [
                (own, columns) for own, columns in scope.items() if alias in (None, own) and name.lower() in columns
            ]
            if len(found) == 1 and depth and (depth > 1 or self.clause != "where"):
                raise SqlError("an outer column is not supported outside the subquery's WHERE")
            if len(found) == 1:
                return Value(f"{name_sql(found[0][0])}.{name_sql(name)}", found[0][1][name.lower()])
        raise SqlError(f"Column '{name}' cannot be resolved")

    def on_array(self, items):
        values = unified([self.value(item) for item in items])
        type = f"ARRAY<{values[0].type if values else 'NULL'}>"
        return Value(f"([{', '.join(value.sql for value in values)}]::{duck_type(type)})", type)

    def on_not(self, node):
        return Value(f"(NOT {self.condition(node)})", "BOOLEAN")

    def on_is_null(self, node):
        return Value(f"({self.value(node).sql} IS NULL)", "BOOLEAN")

    def on_binary(self, operator, left, right):
        if operator in ("AND", "OR"):
            return Value(f"({self.condition(left)} {operator} {self.condition(right)})", "BOOLEAN")
        a, b = self.value(left), self.value(right)
        if operator in ("+", "-", "*", "/", "%", "DIV"):
            return arithmetic(operator, a, b)
        a, b = unified([a, b])
        return Value(f"({a.sql} {operator.replace('<=>', 'IS NOT DISTINCT FROM')} {b.sql})", "BOOLEAN")

    def on_in_list(self, left, items):
        first, *rest = unified([self.value(node) for node in (left, *items)])
        return Value(f"({first.sql} IN ({', '.join(value.sql for value in rest)}))", "BOOLEAN")

    def on_case(self, branches, otherwise):
        def build():
            conditions = [self.condition(condition) for condition, _ in branches]
            *values, last = unified([self.value(node) for node in [value for _, value in branches] + [otherwise]])
            whens = " ".join(f"WHEN {when} THEN {then.sql}" for when, then in zip(conditions, values, strict=True))
            return Value(f"CASE {whens} ELSE {last.sql} END", last.type)

        return self.eagerly(build)

    def subquery(self, query):
        if self.locals:
            raise SqlError("a subquery is not supported in a lambda")
        sql, columns = self.apart(lambda: self.query(query))
        return sql, columns[0][1]

    def on_scalar(self, query):
        sql, type = self.subquery(query)
        return Value(f"({sql})", type)

    def on_exists(self, query):
        return Value(f"EXISTS ({self.subquery(query)[0]})", "BOOLEAN")

    def on_in_query(self, left, query):
        value, (sql, type) = self.value(left), self.subquery(query)
        return Value(f"({cast(value, common_type([value.type, type])).sql} IN ({sql}))", "BOOLEAN")

    def array_map(self, function, *arrays):
        _, names, body = function
        arrays, outer, row = [self.value(array) for array in arrays], self.locals, f"row{len(self.locals)}"
        if len(names) != len(arrays):
            raise SqlError("array_map needs an array for each parameter")
        own = {name: Value(f"{row}[{i + 1}]", element_of(arrays[i].type)) for i, name in enumerate(names)}
        self.locals = outer | own
        result = self.apart(lambda: self.value(body))
        self.locals = outer
        rows = f"list_zip({', '.join(array.sql for array in arrays)})"
        if len(arrays) == 1:
            rows = f"list_transform({arrays[0].sql}, lambda item: row(item))"
        return Value(f"list_transform({rows}, lambda {row}: {result.sql})", f"ARRAY<{result.type}>")

    def on_call(self, name, args, distinct=None, order=(), window=None, ignores_nulls=None):
        if name == "array_map" and args[0][0] == "lambda":
            return self.array_map(*args)
        if name == "array" and self.engine == "doris":
            return self.on_array(args)
        if name == "if":
            return self.on_case([args[:2]], args[2])
        function = FUNCTIONS[self.engine].get(name)
        if not function or any(arg[0] == "lambda" for arg in args):
            raise SqlError(f"No matching function: the stand-in does not claim {name}")
        if order and (self.engine == "doris" or window) or (distinct and window):
            raise SqlError(f"ORDER BY or DISTINCT is not supported in this {name}")
        if name in ("lag", "lead") and args[2:] and args[2][0] not in ("number", "text", "constant"):
            raise SqlError(f"a default that is no literal is not supported in {name}")
        inside = f"{self.order_sql(order)} {ignores_nulls or ''}"
        over = self.window_sql(name, *window) if window else ""

        def build():
            values = [self.value(arg) for arg in args]
            self.calls.add((name, tuple(value.type for value in values)))
            return function.apply(values, self.define, distinct=distinct or "", inside=inside, over=over)

        if function.is_aggregate:
            return self.apart(build)
        result = self.eagerly(build) if name in ("coalesce", "ifnull") else build()
        if name == "assert_true":
            self.assertions.append(result.sql)
        return result

    def order_sql(self, keys, aliases=()):
        def key_sql(node):
            is_alias = node[0] == "column" and not node[1] and node[2] in aliases
            return str(aliases.index(node[2]) + 1) if is_alias else self.value(node).sql

        return "ORDER BY " + ", ".join(f"{key_sql(node)} {direction}" for node, direction in keys) if keys else ""

    def window_sql(self, name, partition, order, frame):
        if re.match(r"RANGE.*\d", frame) or (frame and (not order or name in ("lag", "lead", "rank", "row_number"))):
            raise SqlError(f"the frame {frame} is not supported here")
        if any(node[0] in ("number", "text", "constant") for node in [*partition, *(key for key, _ in order)]):
            raise SqlError("a constant is not supported in a window's keys")
        keys = ", ".join(self.value(node).sql for node in partition)
        return f"OVER ({keys and 'PARTITION BY ' + keys} {self.order_sql(order)} {frame})"

    # ---- Queries. Each gives its SQL, and its columns' names and types. ----

    def query(self, node):
        return self.select(node[1]) if node[0] == "select" else self.set(*node[1:])

    def set(self, operator, *sides):
        (left, first), (right, second) = map(self.query, sides)
        columns = [(name, common_type([a, b])) for (name, a), (_, b) in zip(first, second, strict=True)]
        return f"{left if sides[0][:2] == ('set', operator) else f'({left})'} {operator} ({right})", columns

    def source(self, kind, *parts):
        if kind == "table":
            if parts[0] not in self.tables:
                raise SqlError(f"Unknown table '{'.'.join(parts[0])}'")
            table = self.tables[parts[0]]
            return table.sql, [(column.name, column.type) for column in table.columns]
        if kind == "series":
            low, high = (self.value(part).sql for part in parts[1:])
            return f"generate_series({low}::BIGINT, {high}::BIGINT)", [(parts[0], "BIGINT")]
        if kind == "unnest":
            arrays = [self.value(array) for array in parts[0]]
            calls = ", ".join(f"unnest({array.sql})" for array in arrays)
            return f"LATERAL (SELECT {calls})", [("unnest", element_of(array.type)) for array in arrays]
        if kind == "values":
            columns = [unified([self.value(node) for node in column]) for column in zip(*parts[0], strict=True)]
            rows = ", ".join(f"({', '.join(value.sql for value in row)})" for row in zip(*columns, strict=True))
            return f"(VALUES {rows})", [("column", column[0].type) for column in columns]
        outer, self.scopes = self.scopes, []
        sql, columns = self.query(parts[0])
        self.scopes = outer
        return f"({sql})", columns

    def joined(self, join, source, alias, names, condition):
        sql, columns = self.source(*source)
        names = names or [name for name, _ in columns]
        self.scopes[-1][alias] = {name.lower(): type for name, (_, type) in zip(names, columns, strict=True)}
        if len(self.scopes[-1][alias]) != len(names):
            raise SqlError("Duplicate column name")
        on = f"ON {self.condition(condition)}" if condition else ""
        return f"{join} {sql} AS {name_sql(alias)}({', '.join(map(name_sql, names))}) {on}"

    def select(self, clauses):
        outer_clause, self.clause = self.clause, None
        self.scopes.append({})
        words = [self.joined(*source) for source in clauses["sources"]]
        if clauses["where"]:
            self.clause = "where"
            words.append("WHERE " + self.condition(clauses["where"]))
            self.clause = None
        sets = [f"({', '.join(self.value(key).sql for key in keys)})" for keys in clauses.get("sets", [])]
        if sets or clauses["group"]:
            keys = ", ".join(self.value(key).sql for key in clauses["group"])
            words.append("GROUP BY " + (keys or f"GROUPING SETS ({', '.join(sets)})"))
        if clauses["having"]:
            words.append("HAVING " + self.condition(clauses["having"]))
        values = [self.value(node) for node, _ in clauses["items"]]
        names = [
            name or (node[2] if node[0] == "column" else f"{i}") for i, (node, name) in enumerate(clauses["items"])
        ]
        if sets and clauses["order"] and self.engine == "starrocks" and "'grouping'" in str(clauses["items"]):
            raise SqlError("grouping is not supported beside ORDER BY")
        words.append(self.order_sql(clauses["order"], names))
        words += [f"{word} {clauses[word]}" for word in ("limit", "offset") if clauses[word]]
        self.scopes.pop()
        self.clause = outer_clause
        sql = f"SELECT {clauses['distinct'] or ''} {', '.join(value.sql for value in values)} {' '.join(words)}"
        return sql, [(name, value.type) for name, value in zip(names, values, strict=True)]
