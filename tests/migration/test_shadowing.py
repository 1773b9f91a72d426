"""The comparer finds real differences, and does not take noise for one."""

import html.parser
import json
import shutil
import subprocess
import urllib.request

import pytest
from clickhouse_driver.errors import ServerException
from servers import CHSHIFT, free_port, wait_until

SHADOW = [{"serve": "clickhouse", "compare": "100%"}]
BY_NAME = "SELECT name, count() AS n, sum(id) AS total FROM events WHERE name != 'secret' GROUP BY name ORDER BY name"
SOON = {"min_compared": 2, "min_days": 1}


@pytest.mark.concurrent
def test_every_format_and_compression_is_compared(site):
    site.start_with_events(routes=SHADOW)
    formats = ["TSV", "CSVWithNames", "JSON", "JSONEachRow", "JSONCompact", "Native", "RowBinaryWithNamesAndTypes"]
    formats += ["Values", "PrettyCompact", "Vertical"]
    unordered = "SELECT id % 50 AS k, sum(price) AS p FROM events GROUP BY k"
    totals = "SELECT name, count() FROM events GROUP BY name WITH TOTALS"
    asked = 0
    for sql in (BY_NAME, unordered, totals):
        for name in formats:
            site.ask(f"{sql} FORMAT {name}")
        site.ask(sql, compress=1, default_format="Native", client_protocol_version=54460)
        site.ask(sql, headers={"Accept-Encoding": "gzip"})
        site.ask(sql, headers={"Accept-Encoding": "br"})
        for compression in (False, "lz4"):
            site.native(compression=compression).execute(sql)
        asked += len(formats) + 5
    counts = site.totals()
    assert counts["same"] + counts["same_within_rule"] == asked == sum(counts.values())


def test_the_first_pass_does_not_ask_clickhouse_again(site):
    site.start_with_events(routes=SHADOW)
    selected = "SELECT value FROM system.events WHERE event = 'SelectedRows'"
    site.ask("SELECT sum(number) FROM numbers(10)")
    site.totals()
    before = int(site.direct(selected))
    for name in ("JSON", "Native", "TSV"):
        site.ask(f"SELECT number % 9 AS k, count() FROM numbers(100000) GROUP BY k FORMAT {name}")
    site.native().execute("SELECT count() FROM numbers(100000) WHERE number % 2 = 0")
    assert sum(site.totals().values()) == 5
    assert int(site.direct(selected)) - before < 450000


def test_a_native_reply_ends_with_its_last_packet_and_not_at_a_byte_like_it(site):
    """Each block ends in a 5, as the end of the stream does, and a pause follows it."""
    site.start_with_events(routes=SHADOW)
    query = "SELECT sleep(0.03), throwIf(number = 5), toUInt8(5) FROM numbers(6) SETTINGS max_block_size = 1"
    with pytest.raises(ServerException, match="throwIf"):
        site.native().execute(query)
    assert site.totals() == {"both_failed": 1}


NOISE = {
    "SELECT sum(price / 3), avg(price) FROM events": "same",
    "SELECT uniq(id), quantile(0.9)(price) FROM events": "same",
    "SELECT name, id FROM events ORDER BY name LIMIT 5": "same",
    "SELECT name, any(id), count() FROM events GROUP BY name": "same",
    "SELECT name, groupArray(id) FROM events GROUP BY name": "same",
    "SELECT count(), rand() FROM events": "same",
    "SELECT count() FROM events WHERE day < today() AND now64(3) > now() - 5": "same",
    "SELECT id FROM events WHERE id < 0": "both_empty",
    "SELECT id FROM events LIMIT 3": "inconclusive",
    "SELECT id FROM events ORDER BY name LIMIT 3": "inconclusive",
    "SELECT count() FROM events WHERE rand() % 1000000 < 500000 GROUP BY id % 20": "inconclusive",
    "SELECT h3IsValid(toUInt64(id)) FROM events LIMIT 1": "refused",
    "SELECT nonsense FROM events": "both_failed",
    "SELECT name FROM system.tables LIMIT 1": "not_compared",
}


