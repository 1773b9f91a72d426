"""The part of StarRocks's and Doris's SQL that chshift may emit, as nested tuples. Anything else is an error."""

import re

TOKEN = re.compile(
    r"""\s*(?:(?P<name>`(?:[^`]|``)*`)|(?P<text>'(?:[^'\\]|\\.|'')*'|"(?:[^"\\]|\\.)*")"""
    r"|(?P<number>\d+\.?\d*(?:[eE][-+]?\d+)?)|(?P<word>[A-Za-z_@][\w@]*)|(?P<sign><=>|<=|>=|<>|!=|->|[-+*/%=<>(),.\[\]]))",
    re.S,
)
ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "0": "\0", "Z": "\x1a", "%": "\\%", "_": "\\_"}
COMPARISONS = ("=", "<>", "!=", "<", "<=", ">", ">=", "<=>")
UNITS = ("SECOND", "MINUTE", "HOUR", "DAY", "MONTH", "YEAR")
SYNONYMS = {"STRING": "VARCHAR", "TEXT": "VARCHAR", "INTEGER": "INT", "DECIMALV3": "DECIMAL"}
TYPES = [
    "BOOLEAN",
    "TINYINT",
    "SMALLINT",
    "INT",
    "BIGINT",
    "LARGEINT",
    "FLOAT",
    "DOUBLE",
    "DECIMAL",
    "DATE",
    "DATETIME",
    "VARCHAR",
    "ARRAY",
]


class SqlError(Exception):
    pass


def tokens_of(sql):
    at, sql = 0, sql.strip().rstrip(";")
    while at < len(sql):
        if not (match := TOKEN.match(sql, at)):
            raise SqlError(f"syntax error at {sql[at : at + 30]!r}")
        at, kind = match.end(), match.lastgroup
        text = match[kind]
        if kind == "name":
            text = text[1:-1].replace("``", "`")
        elif kind == "text":
            text = re.sub(r"\\(.)|''", lambda m: ESCAPES.get(m[1], m[1] or "'"), text[1:-1], flags=re.S)
        yield kind, text
    yield "end", ""


