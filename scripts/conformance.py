#!/usr/bin/env python3
"""Run the conformance suites against a backend, through a private chshift. Other arguments go to the runner."""

import argparse
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests/support"))
from servers import ROOT, Chshift

DATASETS = sorted(path.stem for path in (ROOT / "tests/conformance/datasets").glob("*.sql"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("backend", help="as in backend.url")
    parser.add_argument("--replace", action="store_true", help="drop databases that have the datasets' names")
    args, others = parser.parse_known_args()
    with Chshift(args.backend) as chshift:
        listing = chshift.request("SHOW DATABASES")
        if listing.code:
            sys.exit(listing.text)
        taken = sorted(set(listing.text.splitlines()) & set(DATASETS))
        if taken and not args.replace:
            sys.exit(
                f"The suites would drop these databases: {', '.join(taken)}. "
                "If they are from an earlier run, add CONFORMANCE_FLAGS=--replace."
            )
        finite = [] if args.backend.startswith("postgres") else ["--finite"]
        return subprocess.run(
            [sys.executable, ROOT / "tests/conformance/run", chshift.url, *others, *finite]
        ).returncode


if __name__ == "__main__":
    sys.exit(main())
