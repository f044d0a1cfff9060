"""Sides, squares and actions. Wherever one is taken, its name will do: "7H", "6G7H", "x7H"."""

from __future__ import annotations

import ctypes
import enum
import functools
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, SupportsIndex, TypeVar, Union

from ._library import COLUMNS, NAME_SIZE, NONE, SQUARES, CError, bounded, encode, lib

# A square or an action: its name, or an integer of any type.
Name = Union[SupportsIndex, str]
# One action, a list of them, or their names parted by commas or spaces.
Actions = Union[Name, Iterable[Name]]


class IllegalActionError(ValueError):
    """An action that the rules forbid in the position."""


class Side(enum.IntEnum):
    NORTH = 0
    SOUTH = 1

    @property
    def other(self) -> Side:
        return Side(1 - self)

    @classmethod
    def _missing_(cls, value: Any) -> Side:
        return cls(bounded("a side", value, cls.SOUTH))


@functools.cache
def _name_of(function: str, number: int) -> str:
    name = ctypes.create_string_buffer(NAME_SIZE)
    getattr(lib, function)(number, name)
    return name.value.decode()


class _Named(int):
    __slots__ = ()
    _NAMER: ClassVar[str]

    def __str__(self) -> str:
        return _name_of(self._NAMER, self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}('{self!s}')"

    def __format__(self, spec: str) -> str:
        """As its name, unless the format asks for a number, as "d" does."""
        return format(int(self) if spec.endswith(tuple("bcdeEfFgGnoxX%")) else str(self), spec)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (int(self),)


class Square(_Named):
    """row * 25 + column, both from 0: Square("1A") is 0, and Square("25T") is 499."""

    __slots__ = ()
    _NAMER = "marengo_square_name"

    def __new__(cls, square: Name) -> Square:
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

    def mirror(self) -> Square:
        """With east and west exchanged."""
        return Square(self + COLUMNS - 1 - 2 * self.column)

    def distance(self, other: Name) -> int:
        """In steps of a unit, which may be diagonal."""
        row, column = divmod(other if type(other) is Square else Square(other), COLUMNS)
        return max(abs(self // COLUMNS - row), abs(self % COLUMNS - column))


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


class Action(_Named):
    """A move, an attack or a pass: Action("6G7H"), Action("x7H"), Action("pass")."""

    __slots__ = ()
    _NAMER = "marengo_action_name"

    def __new__(cls, action: Name) -> Action:
        if isinstance(action, str):
            error = CError()
            code = lib.marengo_parse_action(encode(action), error)
            if code == NONE:
                raise ValueError(f"{action!r} is no action: {error}")
        elif lib.marengo_action_kind(code := bounded("an action", action, 2**31 - 1)) == NONE:
            raise ValueError(f"{code} is no action")
        return super().__new__(cls, code)

    @classmethod
    def of(
        cls,
        kind: ActionKind,
        from_square: Name | None = None,
        to_square: Name | None = None,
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

    def mirror(self) -> Action:
        """With east and west exchanged."""
        return Action(lib.marengo_mirror_action(self))


_Item = TypeVar("_Item", Square, Action)


class _NamedList(list[_Item]):
    """A list in which a name finds its item."""

    __slots__ = ()
    _READ: ClassVar[Callable[[str], int]]

    def _find(self, item: object) -> Any:
        try:
            return type(self)._READ(item) if isinstance(item, str) else item
        except ValueError:
            return item

    def __contains__(self, item: object) -> bool:
        return super().__contains__(self._find(item))

    def index(self, item: Name, *bounds: SupportsIndex) -> int:
        return super().index(self._find(item), *bounds)

    def count(self, item: Name) -> int:
        return super().count(self._find(item))

    def remove(self, item: Name) -> None:
        super().remove(self._find(item))


class SquareList(_NamedList[Square]):
    __slots__ = ()
    _READ = Square


class ActionList(_NamedList[Action]):
    __slots__ = ()
    _READ = Action

    @classmethod
    def of(cls, actions: Actions) -> ActionList:
        if isinstance(actions, str):
            return cls(map(Action, actions.replace(",", " ").split()))
        if isinstance(actions, Iterable) and getattr(actions, "shape", None) != ():
            return cls(item if type(item) is Action else Action(item) for item in actions)
        return cls([Action(actions)])  # type: ignore[arg-type]


class _KnownActions(dict[int, Action]):
    """Actions by the library's codes. Making each one once is what keeps listing them fast."""

    def __missing__(self, code: int) -> Action:
        action = self[code] = Action(code)
        return action


KNOWN_ACTIONS = _KnownActions()
PASS = Action("pass")
