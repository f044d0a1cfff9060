"""Matches between engines and Python functions. marengo-match referees and rates them."""

from __future__ import annotations

import contextlib
import json
import os
import selectors
import shlex
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from . import _library as c
from ._process import program
from .board import Board
from .engine import Engine, EngineError, Limit
from .notation import ActionKind
from .players import DEFAULT_LIMIT, Contestant, Player, engine_at, finish_turn
from .starts import Starts, start_boards

_GREETING = """\
option name Rules type string default standard
option name HouseRules type string default <empty>
option name TurnLimit type spin default 0 min 0 max 1000000
option name BestMove type combo default turn var turn
uciok
"""
_PATIENCE = 1_000_000  # seconds: a function may take as long as it likes


class MatchResult(NamedTuple):
    """From the first player's side."""

    wins: int
    draws: int
    losses: int
    elo: float  # nan if no pair of games was finished
    interval: tuple[float, float]  # 95%
    report: dict[str, Any]  # all that `marengo-match -json` gives


class _Seat:
    """The engine's side of the protocol, for one game at a time of a Python player."""

    def __init__(self, player: Player) -> None:
        self._player, self._unfinished, self._position = player, b"", "startpos"
        self._options = {"Rules": "standard", "HouseRules": "", "TurnLimit": "0"}

    def answer(self, data: bytes) -> bytes:
        *lines, self._unfinished = (self._unfinished + data).split(b"\n")
        return "".join(self._answer(line.decode()) for line in lines).encode()

    def _answer(self, line: str) -> str:
        command, _, rest = line.partition(" ")
        if command == "setoption":
            name, _, value = rest.removeprefix("name ").partition(" value ")
            self._options[name] = value.replace("<empty>", "")
        elif command == "position":
            self._position = rest
        elif command == "go":
            rules, house_rules, limit, *_ = self._options.values()
            board = Board(self._position, rules, house_rules, int(limit))
            turn = [
                step for step in finish_turn(board, self._player) if step.kind <= ActionKind.PASS
            ]
            if board.history[-1].kind > ActionKind.PASS:
                raise ValueError("in a match a player cannot surrender or agree a draw")
            return f"bestmove {','.join(map(str, turn))}\n"
        return {"uci": _GREETING, "isready": "readyok\n"}.get(command, "")


def _limit_words(limit: Limit) -> list[str]:
    limit.go_command()  # refuses one that limits nothing
    clock, increment = limit.north_clock, limit.north_inc
    if limit.mate or (clock, increment) != (limit.south_clock, limit.south_inc):
        raise ValueError("a match takes no `mate`, and a player's clock is the same on both sides")
    period = f"{limit.turns_to_go}/" if limit.turns_to_go else ""
    keys = {
        "nodes": None if limit.nodes is None else int(limit.nodes),
        "depth": None if limit.depth is None else int(limit.depth),
        "st": None if limit.time is None else f"{limit.time:.3f}",
        "tc": None if clock is None else f"{period}{clock:.3f}+{increment or 0:.3f}",
    }
    return [f"{key}={value}" for key, value in keys.items() if value is not None]


def _engine_words(engine: Engine, limit: Limit) -> list[str]:
    own = engine.settings.keys() - {"rules", "houserules", "turnlimit"}  # those are the match's
    options = [f"option.{name}={text}" for name, text in engine.settings.items() if name in own]
    command = [f"cmd={shlex.join(engine.command)}", f"timeout={_PATIENCE}"]
    return [*command, *_limit_words(limit), *options]


def _seat(
    contestant: Contestant, limit: Limit, address: Path, selector: selectors.BaseSelector
) -> list[str]:
    """The words after -engine. For a function it also opens the socket that leads to it."""
    if isinstance(contestant, Engine):
        return _engine_words(contestant, limit)
    if not callable(contestant):
        with engine_at(contestant) as engine:
            return [*_engine_words(engine, limit), f"name=level {engine.settings['level']}"]
    listener = socket.socket(socket.AF_UNIX)
    selector.register(listener, selectors.EVENT_READ, contestant)
    listener.bind(str(address))
    listener.listen(socket.SOMAXCONN)
    relay = [sys.executable, "-I", "-S", str(Path(__file__).with_name("_relay.py")), str(address)]
    name = getattr(contestant, "__name__", type(contestant).__name__)
    return [f"cmd={shlex.join(relay)}", f"name={name}", "nodes=1", f"timeout={_PATIENCE}"]


