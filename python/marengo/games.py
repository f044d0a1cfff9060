"""Game records: PGN, KFEN documents, match results, and lists of positions or actions."""

from __future__ import annotations

import ctypes
import itertools
import os
from collections.abc import Callable, Iterator
from typing import Any

from . import _library as c
from ._library import lib
from .board import Board
from .notation import ActionKind, ActionList


def _encode_path(path: str | os.PathLike[str]) -> bytes:
    name = os.fsencode(path)
    if b"\0" in name:
        raise ValueError("the path holds a NUL character")
    return name


class Game:
    """A game with its tags and result. One that was read keeps its comments and variations."""

    __slots__ = ("_record", "__weakref__")
    _record: int

    def __init__(self, board: Board, **tags: str) -> None:
        if not isinstance(board, Board) or hasattr(self, "_record"):
            raise TypeError("a Game is made once, from a Board")
        error = c.CError()
        record = lib.marengo_record_new(board._game, error)
        if not record:
            raise ValueError(str(error))
        self._record = record
        for name, value in tags.items():
            self.set_tag(name, value)

    def __del__(self, free: Any = lib.marengo_record_free) -> None:
        record, self._record = getattr(self, "_record", 0), 0
        free(record)

    def __getstate__(self) -> tuple[Any, ...]:
        return Game.text(self), c.added_attributes(self, Game)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        text, attributes = state
        read = next(parse_games(text))
        self._record, read._record = read._record, 0
        c.restore_attributes(self, attributes)

    @property
    def tags(self) -> dict[str, str]:
        """A copy; set_tag changes one. North is "White", and South "Black"."""
        names = (lib.marengo_record_tag_name(self._record, index) for index in itertools.count())
        return {
            name.decode(): lib.marengo_record_tag(self._record, name).decode()
            for name in itertools.takewhile(bool, names)
        }

    def set_tag(self, name: str, value: str) -> None:
        error = c.CError()
        if not lib.marengo_record_set_tag(self._record, c.encode(name), c.encode(value), error):
            raise ValueError(str(error))

    @property
    def result(self) -> str:
        """One of 1-0 for a win of North's, 0-1, 1/2-1/2 and *."""
        return self.tags["Result"]

    def end(self) -> Board:
        """A new board at the end of the main line, with all of it as its history."""
        limit = self.tags.get("TurnLimit", "")
        game = lib.marengo_record_game(self._record)
        return Board._adopt(game, int(limit) if limit.isdecimal() else 0)

    def board(self) -> Board:
        """A new board at the first position."""
        end = self.end()
        return Board(end.first_kfen(), end.rules, end.house_rules, end.turn_limit)

    def mainline(self) -> ActionList:
        """The actions that lead from board() to the end."""
        return ActionList(step for step in self.end().history if step.kind <= ActionKind.PASS)

    def text(self, format: str = "pgn") -> str:
        """As "pgn", "kfen" (the JSON document), "moves" or "position"."""
        error = c.CError()
        return c.take_string(lib.marengo_record_text(self._record, c.encode(format), error), error)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Replaces the file, all at once or not at all, in the format of its extension."""
        error = c.CError()
        if not lib.marengo_record_save(self._record, _encode_path(path), error):
            raise OSError(str(error))

    def __str__(self) -> str:
        return self.text()


def _games(
    open_reader: Callable[[c.CError], Any], on_error: Callable[[ValueError], object] | None
) -> Iterator[Game]:
    error = c.CError()
    reader = open_reader(error)
    if not reader:
        raise ValueError(str(error))
    try:
        while True:
            record = ctypes.c_void_p()
            status = c.unlocked.marengo_reader_next(reader, ctypes.byref(record), error)
            if status == c.READ_END:
                return
            if record.value:
                game = Game.__new__(Game)
                game._record = record.value
                yield game
            elif status == c.READ_BAD_GAME and on_error:
                on_error(ValueError(str(error)))
            else:
                raise ValueError(str(error))
    finally:
        lib.marengo_reader_free(reader)


def read_games(
    path: str | os.PathLike[str],
    rules: str = "standard",
    house_rules: str = "",
    on_error: Callable[[ValueError], object] | None = None,
) -> Iterator[Game]:
    """The games of a file, one at a time. The rules are for games that name none.

    A bad game raises ValueError, unless there is an `on_error` to take it; reading then goes on.
    """
    os.stat(path)
    arguments = (_encode_path(os.path.abspath(path)), c.encode(rules), c.encode(house_rules))
    return _games(lambda error: c.unlocked.marengo_reader_open(*arguments, error), on_error)


def parse_games(
    text: str | bytes,
    rules: str = "standard",
    house_rules: str = "",
    on_error: Callable[[ValueError], object] | None = None,
) -> Iterator[Game]:
    """As read_games, for the contents of a file."""
    data = text.encode() if isinstance(text, str) else bytes(memoryview(text))
    arguments = (data, len(data), c.encode(rules), c.encode(house_rules))
    return _games(lambda error: lib.marengo_reader_of_bytes(*arguments, error), on_error)
