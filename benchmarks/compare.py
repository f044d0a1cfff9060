#!/usr/bin/env python3
"""Runs two builds' benchmarks in turn, and prints each speed beside the other's.

usage: benchmarks/compare.py BUILD_FOLDER BASE_BUILD_FOLDER [PART...]

The parts are perft, search, threads and hash; the default is all.
"""

from __future__ import annotations

import resource
import subprocess
import sys

ROUNDS = 2
PARTS = ["perft", "search", "threads", "hash"]
HASHED_PERFT = "setoption name PerftHash value true\nsetoption name Hash value 1024\nperft 6\n"

Row = tuple[str, ...]  # measure, positions, vector path and unit


def run(command: list[str], commands: str = "") -> str:
    return subprocess.run(
        command, input=commands, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def measure(folder: str, part: str, best: dict[Row, float]) -> None:
    """Raises each row of `best` to this round's figure."""
    for line in run([f"{folder}/benchmarks/speed", part]).splitlines()[2:]:
        cells = [cell.strip() for cell in line.split("|")[1:]]
        if cells:
            row = (cells[0].partition(" against ")[0], *cells[1:4])
            best[row] = max(best.get(row, 0.0), float(cells[4]))


def hashed_perft(folder: str) -> tuple[float, str]:
    """The processor time and the counts."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    counts = run([f"{folder}/marengo"], HASHED_PERFT)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, counts


def print_row(row: Row, figure: float, base: float, gain: float) -> None:
    print(f"| {' | '.join(row)} | {figure:g} | {base:g} | {gain:.2f} |", flush=True)


def compare_speeds(build: str, base: str, part: str) -> None:
    ours: dict[Row, float] = {}
    theirs: dict[Row, float] = {}
    for _ in range(ROUNDS):
        measure(build, part, ours)
        measure(base, part, theirs)
    for row, figure in ours.items():
        if row in theirs:
            print_row(row, figure, theirs[row], figure / theirs[row])


def compare_hashed_perft(build: str, base: str) -> None:
    (seconds, counts), (base_seconds, base_counts) = hashed_perft(build), hashed_perft(base)
    if counts != base_counts:
        sys.exit("compare.py: the two engines count perft 6 differently")
    row = ("Perft 6 with `PerftHash`", "`startpos`", "`auto`", "seconds")
    print_row(row, round(seconds, 1), round(base_seconds, 1), base_seconds / seconds)


def main(build: str, base: str, parts: list[str]) -> None:
    print("| Measure | From | Code | Unit | Figure | Base | Gain |\n|---|---|---|---|--:|--:|--:|")
    for part in parts:
        if part == "hash":
            compare_hashed_perft(build, base)
        else:
            compare_speeds(build, base, part)


if __name__ == "__main__":
    if len(sys.argv) < 3 or not set(sys.argv[3:]) <= set(PARTS):
        sys.exit(__doc__)
    try:
        main(sys.argv[1], sys.argv[2], sys.argv[3:] or PARTS)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"compare.py: {error}")
