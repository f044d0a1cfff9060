"""Guy Debord's A Game of War: the rules, game records, and a client for engines.

>>> board = Board()
>>> board.push("6I6J")
>>> board.push("pass")
>>> board.side
<Side.SOUTH: 1>
"""

from ._library import lib as _lib
from .board import Board, Combat, Effect, Outcome, Terrain, Unit, UnitKind
from .engine import Engine, EngineError, Info, Limit, PlayResult
from .games import Game, parse_games, read_games, save_games
from .match import MatchResult, play_match
from .notation import PASS, Action, ActionKind, IllegalActionError, Side, Square
from .players import random_player
from .starts import start_boards
from .turns import Line, Turn

__version__: str = _lib.marengo_version().decode()

__all__ = [
    "PASS",
    "Action",
    "ActionKind",
    "Board",
    "Combat",
    "Effect",
    "Engine",
    "EngineError",
    "Game",
    "IllegalActionError",
    "Info",
    "Limit",
    "Line",
    "MatchResult",
    "Outcome",
    "PlayResult",
    "Side",
    "Square",
    "Terrain",
    "Turn",
    "Unit",
    "UnitKind",
    "parse_games",
    "play_match",
    "random_player",
    "read_games",
    "save_games",
    "start_boards",
]