@pytest.mark.concurrent
def test_noise_is_not_a_difference(site):
    site.start_with_events(routes=SHADOW)
    site.in_backend("CREATE TABLE shuffled AS SELECT * FROM events ORDER BY md5(id::text); TRUNCATE events;")
    site.in_backend("INSERT INTO events SELECT * FROM shuffled; DROP TABLE shuffled")
    for number, sql in enumerate(NOISE):
        site.ask(sql, number + 1)
    report = site.shift.report()
    found = {board["name"]: next(name for name, n in board["totals"].items() if n) for board in report["dashboards"]}
    assert {sql: found[str(number + 1)].removesuffix("_within_rule") for number, sql in enumerate(NOISE)} == NOISE
    assert report["reads"] == len(NOISE)


@pytest.mark.parametrize(
    ("change", "sql", "column", "place"),
    [
        ("UPDATE events SET price = 0.5 WHERE id = 7", "SELECT id, price FROM events ORDER BY id", "price", "row 8 of"),
        ("DELETE FROM events WHERE id = 7", "SELECT id, name FROM events", "", "3000 rows, and the backend 2999"),
        ("INSERT INTO events SELECT * FROM events WHERE id = 7", BY_NAME, "n", "row 2 of 3"),
    ],
    ids=["changed", "missing", "doubled"],
)
def test_a_real_difference_is_reported_and_takes_readiness_away(site, change, sql, column, place):
    shift = site.start_with_events(ready=SOON, routes=SHADOW)
    for _ in range(2):
        site.ask(sql, "sales")
        site.ask("SELECT max(id) FROM events", "other")
    assert [board["ready"] for board in shift.report()["dashboards"]] == [True, True]
    shift.reload(routes=[{"match": {"ready": True}, "serve": "backend", "compare": "100%"}, *SHADOW])
    site.in_backend(change)
    assert site.side(sql, "sales") == "backend"

    report = shift.report()
    assert [(board["name"], board["ready"]) for board in report["dashboards"]] == [("sales", False), ("other", True)]
    [difference] = report["differences"]
    assert difference["column"] == column and place in difference["place"]
    assert [site.side(sql, "sales"), site.side("SELECT max(id) FROM events", "other")] == ["clickhouse", "backend"]
    assert site.totals()["different"] == 2
    shift.crash()
    assert site.side(sql, "sales") == "clickhouse" and place in shift.run("report", status=1)

    shift.run("copy", "--repair", site.database)
    site.ask(sql, "sales")
    assert not shift.report()["differences"]
    wait_until(lambda: site.side(sql, "sales") == "backend", "readiness")


def test_another_type_is_a_difference_of_the_header(site, tmp_path):
    site.start_with_events()
    schema = tmp_path / "schema.sql"
    schema.write_text(f"CREATE TABLE {site.database}.events (id Int64) ENGINE = MergeTree ORDER BY id")
    site.shift.reload(schema=str(schema), routes=SHADOW)
    site.shift.run("schema", site.database)
    for name in ("JSON", "Native"):
        site.ask(f"SELECT max(id) AS m FROM events FORMAT {name}")
    assert site.totals() == {"header_differs": 2}
    assert site.shift.report()["differences"][0]["place"] == "UInt32 in ClickHouse, Int64 in the backend"


def test_a_missing_final_is_named(site):
    site.direct("CREATE TABLE latest (k UInt8, v UInt8) ENGINE = ReplacingMergeTree ORDER BY k")
    site.direct("SYSTEM STOP MERGES latest")
    for v in (1, 2):
        site.direct(f"INSERT INTO latest VALUES (1, {v})")
    site.start_with_events(routes=SHADOW)
    site.direct("SYSTEM START MERGES latest")
    site.direct("OPTIMIZE TABLE latest FINAL")
    site.ask("SELECT sum(v) FROM latest")
    [outcome] = site.shift.report()["dashboards"][0]["shapes"][0]["outcomes"]
    assert outcome["verdict"] == "inconclusive" and "FINAL" in outcome["cause"]


