"""include/marengo.h, for ctypes."""

from __future__ import annotations

import contextlib
import ctypes
import operator
import os
from ctypes import c_bool, c_char, c_char_p, c_int, c_int64, c_size_t, c_uint64, c_void_p
from pathlib import Path
from types import MemberDescriptorType
from typing import Any, SupportsIndex

ROWS, COLUMNS, SQUARES, NONE = 20, 25, 500, -1
MAX_ACTIONS, MAX_UNITS, NAME_SIZE = 801, 64, 16
PLANES, INDICES, TURN_ACTIONS = 28, 12501, 6
ITEM_TURN, ITEM_COMMENT, ITEM_GLYPH, ITEM_OPEN, ITEM_CLOSE = range(5)
SCORE_NONE, SCORE_CENTI, SCORE_MATE = range(3)
SAVE_DONE, SAVE_REFUSED = range(2)
READ_GAME, READ_BAD_GAME, READ_END = range(3)


def _ints(names: str) -> list[tuple[str, Any]]:
    return [(name, c_int) for name in names.split()]


class CError(ctypes.Structure):
    _fields_ = [("message", c_char * 1024)]

    def __str__(self) -> str:
        return str(self.message.decode(errors="replace")) or "out of memory"


class CState(ctypes.Structure):
    _fields_ = [
        ("key", c_uint64),
        ("turn", c_int64),
        ("condition", c_char_p),
        *_ints("side moves_made must_retreat winner"),
        ("battle", c_bool),
        ("attack_spent", c_bool),
        ("over", c_bool),
    ]


class CUnit(ctypes.Structure):
    _fields_ = [
        *_ints("square side kind"),
        ("letter", c_char),
        ("online", c_bool),
        ("moved", c_bool),
    ]


class CShare(ctypes.Structure):
    _fields_ = _ints("square value")


class CCombat(ctypes.Structure):
    _fields_ = [
        ("outcome", c_char_p),
        *_ints("attack defense terrain attacker_count defender_count"),
        ("attackers", CShare * (MAX_UNITS // 2)),
        ("defenders", CShare * (MAX_UNITS // 2)),
    ]


class CEffect(ctypes.Structure):
    _fields_ = [
        ("outcome", c_char_p),
        *_ints("action side removed offline_count online_count"),
        ("went_offline", c_int * MAX_UNITS),
        ("came_online", c_int * MAX_UNITS),
    ]


class CMark(ctypes.Structure):
    _fields_ = [*_ints("start end"), ("color", c_char_p)]


class CItem(ctypes.Structure):
    _fields_ = [
        ("comment", c_char_p),
        *_ints("kind glyph"),
        ("milliseconds", c_int64),
        *_ints("score_kind score depth action_count"),
        ("actions", c_int * TURN_ACTIONS),
    ]


# Each function's result, then its arguments. A string that we must free is a plain pointer.
_TYPES: dict[str, Any] = {
    "-": None,
    "b": c_bool,
    "i": c_int,
    "l": c_int64,
    "u": c_uint64,
    "z": c_size_t,
    "s": c_char_p,
    "p": c_void_p,
    "E": ctypes.POINTER(CError),
}
_SIGNATURES = """
    version:s free:-p action:iiii action_kind:ii action_from:ii action_to:ii
    square_name:sip action_name:sip parse_square:isE parse_action:isE
    game_new:psssE game_copy:pp game_free:-p rules:sp house_rules:pp set_turn_limit:bpl
    legal_actions:ipp legal_actions_at:ipip refusal:spi push:spi pop:ip play:bpsE steps:lppz
    kfen:pp first_kfen:pp perft:bpipE state:bpp terrain:ipi unit_at:bpip units:ipp
    lit_squares:ipip combat:bpip preview:bpip last_effect:bpp
    svg_marked:pppzE plane_name:si planes:bpip mask:bpp index_of_action:iii action_of_index:iii
    mirror_index:ii mirror_action:ii mirror_game:pp turn_limit:lp
    batch_new:pzluE batch_free:-p batch_add_start:bppE batch_reset:bppE batch_step:bpppE
    batch_random:bpp batch_game:ppz net_open:psE net_free:-p net_score_games:bppzp
    net_score_batch:bppp
    reader_open:psssE reader_of_bytes:pszssE reader_free:-p reader_next:ippE
    record_new:ppE record_free:-p record_game:pp record_tag_name:spz record_tag:sps
    record_set_tag:bpssE record_items:lppz record_set_items:bppzE record_text:ppsE
    writer_open:psE writer_add:bppE writer_commit:ipbE writer_free:-p
"""


def _load(loader: type[ctypes.CDLL]) -> ctypes.CDLL:
    try:
        library = loader(str(Path(__file__).with_name("libmarengo.so")))
    except OSError as error:
        advice = "pip builds libmarengo when it installs this package; it needs PCRE2 and Jansson"
        raise ImportError(f"{error} ({advice})") from None
    for entry in _SIGNATURES.split():
        name, letters = entry.split(":")
        function = getattr(library, f"marengo_{name}")
        function.restype, *function.argtypes = (_TYPES[letter] for letter in letters)
    return library


# Calls hold the interpreter's lock, so threads that share a board cannot corrupt it. Those that may
# take long go through `unlocked`, on objects that no other thread can reach.
lib = _load(ctypes.PyDLL)
unlocked = _load(ctypes.CDLL)


def encode(text: str) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"expected a str, not {type(text).__name__}")
    if "\0" in text:
        raise ValueError("the text holds a NUL character")
    return text.encode()


def encode_path(path: str | os.PathLike[str]) -> bytes:
    """Absolute, since the folder may change meanwhile, and a name such as "-" is no file's."""
    name = os.fsencode(Path(os.fsdecode(path)).absolute())
    if b"\0" in name:
        raise ValueError("the path holds a NUL character")
    return name


def take_string(pointer: int | None, error: CError | None = None) -> str:
    """Decodes and frees a string of the library's."""
    if not pointer:
        raise ValueError(str(error)) if error else MemoryError()
    try:
        return ctypes.string_at(pointer).decode()
    finally:
        lib.marengo_free(pointer)


def bounded(name: str, value: SupportsIndex, high: int, low: int = 0) -> int:
    """Takes NumPy's integers too. ctypes would drop the high bits of a number that is too large."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
    if not low <= number <= high:
        raise ValueError(f"{name} must be from {low} to {high}, not {number}")
    return number


def numpy() -> Any:
    """The package needs it only for arrays."""
    try:
        import numpy
    except ImportError:
        raise ImportError("arrays need NumPy: pip install numpy", name="numpy") from None
    return numpy


def address_of(array: Any) -> int:
    """Of a writable, contiguous array. It is several times as fast as array.ctypes.data."""
    return ctypes.addressof(c_char.from_buffer(array))


def added_attributes(instance: object, base: type) -> dict[str, Any]:
    """What a subclass of `base` keeps on the instance, in its __dict__ or its __slots__."""
    found = dict(getattr(instance, "__dict__", {}))
    for owner in type(instance).__mro__:
        for name, member in vars(owner).items() if owner not in base.__mro__ else ():
            if isinstance(member, MemberDescriptorType):
                with contextlib.suppress(AttributeError):
                    found[name] = member.__get__(instance)
    return found


def restore_attributes(instance: object, attributes: dict[str, Any]) -> None:
    for name, value in attributes.items():
        object.__setattr__(instance, name, value)
