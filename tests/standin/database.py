"""Tables and statements. Without a DuckDB connection it only checks and types them."""

import itertools
import json
import os
import tempfile
import threading
from dataclasses import dataclass, field

from .syntax import Parser, SqlError
from .translate import Translator, name_sql
from .values import FLOATS, MACROS, Value, as_bytes, cast, duck_type, element_of, lenient_time, quoted

SECONDS_MAX = float(os.environ.get("STAND_IN_SECONDS", "6"))
LENGTH_MAX = 2_000_000  # of the SQL for DuckDB, which cannot be interrupted while it plans
VERSIONS = {"starrocks": "3.3.0-stand-in", "doris": "Doris version doris-3.0.0-stand-in"}
LISTINGS = {
    "schemata": "SCHEMA_NAME",
    "tables": "TABLE_SCHEMA TABLE_NAME TABLE_TYPE",
    "columns": "TABLE_SCHEMA TABLE_NAME COLUMN_NAME COLUMN_TYPE IS_NULLABLE COLUMN_DEFAULT COLUMN_COMMENT "
    "ORDINAL_POSITION",
}


@dataclass
class Column:
    name: str
    type: str
    is_nullable: bool = True
    default: str | None = None


@dataclass
class Table:
    sql: str
    columns: list = field(default_factory=list)
    key: str | None = None  # of a table in which a row replaces any with its key