def test_an_accepted_column_hides_no_other(site):
    shift = site.start_with_events(routes=SHADOW)
    site.in_backend("UPDATE events SET id = 9999 WHERE id = 7")
    site.ask(BY_NAME)
    shape = shift.report()["differences"][0]["shape"]
    shift.reload(
        compare={"recheck_after": "0s", "accept": [{"shape": shape[:6], "column": "total", "reason": "known"}]}
    )
    assert "accepted, known" in shift.run("report") and site.totals() == {"accepted": 1}
    site.in_backend("DELETE FROM events WHERE id = 8")
    site.ask(BY_NAME)
    assert site.totals() == {"accepted": 1, "different": 1}
    shift.run("report", "--forget", shape)


@pytest.mark.concurrent
def test_caps_drop_comparisons_and_count_them(site):
    site.start_with_events(routes=SHADOW, compare={"max_queued": 2, "concurrency": 1, "max_result_size": "4KiB"})
    site.ask("SELECT * FROM events")
    lock = subprocess.Popen(["psql", site.backend_url, "-q"], stdin=subprocess.PIPE, text=True)
    print(f"BEGIN; LOCK {site.database}.events;", file=lock.stdin, flush=True)
    wait_until(lambda: site.in_backend("SELECT 1 FROM pg_locks WHERE mode = 'AccessExclusiveLock'"), "the lock")
    for _ in range(10):
        assert site.ask(BY_NAME).status == 200
    lock.communicate()
    assert site.totals() == {"same": 2, "not_compared": 9}


def test_literals_and_cells_are_not_stored(site):
    shift = site.start_with_events(routes=SHADOW)
    site.in_backend("UPDATE events SET name = 'cellvalue' WHERE id = 7654 % 3000")
    site.ask(
        "SELECT name, 'literal' || name FROM events WHERE id = 7654 % 3000 AND name NOT LIKE '%pattern%' -- remark"
    )
    site.ask("SELECT toUInt8(name || 'literal') FROM events", param_x="parameter", password="", log_comment="remark")
    assert site.totals()["different"] == 1
    stored = b"".join(path.read_bytes() for path in (shift.folder / "state").glob("*.db*"))
    texts = [json.dumps(shift.report()), stored.decode("latin-1"), shift.log]
    assert not [word for word in ("cellvalue", "literal'", "pattern", "remark", "parameter") if word in "".join(texts)]
    assert "7654" not in json.dumps(
        [shift.report()["differences"][0][key] for key in ("clickhouse_sql", "backend_sql")]
    )
    shift.reload(compare={"recheck_after": "0s", "store_values": True})
    site.ask("SELECT name FROM events WHERE id = 1654")
    assert any("Backend: 'cellvalue'" in difference["place"] for difference in shift.report()["differences"])


