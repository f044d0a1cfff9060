"""Drives an engine of the protocol in docs/protocol.md, such as Marengo."""

from __future__ import annotations

import contextlib
import os
import queue
import re
import subprocess
import threading
import time
import weakref
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import IO, NamedTuple

from .board import Board
from .notation import PASS, Action

_LINE_LIMIT = 4 << 20
_LARGEST_TURN_LIMIT = 1_000_000


class EngineError(RuntimeError):
    """The engine refused a command, broke the rules, died, or did not answer in time."""


@dataclass(frozen=True)
class Limit:
    """When a search ends: at the first limit reached. Times are in seconds."""

    time: float | None = None
    nodes: int | None = None
    depth: int | None = None
    mate: int | None = None
    north_clock: float | None = None
    south_clock: float | None = None
    north_inc: float | None = None
    south_inc: float | None = None
    turns_to_go: int | None = None

    def go_command(self) -> str:
        counts = {"nodes": self.nodes, "depth": self.depth, "mate": self.mate}
        times = {"movetime": self.time, "ntime": self.north_clock, "stime": self.south_clock}
        if all(value is None for value in (*counts.values(), *times.values())):
            raise ValueError("a Limit needs a time, a clock, nodes, a depth or a mate")
        counts["movestogo"] = self.turns_to_go
        times.update(ninc=self.north_inc, sinc=self.south_inc)
        counts.update({name: round(1000 * t) for name, t in times.items() if t is not None})
        return "go" + "".join(f" {name} {int(n)}" for name, n in counts.items() if n is not None)


@dataclass
class Info:
    """An engine's report on one line of play. Scores are the mover's."""

    depth: int = 0
    nodes: int = 0
    score: int | None = None  # in hundredths of an infantry
    mate: int | None = None  # turns to a win; negative for a loss
    wdl: tuple[int, int, int] | None = None  # in thousandths
    pv: list[Action] = field(default_factory=list)


class PlayResult(NamedTuple):
    actions: list[Action]  # the rest of the turn
    info: Info | None


def _read_info(line: str, lines: dict[int, Info]) -> None:
    text = " ".join(line.lower().split()).split(" string ")[0]
    numbers = {name: int(n) for name, n in re.findall(r"\b([a-z]+) ([-+]?\d{1,18})(?!\w)", text)}
    if "bound" in text or not numbers.keys() & {"cp", "mate"}:
        return
    get = numbers.get
    info = Info(get("depth", 0), get("nodes", 0), get("cp"), get("mate"))
    if wdl := re.search(r" wdl (\d+) (\d+) (\d+)", text):
        info.wdl = (int(wdl[1]), int(wdl[2]), int(wdl[3]))
    with contextlib.suppress(ValueError):
        for word in text.partition(" pv ")[2].replace(",", " ").split():
            info.pv.append(Action(word))
    lines[get("multipv", 1)] = info


def _forward_lines(output: IO[bytes], lines: queue.Queue[str | None]) -> None:
    with output:
        while line := output.readline(_LINE_LIMIT):
            lines.put(line.decode("utf-8-sig", "replace").strip())
    lines.put(None)


