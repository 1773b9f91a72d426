#!/usr/bin/env python3
"""Migrate sample data from a real ClickHouse to Postgres, plant one difference, and show the report that finds it."""

import argparse
import signal
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests/support"))
from servers import ROOT, Chshift, ClickHouse, Postgres, run_script, show

SCHEMA = """CREATE TABLE orders (
    time DateTime, id UInt32, customer UInt32, country LowCardinality(String), total Decimal(10, 2), load_ms UInt16
) ENGINE = MergeTree PARTITION BY toYYYYMM(time) ORDER BY time"""

ROWS = """INSERT INTO orders SELECT now() - cityHash64(number, 1) % (60 * 86400), number, cityHash64(number, 2) % 9000,
    ['US', 'DE', 'BR', 'IN', 'JP'][1 + cityHash64(number, 3) % 5], cityHash64(number, 4) % 20000 / 100,
    80 + cityHash64(number, 5) % 900 FROM numbers(50000)"""

# Each panel is asked for several time ranges.
RANGE = "time > now() - INTERVAL {days} DAY"
DASHBOARDS = {
    "traffic": [
        f"SELECT toDate(time) AS day, count() FROM orders WHERE {RANGE} GROUP BY day ORDER BY day",
        f"SELECT country, uniq(customer) AS customers FROM orders WHERE {RANGE} GROUP BY country",
        f"SELECT toHour(time) AS hour, count() FROM orders WHERE {RANGE} GROUP BY hour ORDER BY hour",
    ],
    "checkout-speed": [
        f"SELECT country, quantile(0.95)(load_ms), avg(load_ms) FROM orders WHERE {RANGE} GROUP BY country",
        f"SELECT countIf(load_ms > 900) / count() AS slow FROM orders WHERE {RANGE}",
    ],
    "revenue": [f"SELECT country, sum(total) AS revenue FROM orders WHERE {RANGE} GROUP BY country ORDER BY country"],
    "delivery-map": [f"SELECT geoToH3(load_ms / 20, 1., 3) AS cell, count() FROM orders WHERE {RANGE} GROUP BY cell"],
}


def open_dashboards(chshift: Chshift) -> None:
    for days in range(3, 15):
        for name, panels in DASHBOARDS.items():
            agent = {"User-Agent": f"Grafana (grafana_dashboard:{name})"}
            for panel in panels:
                chshift.sql(panel.format(days=days), headers=agent, default_format="JSON")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--http", type=int, default=8123, metavar="PORT")
    parser.add_argument("--native", type=int, default=9000, metavar="PORT")
    parser.add_argument("--admin", type=int, default=9363, metavar="PORT")
    parser.add_argument("--page", type=Path, default=ROOT / "build/report.html", metavar="FILE")
    args = parser.parse_args()
    with ClickHouse() as clickhouse, Postgres() as postgres:
        clickhouse.sql(SCHEMA)
        clickhouse.sql(ROWS)
        chshift = Chshift(
            postgres.url,
            args.http,
            args.native,
            listen={"admin": f"127.0.0.1:{args.admin}"},
            clickhouse=clickhouse.addresses,
            users={"default": {}},
            writes="both",
            routes=[{"match": {"ready": True}, "serve": "backend", "compare": "100%"}, {"compare": "100%"}],
            ready={"min_compared": 10, "min_days": 1},
            compare={"recheck_after": "1s", "store_values": True},
        )
        with chshift:
            for command in (["schema", "--apply"], ["copy"], ["verify"]):
                show(f"chshift {' '.join(command)}", chshift.run(*command))
            show("Adding 100 to one order's total in Postgres, and opening four dashboards")
            postgres.sql(
                "UPDATE orders SET total = total + 100 WHERE id = (SELECT id FROM orders ORDER BY time DESC LIMIT 1)"
            )
            open_dashboards(chshift)
            chshift.report()
            show("chshift report", chshift.run("report", "--html", args.page, status=1))
            tries = [" ".join(chshift.command(*words)) for words in (["verify"], ["copy", "--repair"])]
            page = f"The report is at http://127.0.0.1:{args.admin}/report and in {args.page}"
            show(f"Serving on port {args.http} until Ctrl-C. To find the row and mend it:", "\n".join([*tries, page]))
            signal.pause()


if __name__ == "__main__":
    run_script(main)