class Database:
    def __init__(self, engine, duck=None):
        self.engine, self.duck, self.schemas, self.tables, self.calls = engine, duck, set(), {}, set()
        self.serial, self.defined, self.lock = itertools.count(), {}, threading.RLock()
        self.define(lenient_time, ("VARCHAR",), "DATETIME", "lenient_time")
        self.run(MACROS)
        self.define(lambda a, b: (a * b + 2**127) % 2**128 - 2**127, ("LARGEINT",) * 2, "LARGEINT", "wide_product")
        self.list_tables()

    def run(self, sql):
        if not self.duck:
            return []
        if len(sql) > LENGTH_MAX:
            raise SqlError("the stand-in cannot take a statement of this size")
        timer = threading.Timer(SECONDS_MAX, self.duck.interrupt)
        timer.start()
        try:
            return self.duck.execute(sql).fetchall()
        finally:
            timer.cancel()

    def define(self, function, types, result, name=None):
        if self.duck and (function, types) not in self.defined:
            name = self.defined[function, types] = name or f"python_{next(self.serial)}"
            parameters = ", ".join(f"a{i}" for i in range(len(types)))
            exact = eval(f"lambda {parameters}: None if None in [{parameters}] else f({parameters})", {"f": function})
            self.duck.create_function(name, exact, [*map(duck_type, types)], duck_type(result), null_handling="special")
        return self.defined.get((function, types), "python")

    # ---- The catalog ----

    def listed_type(self, type):
        if type.startswith("ARRAY"):
            return f"array<{self.listed_type(element_of(type))}>"
        own = {"LARGEINT": "bigint(20) unsigned"} if self.engine == "starrocks" else {"DATETIME": "datetime(6)"}
        return (own | {"BOOLEAN": "tinyint(1)", "INT": "int(11)", "TINYINT": "tinyint(4)"}).get(type, type.lower())

    def list_tables(self):
        tables = [(name, table) for name, table in self.tables.items() if name[0] != "information_schema"]
        rows = {
            "schemata": [(schema,) for schema in self.schemas],
            "tables": [(*name, "BASE TABLE") for name, _ in tables],
            "columns": [
                (*name, c.name, self.listed_type(c.type), "YES" if c.is_nullable else "NO", c.default, "", f"{i:05}")
                for name, table in tables
                for i, c in enumerate(table.columns)
            ],
        }
        for name, columns in LISTINGS.items():
            cells = [[cell and as_bytes(cell) for cell in row] for row in rows[name]]
            items = ", ".join(f"r[{i + 1}]" for i in range(len(columns.split())))
            sql = f"(SELECT {items} FROM unnest(from_json({quoted(json.dumps(cells))}, '[[\"VARCHAR\"]]')) AS u(r))"
            self.tables["information_schema", name] = Table(sql, [Column(c, "VARCHAR") for c in columns.split()])

    def table(self, name):
        if name not in self.tables:
            raise SqlError(f"Unknown table '{'.'.join(name)}'")
        return self.tables[name]

    # ---- Statements ----

    def execute(self, sql):
        """Returns a query's rows as the wire's text, and how many columns they have."""
        if "version" in sql[:30].lower() and "FROM" not in sql:
            return [(VERSIONS[self.engine].encode(),)], 1
        parser = Parser(sql, self.engine)
        if parser.takes("SET", "KILL"):
            return [], 0
        with self.lock:
            translator = Translator(self.engine, self.tables, self.define)
            translator.calls = self.calls
            if parser.sees("SELECT") or parser.sees("WITH"):
                sql, columns = translator.query(parser.whole(parser.query))
                texts = [self.text(f"c{i}", type) for i, (_, type) in enumerate(columns)]
                rows = self.run(
                    f"SELECT {', '.join(texts)} FROM ({sql}) AS q({', '.join(f'c{i}' for i in range(len(texts)))})"
                )
                return [tuple(None if cell is None else cell.encode("latin-1") for cell in row) for row in rows], len(
                    columns
                )
            verb = parser.needs("CREATE", "DROP", "ALTER", "TRUNCATE", "INSERT", "DELETE")
            parser.whole(lambda: getattr(self, verb.lower())(parser, translator))
            if verb in ("CREATE", "DROP", "ALTER"):
                self.list_tables()
            return [], 0

    def text(self, sql, type, depth=0):
        """Inside an array, StarRocks escapes quotes and backslashes. Doris does not."""
        if type.startswith("ARRAY"):
            item, comma = self.text(f"t{depth}", element_of(type), depth + 1), ", " if self.engine == "doris" else ","
            items = f"list_transform({sql}, lambda t{depth}: coalesce({item}, 'null'))"
            return f"'[' || list_aggr(list_prepend('', {items}), 'string_agg', '{comma}')[{len(comma) + 1}:] || ']'"
        text = cast(Value(sql, type), "VARCHAR").sql
        if depth and type == "VARCHAR" and self.engine == "starrocks":
            text = f"""replace(replace({text}, '\\', '\\\\'), '"', '\\"')"""
        return f"""'"' || {text} || '"'""" if depth and type in ("VARCHAR", "DATE", "DATETIME") else text

    def column(self, parser):
        column = Column(parser.name(), parser.type(), parser.needs("NULL", "NOT NULL") == "NULL")
        column.default = parser.token("text") if parser.takes("DEFAULT") else None
        if column.default and column.type.startswith("ARRAY") and self.engine == "starrocks":
            raise SqlError("a default is not supported for an array")
        return column

    def column_sql(self, column):
        default = "" if column.default is None else f"DEFAULT {quoted(column.default)}"
        return f"{name_sql(column.name)} {duck_type(column.type)} {default}"

    def create(self, parser, _):
        if parser.takes("DATABASE IF NOT EXISTS"):
            return self.schemas.add(parser.name())
        may_exist, name = parser.needs("TABLE IF NOT EXISTS", "TABLE") != "TABLE", parser.table_name()
        table = Table(f"table_{next(self.serial)}", parser.enclosed(lambda: self.column(parser)))
        model = parser.needs("DUPLICATE KEY", "UNIQUE KEY" if parser.is_doris else "PRIMARY KEY")
        key = parser.enclosed(parser.name)
        parser.at = len(parser.tokens) - 1  # partitions and buckets do not show in answers
        if [c.name for c in table.columns[: len(key)] if c.type not in FLOATS and "ARRAY" not in c.type] != key:
            raise SqlError("Key columns must be the first columns, and neither floats nor arrays")
        if name[0] not in self.schemas:
            raise SqlError(f"Unknown database '{name[0]}'")
        if name in self.tables and not may_exist:
            raise SqlError(f"Table '{name[1]}' already exists")
        table.key = None if model == "DUPLICATE KEY" else f"PRIMARY KEY ({', '.join(map(name_sql, key))})"
        columns = [self.column_sql(c) + ("" if c.is_nullable else " NOT NULL") for c in table.columns]
        self.run(f"CREATE TABLE {table.sql} ({', '.join(columns)}, {table.key or ''})")
        return self.tables.setdefault(name, table)

    def drop(self, parser, _):
        if parser.takes("DATABASE IF EXISTS"):
            self.schemas.discard(schema := parser.name())
            names = [name for name in self.tables if name[0] == schema]
        else:
            parser.needs("TABLE IF EXISTS", "VIEW IF EXISTS")
            names = {parser.table_name()} & set(self.tables)
            parser.takes("FORCE")
        for name in names:
            self.run(f"DROP TABLE {self.tables.pop(name).sql}")

    def alter(self, parser, _):
        if parser.takes("DATABASE"):
            old, _, new = parser.name(), parser.needs("RENAME"), parser.name()
            self.schemas ^= {old, new}
            self.tables = {(new if s == old else s, name): table for (s, name), table in self.tables.items()}
            return
        parser.needs("TABLE")
        table = self.table(name := parser.table_name())
        if parser.takes("ADD COLUMN"):
            column = self.column(parser)
            if not column.is_nullable and column.default is None:
                raise SqlError("adding a NOT NULL column without a default is not supported")
            table.columns.append(column)
            self.run(f"ALTER TABLE {table.sql} ADD COLUMN {self.column_sql(column)}")
        elif action := parser.takes("DROP COLUMN", "RENAME COLUMN"):
            old = parser.name()
            new = action == "RENAME COLUMN" and (parser.is_doris or parser.needs("TO")) and parser.name()
            self.run(f"ALTER TABLE {table.sql} {action} {name_sql(old)} {f'TO {name_sql(new)}' if new else ''}")
            table.columns = [c for c in table.columns if new or c.name != old]
            for column in table.columns:
                column.name = new if column.name == old else column.name
        else:
            parser.needs("RENAME")
            self.tables[name[0], parser.name()] = self.tables.pop(name)

    def truncate(self, parser, _):
        parser.needs("TABLE")
        self.run(f"DELETE FROM {self.table(parser.table_name()).sql}")

    def delete(self, parser, translator):
        def is_simple(node):
            if node[:2] == ("binary", "AND"):
                return is_simple(node[2]) and is_simple(node[3])
            operands = node[2:] if node[0] == "binary" and node[1] != "OR" else node[1:]
            return (
                node[0] in ("binary", "is_null", "in_list")
                and operands[0][0] == "column"
                and "column" not in str(operands[1:])
            )

        _, name, _, condition = parser.needs("FROM"), parser.table_name(), parser.needs("WHERE"), parser.expression()
        table = self.table(name)
        if not table.key and not is_simple(condition):
            raise SqlError("this condition is not supported in a DELETE from a DUPLICATE KEY table")
        translator.scopes = [{name[1]: {column.name.lower(): column.type for column in table.columns}}]
        self.run(f"DELETE FROM {table.sql} AS {name_sql(name[1])} WHERE {translator.condition(condition)}")

    def store(self, table, names, rows_sql, types):
        columns = [next(c for c in table.columns if c.name == name) for name in names] if names else table.columns
        values = [cast(Value(f"c{i}", t), c.type).sql for i, (t, c) in enumerate(zip(types, columns, strict=True))]
        self.run(
            f"INSERT {'OR REPLACE' if table.key else ''} INTO {table.sql} "
            f"({', '.join(name_sql(c.name) for c in columns)}) "
            f"SELECT {', '.join(values)} FROM {rows_sql} AS q({', '.join(f'c{i}' for i in range(len(types)))})"
        )

    def insert(self, parser, translator):
        parser.needs("INTO")
        table = self.table(parser.table_name())
        names = parser.enclosed(parser.name) if parser.sees("(") else None
        if parser.takes("VALUES"):
            sql, columns = translator.source("values", parser.several(lambda: parser.enclosed(parser.expression)))
        else:
            sql, columns = translator.query(parser.query())
        self.store(table, names, f"(FROM {sql})" if sql.startswith("(VALUES") else f"({sql})", [t for _, t in columns])

    def load(self, name, names, keys, lines):
        """Stream Load: lines of JSON, whose `keys` go to the columns with these names."""
        with self.lock, tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
            table = self.table(name)
            depths = [next(c.type for c in table.columns if c.name == name).count("<") for name in names]
            types = ["ARRAY<" * depth + "VARCHAR" + ">" * depth for depth in depths]
            shape = dict(zip(keys, map(duck_type, types), strict=True))
            print(lines.decode("latin-1"), file=file, flush=True)
            self.store(table, names, f"read_ndjson('{file.name}', columns = {shape})", types)
