"""The guide's steps and the demo work as they are written."""

import json
import re
import shlex
import subprocess
import sys
import time

import pytest
import yaml
from servers import CHSHIFT, ROOT, Chshift, ClickHouse, free_port

QUERY_LOG = """CREATE VIEW query_log AS SELECT 'QueryFinish' AS type,
    'SELECT sum(n) FROM t -- dashboard_id: 7' AS query,
    'default' AS current_database, 'default' AS user, 'q' AS query_id, '' AS http_user_agent, '' AS client_name,
    1 AS is_initial_query, map('max_threads', '1') AS Settings"""


def test_the_guide(site):
    """The embedded ClickHouse keeps no query log, so a view of the same shape stands in."""
    blocks = re.findall(r"```(yaml|sh)\n(.*?)```", (ROOT / "docs/migration.md").read_text(), re.S)
    first = yaml.safe_load(blocks[0][1])
    with ClickHouse() as clickhouse:
        for sql in ("CREATE TABLE t (n UInt32) ENGINE = MergeTree ORDER BY n", "INSERT INTO t VALUES (1)", QUERY_LOG):
            clickhouse.sql(sql)
        servers = {"clickhouse": clickhouse.addresses, "backend": {"url": site.backend_url}}
        with Chshift(None, **first | servers) as shift:
            for number, (kind, text) in enumerate(blocks[1:], 1):
                assert shift.sql("SELECT count() FROM t") == f"{number}\n"
                if kind == "yaml":
                    shift.reload(**yaml.safe_load(text))
                for words in map(shlex.split, text.splitlines() if kind == "sh" else []):
                    log = ["--log-table=query_log"] if words[1] in ("check", "replay") else []
                    subprocess.run([CHSHIFT, *words[1:], *log], cwd=shift.folder, check=True, stdout=subprocess.DEVNULL)
                shift.sql("INSERT INTO t VALUES (1)", async_insert=0)
            assert "keeping the old" not in shift.log and (shift.folder / "report.html").exists()
            assert {board["name"]: board["totals"]["same"] for board in shift.report()["dashboards"]}["7"] == 1
            clickhouse.stop()
            assert shift.sql("SELECT count() FROM t") == f"{len(blocks)}\n"


@pytest.mark.long
def test_the_demo_finds_its_planted_difference(tmp_path):
    page = tmp_path / "report.html"
    ports = [f"--{name}={free_port()}" for name in ("http", "native", "admin")]
    with subprocess.Popen([sys.executable, ROOT / "scripts/demo_migration.py", *ports, f"--page={page}"]) as demo:
        while demo.poll() is None and not (page.exists() and page.read_text().endswith("</html>\n")):
            time.sleep(0.1)
        demo.terminate()
    report = json.loads(re.search(r'application/json">(.*?)</script>', page.read_text(), re.S)[1])
    assert [(found["dashboards"], found["column"]) for found in report["differences"]] == [("revenue", "revenue")]
    assert sum(board["ready"] for board in report["dashboards"]) == 2
