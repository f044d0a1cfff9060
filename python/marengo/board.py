"""A position with its history. Every question about the rules goes to libmarengo."""

from __future__ import annotations

import ctypes
import enum
from collections.abc import Iterable, Mapping, Sequence
from ctypes import byref, c_int
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex, TypeVar

from . import _library as c
from ._library import lib
from .notation import (
    KNOWN_ACTIONS,
    Action,
    ActionKind,
    ActionList,
    Actions,
    IllegalActionError,
    Name,
    Side,
    Square,
    SquareList,
    square_or_none,
)

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_push, _pop = lib.marengo_push, lib.marengo_pop
_Board = TypeVar("_Board", bound="Board")
_ActionArray = c_int * c.MAX_ACTIONS
# A depth. Ctrl-C is heard only between calls of the library, so each must be short.
_LONGEST_PERFT_CALL = 4


class Terrain(enum.IntEnum):
    PLAIN = 0
    MOUNTAIN = 1
    MOUNTAIN_PASS = 2
    FORTRESS = 3
    NORTH_ARSENAL = 4
    SOUTH_ARSENAL = 5


class UnitKind(enum.IntEnum):
    INFANTRY = 0
    CAVALRY = 1
    CANNON = 2
    SWIFT_CANNON = 3
    RELAY = 4
    SWIFT_RELAY = 5


class Unit(NamedTuple):
    square: Square
    side: Side
    kind: UnitKind
    letter: str  # as in KFEN
    online: bool
    moved: bool  # this turn


class Combat(NamedTuple):
    outcome: str  # "fail", "retreat" or "capture"
    attack: int
    defense: int
    terrain: int  # the part of the defense that is no unit's
    attackers: dict[Square, int]
    defenders: dict[Square, int]


class Effect(NamedTuple):
    """What an action does. Units of both sides are named by where they stand after it."""

    action: Action
    side: Side
    outcome: str  # "move", "arsenal", "pass", or that of a combat
    removed: Square | None
    went_offline: SquareList
    came_online: SquareList


class Outcome(NamedTuple):
    condition: str  # such as "arsenal_destruction"
    winner: Side | None

    @property
    def result(self) -> str:
        return {Side.NORTH: "1-0", Side.SOUTH: "0-1", None: "1/2-1/2"}[self.winner]


def _unit(raw: c.CUnit) -> Unit:
    square, side, kind = Square(raw.square), Side(raw.side), UnitKind(raw.kind)
    return Unit(square, side, kind, raw.letter.decode(), raw.online, raw.moved)


def _effect(raw: c.CEffect) -> Effect:
    return Effect(
        Action(raw.action),
        Side(raw.side),
        raw.outcome.decode(),
        square_or_none(raw.removed),
        SquareList(map(Square, raw.went_offline[: raw.offline_count])),
        SquareList(map(Square, raw.came_online[: raw.online_count])),
    )


def _mark(start: Name, end: Name, color: str | None = None) -> c.CMark:
    return c.CMark(Square(start), Square(end), None if color is None else c.encode(color))


def _arrow(arrow: Name | Sequence[Any]) -> list[c.CMark]:
    if isinstance(arrow, (tuple, list)):
        return [_mark(*arrow)]
    ends = ((action.from_square, action.to_square) for action in ActionList.of(arrow))
    return [_mark(end if start is None else start, end) for start, end in ends if end is not None]


