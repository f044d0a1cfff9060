import _thread
import copy
import pickle
import random
import signal
import threading
import unittest
from pathlib import Path
from xml.dom import minidom

from marengo import (
    PASS,
    Action,
    ActionKind,
    Board,
    Engine,
    Game,
    IllegalActionError,
    Side,
    Square,
    Terrain,
    UnitKind,
)

DATA = Path(__file__).resolve().parents[2] / "data"
EMPTY = "_" * 25
RAID = "/".join(["AIa" + EMPTY[3:], "__i" + EMPTY[3:], *[EMPTY] * 18])


def rows(name):
    lines = (DATA / name).read_text().splitlines()
    return [line.split() for line in lines if line and not line.startswith("#")]


def listed(squares):
    return ",".join(map(str, squares)) or "none"


class Whole:
    """An integer that is no int, as NumPy's are."""

    def __init__(self, number):
        self.number = int(number)

    def __index__(self):
        return self.number


class Node(Board):
    __slots__ = ("visits", "__secret", "unset", "__dict__")

    def __init__(self, parent):
        super().__init__("startpos moves pass")
        self.visits, self.__secret, self.parent, self.children = 7, 8, parent, [self]


def twins(board):
    pickles = [pickle.dumps(board, protocol) for protocol in (0, pickle.HIGHEST_PROTOCOL)]
    return [board.copy(), copy.copy(board), copy.deepcopy(board), *map(pickle.loads, pickles)]


class Notation(unittest.TestCase):
    def test_squares_and_actions_have_names_and_parts(self):
        self.assertEqual((Square("7h"), Square("7H").row, Square("7H").column), (181, 7, 6))
        self.assertEqual(f"{Square(499)} {Action('X7h')} {PASS!r}", "25T x7H Action('pass')")
        move = Action.of(ActionKind.MOVE, "6G", Square("7H"))
        self.assertEqual(move, Action("6G7H"))
        self.assertEqual((move.from_square, move.to_square), (Square("6G"), Square("7H")))
        self.assertIsNone(Action("x7H").from_square)
        self.assertEqual(Square("1A").distance("4B"), 3)

    def test_they_format_as_their_names(self):
        square, action = Square("7H"), Action("x7H")
        self.assertEqual(f"{square:>4}|{action:<4}|{action}|{square:03d}", "  7H|x7H |x7H|181")
        self.assertEqual("%s {:^4}".format(square) % action, "x7H  7H ")
        self.assertEqual([type(twin) for twin in copy.deepcopy([square, action])], [Square, Action])

    def test_a_name_is_found_in_a_list(self):
        board = Board("startpos moves 4H4J")
        actions = board.legal_actions()
        self.assertEqual(["6I6J" in actions, "6i6j" in actions, PASS in actions], [True] * 3)
        self.assertEqual(["1A2A" in actions, "nonsense" in actions, None in actions], [False] * 3)
        self.assertEqual(actions[actions.index("6I6J")], Action("6I6J"))
        actions.remove("pass")
        self.assertEqual(actions.count("pass"), 0)
        self.assertIn("4H4J", board.history)
        self.assertIn("8D", board.network(Side.NORTH))

    def test_an_integer_of_any_type_will_do(self):
        board = Board(turn_limit=Whole(9))
        move, square = Whole(Action("6I6J")), Whole(Square("6I"))
        self.assertTrue(board.is_legal(move) and board.unit_at(square))
        self.assertEqual(board.legal_actions(square), board.legal_actions("6I"))
        self.assertEqual(board.units(Whole(1)), board.units(Side.SOUTH))
        self.assertEqual((board.perft(Whole(1)), board.turn_limit), (138, 9))
        self.assertEqual(Square("6J").distance(square), 1)
        board.push(move)
        board.play([Whole(PASS)])
        self.assertEqual(board.history, [Action("6I6J"), PASS])


