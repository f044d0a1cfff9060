#!/usr/bin/env python3
"""Times each feature as its users call it, on a usual input and on one ten times as large.

usage: benchmarks/features.py BUILD_FOLDER [WORD]

With a word, only the rows whose titles have it are timed. A figure is the processor time of the
programs that do the work, in the best of a few rounds, less what a server, the engine or Python
needs to start and end.
"""

from __future__ import annotations

import functools
import json
import os

import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Callable, Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(sys.argv[1] if len(sys.argv) > 1 else "build").resolve()
ROUNDS, DISTINCT_GAMES, TURNS = 3, 10, 100
QUERIES = "status,victory,retreats,offline,lines north,legalmoves,kfen,history,network,units,last,d"

Work = Callable[[int], object]  # does it so many times, which may be none


def run(program: str, *words: object, commands: str = "") -> str:
    command = [str(BUILD / program), *map(str, words)]
    done = subprocess.run(command, input=commands, capture_output=True, text=True, check=False)
    if done.returncode:
        raise SystemExit(done.stderr)
    return done.stdout


# The inputs, which are made in the current folder when they are first needed.


@functools.cache
def play(count: int, turns: int, player: str = "tests/fake-engine") -> str:
    """Returns the name, without its extension, of a match's results and of its PGN."""
    name = f"{Path(player).name}-{count}-{turns}"
    flags = f"-each nodes=50 -rounds {count} -maxmoves {turns} -quiet -results {name}.jsonl"
    run("marengo-match", BUILD / player, BUILD / player, *flags.split())
    run("marengo-record", "convert", f"{name}.jsonl", "-o", f"{name}.pgn")
    return name


