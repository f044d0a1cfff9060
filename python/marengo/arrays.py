"""Many boards at once, as NumPy's arrays; their mirror images, and their scores. It needs NumPy."""

from __future__ import annotations

import ctypes
import enum
import os
import secrets
import threading
import weakref
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn, SupportsIndex

from . import _library as c
from ._library import lib, unlocked
from .board import Board
from .notation import IllegalActionError
from .starts import Starts, start_boards

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
else:
    np = c.numpy()

PLANES: tuple[str, ...] = tuple(lib.marengo_plane_name(n).decode() for n in range(c.PLANES))
PLANES_SHAPE = (c.PLANES, c.ROWS, c.COLUMNS)
ACTIONS = c.INDICES  # the length of a mask

_MIRRORED = np.array([lib.marengo_mirror_index(index) for index in range(ACTIONS)])


def mirror_planes(planes: ArrayLike) -> NDArray[Any]:
    """The planes of the board with east and west exchanged. It takes a batch of them too."""
    return np.flip(planes, -1).copy()


def mirror_masks(masks: ArrayLike) -> NDArray[Any]:
    """The same for masks, or for a policy's numbers in their place."""
    if np.shape(masks)[-1:] != (ACTIONS,):
        raise ValueError(f"the last axis must have {ACTIONS} entries, not {np.shape(masks)[-1:]}")
    return np.take(masks, _MIRRORED, -1)


def mirror_indices(indices: ArrayLike) -> NDArray[np.int64]:
    """The same for the index of an action, or an array of them."""
    numbers = _integers(indices)
    if np.any((numbers < 0) | (numbers >= ACTIONS)):
        raise ValueError(f"an index must be from 0 to {ACTIONS - 1}")
    return _MIRRORED[numbers]


def _integers(indices: ArrayLike) -> NDArray[np.int64]:
    """A copy, which no other thread can change while the library reads it."""
    given = np.asarray(indices)
    if given.dtype.kind not in "iu":
        raise TypeError(f"indices must be integers, not {given.dtype}")
    return given.astype(np.int64, order="C")


class Ending(enum.IntEnum):
    ONGOING = 0
    UNIT_ELIMINATION = 1
    ARSENAL_DESTRUCTION = 2
    NETWORK_COLLAPSE = 3
    MUTUAL_DEFEAT = 5
    TURN_LIMIT = 6


class Step(NamedTuple):
    """Arrays with an entry for each game. Where a game has ended, the planes, the mask and the side
    are those of the game that takes its place."""

    planes: Any = None  # uint8, as Board.planes gives them
    masks: Any = None  # bool, as Board.mask gives them
    rewards: Any = None  # float32: 1 if the side that acted has won, -1 if it has lost, or else 0
    endings: Any = None  # uint8: an Ending, which is 0 if the game goes on
    sides: Any = None  # uint8: the Side that is to move


_LAYOUT = Step(
    (PLANES_SHAPE, "uint8"), ((ACTIONS,), "bool"), ((), "float32"), ((), "uint8"), ((), "uint8")
)


