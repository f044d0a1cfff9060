"""The example bots, the examples of docs/python.md, and scripts/tune."""

import doctest
import json
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(shutil.which("marengo")).parent
BOTS = {ROOT / "examples/bot.c": BUILD / "examples/bot"}
BOTS[ROOT / "examples/bot.py"] = ROOT / "examples/bot.py"

# Gives up after as many turns as its option says, so the larger value wins.
STAYER = """#!/bin/sh
while read -r word _ _ _ value; do
    case $word in
    uci) printf 'option name %s type spin default 10 min 1 max 41\\n' Hash Stamina; echo uciok ;;
    isready) echo readyok ;;
    setoption) stamina=$value ;;
    ucinewgame) left=$stamina ;;
    go) left=$((left - 1)); printf 'info score cp %d\\nbestmove pass\\n' $((left > 0 ? 0 : -9)) ;;
    quit) exit ;;
    esac
done
"""


def run(*command, status=0):
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    if done.returncode != status:
        raise AssertionError(f"exit status {done.returncode}: {done.stdout}{done.stderr}")
    return done.stdout + done.stderr


class Bots(unittest.TestCase):
    def test_each_is_short_counts_right_and_beats_a_random_mover(self):
        for source, bot in BOTS.items():
            with self.subTest(source.name):
                self.assertLess(len(source.read_text().splitlines()), 100)
                report = run("marengo-compare", "perft", "marengo", bot, "startpos", "3")
                self.assertIn("agree to depth 3", report)
                flags = "-each nodes=1 -rounds 1 -repeat -maxmoves 200 -quiet".split()
                report = run("marengo-match", bot, BUILD / "tests/fake-engine", *flags)
                self.assertRegex(report, "Wins: [12], Losses: 0")
                self.assertNotIn("Forfeits", report)

    def test_both_get_a_rating_against_marengo(self):
        engines = [word for bot in BOTS.values() for word in ("-engine", f"cmd={bot}")]
        flags = "-engine cmd=marengo name=level0 option.Level=0 -each nodes=50 -rounds 1"
        report = run("marengo-match", *engines, *flags.split(), "-maxmoves", "20")
        self.assertRegex(report, r"(?s)Rank +Name +Elo.*PythonBot")
        self.assertNotIn("Forfeits", report)


class Training(unittest.TestCase):
    def test_the_example_learns_and_gets_a_rating(self):
        report = run(sys.executable, ROOT / "examples/train.py", "4", "2")
        first, *_, last = map(float, re.findall(r"loss of (\S+)", report))
        self.assertLess(last, first)
        self.assertRegex(report, r"\d losses\nElo against random play: [-+]\d+ \(")


class Package(unittest.TestCase):
    def test_pip_installs_the_commands(self):
        for name in ("marengo", "marengo-match"):
            self.assertEqual(
                run(Path(sys.prefix, "bin", name), "--version"), run(name, "--version")
            )

    def test_a_source_archive_is_made_from_sources_alone(self):
        code = "import os, sys; os.chdir(sys.argv[1]); sys.path[0] = 'python'; import build_backend"
        code += "; print(build_backend.build_sdist(sys.argv[2]))"
        with tempfile.TemporaryDirectory() as folder:
            source, listings = ROOT, []
            for _ in range(2):  # the second from the first, which has nothing built
                name = run(sys.executable, "-c", code, source, folder).strip()
                with tarfile.open(Path(folder, name)) as archive:
                    listings.append(sorted(archive.getnames()))
                run("tar", "-xzf", Path(folder, name), "-C", folder)
                source = Path(folder, name.removesuffix(".tar.gz"))
            self.assertEqual(listings[0], listings[1])
            self.assertIn(f"{source.name}/PKG-INFO", listings[0])


class Manual(unittest.TestCase):
    def test_the_examples_run(self):
        page = str(ROOT / "docs/python.md")
        failed, tried = doctest.testfile(page, False, optionflags=doctest.ELLIPSIS, encoding="utf8")
        self.assertEqual(failed, 0)
        self.assertGreater(tried, 10)


class Tune(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.engine, self.state = Path(folder.name, "stayer"), Path(folder.name, "state.json")
        self.engine.write_text(STAYER)
        self.engine.chmod(0o755)

    def tune(self, *options, match="marengo-match", status=0):
        flags = "--steps 6 --pairs 1 --rate 0.3 -- -each nodes=1 -resign movecount=1 score=9"
        command = (ROOT / "scripts/tune", self.engine, self.state, "--match", match, *options)
        return run(*command, *flags.split(), status=status)

    def test_a_value_climbs_and_an_interrupted_run_ends_the_same(self):
        whole = self.tune()
        self.assertNotIn("Hash", whole)
        finished = json.loads(self.state.read_text())
        self.assertGreater(finished["values"]["Stamina"], 17)
        self.assertIn(f"option.Stamina={round(finished['values']['Stamina'])}", whole)

        self.state.unlink()
        failing = self.engine.with_name("failing")
        failing.write_text('#!/bin/sh\ncase "$*" in *start=4*) exit 1 ;; esac\nmarengo-match "$@"')
        failing.chmod(0o755)
        self.assertIn("After 3 of 6 steps", self.tune(match=failing, status=1))
        self.assertNotIn("step 3/6", self.tune())
        self.assertEqual(json.loads(self.state.read_text()), finished)
        self.assertIn("other seed", self.tune("--seed", "2", status=1))

    def test_mistakes_are_named_and_cost_nothing(self):
        self.state.write_text("my notes")
        self.assertIn("not the state", self.tune(status=1))
        self.assertIn("no spin option Speed", self.tune("--only", "Speed", status=1))
        self.assertEqual(self.state.read_text(), "my notes")
        self.engine = BUILD / "tests/fake-engine"
        self.assertIn("make TUNE=1", self.tune(status=1))
