"""Players that are Python functions, and the engine at a level."""

from __future__ import annotations

import random
from collections.abc import Callable
from typing import Union

from . import _library as c
from ._process import program
from .board import Board
from .engine import Engine, Limit
from .notation import Action, ActionList, Actions, IllegalActionError

# It gets a copy of the board, and returns an action or several. It is asked until its turn is over.
Player = Callable[[Board], Actions]
# The package's engine at a level, an Engine, or such a function.
Contestant = Union[int, Engine, Player]

TOP_LEVEL = 10
# Every level below the top has its own, lower cap on a turn's nodes.
DEFAULT_LIMIT = Limit(nodes=20_000)


def random_player(board: Board) -> Action:
    """Any legal action, drawn by the `random` module."""
    return random.choice(board.legal_actions())


def finish_turn(board: Board, player: Player) -> ActionList:
    """Plays the rest of the turn on the board, and returns it."""
    turn, played = board.turn_number, ActionList()
    while board.turn_number == turn and not board.is_game_over():
        actions = ActionList.of(player(board.copy()))
        if not actions:
            raise ValueError("the player returned no action")
        for action in actions:
            if board.turn_number != turn:
                raise IllegalActionError(f"{action}: the turn is already over")
            board.push(action)
        played += actions
    return played


def engine_at(level: int) -> Engine:
    """The package's own engine, whatever is on PATH, so that a level always means the same."""
    options = {"Level": c.bounded("a level", level, TOP_LEVEL), "Hash": 4}
    engine = Engine(program("marengo"))
    engine.configure(options)
    return engine
