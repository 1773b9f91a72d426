"""Mixed traffic for SOAK_SECONDS leaves memory, files and backend connections as they were."""

import itertools
import os
import random
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest
from clickhouse_driver import Client
from servers import Chshift, wait_until

SECONDS = float(os.environ.get("SOAK_SECONDS", 600))
MEGABYTE = 1 << 20
PANEL = "SELECT toStartOfHour(ts) AS h, uniq(s), quantile(0.9)(n) FROM t WHERE n > {} GROUP BY h ORDER BY h FORMAT JSON"


class Traffic:
    def __init__(self, server, database, seed):
        self.server, self.database, self.random = server, database, random.Random(seed)

    def sql(self, sql, **options):
        return self.server.sql(sql, database=self.database, **options)

    def number(self):
        return self.random.randrange(1000)

    def panel(self):
        assert '"rows"' in self.sql(PANEL.format(self.number()))

    def cached(self):
        assert '"rows"' in self.sql(PANEL.format(self.number() % 20), use_query_cache=1, query_cache_ttl=1)

    def stream(self):
        assert self.sql("SELECT * FROM t FORMAT JSONEachRow").count("\n") == 2000

    def insert(self):
        self.sql("INSERT INTO sink FORMAT CSV\n" + "1\n" * self.number())

    def errors(self):
        for sql in ("SELECT nope", "SELEC", "SELECT intDiv(1, n - n) FROM t", "INSERT INTO sink FORMAT CSV\nx"):
            assert self.server.request(sql, database=self.database).code
        assert self.server.request("SELECT 1", user=f"stranger{self.number()}").code == 516

    def native(self):
        with Client("127.0.0.1", port=self.server.native_port, database=self.database) as client:
            client.execute("INSERT INTO sink VALUES", [(1,)] * 10)
            assert client.execute("SELECT count() FROM t") == [(2000,)]

    def session(self):
        session = {"session_id": self.random.random(), "session_timeout": 5}
        self.sql("SET max_block_size = 100", **session)
        assert self.sql("SELECT getSetting('max_block_size')", **session) == "100\n"

    def vanish(self):
        with socket.create_connection(("127.0.0.1", self.server.http_port)) as client:
            client.sendall(f"GET /?query={quote('SELECT * FROM numbers(300000)')} HTTP/1.1\r\n\r\n".encode())
            client.recv(self.number() % 2)

    def ddl(self):
        name = f"t{self.random.getrandbits(64)}"
        self.sql(f"CREATE TABLE {name} (n UInt8) ENGINE = Memory")
        self.sql(f"DROP TABLE {name}")

    def run(self, until):
        kinds = [self.panel, self.cached, self.stream, self.insert, self.errors, self.native, self.session] * 4
        for count in itertools.count():
            if time.monotonic() > until:
                return count
            self.random.choice([*kinds, self.vanish, self.ddl])()
            time.sleep(0.02)


@pytest.mark.concurrent
@pytest.mark.parametrize("seconds", [4, pytest.param(SECONDS, marks=pytest.mark.long)])
def test_mixed_traffic_leaves_nothing_behind(postgres, seconds):
    database = f"soak{seconds:.0f}"
    with Chshift(postgres.url, workers=4, backend={"max_connections": 8}) as server, ThreadPoolExecutor(6) as pool:
        server.sql(f"CREATE DATABASE {database}")
        server.sql(f"CREATE TABLE {database}.sink (n UInt8) ENGINE = Memory")
        server.sql(f"""CREATE TABLE {database}.t ENGINE = Memory AS
            SELECT toDateTime(number * 60) AS ts, toString(number % 97) AS s, number AS n FROM numbers(2000)""")
        files = len(os.listdir(f"/proc/{server.process.pid}/fd"))
        until, samples = time.monotonic() + seconds, []
        clients = [pool.submit(Traffic(server, database, seed).run, until) for seed in range(6)]
        for _ in range(20):
            time.sleep(seconds / 20)
            samples.append(server.memory_bytes() / MEGABYTE)
            server.reload()
        print(sum(client.result() for client in clients), "actions; MB:", [round(sample, 1) for sample in samples])
        if seconds >= 60 and not server.is_sanitized:
            assert min(samples[15:]) < max(samples[5:10]) + 2
        # Each of the pool's connections has two descriptors.
        wait_until(lambda: len(os.listdir(f"/proc/{server.process.pid}/fd")) <= files + 2 * 8, "files to close")
        assert server.sql("SELECT count() FROM system.processes") == "1\n"
        server.sql(f"DROP DATABASE {database}")
