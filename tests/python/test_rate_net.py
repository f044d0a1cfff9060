"""scripts/rate-net."""

import re
import subprocess
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ENGINE = Path(sys.executable).with_name("marengo")  # the package's, which is optimised


def rate_net(*arguments):
    command = [sys.executable, ROOT / "scripts/rate-net", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=300)


class RateNet(unittest.TestCase):
    def test_it_rates_the_book_the_deployments_and_each_level(self):
        report = rate_net(ENGINE, ENGINE, "--games", "2").stdout
        self.assertGreater(int(re.search(r"within 60: (\d+)% of 500 ", report)[1]), 90)
        self.assertRegex(report, r"own deployments .*% in 4 games")
        self.assertEqual(re.findall(r"level (\d) .*% in 2 games", report), list("0123456789"))

    def test_a_missing_engine_is_named(self):
        done = rate_net("./no-such-engine", ENGINE)
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn("no-such-engine", done.stderr)
