#!/usr/bin/env python3
"""Writes core/settings/known.def and history.def from a running ClickHouse, given its HTTP URL."""

import json
import re
import sys
import urllib.request
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "core" / "settings"

KNOWN = """
SELECT name, type, default, alias_for, is_obsolete FROM system.settings
WHERE name NOT LIKE 'chdb%' AND name NOT LIKE 'pandas%' ORDER BY name
"""

HISTORY = """
WITH splitByChar('.', version) AS parts
SELECT toUInt32(parts[1]) * 100 + toUInt32(parts[2]) AS release, change.name, change.previous_value
FROM system.settings_changes ARRAY JOIN changes AS change
WHERE type = 'Session' AND change.previous_value != change.new_value
ORDER BY release DESC, change.name
"""


def ask(url: str, query: str) -> list[list[object]]:
    with urllib.request.urlopen(url, f"{query} FORMAT JSONCompactEachRow".encode()) as reply:
        return [json.loads(line) for line in reply]


def c_literal(value: object) -> str:
    return re.sub(r"\\u00(..)", lambda escape: f"\\{int(escape[1], 16):03o}", json.dumps(value))


def write(url: str, file: str, about: str, macro: str, query: str) -> None:
    version = ask(url, "SELECT version()")[0][0]
    lines = [
        f"/* {about}",
        f" * Made by scripts/generate_settings.py from ClickHouse {version} (ClickHouse, Inc., Apache-2.0). */",
    ]
    lines += [f"{macro}({', '.join(c_literal(value) for value in row)})" for row in ask(url, query)]
    (FOLDER / file).write_text("\n".join(lines) + "\n")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    about = "Every setting in order of name: its type, default, what it is an alias for, and if it is obsolete."
    write(sys.argv[1], "known.def", about, "SETTING", KNOWN)
    about = "Defaults that changed, newest first: the release (major * 100 + minor) and the value before it."
    write(sys.argv[1], "history.def", about, "BEFORE", HISTORY)


if __name__ == "__main__":
    main()
