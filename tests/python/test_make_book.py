"""scripts/make-book, and the book that it made."""

import subprocess
import sys
import unittest
from pathlib import Path

from marengo import Board, Engine, Side

ROOT = Path(__file__).resolve().parents[2]


def make_book(*arguments):
    command = [sys.executable, ROOT / "scripts/make-book", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=300)


class MakeBook(unittest.TestCase):
    def check_openings(self, text):
        openings = [line for line in text.splitlines() if line[0] != "#"]
        self.assertEqual(len(set(openings)), len(openings))
        with Engine() as engine:
            for opening in openings:
                board = Board(opening)
                self.assertEqual((board.side, board.turn_number), (Side.NORTH, 1))
                self.assertEqual(len(board.units()), 34)
                self.assertEqual(engine.query("captures", board), ["ok"])
        return len(openings)

    def test_the_book_has_quiet_and_different_openings(self):
        self.assertEqual(self.check_openings((ROOT / "data/book.txt").read_text()), 500)

    def test_the_same_flags_give_the_same_book(self):
        flags = "marengo --count 2 --nodes 50 --margin 300".split()
        book = make_book(*flags).stdout
        self.assertEqual(self.check_openings(book), 2)
        self.assertEqual(make_book(*flags).stdout, book)
        self.assertNotEqual(make_book(*flags, "--seed", "2").stdout, book)

    def test_a_missing_engine_is_named_and_nothing_is_printed(self):
        done = make_book("./no-such-engine")
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn("no-such-engine", done.stderr)
