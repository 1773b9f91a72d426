"""A chshift in front of ClickHouse, with a database of its own on each side."""

import uuid
from contextlib import contextmanager

import clickhouse_driver
from servers import Chshift, wait_until

EVENTS = """CREATE TABLE events (id UInt32, day Date, name String, price Float64)
ENGINE = MergeTree PARTITION BY toYYYYMM(day) ORDER BY id"""
EVENT_ROWS = """INSERT INTO events SELECT number, toDate('2024-01-01') + number % 90, ['a', 'b', 'c'][number % 3 + 1],
number / 7 FROM numbers(3000)"""


class Site:
    def __init__(self, clickhouse, backend, stack):
        self.clickhouse, self.backend, self.stack = clickhouse, backend, stack
        self.database = "site_" + uuid.uuid4().hex[:10]
        self.backend_url = backend.url.removesuffix("postgres") + self.database
        clickhouse.sql(f"CREATE DATABASE {self.database}")
        backend.sql(f"CREATE DATABASE {self.database}")

    def start(self, **config):
        keys = {"clickhouse": self.clickhouse.addresses, "users": {"default": {}}, "log": {"queries": True}}
        compare = {"recheck_after": "0s"} | config.pop("compare", {})
        url = config.pop("backend_url", self.backend_url)
        self.shift = self.stack.enter_context(Chshift(url, **keys | config, compare=compare))
        return self.shift

    def start_with_events(self, **config):
        """Both sides then have the same 3,000 rows in three partitions."""
        self.direct(EVENTS)
        self.direct(EVENT_ROWS)
        self.start(**config)
        self.shift.run("schema", "--apply", self.database)
        self.shift.run("copy", self.database)
        return self.shift

    def direct(self, sql, **options):
        return self.clickhouse.sql(sql, database=self.database, **options)

    def sql(self, sql, **options):
        return self.shift.sql(sql, database=self.database, **options)

    def ask(self, sql, dashboard=None, headers=None, **options):
        agent = {"User-Agent": f"Grafana (grafana_dashboard:{dashboard}; grafana_panel:1)"} if dashboard else {}
        return self.shift.request(sql, headers=agent | (headers or {}), **{"database": self.database} | options)

    def side(self, sql, dashboard=None, **options):
        response = self.ask(sql, dashboard, **options)
        assert response.status == 200, response.text
        return response.headers["X-Chshift-Route"]

    def native(self, **options):
        client = clickhouse_driver.Client("127.0.0.1", self.shift.native_port, self.database, **options)
        self.stack.callback(client.disconnect)
        return client

    def in_backend(self, sql):
        return self.backend.sql(f"\\c {self.database}\nSET search_path = {self.database};\n{sql}")

    def totals(self):
        return {verdict: count for verdict, count in self.shift.report()["totals"].items() if count}

    def stale(self):
        """Once the spool is applied: the stale tables, and why."""
        wait_until(lambda: not self.shift.report()["lagging_tables"], "the spool")
        marks = self.shift.report()["stale_tables"]
        prefix = f"{self.database}."
        return {
            mark["table"].removeprefix(prefix): mark["reason"]
            for mark in marks
            if mark["table"].startswith((prefix, "*."))
        }

    @contextmanager
    def backend_stopped(self):
        self.backend.stop()
        try:
            yield
        finally:
            self.backend.start()
