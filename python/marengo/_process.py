"""The programs that come with the package, and a conversation with one through pipes."""

from __future__ import annotations

import contextlib
import os
import selectors
import signal
import subprocess
import sys
import time
import weakref
from collections import deque
from collections.abc import Sequence
from pathlib import Path

_LINE_LIMIT = 4 << 20


def program(name: str) -> str:
    """The path of "marengo" or "marengo-match"."""
    return str(Path(__file__).with_name("bin") / name)


def main() -> None:
    """The commands that pip installs: each becomes the program of its name."""
    for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores these, and exec keeps it so
        signal.signal(number, signal.SIG_DFL)
    path = program(Path(sys.argv[0]).name)
    os.execv(path, [path, *sys.argv[1:]])


def _end(process: subprocess.Popen[bytes]) -> None:
    assert process.stdin and process.stdout
    with process.stdout:
        with contextlib.suppress(OSError, subprocess.TimeoutExpired):
            with process.stdin:
                process.stdin.write(b"quit\n")
            process.wait(1)
        process.kill()
        process.wait()


class Process:
    """It has no thread and no buffered file, so a fork leaves nothing of it half done."""

    def __init__(self, command: Sequence[str]) -> None:
        pipe = subprocess.PIPE
        self._popen = subprocess.Popen(command, bufsize=0, stdin=pipe, stdout=pipe)
        assert self._popen.stdin and self._popen.stdout
        self._input, self._output = self._popen.stdin, self._popen.stdout
        os.set_blocking(self._input.fileno(), False)
        self._unsent = self._unfinished = b""
        self._lines: deque[bytes] = deque()
        self.end = weakref.finalize(self, _end, self._popen)

    def disown(self) -> None:
        """In the child of a fork: leaves the program to the parent."""
        self.end.detach()
        self._popen.returncode = 0
        self._input.close()
        self._output.close()

    def send(self, line: str) -> None:
        """It goes out while read_line waits. Paths keep their bytes, even if they are not UTF-8."""
        self._unsent += os.fsencode(line) + b"\n"

    def read_line(self, deadline: float | None) -> str:
        """Raises TimeoutError, or EOFError with the exit status."""
        while not self._lines:
            left = None if deadline is None else deadline - time.monotonic()
            if left is not None and left < 0:
                raise TimeoutError
            if not self.end.alive or not self._exchange(left):
                self.end()
                raise EOFError(self._popen.wait())
        return self._lines.popleft().decode("utf-8-sig", "replace").strip()

    def _exchange(self, seconds: float | None) -> bool:
        """Writes and reads what it can. False at the end of the output."""
        try:
            with selectors.PollSelector() as selector:
                selector.register(self._output, selectors.EVENT_READ)
                if self._unsent:
                    with contextlib.suppress(BrokenPipeError):  # the end of its output will tell
                        self._unsent = self._unsent[self._input.write(self._unsent) or 0 :]
                        if self._unsent:
                            selector.register(self._input, selectors.EVENT_WRITE)
                ready = selector.select(min(seconds, 1e6) if seconds else seconds)
            if not any(key.fileobj is self._output for key, _ in ready):
                return True
            chunk = self._output.read(1 << 16)
        except ValueError:  # another thread has ended it, and closed the pipes
            return False
        if not chunk and self._unfinished:
            chunk = b"\n"
        *lines, self._unfinished = (self._unfinished + chunk).split(b"\n")
        self._lines.extend(lines)
        if len(self._unfinished) > _LINE_LIMIT:
            self._unfinished = b""
        return bool(chunk)
