#!/usr/bin/env python3
"""Serve sample data from a private Postgres through chshift, and show one dashboard query."""

import argparse
import signal
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests/support"))
from servers import CHSHIFT, Chshift, Postgres, run_script, show

SCHEMA = """CREATE TABLE page_views (
    time DateTime, user_id UInt32, country LowCardinality(String), url String, load_ms UInt16, tags Array(String)
) ENGINE = MergeTree ORDER BY time"""

ROWS = """SELECT setseed(0.5);
COPY (SELECT date_trunc('second', now() AT TIME ZONE 'UTC' - random() * interval '14 days'),
             (random() ^ 2 * 20000)::int,
             (ARRAY['US', 'DE', 'BR', 'IN', 'JP'])[1 + floor(random() ^ 2 * 5)],
             (ARRAY['/', '/pricing', '/docs', '/blog', '/signup'])[1 + floor(random() * 5)],
             (80 + random() ^ 4 * 2500)::int,
             (ARRAY['[''mobile'']', '[''desktop'']', '[''mobile'',''ad'']'])[1 + floor(random() * 3)]
      FROM generate_series(1, 200000)) TO STDOUT"""

QUERY = """SELECT toDate(time) AS day, uniqExact(user_id) AS visitors,
       countIf(url = '/signup') AS signups, round(avg(load_ms)) AS avg_load_ms
FROM page_views
WHERE day > today() - 7 AND has(tags, 'mobile')
GROUP BY day ORDER BY day"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--http", type=int, default=8123, metavar="PORT")
    parser.add_argument("--native", type=int, default=9000, metavar="PORT")
    args = parser.parse_args()
    with Postgres() as postgres, Chshift(postgres.url, args.http, args.native) as chshift:
        chshift.sql(SCHEMA)
        chshift.sql(postgres.sql(ROWS), query="INSERT INTO page_views FORMAT TabSeparated")
        schema = chshift.folder / "schema.sql"
        schema.write_text(SCHEMA)
        rewrite = [str(CHSHIFT), "rewrite", "--dialect=postgres", f"--schema={schema}"]
        show("A dashboard's query, in ClickHouse's SQL", QUERY)
        show("What chshift sends to Postgres", subprocess.check_output(rewrite, input=QUERY, text=True))
        show("The answer", chshift.sql(QUERY, default_format="PrettyCompact", output_format_pretty_color=0))
        tries = f"curl {chshift.url} -d 'SELECT country, count() FROM page_views GROUP BY 1'\npsql {postgres.url}"
        show(f"Serving HTTP on port {args.http} and the native protocol on {args.native} until Ctrl-C. Try:", tries)
        signal.pause()


if __name__ == "__main__":
    run_script(main)
