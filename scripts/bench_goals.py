#!/usr/bin/env python3
"""Print the last benchmarks' ratios beside their goals, and draw them in performance.svg, next to the binary."""

import json
import math
import sys
from dataclasses import dataclass
from html import escape
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests/support"))
from servers import CHSHIFT

RATIOS = CHSHIFT.parent / "bench.jsonl"
# By the start of a ratio's name. Each is the most that it may be, but for the rates.
GOALS = {
    "Generated SQL, mean": 1.1,
    "Generated SQL, worst": 2,
    "Panel": 0.5,
    "Rewriting": 0.2,
    "CPU per small query": 1.5,
    "Small queries": 5,
    "CPU per streamed row": 2,
    "Bulk insert": 0.8,
    "Memory per idle connection": 2,
}
RATES = ("Small queries", "Bulk insert")


@dataclass
class Result:
    what: str
    peer: str
    ratio: float
    goal: float

    @property
    def is_rate(self) -> bool:
        return self.what.startswith(RATES)

    @property
    def is_met(self) -> bool:
        return self.ratio >= self.goal if self.is_rate else self.ratio <= self.goal

    def as_cost(self, ratio: float) -> float:
        return 1 / ratio if self.is_rate else ratio


def record(what: str, peer: str, ratio: float) -> None:
    """Keep chshift's figure over its peer's, if there is a goal for it."""
    for start, goal in GOALS.items():
        if what.startswith(start):
            with RATIOS.open("a") as lines:
                print(json.dumps([what, peer, ratio, goal]), file=lines)


def chart(results: list[Result]) -> str:
    left, width, step, top = 400, 420, 22, 50
    least, most = 0.01, 4
    bottom = top + step * len(results)

    def x(cost: float) -> float:
        return round(left + width * math.log(min(max(cost, least), most) / least, most / least), 1)

    def text(at: float, y: int, words: str, anchor: str = "start") -> str:
        return f'<text x="{at}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'

    shapes = [
        '<rect width="100%" height="100%" fill="white"/>',
        text(10, 22, "chshift's cost as a multiple of its peer's: left of 1 is cheaper. A black mark is the goal."),
    ]
    for tick in (0.01, 0.1, 0.5, 1, 2, 4):
        shapes.append(f'<path d="M{x(tick)} {top - 8}V{bottom}" stroke="{"#555" if tick == 1 else "#ddd"}"/>')
        shapes.append(text(x(tick), bottom + 16, f"{tick:g}", "middle"))
    for row, result in enumerate(results):
        y, cost = top + step * row + 6, result.as_cost(result.ratio)
        shapes += [
            text(left - 10, y + 4, f"{result.what} ({result.peer})", "end"),
            f'<path d="M{x(1)} {y}H{x(cost)}" stroke="{"#2b7bba" if result.is_met else "#d9730d"}" stroke-width="12"/>',
            f'<path d="M{x(result.as_cost(result.goal))} {y - 9}v18" stroke="black" stroke-width="2"/>',
            text(left + width + 10, y + 4, f"{cost:.2f}" + ("" if result.is_met else ", missed")),
        ]
    size = f'width="{left + width + 100}" height="{bottom + 28}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
    return "\n".join([opening, *shapes, "</svg>\n"])


def main() -> None:
    latest = {row[0]: Result(*row) for row in map(json.loads, RATIOS.read_text().splitlines())}
    print("\n| what | beside | ratio | goal | met |\n| --- | --- | --- | --- | --- |")
    for each in latest.values():
        goal = f"at {'least' if each.is_rate else 'most'} {each.goal:g}"
        print(f"| {each.what} | {each.peer} | {each.ratio:.2f} | {goal} | {'yes' if each.is_met else 'no'} |")
    RATIOS.with_name("performance.svg").write_text(chart(list(latest.values())))


if __name__ == "__main__":
    main()
