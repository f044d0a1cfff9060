"""A Gymnasium environment: gymnasium.make("marengo.env:GameOfWar-v0"). It needs Gymnasium."""

from __future__ import annotations

from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from . import _library as c
from .arrays import ACTIONS, PLANES, PLANES_SHAPE, Net
from .board import Board
from .engine import Engine, Limit
from .notation import Actions, Side
from .players import DEFAULT_LIMIT, Contestant, Player, engine_at, finish_turn
from .starts import Starts, start_boards

_HIGHEST = {"moves_left": 5, "turns_left": 255}
_ATTEMPTS = 100  # to find a start that the opponent's first turn does not end


class GameOfWarEnv(gymnasium.Env["NDArray[np.uint8]", "np.int64"]):
    """A step is one action, by its index. When it ends the turn, the opponent plays its own.

    The observation is Board.planes, and info["action_mask"] has the legal actions. A win is worth
    1 and a loss -1. An illegal action loses, and info["illegal_action"] says why. After `max_turns`
    turns, counting both sides', the game is truncated. As each of your turns begins, you also get
    `score_reward` for each infantry by which the net's score has risen since the one before.

    `opponent` is a level from 0 to 10, an Engine, or a function from a Board to an action or
    several; `limit` is for engines. `starts` are as for start_boards. You play `side`, or by
    default the side to move at the start. reset takes the options "start" and "side".
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}

    def __init__(
        self,
        opponent: Contestant = 0,
        starts: Starts = "openings",
        side: Side | None = None,
        rules: str = "standard",
        house_rules: str = "",
        max_turns: int = 300,
        limit: Limit = DEFAULT_LIMIT,
        score_reward: float = 0,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise ValueError(f"the only render_mode is 'ansi', not {render_mode!r}")
        highest = np.array([_HIGHEST.get(name, 1) for name in PLANES], np.uint8)
        high = np.broadcast_to(highest[:, None, None], PLANES_SHAPE)
        self.observation_space = gymnasium.spaces.Box(0, high, dtype=np.uint8)
        self.action_space = gymnasium.spaces.Discrete(ACTIONS)
        self.render_mode = render_mode
        self._rules, self._limit = (rules, house_rules), limit
        self._starts = [
            (board.kfen(), board.rules, board.house_rules, board.turn_limit)
            for board in start_boards(starts, rules, house_rules)
        ]
        self._max_turns = c.bounded("max_turns", max_turns, 2**62)
        self._score_reward, self._score = float(score_reward), 0
        self._net = Net() if score_reward else None
        self._chosen_side = None if side is None else Side(side)
        self._opponent: Engine | Player
        self._own_engine: Engine | None
        if isinstance(opponent, Engine) or callable(opponent):
            self._opponent, self._own_engine = opponent, None
        else:
            self._opponent = self._own_engine = engine_at(opponent)
        self.board = Board(*self._starts[0])  # the game in play
        self.side = self.board.side
        self._over = True

    def _reply(self, board: Board) -> Actions:
        if isinstance(self._opponent, Engine):
            return self._opponent.play(board, self._limit).actions
        return self._opponent(board)

    def _let_opponent_play(self) -> None:
        if self.board.side != self.side:
            finish_turn(self.board, self._reply)

    def _rescore(self) -> float:
        """The reward for the change. The net has learnt only from the beginnings of turns."""
        before, self._score = self._score, self._net.score(self.board) if self._net else 0
        return self._score_reward * (self._score - before) / 100

    def _begin(self, options: dict[str, Any]) -> None:
        if "start" in options:
            choices = list(start_boards(options["start"], *self._rules))
            board = choices[self.np_random.integers(len(choices))]
        else:
            board = Board(*self._starts[self.np_random.integers(len(self._starts))])
        limits = board.turn_limit, self._max_turns and board.turn_number - 1 + self._max_turns
        board.turn_limit = min(filter(None, limits), default=0)
        side = options.get("side", self._chosen_side)
        self.board, self.side = board, board.side if side is None else Side(side)
        if isinstance(self._opponent, Engine):
            self._opponent._offer("Seed", self.np_random.integers(2**31))
            self._opponent.new_game()
        self._let_opponent_play()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        super().reset(seed=seed)
        if unknown := set(options or ()) - {"start", "side"}:
            raise ValueError(f"the options are start and side, not {unknown.pop()!r}")
        self._over = True
        for _ in range(_ATTEMPTS):
            self._begin(options or {})
            if not self.board.is_game_over():
                self._over = False
                self._rescore()
                return self.board.planes(self.side), self._info()
        raise ValueError("from these starts the game ends before your first turn")

    def step(
        self, action: SupportsIndex
    ) -> tuple[NDArray[np.uint8], float, bool, bool, dict[str, Any]]:
        if self._over:
            raise gymnasium.error.ResetNeeded("no game is in play; call reset()")
        index = c.bounded("an action's index", action, ACTIONS - 1)
        turn = self.board.turn_number
        self._over = True  # and it stays so if the opponent raises
        try:
            self.board.push(self.board.action_at(index))
        except ValueError as error:
            info = {**self._info(), "illegal_action": str(error)}
            return self.board.planes(self.side), -1.0, True, False, info
        self._let_opponent_play()
        outcome = self.board.outcome()
        self._over = outcome is not None
        reward = {self.side: 1.0, None: 0.0}.get(outcome.winner if outcome else None, -1.0)
        if not outcome and self.board.turn_number != turn:
            reward = self._rescore()
        truncated = outcome is not None and outcome.condition == "turn_limit"
        planes = self.board.planes(self.side)
        return planes, reward, self._over and not truncated, truncated, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """Under the name that maskable learners look for."""
        return self.board.mask()

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks().view(np.int8)}  # as Discrete.sample takes it

    def render(self) -> Any:
        return str(self.board) if self.render_mode else None

    def close(self) -> None:
        if self._own_engine:
            self._own_engine.quit()


gymnasium.register("GameOfWar-v0", entry_point=f"{__name__}:GameOfWarEnv")
