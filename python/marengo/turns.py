"""The turns of a game with their comments and variations, as plain objects to read and change."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from . import _library as c
from ._library import lib
from .notation import KNOWN_ACTIONS, ActionList

_MAX_DEPTH, _MAX_NUMBER = 255, 10**9 - 1


@dataclass
class Turn:
    """One side's turn, such as Turn("6I6J,pass"), and what is said of it."""

    actions: Any  # an ActionList; it may be given as Board.play takes it
    comments: list[str] = field(default_factory=list)
    glyphs: list[int] = field(default_factory=list)  # as PGN numbers them: 1 is !, and 2 is ?
    score: int | None = None  # the mover's, in hundredths of an infantry
    mate: int | None = None  # turns to a win, negative for a loss; it comes before `score`
    depth: int = 0  # of the score; 0 if unknown
    time: float | None = None  # in seconds
    variations: list[list[Turn]] = field(default_factory=list, repr=False)  # instead of this turn

    def __post_init__(self) -> None:
        if type(self.actions) is not ActionList:
            self.actions = ActionList.of(self.actions)

    @property
    def comment(self) -> str:
        """All the comments as one, a line each."""
        return "\n".join(self.comments)

    @comment.setter
    def comment(self, text: str) -> None:
        self.comments = [text] if text else []


class Line(list[Turn]):
    """A list of turns, with the comments and glyphs that come before the first."""

    def __init__(self, turns: Iterable[Turn] = ()) -> None:
        super().__init__(turns)
        self.comments: list[str] = []
        self.glyphs: list[int] = []


def read_line(record: int) -> Line:
    count = lib.marengo_record_items(record, None, 0)
    items = (c.CItem * count)()
    lib.marengo_record_items(record, items, count)
    lines = [Line()]
    for item in items:
        kind, line = item.kind, lines[-1]
        if kind == c.ITEM_TURN:
            codes = item.actions[: item.action_count]
            turn = Turn(ActionList(map(KNOWN_ACTIONS.__getitem__, codes)), depth=item.depth)
            if item.score_kind != c.SCORE_NONE:
                setattr(turn, "mate" if item.score_kind == c.SCORE_MATE else "score", item.score)
            if item.milliseconds != c.NONE:
                turn.time = item.milliseconds / 1000
            line.append(turn)
        elif kind == c.ITEM_COMMENT:
            (line[-1].comments if line else line.comments).append(item.comment.decode())
        elif kind == c.ITEM_GLYPH:
            (line[-1].glyphs if line else line.glyphs).append(item.glyph)
        elif kind == c.ITEM_OPEN:
            lines.append(Line())
            line[-1].variations.append(lines[-1])
        else:
            lines.pop()
    return lines[0]


def _remarks(owner: Turn | Line) -> list[Any]:
    if isinstance(owner.comments, str):
        raise TypeError("`comments` is a list of strings")
    glyphs = [(c.ITEM_GLYPH, glyph) for glyph in owner.glyphs]
    return glyphs + [(c.ITEM_COMMENT, text) for text in owner.comments]


def flatten(line: Iterable[Turn], depth: int = 0) -> list[Any]:
    """Each item's kind and contents, which later changes to the line do not reach."""
    if depth > _MAX_DEPTH:
        raise ValueError(f"variations are nested more than {_MAX_DEPTH} deep")
    items = _remarks(line) if isinstance(line, Line) else []
    for turn in line:
        if not isinstance(turn, Turn):
            raise TypeError(f"a line holds Turns, not {type(turn).__name__}")
        actions = (
            turn.actions[:] if type(turn.actions) is ActionList else ActionList.of(turn.actions)
        )
        items.append((c.ITEM_TURN, (actions, turn.score, turn.mate, turn.depth, turn.time)))
        if turn.glyphs or turn.comments:
            items += _remarks(turn)
        for variation in turn.variations:
            items += [(c.ITEM_OPEN, None), *flatten(variation, depth + 1), (c.ITEM_CLOSE, None)]
    return items


def _fill_turn(item: c.CItem, contents: tuple[Any, ...]) -> None:
    actions, score, mate, depth, time = contents
    item.action_count = len(actions)
    item.actions = tuple(ActionList.of(actions[: c.TURN_ACTIONS]))
    if mate is not None or score is not None:
        item.score_kind = c.SCORE_CENTI if mate is None else c.SCORE_MATE
        item.score = c.bounded(
            "a score", score if mate is None else mate, _MAX_NUMBER, -_MAX_NUMBER
        )
    item.depth = c.bounded("a depth", depth, _MAX_NUMBER)
    if time is not None and not 0 <= time <= _MAX_NUMBER:
        raise ValueError(f"a time must be from 0 to {_MAX_NUMBER} seconds, not {time}")
    item.milliseconds = c.NONE if time is None else round(1000 * time)


def write_line(record: int, flat: list[Any]) -> None:
    items, error = (c.CItem * len(flat))(), c.CError()
    for item, (kind, contents) in zip(items, flat):
        item.kind = kind
        if kind == c.ITEM_TURN:
            _fill_turn(item, contents)
        elif kind == c.ITEM_COMMENT:
            item.comment = c.encode(contents)
        elif kind == c.ITEM_GLYPH:
            item.glyph = c.bounded("a glyph", contents, 255)
    if not lib.marengo_record_set_items(record, items, len(flat), error):
        raise ValueError(str(error))