class Batch:
    """`size` games that are stepped together, an action each. One that ends begins again at once.

    Each begins at one of the `starts`, as start_boards takes them, and is drawn after `max_turns`
    turns unless that is 0. The same seed and actions give the same games. No call holds the
    interpreter's lock, so threads with a batch each run in parallel.
    """

    def __init__(
        self,
        size: SupportsIndex,
        starts: Starts = "openings",
        rules: str = "standard",
        house_rules: str = "",
        max_turns: SupportsIndex = 300,
        seed: SupportsIndex | None = None,
    ) -> None:
        self._size = c.bounded("the size", size, 2**20, 1)
        turns = c.bounded("max_turns", max_turns, 2**63 - 1)
        seed = secrets.randbits(64) if seed is None else c.bounded("the seed", seed, 2**64 - 1)
        self._lock, error = threading.Lock(), c.CError()
        self._batch = lib.marengo_batch_new(self._size, turns, seed, error)
        if not self._batch:
            raise MemoryError
        # Not at exit, when a daemon thread may still be stepping it.
        weakref.finalize(self, lib.marengo_batch_free, self._batch).atexit = False
        for board in start_boards(starts, rules, house_rules):
            if not lib.marengo_batch_add_start(self._batch, board._game, error):
                raise ValueError(str(error))
        self.reset(Step())

    def __len__(self) -> int:
        return self._size

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Batch cannot be copied or pickled, but its boards can")

    def _arrays(self, out: Step | None) -> tuple[Step, Any]:
        if out is None:
            out = Step(*(np.empty((self._size, *shape), kind) for shape, kind in _LAYOUT))
        out, addresses = Step(*out), (ctypes.c_void_p * len(_LAYOUT))()
        for place, (name, array, (shape, kind)) in enumerate(zip(Step._fields, out, _LAYOUT)):
            if array is None:
                continue
            shape = (self._size, *shape)
            kinds = ("bool", "int8", "uint8") if name == "masks" else (kind,)
            if not isinstance(array, np.ndarray) or array.dtype not in kinds:
                raise TypeError(f"{name} must be an array of {kind}")
            if array.shape != shape or not array.flags.carray:
                raise ValueError(f"{name} must be writable, contiguous and of shape {shape}")
            addresses[place] = c.address_of(array)
        return out, addresses

    def reset(self, out: Step | None = None) -> Step:
        """Begins every game anew. `out` is as for step."""
        out, addresses = self._arrays(out)
        with self._lock:
            unlocked.marengo_batch_reset(self._batch, addresses, None)
        return out

    def step(self, indices: ArrayLike, out: Step | None = None) -> Step:
        """Plays an action in each game, given by its index in the mask. If one is illegal, it
        raises IllegalActionError and plays none. It returns new arrays, or fills those of `out`,
        which may leave some out."""
        numbers, error = _integers(indices), c.CError()
        if numbers.shape != (self._size,):
            raise ValueError(f"expected {self._size} indices, not the shape {numbers.shape}")
        out, addresses = self._arrays(out)
        with self._lock:
            if not unlocked.marengo_batch_step(
                self._batch, c.address_of(numbers), addresses, error
            ):
                raise IllegalActionError(str(error))
        return out

    def random_indices(self) -> NDArray[np.int64]:
        """A legal action for each game, each as likely as another."""
        indices = np.empty(self._size, np.int64)
        with self._lock:
            unlocked.marengo_batch_random(self._batch, c.address_of(indices))
        return indices

    def __getitem__(self, game: SupportsIndex) -> Board:
        """A new board at that game's position, without its history."""
        number = range(self._size)[game]
        with self._lock:
            return Board._adopt(lib.marengo_batch_game(self._batch, number))


class Net:
    """The engine's evaluation, without its search or a pipe: the shipped net, or that of a file.

    A score is the mover's, with 100 for an infantry. That of a finished game is 30000, -30000 or 0.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self._path = None if path is None else c.encode_path(path)
        if self._path:
            os.stat(self._path)
        self._lock, error = threading.Lock(), c.CError()
        self._net = lib.marengo_net_open(self._path, error)
        if not self._net:
            raise ValueError(str(error))
        weakref.finalize(self, lib.marengo_net_free, self._net).atexit = False

    def __reduce__(self) -> tuple[Any, ...]:
        return Net, (self._path,)

    def score(self, board: Board) -> int:
        return int(self.scores([board])[0])

    def scores(self, boards: Batch | Iterable[Board]) -> NDArray[np.int32]:
        """For a Batch it does not hold the interpreter's lock."""
        if isinstance(boards, Batch):
            scores = np.empty(len(boards), np.int32)
            with self._lock, boards._lock:
                done = unlocked.marengo_net_score_batch(
                    self._net, boards._batch, c.address_of(scores)
                )
        else:
            kept = list(boards)
            if not all(isinstance(board, Board) for board in kept):
                raise TypeError("expected a Batch, or Boards")
            scores = np.empty(len(kept), np.int32)
            games = (ctypes.c_void_p * len(kept))(*(board._game for board in kept))
            with self._lock:
                done = not kept or lib.marengo_net_score_games(
                    self._net, games, len(kept), c.address_of(scores)
                )
        if not done:
            raise MemoryError
        return scores
