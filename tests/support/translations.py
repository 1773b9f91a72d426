"""The conformance suites' queries as `chshift rewrite` translates them, with no server."""

import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from urllib.parse import parse_qsl

from servers import CHSHIFT, ROOT

sys.path.append(str(ROOT / "tests/conformance"))
import harness

OWN = ROOT / "tests/conformance"
PUBLIC = Path(os.environ["PUBLIC_SUITES"]) if os.environ.get("PUBLIC_SUITES") else None


@dataclass
class Translation:
    name: str
    dataset: str
    sql: list
    refusal: str | None


def folder_of(suite):
    """None for a public suite that is not at hand."""
    return OWN if (OWN / f"suites/{suite}.sql").exists() else PUBLIC


def rewrite(dialect, statements, *options):
    """Each statement's SQL, or its refusal as a string."""
    script = "".join(statement + "\n;\n" for statement in statements)
    command = [CHSHIFT, "rewrite", "--json", "--dialect", dialect, *options]
    run = subprocess.run(command, input=script.encode(errors="surrogateescape"), capture_output=True)
    lines = [json.loads(line) for line in run.stdout.splitlines()]
    assert run.returncode in (0, 1) and len(lines) == len(statements), run.stderr
    return [line["sql"] if "sql" in line else line["error"]["message"] for line in lines]


def schema_of(folder, dataset):
    if dataset == "none":
        return ["CREATE TABLE unused (x UInt8) ENGINE = Memory"]
    [script] = harness.read_cases(folder / f"datasets/{dataset}.sql")
    return [each.sql for each in script.statements if each.sql.startswith("CREATE")]


@cache
def translate_suite(dialect, suite, *options):
    """The cases that only read, and that ClickHouse answers."""
    folder, translations = folder_of(suite), []
    cases = [
        case for case in harness.read_cases(folder / f"suites/{suite}.sql") if all(s.is_query for s in case.statements)
    ]
    queries = [(case, each) for case in cases for each in case.statements if not each.error]
    for (dataset, url), group in groupby(queries, lambda query: (query[0].dataset, query[1].url)):
        names, statements = zip(*((case.name, each.sql) for case, each in group))
        given = parse_qsl(url)
        flags = [f"--param={name[len('param_') :]}={value}" for name, value in given if name.startswith("param_")]
        settings = [f"SET {name} = '{value}'" for name, value in given if not name.startswith("param_")]
        with tempfile.NamedTemporaryFile("w") as schema:
            print(";\n".join(schema_of(folder, dataset)), file=schema, flush=True)
            flags += ["--schema", schema.name, "--database", dataset, *options]
            results = rewrite(dialect, [*settings, *statements], *flags)[len(settings) :]
        for name, result in zip(names, results):
            is_refused = isinstance(result, str)
            translations.append(
                Translation(name, dataset, [] if is_refused else result, result if is_refused else None)
            )
    return translations
