"""Starts the fuzzers' corpora in the given folder, from the conformance suites and the example configurations."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests/conformance"))
import harness  # noqa: E402

CLICKHOUSE = "clickhouse: {http: 'http://ch:8123', native: 'ch:9000'}\n"
FOLDER = Path(sys.argv[1])


def write(target, texts):
    corpus = FOLDER / f"fuzz_{target}.corpus"
    corpus.mkdir(exist_ok=True)
    for number, text in enumerate(texts):
        (corpus / f"seed-{number}").write_text(text, errors="surrogateescape")


def configurations():
    pages = "".join(path.read_text() for path in (ROOT / "docs").glob("*.md"))
    yield from re.findall(r"```yaml\n(.*?)```", pages, re.S)
    yield from (path.read_text() for path in [*ROOT.glob("conf/*.yaml"), *ROOT.glob("packaging/compose/*.yaml")])
    for path in re.findall(r"^\| `([\w.]+)` \|", pages, re.M):
        for value in ("1", "5s", "[a]"):
            yield CLICKHOUSE + path.replace(".", ": {") + f": {value}" + "}" * path.count(".")


datasets = [path.stem for path in sorted((harness.HERE / "datasets").glob("*.sql"))]
ddl = [sql for name in datasets for sql in harness.dataset_statements(name) if sql.startswith("CREATE")]
tables = {re.search(r"(?:TABLE|VIEW|DICTIONARY) (\S+)", sql)[1]: sql for sql in ddl}
(FOLDER / "schema.sql").write_text(";\n".join(tables.values()))
cases = [case for suite in sorted((harness.HERE / "suites").glob("*.sql")) for case in harness.read_cases(suite)]
write("statement", (statement.sql for case in cases for statement in case.statements))
write("config", (re.sub(r"(?m)^#.*\n|\w+_file: [\w.]+", "", text) for text in configurations()))
write(
    "http_request",
    [
        "\x07POST /?query=1 HTTP/1.1\r\nAuthorization: Basic YTpi\r\nTransfer-Encoding: chunked\r\n"
        "Content-Type: multipart/form-data; boundary=b\r\n\r\n41\r\n--b\r\n"
        'Content-Disposition: form-data; name="a"\r\n\r\n1234567\r\n--b--\r\n\r\n0\r\n\r\n'
    ],
)
