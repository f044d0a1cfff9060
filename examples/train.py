#!/usr/bin/env python3
"""Makes games with the engine, fits a linear policy to them, and rates it against a random player.

usage: train.py [GAMES_TO_LEARN_FROM [GAMES_TO_RATE_ON]]
"""

from __future__ import annotations

import random
import sys

import numpy as np
from numpy.typing import NDArray

from marengo import Action, Board, Engine, Game, Limit, play_match, random_player, start_boards
from marengo.arrays import ACTIONS, PLANES

# An index is cell * 500 + square, and the cell is a step within the 5 by 5 around that square.
CELL, ORIGIN = np.divmod(np.arange(ACTIONS), 500)
ATTACK, PASS = CELL == 12, CELL == 25
TARGET = np.where(PASS, ORIGIN, ORIGIN + (CELL // 5 - 2) * 25 + CELL % 5 - 2)
SEEN = [PLANES.index(name) for name in "own_online enemy_online own_lines enemy_arsenal".split()]
RELAYS = [PLANES.index("own_relay"), PLANES.index("own_swift_relay")]
ROW, COLUMN = np.divmod(np.arange(500), 25)
DISTANCE = np.hypot(ROW[:, None] - ROW, COLUMN[:, None] - COLUMN)
BLUR = np.hstack([np.exp(-DISTANCE / reach) for reach in (0.3, 1, 4)]).astype(np.float32)


def features(board: Board) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
    """The legal actions, and a row for each: what a move comes nearer to, or what kind it is."""
    legal = np.flatnonzero(board.mask())
    planes = board.planes().reshape(len(PLANES), 500)
    nearness = np.log(planes[SEEN] @ BLUR + 0.01).reshape(-1, 500).T
    gain = nearness[TARGET[legal]] - nearness[ORIGIN[legal]]
    relay = planes[RELAYS].sum(0)[ORIGIN[legal], None] > 0
    kinds = np.stack([ATTACK[legal], PASS[legal]], 1)
    return legal, np.hstack([gain * ~relay, gain * relay, 4 * kinds], dtype=np.float32)


def make_games(count: int) -> list[Game]:
    """The engine plays on from fights and from won endings, for 30 turns at most."""
    starts = [*start_boards("fights"), *start_boards("endings")]
    games = []
    with Engine() as engine:
        for _ in range(count):
            board = random.choice(starts).copy()
            board.turn_limit = board.turn_number + 29
            while not board.is_game_over():
                board.play(engine.play(board, Limit(nodes=300)).actions)
            games.append(Game(board))
    return games


def fit(games: list[Game]) -> NDArray[np.float32]:
    """Softmax regression on the actions that the engine chose."""
    examples = []
    for game in games:
        board = game.board()
        for action in game.mainline():
            legal, rows = features(board)
            examples += [
                (rows, chosen) for chosen in np.flatnonzero(legal == board.index_of(action))
            ]
            board.push(action)
    weights = np.zeros(examples[0][0].shape[1], np.float32)
    for epoch in range(1, 5):
        random.shuffle(examples)
        loss = 0.0
        for rows, chosen in examples:
            logits = rows @ weights
            chances = np.exp(logits - logits.max())
            chances /= chances.sum()
            weights += 0.01 / epoch * (rows[chosen] - chances @ rows)
            loss -= np.log(chances[chosen])
        print(f"epoch {epoch}: a loss of {loss / len(examples):.3f} on {len(examples)} actions")
    return weights


def main(games_to_learn_from: int = 200, games_to_rate_on: int = 100) -> None:
    random.seed(1)
    weights = fit(make_games(games_to_learn_from))

    def policy(board: Board) -> Action:
        legal, rows = features(board)
        logits = rows @ weights
        logits[PASS[legal]] -= np.log(len(legal))  # or it beats the moves, which split their share
        return board.action_at(legal[np.argmax(logits)])

    result = play_match(policy, random_player, games_to_rate_on)
    low, high = result.interval
    print(f"{result.wins} wins, {result.draws} draws, {result.losses} losses")
    print(f"Elo against random play: {result.elo:+.0f} ({low:+.0f} to {high:+.0f})")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
