"""The environment and matches."""

import io
import math
import random
import shutil
import tempfile
import unittest
from contextlib import redirect_stderr
from pathlib import Path

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env

from marengo import PASS, Board, Engine, EngineError, IllegalActionError, Limit, Side
from marengo import play_match, random_player, read_games
from marengo.arrays import Net
from marengo.env import GameOfWarEnv

FAKE = str(Path(shutil.which("marengo")).parent / "tests" / "fake-engine")
EMPTY = "_" * 25
# Whoever moves first can take the other's arsenal.
RACE = "/".join(["AI" + EMPTY[2:], "ai" + EMPTY[2:], *[EMPTY] * 18])


def passer(board):
    return PASS if board.must_retreat is None else board.legal_actions()[0]


def raider(board):
    return ("2A1B", "2B1A")[board.side]


class Environment(unittest.TestCase):
    def make(self, **options):
        env = gymnasium.make("marengo.env:GameOfWar-v0", **options)
        self.addCleanup(env.close)
        return env

    def test_gymnasiums_own_check_passes(self):
        check_env(self.make().unwrapped)
        check_env(self.make(opponent=3, starts="fights", side=Side.SOUTH, score_reward=1).unwrapped)
        check_env(self.make(opponent=passer, starts="endings", render_mode="ansi").unwrapped)

    def test_a_seed_repeats_a_whole_game_against_the_engine(self):
        env = self.make(opponent=2, starts="fights", rules="debord", max_turns=12)

        def play(seed):
            env.action_space.seed(seed)
            (planes, info), over = env.reset(seed=seed), False
            while not over:
                board = env.unwrapped.board
                self.assertTrue(np.array_equal(planes, board.planes()))
                self.assertEqual(info["action_mask"].sum(), len(board.legal_actions()))
                index = env.action_space.sample(info["action_mask"])
                planes, _, terminated, truncated, info = env.step(index)
                over = terminated or truncated
            return board.position_command()

        self.assertTrue(play(1) == play(1) != play(2))

    def test_each_ending_has_its_reward(self):
        for opponent, name, wanted in [
            (raider, "2A1B", (1, True, False)),
            (raider, "pass", (-1, True, False)),
            (passer, "pass", (0, False, True)),
            (passer, "2A2B", (-1, True, False)),
        ]:
            env = self.make(opponent=opponent, starts=RACE, max_turns=2)
            env.reset()
            board = env.unwrapped.board
            planes, *ending, info = env.step(board.index_of(name))
            self.assertEqual(tuple(ending), wanted)
            self.assertEqual("occupied" in info.get("illegal_action", ""), name == "2A2B")
            self.assertTrue(np.array_equal(planes, board.planes(Side.NORTH)))
            self.assertRaises(gymnasium.error.ResetNeeded, env.step, 0)

    def test_the_score_reward_comes_as_each_turn_begins(self):
        env, net = self.make(opponent=passer, starts="startpos", score_reward=0.5), Net()
        env.reset()
        board = env.unwrapped.board
        for names in (["6I6J", "pass"], ["4H4J", "pass"]):
            before = net.score(board)
            rewards = [env.step(board.index_of(name))[1] for name in names]
            self.assertEqual(rewards, [0, 0.5 * (net.score(board) - before) / 100])

    def test_reset_takes_a_start_and_a_side(self):
        with Engine([FAKE]) as engine:
            env = self.make(opponent=engine)
            env.reset(options={"start": Board(rules="debord"), "side": Side.SOUTH})
            board = env.unwrapped.board
            self.assertEqual(
                (board.rules, board.side, board.turn_limit), ("debord", Side.SOUTH, 300)
            )

    def test_mistakes_are_named(self):
        env = GameOfWarEnv(raider, RACE, Side.SOUTH)
        self.assertRaisesRegex(ValueError, "before your first turn", env.reset)
        self.assertRaisesRegex(ValueError, "'sied'", env.reset, options={"sied": 0})
        self.assertRaisesRegex(ValueError, "level", GameOfWarEnv, 11)
        for answer, message in (([], "no action"), ("pass pass", "already over"), ("1A2A", "1A2A")):
            env = GameOfWarEnv(lambda board: answer, "startpos", Side.SOUTH)
            self.assertRaisesRegex(ValueError, message, env.reset)

    def test_it_runs_in_other_processes(self):
        envs = gymnasium.make_vec("GameOfWar-v0", 2, "async", starts="fights")
        self.addCleanup(envs.close)
        _, info = envs.reset(seed=1)
        planes, *_ = envs.step(envs.action_space.sample(tuple(info["action_mask"])))
        self.assertEqual(planes.shape, (2, 28, 20, 25))


