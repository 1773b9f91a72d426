"""Judges of SQL for StarRocks and Doris that need neither engine: their grammars and their lists of functions."""

import csv
import os
import re
import subprocess
from collections import defaultdict
from functools import cache
from pathlib import Path

from servers import ROOT
from standin.database import Database
from standin.syntax import SqlError
from standin.values import INTEGERS
from translations import PUBLIC, folder_of, rewrite, schema_of

OLDEST = {"starrocks": "3.3", "doris": "3.0"}
# Doris's fe-sql-parser is in no registry: build it from Doris's source, and name the jar here.
DORIS_PARSER = os.environ.get("DORIS_PARSER")
FACTS = PUBLIC and PUBLIC.parent / "backends"


def syntax_faults(engine, statements):
    """The statements that the engine's own grammar rejects, with its reasons."""
    folder, jars = Path(__file__).parents[1] / "grammar", ROOT / "build/grammar"
    if not jars.exists():
        subprocess.run(
            ["mvn", "-q", "dependency:copy-dependencies", f"-DoutputDirectory={jars}"], cwd=folder, check=True
        )
    start = ["io.github.melin.superior.parser.starrocks.antlr4.StarRocks", "sqlStatements"]
    path = f"{jars}/*"
    if engine == "doris":
        start, path = ["org.apache.doris.nereids.Doris", "singleStatement"], DORIS_PARSER
    command = ["java", "-XX:+UseSerialGC", "-cp", path, folder / "Check.java", *start]
    verdicts = subprocess.run(
        command, input="\0".join(statements), text=True, stdout=subprocess.PIPE, check=True
    ).stdout
    return [(verdict, sql) for verdict, sql in zip(verdicts.splitlines(), statements, strict=True) if verdict != "ok"]


def typed_calls(engine, suite, translations):
    """Every call with its arguments' types, and the statements that break a rule of the engine's analyzer."""
    calls, faults = set(), []
    for dataset in {each.dataset for each in translations}:
        database = Database(engine)
        tables = rewrite(engine, schema_of(folder_of(suite), dataset), "--database", dataset)
        statements = [f"CREATE DATABASE IF NOT EXISTS `{dataset}`"]
        statements += [sql for steps in tables for sql in steps]
        for sql in statements + [sql for each in translations if each.dataset == dataset for sql in each.sql]:
            try:
                database.execute(sql)
            except SqlError as fault:
                faults.append((str(fault), sql))
        calls |= database.calls
    return calls, faults


def rows_of(name):
    lines = [line for line in (FACTS / name).read_text().split("\n") if not line.startswith("#")]
    return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


@cache
def signatures(engine):
    known = defaultdict(list)
    for row in rows_of(f"{engine}-functions.tsv"):
        if OLDEST[engine] in row["versions"].split(","):
            known[row["name"]].append(re.findall(r"(?:[^,<]|<.*?>+)+", row["arguments"].replace(", ", ",")))
    return known


def takes(parameter, type):
    """Only without loss, though the engines would cast nearly anything. An INT that they have widened goes back."""
    parameter = re.sub(r"^DECIMAL\d+$", "DECIMAL", parameter.replace("STRING", "VARCHAR"))
    if re.fullmatch(r"ANY|ANY_ELEMENT|T\d|column", parameter) or type == "NULL":
        return True
    if type.startswith("ARRAY"):
        return parameter == "ANY_ARRAY" or (parameter.startswith("ARRAY") and takes(parameter[6:-1], type[6:-1]))
    if type in INTEGERS:
        wider = INTEGERS[min(INTEGERS.index(type), INTEGERS.index("INT") if type == "BIGINT" else 9) :]
        return parameter in (*wider, "DOUBLE", "DECIMAL", "number", "integer")
    own = {"FLOAT": "DOUBLE", "DATE": "DATETIME", "INTERVAL": "INTERVAL n unit", "UNIT": "unit"}
    return parameter in (type.split("(")[0], own.get(type))


def has_signature(engine, name, types):
    def fits(parameters):
        if parameters and parameters[-1].endswith("..."):
            parameters = parameters[:-1] + [parameters[-1][:-3]] * (len(types) - len(parameters) + 1)
        return len(parameters) == len(types) and all(map(takes, parameters, types))

    return any(map(fits, signatures(engine)[name]))
