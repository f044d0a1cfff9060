#!/usr/bin/env python3
"""How fast the installed Python package is, on one core and in processor time. It needs NumPy."""

import random
import time
from collections.abc import Callable

from marengo import Board, start_boards
from marengo.arrays import Batch, Net

SECONDS = 1


def report(title: str, work: Callable[[], int]) -> None:
    """`work` returns how many things it did."""
    start, done = time.process_time(), 0
    while (seconds := time.process_time() - start) < SECONDS:
        done += work()
    print(f"{done / seconds:12,.0f} a second: {title}")


def walk(board: Board, depth: int) -> int:
    leaves = 0
    for action in board.legal_actions():
        board.push(action)
        leaves += walk(board, depth - 1) if depth > 1 else 1
        board.pop()
    return leaves


def play_one_board(start: Board) -> int:
    board, steps = start.copy(), 0
    while steps < 1000 and not board.is_game_over():
        board.planes()
        board.mask()
        board.push(random.choice(board.legal_actions()))
        steps += 1
    return steps


def report_batch(size: int) -> None:
    batch = Batch(size, "fights", seed=1)
    arrays = batch.reset()

    def step() -> int:
        batch.step(batch.random_indices(), out=arrays)
        return size

    report(f"random steps with planes and masks, in a batch of {size}", step)


def main() -> None:
    board, fights = Board(), list(start_boards("fights"))
    if walk(board, 2) != board.perft(2):
        raise SystemExit("the walk and the library's perft disagree")
    report("leaves of perft 2, with push and pop", lambda: walk(board, 2))
    report(
        "random steps with planes and masks, in a Python loop",
        lambda: play_one_board(random.choice(fights)),
    )
    for size in (16, 256, 4096):
        report_batch(size)
    net, batch = Net(), Batch(len(fights), fights, seed=1)
    report("boards scored by the net, in a batch", lambda: len(net.scores(batch)))
    report("boards scored by the net, in a list", lambda: len(net.scores(fights)))


if __name__ == "__main__":
    main()
