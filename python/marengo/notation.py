"""Sides, squares and actions. Wherever one is taken, its name will do: "7H", "6G7H", "x7H"."""

from __future__ import annotations

import ctypes
import enum

from ._library import COLUMNS, NAME_SIZE, NONE, SQUARES, CError, bounded, encode, lib


class IllegalActionError(ValueError):
    """An action that the rules forbid in the position."""


class Side(enum.IntEnum):
    NORTH = 0
    SOUTH = 1

    @property
    def other(self) -> Side:
        return Side(1 - self)


class Square(int):
    """row * 25 + column, both from 0: Square("1A") is 0, and Square("25T") is 499."""

    __slots__ = ()

    def __new__(cls, square: int | str) -> Square:
        if isinstance(square, str):
            error = CError()
            number = lib.marengo_parse_square(encode(square), error)
            if number == NONE:
                raise ValueError(f"{square!r} is no square: {error}")
            square = int(number)
        return super().__new__(cls, bounded("a square", square, SQUARES - 1))

    @property
    def row(self) -> int:
        return self // COLUMNS

    @property
    def column(self) -> int:
        return self % COLUMNS

    def distance(self, other: int | str) -> int:
        """In steps of a unit, which may be diagonal."""
        row, column = divmod(other if type(other) is Square else Square(other), COLUMNS)
        return max(abs(self // COLUMNS - row), abs(self % COLUMNS - column))

    def __str__(self) -> str:
        name = ctypes.create_string_buffer(NAME_SIZE)
        lib.marengo_square_name(self, name)
        return name.value.decode()

    def __repr__(self) -> str:
        return f"Square('{self!s}')"


def square_or_none(number: int) -> Square | None:
    return None if number == NONE else Square(number)


class ActionKind(enum.IntEnum):
    MOVE = 0
    ATTACK = 1
    PASS = 2
    # Steps of a game that can be pushed, but are never listed as legal actions.
    ENTER_BATTLE = 3
    NORTH_SURRENDERS = 4
    SOUTH_SURRENDERS = 5
    AGREE_DRAW = 6


class Action(int):
    """A move, an attack or a pass: Action("6G7H"), Action("x7H"), Action("pass")."""

    __slots__ = ()

    def __new__(cls, action: int | str) -> Action:
        if isinstance(action, str):
            error = CError()
            code = lib.marengo_parse_action(encode(action), error)
            if code == NONE:
                raise ValueError(f"{action!r} is no action: {error}")
            action = int(code)
        elif lib.marengo_action_kind(bounded("an action", action, 2**31 - 1)) == NONE:
            raise ValueError(f"{int(action)} is no action")
        return super().__new__(cls, action)

    @classmethod
    def of(
        cls,
        kind: ActionKind,
        from_square: int | str | None = None,
        to_square: int | str | None = None,
    ) -> Action:
        """A move has both squares, and an attack has its target as to_square."""
        squares = (NONE if name is None else Square(name) for name in (from_square, to_square))
        code = lib.marengo_action(ActionKind(kind), *squares)
        if code == NONE:
            raise ValueError(f"these squares do not suit {ActionKind(kind).name}")
        return cls(code)

    @property
    def kind(self) -> ActionKind:
        return ActionKind(lib.marengo_action_kind(self))

    @property
    def from_square(self) -> Square | None:
        return square_or_none(lib.marengo_action_from(self))

    @property
    def to_square(self) -> Square | None:
        """A move's destination, or an attack's target."""
        return square_or_none(lib.marengo_action_to(self))

    def __str__(self) -> str:
        name = ctypes.create_string_buffer(NAME_SIZE)
        lib.marengo_action_name(self, name)
        return name.value.decode()

    def __repr__(self) -> str:
        return f"Action('{self!s}')"


class _KnownActions(dict[int, Action]):
    """Actions by the library's codes. Making each one once is what keeps listing them fast."""

    def __missing__(self, code: int) -> Action:
        action = self[code] = Action(code)
        return action


KNOWN_ACTIONS = _KnownActions()
PASS = Action("pass")