class Page(html.parser.HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        if self.lasttag not in ("script", "style"):
            self.text += data


def test_the_page_shows_queries_as_text(site, tmp_path):
    admin = free_port()
    shift = site.start_with_events(
        routes=SHADOW, compare={"store_values": True}, listen={"admin": f"127.0.0.1:{admin}"}
    )
    markup = "</script><img src=x><marquee>"
    site.in_backend(f"UPDATE events SET name = '{markup}' WHERE id = 7")
    site.ask(f"SELECT name AS `{markup}` FROM events WHERE id = 7", "<marquee>")
    shift.report()
    shift.run("report", "--html", tmp_path / "report.html", status=1)
    assert json.load(urllib.request.urlopen(f"http://127.0.0.1:{admin}/report.json"))["totals"]["different"] == 1
    assert (
        'verdicts_total{verdict="different"} 1'
        in urllib.request.urlopen(f"http://127.0.0.1:{admin}/metrics").read().decode()
    )
    (tmp_path / "live.html").write_bytes(urllib.request.urlopen(f"http://127.0.0.1:{admin}/report").read())
    assert "1 open" not in (tmp_path / "live.html").read_text()  # only its script writes that

    browser = [shutil.which("chromium"), "--headless", "--no-sandbox", f"--user-data-dir={tmp_path}", "--dump-dom"]
    browser += ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
    for name in ("report.html", "live.html"):
        page = Page(subprocess.run([*browser, (tmp_path / name).as_uri()], capture_output=True, text=True).stdout)
        assert "1open difference" in page.text and f"Backend: '{markup}'" in page.text
        assert page.tags.count("svg") == 2 and not {"img", "marquee"} & set(page.tags)


def fill_query_log(site):
    site.direct("""CREATE TABLE query_log (type Enum8('QueryStart' = 1, 'QueryFinish' = 2, 'ExceptionBeforeStart' = 3),
        event_time DateTime, query String, current_database String, user String, query_id String,
        is_initial_query UInt8,
        http_user_agent String, client_name String, Settings Map(LowCardinality(String), LowCardinality(String)))
        ENGINE = MergeTree ORDER BY event_time""")
    entries = [("good", f"SELECT count() FROM events WHERE id > {n} FORMAT JSON", {}) for n in range(3)]
    entries += [(board, "SELECT h3IsValid(toUInt64(id)) FROM events", {}) for board in ("hex", "mixed")]
    entries += [("mixed", BY_NAME, {"max_threads": "2"}), ("long", "SELECT " + "1" * 99993, {})]
    entries += [("load", "INSERT INTO events (id) VALUES (1)", {}), ("load", "TRUNCATE TABLE events", {})]
    rows = [
        {"type": kind, "query": sql, "current_database": site.database, "user": "grafana", "query_id": f"q{n}"}
        | {"is_initial_query": 1, "http_user_agent": f"Grafana/11 (grafana_dashboard:{board})", "Settings": settings}
        for n, (board, sql, settings) in enumerate(entries)
        for kind in ("QueryStart", "QueryFinish")
    ]
    site.direct("\n".join(map(json.dumps, rows)), query="INSERT INTO query_log FORMAT JSONEachRow")
    return ["--log-table", f"{site.database}.query_log"]


def test_check_ranks_blockers_without_a_backend(site, tmp_path):
    site.start_with_events()
    table = fill_query_log(site)
    shift = site.start(backend_url=None)
    found = json.loads(shift.run("check", "--json", *table))
    assert found["runs"] == {"total": 9, "translated": 6, "unknown": 1}
    assert found["dashboards"] == {"total": 5, "translated": 2, "unknown": 1}
    assert [(blocker["dashboards"], "h3IsValid" in blocker["message"]) for blocker in found["blockers"]] == [(2, True)]
    assert (found["formats"], found["settings"]) == ({"JSON": 3}, {"max_threads": 1})

    log, schema, statements = tmp_path / "log.json", tmp_path / "schema.sql", tmp_path / "statements.sql"
    log.write_text(site.direct("SELECT * FROM query_log FORMAT JSONEachRow"), encoding="utf-8-sig", newline="\r\n")
    schema.write_text(site.direct("SHOW CREATE events FORMAT TSVRaw"))
    statements.write_text(f"USE {site.database};\nSELECT id FROM events;\nSELECT missing FROM events")
    alone = [CHSHIFT, "check", "--dialect", "postgres", "--schema", schema]
    assert json.loads(subprocess.check_output([*alone, "--json", log])) == found
    assert "missing" in subprocess.check_output([*alone, statements], text=True)


@pytest.mark.concurrent
def test_replay_compares_reads_and_runs_no_write(site):
    shift = site.start_with_events()
    table = fill_query_log(site)
    assert "Left out: 2 writes, and 1 reads" in shift.run("replay", *table)
    assert site.totals() == {"same": 4, "refused": 2}
    assert (
        site.direct("SELECT count() FROM events") == site.in_backend("SELECT count(*) FROM events") + "\n" == "3000\n"
    )
    site.in_backend("DELETE FROM events WHERE id = 7")
    shift.run("replay", "--query-id", "q5", *table, status=1)
    [difference] = shift.report()["differences"]
    assert (difference["dashboards"], difference["repeat"]) == ("mixed", "chshift replay --config FILE --query-id=q5")
