#!/usr/bin/env python3
"""A small engine: it marches on the enemy, stays online, and attacks when it can.

docs/writing-an-engine.md explains it.
"""

import sys

from marengo import Action, Board, Square, UnitKind

GAINS = {"arsenal": 2000, "capture": 1000, "retreat": 5}


def placement(board: Board, square: Square, enemies: list[Square]) -> int:
    """A unit should be well defended and near the enemy; a relay, five squares back."""
    unit, combat = board.unit_at(square), board.combat(square)
    wanted = 5 if unit and unit.kind >= UnitKind.RELAY else 0
    nearest = min(map(square.distance, enemies))
    return 3 * min(combat.defense - combat.attack, 25) - 10 * abs(nearest - wanted)


def value(board: Board, action: Action, enemies: list[Square]) -> int:
    effect = board.preview(action)
    score = GAINS.get(effect.outcome, 0)
    start, end = action.from_square, action.to_square
    if start is None or end is None:  # an attack or a pass
        return score
    score += 100 * len(effect.came_online) - 1
    score += sum(30 if square in enemies else -100 for square in effect.went_offline)
    score -= placement(board, start, enemies)
    board.push(action)
    score += placement(board, end, enemies)
    board.pop()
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