class Matches(unittest.TestCase):
    def test_two_functions_get_counts_and_an_elo(self):
        result = play_match(raider, passer, 8, starts=RACE, max_turns=2, concurrency=2)
        self.assertEqual(result[:3], (8, 0, 0))
        self.assertTrue(result.interval[0] < result.elo < result.interval[1] and result.elo > 200)
        self.assertEqual([row["name"] for row in result.report["engines"]], ["raider", "passer"])
        even = play_match(raider, raider, 4, starts=[Board(RACE)])
        self.assertTrue(even[:3] == (2, 0, 2) and math.isclose(even.elo, 0, abs_tol=1e-6))

    def test_a_function_sees_the_rules_the_limit_and_the_history(self):
        seen = []
        options = {"rules": "debord", "house_rules": "networks=off", "max_turns": 3}
        play_match(
            lambda board: seen.append(board) or PASS, passer, 2, starts="startpos", **options
        )
        wanted = [Board("startpos moves" + " pass" * n, *options.values()) for n in (0, 2, 1)]
        self.assertEqual(seen, wanted)
        self.assertEqual(seen[1].history, [PASS, PASS])

    def test_engines_play_with_their_options_and_limits(self):
        random.seed(1)
        with tempfile.TemporaryDirectory() as folder, Engine() as engine:
            engine.configure({"Hash": 2, "Rules": "debord"})
            log, pgn = Path(folder, "log"), Path(folder, "games.pgn")
            flags = ["-log", log, "-pgnout", pgn]
            limits = Limit(nodes=33), Limit(time=5, depth=1)
            play_match(engine, 1, 2, limits, starts="fights", max_turns=4, flags=flags)
            for words in ("hash value 2", "level value 1", "go nodes 33", "movetime 5000 depth 1"):
                self.assertIn(words, log.read_text())
            self.assertEqual([game.tags["Rules"] for game in read_games(pgn)], ["standard"] * 2)
        result = play_match(random_player, 10, 2, Limit(nodes=200), starts=RACE)
        self.assertGreaterEqual(result.losses, 1)
        self.assertEqual([row["forfeits"] for row in result.report["engines"]], [{}, {}])

    def test_a_forfeit_is_told(self):
        with Engine([FAKE, "--fault=illegal"]) as engine, redirect_stderr(io.StringIO()) as told:
            self.assertEqual(play_match(engine, passer, 2).losses, 2)
        self.assertIn("'illegal_action': 2", told.getvalue())

    def test_what_goes_wrong_is_raised(self):
        self.assertRaises(ZeroDivisionError, play_match, lambda board: 1 / 0, 0, 2)
        self.assertRaises(IllegalActionError, play_match, passer, lambda board: "1A2A", 2)
        self.assertRaisesRegex(EngineError, "-nope", play_match, 0, 0, 2, flags=["-nope"])
        self.assertRaisesRegex(ValueError, "even", play_match, 0, 0, 3)
        self.assertRaisesRegex(ValueError, "rules", play_match, 0, 0, starts=Board(rules="debord"))
        self.assertRaises(ValueError, play_match, 0, 0, 2, Limit(mate=1))
        self.assertRaises(TypeError, play_match, "marengo", 0)