class Playing(unittest.TestCase):
    def test_push_and_pop_count_what_the_data_says(self):
        for rules, kfen, first, second, *_ in rows("perft.txt")[:6]:
            board, leaves = Board(kfen, rules), 0
            self.assertEqual(len(board.legal_actions()), int(first))
            for action in board.legal_actions():
                board.push(action)
                leaves += len(board.legal_actions())
                self.assertEqual(board.pop(), action)
            self.assertEqual((leaves, board.perft(2)), (int(second), int(second)))

    def test_a_deep_perft_is_right_and_can_be_interrupted(self):
        board = Board(RAID, turn_limit=1)
        with Engine() as engine:
            self.assertIn(f"6: {board.perft(6)}", engine.query("perft 6", Board(RAID)))
        # A shell starts its background jobs with this signal ignored.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.05, _thread.interrupt_main).start()
        self.assertRaises(KeyboardInterrupt, Board().perft, 64)

    def test_a_turn_and_its_state(self):
        board = Board("startpos moves 6I6J")
        self.assertEqual((board.side, board.moves_made, board.phase), (Side.NORTH, 1, "movement"))
        self.assertTrue(board.unit_at("6J").moved)
        self.assertEqual(board.legal_actions("6J"), [])
        board.play("19K17J")
        self.assertEqual(list(map(str, board.history)), ["6I6J", "pass", "19K17J"])
        self.assertEqual((board.side, board.turn_number), (Side.SOUTH, 2))

    def test_a_refused_action_changes_nothing(self):
        board = Board()
        before = board.kfen()
        self.assertRaisesRegex(IllegalActionError, "1A2A", board.push, "1A2A")
        self.assertRaisesRegex(IllegalActionError, "1A2A", board.play, ["6I6J", "1A2A"])
        self.assertRaises(IllegalActionError, board.preview, "1A2A")
        self.assertRaises(IndexError, board.pop)
        self.assertEqual(board.kfen(), before)

    def test_games_end(self):
        board = Board(RAID)
        self.assertEqual(board.terrain_at("3A"), Terrain.SOUTH_ARSENAL)
        self.assertEqual(board.unit_at("2A").kind, UnitKind.INFANTRY)
        self.assertIsNone(board.outcome())
        board.push("2A3A")
        self.assertEqual(board.outcome(), ("arsenal_destruction", Side.NORTH))
        self.assertEqual(board.legal_actions(), [])
        self.assertEqual(Board("startpos moves pass", turn_limit=1).outcome().result, "1/2-1/2")

    def test_copies_are_whole_and_apart(self):
        board = Board("startpos moves pass", "debord", "networks=off", turn_limit=9)
        for twin in twins(board):
            self.assertEqual((repr(twin), twin.turn_limit), (repr(board), 9))
            self.assertEqual(twin.pop(), PASS)
            self.assertEqual(board.history, [PASS])

    def test_every_board_can_be_copied(self):
        late = Board("startpos moves pass pass pass")
        late.turn_limit = 1
        boards = [late, Board(f"{RAID} moves 2A3A"), Board(f"{RAID}/N/B/pass/{10**15}/[]")]
        boards += [Board(kfen, "debord") for kfen, in rows("positions.txt")[::9]]
        for step in ActionKind.ENTER_BATTLE, ActionKind.SOUTH_SURRENDERS, ActionKind.AGREE_DRAW:
            boards.append(Board())
            boards[-1].push(Action.of(step))
        boards[2].push(PASS)
        for board in boards:
            for twin in twins(board):
                self.assertEqual((twin, twin.history), (board, board.history))
        self.assertRaisesRegex(ValueError, "last turn", Board, f"{RAID}/N/B/3B/{10**15}/[]")

    def test_a_copy_keeps_a_subclass_and_its_attributes(self):
        node = Node(parent="root")
        for index, twin in enumerate(twins(node)):
            self.assertEqual((type(twin), twin, twin.history), (Node, node, [PASS]))
            self.assertEqual((twin.visits, twin._Node__secret, twin.parent), (7, 8, "root"))
            self.assertIs(twin.children[0], node if index < 2 else twin)
            self.assertFalse(hasattr(twin, "unset"))

    def test_boards_are_equal_by_what_decides_play(self):
        board = Board("startpos moves 6I6J 4H4J")
        self.assertEqual(board, Board("startpos moves 4H4J 6I6J"))
        self.assertEqual(board, eval(repr(board)))
        beaten = Board()
        beaten.push(Action.of(ActionKind.NORTH_SURRENDERS))
        others = [board, beaten, Board("startpos moves pass pass"), Board(turn_limit=5)]
        for other in [*others, Board(rules="debord"), Board().kfen()]:
            self.assertNotEqual(Board(), other)
        self.assertRaises(TypeError, hash, board)

    def test_pictures(self):
        self.assertEqual(minidom.parseString(Board().svg()).documentElement.tagName, "svg")
        self.assertTrue(str(Board(RAID)).startswith("A I a . "))

    def test_arrows_and_marks(self):
        arrows = ["6I6J,x7H,pass", ("1A", Square("25T"), "#f00")]
        paths = minidom.parseString(Board().svg(arrows, {"2B": "blue"})).getElementsByTagName(
            "path"
        )
        drawn = [
            (path.getAttribute("class"), path.getAttribute("transform"))
            for path in paths
            if path.getAttribute("class") in ("mark", "arrow")
        ]
        wanted = [
            ("mark", "78 78", 0),
            ("arrow", "206 302", 90),
            ("mark", "238 270", 0),
            ("arrow", "46 46", 38),
        ]
        self.assertEqual(
            drawn, [(kind, f"translate({at})rotate({turn})") for kind, at, turn in wanted]
        )
        self.assertEqual(Board().svg(marks=["2B"]), Board().svg([("2B", "2B")]))
        self.assertRaisesRegex(ValueError, "colour", Board().svg, marks={"2B": "red'/><script>"})

    def test_every_structure_says_what_the_engine_says(self):
        with Engine() as engine:
            for kfen, *_ in rows("captures.txt")[:8]:
                board = Board(kfen)
                action = random.Random(kfen).choice(board.legal_actions())
                foreseen = board.preview(action)
                board.push(action)
                self.assertEqual(board.last_effect(), foreseen)
                self.assertIn(
                    f"went_offline={listed(foreseen.went_offline)} "
                    f"came_online={listed(foreseen.came_online)}",
                    engine.query("last", board)[0],
                )
                lit = listed(board.network(Side.SOUTH))
                self.assertEqual(engine.query("lines south"), [f"lines {lit}"])
                offline = listed(unit.square for unit in board.units() if not unit.online)
                self.assertEqual(engine.query("offline"), [f"offline {offline}"])
                for unit in board.units(Side.SOUTH):
                    combat = board.combat(unit.square)
                    shares = [
                        listed(f"{square}:{value}" for square, value in part.items())
                        for part in (combat.attackers, combat.defenders)
                    ]
                    self.assertEqual(
                        engine.query(f"combat {unit.square}")[0],
                        f"combat target={unit.square} attack={combat.attack} "
                        f"defense={combat.defense} outcome={combat.outcome} attackers={shares[0]} "
                        f"defenders={shares[1]} terrain={combat.terrain}",
                    )


