import copy
import tempfile
import unittest
from pathlib import Path

from marengo import Board, Game, parse_games, read_games

PGN = '[White "Zoë"]\n\n1. 6I6J,pass {calm} (1. pass) 2. pass 0-1\n\n'


class Games(unittest.TestCase):
    def test_a_game_has_tags_boards_and_text(self):
        (game,) = parse_games(PGN.encode("utf-16"))
        self.assertEqual((game.tags["White"], game.result), ("Zoë", "0-1"))
        self.assertEqual(list(map(str, game.mainline())), ["6I6J", "pass", "pass"])
        self.assertEqual(game.board().kfen(), Board().kfen())
        self.assertEqual(game.end().outcome().result, "0-1")
        self.assertIn("{calm}", str(copy.deepcopy(game)))
        self.assertEqual(game.text("moves").strip(), "startpos moves 6I6J pass pass")
        self.assertRaises(ValueError, game.text, "png")
        self.assertRaises(ValueError, game.set_tag, "FEN", "x")

    def test_a_board_is_saved_and_read_in_each_format(self):
        board = Board("startpos moves pass pass", "debord")
        with tempfile.TemporaryDirectory() as folder:
            for name in ("é.pgn", "game.kfen"):
                Game(board, White="Alder").save(Path(folder, name))
                (game,) = read_games(Path(folder, name))
                self.assertEqual((repr(game.end()), game.tags["White"]), (repr(board), "Alder"))
            self.assertRaises(FileNotFoundError, read_games, Path(folder, "missing"))
            self.assertRaises(OSError, game.save, Path(folder, "missing", "game.pgn"))

    def test_a_bad_game_raises_or_is_handed_over(self):
        text = PGN + '[White "B"]\n\n1. 1A2A *\n\n' + PGN
        self.assertRaisesRegex(ValueError, "1A2A", list, parse_games(text))
        errors = []
        self.assertEqual(len(list(parse_games(text, on_error=errors.append))), 2)
        self.assertEqual(len(errors), 1)
        self.assertRaises(ValueError, list, parse_games(b"\0\1\2\xff" * 9))
