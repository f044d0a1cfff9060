#!/usr/bin/env python3
"""A small engine: it marches on the enemy, stays online, and attacks when it can.

docs/writing-an-engine.md explains it.
"""

import sys

from marengo import Action, ActionKind, Board, Square

GAINS = {"arsenal": 2000, "capture": 1000, "retreat": 5}


def value(board: Board, action: Action, enemies: list[Square]) -> int:
    effect = board.preview(action)
    score = GAINS.get(effect.outcome, 0)
    score += sum(30 if square in enemies else -50 for square in effect.went_offline)
    start, end = action.from_square, action.to_square
    if action.kind == ActionKind.MOVE and start is not None and end is not None:
        score += 10 * (min(map(start.distance, enemies)) - min(map(end.distance, enemies))) - 1
    return score


def choose_turn(board: Board) -> list[Action]:
    """Takes the action that looks best, until the turn is over."""
    board, side = board.copy(), board.side
    enemies = [unit.square for unit in board.units(side.other)]
    turn: list[Action] = []
    while board.side == side and not board.is_game_over():
        turn.append(max(board.legal_actions(), key=lambda action: value(board, action, enemies)))
        board.push(turn[-1])
    return turn


def perft(board: Board, depth: int) -> None:
    total = 0
    for action in board.legal_actions():
        board.push(action)
        count = board.perft(depth - 1)
        board.pop()
        print(f"{action}: {count}")
        total += count
    print(f"\nNodes searched: {total}")


def main() -> None:
    board = Board()
    for line in sys.stdin:
        command, _, rest = line.strip().partition(" ")
        try:
            if command == "uci":
                print("id name PythonBot\nuciok")
            elif command == "isready":
                print("readyok")
            elif command == "position":
                board = Board(rest)
            elif command == "go" and rest.startswith("perft "):
                perft(board.copy(), int(rest.split()[1]))
            elif command == "go":
                print("bestmove", ",".join(map(str, choose_turn(board))) or "(none)")
            elif command == "quit":
                return
        except ValueError as error:
            print("error", error)
        sys.stdout.flush()


if __name__ == "__main__":
    main()