class BadInput(unittest.TestCase):
    def test_it_raises(self):
        board = Board()
        takers = [Square, Action, Board, Game, board.push, board.perft, board.unit_at]
        takers += [board.terrain_at, board.combat, board.network, board.preview, board.refusal]
        takers += [lambda value: Board(rules=value), lambda value: board.play([value])]
        # The last would be a legal action if its high bits were dropped.
        values = [None, -1, 1.5, b"6I6J", "H4", "pass\0", "\ud800", [], 2**64 + Action("6I6J")]
        for index, take in enumerate(takers):
            for value in values:
                with self.subTest(taker=index, value=value):
                    self.assertRaises((TypeError, ValueError), take, value)
        self.assertEqual(board.history, [])

    def test_objects_without_a_game_do_not_crash(self):
        dead = Board()
        dead.__del__()
        for board in (Board.__new__(Board), dead):
            for method in (board.kfen, board.pop, board.copy, board.svg):
                self.assertRaises(Exception, method)
        self.assertRaises(TypeError, Board().__init__)

    def test_threads_may_share_a_board(self):
        board = Board()

        def play():
            for _ in range(2000):
                board.push(PASS)

        threads = [threading.Thread(target=play) for _ in range(4)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        self.assertEqual(board.turn_number, 8001)