class Board:
    """A game in play.

    `position` is "startpos" or a KFEN string, perhaps followed by "moves ...": whatever follows
    the protocol's `position`. The game is drawn if it is still open after turn `turn_limit`.

    Boards are equal if their positions, rules, turn numbers and turn limits are, however they came
    about. They change, so they have no hash: `key` serves in its place.
    """

    __slots__ = ("_game", "__weakref__")
    _game: int

    def __init__(
        self,
        position: str = "startpos",
        rules: str = "standard",
        house_rules: str = "",
        turn_limit: int = 0,
    ) -> None:
        if hasattr(self, "_game"):
            raise TypeError("a Board cannot be set up twice")
        error = c.CError()
        game = lib.marengo_game_new(*map(c.encode, (position, rules, house_rules)), error)
        if not game:
            raise ValueError(str(error))
        self._game = game
        self.turn_limit = turn_limit

    @classmethod
    def _adopt(cls: type[_Board], game: int | None) -> _Board:
        if not game:
            raise MemoryError
        board = object.__new__(cls)
        board._game = game
        return board

    def __del__(self, free: Any = lib.marengo_game_free) -> None:
        game, self._game = getattr(self, "_game", 0), 0
        free(game)

    def copy(self: _Board) -> _Board:
        """With the history, and with a subclass's attributes as copy.copy takes them."""
        return self._twin(lib.marengo_game_copy(self._game))

    def mirror(self: _Board) -> _Board:
        """A copy with east and west exchanged, in its history too."""
        return self._twin(lib.marengo_mirror_game(self._game))

    def _twin(self: _Board, game: int | None) -> _Board:
        twin = self._adopt(game)
        if type(self) is not Board:
            c.restore_attributes(twin, c.added_attributes(self, Board))
        return twin

    def _scratch(self) -> Board:
        """A plain copy, on which to try actions without a subclass hearing of them."""
        return Board._adopt(lib.marengo_game_copy(self._game))

    def __copy__(self: _Board) -> _Board:
        return self.copy()

    def __getstate__(self) -> tuple[Any, ...]:
        setup = (self.first_kfen(), self.rules, self.house_rules)
        return setup, list(map(int, self.history)), self.turn_limit, c.added_attributes(self, Board)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        setup, steps, turn_limit, attributes = state
        c.restore_attributes(self, attributes)
        Board.__init__(self, *setup)
        for step in steps:
            Board.push(self, step)
        self.turn_limit = turn_limit  # last, as the history may go past it

    def _identity(self) -> tuple[Any, ...]:
        state = self._state()
        return state.key, state.turn, state.condition, state.winner, self.turn_limit

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self._identity() == other._identity()

    # Playing

    def legal_actions(self, square: Name | None = None) -> ActionList:
        """The moves, the attacks that would not fail, and the pass; or only those of a square."""
        codes = _ActionArray()
        if square is None:
            count = lib.marengo_legal_actions(self._game, codes)
        else:
            count = lib.marengo_legal_actions_at(self._game, Square(square), codes)
        return ActionList(map(KNOWN_ACTIONS.__getitem__, codes[: max(count, 0)]))

    def refusal(self, action: Name) -> str | None:
        """Why the action cannot be pushed, or None. An attack that would fail can be."""
        reason = lib.marengo_refusal(self._game, Action(action))
        return str(reason.decode()) if reason else None

    def is_legal(self, action: Name) -> bool:
        return self.refusal(action) is None

    def push(self, action: Name) -> None:
        """Plays one action, or raises IllegalActionError and changes nothing."""
        if type(action) is not Action:
            action = Action(action)
        reason = _push(self._game, action)
        if reason:
            raise IllegalActionError(f"{action!s}: {reason.decode()}")

    def pop(self) -> Action:
        """Takes back the last action, and returns it."""
        code = _pop(self._game)
        if code == c.NONE:
            raise IndexError("there is no action to take back")
        return KNOWN_ACTIONS[code]

    def play(self, actions: Actions) -> None:
        """Plays a list such as "6G7H,3G2F x9J", all or none. A move of the other side implies the
        pass before it."""
        if not isinstance(actions, str):
            actions = " ".join(map(str, ActionList.of(actions)))
        error = c.CError()
        if not lib.marengo_play(self._game, c.encode(actions), error):
            raise IllegalActionError(str(error))

    @property
    def history(self) -> ActionList:
        count = max(lib.marengo_steps(self._game, None, 0), 0)
        codes = (c_int * count)()
        count = min(count, lib.marengo_steps(self._game, codes, count))
        return ActionList(map(KNOWN_ACTIONS.__getitem__, codes[:count]))

    def perft(self, depth: int) -> int:
        """The number of sequences of so many legal actions."""
        own = self._scratch()
        own.turn_limit = 0
        return own._perft(c.bounded("the depth", depth, 64))

    def _perft(self, depth: int) -> int:
        count, error = ctypes.c_uint64(), c.CError()
        if depth > _LONGEST_PERFT_CALL:
            total = 0
            for action in self.legal_actions():
                self.push(action)
                total += self._perft(depth - 1)
                self.pop()
            return total
        if not c.unlocked.marengo_perft(self._game, depth, byref(count), error):
            raise ValueError(str(error))
        return count.value

    # The state of the game

    def _state(self) -> c.CState:
        state = c.CState()
        lib.marengo_state(self._game, byref(state))
        return state

    @property
    def side(self) -> Side:
        """The side to move."""
        return Side(self._state().side)

    @property
    def turn_number(self) -> int:
        """From 1; each side's turn counts."""
        return int(self._state().turn)

    @property
    def phase(self) -> str:
        return "battle" if self._state().battle else "movement"

    @property
    def moves_made(self) -> int:
        return int(self._state().moves_made)

    @property
    def must_retreat(self) -> Square | None:
        return square_or_none(self._state().must_retreat)

    @property
    def key(self) -> int:
        """A 64-bit hash of all that decides how play goes on, but not the turn's number."""
        return int(self._state().key)

    def outcome(self) -> Outcome | None:
        state = self._state()
        winner = None if state.winner == c.NONE else Side(state.winner)
        return Outcome(state.condition.decode(), winner) if state.over else None

    def is_game_over(self) -> bool:
        return bool(self._state().over)

    @property
    def rules(self) -> str:
        return str(lib.marengo_rules(self._game).decode())

    @property
    def house_rules(self) -> str:
        return c.take_string(lib.marengo_house_rules(self._game))

    @property
    def turn_limit(self) -> int:
        """0 for none."""
        return int(lib.marengo_turn_limit(self._game))

    @turn_limit.setter
    def turn_limit(self, last_turn: int) -> None:
        lib.marengo_set_turn_limit(self._game, c.bounded("turn_limit", last_turn, 2**63 - 1))

    # The board

    def terrain_at(self, square: Name) -> Terrain:
        return Terrain(lib.marengo_terrain(self._game, Square(square)))

    def unit_at(self, square: Name) -> Unit | None:
        raw = c.CUnit()
        return _unit(raw) if lib.marengo_unit_at(self._game, Square(square), byref(raw)) else None

    def units(self, side: Side | None = None) -> list[Unit]:
        sides = list(Side) if side is None else [Side(side)]
        raw = (c.CUnit * c.MAX_UNITS)()
        count = max(lib.marengo_units(self._game, raw), 0)
        return [_unit(unit) for unit in raw[:count] if unit.side in sides]

    def network(self, side: Side) -> SquareList:
        """The squares that the side's lines of communication reach."""
        squares = (c_int * c.SQUARES)()
        count = max(lib.marengo_lit_squares(self._game, Side(side), squares), 0)
        return SquareList(map(Square, squares[:count]))

    def combat(self, square: Name) -> Combat:
        """An attack, as things stand, on the unit of either side on a square."""
        raw = c.CCombat()
        if not lib.marengo_combat(self._game, Square(square), byref(raw)):
            raise ValueError(f"there is no unit on {Square(square)!s}")
        return Combat(
            raw.outcome.decode(),
            raw.attack,
            raw.defense,
            raw.terrain,
            {Square(unit.square): unit.value for unit in raw.attackers[: raw.attacker_count]},
            {Square(unit.square): unit.value for unit in raw.defenders[: raw.defender_count]},
        )

    def preview(self, action: Name) -> Effect:
        """What the action would do. The board stays as it is."""
        action, raw = Action(action), c.CEffect()
        if not lib.marengo_preview(self._game, action, byref(raw)):
            raise IllegalActionError(f"{action!s}: {self.refusal(action) or 'it is no action'}")
        return _effect(raw)

    def last_effect(self) -> Effect | None:
        raw = c.CEffect()
        return _effect(raw) if lib.marengo_last_effect(self._game, byref(raw)) else None

    # As arrays

    def planes(self, side: Side | None = None) -> NDArray[np.uint8]:
        """Of shape (28, 20, 25), as the mover sees the board, or the given side. arrays.PLANES has
        their names."""
        planes = c.numpy().empty((c.PLANES, c.ROWS, c.COLUMNS), "uint8")
        viewer = self._state().side if side is None else Side(side)
        lib.marengo_planes(self._game, viewer, c.address_of(planes))
        return planes

    def mask(self) -> NDArray[np.bool_]:
        """True at the index of each legal action."""
        mask = c.numpy().empty(c.INDICES, "bool")
        lib.marengo_mask(self._game, c.address_of(mask))
        return mask

    def index_of(self, action: Name) -> int:
        """The action's place in the mask, legal or not. It depends on the side to move."""
        index = lib.marengo_index_of_action(Action(action), self._state().side)
        if index == c.NONE:
            raise ValueError(f"{Action(action)} has no index")
        return int(index)

    def action_at(self, index: SupportsIndex) -> Action:
        """The reverse of index_of."""
        number = c.bounded("an index", index, c.INDICES - 1)
        code = lib.marengo_action_of_index(number, self._state().side)
        if code == c.NONE:
            raise ValueError(f"the index {number} stands for a move off the board")
        return KNOWN_ACTIONS[code]

    # As text

    def kfen(self) -> str:
        return c.take_string(lib.marengo_kfen(self._game))

    def first_kfen(self) -> str:
        return c.take_string(lib.marengo_first_kfen(self._game))

    def position_command(self) -> str:
        """The command that gives an engine this game."""
        history = self.history
        # A list of moves cannot say that the battle phase was entered early.
        if history and history[-1].kind == ActionKind.ENTER_BATTLE:
            return f"position kfen {self.kfen()}"
        moves = " ".join(str(step) for step in history if step.kind <= ActionKind.PASS)
        return f"position kfen {self.first_kfen()}" + (f" moves {moves}" if moves else "")

    def svg(
        self,
        arrows: Iterable[Name | Sequence[Any]] = (),
        marks: Iterable[Name] | Mapping[Any, str] = (),
    ) -> str:
        """A picture. An arrow is an action, (from, to) or (from, to, colour). The marks are
        squares to ring, or a dict of squares and colours. A colour is a name or "#rrggbb"."""
        arrows = [arrows] if isinstance(arrows, str) else arrows
        marks = [marks] if isinstance(marks, str) else marks
        colors = marks if isinstance(marks, Mapping) else dict.fromkeys(marks)
        drawn = [_mark(square, square, color) for square, color in colors.items()]
        drawn += [mark for arrow in arrows for mark in _arrow(arrow)]
        array, error = (c.CMark * len(drawn))(*drawn), c.CError()
        return c.take_string(lib.marengo_svg_marked(self._game, array, len(drawn), error), error)

    def _repr_svg_(self) -> str:  # for notebooks
        return self.svg()

    def __str__(self) -> str:
        cells = [".mpfAa"[self.terrain_at(square)] for square in range(c.SQUARES)]
        for unit in self.units():
            cells[unit.square] = unit.letter
        rows = zip(*[iter(cells)] * c.COLUMNS)
        return "\n".join(" ".join(row) for row in rows)

    def __repr__(self) -> str:
        limit = f", {self.turn_limit}" if self.turn_limit else ""
        setup = f"{self.kfen()!r}, {self.rules!r}, {self.house_rules!r}{limit}"
        return f"{type(self).__name__}({setup})"
