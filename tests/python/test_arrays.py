import copy
import pickle
import random
import re
import subprocess
import sys
import threading
import unittest
from pathlib import Path

import numpy as np

from marengo import (
    PASS,
    Action,
    Board,
    Engine,
    IllegalActionError,
    Side,
    Square,
    Terrain,
    start_boards,
)
from marengo.arrays import ACTIONS, PLANES, Batch, Ending, Net, Step
from marengo.arrays import mirror_indices, mirror_masks, mirror_planes

DATA = Path(__file__).resolve().parents[2] / "data"
RULES = ["standard", "pykrieg", "debord"]
EMPTY = "_" * 25
RAID = "/".join(["AIa" + EMPTY[3:], "__i" + EMPTY[3:], *[EMPTY] * 18])


def random_games():
    """Yields each position with the action that follows. Attacks are preferred, being rare."""
    chance = random.Random(5)
    corners = [line.split()[1] for line in (DATA / "corners.txt").read_text().splitlines()[1:]]
    for rules in RULES:
        starts = [Board(kfen, rules) for kfen in corners]
        for name in ("fights", "endings", "openings"):
            starts += chance.sample(list(start_boards(name, rules)), 4)
        for board in starts:
            board.turn_limit = board.turn_number + 5
            while actions := board.legal_actions():
                attacks = [action for action in actions if str(action).startswith("x")]
                action = chance.choice(attacks if attacks and chance.random() < 0.5 else actions)
                yield board, action
                board.push(action)


def squares(planes, name, viewer):
    found = np.flatnonzero(planes[PLANES.index(name)])
    return sorted(found if viewer == Side.NORTH else 499 - found)


class Arrays(unittest.TestCase):
    def test_masks_are_the_legal_actions_and_mirroring_commutes_with_play(self):
        count = 0
        for board, action in random_games():
            mask, index, twin = board.mask(), board.index_of(action), board.mirror()
            actions = [board.action_at(index) for index in np.flatnonzero(mask)]
            self.assertEqual(sorted(actions), sorted(board.legal_actions()))
            self.assertEqual(board.action_at(index), action)
            self.assertTrue(np.array_equal(twin.planes(), mirror_planes(board.planes())))
            self.assertTrue(np.array_equal(twin.mask(), mirror_masks(mask)))
            self.assertEqual(twin.action_at(mirror_indices(index)), action.mirror())
            # From the position alone, so that nothing is owed to replaying the same history.
            twin = Board(board.kfen(), board.rules, turn_limit=board.turn_limit).mirror()
            twin.push(action.mirror())
            board.push(action)
            self.assertEqual(twin.mirror(), board)
            self.assertEqual(board.mask().any(), not board.is_game_over())
            board.pop()
            count += 1
        self.assertGreater(count, 1000)

    def test_planes_say_what_the_board_says(self):
        retreats = 0
        for board, _ in random_games():
            planes, viewer = board.planes(), board.side
            wanted = {name: [] for name in PLANES[:21]}
            for role, side in (("own", viewer), ("enemy", viewer.other)):
                for unit in board.units(side):
                    wanted[f"{role}_{unit.kind.name.lower()}"].append(unit.square)
                    wanted[f"{role}_online"] += [unit.square] * unit.online
                wanted[f"{role}_lines"] = board.network(side)
            moving = board.phase == "movement"
            wanted["moved"] = [unit.square for unit in board.units() if unit.moved and moving]
            wanted["must_retreat"] = [board.must_retreat] * (board.must_retreat is not None)
            retreats += len(wanted["must_retreat"])
            for name in wanted.keys() - PLANES[16:21]:
                self.assertEqual(squares(planes, name, viewer), wanted[name], name)
            moves, _, turns = planes[24:27, 3, 4]
            self.assertEqual(moves, (5 - board.moves_made) * moving)
            self.assertEqual(turns, board.turn_limit - board.turn_number + 1)
        self.assertGreater(retreats, 2)

    def test_planes_have_the_terrain_from_each_side(self):
        board = Board()
        for viewer in Side:
            arsenals = [Terrain.NORTH_ARSENAL + side for side in (viewer, viewer.other)]
            for name, terrain in zip(PLANES[16:21], [*arsenals, 1, 2, 3]):
                wanted = [square for square in range(500) if board.terrain_at(square) == terrain]
                self.assertEqual(squares(board.planes(viewer), name, viewer), wanted)
        self.assertEqual(list(board.planes(Side.SOUTH)[24:27, 0, 0]), [0, 0, 255])

    def test_whatever_decides_play_changes_the_planes(self):
        start = f"{RAID}/N/M/[(2B,2A)]/1/[]"
        boards = [Board(start + extra, "debord") for extra in ("", "/spent", "/retreated=2A")]
        boards += [Board(start), Board(start, turn_limit=9), Board(RAID)]
        boards += [Board(start, house_rules="relays-touch=off"), Board(f"{RAID}/N/B/pass/1/[]")]
        self.assertEqual(len({board.planes().tobytes() for board in boards}), len(boards))

    def test_the_layout_of_indices_stays(self):
        north, south = Board(), Board("startpos moves pass")
        self.assertEqual(north.index_of("1A2B"), 18 * 500)
        self.assertEqual(south.index_of("25T24S"), 18 * 500)
        self.assertEqual([north.index_of("x2A"), south.index_of("x2A")], [6001, 6498])
        self.assertEqual((north.index_of(PASS), ACTIONS), (12500, 12501))
        self.assertEqual(Square("3B").mirror(), Square("23B"))
        for bad in (0, -1, ACTIONS):
            self.assertRaises(ValueError, north.action_at, bad)
        self.assertRaises(ValueError, north.index_of, "1A4A")
        self.assertRaises(ValueError, mirror_indices, [-1])
        self.assertRaises(ValueError, mirror_masks, np.zeros(ACTIONS + 1))

    def test_numpys_integers_are_actions_and_squares(self):
        board = Board(turn_limit=np.int16(9))
        board.push(np.array(board.legal_actions("6I"))[0])
        board.play(np.array([Action("4H4J"), PASS], np.uint32))
        self.assertEqual((board.turn_number, board.unit_at(np.uint8(0))), (2, None))

    def test_all_else_works_without_numpy(self):
        code = "import sys; sys.modules['numpy'] = None; from marengo import *\n"
        code += "print(Board().perft(1)); Board().planes()"
        done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
        self.assertEqual(done.stdout, "138\n")
        self.assertIn("ImportError: arrays need NumPy", done.stderr)


