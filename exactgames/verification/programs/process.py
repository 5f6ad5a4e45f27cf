"""One run of a command, which can neither block us nor outlive us.

Each pipe has a thread of its own, since any of them may stall, and since Windows cannot wait on several pipes at once.
"""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from queue import SimpleQueue
from typing import IO

from exactgames import limits
from exactgames.errors import OutsideError, quoted

_CHUNK = 65_536
_TAIL = 2_000  # bytes of standard error that are kept
_GLANCE = 0.05  # seconds between looks at whether it still runs


class Process:
    def __init__(self, words: Sequence[str]) -> None:
        pipe = subprocess.PIPE
        try:
            self._child = subprocess.Popen(words, 0, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True)
        except (OSError, ValueError) as error:
            raise OutsideError(
                f"cannot start {quoted(words[0], 200)}: {getattr(error, 'strerror', error)}; no shell is used, so name "
                "a program on the PATH or by its path, such as ./icm, or put its interpreter first"
            ) from None
        self.flooded = self._closed = self._dead = self._ended = False
        self._code: int | None = None
        self._output, self._errors = bytearray(), b""
        self._news = threading.Condition()
        self._input: SimpleQueue[bytes] = SimpleQueue()
        pumps = (self._write, self._child.stdin), (self._read, self._child.stdout), (self._listen, self._child.stderr)
        self._threads = [threading.Thread(target=pump, args=[stream], daemon=True) for pump, stream in pumps]
        for thread in self._threads:
            thread.start()

    def _write(self, stream: IO[bytes]) -> None:
        with suppress(OSError), stream:
            for data in iter(self._input.get, b""):
                while data:
                    data = data[stream.write(data) :]

    def _read(self, stream: IO[bytes]) -> None:
        with stream:
            while not self._closed:
                chunk = stream.read(_CHUNK)
                with self._news:
                    self._output += chunk if self._output else chunk.lstrip()
                    self.flooded = len(self._output) > limits.PROGRAM_OUTPUT.most
                    self._closed = self.flooded or not chunk
                    self._news.notify()

    def _listen(self, stream: IO[bytes]) -> None:
        with stream:
            while chunk := stream.read(_CHUNK):
                self._errors = (self._errors + chunk)[-_TAIL:]

    def send(self, line: bytes, last: bool = False) -> None:
        self._input.put(line)
        if last:
            self._input.put(b"")

    @property
    def unread(self) -> bytes:
        with self._news:
            return bytes(self._output[:_TAIL])

    @property
    def finished(self) -> bool:
        """Whether no more output is to be had."""
        return self._closed or self._dead

    def wait(self, until: float) -> bool:
        """Whether, by that time, it has written a line or finished."""
        with self._news:
            while b"\n" not in self._output and not self.finished:
                if (left := until - time.monotonic()) <= 0:
                    return False
                failed = bool(self._child.poll())  # a child of its own may keep the pipe open after a crash
                self._dead = not self._news.wait(_GLANCE if failed else min(left, _GLANCE)) and failed
        return True

    def line(self) -> bytes:
        """The next line that is not blank, as far as it has been written."""
        with self._news:
            line, _, rest = self._output.partition(b"\n")
            self._output = rest.lstrip()
        return bytes(line).strip()

    def end(self, grace: float = 0) -> int | None:
        """Close its input, and after `grace` seconds kill its process group. The exit code, if it ended by itself."""
        if self._ended:
            return self._code
        try:
            self._input.put(b"")
            with suppress(subprocess.TimeoutExpired):
                self._code = self._child.wait(grace)
            return self._code
        finally:
            if sys.platform != "win32":
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(self._child.pid, signal.SIGKILL)
            self._child.kill()
            self._child.wait()
            self._ended = True
            for thread in self._threads:
                thread.join(0.2)

    @property
    def stderr(self) -> str:
        return self._errors.decode(errors="replace").strip()