def _end_process(process: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(OSError, subprocess.TimeoutExpired):
        if process.stdin:
            with process.stdin:
                process.stdin.write(b"quit\n")
        process.wait(1)
    process.kill()
    process.wait()


class Engine:
    """A running engine. Use it in a `with` block, or call quit().

    `command` is a program, by default the `marengo` on PATH, or a list of a program and its
    arguments. A reply may take `timeout` seconds beyond the time that a search was given; with
    None, or on a limit of nodes or depth alone, a search may take any time.
    """

    def __init__(
        self,
        command: str | os.PathLike[str] | Sequence[str] = "marengo",
        timeout: float | None = 30,
    ) -> None:
        self.timeout = timeout
        self.name = ""
        self.options: dict[str, str] = {}  # each name, and the rest of its `option` line
        self._values: dict[str, str] = {}
        self._lines: queue.Queue[str | None] = queue.Queue()
        words = [command] if isinstance(command, (str, os.PathLike)) else list(command)
        self._process = subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._end = weakref.finalize(self, _end_process, self._process)
        threading.Thread(
            target=_forward_lines, args=(self._process.stdout, self._lines), daemon=True
        ).start()
        for line in self._ask(["uci"], "uciok", timeout):
            if line.startswith("id name "):
                self.name = line.removeprefix("id name ")
            elif option := re.match(r"option name (.+?) (type .*)", line):
                self.options[option[1]] = option[2]

    def quit(self) -> None:
        self._end()

    def __enter__(self) -> Engine:
        return self

    def __exit__(self, *exception: object) -> None:
        self.quit()

    def _send(self, command: str) -> None:
        if not self._end.alive or not self._process.stdin:
            raise EngineError("the engine is not running")
        # If it has died, the end of its output tells.
        with contextlib.suppress(OSError):
            self._process.stdin.write(f"{command}\n".encode())
            self._process.stdin.flush()

    def _ask(self, commands: Sequence[str], last: str, seconds: float | None) -> list[str]:
        """The reply, up to the line that starts with `last`."""
        if not all(command.isprintable() for command in commands):
            raise ValueError("a command must be one line, without control characters")
        deadline = None if seconds is None else time.monotonic() + seconds
        reply: list[str] = []
        try:
            for command in commands:
                self._send(command)
            while not reply or reply[-1].lower().split()[:1] != [last]:
                left = None if deadline is None else deadline - time.monotonic()
                if left is not None and left < 0:
                    raise queue.Empty
                line = self._lines.get(timeout=left)
                if line is None:
                    self.quit()
                    raise EngineError(f"the engine exited with status {self._process.returncode}")
                if line.startswith("error") and last != "readyok":
                    raise EngineError(f"the engine answered: {line}")
                reply.append(line)
        except BaseException as error:
            # The rest of this reply would be taken for the next.
            self.quit()
            if isinstance(error, queue.Empty):
                raise EngineError(f"the engine sent no {last} in time") from None
            raise
        return reply

    def query(self, command: str, board: Board | None = None) -> list[str]:
        """The lines of the reply to a command such as "threats", on the board if one is given.
        An `error` reply raises EngineError, and the engine runs on."""
        if board is not None:
            self._set_board(board)
        reply = self._ask([command, "isready"], "readyok", self.timeout)[:-1]
        for line in reply:
            if line.startswith("error"):
                raise EngineError(f"the engine answered: {line}")
        return reply

    def configure(self, options: Mapping[str, str | int | bool | None]) -> None:
        """Sets options, such as {"Level": 3}. None presses a button."""
        for name, value in options.items():
            text = str(value).lower() if isinstance(value, bool) else str(value) or "<empty>"
            self.query(f"setoption name {name}" + ("" if value is None else f" value {text}"))
            self._values[name.lower()] = text

    def new_game(self) -> None:
        self.query("ucinewgame")

    def _offer(self, name: str, value: str | int) -> bool:
        """Sets an option if the engine lists it."""
        listed = name.lower() in map(str.lower, self.options)
        if listed and self._values.get(name.lower()) != (str(value) or "<empty>"):
            self.configure({name: value})
        return listed

    def _set_board(self, board: Board) -> None:
        told = self._offer("Rules", board.rules) or board.rules == "standard"
        if not told or not (self._offer("HouseRules", board.house_rules) or not board.house_rules):
            raise EngineError("the engine has no option for the board's rules")
        self._offer("TurnLimit", board.turn_limit if board.turn_limit <= _LARGEST_TURN_LIMIT else 0)
        self.query(board.position_command())

    def _search(self, board: Board, limit: Limit, more: str = "") -> tuple[str, list[Info]]:
        if board.is_game_over():
            raise ValueError("the game is over")
        go = limit.go_command() + more
        self._offer("BestMove", "turn")
        self._set_board(board)
        given = limit.time
        if given is None:
            given = (limit.north_clock, limit.south_clock)[board.side]
        seconds = None if given is None or self.timeout is None else max(given, 0) + self.timeout
        *reports, best = self._ask([go], "bestmove", seconds)
        lines: dict[int, Info] = {}
        for line in reports:
            if line.lower().startswith("info"):
                _read_info(line, lines)
        answer = " ".join(best.split()[1:]).partition(" ponder ")[0]
        return answer, [lines[rank] for rank in sorted(lines)]

    def play(self, board: Board, limit: Limit) -> PlayResult:
        """The engine's choice for the rest of the turn; board.play(result.actions) plays it.
        An engine that answers an action at a time is asked again, with the same limit."""
        self._offer("MultiPV", 1)
        scratch, turn = board.copy(), board.turn_number
        result = PlayResult([], None)
        while not result.actions or (scratch.turn_number == turn and not scratch.is_game_over()):
            answer, lines = self._search(scratch, limit)
            result = result._replace(info=lines[0]) if lines else result
            try:
                words = answer.replace("(none)", "").replace(",", " ").split()
                for action in [Action(word) for word in words] or [PASS]:
                    if scratch.turn_number != turn:
                        raise ValueError("the turn is already over")
                    scratch.push(action)
                    result.actions.append(action)
            except ValueError as error:
                raise EngineError(f"the engine broke the rules: {error}") from None
        return result

    def analyse(
        self, board: Board, limit: Limit, multipv: int = 1, searchmoves: Iterable[int | str] = ()
    ) -> list[Info]:
        """The best lines, best first. With `searchmoves`, only turns that begin with one."""
        self._offer("MultiPV", multipv)
        self._offer("UCI_ShowWDL", "true")
        tokens = " ".join(str(Action(action)) for action in searchmoves)
        return self._search(board, limit, f" searchmoves {tokens}" if tokens else "")[1]
