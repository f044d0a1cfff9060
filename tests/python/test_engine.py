import shutil
import unittest
from pathlib import Path

from marengo import Action, Board, Engine, EngineError, Limit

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
            self.assertEqual(engine.query("retreats"), ["retreats none"])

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
