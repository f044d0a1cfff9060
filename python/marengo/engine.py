"""Drives an engine of the protocol in docs/protocol.md, such as Marengo."""

from __future__ import annotations

import contextlib
import operator
import os
import re
import shutil
import threading
import time
import weakref
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, SupportsIndex, Union

from ._process import Process, program
from .board import Board
from .notation import PASS, Action, ActionList, Actions

_LARGEST_TURN_LIMIT = 1_000_000

Path = Union[str, bytes, "os.PathLike[str]", "os.PathLike[bytes]"]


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
    pv: list[Action] = field(default_factory=ActionList)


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


def _option_text(value: object) -> str:
    if not isinstance(value, (str, bytes, os.PathLike)):
        if isinstance(value, SupportsIndex) and str(value) not in ("True", "False"):  # NumPy's too
            return str(operator.index(value))
        return str(value).lower()
    text = os.fsdecode(value)
    # The engine takes off blanks and a pair of quotation marks, and <empty> is no name to it.
    mistakable = not isinstance(value, str) and re.match("(?i)['\"]|<empty>$", text)
    return f'"{text}"' if mistakable or text != text.strip() else text or "<empty>"


def _keyword(line: str) -> str:
    return "".join(line.lower().split()[:1])


class Engine:
    """A running engine. Use it in a `with` block, or call quit().

    `command` is a program, or a list of a program and its arguments. By default it is the
    `marengo` on PATH, or else the one that comes with this package. A reply may take `timeout`
    seconds beyond the time that a search was given; with None, or on a limit of nodes or depth
    alone, a search may take any time.

    Threads that share it take turns. After a fork the child gets an engine of its own, with the
    same options, when it first asks.
    """

    def __init__(
        self, command: Path | Sequence[Path] | None = None, timeout: float | None = 30
    ) -> None:
        if command is None:
            command = shutil.which("marengo") or program("marengo")
        words = [command] if isinstance(command, (str, bytes, os.PathLike)) else command
        self.command = [os.fsdecode(word) for word in words]
        self.timeout = timeout
        self.name = ""
        self.options: dict[str, str] = {}  # each name, and the rest of its `option` line
        self.settings: dict[str, str] = {}  # the options that you have set, named in lower case
        self._values: dict[str, str] = {}  # with those that were set for a board or a search
        self._lock = threading.RLock()
        self._start()
        _ENGINES.add(self)

    def _start(self) -> None:
        self._process, self._inherited = Process(self.command), False
        for line in self._ask(["uci"], "uciok", self.timeout):
            if line.startswith("id name "):
                self.name = line.removeprefix("id name ")
            elif option := re.match(r"option name (.+?) (type .*)", line):
                self.options[option[1]] = option[2]
        for name, text in self._values.items():
            self._query(f"setoption name {name} value {text}")

    def _leave_to_parent(self) -> None:
        self._lock = threading.RLock()
        self._inherited |= self._process.end.alive
        self._process.disown()

    def quit(self) -> None:
        """Also from another thread, whose request then raises EngineError."""
        self._inherited = False
        self._process.end()

    def __enter__(self) -> Engine:
        return self

    def __exit__(self, *exception: object) -> None:
        self.quit()

    def _ask(self, commands: Sequence[str], last: str, seconds: float | None) -> list[str]:
        """The reply, up to the line that starts with `last`."""
        if any(b"\n" in line or b"\0" in line for line in map(os.fsencode, commands)):
            raise ValueError("a command must be one line, without a NUL character")
        if self._inherited:
            self._start()
        if not self._process.end.alive:
            raise EngineError("the engine is not running")
        deadline = None if seconds is None else time.monotonic() + seconds
        reply: list[str] = []
        refusal = None
        try:
            for command in commands:
                self._process.send(command)
            while not reply or _keyword(reply[-1]) != last:
                reply.append(self._process.read_line(deadline))
                if reply[-1].startswith("error") and not refusal:
                    refusal = EngineError(f"the engine answered: {reply[-1]}")
                    if last == "uciok":
                        raise refusal
                    if last == "bestmove":  # none need come, so find the reply's end another way
                        self._process.send("stop\nisready")
                        last = "readyok"
                        deadline = self.timeout and time.monotonic() + self.timeout
        except BaseException as error:
            # The rest of this reply would be taken for the next.
            self.quit()
            if isinstance(error, TimeoutError):
                raise refusal or EngineError(f"the engine sent no {last} in time") from None
            if isinstance(error, EOFError):
                raise refusal or EngineError(f"the engine exited with status {error}") from None
            raise
        if refusal:
            raise refusal
        return reply

    def _query(self, command: str) -> list[str]:
        commands = [command] if _keyword(command) == "isready" else [command, "isready"]
        return self._ask(commands, "readyok", self.timeout)[:-1]

    def query(self, command: str, board: Board | None = None) -> list[str]:
        """The lines of the reply to a command such as "threats", on the board if one is given."""
        if re.match(r"(?i)\s*go\b(?!\s+perft)", command):
            raise ValueError("a search is asked for with play() or analyse()")
        with self._lock:
            if board is not None:
                self._set_board(board)
            reply = self._query(command)
            if option := re.match(r"(?is)\s*setoption\s+name\s+(.+?)\s+value\s(.*)", command):
                name = " ".join(option[1].lower().split())
                self.settings[name] = self._values[name] = option[2]
            return reply

    def configure(self, options: Mapping[str, SupportsIndex | Path | None]) -> None:
        """Sets options, such as {"Level": 3}. None presses a button."""
        with self._lock:
            for name, value in options.items():
                ending = "" if value is None else f" value {_option_text(value)}"
                self.query(f"setoption name {name}{ending}")

    def new_game(self) -> None:
        self.query("ucinewgame")

    def _offer(self, name: str, value: str | SupportsIndex) -> bool:
        """Sets an option if the engine lists it."""
        listed, text = name.lower() in map(str.lower, self.options), _option_text(value)
        if listed and self._values.get(name.lower()) != text:
            self._query(f"setoption name {name} value {text}")
            self._values[name.lower()] = text
        return listed

    def _set_board(self, board: Board) -> None:
        told = self._offer("Rules", board.rules) or board.rules == "standard"
        if not told or not (self._offer("HouseRules", board.house_rules) or not board.house_rules):
            raise EngineError("the engine has no option for the board's rules")
        self._offer("TurnLimit", board.turn_limit if board.turn_limit <= _LARGEST_TURN_LIMIT else 0)
        self._query(board.position_command())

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
        scratch = board._scratch()
        turn, result = scratch.turn_number, PlayResult(ActionList(), None)
        while not result.actions or (scratch.turn_number == turn and not scratch.is_game_over()):
            with self._lock:
                self._offer("MultiPV", 1)
                answer, lines = self._search(scratch, limit)
            result = result._replace(info=lines[0]) if lines else result
            try:
                for action in ActionList.of(answer.replace("(none)", "")) or [PASS]:
                    if scratch.turn_number != turn:
                        raise ValueError("the turn is already over")
                    scratch.push(action)
                    result.actions.append(action)
            except ValueError as error:
                raise EngineError(f"the engine broke the rules: {error}") from None
        return result

    def analyse(
        self,
        board: Board,
        limit: Limit,
        multipv: SupportsIndex = 1,
        searchmoves: Iterable[Actions] = (),
    ) -> list[Info]:
        """The best lines, best first. With `searchmoves`, only turns that begin with one of them:
        each is an action, or several as a list or as "6I6J,4H4J,pass"."""
        choices = [searchmoves] if isinstance(searchmoves, str) else searchmoves
        tokens = [",".join(map(str, ActionList.of(choice))) for choice in choices]
        if not all(tokens):
            raise ValueError("each of the searchmoves needs an action")
        more = " ".join([" searchmoves", *tokens]) if tokens else ""
        with self._lock:
            self._offer("MultiPV", multipv)
            self._offer("UCI_ShowWDL", "true")
            return self._search(board, limit, more)[1]


def _leave_engines_to_parent() -> None:
    for engine in _ENGINES:
        engine._leave_to_parent()


_ENGINES: weakref.WeakSet[Engine] = weakref.WeakSet()
os.register_at_fork(after_in_child=_leave_engines_to_parent)
