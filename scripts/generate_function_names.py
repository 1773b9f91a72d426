#!/usr/bin/env python3
"""Write rewrite/functions/names.def from a running ClickHouse: generate_function_names.py URL."""

import sys
from pathlib import Path
from urllib.request import urlopen

QUERY = """
SELECT format('FUNCTION_NAME("{}", "{}", {}, {})', name, alias_to, case_insensitive, is_aggregate)
FROM system.functions WHERE NOT startsWith(name, '__') AND name != 'chdb'
ORDER BY name FORMAT TSVRaw
"""
HEADING = """\
/* Every function of ClickHouse 26.7 (ClickHouse, Apache-2.0), from system.functions.
 * Written by scripts/generate_function_names.py.
 * FUNCTION_NAME(name, alias_of, ignores_case, is_aggregate) */
"""


def main() -> None:
    with urlopen(sys.argv[1], QUERY.encode()) as reply:
        rows = reply.read().decode()
    (Path(__file__).parent.parent / "rewrite/functions/names.def").write_text(HEADING + rows)


if __name__ == "__main__":
    main()