class Batches(unittest.TestCase):
    def test_a_batch_plays_as_boards_do(self):
        endings = set()
        for rules in RULES:
            starts = [RAID, *list(start_boards("fights", rules))[:2]]
            batch = Batch(8, starts, rules, max_turns=4, seed=1)
            step, boards = batch.reset(), list(batch)
            for _ in range(100):
                for game, board in enumerate(boards):
                    self.assertTrue(np.array_equal(step.planes[game], board.planes()))
                    self.assertTrue(np.array_equal(step.masks[game], board.mask()))
                    self.assertEqual(step.sides[game], board.side)
                indices = batch.random_indices()
                step = batch.step(indices, out=step)
                for game, board in enumerate(boards):
                    mover = board.side
                    board.push(board.action_at(indices[game]))
                    condition, winner = board.outcome() or ("ongoing", None)
                    self.assertEqual(Ending(step.endings[game]).name.lower(), condition)
                    self.assertEqual(step.rewards[game], {None: 0, mover: 1}.get(winner, -1))
                    endings.add(condition)
                    if board.is_game_over():
                        boards[game] = board = batch[game]
                        self.assertEqual(board.turn_limit, board.turn_number + 3)
                    self.assertEqual(batch[game], board)
        self.assertLessEqual({"ongoing", "turn_limit", "arsenal_destruction"}, endings)

    def test_a_side_that_loses_by_its_own_action_gets_minus_one(self):
        batch = Batch(1, f"{RAID.replace('i', '_').replace('a', '_')[:-3]}_ia/N/M/[]/1/[]")
        for name in ("2A3B", "pass"):
            step = batch.step([batch[0].index_of(name)])
        self.assertEqual((step.rewards[0], step.endings[0]), (-1, Ending.NETWORK_COLLAPSE))

    def test_the_seed_decides_the_games(self):
        def play(seed):
            batch = Batch(4, "endings", max_turns=2, seed=seed)
            return [batch.step(batch.random_indices()).planes.tobytes() for _ in range(30)]

        self.assertTrue(play(1) == play(1) != play(2))

    def test_it_fills_the_callers_arrays(self):
        batch = Batch(3, "startpos")
        masks, rewards = np.zeros((2, 3, ACTIONS), np.int8), np.ones((2, 3), np.float32)
        step = batch.step([ACTIONS - 1] * 3, out=Step(masks=masks[1], rewards=rewards[1]))
        self.assertIsNone(step.planes)
        self.assertEqual(masks.sum(2).tolist(), [[0] * 3, [len(batch[-1].legal_actions())] * 3])
        self.assertEqual(rewards.tolist(), [[1] * 3, [0] * 3])

    def test_bad_input_raises_and_changes_nothing(self):
        batch, passes = Batch(2, "startpos"), [ACTIONS - 1] * 2
        for index in (0, -1, ACTIONS, 2**40 + passes[0], Board().index_of("1A2A")):
            self.assertRaisesRegex(IllegalActionError, "game 1", batch.step, [passes[0], index])
        frozen = np.zeros(2, np.float32)
        frozen.flags.writeable = False
        for rewards in (frozen, np.zeros(2), np.zeros(3, "f"), np.zeros(4, "f")[::2], [0, 0]):
            self.assertRaises((TypeError, ValueError), batch.step, passes, Step(rewards=rewards))
        for indices in (passes[:1], [passes], np.array(passes, float), None):
            self.assertRaises((TypeError, ValueError), batch.step, indices)
        self.assertEqual([board.kfen() for board in batch], [Board().kfen()] * 2)
        for arguments in ((0,), (2**21,), (1, []), (1, "fight"), (1, f"{RAID} moves 2A3A")):
            self.assertRaises(ValueError, Batch, *arguments)
        self.assertRaises(TypeError, copy.copy, batch)

    def test_other_threads_run_while_it_steps(self):
        # So long that only a call which lets go of the lock can give the other thread a turn.
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1000)
        batch, passes = Batch(400, "startpos", max_turns=0), [ACTIONS - 1] * 400
        arrays, go, ran = batch.reset(), threading.Event(), []
        thread = threading.Thread(target=lambda: ran.append(go.wait()))
        thread.start()
        go.set()
        for _ in range(5000):
            if not ran:
                batch.step(passes, arrays)
        self.assertTrue(ran)
        thread.join()


