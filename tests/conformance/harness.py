"""Send the same statements to real ClickHouse and to an endpoint under test, and compare."""

from __future__ import annotations

import gzip
import hashlib
import http.client
import math
import re
import socket
import subprocess
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

HERE = Path(__file__).resolve().parent
DIRECTIVE = re.compile(r"-- (dataset|case|order|tolerance|url|error|expect):? ?(.*)")
QUERY = re.compile(r"[\s(]*(SELECT|WITH|FROM|SHOW|DESC|DESCRIBE|EXISTS)\b", re.I)
QUOTED = re.compile(r"'(?:[^'\\]|\\.)*'|\"(?:[^\"\\]|\\.)*\"|`[^`]*`|--[^\n]*|/\*.*?\*/", re.S)
NUMBER = re.compile(r"(-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)")
TIMINGS = re.compile(r',?\s*"statistics":\s*\{[^}]*\}|<statistics>.*?</statistics>', re.S)
SAME, REFUSED, HEADER, WRONG = "same", "refused", "header", "WRONG"
NOT_IMPLEMENTED, ANY_ERROR = "48", "any"


@dataclass
class Statement:
    sql: str
    any_order: bool = False
    tolerance: float = 0.0
    url: str = ""
    error: bool = False
    expect: list[str] = field(default_factory=list)

    @property
    def is_query(self) -> bool:
        return bool(QUERY.match(QUOTED.sub("", self.sql)))

    @property
    def is_checked(self) -> bool:
        return self.is_query or self.error

    @property
    def outer_text(self) -> str:
        """The statement without its literals, comments and parenthesised parts."""
        text, count = QUOTED.sub(" ", self.sql), 1
        while count:
            text, count = re.subn(r"\([^()]*\)", " ", text)
        return text

    @property
    def is_ordered(self) -> bool:
        outer = self.outer_text.upper()
        return not self.any_order and "UNION ALL" not in outer and bool(re.search(r"ORDER\s+BY", outer))

    @property
    def has_format(self) -> bool:
        return bool(re.search(r"\bFORMAT\s+\w+", self.outer_text, re.I))


@dataclass
class Case:
    name: str
    dataset: str
    statements: list[Statement] = field(default_factory=list)


@dataclass
class Reply:
    text: str
    error: str | None = None  # the ClickHouse error code, or why there was no answer


def read_cases(path: Path) -> list[Case]:
    """A statement ends with the first line that ends in a semicolon."""
    cases: list[Case] = []
    dataset, pending = "none", Statement("")
    for line in path.read_text(errors="surrogateescape").split("\n"):
        directive = None if pending.sql else DIRECTIVE.fullmatch(line)
        match directive.groups() if directive else None:
            case ("dataset", name):
                dataset = name
            case ("case", name):
                cases.append(Case(name, dataset))
            case ("order", _):
                pending.any_order = True
            case ("tolerance", share):
                pending.tolerance = float(share)
            case ("url", query):
                pending.url = query
            case ("error", _):
                pending.error = True
            case ("expect", row):
                pending.expect.append(row)
            case _ if pending.sql or (line.strip() and not line.startswith("--")):
                pending.sql += line + "\n"
                if line.endswith(";"):
                    pending.sql = pending.sql[:-2]
                    if not cases:
                        cases.append(Case(path.stem, dataset))
                    cases[-1].statements.append(pending)
                    pending = Statement("")
    return cases