@functools.cache
def games(count: int, extension: str = "pgn") -> Path:
    path = Path(f"games-{count}.{extension}")
    distinct = Path(f"{play(DISTINCT_GAMES, TURNS, 'marengo')}.{extension}").read_text()
    path.write_text(distinct * (count // DISTINCT_GAMES))
    return path


@functools.cache
def game(turns: int, extension: str = "pgn") -> Path:
    path = Path(f"game-{turns}.{extension}")
    run("marengo-record", "convert", f"{play(1, turns)}.pgn", "-o", path)
    return path


@functools.cache
def history(turns: int) -> str:
    return "position kfen " + run("marengo-record", "convert", game(turns), "--to", "moves")


@functools.cache
def saved_games(count: int) -> Path:
    folder = Path(f"saved-{count}")
    folder.mkdir()
    for number in range(count):
        shutil.copy(game(TURNS), folder / f"{number:016x}.pgn")
    return folder


def in_fights(count: int, query: str) -> str:
    lines = (ROOT / "data/fights.txt").read_text().splitlines()
    fights = [line.split()[0] for line in lines if line and line[0] != "#"]
    return "".join(f"position kfen {kfen}\n{query}\n" for kfen in fights[:count])


# The interfaces.


def engine(commands: str, first: str = "") -> Work:
    def work(times: int) -> None:
        answers = run("marengo", commands=first + (commands + "\n") * times)
        if "error" in answers:
            raise SystemExit(f"the engine refused {commands[:40]}")

    return work


def tool(program: str, *words: object) -> Work:
    return lambda times: [run(program, *words) for _ in range(times)]


def record(*words: object) -> Work:
    return tool("marengo-record", *words)


def board(request: str, body: object, folder: Path = Path("none-saved")) -> Work:
    data = body.read_bytes() if isinstance(body, Path) else json.dumps(body).encode()
    command = [str(BUILD / "marengo-web"), "--port", "0", "--no-browser", "--games", str(folder)]
    client = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def work(times: int) -> None:
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            try:
                assert server.stdout
                address = server.stdout.readline().decode().strip().replace("?", f"api/{request}?")
                for _ in range(times):
                    answer = client.open(address, data).read()
                    if answer.startswith(b'{"error"'):
                        raise SystemExit(f"the board refused {request}: {answer!r}")
            finally:
                server.send_signal(signal.SIGINT)

    return work


def board_position(turns: int) -> dict[str, object]:
    start, _, actions = history(turns).partition(" moves ")
    return {"tags": [["FEN", start.split()[-1]]], "actions": actions.split()}


def python(statement: str) -> Work:
    shutil.copytree(ROOT / "python/marengo", "marengo", dirs_exist_ok=True)
    library = "libmarengo.dylib" if sys.platform == "darwin" else "libmarengo.so"
    shutil.copy(BUILD / library, "marengo/libmarengo.so")
    program = "from marengo import *\nfor _ in range({}): {}"
    command = [sys.executable, "-c"]
    return lambda times: subprocess.run([*command, program.format(times, statement)], check=True)


def rows() -> Iterator[tuple[str, int, str, Callable[[int], Work]]]:
    """A title, the usual size, what it counts, and the work for a size."""
    queries = QUERIES.replace(",", "\n")
    yield "engine: `position`", 100, "turns", lambda n: engine("ucinewgame\n" + history(n))
    yield "engine: twelve plain queries", 100, "turns", lambda n: engine(queries, history(n))
    yield "engine: `captures`", 10, "fights", lambda n: engine(in_fights(n, "captures"))
    yield "engine: `threats`", 10, "fights", lambda n: engine(in_fights(n, "threats"))
    yield "engine: `deploy`", 10000, "nodes", lambda n: engine(f"deploy north nodes {n}")
    yield "engine: `save`", 100, "turns", lambda n: engine(f"save {n}.kfen", history(n))
    yield "engine: load", 100, "turns", lambda n: engine(f"position kfen {game(n, 'kfen')}")

    yield "record: `check`", 100, "games", lambda n: record("check", games(n))
    yield "record: the last game", 100, "games", lambda n: record("svg", games(n), "--game", n)
    yield "record: PGN to PGN", 100, "games", lambda n: record("convert", games(n))
    yield "record: results to PGN", 100, "games", lambda n: record("convert", games(n, "jsonl"))
    yield "record: `html`", 10, "games", lambda n: record("html", games(n))
    yield (
        "record: `annotate`, 1,000 nodes",
        10,
        "turns",
        lambda n: record("annotate", game(n), "--nodes", 1000),
    )
    yield (
        "match: `report`",
        10,
        "games",
        lambda n: tool("marengo-match", "report", f"{play(n, TURNS)}.jsonl"),
    )

    yield "board: list a file", 100, "games", lambda n: board("open/0", games(n))
    yield "board: pick its last game", 100, "games", lambda n: board(f"open/{n}", games(n))
    yield "board: import it", 100, "games", lambda n: board("split", games(n))
    yield "board: open a game", 100, "turns", lambda n: board("open/1", game(n))
    yield "board: show a position", 1, "turn", lambda n: board("position", board_position(n))
    yield "board: search the saved", 100, "games", lambda n: board("summaries", {}, saved_games(n))

    yield "Python: `read_games`", 100, "games", lambda n: python(f"[*read_games('{games(n)}')]")
    yield (
        "Python: the same, with `turns`",
        100,
        "games",
        lambda n: python(f"[game.turns for game in read_games('{games(n)}')]"),
    )


def processor_time(work: Work, times: int) -> float:
    def so_far() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = so_far()
    work(times)
    return so_far() - before


def milliseconds(work: Work) -> float:
    """Quick work is repeated, so that it stands out from the start of its program."""
    idle, times = processor_time(work, 0), 1
    while (best := processor_time(work, times)) < 2 * idle + 0.04:
        times *= 4
    for _ in range(ROUNDS - 1):
        best = min(best, processor_time(work, times))
    return 1000 * (best - idle) / times


def main() -> None:
    word = sys.argv[2] if len(sys.argv) > 2 else ""
    print("| Feature | Input | ms | ms for ten times as much |\n|---|---|--:|--:|")
    for title, size, unit, work_for in rows():
        if word in title:
            times = [milliseconds(work_for(count)) for count in (size, 10 * size)]
            cells = [f"{time:,.0f}" if time >= 10 else f"{time:.2g}" for time in times]
            print(f"| {title} | {size:,} {unit} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        main()
