import os
import shutil
import tempfile
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

from marengo import Action, Board, Engine, EngineError, Limit

NET = Path(__file__).resolve().parents[2] / "data" / "marengo.net"
FAKE = str(Path(shutil.which("marengo")).parent / "tests" / "fake-engine")


class Engines(unittest.TestCase):
    def test_a_whole_game_against_marengo(self):
        board = Board(turn_limit=300)
        with Engine() as engine, Engine([FAKE, "--one-action"]) as fake:
            self.assertIn("Marengo", engine.name)
            engine.configure({"Hash": 1, "Clear Hash": None})
            while not board.is_game_over():
                turn = board.turn_number
                board.play((engine, fake)[board.side].play(board, Limit(nodes=50)).actions)
                self.assertTrue(board.turn_number == turn + 1 or board.is_game_over())
            self.assertEqual(engine.query("query gameover", board), ["response true"])
            self.assertRaises(ValueError, engine.play, board, Limit(nodes=1))

    def test_analysis_gives_legal_lines_under_the_boards_rules(self):
        board = Board(rules="debord")
        with Engine() as engine:
            lines = engine.analyse(board, Limit(nodes=500), multipv=3)
            self.assertEqual(len(lines), 3)
            for line in lines:
                board.copy().play(line.pv)
                self.assertIsInstance(line.pv[0], Action)
                self.assertIsNotNone(line.score)
            self.assertEqual(engine.query("kfen"), [f"kfen {board.kfen()}"])

    def test_a_refused_command_leaves_the_engine_running(self):
        with Engine() as engine:
            self.assertRaisesRegex(EngineError, "Invalid value", engine.configure, {"Hash": "x"})
            self.assertRaises(ValueError, engine.query, "status\nquit")
            self.assertRaises(ValueError, engine.play, Board(), Limit())
            self.assertRaises(ValueError, engine.query, "go nodes 1")
            self.assertRaisesRegex(EngineError, "nodes", engine.play, Board(), Limit(nodes=-1))
            self.assertRaisesRegex(
                EngineError, "1A2A", engine.analyse, Board(), Limit(nodes=9), searchmoves=["1A2A"]
            )
            self.assertRaises(EngineError, engine.analyse, Board(), Limit(nodes=9), multipv=0)
            self.assertEqual(engine.query("isready"), [])
            self.assertEqual(engine.query("retreats"), ["retreats none"])

    def test_searchmoves_takes_actions_and_whole_turns(self):
        turns = ["6I6J,4H4J,pass", [Action("3D2C"), "pass"]]
        with Engine() as engine:
            lines = engine.analyse(Board(), Limit(nodes=500), multipv=3, searchmoves=turns)
            self.assertEqual(len(lines), 2)
            firsts = {frozenset(map(str, line.pv[: line.pv.index("pass")])) for line in lines}
            self.assertEqual(firsts, {frozenset(["6I6J", "4H4J"]), frozenset(["3D2C"])})
            (line,) = engine.analyse(Board(), Limit(nodes=50), searchmoves=[Action("6I6J")])
            self.assertEqual(str(line.pv[0]), "6I6J")

    def test_a_search_plays_nothing_on_a_subclass(self):
        class Logged(Board):
            def push(self, action):
                self.log.append(action)
                super().push(action)

        board = Logged()
        board.log = []
        with Engine() as engine:
            self.assertTrue(engine.play(board, Limit(nodes=5)).actions)
        self.assertEqual(board.log, [])

    def test_any_path_can_be_a_value(self):
        names = ["a\xa0b\u3000\u200d", "tab\t", " blank ", "'quoted'", "<empty>", "\udcff value x"]
        with tempfile.TemporaryDirectory() as folder:
            self.addCleanup(os.chdir, os.getcwd())
            os.chdir(folder)
            with Engine() as engine:
                for name in names:
                    for value in (Path(name), os.fsencode(name), os.path.abspath(name)):
                        self.assertRaises(EngineError, engine.configure, {"EvalFile": value})
                        os.symlink(NET, name)
                        engine.configure({"EvalFile": value})
                        os.unlink(name)

    def test_an_option_set_by_hand_does_not_change_the_boards_rules(self):
        with Engine() as engine:
            standard = engine.query("rules", Board())
            engine.query("setoption name Rules value debord")
            self.assertEqual(engine.query("rules", Board()), standard)

    def test_threads_that_share_an_engine_get_their_own_answers(self):
        def ask(turns):
            board = Board("startpos moves" + " pass" * turns, ("standard", "debord")[turns % 2])
            self.assertEqual(engine.query("kfen", board), [f"kfen {board.kfen()}"])
            self.assertEqual(
                len(engine.analyse(board, Limit(nodes=20), 1 + turns % 2)), 1 + turns % 2
            )
            board.play(engine.play(board, Limit(nodes=20)).actions)
            return board.turn_number

        with Engine() as engine, ThreadPoolExecutor(4) as pool:
            self.assertEqual(list(pool.map(ask, range(24))), list(range(2, 26)))

    def test_another_thread_can_end_a_search(self):
        engine = Engine()
        timer = threading.Timer(0.1, engine.quit)
        timer.start()
        with self.assertRaises(EngineError):
            while True:
                engine.play(Board(), Limit(time=100))
        timer.join()

    def test_the_child_of_a_fork_gets_its_own_engine(self):
        with Engine() as engine:
            engine.configure({"Rules": "debord"})
            rules = engine.query("rules")
            engine.query("play pass")
            if not (child := os.fork()):
                try:
                    good = engine.query("rules") == rules and "=1" in engine.query("status")[0]
                    engine.quit()
                    os._exit(0 if good else 1)
                finally:
                    os._exit(2)
            self.assertEqual(os.waitpid(child, 0)[1], 0)
            self.assertIn("turn_number=2", engine.query("status")[0])

    def test_the_package_brings_its_engine(self):
        with mock.patch.dict(os.environ, PATH=""), Engine() as engine:
            self.assertIn("site-packages", engine.command[0])
            self.assertTrue(engine.play(Board(), Limit(nodes=10)).actions)

    def test_faults_are_exceptions(self):
        faults = {"crash": "status 3", "illegal": "1A25T", "error": "rather not", "hang": "in time"}
        for fault, message in {**faults, "two-turns": "already over"}.items():
            with self.subTest(fault), Engine([FAKE, f"--fault={fault}"]) as engine:
                limit = Limit(time=0.01)
                if fault == "hang":
                    engine.timeout = 0.5
                self.assertRaisesRegex(EngineError, message, engine.play, Board(), limit)
        with Engine([FAKE, "--plain"]) as engine:
            board = Board(rules="debord")
            self.assertRaisesRegex(EngineError, "rules", engine.play, board, Limit(nodes=1))