class Endpoint:
    """Anything that speaks ClickHouse's HTTP interface."""

    def __init__(self, url: str, timeout: float = 30) -> None:
        self.address, self.timeout = urlsplit(url).netloc, timeout

    def send(self, body: str | bytes, **params: str) -> Reply:
        data = body if isinstance(body, bytes) else body.encode(errors="surrogateescape")
        params = {"default_format": "TabSeparatedWithNamesAndTypes", **params}
        connection = http.client.HTTPConnection(self.address, timeout=self.timeout)
        try:
            connection.request("POST", "/?" + urlencode(params), data)
            response = connection.getresponse()
            text = response.read().decode(errors="surrogateescape")
        except http.client.IncompleteRead as cut:
            return Reply(cut.partial[-300:].decode(errors="replace"), "cut short")
        except (OSError, http.client.HTTPException) as failure:
            return Reply(repr(failure), "no answer")
        finally:
            connection.close()
        code = response.getheader("X-ClickHouse-Exception-Code")
        return Reply(text, code or (None if response.status == 200 else f"HTTP {response.status}"))

    def must(self, body: str | bytes, **params: str) -> str:
        reply = self.send(body, **params)
        if reply.error:
            raise RuntimeError(f"{self.address}: {params.get('query', body)[:200]!r}: {reply.text[:400]}")
        return reply.text

    def run(self, case: Case, database: str = "", **settings: str) -> list[Reply]:
        """Run a case's statements in order, up to the first set-up statement that fails."""
        scratch = case.dataset == "none" and not all(each.is_query for each in case.statements)
        database = database or ("default" if case.dataset == "none" else case.dataset)
        if scratch:
            database = "case_" + hashlib.sha1(case.name.encode()).hexdigest()[:12]
            self.send(f"DROP DATABASE IF EXISTS {database} SYNC")
            self.send(f"CREATE DATABASE {database}")
            settings["session_id"] = uuid.uuid4().hex
        replies: list[Reply] = []
        for each in case.statements:
            params = {"database": database, **settings, **dict(parse_qsl(each.url, keep_blank_values=True))}
            replies.append(self.send(each.sql, **params))
            if replies[-1].error and not each.is_checked:
                break
        if scratch:
            self.send(f"DROP DATABASE IF EXISTS {database} SYNC")
        return replies + replies[-1:] * (len(case.statements) - len(replies))


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def real_clickhouse(url: str | None = None) -> Iterator[Endpoint]:
    """The ClickHouse at `url`, or a new one that lasts as long as the block."""
    if url:
        yield Endpoint(url, timeout=600)
        return
    port = free_port()
    command = [str(HERE.parent / "support/real-clickhouse"), f"--http={port}", f"--native={free_port()}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            if not (server.stdout and server.stdout.readline()):
                raise RuntimeError("ClickHouse did not start")
            yield Endpoint(f"http://127.0.0.1:{port}", timeout=600)
        finally:
            server.terminate()


def dataset_statements(dataset: str, scale: int = 1, finite: bool = False) -> list[str]:
    """With `finite`, plain numbers stand for NaN and infinity, which some backends cannot store."""
    [script] = read_cases(HERE / "datasets" / f"{dataset}.sql")
    statements = [each.sql.replace("{scale}", str(scale)) for each in script.statements]
    numbers = {"nan": "7.25", "inf": "1e30"} if finite else {}
    return [re.sub(r"'(?:[^'\\]|\\.)*'|\w+", lambda word: numbers.get(word[0], word[0]), sql) for sql in statements]


def fill_dataset(clickhouse: Endpoint, dataset: str, scale: int = 1, finite: bool = False) -> list[str]:
    """Build a dataset in ClickHouse unless it is there already; return its tables."""
    statements = dataset_statements(dataset, scale, finite)
    stamp = hashlib.sha1(repr(statements).encode()).hexdigest()
    if stamp not in clickhouse.must(f"SELECT comment FROM system.databases WHERE name = '{dataset}'"):
        clickhouse.must(f"DROP DATABASE IF EXISTS {dataset} SYNC")
        clickhouse.must(f"CREATE DATABASE {dataset}")
        for sql in statements:
            clickhouse.must(sql, database=dataset, optimize_on_insert="0", max_threads="1")
        for data in sorted((HERE / "datasets" / dataset).glob("*.tsv.gz")):
            insert = f"INSERT INTO {dataset}.{data.name.split('.')[0]} FORMAT TabSeparated"
            clickhouse.must(gzip.decompress(data.read_bytes()), query=insert)
        clickhouse.must(f"ALTER DATABASE {dataset} MODIFY COMMENT '{stamp}'")
    tables = f"SELECT name FROM system.tables WHERE database = '{dataset}' AND engine LIKE '%MergeTree'"
    return clickhouse.must(tables, default_format="TabSeparated").split()


def copy_dataset(clickhouse: Endpoint, target: Endpoint, dataset: str, scale: int = 1, finite: bool = False) -> None:
    """Give `target` the dataset as a user would: ClickHouse DDL, then TabSeparated rows.

    A table that fails to load is left out, and the failures are raised together at the end.
    """
    tables = fill_dataset(clickhouse, dataset, scale, finite)
    target.must(f"DROP DATABASE IF EXISTS {dataset} SYNC")
    target.must(f"CREATE DATABASE {dataset}")
    ddl = [sql for sql in dataset_statements(dataset, scale, finite) if sql.upper().startswith("CREATE")]
    replies = [target.send(sql, database=dataset) for sql in ddl]
    for table in tables:
        rows = clickhouse.must(f"SELECT * FROM {dataset}.{table} FORMAT TabSeparated")
        replies.append(target.send(rows, query=f"INSERT INTO {dataset}.{table} FORMAT TabSeparated"))
        if replies[-1].error:
            target.send(f"DROP TABLE IF EXISTS {dataset}.{table}")
    if failures := [reply.text[:300].strip() for reply in replies if reply.error]:
        raise RuntimeError("; ".join(failures))


def close_enough(expected: str, actual: str, tolerance: float) -> bool:
    """Equal text, with the numbers in it allowed to differ by `tolerance`."""
    if expected == actual or not tolerance:
        return expected == actual
    left, right = NUMBER.split(expected), NUMBER.split(actual)
    return left[::2] == right[::2] and all(
        a == b or (float(a) != float(b) and math.isclose(float(a), float(b), rel_tol=tolerance, abs_tol=1e-12))
        for a, b in zip(left[1::2], right[1::2])
    )


def column_tolerance(column_type: str, stated: float) -> float:
    """Floats may differ by summation order; all else is exact unless the case says otherwise."""
    return max(stated, 1e-5 if "Float32" in column_type else 1e-9 if "Float64" in column_type else 0)


def rounded(row: str) -> str:
    return NUMBER.sub(lambda n: n[0] if n[0].lstrip("-").isdigit() else f"{float(n[0]):.6g}", row)


def compare(statement: Statement, expected: Reply, actual: Reply) -> str:
    if statement.error:
        if not actual.error:
            return WRONG
        if actual.error == NOT_IMPLEMENTED != expected.error:
            return REFUSED
        return SAME if expected.error in (actual.error, ANY_ERROR) else HEADER
    if actual.error:
        return REFUSED
    want, got = (TIMINGS.sub("", reply.text).split("\n") for reply in (expected, actual))
    head = 0 if statement.has_format else 2
    types = want[1].split("\t") if head and len(want) > 1 else []
    want_rows, got_rows = want[head:], got[head:]
    if not statement.is_ordered:
        want_rows, got_rows = sorted(want_rows, key=rounded), sorted(got_rows, key=rounded)
    if len(want_rows) != len(got_rows):
        return WRONG
    for want_row, got_row in zip(want_rows, got_rows):
        cells = want_row.split("\t"), got_row.split("\t")
        if want_row != got_row and not (
            len(cells[0]) == len(cells[1])
            and all(
                close_enough(a, b, column_tolerance(kind, statement.tolerance))
                for a, b, kind in zip(*cells, types + [""] * len(cells[0]))
            )
        ):
            return WRONG
    return SAME if want[:head] == got[:head] else HEADER
