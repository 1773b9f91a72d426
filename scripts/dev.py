#!/usr/bin/env python3
"""Start a private Postgres with build/chshift in front, until Ctrl-C or SIGTERM.

chshift is started again whenever it has been rebuilt or has ended. The data lasts as long as this script.
"""

import argparse
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests/support"))
from servers import CHSHIFT, Chshift, Postgres, run_script


def built_at() -> float:
    try:
        return CHSHIFT.stat().st_mtime
    except FileNotFoundError:
        return 0


def restart(chshift: Chshift) -> None:
    for action in (chshift.stop, chshift.start):
        try:
            action()
        except (RuntimeError, OSError) as failure:
            print(failure, flush=True)
            time.sleep(0.3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("port", type=int, help="for HTTP; the next two are the native protocol and Postgres")
    port = parser.parse_args().port
    with Postgres(port + 2) as postgres, Chshift(postgres.url, port, port + 1) as chshift:
        print(f"chshift: {chshift.url}, native on {port + 1}, log in {chshift.folder}/log")
        print(f"Postgres: {postgres.url}, log in {postgres.folder}/log", flush=True)
        running = built_at()
        while True:
            time.sleep(0.1)
            if built_at() != running or chshift.process.poll() is not None:
                running = built_at()
                restart(chshift)


if __name__ == "__main__":
    run_script(main)