def _serve(selector: selectors.BaseSelector, runner: subprocess.Popen[bytes]) -> bytes:
    """Answers for the Python players until the runner ends. Returns what it printed."""
    assert runner.stdout
    selector.register(runner.stdout, selectors.EVENT_READ)
    output = b""
    while True:
        for key, _ in selector.select():
            peer: Any = key.fileobj
            if peer is runner.stdout:
                output += (data := os.read(key.fd, 1 << 16))
                if not data:
                    return output
            elif not isinstance(key.data, _Seat):
                selector.register(peer.accept()[0], selectors.EVENT_READ, _Seat(key.data))
            elif not _converse(peer, key.data):
                selector.unregister(peer)
                peer.close()


def _converse(peer: socket.socket, seat: _Seat) -> bool:
    """False once the runner has dropped this player's game."""
    data = b""
    with contextlib.suppress(ConnectionError):
        data = peer.recv(1 << 16)
    reply = seat.answer(data)
    with contextlib.suppress(ConnectionError):
        peer.sendall(reply)
    return bool(data)


def _run(arguments: list[str], selector: selectors.BaseSelector) -> Any:
    with tempfile.TemporaryFile() as messages, subprocess.Popen(
        [program("marengo-match"), *arguments, "-json"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=messages,
    ) as runner:
        try:
            output = _serve(selector, runner)
        except BaseException:
            runner.terminate()
            runner.communicate()
            raise
        runner.wait()
        messages.seek(0)
        lines = messages.read().decode(errors="replace").splitlines()
    notices = "\n".join(line for line in lines if line.startswith("marengo-match:"))
    if runner.returncode:
        raise EngineError(notices or f"marengo-match exited with status {runner.returncode}")
    if notices:
        print(notices, file=sys.stderr)
    return json.loads(output.splitlines()[-1])


def _close_sockets(selector: selectors.BaseSelector) -> None:
    for key in selector.get_map().values():
        if isinstance(key.fileobj, socket.socket):
            key.fileobj.close()


def play_match(
    first: Contestant,
    second: Contestant,
    games: int = 100,
    limit: Limit | Sequence[Limit] = DEFAULT_LIMIT,
    *,
    starts: Starts | None = None,
    rules: str = "standard",
    house_rules: str = "",
    max_turns: int = 300,
    concurrency: int = 1,
    seed: int = 1,
    flags: Iterable[str | os.PathLike[str]] = (),
) -> MatchResult:
    """Plays an even number of games, each opening from both sides, and rates the first player.

    A player is a level from 0 to 10, an Engine (whose command and settings are used), or a function
    from a Board to an action or several. Functions run on this thread, and what they raise ends the
    match. `limit` is for engines; a pair gives each its own. `starts` are as for start_boards, and
    by default the runner's book. `flags` go to marengo-match, as in ["-pgnout", "games.pgn"].
    """
    rounds, odd = divmod(c.bounded("the number of games", games, 2**31 - 1, 2), 2)
    if odd:
        raise ValueError("games are played in pairs, so their number must be even")
    numbers = {
        "-rounds": rounds,
        "-maxmoves": max_turns,
        "-concurrency": concurrency,
        "-srand": seed,
    }
    arguments = ["-repeat", "-rules", rules, "-house-rules", house_rules]
    for flag, number in numbers.items():
        arguments += [flag, str(c.bounded(flag, number, 2**64 - 1))]
    first_limit, second_limit = (limit, limit) if isinstance(limit, Limit) else limit
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        selector = stack.enter_context(selectors.DefaultSelector())
        stack.callback(_close_sockets, selector)
        arguments += ["-engine", *_seat(first, first_limit, folder / "1", selector)]
        arguments += ["-engine", *_seat(second, second_limit, folder / "2", selector)]
        if starts is not None:
            lines = _opening_lines(starts, Board(rules=rules, house_rules=house_rules))
            (folder / "starts").write_text("".join(lines))
            arguments += ["-openings", f"file={folder / 'starts'}", "order=random"]
        extra = (
            shlex.split(flags) if isinstance(flags, str) else [os.fspath(word) for word in flags]
        )
        report = _run([*arguments, *extra], selector)
    for player in report["engines"]:
        if player["forfeits"]:
            print(
                f"marengo-match: {player['name']} forfeited {player['forfeits']}", file=sys.stderr
            )
    match = report["match"]
    elo, margin = (
        match["elo"][key] if match["elo"] else float("nan") for key in ("value", "margin")
    )
    counts = match["wins"], match["draws"], match["losses"]
    return MatchResult(*counts, elo, (elo - margin, elo + margin), report)


def _opening_lines(starts: Starts, model: Board) -> Iterable[str]:
    for board in start_boards(starts, model.rules, model.house_rules):
        if (board.rules, board.house_rules) != (model.rules, model.house_rules):
            raise ValueError(
                "a start is under other rules than the match; give the match its rules"
            )
        yield f"{board.kfen()}\n"
