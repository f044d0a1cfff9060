#!/usr/bin/env python3
"""How fast the installed Python package walks perft 2 with push and pop, in processor time."""

import time

from marengo import Board

ROUNDS = 20


def walk(board: Board, depth: int) -> int:
    leaves = 0
    for action in board.legal_actions():
        board.push(action)
        leaves += walk(board, depth - 1) if depth > 1 else 1
        board.pop()
    return leaves


def main() -> None:
    board = Board()
    start = time.process_time()
    leaves = sum(walk(board, 2) for _ in range(ROUNDS))
    seconds = time.process_time() - start
    if leaves != ROUNDS * board.perft(2):
        raise SystemExit("the walk and the library's perft disagree")
    print(f"perft 2 with push and pop: {leaves / seconds:,.0f} leaves a second")


if __name__ == "__main__":
    main()