class Scores(unittest.TestCase):
    def test_they_are_the_engines_whatever_was_scored_before(self):
        maps = (DATA / "other_maps.txt").read_text().splitlines()[1:4]
        starts = [Board(kfen, rules) for kfen, rules in zip(maps, RULES)]
        batch = Batch(12, [*starts, *list(start_boards("fights"))[:3]], seed=1)
        for _ in range(9):
            batch.step(batch.random_indices(), Step())
        with Engine() as engine:
            replies = ["\n".join(engine.query("eval", board)) for board in batch]
        wanted = [int(re.search(r"Evaluation: ([-+]?\d+)", reply)[1]) for reply in replies]
        self.assertGreater(len(set(wanted)), 3)
        for net in (Net(), pickle.loads(pickle.dumps(Net(DATA / "marengo.net")))):
            self.assertEqual(net.scores(batch).tolist(), wanted)
            self.assertEqual(net.scores(reversed(list(batch))).tolist(), wanted[::-1])
            self.assertEqual(net.score(batch[3]), wanted[3])

    def test_finished_games_and_bad_input(self):
        net, over = Net(), [Board(f"{RAID} moves 2A3A"), Board("startpos moves pass", turn_limit=1)]
        self.assertEqual((net.scores(over).tolist(), net.scores([]).size), ([-30000, 0], 0))
        self.assertRaises(TypeError, net.scores, [Board().kfen()])
        self.assertRaises(FileNotFoundError, Net, DATA / "missing.net")
        self.assertRaisesRegex(ValueError, "book.txt", Net, DATA / "book.txt")
