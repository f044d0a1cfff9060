"""Game records: PGN, KFEN documents, match results, and lists of positions or actions."""

from __future__ import annotations

import ctypes
import itertools
import os
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from . import _library as c
from ._library import lib
from .board import Board
from .notation import ActionKind, ActionList
from .turns import Line, Turn, flatten, read_line, write_line


class Game:
    """A game with its tags, its result, and its turns with their comments and variations."""

    __slots__ = ("_record", "_turns", "_stored", "__weakref__")
    _record: int
    _turns: Line  # made when it is first asked for
    _stored: list[Any]  # those turns as the record has them, flat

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
    def turns(self) -> Line:
        """The main line. Change it and its turns in place, as any list. It is checked when the game
        is next used: an illegal line then raises ValueError, and stays to be put right."""
        if not hasattr(self, "_turns"):
            self._turns = read_line(self._record)
            self._stored = flatten(self._turns)
        return self._turns

    @turns.setter
    def turns(self, turns: Iterable[Turn]) -> None:
        self.turns[:] = turns
        if isinstance(turns, Line):
            self.turns.comments, self.turns.glyphs = turns.comments[:], turns.glyphs[:]

    def _current(self) -> int:
        """The record, with any changes to the turns."""
        if hasattr(self, "_turns") and (items := flatten(self._turns)) != self._stored:
            write_line(self._record, items)
            self._stored = items
        return self._record

    @property
    def tags(self) -> dict[str, str]:
        """A copy; set_tag changes one. North is "White", and South "Black"."""
        record = self._current()
        names = (lib.marengo_record_tag_name(record, index) for index in itertools.count())
        return {
            name.decode(): lib.marengo_record_tag(record, name).decode()
            for name in itertools.takewhile(bool, names)
        }

    def set_tag(self, name: str, value: str) -> None:
        error = c.CError()
        if not lib.marengo_record_set_tag(self._current(), c.encode(name), c.encode(value), error):
            raise ValueError(str(error))

    @property
    def result(self) -> str:
        """One of 1-0 for a win of North's, 0-1, 1/2-1/2 and *."""
        return self.tags["Result"]

    def end(self) -> Board:
        """A new board at the end of the main line, with all of it as its history."""
        return Board._adopt(lib.marengo_record_game(self._current()))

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
        return c.take_string(
            lib.marengo_record_text(self._current(), c.encode(format), error), error
        )

    def save(self, path: str | os.PathLike[str], overwrite: bool = False) -> None:
        """As save_games, for a file of this one game."""
        save_games(path, [self], overwrite)

    def __str__(self) -> str:
        return self.text()


def save_games(
    path: str | os.PathLike[str], games: Iterable[Game], overwrite: bool = False
) -> None:
    """Replaces the file, all at once or not at all, in the format of its extension. The games may
    be coming from that same file. Unless `overwrite` is set, it raises FileExistsError if the file
    holds games, turns, tags, comments or anything else that would be lost."""
    error = c.CError()
    writer = lib.marengo_writer_open(c.encode_path(path), error)
    if not writer:
        raise OSError(str(error))
    try:
        for game in games:
            if not isinstance(game, Game):
                raise TypeError(f"expected a Game, not {type(game).__name__}")
            if not lib.marengo_writer_add(writer, game._current(), error):
                raise OSError(str(error))
        status = c.unlocked.marengo_writer_commit(writer, bool(overwrite), error)
    finally:
        lib.marengo_writer_free(writer)
    if status == c.SAVE_REFUSED:
        raise FileExistsError(f"{error}; overwrite=True replaces it all the same")
    if status != c.SAVE_DONE:
        raise OSError(str(error))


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
    arguments = (c.encode_path(path), c.encode(rules), c.encode(house_rules))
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