class Parser:
    def __init__(self, sql, engine):
        self.tokens, self.at, self.is_doris = list(tokens_of(sql)), 0, engine == "doris"
        self.named_queries = {}

    def sees(self, words, offset=0):
        wanted = words.split()
        ahead = self.tokens[self.at + offset : self.at + offset + len(wanted)]
        return [text.upper() for kind, text in ahead if kind in ("word", "sign")] == wanted

    def takes(self, *choices):
        for words in choices:
            if self.sees(words):
                self.at += len(words.split())
                return words
        return None

    def fail(self):
        raise SqlError("syntax error at " + " ".join(text for _, text in self.tokens[self.at : self.at + 8]))

    def needs(self, *choices):
        return self.takes(*choices) or self.fail()

    def token(self, *kinds):
        kind, text = self.tokens[self.at]
        if kind not in kinds:
            self.fail()
        self.at += 1
        return text

    def name(self):
        return self.token("name", "word")

    def several(self, read):
        items = [read()]
        while self.takes(","):
            items.append(read())
        return items

    def enclosed(self, read, opening="(", closing=")"):
        self.needs(opening)
        items = [] if self.sees(closing) else self.several(read)
        self.needs(closing)
        return items

    def whole(self, read):
        result = read()
        self.token("end")
        return result

    def type(self):
        name = self.token("word").upper()
        if (name := SYNONYMS.get(name, name)) not in TYPES:
            raise SqlError(f"the type {name} is not supported")
        if name == "ARRAY":
            return f"ARRAY<{self.enclosed(self.type, '<', '>')[0]}>"
        sizes = self.enclosed(lambda: self.token("number")) if self.sees("(") else []
        if name == "DATETIME" and bool(sizes) != self.is_doris:
            raise SqlError("DATETIME is not supported without a scale on Doris, or with one on StarRocks")
        return f"DECIMAL({','.join([*sizes, '10', '0'][:2])})" if name == "DECIMAL" else name

    # ---- Expressions ----

    def expression(self):
        return self.chain(("OR",), lambda: self.chain(("AND",), self.negation))

    def chain(self, operators, operand):
        left = operand()
        while operator := self.takes(*operators):
            left = ("binary", operator, left, operand())
        return left

    def negation(self):
        return ("not", self.negation()) if self.takes("NOT") else self.predicate()

    def predicate(self):
        left = self.sum()
        if operator := self.takes(*COMPARISONS):
            return ("binary", operator, left, self.sum())
        operator = self.takes("IS NULL", "IS NOT NULL", "IN", "NOT IN", "LIKE", "NOT LIKE", "REGEXP") or ""
        if operator.endswith("NULL"):
            left = ("is_null", left)
        elif operator.endswith("IN") and self.sees("( SELECT"):
            left = ("in_query", left, self.enclosed(self.query)[0])
        elif operator.endswith("IN"):
            left = ("in_list", left, self.enclosed(self.expression) or self.fail())
        elif operator:
            left = ("call", operator.split()[-1].lower(), [left, self.sum()])
        return ("not", left) if "NOT" in operator else left

    def sum(self):
        return self.chain(("+", "-"), lambda: self.chain(("*", "/", "%", "DIV"), self.signed))

    def signed(self):
        if self.takes("-"):
            value = self.signed()
            return ("number", "-" + value[1]) if value[0] == "number" else ("binary", "*", value, ("number", "-1"))
        value = self.primary()
        while self.sees("["):
            value = ("call", "element_at", [value, *self.enclosed(self.expression, "[", "]")])
        return value

    def primary(self):
        kind, text = self.tokens[self.at]
        if kind in ("number", "text"):
            return (kind, self.token(kind))
        if word := self.takes("NULL", "TRUE", "FALSE"):
            return ("constant", word)
        if self.sees("( SELECT"):
            return ("scalar", self.enclosed(self.query)[0])
        if self.sees("("):
            items = self.enclosed(self.expression)
            return items[0] if len(items) == 1 else self.fail()
        if self.sees("["):
            items = self.enclosed(self.expression, "[", "]")
            if self.is_doris and any(item[0] not in ("number", "text", "constant", "array") for item in items):
                raise SqlError("syntax error: […] takes only constants")
            return ("array", items)
        if self.takes("INTERVAL"):
            return ("interval", self.primary() if not self.sees("-") else self.signed(), self.needs(*UNITS))
        if self.sees(",", 1) and (unit := self.takes(*UNITS)):
            return ("unit", unit)
        if self.takes("CASE"):
            return self.case()
        if self.takes("EXISTS"):
            return ("exists", self.enclosed(self.query)[0])
        if self.takes("CAST ("):
            value, _, to, _ = self.expression(), self.needs("AS"), self.type(), self.needs(")")
            return ("cast", value, to)
        if self.tokens[self.at + 1 :][:1] and self.tokens[self.at + 1][0] == "text":
            word = self.needs("DATE", "TIMESTAMP" if self.is_doris else "DATETIME")
            return ("cast", self.primary(), "DATE" if word == "DATE" else "DATETIME")
        name = self.name()
        if kind == "word" and self.sees("("):
            return self.call(text.lower())
        return ("column", name, self.name()) if self.takes(".") else ("column", None, name)

    def case(self):
        subject, branches = None if self.sees("WHEN") else self.expression(), []
        while self.takes("WHEN"):
            condition, _, value = self.expression(), self.needs("THEN"), self.expression()
            branches.append((("binary", "=", subject, condition) if subject else condition, value))
        otherwise = self.expression() if self.takes("ELSE") else ("constant", "NULL")
        self.needs("END")
        return ("case", branches, otherwise)

    def argument(self):
        count = 1
        while self.sees("(") and self.sees(",", 2 * count):
            count += 1
        if self.sees("->", 1) or (count > 1 and self.sees(") ->", 2 * count)):
            names = self.enclosed(self.name) if count > 1 else [self.name()]
            self.needs("->")
            return ("lambda", names, self.expression())
        return self.expression()

    def call(self, name):
        self.needs("(")
        distinct = self.takes("DISTINCT")
        args = [] if self.takes("*") or self.sees(")") else self.several(self.argument)
        ignores_nulls = not self.is_doris and self.takes("IGNORE NULLS")
        order = self.order()
        self.needs(")")
        window = self.window() if self.takes("OVER (") else None
        return ("call", name, args, distinct, order, window, ignores_nulls)

    def window(self):
        partition = self.several(self.expression) if self.takes("PARTITION BY") else []
        order, frame = self.order(), ""
        if unit := self.takes("ROWS BETWEEN", "RANGE BETWEEN"):
            frame = f"{unit} {self.bound()} {self.needs('AND')} {self.bound()}"
        self.needs(")")
        return (partition, order, frame)

    def bound(self):
        fixed = self.takes("UNBOUNDED PRECEDING", "UNBOUNDED FOLLOWING", "CURRENT ROW")
        return fixed or f"{self.token('number')} {self.needs('PRECEDING', 'FOLLOWING')}"

    def order(self):
        def key():
            value, direction = self.expression(), self.takes("ASC", "DESC") or "ASC"
            nulls = self.takes("NULLS FIRST", "NULLS LAST") or ("NULLS FIRST" if direction == "ASC" else "NULLS LAST")
            return (value, f"{direction} {nulls}")

        return self.several(key) if self.takes("ORDER BY") else []

    # ---- Queries ----

    def query(self):
        def side():
            return self.enclosed(self.query)[0] if self.sees("(") else self.select()

        def define():
            name, _ = self.name(), self.needs("AS")
            self.named_queries[name] = self.enclosed(self.query)[0]

        if self.takes("WITH"):
            self.several(define)
        left = side()
        while operator := self.takes("UNION ALL", "UNION", "EXCEPT", "INTERSECT"):
            left = ("set", operator, left, side())
        return left

    def select(self):
        self.needs("SELECT")
        clauses = {"distinct": self.takes("DISTINCT"), "sources": []}
        clauses["items"] = self.several(lambda: (self.expression(), self.name() if self.takes("AS") else None))
        join = self.takes("FROM")
        while join:
            self.joined(join, clauses["sources"])
            join = self.takes("JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN", "CROSS JOIN")
        clauses["where"] = self.takes("WHERE") and self.expression()
        if self.takes("GROUP BY GROUPING SETS"):
            clauses["sets"] = self.enclosed(lambda: self.enclosed(self.expression))
        clauses["group"] = self.several(self.expression) if self.takes("GROUP BY") else []
        clauses["having"] = self.takes("HAVING") and self.expression()
        clauses["order"] = self.order()
        clauses["limit"] = self.takes("LIMIT") and self.token("number")
        clauses["offset"] = clauses["limit"] and self.takes("OFFSET") and self.token("number")
        return ("select", clauses)

    def table_name(self):
        first = self.name()
        return (first, self.name()) if self.takes(".") else ("default", first)

    def joined(self, join, sources):
        """Adds (join, source, alias, column names, condition). A lateral view belongs to one source."""
        if not self.is_doris and join == "CROSS JOIN" and self.takes("LATERAL UNNEST"):
            source = ("unnest", self.enclosed(self.expression))
        elif not self.is_doris and self.takes("TABLE ( GENERATE_SERIES"):
            source = ("series", "generate_series", *self.enclosed(self.expression))
            self.needs(")")
        elif self.is_doris and self.takes("NUMBERS ("):
            _, _, count, _ = self.token("text"), self.needs("="), self.token("text"), self.needs(")")
            source = ("series", "number", ("number", "0"), ("number", str(int(count) - 1)))
        elif not self.is_doris and self.takes("( VALUES"):
            source = ("values", self.several(lambda: self.enclosed(self.expression)))
            self.needs(")")
        elif self.tokens[self.at][1] in self.named_queries and not self.sees(".", 1):
            source = ("subquery", self.named_queries[self.name()])
        else:
            source = ("subquery", self.enclosed(self.query)[0]) if self.sees("(") else ("table", self.table_name())
        alias = self.name() if self.takes("AS") else source[1][1] if source[0] == "table" else self.fail()
        names = self.enclosed(self.name) if not self.is_doris and self.sees("(") else None
        if self.is_doris and self.sees("LATERAL VIEW") and join != "FROM":
            raise SqlError("a lateral view of a joined table is not supported")
        sources.append((join, source, alias, names, self.takes("ON") and self.expression()))
        while self.is_doris and join == "FROM" and self.takes("LATERAL VIEW EXPLODE"):
            arrays, alias, _, name = self.enclosed(self.expression), self.name(), self.needs("AS"), self.name()
            sources.append(("CROSS JOIN", ("unnest", arrays), alias, [name], None))
