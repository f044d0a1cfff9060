"""Positions to start games from."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Union

from .board import Board

# The name of a set that comes with the package, a position, or any number of positions.
Starts = Union[str, Board, Iterable[Union[str, Board]]]

_SETS = {"openings": "book.txt", "fights": "fights.txt", "endings": "won_endings.txt"}


def start_boards(starts: Starts, rules: str = "standard", house_rules: str = "") -> Iterator[Board]:
    """The boards of "openings" (balanced), "fights" (shortly before a unit falls) or "endings" (the
    mover has three times the units), or of your own positions. A Board keeps its own rules."""
    if isinstance(starts, str) and starts in _SETS:
        lines = (Path(__file__).with_name("data") / _SETS[starts]).read_text("utf-8").splitlines()
        boards = (Board(line, rules, house_rules) for line in lines if not line.startswith("#"))
        # Under other rules than those of its making, a position may be lost already.
        yield from (board for board in boards if not board.is_game_over())
        return
    if isinstance(starts, str) and starts.isalpha() and starts.lower() != "startpos":
        raise ValueError(f"the sets of starts are {', '.join(_SETS)} and startpos, not {starts!r}")
    number = 0
    for number, start in enumerate([starts] if isinstance(starts, (str, Board)) else starts, 1):
        board = start.copy() if isinstance(start, Board) else Board(start, rules, house_rules)
        if board.is_game_over():
            raise ValueError(f"the game of start number {number} is over")
        yield board
    if not number:
        raise ValueError("there is no position to start from")
