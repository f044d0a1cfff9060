import copy
import pickle
import tempfile
import threading
import unittest
from pathlib import Path

from marengo import Board, Game, Turn, parse_games, read_games, save_games

PGN = '[White "Zoë"]\n\n1. 6I6J,pass {calm} (1. pass) 2. pass 0-1\n\n'
NOTED = """{Before} 1. 6I6J,pass $1 $18 {+0.35/7 0.102s} {Bold} {} ({Or} 1. 4H4J,pass {-M2}
(1. pass) 2. pass) ({Nothing else}) 2. pass 3. 4H4J 1-0"""
RAID = "/".join(["AIa" + "_" * 22, "__i" + "_" * 22, *["_" * 25] * 18])


def movetext(game):
    return " ".join(game.text().partition("\n\n")[2].split())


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


class Turns(unittest.TestCase):
    def test_all_that_a_record_says_can_be_read(self):
        (game,) = parse_games(NOTED)
        first, second, last = game.turns
        self.assertEqual((game.turns.comments, first.comments), (["Before"], ["Bold", ""]))
        self.assertEqual((first.glyphs, first.score, first.depth), ([1, 18], 35, 7))
        self.assertEqual(
            (first.time, first.mate, second, last), (0.102, None, Turn("pass"), Turn("4H4J"))
        )
        other, bare = first.variations
        self.assertEqual(
            other, [Turn("4H4J,pass", mate=-2, variations=[[Turn("pass")]]), Turn("pass")]
        )
        self.assertEqual((other.comments, bare, bare.comments), (["Or"], [], ["Nothing else"]))

    def test_training_games_have_their_scores(self):
        path = Path(__file__).resolve().parents[1] / "record" / "version1.games"
        for game, branch in (read_games(path), parse_games(path.read_bytes())):
            self.assertEqual((len(game.turns), len(branch.turns), game.result), (14, 6, "0-1"))
            self.assertEqual((game.turns[0].score, game.turns[-1].mate), (155, 1))
            self.assertEqual(game.turns[9].comments, ["explored"])
            self.assertEqual(game.end().outcome().condition, "arsenal_destruction")

    def test_a_change_keeps_all_the_rest(self):
        (game,) = parse_games(NOTED)
        before = movetext(game)
        game.turns[1].comment = "+1.00/3 {Zoë}\n"
        game.turns[1].glyphs.append(2)
        game.turns[1].score = -5
        game.turns[1].variations.append([Turn("19K17J pass", time=2)])
        game.turns[2].actions.append("pass")
        added = "$2 {-0.05} {+1.00/3 &#123;Zoë&#125;&#10;} (2. 19K17J,pass {2.000s})"
        self.assertEqual(movetext(game), before.replace("3. 4H4J", f"{added} 3. 4H4J,pass"))
        for twin in (copy.copy(game), pickle.loads(pickle.dumps(game))):
            self.assertEqual(twin.turns[:2], game.turns[:2])
            del twin.turns[1:]
            self.assertEqual((twin.end().turn_number, game.end().turn_number), (2, 4))

    def test_the_result_follows_the_board(self):
        game = Game(Board(RAID, turn_limit=2))
        for names, result in (
            (["2A3A"], "1-0"),
            (["pass"], "*"),
            (["pass", "pass"], "1/2-1/2"),
            ([], "*"),
        ):
            game.turns = map(Turn, names)
            self.assertEqual(game.result, result)
        game.set_tag("Result", "0-1")
        game.turns.append(Turn("pass"))
        self.assertEqual(game.result, "0-1")
        game.turns[0] = Turn("2A3A")
        self.assertEqual(game.result, "1-0")

    def test_a_bad_change_is_named_and_can_be_put_right(self):
        (game,) = parse_games(NOTED)
        before, good = game.text(), game.turns[1]
        endless = Turn("pass")
        endless.variations.append([endless])
        for bad, message in [
            (Turn("1A2A"), "turn 2: .*1A2A"),
            (Turn("pass", variations=[[Turn("6J6I")]]), "variation at turn 2"),
            (Turn("pass pass"), "not one turn"),
            (Turn([]), "1 to 6 actions"),
            (Turn("pass " * 7), "1 to 6 actions"),
            (Turn("pass", glyphs=[256]), "glyph"),
            (Turn("pass", score=2**32), "score"),
            (Turn("pass", time=float("nan")), "time"),
            (Turn("pass", comments=["\0"]), "NUL"),
            (Turn("pass", comments="text"), "list of strings"),
            (endless, "255 deep"),
            ("pass", "holds Turns"),
        ]:
            game.turns[1] = bad
            self.assertRaisesRegex((TypeError, ValueError), message, game.text)
        game.turns[1] = good
        self.assertEqual(game.text(), before)

    def test_the_deepest_variations_fit_a_small_thread(self):
        def work():
            (game,) = parse_games("1. pass " + "(pass " * 255 + ")" * 255 + " *")
            with tempfile.TemporaryDirectory() as folder:
                game.save(Path(folder, "deep.pgn"))
                game.turns[0].comment = "Deep"
                copy.deepcopy(game).save(Path(folder, "deep.pgn"))
            texts.append(game.text())

        texts = []
        self.addCleanup(threading.stack_size, threading.stack_size(512 << 10))
        thread = threading.Thread(target=work)
        thread.start()
        thread.join()
        self.assertEqual(texts[0].count("(1."), 255)


class Saving(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.path = Path(folder.name, "games.pgn")

    def test_nothing_is_lost_unless_it_is_asked_for(self):
        for text, loss in ((PGN + PGN.replace("6I6J", "4H4J"), "several games"), (PGN, "comments")):
            self.path.write_text(text, "utf-8")
            game = next(parse_games(text))
            game.turns[0].comments *= loss != "comments"
            self.assertRaisesRegex(FileExistsError, f"{loss}.*overwrite=True", game.save, self.path)
            self.assertEqual(self.path.read_text("utf-8"), text)
            game.save(self.path, overwrite=True)
            self.assertEqual(self.path.read_text("utf-8"), game.text())

    def test_a_file_of_games_can_be_changed_in_place(self):
        def changed(stop=None):
            for number, game in enumerate(read_games(self.path)):
                game.set_tag("Event", "Club")
                game.turns[1].comment = "Seen"
                yield 1 / 0 if number == stop else game

        text = PGN.replace("{calm} (1. pass)", "(1. pass) {calm}") * 3
        self.path.write_text(text, "utf-8")
        self.assertRaises(ZeroDivisionError, save_games, self.path, changed(stop=2))
        self.assertRaises(FileExistsError, save_games, self.path, [])
        self.assertRaisesRegex(
            OSError, "one game", save_games, self.path.with_suffix(".kfen"), changed()
        )
        self.assertEqual(list(self.path.parent.iterdir()), [self.path])
        self.assertEqual(self.path.read_text("utf-8"), text)
        save_games(self.path, changed())
        games = [(game.tags["Event"], game.turns[1].comment) for game in read_games(self.path)]
        self.assertEqual(games, [("Club", "Seen")] * 3)
